/* SPDX-License-Identifier: MIT */

/* Decodes the registers of the clipper, the scan converter and the interpolators. The rest of the
 * rasteriser reads none.
 */

#include <string.h>

#include "si/sim_si.h"
#include "sim_raster_private.h"
#include "sim_regs.h"

#define VIEWPORT_REGS 24
#define SCISSOR_REGS  8

bool
sim_raster_discards(const struct sim_device *dev)
{
   if (!sim_is_gcn(dev) && FIELD(sim_reg(dev, R_028350_SX_MISC), S_028350_MULTIPASS))
      return true;
   return dev->chip->gen >= SIM_R700 &&
          FIELD(sim_reg(dev, R_028810_PA_CL_CLIP_CNTL), S_028810_DX_RASTERIZATION_KILL);
}

/* The position vectors that are on follow each other without gaps. */
static void
read_vertex_layout(const struct sim_device *dev, struct sim_raster_state *state)
{
   uint32_t out = sim_reg(dev, R_02881C_PA_CL_VS_OUT_CNTL);
   bool misc = FIELD(out, S_02881C_VS_OUT_MISC_VEC_ENA);
   int next = 1;

   state->misc_export = misc ? next++ : -1;
   state->distance_export[0] = FIELD(out, S_02881C_VS_OUT_CCDIST0_VEC_ENA) ? next++ : -1;
   state->distance_export[1] = FIELD(out, S_02881C_VS_OUT_CCDIST1_VEC_ENA) ? next++ : -1;
   state->position_exports = BITFIELD_MASK(next);

   state->vertex_size = misc && FIELD(out, S_02881C_USE_VTX_POINT_SIZE);
   state->vertex_edge = misc && FIELD(out, S_02881C_USE_VTX_EDGE_FLAG);
   state->vertex_layer = misc && FIELD(out, S_02881C_USE_VTX_RENDER_TARGET_INDX);
   state->vertex_viewport = misc && FIELD(out, S_02881C_USE_VTX_VIEWPORT_INDX);
}

static void
read_clipping(const struct sim_device *dev, struct sim_raster_state *state)
{
   uint32_t clip = sim_reg(dev, R_028810_PA_CL_CLIP_CNTL);
   uint32_t out = sim_reg(dev, R_02881C_PA_CL_VS_OUT_CNTL);
   unsigned exported =
      (state->distance_export[0] >= 0 ? 0x0f : 0) | (state->distance_export[1] >= 0 ? 0xf0 : 0);
   unsigned band = dev->chip->gen >= SIM_CAYMAN ? CM_R_028BE8_PA_CL_GB_VERT_CLIP_ADJ
                                                : R_028C0C_PA_CL_GB_VERT_CLIP_ADJ;

   state->fixed_planes = clip & 0x3f;
   memcpy(state->plane_equations,
          &dev->regs[(sim_is_evergreen(dev) ? R_0285BC_PA_CL_UCP0_X : R600_PA_CL_UCP0_X) / 4],
          sizeof(state->plane_equations));

   for (unsigned axis = 0; axis < 2; axis++) {
      state->guard_band[axis] = sim_reg_float(dev, band + 8 * (1 - axis));
      state->discard[axis] = sim_reg_float(dev, band + 8 * (1 - axis) + 4);
   }
   state->near_is_zero = FIELD(clip, S_028810_DX_CLIP_SPACE_DEF);

   state->planes = BITFIELD_BIT(SIM_PLANE_NOT_FINITE);
   if (FIELD(clip, S_028810_CLIP_DISABLE))
      return;
   state->planes |= state->fixed_planes | (out & exported) |
                    ((out >> 8) & exported) << SIM_PLANE_CULL | BITFIELD_BIT(SIM_PLANE_W) |
                    BITFIELD_RANGE(SIM_PLANE_GUARD_BAND, 8) |
                    !FIELD(clip, S_028810_ZCLIP_NEAR_DISABLE) << SIM_PLANE_NEAR |
                    !FIELD(clip, S_028810_ZCLIP_FAR_DISABLE) << SIM_PLANE_FAR;
}

