/* SPDX-License-Identifier: MIT */

/* Lets a fragment shader work out a varying for itself, where that is cheaper than
 * to interpolate it: a constant, a uniform, a copy of another varying, or
 *
 *    a = uv;  b = uv * scale + offset;    =>    b = a * scale + offset in the consumer
 *
 * which holds because the weights of an interpolation sum to one. A channel that
 * is never written becomes zero.
 */

#include "gtt_varyings.h"

/* A uniform goes to the consumer whole, and is uploaded for both stages. In vectors. */
#define MAX_COPIED_UNIFORM 8

enum origin {
   ORIGIN_INTERPOLATED,
   /* Interpolated, and other channels are derived from it. */
   ORIGIN_CARRIER,
   ORIGIN_UNWRITTEN,
   ORIGIN_UNIFORM,
   ORIGIN_DERIVED,
};

struct propagate {
   struct gtt_varyings *varyings;
   bool has_room_for_uniforms;
   unsigned num_candidates;
   uint8_t candidates[GTT_NUM_VARYINGS];
   uint8_t origins[GTT_NUM_VARYINGS];
   uint8_t carriers[GTT_NUM_VARYINGS];
};

static unsigned
uniform_components(const nir_shader *nir)
{
   unsigned count = 0;

   nir_foreach_uniform_variable (var, nir)
      count += 4 * glsl_count_vec4_slots(var->type, false, true);
   return count;
}

static bool
may_copy_uniform(const struct propagate *state, const nir_variable *var)
{
   if (!state->has_room_for_uniforms || glsl_contains_opaque(var->type) ||
       glsl_count_vec4_slots(var->type, false, true) > MAX_COPIED_UNIFORM)
      return false;

   /* An array without a size gets one in each stage. */
   nir_foreach_uniform_variable (other, state->varyings->consumer) {
      if (!strcmp(other->name, var->name))
         return other->type == var->type;
   }
   return true;
}

static bool
is_op(nir_scalar value, nir_op op)
{
   return nir_scalar_is_alu(value) && nir_scalar_alu_op(value) == op;
}

static nir_scalar
operand(nir_scalar value, unsigned index)
{
   return nir_scalar_chase_movs(nir_scalar_chase_alu_src(value, index));
}

/* Whether the consumer can have the value as an operand, with no instruction. */
static bool
is_uniform(const struct propagate *state, nir_scalar value)
{
   if (is_op(value, nir_op_fneg))
      value = operand(value, 0);
   if (nir_scalar_is_const(value))
      return true;
   if (!nir_scalar_is_intrinsic(value) ||
       nir_scalar_intrinsic_op(value) != nir_intrinsic_load_deref)
      return false;

   nir_deref_instr *deref =
      nir_src_as_deref(nir_instr_as_intrinsic(value.def->parent_instr)->src[0]);
   return nir_deref_mode_is(deref, nir_var_uniform) && !nir_deref_instr_has_indirect(deref) &&
          may_copy_uniform(state, nir_deref_instr_get_variable(deref));
}

/* If `value` is `op` of a uniform and something else, steps to the latter. */
static bool
peel(const struct propagate *state, nir_scalar *value, nir_op op)
{
   if (!is_op(*value, op) || nir_instr_as_alu(value->def->parent_instr)->exact)
      return false;

   for (unsigned i = 0; i < 2; i++) {
      if (is_uniform(state, operand(*value, i))) {
         *value = operand(*value, 1 - i);
         return true;
      }
   }
   return false;
}

static bool
derive_from(struct propagate *state, unsigned channel, nir_scalar value)
{
   const struct gtt_varyings *varyings = state->varyings;

   for (unsigned i = 0; i < state->num_candidates; i++) {
      unsigned other = state->candidates[i];

      if (other != channel && state->origins[other] != ORIGIN_DERIVED &&
          nir_scalar_equal(varyings->channels[other].value, value) &&
          varyings->channels[other].block == varyings->channels[channel].block &&
          varyings->interpolation[other / 4] == varyings->interpolation[channel / 4]) {
         state->origins[other] = ORIGIN_CARRIER;
         state->origins[channel] = ORIGIN_DERIVED;
         state->carriers[channel] = other;
         return true;
      }
   }
   return false;
}

/* Goes no further than one multiply-add, which is half the cost of an interpolation. */
static void
find_carrier(struct propagate *state, unsigned channel)
{
   const struct gtt_varying *varying = &state->varyings->channels[channel];
   nir_scalar value = varying->value;

   if (!varying->is_invariant && !state->varyings->consumer->options->tgsi->has_interpolator) {
      if ((peel(state, &value, nir_op_fadd) || peel(state, &value, nir_op_fsub)) &&
          derive_from(state, channel, value))
         return;
      if (peel(state, &value, nir_op_fmul) && derive_from(state, channel, value))
         return;
   }
   derive_from(state, channel, varying->value);
}

