/* SPDX-License-Identifier: MIT */

/* The descriptors and surface registers that are particular to R600 and R700. */

#include "sim_decode.h"

#include "r600/r600d.h"

#define BORDER_BANK_STRIDE (R_00A600_TD_VS_SAMPLER0_BORDER_RED - R_00A400_TD_PS_SAMPLER0_BORDER_RED)

#define BLEND_CONTROL_ENABLE (1u << 30)
#define FILTER_LINEAR        1
#define FILTER_ANISOTROPIC   4
#define LOD_ONE              64.0f

static void
decode_texture(struct sim_device *dev, const uint32_t *words, struct sim_texture_fields *out)
{
   *out = (struct sim_texture_fields){
      .dim = SIM_FIELD(words[0], S_038000_DIM),
      .data_format = SIM_FIELD(words[1], S_038004_DATA_FORMAT),
      .max_aniso_log2 = SIM_FIELD(words[6], S_038018_MAX_ANISO),
      .storage =
         {
            .width = SIM_FIELD(words[0], S_038000_TEX_WIDTH) + 1,
            .height = SIM_FIELD(words[1], S_038004_TEX_HEIGHT) + 1,
            .depth = SIM_FIELD(words[1], S_038004_TEX_DEPTH) + 1,
            .pitch = (SIM_FIELD(words[0], S_038000_PITCH) + 1) * SIM_MICRO_TILE,
            .tiling = sim_tiling(dev, SIM_FIELD(words[0], S_038000_TILE_MODE), NULL, "a texture"),
         },
   };
}

static void
decode_sampler(struct sim_device *dev, enum sim_fetch_bank bank, unsigned slot,
               UNUSED const struct sim_texture *texture, struct sim_sampler *sampler)
{
   const uint32_t *words = sim_sampler_words(dev, bank, slot);
   const unsigned min_filter = SIM_FIELD(words[0], S_03C000_XY_MIN_FILTER);
   const unsigned mag_filter = SIM_FIELD(words[0], S_03C000_XY_MAG_FILTER);
   const unsigned border = R_00A400_TD_PS_SAMPLER0_BORDER_RED + bank * BORDER_BANK_STRIDE;

   if ((min_filter | mag_filter) & V_03C000_SQ_TEX_XY_FILTER_BICUBIC)
      sim_fatal(dev, "unknown", "sampler %u has a bicubic filter", slot);

   *sampler = (struct sim_sampler){
      .mag_linear = mag_filter & FILTER_LINEAR,
      .min_linear = min_filter & FILTER_LINEAR,
      .mip_filter = SIM_FIELD(words[0], S_03C000_MIP_FILTER),
      .max_aniso =
         min_filter & FILTER_ANISOTROPIC ? 1 << SIM_FIELD(words[0], S_03C000_MAX_ANISO_RATIO) : 1,
      .compare = SIM_FIELD(words[0], S_03C000_DEPTH_COMPARE_FUNCTION),
      .seamless = !SIM_FIELD(sim_reg(dev, R_009508_TA_CNTL_AUX), S_009508_DISABLE_CUBE_WRAP),
      .min_lod = SIM_FIELD(words[1], S_03C004_MIN_LOD) / LOD_ONE,
      .max_lod = SIM_FIELD(words[1], S_03C004_MAX_LOD) / LOD_ONE,
      .lod_bias = util_sign_extend(SIM_FIELD(words[1], S_03C004_LOD_BIAS), 12) / LOD_ONE,
   };
   sim_decode_border(SIM_FIELD(words[0], S_03C000_BORDER_COLOR_TYPE),
                     &dev->regs[border / 4 + 4 * slot], sampler->border);
}

static void
decode_control(struct sim_device *dev, struct sim_backend_state *state,
               struct sim_control_fields *out)
{
   const unsigned op = SIM_FIELD(sim_reg(dev, R_028808_CB_COLOR_CONTROL), S_028808_SPECIAL_OP);

   *out = (struct sim_control_fields){
      .render_control = sim_reg(dev, R_028D0C_DB_RENDER_CONTROL),
      .render_override = sim_reg(dev, R_028D10_DB_RENDER_OVERRIDE),
      .alpha_to_mask = sim_reg(dev, R_028D44_DB_ALPHA_TO_MASK),
      .color_disabled = op == V_028808_SPECIAL_DISABLE,
   };
   state->samples =
      1 << SIM_FIELD(sim_reg(dev, R_028C04_PA_SC_AA_CONFIG), S_028C04_MSAA_NUM_SAMPLES);
   state->counts_samples = !SIM_FIELD(out->render_control, S_028D0C_ZPASS_INCREMENT_DISABLE);

   if (op == V_028808_SPECIAL_RESOLVE_BOX)
      state->pass = SIM_PASS_RESOLVE;
   else if (op == V_028808_SPECIAL_EXPAND_SAMPLES)
      state->pass = SIM_PASS_EXPAND;
   else if (op > V_028808_SPECIAL_DISABLE)
      sim_fatal(dev, "unknown", "special colour operation %u", op);
}

