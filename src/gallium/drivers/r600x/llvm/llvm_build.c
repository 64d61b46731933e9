/* SPDX-License-Identifier: MIT */

/* Scalar building blocks. A value keeps its natural type until a use needs
 * another, so logic on booleans stays i1. Nothing here can yield poison, and
 * NULL reads as zero.
 */

#include "llvm_unit.h"

#include <math.h>

#include "util/rounding.h"
#include "util/u_math.h"

LLVMValueRef
r600x_llvm_int(struct r600x_llvm *ll, uint32_t value)
{
   return LLVMConstInt(ll->i32, value, false);
}

LLVMValueRef
r600x_llvm_float(struct r600x_llvm *ll, float value)
{
   return LLVMConstReal(ll->f32, value);
}

bool
r600x_llvm_get_bits(struct r600x_llvm *ll, LLVMValueRef value, uint32_t *bits)
{
   switch (value ? LLVMGetValueKind(value) : LLVMConstantIntValueKind) {
   case LLVMConstantFPValueKind:
      value = LLVMConstBitCast(value, ll->i32);
      FALLTHROUGH;
   case LLVMConstantIntValueKind:
      *bits = value ? LLVMConstIntGetSExtValue(value) : 0;
      return true;
   default:
      return false;
   }
}

static bool
is_instruction(LLVMValueRef value, LLVMOpcode opcode)
{
   return value && LLVMGetInstructionOpcode(value) == opcode;
}

static bool
is_bool(struct r600x_llvm *ll, LLVMValueRef value)
{
   return value && LLVMTypeOf(value) == ll->i1;
}

/* Whether a value is an i1, or a constant that one can stand for. */
static bool
fits_bool(struct r600x_llvm *ll, LLVMValueRef value)
{
   uint32_t bits;

   return is_bool(ll, value) || (r600x_llvm_get_bits(ll, value, &bits) && bits + 1 <= 1);
}

/* Whether a value is a choice between two constants, as a boolean made a number is. */
static bool
selects_constants(LLVMValueRef value)
{
   return is_instruction(value, LLVMSelect) && LLVMIsConstant(LLVMGetOperand(value, 1)) &&
          LLVMIsConstant(LLVMGetOperand(value, 2));
}

static LLVMValueRef
reinterpret(struct r600x_llvm *ll, LLVMValueRef value, LLVMTypeRef type)
{
   if (is_instruction(value, LLVMBitCast) && LLVMTypeOf(LLVMGetOperand(value, 0)) == type)
      return LLVMGetOperand(value, 0);
   if (selects_constants(value)) {
      return LLVMBuildSelect(ll->builder, LLVMGetOperand(value, 0),
                             LLVMConstBitCast(LLVMGetOperand(value, 1), type),
                             LLVMConstBitCast(LLVMGetOperand(value, 2), type), "");
   }
   return LLVMBuildBitCast(ll->builder, value, type, "");
}

LLVMValueRef
r600x_llvm_as_int(struct r600x_llvm *ll, LLVMValueRef value)
{
   if (!value)
      return llvm_unit(ll)->zero;

   LLVMTypeRef type = LLVMTypeOf(value);
   if (type == ll->i1)
      return LLVMBuildSExt(ll->builder, value, ll->i32, "");
   return type == ll->i32 ? value : reinterpret(ll, value, ll->i32);
}

LLVMValueRef
r600x_llvm_as_float(struct r600x_llvm *ll, LLVMValueRef value)
{
   if (!value)
      return llvm_unit(ll)->float_zero;
   if (LLVMTypeOf(value) == ll->f32)
      return value;
   return reinterpret(ll, r600x_llvm_as_int(ll, value), ll->f32);
}

LLVMValueRef
r600x_llvm_as_bool(struct r600x_llvm *ll, LLVMValueRef value)
{
   return is_bool(ll, value) ? value : r600x_llvm_icmp(ll, LLVMIntNE, value, NULL);
}

LLVMValueRef
llvm_cast(struct r600x_llvm *ll, LLVMValueRef value, LLVMTypeRef type)
{
   if (type == ll->f32)
      return r600x_llvm_as_float(ll, value);
   return type == ll->i32 ? r600x_llvm_as_int(ll, value) : r600x_llvm_as_bool(ll, value);
}

