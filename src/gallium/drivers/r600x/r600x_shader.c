/* SPDX-License-Identifier: MIT */

/* The life of a shader, and when it is compiled.
 *
 * Creating one only scans it. The linker then names the stages that belong
 * together, which settles their keys, and they go to the compile queue. Only a
 * shader that is near a limit of the chip is compiled as it is created, since
 * that is the last moment at which the link can fail. What is never linked is
 * compiled when first drawn, except ARB programs, which start at once.
 */

#include "r600x_shader.h"

#include "r600/evergreen_compute_internal.h"
#include "util/ralloc.h"

/* The commands that set up one stage's ring on two shader engines. */
#define SCRATCH_RING_DWORDS 41

static struct r600x_shader *
shader_of_handle(void *handle, enum pipe_shader_type stage)
{
   if (handle && stage == PIPE_SHADER_COMPUTE)
      return r600x_shader(((struct r600_pipe_compute *)handle)->sel);
   return r600x_shader(handle);
}

static ATTRIBUTE_NOINLINE int
init_shader(struct r600_context *rctx, struct r600_pipe_shader_selector *selector)
{
   struct r600x_shader *shader = calloc(1, sizeof(*shader));

   if (!shader)
      return -ENOMEM;
   shader->screen = r600x_screen(rctx->b.b.screen);
   shader->selector = selector;
   util_queue_fence_init(&shader->ready);
   selector->compiler_state = shader;

   if (selector->ir_type == PIPE_SHADER_IR_TGSI) {
      shader->scan_ctx = ralloc_context(NULL);
      shader->scan = r600x_tgsi_scan(shader->scan_ctx, selector->tokens);
      abi_describe(shader->scan, &shader->interface);
      selector->info.writes_memory = shader->scan->writes_memory;
   } else {
      shader->interface.error = "r600x compiles only TGSI, as its OpenGL state tracker makes it";
   }
   shader->interface.stage = selector->type;
   return 0;
}

void
r600x_release_shader(struct r600_context *rctx, struct r600_pipe_shader_selector *selector)
{
   struct r600x_shader *shader = r600x_shader(selector);

   if (!shader)
      return;
   p_atomic_inc(&shader->screen->num_released);
   r600x_free_variants(rctx, shader);
   util_queue_fence_destroy(&shader->ready);
   ralloc_free(shader->scan_ctx);
   free(shader);
   selector->current = NULL;
}

int
r600x_select_shader(struct r600_context *rctx, struct r600_pipe_shader_selector *selector,
                    bool *dirty, bool is_new)
{
   if (is_new)
      return init_shader(rctx, selector);

   struct r600x_shader *shader = r600x_shader(selector);
   bool ok = true;

   /* A draw asks for the fragment shader first, and the others are chosen with it. */
   if (selector->type == PIPE_SHADER_FRAGMENT)
      ok = shader && r600x_prepare_draw(rctx);
   else if (selector->type == PIPE_SHADER_COMPUTE)
      ok = shader && r600x_prepare_dispatch(rctx, shader);
   else if (selector == rctx->fixed_func_tcs_shader)
      ok = shader && r600x_prepare_default_tcs(rctx);

   if (!ok) {
      selector->current = NULL;
      return -EINVAL;
   }
   *dirty |= shader->changed;
   shader->changed = false;
   return 0;
}

bool
r600x_shader_is_ready(struct pipe_screen *screen, void *handle, enum pipe_shader_type stage)
{
   return util_queue_fence_is_signalled(&shader_of_handle(handle, stage)->ready);
}

static void
guess_key_alone(struct r600x_shader *shader, struct abi_key *key)
{
   struct abi_pipeline pipeline = {0};

   pipeline.stages[shader->interface.stage] = &shader->interface;
   abi_guess_state(&pipeline);
   abi_make_key(&shader->screen->chip, &pipeline, &shader->interface, key);
}

/* Returns NULL, or why the new shader cannot run on the chip. */
static const char *
find_error(struct r600x_shader *shader)
{
   struct abi_key key;

   if (!shader)
      return "out of memory";
   if (shader->interface.error || !abi_may_exceed_limits(&shader->screen->chip, shader->scan))
      return shader->interface.error;

   guess_key_alone(shader, &key);
   return r600x_try_variant(shader, &key);
}

/* The same as a line for the link log, from malloc. */
static char *
check_limits(struct r600x_shader *shader, enum pipe_shader_type stage)
{
   const char *error = find_error(shader);
   char line[256];

   if (!error)
      return NULL;
   snprintf(line, sizeof(line), "the %s shader does not fit this chip: %s\n",
            _mesa_shader_stage_to_string(stage), error);
   return strdup(line);
}

