/* SPDX-License-Identifier: MIT */

/* How each kind of ALU instruction becomes slots of a group: what it asks of
 * the packer, and what is written once the packer has placed it.
 */

#include "vliw_group.h"

#define ANY_VECTOR_SWIZZLE 0x3f
#define SWIZZLE_210        5

static unsigned
interp_slots(const struct vliw_instr *instr)
{
   if (!instr->num_srcs)
      return (instr->dst[0] ? 1 : 0) | (instr->dst[1] ? 2 : 0) | (instr->dst[2] ? 4 : 0) |
             (instr->dst[3] ? 8 : 0);
   if (instr->dst[1] || instr->dst[3])
      return 0xf;
   return instr->dst[0] ? 0x3 : 0xc;
}

static void
set_fixed_shape(struct vliw_issue *issue, unsigned slots)
{
   issue->shape = VLIW_SHAPE_FIXED;
   issue->slots = slots;
   issue->width = util_bitcount(slots);
   issue->units = AF_V;
}

static void
set_scalar_shape(const struct vliw_chip *chip, struct vliw_issue *issue, unsigned op)
{
   unsigned units = vliw_op_units(chip, op);

   issue->op = op;
   if (units & AF_4SLOT) {
      set_fixed_shape(issue, 0xf);
   } else if (units == AF_S && !chip->has_trans_slot) {
      set_fixed_shape(issue, 0x7);
      issue->shape = VLIW_SHAPE_TRIPLE;
   } else {
      issue->shape = VLIW_SHAPE_SCALAR;
      issue->width = 1;
      issue->units = units & AF_VS;
   }
}

void
vliw_issue_shape(const struct vliw_chip *chip, struct vliw_issue *issue,
                 const struct vliw_instr *instr)
{
   switch (instr->kind) {
   case VLIW_DOT:
      set_fixed_shape(issue, 0xf);
      /* A chain may round otherwise than the four-slot form that it can fall back on. */
      if (chip->level >= EVERGREEN && instr->num_srcs < 8 && !instr->exact) {
         issue->shape = VLIW_SHAPE_CHAIN;
         issue->width = instr->num_srcs / 2;
      }
      break;
   case VLIW_BUNDLE:
      set_fixed_shape(issue, BITFIELD_MASK(instr->bundle->num_slots));
      break;
   case VLIW_INTERP:
      set_fixed_shape(issue, interp_slots(instr));
      break;
   default:
      set_scalar_shape(chip, issue, instr->kind == VLIW_ALU ? instr->op : ALU_OP1_MOV);
      break;
   }
}

static bool
may_forward(const struct vliw_issue *issue)
{
   return issue->instr->kind != VLIW_INTERP && !(vliw_op_flags(issue->op) & AF_64);
}

static void
describe_reads(const struct vliw_issue *issue, struct vliw_reads *reads, const struct vliw_src *src,
               unsigned count)
{
   unsigned constants = 0, late = 0;

   *reads = (struct vliw_reads){.vector_swizzles = ANY_VECTOR_SWIZZLE};
   for (unsigned i = 0; i < count; i++) {
      const struct vliw_reg *reg = src[i].reg;

      if (src[i].kind == VLIW_SRC_ARRAY) {
         reads->lane[i] = ~issue->instr->position;
         reads->chan[i] = issue->instr->element.chan;
      } else if (!reg) {
         constants++;
         continue;
      } else if (!reg->forward || !may_forward(issue)) {
         reads->lane[i] = reg->index + 1;
         reads->chan[i] = (uint8_t)reg->chan;
      }
      late |= 1u << i;
   }

   /* The trans unit spends its first cycles on constants. */
   for (unsigned swizzle = 0; (issue->units & AF_S) && constants <= 2 && swizzle < 4; swizzle++) {
      bool fits = true;

      u_foreach_bit (i, constants ? late : 0)
         fits &= vliw_trans_cycles[swizzle][i] >= constants;
      reads->trans_swizzles |= fits << swizzle;
   }
}

static void
issue_own_op(const struct vliw_chip *chip, struct vliw_issue *issue, unsigned op,
             struct vliw_src src, unsigned traits)
{
   set_scalar_shape(chip, issue, op);
   issue->src = NULL;
   issue->own_src = src;
   issue->num_srcs = vliw_op_num_srcs(op);
   issue->traits = traits;
}

