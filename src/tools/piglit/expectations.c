/* SPDX-License-Identifier: MIT */

/* Lists of the tests that are known not to pass, each under its cause:
 *
 *    [The cause]
 *    fail spec@some@test
 *    omit glx@*
 */

#include <ctype.h>
#include <errno.h>
#include <fnmatch.h>
#include <strings.h>

#include "files.h"
#include "piglit.h"

/* Test names hold brackets and question marks; only the star is special. */
static char *
to_fnmatch_pattern(void *mem, const char *name)
{
   char *pattern = rzalloc_size(mem, 2 * strlen(name) + 1), *out = pattern;

   for (; *name; name++) {
      if (strchr("[?\\", *name))
         *out++ = '\\';
      *out++ = *name;
   }
   return pattern;
}

static bool
add_entry(struct expectations *list, char *line, const char *cause)
{
   struct expectation *entry = rzalloc(list, struct expectation);
   const char *word = strsep(&line, " \t");

   entry->cause = cause;
   entry->status = parse_status(word);
   if (!strcasecmp(word, "omit"))
      entry->kind = EXPECT_OMITTED;
   else if (!strcasecmp(word, "flaky"))
      entry->kind = EXPECT_ANYTHING;
   else if (entry->status == STATUS_COUNT || !is_failure(entry->status))
      return false;
   if (!line)
      return false;

   const char *name = trim(line);
   if (strchr(name, '*')) {
      entry->pattern = to_fnmatch_pattern(list, name);
      util_dynarray_append(&list->patterns, struct expectation *, entry);
   } else {
      _mesa_hash_table_insert(list->by_name, name, entry);
   }
   return true;
}

static void
read_list(struct expectations *list, const char *folder, const char *name)
{
   const char *path = ralloc_asprintf(list, "%s/%s.txt", folder, name), *cause = NULL;
   char *cursor = try_read_text(list, path), *line;

   if (!cursor && errno != ENOENT)
      die("cannot read %s: %s", path, why_unreadable(errno));

   for (unsigned number = 1; (line = next_line(&cursor)); number++) {
      if (!line[0] || line[0] == '#')
         continue;
      if (line[0] == '[' && has_suffix(line, "]"))
         cause = ralloc_strndup(list, line + 1, strlen(line) - 2);
      else if (!cause)
         die("%s:%u: an entry needs a [cause] above it", path, number);
      else if (!add_entry(list, line, cause))
         die("%s:%u: expected fail, crash, timeout, flaky or omit, and a test's name", path,
             number);
   }
}

struct expectations *
expectations_read(void *mem, const char *folder, const struct target *target)
{
   struct expectations *list = rzalloc(mem, struct expectations);
   const char *driver = driver_names[target->driver];

   list->by_name = _mesa_string_hash_table_create(list);
   util_dynarray_init(&list->patterns, list);

   /* From general to particular: the last entry for a test wins. */
   read_list(list, folder, "all");
   if (target->chip)
      read_list(list, folder, "radeon");
   read_list(list, folder, driver);
   if (target->chip) {
      char *generation = ralloc_strdup(list, chip_generation(target->chip));
      for (char *c = generation; *c; c++)
         *c = *c == ' ' ? '-' : tolower(*c);

      const char *groups[] = {chip_is_gcn(target->chip) ? "gcn" : "vliw", generation, target->chip};
      for (unsigned i = 0; i < ARRAY_SIZE(groups); i++) {
         read_list(list, folder, ralloc_asprintf(list, "radeon-%s", groups[i]));
         read_list(list, folder, ralloc_asprintf(list, "%s-%s", driver, groups[i]));
      }
   }
   return list;
}

const struct expectation *
expectations_find(const struct expectations *list, const char *name)
{
   const struct hash_entry *exact = _mesa_hash_table_search(list->by_name, name);

   if (exact)
      return exact->data;
   util_dynarray_foreach_reverse (&list->patterns, struct expectation *, entry) {
      if (!fnmatch((*entry)->pattern, name, 0))
         return *entry;
   }
   return NULL;
}
