/* SPDX-License-Identifier: MIT */

/* Translates ALU instructions. Arithmetic on 64 bits arrives scalar, and only on doubles. */

#include "gtt_translate.h"

#include "tgsi/tgsi_info.h"
#include "util/u_math.h"

#define OP(nir, tgsi) [nir_op_##nir] = TGSI_OPCODE_##tgsi

/* Operations with the same operands in both languages. Zero, which is ARL, means none. */
static const uint8_t opcodes[nir_num_opcodes] = {
   OP(mov, MOV),
   OP(b2b32, MOV),
   OP(fadd, ADD),
   OP(fmul, MUL),
   OP(ffma, MAD),
   OP(fdiv, DIV),
   OP(fmin, MIN),
   OP(fmax, MAX),
   OP(ffract, FRC),
   OP(ffloor, FLR),
   OP(fceil, CEIL),
   OP(ftrunc, TRUNC),
   OP(fround_even, ROUND),
   OP(fsign, SSG),
   OP(fdot2, DP2),
   OP(fdot3, DP3),
   OP(fdot4, DP4),
   OP(frcp, RCP),
   OP(frsq, RSQ),
   OP(fsqrt, SQRT),
   OP(fexp2, EX2),
   OP(flog2, LG2),
   OP(fpow, POW),
   OP(fsin, SIN),
   OP(fcos, COS),
   OP(slt, SLT),
   OP(sge, SGE),
   OP(seq, SEQ),
   OP(sne, SNE),
   OP(flt, FSLT),
   OP(fge, FSGE),
   OP(feq, FSEQ),
   OP(fneu, FSNE),
   OP(iadd, UADD),
   OP(imul, UMUL),
   OP(amul, UMUL),
   OP(umul_high, UMUL_HI),
   OP(imul_high, IMUL_HI),
   OP(udiv, UDIV),
   OP(idiv, IDIV),
   OP(umod, UMOD),
   OP(irem, MOD),
   OP(ineg, INEG),
   OP(iabs, IABS),
   OP(isign, ISSG),
   OP(umin, UMIN),
   OP(umax, UMAX),
   OP(imin, IMIN),
   OP(imax, IMAX),
   OP(ishl, SHL),
   OP(ushr, USHR),
   OP(ishr, ISHR),
   OP(iand, AND),
   OP(ior, OR),
   OP(ixor, XOR),
   OP(inot, NOT),
   OP(ieq, USEQ),
   OP(ine, USNE),
   OP(ult, USLT),
   OP(uge, USGE),
   OP(ilt, ISLT),
   OP(ige, ISGE),
   OP(bcsel, UCMP),
   OP(f2i32, F2I),
   OP(f2u32, F2U),
   OP(i2f32, I2F),
   OP(u2f32, U2F),
   OP(pack_half_2x16, PK2H),
   OP(unpack_half_2x16, UP2H),
   OP(ubitfield_extract, UBFE),
   OP(ibitfield_extract, IBFE),
   OP(bitfield_insert, BFI),
   OP(bitfield_reverse, BREV),
   OP(bit_count, POPC),
   OP(find_lsb, LSB),
   OP(ufind_msb, UMSB),
   OP(ifind_msb, IMSB),
};

static const uint8_t double_opcodes[nir_num_opcodes] = {
   OP(fadd, DADD), OP(fmul, DMUL), OP(ffma, DMAD), OP(fneg, DNEG), OP(fabs, DABS),
   OP(fmin, DMIN), OP(fmax, DMAX), OP(flt, DSLT),  OP(fge, DSGE),  OP(feq, DSEQ),
   OP(fneu, DSNE), OP(f2f64, F2D), OP(f2f32, D2F),
};

static struct gtt_reg
alu_src(struct gtt_translator *t, const nir_alu_instr *alu, unsigned index)
{
   const nir_alu_src *src = &alu->src[index];
   const uint8_t *swizzle = src->swizzle;
   unsigned last = nir_ssa_alu_instr_src_components(alu, index) - 1;

   if (src->src.ssa->bit_size == 64) {
      unsigned low = swizzle[0] % 2 * 2;
      return gtt_swizzled(gtt_src(t, src->src.ssa, swizzle[0] / 2), low, low + 1, low, low + 1);
   }
   if (last == 0)
      return gtt_channel(t, src->src.ssa, swizzle[0]);
   return gtt_swizzled(gtt_src(t, src->src.ssa, 0), swizzle[0], swizzle[1], swizzle[MIN2(2, last)],
                       swizzle[MIN2(3, last)]);
}

static bool
is_rearrangement(const nir_alu_instr *alu)
{
   switch (alu->op) {
   case nir_op_mov:
      return alu->def.bit_size == 64;
   case nir_op_pack_64_2x32:
   case nir_op_pack_64_2x32_split:
   case nir_op_unpack_64_2x32:
   case nir_op_unpack_64_2x32_split_x:
   case nir_op_unpack_64_2x32_split_y:
      return true;
   default:
      return nir_op_is_vec(alu->op);
   }
}

/* Where channel `chan` of the result of a rearrangement comes from. */
static struct gtt_reg
rearranged_channel(struct gtt_translator *t, const nir_alu_instr *alu, unsigned chan)
{
   unsigned width = alu->def.bit_size == 64 ? 2 : 1;
   unsigned src = 0;
   unsigned place = chan / width;
   unsigned half = chan % width;

   if (nir_op_is_vec(alu->op)) {
      src = place;
      place = 0;
   } else if (alu->op == nir_op_pack_64_2x32_split) {
      src = half;
   } else if (alu->op == nir_op_pack_64_2x32) {
      place = half;
   } else if (alu->op == nir_op_unpack_64_2x32) {
      half = place;
      place = 0;
   } else if (alu->op == nir_op_unpack_64_2x32_split_y) {
      half = 1;
   }

   const nir_def *def = alu->src[src].src.ssa;
   unsigned component = alu->src[src].swizzle[place];
   return gtt_channel(t, def, def->bit_size == 64 ? 2 * component + half : component);
}

