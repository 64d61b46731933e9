/* SPDX-License-Identifier: MIT */

/* The end of a program on the hardware's vertex stage: stream output, then the
 * position exports for the rasteriser and the parameters for the pixel shader.
 */

#include "abi_context.h"

#include "vliw/vliw_isa.h"

#define FIRST_POSITION 60

/* Outputs that never reach a pixel shader as parameters. */
#define FIXED_FUNCTION_SLOTS                                                                       \
   (VARYING_BIT_POS | VARYING_BIT_PSIZ | VARYING_BIT_EDGE | VARYING_BIT_CLIP_VERTEX)

unsigned
abi_live_channels(const struct abi_context *ctx, unsigned slot)
{
   unsigned mask = 0;

   for (unsigned chan = 0; chan < 4; chan++)
      mask |= (ctx->key->live.slots[chan] >> slot & 1) << chan;
   return mask;
}

unsigned
abi_exported_channels(const struct abi_context *ctx, unsigned slot)
{
   switch (slot) {
   case VARYING_SLOT_POS:
   case VARYING_SLOT_CLIP_DIST0:
   case VARYING_SLOT_CLIP_DIST1:
      return TGSI_WRITEMASK_XYZW;
   case VARYING_SLOT_CLIP_VERTEX:
      return ctx->key->clip_planes ? TGSI_WRITEMASK_XYZW : 0;
   case VARYING_SLOT_PSIZ:
   case VARYING_SLOT_EDGE:
   case VARYING_SLOT_LAYER:
   case VARYING_SLOT_VIEWPORT:
      return TGSI_WRITEMASK_X;
   default:
      return abi_live_channels(ctx, slot);
   }
}

static void
write_stream(struct abi_context *ctx, const struct pipe_stream_output *info,
             const struct r600x_llvm_output *output)
{
   /* A channel lands at the base plus its number, so it may have to move down. */
   unsigned first = info->dst_offset < info->start_component ? 0 : info->start_component;
   unsigned buffer = info->stream * 4 + info->output_buffer;
   struct vliw_write_args args = {0};
   struct vliw_write write;

   for (unsigned i = 0; i < info->num_components; i++) {
      LLVMValueRef value = output->chan[info->start_component + i];

      args.data[first + i] = value ? value : r600x_llvm_int(ctx->ll, 0);
   }

   memset(&write, 0, sizeof(write));
   write.op = (ctx->chip->level >= EVERGREEN ? CF_OP_MEM_STREAM0_BUF0 : CF_OP_MEM_STREAM0) + buffer;
   write.elem_size = info->num_components == 3 ? 3 : info->num_components - 1;
   write.array_base = info->dst_offset - first;
   write.array_size = ABI_UNBOUNDED_ARRAY;
   write.comp_mask = BITFIELD_RANGE(first, info->num_components);
   vliw_build_write(ctx->vliw, &write, &args);
   ctx->program->exports.stream_buffers |= BITFIELD_BIT(buffer);
}

void
abi_stream_out(struct abi_context *ctx, const struct r600x_llvm_output *outputs, unsigned stream)
{
   for (unsigned i = 0; i < ctx->stream_output->num_outputs; i++) {
      const struct pipe_stream_output *info = &ctx->stream_output->output[i];

      if (info->stream == stream && info->register_index < ctx->tgsi->file_size[TGSI_FILE_OUTPUT])
         write_stream(ctx, info, &outputs[info->register_index]);
   }
}

/* Returns whether the vector of point size, edge flag, layer and viewport was needed. */
static bool
export_misc(struct abi_context *ctx, const struct r600x_llvm_output *slots)
{
   struct abi_export_config *config = &ctx->program->exports;
   struct r600x_llvm *ll = ctx->ll;
   LLVMValueRef misc[4] = {slots[VARYING_SLOT_PSIZ].chan[0], slots[VARYING_SLOT_EDGE].chan[0],
                           slots[VARYING_SLOT_LAYER].chan[0], slots[VARYING_SLOT_VIEWPORT].chan[0]};

   if (ctx->key->no_point_size)
      misc[0] = NULL;
   config->point_size = misc[0];
   config->edge_flag = misc[1];
   config->layer = misc[2];
   config->viewport = misc[3];
   if (!misc[0] && !misc[1] && !misc[2] && !misc[3])
      return false;

   if (misc[1]) {
      LLVMValueRef hidden = r600x_llvm_fcmp(ll, LLVMRealOEQ, misc[1], r600x_llvm_float(ll, 0));

      misc[1] = r600x_llvm_select(ll, hidden, r600x_llvm_int(ll, 0), r600x_llvm_int(ll, 1));
   }
   abi_export(ctx, VLIW_EXPORT_POSITION, FIRST_POSITION + 1, misc);
   return true;
}

