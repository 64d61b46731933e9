/* SPDX-License-Identifier: MIT */

/* Looks over the calls of a newly compiled shader, so that a link can read it
 * without writing to it. Each function's pass_flags get its size once inlined.
 */

#include "gtt_nir.h"

#define UNVISITED 0
#define VISITING  1

/* The linker's rules about writing built-in outputs cover functions that are never called. */
static bool
names_builtin_output(nir_function_impl *impl)
{
   nir_foreach_block (block, impl) {
      nir_foreach_instr (instr, block) {
         const nir_deref_instr *deref =
            instr->type == nir_instr_type_deref ? nir_instr_as_deref(instr) : NULL;

         if (deref && deref->deref_type == nir_deref_type_var &&
             deref->modes == nir_var_shader_out && deref->var->data.location >= 0)
            return true;
      }
   }
   return false;
}

static uint32_t
measure(nir_function *function)
{
   if (!function->impl || function->pass_flags == VISITING)
      return GTT_NOT_INLINABLE;
   if (function->pass_flags != UNVISITED)
      return function->pass_flags;

   uint64_t size = VISITING + 1;
   bool is_inlinable = true;

   function->pass_flags = VISITING;
   nir_foreach_block (block, function->impl) {
      nir_foreach_instr (instr, block) {
         uint32_t cost = instr->type == nir_instr_type_call
                            ? measure(nir_instr_as_call(instr)->callee)
                            : instr->type != nir_instr_type_deref;

         is_inlinable &= cost != GTT_NOT_INLINABLE && instr->type != nir_instr_type_phi;
         size += cost;
      }
   }
   function->pass_flags = is_inlinable ? MIN2(size, GTT_NOT_INLINABLE - 1) : GTT_NOT_INLINABLE;
   return function->pass_flags;
}

static bool
needs_general_linker(nir_function *function)
{
   return function->is_subroutine || function->num_subroutine_types ||
          (function->impl && function->pass_flags == UNVISITED &&
           names_builtin_output(function->impl));
}

void
glsl_to_tgsi_prepare(nir_shader *nir)
{
   nir_function_impl *main = nir_shader_get_entrypoint(nir);
   unsigned num_globals = 0;
   bool is_inlinable = true;

   if (!main)
      return;

   nir_lower_returns(nir);
   nir_foreach_variable_in_shader(var, nir) var->index = num_globals++;
   nir_foreach_function(function, nir) function->pass_flags = UNVISITED;
   nir_foreach_function(function, nir)
   {
      if (function->is_entrypoint || function->is_tmp_globals_wrapper)
         measure(function);
   }
   nir_foreach_function(function, nir) is_inlinable &= !needs_general_linker(function);

   nir_foreach_function_impl (impl, nir) {
      is_inlinable &= measure(impl->function) != GTT_NOT_INLINABLE;
      nir_function_impl_index_vars(impl);
   }
   if (!is_inlinable)
      main->function->pass_flags = GTT_NOT_INLINABLE;
}
