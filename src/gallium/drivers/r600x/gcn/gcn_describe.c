/* SPDX-License-Identifier: MIT */

/* Tells radeonsi's state code what a shader reads, writes and needs, and refuses
 * what would not fit its tables or the chip's registers.
 */

#include "gcn_shader.h"

#include "ac_shader_util.h"
#include "util/u_prim.h"

#define MAX_BLOCK_THREADS  1024
#define MAX_PATCH_VERTICES 32
#define MAX_GS_VERTICES    1024
#define MAX_GS_WORDS       4095

static bool
reads(const struct r600x_tgsi *tgsi, enum tgsi_semantic semantic)
{
   return tgsi->system_values_read & BITFIELD64_BIT(semantic);
}

static void
use_constants(struct si_shader_info *info, unsigned buffer, unsigned last)
{
   info->base.num_ubos = MAX2(info->base.num_ubos, MIN2(buffer + 1, UINT8_MAX));
   if (!buffer)
      info->constbuf0_num_slots = MAX2(info->constbuf0_num_slots, (int)last + 1);
}

static void
describe_operand(struct si_shader_info *info, const struct tgsi_full_instruction *inst,
                 const struct tgsi_full_src_register *operand)
{
   const unsigned index = MAX2(operand->Register.Index, 0);

   /* Mesa's own shaders do not always declare the constants that they read. */
   if (operand->Register.File == TGSI_FILE_CONSTANT)
      use_constants(info, MAX2(operand->Dimension.Index, 0), index);
   if (operand->Register.File != TGSI_FILE_IMAGE || r600x_tgsi_is_handle(&operand->Register) ||
       index >= info->base.num_images)
      return;

   if (inst->Memory.Texture == TGSI_TEXTURE_BUFFER)
      BITSET_SET(info->base.image_buffers, index);
   if (tgsi_is_msaa_target(inst->Memory.Texture)) {
      BITSET_SET_RANGE(info->base.msaa_images, index,
                       operand->Register.Indirect ? info->base.num_images - 1 : index);
   }
}

static const char *
describe_resources(const struct r600x_tgsi *tgsi, struct si_shader_info *info)
{
   const unsigned *size = tgsi->file_size;

   if (size[TGSI_FILE_SAMPLER] > SI_NUM_SAMPLERS)
      return "the shader uses more than 32 textures";
   if (size[TGSI_FILE_IMAGE] > SI_NUM_IMAGES)
      return "the shader uses more than 16 images";
   if (size[TGSI_FILE_BUFFER] > SI_NUM_SHADER_BUFFERS)
      return "the shader uses more than 32 storage and counter buffers";

   info->base.textures_used[0] = BITFIELD_MASK(size[TGSI_FILE_SAMPLER]);
   info->base.num_images = size[TGSI_FILE_IMAGE];
   info->base.num_ssbos = size[TGSI_FILE_BUFFER];
   info->base.writes_memory = tgsi->writes_memory;
   info->uses_bindless_samplers = tgsi->handle_files & BITFIELD_BIT(TGSI_FILE_SAMPLER);
   info->uses_bindless_images = tgsi->handle_files & BITFIELD_BIT(TGSI_FILE_IMAGE);

   for (unsigned i = 0; i < tgsi->num_ranges; i++) {
      if (tgsi->ranges[i].file == TGSI_FILE_CONSTANT)
         use_constants(info, tgsi->ranges[i].dimension, tgsi->ranges[i].last);
   }
   for (unsigned i = 0; i < tgsi->num_instructions; i++) {
      const struct tgsi_full_instruction *inst = &tgsi->instructions[i];

      for (unsigned src = 0; src < inst->Instruction.NumSrcRegs; src++)
         describe_operand(info, inst, &inst->Src[src]);
      if (inst->Instruction.Opcode == TGSI_OPCODE_STORE) {
         const struct tgsi_full_src_register dst = r600x_tgsi_dst_as_src(&inst->Dst[0]);
         describe_operand(info, inst, &dst);
      }
      if (inst->Instruction.Opcode == TGSI_OPCODE_EMIT)
         info->base.gs.active_stream_mask |= BITFIELD_BIT(r600x_tgsi_stream(tgsi, inst));
   }
   return info->base.num_ubos > SI_NUM_CONST_BUFFERS
             ? "the shader uses more than 16 constant buffers"
             : NULL;
}

