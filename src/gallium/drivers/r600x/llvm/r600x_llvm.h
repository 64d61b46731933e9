/* SPDX-License-Identifier: MIT */

/* TGSI to LLVM IR, for every chip and stage.
 *
 * The translator owns registers, control flow and plain arithmetic. A family
 * supplies the rest through struct r600x_llvm_stage and struct r600x_llvm_alu:
 *
 *    struct r600x_llvm *ll = r600x_llvm_begin();
 *    ... set up the hooks, and build what must come first ...
 *    if (r600x_llvm_translate(ll, shader, &stage, &alu, debug))
 *       ... generate code from ll->blocks ...
 *    r600x_llvm_end(ll);
 *
 * All values are scalars. A hook gets float or i32 as stated (either where
 * nothing is stated) and may return float, i32, or an i1 for a 0/~0 mask. It
 * fills the channels of `mask` in `result`; one left NULL reads as zero.
 */

#ifndef R600X_LLVM_H
#define R600X_LLVM_H

#include <stdio.h>

#include <llvm-c/Core.h>
#include <llvm-c/TargetMachine.h>

#include "util/macros.h"

#include "r600x_llvm_flow.h"
#include "r600x_tgsi.h"

/* One function under construction, in a context that no other thread uses. */
struct r600x_llvm {
   LLVMContextRef context;
   LLVMModuleRef module;
   LLVMBuilderRef builder;
   LLVMValueRef function;
   LLVMTypeRef f32, i32, i1;
   /* A ralloc context that lasts until r600x_llvm_end(). */
   void *mem_ctx;

   /* What the function returns, if the `finish` hook sets it. */
   LLVMValueRef result;

   /* Set by a successful translation. */
   const struct r600x_flow_block *blocks;
   unsigned num_blocks;

   /* Empty, or the first failure. */
   char error[160];
};

/* base + offset. The offset is an i32, or NULL when the index is direct. */
struct r600x_llvm_index {
   int base;
   LLVMValueRef offset;
   /* The sum is the low word of a bindless handle, and not a unit. */
   bool is_handle;
};

/* FILE[dimension][index]. The dimension is zero where the operand has none. */
struct r600x_llvm_reg {
   struct r600x_llvm_index index;
   struct r600x_llvm_index dimension;
   bool has_dimension;
};

/* A texture instruction, unpacked. What it does not have is NULL. */
struct r600x_llvm_texture {
   /* TEX, TXB, TXL, TXD, TXF, TG4, LODQ, TXQ or TXQS. The other forms become
    * these: TXP is already divided, and the _LZ forms have a constant lod.
    */
   enum tgsi_opcode opcode;
   enum tgsi_texture_type target;
   enum tgsi_return_type return_type;
   struct r600x_llvm_index unit;

   /* Float, or i32 for TXF. A layer follows the last coordinate. */
   LLVMValueRef coord[4];
   LLVMValueRef compare; /* float */
   LLVMValueRef lod;     /* the bias of TXB; i32 for TXF and TXQ */
   LLVMValueRef sample;  /* i32 */
   LLVMValueRef ddx[3];
   LLVMValueRef ddy[3];
   LLVMValueRef offset[3]; /* i32 */
   unsigned component;     /* of TG4 */
};

/* LOAD, STORE, RESQ or ATOM*, unpacked. What it does not have is NULL. */
struct r600x_llvm_memory {
   enum tgsi_opcode opcode;
   /* BUFFER, IMAGE, MEMORY, HW_ATOMIC or CONSTBUF. */
   enum tgsi_file_type file;
   struct r600x_llvm_reg resource;
   /* Qualifier, and an image's Texture and Format. */
   struct tgsi_instruction_memory info;

   /* i32: a byte offset, or an image's coordinates with the sample in [3]. */
   LLVMValueRef address[4];
   /* The channels of a STORE's mask, or the operand of an atomic in [0]. */
   LLVMValueRef data[4];
   LLVMValueRef compare; /* of ATOMCAS */
};

