/* SPDX-License-Identifier: MIT */

/* What r600x adds to a screen of r600's state layer. */

#ifndef R600X_SCREEN_H
#define R600X_SCREEN_H

#include "compiler/nir/nir.h"
#include "r600/r600_compiler.h"
#include "util/u_queue.h"

#include "glsl_to_tgsi.h"
#include "vliw/vliw_chip.h"

typedef void *(*r600x_create_shader_fn)(struct pipe_context *, const struct pipe_shader_state *);

struct r600x_screen {
   struct r600_shader_compiler base;

   struct vliw_chip chip;
   unsigned gpr_pool;
   uint32_t debug; /* enum r600x_debug_flag */
   char name[128];

   struct glsl_to_tgsi_options tgsi_options;
   nir_shader_compiler_options nir_options;

   /* Shaders, in all contexts. */
   uint32_t num_released;

   /* May be NULL. */
   struct disk_cache *cache;

   /* Started by the first compile that can use it. */
   struct util_queue queue;
   simple_mtx_t queue_lock;
   unsigned max_threads;

   /* The state layer's own functions, where ours wrap them. */
   struct {
      struct pipe_context *(*create_context)(struct pipe_screen *, void *, unsigned);
      void (*destroy_context)(struct pipe_context *);
      void (*set_constant_buffer)(struct pipe_context *, enum pipe_shader_type, unsigned, bool,
                                  const struct pipe_constant_buffer *);
      r600x_create_shader_fn create_shader[PIPE_SHADER_COMPUTE];
      pipe_draw_func draw;
      void *(*create_vertex_elements)(struct pipe_context *, unsigned,
                                      const struct pipe_vertex_element *);
      void *(*create_rasterizer)(struct pipe_context *, const struct pipe_rasterizer_state *);
      void (*emit_compute)(struct r600_common_context *, struct r600_atom *);
   } r600;
};

static inline struct r600x_screen *
r600x_screen(struct pipe_screen *screen)
{
   return (struct r600x_screen *)((struct r600_screen *)screen)->compiler;
}

struct pipe_screen *r600x_screen_create(int fd, const struct pipe_screen_config *config);

/* Returns NULL if compiles are to stay on the calling thread. */
struct util_queue *r600x_screen_queue(struct r600x_screen *screen);

#endif
