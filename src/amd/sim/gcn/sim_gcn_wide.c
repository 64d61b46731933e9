/* SPDX-License-Identifier: MIT */

/* Vector instructions that run a lane at a time: those on 64 bits, the steps of a division, and
 * moves between a lane and an SGPR.
 */

#include <float.h>
#include <math.h>

#include "sim_fp_mode.h"
#include "sim_gcn_wave.h"

union wide {
   uint64_t u;
   int64_t i;
   double d;
};

static uint64_t
real(double value)
{
   return (union wide){.d = value}.u;
}

static int64_t
saturate(double value, double low, double high)
{
   return isnan(value) ? 0 : (int64_t)CLAMP(value, low, high);
}

static int
exponent(double value)
{
   int result = 0;
   if (isfinite(value))
      frexp(value, &result);
   return result;
}

static double
mantissa(double value)
{
   return ldexp(value, -exponent(value));
}

/* A division scales its operands by this power of two to keep its steps within range. */
static int
division_scale(bool single)
{
   return single ? 64 : 128;
}

struct scaled {
   double value;
   bool rescale; /* only one operand was scaled, so the quotient must be scaled back */
};

/* `value` is the denominator or the numerator, whichever is wanted. */
static struct scaled
divide_scale(double value, double denominator, double numerator, bool single)
{
   const int scale = division_scale(single), lowest = single ? FLT_MIN_EXP : DBL_MIN_EXP;
   const int top = exponent(numerator), bottom = exponent(denominator);
   const bool tiny_reciprocal = 1 - bottom < lowest, tiny_quotient = top - bottom < lowest;

   if (numerator == 0 || denominator == 0)
      return (struct scaled){NAN, false};
   if (top - bottom >= (single ? 96 : 768))
      return (struct scaled){value == denominator ? ldexp(value, scale) : value, true};
   if (bottom < lowest)
      return (struct scaled){ldexp(value, scale), false};
   if (tiny_reciprocal && tiny_quotient)
      return (struct scaled){value == denominator ? ldexp(value, -scale) : value, true};
   if (tiny_reciprocal)
      return (struct scaled){ldexp(value, -scale), false};
   if (tiny_quotient)
      return (struct scaled){value == numerator ? ldexp(value, scale) : value, true};
   if (top < lowest + (single ? FLT_MANT_DIG : DBL_MANT_DIG))
      return (struct scaled){ldexp(value, scale), false};
   return (struct scaled){value, false};
}

static double
divide_fma(double a, double b, double quotient, bool rescale, bool single)
{
   const int scale = fabs(quotient) >= 1 ? division_scale(single) : -division_scale(single);
   return ldexp(fma(a, b, quotient), rescale ? scale : 0);
}

static double
divide_fixup(double quotient, double denominator, double numerator)
{
   if (!isfinite(numerator) || !isfinite(denominator) || numerator == 0 || denominator == 0)
      return numerator / denominator;
   return copysign(isnan(quotient) ? INFINITY : quotient, numerator / denominator);
}

static uint64_t
raw_source(struct gcn_wave *wave, const struct gcn_instr *instr, unsigned index, unsigned lane)
{
   const struct gcn_operand operand = instr->src[index];
   const uint64_t sign = operand.dwords == 2 ? BITFIELD64_BIT(63) : BITFIELD64_BIT(31);
   uint64_t value = gcn_is_vgpr(operand)
                       ? gcn_lane_value(gcn_vgpr(wave, operand), lane, 4 * operand.dwords)
                       : gcn_read(wave, instr, operand);

   if (instr->alu.abs >> index & 1)
      value &= ~sign;
   return instr->alu.neg >> index & 1 ? value ^ sign : value;
}

static float
flush_single(const struct gcn_wave *wave, float value)
{
   const bool flushes = !(wave->mode & GCN_MODE_DENORMAL_SINGLE);
   return flushes && fabsf(value) < FLT_MIN ? copysignf(0, value) : value;
}

static union wide
source(struct gcn_wave *wave, const struct gcn_instr *instr, unsigned index, unsigned lane)
{
   if (!instr->src[index].dwords)
      return (union wide){0};

   const uint64_t value = raw_source(wave, instr, index, lane);
   return (union wide){instr->src[index].type == 'f' ? real(flush_single(wave, uif(value)))
                                                     : value};
}

