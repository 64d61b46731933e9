/* SPDX-License-Identifier: MIT */

/* Basic blocks and their if/loop tree. Blocks are entered in program order,
 * and each is recorded as it is left.
 */

#include "llvm_unit.h"

LLVMBasicBlockRef
llvm_new_block(struct r600x_llvm *ll)
{
   return LLVMAppendBasicBlockInContext(ll->context, ll->function, "");
}

void
llvm_next_block(struct r600x_llvm *ll, enum r600x_jump jump, enum r600x_flow next,
                LLVMBasicBlockRef block)
{
   struct llvm_unit *unit = llvm_unit(ll);
   const struct r600x_flow_block done = {LLVMGetInsertBlock(ll->builder), jump, next};

   util_dynarray_append(&unit->flow, struct r600x_flow_block, done);
   if (next == R600X_FLOW_IF || next == R600X_FLOW_LOOP) {
      if (unit->depth++ == 0)
         unit->top_level_end = LLVMGetLastInstruction(done.block);
   } else if (next == R600X_FLOW_ENDIF || next == R600X_FLOW_ENDLOOP) {
      unit->depth--;
   }

   if (block) {
      LLVMMoveBasicBlockAfter(block, done.block);
      LLVMPositionBuilderAtEnd(ll->builder, block);
   }
}

struct llvm_if
llvm_open_if(struct r600x_llvm *ll, LLVMValueRef condition)
{
   LLVMBasicBlockRef then_block = llvm_new_block(ll);
   struct llvm_if blocks;

   blocks.else_block = llvm_new_block(ll);
   blocks.join = llvm_new_block(ll);
   LLVMBuildCondBr(ll->builder, condition, then_block, blocks.else_block);
   llvm_next_block(ll, R600X_JUMP_NONE, R600X_FLOW_IF, then_block);
   return blocks;
}

void
r600x_llvm_begin_if(struct r600x_llvm *ll, LLVMValueRef condition)
{
   const struct llvm_if blocks = llvm_open_if(ll, r600x_llvm_as_bool(ll, condition));

   util_dynarray_append(&llvm_unit(ll)->open_ifs, struct llvm_if, blocks);
}

LLVMValueRef
r600x_llvm_end_if(struct r600x_llvm *ll, LLVMValueRef inside, LLVMValueRef outside)
{
   const struct llvm_if blocks = util_dynarray_pop(&llvm_unit(ll)->open_ifs, struct llvm_if);
   LLVMBasicBlockRef from[2] = {LLVMGetInsertBlock(ll->builder), blocks.else_block};

   LLVMBuildBr(ll->builder, blocks.join);
   llvm_next_block(ll, R600X_JUMP_NONE, R600X_FLOW_ELSE, blocks.else_block);
   if (inside)
      outside = llvm_cast(ll, outside, LLVMTypeOf(inside));
   LLVMBuildBr(ll->builder, blocks.join);
   llvm_next_block(ll, R600X_JUMP_NONE, R600X_FLOW_ENDIF, blocks.join);
   if (!inside)
      return NULL;

   LLVMValueRef phi = LLVMBuildPhi(ll->builder, LLVMTypeOf(inside), "");
   LLVMAddIncoming(phi, (LLVMValueRef[]){inside, outside}, from, 2);
   return phi;
}

void
llvm_close_function(struct r600x_llvm *ll)
{
   struct llvm_unit *unit = llvm_unit(ll);

   if (ll->result)
      LLVMBuildRet(ll->builder, ll->result);
   else
      LLVMBuildRetVoid(ll->builder);
   llvm_next_block(ll, R600X_JUMP_NONE, R600X_FLOW_END, NULL);
   ll->blocks = unit->flow.data;
   ll->num_blocks = util_dynarray_num_elements(&unit->flow, struct r600x_flow_block);
}

LLVMBasicBlockRef
llvm_enter_top_level(struct r600x_llvm *ll)
{
   if (!llvm_unit(ll)->depth)
      return NULL;

   LLVMBasicBlockRef block = LLVMGetInsertBlock(ll->builder);
   LLVMPositionBuilderBefore(ll->builder, llvm_unit(ll)->top_level_end);
   return block;
}

void
llvm_leave_top_level(struct r600x_llvm *ll, LLVMBasicBlockRef block)
{
   if (block)
      LLVMPositionBuilderAtEnd(ll->builder, block);
}
