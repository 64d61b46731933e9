/* SPDX-License-Identifier: MIT */

/* Runs a relocated stream. There are no caches, so packets that flush them do nothing. */

#include "geometry/sim_geometry.h"
#include "si/sim_si.h"
#include "sim_command.h"
#include "sim_memory.h"
#include "sim_pipe.h"
#include "sim_regs.h"
#include "surface/sim_surface.h"

#define FIRST_BORDER_COLOR_REG 0xa400
#define LAST_BORDER_COLOR_REG  0xa474

static void
write_register(struct sim_device *dev, unsigned reg, uint32_t value, bool for_compute)
{
   unsigned index = (reg - SIM_CONTEXT_BASE) / 4;
   if (index < SIM_CONTEXT_DWORDS && for_compute) {
      dev->pipe->compute_context[index] = value;
      BITSET_SET(dev->pipe->in_compute_context, index);
      return;
   }
   if (index < SIM_CONTEXT_DWORDS)
      BITSET_CLEAR(dev->pipe->in_compute_context, index);
   sim_reg_write(dev, reg, value);
}

static void
swap_compute_context(struct sim_device *dev)
{
   unsigned index;
   BITSET_FOREACH_SET (index, dev->pipe->in_compute_context, SIM_CONTEXT_DWORDS) {
      uint32_t other = sim_reg(dev, SIM_CONTEXT_BASE + 4 * index);
      sim_reg_write(dev, SIM_CONTEXT_BASE + 4 * index, dev->pipe->compute_context[index]);
      dev->pipe->compute_context[index] = other;
   }
}

static void
set_registers(struct sim_device *dev, const struct sim_packet *packet, unsigned reg)
{
   for (unsigned i = 1; i < packet->size; i++, reg += 4) {
      sim_debug(dev, SIM_DEBUG_PACKETS, "   0x%05x = 0x%08x", reg, packet->body[i]);
      if (packet->opcode == SIM_OP_SET_CONFIG_REG)
         sim_check_config_write(dev, reg, packet->body[i]);
      write_register(dev, reg, packet->body[i], packet->for_compute);
      if (reg >= FIRST_BORDER_COLOR_REG && reg <= LAST_BORDER_COLOR_REG && sim_is_evergreen(dev))
         sim_border_color_write(dev, reg);
   }
}

unsigned
sim_index_size(struct sim_device *dev)
{
   if (dev->pipe->index_type > 1)
      sim_fatal(dev, "unknown", "INDEX_TYPE 0x%x", dev->pipe->index_type);
   return dev->pipe->index_type ? 4 : 2;
}

static void
draw_vertices(struct sim_device *dev, uint32_t count, const void *indices, uint32_t available)
{
   const struct sim_draw draw = {
      .count = count,
      .instances = dev->pipe->num_instances,
      .indices = indices,
      .num_indices = available,
      .index_size = indices ? sim_index_size(dev) : 0,
   };
   sim_draw(dev, &draw);
}

void
sim_draw_counted(struct sim_device *dev, uint32_t count)
{
   draw_vertices(dev, count, NULL, 0);
}

void
sim_draw_indexed(struct sim_device *dev, uint64_t address, uint32_t count, uint32_t available)
{
   available = MIN2(available, count);
   uint64_t size = (uint64_t)available * sim_index_size(dev);
   draw_vertices(dev, count, size ? sim_map(dev, address, size, "index buffer") : "", available);
}

static void
draw_immediate(struct sim_device *dev, const struct sim_packet *packet)
{
   uint32_t count = packet->body[0];
   if ((uint64_t)count * sim_index_size(dev) > (packet->size - 2) * 4)
      sim_fatal(dev, "packet", "DRAW_INDEX_IMMD is too short for %u indices", count);
   if (dev->pipe->num_instances > 1)
      sim_violation(dev, "instanced-immediate", "immediate indices hang with instancing");
   draw_vertices(dev, count, &packet->body[2], count);
}

static void
draw_auto(struct sim_device *dev, const uint32_t *body)
{
   uint32_t count = body[0];
   if (FIELD(body[1], S_0287F0_USE_OPAQUE)) {
      uint32_t filled = sim_reg(dev, R_028B2C_VGT_STRMOUT_DRAW_OPAQUE_BUFFER_FILLED_SIZE);
      uint32_t offset = sim_reg(dev, R_028B28_VGT_STRMOUT_DRAW_OPAQUE_OFFSET);
      uint32_t stride = sim_reg(dev, R_028B30_VGT_STRMOUT_DRAW_OPAQUE_VERTEX_STRIDE);

      /* Southern Islands takes the stride in the unit of the size. */
      stride *= sim_is_gcn(dev) ? 1 : 4;
      count = stride && filled > offset ? (filled - offset) / stride : 0;
   }
   sim_draw_counted(dev, count);
}

