/* SPDX-License-Identifier: MIT */

/* States what NIR's shader_info says about the stage as TGSI properties. */

#include "gtt_translate.h"

#include "util/u_prim.h"

/* Zero is what a missing property means. */
static void
set_nonzero(struct gtt_translator *t, enum tgsi_property_name name, unsigned value)
{
   if (value)
      gtt_set_property(t, name, value);
}

static void
declare_evaluation(struct gtt_translator *t, const shader_info *info)
{
   unsigned spacing = PIPE_TESS_SPACING_EQUAL;

   if (info->tess.spacing == TESS_SPACING_FRACTIONAL_ODD)
      spacing = PIPE_TESS_SPACING_FRACTIONAL_ODD;
   else if (info->tess.spacing == TESS_SPACING_FRACTIONAL_EVEN)
      spacing = PIPE_TESS_SPACING_FRACTIONAL_EVEN;

   gtt_set_property(t, TGSI_PROPERTY_TES_PRIM_MODE,
                    u_tess_prim_from_shader(info->tess._primitive_mode));
   gtt_set_property(t, TGSI_PROPERTY_TES_SPACING, spacing);
   gtt_set_property(t, TGSI_PROPERTY_TES_VERTEX_ORDER_CW, !info->tess.ccw);
   gtt_set_property(t, TGSI_PROPERTY_TES_POINT_MODE, info->tess.point_mode);
}

static void
declare_fragment(struct gtt_translator *t, const shader_info *info)
{
   static const uint8_t depth_layouts[] = {
      [FRAG_DEPTH_LAYOUT_NONE] = TGSI_FS_DEPTH_LAYOUT_NONE,
      [FRAG_DEPTH_LAYOUT_ANY] = TGSI_FS_DEPTH_LAYOUT_ANY,
      [FRAG_DEPTH_LAYOUT_GREATER] = TGSI_FS_DEPTH_LAYOUT_GREATER,
      [FRAG_DEPTH_LAYOUT_LESS] = TGSI_FS_DEPTH_LAYOUT_LESS,
      [FRAG_DEPTH_LAYOUT_UNCHANGED] = TGSI_FS_DEPTH_LAYOUT_UNCHANGED,
   };

   if (t->inputs[VARYING_SLOT_POS].mask || t->system_values[TGSI_SEMANTIC_POSITION]) {
      set_nonzero(t, TGSI_PROPERTY_FS_COORD_ORIGIN,
                  info->fs.origin_upper_left ? TGSI_FS_COORD_ORIGIN_UPPER_LEFT
                                             : TGSI_FS_COORD_ORIGIN_LOWER_LEFT);
      set_nonzero(t, TGSI_PROPERTY_FS_COORD_PIXEL_CENTER, info->fs.pixel_center_integer);
   }
   set_nonzero(t, TGSI_PROPERTY_FS_COLOR0_WRITES_ALL_CBUFS,
               t->outputs[FRAG_RESULT_COLOR].mask && !t->outputs[FRAG_RESULT_DATA1].mask);
   set_nonzero(t, TGSI_PROPERTY_FS_DEPTH_LAYOUT, depth_layouts[info->fs.depth_layout]);
   set_nonzero(t, TGSI_PROPERTY_FS_EARLY_DEPTH_STENCIL,
               info->fs.early_fragment_tests || info->fs.post_depth_coverage);
   set_nonzero(t, TGSI_PROPERTY_FS_POST_DEPTH_COVERAGE, info->fs.post_depth_coverage);
   set_nonzero(t, TGSI_PROPERTY_FS_BLEND_EQUATION_ADVANCED, info->fs.advanced_blend_modes);
}

void
gtt_declare_properties(struct gtt_translator *t)
{
   const shader_info *info = &t->nir->info;

   set_nonzero(t, TGSI_PROPERTY_LEGACY_MATH_RULES, info->use_legacy_math_rules);
   set_nonzero(t, TGSI_PROPERTY_SEPARABLE_PROGRAM, info->separate_shader);

   if (info->stage <= MESA_SHADER_GEOMETRY && info->stage != MESA_SHADER_TESS_CTRL) {
      set_nonzero(t, TGSI_PROPERTY_NUM_CLIPDIST_ENABLED, info->clip_distance_array_size);
      set_nonzero(t, TGSI_PROPERTY_NUM_CULLDIST_ENABLED, info->cull_distance_array_size);
      set_nonzero(t, TGSI_PROPERTY_NEXT_SHADER, info->next_stage);
   }

   switch (info->stage) {
   case MESA_SHADER_VERTEX:
      set_nonzero(t, TGSI_PROPERTY_VS_WINDOW_SPACE_POSITION, info->vs.window_space_position);
      break;
   case MESA_SHADER_TESS_CTRL:
      gtt_set_property(t, TGSI_PROPERTY_TCS_VERTICES_OUT, info->tess.tcs_vertices_out);
      break;
   case MESA_SHADER_TESS_EVAL:
      declare_evaluation(t, info);
      break;
   case MESA_SHADER_GEOMETRY:
      gtt_set_property(t, TGSI_PROPERTY_GS_INPUT_PRIM, info->gs.input_primitive);
      gtt_set_property(t, TGSI_PROPERTY_GS_OUTPUT_PRIM, info->gs.output_primitive);
      gtt_set_property(t, TGSI_PROPERTY_GS_MAX_OUTPUT_VERTICES, info->gs.vertices_out);
      gtt_set_property(t, TGSI_PROPERTY_GS_INVOCATIONS, info->gs.invocations);
      break;
   case MESA_SHADER_FRAGMENT:
      declare_fragment(t, info);
      break;
   default:
      for (unsigned i = 0; i < 3; i++)
         set_nonzero(t, TGSI_PROPERTY_CS_FIXED_BLOCK_WIDTH + i, info->workgroup_size[i]);
   }
}
