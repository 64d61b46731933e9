/* SPDX-License-Identifier: MIT */

/* The arithmetic that the translator leaves to a family. No result is poison. */

#include "gcn_context.h"

#include <math.h>

#define FLATTEN_LIMIT 16
#define UNROLL_LIMIT  512

static struct gcn_context *
context_of(struct r600x_llvm_alu *alu)
{
   return container_of(alu, struct gcn_context, alu);
}

/* The hardware takes turns, and only a few hundred of them. */
static LLVMValueRef
trigonometry(struct gcn_context *ctx, bool is_sine, LLVMValueRef radians)
{
   uint32_t bits;

   if (r600x_llvm_get_bits(ctx->ll, radians, &bits))
      return gcn_float(ctx, is_sine ? sinf(uif(bits)) : cosf(uif(bits)));

   LLVMValueRef turns = gcn_fmul(ctx, radians, gcn_float(ctx, 0.5 / M_PI));
   return GCN_CALL(ctx, is_sine ? "llvm.amdgcn.sin.f32" : "llvm.amdgcn.cos.f32", ctx->ac.f32,
                   ac_build_fract(&ctx->ac, turns, 32));
}

static LLVMValueRef
inverse_root(struct gcn_context *ctx, LLVMValueRef x)
{
   if (LLVMIsConstant(x))
      return r600x_llvm_rcp(ctx->ll, r600x_llvm_call(ctx->ll, R600X_LLVM_SQRT, x, NULL));
   return GCN_CALL(ctx, "llvm.amdgcn.rsq.f32", ctx->ac.f32, x);
}

/* The instructions saturate, so a constant must too. */
static LLVMValueRef
to_integer(struct gcn_context *ctx, bool is_signed, LLVMValueRef x)
{
   uint32_t bits;

   if (!r600x_llvm_get_bits(ctx->ll, x, &bits))
      return LLVMBuildCast(ctx->ac.builder, is_signed ? LLVMFPToSI : LLVMFPToUI, x, ctx->ac.i32,
                           "");

   const double value = isnan(uif(bits)) ? 0 : uif(bits);
   return gcn_int(
      ctx, (int64_t)(is_signed ? CLAMP(value, INT32_MIN, INT32_MAX) : CLAMP(value, 0, UINT32_MAX)));
}

/* The same integer, about whose bits LLVM knows nothing. */
static LLVMValueRef
conceal(struct gcn_context *ctx, LLVMValueRef x)
{
   static const char constraints[] = "=v,0";
   LLVMTypeRef type = LLVMFunctionType(ctx->ac.i32, &ctx->ac.i32, 1, false);
   LLVMValueRef nothing = LLVMGetInlineAsm(type, "", 0, constraints, strlen(constraints), false,
                                           false, LLVMInlineAsmDialectATT, false);

   return LLVMBuildCall2(ctx->ac.builder, type, nothing, &x, 1, "");
}

/* LLVM may assume that a division which runs is defined. */
static LLVMValueRef
divide(struct gcn_context *ctx, LLVMOpcode opcode, LLVMValueRef x, LLVMValueRef y)
{
   struct r600x_llvm *ll = ctx->ll;
   LLVMValueRef by_zero = gcn_equals(ctx, y, 0);
   LLVMValueRef divisor = r600x_llvm_select(ll, by_zero, ctx->ac.i32_1, y);

   /* LLVM 19 divides in 24 bits when it sees leading ones, even if they are not a sign. */
   if ((opcode == LLVMUDiv || opcode == LLVMURem) && !LLVMIsConstant(divisor))
      x = conceal(ctx, x);

   LLVMValueRef result =
      LLVMBuildBinOp(ctx->ac.builder, opcode, x, r600x_llvm_as_int(ll, divisor), "");

   if (LLVMIsUndef(result))
      result = opcode == LLVMSDiv ? x : NULL;
   return r600x_llvm_select(ll, by_zero, gcn_int(ctx, ~0u), result);
}

static LLVMValueRef
multiply_high(struct gcn_context *ctx, LLVMOpcode extension, LLVMValueRef x, LLVMValueRef y)
{
   LLVMBuilderRef builder = ctx->ac.builder;
   LLVMValueRef wide_x = LLVMBuildCast(builder, extension, x, ctx->ac.i64, "");
   LLVMValueRef wide_y = LLVMBuildCast(builder, extension, y, ctx->ac.i64, "");
   LLVMValueRef product = LLVMBuildMul(builder, wide_x, wide_y, "");

   product = LLVMBuildLShr(builder, product, LLVMConstInt(ctx->ac.i64, 32, false), "");
   return LLVMBuildTrunc(builder, product, ctx->ac.i32, "");
}

