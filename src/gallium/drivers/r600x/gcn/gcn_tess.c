/* SPDX-License-Identifier: MIT */

/* The two tessellation stages. A wave works on a group of patches.
 *
 *    LDS         the input vertices of all patches; then for each patch the
 *                outputs that the control shader reads back, and its levels
 *    off chip    every output, for the evaluation shader: a row for each
 *                varying with all vertices of all patches, then a row for each
 *                patch varying with all patches
 *
 * The sizes that depend on the other stages arrive in one register.
 */

#include "gcn_context.h"

#define LEVEL_SLOTS (VARYING_BIT_TESS_LEVEL_OUTER | VARYING_BIT_TESS_LEVEL_INNER)
/* Starts each input vertex in another bank of the LDS. */
#define VERTEX_PADDING 4
/* The first word of a group's tessellation factors. */
#define DYNAMIC_HS_CONTROL 0x80000000

static LLVMValueRef
layout_field(struct gcn_context *ctx, unsigned shift, unsigned bits, unsigned bias)
{
   return gcn_scale(ctx, gcn_field(ctx, gcn_arg(ctx, ctx->args.tcs_offchip_layout), shift, bits), 1,
                    bias);
}

static bool
is_control(const struct gcn_context *ctx)
{
   return ctx->tgsi->stage == PIPE_SHADER_TESS_CTRL;
}

static LLVMValueRef
patches_in_group(struct gcn_context *ctx)
{
   return layout_field(ctx, 0, 7, 1);
}

static LLVMValueRef
output_vertices(struct gcn_context *ctx)
{
   return is_control(ctx) ? gcn_int(ctx, ctx->info->base.tess.tcs_vertices_out)
                          : layout_field(ctx, 7, 5, 1);
}

static LLVMValueRef
input_vertices(struct gcn_context *ctx)
{
   return layout_field(ctx, 12, 5, 1);
}

static LLVMValueRef
input_vertex_size(struct gcn_context *ctx)
{
   LLVMValueRef varyings = layout_field(ctx, 17, 6, 0);

   return r600x_llvm_select(ctx->ll, varyings,
                            gcn_scale(ctx, varyings, GCN_VEC4_SIZE, VERTEX_PADDING), NULL);
}

static LLVMValueRef
output_varyings(struct gcn_context *ctx)
{
   return layout_field(ctx, 23, 6, 0);
}

static LLVMValueRef
primitive_mode(struct gcn_context *ctx)
{
   const unsigned known = ctx->key->ge.opt.tes_prim_mode;

   return known ? gcn_int(ctx, known) : layout_field(ctx, 29, 2, 0);
}

/* Within the group. */
static LLVMValueRef
patch_index(struct gcn_context *ctx)
{
   const struct ac_shader_args *args = &ctx->args.ac;

   return gcn_field(ctx, gcn_arg(ctx, is_control(ctx) ? args->tcs_rel_ids : args->tes_rel_patch_id),
                    0, 8);
}

static LLVMValueRef
invocation_id(struct gcn_context *ctx)
{
   return gcn_field(ctx, gcn_arg(ctx, ctx->args.ac.tcs_rel_ids), 8, 5);
}

/* The masks keep a wild index near the patch, and let LLVM use 24-bit multiplies. */
static LLVMValueRef
vertex_index(struct gcn_context *ctx, const struct r600x_llvm_reg *reg)
{
   return gcn_field(ctx, r600x_llvm_index_value(ctx->ll, reg->dimension), 0, 5);
}

static LLVMValueRef
varying_index(struct gcn_context *ctx, const struct r600x_llvm_reg *reg, unsigned first)
{
   return gcn_field(ctx, gcn_add(ctx, reg->index.offset, gcn_int(ctx, first)), 0, 6);
}

static struct gcn_buffer
ring_at(struct gcn_context *ctx, unsigned start, struct ac_arg base,
        enum gl_access_qualifier access)
{
   LLVMValueRef address = gcn_scale(ctx, gcn_arg(ctx, ctx->args.tes_offchip_addr), 1, start);

