/* SPDX-License-Identifier: MIT */

/* Looks over the calls of a newly compiled shader, so that a link can read it
 * without writing to it. Each function's pass_flags hold its size with all calls
 * inlined, which can be exponential in the length of the source, and GTT_NOT_INLINABLE.
 */

#include "gtt_nir.h"

#define UNVISITED 0
#define VISITING  1

#define MAX_OPERATIONS 1500000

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

static bool
is_operation(const nir_instr *instr)
{
   if (instr->type != nir_instr_type_intrinsic)
      return instr->type != nir_instr_type_deref;

   nir_intrinsic_op intrinsic = nir_instr_as_intrinsic(instr)->intrinsic;
   return intrinsic != nir_intrinsic_load_deref && intrinsic != nir_intrinsic_load_param;
}

static uint32_t
measure(nir_function *function)
{
   if (!function->impl || function->pass_flags == VISITING)
      return GTT_NOT_INLINABLE;
   if (function->pass_flags != UNVISITED)
      return function->pass_flags;

   uint64_t size = VISITING;
   uint32_t flags = 0;

   function->pass_flags = VISITING;
   nir_foreach_block (block, function->impl) {
      size++;
      nir_foreach_instr (instr, block) {
         uint32_t cost = instr->type == nir_instr_type_call
                            ? measure(nir_instr_as_call(instr)->callee)
                            : is_operation(instr);

         flags |= instr->type == nir_instr_type_phi ? GTT_NOT_INLINABLE : cost & GTT_NOT_INLINABLE;
         size += cost & ~GTT_NOT_INLINABLE;
      }
   }
   function->pass_flags = flags | MIN2(size, MAX_OPERATIONS + 1);
   return function->pass_flags;
}

static uint64_t
measure_entry_points(nir_shader *nir)
{
   uint64_t size = 0;

   nir_foreach_function (function, nir) {
      if (function->is_entrypoint || function->is_tmp_globals_wrapper)
         size += measure(function) & ~GTT_NOT_INLINABLE;
   }
   return size;
}

static void
forget_sizes(nir_shader *nir)
{
   nir_foreach_function (function, nir)
      function->pass_flags = UNVISITED;
}

const char *
glsl_to_tgsi_check_size(nir_shader *nir, bool is_copy)
{
   if (is_copy && exec_list_is_singular(&nir->functions))
      return NULL;
   if (is_copy)
      forget_sizes(nir);
   return measure_entry_points(nir) > MAX_OPERATIONS
             ? "exceeds the limit of 1.5 million operations, with all calls inlined"
             : NULL;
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
   nir_foreach_variable_in_shader (var, nir)
      var->index = num_globals++;
   forget_sizes(nir);
   measure_entry_points(nir);
   nir_foreach_function (function, nir)
      is_inlinable &= !needs_general_linker(function);

   nir_foreach_function_impl (impl, nir) {
      is_inlinable &= !(measure(impl->function) & GTT_NOT_INLINABLE);
      nir_function_impl_index_vars(impl);
   }
   if (!is_inlinable)
      main->function->pass_flags |= GTT_NOT_INLINABLE;
}
