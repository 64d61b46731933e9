/* SPDX-License-Identifier: MIT */

/* The hooks and building blocks that every stage has: constants, arrays, the
 * LDS, exports and the clock.
 */

#include "abi_context.h"

#include "r600/r600_sq.h"
#include "tgsi/tgsi_info.h"
#include "tgsi/tgsi_strings.h"

#define FETCH_NO_INDEX_OFFSET 2
#define NUM_FORMAT_INT        1
#define NUM_FORMAT_SCALED     2
#define MAX_CONSTANTS         (R600_MAX_CONST_BUFFER_SIZE / 16)

struct vliw_fetch
abi_formatted_fetch(unsigned resource)
{
   struct vliw_fetch fetch;

   memset(&fetch, 0, sizeof(fetch));
   fetch.op = FETCH_OP_VFETCH;
   fetch.resource = resource;
   fetch.vtx.fetch_type = FETCH_NO_INDEX_OFFSET;
   fetch.vtx.mega_fetch_count = 16;
   fetch.vtx.use_const_fields = true;
   return fetch;
}

struct vliw_fetch
abi_dword_fetch(unsigned resource, unsigned count)
{
   static const uint8_t formats[] = {FMT_32, FMT_32_32, FMT_32_32_32, FMT_32_32_32_32};
   struct vliw_fetch fetch = abi_formatted_fetch(resource);

   fetch.vtx.use_const_fields = false;
   fetch.vtx.data_format = formats[count - 1];
   fetch.vtx.num_format = NUM_FORMAT_INT;
   return fetch;
}

struct vliw_fetch
abi_vector_fetch(unsigned resource, unsigned offset)
{
   struct vliw_fetch fetch = abi_dword_fetch(resource, 4);

   /* The form that is proven on every chip. It passes any bits unchanged. */
   fetch.vtx.data_format = FMT_32_32_32_32_FLOAT;
   fetch.vtx.num_format = NUM_FORMAT_SCALED;
   fetch.vtx.format_comp = 1;
   fetch.vtx.offset = offset;
   return fetch;
}

void
abi_fetch_element(struct abi_context *ctx, struct vliw_fetch *fetch, LLVMValueRef element,
                  LLVMValueRef index, LLVMValueRef result[4])
{
   fetch->index_resource = index != NULL;
   vliw_build_fetch(ctx->vliw, fetch, &(struct vliw_fetch_args){.coord = {element}, .index = index},
                    result);
}

struct r600x_llvm_index
abi_fold_index(struct abi_context *ctx, struct r600x_llvm_index index)
{
   uint32_t bits;

   if (index.offset && r600x_llvm_get_bits(ctx->ll, index.offset, &bits))
      return (struct r600x_llvm_index){(int)(index.base + bits), NULL};
   return index;
}

static unsigned
default_block_size(const struct r600x_tgsi *tgsi)
{
   unsigned size = 0;

   for (unsigned i = 0; i < tgsi->num_ranges; i++) {
      if (tgsi->ranges[i].file == TGSI_FILE_CONSTANT && !tgsi->ranges[i].dimension)
         size = MAX2(size, tgsi->ranges[i].last + 1u);
   }
   return size;
}

static void
fetch_constant(struct abi_context *ctx, struct r600x_llvm_index buffer,
               struct r600x_llvm_index index, LLVMValueRef result[4])
{
   /* Only an ARB program reaches a valid constant with a negative address register. */
   bool base_in_fetch = index.offset && (unsigned)index.base < MAX_CONSTANTS &&
                        !ctx->tgsi->properties[TGSI_PROPERTY_LEGACY_MATH_RULES];
   struct vliw_fetch fetch = abi_vector_fetch(buffer.base, base_in_fetch ? 16 * index.base : 0);

   if (!buffer.base && !ctx->options.indexed_constants)
      ctx->options.indexed_constants = default_block_size(ctx->tgsi);
   if (buffer.offset && ctx->chip->level < EVERGREEN)
      r600x_llvm_fail(ctx->ll, "chips before Evergreen cannot index uniform blocks");
   abi_fetch_element(ctx, &fetch,
                     base_in_fetch ? index.offset : r600x_llvm_index_value(ctx->ll, index),
                     buffer.offset, result);
}

