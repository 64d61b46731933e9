/* SPDX-License-Identifier: MIT */

/* Indexed temporaries. Each channel is an array of its own, so one that is not
 * used takes no room. LLVM keeps the short ones in registers and the rest in
 * scratch memory. An index never leaves its array.
 */

#include "gcn_context.h"

struct array {
   unsigned length;
   LLVMValueRef channels[4];
};

static unsigned
declare_array(struct r600x_llvm_stage *stage, unsigned length)
{
   struct gcn_context *ctx = gcn_context(stage);
   struct array array = {.length = length};

   for (unsigned chan = 0; chan < 4; chan++)
      array.channels[chan] =
         LLVMBuildAlloca(ctx->ac.builder, LLVMArrayType(ctx->ac.f32, length), "");
   util_dynarray_append(&ctx->arrays, struct array, array);
   return util_dynarray_num_elements(&ctx->arrays, struct array) - 1;
}

static LLVMValueRef
element_pointer(struct gcn_context *ctx, unsigned name, LLVMValueRef index, unsigned chan)
{
   const struct array *array = util_dynarray_element(&ctx->arrays, struct array, name);
   LLVMValueRef indices[] = {
      ctx->ac.i32_0,
      r600x_llvm_call(ctx->ll, R600X_LLVM_UMIN, index, gcn_int(ctx, array->length - 1)),
   };

   return LLVMBuildInBoundsGEP2(ctx->ac.builder, LLVMArrayType(ctx->ac.f32, array->length),
                                array->channels[chan], indices, ARRAY_SIZE(indices), "");
}

static void
load_array(struct r600x_llvm_stage *stage, unsigned array, LLVMValueRef index,
           LLVMValueRef result[4])
{
   struct gcn_context *ctx = gcn_context(stage);

   for (unsigned chan = 0; chan < 4; chan++) {
      result[chan] =
         LLVMBuildLoad2(ctx->ac.builder, ctx->ac.f32, element_pointer(ctx, array, index, chan), "");
   }
}

static void
store_array(struct r600x_llvm_stage *stage, unsigned array, LLVMValueRef index,
            const LLVMValueRef data[4])
{
   struct gcn_context *ctx = gcn_context(stage);

   for (unsigned chan = 0; chan < 4; chan++) {
      if (data[chan])
         LLVMBuildStore(ctx->ac.builder, data[chan], element_pointer(ctx, array, index, chan));
   }
}

void
gcn_init_arrays(struct gcn_context *ctx)
{
   util_dynarray_init(&ctx->arrays, ctx->ll->mem_ctx);
   ctx->hooks.declare_array = declare_array;
   ctx->hooks.load_array = load_array;
   ctx->hooks.store_array = store_array;
}
