/* SPDX-License-Identifier: MIT */

/* Hardware doubles. An operation spans two or four slots: the last reads the
 * low words and the others the high words, while the result comes out with its
 * low word in x and its high word in y.
 */

#include "abi_alu.h"

#include "r600/r600_isa.h"

#include "vliw/vliw_isa.h"

enum double_result {
   GIVES_DOUBLE,
   GIVES_FLOAT,
   GIVES_BOOL,
};

static const struct {
   enum tgsi_opcode opcode;
   uint16_t op;
   uint8_t num_slots;
   enum double_result result;
   bool swap;
} operations[] = {
   {TGSI_OPCODE_DADD, ALU_OP2_ADD_64, 2, GIVES_DOUBLE},
   {TGSI_OPCODE_DMUL, ALU_OP2_MUL_64, 4, GIVES_DOUBLE},
   {TGSI_OPCODE_DMAD, ALU_OP3_FMA_64, 4, GIVES_DOUBLE},
   {TGSI_OPCODE_DFMA, ALU_OP3_FMA_64, 4, GIVES_DOUBLE},
   {TGSI_OPCODE_DMIN, ALU_OP2_MIN_64, 2, GIVES_DOUBLE},
   {TGSI_OPCODE_DMAX, ALU_OP2_MAX_64, 2, GIVES_DOUBLE},
   {TGSI_OPCODE_DSEQ, ALU_OP2_SETE_64, 2, GIVES_BOOL},
   {TGSI_OPCODE_DSNE, ALU_OP2_SETNE_64, 2, GIVES_BOOL},
   {TGSI_OPCODE_DSGE, ALU_OP2_SETGE_64, 2, GIVES_BOOL},
   {TGSI_OPCODE_DSLT, ALU_OP2_SETGT_64, 2, GIVES_BOOL, .swap = true},
   {TGSI_OPCODE_D2F, ALU_OP1_FLT64_TO_FLT32, 2, GIVES_FLOAT},
   {TGSI_OPCODE_F2D, ALU_OP1_FLT32_TO_FLT64, 2, GIVES_DOUBLE},
};

bool
abi_double(struct r600x_llvm_alu *base, enum tgsi_opcode opcode, LLVMValueRef src[3][2],
           LLVMValueRef result[2])
{
   struct abi_alu *alu = (struct abi_alu *)base;
   unsigned row = 0;

   while (row < ARRAY_SIZE(operations) && operations[row].opcode != opcode)
      row++;
   if (row == ARRAY_SIZE(operations) || !alu->chip->has_doubles)
      return false;

   /* A slot with three sources always writes, so it needs a register. */
   const unsigned write_mask = vliw_op_num_srcs(operations[row].op) == 3 ? 0xf
                               : operations[row].result == GIVES_DOUBLE  ? 0x3
                                                                         : 0x1;
   const struct vliw_bundle bundle = {
      .op = operations[row].op,
      .num_slots = operations[row].num_slots,
      .write_mask = write_mask,
   };
   LLVMValueRef slots[4][3], written[4];

   for (unsigned slot = 0; slot < bundle.num_slots; slot++) {
      /* F2D reads its float where the others read a high word. */
      const bool high = (slot + 1 < bundle.num_slots) != (opcode == TGSI_OPCODE_F2D);

      for (unsigned i = 0; i < 3; i++)
         slots[slot][i] = src[operations[row].swap && i < 2 ? 1 - i : i][high];
   }
   vliw_build_bundle(alu->vliw, &bundle, slots, written);

   result[0] =
      operations[row].result == GIVES_BOOL ? r600x_llvm_as_bool(alu->ll, written[0]) : written[0];
   result[1] = written[1];
   return true;
}
