/* SPDX-License-Identifier: MIT */

/* The main part of a pixel shader. radeonsi's prolog has chosen the barycentric
 * coordinates and interpolated the two legacy colours. Its epilog takes the
 * outputs from the registers that this part returns, and tests, converts and
 * exports them. Most state therefore needs no new main part.
 */

#include "gcn_context.h"

#define SAMPLE_LOCATION_BITS 4
/* Which of a parameter's three values a flat input reads. */
#define PROVOKING_VERTEX 0

static LLVMValueRef
sample_id(struct gcn_context *ctx)
{
   return gcn_field(ctx, gcn_arg(ctx, ctx->args.ac.ancillary), 8, 4);
}

static LLVMValueRef
layer(struct gcn_context *ctx)
{
   return gcn_field(ctx, gcn_arg(ctx, ctx->args.ac.ancillary), 16, 13);
}

static LLVMValueRef
is_front(struct gcn_context *ctx)
{
   const int forced = ctx->key->ps.opt.force_front_face_input;

   if (forced)
      return forced > 0 ? ctx->ac.i1true : ctx->ac.i1false;
   return r600x_llvm_fcmp(ctx->ll, LLVMRealOGT, gcn_arg(ctx, ctx->args.ac.front_face), NULL);
}

/* Two registers hold a byte for each of eight samples, in sixteenths of a pixel. */
static LLVMValueRef
sample_position(struct gcn_context *ctx, LLVMValueRef sample, unsigned axis)
{
   LLVMValueRef word = r600x_llvm_select(ctx->ll, gcn_field(ctx, sample, 2, 1),
                                         gcn_arg(ctx, ctx->args.sample_locs[1]),
                                         gcn_arg(ctx, ctx->args.sample_locs[0]));
   LLVMValueRef byte = r600x_llvm_binary(ctx->ll, LLVMLShr, word, gcn_scale(ctx, sample, 8, 0));
   LLVMValueRef steps = gcn_field(ctx, byte, axis * SAMPLE_LOCATION_BITS, SAMPLE_LOCATION_BITS);

   return gcn_fmul(ctx, LLVMBuildUIToFP(ctx->ac.builder, steps, ctx->ac.f32, ""),
                   gcn_float(ctx, 1.0f / (1 << SAMPLE_LOCATION_BITS)));
}

static LLVMValueRef
sample_offset(struct gcn_context *ctx, LLVMValueRef sample, unsigned axis)
{
   return gcn_fsub(ctx, sample_position(ctx, sample, axis), gcn_float(ctx, 0.5f));
}

static LLVMValueRef
difference(struct gcn_context *ctx, enum tgsi_opcode opcode, LLVMValueRef value)
{
   const bool is_vertical = opcode == TGSI_OPCODE_DDY || opcode == TGSI_OPCODE_DDY_FINE;
   const uint32_t origin = opcode == TGSI_OPCODE_DDX_FINE   ? AC_TID_MASK_LEFT
                           : opcode == TGSI_OPCODE_DDY_FINE ? AC_TID_MASK_TOP
                                                            : AC_TID_MASK_TOP_LEFT;

   return ac_build_ddxy(&ctx->ac, origin, is_vertical ? 2 : 1, r600x_llvm_as_int(ctx->ll, value));
}

static void
derivative(struct r600x_llvm_stage *stage, enum tgsi_opcode opcode, const LLVMValueRef src[4],
           LLVMValueRef result[4])
{
   for (unsigned chan = 0; chan < 4; chan++) {
      if (src[chan])
         result[chan] = difference(gcn_context(stage), opcode, src[chan]);
   }
}

static void
barycentrics(struct gcn_context *ctx, bool is_linear, enum tgsi_interpolate_loc location,
             LLVMValueRef ij[2])
{
   const struct ac_shader_args *args = &ctx->args.ac;
   const struct ac_arg pairs[TGSI_INTERPOLATE_LOC_COUNT][2] = {
      [TGSI_INTERPOLATE_LOC_CENTER] = {args->persp_center, args->linear_center},
      [TGSI_INTERPOLATE_LOC_CENTROID] = {args->persp_centroid, args->linear_centroid},
      [TGSI_INTERPOLATE_LOC_SAMPLE] = {args->persp_sample, args->linear_sample},
   };

   for (unsigned i = 0; i < 2; i++)
      ij[i] = r600x_llvm_as_float(ctx->ll,
                                  gcn_element(ctx, gcn_arg(ctx, pairs[location][is_linear]), i));
}

