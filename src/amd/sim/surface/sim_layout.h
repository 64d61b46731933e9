/* SPDX-License-Identifier: MIT */

/* Where the elements of a surface lie. Every unit finds them through this file.
 *
 * Sizes, alignments and the places of mip levels are the hardware's, since the driver computes
 * them too. The order inside a level is our own: rows of micro tiles in either tiled mode, rows of
 * elements in a tile, and a whole slice for each sample. Macro tiles only decide the padding.
 */

#ifndef SIM_LAYOUT_H
#define SIM_LAYOUT_H

#include "sim_device.h"

#define SIM_MICRO_TILE_LOG2 3
#define SIM_MICRO_TILE      (1 << SIM_MICRO_TILE_LOG2)

enum sim_array_mode {
   SIM_LINEAR_GENERAL = 0,
   SIM_LINEAR_ALIGNED = 1,
   SIM_TILED_1D = 2,
   SIM_TILED_2D = 4,
};

/* The size is that of the largest tile. */
struct sim_tiling {
   enum sim_array_mode mode;
   uint8_t width_log2, height_log2;
};

/* Evergreen's parameters of a macro tile, each as a logarithm. Older chips have none. */
struct sim_bank_shape {
   unsigned banks, width, height, aspect;
};

/* One mip level that is written or copied. Lengths count elements. */
struct sim_plane {
   uint8_t *data;
   struct sim_tiling tiling;
   uint32_t bytes; /* of an element */
   uint32_t pitch;
   uint32_t slice;
   uint32_t rows;
   uint32_t samples;
   uint32_t first_layer, last_layer;
};

/* Stops at a mode that is not modelled. `what` names the surface in reports. */
struct sim_tiling sim_tiling(struct sim_device *dev, unsigned mode,
                             const struct sim_bank_shape *banks, const char *what);

/* Stops unless rows of `pitch` elements hold whole tiles. */
void sim_check_pitch(struct sim_device *dev, struct sim_tiling tiling, unsigned pitch,
                     const char *what);

/* Gives a plane its data and rows, once it is known to lie in one buffer. */
void sim_plane_map(struct sim_device *dev, struct sim_plane *plane, uint64_t address,
                   const char *what);

/* Writes one element to every sample of the micro tile that holds a pixel. */
void sim_fill_tile(const struct sim_plane *plane, const void *element, unsigned x, unsigned y,
                   unsigned layer);

/* Pads the size of a mip level after the first, in elements, and returns its tiling: a level
 * smaller than a macro tile falls back to micro tiles.
 */
struct sim_tiling sim_pad_level(const struct sim_device *dev, struct sim_tiling tiling,
                                unsigned bytes, unsigned *width, unsigned *height);

/* The bits of a coordinate that place it inside a stored tile. */
static ALWAYS_INLINE uint32_t
sim_tile_bits(struct sim_tiling tiling)
{
   return tiling.mode >= SIM_TILED_1D ? SIM_MICRO_TILE - 1 : 0;
}

/* An element's index in its slice is the sum of these two. */
static ALWAYS_INLINE uint32_t
sim_index_of_x(uint32_t x, uint32_t tile_bits)
{
   return (x & tile_bits) + ((x & ~tile_bits) << (tile_bits ? SIM_MICRO_TILE_LOG2 : 0));
}

static ALWAYS_INLINE uint32_t
sim_index_of_y(uint32_t y, uint32_t pitch, uint32_t tile_bits)
{
   return (y & tile_bits) * SIM_MICRO_TILE + (y & ~tile_bits) * pitch;
}

/* Layers count from the first of the view; those beyond it go to its last. */
static inline uint32_t
sim_plane_layer(const struct sim_plane *plane, uint32_t layer)
{
   return MIN2(plane->first_layer + layer, plane->last_layer);
}

/* The byte offset of a pixel's first sample. */
static ALWAYS_INLINE uint32_t
sim_plane_offset(const struct sim_plane *plane, uint32_t x, uint32_t y, uint32_t layer)
{
   const uint32_t tile_bits = sim_tile_bits(plane->tiling);
   return (sim_plane_layer(plane, layer) * plane->samples * plane->slice +
           sim_index_of_x(x, tile_bits) + sim_index_of_y(y, plane->pitch, tile_bits)) *
          plane->bytes;
}

/* Bytes from a pixel in an even row to the one below. */
static inline uint32_t
sim_plane_row_step(const struct sim_plane *plane)
{
   return sim_index_of_y(1, plane->pitch, sim_tile_bits(plane->tiling)) * plane->bytes;
}

static inline uint32_t
sim_plane_sample_step(const struct sim_plane *plane)
{
   return plane->slice * plane->bytes;
}

#endif
