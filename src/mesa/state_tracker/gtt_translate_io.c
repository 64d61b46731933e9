/* SPDX-License-Identifier: MIT */

/* Translates accesses to inputs, outputs and system values. */

#include "gtt_translate.h"

#include "tgsi/tgsi_from_mesa.h"

/* Adds the indices of the access to `reg`. */
static struct gtt_reg
addressed(struct gtt_translator *t, struct gtt_reg reg, nir_intrinsic_instr *intr)
{
   const nir_src *offset = nir_get_io_offset_src(intr);
   const nir_src *vertex = nir_get_io_arrayed_index_src(intr);

   if (!nir_src_is_const(*offset))
      reg = gtt_indexed(t, reg, *offset, GTT_ADDR_INDEX);
   return vertex ? gtt_dimensioned(t, reg, 0, *vertex) : reg;
}

static struct gtt_reg
from_component(struct gtt_reg reg, unsigned first, unsigned count)
{
   unsigned last = first + count - 1;

   return gtt_swizzled(reg, first, MIN2(first + 1, last), MIN2(first + 2, last), last);
}

static struct gtt_reg
input_at(const struct gtt_translator *t, const nir_intrinsic_instr *intr, unsigned location)
{
   unsigned index = t->inputs[location].index + nir_intrinsic_io_semantics(intr).high_dvec2;

   return from_component(gtt_reg(TGSI_FILE_INPUT, index), nir_intrinsic_component(intr),
                         intr->num_components);
}

static void
read_attribute(struct gtt_translator *t, const nir_intrinsic_instr *intr, unsigned location,
               struct gtt_reg dst)
{
   struct gtt_reg input = input_at(t, intr, location);
   const nir_intrinsic_instr *barycentric = intr->intrinsic == nir_intrinsic_load_interpolated_input
                                               ? nir_src_as_intrinsic(intr->src[0])
                                               : NULL;
   nir_intrinsic_op where = barycentric ? barycentric->intrinsic : nir_intrinsic_nop;

   if (t->nir->info.stage == MESA_SHADER_FRAGMENT && location == VARYING_SLOT_FACE)
      GTT_EMIT(t, FSLT, dst, gtt_immediate(t, 0), input);
   else if (where == nir_intrinsic_load_barycentric_at_sample)
      GTT_EMIT(t, INTERP_SAMPLE, dst, input, gtt_src(t, barycentric->src[0].ssa, 0));
   else if (where == nir_intrinsic_load_barycentric_at_offset)
      GTT_EMIT(t, INTERP_OFFSET, dst, input, gtt_src(t, barycentric->src[0].ssa, 0));
   else if (where == nir_intrinsic_load_barycentric_centroid &&
            gtt_declared_location(&t->inputs[location]) != TGSI_INTERPOLATE_LOC_CENTROID)
      GTT_EMIT(t, INTERP_CENTROID, dst, input);
   else
      GTT_EMIT(t, MOV, dst, input);
}

/* The inputs of vertex and fragment shaders are no array to the hardware, so an index selects
 * among all that it can reach.
 */
static void
load_attribute(struct gtt_translator *t, nir_intrinsic_instr *intr)
{
   const nir_src *offset = nir_get_io_offset_src(intr);
   unsigned count = nir_src_is_const(*offset) ? 1 : nir_intrinsic_io_semantics(intr).num_slots;
   unsigned location = gtt_io_location(t, intr);
   struct gtt_reg dst = gtt_dst(t, &intr->def, 0);

   read_attribute(t, intr, location, dst);
   for (unsigned i = 1; i < count; i++) {
      struct gtt_reg element = gtt_new_temp(t, dst.mask);
      struct gtt_reg is_chosen = gtt_new_scalar(t);

      read_attribute(t, intr, location + i, element);
      GTT_EMIT(t, USEQ, is_chosen, gtt_channel(t, offset->ssa, 0), gtt_immediate(t, i));
      GTT_EMIT(t, UCMP, dst, is_chosen, element, dst);
   }
}

static void
load_input(struct gtt_translator *t, nir_intrinsic_instr *intr)
{
   if (t->nir->info.stage == MESA_SHADER_VERTEX || t->nir->info.stage == MESA_SHADER_FRAGMENT) {
      load_attribute(t, intr);
   } else {
      struct gtt_reg input = addressed(t, input_at(t, intr, gtt_io_location(t, intr)), intr);
      GTT_EMIT(t, MOV, gtt_dst(t, &intr->def, 0), input);
   }
}

static struct gtt_reg
output_of(struct gtt_translator *t, nir_intrinsic_instr *intr)
{
   return addressed(t, gtt_reg(TGSI_FILE_OUTPUT, t->outputs[gtt_io_location(t, intr)].index), intr);
}

