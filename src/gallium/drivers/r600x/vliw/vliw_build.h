/* SPDX-License-Identifier: MIT */

/* The language that the VLIW back end reads.
 *
 * It is scalar LLVM IR on float, i32 and i1, with structured control flow:
 *
 *  - fadd, fsub, fmul, fdiv, fneg, add, sub, mul, and, or, xor, shl, lshr,
 *    ashr, icmp, fcmp, select, phi, bitcast, sitofp, uitofp, and sext and zext of an i1;
 *  - llvm.{fabs,floor,ceil,trunc,rint,sqrt,exp2,log2,minnum,maxnum}.f32 and
 *    llvm.{smin,smax,umin,umax}.i32;
 *  - the calls that the functions below build, for all that LLVM cannot say.
 *
 * A float operation may be regrouped only when it has the reassoc flag.
 *
 * The functions take float or i32 operands alike and return float, which the
 * caller casts. A NULL element of a vector operand is unused. Opcodes are
 * those of r600_isa.h. Unused results cost nothing.
 */

#ifndef VLIW_BUILD_H
#define VLIW_BUILD_H

#include <stdbool.h>
#include <stdint.h>

#include <llvm-c/Core.h>

#include "vliw_chip.h"

/* A texture, vertex or GDS instruction, less its registers. Zero it first. */
struct vliw_fetch {
   uint16_t op; /* FETCH_OP_* */
   uint8_t resource;
   /* The result depends on memory that shaders write, or the instruction
    * writes memory: it is never merged, and keeps its order.
    */
   bool ordered;
   /* Which ids the index operand is added to; for GDS, index_resource. */
   bool index_resource;
   bool index_sampler;
   /* Helper and killed pixels do not run it. */
   bool valid_pixel_mode;

   struct {
      uint8_t sampler;
      uint8_t inst_mod;
      uint8_t unnormalized; /* a bit for each coordinate */
      int8_t offset[3];     /* as encoded: in half texels */
   } tex;

   struct {
      uint8_t fetch_type;
      uint8_t mega_fetch_count; /* as encoded */
      uint8_t data_format;
      uint8_t num_format;
      uint8_t format_comp;
      uint8_t srf_mode;
      uint8_t endian;
      bool use_const_fields;
      /* Read through the texture cache where the chip offers a choice. */
      bool use_tc;
      uint16_t offset;
   } vtx;

   struct {
      uint8_t uav_id;
      bool alloc_consume;
   } gds;
};

struct vliw_fetch_args {
   /* A vertex fetch reads element 0, GDS up to three. */
   LLVMValueRef coord[4];
   /* Each of these, where set, adds its SET_* instruction ahead of the fetch. */
   LLVMValueRef gradient_h[4];
   LLVMValueRef gradient_v[4];
   LLVMValueRef offsets[4];
   LLVMValueRef index;
};

/* An export or a write to memory, less its registers. Zero it first. */
struct vliw_write {
   uint16_t op; /* CF_OP_EXPORT, CF_OP_MEM_* */
   uint8_t type;
   uint8_t elem_size;
   uint16_t array_base;
   uint16_t array_size;
   /* Memory only. Elements without data are left out of it, except for a RAT. */
   uint8_t comp_mask;
   uint8_t rat_id;
   uint8_t rat_inst;
   bool mark;
   bool valid_pixel_mode;
};

struct vliw_write_args {
   /* An export swizzles freely, has 0.0 and 1.0 for nothing and masks NULL.
    * Memory is written from the channel that the element stands in.
    */
   LLVMValueRef data[4];
   /* The index register of an indexed write, channel by channel. */
   LLVMValueRef address[4];
   /* Added to rat_id. */
   LLVMValueRef index;
};

/* One ALU operation that spans vector slots, as CUBE and doubles do. It fills
 * the slots from x up.
 */
struct vliw_bundle {
   uint16_t op; /* ALU_OP* */
   uint8_t num_slots;
   uint8_t write_mask;
   uint8_t neg[3]; /* for each source, a bit for each slot */
   uint8_t abs[3];
};

struct vliw_builder;

/* Builds into `module` at the position of `builder`. Freed with `mem_ctx`. */
struct vliw_builder *vliw_builder_create(void *mem_ctx, const struct vliw_chip *chip,
                                         LLVMModuleRef module, LLVMBuilderRef builder);

/* A channel of a register as the hardware or the fetch shader loaded it. */
LLVMValueRef vliw_build_input(struct vliw_builder *b, unsigned gpr, unsigned chan);

/* A channel of a constant that is read through the constant cache. */
LLVMValueRef vliw_build_constant(struct vliw_builder *b, unsigned buffer, unsigned index,
                                 unsigned chan);

/* An inline operand such as the wave's id or the clock, by its source select. */
LLVMValueRef vliw_build_special(struct vliw_builder *b, unsigned select);

/* Any ALU operation with one result and no side effect. The back end knows the
 * units that run it and how Cayman replicates it. Unused sources are NULL.
 */
LLVMValueRef vliw_build_alu(struct vliw_builder *b, unsigned op, LLVMValueRef src0,
                            LLVMValueRef src1, LLVMValueRef src2);

/* A dot product of two to four terms. With `legacy`, zero absorbs anything. */
LLVMValueRef vliw_build_dot(struct vliw_builder *b, unsigned count, const LLVMValueRef *x,
                            const LLVMValueRef *y, bool legacy, bool precise);

/* `src` is indexed by slot, then by source. */
void vliw_build_bundle(struct vliw_builder *b, const struct vliw_bundle *bundle,
                       LLVMValueRef src[4][3], LLVMValueRef result[4]);

/* A channel of a parameter, Evergreen onwards. `i` and `j` are the even and odd
 * channel of a barycentric pair; both NULL means flat.
 */
LLVMValueRef vliw_build_interp(struct vliw_builder *b, unsigned param, unsigned chan,
                               LLVMValueRef i, LLVMValueRef j);

void vliw_build_fetch(struct vliw_builder *b, const struct vliw_fetch *fetch,
                      const struct vliw_fetch_args *args, LLVMValueRef result[4]);

/* The last export of each type becomes EXPORT_DONE, so every path must reach it. */
void vliw_build_write(struct vliw_builder *b, const struct vliw_write *write,
                      const struct vliw_write_args *args);

/* EMIT_VERTEX or CUT_VERTEX on `stream`, or WAIT_ACK. */
void vliw_build_control(struct vliw_builder *b, unsigned op, unsigned stream);

/* `condition` is an i1. */
void vliw_build_kill(struct vliw_builder *b, LLVMValueRef condition);

/* An LDS_OP* at a byte address. Returns NULL unless it is a _RET form. */
LLVMValueRef vliw_build_lds(struct vliw_builder *b, unsigned op, LLVMValueRef address,
                            LLVMValueRef data0, LLVMValueRef data1);

void vliw_build_barrier(struct vliw_builder *b);

/* An indexed array of vectors. The back end keeps it in registers or scratch,
 * and holds every index within it.
 */
unsigned vliw_declare_array(struct vliw_builder *b, unsigned length);
void vliw_build_array_load(struct vliw_builder *b, unsigned array, LLVMValueRef index,
                           LLVMValueRef result[4]);
void vliw_build_array_store(struct vliw_builder *b, unsigned array, LLVMValueRef index,
                            const LLVMValueRef data[4]);

#endif
