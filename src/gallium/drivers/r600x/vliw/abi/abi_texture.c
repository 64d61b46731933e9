/* SPDX-License-Identifier: MIT */

/* Texturing. A fetch takes one vector: the coordinates, a layer or face in z,
 * and in w the level, the bias or the depth reference. With both of the last,
 * the reference moves to z.
 */

#include "abi_context.h"

#include "tgsi/tgsi_util.h"

#define UNNORMALIZED_XY 0x3
#define UNNORMALIZED_Z  0x4
#define INST_MOD_FMASK  1
#define INST_MOD_FINE   1

/* What the state layer keeps of a view before Evergreen, in dwords. */
enum {
   VIEW_MASKS,
   VIEW_ALPHA = 4,
   VIEW_TEXELS,
   VIEW_SIZE = 8
};

struct sample {
   struct vliw_fetch fetch;
   struct vliw_fetch_args args;
};

static bool
is_cube(enum tgsi_texture_type target)
{
   return target == TGSI_TEXTURE_CUBE || target == TGSI_TEXTURE_SHADOWCUBE ||
          target == TGSI_TEXTURE_CUBE_ARRAY || target == TGSI_TEXTURE_SHADOWCUBE_ARRAY;
}

static bool
is_rect(enum tgsi_texture_type target)
{
   return target == TGSI_TEXTURE_RECT || target == TGSI_TEXTURE_SHADOWRECT;
}

static bool
is_array(enum tgsi_texture_type target)
{
   switch (target) {
   case TGSI_TEXTURE_1D_ARRAY:
   case TGSI_TEXTURE_2D_ARRAY:
   case TGSI_TEXTURE_SHADOW1D_ARRAY:
   case TGSI_TEXTURE_SHADOW2D_ARRAY:
   case TGSI_TEXTURE_2D_ARRAY_MSAA:
   case TGSI_TEXTURE_CUBE_ARRAY:
   case TGSI_TEXTURE_SHADOWCUBE_ARRAY:
      return true;
   default:
      return false;
   }
}

/* The coordinates that come before the layer. */
static unsigned
dimensions(enum tgsi_texture_type target)
{
   return tgsi_util_get_texture_coord_dim(target) - is_array(target);
}

static void
begin_sample(struct sample *s, unsigned op, struct r600x_llvm_index resource)
{
   memset(s, 0, sizeof(*s));
   s->fetch.op = op;
   s->fetch.resource = resource.base;
   s->fetch.index_resource = resource.offset != NULL;
   s->args.index = resource.offset;
}

static struct r600x_llvm_index
view_resource(const struct r600x_llvm_texture *t)
{
   return (struct r600x_llvm_index){ABI_FIRST_VIEW + t->unit.base, t->unit.offset};
}

static void
begin_view_sample(struct sample *s, unsigned op, const struct r600x_llvm_texture *t)
{
   begin_sample(s, op, view_resource(t));
   s->fetch.tex.sampler = t->unit.base;
   s->fetch.index_sampler = s->fetch.index_resource;
}

void
abi_derivative(struct abi_context *ctx, enum tgsi_opcode opcode, const LLVMValueRef src[4],
               LLVMValueRef result[4])
{
   bool horizontal = opcode == TGSI_OPCODE_DDX || opcode == TGSI_OPCODE_DDX_FINE;
   struct sample s;

   begin_sample(&s, horizontal ? FETCH_OP_GET_GRADIENTS_H : FETCH_OP_GET_GRADIENTS_V,
                (struct r600x_llvm_index){ABI_FIRST_VIEW});
   if (opcode == TGSI_OPCODE_DDX_FINE || opcode == TGSI_OPCODE_DDY_FINE)
      s.fetch.tex.inst_mod = INST_MOD_FINE;
   for (unsigned chan = 0; chan < 4; chan++)
      s.args.coord[chan] = src[chan];
   vliw_build_fetch(ctx->vliw, &s.fetch, &s.args, result);
}

void
abi_texture_size(struct abi_context *ctx, struct r600x_llvm_index resource,
                 enum tgsi_texture_type target, LLVMValueRef lod, LLVMValueRef result[4])
{
   struct sample s;

