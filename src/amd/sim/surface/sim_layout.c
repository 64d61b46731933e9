/* SPDX-License-Identifier: MIT */

/* Tile shapes and the padding of mip levels. They must agree with libdrm's surface allocator,
 * which follows the hardware.
 */

#include "sim_layout.h"

#include <string.h>

#include "si/sim_si_surface.h"
#include "sim_memory.h"

#define LINEAR_PITCH_ALIGNMENT 64
#define MAX_ELEMENT_BYTES      16

static const struct sim_tiling micro_tiled = {SIM_TILED_1D, SIM_MICRO_TILE_LOG2,
                                              SIM_MICRO_TILE_LOG2};

static struct sim_tiling
macro_tiled(struct sim_device *dev, const struct sim_bank_shape *banks, const char *what)
{
   const unsigned pipes = util_logbase2(dev->chip->tile_pipes);
   struct sim_tiling tiling = {SIM_TILED_2D, SIM_MICRO_TILE_LOG2, SIM_MICRO_TILE_LOG2};

   if (!banks) {
      tiling.width_log2 += util_logbase2(dev->chip->tile_banks);
      tiling.height_log2 += pipes;
      return tiling;
   }

   if (banks->aspect > banks->banks) {
      sim_fatal(dev, "surface-layout", "%s has a macro tile aspect of %u with only %u banks", what,
                1u << banks->aspect, 1u << banks->banks);
   }
   tiling.width_log2 += banks->width + pipes + banks->aspect;
   tiling.height_log2 += banks->height + banks->banks - banks->aspect;
   return tiling;
}

struct sim_tiling
sim_tiling(struct sim_device *dev, unsigned mode, const struct sim_bank_shape *banks,
           const char *what)
{
   switch (mode) {
   case SIM_LINEAR_GENERAL:
   case SIM_LINEAR_ALIGNED:
      return (struct sim_tiling){.mode = mode};
   case SIM_TILED_1D:
      return micro_tiled;
   case SIM_TILED_2D:
      return macro_tiled(dev, banks, what);
   default:
      sim_fatal(dev, "unknown", "%s has array mode %u", what, mode);
   }
}

void
sim_check_pitch(struct sim_device *dev, struct sim_tiling tiling, unsigned pitch, const char *what)
{
   if (pitch % (1u << tiling.width_log2)) {
      sim_fatal(dev, "surface-layout", "%s has a pitch of %u, but its tiles are %u wide", what,
                pitch, 1u << tiling.width_log2);
   }
}

void
sim_plane_map(struct sim_device *dev, struct sim_plane *plane, uint64_t address, const char *what)
{
   sim_check_pitch(dev, plane->tiling, plane->pitch, what);
   plane->rows = ROUND_DOWN_TO(plane->slice / plane->pitch, 1u << plane->tiling.height_log2);
   if (sim_is_gcn(dev))
      plane->slice = sim_si_slice(plane->slice, plane->bytes);

   const uint64_t layer_bytes = (uint64_t)plane->slice * plane->samples * plane->bytes;
   plane->data = sim_map(dev, address, layer_bytes * (plane->last_layer + 1), what);

   sim_debug(dev, SIM_DEBUG_SURFACES,
             "%s at 0x%llx: %u x %u of %u bytes, array mode %u, %u samples, layers %u to %u", what,
             (unsigned long long)address, plane->pitch, plane->rows, plane->bytes,
             plane->tiling.mode, plane->samples, plane->first_layer, plane->last_layer);
}

void
sim_fill_tile(const struct sim_plane *plane, const void *element, unsigned x, unsigned y,
              unsigned layer)
{
   const unsigned row_bytes = SIM_MICRO_TILE * plane->bytes;
   uint8_t row[SIM_MICRO_TILE * MAX_ELEMENT_BYTES];

   for (unsigned i = 0; i < row_bytes; i++)
      row[i] = ((const uint8_t *)element)[i & (plane->bytes - 1)];

   x = ROUND_DOWN_TO(x, SIM_MICRO_TILE);
   y = ROUND_DOWN_TO(y, SIM_MICRO_TILE);
   for (unsigned s = 0; s < plane->samples; s++) {
      for (unsigned dy = 0; dy < SIM_MICRO_TILE; dy++) {
         memcpy(plane->data + sim_plane_offset(plane, x, y + dy, layer) +
                   s * sim_plane_sample_step(plane),
                row, row_bytes);
      }
   }
}

static unsigned
pitch_alignment(const struct sim_device *dev, struct sim_tiling tiling, unsigned bytes)
{
   const unsigned group = SIM_TILE_GROUP_BYTES / bytes;
   const unsigned tile = 1u << tiling.width_log2;

   switch (tiling.mode) {
   case SIM_LINEAR_GENERAL:
      return group;
   case SIM_LINEAR_ALIGNED:
      return MAX2(group, LINEAR_PITCH_ALIGNMENT);
   case SIM_TILED_1D:
      return MAX2(group / SIM_MICRO_TILE, tile);
   default:
      /* Before Evergreen, each bank takes at least a whole group. */
      return sim_is_evergreen(dev) ? tile
                                   : MAX2(group / SIM_MICRO_TILE * dev->chip->tile_banks, tile);
   }
}

struct sim_tiling
sim_pad_level(const struct sim_device *dev, struct sim_tiling tiling, unsigned bytes,
              unsigned *width, unsigned *height)
{
   if (tiling.mode == SIM_TILED_2D &&
       (*width < pitch_alignment(dev, tiling, bytes) || *height < 1u << tiling.height_log2))
      tiling = micro_tiled;

   *width = align(*width, pitch_alignment(dev, tiling, bytes));
   *height = align(*height, 1u << tiling.height_log2);
   return tiling;
}
