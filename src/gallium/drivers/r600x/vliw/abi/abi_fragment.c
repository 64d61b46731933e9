/* SPDX-License-Identifier: MIT */

/* Fragment shaders.
 *
 * R600 and R700 interpolate each input into a register of its own. Evergreen
 * loads only barycentric pairs, two to a register, and the shader interpolates.
 * Position, face and sample follow in one register each, if they are read.
 */

#include "abi_context.h"

#include "vliw/vliw_isa.h"

#define DEPTH_EXPORT 61

enum {
   FACE_CHAN = 0,
   COVERAGE_CHAN = 2,
   SAMPLE_CHAN = 3
};

static enum tgsi_interpolate_mode
interpolation(const struct r600x_tgsi_io *io)
{
   bool integer = io->semantic == TGSI_SEMANTIC_PRIMID || io->semantic == TGSI_SEMANTIC_LAYER ||
                  io->semantic == TGSI_SEMANTIC_VIEWPORT_INDEX;

   return integer ? TGSI_INTERPOLATE_CONSTANT : io->interpolate;
}

/* Negative for a flat input. */
static int
barycentric_index(const struct r600x_tgsi_io *io, enum tgsi_interpolate_loc location)
{
   if (interpolation(io) == TGSI_INTERPOLATE_CONSTANT)
      return -1;
   return (io->interpolate == TGSI_INTERPOLATE_LINEAR ? 3 : 0) +
          (location == TGSI_INTERPOLATE_LOC_SAMPLE   ? 0
           : location == TGSI_INTERPOLATE_LOC_CENTER ? 1
                                                     : 2);
}

static void
add_input(struct abi_context *ctx, struct abi_pixel_input input)
{
   struct abi_pixel_config *config = &ctx->program->pixel;
   bool has_control_register = input.kind == ABI_INPUT_PARAM || ctx->chip->level < EVERGREEN;

   if (has_control_register && config->num_inputs >= ABI_MAX_PARAMS)
      r600x_llvm_fail(ctx->ll, "the shader reads more than %u input vectors", ABI_MAX_PARAMS);
   else
      config->inputs[config->num_inputs++] = input;
}

static void
add_param(struct abi_context *ctx, const struct r600x_tgsi_io *io,
          enum tgsi_interpolate_loc location)
{
   int barycentric = barycentric_index(io, location);

   add_input(ctx, (struct abi_pixel_input){ABI_INPUT_PARAM, abi_slot(io), interpolation(io),
                                           location, ctx->program->pixel.num_inputs});
   if (barycentric >= 0)
      ctx->pixel.barycentrics |= BITFIELD_BIT(barycentric);
}

/* The state layer enables the pair of each parameter, so another pair takes another parameter. */
static void
require_barycentric(struct abi_context *ctx, const struct r600x_tgsi_io *io,
                    enum tgsi_interpolate_loc location)
{
   int barycentric = barycentric_index(io, location);

   if (barycentric >= 0 && !(ctx->pixel.barycentrics & BITFIELD_BIT(barycentric)))
      add_param(ctx, io, location);
}

static void
add_params(struct abi_context *ctx)
{
   unsigned count = ctx->tgsi->file_size[TGSI_FILE_INPUT];

   for (unsigned i = 0; i < count; i++) {
      const struct r600x_tgsi_io *io = &ctx->tgsi->inputs[i];

      if (io->semantic == TGSI_SEMANTIC_POSITION || io->semantic == TGSI_SEMANTIC_FACE)
         continue;
      ctx->pixel.params[i] = ctx->program->pixel.num_inputs;
      if (io->read_mask)
         add_param(ctx, io, io->location);
      else if (io->at_centroid || io->at_offset)
         add_param(ctx, io,
                   io->at_offset ? TGSI_INTERPOLATE_LOC_CENTER : TGSI_INTERPOLATE_LOC_CENTROID);
   }
   for (unsigned i = 0; i < count; i++) {
      const struct r600x_tgsi_io *io = &ctx->tgsi->inputs[i];

      if (io->at_centroid)
         require_barycentric(ctx, io, TGSI_INTERPOLATE_LOC_CENTROID);
      if (io->at_offset)
         require_barycentric(ctx, io, TGSI_INTERPOLATE_LOC_CENTER);
   }
}

