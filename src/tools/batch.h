/* SPDX-License-Identifier: MIT */

/* Compiles programs in worker processes, so that one that crashes or hangs the
 * driver costs only its own result.
 */

#ifndef BATCH_H
#define BATCH_H

#include "pool.h"

/* Joins the names of lone sources that make up one program. */
#define BATCH_PATH_SEPARATOR "\x1f"

enum outcome {
   OUTCOME_COMPILED,
   OUTCOME_SKIPPED, /* the driver lacks what it requires */
   OUTCOME_FAILED,
};

struct compiled_program {
   const char *path;
   enum outcome outcome;
   char *problems;   /* lines that say why it was not compiled */
   char *statistics; /* the driver's line for each shader */
   char *output;     /* whatever else the driver printed */
   double compile_seconds, link_seconds;
   unsigned peak_kilobytes; /* of the worker so far */
};

/* Compiles a list of char * under the applied target, at most `batch_size` to a
 * process. Returns a ralloc'ed array in the same order.
 */
struct compiled_program *batch_compile(void *mem, const struct util_dynarray *paths,
                                       struct pool *pool, unsigned batch_size);

#endif
