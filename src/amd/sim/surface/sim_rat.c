/* SPDX-License-Identifier: MIT */

/* Stores and atomics on random access targets.
 *
 * An access outside the size that the target declares is dropped and returns zero. One that is
 * inside it but outside the buffer stops the run.
 */

#include "sim_rat.h"

#include "sim_atomic.h"
#include "sim_decode.h"
#include "sim_memory.h"

enum rat_op {
   RAT_NOP = 0,
   RAT_STORE_TYPED = 1,
   RAT_STORE_RAW = 2, /* an exchange, if it returns */
   RAT_CMPXCHG_INT = 4,
   RAT_ADD = 7,
   RAT_SUB,
   RAT_RSUB,
   RAT_MIN_INT,
   RAT_MIN_UINT,
   RAT_MAX_INT,
   RAT_MAX_UINT,
   RAT_AND,
   RAT_OR,
   RAT_XOR,
   RAT_INC_UINT = 18,
   RAT_DEC_UINT,
   RAT_RETURNS = 32, /* added to any of the above */
};

static uint32_t
atomic_result(struct sim_device *dev, unsigned op, uint32_t old, uint32_t value, uint32_t expected)
{
   static const uint8_t atomics[RAT_RETURNS] = {
      [RAT_STORE_RAW] = SIM_ATOMIC_SWAP, [RAT_CMPXCHG_INT] = SIM_ATOMIC_COMPARE_SWAP,
      [RAT_ADD] = SIM_ATOMIC_ADD,        [RAT_SUB] = SIM_ATOMIC_SUB,
      [RAT_RSUB] = SIM_ATOMIC_RSUB,      [RAT_MIN_INT] = SIM_ATOMIC_SMIN,
      [RAT_MIN_UINT] = SIM_ATOMIC_UMIN,  [RAT_MAX_INT] = SIM_ATOMIC_SMAX,
      [RAT_MAX_UINT] = SIM_ATOMIC_UMAX,  [RAT_AND] = SIM_ATOMIC_AND,
      [RAT_OR] = SIM_ATOMIC_OR,          [RAT_XOR] = SIM_ATOMIC_XOR,
      [RAT_INC_UINT] = SIM_ATOMIC_INC,   [RAT_DEC_UINT] = SIM_ATOMIC_DEC,
   };
   const enum sim_atomic atomic = atomics[op % RAT_RETURNS];

   if (!atomic)
      sim_fatal(dev, "unknown", "RAT operation %u", op);
   return sim_atomic_result(atomic, 32, old, value, expected);
}

/* Returns NULL for coordinates outside the target. */
static uint8_t *
find_element(struct sim_device *dev, const struct sim_rat *rat,
             const struct sim_rat_request *request, unsigned lane)
{
   const struct sim_plane *plane = &rat->target.plane;
   uint32_t coord[3] = {0};

   u_foreach_bit (axis, rat->used_axes) {
      coord[axis] = request->index[axis][lane];
      if (coord[axis] > rat->last[axis])
         return NULL;
   }

   if (!rat->is_buffer)
      return plane->data + sim_plane_offset(plane, coord[0], coord[1], coord[2]);

   uint64_t size;
   uint8_t *data = sim_map_rest(dev, rat->address, &size, "RAT buffer");
   if (((uint64_t)coord[0] + 1) * plane->bytes <= size)
      return data + (uint64_t)coord[0] * plane->bytes;

   sim_violation(dev, "rat-bounds", "element %u of RAT %u is beyond its buffer of %llu bytes",
                 coord[0], request->rat, (unsigned long long)size);
   return NULL;
}

static void
store_typed(struct sim_device *dev, const struct sim_rat *rat,
            const struct sim_rat_request *request)
{
   const struct sim_color_target *target = &rat->target;
   const union sim_vec *channels[4] = {0};
   union sim_vec words[4];

   for (unsigned c = 0; c < target->format.num_channels; c++)
      channels[c] = sim_as_vec(request->data[target->component[c]]);
   sim_pack(&target->format, channels, sim_lane_count(request->mask), words);

   u_foreach_bit64 (lane, request->mask) {
      uint8_t *element = find_element(dev, rat, request, lane);
      for (unsigned w = 0; element && w < sim_format_words(&target->format); w++)
         memcpy(element + 4 * w, &words[w].u[lane], MIN2(target->format.bytes, 4));
   }
}

/* Dwords at a dword index, whatever the format. */
static void
store_raw(struct sim_device *dev, const struct sim_rat *rat, const struct sim_rat_request *request)
{
   u_foreach_bit64 (lane, request->mask) {
      u_foreach_bit (c, request->comp_mask) {
         const uint64_t address = rat->address + 4 * ((uint64_t)request->index[0][lane] + c);
         memcpy(sim_map(dev, address, 4, "raw RAT store"), &request->data[c][lane], 4);
      }
   }
}

static void
read_modify_write(struct sim_device *dev, const struct sim_rat *rat,
                  const struct sim_rat_request *request, unsigned lane)
{
   const unsigned bytes = rat->target.format.bytes;
   const uint32_t *expected = request->data[dev->chip->gen == SIM_CAYMAN ? 2 : 3];
   uint8_t *element = find_element(dev, rat, request, lane);
   uint32_t old[4] = {0};

   if (element)
      memcpy(old, element, bytes);

   if (element && (request->op & ~RAT_RETURNS) != RAT_NOP) {
      const uint32_t value =
         atomic_result(dev, request->op, old[0], request->data[0][lane], expected[lane]);
      memcpy(element, &value, MIN2(bytes, sizeof(value)));
   }

   if (request->op & RAT_RETURNS) {
      const uint64_t address = rat->return_address + (uint64_t)request->data[1][lane] * bytes;
      memcpy(sim_map(dev, address, bytes, "RAT return buffer"), old, bytes);
   }
}

void
sim_rat_execute(struct sim_device *dev, const struct sim_rat_request *request)
{
   struct sim_rat rat;

   if (!request->mask || !sim_decode_rat(dev, request->rat, &rat))
      return;

   if (request->op == RAT_STORE_TYPED) {
      store_typed(dev, &rat, request);
   } else if (request->op == RAT_STORE_RAW) {
      store_raw(dev, &rat, request);
   } else {
      u_foreach_bit64 (lane, request->mask)
         read_modify_write(dev, &rat, request, lane);
   }
}
