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
   bool run_is_open; /* no closing line since the last shader or heading */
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

/* The first shader of a file settles which metrics all must have. */
static void
read_values(struct reader *reader, struct shader_statistics *shader, char *fields)
{
   struct statistics *statistics = reader->statistics;
   const bool first = !statistics->shaders.size;
   uint64_t seen = 0;

   for (char *field; (field = strsep(&fields, ","));) {
      char *name;
      const double value = strtod(field, &name);

      if (name == field || !isspace((unsigned char)name[0]) || !isfinite(value) || value < 0)
         reject_line(reader, "expected a number and a name between commas; is the file truncated?");
      name = trim(name);

      if (first && statistics->metric_count < MAX_METRICS &&
          statistics_find_metric(statistics, name) < 0)
         statistics->metrics[statistics->metric_count++] = name;

      const int metric = statistics_find_metric(statistics, name);
      if (metric >= 0) {
         shader->values[metric] = value;
         seen |= BITFIELD64_BIT(metric);
      }
   }
   if (seen != BITFIELD64_MASK(statistics->metric_count))
      reject_line(reader, "fewer statistics than on the lines above; is the file truncated?");
}

/* The last occurrence, since a path may hold anything. */
static char *
find_last(char *text, const char *part)
{
   char *last = NULL;

   for (char *found; (found = strcasestr(text, part)); text = found + 1)
      last = found;
   return last;
}

static void
read_shader(struct reader *reader, char *line)
{
   struct statistics *statistics = reader->statistics;
   char *fields = find_last(line, " shader: ");

   if (!fields)
      return;
   *fields = '\0';

   const char *dash = find_last(line, " - ");
   if (!dash)
      return;

   struct shader_statistics *shader = rzalloc(statistics, struct shader_statistics);
   shader->name = line;
   shader->path = ralloc_strndup(shader, line, dash - line);
   shader->stage = dash + strlen(" - ");
   read_values(reader, shader, fields + strlen(" shader: "));
   reader->run_is_open = true;

   /* As upstream has it, the last variant of a shader counts. */
   const struct hash_entry *earlier = _mesa_hash_table_search(statistics->by_name, shader->name);
   if (earlier) {
      memcpy(((struct shader_statistics *)earlier->data)->values, shader->values,
             sizeof(shader->values));
   } else {
      _mesa_hash_table_insert(statistics->by_name, shader->name, shader);
      util_dynarray_append(&statistics->shaders, struct shader_statistics *, shader);
   }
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
   } else if (strstr(line, " - Shader Stats: SGPRS")) {
      reject_line(reader, "these statistics are of the GCN family; compare them with upstream's "
                          "si-report.py");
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
