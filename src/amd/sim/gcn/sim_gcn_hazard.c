/* SPDX-License-Identifier: MIT */

/* The dependencies that GFX6 leaves to software: s_waitcnt, wait states and VCCZ.
 *
 * They are checked along the path that a wave takes. Nothing completes before a wait forces it to.
 * A VGPR is in flight only in the lanes that were active, so one side of a divergent branch may
 * use a register that the other is still loading.
 */

#include "sim_gcn_wave.h"

#define MOST_WAIT_STATES 5
#define VSKIP_BIT        28

static const struct gcn_operand exec = {GCN_EXEC, 2}, vcc = {GCN_VCC, 2}, m0 = {GCN_M0, 1};

static const struct counter {
   const char *name;
   uint8_t shift, bits;
} vmcnt = {"vmcnt", 0, 4}, expcnt = {"expcnt", 4, 3}, lgkmcnt = {"lgkmcnt", 8, 4};

static bool
holds_sources(enum gcn_event event)
{
   return event >= GCN_EVENT_STORE_DATA;
}

static const struct counter *
counter_of(enum gcn_event event)
{
   return event == GCN_EVENT_VECTOR_MEMORY ? &vmcnt : holds_sources(event) ? &expcnt : &lgkmcnt;
}

/* The registers that an event has in flight. Returns how many operands they are. */
static unsigned
registers_of(const struct gcn_in_flight *entry, struct gcn_operand operands[GCN_SOURCES + 1])
{
   const struct gcn_instr *instr = entry->instr;
   unsigned count = 0;

   if (!holds_sources(entry->event) || entry->event == GCN_EVENT_STORE_DATA) {
      operands[0] = holds_sources(entry->event) ? instr->src[GCN_DATA] : instr->dst[0];
      return 1;
   }
   for (unsigned i = 0; i < GCN_SOURCES; i++) {
      if (gcn_is_vgpr(instr->src[i]))
         operands[count++] = instr->src[i];
   }
   operands[count] = exec;
   return count + 1;
}

static void
add_to_filters(struct gcn_hazards *hazards, const struct gcn_in_flight *entry)
{
   if (entry->event == GCN_EVENT_STORE_DATA) {
      gcn_filter_add(&hazards->held, entry->instr->src[GCN_DATA]);
   } else if (holds_sources(entry->event)) {
      hazards->held.vector |= entry->instr->touches.vector;
      gcn_filter_add(&hazards->held, exec);
   } else {
      hazards->owed.scalar |= entry->instr->writes.scalar;
      hazards->owed.vector |= entry->instr->writes.vector;
   }
}

void
gcn_reset_hazards(struct gcn_hazards *hazards)
{
   hazards->num_in_flight = 0;
   hazards->owed = hazards->held = (struct gcn_filter){0};
   hazards->vccz_stale = false;
   memset(hazards->history, 0, sizeof(hazards->history));
}

/* An event is over once its counter could not hold both it and the later ones of its kind. */
static bool
is_over(const struct gcn_hazards *hazards, const struct gcn_in_flight *entry, uint32_t counters)
{
   const struct counter *counter = counter_of(entry->event);
   const uint32_t later =
      entry->event == GCN_EVENT_SCALAR_LOAD ? 0 : hazards->issued[entry->event] - entry->number;
   return later >= sim_field(counters, counter->shift, counter->bits);
}

void
gcn_wait(struct gcn_hazards *hazards, uint32_t counters)
{
   unsigned kept = 0;

   hazards->owed = hazards->held = (struct gcn_filter){0};
   for (unsigned i = 0; i < hazards->num_in_flight; i++) {
      const struct gcn_in_flight entry = hazards->in_flight[i];
      if (!is_over(hazards, &entry, counters)) {
         hazards->in_flight[kept++] = entry;
         add_to_filters(hazards, &entry);
      }
   }
   hazards->num_in_flight = kept;
}

void
gcn_issue(struct gcn_wave *wave, const struct gcn_instr *instr, enum gcn_event event)
{
   struct gcn_hazards *hazards = &wave->hazards;
   const struct gcn_in_flight entry = {instr, gcn_exec(wave), ++hazards->issued[event], event};

   hazards->vccz_stale |= event == GCN_EVENT_SCALAR_LOAD;
   if (!holds_sources(event) && !instr->dst[0].dwords)
      return;

   /* The hardware stalls rather than let a counter overflow. */
   if (hazards->num_in_flight == GCN_MAX_IN_FLIGHT)
      gcn_wait(hazards, UINT32_MAX);
   hazards->in_flight[hazards->num_in_flight++] = entry;
   add_to_filters(hazards, &entry);
}

