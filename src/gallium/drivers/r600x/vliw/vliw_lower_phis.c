/* SPDX-License-Identifier: MIT */

/* Leaves SSA form. Each predecessor copies its operand to the phi's register;
 * no edge is critical, so its old value is dead there. The copies of one edge
 * are parallel, so those that read another phi's register go through a
 * temporary, which vliw_coalesce() removes again unless they form a cycle.
 */

#include "vliw_passes.h"

static bool
reads_sibling(const struct vliw_instr *phi, struct vliw_src src)
{
   const struct vliw_instr *def = src.reg ? src.reg->def : NULL;

   return def && def != phi && def->kind == VLIW_PHI && def->block == phi->block;
}

static void
insert_copy(struct vliw_cursor at, struct vliw_instr *phi, struct vliw_src src)
{
   if (!src.kind)
      vliw_insert(at, VLIW_UNDEF, 0, 0)->dst[0] = phi->dst[0];
   else if (!vliw_same_src(src, vliw_use(phi->dst[0])))
      vliw_insert_move(at, phi->dst[0], src);
   phi->dst[0]->def = phi;
}

static void
lower_edge(struct vliw_shader *shader, struct vliw_block *block, unsigned pred)
{
   struct vliw_cursor at = vliw_at_end(shader, block->preds[pred]);

   vliw_foreach_instr (phi, block) {
      if (phi->kind != VLIW_PHI)
         break;
      phi->mark = reads_sibling(phi, phi->src[pred]);
      if (phi->mark)
         phi->src[pred] = vliw_alu(at, ALU_OP1_MOV, phi->src[pred]);
   }

   /* Those first, so that a sibling's register is free for its new value. */
   for (int siblings = 1; siblings >= 0; siblings--) {
      vliw_foreach_instr (phi, block) {
         if (phi->kind != VLIW_PHI)
            break;
         if (phi->mark == siblings)
            insert_copy(at, phi, phi->src[pred]);
      }
   }
}

void
vliw_lower_phis(struct vliw_shader *shader)
{
   vliw_foreach_block (block, shader) {
      for (unsigned pred = 0; pred < block->num_preds; pred++)
         lower_edge(shader, block, pred);

      vliw_foreach_instr_safe (phi, block) {
         if (phi->kind != VLIW_PHI)
            break;
         list_del(&phi->link);
      }
   }
   shader->ssa = false;
}
