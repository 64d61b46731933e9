/* SPDX-License-Identifier: MIT */

/* Events, waits and predication. The pipeline is always idle when a packet runs, so an event is
 * reported at once, and a wait that is not already over would last for ever.
 */

#include <string.h>

#include "util/os_time.h"

#include "sim_command.h"
#include "sim_memory.h"
#include "sim_pipe.h"
#include "sim_regs.h"
#include "surface/sim_backend.h"

/* Marks a counter in a query buffer as written. */
#define COUNTER_VALID (1ull << 63)

/* Each depth block has a start and an end counter. */
#define BACKEND_STRIDE 16

#define R600_STATISTICS 8

enum event {
   EVENT_STREAM_1_STATS = 0x01,
   EVENT_STREAM_2_STATS = 0x02,
   EVENT_STREAM_3_STATS = 0x03,
   EVENT_CS_PARTIAL_FLUSH = 0x07,
   EVENT_STREAM_OUT_SYNC = 0x08,
   EVENT_VS_PARTIAL_FLUSH = 0x0f,
   EVENT_PS_PARTIAL_FLUSH = 0x10,
   EVENT_ZPASS_DONE = 0x15,
   EVENT_CACHE_FLUSH_AND_INV = 0x16,
   EVENT_STATISTICS_START = 0x19,
   EVENT_STATISTICS_STOP = 0x1a,
   EVENT_STATISTICS = 0x1e,
   EVENT_STREAM_OUT_FLUSH = 0x1f,
   EVENT_STREAM_0_STATS = 0x20,
   EVENT_VGT_FLUSH = 0x24,
   EVENT_SQ_NON_EVENT = 0x26,
   EVENT_FLUSH_DB_META = 0x2c,
   EVENT_FLUSH_CB_META = 0x2e,
};

enum eop_data {
   EOP_NOTHING,
   EOP_DWORD,
   EOP_QWORD,
   EOP_TIMESTAMP,
};

enum eos_data {
   EOS_REGISTER,
   EOS_GDS,
   EOS_DWORD,
};

enum predication {
   PREDICATE_CLEAR,
   PREDICATE_SAMPLES,
   PREDICATE_OVERFLOW,
};

#define PREDICATE_DRAW_IF_VISIBLE (1u << 8)
#define PREDICATE_CONTINUE        (1u << 31)

uint64_t
sim_timestamp(void)
{
   return (uint64_t)os_time_get_nano() * (SIM_CLOCK_KHZ / 1000) / 1000;
}

static void
store(struct sim_device *dev, uint64_t address, const void *data, unsigned size)
{
   memcpy(sim_map(dev, address, size, "event result"), data, size);
}

static uint64_t
result_address(struct sim_device *dev, const struct sim_packet *packet)
{
   if (packet->size < 3)
      sim_fatal(dev, "packet", "EVENT_WRITE 0x%x has no address", packet->body[0]);
   return sim_packet_address(&packet->body[1]) & ~7ull;
}

/* The first depth block is credited with every sample. */
static void
store_samples(struct sim_device *dev, uint64_t address)
{
   for (unsigned i = 0; i < dev->chip->backends; i++) {
      uint64_t counter = COUNTER_VALID | (i == 0 ? sim_backend_samples_passed(dev) : 0);
      store(dev, address + i * BACKEND_STRIDE, &counter, sizeof(counter));
   }
}

static void
store_stream_counters(struct sim_device *dev, uint64_t address, unsigned stream)
{
   const struct sim_stream_out *so = &dev->pipe->stream_out;
   uint64_t counters[] = {COUNTER_VALID | so->needed[stream], COUNTER_VALID | so->written[stream]};
   store(dev, address, counters, sizeof(counters));
}

static void
store_statistics(struct sim_device *dev, uint64_t address)
{
   const struct sim_pipe *pipe = dev->pipe;
   store(dev, address, pipe->statistics_stopped ? pipe->stopped_statistics : pipe->statistics,
         (sim_is_evergreen(dev) ? SIM_STAT_COUNT : R600_STATISTICS) * sizeof(uint64_t));
}

static void
stop_statistics(struct sim_pipe *pipe, bool stop)
{
   if (stop && !pipe->statistics_stopped)
      memcpy(pipe->stopped_statistics, pipe->statistics, sizeof(pipe->statistics));
   else if (!stop && pipe->statistics_stopped)
      memcpy(pipe->statistics, pipe->stopped_statistics, sizeof(pipe->statistics));
   pipe->statistics_stopped = stop;
}

