/* SPDX-License-Identifier: MIT */

/* Folds clamps, scalings by 2, 4 and 0.5, and negations that would need a move
 * into the instruction that computes the value.
 */

#include "util/u_math.h"

#include "vliw_passes.h"

/* The definition of a source that nothing else reads. */
static struct vliw_instr *
private_def(struct vliw_src src)
{
   struct vliw_instr *def = src.reg && !src.abs && src.reg->uses == 1 ? src.reg->def : NULL;

   return def && def->kind <= VLIW_DOT && vliw_op_writes_float(def->op) ? def : NULL;
}

/* Makes the instruction compute the negation of its result, if it can. */
static bool
negate(struct vliw_instr *instr)
{
   unsigned mask;

   switch (instr->op) {
   case ALU_OP2_MUL:
   case ALU_OP2_MUL_IEEE:
   case ALU_OP3_MULADD:
   case ALU_OP3_MULADD_IEEE:
   case ALU_OP1_RECIP_IEEE:
      mask = 0x55;
      break;
   case ALU_OP2_ADD:
      mask = 0x3;
      break;
   default:
      return false;
   }
   if (instr->clamp || instr->exact)
      return false;

   u_foreach_bit (i, mask & BITFIELD_MASK(instr->num_srcs))
      instr->src[i] = vliw_neg(instr->src[i]);
   return true;
}

static enum vliw_omod
scaling(const struct vliw_instr *instr)
{
   if (!vliw_is_alu(instr, ALU_OP2_MUL_IEEE) && !vliw_is_alu(instr, ALU_OP2_MUL))
      return VLIW_OMOD_NONE;
   if (vliw_is_immediate(instr->src[1], fui(2.0f)))
      return VLIW_OMOD_MUL2;
   if (vliw_is_immediate(instr->src[1], fui(4.0f)))
      return VLIW_OMOD_MUL4;
   return vliw_is_immediate(instr->src[1], VLIW_FLOAT_HALF) ? VLIW_OMOD_DIV2 : VLIW_OMOD_NONE;
}

/* The definition of its first source takes over the instruction's result. */
static void
fold_into_def(struct vliw_instr *instr)
{
   enum vliw_omod omod = scaling(instr);
   if (!omod && !vliw_is_alu(instr, ALU_OP1_MOV))
      return;

   struct vliw_instr *def = private_def(instr->src[0]);
   if (!def || (omod && (def->kind != VLIW_ALU || def->num_srcs == 3 || def->omod || def->clamp)))
      return;
   if (instr->src[0].neg && !negate(def))
      return;

   def->omod |= omod;
   def->clamp |= instr->clamp;
   def->dst[0] = instr->dst[0];
   def->dst[0]->def = def;
   list_del(&instr->link);
}

void
vliw_opt_modifiers(struct vliw_shader *shader)
{
   vliw_foreach_block (block, shader) {
      vliw_foreach_instr_safe (instr, block) {
         fold_into_def(instr);

         vliw_foreach_reg_src (src, instr) {
            struct vliw_instr *def =
               vliw_runs_in_alu(instr) || !src->neg ? NULL : private_def(*src);

            if (def && negate(def))
               src->neg = false;
         }
      }
   }
}
