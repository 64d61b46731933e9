/* SPDX-License-Identifier: MIT */

/* One function under construction, and what the files that build it share.
 * Its arguments and all memory layouts are radeonsi's, so that its state code,
 * its pixel prologs and epilogs and its default control shader fit ours.
 */

#ifndef GCN_CONTEXT_H
#define GCN_CONTEXT_H

#include "ac_llvm_build.h"
#include "gcn_shader.h"
#include "radeonsi/si_shader_internal.h"
#include "sid.h"

#include "llvm/r600x_llvm.h"

#define GCN_VEC4_SIZE 16

struct gcn_context {
   struct r600x_llvm_stage hooks;
   struct r600x_llvm_alu alu;
   struct r600x_llvm *ll;
   struct ac_llvm_context ac;
   struct si_shader_args args;

   struct si_shader *shader;
   const struct si_shader_info *info;
   /* For a copy shader, those of its geometry shader. */
   const union si_shader_key *key;
   const struct r600x_tgsi *tgsi;
   const struct pipe_stream_output_info *stream_output;

   /* The stage's own system values. Returns false for one that it does not have. */
   bool (*system_value)(struct gcn_context *ctx, enum tgsi_semantic semantic,
                        LLVMValueRef result[4]);
   /* Private to gcn_array.c. */
   struct util_dynarray arrays;
};

static inline struct gcn_context *
gcn_context(struct r600x_llvm_stage *stage)
{
   return (struct gcn_context *)stage;
}

/* Each sets its hooks. */
void gcn_init_alu(struct gcn_context *ctx);
void gcn_init_arrays(struct gcn_context *ctx);
void gcn_init_memory(struct gcn_context *ctx);
void gcn_init_system(struct gcn_context *ctx);
void gcn_init_textures(struct gcn_context *ctx);

void gcn_init_vertex(struct gcn_context *ctx);
void gcn_init_control(struct gcn_context *ctx);
void gcn_init_evaluation(struct gcn_context *ctx);
void gcn_init_geometry(struct gcn_context *ctx);
void gcn_init_copy(struct gcn_context *ctx);
void gcn_init_fragment(struct gcn_context *ctx);
void gcn_init_compute(struct gcn_context *ctx);

/* gcn_descriptor.c. An index is kept within what the shader declares. */

enum gcn_descriptor {
   GCN_TEXELS, /* of a buffer or an image, as the target says */
   GCN_FMASK,
   GCN_SAMPLER,
};

/* Entry `index` of a table of descriptors of `type`. */
LLVMValueRef gcn_load_descriptor(struct gcn_context *ctx, struct ac_arg table, LLVMTypeRef type,
                                 LLVMValueRef index);
/* One of radeonsi's own buffers. */
LLVMValueRef gcn_internal_buffer(struct gcn_context *ctx, unsigned slot);
/* A buffer at a 32-bit address. */
LLVMValueRef gcn_raw_buffer(struct gcn_context *ctx, LLVMValueRef address, uint32_t size);
LLVMValueRef gcn_constant_buffer(struct gcn_context *ctx, struct r600x_llvm_index index);
LLVMValueRef gcn_storage_buffer(struct gcn_context *ctx, struct r600x_llvm_index index);
LLVMValueRef gcn_texture_descriptor(struct gcn_context *ctx, struct r600x_llvm_index unit,
                                    enum tgsi_texture_type target, enum gcn_descriptor kind);
LLVMValueRef gcn_image_descriptor(struct gcn_context *ctx, struct r600x_llvm_index unit,
                                  enum tgsi_texture_type target, enum gcn_descriptor kind);
/* The descriptor with (word & keep) | set in place of one word. */
LLVMValueRef gcn_edit_descriptor(struct gcn_context *ctx, LLVMValueRef descriptor, unsigned word,
                                 uint32_t keep, uint32_t set);

/* Width, height, depth or layers as far as the target has them, and the levels in [3]. */
void gcn_query_size(struct gcn_context *ctx, LLVMValueRef descriptor, enum tgsi_texture_type target,
                    LLVMValueRef lod, LLVMValueRef result[4]);
LLVMValueRef gcn_query_samples(struct gcn_context *ctx, LLVMValueRef descriptor,
                               enum tgsi_texture_type target);

/* gcn_texture.c */

enum ac_image_dim gcn_image_dim(enum tgsi_texture_type target);
/* Runs an image instruction for the channels in `mask`. */
void gcn_read_image(struct gcn_context *ctx, struct ac_image_args *image, unsigned mask,
                    LLVMValueRef result[4]);
/* Completes the coordinates of a multisample load with the place where `sample` is stored. */
void gcn_locate_sample(struct gcn_context *ctx, struct ac_image_args *image, LLVMValueRef fmask,
                       LLVMValueRef sample);

/* gcn_memory.c. Channel i lies 4 * i bytes past the offset. Unwritten data is NULL. */

struct gcn_buffer {
   LLVMValueRef descriptor;
   /* The wave's own part of a ring, or NULL. */
   LLVMValueRef base;
   enum gl_access_qualifier access;
};