/* Colour and depth buffers have the same SIZE and VIEW registers. */
static void
map_plane(struct sim_device *dev, uint32_t base, uint32_t size, uint32_t view, unsigned mode,
          const char *what, struct sim_plane *plane)
{
   plane->tiling = sim_tiling(dev, mode, NULL, what);
   plane->pitch = (SIM_FIELD(size, S_028060_PITCH_TILE_MAX) + 1) * SIM_MICRO_TILE;
   plane->slice = (SIM_FIELD(size, S_028060_SLICE_TILE_MAX) + 1) * SIM_MICRO_TILE * SIM_MICRO_TILE;
   plane->first_layer = SIM_FIELD(view, S_028080_SLICE_START);
   plane->last_layer = SIM_FIELD(view, S_028080_SLICE_MAX);
   sim_plane_map(dev, plane, sim_surface_address(base), what);
}

/* Stencil shares the elements of depth. */
static void
decode_depth_planes(struct sim_device *dev, unsigned samples, struct sim_depth_target *target)
{
   static const struct {
      uint8_t format, bytes, stencil_byte;
   } formats[8] = {
      [V_028010_DEPTH_16] = {SIM_DEPTH_16, 2},
      [V_028010_DEPTH_X8_24] = {SIM_DEPTH_24, 4},
      [V_028010_DEPTH_8_24] = {SIM_DEPTH_24, 4, 3},
      [V_028010_DEPTH_32_FLOAT] = {SIM_DEPTH_FLOAT, 4},
      [V_028010_DEPTH_X24_8_32_FLOAT] = {SIM_DEPTH_FLOAT, 8, 4},
   };
   const uint32_t info = sim_reg(dev, R_028010_DB_DEPTH_INFO);
   const unsigned format = SIM_FIELD(info, S_028010_FORMAT);

   if (format == V_028010_DEPTH_INVALID)
      return;
   if (!formats[format].bytes)
      sim_fatal(dev, "unknown", "the depth buffer has format %u", format);

   target->format = formats[format].format;
   target->depth = (struct sim_plane){.bytes = formats[format].bytes, .samples = samples};
   map_plane(dev, sim_reg(dev, R_02800C_DB_DEPTH_BASE), sim_reg(dev, R_028000_DB_DEPTH_SIZE),
             sim_reg(dev, R_028004_DB_DEPTH_VIEW),
             MAX2(SIM_FIELD(info, S_028010_ARRAY_MODE), SIM_TILED_1D), "depth buffer",
             &target->depth);

   if (formats[format].stencil_byte) {
      target->stencil = target->depth;
      target->stencil.data += formats[format].stencil_byte;
   }
}

static bool
decode_color_target(struct sim_device *dev, unsigned index, unsigned samples,
                    struct sim_color_target *target)
{
   const uint32_t info = sim_reg(dev, R_0280A0_CB_COLOR0_INFO + 4 * index);
   const uint32_t control = sim_reg(dev, R_028808_CB_COLOR_CONTROL);
   struct sim_color_fields fields = {
      .data_format = SIM_FIELD(info, S_0280A0_FORMAT),
      .number = SIM_FIELD(info, S_0280A0_NUMBER_TYPE),
      .swap = SIM_FIELD(info, S_0280A0_COMP_SWAP),
      .endian = SIM_FIELD(info, S_0280A0_ENDIAN),
      .blend_clamp = SIM_FIELD(info, S_0280A0_BLEND_CLAMP),
      .blend_bypass = SIM_FIELD(info, S_0280A0_BLEND_BYPASS),
   };

   if (fields.data_format == V_0280A0_COLOR_INVALID)
      return false;

   if (SIM_FIELD(control, S_028808_TARGET_BLEND_ENABLE) & BITFIELD_BIT(index)) {
      const bool own = SIM_FIELD(control, S_028808_PER_MRT_BLEND);
      fields.blend_control =
         BLEND_CONTROL_ENABLE |
         sim_reg(dev, own ? R_028780_CB_BLEND0_CONTROL + 4 * index : R_028804_CB_BLEND_CONTROL);
   }
   sim_decode_color(dev, &fields, target);
   if (SIM_FIELD(control, S_028808_MULTIWRITE_ENABLE))
      target->source = 0;

   target->plane.samples = samples;
   map_plane(dev, sim_reg(dev, R_028040_CB_COLOR0_BASE + 4 * index),
             sim_reg(dev, R_028060_CB_COLOR0_SIZE + 4 * index),
             sim_reg(dev, R_028080_CB_COLOR0_VIEW + 4 * index),
             SIM_FIELD(info, S_0280A0_ARRAY_MODE), "colour buffer", &target->plane);
   return true;
}

const struct sim_decoder sim_r600_decoder = {
   .resource_base = R_038000_RESOURCE0_WORD0,
   .resource_words = 7,
   .bank_start = {[SIM_BANK_PS] = R600_FETCH_CONSTANTS_OFFSET_PS,
                  [SIM_BANK_VS] = R600_FETCH_CONSTANTS_OFFSET_VS,
                  [SIM_BANK_GS] = R600_FETCH_CONSTANTS_OFFSET_GS,
                  [SIM_BANK_FS] = R600_FETCH_CONSTANTS_OFFSET_VS},
   .bank_size =
      {[SIM_BANK_PS] = 160, [SIM_BANK_VS] = 176, [SIM_BANK_GS] = 160, [SIM_BANK_FS] = 176},
   .texture = decode_texture,
   .sampler = decode_sampler,
   .control = decode_control,
   .depth_planes = decode_depth_planes,
   .color_target = decode_color_target,
};
