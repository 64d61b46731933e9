/* SPDX-License-Identifier: MIT */

/* Marks as exact all that a position may depend on, and products that are rounded.
 *
 * Multi-pass renderers expect one position expression to give the same bits in
 * two programs. Most regrouping depends on the code around an expression, so it
 * must not touch these. Rings and the LDS carry positions to later stages.
 */

#include "vliw_match.h"

static bool
may_write_position(const struct vliw_instr *instr)
{
   if (vliw_is_export(instr))
      return instr->write->type == VLIW_EXPORT_POSITION;
   if (instr->kind == VLIW_WRITE)
      return r600_isa_cf(instr->op)->flags & CF_EMIT;
   return instr->kind == VLIW_LDS;
}

static void
reach(struct vliw_instr *instr, struct util_dynarray *work)
{
   if (instr && !instr->mark) {
      instr->stable = !instr->exact;
      instr->mark = instr->exact = true;
      util_dynarray_append(work, struct vliw_instr *, instr);
   }
}

static void
mark_positions(struct vliw_shader *shader)
{
   struct util_dynarray work;

   util_dynarray_init(&work, shader);
   vliw_foreach_block (block, shader) {
      vliw_foreach_instr (instr, block) {
         if (may_write_position(instr))
            reach(instr, &work);
      }
   }
   if (!work.size)
      return;

   /* Branches and arrays pass values on too. */
   vliw_foreach_block (block, shader) {
      vliw_foreach_instr (instr, block) {
         if (vliw_is_branch(instr) || instr->kind == VLIW_STORE)
            reach(instr, &work);
      }
   }

   for (unsigned i = 0; i < util_dynarray_num_elements(&work, struct vliw_instr *); i++) {
      struct vliw_instr *instr = *util_dynarray_element(&work, struct vliw_instr *, i);

      vliw_foreach_reg_src (src, instr)
         reach(src->reg->def, &work);
   }
   util_dynarray_foreach (&work, struct vliw_instr *, instr)
      (*instr)->mark = false;
}

static bool
steps_at_integers(const struct vliw_instr *instr)
{
   return instr->kind == VLIW_ALU &&
          (instr->op == ALU_OP1_FLOOR || instr->op == ALU_OP1_CEIL || instr->op == ALU_OP1_TRUNC ||
           instr->op == ALU_OP1_FRACT || instr->op == ALU_OP1_FLT_TO_INT ||
           instr->op == ALU_OP1_FLT_TO_UINT);
}

/* Programs count on floor(12.0 / 6.0) being 2, which a scale moved into the dividend can spoil. */
static void
mark_rounded_products(struct vliw_shader *shader)
{
   vliw_foreach_block (block, shader) {
      vliw_foreach_instr (instr, block) {
         if (!steps_at_integers(instr))
            continue;

         struct vliw_instr *def = instr->src[0].reg ? instr->src[0].reg->def : NULL;

         if (def && vliw_is_alu(def, ALU_OP2_MUL_IEEE) && !vliw_is_power_of_two(def->src[0]) &&
             !vliw_is_power_of_two(def->src[1]))
            def->exact = true;
      }
   }
}

void
vliw_mark_exact(struct vliw_shader *shader)
{
   mark_positions(shader);
   mark_rounded_products(shader);
}
