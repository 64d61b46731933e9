/* SPDX-License-Identifier: MIT */

/* Runs an ALU clause, and those of its steps that are more than arithmetic within a lane. */

#include "sim_wave.h"

#define GPR_BYTES sizeof(((struct sim_wave *)NULL)->gpr[0])

static void
check_cf_index(struct sim_wave_state *wave, unsigned field)
{
   if (field > 2)
      sim_fatal(wave->dev, "cf-index", "index mode %u does not exist", field);
   if (!(wave->cf_index_loaded & BITFIELD_BIT(field - 1)))
      sim_violation(wave->dev, "cf-index", "no earlier clause has loaded CF_INDEX_%u", field - 1);
}

uint32_t
sim_cf_index(struct sim_wave_state *wave, unsigned field)
{
   if (!field)
      return 0;
   check_cf_index(wave, field);
   return wave->cf_index[field - 1];
}

/* The channel that a lane reaches from a base, or NULL outside the wave's registers. The hardware
 * drops such a write, and such a read is of no use. */
static union sim_channel *
relative_channel(struct sim_wave_state *wave, sim_operand base, unsigned lane)
{
   int64_t offset = wave->address.i[lane];
   int64_t gpr = (int64_t)(base / GPR_BYTES) + offset;
   if (gpr < 0 || gpr >= wave->shader->info.num_gprs || gpr >= SIM_CORE_GPRS)
      return NULL;
   return sim_wave_channel(wave, base) + 4 * offset;
}

static void
read_relative(struct sim_wave_state *wave, const struct sim_step *step, uint64_t lanes)
{
   union sim_channel *dst = sim_wave_channel(wave, step->dst);
   u_foreach_bit64 (lane, lanes) {
      const union sim_channel *src = relative_channel(wave, step->src[0], lane);
      dst->u[lane] = src ? src->u[lane] : SIM_GARBAGE;
   }
}

static void
write_relative(struct sim_wave_state *wave, const struct sim_step *step, uint64_t lanes)
{
   const union sim_channel *src = sim_wave_channel(wave, step->src[0]);
   u_foreach_bit64 (lane, lanes) {
      union sim_channel *dst = relative_channel(wave, step->dst, lane);
      if (dst)
         dst->u[lane] = src->u[lane];
   }
}

static void
check_hazard(struct sim_wave_state *wave, const struct sim_step *step, uint64_t lanes)
{
   const union sim_channel *other = sim_wave_channel(wave, step->src[1]);
   u_foreach_bit64 (lane, lanes) {
      if (step->arg || relative_channel(wave, step->src[0], lane) == other) {
         sim_at_alu(wave->program, step->alu);
         sim_violation(wave->dev, "relative-hazard",
                       "it reads a register that the previous group wrote, one of them through AR");
         return;
      }
   }
}

static void
load_param(struct sim_wave_state *wave, const struct sim_step *step, uint64_t lanes)
{
   unsigned index = step->arg / 4, chan = step->arg % 4;
   union sim_channel *dst = sim_wave_channel(wave, step->dst);
   if (index >= wave->base.io.num_params) {
      sim_at_alu(wave->program, step->alu);
      sim_fatal(wave->dev, "interpolation", "it reads parameter %u, but the state sets up %u",
                index, wave->base.io.num_params);
   }

   u_foreach_bit64 (lane, lanes) {
      const struct sim_param *param = &wave->base.io.quad_params[lane / 4][index];
      const float *values = step->alu->op == SIM_OP_INTERP_LOAD_P0    ? param->p0
                            : step->alu->op == SIM_OP_INTERP_LOAD_P10 ? param->p10
                                                                      : param->p20;
      memcpy(&dst->u[lane], &values[chan], 4);
   }
}

/* Waves take turns on one SIMD, and the clock counts the groups that they have run. */
static uint32_t
wave_value(const struct sim_wave_state *wave, const struct sim_step *step)
{
   uint64_t clock = sim_core_clock(wave->shader->core) + wave->cost.alu_groups;
   switch (step->arg) {
   case SIM_WAVE_TIME_HI:
      return clock >> 32;
   case SIM_WAVE_TIME_LO:
      return clock;
   case SIM_WAVE_MASK_HI:
      return wave->active >> 32;
   case SIM_WAVE_MASK_LO:
      return wave->active;
   case SIM_WAVE_ID:
      return wave->id;
   default:
      return 0;
   }
}

