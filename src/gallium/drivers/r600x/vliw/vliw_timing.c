/* SPDX-License-Identifier: MIT */

/* A block should take as long as its slots need, or somewhat less than its
 * critical path does now, whichever is longer.
 */

#include "vliw_timing.h"

#include "vliw_group.h"
#include "vliw_match.h"

/* In percent: how much of a group's slots gets filled, and how far a path can shrink. */
#define SLOT_FILL 94
#define PATH_GOAL 70

void
vliw_update_position(struct vliw_instr *instr)
{
   unsigned position = 0;

   vliw_foreach_src (src, instr)
      position = MAX2(position, vliw_arrival(instr->block, *src));
   instr->position = instr->kind == VLIW_PHI ? 0 : position + 1;
}

/* A product that will be part of the multiply-add that reads it. */
static struct vliw_instr *
fused_product(const struct vliw_instr *instr)
{
   struct vliw_instr *latest = NULL;

   for (unsigned i = 0; vliw_is_alu(instr, ALU_OP2_ADD) && i < 2; i++) {
      struct vliw_instr *def = vliw_signed_def(instr->src[i]);

      if (vliw_is_multiply(def) && vliw_has_one_use(def) && def->block == instr->block &&
          (!latest || def->position > latest->position))
         latest = def;
   }
   return latest;
}

void
vliw_set_deadlines(const struct vliw_chip *chip, struct vliw_block *block)
{
   unsigned path = 0, slots = 0, trans_slots = 0;

   /* Here a deadline is first the latency, and then the height. */
   vliw_foreach_instr (instr, block) {
      struct vliw_instr *product = fused_product(instr);
      struct vliw_issue issue;

      instr->deadline =
         instr->kind == VLIW_ALU && instr->op == ALU_OP1_MOV ? 0 : vliw_runs_in_alu(instr);
      if (product) {
         product->position--;
         product->deadline = 0;
         slots--;
      }
      vliw_update_position(instr);
      instr->position -= instr->kind != VLIW_PHI && !instr->deadline;
      path = MAX2(path, instr->position);

      if (instr->deadline) {
         vliw_issue_shape(chip, &issue, instr);
         slots += issue.width;
         trans_slots += issue.units == AF_S;
      }
   }

   const unsigned length = MAX3(slots * 100 / (SLOT_FILL * (4 + chip->has_trans_slot)), trans_slots,
                                path * PATH_GOAL / 100);

   vliw_foreach_instr (instr, block)
      instr->position = length;
   vliw_foreach_instr_rev (instr, block) {
      unsigned latency = instr->deadline;

      instr->deadline = instr->position;
      vliw_foreach_reg_src (src, instr) {
         struct vliw_instr *def = src->reg->def;

         if (def && def->block == block && instr->kind != VLIW_PHI)
            def->position = MIN2(def->position, instr->deadline - MIN2(latency, instr->deadline));
      }
   }
}
