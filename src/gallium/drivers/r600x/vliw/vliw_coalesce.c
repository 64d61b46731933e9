/* SPDX-License-Identifier: MIT */

/* Removes copies by making one register of their two sides, lane by lane,
 * wherever the two are never live together and the hardware does not hold them
 * in different places.
 *
 * A branch that is left with nothing but a few moves hands them to the block
 * before the if, where they fill spare slots and save a clause.
 */

#include "vliw_liveness.h"
#include "vliw_passes.h"

#define MAX_HOISTED_MOVES 8

static bool
conflicts(int a, int b)
{
   return a != VLIW_UNSET && b != VLIW_UNSET && a != b;
}

static void
coalesce_copy(const struct vliw_instr *copy)
{
   struct vliw_reg *dst = vliw_resolve(copy->dst[0]), *src = vliw_resolve(copy->src[0].reg);

   if (dst != src && !conflicts(dst->chan, src->chan) && !conflicts(dst->gpr, src->gpr) &&
       !vliw_ranges_overlap(dst->ranges, src->ranges))
      vliw_merge_regs(dst, src);
}

static bool
is_live_in(const struct vliw_block *block, const struct vliw_reg *reg)
{
   for (const struct vliw_reg_list *live = block->live_in; live; live = live->next) {
      if (vliw_resolve(live->reg) == reg)
         return true;
   }
   return false;
}

static bool
can_hoist(const struct vliw_block *head, const struct vliw_block *side)
{
   const struct vliw_instr *branch = list_last_entry(&head->instrs, struct vliw_instr, link);
   const struct vliw_block *other = head->succs[side == head->succs[0]];
   unsigned moves = 0;

   if (side->next == R600X_FLOW_IF || side->next == R600X_FLOW_LOOP)
      return false;

   vliw_foreach_instr (instr, side) {
      if (instr->kind == VLIW_UNDEF)
         continue;
      if (!vliw_is_alu(instr, ALU_OP1_MOV) || ++moves > MAX_HOISTED_MOVES ||
          is_live_in(other, instr->dst[0]))
         return false;
      vliw_foreach_src (src, branch) {
         if (src->reg == instr->dst[0])
            return false;
      }
   }
   return moves;
}

static void
hoist_moves(struct vliw_shader *shader, struct vliw_block *head, struct vliw_block *side)
{
   struct vliw_cursor at = vliw_at_end(shader, head);

   vliw_foreach_instr_safe (instr, side) {
      if (instr->kind != VLIW_UNDEF)
         vliw_move_instr(at, instr);
   }
}

void
vliw_coalesce(struct vliw_shader *shader)
{
   if (shader->num_blocks == 1)
      return;

   /* Backwards, so that back edges come before loop entries, and so that a long
    * list of ranges is only ever met at its head.
    */
   vliw_find_ranges(shader);
   vliw_foreach_block_rev (block, shader) {
      vliw_foreach_instr_rev (instr, block) {
         if (vliw_is_copy(instr))
            coalesce_copy(instr);
      }
   }
   vliw_apply_merges(shader);

   vliw_foreach_block (block, shader) {
      if (block->next != R600X_FLOW_IF)
         continue;
      if (can_hoist(block, block->succs[1]))
         hoist_moves(shader, block, block->succs[1]);
      else if (!block->loop_depth && can_hoist(block, block->succs[0]))
         hoist_moves(shader, block, block->succs[0]);
   }
}
