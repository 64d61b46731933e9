/* SPDX-License-Identifier: MIT */

/* 64-bit arithmetic, on pairs of 32-bit words. Doubles go to the family. The
 * integer operations are those that the driver's own shaders use.
 */

#include "llvm_translator.h"

#include "tgsi/tgsi_info.h"

#define SIGN_BIT 0x80000000u

struct pair {
   LLVMValueRef low, high;
};

static struct pair
add(struct r600x_llvm *ll, struct pair x, struct pair y)
{
   LLVMValueRef low = r600x_llvm_binary(ll, LLVMAdd, x.low, y.low);
   LLVMValueRef high = r600x_llvm_binary(ll, LLVMAdd, x.high, y.high);

   /* A carry reads as -1. */
   return (struct pair){
      low, r600x_llvm_binary(ll, LLVMSub, high, r600x_llvm_icmp(ll, LLVMIntULT, low, x.low))};
}

static struct pair
subtract(struct r600x_llvm *ll, struct pair x, struct pair y)
{
   LLVMValueRef low = r600x_llvm_binary(ll, LLVMSub, x.low, y.low);
   LLVMValueRef high = r600x_llvm_binary(ll, LLVMSub, x.high, y.high);

   return (struct pair){
      low, r600x_llvm_binary(ll, LLVMAdd, high, r600x_llvm_icmp(ll, LLVMIntULT, x.low, y.low))};
}

static struct pair
multiply(struct translator *t, struct pair x, struct pair y)
{
   struct r600x_llvm *ll = t->ll;
   LLVMValueRef high = llvm_family_op(t, TGSI_OPCODE_UMUL_HI, (LLVMValueRef[4]){x.low, y.low});

   high = r600x_llvm_binary(ll, LLVMAdd, high, r600x_llvm_binary(ll, LLVMMul, x.low, y.high));
   high = r600x_llvm_binary(ll, LLVMAdd, high, r600x_llvm_binary(ll, LLVMMul, x.high, y.low));
   return (struct pair){r600x_llvm_binary(ll, LLVMMul, x.low, y.low), high};
}

static LLVMValueRef
is_equal(struct r600x_llvm *ll, struct pair x, struct pair y)
{
   LLVMValueRef low = r600x_llvm_icmp(ll, LLVMIntEQ, x.low, y.low);

   return r600x_llvm_binary(ll, LLVMAnd, low, r600x_llvm_icmp(ll, LLVMIntEQ, x.high, y.high));
}

static LLVMValueRef
is_below(struct r600x_llvm *ll, struct pair x, struct pair y)
{
   LLVMValueRef low = r600x_llvm_icmp(ll, LLVMIntULT, x.low, y.low);
   LLVMValueRef high = r600x_llvm_icmp(ll, LLVMIntULT, x.high, y.high);

   return r600x_llvm_select(ll, r600x_llvm_icmp(ll, LLVMIntEQ, x.high, y.high), low, high);
}

/* Shifts left by one, and fills with the top bit of `next`. */
static LLVMValueRef
shift_in(struct r600x_llvm *ll, LLVMValueRef word, LLVMValueRef next)
{
   LLVMValueRef shifted = r600x_llvm_binary_imm(ll, LLVMShl, word, 1);

   return r600x_llvm_binary(ll, LLVMOr, shifted, r600x_llvm_binary_imm(ll, LLVMLShr, next, 31));
}

/* Long division. The quotient moves in as the dividend moves out. */
static struct pair
divide(struct r600x_llvm *ll, struct pair x, struct pair y, bool want_remainder)
{
   struct pair rest = {0};

   for (unsigned i = 0; i < 64; i++) {
      rest.high = shift_in(ll, rest.high, rest.low);
      rest.low = shift_in(ll, rest.low, x.high);

      LLVMValueRef below = is_below(ll, rest, y);
      const struct pair less = subtract(ll, rest, y);
      rest.low = r600x_llvm_select(ll, below, rest.low, less.low);
      rest.high = r600x_llvm_select(ll, below, rest.high, less.high);

      x.high = shift_in(ll, x.high, x.low);
      x.low = shift_in(ll, x.low, r600x_llvm_not(ll, below));
   }
   return want_remainder ? rest : x;
}

