/* SPDX-License-Identifier: MIT */

/* The translator's arithmetic hooks for the VLIW chips. */

#ifndef ABI_ALU_H
#define ABI_ALU_H

#include "llvm/r600x_llvm.h"
#include "vliw/vliw_build.h"

struct abi_alu {
   struct r600x_llvm_alu base;
   struct r600x_llvm *ll;
   struct vliw_builder *vliw;
   const struct vliw_chip *chip;
};

/* The stage hooks may call base.scalar too, for a conversion or a bit field. */
void abi_alu_init(struct abi_alu *alu, struct r600x_llvm *ll, struct vliw_builder *vliw,
                  const struct vliw_chip *chip);

LLVMValueRef abi_multiply_high(struct abi_alu *alu, LLVMValueRef x, LLVMValueRef y, bool is_signed);

/* UDIV, UMOD, IDIV or MOD of two i32. */
LLVMValueRef abi_divide(struct abi_alu *alu, enum tgsi_opcode opcode, LLVMValueRef x,
                        LLVMValueRef y);

/* The fp64 hook. */
bool abi_double(struct r600x_llvm_alu *base, enum tgsi_opcode opcode, LLVMValueRef src[3][2],
                LLVMValueRef result[2]);

#endif
