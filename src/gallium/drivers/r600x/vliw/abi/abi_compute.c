/* SPDX-License-Identifier: MIT */

/* Compute shaders. R0 holds the thread's place in its group, R1 the group's in the grid. */

#include "abi_context.h"

/* Vectors of the driver's constants. */
enum {
   BLOCK_SIZE,
   GRID_SIZE
};

static void
load_system_value(struct r600x_llvm_stage *hooks, enum tgsi_semantic semantic, unsigned mask,
                  LLVMValueRef result[4])
{
   struct abi_context *ctx = abi_context(hooks);
   const unsigned *fixed_size = &ctx->tgsi->properties[TGSI_PROPERTY_CS_FIXED_BLOCK_WIDTH];

   u_foreach_bit (chan, mask & TGSI_WRITEMASK_XYZ) {
      if (semantic == TGSI_SEMANTIC_THREAD_ID)
         result[chan] = fixed_size[chan] == 1 ? NULL : vliw_build_input(ctx->vliw, 0, chan);
      else if (semantic == TGSI_SEMANTIC_BLOCK_ID)
         result[chan] = vliw_build_input(ctx->vliw, 1, chan);
      else if (semantic == TGSI_SEMANTIC_BLOCK_SIZE && fixed_size[chan])
         result[chan] = r600x_llvm_int(ctx->ll, fixed_size[chan]);
      else if (semantic == TGSI_SEMANTIC_BLOCK_SIZE)
         result[chan] =
            vliw_build_constant(ctx->vliw, R600_BUFFER_INFO_CONST_BUFFER, BLOCK_SIZE, chan);
      else if (semantic == TGSI_SEMANTIC_GRID_SIZE)
         result[chan] =
            vliw_build_constant(ctx->vliw, R600_BUFFER_INFO_CONST_BUFFER, GRID_SIZE, chan);
      else
         abi_fail_system_value(ctx, semantic);
   }
}

static void
finish(struct r600x_llvm_stage *hooks, const struct r600x_llvm_output *outputs)
{
}

void
abi_init_compute(struct abi_context *ctx)
{
   ctx->hooks.load_system_value = load_system_value;
   ctx->hooks.finish = finish;
   ctx->options.preloaded_gprs = 2;
}
