/* SPDX-License-Identifier: MIT */

/* Texture instructions. The hardware addresses a cube as a face and two
 * coordinates in [1, 2], and truncates layers, so both are prepared here.
 */

#include "gcn_context.h"

#define OFFSET_BITS       6
#define FMASK_SAMPLE_BITS 4
#define FACES_PER_LAYER   8
#define CUBE_COORD_CENTRE 1.5f
#define FIRST_Y_FACE      2
#define FIRST_Z_FACE      4

enum ac_image_dim
gcn_image_dim(enum tgsi_texture_type target)
{
   switch (target) {
   case TGSI_TEXTURE_1D:
   case TGSI_TEXTURE_SHADOW1D:
      return ac_image_1d;
   case TGSI_TEXTURE_1D_ARRAY:
   case TGSI_TEXTURE_SHADOW1D_ARRAY:
      return ac_image_1darray;
   case TGSI_TEXTURE_2D_ARRAY:
   case TGSI_TEXTURE_SHADOW2D_ARRAY:
      return ac_image_2darray;
   case TGSI_TEXTURE_3D:
      return ac_image_3d;
   case TGSI_TEXTURE_CUBE:
   case TGSI_TEXTURE_SHADOWCUBE:
   case TGSI_TEXTURE_CUBE_ARRAY:
   case TGSI_TEXTURE_SHADOWCUBE_ARRAY:
      return ac_image_cube;
   case TGSI_TEXTURE_2D_MSAA:
      return ac_image_2dmsaa;
   case TGSI_TEXTURE_2D_ARRAY_MSAA:
      return ac_image_2darraymsaa;
   default:
      return ac_image_2d;
   }
}

void
gcn_read_image(struct gcn_context *ctx, struct ac_image_args *image, unsigned mask,
               LLVMValueRef result[4])
{
   unsigned count = 0;

   image->dmask = mask;

   LLVMValueRef packed = ac_build_image_opcode(&ctx->ac, image);
   u_foreach_bit (chan, mask)
      result[chan] = gcn_element(ctx, packed, count++);
}

void
gcn_locate_sample(struct gcn_context *ctx, struct ac_image_args *image, LLVMValueRef fmask,
                  LLVMValueRef sample)
{
   const bool is_array = image->dim == ac_image_2darraymsaa;
   struct ac_image_args map = {
      .opcode = ac_image_load,
      .dim = is_array ? ac_image_2darray : ac_image_2d,
      .attributes = AC_ATTR_INVARIANT_LOAD,
      .resource = fmask,
      .coords = {image->coords[0], image->coords[1], image->coords[2]},
   };
   LLVMValueRef places[4];

   gcn_read_image(ctx, &map, TGSI_WRITEMASK_X, places);

   /* A field's top bit marks a sample that was never written. */
   LLVMValueRef place =
      ac_build_bfe(&ctx->ac, places[0], gcn_scale(ctx, sample, FMASK_SAMPLE_BITS, 0),
                   gcn_int(ctx, FMASK_SAMPLE_BITS - 1), false);
   image->coords[2 + is_array] =
      r600x_llvm_select(ctx->ll, gcn_element(ctx, fmask, 1), place, sample);
}

static void
fetch(struct gcn_context *ctx, const struct r600x_llvm_texture *texture,
      struct ac_image_args *image, unsigned mask, LLVMValueRef result[4])
{
   for (unsigned i = 0; i < 3 && texture->coord[i]; i++)
      image->coords[i] = gcn_add(ctx, texture->coord[i], texture->offset[i]);

   image->opcode = ac_image_load;
   if (image->dim == ac_image_cube)
      image->dim = ac_image_2darray;
   if (texture->sample) {
      gcn_locate_sample(ctx, image,
                        gcn_texture_descriptor(ctx, texture->unit, texture->target, GCN_FMASK),
                        texture->sample);
   } else if (!LLVMIsNull(texture->lod)) {
      image->opcode = ac_image_load_mip;
      image->lod = texture->lod;
   }
   gcn_read_image(ctx, image, mask, result);
}

