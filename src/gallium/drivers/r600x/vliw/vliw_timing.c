/* SPDX-License-Identifier: MIT */

/* A block should take somewhat less than its slots or its critical path need
 * now, whichever is longer.
 */

#include "vliw_timing.h"

#include "vliw_group.h"
#include "vliw_match.h"

/* In percent. Work is bunched, so a path matters even where slots could hide it. */
#define SLOT_FILL 130
#define PATH_GOAL 70

/* More instructions than this at one height leave no room for a wider form. */
#define CROWD 2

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
vliw_set_deadlines(struct vliw_shader *shader, struct vliw_block *block)
{
   const struct vliw_chip *chip = shader->chip;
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

   /* A position is now the height. */
   vliw_foreach_instr (instr, block)
      instr->position = 0;

   uint16_t *crowds = linear_zalloc_array(shader->mem, uint16_t, path + 2);
   vliw_foreach_instr_rev (instr, block) {
      crowds[MIN2(instr->position, path + 1)] += instr->deadline;
      vliw_foreach_reg_src (src, instr) {
         struct vliw_instr *def = src->reg->def;

         if (def && def->block == block && instr->kind != VLIW_PHI)
            def->position = MAX2(def->position, instr->position + instr->deadline);
      }
   }
   vliw_foreach_instr (instr, block) {
      instr->deadline = (int)length - (int)MIN2(instr->position, length);
      instr->crowded = crowds[MIN2(instr->position, path + 1)] > CROWD;
   }
}
