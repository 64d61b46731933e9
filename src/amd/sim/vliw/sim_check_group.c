/* SPDX-License-Identifier: MIT */

/* The rules that one ALU group must keep by itself: units, read ports and companions. */

#include "sim_program.h"

#define CYCLES 3

#define VIOLATION(alu, ...) (sim_at_alu(program, alu), sim_violation(program->dev, __VA_ARGS__))
#define FATAL(alu, ...)     (sim_at_alu(program, alu), sim_fatal(program->dev, __VA_ARGS__))

static bool
same_source(const struct sim_alu_src *a, const struct sim_alu_src *b)
{
   return a->file == b->file && a->index == b->index && a->relative == b->relative &&
          a->negate == b->negate && a->absolute == b->absolute &&
          (a->file == SIM_FILE_IMMEDIATE ? a->value == b->value : a->chan == b->chan);
}

static bool
same_sources(const struct sim_alu *a, const struct sim_alu *b)
{
   for (unsigned i = 0; i < a->num_srcs; i++) {
      if (!same_source(&a->src[i], &b->src[i]))
         return false;
   }
   return true;
}

static void
check_available(const struct sim_program *program, const struct sim_alu *alu)
{
   const struct sim_chip *chip = program->dev->chip;
   bool cayman_only = alu->op == SIM_OP_MUL_INT24 || alu->op == SIM_OP_MULADD_INT24 ||
                      alu->op == SIM_OP_FLT_TO_INT_TRUNC;
   bool not_on_cayman = alu->op == SIM_OP_RECIP_UINT || sim_alu_kind(alu) == SIM_KIND_CF_INDEX;

   if ((alu->op == SIM_OP_FMA && !sim_chip_has(chip, SIM_HAS_FMA)) ||
       (sim_alu_kind(alu) == SIM_KIND_DOUBLE && !sim_chip_has(chip, SIM_HAS_DOUBLES)) ||
       (alu->op == SIM_OP_MOVA_GPR_INT && chip->gen != SIM_R600) ||
       (chip->gen == SIM_CAYMAN ? not_on_cayman : cayman_only))
      VIOLATION(alu, "optional-op", "this chip does not have it");
}

/* The slots that an operation must fill together with this one. */
static unsigned
companions(const struct sim_chip *chip, const struct sim_alu *alu)
{
   switch (sim_alu_unit(chip, alu->op)) {
   case SIM_UNIT_PAIR:
      if (sim_alu_kind(alu) == SIM_KIND_INTERP)
         return alu->op == SIM_OP_INTERP_X ? 0x3 : 0xc;
      return 0x3 << (alu->slot & ~1);
   case SIM_UNIT_QUAD:
      return 0xf;
   case SIM_UNIT_TRANS:
      return chip->gen == SIM_CAYMAN ? 0x7 | BITFIELD_BIT(alu->slot) : BITFIELD_BIT(alu->slot);
   default:
      return BITFIELD_BIT(alu->slot);
   }
}

static void
check_companions(const struct sim_program *program, const struct sim_group *group,
                 const struct sim_alu *alu)
{
   enum sim_unit unit = sim_alu_info[alu->op].unit;
   unsigned slots = companions(program->dev->chip, alu);
   bool replicated = unit == SIM_UNIT_TRANS || unit == SIM_UNIT_MULTIPLIER;
   const char *rule = replicated                             ? "replication"
                      : sim_alu_kind(alu) == SIM_KIND_INTERP ? "interpolation"
                                                             : "units";

   if (!(slots & BITFIELD_BIT(alu->slot)))
      FATAL(alu, rule, "it cannot be in slot %c", "xyzwt"[alu->slot]);

   /* The multiplier takes the high words of doubles in x, y and z. */
   bool high_words = alu->op >= SIM_OP_MUL_64 && alu->op <= SIM_OP_FMA_64 && alu->slot < 3;
   u_foreach_bit (slot, slots) {
      const struct sim_alu *other = group->slot[slot];
      if (!other || other->op != alu->op)
         FATAL(alu, rule, "it must also be in slot %c", "xyzwt"[slot]);
      if ((replicated || (high_words && slot < 3)) && !same_sources(alu, other))
         VIOLATION(alu, "replication", "slot %c has other sources", "xyzwt"[slot]);
   }
}

