/* SPDX-License-Identifier: MIT */

/* Geometry shaders. The ES writes one item of the ES-GS ring for each vertex. Each GS lane owns one
 * item of the GS-VS ring, with a part for each stream. The copy shader reads every vertex before
 * the next GS wave starts, so both rings are always used from their start.
 */

#include "util/bitscan.h"

#include "sim_geometry.h"
#include "sim_memory.h"
#include "sim_regs.h"

#define MAX_VERTICES 1024
#define STREAM_SHIFT 30

struct ring_source {
   uint32_t first_key, vertex_size;
};

unsigned
sim_gs_invocations(const struct sim_device *dev)
{
   uint32_t instancing = sim_is_evergreen(dev) ? sim_reg(dev, R_028B90_VGT_GS_INSTANCE_CNT) : 0;
   return FIELD(instancing, S_028B90_ENABLE) ? FIELD(instancing, S_028B90_CNT) : 1;
}

static void
read_state(struct sim_gs *gs)
{
   const struct sim_device *dev = gs->geometry->dev;
   bool evergreen = sim_is_evergreen(dev);

   gs->num_streams = evergreen ? SIM_CORE_STREAMS : 1;
   gs->invocations = sim_gs_invocations(dev);
   gs->interleave = 1;
   gs->max_vertices =
      dev->chip->gen == SIM_R600 ? MAX_VERTICES : sim_reg(dev, R_028B38_VGT_GS_MAX_VERT_OUT);
   gs->es_item =
      sim_reg(dev, evergreen ? R_028900_SQ_ESGS_RING_ITEMSIZE : R600_SQ_ESGS_RING_ITEMSIZE);
   gs->gs_item =
      sim_reg(dev, evergreen ? R_028904_SQ_GSVS_RING_ITEMSIZE : R600_SQ_GSVS_RING_ITEMSIZE);

   uint32_t end = gs->gs_item;
   for (unsigned s = gs->num_streams; s-- > 0;) {
      uint32_t offset = s ? sim_reg(dev, R_02892C_SQ_GSVS_RING_OFFSET_1 + 4 * (s - 1)) : 0;
      uint32_t size =
         sim_reg(dev, evergreen ? R_02891C_SQ_GS_VERT_ITEMSIZE + 4 * s : R600_SQ_GS_VERT_ITEMSIZE);
      gs->streams[s].offset = offset;
      gs->streams[s].first_key = s << STREAM_SHIFT | offset;
      gs->streams[s].lane_size = gs->gs_item;
      gs->streams[s].vertex_size = size;
      gs->streams[s].capacity = size && end > offset ? (end - offset) / size : 0;
      end = offset;
   }
}

static void
point_at_ring(struct sim_device *dev, struct sim_write_target *target, unsigned base_reg,
              uint32_t item, uint32_t offset, unsigned lanes)
{
   uint64_t ring_size = (uint64_t)sim_reg(dev, base_reg + 4) << 8;
   target->size = (size_t)item * 4 * lanes;
   if (target->size > ring_size) {
      sim_fatal(dev, "ring-size", "a wave needs %zu bytes of a geometry ring that has %u",
                target->size, (unsigned)ring_size);
   }

   target->data = sim_map(dev, (uint64_t)sim_reg(dev, base_reg) << 8, target->size, "ring");
   target->lanes = BITFIELD64_MASK(lanes);
   for (unsigned lane = 0; lane < lanes; lane++)
      target->lane_offset[lane] = (lane * item + offset) * 4;
}

/* Notes for each vertex whether it starts a strip. What a lane emits beyond its limit is lost. */
void
sim_gs_emit(void *data, unsigned stream, uint64_t lanes, bool emit, bool cut)
{
   struct sim_gs *gs = data;

   u_foreach_bit64 (lane, emit ? lanes : 0) {
      struct util_dynarray *emitted = &gs->geometry->emitted[lane][stream];
      unsigned capacity = gs->streams[stream].capacity;

      if (emitted->size < MIN2(gs->max_vertices, capacity ? capacity : MAX_VERTICES))
         util_dynarray_append(emitted, uint8_t, (gs->cut[stream] >> lane) & 1);
      if (gs->wave && emitted->size >= capacity)
         gs->wave->io.ring[stream].lanes &= ~BITFIELD64_BIT(lane);
   }
   if (emit)
      gs->cut[stream] &= ~lanes;
   if (cut)
      gs->cut[stream] |= lanes;
}

void
sim_gs_inputs(const struct sim_gs *gs, unsigned first, unsigned count,
              union sim_channel *const inputs[SIM_GS_INPUTS])
{
   const struct sim_batch *batch = &gs->geometry->es_batch;

