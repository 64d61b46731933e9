/* SPDX-License-Identifier: MIT */

/*
 * Waves, and their control flow. As in the hardware, all lanes follow one program counter, and
 * masks with a stack say which take part. sim_check_flow.c has shown that the stack is balanced on
 * every path, so nothing here checks its depth.
 */

#include <inttypes.h>

#include "util/u_memory.h"

#include "sim_fp_mode.h"
#include "sim_wave.h"

enum outcome {
   RUNNING,
   AT_BARRIER,
   ENDED,
};

static struct sim_wave_state *
wave_state(struct sim_wave *wave)
{
   return container_of(wave, struct sim_wave_state, base);
}

struct sim_wave *
sim_wave_create(void)
{
   struct sim_wave_state *wave = align_calloc(sizeof(*wave), 64);
   if (!wave)
      return NULL;

   for (unsigned lane = 0; lane < SIM_CORE_LANES; lane++) {
      wave->selected[1].f[lane] = 1;
      wave->selected[2].u[lane] = SIM_GARBAGE;
      wave->lanes_below[0].u[lane] = (uint32_t)BITFIELD64_MASK(lane);
      wave->lanes_below[1].u[lane] = BITFIELD64_MASK(lane) >> 32;
   }
   return &wave->base;
}

void
sim_wave_destroy(struct sim_wave *wave)
{
   if (wave) {
      align_free(wave_state(wave)->scratch);
      align_free(wave_state(wave));
   }
}

void
sim_wave_begin(struct sim_wave *wave, const struct sim_shader *shader, uint64_t valid)
{
   struct sim_wave_state *state = wave_state(wave);
   const struct sim_program *program = shader->program;

   wave->valid = valid;
   wave->position_mask = wave->param_mask = wave->color_mask = 0;
   wave->depth.written = 0;

   state->shader = shader;
   state->program = program;
   state->dev = program->dev;
   state->present = program->key.stage == SIM_CORE_PS ? sim_whole_quads(valid) : valid;
   state->width = align(util_last_bit64(valid), SIM_BLOCK);
   state->active = state->present;
   state->broken = state->continued = 0;
   state->id = state->pc = state->depth = state->loop_depth = 0;
   state->resume = NULL;
   state->cf_index_loaded = 0;
   state->acks = state->rats_returning = state->rats_unmarked = 0;
   state->cost = (struct sim_cost){.waves = 1, .lanes = util_bitcount64(valid)};

   util_dynarray_foreach (&program->unwritten, uint16_t, channel)
      sim_fill(state, &wave->gpr[*channel / 4][*channel % 4], SIM_GARBAGE);
   if (program->uses_scratch)
      sim_scratch_begin(state);
}

union sim_channel *
sim_wave_input(struct sim_wave *wave, unsigned gpr)
{
   struct sim_wave_state *state = wave_state(wave);
   if (gpr >= state->shader->info.num_gprs) {
      sim_at(state->program, 0, NULL);
      sim_violation(state->dev, "gpr-inputs", "an input goes to R%u, but NUM_GPRS is %u", gpr,
                    state->shader->info.num_gprs);
      state->dev->site.stage = NULL;
   }
   return wave->gpr[gpr % SIM_CORE_GPRS];
}

static uint64_t
executing_lanes(const struct sim_wave_state *wave, const struct sim_cf *cf)
{
   uint64_t lanes = cf->valid_pixel_mode ? wave->active & wave->base.valid : wave->active;
   return cf->whole_quad_mode ? sim_whole_quads(lanes) & wave->present : lanes;
}

static void
push(struct sim_wave_state *wave)
{
   wave->stack[wave->depth++].active = wave->active;
}

/* The lanes of a frame that have not left the loop's iteration since. */
static uint64_t
frame_lanes(const struct sim_wave_state *wave, unsigned depth)
{
   return wave->stack[depth].active & ~(wave->broken | wave->continued);
}

static void
pop(struct sim_wave_state *wave, unsigned count)
{
   if (count) {
      wave->depth -= count;
      wave->active = frame_lanes(wave, wave->depth);
   }
}

static void
invert(struct sim_wave_state *wave)
{
   wave->active = frame_lanes(wave, wave->depth - 1) & ~wave->active;
}

