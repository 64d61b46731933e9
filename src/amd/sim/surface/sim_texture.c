/* SPDX-License-Identifier: MIT */

/* The levels of a texture, and reading its texels.
 *
 * Every level and layer that a view reaches is checked against its buffer when the view is mapped.
 * A read of a texel inside its level therefore needs no check of its own.
 */

#include "sim_texture.h"

#include "util/format/u_format.h"

#include "si/sim_si_surface.h"
#include "sim_memory.h"

/* Levels after the first are stored as if their sizes were powers of two. */
static unsigned
stored_size(unsigned size, unsigned level)
{
   return level ? util_next_power_of_two(u_minify(size, level)) : size;
}

static unsigned
stored_layers(const struct sim_device *dev, enum sim_dim dim, unsigned depth, unsigned level)
{
   if (dim == SIM_DIM_3D)
      return util_next_power_of_two(u_minify(depth, level));
   if (dim == SIM_DIM_CUBE && dev->chip->gen == SIM_R600)
      return SIM_CUBE_FACES;
   return util_next_power_of_two(dim == SIM_DIM_CUBE ? depth * SIM_CUBE_FACES : depth);
}

static struct sim_level
shape_level(const struct sim_device *dev, const struct sim_format *format,
            const struct sim_texture_storage *storage, unsigned index)
{
   struct sim_level level = {
      .size = {u_minify(storage->width, index), u_minify(storage->height, index),
               u_minify(storage->depth, index)},
      .tiling = storage->tiling,
   };
   if (sim_is_gcn(dev)) {
      sim_si_pad_level(format, storage, index, &level);
      return level;
   }

   unsigned rows =
      DIV_ROUND_UP(stored_size(storage->height, index), 1 << format->block_height_log2);

   if (index == 0) {
      level.pitch = storage->pitch >> format->block_width_log2;
      rows = align(rows, 1u << level.tiling.height_log2);
   } else {
      level.pitch = DIV_ROUND_UP(stored_size(storage->width, index), 1 << format->block_width_log2);
      level.tiling = sim_pad_level(dev, level.tiling, format->bytes, &level.pitch, &rows);
   }
   level.slice = level.pitch * rows;
   return level;
}

void
sim_texture_map(struct sim_device *dev, struct sim_texture *texture,
                const struct sim_texture_storage *storage)
{
   if (storage->width > storage->pitch) {
      sim_fatal(dev, "surface-layout", "a texture is %u wide but has a pitch of %u", storage->width,
                storage->pitch);
   }
   sim_check_pitch(dev, storage->tiling, storage->pitch >> texture->format.block_width_log2,
                   "a texture");

   const bool has_mip_address = texture->last_level && !sim_is_gcn(dev);
   const uint64_t origin =
      has_mip_address ? MIN2(storage->base_address, storage->mip_address) : storage->base_address;
   uint64_t address = storage->base_address;

   texture->tile_bits = sim_tile_bits(storage->tiling);
   for (unsigned l = 0; l <= texture->last_level; l++) {
      struct sim_level *level = &texture->level[l];
      *level = shape_level(dev, &texture->format, storage, l);
      level->offset = address - origin;
      if (texture->dim != SIM_DIM_3D)
         level->size[2] = (texture->last_layer + 1) * texture->samples;

      const uint64_t slice_bytes = (uint64_t)level->slice * texture->format.bytes;
      if (l >= texture->base_level) {
         const uint8_t *data = sim_map(dev, address, slice_bytes * level->size[2], "texture level");
         texture->data = data - level->offset;
      }
      address = l == 0 && has_mip_address
                   ? storage->mip_address
                   : address + slice_bytes * stored_layers(dev, texture->dim, storage->depth, l);
   }

   if (has_mip_address && texture->base_level == 0 &&
       sim_buffer_at(dev, storage->base_address) != sim_buffer_at(dev, storage->mip_address))
      sim_fatal(dev, "unknown", "a texture keeps its mip levels in a second buffer");

   sim_debug(
      dev, SIM_DEBUG_SURFACES,
      "texture at 0x%llx: %u x %u x %u of %u bytes, pitch %u, array mode %u, levels %u to %u",
      (unsigned long long)storage->base_address, storage->width, storage->height, storage->depth,
      texture->format.bytes, storage->pitch, storage->tiling.mode, texture->base_level,
      texture->last_level);
}

SIM_VECTORISED void
sim_spread_levels(const struct sim_texture *texture, const union sim_vec *level, unsigned count,
                  struct sim_level_lanes *lanes)
{
   int32_t lowest = SIM_MAX_LEVELS, highest = 0;
   sim_foreach_lane (i, count) {
      lowest = MIN2(lowest, level->i[i]);
      highest = MAX2(highest, level->i[i]);
   }

   const struct sim_level first = texture->level[lowest];
   sim_foreach_lane (i, count) {
      for (unsigned axis = 0; axis < 3; axis++)
         lanes->size[axis].u[i] = first.size[axis];
      lanes->offset.u[i] = first.offset;
      lanes->pitch.u[i] = first.pitch;
      lanes->slice.u[i] = first.slice;
   }