static void
describe_output(const struct r600x_tgsi_io *io, gl_varying_slot slot, struct si_shader_info *info)
{
   info->output_semantic[info->num_outputs++] = slot;
   u_foreach_bit (chan, io->usage_mask)
      info->num_stream_output_components[gcn_output_stream(io, chan)]++;

   if (slot < VARYING_SLOT_MAX)
      info->base.outputs_written |= BITFIELD64_BIT(slot);
   else
      info->base.patch_outputs_written |= BITFIELD_BIT(slot - VARYING_SLOT_PATCH0);

   if (gcn_is_patch_slot(slot))
      info->patch_outputs_written_for_tes |=
         BITFIELD_BIT(ac_shader_io_get_unique_index_patch(slot));
   if (gcn_slot_has_memory(slot))
      info->ls_es_outputs_written |= BITFIELD64_BIT(si_shader_io_get_unique_index(slot));
   if (gcn_slot_is_param(slot))
      info->outputs_written_before_ps |= BITFIELD64_BIT(si_shader_io_get_unique_index(slot));
}

static const char *
describe_outputs(const struct r600x_tgsi *tgsi, struct si_shader_info *info)
{
   const unsigned clips = tgsi->properties[TGSI_PROPERTY_NUM_CLIPDIST_ENABLED];
   const unsigned culls = tgsi->properties[TGSI_PROPERTY_NUM_CULLDIST_ENABLED];

   if (tgsi->file_size[TGSI_FILE_OUTPUT] > PIPE_MAX_SHADER_OUTPUTS)
      return "the shader has more than 80 outputs";
   if (clips > PIPE_MAX_CLIP_PLANES || culls > PIPE_MAX_CLIP_PLANES - clips)
      return "the shader has more than 8 clip and cull distances";

   for (unsigned i = 0; i < tgsi->file_size[TGSI_FILE_OUTPUT]; i++) {
      const gl_varying_slot slot = r600x_tgsi_slot(&tgsi->outputs[i]);

      if (slot < VARYING_SLOT_PATCH0 + 30)
         describe_output(&tgsi->outputs[i], slot, info);
      else if (tgsi->outputs[i].declared)
         return "an output's semantic is unknown or past the last of its kind";
   }

   const uint64_t written = info->base.outputs_written;
   info->writes_position = written & VARYING_BIT_POS;
   info->writes_psize = written & VARYING_BIT_PSIZ;
   info->writes_edgeflag = written & VARYING_BIT_EDGE;
   info->writes_layer = written & VARYING_BIT_LAYER;
   info->writes_viewport_index = written & VARYING_BIT_VIEWPORT;
   info->writes_clipvertex = written & VARYING_BIT_CLIP_VERTEX;
   info->clipdist_mask =
      info->writes_clipvertex ? SI_USER_CLIP_PLANE_MASK : BITFIELD_BIT(clips) - 1;
   info->culldist_mask = BITFIELD_MASK(culls) << clips;
   info->esgs_vertex_stride = util_last_bit64(info->ls_es_outputs_written) * 16;
   return NULL;
}

static void
describe_stream_output(const struct pipe_stream_output_info *stream_output,
                       struct si_shader_info *info)
{
   for (unsigned i = 0; i < stream_output->num_outputs; i++) {
      const struct pipe_stream_output *capture = &stream_output->output[i];
      const unsigned buffer = capture->output_buffer;

      info->enabled_streamout_buffer_mask |= BITFIELD_BIT(4 * capture->stream + buffer);
      info->base.xfb_stride[buffer] = stream_output->stride[buffer];
   }
}