/* Whether an instruction's result is sure to arrive after that of an earlier event. */
static bool
arrives_after(const struct gcn_instr *instr, enum gcn_event event)
{
   if (instr->encoding == GCN_DS)
      return event == (instr->memory.gds ? GCN_EVENT_GDS : GCN_EVENT_LDS);
   return gcn_is_vector_memory(instr) && event == GCN_EVENT_VECTOR_MEMORY;
}

static uint64_t
lanes_touched(struct gcn_wave *wave, const struct gcn_instr *instr)
{
   if (instr->op == GCN_OP_v_readlane_b32 || instr->op == GCN_OP_v_writelane_b32)
      return BITFIELD64_BIT(gcn_read(wave, instr, instr->src[1]) % SIM_LANES);
   return gcn_exec(wave);
}

void
gcn_check_register(struct gcn_wave *wave, const struct gcn_instr *instr, struct gcn_operand operand,
                   bool written)
{
   const struct gcn_hazards *hazards = &wave->hazards;
   struct gcn_filter filter = {0};

   gcn_filter_add(&filter, operand);
   if (!gcn_filters_meet(filter, hazards->owed) &&
       !(written && gcn_filters_meet(filter, hazards->held)))
      return;

   for (unsigned i = 0; i < hazards->num_in_flight; i++) {
      const struct gcn_in_flight *entry = &hazards->in_flight[i];
      if (written ? arrives_after(instr, entry->event) : holds_sources(entry->event))
         continue;

      struct gcn_operand operands[GCN_SOURCES + 1];
      for (unsigned n = registers_of(entry, operands); n--;) {
         if (!gcn_overlap(operands[n], operand) || is_over(hazards, entry, UINT32_MAX) ||
             (gcn_is_vgpr(operand) && !(entry->lanes & lanes_touched(wave, instr))))
            continue;

         gcn_at(wave->dev, wave->program, instr);
         sim_fatal(wave->dev, "waitcnt", "it %s %s before %s has covered \"%s\" at dword %u",
                   written ? "writes" : "reads", gcn_print_register(operand).text,
                   counter_of(entry->event)->name, gcn_print(entry->instr).text,
                   entry->instr->dword);
      }
   }
}

void
gcn_check_in_flight(struct gcn_wave *wave, const struct gcn_instr *instr)
{
   for (unsigned i = 0; i < GCN_SOURCES; i++) {
      if (instr->src[i].dwords)
         gcn_check_register(wave, instr, instr->src[i], false);
   }
   for (unsigned i = 0; i < ARRAY_SIZE(instr->dst); i++) {
      if (instr->dst[i].dwords)
         gcn_check_register(wave, instr, instr->dst[i], true);
   }
}

/* A scalar load may overwrite VCCZ as it returns, and only a write of all of VCC sets it again. */
void
gcn_note_vcc_write(struct gcn_hazards *hazards, const struct gcn_instr *instr)
{
   hazards->vccz_stale = instr->dst[0].reg / 2 == GCN_VCC / 2 && instr->dst[0].dwords == 1;
   for (unsigned i = 0; i < hazards->num_in_flight; i++)
      hazards->vccz_stale |= hazards->in_flight[i].event == GCN_EVENT_SCALAR_LOAD;
}

static bool
is_setreg(const struct gcn_instr *instr)
{
   return instr->op == GCN_OP_s_setreg_b32 || instr->op == GCN_OP_s_setreg_imm32_b32;
}

static bool
changes_vskip(const struct gcn_instr *instr)
{
   const unsigned field = instr->hardware_register, first = sim_field(field, 6, 5);
   return instr->op == GCN_OP_s_setvskip ||
          (is_setreg(instr) && sim_field(field, 0, 6) == GCN_MODE_REGISTER && first <= VSKIP_BIT &&
           first + sim_field(field, 11, 5) >= VSKIP_BIT);
}

static bool
reads_register(const struct gcn_instr *instr, unsigned reg)
{
   return instr->src[0].reg == reg || instr->src[1].reg == reg || instr->src[2].reg == reg;
}

static bool
writes_scalar_source(const struct gcn_instr *first, const struct gcn_instr *second)
{
   return gcn_writes(first, second->src[GCN_RESOURCE]) ||
          gcn_writes(first, second->src[GCN_OFFSET]);
}

static unsigned
wait_states_after_valu(const struct gcn_instr *first, const struct gcn_instr *second)
{
   if (gcn_is_vector_memory(second))
      return writes_scalar_source(first, second) ? 5 : 0;
   if (second->encoding == GCN_SMRD)
      return writes_scalar_source(first, second) ? 4 : 0;
   if (second->encoding != GCN_VOP)
      return 0;

   if ((reads_register(second, GCN_VCCZ) && first->writes_vcc) ||
       (reads_register(second, GCN_EXECZ) && gcn_writes(first, exec)))
      return 5;
   if (second->kind == GCN_KIND_ONE_LANE)
      return gcn_writes(first, second->src[1]) ? 4 : 0;
   return first->writes_vcc && gcn_overlap(second->src[GCN_IMPLIED], vcc) ? 4 : 0;
}

