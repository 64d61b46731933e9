/* SPDX-License-Identifier: MIT */

/* Wrapping and filtering.
 *
 * A filtered result is a weighted sum over probes, levels and the corners of a footprint. A wave
 * takes the union of its lanes' terms, and a lane gives weight zero to those it does not need. A
 * wave that needs one texel for each lane gets its bits untouched.
 */

#include "sim_texture.h"

/* Texel positions stay where floats still hold whole numbers, and subtexels fit 31 bits. */
#define POSITION_LIMIT ((float)(1 << 22))

/* The two texels around each lane's position on one axis, and the weight of the second. */
struct span {
   union sim_vec texel[2];
   union sim_vec fraction;
};

struct footprint {
   struct sim_level_lanes levels;
   struct span span[3];
};

static const union sim_vec zeros;

static ALWAYS_INLINE int32_t
modulo(int32_t value, int32_t period)
{
   const int32_t turns = (int32_t)floorf(((float)value + 0.5f) / (float)period);
   return sim_clamp_int(value - turns * period, 0, period - 1);
}

/* Texels that belong to the border are left outside the level. */
static ALWAYS_INLINE void
wrap_span(unsigned wrap, bool power_of_two, const union sim_vec *size, unsigned count,
          struct span *span)
{
   union sim_vec *first = &span->texel[0], *second = &span->texel[1];

   if (wrap == SIM_WRAP_REPEAT && power_of_two) {
      sim_foreach_lane (i, count) {
         second->i[i] = (first->i[i] + 1) & (size->i[i] - 1);
         first->i[i] &= size->i[i] - 1;
      }
   } else if (wrap == SIM_WRAP_REPEAT) {
      sim_foreach_lane (i, count) {
         const int32_t texel = modulo(first->i[i], size->i[i]);
         first->i[i] = texel;
         second->i[i] = texel + 1 == size->i[i] ? 0 : texel + 1;
      }
   } else if (wrap == SIM_WRAP_MIRROR) {
      sim_foreach_lane (i, count) {
         const int32_t last = 2 * size->i[i] - 1;
         const int32_t texel = modulo(first->i[i], last + 1);
         const int32_t next = texel == last ? 0 : texel + 1;
         first->i[i] = MIN2(texel, last - texel);
         second->i[i] = MIN2(next, last - next);
      }
   } else if ((wrap & ~1u) == SIM_WRAP_EDGE) {
      sim_foreach_lane (i, count) {
         second->i[i] = sim_clamp_int(first->i[i] + 1, 0, size->i[i] - 1);
         first->i[i] = sim_clamp_int(first->i[i], 0, size->i[i] - 1);
      }
   } else {
      sim_foreach_lane (i, count)
         second->i[i] = first->i[i] + 1;
   }
}

static bool
crosses_faces(const struct sim_lookup *lookup)
{
   return lookup->texture->dim == SIM_DIM_CUBE && lookup->sampler->seamless;
}

/* `linear` is all ones for the lanes that interpolate. */
SIM_VECTORISED static void
place_span(const struct sim_lookup *lookup, unsigned axis, const union sim_vec *coord,
           const union sim_vec *size, const union sim_vec *linear, struct span *span)
{
   const unsigned count = lookup->count;
   const unsigned wrap = crosses_faces(lookup) ? SIM_WRAP_HALF_BORDER : lookup->sampler->wrap[axis];
   const union sim_vec *offset = lookup->offset[axis];
   const int32_t normalized = lookup->normalized & BITFIELD_BIT(axis) ? ~0 : 0;
   const float rounding = lookup->sampler->truncate ? 0.0f : 0.5f;
   union sim_vec position;

   sim_foreach_lane (i, count) {
      const float scale = (float)((size->i[i] & normalized) | (1 & ~normalized));
      const float texels = sim_clamp(coord->f[i] * scale, -POSITION_LIMIT, POSITION_LIMIT);
      position.i[i] = (int32_t)floorf(texels * SIM_SUBTEXELS + rounding) + offset->i[i];
   }

   if (wrap > SIM_WRAP_MIRROR && (wrap & 1)) {
      sim_foreach_lane (i, count)
         position.i[i] = position.i[i] < 0 ? -position.i[i] : position.i[i];
   }
   if ((wrap & ~1u) == SIM_WRAP_HALF_BORDER) {
      sim_foreach_lane (i, count) {
         const int32_t end = size->i[i] * SIM_SUBTEXELS - (1 & ~linear->i[i]);
         position.i[i] = sim_clamp_int(position.i[i], 0, end);
      }
   }

   sim_foreach_lane (i, count) {
      const int32_t start = position.i[i] - (SIM_SUBTEXELS / 2 & linear->i[i]);
      span->texel[0].i[i] = start >> SIM_SUBTEXEL_BITS;
      span->fraction.f[i] = (float)(start & (SIM_SUBTEXELS - 1) & linear->i[i]) / SIM_SUBTEXELS;
   }
   wrap_span(wrap, util_is_power_of_two_nonzero(lookup->texture->level[0].size[axis]), size, count,
             span);
}

