/* SPDX-License-Identifier: MIT */

/* Starts waves, steps them through their programs, and lets those of a group take turns. */

#include <inttypes.h>

#include "util/ralloc.h"

#include "sim_fp_mode.h"
#include "sim_gcn_wave.h"

/* A wave makes way for the others of its group this often, since it may be waiting for one. */
#define INSTRUCTIONS_PER_TURN 4096

#define SIMDS          4
#define WAVES_PER_SIMD 10
#define SGPRS_PER_SIMD 512

static struct gcn_wave *
whole_wave(struct sim_gcn_wave *base)
{
   return container_of(base, struct gcn_wave, base);
}

struct sim_gcn_wave *
sim_gcn_wave_create(struct sim_gcn *gcn)
{
   void *memory = rzalloc_size(gcn, sizeof(struct gcn_wave) + alignof(struct gcn_wave));
   struct gcn_wave *wave = (void *)align_uintptr((uintptr_t)memory, alignof(struct gcn_wave));

   wave->dev = gcn->dev;
   gcn_load_constants(wave->s);
   return &wave->base;
}

void
sim_gcn_begin(struct sim_gcn_wave *base, const struct sim_gcn_shader *shader, uint64_t lanes)
{
   struct gcn_wave *wave = whole_wave(base);

   base->position_mask = base->param_mask = base->color_mask = base->compressed_mask = 0;
   base->depth.written = 0;
   base->valid = wave->launched = lanes;

   wave->shader = shader;
   wave->program = shader->program;
   wave->next = shader->program->instrs;
   wave->mode = shader->mode;
   wave->done = wave->at_barrier = false;
   wave->cost = (struct sim_gcn_cost){.waves = 1, .lanes = util_bitcount64(lanes)};
   wave->executed = 0;
   gcn_reset_hazards(&wave->hazards);

   wave->scc = !wave->scc;
   gcn_fill_registers(wave->v, shader->info.num_vgprs, SIM_GARBAGE);
   gcn_fill_registers((union sim_vec *)wave->s, GCN_ZERO / SIM_LANES, SIM_GARBAGE);
   gcn_set_pair(wave, GCN_EXEC, lanes);
   wave->loaded_sgprs = shader->info.num_user_sgprs;
   memcpy(wave->s, shader->user_data, 4 * wave->loaded_sgprs);
}

static void
check_input(struct gcn_wave *wave, const char *file, unsigned reg, unsigned declared)
{
   if (reg >= declared) {
      gcn_at(wave->dev, wave->program, NULL);
      sim_fatal(wave->dev, "gpr-count", "the hardware loads %s %u, but the state declares %u", file,
                reg, declared);
   }
}

void
sim_gcn_push_sgpr(struct sim_gcn_wave *base, uint32_t value)
{
   struct gcn_wave *wave = whole_wave(base);

   check_input(wave, "SGPR", wave->loaded_sgprs, wave->shader->info.num_sgprs);
   wave->s[wave->loaded_sgprs++] = value;
}

union sim_channel *
sim_gcn_input_vgpr(struct sim_gcn_wave *base, unsigned vgpr)
{
   struct gcn_wave *wave = whole_wave(base);

   check_input(wave, "VGPR", vgpr, wave->shader->info.num_vgprs);
   return (union sim_channel *)&wave->v[vgpr];
}

void
gcn_set_mode(struct gcn_wave *wave, uint32_t mode)
{
   if (mode & GCN_MODE_ROUND_SINGLE)
      sim_fatal(wave->dev, "unknown", "floats that do not round to nearest are not modelled");
   wave->mode = mode;
   sim_set_fp_mode(mode & GCN_MODE_DENORMAL_SINGLE);
}

static void
run_vector_memory(struct gcn_wave *wave, const struct gcn_instr *instr)
{
   if (wave->lanes && instr->encoding == GCN_MIMG)
      gcn_run_image(wave, instr);
   else if (wave->lanes)
      gcn_run_buffer(wave, instr);

   gcn_issue(wave, instr, GCN_EVENT_VECTOR_MEMORY);
   if (instr->src[GCN_DATA].dwords)
      gcn_issue(wave, instr, GCN_EVENT_STORE_DATA);
}