static bool
reads(const struct abi_context *ctx, enum tgsi_semantic semantic, gl_varying_slot slot)
{
   const uint64_t *slots = ctx->interface->reads.slots;

   return abi_reads_system_value(ctx, semantic) ||
          (slots[0] | slots[1] | slots[2] | slots[3]) & BITFIELD64_BIT(slot);
}

static void
add_system_input(struct abi_context *ctx, enum abi_input_kind kind)
{
   unsigned gpr = ctx->options.preloaded_gprs++;

   ctx->pixel.system_gprs[kind] = gpr;
   add_input(ctx, (struct abi_pixel_input){.kind = kind, .gpr = gpr});
}

static void
lay_out_inputs(struct abi_context *ctx)
{
   add_params(ctx);
   ctx->options.preloaded_gprs = ctx->chip->level < EVERGREEN
                                    ? ctx->program->pixel.num_inputs
                                    : DIV_ROUND_UP(util_bitcount(ctx->pixel.barycentrics), 2);

   if (reads(ctx, TGSI_SEMANTIC_POSITION, VARYING_SLOT_POS))
      add_system_input(ctx, ABI_INPUT_POSITION);
   if (reads(ctx, TGSI_SEMANTIC_FACE, VARYING_SLOT_FACE) ||
       abi_reads_system_value(ctx, TGSI_SEMANTIC_SAMPLEMASK) ||
       abi_reads_system_value(ctx, TGSI_SEMANTIC_HELPER_INVOCATION))
      add_system_input(ctx, ABI_INPUT_FACE);
   if (abi_reads_system_value(ctx, TGSI_SEMANTIC_SAMPLEID) ||
       abi_reads_system_value(ctx, TGSI_SEMANTIC_SAMPLEPOS) || ctx->key->single_sample)
      add_system_input(ctx, ABI_INPUT_SAMPLE);

   /* Some pair is always enabled. */
   ctx->options.preloaded_gprs = MAX2(ctx->options.preloaded_gprs, 1);
}

static LLVMValueRef
system_input(struct abi_context *ctx, enum abi_input_kind kind, unsigned chan)
{
   return vliw_build_input(ctx->vliw, ctx->pixel.system_gprs[kind], chan);
}

static void
load_position(struct abi_context *ctx, unsigned mask, LLVMValueRef result[4])
{
   u_foreach_bit (chan, mask)
      result[chan] = system_input(ctx, ABI_INPUT_POSITION, chan);
   if (mask & TGSI_WRITEMASK_W)
      result[3] = r600x_llvm_rcp(ctx->ll, result[3]);
}

/* Both are NULL for a flat input. */
static void
load_barycentric(struct abi_context *ctx, const struct r600x_tgsi_io *io,
                 enum tgsi_interpolate_loc location, LLVMValueRef ij[2])
{
   int index = barycentric_index(io, location);

   ij[0] = ij[1] = NULL;
   if (index < 0)
      return;

   unsigned pair = util_bitcount(ctx->pixel.barycentrics & BITFIELD_MASK(index));

   for (unsigned i = 0; i < 2; i++)
      ij[i] = vliw_build_input(ctx->vliw, pair / 2, pair % 2 * 2 + i);
}

static void
load_param(struct abi_context *ctx, unsigned input, const LLVMValueRef ij[2], unsigned mask,
           LLVMValueRef result[4])
{
   unsigned param = ctx->pixel.params[input];

   u_foreach_bit (chan, mask) {
      result[chan] = ctx->chip->level < EVERGREEN
                        ? vliw_build_input(ctx->vliw, param, chan)
                        : vliw_build_interp(ctx->vliw, param, chan, ij[0], ij[1]);
   }
}

