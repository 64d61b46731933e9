/* SPDX-License-Identifier: MIT */

/* Depth, stencil, alpha and blend state: the registers that R600 to Cayman have in common. */

#include "sim_decode.h"

#include "r600/evergreend.h"

#include "si/sim_si_surface.h"

/* Bits from a field of the front face in DB_DEPTH_CONTROL to that of the back face. */
#define BACK_FACE_SHIFT 12

static uint8_t
blend_factor(struct sim_device *dev, unsigned factor)
{
   enum {
      ONE_MINUS = SIM_FACTOR_ONE_MINUS
   };
   static const uint8_t factors[] = {
      [V_028780_BLEND_ZERO] = SIM_FACTOR_ZERO,
      [V_028780_BLEND_ONE] = ONE_MINUS | SIM_FACTOR_ZERO,
      [V_028780_BLEND_SRC_COLOR] = SIM_FACTOR_SRC_COLOR,
      [V_028780_BLEND_ONE_MINUS_SRC_COLOR] = ONE_MINUS | SIM_FACTOR_SRC_COLOR,
      [V_028780_BLEND_SRC_ALPHA] = SIM_FACTOR_SRC_ALPHA,
      [V_028780_BLEND_ONE_MINUS_SRC_ALPHA] = ONE_MINUS | SIM_FACTOR_SRC_ALPHA,
      [V_028780_BLEND_DST_ALPHA] = SIM_FACTOR_DST_ALPHA,
      [V_028780_BLEND_ONE_MINUS_DST_ALPHA] = ONE_MINUS | SIM_FACTOR_DST_ALPHA,
      [V_028780_BLEND_DST_COLOR] = SIM_FACTOR_DST_COLOR,
      [V_028780_BLEND_ONE_MINUS_DST_COLOR] = ONE_MINUS | SIM_FACTOR_DST_COLOR,
      [V_028780_BLEND_SRC_ALPHA_SATURATE] = SIM_FACTOR_SRC_ALPHA_SATURATE,
      [V_028780_BLEND_CONST_COLOR] = SIM_FACTOR_CONST_COLOR,
      [V_028780_BLEND_ONE_MINUS_CONST_COLOR] = ONE_MINUS | SIM_FACTOR_CONST_COLOR,
      [V_028780_BLEND_SRC1_COLOR] = SIM_FACTOR_SRC1_COLOR,
      [V_028780_BLEND_INV_SRC1_COLOR] = ONE_MINUS | SIM_FACTOR_SRC1_COLOR,
      [V_028780_BLEND_SRC1_ALPHA] = SIM_FACTOR_SRC1_ALPHA,
      [V_028780_BLEND_INV_SRC1_ALPHA] = ONE_MINUS | SIM_FACTOR_SRC1_ALPHA,
      [V_028780_BLEND_CONST_ALPHA] = SIM_FACTOR_CONST_ALPHA,
      [V_028780_BLEND_ONE_MINUS_CONST_ALPHA] = ONE_MINUS | SIM_FACTOR_CONST_ALPHA,
   };

   if (factor >= ARRAY_SIZE(factors) || (factor != V_028780_BLEND_ZERO && !factors[factor]))
      sim_fatal(dev, "unknown", "blend factor %u", factor);
   return factors[factor];
}

static bool
is_second_source(unsigned factor)
{
   factor &= ~SIM_FACTOR_ONE_MINUS;
   return factor == SIM_FACTOR_SRC1_COLOR || factor == SIM_FACTOR_SRC1_ALPHA;
}

/* `fields` has the layout of the colour half of CB_BLEND_CONTROL. */
static struct sim_blend_equation
blend_equation(struct sim_device *dev, uint32_t fields, struct sim_blend *blend)
{
   const struct sim_blend_equation equation = {
      .op = SIM_FIELD(fields, S_028780_COLOR_COMB_FCN),
      .src = blend_factor(dev, SIM_FIELD(fields, S_028780_COLOR_SRCBLEND)),
      .dst = blend_factor(dev, SIM_FIELD(fields, S_028780_COLOR_DESTBLEND)),
   };

   if (equation.op > SIM_BLEND_REVERSE_SUBTRACT)
      sim_fatal(dev, "unknown", "blend function %u", equation.op);
   blend->dual_source |= is_second_source(equation.src) || is_second_source(equation.dst);
   return equation;
}

void
sim_decode_color(struct sim_device *dev, const struct sim_color_fields *fields,
                 struct sim_color_target *target)
{
   const uint32_t control = fields->blend_control;
   struct sim_blend *blend = &target->blend;

   sim_decode_color_format(dev, fields, target);

