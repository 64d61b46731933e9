/* SPDX-License-Identifier: MIT */

/* Geometry shaders, and the copy shaders that go with them.
 *
 * A geometry shader reads its vertices from one ring and writes those it emits
 * to another. The copy shader runs once for each of these on the hardware's
 * vertex stage, fetches it and exports it. A vertex of a stream holds only the
 * outputs that are needed of that stream, in the order of their slots.
 */

#include "abi_context.h"

#include "util/u_prim.h"

#define MAX_ARRAY_BASE 0x1fff
/* The copy shader's R0.x holds the stream above its vertex's place in the ring. */
#define STREAM_SHIFT 30

void
abi_write_ring(struct abi_context *ctx, unsigned stream, LLVMValueRef index, unsigned offset,
               const LLVMValueRef data[4])
{
   static const uint16_t ops[] = {CF_OP_MEM_RING, CF_OP_MEM_RING1, CF_OP_MEM_RING2,
                                  CF_OP_MEM_RING3};
   struct vliw_write_args args = {.data = {data[0], data[1], data[2], data[3]}};
   struct vliw_write write;
   uint32_t known;

   memset(&write, 0, sizeof(write));
   for (unsigned chan = 0; chan < 4; chan++)
      write.comp_mask |= (data[chan] != NULL) << chan;
   if (!write.comp_mask)
      return;

   write.op = ops[stream];
   write.elem_size = 3;
   write.array_base = offset / 4;
   if (index && r600x_llvm_get_bits(ctx->ll, index, &known) &&
       known <= (MAX_ARRAY_BASE - offset / 4) / 4) {
      write.array_base += 4 * known;
   } else if (index) {
      write.type = ABI_WRITE_INDEXED;
      write.array_size = ABI_UNBOUNDED_ARRAY;
      args.address[0] = index;
   }
   vliw_build_write(ctx->vliw, &write, &args);
}

/* `place` counts dwords. */
static void
read_ring(struct abi_context *ctx, LLVMValueRef place, unsigned offset, LLVMValueRef result[4])
{
   struct vliw_fetch fetch = ctx->chip->level >= EVERGREEN
                                ? abi_formatted_fetch(R600_GS_RING_CONST_BUFFER)
                                : abi_vector_fetch(R600_GS_RING_CONST_BUFFER, 0);

   fetch.vtx.offset = offset;
   abi_fetch_element(ctx, &fetch, place, NULL, result);
}

/* The channels of an output that a vertex of the stream holds. */
static unsigned
ring_channels(const struct abi_context *ctx, unsigned output, unsigned stream)
{
   const struct r600x_tgsi_io *io = &ctx->tgsi->outputs[output];
   unsigned slot = abi_slot(io), mask = 0;

   if (slot == ABI_NO_SLOT)
      return 0;

   u_foreach_bit (chan, stream == 0 ? abi_exported_channels(ctx, slot) : 0) {
      if ((io->streams >> 2 * chan & 3) == 0)
         mask |= BITFIELD_BIT(chan);
   }
   for (unsigned i = 0; i < ctx->stream_output->num_outputs; i++) {
      const struct pipe_stream_output *info = &ctx->stream_output->output[i];

      if (info->register_index == output && info->stream == stream)
         mask |= BITFIELD_RANGE(info->start_component, info->num_components);
   }
   return mask & io->write_mask;
}

/* Never empty, so that each vertex has a place of its own. */
static uint64_t
ring_layout(const struct abi_context *ctx, unsigned stream)
{
   uint64_t slots = 0;

   for (unsigned i = 0; i < ctx->tgsi->file_size[TGSI_FILE_OUTPUT]; i++) {
      if (ring_channels(ctx, i, stream))
         slots |= BITFIELD64_BIT(abi_slot(&ctx->tgsi->outputs[i]));
   }
   return slots ? slots : VARYING_BIT_POS;
}

static LLVMValueRef
primitive_id(struct abi_context *ctx)
{
   ctx->program->reads_primitive_id = true;
   return vliw_build_input(ctx->vliw, 0, 2);
}

/* The places of the six vertices fill R0 and R1, around the primitive's number. */
static LLVMValueRef
loaded_vertex_place(struct abi_context *ctx, unsigned vertex)
{
   unsigned lane = vertex + (vertex >= 2);

   return vliw_build_input(ctx->vliw, lane / 4, lane % 4);
}

