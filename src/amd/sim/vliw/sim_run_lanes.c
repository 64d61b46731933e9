/* SPDX-License-Identifier: MIT */

/*
 * The loops over lanes, where the simulator spends its time. Each computes a block of lanes at
 * once and keeps the old value in those that are masked off. A result may replace an operand, but
 * lanes never depend on each other.
 */

#include "sim_lane_math.h"
#include "sim_wave.h"

#ifdef __clang__
#define EACH_LANE(lane, count) for (unsigned lane = 0; lane < (count); lane++)
#else
/* Unrolling would come first and hide the loop from the vectoriser. */
#define EACH_LANE(lane, count)                                                                     \
   _Pragma("GCC ivdep") _Pragma("GCC unroll 1") for (unsigned lane = 0; lane < (count); lane++)
#endif

union value {
   uint32_t u;
   int32_t i;
   float f;
};

/* A uniform is one block that serves for all: its lane numbers are masked to zero. */
struct source {
   const uint32_t *data;
   size_t wrap;
};

static ALWAYS_INLINE struct source
source(const struct sim_wave_state *wave, const char *uniforms, sim_operand operand)
{
   bool uniform = operand & SIM_UNIFORM;
   const char *base = uniform ? uniforms - SIM_UNIFORM : (const char *)wave;
   return (struct source){(const uint32_t *)(base + operand), (size_t)uniform - 1};
}

static ALWAYS_INLINE uint32_t
blend(uint32_t mask, uint32_t value, uint32_t old)
{
   return (value & mask) | (old & ~mask);
}

static ALWAYS_INLINE void
interpolate(struct sim_wave_state *wave, const struct sim_step *step, struct source i,
            struct source j)
{
   unsigned index = step->arg / 4, chan = step->arg % 4;
   uint64_t lanes = wave->lanes[step->mask];

   for (size_t first = 0; lanes; first += 4, lanes >>= 4) {
      if (!(lanes & 0xf))
         continue;

      const struct sim_param *param = &wave->base.io.quad_params[first / 4][index];
      float p0 = param->p0[chan], p10 = param->p10[chan], p20 = param->p20[chan];
      const uint32_t *mask = &wave->mask[step->mask].u[first];
      const uint32_t *quad_i = i.data + (first & i.wrap), *quad_j = j.data + (first & j.wrap);
      uint32_t *dst = &sim_wave_channel(wave, step->dst)->u[first];
      EACH_LANE (lane, 4) {
         union value a = {quad_i[lane]}, b = {quad_j[lane]};
         dst[lane] = blend(mask[lane], bits(p0 + a.f * p10 + b.f * p20), dst[lane]);
      }
   }
}

#define OP(name, sources, r600, evergreen, unit, kind, expression)                                 \
   case SIM_OP_##name:                                                                             \
      for (size_t first = 0; first < width; first += SIM_BLOCK) {                                  \
         const uint32_t *in_a = x.data + (first & x.wrap), *in_b = y.data + (first & y.wrap);      \
         const uint32_t *in_c = z.data + (first & z.wrap), *on = mask + first;                     \
         uint32_t *out = dst + first;                                                              \
         EACH_LANE (lane, SIM_BLOCK) {                                                             \
            UNUSED union value a = {in_a[lane]}, b = {in_b[lane]}, c = {in_c[lane]};               \
            out[lane] = blend(on[lane], expression, out[lane]);                                    \
         }                                                                                         \
      }                                                                                            \
      break;

/* One switch over the whole table of operations keeps calls out of the inner loop. */
SIM_VECTORISED const struct sim_step *
/* NOLINTNEXTLINE(readability-function-size) */
sim_run_lanes(struct sim_wave_state *wave, const struct sim_step *step)
{
   const char *uniforms = (const char *)wave->program->uniforms;
   size_t width = wave->width;

   for (;; step++) {
      struct source x = source(wave, uniforms, step->src[0]);
      struct source y = source(wave, uniforms, step->src[1]);
      struct source z = source(wave, uniforms, step->src[2]);
      const uint32_t *mask = wave->mask[step->mask].u;
      uint32_t *dst = sim_wave_channel(wave, step->dst)->u;

      switch (step->op) {
         SIM_ALU_OPS(OP)
      case SIM_STEP_INTERPOLATE:
         if (step->arg / 4 >= wave->base.io.num_params)
            return step;
         interpolate(wave, step, x, y);
         break;
      default:
         return step;
      }
   }
}

static const uint32_t lane_bits[SIM_BLOCK] = {1, 2, 4, 8, 16, 32, 64, 128};

SIM_VECTORISED void
sim_set_mask(struct sim_wave_state *wave, enum sim_pred_sel which, uint64_t lanes)
{
   if (wave->lanes[which] == lanes)
      return;

   wave->lanes[which] = lanes;
   for (unsigned first = 0; first < SIM_CORE_LANES; first += SIM_BLOCK) {
      uint32_t block = lanes >> first;
      uint32_t *mask = &wave->mask[which].u[first];
      EACH_LANE (lane, SIM_BLOCK)
         mask[lane] = all_if(block & lane_bits[lane]);
   }
}

SIM_VECTORISED uint64_t
sim_nonzero_lanes(const struct sim_wave_state *wave, const union sim_channel *channel)
{
   uint64_t lanes = 0;
   for (unsigned first = 0; first < wave->width; first += SIM_BLOCK) {
      const uint32_t *values = &channel->u[first];
      uint32_t block = 0;
      EACH_LANE (lane, SIM_BLOCK)
         block |= all_if(values[lane]) & lane_bits[lane];
      lanes |= (uint64_t)block << first;
   }
   return lanes;
}

SIM_VECTORISED void
sim_fill(const struct sim_wave_state *wave, union sim_channel *dst, uint32_t value)
{
   for (size_t first = 0, width = wave->width; first < width; first += SIM_BLOCK) {
      uint32_t *out = &dst->u[first];
      EACH_LANE (lane, SIM_BLOCK)
         out[lane] = value;
   }
}

/* Leaves the mask of unpredicated steps set to `lanes`. */
SIM_VECTORISED void
sim_copy(struct sim_wave_state *wave, union sim_channel *dst, const union sim_channel *src,
         uint64_t lanes)
{
   if (wave->lanes[SIM_PRED_OFF] != lanes)
      sim_set_mask(wave, SIM_PRED_OFF, lanes);

   for (size_t first = 0, width = wave->width; first < width; first += SIM_BLOCK) {
      const uint32_t *in = &src->u[first], *on = &wave->mask[SIM_PRED_OFF].u[first];
      uint32_t *out = &dst->u[first];
      EACH_LANE (lane, SIM_BLOCK)
         out[lane] = blend(on[lane], in[lane], out[lane]);
   }
}
