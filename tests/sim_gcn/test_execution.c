/* SPDX-License-Identifier: MIT */

/* What GFX6 instructions compute, above all where piglit would not notice a fault. */

#include <stdlib.h>
#include <string.h>

#include "util/ralloc.h"

#include "bench.h"
#include "check.h"
#include "gcn/sim_gcn_wave.h"
#include "sim_lane_math.h"

#define LANE 5

#define WAIT    "s_waitcnt 0;"
#define S20     "v_mov_b32 v2, s20"
#define SCC     "s_cselect_b32 s20, 1, 0;" S20
#define SAMPLER "s_mov_b64 s[20:21], 0; s_mov_b64 s[22:23], 0;"
#define PIXEL   ";exp null off, off, off, off done vm"

/* LLVM's division of v[10:11] by v[12:13]. The quotient's high word goes to v2. */
#define DIVIDE                                                                                     \
   "v_mov_b32 v10, 0; v_mov_b32 v12, 0;"                                                           \
   "v_div_scale_f64 v[14:15], vcc, v[12:13], v[12:13], v[10:11]; v_rcp_f64 v[16:17], v[14:15];"    \
   "v_div_scale_f64 v[18:19], vcc, v[10:11], v[12:13], v[10:11];"                                  \
   "v_mul_f64 v[20:21], v[18:19], v[16:17]; v_fma_f64 v[14:15], -v[14:15], v[20:21], v[18:19];"    \
   "s_nop 1; v_div_fmas_f64 v[14:15], v[14:15], v[16:17], v[20:21];"                               \
   "v_div_fixup_f64 v[1:2], v[14:15], v[12:13], v[10:11]"