void
sim_event_write(struct sim_device *dev, const struct sim_packet *packet)
{
   enum event event = packet->body[0] & 0x3f;

   switch (event) {
   case EVENT_ZPASS_DONE:
      store_samples(dev, result_address(dev, packet));
      break;
   case EVENT_STREAM_0_STATS:
   case EVENT_STREAM_1_STATS:
   case EVENT_STREAM_2_STATS:
   case EVENT_STREAM_3_STATS:
      store_stream_counters(dev, result_address(dev, packet), event % SIM_CORE_STREAMS);
      break;
   case EVENT_STATISTICS:
      store_statistics(dev, result_address(dev, packet));
      break;
   case EVENT_STATISTICS_START:
   case EVENT_STATISTICS_STOP:
      stop_statistics(dev->pipe, event == EVENT_STATISTICS_STOP);
      break;
   case EVENT_STREAM_OUT_FLUSH:
      sim_reg_write(dev, sim_is_evergreen(dev) ? R_0084FC_CP_STRMOUT_CNTL : R600_CP_STRMOUT_CNTL,
                    S_0084FC_OFFSET_UPDATE_DONE(1));
      break;
   case EVENT_CS_PARTIAL_FLUSH:
      dev->pipe->dispatching = false;
      break;
   case EVENT_PS_PARTIAL_FLUSH:
      dev->pipe->drawing = false;
      break;
   case EVENT_VS_PARTIAL_FLUSH:
   case EVENT_CACHE_FLUSH_AND_INV:
   case EVENT_STREAM_OUT_SYNC:
   case EVENT_VGT_FLUSH:
   case EVENT_SQ_NON_EVENT:
   case EVENT_FLUSH_DB_META:
   case EVENT_FLUSH_CB_META:
      break;
   default:
      sim_fatal(dev, "unknown", "event 0x%02x", event);
   }
}

void
sim_event_write_eop(struct sim_device *dev, const uint32_t *body)
{
   uint64_t address = sim_packet_address(&body[1]) & ~3ull;
   enum eop_data data = body[2] >> 29;

   if (data == EOP_TIMESTAMP) {
      uint64_t now = sim_timestamp();
      store(dev, address, &now, sizeof(now));
   } else if (data == EOP_DWORD || data == EOP_QWORD) {
      store(dev, address, &body[3], data == EOP_DWORD ? 4 : 8);
   } else if (data != EOP_NOTHING) {
      sim_fatal(dev, "unknown", "EVENT_WRITE_EOP data select %u", data);
   }
}

void
sim_event_write_eos(struct sim_device *dev, const uint32_t *body)
{
   uint64_t address = sim_packet_address(&body[1]) & ~3ull;
   enum eos_data data = body[2] >> 29;

   if (data == EOS_GDS) {
      unsigned size = (body[3] >> 16) * 4;
      store(dev, address, sim_map_gds(dev, (body[3] & 0xffff) * 4, size), size);
   } else if (data == EOS_REGISTER || data == EOS_DWORD) {
      uint32_t value = data == EOS_DWORD ? body[3] : sim_read_indexed_reg(dev, body[3]);
      store(dev, address, &value, sizeof(value));
   } else {
      sim_fatal(dev, "unknown", "EVENT_WRITE_EOS command %u", data);
   }
}

static bool
samples_passed(struct sim_device *dev, uint64_t address)
{
   unsigned backends = dev->chip->backends;
   const uint64_t *counters = sim_map(dev, address, backends * BACKEND_STRIDE, "predicate");
   for (unsigned i = 0; i < backends; i++) {
      if (counters[2 * i] != counters[2 * i + 1])
         return true;
   }
   return false;
}

static bool
stream_overflowed(struct sim_device *dev, uint64_t address)
{
   const uint64_t *counters = sim_map(dev, address, 4 * sizeof(uint64_t), "predicate");
   return counters[2] - counters[0] != counters[3] - counters[1];
}

void
sim_set_predication(struct sim_device *dev, const uint32_t *body)
{
   struct sim_pipe *pipe = dev->pipe;
   uint64_t address = sim_packet_address(body) & ~15ull;
   enum predication op = SIM_PREDICATION_OP(body[1]);

   if (op == PREDICATE_CLEAR) {
      pipe->predicate_skips = false;
      return;
   }
   if (op > PREDICATE_OVERFLOW)
      sim_fatal(dev, "unknown", "predication operation %u", op);

   if (!(body[1] & PREDICATE_CONTINUE))
      pipe->predicate_hit = false;
   pipe->predicate_hit |=
      op == PREDICATE_SAMPLES ? samples_passed(dev, address) : stream_overflowed(dev, address);

   bool visible = pipe->predicate_hit == (op == PREDICATE_SAMPLES);
   pipe->predicate_skips = visible != !!(body[1] & PREDICATE_DRAW_IF_VISIBLE);
}

void
sim_wait_reg_mem(struct sim_device *dev, const uint32_t *body)
{
   uint32_t value, reference = body[3];
   if (body[0] & SIM_WAIT_ON_MEMORY)
      value = *(uint32_t *)sim_map(dev, sim_packet_address(&body[1]) & ~3ull, 4, "WAIT_REG_MEM");
   else
      value = sim_read_indexed_reg(dev, body[1]);
   value &= body[4];

   const bool holds[8] = {
      true,
      value < reference,
      value <= reference,
      value == reference,
      value != reference,
      value >= reference,
      value > reference,
   };
   if (!holds[body[0] & 7]) {
      sim_fatal(dev, "endless-wait", "WAIT_REG_MEM function %u finds 0x%x and waits for 0x%x",
                body[0] & 7, value, reference);
   }
}
