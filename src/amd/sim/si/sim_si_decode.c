/* SPDX-License-Identifier: MIT */

/* The colour and depth registers, where they differ from Cayman's. */

#include "amd/common/sid.h"

#include "sim_memory.h"
#include "sim_si_surface.h"
#include "surface/sim_decode.h"

#define COLOR_STRIDE (R_028C9C_CB_COLOR1_BASE - R_028C60_CB_COLOR0_BASE)

/* Bits from the front face's operations in DB_STENCIL_CONTROL to those of the back face. */
#define BACK_FACE_SHIFT 12

static uint32_t
color_reg(const struct sim_device *dev, unsigned index, unsigned reg)
{
   return sim_reg(dev, reg + index * COLOR_STRIDE);
}

static bool
has_depth_buffer(const struct sim_device *dev)
{
   return G_028040_FORMAT(sim_reg(dev, R_028040_DB_Z_INFO)) ||
          G_028044_FORMAT(sim_reg(dev, R_028044_DB_STENCIL_INFO));
}

/* The rasteriser may use fewer samples than the targets have, or more. */
static void
decode_control(struct sim_device *dev, struct sim_backend_state *state,
               struct sim_control_fields *out)
{
   unsigned log_samples = G_028804_MASK_EXPORT_NUM_SAMPLES(sim_reg(dev, R_028804_DB_EQAA));

   if (has_depth_buffer(dev))
      log_samples = MAX2(log_samples, G_028040_NUM_SAMPLES(sim_reg(dev, R_028040_DB_Z_INFO)));
   for (unsigned i = 0; i < SIM_MAX_COLOR_TARGETS; i++) {
      const uint32_t attrib = color_reg(dev, i, R_028C74_CB_COLOR0_ATTRIB);
      if (G_028C70_FORMAT_GFX6(color_reg(dev, i, R_028C70_CB_COLOR0_INFO)))
         log_samples = MAX2(log_samples, G_028C74_NUM_SAMPLES(attrib));
   }
   sim_decode_common_control(dev, state, out);
   state->samples = 1u << log_samples;

   /* These two bits have moved. */
   const uint32_t shader_control = sim_reg(dev, R_02880C_DB_SHADER_CONTROL);
   out->forces_early_tests = G_02880C_DEPTH_BEFORE_SHADER(shader_control);
   if (G_02880C_ALPHA_TO_MASK_DISABLE(shader_control))
      out->alpha_to_mask = 0;
}

static void
decode_depth_planes(struct sim_device *dev, unsigned samples, struct sim_depth_target *target)
{
   const uint32_t info = sim_reg(dev, R_028040_DB_Z_INFO);
   if (!has_depth_buffer(dev))
      return;

   const struct sim_plane plane = {
      .tiling = sim_si_tiling(dev, G_028040_TILE_MODE_INDEX(info), "the depth buffer"),
      .samples = 1u << G_028040_NUM_SAMPLES(info),
   };
   if (plane.tiling.mode < SIM_TILED_1D)
      sim_fatal(dev, "surface-layout", "the depth buffer is linear");
   sim_map_depth_planes(dev, plane, target);
}

static bool
decode_color_target(struct sim_device *dev, unsigned index, unsigned samples,
                    struct sim_color_target *target)
{
   const uint32_t info = color_reg(dev, index, R_028C70_CB_COLOR0_INFO);
   const uint32_t attrib = color_reg(dev, index, R_028C74_CB_COLOR0_ATTRIB);
   const struct sim_color_fields fields = {
      .data_format = G_028C70_FORMAT_GFX6(info),
      .number = G_028C70_NUMBER_TYPE(info),
      .swap = G_028C70_COMP_SWAP(info),
      .endian = G_028C70_ENDIAN(info),
      .blend_clamp = G_028C70_BLEND_CLAMP(info),
      .blend_bypass = G_028C70_BLEND_BYPASS(info),
      .blend_control = sim_reg(dev, R_028780_CB_BLEND0_CONTROL + 4 * index),
   };

   if (fields.data_format == V_028C70_COLOR_INVALID)
      return false;
   if (G_028C74_NUM_FRAGMENTS_GFX6(attrib) != G_028C74_NUM_SAMPLES(attrib))
      sim_fatal(dev, "unknown", "a colour buffer has fewer fragments than samples");

   sim_decode_color(dev, &fields, target);
   if (G_028780_DISABLE_ROP3(fields.blend_control))
      target->logic_op = SIM_LOGIC_COPY;
   target->opaque = G_028C74_FORCE_DST_ALPHA_1_GFX6(attrib);
   target->plane.tiling = sim_si_tiling(dev, G_028C74_TILE_MODE_INDEX(attrib), "a colour buffer");
   target->plane.samples = 1u << G_028C74_NUM_SAMPLES(attrib);
   sim_map_color_plane(dev, index, "colour buffer", &target->plane);
   if (G_028C70_FAST_CLEAR(info))
      sim_map_cmask(dev, index, target);
   return true;
}

