/* SPDX-License-Identifier: MIT */

/* Makes the linker's copy of a stage that is one shader, with all calls inlined
 * and most variables gone, in one walk. The front end puts every literal, argument
 * and intermediate result in a variable, so this is several times less to copy, and
 * to walk in each later pass.
 *
 * A store to a private vector is only remembered. A load takes the remembered value
 * if the store dominates it with no loop entered since. The first load that cannot
 * makes the variable real, and puts the stores in where they would have been.
 */

#include "gtt_nir.h"

/* An arm of a branch, the body of a loop, or the whole shader. */
struct scope {
   const struct scope *loop;
   bool is_open;
};

struct deferred_store {
   struct deferred_store *earlier;
   nir_cursor place;
   nir_def *value;
   unsigned mask;
};

struct vector {
   const nir_variable *source;
   nir_variable *real;
   struct deferred_store *stores;
   /* Something other than a whole load or store has its address. */
   bool has_escaped;
   nir_scalar values[4];
   const struct scope *scopes[4];
};

/* What a variable or a value of the source has become: one of these is set. */
struct binding {
   nir_def *def;
   nir_variable *var;
   struct vector *vector;
   const nir_variable *literal;
};

struct frame {
   struct binding *defs;
   struct binding *locals;
   const struct frame *caller;
   const nir_call_instr *call;
};

struct inliner {
   nir_builder b;
   linear_ctx *memory;
   struct binding *globals;
   const struct scope *scope;
   const struct frame *frame;
};

static bool
is_private_vector(const nir_variable *var)
{
   return (var->data.mode & (nir_var_function_temp | nir_var_shader_temp)) &&
          glsl_type_is_vector_or_scalar(var->type) && glsl_get_vector_elements(var->type) <= 4;
}

static nir_variable *
add_local(struct inliner *state, const nir_variable *source)
{
   nir_variable *var = nir_variable_clone(source, state->b.shader);

   var->data.mode = nir_var_function_temp;
   nir_function_impl_add_variable(state->b.impl, var);
   return var;
}

/* Control flow that is added at the end of a block leaves that block what it was. */
static nir_block *
move_to_end(struct inliner *state)
{
   nir_block *block = nir_cursor_current_block(state->b.cursor);

   state->b.cursor = nir_after_block(block);
   return block;
}

static nir_deref_instr *
make_real(struct inliner *state, struct vector *vector)
{
   if (!vector->real) {
      vector->real = add_local(state, vector->source);
      for (const struct deferred_store *store = vector->stores; store; store = store->earlier) {
         nir_builder b = state->b;

         b.cursor = store->place;
         nir_store_var(&b, vector->real, store->value, store->mask);
      }
      move_to_end(state);
   }
   return nir_build_deref_var(&state->b, vector->real);
}

static struct binding
bind_variable(struct inliner *state, const nir_variable *var)
{
   bool is_local = var->data.mode == nir_var_function_temp;
   struct binding *known = &(is_local ? state->frame->locals : state->globals)[var->index];

   if (!is_private_vector(var)) {
      if (!known->var)
         known->var = add_local(state, var);
      return (struct binding){.def = &nir_build_deref_var(&state->b, known->var)->def};
   }
   if (var->data.read_only && var->constant_initializer)
      return (struct binding){.literal = var};

   if (!known->vector) {
      known->vector = linear_zalloc(state->memory, struct vector);
      known->vector->source = var;
   }
   return *known;
}

static struct binding *
binding_of(const struct frame *frame, nir_src src)
{
   return &frame->defs[src.ssa->index];
}

static nir_def *
value_of(struct inliner *state, nir_src src)
{
   const struct binding *binding = binding_of(state->frame, src);

   if (binding->literal)
      return &nir_build_deref_var(&state->b, add_local(state, binding->literal))->def;
   if (!binding->vector)
      return binding->def;

   binding->vector->has_escaped = true;
   return &make_real(state, binding->vector)->def;
}

static nir_deref_instr *
deref_of(struct inliner *state, nir_src src)
{
   return nir_instr_as_deref(value_of(state, src)->parent_instr);
}

