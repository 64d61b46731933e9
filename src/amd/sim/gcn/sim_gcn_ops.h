/* SPDX-License-Identifier: MIT */

/* Every GFX6 instruction that is modelled: its encoding, its operands and what it computes.
 *
 *    OP(name, encoding, opcode, kind, signature, value, flag)
 *
 * VOP1, VOP2 and VOPC opcodes are numbered as in their VOP3 form. A signature is "result:sources":
 *
 *    i f     32-bit integer, float          l L d   64-bit unsigned, signed, float
 *    b B h H byte and half, or signed       t q o x 3, 4, 8 and 16 dwords
 *    m       a lane mask (VCC if implied)   s       an SGPR of a vector instruction
 *    k u     SOPK's constant, or unsigned   K       a literal that always follows
 *    D       the old result                 -       no result
 *
 * In the ALU lists `value` is an expression on the sources a, b and c, and `flag` is SCC or the
 * lane's bit in a mask; it may use the value, r. Elsewhere `value` is a parameter of the kind.
 */

#ifndef SIM_GCN_OPS_H
#define SIM_GCN_OPS_H

/* clang-format off */
#define GCN_BITWISE(OP, name, opcode, value) \
   OP(s_##name##_b32,          SOP2, opcode,     SCALAR, "i:ii", value, r != 0) \
   OP(s_##name##_b64,          SOP2, opcode + 1, SCALAR, "l:ll", value, r != 0) \
   OP(s_##name##_saveexec_b64, SOP1, opcode / 2 + 0x1d, SAVE_EXEC, "l:l", value, r != 0)

#define GCN_SCALAR_COMPARE(OP, name, n, relation) \
   OP(s_cmp_##name##_i32,  SOPC, n,     SCALAR, "-:ii", 0, (int32_t)a relation (int32_t)b) \
   OP(s_cmp_##name##_u32,  SOPC, n + 6, SCALAR, "-:ii", 0, a relation b) \
   OP(s_cmpk_##name##_i32, SOPK, n + 3, SCALAR, "-:ik", 0, (int32_t)a relation (int32_t)b) \
   OP(s_cmpk_##name##_u32, SOPK, n + 9, SCALAR, "-:iu", 0, a relation b)

/* Sources are zero-extended to 64 bits, and r is cut to the width of the result. */
#define GCN_SCALAR_OPS(OP) \
   OP(s_add_u32,       SOP2, 0x00, SCALAR, "i:ii", a + b, (a + b) >> 32) \
   OP(s_sub_u32,       SOP2, 0x01, SCALAR, "i:ii", a - b, b > a) \
   OP(s_add_i32,       SOP2, 0x02, SCALAR, "i:ii", a + b, (~(a ^ b) & (a ^ r)) >> 31) \
   OP(s_sub_i32,       SOP2, 0x03, SCALAR, "i:ii", a - b, ((a ^ b) & (a ^ r)) >> 31) \
   OP(s_addc_u32,      SOP2, 0x04, SCALAR, "i:ii", a + b + scc, (a + b + scc) >> 32) \
   OP(s_subb_u32,      SOP2, 0x05, SCALAR, "i:ii", a - b - scc, b + scc > a) \
   OP(s_min_i32,       SOP2, 0x06, SCALAR, "i:ii", MIN2((int32_t)a, (int32_t)b), (int32_t)a < (int32_t)b) \
   OP(s_min_u32,       SOP2, 0x07, SCALAR, "i:ii", MIN2(a, b), a < b) \
   OP(s_max_i32,       SOP2, 0x08, SCALAR, "i:ii", MAX2((int32_t)a, (int32_t)b), (int32_t)a > (int32_t)b) \
   OP(s_max_u32,       SOP2, 0x09, SCALAR, "i:ii", MAX2(a, b), a > b) \
   OP(s_cselect_b32,   SOP2, 0x0a, SCALAR, "i:ii", scc ? a : b, scc) \
   OP(s_cselect_b64,   SOP2, 0x0b, SCALAR, "l:ll", scc ? a : b, scc) \
   GCN_BITWISE(OP, and,   0x0e, a & b) \
   GCN_BITWISE(OP, or,    0x10, a | b) \
   GCN_BITWISE(OP, xor,   0x12, a ^ b) \
   GCN_BITWISE(OP, andn2, 0x14, a & ~b) \
   GCN_BITWISE(OP, orn2,  0x16, a | ~b) \
   GCN_BITWISE(OP, nand,  0x18, ~(a & b)) \
   GCN_BITWISE(OP, nor,   0x1a, ~(a | b)) \
   GCN_BITWISE(OP, xnor,  0x1c, ~(a ^ b)) \
   OP(s_lshl_b32,      SOP2, 0x1e, SCALAR, "i:ii", a << (b & 31), r != 0) \
   OP(s_lshl_b64,      SOP2, 0x1f, SCALAR, "l:li", a << (b & 63), r != 0) \
   OP(s_lshr_b32,      SOP2, 0x20, SCALAR, "i:ii", a >> (b & 31), r != 0) \
   OP(s_lshr_b64,      SOP2, 0x21, SCALAR, "l:li", a >> (b & 63), r != 0) \
   OP(s_ashr_i32,      SOP2, 0x22, SCALAR, "i:ii", (int32_t)a >> (b & 31), r != 0) \
   OP(s_ashr_i64,      SOP2, 0x23, SCALAR, "l:Li", (int64_t)a >> (b & 63), r != 0) \
   OP(s_bfm_b32,       SOP2, 0x24, SCALAR, "i:ii", low_bits(a & 31) << (b & 31), scc) \
   OP(s_bfm_b64,       SOP2, 0x25, SCALAR, "l:ii", low_bits(a & 63) << (b & 63), scc) \
   OP(s_mul_i32,       SOP2, 0x26, SCALAR, "i:ii", a * b, scc) \
   OP(s_bfe_u32,       SOP2, 0x27, SCALAR, "i:ii", a >> (b & 31) & low_bits(b >> 16 & 127), r != 0) \
   OP(s_bfe_i32,       SOP2, 0x28, SCALAR, "i:ii", signed_bits((int32_t)a >> (b & 31), b >> 16 & 127), r != 0) \
   OP(s_bfe_u64,       SOP2, 0x29, SCALAR, "l:li", a >> (b & 63) & low_bits(b >> 16 & 127), r != 0) \
   OP(s_bfe_i64,       SOP2, 0x2a, SCALAR, "l:Li", signed_bits((int64_t)a >> (b & 63), b >> 16 & 127), r != 0) \
   OP(s_absdiff_i32,   SOP2, 0x2c, SCALAR, "i:ii", llabs((int32_t)(a - b)), r != 0) \
   \
   OP(s_movk_i32,      SOPK, 0x00, SCALAR, "i:k",  a, scc) \
   OP(s_cmovk_i32,     SOPK, 0x02, SCALAR, "i:kD", scc ? a : b, scc) \
   OP(s_addk_i32,      SOPK, 0x0f, SCALAR, "i:kD", a + b, (~(a ^ b) & (a ^ r)) >> 31) \
   OP(s_mulk_i32,      SOPK, 0x10, SCALAR, "i:kD", a * b, scc) \
   \
   OP(s_mov_b32,       SOP1, 0x03, SCALAR, "i:i",  a, scc) \
   OP(s_mov_b64,       SOP1, 0x04, SCALAR, "l:l",  a, scc) \
   OP(s_cmov_b32,      SOP1, 0x05, SCALAR, "i:iD", scc ? a : b, scc) \
   OP(s_cmov_b64,      SOP1, 0x06, SCALAR, "l:lD", scc ? a : b, scc) \
   OP(s_not_b32,       SOP1, 0x07, SCALAR, "i:i",  ~a, r != 0) \
   OP(s_not_b64,       SOP1, 0x08, SCALAR, "l:l",  ~a, r != 0) \
   OP(s_wqm_b32,       SOP1, 0x09, SCALAR, "i:i",  gcn_whole_quads(a), r != 0) \
   OP(s_wqm_b64,       SOP1, 0x0a, SCALAR, "l:l",  gcn_whole_quads(a), r != 0) \
   OP(s_brev_b32,      SOP1, 0x0b, SCALAR, "i:i",  util_bitreverse(a), scc) \
   OP(s_brev_b64,      SOP1, 0x0c, SCALAR, "l:l",  (uint64_t)util_bitreverse(a) << 32 | util_bitreverse(a >> 32), scc) \
   OP(s_bcnt0_i32_b32, SOP1, 0x0d, SCALAR, "i:i",  32 - util_bitcount64(a), r != 0) \
   OP(s_bcnt0_i32_b64, SOP1, 0x0e, SCALAR, "i:l",  64 - util_bitcount64(a), r != 0) \
   OP(s_bcnt1_i32_b32, SOP1, 0x0f, SCALAR, "i:i",  util_bitcount64(a), r != 0) \
   OP(s_bcnt1_i32_b64, SOP1, 0x10, SCALAR, "i:l",  util_bitcount64(a), r != 0) \
   OP(s_ff0_i32_b32,   SOP1, 0x11, SCALAR, "i:i",  ffs(~a) - 1, scc) \
   OP(s_ff0_i32_b64,   SOP1, 0x12, SCALAR, "i:l",  ffsll(~a) - 1, scc) \
   OP(s_ff1_i32_b32,   SOP1, 0x13, SCALAR, "i:i",  ffs(a) - 1, scc) \
   OP(s_ff1_i32_b64,   SOP1, 0x14, SCALAR, "i:l",  ffsll(a) - 1, scc) \
   OP(s_flbit_i32_b32, SOP1, 0x15, SCALAR, "i:i",  leading_zeros(a), scc) \
   OP(s_flbit_i32_b64, SOP1, 0x16, SCALAR, "i:l",  leading_zeros64(a), scc) \
   OP(s_flbit_i32,     SOP1, 0x17, SCALAR, "i:i",  leading_zeros((int32_t)a < 0 ? ~a : a), scc) \
   OP(s_flbit_i32_i64, SOP1, 0x18, SCALAR, "i:L",  leading_zeros64((int64_t)a < 0 ? ~a : a), scc) \
   OP(s_sext_i32_i8,   SOP1, 0x19, SCALAR, "i:i",  signed_bits(a, 8), scc) \
   OP(s_sext_i32_i16,  SOP1, 0x1a, SCALAR, "i:i",  signed_bits(a, 16), scc) \
   OP(s_bitset0_b32,   SOP1, 0x1b, SCALAR, "i:iD", b & ~BITFIELD64_BIT(a & 31), scc) \
   OP(s_bitset0_b64,   SOP1, 0x1c, SCALAR, "l:iD", b & ~BITFIELD64_BIT(a & 63), scc) \
   OP(s_bitset1_b32,   SOP1, 0x1d, SCALAR, "i:iD", b | BITFIELD64_BIT(a & 31), scc) \
   OP(s_bitset1_b64,   SOP1, 0x1e, SCALAR, "l:iD", b | BITFIELD64_BIT(a & 63), scc) \
   OP(s_getpc_b64,     SOP1, 0x1f, SCALAR, "l:",   wave->program->address + 4 * (instr->dword + 1), scc) \
   OP(s_abs_i32,       SOP1, 0x34, SCALAR, "i:i",  llabs((int32_t)a), r != 0) \
   \
   GCN_SCALAR_COMPARE(OP, eq, 0, ==) \
   GCN_SCALAR_COMPARE(OP, lg, 1, !=) \
   GCN_SCALAR_COMPARE(OP, gt, 2, >) \
   GCN_SCALAR_COMPARE(OP, ge, 3, >=) \
   GCN_SCALAR_COMPARE(OP, lt, 4, <) \
   GCN_SCALAR_COMPARE(OP, le, 5, <=) \
   OP(s_bitcmp0_b32,   SOPC, 0x0c, SCALAR, "-:ii", 0, ~a >> (b & 31)) \
   OP(s_bitcmp1_b32,   SOPC, 0x0d, SCALAR, "-:ii", 0, a >> (b & 31)) \
   OP(s_bitcmp0_b64,   SOPC, 0x0e, SCALAR, "-:li", 0, ~a >> (b & 63)) \
   OP(s_bitcmp1_b64,   SOPC, 0x0f, SCALAR, "-:li", 0, a >> (b & 63))

#define GCN_CONTROL_OPS(OP) \
   OP(s_nop,              SOPP, 0x00, CONTROL, "-:u", 0, 0) \
   OP(s_endpgm,           SOPP, 0x01, END,     "-:",  0, 0) \
   OP(s_branch,           SOPP, 0x02, BRANCH,  "-:k", 0, 0) \
   OP(s_cbranch_scc0,     SOPP, 0x04, BRANCH,  "-:k", 0, 0) \
   OP(s_cbranch_scc1,     SOPP, 0x05, BRANCH,  "-:k", 0, 0) \
   OP(s_cbranch_vccz,     SOPP, 0x06, BRANCH,  "-:k", 0, 0) \
   OP(s_cbranch_vccnz,    SOPP, 0x07, BRANCH,  "-:k", 0, 0) \
   OP(s_cbranch_execz,    SOPP, 0x08, BRANCH,  "-:k", 0, 0) \
   OP(s_cbranch_execnz,   SOPP, 0x09, BRANCH,  "-:k", 0, 0) \
   OP(s_barrier,          SOPP, 0x0a, BARRIER, "-:",  0, 0) \
   OP(s_waitcnt,          SOPP, 0x0c, WAIT,    "-:u", 0, 0) \
   OP(s_sleep,            SOPP, 0x0e, CONTROL, "-:u", 0, 0) \
   OP(s_setprio,          SOPP, 0x0f, CONTROL, "-:u", 0, 0) \
   OP(s_sendmsg,          SOPP, 0x10, MESSAGE, "-:u", 0, 0) \
   OP(s_icache_inv,       SOPP, 0x13, CONTROL, "-:",  0, 0) \
   OP(s_setpc_b64,        SOP1, 0x20, JUMP,    "-:l", 0, 0) \
   OP(s_movrels_b32,      SOP1, 0x2e, SCALAR_RELATIVE, "i:i", 0, 0) \
   OP(s_movrels_b64,      SOP1, 0x2f, SCALAR_RELATIVE, "l:l", 0, 0) \
   OP(s_movreld_b32,      SOP1, 0x30, SCALAR_RELATIVE, "i:i", 1, 0) \
   OP(s_movreld_b64,      SOP1, 0x31, SCALAR_RELATIVE, "l:l", 1, 0) \
   OP(s_setvskip,         SOPC, 0x10, CONTROL, "-:ii", 0, 0) \
   OP(s_getreg_b32,       SOPK, 0x12, CONTROL, "i:u",  0, 0) \
   OP(s_setreg_b32,       SOPK, 0x13, CONTROL, "-:iu", 0, 0) \
   OP(s_setreg_imm32_b32, SOPK, 0x15, CONTROL, "-:Ku", 0, 0)

/* The sources are unions of u, i and f, and a mask is all ones or zero. `lane` is the lane. */
#define GCN_LANE_OPS(OP) \
   OP(v_cndmask_b32,        VOP, 0x100, LANES, "i:iim", (b.u & c.u) | (a.u & ~c.u), 0) \
   OP(v_add_f32,            VOP, 0x103, LANES, "f:ff",  bits(a.f + b.f), 0) \
   OP(v_sub_f32,            VOP, 0x104, LANES, "f:ff",  bits(a.f - b.f), 0) \
   OP(v_subrev_f32,         VOP, 0x105, LANES, "f:ff",  bits(b.f - a.f), 0) \
   OP(v_mac_legacy_f32,     VOP, 0x106, LANES, "f:ffD", bits(mul_legacy(a.f, b.f) + c.f), 0) \
   OP(v_mul_legacy_f32,     VOP, 0x107, LANES, "f:ff",  bits(mul_legacy(a.f, b.f)), 0) \
   OP(v_mul_f32,            VOP, 0x108, LANES, "f:ff",  bits(a.f * b.f), 0) \
   OP(v_mul_i32_i24,        VOP, 0x109, LANES, "i:ii",  signed24(a.u) * signed24(b.u), 0) \
   OP(v_mul_hi_i32_i24,     VOP, 0x10a, LANES, "i:ii",  (int64_t)(int32_t)signed24(a.u) * (int32_t)signed24(b.u) >> 32, 0) \
   OP(v_mul_u32_u24,        VOP, 0x10b, LANES, "i:ii",  low24(a.u) * low24(b.u), 0) \
   OP(v_mul_hi_u32_u24,     VOP, 0x10c, LANES, "i:ii",  (uint64_t)low24(a.u) * low24(b.u) >> 32, 0) \
   OP(v_min_legacy_f32,     VOP, 0x10d, LANES, "f:ff",  a.f < b.f ? a.u : b.u, 0) \
   OP(v_max_legacy_f32,     VOP, 0x10e, LANES, "f:ff",  a.f > b.f ? a.u : b.u, 0) \
   OP(v_min_f32,            VOP, 0x10f, LANES, "f:ff",  minimum(a.u, b.u), 0) \
   OP(v_max_f32,            VOP, 0x110, LANES, "f:ff",  maximum(a.u, b.u), 0) \
   OP(v_min_i32,            VOP, 0x111, LANES, "i:ii",  MIN2(a.i, b.i), 0) \
   OP(v_max_i32,            VOP, 0x112, LANES, "i:ii",  MAX2(a.i, b.i), 0) \
   OP(v_min_u32,            VOP, 0x113, LANES, "i:ii",  MIN2(a.u, b.u), 0) \
   OP(v_max_u32,            VOP, 0x114, LANES, "i:ii",  MAX2(a.u, b.u), 0) \
   OP(v_lshr_b32,           VOP, 0x115, LANES, "i:ii",  a.u >> (b.u & 31), 0) \
   OP(v_lshrrev_b32,        VOP, 0x116, LANES, "i:ii",  b.u >> (a.u & 31), 0) \
   OP(v_ashr_i32,           VOP, 0x117, LANES, "i:ii",  a.i >> (b.u & 31), 0) \
   OP(v_ashrrev_i32,        VOP, 0x118, LANES, "i:ii",  b.i >> (a.u & 31), 0) \
   OP(v_lshl_b32,           VOP, 0x119, LANES, "i:ii",  a.u << (b.u & 31), 0) \
   OP(v_lshlrev_b32,        VOP, 0x11a, LANES, "i:ii",  b.u << (a.u & 31), 0) \
   OP(v_and_b32,            VOP, 0x11b, LANES, "i:ii",  a.u & b.u, 0) \
   OP(v_or_b32,             VOP, 0x11c, LANES, "i:ii",  a.u | b.u, 0) \
   OP(v_xor_b32,            VOP, 0x11d, LANES, "i:ii",  a.u ^ b.u, 0) \
   OP(v_bfm_b32,            VOP, 0x11e, LANES, "i:ii",  ((1u << (a.u & 31)) - 1) << (b.u & 31), 0) \
   OP(v_mac_f32,            VOP, 0x11f, LANES, "f:ffD", bits(a.f * b.f + c.f), 0) \
   OP(v_madmk_f32,          VOP, 0x120, LANES, "f:fKf", bits(a.f * b.f + c.f), 0) \
   OP(v_madak_f32,          VOP, 0x121, LANES, "f:ffK", bits(a.f * b.f + c.f), 0) \
   OP(v_bcnt_u32_b32,       VOP, 0x122, LANES, "i:ii",  util_bitcount(a.u) + b.u, 0) \
   OP(v_mbcnt_lo_u32_b32,   VOP, 0x123, LANES, "i:ii",  util_bitcount(a.u & low_bits(lane)) + b.u, 0) \
   OP(v_mbcnt_hi_u32_b32,   VOP, 0x124, LANES, "i:ii",  util_bitcount(a.u & low_bits(lane) >> 32) + b.u, 0) \
   OP(v_ldexp_f32,          VOP, 0x12b, LANES, "f:fi",  bits(ldexpf(a.f, b.i)), 0) \
   OP(v_cvt_pknorm_i16_f32, VOP, 0x12d, LANES, "i:ff",  halves(to_norm(a, -1, INT16_MAX), to_norm(b, -1, INT16_MAX)), 0) \
   OP(v_cvt_pknorm_u16_f32, VOP, 0x12e, LANES, "i:ff",  halves(to_norm(a, 0, UINT16_MAX), to_norm(b, 0, UINT16_MAX)), 0) \
   OP(v_cvt_pkrtz_f16_f32,  VOP, 0x12f, LANES, "i:ff",  halves(to_half_rtz(a), to_half_rtz(b)), 0) \
   OP(v_cvt_pk_u16_u32,     VOP, 0x130, LANES, "i:ii",  halves(MIN2(a.u, UINT16_MAX), MIN2(b.u, UINT16_MAX)), 0) \
   OP(v_cvt_pk_i16_i32,     VOP, 0x131, LANES, "i:ii",  halves(sim_clamp_int(a.i, INT16_MIN, INT16_MAX), sim_clamp_int(b.i, INT16_MIN, INT16_MAX)), 0) \
   \
   OP(v_mad_legacy_f32,     VOP, 0x140, LANES, "f:fff", bits(mul_legacy(a.f, b.f) + c.f), 0) \
   OP(v_mad_f32,            VOP, 0x141, LANES, "f:fff", bits(a.f * b.f + c.f), 0) \
   OP(v_mad_i32_i24,        VOP, 0x142, LANES, "i:iii", signed24(a.u) * signed24(b.u) + c.u, 0) \
   OP(v_mad_u32_u24,        VOP, 0x143, LANES, "i:iii", low24(a.u) * low24(b.u) + c.u, 0) \
   OP(v_cubeid_f32,         VOP, 0x144, LANES, "f:fff", bits(cube_face(a.f, b.f, c.f).face), 0) \
   OP(v_cubesc_f32,         VOP, 0x145, LANES, "f:fff", bits(cube_face(a.f, b.f, c.f).s), 0) \
   OP(v_cubetc_f32,         VOP, 0x146, LANES, "f:fff", bits(cube_face(a.f, b.f, c.f).t), 0) \
   OP(v_cubema_f32,         VOP, 0x147, LANES, "f:fff", bits(2 * cube_face(a.f, b.f, c.f).axis), 0) \
   OP(v_bfe_u32,            VOP, 0x148, LANES, "i:iii", (a.u >> (b.u & 31)) & ((1u << (c.u & 31)) - 1), 0) \
   OP(v_bfe_i32,            VOP, 0x149, LANES, "i:iii", extract_signed(a.i, b.u & 31, c.u & 31), 0) \
   OP(v_bfi_b32,            VOP, 0x14a, LANES, "i:iii", (a.u & b.u) | (~a.u & c.u), 0) \
   OP(v_fma_f32,            VOP, 0x14b, LANES, "f:fff", bits(fmaf(a.f, b.f, c.f)), 0) \
   OP(v_alignbit_b32,       VOP, 0x14e, LANES, "i:iii", ((uint64_t)a.u << 32 | b.u) >> (c.u & 31), 0) \
   OP(v_alignbyte_b32,      VOP, 0x14f, LANES, "i:iii", ((uint64_t)a.u << 32 | b.u) >> (c.u & 3) * 8, 0) \
   OP(v_min3_f32,           VOP, 0x151, LANES, "f:fff", minimum(minimum(a.u, b.u), c.u), 0) \
   OP(v_min3_i32,           VOP, 0x152, LANES, "i:iii", MIN3(a.i, b.i, c.i), 0) \
   OP(v_min3_u32,           VOP, 0x153, LANES, "i:iii", MIN3(a.u, b.u, c.u), 0) \
   OP(v_max3_f32,           VOP, 0x154, LANES, "f:fff", maximum(maximum(a.u, b.u), c.u), 0) \
   OP(v_max3_i32,           VOP, 0x155, LANES, "i:iii", MAX3(a.i, b.i, c.i), 0) \
   OP(v_max3_u32,           VOP, 0x156, LANES, "i:iii", MAX3(a.u, b.u, c.u), 0) \
   OP(v_med3_f32,           VOP, 0x157, LANES, "f:fff", median(a.u, b.u, c.u), 0) \
   OP(v_med3_i32,           VOP, 0x158, LANES, "i:iii", MAX2(MIN2(a.i, b.i), MIN2(MAX2(a.i, b.i), c.i)), 0) \
   OP(v_med3_u32,           VOP, 0x159, LANES, "i:iii", MAX2(MIN2(a.u, b.u), MIN2(MAX2(a.u, b.u), c.u)), 0) \
   OP(v_sad_u32,            VOP, 0x15d, LANES, "i:iii", MAX2(a.u, b.u) - MIN2(a.u, b.u) + c.u, 0) \
   OP(v_cvt_pk_u8_f32,      VOP, 0x15e, LANES, "i:fii", (c.u & ~(0xffu << b.u % 4 * 8)) | MIN2(to_uint(a.f), 255) << b.u % 4 * 8, 0) \
   OP(v_mul_lo_u32,         VOP, 0x169, LANES, "i:ii",  a.u * b.u, 0) \
   OP(v_mul_hi_u32,         VOP, 0x16a, LANES, "i:ii",  (uint64_t)a.u * b.u >> 32, 0) \
   OP(v_mul_lo_i32,         VOP, 0x16b, LANES, "i:ii",  a.u * b.u, 0) \
   OP(v_mul_hi_i32,         VOP, 0x16c, LANES, "i:ii",  (int64_t)a.i * b.i >> 32, 0) \
   \
   OP(v_mov_b32,            VOP, 0x181, LANES, "i:i", a.u, 0) \
   OP(v_cvt_f32_i32,        VOP, 0x185, LANES, "f:i", bits((float)a.i), 0) \
   OP(v_cvt_f32_u32,        VOP, 0x186, LANES, "f:i", bits((float)a.u), 0) \
   OP(v_cvt_u32_f32,        VOP, 0x187, LANES, "i:f", to_uint(a.f), 0) \
   OP(v_cvt_i32_f32,        VOP, 0x188, LANES, "i:f", to_int(a.f), 0) \
   OP(v_cvt_f16_f32,        VOP, 0x18a, LANES, "i:f", wave->mode & GCN_MODE_ROUND_WIDE ? to_half_rtz(a) : to_half(a), 0) \
   OP(v_cvt_f32_f16,        VOP, 0x18b, LANES, "f:h", bits(from_half(a.u & 0xffff)), 0) \
   OP(v_cvt_rpi_i32_f32,    VOP, 0x18c, LANES, "i:f", to_int(floorf(a.f + 0.5f)), 0) \
   OP(v_cvt_flr_i32_f32,    VOP, 0x18d, LANES, "i:f", to_int(floorf(a.f)), 0) \
   OP(v_cvt_off_f32_i4,     VOP, 0x18e, LANES, "f:i", bits((float)((int32_t)(a.u << 28) >> 28) / 16), 0) \
   OP(v_cvt_f32_ubyte0,     VOP, 0x191, LANES, "f:i", bits(a.i & 0xff), 0) \
   OP(v_cvt_f32_ubyte1,     VOP, 0x192, LANES, "f:i", bits(a.i >> 8 & 0xff), 0) \
   OP(v_cvt_f32_ubyte2,     VOP, 0x193, LANES, "f:i", bits(a.i >> 16 & 0xff), 0) \
   OP(v_cvt_f32_ubyte3,     VOP, 0x194, LANES, "f:i", bits(a.i >> 24 & 0xff), 0) \
   OP(v_fract_f32,          VOP, 0x1a0, LANES, "f:f", bits(fraction(a.f)), 0) \
   OP(v_trunc_f32,          VOP, 0x1a1, LANES, "f:f", bits(truncf(a.f)), 0) \
   OP(v_ceil_f32,           VOP, 0x1a2, LANES, "f:f", bits(ceilf(a.f)), 0) \
   OP(v_rndne_f32,          VOP, 0x1a3, LANES, "f:f", bits(rintf(a.f)), 0) \
   OP(v_floor_f32,          VOP, 0x1a4, LANES, "f:f", bits(floorf(a.f)), 0) \
   OP(v_exp_f32,            VOP, 0x1a5, LANES, "f:f", bits(power_of_two(a.f)), 0) \
   OP(v_log_clamp_f32,      VOP, 0x1a6, LANES, "f:f", infinity_to(logarithm(a.f), FLT_MAX), 0) \
   OP(v_log_f32,            VOP, 0x1a7, LANES, "f:f", bits(logarithm(a.f)), 0) \
   OP(v_rcp_clamp_f32,      VOP, 0x1a8, LANES, "f:f", infinity_to(1 / a.f, FLT_MAX), 0) \
   OP(v_rcp_legacy_f32,     VOP, 0x1a9, LANES, "f:f", infinity_to(1 / a.f, 0), 0) \
   OP(v_rcp_f32,            VOP, 0x1aa, LANES, "f:f", bits(1 / a.f), 0) \
   OP(v_rcp_iflag_f32,      VOP, 0x1ab, LANES, "f:f", bits(1 / a.f), 0) \
   OP(v_rsq_clamp_f32,      VOP, 0x1ac, LANES, "f:f", infinity_to(1 / sqrtf(a.f), FLT_MAX), 0) \
   OP(v_rsq_legacy_f32,     VOP, 0x1ad, LANES, "f:f", infinity_to(1 / sqrtf(a.f), 0), 0) \
   OP(v_rsq_f32,            VOP, 0x1ae, LANES, "f:f", bits(1 / sqrtf(a.f)), 0) \
   OP(v_sqrt_f32,           VOP, 0x1b3, LANES, "f:f", bits(sqrtf(a.f)), 0) \
   OP(v_sin_f32,            VOP, 0x1b5, LANES, "f:f", sine(within_a_turn(a.f), 0), 0) \
   OP(v_cos_f32,            VOP, 0x1b6, LANES, "f:f", sine(within_a_turn(a.f), 0.25f), 0) \
   OP(v_not_b32,            VOP, 0x1b7, LANES, "i:i", ~a.u, 0) \
   OP(v_bfrev_b32,          VOP, 0x1b8, LANES, "i:i", util_bitreverse(a.u), 0) \
   OP(v_ffbh_u32,           VOP, 0x1b9, LANES, "i:i", leading_zeros(a.u), 0) \
   OP(v_ffbl_b32,           VOP, 0x1ba, LANES, "i:i", ffs(a.i) - 1, 0) \
   OP(v_ffbh_i32,           VOP, 0x1bb, LANES, "i:i", leading_zeros(a.i < 0 ? ~a.u : a.u), 0)

#define GCN_CARRY_OPS(OP) \
   OP(v_add_i32,     VOP, 0x125, CARRY, "im:ii",  a.u + b.u, r < a.u) \
   OP(v_sub_i32,     VOP, 0x126, CARRY, "im:ii",  a.u - b.u, a.u < b.u) \
   OP(v_subrev_i32,  VOP, 0x127, CARRY, "im:ii",  b.u - a.u, b.u < a.u) \
   OP(v_addc_u32,    VOP, 0x128, CARRY, "im:iim", a.u + b.u - c.u, (r < a.u) | ((r == a.u) & c.u)) \
   OP(v_subb_u32,    VOP, 0x129, CARRY, "im:iim", a.u - b.u + c.u, (a.u < b.u) | ((a.u == b.u) & c.u)) \
   OP(v_subbrev_u32, VOP, 0x12a, CARRY, "im:iim", b.u - a.u + c.u, (b.u < a.u) | ((a.u == b.u) & c.u))

/* These run a lane at a time. A source is a union of u, i and d; a float is widened to d first, and
 * narrowed again as a result. `vcc` is the lane's bit, and `single` says that the sources are floats.
 */
#define GCN_WIDE_OPS(OP) \
   OP(v_fma_f64,           VOP, 0x14c, WIDE, "d:ddd",  real(fma(a.d, b.d, c.d)), 0) \
   OP(v_div_fixup_f32,     VOP, 0x15f, WIDE, "f:fff",  real(divide_fixup(a.d, b.d, c.d)), 0) \
   OP(v_div_fixup_f64,     VOP, 0x160, WIDE, "d:ddd",  real(divide_fixup(a.d, b.d, c.d)), 0) \
   OP(v_lshl_b64,          VOP, 0x161, WIDE, "l:li",   a.u << (b.u & 63), 0) \
   OP(v_lshr_b64,          VOP, 0x162, WIDE, "l:li",   a.u >> (b.u & 63), 0) \
   OP(v_ashr_i64,          VOP, 0x163, WIDE, "l:Li",   a.i >> (b.u & 63), 0) \
   OP(v_add_f64,           VOP, 0x164, WIDE, "d:dd",   real(a.d + b.d), 0) \
   OP(v_mul_f64,           VOP, 0x165, WIDE, "d:dd",   real(a.d * b.d), 0) \
   OP(v_min_f64,           VOP, 0x166, WIDE, "d:dd",   a.d == b.d ? a.u | b.u : real(fmin(a.d, b.d)), 0) \
   OP(v_max_f64,           VOP, 0x167, WIDE, "d:dd",   a.d == b.d ? a.u & b.u : real(fmax(a.d, b.d)), 0) \
   OP(v_ldexp_f64,         VOP, 0x168, WIDE, "d:di",   real(ldexp(a.d, (int32_t)b.u)), 0) \
   OP(v_div_scale_f32,     VOP, 0x16d, WIDE, "fm:fff", real(divide_scale(a.d, b.d, c.d, single).value), divide_scale(a.d, b.d, c.d, single).rescale) \
   OP(v_div_scale_f64,     VOP, 0x16e, WIDE, "dm:ddd", real(divide_scale(a.d, b.d, c.d, single).value), divide_scale(a.d, b.d, c.d, single).rescale) \
   OP(v_div_fmas_f32,      VOP, 0x16f, WIDE, "f:fff",  real(divide_fma(a.d, b.d, c.d, vcc, single)), 0) \
   OP(v_div_fmas_f64,      VOP, 0x170, WIDE, "d:ddd",  real(divide_fma(a.d, b.d, c.d, vcc, single)), 0) \
   OP(v_cvt_i32_f64,       VOP, 0x183, WIDE, "i:d",    saturate(a.d, INT32_MIN, INT32_MAX), 0) \
   OP(v_cvt_f64_i32,       VOP, 0x184, WIDE, "d:i",    real((int32_t)a.u), 0) \
   OP(v_cvt_f32_f64,       VOP, 0x18f, WIDE, "f:d",    a.u, 0) \
   OP(v_cvt_f64_f32,       VOP, 0x190, WIDE, "d:f",    a.u, 0) \
   OP(v_cvt_u32_f64,       VOP, 0x195, WIDE, "i:d",    saturate(a.d, 0, UINT32_MAX), 0) \
   OP(v_cvt_f64_u32,       VOP, 0x196, WIDE, "d:i",    real((uint32_t)a.u), 0) \
   OP(v_rcp_f64,           VOP, 0x1af, WIDE, "d:d",    real(1 / a.d), 0) \
   OP(v_rsq_f64,           VOP, 0x1b1, WIDE, "d:d",    real(1 / sqrt(a.d)), 0) \
   OP(v_sqrt_f64,          VOP, 0x1b4, WIDE, "d:d",    real(sqrt(a.d)), 0) \
   OP(v_frexp_exp_i32_f64, VOP, 0x1bc, WIDE, "i:d",    exponent(a.d), 0) \
   OP(v_frexp_mant_f64,    VOP, 0x1bd, WIDE, "d:d",    real(mantissa(a.d)), 0) \
   OP(v_fract_f64,         VOP, 0x1be, WIDE, "d:d",    real(a.d - floor(a.d)), 0) \
   OP(v_frexp_exp_i32_f32, VOP, 0x1bf, WIDE, "i:f",    exponent(a.d), 0) \
   OP(v_frexp_mant_f32,    VOP, 0x1c0, WIDE, "f:f",    real(mantissa(a.d)), 0)

/* The value is the set of outcomes that pass: less 1, equal 2, greater 4, unordered 8. */
#define GCN_COMPARE(OP, name, outcomes, type, base, kind, sources) \
   OP(v_cmp_##name##_##type,  VOP, base + outcomes,        kind, "m:" sources, outcomes, 0) \
   OP(v_cmpx_##name##_##type, VOP, base + outcomes + 0x10, kind, "m:" sources, outcomes, 0)

#define GCN_ORDERED_COMPARES(OP, ...) \
   GCN_COMPARE(OP, f,  0, __VA_ARGS__) GCN_COMPARE(OP, lt, 1, __VA_ARGS__) \
   GCN_COMPARE(OP, eq, 2, __VA_ARGS__) GCN_COMPARE(OP, le, 3, __VA_ARGS__) \
   GCN_COMPARE(OP, gt, 4, __VA_ARGS__) GCN_COMPARE(OP, ge, 6, __VA_ARGS__)

#define GCN_INTEGER_COMPARES(OP, ...) \
   GCN_ORDERED_COMPARES(OP, __VA_ARGS__) \
   GCN_COMPARE(OP, ne, 5, __VA_ARGS__) GCN_COMPARE(OP, t, 7, __VA_ARGS__)

#define GCN_FLOAT_COMPARES(OP, ...) \
   GCN_ORDERED_COMPARES(OP, __VA_ARGS__) \
   GCN_COMPARE(OP, lg,   5, __VA_ARGS__) GCN_COMPARE(OP, o,    7, __VA_ARGS__) \
   GCN_COMPARE(OP, u,    8, __VA_ARGS__) GCN_COMPARE(OP, nge,  9, __VA_ARGS__) \
   GCN_COMPARE(OP, nlg, 10, __VA_ARGS__) GCN_COMPARE(OP, ngt, 11, __VA_ARGS__) \
   GCN_COMPARE(OP, nle, 12, __VA_ARGS__) GCN_COMPARE(OP, neq, 13, __VA_ARGS__) \
   GCN_COMPARE(OP, nlt, 14, __VA_ARGS__) GCN_COMPARE(OP, tru, 15, __VA_ARGS__)

#define GCN_OTHER_VECTOR_OPS(OP) \
   GCN_FLOAT_COMPARES(OP,   f32, 0x00, COMPARE_FLOAT,    "ff") \
   GCN_FLOAT_COMPARES(OP,   f64, 0x20, COMPARE_WIDE,     "dd") \
   GCN_INTEGER_COMPARES(OP, i32, 0x80, COMPARE_SIGNED,   "ii") \
   GCN_INTEGER_COMPARES(OP, i64, 0xa0, COMPARE_WIDE,     "LL") \
   GCN_INTEGER_COMPARES(OP, u32, 0xc0, COMPARE_UNSIGNED, "ii") \
   GCN_INTEGER_COMPARES(OP, u64, 0xe0, COMPARE_WIDE,     "ll") \
   GCN_COMPARE(OP, class, 8, f32, 0x80, CLASS, "fi") \
   GCN_COMPARE(OP, class, 8, f64, 0xa0, CLASS, "di") \
   OP(v_readlane_b32,      VOP, 0x101, ONE_LANE,        "s:is", 0, 0) \
   OP(v_writelane_b32,     VOP, 0x102, ONE_LANE,        "i:ss", 0, 0) \
   OP(v_readfirstlane_b32, VOP, 0x182, ONE_LANE,        "s:i",  0, 0) \
   OP(v_nop,               VOP, 0x180, CONTROL,         "-:",   0, 0) \
   OP(v_movreld_b32,       VOP, 0x1c2, VECTOR_RELATIVE, "i:i",  1, 0) \
   OP(v_movrels_b32,       VOP, 0x1c3, VECTOR_RELATIVE, "i:i",  0, 0) \
   OP(v_interp_p1_f32,     VINTRP, 0, INTERPOLATE, "f:f",  0, 0) \
   OP(v_interp_p2_f32,     VINTRP, 1, INTERPOLATE, "f:fD", 0, 0) \
   OP(v_interp_mov_f32,    VINTRP, 2, INTERPOLATE, "f:",   0, 0) \
   OP(exp,                 EXP,    0, EXPORT,      "-:",   0, 0)

#define GCN_DS_ATOMIC(OP, name, type, opcode, atomic, narrow, wide) \
   OP(ds_##name##_##type##32,     DS, opcode,        SHARE_ATOMIC, "-:" narrow, SIM_ATOMIC_##atomic, 0) \
   OP(ds_##name##_rtn_##type##32, DS, opcode + 0x20, SHARE_ATOMIC, "i:" narrow, SIM_ATOMIC_##atomic, 0) \
   OP(ds_##name##_##type##64,     DS, opcode + 0x40, SHARE_ATOMIC, "-:" wide,   SIM_ATOMIC_##atomic, 0) \
   OP(ds_##name##_rtn_##type##64, DS, opcode + 0x60, SHARE_ATOMIC, "l:" wide,   SIM_ATOMIC_##atomic, 0)

/* The value of a read or write of two elements is how many elements an offset counts. */
#define GCN_SHARE_OPS(OP) \
   GCN_DS_ATOMIC(OP, add,   u, 0x00, ADD,  "i", "l") \
   GCN_DS_ATOMIC(OP, sub,   u, 0x01, SUB,  "i", "l") \
   GCN_DS_ATOMIC(OP, inc,   u, 0x03, INC,  "i", "l") \
   GCN_DS_ATOMIC(OP, dec,   u, 0x04, DEC,  "i", "l") \
   GCN_DS_ATOMIC(OP, min,   i, 0x05, SMIN, "i", "l") \
   GCN_DS_ATOMIC(OP, max,   i, 0x06, SMAX, "i", "l") \
   GCN_DS_ATOMIC(OP, min,   u, 0x07, UMIN, "i", "l") \
   GCN_DS_ATOMIC(OP, max,   u, 0x08, UMAX, "i", "l") \
   GCN_DS_ATOMIC(OP, and,   b, 0x09, AND,  "i", "l") \
   GCN_DS_ATOMIC(OP, or,    b, 0x0a, OR,   "i", "l") \
   GCN_DS_ATOMIC(OP, xor,   b, 0x0b, XOR,  "i", "l") \
   GCN_DS_ATOMIC(OP, cmpst, b, 0x10, COMPARE_SWAP, "ii", "ll") \
   OP(ds_wrxchg_rtn_b32, DS, 0x2d, SHARE_ATOMIC, "i:i",  SIM_ATOMIC_SWAP, 0) \
   OP(ds_wrxchg_rtn_b64, DS, 0x6d, SHARE_ATOMIC, "l:l",  SIM_ATOMIC_SWAP, 0) \
   OP(ds_write_b8,       DS, 0x1e, SHARE_WRITE,  "-:b",  0, 0) \
   OP(ds_write_b16,      DS, 0x1f, SHARE_WRITE,  "-:h",  0, 0) \
   OP(ds_write_b32,      DS, 0x0d, SHARE_WRITE,  "-:i",  0, 0) \
   OP(ds_write2_b32,     DS, 0x0e, SHARE_WRITE,  "-:ii", 1, 0) \
   OP(ds_write2st64_b32, DS, 0x0f, SHARE_WRITE,  "-:ii", 64, 0) \
   OP(ds_write_b64,      DS, 0x4d, SHARE_WRITE,  "-:l",  0, 0) \
   OP(ds_write2_b64,     DS, 0x4e, SHARE_WRITE,  "-:ll", 1, 0) \
   OP(ds_write2st64_b64, DS, 0x4f, SHARE_WRITE,  "-:ll", 64, 0) \
   OP(ds_read_i8,        DS, 0x39, SHARE_READ,   "B:",   0, 0) \
   OP(ds_read_u8,        DS, 0x3a, SHARE_READ,   "b:",   0, 0) \
   OP(ds_read_i16,       DS, 0x3b, SHARE_READ,   "H:",   0, 0) \
   OP(ds_read_u16,       DS, 0x3c, SHARE_READ,   "h:",   0, 0) \
   OP(ds_read_b32,       DS, 0x36, SHARE_READ,   "i:",   0, 0) \
   OP(ds_read2_b32,      DS, 0x37, SHARE_READ,   "l:",   1, 0) \
   OP(ds_read2st64_b32,  DS, 0x38, SHARE_READ,   "l:",   64, 0) \
   OP(ds_read_b64,       DS, 0x76, SHARE_READ,   "l:",   0, 0) \
   OP(ds_read2_b64,      DS, 0x77, SHARE_READ,   "q:",   1, 0) \
   OP(ds_read2st64_b64,  DS, 0x78, SHARE_READ,   "q:",   64, 0) \
   OP(ds_swizzle_b32,    DS, 0x35, SWIZZLE,      "i:",   0, 0)

#define GCN_SCALAR_LOADS(OP, suffix, opcode, size) \
   OP(s_load_##suffix,        SMRD, opcode,     SCALAR_LOAD, size ":l", 0, 0) \
   OP(s_buffer_load_##suffix, SMRD, opcode + 8, SCALAR_LOAD, size ":q", 0, 0)

#define GCN_FORMAT_ACCESSES(OP, suffix, opcode, size) \
   OP(buffer_load_format_##suffix,   MUBUF, opcode,     FORMAT_LOAD,  size ":",  0, 0) \
   OP(buffer_store_format_##suffix,  MUBUF, opcode + 4, FORMAT_STORE, "-:" size, 0, 0) \
   OP(tbuffer_load_format_##suffix,  MTBUF, opcode,     FORMAT_LOAD,  size ":",  0, 0) \
   OP(tbuffer_store_format_##suffix, MTBUF, opcode + 4, FORMAT_STORE, "-:" size, 0, 0)

#define GCN_ATOMIC(OP, name, n, atomic, narrow, wide) \
   OP(buffer_atomic_##name,      MUBUF, 0x30 + n, BUFFER_ATOMIC, "i:" narrow, SIM_ATOMIC_##atomic, 0) \
   OP(buffer_atomic_##name##_x2, MUBUF, 0x50 + n, BUFFER_ATOMIC, "l:" wide,   SIM_ATOMIC_##atomic, 0) \
   OP(image_atomic_##name,       MIMG,  0x0f + n, IMAGE_ATOMIC,  "i:i",       SIM_ATOMIC_##atomic, 0)

/* The opcode's bits 3 and 4 add a reference value and offsets. */
#define GCN_SAMPLES(OP, name, lod, opcode, operation) \
   OP(image_##name##lod,          MIMG, opcode,        IMAGE_SAMPLE, "i:", operation, 0) \
   OP(image_##name##_c##lod,      MIMG, opcode + 0x08, IMAGE_SAMPLE, "i:", operation, 0) \
   OP(image_##name##lod##_o,      MIMG, opcode + 0x10, IMAGE_SAMPLE, "i:", operation, 0) \
   OP(image_##name##_c##lod##_o,  MIMG, opcode + 0x18, IMAGE_SAMPLE, "i:", operation, 0)

/* The value of an image load or store says whether a level follows the coordinates. */
#define GCN_MEMORY_OPS(OP) \
   GCN_SCALAR_LOADS(OP, dword,    0, "i") \
   GCN_SCALAR_LOADS(OP, dwordx2,  1, "l") \
   GCN_SCALAR_LOADS(OP, dwordx4,  2, "q") \
   GCN_SCALAR_LOADS(OP, dwordx8,  3, "o") \
   GCN_SCALAR_LOADS(OP, dwordx16, 4, "x") \
   OP(s_memtime,            SMRD,  0x1e, SCALAR_LOAD, "l:", 0, 0) \
   OP(s_dcache_inv,         SMRD,  0x1f, CONTROL,     "-:", 0, 0) \
   GCN_FORMAT_ACCESSES(OP, x,    0, "i") \
   GCN_FORMAT_ACCESSES(OP, xy,   1, "l") \
   GCN_FORMAT_ACCESSES(OP, xyz,  2, "t") \
   GCN_FORMAT_ACCESSES(OP, xyzw, 3, "q") \
   OP(buffer_load_ubyte,    MUBUF, 0x08, BUFFER_LOAD,  "b:",  0, 0) \
   OP(buffer_load_sbyte,    MUBUF, 0x09, BUFFER_LOAD,  "B:",  0, 0) \
   OP(buffer_load_ushort,   MUBUF, 0x0a, BUFFER_LOAD,  "h:",  0, 0) \
   OP(buffer_load_sshort,   MUBUF, 0x0b, BUFFER_LOAD,  "H:",  0, 0) \
   OP(buffer_load_dword,    MUBUF, 0x0c, BUFFER_LOAD,  "i:",  0, 0) \
   OP(buffer_load_dwordx2,  MUBUF, 0x0d, BUFFER_LOAD,  "l:",  0, 0) \
   OP(buffer_load_dwordx4,  MUBUF, 0x0e, BUFFER_LOAD,  "q:",  0, 0) \
   OP(buffer_store_byte,    MUBUF, 0x18, BUFFER_STORE, "-:b", 0, 0) \
   OP(buffer_store_short,   MUBUF, 0x1a, BUFFER_STORE, "-:h", 0, 0) \
   OP(buffer_store_dword,   MUBUF, 0x1c, BUFFER_STORE, "-:i", 0, 0) \
   OP(buffer_store_dwordx2, MUBUF, 0x1d, BUFFER_STORE, "-:l", 0, 0) \
   OP(buffer_store_dwordx4, MUBUF, 0x1e, BUFFER_STORE, "-:q", 0, 0) \
   OP(buffer_wbinvl1_sc,    MUBUF, 0x70, CONTROL,      "-:",  0, 0) \
   OP(buffer_wbinvl1,       MUBUF, 0x71, CONTROL,      "-:",  0, 0) \
   GCN_ATOMIC(OP, swap,    0x0, SWAP, "i", "l") \
   GCN_ATOMIC(OP, cmpswap, 0x1, COMPARE_SWAP, "l", "q") \
   GCN_ATOMIC(OP, add,     0x2, ADD,  "i", "l") \
   GCN_ATOMIC(OP, sub,     0x3, SUB,  "i", "l") \
   GCN_ATOMIC(OP, smin,    0x5, SMIN, "i", "l") \
   GCN_ATOMIC(OP, umin,    0x6, UMIN, "i", "l") \
   GCN_ATOMIC(OP, smax,    0x7, SMAX, "i", "l") \
   GCN_ATOMIC(OP, umax,    0x8, UMAX, "i", "l") \
   GCN_ATOMIC(OP, and,     0x9, AND,  "i", "l") \
   GCN_ATOMIC(OP, or,      0xa, OR,   "i", "l") \
   GCN_ATOMIC(OP, xor,     0xb, XOR,  "i", "l") \
   GCN_ATOMIC(OP, inc,     0xc, INC,  "i", "l") \
   GCN_ATOMIC(OP, dec,     0xd, DEC,  "i", "l") \
   OP(image_load,           MIMG,  0x00, IMAGE_LOAD,   "i:",  0, 0) \
   OP(image_load_mip,       MIMG,  0x01, IMAGE_LOAD,   "i:",  1, 0) \
   OP(image_store,          MIMG,  0x08, IMAGE_STORE,  "-:i", 0, 0) \
   OP(image_store_mip,      MIMG,  0x09, IMAGE_STORE,  "-:i", 1, 0) \
   OP(image_get_resinfo,    MIMG,  0x0e, IMAGE_QUERY,  "i:",  0, 0) \
   OP(image_get_lod,        MIMG,  0x60, IMAGE_SAMPLE, "i:",  SIM_TEX_GET_LOD, 0) \
   GCN_SAMPLES(OP, sample,  ,    0x20, SIM_TEX_SAMPLE) \
   GCN_SAMPLES(OP, sample,  _d,  0x22, SIM_TEX_SAMPLE_G) \
   GCN_SAMPLES(OP, sample,  _l,  0x24, SIM_TEX_SAMPLE_L) \
   GCN_SAMPLES(OP, sample,  _b,  0x25, SIM_TEX_SAMPLE_LB) \
   GCN_SAMPLES(OP, sample,  _lz, 0x27, SIM_TEX_SAMPLE_LZ) \
   GCN_SAMPLES(OP, gather4, _lz, 0x47, SIM_TEX_GATHER4)

#define GCN_ALU_OPS(OP)   GCN_SCALAR_OPS(OP) GCN_LANE_OPS(OP) GCN_CARRY_OPS(OP) GCN_WIDE_OPS(OP)
#define GCN_OTHER_OPS(OP) GCN_CONTROL_OPS(OP) GCN_OTHER_VECTOR_OPS(OP) GCN_SHARE_OPS(OP) GCN_MEMORY_OPS(OP)
/* clang-format on */

#endif
