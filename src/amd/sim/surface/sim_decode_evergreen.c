/* SPDX-License-Identifier: MIT */

/* The descriptors and surface registers that are particular to Evergreen and Cayman. */

#include "sim_decode.h"

#include "r600/evergreend.h"

#include "sim_memory.h"

#define NUM_RATS          12
#define COLOR_STRIDE      (R_028C9C_CB_COLOR1_BASE - R_028C60_CB_COLOR0_BASE)
#define HIGH_COLOR_STRIDE (R_028E5C_CB_COLOR9_BASE - R_028E40_CB_COLOR8_BASE)
#define BORDER_STRIDE     (R_00A414_TD_VS_SAMPLER0_BORDER_INDEX - R_00A400_TD_PS_SAMPLER0_BORDER_INDEX)

#define CAYMAN_PA_SC_AA_CONFIG 0x028BE0

/* CMASK_SLICE counts blocks of 128 x 128 pixels. */
#define CMASK_BLOCK_TILES 256

#define FILTER_LINEAR      1
#define FILTER_ANISOTROPIC 2
#define LOD_ONE            256.0f

/* The fields that every kind of surface has, under its own register's prefix. */
#define BANK_SHAPE(value, prefix)                                                                  \
   (&(struct sim_bank_shape){                                                                      \
      .banks = SIM_FIELD(value, prefix##_NUM_BANKS) + 1,                                           \
      .width = SIM_FIELD(value, prefix##_BANK_WIDTH),                                              \
      .height = SIM_FIELD(value, prefix##_BANK_HEIGHT),                                            \
      .aspect = SIM_FIELD(value, prefix##_MACRO_TILE_ASPECT),                                      \
   })

static void
decode_texture(struct sim_device *dev, const uint32_t *words, struct sim_texture_fields *out)
{
   *out = (struct sim_texture_fields){
      .dim = SIM_FIELD(words[0], S_030000_DIM),
      .data_format = SIM_FIELD(words[7], S_03001C_DATA_FORMAT),
      .max_aniso_log2 = SIM_FIELD(words[6], S_030018_MAX_ANISO_RATIO),
      .storage =
         {
            .width = SIM_FIELD(words[0], S_030000_TEX_WIDTH) + 1,
            .height = SIM_FIELD(words[1], S_030004_TEX_HEIGHT) + 1,
            .depth = SIM_FIELD(words[1], S_030004_TEX_DEPTH) + 1,
            .pitch = (SIM_FIELD(words[0], S_030000_PITCH) + 1) * SIM_MICRO_TILE,
            .tiling = sim_tiling(dev, SIM_FIELD(words[1], S_030004_ARRAY_MODE),
                                 BANK_SHAPE(words[7], S_03001C), "a texture"),
         },
   };
}

void
sim_border_color_write(struct sim_device *dev, unsigned reg)
{
   const unsigned position = reg - R_00A400_TD_PS_SAMPLER0_BORDER_INDEX;
   const unsigned bank = position / BORDER_STRIDE, word = position % BORDER_STRIDE / 4;

   if (!sim_is_evergreen(dev) || bank > SIM_BANK_CS || word == 0)
      return;

   const uint32_t slot = sim_reg(dev, reg - 4 * word);
   if (slot >= SIM_SAMPLERS_PER_BANK)
      sim_fatal(dev, "bounds", "border colour for sampler %u", slot);
   dev->surface->border_color[bank][slot][word - 1] = sim_reg(dev, reg);
}

/* Evergreen takes the border of an integer format as a fraction of each channel's range. */
static void
scale_integer_border(const struct sim_texture *texture, uint32_t border[4])
{
   for (unsigned c = 0; c < 4; c++) {
      if (texture->select[c] >= texture->format.num_channels)
         continue;

      const struct sim_format_channel channel = texture->format.channel[texture->select[c]];
      const bool is_signed = channel.number == SIM_SINT;
      const double fraction = sim_clamp(uif(border[c]), is_signed ? -1.0f : 0.0f, 1.0f);
      border[c] = llrint(fraction * BITFIELD_MASK(channel.bits - is_signed));
   }
}

static void
decode_sampler(struct sim_device *dev, enum sim_fetch_bank bank, unsigned slot,
               const struct sim_texture *texture, struct sim_sampler *sampler)
{
   const uint32_t *words = sim_sampler_words(dev, bank, slot);
   const unsigned min_filter = SIM_FIELD(words[0], S_03C000_XY_MIN_FILTER);

   *sampler = (struct sim_sampler){
      .mag_linear = SIM_FIELD(words[0], S_03C000_XY_MAG_FILTER) & FILTER_LINEAR,
      .min_linear = min_filter & FILTER_LINEAR,
      .mip_filter = SIM_FIELD(words[0], S_03C000_MIP_FILTER),
      .max_aniso =
         min_filter & FILTER_ANISOTROPIC ? 1 << SIM_FIELD(words[0], S_03C000_MAX_ANISO_RATIO) : 1,
      .compare = SIM_FIELD(words[0], S_03C000_DEPTH_COMPARE_FUNCTION),
      .seamless = !SIM_FIELD(words[2], S_03C008_DISABLE_CUBE_WRAP),
      .truncate = SIM_FIELD(words[2], S_03C008_TRUNCATE_COORD),
      .min_lod = SIM_FIELD(words[1], S_03C004_MIN_LOD) / LOD_ONE,
      .max_lod = SIM_FIELD(words[1], S_03C004_MAX_LOD) / LOD_ONE,
      .lod_bias = util_sign_extend(SIM_FIELD(words[2], S_03C008_LOD_BIAS), 14) / LOD_ONE,
   };

   sim_decode_border(SIM_FIELD(words[0], S_03C000_BORDER_COLOR_TYPE),
                     dev->surface->border_color[bank][slot], sampler->border);
   if (dev->chip->gen == SIM_EVERGREEN && sim_format_is_integer(&texture->format))
      scale_integer_border(texture, sampler->border);
}

void
sim_decode_common_control(struct sim_device *dev, struct sim_backend_state *state,
                          struct sim_control_fields *out)
{
   const unsigned mode = SIM_FIELD(sim_reg(dev, R_028808_CB_COLOR_CONTROL), S_028808_MODE);
   const uint32_t counting = sim_reg(dev, R_028004_DB_COUNT_CONTROL);

   *out = (struct sim_control_fields){
      .render_control = sim_reg(dev, R_028000_DB_RENDER_CONTROL),
      .render_override = sim_reg(dev, R_02800C_DB_RENDER_OVERRIDE),
      .alpha_to_mask = sim_reg(dev, R_028B70_DB_ALPHA_TO_MASK),
      .color_disabled = mode == V_028808_CB_DISABLE,
      .forces_early_tests =
         SIM_FIELD(sim_reg(dev, R_02880C_DB_SHADER_CONTROL), S_02880C_DEPTH_BEFORE_SHADER),
   };
   state->counts_samples = !SIM_FIELD(counting, S_028004_ZPASS_INCREMENT_DISABLE);

   if (mode > V_028808_CB_FMASK_DECOMPRESS)
      sim_fatal(dev, "unknown", "colour block mode %u", mode);
   if (mode > V_028808_CB_NORMAL)
      state->pass = mode == V_028808_CB_RESOLVE ? SIM_PASS_RESOLVE : SIM_PASS_EXPAND;
}

static void
decode_control(struct sim_device *dev, struct sim_backend_state *state,
               struct sim_control_fields *out)
{
   const uint32_t aa_config = sim_reg(dev, dev->chip->gen == SIM_CAYMAN ? CAYMAN_PA_SC_AA_CONFIG
                                                                        : R_028C04_PA_SC_AA_CONFIG);

   sim_decode_common_control(dev, state, out);
   state->samples = 1 << (aa_config & (dev->chip->gen == SIM_CAYMAN ? 7 : 3));

   /* Alpha is tested as it was exported, which may be with the mantissa of a half float. */
   if (SIM_FIELD(sim_reg(dev, R_028C70_CB_COLOR0_INFO), S_028C70_SOURCE_FORMAT) ==
       V_028C70_EXPORT_4C_16BPC)
      state->alpha_bits = ~BITFIELD_MASK(13);
}

void
sim_map_depth_planes(struct sim_device *dev, struct sim_plane plane,
                     struct sim_depth_target *target)
{
   const uint32_t view = sim_reg(dev, R_028008_DB_DEPTH_VIEW);
   const uint32_t size = sim_reg(dev, R_028058_DB_DEPTH_SIZE);
   const uint32_t slice = sim_reg(dev, R_02805C_DB_DEPTH_SLICE);
   const bool has_stencil = SIM_FIELD(sim_reg(dev, R_028044_DB_STENCIL_INFO), S_028044_FORMAT);

   target->format = SIM_FIELD(sim_reg(dev, R_028040_DB_Z_INFO), S_028040_FORMAT);
   plane.bytes = 1;
   plane.pitch = (SIM_FIELD(size, S_028058_PITCH_TILE_MAX) + 1) * SIM_MICRO_TILE;
   plane.slice = (SIM_FIELD(slice, S_02805C_SLICE_TILE_MAX) + 1) * SIM_MICRO_TILE * SIM_MICRO_TILE;
   plane.first_layer = SIM_FIELD(view, S_028008_SLICE_START);
   plane.last_layer = SIM_FIELD(view, S_028008_SLICE_MAX);

   const uint32_t depth_base = sim_reg(dev, R_028048_DB_Z_READ_BASE);
   const uint32_t stencil_base = sim_reg(dev, R_02804C_DB_STENCIL_READ_BASE);
   if (depth_base != sim_reg(dev, R_028050_DB_Z_WRITE_BASE) ||
       stencil_base != sim_reg(dev, R_028054_DB_STENCIL_WRITE_BASE))
      sim_fatal(dev, "unknown", "depth or stencil is read at one address and written at another");

   if (target->format) {
      target->depth = plane;
      target->depth.bytes = target->format == SIM_DEPTH_16 ? 2 : 4;
      sim_plane_map(dev, &target->depth, sim_surface_address(depth_base), "depth buffer");
   }
   if (has_stencil) {
      target->stencil = plane;
      sim_plane_map(dev, &target->stencil, sim_surface_address(stencil_base), "stencil buffer");
   }
}

static void
decode_depth_planes(struct sim_device *dev, unsigned samples, struct sim_depth_target *target)
{
   const uint32_t info = sim_reg(dev, R_028040_DB_Z_INFO);
   if (!SIM_FIELD(info, S_028040_FORMAT) &&
       !SIM_FIELD(sim_reg(dev, R_028044_DB_STENCIL_INFO), S_028044_FORMAT))
      return;

   const unsigned mode = MAX2(SIM_FIELD(info, S_028040_ARRAY_MODE), SIM_TILED_1D);
   const struct sim_plane plane = {
      .tiling = sim_tiling(dev, mode, BANK_SHAPE(info, S_028040), "the depth buffer"),
      .samples =
         dev->chip->gen == SIM_CAYMAN ? 1u << SIM_FIELD(info, S_028040_NUM_SAMPLES) : samples,
   };
   sim_map_depth_planes(dev, plane, target);
}

/* `reg` is the register of the first target. The last four have only those up to DIM. */
static uint32_t
color_reg(const struct sim_device *dev, unsigned index, unsigned reg)
{
   const unsigned base =
      index < SIM_MAX_COLOR_TARGETS
         ? R_028C60_CB_COLOR0_BASE + index * COLOR_STRIDE
         : R_028E40_CB_COLOR8_BASE + (index - SIM_MAX_COLOR_TARGETS) * HIGH_COLOR_STRIDE;
   return sim_reg(dev, base + reg - R_028C60_CB_COLOR0_BASE);
}

static struct sim_color_fields
color_fields(uint32_t info)
{
   return (struct sim_color_fields){
      .data_format = SIM_FIELD(info, S_028C70_FORMAT),
      .number = SIM_FIELD(info, S_028C70_NUMBER_TYPE),
      .swap = SIM_FIELD(info, S_028C70_COMP_SWAP),
      .endian = SIM_FIELD(info, S_028C70_ENDIAN),
      .blend_clamp = SIM_FIELD(info, S_028C70_BLEND_CLAMP),
      .blend_bypass = SIM_FIELD(info, S_028C70_BLEND_BYPASS),
   };
}

void
sim_map_color_plane(struct sim_device *dev, unsigned index, const char *what,
                    struct sim_plane *plane)
{
   const uint32_t view = color_reg(dev, index, R_028C6C_CB_COLOR0_VIEW);
   const uint32_t pitch = color_reg(dev, index, R_028C64_CB_COLOR0_PITCH);
   const uint32_t slice = color_reg(dev, index, R_028C68_CB_COLOR0_SLICE);

   plane->pitch = (SIM_FIELD(pitch, S_028C64_PITCH_TILE_MAX) + 1) * SIM_MICRO_TILE;
   plane->slice = (SIM_FIELD(slice, S_028C68_SLICE_TILE_MAX) + 1) * SIM_MICRO_TILE * SIM_MICRO_TILE;
   plane->first_layer = SIM_FIELD(view, S_028C6C_SLICE_START);
   plane->last_layer = SIM_FIELD(view, S_028C6C_SLICE_MAX);
   sim_plane_map(dev, plane, sim_surface_address(color_reg(dev, index, R_028C60_CB_COLOR0_BASE)),
                 what);
}

static void
map_color_plane(struct sim_device *dev, unsigned index, unsigned samples, const char *what,
                struct sim_plane *plane)
{
   const uint32_t info = color_reg(dev, index, R_028C70_CB_COLOR0_INFO);
   const uint32_t attrib = color_reg(dev, index, R_028C74_CB_COLOR0_ATTRIB);

   plane->tiling =
      sim_tiling(dev, SIM_FIELD(info, S_028C70_ARRAY_MODE), BANK_SHAPE(attrib, S_028C74), what);
   plane->samples =
      dev->chip->gen == SIM_CAYMAN ? 1u << SIM_FIELD(attrib, S_028C74_NUM_FRAGMENTS) : samples;
   sim_map_color_plane(dev, index, what, plane);
}

void
sim_map_cmask(struct sim_device *dev, unsigned index, struct sim_color_target *target)
{
   const uint32_t slice = color_reg(dev, index, R_028C80_CB_COLOR0_CMASK_SLICE);
   const uint64_t address = sim_surface_address(color_reg(dev, index, R_028C7C_CB_COLOR0_CMASK));

   if (target->plane.tiling.mode < SIM_TILED_1D)
      sim_fatal(dev, "surface-layout", "a linear colour buffer has fast clears");

   target->cmask_slice = (SIM_FIELD(slice, S_028C80_TILE_MAX) + 1) * CMASK_BLOCK_TILES;
   target->cmask = sim_map(
      dev, address, (uint64_t)target->cmask_slice / 2 * (target->plane.last_layer + 1), "CMASK");
   for (unsigned w = 0; w < 4; w++)
      target->clear_words[w] = color_reg(dev, index, R_028C8C_CB_COLOR0_CLEAR_WORD0 + 4 * w);
}

static bool
decode_color_target(struct sim_device *dev, unsigned index, unsigned samples,
                    struct sim_color_target *target)
{
   const uint32_t info = color_reg(dev, index, R_028C70_CB_COLOR0_INFO);
   struct sim_color_fields fields = color_fields(info);

   if (fields.data_format == V_028C70_COLOR_INVALID || SIM_FIELD(info, S_028C70_RAT))
      return false;

   fields.blend_control = sim_reg(dev, R_028780_CB_BLEND0_CONTROL + 4 * index);
   sim_decode_color(dev, &fields, target);
   target->opaque =
      SIM_FIELD(color_reg(dev, index, R_028C74_CB_COLOR0_ATTRIB), S_028C74_FORCE_DST_ALPHA_1);
   map_color_plane(dev, index, samples, "colour buffer", &target->plane);
   if (SIM_FIELD(info, S_028C70_FAST_CLEAR))
      sim_map_cmask(dev, index, target);
   return true;
}

bool
sim_decode_rat(struct sim_device *dev, unsigned index, struct sim_rat *rat)
{
   static const uint8_t used_axes[] = {
      [V_028C70_BUFFER] = 0x1,    [V_028C70_TEXTURE1D] = 0x1,      [V_028C70_TEXTURE1DARRAY] = 0x5,
      [V_028C70_TEXTURE2D] = 0x3, [V_028C70_TEXTURE2DARRAY] = 0x7, [V_028C70_TEXTURE3D] = 0x7,
   };

   if (index >= NUM_RATS)
      sim_fatal(dev, "bounds", "RAT %u is beyond the %u that exist", index, NUM_RATS);

   const uint32_t info = color_reg(dev, index, R_028C70_CB_COLOR0_INFO);
   const uint32_t dim = color_reg(dev, index, R_028C78_CB_COLOR0_DIM);
   const unsigned type = SIM_FIELD(info, S_028C70_RESOURCE_TYPE);
   const struct sim_color_fields fields = color_fields(info);

   if (fields.data_format == V_028C70_COLOR_INVALID || !SIM_FIELD(info, S_028C70_RAT))
      return false;
   if (type >= ARRAY_SIZE(used_axes))
      sim_fatal(dev, "unknown", "RAT %u has resource type %u", index, type);

   *rat = (struct sim_rat){
      .is_buffer = type == V_028C70_BUFFER,
      .address = sim_surface_address(color_reg(dev, index, R_028C60_CB_COLOR0_BASE)),
      .return_address = sim_surface_address(sim_reg(dev, R_028B9C_CB_IMMED0_BASE + 4 * index)),
      .last = {dim},
      .used_axes = used_axes[type],
   };
   sim_decode_color_format(dev, &fields, &rat->target);
   if (rat->is_buffer)
      return true;

   struct sim_plane *plane = &rat->target.plane;
   map_color_plane(dev, index, 1, "image", plane);
   rat->last[0] = MIN2(SIM_FIELD(dim, S_028C78_WIDTH_MAX), plane->pitch - 1);
   rat->last[1] = MIN2(SIM_FIELD(dim, S_028C78_HEIGHT_MAX), plane->rows - 1);
   rat->last[2] = plane->last_layer - plane->first_layer;

   /* One layer of an array is addressed as an image without layers. */
   if (!rat->last[2])
      rat->used_axes &= 0x3;
   return true;
}

const struct sim_decoder sim_evergreen_decoder = {
   .resource_base = R_030000_RESOURCE0_WORD0,
   .resource_words = 8,
   .bank_start = {EG_FETCH_CONSTANTS_OFFSET_PS, EG_FETCH_CONSTANTS_OFFSET_VS,
                  EG_FETCH_CONSTANTS_OFFSET_GS, EG_FETCH_CONSTANTS_OFFSET_HS,
                  EG_FETCH_CONSTANTS_OFFSET_LS, EG_FETCH_CONSTANTS_OFFSET_CS,
                  EG_FETCH_CONSTANTS_OFFSET_FS},
   .bank_size = {176, 160, 160, 160, 160, 176, 32},
   .texture = decode_texture,
   .sampler = decode_sampler,
   .control = decode_control,
   .depth_planes = decode_depth_planes,
   .color_target = decode_color_target,
};
