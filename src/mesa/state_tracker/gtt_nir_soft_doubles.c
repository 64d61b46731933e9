/* SPDX-License-Identifier: MIT */

/* Computes scalar doubles with 32-bit integers and no branches.
 *
 * Results are rounded to nearest even and denormals are flushed, as GLSL allows.
 * Mesa's own library would have to be compiled from GLSL in every context, and its
 * branches cost far more to compile and to run than the selects here.
 *
 * With hardware doubles, only the operations that have no opcode are lowered.
 */

#include "gtt_nir.h"

#define SIGN_BIT      0x80000000u
#define EXPONENT_MASK 0x7ff00000u
#define QUIET_BIT     0x00080000u
#define MAX_EXPONENT  2047
#define BIAS          1023
#define FLOAT_BIAS    127

/* The bits that follow a 53-bit significand whose leading one is bit 63. */
#define ROUND_BITS 11

struct pair {
   nir_def *lo, *hi;
};

static struct pair
split(nir_builder *b, nir_def *x)
{
   return (struct pair){nir_unpack_64_2x32_split_x(b, x), nir_unpack_64_2x32_split_y(b, x)};
}

static struct pair
high_only(nir_builder *b, nir_def *hi)
{
   return (struct pair){nir_imm_int(b, 0), hi};
}

static struct pair
choose(nir_builder *b, nir_def *condition, struct pair x, struct pair y)
{
   return (struct pair){nir_bcsel(b, condition, x.lo, y.lo), nir_bcsel(b, condition, x.hi, y.hi)};
}

static struct pair
add_low(nir_builder *b, struct pair x, nir_def *y)
{
   nir_def *lo = nir_iadd(b, x.lo, y);

   return (struct pair){lo, nir_iadd(b, x.hi, nir_b2i32(b, nir_ult(b, lo, y)))};
}

static struct pair
add(nir_builder *b, struct pair x, struct pair y)
{
   return add_low(b, (struct pair){x.lo, nir_iadd(b, x.hi, y.hi)}, y.lo);
}

static struct pair
negate_if(nir_builder *b, nir_def *condition, struct pair x)
{
   nir_def *hi = nir_isub(b, nir_b2i32(b, nir_ieq_imm(b, x.lo, 0)), nir_iadd_imm(b, x.hi, 1));

   return choose(b, condition, (struct pair){nir_ineg(b, x.lo), hi}, x);
}

/* The high words compare as signed. */
static nir_def *
less(nir_builder *b, struct pair x, struct pair y)
{
   return nir_bcsel(b, nir_ieq(b, x.hi, y.hi), nir_ult(b, x.lo, y.lo), nir_ilt(b, x.hi, y.hi));
}

static nir_def *
is_zero(nir_builder *b, struct pair x)
{
   return nir_ieq_imm(b, nir_ior(b, x.lo, x.hi), 0);
}

/* Folds whether `bits` has any set into the last bit of `x`, which is all that rounding needs. */
static nir_def *
with_sticky(nir_builder *b, nir_def *x, nir_def *bits)
{
   return nir_ior(b, x, nir_umin(b, bits, nir_imm_int(b, 1)));
}

static struct pair
shift_left_imm(nir_builder *b, struct pair x, unsigned count)
{
   return (struct pair){nir_ishl_imm(b, x.lo, count), nir_ior(b, nir_ishl_imm(b, x.hi, count),
                                                              nir_ushr_imm(b, x.lo, 32 - count))};
}

/* NIR takes shift counts modulo 32, so the inverted count shifts by 31 - count. */
static struct pair
shift_right_sticky(nir_builder *b, struct pair x, nir_def *count)
{
   count = nir_umin(b, count, nir_imm_int(b, 63));

   nir_def *rest = nir_inot(b, count);
   nir_def *hi = nir_ushr(b, x.hi, count);
   nir_def *hi_out = nir_ishl(b, nir_ishl_imm(b, x.hi, 1), rest);
   nir_def *lo_out = nir_ishl(b, nir_ishl_imm(b, x.lo, 1), rest);
   nir_def *is_long = nir_uge_imm(b, count, 32);
   struct pair near = {nir_ior(b, nir_ushr(b, x.lo, count), hi_out), hi};
   struct pair result = choose(b, is_long, (struct pair){hi, nir_imm_int(b, 0)}, near);

   result.lo = with_sticky(b, result.lo, nir_bcsel(b, is_long, nir_ior(b, hi_out, x.lo), lo_out));
   return result;
}

