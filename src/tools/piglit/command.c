/* SPDX-License-Identifier: MIT */

/* `r600x piglit`: selects tests, runs those that have no result yet, and judges them all. */

#include <regex.h>
#include <stdlib.h>
#include <unistd.h>

#include "util/set.h"
#define XXH_INLINE_ALL
#include "util/xxhash.h"

#include "commands.h"
#include "files.h"
#include "piglit.h"

static struct {
   struct run_options run;
   struct util_dynarray include, exclude;
   const char *sample, *shard, *failed_in, *passed_in, *output, *compare, *expectations;
   unsigned seed;
   bool resume, retry, list;
} options = {.run.pool = POOL_INIT(options.run.pool), .seed = 1};

static const struct cli_option option_table[] = {
   {"include", 't', "REGEX", "Only tests that match; may repeat", .strings = &options.include},
   {"exclude", 'x', "REGEX", "No tests that match; may repeat", .strings = &options.exclude},
   {"failed-in", 0, "DIR", "Only tests that failed in these results", .string = &options.failed_in},
   {"passed-in", 0, "DIR", "Only tests that passed in these results", .string = &options.passed_in},
   {"sample", 0, "N[%]", "A random N, or N percent, of the tests", .string = &options.sample},
   {"seed", 0, "N", "Seed of the sample (default: 1)", .number = &options.seed},
   {"shard", 0, "K/N", "Only the Kth of N equal parts", .string = &options.shard},
   {"list", 'l', NULL, "Print the tests' names and run nothing", .flag = &options.list},
   {"output", 'o', "DIR", "Where results go (default: piglit-results/DRIVER-CHIP)",
    .string = &options.output},
   {"resume", 0, NULL, "Keep the results there and run what is missing", .flag = &options.resume},
   {"retry", 0, NULL, "Resume, and run the failures again", .flag = &options.retry},
   {"compare", 0, "DIR|DRIVER", "Judge by other results, or by running another driver",
    .string = &options.compare},
   {"expectations", 0, "DIR", "Judge by the lists in this folder", .string = &options.expectations},
   POOL_OPTIONS(options.run.pool),
   {"isolate", 0, NULL, "Give every shader test its own process", .flag = &options.run.isolate},
   {"full-size", 0, NULL, "Never shrink a test's window", .flag = &options.run.full_size},
   {"verbose", 'v', NULL, "Print every result, and the failures' logs",
    .flag = &options.run.verbose},
   {0},
};

static void
keep_matching(struct util_dynarray *tests, const struct util_dynarray *patterns, bool wanted)
{
   const unsigned count = util_dynarray_num_elements(patterns, char *);
   regex_t *compiled = ralloc_array(NULL, regex_t, count);
   struct util_dynarray all = *tests;

   for (unsigned i = 0; i < count; i++) {
      const char *pattern = *util_dynarray_element(patterns, char *, i);
      const int error = regcomp(&compiled[i], pattern, REG_EXTENDED | REG_ICASE | REG_NOSUB);
      char message[128];

      if (error) {
         regerror(error, &compiled[i], message, sizeof(message));
         die("bad regular expression '%s': %s", pattern, message);
      }
   }

   util_dynarray_clear(tests);
   util_dynarray_foreach (&all, struct test *, test) {
      bool matches = false;

      for (unsigned i = 0; i < count && !matches; i++)
         matches = !regexec(&compiled[i], (*test)->name, 0, NULL, 0);
      if (!count || matches == wanted)
         util_dynarray_append(tests, struct test *, *test);
   }

   for (unsigned i = 0; i < count; i++)
      regfree(&compiled[i]);
   ralloc_free(compiled);
}

/* Depends on the name alone, so that every driver and machine draws the same sample. */
static uint64_t
lot(const struct test *test)
{
   return XXH64(test->name, strlen(test->name), options.seed);
}

static int
compare_lots(const void *a, const void *b)
{
   const uint64_t left = lot(*(struct test *const *)a), right = lot(*(struct test *const *)b);

   return (left > right) - (left < right);
}

static int
compare_names(const void *a, const void *b)
{
   return strcmp((*(struct test *const *)a)->name, (*(struct test *const *)b)->name);
}

static void
keep_sample(struct util_dynarray *tests)
{
   const unsigned count = util_dynarray_num_elements(tests, struct test *);
   char *end;
   double wanted = strtod(options.sample, &end);

   if (!(wanted > 0) || (end[0] && strcmp(end, "%")))
      die("--sample takes a count or a percentage such as 10%%, not '%s'", options.sample);
   if (end[0])
      wanted *= count / 100.0;

   qsort(tests->data, count, sizeof(struct test *), compare_lots);
   if (wanted < count)
      tests->size = MAX2((unsigned)wanted, 1) * sizeof(struct test *);
}