/* An interpolator delivers an operand ready made. Only 0 and 1 can be put into one for free. */
static bool
is_free_as_it_is(const struct propagate *state, const struct gtt_varying *varying)
{
   if (!varying->is_operand || !state->varyings->consumer->options->tgsi->has_interpolator)
      return false;
   return !nir_scalar_is_const(varying->value) ||
          (nir_scalar_as_uint(varying->value) && nir_scalar_as_float(varying->value) != 1);
}

static void
find_origins(struct propagate *state)
{
   for (unsigned i = 0; i < GTT_NUM_VARYINGS; i++) {
      const struct gtt_varying *varying = &state->varyings->channels[i];

      if (!gtt_varying_is_movable(state->varyings, i) || varying->num_stores > 1)
         continue;
      if (!varying->num_stores)
         state->origins[i] = ORIGIN_UNWRITTEN;
      else if (is_uniform(state, varying->value) && !is_free_as_it_is(state, varying))
         state->origins[i] = ORIGIN_UNIFORM;
      else
         state->candidates[state->num_candidates++] = i;
   }

   /* Backwards, so that the first of several copies is the one that stays. */
   for (unsigned i = state->num_candidates; i-- > 0;) {
      unsigned channel = state->candidates[i];

      if (state->origins[channel] == ORIGIN_INTERPOLATED &&
          !is_free_as_it_is(state, &state->varyings->channels[channel]))
         find_carrier(state, channel);
   }
}

/* Builds a value of the producer in the consumer, which has `known` as `equivalent`. */
static nir_def *
rebuild(nir_builder *b, nir_scalar value, nir_scalar known, nir_scalar equivalent)
{
   if (nir_scalar_equal(value, known))
      return nir_channel(b, equivalent.def, equivalent.comp);
   if (nir_scalar_is_const(value))
      return nir_imm_int(b, nir_scalar_as_uint(value));

   if (nir_scalar_is_alu(value)) {
      nir_op op = nir_scalar_alu_op(value);
      nir_def *srcs[NIR_ALU_MAX_INPUTS] = {0};

      for (unsigned i = 0; i < nir_op_infos[op].num_inputs; i++)
         srcs[i] = rebuild(b, operand(value, i), known, equivalent);
      return nir_build_alu_src_arr(b, op, srcs);
   }

   nir_deref_instr *deref =
      nir_src_as_deref(nir_instr_as_intrinsic(value.def->parent_instr)->src[0]);
   nir_variable *var =
      nir_clone_uniform_variable(b->shader, nir_deref_instr_get_variable(deref), false);
   return nir_channel(b, nir_load_deref(b, nir_clone_deref_instr(b, var, deref)), value.comp);
}

static nir_scalar
build_channel(const struct propagate *state, nir_builder *b, const nir_intrinsic_instr *load,
              unsigned channel, nir_def **loaded)
{
   const struct gtt_varying *channels = state->varyings->channels;
   unsigned carrier = state->carriers[channel];
   nir_scalar none = {0};

   switch (state->origins[channel]) {
   case ORIGIN_UNWRITTEN:
      return nir_get_scalar(nir_imm_int(b, 0), 0);
   case ORIGIN_UNIFORM:
      return nir_get_scalar(rebuild(b, channels[channel].value, none, none), 0);
   case ORIGIN_DERIVED:
      return nir_get_scalar(rebuild(b, channels[channel].value, channels[carrier].value,
                                    gtt_load_varying(b, load, carrier, loaded)),
                            0);
   default:
      return gtt_load_varying(b, load, channel, loaded);
   }
}

static bool
replace_load(const struct propagate *state, nir_intrinsic_instr *load)
{
   unsigned first = gtt_varying_of(load);
   bool changes = false;

   for (unsigned i = 0; i < load->num_components; i++)
      changes |= state->origins[first + i] > ORIGIN_CARRIER;
   if (!changes)
      return false;

   nir_builder b = nir_builder_at(nir_before_instr(&load->instr));
   nir_scalar components[4];
   nir_def *loaded = NULL;

   for (unsigned i = 0; i < load->num_components; i++)
      components[i] = build_channel(state, &b, load, first + i, &loaded);
   nir_def_replace(&load->def, nir_vec_scalars(&b, components, load->num_components));
   return true;
}

bool
gtt_propagate_varyings(struct gtt_varyings *varyings, unsigned max_uniform_components)
{
   struct propagate state = {
      .varyings = varyings,
      .has_room_for_uniforms =
         uniform_components(varyings->consumer) + uniform_components(varyings->producer) <=
         max_uniform_components,
   };
   bool progress = false;

   find_origins(&state);
   util_dynarray_foreach (&varyings->loads, nir_intrinsic_instr *, load)
      progress |= replace_load(&state, *load);

   if (progress)
      nir_metadata_preserve(nir_shader_get_entrypoint(varyings->consumer),
                            nir_metadata_control_flow);
   return progress;
}
