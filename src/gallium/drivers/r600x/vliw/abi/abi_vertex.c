/* SPDX-License-Identifier: MIT */

/* Vertex shaders. R0 holds the vertex's index, its number in the patch, the
 * primitive's number and the instance. The fetch shader loads element n into
 * R(n + 1).
 */

#include "abi_context.h"

enum {
   R0_VERTEX,
   R0_PATCH_VERTEX,
   R0_PRIMITIVE,
   R0_INSTANCE
};

static void
load_input(struct r600x_llvm_stage *hooks, const struct r600x_llvm_reg *reg, unsigned mask,
           LLVMValueRef result[4])
{
   u_foreach_bit (chan, mask)
      result[chan] = vliw_build_input(abi_context(hooks)->vliw, 1 + reg->index.base, chan);
}

static void
load_system_value(struct r600x_llvm_stage *hooks, enum tgsi_semantic semantic, unsigned mask,
                  LLVMValueRef result[4])
{
   struct abi_context *ctx = abi_context(hooks);

   if (semantic == TGSI_SEMANTIC_VERTEXID)
      abi_splat(vliw_build_input(ctx->vliw, 0, R0_VERTEX), result);
   else if (semantic == TGSI_SEMANTIC_INSTANCEID)
      abi_splat(vliw_build_input(ctx->vliw, 0, R0_INSTANCE), result);
   else
      abi_fail_system_value(ctx, semantic);
}

static void
store_output(struct abi_context *ctx, unsigned slot, const struct r600x_llvm_output *output)
{
   uint64_t layout = ctx->key->outputs.vertex;
   unsigned offset = abi_slot_offset(layout, slot);
   LLVMValueRef data[4] = {0};

   u_foreach_bit (chan, abi_live_channels(ctx, slot))
      data[chan] = output->chan[chan];

   if (ctx->key->target == ABI_TARGET_RING) {
      abi_write_ring(ctx, 0, NULL, offset, data);
   } else {
      struct abi_lds_address address = {
         .base = ctx->key->lds_base + offset,
         .stride = abi_slots_size(layout),
         .vertex = vliw_build_input(ctx->vliw, 0, R0_PATCH_VERTEX),
      };

      abi_store_lds(ctx, &address, data);
   }
}

void
abi_finish_vertex(struct abi_context *ctx, const struct r600x_llvm_output *outputs,
                  LLVMValueRef primitive_id)
{
   ctx->options.hardware_vs = ctx->key->target != ABI_TARGET_LDS;
   if (ctx->key->target == ABI_TARGET_EXPORT) {
      abi_stream_out(ctx, outputs, 0);
      abi_export_vertex(ctx, outputs, primitive_id);
      return;
   }

   for (unsigned i = 0; i < ctx->tgsi->file_size[TGSI_FILE_OUTPUT]; i++) {
      unsigned slot = abi_slot(&ctx->tgsi->outputs[i]);

      if (slot != ABI_NO_SLOT && ctx->key->outputs.vertex & BITFIELD64_BIT(slot))
         store_output(ctx, slot, &outputs[i]);
   }
}

static void
finish(struct r600x_llvm_stage *hooks, const struct r600x_llvm_output *outputs)
{
   struct abi_context *ctx = abi_context(hooks);

   ctx->program->reads_primitive_id = ctx->key->export_primitive_id;
   abi_finish_vertex(ctx, outputs, vliw_build_input(ctx->vliw, 0, R0_PRIMITIVE));
}

void
abi_init_vertex(struct abi_context *ctx)
{
   unsigned elements = ctx->tgsi->file_size[TGSI_FILE_INPUT];

   if (elements > PIPE_MAX_ATTRIBS)
      r600x_llvm_fail(ctx->ll, "the shader reads more than %u vertex elements", PIPE_MAX_ATTRIBS);
   ctx->hooks.load_input = load_input;
   ctx->hooks.load_system_value = load_system_value;
   ctx->hooks.finish = finish;
   ctx->options.call_fetch_shader = elements > 0;
   ctx->options.preloaded_gprs = 1 + elements;
}