static const char *
describe_vertex(const struct r600x_tgsi *tgsi, struct si_shader_info *info)
{
   if (tgsi->file_size[TGSI_FILE_INPUT] > SI_MAX_ATTRIBS)
      return "the shader has more than 16 vertex attributes";

   info->num_inputs = info->num_vs_inputs = tgsi->file_size[TGSI_FILE_INPUT];
   info->num_vbos_in_user_sgprs = MIN2(info->num_inputs, si_num_vbos_in_user_sgprs_inline(GFX6));
   info->uses_instanceid = reads(tgsi, TGSI_SEMANTIC_INSTANCEID);
   info->uses_base_vertex = reads(tgsi, TGSI_SEMANTIC_BASEVERTEX);
   info->uses_base_instance = reads(tgsi, TGSI_SEMANTIC_BASEINSTANCE);
   info->uses_drawid = reads(tgsi, TGSI_SEMANTIC_DRAWID);
   info->base.vs.window_space_position = tgsi->properties[TGSI_PROPERTY_VS_WINDOW_SPACE_POSITION];
   return NULL;
}

/* radeonsi gives room in the LDS to the outputs that are read, and to both levels. */
static const char *
describe_control(const struct r600x_tgsi *tgsi, struct si_shader_info *info)
{
   const unsigned vertices = tgsi->properties[TGSI_PROPERTY_TCS_VERTICES_OUT];
   shader_info *base = &info->base;

   if (!vertices || vertices > MAX_PATCH_VERTICES)
      return "a patch must have from 1 to 32 output vertices";

   for (unsigned i = 0; i < tgsi->file_size[TGSI_FILE_OUTPUT]; i++) {
      const gl_varying_slot slot = r600x_tgsi_slot(&tgsi->outputs[i]);

      if (tgsi->outputs[i].read_mask && slot < VARYING_SLOT_MAX)
         base->outputs_read |= BITFIELD64_BIT(slot);
      else if (tgsi->outputs[i].read_mask && slot < VARYING_SLOT_TESS_MAX)
         base->patch_outputs_read |= BITFIELD_BIT(slot - VARYING_SLOT_PATCH0);
   }
   /* An indexed store must find its whole array there, or none of it. */
   for (unsigned i = 0; i < tgsi->num_ranges; i++) {
      if (tgsi->ranges[i].file == TGSI_FILE_OUTPUT && tgsi->ranges[i].indirect) {
         base->outputs_read = base->outputs_read ? base->outputs_written : 0;
         base->patch_outputs_read = base->patch_outputs_read ? base->patch_outputs_written : 0;
      }
   }

   base->outputs_written |= VARYING_BIT_TESS_LEVEL_OUTER | VARYING_BIT_TESS_LEVEL_INNER;
   base->tess.tcs_vertices_out = vertices;
   info->tcs_outputs_written_for_tes = info->ls_es_outputs_written;
   return NULL;
}

static const char *
describe_evaluation(const struct r600x_tgsi *tgsi, struct si_shader_info *info)
{
   const unsigned *properties = tgsi->properties;
   const unsigned primitive = properties[TGSI_PROPERTY_TES_PRIM_MODE];
   const unsigned spacing = properties[TGSI_PROPERTY_TES_SPACING];

   info->base.tess._primitive_mode = primitive == MESA_PRIM_LINES   ? TESS_PRIMITIVE_ISOLINES
                                     : primitive == MESA_PRIM_QUADS ? TESS_PRIMITIVE_QUADS
                                                                    : TESS_PRIMITIVE_TRIANGLES;
   info->base.tess.spacing =
      spacing == PIPE_TESS_SPACING_FRACTIONAL_ODD    ? TESS_SPACING_FRACTIONAL_ODD
      : spacing == PIPE_TESS_SPACING_FRACTIONAL_EVEN ? TESS_SPACING_FRACTIONAL_EVEN
                                                     : TESS_SPACING_EQUAL;
   info->base.tess.ccw = !properties[TGSI_PROPERTY_TES_VERTEX_ORDER_CW];
   info->base.tess.point_mode = properties[TGSI_PROPERTY_TES_POINT_MODE];
   info->reads_tess_factors =
      reads(tgsi, TGSI_SEMANTIC_TESSOUTER) || reads(tgsi, TGSI_SEMANTIC_TESSINNER);
   return NULL;
}

