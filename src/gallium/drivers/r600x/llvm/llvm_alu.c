/* SPDX-License-Identifier: MIT */

/* 32-bit arithmetic. Unless an instruction is precise, its operations may be
 * regrouped and fused and may lose the sign of a zero. Nothing is assumed
 * about NaN or infinity.
 */

#include "llvm_translator.h"

#include <math.h>

#include "tgsi/tgsi_info.h"
#include "util/u_math.h"

#define RELAXED_MATH                                                                               \
   (LLVMFastMathNoSignedZeros | LLVMFastMathAllowContract | LLVMFastMathAllowReassoc |             \
    LLVMFastMathAllowReciprocal)

static LLVMValueRef
relax(struct translator *t, LLVMValueRef value)
{
   const unsigned barred = llvm_unit(t->ll)->target.keeps_grouping ? LLVMFastMathAllowReassoc : 0;

   if (!t->precise && !LLVMIsConstant(value))
      LLVMSetFastMathFlags(value, RELAXED_MATH & ~barred);
   return value;
}

static LLVMValueRef
number(struct translator *t, float value)
{
   return r600x_llvm_float(t->ll, value);
}

/* NaN unless the value is a constant. */
static float
constant_of(struct translator *t, LLVMValueRef value)
{
   uint32_t bits;

   return r600x_llvm_get_bits(t->ll, value, &bits) ? uif(bits) : NAN;
}

static LLVMValueRef
float_op(struct translator *t, LLVMOpcode opcode, LLVMValueRef x, LLVMValueRef y)
{
   return relax(t, r600x_llvm_binary(t->ll, opcode, x, y));
}

static LLVMValueRef
call(struct translator *t, enum r600x_llvm_intrinsic intrinsic, LLVMValueRef x)
{
   return relax(t, r600x_llvm_call(t->ll, intrinsic, x, NULL));
}

static LLVMValueRef
reciprocal(struct translator *t, LLVMValueRef x)
{
   return relax(t, r600x_llvm_rcp(t->ll, x));
}

static LLVMValueRef
legacy_multiply(struct translator *t, LLVMValueRef x, LLVMValueRef y)
{
   const float a = constant_of(t, x), b = constant_of(t, y);

   if (a == 0.0f || b == 0.0f)
      return number(t, 0.0f);
   if (isfinite(a) || isfinite(b))
      return float_op(t, LLVMFMul, x, y);

   x = r600x_llvm_as_float(t->ll, x);
   y = r600x_llvm_as_float(t->ll, y);
   return t->alu->dot(t->alu, 1, &x, &y, true, t->precise);
}

LLVMValueRef
llvm_multiply(struct translator *t, LLVMValueRef x, LLVMValueRef y)
{
   return t->legacy ? legacy_multiply(t, x, y) : float_op(t, LLVMFMul, x, y);
}

LLVMValueRef
llvm_saturate(struct translator *t, LLVMValueRef x)
{
   x = r600x_llvm_call(t->ll, R600X_LLVM_MAXNUM, x, number(t, 0.0f));
   return r600x_llvm_call(t->ll, R600X_LLVM_MINNUM, x, number(t, 1.0f));
}

LLVMValueRef
llvm_family_op(struct translator *t, enum tgsi_opcode opcode, const LLVMValueRef src[4])
{
   const unsigned count = opcode == TGSI_OPCODE_PK2H ? 2 : tgsi_get_opcode_info(opcode)->num_src;
   LLVMValueRef typed[4] = {0};

   for (unsigned i = 0; i < count; i++) {
      const bool is_float = tgsi_opcode_infer_src_type(opcode, i) == TGSI_TYPE_FLOAT;
      typed[i] = llvm_cast(t->ll, src[i], is_float ? t->ll->f32 : t->ll->i32);
   }

   LLVMValueRef result = t->alu->scalar(t->alu, opcode, typed);
   if (!result)
      llvm_unsupported(t);
   return result;
}

static LLVMValueRef
family_unary(struct translator *t, enum tgsi_opcode opcode, LLVMValueRef x)
{
   return llvm_family_op(t, opcode, (LLVMValueRef[4]){x});
}