static uint8_t
stencil_op(struct sim_device *dev, unsigned op, uint32_t masks)
{
   static const uint8_t ops[16] = {
      [V_02842C_STENCIL_ZERO] = SIM_STENCIL_ZERO,
      [V_02842C_STENCIL_REPLACE_TEST] = SIM_STENCIL_REPLACE,
      [V_02842C_STENCIL_ADD_CLAMP] = SIM_STENCIL_INCREMENT,
      [V_02842C_STENCIL_SUB_CLAMP] = SIM_STENCIL_DECREMENT,
      [V_02842C_STENCIL_INVERT] = SIM_STENCIL_INVERT,
      [V_02842C_STENCIL_ADD_WRAP] = SIM_STENCIL_INCREMENT_WRAP,
      [V_02842C_STENCIL_SUB_WRAP] = SIM_STENCIL_DECREMENT_WRAP,
   };

   if (op != V_02842C_STENCIL_KEEP && (!ops[op] || G_028430_STENCILOPVAL(masks) != 1))
      sim_fatal(dev, "unknown", "stencil operation %u with value %u", op,
                G_028430_STENCILOPVAL(masks));
   return ops[op];
}

static void
decode_stencil_ops(struct sim_device *dev, struct sim_depth_target *target)
{
   const bool two_sided = G_028800_BACKFACE_ENABLE(sim_reg(dev, R_028800_DB_DEPTH_CONTROL));

   for (unsigned face = 0; face < 2; face++) {
      const unsigned back = face && two_sided;
      const uint32_t ops = sim_reg(dev, R_02842C_DB_STENCIL_CONTROL) >> back * BACK_FACE_SHIFT;
      const uint32_t masks = sim_reg(dev, R_028430_DB_STENCILREFMASK + 4 * back);

      target->face[face].fail = stencil_op(dev, G_02842C_STENCILFAIL(ops), masks);
      target->face[face].depth_fail = stencil_op(dev, G_02842C_STENCILZFAIL(ops), masks);
      target->face[face].pass = stencil_op(dev, G_02842C_STENCILZPASS(ops), masks);
   }
}

/* The value of 1.0 in a depth format; 0 for floats. */
static double
depth_scale(enum sim_depth_format format)
{
   return format == SIM_DEPTH_FLOAT ? 0 : BITFIELD_MASK(format == SIM_DEPTH_16 ? 16 : 24);
}

static uint32_t
stored_depth(const struct sim_device *dev, unsigned reg, enum sim_depth_format format)
{
   if (format == SIM_DEPTH_FLOAT)
      return sim_reg(dev, reg);
   return lrint(sim_clamp(sim_reg_float(dev, reg), 0, 1) * depth_scale(format));
}

static void
map_htile(struct sim_device *dev, struct sim_depth_target *target)
{
   const struct sim_plane *plane = &target->depth;
   const uint64_t tiles = plane->pitch * plane->rows / (SIM_MICRO_TILE * SIM_MICRO_TILE);

   target->htile = sim_map(dev, sim_surface_address(sim_reg(dev, R_028014_DB_HTILE_DATA_BASE)),
                           tiles * (plane->last_layer + 1) * sizeof(uint32_t), "HTILE");
   target->htile_has_stencil = target->stencil.data && !G_028044_TILE_STENCIL_DISABLE(
                                                          sim_reg(dev, R_028044_DB_STENCIL_INFO));
   target->depth_clear = stored_depth(dev, R_02802C_DB_DEPTH_CLEAR, target->format);
   target->stencil_clear = sim_reg(dev, R_028028_DB_STENCIL_CLEAR);
}

void
sim_si_decode_depth(struct sim_device *dev, struct sim_depth_target *target)
{
   const uint32_t render = sim_reg(dev, R_028000_DB_RENDER_CONTROL);
   const bool bounded = G_028800_DEPTH_BOUNDS_ENABLE(sim_reg(dev, R_028800_DB_DEPTH_CONTROL));

   if (target->stencil_test)
      decode_stencil_ops(dev, target);
   if (bounded || G_028000_DEPTH_COMPRESS_DISABLE(render) ||
       G_028000_STENCIL_COMPRESS_DISABLE(render))
      decode_depth_planes(dev, 0, target);
   if (!target->format)
      return;

   target->bounds_test = bounded;
   for (unsigned i = 0; bounded && i < 2; i++) {
      const uint32_t bound =
         stored_depth(dev, R_028020_DB_DEPTH_BOUNDS_MIN + 4 * i, target->format);
      target->bounds[i] = target->format == SIM_DEPTH_FLOAT
                             ? uif(bound)
                             : (float)bound / (float)depth_scale(target->format);
   }
   if (G_028040_TILE_SURFACE_ENABLE(sim_reg(dev, R_028040_DB_Z_INFO)))
      map_htile(dev, target);
}

const struct sim_decoder sim_si_decoder = {
   .control = decode_control,
   .depth_planes = decode_depth_planes,
   .color_target = decode_color_target,
};
