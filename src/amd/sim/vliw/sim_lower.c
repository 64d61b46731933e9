/* SPDX-License-Identifier: MIT */

/*
 * Turns ALU groups into steps. A group becomes, in order:
 *
 *    1. operands that need work: relative reads, abs and neg
 *    2. what spans slots: partial sums, doubles, LDS
 *    3. one step for each slot whose result is used
 *    4. the writes that had to wait, then AR, predicates and kills
 *
 * A slot writes its register at once unless a later slot reads it. PV and PS are then other names
 * for that register. Positions in the LDS queue are known here, as a clause has no branches.
 */

#include "util/hash_table.h"

#include "sim_wave.h"

#define WAVE(member) ((sim_operand)offsetof(struct sim_wave_state, member))
#define CHANNEL      ((sim_operand)sizeof(union sim_channel))
#define SIGN_BIT     0x80000000u

struct slot {
   sim_operand src[3];
   struct sim_step step; /* computes the slot's value */
   sim_operand result;
};

struct lowering {
   struct sim_program *program;
   const struct sim_chip *chip;
   struct hash_table_u64 *uniform_ids;
   struct util_dynarray uniform_values;

   const struct sim_cf *cf;
   unsigned queue_head[2], queue_tail[2];
   sim_operand forward[SIM_SLOTS];

   const struct sim_group *group;
   const struct sim_alu *alu;
   struct slot slot[SIM_SLOTS];
   unsigned temps;
};

static sim_operand
gpr(unsigned index, unsigned chan)
{
   return WAVE(base.gpr) + (4 * index + chan) * CHANNEL;
}

static sim_operand
new_temp(struct lowering *l)
{
   assert(l->temps < SIM_GROUP_TEMPS);
   return WAVE(temp) + l->temps++ * CHANNEL;
}

static sim_operand
queue_entry(unsigned queue, unsigned position)
{
   return WAVE(queue) + (queue * SIM_QUEUE_DEPTH + position % SIM_QUEUE_DEPTH) * CHANNEL;
}

/* Finds the uniform that has a key, or adds it. */
static sim_operand
find_uniform(struct lowering *l, uint64_t key, uint32_t value, bool *added)
{
   uintptr_t operand = (uintptr_t)_mesa_hash_table_u64_search(l->uniform_ids, key);
   *added = !operand;
   if (*added) {
      unsigned index = util_dynarray_num_elements(&l->uniform_values, uint32_t);
      operand = index * sizeof(struct sim_uniform) + SIM_UNIFORM;
      util_dynarray_append(&l->uniform_values, uint32_t, value);
      _mesa_hash_table_u64_insert(l->uniform_ids, key, (void *)operand);
   }
   return operand;
}

static sim_operand
immediate(struct lowering *l, uint32_t value)
{
   bool added;
   return find_uniform(l, BITFIELD64_BIT(32) | value, value, &added);
}

static sim_operand
constant(struct lowering *l, const struct sim_alu_src *src, uint32_t keep, uint32_t flip)
{
   const struct sim_kcache_set *set = &l->cf->alu.kcache[src->index / 32];
   unsigned dword = 4 * (16 * set->line + src->index % 32) + src->chan;
   uint64_t key = BITFIELD64_BIT(33) | flip | (~keep >> 1) | set->bank << 16 | dword;

   bool added;
   sim_operand operand = find_uniform(l, key, 0, &added);
   if (added) {
      struct sim_constant entry = {operand / sizeof(struct sim_uniform), dword, keep, flip,
                                   set->bank};
      util_dynarray_append(&l->program->constants, struct sim_constant, entry);
   }
   return operand;
}

static sim_operand
emit(struct lowering *l, struct sim_step step)
{
   step.alu = l->alu;
   step.mask = l->alu ? l->alu->pred_sel : SIM_PRED_OFF;
   util_dynarray_append(&l->program->steps, struct sim_step, step);
   return step.dst;
}

static sim_operand
emit_temp(struct lowering *l, struct sim_step step)
{
   step.dst = new_temp(l);
   return emit(l, step);
}

static struct sim_step
step3(unsigned op, sim_operand a, sim_operand b, sim_operand c)
{
   return (struct sim_step){.op = op, .src = {a, b, c}};
}

static struct sim_step
step2(unsigned op, sim_operand a, sim_operand b)
{
   return step3(op, a, b, 0);
}

static struct sim_step
step1(unsigned op, sim_operand a)
{
   return step3(op, a, 0, 0);
}

