/* SPDX-License-Identifier: MIT */

/* Chooses the variants for a draw or a dispatch.
 *
 * The stages of a draw share one register file. Each is first compiled as if it
 * had nearly all of it. If together they do not fit, the largest are compiled
 * again under a common limit, so a draw is never dropped for want of registers.
 */

#include "r600x_shader.h"

#include "util/log.h"

#include "r600x_constants.h"

#define NUM_DRAW_STAGES PIPE_SHADER_COMPUTE
/* Room for the control shader that r600 supplies when there is none. */
#define DEFAULT_TCS_GPRS 8
/* Limits come in steps, so that they make few variants. */
#define GPR_LIMIT_STEP 4

static void
describe_images(const struct r600_context *rctx, enum pipe_shader_type stage,
                const struct r600_image_state *images, struct abi_pipeline *pipeline)
{
   pipeline->bound_images = images->enabled_mask;
   pipeline->bound_views = util_last_bit(rctx->samplers[stage].views.enabled_mask);
}

static void
describe_draw_state(const struct r600_context *rctx, struct abi_pipeline *pipeline)
{
   bool multisample = rctx->rasterizer && rctx->rasterizer->multisample_enable;

   pipeline->clip_planes = rctx->rasterizer ? rctx->rasterizer->clip_plane_enable : 0;
   pipeline->strip_adjacency = rctx->gs_tri_strip_adj_fix;
   pipeline->color_buffers = rctx->framebuffer.state.nr_cbufs;
   pipeline->dual_source = rctx->dual_src_blend;
   pipeline->alpha_to_one = rctx->alpha_to_one && multisample && !rctx->framebuffer.cb0_is_integer;
   pipeline->single_sample = rctx->ps_iter_samples > 1 || !multisample;
   r600x_describe_vertices(rctx, pipeline);
   describe_images(rctx, PIPE_SHADER_FRAGMENT, &rctx->fragment_images, pipeline);
}

static struct r600x_variant *
choose(struct r600_context *rctx, struct r600x_shader *shader, const struct abi_pipeline *pipeline,
       unsigned max_gprs)
{
   struct abi_key key;

   abi_make_key(&shader->screen->chip, pipeline, &shader->interface, &key);
   key.max_gprs = max_gprs;
   return r600x_get_variant(rctx, shader, &key);
}

static inline bool
make_current(struct r600_context *rctx, struct r600x_variant *variant)
{
   if (unlikely(!variant->uploaded) && !r600x_upload_variant(rctx, variant)) {
      mesa_loge("r600x: there is no memory for a shader's code");
      return false;
   }
   if (variant->shader->selector->current != variant->uploaded) {
      variant->shader->selector->current = variant->uploaded;
      variant->shader->changed = true;
   }
   return true;
}

static unsigned
program_gprs(const struct abi_program *program, unsigned limit)
{
   return MIN2(program->binary.gprs, MAX2(limit, program->min_gprs));
}

/* The most that the stages will take if they are held to `limit`. */
static unsigned
total_gprs(struct r600x_variant *const *variants, unsigned limit)
{
   unsigned total = 0;

   for (unsigned stage = 0; stage < NUM_DRAW_STAGES; stage++) {
      if (variants[stage]) {
         total += program_gprs(&variants[stage]->compiled.main, limit) +
                  program_gprs(&variants[stage]->compiled.copy, limit);
      }
   }
   if (variants[PIPE_SHADER_TESS_EVAL] && !variants[PIPE_SHADER_TESS_CTRL])
      total += DEFAULT_TCS_GPRS;
   return total;
}

static bool
share_gprs(struct r600_context *rctx, const struct abi_pipeline *pipeline, unsigned pool,
           struct r600x_variant **variants)
{
   unsigned limit = ROUND_DOWN_TO(pool, GPR_LIMIT_STEP);

   while (limit > GPR_LIMIT_STEP && total_gprs(variants, limit) > pool)
      limit -= GPR_LIMIT_STEP;

   for (unsigned stage = 0; stage < NUM_DRAW_STAGES; stage++) {
      const struct r600x_variant *variant = variants[stage];

      if (variant &&
          MAX2(variant->compiled.main.binary.gprs, variant->compiled.copy.binary.gprs) > limit) {
         variants[stage] = choose(rctx, variant->shader, pipeline, limit);
         if (!variants[stage])
            return false;
      }
   }
   return true;
}

