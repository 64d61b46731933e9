/* SPDX-License-Identifier: MIT */

/* The arithmetic of one lane, for the tables of operations. It is written without branches or
 * library calls where it is common, so that loops over lanes vectorise.
 */

#ifndef SIM_LANE_MATH_H
#define SIM_LANE_MATH_H

#include <float.h>
#include <math.h>

#include "util/half_float.h"
#include "util/u_math.h"

#include "vliw/sim_core.h"

#define SIGN_BIT 0x80000000u

static ALWAYS_INLINE uint32_t
bits(float value)
{
   return (union fi){.f = value}.ui;
}

static ALWAYS_INLINE bool
is_nan(uint32_t value)
{
   return (int32_t)(value & ~SIGN_BIT) > 0x7f800000;
}

static ALWAYS_INLINE uint32_t
all_if(bool condition)
{
   return condition ? ~0u : 0;
}

static ALWAYS_INLINE uint32_t
one_if(bool condition)
{
   return condition ? bits(1) : 0;
}

static ALWAYS_INLINE uint32_t
zero_if(bool condition)
{
   return one_if(!condition);
}

/* The predicate counter of the _PUSH forms. */
static ALWAYS_INLINE uint32_t
push_if(float counter, bool condition)
{
   return ((counter == 0) & condition) ? 0 : bits(counter + 1);
}

/* Zero absorbs infinity and NaN. */
static ALWAYS_INLINE float
mul_legacy(float a, float b)
{
   return ((a == 0) | (b == 0)) ? 0 : a * b;
}

static ALWAYS_INLINE float
fraction(float value)
{
   const float below_one = 0x1.fffffep-1f;
   float result = value - floorf(value);
   return result > below_one ? below_one : result;
}

static ALWAYS_INLINE uint32_t
infinity_to(float value, float magnitude)
{
   return fabsf(value) == INFINITY ? (bits(value) & SIGN_BIT) | bits(magnitude) : bits(value);
}

/* Conversions saturate, and make NaN zero. */
static ALWAYS_INLINE uint32_t
to_int(float value)
{
   int32_t in_range = (int32_t)(fabsf(value) < 0x1p31f ? value : 0);
   return value >= 0x1p31f ? INT32_MAX : value <= -0x1p31f ? INT32_MIN : in_range;
}

static ALWAYS_INLINE uint32_t
to_uint(float value)
{
   uint32_t in_range = (uint32_t)(((value > 0) & (value < 0x1p32f)) ? value : 0);
   return value >= 0x1p32f ? UINT32_MAX : in_range;
}

/* Small halves are normal floats, so they must survive the flushing of denormals. */
static ALWAYS_INLINE float
from_half(uint32_t half)
{
   if (half & 0x7c00)
      return _mesa_half_to_float(half);
   return (float)(half & 0x3ff) * (half & 0x8000 ? -0x1p-24f : 0x1p-24f);
}

static ALWAYS_INLINE uint32_t
low24(uint32_t value)
{
   return value & 0xffffff;
}

static ALWAYS_INLINE uint32_t
signed24(uint32_t value)
{
   return (int32_t)(value << 8) >> 8;
}

static ALWAYS_INLINE uint32_t
extract_signed(int32_t value, unsigned offset, unsigned width)
{
   return width ? util_sign_extend((value >> offset) & BITFIELD_MASK(width), width) : 0;
}

static ALWAYS_INLINE uint32_t
leading_zeros(uint32_t value)
{
   return value ? 32 - util_last_bit(value) : ~0u;
}

/* Two to a power, within a unit in the last place. */
static ALWAYS_INLINE float
power_of_two(float power)
{
   const float bounded = power > -160 ? (power < 160 ? power : 160) : -160, whole = rintf(bounded);
   const double x = (bounded - whole) * M_LN2;
   double sum = 1.0 / 40320;
   sum = sum * x + 1.0 / 5040;
   sum = sum * x + 1.0 / 720;
   sum = sum * x + 1.0 / 120;
   sum = sum * x + 1.0 / 24;
   sum = sum * x + 1.0 / 6;
   sum = (sum * x + 0.5) * x * x + x + 1;

   /* In two steps, since the whole part may be beyond a float's exponent. */
   const int32_t half = (int32_t)whole / 2, rest = (int32_t)whole - half;
   const float result = (float)sum * uif((half + 127) << 23) * uif((rest + 127) << 23);
   return is_nan(bits(power)) ? power : result;
}

/* The logarithm to base two, within a unit in the last place. A denormal counts as zero. */
static ALWAYS_INLINE float
logarithm(float value)
{
   const int32_t exponent = (int32_t)(bits(value) - bits(M_SQRT1_2)) >> 23;
   const double mantissa = uif(bits(value) - ((uint32_t)exponent << 23));
   const double x = (mantissa - 1) / (mantissa + 1), x2 = x * x;
   const double sum = 1 + x2 * (1.0 / 3 + x2 * (1.0 / 5 + x2 * (1.0 / 7 + x2 * (1.0 / 9))));
   const float result = (float)(exponent + 2 / M_LN2 * x * sum);
   const float special = fabsf(value) < FLT_MIN ? -INFINITY : value > 0 ? value : NAN;
   return ((value >= FLT_MIN) & (value <= FLT_MAX)) ? result : special;
}

/* The sine of `turns` plus `phase`. The hardware's result is defined within half a turn only. */
static ALWAYS_INLINE uint32_t
sine(float turns, float phase)
{
   /* Fold into a quarter turn around zero, then sum the Taylor series. */
   float distance = fabsf(turns);
   float folded = phase != 0 ? phase - distance : copysignf(MIN2(distance, 0.5f - distance), turns);
   float x = folded * (float)(2 * M_PI), x2 = x * x;
   float sum = 1 - x2 * (1.0f / (12 * 13));
   sum = 1 - x2 * (1.0f / (10 * 11)) * sum;
   sum = 1 - x2 * (1.0f / (8 * 9)) * sum;
   sum = 1 - x2 * (1.0f / (6 * 7)) * sum;
   sum = 1 - x2 * (1.0f / (4 * 5)) * sum;
   sum = 1 - x2 * (1.0f / (2 * 3)) * sum;
   float result = x * sum;
   result = fabsf(folded) == 0.25f ? copysignf(1, folded) : CLAMP(result, -1, 1);
   return distance <= 0.500001f ? bits(result) : SIM_GARBAGE;
}

struct cube_face {
   float s, t, axis, face;
};

static ALWAYS_INLINE struct cube_face
cube_face(float x, float y, float z)
{
   if (fabsf(z) >= fabsf(x) && fabsf(z) >= fabsf(y))
      return (struct cube_face){z < 0 ? -x : x, -y, z, z < 0 ? 5 : 4};
   if (fabsf(y) >= fabsf(x))
      return (struct cube_face){x, y < 0 ? -z : z, y, y < 0 ? 3 : 2};
   return (struct cube_face){x < 0 ? z : -z, -y, x, x < 0 ? 1 : 0};
}

#endif
