/* SPDX-License-Identifier: MIT */

/* Indirect multi-draws without the packets for them, which OpenGL 4.6 needs.
 * The radeon kernel driver does not tell its firmware's version, so radeonsi
 * assumes the oldest. A multi-draw then becomes single indirect draws. Only its
 * count, and the draws of a shader that reads gl_DrawID, wait for the buffer.
 */

#include "gcn_shader.h"

#include "util/u_call_once.h"
#include "util/u_draw.h"
#include "util/u_inlines.h"

/* radeonsi's own functions, which are the same for all these chips. */
static struct pipe_context *(*create_context)(struct pipe_screen *, void *, unsigned);
static pipe_draw_func draw_single[2][2];

static void
draw(struct pipe_context *context, const struct pipe_draw_info *info, unsigned first_id,
     const struct pipe_draw_indirect_info *indirect, const struct pipe_draw_start_count_bias *draws,
     unsigned num_draws)
{
   const struct si_context *sctx = (struct si_context *)context;
   const pipe_draw_func single = draw_single[!!sctx->shader.tes.cso][!!sctx->shader.gs.cso];

   if (likely(!indirect || !indirect->buffer)) {
      single(context, info, first_id, indirect, draws, num_draws);
      return;
   }

   struct pipe_draw_indirect_info one = {
      .buffer = indirect->buffer, .offset = indirect->offset, .draw_count = 1};
   uint32_t count = UINT32_MAX;

   if (indirect->indirect_draw_count) {
      pipe_buffer_read(context, indirect->indirect_draw_count, indirect->indirect_draw_count_offset,
                       sizeof(count), &count);
   }
   for (unsigned i = 0; i < MIN2(count, indirect->draw_count);
        i++, one.offset += indirect->stride) {
      if (sctx->vs_uses_draw_id)
         util_draw_indirect(context, info, first_id + i, &one);
      else
         single(context, info, first_id + i, &one, draws, num_draws);
   }
}

static void
remember_draws(const void *context)
{
   for (unsigned i = 0; i < 4; i++)
      draw_single[i / 2][i % 2] = ((const struct si_context *)context)->draw_vbo[i / 2][i % 2][0];
}

static struct pipe_context *
create_splitting_context(struct pipe_screen *screen, void *priv, unsigned flags)
{
   static util_once_flag once = UTIL_ONCE_FLAG_INIT;
   struct pipe_context *context = create_context(screen, priv, flags);
   struct si_context *sctx = (struct si_context *)threaded_context_unwrap_sync(context);

   if (sctx && sctx->has_graphics) {
      util_call_once_data(&once, remember_draws, sctx);
      for (unsigned i = 0; i < 4; i++)
         sctx->draw_vbo[i / 2][i % 2][0] = draw;
   }
   return context;
}

static void
remember_create(const void *screen)
{
   create_context = ((const struct pipe_screen *)screen)->context_create;
}

void
gcn_split_multi_draws(struct pipe_screen *screen)
{
   static util_once_flag once = UTIL_ONCE_FLAG_INIT;
   struct pipe_caps *caps = (struct pipe_caps *)&screen->caps;

   util_call_once_data(&once, remember_create, screen);
   screen->context_create = create_splitting_context;
   caps->draw_parameters = caps->multi_draw_indirect = caps->multi_draw_indirect_params = true;
}
