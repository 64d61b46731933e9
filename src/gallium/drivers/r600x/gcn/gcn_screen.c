/* SPDX-License-Identifier: MIT */

/* The screen: radeonsi's, with our name, compiler, caps and cache. radeonsi's
 * own NIR shaders keep its options and its compiler.
 */

#include "gcn_shader.h"

#include "nir.h"
#include "util/disk_cache.h"
#include "util/u_call_once.h"

#include "gcn.h"
#include "glsl_to_tgsi.h"
#include "r600x_debug.h"
#include "r600x_common.h"

/* A loop costs these chips a few scalar instructions, and LLVM is slow on long code. */
#define MAX_UNROLL_ITERATIONS 32

#define DUMP_FLAGS (R600X_DEBUG_TGSI | R600X_DEBUG_LLVM | R600X_DEBUG_ASM | R600X_DEBUG_SKIP)

static struct glsl_to_tgsi_options tgsi_options;
static nir_shader_compiler_options nir_options;

static char *
check_compute(struct pipe_context *context, void *shader)
{
   return gcn_tgsi_compiler.check(&((struct si_compute *)shader)->sel);
}

static void
init_options(void)
{
   tgsi_options = (struct glsl_to_tgsi_options){
      .copy_prop = r600x_copy_prop_mode(),
      .has_doubles = true,
      .has_bitfield_ops = true,
      .has_indexed_samplers = true,
      .marks_integer_outputs = true,
      .check_compute = check_compute,
   };
   glsl_to_tgsi_init_nir_options(&nir_options, &tgsi_options);
   nir_options.max_unroll_iterations = MAX_UNROLL_ITERATIONS;
}

static const void *
get_compiler_options(struct pipe_screen *screen, enum pipe_shader_ir ir,
                     enum pipe_shader_type stage)
{
   return &nir_options;
}

static char *
finalize_nir(struct pipe_screen *screen, nir_shader *nir)
{
   return nir->options->tgsi ? NULL : si_finalize_nir(screen, nir);
}

static void
init_caps(struct pipe_screen *screen)
{
   struct pipe_caps *caps = (struct pipe_caps *)&screen->caps;

   glsl_to_tgsi_init_screen(screen);
   caps->bindless_texture = true;

   /* TGSI has no words for these. */
   caps->shader_subgroup_size = 0;
   caps->shader_atomic_int64 = false;
   caps->shader_samples_identical = false;
   caps->compute_shader_derivatives = false;
   /* The state tracker's shader for GL_SELECT takes uniforms to be packed. */
   caps->hardware_gl_select = false;
   /* The state tracker's transfer shaders store single bytes. */
   caps->texture_transfer_modes &= ~PIPE_TEXTURE_TRANSFER_COMPUTE;
}

static void
init_name(struct si_screen *screen)
{
   const struct radeon_info *info = &screen->info;

   snprintf(screen->renderer_string, sizeof(screen->renderer_string), "r600x on AMD %s (DRM %u.%u)",
            info->name, info->drm_major, info->drm_minor);
}

struct pipe_screen *
gcn_screen_create(struct radeon_winsys *ws, const struct pipe_screen_config *config)
{
   static util_once_flag once = UTIL_ONCE_FLAG_INIT;
   const uint32_t debug = r600x_debug_flags();

   util_call_once(&once, init_options);

   struct si_screen *screen = (struct si_screen *)radeonsi_screen_create_impl(ws, config);
   if (!screen)
      return NULL;

   init_name(screen);
   init_caps(&screen->b);
   if (!screen->has_draw_indirect_multi)
      gcn_split_multi_draws(&screen->b);
   screen->b.get_compiler_options = get_compiler_options;
   screen->b.finalize_nir = finalize_nir;
   screen->tgsi_compiler = &gcn_tgsi_compiler;
   screen->options.sync_compile |= debug & (DUMP_FLAGS | R600X_DEBUG_SYNC);

   /* Both drivers are one library, so radeonsi's cache would hand us its entries. */
   disk_cache_destroy(screen->disk_shader_cache);
   screen->disk_shader_cache = NULL;
   if (debug & DUMP_FLAGS || screen->debug_flags & DBG_ALL_SHADERS)
      screen->shader_cache_max_size = 0;
   else
      screen->disk_shader_cache =
         r600x_create_cache(screen->info.family, screen->info.address32_hi);
   return &screen->b;
}