/* A flat parameter has no `ij`. */
static LLVMValueRef
read_param(struct gcn_context *ctx, unsigned param, unsigned chan, const LLVMValueRef *ij)
{
   LLVMValueRef primitives = gcn_arg(ctx, ctx->args.ac.prim_mask);

   if (!ij)
      return ac_build_fs_interp_mov(&ctx->ac, PROVOKING_VERTEX, gcn_int(ctx, chan),
                                    gcn_int(ctx, param), primitives);
   return ac_build_fs_interp(&ctx->ac, gcn_int(ctx, chan), gcn_int(ctx, param), primitives, ij[0],
                             ij[1]);
}

static void
read_position(struct gcn_context *ctx, LLVMValueRef result[4])
{
   for (unsigned chan = 0; chan < 4; chan++)
      result[chan] = gcn_arg(ctx, ctx->args.ac.frag_pos[chan]);
   result[3] = r600x_llvm_rcp(ctx->ll, result[3]);

   for (unsigned chan = 0; chan < 2 && ctx->tgsi->properties[TGSI_PROPERTY_FS_COORD_PIXEL_CENTER];
        chan++)
      result[chan] = gcn_fsub(ctx, result[chan], gcn_float(ctx, 0.5f));
}

static void
read_input(struct gcn_context *ctx, const struct r600x_tgsi_io *input, const LLVMValueRef ij[2],
           unsigned mask, LLVMValueRef result[4])
{
   const gl_varying_slot slot = r600x_tgsi_slot(input);

   if (slot == VARYING_SLOT_POS) {
      read_position(ctx, result);
   } else if (slot == VARYING_SLOT_LAYER) {
      result[0] = layer(ctx);
   } else if (slot == VARYING_SLOT_FACE) {
      result[0] = r600x_llvm_select(ctx->ll, is_front(ctx), ctx->ac.f32_1, gcn_float(ctx, -1));
      result[3] = ctx->ac.f32_1;
   }

   for (unsigned param = 0; param < ctx->info->num_inputs; param++) {
      if (ctx->info->input[param].semantic != slot)
         continue;

      const bool is_flat = ctx->shader->info.ps_inputs[param].interpolate == INTERP_MODE_FLAT;
      u_foreach_bit (chan, mask)
         result[chan] = read_param(ctx, param, chan, is_flat ? NULL : ij);
   }
}

static void
load_input(struct r600x_llvm_stage *stage, const struct r600x_llvm_reg *reg, unsigned mask,
           LLVMValueRef result[4])
{
   struct gcn_context *ctx = gcn_context(stage);
   const struct r600x_tgsi_io *input = &ctx->tgsi->inputs[reg->index.base];
   LLVMValueRef ij[2];

   if (input->semantic != TGSI_SEMANTIC_COLOR) {
      barycentrics(ctx, input->interpolate == TGSI_INTERPOLATE_LINEAR, input->location, ij);
      read_input(ctx, input, ij, mask, result);
      return;
   }

   u_foreach_bit (chan, mask) {
      const unsigned before = BITFIELD_MASK(4 * input->semantic_index + chan);
      struct ac_arg from_prolog = ctx->args.color_start;

      from_prolog.arg_index += util_bitcount(ctx->info->colors_read & before);
      result[chan] = gcn_arg(ctx, from_prolog);
   }
}

/* Moves the centre's barycentrics along their slopes. When shading is forced
 * to run per sample, the prolog has put the sample's in their place.
 */
static void
move_barycentrics(struct gcn_context *ctx, bool is_linear, enum tgsi_opcode opcode,
                  const LLVMValueRef at[2], LLVMValueRef ij[2])
{
   const struct si_ps_prolog_bits *prolog = &ctx->key->ps.part.prolog;
   const LLVMValueRef start[2] = {ij[0], ij[1]};

   for (unsigned axis = 0; axis < 2; axis++) {
      LLVMValueRef step =
         opcode == TGSI_OPCODE_INTERP_OFFSET ? at[axis] : sample_offset(ctx, at[0], axis);

      if (is_linear ? prolog->force_linear_sample_interp : prolog->force_persp_sample_interp)
         step = gcn_fsub(ctx, step, sample_offset(ctx, sample_id(ctx), axis));
      for (unsigned i = 0; i < 2; i++) {
         LLVMValueRef slope = difference(ctx, axis ? TGSI_OPCODE_DDY : TGSI_OPCODE_DDX, start[i]);
         ij[i] = gcn_fadd(ctx, gcn_fmul(ctx, slope, step), ij[i]);
      }
   }
}

