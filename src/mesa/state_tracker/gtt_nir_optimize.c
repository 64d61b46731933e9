/* SPDX-License-Identifier: MIT */

/* The linker's optimisation loop, cut to what linking needs: SSA form, constant
 * indices, and no dead code that would keep a uniform or a varying active.
 *
 * A pass runs only if the shader has what it works on, and a round is repeated
 * only after control flow or an array has changed.
 */

#include "gtt_nir.h"

/* Every pass that changes a shader drops the metadata bits that it does not know. */
#define METADATA_OPTIMIZED ((nir_metadata)BITFIELD_BIT(30))

/* Arms of up to this many instructions in all become selects. */
#define MAX_FLATTENED 16

static bool
has_variables(const nir_function_impl *impl)
{
   return !exec_list_is_empty(&impl->locals);
}

static void
convert_to_ssa(nir_shader *nir)
{
   nir_lower_vars_to_ssa(nir);
   nir_remove_dead_variables(nir, nir_var_function_temp | nir_var_shader_temp | nir_var_mem_shared,
                             NULL);
}

/* Reads of a copy of an array go to the original, which is often a uniform. */
static bool
optimize_arrays(nir_shader *nir)
{
   bool progress = nir_lower_array_deref_of_vec(nir, nir_var_function_temp, NULL, ~0u);

   progress |= nir_split_struct_vars(nir, nir_var_function_temp);
   nir_opt_find_array_copies(nir);
   nir_opt_copy_prop_vars(nir);
   nir_opt_dead_write_vars(nir);
   nir_lower_var_copies(nir);
   return progress;
}

static bool
optimize_control_flow(nir_shader *nir, const struct gtt_nir_summary *summary)
{
   if (summary->has_constant_branches && nir_opt_dead_cf(nir))
      return true;

   bool progress = nir_opt_peephole_select(nir, MAX_FLATTENED, true, true);
   if (nir->info.stage == MESA_SHADER_FRAGMENT)
      progress |= nir_opt_conditional_discard(nir);
   if (summary->has_loops)
      progress |= gtt_nir_unroll(nir);
   return progress || nir_opt_dead_cf(nir);
}

static unsigned
num_variables(const nir_function_impl *impl)
{
   return exec_list_length(&impl->locals);
}

void
gtt_nir_optimize(nir_shader *nir)
{
   nir_function_impl *impl = nir_shader_get_entrypoint(nir);

   /* Some steps of the linker add instructions and leave the metadata alone. */
   if ((impl->valid_metadata & METADATA_OPTIMIZED) && impl->function->pass_flags == impl->ssa_alloc)
      return;

   if (has_variables(impl)) {
      nir_lower_var_copies(nir);
      convert_to_ssa(nir);
   }

   for (bool progress = true; progress;) {
      struct gtt_nir_summary summary = gtt_nir_simplify(impl);

      nir_opt_dce(nir);
      progress = false;
      if (summary.has_branches || summary.has_loops)
         progress = optimize_control_flow(nir, &summary);

      if (!progress && has_variables(impl)) {
         unsigned before = num_variables(impl);

         convert_to_ssa(nir);
         if (num_variables(impl) == before) {
            progress = optimize_arrays(nir);
            convert_to_ssa(nir);
         }
         progress |= num_variables(impl) < before || gtt_nir_simplify(impl).progress;
         nir_opt_dce(nir);
      }
   }

   if (nir->info.io_lowered)
      nir_io_add_const_offset_to_base(nir, nir_var_shader_in | nir_var_shader_out);

   impl->valid_metadata |= METADATA_OPTIMIZED;
   impl->function->pass_flags = impl->ssa_alloc;
}