/* Programs rely on small whole powers of a negative base, though GLSL does not define them. */
static LLVMValueRef
power(struct translator *t, LLVMValueRef base, LLVMValueRef exponent)
{
   const float constant = constant_of(t, exponent);

   if (constant == 0.5f)
      return call(t, R600X_LLVM_SQRT, base);
   if (constant == 1.0f)
      return base;
   if (constant == 2.0f || constant == 3.0f || constant == 4.0f) {
      LLVMValueRef square = float_op(t, LLVMFMul, base, base);
      return constant == 2.0f ? square
                              : float_op(t, LLVMFMul, square, constant == 3.0f ? base : square);
   }
   return call(t, R600X_LLVM_EXP2, legacy_multiply(t, call(t, R600X_LLVM_LOG2, base), exponent));
}

/* Gives exactly `from` at 0 and `to` at 1, in at most two multiply-adds. */
static LLVMValueRef
interpolate(struct translator *t, LLVMValueRef weight, LLVMValueRef to, LLVMValueRef from)
{
   const float a = constant_of(t, from), b = constant_of(t, to);

   if (t->precise || t->legacy || !isnan(constant_of(t, weight))) {
      LLVMValueRef rest = llvm_multiply(t, float_op(t, LLVMFSub, number(t, 1.0f), weight), from);
      return float_op(t, LLVMFAdd, llvm_multiply(t, weight, to), rest);
   }
   if (a == 0.0f)
      return llvm_multiply(t, weight, to);
   if ((float)(b - a) + a == b)
      return float_op(t, LLVMFAdd, llvm_multiply(t, weight, number(t, b - a)), from);

   LLVMValueRef rest = float_op(t, LLVMFSub, from, llvm_multiply(t, weight, from));
   return b == 0.0f ? rest : float_op(t, LLVMFAdd, llvm_multiply(t, weight, to), rest);
}

static LLVMValueRef
choose(struct translator *t, LLVMRealPredicate predicate, LLVMValueRef x, LLVMValueRef y,
       LLVMValueRef if_true, LLVMValueRef if_false)
{
   return r600x_llvm_select(t->ll, r600x_llvm_fcmp(t->ll, predicate, x, y), if_true, if_false);
}

static LLVMValueRef
sign(struct translator *t, LLVMValueRef x)
{
   LLVMValueRef zero = number(t, 0.0f);

   return choose(t, LLVMRealOGT, x, zero, number(t, 1.0f),
                 choose(t, LLVMRealOLT, x, zero, number(t, -1.0f), zero));
}

enum form {
   SPECIAL,
   FLOAT_OP,     /* an LLVMOpcode */
   INTEGER_OP,   /* an LLVMOpcode */
   FLOAT_CALL,   /* an enum r600x_llvm_intrinsic */
   INTEGER_CALL, /* the same */
   FLOAT_TEST,   /* an LLVMRealPredicate */
   FLOAT_SET,    /* the same, giving 1.0 or 0.0 */
   INTEGER_TEST, /* an LLVMIntPredicate */
};

