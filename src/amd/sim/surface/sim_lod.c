/* SPDX-License-Identifier: MIT */

/* Level of detail and anisotropy, from the lengths in texels of a pixel's two sides. */

#include "sim_texture.h"

/* Exact at powers of two, and within 1/1000 elsewhere. */
static ALWAYS_INLINE float
approximate_log2(float value)
{
   const uint32_t bits = fui(value);
   const float m = uif((bits & BITFIELD_MASK(23)) | fui(1.0f)) - 1.0f;
   const float curve = 0.4380729f + m * (-0.2366933f + m * 0.0803066f);
   return (float)((int32_t)(bits >> 23) - 127) + m + m * (1.0f - m) * curve;
}

static ALWAYS_INLINE void
squared_length(const struct sim_lookup *lookup, const union sim_vec *const side[3], unsigned count,
               union sim_vec *length)
{
   const struct sim_texture *texture = lookup->texture;

   sim_fill(length, 0, count);
   for (unsigned axis = 0; axis < sim_texture_axes(texture); axis++) {
      const bool normalized = lookup->normalized & BITFIELD_BIT(axis);
      const float scale = normalized ? texture->level[texture->base_level].size[axis] : 1;
      sim_foreach_lane (i, count) {
         const float texels = side[axis]->f[i] * scale;
         length->f[i] += texels * texels;
      }
   }
}

/* Fills the first `count` entries of the lookup. Returns whether it is anisotropic. */
SIM_VECTORISED static bool
measure(struct sim_lookup *lookup, const union sim_vec *const horizontal[3],
        const union sim_vec *const vertical[3], unsigned count)
{
   const float max_aniso = MIN2(lookup->sampler->max_aniso, lookup->texture->max_aniso);
   union sim_vec h, v;

   squared_length(lookup, horizontal, count, &h);
   squared_length(lookup, vertical, count, &v);

   if (max_aniso <= 1 || sim_texture_axes(lookup->texture) != 2 ||
       lookup->texture->dim == SIM_DIM_CUBE) {
      sim_foreach_lane (i, count)
         lookup->lod.f[i] = 0.5f * approximate_log2(MAX2(h.f[i], v.f[i]));
      return false;
   }

   sim_foreach_lane (i, count) {
      const bool wide = h.f[i] > v.f[i];
      const float major = wide ? h.f[i] : v.f[i], minor = wide ? v.f[i] : h.f[i];
      /* Probes closer together than a texel would add nothing. */
      const float probes = rintf(sim_clamp(sqrtf(major / MAX2(minor, 1.0f)), 1.0f, max_aniso));
      const float hx = horizontal[0]->f[i], hy = horizontal[1]->f[i];
      const float vx = vertical[0]->f[i], vy = vertical[1]->f[i];

      lookup->lod.f[i] = 0.5f * approximate_log2(major / (probes * probes));
      lookup->probes.f[i] = probes;
      lookup->extent[0].f[i] = wide ? hx : vx;
      lookup->extent[1].f[i] = wide ? hy : vy;
   }
   return true;
}

/* Each of the first `count` entries stands for `lanes` lanes. */
static ALWAYS_INLINE void
count_probes(struct sim_lookup *lookup, unsigned count, unsigned lanes)
{
   float most = 1;

   for (unsigned i = 0; i < count; i++) {
      if (lookup->mask >> (i * lanes) & BITFIELD_MASK(lanes))
         most = MAX2(most, lookup->probes.f[i]);
   }
   lookup->max_probes = (unsigned)most;
}

void
sim_lod_from_gradients(struct sim_lookup *lookup, const union sim_vec *const horizontal[3],
                       const union sim_vec *const vertical[3])
{
   if (measure(lookup, horizontal, vertical, lookup->count))
      count_probes(lookup, lookup->count, 1);
}

static unsigned
face_of(const struct sim_lookup *lookup, unsigned lane)
{
   return (lookup->layer.u[lane] - lookup->texture->first_layer) % SIM_CUBE_FACES;
}

static float
distance_from_centre(const struct sim_lookup *lookup, unsigned lane)
{
   return MAX2(fabsf(lookup->coord[0]->f[lane] - 0.5f), fabsf(lookup->coord[1]->f[lane] - 0.5f));
}

/* Measures a quad that straddles faces on the face that it reaches farthest into. */
static void
mend_cube_quad(const struct sim_lookup *lookup, unsigned first, union sim_vec h[3],
               union sim_vec v[3])
{
   unsigned deepest = first;
   bool straddles = false;
   for (unsigned lane = first + 1; lane < first + 4; lane++) {
      straddles |= face_of(lookup, lane) != face_of(lookup, first);
      if (distance_from_centre(lookup, lane) < distance_from_centre(lookup, deepest))
         deepest = lane;
   }
   if (!straddles)
      return;

   float coord[3][2];
   for (unsigned pixel = 0; pixel < 3; pixel++) {
      for (unsigned axis = 0; axis < 2; axis++)
         coord[pixel][axis] = lookup->coord[axis]->f[first + pixel];
      sim_cube_project(face_of(lookup, first + pixel), face_of(lookup, deepest), coord[pixel]);
   }
   for (unsigned axis = 0; axis < 2; axis++) {
      h[axis].f[first / 4] = coord[1][axis] - coord[0][axis];
      v[axis].f[first / 4] = coord[2][axis] - coord[0][axis];
   }
}

static ALWAYS_INLINE void
spread_over_quads(union sim_vec *value)
{
   uint32_t per_quad[SIM_LANES / 4];
   memcpy(per_quad, value, sizeof(per_quad));
   for (unsigned quad = 0; quad < SIM_LANES / 4; quad++) {
      for (unsigned pixel = 0; pixel < 4; pixel++)
         value->u[4 * quad + pixel] = per_quad[quad];
   }
}

SIM_VECTORISED void
sim_lod_from_quads(struct sim_lookup *lookup)
{
   union sim_vec h[3], v[3];

   for (unsigned axis = 0; axis < sim_texture_axes(lookup->texture); axis++) {
      const float *coord = lookup->coord[axis]->f;
      sim_foreach_lane (quad, SIM_LANES / 4) {
         h[axis].f[quad] = coord[4 * quad + 1] - coord[4 * quad];
         v[axis].f[quad] = coord[4 * quad + 2] - coord[4 * quad];
      }
   }
   if (lookup->texture->dim == SIM_DIM_CUBE) {
      for (unsigned first = 0; first < lookup->count; first += 4)
         mend_cube_quad(lookup, first, h, v);
   }

   const union sim_vec *horizontal[] = {&h[0], &h[1], &h[2]}, *vertical[] = {&v[0], &v[1], &v[2]};
   if (measure(lookup, horizontal, vertical, SIM_LANES / 4))
      count_probes(lookup, SIM_LANES / 4, 4);

   spread_over_quads(&lookup->lod);
   if (lookup->max_probes > 1) {
      spread_over_quads(&lookup->probes);
      spread_over_quads(&lookup->extent[0]);
      spread_over_quads(&lookup->extent[1]);
   }
}
