/* SPDX-License-Identifier: MIT */

/* Decodes an ALU clause into groups. No slot number is encoded: as in the hardware, an
 * instruction's slot follows from its unit, its destination channel and those before it.
 */

#include "util/u_call_once.h"

#include "sim_program.h"

#define OP3(opcode) (0x100 | (opcode))
#define NONE        0x120
#define NUM_OPCODES (NONE + 1)

const struct sim_alu_info sim_alu_info[SIM_NUM_ALU_OPS] = {
#define OP(name, sources, r600, evergreen, unit, kind, value)                                      \
   {#name, sources, {r600, evergreen}, SIM_UNIT_##unit, SIM_KIND_##kind},
   SIM_ALU_OPS(OP)
#undef OP
};

enum source_select {
   SEL_KCACHE01 = 128,
   SEL_KCACHE01_END = 192,
   SEL_QUEUE_A = 219,
   SEL_QUEUE_A_POP = 221,
   SEL_QUEUE_B_POP = 222,
   SEL_TIME_HI = 227,
   SEL_ENGINE_ID = 233,
   SEL_DOUBLE_CONSTANTS = 244,
   SEL_CONSTANTS = 248,
   SEL_LITERAL = 253,
   SEL_PV = 254,
   SEL_PS = 255,
   SEL_KCACHE23 = 256,
   SEL_KCACHE23_END = 320,
   SEL_PARAM = 448,
};

/* One more than the operation with each opcode. */
static uint8_t ops_by_opcode[2][NUM_OPCODES];

static void
index_opcodes(void)
{
   for (unsigned op = 0; op < SIM_NUM_ALU_OPS; op++) {
      for (unsigned column = 0; column < 2; column++)
         ops_by_opcode[column][sim_alu_info[op].opcode[column]] = op + 1;
   }
}

enum sim_unit
sim_alu_unit(const struct sim_chip *chip, enum sim_alu_op op)
{
   switch (sim_alu_info[op].unit) {
   case SIM_UNIT_SHIFT:
      return chip->gen == SIM_R600 ? SIM_UNIT_TRANS : SIM_UNIT_ANY;
   case SIM_UNIT_TO_INT:
      return chip->gen < SIM_EVERGREEN ? SIM_UNIT_TRANS : SIM_UNIT_VECTOR;
   case SIM_UNIT_CONVERT:
      return chip->gen < SIM_CAYMAN ? SIM_UNIT_TRANS : SIM_UNIT_VECTOR;
   case SIM_UNIT_MULTIPLIER:
      return chip->gen < SIM_CAYMAN ? SIM_UNIT_TRANS : SIM_UNIT_QUAD;
   default:
      return sim_alu_info[op].unit;
   }
}

static void
decode_select(struct sim_device *dev, struct sim_alu_src *src, unsigned select)
{
   /* The halves of the doubles 1.0 and 0.5, then 0, 1.0, 1, -1 and 0.5. */
   static const uint32_t inline_values[] = {
      0, 0x3ff00000, 0, 0x3fe00000, 0, 0x3f800000, 1, 0xffffffff, 0x3f000000,
   };
   bool evergreen = sim_is_evergreen(dev);
   bool doubles = sim_chip_has(dev->chip, SIM_HAS_DOUBLES);

   if (select < SEL_KCACHE01) {
      src->file = SIM_FILE_GPR;
      src->index = select;
   } else if (select < SEL_KCACHE01_END) {
      src->file = SIM_FILE_KCACHE;
      src->index = select - SEL_KCACHE01;
   } else if (evergreen && select >= SEL_KCACHE23 && select < SEL_KCACHE23_END) {
      src->file = SIM_FILE_KCACHE;
      src->index = 64 + select - SEL_KCACHE23;
   } else if (select >= (doubles ? SEL_DOUBLE_CONSTANTS : SEL_CONSTANTS) && select <= SEL_LITERAL) {
      src->file = SIM_FILE_IMMEDIATE;
      src->literal = select == SEL_LITERAL;
      src->value = src->literal ? 0 : inline_values[select - SEL_DOUBLE_CONSTANTS];
   } else if (select == SEL_PV || select == SEL_PS) {
      src->file = SIM_FILE_FORWARD;
      src->chan = select == SEL_PS ? SIM_SLOT_T : src->chan;
   } else if (evergreen && select >= SEL_PARAM && select < SEL_PARAM + SIM_CORE_PARAMS) {
      src->file = SIM_FILE_PARAM;
      src->index = select - SEL_PARAM;
   } else if (evergreen && select >= SEL_QUEUE_A && select <= SEL_QUEUE_B_POP) {
      src->file = SIM_FILE_QUEUE;
      src->index = (select - SEL_QUEUE_A) % 2;
      src->pop = select >= SEL_QUEUE_A_POP;
   } else if (evergreen && select >= SEL_TIME_HI && select <= SEL_ENGINE_ID) {
      src->file = SIM_FILE_WAVE;
      src->index = select - SEL_TIME_HI;
   } else {
      sim_fatal(dev, "unknown", "source select %u is not on this chip, or not modelled", select);
   }
}

static void
decode_sources(struct sim_device *dev, struct sim_alu *alu, const uint32_t word[2])
{
   const uint32_t fields[3] = {word[0], word[0] >> 13, word[1]};
   bool is_lds = alu->op == SIM_OP_LDS_IDX_OP;

   alu->num_srcs = sim_alu_info[alu->op].sources;
   for (unsigned i = 0; i < alu->num_srcs; i++) {
      struct sim_alu_src *src = &alu->src[i];
      src->relative = sim_field(fields[i], 9, 1);
      src->chan = sim_field(fields[i], 10, 2);
      src->negate = !is_lds && sim_field(fields[i], 12, 1);
      src->absolute = alu->num_srcs < 3 && sim_field(word[1], i, 1);
      decode_select(dev, src, sim_field(fields[i], 0, 9));
   }
}

/* The fields of a destination and of negation hold an operation and an offset instead. */
static void
decode_lds(struct sim_alu *alu, const uint32_t word[2])
{
   alu->lds_op = sim_field(word[1], 21, 6);
   alu->lds_offset = sim_field(word[1], 27, 1) | sim_field(word[1], 12, 1) << 1 |
                     sim_field(word[1], 28, 1) << 2 | sim_field(word[1], 31, 1) << 3 |
                     sim_field(word[0], 12, 1) << 4 | sim_field(word[0], 25, 1) << 5;
}

static void
decode_instruction(struct sim_program *program, struct sim_alu *alu, unsigned dword)
{
   struct sim_device *dev = program->dev;
   const uint32_t *word = &program->words[dword];
   bool three_sources = sim_field(word[1], 15, 3) != 0;
   unsigned shift = dev->chip->gen == SIM_R600; /* for its FOG_MERGE bit */
   unsigned opcode =
      three_sources ? OP3(sim_field(word[1], 13, 5)) : sim_field(word[1], 7 + shift, 8 - shift);

   unsigned entry = ops_by_opcode[sim_is_evergreen(dev)][opcode];
   if (!entry) {
      sim_at(program, dword, NULL);
      sim_fatal(dev, "unknown", "ALU opcode 0x%x (%s) is not on this chip, or not modelled",
                opcode & 0xff, three_sources ? "OP3" : "OP2");
   }
   alu->op = entry - 1;
   alu->dword = dword;
   sim_at_alu(program, alu);

   decode_sources(dev, alu, word);
   alu->index_mode = sim_field(word[0], 26, 3);
   alu->pred_sel = sim_field(word[0], 29, 2);
   alu->bank_swizzle = sim_field(word[1], 18, 3);
   alu->dst_chan = sim_field(word[1], 29, 2);
   if (alu->op == SIM_OP_LDS_IDX_OP) {
      decode_lds(alu, word);
      return;
   }

   alu->dst_gpr = sim_field(word[1], 21, 7);
   alu->clamp = sim_field(word[1], 31, 1);
   alu->write = three_sources || sim_field(word[1], 4, 1);
   alu->dst_relative = alu->write && sim_field(word[1], 28, 1);
   if (!three_sources) {
      alu->update_exec = sim_field(word[1], 2, 1);
      alu->update_pred = sim_field(word[1], 3, 1);
      alu->omod = sim_field(word[1], 5 + shift, 2);
   }
}

static void
assign_slot(struct sim_device *dev, struct sim_group *group, struct sim_alu *alu)
{
   enum sim_unit unit = sim_alu_unit(dev->chip, alu->op);
   bool to_trans = unit == SIM_UNIT_TRANS || (unit == SIM_UNIT_ANY && group->slot[alu->dst_chan]);
   alu->slot = to_trans && dev->chip->gen != SIM_CAYMAN ? SIM_SLOT_T : alu->dst_chan;

   if (group->slot[alu->slot]) {
      sim_fatal(dev, unit == SIM_UNIT_ANY ? "slots" : "units", "slot %c is already taken",
                "xyzwt"[alu->slot]);
   }
   for (unsigned later = alu->slot + 1; later < SIM_SLOTS; later++) {
      if (group->slot[later])
         sim_violation(dev, "slots", "slot %c comes after slot %c", "xyzwt"[alu->slot],
                       "xyzwt"[later]);
   }
   group->slot[alu->slot] = alu;
}

/* Gives literal operands their values, and returns the dword after the literals. */
static unsigned
attach_literals(struct sim_program *program, struct sim_alu *first, struct sim_alu *last,
                unsigned dword, unsigned end)
{
   unsigned count = 0;
   for (struct sim_alu *alu = first; alu <= last; alu++) {
      for (struct sim_alu_src *src = alu->src; src < alu->src + alu->num_srcs; src++) {
         if (!src->literal)
            continue;
         count = MAX2(count, (src->chan | 1) + 1u);
         if (dword + count > end)
            sim_fatal(program->dev, "literals", "the group's literals lie beyond the clause");
         src->value = program->words[dword + src->chan];
      }
   }
   return dword + count;
}

static void
mark_forwarded(const struct sim_group *group, struct sim_group *previous)
{
   sim_foreach_alu (alu, group) {
      sim_foreach_src (src, alu) {
         if (src->file == SIM_FILE_FORWARD && previous->slot[src->chan])
            previous->slot[src->chan]->forwarded = true;
      }
   }
}

void
sim_decode_alu_clause(struct sim_program *program, struct sim_cf *cf)
{
   static util_once_flag once = UTIL_ONCE_FLAG_INIT;
   util_call_once(&once, index_opcodes);

   struct sim_alu *alu = rzalloc_array(program, struct sim_alu, cf->count);
   cf->alu.groups = rzalloc_array(program, struct sim_group, cf->count);

   unsigned dword = 2 * cf->address, end = dword + 2 * cf->count;
   while (dword < end) {
      struct sim_group *group = &cf->alu.groups[cf->alu.num_groups++];
      struct sim_alu *first = alu;
      group->dword = dword;

      for (bool last = false; !last; dword += 2, alu++) {
         if (dword == end)
            sim_fatal(program->dev, "clause-length", "the clause ends inside a group");
         decode_instruction(program, alu, dword);
         assign_slot(program->dev, group, alu);
         last = sim_field(program->words[dword], 31, 1);
      }
      dword = attach_literals(program, first, alu - 1, dword, end);
      if (group != cf->alu.groups)
         mark_forwarded(group, group - 1);
   }
}