/* Shifts the leading one of a nonzero `x` up to bit 63, and lowers `exponent` to match. */
static struct pair
normalize(nir_builder *b, struct pair x, nir_def **exponent)
{
   nir_def *is_short = nir_ieq_imm(b, x.hi, 0);

   x = choose(b, is_short, high_only(b, x.lo), x);

   nir_def *top = nir_ufind_msb(b, x.hi);
   nir_def *count = nir_isub_imm(b, 31, top);
   nir_def *words = nir_bcsel(b, is_short, nir_imm_int(b, 32), nir_imm_int(b, 0));

   *exponent = nir_isub(b, *exponent, nir_iadd(b, count, words));
   return (struct pair){
      nir_ishl(b, x.lo, count),
      nir_ior(b, nir_ishl(b, x.hi, count), nir_ushr(b, nir_ushr_imm(b, x.lo, 1), top)),
   };
}

static nir_def *
sign_of(nir_builder *b, struct pair x)
{
   return nir_iand_imm(b, x.hi, SIGN_BIT);
}

static struct pair
magnitude(nir_builder *b, struct pair x)
{
   return (struct pair){x.lo, nir_iand_imm(b, x.hi, ~SIGN_BIT)};
}

static nir_def *
exponent_of(nir_builder *b, struct pair x)
{
   return nir_iand_imm(b, nir_ushr_imm(b, x.hi, 20), MAX_EXPONENT);
}

/* With the leading one in bit 63. */
static struct pair
significand_of(nir_builder *b, struct pair x)
{
   struct pair shifted = shift_left_imm(b, x, ROUND_BITS);

   return (struct pair){shifted.lo, nir_ior_imm(b, shifted.hi, SIGN_BIT)};
}

static nir_def *
is_nan(nir_builder *b, struct pair x)
{
   return nir_ugt_imm(b, with_sticky(b, magnitude(b, x).hi, x.lo), EXPONENT_MASK);
}

/* Whether `kept`, with the `count` bits of `dropped` after it, rounds up: 0 or 1. */
static nir_def *
rounding(nir_builder *b, nir_def *kept, nir_def *dropped, unsigned count)
{
   nir_def *sum =
      nir_iadd(b, nir_iand_imm(b, dropped, BITFIELD_MASK(count)), nir_iand_imm(b, kept, 1));

   return nir_ushr_imm(b, nir_iadd_imm(b, sum, BITFIELD_MASK(count - 1)), count);
}

/* Builds a positive double. An exponent of zero or less gives zero. The leading one and any
 * carry from rounding add themselves to the exponent.
 */
static struct pair
round_and_pack(nir_builder *b, nir_def *exponent, struct pair significand)
{
   struct pair bits = {
      nir_ior(b, nir_ushr_imm(b, significand.lo, ROUND_BITS),
              nir_ishl_imm(b, significand.hi, 32 - ROUND_BITS)),
      nir_iadd(b, nir_ushr_imm(b, significand.hi, ROUND_BITS),
               nir_ishl_imm(b, nir_iadd_imm(b, exponent, -1), 20)),
   };
   nir_def *in_range = nir_ult_imm(b, nir_iadd_imm(b, exponent, -1), MAX_EXPONENT - 1);
   nir_def *limit =
      nir_bcsel(b, nir_ilt_imm(b, exponent, 1), nir_imm_int(b, 0), nir_imm_int(b, EXPONENT_MASK));

   bits = add_low(b, bits, rounding(b, bits.lo, significand.lo, ROUND_BITS));
   return choose(b, in_range, bits, high_only(b, limit));
}

static struct pair
with_high_bits(nir_builder *b, struct pair x, nir_def *bits)
{
   return (struct pair){x.lo, nir_ior(b, x.hi, bits)};
}