static bool
has_outcome(const struct results *results, const struct test *test, bool failed)
{
   const struct result *result = results_find(results, test->name);

   return result && result->status != STATUS_SKIP && is_failure(result->status) == failed;
}

/* Applies the filters that come after sampling, so that they do not change the sample. */
static void
keep_runnable(void *mem, struct util_dynarray *tests, const struct expectations *expectations)
{
   const struct results *failed = options.failed_in ? results_read(mem, options.failed_in) : NULL;
   const struct results *passed = options.passed_in ? results_read(mem, options.passed_in) : NULL;
   const struct shard shard = cli_parse_shard(options.shard);
   struct set *seen = _mesa_set_create(mem, _mesa_hash_string, _mesa_key_string_equal);
   struct util_dynarray all = *tests;
   unsigned position = 0;

   util_dynarray_clear(tests);
   util_dynarray_foreach (&all, struct test *, entry) {
      struct test *test = *entry;
      const struct expectation *expectation = expectations_find(expectations, test->name);
      bool repeated = false;

      _mesa_set_search_or_add(seen, test->name, &repeated);
      if (repeated || position++ % shard.count != shard.index || test->needs_window_system ||
          (expectation && expectation->kind == EXPECT_OMITTED) ||
          (failed && !has_outcome(failed, test, true)) ||
          (passed && !has_outcome(passed, test, false)))
         continue;
      util_dynarray_append(tests, struct test *, test);
   }
}

static struct util_dynarray
select_tests(void *mem, int count, char **sources, const struct expectations *expectations)
{
   struct util_dynarray tests;

   util_dynarray_init(&tests, mem);
   for (int i = 0; i < count; i++)
      load_tests(mem, sources[i], &tests);
   if (!count) {
      load_tests(mem, "quick_shader", &tests);
      load_tests(mem, "quick_gl", &tests);
   }

   keep_matching(&tests, &options.include, true);
   keep_matching(&tests, &options.exclude, false);
   if (!tests.size)
      die("no test matches the filters");
   if (options.sample)
      keep_sample(&tests);
   qsort(tests.data, util_dynarray_num_elements(&tests, struct test *), sizeof(struct test *),
         compare_names);
   keep_runnable(mem, &tests, expectations);
   return tests;
}

/* Runs what `folder` lacks of `tests`, leaving out those that passed in `settled`. */
static struct results *
complete_results(void *mem, const struct util_dynarray *tests, const struct target *target,
                 const char *folder, const struct results *settled)
{
   struct results *results = results_start(mem, folder, target, options.resume || options.retry);
   struct util_dynarray missing;

   util_dynarray_init(&missing, mem);
   util_dynarray_foreach (tests, struct test *, test) {
      const struct result *earlier = results_find(results, (*test)->name);

      if ((!earlier || (options.retry && is_failure(earlier->status))) &&
          !(settled && has_outcome(settled, *test, false)))
         util_dynarray_append(&missing, struct test *, *test);
   }
   run_tests(&missing, target, &options.run, results);
   results_close(results);
   return results;
}

static int
find_driver(const char *name)
{
   for (int i = 0; name && driver_names[i]; i++) {
      if (!strcmp(name, driver_names[i]))
         return i;
   }
   return -1;
}

static int
piglit(int count, char **operands)
{
   void *mem = ralloc_context(NULL);
   const struct target target = target_from_options();

   if (options.expectations && access(options.expectations, R_OK))
      die("cannot read the folder %s", options.expectations);

   const struct expectations *expectations = expectations_read(
      mem, options.expectations ? options.expectations : runtime_path(mem, "expectations"),
      &target);
   const struct util_dynarray tests = select_tests(mem, count, operands, expectations);

   if (options.list) {
      util_dynarray_foreach (&tests, struct test *, test)
         puts((*test)->name);
      return EXIT_SUCCESS;
   }

   const int other_driver = find_driver(options.compare);
   const struct results *other =
      options.compare && other_driver < 0 ? results_read(mem, options.compare) : NULL;
   const char *folder = options.output
                           ? options.output
                           : ralloc_asprintf(mem, "piglit-results/%s", target_name(mem, &target));
   const struct results *results = complete_results(mem, &tests, &target, folder, NULL);

   if (other_driver >= 0) {
      const struct target other_target = target_with_driver(&target, other_driver);

      other = complete_results(mem, &tests, &other_target,
                               ralloc_asprintf(mem, "%s/%s", folder, options.compare), results);
   }

   const bool good = other ? judge_by_comparison(&tests, results, other)
                           : judge_by_expectations(&tests, results, expectations);
   ralloc_free(mem);
   return good ? EXIT_SUCCESS : EXIT_FAILURE;
}

const struct command command_piglit = {
   .name = "piglit",
   .operands = "[PROFILE|PATH...]",
   .summary = "Run piglit's tests or .shader_test files, and judge the results",
   .options = option_table,
   .has_target = true,
   .run = piglit,
};