static void
apply_scissor(const struct sim_device *dev, unsigned reg, struct sim_box *box)
{
   uint32_t top_left = sim_reg(dev, reg), bottom_right = sim_reg(dev, reg + 4);
   box->x0 = MAX2(box->x0, (int)FIELD(top_left, S_028250_TL_X));
   box->y0 = MAX2(box->y0, (int)FIELD(top_left, S_028250_TL_Y));
   box->x1 = MIN2(box->x1, (int)FIELD(bottom_right, S_028254_BR_X));
   box->y1 = MIN2(box->y1, (int)FIELD(bottom_right, S_028254_BR_Y));
}

static bool
viewport_scissors_on(const struct sim_device *dev)
{
   if (sim_is_evergreen(dev))
      return FIELD(sim_reg(dev, R_028A48_PA_SC_MODE_CNTL_0), S_028A48_VPORT_SCISSOR_ENABLE);
   return dev->chip->gen == SIM_R600 ||
          (sim_reg(dev, R600_PA_SC_MODE_CNTL) & R700_VPORT_SCISSOR_ENABLE);
}

static void
read_viewports(struct sim_device *dev, struct sim_raster_state *state)
{
   uint32_t vte = sim_reg(dev, R_028818_PA_CL_VTE_CNTL);
   uint32_t vertex = sim_reg(dev, dev->chip->gen >= SIM_CAYMAN ? CM_R_028BE4_PA_SU_VTX_CNTL
                                                               : R_028C08_PA_SU_VTX_CNTL);
   struct sim_box window = {0, 0, INT16_MAX, INT16_MAX};

   if (sim_reg(dev, R_028200_PA_SC_WINDOW_OFFSET))
      sim_fatal(dev, "unknown", "a window offset");
   apply_scissor(dev, R_028030_PA_SC_SCREEN_SCISSOR_TL, &window);
   apply_scissor(dev, R_028204_PA_SC_WINDOW_SCISSOR_TL, &window);
   apply_scissor(dev, R_028240_PA_SC_GENERIC_SCISSOR_TL, &window);

   state->xy_divided = FIELD(vte, S_028818_VTX_XY_FMT);
   state->z_divided = FIELD(vte, S_028818_VTX_Z_FMT);
   state->w_is_reciprocal = !FIELD(vte, S_028818_VTX_W0_FMT);
   state->centre_shift = FIELD(vertex, S_028C08_PIX_CENTER_HALF) ? 0.0f : 0.5f;

   for (unsigned i = 0; i < (state->vertex_viewport ? SIM_VIEWPORTS : 1); i++) {
      struct sim_viewport *viewport = &state->viewports[i];
      for (unsigned axis = 0; axis < 3; axis++) {
         unsigned reg = R_02843C_PA_CL_VPORT_XSCALE_0 + i * VIEWPORT_REGS + axis * 8;
         viewport->scale[axis] = vte & BITFIELD_BIT(2 * axis) ? sim_reg_float(dev, reg) : 1;
         viewport->offset[axis] =
            vte & BITFIELD_BIT(2 * axis + 1) ? sim_reg_float(dev, reg + 4) : 0;
      }
      viewport->scissor = window;
      if (viewport_scissors_on(dev))
         apply_scissor(dev, R_028250_PA_SC_VPORT_SCISSOR_0_TL + i * SCISSOR_REGS,
                       &viewport->scissor);
   }
}