static void
place_footprint(const struct sim_lookup *lookup, const union sim_vec *const coord[3],
                const union sim_vec *linear, struct footprint *footprint)
{
   for (unsigned axis = 0; axis < sim_texture_axes(lookup->texture); axis++) {
      place_span(lookup, axis, coord[axis], &footprint->levels.size[axis], linear,
                 &footprint->span[axis]);
   }
}

/* Bit n of a corner picks the texel on axis n. */
static void
corner_position(const struct sim_lookup *lookup, const struct footprint *footprint, unsigned corner,
                const union sim_vec *position[3])
{
   const unsigned axes = sim_texture_axes(lookup->texture);

   position[0] = &footprint->span[0].texel[corner & 1];
   position[1] = axes > 1 ? &footprint->span[1].texel[corner >> 1 & 1] : &zeros;
   position[2] = axes > 2 ? &footprint->span[2].texel[corner >> 2] : &lookup->layer;
}

static void
cross_faces(const struct sim_lookup *lookup, const union sim_vec *size,
            const union sim_vec *position[3], union sim_vec moved[3])
{
   for (unsigned axis = 0; axis < 3; axis++) {
      moved[axis] = *position[axis];
      position[axis] = &moved[axis];
   }

   for (unsigned i = 0; i < lookup->count; i++) {
      if (moved[0].u[i] < size->u[i] && moved[1].u[i] < size->u[i])
         continue;

      const unsigned from = (moved[2].u[i] - lookup->texture->first_layer) % SIM_CUBE_FACES;
      unsigned face = from;
      sim_cube_cross_edge(size->i[i], &moved[0].i[i], &moved[1].i[i], &face);
      moved[2].u[i] += face - from;
   }
}

SIM_VECTORISED static void
read_corner(const struct sim_lookup *lookup, const struct footprint *footprint, unsigned corner,
            union sim_vec channels[4])
{
   const struct sim_texture *texture = lookup->texture;
   const union sim_vec *position[3];
   union sim_vec moved[3];

   corner_position(lookup, footprint, corner, position);
   if (crosses_faces(lookup))
      cross_faces(lookup, &footprint->levels.size[0], position, moved);
   sim_read_texels(texture, lookup->blocks, &footprint->levels, position, lookup->sampler->border,
                   lookup->count, channels);

   if (lookup->reference) {
      const bool unit_range = texture->format.channel[0].number == SIM_UNORM;
      const float low = unit_range ? 0.0f : -INFINITY, high = unit_range ? 1.0f : INFINITY;
      const unsigned func = lookup->sampler->compare, count = lookup->count;
      const union sim_vec *reference = lookup->reference;

      sim_foreach_lane (i, count) {
         const bool pass = sim_compare(func, sim_clamp(reference->f[i], low, high), channels->f[i]);
         channels->f[i] = pass ? 1.0f : 0.0f;
      }
   }
}

SIM_VECTORISED static void
add_corner(const struct sim_lookup *lookup, const struct footprint *footprint, unsigned corner,
           const union sim_vec *share, union sim_vec sum[4])
{
   const unsigned count = lookup->count;
   union sim_vec weight = *share, channels[4];

   for (unsigned axis = 0; axis < sim_texture_axes(lookup->texture); axis++) {
      const union sim_vec *fraction = &footprint->span[axis].fraction;
      const float base = corner >> axis & 1 ? 0.0f : 1.0f;
      sim_foreach_lane (i, count)
         weight.f[i] *= fabsf(base - fraction->f[i]);
   }

   read_corner(lookup, footprint, corner, channels);
   for (unsigned c = 0; c < lookup->texture->format.num_channels; c++) {
      /* An infinite texel must not spoil the lanes that give it no weight. */
      sim_foreach_lane (i, count) {
         const float term = weight.f[i] * channels[c].f[i];
         sum[c].f[i] += weight.f[i] > 0.0f ? term : 0.0f;
      }
   }
}