static struct binding
copy_deref(struct inliner *state, const nir_deref_instr *deref)
{
   if (deref->deref_type == nir_deref_type_var)
      return bind_variable(state, deref->var);
   /* The only casts are those of parameters. */
   if (deref->deref_type == nir_deref_type_cast)
      return *binding_of(state->frame, deref->parent);

   nir_deref_instr *parent = deref_of(state, deref->parent);
   nir_deref_instr *child =
      deref->deref_type == nir_deref_type_struct
         ? nir_build_deref_struct(&state->b, parent, deref->strct.index)
         : nir_build_deref_array(&state->b, parent, value_of(state, deref->arr.index));

   return (struct binding){.def = &child->def};
}

static nir_def *
load_vector(struct inliner *state, struct vector *vector)
{
   unsigned count = glsl_get_vector_elements(vector->source->type);
   bool is_one_value = true;

   for (unsigned i = 0; i < count; i++) {
      const struct scope *scope = vector->scopes[i];

      if (vector->has_escaped || !scope || !scope->is_open || scope->loop != state->scope->loop)
         return nir_load_deref(&state->b, make_real(state, vector));
      is_one_value &= vector->values[i].def == vector->values[0].def;
   }
   return is_one_value ? vector->values[0].def : nir_vec_scalars(&state->b, vector->values, count);
}

static void
store_vector(struct inliner *state, struct vector *vector, nir_def *value, unsigned mask)
{
   u_foreach_bit (i, mask & BITFIELD_MASK(value->num_components)) {
      vector->values[i] = nir_get_scalar(value, i);
      vector->scopes[i] = state->scope;
   }
   if (vector->real) {
      nir_store_var(&state->b, vector->real, value, mask);
      return;
   }

   struct deferred_store *store = linear_alloc(state->memory, struct deferred_store);
   nir_block *block = move_to_end(state);
   nir_instr *last = nir_block_last_instr(block);

   *store = (struct deferred_store){
      vector->stores, last ? nir_after_instr(last) : nir_before_block(block), value, mask};
   vector->stores = store;
}

static nir_def *
load(struct inliner *state, nir_src from, enum gl_access_qualifier access)
{
   const struct binding *binding = binding_of(state->frame, from);
   const nir_variable *literal = binding->literal;

   if (literal) {
      return nir_build_imm(&state->b, glsl_get_vector_elements(literal->type),
                           glsl_get_bit_size(literal->type), literal->constant_initializer->values);
   }
   if (binding->vector)
      return load_vector(state, binding->vector);
   return nir_load_deref_with_access(&state->b, deref_of(state, from), access);
}

static void
store(struct inliner *state, nir_src to, nir_def *value, unsigned mask,
      enum gl_access_qualifier access)
{
   const struct binding *binding = binding_of(state->frame, to);

   /* A constant is also assigned the value that it starts with. */
   if (binding->vector)
      store_vector(state, binding->vector, value, mask);
   else if (!binding->literal)
      nir_store_deref_with_access(&state->b, deref_of(state, to), value, mask, access);
}

static bool
rewrite_src(nir_src *src, void *state)
{
   src->ssa = value_of(state, *src);
   return true;
}

static void
copy_plainly(struct inliner *state, nir_instr *instr)
{
   nir_instr *copy = nir_instr_clone(state->b.shader, instr);
   const nir_def *def = nir_instr_def(instr);

   nir_foreach_src(copy, rewrite_src, state);
   nir_builder_instr_insert(&state->b, copy);
   if (def)
      state->frame->defs[def->index] = (struct binding){.def = nir_instr_def(copy)};
}

static void
copy_intrinsic(struct inliner *state, nir_intrinsic_instr *intr)
{
   const struct frame *frame = state->frame;

   if (intr->intrinsic == nir_intrinsic_load_param) {
      frame->defs[intr->def.index] =
         *binding_of(frame->caller, frame->call->params[nir_intrinsic_param_idx(intr)]);
   } else if (intr->intrinsic == nir_intrinsic_load_deref) {
      frame->defs[intr->def.index] =
         (struct binding){.def = load(state, intr->src[0], nir_intrinsic_access(intr))};
   } else if (intr->intrinsic == nir_intrinsic_store_deref) {
      store(state, intr->src[0], value_of(state, intr->src[1]), nir_intrinsic_write_mask(intr),
            nir_intrinsic_access(intr));
   } else if (intr->intrinsic == nir_intrinsic_copy_deref &&
              glsl_type_is_vector_or_scalar(nir_src_as_deref(intr->src[0])->type)) {
      store(state, intr->src[0], load(state, intr->src[1], nir_intrinsic_src_access(intr)), ~0u,
            nir_intrinsic_dst_access(intr));
   } else {
      copy_plainly(state, &intr->instr);
   }
}

