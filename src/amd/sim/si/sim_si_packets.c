/* SPDX-License-Identifier: MIT */

/* The packets that are new on Southern Islands, or work differently there. */

#include <string.h>

#include "command/sim_command.h"
#include "sim_memory.h"
#include "sim_si_private.h"

#define SOURCE_OF_COPY(control) ((control) & 0xf)
#define TARGET_OF_COPY(control) (((control) >> 8) & 0xf)

static void
set_registers(struct sim_device *dev, unsigned reg, const uint32_t *values, unsigned count)
{
   for (unsigned i = 0; i < count; i++)
      sim_si_write_register(dev, reg + 4 * i, values[i]);
}

/* Both packets that store number their targets alike. */
static void
store(struct sim_device *dev, const struct sim_packet *packet, const uint32_t *address,
      const uint32_t *values, unsigned count)
{
   const unsigned target = TARGET_OF_COPY(packet->body[0]);
   const size_t bytes = count * sizeof(uint32_t);

   if (target == COPY_DATA_REG) {
      set_registers(dev, address[0] * 4, values, count);
   } else if (target == COPY_DATA_DST_MEM_GRBM || target == COPY_DATA_TC_L2 ||
              target == COPY_DATA_DST_MEM) {
      memcpy(sim_map(dev, sim_packet_address(address) & ~3ull, bytes, sim_packet_name(packet)),
             values, bytes);
   } else {
      sim_fatal(dev, "unknown", "%s to address space %u", sim_packet_name(packet), target);
   }
}

static void
copy_data(struct sim_device *dev, const struct sim_packet *packet)
{
   const uint32_t *body = packet->body;
   const unsigned source = SOURCE_OF_COPY(body[0]), count = body[0] & COPY_DATA_COUNT_SEL ? 2 : 1;
   uint32_t values[2];

   if (source == COPY_DATA_SRC_MEM || source == COPY_DATA_TC_L2) {
      memcpy(values, sim_map(dev, sim_packet_address(&body[1]) & ~3ull, 4 * count, "COPY_DATA"),
             4 * count);
   } else if (source == COPY_DATA_IMM) {
      memcpy(values, &body[1], sizeof(values));
   } else if (source == COPY_DATA_TIMESTAMP) {
      memcpy(values, &(uint64_t){sim_timestamp()}, sizeof(values));
   } else {
      sim_fatal(dev, "unknown", "COPY_DATA from address space %u", source);
   }
   store(dev, packet, &body[3], values, count);
}

/* The packet names the user SGPRs that are to get the first vertex and the first instance. */
static void
draw_indirect(struct sim_device *dev, const struct sim_packet *packet)
{
   struct sim_pipe *pipe = dev->pipe;
   const bool indexed = packet->opcode == SIM_OP_DRAW_INDEX_INDIRECT;
   uint32_t args[5];

   if (packet->size < 4)
      sim_fatal(dev, "packet", "%s has only %u dwords", sim_packet_name(packet), packet->size);

   const size_t bytes = (4 + indexed) * sizeof(uint32_t);
   memcpy(args,
          sim_map(dev, pipe->indirect_base + packet->body[0], bytes, "indirect draw arguments"),
          bytes);
   pipe->num_instances = args[1];
   for (unsigned i = 0; i < 2; i++) {
      sim_si_write_register(dev, SI_SH_REG_OFFSET + 4 * (packet->body[1 + i] & 0xffff),
                            args[2 + indexed + i]);
   }

   if (indexed) {
      sim_draw_indexed(dev, pipe->index_base + (uint64_t)args[2] * sim_index_size(dev), args[0],
                       pipe->index_limit - MIN2(args[2], pipe->index_limit));
   } else {
      sim_draw_counted(dev, args[0]);
   }
}

static void
dispatch_indirect(struct sim_device *dev, const uint32_t *body)
{
   uint32_t groups[3];
   memcpy(groups,
          sim_map(dev, dev->pipe->indirect_base + body[0], sizeof(groups),
                  "indirect dispatch arguments"),
          sizeof(groups));
   sim_si_dispatch(dev, groups, body[1]);
}

bool
sim_si_execute_packet(struct sim_device *dev, const struct sim_packet *packet)
{
   const uint32_t *body = packet->body;

   switch (packet->opcode) {
   case SIM_OP_SET_CONFIG_REG:
   case SIM_OP_SET_CONTEXT_REG:
   case SIM_OP_SET_SH_REG:
      set_registers(dev, sim_packet_register(dev, packet), &body[1], packet->size - 1);
      break;
   case SIM_OP_DRAW_INDEX_2:
      sim_draw_indexed(dev, sim_packet_address(&body[1]), body[3], body[0]);
      break;
   case SIM_OP_DRAW_INDIRECT:
   case SIM_OP_DRAW_INDEX_INDIRECT:
      draw_indirect(dev, packet);
      break;
   case SIM_OP_DISPATCH_DIRECT:
      sim_si_dispatch(dev, body, body[3]);
      break;
   case SIM_OP_DISPATCH_INDIRECT:
      dispatch_indirect(dev, body);
      break;
   case SIM_OP_WRITE_DATA:
      if (G_370_WR_ONE_ADDR(body[0]))
         sim_fatal(dev, "unknown", "WRITE_DATA that repeats one address");
      store(dev, packet, &body[1], &body[3], packet->size - 3);
      break;
   case SIM_OP_COPY_DATA:
      copy_data(dev, packet);
      break;
   default:
      return false;
   }
   return true;
}
