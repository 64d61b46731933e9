/* SPDX-License-Identifier: MIT */

/* One value for each lane of a wave, and the idioms that let loops over lanes vectorise.
 *
 * Such loops run over every lane up to a count, active or not, so they must be safe on any bits.
 */

#ifndef SIM_SURFACE_LANES_H
#define SIM_SURFACE_LANES_H

#include <math.h>
#include <string.h>

#include "util/bitscan.h"

#include "sim_device.h"

union __attribute__((may_alias)) sim_vec {
   float f[SIM_LANES];
   uint32_t u[SIM_LANES];
   int32_t i[SIM_LANES];
};

/* A loop whose iterations are independent. The count is a multiple of 8. */
#ifdef __clang__
#define sim_foreach_lane(lane, count) for (size_t lane = 0; lane < (count); lane++)
#else
#define sim_foreach_lane(lane, count)                                                              \
   _Pragma("GCC ivdep") for (size_t lane = 0; lane < ((count) & ~7u); lane++)
#endif

/* A comparison is the set of outcomes that pass it. */
enum sim_compare {
   SIM_COMPARE_LESS = 1 << 0,
   SIM_COMPARE_EQUAL = 1 << 1,
   SIM_COMPARE_GREATER = 1 << 2,
   SIM_COMPARE_ALWAYS = 7,
};

static ALWAYS_INLINE bool
sim_compare(uint32_t func, float a, float b)
{
   return (func & (a < b ? SIM_COMPARE_LESS : a == b ? SIM_COMPARE_EQUAL : SIM_COMPARE_GREATER));
}

static inline const union sim_vec *
sim_as_vec(const uint32_t *lanes)
{
   return (const union sim_vec *)lanes;
}

/* How many lanes a loop must cover to reach all of a mask. */
static inline unsigned
sim_lane_count(uint64_t mask)
{
   return align(util_last_bit64(mask), 8);
}

static ALWAYS_INLINE void
sim_fill(union sim_vec *dst, uint32_t value, unsigned count)
{
   sim_foreach_lane (i, count)
      dst->u[i] = value;
}

/* NaN becomes the lower bound. */
static ALWAYS_INLINE float
sim_clamp(float value, float low, float high)
{
   value = value > low ? value : low;
   return value < high ? value : high;
}

static ALWAYS_INLINE int32_t
sim_clamp_int(int32_t value, int32_t low, int32_t high)
{
   return MIN2(MAX2(value, low), high);
}

#endif
