/* SPDX-License-Identifier: MIT */

/* Splits a stream into packets. One that comes out of here exists on the chip, is long enough for
 * its opcode and lies inside the stream.
 */

#include "sim_command.h"

#define VLIW        BITFIELD_MASK(SIM_GFX6)
#define SI          BITFIELD_BIT(SIM_GFX6)
#define ALL         (VLIW | SI)
#define R6_R7       (BITFIELD_BIT(SIM_R600) | BITFIELD_BIT(SIM_R700))
#define EG_CM       (BITFIELD_BIT(SIM_EVERGREEN) | BITFIELD_BIT(SIM_CAYMAN))
#define OP(op, ...) [SIM_OP_##op] = {#op, __VA_ARGS__}

struct reg_range {
   uint32_t start, end;
};

static const struct {
   const char *name;
   unsigned generations;
   uint8_t min_size;
   struct reg_range regs[2]; /* before Evergreen, and from it on */
} opcodes[256] = {
   OP(NOP, ALL, 1),
   OP(SET_BASE, EG_CM | SI, 3),
   OP(CLEAR_STATE, EG_CM, 1),
   OP(INDEX_BUFFER_SIZE, EG_CM | SI, 1),
   OP(DEALLOC_STATE, BITFIELD_BIT(SIM_CAYMAN), 1),
   OP(DISPATCH_DIRECT, EG_CM | SI, 4),
   OP(SET_PREDICATION, ALL, 2),
   OP(DRAW_INDIRECT, ALL, 1),
   OP(DRAW_INDEX_INDIRECT, EG_CM | SI, 2),
   OP(INDEX_BASE, EG_CM | SI, 2),
   OP(CONTEXT_CONTROL, ALL, 2),
   OP(INDEX_TYPE, ALL, 1),
   OP(DRAW_INDEX, VLIW, 4),
   OP(DRAW_INDEX_AUTO, ALL, 2),
   OP(DRAW_INDEX_IMMD, VLIW, 2),
   OP(NUM_INSTANCES, ALL, 1),
   OP(STRMOUT_BUFFER_UPDATE, ALL, 5),
   OP(COPY_DW, VLIW, 5),
   OP(WAIT_REG_MEM, ALL, 6),
   OP(MEM_WRITE, VLIW, 4),
   OP(CP_DMA, ALL, 5),
   OP(PFP_SYNC_ME, EG_CM | SI, 1),
   OP(SURFACE_SYNC, ALL, 4),
   OP(EVENT_WRITE, ALL, 1),
   OP(EVENT_WRITE_EOP, ALL, 5),
   OP(EVENT_WRITE_EOS, EG_CM, 4),
   OP(SET_CONFIG_REG, ALL, 1, {{0x08000, 0x0ac00}, {0x08000, 0x0ac00}}),
   OP(SET_CONTEXT_REG, ALL, 1, {{0x28000, 0x29000}, {0x28000, 0x29000}}),
   OP(SET_BOOL_CONST, VLIW, 1, {{0x3e380, 0x3e38c}, {0x3a500, 0x3a518}}),
   OP(SET_LOOP_CONST, VLIW, 1, {{0x3e200, 0x3e380}, {0x3a200, 0x3a500}}),
   OP(SET_RESOURCE, VLIW, 1, {{0x38000, 0x3c000}, {0x30000, 0x38000}}),
   OP(SET_SAMPLER, VLIW, 1, {{0x3c000, 0x3cff0}, {0x3c000, 0x3c600}}),
   OP(SET_CTL_CONST, VLIW, 1, {{0x3cff0, 0x3e200}, {0x3cff0, 0x3ff0c}}),
   OP(STRMOUT_BASE_UPDATE, R6_R7, 2),
   OP(SURFACE_BASE_UPDATE, BITFIELD_BIT(SIM_R600), 1),
   OP(SET_APPEND_CNT, EG_CM, 3),
   OP(DISPATCH_INDIRECT, SI, 2),
   OP(DRAW_INDEX_2, SI, 5),
   OP(WRITE_DATA, SI, 4),
   OP(COPY_DATA, SI, 5),
   OP(SET_SH_REG, SI, 1, {{0}, {0x0b000, 0x0c000}}),
};

bool
sim_stream_next(struct sim_device *dev, struct sim_stream *stream, struct sim_packet *packet)
{
   while (stream->next < stream->end && *stream->next >> 30 == 2)
      stream->next++;
   if (stream->next == stream->end)
      return false;

   uint32_t header = *stream->next;
   if (header >> 30 != 3)
      sim_fatal(dev, "unknown", "packet of type %u, header 0x%08x", header >> 30, header);

   packet->opcode = (header >> 8) & 0xff;
   packet->predicated = header & 1;
   packet->for_compute = sim_is_evergreen(dev) && (header & 2);
   packet->size = ((header >> 16) & 0x3fff) + 1;
   packet->body = stream->next + 1;

   if (!(opcodes[packet->opcode].generations & BITFIELD_BIT(dev->chip->gen)))
      sim_fatal(dev, "unknown", "packet with opcode 0x%02x", packet->opcode);
   if (packet->size < opcodes[packet->opcode].min_size)
      sim_fatal(dev, "packet", "%s has only %u dwords", sim_packet_name(packet), packet->size);
   if (packet->size > stream->end - packet->body)
      sim_fatal(dev, "packet", "%s runs past the end of the stream", sim_packet_name(packet));

   stream->next = packet->body + packet->size;
   return true;
}

const char *
sim_packet_name(const struct sim_packet *packet)
{
   return opcodes[packet->opcode].name;
}

unsigned
sim_packet_register(struct sim_device *dev, const struct sim_packet *packet)
{
   const struct reg_range *range = &opcodes[packet->opcode].regs[sim_is_evergreen(dev)];
   if (!range->start)
      return 0;

   uint64_t first = range->start + (uint64_t)packet->body[0] * 4;
   if (first + (packet->size - 1) * 4 > range->end) {
      sim_fatal(dev, "packet", "%s writes %u registers from index 0x%x, outside its range",
                sim_packet_name(packet), packet->size - 1, packet->body[0]);
   }
   return first;
}
