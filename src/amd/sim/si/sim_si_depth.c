/* SPDX-License-Identifier: MIT */

/* Fast depth clears and the depth bounds test.
 *
 * The driver clears by writing HTILE itself. A tile whose ZMASK or SMEM field is zero holds the
 * clear value and its memory is stale; it gets that value before anything else touches it.
 */

#include "sim_si_surface.h"

#define HTILE_ZMASK 0x00f
#define HTILE_SMEM  0x300

void
sim_si_expand_depth(struct sim_device *dev, const struct sim_depth_target *target,
                    const struct sim_quad *quads, unsigned num_quads)
{
   const struct sim_plane *plane = &target->depth;
   const unsigned pitch = plane->pitch / SIM_MICRO_TILE, rows = plane->rows / SIM_MICRO_TILE;

   for (const struct sim_quad *quad = quads; quad < quads + num_quads; quad++) {
      sim_check_quad(dev, plane, quad, "depth buffer");

      const unsigned row = sim_plane_layer(plane, quad->layer) * rows + quad->y / SIM_MICRO_TILE;
      uint32_t *tile = &target->htile[row * pitch + quad->x / SIM_MICRO_TILE];

      if (!(*tile & HTILE_ZMASK)) {
         *tile |= HTILE_ZMASK;
         sim_fill_tile(plane, &target->depth_clear, quad->x, quad->y, quad->layer);
      }
      if (target->htile_has_stencil && !(*tile & HTILE_SMEM)) {
         *tile |= HTILE_SMEM;
         sim_fill_tile(&target->stencil, &target->stencil_clear, quad->x, quad->y, quad->layer);
      }
   }
}

void
sim_si_test_bounds(struct sim_device *dev, const struct sim_depth_target *target,
                   struct sim_quad *quads, unsigned num_quads)
{
   for (unsigned first = 0; first < num_quads; first += SIM_WAVE_QUADS) {
      const unsigned count = MIN2(num_quads - first, SIM_WAVE_QUADS);

      for (unsigned s = 0; s < target->depth.samples; s++) {
         union sim_vec stored[2];
         sim_depth_read(dev, target, quads + first, count, s, stored);
         for (unsigned lane = 0; lane < 4 * count; lane++) {
            if (stored[0].f[lane] < target->bounds[0] || stored[0].f[lane] > target->bounds[1])
               quads[first + lane / 4].coverage[lane % 4] &= ~BITFIELD_BIT(s);
         }
      }
   }
}
