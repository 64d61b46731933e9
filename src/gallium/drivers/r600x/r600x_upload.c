/* SPDX-License-Identifier: MIT */

/* Puts a variant's code in a buffer, and describes it in the terms of r600's
 * state layer, which then works out its registers.
 */

#include "r600x_shader.h"

#include "util/u_inlines.h"
#include "util/u_memory.h"

static bool
upload_code(struct r600_context *rctx, const struct vliw_binary *binary,
            struct r600_pipe_shader *uploaded)
{
   unsigned size = binary->dwords * sizeof(uint32_t);

   uploaded->bo =
      r600_resource(pipe_buffer_create(rctx->b.b.screen, 0, PIPE_USAGE_IMMUTABLE, size));
   if (!uploaded->bo)
      return false;

   void *map = r600_buffer_map_sync_with_rings(&rctx->b, uploaded->bo,
                                               PIPE_MAP_WRITE | RADEON_MAP_TEMPORARY);

   if (!map)
      return false;
   util_memcpy_cpu_to_le32(map, binary->code, size);
   rctx->b.ws->buffer_unmap(rctx->b.ws, uploaded->bo->buf);
   return true;
}

static struct r600_pipe_shader *
upload_program(struct r600_context *rctx, const struct r600x_variant *variant,
               const struct abi_program *program)
{
   struct r600_pipe_shader *uploaded = calloc(1, sizeof(*uploaded));

   if (!uploaded || !upload_code(rctx, &program->binary, uploaded)) {
      r600x_free_uploaded(rctx, uploaded);
      return NULL;
   }

   uploaded->selector = variant->shader->selector;
   uploaded->scratch_space_needed = program->binary.scratch;
   uploaded->shader.processor_type = variant->shader->interface.stage;
   uploaded->shader.bc.ngpr = program->binary.gprs;
   uploaded->shader.bc.nstack = program->binary.stack;
   uploaded->shader.uses_tex_buffers = program->reads_view_constants;
   for (unsigned i = 0; i < ABI_MAX_STREAMS; i++)
      uploaded->shader.ring_item_sizes[i] = program->ring_item_sizes[i];
   return uploaded;
}

/* Parameters are matched by this number, in which zero means none. */
static int
semantic_id(gl_varying_slot slot)
{
   return slot + 1;
}

static void
set_up_exports(struct r600_context *rctx, const struct abi_export_config *config,
               struct r600_pipe_shader *uploaded)
{
   struct r600_shader *shader = &uploaded->shader;

   shader->noutput = config->num_params;
   shader->highest_export_param = MAX2(config->num_params, 1) - 1;
   for (int i = 0; i < config->num_params; i++) {
      shader->output[i].export_param = i;
      shader->output[i].spi_sid = semantic_id(config->param_slots[i]);
   }

   shader->vs_out_point_size = config->point_size;
   shader->vs_out_edgeflag = config->edge_flag;
   shader->vs_out_layer = config->layer;
   shader->vs_out_viewport = config->viewport;
   shader->vs_out_misc_write =
      config->point_size || config->edge_flag || config->layer || config->viewport;
   shader->vs_position_window_space = config->window_space;
   uploaded->enabled_stream_buffers_mask = config->stream_buffers;

   /* R600's code enables the distance vectors by the clip mask, so that holds both for now. */
   shader->clip_dist_write = shader->cc_dist_mask = config->clip_mask | config->cull_mask;
   if (rctx->b.gfx_level >= EVERGREEN)
      evergreen_update_vs_state(&rctx->b.b, uploaded);
   else
      r600_update_vs_state(&rctx->b.b, uploaded);
   shader->clip_dist_write = config->clip_mask;
   shader->cull_dist_write = config->cull_mask;
}

static struct r600_shader_io
describe_pixel_input(const struct abi_pixel_input *input)
{
   struct r600_shader_io io = {
      .varying_slot = NUM_TOTAL_VARYING_SLOTS,
      .system_value = SYSTEM_VALUE_MAX,
      .gpr = input->gpr,
      .interpolate = input->interpolate,
      .interpolate_location = input->location,
   };

   switch (input->kind) {
   case ABI_INPUT_POSITION:
      io.varying_slot = VARYING_SLOT_POS;
      io.interpolate = TGSI_INTERPOLATE_LINEAR;
      break;
   case ABI_INPUT_FACE:
      io.varying_slot = VARYING_SLOT_FACE;
      break;
   case ABI_INPUT_SAMPLE:
      io.system_value = SYSTEM_VALUE_SAMPLE_ID;
      break;
   default:
      io.varying_slot = input->slot;
      io.spi_sid = semantic_id(input->slot);
   }
   return io;
}

static void
set_up_pixel(struct r600_context *rctx, const struct abi_pixel_config *config,
             struct r600_pipe_shader *uploaded)
{
   struct r600_shader *shader = &uploaded->shader;