/* Each program leaves its result in lane LANE of v2, in the first wave. */
static const struct {
   uint32_t want;
   const char *source;
} cases[] = {
   /* clang-format off */
   {SIM_GARBAGE, ""},
   {SIM_GARBAGE, "v_mov_b32 v2, m0"},
   {1, "s_add_u32 s20, -1, 1;" SCC},
   {0, "s_add_i32 s20, -1, 1;" SCC},
   {1, "s_add_i32 s20, 0x7fffffff, 1;" SCC},
   {1, "s_sub_u32 s20, 0, 1; s_subb_u32 s20, 0, 0;" SCC},
   {0, "s_cmp_eq_u32 0, 0; s_lshl_b32 s20, 2, 31;" SCC},
   {1, "s_cmp_eq_u32 0, 0; s_mul_i32 s20, 0, 0; s_mov_b32 s20, 0;" SCC},
   {0, "s_mov_b32 s20, -1; s_cmpk_eq_u32 s20, 0xffff;" SCC},
   {1, "s_mov_b32 s20, -1; s_cmpk_eq_i32 s20, 0xffff;" SCC},
   {-2, "s_bfe_i32 s20, 56, 0x40002;" S20},
   {0, "s_mov_b64 s[20:21], 0x80000000; v_mov_b32 v2, s21"},
   {0xf0f0, "s_wqm_b32 s20, 0x8020;" S20},
   {0x3ff, "s_and_saveexec_b64 s[20:21], 32; v_mov_b32 v2, s21"},
   {7, "v_mov_b32 v2, 7; s_andn2_b64 exec, exec, 32; v_mov_b32 v2, 8"},
   {9, "s_mov_b32 m0, 2; s_movreld_b32 s18, 9;" S20},
   {15, "s_mov_b32 s20, 0; s_mov_b32 s21, 5; again: s_add_u32 s20, s20, s21; s_add_i32 s21, s21, -1;"
        "s_cmp_lg_u32 s21, 0; s_cbranch_scc1 again;" S20},
   {3, "s_getpc_b64 s[20:21]; here: s_add_u32 s20, s20, far - here; s_addc_u32 s21, s21, 0;"
       "s_setpc_b64 s[20:21]; s_endpgm; far: v_mov_b32 v2, 3"},
   {7, "v_mov_b32 v2, 7; s_setvskip 1, 0; s_nop 1; v_mov_b32 v2, 8"},

   /* Masks have zeroes where EXEC does. */
   {0x3ff, "v_cmp_ge_u32 vcc, v0, v0; v_mov_b32 v2, vcc_hi"},
   {0x3f, "v_cmpx_gt_f32 s[20:21], 4.0, -v1; v_cmpx_gt_u32 vcc, 6, v0; v_mov_b32 v2, exec_lo"},
   {0xfffffffe, "v_add_i32 v3, vcc, -1, v0; v_mov_b32 v2, vcc_lo"},
   {0x3f, "s_mov_b64 vcc, -1; v_subb_u32 v3, s[20:21], v0, 5, vcc;" S20},
   {11, "v_add_i32 v3, vcc, -1, v0; v_addc_u32 v2, vcc, v0, v0, vcc"},
   {0x20, "s_mov_b64 exec, 32; v_cmp_neq_f32 vcc, v9, v9; v_mov_b32 v2, vcc_lo"},
   {1, "v_cmp_class_f32 s[20:21], v1, 64;" S20},
   {0xbf800000, "s_mov_b64 s[20:21], 32; v_cndmask_b32 v2, v0, neg(1.0), s[20:21]"},
   {60, "s_mov_b64 exec, 0; v_readlane_b32 s20, v0, 60; v_writelane_b32 v2, s20, 5"},
   {4, "s_mov_b64 exec, 48; v_readfirstlane_b32 s20, v0;" S20},
   {5, "v_mbcnt_lo_u32_b32 v2, -1, 0; v_mbcnt_hi_u32_b32 v2, -1, v2"},
   {5, "s_mov_b32 m0, 1; v_movreld_b32 v1, v0"},
   {SIM_GARBAGE, "s_mov_b32 m0, 32; v_mov_b32 v2, 0; v_movrels_b32 v2, v0"},

   {0, "v_mul_f32 v2, 1.0, v0"},
   {5, "s_setreg_imm32_b32 hwreg(HW_REG_MODE, 4, 2), 3; v_mul_f32 v2, 1.0, v0"},
   {5, "v_mov_b32 v1, 0; v_add_f64 v[2:3], v[0:1], 0"},
   {0x41a00000, "v_add_f32 v2, v1, 0 mul:4"},
   {0x40a00000, "SET b848 8c00c7; v_add_f32 v2, v1, 0 mul:4"},
   {0, "v_add_f32 v2, v9, 0 clamp"},
   {0x40a00000, "v_min_f32 v2, v9, v1"},
   {0x80000000, "v_min_f32 v2, 0, neg(0)"},
   {0x3f000000, "v_med3_f32 v2, v1, v9, 0.5"},
   {0, "v_mul_legacy_f32 v2, 0, v9"},
   {0x3f800000, "v_sin_f32 v2, 0x437f4000"},
   {SIM_GARBAGE, "v_mov_b32 v2, 0; v_sin_f32 v2, 0x43808000"},
   {0x45007bff, "v_cvt_pkrtz_f16_f32 v2, 0x47c35000, v1"},
   {0x3c02, "v_cvt_f16_f32 v2, 0x3f803000"},
   {0x3c01, "s_setreg_imm32_b32 hwreg(HW_REG_MODE, 2, 2), 3; v_cvt_f16_f32 v2, 0x3f803000"},
   {0x0001, "v_cvt_f16_f32 v2, 0x33800000"},
   {0x3ff80000, "v_mov_b32 v11, 0x40080000; v_mov_b32 v13, 0x40000000;" DIVIDE},
   {0x7f080000, "v_mov_b32 v11, 0x7e080000; v_mov_b32 v13, 0x3ef00000;" DIVIDE},
   {0x00018000, "v_mov_b32 v11, 0x00180000; v_mov_b32 v13, 0x40300000;" DIVIDE},
   {0x00080000, "v_mov_b32 v11, 0x3ff00000; v_mov_b32 v13, 0x7fe00000;" DIVIDE},
   {0xfff00000, "v_mov_b32 v11, 0xbff00000; v_mov_b32 v13, 0;" DIVIDE},

   {1063, "s_buffer_load_dwordx2 s[20:21], s[0:3], 63;" WAIT S20},
   {0, "s_buffer_load_dwordx2 s[20:21], s[0:3], 63;" WAIT "v_mov_b32 v2, s21"},
   {1007, "v_lshlrev_b32 v3, 2, v0; buffer_load_dword v2, v3, s[0:3], 0 offen offset:8"},
   {0, "buffer_load_dwordx2 v[1:2], off, s[0:3], 0 offset:252"},
   {1064, "s_movk_i32 s20, 256; buffer_load_dword v2, off, s[0:3], s20"},
   {0, "s_mov_b32 s3, 0; buffer_load_dword v2, off, s[0:3], 0"},
   {1010, "s_bitset1_b32 s1, 19; buffer_load_dword v2, v0, s[0:3], 0 idxen"},
   {0, "s_bitset1_b32 s1, 19; s_mov_b32 s2, 5; buffer_load_dword v2, v0, s[0:3], 0 idxen"},
   {0, "s_bitset1_b32 s1, 19; buffer_load_dword v2, v0, s[0:3], 0 idxen offset:8"},
   {1100, "v_mov_b32 v2, 400; v_mov_b32 v3, 0; buffer_load_dword v2, v[2:3], s[0:3], 0 addr64"},
   {-24, "buffer_load_sbyte v2, off, s[0:3], 0"},
   {3, "tbuffer_load_format_xy v[1:2], off, s[0:3], 0 format:[BUF_DATA_FORMAT_8_8, BUF_NUM_FORMAT_UINT]"},
   {1015, "v_mov_b32 v2, 3; buffer_atomic_add v2, off, s[0:3], 0 glc"},
   {9, "v_mov_b32 v3, 9; v_mov_b32 v4, 1000; buffer_atomic_cmpswap v[3:4], off, s[0:3], 0;"
       "buffer_load_dword v2, off, s[0:3], 0"},
   {5, "WAVES 2; v_add_i32 v3, vcc, s16, v0; buffer_store_dword v3, off, s[4:7], s17 offset:4;" WAIT
       "s_barrier; buffer_load_dword v2, off, s[4:7], s17 offset:4"},

   {6, "ds_swizzle_b32 v2, v0 offset:swizzle(QUAD_PERM, 3, 2, 1, 0)"},
   {0, "s_mov_b64 exec, 32; ds_swizzle_b32 v2, v0 offset:swizzle(SWAP, 1)"},
   {7, "s_mov_b32 m0, -1; v_lshlrev_b32 v3, 2, v0; ds_write_b32 v3, v0; ds_read2_b32 v[1:2], v3 offset1:2"},
   {2 * BENCH_LANES, "WAVES 2; s_mov_b32 m0, -1; v_mov_b32 v3, 0; v_mov_b32 v4, 1; ds_add_u32 v3, v4;" WAIT
                     "s_barrier; ds_read_b32 v2, v3"},
   /* The first wave spins until the second has written. */
   {1, "WAVES 2; s_mov_b32 m0, -1; v_mov_b32 v3, 0; v_mov_b32 v4, s16; ds_or_b32 v3, v4;"
       "again: ds_read_b32 v2, v3;" WAIT "v_cmp_eq_u32 vcc, 0, v2; s_cbranch_vccnz again"},

   {0x32, "v_mov_b32 v3, 2; v_mov_b32 v4, 3; image_load v2, v[3:4], s[8:15] dmask:1"},
   {0, "v_mov_b32 v3, 1; v_mov_b32 v4, 1; v_mov_b32 v5, 1; image_load_mip v2, v[3:5], s[8:15] dmask:1"},
   {1, "v_mov_b32 v3, 0; v_mov_b32 v4, 0; image_load v[1:2], v[3:4], s[8:15] dmask:9"},
   {4, "v_mov_b32 v3, 0; image_get_resinfo v2, v3, s[8:15] dmask:2"},
   {0x13, SAMPLER "v_mov_b32 v3, 0x3f01; v_mov_b32 v4, 0.5; v_mov_b32 v5, 0.5;"
          "image_sample_lz_o v2, v[3:5], s[8:15], s[20:23] dmask:1"},
   {41, "v_mov_b32 v3, 1; v_mov_b32 v4, 1; image_store v0, v[3:4], s[8:15] dmask:1;"
        "image_load v2, v[3:4], s[8:15] dmask:1"},
   {0x42f80000, "PS; s_mov_b32 m0, s16; v_interp_p1_f32 v2, v1, attr1.z; v_mov_b32 v3, 4.0;"
                "v_interp_p2_f32 v2, v3, attr1.z" PIXEL},
   /* clang-format on */
};

