/* SPDX-License-Identifier: MIT */

/* The last NIR passes before translation. Most shaders need none but the
 * clean-up after the state tracker's own lowering.
 */

#include "gtt_nir.h"

static bool
has_64bit_operand(const nir_instr *instr, const void *data)
{
   const nir_alu_instr *alu = nir_instr_as_alu(instr);

   return alu->def.bit_size == 64 || nir_src_bit_size(alu->src[0].src) == 64;
}

/* Each step may leave operations for the steps after it. */
static void
lower_64bit(nir_shader *nir)
{
   const nir_shader_compiler_options *options = nir->options;
   nir_shader_compiler_options with_int64 = *options;
   nir_lower_doubles_options doubles = ~nir_lower_fp64_full_software;

   if (options->tgsi->has_doubles)
      doubles &= ~nir_lower_dminmax;

   /* The state tracker would run these passes on every shader if it saw the options. */
   with_int64.lower_int64_options = ~nir_lower_bcsel64;
   nir->options = &with_int64;
   nir_lower_alu_to_scalar(nir, has_64bit_operand, NULL);
   nir_lower_int64(nir);
   nir->options = options;

   gtt_nir_lower_alu(nir);
   nir_lower_alu_to_scalar(nir, has_64bit_operand, NULL);
   gtt_nir_simplify(nir_shader_get_entrypoint(nir));
   nir_lower_doubles(nir, NULL, doubles);
   gtt_nir_soft_doubles(nir);
}

static bool
uses_64bit(nir_function_impl *impl)
{
   nir_foreach_block (block, impl) {
      nir_foreach_instr (instr, block) {
         if (instr->type == nir_instr_type_alu && has_64bit_operand(instr, NULL))
            return true;
      }
   }
   return false;
}

void
gtt_nir_lower(nir_shader *nir)
{
   nir_function_impl *impl = nir_shader_get_entrypoint(nir);

   /* The passes that make variants keep their state in global variables. */
   nir_foreach_variable_with_modes (var, nir, nir_var_shader_temp) {
      nir_lower_global_vars_to_local(nir);
      break;
   }

   gtt_nir_lower_alu(nir);
   if (uses_64bit(impl)) {
      lower_64bit(nir);
      gtt_nir_lower_alu(nir);
   }

   if (exec_list_is_empty(&impl->locals)) {
      gtt_nir_simplify(impl);
      nir_opt_dce(nir);
   } else {
      nir_split_array_vars(nir, nir_var_function_temp);
      gtt_nir_optimize(nir);
   }
}