void
abi_load_constant(struct abi_context *ctx, struct r600x_llvm_index buffer,
                  struct r600x_llvm_index index, unsigned mask, LLVMValueRef result[4])
{
   buffer = abi_fold_index(ctx, buffer);
   index = abi_fold_index(ctx, index);

   if ((unsigned)buffer.base >= R600_MAX_CONST_BUFFERS) {
      u_foreach_bit (chan, mask)
         result[chan] = r600x_llvm_int(ctx->ll, 0);
   } else if (buffer.offset || index.offset || buffer.base > R600_BUFFER_INFO_CONST_BUFFER ||
              (unsigned)index.base >= MAX_CONSTANTS) {
      fetch_constant(ctx, buffer, index, result);
   } else {
      u_foreach_bit (chan, mask)
         result[chan] = vliw_build_constant(ctx->vliw, buffer.base, index.base, chan);
   }
}

void
abi_load_driver_constant(struct abi_context *ctx, struct r600x_llvm_index index, unsigned mask,
                         LLVMValueRef result[4])
{
   abi_load_constant(ctx, (struct r600x_llvm_index){R600_BUFFER_INFO_CONST_BUFFER}, index, mask,
                     result);
}

LLVMValueRef
abi_view_constant(struct abi_context *ctx, struct r600x_llvm_index dword)
{
   LLVMValueRef place = r600x_llvm_index_value(ctx->ll, dword);
   struct r600x_llvm_index index = {R600_BUFFER_INFO_OFFSET / 16,
                                    r600x_llvm_binary_imm(ctx->ll, LLVMLShr, place, 2)};
   LLVMValueRef vector[4];

   ctx->program->reads_view_constants = true;
   abi_load_driver_constant(ctx, index, TGSI_WRITEMASK_XYZW, vector);
   return abi_pick(ctx, vector, 4, r600x_llvm_binary_imm(ctx->ll, LLVMAnd, place, 3));
}

LLVMValueRef
abi_pick(struct abi_context *ctx, const LLVMValueRef *values, unsigned count, LLVMValueRef index)
{
   struct r600x_llvm *ll = ctx->ll;
   LLVMValueRef picked = values[0];
   uint32_t known;

   if (r600x_llvm_get_bits(ll, index, &known))
      return values[known < count ? known : 0];

   for (unsigned i = 1; i < count; i++) {
      LLVMValueRef is_this = r600x_llvm_icmp(ll, LLVMIntEQ, index, r600x_llvm_int(ll, i));

      picked = r600x_llvm_select(ll, is_this, values[i], picked);
   }
   return picked;
}

LLVMValueRef
abi_scale(struct abi_context *ctx, LLVMValueRef x, unsigned factor, LLVMValueRef addend)
{
   struct r600x_llvm *ll = ctx->ll;
   uint32_t known;

   if (r600x_llvm_get_bits(ll, x, &known))
      return r600x_llvm_binary_imm(ll, LLVMAdd, addend, known * factor);
   if (ctx->chip->level < EVERGREEN || factor == 1)
      return r600x_llvm_binary(ll, LLVMAdd, r600x_llvm_binary_imm(ll, LLVMMul, x, factor), addend);
   return vliw_build_alu(ctx->vliw, ALU_OP3_MULADD_UINT24, x, r600x_llvm_int(ll, factor), addend);
}

LLVMValueRef
abi_mad(struct abi_context *ctx, LLVMValueRef x, LLVMValueRef y, LLVMValueRef z)
{
   return vliw_build_alu(ctx->vliw, ALU_OP3_MULADD_IEEE, x, y, z);
}

void
abi_export(struct abi_context *ctx, unsigned type, unsigned base, const LLVMValueRef data[4])
{
   struct vliw_write write;

   memset(&write, 0, sizeof(write));
   write.op = CF_OP_EXPORT;
   write.type = type;
   write.elem_size = 3;
   write.array_base = base;
   vliw_build_write(ctx->vliw, &write,
                    &(struct vliw_write_args){.data = {data[0], data[1], data[2], data[3]}});
}