static const struct {
   uint8_t form;
   uint8_t operation;
} forms[TGSI_OPCODE_LAST] = {
   [TGSI_OPCODE_ADD] = {FLOAT_OP, LLVMFAdd},
   [TGSI_OPCODE_UADD] = {INTEGER_OP, LLVMAdd},
   [TGSI_OPCODE_UMUL] = {INTEGER_OP, LLVMMul},
   [TGSI_OPCODE_SHL] = {INTEGER_OP, LLVMShl},
   [TGSI_OPCODE_USHR] = {INTEGER_OP, LLVMLShr},
   [TGSI_OPCODE_ISHR] = {INTEGER_OP, LLVMAShr},
   [TGSI_OPCODE_AND] = {INTEGER_OP, LLVMAnd},
   [TGSI_OPCODE_OR] = {INTEGER_OP, LLVMOr},
   [TGSI_OPCODE_XOR] = {INTEGER_OP, LLVMXor},
   [TGSI_OPCODE_MIN] = {FLOAT_CALL, R600X_LLVM_MINNUM},
   [TGSI_OPCODE_MAX] = {FLOAT_CALL, R600X_LLVM_MAXNUM},
   [TGSI_OPCODE_FLR] = {FLOAT_CALL, R600X_LLVM_FLOOR},
   [TGSI_OPCODE_CEIL] = {FLOAT_CALL, R600X_LLVM_CEIL},
   [TGSI_OPCODE_TRUNC] = {FLOAT_CALL, R600X_LLVM_TRUNC},
   [TGSI_OPCODE_ROUND] = {FLOAT_CALL, R600X_LLVM_RINT},
   [TGSI_OPCODE_SQRT] = {FLOAT_CALL, R600X_LLVM_SQRT},
   [TGSI_OPCODE_EX2] = {FLOAT_CALL, R600X_LLVM_EXP2},
   [TGSI_OPCODE_LG2] = {FLOAT_CALL, R600X_LLVM_LOG2},
   [TGSI_OPCODE_IMIN] = {INTEGER_CALL, R600X_LLVM_SMIN},
   [TGSI_OPCODE_IMAX] = {INTEGER_CALL, R600X_LLVM_SMAX},
   [TGSI_OPCODE_UMIN] = {INTEGER_CALL, R600X_LLVM_UMIN},
   [TGSI_OPCODE_UMAX] = {INTEGER_CALL, R600X_LLVM_UMAX},
   [TGSI_OPCODE_FSEQ] = {FLOAT_TEST, LLVMRealOEQ},
   [TGSI_OPCODE_FSNE] = {FLOAT_TEST, LLVMRealUNE},
   [TGSI_OPCODE_FSLT] = {FLOAT_TEST, LLVMRealOLT},
   [TGSI_OPCODE_FSGE] = {FLOAT_TEST, LLVMRealOGE},
   [TGSI_OPCODE_SEQ] = {FLOAT_SET, LLVMRealOEQ},
   [TGSI_OPCODE_SNE] = {FLOAT_SET, LLVMRealUNE},
   [TGSI_OPCODE_SLT] = {FLOAT_SET, LLVMRealOLT},
   [TGSI_OPCODE_SGE] = {FLOAT_SET, LLVMRealOGE},
   [TGSI_OPCODE_SGT] = {FLOAT_SET, LLVMRealOGT},
   [TGSI_OPCODE_SLE] = {FLOAT_SET, LLVMRealOLE},
   [TGSI_OPCODE_USEQ] = {INTEGER_TEST, LLVMIntEQ},
   [TGSI_OPCODE_USNE] = {INTEGER_TEST, LLVMIntNE},
   [TGSI_OPCODE_USLT] = {INTEGER_TEST, LLVMIntULT},
   [TGSI_OPCODE_USGE] = {INTEGER_TEST, LLVMIntUGE},
   [TGSI_OPCODE_ISLT] = {INTEGER_TEST, LLVMIntSLT},
   [TGSI_OPCODE_ISGE] = {INTEGER_TEST, LLVMIntSGE},
};

