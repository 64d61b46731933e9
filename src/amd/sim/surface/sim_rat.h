/* SPDX-License-Identifier: MIT */

/* Random access targets: the stores and atomics behind images and storage buffers, on Evergreen
 * and Cayman. Lanes are served in order, so each operation is atomic.
 */

#ifndef SIM_RAT_H
#define SIM_RAT_H

#include <stdint.h>

struct sim_device;

/* A MEM_RAT or MEM_RAT_CACHELESS instruction. Operands are arrays of 64 lanes. */
struct sim_rat_request {
   unsigned rat;       /* RAT_ID, with any index register added */
   unsigned op;        /* RAT_INST as encoded */
   unsigned comp_mask; /* COMP_MASK */
   uint64_t mask;      /* active lanes, without helper pixels */

   /* INDEX_GPR: the coordinates. */
   const uint32_t *index[4];

   /* RW_GPR. An operation that returns a value puts it in the target's return buffer, at the
    * element that data[1] names; the shader reads it from there with a vertex fetch.
    */
   const uint32_t *data[4];
};

void sim_rat_execute(struct sim_device *dev, const struct sim_rat_request *request);

#endif