   if (target == TGSI_TEXTURE_BUFFER) {
      struct vliw_fetch fetch = abi_dword_fetch(resource.base, 4);

      fetch.op = FETCH_OP_GET_BUFFER_RESINFO;
      abi_fetch_element(ctx, &fetch, NULL, resource.offset, result);
      return;
   }
   begin_sample(&s, FETCH_OP_GET_TEXTURE_RESINFO, resource);
   abi_splat(lod ? lod : r600x_llvm_int(ctx->ll, 0), s.args.coord);
   vliw_build_fetch(ctx->vliw, &s.fetch, &s.args, result);
}

static void
query_size(struct abi_context *ctx, const struct r600x_llvm_texture *t, unsigned mask,
           LLVMValueRef result[4])
{
   if (t->target == TGSI_TEXTURE_BUFFER && ctx->chip->level < EVERGREEN) {
      result[0] =
         abi_view_constant(ctx, (struct r600x_llvm_index){VIEW_SIZE * t->unit.base + VIEW_TEXELS});
      return;
   }
   abi_texture_size(ctx, view_resource(t), t->target, t->lod, result);
   if (is_cube(t->target) && is_array(t->target) && mask & TGSI_WRITEMASK_Z)
      result[2] = abi_view_constant(ctx, t->unit);
}

static void
query_samples(struct abi_context *ctx, const struct r600x_llvm_texture *t, LLVMValueRef result[4])
{
   struct sample s;

   begin_sample(&s, FETCH_OP_GET_NUMBER_OF_SAMPLES, view_resource(t));
   abi_splat(r600x_llvm_int(ctx->ll, 0), s.args.coord);
   vliw_build_fetch(ctx->vliw, &s.fetch, &s.args, result);
   abi_splat(result[3], result);
}

static void
load_buffer(struct abi_context *ctx, const struct r600x_llvm_texture *t, unsigned mask,
            LLVMValueRef result[4])
{
   struct vliw_fetch fetch = abi_formatted_fetch(ABI_FIRST_VIEW + t->unit.base);
   int view = VIEW_SIZE * t->unit.base;

   abi_fetch_element(ctx, &fetch, t->coord[0], t->unit.offset, result);
   if (ctx->chip->level >= EVERGREEN)
      return;

   /* The resource has no swizzle for the channels that its format lacks. All have x. */
   u_foreach_bit (chan, mask & ~TGSI_WRITEMASK_X) {
      LLVMValueRef keep =
         abi_view_constant(ctx, (struct r600x_llvm_index){view + VIEW_MASKS + chan});

      result[chan] = r600x_llvm_binary(ctx->ll, LLVMAnd, result[chan], keep);
   }
   if (mask & TGSI_WRITEMASK_W) {
      LLVMValueRef alpha = abi_view_constant(ctx, (struct r600x_llvm_index){view + VIEW_ALPHA});

      result[3] = r600x_llvm_binary(ctx->ll, LLVMOr, result[3], alpha);
   }
}

/* From Evergreen on, FMASK says in four bits where each sample is stored. */
static LLVMValueRef
stored_sample(struct abi_context *ctx, struct sample *s, LLVMValueRef sample)
{
   struct r600x_llvm *ll = ctx->ll;
   struct sample fmask;
   LLVMValueRef places[4];

   memcpy(&fmask, s, sizeof(fmask));
   fmask.fetch.tex.inst_mod = INST_MOD_FMASK;
   fmask.fetch.tex.unnormalized = 0xf;
   fmask.args.coord[3] = r600x_llvm_int(ll, 0);
   vliw_build_fetch(ctx->vliw, &fmask.fetch, &fmask.args, places);
   return vliw_build_alu(ctx->vliw, ALU_OP3_BFE_UINT, places[0],
                         r600x_llvm_binary_imm(ll, LLVMShl, sample, 2), r600x_llvm_int(ll, 4));
}

