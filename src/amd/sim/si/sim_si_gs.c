/* SPDX-License-Identifier: MIT */

/* ES and GS waves. Shaders reach the rings through their own descriptors, so the layouts here are
 * those that the hardware assumes when it tells the next stage where a vertex is:
 *
 *    ES-GS   a wave's 64 lanes side by side, for each dword of a vertex
 *    GS-VS   a part for each stream; in it, 16 lanes side by side, for each vertex of each dword
 */

#include "sim_si_private.h"

#define RING_UNIT_BYTES 256
#define GS_INTERLEAVE   16
#define GS_WAVE_IDS     32

static uint32_t
place_wave(struct sim_device *dev, unsigned *count, unsigned size_reg, unsigned item_reg,
           const char *what)
{
   return sim_si_ring_offset(dev, count, (uint64_t)sim_reg(dev, size_reg) * RING_UNIT_BYTES,
                             sim_reg(dev, item_reg) * sizeof(union sim_channel), what);
}

static void
read_streams(struct sim_device *dev, struct sim_gs *gs)
{
   uint32_t end = sim_reg(dev, R_028AB0_VGT_GSVS_RING_ITEMSIZE);

   for (unsigned s = SIM_CORE_STREAMS; s-- > 0;) {
      const uint32_t offset = s ? sim_reg(dev, R_028A60_VGT_GSVS_RING_OFFSET_1 + 4 * (s - 1)) : 0;
      const uint32_t size = sim_reg(dev, R_028B5C_VGT_GS_VERT_ITEMSIZE + 4 * s) * gs->max_vertices;

      if (offset + size > end) {
         sim_violation(dev, "ring-size", "stream %u needs %u dwords of a GS-VS item from %u to %u",
                       s, size, offset, end);
      }
      gs->streams[s] = (struct sim_gs_stream){
         .offset = offset,
         .capacity = gs->max_vertices,
         .lane_size = size,
         .vertex_size = GS_INTERLEAVE,
      };
      end = offset;
   }
}

/* Returns the dword of the ring at which the wave's vertices start. */
static uint32_t
run_export_shader(struct sim_geometry *geometry)
{
   struct sim_device *dev = geometry->dev;
   struct sim_si *si = dev->pipe->si;
   const uint32_t offset = place_wave(dev, &si->es_waves, R_0088C8_VGT_ESGS_RING_SIZE,
                                      R_028AAC_VGT_ESGS_RING_ITEMSIZE, "ES-GS ring");
   struct sim_gcn_wave *wave = sim_si_batch_wave(geometry, &geometry->es_batch);

   if (G_00B32C_OC_LDS_EN(sim_reg(dev, R_00B32C_SPI_SHADER_PGM_RSRC2_ES))) {
      sim_gcn_push_sgpr(wave, si->offchip_offset);
      sim_gcn_push_sgpr(wave, SIM_SI_UNDEFINED);
   }
   sim_gcn_push_sgpr(wave, offset);
   sim_gcn_run(wave);
   return offset / 4;
}

static void
run_geometry_wave(struct sim_gs *gs, unsigned first, unsigned count)
{
   struct sim_device *dev = gs->geometry->dev;
   struct sim_si *si = dev->pipe->si;
   const uint32_t offset = place_wave(dev, &si->gs_waves, R_0088CC_VGT_GSVS_RING_SIZE,
                                      R_028AB0_VGT_GSVS_RING_ITEMSIZE, "GS-VS ring");
   struct sim_gcn_wave *wave = sim_si_wave(dev, SIM_CORE_GS, 0, BITFIELD64_MASK(count));
   union sim_channel *inputs[SIM_GS_INPUTS];

   wave->io.emit = sim_gs_emit;
   wave->io.data = gs;
   wave->io.gs_wave_id = si->gs_waves % GS_WAVE_IDS;
   sim_gcn_push_sgpr(wave, offset);
   sim_gcn_push_sgpr(wave, wave->io.gs_wave_id);
   for (unsigned i = 0; i < SIM_GS_INPUTS; i++)
      inputs[i] = sim_gcn_input_vgpr(wave, i);
   sim_gs_inputs(gs, first, count, inputs);
   sim_gcn_run(wave);

   for (unsigned s = 0; s < SIM_CORE_STREAMS; s++)
      gs->streams[s].first_key = offset / 4 + gs->streams[s].offset * SIM_LANES;
   sim_gs_copy(gs, count);
}

void
sim_si_run_geometry(struct sim_geometry *geometry)
{
   struct sim_device *dev = geometry->dev;
   struct sim_gs gs = {
      .geometry = geometry,
      .num_streams = SIM_CORE_STREAMS,
      .max_vertices = sim_reg(dev, R_028B38_VGT_GS_MAX_VERT_OUT),
      .invocations = sim_gs_invocations(dev),
      .es_item = 1,
      .interleave = GS_INTERLEAVE,
   };

   read_streams(dev, &gs);
   gs.es_base = run_export_shader(geometry);

   const unsigned threads = geometry->es_batch.num_prims * gs.invocations;
   for (unsigned first = 0; first < threads; first += SIM_LANES)
      run_geometry_wave(&gs, first, MIN2(threads - first, SIM_LANES));
}