/* The first vertex and instance reach only the fetches, not the shader's vertex number. */
static void
draw_indirect(struct sim_device *dev, uint32_t offset, bool indexed)
{
   struct sim_pipe *pipe = dev->pipe;
   const uint32_t *args =
      sim_map(dev, pipe->indirect_base + offset, indexed ? 20 : 16, "indirect draw arguments");

   pipe->num_instances = args[1];
   sim_reg_write(dev, R_03CFF0_SQ_VTX_BASE_VTX_LOC, args[2 + indexed]);
   sim_reg_write(dev, R_03CFF4_SQ_VTX_START_INST_LOC, args[3 + indexed]);

   if (!indexed) {
      sim_draw_counted(dev, args[0]);
   } else if (args[2] < pipe->index_limit) {
      uint32_t count = MIN2(args[0], pipe->index_limit - args[2]);
      sim_draw_indexed(dev, pipe->index_base + (uint64_t)args[2] * sim_index_size(dev), count,
                       count);
   }
}

static void
execute_packet(struct sim_device *dev, const struct sim_packet *packet)
{
   struct sim_pipe *pipe = dev->pipe;
   const uint32_t *body = packet->body;

   switch (packet->opcode) {
   case SIM_OP_INDEX_TYPE:
      pipe->index_type = body[0];
      break;
   case SIM_OP_NUM_INSTANCES:
      pipe->num_instances = MAX2(body[0], 1);
      break;
   case SIM_OP_SET_BASE:
      pipe->indirect_base = sim_packet_address(&body[1]);
      break;
   case SIM_OP_INDEX_BASE:
      pipe->index_base = sim_packet_address(body);
      break;
   case SIM_OP_INDEX_BUFFER_SIZE:
      pipe->index_limit = body[0];
      break;
   case SIM_OP_DRAW_INDEX:
      sim_draw_indexed(dev, sim_packet_address(body), body[2], body[2]);
      break;
   case SIM_OP_DRAW_INDEX_IMMD:
      draw_immediate(dev, packet);
      break;
   case SIM_OP_DRAW_INDEX_AUTO:
      draw_auto(dev, body);
      break;
   case SIM_OP_DRAW_INDIRECT:
   case SIM_OP_DRAW_INDEX_INDIRECT:
      if (sim_is_evergreen(dev))
         draw_indirect(dev, body[0], packet->opcode == SIM_OP_DRAW_INDEX_INDIRECT);
      break;
   case SIM_OP_DISPATCH_DIRECT:
      swap_compute_context(dev);
      sim_dispatch(dev, body);
      swap_compute_context(dev);
      break;
   case SIM_OP_SET_PREDICATION:
      sim_set_predication(dev, body);
      break;
   case SIM_OP_EVENT_WRITE:
      sim_event_write(dev, packet);
      break;
   case SIM_OP_EVENT_WRITE_EOP:
      sim_event_write_eop(dev, body);
      break;
   case SIM_OP_EVENT_WRITE_EOS:
      sim_event_write_eos(dev, body);
      break;
   case SIM_OP_WAIT_REG_MEM:
      sim_wait_reg_mem(dev, body);
      break;
   case SIM_OP_CP_DMA:
      sim_cp_dma(dev, body);
      break;
   case SIM_OP_COPY_DW:
      sim_copy_dword(dev, body);
      break;
   case SIM_OP_MEM_WRITE:
      sim_mem_write(dev, body);
      break;
   case SIM_OP_SET_APPEND_CNT:
      sim_set_append_count(dev, body);
      break;
   case SIM_OP_STRMOUT_BUFFER_UPDATE:
      sim_stream_out_update(dev, body);
      break;
   default:
      break;
   }
}

void
sim_execute(struct sim_device *dev, struct sim_stream stream)
{
   struct sim_packet packet;

   dev->submission++;
   dev->pipe->predicate_skips = false;

   while (sim_stream_next(dev, &stream, &packet)) {
      if (packet.opcode == SIM_OP_NOP || (packet.predicated && dev->pipe->predicate_skips))
         continue;
      sim_debug(dev, SIM_DEBUG_PACKETS, "%s 0x%x", sim_packet_name(&packet), packet.body[0]);

      if (sim_is_gcn(dev) && sim_si_execute_packet(dev, &packet))
         continue;

      unsigned reg = sim_packet_register(dev, &packet);
      if (reg)
         set_registers(dev, &packet, reg);
      else
         execute_packet(dev, &packet);
   }
}
