/* SPDX-License-Identifier: MIT */

/* The texture instructions of R600 to Cayman: which operand means what, and where results go. */

#include "sim_decode.h"

#define LOD_BIAS_ONE 16.0f

/* A cube's third coordinate is its face, plus this much for each cube of an array. */
#define CUBE_STRIDE 8

static const union sim_vec zeros;

static bool
is_layered(const struct sim_texture *texture)
{
   return texture->dim >= SIM_DIM_CUBE && texture->dim != SIM_DIM_2D_MSAA;
}

static void
take_gradients(const struct sim_tex_request *request, union sim_vec result[4])
{
   const unsigned step = request->op == SIM_TEX_GET_GRADIENTS_H ? 1 : 2;
   const unsigned within_quad = request->inst_mod & 1 ? step : 3;

   for (unsigned c = 0; c < 4; c++) {
      const union sim_vec *src = sim_as_vec(request->src[c]);
      for (unsigned i = 0; i < sim_lane_count(request->mask); i++) {
         const unsigned first = i & ~within_quad;
         result[c].f[i] = src->f[first + step] - src->f[first];
      }
   }
}

static void
query_size(const struct sim_texture *texture, const struct sim_tex_request *request,
           union sim_vec result[4])
{
   const struct sim_level *base = &texture->level[texture->base_level];
   const unsigned layers = (texture->last_layer - texture->first_layer + 1) /
                           (texture->dim == SIM_DIM_CUBE ? SIM_CUBE_FACES : 1);

   u_foreach_bit64 (i, request->mask) {
      const unsigned level = MIN2(request->src[0][i], SIM_MAX_LEVELS);
      result[0].u[i] = u_minify(base->size[0], level);
      result[1].u[i] = texture->dim == SIM_DIM_1D_ARRAY ? layers : u_minify(base->size[1], level);
      result[2].u[i] = texture->dim == SIM_DIM_3D ? u_minify(base->size[2], level) : layers;
      result[3].u[i] = texture->last_level - texture->base_level + 1;
   }
}

/* The fourth operand is a level or a sample. Whatever lies outside the view reads as zero. */
SIM_VECTORISED static void
load_texels(struct sim_device *dev, const struct sim_texture *texture,
            const struct sim_tex_request *request, union sim_vec channels[4])
{
   const unsigned count = sim_lane_count(request->mask), axes = sim_texture_axes(texture);
   const union sim_vec *z = is_layered(texture) ? sim_as_vec(request->src[2]) : &zeros;
   const union sim_vec *w = sim_as_vec(request->src[3]);
   const uint32_t base = texture->base_level, levels = texture->last_level - base;
   const uint32_t first = texture->first_layer, layers = texture->last_layer - first;
   const uint32_t samples = texture->samples;
   union sim_vec level, texel[3];

   sim_foreach_lane (i, count) {
      level.u[i] = base + MIN2(w->u[i], levels);
      texel[1].u[i] = 0;
      texel[2].u[i] = (first + MIN2(z->u[i], layers)) * samples + (w->u[i] & (samples - 1));
   }
   for (unsigned axis = 0; axis < axes; axis++) {
      const uint32_t *src = request->src[axis], offset = request->offset[axis] >> 1;
      sim_foreach_lane (i, count)
         texel[axis].u[i] = src[i] + offset;
   }

   struct sim_level_lanes lanes;
   const union sim_vec *position[] = {&texel[0], &texel[1], &texel[2]};
   sim_spread_levels(texture, &level, count, &lanes);
   sim_read_texels(texture, &dev->surface->blocks, &lanes, position, zeros.u, count, channels);
}

/* Operands that had to be converted. */
struct operands {
   union sim_vec face_coord[2], offset[3];
};