static unsigned
wait_states_after_salu(const struct gcn_instr *first, const struct gcn_instr *second)
{
   if (second->encoding == GCN_SMRD) {
      const struct gcn_operand base = second->src[GCN_RESOURCE];
      return base.dwords == 4 && gcn_writes(first, base) ? 4 : 0;
   }
   if ((is_setreg(first) && (is_setreg(second) || second->op == GCN_OP_s_getreg_b32) &&
        sim_field(first->hardware_register ^ second->hardware_register, 0, 6) == 0) ||
       (changes_vskip(first) && second->encoding >= GCN_VOP))
      return 2;
   return gcn_writes(first, m0) &&
          (second->kind == GCN_KIND_MESSAGE || (second->encoding == GCN_DS && second->memory.gds));
}

/* How many wait states must lie between two instructions. */
static unsigned
wait_states(const struct gcn_instr *first, const struct gcn_instr *second)
{
   if (first->encoding <= GCN_SOPC)
      return wait_states_after_salu(first, second);
   if (first->encoding == GCN_VOP)
      return wait_states_after_valu(first, second);
   if (first->encoding == GCN_VINTRP)
      return second->dst[0].type == 's' && gcn_writes(first, second->src[0]);

   /* A store of over 64 bits reads its data late, unless an SGPR offset has delayed it already. */
   const struct gcn_operand data = first->src[GCN_DATA];
   return (first->encoding == GCN_MUBUF || first->encoding == GCN_MTBUF) && data.dwords > 2 &&
          first->src[GCN_OFFSET].reg >= GCN_ZERO && !gcn_is_vector_memory(second) &&
          gcn_writes(second, data);
}

static const struct gcn_instr *
ran_before(const struct gcn_hazards *hazards, unsigned between)
{
   return hazards->history[(hazards->now - between) % GCN_HISTORY];
}

/* Takes from a result the SGPRs at either end that the last `count` wait states wrote again. */
static void
drop_replaced(const struct gcn_hazards *hazards, unsigned count, struct gcn_operand *result)
{
   for (unsigned i = 0; i < count && !gcn_is_vgpr(*result); i++) {
      const struct gcn_instr *later = ran_before(hazards, i);
      while (later && result->dwords && gcn_writes(later, (struct gcn_operand){result->reg, 1})) {
         result->reg++;
         result->dwords--;
      }
      if (later && gcn_writes(later, *result))
         result->dwords--;
   }
}

void
gcn_check_wait_states(struct gcn_wave *wave, const struct gcn_instr *instr)
{
   for (unsigned between = 0; between < MOST_WAIT_STATES; between++) {
      const struct gcn_instr *earlier = ran_before(&wave->hazards, between);
      if (!earlier || wait_states(earlier, instr) <= between)
         continue;

      struct gcn_instr remains = *earlier;
      for (unsigned i = 0; i < ARRAY_SIZE(remains.dst); i++)
         drop_replaced(&wave->hazards, between, &remains.dst[i]);
      if (wait_states(&remains, instr) > between) {
         const bool leaves_core = gcn_is_vector_memory(instr) || instr->kind == GCN_KIND_MESSAGE;
         gcn_at(wave->dev, wave->program, instr);
         sim_violation(wave->dev, leaves_core ? "memory-wait-states" : "wait-states",
                       "it needs %u wait states after \"%s\", and has %u",
                       wait_states(earlier, instr), gcn_print(earlier).text, between);
      }
   }
}

/* Marks what may follow `first` too closely, from `instr` on and along every branch. */
static void
mark_followers(struct gcn_program *program, const struct gcn_instr *first, struct gcn_instr *instr,
               unsigned between)
{
   for (; between < MOST_WAIT_STATES && instr < program->instrs + program->num_instrs; instr++) {
      instr->may_need_wait_states |= wait_states(first, instr) > between++;
      if (instr->kind == GCN_KIND_BRANCH)
         mark_followers(program, first, &program->instrs[instr->target], between);
   }
}

void
gcn_mark_hazards(struct gcn_program *program)
{
   bool jumps = false;

   for (unsigned i = 0; i < program->num_instrs; i++) {
      struct gcn_instr *instr = &program->instrs[i];
      jumps |= instr->kind == GCN_KIND_JUMP;
      if (instr->encoding != GCN_VOP || instr->writes.scalar)
         mark_followers(program, instr, instr + 1, 0);
   }
   for (unsigned i = 0; jumps && i < program->num_instrs; i++)
      program->instrs[i].may_need_wait_states = true;
}
