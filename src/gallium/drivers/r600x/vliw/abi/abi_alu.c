/* SPDX-License-Identifier: MIT */

/* The 32-bit arithmetic that needs a VLIW instruction by name. LLVM cannot see
 * into these calls, so constants are folded here.
 */

#include "abi_alu.h"

#include <math.h>

#include "r600/r600_isa.h"
#include "util/u_math.h"

/* A branch costs about three control-flow instructions and three part-empty groups. */
#define FLATTEN_LIMIT 64
#define UNROLL_LIMIT  2048

static LLVMValueRef
unary(struct abi_alu *alu, unsigned op, LLVMValueRef x)
{
   return vliw_build_alu(alu->vliw, op, x, NULL, NULL);
}

static LLVMValueRef
multiply_add(struct abi_alu *alu, LLVMValueRef x, float scale, float bias)
{
   return vliw_build_alu(alu->vliw, ALU_OP3_MULADD_IEEE, x, r600x_llvm_float(alu->ll, scale),
                         r600x_llvm_float(alu->ll, bias));
}

/* The hardware takes one period around zero: in radians on R600, in turns later. */
static LLVMValueRef
trigonometric(struct abi_alu *alu, unsigned op, LLVMValueRef x)
{
   LLVMValueRef turns = unary(alu, ALU_OP1_FRACT, multiply_add(alu, x, 0.5 / M_PI, 0.5f));

   if (alu->chip->level == R600)
      return unary(alu, op, multiply_add(alu, turns, 2 * M_PI, -M_PI));
   return unary(alu, op,
                r600x_llvm_binary(alu->ll, LLVMFAdd, turns, r600x_llvm_float(alu->ll, -0.5f)));
}

/* LLVM's own conversions fold to poison out of range. Evergreen's do not truncate. */
static LLVMValueRef
to_integer(struct abi_alu *alu, unsigned op, LLVMValueRef x)
{
   if (alu->chip->conversions_round)
      x = r600x_llvm_call(alu->ll, R600X_LLVM_TRUNC, x, NULL);
   return unary(alu, op, x);
}

/* Scales in two steps, as the exponent may span more than a float's range. The least gives 0. */
static LLVMValueRef
scale_by_power(struct r600x_llvm *ll, LLVMValueRef x, LLVMValueRef exponent)
{
   exponent = r600x_llvm_call(ll, R600X_LLVM_SMAX, exponent, r600x_llvm_int(ll, -254));
   exponent = r600x_llvm_call(ll, R600X_LLVM_SMIN, exponent, r600x_llvm_int(ll, 254));

   LLVMValueRef steps[2];
   steps[0] = r600x_llvm_binary_imm(ll, LLVMAShr, exponent, 1);
   steps[1] = r600x_llvm_binary(ll, LLVMSub, exponent, steps[0]);
   for (unsigned i = 0; i < 2; i++) {
      LLVMValueRef biased = r600x_llvm_binary_imm(ll, LLVMAdd, steps[i], 127);
      x = r600x_llvm_binary(ll, LLVMFMul, x, r600x_llvm_binary_imm(ll, LLVMShl, biased, 23));
   }
   return x;
}

/* The hardware reads five bits of a field's width, so it cannot say 32. */
static LLVMValueRef
unless_whole_word(struct r600x_llvm *ll, LLVMValueRef width, LLVMValueRef field, LLVMValueRef word)
{
   return r600x_llvm_select(ll, r600x_llvm_icmp(ll, LLVMIntUGE, width, r600x_llvm_int(ll, 32)),
                            word, field);
}

static LLVMValueRef
extract_field(struct abi_alu *alu, unsigned op, const LLVMValueRef src[4])
{
   return unless_whole_word(alu->ll, src[2], vliw_build_alu(alu->vliw, op, src[0], src[1], src[2]),
                            src[0]);
}

static LLVMValueRef
insert_field(struct abi_alu *alu, const LLVMValueRef src[4])
{
   struct r600x_llvm *ll = alu->ll;
   LLVMValueRef mask;
   uint32_t offset, width;

   if (r600x_llvm_get_bits(ll, src[2], &offset) && r600x_llvm_get_bits(ll, src[3], &width))
      mask = r600x_llvm_int(ll, BITFIELD_MASK(width % 32) << (offset % 32));
   else
      mask = vliw_build_alu(alu->vliw, ALU_OP2_BFM_INT, src[3], src[2], NULL);

   LLVMValueRef moved = r600x_llvm_binary(ll, LLVMShl, src[1], src[2]);
   return unless_whole_word(
      ll, src[3], vliw_build_alu(alu->vliw, ALU_OP3_BFI_INT, mask, moved, src[0]), src[1]);
}

/* The hardware counts from the top, and gives -1 for no bit as GLSL does. */
static LLVMValueRef
find_highest_bit(struct abi_alu *alu, unsigned op, LLVMValueRef x)
{
   struct r600x_llvm *ll = alu->ll;
   LLVMValueRef from_top = unary(alu, op, x);
   LLVMValueRef from_bottom = r600x_llvm_binary(ll, LLVMSub, r600x_llvm_int(ll, 31), from_top);

   return r600x_llvm_select(ll, r600x_llvm_icmp(ll, LLVMIntSGE, from_top, NULL), from_bottom,
                            from_top);
}

static LLVMValueRef
pack_halves(struct abi_alu *alu, const LLVMValueRef src[4])
{
   LLVMValueRef low = unary(alu, ALU_OP1_FLT32_TO_FLT16, src[0]);
   LLVMValueRef high = unary(alu, ALU_OP1_FLT32_TO_FLT16, src[1]);

   return r600x_llvm_binary(alu->ll, LLVMOr, low,
                            r600x_llvm_binary_imm(alu->ll, LLVMShl, high, 16));
}