static void
read_polygons(const struct sim_device *dev, struct sim_raster_state *state)
{
   uint32_t mode = sim_reg(dev, R_028814_PA_SU_SC_MODE_CNTL);

   /* The format is followed by the clamp, and by a scale and units for each face. */
   unsigned offsets = sim_is_evergreen(dev) ? R_028B78_PA_SU_POLY_OFFSET_DB_FMT_CNTL
                                            : R600_PA_SU_POLY_OFFSET_DB_FORMAT;
   uint32_t format = sim_reg(dev, offsets);

   state->provoking_last = FIELD(mode, S_028814_PROVOKING_VTX_LAST);
   state->clockwise_is_front = FIELD(mode, S_028814_FACE);
   state->offset_points_and_lines = FIELD(mode, S_028814_POLY_OFFSET_PARA_ENABLE);
   state->offset_is_float = FIELD(format, S_028B78_POLY_OFFSET_DB_IS_FLOAT_FMT);
   state->offset_exponent = util_sign_extend(format & 0xff, 8);
   state->offset_clamp = sim_reg_float(dev, offsets + 4);

   for (unsigned back = 0; back < 2; back++) {
      struct sim_face_state *face = &state->faces[back];
      face->culled = FIELD(mode >> back, S_028814_CULL_FRONT);
      face->offset = FIELD(mode >> back, S_028814_POLY_OFFSET_FRONT_ENABLE);
      face->fill = FIELD(mode, S_028814_POLY_MODE)
                      ? FIELD(mode >> (3 * back), S_028814_POLYMODE_FRONT_PTYPE)
                      : SIM_FILL_SOLID;
      face->offset_scale = sim_reg_float(dev, offsets + 8 + 8 * back) / 16;
      face->offset_units = sim_reg_float(dev, offsets + 12 + 8 * back);
   }
}

static float
fixed_12_4(uint32_t value)
{
   return (value & 0xffff) / 16.0f;
}

static void
read_points_and_lines(const struct sim_device *dev, struct sim_raster_state *state)
{
   uint32_t size = sim_reg(dev, R_028A00_PA_SU_POINT_SIZE);
   uint32_t limits = sim_reg(dev, R_028A04_PA_SU_POINT_MINMAX);
   uint32_t stipple = sim_reg(dev, R_028A0C_PA_SC_LINE_STIPPLE);
   uint32_t line = sim_reg(dev, dev->chip->gen >= SIM_CAYMAN ? CM_R_028BDC_PA_SC_LINE_CNTL
                                                             : R_028C00_PA_SC_LINE_CNTL);

   state->point_radius[0] = fixed_12_4(size >> 16);
   state->point_radius[1] = fixed_12_4(size);
   state->min_point_radius = fixed_12_4(limits);
   state->max_point_radius = fixed_12_4(limits >> 16);
   state->line_radius = fixed_12_4(sim_reg(dev, R_028A08_PA_SU_LINE_CNTL));
   state->true_line_width = FIELD(line, S_028C00_EXPAND_LINE_WIDTH) && state->num_positions > 1;

   state->stipple =
      sim_is_evergreen(dev)
         ? FIELD(sim_reg(dev, R_028A48_PA_SC_MODE_CNTL_0), S_028A48_LINE_STIPPLE_ENABLE)
         : sim_reg(dev, R600_PA_SC_MODE_CNTL) & R600_LINE_STIPPLE_ENABLE;
   state->stipple_pattern = FIELD(stipple, S_028A0C_LINE_PATTERN);
   state->stipple_repeat = FIELD(stipple, S_028A0C_REPEAT_COUNT) + 1;
   state->stipple_each_line = FIELD(stipple, S_028A0C_AUTO_RESET_CNTL) == 1;
}

/* Every pixel of a quad is given the sample positions of the first. */
static void
read_sample_offsets(const struct sim_device *dev, struct sim_raster_state *state)
{
   unsigned reg = R_028C1C_PA_SC_AA_SAMPLE_LOCS_0;
   if (dev->chip->gen >= SIM_CAYMAN)
      reg = CM_R_028BF8_PA_SC_AA_SAMPLE_LOCS_PIXEL_X0Y0_0;
   else if (dev->chip->family == CHIP_R600)
      reg = R600_PA_SC_AA_SAMPLE_LOCS_2S + 4 * util_logbase2(state->num_samples / 2);

   for (unsigned s = 0; s < state->num_samples; s++) {
      uint32_t nibbles = sim_reg(dev, reg + s / 4 * 4) >> (s % 4 * 8);
      state->sample_offsets[s][0] = util_sign_extend(nibbles & 0xf, 4) / 16.0f;
      state->sample_offsets[s][1] = util_sign_extend((nibbles >> 4) & 0xf, 4) / 16.0f;
   }
}