static ATTRIBUTE_NOINLINE bool
choose_all(struct r600_context *rctx, const struct abi_pipeline *pipeline,
           struct r600x_choice *choice)
{
   struct r600_pipe_shader_selector *selectors[NUM_DRAW_STAGES] = {
      rctx->vs_shader, rctx->tcs_shader, rctx->tes_shader, rctx->gs_shader, rctx->ps_shader};
   const struct r600x_screen *screen = r600x_screen(rctx->b.b.screen);
   struct r600x_variant **variants = choice->variants;

   *choice = (struct r600x_choice){.num_released = p_atomic_read(&screen->num_released)};
   if (rctx->tcs_shader && !rctx->tes_shader)
      return false;

   for (unsigned stage = 0; stage < NUM_DRAW_STAGES; stage++) {
      struct r600x_shader *shader = r600x_shader(selectors[stage]);

      if (selectors[stage] && !(shader && (variants[stage] = choose(rctx, shader, pipeline, 0))))
         return false;
      choice->stages |= shader ? BITFIELD_BIT(stage) : 0;
   }
   if (total_gprs(variants, UINT8_MAX) > screen->gpr_pool &&
       !share_gprs(rctx, pipeline, screen->gpr_pool, variants))
      return false;

   u_foreach_bit (stage, choice->stages)
      choice->needs_stage_state |= r600x_needs_stage_state(variants[stage]);
   memcpy(&choice->pipeline, pipeline, sizeof(*pipeline));
   return true;
}

static const struct abi_interface *
interface_of(const struct r600_pipe_shader_selector *selector)
{
   return r600x_shader(selector) ? &r600x_shader(selector)->interface : NULL;
}

bool
r600x_prepare_draw(struct r600_context *rctx)
{
   struct r600x_shader *fragment = r600x_shader(rctx->ps_shader);
   struct r600x_choice *choice = &fragment->last_choice;
   struct abi_pipeline pipeline;

   memset(&pipeline, 0, sizeof(pipeline));
   describe_draw_state(rctx, &pipeline);
   pipeline.stages[PIPE_SHADER_VERTEX] = interface_of(rctx->vs_shader);
   pipeline.stages[PIPE_SHADER_TESS_CTRL] = interface_of(rctx->tcs_shader);
   pipeline.stages[PIPE_SHADER_TESS_EVAL] = interface_of(rctx->tes_shader);
   pipeline.stages[PIPE_SHADER_GEOMETRY] = interface_of(rctx->gs_shader);
   pipeline.stages[PIPE_SHADER_FRAGMENT] = &fragment->interface;

   if (unlikely(choice->num_released != p_atomic_read(&fragment->screen->num_released) ||
                memcmp(&choice->pipeline, &pipeline, sizeof(pipeline)) != 0) &&
       !choose_all(rctx, &pipeline, choice))
      return false;

   u_foreach_bit (stage, choice->stages) {
      if (!make_current(rctx, choice->variants[stage]) ||
          !r600x_update_constants(rctx, stage, choice->variants[stage]))
         return false;
   }
   r600x_update_draw_state(rctx, choice);
   return true;
}

bool
r600x_prepare_default_tcs(struct r600_context *rctx)
{
   struct abi_pipeline pipeline = {
      .stages[PIPE_SHADER_TESS_EVAL] = &r600x_shader(rctx->tes_shader)->interface,
   };
   struct r600x_variant *variant =
      choose(rctx, r600x_shader(rctx->fixed_func_tcs_shader), &pipeline, 0);

   return variant && make_current(rctx, variant);
}

bool
r600x_prepare_dispatch(struct r600_context *rctx, struct r600x_shader *shader)
{
   struct abi_pipeline pipeline = {.stages[PIPE_SHADER_COMPUTE] = &shader->interface};

   describe_images(rctx, PIPE_SHADER_COMPUTE, &rctx->compute_images, &pipeline);

   struct r600x_variant *variant = choose(rctx, shader, &pipeline, 0);

   if (!variant || !make_current(rctx, variant))
      return false;
   r600x_update_dispatch_state(rctx, variant);
   return true;
}
