/* SPDX-License-Identifier: MIT */

/* `r600x shader-db report`. */

#include <stdlib.h>

#include "commands.h"
#include "comparison.h"
#include "files.h"

static const char *const format_names[] = {"text", "csv", "json", "html", NULL};
static void (*const writers[])(FILE *, const struct comparison *,
                               unsigned) = {report_text, report_csv, report_json, report_html};

static const char *output_path, *format_option, *metric_option;
static unsigned top = 10;
static bool check, same_loops;

static const struct cli_option option_table[] = {
   {"output", 'o', "FILE", "Write here, not to standard output", .string = &output_path},
   {"format", 0, "FORMAT", "text, csv, json or html (default: by the output's suffix)",
    .string = &format_option},
   {"metric", 0, "NAME", "Rank and split by this (default: alu_groups, Code Size)",
    .string = &metric_option},
   {"top", 0, "N", "How many single shaders to list (default: 10)", .number = &top},
   {"same-loops", 0, NULL, "Leave out shaders whose number of loops differs", .flag = &same_loops},
   {"check", 0, NULL, "Fail if a total got worse or a shader was lost", .flag = &check},
   {0},
};

static unsigned
choose_format(void *mem)
{
   if (format_option)
      return cli_parse_choice("format", format_option, format_names);
   for (unsigned i = 0; output_path && format_names[i]; i++) {
      if (has_suffix(output_path, ralloc_asprintf(mem, ".%s", format_names[i])))
         return i;
   }
   return 0;
}

static bool
passes_check(const struct comparison *comparison)
{
   bool passes = !comparison->lost.size;

   if (!passes)
      note("shaders were lost");
   for (unsigned i = 0; i < comparison->metric_count; i++) {
      const struct summary *total = &comparison->all.metrics[i];
      const bool wants_more = more_is_better(comparison->metrics[i]);

      if (wants_more ? total->after < total->before : total->after > total->before) {
         note("%s %s from %.10g to %.10g", comparison->metrics[i], wants_more ? "fell" : "grew",
              total->before, total->after);
         passes = false;
      }
   }
   return passes;
}

static int
report(int count, char **operands)
{
   if (count != 2)
      die("name two files of statistics: r600x shader-db report BEFORE AFTER");

   void *mem = ralloc_context(NULL);
   const unsigned format = choose_format(mem);
   struct statistics *before = statistics_read(mem, operands[0]);
   struct statistics *after = statistics_read(mem, operands[1]);

   if (same_loops)
      note("left out %u shaders whose number of loops differs", drop_changed_loops(before, after));

   const struct comparison *comparison = compare_runs(mem, before, after, metric_option);
   FILE *out = open_output(output_path, "we");

   writers[format](out, comparison, top);
   close_output(out, output_path);

   const bool passes = !check || passes_check(comparison);
   ralloc_free(mem);
   return passes ? EXIT_SUCCESS : EXIT_FAILURE;
}

const struct command command_shader_db_report = {
   .name = "shader-db report",
   .operands = "BEFORE AFTER",
   .summary = "Compare two files of statistics",
   .options = option_table,
   .run = report,
};
