/* SPDX-License-Identifier: MIT */

/* Stream-out. The vertex shader does the writing; this decides where. A primitive is written only
 * if it fits whole in every buffer of its stream.
 */

#include "util/bitscan.h"

#include "sim_geometry.h"
#include "sim_memory.h"
#include "sim_regs.h"

/* Bytes from one buffer's registers to the next one's. */
#define BUFFER_REGS 16

static bool
stream_enabled(const struct sim_device *dev, unsigned stream)
{
   if (sim_is_evergreen(dev))
      return sim_reg(dev, R_028B94_VGT_STRMOUT_CONFIG) & BITFIELD_BIT(stream);
   return stream == 0 && (sim_reg(dev, R600_VGT_STRMOUT_EN) & 1);
}

unsigned
sim_stream_out_buffers(const struct sim_device *dev, unsigned stream)
{
   unsigned reg =
      sim_is_evergreen(dev) ? R_028B98_VGT_STRMOUT_BUFFER_CONFIG : R600_VGT_STRMOUT_BUFFER_EN;
   return stream_enabled(dev, stream) ? (sim_reg(dev, reg) >> (4 * stream)) & 0xf : 0;
}

unsigned
sim_rasterised_stream(const struct sim_device *dev)
{
   if (!sim_is_evergreen(dev))
      return 0;
   return FIELD(sim_reg(dev, R_028B94_VGT_STRMOUT_CONFIG), S_028B94_RAST_STREAM);
}

uint32_t
sim_stream_out_stride(const struct sim_device *dev, unsigned buffer)
{
   return sim_reg(dev, R_028AD4_VGT_STRMOUT_VTX_STRIDE_0 + buffer * BUFFER_REGS) & 0x3ff;
}

static unsigned
prims_that_fit(const struct sim_device *dev, const struct sim_batch *batch, unsigned buffers)
{
   unsigned count = buffers ? batch->num_prims : 0;
   u_foreach_bit (buffer, buffers) {
      uint32_t size = sim_reg(dev, R_028AD0_VGT_STRMOUT_BUFFER_SIZE_0 + buffer * BUFFER_REGS);
      uint32_t filled = dev->pipe->stream_out.filled[buffer];
      uint32_t prim_dwords = sim_stream_out_stride(dev, buffer) * batch->prim_size;

      if (filled >= size)
         count = 0;
      else if (prim_dwords)
         count = MIN2(count, (size - filled) / prim_dwords);
   }
   return count;
}

unsigned
sim_stream_out_count(struct sim_device *dev, const struct sim_batch *batch)
{
   if (!stream_enabled(dev, batch->stream))
      return 0;

   unsigned count = prims_that_fit(dev, batch, sim_stream_out_buffers(dev, batch->stream));
   if (!dev->pipe->statistics_stopped) {
      dev->pipe->stream_out.needed[batch->stream] += batch->num_prims;
      dev->pipe->stream_out.written[batch->stream] += count;
   }
   return count;
}

static void
reserve_vertices(struct sim_device *dev, unsigned buffer, unsigned count,
                 struct sim_write_target *target)
{
   uint32_t *filled = &dev->pipe->stream_out.filled[buffer];
   uint32_t stride = sim_stream_out_stride(dev, buffer);
   uint64_t base = (uint64_t)sim_reg(dev, R_028AD8_VGT_STRMOUT_BUFFER_BASE_0 + buffer * BUFFER_REGS)
                   << 8;

   target->size = (size_t)count * stride * 4;
   target->data = sim_map(dev, base + *filled * 4ull, target->size, "stream-out buffer");
   target->lanes = BITFIELD64_MASK(count);
   for (unsigned lane = 0; lane < count; lane++)
      target->lane_offset[lane] = lane * stride * 4;
   *filled += count * stride;
}

void
sim_stream_out_reserve(struct sim_device *dev, const struct sim_batch *batch, struct sim_wave *wave)
{
   for (unsigned stream = 0; stream < SIM_CORE_STREAMS; stream++) {
      for (unsigned buffer = 0; buffer < SIM_CORE_SO_BUFFERS; buffer++)
         wave->io.stream_out[stream][buffer].lanes = 0;
   }

   unsigned count = sim_stream_out_count(dev, batch);
   u_foreach_bit (buffer, count ? sim_stream_out_buffers(dev, batch->stream) : 0) {
      reserve_vertices(dev, buffer, count * batch->prim_size,
                       &wave->io.stream_out[batch->stream][buffer]);
   }
}