static void
emit_to(struct lowering *l, sim_operand dst, struct sim_step step)
{
   step.dst = dst;
   emit(l, step);
}

/* An operand before abs and neg. */
static sim_operand
load_source(struct lowering *l, const struct sim_alu_src *src)
{
   switch (src->file) {
   case SIM_FILE_GPR:
      if (src->relative)
         return emit_temp(l, step1(SIM_STEP_READ_RELATIVE, gpr(src->index, src->chan)));
      return gpr(src->index, src->chan);
   case SIM_FILE_FORWARD:
      return l->forward[src->chan];
   case SIM_FILE_QUEUE:
      return queue_entry(src->index, l->queue_head[src->index]);
   case SIM_FILE_KCACHE:
      return emit_temp(
         l, (struct sim_step){.op = SIM_STEP_LOAD_CONSTANT, .arg = 4 * src->index + src->chan});
   case SIM_FILE_WAVE:
      return emit_temp(l, (struct sim_step){.op = SIM_STEP_LOAD_WAVE, .arg = src->index});
   default:
      /* Interpolation reads parameters by itself. */
      return immediate(l, SIM_GARBAGE);
   }
}

/* The sign of a double is in its high word, and modifiers on the low word do nothing. */
static bool
is_low_word(const struct lowering *l, unsigned index)
{
   if (sim_alu_kind(l->alu) != SIM_KIND_DOUBLE)
      return false;

   switch (sim_alu_info[l->alu->op].unit) {
   case SIM_UNIT_TRANS:
      return index == 1;
   case SIM_UNIT_QUAD:
      return l->alu->slot == 3;
   default:
      return l->alu->slot % 2;
   }
}

static sim_operand
lower_source(struct lowering *l, unsigned index)
{
   const struct sim_alu_src *src = &l->alu->src[index];
   bool has_sign = !is_low_word(l, index);
   uint32_t keep = has_sign && src->absolute ? ~SIGN_BIT : ~0u;
   uint32_t flip = has_sign && src->negate ? SIGN_BIT : 0;

   if (src->file == SIM_FILE_IMMEDIATE)
      return immediate(l, (src->value & keep) ^ flip);
   if (src->file == SIM_FILE_KCACHE && !l->cf->alu.kcache[src->index / 32].index)
      return constant(l, src, keep, flip);

   sim_operand value = load_source(l, src);
   if (flip)
      return emit_temp(l, step2(~keep ? SIM_OP_OR_INT : SIM_OP_XOR_INT, value, immediate(l, flip)));
   return ~keep ? emit_temp(l, step2(SIM_OP_AND_INT, value, immediate(l, keep))) : value;
}

/* Whether anything sees the value that the slot computes. */
static bool
is_used(const struct sim_alu *alu)
{
   enum sim_alu_kind kind = sim_alu_kind(alu);
   return alu->write || alu->forwarded || sim_alu_sets_predicate(alu) || kind == SIM_KIND_KILL ||
          kind == SIM_KIND_ADDRESS;
}

/* The value of the next slot before its output modifiers, for one that adds to it. */
static sim_operand
next_value(struct lowering *l)
{
   unsigned next = l->alu->slot + 1;
   if (next == SIM_SLOT_T || !l->group->slot[next])
      return immediate(l, SIM_GARBAGE);
   return emit_temp(l, l->slot[next].step);
}

/* Slots are planned from w down, and w leaves the last step of the reduction to each slot. */
static struct sim_step
plan_reduction(struct lowering *l)
{
   if (l->alu->slot != 3)
      return l->slot[3].step;

   const struct slot *s = l->slot;
   if (l->alu->op == SIM_OP_MAX4) {
      sim_operand max = emit_temp(l, step2(SIM_OP_MAX, s[0].src[0], s[1].src[0]));
      emit_to(l, max, step2(SIM_OP_MAX, max, s[2].src[0]));
      return step2(SIM_OP_MAX, max, s[3].src[0]);
   }

   bool ieee = l->alu->op == SIM_OP_DOT4_IEEE;
   enum sim_alu_op add = ieee ? SIM_OP_MULADD_IEEE : SIM_OP_MULADD;
   sim_operand sum =
      emit_temp(l, step2(ieee ? SIM_OP_MUL_IEEE : SIM_OP_MUL, s[0].src[0], s[0].src[1]));
   for (unsigned i = 1; i < 3; i++)
      emit_to(l, sum, step3(add, s[i].src[0], s[i].src[1], sum));
   return step3(add, s[3].src[0], s[3].src[1], sum);
}

