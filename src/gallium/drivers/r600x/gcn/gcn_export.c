/* SPDX-License-Identifier: MIT */

/* Where a finished vertex goes: to the next stage's memory, or to the stream
 * buffers and the rasteriser. radeonsi programs the position exports from the
 * shader's info and key alone, so exactly those are made, written or not.
 */

#include "gcn_context.h"

#define DEFAULT_VALUE_FLAG 0x20

/* The outputs by varying slot. */
struct vertex {
   LLVMValueRef slots[VARYING_SLOT_MAX][4];
};

void
gcn_stream_out(struct gcn_context *ctx, unsigned stream, const struct r600x_llvm_output *outputs)
{
   const struct pipe_stream_output_info *info = ctx->stream_output;
   const struct ac_shader_args *args = &ctx->args.ac;
   LLVMValueRef lane = ac_get_thread_id(&ctx->ac);
   LLVMValueRef vertices_with_room = gcn_field(ctx, gcn_arg(ctx, args->streamout_config), 16, 7);

   r600x_llvm_begin_if(ctx->ll, r600x_llvm_icmp(ctx->ll, LLVMIntULT, lane, vertices_with_room));
   LLVMValueRef vertex = gcn_add(ctx, gcn_arg(ctx, args->streamout_write_index), lane);

   for (unsigned i = 0; i < info->num_outputs; i++) {
      const struct pipe_stream_output *capture = &info->output[i];
      const unsigned slot = capture->output_buffer;
      LLVMValueRef data[4] = {0};

      if (capture->stream != stream)
         continue;
      for (unsigned chan = 0; chan < capture->num_components; chan++)
         data[chan] = outputs[capture->register_index].chan[capture->start_component + chan];

      const struct gcn_buffer buffer = {gcn_internal_buffer(ctx, SI_VS_STREAMOUT_BUF0 + slot),
                                        .access = ACCESS_NON_TEMPORAL};
      LLVMValueRef words = gcn_scale(ctx, vertex, info->stride[slot], 0);

      words = gcn_add(ctx, words, gcn_arg(ctx, args->streamout_offset[slot]));
      gcn_store_buffer(ctx, buffer, gcn_scale(ctx, words, 4, 4 * capture->dst_offset), data);
   }
   r600x_llvm_end_if(ctx->ll, NULL, NULL);
}

static void export(struct gcn_context *ctx, unsigned target, const LLVMValueRef data[4], bool done)
{
   struct ac_export_args args = {.target = target, .done = done};

   for (unsigned chan = 0; chan < 4; chan++) {
      args.out[chan] =
         data[chan] ? r600x_llvm_as_float(ctx->ll, data[chan]) : LLVMGetUndef(ctx->ac.f32);
      args.enabled_channels |= data[chan] ? BITFIELD_BIT(chan) : 0;
   }
   ac_build_export(&ctx->ac, &args);
}

static LLVMValueRef
clip_distance(struct gcn_context *ctx, const struct vertex *vertex, unsigned index)
{
   LLVMValueRef plane[4], point[4];

   if (!ctx->info->writes_clipvertex)
      return r600x_llvm_as_float(ctx->ll,
                                 vertex->slots[VARYING_SLOT_CLIP_DIST0 + index / 4][index % 4]);

   gcn_load_uniform(ctx, gcn_internal_buffer(ctx, SI_VS_CONST_CLIP_PLANES),
                    gcn_int(ctx, index * GCN_VEC4_SIZE), TGSI_WRITEMASK_XYZW, plane);
   for (unsigned chan = 0; chan < 4; chan++)
      point[chan] = r600x_llvm_as_float(ctx->ll, vertex->slots[VARYING_SLOT_CLIP_VERTEX][chan]);
   return ctx->alu.dot(&ctx->alu, 4, point, plane, false, true);
}

