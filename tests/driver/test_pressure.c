/* SPDX-License-Identifier: MIT */

/* More live values than there are registers, in every stage at once. */

#include "util/bitscan.h"
#include "util/ralloc.h"

#include "check.h"
#include "pipeline.h"

/* In vectors. A stage has 124 registers at most, and a draw about twice that. */
#define FEW           6
#define FITS_ALONE    100
#define FITS_NO_STAGE 130

static uint32_t
mix_vectors(uint32_t x, unsigned count)
{
   uint32_t lanes[4 * FITS_NO_STAGE] = {0}, sum = 0;

   for (unsigned i = 0; i < 4 * count; i++)
      lanes[i] = x + i;
   for (unsigned i = 0; i < 4 * count; i++)
      lanes[i] += lanes[(i / 4 + 1) % count * 4 + (i + 1) % 4];
   for (unsigned i = 0; i < 4 * count; i++)
      sum = i / 4 % 2 ? sum + lanes[i] : sum ^ lanes[i];
   return sum;
}

/* The loop carries every vector, so no order of the instructions needs fewer. */
static struct workload
carry_vectors(void *mem, unsigned count)
{
   char *glsl = ralloc_strdup(mem, "uint work(uint x) {\nuint sum = 0u;\n");

   for (unsigned i = 0; i < count; i++)
      ralloc_asprintf_append(&glsl, "uvec4 v%u = x + uvec4(%u, %u, %u, %u);\n", i, 4 * i, 4 * i + 1,
                             4 * i + 2, 4 * i + 3);
   ralloc_strcat(&glsl, "for (uint pass = 0u; pass < one; pass++) {\n");
   for (unsigned i = 0; i < count; i++)
      ralloc_asprintf_append(&glsl, "v%u += v%u.yzwx;\n", i, (i + 1) % count);
   ralloc_strcat(&glsl, "}\n");
   for (unsigned i = 0; i < count; i++) {
      const char op = i % 2 ? '+' : '^';

      ralloc_asprintf_append(&glsl, "sum %c= v%u.x %c v%u.y %c v%u.z %c v%u.w;\n", op, i, op, i, op,
                             i, op, i);
   }
   ralloc_strcat(&glsl, "return sum;\n}\n");
   return (struct workload){glsl, mix_vectors, count};
}

static uint32_t
shuffle_array(uint32_t x, unsigned length)
{
   uint32_t stored = x % length, read = (x + 1 + x / 2 % 2 * (length - 1)) % length;

   return read == stored ? ~x : read * 7 + x;
}

/* Half of the items read what they stored, and the others its neighbour. */
static struct workload
index_array(void *mem, unsigned length)
{
   const char *glsl = ralloc_asprintf(mem,
                                      "const uint n = %uu;\n"
                                      "uint work(uint x) {\n"
                                      "   uvec2 a[n];\n"
                                      "   for (uint i = 0u; i < n * one; i++)\n"
                                      "      a[i] = uvec2(i * 7u, x);\n"
                                      "   a[x %% n] = uvec2(0u, ~x);\n"
                                      "   uvec2 e = a[(x + 1u + x / 2u %% 2u * (n - 1u)) %% n];\n"
                                      "   return e.x + e.y;\n"
                                      "}\n",
                                      length);

   return (struct workload){glsl, shuffle_array, length};
}

/* Checks, unless `field` is NULL, whether that statistic is above zero in every stage. */
static void
run(unsigned stages, struct workload (*make)(void *, unsigned), unsigned size, const char *field,
    bool above_zero)
{
   void *mem = ralloc_context(NULL);
   const struct workload workload = make(mem, size);

   check_case("stages 0x%x, %s %u", stages, make == index_array ? "array of" : "vectors", size);

   const struct outcome outcome = pipeline_run(mem, stages, &workload);

   CHECK_MSG(outcome.linked, "%s", outcome.log);
   u_foreach_bit (stage, field ? stages : 0)
      CHECK_EQ(outcome_statistic(&outcome, stage, field) > 0, above_zero);
   ralloc_free(mem);
}

int
main(int argc, char **argv)
{
   const bool forced = argc > 1 && !strcmp(argv[1], "forced");
   unsigned count;
   const unsigned *shapes = pipeline_shapes(&count);

   for (unsigned i = 0; i < count; i++) {
      const bool is_compute = shapes[i] == BITFIELD_BIT(SOURCE_COMPUTE);

      /* A group of 1024 threads has too few registers for the smallest of them. */
      run(shapes[i], carry_vectors, FEW, forced || !is_compute ? "spills" : NULL, forced);
      run(shapes[i], index_array, 16, forced || !is_compute ? "scratch" : NULL, forced);
      if (forced)
         continue;
      run(shapes[i], index_array, 256, "scratch", true);
      run(shapes[i], carry_vectors, FITS_ALONE, NULL, false);
      /* These shapes have every stage between them. */
      if (is_compute || util_bitcount(shapes[i]) == (count > 2 ? 5 : 3))
         run(shapes[i], carry_vectors, FITS_NO_STAGE, "spills", true);
   }
   gl_shut_down();
   return check_finish();
}