static void
jump_if_idle(struct sim_wave_state *wave, const struct sim_cf *cf)
{
   if (!executing_lanes(wave, cf)) {
      pop(wave, cf->pop_count);
      wave->pc = cf->address;
   }
}

static void
start_loop(struct sim_wave_state *wave, const struct sim_cf *cf, uint64_t lanes)
{
   if (!lanes) {
      wave->pc = cf->address;
      return;
   }
   wave->stack[wave->depth++] =
      (struct sim_stack_frame){wave->active, wave->broken, wave->continued, wave->loop_depth};
   wave->loop_depth = wave->depth;
   wave->broken = wave->active & ~lanes;
   wave->continued = 0;
   wave->active &= lanes;
}

static void
end_loop(struct sim_wave_state *wave, const struct sim_cf *cf)
{
   wave->active |= wave->continued;
   wave->continued = 0;
   if (executing_lanes(wave, cf)) {
      wave->pc = cf->address;
      return;
   }

   const struct sim_stack_frame *frame = &wave->stack[--wave->depth];
   wave->active = frame->active;
   wave->broken = frame->broken;
   wave->continued = frame->continued;
   wave->loop_depth = frame->loop_depth;
}

/* Once no lane is left in the iteration, the wave drops its pushes and goes to the loop's end. */
static void
leave_iteration(struct sim_wave_state *wave, const struct sim_cf *cf, uint64_t *reason)
{
   *reason |= wave->active;
   wave->active = 0;
   if (!frame_lanes(wave, wave->loop_depth - 1)) {
      wave->depth = wave->loop_depth;
      wave->pc = cf->address;
   }
}

static enum outcome
run_alu(struct sim_wave_state *wave, const struct sim_cf *cf, uint64_t lanes)
{
   if (cf->op == SIM_CF_ALU_PUSH_BEFORE && !wave->resume)
      push(wave);
   if (!sim_run_alu_clause(wave, cf, lanes)) {
      wave->pc--;
      return AT_BARRIER;
   }

   uint64_t stopped = wave->active & ~wave->exec_update;
   wave->active &= ~stopped;
   if (cf->op == SIM_CF_ALU_BREAK)
      wave->broken |= stopped;
   else if (cf->op == SIM_CF_ALU_CONTINUE)
      wave->continued |= stopped;
   else if (cf->op == SIM_CF_ALU_ELSE_AFTER)
      invert(wave);
   pop(wave, cf->pop_count);
   return RUNNING;
}

static void
emit_vertex(struct sim_wave_state *wave, const struct sim_cf *cf, uint64_t lanes)
{
   const struct sim_wave_io *io = &wave->base.io;
   unsigned stream = sim_is_evergreen(wave->dev) ? cf->count % SIM_CORE_STREAMS : 0;
   sim_at_cf(wave->program, cf);
   if (lanes)
      io->emit(io->data, stream, lanes, cf->op != SIM_CF_CUT, cf->op != SIM_CF_EMIT);
}

static enum outcome run_program(struct sim_wave_state *wave);

static void
call_fetch_shader(struct sim_wave_state *wave)
{
   unsigned return_address = wave->pc;
   wave->program = wave->shader->fetch_shader;
   wave->pc = 0;
   run_program(wave);
   wave->program = wave->shader->program;
   wave->pc = return_address;
}