   return (struct gcn_buffer){gcn_raw_buffer(ctx, address, UINT32_MAX), gcn_arg(ctx, base),
                              ACCESS_COHERENT | access};
}

static LLVMValueRef
offchip_offset(struct gcn_context *ctx, gl_varying_slot slot, const struct r600x_llvm_reg *reg)
{
   LLVMValueRef row, column = patch_index(ctx), vertices = output_vertices(ctx);

   /* Both are counted in patches. */
   if (gcn_is_patch_slot(slot)) {
      row = varying_index(ctx, reg, ac_shader_io_get_unique_index_patch(slot));
      row = gcn_add(ctx, gcn_mul(ctx, output_varyings(ctx), vertices), row);
   } else {
      row = gcn_mul(ctx, varying_index(ctx, reg, si_shader_io_get_unique_index(slot)), vertices);
      column = gcn_mul(ctx, column, vertices);
      column = gcn_add(ctx, column, vertex_index(ctx, reg));
   }
   return gcn_scale(ctx, gcn_add(ctx, gcn_mul(ctx, row, patches_in_group(ctx)), column),
                    GCN_VEC4_SIZE, 0);
}

void
gcn_store_for_control(struct gcn_context *ctx, unsigned place, const LLVMValueRef data[4])
{
   LLVMValueRef vertex = gcn_field(ctx, gcn_arg(ctx, ctx->args.ac.vs_rel_patch_id), 0, 8);

   gcn_store_lds(
      ctx, gcn_scale(ctx, vertex, si_shader_lshs_vertex_stride(ctx->shader), place * GCN_VEC4_SIZE),
      data);
}

static void
load_control_input(struct r600x_llvm_stage *stage, const struct r600x_llvm_reg *reg, unsigned mask,
                   LLVMValueRef result[4])
{
   struct gcn_context *ctx = gcn_context(stage);
   const gl_varying_slot slot = r600x_tgsi_slot(&ctx->tgsi->inputs[reg->index.base]);

   if (!gcn_slot_has_memory(slot))
      return;

   LLVMValueRef varying = varying_index(ctx, reg, si_shader_io_get_unique_index(slot));
   LLVMValueRef vertex = patch_index(ctx);

   vertex = gcn_mul(ctx, vertex, input_vertices(ctx));
   vertex = gcn_add(ctx, vertex, vertex_index(ctx, reg));
   vertex = gcn_mul(ctx, vertex, input_vertex_size(ctx));
   gcn_load_lds(ctx, gcn_add(ctx, vertex, gcn_scale(ctx, varying, GCN_VEC4_SIZE, 0)), mask, result);
}

/* Returns NULL for an output that is not kept in the LDS. */
static LLVMValueRef
lds_offset(struct gcn_context *ctx, gl_varying_slot slot, const struct r600x_llvm_reg *reg)
{
   const shader_info *base = &ctx->info->base;
   const uint64_t of_vertex = base->outputs_read & ~LEVEL_SLOTS;
   const uint64_t of_patch = (uint64_t)base->patch_outputs_read << 2 | BITFIELD64_MASK(2);
   const bool is_patch = gcn_is_patch_slot(slot);
   const uint64_t kept = is_patch ? of_patch : of_vertex;
   const unsigned bit = is_patch ? ac_shader_io_get_unique_index_patch(slot) : slot;

   if (bit >= 64 || !(kept & BITFIELD64_BIT(bit)))
      return NULL;

   /* In vectors. */
   const unsigned vertex_size = util_bitcount64(of_vertex);
   const unsigned vertices_size = vertex_size * base->tess.tcs_vertices_out;
   LLVMValueRef place = varying_index(ctx, reg, util_bitcount64(kept & BITFIELD64_MASK(bit)));

   place = gcn_add(ctx, place,
                   is_patch ? gcn_int(ctx, vertices_size)
                            : gcn_scale(ctx, vertex_index(ctx, reg), vertex_size, 0));
   place = gcn_add(ctx, place,
                   gcn_scale(ctx, patch_index(ctx), vertices_size + util_bitcount64(of_patch), 0));

   LLVMValueRef inputs_size = patches_in_group(ctx);
   inputs_size = gcn_mul(ctx, inputs_size, input_vertices(ctx));
   inputs_size = gcn_mul(ctx, inputs_size, input_vertex_size(ctx));
   return gcn_add(ctx, inputs_size, gcn_scale(ctx, place, GCN_VEC4_SIZE, 0));
}