static struct pair
quiet_if(nir_builder *b, nir_def *condition, struct pair x)
{
   return with_high_bits(b, x,
                         nir_bcsel(b, condition, nir_imm_int(b, QUIET_BIT), nir_imm_int(b, 0)));
}

/* With the leading one in bit 62, which leaves room for a carry. */
static struct pair
addend_of(nir_builder *b, struct pair x, nir_def *exponent)
{
   struct pair bits = {x.lo, nir_ior_imm(b, nir_iand_imm(b, x.hi, 0xfffff), 0x100000)};

   return choose(b, nir_ieq_imm(b, exponent, 0), high_only(b, nir_imm_int(b, 0)),
                 shift_left_imm(b, bits, ROUND_BITS - 1));
}

static struct pair
soft_add(nir_builder *b, struct pair x, struct pair y)
{
   nir_def *swap = less(b, magnitude(b, x), magnitude(b, y));
   struct pair large = choose(b, swap, y, x);
   struct pair small = choose(b, swap, x, y);
   nir_def *large_exponent = exponent_of(b, large);
   nir_def *small_exponent = exponent_of(b, small);
   nir_def *subtracts = nir_ilt_imm(b, nir_ixor(b, x.hi, y.hi), 0);

   struct pair aligned = shift_right_sticky(b, addend_of(b, small, small_exponent),
                                            nir_isub(b, large_exponent, small_exponent));
   struct pair sum = add(b, addend_of(b, large, large_exponent), negate_if(b, subtracts, aligned));
   nir_def *cancels = is_zero(b, sum);
   nir_def *exponent = nir_iadd_imm(b, large_exponent, 1);

   sum = normalize(b, sum, &exponent);
   sum = round_and_pack(b, nir_bcsel(b, cancels, nir_imm_int(b, 0), exponent), sum);

   nir_def *sign = nir_bcsel(b, cancels, nir_iand(b, x.hi, y.hi), large.hi);
   nir_def *is_invalid = nir_iand(b, subtracts, nir_ieq_imm(b, small_exponent, MAX_EXPONENT));
   return choose(b, nir_ieq_imm(b, large_exponent, MAX_EXPONENT), quiet_if(b, is_invalid, large),
                 with_high_bits(b, sum, nir_iand_imm(b, sign, SIGN_BIT)));
}

static struct pair
wide_product(nir_builder *b, nir_def *x, nir_def *y)
{
   return (struct pair){nir_imul(b, x, y), nir_umul_high(b, x, y)};
}

static struct pair
soft_mul(nir_builder *b, struct pair x, struct pair y)
{
   struct pair m = significand_of(b, x);
   struct pair n = significand_of(b, y);
   nir_def *x_exponent = exponent_of(b, x);
   nir_def *y_exponent = exponent_of(b, y);

   /* Schoolbook multiplication: no step overflows its 64 bits. */
   struct pair low = wide_product(b, m.lo, n.lo);
   struct pair cross = add_low(b, wide_product(b, m.hi, n.lo), low.hi);
   struct pair middle = add_low(b, wide_product(b, m.lo, n.hi), cross.lo);
   struct pair top = add_low(b, add_low(b, wide_product(b, m.hi, n.hi), cross.hi), middle.hi);

   top.lo = with_sticky(b, top.lo, nir_ior(b, low.lo, middle.lo));

   nir_def *carry = nir_ushr_imm(b, top.hi, 31);
   nir_def *exponent =
      nir_iadd(b, nir_iadd(b, x_exponent, y_exponent), nir_iadd_imm(b, carry, -BIAS));
   nir_def *has_zero = nir_ieq_imm(b, nir_umin(b, x_exponent, y_exponent), 0);
   nir_def *has_special = nir_ieq_imm(b, nir_umax(b, x_exponent, y_exponent), MAX_EXPONENT);
   nir_def *is_invalid =
      nir_ior(b, nir_iand(b, has_zero, has_special), nir_ior(b, is_nan(b, x), is_nan(b, y)));

   top = choose(b, nir_ine_imm(b, carry, 0), top, shift_left_imm(b, top, 1));
   exponent = nir_bcsel(b, has_zero, nir_imm_int(b, 0), exponent);
   exponent = nir_bcsel(b, has_special, nir_imm_int(b, MAX_EXPONENT), exponent);
   return with_high_bits(b, quiet_if(b, is_invalid, round_and_pack(b, exponent, top)),
                         nir_iand_imm(b, nir_ixor(b, x.hi, y.hi), SIGN_BIT));
}