static void
interpolate(struct r600x_llvm_stage *stage, enum tgsi_opcode opcode, unsigned index,
            const LLVMValueRef at[2], unsigned mask, LLVMValueRef result[4])
{
   struct gcn_context *ctx = gcn_context(stage);
   const struct r600x_tgsi_io *input = &ctx->tgsi->inputs[index];
   const bool is_linear = input->interpolate == TGSI_INTERPOLATE_LINEAR;
   const bool at_centroid = opcode == TGSI_OPCODE_INTERP_CENTROID;
   LLVMValueRef ij[2];

   barycentrics(ctx, is_linear,
                at_centroid ? TGSI_INTERPOLATE_LOC_CENTROID : TGSI_INTERPOLATE_LOC_CENTER, ij);
   if (!at_centroid && !(opcode == TGSI_OPCODE_INTERP_SAMPLE &&
                         ctx->key->ps.mono.interpolate_at_sample_force_center))
      move_barycentrics(ctx, is_linear, opcode, at, ij);
   read_input(ctx, input, ij, mask, result);
}

static bool
system_value(struct gcn_context *ctx, enum tgsi_semantic semantic, LLVMValueRef result[4])
{
   switch (semantic) {
   case TGSI_SEMANTIC_POSITION:
      read_position(ctx, result);
      return true;
   case TGSI_SEMANTIC_FACE:
      result[0] = is_front(ctx);
      return true;
   case TGSI_SEMANTIC_SAMPLEID:
      result[0] = sample_id(ctx);
      return true;
   case TGSI_SEMANTIC_SAMPLEPOS:
      for (unsigned axis = 0; axis < 2; axis++)
         result[axis] = sample_position(ctx, sample_id(ctx), axis);
      return true;
   case TGSI_SEMANTIC_SAMPLEMASK:
      /* Smoothing rasterises with samples that the framebuffer does not have. */
      result[0] = gcn_arg(ctx, ctx->args.ac.sample_coverage);
      if (ctx->key->ps.mono.poly_line_smoothing)
         result[0] = r600x_llvm_call(ctx->ll, R600X_LLVM_UMIN, result[0], ctx->ac.i32_1);
      return true;
   case TGSI_SEMANTIC_HELPER_INVOCATION:
      result[0] = r600x_llvm_not(
         ctx->ll, ac_build_intrinsic(&ctx->ac, "llvm.amdgcn.ps.live", ctx->ac.i1, NULL, 0, 0));
      return true;
   default:
      return false;
   }
}

static void
kill_if(struct r600x_llvm_stage *stage, LLVMValueRef condition)
{
   struct gcn_context *ctx = gcn_context(stage);

   ac_build_kill_if_false(&ctx->ac, r600x_llvm_not(ctx->ll, condition));
}

static LLVMValueRef
framebuffer_descriptor(struct gcn_context *ctx, unsigned slot)
{
   return gcn_load_descriptor(ctx, ctx->args.internal_bindings, ctx->ac.v8i32,
                              gcn_int(ctx, slot / 2));
}

static void
fetch_framebuffer(struct r600x_llvm_stage *stage, LLVMValueRef result[4])
{
   static const enum ac_image_dim dims[][2] = {{ac_image_1d, ac_image_1darray},
                                               {ac_image_2d, ac_image_2darray},
                                               {ac_image_2dmsaa, ac_image_2darraymsaa}};
   struct gcn_context *ctx = gcn_context(stage);
   const struct si_shader_key_ps *key = &ctx->key->ps;
   const unsigned axes = key->mono.fbfetch_is_1D ? 1 : 2;
   struct ac_image_args image = {
      .opcode = ac_image_load,
      .dim = dims[axes - 1 + key->mono.fbfetch_msaa][key->mono.fbfetch_layered],
      .resource = framebuffer_descriptor(ctx, SI_PS_IMAGE_COLORBUF0),
   };

   for (unsigned axis = 0; axis < axes; axis++)
      image.coords[axis] = gcn_field(ctx, gcn_arg(ctx, ctx->args.ac.pos_fixed_pt), 16 * axis, 16);
   image.coords[axes] = layer(ctx);
   if (key->mono.fbfetch_msaa) {
      gcn_locate_sample(ctx, &image, framebuffer_descriptor(ctx, SI_PS_IMAGE_COLORBUF0_FMASK),
                        sample_id(ctx));
   }
   gcn_read_image(ctx, &image, TGSI_WRITEMASK_XYZW, result);
}

