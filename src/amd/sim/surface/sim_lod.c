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

/* Where a quad straddles faces, measures a side on the face of the quad's first pixel. */
static void
mend_cube_side(const struct sim_lookup *lookup, unsigned step, union sim_vec side[3])
{
   const unsigned first_layer = lookup->texture->first_layer;

   for (unsigned i = 0; i < lookup->count; i += 4) {
      const unsigned face = (lookup->layer.u[i] - first_layer) % SIM_CUBE_FACES;
      const unsigned other = (lookup->layer.u[i + step] - first_layer) % SIM_CUBE_FACES;
      if (face == other)
         continue;

      float coord[2] = {lookup->coord[0]->f[i + step], lookup->coord[1]->f[i + step]};
      sim_cube_project(other, face, coord);
      for (unsigned axis = 0; axis < 2; axis++)
         side[axis].f[i / 4] = coord[axis] - lookup->coord[axis]->f[i];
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
      mend_cube_side(lookup, 1, h);
      mend_cube_side(lookup, 2, v);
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