static LLVMValueRef
vertex_place(struct abi_context *ctx, struct r600x_llvm_index vertex)
{
   struct r600x_llvm *ll = ctx->ll;
   enum mesa_prim primitive = ctx->tgsi->properties[TGSI_PROPERTY_GS_INPUT_PRIM];
   unsigned count = CLAMP(mesa_vertices_per_prim(primitive), 1, 6);
   LLVMValueRef places[6];

   for (unsigned i = 0; i < count; i++) {
      places[i] = loaded_vertex_place(ctx, i);

      /* The hardware rotates every other triangle of a strip with adjacency. */
      if (ctx->key->strip_adjacency) {
         LLVMValueRef odd = r600x_llvm_binary_imm(ll, LLVMAnd, primitive_id(ctx), 1);

         places[i] = r600x_llvm_select(ll, r600x_llvm_as_bool(ll, odd),
                                       loaded_vertex_place(ctx, (i + 4) % 6), places[i]);
      }
   }
   return abi_pick(ctx, places, count, r600x_llvm_index_value(ll, vertex));
}

static void
load_input(struct r600x_llvm_stage *hooks, const struct r600x_llvm_reg *reg, unsigned mask,
           LLVMValueRef result[4])
{
   struct abi_context *ctx = abi_context(hooks);
   const struct r600x_tgsi_io *io = &ctx->tgsi->inputs[reg->index.base];
   unsigned slot = abi_slot(io);

   if (io->semantic == TGSI_SEMANTIC_PRIMID) {
      abi_splat(primitive_id(ctx), result);
   } else if (slot != ABI_NO_SLOT) {
      LLVMValueRef place = vertex_place(ctx, reg->dimension);

      if (reg->index.offset)
         place = abi_scale(ctx, reg->index.offset, 4, place);
      read_ring(ctx, place, abi_slot_offset(ctx->interface->inputs.vertex, slot), result);
   }
}

static void
load_system_value(struct r600x_llvm_stage *hooks, enum tgsi_semantic semantic, unsigned mask,
                  LLVMValueRef result[4])
{
   struct abi_context *ctx = abi_context(hooks);

   if (semantic == TGSI_SEMANTIC_PRIMID)
      abi_splat(primitive_id(ctx), result);
   else if (semantic == TGSI_SEMANTIC_INVOCATIONID)
      abi_splat(vliw_build_input(ctx->vliw, 1, 3), result);
   else
      abi_fail_system_value(ctx, semantic);
}

/* `first` vertices are passed by the instructions' base, and the rest by their index. */
static void
write_outputs(struct abi_context *ctx, unsigned stream, LLVMValueRef count, unsigned first,
              const struct r600x_llvm_output *outputs)
{
   uint64_t layout = ring_layout(ctx, stream);
   unsigned vectors = util_bitcount64(layout);
   LLVMValueRef index = abi_scale(ctx, count, vectors, r600x_llvm_int(ctx->ll, -first * vectors));

   for (unsigned i = 0; i < ctx->tgsi->file_size[TGSI_FILE_OUTPUT]; i++) {
      unsigned channels = ring_channels(ctx, i, stream);
      LLVMValueRef data[4] = {0};

      if (!channels)
         continue;
      u_foreach_bit (chan, channels)
         data[chan] = outputs[i].chan[chan];
      abi_write_ring(
         ctx, stream, index,
         16 * first * vectors + abi_slot_offset(layout, abi_slot(&ctx->tgsi->outputs[i])), data);
   }
}

/* The index alone does not reach the last vertices of the largest outputs. */
static void
write_vertex(struct abi_context *ctx, unsigned stream, LLVMValueRef count,
             const struct r600x_llvm_output *outputs)
{
   struct r600x_llvm *ll = ctx->ll;
   unsigned vectors = util_bitcount64(ring_layout(ctx, stream));
   unsigned vertices = ctx->tgsi->properties[TGSI_PROPERTY_GS_MAX_OUTPUT_VERTICES];
   unsigned indexed = ABI_UNBOUNDED_ARRAY / vectors + 1;

   if (vertices <= indexed) {
      write_outputs(ctx, stream, count, 0, outputs);
   } else {
      LLVMValueRef is_near = r600x_llvm_icmp(ll, LLVMIntULT, count, r600x_llvm_int(ll, indexed));

      for (unsigned far = 0; far < 2; far++) {
         r600x_llvm_begin_if(ll, far ? r600x_llvm_not(ll, is_near) : is_near);
         write_outputs(ctx, stream, count, far ? vertices - indexed : 0, outputs);
         r600x_llvm_end_if(ll, NULL, NULL);
      }
   }
   vliw_build_control(ctx->vliw, CF_OP_EMIT_VERTEX, stream);
}

static bool
check_stream(struct abi_context *ctx, unsigned stream)
{
   if (stream && ctx->chip->level < EVERGREEN) {
      r600x_llvm_fail(ctx->ll, "chips before Evergreen have one vertex stream");
      return false;
   }
   return true;
}