static unsigned
sample_mask(const struct sim_device *dev, unsigned pixel)
{
   if (dev->chip->gen >= SIM_CAYMAN)
      return sim_reg(dev, CM_R_028C38_PA_SC_AA_MASK_X0Y0_X1Y0 + pixel / 2 * 4) >> (pixel % 2 * 16);
   return sim_reg(dev, sim_is_evergreen(dev) ? R_028C3C_PA_SC_AA_MASK : R600_PA_SC_AA_MASK) >>
          (pixel * 8);
}

static void
read_multisampling(struct sim_device *dev, struct sim_raster_state *state)
{
   uint32_t mode = sim_reg(dev, R_028A4C_PA_SC_MODE_CNTL_1);
   bool evergreen = sim_is_evergreen(dev);
   bool enabled = evergreen ? FIELD(sim_reg(dev, R_028A48_PA_SC_MODE_CNTL_0), S_028A48_MSAA_ENABLE)
                            : mode & R600_MSAA_ENABLE;
   unsigned log_samples =
      dev->chip->gen >= SIM_CAYMAN
         ? FIELD(sim_reg(dev, CM_R_028BE0_PA_SC_AA_CONFIG), S_028BE0_MSAA_NUM_SAMPLES)
         : FIELD(sim_reg(dev, R_028C04_PA_SC_AA_CONFIG), S_028C04_MSAA_NUM_SAMPLES);

   state->num_samples = 1 << log_samples;
   if (state->num_samples > SIM_MAX_SAMPLES)
      sim_fatal(dev, "unknown", "rasterisation with %u samples", state->num_samples);

   state->num_positions = enabled ? state->num_samples : 1;
   state->per_sample =
      state->num_positions > 1 &&
      (evergreen ? FIELD(mode, EG_S_028A4C_PS_ITER_SAMPLE) : mode & R600_PS_ITER_SAMPLE);
   state->shaded_samples = state->num_samples;
   memset(state->sample_offsets, 0, sizeof(state->sample_offsets));
   if (state->num_positions > 1)
      read_sample_offsets(dev, state);

   for (unsigned pixel = 0; pixel < 4; pixel++) {
      state->sample_masks[pixel] =
         log_samples ? sample_mask(dev, pixel) & BITFIELD_MASK(state->num_samples) : 1;
   }
}

void
sim_read_raster_state(struct sim_device *dev, struct sim_raster_state *state)
{
   read_vertex_layout(dev, state);
   read_clipping(dev, state);
   read_viewports(dev, state);
   read_polygons(dev, state);
   read_multisampling(dev, state);
   read_points_and_lines(dev, state);
   if (sim_is_gcn(dev))
      sim_si_read_raster_state(dev, state);
}

static unsigned
find_param(const struct sim_device *dev, unsigned semantic)
{
   unsigned ids = sim_is_evergreen(dev) ? R_02861C_SPI_VS_OUT_ID_0 : R600_SPI_VS_OUT_ID_0;
   unsigned last = FIELD(sim_reg(dev, R_0286C4_SPI_VS_OUT_CONFIG), S_0286C4_VS_EXPORT_COUNT);

   for (unsigned param = 0; param <= last; param++) {
      if (((sim_reg(dev, ids + param / 4 * 4) >> (param % 4 * 8)) & 0xff) == semantic)
         return param;
   }
   return SIM_NO_PARAM;
}

static enum sim_location
location(bool sample, bool centroid)
{
   if (sample)
      return SIM_AT_SAMPLE;
   return centroid ? SIM_AT_CENTROID : SIM_AT_CENTRE;
}