/* Here and below: the hardware reads a width of 32 as zero. */
static LLVMValueRef
extract_bits(struct gcn_context *ctx, bool is_signed, const LLVMValueRef src[4])
{
   return r600x_llvm_select(ctx->ll, gcn_equals(ctx, src[2], 32), src[0],
                            ac_build_bfe(&ctx->ac, src[0], src[1], src[2], is_signed));
}

static LLVMValueRef
insert_bits(struct gcn_context *ctx, const LLVMValueRef src[4])
{
   struct r600x_llvm *ll = ctx->ll;
   LLVMValueRef ones = r600x_llvm_binary(ll, LLVMShl, ctx->ac.i32_1, src[3]);
   LLVMValueRef mask = r600x_llvm_binary(ll, LLVMShl, gcn_scale(ctx, ones, 1, -1), src[2]);
   LLVMValueRef field = r600x_llvm_binary(ll, LLVMShl, src[1], src[2]);
   LLVMValueRef changes =
      r600x_llvm_binary(ll, LLVMAnd, r600x_llvm_binary(ll, LLVMXor, field, src[0]), mask);

   return r600x_llvm_select(ll, gcn_equals(ctx, src[3], 32), src[1],
                            r600x_llvm_binary(ll, LLVMXor, changes, src[0]));
}

static LLVMValueRef
to_half_bits(struct gcn_context *ctx, LLVMValueRef x)
{
   LLVMBuilderRef builder = ctx->ac.builder;
   LLVMValueRef half = LLVMBuildFPTrunc(builder, x, ctx->ac.f16, "");

   return LLVMBuildZExt(builder, LLVMBuildBitCast(builder, half, ctx->ac.i16, ""), ctx->ac.i32, "");
}

static LLVMValueRef
from_half_bits(struct gcn_context *ctx, LLVMValueRef x)
{
   LLVMBuilderRef builder = ctx->ac.builder;
   LLVMValueRef bits = LLVMBuildTrunc(builder, x, ctx->ac.i16, "");

   return LLVMBuildFPExt(builder, LLVMBuildBitCast(builder, bits, ctx->ac.f16, ""), ctx->ac.f32,
                         "");
}

static LLVMValueRef
scalar(struct r600x_llvm_alu *alu, enum tgsi_opcode opcode, const LLVMValueRef src[4])
{
   struct gcn_context *ctx = context_of(alu);
   struct ac_llvm_context *ac = &ctx->ac;

   switch (opcode) {
   case TGSI_OPCODE_SIN:
   case TGSI_OPCODE_COS:
      return trigonometry(ctx, opcode == TGSI_OPCODE_SIN, src[0]);
   case TGSI_OPCODE_FRC:
      return ac_build_fract(ac, src[0], 32);
   case TGSI_OPCODE_RSQ:
      return inverse_root(ctx, src[0]);
   case TGSI_OPCODE_FMA:
      return GCN_CALL(ctx, "llvm.fma.f32", ac->f32, src[0], src[1], src[2]);
   case TGSI_OPCODE_LDEXP:
      return GCN_CALL(ctx, "llvm.ldexp.f32.i32", ac->f32, src[0], src[1]);
   case TGSI_OPCODE_F2I:
   case TGSI_OPCODE_F2U:
      return to_integer(ctx, opcode == TGSI_OPCODE_F2I, src[0]);
   case TGSI_OPCODE_IDIV:
      return divide(ctx, LLVMSDiv, src[0], src[1]);
   case TGSI_OPCODE_UDIV:
      return divide(ctx, LLVMUDiv, src[0], src[1]);
   case TGSI_OPCODE_MOD:
      return divide(ctx, LLVMSRem, src[0], src[1]);
   case TGSI_OPCODE_UMOD:
      return divide(ctx, LLVMURem, src[0], src[1]);
   case TGSI_OPCODE_IMUL_HI:
      return multiply_high(ctx, LLVMSExt, src[0], src[1]);
   case TGSI_OPCODE_UMUL_HI:
      return multiply_high(ctx, LLVMZExt, src[0], src[1]);
   case TGSI_OPCODE_IBFE:
   case TGSI_OPCODE_UBFE:
      return extract_bits(ctx, opcode == TGSI_OPCODE_IBFE, src);
   case TGSI_OPCODE_BFI:
      return insert_bits(ctx, src);
   case TGSI_OPCODE_BREV:
      return ac_build_bitfield_reverse(ac, src[0]);
   case TGSI_OPCODE_POPC:
      return ac_build_bit_count(ac, src[0]);
   case TGSI_OPCODE_LSB:
      return ac_find_lsb(ac, ac->i32, src[0]);
   case TGSI_OPCODE_IMSB:
      return ac_build_imsb(ac, src[0], ac->i32);
   case TGSI_OPCODE_UMSB:
      return ac_build_umsb(ac, src[0], ac->i32, false);
   case TGSI_OPCODE_PK2H:
      return r600x_llvm_binary(
         ctx->ll, LLVMOr, to_half_bits(ctx, src[0]),
         r600x_llvm_binary_imm(ctx->ll, LLVMShl, to_half_bits(ctx, src[1]), 16));
   case TGSI_OPCODE_UP2H:
      return from_half_bits(ctx, src[0]);
   default:
      return NULL;
   }
}