/* A vertex past the declared number would overwrite those of another invocation. */
static void
emit_vertex(struct r600x_llvm_stage *hooks, unsigned stream, LLVMValueRef count,
            const struct r600x_llvm_output *outputs)
{
   struct abi_context *ctx = abi_context(hooks);
   struct r600x_llvm *ll = ctx->ll;
   unsigned limit = ctx->tgsi->properties[TGSI_PROPERTY_GS_MAX_OUTPUT_VERTICES];
   uint32_t known;

   if (!check_stream(ctx, stream))
      return;
   ctx->program->streams |= BITFIELD_BIT(stream);

   if (!r600x_llvm_get_bits(ll, count, &known)) {
      r600x_llvm_begin_if(ll, r600x_llvm_icmp(ll, LLVMIntULT, count, r600x_llvm_int(ll, limit)));
      write_vertex(ctx, stream, count, outputs);
      r600x_llvm_end_if(ll, NULL, NULL);
   } else if (known < limit) {
      write_vertex(ctx, stream, count, outputs);
   }
}

static void
end_primitive(struct r600x_llvm_stage *hooks, unsigned stream)
{
   struct abi_context *ctx = abi_context(hooks);

   if (check_stream(ctx, stream))
      vliw_build_control(ctx->vliw, CF_OP_CUT_VERTEX, stream);
}

static void
finish_geometry(struct r600x_llvm_stage *hooks, const struct r600x_llvm_output *outputs)
{
   struct abi_context *ctx = abi_context(hooks);
   uint64_t dwords = 0;

   ctx->program->streams |= 1;
   u_foreach_bit (stream, ctx->program->streams)
      dwords += abi_slots_size(ring_layout(ctx, stream)) / 4;
   dwords *= ctx->tgsi->properties[TGSI_PROPERTY_GS_MAX_OUTPUT_VERTICES];
   if (dwords > ABI_MAX_RING_ITEM)
      r600x_llvm_fail(ctx->ll, "the emitted vertices exceed the ring's %u dwords",
                      ABI_MAX_RING_ITEM);
}

void
abi_init_geometry(struct abi_context *ctx)
{
   ctx->hooks.load_input = load_input;
   ctx->hooks.load_system_value = load_system_value;
   ctx->hooks.emit_vertex = emit_vertex;
   ctx->hooks.end_primitive = end_primitive;
   ctx->hooks.finish = finish_geometry;
   ctx->options.preloaded_gprs = 2;
   ctx->program->ring_item_sizes[0] = MAX2(abi_slots_size(ctx->interface->inputs.vertex), 16);

   /* R600 hangs on an invocation that neither emits nor cuts. */
   if (ctx->chip->level == R600)
      vliw_build_control(ctx->vliw, CF_OP_CUT_VERTEX, 0);
}

static void
copy_vertex(struct abi_context *ctx, unsigned stream, LLVMValueRef place)
{
   struct r600x_llvm_output outputs[R600X_TGSI_MAX_IO] = {0};
   uint64_t layout = ring_layout(ctx, stream);

   for (unsigned i = 0; i < ctx->tgsi->file_size[TGSI_FILE_OUTPUT]; i++) {
      unsigned channels = ring_channels(ctx, i, stream);
      LLVMValueRef vector[4];

      if (!channels)
         continue;
      read_ring(ctx, place, abi_slot_offset(layout, abi_slot(&ctx->tgsi->outputs[i])), vector);
      u_foreach_bit (chan, channels)
         outputs[i].chan[chan] = vector[chan];
   }

   ctx->program->ring_item_sizes[stream] = abi_slots_size(layout);
   abi_stream_out(ctx, outputs, stream);
   if (stream == 0)
      abi_export_vertex(ctx, outputs, NULL);
}

static void
finish_copy(struct r600x_llvm_stage *hooks, const struct r600x_llvm_output *outputs)
{
   struct abi_context *ctx = abi_context(hooks);
   struct r600x_llvm *ll = ctx->ll;
   LLVMValueRef vertex = vliw_build_input(ctx->vliw, 0, 0);

   if (ctx->program->streams == 1) {
      copy_vertex(ctx, 0, vertex);
      return;
   }

   LLVMValueRef place = r600x_llvm_binary_imm(ll, LLVMAnd, vertex, BITFIELD_MASK(STREAM_SHIFT));
   LLVMValueRef current = r600x_llvm_binary_imm(ll, LLVMLShr, vertex, STREAM_SHIFT);

   /* Only stream 0 may export, and exports come last. */
   for (int stream = ABI_MAX_STREAMS - 1; stream >= 0; stream--) {
      if (ctx->program->streams & BITFIELD_BIT(stream)) {
         r600x_llvm_begin_if(ll,
                             r600x_llvm_icmp(ll, LLVMIntEQ, current, r600x_llvm_int(ll, stream)));
         copy_vertex(ctx, stream, place);
         r600x_llvm_end_if(ll, NULL, NULL);
      }
   }
}

void
abi_init_copy(struct abi_context *ctx)
{
   ctx->hooks.finish = finish_copy;
   ctx->options.preloaded_gprs = 1;
   ctx->options.hardware_vs = true;
}
