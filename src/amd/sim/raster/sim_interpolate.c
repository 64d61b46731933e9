/* SPDX-License-Identifier: MIT */

/* What a pixel shader starts with. From Evergreen on it gets pairs of weights and interpolates by
 * itself; before that, parameter n arrives interpolated in register n.
 */

#include <string.h>

#include "util/bitscan.h"

#include "sim_raster_private.h"
#include "sim_regs.h"

enum sprite_select {
   SPRITE_ZERO,
   SPRITE_ONE,
   SPRITE_S,
   SPRITE_T,
};

/* The four pixels of a quad. */
typedef float quad_float __attribute__((vector_size(16), aligned(4), may_alias));

/* Where a quad is evaluated, in pixels from its shape's origin. */
struct quad_position {
   quad_float x, y;
};

static void
override_sprite(uint32_t control, struct sim_param *param)
{
   bool flipped = FIELD(control, S_0286D4_PNT_SPRITE_TOP_1);

   for (unsigned c = 0; c < 4; c++) {
      enum sprite_select select = FIELD(control >> (3 * c), S_0286D4_PNT_SPRITE_OVRD_X);
      if (select > SPRITE_T)
         continue;
      param->p0[c] = select == SPRITE_ONE || (select == SPRITE_T && flipped);
      param->p10[c] = select == SPRITE_S;
      param->p20[c] = select != SPRITE_T ? 0 : flipped ? -1 : 1;
   }
}

static void
set_up_param(const struct sim_raster *raster, const struct sim_source *source,
             const struct sim_pixel_input *input, struct sim_param *param)
{
   *param = (struct sim_param){0};

   if (input->param == SIM_NO_PARAM) {
      param->p0[0] = param->p0[1] = param->p0[2] = input->default_value >> 1;
      param->p0[3] = input->default_value & 1;
      return;
   }

   const union sim_channel *chan = raster->vertex_exports.param[input->param].chan;
   const struct sim_vertex *const *v = source->vertices;
   unsigned first = input->flat ? source->provoking->lane : v[0]->lane;

   for (unsigned c = 0; c < 4; c++) {
      memcpy(&param->p0[c], &chan[c].u[first], sizeof(float));

      /* Equal bits give no slope, even if they are not a number. */
      if (!input->flat && chan[c].u[v[1]->lane] != chan[c].u[first])
         param->p10[c] = chan[c].f[v[1]->lane] - chan[c].f[first];
      if (!input->flat && chan[c].u[v[2]->lane] != chan[c].u[first])
         param->p20[c] = chan[c].f[v[2]->lane] - chan[c].f[first];
   }
}

static bool
is_constant(const struct sim_param *param, unsigned chan)
{
   return param->p10[chan] == 0 && param->p20[chan] == 0;
}

void
sim_set_up_params(const struct sim_raster *raster, struct sim_pixel_prim *prim)
{
   const struct sim_pixel_state *state = &raster->pixel;
   const struct sim_source *source = prim->shape.source;

   prim->uniform = state->position_gpr < 0 && state->fixed_position_gpr < 0 &&
                   (state->face_gpr < 0 || raster->state.num_samples == 1);

   for (unsigned n = 0; n < state->num_inputs; n++) {
      struct sim_param *param = &prim->params[n];
      set_up_param(raster, source, &state->inputs[n], param);
      if (source->sprite && state->inputs[n].generated)
         override_sprite(
            S_0286D4_PNT_SPRITE_OVRD_Z(SPRITE_S) | S_0286D4_PNT_SPRITE_OVRD_W(SPRITE_T), param);
      else if (source->sprite && state->inputs[n].sprite)
         override_sprite(state->sprite_control, param);

      for (unsigned c = 0; c < 4 && prim->uniform; c++)
         prim->uniform = is_constant(param, c);
   }
}