   /* There is no pattern, so the two halves of ROP3 agree. Floats have no logic. */
   const unsigned rop = SIM_FIELD(sim_reg(dev, R_028808_CB_COLOR_CONTROL), S_028808_ROP3);
   target->logic_op = fields->number == SIM_FLOAT ? SIM_LOGIC_COPY : rop & 0xf;

   blend->enabled = SIM_FIELD(control, S_028780_BLEND_CONTROL_ENABLE) && !fields->blend_bypass;
   if (!blend->enabled)
      return;

   const bool separate = SIM_FIELD(control, S_028780_SEPARATE_ALPHA_BLEND);
   blend->color = blend_equation(dev, control, blend);
   blend->alpha = blend_equation(dev, separate ? control >> 16 : control, blend);
   blend->high = fields->blend_clamp ? 1.0f : INFINITY;
   blend->low = fields->blend_clamp && fields->number != SIM_SNORM ? 0.0f : -blend->high;
   for (unsigned c = 0; c < 4; c++)
      blend->constant[c] = sim_reg_float(dev, R_028414_CB_BLEND_RED + 4 * c);
}

static struct sim_stencil_face
stencil_face(uint32_t control, uint32_t masks)
{
   return (struct sim_stencil_face){
      .compare = SIM_FIELD(control, S_028800_STENCILFUNC),
      .fail = SIM_FIELD(control, S_028800_STENCILFAIL),
      .depth_fail = SIM_FIELD(control, S_028800_STENCILZFAIL),
      .pass = SIM_FIELD(control, S_028800_STENCILZPASS),
      .reference = SIM_FIELD(masks, S_028430_STENCILREF),
      .mask = SIM_FIELD(masks, S_028430_STENCILMASK),
      .write_mask = SIM_FIELD(masks, S_028430_STENCILWRITEMASK),
   };
}

static void
decode_depth_ranges(const struct sim_device *dev, bool clamped, struct sim_depth_target *target)
{
   const float limit = target->format == SIM_DEPTH_FLOAT ? INFINITY : 1.0f;
   const float floor = target->format == SIM_DEPTH_FLOAT ? -INFINITY : 0.0f;

   for (unsigned v = 0; v < SIM_MAX_VIEWPORTS; v++) {
      const float low = sim_reg_float(dev, R_0282D0_PA_SC_VPORT_ZMIN_0 + 8 * v);
      const float high = sim_reg_float(dev, R_0282D4_PA_SC_VPORT_ZMAX_0 + 8 * v);
      target->range[v][0] = clamped ? sim_clamp(low, floor, limit) : floor;
      target->range[v][1] = clamped ? sim_clamp(high, floor, limit) : limit;
   }
}

static void
decode_depth(struct sim_device *dev, const struct sim_control_fields *fields,
             struct sim_backend_state *state)
{
   const uint32_t control = sim_reg(dev, R_028800_DB_DEPTH_CONTROL);
   const bool depth_test = SIM_FIELD(control, S_028800_Z_ENABLE);
   const bool stencil_test = SIM_FIELD(control, S_028800_STENCIL_ENABLE);
   struct sim_depth_target *target = &state->depth;

   *target = (struct sim_depth_target){0};
   if (depth_test || stencil_test || state->pass == SIM_PASS_COPY_DEPTH)
      dev->surface->decoder->depth_planes(dev, state->samples, target);

   target->depth_test = depth_test && target->format;
   target->depth_write = SIM_FIELD(control, S_028800_Z_WRITE_ENABLE);
   target->compare = SIM_FIELD(control, S_028800_ZFUNC);
   decode_depth_ranges(dev, !SIM_FIELD(fields->render_override, S_02800C_DISABLE_VIEWPORT_CLAMP),
                       target);

   target->stencil_test = stencil_test && target->stencil.data;
   target->face[0] = stencil_face(control, sim_reg(dev, R_028430_DB_STENCILREFMASK));
   target->face[1] =
      SIM_FIELD(control, S_028800_BACKFACE_ENABLE)
         ? stencil_face(control >> BACK_FACE_SHIFT, sim_reg(dev, R_028434_DB_STENCILREFMASK_BF))
         : target->face[0];

   /* A fast clear gives every pixel the clear value, whatever the depth of the primitive. */
   if (SIM_FIELD(fields->render_control, S_028000_DEPTH_CLEAR_ENABLE)) {
      for (unsigned v = 0; v < SIM_MAX_VIEWPORTS; v++) {
         target->range[v][0] = target->range[v][1] =
            sim_clamp(sim_reg_float(dev, R_02802C_DB_DEPTH_CLEAR), 0.0f, 1.0f);
      }
   }
}