static struct pair
emit_integer(struct translator *t, struct pair x, struct pair y)
{
   struct r600x_llvm *ll = t->ll;

   switch (t->opcode) {
   case TGSI_OPCODE_U64ADD:
      return add(ll, x, y);
   case TGSI_OPCODE_I64NEG:
      return subtract(ll, (struct pair){0}, x);
   case TGSI_OPCODE_U64MUL:
      return multiply(t, x, y);
   case TGSI_OPCODE_U64DIV:
   case TGSI_OPCODE_U64MOD:
      return divide(ll, x, y, t->opcode == TGSI_OPCODE_U64MOD);
   case TGSI_OPCODE_U64SEQ:
      return (struct pair){is_equal(ll, x, y)};
   case TGSI_OPCODE_U64SNE:
      return (struct pair){r600x_llvm_not(ll, is_equal(ll, x, y))};
   case TGSI_OPCODE_U64SLT:
      return (struct pair){is_below(ll, x, y)};
   case TGSI_OPCODE_U64SGE:
      return (struct pair){r600x_llvm_not(ll, is_below(ll, x, y))};
   case TGSI_OPCODE_I2I64:
      return (struct pair){x.low, r600x_llvm_binary_imm(ll, LLVMAShr, x.low, 31)};
   default:
      return (struct pair){x.low};
   }
}

static struct pair
change_double_sign(struct r600x_llvm *ll, struct pair x, bool absolute, bool negate)
{
   if (absolute)
      x.high = r600x_llvm_binary_imm(ll, LLVMAnd, x.high, ~SIGN_BIT);
   if (negate)
      x.high = r600x_llvm_binary_imm(ll, LLVMXor, x.high, SIGN_BIT);
   return x;
}

static struct pair
emit_double(struct translator *t, const struct pair src[3])
{
   LLVMValueRef words[3][2] = {0}, result[2] = {0};

   if (t->opcode == TGSI_OPCODE_DABS || t->opcode == TGSI_OPCODE_DNEG) {
      return change_double_sign(t->ll, src[0], t->opcode == TGSI_OPCODE_DABS,
                                t->opcode == TGSI_OPCODE_DNEG);
   }

   for (unsigned i = 0; i < t->inst->Instruction.NumSrcRegs; i++) {
      words[i][0] = r600x_llvm_as_int(t->ll, src[i].low);
      words[i][1] = r600x_llvm_as_int(t->ll, src[i].high);
   }
   if (!t->alu->fp64 || !t->alu->fp64(t->alu, t->opcode, words, result))
      llvm_unsupported(t);
   return (struct pair){result[0], result[1]};
}

static struct pair
source_element(struct translator *t, unsigned src, const LLVMValueRef chans[4], unsigned element)
{
   const struct tgsi_src_register *reg = &t->inst->Src[src].Register;
   const enum tgsi_opcode_type type = tgsi_opcode_infer_src_type(t->opcode, src);
   const struct pair x = {chans[2 * element], chans[2 * element + 1]};

   if (!tgsi_type_is_64bit(type))
      return (struct pair){chans[element]};
   if (type == TGSI_TYPE_DOUBLE)
      return change_double_sign(t->ll, x, reg->Absolute, reg->Negate);
   if (reg->Absolute)
      r600x_llvm_fail(t->ll, "a 64-bit integer cannot take the absolute modifier");
   return reg->Negate ? subtract(t->ll, (struct pair){0}, x) : x;
}

void
llvm_emit_wide(struct translator *t, unsigned mask, LLVMValueRef result[4])
{
   const unsigned num_src = t->inst->Instruction.NumSrcRegs;
   const bool wide_result = tgsi_type_is_64bit(tgsi_opcode_infer_dst_type(t->opcode, 0));
   LLVMValueRef chans[3][4];
   struct pair values[2] = {0};
   unsigned elements = 0;

   for (unsigned i = 0; i < num_src; i++)
      llvm_read(t, i, mask, chans[i]);
   u_foreach_bit (chan, mask)
      elements |= BITFIELD_BIT(r600x_tgsi_wide_element(t->opcode, chan));

   u_foreach_bit (element, elements) {
      struct pair src[3] = {0};

      for (unsigned i = 0; i < num_src; i++)
         src[i] = source_element(t, i, chans[i], element);
      values[element] = r600x_tgsi_op_class(t->opcode) == R600X_OP_DOUBLE
                           ? emit_double(t, src)
                           : emit_integer(t, src[0], src[1]);
   }

   u_foreach_bit (chan, mask) {
      const struct pair value = values[r600x_tgsi_wide_element(t->opcode, chan)];
      result[chan] = wide_result && chan % 2 ? value.high : value.low;
   }
}
