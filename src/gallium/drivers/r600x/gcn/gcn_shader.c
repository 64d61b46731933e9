/* SPDX-License-Identifier: MIT */

/* What radeonsi calls for a TGSI shader. It owns the selectors, the variants,
 * the compile queues and the caches, and compiles the main part in the
 * background as the shader is created. A link waits for that only if it may fail.
 */

#include "gcn_shader.h"

#include "nir.h"
#include "tgsi/tgsi_dump.h"
#include "util/log.h"
#include "util/mesa-blake3.h"

#include "r600x_debug.h"

/* Fewer temporaries than this fit in scratch memory even if all are spilled. */
#define SAFE_TEMPORARIES 2048

/* radeonsi's caches know a shader by its NIR, so that carries the hash of the tokens. */
static void
hash_source(const struct gcn_source *source, blake3_hash hash)
{
   const struct pipe_stream_output_info *stream_output = &source->stream_output;
   struct mesa_blake3 state;

   _mesa_blake3_init(&state);
   _mesa_blake3_update(&state, source->tokens,
                       tgsi_num_tokens(source->tokens) * sizeof(*source->tokens));
   _mesa_blake3_update(&state, stream_output->output,
                       stream_output->num_outputs * sizeof(*stream_output->output));
   _mesa_blake3_final(&state, hash);
}

static void
scan(struct si_shader_selector *selector, const struct pipe_shader_state *state)
{
   struct gcn_source *source = rzalloc(NULL, struct gcn_source);
   struct r600x_tgsi *tgsi = r600x_tgsi_scan(source, state->tokens);
   const char *error = gcn_describe(tgsi, &state->stream_output, &selector->info);

   source->tokens =
      ralloc_memdup(source, state->tokens, tgsi_num_tokens(state->tokens) * sizeof(*state->tokens));
   source->stream_output = state->stream_output;
   source->near_limits = tgsi->file_size[TGSI_FILE_TEMPORARY] > SAFE_TEMPORARIES;
   snprintf(source->error, sizeof(source->error), "%s", error ? error : "");
   hash_source(source, selector->info.base.source_blake3);

   selector->tgsi = source;
   selector->nir =
      nir_shader_create(NULL, tgsi->stage, selector->screen->nir_options, &selector->info.base);
   ralloc_free(tgsi);
}

static char *
check(struct si_shader_selector *selector)
{
   const struct gcn_source *source = selector->tgsi;
   char *message;

   if (!source->near_limits && !selector->screen->options.sync_compile && !source->error[0])
      return NULL;

   util_queue_fence_wait(&selector->ready);
   if (!source->error[0] ||
       asprintf(&message, "the %s shader does not fit this chip: %s\n",
                _mesa_shader_stage_to_string(selector->stage), source->error) < 0)
      return NULL;
   return message;
}

static bool
compile(struct si_shader *shader, struct ac_llvm_compiler *compiler,
        struct util_debug_callback *debug)
{
   struct si_shader_selector *selector = shader->selector;
   struct gcn_source *source = selector->tgsi;
   const uint32_t flags = r600x_debug_flags();
   const struct gcn_listing listing = {flags & R600X_DEBUG_LLVM ? stderr : NULL,
                                       flags & R600X_DEBUG_ASM ? stderr : NULL};
   const char *stage = _mesa_shader_stage_to_string(selector->stage);
   const bool is_first = !util_queue_fence_is_signalled(&selector->ready);
   char error[GCN_ERROR_LENGTH];

   if (!is_first && source->error[0])
      return false;
   if (!is_first && flags & R600X_DEBUG_VARIANTS)
      mesa_logi("r600x: a draw needs another variant of a %s shader", stage);
   if (flags & R600X_DEBUG_TGSI)
      tgsi_dump_to_file(source->tokens, 0, stderr);

   if (!gcn_compile(shader, compiler, &listing, error)) {
      mesa_loge("r600x: cannot compile a %s shader: %s", stage, error);
      util_debug_message(debug, ERROR, "cannot compile a %s shader: %s", stage, error);
      if (is_first)
         memcpy(source->error, error, sizeof(error));
      return false;
   }

   if (shader->gs_copy_shader &&
       si_shader_binary_upload(selector->screen, shader->gs_copy_shader, 0) < 0) {
      gcn_discard(shader);
      return false;
   }
   return true;
}

const struct si_tgsi_compiler gcn_tgsi_compiler = {scan, check, compile};
