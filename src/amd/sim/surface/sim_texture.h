/* SPDX-License-Identifier: MIT */

/* The texture unit, apart from any generation's descriptors and instructions. */

#ifndef SIM_TEXTURE_H
#define SIM_TEXTURE_H

#include "sim_format.h"
#include "sim_layout.h"

#define SIM_MAX_LEVELS 16
#define SIM_CUBE_FACES 6

/* Filter weights and texel positions have this many fractional bits. */
#define SIM_SUBTEXEL_BITS 8
#define SIM_SUBTEXELS     (1 << SIM_SUBTEXEL_BITS)

enum sim_dim {
   SIM_DIM_1D,
   SIM_DIM_2D,
   SIM_DIM_3D,
   SIM_DIM_CUBE,
   SIM_DIM_1D_ARRAY,
   SIM_DIM_2D_ARRAY,
   SIM_DIM_2D_MSAA,
   SIM_DIM_2D_ARRAY_MSAA,
};

/* A clamp with bit 0 set mirrors once, about zero. */
enum sim_wrap {
   SIM_WRAP_REPEAT = 0,
   SIM_WRAP_MIRROR = 1,
   SIM_WRAP_EDGE = 2,
   SIM_WRAP_HALF_BORDER = 4,
   SIM_WRAP_BORDER = 6,
};

enum sim_mip_filter {
   SIM_MIP_NONE,
   SIM_MIP_POINT,
   SIM_MIP_LINEAR,
};

struct sim_level {
   uint32_t size[3]; /* in texels */
   uint32_t offset;  /* in bytes, from sim_texture::data */
   uint32_t pitch, slice;
   struct sim_tiling tiling;
};

struct sim_texture {
   enum sim_dim dim;
   struct sim_format format;
   uint8_t select[4];
   unsigned base_level, last_level;
   unsigned first_layer, last_layer;
   unsigned samples;
   unsigned max_aniso;

   const uint8_t *data;
   uint32_t tile_bits;
   struct sim_level level[SIM_MAX_LEVELS];
};

/* What a descriptor says of a texture's memory. */
struct sim_texture_storage {
   uint64_t base_address, mip_address;
   unsigned width, height, depth, pitch; /* in texels; depth counts layers, or cubes */
   struct sim_tiling tiling;

   /* Southern Islands has no mip_address. With this set, the first level is padded like the rest.
    */
   bool pow2_pad;
};

struct sim_sampler {
   uint8_t wrap[3]; /* enum sim_wrap */
   bool mag_linear, min_linear;
   enum sim_mip_filter mip_filter;
   unsigned max_aniso;
   unsigned compare; /* enum sim_compare */
   bool seamless;
   bool truncate; /* point sampling does not round to a subtexel first */
   float min_lod, max_lod, lod_bias;
   uint32_t border[4]; /* by channel of the format */
};

/* Decoded blocks of compressed textures. An entry lasts while `epoch` does not change. */
struct sim_block_cache {
   uint64_t epoch;
   struct sim_block {
      uint64_t epoch;
      const uint8_t *source;
      enum pipe_format format;
      float texel[16][4];
   } block[256];
};

/* The level that each lane reads. */
struct sim_level_lanes {
   union sim_vec size[3], offset, pitch, slice;
};

/* A sample operation on a wave. */
struct sim_lookup {
   const struct sim_texture *texture;
   const struct sim_sampler *sampler;
   struct sim_block_cache *blocks;
   uint64_t mask;
   unsigned count;

   const union sim_vec *coord[3];  /* a cube's are in [0, 1] on their face */
   unsigned normalized;            /* a bit for each of them */
   const union sim_vec *offset[3]; /* in subtexels */
   const union sim_vec *reference; /* to compare with, or NULL */
   union sim_vec layer;            /* counted from the start of the texture */

   union sim_vec lod;

   /* With anisotropy, each lane averages `probes` samples along a line of this extent. */
   unsigned max_probes;
   union sim_vec probes, extent[2];
};

/* How many coordinates are filtered. */
static inline unsigned
sim_dim_axes(enum sim_dim dim)
{
   return dim == SIM_DIM_3D ? 3 : dim == SIM_DIM_1D || dim == SIM_DIM_1D_ARRAY ? 1 : 2;
}

static inline unsigned
sim_texture_axes(const struct sim_texture *texture)
{
   return sim_dim_axes(texture->dim);
}

/* sim_texture.c */

/* Places the levels of a texture whose other fields are set, and checks their bounds. */
void sim_texture_map(struct sim_device *dev, struct sim_texture *texture,
                     const struct sim_texture_storage *storage);

/* Levels must lie between the base level and the last. */
void sim_spread_levels(const struct sim_texture *texture, const union sim_vec *level,
                       unsigned count, struct sim_level_lanes *lanes);

/* Reads texels as channels. The third position is a depth or a slice. Texels outside their level
 * are `border`.
 */
void sim_read_texels(const struct sim_texture *texture, struct sim_block_cache *blocks,
                     const struct sim_level_lanes *levels, const union sim_vec *const position[3],
                     const uint32_t border[4], unsigned count, union sim_vec channels[4]);

/* Gives each texel's offset in the texture's data. Returns the lanes that lie inside their level.
 */
uint64_t sim_find_texels(const struct sim_texture *texture, const struct sim_level_lanes *levels,
                         const union sim_vec *const position[3], unsigned count,
                         union sim_vec *offset);

/* sim_cube.c */

/* Gives the coordinates, in [0, 1] on its face, that a point of one face has on another's plane. */
void sim_cube_project(unsigned from, unsigned to, float coord[2]);

/* Moves a texel just beyond the edge of a face to the face next to it. */
void sim_cube_cross_edge(int32_t size, int32_t *x, int32_t *y, unsigned *face);

/* sim_lod.c: both set the lookup's level of detail and probes, before any bias or clamp. */

void sim_lod_from_quads(struct sim_lookup *lookup);
void sim_lod_from_gradients(struct sim_lookup *lookup, const union sim_vec *const horizontal[3],
                            const union sim_vec *const vertical[3]);

/* sim_filter.c */

/* Filters at the lookup's level of detail, which is biased but not yet clamped. */
void sim_filter(struct sim_lookup *lookup, union sim_vec channels[4]);

/* One channel of the four texels that bilinear filtering would use on the base level, in the
 * order top left, top right, bottom left, bottom right.
 */
void sim_gather(const struct sim_lookup *lookup, unsigned channel, union sim_vec texels[4]);

#endif
