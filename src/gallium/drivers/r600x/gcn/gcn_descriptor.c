/* SPDX-License-Identifier: MIT */

/* Finds descriptors in radeonsi's tables, and answers queries from their fields.
 * The tables hold only what the shader declares, so no index may leave that.
 * A bindless handle is a place in the context's own table, whose size is unknown.
 */

#include "gcn_context.h"

#include "ac_descriptors.h"

/* A field of a descriptor, named by its register's C_ mask. */
#define FIELD(ctx, descriptor, word, name)                                                         \
   gcn_field(ctx, gcn_element(ctx, descriptor, word), ffs(~C_##name) - 1, util_bitcount(~C_##name))

#define CUBE_FACES 6

LLVMValueRef
gcn_load_descriptor(struct gcn_context *ctx, struct ac_arg table, LLVMTypeRef type,
                    LLVMValueRef index)
{
   return ac_build_load_to_sgpr(
      &ctx->ac, (struct ac_llvm_pointer){.value = gcn_arg(ctx, table), .pointee_type = type},
      index);
}

LLVMValueRef
gcn_internal_buffer(struct gcn_context *ctx, unsigned slot)
{
   return gcn_load_descriptor(ctx, ctx->args.internal_bindings, ctx->ac.v4i32, gcn_int(ctx, slot));
}

LLVMValueRef
gcn_raw_buffer(struct gcn_context *ctx, LLVMValueRef address, uint32_t size)
{
   const uint64_t high_bits = (uint64_t)ctx->ac.info->address32_hi << 32;
   uint32_t bits[4];

   ac_build_raw_buffer_descriptor(GFX6, high_bits, size, bits);

   LLVMValueRef words[] = {address, gcn_int(ctx, bits[1]), gcn_int(ctx, bits[2]),
                           gcn_int(ctx, bits[3])};
   return ac_build_gather_values(&ctx->ac, words, ARRAY_SIZE(words));
}

LLVMValueRef
gcn_edit_descriptor(struct gcn_context *ctx, LLVMValueRef descriptor, unsigned word, uint32_t keep,
                    uint32_t set)
{
   LLVMValueRef kept =
      r600x_llvm_binary_imm(ctx->ll, LLVMAnd, gcn_element(ctx, descriptor, word), keep);

   return LLVMBuildInsertElement(ctx->ac.builder, descriptor,
                                 r600x_llvm_binary_imm(ctx->ll, LLVMOr, kept, set),
                                 gcn_int(ctx, word), "");
}

static LLVMValueRef
bounded(struct gcn_context *ctx, struct r600x_llvm_index index, unsigned count)
{
   return r600x_llvm_call(ctx->ll, R600X_LLVM_UMIN, r600x_llvm_index_value(ctx->ll, index),
                          gcn_int(ctx, count - 1));
}

LLVMValueRef
gcn_constant_buffer(struct gcn_context *ctx, struct r600x_llvm_index index)
{
   const shader_info *base = &ctx->info->base;
   const struct ac_arg table = ctx->args.const_and_shader_buffers;

   /* In place of a table with nothing else in it, radeonsi passes buffer 0 itself. */
   if (base->num_ubos == 1 && !base->num_ssbos) {
      return gcn_raw_buffer(
         ctx, LLVMBuildPtrToInt(ctx->ac.builder, gcn_arg(ctx, table), ctx->ac.i32, ""),
         ctx->info->constbuf0_num_slots * GCN_VEC4_SIZE);
   }
   return gcn_load_descriptor(
      ctx, table, ctx->ac.v4i32,
      gcn_scale(ctx, bounded(ctx, index, base->num_ubos), 1, si_get_constbuf_slot(0)));
}

LLVMValueRef
gcn_storage_buffer(struct gcn_context *ctx, struct r600x_llvm_index index)
{
   if (!index.offset && index.base < ctx->shader->selector->cs_num_shaderbufs_in_user_sgprs)
      return gcn_arg(ctx, ctx->args.cs_shaderbuf[index.base]);

   return gcn_load_descriptor(
      ctx, ctx->args.const_and_shader_buffers, ctx->ac.v4i32,
      gcn_scale(ctx, bounded(ctx, index, ctx->info->base.num_ssbos), -1, si_get_shaderbuf_slot(0)));
}

/* Eight words at `slot`, or a buffer's four in their second half. */
static LLVMValueRef
load_texels_descriptor(struct gcn_context *ctx, struct ac_arg table, LLVMValueRef slot,
                       enum tgsi_texture_type target)
{
   if (target == TGSI_TEXTURE_BUFFER)
      return gcn_load_descriptor(ctx, table, ctx->ac.v4i32, gcn_scale(ctx, slot, 2, 1));
   return gcn_load_descriptor(ctx, table, ctx->ac.v8i32, slot);
}

/* A unit or a handle has sixteen words: the texels, then the FMASK, whose second half is the
 * sampler.
 */
LLVMValueRef
gcn_texture_descriptor(struct gcn_context *ctx, struct r600x_llvm_index unit,
                       enum tgsi_texture_type target, enum gcn_descriptor kind)
{
   const struct ac_arg table =
      unit.is_handle ? ctx->args.bindless_samplers_and_images : ctx->args.samplers_and_images;
   const unsigned first = unit.is_handle ? 0 : si_get_sampler_slot(0);
   LLVMValueRef index = unit.is_handle
                           ? r600x_llvm_index_value(ctx->ll, unit)
                           : bounded(ctx, unit, BITSET_LAST_BIT(ctx->info->base.textures_used));
   LLVMValueRef slot = gcn_scale(ctx, index, 2, 2 * first + (kind != GCN_TEXELS));

   return load_texels_descriptor(ctx, table, slot,
                                 kind == GCN_SAMPLER ? TGSI_TEXTURE_BUFFER : target);
}

LLVMValueRef
gcn_image_descriptor(struct gcn_context *ctx, struct r600x_llvm_index unit,
                     enum tgsi_texture_type target, enum gcn_descriptor kind)
{
   const shader_info *base = &ctx->info->base;

   if (unit.is_handle)
      return gcn_texture_descriptor(ctx, unit, target, kind);
   if (kind == GCN_TEXELS && !unit.offset &&
       unit.base < ctx->shader->selector->cs_num_images_in_user_sgprs &&
       !!BITSET_TEST(base->image_buffers, unit.base) == (target == TGSI_TEXTURE_BUFFER))
      return gcn_arg(ctx, ctx->args.cs_image[unit.base]);

   return load_texels_descriptor(
      ctx, ctx->args.samplers_and_images,
      gcn_scale(ctx, bounded(ctx, unit, base->num_images), -1,
                si_get_image_slot(kind == GCN_FMASK ? SI_NUM_IMAGES : 0)),
      target);
}

static LLVMValueRef
unless_unbound(struct gcn_context *ctx, LLVMValueRef descriptor, LLVMValueRef value)
{
   return r600x_llvm_select(ctx->ll, gcn_element(ctx, descriptor, 1), value, NULL);
}

static LLVMValueRef
count_between(struct gcn_context *ctx, LLVMValueRef first, LLVMValueRef last)
{
   return gcn_scale(ctx, r600x_llvm_binary(ctx->ll, LLVMSub, last, first), 1, 1);
}

void
gcn_query_size(struct gcn_context *ctx, LLVMValueRef descriptor, enum tgsi_texture_type target,
               LLVMValueRef lod, LLVMValueRef result[4])
{
   if (target == TGSI_TEXTURE_BUFFER) {
      result[0] = gcn_element(ctx, descriptor, 2);
      return;
   }

   const bool is_cube = gcn_image_dim(target) == ac_image_cube;
   const unsigned dimensions =
      tgsi_util_get_texture_coord_dim(target) - tgsi_is_array_sampler(target) - is_cube;
   LLVMValueRef base_level = FIELD(ctx, descriptor, 3, 008F1C_BASE_LEVEL);
   LLVMValueRef level = tgsi_is_msaa_target(target) ? NULL : gcn_add(ctx, base_level, lod);
   LLVMValueRef last_texel[3];

   last_texel[0] = FIELD(ctx, descriptor, 2, 008F18_WIDTH);
   last_texel[1] = FIELD(ctx, descriptor, 2, 008F18_HEIGHT);
   last_texel[2] = FIELD(ctx, descriptor, 4, 008F20_DEPTH);
   for (unsigned i = 0; i < MIN2(dimensions, ARRAY_SIZE(last_texel)); i++) {
      LLVMValueRef size =
         r600x_llvm_binary(ctx->ll, LLVMLShr, gcn_scale(ctx, last_texel[i], 1, 1), level);

      result[i] = r600x_llvm_call(ctx->ll, R600X_LLVM_UMAX, size, ctx->ac.i32_1);
   }

   if (tgsi_is_array_sampler(target)) {
      LLVMValueRef first = FIELD(ctx, descriptor, 5, 008F24_BASE_ARRAY);
      LLVMValueRef layers = count_between(ctx, first, FIELD(ctx, descriptor, 5, 008F24_LAST_ARRAY));

      result[dimensions] =
         is_cube ? LLVMBuildUDiv(ctx->ac.builder, layers, gcn_int(ctx, CUBE_FACES), "") : layers;
   }
   result[3] = count_between(ctx, base_level, FIELD(ctx, descriptor, 3, 008F1C_LAST_LEVEL));

   for (unsigned i = 0; i < 4; i++)
      result[i] = unless_unbound(ctx, descriptor, result[i]);
}

/* A multisample surface has no levels, and keeps the logarithm of its samples in their field. */
LLVMValueRef
gcn_query_samples(struct gcn_context *ctx, LLVMValueRef descriptor, enum tgsi_texture_type target)
{
   LLVMValueRef logarithm =
      tgsi_is_msaa_target(target) ? FIELD(ctx, descriptor, 3, 008F1C_LAST_LEVEL) : NULL;

   return unless_unbound(ctx, descriptor,
                         r600x_llvm_binary(ctx->ll, LLVMShl, ctx->ac.i32_1, logarithm));
}
