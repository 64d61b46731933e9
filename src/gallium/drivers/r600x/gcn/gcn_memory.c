/* SPDX-License-Identifier: MIT */

/* Constants, storage buffers, images and shared memory, and the plain accesses
 * that the stages use for their rings. The hardware checks a buffer's bounds
 * only on the offset in a VGPR, so an application's offset always goes there.
 */

#include "gcn_context.h"

#include "tgsi/tgsi_info.h"
#include "tgsi/tgsi_strings.h"

#define LDS_SCOPE "workgroup-one-as"

/* Takes the first one, two or four adjacent channels off `mask`. No access moves three. */
static unsigned
next_run(unsigned *mask, unsigned *first)
{
   unsigned count = 4;

   *first = ffs(*mask) - 1;
   while ((*mask >> *first & BITFIELD_MASK(count)) != BITFIELD_MASK(count))
      count /= 2;
   *mask &= ~BITFIELD_RANGE(*first, count);
   return count;
}

static LLVMValueRef
channel_offset(struct gcn_context *ctx, LLVMValueRef offset, unsigned chan)
{
   return gcn_add(ctx, offset, gcn_int(ctx, 4 * chan));
}

static void
split(struct gcn_context *ctx, LLVMValueRef vector, unsigned count, LLVMValueRef *result)
{
   for (unsigned i = 0; i < count; i++)
      result[i] = gcn_element(ctx, vector, i);
}

static LLVMValueRef
join(struct gcn_context *ctx, const LLVMValueRef *data, unsigned count)
{
   LLVMValueRef floats[4];

   for (unsigned i = 0; i < count; i++)
      floats[i] = r600x_llvm_as_float(ctx->ll, data[i]);
   return ac_build_gather_values(&ctx->ac, floats, count);
}

void
gcn_load_buffer(struct gcn_context *ctx, struct gcn_buffer buffer, LLVMValueRef offset,
                unsigned mask, LLVMValueRef result[4])
{
   for (unsigned first; mask;) {
      const unsigned count = next_run(&mask, &first);
      LLVMValueRef run = ac_build_buffer_load(
         &ctx->ac, buffer.descriptor, count, NULL, channel_offset(ctx, offset, first), buffer.base,
         ctx->ac.f32, buffer.access, buffer.access & ACCESS_CAN_REORDER, false);

      split(ctx, run, count, &result[first]);
   }
}

void
gcn_store_buffer(struct gcn_context *ctx, struct gcn_buffer buffer, LLVMValueRef offset,
                 const LLVMValueRef data[4])
{
   unsigned mask = 0;

   for (unsigned chan = 0; chan < 4; chan++)
      mask |= data[chan] ? BITFIELD_BIT(chan) : 0;

   for (unsigned first; mask;) {
      const unsigned count = next_run(&mask, &first);

      ac_build_buffer_store_dword(&ctx->ac, buffer.descriptor, join(ctx, &data[first], count), NULL,
                                  channel_offset(ctx, offset, first), buffer.base, buffer.access);
   }
}

void
gcn_load_uniform(struct gcn_context *ctx, LLVMValueRef descriptor, LLVMValueRef offset,
                 unsigned mask, LLVMValueRef result[4])
{
   static const char *const names[] = {
      [1] = "llvm.amdgcn.s.buffer.load.f32",
      [2] = "llvm.amdgcn.s.buffer.load.v2f32",
      [4] = "llvm.amdgcn.s.buffer.load.v4f32",
   };

   if (util_bitcount(mask) == 3)
      mask = TGSI_WRITEMASK_XYZW;
   for (unsigned first; mask;) {
      const unsigned count = next_run(&mask, &first);
      LLVMTypeRef type = count == 1 ? ctx->ac.f32 : LLVMVectorType(ctx->ac.f32, count);

      split(ctx,
            GCN_CALL(ctx, names[count], type, descriptor, channel_offset(ctx, offset, first),
                     ctx->ac.i32_0),
            count, &result[first]);
   }
}

void
gcn_load_element(struct gcn_context *ctx, struct gcn_buffer buffer, LLVMValueRef index,
                 unsigned mask, LLVMValueRef result[4])
{
   const unsigned count = util_last_bit(mask);

   split(ctx,
         ac_build_buffer_load_format(&ctx->ac, buffer.descriptor, index, ctx->ac.i32_0, count,
                                     buffer.access, buffer.access & ACCESS_CAN_REORDER, false,
                                     false),
         count, result);
}

