/* SPDX-License-Identifier: MIT */

/* What the files of the stage ABI share while they build one program. */

#ifndef ABI_CONTEXT_H
#define ABI_CONTEXT_H

#include "r600/r600_formats.h"
#include "r600/r600_isa.h"
#include "r600/r600_pipe.h"

#include "abi_alu.h"
#include "abi_shader.h"

/* Views follow the constant buffers among a stage's resources. */
#define ABI_FIRST_VIEW R600_MAX_CONST_BUFFERS

/* The types of a write to memory. */
enum abi_write_type {
   ABI_WRITE_DIRECT = 0,
   ABI_WRITE_INDEXED = 1,
   ABI_WRITE_INDEXED_ACK = 3,
};

#define ABI_UNBOUNDED_ARRAY 0xfff
/* In dwords: all that one invocation of a geometry shader may emit, and its writes can reach. */
#define ABI_MAX_RING_ITEM 24000

struct abi_context {
   struct r600x_llvm_stage hooks;
   struct abi_alu alu;
   struct r600x_llvm *ll;
   struct vliw_builder *vliw;

   const struct vliw_chip *chip;
   const struct r600x_tgsi *tgsi;
   const struct abi_interface *interface;
   const struct pipe_stream_output_info *stream_output;
   const struct abi_key *key;

   struct abi_program *program;
   struct vliw_options options;

   struct {
      uint8_t params[R600X_TGSI_MAX_IO];
      uint8_t system_gprs[ABI_NUM_INPUT_KINDS];
      uint8_t barycentrics; /* a mask of those enabled */
   } pixel;
};

static inline struct abi_context *
abi_context(struct r600x_llvm_stage *hooks)
{
   return (struct abi_context *)hooks;
}

static inline bool
abi_reads_system_value(const struct abi_context *ctx, enum tgsi_semantic semantic)
{
   return ctx->tgsi->system_values_read & BITFIELD64_BIT(semantic);
}

/* TGSI repeats a scalar system value in every channel. */
static inline void
abi_splat(LLVMValueRef value, LLVMValueRef result[4])
{
   for (unsigned chan = 0; chan < 4; chan++)
      result[chan] = value;
}

/* Each of these sets the hooks of its subject. */
void abi_init_common(struct abi_context *ctx);
void abi_init_textures(struct abi_context *ctx);
void abi_init_memory(struct abi_context *ctx);
void abi_init_vertex(struct abi_context *ctx);
void abi_init_control(struct abi_context *ctx);
void abi_init_evaluation(struct abi_context *ctx);
void abi_init_geometry(struct abi_context *ctx);
void abi_init_copy(struct abi_context *ctx);
void abi_init_fragment(struct abi_context *ctx);
void abi_init_compute(struct abi_context *ctx);

/* abi_common.c */

/* A vertex fetch of one to four raw dwords. */
struct vliw_fetch abi_dword_fetch(unsigned resource, unsigned count);
/* A vertex fetch of a whole vector at a byte offset. */
struct vliw_fetch abi_vector_fetch(unsigned resource, unsigned offset);
/* A vertex fetch in the format of its resource. */
struct vliw_fetch abi_formatted_fetch(unsigned resource);
/* `index` is added to the resource, unless it is NULL. */
void abi_fetch_element(struct abi_context *ctx, struct vliw_fetch *fetch, LLVMValueRef element,
                       LLVMValueRef index, LLVMValueRef result[4]);

/* Moves an offset that is constant into the base. */
struct r600x_llvm_index abi_fold_index(struct abi_context *ctx, struct r600x_llvm_index index);

/* A vector of any constant buffer, the driver's included. */
void abi_load_constant(struct abi_context *ctx, struct r600x_llvm_index buffer,
                       struct r600x_llvm_index index, unsigned mask, LLVMValueRef result[4]);
/* Clip planes, sample positions or the sizes of a dispatch, as the stage has it. */
void abi_load_driver_constant(struct abi_context *ctx, struct r600x_llvm_index index, unsigned mask,
                              LLVMValueRef result[4]);
/* A dword of the constants that describe views and images. */
LLVMValueRef abi_view_constant(struct abi_context *ctx, struct r600x_llvm_index dword);

/* values[index], where the index is below `count`. */
LLVMValueRef abi_pick(struct abi_context *ctx, const LLVMValueRef *values, unsigned count,
                      LLVMValueRef index);
/* x * factor + addend, for an x of at most 24 bits. */
LLVMValueRef abi_scale(struct abi_context *ctx, LLVMValueRef x, unsigned factor,
                       LLVMValueRef addend);
/* x * y + z in floats. */
LLVMValueRef abi_mad(struct abi_context *ctx, LLVMValueRef x, LLVMValueRef y, LLVMValueRef z);

/* An export whose missing channels are (0, 0, 0, 1), which costs nothing. */
void abi_export_vector(struct abi_context *ctx, unsigned type, unsigned base,
                       const LLVMValueRef data[4]);
/* An export whose missing channels are masked. */
void abi_export(struct abi_context *ctx, unsigned type, unsigned base, const LLVMValueRef data[4]);

/* The byte address of a vector in the LDS: base + vertex * stride + offset. */
struct abi_lds_address {
   unsigned base;
   unsigned stride;
   LLVMValueRef vertex; /* may be NULL */
   LLVMValueRef offset; /* in bytes; may be NULL */
};

void abi_load_lds(struct abi_context *ctx, const struct abi_lds_address *address, unsigned mask,
                  LLVMValueRef result[4]);
void abi_store_lds(struct abi_context *ctx, const struct abi_lds_address *address,
                   const LLVMValueRef data[4]);

void abi_fail_system_value(struct abi_context *ctx, enum tgsi_semantic semantic);

/* abi_limits.c */

unsigned abi_waves_in_group(const struct vliw_chip *chip, const struct r600x_tgsi *tgsi);
/* Sets the most registers that the program may use, once those preloaded are known. */
void abi_budget_gprs(struct abi_context *ctx);
/* Fails if the binary needs more than the chip has. */
void abi_check_limits(struct abi_context *ctx);

/* abi_vertex.c */

/* Sends a vertex or evaluation shader's outputs where the key says. */
void abi_finish_vertex(struct abi_context *ctx, const struct r600x_llvm_output *outputs,
                       LLVMValueRef primitive_id);

/* abi_export.c */

/* The channels of an output that abi_export_vertex() needs, or that a later stage reads. */
unsigned abi_exported_channels(const struct abi_context *ctx, unsigned slot);
unsigned abi_live_channels(const struct abi_context *ctx, unsigned slot);

void abi_stream_out(struct abi_context *ctx, const struct r600x_llvm_output *outputs,
                    unsigned stream);
/* `primitive_id` is needed only if the key asks for its export. */
void abi_export_vertex(struct abi_context *ctx, const struct r600x_llvm_output *outputs,
                       LLVMValueRef primitive_id);

/* abi_geometry.c */

/* Writes a vector at a byte offset from the vector `index`, which may be NULL. */
void abi_write_ring(struct abi_context *ctx, unsigned stream, LLVMValueRef index, unsigned offset,
                    const LLVMValueRef data[4]);

/* abi_texture.c */

/* The size of a view or image, with the number of levels in w. */
void abi_texture_size(struct abi_context *ctx, struct r600x_llvm_index resource,
                      enum tgsi_texture_type target, LLVMValueRef lod, LLVMValueRef result[4]);
void abi_derivative(struct abi_context *ctx, enum tgsi_opcode opcode, const LLVMValueRef src[4],
                    LLVMValueRef result[4]);

#endif