static void
translate_rearrangement(struct gtt_translator *t, const nir_alu_instr *alu)
{
   for (unsigned part = 0; part < gtt_num_regs(&alu->def); part++) {
      struct gtt_reg dst = gtt_dst(t, &alu->def, part);
      struct gtt_reg channels[4];

      u_foreach_bit (chan, dst.mask)
         channels[chan] = rearranged_channel(t, alu, 4 * part + chan);
      gtt_emit_gather(t, dst, channels);
   }
}

static void
emit_reduction(struct gtt_translator *t, const nir_alu_instr *alu, const struct gtt_reg *src,
               enum tgsi_opcode compare, enum tgsi_opcode combine)
{
   unsigned count = nir_op_infos[alu->op].input_sizes[0];
   struct gtt_reg each = gtt_new_temp(t, BITFIELD_MASK(count));
   struct gtt_reg terms[2] = {gtt_scalar(each, 0)};

   gtt_emit(t, compare, each, 2, src);
   for (unsigned i = 1; i < count; i++) {
      struct gtt_reg sum = i + 1 < count ? gtt_new_scalar(t) : gtt_dst(t, &alu->def, 0);

      terms[1] = gtt_scalar(each, i);
      gtt_emit(t, combine, sum, 2, terms);
      terms[0] = sum;
   }
}

#define CASE_SIZES(name)                                                                           \
   case nir_op_##name##2:                                                                          \
   case nir_op_##name##3:                                                                          \
   case nir_op_##name##4

/* The operations that have no opcode of their own. */
static void
translate_compound(struct gtt_translator *t, const nir_alu_instr *alu, struct gtt_reg dst,
                   struct gtt_reg *src)
{
   switch (alu->op) {
   case nir_op_fneg:
      GTT_EMIT(t, MOV, dst, gtt_negated(src[0]));
      break;
   case nir_op_fabs:
      src[0].absolute = true;
      GTT_EMIT(t, MOV, dst, src[0]);
      break;
   case nir_op_fsat:
      GTT_EMIT(t, MOV, dst, src[0])->saturate = true;
      break;
   case nir_op_fsub:
      GTT_EMIT(t, ADD, dst, src[0], gtt_negated(src[1]));
      break;
   case nir_op_flrp:
      GTT_EMIT(t, LRP, dst, src[2], src[1], src[0]);
      break;
   case nir_op_isub: {
      struct gtt_reg negated = gtt_new_temp(t, dst.mask);
      GTT_EMIT(t, INEG, negated, src[1]);
      GTT_EMIT(t, UADD, dst, src[0], negated);
      break;
   }
   case nir_op_b2f32:
   case nir_op_b2i32:
      GTT_EMIT(t, UCMP, dst, src[0], gtt_immediate(t, alu->op == nir_op_b2f32 ? fui(1.0F) : 1),
               gtt_immediate(t, 0));
      break;
   case nir_op_b2b1:
      GTT_EMIT(t, USNE, dst, src[0], gtt_immediate(t, 0));
      break;
      /* clang-format off */
   CASE_SIZES(ball_fequal):
      emit_reduction(t, alu, src, TGSI_OPCODE_FSEQ, TGSI_OPCODE_AND);
      break;
   CASE_SIZES(ball_iequal):
      emit_reduction(t, alu, src, TGSI_OPCODE_USEQ, TGSI_OPCODE_AND);
      break;
   CASE_SIZES(bany_fnequal):
      emit_reduction(t, alu, src, TGSI_OPCODE_FSNE, TGSI_OPCODE_OR);
      break;
   CASE_SIZES(bany_inequal):
      emit_reduction(t, alu, src, TGSI_OPCODE_USNE, TGSI_OPCODE_OR);
      break;
      /* clang-format on */
   default:
      t->unsupported = nir_op_infos[alu->op].name;
   }
}

void
gtt_translate_alu(struct gtt_translator *t, const nir_alu_instr *alu)
{
   if (is_rearrangement(alu)) {
      translate_rearrangement(t, alu);
      return;
   }

   const nir_op_info *info = &nir_op_infos[alu->op];
   bool is_double = alu->op != nir_op_bcsel &&
                    (alu->def.bit_size == 64 || nir_src_bit_size(alu->src[0].src) == 64);
   enum tgsi_opcode opcode = (is_double ? double_opcodes : opcodes)[alu->op];
   struct gtt_reg dst = gtt_dst(t, &alu->def, 0);
   struct gtt_reg src[GTT_MAX_SRCS] = {0};

   if (info->num_inputs > GTT_MAX_SRCS || (is_double && !opcode)) {
      t->unsupported = info->name;
      return;
   }
   for (unsigned i = 0; i < info->num_inputs; i++)
      src[i] = alu_src(t, alu, i);

   t->precise = alu->exact;
   if (!opcode) {
      translate_compound(t, alu, dst, src);
   } else if (!info->output_size &&
              tgsi_get_opcode_info(opcode)->output_mode == TGSI_OUTPUT_REPLICATE) {
      u_foreach_bit (chan, dst.mask) {
         struct gtt_reg scalars[2] = {gtt_scalar(src[0], chan), gtt_scalar(src[1], chan)};
         gtt_emit(t, opcode, gtt_masked(dst, 1 << chan), info->num_inputs, scalars);
      }
   } else {
      gtt_emit(t, opcode, dst, info->num_inputs, src);
   }
   t->precise = false;
}
