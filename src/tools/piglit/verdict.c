/* SPDX-License-Identifier: MIT */

/* Reports on a finished run. Every report ends with "N passed, N failed", where
 * only what is unexpected counts as failed.
 */

#include "piglit.h"

#define MAX_LISTED 60

struct tally {
   const struct results *results;
   unsigned passed, failed;
};

static void
report_problem(struct tally *tally, const char *name, enum status status, const char *remark)
{
   if (tally->failed++ < MAX_LISTED)
      printf("%-7s %s%s\n", status_names[status], name, remark);
}

static bool
conclude(const struct tally *tally, const struct util_dynarray *tests)
{
   unsigned counts[STATUS_COUNT] = {0};
   double seconds = 0;

   util_dynarray_foreach (tests, struct test *, test) {
      const struct result *result = results_find(tally->results, (*test)->name);

      counts[result->status]++;
      seconds += result->seconds;
   }

   if (tally->failed > MAX_LISTED)
      printf("... and %u more\n", tally->failed - MAX_LISTED);
   printf("%s:", tally->results->target);
   for (unsigned status = 0; status < STATUS_COUNT; status++) {
      if (counts[status])
         printf(" %u %s,", counts[status], status_names[status]);
   }
   printf(" %.0f s of CPU; results and logs in %s\n", seconds, tally->results->folder);
   printf("%u passed, %u failed\n", tally->passed, tally->failed);
   return !tally->failed;
}

static bool
is_success(enum status status)
{
   return status == STATUS_PASS || status == STATUS_WARN;
}

/* A pattern or a flaky entry excuses failures; an exact entry demands its status. */
static bool
is_expected(const struct expectation *entry, enum status status)
{
   if (!entry)
      return !is_failure(status);
   if (entry->kind != EXPECT_STATUS || status == entry->status || status == STATUS_SKIP)
      return true;
   return entry->pattern && !is_failure(status);
}

bool
judge_by_expectations(const struct util_dynarray *tests, const struct results *results,
                      const struct expectations *expectations)
{
   struct tally tally = {.results = results};
   struct hash_table *causes = _mesa_string_hash_table_create(NULL);

   util_dynarray_foreach (tests, struct test *, test) {
      const char *name = (*test)->name;
      const enum status status = results_find(results, name)->status;
      const struct expectation *entry = expectations_find(expectations, name);

      if (!is_expected(entry, status)) {
         report_problem(
            &tally, name, status,
            entry ? ralloc_asprintf(causes, " (listed as %s)", status_names[entry->status]) : "");
      } else if (entry && is_failure(status)) {
         struct hash_entry *cause = _mesa_hash_table_search(causes, entry->cause);

         if (!cause)
            cause = _mesa_hash_table_insert(causes, entry->cause, rzalloc(causes, unsigned));
         ++*(unsigned *)cause->data;
      } else {
         tally.passed += is_success(status);
      }
   }

   hash_table_foreach (causes, cause)
      printf("%u known: %s\n", *(unsigned *)cause->data, (const char *)cause->key);
   ralloc_free(causes);
   return conclude(&tally, tests);
}

static bool
is_worse(const struct result *ours, const struct result *theirs)
{
   if (is_success(theirs->status))
      return !is_success(ours->status);
   return theirs->status == STATUS_FAIL && theirs->failed_subtests &&
          (ours->status > STATUS_FAIL || ours->failed_subtests > theirs->failed_subtests);
}

bool
judge_by_comparison(const struct util_dynarray *tests, const struct results *results,
                    const struct results *other)
{
   struct tally tally = {.results = results};
   unsigned better = 0, excused = 0;
   void *mem = ralloc_context(NULL);

   util_dynarray_foreach (tests, struct test *, test) {
      const char *name = (*test)->name;
      const struct result *ours = results_find(results, name), *theirs = results_find(other, name);

      if (theirs ? is_worse(ours, theirs) : is_failure(ours->status)) {
         report_problem(&tally, name, ours->status,
                        ralloc_asprintf(mem, " (%s: %s)", other->target,
                                        theirs ? status_names[theirs->status] : "not run"));
         continue;
      }
      tally.passed += is_success(ours->status);
      better += theirs && is_success(ours->status) && is_failure(theirs->status);
      excused += is_failure(ours->status);
   }

   if (better)
      printf("%u pass here and fail on %s\n", better, other->target);
   if (excused)
      printf("%u fail here and do not pass on %s either\n", excused, other->target);
   ralloc_free(mem);
   return conclude(&tally, tests);
}