   /* A wave spans few levels, so a pass for each beats a table lookup for each lane. */
   for (int32_t l = lowest + 1; l <= highest; l++) {
      const struct sim_level next = texture->level[l];
      sim_foreach_lane (i, count) {
         const uint32_t takes = level->i[i] == l ? ~0u : 0;
         for (unsigned axis = 0; axis < 3; axis++)
            lanes->size[axis].u[i] += (next.size[axis] - first.size[axis]) & takes;
         lanes->offset.u[i] += (next.offset - first.offset) & takes;
         lanes->pitch.u[i] += (next.pitch - first.pitch) & takes;
         lanes->slice.u[i] += (next.slice - first.slice) & takes;
      }
   }
}

/* The byte offset of the element that holds each texel, and whether any texel lies outside its
 * level. Those that do are marked in `outside`, and get an offset that is safe to read.
 */
static ALWAYS_INLINE bool
texel_offsets(const struct sim_texture *texture, const struct sim_level_lanes *levels,
              const union sim_vec *const position[3], unsigned count, union sim_vec *offset,
              union sim_vec *outside)
{
   const union sim_vec *x = position[0], *y = position[1], *z = position[2];
   const uint32_t block_width = texture->format.block_width_log2;
   const uint32_t block_height = texture->format.block_height_log2;
   const uint32_t bytes_log2 = util_logbase2(texture->format.bytes);
   const uint32_t tile_bits = texture->tile_bits;
   uint32_t any = 0;

   sim_foreach_lane (i, count) {
      const uint32_t index =
         sim_index_of_x(x->u[i] >> block_width, tile_bits) +
         sim_index_of_y(y->u[i] >> block_height, levels->pitch.u[i], tile_bits) +
         z->u[i] * levels->slice.u[i];
      const uint32_t out =
         -(uint32_t)((x->u[i] >= levels->size[0].u[i]) | (y->u[i] >= levels->size[1].u[i]) |
                     (z->u[i] >= levels->size[2].u[i]));
      offset->u[i] = levels->offset.u[i] + ((index << bytes_log2) & ~out);
      outside->u[i] = out;
      any |= out;
   }
   return any;
}

SIM_VECTORISED uint64_t
sim_find_texels(const struct sim_texture *texture, const struct sim_level_lanes *levels,
                const union sim_vec *const position[3], unsigned count, union sim_vec *offset)
{
   union sim_vec outside;
   uint64_t inside = UINT64_MAX;

   if (texel_offsets(texture, levels, position, count, offset, &outside)) {
      for (unsigned i = 0; i < (count & ~7u); i++)
         inside &= ~((uint64_t)(outside.u[i] & 1) << i);
   }
   return inside;
}

static const struct sim_block *
decode_block(struct sim_block_cache *cache, const struct sim_format *format, const uint8_t *source)
{
   const uint32_t hash = (uint32_t)((uintptr_t)source >> 2) * 0x9e3779b1u;
   struct sim_block *block = &cache->block[(hash >> 24) % ARRAY_SIZE(cache->block)];

   if (block->source != source || block->epoch != cache->epoch ||
       block->format != format->block_format) {
      block->source = source;
      block->epoch = cache->epoch;
      block->format = format->block_format;
      util_format_unpack_rgba_rect(format->block_format, block->texel, 4 * sizeof(block->texel[0]),
                                   source, format->bytes, 1 << format->block_width_log2,
                                   1 << format->block_height_log2);
   }
   return block;
}

static void
read_blocks(const struct sim_texture *texture, struct sim_block_cache *cache,
            const union sim_vec *offset, const union sim_vec *const position[3], unsigned count,
            union sim_vec channels[4])
{
   const struct sim_format *format = &texture->format;

   for (unsigned i = 0; i < count; i++) {
      const struct sim_block *block = decode_block(cache, format, texture->data + offset->u[i]);
      const unsigned x = position[0]->u[i] & BITFIELD_MASK(format->block_width_log2);
      const unsigned y = position[1]->u[i] & BITFIELD_MASK(format->block_height_log2);
      for (unsigned c = 0; c < 4; c++)
         channels[c].f[i] = block->texel[y * 4 + x][c];
   }
}

SIM_VECTORISED void
sim_read_texels(const struct sim_texture *texture, struct sim_block_cache *blocks,
                const struct sim_level_lanes *levels, const union sim_vec *const position[3],
                const uint32_t border[4], unsigned count, union sim_vec channels[4])
{
   const struct sim_format *format = &texture->format;
   union sim_vec offset, outside, words[4];
   const bool any_outside = texel_offsets(texture, levels, position, count, &offset, &outside);

   if (format->block_format) {
      read_blocks(texture, blocks, &offset, position, count, channels);
   } else {
      sim_load_elements(texture->data, &offset, format->bytes, count, words);
      for (unsigned c = 0; c < format->num_channels; c++)
         sim_unpack_channel(format->channel[c], words, count, &channels[c]);
   }

   for (unsigned c = 0; any_outside && c < format->num_channels; c++) {
      const uint32_t value = border[c];
      sim_foreach_lane (i, count)
         channels[c].u[i] = (value & outside.u[i]) | (channels[c].u[i] & ~outside.u[i]);
   }
}
