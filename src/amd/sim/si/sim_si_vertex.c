/* SPDX-License-Identifier: MIT */

/* VS waves. The shader does its own stream-out: its SGPRs say how many vertices fit, and where.
 *
 *    VGPRs of a vertex:         index, stepped instance, primitive, instance
 *    of a tessellated vertex:   u, v, patch in its group, patch
 *    of the copy shader:        dword in the GS-VS ring
 */

#include <string.h>

#include "util/bitscan.h"

#include "sim_si_private.h"

#define STREAM_OUT_COUNT_SHIFT  16
#define STREAM_OUT_STREAM_SHIFT 24

uint32_t
sim_si_stepped_instance(const struct sim_device *dev, uint32_t instance)
{
   const uint32_t rate = sim_reg(dev, R_028AA0_VGT_INSTANCE_STEP_RATE_0);
   return rate ? instance / rate : 0;
}

struct sim_gcn_wave *
sim_si_batch_wave(struct sim_geometry *geometry, const struct sim_batch *batch)
{
   struct sim_device *dev = geometry->dev;
   struct sim_gcn_wave *wave =
      sim_si_wave(dev, batch->stage, 0, BITFIELD64_MASK(batch->num_vertices));
   const unsigned last =
      batch->stage == SIM_CORE_ES
         ? G_00B328_VGPR_COMP_CNT(sim_reg(dev, R_00B328_SPI_SHADER_PGM_RSRC1_ES))
         : G_00B128_VGPR_COMP_CNT(sim_reg(dev, R_00B128_SPI_SHADER_PGM_RSRC1_VS));
   union sim_channel inputs[4];

   memset(inputs, SIM_SI_UNDEFINED & 0xff, sizeof(inputs));
   sim_batch_inputs(geometry, batch, inputs);
   for (unsigned lane = 0; batch->kind == SIM_KEY_INDEX && lane < batch->num_vertices; lane++)
      inputs[1].u[lane] = sim_si_stepped_instance(dev, inputs[3].u[lane]);
   sim_si_load_vgprs(wave, 0, inputs, last + 1);
   return wave;
}

/* Vertex n of the wave goes to dword: offset + (write index + n) * stride. */
static void
push_stream_out(struct sim_device *dev, const struct sim_batch *batch, uint32_t rsrc2,
                struct sim_gcn_wave *wave)
{
   const unsigned count = sim_stream_out_count(dev, batch) * batch->prim_size;
   uint32_t *filled = dev->pipe->stream_out.filled;
   uint32_t *write_index = &dev->pipe->si->streamed_vertices[batch->stream];

   if (G_00B12C_SO_EN(rsrc2) || G_00B12C_OC_LDS_EN(rsrc2)) {
      sim_gcn_push_sgpr(wave,
                        count << STREAM_OUT_COUNT_SHIFT | batch->stream << STREAM_OUT_STREAM_SHIFT);
   }
   if (G_00B12C_SO_EN(rsrc2))
      sim_gcn_push_sgpr(wave, *write_index);
   for (unsigned buffer = 0; buffer < SIM_CORE_SO_BUFFERS; buffer++) {
      if (G_00B12C_SO_BASE0_EN(rsrc2 >> buffer))
         sim_gcn_push_sgpr(wave,
                           filled[buffer] - *write_index * sim_stream_out_stride(dev, buffer));
   }

   u_foreach_bit (buffer, sim_stream_out_buffers(dev, batch->stream))
      filled[buffer] += count * sim_stream_out_stride(dev, buffer);
   *write_index += count;
}

struct sim_vertex_exports
sim_si_run_vertices(struct sim_geometry *geometry)
{
   struct sim_device *dev = geometry->dev;
   const struct sim_batch *batch = &geometry->vs_batch;
   const uint32_t rsrc2 = sim_reg(dev, R_00B12C_SPI_SHADER_PGM_RSRC2_VS);
   const bool rasterised = batch->stream == sim_rasterised_stream(dev);

   if (!rasterised && !sim_stream_out_buffers(dev, batch->stream)) {
      sim_stream_out_count(dev, batch);
      return (struct sim_vertex_exports){0};
   }

   struct sim_gcn_wave *wave = sim_si_batch_wave(geometry, batch);
   push_stream_out(dev, batch, rsrc2, wave);
   if (G_00B12C_OC_LDS_EN(rsrc2))
      sim_gcn_push_sgpr(wave, dev->pipe->si->offchip_offset);
   sim_gcn_run(wave);
   return (struct sim_vertex_exports){wave->position, wave->param, wave->position_mask,
                                      wave->param_mask};
}