static ALWAYS_INLINE void
take_layer(struct sim_lookup *lookup, struct operands *operands)
{
   const struct sim_texture *texture = lookup->texture;
   const unsigned count = lookup->count;
   const int32_t first = texture->first_layer, more = texture->last_layer - first;
   const union sim_vec *z = is_layered(texture) ? lookup->coord[2] : &zeros;

   if (texture->dim != SIM_DIM_CUBE) {
      sim_foreach_lane (i, count)
         lookup->layer.i[i] = first + (int32_t)rintf(sim_clamp(z->f[i], 0, (float)more));
      return;
   }

   const int32_t last_cube = more / SIM_CUBE_FACES;
   sim_foreach_lane (i, count) {
      const int32_t id = (int32_t)rintf(sim_clamp(z->f[i], 0, INT16_MAX));
      const int32_t layer = MIN2(id / CUBE_STRIDE, last_cube) * SIM_CUBE_FACES +
                            MIN2(id % CUBE_STRIDE, SIM_CUBE_FACES - 1);
      lookup->layer.i[i] = first + MIN2(layer, more);
   }

   /* Coordinates on a face run from 1 to 2. */
   for (unsigned axis = 0; axis < 2; axis++) {
      const union sim_vec *coord = lookup->coord[axis];
      sim_foreach_lane (i, SIM_LANES)
         operands->face_coord[axis].f[i] = coord->f[i] - 1.0f;
      lookup->coord[axis] = &operands->face_coord[axis];
   }
}

SIM_VECTORISED static void
take_operands(const struct sim_tex_request *request, struct sim_lookup *lookup,
              struct operands *operands)
{
   lookup->mask = request->mask;
   lookup->count = sim_lane_count(request->mask);
   lookup->normalized = request->normalized;
   lookup->max_probes = 1;

   const bool w_is_lod = request->op == SIM_TEX_SAMPLE_L || request->op == SIM_TEX_SAMPLE_LB;
   const uint32_t *reference =
      request->reference ? request->reference : request->src[w_is_lod ? 2 : 3];
   lookup->reference = request->compare ? sim_as_vec(reference) : NULL;

   for (unsigned axis = 0; axis < 3; axis++) {
      const uint32_t *lane_offset = request->lane_offset[axis];
      union sim_vec *offset = &operands->offset[axis];

      lookup->coord[axis] = sim_as_vec(request->src[axis]);
      lookup->offset[axis] = lane_offset || request->offset[axis] ? offset : &zeros;
      if (lane_offset) {
         sim_foreach_lane (i, SIM_LANES)
            offset->i[i] = (int8_t)lane_offset[i] * SIM_SUBTEXELS;
      } else if (request->offset[axis]) {
         sim_fill(offset, request->offset[axis] * (SIM_SUBTEXELS / 2), SIM_LANES);
      }
   }
   take_layer(lookup, operands);
}

/* Whether the result is the same at every level of detail. */
static bool
ignores_lod(const struct sim_lookup *lookup)
{
   const struct sim_texture *texture = lookup->texture;
   const struct sim_sampler *sampler = lookup->sampler;

   return (sampler->mip_filter == SIM_MIP_NONE || texture->base_level == texture->last_level) &&
          sampler->min_linear == sampler->mag_linear &&
          MIN2(sampler->max_aniso, texture->max_aniso) == 1;
}

SIM_VECTORISED static void
find_lod(const struct sim_tex_request *request, struct sim_lookup *lookup)
{
   const unsigned count = lookup->count;

   if (request->op == SIM_TEX_SAMPLE_L || request->op == SIM_TEX_SAMPLE_LZ ||
       (request->op != SIM_TEX_GET_LOD && ignores_lod(lookup))) {
      sim_fill(&lookup->lod, 0, count);
   } else if (request->op == SIM_TEX_SAMPLE_G) {
      const union sim_vec *horizontal[3], *vertical[3];
      for (unsigned axis = 0; axis < 3; axis++) {
         horizontal[axis] = sim_as_vec(request->gradient_h[axis]);
         vertical[axis] = sim_as_vec(request->gradient_v[axis]);
      }
      sim_lod_from_gradients(lookup, horizontal, vertical);
   } else {
      sim_lod_from_quads(lookup);
   }

   const bool w_is_lod = request->op == SIM_TEX_SAMPLE_L || request->op == SIM_TEX_SAMPLE_LB;
   const union sim_vec *lane_bias = w_is_lod ? sim_as_vec(request->src[3]) : &zeros;
   const float bias = lookup->sampler->lod_bias + request->lod_bias / LOD_BIAS_ONE;
   sim_foreach_lane (i, count)
      lookup->lod.f[i] += lane_bias->f[i] + bias;
}