static void
run_vector_alu(struct gcn_wave *wave, const struct gcn_instr *instr)
{
   switch (instr->kind) {
   case GCN_KIND_CARRY ... GCN_KIND_COMPARE_UNSIGNED:
      gcn_run_mask(wave, instr);
      break;
   case GCN_KIND_WIDE ... GCN_KIND_CLASS:
      gcn_run_wide(wave, instr);
      break;
   case GCN_KIND_ONE_LANE:
      gcn_run_one_lane(wave, instr);
      break;
   case GCN_KIND_VECTOR_RELATIVE:
      gcn_run_relative(wave, instr);
      break;
   default:
      gcn_run_interpolation(wave, instr);
   }
}

static ALWAYS_INLINE void
run_vector(struct gcn_wave *wave, const struct gcn_instr *instr)
{
   if (unlikely(wave->lanes != gcn_exec(wave)))
      gcn_follow_exec(wave);

   if (instr->kind <= GCN_KIND_INTERPOLATE) {
      wave->cost.valu++;
      if (likely(instr->kind == GCN_KIND_LANES))
         gcn_run_lanes(wave, instr);
      else
         run_vector_alu(wave, instr);
      return;
   }

   gcn_at(wave->dev, wave->program, instr);
   if (instr->encoding == GCN_EXP) {
      wave->cost.exports++;
      gcn_run_export(wave, instr);
   } else if (instr->encoding == GCN_DS) {
      wave->cost.lds++;
      gcn_run_share(wave, instr);
   } else {
      wave->cost.vmem++;
      run_vector_memory(wave, instr);
   }
}

static const struct gcn_instr *
jump(struct gcn_wave *wave, const struct gcn_instr *instr)
{
   const int64_t offset = gcn_read(wave, instr, instr->src[0]) - wave->program->address;
   const struct gcn_instr *target = offset % 4 ? NULL : gcn_instr_at(wave->program, offset / 4);

   if (!target)
      sim_fatal(wave->dev, "branch-target", "it leads to no instruction of this program");
   return target;
}

/* Returns the next instruction, or NULL at the end. */
static ALWAYS_INLINE const struct gcn_instr *
run_scalar(struct gcn_wave *wave, const struct gcn_instr *instr)
{
   *(instr->encoding == GCN_SMRD ? &wave->cost.smem : &wave->cost.salu) += 1;

   switch (instr->kind) {
   case GCN_KIND_SCALAR:
   case GCN_KIND_SAVE_EXEC:
      gcn_run_scalar(wave, instr);
      break;
   case GCN_KIND_SCALAR_RELATIVE:
      gcn_run_relative(wave, instr);
      break;
   case GCN_KIND_WAIT:
      gcn_wait(&wave->hazards, instr->literal);
      break;
   case GCN_KIND_BRANCH:
      return gcn_branch_taken(wave, instr) ? &wave->program->instrs[instr->target] : instr + 1;
   case GCN_KIND_BARRIER:
      wave->at_barrier = true;
      break;
   case GCN_KIND_CONTROL:
      gcn_run_control(wave, instr);
      break;
   case GCN_KIND_SCALAR_LOAD:
      gcn_at(wave->dev, wave->program, instr);
      gcn_run_scalar_load(wave, instr);
      break;
   case GCN_KIND_MESSAGE:
      gcn_at(wave->dev, wave->program, instr);
      gcn_run_message(wave, instr);
      break;
   case GCN_KIND_JUMP:
      gcn_at(wave->dev, wave->program, instr);
      return jump(wave, instr);
   default:
      gcn_at(wave->dev, wave->program, instr);
      gcn_check_end(wave);
      return NULL;
   }
   return instr + 1;
}

/* Shows what the instruction left in its result, in the first active lane. */
static void
trace(struct gcn_wave *wave, const struct gcn_instr *instr)
{
   const struct gcn_operand dst = instr->dst[0];
   const unsigned lane = MAX2(ffsll(gcn_exec(wave)), 1) - 1;
   char values[40] = "";

   for (unsigned i = 0; i < MIN2(dst.dwords, 4); i++) {
      snprintf(values + 9 * i, sizeof(values) - 9 * i, " %08x",
               gcn_is_vgpr(dst) ? gcn_vgpr(wave, dst)[i].u[lane] : wave->s[dst.reg + i]);
   }
   sim_log("%s %4u %016" PRIx64 " %-56s%s", sim_stage_name(wave->program->stage), instr->dword,
           gcn_exec(wave), gcn_print(instr).text, values);
}