static void
load_texel(struct abi_context *ctx, const struct r600x_llvm_texture *t, LLVMValueRef result[4])
{
   unsigned count = dimensions(t->target);
   struct sample s;

   begin_view_sample(&s, FETCH_OP_LD, t);
   abi_splat(r600x_llvm_int(ctx->ll, 0), s.args.coord);
   for (unsigned i = 0; i < count; i++) {
      s.args.coord[i] = t->offset[i]
                           ? r600x_llvm_binary(ctx->ll, LLVMAdd, t->coord[i], t->offset[i])
                           : t->coord[i];
   }
   if (is_array(t->target)) {
      s.args.coord[2] = t->coord[count];
      s.fetch.tex.unnormalized = UNNORMALIZED_Z;
   }

   if (t->sample)
      s.args.coord[3] =
         ctx->chip->level >= EVERGREEN ? stored_sample(ctx, &s, t->sample) : t->sample;
   else if (t->lod)
      s.args.coord[3] = t->lod;
   vliw_build_fetch(ctx->vliw, &s.fetch, &s.args, result);
}

/* Where a direction meets a face: at `scale` * (s, t) from its middle. */
struct cube_point {
   LLVMValueRef s, t, scale, face;
};

static struct cube_point
project_on_cube(struct abi_context *ctx, const LLVMValueRef v[3])
{
   LLVMValueRef src[4][3] = {{v[2], v[1]}, {v[2], v[0]}, {v[0], v[2]}, {v[1], v[2]}};
   LLVMValueRef cube[4];
   struct vliw_bundle bundle;

   memset(&bundle, 0, sizeof(bundle));
   bundle.op = ALU_OP2_CUBE;
   bundle.num_slots = 4;
   bundle.write_mask = 0xf;
   vliw_build_bundle(ctx->vliw, &bundle, src, cube);

   LLVMValueRef edge = r600x_llvm_call(ctx->ll, R600X_LLVM_FABS, cube[2], NULL);

   return (struct cube_point){cube[1], cube[0], r600x_llvm_rcp(ctx->ll, edge), cube[3]};
}

/* Turns the derivative `d` of the direction `v` into that of the point on its face. */
static void
project_gradient(struct abi_context *ctx, const struct cube_point *point, const LLVMValueRef v[3],
                 const LLVMValueRef d[3], LLVMValueRef gradient[4])
{
   struct r600x_llvm *ll = ctx->ll;
   LLVMValueRef past_x = r600x_llvm_fcmp(ll, LLVMRealOGE, point->face, r600x_llvm_float(ll, 2));
   LLVMValueRef on_z = r600x_llvm_fcmp(ll, LLVMRealOGE, point->face, r600x_llvm_float(ll, 4));
   LLVMValueRef major =
      r600x_llvm_select(ll, on_z, v[2], r600x_llvm_select(ll, past_x, v[1], v[0]));
   LLVMValueRef d_major =
      r600x_llvm_select(ll, on_z, d[2], r600x_llvm_select(ll, past_x, d[1], d[0]));
   LLVMValueRef sign =
      r600x_llvm_select(ll, r600x_llvm_fcmp(ll, LLVMRealOGE, major, r600x_llvm_float(ll, 0)),
                        r600x_llvm_float(ll, 1), r600x_llvm_float(ll, -1));
   LLVMValueRef signed_x = r600x_llvm_binary(ll, LLVMFMul, d[0], sign);
   LLVMValueRef signed_z = r600x_llvm_binary(ll, LLVMFMul, d[2], sign);
   LLVMValueRef minus_y = r600x_llvm_fneg(ll, d[1]);
   LLVMValueRef ds = r600x_llvm_select(
      ll, on_z, signed_x, r600x_llvm_select(ll, past_x, d[0], r600x_llvm_fneg(ll, signed_z)));
   LLVMValueRef dt =
      r600x_llvm_select(ll, on_z, minus_y, r600x_llvm_select(ll, past_x, signed_z, minus_y));
   /* The quotient rule. */
   LLVMValueRef shrink =
      r600x_llvm_fneg(ll, r600x_llvm_binary(ll, LLVMFMul, d_major, r600x_llvm_rcp(ll, major)));

   gradient[0] = r600x_llvm_binary(ll, LLVMFMul, abi_mad(ctx, point->s, shrink, ds), point->scale);
   gradient[1] = r600x_llvm_binary(ll, LLVMFMul, abi_mad(ctx, point->t, shrink, dt), point->scale);
}