static LLVMValueRef
lds_pointer(struct gcn_context *ctx, LLVMValueRef offset, unsigned chan)
{
   return LLVMBuildIntToPtr(ctx->ac.builder, channel_offset(ctx, offset, chan),
                            LLVMPointerType(ctx->ac.i32, AC_ADDR_SPACE_LDS), "");
}

void
gcn_load_lds(struct gcn_context *ctx, LLVMValueRef offset, unsigned mask, LLVMValueRef result[4])
{
   u_foreach_bit (chan, mask)
      result[chan] =
         LLVMBuildLoad2(ctx->ac.builder, ctx->ac.i32, lds_pointer(ctx, offset, chan), "");
}

void
gcn_store_lds(struct gcn_context *ctx, LLVMValueRef offset, const LLVMValueRef data[4])
{
   for (unsigned chan = 0; chan < 4; chan++) {
      if (data[chan]) {
         LLVMValueRef bits = r600x_llvm_as_int(ctx->ll, data[chan]);
         LLVMBuildStore(ctx->ac.builder, bits, lds_pointer(ctx, offset, chan));
      }
   }
}

static void
load_constant(struct r600x_llvm_stage *stage, const struct r600x_llvm_reg *reg, unsigned mask,
              LLVMValueRef result[4])
{
   struct gcn_context *ctx = gcn_context(stage);
   LLVMValueRef buffer = gcn_constant_buffer(ctx, reg->dimension);

   gcn_load_uniform(
      ctx, buffer,
      gcn_scale(ctx, reg->index.offset, GCN_VEC4_SIZE, reg->index.base * GCN_VEC4_SIZE), mask,
      result);
}

static const struct atomic {
   const char *name; /* in LLVM's buffer intrinsics */
   enum ac_atomic_op on_image;
   LLVMAtomicRMWBinOp on_lds;
} atomics[TGSI_OPCODE_LAST] = {
   [TGSI_OPCODE_ATOMUADD] = {"add", ac_atomic_add, LLVMAtomicRMWBinOpAdd},
   [TGSI_OPCODE_ATOMXCHG] = {"swap", ac_atomic_swap, LLVMAtomicRMWBinOpXchg},
   [TGSI_OPCODE_ATOMAND] = {"and", ac_atomic_and, LLVMAtomicRMWBinOpAnd},
   [TGSI_OPCODE_ATOMOR] = {"or", ac_atomic_or, LLVMAtomicRMWBinOpOr},
   [TGSI_OPCODE_ATOMXOR] = {"xor", ac_atomic_xor, LLVMAtomicRMWBinOpXor},
   [TGSI_OPCODE_ATOMUMIN] = {"umin", ac_atomic_umin, LLVMAtomicRMWBinOpUMin},
   [TGSI_OPCODE_ATOMUMAX] = {"umax", ac_atomic_umax, LLVMAtomicRMWBinOpUMax},
   [TGSI_OPCODE_ATOMIMIN] = {"smin", ac_atomic_smin, LLVMAtomicRMWBinOpMin},
   [TGSI_OPCODE_ATOMIMAX] = {"smax", ac_atomic_smax, LLVMAtomicRMWBinOpMax},
   [TGSI_OPCODE_ATOMINC_WRAP] = {"inc", ac_atomic_inc_wrap},
   [TGSI_OPCODE_ATOMDEC_WRAP] = {"dec", ac_atomic_dec_wrap},
   [TGSI_OPCODE_ATOMCAS] = {"cmpswap"},
};

static enum gl_access_qualifier
access_of(const struct r600x_llvm_memory *memory)
{
   return memory->info.Qualifier & (TGSI_MEMORY_COHERENT | TGSI_MEMORY_VOLATILE) ? ACCESS_COHERENT
                                                                                 : 0;
}

