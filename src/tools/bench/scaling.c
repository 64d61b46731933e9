/* SPDX-License-Identifier: MIT */

/* How link time and memory grow with the size of generated shaders. An operation
 * is one scalar multiply-add, and no two are alike.
 */

#include <math.h>

#include "bench.h"
#include "files.h"

#define SMALLEST             1000
#define UNIFORMS             16
#define OPERATIONS_PER_BLOCK 8
#define NESTING              12

static const struct style {
   const char *name;
   unsigned live_values;
   bool branches;
} styles[] = {
   {"straight-line", 8, false},
   {"deeply branched", 8, true},
   {"high pressure", 600, false},
};

struct cost {
   double milliseconds, megabytes; /* NAN if it did not compile */
   const char *problem;
};

/* Opens NESTING conditions, one a block, and then closes them, one a block. */
static unsigned
write_branch(FILE *out, unsigned block, unsigned live_values, unsigned depth)
{
   if (block % (2 * NESTING) >= NESTING) {
      fputs("}\n", out);
      return depth - 1;
   }
   fprintf(out, "if (v%u > u[%u]) {\n", block % live_values, block % UNIFORMS);
   return depth + 1;
}

static const char *
write_shader(struct bench *bench, void *mem, const struct style *style, unsigned operations)
{
   const char *path = ralloc_asprintf(mem, "%s/generated.shader_test", bench->scratch);
   const unsigned live = style->live_values;
   FILE *out = open_output(path, "we");
   unsigned depth = 0;

   assert(live > 0);
   fprintf(out,
           "[require]\nGLSL >= 1.30\n[vertex shader passthrough]\n[fragment shader]\n"
           "#version 130\nuniform float u[%u];\nvoid main() {\n",
           UNIFORMS);
   for (unsigned i = 0; i < live; i++)
      fprintf(out, "float v%u = gl_FragCoord.x + %u.5;\n", i, i);

   for (unsigned i = 0; i < operations; i++) {
      if (style->branches && i % OPERATIONS_PER_BLOCK == 0)
         depth = write_branch(out, i / OPERATIONS_PER_BLOCK, live, depth);
      fprintf(out, "v%u = v%u * v%u + u[%u];\n", i % live, i % live, (i * 7 + 3) % live,
              i / 3 % UNIFORMS);
   }
   while (depth--)
      fputs("}\n", out);

   fputs("float sum = 0.0;\n", out);
   for (unsigned i = 0; i < live; i++)
      fprintf(out, "sum = sum * u[0] + v%u;\n", i);
   fputs("gl_FragColor = vec4(sum);\n}\n", out);
   close_output(out, path);
   return path;
}

/* A side that is NAN on entry is not tried. Memory is the process's peak. */
static void
measure(struct bench *bench, void *mem, const char *path, struct cost costs[SIDE_COUNT])
{
   double milliseconds[SIDE_COUNT][MAX_ROUNDS];
   const struct util_dynarray paths = {.data = &path, .size = sizeof(path)};

   for (unsigned i = 0; i < SIDE_COUNT * bench->rounds; i++) {
      const unsigned side = i % SIDE_COUNT, round = i / SIDE_COUNT;

      if (isnan(costs[side].milliseconds))
         continue;
      target_apply(&bench->targets[side]);

      struct compiled_program *program = batch_compile(mem, &paths, &bench->pool, 1);
      if (program->outcome != OUTCOME_COMPILED) {
         costs[side] = (struct cost){NAN, NAN, trim(program->problems + strlen(path) + 1)};
         continue;
      }
      milliseconds[side][round] = program->link_seconds * 1e3;
      costs[side].megabytes = program->peak_kilobytes / 1024.0;
      costs[side].milliseconds = median(milliseconds[side], round + 1);
   }
}

static void
print_costs(void *mem, unsigned operations, const struct cost costs[SIDE_COUNT],
            const struct cost *smaller, const struct cost *empty)
{
   const struct cost *ours = &costs[SIDE_R600X];

   print_figures(ralloc_asprintf(mem, "%u operations", operations), "ms",
                 costs[SIDE_STOCK].milliseconds, ours->milliseconds);
   if (operations > SMALLEST && !isnan(ours->milliseconds))
      printf("    r600x grew %.1f times in time and %.1f times in memory, to %.0f MB\n",
             ours->milliseconds / smaller->milliseconds,
             (ours->megabytes - empty->megabytes) / (smaller->megabytes - empty->megabytes),
             ours->megabytes - empty->megabytes);
}

void
bench_scaling(struct bench *bench, unsigned largest)
{
   void *mem = ralloc_context(NULL);
   struct cost empty[SIDE_COUNT] = {0};

   measure(bench, mem, write_shader(bench, mem, &styles[0], 0), empty);

   for (const struct style *style = styles; style < styles + ARRAY_SIZE(styles); style++) {
      struct cost costs[SIDE_COUNT] = {0};

      printf("Link of generated shaders: %s\n", style->name);
      for (uint64_t operations = SMALLEST; operations <= largest; operations *= 10) {
         const struct cost smaller = costs[SIDE_R600X];

         measure(bench, mem, write_shader(bench, mem, style, operations), costs);
         print_costs(mem, operations, costs, &smaller, &empty[SIDE_R600X]);
         for (unsigned side = 0; side < SIDE_COUNT; side++) {
            if (costs[side].problem)
               printf("    %s: %s\n", driver_names[bench->targets[side].driver],
                      costs[side].problem);
            costs[side].problem = NULL;
         }
      }
   }
   ralloc_free(mem);
}
