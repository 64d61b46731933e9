/* SPDX-License-Identifier: MIT */

/* What an invocation knows of its wave and its work group. */

#include "gcn_context.h"

#include "tgsi/tgsi_info.h"
#include "tgsi/tgsi_strings.h"

#define BLOCK_SIZE_BITS 10

static void
split_wide(struct gcn_context *ctx, LLVMValueRef wide, LLVMValueRef result[4])
{
   LLVMValueRef words = LLVMBuildBitCast(ctx->ac.builder, wide, ctx->ac.v2i32, "");

   result[0] = gcn_element(ctx, words, 0);
   result[1] = gcn_element(ctx, words, 1);
}

/* `pattern` moved up to this lane, or the complement of that. */
static void
lane_mask(struct gcn_context *ctx, uint64_t pattern, bool inverted, LLVMValueRef result[4])
{
   LLVMBuilderRef builder = ctx->ac.builder;
   LLVMValueRef lane = LLVMBuildZExt(builder, ac_get_thread_id(&ctx->ac), ctx->ac.i64, "");
   LLVMValueRef mask = LLVMBuildShl(builder, LLVMConstInt(ctx->ac.i64, pattern, false), lane, "");

   split_wide(ctx, inverted ? LLVMBuildNot(builder, mask, "") : mask, result);
}

static void
load_system_value(struct r600x_llvm_stage *stage, enum tgsi_semantic semantic, unsigned mask,
                  LLVMValueRef result[4])
{
   struct gcn_context *ctx = gcn_context(stage);

   switch (semantic) {
   case TGSI_SEMANTIC_SUBGROUP_SIZE:
      result[0] = gcn_int(ctx, GCN_WAVE_SIZE);
      break;
   case TGSI_SEMANTIC_SUBGROUP_INVOCATION:
      result[0] = ac_get_thread_id(&ctx->ac);
      break;
   case TGSI_SEMANTIC_SUBGROUP_EQ_MASK:
      lane_mask(ctx, 1, false, result);
      break;
   case TGSI_SEMANTIC_SUBGROUP_GE_MASK:
   case TGSI_SEMANTIC_SUBGROUP_LT_MASK:
      lane_mask(ctx, UINT64_MAX, semantic == TGSI_SEMANTIC_SUBGROUP_LT_MASK, result);
      break;
   case TGSI_SEMANTIC_SUBGROUP_GT_MASK:
   case TGSI_SEMANTIC_SUBGROUP_LE_MASK:
      lane_mask(ctx, UINT64_MAX - 1, semantic == TGSI_SEMANTIC_SUBGROUP_LE_MASK, result);
      break;
   default:
      if (!ctx->system_value(ctx, semantic, result)) {
         r600x_llvm_fail(ctx->ll, "this stage has no system value %s",
                         tgsi_semantic_names[semantic]);
      }
   }
}

static LLVMValueRef
ballot(struct gcn_context *ctx, LLVMValueRef condition)
{
   return GCN_CALL(ctx, "llvm.amdgcn.ballot.i64", ctx->ac.i64,
                   r600x_llvm_as_bool(ctx->ll, condition));
}

static LLVMValueRef
holds_somewhere(struct gcn_context *ctx, LLVMValueRef condition)
{
   return LLVMBuildICmp(ctx->ac.builder, LLVMIntNE, ballot(ctx, condition), ctx->ac.i64_0, "");
}

static LLVMValueRef
equal_everywhere(struct gcn_context *ctx, LLVMValueRef x, LLVMValueRef y)
{
   return r600x_llvm_not(ctx->ll, holds_somewhere(ctx, r600x_llvm_icmp(ctx->ll, LLVMIntNE, x, y)));
}