/* What a shader has written to an output. A channel never written is NULL. */
struct r600x_llvm_output {
   LLVMValueRef chan[4];
};

/* A stage's link to the world. A shader that needs a hook that is NULL fails
 * with a message. Hooks marked "once" are called at most once for a channel,
 * outside all control flow, so what they build dominates all later code.
 */
struct r600x_llvm_stage {
   /* Once, in vertex and fragment shaders, and always direct: the translator
    * indexes arrays of their inputs itself. Elsewhere, at each use.
    */
   void (*load_input)(struct r600x_llvm_stage *stage, const struct r600x_llvm_reg *reg,
                      unsigned mask, LLVMValueRef result[4]);
   /* Once. */
   void (*load_system_value)(struct r600x_llvm_stage *stage, enum tgsi_semantic semantic,
                             unsigned mask, LLVMValueRef result[4]);
   /* The dimension is the buffer. Once if both indices are direct. */
   void (*load_constant)(struct r600x_llvm_stage *stage, const struct r600x_llvm_reg *reg,
                         unsigned mask, LLVMValueRef result[4]);
   /* INTERP_CENTROID; INTERP_SAMPLE with an i32 in at[0]; INTERP_OFFSET with two floats. */
   void (*interpolate)(struct r600x_llvm_stage *stage, enum tgsi_opcode opcode, unsigned input,
                       const LLVMValueRef at[2], unsigned mask, LLVMValueRef result[4]);

   /* Tessellation control only, whose outputs are memory. Unwritten data is NULL. */
   void (*load_output)(struct r600x_llvm_stage *stage, const struct r600x_llvm_reg *reg,
                       unsigned mask, LLVMValueRef result[4]);
   void (*store_output)(struct r600x_llvm_stage *stage, const struct r600x_llvm_reg *reg,
                        const LLVMValueRef data[4]);
   /* `count` is an i32: the vertices that this invocation has emitted to the stream before. */
   void (*emit_vertex)(struct r600x_llvm_stage *stage, unsigned stream, LLVMValueRef count,
                       const struct r600x_llvm_output *outputs);
   void (*end_primitive)(struct r600x_llvm_stage *stage, unsigned stream);
   /* Called last, outside all control flow. `outputs` is indexed by register,
    * and is all NULL in geometry and tessellation control shaders.
    */
   void (*finish)(struct r600x_llvm_stage *stage, const struct r600x_llvm_output *outputs);

   void (*texture)(struct r600x_llvm_stage *stage, const struct r600x_llvm_texture *texture,
                   unsigned mask, LLVMValueRef result[4]);
   /* DDX, DDY and their _FINE forms, of the floats in `src` that are not NULL. */
   void (*derivative)(struct r600x_llvm_stage *stage, enum tgsi_opcode opcode,
                      const LLVMValueRef src[4], LLVMValueRef result[4]);
   /* `mask` is what is stored, or what is used of the result: zero for an
    * atomic whose result nobody reads. An atomic returns result[0].
    */
   void (*memory)(struct r600x_llvm_stage *stage, const struct r600x_llvm_memory *memory,
                  unsigned mask, LLVMValueRef result[4]);
   /* `condition` is an i1. */
   void (*kill)(struct r600x_llvm_stage *stage, LLVMValueRef condition);
   /* BARRIER, or MEMBAR with its TGSI_MEMBAR_* flags. */
   void (*barrier)(struct r600x_llvm_stage *stage, enum tgsi_opcode opcode, unsigned flags);
   /* FBFETCH: the colour that the first render target holds. */
   void (*fetch_framebuffer)(struct r600x_llvm_stage *stage, LLVMValueRef result[4]);
   /* CLOCK, READ_HELPER, DEMOTE, VOTE_*, BALLOT, READ_FIRST and READ_INVOC. */
   void (*wave)(struct r600x_llvm_stage *stage, enum tgsi_opcode opcode, const LLVMValueRef src[4],
                LLVMValueRef lane, unsigned mask, LLVMValueRef result[4]);

