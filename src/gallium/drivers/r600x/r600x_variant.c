/* SPDX-License-Identifier: MIT */

/* Finds, compiles and reports a shader's variants. */

#include "r600x_shader.h"

#include "tgsi/tgsi_dump.h"
#include "util/log.h"
#include "util/ralloc.h"

#include "r600x_cache.h"
#include "r600x_debug.h"
#include "r600x_print.h"

#define DUMP_FLAGS                                                                                 \
   (R600X_DEBUG_TGSI | R600X_DEBUG_LLVM | R600X_DEBUG_IR | R600X_DEBUG_ASM | R600X_DEBUG_SKIP)

static bool
run_compiler(struct r600x_variant *variant)
{
   struct r600x_shader *shader = variant->shader;
   struct r600_pipe_shader_selector *selector = shader->selector;
   const struct r600x_screen *screen = shader->screen;

   if (!shader->scan) {
      shader->scan_ctx = ralloc_context(NULL);
      shader->scan = r600x_tgsi_scan(shader->scan_ctx, selector->tokens);
   }
   if (screen->debug & R600X_DEBUG_TGSI)
      tgsi_dump_to_file(selector->tokens, 0, stderr);

   struct abi_source source = {
      .chip = &screen->chip,
      .tgsi = shader->scan,
      .interface = &shader->interface,
      .stream_output = &selector->so,
      .key = &variant->key,
      .debug = screen->debug,
   };
   bool ok = abi_compile(&source, &variant->compiled);

   if (ok && screen->debug & R600X_DEBUG_ASM)
      r600x_print_code(&screen->chip, selector->type, &variant->compiled, stderr);
   return ok;
}

static void
compile_variant(void *job, void *queue_data, int thread)
{
   struct r600x_variant *variant = job;
   struct r600x_shader *shader = variant->shader;
   struct disk_cache *cache = shader->screen->debug & DUMP_FLAGS ? NULL : shader->screen->cache;
   cache_key key;

   if (shader->interface.error) {
      snprintf(variant->compiled.error, sizeof(variant->compiled.error), "%s",
               shader->interface.error);
      return;
   }

   if (cache)
      r600x_cache_key(cache, shader->selector->tokens, &shader->selector->so, &variant->key, key);
   if (!(cache && r600x_cache_load(cache, key, !shader->is_newly_linked, &variant->compiled)) &&
       run_compiler(variant) && cache)
      r600x_cache_store(cache, key, &variant->compiled);

   /* A second variant is rare, and the scan is large. */
   ralloc_free(shader->scan_ctx);
   shader->scan_ctx = NULL;
   shader->scan = NULL;
}

static void
report(struct r600_context *rctx, struct r600x_variant *variant)
{
   enum pipe_shader_type stage = variant->shader->interface.stage;
   const char *error = variant->compiled.error;
   char stats[R600X_STATS_LENGTH];

   variant->reported = true;
   if (error[0]) {
      mesa_loge("r600x: cannot compile a %s shader: %s", _mesa_shader_stage_to_string(stage),
                error);
      util_debug_message(&rctx->b.debug, ERROR, "cannot compile a %s shader: %s",
                         _mesa_shader_stage_to_string(stage), error);
   } else if (rctx->b.debug.debug_message) {
      r600x_format_stats(stage, &variant->compiled, stats);
      util_debug_message(&rctx->b.debug, SHADER_INFO, "%s", stats);
   }
}

static struct r600x_variant *
find_variant(struct r600x_shader *shader, const struct abi_key *key)
{
   util_queue_fence_wait(&shader->ready);

   for (struct r600x_variant **link = &shader->variants; *link; link = &(*link)->next) {
      struct r600x_variant *variant = *link;

      if (abi_key_serves(&variant->key, key)) {
         *link = variant->next;
         variant->next = shader->variants;
         shader->variants = variant;
         return variant;
      }
   }
   return NULL;
}

static struct r600x_variant *
add_variant(struct r600x_shader *shader, const struct abi_key *key)
{
   struct r600x_variant *variant = calloc(1, sizeof(*variant));

   if (!variant)
      return NULL;
   variant->shader = shader;
   variant->key = *key;
   variant->next = shader->variants;
   shader->variants = variant;
   return variant;
}

static struct r600x_variant *
compile_now(struct r600x_shader *shader, const struct abi_key *key)
{
   struct r600x_variant *variant = add_variant(shader, key);

   if (variant)
      compile_variant(variant, NULL, 0);
   return variant;
}

const char *
r600x_try_variant(struct r600x_shader *shader, const struct abi_key *key)
{
   const struct r600x_variant *variant = compile_now(shader, key);

   if (!variant)
      return "out of memory";
   return variant->compiled.error[0] ? variant->compiled.error : NULL;
}

void
r600x_precompile(struct r600_context *rctx, struct r600x_shader *shader, const struct abi_key *key)
{
   /* Whoever listens for statistics or dumps expects them before the link returns. */
   bool in_order =
      rctx->b.debug.debug_message || shader->screen->debug & (DUMP_FLAGS | R600X_DEBUG_SYNC);
   struct r600x_variant *variant = find_variant(shader, key);
   struct util_queue *queue = variant || in_order ? NULL : r600x_screen_queue(shader->screen);

   if (queue) {
      variant = add_variant(shader, key);
      if (variant)
         util_queue_add_job(queue, variant, &shader->ready, compile_variant, NULL, 0);
      return;
   }

   if (!variant)
      variant = compile_now(shader, key);
   if (variant && !variant->reported)
      report(rctx, variant);
}

static struct r600x_variant *
compile_for_draw(struct r600_context *rctx, struct r600x_shader *shader, const struct abi_key *key)
{
   const char *stage = _mesa_shader_stage_to_string(shader->interface.stage);
   struct abi_key wider = *key;

   if (shader->variants) {
      /* Work out the earlier outputs too, so that a shader with many partners soon settles. */
      for (unsigned chan = 0; chan < 4; chan++)
         wider.live.slots[chan] |= shader->variants->key.live.slots[chan];

      util_debug_message(&rctx->b.debug, PERF_INFO, "a draw needs another variant of a %s shader",
                         stage);
      if (shader->screen->debug & R600X_DEBUG_VARIANTS)
         mesa_logi("r600x: a draw needs another variant of a %s shader", stage);
   }
   return compile_now(shader, &wider);
}

struct r600x_variant *
r600x_get_variant(struct r600_context *rctx, struct r600x_shader *shader, const struct abi_key *key)
{
   struct r600x_variant *variant = find_variant(shader, key);

   if (unlikely(!variant))
      variant = compile_for_draw(rctx, shader, key);
   if (unlikely(variant && !variant->reported))
      report(rctx, variant);
   return variant && !variant->compiled.error[0] ? variant : NULL;
}

void
r600x_free_variants(struct r600_context *rctx, struct r600x_shader *shader)
{
   if (!util_queue_fence_is_signalled(&shader->ready))
      util_queue_drop_job(&shader->screen->queue, &shader->ready);

   while (shader->variants) {
      struct r600x_variant *variant = shader->variants;

      shader->variants = variant->next;
      r600x_free_uploaded(rctx, variant->uploaded);
      abi_shader_finish(&variant->compiled);
      free(variant->preshader);
      free(variant);
   }
}