/* The hardware adds a parameter after the last, with the place within the point in z and w. */
static LLVMValueRef
point_coverage(struct gcn_context *ctx)
{
   struct r600x_llvm *ll = ctx->ll;
   LLVMValueRef ij[2], from_centre[2];

   barycentrics(ctx, false, TGSI_INTERPOLATE_LOC_CENTER, ij);
   for (unsigned axis = 0; axis < 2; axis++) {
      from_centre[axis] =
         gcn_fsub(ctx, read_param(ctx, si_get_ps_num_interp(ctx->shader), 2 + axis, ij),
                  gcn_float(ctx, 0.5f));
   }

   LLVMValueRef diameter = r600x_llvm_rcp(ll, difference(ctx, TGSI_OPCODE_DDX, from_centre[0]));
   LLVMValueRef distance =
      r600x_llvm_call(ll, R600X_LLVM_SQRT,
                      ctx->alu.dot(&ctx->alu, 2, from_centre, from_centre, false, false), NULL);

   return ac_build_clamp(&ctx->ac,
                         gcn_fmul(ctx, gcn_fsub(ctx, gcn_float(ctx, 0.5f), distance), diameter));
}

/* How much of the pixel a smooth primitive covers, or NULL. */
static LLVMValueRef
smooth_coverage(struct gcn_context *ctx)
{
   if (ctx->key->ps.mono.point_smoothing)
      return point_coverage(ctx);
   if (!ctx->key->ps.mono.poly_line_smoothing)
      return NULL;

   LLVMValueRef samples = r600x_llvm_as_int(ctx->ll, gcn_arg(ctx, ctx->args.ac.sample_coverage));
   return gcn_fmul(
      ctx, LLVMBuildUIToFP(ctx->ac.builder, ac_build_bit_count(&ctx->ac, samples), ctx->ac.f32, ""),
      gcn_float(ctx, 1.0f / SI_NUM_SMOOTH_AA_SAMPLES));
}

static const struct r600x_llvm_output *
find_output(struct gcn_context *ctx, const struct r600x_llvm_output *outputs,
            enum tgsi_semantic semantic, unsigned index)
{
   for (unsigned i = 0; i < ctx->tgsi->file_size[TGSI_FILE_OUTPUT]; i++) {
      const struct r600x_tgsi_io *io = &ctx->tgsi->outputs[i];

      if (io->declared && io->semantic == semantic && io->semantic_index == index)
         return &outputs[i];
   }
   return NULL;
}

static void
hand_over(struct gcn_context *ctx, unsigned *place, LLVMValueRef value)
{
   if (value)
      ctx->ll->result = LLVMBuildInsertValue(ctx->ac.builder, ctx->ll->result, value, *place, "");
   ++*place;
}

static void
hand_over_color(struct gcn_context *ctx, unsigned *place, unsigned index,
                struct r600x_llvm_output color, LLVMValueRef coverage)
{
   const struct si_shader_key_ps *key = &ctx->key->ps;
   const unsigned format = key->part.epilog.spi_shader_col_format >> (4 * index) & 0xf;
   /* The first colour also feeds the alpha test, and perhaps other targets. */
   const bool is_unused = key->opt.prefer_mono && index && !format;

   if (coverage && color.chan[3])
      color.chan[3] = gcn_fmul(ctx, color.chan[3], coverage);
   for (unsigned chan = 0; chan < 4; chan++)
      hand_over(ctx, place, is_unused ? NULL : color.chan[chan]);
}

