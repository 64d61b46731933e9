/* SPDX-License-Identifier: MIT */

/* Translates the variables that are left after conversion to SSA, which are those
 * that the shader indexes. Each becomes an array with a register for every vector.
 */

#include "gtt_translate.h"

static unsigned
num_regs(const struct glsl_type *type)
{
   return glsl_count_vec4_slots(type, false, true);
}

void
gtt_declare_arrays(struct gtt_translator *t)
{
   nir_foreach_function_temp_variable (var, nir_shader_get_entrypoint(t->nir)) {
      struct gtt_array array = {.length = num_regs(var->type)};

      util_dynarray_append(&t->shader->arrays, struct gtt_array, array);
      var->index = gtt_num_arrays(t->shader);
   }
   if (gtt_num_arrays(t->shader) > UINT16_MAX)
      t->unsupported = "more than 65535 indexed arrays";
}

static struct gtt_reg
element_of(struct gtt_translator *t, nir_deref_instr *deref)
{
   struct gtt_reg element = gtt_reg(TGSI_FILE_TEMPORARY, 0);
   struct gtt_reg index = GTT_NO_DST;

   for (nir_deref_instr *parent; (parent = nir_deref_instr_parent(deref)); deref = parent) {
      if (deref->deref_type == nir_deref_type_struct) {
         for (unsigned i = 0; i < deref->strct.index; i++)
            element.index += num_regs(glsl_get_struct_field(parent->type, i));
      } else if (nir_src_is_const(deref->arr.index)) {
         unsigned last = glsl_get_length(parent->type) - 1;
         element.index += MIN2(nir_src_as_uint(deref->arr.index), last) * num_regs(deref->type);
      } else {
         struct gtt_reg term = gtt_channel(t, deref->arr.index.ssa, 0);
         index = gtt_emit_scaled_sum(t, index, term, num_regs(deref->type));
      }
   }

   element.array_id = deref->var->index;
   if (index.file != TGSI_FILE_NULL)
      element.addr = gtt_emit_address(t, GTT_ADDR_INDEX, index);
   return element;
}

bool
gtt_translate_array(struct gtt_translator *t, nir_intrinsic_instr *intr)
{
   bool is_load = intr->intrinsic == nir_intrinsic_load_deref;

   if ((!is_load && intr->intrinsic != nir_intrinsic_store_deref) ||
       !nir_deref_mode_is(nir_src_as_deref(intr->src[0]), nir_var_function_temp))
      return false;

   struct gtt_reg element = element_of(t, nir_src_as_deref(intr->src[0]));
   const nir_def *value = is_load ? &intr->def : intr->src[1].ssa;
   unsigned mask = is_load ? 0 : gtt_channel_mask(value, nir_intrinsic_write_mask(intr));

   for (unsigned part = 0; part < gtt_num_regs(value); part++, element.index++, mask >>= 4) {
      if (is_load)
         GTT_EMIT(t, MOV, gtt_dst(t, value, part), element);
      else if (mask & 0xf)
         GTT_EMIT(t, MOV, gtt_masked(element, mask & 0xf), gtt_src(t, value, part));
   }
   return true;
}