static LLVMValueRef
emit_special(struct translator *t, const LLVMValueRef s[4])
{
   struct r600x_llvm *ll = t->ll;

   switch (t->opcode) {
   case TGSI_OPCODE_MOV:
   case TGSI_OPCODE_UARL:
      return s[0];
   case TGSI_OPCODE_MUL:
      return llvm_multiply(t, s[0], s[1]);
   case TGSI_OPCODE_MAD:
      return float_op(t, LLVMFAdd, llvm_multiply(t, s[0], s[1]), s[2]);
   case TGSI_OPCODE_DIV:
      return llvm_multiply(t, s[0], reciprocal(t, s[1]));
   case TGSI_OPCODE_RCP:
      return reciprocal(t, s[0]);
   case TGSI_OPCODE_POW:
      return power(t, s[0], s[1]);
   case TGSI_OPCODE_LRP:
      return interpolate(t, s[0], s[1], s[2]);
   case TGSI_OPCODE_SSG:
      return sign(t, s[0]);
   case TGSI_OPCODE_CMP:
      return choose(t, LLVMRealOLT, s[0], NULL, s[1], s[2]);
   case TGSI_OPCODE_UCMP:
      return r600x_llvm_select(ll, s[0], s[1], s[2]);
   case TGSI_OPCODE_ARL:
      return family_unary(t, TGSI_OPCODE_F2I, call(t, R600X_LLVM_FLOOR, s[0]));
   case TGSI_OPCODE_ARR:
      return family_unary(t, TGSI_OPCODE_F2I, call(t, R600X_LLVM_RINT, s[0]));
   case TGSI_OPCODE_I2F:
      return LLVMBuildSIToFP(ll->builder, r600x_llvm_as_int(ll, s[0]), ll->f32, "");
   case TGSI_OPCODE_U2F:
      return LLVMBuildUIToFP(ll->builder, r600x_llvm_as_int(ll, s[0]), ll->f32, "");
   case TGSI_OPCODE_UMAD:
      return r600x_llvm_binary(ll, LLVMAdd, r600x_llvm_binary(ll, LLVMMul, s[0], s[1]), s[2]);
   case TGSI_OPCODE_NOT:
      return r600x_llvm_not(ll, s[0]);
   case TGSI_OPCODE_INEG:
      return r600x_llvm_binary(ll, LLVMSub, NULL, s[0]);
   case TGSI_OPCODE_IABS:
      return r600x_llvm_call(ll, R600X_LLVM_SMAX, s[0], r600x_llvm_binary(ll, LLVMSub, NULL, s[0]));
   case TGSI_OPCODE_ISSG:
      return r600x_llvm_call(ll, R600X_LLVM_SMAX,
                             r600x_llvm_call(ll, R600X_LLVM_SMIN, s[0], r600x_llvm_int(ll, 1)),
                             r600x_llvm_int(ll, ~0u));
   default:
      return llvm_family_op(t, t->opcode, s);
   }
}

/* `s` holds one channel of each source. */
static LLVMValueRef
emit_channel(struct translator *t, const LLVMValueRef s[4])
{
   const unsigned operation = forms[t->opcode].operation;

   switch (forms[t->opcode].form) {
   case FLOAT_OP:
      return float_op(t, operation, s[0], s[1]);
   case INTEGER_OP:
      return r600x_llvm_binary(t->ll, operation, s[0], s[1]);
   case FLOAT_CALL:
      return relax(t, r600x_llvm_call(t->ll, operation, s[0], s[1]));
   case INTEGER_CALL:
      return r600x_llvm_call(t->ll, operation, s[0], s[1]);
   case FLOAT_TEST:
      return r600x_llvm_fcmp(t->ll, operation, s[0], s[1]);
   case FLOAT_SET:
      return choose(t, operation, s[0], s[1], number(t, 1.0f), number(t, 0.0f));
   case INTEGER_TEST:
      return r600x_llvm_icmp(t->ll, operation, s[0], s[1]);
   default:
      return emit_special(t, s);
   }
}

static LLVMValueRef
dot(struct translator *t, unsigned count, const LLVMValueRef x[4], const LLVMValueRef y[4])
{
   LLVMValueRef a[4], b[4];
   bool constant = true;

   for (unsigned i = 0; i < count; i++) {
      a[i] = r600x_llvm_as_float(t->ll, x[i]);
      b[i] = r600x_llvm_as_float(t->ll, y[i]);
      constant = constant && LLVMIsConstant(a[i]) && LLVMIsConstant(b[i]);
   }
   if (!constant)
      return t->alu->dot(t->alu, count, a, b, t->legacy, t->precise);

   LLVMValueRef sum = llvm_multiply(t, a[0], b[0]);
   for (unsigned i = 1; i < count; i++)
      sum = float_op(t, LLVMFAdd, sum, llvm_multiply(t, a[i], b[i]));
   return sum;
}