static uint32_t
indexed_constant(const struct sim_wave_state *wave, const struct sim_cf *cf, unsigned operand)
{
   const struct sim_kcache_set *set = &cf->alu.kcache[operand / 128];
   return sim_read_constant(wave->shader, set->bank + wave->clause_cf_index[set->index - 1],
                            64 * set->line + operand % 128);
}

/* The register is one for the wave. Helpers may hold anything, so a valid lane supplies it. */
static void
set_cf_index(struct sim_wave_state *wave, const struct sim_step *step, uint64_t lanes)
{
   if (lanes & wave->base.valid)
      lanes &= wave->base.valid;
   if (!lanes)
      return;
   wave->cf_index[step->arg] = MIN2(sim_operand_lane(wave, step->src[0], ffsll(lanes) - 1), 255);
   wave->cf_index_loaded |= BITFIELD_BIT(step->arg);
}

static void
set_predicate(struct sim_wave_state *wave, const struct sim_step *step, uint64_t lanes)
{
   uint64_t failed = lanes & sim_nonzero_lanes(wave, sim_wave_channel(wave, step->src[0]));
   if (step->alu->update_exec)
      wave->exec_update &= ~failed;
   if (step->alu->update_pred) {
      uint64_t one = (wave->lanes[SIM_PRED_ONE] & ~lanes) | (lanes & ~failed);
      sim_set_mask(wave, SIM_PRED_ONE, wave->lanes[SIM_PRED_OFF] & one);
      sim_set_mask(wave, SIM_PRED_ZERO, wave->lanes[SIM_PRED_OFF] & ~one);
   }
}

static void
run_step(struct sim_wave_state *wave, const struct sim_cf *cf, const struct sim_step *step)
{
   uint64_t lanes = wave->lanes[step->mask];
   union sim_channel *dst = sim_wave_channel(wave, step->dst);

   switch (step->op) {
   case SIM_STEP_INTERPOLATE: /* only to be reported */
   case SIM_STEP_LOAD_PARAM:
      load_param(wave, step, lanes);
      break;
   case SIM_STEP_LOAD_WAVE:
      sim_fill(wave, dst, wave_value(wave, step));
      break;
   case SIM_STEP_LOAD_CONSTANT:
      sim_fill(wave, dst, indexed_constant(wave, cf, step->arg));
      break;
   case SIM_STEP_READ_RELATIVE:
      read_relative(wave, step, lanes);
      break;
   case SIM_STEP_WRITE_RELATIVE:
      write_relative(wave, step, lanes);
      break;
   case SIM_STEP_CHECK_HAZARD:
      check_hazard(wave, step, lanes);
      break;
   case SIM_STEP_SET_CF_INDEX:
      set_cf_index(wave, step, lanes);
      break;
   case SIM_STEP_SET_PREDICATE:
      set_predicate(wave, step, lanes);
      break;
   case SIM_STEP_KILL:
      wave->base.valid &= ~(lanes & sim_nonzero_lanes(wave, sim_wave_channel(wave, step->src[0])));
      break;
   case SIM_STEP_LDS:
      sim_run_lds(wave, step);
      break;
   case SIM_STEP_DOUBLE:
      sim_run_double(wave, step);
      break;
   }
}

static const struct sim_step *
begin_clause(struct sim_wave_state *wave, const struct sim_cf *cf, uint64_t lanes)
{
   for (unsigned i = 0; i < SIM_KCACHE_SETS; i++) {
      const struct sim_kcache_set *set = &cf->alu.kcache[i];
      if (set->lines && set->index && lanes) {
         sim_at_cf(wave->program, cf);
         check_cf_index(wave, set->index);
      }
   }
   memcpy(wave->clause_cf_index, wave->cf_index, sizeof(wave->cf_index));
   sim_set_mask(wave, SIM_PRED_OFF, lanes);
   return util_dynarray_element(&wave->program->steps, struct sim_step, cf->alu.first_step);
}

bool
sim_run_alu_clause(struct sim_wave_state *wave, const struct sim_cf *cf, uint64_t lanes)
{
   const struct sim_step *step = wave->resume;
   wave->resume = NULL;
   if (!step) {
      wave->cost.alu_groups += cf->alu.num_groups;
      wave->exec_update = ~UINT64_C(0);
      if (!lanes && !cf->alu.has_barrier)
         return true;
      step = begin_clause(wave, cf, lanes);
   }

   for (;; step += step->op == SIM_STEP_DOUBLE ? 2 : 1) {
      step = sim_run_lanes(wave, step);
      if (step->op == SIM_STEP_END)
         return true;
      if (step->op == SIM_STEP_BARRIER) {
         wave->resume = step + 1;
         return false;
      }
      run_step(wave, cf, step);
   }
}
