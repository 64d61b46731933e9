/* SPDX-License-Identifier: MIT */

/* Packs quads into pixel waves, across primitives and in order, and hands the results to the back
 * ends.
 *
 * Clears and most tests give every pixel of a primitive the same inputs. When a full wave of such a
 * primitive also ends with the same results in every lane, they are reused for the rest of it.
 */

#include <string.h>

#include "util/bitscan.h"
#include "util/ralloc.h"

#include "si/sim_si.h"
#include "sim_raster_private.h"

struct sim_raster *
sim_raster_create(struct sim_device *dev)
{
   struct sim_raster *raster = rzalloc(dev, struct sim_raster);
   raster->dev = dev;
   return raster;
}

static const struct sim_shader_info *
pixel_shader(const struct sim_raster *raster)
{
   return raster->dev->pipe->pixel_shader;
}

void
sim_raster_begin(struct sim_raster *raster)
{
   struct sim_device *dev = raster->dev;
   const struct sim_raster_state *state = &raster->state;
   if (!sim_pipe_runs(dev, SIM_CORE_PS))
      return;

   sim_read_raster_state(dev, &raster->state);
   if (sim_is_gcn(dev))
      sim_si_read_pixel_state(dev, &raster->pixel);
   else
      sim_read_pixel_state(dev, &raster->pixel);
   raster->needs_shading =
      sim_backend_begin(dev, state->num_samples, state->sample_offsets).needs_shading ||
      pixel_shader(raster)->writes_memory;
   raster->stipple_position = 0;
   raster->num_waiting = 0;
   raster->exports_prim = NULL;
}

static uint64_t
covered_lanes(const struct sim_quad *quads, unsigned count)
{
   uint64_t lanes = 0;
   for (unsigned q = 0; q < count; q++) {
      uint32_t bytes;
      memcpy(&bytes, quads[q].coverage, sizeof(bytes));

      /* Sets the top bit of each byte that is not zero, and gathers those four bits. */
      uint32_t tops = (((bytes & 0x7f7f7f7f) + 0x7f7f7f7f) | bytes) & 0x80808080;
      lanes |= (uint64_t)(tops * 0x00204081 >> 28) << (4 * q);
   }
   return lanes;
}

static const uint32_t *
exported(const struct sim_export *export, unsigned chan)
{
   return export->written & BITFIELD_BIT(chan) ? export->chan[chan].u : NULL;
}

static void
collect_exports(struct sim_raster *raster, const struct sim_wave *wave, uint64_t lanes)
{
   struct sim_pixel_exports *exports = &raster->exports;

   *exports = (struct sim_pixel_exports){.killed = lanes & ~wave->valid};
   u_foreach_bit (target, wave->color_mask) {
      for (unsigned chan = 0; chan < 4; chan++)
         exports->color[target][chan] = exported(&wave->color[target], chan);
   }
   if (pixel_shader(raster)->exports_depth) {
      exports->depth = exported(&wave->depth, 0);
      exports->stencil = exported(&wave->depth, 1);
      exports->sample_mask = exported(&wave->depth, 2);
   }
}

static void
run_wave(struct sim_raster *raster, const struct sim_pixel_wave *pw, uint64_t lanes)
{
   if (sim_is_gcn(raster->dev)) {
      sim_si_run_pixels(pw, lanes, &raster->exports);
      return;
   }

   struct sim_wave *wave = sim_pipe_wave(raster->dev, SIM_CORE_PS, lanes);
   sim_load_pixel_inputs(pw, wave);
   sim_wave_run(wave);
   collect_exports(raster, wave, lanes);
}

static bool
lanes_equal(const uint32_t *lanes, unsigned count)
{
   return !lanes || memcmp(lanes, lanes + 1, (count - 1) * sizeof(*lanes)) == 0;
}

static bool
exports_are_uniform(const struct sim_pixel_exports *exports, unsigned lanes)
{
   for (unsigned target = 0; target < SIM_MAX_COLOR_TARGETS; target++) {
      for (unsigned chan = 0; chan < 4; chan++) {
         if (!lanes_equal(exports->color[target][chan], lanes))
            return false;
      }
   }
   return !exports->killed && lanes_equal(exports->depth, lanes) &&
          lanes_equal(exports->stencil, lanes) && lanes_equal(exports->sample_mask, lanes);
}

SIM_VECTORISED static void
shade(struct sim_raster *raster, struct sim_quad *quads, unsigned count)
{
   struct sim_device *dev = raster->dev;
   const struct sim_shader_info *shader = pixel_shader(raster);
   uint64_t lanes = covered_lanes(quads, count);
   bool full = lanes == BITFIELD64_MASK(dev->chip->wave_size);
   const struct sim_pixel_prim *prim = &raster->prims[SIM_QUAD_PRIM(&quads[0])];

   /* A shader can tell helper pixels apart, and pass that on through a derivative. */
   bool repeatable = prim->uniform &&
                     SIM_QUAD_PRIM(&quads[count - 1]) == SIM_QUAD_PRIM(&quads[0]) &&
                     (full || !shader->needs_quads);

   dev->pipe->statistics[SIM_STAT_PS_INVOCATIONS] += util_bitcount64(lanes);

   if (!repeatable || raster->exports_prim != prim) {
      run_wave(raster, &(struct sim_pixel_wave){raster, quads, count}, lanes);

      bool reusable = repeatable && full && !shader->writes_memory &&
                      !(dev->debug & (SIM_DEBUG_COST | SIM_DEBUG_TRACE)) &&
                      exports_are_uniform(&raster->exports, dev->chip->wave_size);
      raster->exports_prim = reusable ? prim : NULL;
   }
   sim_backend_write(dev, quads, count, &raster->exports);
}

static void
shade_waiting(struct sim_raster *raster)
{
   if (raster->num_waiting)
      shade(raster, raster->waiting, raster->num_waiting);
   raster->num_waiting = 0;
}

void
sim_raster_end(struct sim_raster *raster)
{
   shade_waiting(raster);
}

struct sim_shape *
sim_pixel_new_shape(struct sim_raster *raster)
{
   if (raster->prims[raster->current_prim].has_params)
      raster->current_prim = (raster->current_prim + 1) % SIM_PIXEL_PRIMS;

   struct sim_pixel_prim *prim = &raster->prims[raster->current_prim];
   prim->has_params = false;
   if (raster->exports_prim == prim)
      raster->exports_prim = NULL;
   return &prim->shape;
}

void
sim_pixel_quads(struct sim_raster *raster, struct sim_quad *quads, unsigned count)
{
   struct sim_pixel_prim *prim = &raster->prims[raster->current_prim];
   unsigned wave_quads = raster->dev->chip->wave_size / 4;

   count = sim_backend_early(raster->dev, quads, count);
   if (!count || !raster->needs_shading)
      return;

   if (!prim->has_params)
      sim_set_up_params(raster, prim);
   prim->has_params = true;

   while (count) {
      unsigned taken = MIN2(count, wave_quads - raster->num_waiting);
      if (taken == wave_quads) {
         shade(raster, quads, taken);
      } else {
         memcpy(&raster->waiting[raster->num_waiting], quads, taken * sizeof(*quads));
         raster->num_waiting += taken;
         if (raster->num_waiting == wave_quads)
            shade_waiting(raster);
      }
      quads += taken;
      count -= taken;
   }
}
