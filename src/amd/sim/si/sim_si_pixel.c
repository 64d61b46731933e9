/* SPDX-License-Identifier: MIT */

/* PS waves. SPI_PS_INPUT_ADDR lays out the input VGPRs and SPI_PS_INPUT_ENA says which are loaded.
 * Exports must have the formats that the state declares; the n-th colour export goes to the n-th
 * target in CB_SHADER_MASK.
 */

#include "util/bitscan.h"

#include "raster/sim_raster_private.h"
#include "sim_si_private.h"
#include "surface/sim_format.h"

#define DEFAULT_PARAM 0x20
#define DEPTH_EXPORT  SIM_CORE_COLORS
#define ALL_PIXELS    0xffff

#define ANCILLARY_SAMPLE_SHIFT 8
#define ANCILLARY_LAYER_SHIFT  16

/* PRIM_MASK marks the quads that start a primitive, above the parameters' place in the LDS. */
#define PRIM_MASK_SHIFT  15
#define PARAM_LDS_OFFSET 0x600

/* The bits of both input registers. */
enum input {
   INPUT_PERSPECTIVE,
   INPUT_PULL_MODEL = INPUT_PERSPECTIVE + SIM_LOCATIONS,
   INPUT_LINEAR,
   INPUT_STIPPLE = INPUT_LINEAR + SIM_LOCATIONS,
   INPUT_POSITION,
   INPUT_FACE = INPUT_POSITION + 4,
   INPUT_ANCILLARY,
   INPUT_COVERAGE,
   INPUT_FIXED_POSITION,
   INPUTS,
};

void
sim_si_read_raster_state(struct sim_device *dev, struct sim_raster_state *state)
{
   const unsigned shaded = 1u << G_028804_PS_ITER_SAMPLES(sim_reg(dev, R_028804_DB_EQAA));
   state->shaded_samples = MIN2(shaded, state->num_samples);

   state->square_line_ends = state->true_line_width && G_028BDC_PERPENDICULAR_ENDCAP_ENA(
                                                          sim_reg(dev, R_028BDC_PA_SC_LINE_CNTL));

   state->rectangle_rule = sim_reg(dev, R_02820C_PA_SC_CLIPRECT_RULE);
   state->has_rectangles = state->rectangle_rule != ALL_PIXELS;
   for (unsigned i = 0; i < ARRAY_SIZE(state->rectangles); i++) {
      const uint32_t from = sim_reg(dev, R_028210_PA_SC_CLIPRECT_0_TL + 8 * i);
      const uint32_t to = sim_reg(dev, R_028214_PA_SC_CLIPRECT_0_BR + 8 * i);
      state->rectangles[i] = (struct sim_box){G_028210_TL_X(from), G_028210_TL_Y(from),
                                              G_028214_BR_X(to), G_028214_BR_Y(to)};
   }
}

unsigned
sim_si_find_param(struct sim_device *dev, uint32_t control)
{
   const unsigned param = G_028644_OFFSET(control);
   return param & DEFAULT_PARAM ? SIM_NO_PARAM : param;
}

/* The registers of sim_pixel_state only say here whether an input varies from pixel to pixel. */
void
sim_si_read_pixel_state(struct sim_device *dev, struct sim_pixel_state *state)
{
   static const enum sim_location locations[] = {SIM_AT_CENTRE, SIM_AT_CENTROID, SIM_AT_SAMPLE};
   const uint32_t enabled = sim_reg(dev, R_0286CC_SPI_PS_INPUT_ENA);
   const uint32_t inputs = sim_reg(dev, R_0286D8_SPI_PS_IN_CONTROL);
   const uint32_t control = sim_reg(dev, R_0286E0_SPI_BARYC_CNTL);
   const unsigned location = G_0286E0_POS_FLOAT_LOCATION(control);

   if (location >= ARRAY_SIZE(locations))
      sim_fatal(dev, "unknown", "POS_FLOAT_LOCATION %u", location);

   sim_read_pixel_inputs(dev, G_0286D8_NUM_INTERP(inputs) + G_0286D8_PARAM_GEN(inputs), state);
   if (G_0286D8_PARAM_GEN(inputs))
      state->inputs[state->num_inputs - 1] =
         (struct sim_pixel_input){SIM_NO_PARAM, .generated = true};
   state->position_gpr = enabled & BITFIELD_RANGE(INPUT_POSITION, 4) ? 0 : -1;
   state->position_location = locations[location];
   state->face_gpr = G_0286CC_SAMPLE_COVERAGE_ENA(enabled) ? 0 : -1;
   state->face_is_integer = G_0286E0_FRONT_FACE_ALL_BITS(control);
   state->fixed_position_gpr =
      G_0286CC_ANCILLARY_ENA(enabled) || G_0286CC_POS_FIXED_PT_ENA(enabled) ? 0 : -1;
}