/* The even slot of a pair supplies j and the odd one i. Half of the slots have no result. */
static struct sim_step
plan_interpolation(struct lowering *l)
{
   unsigned slot = l->alu->slot;
   unsigned results = l->alu->op == SIM_OP_INTERP_XY   ? 0x3
                      : l->alu->op == SIM_OP_INTERP_ZW ? 0xc
                      : l->alu->op == SIM_OP_INTERP_X  ? 0x1
                                                       : 0x4;
   if (!(results & BITFIELD_BIT(slot)))
      return step1(SIM_OP_MOV, immediate(l, SIM_GARBAGE));

   bool whole_group = sim_alu_info[l->alu->op].unit == SIM_UNIT_QUAD;
   unsigned pair = whole_group ? 2 * (slot % 2) : slot;
   struct sim_step step =
      step2(SIM_STEP_INTERPOLATE, l->slot[pair + 1].src[0], l->slot[pair].src[0]);
   step.arg = 4 * l->alu->src[1].index + slot;
   return step;
}

/* The last slot of an operation computes it; each slot then takes its word. */
static struct sim_step
plan_double(struct lowering *l)
{
   const struct sim_alu *alu = l->alu;
   enum sim_unit unit = sim_alu_info[alu->op].unit;
   unsigned first = unit == SIM_UNIT_PAIR ? alu->slot & ~1 : 0;
   unsigned last = unit == SIM_UNIT_PAIR ? first + 1 : unit == SIM_UNIT_QUAD ? 3 : alu->slot;
   struct slot *low_slot = &l->slot[last];

   if (alu->slot == last) {
      const sim_operand *high = l->slot[first].src, *low = low_slot->src;
      if (unit == SIM_UNIT_TRANS) {
         high = &low_slot->src[0];
         low = &low_slot->src[1];
      } else {
         l->alu = l->group->slot[first];
      }

      unsigned count = unit == SIM_UNIT_TRANS ? 1 : 3;
      struct sim_step words[2] = {{.op = SIM_STEP_DOUBLE}, {.op = SIM_OP_NOP}};
      memcpy(words[0].src, high, count * sizeof(*high));
      memcpy(words[1].src, low, count * sizeof(*low));
      low_slot->result = emit_temp(l, words[0]);
      emit_temp(l, words[1]);
      new_temp(l); /* FREXP_64's exponent */
      l->alu = alu;
   }

   /* Even slots get the low word. Before Cayman, the trans unit has only the high word to give. */
   unsigned word = alu->slot == SIM_SLOT_T ? 0 : 1 - alu->slot % 2;
   if (alu->op == SIM_OP_FREXP_64 && alu->slot < 2)
      word = 2;
   return step1(SIM_OP_MOV, low_slot->result + word * CHANNEL);
}

static void
emit_lds(struct lowering *l, const sim_operand *src)
{
   struct sim_step step = step3(SIM_STEP_LDS, src[0], src[1], src[2]);
   unsigned results = sim_share_results(l->alu->lds_op);
   if (results > 0)
      step.dst = queue_entry(0, l->queue_tail[0]++);
   if (results > 1)
      step.arg = queue_entry(1, l->queue_tail[1]++);
   emit(l, step);
}

/* Emits what the slot needs from others, and returns the step that finishes it. */
static struct sim_step
plan_slot(struct lowering *l)
{
   const struct sim_alu *alu = l->alu;
   const sim_operand *src = l->slot[alu->slot].src;

   switch (sim_alu_kind(alu)) {
   case SIM_KIND_ANGLE: {
      float to_turns = l->chip->gen == SIM_R600 ? 1 / (2 * M_PI) : 1;
      return step2(alu->op, src[0], immediate(l, fui(to_turns)));
   }
   case SIM_KIND_LANE_COUNT:
      if (alu->op == SIM_OP_MBCNT_32HI_INT)
         return step2(alu->op, src[0], WAVE(lanes_below[1]));
      return step3(alu->op, src[0], WAVE(lanes_below[0]), next_value(l));
   case SIM_KIND_CHAIN:
      return step3(alu->op == SIM_OP_DOT ? SIM_OP_MULADD : SIM_OP_MULADD_IEEE, src[0], src[1],
                   next_value(l));
   case SIM_KIND_REDUCTION:
      return plan_reduction(l);
   case SIM_KIND_CUBE:
      return step3(SIM_OP_CUBE_T + alu->slot, l->slot[2].src[0], l->slot[3].src[0],
                   l->slot[0].src[0]);
   case SIM_KIND_INTERP:
      return plan_interpolation(l);
   case SIM_KIND_PARAM:
      return (struct sim_step){.op = SIM_STEP_LOAD_PARAM,
                               .arg = 4 * alu->src[0].index + alu->src[0].chan};
   case SIM_KIND_DOUBLE:
      return plan_double(l);
   case SIM_KIND_LDS:
      emit_lds(l, src);
      FALLTHROUGH;
   case SIM_KIND_NOP:
   case SIM_KIND_CF_INDEX:
   case SIM_KIND_BARRIER:
      return step1(SIM_OP_MOV, immediate(l, SIM_GARBAGE));
   default:
      break;
   }

   /* Evergreen converts in the current rounding mode, where the others truncate. */
   if (l->chip->gen == SIM_EVERGREEN &&
       (alu->op == SIM_OP_FLT_TO_INT || alu->op == SIM_OP_FLT_TO_UINT))
      return step1(alu->op, emit_temp(l, step1(SIM_OP_RNDNE, src[0])));
   return step3(alu->op, src[0], src[1], src[2]);
}

