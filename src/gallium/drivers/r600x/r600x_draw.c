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

static bool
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

bool
r600x_prepare_draw(struct r600_context *rctx)
{
   const struct r600_pipe_shader_selector *selectors[NUM_DRAW_STAGES] = {
      rctx->vs_shader, rctx->tcs_shader, rctx->tes_shader, rctx->gs_shader, rctx->ps_shader};
   struct r600x_variant *variants[NUM_DRAW_STAGES] = {0};
   struct abi_pipeline pipeline = {0};

   describe_draw_state(rctx, &pipeline);
   for (unsigned stage = 0; stage < NUM_DRAW_STAGES; stage++) {
      if (selectors[stage] && !r600x_shader(selectors[stage]))
         return false;
      pipeline.stages[stage] = selectors[stage] ? &r600x_shader(selectors[stage])->interface : NULL;
   }
   if (unlikely(rctx->tcs_shader && !rctx->tes_shader))
      return false;

   for (unsigned stage = 0; stage < NUM_DRAW_STAGES; stage++) {
      if (selectors[stage] &&
          !(variants[stage] = choose(rctx, r600x_shader(selectors[stage]), &pipeline, 0)))
         return false;
   }

   unsigned pool = r600x_screen(rctx->b.b.screen)->gpr_pool;

   if (unlikely(total_gprs(variants, UINT8_MAX) > pool) &&
       !share_gprs(rctx, &pipeline, pool, variants))
      return false;

   for (unsigned stage = 0; stage < NUM_DRAW_STAGES; stage++) {
      if (variants[stage] && (!make_current(rctx, variants[stage]) ||
                              !r600x_update_constants(rctx, stage, variants[stage])))
         return false;
   }
   r600x_update_draw_state(rctx, variants);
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