static uint32_t
pixel_input(const struct sim_pixel_wave *pw, enum input input, unsigned lane)
{
   const struct sim_quad *quad = &pw->quads[lane / 4];

   switch (input) {
   case INPUT_FACE:
      if (pw->raster->pixel.face_is_integer)
         return quad->back_facing ? 0 : ~0u;
      return fui(quad->back_facing ? -1.0f : 1.0f);
   case INPUT_ANCILLARY:
      return SIM_QUAD_SAMPLE(quad) << ANCILLARY_SAMPLE_SHIFT | quad->layer << ANCILLARY_LAYER_SHIFT;
   case INPUT_COVERAGE:
      return sim_pixel_samples(pw, lane / 4, lane % 4) &
             BITFIELD_MASK(pw->raster->state.num_samples);
   default:
      return (quad->x + (lane & 1)) | (quad->y + (lane >> 1 & 1)) << 16;
   }
}

static void
load_vgprs(const struct sim_pixel_wave *pw, struct sim_gcn_wave *wave)
{
   const struct sim_device *dev = pw->raster->dev;
   const uint32_t enabled = sim_reg(dev, R_0286CC_SPI_PS_INPUT_ENA);
   union sim_channel position[4], weights[2];
   unsigned next = 0;

   if (enabled & BITFIELD_RANGE(INPUT_POSITION, 4))
      sim_load_position(pw, position);

   u_foreach_bit (input, sim_reg(dev, R_0286D0_SPI_PS_INPUT_ADDR) & BITFIELD_MASK(INPUTS)) {
      const unsigned vgpr = next;
      next += input == INPUT_PULL_MODEL ? 3 : input < INPUT_STIPPLE ? 2 : 1;
      if (!(enabled & BITFIELD_BIT(input)))
         continue;

      if (input < INPUT_STIPPLE) {
         sim_load_weights(pw, input < INPUT_LINEAR ? input : input - 1, weights);
         sim_si_load_vgprs(wave, vgpr, weights, 2);
      } else if (input < INPUT_FACE) {
         sim_si_load_vgprs(wave, vgpr, &position[input - INPUT_POSITION], 1);
      } else {
         union sim_channel *values = sim_gcn_input_vgpr(wave, vgpr);
         for (unsigned lane = 0; lane < 4 * pw->count; lane++)
            values->u[lane] = pixel_input(pw, input, lane);
      }
   }
}

static uint32_t
prim_mask(const struct sim_pixel_wave *pw)
{
   uint32_t mask = 0;
   for (unsigned q = 1; q < pw->count; q++)
      mask |= (SIM_QUAD_PRIM(&pw->quads[q]) != SIM_QUAD_PRIM(&pw->quads[q - 1])) << q;
   return mask << PRIM_MASK_SHIFT | PARAM_LDS_OFFSET;
}

static const struct export_format {
   uint8_t channels;
   bool compressed;
   uint8_t number; /* of each half of a compressed dword */
} export_formats[16] = {
   [V_028714_SPI_SHADER_32_R] = {0x1},
   [V_028714_SPI_SHADER_32_GR] = {0x3},
   [V_028714_SPI_SHADER_32_AR] = {0x9},
   [V_028714_SPI_SHADER_FP16_ABGR] = {0xf, true, SIM_FLOAT},
   [V_028714_SPI_SHADER_UNORM16_ABGR] = {0xf, true, SIM_UNORM},
   [V_028714_SPI_SHADER_SNORM16_ABGR] = {0xf, true, SIM_SNORM},
   [V_028714_SPI_SHADER_UINT16_ABGR] = {0xf, true, SIM_UINT},
   [V_028714_SPI_SHADER_SINT16_ABGR] = {0xf, true, SIM_SINT},
   [V_028714_SPI_SHADER_32_ABGR] = {0xf},
};

