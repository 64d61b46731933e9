/* SPDX-License-Identifier: MIT */

/* The arithmetic of shader-db's report, against figures worked out by hand. */

#include "util/ralloc.h"

#include "check.h"
#include "comparison.h"

static void *mem;

/* One fragment shader for each value, in applications "even" and "odd" by turns. */
static struct statistics *
make_run(const double *values, unsigned count)
{
   char *text = ralloc_strdup(mem, "");

   for (unsigned i = 0; i < count; i++)
      ralloc_asprintf_append(&text, "db/%s/%u - FS shader: 1 gprs, %g alu_groups\n",
                             i % 2 ? "odd" : "even", i, values[i]);
   ralloc_strcat(&text, "Thread 0 took 1.5 seconds\n");
   return statistics_parse(mem, "run", text);
}

#define RUN(...) make_run((double[]){__VA_ARGS__}, ARRAY_SIZE(((double[]){__VA_ARGS__})))

static struct summary
summarise(const struct statistics *before, const struct statistics *after)
{
   const struct comparison *comparison = compare_runs(mem, before, after, NULL);

   return comparison->all.metrics[comparison->main_metric];
}

static void
test_figures(void)
{
   const struct comparison *comparison =
      compare_runs(mem, RUN(100, 10, 40, 0, 7), RUN(25, 20, 41, 0), NULL);
   const struct summary *total = &comparison->all.metrics[1];

   CHECK_EQ(comparison->main_metric, 1);
   CHECK_EQ(total->before, 150);
   CHECK_EQ(total->after, 86);
   CHECK_EQ(total->helped, 1);
   CHECK_EQ(total->hurt, 2);
   CHECK_EQ(total->clearly_hurt, 1);
   CHECK_NEAR(total->geometric_mean, 0.80026, 1e-5);
   CHECK_EQ(util_dynarray_num_elements(&comparison->lost, void *), 1);
   CHECK_EQ(comparison->gained.size, 0);

   CHECK_STR(ranked_pair(comparison, 0, true)->path, "db/odd/1");
   CHECK_STR(ranked_pair(comparison, 0, false)->path, "db/even/0");
   CHECK(!ranked_pair(comparison, 1, false));

   const struct group *even = comparison->applications.data;
   CHECK_STR(even->name, "even");
   CHECK_EQ(even->metrics[1].after, 66);
}

static void
test_verdicts(void)
{
   /* Changes of -1, -2, -3, -2: mean -2, standard error 0.408, t 3.182. */
   const struct summary steady = summarise(RUN(9, 9, 9, 9, 9), RUN(8, 7, 6, 7, 9));

   CHECK_NEAR(steady.change_low, -3.299, 1e-3);
   CHECK_NEAR(steady.change_high, -0.701, 1e-3);
   CHECK_EQ(steady.verdict, VERDICT_BETTER);
   CHECK_EQ(summarise(RUN(8, 7, 6, 7), RUN(9, 9, 9, 9)).verdict, VERDICT_WORSE);
   CHECK_EQ(summarise(RUN(9, 9, 9, 9), RUN(5, 12, 8, 10)).verdict, VERDICT_NOISE);
   CHECK_EQ(summarise(RUN(9, 9), RUN(1, 9)).verdict, VERDICT_NOISE);
   CHECK_EQ(summarise(RUN(9, 9), RUN(9, 9)).verdict, VERDICT_UNCHANGED);
}

int
main(void)
{
   mem = ralloc_context(NULL);
   test_figures();
   test_verdicts();
   ralloc_free(mem);
   return check_finish();
}
