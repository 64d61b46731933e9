/* SPDX-License-Identifier: MIT */

#include "statistics.h"

#include <ctype.h>
#include <math.h>
#include <stdlib.h>
#include <strings.h>

#include "cli.h"
#include "files.h"
#include "target.h"

struct reader {
   struct statistics *statistics;
   unsigned line;
   uint64_t metrics_seen; /* on this line */
   bool run_is_open;      /* no closing line since the last shader or heading */
};

int
statistics_find_metric(const struct statistics *statistics, const char *name)
{
   for (unsigned i = 0; i < statistics->metric_count; i++) {
      if (!strcasecmp(statistics->metrics[i], name))
         return i;
   }
   return -1;
}

static _Noreturn void
reject_line(const struct reader *reader, const char *why)
{
   die("%s:%u: %s", reader->statistics->file, reader->line, why);
}

bool
more_is_better(const char *metric)
{
   return !strcasecmp(metric, "Max Waves");
}

/* The first shader of a file settles which metrics all must have. */
static void
set_value(struct reader *reader, struct shader_statistics *shader, const char *name, double value)
{
   struct statistics *statistics = reader->statistics;

   if (!isfinite(value) || value < 0)
      reject_line(reader, "a statistic is negative or not finite");
   if (!statistics->shaders.size && statistics->metric_count < MAX_METRICS &&
       statistics_find_metric(statistics, name) < 0)
      statistics->metrics[statistics->metric_count++] = name;

   const int metric = statistics_find_metric(statistics, name);
   if (metric >= 0) {
      shader->values[metric] = value;
      reader->metrics_seen |= BITFIELD64_BIT(metric);
   }
}

/* "12 dw, 3 gprs" */
static void
read_vliw_values(struct reader *reader, struct shader_statistics *shader, char *fields)
{
   for (char *field; (field = strsep(&fields, ","));) {
      char *name;
      const double value = strtod(field, &name);

      if (name == field || !isspace((unsigned char)name[0]))
         reject_line(reader, "expected a number and a name between commas; is the file truncated?");
      set_value(reader, shader, trim(name), value);
   }
}

/* "SGPRS: 16 Code Size: 80" */
static void
read_gcn_values(struct reader *reader, struct shader_statistics *shader, char *fields)
{
   while (*(fields = trim(fields))) {
      const char *name = strsep(&fields, ":"), *number = fields;
      const double value = number ? strtod(number, &fields) : 0;

      if (fields == number)
         reject_line(reader, "expected a name, a colon and a number; is the file truncated?");
      set_value(reader, shader, name, value);
   }
}

/* Ends the text at the last occurrence of `part`, since a path may hold anything.
 * Returns what follows it, or NULL.
 */
static char *
split_at_last(char *text, const char *part)
{
   char *last = NULL;

   for (char *found; (found = strcasestr(text, part)); text = found + 1)
      last = found;
   if (!last)
      return NULL;
   *last = '\0';
   return last + strlen(part);
}

static struct shader_statistics *
new_shader(struct reader *reader, const char *path, const char *stage)
{
   struct shader_statistics *shader = rzalloc(reader->statistics, struct shader_statistics);

   shader->name = ralloc_asprintf(shader, "%s - %s", path, stage);
   shader->path = path;
   shader->stage = stage;
   reader->metrics_seen = 0;
   return shader;
}

/* As upstream has it, the last variant of a shader counts. */
static void
add_shader(struct reader *reader, struct shader_statistics *shader)
{
   struct statistics *statistics = reader->statistics;
   const struct hash_entry *earlier = _mesa_hash_table_search(statistics->by_name, shader->name);

   if (reader->metrics_seen != BITFIELD64_MASK(statistics->metric_count))
      reject_line(reader,
                  "not the statistics of the lines above; is the file damaged or truncated?");
   reader->run_is_open = true;

   if (earlier) {
      memcpy(((struct shader_statistics *)earlier->data)->values, shader->values,
             sizeof(shader->values));
   } else {
      _mesa_hash_table_insert(statistics->by_name, shader->name, shader);
      util_dynarray_append(&statistics->shaders, struct shader_statistics *, shader);
   }
}

