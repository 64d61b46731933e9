/* SPDX-License-Identifier: MIT */

/* The simulator must find mip levels where libdrm, which the driver asks, puts them. */

#include <xf86drm.h>

#include "card.h"
#include "si/sim_si_surface.h"

#include <radeon_drm.h>
#include <radeon_surface.h>

/* These stand in for the kernel, for libdrm_radeon. */

int
drmCommandWriteRead(int fd, unsigned long drmCommandIndex, void *data, unsigned long size)
{
   const struct drm_radeon_info *info = data;
   const unsigned pipes = util_logbase2(card->chip->tile_pipes);
   const unsigned banks = util_logbase2(card->chip->tile_banks) - 2;
   const unsigned row = util_logbase2(SIM_TILE_ROW_BYTES / 1024);
   const uint32_t tiling = banks << 4 | (sim_is_evergreen(card) ? pipes | row << 12 : pipes << 1);
   uint32_t *value;

   memcpy(&value, &info->value, sizeof(value));
   *value = info->request == RADEON_INFO_DEVICE_ID ? card->chip->pci_id : tiling;
   for (unsigned i = 0; info->request == RADEON_INFO_SI_TILE_MODE_ARRAY && i < SIM_SI_TILE_MODES;
        i++)
      value[i] = sim_si_tile_mode(card->chip, i);
   return 0;
}

drmVersionPtr
drmGetVersion(int fd)
{
   static drmVersion version = {.version_major = 2, .version_minor = 50};
   return &version;
}

void
drmFreeVersion(drmVersionPtr version)
{
}

static const struct shape {
   unsigned type;
   enum sim_dim dim;
   unsigned width, height, depth;
} shapes[] = {
   {RADEON_SURF_TYPE_2D, SIM_DIM_2D, 1024, 512, 1},
   {RADEON_SURF_TYPE_2D, SIM_DIM_2D, 293, 777, 1},
   {RADEON_SURF_TYPE_2D, SIM_DIM_2D, 1500, 9, 1},
   {RADEON_SURF_TYPE_3D, SIM_DIM_3D, 130, 140, 11},
   {RADEON_SURF_TYPE_2D_ARRAY, SIM_DIM_2D_ARRAY, 300, 200, 5},
   {RADEON_SURF_TYPE_CUBEMAP, SIM_DIM_CUBE, 256, 256, 1},
};

static unsigned
array_mode(unsigned libdrm_mode)
{
   return libdrm_mode == RADEON_SURF_MODE_2D ? SIM_TILED_2D : libdrm_mode;
}

static void
compare_levels(const struct shape *shape, const struct radeon_surface *surface)
{
   struct sim_buffer *buffer = card_buffer(surface->bo_size, NULL);
   const unsigned block_log2 = util_logbase2(surface->blk_w);
   const struct sim_bank_shape banks = {
      util_logbase2(card->chip->tile_banks),
      util_logbase2(surface->bankw),
      util_logbase2(surface->bankh),
      util_logbase2(surface->mtilea),
   };
   const struct sim_texture_storage storage = {
      .base_address = buffer->address,
      .mip_address = buffer->address + surface->level[1].offset,
      .width = shape->width,
      .height = shape->height,
      .depth = shape->depth,
      .pitch = surface->level[0].nblk_x << block_log2,
      .tiling = sim_is_gcn(card)
                   ? sim_si_tiling(card, surface->tiling_index[0], "the texture")
                   : sim_tiling(card, array_mode(surface->level[0].mode),
                                sim_is_evergreen(card) ? &banks : NULL, "the texture"),
      .pow2_pad = true,
   };
   struct sim_texture texture = {
      .dim = shape->dim,
      .format = {surface->bpe, .block_width_log2 = block_log2, .block_height_log2 = block_log2},
      .last_level = surface->last_level,
      .last_layer = shape->dim == SIM_DIM_CUBE ? SIM_CUBE_FACES - 1 : shape->depth - 1,
      .samples = 1,
   };

   sim_texture_map(card, &texture, &storage);
   for (unsigned l = 0; l <= surface->last_level; l++) {
      CHECK_EQ(texture.level[l].offset, surface->level[l].offset);
      CHECK_EQ(texture.level[l].pitch, surface->level[l].nblk_x);
      CHECK_EQ(texture.level[l].slice * surface->bpe, surface->level[l].slice_size);
      CHECK_EQ(texture.level[l].tiling.mode, array_mode(surface->level[l].mode));
   }
   sim_buffer_destroy(card, buffer);
}

static void
test_shape(struct radeon_surface_manager *manager, const struct shape *shape, unsigned mode,
           unsigned bytes, unsigned block)
{
   struct radeon_surface surface = {
      .npix_x = shape->width,
      .npix_y = shape->height,
      .npix_z = shape->dim == SIM_DIM_3D ? shape->depth : 1,
      .blk_w = block,
      .blk_h = block,
      .blk_d = 1,
      .array_size = shape->dim == SIM_DIM_3D ? 1 : shape->depth,
      .last_level = util_logbase2(MAX2(shape->width, shape->height)),
      .bpe = bytes,
      .nsamples = 1,
      .flags = RADEON_SURF_SET(shape->type, TYPE) | RADEON_SURF_SET(mode, MODE) |
               (sim_is_gcn(card) ? RADEON_SURF_HAS_TILE_MODE_INDEX : 0),
   };

   check_case("%u x %u x %u of %u bytes in blocks of %u, mode %u, on %s", shape->width,
              shape->height, shape->depth, bytes, block, mode, card->chip->name);
   if (CHECK(!radeon_surface_best(manager, &surface) && !radeon_surface_init(manager, &surface)))
      compare_levels(shape, &surface);
}

static void
test_every_element_has_its_own_place(void)
{
   struct sim_plane plane = {
      .tiling = {SIM_TILED_2D, 5, 4}, .bytes = 1, .pitch = 96, .slice = 96 * 32, .samples = 1};
   uint8_t uses[96 * 32] = {0};

   check_case("tiles");
   for (unsigned i = 0; i < plane.slice; i++) {
      const uint32_t offset = sim_plane_offset(&plane, i % plane.pitch, i / plane.pitch, 0);
      if (CHECK(offset < plane.slice))
         CHECK_EQ(uses[offset]++, 0);
   }
}

int
main(void)
{
   for (unsigned c = 0; c < sim_chip_count; c++) {
      card_reset(sim_chips[c].name, "layout");
      struct radeon_surface_manager *manager = radeon_surface_manager_new(0);
      if (!CHECK(manager))
         continue;

      for (const struct shape *shape = shapes; shape < shapes + ARRAY_SIZE(shapes); shape++) {
         for (unsigned mode = RADEON_SURF_MODE_LINEAR_ALIGNED; mode <= RADEON_SURF_MODE_2D;
              mode++) {
            for (unsigned bytes = 1; bytes <= 16; bytes *= 2)
               test_shape(manager, shape, mode, bytes, 1);
            test_shape(manager, shape, mode, 8, 4);
         }
      }
      radeon_surface_manager_free(manager);
   }
   test_every_element_has_its_own_place();

   CHECK_STOPS(sim_tiling(card, 7, NULL, "it"), "unknown", "array mode 7");
   CHECK_STOPS(sim_check_pitch(card, sim_tiling(card, SIM_TILED_2D, NULL, "it"), 8, "it"),
               "surface-layout", "pitch of 8");
   return card_finish();
}
