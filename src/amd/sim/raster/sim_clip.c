/* SPDX-License-Identifier: MIT */

/* Clipping and the viewport. A point that clipping makes is kept as weights of the primitive's
 * vertices, and always computed from the inside end of an edge, so neighbours agree on it.
 */

#include <math.h>
#include <string.h>

#include "util/bitscan.h"
#include "util/rounding.h"

#include "sim_raster_private.h"

/* Far beyond any guard band, and small enough for edge equations in 64 bits. */
#define MAX_COORDINATE 131072.0f

/* What is nearer to the eye than this part of the largest w is cut off. */
#define MIN_W_RATIO 1e-7

struct weights {
   double of[3];
};

static int32_t
snap(float coordinate)
{
   return _mesa_lroundevenf(CLAMP(coordinate, -MAX_COORDINATE, MAX_COORDINATE) * SIM_SUBPIXELS);
}

static void
apply_viewport(const struct sim_raster_state *state, const struct sim_source *source,
               const float clip[4], struct sim_corner *corner)
{
   const struct sim_viewport *viewport = &state->viewports[source->viewport];
   float rhw = state->w_is_reciprocal ? clip[3] : 1 / clip[3];
   float xy_scale = state->xy_divided ? 1 : rhw;
   double z = state->z_divided ? clip[2] : (double)clip[2] / clip[3];

   corner->x =
      snap(clip[0] * xy_scale * viewport->scale[0] + viewport->offset[0] + state->centre_shift);
   corner->y =
      snap(clip[1] * xy_scale * viewport->scale[1] + viewport->offset[1] + state->centre_shift);
   corner->z = z * viewport->scale[2] + viewport->offset[2];
   corner->rhw = rhw;
}

void
sim_project(const struct sim_raster_state *state, const struct sim_source *source, unsigned n,
            struct sim_corner *corner)
{
   apply_viewport(state, source, source->vertices[n]->clip, corner);
   corner->i = corner->linear_i = n == 1;
   corner->j = corner->linear_j = n == 2;
}

static void
project_weights(const struct sim_raster_state *state, const struct sim_source *source,
                const struct weights *weights, struct sim_corner *corner)
{
   const struct sim_vertex *const *v = source->vertices;
   const double *of = weights->of;
   float clip[4];

   for (unsigned c = 0; c < 4; c++)
      clip[c] = of[0] * v[0]->clip[c] + of[1] * v[1]->clip[c] + of[2] * v[2]->clip[c];
   apply_viewport(state, source, clip, corner);

   corner->i = of[1];
   corner->j = of[2];
   corner->linear_i = of[1] * v[1]->clip[3] / clip[3];
   corner->linear_j = of[2] * v[2]->clip[3] / clip[3];
}

static double
plane_distance(const struct sim_raster_state *state, const struct sim_source *source,
               const struct sim_vertex *vertex, unsigned plane)
{
   const struct sim_vertex *const *v = source->vertices;
   double z = vertex->clip[2], w = vertex->clip[3];

   if (plane < SIM_USER_PLANES)
      return vertex->distance[plane];
   if (plane == SIM_PLANE_W)
      return w - MIN_W_RATIO * MAX3(v[0]->clip[3], v[1]->clip[3], v[2]->clip[3]);
   if (plane == SIM_PLANE_NEAR)
      return state->near_is_zero ? z : w + z;
   if (plane == SIM_PLANE_FAR)
      return w - z;

   unsigned side = plane - SIM_PLANE_GUARD_BAND;
   double along = vertex->clip[side / 2];
   return state->guard_band[side / 2] * w + (side % 2 ? -along : along);
}

static struct weights
crossing(const struct weights *inside, double inside_distance, const struct weights *outside,
         double outside_distance)
{
   double t = inside_distance / (inside_distance - outside_distance);
   struct weights result;
   for (unsigned n = 0; n < 3; n++)
      result.of[n] = inside->of[n] + t * (outside->of[n] - inside->of[n]);
   return result;
}

/* Cuts a polygon, or an open line, at the plane from which the vertices have these distances. */
static unsigned
cut(struct weights *points, unsigned count, bool closed, const double vertex_distance[3])
{
   struct weights kept[2 * SIM_MAX_CORNERS];
   double distance[SIM_MAX_CORNERS];
   unsigned num_kept = 0;

   for (unsigned p = 0; p < count; p++) {
      const double *of = points[p].of;
      distance[p] =
         of[0] * vertex_distance[0] + of[1] * vertex_distance[1] + of[2] * vertex_distance[2];
   }

   for (unsigned p = 0; p < count; p++) {
      unsigned next = (p + 1) % count;
      bool inside = distance[p] >= 0;
      if (inside)
         kept[num_kept++] = points[p];
      if (inside != (distance[next] >= 0) && (closed || next)) {
         unsigned in = inside ? p : next, out = inside ? next : p;
         kept[num_kept++] = crossing(&points[in], distance[in], &points[out], distance[out]);
      }
   }

   num_kept = MIN2(num_kept, SIM_MAX_CORNERS);
   memcpy(points, kept, num_kept * sizeof(*points));
   return num_kept;
}

unsigned
sim_clip(const struct sim_raster_state *state, const struct sim_source *source, unsigned size,
         struct sim_corner corners[SIM_MAX_CORNERS])
{
   const struct sim_vertex *const *v = source->vertices;
   uint32_t crossed =
      (v[0]->outside | v[1]->outside | v[2]->outside) & BITFIELD_MASK(SIM_CLIP_PLANES);

   if (!crossed) {
      for (unsigned n = 0; n < size; n++)
         sim_project(state, source, n, &corners[n]);
      return size;
   }

   /* Points near the eye plane can be anywhere on the screen. */
   if (crossed & BITFIELD_BIT(SIM_PLANE_W))
      crossed |= BITFIELD_RANGE(SIM_PLANE_GUARD_BAND, 4);

   struct weights points[SIM_MAX_CORNERS] = {{{1, 0, 0}}, {{0, 1, 0}}, {{0, 0, 1}}};
   unsigned count = size;
   u_foreach_bit (plane, crossed) {
      double distance[3];
      for (unsigned n = 0; n < 3; n++)
         distance[n] = plane_distance(state, source, v[n], plane);
      count = cut(points, count, size == 3, distance);
      if (count < size)
         return 0;
   }

   for (unsigned p = 0; p < count; p++)
      project_weights(state, source, &points[p], &corners[p]);
   return count;
}
