/* SPDX-License-Identifier: MIT */

/*
 * An ALU clause runs as a list of steps, each one operation on one channel in all lanes. Run in
 * order, the steps of a group give the result of its slots running at once.
 */

#ifndef SIM_STEP_H
#define SIM_STEP_H

#include "sim_program.h"

/* Steps beyond enum sim_alu_op. */
enum sim_step_op {
   SIM_STEP_INTERPOLATE = SIM_NUM_ALU_OPS, /* i, j; arg is 4 * parameter + channel */
   SIM_STEP_END,
   SIM_STEP_BARRIER,
   SIM_STEP_LOAD_PARAM,     /* arg as above */
   SIM_STEP_LOAD_WAVE,      /* arg is an enum sim_wave_value */
   SIM_STEP_LOAD_CONSTANT,  /* from an indexed bank; arg is 4 * the operand's index + channel */
   SIM_STEP_READ_RELATIVE,  /* src[0] is the base */
   SIM_STEP_WRITE_RELATIVE, /* dst is the base */
   SIM_STEP_CHECK_HAZARD,   /* whether src[0] plus AR is src[1] in some lane; always, if arg */
   SIM_STEP_SET_CF_INDEX,   /* arg is the register */
   SIM_STEP_SET_PREDICATE,
   SIM_STEP_KILL,
   SIM_STEP_LDS,    /* a result goes to dst, and a second to arg */
   SIM_STEP_DOUBLE, /* high words; the next step holds the low ones */
};

/* A byte offset into the wave or, with SIM_UNIFORM added, into the program's uniforms. */
typedef uint32_t sim_operand;
#define SIM_UNIFORM 1

struct sim_step {
   uint16_t op;
   uint16_t mask; /* enum sim_pred_sel */
   sim_operand dst, src[3];
   uint32_t arg;
   const struct sim_alu *alu;
};

#endif