   shader->ninput = config->num_inputs;
   for (unsigned i = 0; i < config->num_inputs; i++)
      shader->input[i] = describe_pixel_input(&config->inputs[i]);

   if (config->exports_depth)
      shader->output[shader->noutput++].frag_result = FRAG_RESULT_DEPTH;
   if (config->exports_stencil)
      shader->output[shader->noutput++].frag_result = FRAG_RESULT_STENCIL;
   if (config->exports_sample_mask)
      shader->output[shader->noutput++].frag_result = FRAG_RESULT_SAMPLE_MASK;

   STATIC_ASSERT((int)TGSI_FS_DEPTH_LAYOUT_LESS == (int)FRAG_DEPTH_LAYOUT_LESS);
   shader->ps_conservative_z = config->depth_layout;
   shader->uses_kill = config->kills;
   shader->fs_write_all = config->broadcasts_color;
   shader->nr_ps_color_exports = config->color_exports;
   shader->ps_export_highest = config->color_exports - 1;
   shader->ps_color_export_mask = BITFIELD_MASK(4 * config->color_exports);

   if (rctx->b.gfx_level >= EVERGREEN)
      evergreen_update_ps_state(&rctx->b.b, uploaded);
   else
      r600_update_ps_state(&rctx->b.b, uploaded);
}

static void
set_up_vertices(struct r600_context *rctx, const struct r600x_variant *variant,
                struct r600_pipe_shader *uploaded)
{
   if (variant->key.target == ABI_TARGET_EXPORT) {
      uploaded->shader.vs_as_gs_a = variant->compiled.main.reads_primitive_id;
      set_up_exports(rctx, &variant->compiled.main.exports, uploaded);
   } else if (variant->key.target == ABI_TARGET_LDS) {
      uploaded->shader.vs_as_ls = true;
      evergreen_update_ls_state(&rctx->b.b, uploaded);
   } else if (rctx->b.gfx_level >= EVERGREEN) {
      evergreen_update_es_state(&rctx->b.b, uploaded);
   } else {
      r600_update_es_state(&rctx->b.b, uploaded);
   }
}

static bool
set_up_geometry(struct r600_context *rctx, const struct r600x_variant *variant,
                struct r600_pipe_shader *uploaded)
{
   uploaded->gs_copy_shader = upload_program(rctx, variant, &variant->compiled.copy);
   if (!uploaded->gs_copy_shader)
      return false;

   uploaded->shader.gs_prim_id_input = variant->compiled.main.reads_primitive_id;
   set_up_exports(rctx, &variant->compiled.copy.exports, uploaded->gs_copy_shader);
   if (rctx->b.gfx_level >= EVERGREEN)
      evergreen_update_gs_state(&rctx->b.b, uploaded);
   else
      r600_update_gs_state(&rctx->b.b, uploaded);
   return true;
}

static bool
keep_preshader(struct r600x_variant *variant)
{
   static uint64_t serial;
   const struct vliw_binary *binary = &variant->compiled.main.binary;

   variant->serial = p_atomic_inc_return(&serial);
   if (binary->preshader_size && !variant->preshader)
      variant->preshader = mem_dup(vliw_binary_preshader(binary), binary->preshader_size);
   return variant->preshader || !binary->preshader_size;
}

bool
r600x_upload_variant(struct r600_context *rctx, struct r600x_variant *variant)
{
   if (!keep_preshader(variant))
      return false;

   struct r600_pipe_shader *uploaded = upload_program(rctx, variant, &variant->compiled.main);

   if (!uploaded)
      return false;

   switch (variant->shader->interface.stage) {
   case PIPE_SHADER_TESS_CTRL:
      evergreen_update_hs_state(&rctx->b.b, uploaded);
      break;
   case PIPE_SHADER_GEOMETRY:
      if (!set_up_geometry(rctx, variant, uploaded)) {
         r600x_free_uploaded(rctx, uploaded);
         return false;
      }
      break;
   case PIPE_SHADER_FRAGMENT:
      set_up_pixel(rctx, &variant->compiled.main.pixel, uploaded);
      break;
   case PIPE_SHADER_COMPUTE:
      evergreen_update_ls_state(&rctx->b.b, uploaded);
      break;
   default:
      set_up_vertices(rctx, variant, uploaded);
   }

   variant->uploaded = uploaded;
   abi_shader_finish(&variant->compiled);
   return true;
}

void
r600x_free_uploaded(struct r600_context *rctx, struct r600_pipe_shader *uploaded)
{
   while (uploaded) {
      struct r600_pipe_shader *copy = uploaded->gs_copy_shader;

      r600_pipe_shader_destroy(&rctx->b.b, uploaded);
      free(uploaded);
      uploaded = copy;
   }
}