static void
clip_against_planes(struct abi_context *ctx, const struct r600x_llvm_output *clip_vertex,
                    struct r600x_llvm_output distances[2])
{
   LLVMValueRef vertex[4], plane[4];

   for (unsigned chan = 0; chan < 4; chan++)
      vertex[chan] = clip_vertex->chan[chan] ? clip_vertex->chan[chan] : r600x_llvm_int(ctx->ll, 0);

   for (int i = 0; i < ctx->key->clip_planes; i++) {
      abi_load_driver_constant(ctx, (struct r600x_llvm_index){i}, TGSI_WRITEMASK_XYZW, plane);
      distances[i / 4].chan[i % 4] = vliw_build_dot(ctx->vliw, 4, vertex, plane, false, false);
   }
}

static void
export_distances(struct abi_context *ctx, const struct r600x_llvm_output *slots, unsigned base)
{
   struct abi_export_config *config = &ctx->program->exports;
   struct r600x_llvm_output distances[2] = {slots[VARYING_SLOT_CLIP_DIST0],
                                            slots[VARYING_SLOT_CLIP_DIST1]};
   unsigned clip = MIN2(ctx->tgsi->properties[TGSI_PROPERTY_NUM_CLIPDIST_ENABLED], 8);
   unsigned cull = MIN2(ctx->tgsi->properties[TGSI_PROPERTY_NUM_CULLDIST_ENABLED], 8 - clip);

   if (ctx->key->clip_planes && !clip && !cull) {
      clip = ctx->key->clip_planes;
      clip_against_planes(ctx, &slots[VARYING_SLOT_CLIP_VERTEX], distances);
   }
   config->clip_mask = (1u << clip) - 1;
   config->cull_mask = BITFIELD_MASK(cull) << clip;

   for (unsigned i = 0; 4 * i < clip + cull; i++)
      abi_export_vector(ctx, VLIW_EXPORT_POSITION, base + i, distances[i].chan);
}

static void
export_param(struct abi_context *ctx, unsigned slot, const LLVMValueRef data[4])
{
   struct abi_export_config *config = &ctx->program->exports;

   if (config->num_params == ABI_MAX_PARAMS) {
      r600x_llvm_fail(ctx->ll, "more than %u varying vectors reach the fragment shader",
                      ABI_MAX_PARAMS);
      return;
   }
   abi_export_vector(ctx, VLIW_EXPORT_PARAM, config->num_params, data);
   config->param_slots[config->num_params++] = slot;
}

static void
export_params(struct abi_context *ctx, const struct r600x_llvm_output *slots,
              LLVMValueRef primitive_id)
{
   const uint64_t *live = ctx->key->live.slots;

   u_foreach_bit64 (slot, (live[0] | live[1] | live[2] | live[3]) & ~FIXED_FUNCTION_SLOTS) {
      LLVMValueRef data[4] = {0};

      u_foreach_bit (chan, abi_live_channels(ctx, slot))
         data[chan] = slots[slot].chan[chan];
      export_param(ctx, slot, data);
   }
   if (ctx->key->export_primitive_id)
      export_param(ctx, VARYING_SLOT_PRIMITIVE_ID, (LLVMValueRef[4]){primitive_id});

   /* The hardware waits for at least one. */
   if (!ctx->program->exports.num_params)
      abi_export(ctx, VLIW_EXPORT_PARAM, 0, (LLVMValueRef[4]){0});
}

void
abi_export_vertex(struct abi_context *ctx, const struct r600x_llvm_output *outputs,
                  LLVMValueRef primitive_id)
{
   struct r600x_llvm_output slots[VARYING_SLOT_MAX] = {0};

   for (unsigned i = 0; i < ctx->tgsi->file_size[TGSI_FILE_OUTPUT]; i++) {
      unsigned slot = abi_slot(&ctx->tgsi->outputs[i]);

      if (slot != ABI_NO_SLOT)
         slots[slot] = outputs[i];
   }

   abi_export_vector(ctx, VLIW_EXPORT_POSITION, FIRST_POSITION, slots[VARYING_SLOT_POS].chan);
   export_distances(ctx, slots, FIRST_POSITION + 1 + export_misc(ctx, slots));
   export_params(ctx, slots, primitive_id);
   ctx->program->exports.window_space =
      ctx->tgsi->properties[TGSI_PROPERTY_VS_WINDOW_SPACE_POSITION];
}
