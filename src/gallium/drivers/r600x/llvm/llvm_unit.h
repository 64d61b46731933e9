/* SPDX-License-Identifier: MIT */

/* The private side of struct r600x_llvm: what outlives a shader, and the
 * blocks of the function under construction.
 */

#ifndef LLVM_UNIT_H
#define LLVM_UNIT_H

#include <llvm-c/Transforms/PassBuilder.h>

#include "util/u_dynarray.h"

#include "r600x_llvm.h"

struct llvm_unit {
   struct r600x_llvm base;

   /* Its machine is NULL unless the context is the family's. */
   struct r600x_llvm_target target;

   struct llvm_unit *next_idle;
   /* A context never frees a constant, so it is replaced after enough work. */
   uint64_t wear;
   LLVMTypeRef function_type;
   LLVMPassBuilderOptionsRef pass_options;
   LLVMValueRef intrinsics[R600X_LLVM_NUM_INTRINSICS];
   LLVMValueRef zero, float_zero, bools[2];

   /* struct r600x_flow_block, of the blocks that are complete. */
   struct util_dynarray flow;
   /* struct llvm_if, of r600x_llvm_begin_if(). */
   struct util_dynarray open_ifs;
   unsigned depth;
   /* Within control flow, the branch into the outermost construct. */
   LLVMValueRef top_level_end;
};

struct llvm_if {
   LLVMBasicBlockRef else_block;
   LLVMBasicBlockRef join;
};

static inline struct llvm_unit *
llvm_unit(struct r600x_llvm *ll)
{
   return (struct llvm_unit *)ll;
}

/* Runs LLVM's passes on the finished function. */
void llvm_optimize(struct r600x_llvm *ll, uint32_t shader_id, uint32_t debug);

LLVMBasicBlockRef llvm_new_block(struct r600x_llvm *ll);

/* Records the current block, which has its terminator, and goes on in `block`. */
void llvm_next_block(struct r600x_llvm *ll, enum r600x_jump jump, enum r600x_flow next,
                     LLVMBasicBlockRef block);

/* Branches, and goes on in the then block. */
struct llvm_if llvm_open_if(struct r600x_llvm *ll, LLVMValueRef condition);

/* Ends the function and publishes its blocks. */
void llvm_close_function(struct r600x_llvm *ll);

/* Moves the builder to the last point outside all control flow. Returns the
 * block to go back to, or NULL if it was there already.
 */
LLVMBasicBlockRef llvm_enter_top_level(struct r600x_llvm *ll);
void llvm_leave_top_level(struct r600x_llvm *ll, LLVMBasicBlockRef block);

/* To float, i32 or i1. */
LLVMValueRef llvm_cast(struct r600x_llvm *ll, LLVMValueRef value, LLVMTypeRef type);

#endif
