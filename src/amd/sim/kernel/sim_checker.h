/* SPDX-License-Identifier: MIT */

/* A second opinion on each submission, from the library that R600X_SIM_CHECKER names. The tests
 * build one from the Linux driver's own checkers.
 */

#ifndef SIM_CHECKER_H
#define SIM_CHECKER_H

#include "sim_chip.h"

struct sim_check {
   const struct sim_chip *chip;
   uint32_t tiling_config;
   bool dma;

   const uint32_t *dwords; /* as submitted */
   uint32_t *patched;      /* a copy, for the checker to relocate */
   unsigned num_dwords;

   const uint64_t *addresses, *sizes;
   unsigned num_buffers;

   char message[256]; /* why it refused, or a warning; empty at first */
};

/* Returns whether the submission may run. */
bool r600x_sim_check(struct sim_check *check);

#endif
