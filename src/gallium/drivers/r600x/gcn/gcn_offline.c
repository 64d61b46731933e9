/* SPDX-License-Identifier: MIT */

/* Compiles a main part without a device, on as much of a screen as a compile reads. */

#include "gcn_shader.h"

#include "ac_llvm_util.h"

#include "gcn.h"

struct session {
   struct si_screen screen;
   struct si_tgsi_compiler hooks;
   struct si_shader_selector selector;
   struct si_shader shader;
   struct gcn_listing listing;
   char error[GCN_ERROR_LENGTH];
};

static bool
compile(struct si_shader *shader, struct ac_llvm_compiler *compiler,
        struct util_debug_callback *debug)
{
   struct session *session = container_of(shader, struct session, shader);

   return gcn_compile(shader, compiler, &session->listing, session->error);
}

static void PRINTFLIKE(4, 0)
   print_line(void *out, unsigned *id, enum util_debug_type type, const char *format, va_list args)
{
   vfprintf(out, format, args);
   fputc('\n', out);
}

static void
describe_chip(enum radeon_family family, struct si_screen *screen)
{
   screen->info = (struct radeon_info){
      .family = family,
      .gfx_level = GFX6,
      .max_se = 1,
      .max_waves_per_simd = 10,
      .num_physical_sgprs_per_simd = 512,
      .num_physical_wave64_vgprs_per_simd = 256,
      .wave64_vgpr_alloc_granularity = 4,
      .lds_size_per_workgroup = 64 * 1024,
   };
   ac_get_hs_info(&screen->info, &screen->hs);
}

char *
gcn_compile_alone(enum radeon_family family, const struct tgsi_token *tokens, enum r600x_emit emit,
                  FILE *out)
{
   struct session *session = calloc(1, sizeof(*session));
   struct util_debug_callback statistics = {.debug_message = print_line, .data = out};

   if (!session)
      return strdup("out of memory");

   struct si_shader_selector *selector = &session->selector;
   struct si_shader *shader = &session->shader;

   gcn_init_llvm();
   describe_chip(family, &session->screen);
   session->hooks.compile = compile;
   session->screen.tgsi_compiler = &session->hooks;
   session->listing.llvm = emit == R600X_EMIT_LLVM ? out : NULL;
   session->listing.code = emit == R600X_EMIT_ASM ? out : NULL;

   selector->screen = &session->screen;
   gcn_tgsi_compiler.scan(selector, &(struct pipe_shader_state){.tokens = tokens});
   selector->stage = selector->info.base.stage;
   shader->selector = selector;
   shader->wave_size = GCN_WAVE_SIZE;

   struct ac_llvm_compiler *compiler = si_create_llvm_compiler(&session->screen);
   char *error = si_compile_shader(&session->screen, compiler, shader,
                                   emit == R600X_EMIT_STATS ? &statistics : NULL)
                    ? NULL
                    : strdup(session->error);

   if (compiler)
      ac_destroy_llvm_compiler(compiler);
   free(compiler);
   gcn_discard(shader);
   ralloc_free(selector->nir);
   ralloc_free(selector->tgsi);
   free(session);
   return error;
}
