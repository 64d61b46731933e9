/* SPDX-License-Identifier: MIT */

/* The geometry stage, between its two rings, and the copy shader that turns the
 * second ring into vertices. Both rings are written through descriptors that
 * interleave the lanes word by word, and read through plain ones.
 *
 *    into the stage:  word c of varying v at ((4 * v + c) * 64 + lane) * 4
 *    out of it:       for each stream and each of its channels, in order of
 *                     declaration, a word for every vertex that may be emitted
 */

#include "gcn_context.h"

#include "ac_descriptors.h"

#define RING_ACCESS  (ACCESS_COHERENT | ACCESS_NON_TEMPORAL)
#define OUTPUT_LANES 16 /* that the second ring interleaves */

enum {
   ELEMENT_SIZE_4 = 1
};
enum {
   INDEX_STRIDE_16 = 1,
   INDEX_STRIDE_64 = 3
};

static void
store_word(struct gcn_context *ctx, LLVMValueRef ring, struct ac_arg base, LLVMValueRef offset,
           LLVMValueRef value)
{
   gcn_store_buffer(
      ctx, (struct gcn_buffer){ring, gcn_arg(ctx, base), RING_ACCESS | ACCESS_IS_SWIZZLED_AMD},
      offset, (LLVMValueRef[4]){value});
}

static LLVMValueRef
load_word(struct gcn_context *ctx, unsigned ring, LLVMValueRef offset)
{
   LLVMValueRef words[4];

   gcn_load_buffer(ctx,
                   (struct gcn_buffer){gcn_internal_buffer(ctx, ring),
                                       .access = RING_ACCESS | ACCESS_CAN_REORDER},
                   offset, TGSI_WRITEMASK_X, words);
   return words[0];
}

void
gcn_store_for_geometry(struct gcn_context *ctx, unsigned place, const LLVMValueRef data[4])
{
   LLVMValueRef ring = gcn_internal_buffer(ctx, SI_RING_ESGS);

   ring = gcn_edit_descriptor(ctx, ring, 1, ~0u, S_008F04_SWIZZLE_ENABLE_GFX6(1));
   ring =
      gcn_edit_descriptor(ctx, ring, 3, ~0u,
                          S_008F0C_ELEMENT_SIZE(ELEMENT_SIZE_4) |
                             S_008F0C_INDEX_STRIDE(INDEX_STRIDE_64) | S_008F0C_ADD_TID_ENABLE(1));
   for (unsigned chan = 0; chan < 4; chan++) {
      store_word(ctx, ring, ctx->args.ac.es2gs_offset,
                 gcn_int(ctx, place * GCN_VEC4_SIZE + 4 * chan), data[chan]);
   }
}

/* In words. The hardware rotates every other triangle of a strip with adjacency. */
static LLVMValueRef
vertex_start(struct gcn_context *ctx, struct r600x_llvm_index index)
{
   const struct ac_shader_args *args = &ctx->args.ac;
   const unsigned slots = ARRAY_SIZE(args->gs_vtx_offset);
   LLVMValueRef vertex = r600x_llvm_index_value(ctx->ll, index), start = NULL;

   for (unsigned i = 0; i < ctx->info->gs_input_verts_per_prim; i++) {
      LLVMValueRef offset = gcn_arg(ctx, args->gs_vtx_offset[i]);

      if (ctx->key->ge.mono.u.gs_tri_strip_adj_fix) {
         offset =
            r600x_llvm_select(ctx->ll, gcn_field(ctx, gcn_arg(ctx, args->gs_prim_id), 0, 1),
                              gcn_arg(ctx, args->gs_vtx_offset[(i + slots - 2) % slots]), offset);
      }
      start =
         start ? r600x_llvm_select(ctx->ll, gcn_equals(ctx, vertex, i), offset, start) : offset;
   }
   return start;
}

