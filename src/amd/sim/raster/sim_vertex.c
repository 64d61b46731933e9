/* SPDX-License-Identifier: MIT */

/* Reads a vertex wave's position exports, and finds which planes each vertex is outside of. */

#include <math.h>

#include "util/bitscan.h"

#include "sim_raster_private.h"

uint32_t
sim_vertex_misc(const struct sim_raster *raster, const struct sim_vertex *vertex, unsigned chan)
{
   return raster->vertex_exports.position[raster->state.misc_export].chan[chan].u[vertex->lane];
}

static uint32_t
outside_volume(const struct sim_raster_state *state, const float clip[4])
{
   float w = clip[3];
   uint32_t outside = (w <= 0) << SIM_PLANE_W | (clip[2] > w) << SIM_PLANE_FAR |
                      (clip[2] < (state->near_is_zero ? 0 : -w)) << SIM_PLANE_NEAR;

   for (unsigned axis = 0; axis < 2; axis++) {
      float band = state->guard_band[axis] * w, discard = state->discard[axis] * w;
      outside |= ((clip[axis] < -band) | (clip[axis] > band) << 1)
                 << (SIM_PLANE_GUARD_BAND + 2 * axis);
      outside |= ((clip[axis] < -discard) | (clip[axis] > discard) << 1)
                 << (SIM_PLANE_DISCARD + 2 * axis);
   }
   return outside | !isfinite(clip[0] * 0 + clip[1] * 0 + clip[2] * 0 + w) << SIM_PLANE_NOT_FINITE;
}

static uint32_t
outside_user_planes(const struct sim_raster *raster, struct sim_vertex *vertex)
{
   const struct sim_raster_state *state = &raster->state;
   unsigned used = (state->planes | state->planes >> SIM_PLANE_CULL) & 0xff;
   uint32_t outside = 0;

   u_foreach_bit (plane, used) {
      float distance = 0;
      if (state->fixed_planes & BITFIELD_BIT(plane)) {
         for (unsigned c = 0; c < 4; c++)
            distance += state->plane_equations[plane][c] * vertex->clip[c];
      } else {
         const struct sim_export *distances =
            &raster->vertex_exports.position[state->distance_export[plane / 4]];
         distance = distances->chan[plane % 4].f[vertex->lane];
      }

      vertex->distance[plane] = CLAMP(distance, -FLT_MAX, FLT_MAX);
      if (!(distance >= 0))
         outside |= BITFIELD_BIT(plane) | BITFIELD_BIT(SIM_PLANE_CULL + plane);
   }
   return outside;
}

static void
print_export(const char *kind, unsigned index, const struct sim_export *export, unsigned lane)
{
   const union sim_channel *chan = export->chan;
   sim_log("vertex %u %s %u: %g %g %g %g (%08x %08x %08x %08x)", lane, kind, index, chan[0].f[lane],
           chan[1].f[lane], chan[2].f[lane], chan[3].f[lane], chan[0].u[lane], chan[1].u[lane],
           chan[2].u[lane], chan[3].u[lane]);
}

static void
print_vertices(const struct sim_vertex_exports *exports, unsigned count)
{
   for (unsigned lane = 0; lane < count; lane++) {
      u_foreach_bit (i, exports->position_mask)
         print_export("position", i, &exports->position[i], lane);
      u_foreach_bit (i, exports->param_mask)
         print_export("parameter", i, &exports->param[i], lane);
   }
}

void
sim_raster_vertices(struct sim_raster *raster, const struct sim_vertex_exports *exports,
                    unsigned count)
{
   const struct sim_raster_state *state = &raster->state;

   if (raster->dev->debug & SIM_DEBUG_VERTICES)
      print_vertices(exports, count);
   if (exports->position_mask != state->position_exports) {
      sim_violation(raster->dev, "position-exports",
                    "the VS exports positions 0x%x, and PA_CL_VS_OUT_CNTL expects 0x%x",
                    exports->position_mask, state->position_exports);
   }

   raster->vertex_exports = *exports;
   for (unsigned lane = 0; lane < count; lane++) {
      struct sim_vertex *vertex = &raster->vertices[lane];
      vertex->lane = lane;
      for (unsigned c = 0; c < 4; c++)
         vertex->clip[c] = exports->position[0].chan[c].f[lane];
      vertex->outside =
         (outside_volume(state, vertex->clip) | outside_user_planes(raster, vertex)) &
         state->planes;
   }
}