/* Compares as two's complement numbers, in which both zeros are one. */
static nir_def *
soft_compare(nir_builder *b, nir_op op, struct pair x, struct pair y)
{
   nir_def *unordered = nir_ior(b, is_nan(b, x), is_nan(b, y));

   x = negate_if(b, nir_ilt_imm(b, x.hi, 0), magnitude(b, x));
   y = negate_if(b, nir_ilt_imm(b, y.hi, 0), magnitude(b, y));

   if (op == nir_op_flt)
      return nir_iand(b, less(b, x, y), nir_inot(b, unordered));
   if (op == nir_op_fge)
      return nir_inot(b, nir_ior(b, less(b, x, y), unordered));

   nir_def *differs =
      nir_ior(b, unordered, nir_ior(b, nir_ine(b, x.lo, y.lo), nir_ine(b, x.hi, y.hi)));
   return op == nir_op_fneu ? differs : nir_inot(b, differs);
}

static struct pair
from_float(nir_builder *b, nir_def *x)
{
   nir_def *exponent = nir_iand_imm(b, x, 0x7f800000);
   nir_def *rebias =
      nir_bcsel(b, nir_ieq_imm(b, exponent, 0x7f800000), nir_imm_int(b, (MAX_EXPONENT - 255) << 20),
                nir_imm_int(b, (BIAS - FLOAT_BIAS) << 20));
   struct pair bits = {nir_ishl_imm(b, x, 29),
                       nir_iadd(b, nir_ushr_imm(b, nir_iand_imm(b, x, ~SIGN_BIT), 3), rebias)};

   bits = choose(b, nir_ieq_imm(b, exponent, 0), high_only(b, nir_imm_int(b, 0)), bits);
   return with_high_bits(b, bits, nir_iand_imm(b, x, SIGN_BIT));
}

static nir_def *
to_float(nir_builder *b, struct pair x)
{
   nir_def *rebiased = nir_iadd_imm(b, magnitude(b, x).hi, -((BIAS - FLOAT_BIAS) << 20));
   nir_def *bits = shift_left_imm(b, (struct pair){x.lo, rebiased}, 3).hi;

   /* Denormals become zero, unless they round up to the least normal number. */
   nir_def *rounds_to_normal = nir_iand(b, nir_ieq_imm(b, rebiased, BITFIELD_MASK(20)),
                                        nir_uge_imm(b, x.lo, BITFIELD_RANGE(29, 3)));
   nir_def *tiny = nir_bcsel(b, rounds_to_normal, nir_imm_int(b, 1 << 23), nir_imm_int(b, 0));

   bits = nir_iadd(b, bits, rounding(b, bits, x.lo, 29));
   bits = nir_bcsel(b, nir_ilt_imm(b, rebiased, 1 << 20), tiny, bits);
   bits = nir_bcsel(b, nir_ige_imm(b, rebiased, 255 << 20), nir_imm_float(b, INFINITY), bits);
   return nir_ior(b, nir_bcsel(b, is_nan(b, x), nir_imm_float(b, NAN), bits), sign_of(b, x));
}

static struct pair
from_integer(nir_builder *b, nir_def *x, bool is_signed)
{
   nir_def *size = is_signed ? nir_iabs(b, x) : x;
   nir_def *top = nir_ufind_msb(b, size);
   nir_def *significand = nir_ishl(b, size, nir_inot(b, top));
   nir_def *hi = nir_iadd(b, nir_ushr_imm(b, significand, ROUND_BITS),
                          nir_ishl_imm(b, nir_iadd_imm(b, top, BIAS - 1), 20));

   if (is_signed)
      hi = nir_ior(b, hi, nir_iand_imm(b, x, SIGN_BIT));
   return (struct pair){nir_ishl_imm(b, significand, 32 - ROUND_BITS),
                        nir_bcsel(b, nir_ieq_imm(b, x, 0), x, hi)};
}