static void
export_positions(struct gcn_context *ctx, const struct vertex *vertex)
{
   struct r600x_llvm *ll = ctx->ll;
   const struct si_shader_info *info = ctx->info;
   const struct si_shader_key_ge *key = &ctx->key->ge;
   const unsigned distances =
      (info->clipdist_mask & ~key->opt.kill_clip_distances) | info->culldist_mask;
   LLVMValueRef vectors[4][4] = {0}, *position = vectors[0], *misc = vectors[1];
   unsigned present = 0, count = 0;

   for (unsigned chan = 0; chan < 4; chan++) {
      position[chan] = vertex->slots[VARYING_SLOT_POS][chan];
      if (!position[chan])
         position[chan] = gcn_float(ctx, chan == 3);
   }

   if (info->writes_psize && !key->opt.kill_pointsize)
      misc[0] = r600x_llvm_as_float(ll, vertex->slots[VARYING_SLOT_PSIZ][0]);
   if (info->writes_edgeflag)
      misc[1] =
         r600x_llvm_call(ll, R600X_LLVM_UMIN, vertex->slots[VARYING_SLOT_EDGE][0], ctx->ac.i32_1);
   if (info->writes_layer && !key->opt.kill_layer)
      misc[2] = r600x_llvm_as_float(ll, vertex->slots[VARYING_SLOT_LAYER][0]);
   if (info->writes_viewport_index)
      misc[3] = r600x_llvm_as_float(ll, vertex->slots[VARYING_SLOT_VIEWPORT][0]);

   u_foreach_bit (i, distances)
      vectors[2 + i / 4][i % 4] = clip_distance(ctx, vertex, i);

   for (unsigned i = 0; i < 16; i++)
      present |= vectors[i / 4][i % 4] ? BITFIELD_BIT(i / 4) : 0;
   u_foreach_bit (i, present)
      export(ctx, V_008DFC_SQ_EXP_POS + count++, vectors[i], present >> i == 1);
   ctx->shader->info.nr_pos_exports = count;
}

/* Returns which of the rasteriser's four constant parameters the data equals, or -1. */
static int
find_default_value(struct gcn_context *ctx, const LLVMValueRef data[4])
{
   enum {
      W_IS_ONE = 1,
      XYZ_ARE_ONE = 2
   };
   unsigned zeros = 0, ones = 0;

   for (unsigned chan = 0; chan < 4; chan++) {
      uint32_t bits;

      if (!r600x_llvm_get_bits(ctx->ll, data[chan], &bits) || (bits && bits != fui(1)))
         return -1;
      if (data[chan])
         *(bits ? &ones : &zeros) |= BITFIELD_BIT(chan);
   }
   if (zeros & TGSI_WRITEMASK_XYZ && ones & TGSI_WRITEMASK_XYZ)
      return -1;
   return (ones & TGSI_WRITEMASK_XYZ ? XYZ_ARE_ONE : 0) | (ones & TGSI_WRITEMASK_W ? W_IS_ONE : 0);
}

static void
export_params(struct gcn_context *ctx, const struct vertex *vertex, uint64_t slots)
{
   struct si_shader_binary_info *info = &ctx->shader->info;

   u_foreach_bit64 (slot, slots) {
      /* radeonsi drops the constant of a coordinate that sprites replace, in any primitive. */
      const int constant = VARYING_BITS_TEX_ANY & BITFIELD64_BIT(slot)
                              ? -1
                              : find_default_value(ctx, vertex->slots[slot]);

      if (constant >= 0) {
         info->vs_output_ps_input_cntl[slot] =
            S_028644_OFFSET(DEFAULT_VALUE_FLAG) | S_028644_DEFAULT_VAL(constant);
      } else if (info->nr_param_exports < GCN_MAX_PARAMS) {
         info->vs_output_ps_input_cntl[slot] = S_028644_OFFSET(info->nr_param_exports);
         export(ctx, V_008DFC_SQ_EXP_PARAM + info->nr_param_exports++, vertex->slots[slot], false);
      }
   }
}