   /* Indexed arrays of vectors. The index is an i32, often constant, and may be
    * out of bounds. Unwritten data is NULL.
    */
   unsigned (*declare_array)(struct r600x_llvm_stage *stage, unsigned length);
   void (*load_array)(struct r600x_llvm_stage *stage, unsigned array, LLVMValueRef index,
                      LLVMValueRef result[4]);
   void (*store_array)(struct r600x_llvm_stage *stage, unsigned array, LLVMValueRef index,
                       const LLVMValueRef data[4]);

   /* `texture` and `memory` understand r600x_llvm_index::is_handle. */
   bool takes_handles;
};

/* The arithmetic that plain LLVM IR cannot say, or says with poison. */
struct r600x_llvm_alu {
   /* One channel of SIN, COS, FRC, RSQ, FMA, LDEXP, F2I, F2U, IDIV, UDIV, MOD,
    * UMOD, IMUL_HI, UMUL_HI, IBFE, UBFE, BFI, BREV, POPC, LSB, IMSB or UMSB,
    * with sources of the opcode's types. PK2H packs src[0] and src[1]; UP2H
    * unpacks the low half of src[0]. Returns NULL if the chip cannot do it.
    */
   LLVMValueRef (*scalar)(struct r600x_llvm_alu *alu, enum tgsi_opcode opcode,
                          const LLVMValueRef src[4]);
   /* The sum of one to four products. With `legacy`, zero absorbs anything. */
   LLVMValueRef (*dot)(struct r600x_llvm_alu *alu, unsigned count, const LLVMValueRef *x,
                       const LLVMValueRef *y, bool legacy, bool precise);
   /* One element of an opcode that reads or writes doubles. Each operand is a
    * low and a high word, or a 32-bit value in [0]. Returns false if the chip
    * cannot do it.
    */
   bool (*fp64)(struct r600x_llvm_alu *alu, enum tgsi_opcode opcode, LLVMValueRef src[3][2],
                LLVMValueRef result[2]);

   /* In scalar operations: the dearest if/else that becomes selects, and the
    * longest code that a loop is unrolled to.
    */
   unsigned flatten_limit;
   unsigned unroll_limit;
};

/* Call this before compiling on other threads. It also leaves a context ready. */
void r600x_llvm_init(void);

/* Starts an empty function, with the builder in its first block. Never NULL. */
struct r600x_llvm *r600x_llvm_begin(void);

/* Translates the shader and runs LLVM's passes. `debug` is enum r600x_debug_flag. */
bool r600x_llvm_translate(struct r600x_llvm *ll, const struct r600x_tgsi *shader,
                          struct r600x_llvm_stage *stage, struct r600x_llvm_alu *alu,
                          uint32_t debug);

void r600x_llvm_print(const struct r600x_llvm *ll, FILE *out);

/* Frees the function. The context, the module and its declarations serve later shaders. */
void r600x_llvm_end(struct r600x_llvm *ll);

/* Makes the translation fail. The hook still returns normally, with or without results. */
void r600x_llvm_fail(struct r600x_llvm *ll, const char *format, ...) PRINTFLIKE(2, 3);

/* Code between these runs where the i1 `condition` holds. They nest. The
 * second returns `inside` where it held and `outside` elsewhere, or NULL if
 * `inside` is NULL. Not for hooks marked "once".
 */
void r600x_llvm_begin_if(struct r600x_llvm *ll, LLVMValueRef condition);
LLVMValueRef r600x_llvm_end_if(struct r600x_llvm *ll, LLVMValueRef inside, LLVMValueRef outside);

/* Building blocks. Each casts its operands as it needs, reads NULL as zero, and
 * folds constants.
 */

/* The same bits as a float or an i32; an i1 gives 0 or ~0. */
LLVMValueRef r600x_llvm_as_float(struct r600x_llvm *ll, LLVMValueRef value);
LLVMValueRef r600x_llvm_as_int(struct r600x_llvm *ll, LLVMValueRef value);
/* Whether any bit is set, as an i1. */
LLVMValueRef r600x_llvm_as_bool(struct r600x_llvm *ll, LLVMValueRef value);

