/* SPDX-License-Identifier: MIT */

/* Spells out the rarer ALU operations in those that TGSI has. Mesa leaves most of
 * this to nir_opt_algebraic, which costs more than the whole translation.
 */

#include "gtt_nir.h"

#include "nir_format_convert.h"

static const unsigned bits_8[] = {8, 8, 8, 8};
static const unsigned bits_16[] = {16, 16};

static nir_def *
power_of_two(nir_builder *b, nir_def *exponent, unsigned bit_size)
{
   if (bit_size == 32)
      return nir_ishl_imm(b, nir_iadd_imm(b, exponent, 127), 23);

   return nir_pack_64_2x32_split(b, nir_imm_zero(b, exponent->num_components, 32),
                                 nir_ishl_imm(b, nir_iadd_imm(b, exponent, 1023), 20));
}

/* The factor may be out of range when the result is not, so it is applied in halves.
 * The least exponent makes them zero.
 */
static nir_def *
lower_ldexp(nir_builder *b, nir_def *x, nir_def *exponent)
{
   int bias = x->bit_size == 32 ? 127 : 1023;
   nir_def *whole =
      nir_imin(b, nir_imax(b, exponent, nir_imm_int(b, -2 * bias)), nir_imm_int(b, 2 * bias));
   nir_def *half = nir_ishr_imm(b, whole, 1);

   b->exact = true;
   return nir_fmul(b, nir_fmul(b, x, power_of_two(b, half, x->bit_size)),
                   power_of_two(b, nir_isub(b, whole, half), x->bit_size));
}

/* The remainder with the sign of the divisor. */
static nir_def *
lower_imod(nir_builder *b, nir_def *x, nir_def *y)
{
   nir_def *rest = nir_irem(b, x, y);
   nir_def *is_wrong = nir_iand(b, nir_ine_imm(b, rest, 0), nir_ilt_imm(b, nir_ixor(b, x, y), 0));

   return nir_bcsel(b, is_wrong, nir_iadd(b, rest, y), rest);
}

static nir_def *
extract_bits(nir_builder *b, nir_def *x, nir_def *offset, nir_def *count, bool is_signed)
{
   nir_def *unused = nir_isub_imm(b, 32, count);
   nir_def *top = nir_ishl(b, x, nir_isub(b, unused, offset));
   nir_def *field = is_signed ? nir_ishr(b, top, unused) : nir_ushr(b, top, unused);

   return nir_bcsel(b, nir_ieq_imm(b, count, 0), nir_imm_int(b, 0), field);
}

static nir_def *
insert_bits(nir_builder *b, nir_def *base, nir_def *field, nir_def *offset, nir_def *count)
{
   nir_def *ones = extract_bits(b, nir_imm_int(b, -1), nir_imm_int(b, 0), count, false);
   nir_def *changes = nir_ixor(b, base, nir_ishl(b, field, offset));

   return nir_ixor(b, base, nir_iand(b, changes, nir_ishl(b, ones, offset)));
}

static nir_def *
extract_part(nir_builder *b, nir_def *x, nir_def *index, unsigned size, bool is_signed)
{
   return extract_bits(b, x, nir_imul_imm(b, index, size), nir_imm_int(b, size), is_signed);
}

static nir_def *
pack_norm(nir_builder *b, nir_def *x, const unsigned *bits, bool is_signed)
{
   nir_def *fields =
      is_signed ? nir_format_float_to_snorm(b, x, bits) : nir_format_float_to_unorm(b, x, bits);

   return nir_format_pack_uint(b, fields, bits, x->num_components);
}

static nir_def *
unpack_norm(nir_builder *b, nir_def *x, const unsigned *bits, bool is_signed)
{
   nir_def *fields = nir_format_unpack_int(b, x, bits, 32 / bits[0], is_signed);

   return is_signed ? nir_format_snorm_to_float(b, fields, bits)
                    : nir_format_unorm_to_float(b, fields, bits);
}

static nir_def *
quantize_to_half(nir_builder *b, nir_def *x)
{
   const double smallest_normal = 0x1p-14;
   nir_def *rounded[NIR_MAX_VEC_COMPONENTS];

   for (unsigned i = 0; i < x->num_components; i++) {
      nir_def *pair = nir_replicate(b, nir_channel(b, x, i), 2);
      rounded[i] = nir_channel(b, nir_unpack_half_2x16(b, nir_pack_half_2x16(b, pair)), 0);
   }
   return nir_bcsel(b, nir_flt_imm(b, nir_fabs(b, x), smallest_normal),
                    nir_iand_imm(b, x, BITFIELD_BIT(31)), nir_vec(b, rounded, x->num_components));
}

