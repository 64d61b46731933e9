/* SPDX-License-Identifier: MIT */

/* Exact 32-bit integer division, which no VLIW chip has. Division by zero gives
 * ~0 unsigned, as TGSI asks.
 */

#include "abi_alu.h"

#include "r600/r600_isa.h"
#include "util/fast_idiv_by_const.h"
#include "util/u_math.h"

LLVMValueRef
abi_multiply_high(struct abi_alu *alu, LLVMValueRef x, LLVMValueRef y, bool is_signed)
{
   uint32_t a, b;

   if (r600x_llvm_get_bits(alu->ll, x, &a) && r600x_llvm_get_bits(alu->ll, y, &b)) {
      const uint64_t product =
         is_signed ? (uint64_t)((int64_t)(int32_t)a * (int32_t)b) : (uint64_t)a * b;
      return r600x_llvm_int(alu->ll, product >> 32);
   }
   return vliw_build_alu(alu->vliw, is_signed ? ALU_OP2_MULHI_INT : ALU_OP2_MULHI_UINT, x, y, NULL);
}

static LLVMValueRef
remainder_of(struct r600x_llvm *ll, LLVMValueRef x, LLVMValueRef y, LLVMValueRef quotient)
{
   return r600x_llvm_binary(ll, LLVMSub, x, r600x_llvm_binary(ll, LLVMMul, quotient, y));
}

static LLVMValueRef
divide_unsigned_by_constant(struct abi_alu *alu, LLVMValueRef x, uint32_t divisor)
{
   struct r600x_llvm *ll = alu->ll;

   if (util_is_power_of_two_nonzero(divisor))
      return r600x_llvm_binary_imm(ll, LLVMLShr, x, util_logbase2(divisor));

   const struct util_fast_udiv_info info = util_compute_fast_udiv_info(divisor, 32, 32);
   x = r600x_llvm_binary_imm(ll, LLVMLShr, x, info.pre_shift);
   if (info.increment) {
      x = r600x_llvm_call(ll, R600X_LLVM_UMIN, x, r600x_llvm_int(ll, UINT32_MAX - 1));
      x = r600x_llvm_binary_imm(ll, LLVMAdd, x, 1);
   }
   x = abi_multiply_high(alu, x, r600x_llvm_int(ll, info.multiplier), false);
   return r600x_llvm_binary_imm(ll, LLVMLShr, x, info.post_shift);
}

/* The divisor is positive. */
static LLVMValueRef
divide_signed_by_constant(struct abi_alu *alu, LLVMValueRef x, uint32_t divisor)
{
   struct r600x_llvm *ll = alu->ll;

   if (util_is_power_of_two_nonzero(divisor)) {
      LLVMValueRef raised = r600x_llvm_binary_imm(ll, LLVMAdd, x, divisor - 1);
      x = r600x_llvm_select(ll, r600x_llvm_icmp(ll, LLVMIntSGE, x, NULL), x, raised);
      return r600x_llvm_binary_imm(ll, LLVMAShr, x, util_logbase2(divisor));
   }

   const struct util_fast_sdiv_info info = util_compute_fast_sdiv_info(divisor, 32);
   LLVMValueRef floored = abi_multiply_high(alu, x, r600x_llvm_int(ll, info.multiplier), true);
   if (info.multiplier < 0)
      floored = r600x_llvm_binary(ll, LLVMAdd, floored, x);
   floored = r600x_llvm_binary_imm(ll, LLVMAShr, floored, info.shift);
   return r600x_llvm_binary(ll, LLVMAdd, floored, r600x_llvm_binary_imm(ll, LLVMLShr, x, 31));
}

static LLVMValueRef
divide_by_constant(struct abi_alu *alu, LLVMValueRef x, uint32_t divisor, bool is_signed,
                   bool want_remainder)
{
   struct r600x_llvm *ll = alu->ll;
   const bool negative = is_signed && (int32_t)divisor < 0;
   const uint32_t magnitude = negative ? -divisor : divisor;

   if (want_remainder && !is_signed && util_is_power_of_two_nonzero(divisor))
      return r600x_llvm_binary_imm(ll, LLVMAnd, x, divisor - 1);

   LLVMValueRef quotient = is_signed ? divide_signed_by_constant(alu, x, magnitude)
                                     : divide_unsigned_by_constant(alu, x, magnitude);
   if (want_remainder)
      return remainder_of(ll, x, r600x_llvm_int(ll, magnitude), quotient);
   return negative ? r600x_llvm_binary(ll, LLVMSub, NULL, quotient) : quotient;
}

