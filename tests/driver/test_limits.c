/* SPDX-License-Identifier: MIT */

/* A program either runs right, or fails to link with the limit's name in its log. */

#include "util/bitscan.h"
#include "util/ralloc.h"

#include "check.h"
#include "pipeline.h"

/* Deep programs take long to link, so the exact limit is sought only in a narrow range. */
#define WIDEST_SEARCH 32

static uint32_t
descend(uint32_t x, unsigned depth)
{
   unsigned level = 0;

   for (bool deeper = true; deeper && level < depth; level++) {
      x = x * 5 + level;
      deeper = x % 61 != 0;
   }
   while (level--)
      x ^= x >> 7;
   return x;
}

static struct workload
nest(void *mem, unsigned depth)
{
   char *glsl = ralloc_strdup(mem, "uint work(uint x) {\n");

   for (unsigned level = 0; level < depth; level++) {
      ralloc_asprintf_append(&glsl,
                             "for (uint i = 0u; i < one; i++) {\n"
                             "x = x * 5u + %uu;\n"
                             "if (x %% 61u != 0u) {\n",
                             level);
   }
   for (unsigned level = 0; level < depth; level++)
      ralloc_strcat(&glsl, "}\nx ^= x >> 7;\n}\n");
   ralloc_strcat(&glsl, "return x;\n}\n");
   return (struct workload){glsl, descend, depth};
}

static uint32_t
last_element(uint32_t x, unsigned length)
{
   return x + 1;
}

static struct workload
use_array(void *mem, unsigned length)
{
   const char *glsl = ralloc_asprintf(mem,
                                      "uint work(uint x) {\n"
                                      "   uvec4 a[%u];\n"
                                      "   uint last = uint(a.length()) - one;\n"
                                      "   a[last] = uvec4(x + 1u);\n"
                                      "   a[x & 63u] = uvec4(0u);\n"
                                      "   return a[last * one].w;\n"
                                      "}\n",
                                      length);

   return (struct workload){glsl, last_element, length};
}

static bool
links(unsigned stages, struct workload (*make)(void *, unsigned), unsigned size, const char *limit)
{
   void *mem = ralloc_context(NULL);
   const struct workload workload = make(mem, size);

   check_case("stages 0x%x, %s, size %u", stages, limit, size);

   const struct outcome outcome = pipeline_run(mem, stages, &workload);

   if (!outcome.linked)
      CHECK_CONTAINS(outcome.log, limit);
   ralloc_free(mem);
   return outcome.linked;
}

/* In levels of a loop with an if in it. The search runs the deepest program that links. */
static void
test_nesting(unsigned stages, unsigned good, unsigned bad)
{
   CHECK(links(stages, nest, good, "stack entries"));
   CHECK(!links(stages, nest, bad, "stack entries"));
   while (bad - good > 1 && bad - good <= WIDEST_SEARCH) {
      const unsigned depth = (good + bad) / 2;

      *(links(stages, nest, depth, "stack entries") ? &good : &bad) = depth;
   }
}

/* Takes a depth that the chip can nest, and one that it cannot. */
int
main(int argc, char **argv)
{
   unsigned count;
   const unsigned *shapes = pipeline_shapes(&count);

   for (unsigned i = 0; argc == 3 && i < count; i++) {
      /* These shapes have every stage between them. */
      if (util_bitcount(shapes[i]) != (count > 2 ? 5 : 3) && util_bitcount(shapes[i]) != 1)
         continue;
      test_nesting(shapes[i], strtoul(argv[1], NULL, 10), strtoul(argv[2], NULL, 10));
      CHECK(links(shapes[i], use_array, 1000, "vectors of scratch"));
      CHECK(!links(shapes[i], use_array, 9000, "vectors of scratch"));
   }
   gl_shut_down();
   return check_finish();
}