static void
check_results(void)
{
   for (unsigned i = 0; i < ARRAY_SIZE(cases); i++) {
      struct bench *bench = bench_run(cases[i].source);

      check_case("%s", cases[i].source);
      if (CHECK_MSG(!strcmp(bench->rule, "none"), "%s", bench->trap.message))
         CHECK_EQ(container_of(bench->waves[0], struct gcn_wave, base)->v[2].u[LANE],
                  cases[i].want);
      ralloc_free(bench);
   }
}

static void
check_pixel_exports(void)
{
   struct bench *bench =
      bench_run("PS; s_wqm_b64 exec, exec; s_bitset0_b64 exec, 1; exp mrt1 v0, v0, v1, v1 compr;"
                "exp mrt0 off, v0, off, off done vm");
   const struct sim_gcn_wave *wave = bench->waves[0];

   check_case("pixel exports");
   CHECK_EQ(wave->valid, BITFIELD64_MASK(BENCH_LANES) & ~2);
   CHECK_EQ(wave->color_mask, 0x3);
   CHECK_EQ(wave->compressed_mask, 0x2);
   CHECK_EQ(wave->color[0].written, 0x2);
   CHECK_EQ(wave->color[0].chan[0].u[LANE], SIM_GARBAGE);
   CHECK_EQ(wave->color[0].chan[1].u[LANE], LANE);
   CHECK_EQ(wave->color[1].chan[1].u[LANE], fui(LANE));
   ralloc_free(bench);
}