static void
load_input(struct r600x_llvm_stage *stage, const struct r600x_llvm_reg *reg, unsigned mask,
           LLVMValueRef result[4])
{
   struct gcn_context *ctx = gcn_context(stage);
   const gl_varying_slot slot = r600x_tgsi_slot(&ctx->tgsi->inputs[reg->index.base]);

   if (slot == VARYING_SLOT_PRIMITIVE_ID) {
      result[0] = gcn_arg(ctx, ctx->args.ac.gs_prim_id);
   } else if (gcn_slot_has_memory(slot)) {
      const unsigned first = 4 * si_shader_io_get_unique_index(slot);
      LLVMValueRef start = vertex_start(ctx, reg->dimension);

      start = gcn_add(ctx, start, gcn_scale(ctx, reg->index.offset, 4 * GCN_WAVE_SIZE, 0));
      u_foreach_bit (chan, mask) {
         result[chan] = load_word(ctx, SI_RING_ESGS,
                                  gcn_scale(ctx, start, 4, 4 * GCN_WAVE_SIZE * (first + chan)));
      }
   }
}

/* Each lane has a record of its own, and a stream's records follow those of the streams before. */
static LLVMValueRef
output_ring(struct gcn_context *ctx, unsigned stream)
{
   struct ac_llvm_context *ac = &ctx->ac;
   const unsigned channel_size = 4 * ctx->info->base.gs.vertices_out;
   const struct ac_buffer_state state = {
      .size = GCN_WAVE_SIZE,
      .format = PIPE_FORMAT_R32_FLOAT,
      .swizzle = {PIPE_SWIZZLE_X, PIPE_SWIZZLE_Y, PIPE_SWIZZLE_Z, PIPE_SWIZZLE_W},
      .stride = channel_size * ctx->info->num_stream_output_components[stream],
      .swizzle_enable = true,
      .element_size = ELEMENT_SIZE_4,
      .index_stride = INDEX_STRIDE_16,
      .add_tid = true,
   };
   uint64_t skipped = 0;
   uint32_t bits[4];

   for (unsigned i = 0; i < stream; i++)
      skipped += channel_size * ctx->info->num_stream_output_components[i] * GCN_WAVE_SIZE;
   ac_build_buffer_descriptor(GFX6, &state, bits);

   LLVMValueRef added[] = {LLVMConstInt(ac->i64, skipped + ((uint64_t)bits[1] << 32), false),
                           ac->i64_0};
   LLVMValueRef ring = LLVMBuildBitCast(ac->builder, gcn_internal_buffer(ctx, SI_RING_GSVS),
                                        LLVMVectorType(ac->i64, 2), "");

   ring = LLVMBuildAdd(ac->builder, ring, LLVMConstVector(added, 2), "");
   ring =
      gcn_edit_descriptor(ctx, LLVMBuildBitCast(ac->builder, ring, ac->v4i32, ""), 2, 0, bits[2]);
   return gcn_edit_descriptor(ctx, ring, 3, 0, bits[3]);
}

static bool
is_in_stream(const struct r600x_tgsi *tgsi, unsigned channel, unsigned stream)
{
   const struct r600x_tgsi_io *output = &tgsi->outputs[channel / 4];

   return output->usage_mask & BITFIELD_BIT(channel % 4) &&
          gcn_output_stream(output, channel % 4) == stream;
}

static void
send(struct gcn_context *ctx, unsigned message, unsigned stream)
{
   ac_build_sendmsg(&ctx->ac, message | stream << 8, gcn_arg(ctx, ctx->args.ac.gs_wave_id));
}

/* A vertex past the declared number would overwrite the next channel. */
static void
emit_vertex(struct r600x_llvm_stage *stage, unsigned stream, LLVMValueRef count,
            const struct r600x_llvm_output *outputs)
{
   struct gcn_context *ctx = gcn_context(stage);
   const unsigned most = ctx->info->base.gs.vertices_out;
   LLVMValueRef has_room = r600x_llvm_icmp(ctx->ll, LLVMIntULT, count, gcn_int(ctx, most));
   const bool is_known = LLVMIsConstant(has_room);
   unsigned place = 0;

   if (is_known && LLVMIsNull(has_room))
      return;

   LLVMValueRef ring = output_ring(ctx, stream);
   if (!is_known)
      r600x_llvm_begin_if(ctx->ll, has_room);
   for (unsigned i = 0; i < 4 * ctx->tgsi->file_size[TGSI_FILE_OUTPUT]; i++) {
      if (is_in_stream(ctx->tgsi, i, stream)) {
         store_word(ctx, ring, ctx->args.ac.gs2vs_offset,
                    gcn_scale(ctx, count, 4, 4 * most * place++), outputs[i / 4].chan[i % 4]);
      }
   }
   send(ctx, AC_SENDMSG_GS | AC_SENDMSG_GS_OP_EMIT, stream);
   if (!is_known)
      r600x_llvm_end_if(ctx->ll, NULL, NULL);
}

