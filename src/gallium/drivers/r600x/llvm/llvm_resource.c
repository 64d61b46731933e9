/* SPDX-License-Identifier: MIT */

/* Unpacks texture and memory instructions, so that no family has to know in
 * which channel of which operand TGSI keeps each argument.
 */

#include "llvm_translator.h"

#include "tgsi/tgsi_util.h"

static enum tgsi_opcode
plain_texture_opcode(enum tgsi_opcode opcode, bool has_derivatives)
{
   switch (opcode) {
   case TGSI_OPCODE_TEX:
   case TGSI_OPCODE_TEX2:
   case TGSI_OPCODE_TXP:
      return has_derivatives ? TGSI_OPCODE_TEX : TGSI_OPCODE_TXL;
   case TGSI_OPCODE_TXB:
   case TGSI_OPCODE_TXB2:
      return has_derivatives ? TGSI_OPCODE_TXB : TGSI_OPCODE_TXL;
   case TGSI_OPCODE_TXL2:
   case TGSI_OPCODE_TEX_LZ:
      return TGSI_OPCODE_TXL;
   case TGSI_OPCODE_TXF_LZ:
      return TGSI_OPCODE_TXF;
   default:
      return opcode;
   }
}

static void
cast_all(struct translator *t, LLVMValueRef *to, const LLVMValueRef *from, unsigned count,
         LLVMTypeRef type)
{
   for (unsigned i = 0; i < count; i++)
      to[i] = llvm_cast(t->ll, from[i], type);
}

static unsigned
count_dimensions(enum tgsi_texture_type target)
{
   return tgsi_util_get_texture_coord_dim(target) - tgsi_is_array_sampler(target);
}

static void
project(struct translator *t, struct r600x_llvm_texture *texture, LLVMValueRef q)
{
   LLVMValueRef scale = r600x_llvm_rcp(t->ll, q);

   for (unsigned i = 0; i < count_dimensions(texture->target); i++)
      texture->coord[i] = llvm_multiply(t, texture->coord[i], scale);
   if (texture->compare)
      texture->compare = llvm_multiply(t, texture->compare, scale);
}

static void
unpack_level(struct translator *t, struct r600x_llvm_texture *texture, LLVMValueRef src[3][4])
{
   LLVMValueRef lod = NULL;

   if (t->opcode == TGSI_OPCODE_TXB2 || t->opcode == TGSI_OPCODE_TXL2)
      lod = src[1][texture->target == TGSI_TEXTURE_SHADOWCUBE_ARRAY];
   else if (t->opcode != TGSI_OPCODE_TXP && t->opcode != TGSI_OPCODE_TEX &&
            t->opcode != TGSI_OPCODE_TEX2 && t->opcode != TGSI_OPCODE_TEX_LZ)
      lod = src[0][3];

   if (texture->opcode == TGSI_OPCODE_TXB || texture->opcode == TGSI_OPCODE_TXL)
      texture->lod = r600x_llvm_as_float(t->ll, lod);
   else if (texture->opcode == TGSI_OPCODE_TXF && tgsi_is_msaa_target(texture->target))
      texture->sample = r600x_llvm_as_int(t->ll, lod);
   else if (texture->opcode == TGSI_OPCODE_TXF)
      texture->lod = r600x_llvm_as_int(t->ll, lod);
}

