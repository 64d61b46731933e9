/* SPDX-License-Identifier: MIT */

/*
 * Every ALU operation: its encodings, its place in a group and its value in one lane.
 *
 *    OP(name, sources, R600 and R700 opcode, Evergreen and Cayman opcode, unit, kind, value)
 *
 * Three-source opcodes are written OP3(n). A value is an expression on the operands a, b and c, in
 * the terms of sim_lane_math.h. Operations that span slots or reach outside their lane have none
 * (0), and sim_lower.c builds them from others. A predicate is true where its value is zero; a
 * pixel is killed where the value is not.
 */

#ifndef SIM_ALU_OPS_H
#define SIM_ALU_OPS_H

/* clang-format off */
#define SIM_ALU_OPS(OP) \
   OP(NOP,                 0, 0x1a, 0x1a, ANY, NOP,   0) \
   OP(MOV,                 1, 0x19, 0x19, ANY, PLAIN, a.u) \
   OP(ADD,                 2, 0x00, 0x00, ANY, PLAIN, bits(a.f + b.f)) \
   OP(MUL,                 2, 0x01, 0x01, ANY, PLAIN, bits(mul_legacy(a.f, b.f))) \
   OP(MUL_IEEE,            2, 0x02, 0x02, ANY, PLAIN, bits(a.f * b.f)) \
   OP(MAX,                 2, 0x03, 0x03, ANY, PLAIN, a.f >= b.f ? a.u : b.u) \
   OP(MIN,                 2, 0x04, 0x04, ANY, PLAIN, a.f < b.f ? a.u : b.u) \
   OP(MAX_DX10,            2, 0x05, 0x05, ANY, PLAIN, ((a.f >= b.f) | is_nan(b.u)) ? a.u : b.u) \
   OP(MIN_DX10,            2, 0x06, 0x06, ANY, PLAIN, ((a.f < b.f) | is_nan(b.u)) ? a.u : b.u) \
   OP(FRACT,               1, 0x10, 0x10, ANY, PLAIN, bits(fraction(a.f))) \
   OP(TRUNC,               1, 0x11, 0x11, ANY, PLAIN, bits(truncf(a.f))) \
   OP(CEIL,                1, 0x12, 0x12, ANY, PLAIN, bits(ceilf(a.f))) \
   OP(RNDNE,               1, 0x13, 0x13, ANY, PLAIN, bits(rintf(a.f))) \
   OP(FLOOR,               1, 0x14, 0x14, ANY, PLAIN, bits(floorf(a.f))) \
   OP(MULADD,              3, OP3(0x10), OP3(0x14), ANY, PLAIN, bits(mul_legacy(a.f, b.f) + c.f)) \
   OP(MULADD_M2,           3, OP3(0x11), OP3(0x15), ANY, PLAIN, bits((mul_legacy(a.f, b.f) + c.f) * 2)) \
   OP(MULADD_M4,           3, OP3(0x12), OP3(0x16), ANY, PLAIN, bits((mul_legacy(a.f, b.f) + c.f) * 4)) \
   OP(MULADD_D2,           3, OP3(0x13), OP3(0x17), ANY, PLAIN, bits((mul_legacy(a.f, b.f) + c.f) / 2)) \
   OP(MULADD_IEEE,         3, OP3(0x14), OP3(0x18), ANY, PLAIN, bits(a.f * b.f + c.f)) \
   OP(MULADD_IEEE_M2,      3, OP3(0x15), NONE,      ANY, PLAIN, bits((a.f * b.f + c.f) * 2)) \
   OP(MULADD_IEEE_M4,      3, OP3(0x16), NONE,      ANY, PLAIN, bits((a.f * b.f + c.f) * 4)) \
   OP(MULADD_IEEE_D2,      3, OP3(0x17), NONE,      ANY, PLAIN, bits((a.f * b.f + c.f) / 2)) \
   OP(FMA,                 3, NONE,      OP3(0x07), VECTOR, PLAIN, bits(fmaf(a.f, b.f, c.f))) \
   \
   OP(SETE,                2, 0x08, 0x08, ANY, PLAIN, one_if(a.f == b.f)) \
   OP(SETGT,               2, 0x09, 0x09, ANY, PLAIN, one_if(a.f > b.f)) \
   OP(SETGE,               2, 0x0a, 0x0a, ANY, PLAIN, one_if(a.f >= b.f)) \
   OP(SETNE,               2, 0x0b, 0x0b, ANY, PLAIN, one_if(a.f != b.f)) \
   OP(SETE_DX10,           2, 0x0c, 0x0c, ANY, PLAIN, all_if(a.f == b.f)) \
   OP(SETGT_DX10,          2, 0x0d, 0x0d, ANY, PLAIN, all_if(a.f > b.f)) \
   OP(SETGE_DX10,          2, 0x0e, 0x0e, ANY, PLAIN, all_if(a.f >= b.f)) \
   OP(SETNE_DX10,          2, 0x0f, 0x0f, ANY, PLAIN, all_if(a.f != b.f)) \
   OP(SETE_INT,            2, 0x3a, 0x3a, ANY, INTEGER, all_if(a.u == b.u)) \
   OP(SETGT_INT,           2, 0x3b, 0x3b, ANY, INTEGER, all_if(a.i > b.i)) \
   OP(SETGE_INT,           2, 0x3c, 0x3c, ANY, INTEGER, all_if(a.i >= b.i)) \
   OP(SETNE_INT,           2, 0x3d, 0x3d, ANY, INTEGER, all_if(a.u != b.u)) \
   OP(SETGT_UINT,          2, 0x3e, 0x3e, ANY, INTEGER, all_if(a.u > b.u)) \
   OP(SETGE_UINT,          2, 0x3f, 0x3f, ANY, INTEGER, all_if(a.u >= b.u)) \
   OP(CNDE,                3, OP3(0x18), OP3(0x19), ANY, PLAIN, a.f == 0 ? b.u : c.u) \
   OP(CNDGT,               3, OP3(0x19), OP3(0x1a), ANY, PLAIN, a.f > 0 ? b.u : c.u) \
   OP(CNDGE,               3, OP3(0x1a), OP3(0x1b), ANY, PLAIN, a.f >= 0 ? b.u : c.u) \
   OP(CNDE_INT,            3, OP3(0x1c), OP3(0x1c), ANY, INTEGER, a.i == 0 ? b.u : c.u) \
   OP(CNDGT_INT,           3, OP3(0x1d), OP3(0x1d), ANY, INTEGER, a.i > 0 ? b.u : c.u) \
   OP(CNDGE_INT,           3, OP3(0x1e), OP3(0x1e), ANY, INTEGER, a.i >= 0 ? b.u : c.u) \
   \
   OP(PRED_SETGT_UINT,     2, 0x1e, 0x1e, ANY, PREDICATE, zero_if(a.u > b.u)) \
   OP(PRED_SETGE_UINT,     2, 0x1f, 0x1f, ANY, PREDICATE, zero_if(a.u >= b.u)) \
   OP(PRED_SETE,           2, 0x20, 0x20, ANY, PREDICATE, zero_if(a.f == b.f)) \
   OP(PRED_SETGT,          2, 0x21, 0x21, ANY, PREDICATE, zero_if(a.f > b.f)) \
   OP(PRED_SETGE,          2, 0x22, 0x22, ANY, PREDICATE, zero_if(a.f >= b.f)) \
   OP(PRED_SETNE,          2, 0x23, 0x23, ANY, PREDICATE, zero_if(a.f != b.f)) \
   OP(PRED_SET_INV,        1, 0x24, 0x24, ANY, PREDICATE, a.f == 1 ? 0 : a.f == 0 ? bits(1) : a.u) \
   OP(PRED_SET_POP,        2, 0x25, 0x25, ANY, PREDICATE, a.f <= b.f ? 0 : bits(a.f - b.f)) \
   OP(PRED_SET_CLR,        0, 0x26, 0x26, ANY, PREDICATE, bits(FLT_MAX)) \
   OP(PRED_SET_RESTORE,    1, 0x27, 0x27, ANY, PREDICATE, a.f == 0 ? 0 : a.u) \
   OP(PRED_SETE_PUSH,      2, 0x28, 0x28, ANY, PREDICATE, push_if(a.f, b.f == 0)) \
   OP(PRED_SETGT_PUSH,     2, 0x29, 0x29, ANY, PREDICATE, push_if(a.f, b.f > 0)) \
   OP(PRED_SETGE_PUSH,     2, 0x2a, 0x2a, ANY, PREDICATE, push_if(a.f, b.f >= 0)) \
   OP(PRED_SETNE_PUSH,     2, 0x2b, 0x2b, ANY, PREDICATE, push_if(a.f, b.f != 0)) \
   OP(PRED_SETE_INT,       2, 0x42, 0x42, ANY, PREDICATE, zero_if(a.u == b.u)) \
   OP(PRED_SETGT_INT,      2, 0x43, 0x43, ANY, PREDICATE, zero_if(a.i > b.i)) \
   OP(PRED_SETGE_INT,      2, 0x44, 0x44, ANY, PREDICATE, zero_if(a.i >= b.i)) \
   OP(PRED_SETNE_INT,      2, 0x45, 0x45, ANY, PREDICATE, zero_if(a.u != b.u)) \
   OP(PRED_SETE_PUSH_INT,  2, 0x4a, 0x4a, ANY, PREDICATE, push_if(a.f, b.i == 0)) \
   OP(PRED_SETGT_PUSH_INT, 2, 0x4b, 0x4b, ANY, PREDICATE, push_if(a.f, b.i > 0)) \
   OP(PRED_SETGE_PUSH_INT, 2, 0x4c, 0x4c, ANY, PREDICATE, push_if(a.f, b.i >= 0)) \
   OP(PRED_SETNE_PUSH_INT, 2, 0x4d, 0x4d, ANY, PREDICATE, push_if(a.f, b.i != 0)) \
   OP(PRED_SETLT_PUSH_INT, 2, 0x4e, 0x4e, ANY, PREDICATE, push_if(a.f, b.i < 0)) \
   OP(PRED_SETLE_PUSH_INT, 2, 0x4f, 0x4f, ANY, PREDICATE, push_if(a.f, b.i <= 0)) \
   OP(KILLE,               2, 0x2c, 0x2c, ANY, KILL, one_if(a.f == b.f)) \
   OP(KILLGT,              2, 0x2d, 0x2d, ANY, KILL, one_if(a.f > b.f)) \
   OP(KILLGE,              2, 0x2e, 0x2e, ANY, KILL, one_if(a.f >= b.f)) \
   OP(KILLNE,              2, 0x2f, 0x2f, ANY, KILL, one_if(a.f != b.f)) \
   OP(KILLGT_UINT,         2, 0x40, 0x40, ANY, KILL, one_if(a.u > b.u)) \
   OP(KILLGE_UINT,         2, 0x41, 0x41, ANY, KILL, one_if(a.u >= b.u)) \
   OP(KILLE_INT,           2, 0x46, 0x46, ANY, KILL, one_if(a.u == b.u)) \
   OP(KILLGT_INT,          2, 0x47, 0x47, ANY, KILL, one_if(a.i > b.i)) \
   OP(KILLGE_INT,          2, 0x48, 0x48, ANY, KILL, one_if(a.i >= b.i)) \
   OP(KILLNE_INT,          2, 0x49, 0x49, ANY, KILL, one_if(a.u != b.u)) \
   \
   OP(AND_INT,             2, 0x30, 0x30, ANY, INTEGER, a.u & b.u) \
   OP(OR_INT,              2, 0x31, 0x31, ANY, INTEGER, a.u | b.u) \
   OP(XOR_INT,             2, 0x32, 0x32, ANY, INTEGER, a.u ^ b.u) \
   OP(NOT_INT,             1, 0x33, 0x33, ANY, INTEGER, ~a.u) \
   OP(ADD_INT,             2, 0x34, 0x34, ANY, INTEGER, a.u + b.u) \
   OP(SUB_INT,             2, 0x35, 0x35, ANY, INTEGER, a.u - b.u) \
   OP(MAX_INT,             2, 0x36, 0x36, ANY, INTEGER, MAX2(a.i, b.i)) \
   OP(MIN_INT,             2, 0x37, 0x37, ANY, INTEGER, MIN2(a.i, b.i)) \
   OP(MAX_UINT,            2, 0x38, 0x38, ANY, INTEGER, MAX2(a.u, b.u)) \
   OP(MIN_UINT,            2, 0x39, 0x39, ANY, INTEGER, MIN2(a.u, b.u)) \
   OP(ASHR_INT,            2, 0x70, 0x15, SHIFT, INTEGER, a.i >> (b.u & 31)) \
   OP(LSHR_INT,            2, 0x71, 0x16, SHIFT, INTEGER, a.u >> (b.u & 31)) \
   OP(LSHL_INT,            2, 0x72, 0x17, SHIFT, INTEGER, a.u << (b.u & 31)) \
   OP(BFREV_INT,           1, NONE, 0x51, ANY, INTEGER, util_bitreverse(a.u)) \
   OP(ADDC_UINT,           2, NONE, 0x52, ANY, INTEGER, a.u + b.u < a.u) \
   OP(SUBB_UINT,           2, NONE, 0x53, ANY, INTEGER, a.u < b.u) \
   OP(MULLO_INT,           2, 0x73, 0x8f, MULTIPLIER, INTEGER, a.u * b.u) \
   OP(MULHI_INT,           2, 0x74, 0x90, MULTIPLIER, INTEGER, (int64_t)a.i * b.i >> 32) \
   OP(MULLO_UINT,          2, 0x75, 0x91, MULTIPLIER, INTEGER, a.u * b.u) \
   OP(MULHI_UINT,          2, 0x76, 0x92, MULTIPLIER, INTEGER, (uint64_t)a.u * b.u >> 32) \
   OP(RECIP_UINT,          1, 0x78, 0x94, TRANS, INTEGER, a.u < 2 ? ~0u : BITFIELD64_BIT(32) / a.u) \
   OP(MUL_UINT24,          2, NONE, 0xb5, VECTOR, INTEGER, low24(a.u) * low24(b.u)) \
   OP(MULHI_UINT24,        2, NONE, 0xb2, VECTOR, INTEGER, (uint64_t)low24(a.u) * low24(b.u) >> 32) \
   OP(MULADD_UINT24,       3, NONE, OP3(0x10), VECTOR, INTEGER, low24(a.u) * low24(b.u) + c.u) \
   OP(MUL_INT24,           2, NONE, 0x5b, VECTOR, INTEGER, signed24(a.u) * signed24(b.u)) \
   OP(MULADD_INT24,        3, NONE, OP3(0x08), VECTOR, INTEGER, signed24(a.u) * signed24(b.u) + c.u) \
   OP(BFM_INT,             2, NONE, 0xa0, VECTOR, INTEGER, ((1u << (a.u & 31)) - 1) << (b.u & 31)) \
   OP(BFE_UINT,            3, NONE, OP3(0x04), VECTOR, INTEGER, (a.u >> (b.u & 31)) & ((1u << (c.u & 31)) - 1)) \
   OP(BFE_INT,             3, NONE, OP3(0x05), VECTOR, INTEGER, extract_signed(a.i, b.u & 31, c.u & 31)) \
   OP(BFI_INT,             3, NONE, OP3(0x06), VECTOR, INTEGER, (a.u & b.u) | (~a.u & c.u)) \
   OP(BIT_ALIGN_INT,       3, NONE, OP3(0x0c), VECTOR, INTEGER, ((uint64_t)a.u << 32 | b.u) >> (c.u & 31)) \
   OP(BYTE_ALIGN_INT,      3, NONE, OP3(0x0d), VECTOR, INTEGER, ((uint64_t)a.u << 32 | b.u) >> (c.u & 3) * 8) \
   OP(BCNT_INT,            1, NONE, 0xaa, VECTOR, INTEGER, util_bitcount(a.u)) \
   OP(FFBH_UINT,           1, NONE, 0xab, VECTOR, INTEGER, leading_zeros(a.u)) \
   OP(FFBL_INT,            1, NONE, 0xac, VECTOR, INTEGER, ffs(a.i) - 1) \
   OP(FFBH_INT,            1, NONE, 0xad, VECTOR, INTEGER, leading_zeros(a.i < 0 ? ~a.u : a.u)) \
   OP(MBCNT_32HI_INT,      1, NONE, 0xb3, VECTOR, LANE_COUNT, util_bitcount(a.u & b.u)) \
   OP(MBCNT_32LO_ACCUM_PREV_INT, 1, NONE, 0xb7, VECTOR, LANE_COUNT, util_bitcount(a.u & b.u) + c.u) \
   \
   OP(FLT_TO_INT,          1, 0x6b, 0x50, TO_INT, PLAIN, to_int(a.f)) \
   OP(FLT_TO_INT_TRUNC,    1, NONE, 0x5d, VECTOR, PLAIN, to_int(a.f)) \
   OP(FLT_TO_INT_RPI,      1, NONE, 0xb0, VECTOR, PLAIN, to_int(floorf(a.f + 0.5f))) \
   OP(FLT_TO_INT_FLOOR,    1, NONE, 0xb1, VECTOR, PLAIN, to_int(floorf(a.f))) \
   OP(FLT_TO_UINT,         1, 0x79, 0x9a, CONVERT, PLAIN, to_uint(a.f)) \
   OP(INT_TO_FLT,          1, 0x6c, 0x9b, CONVERT, INTEGER, bits((float)a.i)) \
   OP(UINT_TO_FLT,         1, 0x6d, 0x9c, CONVERT, INTEGER, bits((float)a.u)) \
   OP(FLT32_TO_FLT16,      1, NONE, 0xa2, VECTOR, PLAIN, _mesa_float_to_half(a.f)) \
   OP(FLT16_TO_FLT32,      1, NONE, 0xa3, VECTOR, PLAIN, bits(from_half(a.u))) \
   OP(UBYTE0_FLT,          1, NONE, 0xa4, VECTOR, INTEGER, bits(a.i & 0xff)) \
   OP(UBYTE1_FLT,          1, NONE, 0xa5, VECTOR, INTEGER, bits(a.i >> 8 & 0xff)) \
   OP(UBYTE2_FLT,          1, NONE, 0xa6, VECTOR, INTEGER, bits(a.i >> 16 & 0xff)) \
   OP(UBYTE3_FLT,          1, NONE, 0xa7, VECTOR, INTEGER, bits(a.i >> 24 & 0xff)) \
   \
   OP(EXP_IEEE,            1, 0x61, 0x81, TRANS, PLAIN, bits(power_of_two(a.f))) \
   OP(LOG_CLAMPED,         1, 0x62, 0x82, TRANS, PLAIN, infinity_to(logarithm(a.f), FLT_MAX)) \
   OP(LOG_IEEE,            1, 0x63, 0x83, TRANS, PLAIN, bits(logarithm(a.f))) \
   OP(RECIP_CLAMPED,       1, 0x64, 0x84, TRANS, PLAIN, infinity_to(1 / a.f, FLT_MAX)) \
   OP(RECIP_FF,            1, 0x65, 0x85, TRANS, PLAIN, infinity_to(1 / a.f, 0)) \
   OP(RECIP_IEEE,          1, 0x66, 0x86, TRANS, PLAIN, bits(1 / a.f)) \
   OP(RECIPSQRT_CLAMPED,   1, 0x67, 0x87, TRANS, PLAIN, infinity_to(1 / sqrtf(a.f), FLT_MAX)) \
   OP(RECIPSQRT_FF,        1, 0x68, 0x88, TRANS, PLAIN, infinity_to(1 / sqrtf(a.f), 0)) \
   OP(RECIPSQRT_IEEE,      1, 0x69, 0x89, TRANS, PLAIN, bits(1 / sqrtf(a.f))) \
   OP(SQRT_IEEE,           1, 0x6a, 0x8a, TRANS, PLAIN, bits(sqrtf(a.f))) \
   OP(SIN,                 1, 0x6e, 0x8d, TRANS, ANGLE, sine(a.f * b.f, 0)) \
   OP(COS,                 1, 0x6f, 0x8e, TRANS, ANGLE, sine(a.f * b.f, 0.25f)) \
   \
   OP(MOVA,                1, 0x15, NONE, VECTOR, ADDRESS, to_int(floorf(a.f + 0.5f))) \
   OP(MOVA_FLOOR,          1, 0x16, NONE, VECTOR, ADDRESS, to_int(floorf(a.f))) \
   OP(MOVA_INT,            1, 0x18, 0xcc, VECTOR, ADDRESS, a.u) \
   OP(MOVA_GPR_INT,        1, 0x60, NONE, TRANS,  ADDRESS, a.u) \
   OP(SET_CF_IDX0,         0, NONE, 0x58, ANY, CF_INDEX, 0) \
   OP(SET_CF_IDX1,         0, NONE, 0x59, ANY, CF_INDEX, 0) \
   OP(GROUP_BARRIER,       0, NONE, 0x54, ANY, BARRIER, 0) \
   OP(LDS_IDX_OP,          3, NONE, OP3(0x11), VECTOR, LDS, 0) \
   \
   OP(DOT,                 2, NONE, 0xd0, VECTOR, CHAIN, 0) \
   OP(DOT_IEEE,            2, NONE, 0xaf, VECTOR, CHAIN, 0) \
   OP(DOT4,                2, 0x50, 0xbe, QUAD, REDUCTION, 0) \
   OP(DOT4_IEEE,           2, 0x51, 0xbf, QUAD, REDUCTION, 0) \
   OP(MAX4,                1, 0x53, 0xc1, QUAD, REDUCTION, 0) \
   OP(CUBE,                2, 0x52, 0xc0, QUAD, CUBE, 0) \
   OP(INTERP_XY,           2, NONE, 0xd6, QUAD, INTERP, 0) \
   OP(INTERP_ZW,           2, NONE, 0xd7, QUAD, INTERP, 0) \
   OP(INTERP_X,            2, NONE, 0xd8, PAIR, INTERP, 0) \
   OP(INTERP_Z,            2, NONE, 0xd9, PAIR, INTERP, 0) \
   OP(INTERP_LOAD_P0,      1, NONE, 0xe0, VECTOR, PARAM, 0) \
   OP(INTERP_LOAD_P10,     1, NONE, 0xe1, VECTOR, PARAM, 0) \
   OP(INTERP_LOAD_P20,     1, NONE, 0xe2, VECTOR, PARAM, 0) \
   \
   OP(ADD_64,              2, 0x17, 0xcb, PAIR, DOUBLE, 0) \
   OP(MUL_64,              2, 0x1b, 0xca, QUAD, DOUBLE, 0) \
   OP(MULADD_64,           3, OP3(0x08), NONE, QUAD, DOUBLE, 0) \
   OP(FMA_64,              3, NONE, OP3(0x0a), QUAD, DOUBLE, 0) \
   OP(CNDNE_64,            3, NONE, OP3(0x09), PAIR, DOUBLE, 0) \
   OP(MIN_64,              2, NONE, 0xbc, PAIR, DOUBLE, 0) \
   OP(MAX_64,              2, NONE, 0xbd, PAIR, DOUBLE, 0) \
   OP(SETE_64,             2, NONE, 0xb8, PAIR, DOUBLE, 0) \
   OP(SETNE_64,            2, NONE, 0xb9, PAIR, DOUBLE, 0) \
   OP(SETGT_64,            2, NONE, 0xba, PAIR, DOUBLE, 0) \
   OP(SETGE_64,            2, NONE, 0xbb, PAIR, DOUBLE, 0) \
   OP(PRED_SETGT_64,       2, 0x7c, 0xc7, PAIR, DOUBLE, 0) \
   OP(PRED_SETE_64,        2, 0x7d, 0xc8, PAIR, DOUBLE, 0) \
   OP(PRED_SETGE_64,       2, 0x7e, 0xc9, PAIR, DOUBLE, 0) \
   OP(FREXP_64,            1, 0x07, 0xc4, QUAD, DOUBLE, 0) \
   OP(LDEXP_64,            2, 0x7a, 0xc5, PAIR, DOUBLE, 0) \
   OP(FRACT_64,            1, 0x7b, 0xc6, PAIR, DOUBLE, 0) \
   OP(FLT64_TO_FLT32,      1, 0x1c, 0xcd, PAIR, DOUBLE, 0) \
   OP(FLT32_TO_FLT64,      1, 0x1d, 0xce, PAIR, DOUBLE, 0) \
   OP(RECIP_64,            2, NONE, 0x95, TRANS, DOUBLE, 0) \
   OP(RECIPSQRT_64,        2, NONE, 0x97, TRANS, DOUBLE, 0) \
   OP(SQRT_64,             2, NONE, 0x99, TRANS, DOUBLE, 0) \
   \
   /* Parts of the above, which have no encoding. */ \
   OP(CLAMP,               1, NONE, NONE, ANY, PLAIN, a.f > 1 ? bits(1) : a.f > 0 ? a.u : a.u & b.u & all_if(is_nan(a.u))) \
   OP(CUBE_T,              3, NONE, NONE, ANY, PLAIN, bits(cube_face(a.f, b.f, c.f).t)) \
   OP(CUBE_S,              3, NONE, NONE, ANY, PLAIN, bits(cube_face(a.f, b.f, c.f).s)) \
   OP(CUBE_AXIS,           3, NONE, NONE, ANY, PLAIN, bits(cube_face(a.f, b.f, c.f).axis * 2)) \
   OP(CUBE_FACE,           3, NONE, NONE, ANY, PLAIN, bits(cube_face(a.f, b.f, c.f).face))
/* clang-format on */

#endif