/* PATH - STAGE shader: VALUES */
static void
read_vliw_shader(struct reader *reader, char *line)
{
   char *fields = split_at_last(line, " shader: ");
   const char *stage = fields ? split_at_last(line, " - ") : NULL;

   if (stage) {
      struct shader_statistics *shader = new_shader(reader, line, stage);

      read_vliw_values(reader, shader, fields);
      add_shader(reader, shader);
   } else if (reader->statistics->label && reader->run_is_open && line[0] && line[0] != '#') {
      /* Upstream's files hold whatever the driver printed; ours hold nothing else. */
      reject_line(reader, "expected PATH - STAGE shader: STATISTICS");
   }
}

/* PATH - Shader Stats: VALUES (STAGE, W64) MORE VALUES */
static void
read_gcn_shader(struct reader *reader, const char *path, char *fields)
{
   char *stage = split_at_last(fields, " (");
   char *more = stage ? split_at_last(stage, ")") : NULL;

   if (!more)
      reject_line(reader, "no stage follows the statistics; is the file truncated?");

   struct shader_statistics *shader = new_shader(reader, path, strsep(&stage, ","));
   read_gcn_values(reader, shader, fields);
   read_gcn_values(reader, shader, more);

   /* A geometry shader's copy shader reports under the same stage. */
   if (_mesa_hash_table_search(reader->statistics->by_name, shader->name))
      shader->name = ralloc_asprintf(shader, "%s, second part", shader->name);
   add_shader(reader, shader);
}

static void
read_shader(struct reader *reader, char *line)
{
   char *gcn_fields = split_at_last(line, " - Shader Stats: ");

   if (gcn_fields)
      read_gcn_shader(reader, line, gcn_fields);
   else
      read_vliw_shader(reader, line);
}

static void
read_heading(struct reader *reader, const char *label)
{
   struct statistics *statistics = reader->statistics;
   const char *space = strrchr(label, ' ');

   if (reader->run_is_open)
      reject_line(reader, "a new run starts, but the one above is truncated");
   if (statistics->label && strcasecmp(statistics->label, label))
      reject_line(reader, "this run is of another driver or chip than the one above");
   statistics->label = label;
   statistics->chip = space && chip_generation(space + 1) ? space + 1 : NULL;
   reader->run_is_open = true;
}

static void
read_line(struct reader *reader, char *line)
{
   const char *label = skip_prefix(line, STATISTICS_HEADING);
   double seconds;
   int end = 0;

   sscanf(line, "Thread %*u took %lf seconds%n", &seconds, &end);
   if (label) {
      read_heading(reader, label);
   } else if (end) {
      reader->statistics->seconds += isfinite(seconds) ? seconds : 0;
      reader->run_is_open = false;
   } else if (!skip_prefix(line, "ERROR: ") && !skip_prefix(line, "SKIP: ")) {
      read_shader(reader, line);
   }
}

struct statistics *
statistics_parse(void *mem, const char *path, char *text)
{
   struct statistics *statistics = rzalloc(mem, struct statistics);
   struct reader reader = {.statistics = statistics};

   statistics->file = path;
   statistics->by_name = _mesa_string_hash_table_create(statistics);
   util_dynarray_init(&statistics->shaders, statistics);

   for (char *line; (line = next_line(&text));) {
      reader.line++;
      read_line(&reader, line);
   }

   if (reader.run_is_open)
      die("%s is truncated: it lacks the closing line \"Thread 0 took ... seconds\"", path);
   if (!statistics->shaders.size)
      die("%s holds no shader statistics; make it with `r600x shader-db run`", path);
   return statistics;
}

struct statistics *
statistics_read(void *mem, const char *path)
{
   return statistics_parse(mem, path, read_text(mem, path));
}
