/* SPDX-License-Identifier: MIT */

/* The options and caps under which Mesa builds the NIR that this module expects. */

#include "gtt_nir.h"

#include "pipe/p_screen.h"
#include "util/u_call_once.h"
#include "util/u_debug.h"

/* As in r600, which some applications' shaders are tuned to. */
#define MAX_UNROLL_ITERATIONS 255

void
glsl_to_tgsi_init_nir_options(nir_shader_compiler_options *nir_options,
                              const struct glsl_to_tgsi_options *options)
{
   *nir_options = (nir_shader_compiler_options){
      .tgsi = options,
      .link_opts = gtt_nir_optimize,
      .io_options = nir_io_has_intrinsics | nir_io_dont_optimize | nir_io_mediump_is_32bit,
      .support_indirect_inputs = UINT8_MAX,
      .support_indirect_outputs = UINT8_MAX,
      .max_unroll_iterations = MAX_UNROLL_ITERATIONS,
      .force_indirect_unrolling_sampler = !options->has_indexed_samplers,
      .lower_bit_count = !options->has_bitfield_ops,
      .lower_bitfield_reverse = !options->has_bitfield_ops,
      .lower_cs_local_index_to_id = true,
      .lower_device_index_to_zero = true,
      .lower_image_offset_to_range_base = true,
      .lower_atomic_offset_to_range_base = true,
   };
}

/* Without this hook the state tracker optimises its own shaders once more. */
static char *
finalize_nir(struct pipe_screen *screen, nir_shader *nir)
{
   return NULL;
}

void
glsl_to_tgsi_init_screen(struct pipe_screen *screen)
{
   struct pipe_caps *caps = (struct pipe_caps *)&screen->caps;

   screen->finalize_nir = finalize_nir;
   /* With this hook, pixel transfers would hand the driver NIR. */
   screen->driver_thread_add_job = NULL;

   caps->call_finalize_nir_in_linker = false;
   caps->nir_samplers_as_deref = false;
   caps->nir_images_as_deref = false;
   caps->nir_atomics_as_deref = false;
   caps->packed_uniforms = false;
   caps->glsl_tess_levels_as_inputs = false;
   caps->texture_gather_offsets = false;
   caps->bindless_texture = false;
   caps->tgsi_texcoord = true;
}

static nir_shader_compiler_options softpipe_options;

static void
init_softpipe_options(void)
{
   static struct glsl_to_tgsi_options options = {
      .has_bitfield_ops = true,
      .has_indexed_samplers = true,
   };

   options.has_doubles = !debug_get_bool_option("R600X_TGSI_SOFT_DOUBLES", false);
   glsl_to_tgsi_init_nir_options(&softpipe_options, &options);
}

const nir_shader_compiler_options *
glsl_to_tgsi_override_options(struct pipe_screen *screen, const nir_shader_compiler_options *stock)
{
   static util_once_flag once = UTIL_ONCE_FLAG_INIT;

   if (!debug_get_bool_option("R600X_TGSI", false) ||
       strcmp(screen->get_name(screen), "softpipe") != 0)
      return stock;

   util_call_once(&once, init_softpipe_options);
   return &softpipe_options;
}
