/* SPDX-License-Identifier: MIT */

/* The comparison for other programs: CSV with a row a shader, and JSON with everything. */

#include <math.h>

#include "util/parson.h"
#include "util/ralloc.h"

#include "comparison.h"

/* A spreadsheet would run a cell that starts like a formula. */
static void
write_cell(FILE *out, const char *text, const char *suffix)
{
   fputs(text[0] && strchr("=+-@\t\r", text[0]) ? "\"'" : "\"", out);
   for (; *text; text++) {
      if (*text == '"')
         fputc('"', out);
      fputc(*text, out);
   }
   fprintf(out, "%s\"", suffix);
}

static void
start_row(FILE *out, const char *path, const char *stage, const char *application,
          const char *presence)
{
   const char *cells[] = {path, stage, application, presence};

   for (unsigned i = 0; i < ARRAY_SIZE(cells); i++) {
      fputs(i ? "," : "", out);
      write_cell(out, cells[i], "");
   }
}

static void
write_unmatched_rows(FILE *out, const struct comparison *comparison, bool gained)
{
   const struct statistics *run = gained ? comparison->after : comparison->before;
   const struct util_dynarray *shaders = gained ? &comparison->gained : &comparison->lost;

   util_dynarray_foreach (shaders, struct shader_statistics *, shader) {
      start_row(out, (*shader)->path, (*shader)->stage, "", gained ? "gained" : "lost");
      for (unsigned i = 0; i < comparison->metric_count; i++)
         fprintf(out, gained ? ",,%.10g" : ",%.10g,",
                 (*shader)->values[statistics_find_metric(run, comparison->metrics[i])]);
      fputc('\n', out);
   }
}

void
report_csv(FILE *out, const struct comparison *comparison, unsigned top)
{
   start_row(out, "path", "stage", "application", "presence");
   for (unsigned i = 0; i < 2 * comparison->metric_count; i++) {
      fputc(',', out);
      write_cell(out, comparison->metrics[i / 2], i % 2 ? " after" : " before");
   }
   fputc('\n', out);

   util_dynarray_foreach (&comparison->all.pairs, struct pair *, pair) {
      start_row(out, (*pair)->path, (*pair)->stage, (*pair)->application, "both");
      for (unsigned i = 0; i < comparison->metric_count; i++)
         fprintf(out, ",%.10g,%.10g", (*pair)->before[i], (*pair)->after[i]);
      fputc('\n', out);
   }
   write_unmatched_rows(out, comparison, true);
   write_unmatched_rows(out, comparison, false);
}

/* A file's name need not be UTF-8, but JSON must be. */
static void
set_text(JSON_Object *object, const char *key, const char *text)
{
   if (!text || json_object_set_string(object, key, text) == JSONSuccess)
      return;

   char *ascii = ralloc_strdup(NULL, text);
   for (char *c = ascii; *c; c++) {
      if (*c & 0x80)
         *c = '?';
   }
   json_object_set_string(object, key, ascii);
   ralloc_free(ascii);
}

static JSON_Object *
add_object(JSON_Object *parent, const char *key)
{
   JSON_Value *value = json_value_init_object();

   json_object_set_value(parent, key, value);
   return json_object(value);
}

static JSON_Array *
add_array(JSON_Object *parent, const char *key)
{
   JSON_Value *value = json_value_init_array();

   json_object_set_value(parent, key, value);
   return json_array(value);
}

static JSON_Object *
append_object(JSON_Array *array)
{
   JSON_Value *value = json_value_init_object();

   json_array_append_value(array, value);
   return json_object(value);
}

static void
add_summaries(JSON_Object *parent, const struct comparison *comparison, const struct group *group)
{
   for (unsigned i = 0; i < comparison->metric_count; i++) {
      const struct summary *summary = &group->metrics[i];
      JSON_Object *object = add_object(parent, comparison->metrics[i]);

      json_object_set_number(object, "before", summary->before);
      json_object_set_number(object, "after", summary->after);
      json_object_set_number(object, "geometric_mean", summary->geometric_mean);
      json_object_set_number(object, "helped", summary->helped);
      json_object_set_number(object, "hurt", summary->hurt);
      json_object_set_number(object, "hurt_over_5_percent", summary->clearly_hurt);
      if (isfinite(summary->change_low)) {
         json_object_set_number(object, "mean_change_low", summary->change_low);
         json_object_set_number(object, "mean_change_high", summary->change_high);
      }
      set_text(object, "verdict", verdict_names[summary->verdict]);
   }
}

static void
add_groups(JSON_Array *array, const struct comparison *comparison,
           const struct util_dynarray *groups)
{
   util_dynarray_foreach (groups, struct group, group) {
      JSON_Object *object = append_object(array);

      set_text(object, "name", group->name);
      json_object_set_number(object, "shaders", group_size(group));
      add_summaries(add_object(object, "totals"), comparison, group);
   }
}

static JSON_Object *
append_shader(JSON_Array *array, const char *path, const char *stage)
{
   JSON_Object *object = append_object(array);

   set_text(object, "path", path);
   set_text(object, "stage", stage);
   return object;
}

static void
add_run(JSON_Object *object, const struct statistics *run)
{
   set_text(object, "file", run->file);
   set_text(object, "label", run->label);
   json_object_set_number(object, "seconds", run->seconds);
}

static void
add_unmatched(JSON_Array *array, const struct util_dynarray *shaders)
{
   util_dynarray_foreach (shaders, struct shader_statistics *, shader)
      append_shader(array, (*shader)->path, (*shader)->stage);
}

void
report_json(FILE *out, const struct comparison *comparison, unsigned top)
{
   JSON_Value *value = json_value_init_object();
   JSON_Object *root = json_object(value);

   add_run(add_object(root, "before"), comparison->before);
   add_run(add_object(root, "after"), comparison->after);
   add_summaries(add_object(root, "totals"), comparison, &comparison->all);
   add_groups(add_array(root, "stages"), comparison, &comparison->stages);
   add_groups(add_array(root, "applications"), comparison, &comparison->applications);
   add_unmatched(add_array(root, "gained"), &comparison->gained);
   add_unmatched(add_array(root, "lost"), &comparison->lost);

   JSON_Array *shaders = add_array(root, "shaders");
   util_dynarray_foreach (&comparison->all.pairs, struct pair *, pair) {
      JSON_Object *shader = append_shader(shaders, (*pair)->path, (*pair)->stage);
      JSON_Object *before = add_object(shader, "before"), *after = add_object(shader, "after");

      for (unsigned i = 0; i < comparison->metric_count; i++) {
         json_object_set_number(before, comparison->metrics[i], (*pair)->before[i]);
         json_object_set_number(after, comparison->metrics[i], (*pair)->after[i]);
      }
   }

   json_set_escape_slashes(false);
   char *text = json_serialize_to_string_pretty(value);
   fprintf(out, "%s\n", text);
   json_free_serialized_string(text);
   json_value_free(value);
}
