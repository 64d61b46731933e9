/* SPDX-License-Identifier: MIT */

/* Dead-code removal. Afterwards every result is used by an instruction that an
 * effect depends on, and use counts are exact. Dead cycles of phis go too.
 */

#include "vliw_passes.h"

/* The hardware writes these results whether they are wanted or not. */
static bool
keeps_results(const struct vliw_instr *instr)
{
   return instr->kind == VLIW_LDS ||
          (instr->kind == VLIW_BUNDLE && vliw_op_num_srcs(instr->op) == 3);
}

static void
count_uses(struct vliw_instr *instr, struct util_dynarray *revisit, const struct vliw_instr *phi)
{
   instr->mark = true;
   vliw_foreach_reg_src (src, instr) {
      struct vliw_instr *def = src->reg->def;

      /* Only through a phi can a use reach an instruction that the walk has passed. */
      if (!src->reg->uses++ && phi && def && def->block >= phi->block)
         util_dynarray_append(revisit, struct vliw_instr *, def);
   }
}

static bool
is_needed(const struct vliw_instr *instr)
{
   vliw_foreach_dst (dst, instr) {
      if ((*dst)->uses)
         return true;
   }
   return vliw_has_effect(instr);
}

void
vliw_dce(struct vliw_shader *shader)
{
   struct util_dynarray revisit;

   util_dynarray_init(&revisit, shader);
   util_dynarray_foreach (&shader->regs, struct vliw_reg *, reg)
      (*reg)->uses = 0;

   vliw_foreach_block_rev (block, shader) {
      vliw_foreach_instr_rev (instr, block) {
         if (instr->mark || !is_needed(instr))
            continue;

         count_uses(instr, &revisit, instr->kind == VLIW_PHI ? instr : NULL);
         while (revisit.size) {
            struct vliw_instr *def = util_dynarray_pop(&revisit, struct vliw_instr *);

            if (!def->mark)
               count_uses(def, &revisit, instr);
         }
      }
   }

   vliw_foreach_block (block, shader) {
      vliw_foreach_instr_safe (instr, block) {
         if (!instr->mark)
            list_del(&instr->link);
         instr->mark = false;

         vliw_foreach_dst (dst, instr) {
            if (!(*dst)->uses && !keeps_results(instr))
               *dst = NULL;
         }
      }
   }
}