static bool
can_write_at_once(const struct lowering *l, const struct sim_alu *alu)
{
   if (!alu->write || alu->dst_relative)
      return false;

   sim_operand dst = gpr(alu->dst_gpr, alu->dst_chan);
   sim_foreach_alu (other, l->group) {
      const sim_operand *src = l->slot[other->slot].step.src;
      if (other->dst_relative && other->dst_chan == alu->dst_chan)
         return false;
      if (other->slot > alu->slot && is_used(other) &&
          (src[0] == dst || src[1] == dst || src[2] == dst))
         return false;
   }
   return true;
}

static void
emit_slot(struct lowering *l)
{
   static const float omod_factors[4] = {1, 2, 4, 0.5f};
   const struct sim_alu *alu = l->alu;
   struct slot *slot = &l->slot[alu->slot];
   unsigned parity = (l->group - l->cf->alu.groups) % 2;

   slot->result = can_write_at_once(l, alu)
                     ? gpr(alu->dst_gpr, alu->dst_chan)
                     : WAVE(result) + (parity * SIM_SLOTS + alu->slot) * CHANNEL;
   emit_to(l, slot->result, slot->step);
   if (sim_alu_kind(alu) == SIM_KIND_DOUBLE)
      return;

   if (alu->omod) {
      sim_operand factor = immediate(l, fui(omod_factors[alu->omod]));
      emit_to(l, slot->result, step2(SIM_OP_MUL_IEEE, slot->result, factor));
   }
   if (alu->clamp) {
      sim_operand keeps_nan = immediate(l, l->program->key.dx10_clamp ? 0 : ~0u);
      emit_to(l, slot->result, step2(SIM_OP_CLAMP, slot->result, keeps_nan));
   }
}

static void
emit_late_write(struct lowering *l)
{
   const struct sim_alu *alu = l->alu;
   sim_operand dst = gpr(alu->dst_gpr, alu->dst_chan), result = l->slot[alu->slot].result;
   if (alu->write && result != dst)
      emit_to(l, dst, step1(alu->dst_relative ? SIM_STEP_WRITE_RELATIVE : SIM_OP_MOV, result));
}

static void
emit_cf_index(struct lowering *l, unsigned index, sim_operand value)
{
   emit(l, (struct sim_step){.op = SIM_STEP_SET_CF_INDEX, .src = {value}, .arg = index});
}

static void
emit_effects(struct lowering *l)
{
   const struct sim_alu *alu = l->alu;
   sim_operand result = l->slot[alu->slot].result;

   if (sim_alu_sets_predicate(alu))
      emit(l, step1(SIM_STEP_SET_PREDICATE, result));
   else if (sim_alu_kind(alu) == SIM_KIND_KILL)
      emit(l, step1(SIM_STEP_KILL, result));
   else if (sim_alu_loads_ar(l->chip, alu))
      emit_to(l, WAVE(address), step1(SIM_OP_MOV, result));
   else if (sim_alu_kind(alu) == SIM_KIND_ADDRESS)
      emit_cf_index(l, alu->dst_gpr == SIM_MOVA_CF_INDEX1, result);
   else if (sim_alu_kind(alu) == SIM_KIND_CF_INDEX)
      emit_cf_index(l, alu->op == SIM_OP_SET_CF_IDX1, WAVE(address));
   else if (sim_alu_kind(alu) == SIM_KIND_BARRIER)
      emit(l, step1(SIM_STEP_BARRIER, 0));
}

