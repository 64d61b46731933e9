/* SPDX-License-Identifier: MIT */

/* Propagates copies and folds constants in one walk over a shader.
 *
 * Every source is final by the time its instruction is visited, except on the back
 * edge of a loop, so a chain of any length collapses at once. Only identities that
 * hold for every value are used.
 */

#include "gtt_nir.h"

#include "nir_constant_expressions.h"

struct simplify {
   nir_builder b;
   struct gtt_nir_summary summary;
};

static void
replace(struct simplify *state, nir_def *old, nir_def *value)
{
   nir_def_rewrite_uses(old, value);
   nir_instr_remove(old->parent_instr);
   state->summary.progress = true;
}

static bool
is_constant(const nir_def *def)
{
   return def->parent_instr->type == nir_instr_type_load_const;
}

static bool
is_undefined(const nir_def *def)
{
   return def->parent_instr->type == nir_instr_type_undef;
}

static const nir_const_value *
values_of(const nir_def *def)
{
   return nir_instr_as_load_const(def->parent_instr)->value;
}

/* Makes a source that reads a copy read the original, if that is one value. */
static void
forward_copy(nir_alu_instr *alu, unsigned index)
{
   nir_alu_src *src = &alu->src[index];
   const nir_alu_instr *copy = nir_src_as_alu_instr(src->src);

   if (!copy || !nir_op_is_vec_or_mov(copy->op))
      return;

   unsigned count = nir_ssa_alu_instr_src_components(alu, index);
   uint8_t swizzle[NIR_MAX_VEC_COMPONENTS];
   nir_def *original = NULL;

   assert(count);
   for (unsigned i = 0; i < count; i++) {
      bool is_mov = copy->op == nir_op_mov;
      const nir_alu_src *from = &copy->src[is_mov ? 0 : src->swizzle[i]];

      if (original && original != from->src.ssa)
         return;
      original = from->src.ssa;
      swizzle[i] = from->swizzle[is_mov ? src->swizzle[i] : 0];
   }
   memcpy(src->swizzle, swizzle, count);
   nir_src_rewrite(&src->src, original);
}

static nir_def *
fold_constants(nir_builder *b, const nir_alu_instr *alu)
{
   const nir_op_info *info = &nir_op_infos[alu->op];
   nir_const_value operands[NIR_ALU_MAX_INPUTS][NIR_MAX_VEC_COMPONENTS];
   nir_const_value result[NIR_MAX_VEC_COMPONENTS] = {0};
   nir_const_value *srcs[NIR_ALU_MAX_INPUTS];
   unsigned bit_size = nir_alu_type_get_type_size(info->output_type) ? 32 : alu->def.bit_size;

   for (unsigned i = 0; i < info->num_inputs; i++) {
      const nir_alu_src *src = &alu->src[i];

      if (!nir_alu_type_get_type_size(info->input_types[i]))
         bit_size = src->src.ssa->bit_size;
      for (unsigned c = 0; c < nir_ssa_alu_instr_src_components(alu, i); c++)
         operands[i][c] = values_of(src->src.ssa)[src->swizzle[c]];
      srcs[i] = operands[i];
   }

   nir_eval_const_opcode(alu->op, result, alu->def.num_components, bit_size, srcs,
                         b->shader->info.float_controls_execution_mode);
   return nir_build_imm(b, alu->def.num_components, alu->def.bit_size, result);
}

/* Whether every component of a source is the constant with these bits, sign-extended. */
static bool
src_equals(const nir_alu_instr *alu, unsigned index, int64_t bits)
{
   const nir_alu_src *src = &alu->src[index];

   if (!is_constant(src->src.ssa))
      return false;

   for (unsigned c = 0; c < alu->def.num_components; c++) {
      nir_const_value value = values_of(src->src.ssa)[src->swizzle[c]];
      if (nir_const_value_as_int(value, src->src.ssa->bit_size) != bits)
         return false;
   }
   return true;
}

#define NO_SRC (-1)

static int
other_than(const nir_alu_instr *alu, int64_t identity)
{
   return src_equals(alu, 1, identity) ? 0 : src_equals(alu, 0, identity) ? 1 : NO_SRC;
}

static int
logic_result(const nir_alu_instr *alu, int64_t identity)
{
   int absorbed = other_than(alu, ~identity);

   return absorbed != NO_SRC ? 1 - absorbed : other_than(alu, identity);
}

static int
select_result(const nir_alu_instr *alu)
{
   if (src_equals(alu, 0, -1) || is_undefined(alu->src[2].src.ssa) ||
       nir_alu_srcs_equal(alu, alu, 1, 2))
      return 1;
   if (src_equals(alu, 0, 0) || is_undefined(alu->src[1].src.ssa))
      return 2;
   if (alu->def.bit_size == 1 && src_equals(alu, 1, -1) && src_equals(alu, 2, 0))
      return 0;
   return NO_SRC;
}