static void
check_unit(const struct sim_program *program, const struct sim_group *group,
           const struct sim_alu *alu)
{
   check_available(program, alu);
   check_companions(program, group, alu);

   if (sim_alu_kind(alu) == SIM_KIND_CHAIN) {
      const struct sim_alu *next = alu->slot < 3 ? group->slot[alu->slot + 1] : NULL;
      if (!next || (sim_alu_kind(next) != SIM_KIND_CHAIN && next->op != SIM_OP_MUL &&
                    next->op != SIM_OP_MUL_IEEE))
         VIOLATION(alu, "units", "the next vector slot must hold a DOT or a MUL");
   }
   if (alu->slot == SIM_SLOT_T && !sim_is_evergreen(program->dev) &&
       (alu->op == SIM_OP_MULADD || alu->op == SIM_OP_MULADD_IEEE))
      VIOLATION(alu, "trans-muladd", "it is unreliable in slot t");
}

static void
check_modifiers(const struct sim_program *program, const struct sim_alu *alu)
{
   if (sim_alu_kind(alu) != SIM_KIND_INTEGER)
      return;

   sim_foreach_src (src, alu) {
      if (src->negate || src->absolute)
         VIOLATION(alu, "integer-modifiers", "abs and neg are for operations on floats");
   }
}

static unsigned
read_cycle(const struct sim_program *program, const struct sim_alu *alu, unsigned src)
{
   static const char *const vector[] = {"012", "021", "120", "102", "201", "210"};
   static const char *const trans[] = {"210", "122", "212", "221"};
   bool is_trans = alu->slot == SIM_SLOT_T;
   if (alu->bank_swizzle >= (is_trans ? ARRAY_SIZE(trans) : ARRAY_SIZE(vector)))
      FATAL(alu, "gpr-ports", "slot %c has no bank swizzle %u", "xyzwt"[alu->slot],
            alu -> bank_swizzle);
   return (is_trans ? trans : vector)[alu->bank_swizzle][src] - '0';
}

static bool
same_register(const struct sim_alu_src *a, const struct sim_alu_src *b)
{
   return a->file == b->file && a->index == b->index && a->chan == b->chan &&
          a->relative == b->relative;
}

static void
check_gpr_ports(const struct sim_program *program, const struct sim_group *group)
{
   const struct sim_alu_src *ports[CYCLES][4] = {{NULL}};

   sim_foreach_alu (alu, group) {
      for (unsigned i = 0; i < alu->num_srcs; i++) {
         const struct sim_alu_src *src = &alu->src[i];
         bool shares_first = i == 1 && alu->slot != SIM_SLOT_T && same_register(src, alu->src);
         if (src->file != SIM_FILE_GPR || shares_first)
            continue;

         unsigned cycle = read_cycle(program, alu, i);
         const struct sim_alu_src *holder = ports[cycle][src->chan];
         if (holder && !same_register(holder, src)) {
            VIOLATION(alu, holder->index == src->index ? "gpr-ports-relative" : "gpr-ports",
                      "cycle %u reads both R%u%s.%c and R%u%s.%c", cycle, holder->index,
                      holder->relative ? "[AR]" : "", "xyzw"[src->chan], src -> index,
                      src -> relative ? "[AR]" : "", "xyzw"[src->chan]);
         }
         ports[cycle][src->chan] = src;
      }
   }
}

/* R600 reads four single constants; later chips read two pairs, xy or zw. */
static void
check_constant_ports(const struct sim_program *program, const struct sim_group *group)
{
   unsigned width = program->dev->chip->gen == SIM_R600 ? 1 : 2;
   unsigned reads[SIM_SLOTS * 3], count = 0;

   sim_foreach_alu (alu, group) {
      sim_foreach_src (src, alu) {
         if (src->file != SIM_FILE_KCACHE)
            continue;

         unsigned read = (4 * src->index + src->chan) / width, known = 0;
         while (known < count && reads[known] != read)
            known++;
         if (known == count)
            reads[count++] = read;
         if (count * width > 4)
            VIOLATION(alu, "constant-ports", "the group reads more than %s",
                      width == 1 ? "four constants" : "two pairs of constants");
      }
   }
}