static void
wave(struct r600x_llvm_stage *stage, enum tgsi_opcode opcode, const LLVMValueRef src[4],
     LLVMValueRef lane, unsigned mask, LLVMValueRef result[4])
{
   struct gcn_context *ctx = gcn_context(stage);
   struct ac_llvm_context *ac = &ctx->ac;
   LLVMValueRef verdict = NULL;

   switch (opcode) {
   case TGSI_OPCODE_CLOCK:
      split_wide(ctx, ac_build_intrinsic(ac, "llvm.amdgcn.s.memtime", ac->i64, NULL, 0, 0), result);
      return;
   case TGSI_OPCODE_BALLOT:
      split_wide(ctx, ballot(ctx, src[0]), result);
      return;
   case TGSI_OPCODE_READ_FIRST:
   case TGSI_OPCODE_READ_INVOC:
      u_foreach_bit (chan, mask)
         result[chan] = ac_build_readlane(ac, r600x_llvm_as_int(ctx->ll, src[chan]), lane);
      return;
   case TGSI_OPCODE_VOTE_ANY:
      verdict = holds_somewhere(ctx, src[0]);
      break;
   case TGSI_OPCODE_VOTE_ALL:
      verdict = equal_everywhere(ctx, r600x_llvm_as_bool(ctx->ll, src[0]), ac->i1true);
      break;
   case TGSI_OPCODE_VOTE_EQ:
      verdict = equal_everywhere(ctx, src[0], ac_build_readlane(ac, src[0], NULL));
      break;
   default:
      if (ctx->tgsi->stage != PIPE_SHADER_FRAGMENT)
         r600x_llvm_fail(ctx->ll, "only a fragment shader has %s", tgsi_get_opcode_name(opcode));
      else if (opcode == TGSI_OPCODE_DEMOTE)
         GCN_CALL(ctx, "llvm.amdgcn.wqm.demote", ac->voidt, ac->i1false);
      else
         verdict = ac_build_load_helper_invocation(ac);
   }
   u_foreach_bit (chan, mask)
      result[chan] = verdict;
}

void
gcn_init_system(struct gcn_context *ctx)
{
   ctx->hooks.load_system_value = load_system_value;
   ctx->hooks.wave = wave;
}

static LLVMValueRef
compute_coordinate(struct gcn_context *ctx, enum tgsi_semantic semantic, unsigned axis)
{
   const struct ac_shader_args *args = &ctx->args.ac;
   const struct ac_arg thread_ids[] = {args->local_invocation_id_x, args->local_invocation_id_y,
                                       args->local_invocation_id_z};

   switch (semantic) {
   case TGSI_SEMANTIC_THREAD_ID:
      return ctx->info->uses_thread_id[axis] ? gcn_arg(ctx, thread_ids[axis]) : ctx->ac.i32_0;
   case TGSI_SEMANTIC_BLOCK_ID:
      return ctx->info->uses_block_id[axis] ? gcn_arg(ctx, args->workgroup_ids[axis])
                                            : ctx->ac.i32_0;
   case TGSI_SEMANTIC_GRID_SIZE:
      return gcn_element(ctx, gcn_arg(ctx, args->num_work_groups), axis);
   case TGSI_SEMANTIC_BLOCK_SIZE:
      if (!ctx->info->uses_variable_block_size)
         return gcn_int(ctx, ctx->info->base.workgroup_size[axis]);
      return gcn_field(ctx, gcn_arg(ctx, ctx->args.block_size), axis * BLOCK_SIZE_BITS,
                       BLOCK_SIZE_BITS);
   default:
      return NULL;
   }
}

static bool
compute_system_value(struct gcn_context *ctx, enum tgsi_semantic semantic, LLVMValueRef result[4])
{
   for (unsigned axis = 0; axis < 3; axis++)
      result[axis] = compute_coordinate(ctx, semantic, axis);
   return result[0] != NULL;
}

static void
finish_compute(struct r600x_llvm_stage *stage, const struct r600x_llvm_output *outputs)
{
}

void
gcn_init_compute(struct gcn_context *ctx)
{
   ctx->system_value = compute_system_value;
   ctx->hooks.finish = finish_compute;
}
