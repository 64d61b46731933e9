/* SPDX-License-Identifier: MIT */

/* Settles the comparisons that the enclosing branches have already decided.
 *
 * A switch on a bit field tests each value in turn. The last test is then idle,
 * and so is whatever the switch yields when no case matches, often a variable
 * that would stay live all round a loop.
 */

#include "vliw_match.h"
#include "vliw_preshader.h"

/* What a narrow register can hold, as far as block `last`. */
struct fact {
   struct fact *outer;
   const struct vliw_block *last;
   uint64_t values;
};

/* The values of a register that make a comparison true, and those that make it false. */
struct split {
   struct vliw_reg *reg;
   uint64_t values[2];
};

static bool
split_values(struct fact **facts, const struct vliw_block *block, const struct vliw_instr *test,
             struct split *split)
{
   if (!test || test->kind != VLIW_ALU || !(vliw_op_flags(test->op) & AF_SET) ||
       vliw_op_reads_float(test->op))
      return false;

   unsigned which = test->src[0].kind == VLIW_SRC_IMMEDIATE;
   uint32_t bits = vliw_possible_bits(test->src[which]);
   if (!test->src[which].reg || test->src[!which].kind != VLIW_SRC_IMMEDIATE || bits >= 64)
      return false;

   *split = (struct split){test->src[which].reg};
   struct fact **fact = &facts[split->reg->index];
   while (*fact && (*fact)->last < block)
      *fact = (*fact)->outer;

   uint32_t src[3] = {test->src[0].value, test->src[1].value}, result;
   u_foreach_bit64 (value, *fact ? (*fact)->values : BITFIELD64_MASK(bits + 1)) {
      src[which] = value;
      if (!vliw_evaluate(test->op, src, false, &result))
         return false;
      split->values[!result] |= BITFIELD64_BIT(value);
   }
   return true;
}

static void
enter_side(struct vliw_shader *shader, struct fact **facts, const struct vliw_block *block)
{
   const struct vliw_block *head = block->num_preds == 1 ? block->preds[0] : NULL;
   if (!head || head->next != R600X_FLOW_IF)
      return;

   struct vliw_src condition = list_last_entry(&head->instrs, struct vliw_instr, link)->src[0];
   bool fails = block != head->succs[0];
   struct vliw_instr *negation;
   struct split split;

   while ((negation = vliw_match(condition, ALU_OP1_NOT_INT))) {
      condition = negation->src[0];
      fails = !fails;
   }
   if (!split_values(facts, block, vliw_def(condition), &split))
      return;

   struct fact *fact = linear_alloc(shader->mem, struct fact);
   *fact = (struct fact){facts[split.reg->index], block->last_dominated, split.values[fails]};
   facts[split.reg->index] = fact;
}

void
vliw_opt_cases(struct vliw_shader *shader)
{
   struct fact **facts = linear_zalloc_array(shader->mem, struct fact *, vliw_num_regs(shader));
   bool progress = false;

   vliw_foreach_block (block, shader) {
      enter_side(shader, facts, block);
      vliw_foreach_instr (instr, block) {
         struct split split;

         if (split_values(facts, block, instr, &split) && !(split.values[0] && split.values[1])) {
            vliw_become(instr, ALU_OP1_MOV, vliw_immediate(split.values[0] ? ~0u : 0));
            progress = true;
         }
      }
   }
   if (progress) {
      vliw_opt_algebra(shader);
      vliw_dce(shader);
   }
}