static void
load_output(struct r600x_llvm_stage *stage, const struct r600x_llvm_reg *reg, unsigned mask,
            LLVMValueRef result[4])
{
   struct gcn_context *ctx = gcn_context(stage);
   LLVMValueRef offset =
      lds_offset(ctx, r600x_tgsi_slot(&ctx->tgsi->outputs[reg->index.base]), reg);

   if (offset)
      gcn_load_lds(ctx, offset, mask, result);
}

static void
store_output(struct r600x_llvm_stage *stage, const struct r600x_llvm_reg *reg,
             const LLVMValueRef data[4])
{
   struct gcn_context *ctx = gcn_context(stage);
   const gl_varying_slot slot = r600x_tgsi_slot(&ctx->tgsi->outputs[reg->index.base]);
   LLVMValueRef offset = lds_offset(ctx, slot, reg);

   if (offset)
      gcn_store_lds(ctx, offset, data);
   if (gcn_is_patch_slot(slot) || gcn_slot_has_memory(slot)) {
      offset = offchip_offset(ctx, slot, reg);
      gcn_store_buffer(ctx, ring_at(ctx, 0, ctx->args.ac.tess_offchip_offset, 0), offset, data);
   }
}

static void
store_factors(struct gcn_context *ctx, struct gcn_buffer ring, enum tess_primitive_mode mode,
              const LLVMValueRef outer[4], const LLVMValueRef inner[4])
{
   LLVMValueRef factors[8] = {outer[0], outer[1], outer[2], outer[3], inner[0], inner[1]};
   unsigned count = 6;

   if (mode == TESS_PRIMITIVE_ISOLINES) {
      factors[0] = outer[1];
      factors[1] = outer[0];
      count = 2;
   } else if (mode == TESS_PRIMITIVE_TRIANGLES) {
      factors[3] = inner[0];
      count = 4;
   }
   memset((void *)&factors[count], 0, sizeof(factors) - count * sizeof(*factors));

   r600x_llvm_begin_if(ctx->ll, gcn_equals(ctx, primitive_mode(ctx), mode));
   for (unsigned first = 0; first < count; first += 4)
      gcn_store_buffer(ctx, ring, gcn_scale(ctx, patch_index(ctx), 4 * count, 4 + 4 * first),
                       &factors[first]);
   r600x_llvm_end_if(ctx->ll, NULL, NULL);
}

/* Any invocation may have written a level. The first hands them all to the tessellator. */
static void
finish_control(struct r600x_llvm_stage *stage, const struct r600x_llvm_output *outputs)
{
   struct gcn_context *ctx = gcn_context(stage);
   const struct r600x_llvm_reg direct = {0};
   const struct gcn_buffer ring =
      ring_at(ctx, ctx->shader->selector->screen->hs.tess_offchip_ring_size,
              ctx->args.ac.tcs_factor_offset, 0);
   LLVMValueRef outer[4] = {0}, inner[4] = {0};

   stage->barrier(stage, TGSI_OPCODE_BARRIER, 0);
   r600x_llvm_begin_if(ctx->ll, gcn_equals(ctx, invocation_id(ctx), 0));
   gcn_load_lds(ctx, lds_offset(ctx, VARYING_SLOT_TESS_LEVEL_OUTER, &direct), TGSI_WRITEMASK_XYZW,
                outer);
   gcn_load_lds(ctx, lds_offset(ctx, VARYING_SLOT_TESS_LEVEL_INNER, &direct), TGSI_WRITEMASK_XY,
                inner);

   r600x_llvm_begin_if(ctx->ll, gcn_equals(ctx, patch_index(ctx), 0));
   gcn_store_buffer(ctx, ring, NULL, (LLVMValueRef[4]){gcn_int(ctx, DYNAMIC_HS_CONTROL)});
   r600x_llvm_end_if(ctx->ll, NULL, NULL);

   for (unsigned mode = TESS_PRIMITIVE_TRIANGLES; mode <= TESS_PRIMITIVE_ISOLINES; mode++)
      store_factors(ctx, ring, mode, outer, inner);
   r600x_llvm_end_if(ctx->ll, NULL, NULL);
}