static const struct sim_pixel_prim *
prim_of(const struct sim_pixel_wave *pw, unsigned q)
{
   return &pw->raster->prims[SIM_QUAD_PRIM(&pw->quads[q])];
}

unsigned
sim_pixel_samples(const struct sim_pixel_wave *pw, unsigned q, unsigned p)
{
   const struct sim_quad *quad = &pw->quads[q];
   if (pw->raster->state.num_samples == 1)
      return quad->coverage[p];
   return sim_shape_coverage(&pw->raster->state, &prim_of(pw, q)->shape, quad->x + (p & 1),
                             quad->y + (p >> 1));
}

/* The centroid of a partly covered pixel is its first covered sample. */
static void
move_to_centroids(const struct sim_pixel_wave *pw, unsigned q, struct quad_position *at)
{
   const struct sim_raster_state *state = &pw->raster->state;

   for (unsigned p = 0; p < 4; p++) {
      unsigned samples = sim_pixel_samples(pw, q, p);
      if (samples && samples != BITFIELD_MASK(state->num_samples)) {
         at->x[p] += state->sample_offsets[ffs(samples) - 1][0];
         at->y[p] += state->sample_offsets[ffs(samples) - 1][1];
      }
   }
}

static ALWAYS_INLINE struct quad_position
locate(const struct sim_pixel_wave *pw, unsigned q, enum sim_location location)
{
   const struct sim_raster_state *state = &pw->raster->state;
   const struct sim_quad *quad = &pw->quads[q];
   const struct sim_box *box = &prim_of(pw, q)->shape.box;
   struct quad_position at = {
      (quad_float){0, 1, 0, 1} + (float)(quad->x - box->x0),
      (quad_float){0, 0, 1, 1} + (float)(quad->y - box->y0),
   };

   if (location != SIM_AT_CENTRE && state->per_sample) {
      at.x += state->sample_offsets[SIM_QUAD_SAMPLE(quad)][0];
      at.y += state->sample_offsets[SIM_QUAD_SAMPLE(quad)][1];
   } else if (location == SIM_AT_CENTROID && state->num_positions > 1) {
      move_to_centroids(pw, q, &at);
   }
   return at;
}

static ALWAYS_INLINE quad_float
evaluate(const struct sim_gradient *gradient, struct quad_position at)
{
   return gradient->at_origin + gradient->dx * at.x + gradient->dy * at.y;
}

static ALWAYS_INLINE quad_float *
quad_of(union sim_channel *channel, unsigned q)
{
   return (quad_float *)&channel->f[4 * q];
}

SIM_VECTORISED void
sim_load_weights(const struct sim_pixel_wave *pw, unsigned weights, union sim_channel ij[2])
{
   for (unsigned q = 0; q < pw->count; q++) {
      const struct sim_shape *shape = &prim_of(pw, q)->shape;
      struct quad_position at = locate(pw, q, weights % SIM_LOCATIONS);

      if (weights >= SIM_LOCATIONS) {
         *quad_of(&ij[0], q) = evaluate(&shape->linear_i, at);
         *quad_of(&ij[1], q) = evaluate(&shape->linear_j, at);
      } else {
         quad_float w = 1 / evaluate(&shape->rhw, at);
         *quad_of(&ij[0], q) = evaluate(&shape->i_over_w, at) * w;
         *quad_of(&ij[1], q) = evaluate(&shape->j_over_w, at) * w;
      }
   }
}

void
sim_point_at_params(const struct sim_pixel_wave *pw, const struct sim_param **quad_params)
{
   for (unsigned q = 0; q < SIM_WAVE_QUADS; q++)
      quad_params[q] = prim_of(pw, q < pw->count ? q : 0)->params;
}

static void
load_evergreen_weights(const struct sim_pixel_wave *pw, struct sim_wave *wave)
{
   unsigned pair = 0;
   u_foreach_bit (weights, pw->raster->pixel.weights) {
      sim_load_weights(pw, weights, &sim_wave_input(wave, pair / 2)[pair % 2 * 2]);
      pair++;
   }

   wave->io.num_params = pw->raster->pixel.num_inputs;
   sim_point_at_params(pw, wave->io.quad_params);
}