static bool
needs_lowering(const nir_instr *instr, const void *data)
{
   const struct glsl_to_tgsi_options *options = data;

   if (instr->type != nir_instr_type_alu)
      return false;

   const nir_alu_instr *alu = nir_instr_as_alu(instr);
   switch (alu->op) {
   case nir_op_fmod:
   case nir_op_imod:
   case nir_op_extract_u8:
   case nir_op_extract_i8:
   case nir_op_extract_u16:
   case nir_op_extract_i16:
      return alu->def.bit_size == 32;
   case nir_op_fdiv:
   case nir_op_flrp:
      return alu->def.bit_size == 64;
   case nir_op_ubitfield_extract:
   case nir_op_ibitfield_extract:
   case nir_op_bitfield_insert:
      return !options->has_bitfield_ops;
   case nir_op_fisfinite:
   case nir_op_fdph:
   case nir_op_frem:
   case nir_op_ldexp:
   case nir_op_uadd_carry:
   case nir_op_usub_borrow:
   case nir_op_usub_sat:
   case nir_op_fquantize2f16:
   case nir_op_pack_unorm_2x16:
   case nir_op_pack_snorm_2x16:
   case nir_op_pack_unorm_4x8:
   case nir_op_pack_snorm_4x8:
   case nir_op_unpack_unorm_2x16:
   case nir_op_unpack_snorm_2x16:
   case nir_op_unpack_unorm_4x8:
   case nir_op_unpack_snorm_4x8:
      return true;
   default:
      return false;
   }
}

static nir_def *
lower(nir_builder *b, nir_instr *instr, void *data)
{
   nir_alu_instr *alu = nir_instr_as_alu(instr);
   nir_op op = alu->op;

   b->exact = alu->exact;

   nir_def *first = nir_ssa_for_alu_src(b, alu, 0);
   nir_def *s[4] = {first, first, first, first};

   for (unsigned i = 1; i < nir_op_infos[op].num_inputs; i++)
      s[i] = nir_ssa_for_alu_src(b, alu, i);

   switch (op) {
   case nir_op_fmod:
      return nir_fsub(b, s[0], nir_fmul(b, s[1], nir_ffloor(b, nir_fdiv(b, s[0], s[1]))));
   case nir_op_frem:
      return nir_fsub(b, s[0], nir_fmul(b, s[1], nir_ftrunc(b, nir_fdiv(b, s[0], s[1]))));
   case nir_op_imod:
      return lower_imod(b, s[0], s[1]);
   case nir_op_fdiv:
      return nir_fmul(b, s[0], nir_frcp(b, s[1]));
   case nir_op_flrp:
      return nir_ffma(b, s[1], s[2], nir_fmul(b, s[0], nir_fsub_imm(b, 1.0, s[2])));
   case nir_op_fdph:
      return nir_fdot4(b, nir_pad_vector_imm_int(b, s[0], fui(1.0F), 4), s[1]);
   case nir_op_fisfinite:
      return nir_flt_imm(b, nir_fabs(b, s[0]), INFINITY);
   case nir_op_ldexp:
      return lower_ldexp(b, s[0], s[1]);
   case nir_op_uadd_carry:
      return nir_b2i32(b, nir_ult(b, nir_iadd(b, s[0], s[1]), s[0]));
   case nir_op_usub_borrow:
      return nir_b2i32(b, nir_ult(b, s[0], s[1]));
   case nir_op_usub_sat:
      return nir_isub(b, nir_umax(b, s[0], s[1]), s[1]);
   case nir_op_extract_u8:
   case nir_op_extract_i8:
      return extract_part(b, s[0], s[1], 8, op == nir_op_extract_i8);
   case nir_op_extract_u16:
   case nir_op_extract_i16:
      return extract_part(b, s[0], s[1], 16, op == nir_op_extract_i16);
   case nir_op_ubitfield_extract:
   case nir_op_ibitfield_extract:
      return extract_bits(b, s[0], s[1], s[2], op == nir_op_ibitfield_extract);
   case nir_op_bitfield_insert:
      return insert_bits(b, s[0], s[1], s[2], s[3]);
   case nir_op_pack_unorm_2x16:
   case nir_op_pack_snorm_2x16:
      return pack_norm(b, s[0], bits_16, op == nir_op_pack_snorm_2x16);
   case nir_op_pack_unorm_4x8:
   case nir_op_pack_snorm_4x8:
      return pack_norm(b, s[0], bits_8, op == nir_op_pack_snorm_4x8);
   case nir_op_unpack_unorm_2x16:
   case nir_op_unpack_snorm_2x16:
      return unpack_norm(b, s[0], bits_16, op == nir_op_unpack_snorm_2x16);
   case nir_op_unpack_unorm_4x8:
   case nir_op_unpack_snorm_4x8:
      return unpack_norm(b, s[0], bits_8, op == nir_op_unpack_snorm_4x8);
   default:
      return quantize_to_half(b, s[0]);
   }
}

/* NIR has passes of its own for some operations. */
static void
run_nir_passes(nir_shader *nir, bool *needs_own)
{
   bool has_frexp = false;
   bool has_bit_counts = false;

   nir_foreach_block (block, nir_shader_get_entrypoint(nir)) {
      nir_foreach_instr (instr, block) {
         if (instr->type != nir_instr_type_alu)
            continue;

         nir_op op = nir_instr_as_alu(instr)->op;
         has_frexp |= op == nir_op_frexp_exp || op == nir_op_frexp_sig;
         has_bit_counts |= op == nir_op_bit_count || op == nir_op_bitfield_reverse;
         *needs_own |= needs_lowering(instr, nir->options->tgsi);
      }
   }

   if (has_frexp)
      *needs_own |= nir_lower_frexp(nir);
   if (has_bit_counts)
      *needs_own |= nir_lower_alu(nir);
}

void
gtt_nir_lower_alu(nir_shader *nir)
{
   bool needs_own = false;

   run_nir_passes(nir, &needs_own);
   if (needs_own)
      nir_shader_lower_instructions(nir, needs_lowering, lower, (void *)nir->options->tgsi);
}
