/* SPDX-License-Identifier: MIT */

/* Tessellation shaders. The state layer runs one patch in each thread group, so
 * the patch starts the LDS, and all its offsets are known here: see abi_key.c.
 */

#include "abi_context.h"

enum {
   CONTROL_PRIMITIVE = 0,
   CONTROL_INVOCATION = 2,
   CONTROL_FACTOR_BASE = 3
};
enum {
   EVALUATION_PRIMITIVE = 3
};

/* Channels of the first vector in R600_LDS_INFO_CONST_BUFFER. */
enum {
   INFO_INPUT_VERTICES = 2,
   INFO_OUTPUT_VERTICES = 3
};

/* Returns false if the layout lacks the varying. */
static bool
locate(struct abi_context *ctx, const struct r600x_tgsi_io *file, const struct r600x_llvm_reg *reg,
       struct abi_layout layout, unsigned vertices_base, struct abi_lds_address *address)
{
   const struct r600x_tgsi_io *io = &file[reg->index.base];
   uint64_t slots = abi_is_patch(io) ? layout.patch : layout.vertex;
   unsigned slot = abi_slot(io);

   if (slot == ABI_NO_SLOT || !(slots & BITFIELD64_BIT(slot)))
      return false;

   *address = (struct abi_lds_address){.base = abi_slot_offset(slots, slot)};
   if (reg->index.offset)
      address->offset = r600x_llvm_binary_imm(ctx->ll, LLVMShl, reg->index.offset, 4);
   if (!abi_is_patch(io)) {
      address->base += vertices_base;
      address->stride = abi_slots_size(slots);
      address->vertex = r600x_llvm_index_value(ctx->ll, reg->dimension);
   }
   return true;
}

static void
load_from_patch(struct abi_context *ctx, const struct r600x_tgsi_io *file,
                const struct r600x_llvm_reg *reg, struct abi_layout layout, unsigned mask,
                LLVMValueRef result[4])
{
   struct abi_lds_address address;

   if (locate(ctx, file, reg, layout, abi_slots_size(layout.patch), &address))
      abi_load_lds(ctx, &address, mask, result);
}

static void
load_level(struct abi_context *ctx, enum abi_patch_slot slot, unsigned mask, LLVMValueRef result[4])
{
   abi_load_lds(ctx, &(struct abi_lds_address){.base = 16 * slot}, mask, result);
}

static void
load_vertex_count(struct abi_context *ctx, unsigned chan, LLVMValueRef result[4])
{
   abi_load_constant(ctx, (struct r600x_llvm_index){R600_LDS_INFO_CONST_BUFFER},
                     (struct r600x_llvm_index){0}, BITFIELD_BIT(chan), result);
   abi_splat(result[chan], result);
}

static void
load_control_input(struct r600x_llvm_stage *hooks, const struct r600x_llvm_reg *reg, unsigned mask,
                   LLVMValueRef result[4])
{
   struct abi_context *ctx = abi_context(hooks);
   struct abi_lds_address address;

   if (locate(ctx, ctx->tgsi->inputs, reg, ctx->interface->inputs, ctx->key->lds_base, &address))
      abi_load_lds(ctx, &address, mask, result);
}

static void
load_control_output(struct r600x_llvm_stage *hooks, const struct r600x_llvm_reg *reg, unsigned mask,
                    LLVMValueRef result[4])
{
   struct abi_context *ctx = abi_context(hooks);

   load_from_patch(ctx, ctx->tgsi->outputs, reg, ctx->key->outputs, mask, result);
}

static void
store_control_output(struct r600x_llvm_stage *hooks, const struct r600x_llvm_reg *reg,
                     const LLVMValueRef data[4])
{
   struct abi_context *ctx = abi_context(hooks);
   struct abi_layout layout = ctx->key->outputs;
   struct abi_lds_address address;

   if (locate(ctx, ctx->tgsi->outputs, reg, layout, abi_slots_size(layout.patch), &address))
      abi_store_lds(ctx, &address, data);
}

static void
load_control_system_value(struct r600x_llvm_stage *hooks, enum tgsi_semantic semantic,
                          unsigned mask, LLVMValueRef result[4])
{
   struct abi_context *ctx = abi_context(hooks);

   if (semantic == TGSI_SEMANTIC_PRIMID)
      abi_splat(vliw_build_input(ctx->vliw, 0, CONTROL_PRIMITIVE), result);
   else if (semantic == TGSI_SEMANTIC_INVOCATIONID)
      abi_splat(vliw_build_input(ctx->vliw, 0, CONTROL_INVOCATION), result);
   else if (semantic == TGSI_SEMANTIC_VERTICESIN)
      load_vertex_count(ctx, INFO_INPUT_VERTICES, result);
   else
      abi_fail_system_value(ctx, semantic);
}