static LLVMValueRef
lighting(struct translator *t, const LLVMValueRef s[4], unsigned chan)
{
   struct r600x_llvm *ll = t->ll;

   if (chan == 1)
      return r600x_llvm_call(ll, R600X_LLVM_MAXNUM, s[0], NULL);

   LLVMValueRef exponent = r600x_llvm_call(ll, R600X_LLVM_MAXNUM, s[3], number(t, -128.0f));
   exponent = r600x_llvm_call(ll, R600X_LLVM_MINNUM, exponent, number(t, 128.0f));
   return choose(t, LLVMRealOGT, s[0], NULL,
                 power(t, r600x_llvm_call(ll, R600X_LLVM_MAXNUM, s[1], NULL), exponent), NULL);
}

static LLVMValueRef
exponential_parts(struct translator *t, LLVMValueRef x, unsigned chan)
{
   if (chan == 1)
      return family_unary(t, TGSI_OPCODE_FRC, x);
   return call(t, R600X_LLVM_EXP2, chan == 0 ? call(t, R600X_LLVM_FLOOR, x) : x);
}

static LLVMValueRef
logarithm_parts(struct translator *t, LLVMValueRef x, unsigned chan)
{
   LLVMValueRef magnitude = call(t, R600X_LLVM_FABS, x);
   LLVMValueRef logarithm = call(t, R600X_LLVM_LOG2, magnitude);

   if (chan == 2)
      return logarithm;

   LLVMValueRef whole = call(t, R600X_LLVM_FLOOR, logarithm);
   if (chan == 0)
      return whole;
   return llvm_multiply(t, magnitude, call(t, R600X_LLVM_EXP2, r600x_llvm_fneg(t->ll, whole)));
}

static LLVMValueRef
emit_vector(struct translator *t, const LLVMValueRef x[4], const LLVMValueRef y[4], unsigned chan)
{
   switch (t->opcode) {
   case TGSI_OPCODE_DP2:
      return dot(t, 2, x, y);
   case TGSI_OPCODE_DP3:
      return dot(t, 3, x, y);
   case TGSI_OPCODE_DP4:
      return dot(t, 4, x, y);
   case TGSI_OPCODE_PK2H:
      return llvm_family_op(t, t->opcode, x);
   case TGSI_OPCODE_UP2H:
      return family_unary(t, t->opcode,
                          chan % 2 ? r600x_llvm_binary_imm(t->ll, LLVMLShr, x[0], 16) : x[0]);
   case TGSI_OPCODE_DST:
      if (chan < 2)
         return chan == 0 ? number(t, 1.0f) : llvm_multiply(t, x[1], y[1]);
      return chan == 2 ? x[2] : y[3];
   case TGSI_OPCODE_LIT:
      return chan % 3 == 0 ? number(t, 1.0f) : lighting(t, x, chan);
   case TGSI_OPCODE_EXP:
      return chan == 3 ? number(t, 1.0f) : exponential_parts(t, x[0], chan);
   default:
      return chan == 3 ? number(t, 1.0f) : logarithm_parts(t, x[0], chan);
   }
}

void
llvm_emit_alu(struct translator *t, unsigned mask, LLVMValueRef result[4])
{
   const enum r600x_op_class class = r600x_tgsi_op_class(t->opcode);
   const bool replicates = class != R600X_OP_CHANNEL &&
                           tgsi_get_opcode_info(t->opcode)->output_mode == TGSI_OUTPUT_REPLICATE;
   LLVMValueRef src[4][4] = {0};

   for (unsigned i = 0; i < t->inst->Instruction.NumSrcRegs; i++)
      llvm_read(t, i, mask, src[i]);

   u_foreach_bit (chan, replicates ? TGSI_WRITEMASK_X : mask) {
      const LLVMValueRef column[4] = {src[0][chan], src[1][chan], src[2][chan], src[3][chan]};

      result[chan] =
         class == R600X_OP_VECTOR ? emit_vector(t, src[0], src[1], chan) : emit_channel(t, column);
   }
   for (unsigned chan = 1; replicates && chan < 4; chan++)
      result[chan] = result[0];
}