LLVMValueRef
r600x_llvm_index_value(struct r600x_llvm *ll, struct r600x_llvm_index index)
{
   return r600x_llvm_binary_imm(ll, LLVMAdd, index.offset, index.base);
}

static LLVMValueRef
build_bool_logic(struct r600x_llvm *ll, LLVMOpcode opcode, LLVMValueRef x, LLVMValueRef y)
{
   uint32_t bits;

   if (!r600x_llvm_get_bits(ll, y, &bits))
      return LLVMBuildBinOp(ll->builder, opcode, x, y, "");
   if (opcode == LLVMXor)
      return bits ? r600x_llvm_not(ll, x) : x;
   return (opcode == LLVMAnd) == (bits != 0) ? x : y;
}

/* At least one operand is an i1. */
static LLVMValueRef
build_logic(struct r600x_llvm *ll, LLVMOpcode opcode, LLVMValueRef x, LLVMValueRef y)
{
   if (!is_bool(ll, x) || (LLVMIsConstant(x) && is_bool(ll, y))) {
      LLVMValueRef first = x;
      x = y;
      y = first;
   }

   if (fits_bool(ll, y))
      return build_bool_logic(ll, opcode, x, r600x_llvm_as_bool(ll, y));
   if (opcode == LLVMAnd)
      return r600x_llvm_select(ll, x, y, NULL);
   return LLVMBuildBinOp(ll->builder, opcode, r600x_llvm_as_int(ll, x), r600x_llvm_as_int(ll, y),
                         "");
}

static bool
is_negation(struct r600x_llvm *ll, LLVMValueRef value)
{
   return is_instruction(value, LLVMSub) && LLVMGetOperand(value, 0) == llvm_unit(ll)->zero;
}

static LLVMValueRef
build_add(struct r600x_llvm *ll, LLVMValueRef x, LLVMValueRef y)
{
   if (x == llvm_unit(ll)->zero || y == llvm_unit(ll)->zero)
      return x == llvm_unit(ll)->zero ? y : x;
   if (is_negation(ll, y))
      return LLVMBuildSub(ll->builder, x, LLVMGetOperand(y, 1), "");
   if (is_negation(ll, x))
      return LLVMBuildSub(ll->builder, y, LLVMGetOperand(x, 1), "");
   return LLVMBuildAdd(ll->builder, x, y, "");
}

LLVMValueRef
r600x_llvm_binary(struct r600x_llvm *ll, LLVMOpcode opcode, LLVMValueRef x, LLVMValueRef y)
{
   switch (opcode) {
   case LLVMFAdd:
   case LLVMFSub:
   case LLVMFMul:
      x = r600x_llvm_as_float(ll, x);
      return LLVMBuildBinOp(ll->builder, opcode, x, r600x_llvm_as_float(ll, y), "");
   case LLVMAnd:
   case LLVMOr:
   case LLVMXor:
      if (is_bool(ll, x) || is_bool(ll, y))
         return build_logic(ll, opcode, x, y);
      break;
   case LLVMShl:
   case LLVMLShr:
   case LLVMAShr:
      y = r600x_llvm_binary_imm(ll, LLVMAnd, y, 31);
      break;
   default:
      break;
   }

   x = r600x_llvm_as_int(ll, x);
   y = r600x_llvm_as_int(ll, y);
   return opcode == LLVMAdd ? build_add(ll, x, y) : LLVMBuildBinOp(ll->builder, opcode, x, y, "");
}

LLVMValueRef
r600x_llvm_binary_imm(struct r600x_llvm *ll, LLVMOpcode opcode, LLVMValueRef x, uint32_t y)
{
   return r600x_llvm_binary(ll, opcode, x, r600x_llvm_int(ll, y));
}

LLVMValueRef
r600x_llvm_icmp(struct r600x_llvm *ll, LLVMIntPredicate predicate, LLVMValueRef x, LLVMValueRef y)
{
   if ((predicate == LLVMIntEQ || predicate == LLVMIntNE) && (is_bool(ll, x) || is_bool(ll, y)) &&
       fits_bool(ll, x) && fits_bool(ll, y)) {
      LLVMValueRef differ = build_logic(ll, LLVMXor, x, y);
      return predicate == LLVMIntNE ? differ : r600x_llvm_not(ll, differ);
   }

   x = r600x_llvm_as_int(ll, x);
   y = r600x_llvm_as_int(ll, y);
   if (LLVMIsConstant(y) && selects_constants(x)) {
      return r600x_llvm_select(ll, LLVMGetOperand(x, 0),
                               r600x_llvm_icmp(ll, predicate, LLVMGetOperand(x, 1), y),
                               r600x_llvm_icmp(ll, predicate, LLVMGetOperand(x, 2), y));
   }
   return LLVMBuildICmp(ll->builder, predicate, x, y, "");
}

