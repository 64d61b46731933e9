/* SPDX-License-Identifier: MIT */

/* Runs a program on the GFX6 core, with state that breaks no rule. LLVM assembles it, and ';' ends
 * a line. Lines that start with a capital set the state instead:
 *
 *    PS; VS; GS; HS        the stage, which is otherwise compute
 *    WAVES n               in the group, otherwise 1
 *    CHIP name             otherwise tahiti
 *    SET register value
 *
 * s_endpgm is added. A wave has 32 VGPRs, 32 SGPRs and BENCH_LANES lanes, and starts with:
 *
 *    v0         the lane's number        s[4:7]   scratch, for 16 dwords a lane
 *    v1         the same as a float      s[8:15]  a 2D image of 4 x 4 integers, each 16 * y + x
 *    s[0:3]     a raw buffer             s16      the wave's number, primitive mask or GS wave ID
 *
 * The buffer has a range of 64 dwords and memory for 1024, each 1000 plus its number. Channel c of
 * parameter p is 100 * p + c, plus 2 * i, plus 3 * j.
 */

#ifndef BENCH_H
#define BENCH_H

#include "gcn/sim_gcn.h"
#include "sim_device.h"

/* The last quad has two helper lanes in a pixel shader. */
#define BENCH_LANES     42
#define BENCH_MAX_WAVES 8

struct bench {
   struct sim_device *dev;
   struct sim_trap trap;
   struct sim_gcn_wave *waves[BENCH_MAX_WAVES];
   struct sim_param params[2];
   uint32_t lds[256];
   uint64_t emitted; /* the lanes of the last EMIT */
   const char *rule; /* the one that the program broke, or "none" */
};

/* Returns the code, a ralloc child of `owner`. Exits if LLVM refuses the source. */
uint32_t *assemble(void *owner, const char *source, unsigned *dwords);

/* ralloc_free() destroys the result. */
struct bench *bench_run(const char *source);

#endif