/* Whether add_byte_corners() applies: two axes, UNORM bytes, and no texel outside the level. */
static bool
has_plain_bytes(const struct sim_lookup *lookup)
{
   const struct sim_format *format = &lookup->texture->format;

   if (sim_texture_axes(lookup->texture) != 2 || lookup->reference || crosses_faces(lookup) ||
       format->block_format || lookup->sampler->wrap[0] >= SIM_WRAP_HALF_BORDER ||
       lookup->sampler->wrap[1] >= SIM_WRAP_HALF_BORDER)
      return false;

   for (unsigned c = 0; c < format->num_channels; c++) {
      if (format->channel[c].number != SIM_UNORM || format->channel[c].bits != 8)
         return false;
   }
   return true;
}

/* Blends the bytes at bits 0 and 16 of two words, each into a 16-bit sum. */
static ALWAYS_INLINE uint32_t
blend_byte_pairs(uint32_t a, uint32_t b, uint32_t fraction)
{
   const uint32_t mask = 0x00ff00ff;
   return ((a & mask) << SIM_SUBTEXEL_BITS) + ((b & mask) - (a & mask)) * fraction;
}

/* All four corners at once, for the formats that most programs use. Sums count 255ths. */
SIM_VECTORISED static void
add_byte_corners(const struct sim_lookup *lookup, const struct footprint *footprint,
                 const union sim_vec *share, union sim_vec sum[4])
{
   const struct sim_level_lanes *levels = &footprint->levels;
   const struct span *x = &footprint->span[0], *y = &footprint->span[1];
   const unsigned count = lookup->count, bytes = lookup->texture->format.bytes;
   const uint32_t bytes_log2 = util_logbase2(bytes), tile_bits = lookup->texture->tile_bits;
   union sim_vec offset[4], word[4];

   sim_foreach_lane (i, count) {
      const uint32_t slice = lookup->layer.u[i] * levels->slice.u[i];
      for (unsigned corner = 0; corner < 4; corner++) {
         const uint32_t index =
            slice + sim_index_of_x(x->texel[corner & 1].u[i], tile_bits) +
            sim_index_of_y(y->texel[corner >> 1].u[i], levels->pitch.u[i], tile_bits);
         offset[corner].u[i] = levels->offset.u[i] + (index << bytes_log2);
      }
   }
   for (unsigned corner = 0; corner < 4; corner++)
      sim_load_elements(lookup->texture->data, &offset[corner], bytes, count, &word[corner]);

   sim_foreach_lane (i, count) {
      const uint32_t across = (int32_t)(x->fraction.f[i] * SIM_SUBTEXELS);
      const float scale = share->f[i] / SIM_SUBTEXELS;
      const float lower = scale * y->fraction.f[i], upper = scale - lower;

      for (unsigned c = 0; c < 2; c++) {
         const uint32_t top =
            blend_byte_pairs(word[0].u[i] >> 8 * c, word[1].u[i] >> 8 * c, across);
         const uint32_t low =
            blend_byte_pairs(word[2].u[i] >> 8 * c, word[3].u[i] >> 8 * c, across);
         sum[c].f[i] += upper * (int32_t)(top & 0xffff) + lower * (int32_t)(low & 0xffff);
         sum[c + 2].f[i] += upper * (int32_t)(top >> 16) + lower * (int32_t)(low >> 16);
      }
   }
}

/* The levels and filter that each lane's level of detail asks for. */
struct choice {
   union sim_vec level[2], share[2], linear;
   bool two_levels, any_linear;
};

SIM_VECTORISED static void
choose_levels(struct sim_lookup *lookup, struct choice *choice)
{
   const struct sim_texture *texture = lookup->texture;
   const struct sim_sampler *sampler = lookup->sampler;
   const unsigned count = lookup->count;
   const bool filterable = !sim_format_is_integer(&texture->format);
   const int32_t mag = filterable && sampler->mag_linear ? ~0 : 0;
   const int32_t min = filterable && sampler->min_linear ? ~0 : 0;
   const int32_t base = texture->base_level, last = texture->last_level;
   const float top = sampler->mip_filter == SIM_MIP_NONE ? 0 : last - base;
   const float min_lod = sampler->min_lod, max_lod = sampler->max_lod;
   const int32_t blend =
      filterable && sampler->mip_filter == SIM_MIP_LINEAR ? SIM_SUBTEXELS - 1 : 0;
   const int32_t rounding = blend ? 0 : SIM_SUBTEXELS / 2 - 1;
   int32_t any_linear = 0, any_blend = 0;

   /* Idle lanes follow a busy one, so that they add no terms. */
   u_foreach_bit64 (i, ~lookup->mask & BITFIELD64_MASK(count))
      lookup->lod.f[i] = lookup->lod.f[__builtin_ctzll(lookup->mask)];

   sim_foreach_lane (i, count) {
      const float lod = sim_clamp(lookup->lod.f[i], min_lod, max_lod);
      const int32_t fixed = (int32_t)(sim_clamp(lod, 0, top) * SIM_SUBTEXELS + 0.5f) + rounding;
      const int32_t level = base + (fixed >> SIM_SUBTEXEL_BITS);
      const int32_t linear = lod > 0.5f / SIM_SUBTEXELS ? min : mag;

      choice->level[0].i[i] = level;
      choice->level[1].i[i] = MIN2(level + 1, last);
      choice->share[1].f[i] = (float)(fixed & blend) / SIM_SUBTEXELS;
      choice->share[0].f[i] = 1.0f - choice->share[1].f[i];
      choice->linear.i[i] = linear;
      any_linear |= linear;
      any_blend |= fixed & blend;
   }
   choice->any_linear = any_linear;
   choice->two_levels = any_blend;
}