static void
issue_preparation(const struct vliw_chip *chip, struct vliw_issue *issue)
{
   const struct vliw_instr *instr = issue->instr;

   issue->dst = NULL;
   issue->chans = 0x1;
   if (instr->kind == VLIW_LDS) {
      set_scalar_shape(chip, issue, instr->op);
      issue->traits = VLIW_USES_LDS;
   } else {
      issue_own_op(chip, issue, chip->ar_through_gpr ? ALU_OP1_MOVA_GPR_INT : ALU_OP1_MOVA_INT,
                   instr->src[0], VLIW_LOADS_AR);
   }
}

static unsigned
alu_traits(unsigned op)
{
   unsigned flags = vliw_op_flags(op);

   return (flags & AF_KILL ? VLIW_KILLS : 0) | (flags & AF_PRED ? VLIW_BRANCHES : 0) |
          (op == ALU_OP0_GROUP_BARRIER ? VLIW_STANDS_ALONE : 0);
}

static void
issue_last_step(const struct vliw_chip *chip, struct vliw_issue *issue)
{
   const struct vliw_instr *instr = issue->instr;
   unsigned relative = instr->src[0].kind ? VLIW_USES_AR : 0;

   vliw_issue_shape(chip, issue, instr);
   switch (instr->kind) {
   case VLIW_ALU:
      issue->traits = alu_traits(instr->op);
      if (instr->op == ALU_OP0_GROUP_BARRIER)
         issue->chans = 0x1;
      break;
   case VLIW_BUNDLE:
   case VLIW_INTERP:
      issue->dst = NULL;
      issue->chans = 0x1;
      break;
   case VLIW_LDS:
      if (instr->dst[0])
         issue_own_op(chip, issue, ALU_OP1_MOV, vliw_special(VLIW_SEL_LDS_POP, 0), VLIW_USES_LDS);
      else
         issue_preparation(chip, issue);
      break;
   case VLIW_SET_INDEX:
      /* Cayman's MOVA loads the index itself, but must not end the clause. */
      issue_own_op(chip, issue, chip->level == CAYMAN ? ALU_OP0_NOP : ALU_OP0_SET_CF_IDX0,
                   (struct vliw_src){0}, VLIW_USES_AR);
      issue->units = AF_V;
      issue->chans = 0x1;
      break;
   case VLIW_ARRAY_READ:
      issue_own_op(chip, issue, ALU_OP1_MOV, (struct vliw_src){.kind = VLIW_SRC_ARRAY}, relative);
      break;
   case VLIW_ARRAY_WRITE:
      issue_own_op(chip, issue, ALU_OP1_MOV, instr->src[1], relative | VLIW_WRITES_ARRAY);
      issue->chans = 1u << instr->element.chan;
      break;
   default:
      break;
   }
}

void
vliw_issue_instr(const struct vliw_chip *chip, struct vliw_issue *issue,
                 const struct vliw_instr *instr, enum vliw_step step)
{
   issue->instr = instr;
   issue->op = instr->op;
   issue->dst = instr->dst[0];
   issue->src = instr->src;
   issue->num_srcs = instr->num_srcs;
   issue->traits = 0;
   issue->chans = 0xf;

   if (step == VLIW_STEP_PREPARE)
      issue_preparation(chip, issue);
   else
      issue_last_step(chip, issue);

   unsigned each = issue->num_srcs;
   issue->num_reads = 1;
   if (instr->kind == VLIW_DOT || instr->kind == VLIW_BUNDLE || instr->kind == VLIW_INTERP) {
      each = instr->kind == VLIW_INTERP ? 1 : vliw_op_num_srcs(instr->op);
      issue->num_reads = issue->num_srcs / each;
   }

   for (unsigned i = 0; i < issue->num_reads; i++) {
      describe_reads(issue, &issue->reads[i], &vliw_issue_srcs(issue)[(size_t)i * each], each);
      if (instr->kind == VLIW_INTERP)
         issue->reads[i].vector_swizzles = 1u << SWIZZLE_210;
   }
}

static void
copy_srcs(const struct vliw_issue *issue, struct vliw_slot *slot, unsigned first, unsigned count)
{
   for (unsigned i = 0; i < count; i++) {
      slot->src[i] = vliw_issue_srcs(issue)[first + i];
      if (slot->src[i].reg && may_forward(issue))
         slot->src[i].forward = slot->src[i].reg->forward;
   }
}