static LLVMValueRef
at_least(struct gcn_context *ctx, LLVMValueRef x, float limit)
{
   return r600x_llvm_fcmp(ctx->ll, LLVMRealOGE, x, gcn_float(ctx, limit));
}

/* Carries a gradient onto the face. With s = sc / m, ds = (dsc - s * dm) / m,
 * where m is twice the magnitude of the major coordinate.
 */
static void
project_gradient(struct gcn_context *ctx, const LLVMValueRef d[3], LLVMValueRef face,
                 LLVMValueRef major, const LLVMValueRef on_face[2], LLVMValueRef result[2])
{
   struct r600x_llvm *ll = ctx->ll;
   LLVMValueRef is_z = at_least(ctx, face, FIRST_Z_FACE);
   LLVMValueRef is_y_or_z = at_least(ctx, face, FIRST_Y_FACE);
   LLVMValueRef is_y = r600x_llvm_binary(ll, LLVMXor, is_y_or_z, is_z);
   LLVMValueRef sign =
      r600x_llvm_select(ll, at_least(ctx, major, 0), gcn_float(ctx, 1), gcn_float(ctx, -1));
   LLVMValueRef scale = r600x_llvm_rcp(ll, r600x_llvm_call(ll, R600X_LLVM_FABS, major, NULL));
   LLVMValueRef along[3];

   for (unsigned i = 0; i < 3; i++)
      along[i] = gcn_fmul(ctx, d[i], sign);

   LLVMValueRef half_dm =
      r600x_llvm_select(ll, is_z, along[2], r600x_llvm_select(ll, is_y, along[1], along[0]));
   LLVMValueRef dm = gcn_fadd(ctx, half_dm, half_dm);
   LLVMValueRef across[2];

   across[0] = r600x_llvm_select(ll, is_y, d[0], r600x_llvm_fneg(ll, along[2]));
   across[0] = r600x_llvm_select(ll, is_z, along[0], across[0]);
   across[1] = r600x_llvm_select(ll, is_y, along[2], r600x_llvm_fneg(ll, d[1]));
   for (unsigned i = 0; i < 2; i++)
      result[i] = gcn_fmul(ctx, gcn_fsub(ctx, across[i], gcn_fmul(ctx, on_face[i], dm)), scale);
}

static void
address_cube(struct gcn_context *ctx, const struct r600x_llvm_texture *texture,
             struct ac_image_args *image)
{
   static const char *const names[] = {"llvm.amdgcn.cubesc", "llvm.amdgcn.cubetc",
                                       "llvm.amdgcn.cubeid", "llvm.amdgcn.cubema"};
   struct r600x_llvm *ll = ctx->ll;
   LLVMValueRef layer = image->coords[3], parts[4], on_face[2];

   for (unsigned i = 0; i < 4; i++)
      parts[i] = ac_build_intrinsic(&ctx->ac, names[i], ctx->ac.f32, image->coords, 3, 0);

   LLVMValueRef face = parts[2], major = parts[3];
   LLVMValueRef scale = r600x_llvm_rcp(ll, r600x_llvm_call(ll, R600X_LLVM_FABS, major, NULL));
   for (unsigned i = 0; i < 2; i++) {
      on_face[i] = gcn_fmul(ctx, parts[i], scale);
      image->coords[i] = gcn_fadd(ctx, on_face[i], gcn_float(ctx, CUBE_COORD_CENTRE));
   }
   if (texture->opcode == TGSI_OPCODE_TXD) {
      project_gradient(ctx, texture->ddx, face, major, on_face, &image->derivs[0]);
      project_gradient(ctx, texture->ddy, face, major, on_face, &image->derivs[2]);
   }

   /* The hardware's own clamp of a negative layer would lose the face. */
   image->coords[2] = face;
   if (layer) {
      layer = r600x_llvm_call(ll, R600X_LLVM_MAXNUM, layer, NULL);
      image->coords[2] = gcn_fadd(ctx, gcn_fmul(ctx, layer, gcn_float(ctx, FACES_PER_LAYER)), face);
   }
}