static void
set_cube_coords(struct abi_context *ctx, const struct r600x_llvm_texture *t, LLVMValueRef layer,
                struct sample *s)
{
   struct r600x_llvm *ll = ctx->ll;
   struct cube_point point = project_on_cube(ctx, t->coord);

   /* A face spans 1 to 2, and the cubes of an array are 8 faces apart. */
   s->args.coord[0] = abi_mad(ctx, point.s, point.scale, r600x_llvm_float(ll, 1.5f));
   s->args.coord[1] = abi_mad(ctx, point.t, point.scale, r600x_llvm_float(ll, 1.5f));
   s->args.coord[2] = point.face;
   if (layer) {
      layer = r600x_llvm_call(ll, R600X_LLVM_MAXNUM, layer, r600x_llvm_float(ll, 0));
      s->args.coord[2] = abi_mad(ctx, layer, r600x_llvm_float(ll, 8), point.face);
   }
   if (t->ddx[0]) {
      project_gradient(ctx, &point, t->coord, t->ddx, s->args.gradient_h);
      project_gradient(ctx, &point, t->coord, t->ddy, s->args.gradient_v);
   }
}

static void
set_coords(struct abi_context *ctx, const struct r600x_llvm_texture *t, struct sample *s)
{
   unsigned count = dimensions(t->target);
   LLVMValueRef layer = NULL;

   if (is_array(t->target) && t->opcode != TGSI_OPCODE_LODQ)
      layer = r600x_llvm_call(ctx->ll, R600X_LLVM_RINT, t->coord[count], NULL);
   if (is_array(t->target) || is_cube(t->target))
      s->fetch.tex.unnormalized = UNNORMALIZED_Z;
   else if (is_rect(t->target))
      s->fetch.tex.unnormalized = UNNORMALIZED_XY;

   if (t->opcode == TGSI_OPCODE_TXD) {
      abi_splat(r600x_llvm_int(ctx->ll, 0), s->args.gradient_h);
      abi_splat(r600x_llvm_int(ctx->ll, 0), s->args.gradient_v);
   }
   if (is_cube(t->target)) {
      set_cube_coords(ctx, t, layer, s);
      return;
   }

   s->args.coord[2] = layer;
   for (unsigned i = 0; i < count; i++) {
      s->args.coord[i] = t->coord[i];
      if (t->ddx[i]) {
         s->args.gradient_h[i] = t->ddx[i];
         s->args.gradient_v[i] = t->ddy[i];
      }
   }
}

/* Returns false if an offset is not constant. Only a gather defines one that does not fit. */
static bool
set_constant_offsets(struct abi_context *ctx, const struct r600x_llvm_texture *t, struct sample *s)
{
   uint32_t bits[3] = {0};

   for (unsigned i = 0; i < dimensions(t->target); i++) {
      if (!r600x_llvm_get_bits(ctx->ll, t->offset[i], &bits[i]) ||
          (t->opcode == TGSI_OPCODE_TG4 && bits[i] + 8 > 15))
         return false;
   }
   for (unsigned i = 0; i < 3; i++)
      s->fetch.tex.offset[i] = (int8_t)(2 * CLAMP((int32_t)bits[i], -8, 7));
   return true;
}

/* The size of a texel of level 0, in the first two coordinates. */
static void
texel_size(struct abi_context *ctx, const struct r600x_llvm_texture *t, LLVMValueRef size[4])
{
   struct r600x_llvm *ll = ctx->ll;

   if (is_rect(t->target)) {
      abi_splat(r600x_llvm_float(ll, 1), size);
      return;
   }
   abi_texture_size(ctx, view_resource(t), t->target, NULL, size);
   for (unsigned i = 0; i < 2; i++) {
      size[i] = r600x_llvm_rcp(
         ll, LLVMBuildSIToFP(ll->builder, r600x_llvm_as_int(ll, size[i]), ll->f32, ""));
   }
}