static void
clamp_color(struct gcn_context *ctx, LLVMValueRef color[4])
{
   struct r600x_llvm *ll = ctx->ll;
   LLVMValueRef enabled =
      gcn_field(ctx, gcn_arg(ctx, ctx->args.vs_state_bits), VS_STATE_CLAMP_VERTEX_COLOR__SHIFT, 1);

   for (unsigned chan = 0; chan < 4; chan++) {
      if (color[chan]) {
         LLVMValueRef clamped = r600x_llvm_call(ll, R600X_LLVM_MAXNUM, color[chan], NULL);

         clamped = r600x_llvm_call(ll, R600X_LLVM_MINNUM, clamped, ctx->ac.f32_1);
         color[chan] = r600x_llvm_select(ll, enabled, clamped, color[chan]);
      }
   }
}

void
gcn_export_vertex(struct gcn_context *ctx, const struct r600x_llvm_output *outputs)
{
   const uint64_t colors =
      VARYING_BIT_COL0 | VARYING_BIT_COL1 | VARYING_BIT_BFC0 | VARYING_BIT_BFC1;
   /* A pixel shader seldom reads these, so they yield if the parameters run out. */
   const uint64_t spare = VARYING_BIT_CLIP_DIST0 | VARYING_BIT_CLIP_DIST1 | VARYING_BIT_VIEWPORT;
   const struct si_shader_key_ge *key = &ctx->key->ge;
   uint32_t *mapping = ctx->shader->info.vs_output_ps_input_cntl;
   struct vertex vertex = {0};
   uint64_t params = 0;

   for (unsigned i = 0; i < ctx->tgsi->file_size[TGSI_FILE_OUTPUT]; i++) {
      const gl_varying_slot slot = r600x_tgsi_slot(&ctx->tgsi->outputs[i]);

      if (slot >= VARYING_SLOT_MAX)
         continue;
      memcpy((void *)vertex.slots[slot], (const void *)outputs[i].chan, sizeof(outputs[i].chan));
      if (gcn_slot_is_param(slot) &&
          !(key->opt.kill_outputs & BITFIELD64_BIT(si_shader_io_get_unique_index(slot))))
         params |= BITFIELD64_BIT(slot);
   }
   if (ctx->tgsi->stage != PIPE_SHADER_GEOMETRY && key->mono.u.vs_export_prim_id) {
      const struct ac_shader_args *args = &ctx->args.ac;

      vertex.slots[VARYING_SLOT_PRIMITIVE_ID][0] = gcn_arg(
         ctx, ctx->tgsi->stage == PIPE_SHADER_VERTEX ? args->vs_prim_id : args->tes_patch_id);
      params |= VARYING_BIT_PRIMITIVE_ID;
   }
   u_foreach_bit64 (slot, params & colors)
      clamp_color(ctx, vertex.slots[slot]);

   for (unsigned slot = 0; slot < NUM_TOTAL_VARYING_SLOTS; slot++)
      mapping[slot] =
         slot == VARYING_SLOT_COL0 ? SI_PS_INPUT_CNTL_UNUSED_COLOR0 : SI_PS_INPUT_CNTL_UNUSED;
   export_positions(ctx, &vertex);
   export_params(ctx, &vertex, params & ~spare);
   export_params(ctx, &vertex, params & spare);
}

void
gcn_finish_vertex(struct r600x_llvm_stage *stage, const struct r600x_llvm_output *outputs)
{
   struct gcn_context *ctx = gcn_context(stage);
   const struct si_shader_key_ge *key = &ctx->key->ge;

   if (!key->as_ls && !key->as_es) {
      if (si_shader_uses_streamout(ctx->shader))
         gcn_stream_out(ctx, 0, outputs);
      gcn_export_vertex(ctx, outputs);
      return;
   }

   for (unsigned i = 0; i < ctx->tgsi->file_size[TGSI_FILE_OUTPUT]; i++) {
      const gl_varying_slot slot = r600x_tgsi_slot(&ctx->tgsi->outputs[i]);

      if (gcn_slot_has_memory(slot)) {
         (key->as_ls ? gcn_store_for_control : gcn_store_for_geometry)(
            ctx, si_shader_io_get_unique_index(slot), outputs[i].chan);
      }
   }
}