static void
address(struct gcn_context *ctx, const struct r600x_llvm_texture *texture,
        struct ac_image_args *image)
{
   const bool is_array = tgsi_is_array_sampler(texture->target);
   const unsigned dimensions = tgsi_util_get_texture_coord_dim(texture->target) - is_array;

   for (unsigned i = 0; i < dimensions; i++) {
      image->coords[i] = texture->coord[i];
      image->derivs[i] = texture->ddx[i];
      image->derivs[dimensions + i] = texture->ddy[i];
      if (texture->offset[i]) {
         LLVMValueRef field = gcn_field(ctx, texture->offset[i], 0, OFFSET_BITS);

         image->offset = r600x_llvm_binary(ctx->ll, LLVMOr, image->offset,
                                           r600x_llvm_binary_imm(ctx->ll, LLVMShl, field, 8 * i));
      }
   }
   if (is_array) {
      image->coords[dimensions] =
         r600x_llvm_call(ctx->ll, R600X_LLVM_RINT, texture->coord[dimensions], NULL);
   }
   if (image->dim == ac_image_cube)
      address_cube(ctx, texture, image);
}

/* Integer formats force nearest filtering, which moves a gather by half a
 * texel. On a cube, moving it back can cross to the wrong face; there the
 * commonest format is read as scaled instead. Returns whether it is, or NULL.
 */
static LLVMValueRef
correct_integer_gather(struct gcn_context *ctx, const struct r600x_llvm_texture *texture,
                       struct ac_image_args *image)
{
   struct r600x_llvm *ll = ctx->ll;
   LLVMValueRef size[4] = {0}, as_scaled = NULL;

   gcn_query_size(ctx, image->resource, TGSI_TEXTURE_2D, NULL, size);
   if (image->dim == ac_image_cube) {
      const unsigned scaled = texture->return_type == TGSI_RETURN_TYPE_UINT
                                 ? V_008F14_IMG_NUM_FORMAT_USCALED
                                 : V_008F14_IMG_NUM_FORMAT_SSCALED;
      LLVMValueRef format = r600x_llvm_binary_imm(ll, LLVMAnd, gcn_element(ctx, image->resource, 1),
                                                  ~C_008F14_DATA_FORMAT);
      LLVMValueRef edited = gcn_edit_descriptor(ctx, image->resource, 1, C_008F14_NUM_FORMAT,
                                                S_008F14_NUM_FORMAT(scaled));

      as_scaled = gcn_equals(ctx, format, S_008F14_DATA_FORMAT(V_008F14_IMG_DATA_FORMAT_8_8_8_8));
      image->resource = LLVMBuildSelect(ctx->ac.builder, as_scaled, edited, image->resource, "");
   }

   for (unsigned i = 0; i < 2; i++) {
      LLVMValueRef step = gcn_float(ctx, 0.5f);

      if (!image->unorm) {
         LLVMValueRef texels = LLVMBuildUIToFP(ctx->ac.builder, size[i], ctx->ac.f32, "");
         step = gcn_fmul(ctx, step, r600x_llvm_rcp(ll, texels));
      }
      image->coords[i] =
         gcn_fsub(ctx, image->coords[i], r600x_llvm_select(ll, as_scaled, NULL, step));
   }
   return as_scaled;
}

static void
gather(struct gcn_context *ctx, const struct r600x_llvm_texture *texture,
       struct ac_image_args *image, unsigned mask, LLVMValueRef result[4])
{
   const bool is_signed = texture->return_type == TGSI_RETURN_TYPE_SINT;
   LLVMValueRef as_scaled = NULL;

   if (is_signed || texture->return_type == TGSI_RETURN_TYPE_UINT)
      as_scaled = correct_integer_gather(ctx, texture, image);

   image->opcode = ac_image_gather4;
   image->level_zero = true;
   image->dmask = BITFIELD_BIT(texture->component);
   image->sampler = gcn_edit_descriptor(ctx, image->sampler, 0, C_008F30_TRUNC_COORD, 0);

