/* SPDX-License-Identifier: MIT */

/* Checks the invariants that vliw_ir.h states. */

#include "vliw_passes.h"

#define REQUIRE(condition, fault)                                                                  \
   do {                                                                                            \
      if (!(condition))                                                                            \
         return fault;                                                                             \
   } while (0)

/* Only the scheduler may load AR or the CF index, or read PV, PS or the LDS queue. */
static const char *
check_special_registers(const struct vliw_instr *instr)
{
   if (instr->kind == VLIW_ALU) {
      REQUIRE(!(vliw_op_flags(instr->op) & (AF_MOVA | AF_LDS)) &&
                 instr->op != ALU_OP0_SET_CF_IDX0 && instr->op != ALU_OP0_SET_CF_IDX1,
              "a special register is written as if it were allocatable");
      REQUIRE(!vliw_is_branch(instr) || !instr->dst[0], "the predicate is held in a register");
   }

   vliw_foreach_src (src, instr) {
      unsigned select = src->kind == VLIW_SRC_SPECIAL ? src->value / 4 : 0;

      REQUIRE(select != VLIW_SEL_PV && select != VLIW_SEL_PS && select != VLIW_SEL_LDS_POP &&
                 !src->forward,
              "a special register is copied");
   }
   return NULL;
}

static const char *
check_operands(const struct vliw_shader *shader, const struct vliw_instr *instr)
{
   if (instr->kind == VLIW_ALU) {
      REQUIRE(vliw_op_units(shader->chip, instr->op), "the chip lacks an operation");
      REQUIRE(instr->num_srcs == vliw_op_num_srcs(instr->op), "wrong number of sources");
      vliw_foreach_src (src, instr)
         REQUIRE(src->kind, "a source is missing");
   }
   vliw_foreach_src (src, instr) {
      REQUIRE((src->kind == VLIW_SRC_REG) == (src->reg != NULL), "a source is of two kinds");
      REQUIRE(!src->reg || !src->reg->merged_into, "a merged register is read");
   }
   vliw_foreach_dst (dst, instr) {
      int chan = vliw_dst_chan(shader->chip, instr, dst - instr->dst);

      REQUIRE(!(*dst)->merged_into, "a merged register is written");
      REQUIRE(chan == VLIW_UNSET || chan == (*dst)->chan, "a result is in the wrong channel");
   }
   return check_special_registers(instr);
}

static const char *
check_block(const struct vliw_shader *shader, const struct vliw_block *block)
{
   bool phis = shader->ssa, branches = false;

   vliw_foreach_instr (instr, block) {
      REQUIRE(instr->block == block, "an instruction names another block");
      REQUIRE(!branches, "an instruction follows the branch");
      REQUIRE(instr->kind != VLIW_PHI || (phis && instr->num_srcs == block->num_preds),
              "a phi is out of place");
      phis &= instr->kind == VLIW_PHI;
      branches = vliw_is_branch(instr);

      const char *fault = check_operands(shader, instr);
      REQUIRE(!fault, fault);
   }
   REQUIRE(branches == (block->next == R600X_FLOW_IF), "branches and ifs do not match");
   return NULL;
}

static const char *
check_ssa(const struct vliw_shader *shader)
{
   uint32_t *uses = linear_zalloc_array(shader->mem, uint32_t, vliw_num_regs(shader));
   bool *defined = linear_zalloc_array(shader->mem, bool, vliw_num_regs(shader));

   vliw_foreach_block (block, shader) {
      vliw_foreach_instr (instr, block) {
         vliw_foreach_reg_src (src, instr) {
            uses[src->reg->index]++;
            REQUIRE(instr->kind == VLIW_PHI || !src->reg->def || defined[src->reg->index],
                    "a register is read before it is defined");
         }
         vliw_foreach_dst (dst, instr) {
            REQUIRE((*dst)->def == instr && !defined[(*dst)->index], "a register is defined twice");
            defined[(*dst)->index] = true;
         }
      }
   }

   util_dynarray_foreach (&shader->regs, struct vliw_reg *, entry) {
      const struct vliw_reg *reg = *entry;

      REQUIRE(!uses[reg->index] || defined[reg->index] || !reg->def, "a register is never defined");
      REQUIRE(!defined[reg->index] || uses[reg->index] == reg->uses, "a use count is wrong");
   }
   return NULL;
}

const char *
vliw_validate(struct vliw_shader *shader)
{
   vliw_foreach_block (block, shader) {
      const char *fault = check_block(shader, block);
      REQUIRE(!fault, fault);
   }
   return shader->ssa ? check_ssa(shader) : NULL;
}