static void
finish(struct r600x_llvm_stage *stage, const struct r600x_llvm_output *outputs)
{
   struct gcn_context *ctx = gcn_context(stage);
   const struct {
      enum tgsi_semantic semantic;
      unsigned chan;
      bool is_used;
   } others[] = {
      {TGSI_SEMANTIC_POSITION, TGSI_SWIZZLE_Z, ctx->shader->ps.writes_z},
      {TGSI_SEMANTIC_STENCIL, TGSI_SWIZZLE_Y, ctx->shader->ps.writes_stencil},
      {TGSI_SEMANTIC_SAMPLEMASK, TGSI_SWIZZLE_X, ctx->shader->ps.writes_samplemask},
   };
   LLVMValueRef coverage = smooth_coverage(ctx);
   unsigned place = SI_SGPR_ALPHA_REF;

   if (ctx->key->ps.mono.point_smoothing)
      kill_if(stage, r600x_llvm_fcmp(ctx->ll, LLVMRealOEQ, coverage, NULL));

   ctx->ll->result = LLVMGetUndef(LLVMGetReturnType(ctx->ac.main_function.pointee_type));
   hand_over(ctx, &place, r600x_llvm_as_int(ctx->ll, gcn_arg(ctx, ctx->args.alpha_reference)));
   u_foreach_bit (i, ctx->info->colors_written) {
      const struct r600x_llvm_output *color = find_output(ctx, outputs, TGSI_SEMANTIC_COLOR, i);
      const bool is_integer = ctx->tgsi->outputs[color - outputs].is_flat;

      hand_over_color(ctx, &place, i, *color, is_integer ? NULL : coverage);
   }

   for (unsigned i = 0; i < ARRAY_SIZE(others); i++) {
      const struct r600x_llvm_output *output = find_output(ctx, outputs, others[i].semantic, 0);

      if (output)
         hand_over(ctx, &place, others[i].is_used ? output->chan[others[i].chan] : NULL);
   }
}

/* The back colours follow the last parameter. radeonsi counts them in when it needs them. */
static void
list_params(struct gcn_context *ctx)
{
   const struct si_shader_info *info = ctx->info;
   struct si_shader_binary_info *binary = &ctx->shader->info;
   unsigned count = info->num_inputs;

   for (unsigned i = 0; i < ctx->tgsi->file_size[TGSI_FILE_INPUT]; i++) {
      const struct r600x_tgsi_io *input = &ctx->tgsi->inputs[i];

      for (unsigned param = 0; param < info->num_inputs; param++) {
         if (info->input[param].semantic == r600x_tgsi_slot(input)) {
            binary->ps_inputs[param].semantic = info->input[param].semantic;
            binary->ps_inputs[param].interpolate = gcn_interpolation_mode(input);
         }
      }
   }

   for (unsigned i = 0; i < 2 && count < GCN_MAX_PARAMS; i++) {
      if (info->colors_read & BITFIELD_RANGE(4 * i, 4)) {
         binary->ps_inputs[count].semantic = VARYING_SLOT_BFC0 + i;
         binary->ps_inputs[count++].interpolate = info->color_interpolate[i];
      }
   }
   binary->num_ps_inputs = info->num_inputs;
   binary->ps_colors_read = info->colors_read;
}

/* A wave gets the largest of its parts' SGPR counts, so that of the main part must
 * have room for the VCC that a prolog or epilog may use.
 */
static void
reserve_vcc(struct gcn_context *ctx)
{
   static const char clobber[] = "~{vcc}";
   LLVMTypeRef type = LLVMFunctionType(ctx->ac.voidt, NULL, 0, false);

   LLVMBuildCall2(ctx->ac.builder, type,
                  LLVMGetInlineAsm(type, "", 0, clobber, strlen(clobber), true, false,
                                   LLVMInlineAsmDialectATT, false),
                  NULL, 0, "");
}

void
gcn_init_fragment(struct gcn_context *ctx)
{
   list_params(ctx);
   reserve_vcc(ctx);
   ac_llvm_add_target_dep_function_attr(ctx->ll->function, "InitialPSInputAddr",
                                        SI_SPI_PS_INPUT_ADDR_FOR_PROLOG);

   ctx->system_value = system_value;
   ctx->hooks.load_input = load_input;
   ctx->hooks.interpolate = interpolate;
   ctx->hooks.derivative = derivative;
   ctx->hooks.kill = kill_if;
   ctx->hooks.fetch_framebuffer = fetch_framebuffer;
   ctx->hooks.finish = finish;
}
