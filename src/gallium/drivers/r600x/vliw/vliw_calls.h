/* SPDX-License-Identifier: MIT */

/* How the calls of vliw_build.h look in LLVM IR, for the builder and the selector.
 *
 * A call's arguments are a tag, then the bytes of its descriptor as i64
 * constants, then those of its operands that are present. All that defines a
 * call is in its arguments, so LLVM can merge equal ones.
 */

#ifndef VLIW_CALLS_H
#define VLIW_CALLS_H

#include "util/u_dynarray.h"

#include "vliw_build.h"

enum vliw_call {
   VLIW_CALL_INPUT,       /* parameter: gpr * 4 + chan */
   VLIW_CALL_CONSTANT,    /* parameter: vliw_constant_address() */
   VLIW_CALL_SPECIAL,     /* parameter: source select */
   VLIW_CALL_ALU,         /* parameter: opcode */
   VLIW_CALL_DOT,         /* parameter: VLIW_DOT_* flags */
   VLIW_CALL_BUNDLE,      /* descriptor: struct vliw_bundle */
   VLIW_CALL_INTERP,      /* parameter: param * 4 + chan */
   VLIW_CALL_FETCH,       /* descriptor: struct vliw_fetch */
   VLIW_CALL_ACCESS,      /* an ordered fetch */
   VLIW_CALL_WRITE,       /* descriptor: struct vliw_write */
   VLIW_CALL_CONTROL,     /* parameter: opcode * 4 + stream */
   VLIW_CALL_KILL,        /* no parameter */
   VLIW_CALL_LDS,         /* parameter: opcode */
   VLIW_CALL_BARRIER,     /* no parameter */
   VLIW_CALL_ARRAY_LOAD,  /* parameter: array */
   VLIW_CALL_ARRAY_STORE, /* parameter: array */
   VLIW_CALL_COUNT,
};

#define VLIW_DOT_LEGACY  1u
#define VLIW_DOT_PRECISE 2u

#define VLIW_CALL_MAX_OPERANDS 17
#define VLIW_CALL_MAX_WORDS    4

struct vliw_call_tag {
   enum vliw_call call;
   uint32_t present; /* a bit for each operand */
   uint32_t parameter;
};

static inline uint64_t
vliw_call_tag_pack(struct vliw_call_tag tag)
{
   return tag.parameter | (uint64_t)tag.present << 32 | (uint64_t)tag.call << 56;
}

static inline struct vliw_call_tag
vliw_call_tag_unpack(uint64_t bits)
{
   return (struct vliw_call_tag){bits >> 56, (bits >> 32) & 0xffffff, (uint32_t)bits};
}

struct vliw_builder {
   const struct vliw_chip *chip;
   LLVMModuleRef module;
   LLVMBuilderRef builder;
   LLVMTypeRef i32, i64;

   LLVMValueRef functions[VLIW_CALL_COUNT];
   struct util_dynarray array_lengths; /* unsigned */
};

#endif