static LLVMValueRef
build_evergreen(struct abi_alu *alu, enum tgsi_opcode opcode, const LLVMValueRef src[4])
{
   switch (opcode) {
   case TGSI_OPCODE_UBFE:
      return extract_field(alu, ALU_OP3_BFE_UINT, src);
   case TGSI_OPCODE_IBFE:
      return extract_field(alu, ALU_OP3_BFE_INT, src);
   case TGSI_OPCODE_BFI:
      return insert_field(alu, src);
   case TGSI_OPCODE_BREV:
      return unary(alu, ALU_OP1_BFREV_INT, src[0]);
   case TGSI_OPCODE_POPC:
      return unary(alu, ALU_OP1_BCNT_INT, src[0]);
   case TGSI_OPCODE_LSB:
      return unary(alu, ALU_OP1_FFBL_INT, src[0]);
   case TGSI_OPCODE_UMSB:
      return find_highest_bit(alu, ALU_OP1_FFBH_UINT, src[0]);
   case TGSI_OPCODE_IMSB:
      return find_highest_bit(alu, ALU_OP1_FFBH_INT, src[0]);
   case TGSI_OPCODE_PK2H:
      return pack_halves(alu, src);
   case TGSI_OPCODE_UP2H:
      return unary(alu, ALU_OP1_FLT16_TO_FLT32, src[0]);
   default:
      return NULL;
   }
}

/* Returns NULL for an opcode that is not folded. */
static LLVMValueRef
fold_unary(struct r600x_llvm *ll, enum tgsi_opcode opcode, float x)
{
   switch (opcode) {
   case TGSI_OPCODE_SIN:
      return r600x_llvm_float(ll, sinf(x));
   case TGSI_OPCODE_COS:
      return r600x_llvm_float(ll, cosf(x));
   case TGSI_OPCODE_RSQ:
      return r600x_llvm_float(ll, 1.0 / sqrt((double)x));
   case TGSI_OPCODE_FRC:
      return r600x_llvm_float(ll, x - floorf(x));
   case TGSI_OPCODE_F2I:
      return r600x_llvm_int(ll, isnan(x) ? 0 : (int32_t)CLAMP((double)x, INT32_MIN, INT32_MAX));
   case TGSI_OPCODE_F2U:
      return r600x_llvm_int(ll, (uint32_t)CLAMP((double)x, 0, UINT32_MAX));
   default:
      return NULL;
   }
}

static LLVMValueRef
build_scalar(struct r600x_llvm_alu *base, enum tgsi_opcode opcode, const LLVMValueRef src[4])
{
   struct abi_alu *alu = (struct abi_alu *)base;
   LLVMValueRef folded;
   uint32_t bits;

   if (r600x_llvm_get_bits(alu->ll, src[0], &bits) &&
       (folded = fold_unary(alu->ll, opcode, uif(bits))))
      return folded;

   switch (opcode) {
   case TGSI_OPCODE_SIN:
      return trigonometric(alu, ALU_OP1_SIN, src[0]);
   case TGSI_OPCODE_COS:
      return trigonometric(alu, ALU_OP1_COS, src[0]);
   case TGSI_OPCODE_FRC:
      return unary(alu, ALU_OP1_FRACT, src[0]);
   case TGSI_OPCODE_RSQ:
      return unary(alu, ALU_OP1_RECIPSQRT_IEEE, src[0]);
   case TGSI_OPCODE_FMA:
      return vliw_build_alu(alu->vliw, alu->chip->has_fma ? ALU_OP3_FMA : ALU_OP3_MULADD_IEEE,
                            src[0], src[1], src[2]);
   case TGSI_OPCODE_LDEXP:
      return scale_by_power(alu->ll, src[0], src[1]);
   case TGSI_OPCODE_F2I:
      return to_integer(alu, ALU_OP1_FLT_TO_INT, src[0]);
   case TGSI_OPCODE_F2U:
      return to_integer(alu, ALU_OP1_FLT_TO_UINT, src[0]);
   case TGSI_OPCODE_UMUL_HI:
   case TGSI_OPCODE_IMUL_HI:
      return abi_multiply_high(alu, src[0], src[1], opcode == TGSI_OPCODE_IMUL_HI);
   case TGSI_OPCODE_UDIV:
   case TGSI_OPCODE_UMOD:
   case TGSI_OPCODE_IDIV:
   case TGSI_OPCODE_MOD:
      return abi_divide(alu, opcode, src[0], src[1]);
   default:
      return alu->chip->level >= EVERGREEN ? build_evergreen(alu, opcode, src) : NULL;
   }
}

static LLVMValueRef
build_dot(struct r600x_llvm_alu *base, unsigned count, const LLVMValueRef *x, const LLVMValueRef *y,
          bool legacy, bool precise)
{
   struct abi_alu *alu = (struct abi_alu *)base;

   if (count == 1)
      return vliw_build_alu(alu->vliw, legacy ? ALU_OP2_MUL : ALU_OP2_MUL_IEEE, x[0], y[0], NULL);
   return vliw_build_dot(alu->vliw, count, x, y, legacy, precise);
}

void
abi_alu_init(struct abi_alu *alu, struct r600x_llvm *ll, struct vliw_builder *vliw,
             const struct vliw_chip *chip)
{
   *alu = (struct abi_alu){
      .base.scalar = build_scalar,
      .base.dot = build_dot,
      .base.fp64 = abi_double,
      .base.flatten_limit = FLATTEN_LIMIT,
      .base.unroll_limit = UNROLL_LIMIT,
      .ll = ll,
      .vliw = vliw,
      .chip = chip,
   };
}