static enum outcome
run_instruction(struct sim_wave_state *wave, const struct sim_cf *cf)
{
   uint64_t lanes = executing_lanes(wave, cf);
   if (sim_cf_is_alu(cf))
      return run_alu(wave, cf, lanes);

   switch (cf->op) {
   case SIM_CF_NOP:
   case SIM_CF_ALU_EXTENDED:
      break;
   case SIM_CF_TEX:
   case SIM_CF_VTX:
   case SIM_CF_GDS:
      sim_run_fetch_clause(wave, cf, lanes);
      break;
   case SIM_CF_LOOP_START:
      start_loop(wave, cf, lanes);
      break;
   case SIM_CF_LOOP_END:
      end_loop(wave, cf);
      break;
   case SIM_CF_LOOP_CONTINUE:
      leave_iteration(wave, cf, &wave->continued);
      break;
   case SIM_CF_LOOP_BREAK:
      leave_iteration(wave, cf, &wave->broken);
      break;
   case SIM_CF_PUSH:
      push(wave);
      wave->active = lanes;
      break;
   case SIM_CF_ELSE:
      invert(wave);
      FALLTHROUGH;
   case SIM_CF_JUMP:
      jump_if_idle(wave, cf);
      break;
   case SIM_CF_POP:
      pop(wave, cf->pop_count);
      break;
   case SIM_CF_CALL_FS:
      call_fetch_shader(wave);
      break;
   case SIM_CF_RETURN:
   case SIM_CF_END:
      return ENDED;
   case SIM_CF_EMIT:
   case SIM_CF_EMIT_CUT:
   case SIM_CF_CUT:
      emit_vertex(wave, cf, lanes);
      break;
   case SIM_CF_KILL:
      wave->base.valid &= ~lanes;
      break;
   case SIM_CF_WAIT_ACK:
      /* Its address is the number of writes that may stay outstanding. */
      if (cf->address == 0) {
         wave->acks++;
         wave->rats_returning = 0;
      }
      break;
   default:
      sim_run_write(wave, cf, lanes);
   }
   return cf->end_of_program ? ENDED : RUNNING;
}

/* Prints an instruction, and the registers that it changes in the first lane that runs it. */
static enum outcome
trace_instruction(struct sim_wave_state *wave, const struct sim_cf *cf)
{
   const uint64_t lanes = executing_lanes(wave, cf);
   const unsigned lane = lanes ? ffsll(lanes) - 1 : 0;
   const union sim_channel *channels = (const union sim_channel *)wave->base.gpr;
   uint32_t before[4 * SIM_CORE_GPRS];

   sim_at_cf(wave->program, cf);
   const struct sim_site *site = &wave->dev->site;
   sim_log("%s at 0x%" PRIx64 ", dword %u: %s in lanes 0x%" PRIx64, site->stage, site->program,
           site->dword, cf->name, lanes);

   for (unsigned i = 0; i < ARRAY_SIZE(before); i++)
      before[i] = channels[i].u[lane];
   enum outcome outcome = run_instruction(wave, cf);
   for (unsigned i = 0; i < ARRAY_SIZE(before) && cf->op != SIM_CF_CALL_FS; i++) {
      if (channels[i].u[lane] != before[i])
         sim_log("   R%u.%c = 0x%08x (%g)", i / 4, "xyzw"[i % 4], channels[i].u[lane],
                 channels[i].f[lane]);
   }
   return outcome;
}

static enum outcome
run_program(struct sim_wave_state *wave)
{
   enum outcome outcome = RUNNING;
   while (outcome == RUNNING) {
      const struct sim_cf *cf = &wave->program->cf[wave->pc++];
      struct sim_cost *cost = &wave->cost;
      cost->cf_instructions += !wave->resume;
      if (unlikely(cost->cf_instructions + cost->alu_groups + cost->fetches > SIM_WAVE_BUDGET)) {
         sim_at_cf(wave->program, cf);
         sim_fatal(wave->dev, "gpu-reset", "the wave has not ended after %" PRIu64 " instructions",
                   SIM_WAVE_BUDGET);
      }
      outcome = unlikely(wave->dev->debug & SIM_DEBUG_TRACE) ? trace_instruction(wave, cf)
                                                             : run_instruction(wave, cf);
   }
   return outcome;
}

void
sim_wave_run_group(struct sim_wave *const *waves, unsigned count)
{
   if (!count)
      return;

   struct sim_wave_state *first = wave_state(waves[0]);
   unsigned host_mode = sim_set_fp_mode(first->shader->single_denormals);

   /* Each round takes every wave to its next barrier, or to its end. */
   for (bool first_round = true, waiting = true; waiting; first_round = false) {
      waiting = false;
      for (unsigned i = 0; i < count; i++) {
         struct sim_wave_state *wave = wave_state(waves[i]);
         if (!first_round && !wave->resume)
            continue;

         wave->id = i;
         if (run_program(wave) == AT_BARRIER)
            waiting = true;
         else
            sim_core_add_cost(wave->shader, &wave->cost);
      }
   }

   first->dev->site.stage = NULL;
   util_fpstate_set(host_mode);
}

void
sim_wave_run(struct sim_wave *wave)
{
   sim_wave_run_group(&wave, 1);
}