/* The address is an element of an image's buffer, or else an offset. */
static LLVMValueRef
buffer_atomic(struct gcn_context *ctx, const struct r600x_llvm_memory *memory,
              LLVMValueRef descriptor)
{
   const bool by_element = memory->file == TGSI_FILE_IMAGE;
   LLVMValueRef args[7] = {memory->data[0]};
   unsigned count = 1;
   char name[64];

   if (memory->compare)
      args[count++] = memory->compare;
   args[count++] = descriptor;
   args[count++] = memory->address[0];
   for (unsigned i = 0; i < 2 + by_element; i++)
      args[count++] = ctx->ac.i32_0;

   snprintf(name, sizeof(name), "llvm.amdgcn.%s.buffer.atomic.%s.i32",
            by_element ? "struct" : "raw", atomics[memory->opcode].name);
   return ac_build_intrinsic(&ctx->ac, name, ctx->ac.i32, args, count, 0);
}

static void
access_buffer(struct gcn_context *ctx, const struct r600x_llvm_memory *memory, unsigned mask,
              LLVMValueRef result[4])
{
   const struct gcn_buffer buffer = {gcn_storage_buffer(ctx, memory->resource.index),
                                     .access = access_of(memory)};

   if (memory->opcode == TGSI_OPCODE_RESQ)
      gcn_query_size(ctx, buffer.descriptor, TGSI_TEXTURE_BUFFER, NULL, result);
   else if (memory->opcode == TGSI_OPCODE_LOAD)
      gcn_load_buffer(ctx, buffer, memory->address[0], mask, result);
   else if (memory->opcode == TGSI_OPCODE_STORE)
      gcn_store_buffer(ctx, buffer, memory->address[0], memory->data);
   else
      result[0] = buffer_atomic(ctx, memory, buffer.descriptor);
}

static void
access_lds(struct gcn_context *ctx, const struct r600x_llvm_memory *memory, unsigned mask,
           LLVMValueRef result[4])
{
   struct ac_llvm_context *ac = &ctx->ac;

   if (memory->opcode == TGSI_OPCODE_LOAD) {
      gcn_load_lds(ctx, memory->address[0], mask, result);
   } else if (memory->opcode == TGSI_OPCODE_STORE) {
      gcn_store_lds(ctx, memory->address[0], memory->data);
   } else if (memory->compare) {
      LLVMValueRef pair = ac_build_atomic_cmp_xchg(ac, lds_pointer(ctx, memory->address[0], 0),
                                                   memory->compare, memory->data[0], LDS_SCOPE);
      result[0] = LLVMBuildExtractValue(ac->builder, pair, 0, "");
   } else {
      result[0] =
         ac_build_atomic_rmw(ac, atomics[memory->opcode].on_lds,
                             lds_pointer(ctx, memory->address[0], 0), memory->data[0], LDS_SCOPE);
   }
}

static void
access_buffer_image(struct gcn_context *ctx, const struct r600x_llvm_memory *memory,
                    LLVMValueRef descriptor, unsigned mask, LLVMValueRef result[4])
{
   const struct gcn_buffer buffer = {descriptor, .access = access_of(memory)};

   if (memory->opcode == TGSI_OPCODE_LOAD) {
      gcn_load_element(ctx, buffer, memory->address[0], mask, result);
   } else if (memory->opcode == TGSI_OPCODE_STORE) {
      ac_build_buffer_store_format(&ctx->ac, descriptor, join(ctx, memory->data, 4),
                                   memory->address[0], ctx->ac.i32_0,
                                   buffer.access | ACCESS_MAY_STORE_SUBDWORD);
   } else {
      result[0] = buffer_atomic(ctx, memory, descriptor);
   }
}