/* Runs until the wave ends, meets a barrier or has had its turn. */
static void
take_turn(struct gcn_wave *wave)
{
   struct gcn_hazards *hazards = &wave->hazards;
   const struct gcn_instr *next = wave->next;
   const uint64_t end = wave->executed + INSTRUCTIONS_PER_TURN;
   const bool tracing = wave->dev->debug & SIM_DEBUG_TRACE;

   gcn_at(wave->dev, wave->program, next);
   if (wave->executed > SIM_WAVE_BUDGET) {
      sim_fatal(wave->dev, "gpu-reset", "the wave has not ended after %" PRIu64 " instructions",
                SIM_WAVE_BUDGET);
   }
   gcn_set_mode(wave, wave->mode);

   for (; next && !wave->at_barrier && wave->executed < end; wave->executed++) {
      const struct gcn_instr *instr = next++;

      if (unlikely(instr->may_need_wait_states))
         gcn_check_wait_states(wave, instr);
      if (unlikely(gcn_filters_meet(instr->touches, hazards->owed) |
                   gcn_filters_meet(instr->writes, hazards->held)))
         gcn_check_in_flight(wave, instr);
      hazards->history[++hazards->now % GCN_HISTORY] = instr;

      if (instr->kind < GCN_KIND_LANES)
         next = run_scalar(wave, instr);
      else if (likely(!(wave->mode & GCN_MODE_VSKIP)))
         run_vector(wave, instr);

      if (instr->writes_vcc)
         gcn_note_vcc_write(hazards, instr);
      if (unlikely(tracing))
         trace(wave, instr);
   }
   wave->next = next;
}

static void
check_group(struct gcn_wave *wave, unsigned count)
{
   const struct sim_gcn_shader *shader = wave->shader;
   const unsigned room = SIMDS * MIN3(WAVES_PER_SIMD, GCN_VGPRS / shader->info.num_vgprs,
                                      SGPRS_PER_SIMD / shader->info.num_sgprs);

   gcn_at(wave->dev, wave->program, NULL);
   if (wave->program->stage == SIM_CORE_HS)
      sim_violation(wave->dev, "group-size", "a group of patches takes %u waves, not one", count);
   if (count > room) {
      sim_violation(wave->dev, "group-size",
                    "a group takes %u waves, but their registers leave room for %u", count, room);
   }
   if (shader->has_scratch && shader->scratch_bytes && count > shader->scratch_waves) {
      sim_violation(wave->dev, "scratch-ring", "a group takes %u waves, but the ring holds %u",
                    count, shader->scratch_waves);
   }
}

void
sim_gcn_run_group(struct sim_gcn_wave *const *waves, unsigned count)
{
   const unsigned host_mode = util_fpstate_get();
   const struct sim_gcn_shader *shader = whole_wave(waves[0])->shader;

   if (count > 1)
      check_group(whole_wave(waves[0]), count);

   /* Waves take the last places in the scratch ring, so that a ring too small for its state faults.
    */
   for (unsigned i = 0; shader->has_scratch && i < count; i++)
      sim_gcn_push_sgpr(waves[i], (shader->scratch_waves - 1 - i) * shader->scratch_bytes);

   /* A wave that has ended no longer counts at a barrier. */
   for (unsigned live = count; live;) {
      unsigned waiting = 0;
      live = 0;
      for (unsigned i = 0; i < count; i++) {
         struct gcn_wave *wave = whole_wave(waves[i]);
         if (wave->next && !wave->at_barrier)
            take_turn(wave);
         live += wave->next != NULL;
         waiting += wave->at_barrier;
      }
      for (unsigned i = 0; waiting == live && i < count; i++)
         whole_wave(waves[i])->at_barrier = false;
   }

   for (unsigned i = 0; i < count; i++)
      gcn_add_cost(whole_wave(waves[i]));
   util_fpstate_set(host_mode);
   shader->gcn->dev->site.stage = NULL;
}

void
sim_gcn_run(struct sim_gcn_wave *wave)
{
   sim_gcn_run_group(&wave, 1);
}
