/* SPDX-License-Identifier: MIT */

/* Translates texture instructions.
 *
 * TGSI lays the scalar arguments out in a row over one or two operands: the
 * coordinate, then the reference from z on, then one more value from w on.
 */

#include "gtt_translate.h"

struct arguments {
   struct gtt_reg channels[8];
   unsigned mask;
};

enum tgsi_texture_type
gtt_texture_target(enum glsl_sampler_dim dim, bool is_array, bool is_shadow)
{
   /* By dimension, then array, then shadow. */
   static const uint8_t targets[GLSL_SAMPLER_DIM_SUBPASS_MS + 1][2][2] = {
      [GLSL_SAMPLER_DIM_1D] = {{TGSI_TEXTURE_1D, TGSI_TEXTURE_SHADOW1D},
                               {TGSI_TEXTURE_1D_ARRAY, TGSI_TEXTURE_SHADOW1D_ARRAY}},
      [GLSL_SAMPLER_DIM_2D] = {{TGSI_TEXTURE_2D, TGSI_TEXTURE_SHADOW2D},
                               {TGSI_TEXTURE_2D_ARRAY, TGSI_TEXTURE_SHADOW2D_ARRAY}},
      [GLSL_SAMPLER_DIM_3D] = {{TGSI_TEXTURE_3D, TGSI_TEXTURE_3D}},
      [GLSL_SAMPLER_DIM_CUBE] = {{TGSI_TEXTURE_CUBE, TGSI_TEXTURE_SHADOWCUBE},
                                 {TGSI_TEXTURE_CUBE_ARRAY, TGSI_TEXTURE_SHADOWCUBE_ARRAY}},
      [GLSL_SAMPLER_DIM_RECT] = {{TGSI_TEXTURE_RECT, TGSI_TEXTURE_SHADOWRECT}},
      [GLSL_SAMPLER_DIM_BUF] = {{TGSI_TEXTURE_BUFFER}},
      [GLSL_SAMPLER_DIM_EXTERNAL] = {{TGSI_TEXTURE_2D}},
      [GLSL_SAMPLER_DIM_MS] = {{TGSI_TEXTURE_2D_MSAA}, {TGSI_TEXTURE_2D_ARRAY_MSAA}},
   };

   return targets[dim][is_array][is_shadow];
}

static enum tgsi_return_type
return_type(const nir_tex_instr *tex)
{
   switch (nir_alu_type_get_base_type(tex->dest_type)) {
   case nir_type_int:
      return TGSI_RETURN_TYPE_SINT;
   case nir_type_uint:
      return TGSI_RETURN_TYPE_UINT;
   default:
      return TGSI_RETURN_TYPE_FLOAT;
   }
}

static nir_def *
find_src(const nir_tex_instr *tex, nir_tex_src_type type)
{
   int index = nir_tex_instr_src_index(tex, type);

   return index < 0 ? NULL : tex->src[index].src.ssa;
}

static unsigned
sampler_array_length(const struct gtt_translator *t, unsigned binding)
{
   nir_foreach_variable_with_modes (var, t->nir, nir_var_uniform) {
      if (var->data.binding == binding && !var->data.bindless &&
          glsl_type_is_sampler(glsl_without_array(var->type)))
         return glsl_type_get_sampler_count(var->type);
   }
   return 1;
}

static struct gtt_reg
use_sampler(struct gtt_translator *t, const nir_tex_instr *tex, enum tgsi_texture_type target)
{
   struct gtt_reg sampler = gtt_reg(TGSI_FILE_SAMPLER, tex->texture_index);
   int index = nir_tex_instr_src_index(tex, nir_tex_src_texture_offset);
   unsigned first = tex->texture_index;
   unsigned count = 1;

   if (index >= 0) {
      sampler = gtt_indexed(t, sampler, tex->src[index].src, GTT_ADDR_RESOURCE);
      count = sampler_array_length(t, first);
   }

   /* A query says nothing about the type of the texels. */
   for (unsigned i = first; i < MIN2(first + count, PIPE_MAX_SHADER_SAMPLER_VIEWS); i++) {
      if (!t->views[i].is_used || !nir_tex_instr_is_query(tex))
         t->views[i] = (struct gtt_sampler_view){true, target, return_type(tex)};
   }
   return sampler;
}

/* Places `value` after the other arguments, in channel `first` or later. */
static void
add_argument(struct arguments *args, unsigned first, struct gtt_reg value)
{
   unsigned chan = MAX2(first, util_last_bit(args->mask));

   args->channels[chan] = value;
   args->mask |= 1 << chan;
}

static struct gtt_reg
resolved_channel(struct gtt_translator *t, nir_def *def, unsigned component)
{
   nir_scalar value = nir_scalar_resolved(def, component);

   return gtt_channel(t, value.def, value.comp);
}

static void
project(struct gtt_translator *t, const nir_tex_instr *tex, struct arguments *args,
        nir_def *projector)
{
   unsigned layer = tex->is_array ? 1 << (tex->coord_components - 1) : 0;
   struct gtt_reg scale = gtt_new_scalar(t);

   GTT_EMIT(t, RCP, scale, gtt_channel(t, projector, 0));
   u_foreach_bit (chan, args->mask & ~layer) {
      struct gtt_reg product = gtt_new_scalar(t);

      GTT_EMIT(t, MUL, product, args->channels[chan], scale);
      args->channels[chan] = product;
   }
}

