/* SPDX-License-Identifier: MIT */

/* What shaders compute. Each case gives the bits of R1.x in lanes 2 and 9, which lie in different
 * blocks and take different sides of a branch on oddness.
 */

#include <fenv.h>
#include <math.h>

#include "bench.h"
#include "check.h"
#include "vliw/sim_program.h"

#define INF        "0x7f800000"
#define QNAN       "0x7fc00000"
#define TWO        "0x40000000"
#define IF_ODD     "AND_INT _.x R0.x 0x1; PRED_SETNE_INT _.x PV.x 0x0 exec;"
#define BOTH(bits) bits, bits

struct execution_case {
   const char *chip, *source;
   uint32_t lane2, lane9;
};

static void
test_case(const struct execution_case *c)
{
   check_case("%s: %s", c->chip, c->source);
   struct bench *bench = bench_create(c->chip);
   if (CHECK_MSG(strcmp(bench_run(bench, c->source), "none") == 0, "%s", bench->trap.message)) {
      const uint32_t *got = bench->waves[0]->gpr[1][0].u;
      CHECK_MSG(got[2] == c->lane2 && got[9] == c->lane9, "got 0x%x and 0x%x, wanted 0x%x and 0x%x",
                got[2], got[9], c->lane2, c->lane9);
   }
   bench_destroy(bench);
}

static void
test_cases(const struct execution_case *cases, unsigned count)
{
   for (unsigned i = 0; i < count; i++)
      test_case(&cases[i]);
}

/* clang-format off */
static void
test_arithmetic(void)
{
   const struct execution_case cases[] = {
      {"turks", "ALU; ADD R1.x -|R0.y| 0.5 omod=1", fui(-3), fui(-17)},
      {"turks", "ALU; MUL R1.x R0.y 0.5 omod=3 clamp", fui(0.5f), fui(1)},
      {"turks", "ALU; MOV R1.x " QNAN " clamp", BOTH(0)},
      {"turks", "RESOURCES 0x10; ALU; MOV R1.x " QNAN " clamp", BOTH(0x7fc00000)},
      {"turks", "ALU; MUL R1.x 0x0 " INF, BOTH(0)},
      {"turks", "ALU; MUL_IEEE _.x 0x0 " INF "; SETNE R1.x PV.x PV.x", BOTH(fui(1))},
      {"turks", "ALU; MAX_DX10 R1.x R0.y " QNAN, fui(2), fui(9)},
      {"turks", "ALU; MIN R1.x R0.y " QNAN, BOTH(0x7fc00000)},
      {"turks", "ALU; MUL_IEEE R1.x 0x00800000 0.5", BOTH(0)},
      {"turks", "SET 0x28864 0x30; ALU; MUL_IEEE R1.x 0x00800000 0.5", BOTH(0x00400000)},
      {"turks", "ALU; MOV R1.x R0.x", 2, 9},
      {"turks", "ALU; FRACT R1.x 0x8da24260", BOTH(0x3f7fffff)},
      {"turks", "ALU; FLT_TO_INT R1.x 0x3fe00000", BOTH(2)},
      {"cayman", "ALU; FLT_TO_INT R1.x 0x3fe00000", BOTH(1)},
      {"rv770", "ALU; FLT_TO_INT R1.x -" INF, BOTH(0x80000000)},
      {"turks", "ALU; FLT_TO_UINT R1.x 0x4f400000", BOTH(0xc0000000)},
      {"turks", "ALU; FLT16_TO_FLT32 R1.x 0x8001", BOTH(fui(-0x1p-24f))},
      {"turks", "ALU; FLT32_TO_FLT16 R1.x 0xc7801000", BOTH(0xfc00)},
      {"turks", "ALU; SIN R1.x 0x3e800000", BOTH(fui(1))},
      {"rv770", "ALU; COS R1.x 0.5", BOTH(fui(-1))},
      {"rv670", "ALU; COS R1.x 0x40490fdb", BOTH(fui(-1))},
      {"turks", "ALU; SIN R1.x 1.0", BOTH(SIM_GARBAGE)},
      {"turks", "ALU; RECIP_CLAMPED R1.x 0x0", BOTH(0x7f7fffff)},
      {"turks", "ALU; BFE_INT R1.x 0x00000f00 0x8 0x4", BOTH(~0u)},
      {"turks", "ALU; MULHI_INT R1.x 0x80000000 R0.x", ~0u, -5u},
      {"turks", "ALU; CNDGT_INT R1.x R0.x 0.5 1.0", BOTH(fui(0.5f))},
      {"turks", "ALU; MBCNT_32LO_ACCUM_PREV_INT R1.x 0xffffffff; +MBCNT_32HI_INT _.y 0xffffffff", 2, 9},
      {"turks", "ALU; MOV R1.x R5.x", BOTH(SIM_GARBAGE)},
   };
   test_cases(cases, ARRAY_SIZE(cases));
}