void gcn_load_buffer(struct gcn_context *ctx, struct gcn_buffer buffer, LLVMValueRef offset,
                     unsigned mask, LLVMValueRef result[4]);
void gcn_store_buffer(struct gcn_context *ctx, struct gcn_buffer buffer, LLVMValueRef offset,
                      const LLVMValueRef data[4]);
/* From a buffer that nothing writes, through the scalar cache if the offset is uniform. */
void gcn_load_uniform(struct gcn_context *ctx, LLVMValueRef descriptor, LLVMValueRef offset,
                      unsigned mask, LLVMValueRef result[4]);
/* Converts by the descriptor's format. */
void gcn_load_element(struct gcn_context *ctx, struct gcn_buffer buffer, LLVMValueRef index,
                      unsigned mask, LLVMValueRef result[4]);
void gcn_load_lds(struct gcn_context *ctx, LLVMValueRef offset, unsigned mask,
                  LLVMValueRef result[4]);
void gcn_store_lds(struct gcn_context *ctx, LLVMValueRef offset, const LLVMValueRef data[4]);

/* gcn_pressure.c */

void gcn_relieve_pressure(struct gcn_context *ctx);

/* gcn_export.c */

/* The `finish` hook of a vertex or evaluation shader, whichever stage follows it. */
void gcn_finish_vertex(struct r600x_llvm_stage *stage, const struct r600x_llvm_output *outputs);
void gcn_stream_out(struct gcn_context *ctx, unsigned stream,
                    const struct r600x_llvm_output *outputs);
void gcn_export_vertex(struct gcn_context *ctx, const struct r600x_llvm_output *outputs);

/* gcn_tess.c and gcn_geometry.c: a vertex on its way to their stages. */

void gcn_store_for_control(struct gcn_context *ctx, unsigned place, const LLVMValueRef data[4]);
void gcn_store_for_geometry(struct gcn_context *ctx, unsigned place, const LLVMValueRef data[4]);

/* Shorthands. Integers unless the name says otherwise. */

#define GCN_CALL(ctx, name, type, ...)                                                             \
   ac_build_intrinsic(&(ctx)->ac, name, type, (LLVMValueRef[]){__VA_ARGS__},                       \
                      sizeof((LLVMValueRef[]){__VA_ARGS__}) / sizeof(LLVMValueRef), 0)

static inline LLVMValueRef
gcn_arg(struct gcn_context *ctx, struct ac_arg arg)
{
   return ac_get_arg(&ctx->ac, arg);
}

static inline LLVMValueRef
gcn_int(struct gcn_context *ctx, uint32_t value)
{
   return r600x_llvm_int(ctx->ll, value);
}

static inline LLVMValueRef
gcn_float(struct gcn_context *ctx, float value)
{
   return r600x_llvm_float(ctx->ll, value);
}

static inline LLVMValueRef
gcn_add(struct gcn_context *ctx, LLVMValueRef x, LLVMValueRef y)
{
   return r600x_llvm_binary(ctx->ll, LLVMAdd, x, y);
}

static inline LLVMValueRef
gcn_mul(struct gcn_context *ctx, LLVMValueRef x, LLVMValueRef y)
{
   return r600x_llvm_binary(ctx->ll, LLVMMul, x, y);
}

/* x * scale + addend */
static inline LLVMValueRef
gcn_scale(struct gcn_context *ctx, LLVMValueRef x, uint32_t scale, uint32_t addend)
{
   return gcn_add(ctx, gcn_mul(ctx, x, gcn_int(ctx, scale)), gcn_int(ctx, addend));
}

static inline LLVMValueRef
gcn_field(struct gcn_context *ctx, LLVMValueRef word, unsigned shift, unsigned bits)
{
   return ac_unpack_param(&ctx->ac, r600x_llvm_as_int(ctx->ll, word), shift, bits);
}

static inline LLVMValueRef
gcn_equals(struct gcn_context *ctx, LLVMValueRef x, uint32_t y)
{
   return r600x_llvm_icmp(ctx->ll, LLVMIntEQ, x, gcn_int(ctx, y));
}

static inline LLVMValueRef
gcn_fadd(struct gcn_context *ctx, LLVMValueRef x, LLVMValueRef y)
{
   return r600x_llvm_binary(ctx->ll, LLVMFAdd, x, y);
}

static inline LLVMValueRef
gcn_fsub(struct gcn_context *ctx, LLVMValueRef x, LLVMValueRef y)
{
   return r600x_llvm_binary(ctx->ll, LLVMFSub, x, y);
}

static inline LLVMValueRef
gcn_fmul(struct gcn_context *ctx, LLVMValueRef x, LLVMValueRef y)
{
   return r600x_llvm_binary(ctx->ll, LLVMFMul, x, y);
}

static inline LLVMValueRef
gcn_element(struct gcn_context *ctx, LLVMValueRef vector, unsigned index)
{
   return ac_llvm_extract_elem(&ctx->ac, vector, index);
}

#endif