static void
write_factor(struct abi_context *ctx, unsigned place, LLVMValueRef factor)
{
   LLVMValueRef base = vliw_build_input(ctx->vliw, 0, CONTROL_FACTOR_BASE), unused[4];
   struct vliw_fetch_args args = {
      .coord = {r600x_llvm_binary_imm(ctx->ll, LLVMAdd, base, 4 * place), factor,
                r600x_llvm_int(ctx->ll, 0)},
   };
   struct vliw_fetch fetch;

   memset(&fetch, 0, sizeof(fetch));
   fetch.op = FETCH_OP_TF_WRITE;
   fetch.ordered = true;
   vliw_build_fetch(ctx->vliw, &fetch, &args, unused);
}

/* A patch is one wave, so by now the LDS holds the levels, whichever invocation wrote them. */
static void
finish_control(struct r600x_llvm_stage *hooks, const struct r600x_llvm_output *outputs)
{
   struct abi_context *ctx = abi_context(hooks);
   struct r600x_llvm *ll = ctx->ll;
   bool isolines = ctx->key->tess_primitive == MESA_PRIM_LINES;
   unsigned num_inner = isolines ? 0 : ctx->key->tess_primitive == MESA_PRIM_QUADS ? 2 : 1;
   unsigned num_outer = num_inner + 2;
   LLVMValueRef invocation = vliw_build_input(ctx->vliw, 0, CONTROL_INVOCATION);
   LLVMValueRef outer[4] = {0}, inner[4] = {0};

   r600x_llvm_begin_if(ll, r600x_llvm_icmp(ll, LLVMIntEQ, invocation, r600x_llvm_int(ll, 0)));
   load_level(ctx, ABI_PATCH_OUTER, BITFIELD_MASK(num_outer), outer);
   load_level(ctx, ABI_PATCH_INNER, BITFIELD_MASK(num_inner), inner);
   /* The hardware takes the two levels of isolines the other way round. */
   for (unsigned i = 0; i < num_outer; i++)
      write_factor(ctx, i, outer[i ^ isolines]);
   for (unsigned i = 0; i < num_inner; i++)
      write_factor(ctx, num_outer + i, inner[i]);
   r600x_llvm_end_if(ll, NULL, NULL);
}

void
abi_init_control(struct abi_context *ctx)
{
   ctx->hooks.load_input = load_control_input;
   ctx->hooks.load_output = load_control_output;
   ctx->hooks.store_output = store_control_output;
   ctx->hooks.load_system_value = load_control_system_value;
   ctx->hooks.finish = finish_control;
   ctx->options.preloaded_gprs = 1;
}

static void
load_evaluation_input(struct r600x_llvm_stage *hooks, const struct r600x_llvm_reg *reg,
                      unsigned mask, LLVMValueRef result[4])
{
   struct abi_context *ctx = abi_context(hooks);

   load_from_patch(ctx, ctx->tgsi->inputs, reg, ctx->key->inputs, mask, result);
}

static void
load_tess_coord(struct abi_context *ctx, LLVMValueRef result[4])
{
   struct r600x_llvm *ll = ctx->ll;

   result[0] = vliw_build_input(ctx->vliw, 0, 0);
   result[1] = vliw_build_input(ctx->vliw, 0, 1);
   if (ctx->interface->tess_primitive == MESA_PRIM_TRIANGLES) {
      LLVMValueRef rest = r600x_llvm_binary(ll, LLVMFSub, r600x_llvm_float(ll, 1), result[0]);

      result[2] = r600x_llvm_binary(ll, LLVMFSub, rest, result[1]);
   }
}

static void
load_evaluation_system_value(struct r600x_llvm_stage *hooks, enum tgsi_semantic semantic,
                             unsigned mask, LLVMValueRef result[4])
{
   struct abi_context *ctx = abi_context(hooks);

   switch (semantic) {
   case TGSI_SEMANTIC_TESSCOORD:
      load_tess_coord(ctx, result);
      break;
   case TGSI_SEMANTIC_TESSOUTER:
      load_level(ctx, ABI_PATCH_OUTER, mask, result);
      break;
   case TGSI_SEMANTIC_TESSINNER:
      load_level(ctx, ABI_PATCH_INNER, mask & TGSI_WRITEMASK_XY, result);
      break;
   case TGSI_SEMANTIC_PRIMID:
      abi_splat(vliw_build_input(ctx->vliw, 0, EVALUATION_PRIMITIVE), result);
      break;
   case TGSI_SEMANTIC_VERTICESIN:
      load_vertex_count(ctx, INFO_OUTPUT_VERTICES, result);
      break;
   default:
      abi_fail_system_value(ctx, semantic);
   }
}

static void
finish_evaluation(struct r600x_llvm_stage *hooks, const struct r600x_llvm_output *outputs)
{
   struct abi_context *ctx = abi_context(hooks);

   abi_finish_vertex(ctx, outputs, vliw_build_input(ctx->vliw, 0, EVALUATION_PRIMITIVE));
}

void
abi_init_evaluation(struct abi_context *ctx)
{
   ctx->hooks.load_input = load_evaluation_input;
   ctx->hooks.load_system_value = load_evaluation_system_value;
   ctx->hooks.finish = finish_evaluation;
   ctx->options.preloaded_gprs = 1;
}