static void
gather(struct abi_context *ctx, const struct r600x_llvm_texture *t, LLVMValueRef result[4])
{
   /* Before Cayman, the texels come in another order than OpenGL's. */
   static const uint8_t orders[2][4] = {{1, 2, 0, 3}, {0, 1, 2, 3}};
   LLVMValueRef zero = r600x_llvm_int(ctx->ll, 0), texels[4], size[4];
   struct sample s;

   begin_view_sample(&s, t->compare ? FETCH_OP_GATHER4_C : FETCH_OP_GATHER4, t);
   set_coords(ctx, t, &s);
   s.args.coord[3] = t->compare;
   s.fetch.tex.inst_mod = t->compare ? 0 : t->component;

   /* Integer formats force point sampling, which skips the half-texel shift. */
   if (t->return_type == TGSI_RETURN_TYPE_SINT || t->return_type == TGSI_RETURN_TYPE_UINT) {
      texel_size(ctx, t, size);
      for (unsigned i = 0; i < 2; i++)
         s.args.coord[i] = abi_mad(ctx, size[i], r600x_llvm_float(ctx->ll, -0.5f), s.args.coord[i]);
   }
   if (!set_constant_offsets(ctx, t, &s)) {
      s.fetch.op = t->compare ? FETCH_OP_GATHER4_C_O : FETCH_OP_GATHER4_O;
      for (unsigned i = 0; i < 4; i++)
         s.args.offsets[i] = i < 2 && t->offset[i] ? t->offset[i] : zero;
   }

   vliw_build_fetch(ctx->vliw, &s.fetch, &s.args, texels);
   for (unsigned i = 0; i < 4; i++)
      result[i] = texels[orders[ctx->chip->level == CAYMAN][i]];
}

static void
query_lod(struct abi_context *ctx, const struct r600x_llvm_texture *t, LLVMValueRef result[4])
{
   LLVMValueRef lod[4];
   struct sample s;

   begin_view_sample(&s, FETCH_OP_GET_LOD, t);
   set_coords(ctx, t, &s);
   vliw_build_fetch(ctx->vliw, &s.fetch, &s.args, lod);
   result[0] = lod[1];
   result[1] = lod[0];
}

/* Replaces a bias with the gradients that have the same effect. */
static void
bias_to_gradients(struct abi_context *ctx, struct r600x_llvm_texture *t)
{
   LLVMValueRef factor = r600x_llvm_call(ctx->ll, R600X_LLVM_EXP2, t->lod, NULL);
   LLVMValueRef coord[4] = {0}, ddx[4], ddy[4];
   unsigned count = dimensions(t->target);

   memcpy((void *)coord, (const void *)t->coord, count * sizeof(*coord));
   abi_derivative(ctx, TGSI_OPCODE_DDX, coord, ddx);
   abi_derivative(ctx, TGSI_OPCODE_DDY, coord, ddy);
   for (unsigned i = 0; i < count; i++) {
      t->ddx[i] = r600x_llvm_binary(ctx->ll, LLVMFMul, ddx[i], factor);
      t->ddy[i] = r600x_llvm_binary(ctx->ll, LLVMFMul, ddy[i], factor);
   }
   t->opcode = TGSI_OPCODE_TXD;
   t->lod = NULL;
}

/* Replaces a level with a step of one of its texels in each direction. */
static void
lod_to_gradients(struct abi_context *ctx, const struct r600x_llvm_texture *t, struct sample *s)
{
   LLVMValueRef factor = r600x_llvm_call(ctx->ll, R600X_LLVM_EXP2, t->lod, NULL);
   LLVMValueRef size[4];

   texel_size(ctx, t, size);
   abi_splat(r600x_llvm_int(ctx->ll, 0), s->args.gradient_h);
   abi_splat(r600x_llvm_int(ctx->ll, 0), s->args.gradient_v);
   s->args.gradient_h[0] = r600x_llvm_binary(ctx->ll, LLVMFMul, size[0], factor);
   if (dimensions(t->target) > 1)
      s->args.gradient_v[1] = r600x_llvm_binary(ctx->ll, LLVMFMul, size[1], factor);
   s->fetch.op = FETCH_OP_SAMPLE_C_G;
}