static void
unpack_sampling(struct translator *t, struct r600x_llvm_texture *texture, LLVMValueRef src[3][4])
{
   struct r600x_llvm *ll = t->ll;
   const enum tgsi_texture_type target = texture->target;
   const unsigned dimensions = count_dimensions(target);
   const bool is_fetch = texture->opcode == TGSI_OPCODE_TXF;
   const bool is_query = texture->opcode == TGSI_OPCODE_LODQ;
   uint32_t component = 0;

   cast_all(t, texture->coord, src[0], tgsi_util_get_texture_coord_dim(target),
            is_fetch ? ll->i32 : ll->f32);
   if (tgsi_is_shadow_target(target) && !is_fetch && !is_query) {
      const unsigned place = tgsi_util_get_shadow_ref_src_index(target);
      texture->compare = r600x_llvm_as_float(ll, src[place / 4][place % 4]);
   }
   unpack_level(t, texture, src);

   if (t->opcode == TGSI_OPCODE_TXP)
      project(t, texture, src[0][3]);
   if (t->opcode == TGSI_OPCODE_TXD) {
      cast_all(t, texture->ddx, src[1], dimensions, ll->f32);
      cast_all(t, texture->ddy, src[2], dimensions, ll->f32);
   }
   if (t->opcode == TGSI_OPCODE_TG4 && !texture->compare &&
       !r600x_llvm_get_bits(ll, src[1][0], &component))
      r600x_llvm_fail(ll, "the component of TG4 is not a constant");
   texture->component = component % 4;

   if (t->inst->Texture.NumOffsets) {
      LLVMValueRef offset[4];
      llvm_read_offset(t, offset);
      cast_all(t, texture->offset, offset, dimensions, ll->i32);
   }
}

void
llvm_emit_texture(struct translator *t, unsigned mask, LLVMValueRef result[4])
{
   const unsigned sampler = t->inst->Instruction.NumSrcRegs - 1;
   struct r600x_llvm_texture texture = {
      .opcode = plain_texture_opcode(t->opcode, t->shader->stage == PIPE_SHADER_FRAGMENT),
      .target = t->inst->Texture.Texture,
      .unit = llvm_address(t, &t->inst->Src[sampler], &t->operands[sampler]).index,
   };
   LLVMValueRef src[3][4] = {0};

   texture.return_type =
      texture.unit.is_handle
         ? t->inst->Texture.ReturnType
         : t->shader->view_types[CLAMP(texture.unit.base, 0, PIPE_MAX_SHADER_SAMPLER_VIEWS - 1)];
   for (unsigned i = 0; i < sampler; i++)
      llvm_read(t, i, mask, src[i]);

   if (t->opcode == TGSI_OPCODE_TXQ)
      texture.lod = r600x_llvm_as_int(t->ll, src[0][0]);
   else if (t->opcode != TGSI_OPCODE_TXQS)
      unpack_sampling(t, &texture, src);

   if (HAS_HOOK(t, texture))
      t->stage->texture(t->stage, &texture, mask, result);
}

/* Gives a value of `type` in each channel that the instruction reads. */
static void
read_as(struct translator *t, unsigned src, LLVMTypeRef type, LLVMValueRef result[4])
{
   llvm_read(t, src, 0, result);
   u_foreach_bit (chan, r600x_tgsi_source_mask(t->inst, src, 0))
      result[chan] = llvm_cast(t->ll, result[chan], type);
}

void
llvm_emit_memory(struct translator *t, unsigned mask, LLVMValueRef result[4])
{
   const unsigned num_src = t->inst->Instruction.NumSrcRegs;
   const bool is_store = t->opcode == TGSI_OPCODE_STORE;
   const struct tgsi_full_src_register resource =
      is_store ? r600x_tgsi_dst_as_src(&t->inst->Dst[0]) : t->inst->Src[0];
   const unsigned address = is_store ? 0 : 1;
   struct r600x_llvm_memory memory = {
      .opcode = t->opcode,
      .file = resource.Register.File,
      .resource = llvm_address(t, &resource, &t->operands[is_store ? num_src : 0]),
      .info = t->inst->Memory,
   };

   if (address < num_src)
      read_as(t, address, t->ll->i32, memory.address);
   if (t->opcode == TGSI_OPCODE_ATOMCAS) {
      read_as(t, 2, t->ll->i32, memory.data);
      memory.compare = memory.data[0];
   }
   if (address + 1 < num_src)
      read_as(t, num_src - 1, t->ll->i32, memory.data);

   if (!HAS_HOOK(t, memory))
      return;
   if (is_store || t->opcode == TGSI_OPCODE_LOAD || t->opcode == TGSI_OPCODE_RESQ) {
      t->stage->memory(t->stage, &memory, mask, result);
   } else {
      t->stage->memory(t->stage, &memory, mask ? TGSI_WRITEMASK_X : 0, result);
      result[1] = result[2] = result[3] = result[0];
   }
}