/* Constants take the trans unit's first read cycles. */
static void
check_trans_constants(const struct sim_program *program, const struct sim_alu *alu)
{
   unsigned constants = 0;
   sim_foreach_src (src, alu)
      constants += src->file == SIM_FILE_KCACHE || src->file == SIM_FILE_IMMEDIATE;
   if (constants > 2)
      VIOLATION(alu, "trans-constants", "slot t has three constant operands");

   for (unsigned i = 0; i < alu->num_srcs; i++) {
      bool takes_cycle = alu->src[i].file == SIM_FILE_GPR || alu->src[i].file == SIM_FILE_FORWARD;
      if (takes_cycle && read_cycle(program, alu, i) < constants)
         VIOLATION(alu, "trans-constants", "source %u is read in a cycle that a constant takes", i);
   }
}

static void
check_writes(const struct sim_program *program, const struct sim_group *group,
             const struct sim_alu *trans)
{
   const struct sim_alu *vector = group->slot[trans->dst_chan];
   if (!vector || !vector->write || !trans->write)
      return;

   bool exclusive = vector->pred_sel && trans->pred_sel && vector->pred_sel != trans->pred_sel;
   if (vector->dst_gpr == trans->dst_gpr && vector->dst_relative == trans->dst_relative &&
       !exclusive)
      VIOLATION(trans, "writes", "two slots write R%u.%c", trans->dst_gpr, "xyzw"[trans->dst_chan]);
}

static void
check_interpolation(const struct sim_program *program, const struct sim_group *group)
{
   const unsigned swizzle_210 = 5;
   const struct sim_alu_src *first = NULL;

   sim_foreach_alu (alu, group) {
      enum sim_alu_kind kind = sim_alu_kind(alu);
      const struct sim_alu_src *param = kind == SIM_KIND_INTERP  ? &alu->src[1]
                                        : kind == SIM_KIND_PARAM ? &alu->src[0]
                                                                 : NULL;
      sim_foreach_src (src, alu) {
         if ((src->file == SIM_FILE_PARAM) != (src == param))
            FATAL(alu, "interpolation", "only interpolation reads a parameter, as its last source");
      }
      if (!param)
         continue;

      if (program->key.stage != SIM_CORE_PS)
         FATAL(alu, "interpolation", "only pixel shaders have parameters");
      if (first && first->index != param->index)
         VIOLATION(alu, "interpolation", "the group reads two parameters");
      if (kind == SIM_KIND_INTERP && alu->bank_swizzle != swizzle_210)
         VIOLATION(alu, "interpolation", "its bank swizzle must be 210");
      first = param;
   }
}

static void
check_predicates(const struct sim_program *program, const struct sim_group *group)
{
   unsigned predicates = 0, kills = 0;
   sim_foreach_alu (alu, group) {
      predicates += sim_alu_sets_predicate(alu);
      kills += sim_alu_kind(alu) == SIM_KIND_KILL;
      if (predicates > 1 || (predicates && kills))
         VIOLATION(alu, "predicates", "a PRED_SET shares its group with another, or with a KILL");
      if (alu->pred_sel == 1)
         FATAL(alu, "predicates", "predicate select 1 does not exist");
      if (kills && program->key.stage != SIM_CORE_PS)
         VIOLATION(alu, "stage", "only pixels can be killed");
   }
}

static void
check_lds(const struct sim_program *program, const struct sim_group *group)
{
   unsigned accesses = 0;
   sim_foreach_alu (alu, group) {
      bool is_lds = sim_alu_kind(alu) == SIM_KIND_LDS;
      unsigned reads = 0;
      sim_foreach_src (src, alu)
         reads += src->file == SIM_FILE_QUEUE;

      accesses += MAX2(reads, (unsigned)is_lds);
      if (accesses > 1)
         VIOLATION(alu, "lds", "the group has two LDS operations or queue reads");
      if (is_lds && alu->slot != 0)
         VIOLATION(alu, "lds", "it must be in slot x");
      if (accesses && alu->slot == SIM_SLOT_T)
         VIOLATION(alu, "lds-trans", "slot t must be empty beside an LDS operation or queue read");
   }
}

void
sim_check_group(const struct sim_program *program, const struct sim_group *group)
{
   sim_foreach_alu (alu, group) {
      check_unit(program, group, alu);
      check_modifiers(program, alu);
   }
   check_interpolation(program, group);
   check_gpr_ports(program, group);
   check_constant_ports(program, group);
   if (group->slot[SIM_SLOT_T]) {
      check_trans_constants(program, group->slot[SIM_SLOT_T]);
      check_writes(program, group, group->slot[SIM_SLOT_T]);
   }
   check_predicates(program, group);
   check_lds(program, group);
}