/* `part` counts the slots of the issue. */
static void
write_dot_slot(const struct vliw_issue *issue, struct vliw_slot *slot, unsigned part, bool quad)
{
   bool ieee = issue->instr->op == ALU_OP2_MUL_IEEE;

   if (quad)
      slot->op = ieee ? ALU_OP2_DOT4_IEEE : ALU_OP2_DOT4;
   else if (part + 1 < issue->width)
      slot->op = ieee ? ALU_OP2_DOT_IEEE : ALU_OP2_DOT;
   slot->clamp &= quad || !part;

   if (part < issue->num_reads)
      copy_srcs(issue, slot, 2 * part, 2);
   else
      slot->src[0] = slot->src[1] = vliw_immediate(0);
}

static void
write_bundle_slot(const struct vliw_issue *issue, struct vliw_slot *slot, unsigned part)
{
   const struct vliw_bundle *bundle = issue->instr->bundle;
   unsigned count = vliw_op_num_srcs(bundle->op);

   copy_srcs(issue, slot, part * count, count);
   for (unsigned i = 0; i < count; i++) {
      slot->src[i].abs |= (bundle->abs[i] >> part) & 1;
      slot->src[i].neg ^= (bundle->neg[i] >> part) & 1;
   }
   slot->dst = issue->instr->dst[part];
   if (bundle->op == ALU_OP1_MBCNT_32LO_ACCUM_PREV_INT && part)
      slot->op = ALU_OP1_MBCNT_32HI_INT;
}

static void
write_interp_slot(const struct vliw_issue *issue, struct vliw_slot *slot)
{
   const struct vliw_instr *instr = issue->instr;
   struct vliw_src param = vliw_special(VLIW_SEL_PARAM + instr->param, slot->chan);
   bool low_half = instr->dst[0] || instr->dst[1];

   slot->dst = instr->dst[slot->chan];
   if (!instr->num_srcs) {
      slot->op = ALU_OP1_INTERP_LOAD_P0;
      slot->src[0] = param;
      return;
   }

   if (issue->width == 4)
      slot->op = low_half ? ALU_OP2_INTERP_XY : ALU_OP2_INTERP_ZW;
   else
      slot->op = low_half ? ALU_OP2_INTERP_X : ALU_OP2_INTERP_Z;
   slot->src[0] = instr->src[~slot->chan & 1];
   slot->src[1] = param;
   slot->bank_swizzle = SWIZZLE_210;
}

static void
write_issue(const struct vliw_packer *packer, unsigned which, struct vliw_group *group)
{
   const struct vliw_issue *issue = &packer->issues[which];
   const struct vliw_instr *instr = issue->instr;
   unsigned slots = packer->placement.slots[which], chan = packer->placement.chan[which], part = 0;

   u_foreach_bit (index, slots) {
      struct vliw_slot *slot = &group->slots[index];
      unsigned reads = issue->num_reads == 1 ? 0 : part;

      *slot = (struct vliw_slot){
         .instr = instr,
         .op = issue->op,
         .chan = index == VLIW_SLOT_T ? chan : index,
         .bank_swizzle = reads < issue->num_reads ? packer->placement.swizzle[which][reads] : 0,
         .omod = instr->omod,
         .clamp = instr->clamp,
         .writes_array = issue->traits & VLIW_WRITES_ARRAY,
      };
      if (slot->chan == chan)
         slot->dst = issue->dst;

      if (instr->kind == VLIW_DOT)
         write_dot_slot(issue, slot, part, slots == 0xf);
      else if (instr->kind == VLIW_BUNDLE)
         write_bundle_slot(issue, slot, part);
      else if (instr->kind == VLIW_INTERP)
         write_interp_slot(issue, slot);
      else
         copy_srcs(issue, slot, 0, issue->num_srcs);
      part++;
   }
   group->mask |= slots;
}

void
vliw_write_group(const struct vliw_packer *packer, struct vliw_group *group)
{
   group->mask = 0;
   group->num_literals = packer->constants.num_literals;
   memcpy(group->literals, packer->constants.literals, sizeof(group->literals));

   for (unsigned which = 0; which < packer->count; which++)
      write_issue(packer, which, group);
}
