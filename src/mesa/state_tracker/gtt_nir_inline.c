/* SPDX-License-Identifier: MIT */

/* Makes the linker's copy of a stage that is one shader, with all calls inlined
 * and most variables gone, in one walk. The front end puts every literal, argument
 * and intermediate result in a variable, so this is several times less to copy, and
 * to walk in each later pass.
 *
 * A store to a private vector is only remembered. A load takes the remembered value
 * if the store dominates it with no loop entered since. The first load that cannot
 * makes the variable real, and puts the stores in where they would have been.
 * A part of a uniform or input that constant indices name is loaded once for all the
 * reads that the first one dominates.
 */

#include "gtt_nir.h"

#define READ_ONLY_MODES (nir_var_uniform | nir_var_mem_ubo | nir_var_shader_in)
/* The elements of longer arrays are loaded each time. */
#define MAX_PARTS 4096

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

/* A read-only variable, or an element or member of such a part. */
struct part {
   nir_variable *var;
   const struct part *parent;
   unsigned index;
   const struct glsl_type *type;
   struct part **children;
   nir_def *loaded;
   const struct scope *scope;
};

/* What a variable or a value of the source has become. Instructions are added on demand. */
struct binding {
   enum {
      BOUND_TO_NOTHING,
      BOUND_TO_DEF,
      BOUND_TO_VARIABLE,
      BOUND_TO_VECTOR,
      BOUND_TO_PART,
      BOUND_TO_CONSTANT,
      BOUND_TO_VALUE_OF_CONSTANT,
   } kind;
   union {
      nir_def *def;
      nir_variable *var;
      struct vector *vector;
      struct part *part;
      const nir_variable *constant;
   };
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
bind_def(nir_def *def)
{
   return (struct binding){BOUND_TO_DEF, .def = def};
}

static struct binding
bind_global(struct inliner *state, const nir_variable *source)
{
   nir_variable *var = nir_variable_clone(source, state->b.shader);

   nir_shader_add_variable(state->b.shader, var);
   if (!(var->data.mode & READ_ONLY_MODES))
      return (struct binding){BOUND_TO_VARIABLE, .var = var};

   struct part *part = linear_alloc(state->memory, struct part);
   *part = (struct part){.var = var, .type = var->type};
   return (struct binding){BOUND_TO_PART, .part = part};
}

static struct binding
bind_private(struct inliner *state, const nir_variable *source)
{
   if (!is_private_vector(source))
      return (struct binding){BOUND_TO_VARIABLE, .var = add_local(state, source)};
   if (source->data.read_only && source->constant_initializer)
      return (struct binding){BOUND_TO_CONSTANT, .constant = source};

   struct vector *vector = linear_zalloc(state->memory, struct vector);
   vector->source = source;
   return (struct binding){BOUND_TO_VECTOR, .vector = vector};
}

static struct binding
bind_variable(struct inliner *state, const nir_variable *var)
{
   bool is_local = var->data.mode == nir_var_function_temp;
   struct binding *known = &(is_local ? state->frame->locals : state->globals)[var->index];

   if (known->kind == BOUND_TO_NOTHING)
      *known = bind_private(state, var);
   return *known;
}

static struct binding
bind_child(struct inliner *state, struct part *parent, unsigned index, const struct glsl_type *type)
{
   if (!parent->children)
      parent->children =
         linear_zalloc_array(state->memory, struct part *, glsl_get_length(parent->type));
   if (!parent->children[index]) {
      parent->children[index] = linear_alloc(state->memory, struct part);
      *parent->children[index] = (struct part){.parent = parent, .index = index, .type = type};
   }
   return (struct binding){BOUND_TO_PART, .part = parent->children[index]};
}

static nir_deref_instr *
build_part(nir_builder *b, const struct part *part)
{
   assert(part);
   if (part->var)
      return nir_build_deref_var(b, part->var);

   nir_deref_instr *parent = build_part(b, part->parent);
   return glsl_type_is_struct_or_ifc(parent->type)
             ? nir_build_deref_struct(b, parent, part->index)
             : nir_build_deref_array_imm(b, parent, part->index);
}

static const struct binding *
binding_of(const struct frame *frame, nir_src src)
{
   return &frame->defs[src.ssa->index];
}

static nir_def *
realize(struct inliner *state, const struct binding *binding)
{
   nir_builder *b = &state->b;

   switch (binding->kind) {
   case BOUND_TO_VARIABLE:
      return &nir_build_deref_var(b, binding->var)->def;
   case BOUND_TO_VECTOR:
      binding->vector->has_escaped = true;
      return &make_real(state, binding->vector)->def;
   case BOUND_TO_PART:
      return &build_part(b, binding->part)->def;
   case BOUND_TO_CONSTANT:
      return &nir_build_deref_var(b, add_local(state, binding->constant))->def;
   case BOUND_TO_VALUE_OF_CONSTANT:
      return nir_build_imm(b, glsl_get_vector_elements(binding->constant->type),
                           glsl_get_bit_size(binding->constant->type),
                           binding->constant->constant_initializer->values);
   default:
      return binding->def;
   }
}

static nir_def *
value_of(struct inliner *state, nir_src src)
{
   return realize(state, binding_of(state->frame, src));
}

static nir_deref_instr *
deref_of(struct inliner *state, nir_src src)
{
   return nir_instr_as_deref(value_of(state, src)->parent_instr);
}

/* UINT_MAX unless it is constant. */
static unsigned
index_of(const struct inliner *state, const nir_deref_instr *deref)
{
   if (deref->deref_type == nir_deref_type_struct)
      return deref->strct.index;

   const struct binding *index = binding_of(state->frame, deref->arr.index);
   return index->kind == BOUND_TO_VALUE_OF_CONSTANT
             ? index->constant->constant_initializer->values[0].u32
             : UINT_MAX;
}

static struct binding
copy_deref(struct inliner *state, const nir_deref_instr *deref)
{
   if (deref->deref_type == nir_deref_type_var)
      return bind_variable(state, deref->var);

   const struct binding *whole = binding_of(state->frame, deref->parent);

   /* The only casts are those of parameters. */
   if (deref->deref_type == nir_deref_type_cast)
      return *whole;
   if (whole->kind == BOUND_TO_PART && glsl_get_length(whole->part->type) <= MAX_PARTS &&
       index_of(state, deref) < glsl_get_length(whole->part->type))
      return bind_child(state, whole->part, index_of(state, deref), deref->type);

   nir_deref_instr *parent = deref_of(state, deref->parent);
   if (deref->deref_type == nir_deref_type_struct)
      return bind_def(&nir_build_deref_struct(&state->b, parent, deref->strct.index)->def);
   return bind_def(
      &nir_build_deref_array(&state->b, parent, value_of(state, deref->arr.index))->def);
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
   assert(value->num_components <= ARRAY_SIZE(vector->values));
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

static struct binding
load(struct inliner *state, nir_src from, enum gl_access_qualifier access)
{
   const struct binding *binding = binding_of(state->frame, from);
   struct part *part = binding->kind == BOUND_TO_PART ? binding->part : NULL;

   if (binding->kind == BOUND_TO_CONSTANT)
      return (struct binding){BOUND_TO_VALUE_OF_CONSTANT, .constant = binding->constant};
   if (binding->kind == BOUND_TO_VECTOR)
      return bind_def(load_vector(state, binding->vector));
   if (part && part->loaded && part->scope->is_open)
      return bind_def(part->loaded);

   nir_def *loaded = nir_load_deref_with_access(&state->b, deref_of(state, from), access);
   if (part) {
      part->loaded = loaded;
      part->scope = state->scope;
   }
   return bind_def(loaded);
}

static void
store(struct inliner *state, nir_src to, const struct binding *value, unsigned mask,
      enum gl_access_qualifier access)
{
   const struct binding *binding = binding_of(state->frame, to);

   /* A constant is also assigned the value that it starts with. */
   if (binding->kind == BOUND_TO_CONSTANT)
      return;

   nir_def *def = realize(state, value);
   if (binding->kind == BOUND_TO_VECTOR)
      store_vector(state, binding->vector, def, mask);
   else
      nir_store_deref_with_access(&state->b, deref_of(state, to), def, mask, access);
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
      state->frame->defs[def->index] = bind_def(nir_instr_def(copy));
}

static void
copy_intrinsic(struct inliner *state, nir_intrinsic_instr *intr)
{
   const struct frame *frame = state->frame;

   if (intr->intrinsic == nir_intrinsic_load_param) {
      frame->defs[intr->def.index] =
         *binding_of(frame->caller, frame->call->params[nir_intrinsic_param_idx(intr)]);
   } else if (intr->intrinsic == nir_intrinsic_load_deref) {
      frame->defs[intr->def.index] = load(state, intr->src[0], nir_intrinsic_access(intr));
   } else if (intr->intrinsic == nir_intrinsic_store_deref) {
      store(state, intr->src[0], binding_of(frame, intr->src[1]), nir_intrinsic_write_mask(intr),
            nir_intrinsic_access(intr));
   } else if (intr->intrinsic == nir_intrinsic_copy_deref &&
              glsl_type_is_vector_or_scalar(nir_src_as_deref(intr->src[0])->type)) {
      struct binding value = load(state, intr->src[1], nir_intrinsic_src_access(intr));

      store(state, intr->src[0], &value, ~0u, nir_intrinsic_dst_access(intr));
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

   if (main->function->pass_flags & GTT_NOT_INLINABLE)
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
   nir_foreach_variable_in_shader (var, source) {
      if (!is_private_vector(var))
         state.globals[var->index] = bind_global(&state, var);
   }

   nir_foreach_function_impl (impl, source) {
      if (impl->function->is_tmp_globals_wrapper)
         inline_function(&state, impl, NULL);
   }
   inline_function(&state, main, NULL);
   ralloc_free(mem_ctx);
   return nir;
}