static void
load_input(struct r600x_llvm_stage *hooks, const struct r600x_llvm_reg *reg, unsigned mask,
           LLVMValueRef result[4])
{
   struct abi_context *ctx = abi_context(hooks);
   const struct r600x_tgsi_io *io = &ctx->tgsi->inputs[reg->index.base];
   LLVMValueRef ij[2] = {0};

   if (io->semantic == TGSI_SEMANTIC_POSITION) {
      load_position(ctx, mask, result);
   } else if (io->semantic == TGSI_SEMANTIC_FACE) {
      result[0] = system_input(ctx, ABI_INPUT_FACE, FACE_CHAN);
      result[3] = r600x_llvm_float(ctx->ll, 1);
   } else {
      if (io->semantic == TGSI_SEMANTIC_TEXCOORD && ctx->key->unit_q >> io->semantic_index & 1) {
         result[3] = r600x_llvm_float(ctx->ll, 1);
         mask &= ~TGSI_WRITEMASK_W;
      }
      if (ctx->chip->level >= EVERGREEN)
         load_barycentric(ctx, io, io->location, ij);
      load_param(ctx, reg->index.base, ij, mask, result);
   }
}

/* In xy from the pixel's corner, in zw from its centre. */
static void
load_sample_position(struct abi_context *ctx, LLVMValueRef sample, LLVMValueRef position[4])
{
   abi_load_driver_constant(ctx, (struct r600x_llvm_index){0, sample}, TGSI_WRITEMASK_XYZW,
                            position);
}

static void
move_barycentric(struct abi_context *ctx, LLVMValueRef ij[2], const LLVMValueRef offset[2])
{
   LLVMValueRef centre[4] = {ij[0], ij[1]}, ddx[4], ddy[4];

   abi_derivative(ctx, TGSI_OPCODE_DDX_FINE, centre, ddx);
   abi_derivative(ctx, TGSI_OPCODE_DDY_FINE, centre, ddy);
   for (unsigned i = 0; i < 2; i++)
      ij[i] = abi_mad(ctx, ddy[i], offset[1], abi_mad(ctx, ddx[i], offset[0], centre[i]));
}

static void
interpolate(struct r600x_llvm_stage *hooks, enum tgsi_opcode opcode, unsigned input,
            const LLVMValueRef at[2], unsigned mask, LLVMValueRef result[4])
{
   struct abi_context *ctx = abi_context(hooks);
   bool centroid = opcode == TGSI_OPCODE_INTERP_CENTROID;
   LLVMValueRef ij[2], position[4];

   load_barycentric(ctx, &ctx->tgsi->inputs[input],
                    centroid ? TGSI_INTERPOLATE_LOC_CENTROID : TGSI_INTERPOLATE_LOC_CENTER, ij);
   if (opcode == TGSI_OPCODE_INTERP_SAMPLE) {
      load_sample_position(ctx, at[0], position);
      at = position + 2;
   }
   if (ij[0] && !centroid)
      move_barycentric(ctx, ij, at);
   load_param(ctx, input, ij, mask, result);
}

/* The hardware gives the whole pixel's coverage, even to one of its samples. */
static LLVMValueRef
load_coverage(struct abi_context *ctx)
{
   struct r600x_llvm *ll = ctx->ll;
   LLVMValueRef coverage = system_input(ctx, ABI_INPUT_FACE, COVERAGE_CHAN);

   if (!ctx->key->single_sample)
      return coverage;
   return r600x_llvm_binary(ll, LLVMAnd, coverage,
                            r600x_llvm_binary(ll, LLVMShl, r600x_llvm_int(ll, 1),
                                              system_input(ctx, ABI_INPUT_SAMPLE, SAMPLE_CHAN)));
}

static void
load_system_value(struct r600x_llvm_stage *hooks, enum tgsi_semantic semantic, unsigned mask,
                  LLVMValueRef result[4])
{
   struct abi_context *ctx = abi_context(hooks);
   struct r600x_llvm *ll = ctx->ll;
   LLVMValueRef zero = r600x_llvm_int(ll, 0);

   switch (semantic) {
   case TGSI_SEMANTIC_POSITION:
      load_position(ctx, mask, result);
      break;
   case TGSI_SEMANTIC_FACE:
      result[0] =
         r600x_llvm_fcmp(ll, LLVMRealOGT, system_input(ctx, ABI_INPUT_FACE, FACE_CHAN), zero);
      break;
   case TGSI_SEMANTIC_SAMPLEID:
      abi_splat(system_input(ctx, ABI_INPUT_SAMPLE, SAMPLE_CHAN), result);
      break;
   case TGSI_SEMANTIC_SAMPLEPOS:
      load_sample_position(ctx, system_input(ctx, ABI_INPUT_SAMPLE, SAMPLE_CHAN), result);
      result[2] = result[3] = NULL;
      break;
   case TGSI_SEMANTIC_SAMPLEMASK:
      abi_splat(load_coverage(ctx), result);
      break;
   case TGSI_SEMANTIC_HELPER_INVOCATION:
      abi_splat(
         r600x_llvm_icmp(ll, LLVMIntEQ, system_input(ctx, ABI_INPUT_FACE, COVERAGE_CHAN), zero),
         result);
      break;
   default:
      abi_fail_system_value(ctx, semantic);
   }
}