/* Just under 2^32 / y, from the float reciprocal that every chip has and one
 * round of Newton's method. The scale leaves room for the reciprocal's error,
 * as the estimate must not be too high.
 */
static LLVMValueRef
fixed_point_reciprocal(struct abi_alu *alu, LLVMValueRef y)
{
   struct r600x_llvm *ll = alu->ll;
   LLVMValueRef scaled = r600x_llvm_binary(
      ll, LLVMFMul, r600x_llvm_rcp(ll, LLVMBuildUIToFP(ll->builder, y, ll->f32, "")),
      r600x_llvm_float(ll, 0x1p32f - 0x1p12f));
   LLVMValueRef estimate = alu->base.scalar(&alu->base, TGSI_OPCODE_F2U, (LLVMValueRef[4]){scaled});
   LLVMValueRef error =
      r600x_llvm_binary(ll, LLVMMul, r600x_llvm_binary(ll, LLVMSub, NULL, y), estimate);

   return r600x_llvm_binary(ll, LLVMAdd, estimate, abi_multiply_high(alu, estimate, error, false));
}

static LLVMValueRef
divide_unsigned(struct abi_alu *alu, LLVMValueRef x, LLVMValueRef y, bool want_remainder)
{
   struct r600x_llvm *ll = alu->ll;
   LLVMValueRef quotient = abi_multiply_high(alu, x, fixed_point_reciprocal(alu, y), false);
   LLVMValueRef rest = remainder_of(ll, x, y, quotient);

   /* The quotient is up to two too low. A true comparison reads as -1. */
   for (unsigned i = 0; i < 2; i++) {
      if (!want_remainder)
         quotient =
            r600x_llvm_binary(ll, LLVMSub, quotient, r600x_llvm_icmp(ll, LLVMIntUGE, rest, y));
      if (want_remainder || i == 0)
         rest = r600x_llvm_call(ll, R600X_LLVM_UMIN, rest, r600x_llvm_binary(ll, LLVMSub, rest, y));
   }
   return want_remainder ? rest : quotient;
}

static LLVMValueRef
magnitude_of(struct r600x_llvm *ll, LLVMValueRef x)
{
   return r600x_llvm_call(ll, R600X_LLVM_SMAX, x, r600x_llvm_binary(ll, LLVMSub, NULL, x));
}

LLVMValueRef
abi_divide(struct abi_alu *alu, enum tgsi_opcode opcode, LLVMValueRef x, LLVMValueRef y)
{
   struct r600x_llvm *ll = alu->ll;
   const bool is_signed = opcode == TGSI_OPCODE_IDIV || opcode == TGSI_OPCODE_MOD;
   const bool want_remainder = opcode == TGSI_OPCODE_UMOD || opcode == TGSI_OPCODE_MOD;
   LLVMValueRef all_ones = r600x_llvm_int(ll, ~0u);
   uint32_t divisor;

   if (r600x_llvm_get_bits(ll, y, &divisor))
      return divisor ? divide_by_constant(alu, x, divisor, is_signed, want_remainder) : all_ones;
   if (!is_signed)
      return r600x_llvm_select(ll, y, divide_unsigned(alu, x, y, want_remainder), all_ones);

   LLVMValueRef dividend = magnitude_of(ll, x);
   LLVMValueRef result = divide_unsigned(alu, dividend, magnitude_of(ll, y), want_remainder);
   LLVMValueRef sign = want_remainder ? x : r600x_llvm_binary(ll, LLVMXor, x, y);
   LLVMValueRef negated = r600x_llvm_binary(ll, LLVMSub, NULL, result);

   return r600x_llvm_select(ll, r600x_llvm_icmp(ll, LLVMIntSGE, sign, NULL), result, negated);
}