LLVMValueRef
r600x_llvm_fcmp(struct r600x_llvm *ll, LLVMRealPredicate predicate, LLVMValueRef x, LLVMValueRef y)
{
   x = r600x_llvm_as_float(ll, x);
   y = r600x_llvm_as_float(ll, y);
   if (LLVMIsConstant(y) && selects_constants(x)) {
      return r600x_llvm_select(ll, LLVMGetOperand(x, 0),
                               r600x_llvm_fcmp(ll, predicate, LLVMGetOperand(x, 1), y),
                               r600x_llvm_fcmp(ll, predicate, LLVMGetOperand(x, 2), y));
   }
   return LLVMBuildFCmp(ll->builder, predicate, x, y, "");
}

static LLVMValueRef
select_bool(struct r600x_llvm *ll, LLVMValueRef condition, LLVMValueRef x, LLVMValueRef y)
{
   LLVMValueRef const *bools = llvm_unit(ll)->bools;

   if (x == y)
      return x;
   if (y == bools[false])
      return build_logic(ll, LLVMAnd, condition, x);
   if (x == bools[true])
      return build_logic(ll, LLVMOr, condition, y);
   if (x == bools[false])
      return build_logic(ll, LLVMAnd, r600x_llvm_not(ll, condition), y);
   if (y == bools[true])
      return build_logic(ll, LLVMOr, r600x_llvm_not(ll, condition), x);
   return LLVMBuildSelect(ll->builder, condition, x, y, "");
}

static bool
is_bool_not(struct r600x_llvm *ll, LLVMValueRef value)
{
   return is_instruction(value, LLVMXor) && LLVMGetOperand(value, 1) == llvm_unit(ll)->bools[true];
}

LLVMValueRef
r600x_llvm_select(struct r600x_llvm *ll, LLVMValueRef condition, LLVMValueRef if_true,
                  LLVMValueRef if_false)
{
   LLVMValueRef zero = llvm_unit(ll)->zero;

   if_true = if_true ? if_true : zero;
   if_false = if_false ? if_false : zero;
   if (if_true == if_false)
      return if_true;

   condition = r600x_llvm_as_bool(ll, condition);
   if (LLVMIsConstant(condition))
      return condition == llvm_unit(ll)->bools[true] ? if_true : if_false;
   if (is_bool_not(ll, condition))
      return r600x_llvm_select(ll, LLVMGetOperand(condition, 0), if_false, if_true);

   if (fits_bool(ll, if_true) && fits_bool(ll, if_false)) {
      if_true = r600x_llvm_as_bool(ll, if_true);
      return select_bool(ll, condition, if_true, r600x_llvm_as_bool(ll, if_false));
   }

   LLVMTypeRef type = LLVMTypeOf(LLVMIsConstant(if_true) ? if_false : if_true);
   if (type == ll->i1)
      type = ll->i32;
   if_true = llvm_cast(ll, if_true, type);
   return LLVMBuildSelect(ll->builder, condition, if_true, llvm_cast(ll, if_false, type), "");
}

LLVMValueRef
r600x_llvm_not(struct r600x_llvm *ll, LLVMValueRef x)
{
   if (is_bool_not(ll, x))
      return LLVMGetOperand(x, 0);
   return LLVMBuildNot(ll->builder, is_bool(ll, x) ? x : r600x_llvm_as_int(ll, x), "");
}

LLVMValueRef
r600x_llvm_fneg(struct r600x_llvm *ll, LLVMValueRef x)
{
   x = r600x_llvm_as_float(ll, x);
   if (selects_constants(x)) {
      return r600x_llvm_select(ll, LLVMGetOperand(x, 0), r600x_llvm_fneg(ll, LLVMGetOperand(x, 1)),
                               r600x_llvm_fneg(ll, LLVMGetOperand(x, 2)));
   }
   return LLVMBuildFNeg(ll->builder, x, "");
}