void
sim_read_pixel_inputs(struct sim_device *dev, unsigned count, struct sim_pixel_state *state)
{
   if (count > SIM_CORE_PARAMS)
      sim_fatal(dev, "pixel-inputs", "the pixel shader has %u parameters", count);

   state->num_inputs = count;
   state->sprite_control = sim_reg(dev, R_0286D4_SPI_INTERP_CONTROL_0);
   state->weights = 0;
   for (unsigned i = 0; i < state->num_inputs; i++) {
      uint32_t control = sim_reg(dev, R_028644_SPI_PS_INPUT_CNTL_0 + 4 * i);
      struct sim_pixel_input *input = &state->inputs[i];

      input->param = sim_is_gcn(dev) ? sim_si_find_param(dev, control)
                                     : find_param(dev, FIELD(control, S_028644_SEMANTIC));
      input->generated = false;
      input->default_value = FIELD(control, S_028644_DEFAULT_VAL);
      input->flat = FIELD(control, S_028644_FLAT_SHADE) &&
                    FIELD(state->sprite_control, S_0286D4_FLAT_SHADE_ENA);
      input->sprite = FIELD(control, S_028644_PT_SPRITE_TEX) &&
                      FIELD(state->sprite_control, S_0286D4_PNT_SPRITE_ENA);
      input->weights =
         location(control & R600_INPUT_SEL_SAMPLE, FIELD(control, S_028644_SEL_CENTROID)) +
         (FIELD(control, S_028644_SEL_LINEAR) ? SIM_LOCATIONS : 0);
      state->weights |= BITFIELD_BIT(input->weights);
   }
}

static unsigned
evergreen_weights(struct sim_device *dev)
{
   uint32_t control = sim_reg(dev, R_0286E0_SPI_BARYC_CNTL);
   const uint32_t enables[] = {
      S_0286E0_PERSP_SAMPLE_ENA(3),  S_0286E0_PERSP_CENTER_ENA(3),  S_0286E0_PERSP_CENTROID_ENA(3),
      S_0286E0_LINEAR_SAMPLE_ENA(3), S_0286E0_LINEAR_CENTER_ENA(3), S_0286E0_LINEAR_CENTROID_ENA(3),
   };
   unsigned weights = 0;

   if (FIELD(control, S_0286E0_PERSP_PULL_MODEL_ENA))
      sim_fatal(dev, "unknown", "pull-model interpolation");
   for (unsigned i = 0; i < ARRAY_SIZE(enables); i++)
      weights |= control & enables[i] ? BITFIELD_BIT(i) : 0;
   return weights;
}

void
sim_read_pixel_state(struct sim_device *dev, struct sim_pixel_state *state)
{
   uint32_t in0 = sim_reg(dev, R_0286CC_SPI_PS_IN_CONTROL_0);
   uint32_t in1 = sim_reg(dev, R_0286D0_SPI_PS_IN_CONTROL_1);

   sim_read_pixel_inputs(dev, FIELD(in0, S_0286CC_NUM_INTERP), state);
   if (sim_is_evergreen(dev))
      state->weights = evergreen_weights(dev);

   state->position_gpr =
      FIELD(in0, S_0286CC_POSITION_ENA) ? (int)FIELD(in0, S_0286CC_POSITION_ADDR) : -1;
   state->position_location =
      location(FIELD(in0, S_0286CC_POSITION_SAMPLE), FIELD(in0, S_0286CC_POSITION_CENTROID));
   state->face_gpr =
      FIELD(in1, S_0286D0_FRONT_FACE_ENA) ? (int)FIELD(in1, S_0286D0_FRONT_FACE_ADDR) : -1;
   state->face_channel = FIELD(in1, S_0286D0_FRONT_FACE_CHAN);
   state->face_is_integer = FIELD(in1, S_0286D0_FRONT_FACE_ALL_BITS);
   state->fixed_position_gpr = FIELD(in1, S_0286D0_FIXED_PT_POSITION_ENA)
                                  ? (int)FIELD(in1, S_0286D0_FIXED_PT_POSITION_ADDR)
                                  : -1;
}
