/* SPDX-License-Identifier: MIT */

/* The opcodes that r600x accepts, and the channels that each of them reads. */

#include "r600x_tgsi.h"

#include "tgsi/tgsi_info.h"
#include "tgsi/tgsi_util.h"

static const uint8_t classes[TGSI_OPCODE_LAST] = {
   [TGSI_OPCODE_MOV] = R600X_OP_CHANNEL,
   [TGSI_OPCODE_ADD] = R600X_OP_CHANNEL,
   [TGSI_OPCODE_MUL] = R600X_OP_CHANNEL,
   [TGSI_OPCODE_MAD] = R600X_OP_CHANNEL,
   [TGSI_OPCODE_FMA] = R600X_OP_CHANNEL,
   [TGSI_OPCODE_DIV] = R600X_OP_CHANNEL,
   [TGSI_OPCODE_LRP] = R600X_OP_CHANNEL,
   [TGSI_OPCODE_MIN] = R600X_OP_CHANNEL,
   [TGSI_OPCODE_MAX] = R600X_OP_CHANNEL,
   [TGSI_OPCODE_FRC] = R600X_OP_CHANNEL,
   [TGSI_OPCODE_FLR] = R600X_OP_CHANNEL,
   [TGSI_OPCODE_CEIL] = R600X_OP_CHANNEL,
   [TGSI_OPCODE_TRUNC] = R600X_OP_CHANNEL,
   [TGSI_OPCODE_ROUND] = R600X_OP_CHANNEL,
   [TGSI_OPCODE_SSG] = R600X_OP_CHANNEL,
   [TGSI_OPCODE_LDEXP] = R600X_OP_CHANNEL,
   [TGSI_OPCODE_CMP] = R600X_OP_CHANNEL,
   [TGSI_OPCODE_UCMP] = R600X_OP_CHANNEL,
   [TGSI_OPCODE_SLT] = R600X_OP_CHANNEL,
   [TGSI_OPCODE_SGE] = R600X_OP_CHANNEL,
   [TGSI_OPCODE_SEQ] = R600X_OP_CHANNEL,
   [TGSI_OPCODE_SNE] = R600X_OP_CHANNEL,
   [TGSI_OPCODE_SGT] = R600X_OP_CHANNEL,
   [TGSI_OPCODE_SLE] = R600X_OP_CHANNEL,
   [TGSI_OPCODE_FSLT] = R600X_OP_CHANNEL,
   [TGSI_OPCODE_FSGE] = R600X_OP_CHANNEL,
   [TGSI_OPCODE_FSEQ] = R600X_OP_CHANNEL,
   [TGSI_OPCODE_FSNE] = R600X_OP_CHANNEL,
   [TGSI_OPCODE_ARL] = R600X_OP_CHANNEL,
   [TGSI_OPCODE_ARR] = R600X_OP_CHANNEL,
   [TGSI_OPCODE_UARL] = R600X_OP_CHANNEL,
   [TGSI_OPCODE_F2I] = R600X_OP_CHANNEL,
   [TGSI_OPCODE_F2U] = R600X_OP_CHANNEL,
   [TGSI_OPCODE_I2F] = R600X_OP_CHANNEL,
   [TGSI_OPCODE_U2F] = R600X_OP_CHANNEL,
   [TGSI_OPCODE_UADD] = R600X_OP_CHANNEL,
   [TGSI_OPCODE_UMUL] = R600X_OP_CHANNEL,
   [TGSI_OPCODE_UMAD] = R600X_OP_CHANNEL,
   [TGSI_OPCODE_UMUL_HI] = R600X_OP_CHANNEL,
   [TGSI_OPCODE_IMUL_HI] = R600X_OP_CHANNEL,
   [TGSI_OPCODE_UDIV] = R600X_OP_CHANNEL,
   [TGSI_OPCODE_IDIV] = R600X_OP_CHANNEL,
   [TGSI_OPCODE_UMOD] = R600X_OP_CHANNEL,
   [TGSI_OPCODE_MOD] = R600X_OP_CHANNEL,
   [TGSI_OPCODE_INEG] = R600X_OP_CHANNEL,
   [TGSI_OPCODE_IABS] = R600X_OP_CHANNEL,
   [TGSI_OPCODE_ISSG] = R600X_OP_CHANNEL,
   [TGSI_OPCODE_UMIN] = R600X_OP_CHANNEL,
   [TGSI_OPCODE_UMAX] = R600X_OP_CHANNEL,
   [TGSI_OPCODE_IMIN] = R600X_OP_CHANNEL,
   [TGSI_OPCODE_IMAX] = R600X_OP_CHANNEL,
   [TGSI_OPCODE_SHL] = R600X_OP_CHANNEL,
   [TGSI_OPCODE_USHR] = R600X_OP_CHANNEL,
   [TGSI_OPCODE_ISHR] = R600X_OP_CHANNEL,
   [TGSI_OPCODE_AND] = R600X_OP_CHANNEL,
   [TGSI_OPCODE_OR] = R600X_OP_CHANNEL,
   [TGSI_OPCODE_XOR] = R600X_OP_CHANNEL,
   [TGSI_OPCODE_NOT] = R600X_OP_CHANNEL,
   [TGSI_OPCODE_USEQ] = R600X_OP_CHANNEL,
   [TGSI_OPCODE_USNE] = R600X_OP_CHANNEL,
   [TGSI_OPCODE_USLT] = R600X_OP_CHANNEL,
   [TGSI_OPCODE_USGE] = R600X_OP_CHANNEL,
   [TGSI_OPCODE_ISLT] = R600X_OP_CHANNEL,
   [TGSI_OPCODE_ISGE] = R600X_OP_CHANNEL,
   [TGSI_OPCODE_UBFE] = R600X_OP_CHANNEL,
   [TGSI_OPCODE_IBFE] = R600X_OP_CHANNEL,
   [TGSI_OPCODE_BFI] = R600X_OP_CHANNEL,
   [TGSI_OPCODE_BREV] = R600X_OP_CHANNEL,
   [TGSI_OPCODE_POPC] = R600X_OP_CHANNEL,
   [TGSI_OPCODE_LSB] = R600X_OP_CHANNEL,
   [TGSI_OPCODE_UMSB] = R600X_OP_CHANNEL,
   [TGSI_OPCODE_IMSB] = R600X_OP_CHANNEL,
   [TGSI_OPCODE_RCP] = R600X_OP_SCALAR,
   [TGSI_OPCODE_RSQ] = R600X_OP_SCALAR,
   [TGSI_OPCODE_SQRT] = R600X_OP_SCALAR,
   [TGSI_OPCODE_EX2] = R600X_OP_SCALAR,
   [TGSI_OPCODE_LG2] = R600X_OP_SCALAR,
   [TGSI_OPCODE_POW] = R600X_OP_SCALAR,
   [TGSI_OPCODE_SIN] = R600X_OP_SCALAR,
   [TGSI_OPCODE_COS] = R600X_OP_SCALAR,
   [TGSI_OPCODE_DP2] = R600X_OP_VECTOR,
   [TGSI_OPCODE_DP3] = R600X_OP_VECTOR,
   [TGSI_OPCODE_DP4] = R600X_OP_VECTOR,
   [TGSI_OPCODE_DST] = R600X_OP_VECTOR,
   [TGSI_OPCODE_LIT] = R600X_OP_VECTOR,
   [TGSI_OPCODE_EXP] = R600X_OP_VECTOR,
   [TGSI_OPCODE_LOG] = R600X_OP_VECTOR,
   [TGSI_OPCODE_PK2H] = R600X_OP_VECTOR,
   [TGSI_OPCODE_UP2H] = R600X_OP_VECTOR,
   [TGSI_OPCODE_DADD] = R600X_OP_DOUBLE,
   [TGSI_OPCODE_DMUL] = R600X_OP_DOUBLE,
   [TGSI_OPCODE_DMAD] = R600X_OP_DOUBLE,
   [TGSI_OPCODE_DFMA] = R600X_OP_DOUBLE,
   [TGSI_OPCODE_DNEG] = R600X_OP_DOUBLE,
   [TGSI_OPCODE_DABS] = R600X_OP_DOUBLE,
   [TGSI_OPCODE_DMIN] = R600X_OP_DOUBLE,
   [TGSI_OPCODE_DMAX] = R600X_OP_DOUBLE,
   [TGSI_OPCODE_DSLT] = R600X_OP_DOUBLE,
   [TGSI_OPCODE_DSGE] = R600X_OP_DOUBLE,
   [TGSI_OPCODE_DSEQ] = R600X_OP_DOUBLE,
   [TGSI_OPCODE_DSNE] = R600X_OP_DOUBLE,
   [TGSI_OPCODE_F2D] = R600X_OP_DOUBLE,
   [TGSI_OPCODE_D2F] = R600X_OP_DOUBLE,
   [TGSI_OPCODE_U2D] = R600X_OP_DOUBLE,
   [TGSI_OPCODE_D2U] = R600X_OP_DOUBLE,
   [TGSI_OPCODE_U64ADD] = R600X_OP_INT64,
   [TGSI_OPCODE_U64MUL] = R600X_OP_INT64,
   [TGSI_OPCODE_U64DIV] = R600X_OP_INT64,
   [TGSI_OPCODE_U64MOD] = R600X_OP_INT64,
   [TGSI_OPCODE_I64NEG] = R600X_OP_INT64,
   [TGSI_OPCODE_U64SEQ] = R600X_OP_INT64,
   [TGSI_OPCODE_U64SNE] = R600X_OP_INT64,
   [TGSI_OPCODE_U64SLT] = R600X_OP_INT64,
   [TGSI_OPCODE_U64SGE] = R600X_OP_INT64,
   [TGSI_OPCODE_U2I64] = R600X_OP_INT64,
   [TGSI_OPCODE_I2I64] = R600X_OP_INT64,
   [TGSI_OPCODE_DDX] = R600X_OP_DERIVATIVE,
   [TGSI_OPCODE_DDY] = R600X_OP_DERIVATIVE,
   [TGSI_OPCODE_DDX_FINE] = R600X_OP_DERIVATIVE,
   [TGSI_OPCODE_DDY_FINE] = R600X_OP_DERIVATIVE,
   [TGSI_OPCODE_INTERP_CENTROID] = R600X_OP_INTERPOLATE,
   [TGSI_OPCODE_INTERP_SAMPLE] = R600X_OP_INTERPOLATE,
   [TGSI_OPCODE_INTERP_OFFSET] = R600X_OP_INTERPOLATE,
   [TGSI_OPCODE_TEX] = R600X_OP_TEXTURE,
   [TGSI_OPCODE_TEX_LZ] = R600X_OP_TEXTURE,
   [TGSI_OPCODE_TEX2] = R600X_OP_TEXTURE,
   [TGSI_OPCODE_TXP] = R600X_OP_TEXTURE,
   [TGSI_OPCODE_TXB] = R600X_OP_TEXTURE,
   [TGSI_OPCODE_TXB2] = R600X_OP_TEXTURE,
   [TGSI_OPCODE_TXL] = R600X_OP_TEXTURE,
   [TGSI_OPCODE_TXL2] = R600X_OP_TEXTURE,
   [TGSI_OPCODE_TXD] = R600X_OP_TEXTURE,
   [TGSI_OPCODE_TXF] = R600X_OP_TEXTURE,
   [TGSI_OPCODE_TXF_LZ] = R600X_OP_TEXTURE,
   [TGSI_OPCODE_TG4] = R600X_OP_TEXTURE,
   [TGSI_OPCODE_LODQ] = R600X_OP_TEXTURE,
   [TGSI_OPCODE_TXQ] = R600X_OP_TEXTURE,
   [TGSI_OPCODE_TXQS] = R600X_OP_TEXTURE,
   [TGSI_OPCODE_LOAD] = R600X_OP_MEMORY,
   [TGSI_OPCODE_STORE] = R600X_OP_MEMORY,
   [TGSI_OPCODE_RESQ] = R600X_OP_MEMORY,
   [TGSI_OPCODE_ATOMUADD] = R600X_OP_MEMORY,
   [TGSI_OPCODE_ATOMXCHG] = R600X_OP_MEMORY,
   [TGSI_OPCODE_ATOMCAS] = R600X_OP_MEMORY,
   [TGSI_OPCODE_ATOMAND] = R600X_OP_MEMORY,
   [TGSI_OPCODE_ATOMOR] = R600X_OP_MEMORY,
   [TGSI_OPCODE_ATOMXOR] = R600X_OP_MEMORY,
   [TGSI_OPCODE_ATOMUMIN] = R600X_OP_MEMORY,
   [TGSI_OPCODE_ATOMUMAX] = R600X_OP_MEMORY,
   [TGSI_OPCODE_ATOMIMIN] = R600X_OP_MEMORY,
   [TGSI_OPCODE_ATOMIMAX] = R600X_OP_MEMORY,
   [TGSI_OPCODE_ATOMFADD] = R600X_OP_MEMORY,
   [TGSI_OPCODE_ATOMINC_WRAP] = R600X_OP_MEMORY,
   [TGSI_OPCODE_ATOMDEC_WRAP] = R600X_OP_MEMORY,
   [TGSI_OPCODE_FBFETCH] = R600X_OP_FRAMEBUFFER,
   [TGSI_OPCODE_CLOCK] = R600X_OP_WAVE,
   [TGSI_OPCODE_READ_HELPER] = R600X_OP_WAVE,
   [TGSI_OPCODE_DEMOTE] = R600X_OP_WAVE,
   [TGSI_OPCODE_VOTE_ANY] = R600X_OP_WAVE,
   [TGSI_OPCODE_VOTE_ALL] = R600X_OP_WAVE,
   [TGSI_OPCODE_VOTE_EQ] = R600X_OP_WAVE,
   [TGSI_OPCODE_BALLOT] = R600X_OP_WAVE,
   [TGSI_OPCODE_READ_FIRST] = R600X_OP_WAVE,
   [TGSI_OPCODE_READ_INVOC] = R600X_OP_WAVE,
   [TGSI_OPCODE_KILL] = R600X_OP_KILL,
   [TGSI_OPCODE_KILL_IF] = R600X_OP_KILL,
   [TGSI_OPCODE_EMIT] = R600X_OP_EMIT,
   [TGSI_OPCODE_ENDPRIM] = R600X_OP_EMIT,
   [TGSI_OPCODE_BARRIER] = R600X_OP_BARRIER,
   [TGSI_OPCODE_MEMBAR] = R600X_OP_BARRIER,
   [TGSI_OPCODE_IF] = R600X_OP_FLOW,
   [TGSI_OPCODE_UIF] = R600X_OP_FLOW,
   [TGSI_OPCODE_ELSE] = R600X_OP_FLOW,
   [TGSI_OPCODE_ENDIF] = R600X_OP_FLOW,
   [TGSI_OPCODE_BGNLOOP] = R600X_OP_FLOW,
   [TGSI_OPCODE_ENDLOOP] = R600X_OP_FLOW,
   [TGSI_OPCODE_BRK] = R600X_OP_FLOW,
   [TGSI_OPCODE_CONT] = R600X_OP_FLOW,
   [TGSI_OPCODE_NOP] = R600X_OP_FLOW,
   [TGSI_OPCODE_END] = R600X_OP_FLOW,
};