SIM_VECTORISED static void
load_parameters(const struct sim_pixel_wave *pw, struct sim_wave *wave)
{
   const struct sim_pixel_state *state = &pw->raster->pixel;
   union sim_channel weights[2 * SIM_LOCATIONS][2];

   u_foreach_bit (kind, state->weights)
      sim_load_weights(pw, kind, weights[kind]);

   for (unsigned n = 0; n < state->num_inputs; n++) {
      union sim_channel *gpr = sim_wave_input(wave, n);
      union sim_channel *ij = weights[state->inputs[n].weights];

      for (unsigned q = 0; q < pw->count; q++) {
         const struct sim_param *param = &prim_of(pw, q)->params[n];
         for (unsigned c = 0; c < 4; c++) {
            float p0 = param->p0[c];
            quad_float value = {p0, p0, p0, p0};
            if (!is_constant(param, c)) {
               value += *quad_of(&ij[0], q) * param->p10[c];
               value += *quad_of(&ij[1], q) * param->p20[c];
            }
            *quad_of(&gpr[c], q) = value;
         }
      }
   }
}

void
sim_load_position(const struct sim_pixel_wave *pw, union sim_channel position[4])
{
   for (unsigned q = 0; q < pw->count; q++) {
      const struct sim_shape *shape = &prim_of(pw, q)->shape;
      struct quad_position at = locate(pw, q, pw->raster->pixel.position_location);

      *quad_of(&position[0], q) = at.x + (shape->box.x0 + 0.5f);
      *quad_of(&position[1], q) = at.y + (shape->box.y0 + 0.5f);
      *quad_of(&position[3], q) = 1 / evaluate(&shape->rhw, at);
      for (unsigned p = 0; p < 4; p++)
         position[2].f[4 * q + p] = shape->z + shape->dzdx * at.x[p] + shape->dzdy * at.y[p];
   }
}

/* The face's register also holds the pixel's samples, in z. */
static void
load_face(const struct sim_pixel_wave *pw, union sim_channel *gpr)
{
   const struct sim_pixel_state *state = &pw->raster->pixel;

   for (unsigned lane = 0; lane < 4 * pw->count; lane++) {
      bool back = pw->quads[lane / 4].back_facing;
      gpr[2].u[lane] = sim_pixel_samples(pw, lane / 4, lane % 4);
      gpr[state->face_channel].u[lane] = state->face_is_integer ? !back : fui(back ? -1.0f : 1.0f);
   }
}

static void
load_fixed_position(const struct sim_pixel_wave *pw, union sim_channel *gpr)
{
   for (unsigned lane = 0; lane < 4 * pw->count; lane++) {
      const struct sim_quad *quad = &pw->quads[lane / 4];
      gpr[0].u[lane] = quad->x + (lane & 1);
      gpr[1].u[lane] = quad->y + ((lane >> 1) & 1);
      gpr[2].u[lane] = quad->layer;
      gpr[3].u[lane] = SIM_QUAD_SAMPLE(quad);
   }
}

void
sim_load_pixel_inputs(const struct sim_pixel_wave *pw, struct sim_wave *wave)
{
   const struct sim_pixel_state *state = &pw->raster->pixel;

   if (sim_is_evergreen(pw->raster->dev))
      load_evergreen_weights(pw, wave);
   else
      load_parameters(pw, wave);

   if (state->position_gpr >= 0)
      sim_load_position(pw, sim_wave_input(wave, state->position_gpr));
   if (state->face_gpr >= 0)
      load_face(pw, sim_wave_input(wave, state->face_gpr));
   if (state->fixed_position_gpr >= 0)
      load_fixed_position(pw, sim_wave_input(wave, state->fixed_position_gpr));
}
