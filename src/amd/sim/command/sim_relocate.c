/* SPDX-License-Identifier: MIT */

/* Relocation. A packet that holds offsets is followed by a NOP for each, in order, which names the
 * buffer. The tests hold the result against that of the kernel's own checkers.
 */

#include "util/ralloc.h"

#include "sim_command.h"
#include "sim_memory.h"
#include "sim_pipe.h"
#include "sim_regs.h"

/* NOP packets name a buffer by the dword offset of its entry in the submission's list. */
#define RELOC_DWORDS 4

/* The only tile size that the kernel lets through. */
#define HTILE_8_BY_8 3

#define RESOURCE_TEXTURE 2
#define RESOURCE_BUFFER  3

struct relocator {
   struct sim_device *dev;
   struct sim_stream stream;
   struct sim_packet packet;
   struct sim_buffer *const *buffers;
   unsigned num_buffers;
};

enum reloc_kind {
   RELOC_NONE,
   RELOC_ADDRESS, /* in units of 256 bytes */
   RELOC_TILING,  /* names a buffer, but stays as it is */
   RELOC_HTILE,
};

struct reloc_regs {
   uint32_t first;
   uint8_t count, stride;
   enum reloc_kind kind;
};

static const struct reloc_regs common_regs[] = {
   {R_008C40_SQ_ESGS_RING_BASE, 6, 8, RELOC_ADDRESS},
   {R_028014_DB_HTILE_DATA_BASE, 1, 4, RELOC_ADDRESS},
   {R_028840_SQ_PGM_START_PS, 1, 4, RELOC_ADDRESS},
   {R_028940_ALU_CONST_CACHE_PS_0, 48, 4, RELOC_ADDRESS},
   {R_028AD8_VGT_STRMOUT_BUFFER_BASE_0, 4, 16, RELOC_ADDRESS},
   {0},
};

static const struct reloc_regs r600_regs[] = {
   {0x2800c, 1, 4, RELOC_ADDRESS},  /* DB_DEPTH_BASE */
   {0x28040, 8, 4, RELOC_ADDRESS},  /* CB_COLORn_BASE */
   {0x280c0, 16, 4, RELOC_ADDRESS}, /* CB_COLORn_TILE and _FRAG */
   {0x28858, 4, 20, RELOC_ADDRESS}, /* SQ_PGM_START_VS, _GS, _ES and _FS */
   {R600_DB_HTILE_SURFACE, 1, 4, RELOC_HTILE},
   {0},
};

static const struct reloc_regs evergreen_regs[] = {
   {R_028ABC_DB_HTILE_SURFACE, 1, 4, RELOC_HTILE},
   {R_008E10_SQ_LSTMP_RING_BASE, 2, 8, RELOC_ADDRESS},
   {R_028048_DB_Z_READ_BASE, 4, 4, RELOC_ADDRESS},
   {R_02885C_SQ_PGM_START_VS, 4, 24, RELOC_ADDRESS},
   {R_0288B8_SQ_PGM_START_HS, 2, 24, RELOC_ADDRESS},
   {R_028B9C_CB_IMMED0_BASE, 12, 4, RELOC_ADDRESS},
   {R_028C60_CB_COLOR0_BASE, 8, 60, RELOC_ADDRESS},
   {R_028C74_CB_COLOR0_ATTRIB, 8, 60, RELOC_TILING},
   {R_028C7C_CB_COLOR0_CMASK, 8, 60, RELOC_ADDRESS},
   {R_028C84_CB_COLOR0_FMASK, 8, 60, RELOC_ADDRESS},
   {R_028E40_CB_COLOR8_BASE, 4, 28, RELOC_ADDRESS},
   {R_028E54_CB_COLOR8_ATTRIB, 4, 28, RELOC_TILING},
   {R_028F00_ALU_CONST_CACHE_HS_0, 32, 4, RELOC_ADDRESS},
   {0},
};

static bool
reloc_follows(struct relocator *r)
{
   struct sim_stream ahead = r->stream;
   struct sim_packet packet;
   return sim_stream_next(r->dev, &ahead, &packet) && packet.opcode == SIM_OP_NOP;
}

static const struct sim_buffer *
take_buffer(struct relocator *r)
{
   struct sim_packet nop;
   if (!sim_stream_next(r->dev, &r->stream, &nop) || nop.opcode != SIM_OP_NOP) {
      sim_fatal(r->dev, "relocation", "%s 0x%x lacks a relocation", sim_packet_name(&r->packet),
                r->packet.body[0]);
   }

   unsigned index = nop.body[0] / RELOC_DWORDS;
   if (index >= r->num_buffers) {
      sim_fatal(r->dev, "relocation", "%s names buffer %u of %u", sim_packet_name(&r->packet),
                index, r->num_buffers);
   }
   return r->buffers[index];
}

/* Addresses fit in 32 bits, so the high dword of a packet's address never changes. */
static void
relocate_bytes(struct relocator *r, uint32_t *offset)
{
   *offset += take_buffer(r)->address;
}

static void
relocate_blocks(struct relocator *r, uint32_t *offset)
{
   *offset += take_buffer(r)->address >> 8;
}

static void
mark_registers(uint8_t *kinds, const struct reloc_regs *regs)
{
   for (; regs->count; regs++) {
      for (unsigned i = 0; i < regs->count; i++)
         kinds[(regs->first + i * regs->stride) / 4] = regs->kind;
   }
}

