/* SPDX-License-Identifier: MIT */

/* Memory that shaders write, from Evergreen on.
 *
 * Images and storage buffers are RATs, which follow the colour targets. What a
 * RAT returns lands in a buffer beside it, at an element that belongs to the
 * thread, and is fetched from there once the write is acknowledged. Shared
 * memory is the LDS, and atomic counters live in the GDS during a draw.
 */

#include "abi_context.h"

#include "r600/r600_sq.h"
#include "r600/r600_asm.h"
#include "tgsi/tgsi_info.h"
#include "tgsi/tgsi_strings.h"
#include "tgsi/tgsi_util.h"

#define WAVES_PER_ENGINE 256
#define MAX_WAVE_SIZE    64

/* Each pair is the form without a result, and the one with. */
struct atomic_ops {
   enum tgsi_opcode opcode;
   uint8_t rat[2];
   uint16_t lds[2];
   uint16_t gds[2];
};

#define ATOMIC(tgsi, op)                                                                           \
   {                                                                                               \
      TGSI_OPCODE_ATOM##tgsi, {V_RAT_INST_##op, V_RAT_INST_##op##_RTN},                            \
         {LDS_OP2_LDS_##op, LDS_OP2_LDS_##op##_RET},                                               \
      {                                                                                            \
         FETCH_OP_GDS_##op, FETCH_OP_GDS_##op##_RET                                                \
      }                                                                                            \
   }

static const struct atomic_ops atomics[] = {
   ATOMIC(UADD, ADD),
   ATOMIC(AND, AND),
   ATOMIC(OR, OR),
   ATOMIC(XOR, XOR),
   ATOMIC(UMIN, MIN_UINT),
   ATOMIC(UMAX, MAX_UINT),
   ATOMIC(IMIN, MIN_INT),
   ATOMIC(IMAX, MAX_INT),
   {TGSI_OPCODE_ATOMXCHG,
    {V_RAT_INST_XCHG_RTN, V_RAT_INST_XCHG_RTN},
    {LDS_OP2_LDS_WRITE, LDS_OP2_LDS_XCHG_RET},
    {FETCH_OP_GDS_XCHG_RET, FETCH_OP_GDS_XCHG_RET}},
   {TGSI_OPCODE_ATOMCAS,
    {V_RAT_INST_CMPXCHG_INT, V_RAT_INST_CMPXCHG_INT_RTN},
    {LDS_OP3_LDS_CMP_XCHG_RET, LDS_OP3_LDS_CMP_XCHG_RET},
    {FETCH_OP_GDS_CMP_XCHG_RET, FETCH_OP_GDS_CMP_XCHG_RET}},
   {TGSI_OPCODE_LOAD,
    {V_RAT_INST_NOP_RTN, V_RAT_INST_NOP_RTN},
    {LDS_OP1_LDS_READ_RET, LDS_OP1_LDS_READ_RET},
    {FETCH_OP_GDS_READ_RET, FETCH_OP_GDS_READ_RET}},
};

static const struct atomic_ops *
find_atomic(enum tgsi_opcode opcode)
{
   for (unsigned i = 0; i < ARRAY_SIZE(atomics); i++) {
      if (atomics[i].opcode == opcode)
         return &atomics[i];
   }
   return NULL;
}

static void
wait_for_writes(struct abi_context *ctx)
{
   vliw_build_control(ctx->vliw, CF_OP_WAIT_ACK, 0);
}

/* `rat` counts from the first image. */
static void
write_rat(struct abi_context *ctx, struct r600x_llvm_index rat, unsigned inst, unsigned comp_mask,
          struct vliw_write_args *args)
{
   const bool *uses = ctx->tgsi->uses_opcode;
   struct vliw_write write;

   memset(&write, 0, sizeof(write));
   write.op = CF_OP_MEM_RAT;
   write.mark =
      inst != V_RAT_INST_STORE_TYPED || uses[TGSI_OPCODE_LOAD] || uses[TGSI_OPCODE_MEMBAR];
   write.type = write.mark ? ABI_WRITE_INDEXED_ACK : ABI_WRITE_INDEXED;
   write.comp_mask = comp_mask;
   write.rat_id = ctx->key->first_rat + rat.base;
   write.rat_inst = inst;
   write.valid_pixel_mode = ctx->tgsi->stage == PIPE_SHADER_FRAGMENT;
   args->index = rat.offset;
   vliw_build_write(ctx->vliw, &write, args);
}

/* A number that no other running thread has. */
static LLVMValueRef
thread_number(struct abi_context *ctx)
{
   LLVMValueRef all = r600x_llvm_int(ctx->ll, UINT32_MAX), lane[4];
   LLVMValueRef src[4][3] = {{all}, {all}};
   LLVMValueRef wave =
      abi_scale(ctx, vliw_build_special(ctx->vliw, EG_V_SQ_ALU_SRC_SE_ID), WAVES_PER_ENGINE,
                vliw_build_special(ctx->vliw, EG_V_SQ_ALU_SRC_HW_WAVE_ID));
   struct vliw_bundle count;

   memset(&count, 0, sizeof(count));
   count.op = ALU_OP1_MBCNT_32LO_ACCUM_PREV_INT;
   count.num_slots = 2;
   count.write_mask = 0x3;
   vliw_build_bundle(ctx->vliw, &count, src, lane);
   return abi_scale(ctx, wave, MAX_WAVE_SIZE, lane[0]);
}

/* An atomic, or an image load. */
static void
send_to_rat(struct abi_context *ctx, const struct r600x_llvm_memory *memory,
            struct r600x_llvm_index rat, bool returns, struct vliw_write_args *args)
{
   unsigned inst = find_atomic(memory->opcode)->rat[returns];

   args->data[0] = memory->data[0];
   args->data[1] = inst >= V_RAT_INST_NOP_RTN ? thread_number(ctx) : NULL;
   args->data[ctx->chip->level == CAYMAN ? 2 : 3] = memory->compare;
   write_rat(ctx, rat, inst, 0xf, args);
}

/* Unless `valid` is NULL, the element reads as zero where it is false. */
static void
fetch_returned(struct abi_context *ctx, struct r600x_llvm_index rat, enum pipe_format format,
               LLVMValueRef valid, LLVMValueRef result[4])
{
   const struct util_format_description *description = util_format_description(format);
   struct vliw_fetch fetch = abi_formatted_fetch(R600_IMAGE_IMMED_RESOURCE_OFFSET + rat.base);
   unsigned data_format, num_format, format_comp, endian;
   LLVMValueRef raw[4];

   if (format != PIPE_FORMAT_NONE) {
      r600_vertex_data_type(format, &data_format, &num_format, &format_comp, &endian);
      fetch.vtx.use_const_fields = false;
      fetch.vtx.data_format = data_format;
      fetch.vtx.num_format = num_format;
      fetch.vtx.format_comp = format_comp;
      fetch.vtx.endian = endian;
      fetch.vtx.srf_mode = util_format_is_pure_integer(format);
   }
   fetch.vtx.mega_fetch_count = 15;
   fetch.vtx.use_tc = true;
   fetch.ordered = true;
   fetch.valid_pixel_mode = ctx->tgsi->stage == PIPE_SHADER_FRAGMENT;
   wait_for_writes(ctx);
   abi_fetch_element(ctx, &fetch, thread_number(ctx), rat.offset, raw);

   for (unsigned chan = 0; chan < 4; chan++) {
      unsigned swizzle = format == PIPE_FORMAT_NONE ? chan : description->swizzle[chan];

      if (swizzle <= PIPE_SWIZZLE_W)
         result[chan] =
            valid ? r600x_llvm_select(ctx->ll, valid, raw[swizzle], NULL) : raw[swizzle];
      else if (util_format_is_pure_integer(format))
         result[chan] = r600x_llvm_int(ctx->ll, swizzle == PIPE_SWIZZLE_1);
      else
         result[chan] = r600x_llvm_float(ctx->ll, swizzle == PIPE_SWIZZLE_1);
   }
}

/* Returns false for a resource that is not there. An index is held within the declared ones. */
static bool
find_rat(struct abi_context *ctx, const struct r600x_llvm_memory *memory,
         struct r600x_llvm_index *rat)
{
   unsigned count = ctx->tgsi->file_size[memory->file];

   *rat = abi_fold_index(ctx, memory->resource.index);
   if ((unsigned)rat->base >= count)
      return false;
   if (rat->offset) {
      rat->offset = r600x_llvm_call(ctx->ll, R600X_LLVM_UMIN, rat->offset,
                                    r600x_llvm_int(ctx->ll, count - 1 - rat->base));
   }
   if (memory->file == TGSI_FILE_BUFFER)
      rat->base += ctx->key->first_buffer;
   else if (!rat->offset && ctx->key->unbound_images & BITFIELD_BIT(rat->base))
      return false;
   return true;
}

static struct r600x_llvm_index
readable_resource(struct r600x_llvm_index rat)
{
   return (struct r600x_llvm_index){R600_IMAGE_REAL_RESOURCE_OFFSET + rat.base, rat.offset};
}

static void
load_buffer(struct abi_context *ctx, const struct r600x_llvm_memory *memory,
            struct r600x_llvm_index rat, LLVMValueRef element, unsigned mask,
            LLVMValueRef result[4])
{
   struct vliw_fetch fetch = abi_dword_fetch(readable_resource(rat).base, util_last_bit(mask));

   fetch.vtx.use_tc = true;
   fetch.ordered = ctx->tgsi->writes_memory ||
                   memory->info.Qualifier & (TGSI_MEMORY_COHERENT | TGSI_MEMORY_VOLATILE);
   if (ctx->tgsi->writes_memory)
      wait_for_writes(ctx);
   abi_fetch_element(ctx, &fetch, element, rat.offset, result);
}

static void
access_buffer(struct abi_context *ctx, const struct r600x_llvm_memory *memory,
              struct r600x_llvm_index rat, unsigned mask, LLVMValueRef result[4])
{
   if (memory->opcode == TGSI_OPCODE_RESQ) {
      abi_texture_size(ctx, readable_resource(rat), TGSI_TEXTURE_BUFFER, NULL, result);
      return;
   }

   LLVMValueRef element = r600x_llvm_binary_imm(ctx->ll, LLVMLShr, memory->address[0], 2);

   if (memory->opcode == TGSI_OPCODE_LOAD) {
      load_buffer(ctx, memory, rat, element, mask, result);
   } else if (memory->opcode == TGSI_OPCODE_STORE) {
      u_foreach_bit (chan, mask) {
         struct vliw_write_args args = {
            .data = {memory->data[chan]},
            .address = {r600x_llvm_binary_imm(ctx->ll, LLVMAdd, element, chan)},
         };

         write_rat(ctx, rat, V_RAT_INST_STORE_TYPED, 0x1, &args);
      }
   } else {
      send_to_rat(ctx, memory, rat, mask, &(struct vliw_write_args){.address = {element}});
      if (mask)
         fetch_returned(ctx, rat, PIPE_FORMAT_R32_UINT, NULL, result);
   }
}

static void
image_size(struct abi_context *ctx, const struct r600x_llvm_memory *memory,
           struct r600x_llvm_index rat, LLVMValueRef size[4])
{
   abi_texture_size(ctx, readable_resource(rat), memory->info.Texture, NULL, size);
   if (memory->info.Texture == TGSI_TEXTURE_CUBE_ARRAY) {
      rat.base += ctx->key->first_image_constant;
      size[2] = abi_view_constant(ctx, rat);
   }
}

/* A cube's faces count as layers. */
static unsigned
image_dimensions(const struct r600x_llvm_memory *memory)
{
   return MIN2(tgsi_util_get_texture_coord_dim(memory->info.Texture), 3);
}

static LLVMValueRef
is_within_image(struct abi_context *ctx, const struct r600x_llvm_memory *memory,
                struct r600x_llvm_index rat)
{
   struct r600x_llvm *ll = ctx->ll;
   LLVMValueRef size[4], within = NULL;

   image_size(ctx, memory, rat, size);
   if (memory->info.Texture == TGSI_TEXTURE_CUBE)
      size[2] = r600x_llvm_int(ll, 6);
   else if (memory->info.Texture == TGSI_TEXTURE_CUBE_ARRAY)
      size[2] = abi_scale(ctx, size[2], 6, r600x_llvm_int(ll, 0));

   for (unsigned i = 0; i < image_dimensions(memory); i++) {
      LLVMValueRef below = r600x_llvm_icmp(ll, LLVMIntULT, memory->address[i], size[i]);

      within = within ? LLVMBuildAnd(ll->builder, within, below, "") : below;
   }
   return within;
}

/* NULL if the hardware needs no help to ignore a bad access. */
static LLVMValueRef
is_valid_access(struct abi_context *ctx, const struct r600x_llvm_memory *memory,
                struct r600x_llvm_index rat)
{
   struct r600x_llvm *ll = ctx->ll;
   /* Cayman does not check the bounds itself. */
   LLVMValueRef within = ctx->chip->level == CAYMAN ? is_within_image(ctx, memory, rat) : NULL;

   if (!rat.offset || !ctx->key->unbound_images)
      return within;

   LLVMValueRef unbound = r600x_llvm_binary(
      ll, LLVMLShr, r600x_llvm_int(ll, ctx->key->unbound_images >> rat.base), rat.offset);
   LLVMValueRef bound =
      r600x_llvm_icmp(ll, LLVMIntEQ, r600x_llvm_binary_imm(ll, LLVMAnd, unbound, 1), NULL);

   return within ? r600x_llvm_binary(ll, LLVMAnd, within, bound) : bound;
}

static void
send_to_image(struct abi_context *ctx, const struct r600x_llvm_memory *memory,
              struct r600x_llvm_index rat, bool returns)
{
   struct vliw_write_args args = {0};

   for (unsigned i = 0; i < (memory->info.Texture == TGSI_TEXTURE_BUFFER ? 1 : 3); i++)
      args.address[i] =
         i < image_dimensions(memory) ? memory->address[i] : r600x_llvm_int(ctx->ll, 0);
   if (memory->info.Texture == TGSI_TEXTURE_1D_ARRAY) {
      args.address[1] = args.address[2];
      args.address[2] = memory->address[1];
   }

   if (memory->opcode == TGSI_OPCODE_STORE) {
      memcpy((void *)args.data, (const void *)memory->data, sizeof(args.data));
      write_rat(ctx, rat, V_RAT_INST_STORE_TYPED, 0xf, &args);
   } else {
      send_to_rat(ctx, memory, rat, returns, &args);
   }
}

static void
access_image(struct abi_context *ctx, const struct r600x_llvm_memory *memory,
             struct r600x_llvm_index rat, unsigned mask, LLVMValueRef result[4])
{
   struct r600x_llvm *ll = ctx->ll;
   bool returns = mask && memory->opcode != TGSI_OPCODE_STORE;

   if (memory->opcode == TGSI_OPCODE_RESQ) {
      image_size(ctx, memory, rat, result);
      return;
   }

   LLVMValueRef valid = is_valid_access(ctx, memory, rat);

   if (valid)
      r600x_llvm_begin_if(ll, valid);
   send_to_image(ctx, memory, rat, returns);
   if (valid)
      r600x_llvm_end_if(ll, NULL, NULL);
   if (!returns)
      return;

   fetch_returned(ctx, rat,
                  memory->opcode == TGSI_OPCODE_LOAD ? memory->info.Format : PIPE_FORMAT_R32_UINT,
                  valid, result);
}

static void
access_shared(struct abi_context *ctx, const struct r600x_llvm_memory *memory, unsigned mask,
              LLVMValueRef result[4])
{
   struct abi_lds_address address = {.offset = memory->address[0]};

   if (memory->opcode == TGSI_OPCODE_LOAD) {
      abi_load_lds(ctx, &address, mask, result);
   } else if (memory->opcode == TGSI_OPCODE_STORE) {
      abi_store_lds(ctx, &address, memory->data);
   } else {
      result[0] =
         vliw_build_lds(ctx->vliw, find_atomic(memory->opcode)->lds[mask != 0], memory->address[0],
                        memory->compare ? memory->compare : memory->data[0],
                        memory->compare ? memory->data[0] : NULL);
   }
}

/* Only Cayman takes an `offset`, in counters. */
static LLVMValueRef
send_to_counter(struct abi_context *ctx, const struct r600x_llvm_memory *memory, unsigned slot,
                LLVMValueRef offset, bool returns)
{
   LLVMValueRef zero = r600x_llvm_int(ctx->ll, 0), data = memory->data[0] ? memory->data[0] : zero;
   struct vliw_fetch_args args = {
      .coord = {zero, memory->compare ? memory->compare : data, memory->compare ? data : zero},
   };
   LLVMValueRef result[4] = {0};
   struct vliw_fetch fetch;

   memset(&fetch, 0, sizeof(fetch));
   fetch.op = find_atomic(memory->opcode)->gds[returns];
   fetch.ordered = true;
   fetch.valid_pixel_mode = ctx->tgsi->stage == PIPE_SHADER_FRAGMENT;
   if (ctx->chip->level == CAYMAN) {
      args.coord[0] = abi_scale(ctx, offset ? offset : zero, 4, r600x_llvm_int(ctx->ll, 4 * slot));
   } else {
      fetch.gds.alloc_consume = true;
      fetch.gds.uav_id = slot;
   }
   vliw_build_fetch(ctx->vliw, &fetch, &args, result);
   return returns ? result[0] : NULL;
}

/* Evergreen's index register is one for the wave. The counters are few, so each gets a branch. */
static LLVMValueRef
send_to_any_counter(struct abi_context *ctx, const struct r600x_llvm_memory *memory,
                    struct r600x_llvm_index index, bool returns)
{
   const struct abi_counter *counters = ctx->interface->counters;
   struct r600x_llvm *ll = ctx->ll;
   LLVMValueRef result = NULL;

   for (unsigned i = 0; i < ctx->interface->num_counters; i++) {
      if (counters[i].buffer != memory->resource.dimension.base || counters[i].offset < index.base)
         continue;

      LLVMValueRef element = r600x_llvm_int(ll, counters[i].offset - index.base);

      r600x_llvm_begin_if(ll, r600x_llvm_icmp(ll, LLVMIntEQ, index.offset, element));
      result = r600x_llvm_end_if(
         ll, send_to_counter(ctx, memory, ctx->key->counter_slots[i], NULL, returns), result);
   }
   return result;
}

static LLVMValueRef
access_counter(struct abi_context *ctx, const struct r600x_llvm_memory *memory, bool returns)
{
   const struct abi_interface *interface = ctx->interface;
   struct r600x_llvm_index index = abi_fold_index(ctx, memory->resource.index);
   struct abi_counter counter = {memory->resource.dimension.base, index.base};
   unsigned place = abi_find_counter(interface->counters, interface->num_counters, counter);

   if (index.offset && ctx->chip->level < CAYMAN)
      return send_to_any_counter(ctx, memory, index, returns);
   if (place == interface->num_counters)
      return NULL;
   return send_to_counter(ctx, memory, ctx->key->counter_slots[place], index.offset, returns);
}

static bool
is_supported(const struct abi_context *ctx, const struct r600x_llvm_memory *memory)
{
   enum pipe_shader_type stage = ctx->tgsi->stage;
   bool is_store = memory->opcode == TGSI_OPCODE_STORE;

   switch (memory->file) {
   case TGSI_FILE_BUFFER:
   case TGSI_FILE_IMAGE:
      return (stage == PIPE_SHADER_FRAGMENT || stage == PIPE_SHADER_COMPUTE) &&
             (is_store || memory->opcode == TGSI_OPCODE_RESQ || find_atomic(memory->opcode));
   case TGSI_FILE_MEMORY:
      return stage == PIPE_SHADER_COMPUTE && (is_store || find_atomic(memory->opcode));
   case TGSI_FILE_HW_ATOMIC:
      return find_atomic(memory->opcode);
   default:
      return false;
   }
}

static void
memory_access(struct r600x_llvm_stage *hooks, const struct r600x_llvm_memory *memory, unsigned mask,
              LLVMValueRef result[4])
{
   struct abi_context *ctx = abi_context(hooks);
   struct r600x_llvm_index rat;

   if (!mask && memory->opcode == TGSI_OPCODE_LOAD)
      return;

   if (!is_supported(ctx, memory)) {
      r600x_llvm_fail(ctx->ll, "this stage cannot apply %s to %s",
                      tgsi_get_opcode_name(memory->opcode), tgsi_file_name(memory->file));
   } else if (memory->file == TGSI_FILE_MEMORY) {
      access_shared(ctx, memory, mask, result);
   } else if (memory->file == TGSI_FILE_HW_ATOMIC) {
      abi_splat(access_counter(ctx, memory, mask), result);
   } else if (find_rat(ctx, memory, &rat)) {
      if (memory->file == TGSI_FILE_BUFFER)
         access_buffer(ctx, memory, rat, mask, result);
      else
         access_image(ctx, memory, rat, mask, result);
   }
}

/* The threads of one wave need no barrier, and a patch is never more. */
static void
barrier(struct r600x_llvm_stage *hooks, enum tgsi_opcode opcode, unsigned flags)
{
   struct abi_context *ctx = abi_context(hooks);
   const unsigned *sizes = ctx->tgsi->file_size;

   if (opcode == TGSI_OPCODE_BARRIER) {
      if (abi_waves_in_group(ctx->chip, ctx->tgsi) > 1)
         vliw_build_barrier(ctx->vliw);
   } else if (flags & (TGSI_MEMBAR_SHADER_BUFFER | TGSI_MEMBAR_SHADER_IMAGE) &&
              (sizes[TGSI_FILE_BUFFER] || sizes[TGSI_FILE_IMAGE])) {
      wait_for_writes(ctx);
   }
}

void
abi_init_memory(struct abi_context *ctx)
{
   ctx->hooks.memory = memory_access;
   ctx->hooks.barrier = barrier;
}