   for (unsigned lane = 0; lane < count; lane++) {
      const struct sim_batch_prim *prim = &batch->prims[(first + lane) / gs->invocations];
      for (unsigned v = 0; v < batch->prim_size; v++)
         inputs[v < 2 ? v : v + 1]->u[lane] = gs->es_base + prim->lanes[v] * gs->es_item;
      inputs[2]->u[lane] = prim->id;
      inputs[7]->u[lane] = (first + lane) % gs->invocations;
   }
}

static uint64_t
ring_key(const void *data, uint32_t vertex)
{
   const struct ring_source *source = data;
   return source->first_key + vertex * source->vertex_size;
}

static void
take_primitive(struct sim_geometry *geometry, const struct sim_keyed_prim *prim)
{
   geometry->dev->pipe->statistics[SIM_STAT_GS_PRIMITIVES]++;
   sim_batch_add(geometry, &geometry->vs_batch, prim);
}

static unsigned
output_type(struct sim_device *dev)
{
   static const uint8_t types[] = {
      [V_028A6C_OUTPRIM_TYPE_POINTLIST] = V_008958_DI_PT_POINTLIST,
      [V_028A6C_OUTPRIM_TYPE_LINESTRIP] = V_008958_DI_PT_LINESTRIP,
      [V_028A6C_OUTPRIM_TYPE_TRISTRIP] = V_008958_DI_PT_TRISTRIP,
   };
   unsigned type = FIELD(sim_reg(dev, R_028A6C_VGT_GS_OUT_PRIM_TYPE), S_028A6C_OUTPRIM_TYPE);
   if (type >= ARRAY_SIZE(types))
      sim_fatal(dev, "unknown", "geometry shader output type %u", type);
   return types[type];
}

static void
copy_stream(const struct sim_gs *gs, unsigned stream, unsigned lanes)
{
   struct sim_geometry *geometry = gs->geometry;
   const struct sim_gs_stream *part = &gs->streams[stream];
   struct ring_source source = {.vertex_size = part->vertex_size};
   struct sim_assembler assembler = {
      .geometry = geometry,
      .type = output_type(geometry->dev),
      .key = ring_key,
      .data = &source,
      .sink = take_primitive,
   };

   geometry->vs_batch.stream = stream;
   for (unsigned lane = 0; lane < lanes; lane++) {
      struct util_dynarray *emitted = &geometry->emitted[lane][stream];
      const uint8_t *starts_strip = emitted->data;
      unsigned first = 0;

      source.first_key =
         part->first_key + (lane - lane % gs->interleave) * part->lane_size + lane % gs->interleave;
      for (unsigned end = 1; end <= emitted->size; end++) {
         if (end == emitted->size || starts_strip[end]) {
            sim_assemble(&assembler, first, end - first);
            first = end;
         }
      }
      util_dynarray_clear(emitted);
   }
   sim_batch_flush(geometry, &geometry->vs_batch);
}

void
sim_gs_copy(const struct sim_gs *gs, unsigned lanes)
{
   gs->geometry->dev->pipe->statistics[SIM_STAT_GS_INVOCATIONS] += lanes;
   for (unsigned s = 0; s < gs->num_streams; s++)
      copy_stream(gs, s, lanes);
}

static void
run_wave(struct sim_gs *gs, unsigned first, unsigned count)
{
   struct sim_device *dev = gs->geometry->dev;

   gs->wave = sim_pipe_wave(dev, SIM_CORE_GS, BITFIELD64_MASK(count));
   gs->wave->io.emit = sim_gs_emit;
   gs->wave->io.data = gs;
   for (unsigned s = 0; s < gs->num_streams; s++) {
      point_at_ring(dev, &gs->wave->io.ring[s], R_008C48_SQ_GSVS_RING_BASE, gs->gs_item,
                    gs->streams[s].offset, count);
      if (!gs->streams[s].capacity)
         gs->wave->io.ring[s].lanes = 0;
   }

   union sim_channel *r0 = sim_wave_input(gs->wave, 0), *r1 = sim_wave_input(gs->wave, 1);
   sim_gs_inputs(gs, first, count,
                 (union sim_channel *[]){r0, r0 + 1, r0 + 2, r0 + 3, r1, r1 + 1, r1 + 2, r1 + 3});
   sim_wave_run(gs->wave);
   sim_gs_copy(gs, count);
}

void
sim_gs_run(struct sim_geometry *geometry, struct sim_wave *es)
{
   struct sim_device *dev = geometry->dev;
   struct sim_gs gs = {.geometry = geometry};
   read_state(&gs);

   point_at_ring(dev, &es->io.ring[0], R_008C40_SQ_ESGS_RING_BASE, gs.es_item, 0,
                 geometry->es_batch.num_vertices);
   sim_wave_run(es);

   unsigned threads = geometry->es_batch.num_prims * gs.invocations;
   for (unsigned first = 0; first < threads; first += dev->chip->wave_size)
      run_wave(&gs, first, MIN2(threads - first, dev->chip->wave_size));
}