static void
relocate_registers(struct relocator *r)
{
   const uint8_t *kinds = &r->dev->pipe->reloc_kinds[sim_packet_register(r->dev, &r->packet) / 4];
   uint32_t *values = &r->packet.body[1];

   for (unsigned i = 0; i < r->packet.size - 1; i++) {
      if (kinds[i] == RELOC_ADDRESS)
         relocate_blocks(r, &values[i]);
      else if (kinds[i] == RELOC_TILING)
         take_buffer(r);
      else if (kinds[i] == RELOC_HTILE)
         values[i] |= HTILE_8_BY_8;
   }
}

static void
relocate_texture(struct relocator *r, uint32_t *words)
{
   unsigned dim = FIELD(words[0], S_030000_DIM);
   bool may_lack_fmask = sim_is_evergreen(r->dev) && dim >= V_030000_SQ_TEX_DIM_2D_MSAA;

   relocate_blocks(r, &words[2]);
   if (!may_lack_fmask || words[3] || reloc_follows(r))
      relocate_blocks(r, &words[3]);
}

/* The kernel cuts a resource that is larger than its buffer down to one byte more than fits. */
static void
relocate_buffer(struct relocator *r, uint32_t *words)
{
   const struct sim_buffer *buffer = take_buffer(r);
   if (words[0] < buffer->size && (uint64_t)words[0] + words[1] >= buffer->size)
      words[1] = buffer->size - words[0];
   words[0] += buffer->address;
}

static void
relocate_resources(struct relocator *r)
{
   unsigned size = sim_is_evergreen(r->dev) ? 8 : 7;
   if ((r->packet.size - 1) % size)
      sim_fatal(r->dev, "packet", "SET_RESOURCE holds %u dwords", r->packet.size - 1);

   for (unsigned i = 1; i < r->packet.size; i += size) {
      uint32_t *words = &r->packet.body[i];
      unsigned type = words[size - 1] >> 30;
      if (type == RESOURCE_TEXTURE)
         relocate_texture(r, words);
      else if (type == RESOURCE_BUFFER)
         relocate_buffer(r, words);
      else
         sim_fatal(r->dev, "packet", "SET_RESOURCE with the invalid type %u", type);
   }
}

static void
relocate_if(struct relocator *r, bool is_address, unsigned dword)
{
   if (is_address)
      relocate_bytes(r, &r->packet.body[dword]);
}

static void
relocate_packet(struct relocator *r)
{
   uint32_t *body = r->packet.body;

   switch (r->packet.opcode) {
   case SIM_OP_SET_CONFIG_REG:
   case SIM_OP_SET_CONTEXT_REG:
      relocate_registers(r);
      break;
   case SIM_OP_SET_RESOURCE:
      relocate_resources(r);
      break;
   case SIM_OP_MEM_WRITE:
      /* The kernel drops the flags beside the address, so every write has 64 bits. */
      body[1] &= 0xff;
      relocate_bytes(r, &body[0]);
      break;
   case SIM_OP_INDEX_BASE:
   case SIM_OP_DRAW_INDEX:
      relocate_bytes(r, &body[0]);
      break;
   case SIM_OP_SET_BASE:
   case SIM_OP_EVENT_WRITE_EOP:
   case SIM_OP_EVENT_WRITE_EOS:
      relocate_bytes(r, &body[1]);
      break;
   case SIM_OP_STRMOUT_BASE_UPDATE:
      relocate_blocks(r, &body[1]);
      break;
   case SIM_OP_SURFACE_SYNC:
      if (body[1] != UINT32_MAX || body[2] != 0)
         relocate_blocks(r, &body[2]);
      break;
   case SIM_OP_SET_PREDICATION:
      relocate_if(r, SIM_PREDICATION_OP(body[1]) != 0, 0);
      break;
   case SIM_OP_EVENT_WRITE:
      relocate_if(r, r->packet.size > 1, 1);
      break;
   case SIM_OP_WAIT_REG_MEM:
      relocate_if(r, body[0] & SIM_WAIT_ON_MEMORY, 1);
      break;
   case SIM_OP_SET_APPEND_CNT:
      relocate_if(r, SIM_APPEND_SOURCE(body[0]) == SIM_APPEND_FROM_MEMORY, 1);
      break;
   case SIM_OP_STRMOUT_BUFFER_UPDATE:
      relocate_if(r, body[0] & SIM_STRMOUT_STORE, 1);
      relocate_if(r, SIM_STRMOUT_SOURCE(body[0]) == SIM_STRMOUT_FROM_MEMORY, 3);
      break;
   case SIM_OP_COPY_DW:
      relocate_if(r, body[0] & SIM_COPY_FROM_MEMORY, 1);
      relocate_if(r, body[0] & SIM_COPY_TO_MEMORY, 3);
      break;
   case SIM_OP_CP_DMA:
      relocate_if(r, SIM_CP_DMA_SOURCE(body[1]) == SIM_CP_DMA_MEMORY, 0);
      relocate_if(r, SIM_CP_DMA_TARGET(body[1]) == SIM_CP_DMA_MEMORY, 2);
      break;
   default:
      break;
   }
}

void
sim_relocate(struct sim_device *dev, struct sim_stream stream, struct sim_buffer *const *buffers,
             unsigned num_buffers)
{
   struct relocator r = {
      .dev = dev,
      .stream = stream,
      .buffers = buffers,
      .num_buffers = num_buffers,
   };
   struct sim_pipe *pipe = dev->pipe;

   if (!pipe->reloc_kinds) {
      pipe->reloc_kinds = rzalloc_size(pipe, EVERGREEN_CONTEXT_REG_END / 4);
      mark_registers(pipe->reloc_kinds, common_regs);
      mark_registers(pipe->reloc_kinds, sim_is_evergreen(dev) ? evergreen_regs : r600_regs);
   }
   while (sim_stream_next(dev, &r.stream, &r.packet))
      relocate_packet(&r);
}
