/* SPDX-License-Identifier: MIT */

/* What the two halves of instruction selection share. */

#ifndef VLIW_SELECT_H
#define VLIW_SELECT_H

#include "vliw_calls.h"
#include "vliw_passes.h"

#define VLIW_MAX_PARAMS     64
#define VLIW_MAX_INPUT_GPRS 64

struct vliw_selector {
   const struct vliw_builder *builder;
   struct vliw_cursor at;
   /* An LLVM value's struct vliw_src, four for a vector, or a block's struct vliw_block. */
   struct hash_table *values;

   struct vliw_reg *inputs[VLIW_MAX_INPUT_GPRS * 4];
   /* The latest interpolation of each half of each parameter. */
   struct vliw_instr *interps[VLIW_MAX_PARAMS * 2];
};

struct vliw_src vliw_select_operand(struct vliw_selector *sel, LLVMValueRef user, unsigned index);
void vliw_select_fail(struct vliw_selector *sel, LLVMValueRef value);

/* Returns the call's results, or NULL. */
struct vliw_src *vliw_select_call(struct vliw_selector *sel, LLVMValueRef value);

#endif