static void
test_groups(void)
{
   const struct execution_case cases[] = {
      {"turks", "ALU; MOV R0.x 1.0; +MOV R2.y R0.x; MOV R1.x R2.y", 2, 9},
      {"turks", "ALU; MOV R2.x R0.x; MOV R2.x 1.0; +MOV R2.y PV.x; MOV R1.x R2.y", 2, 9},
      {"turks", "ALU; MOV _.x R0.y; +SQRT_IEEE _.x 0x40800000; MUL _.x PV.x PS; +MOV _.y PV.x; ADD R1.x PV.x PV.y", fui(6), fui(27)},
      {"turks", "ALU; DOT4 _.x R0.y 1.0; +DOT4 _.y 0.5 1.0; +DOT4 R2.z 1.0 1.0; +DOT4 _.w 0x0 " INF "; ADD R1.x R2.z PV.x", fui(7), fui(21)},
      {"turks", "ALU; DOT_IEEE R2.y R0.y R0.y; +DOT_IEEE _.z 1.0 1.0 clamp; +MUL_IEEE _.w " TWO " 1.0 clamp; MOV R1.x R2.y", fui(7), fui(84)},
      {"turks", "ALU; CUBE _.x 0.5 1.0; +CUBE _.y 0.5 -R0.y; +CUBE _.z -R0.y 0.5; +CUBE _.w 1.0 0.5; MULADD R1.x PV.z PV.x PV.w", fui(5), fui(19)},
      {"turks", "ALU; MOV R1.x 1.0; PRED_SETE_INT _.x R0.x 0x2 update; MOV R1.x 0.5 pred=3", fui(0.5f), fui(1)},
      {"turks", "ALU lock0=2 bank0 line0; MOV R1.x -K17.z", BOTH(fui(-1134))},
      {"turks", "ALU lock0 line0=4; MOV R1.x K0.y", BOTH(0)},
      {"cayman", "ALU; MOVA_INT _2.x 0x1; ALU_EXTENDED index0; ALU lock0; MOV R1.x K1.y", BOTH(fui(1005))},
      {"turks", "ALU; MOVA_INT _.x R0.x; MOV R3[AR].x R0.y; NOP _.x; MOV R1.x R5.x", fui(2), SIM_GARBAGE},
      {"turks", "ALU; MOV R14.x 1.0; +MOVA_INT _.y R0.x; MOV R1.x R12[AR].x", fui(1), SIM_GARBAGE},
      {"turks", "PS; ALU; INTERP_Z R2.z 1.0 P1 swizzle=5; +INTERP_Z _.w R0.y P1 swizzle=5; MOV R1.x R2.z", fui(109), fui(123)},
      {"turks", "PS; ALU; INTERP_LOAD_P0 R1.x P1.w", BOTH(fui(103))},
      {"cayman", "ALU; ADD_64 R2.x 0x3ff00000 -0x40080000; +ADD_64 R2.y 0x0 0x0; MOV R1.x R2.y", BOTH(0xc0000000)},
      {"cypress", "ALU; FLT32_TO_FLT64 R2.x R0.y; +FLT32_TO_FLT64 R2.y 0x0;"
       "MUL_64 R3.x R2.y R2.y; +MUL_64 R3.y R2.y R2.y; +MUL_64 _.z R2.y R2.y; +MUL_64 _.w R2.x R2.x;"
       "FLT64_TO_FLT32 R1.x R3.y; +FLT64_TO_FLT32 _.y R3.x", fui(4), fui(81)},
      {"cayman", "ALU; FLT64_TO_FLT32 R1.x 0x380fffff; +FLT64_TO_FLT32 _.y 0xe0000000", BOTH(0x00800000)},
      {"cypress", "ALU; RECIP_64 R1.x 0x40080000 0x0", BOTH(0x3fd55555)},
   };
   test_cases(cases, ARRAY_SIZE(cases));
}