static void
report_lod(const struct sim_lookup *lookup, union sim_vec result[4])
{
   const struct sim_sampler *sampler = lookup->sampler;
   const unsigned levels = lookup->texture->last_level - lookup->texture->base_level;

   u_foreach_bit64 (i, lookup->mask) {
      const float lod = sim_clamp(lookup->lod.f[i], sampler->min_lod, sampler->max_lod);
      const float level = sim_clamp(lod, 0, sampler->mip_filter == SIM_MIP_NONE ? 0 : levels);
      result[0].f[i] = lookup->lod.f[i];
      result[1].f[i] = sampler->mip_filter == SIM_MIP_POINT ? ceilf(level + 0.5f) - 1 : level;
      result[2].u[i] = result[3].u[i] = 0;
   }
}

static void
gather(const struct sim_device *dev, const struct sim_lookup *lookup, unsigned component,
       union sim_vec result[4])
{
   /* Which corner each result is. Cayman has the order of the APIs. */
   static const uint8_t evergreen_order[4] = {1, 2, 3, 0}, cayman_order[4] = {2, 3, 1, 0};
   const struct sim_format *format = &lookup->texture->format;
   const uint8_t channel = lookup->reference ? 0 : lookup->texture->select[component];
   union sim_vec corners[4];

   if (channel >= format->num_channels) {
      const uint8_t constant[4] = {channel, channel, channel, channel};
      sim_select_channels(format, constant, NULL, lookup->count, result);
      return;
   }

   sim_gather(lookup, channel, corners);
   for (unsigned c = 0; c < 4; c++)
      result[c] = corners[(dev->chip->gen >= SIM_CAYMAN ? cayman_order : evergreen_order)[c]];
}

static void
sample(struct sim_device *dev, const struct sim_texture *texture, const struct sim_sampler *sampler,
       const struct sim_tex_request *request, union sim_vec result[4])
{
   struct operands operands;
   struct sim_lookup lookup;
   union sim_vec channels[4];

   if (texture->samples > 1)
      sim_fatal(dev, "resource-type", "a multisampled texture can be loaded from but not sampled");

   lookup.texture = texture;
   lookup.sampler = sampler;
   lookup.blocks = &dev->surface->blocks;
   take_operands(request, &lookup, &operands);

   if (request->op == SIM_TEX_GATHER4) {
      gather(dev, &lookup, request->inst_mod, result);
      return;
   }

   find_lod(request, &lookup);
   if (request->op == SIM_TEX_GET_LOD) {
      report_lod(&lookup, result);
      return;
   }

   sim_filter(&lookup, channels);
   sim_select_channels(&texture->format, texture->select, channels, lookup.count, result);
}

static void
fill_result(union sim_vec result[4], uint32_t value)
{
   for (unsigned c = 0; c < 4; c++)
      sim_fill(&result[c], value, SIM_LANES);
}

void
sim_texture_operate(struct sim_device *dev, const struct sim_texture *texture,
                    const struct sim_sampler *sampler, const struct sim_tex_request *request,
                    union sim_vec result[4])
{
   union sim_vec channels[4];

   if (request->op == SIM_TEX_GET_RESINFO) {
      query_size(texture, request, result);
   } else if (request->op == SIM_TEX_LD) {
      load_texels(dev, texture, request, channels);
      sim_select_channels(&texture->format, texture->select, channels,
                          sim_lane_count(request->mask), result);
   } else {
      sample(dev, texture, sampler, request, result);
   }
}

void
sim_texture_fetch(struct sim_device *dev, const struct sim_tex_request *request,
                  uint32_t result[4][SIM_FETCH_LANES])
{
   union sim_vec *vectors = (union sim_vec *)result;

   if (!request->mask)
      return;
   if (request->op == SIM_TEX_GET_GRADIENTS_H || request->op == SIM_TEX_GET_GRADIENTS_V) {
      take_gradients(request, vectors);
      return;
   }

   const struct sim_texture *texture = sim_decode_texture(dev, request->bank, request->resource);
   if (!texture) {
      fill_result(vectors, 0);
   } else if (request->op == SIM_TEX_GET_NUM_SAMPLES) {
      fill_result(vectors, 0);
      sim_fill(&vectors[3], texture->samples, SIM_LANES);
   } else if (request->op == SIM_TEX_LD && request->inst_mod == 1 && sim_is_evergreen(dev)) {
      fill_result(vectors, SIM_FMASK_IDENTITY);
   } else {
      struct sim_sampler sampler = {0};
      if (request->op != SIM_TEX_LD && request->op != SIM_TEX_GET_RESINFO)
         sim_decode_sampler(dev, request->bank, request->sampler, texture, &sampler);
      sim_texture_operate(dev, texture, &sampler, request, vectors);
   }
}
