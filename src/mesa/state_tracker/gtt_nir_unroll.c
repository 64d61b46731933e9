/* SPDX-License-Identifier: MIT */

/* Tidies the exits of loops and calls NIR's unroller.
 *
 * The unroller budgets in instructions and expects scalar code, so the cost of
 * each loop is counted again here in scalar operations.
 */

#include "gtt_nir.h"

#define SOFT_DOUBLE_COST 100
/* About where NIR's unroller stops. */
#define MAX_UNROLLED_LOOP 6600
/* Loops after this many operations, those from unrolling included, stay loops. */
#define MAX_UNROLLED_SHADER 100000

struct costs {
   const nir_shader_compiler_options *options;
   uint64_t so_far;
};

static unsigned
scalar_cost(const nir_instr *instr, const struct glsl_to_tgsi_options *options)
{
   if (instr->type == nir_instr_type_tex)
      return 1;

   if (instr->type == nir_instr_type_intrinsic) {
      const nir_intrinsic_instr *intr = nir_instr_as_intrinsic(instr);
      return intr->intrinsic != nir_intrinsic_load_deref ||
             nir_deref_instr_has_indirect(nir_src_as_deref(intr->src[0]));
   }

   const nir_alu_instr *alu = instr->type == nir_instr_type_alu ? nir_instr_as_alu(instr) : NULL;
   if (!alu || nir_op_is_vec_or_mov(alu->op))
      return 0;

   bool is_soft =
      !options->has_doubles && nir_src_bit_size(alu->src[0].src) == 64 &&
      nir_alu_type_get_base_type(nir_op_infos[alu->op].input_types[0]) == nir_type_float;
   return alu->def.num_components * (is_soft ? SOFT_DOUBLE_COST : 1);
}

static unsigned count_costs(struct exec_list *list, struct costs *costs);

static unsigned
count_loop(nir_loop *loop, struct costs *costs)
{
   unsigned cost = count_costs(&loop->body, costs);
   unsigned trips = MAX2(loop->info->max_trip_count, loop->info->guessed_trip_count);

   loop->info->instr_cost = costs->so_far < MAX_UNROLLED_SHADER ? cost : MAX_UNROLLED_SHADER;
   if (trips <= costs->options->max_unroll_iterations)
      costs->so_far += MIN2((uint64_t)cost * trips, MAX_UNROLLED_LOOP);
   return cost;
}

static unsigned
count_costs(struct exec_list *list, struct costs *costs)
{
   unsigned cost = 0;

   foreach_list_typed (nir_cf_node, node, node, list) {
      if (node->type == nir_cf_node_block) {
         nir_foreach_instr (instr, nir_cf_node_as_block(node)) {
            unsigned each = scalar_cost(instr, costs->options->tgsi);

            cost += each;
            costs->so_far += each;
         }
      } else if (node->type == nir_cf_node_if) {
         cost += count_costs(&nir_cf_node_as_if(node)->then_list, costs) +
                 count_costs(&nir_cf_node_as_if(node)->else_list, costs);
      } else {
         cost += count_loop(nir_cf_node_as_loop(node), costs);
      }
   }
   return cost;
}

static bool
unroll(nir_shader *nir)
{
   nir_function_impl *impl = nir_shader_get_entrypoint(nir);

   nir_metadata_require(impl, nir_metadata_loop_analysis, nir->options->force_indirect_unrolling,
                        (int)nir->options->force_indirect_unrolling_sampler);
   count_costs(&impl->body, &(struct costs){nir->options});
   return nir_opt_loop_unroll(nir);
}

bool
gtt_nir_unroll(nir_shader *nir)
{
   /* Most loops are counted ones that the unroller takes as they are. */
   return unroll(nir) || nir_opt_loop(nir) || nir_opt_if(nir, nir_opt_if_optimize_phi_true_false);
}
