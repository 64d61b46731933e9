/* SPDX-License-Identifier: MIT */

/*
 * Runs a shader on a core with state that breaks no rule. Before the assembler's statements a
 * source may have these:
 *
 *    PS; GS; CS; ES; HS    the stage, otherwise VS; any named before it get an empty shader
 *    RESOURCES n           SQ_PGM_RESOURCES, otherwise 16 registers, a stack of 4 and DX10_CLAMP
 *    SET register value
 *    BIND                  stop before running it
 *    PACKET opcode dword…  run such packets instead of waves; relocations name the code's buffer
 *
 * Unless it has an "end", instructions that export R1 and end the program are added.
 *
 * R0.x is the lane's number and R0.y the same as a float. Constant n of bank b is 1000 * b + 4 * n
 * plus its channel. Channel c of parameter p is 100 * p + c, plus 2 * i, plus 3 * j.
 */

#ifndef BENCH_H
#define BENCH_H

#include "sim_device.h"
#include "vliw/sim_core.h"

#define BENCH_LANES      12
#define BENCH_LDS_DWORDS 64

struct bench {
   struct sim_device *dev;
   struct sim_trap trap;
   struct sim_buffer *code;
   struct sim_wave *waves[2]; /* a compute group has both */
   struct sim_param params[2];
   uint32_t lds[BENCH_LDS_DWORDS];
   uint32_t ring[64];
};

struct bench *bench_create(const char *chip);
void bench_destroy(struct bench *bench);

/* Returns the rule that the shader broke, or "none". */
const char *bench_run(struct bench *bench, const char *source);

#endif
