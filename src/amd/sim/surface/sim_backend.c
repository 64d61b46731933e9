/* SPDX-License-Identifier: MIT */

/* The order of the operations after the rasteriser: kills, alpha and mask, depth and stencil unless
 * they came first, then each colour buffer. Passes that only move data skip the pixel shader.
 */

#include "si/sim_si_surface.h"
#include "sim_decode.h"

static const union sim_vec zeros;

struct sim_backend_setup
sim_backend_begin(struct sim_device *dev, unsigned num_samples, const float (*sample_offsets)[2])
{
   struct sim_backend_state *state = &dev->surface->backend;

   sim_decode_backend(dev, state);
   state->depth.coverage_samples = num_samples;
   if (num_samples > 1) {
      memcpy(state->depth.sample_offset, sample_offsets,
             MIN2(num_samples, SIM_MAX_SAMPLES) * sizeof(sample_offsets[0]));
   }

   return (struct sim_backend_setup){
      .needs_shading = state->pass == SIM_PASS_DRAW && (state->color_mask || !state->tests_early),
   };
}

/* Lets the one sample of a rasteriser without multisampling stand for all of a pixel's, and any
 * sample of one that smooths edges for a pixel's only one.
 */
static void
widen_coverage(const struct sim_backend_state *state, struct sim_quad *quads, unsigned num_quads)
{
   if ((state->depth.coverage_samples > 1) == (state->samples > 1))
      return;

   for (unsigned q = 0; q < num_quads; q++) {
      for (unsigned pixel = 0; pixel < 4; pixel++)
         quads[q].coverage[pixel] = quads[q].coverage[pixel] ? (1u << state->samples) - 1 : 0;
   }
}

static void
test_and_count(struct sim_device *dev, struct sim_quad *quads, unsigned num_quads,
               const uint32_t *depth, const uint32_t *stencil)
{
   const struct sim_backend_state *state = &dev->surface->backend;

   if (state->depth.bounds_test)
      sim_si_test_bounds(dev, &state->depth, quads, num_quads);
   sim_depth_test(dev, &state->depth, quads, num_quads, sim_as_vec(depth), sim_as_vec(stencil));
   for (unsigned q = 0; state->counts_samples && q < num_quads; q++)
      dev->surface->samples_passed += util_bitcount(sim_quad_coverage(&quads[q]));
}

static void
move_data(struct sim_device *dev, struct sim_quad *quads, unsigned num_quads)
{
   const struct sim_backend_state *state = &dev->surface->backend;
   union sim_vec values[4];
   const union sim_vec *color[] = {&values[0], &values[1], &values[2], &values[3]};

   if (state->pass == SIM_PASS_EXPAND) {
      sim_color_expand(dev, &state->color[0], quads, num_quads);
   } else if (state->pass == SIM_PASS_COPY_DEPTH) {
      sim_depth_read(dev, &state->depth, quads, num_quads, state->copy_sample, values);
      color[2] = color[3] = &zeros;
      sim_color_write(dev, &state->color[0], quads, num_quads, color, color);
   } else {
      sim_color_average(dev, &state->color[0], quads, num_quads, values);
      for (unsigned q = 0; q < num_quads; q++) {
         for (unsigned pixel = 0; pixel < 4; pixel++)
            quads[q].coverage[pixel] = quads[q].coverage[pixel] != 0;
      }
      sim_color_write(dev, &state->color[1], quads, num_quads, color, color);
   }
}