static void
kill_pixels(struct r600x_llvm_stage *hooks, LLVMValueRef condition)
{
   struct abi_context *ctx = abi_context(hooks);

   ctx->program->pixel.kills = true;
   vliw_build_kill(ctx->vliw, condition);
}

static void
derivative(struct r600x_llvm_stage *hooks, enum tgsi_opcode opcode, const LLVMValueRef src[4],
           LLVMValueRef result[4])
{
   abi_derivative(abi_context(hooks), opcode, src, result);
}

static struct r600x_llvm_output
find_output(const struct abi_context *ctx, const struct r600x_llvm_output *outputs,
            enum tgsi_semantic semantic, unsigned index)
{
   for (unsigned i = 0; i < ctx->tgsi->file_size[TGSI_FILE_OUTPUT]; i++) {
      const struct r600x_tgsi_io *io = &ctx->tgsi->outputs[i];

      if (io->declared && io->semantic == semantic && io->semantic_index == index)
         return outputs[i];
   }
   return (struct r600x_llvm_output){0};
}

/* Every target up to the last is exported, and the first always: a gap hangs the chip. */
static void
export_colors(struct abi_context *ctx, const struct r600x_llvm_output *outputs)
{
   bool broadcast = ctx->interface->broadcasts_color;

   for (unsigned i = 0; i < ctx->key->color_exports; i++) {
      struct r600x_llvm_output color =
         find_output(ctx, outputs, TGSI_SEMANTIC_COLOR, broadcast ? 0 : i);

      if (ctx->key->alpha_to_one)
         color.chan[3] = r600x_llvm_float(ctx->ll, 1);
      abi_export_vector(ctx, VLIW_EXPORT_PIXEL, i, color.chan);
   }
   if (!ctx->key->color_exports)
      abi_export(ctx, VLIW_EXPORT_PIXEL, 0, (LLVMValueRef[4]){0});

   ctx->program->pixel.color_exports = MAX2(ctx->key->color_exports, 1);
   ctx->program->pixel.broadcasts_color = broadcast && ctx->chip->level == R600;
}

static void
export_depth(struct abi_context *ctx, const struct r600x_llvm_output *outputs)
{
   struct abi_pixel_config *config = &ctx->program->pixel;
   LLVMValueRef data[4] = {
      find_output(ctx, outputs, TGSI_SEMANTIC_POSITION, 0).chan[2],
      find_output(ctx, outputs, TGSI_SEMANTIC_STENCIL, 0).chan[1],
      find_output(ctx, outputs, TGSI_SEMANTIC_SAMPLEMASK, 0).chan[0],
   };

   config->exports_depth = data[0];
   config->exports_stencil = data[1];
   config->exports_sample_mask = data[2];
   config->depth_layout = ctx->tgsi->properties[TGSI_PROPERTY_FS_DEPTH_LAYOUT];
   if (data[0] || data[1] || data[2])
      abi_export(ctx, VLIW_EXPORT_PIXEL, DEPTH_EXPORT, data);
}

static void
finish(struct r600x_llvm_stage *hooks, const struct r600x_llvm_output *outputs)
{
   export_depth(abi_context(hooks), outputs);
   export_colors(abi_context(hooks), outputs);
}

void
abi_init_fragment(struct abi_context *ctx)
{
   lay_out_inputs(ctx);
   ctx->hooks.load_input = load_input;
   ctx->hooks.load_system_value = load_system_value;
   ctx->hooks.interpolate = ctx->chip->level >= EVERGREEN ? interpolate : NULL;
   ctx->hooks.derivative = derivative;
   ctx->hooks.kill = kill_pixels;
   ctx->hooks.finish = finish;
}