static uint64_t
finish_float(const struct gcn_wave *wave, const struct gcn_instr *instr, double value)
{
   static const double factors[] = {1, 2, 4, 0.5};
   const bool single = instr->dst[0].type == 'f';
   const uint32_t denormals = single ? GCN_MODE_DENORMAL_SINGLE : GCN_MODE_DENORMAL_WIDE;

   if (instr->alu.omod && !(wave->mode & (GCN_MODE_IEEE | denormals)))
      value *= factors[instr->alu.omod];
   if (instr->alu.clamp && (!isnan(value) || (wave->mode & GCN_MODE_DX10_CLAMP)))
      value = value > 1 ? 1 : value > 0 ? value : 0;
   return single ? fui(flush_single(wave, (float)value)) : real(value);
}

static bool
compare(const struct gcn_instr *instr, union wide a, union wide b)
{
   const char type = instr->src[0].type;
   const bool less = type == 'd' ? a.d < b.d : type == 'L' ? a.i < b.i : a.u < b.u;
   const bool equal = type == 'd' ? a.d == b.d : a.u == b.u;
   const bool unordered = type == 'd' && isunordered(a.d, b.d);
   return instr->value >> (less ? 0 : equal ? 1 : unordered ? 3 : 2) & 1;
}

/* Classes count from signalling and quiet NaN, then from -infinity up to +infinity. */
static unsigned
classify(uint64_t value, bool single)
{
   const unsigned fraction_bits = single ? 23 : 52, sign_bit = single ? 31 : 63;
   const uint64_t magnitude = value & low_bits(sign_bit);
   const uint64_t infinity = low_bits(sign_bit) & ~low_bits(fraction_bits);

   if (magnitude > infinity)
      return value >> (fraction_bits - 1) & 1;

   const unsigned size =
      (magnitude > 0) + (magnitude >> fraction_bits > 0) + (magnitude == infinity);
   return value >> sign_bit & 1 ? 5 - size : 6 + size;
}

#define OP(name, encoding, opcode, kind, signature, value, flag)                                   \
   case GCN_OP_##name:                                                                             \
      result.u = (value);                                                                          \
      bit = (flag);                                                                                \
      break;

/* Returns the lane's bit of a mask result. */
static bool
run_lane(struct gcn_wave *wave, const struct gcn_instr *instr, unsigned lane)
{
   const union wide a = source(wave, instr, 0, lane), b = source(wave, instr, 1, lane),
                    c = source(wave, instr, 2, lane);
   const bool single = instr->src[0].type == 'f', vcc = gcn_pair(wave, GCN_VCC) >> lane & 1;
   const char type = instr->dst[0].type;
   union wide result = {0};
   bool bit = false;

   if (instr->kind == GCN_KIND_COMPARE_WIDE)
      return compare(instr, a, b);
   if (instr->kind == GCN_KIND_CLASS)
      return b.u >> classify(raw_source(wave, instr, 0, lane), single) & 1;

   switch (instr->op) {
      GCN_WIDE_OPS(OP)
   }
   gcn_set_lane_value(gcn_vgpr(wave, instr->dst[0]), lane, type,
                      type == 'f' || type == 'd' ? finish_float(wave, instr, result.d) : result.u);
   return bit;
}

void
gcn_run_wide(struct gcn_wave *wave, const struct gcn_instr *instr)
{
   const bool doubles = instr->src[0].type == 'd' || instr->dst[0].type == 'd';
   if (doubles && (wave->mode & GCN_MODE_ROUND_WIDE)) {
      gcn_at(wave->dev, wave->program, instr);
      sim_fatal(wave->dev, "unknown", "doubles that do not round to nearest are not modelled");
   }

   const unsigned saved = sim_set_fp_mode(!doubles || (wave->mode & GCN_MODE_DENORMAL_WIDE));
   uint64_t lanes = 0;
   u_foreach_bit64 (lane, wave->lanes)
      lanes |= (uint64_t)run_lane(wave, instr, lane) << lane;
   util_fpstate_set(saved);
   gcn_write_masks(wave, instr, lanes);
}

/* These ignore EXEC, except to find the first lane. */
void
gcn_run_one_lane(struct gcn_wave *wave, const struct gcn_instr *instr)
{
   const unsigned lane = instr->op == GCN_OP_v_readfirstlane_b32
                            ? MAX2(ffsll(wave->lanes), 1) - 1
                            : gcn_read(wave, instr, instr->src[1]) % SIM_LANES;

   if (instr->op == GCN_OP_v_writelane_b32)
      gcn_vgpr(wave, instr->dst[0])->u[lane] = gcn_read(wave, instr, instr->src[0]);
   else
      wave->s[instr->dst[0].reg] = gcn_vgpr(wave, instr->src[0])->u[lane];
}