/* Points at the channels of an export, as 32-bit values. */
static void
take_export(const struct sim_pixel_wave *pw, const struct sim_gcn_wave *wave, unsigned index,
            unsigned format_bits, const uint32_t *channels[4])
{
   struct sim_device *dev = pw->raster->dev;
   const struct export_format *format = &export_formats[format_bits & 0xf];
   const struct sim_export *export = index == DEPTH_EXPORT ? &wave->depth : &wave->color[index];
   const bool compressed = wave->compressed_mask & BITFIELD_BIT(index);

   if (!format->channels || format->compressed != compressed) {
      sim_violation(dev, "export-format", "pixel export %u is %scompressed, and has format %u",
                    index, compressed ? "" : "not ", format_bits & 0xf);
   }

   u_foreach_bit (c, export->written & format->channels) {
      channels[c] = export->chan[c].u;
      if (compressed) {
         union sim_vec *unpacked = &dev->pipe->si->unpacked[index][c];
         sim_unpack_channel((struct sim_format_channel){format->number, 16, c / 2, c % 2 * 16},
                            sim_as_vec(export->chan[0].u), align(4 * pw->count, 8), unpacked);
         channels[c] = unpacked->u;
      }
   }
}

static void
collect_colors(const struct sim_pixel_wave *pw, const struct sim_gcn_wave *wave,
               struct sim_pixel_exports *exports)
{
   struct sim_device *dev = pw->raster->dev;
   const uint32_t formats = sim_reg(dev, R_028714_SPI_SHADER_COL_FORMAT);
   const uint32_t targets = sim_reg(dev, R_02823C_CB_SHADER_MASK);
   unsigned index = 0;

   for (unsigned target = 0; target < SIM_MAX_COLOR_TARGETS; target++) {
      if (!(targets >> 4 * target & 0xf))
         continue;
      if (wave->color_mask & BITFIELD_BIT(index))
         take_export(pw, wave, index, formats >> 4 * index, exports->color[target]);
      index++;
   }

   u_foreach_bit (i, wave->color_mask >> index << index) {
      if (wave->color[i].written)
         sim_violation(dev, "export-format", "pixel export %u has no target in CB_SHADER_MASK", i);
   }
}

void
sim_si_run_pixels(const struct sim_pixel_wave *pw, uint64_t lanes,
                  struct sim_pixel_exports *exports)
{
   struct sim_device *dev = pw->raster->dev;
   struct sim_gcn_wave *wave = sim_si_wave(dev, SIM_CORE_PS, 0, lanes);

   sim_point_at_params(pw, wave->io.quad_params);
   wave->io.num_params = pw->raster->pixel.num_inputs;
   wave->io.prim_mask = prim_mask(pw);
   sim_gcn_push_sgpr(wave, wave->io.prim_mask);
   load_vgprs(pw, wave);
   sim_gcn_run(wave);

   *exports = (struct sim_pixel_exports){.killed = lanes & ~wave->valid};
   if (exports->killed && !G_02880C_KILL_ENABLE(sim_reg(dev, R_02880C_DB_SHADER_CONTROL)))
      sim_violation(dev, "kill-enable", "the PS kills pixels, and KILL_ENABLE is off");
   if (!wave->valid)
      return;

   collect_colors(pw, wave, exports);
   if (wave->depth.written) {
      const uint32_t *channels[4] = {0};
      take_export(pw, wave, DEPTH_EXPORT, sim_reg(dev, R_028710_SPI_SHADER_Z_FORMAT), channels);
      exports->depth = channels[0];
      exports->stencil = channels[1];
      exports->sample_mask = channels[2];
   }
}
