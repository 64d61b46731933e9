/* SPDX-License-Identifier: MIT */

/* Benchmarks of r600x beside the stock driver. They time CPU, in all threads.
 * The two drivers take turns, and every figure is a median over the rounds.
 */

#ifndef BENCH_H
#define BENCH_H

#include "batch.h"
#include "target.h"

#define MAX_ROUNDS 31

/* Arrays of two hold stock, then r600x. */
enum side {
   SIDE_STOCK,
   SIDE_R600X,
   SIDE_COUNT,
};

enum cache_state {
   CACHE_OFF,
   CACHE_EMPTY,
   CACHE_WARM,
};

struct bench {
   struct target targets[SIDE_COUNT];
   unsigned rounds;
   struct pool pool;
   const char *scratch; /* a folder, removed at exit */
};

double median(double *values, unsigned count);

/* A line of the table: both figures, and their ratio. */
void print_figures(const char *name, const char *unit, double stock, double r600x);

/* Link time over a list of char *. */
void bench_link(struct bench *bench, const struct util_dynarray *paths, enum cache_state state);
void bench_calls(struct bench *bench);
void bench_scaling(struct bench *bench, unsigned largest);

#endif