static void inline_function(struct inliner *state, nir_function_impl *impl,
                            const nir_call_instr *call);

static void
copy_block(struct inliner *state, nir_block *block)
{
   nir_foreach_instr (instr, block) {
      if (instr->type == nir_instr_type_deref) {
         const nir_deref_instr *deref = nir_instr_as_deref(instr);
         state->frame->defs[deref->def.index] = copy_deref(state, deref);
      } else if (instr->type == nir_instr_type_intrinsic) {
         copy_intrinsic(state, nir_instr_as_intrinsic(instr));
      } else if (instr->type == nir_instr_type_call) {
         inline_function(state, nir_instr_as_call(instr)->callee->impl, nir_instr_as_call(instr));
      } else {
         copy_plainly(state, instr);
      }
   }
}

static void copy_list(struct inliner *state, struct exec_list *list);

static void
copy_scope(struct inliner *state, struct exec_list *list, bool is_loop)
{
   const struct scope *outer = state->scope;
   struct scope *scope = linear_alloc(state->memory, struct scope);

   *scope = (struct scope){is_loop ? scope : outer->loop, true};
   state->scope = scope;
   copy_list(state, list);
   state->scope = outer;
   scope->is_open = false;
}

static void
copy_list(struct inliner *state, struct exec_list *list)
{
   foreach_list_typed (nir_cf_node, node, node, list) {
      move_to_end(state);
      if (node->type == nir_cf_node_block) {
         copy_block(state, nir_cf_node_as_block(node));
      } else if (node->type == nir_cf_node_if) {
         nir_if *source = nir_cf_node_as_if(node);
         nir_if *branch = nir_push_if(&state->b, value_of(state, source->condition));

         copy_scope(state, &source->then_list, false);
         nir_push_else(&state->b, branch);
         copy_scope(state, &source->else_list, false);
         nir_pop_if(&state->b, branch);
      } else {
         nir_loop *loop = nir_push_loop(&state->b);

         copy_scope(state, &nir_cf_node_as_loop(node)->body, true);
         nir_pop_loop(&state->b, loop);
      }
   }
}

static unsigned
num_variables(struct exec_list *list)
{
   const nir_variable *last = exec_node_data(nir_variable, exec_list_get_tail_raw(list), node);

   return exec_list_is_empty(list) ? 0 : last->index + 1;
}

static void
inline_function(struct inliner *state, nir_function_impl *impl, const nir_call_instr *call)
{
   unsigned count = impl->ssa_alloc + num_variables(&impl->locals);
   struct binding *bindings = rzalloc_array(NULL, struct binding, count);
   struct frame frame = {bindings, bindings + impl->ssa_alloc, state->frame, call};

   state->frame = &frame;
   copy_list(state, &impl->body);
   state->frame = frame.caller;
   ralloc_free(bindings);
}

nir_shader *
glsl_to_tgsi_inline(nir_shader *source)
{
   nir_function_impl *main = nir_shader_get_entrypoint(source);

   if (main->function->pass_flags == GTT_NOT_INLINABLE)
      return nir_shader_clone(NULL, source);

   nir_shader *nir = nir_shader_create(NULL, source->info.stage, source->options, &source->info);
   nir_function *function = nir_function_create(nir, "main");
   void *mem_ctx = ralloc_context(NULL);
   struct inliner state = {
      .b = nir_builder_at(nir_after_impl(nir_function_impl_create(function))),
      .memory = linear_context(mem_ctx),
      .globals = rzalloc_array(mem_ctx, struct binding, num_variables(&source->variables)),
      .scope = &(struct scope){.is_open = true},
   };

   function->is_entrypoint = true;
   nir->info.name = ralloc_strdup(nir, source->info.name);
   nir->info.label = ralloc_strdup(nir, source->info.label);
   nir_foreach_variable_in_shader(var, source)
   {
      if (!is_private_vector(var)) {
         state.globals[var->index].var = nir_variable_clone(var, nir);
         nir_shader_add_variable(nir, state.globals[var->index].var);
      }
   }

   nir_foreach_function_impl (impl, source) {
      if (impl->function->is_tmp_globals_wrapper)
         inline_function(&state, impl, NULL);
   }
   inline_function(&state, main, NULL);
   ralloc_free(mem_ctx);
   return nir;
}
