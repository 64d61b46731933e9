/* SPDX-License-Identifier: MIT */

/* Seeded damage to valid input. The fuzzers are meant for a build with -Dsanitize=true. */

#ifndef MUTATE_H
#define MUTATE_H

#include <stddef.h>
#include <stdint.h>

struct mutator {
   uint64_t state[2];
};

struct mutator mutator_create(uint64_t seed);
size_t mutator_below(struct mutator *mutator, size_t limit);

/* Changes, cuts, repeats or inserts a few bytes. Returns the new size, which is at most `room`. */
size_t mutate_bytes(struct mutator *mutator, char *bytes, size_t size, size_t room);

/* Changes a few bits or fields. */
void mutate_dwords(struct mutator *mutator, uint32_t *dwords, size_t count);

#endif
