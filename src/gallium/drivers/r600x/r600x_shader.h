/* SPDX-License-Identifier: MIT */

/* Shaders and their variants.
 *
 * A shader belongs to one context. At most one of its variants is on the
 * compile queue, and nothing reads a variant before `ready` is signalled.
 */

#ifndef R600X_SHADER_H
#define R600X_SHADER_H

#include "r600/r600_shader.h"

#include "r600x_screen.h"
#include "vliw/abi/abi_shader.h"

struct r600x_variant {
   struct r600x_variant *next;
   struct r600x_shader *shader;
   struct abi_key key;
   /* Its code is freed once it is uploaded. */
   struct abi_shader compiled;
   /* NULL until it is first drawn with. */
   struct r600_pipe_shader *uploaded;
   /* Set with `uploaded`. The first may be NULL, and the second is unique. */
   struct vliw_preshader *preshader;
   uint64_t serial;
   /* Its statistics or its error have gone out. */
   bool reported;
};

/* The variants of a draw. They serve the same pipeline until some shader is released, whose
 * address another could take.
 */
struct r600x_choice {
   struct abi_pipeline pipeline;
   uint32_t num_released;
   unsigned stages;
   bool needs_stage_state;
   struct r600x_variant *variants[PIPE_SHADER_COMPUTE];
};

struct r600x_shader {
   struct r600x_screen *screen;
   struct r600_pipe_shader_selector *selector;
   struct abi_interface interface;
   /* A ralloc context with the scan in it. The first compile frees it. */
   void *scan_ctx;
   const struct r600x_tgsi *scan;

   /* The last one used comes first. */
   struct r600x_variant *variants;
   struct util_queue_fence ready;
   /* Its program was not in the disk cache. */
   bool is_newly_linked;
   /* The state layer has yet to hear that selector->current needs emitting. */
   bool changed;
   /* Of a vertex shader: the draw at hand is of points. */
   bool draws_points;
   /* Of a fragment shader. */
   struct r600x_choice last_choice;
};

static inline struct r600x_shader *
r600x_shader(const struct r600_pipe_shader_selector *selector)
{
   return selector ? selector->compiler_state : NULL;
}

/* r600x_shader.c */

void r600x_init_shader_functions(struct r600_context *rctx);
int r600x_select_shader(struct r600_context *rctx, struct r600_pipe_shader_selector *selector,
                        bool *dirty, bool is_new);
void r600x_release_shader(struct r600_context *rctx, struct r600_pipe_shader_selector *selector);
char *r600x_check_compute(struct pipe_context *context, void *handle);
bool r600x_shader_is_ready(struct pipe_screen *screen, void *handle, enum pipe_shader_type stage);

/* r600x_variant.c */

/* Starts on the variant for a key, on the queue if it may. */
void r600x_precompile(struct r600_context *rctx, struct r600x_shader *shader,
                      const struct abi_key *key);
/* Compiles at once, unreported. Returns NULL, or why the shader cannot run. */
const char *r600x_try_variant(struct r600x_shader *shader, const struct abi_key *key);
/* Finds or compiles the variant for a key. Returns NULL, and says why once, if it has no code. */
struct r600x_variant *r600x_get_variant(struct r600_context *rctx, struct r600x_shader *shader,
                                        const struct abi_key *key);
void r600x_free_variants(struct r600_context *rctx, struct r600x_shader *shader);

/* r600x_upload.c */

bool r600x_upload_variant(struct r600_context *rctx, struct r600x_variant *variant);
void r600x_free_uploaded(struct r600_context *rctx, struct r600_pipe_shader *uploaded);

/* r600x_draw.c. Each makes the right variants current, or returns false. */

bool r600x_prepare_draw(struct r600_context *rctx);
bool r600x_prepare_default_tcs(struct r600_context *rctx);
bool r600x_prepare_dispatch(struct r600_context *rctx, struct r600x_shader *shader);

/* r600x_vertices.c */

void r600x_init_vertex_functions(struct r600_context *rctx);
void r600x_describe_vertices(const struct r600_context *rctx, struct abi_pipeline *pipeline);

/* r600x_state.c */

/* Whether a draw with this variant has more to update than the plainest draw. */
bool r600x_needs_stage_state(const struct r600x_variant *variant);
/* Brings the state that depends on the variants of a draw or dispatch up to date. */
void r600x_update_draw_state(struct r600_context *rctx, const struct r600x_choice *choice);
void r600x_update_dispatch_state(struct r600_context *rctx, const struct r600x_variant *variant);
void r600x_emit_compute_scratch(struct r600_context *rctx, struct r600_pipe_shader *uploaded);

#endif
