/* SPDX-License-Identifier: MIT */

/* The state of one translation, shared by the files that build its IR. */

#ifndef LLVM_TRANSLATOR_H
#define LLVM_TRANSLATOR_H

#include "util/ralloc.h"

#include "llvm_ssa.h"
#include "llvm_unit.h"

#define CONSTANT_PAGE_SIZE 64

struct llvm_vector {
   LLVMValueRef chan[4];
};

/* An if that became selects. A kill within it takes on its condition. */
struct llvm_guard {
   const struct llvm_guard *outer;
   LLVMValueRef condition;
   bool inverted;
};

struct llvm_loop;

struct translator {
   struct r600x_llvm *ll;
   const struct r600x_tgsi *shader;
   const struct ssa *ssa;
   struct r600x_llvm_stage *stage;
   struct r600x_llvm_alu *alu;
   linear_ctx *memory;

   /* For each definition, its latest value, or NULL if it is undefined. Room
    * for the phis of one merge follows.
    */
   LLVMValueRef *values;
   struct r600x_llvm_output *outputs;
   /* The family's name for each of ssa->arrays that is in memory. */
   unsigned *array_names;

   /* What has been loaded once. Constants are kept in pages. */
   struct llvm_vector *inputs;
   struct llvm_vector *system_values;
   struct llvm_vector *immediates[2]; /* as i32, as float */
   struct llvm_vector **constants[PIPE_MAX_CONSTANT_BUFFERS];

   struct llvm_loop *loop;
   const struct llvm_guard *guard;

   /* Zero absorbs infinity and NaN. */
   bool legacy;
   bool always_precise;

   /* The instruction at hand. */
   const struct tgsi_full_instruction *inst;
   const struct ssa_operand *operands;
   enum tgsi_opcode opcode;
   bool precise;
};

/* Yields whether the family has the hook, and fails the translation if not. */
#define HAS_HOOK(t, hook) ((t)->stage->hook || llvm_unsupported(t))

/* Fails the translation for the instruction at hand, and returns false. */
bool llvm_unsupported(struct translator *t);

/* llvm_control.c */
void llvm_emit_program(struct translator *t);

/* llvm_translate.c */

/* Makes an instruction the one at hand, ready to have its sources read. */
void llvm_focus(struct translator *t, unsigned index);
void llvm_emit_instruction(struct translator *t, unsigned index);

/* llvm_operand.c */

/* Reads the channels of a source that the results in `dst_mask` need, swizzled,
 * with its modifiers. The others are NULL. Values keep their own types.
 */
void llvm_read(struct translator *t, unsigned src, unsigned dst_mask, LLVMValueRef result[4]);
void llvm_read_offset(struct translator *t, LLVMValueRef result[4]);
struct r600x_llvm_reg llvm_address(struct translator *t, const struct tgsi_full_src_register *reg,
                                   const struct ssa_operand *operand);
/* Stores to a destination that is not made of definitions. */
void llvm_store(struct translator *t, const LLVMValueRef data[4]);
/* Reads INTERP_*'s first source. */
void llvm_read_interpolated(struct translator *t, const LLVMValueRef at[2], unsigned mask,
                            LLVMValueRef result[4]);

/* Each computes the channels in `mask` of the instruction at hand. */
void llvm_emit_alu(struct translator *t, unsigned mask, LLVMValueRef result[4]);
void llvm_emit_wide(struct translator *t, unsigned mask, LLVMValueRef result[4]);
void llvm_emit_texture(struct translator *t, unsigned mask, LLVMValueRef result[4]);
void llvm_emit_memory(struct translator *t, unsigned mask, LLVMValueRef result[4]);

/* llvm_alu.c */
LLVMValueRef llvm_multiply(struct translator *t, LLVMValueRef x, LLVMValueRef y);
LLVMValueRef llvm_saturate(struct translator *t, LLVMValueRef x);
/* Calls the family's scalar hook. */
LLVMValueRef llvm_family_op(struct translator *t, enum tgsi_opcode opcode,
                            const LLVMValueRef src[4]);

#endif