static void
check_emit_and_cost(void)
{
   struct bench *bench = bench_run(
      "GS; s_mov_b32 m0, s16; v_cmpx_gt_u32 vcc, 3, v0; buffer_store_dword v0, off, s[0:3], 0;"
      "s_sendmsg sendmsg(MSG_GS, GS_OP_EMIT, 0); s_sendmsg sendmsg(MSG_GS_DONE, GS_OP_NOP)");
   const struct sim_gcn_cost cost = sim_gcn_cost(bench->dev->gcn, SIM_CORE_GS);

   check_case("emit and cost");
   CHECK_EQ(bench->emitted, 0x7);
   CHECK_EQ(cost.waves, 1);
   CHECK_EQ(cost.lanes, BENCH_LANES);
   CHECK_EQ(cost.valu, 1);
   CHECK_EQ(cost.vmem, 1);
   CHECK_EQ(cost.salu, 4);
   ralloc_free(bench);
}

/* Distances in representable floats from the C library's results, which are taken in doubles. */
static void
check_powers_and_logarithms(void)
{
   int worst = 0;

   for (uint64_t word = 0; word <= UINT32_MAX; word += 40009) {
      const float x = uif(word);
      if (!isnan(x))
         worst = MAX2(worst, abs((int)(fui(power_of_two(x)) - fui((float)exp2((double)x)))));
      if (x >= FLT_MIN)
         worst = MAX2(worst, abs((int)(fui(logarithm(x)) - fui((float)log2((double)x)))));
   }
   check_case("powers and logarithms");
   CHECK(worst <= 1);
   CHECK(power_of_two(-3) == 0.125f && logarithm(8) == 3);
   CHECK(logarithm(0) == -INFINITY && isnan(logarithm(-1)) && isnan(power_of_two(NAN)));
}

int
main(void)
{
   check_powers_and_logarithms();
   check_results();
   check_pixel_exports();
   check_emit_and_cost();
   return check_finish();
}