static void
load_output(struct gtt_translator *t, nir_intrinsic_instr *intr)
{
   struct gtt_reg output =
      from_component(output_of(t, intr), gtt_io_component(t, intr), intr->num_components);
   bool is_fetch = nir_intrinsic_io_semantics(intr).fb_fetch_output;

   gtt_emit(t, is_fetch ? TGSI_OPCODE_FBFETCH : TGSI_OPCODE_MOV, gtt_dst(t, &intr->def, 0), 1,
            &output);
}

static void
store_output(struct gtt_translator *t, nir_intrinsic_instr *intr)
{
   unsigned component = gtt_io_component(t, intr);
   unsigned mask = nir_intrinsic_write_mask(intr);
   struct gtt_reg channels[4];

   u_foreach_bit (i, mask) {
      nir_scalar value = nir_scalar_resolved(intr->src[0].ssa, i);
      channels[component + i] = gtt_channel(t, value.def, value.comp);
   }
   gtt_emit_gather(t, gtt_masked(output_of(t, intr), mask << component), channels);
}

static void
load_system_value(struct gtt_translator *t, const nir_intrinsic_instr *intr)
{
   enum tgsi_semantic name =
      tgsi_get_sysval_semantic(nir_system_value_from_intrinsic(intr->intrinsic));
   struct gtt_reg reg;

   if (name == TGSI_SEMANTIC_PRIMID && t->nir->info.stage == MESA_SHADER_GEOMETRY) {
      reg = gtt_reg(TGSI_FILE_INPUT, t->inputs[VARYING_SLOT_PRIMITIVE_ID].index);
   } else {
      if (!t->system_values[name]) {
         struct tgsi_full_declaration *decl =
            gtt_declare(t, TGSI_FILE_SYSTEM_VALUE, t->num_system_values++, 1);

         decl->Declaration.Semantic = true;
         decl->Semantic.Name = name;
         t->system_values[name] = t->num_system_values;
      }
      reg = gtt_reg(TGSI_FILE_SYSTEM_VALUE, t->system_values[name] - 1);
   }
   GTT_EMIT(t, MOV, gtt_dst(t, &intr->def, 0),
            from_component(reg, 0, gtt_num_channels(&intr->def)));
}

bool
gtt_translate_io(struct gtt_translator *t, nir_intrinsic_instr *intr)
{
   switch (intr->intrinsic) {
   case nir_intrinsic_load_barycentric_pixel:
   case nir_intrinsic_load_barycentric_centroid:
   case nir_intrinsic_load_barycentric_sample:
   case nir_intrinsic_load_barycentric_at_sample:
   case nir_intrinsic_load_barycentric_at_offset:
      return true;
   case nir_intrinsic_load_input:
   case nir_intrinsic_load_interpolated_input:
   case nir_intrinsic_load_per_vertex_input:
      load_input(t, intr);
      return true;
   case nir_intrinsic_load_output:
   case nir_intrinsic_load_per_vertex_output:
      load_output(t, intr);
      return true;
   case nir_intrinsic_store_output:
   case nir_intrinsic_store_per_vertex_output:
      store_output(t, intr);
      return true;
   case nir_intrinsic_load_vertex_id:
   case nir_intrinsic_load_instance_id:
   case nir_intrinsic_load_base_vertex:
   case nir_intrinsic_load_base_instance:
   case nir_intrinsic_load_draw_id:
   case nir_intrinsic_load_invocation_id:
   case nir_intrinsic_load_primitive_id:
   case nir_intrinsic_load_patch_vertices_in:
   case nir_intrinsic_load_tess_coord:
   case nir_intrinsic_load_tess_level_outer:
   case nir_intrinsic_load_tess_level_inner:
   case nir_intrinsic_load_frag_coord:
   case nir_intrinsic_load_point_coord:
   case nir_intrinsic_load_front_face:
   case nir_intrinsic_load_sample_id:
   case nir_intrinsic_load_sample_pos:
   case nir_intrinsic_load_sample_mask_in:
   case nir_intrinsic_load_helper_invocation:
   case nir_intrinsic_load_local_invocation_id:
   case nir_intrinsic_load_workgroup_id:
   case nir_intrinsic_load_workgroup_size:
   case nir_intrinsic_load_num_workgroups:
   case nir_intrinsic_load_subgroup_size:
   case nir_intrinsic_load_subgroup_invocation:
   case nir_intrinsic_load_subgroup_eq_mask:
   case nir_intrinsic_load_subgroup_ge_mask:
   case nir_intrinsic_load_subgroup_gt_mask:
   case nir_intrinsic_load_subgroup_le_mask:
   case nir_intrinsic_load_subgroup_lt_mask:
      load_system_value(t, intr);
      return true;
   default:
      return false;
   }
}