static bool
control_system_value(struct gcn_context *ctx, enum tgsi_semantic semantic, LLVMValueRef result[4])
{
   if (semantic == TGSI_SEMANTIC_INVOCATIONID)
      result[0] = invocation_id(ctx);
   else if (semantic == TGSI_SEMANTIC_PRIMID)
      result[0] = gcn_arg(ctx, ctx->args.ac.tcs_patch_id);
   else if (semantic == TGSI_SEMANTIC_VERTICESIN)
      result[0] = input_vertices(ctx);
   return result[0] != NULL;
}

void
gcn_init_control(struct gcn_context *ctx)
{
   ctx->system_value = control_system_value;
   ctx->hooks.load_input = load_control_input;
   ctx->hooks.load_output = load_output;
   ctx->hooks.store_output = store_output;
   ctx->hooks.finish = finish_control;
}

static void
load_offchip(struct gcn_context *ctx, gl_varying_slot slot, const struct r600x_llvm_reg *reg,
             unsigned mask, LLVMValueRef result[4])
{
   LLVMValueRef offset = offchip_offset(ctx, slot, reg);

   gcn_load_buffer(ctx, ring_at(ctx, 0, ctx->args.ac.tess_offchip_offset, ACCESS_CAN_REORDER),
                   offset, mask, result);
}

static void
load_evaluation_input(struct r600x_llvm_stage *stage, const struct r600x_llvm_reg *reg,
                      unsigned mask, LLVMValueRef result[4])
{
   struct gcn_context *ctx = gcn_context(stage);
   const gl_varying_slot slot = r600x_tgsi_slot(&ctx->tgsi->inputs[reg->index.base]);

   if (gcn_is_patch_slot(slot) || gcn_slot_has_memory(slot))
      load_offchip(ctx, slot, reg, mask, result);
}

static bool
evaluation_system_value(struct gcn_context *ctx, enum tgsi_semantic semantic,
                        LLVMValueRef result[4])
{
   const struct r600x_llvm_reg direct = {0};

   if (semantic == TGSI_SEMANTIC_TESSCOORD) {
      result[0] = gcn_arg(ctx, ctx->args.ac.tes_u);
      result[1] = gcn_arg(ctx, ctx->args.ac.tes_v);
      if (ctx->info->base.tess._primitive_mode == TESS_PRIMITIVE_TRIANGLES)
         result[2] = gcn_fsub(ctx, ctx->ac.f32_1, gcn_fadd(ctx, result[0], result[1]));
   } else if (semantic == TGSI_SEMANTIC_TESSOUTER) {
      load_offchip(ctx, VARYING_SLOT_TESS_LEVEL_OUTER, &direct, TGSI_WRITEMASK_XYZW, result);
   } else if (semantic == TGSI_SEMANTIC_TESSINNER) {
      load_offchip(ctx, VARYING_SLOT_TESS_LEVEL_INNER, &direct, TGSI_WRITEMASK_XY, result);
   } else if (semantic == TGSI_SEMANTIC_PRIMID) {
      result[0] = gcn_arg(ctx, ctx->args.ac.tes_patch_id);
   } else if (semantic == TGSI_SEMANTIC_VERTICESIN) {
      result[0] = output_vertices(ctx);
   }
   return result[0] != NULL;
}

void
gcn_init_evaluation(struct gcn_context *ctx)
{
   ctx->system_value = evaluation_system_value;
   ctx->hooks.load_input = load_evaluation_input;
   ctx->hooks.finish = gcn_finish_vertex;
}