static void
access_surface(struct gcn_context *ctx, const struct r600x_llvm_memory *memory,
               LLVMValueRef descriptor, unsigned mask, LLVMValueRef result[4])
{
   const enum tgsi_texture_type target = memory->info.Texture;
   struct ac_image_args image = {
      .dim = gcn_image_dim(target),
      .access = access_of(memory),
      .resource = descriptor,
      .coords = {memory->address[0], memory->address[1], memory->address[2], memory->address[3]},
   };

   /* radeonsi binds cubes and volumes as arrays. */
   if (image.dim == ac_image_cube || image.dim == ac_image_3d)
      image.dim = ac_image_2darray;
   if (image.dim == ac_image_2dmsaa)
      image.coords[2] = memory->address[3];

   if (memory->opcode == TGSI_OPCODE_LOAD) {
      if (tgsi_is_msaa_target(target)) {
         gcn_locate_sample(ctx, &image,
                           gcn_image_descriptor(ctx, memory->resource.index, target, GCN_FMASK),
                           memory->address[3]);
      }
      image.opcode = ac_image_load;
      gcn_read_image(ctx, &image, mask, result);
   } else if (memory->opcode == TGSI_OPCODE_STORE) {
      image.opcode = ac_image_store;
      image.access |= ACCESS_MAY_STORE_SUBDWORD;
      image.data[0] = join(ctx, memory->data, 4);
      ac_build_image_opcode(&ctx->ac, &image);
   } else {
      image.opcode = memory->compare ? ac_image_atomic_cmpswap : ac_image_atomic;
      image.atomic = atomics[memory->opcode].on_image;
      image.data[0] = memory->data[0];
      image.data[1] = memory->compare;
      result[0] = ac_build_image_opcode(&ctx->ac, &image);
   }
}

static void
access_image(struct gcn_context *ctx, const struct r600x_llvm_memory *memory, unsigned mask,
             LLVMValueRef result[4])
{
   const enum tgsi_texture_type target = memory->info.Texture;
   LLVMValueRef descriptor = gcn_image_descriptor(ctx, memory->resource.index, target, GCN_TEXELS);

   if (memory->opcode == TGSI_OPCODE_RESQ) {
      gcn_query_size(ctx, descriptor, target, NULL, result);
      result[3] = gcn_query_samples(ctx, descriptor, target);
   } else if (target == TGSI_TEXTURE_BUFFER) {
      access_buffer_image(ctx, memory, descriptor, mask, result);
   } else {
      access_surface(ctx, memory, descriptor, mask, result);
   }
}

static void
access_memory(struct r600x_llvm_stage *stage, const struct r600x_llvm_memory *memory, unsigned mask,
              LLVMValueRef result[4])
{
   struct gcn_context *ctx = gcn_context(stage);
   const enum tgsi_opcode opcode = memory->opcode;
   const bool on_lds = opcode != TGSI_OPCODE_RESQ && opcode != TGSI_OPCODE_ATOMINC_WRAP &&
                       opcode != TGSI_OPCODE_ATOMDEC_WRAP;
   const enum tgsi_file_type file = opcode == TGSI_OPCODE_ATOMFADD ? TGSI_FILE_NULL : memory->file;

   if (opcode == TGSI_OPCODE_LOAD && !mask)
      return;

   if (file == TGSI_FILE_BUFFER) {
      access_buffer(ctx, memory, mask, result);
   } else if (file == TGSI_FILE_IMAGE) {
      access_image(ctx, memory, mask, result);
   } else if (file == TGSI_FILE_MEMORY && on_lds && ctx->tgsi->stage == PIPE_SHADER_COMPUTE) {
      access_lds(ctx, memory, mask, result);
   } else {
      r600x_llvm_fail(ctx->ll, "this chip has no %s on %s", tgsi_get_opcode_name(opcode),
                      tgsi_file_name(memory->file));
   }
}

/* Within one wave, as a control shader's patch always is, LLVM drops the s_barrier. */
static void
barrier(struct r600x_llvm_stage *stage, enum tgsi_opcode opcode, unsigned flags)
{
   struct gcn_context *ctx = gcn_context(stage);
   const unsigned in_memory = flags & ~(TGSI_MEMBAR_SHARED | TGSI_MEMBAR_THREAD_GROUP);

   if (opcode == TGSI_OPCODE_BARRIER) {
      ac_build_waitcnt(&ctx->ac, AC_WAIT_DS);
      ac_build_intrinsic(&ctx->ac, "llvm.amdgcn.s.barrier", ctx->ac.voidt, NULL, 0, 0);
   } else {
      ac_build_waitcnt(&ctx->ac, (flags & TGSI_MEMBAR_SHARED ? AC_WAIT_DS : 0) |
                                    (in_memory ? AC_WAIT_LOAD | AC_WAIT_STORE : 0));
   }
}

void
gcn_init_memory(struct gcn_context *ctx)
{
   ctx->hooks.load_constant = load_constant;
   ctx->hooks.memory = access_memory;
   ctx->hooks.barrier = barrier;
}