/* The source that the result equals, or NO_SRC. */
static int
equal_src(const nir_alu_instr *alu)
{
   switch (alu->op) {
   case nir_op_iadd:
   case nir_op_ixor:
      return other_than(alu, 0);
   case nir_op_imul:
   case nir_op_amul:
      return other_than(alu, 1);
   case nir_op_isub:
   case nir_op_ishl:
   case nir_op_ushr:
   case nir_op_ishr:
      return src_equals(alu, 1, 0) ? 0 : NO_SRC;
   case nir_op_iand:
      return logic_result(alu, -1);
   case nir_op_ior:
      return logic_result(alu, 0);
   case nir_op_bcsel:
      return select_result(alu);
   case nir_op_ieq:
      return nir_src_bit_size(alu->src[0].src) == 1 ? other_than(alu, -1) : NO_SRC;
   case nir_op_ine:
      return nir_src_bit_size(alu->src[0].src) == 1 ? other_than(alu, 0) : NO_SRC;
   default:
      return NO_SRC;
   }
}

/* The operand that `alu` gets back out of the instruction that it reads, or NULL. */
static const nir_alu_src *
undone_operand(const nir_alu_instr *alu)
{
   const nir_alu_instr *inner = nir_src_as_alu_instr(alu->src[0].src);

   if (!inner || inner->def.num_components != 1 || alu->def.num_components != 1)
      return NULL;
   if (alu->op == nir_op_inot && inner->op == nir_op_inot)
      return &inner->src[0];
   if (inner->op != nir_op_pack_64_2x32_split)
      return NULL;
   if (alu->op == nir_op_unpack_64_2x32_split_x)
      return &inner->src[0];
   return alu->op == nir_op_unpack_64_2x32_split_y ? &inner->src[1] : NULL;
}

static nir_def *
simplify_copy(nir_builder *b, const nir_alu_instr *copy)
{
   unsigned count = copy->def.num_components;
   nir_scalar from[NIR_MAX_VEC_COMPONENTS];
   bool is_one_value = true;
   bool is_identity = true;

   assert(count);
   for (unsigned i = 0; i < count; i++) {
      const nir_alu_src *src = &copy->src[copy->op == nir_op_mov ? 0 : i];

      from[i] = nir_get_scalar(src->src.ssa, src->swizzle[copy->op == nir_op_mov ? i : 0]);
      is_one_value &= from[i].def == from[0].def;
      is_identity &= from[i].comp == i;
   }

   if (is_one_value && is_identity && from[0].def->num_components == count)
      return from[0].def;
   if (is_one_value && is_undefined(from[0].def))
      return nir_undef(b, count, copy->def.bit_size);

   /* A swizzle of a vector that is put together from several values. */
   const nir_alu_instr *inner = nir_src_as_alu_instr(copy->src[0].src);
   if (copy->op != nir_op_mov || !inner || !nir_op_is_vec(inner->op))
      return NULL;

   for (unsigned i = 0; i < count; i++)
      from[i] = nir_scalar_chase_movs(from[i]);
   return nir_vec_scalars(b, from, count);
}

static void
simplify_alu(struct simplify *state, nir_alu_instr *alu)
{
   nir_builder *b = &state->b;
   bool all_constant = true;
   nir_def *value = NULL;

   for (unsigned i = 0; i < nir_op_infos[alu->op].num_inputs; i++) {
      forward_copy(alu, i);
      all_constant &= is_constant(alu->src[i].src.ssa);
   }

   b->cursor = nir_before_instr(&alu->instr);
   if (nir_op_is_vec_or_mov(alu->op))
      value = simplify_copy(b, alu);

   if (value) {
      /* A new vector may be all constants. */
      nir_instr *made = value->parent_instr;
      bool is_new = made == nir_instr_prev(&alu->instr) && nir_def_is_unused(value);

      replace(state, &alu->def, value);
      if (is_new && made->type == nir_instr_type_alu)
         simplify_alu(state, nir_instr_as_alu(made));
   } else if (all_constant) {
      replace(state, &alu->def, fold_constants(b, alu));
   } else {
      int index = equal_src(alu);
      const nir_alu_src *src = index != NO_SRC ? &alu->src[index] : undone_operand(alu);

      if (!src)
         return;
      value = nir_mov_alu(b, *src, alu->def.num_components);
      replace(state, &alu->def, value);
      if (value != src->src.ssa)
         simplify_alu(state, nir_instr_as_alu(value->parent_instr));
   }
}

