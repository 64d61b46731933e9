/* SPDX-License-Identifier: MIT */

/* For test_cache.sh: runs a program in every set of stages, and prints its statistics. */

#include <stdio.h>

#include "util/ralloc.h"

#include "check.h"
#include "pipeline.h"

static uint32_t
reference(uint32_t x, unsigned size)
{
   return (x * 7 + 3) ^ (x >> 1);
}

int
main(void)
{
   const struct workload workload = {"uint work(uint x) { return (x * 7u + 3u) ^ (x >> one); }",
                                     reference};
   void *mem = ralloc_context(NULL);
   unsigned count;
   const unsigned *shapes = pipeline_shapes(&count);

   for (unsigned i = 0; i < count; i++) {
      const struct outcome outcome = pipeline_run(mem, shapes[i], &workload);

      CHECK(outcome.linked);
      puts(outcome.statistics);
   }
   ralloc_free(mem);
   gl_shut_down();
   return check_finish();
}
