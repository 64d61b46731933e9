/* SPDX-License-Identifier: MIT */

/* The command processor. A stream is first relocated, as the kernel would, and then run. */

#ifndef SIM_COMMAND_H
#define SIM_COMMAND_H

#include "sim_device.h"

/* The rate of the clock behind timestamps. */
#define SIM_CLOCK_KHZ 27000

enum sim_opcode {
   SIM_OP_NOP = 0x10,
   SIM_OP_SET_BASE = 0x11,
   SIM_OP_CLEAR_STATE = 0x12,
   SIM_OP_INDEX_BUFFER_SIZE = 0x13,
   SIM_OP_DEALLOC_STATE = 0x14,
   SIM_OP_DISPATCH_DIRECT = 0x15,
   SIM_OP_DISPATCH_INDIRECT = 0x16,
   SIM_OP_SET_PREDICATION = 0x20,
   SIM_OP_DRAW_INDIRECT = 0x24, /* START_3D_CMDBUF before Evergreen */
   SIM_OP_DRAW_INDEX_INDIRECT = 0x25,
   SIM_OP_INDEX_BASE = 0x26,
   SIM_OP_DRAW_INDEX_2 = 0x27,
   SIM_OP_CONTEXT_CONTROL = 0x28,
   SIM_OP_INDEX_TYPE = 0x2a,
   SIM_OP_DRAW_INDEX = 0x2b,
   SIM_OP_DRAW_INDEX_AUTO = 0x2d,
   SIM_OP_DRAW_INDEX_IMMD = 0x2e,
   SIM_OP_NUM_INSTANCES = 0x2f,
   SIM_OP_STRMOUT_BUFFER_UPDATE = 0x34,
   SIM_OP_WRITE_DATA = 0x37,
   SIM_OP_COPY_DW = 0x3b,
   SIM_OP_WAIT_REG_MEM = 0x3c,
   SIM_OP_MEM_WRITE = 0x3d,
   SIM_OP_COPY_DATA = 0x40,
   SIM_OP_CP_DMA = 0x41,
   SIM_OP_PFP_SYNC_ME = 0x42,
   SIM_OP_SURFACE_SYNC = 0x43,
   SIM_OP_EVENT_WRITE = 0x46,
   SIM_OP_EVENT_WRITE_EOP = 0x47,
   SIM_OP_EVENT_WRITE_EOS = 0x48,
   SIM_OP_SET_CONFIG_REG = 0x68,
   SIM_OP_SET_CONTEXT_REG = 0x69,
   SIM_OP_SET_BOOL_CONST = 0x6b,
   SIM_OP_SET_LOOP_CONST = 0x6c,
   SIM_OP_SET_RESOURCE = 0x6d,
   SIM_OP_SET_SAMPLER = 0x6e,
   SIM_OP_SET_CTL_CONST = 0x6f,
   SIM_OP_STRMOUT_BASE_UPDATE = 0x72,
   SIM_OP_SURFACE_BASE_UPDATE = 0x73,
   SIM_OP_SET_APPEND_CNT = 0x75,
   SIM_OP_SET_SH_REG = 0x76,
};

/* Fields that both relocation and execution look at. */
#define SIM_PREDICATION_OP(dword) (((dword) >> 16) & 7)
#define SIM_WAIT_ON_MEMORY        (1u << 4)
#define SIM_COPY_FROM_MEMORY      (1u << 0)
#define SIM_COPY_TO_MEMORY        (1u << 1)
#define SIM_STRMOUT_STORE         (1u << 0)
#define SIM_STRMOUT_SOURCE(dword) (((dword) >> 1) & 3)
#define SIM_STRMOUT_FROM_PACKET   0
#define SIM_STRMOUT_FROM_MEMORY   2
#define SIM_CP_DMA_SOURCE(dword)  (((dword) >> 29) & 3)
#define SIM_CP_DMA_TARGET(dword)  (((dword) >> 20) & 3)
#define SIM_CP_DMA_MEMORY         0
#define SIM_CP_DMA_GDS            1
#define SIM_CP_DMA_DATA           2
#define SIM_APPEND_SOURCE(dword)  ((dword) & 3)
#define SIM_APPEND_FROM_MEMORY    3

struct sim_packet {
   enum sim_opcode opcode;
   bool predicated, for_compute;
   unsigned size; /* dwords in the body, at least as many as the opcode needs */
   uint32_t *body;
};

struct sim_stream {
   uint32_t *next, *end;
};

/* Takes the next type 3 packet, skipping padding. Returns false at the end. */
bool sim_stream_next(struct sim_device *dev, struct sim_stream *stream, struct sim_packet *packet);
const char *sim_packet_name(const struct sim_packet *packet);

/* The first register that a SET_ packet writes, or 0 for other packets. */
unsigned sim_packet_register(struct sim_device *dev, const struct sim_packet *packet);

/* An address whose low 32 bits are in one dword, and its high 8 in the next. */
static inline uint64_t
sim_packet_address(const uint32_t *dwords)
{
   return dwords[0] | (uint64_t)(dwords[1] & 0xff) << 32;
}

/* Turns the offsets in a stream into addresses. buffers[i] is the submission's i-th buffer. */
struct sim_buffer;
void sim_relocate(struct sim_device *dev, struct sim_stream stream,
                  struct sim_buffer *const *buffers, unsigned num_buffers);

void sim_execute(struct sim_device *dev, struct sim_stream stream);

/* Draws as the packets before have set up. Indices from the `available`-th on read as zero. */
void sim_draw_indexed(struct sim_device *dev, uint64_t address, uint32_t count, uint32_t available);
void sim_draw_counted(struct sim_device *dev, uint32_t count);
unsigned sim_index_size(struct sim_device *dev);

/* sim_idle.c: call before a write to a configuration register. */
void sim_check_config_write(struct sim_device *dev, unsigned reg, uint32_t value);

/* sim_events.c: the packets behind queries and fences. */
uint64_t sim_timestamp(void);
void sim_event_write(struct sim_device *dev, const struct sim_packet *packet);
void sim_event_write_eop(struct sim_device *dev, const uint32_t *body);
void sim_event_write_eos(struct sim_device *dev, const uint32_t *body);
void sim_set_predication(struct sim_device *dev, const uint32_t *body);
void sim_wait_reg_mem(struct sim_device *dev, const uint32_t *body);

/* sim_transfer.c: the packets that move data. */
void sim_cp_dma(struct sim_device *dev, const uint32_t *body);
void sim_copy_dword(struct sim_device *dev, const uint32_t *body);
void sim_mem_write(struct sim_device *dev, const uint32_t *body);
void sim_set_append_count(struct sim_device *dev, const uint32_t *body);
void sim_stream_out_update(struct sim_device *dev, const uint32_t *body);

/* A register named by dword index. Evergreen's append counters are the start of the GDS. */
uint32_t sim_read_indexed_reg(struct sim_device *dev, uint32_t index);
void *sim_map_gds(struct sim_device *dev, uint32_t offset, uint32_t size);

#endif
