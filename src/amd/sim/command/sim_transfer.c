/* SPDX-License-Identifier: MIT */

/* The packets that move data between memory, registers, the GDS and the stream-out counters. */

#include <stdint.h>
#include <string.h>

#include "util/u_memset.h"

#include "sim_command.h"
#include "sim_memory.h"
#include "sim_pipe.h"
#include "sim_regs.h"

#define APPEND_COUNTERS  12
#define STRMOUT_IN_BYTES (1u << 7)
#define CP_DMA_SIZE_MASK 0x1fffff

static uint32_t *
map_dword(struct sim_device *dev, const uint32_t *address, const char *what)
{
   return sim_map(dev, sim_packet_address(address) & ~3ull, 4, what);
}

static unsigned
indexed_reg(struct sim_device *dev, uint32_t index)
{
   if (index >= SIM_REG_SPACE / 4)
      sim_fatal(dev, "packet", "there is no register with index 0x%x", index);
   return index * 4;
}

void *
sim_map_gds(struct sim_device *dev, uint32_t offset, uint32_t size)
{
   if (sim_is_gcn(dev))
      sim_fatal(dev, "unknown", "a packet that uses the GDS");
   if ((uint64_t)offset + size > SIM_CORE_GDS_DWORDS * 4)
      sim_fatal(dev, "bounds", "%u bytes at offset %u are outside the GDS", size, offset);
   return (uint8_t *)sim_core_gds(dev->core) + offset;
}

static uint32_t *
append_counter(struct sim_device *dev, unsigned reg)
{
   unsigned offset = reg - R_02872C_GDS_APPEND_COUNT_0;
   return sim_is_evergreen(dev) && offset < APPEND_COUNTERS * 4 ? sim_map_gds(dev, offset, 4)
                                                                : NULL;
}

uint32_t
sim_read_indexed_reg(struct sim_device *dev, uint32_t index)
{
   unsigned reg = indexed_reg(dev, index);
   const uint32_t *counter = append_counter(dev, reg);
   return counter ? *counter : sim_reg(dev, reg);
}

void
sim_set_append_count(struct sim_device *dev, const uint32_t *body)
{
   uint32_t *counter = append_counter(dev, EVERGREEN_CONTEXT_REG_OFFSET + (body[0] >> 16) * 4);
   if (!counter || SIM_APPEND_SOURCE(body[0]) != SIM_APPEND_FROM_MEMORY)
      sim_fatal(dev, "unknown", "SET_APPEND_CNT 0x%08x", body[0]);
   *counter = *map_dword(dev, &body[1], "append counter");
}

static void *
map_dma_end(struct sim_device *dev, unsigned select, const uint32_t *address, unsigned size)
{
   if (select == SIM_CP_DMA_MEMORY)
      return sim_map(dev, sim_packet_address(address), size, "CP_DMA");
   if (select != SIM_CP_DMA_GDS || !sim_is_evergreen(dev))
      sim_fatal(dev, "unknown", "CP_DMA address space %u", select);
   return sim_map_gds(dev, address[0], size);
}

void
sim_cp_dma(struct sim_device *dev, const uint32_t *body)
{
   unsigned size = body[4] & CP_DMA_SIZE_MASK;
   unsigned source = SIM_CP_DMA_SOURCE(body[1]);
   void *to = map_dma_end(dev, SIM_CP_DMA_TARGET(body[1]), &body[2], size);

   if (source == SIM_CP_DMA_DATA && sim_is_evergreen(dev))
      util_memset32(to, body[0], size / 4);
   else
      memmove(to, map_dma_end(dev, source, body, size), size);
}

void
sim_copy_dword(struct sim_device *dev, const uint32_t *body)
{
   uint32_t value = body[0] & SIM_COPY_FROM_MEMORY ? *map_dword(dev, &body[1], "COPY_DW")
                                                   : sim_read_indexed_reg(dev, body[1]);
   if (body[0] & SIM_COPY_TO_MEMORY)
      *map_dword(dev, &body[3], "COPY_DW") = value;
   else
      sim_reg_write(dev, indexed_reg(dev, body[3]), value);
}

void
sim_mem_write(struct sim_device *dev, const uint32_t *body)
{
   memcpy(sim_map(dev, sim_packet_address(body) & ~3ull, 8, "MEM_WRITE"), &body[2], 8);
}

/* The filled size is in dwords in the packet. In memory it is in bytes, which Southern Islands must
 * be asked for. */
void
sim_stream_out_update(struct sim_device *dev, const uint32_t *body)
{
   uint32_t *filled = &dev->pipe->stream_out.filled[(body[0] >> 8) & 3];
   unsigned scale = !sim_is_gcn(dev) || (body[0] & STRMOUT_IN_BYTES) ? 4 : 1;

   if (body[0] & SIM_STRMOUT_STORE)
      *map_dword(dev, &body[1], "stream-out size") = *filled * scale;

   if (SIM_STRMOUT_SOURCE(body[0]) == SIM_STRMOUT_FROM_PACKET)
      *filled = body[3];
   else if (SIM_STRMOUT_SOURCE(body[0]) == SIM_STRMOUT_FROM_MEMORY)
      *filled = *map_dword(dev, &body[3], "stream-out size") / scale;
}