void
abi_export_vector(struct abi_context *ctx, unsigned type, unsigned base, const LLVMValueRef data[4])
{
   LLVMValueRef full[4];

   for (unsigned chan = 0; chan < 4; chan++)
      full[chan] = data[chan] ? data[chan] : r600x_llvm_float(ctx->ll, chan == 3);
   abi_export(ctx, type, base, full);
}

static LLVMValueRef
lds_channel_address(struct abi_context *ctx, const struct abi_lds_address *address, unsigned chan)
{
   LLVMValueRef sum = r600x_llvm_int(ctx->ll, address->base + 4 * chan);

   if (address->offset)
      sum = r600x_llvm_binary(ctx->ll, LLVMAdd, address->offset, sum);
   return address->vertex ? abi_scale(ctx, address->vertex, address->stride, sum) : sum;
}

void
abi_load_lds(struct abi_context *ctx, const struct abi_lds_address *address, unsigned mask,
             LLVMValueRef result[4])
{
   u_foreach_bit (chan, mask) {
      result[chan] = vliw_build_lds(ctx->vliw, LDS_OP1_LDS_READ_RET,
                                    lds_channel_address(ctx, address, chan), NULL, NULL);
   }
}

void
abi_store_lds(struct abi_context *ctx, const struct abi_lds_address *address,
              const LLVMValueRef data[4])
{
   for (unsigned chan = 0; chan < 4; chan++) {
      if (!data[chan])
         continue;

      LLVMValueRef next = chan < 3 ? data[chan + 1] : NULL;

      vliw_build_lds(ctx->vliw, next ? LDS_OP3_LDS_WRITE_REL : LDS_OP2_LDS_WRITE,
                     lds_channel_address(ctx, address, chan), data[chan], next);
      chan += next != NULL;
   }
}

void
abi_fail_system_value(struct abi_context *ctx, enum tgsi_semantic semantic)
{
   r600x_llvm_fail(ctx->ll, "this stage has no system value %s", tgsi_semantic_names[semantic]);
}

static void
load_constant(struct r600x_llvm_stage *hooks, const struct r600x_llvm_reg *reg, unsigned mask,
              LLVMValueRef result[4])
{
   abi_load_constant(abi_context(hooks), reg->dimension, reg->index, mask, result);
}

static unsigned
declare_array(struct r600x_llvm_stage *hooks, unsigned length)
{
   return vliw_declare_array(abi_context(hooks)->vliw, length);
}

static void
load_array(struct r600x_llvm_stage *hooks, unsigned array, LLVMValueRef index,
           LLVMValueRef result[4])
{
   vliw_build_array_load(abi_context(hooks)->vliw, array, index, result);
}

static void
store_array(struct r600x_llvm_stage *hooks, unsigned array, LLVMValueRef index,
            const LLVMValueRef data[4])
{
   vliw_build_array_store(abi_context(hooks)->vliw, array, index, data);
}

static void
wave(struct r600x_llvm_stage *hooks, enum tgsi_opcode opcode, const LLVMValueRef src[4],
     LLVMValueRef lane, unsigned mask, LLVMValueRef result[4])
{
   struct abi_context *ctx = abi_context(hooks);

   if (opcode != TGSI_OPCODE_CLOCK || ctx->chip->level < EVERGREEN) {
      r600x_llvm_fail(ctx->ll, "this chip has no %s", tgsi_get_opcode_name(opcode));
      return;
   }
   result[0] = vliw_build_special(ctx->vliw, EG_V_SQ_ALU_SRC_TIME_LO);
   result[1] = vliw_build_special(ctx->vliw, EG_V_SQ_ALU_SRC_TIME_HI);
}

void
abi_init_common(struct abi_context *ctx)
{
   ctx->hooks.load_constant = load_constant;
   ctx->hooks.declare_array = declare_array;
   ctx->hooks.load_array = load_array;
   ctx->hooks.store_array = store_array;
   ctx->hooks.wave = wave;
}