   LLVMValueRef texels = ac_build_image_opcode(&ctx->ac, image);
   u_foreach_bit (chan, mask) {
      result[chan] = gcn_element(ctx, texels, chan);
      if (as_scaled) {
         LLVMValueRef whole =
            ctx->alu.scalar(&ctx->alu, is_signed ? TGSI_OPCODE_F2I : TGSI_OPCODE_F2U,
                            (LLVMValueRef[4]){result[chan]});
         result[chan] = r600x_llvm_select(ctx->ll, as_scaled, whole, result[chan]);
      }
   }
}

static void
sample(struct gcn_context *ctx, const struct r600x_llvm_texture *texture,
       struct ac_image_args *image, unsigned mask, LLVMValueRef result[4])
{
   const enum tgsi_opcode opcode = texture->opcode;

   image->sampler = gcn_texture_descriptor(ctx, texture->unit, texture->target, GCN_SAMPLER);
   image->unorm =
      texture->target == TGSI_TEXTURE_RECT || texture->target == TGSI_TEXTURE_SHADOWRECT;
   image->compare = texture->compare;
   address(ctx, texture, image);

   if (opcode == TGSI_OPCODE_TG4) {
      gather(ctx, texture, image, mask, result);
      return;
   }

   image->opcode = opcode == TGSI_OPCODE_LODQ ? ac_image_get_lod : ac_image_sample;
   if (opcode == TGSI_OPCODE_TXL && LLVMIsNull(texture->lod))
      image->level_zero = true;
   else if (opcode == TGSI_OPCODE_TXL)
      image->lod = texture->lod;
   else if (opcode == TGSI_OPCODE_TXB && !LLVMIsNull(texture->lod))
      image->bias = texture->lod;
   /* What reads its neighbours must not sink into a branch. */
   if (opcode != TGSI_OPCODE_TXL && opcode != TGSI_OPCODE_TXD)
      image->attributes |= AC_ATTR_CONVERGENT;
   gcn_read_image(ctx, image, mask, result);
}

static void
texture(struct r600x_llvm_stage *stage, const struct r600x_llvm_texture *texture, unsigned mask,
        LLVMValueRef result[4])
{
   struct gcn_context *ctx = gcn_context(stage);
   struct ac_image_args image = {
      .dim = gcn_image_dim(texture->target),
      .attributes = AC_ATTR_INVARIANT_LOAD,
      .resource = gcn_texture_descriptor(ctx, texture->unit, texture->target, GCN_TEXELS),
   };
   const bool is_buffer = texture->target == TGSI_TEXTURE_BUFFER;

   if (texture->opcode == TGSI_OPCODE_TXQ) {
      gcn_query_size(ctx, image.resource, texture->target, texture->lod, result);
   } else if (texture->opcode == TGSI_OPCODE_TXQS) {
      result[0] = gcn_query_samples(ctx, image.resource, texture->target);
   } else if (texture->opcode == TGSI_OPCODE_TXF && is_buffer) {
      gcn_load_element(ctx, (struct gcn_buffer){image.resource, .access = ACCESS_CAN_REORDER},
                       texture->coord[0], mask, result);
   } else if (texture->opcode == TGSI_OPCODE_TXF) {
      fetch(ctx, texture, &image, mask, result);
   } else if (is_buffer || tgsi_is_msaa_target(texture->target)) {
      r600x_llvm_fail(ctx->ll, "a buffer or multisample texture cannot be sampled");
   } else if (texture->opcode == TGSI_OPCODE_TG4 && image.dim != ac_image_2d &&
              image.dim != ac_image_2darray && image.dim != ac_image_cube) {
      r600x_llvm_fail(ctx->ll, "TG4 needs a texture with two dimensions");
   } else {
      sample(ctx, texture, &image, mask, result);
   }
}

void
gcn_init_textures(struct gcn_context *ctx)
{
   ctx->hooks.texture = texture;
   ctx->hooks.takes_handles = true;
}