/* A value that does not fit gives an undefined result. */
static nir_def *
to_integer(nir_builder *b, struct pair x)
{
   nir_def *count = nir_isub_imm(b, BIAS + 31, exponent_of(b, x));
   nir_def *size = nir_bcsel(b, nir_ige_imm(b, count, 32), nir_imm_int(b, 0),
                             nir_ushr(b, significand_of(b, x).hi, count));

   return nir_bcsel(b, nir_ilt_imm(b, x.hi, 0), nir_ineg(b, size), size);
}

static struct pair
one_if(nir_builder *b, nir_def *condition)
{
   return high_only(b, nir_bcsel(b, condition, nir_imm_int(b, BIAS << 20), nir_imm_int(b, 0)));
}

static bool
needs_lowering(const nir_instr *instr, const void *data)
{
   const struct glsl_to_tgsi_options *options = data;
   const nir_alu_instr *alu = instr->type == nir_instr_type_alu ? nir_instr_as_alu(instr) : NULL;

   if (!alu || (alu->def.bit_size != 64 && nir_src_bit_size(alu->src[0].src) != 64))
      return false;

   switch (alu->op) {
   case nir_op_fadd:
   case nir_op_fmul:
   case nir_op_ffma:
   case nir_op_fneg:
   case nir_op_fabs:
   case nir_op_flt:
   case nir_op_fge:
   case nir_op_feq:
   case nir_op_fneu:
   case nir_op_f2f64:
   case nir_op_f2f32:
      return !options->has_doubles;
   case nir_op_fsign:
   case nir_op_b2f64:
   case nir_op_i2f64:
   case nir_op_u2f64:
   case nir_op_f2i32:
   case nir_op_f2u32:
      return true;
   default:
      return false;
   }
}

static struct pair
double_result(nir_builder *b, nir_op op, nir_def *narrow, const struct pair *s)
{
   switch (op) {
   case nir_op_fadd:
      return soft_add(b, s[0], s[1]);
   case nir_op_fmul:
      return soft_mul(b, s[0], s[1]);
   case nir_op_ffma:
      return soft_add(b, soft_mul(b, s[0], s[1]), s[2]);
   case nir_op_fneg:
      return (struct pair){s[0].lo, nir_ixor(b, s[0].hi, nir_imm_int(b, SIGN_BIT))};
   case nir_op_fabs:
      return magnitude(b, s[0]);
   case nir_op_fsign:
      return with_high_bits(b, one_if(b, nir_inot(b, is_zero(b, magnitude(b, s[0])))),
                            sign_of(b, s[0]));
   case nir_op_b2f64:
      return one_if(b, narrow);
   case nir_op_f2f64:
      return from_float(b, narrow);
   default:
      return from_integer(b, narrow, op == nir_op_i2f64);
   }
}

static nir_def *
lower(nir_builder *b, nir_instr *instr, void *data)
{
   nir_alu_instr *alu = nir_instr_as_alu(instr);
   nir_def *first = nir_ssa_for_alu_src(b, alu, 0);
   struct pair unused = {first, first};
   struct pair s[3] = {unused, unused, unused};

   for (unsigned i = 0; i < nir_op_infos[alu->op].num_inputs && first->bit_size == 64; i++)
      s[i] = split(b, nir_ssa_for_alu_src(b, alu, i));

   if (alu->def.bit_size == 1)
      return soft_compare(b, alu->op, s[0], s[1]);
   if (alu->def.bit_size == 32)
      return alu->op == nir_op_f2f32 ? to_float(b, s[0]) : to_integer(b, s[0]);

   struct pair result = double_result(b, alu->op, first, s);
   return nir_pack_64_2x32_split(b, result.lo, result.hi);
}

void
gtt_nir_soft_doubles(nir_shader *nir)
{
   nir_shader_lower_instructions(nir, needs_lowering, lower, (void *)nir->options->tgsi);
}