enum r600x_op_class
r600x_tgsi_op_class(enum tgsi_opcode opcode)
{
   return opcode < TGSI_OPCODE_LAST ? classes[opcode] : R600X_OP_UNSUPPORTED;
}

unsigned
r600x_tgsi_wide_element(enum tgsi_opcode opcode, unsigned chan)
{
   return opcode == TGSI_OPCODE_D2F || opcode == TGSI_OPCODE_D2U ? chan % 2 : chan / 2;
}

static unsigned
wide_source_mask(enum tgsi_opcode opcode, unsigned src, unsigned dst_mask)
{
   const bool wide = tgsi_type_is_64bit(tgsi_opcode_infer_src_type(opcode, src));
   unsigned mask = 0;

   u_foreach_bit (chan, dst_mask) {
      const unsigned element = r600x_tgsi_wide_element(opcode, chan);
      mask |= wide ? TGSI_WRITEMASK_XY << (2 * element) : TGSI_WRITEMASK_X << element;
   }
   return mask;
}

static unsigned
memory_source_mask(const struct tgsi_full_instruction *inst, unsigned src)
{
   const bool is_store = inst->Instruction.Opcode == TGSI_OPCODE_STORE;
   const unsigned address = is_store ? 0 : 1;
   const unsigned file = is_store ? inst->Dst[0].Register.File : inst->Src[0].Register.File;

   if (src < address)
      return 0;
   if (src > address)
      return is_store ? inst->Dst[0].Register.WriteMask : TGSI_WRITEMASK_X;
   if (file != TGSI_FILE_IMAGE)
      return TGSI_WRITEMASK_X;
   return BITFIELD_MASK(tgsi_util_get_texture_coord_dim(inst->Memory.Texture)) |
          (tgsi_is_msaa_target(inst->Memory.Texture) ? TGSI_WRITEMASK_W : 0);
}