/* What the pixel shader has to do with coverage, and so whether the tests can precede it. */
static void
decode_shader_control(const struct sim_device *dev, const struct sim_control_fields *fields,
                      struct sim_backend_state *state)
{
   const uint32_t control = sim_reg(dev, R_02880C_DB_SHADER_CONTROL);
   const uint32_t alpha = sim_reg(dev, R_028410_SX_ALPHA_TEST_CONTROL);
   const bool alpha_test =
      SIM_FIELD(alpha, S_028410_ALPHA_TEST_ENABLE) && !SIM_FIELD(alpha, S_028410_ALPHA_TEST_BYPASS);

   state->exports_depth = SIM_FIELD(control, S_02880C_Z_EXPORT_ENABLE);
   state->exports_stencil = SIM_FIELD(control, S_02880C_STENCIL_EXPORT_ENABLE);
   state->exports_mask = SIM_FIELD(control, S_02880C_MASK_EXPORT_ENABLE);
   state->alpha_compare = alpha_test ? SIM_FIELD(alpha, S_028410_ALPHA_FUNC) : SIM_COMPARE_ALWAYS;
   state->alpha_reference = sim_reg_float(dev, R_028438_SX_ALPHA_REF);

   state->alpha_to_coverage =
      SIM_FIELD(fields->alpha_to_mask, S_028B70_ALPHA_TO_MASK_ENABLE) &&
      (sim_is_gcn(dev) || !SIM_FIELD(control, S_02880C_ALPHA_TO_MASK_DISABLE));
   state->coverage_rounds = SIM_FIELD(fields->alpha_to_mask, S_028B70_OFFSET_ROUND);
   for (unsigned pixel = 0; pixel < 4; pixel++) {
      state->coverage_dither[pixel] =
         SIM_FIELD(fields->alpha_to_mask >> 2 * pixel, S_028B70_ALPHA_TO_MASK_OFFSET0);
   }

   const unsigned order = SIM_FIELD(control, S_02880C_Z_ORDER);
   const bool may_be_early =
      order == V_02880C_EARLY_Z_THEN_LATE_Z || order == V_02880C_EARLY_Z_THEN_RE_Z;
   const bool shader_decides = state->exports_depth || state->exports_stencil ||
                               state->exports_mask || state->alpha_to_coverage || alpha_test ||
                               SIM_FIELD(control, S_02880C_KILL_ENABLE);
   state->tests_early = fields->forces_early_tests || (may_be_early && !shader_decides);
}

static bool
decode_target(struct sim_device *dev, unsigned index, unsigned samples, unsigned write_mask,
              struct sim_backend_state *state)
{
   struct sim_color_target *target = &state->color[index];

   *target = (struct sim_color_target){.source = index, .write_mask = write_mask};
   if (!dev->surface->decoder->color_target(dev, index, samples, target))
      return false;

   if (state->pass != SIM_PASS_DRAW) {
      target->blend.enabled = false;
      target->logic_op = SIM_LOGIC_COPY;
   }
   state->color_mask |= BITFIELD_BIT(index);
   return true;
}

static void
decode_targets(struct sim_device *dev, struct sim_backend_state *state)
{
   if (state->pass == SIM_PASS_DRAW) {
      const uint32_t masks =
         sim_reg(dev, R_028238_CB_TARGET_MASK) & sim_reg(dev, R_02823C_CB_SHADER_MASK);
      for (unsigned t = 0; t < SIM_MAX_COLOR_TARGETS; t++) {
         if (masks >> 4 * t & 0xf)
            decode_target(dev, t, state->samples, masks >> 4 * t & 0xf, state);
      }
   } else if (!decode_target(dev, 0, state->samples, 0xf, state) ||
              (state->pass == SIM_PASS_RESOLVE && !decode_target(dev, 1, 1, 0xf, state))) {
      sim_fatal(dev, "surface-layout", "a resolve, copy or decompression lacks its colour buffer");
   }
}

void
sim_decode_backend(struct sim_device *dev, struct sim_backend_state *state)
{
   struct sim_control_fields fields = {0};

   state->pass = SIM_PASS_DRAW;
   state->alpha_bits = ~0u;
   dev->surface->decoder->control(dev, state, &fields);
   if (state->samples > SIM_MAX_SAMPLES)
      sim_fatal(dev, "unknown", "rendering with %u samples", state->samples);

   if (SIM_FIELD(fields.render_control, S_028000_DEPTH_COPY_ENABLE) ||
       SIM_FIELD(fields.render_control, S_028000_STENCIL_COPY_ENABLE)) {
      state->pass = SIM_PASS_COPY_DEPTH;
      state->copy_sample = SIM_FIELD(fields.render_control, S_028000_COPY_SAMPLE);
   }

   decode_shader_control(dev, &fields, state);
   decode_depth(dev, &fields, state);
   if (sim_is_gcn(dev))
      sim_si_decode_depth(dev, &state->depth);
   state->color_mask = 0;
   if (!fields.color_disabled || state->pass != SIM_PASS_DRAW)
      decode_targets(dev, state);
}