/* A multiply-add rounds twice, so forming one changes no result. */
static LLVMValueRef
dot(struct r600x_llvm_alu *alu, unsigned count, const LLVMValueRef *x, const LLVMValueRef *y,
    bool legacy, bool precise)
{
   struct gcn_context *ctx = context_of(alu);
   LLVMValueRef sum = NULL;

   for (unsigned i = 0; i < count; i++) {
      LLVMValueRef product = legacy
                                ? GCN_CALL(ctx, "llvm.amdgcn.fmul.legacy", ctx->ac.f32, x[i], y[i])
                                : gcn_fmul(ctx, x[i], y[i]);

      sum = sum ? gcn_fadd(ctx, sum, product) : product;
   }
   return sum;
}

static LLVMValueRef
double_operation(struct gcn_context *ctx, enum tgsi_opcode opcode, const LLVMValueRef x[3])
{
   LLVMBuilderRef builder = ctx->ac.builder;

   switch (opcode) {
   case TGSI_OPCODE_DADD:
      return LLVMBuildFAdd(builder, x[0], x[1], "");
   case TGSI_OPCODE_DMUL:
      return LLVMBuildFMul(builder, x[0], x[1], "");
   case TGSI_OPCODE_DMAD:
   case TGSI_OPCODE_DFMA:
      return GCN_CALL(ctx, "llvm.fma.f64", ctx->ac.f64, x[0], x[1], x[2]);
   case TGSI_OPCODE_DMIN:
      return ac_build_fmin(&ctx->ac, x[0], x[1]);
   case TGSI_OPCODE_DMAX:
      return ac_build_fmax(&ctx->ac, x[0], x[1]);
   case TGSI_OPCODE_DSLT:
      return LLVMBuildFCmp(builder, LLVMRealOLT, x[0], x[1], "");
   case TGSI_OPCODE_DSGE:
      return LLVMBuildFCmp(builder, LLVMRealOGE, x[0], x[1], "");
   case TGSI_OPCODE_DSEQ:
      return LLVMBuildFCmp(builder, LLVMRealOEQ, x[0], x[1], "");
   case TGSI_OPCODE_DSNE:
      return LLVMBuildFCmp(builder, LLVMRealUNE, x[0], x[1], "");
   case TGSI_OPCODE_D2F:
      return LLVMBuildFPTrunc(builder, x[0], ctx->ac.f32, "");
   case TGSI_OPCODE_D2U:
      return LLVMBuildFPToUI(builder, x[0], ctx->ac.i32, "");
   default:
      return NULL;
   }
}

static bool
fp64(struct r600x_llvm_alu *alu, enum tgsi_opcode opcode, LLVMValueRef src[3][2],
     LLVMValueRef result[2])
{
   struct gcn_context *ctx = context_of(alu);
   struct ac_llvm_context *ac = &ctx->ac;
   LLVMValueRef x[3] = {0}, value;

   if (opcode == TGSI_OPCODE_F2D) {
      value = LLVMBuildFPExt(ac->builder, r600x_llvm_as_float(ctx->ll, src[0][0]), ac->f64, "");
   } else if (opcode == TGSI_OPCODE_U2D) {
      value = LLVMBuildUIToFP(ac->builder, r600x_llvm_as_int(ctx->ll, src[0][0]), ac->f64, "");
   } else {
      for (unsigned i = 0; i < 3 && src[i][0]; i++)
         x[i] = LLVMBuildBitCast(ac->builder, ac_build_gather_values(ac, src[i], 2), ac->f64, "");
      value = double_operation(ctx, opcode, x);
   }

   if (value && LLVMTypeOf(value) == ac->f64) {
      value = LLVMBuildBitCast(ac->builder, value, ac->v2i32, "");
      result[1] = gcn_element(ctx, value, 1);
      value = gcn_element(ctx, value, 0);
   }
   result[0] = value;
   return value != NULL;
}

void
gcn_init_alu(struct gcn_context *ctx)
{
   ctx->alu = (struct r600x_llvm_alu){
      .scalar = scalar,
      .dot = dot,
      .fp64 = fp64,
      .flatten_limit = FLATTEN_LIMIT,
      .unroll_limit = UNROLL_LIMIT,
   };
}
