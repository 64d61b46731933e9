/* SPDX-License-Identifier: MIT */

/* Each GFX6 rule has a program that breaks it, and the nearest one that does not. */

#include <string.h>

#include "util/ralloc.h"

#include "bench.h"
#include "check.h"

#define LOAD       "buffer_load_dword v2, off, s[0:3], 0;"
#define STORE      "buffer_store_dword v0, off, s[0:3], 0;"
#define S_LOAD     "s_buffer_load_dword s20, s[0:3], 0;"
#define DS_READ    "s_mov_b32 m0, -1; v_mov_b32 v3, 0; ds_read_b32 v2, v3;"
#define SAMPLER    "s_mov_b64 s[20:21], 0; s_mov_b64 s[22:23], 0;"
#define SAMPLE     "image_sample v4, v[2:3], s[8:15], s[20:23] dmask:1;"
#define PIXEL      "exp mrt0 v0, v0, v0, v0 done vm;"
#define POSITION   "exp pos0 v0, v0, v0, v0 done;"
#define GS         "GS; s_mov_b32 m0, s16; s_nop 0;"
#define GS_DONE    "s_sendmsg sendmsg(MSG_GS_DONE, GS_OP_NOP);"
#define INTERP     "s_mov_b32 m0, s16; v_interp_p1_f32 v2, v1, attr1.x;"
#define NO_SCRATCH "SET b84c 20;"

