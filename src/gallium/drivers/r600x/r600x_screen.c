/* SPDX-License-Identifier: MIT */

/* The driver's entry point, and the screen of the VLIW chips: r600's, with our
 * name, compiler, cache and compile queue.
 */

#include "r600x_screen.h"

#include <xf86drm.h>

#include "util/disk_cache.h"
#include "util/u_cpu_detect.h"
#include "util/xmlconfig.h"
#include "winsys/radeon_winsys.h"

#include "gcn/gcn.h"
#include "llvm/r600x_llvm.h"
#include "r600x_common.h"
#include "r600x_constants.h"
#include "r600x_debug.h"
#include "r600x_shader.h"

#define MAX_COMPILE_THREADS 4
#define QUEUE_LENGTH        64

static const char *
get_name(struct pipe_screen *screen)
{
   return r600x_screen(screen)->name;
}

static const void *
get_compiler_options(struct pipe_screen *screen, enum pipe_shader_ir ir,
                     enum pipe_shader_type stage)
{
   return &r600x_screen(screen)->nir_options;
}

static struct disk_cache *
get_disk_shader_cache(struct pipe_screen *screen)
{
   return r600x_screen(screen)->cache;
}

/* One core is left to the application. */
static unsigned
most_threads(void)
{
   return CLAMP(util_get_cpu_caps()->nr_cpus - 1, 1, MAX_COMPILE_THREADS);
}

struct util_queue *
r600x_screen_queue(struct r600x_screen *screen)
{
   simple_mtx_lock(&screen->queue_lock);
   bool usable = screen->max_threads &&
                 (util_queue_is_initialized(&screen->queue) ||
                  util_queue_init(&screen->queue, "r600x", QUEUE_LENGTH, screen->max_threads,
                                  UTIL_QUEUE_INIT_RESIZE_IF_FULL, NULL));
   simple_mtx_unlock(&screen->queue_lock);
   return usable ? &screen->queue : NULL;
}

static void
set_max_compiler_threads(struct pipe_screen *pscreen, unsigned count)
{
   struct r600x_screen *screen = r600x_screen(pscreen);

   simple_mtx_lock(&screen->queue_lock);
   screen->max_threads = MIN2(count, most_threads());
   if (count && util_queue_is_initialized(&screen->queue))
      util_queue_adjust_num_threads(&screen->queue, screen->max_threads, false);
   simple_mtx_unlock(&screen->queue_lock);
}

static struct pipe_context *
create_context(struct pipe_screen *screen, void *priv, unsigned flags)
{
   struct pipe_context *context = r600x_screen(screen)->r600.create_context(screen, priv, flags);

   if (context) {
      r600x_init_shader_functions((struct r600_context *)context);
      r600x_init_constant_functions((struct r600_context *)context);
      r600x_init_vertex_functions((struct r600_context *)context);
   }
   return context;
}

static void
init_screen(struct r600_screen *rscreen)
{
   struct pipe_screen *base = &rscreen->b.b;
   struct r600x_screen *screen = r600x_screen(base);

   screen->chip = vliw_chip_describe(rscreen->b.family);
   screen->gpr_pool = abi_gpr_pool(&screen->chip);
   screen->debug = r600x_debug_flags();
   screen->max_threads = most_threads();
   snprintf(screen->name, sizeof(screen->name), "r600x on %s", rscreen->b.renderer_string);

   screen->tgsi_options = (struct glsl_to_tgsi_options){
      .copy_prop = r600x_copy_prop_mode(),
      .has_doubles = screen->chip.has_doubles,
      .has_bitfield_ops = screen->chip.level >= EVERGREEN,
      .has_indexed_samplers = screen->chip.level >= EVERGREEN,
      .has_interpolator = screen->chip.level < EVERGREEN,
      .check_compute = r600x_check_compute,
   };
   glsl_to_tgsi_init_nir_options(&screen->nir_options, &screen->tgsi_options);
   glsl_to_tgsi_init_screen(base);

   r600x_llvm_init();

   /* Both drivers are one library, so r600's cache would hand us its entries. */
   disk_cache_destroy(rscreen->b.disk_shader_cache);
   rscreen->b.disk_shader_cache = NULL;
   /* The cache holds TGSI too, which must not outlast a change of the skipped passes. */
   if (!(screen->debug & R600X_DEBUG_SKIP))
      screen->cache = r600x_create_cache(screen->chip.family, 0);

   screen->r600.create_context = base->context_create;
   base->context_create = create_context;
   base->get_name = get_name;
   base->get_compiler_options = get_compiler_options;
   base->get_disk_shader_cache = get_disk_shader_cache;
   base->set_max_shader_compiler_threads = set_max_compiler_threads;
   base->is_parallel_shader_compilation_finished = r600x_shader_is_ready;
}

static void
destroy(struct r600_shader_compiler *base)
{
   struct r600x_screen *screen = (struct r600x_screen *)base;

   if (util_queue_is_initialized(&screen->queue))
      util_queue_destroy(&screen->queue);
   simple_mtx_destroy(&screen->queue_lock);
   disk_cache_destroy(screen->cache);
   free(screen);
}

/* Mesa's workarounds for applications go by the name of the chip's stock driver. */
static void
read_options(const struct pipe_screen_config *config, bool is_gcn)
{
   if (!config->options->info)
      driParseConfigFiles(config->options, config->options_info, 0, is_gcn ? "radeonsi" : "r600",
                          NULL, NULL, NULL, 0, NULL, 0);
}

static struct pipe_screen *
create_on_winsys(struct radeon_winsys *ws, const struct pipe_screen_config *config)
{
   struct radeon_info info;

   ws->query_info(ws, &info);
   read_options(config, info.gfx_level >= GFX6);
   if (info.gfx_level == GFX6)
      return gcn_screen_create(ws, config);
   if (info.gfx_level < R600 || info.gfx_level > CAYMAN)
      return NULL;

   struct r600x_screen *screen = calloc(1, sizeof(*screen));

   if (!screen)
      return NULL;
   screen->base = (struct r600_shader_compiler){init_screen, destroy, r600x_select_shader,
                                                r600x_release_shader};
   simple_mtx_init(&screen->queue_lock, mtx_plain);

   struct pipe_screen *created = r600_screen_create_with_compiler(ws, &screen->base);

   if (!created)
      destroy(&screen->base);
   return created;
}

struct pipe_screen *
r600x_screen_create(int fd, const struct pipe_screen_config *config)
{
   drmVersionPtr kernel = drmGetVersion(fd);
   const bool is_radeon = kernel && !strcmp(kernel->name, "radeon");
   const bool is_amdgpu = kernel && !strcmp(kernel->name, "amdgpu");

   drmFreeVersion(kernel);
   /* EGL tries every device, so another one is no error. */
   if (!is_radeon && !is_amdgpu)
      return NULL;
   gcn_init_llvm();
   /* This winsys needs them before it knows the chip. */
   if (is_amdgpu)
      read_options(config, true);

   struct radeon_winsys *ws = is_amdgpu ? amdgpu_winsys_create(fd, config, create_on_winsys, false)
                                        : radeon_drm_winsys_create(fd, config, create_on_winsys);
   struct radeon_info info;

   if (!ws)
      return NULL;
   /* A file that already has a screen gets that one again. */
   ws->query_info(ws, &info);
   read_options(config, info.gfx_level >= GFX6);
   return ws->screen;
}