static const char *
describe_geometry(const struct r600x_tgsi *tgsi, struct si_shader_info *info)
{
   const unsigned *properties = tgsi->properties;
   const unsigned vertices = properties[TGSI_PROPERTY_GS_MAX_OUTPUT_VERTICES];

   if (properties[TGSI_PROPERTY_GS_INPUT_PRIM] >= MESA_PRIM_PATCHES)
      return "a geometry shader cannot take this input primitive";
   for (unsigned stream = 0; stream < PIPE_MAX_VERTEX_STREAMS; stream++) {
      if (vertices > MAX_GS_VERTICES ||
          vertices * info->num_stream_output_components[stream] > MAX_GS_WORDS)
         return "the shader emits more than 1024 vertices or 4095 components to a stream";
   }

   for (unsigned i = 0; i < tgsi->file_size[TGSI_FILE_INPUT]; i++)
      info->uses_primid |=
         tgsi->inputs[i].declared && tgsi->inputs[i].semantic == TGSI_SEMANTIC_PRIMID;
   info->base.gs.input_primitive = properties[TGSI_PROPERTY_GS_INPUT_PRIM];
   info->base.gs.output_primitive = properties[TGSI_PROPERTY_GS_OUTPUT_PRIM];
   info->base.gs.invocations = properties[TGSI_PROPERTY_GS_INVOCATIONS];
   info->base.gs.vertices_out = vertices;
   info->gs_input_verts_per_prim = mesa_vertices_per_prim(info->base.gs.input_primitive);
   info->gsvs_vertex_size = info->num_outputs * 16;
   info->max_gsvs_emit_size = info->gsvs_vertex_size * vertices;
   return NULL;
}

enum glsl_interp_mode
gcn_interpolation_mode(const struct r600x_tgsi_io *input)
{
   switch (input->interpolate) {
   case TGSI_INTERPOLATE_CONSTANT:
      return INTERP_MODE_FLAT;
   case TGSI_INTERPOLATE_LINEAR:
      return INTERP_MODE_NOPERSPECTIVE;
   case TGSI_INTERPOLATE_COLOR:
      return INTERP_MODE_COLOR;
   default:
      return INTERP_MODE_SMOOTH;
   }
}

static void
use_barycentrics(struct si_shader_info *info, enum glsl_interp_mode mode,
                 enum tgsi_interpolate_loc location)
{
   bool *const flags[INTERP_MODE_COLOR + 1][TGSI_INTERPOLATE_LOC_COUNT] = {
      [INTERP_MODE_SMOOTH] = {&info->uses_persp_center, &info->uses_persp_centroid,
                              &info->uses_persp_sample},
      [INTERP_MODE_NOPERSPECTIVE] = {&info->uses_linear_center, &info->uses_linear_centroid,
                                     &info->uses_linear_sample},
      [INTERP_MODE_COLOR] = {&info->uses_persp_center_color, &info->uses_persp_centroid_color,
                             &info->uses_persp_sample_color},
   };

   if (flags[mode][location])
      *flags[mode][location] = true;
}