static void
end_primitive(struct r600x_llvm_stage *stage, unsigned stream)
{
   send(gcn_context(stage), AC_SENDMSG_GS | AC_SENDMSG_GS_OP_CUT, stream);
}

static void
finish_geometry(struct r600x_llvm_stage *stage, const struct r600x_llvm_output *outputs)
{
   struct gcn_context *ctx = gcn_context(stage);

   ac_build_waitcnt(&ctx->ac, AC_WAIT_STORE);
   send(ctx, AC_SENDMSG_GS_DONE | AC_SENDMSG_GS_OP_NOP, 0);
}

static bool
system_value(struct gcn_context *ctx, enum tgsi_semantic semantic, LLVMValueRef result[4])
{
   if (semantic == TGSI_SEMANTIC_INVOCATIONID)
      result[0] = gcn_arg(ctx, ctx->args.ac.gs_invocation_id);
   else if (semantic == TGSI_SEMANTIC_PRIMID)
      result[0] = gcn_arg(ctx, ctx->args.ac.gs_prim_id);
   return result[0] != NULL;
}

void
gcn_init_geometry(struct gcn_context *ctx)
{
   ctx->system_value = system_value;
   ctx->hooks.load_input = load_input;
   ctx->hooks.emit_vertex = emit_vertex;
   ctx->hooks.end_primitive = end_primitive;
   ctx->hooks.finish = finish_geometry;
}

static void
read_back(struct gcn_context *ctx, unsigned stream, struct r600x_llvm_output *outputs)
{
   const unsigned channel_size = 4 * OUTPUT_LANES * ctx->info->base.gs.vertices_out;
   LLVMValueRef vertex = gcn_arg(ctx, ctx->args.ac.vertex_id);
   unsigned place = 0;

   for (unsigned i = 0; i < 4 * ctx->tgsi->file_size[TGSI_FILE_OUTPUT]; i++) {
      outputs[i / 4].chan[i % 4] =
         is_in_stream(ctx->tgsi, i, stream)
            ? load_word(ctx, SI_RING_GSVS, gcn_scale(ctx, vertex, 4, channel_size * place++))
            : NULL;
   }
}

/* With stream output on, the copy shader runs for every stream, and only the first is drawn. */
static void
copy_vertex(struct r600x_llvm_stage *stage, const struct r600x_llvm_output *none)
{
   struct gcn_context *ctx = gcn_context(stage);
   struct r600x_llvm_output outputs[R600X_TGSI_MAX_IO];

   if (!si_shader_uses_streamout(ctx->shader)) {
      read_back(ctx, 0, outputs);
      gcn_export_vertex(ctx, outputs);
      return;
   }

   LLVMValueRef running = gcn_field(ctx, gcn_arg(ctx, ctx->args.ac.streamout_config), 24, 2);
   for (unsigned stream = 0; stream < PIPE_MAX_VERTEX_STREAMS; stream++) {
      if (stream && !(ctx->info->enabled_streamout_buffer_mask & BITFIELD_RANGE(4 * stream, 4)))
         continue;

      r600x_llvm_begin_if(ctx->ll, gcn_equals(ctx, running, stream));
      read_back(ctx, stream, outputs);
      gcn_stream_out(ctx, stream, outputs);
      if (!stream)
         gcn_export_vertex(ctx, outputs);
      r600x_llvm_end_if(ctx->ll, NULL, NULL);
   }
}

void
gcn_init_copy(struct gcn_context *ctx)
{
   ctx->hooks.finish = copy_vertex;
}
