/* SPDX-License-Identifier: MIT */

/* Blending. Every factor is brought to the form bias + sign * lanes, so that one loop serves all
 * equations but minimum and maximum.
 */

#include "sim_target.h"

#define ALPHA 3

struct colors {
   union sim_vec src[4], src1[4], saturated;
   const union sim_vec *dst;
   float constant[4];
};

struct term {
   const union sim_vec *value, *lanes;
   float bias, sign;
};

static const union sim_vec zeros;

static ALWAYS_INLINE struct term
make_term(const struct colors *colors, const union sim_vec *value, unsigned factor,
          unsigned component, float sign)
{
   const unsigned kind = factor & ~SIM_FACTOR_ONE_MINUS;
   struct term term = {value, &zeros, 0.0f, 1.0f};

   switch (kind) {
   case SIM_FACTOR_SRC_COLOR:
   case SIM_FACTOR_SRC_ALPHA:
      term.lanes = &colors->src[kind == SIM_FACTOR_SRC_ALPHA ? ALPHA : component];
      break;
   case SIM_FACTOR_DST_COLOR:
   case SIM_FACTOR_DST_ALPHA:
      term.lanes = &colors->dst[kind == SIM_FACTOR_DST_ALPHA ? ALPHA : component];
      break;
   case SIM_FACTOR_SRC1_COLOR:
   case SIM_FACTOR_SRC1_ALPHA:
      term.lanes = &colors->src1[kind == SIM_FACTOR_SRC1_ALPHA ? ALPHA : component];
      break;
   case SIM_FACTOR_CONST_COLOR:
   case SIM_FACTOR_CONST_ALPHA:
      term.bias = colors->constant[kind == SIM_FACTOR_CONST_ALPHA ? ALPHA : component];
      break;
   case SIM_FACTOR_SRC_ALPHA_SATURATE:
      term.lanes = component == ALPHA ? &zeros : &colors->saturated;
      term.bias = component == ALPHA;
      break;
   }

   /* Zero absorbs infinities. */
   if (factor == SIM_FACTOR_ZERO)
      term.value = &zeros;
   if (factor & SIM_FACTOR_ONE_MINUS) {
      term.bias = 1.0f - term.bias;
      term.sign = -1.0f;
   }
   term.bias *= sign;
   term.sign *= sign;
   return term;
}

static ALWAYS_INLINE void
blend_component(const struct colors *colors, struct sim_blend_equation equation, unsigned component,
                unsigned count, union sim_vec *result)
{
   const union sim_vec *src = &colors->src[component], *dst = &colors->dst[component];

   if (equation.op == SIM_BLEND_MIN) {
      sim_foreach_lane (i, count)
         result->f[i] = MIN2(src->f[i], dst->f[i]);
   } else if (equation.op == SIM_BLEND_MAX) {
      sim_foreach_lane (i, count)
         result->f[i] = MAX2(src->f[i], dst->f[i]);
   } else {
      const struct term s = make_term(colors, src, equation.src, component,
                                      equation.op == SIM_BLEND_REVERSE_SUBTRACT ? -1.0f : 1.0f);
      const struct term d = make_term(colors, dst, equation.dst, component,
                                      equation.op == SIM_BLEND_SUBTRACT ? -1.0f : 1.0f);
      sim_foreach_lane (i, count) {
         result->f[i] = s.value->f[i] * (s.bias + s.sign * s.lanes->f[i]) +
                        d.value->f[i] * (d.bias + d.sign * d.lanes->f[i]);
      }
   }
}

static ALWAYS_INLINE void
clamp_source(const struct sim_blend *blend, const union sim_vec *const src[4], unsigned count,
             union sim_vec clamped[4])
{
   const float low = blend->low, high = blend->high;

   for (unsigned c = 0; c < 4; c++) {
      const union sim_vec *value = src[c];
      sim_foreach_lane (i, count)
         clamped[c].f[i] = sim_clamp(value->f[i], low, high);
   }
}

SIM_VECTORISED void
sim_blend(const struct sim_blend *blend, const union sim_vec *const src[4],
          const union sim_vec *const src1[4], const union sim_vec dst[4], unsigned count,
          union sim_vec result[4])
{
   struct colors colors;

   colors.dst = dst;
   clamp_source(blend, src, count, colors.src);
   if (blend->dual_source)
      clamp_source(blend, src1, count, colors.src1);
   for (unsigned c = 0; c < 4; c++)
      colors.constant[c] = sim_clamp(blend->constant[c], blend->low, blend->high);
   sim_foreach_lane (i, count)
      colors.saturated.f[i] = MIN2(colors.src[ALPHA].f[i], 1.0f - dst[ALPHA].f[i]);

   for (unsigned c = 0; c < 4; c++)
      blend_component(&colors, c == ALPHA ? blend->alpha : blend->color, c, count, &result[c]);
}