/* Collects the arguments, and returns whether the last is a projector. */
static bool
collect_arguments(struct gtt_translator *t, const nir_tex_instr *tex, struct arguments *args)
{
   nir_def *reference = find_src(tex, nir_tex_src_comparator);
   nir_def *projector = find_src(tex, nir_tex_src_projector);
   nir_def *last = find_src(tex, tex->op == nir_texop_txb      ? nir_tex_src_bias
                                 : tex->op == nir_texop_txf_ms ? nir_tex_src_ms_index
                                                               : nir_tex_src_lod);

   for (unsigned i = 0; i < tex->coord_components; i++)
      add_argument(args, i, resolved_channel(t, find_src(tex, nir_tex_src_coord), i));
   if (reference)
      add_argument(args, TGSI_SWIZZLE_Z, resolved_channel(t, reference, 0));

   bool keeps_projector =
      projector && tex->op == nir_texop_tex && !tex->is_array && args->mask < TGSI_WRITEMASK_W;
   if (keeps_projector)
      last = projector;
   else if (projector)
      project(t, tex, args, projector);

   if (last)
      add_argument(args, TGSI_SWIZZLE_W, resolved_channel(t, last, 0));
   else if (tex->op == nir_texop_txf)
      add_argument(args, TGSI_SWIZZLE_W, gtt_immediate(t, 0));
   else if (tex->op == nir_texop_tg4 && args->mask <= TGSI_WRITEMASK_XYZW)
      add_argument(args, 4, gtt_immediate(t, tex->component));
   return keeps_projector;
}

/* Fills in the operands ahead of the sampler. */
static enum tgsi_opcode
sample_operands(struct gtt_translator *t, const nir_tex_instr *tex, struct gtt_reg *srcs,
                unsigned *count)
{
   struct arguments args = {0};
   bool is_projective = collect_arguments(t, tex, &args);

   for (unsigned mask = args.mask; mask; mask >>= 4, ++*count) {
      srcs[*count] = gtt_new_temp(t, mask & 0xf);
      gtt_emit_gather(t, srcs[*count], args.channels + 4 * *count);
   }

   switch (tex->op) {
   case nir_texop_tex:
      return is_projective ? TGSI_OPCODE_TXP : *count > 1 ? TGSI_OPCODE_TEX2 : TGSI_OPCODE_TEX;
   case nir_texop_txb:
      return *count > 1 ? TGSI_OPCODE_TXB2 : TGSI_OPCODE_TXB;
   case nir_texop_txl:
      return *count > 1 ? TGSI_OPCODE_TXL2 : TGSI_OPCODE_TXL;
   case nir_texop_txd:
      *count = 3;
      srcs[1] = gtt_src(t, find_src(tex, nir_tex_src_ddx), 0);
      srcs[2] = gtt_src(t, find_src(tex, nir_tex_src_ddy), 0);
      return TGSI_OPCODE_TXD;
   case nir_texop_txf:
   case nir_texop_txf_ms:
      return TGSI_OPCODE_TXF;
   case nir_texop_tg4:
      return TGSI_OPCODE_TG4;
   case nir_texop_lod:
      return TGSI_OPCODE_LODQ;
   default:
      t->unsupported = "a texture operation";
      return TGSI_OPCODE_TEX;
   }
}

void
gtt_translate_texture(struct gtt_translator *t, nir_tex_instr *tex)
{
   enum tgsi_texture_type target =
      gtt_texture_target(tex->sampler_dim, tex->is_array, tex->is_shadow);
   bool is_levels = tex->op == nir_texop_query_levels;
   struct gtt_reg dst = is_levels ? gtt_new_temp(t, TGSI_WRITEMASK_W) : gtt_dst(t, &tex->def, 0);
   nir_def *offset = find_src(tex, nir_tex_src_offset);
   nir_def *handle = find_src(tex, nir_tex_src_texture_handle);
   struct gtt_reg srcs[GTT_MAX_SRCS];
   unsigned count = 0;
   enum tgsi_opcode opcode = TGSI_OPCODE_TXQS;

   if (tex->op == nir_texop_txs || is_levels) {
      nir_def *level = find_src(tex, nir_tex_src_lod);
      srcs[count++] = level ? gtt_channel(t, level, 0) : gtt_immediate(t, 0);
      opcode = TGSI_OPCODE_TXQ;
   } else if (tex->op != nir_texop_texture_samples) {
      opcode = sample_operands(t, tex, srcs, &count);
   }

   srcs[count++] = handle ? gtt_handle(t, handle) : use_sampler(t, tex, target);
   if (offset)
      srcs[count++] = gtt_src(t, offset, 0);

   struct gtt_instr *instr = gtt_emit(t, opcode, dst, count, srcs);
   instr->target = target;
   instr->return_type = return_type(tex);
   instr->has_offset = offset != NULL;
   instr->has_handle = handle != NULL;

   if (is_levels)
      GTT_EMIT(t, MOV, gtt_dst(t, &tex->def, 0), gtt_scalar(dst, TGSI_SWIZZLE_W));
}

void
gtt_declare_samplers(struct gtt_translator *t)
{
   for (unsigned i = 0; i < PIPE_MAX_SHADER_SAMPLER_VIEWS; i++) {
      const struct gtt_sampler_view *view = &t->views[i];

      if (!view->is_used)
         continue;

      gtt_declare(t, TGSI_FILE_SAMPLER, i, 1);
      gtt_declare(t, TGSI_FILE_SAMPLER_VIEW, i, 1)->SamplerView =
         (struct tgsi_declaration_sampler_view){
            view->target,      view->return_type, view->return_type,
            view->return_type, view->return_type,
         };
   }
}