static void
describe_param(const struct r600x_tgsi_io *input, gl_varying_slot slot, struct si_shader_info *info)
{
   const enum glsl_interp_mode mode = gcn_interpolation_mode(input);
   /* Only the prolog can make a colour flat without its barycentrics. */
   const enum glsl_interp_mode own_mode = mode == INTERP_MODE_COLOR ? INTERP_MODE_SMOOTH : mode;
   const bool is_color = input->semantic == TGSI_SEMANTIC_COLOR;

   if (is_color) {
      const unsigned i = input->semantic_index;

      info->colors_read |= input->read_mask << (4 * i);
      info->color_attr_index[i] = info->num_inputs;
      info->color_interpolate[i] = mode;
      info->color_interpolate_loc[i] = input->location;
      info->uses_interp_color |= mode == INTERP_MODE_COLOR;
   }

   if (input->read_mask)
      use_barycentrics(info, is_color ? mode : own_mode, input->location);
   if (input->at_centroid)
      use_barycentrics(info, own_mode, TGSI_INTERPOLATE_LOC_CENTROID);
   if (input->at_offset)
      use_barycentrics(info, own_mode, TGSI_INTERPOLATE_LOC_CENTER);

   if (slot != VARYING_SLOT_PNTC)
      info->inputs_read |= BITFIELD64_BIT(si_shader_io_get_unique_index(slot));
   info->uses_primid |= slot == VARYING_SLOT_PRIMITIVE_ID;
   info->input[info->num_inputs++].semantic = slot;
}

static const char *
describe_fragment_inputs(const struct r600x_tgsi *tgsi, struct si_shader_info *info)
{
   for (unsigned i = 0; i < tgsi->file_size[TGSI_FILE_INPUT]; i++) {
      const struct r600x_tgsi_io *input = &tgsi->inputs[i];
      const gl_varying_slot slot = r600x_tgsi_slot(input);

      if (!input->declared || !(input->read_mask || input->at_centroid || input->at_offset))
         continue;
      if (slot >= VARYING_SLOT_MAX || input->location >= TGSI_INTERPOLATE_LOC_COUNT)
         return "an input's semantic is unknown or past the last of its kind";

      info->uses_frontface |= slot == VARYING_SLOT_FACE;
      if (!gcn_slot_is_param(slot) && slot != VARYING_SLOT_PNTC)
         continue;
      if (info->num_inputs == GCN_MAX_PARAMS)
         return "the shader has more than 32 inputs";
      describe_param(input, slot, info);
   }
   return NULL;
}

static const char *
describe_fragment(const struct r600x_tgsi *tgsi, struct si_shader_info *info)
{
   const unsigned *properties = tgsi->properties;
   const unsigned depth_layout = properties[TGSI_PROPERTY_FS_DEPTH_LAYOUT];
   const bool *uses = tgsi->uses_opcode;

   for (unsigned i = 0; i < tgsi->file_size[TGSI_FILE_OUTPUT]; i++) {
      const struct r600x_tgsi_io *output = &tgsi->outputs[i];
      const unsigned semantic = output->declared ? output->semantic : TGSI_SEMANTIC_COUNT;

      if (semantic == TGSI_SEMANTIC_COLOR && output->semantic_index >= PIPE_MAX_COLOR_BUFS)
         return "the shader writes more than 8 colours";
      if (semantic == TGSI_SEMANTIC_COLOR)
         info->colors_written |= BITFIELD_BIT(output->semantic_index);
      info->writes_z |= semantic == TGSI_SEMANTIC_POSITION && !output->semantic_index;
      info->writes_stencil |= semantic == TGSI_SEMANTIC_STENCIL && !output->semantic_index;
      info->writes_samplemask |= semantic == TGSI_SEMANTIC_SAMPLEMASK && !output->semantic_index;
   }
   info->colors_written_4bit = util_widen_mask(info->colors_written, 4);
   info->color0_writes_all_cbufs =
      properties[TGSI_PROPERTY_FS_COLOR0_WRITES_ALL_CBUFS] && info->colors_written == 1;

   info->uses_frontface = reads(tgsi, TGSI_SEMANTIC_FACE);
   info->reads_samplemask = reads(tgsi, TGSI_SEMANTIC_SAMPLEMASK);
   info->uses_interp_at_offset = uses[TGSI_OPCODE_INTERP_OFFSET];
   info->uses_interp_at_sample = uses[TGSI_OPCODE_INTERP_SAMPLE];

   info->base.fs.uses_discard = tgsi->uses_kill;
   info->base.fs.uses_fbfetch_output = uses[TGSI_OPCODE_FBFETCH];
   info->base.fs.early_fragment_tests = properties[TGSI_PROPERTY_FS_EARLY_DEPTH_STENCIL];
   info->base.fs.depth_layout =
      depth_layout == TGSI_FS_DEPTH_LAYOUT_GREATER ? FRAG_DEPTH_LAYOUT_GREATER
      : depth_layout == TGSI_FS_DEPTH_LAYOUT_LESS  ? FRAG_DEPTH_LAYOUT_LESS
                                                   : FRAG_DEPTH_LAYOUT_NONE;
   for (unsigned opcode = 0; opcode < TGSI_OPCODE_LAST; opcode++) {
      const enum r600x_op_class class = r600x_tgsi_op_class(opcode);

      info->base.fs.needs_quad_helper_invocations |=
         uses[opcode] && (class == R600X_OP_TEXTURE || class == R600X_OP_DERIVATIVE ||
                          class == R600X_OP_INTERPOLATE);
   }
   return describe_fragment_inputs(tgsi, info);
}

