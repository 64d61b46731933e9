/* SPDX-License-Identifier: MIT */

/* The table of tile modes, and the padding of mip levels. The table holds the values that the
 * radeon kernel driver gives a card, and the padding must agree with libdrm's surface allocator.
 */

#include "amd/common/sid.h"

#include "sim_si_surface.h"

#define LINEAR_PITCH_BYTES 64
#define LINEAR_SLICE       64

/* Mesa describes the bank fields only in the register that they moved to on later chips. */
#define BANK_FIELDS_SHIFT 14

#define BANKS_LOG2 4
#define ROW_SPLIT  SIM_TILE_ROW_BYTES

static const struct tile_mode {
   uint8_t array_mode, micro_mode;
   uint16_t split; /* in bytes */
   uint8_t bank_height;
   uint8_t aspect[2]; /* with eight pipes, and with four */
} tile_modes[] = {
#define MODE(array, micro, ...)                                                                    \
   {SIM_##array, V_009910_ADDR_SURF_##micro##_MICRO_TILING, __VA_ARGS__}
   MODE(TILED_2D, DEPTH, 64, 4, {2, 4}),         MODE(TILED_2D, DEPTH, 128, 4, {2, 4}),
   MODE(TILED_2D, DEPTH, 256, 4, {2, 4}),        MODE(TILED_2D, DEPTH, 128, 4, {2, 4}),
   MODE(TILED_1D, DEPTH, 64, 2, {2, 2}),         MODE(TILED_2D, DEPTH, ROW_SPLIT, 2, {2, 2}),
   MODE(TILED_2D, DEPTH, ROW_SPLIT, 1, {1, 2}),  MODE(TILED_2D, DEPTH, ROW_SPLIT, 4, {2, 4}),
   MODE(LINEAR_ALIGNED, DISPLAY, 64, 2, {2, 2}), MODE(TILED_1D, DISPLAY, 64, 2, {2, 2}),
   MODE(TILED_2D, DISPLAY, 256, 4, {2, 4}),      MODE(TILED_2D, DISPLAY, 256, 2, {2, 2}),
   MODE(TILED_2D, DISPLAY, 512, 1, {1, 2}),      MODE(TILED_1D, THIN, 64, 2, {2, 2}),
   MODE(TILED_2D, THIN, 256, 4, {1, 2}),         MODE(TILED_2D, THIN, 256, 2, {1, 2}),
   MODE(TILED_2D, THIN, 512, 1, {1, 2}),         MODE(TILED_2D, THIN, ROW_SPLIT, 1, {1, 2}),
#undef MODE
};

static struct sim_bank_shape
bank_shape(const struct sim_chip *chip, const struct tile_mode *mode)
{
   return (struct sim_bank_shape){
      .banks = BANKS_LOG2,
      .height = util_logbase2(mode->bank_height),
      .aspect = util_logbase2(mode->aspect[chip->tile_pipes == 4]),
   };
}

uint32_t
sim_si_tile_mode(const struct sim_chip *chip, unsigned index)
{
   if (index >= ARRAY_SIZE(tile_modes))
      return 0;

   const struct tile_mode *mode = &tile_modes[index];
   const struct sim_bank_shape shape = bank_shape(chip, mode);
   return S_009910_MICRO_TILE_MODE(mode->micro_mode) | S_009910_ARRAY_MODE(mode->array_mode) |
          S_009910_PIPE_CONFIG(chip->tile_pipes == 4 ? V_009910_ADDR_SURF_P4_8x16
                                                     : V_009910_ADDR_SURF_P8_32x32_8x16) |
          S_009910_TILE_SPLIT(util_logbase2(mode->split / 64)) |
          (S_009990_BANK_HEIGHT(shape.height) | S_009990_MACRO_TILE_ASPECT(shape.aspect) |
           S_009990_NUM_BANKS(shape.banks - 1))
             << BANK_FIELDS_SHIFT;
}

struct sim_tiling
sim_si_tiling(struct sim_device *dev, unsigned index, const char *what)
{
   if (index >= ARRAY_SIZE(tile_modes))
      sim_fatal(dev, "unknown", "%s has tile mode %u", what, index);

   const struct sim_bank_shape shape = bank_shape(dev->chip, &tile_modes[index]);
   return sim_tiling(dev, tile_modes[index].array_mode, &shape, what);
}

static unsigned
pitch_alignment(struct sim_tiling tiling, unsigned bytes, unsigned rows)
{
   if (tiling.mode >= SIM_TILED_1D)
      return 1u << tiling.width_log2;

   /* A few short rows are spread over the smallest slice. */
   const unsigned slice = MAX2(LINEAR_SLICE, SIM_TILE_GROUP_BYTES / bytes);
   return MAX3(SIM_MICRO_TILE, LINEAR_PITCH_BYTES / bytes, slice / rows);
}

void
sim_si_pad_level(const struct sim_format *format, const struct sim_texture_storage *storage,
                 unsigned index, struct sim_level *level)
{
   const unsigned height =
      index || storage->pow2_pad ? util_next_power_of_two(level->size[1]) : level->size[1];
   const unsigned rows = DIV_ROUND_UP(height, 1u << format->block_height_log2);
   struct sim_tiling *tiling = &level->tiling;

   if (index == 0) {
      level->pitch = storage->pitch >> format->block_width_log2;
   } else {
      const unsigned width = DIV_ROUND_UP(u_minify(util_next_power_of_two(storage->width), index),
                                          1u << format->block_width_log2);
      if (tiling->mode == SIM_TILED_2D &&
          (width < 1u << tiling->width_log2 || rows < 1u << tiling->height_log2))
         *tiling = (struct sim_tiling){SIM_TILED_1D, SIM_MICRO_TILE_LOG2, SIM_MICRO_TILE_LOG2};
      level->pitch = align(width, pitch_alignment(*tiling, format->bytes, rows));
   }
   level->slice =
      sim_si_slice(level->pitch * align(rows, 1u << tiling->height_log2), format->bytes);
}