LLVMValueRef r600x_llvm_float(struct r600x_llvm *ll, float value);
LLVMValueRef r600x_llvm_int(struct r600x_llvm *ll, uint32_t value);
/* Returns false unless `value` is a constant. */
bool r600x_llvm_get_bits(struct r600x_llvm *ll, LLVMValueRef value, uint32_t *bits);
/* base + offset as an i32. */
LLVMValueRef r600x_llvm_index_value(struct r600x_llvm *ll, struct r600x_llvm_index index);

/* LLVMFAdd, LLVMFSub or LLVMFMul, which may not be regrouped, or an integer
 * operation other than a division. A shift uses the low five bits of `y`.
 */
LLVMValueRef r600x_llvm_binary(struct r600x_llvm *ll, LLVMOpcode opcode, LLVMValueRef x,
                               LLVMValueRef y);
/* The same with a constant integer for `y`. */
LLVMValueRef r600x_llvm_binary_imm(struct r600x_llvm *ll, LLVMOpcode opcode, LLVMValueRef x,
                                   uint32_t y);
LLVMValueRef r600x_llvm_icmp(struct r600x_llvm *ll, LLVMIntPredicate predicate, LLVMValueRef x,
                             LLVMValueRef y);
LLVMValueRef r600x_llvm_fcmp(struct r600x_llvm *ll, LLVMRealPredicate predicate, LLVMValueRef x,
                             LLVMValueRef y);
LLVMValueRef r600x_llvm_select(struct r600x_llvm *ll, LLVMValueRef condition, LLVMValueRef if_true,
                               LLVMValueRef if_false);
LLVMValueRef r600x_llvm_not(struct r600x_llvm *ll, LLVMValueRef x);
LLVMValueRef r600x_llvm_fneg(struct r600x_llvm *ll, LLVMValueRef x);
LLVMValueRef r600x_llvm_rcp(struct r600x_llvm *ll, LLVMValueRef x);

enum r600x_llvm_intrinsic {
   R600X_LLVM_FABS,
   R600X_LLVM_FLOOR,
   R600X_LLVM_CEIL,
   R600X_LLVM_TRUNC,
   R600X_LLVM_RINT,
   R600X_LLVM_SQRT,
   R600X_LLVM_EXP2,
   R600X_LLVM_LOG2,
   R600X_LLVM_RCP, /* only with a target that names it; see r600x_llvm_rcp() */
   R600X_LLVM_MINNUM,
   R600X_LLVM_MAXNUM,
   R600X_LLVM_SMIN,
   R600X_LLVM_SMAX,
   R600X_LLVM_UMIN,
   R600X_LLVM_UMAX,
   R600X_LLVM_NUM_INTRINSICS,
};

/* `y` is NULL for an intrinsic with one operand. */
LLVMValueRef r600x_llvm_call(struct r600x_llvm *ll, enum r600x_llvm_intrinsic intrinsic,
                             LLVMValueRef x, LLVMValueRef y);

/* What a family chooses whose code generator is LLVM's. */
struct r600x_llvm_target {
   LLVMTargetMachineRef machine;
   /* These may change the CFG, after which r600x_llvm::blocks means nothing. */
   const char *passes;
   /* The machine's own intrinsics, where they replace the generic ones. */
   const char *intrinsics[R600X_LLVM_NUM_INTRINSICS];
   /* No arithmetic may be regrouped, whether precise or not. */
   bool keeps_grouping;
   /* A constant takes a register, so `load_constant` is called at each use. */
   bool loads_constants_in_place;
};

/* Like r600x_llvm_begin(), but in the caller's function, where `builder` stands.
 * The function, its module and its context remain the caller's.
 */
struct r600x_llvm *r600x_llvm_begin_in(LLVMBuilderRef builder,
                                       const struct r600x_llvm_target *target);

#endif
