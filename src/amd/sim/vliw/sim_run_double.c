/* SPDX-License-Identifier: MIT */

/* Double-precision operations. A step and the next hold the high and low words of the operands and
 * of the result. A result of 32 bits goes to both words.
 */

#include <float.h>
#include <math.h>

#include "sim_fp_mode.h"
#include "sim_wave.h"

static double
from_words(uint32_t high, uint32_t low)
{
   return (union di){.ui = (uint64_t)high << 32 | low}.d;
}

static uint64_t
in_both_words(uint32_t value)
{
   return (uint64_t)value << 32 | value;
}

static double
apply_modifiers(const struct sim_wave_state *wave, const struct sim_alu *alu, double value)
{
   static const double omod_factors[4] = {1, 2, 4, 0.5};
   if (alu->omod)
      value *= omod_factors[alu->omod];
   if (!alu->clamp || (isnan(value) && !wave->program->key.dx10_clamp))
      return value;
   return value > 1 ? 1 : value > 0 ? value : 0;
}

/* The host would flush what rounds up to the smallest normal number. */
static float
to_single(double value)
{
   bool rounds_up = fabs(value) >= 0x1.fffffep-127 && fabs(value) < FLT_MIN;
   return (float)(rounds_up ? copysign(FLT_MIN, value) : value);
}

/* `word` has each operand's high word, which is all of a 32-bit one. */
static double
arithmetic(enum sim_alu_op op, const double x[3], const uint32_t word[3], int *exponent)
{
   switch (op) {
   case SIM_OP_ADD_64:
      return x[0] + x[1];
   case SIM_OP_MUL_64:
      return x[0] * x[1];
   case SIM_OP_MULADD_64:
      return x[0] * x[1] + x[2];
   case SIM_OP_FMA_64:
      return fma(x[0], x[1], x[2]);
   case SIM_OP_CNDNE_64:
      return x[0] != 0 ? x[1] : x[2];
   case SIM_OP_MIN_64:
      return fmin(x[0], x[1]);
   case SIM_OP_MAX_64:
      return fmax(x[0], x[1]);
   case SIM_OP_FREXP_64:
      return frexp(x[0], exponent);
   case SIM_OP_LDEXP_64:
      return ldexp(x[0], (int32_t)word[1]);
   case SIM_OP_FRACT_64:
      return x[0] - floor(x[0]) >= 1 ? nextafter(1, 0) : x[0] - floor(x[0]);
   case SIM_OP_FLT32_TO_FLT64:
      return uif(word[0]);
   case SIM_OP_RECIP_64:
      return 1 / x[0];
   case SIM_OP_RECIPSQRT_64:
      return 1 / sqrt(x[0]);
   case SIM_OP_SQRT_64:
      return sqrt(x[0]);
   default:
      return x[0];
   }
}

static uint64_t
evaluate(const struct sim_wave_state *wave, const struct sim_alu *alu, const double x[3],
         const uint32_t word[3], int *exponent)
{
   switch (alu->op) {
   case SIM_OP_SETE_64:
      return -(uint64_t)(x[0] == x[1]);
   case SIM_OP_SETNE_64:
      return -(uint64_t)(x[0] != x[1]);
   case SIM_OP_SETGT_64:
      return -(uint64_t)(x[0] > x[1]);
   case SIM_OP_SETGE_64:
      return -(uint64_t)(x[0] >= x[1]);
   case SIM_OP_PRED_SETE_64:
      return in_both_words(fui(x[0] == x[1] ? 0 : 1));
   case SIM_OP_PRED_SETGT_64:
      return in_both_words(fui(x[0] > x[1] ? 0 : 1));
   case SIM_OP_PRED_SETGE_64:
      return in_both_words(fui(x[0] >= x[1] ? 0 : 1));
   case SIM_OP_FLT64_TO_FLT32:
      return in_both_words(fui(to_single(apply_modifiers(wave, alu, x[0]))));
   default:
      return (union di){.d = apply_modifiers(wave, alu, arithmetic(alu->op, x, word, exponent))}.ui;
   }
}

void
sim_run_double(struct sim_wave_state *wave, const struct sim_step *step)
{
   /* The high word, the low word and an exponent are consecutive. */
   union sim_channel *dst = sim_wave_channel(wave, step->dst);
   unsigned saved_mode = sim_set_fp_mode(wave->shader->double_denormals);

   u_foreach_bit64 (lane, wave->lanes[step->mask]) {
      uint32_t high[3];
      double operands[3];
      for (unsigned i = 0; i < 3; i++) {
         high[i] = sim_operand_lane(wave, step[0].src[i], lane);
         operands[i] = from_words(high[i], sim_operand_lane(wave, step[1].src[i], lane));
      }

      int exponent = 0;
      uint64_t result = evaluate(wave, step->alu, operands, high, &exponent);
      dst[0].u[lane] = result >> 32;
      dst[1].u[lane] = result;
      dst[2].i[lane] = exponent;
   }
   util_fpstate_set(saved_mode);
}
