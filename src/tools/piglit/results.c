/* SPDX-License-Identifier: MIT */

/* results.txt is a heading and then a line a test:
 *
 *    STATUS <tab> CPU SECONDS <tab> FAILED SUBTESTS <tab> NAME
 *
 * Each line is flushed, so an interrupted run loses nothing. A later line
 * overrides an earlier one of the same name.
 */

#include <ctype.h>
#include <unistd.h>

#include "files.h"
#include "piglit.h"

#define HEADING           "# r600x piglit results: "
#define MAX_LOG_NAME_SIZE 200

const char *const status_names[STATUS_COUNT] = {"skip", "pass", "warn", "fail", "crash", "timeout"};

enum status
parse_status(const char *text)
{
   unsigned status = 0;

   while (status < STATUS_COUNT &&
          strncasecmp(text, status_names[status], strlen(status_names[status])))
      status++;
   return status;
}

static char *
list_path(struct results *results)
{
   return ralloc_asprintf(results, "%s/results.txt", results->folder);
}

static struct results *
create_results(void *mem, const char *folder)
{
   struct results *results = rzalloc(mem, struct results);

   results->folder = folder;
   results->by_name = _mesa_string_hash_table_create(results);
   return results;
}

static void
remember(struct results *results, const char *name, struct result result)
{
   _mesa_hash_table_insert(results->by_name, name, ralloc_memdup(results, &result, sizeof(result)));
}

static void
read_list(struct results *results)
{
   const char *path = list_path(results);
   char *cursor = read_text(results, path);
   const char *line = next_line(&cursor);

   results->target = line ? skip_prefix(line, HEADING) : NULL;
   if (!results->target)
      die("%s was not written by `r600x piglit`", path);

   for (unsigned number = 2; (line = next_line(&cursor)); number++) {
      struct result result = {.status = parse_status(line)};
      int name = 0;

      if (!line[0])
         continue;
      sscanf(line, "%*s %lf %u %n", &result.seconds, &result.failed_subtests, &name);
      if (result.status == STATUS_COUNT || !name || !line[name])
         die("%s:%u: not a result: %s", path, number, line);
      remember(results, line + name, result);
   }
}

struct results *
results_read(void *mem, const char *folder)
{
   struct results *results = create_results(mem, folder);

   read_list(results);
   return results;
}

struct results *
results_start(void *mem, const char *folder, const struct target *target, bool resume)
{
   struct results *results = create_results(mem, folder);
   const char *name = target_name(results, target), *path = list_path(results);

   resume = resume && !access(path, F_OK);
   if (resume) {
      read_list(results);
      if (strcmp(results->target, name))
         die("%s holds results of %s, not of %s", folder, results->target, name);
   }

   make_folders(ralloc_asprintf(results, "%s/logs", folder));
   results->target = name;
   results->file = open_output(path, resume ? "ae" : "we");
   setlinebuf(results->file);
   if (!resume)
      fprintf(results->file, HEADING "%s\n", name);
   return results;
}

void
results_close(struct results *results)
{
   close_output(results->file, list_path(results));
   results->file = NULL;
}

const struct result *
results_find(const struct results *results, const char *name)
{
   const struct hash_entry *entry = _mesa_hash_table_search(results->by_name, name);

   return entry ? entry->data : NULL;
}

char *
results_log_path(void *mem, const struct results *results, const char *name)
{
   char *plain = ralloc_strndup(mem, name, MAX_LOG_NAME_SIZE);

   for (char *c = plain; *c; c++) {
      if (!isalnum((unsigned char)*c) && !strchr("@.-", *c))
         *c = '_';
   }
   /* Names that lost something are told apart by their hash. */
   if (strcmp(plain, name))
      ralloc_asprintf_append(&plain, "-%08x", _mesa_hash_string(name));
   return ralloc_asprintf(mem, "%s/logs/%s.log", results->folder, plain);
}

void
results_add(struct results *results, const char *name, struct result result, const char *log)
{
   void *mem = ralloc_context(NULL);
   const char *log_path = results_log_path(mem, results, name);

   if (log) {
      FILE *file = open_output(log_path, "we");

      fputs(log, file);
      close_output(file, log_path);
   } else {
      unlink(log_path);
   }
   ralloc_free(mem);

   remember(results, name, result);
   fprintf(results->file, "%s\t%.2f\t%u\t%s\n", status_names[result.status], result.seconds,
           result.failed_subtests, name);
}