static const char *
describe_compute(const struct r600x_tgsi *tgsi, struct si_shader_info *info)
{
   const unsigned *size = &tgsi->properties[TGSI_PROPERTY_CS_FIXED_BLOCK_WIDTH];
   uint64_t threads = 1;

   info->base.workgroup_size_variable = !size[0];
   for (unsigned axis = 0; axis < 3; axis++) {
      info->base.workgroup_size[axis] = size[0] ? CLAMP(size[axis], 1, UINT16_MAX) : 0;
      threads *= info->base.workgroup_size[axis];

      for (unsigned i = 0; i < tgsi->file_size[TGSI_FILE_SYSTEM_VALUE]; i++) {
         const struct r600x_tgsi_io *value = &tgsi->system_values[i];
         const bool is_read = value->read_mask & BITFIELD_BIT(axis);

         info->uses_block_id[axis] |= is_read && value->semantic == TGSI_SEMANTIC_BLOCK_ID;
         info->uses_thread_id[axis] |= is_read && value->semantic == TGSI_SEMANTIC_THREAD_ID &&
                                       info->base.workgroup_size[axis] != 1;
      }
   }
   info->uses_grid_size = reads(tgsi, TGSI_SEMANTIC_GRID_SIZE);
   info->uses_variable_block_size = !size[0] && reads(tgsi, TGSI_SEMANTIC_BLOCK_SIZE);
   return threads > MAX_BLOCK_THREADS ? "a work group has more than 1024 invocations" : NULL;
}

const char *
gcn_describe(const struct r600x_tgsi *tgsi, const struct pipe_stream_output_info *stream_output,
             struct si_shader_info *info)
{
   static const char *(*const stages[])(const struct r600x_tgsi *, struct si_shader_info *) = {
      [PIPE_SHADER_VERTEX] = describe_vertex,        [PIPE_SHADER_TESS_CTRL] = describe_control,
      [PIPE_SHADER_TESS_EVAL] = describe_evaluation, [PIPE_SHADER_GEOMETRY] = describe_geometry,
      [PIPE_SHADER_FRAGMENT] = describe_fragment,    [PIPE_SHADER_COMPUTE] = describe_compute,
   };
   const char *error = tgsi->error;

   info->base.stage = tgsi->stage;
   info->base.next_stage = tgsi->properties[TGSI_PROPERTY_NEXT_SHADER];
   info->uses_primid = reads(tgsi, TGSI_SEMANTIC_PRIMID);
   if (!error && tgsi->uses_opcode[TGSI_OPCODE_EMIT] && tgsi->stage != PIPE_SHADER_GEOMETRY)
      error = "only a geometry shader can emit vertices";
   if (!error)
      error = describe_resources(tgsi, info);
   if (!error && tgsi->stage <= PIPE_SHADER_GEOMETRY) {
      describe_stream_output(stream_output, info);
      error = describe_outputs(tgsi, info);
   }
   return error ? error : stages[tgsi->stage](tgsi, info);
}
