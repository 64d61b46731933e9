/* SPDX-License-Identifier: MIT */

/* Link time over a corpus, with the shader cache off, empty or filled. */

#include <stdlib.h>

#include "bench.h"

#define MAX_BATCH      1000
#define CLEARLY_SLOWER 1.2

struct timings {
   const struct compiled_program *runs[SIDE_COUNT][MAX_ROUNDS];
   unsigned rounds;
};

static bool
always_compiled(const struct timings *timings, unsigned program)
{
   for (unsigned round = 0; round < timings->rounds; round++) {
      if (timings->runs[SIDE_STOCK][round][program].outcome != OUTCOME_COMPILED ||
          timings->runs[SIDE_R600X][round][program].outcome != OUTCOME_COMPILED)
         return false;
   }
   return true;
}

static double
median_seconds(const struct timings *timings, enum side side, unsigned program, bool with_compile)
{
   double seconds[MAX_ROUNDS];

   for (unsigned round = 0; round < timings->rounds; round++) {
      const struct compiled_program *run = &timings->runs[side][round][program];

      seconds[round] = run->link_seconds + (with_compile ? run->compile_seconds : 0);
   }
   return median(seconds, timings->rounds);
}

static void
print_timings(void *mem, const struct timings *timings, unsigned count, const char *title)
{
   double link[SIDE_COUNT] = {0}, whole[SIDE_COUNT] = {0}, worst_ratio = 0;
   double *ratios = ralloc_array(mem, double, count);
   unsigned compared = 0, slower = 0, worst = 0;

   for (unsigned i = 0; i < count; i++) {
      double seconds[SIDE_COUNT];

      if (!always_compiled(timings, i))
         continue;
      for (unsigned side = 0; side < SIDE_COUNT; side++) {
         seconds[side] = median_seconds(timings, side, i, false);
         link[side] += seconds[side];
         whole[side] += median_seconds(timings, side, i, true);
      }

      const double ratio = seconds[SIDE_R600X] / seconds[SIDE_STOCK];
      ratios[compared++] = ratio;
      slower += ratio > CLEARLY_SLOWER;
      if (ratio > worst_ratio) {
         worst_ratio = ratio;
         worst = i;
      }
   }

   printf("%s: %u of %u programs compile on both\n", title, compared, count);
   if (!compared)
      return;
   print_figures("link, total", "ms", link[SIDE_STOCK] * 1e3, link[SIDE_R600X] * 1e3);
   print_figures("compile and link, total", "ms", whole[SIDE_STOCK] * 1e3, whole[SIDE_R600X] * 1e3);
   printf("  %-57s %7.3f\n", "link, median program", median(ratios, compared));
   print_figures("link, worst program", "ms",
                 median_seconds(timings, SIDE_STOCK, worst, false) * 1e3,
                 median_seconds(timings, SIDE_R600X, worst, false) * 1e3);
   printf("    that is %s; %u programs are over %g\n", timings->runs[0][0][worst].path, slower,
          CLEARLY_SLOWER);
}

static void
use_cache(struct bench *bench, void *mem, enum cache_state state, unsigned round)
{
   const char *folder = state == CACHE_WARM ? "warm" : ralloc_asprintf(mem, "empty-%u", round);

   setenv("MESA_SHADER_CACHE_DISABLE", state == CACHE_OFF ? "true" : "false", true);
   setenv("MESA_SHADER_CACHE_DIR", ralloc_asprintf(mem, "%s/%s", bench->scratch, folder), true);
}

void
bench_link(struct bench *bench, const struct util_dynarray *paths, enum cache_state state)
{
   static const char *const titles[] = {"Cold, no cache", "Cold, empty cache", "Warm cache"};
   struct timings timings = {.rounds = bench->rounds};
   void *mem = ralloc_context(NULL);

   assert(timings.rounds > 0);
   for (unsigned side = 0; state == CACHE_WARM && side < SIDE_COUNT; side++) {
      use_cache(bench, mem, state, 0);
      target_apply(&bench->targets[side]);
      batch_compile(mem, paths, &bench->pool, MAX_BATCH);
   }

   for (unsigned round = 0; round < timings.rounds; round++) {
      for (unsigned side = 0; side < SIDE_COUNT; side++) {
         use_cache(bench, mem, state, round * SIDE_COUNT + side);
         target_apply(&bench->targets[side]);
         timings.runs[side][round] = batch_compile(mem, paths, &bench->pool, MAX_BATCH);
      }
   }

   use_cache(bench, mem, CACHE_OFF, 0);
   print_timings(mem, &timings, util_dynarray_num_elements(paths, char *), titles[state]);
   ralloc_free(mem);
}