/* Spaces each lane's probes evenly along its line, and splits its share among them. */
static ALWAYS_INLINE void
place_probe(const struct sim_lookup *lookup, unsigned probe, const union sim_vec *share,
            union sim_vec coord[2], union sim_vec *probe_share)
{
   const unsigned count = lookup->count;
   const union sim_vec *s = lookup->coord[0], *t = lookup->coord[1];

   sim_foreach_lane (i, count) {
      const float step = 1.0f / lookup->probes.f[i], part = share->f[i] * step;
      const float along = ((float)probe + 0.5f) * step - 0.5f;
      coord[0].f[i] = s->f[i] + along * lookup->extent[0].f[i];
      coord[1].f[i] = t->f[i] + along * lookup->extent[1].f[i];
      probe_share->f[i] = along < 0.5f ? part : 0.0f;
   }
}

SIM_VECTORISED static void
sum_terms(const struct sim_lookup *lookup, const struct choice *choice, union sim_vec sum[4])
{
   const unsigned count = lookup->count;
   const unsigned corners = choice->any_linear ? 1 << sim_texture_axes(lookup->texture) : 1;
   const bool bytes = has_plain_bytes(lookup);
   struct footprint footprint;

   for (unsigned c = 0; c < 4; c++)
      sim_fill(&sum[c], 0, count);

   for (unsigned l = 0; l <= choice->two_levels; l++) {
      sim_spread_levels(lookup->texture, &choice->level[l], count, &footprint.levels);

      for (unsigned probe = 0; probe < lookup->max_probes; probe++) {
         const union sim_vec *share = &choice->share[l];
         union sim_vec moved[2], probe_share;
         const union sim_vec *const probe_coord[3] = {&moved[0], &moved[1], &zeros};

         if (lookup->max_probes > 1) {
            place_probe(lookup, probe, share, moved, &probe_share);
            share = &probe_share;
         }
         place_footprint(lookup, lookup->max_probes > 1 ? probe_coord : lookup->coord,
                         &choice->linear, &footprint);

         if (bytes)
            add_byte_corners(lookup, &footprint, share, sum);
         for (unsigned corner = 0; !bytes && corner < corners; corner++)
            add_corner(lookup, &footprint, corner, share, sum);
      }
   }

   for (unsigned c = 0; bytes && c < lookup->texture->format.num_channels; c++) {
      sim_foreach_lane (i, count)
         sum[c].f[i] /= 255.0f;
   }
}

void
sim_filter(struct sim_lookup *lookup, union sim_vec channels[4])
{
   struct choice choice;

   choose_levels(lookup, &choice);
   if (choice.any_linear || choice.two_levels ||
       (lookup->max_probes > 1 && !sim_format_is_integer(&lookup->texture->format))) {
      sum_terms(lookup, &choice, channels);
      return;
   }

   struct footprint footprint;
   sim_spread_levels(lookup->texture, &choice.level[0], lookup->count, &footprint.levels);
   place_footprint(lookup, lookup->coord, &choice.linear, &footprint);
   read_corner(lookup, &footprint, 0, channels);
}

void
sim_gather(const struct sim_lookup *lookup, unsigned channel, union sim_vec texels[4])
{
   const struct sim_texture *texture = lookup->texture;
   union sim_vec level, linear, channels[4];
   struct footprint footprint;

   /* Integer formats keep the footprint of point sampling, which is half a texel further on. */
   sim_fill(&linear, sim_format_is_integer(&texture->format) ? 0 : ~0u, SIM_LANES);
   sim_fill(&level, texture->base_level, SIM_LANES);
   sim_spread_levels(texture, &level, lookup->count, &footprint.levels);
   place_footprint(lookup, lookup->coord, &linear, &footprint);

   for (unsigned corner = 0; corner < 4; corner++) {
      read_corner(lookup, &footprint, corner, channels);
      texels[corner] = channels[channel];
   }
}