/* A program is `before`, then `bad` or `good`, then `after`. The report names `culprit`. */
static const struct rule_case {
   const char *rule, *culprit, *before, *bad, *good, *after;
} cases[] = {
   /* clang-format off */
   {"waitcnt", "v_mov_b32", LOAD, "s_waitcnt lgkmcnt(0)", "s_waitcnt vmcnt(0)", "v_mov_b32 v3, v2"},
   {"waitcnt", "v_mov_b32", LOAD, "v_mov_b32 v2, 0", LOAD, ""},
   {"waitcnt", "v_mov_b32", LOAD STORE, "s_waitcnt vmcnt(2)", "s_waitcnt vmcnt(1)", "v_mov_b32 v3, v2"},
   {"waitcnt", "v_mov_b32", LOAD, ".rept 14", ".rept 15", STORE ".endr; v_mov_b32 v3, v2"},
   {"waitcnt", "v_mov_b32", "s_mov_b64 exec, 3;" LOAD, "s_mov_b64 exec, 6", "s_mov_b64 exec, 4", "v_mov_b32 v2, 0"},
   {"waitcnt", "s_mov_b32", S_LOAD "s_buffer_load_dword s21, s[0:3], 0", "s_waitcnt lgkmcnt(1)", "s_waitcnt lgkmcnt(0)", "s_mov_b32 s22, s20"},
   {"waitcnt", "v_mov_b32", DS_READ, S_LOAD, "ds_read_b32 v4, v3", "s_waitcnt lgkmcnt(1); v_mov_b32 v5, v2"},
   {"waitcnt", "v_mov_b32", STORE, "s_waitcnt vmcnt(1)", "s_waitcnt expcnt(0)", "v_mov_b32 v0, 0"},
   {"waitcnt", "v_mov_b32", "VS;" POSITION, "v_mov_b32 v0, 0", "v_mov_b32 v2, v0", ""},
   {"waitcnt", "s_mov_b64", "VS;" POSITION, "", "s_waitcnt expcnt(0)", "s_mov_b64 exec, 0"},
   {"waitcnt", "v_mov_b32", "s_mov_b32 m0, 64; v_mov_b32 v2, 0; ds_write_b32 v2, v0 gds", "", "s_waitcnt expcnt(0)", "v_mov_b32 v0, 0"},
   {"waitcnt", "image_load", LOAD, "image_load v4, v[1:2], s[8:15] dmask:1", "image_load v4, v[0:1], s[8:15] dmask:1", ""},
   {"waitcnt", "v_movrels_b32", LOAD, "s_mov_b32 m0, 2", "s_mov_b32 m0, 1", "v_movrels_b32 v4, v0"},

   {"memory-wait-states", "buffer_load_dword", "v_readfirstlane_b32 s20, v0", "s_nop 3", "s_nop 4", "buffer_load_dword v2, off, s[0:3], s20"},
   {"wait-states", "s_buffer_load_dword", "v_readfirstlane_b32 s20, v0", "s_nop 2", "s_nop 3", "s_buffer_load_dword s21, s[0:3], s20"},
   {"wait-states", "s_buffer_load_dword", "v_readfirstlane_b32 s20, v0", "s_lshl_b32 s21, s20, 2", "s_lshl_b32 s20, s20, 2", "s_buffer_load_dword s21, s[0:3], s20"},
   {"wait-states", "v_readlane_b32", "v_readfirstlane_b32 s20, v0; s_branch on; s_nop 7; on:", "s_nop 1", "s_nop 2", "v_readlane_b32 s21, v0, s20"},
   {"wait-states", "s_buffer_load_dword", "s_mov_b32 s2, 16", "s_nop 2", "s_nop 3", S_LOAD},
   {"wait-states", "v_div_fmas_f32", "v_cmp_eq_u32 vcc, v0, v0", "s_nop 2", "s_nop 3", "v_div_fmas_f32 v2, v1, v1, v1"},
   {"wait-states", "s_getreg_b32", "s_setreg_imm32_b32 hwreg(HW_REG_MODE, 4, 2), 3", "s_nop 0", "s_nop 1", "s_getreg_b32 s20, hwreg(HW_REG_MODE)"},
   {"wait-states", "v_mov_b32", "s_setvskip 0, 0", "s_nop 0", "s_nop 1", "v_mov_b32 v2, 0"},
   {"memory-wait-states", "s_sendmsg", "GS; s_mov_b32 m0, s16", "", "s_nop 0", GS_DONE},
   {"wait-states", "ds_write_b32", "v_mov_b32 v2, 0; s_mov_b32 m0, 64", "", "s_nop 0", "ds_write_b32 v2, v0 gds"},
   {"wait-states", "v_readfirstlane_b32", "PS;" INTERP, "", "s_nop 0", "v_readfirstlane_b32 s20, v2;" PIXEL},
   {"wait-states", "v_mov_b32", "buffer_store_dwordx4 v[0:3], off, s[0:3], 0", "", "s_waitcnt expcnt(0)", "v_mov_b32 v3, 0"},
   {"wait-states", "v_mov_b32", "v_cmp_eq_u32 vcc, v0, v0", "s_nop 3", "s_nop 4", "v_mov_b32 v2, src_vccz"},
   {"wait-states", "v_mov_b32", "v_cmpx_eq_u32 vcc, v0, v0", "s_nop 3", "s_nop 4", "v_mov_b32 v2, src_execz"},

   {"vccz", "s_cbranch_vccz", "s_mov_b64 vcc, 0;" S_LOAD "s_waitcnt lgkmcnt(0)", "", "s_mov_b64 vcc, vcc", "s_cbranch_vccz 0"},
   {"vccz", "s_cbranch_vccnz", S_LOAD, "", "s_waitcnt lgkmcnt(0)", "s_mov_b64 vcc, 0; s_cbranch_vccnz 0"},
   {"vccz", "s_cbranch_vccz", "s_mov_b64 vcc, 0", "s_mov_b32 vcc_lo, 1", "s_mov_b64 vcc, 1", "s_cbranch_vccz 0"},

   /* The assembler refuses these: v_add_f32 v2, s0, s1; v_cndmask_b32 v2, s0, v0, vcc;
    * v_add_f32_e64 v2, literal, v0; s_mov_b64 s[20:21], s[1:2]. */
   {"constant-bus", "v_add_f32", "", ".long 0xd2060002, 0x200", "v_add_f32 v2, s0, s0", ""},
   {"constant-bus", "v_cndmask_b32", "", ".long 0x00040000", "v_cndmask_b32 v2, 0, v0, vcc", ""},
   {"operand", "v_add_f32", "", ".long 0xd2060002, 0x200ff", "v_add_f32 v2, 1.5, v0", ""},
   {"operand", "s_mov_b64", "", ".long 0xbe940401", "s_mov_b64 s[20:21], s[2:3]", ""},
   {"branch-target", "s_branch", "", "s_branch 1", "s_branch 2", "s_mov_b32 s20, 1000"},
   {"branch-target", "s_setpc_b64", "s_cbranch_execz 3; s_getpc_b64 s[20:21]", "s_add_u32 s20, s20, 12", "s_add_u32 s20, s20, 8", "s_setpc_b64 s[20:21]"},

   /* What GFX7 added: flat_load_dword, buffer_store_dwordx3, ds_read_b128, v_floor_f64, and an
    * SMRD offset in a literal. */
   {"unknown", "0xdc300000", "", ".long 0xdc300000, 0x02000000", "", ""},
   {"unknown", "0xe07c0000", "", ".long 0xe07c0000, 0x80000000", "", ""},
   {"unknown", "0xdbfc0000", "", ".long 0xdbfc0000, 0x04000000", "", ""},
   {"unknown", "0x7e043500", "", ".long 0x7e043500", "", ""},
   {"operand", "s_buffer_load_dword", "", ".long 0xc20a00ff, 0", S_LOAD, ""},

   {"bounds", "buffer_load_dword", "s_movk_i32 s20, 4096", "buffer_load_dword v2, off, s[0:3], s20", "v_mov_b32 v2, s20; buffer_load_dword v2, v2, s[0:3], 0 offen", ""},
   {"bounds", "s_load_dword", "", "s_movk_i32 s20, 4096", "s_movk_i32 s20, 4092", "s_load_dword s21, s[0:1], s20"},
   {"store-glc", "buffer_store_byte", "", "buffer_store_byte v0, off, s[0:3], 0", "buffer_store_byte v0, off, s[0:3], 0 glc", ""},
   {"fetch-alignment", "buffer_load_format_x", "", "v_mov_b32 v2, 2", "v_mov_b32 v2, 4", "buffer_load_format_x v2, v2, s[0:3], 0 offen"},

   {"whole-quads", "image_sample", "PS;" SAMPLER, "", "s_wqm_b64 exec, exec", "v_mov_b32 v2, v1; v_mov_b32 v3, v1;" SAMPLE PIXEL},
   {"whole-quads", "buffer_store_dword", "PS; s_mov_b64 s[20:21], exec; s_wqm_b64 exec, exec", "", "s_mov_b64 exec, s[20:21]", STORE PIXEL},
   {"whole-quads", "image_atomic_add", "PS", "s_wqm_b64 exec, exec", "", "image_atomic_add v0, v[0:1], s[8:15] dmask:1;" PIXEL},

   {"m0", "ds_read_b32", "v_mov_b32 v2, 0", "", "s_mov_b32 m0, -1", "ds_read_b32 v2, v2"},
   {"m0", "ds_read_b32", "v_mov_b32 v2, 8", "s_mov_b32 m0, 8", "s_mov_b32 m0, 12", "ds_read_b32 v2, v2"},
   {"m0", "v_interp_p1_f32", "PS", "s_mov_b32 m0, -1", "s_mov_b32 m0, s16", "v_interp_p1_f32 v2, v1, attr0.x;" PIXEL},
   {"m0", "s_sendmsg", "GS", "s_mov_b32 m0, -1", "s_mov_b32 m0, s16", "s_nop 0;" GS_DONE},
   {"m0", "v_movrels_b32", "", "", "s_mov_b32 m0, 0", "v_movrels_b32 v2, v0"},
   {"gs-done", "s_endpgm", GS, "", GS_DONE, ""},
   {"gs-done", "s_sendmsg", GS, GS_DONE, "", "s_sendmsg sendmsg(MSG_GS, GS_OP_EMIT, 0);" GS_DONE},
   {"interpolation", "v_interp_mov_f32", "PS; s_mov_b32 m0, s16", "v_interp_mov_f32 v2, p0, attr2.x", "v_interp_mov_f32 v2, p0, attr1.x", PIXEL},

   {"export-done", "s_endpgm", "PS", "", "exp null off, off, off, off done vm", ""},
   {"export-done", "exp", "PS", "exp mrt0 v0, v0, v0, v0 done", PIXEL, ""},
   {"export-done", "s_endpgm", "VS", "exp pos0 v0, v0, v0, v0", POSITION, ""},
   {"export-done", "exp", "VS;" POSITION, "exp pos1 v0, v0, v0, v0", "exp param0 v0, v0, v0, v0", ""},
   {"export-memory", "exp", "PS", "SET 28714 0", "", "exp null off, off, off, off done vm"},
   {"export-memory", "exp", "VS", "", "SET 286c4 2", "exp param1 v0, v0, v0, v0;" POSITION},
   {"export-memory", "s_endpgm", "VS", "SET 2870c 44", "", POSITION},
   {"export-depth", "exp", "PS", "", "CHIP oland", "exp mrtz off, v0, off, off done vm"},
   {"export-target", "exp", "", "HS", "VS", POSITION},
   {"barycentrics", "PS", "PS", "SET 286cc 100", "SET 286cc 120", PIXEL},
   {"barycentrics", "PS", "PS", "SET 286cc 820", "SET 286cc 802", PIXEL},

   {"gpr-count", "v_mov_b32", "", "v_mov_b32 v32, 0", "v_mov_b32 v31, 0", ""},
   {"gpr-count", "s_mov_b32", "s_mov_b32 s31, 0", "s_mov_b64 vcc, 0", "", ""},
   {"gpr-count", "exp", "PS", "exp mrtz v0, v128, off, off done vm", "exp mrtz v128, v0, off, off done vm", ""},
   {"gpr-count", "image_load", "", "image_load v4, v31, s[8:15] dmask:1", "image_load v4, v30, s[8:15] dmask:1", ""},
   {"gpr-count", "CS", "", "SET b84c 22", "SET b84c 20", ""},
   {"gpr-count", "CS", "", "SET b848 47", "SET b848 87", ""},
   {"group-size", "HS", "HS", "WAVES 2", "", ""},
   {"group-size", "CS", NO_SCRATCH "SET b848 ff", "WAVES 5", "WAVES 4", ""},
   {"lds-bounds", "ds_read_b32", "s_mov_b32 m0, -1", "v_mov_b32 v2, 1024", "v_mov_b32 v2, 1020", "ds_read_b32 v2, v2"},
   {"lds-bounds", "ds_read_b32", "s_mov_b32 m0, -1", "v_mov_b32 v2, -4", "v_mov_b32 v2, 0", "ds_read_b32 v2, v2 offset:8"},
   {"gds-bounds", "ds_read_b32", "s_mov_b32 m0, 0xfff0ffff", "v_mov_b32 v2, 16", "v_mov_b32 v2, 12", "ds_read_b32 v2, v2 gds"},

   {"scratch-ring", "buffer_store_dword", "", NO_SCRATCH, "", "buffer_store_dword v0, off, s[4:7], 0"},
   {"scratch-ring", "buffer_store_dword", "", "buffer_store_dword v0, off, s[4:7], s17 offset:64", "buffer_store_dword v0, off, s[4:7], s17 offset:60", ""},
   {"scratch-ring", "buffer_load_dword", "", "s_bitset0_b32 s7, 21", "", "buffer_load_dword v2, off, s[4:7], s17"},
   {"scratch-ring", "CS", "", "WAVES 3", "WAVES 2", ""},
   {"gpu-reset", "s_branch", "", "s_branch -1", "s_branch 0", ""},
   /* clang-format on */
};

static struct bench *
run(const struct rule_case *test, const char *middle)
{
   char *source = ralloc_asprintf(NULL, "%s;%s;%s", test->before, middle, test->after);
   struct bench *bench = bench_run(source);

   check_case("%s", source);
   ralloc_free(source);
   return bench;
}

int
main(void)
{
   for (const struct rule_case *test = cases; test < cases + ARRAY_SIZE(cases); test++) {
      struct bench *bad = run(test, test->bad);
      if (CHECK_STR(bad->rule, test->rule))
         CHECK_CONTAINS(bad->trap.message, test->culprit);
      ralloc_free(bad);

      struct bench *good = run(test, test->good);
      CHECK_MSG(!strcmp(good->rule, "none"), "%s", good->trap.message);
      ralloc_free(good);
   }
   return check_finish();
}