static bool
same_value(const nir_def *a, const nir_def *b)
{
   return a == b ||
          (is_constant(a) && is_constant(b) &&
           !memcmp(values_of(a), values_of(b), a->num_components * sizeof(nir_const_value)));
}

/* The last block of the arm that is never taken of the branch ahead of `block`, or NULL. */
static nir_block *
untaken_predecessor(nir_block *block)
{
   nir_cf_node *before = nir_cf_node_prev(&block->cf_node);

   if (!before || before->type != nir_cf_node_if)
      return NULL;

   nir_if *branch = nir_cf_node_as_if(before);
   if (!nir_src_is_const(branch->condition))
      return NULL;
   return nir_src_as_bool(branch->condition) ? nir_if_last_else_block(branch)
                                             : nir_if_last_then_block(branch);
}

static void
simplify_phi(struct simplify *state, nir_phi_instr *phi)
{
   nir_block *untaken = untaken_predecessor(phi->instr.block);
   bool dominates = true;
   nir_def *value = NULL;

   nir_foreach_phi_src (src, phi) {
      nir_def *def = src->src.ssa;

      if (def == &phi->def)
         continue;
      if (src->pred == untaken || is_undefined(def))
         dominates = false;
      else if (value && !same_value(value, def))
         return;
      else
         value = def;
   }

   state->b.cursor = nir_after_phis(phi->instr.block);
   if (!value) {
      replace(state, &phi->def, nir_undef(&state->b, phi->def.num_components, phi->def.bit_size));
   } else if (is_constant(value)) {
      replace(state, &phi->def,
              nir_build_imm(&state->b, value->num_components, value->bit_size, values_of(value)));
   } else if (dominates) {
      replace(state, &phi->def, value);
   }
}

static void
drop_undefined_channels(struct simplify *state, nir_intrinsic_instr *store, nir_def *value)
{
   unsigned mask = nir_intrinsic_write_mask(store);

   u_foreach_bit (i, mask) {
      if (is_undefined(nir_scalar_resolved(value, i).def))
         mask &= ~BITFIELD_BIT(i);
   }
   if (mask == nir_intrinsic_write_mask(store))
      return;

   nir_intrinsic_set_write_mask(store, mask);
   if (!mask)
      nir_instr_remove(&store->instr);
   state->summary.progress = true;
}

static void
simplify_intrinsic(struct simplify *state, nir_intrinsic_instr *intr)
{
   if (intr->intrinsic == nir_intrinsic_store_deref) {
      drop_undefined_channels(state, intr, intr->src[1].ssa);
   } else if (intr->intrinsic == nir_intrinsic_store_output) {
      drop_undefined_channels(state, intr, intr->src[0].ssa);
   } else if (intr->intrinsic == nir_intrinsic_terminate_if && nir_src_is_const(intr->src[0]) &&
              !nir_src_as_bool(intr->src[0])) {
      nir_instr_remove(&intr->instr);
      state->summary.progress = true;
   }
}

static void
simplify_block(struct simplify *state, nir_block *block)
{
   nir_foreach_instr_safe (instr, block) {
      if (instr->type == nir_instr_type_alu)
         simplify_alu(state, nir_instr_as_alu(instr));
      else if (instr->type == nir_instr_type_intrinsic)
         simplify_intrinsic(state, nir_instr_as_intrinsic(instr));
      else if (instr->type == nir_instr_type_phi)
         simplify_phi(state, nir_instr_as_phi(instr));
   }
}

static void
simplify_list(struct simplify *state, struct exec_list *list)
{
   foreach_list_typed (nir_cf_node, node, node, list) {
      if (node->type == nir_cf_node_block) {
         simplify_block(state, nir_cf_node_as_block(node));
      } else if (node->type == nir_cf_node_if) {
         nir_if *branch = nir_cf_node_as_if(node);

         state->summary.has_branches = true;
         state->summary.has_constant_branches |= nir_src_is_const(branch->condition);
         simplify_list(state, &branch->then_list);
         simplify_list(state, &branch->else_list);
      } else {
         nir_loop *loop = nir_cf_node_as_loop(node);

         state->summary.has_loops = true;
         simplify_list(state, &loop->body);
         nir_foreach_phi_safe (phi, nir_loop_first_block(loop))
            simplify_phi(state, phi);
      }
   }
}

struct gtt_nir_summary
gtt_nir_simplify(nir_function_impl *impl)
{
   struct simplify state = {.b = nir_builder_create(impl)};

   simplify_list(&state, &impl->body);
   nir_metadata_preserve(impl, nir_metadata_control_flow);
   return state.summary;
}