/* Whether a relative access meets its neighbour in the previous group depends on AR. */
static void
emit_hazard_checks(struct lowering *l, const struct sim_alu_src *read)
{
   if (read->file != SIM_FILE_GPR || l->group == l->cf->alu.groups)
      return;

   bool slow_reads = read->relative && sim_chip_has(l->chip, SIM_RELATIVE_HAZARD);
   sim_foreach_alu (write, l->group - 1) {
      if (!write->write || write->dst_chan != read->chan || !(write->dst_relative || slow_reads))
         continue;

      bool both = write->dst_relative && read->relative;
      sim_operand written = gpr(write->dst_gpr, read->chan), source = gpr(read->index, read->chan);
      if (both && written != source)
         continue;

      struct sim_step step = read->relative ? step2(SIM_STEP_CHECK_HAZARD, source, written)
                                            : step2(SIM_STEP_CHECK_HAZARD, written, source);
      step.arg = both;
      emit(l, step);
   }
}

static void
lower_sources(struct lowering *l)
{
   for (unsigned i = 0; i < l->alu->num_srcs; i++) {
      emit_hazard_checks(l, &l->alu->src[i]);
      l->slot[l->alu->slot].src[i] = lower_source(l, i);
   }
}

static void
pop_queues(struct lowering *l)
{
   bool popped[2] = {false, false};
   sim_foreach_alu (alu, l->group) {
      sim_foreach_src (src, alu) {
         if (src->pop)
            popped[src->index] = true;
      }
   }
   for (unsigned queue = 0; queue < 2; queue++)
      l->queue_head[queue] += popped[queue];
}

static void
for_each_slot(struct lowering *l, void (*lower)(struct lowering *), bool used_only)
{
   sim_foreach_alu (alu, l->group) {
      l->alu = alu;
      if (!used_only || is_used(alu))
         lower(l);
   }
}

static void
lower_group(struct lowering *l)
{
   memset(l->slot, 0, sizeof(l->slot));
   l->temps = 0;

   for_each_slot(l, lower_sources, false);
   pop_queues(l);
   for (int slot = SIM_SLOTS - 1; slot >= 0; slot--) {
      l->alu = l->group->slot[slot];
      if (l->alu)
         l->slot[slot].step = plan_slot(l);
   }
   for_each_slot(l, emit_slot, true);
   for_each_slot(l, emit_late_write, true);
   for_each_slot(l, emit_effects, false);

   for (unsigned slot = 0; slot < SIM_SLOTS; slot++) {
      const struct sim_alu *alu = l->group->slot[slot];
      l->forward[slot] = alu && is_used(alu) ? l->slot[slot].result : WAVE(selected[2]);
   }
}

static void
lower_clause(struct lowering *l, struct sim_cf *cf)
{
   l->cf = cf;
   memset(l->queue_head, 0, sizeof(l->queue_head));
   memset(l->queue_tail, 0, sizeof(l->queue_tail));
   for (unsigned slot = 0; slot < SIM_SLOTS; slot++)
      l->forward[slot] = WAVE(selected[2]);

   cf->alu.first_step = util_dynarray_num_elements(&l->program->steps, struct sim_step);
   for (l->group = cf->alu.groups; l->group < cf->alu.groups + cf->alu.num_groups; l->group++) {
      lower_group(l);
      sim_foreach_alu (alu, l->group)
         cf->alu.has_barrier |= alu->op == SIM_OP_GROUP_BARRIER;
   }
   l->alu = NULL;
   emit(l, step1(SIM_STEP_END, 0));
}

void
sim_lower(struct sim_program *program)
{
   void *temporary = ralloc_context(program);
   struct lowering l = {
      .program = program,
      .chip = program->dev->chip,
      .uniform_ids = _mesa_hash_table_u64_create(temporary),
   };
   util_dynarray_init(&l.uniform_values, temporary);

   sim_foreach_cf (cf, program) {
      if (sim_cf_is_alu(cf))
         lower_clause(&l, cf);
   }

   unsigned count = util_dynarray_num_elements(&l.uniform_values, uint32_t);
   void *storage = ralloc_array(program, struct sim_uniform, count + 1);
   program->uniforms = (void *)align_uintptr((uintptr_t)storage, alignof(struct sim_uniform));
   for (unsigned i = 0; i < count; i++) {
      for (unsigned lane = 0; lane < SIM_BLOCK; lane++)
         program->uniforms[i].u[lane] = *util_dynarray_element(&l.uniform_values, uint32_t, i);
   }
   ralloc_free(temporary);
}