static unsigned
sample_opcode(const struct r600x_llvm_texture *t)
{
   switch (t->opcode) {
   case TGSI_OPCODE_TXB:
      return t->compare ? FETCH_OP_SAMPLE_C_LB : FETCH_OP_SAMPLE_LB;
   case TGSI_OPCODE_TXL:
      return t->compare ? FETCH_OP_SAMPLE_C_L : FETCH_OP_SAMPLE_L;
   case TGSI_OPCODE_TXD:
      return t->compare ? FETCH_OP_SAMPLE_C_G : FETCH_OP_SAMPLE_G;
   case TGSI_OPCODE_TEX_LZ:
      return t->compare ? FETCH_OP_SAMPLE_C_LZ : FETCH_OP_SAMPLE_LZ;
   default:
      return t->compare ? FETCH_OP_SAMPLE_C : FETCH_OP_SAMPLE;
   }
}

/* A level or bias of zero needs no operand. */
static void
simplify_lod(struct abi_context *ctx, struct r600x_llvm_texture *t)
{
   bool has_derivatives = ctx->tgsi->stage == PIPE_SHADER_FRAGMENT;
   uint32_t bits;

   if (!has_derivatives && t->opcode == TGSI_OPCODE_TXB)
      t->opcode = TGSI_OPCODE_TXL;
   if (t->lod && r600x_llvm_get_bits(ctx->ll, t->lod, &bits) && !(bits << 1)) {
      t->opcode = t->opcode == TGSI_OPCODE_TXB ? TGSI_OPCODE_TEX : TGSI_OPCODE_TEX_LZ;
      t->lod = NULL;
   }
   if (!has_derivatives && t->opcode == TGSI_OPCODE_TEX)
      t->opcode = TGSI_OPCODE_TEX_LZ;
}

static void
sample(struct abi_context *ctx, struct r600x_llvm_texture *t, LLVMValueRef result[4])
{
   bool z_is_taken = is_array(t->target) || is_cube(t->target);
   struct sample s;

   simplify_lod(ctx, t);
   if (t->compare && z_is_taken && t->opcode == TGSI_OPCODE_TXB)
      bias_to_gradients(ctx, t);

   begin_view_sample(&s, sample_opcode(t), t);
   set_coords(ctx, t, &s);
   s.args.coord[3] = t->compare ? t->compare : t->lod;
   if (t->compare && t->lod && z_is_taken) {
      lod_to_gradients(ctx, t, &s);
   } else if (t->compare && t->lod) {
      s.args.coord[2] = t->compare;
      s.args.coord[3] = t->lod;
   }
   if (!set_constant_offsets(ctx, t, &s))
      r600x_llvm_fail(ctx->ll, "a texel offset is not a constant");
   vliw_build_fetch(ctx->vliw, &s.fetch, &s.args, result);
}

static void
texture(struct r600x_llvm_stage *hooks, const struct r600x_llvm_texture *original, unsigned mask,
        LLVMValueRef result[4])
{
   struct abi_context *ctx = abi_context(hooks);
   struct r600x_llvm_texture t = *original;

   t.unit = abi_fold_index(ctx, t.unit);
   if ((unsigned)t.unit.base >= NUM_TEX_UNITS)
      return;
   if (ctx->chip->level < EVERGREEN && (t.unit.offset || t.opcode == TGSI_OPCODE_TG4)) {
      r600x_llvm_fail(ctx->ll, "chips before Evergreen can neither index samplers nor gather");
      return;
   }

   switch (t.opcode) {
   case TGSI_OPCODE_TXQ:
      query_size(ctx, &t, mask, result);
      break;
   case TGSI_OPCODE_TXQS:
      query_samples(ctx, &t, result);
      break;
   case TGSI_OPCODE_LODQ:
      query_lod(ctx, &t, result);
      break;
   case TGSI_OPCODE_TG4:
      gather(ctx, &t, result);
      break;
   case TGSI_OPCODE_TXF:
      if (t.target == TGSI_TEXTURE_BUFFER)
         load_buffer(ctx, &t, mask, result);
      else
         load_texel(ctx, &t, result);
      break;
   default:
      sample(ctx, &t, result);
   }
}

void
abi_init_textures(struct abi_context *ctx)
{
   ctx->hooks.texture = texture;
}