static void
test_control_flow(void)
{
   const struct execution_case cases[] = {
      {"turks", "ALU_PUSH;" IF_ODD "JUMP to=3; ALU; MOV R1.x 1.0; ELSE to=5 pop=1; ALU_POP; MOV R1.x 0.5", fui(0.5f), fui(1)},
      {"turks", "ALU_PUSH; PRED_SETE _.x 1.0 0.5 exec; JUMP to=3 pop=1; ALU_POP; MOV R0.x 1.0; ALU; MOV R1.x R0.x", 2, 9},
      /* Adds up the even numbers below the lane's. */
      {"cypress", "ALU; MOV R1.x 0x0; +MOV R2.y 0xffffffff; LOOP_START to=12;"
       "ALU_PUSH; ADD_INT R2.y R2.y 0x1; PRED_SETGE_INT _.x PV.y R0.x exec; JUMP to=6 pop=1; BREAK to=11; POP pop=1 to=6;"
       "ALU_PUSH; AND_INT _.x R2.y 0x1; PRED_SETNE_INT _.x PV.x 0x0 exec; JUMP to=10 pop=1; CONTINUE to=11; POP pop=1 to=10;"
       "ALU; ADD_INT R1.x R1.x R2.y; LOOP_END to=2", 0, 20},
      {"cypress", "ALU; MOV R1.x 0x0; LOOP_START to=4; ALU_BREAK; ADD_INT R1.x R1.x 0x1; PRED_SETGT_INT _.x R0.x PV.x exec; LOOP_END to=2", 2, 9},
   };
   test_cases(cases, ARRAY_SIZE(cases));
}

static void
test_memory(void)
{
   const struct execution_case cases[] = {
      {"turks", "SCRATCH R0 type=3 mark index=0 limit=3; WAIT_ACK; VTX; READ_SCRATCH R1.y _ uncached base=3", SIM_GARBAGE, fui(9)},
      {"rv670", "SCRATCH R0 base=2; SCRATCH R1 type=2 base=2", 2, 9},
      {"cayman", "CS; GDS; GDS_OP R1.x R0.0x0 op=0x20", 1, 36},
      /* The first wave reads what the second wrote before the barrier. */
      {"turks", "CS; ALU; LSHL_INT R2.x R0.x 0x2; LDS_IDX_OP _.x R2.x R0.y 1.0 lds=13; GROUP_BARRIER _.x;"
       "ADD_INT _.x R2.x 0x30; LDS_IDX_OP _.x PV.x 1.0 1.0 lds=0x32; LDS_IDX_OP _.x R2.x 1.0 1.0 lds=0x32;"
       "MOV R3.x QUEUE; ADD R1.x R3.x -QUEUE", BOTH(fui(12))},
   };
   test_cases(cases, ARRAY_SIZE(cases));
}
/* clang-format on */

static void
test_kills_exports_and_cost(void)
{
   check_case("kills, exports and cost");
   struct bench *bench = bench_create("turks");
   CHECK_STR(bench_run(bench, "PS; SET 0x2823c 0xff; ALU; MOV R1.y 0.5; KILLGT_UINT _.x R0.x 0x4;"
                              "EXPORT_DONE R0.y01_ burst=1 end"),
             "none");

   const struct sim_wave *wave = bench->waves[0];
   CHECK_EQ(wave->valid, 0x1f);
   CHECK_EQ(wave->color_mask, 0x3);
   CHECK_EQ(wave->color[0].written, 0x7);
   CHECK_EQ(wave->color[0].chan[0].u[3], fui(3));
   CHECK_EQ(wave->color[1].chan[0].u[3], fui(0.5f));
   CHECK_EQ(wave->color[1].chan[2].u[3], fui(1));
   CHECK_EQ(wave->color[1].chan[3].u[3], SIM_GARBAGE);

   struct sim_cost cost = sim_core_cost(bench->dev->core, SIM_CORE_PS);
   CHECK_EQ(cost.lanes, BENCH_LANES);
   CHECK_EQ(cost.alu_groups, 2);
   CHECK_EQ(cost.cf_instructions, 2);
   bench_destroy(bench);
}

static void
test_new_code_at_an_old_address(void)
{
   check_case("new code at an old address");
   struct bench *bench = bench_create("turks");
   bench_run(bench, "ALU; MOV R1.x 0x11");
   bench_run(bench, "ALU; MOV R1.x 0x22");
   CHECK_EQ(bench->waves[0]->gpr[1][0].u[0], 0x22);
   bench_destroy(bench);
}

static void
test_host_rounding_is_apart(void)
{
   check_case("the host's rounding mode");
   struct bench *bench = bench_create("turks");
   fesetround(FE_UPWARD);
   unsigned before = util_fpstate_get();
   bench_run(bench, "ALU; ADD R1.x 1.0 0x30000000");
   CHECK_EQ(util_fpstate_get(), before);
   CHECK_EQ(bench->waves[0]->gpr[1][0].u[0], fui(1));
   fesetround(FE_TONEAREST);
   bench_destroy(bench);
}

int
main(void)
{
   test_arithmetic();
   test_groups();
   test_control_flow();
   test_memory();
   test_kills_exports_and_cost();
   test_new_code_at_an_old_address();
   test_host_rounding_is_apart();
   return check_finish();
}
