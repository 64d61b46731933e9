/* SPDX-License-Identifier: MIT */

/* Runs one GLSL function in each of a chosen set of stages, through OpenGL.
 *
 * PIPELINE_ITEMS numbers enter the first stage, every stage applies
 * `uint work(uint x)` to them, and the last stores them. The function may read
 * `uniform uint one`, which hides loop counts from the compiler.
 */

#ifndef PIPELINE_H
#define PIPELINE_H

#include "program.h"

#define PIPELINE_ITEMS 64

struct workload {
   const char *glsl;
   /* The same function on the CPU. */
   uint32_t (*reference)(uint32_t x, unsigned size);
   unsigned size;
};

struct outcome {
   bool linked;
   char *log;
   /* The driver's line for each variant that the link or the draw compiled. */
   char *statistics;
};

/* Draws go to the returned texture from now on, which holds zeros. */
GLuint pipeline_create_target(GLenum format, unsigned width, unsigned height);

/* The sets of stages that the context can run, as masks of enum source_kind. */
const unsigned *pipeline_shapes(unsigned *count);

/* If the program links, checks what it computes. The strings belong to `mem`. */
struct outcome pipeline_run(void *mem, unsigned stages, const struct workload *workload);

/* A field, such as "gprs", of the last variant of a stage. */
unsigned outcome_statistic(const struct outcome *outcome, enum source_kind stage,
                           const char *field);

#endif