unsigned
r600x_tgsi_source_mask(const struct tgsi_full_instruction *inst, unsigned src, unsigned dst_mask)
{
   const enum tgsi_opcode opcode = inst->Instruction.Opcode;

   switch (classes[opcode]) {
   case R600X_OP_CHANNEL:
      return dst_mask;
   case R600X_OP_DOUBLE:
   case R600X_OP_INT64:
      return wide_source_mask(opcode, src, dst_mask);
   case R600X_OP_FRAMEBUFFER:
      return 0;
   case R600X_OP_MEMORY:
      return memory_source_mask(inst, src);
   case R600X_OP_TEXTURE:
      if (src + 1 == inst->Instruction.NumSrcRegs)
         return 0;
      /* The level follows the reference of a shadow cube array. */
      if (src == 1 && (opcode == TGSI_OPCODE_TXB2 || opcode == TGSI_OPCODE_TXL2) &&
          inst->Texture.Texture == TGSI_TEXTURE_SHADOWCUBE_ARRAY)
         return TGSI_WRITEMASK_XY;
      break;
   default:
      break;
   }
   return tgsi_util_get_src_usage_mask(opcode, src, dst_mask, TGSI_SWIZZLE_X, TGSI_SWIZZLE_Y,
                                       TGSI_SWIZZLE_Z, TGSI_SWIZZLE_W, inst->Texture.Texture,
                                       inst->Memory.Texture);
}

struct tgsi_full_src_register
r600x_tgsi_dst_as_src(const struct tgsi_full_dst_register *dst)
{
   return (struct tgsi_full_src_register){
      .Register.File = dst->Register.File,
      .Register.Index = dst->Register.Index,
      .Register.Indirect = dst->Register.Indirect,
      .Register.Dimension = dst->Register.Dimension,
      .Indirect = dst->Indirect,
      .Dimension = dst->Dimension,
      .DimIndirect = dst->DimIndirect,
   };
}

struct tgsi_full_src_register
r600x_tgsi_offset_as_src(const struct tgsi_texture_offset *offset)
{
   return (struct tgsi_full_src_register){
      .Register.File = offset->File,
      .Register.Index = offset->Index,
      .Register.SwizzleX = offset->SwizzleX,
      .Register.SwizzleY = offset->SwizzleY,
      .Register.SwizzleZ = offset->SwizzleZ,
   };
}
