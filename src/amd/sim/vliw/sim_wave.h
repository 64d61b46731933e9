/* SPDX-License-Identifier: MIT */

/* The state of a running wave and of the shader it runs, and the units that run it. */

#ifndef SIM_WAVE_H
#define SIM_WAVE_H

#include "sim_step.h"

/* Enough for two modifiers on each operand of a group, and its partial results. */
#define SIM_GROUP_TEMPS 64
/* A clause has at most this many instructions to fill the queue with. */
#define SIM_QUEUE_DEPTH 128

struct sim_constant_bank {
   const uint32_t *data;
   unsigned dwords;
};

/* A program with the state of one draw. */
struct sim_shader {
   struct sim_core *core;
   struct sim_program *program;
   struct sim_program *fetch_shader;
   struct sim_shader_info info;
   struct sim_constant_bank banks[SIM_CONST_BANKS];
   unsigned scratch_dwords; /* for each lane */
   bool single_denormals, double_denormals;
};

struct sim_stack_frame {
   uint64_t active;
   /* Loops only: the state of the loop around. */
   uint64_t broken, continued;
   unsigned loop_depth;
};

struct sim_scratch_dword {
   union sim_channel value;
   uint32_t readable_after; /* this many WAIT_ACKs */
};

struct sim_wave_state {
   struct sim_wave base;

   union sim_channel result[2][SIM_SLOTS]; /* for even and odd groups */
   union sim_channel temp[SIM_GROUP_TEMPS];
   union sim_channel mask[4]; /* by enum sim_pred_sel: all ones in the lanes that execute */
   union sim_channel address; /* AR */
   union sim_channel lanes_below[2];
   union sim_channel fetch_setup[SIM_NUM_SETUPS][3];
   union sim_channel fetch_result[4];
   union sim_channel selected[3]; /* what the selects ZERO and ONE give, then garbage */
   union sim_channel queue[2][SIM_QUEUE_DEPTH];

   const struct sim_shader *shader;
   const struct sim_program *program; /* the shader's, or its fetch shader */
   struct sim_device *dev;
   unsigned id;
   unsigned width; /* lanes to run, in whole blocks */

   /* Of the lanes that are present, those that are neither active, broken nor continued wait for
    * an ELSE or a POP. */
   uint64_t present, active, broken, continued;
   uint64_t lanes[4]; /* `mask` as bits */
   uint64_t exec_update;

   unsigned pc;
   const struct sim_step *resume; /* after a barrier */
   unsigned depth, loop_depth;    /* loop_depth counts up to the innermost loop's frame */
   struct sim_stack_frame stack[SIM_STACK_FRAMES];

   uint32_t cf_index[2];
   uint32_t clause_cf_index[2]; /* as they were when the clause began */
   uint8_t cf_index_loaded;

   struct sim_scratch_dword *scratch;
   unsigned scratch_capacity;
   uint32_t acks;           /* WAIT_ACKs so far */
   uint16_t rats_returning; /* awaiting a WAIT_ACK */
   uint16_t rats_unmarked;  /* returning without an acknowledgement */

   struct sim_cost cost;
};

static inline union sim_channel *
sim_wave_channel(struct sim_wave_state *wave, sim_operand operand)
{
   return (union sim_channel *)((char *)wave + operand);
}

static inline uint32_t
sim_operand_lane(struct sim_wave_state *wave, sim_operand operand, unsigned lane)
{
   if (operand & SIM_UNIFORM)
      return wave->program->uniforms[operand / sizeof(struct sim_uniform)].u[0];
   return sim_wave_channel(wave, operand)->u[lane];
}

static inline const union sim_channel *
sim_wave_select(const struct sim_wave_state *wave, unsigned gpr, unsigned select)
{
   if (select < 4)
      return &wave->base.gpr[gpr][select];
   return &wave->selected[MIN2(select - SIM_SELECT_ZERO, 2)];
}

/* Every lane of each quad that has one in the mask. */
static inline uint64_t
sim_whole_quads(uint64_t lanes)
{
   lanes |= lanes >> 2;
   return ((lanes | lanes >> 1) & UINT64_C(0x1111111111111111)) * 0xf;
}

/* Reads beyond a constant buffer give zero. */
static inline uint32_t
sim_read_constant(const struct sim_shader *shader, unsigned bank, unsigned dword)
{
   if (bank >= SIM_CONST_BANKS || dword >= shader->banks[bank].dwords)
      return 0;
   return shader->banks[bank].data[dword];
}

/* sim_run_lanes.c. sim_run_lanes() returns the first step that it leaves to its caller. */
const struct sim_step *sim_run_lanes(struct sim_wave_state *wave, const struct sim_step *step);
void sim_set_mask(struct sim_wave_state *wave, enum sim_pred_sel which, uint64_t lanes);
uint64_t sim_nonzero_lanes(const struct sim_wave_state *wave, const union sim_channel *channel);
void sim_fill(const struct sim_wave_state *wave, union sim_channel *dst, uint32_t value);
void sim_copy(struct sim_wave_state *wave, union sim_channel *dst, const union sim_channel *src,
              uint64_t lanes);

/* sim_run_alu.c. Returns false at a barrier, and goes on from there when it is called again. */
bool sim_run_alu_clause(struct sim_wave_state *wave, const struct sim_cf *cf, uint64_t lanes);
/* The value to add for an index field: 0 for none, or 1 + the CF index register. */
uint32_t sim_cf_index(struct sim_wave_state *wave, unsigned field);

void sim_run_double(struct sim_wave_state *wave, const struct sim_step *step);
void sim_run_lds(struct sim_wave_state *wave, const struct sim_step *step);
void sim_run_gds(struct sim_wave_state *wave, const struct sim_fetch *fetch, uint64_t lanes);
void sim_run_fetch_clause(struct sim_wave_state *wave, const struct sim_cf *cf, uint64_t lanes);
void sim_run_write(struct sim_wave_state *wave, const struct sim_cf *cf, uint64_t lanes);

/* sim_run_scratch.c */
void sim_scratch_begin(struct sim_wave_state *wave);
void sim_run_mem_scratch(struct sim_wave_state *wave, const struct sim_cf *cf, uint64_t lanes);
void sim_scratch_read(struct sim_wave_state *wave, const struct sim_scratch_ref *ref,
                      const union sim_channel *index, unsigned channels, uint64_t lanes);

/* sim_check_state.c */
void sim_check_state(const struct sim_shader *shader, uint32_t resources);

/* sim_shader.c */
void sim_core_add_cost(const struct sim_shader *shader, const struct sim_cost *cost);
uint64_t sim_core_clock(const struct sim_core *core);

#endif