unsigned
sim_backend_early(struct sim_device *dev, struct sim_quad *quads, unsigned num_quads)
{
   const struct sim_backend_state *state = &dev->surface->backend;

   if (state->depth.htile)
      sim_si_expand_depth(dev, &state->depth, quads, num_quads);
   if (state->pass != SIM_PASS_DRAW) {
      widen_coverage(state, quads, num_quads);
      for (unsigned first = 0; first < num_quads; first += SIM_WAVE_QUADS)
         move_data(dev, quads + first, MIN2(num_quads - first, SIM_WAVE_QUADS));
      return 0;
   }
   if (!state->tests_early)
      return num_quads;

   widen_coverage(state, quads, num_quads);
   test_and_count(dev, quads, num_quads, NULL, NULL);

   unsigned kept = 0;
   for (unsigned q = 0; q < num_quads; q++) {
      if (!sim_quad_coverage(&quads[q]))
         continue;
      if (kept != q)
         quads[kept] = quads[q];
      kept++;
   }
   return kept;
}

/* Dithering varies both how many samples are covered and which come first. */
static unsigned
coverage_of_alpha(const struct sim_backend_state *state, float alpha, unsigned pixel)
{
   const unsigned dither = state->coverage_dither[pixel];
   const float bias = ((float)dither + (state->coverage_rounds ? 0.5f : 0.0f)) / 4;
   const unsigned count = (unsigned)(sim_clamp(alpha, 0, 1) * (float)state->samples + bias);
   const unsigned run = BITFIELD_MASK(count) << (dither % state->samples);

   return run | run >> state->samples;
}

/* The samples that the shader's results leave to one pixel. */
static uint8_t
surviving_samples(const struct sim_backend_state *state, const struct sim_pixel_exports *exports,
                  unsigned lane)
{
   const uint32_t alpha = exports->color[0][3] ? exports->color[0][3][lane] : fui(1.0f);
   unsigned samples = ~0u;

   if (!sim_compare(state->alpha_compare, uif(alpha & state->alpha_bits), state->alpha_reference))
      return 0;
   if (state->alpha_to_coverage)
      samples = coverage_of_alpha(state, uif(alpha), lane % 4);
   if (state->exports_mask && exports->sample_mask)
      samples &= exports->sample_mask[lane];
   return samples;
}

static void
apply_shader_results(const struct sim_backend_state *state, const struct sim_pixel_exports *exports,
                     struct sim_quad *quads, unsigned num_quads)
{
   u_foreach_bit64 (lane, exports->killed & BITFIELD64_MASK(4 * num_quads))
      quads[lane / 4].coverage[lane % 4] = 0;

   if (state->alpha_compare != SIM_COMPARE_ALWAYS || state->alpha_to_coverage ||
       state->exports_mask) {
      for (unsigned lane = 0; lane < 4 * num_quads; lane++)
         quads[lane / 4].coverage[lane % 4] &= surviving_samples(state, exports, lane);
   }
}

/* Returns false if the shader exported no component of this colour. */
static bool
take_export(const uint32_t *const exported[4], const union sim_vec *color[4])
{
   for (unsigned c = 0; c < 4; c++)
      color[c] = exported[c] ? sim_as_vec(exported[c]) : &zeros;
   return exported[0] || exported[1] || exported[2] || exported[3];
}

void
sim_backend_write(struct sim_device *dev, struct sim_quad *quads, unsigned num_quads,
                  const struct sim_pixel_exports *exports)
{
   const struct sim_backend_state *state = &dev->surface->backend;

   if (!num_quads)
      return;
   if (!state->tests_early)
      widen_coverage(state, quads, num_quads);
   apply_shader_results(state, exports, quads, num_quads);
   if (!state->tests_early) {
      test_and_count(dev, quads, num_quads, state->exports_depth ? exports->depth : NULL,
                     state->exports_stencil ? exports->stencil : NULL);
   }

   const union sim_vec *color[4], *second[4];
   take_export(exports->color[1], second);
   u_foreach_bit (t, state->color_mask) {
      if (take_export(exports->color[state->color[t].source], color))
         sim_color_write(dev, &state->color[t], quads, num_quads, color, second);
   }
}

uint64_t
sim_backend_samples_passed(const struct sim_device *dev)
{
   return dev->surface->samples_passed;
}