static void *
create_shader(struct pipe_context *context, const struct pipe_shader_state *state,
              enum pipe_shader_type stage)
{
   struct r600_context *rctx = (struct r600_context *)context;
   struct r600_pipe_shader_selector *selector =
      r600x_screen(context->screen)->r600.create_shader[stage](context, state);
   struct r600x_shader *shader = r600x_shader(selector);
   struct abi_key key;

   if (shader)
      shader->is_newly_linked = state->report_compile_error;

   char *error = state->report_compile_error ? check_limits(shader, stage) : NULL;
   if (error) {
      ((struct pipe_shader_state *)state)->error_message = error;
      r600_delete_shader_selector(context, selector);
      return NULL;
   }
   if (shader && selector->info.properties[TGSI_PROPERTY_LEGACY_MATH_RULES]) {
      guess_key_alone(shader, &key);
      r600x_precompile(rctx, shader, &key);
   }
   return selector;
}

#define CREATE_STAGE(name, stage)                                                                  \
   static void *create_##name(struct pipe_context *context, const struct pipe_shader_state *state) \
   {                                                                                               \
      return create_shader(context, state, stage);                                                 \
   }

CREATE_STAGE(vs, PIPE_SHADER_VERTEX)
CREATE_STAGE(tcs, PIPE_SHADER_TESS_CTRL)
CREATE_STAGE(tes, PIPE_SHADER_TESS_EVAL)
CREATE_STAGE(gs, PIPE_SHADER_GEOMETRY)
CREATE_STAGE(fs, PIPE_SHADER_FRAGMENT)

char *
r600x_check_compute(struct pipe_context *context, void *handle)
{
   return check_limits(shader_of_handle(handle, PIPE_SHADER_COMPUTE), PIPE_SHADER_COMPUTE);
}

/* r600 would choose a variant here, before the images that go with it are bound. */
static void
bind_compute(struct pipe_context *context, void *handle)
{
   ((struct r600_context *)context)->cs_shader_state.shader = handle;
}

static void
emit_compute(struct r600_common_context *common, struct r600_atom *atom)
{
   struct r600_context *rctx = (struct r600_context *)common;

   r600x_emit_compute_scratch(rctx, rctx->cs_shader_state.shader->sel->current);
   r600x_screen(common->b.screen)->r600.emit_compute(common, atom);
}

static void
link_shaders(struct pipe_context *context, void **handles)
{
   struct r600x_shader *shaders[PIPE_SHADER_COMPUTE + 1];
   struct abi_pipeline pipeline = {0};
   struct abi_key key;

   for (unsigned stage = 0; stage < ARRAY_SIZE(shaders); stage++) {
      shaders[stage] = shader_of_handle(handles[stage], stage);
      pipeline.stages[stage] = shaders[stage] ? &shaders[stage]->interface : NULL;
      if (shaders[stage])
         shaders[stage]->interface.linked = true;
   }
   abi_guess_state(&pipeline);

   for (unsigned stage = 0; stage < ARRAY_SIZE(shaders); stage++) {
      if (shaders[stage]) {
         abi_make_key(&shaders[stage]->screen->chip, &pipeline, pipeline.stages[stage], &key);
         r600x_precompile((struct r600_context *)context, shaders[stage], &key);
      }
   }
}

/* The screen's own context comes first, before any other thread can know the screen. */
static void
remember_functions(struct r600x_screen *screen, const struct r600_context *rctx)
{
   const struct pipe_context *context = &rctx->b.b;

   screen->r600.create_shader[PIPE_SHADER_VERTEX] = context->create_vs_state;
   screen->r600.create_shader[PIPE_SHADER_TESS_CTRL] = context->create_tcs_state;
   screen->r600.create_shader[PIPE_SHADER_TESS_EVAL] = context->create_tes_state;
   screen->r600.create_shader[PIPE_SHADER_GEOMETRY] = context->create_gs_state;
   screen->r600.create_shader[PIPE_SHADER_FRAGMENT] = context->create_fs_state;
   screen->r600.emit_compute = rctx->cs_shader_state.atom.emit;
}

void
r600x_init_shader_functions(struct r600_context *rctx)
{
   struct pipe_context *context = &rctx->b.b;
   struct r600x_screen *screen = r600x_screen(context->screen);

   if (!screen->r600.create_shader[PIPE_SHADER_VERTEX])
      remember_functions(screen, rctx);

   context->create_vs_state = create_vs;
   context->create_tcs_state = create_tcs;
   context->create_tes_state = create_tes;
   context->create_gs_state = create_gs;
   context->create_fs_state = create_fs;
   context->link_shader = link_shaders;
   /* r600 reserves no room for setting up scratch rings. Every draw emits this atom. */
   rctx->shader_stages.atom.num_dw += EG_NUM_HW_STAGES * SCRATCH_RING_DWORDS;
   if (context->create_compute_state) {
      context->bind_compute_state = bind_compute;
      rctx->cs_shader_state.atom.emit = emit_compute;
   }
}