LLVMValueRef
r600x_llvm_rcp(struct r600x_llvm *ll, LLVMValueRef x)
{
   if (llvm_unit(ll)->target.intrinsics[R600X_LLVM_RCP])
      return r600x_llvm_call(ll, R600X_LLVM_RCP, x, NULL);
   return LLVMBuildFDiv(ll->builder, r600x_llvm_float(ll, 1.0f), r600x_llvm_as_float(ll, x), "");
}

static const char *const intrinsic_names[R600X_LLVM_NUM_INTRINSICS] = {
   [R600X_LLVM_FABS] = "llvm.fabs",     [R600X_LLVM_FLOOR] = "llvm.floor",
   [R600X_LLVM_CEIL] = "llvm.ceil",     [R600X_LLVM_TRUNC] = "llvm.trunc",
   [R600X_LLVM_RINT] = "llvm.rint",     [R600X_LLVM_SQRT] = "llvm.sqrt",
   [R600X_LLVM_EXP2] = "llvm.exp2",     [R600X_LLVM_LOG2] = "llvm.log2",
   [R600X_LLVM_MINNUM] = "llvm.minnum", [R600X_LLVM_MAXNUM] = "llvm.maxnum",
   [R600X_LLVM_SMIN] = "llvm.smin",     [R600X_LLVM_SMAX] = "llvm.smax",
   [R600X_LLVM_UMIN] = "llvm.umin",     [R600X_LLVM_UMAX] = "llvm.umax",
};

/* LLVM's builder folds no calls. Waiting for its passes would hide constants
 * from the choice of branches, indices and divisions.
 */
static uint32_t
fold_intrinsic(enum r600x_llvm_intrinsic intrinsic, uint32_t x, uint32_t y)
{
   switch (intrinsic) {
   case R600X_LLVM_FABS:
      return x & INT32_MAX;
   case R600X_LLVM_FLOOR:
      return fui(floorf(uif(x)));
   case R600X_LLVM_CEIL:
      return fui(ceilf(uif(x)));
   case R600X_LLVM_TRUNC:
      return fui(truncf(uif(x)));
   case R600X_LLVM_RINT:
      return fui(_mesa_roundevenf(uif(x)));
   case R600X_LLVM_SQRT:
      return fui(sqrtf(uif(x)));
   case R600X_LLVM_EXP2:
      return fui(exp2f(uif(x)));
   case R600X_LLVM_LOG2:
      return fui(log2f(uif(x)));
   case R600X_LLVM_RCP:
      return fui(1.0f / uif(x));
   case R600X_LLVM_MINNUM:
      return fui(fminf(uif(x), uif(y)));
   case R600X_LLVM_MAXNUM:
      return fui(fmaxf(uif(x), uif(y)));
   case R600X_LLVM_SMIN:
      return MIN2((int32_t)x, (int32_t)y);
   case R600X_LLVM_SMAX:
      return MAX2((int32_t)x, (int32_t)y);
   case R600X_LLVM_UMIN:
      return MIN2(x, y);
   default:
      return MAX2(x, y);
   }
}

LLVMValueRef
r600x_llvm_call(struct r600x_llvm *ll, enum r600x_llvm_intrinsic intrinsic, LLVMValueRef x,
                LLVMValueRef y)
{
   LLVMTypeRef type = intrinsic < R600X_LLVM_SMIN ? ll->f32 : ll->i32;
   LLVMValueRef *function = &llvm_unit(ll)->intrinsics[intrinsic];
   uint32_t x_bits, y_bits;

   if (r600x_llvm_get_bits(ll, x, &x_bits) && r600x_llvm_get_bits(ll, y, &y_bits))
      return llvm_cast(ll, r600x_llvm_int(ll, fold_intrinsic(intrinsic, x_bits, y_bits)), type);

   if (!*function) {
      const char *own = llvm_unit(ll)->target.intrinsics[intrinsic];
      const char *name = own ? own : intrinsic_names[intrinsic];
      *function = LLVMGetIntrinsicDeclaration(ll->module, LLVMLookupIntrinsicID(name, strlen(name)),
                                              &type, 1);
   }

   LLVMValueRef args[2];
   args[0] = llvm_cast(ll, x, type);
   args[1] = llvm_cast(ll, y, type);
   return LLVMBuildCall2(ll->builder, LLVMGlobalGetValueType(*function), *function, args,
                         intrinsic < R600X_LLVM_MINNUM ? 1 : 2, "");
}
