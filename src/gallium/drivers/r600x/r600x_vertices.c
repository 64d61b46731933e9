/* SPDX-License-Identifier: MIT */

/* What a draw's vertices mean for its shaders, where r600 keeps no record of it. */

#include "r600x_shader.h"

#include "r600/r600d.h"
#include "util/u_draw.h"

struct vertex_elements {
   struct r600_fetch_shader base;
   /* A bit for each element whose w is always 1.0. */
   uint32_t unit_w;
};

static void *
create_vertex_elements(struct pipe_context *context, unsigned count,
                       const struct pipe_vertex_element *elements)
{
   void *base =
      r600x_screen(context->screen)->r600.create_vertex_elements(context, count, elements);
   struct vertex_elements *state = base ? realloc(base, sizeof(*state)) : NULL;

   if (!state) {
      context->delete_vertex_elements_state(context, base);
      return NULL;
   }

   state->unit_w = 0;
   for (unsigned i = 0; i < count; i++) {
      const enum pipe_format format = elements[i].src_format;

      if (util_format_description(format)->swizzle[3] == PIPE_SWIZZLE_1 &&
          !util_format_is_pure_integer(format))
         state->unit_w |= BITFIELD_BIT(i);
   }
   return state;
}

/* From Evergreen on, r600 leaves this field unused. */
static void *
create_rasterizer(struct pipe_context *context, const struct pipe_rasterizer_state *state)
{
   struct r600_rasterizer_state *rasterizer =
      r600x_screen(context->screen)->r600.create_rasterizer(context, state);

   if (rasterizer && (state->fill_front == PIPE_POLYGON_MODE_POINT ||
                      state->fill_back == PIPE_POLYGON_MODE_POINT))
      rasterizer->pa_su_sc_mode_cntl |= S_028814_POLY_MODE(1);
   return rasterizer;
}

static void
draw(struct pipe_context *context, const struct pipe_draw_info *info, unsigned drawid_offset,
     const struct pipe_draw_indirect_info *indirect, const struct pipe_draw_start_count_bias *draws,
     unsigned num_draws)
{
   struct r600x_shader *vertex = r600x_shader(((struct r600_context *)context)->vs_shader);

   /* An indirect draw gives its first vertex to the fetches, and not to gl_VertexID. */
   if (unlikely(indirect && indirect->buffer) && vertex && vertex->interface.reads_vertex_id) {
      util_draw_indirect(context, info, drawid_offset, indirect);
      return;
   }
   if (vertex)
      vertex->draws_points = info->mode == MESA_PRIM_POINTS;
   r600x_screen(context->screen)
      ->r600.draw(context, info, drawid_offset, indirect, draws, num_draws);
}

void
r600x_describe_vertices(const struct r600_context *rctx, struct abi_pipeline *pipeline)
{
   const struct vertex_elements *elements = rctx->vertex_fetch_shader.cso;
   const struct r600x_shader *vertex = r600x_shader(rctx->vs_shader);

   /* The blitter's elements are older than our functions, and plain. */
   pipeline->unit_w_attributes = elements && !rctx->blitter->running ? elements->unit_w : 0;
   pipeline->no_points = vertex && !vertex->draws_points && rctx->rasterizer &&
                         !G_028814_POLY_MODE(rctx->rasterizer->pa_su_sc_mode_cntl);
}

void
r600x_init_vertex_functions(struct r600_context *rctx)
{
   struct pipe_context *context = &rctx->b.b;
   struct r600x_screen *screen = r600x_screen(context->screen);

   /* The screen's own context comes first, before any other thread can look. */
   if (!screen->r600.draw) {
      screen->r600.create_vertex_elements = context->create_vertex_elements_state;
      screen->r600.create_rasterizer = context->create_rasterizer_state;
      screen->r600.draw = context->draw_vbo;
   }
   context->create_vertex_elements_state = create_vertex_elements;
   context->create_rasterizer_state = create_rasterizer;
   context->draw_vbo = draw;
}
