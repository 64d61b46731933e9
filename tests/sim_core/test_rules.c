/* SPDX-License-Identifier: MIT */

/* Every hardware rule, with a binary or a command stream that breaks it and one that differs only
 * in keeping it. In a source and in a chip's name, <bad~good> marks the difference.
 */

#include <stdio.h>

#include "bench.h"
#include "check.h"

#define IF_ODD  "AND_INT _.x R0.x 0x1; PRED_SETNE_INT _.x PV.x 0x0 exec;"
#define LOAD_AR "ALU; MOVA_INT _.x 0x1;"
#define FOUR(op, operands)                                                                         \
   op " R1.x " operands "; +" op " _.y " operands "; +" op " _.z " operands "; +" op               \
      " _.w " operands ";"
#define FOUR_FETCHES                                                                               \
   "SAMPLE R1.xyzw R0.xy; SAMPLE R1.xyzw R0.xy; SAMPLE R1.xyzw R0.xy; SAMPLE R1.xyzw R0.xy;"
#define LDS_READ   "LDS_IDX_OP _.x 0x0 1.0 1.0 lds=0x32;"
#define VS_EXPORTS "EXPORT_DONE R1.xyzw type=1 base=60; EXPORT_DONE R1.xyzw type=2"

#define POINT     "SET 0x8958 1;"
#define NO_RASTER "SET 0x28350 1;"
#define DRAW      "PACKET 0x2d 1 2;"
#define DISPATCH                                                                                   \
   "CS; SET 0x28b54 2; SET 0x286ec 1; SET 0x286f0 1; SET 0x286f4 1; PACKET 0x15 1 1 1 1;"
#define PATCH              "LS; HS; SET 0x8958 9; SET 0x28b54 0x45; SET 0x28b58 0x4101;"
#define WAIT_IDLE          "PACKET 0x68 0x10 0x8000;"
#define ENGINE(n)          "PACKET 0x68 0xb 0x400" #n "0000;"
#define SCRATCH_RING(base) "PACKET 0x68 0x318 " base "; PACKET 0x10 0;"

/* clang-format off */
static const struct {
   const char *rule, *chip, *source;
} cases[] = {
   {"slots", "turks", "ALU; MOV R1.<z~x> R0.x; +MOV R1.y R0.x"},
   {"slots", "<cayman~turks>", "ALU; MOV R1.x R0.x; +MOV R2.x R0.x"},
   {"slots", "turks", "ALU; RECIP_IEEE R1.x R0.y; <+~>MOV R1.y R0.x"},
   {"units", "turks", "ALU; RECIP_IEEE R1.x R0.y; <+~>SQRT_IEEE R1.y R0.y"},
   {"units", "<rv670~rv770>", "ALU; LSHL_INT R1.x R0.x R0.x; +LSHL_INT R1.y R0.x R0.x"},
   {"units", "<rv770~turks>", "ALU; FLT_TO_INT R1.x R0.y; +FLT_TO_INT R1.y R0.y"},
   {"units", "turks", "ALU; MOV R1.x R0.x; +<BCNT_INT~NOT_INT> R2.x R0.x"},
   {"units", "turks", "ALU; DOT4 R1.x 1.0 1.0; +DOT4 _.y 1.0 1.0; +DOT4 _.z 1.0 1.0; +<MUL~DOT4> _.w 1.0 1.0"},
   {"units", "turks", "ALU; DOT_IEEE R1.x 1.0 1.0; +MUL_IEEE _.<z~y> 1.0 1.0"},
   {"units", "cayman", "ALU; ADD_64 R1.<y~z> 1.0 1.0; +ADD_64 R1.<z~w> 1.0 1.0"},
   {"trans-muladd", "<rv770~turks>", "ALU; MOV R1.x 1.0; +MULADD R2.x R0.y R0.y R0.y"},
   {"replication", "cayman", "ALU; SQRT_IEEE R1.x R0.y; +SQRT_IEEE _.y R0.y<~; +SQRT_IEEE _.z R0.y>"},
   {"replication", "cayman", "ALU; SQRT_IEEE R1.x R0.y; +SQRT_IEEE _.y R0.y; +SQRT_IEEE _.z <1.0~R0.y>"},
   {"replication", "cayman", "ALU; MULLO_INT R1.x 1.0 1.0; +MULLO_INT _.y 1.0 1.0; +MULLO_INT _.z 1.0 1.0<~; +MULLO_INT _.w 1.0 1.0>"},
   {"optional-op", "<turks~cypress>", "ALU; FMA R1.x 1.0 1.0 1.0"},
   {"optional-op", "<turks~cayman>", "ALU; ADD_64 R1.x 1.0 1.0; +ADD_64 R1.y 1.0 1.0"},
   {"integer-modifiers", "turks", "ALU; <CNDE_INT~CNDE> R1.x R0.x -R0.y 1.0"},
   {"gpr-ports", "turks", "ALU; MOV R1.x R0.x; +MOV R1.y R2.x swizzle=<0~2>"},
   {"gpr-ports", "turks", "ALU; MUL R1.x R0.x <R3.x~R0.x>; +MOV R1.y R2.x swizzle=2"},
   {"gpr-ports", "turks", "ALU; MOV R1.x R0.x; +MOV R2.x R0.y swizzle=<4~3>"},
   {"gpr-ports-relative", "turks", LOAD_AR "MOV R1.x R0.x; +MOV R1.y R0[AR].x swizzle=<0~2>"},
   {"constant-ports", "<rv770~rv670>", "ALU lock0; ADD R1.x K0.x K1.x; +MOV R1.y K2.x"},
   {"constant-ports", "turks", "ALU lock0; ADD R1.x K0.x K1.x; +MOV R1.y K0.<z~y>"},
   {"constant-ports", "rv670", "ALU lock0; ADD R1.x K0.x K0.y; +ADD R1.y K0.z K0.w; +MOV R1.z <K1.x~K0.x>"},
   {"trans-constants", "turks", "ALU; MOV R1.x 1.0; +CNDE R2.x <0x5~R0.y> 1.0 0.5"},
   {"trans-constants", "turks", "ALU; MOV R1.x 1.0; +CNDE R2.x R0.y 0.5 R0.x swizzle=<0~1>"},
   {"literals", "turks", "ALU <count~>; MOV R1.x 0x5"},
   {"writes", "turks", "ALU; MOV R1.x 1.0; +MOV <R1~R2>.x 0.5"},
   {"pv-ps", "turks", "ALU; MOV R1.x 1.0; <ALU;~> MOV R1.y PV.x"},
   {"pv-ps", "turks", "ALU; MOV R1.x 1.0; MOV R1.y PV.<y~x>"},
   {"pv-ps", "turks", "ALU; <MOV~SQRT_IEEE> R1.x 1.0; MOV R1.y PS"},
   {"pv-ps", "turks", "ALU;" FOUR("DOT4", "1.0 1.0") "MOV R1.y PV.<y~x>"},
   {"pv-ps", "turks", "ALU; PRED_SETE _.x R0.y 1.0 update; MOV R1.x 1.0 pred=3; MOV R1.y PV.x pred=<2~3>"},
   {"pv-ps", "turks", LOAD_AR "MOV R2<[AR]~>.x 1.0; MOV R1.y PV.x"},
   {"pv-ps", "cayman", "ALU; ADD_64 R1.x 1.0 1.0; +ADD_64 R1.y 1.0 1.0; MOV R1.z <PV~R1>.x"},
   {"interpolation", "turks", "PS; ALU; INTERP_LOAD_P0 R1.x P0.x; +INTERP_LOAD_P0 R1.y <P1~P0>.y"},
   {"interpolation", "turks", "PS; ALU; INTERP_X R1.x R0.y P0 swizzle=5; +INTERP_X _.y R0.y P0 swizzle=<0~5>"},
   {"interpolation", "turks", "PS; ALU; <INTERP_XY~INTERP_X> R1.x R0.y P0 swizzle=5; +<INTERP_XY~INTERP_X> _.y R0.y P0 swizzle=5"},
   {"interpolation", "turks", "PS; ALU; INTERP_LOAD_P0 R1.x <P2~P1>.x"},
   {"predicates", "turks", "ALU; PRED_SETE _.x 1.0 1.0; <+~>PRED_SETE _.y 1.0 1.0"},
   {"predicates", "turks", "PS; ALU; PRED_SETE _.x 1.0 1.0; <+~>KILLE _.y 1.0 0.5"},
   {"predicates", "turks", "ALU; PRED_SETE _.x 1.0 1.0 exec; <~ALU;> PRED_SETE _.x 1.0 1.0 exec"},
   {"predicates", "turks", "ALU; PRED_SETE _.x 1.0 1.0 update; <ALU;~> MOV R1.x 1.0 pred=3"},
   {"kill-clause", "turks", "PS; ALU; KILLE _.x 1.0 0.5; <~ALU;> PRED_SETE _.x 1.0 1.0 exec"},
   {"clause-length", "turks", "ALU; MOV R1.x 1.0 <nolast~>"},
   {"kcache", "turks", "ALU lock0=<1~2>; MOV R1.x K16.x"},
   {"kcache", "turks", "ALU <~lock0>; MOV R1.x K0.x"},
   {"kcache", "turks", "<~ALU_EXTENDED lock0;> ALU; MOV R1.x K128.x"},
   {"clause-temps", "turks", "ALU; MOV R124.x 1.0; <ALU;~> MOV R1.x R124.x"},
   {"clause-temps", "turks", "ALU; MOV R127.x 1.0; EXPORT <R127~R1>.x type=2 base=1"},
   {"ar", "turks", LOAD_AR "NOP _.x; <ALU;~> MOV R1.x R0[AR].x"},
   {"ar", "turks", LOAD_AR "MOV R1.x R0[AR].x; <+~>MOVA_INT _.y 1.0; NOP _.x"},
   {"ar", "turks", "ALU; MOVA_INT _.x 1.0; <+~>MOVA_INT _.y 1.0; NOP _.x"},
   {"ar-last", "turks", LOAD_AR "<~NOP _.x>"},
   {"ar-r600", "rv610", "ALU waterfall; <MOVA_INT~MOVA_GPR_INT> _.x R0.x mode=4; NOP _.x"},
   {"ar-r600", "rv610", "ALU; MOVA_GPR_INT _.x R0.x <~mode=4>; NOP _.x"},
   {"ar-r600", "rv670", "ALU <~waterfall>; MOVA_INT _.x R0.x; NOP _.x"},
   {"relative-hazard", "turks", LOAD_AR "MOV R2[AR].x 1.0; <~NOP _.x;> MOV R1.x R3.x"},
   {"relative-hazard", "turks", LOAD_AR "MOV R2[AR].x 1.0; MOV R1.x <R2[AR]~R2>.x"},
   {"relative-hazard", "<rv770~rv730>", LOAD_AR "MOV R3.x 1.0; MOV R1.x R2[AR].x"},
   {"cf-index", "turks", LOAD_AR "<NOP _.x; ALU;~> SET_CF_IDX0 _.x"},
   {"cf-index", "turks", "<~" LOAD_AR "SET_CF_IDX0 _.x;> ALU_EXTENDED index0; ALU lock0; MOVA_INT _.x 0x1; SET_CF_IDX0 _.x; MOV R1.x K0.x"},
   {"lds", "turks", "CS; ALU; LDS_IDX_OP _.<y~x> 0x0 1.0 1.0 lds=13"},
   {"lds", "turks", "CS; ALU;" LDS_READ LDS_READ "MOV R1.x QUEUE; <+~>MOV R1.y QUEUE"},
   {"lds-trans", "turks", "CS; ALU; LDS_IDX_OP _.x 0x0 1.0 1.0 lds=13; <+~>SQRT_IEEE R1.x 1.0"},
   {"lds-queue", "turks", "CS; ALU;" LDS_READ "<ALU;~> MOV R1.x QUEUE"},
   {"lds-queue", "turks", "CS; ALU; <~" LDS_READ "> MOV R1.x QUEUE"},
   {"lds-queue", "turks", "PS; ALU;" LDS_READ "<KILLE _.x 1.0 0.5;~> MOV R1.x QUEUE"},
   {"lds-bounds", "turks", "CS; ALU; LDS_IDX_OP _.x <0x100~0xfc> 1.0 1.0 lds=13"},
   {"lds-size", "<cayman~turks>", DISPATCH "SET 0x288e8 0x6000;"},
   {"gds-bounds", "cayman", "CS; ALU; MOV R1.x <0x10000~0xfffc>; GDS; GDS_OP R1.____ R1.x10"},
   {"fetch-clause", "<rv670~rv770>", "BIND; TEX;" FOUR_FETCHES FOUR_FETCHES "SAMPLE R1.xyzw R0.xy"},
   {"fetch-clause", "turks", "BIND; TEX;" FOUR_FETCHES FOUR_FETCHES FOUR_FETCHES FOUR_FETCHES "<~TEX;> SAMPLE R1.xyzw R0.xy"},
   {"fetch-clause", "turks", "BIND; TEX <to=1~>; SAMPLE R1.xyzw R0.xy"},
   {"fetch-clause", "<rv770~turks>", "BIND; TEX; VFETCH R1.xyzw R0.x"},
   {"fetch-clause", "turks", "BIND; <VTX~TEX>; SAMPLE R1.xyzw R0.xy"},
   {"fetch-dependency", "turks", "BIND; TEX; SAMPLE R2.x R0.xy; <~TEX;> SAMPLE R1.xyzw R2.xy"},
   {"fetch-setup", "turks", "BIND; TEX; GRADIENTS_H _ R0.xy; <TEX;~> GRADIENTS_V _ R0.xy; SAMPLE_G R1.xyzw R0.xy"},
   {"stack-size", "<rv770~turks>", "RESOURCES 0x110; PUSH to=1; PUSH to=2; PUSH to=3; POP pop=3 to=4"},
   {"stack-size", "<cedar~turks>", "RESOURCES 0x110; LOOP_START to=3; BREAK to=2; LOOP_END to=1"},
   {"stack-size", "<cayman~turks>", "RESOURCES 0x110; LOOP_START to=3; BREAK to=2; LOOP_END to=1"},
   {"stack-size", "turks", "RESOURCES <0x10~0x110>; CALL_FS"},
   {"stack-size", "turks", "RESOURCES 0x110; PUSH to=1 <wqm~>; PUSH to=2; POP pop=2 to=3"},
   {"stack-budget", "turks", "RESOURCES <0x1110~0x1010>;"},
   {"stack-budget", "<rv670~rv770>", "SET 0x8c14 0x400040;"},
   {"push-before", "<turks~juniper>", "PUSH to=1; PUSH to=2; ALU_PUSH;" IF_ODD "POP pop=3 to=4"},
   {"push-before", "cayman", "<LOOP_START to=8~CF_NOP>; LOOP_START to=6; ALU_PUSH;" IF_ODD "POP pop=1 to=4; BREAK to=5; LOOP_END to=2; <BREAK to=7; LOOP_END to=1~>"},
   {"push-before", "<turks~cypress>", "PUSH to=1; ALU_ELSE;" IF_ODD "POP pop=1 to=3"},
   {"push-before-extended", "cypress", "<ALU_EXTENDED; ALU_PUSH~PUSH to=1; ALU_EXTENDED; ALU>;" IF_ODD "POP pop=1 to=3"},
   {"branches", "turks", "ALU_PUSH;" IF_ODD "JUMP to=3 pop=<0~1>; POP pop=1 to=3"},
   {"branches", "turks", "ALU_PUSH;" IF_ODD "JUMP to=<40~3> pop=1; POP pop=1 to=3"},
   {"branches", "turks", "ALU_PUSH;" IF_ODD "JUMP to=2 pop=<1~0>; ELSE to=4 pop=1; POP pop=1 to=4"},
   {"branches", "turks", "LOOP_START to=3; BREAK to=2; LOOP_END to=<0~1>"},
   {"branches", "turks", "LOOP_START to=3; BREAK to=<3~2>; LOOP_END to=1"},
   {"branches", "turks", "<~PUSH to=1;> POP pop=1 to=1"},
   {"program-end", "turks", VS_EXPORTS "; PUSH to=3; POP pop=1 to=3 <end; CF_NOP~; CF_NOP end>"},
   {"program-end", "turks", VS_EXPORTS "; CALL_FS <~; CF_NOP> end"},
   {"program-end", "turks", VS_EXPORTS "; ALU; MOV R1.x 1.0 <; MOV R1.y 1.0 ; ALU; MOV R1.z 1.0; RETURN end~; CF_NOP end>"},
   {"program-end", "<cayman~turks>", VS_EXPORTS " end"},
   {"gs-cut", "rv670", "GS; <~CUT;> EMIT"},
   {"exports", "turks", "EXPORT_DONE R1.xyzw type=1 base=60; <~EXPORT_DONE R1.xyzw type=2;> CF_NOP end"},
   {"position-missing", "turks", "EXPORT_DONE R1.xyzw type=1 base=<61~60>; EXPORT_DONE R1.xyzw type=2 end"},
   {"exports", "turks", "PS; <EXPORT~EXPORT_DONE> R1.xyzw end"},
   {"exports", "turks", "<EXPORT_DONE~EXPORT> R1.xyzw type=2 base=1"},
   {"exports", "turks", "PS; PUSH to=1; <~POP pop=1 to=2;> EXPORT_DONE R1.xyzw; <POP pop=1 to=3;~> CF_NOP end"},
   {"exports", "turks", "EXPORT R1.xyzw type=2 base=<31~30> burst=1"},
   {"barrier-bit", "turks", "EXPORT R1.xyzw type=2 base=1 <nobarrier~>"},
   {"stage", "turks", "<VS~GS>; EMIT"},
   {"stage", "turks", "<VS~PS>; ALU; KILLE _.x 1.0 0.5"},
   {"pixel-exports", "turks", "PS; SET 0x2823c <0xff~0xf>;"},
   {"pixel-exports", "rv770", "PS; SET 0x2823c 0xff; SET 0x28238 <0xff~0xf>;"},
   {"pixel-gaps", "turks", "PS; SET 0x2823c <0xf0f~0xfff>; EXPORT R1.xyzw base=1 burst=1"},
   {"pixel-gaps", "rv610", "PS; SET 0x2823c 0xf0f; SET 0x28808 <0~2>;"},
   {"pixel-state", "turks", "PS; SET 0x286e0 <0~1>;"},
   {"pixel-state", "r600", "PS; RESOURCES <0x10~0x10000010>;"},
   {"gpr-count", "turks", "ALU; MOV <R16~R15>.x 1.0"},
   {"gpr-count", "turks", "EXPORT R15.xyzw type=2 base=1 burst=<1~0>"},
   {"gpr-inputs", "turks", "GS; RESOURCES <0~1>;"},
   {"gpr-budget", "rv770", "RESOURCES <21~20>;"},
   {"gpr-budget", "<rv610~rv770>", "SET 0x8c08 0x400040;"},
   {"gpr-budget", "turks", "SET 0x8d8c 0x100; SET 0x28838 <0~0x3def7bde>;"},
   {"gpr-budget", "turks", "HS; SET 0x28838 0x3def7bde; SET 0x8d8c <0x100~0>;"},
   {"scratch-ack", "turks", "SCRATCH R0 type=2 mark; <~WAIT_ACK;> VTX; READ_SCRATCH R1.xyzw _ uncached"},
   {"scratch-mark", "turks", "SCRATCH R0 type=2 <~mark>; WAIT_ACK; VTX; READ_SCRATCH R1.xyzw _ uncached"},
   {"scratch-ack", "rv770", "SCRATCH R0 type=<0~2>; WAIT_ACK; VTX; READ_SCRATCH R1.xyzw _ uncached"},
   {"scratch-ack", "rv770", "VTX; READ_SCRATCH R1.xyzw _ <~uncached>"},
   {"scratch-bounds", "turks", "SCRATCH R0 type=3 mark index=0 limit=<4~3>"},
   {"scratch-ring", "turks", "SET 0x8c64 <15~16>; SCRATCH R0 type=2 mark"},
   {"scratch-per-engine", "<cypress~turks>", SCRATCH_RING("0")},
   {"scratch-per-engine", "cayman", ENGINE(0) SCRATCH_RING("0") ENGINE(1) SCRATCH_RING("<0~8>")},
   {"scratch-per-engine", "cayman", POINT NO_RASTER ENGINE(1) "<~PACKET 0x68 0xb 0xc0000000;>" DRAW},
   {"busy-state", "turks", POINT NO_RASTER DRAW "<~" WAIT_IDLE ">" SCRATCH_RING("0")},
   {"busy-state", "rv770", POINT NO_RASTER DRAW "<~" WAIT_IDLE "> PACKET 0x68 0x302 0;"},
   {"rat-ack", "turks", "CS; RAT R0 type=3 op=39 mark; <~WAIT_ACK;> VTX; VFETCH R1.xyzw R0.x"},
   {"rat-ack", "turks", "CS; RAT R0 type=3 op=39 <~mark>; WAIT_ACK; VTX; VFETCH R1.xyzw R0.x"},
   {"ring-size", "turks", "ES; GS; SET 0x28a40 3; SET 0x28b54 0xb0; SET 0x28900 <4~0>; SET 0x8c40 0x10000; SET 0x8c48 0x10000;" POINT NO_RASTER DRAW},
   {"ring-bounds", "turks", "ES; RING R0 base=<61~60>"},
   {"gpu-reset", "turks", "LOOP_START to=3; <CF_NOP~BREAK to=2>; LOOP_END to=1"},
   {"unknown", "turks", "<CALL~CF_NOP>"},
   {"unknown", "<rv770~turks>", "PACKET 0x42 0;"},
   {"packet", "turks", "PACKET 0x69 <0x400~0x3ff> 0;"},
   {"packet", "turks", "PACKET 0x28 0<~ 0>;"},
   {"relocation", "turks", "PACKET 0x3d 0 0 1 0; <~PACKET 0x10 0;>"},
   {"relocation", "turks", "PACKET 0x3d 0 0 1 0; PACKET 0x10 <4~0>;"},
   {"bounds", "turks", "PACKET 0x3d <4092~4088> 0x40000 1 0; PACKET 0x10 0;"},
   {"endless-wait", "turks", "PACKET 0x3c 3 0x2256 0 <1~0> 1 4;"},
   {"instanced-immediate", "turks", POINT NO_RASTER "PACKET 0x2f <2~1>; PACKET 0x2e 1 1 0;"},
   {"stage-enables", "turks", "SET 0x28b54 <0x80~0>;" POINT NO_RASTER DRAW},
   {"group-size", "turks", DISPATCH "SET 0x288e8 <0x8000~0x4000>;"},
   {"position-exports", "turks", "PS; SET 0x2881c <0x200000~0>;" POINT DRAW},
   {"pixel-inputs", "turks", "PS; SET 0x286cc <33~32>;" POINT DRAW},
   {"tess-factors", "turks", PATCH NO_RASTER DRAW "ALU; MOV R1.x 0x4; GDS; GDS_OP _ R1.00 tf; <~GDS_OP _ R1.x0 tf>"},
};
/* clang-format on */

static void
choose(char *out, const char *text, bool bad)
{
   enum {
      COMMON,
      BAD,
      GOOD
   } part = COMMON;
   for (; *text; text++) {
      if (strchr("<~>", *text))
         part = *text == '<' ? BAD : *text == '~' ? GOOD : COMMON;
      else if (part == COMMON || bad == (part == BAD))
         *out++ = *text;
   }
   *out = '\0';
}

static void
test_case(const char *rule, const char *chips, const char *sources, bool bad)
{
   char chip[32], source[1024];
   choose(chip, chips, bad);
   choose(source, sources, bad);
   check_case("%s: %s", chip, source);

   struct bench *bench = bench_create(chip);
   const char *broken = bench_run(bench, source);
   CHECK_MSG(strcmp(broken, bad ? rule : "none") == 0, "wanted %s, got %s: %s", bad ? rule : "none",
             broken, bench->trap.message);
   bench_destroy(bench);
}

static void
test_report_names_the_place(void)
{
   check_case("report");
   struct bench *bench = bench_create("turks");
   bench_run(bench, "PS; ALU; MOV R1.x 1.0; ADD R1.y PS 1.0");
   CHECK_CONTAINS(bench->trap.message, "[pv-ps] on turks, PS at 0x");
   CHECK_CONTAINS(bench->trap.message, "dword 258, ADD: ");
   bench_destroy(bench);
}

static void
test_waivers_are_for_stock_alone(void)
{
   check_case("waivers");
   struct bench *bench = bench_create("rv770");
   bench->dev->waive_stock = true;
   CHECK_STR(bench_run(bench, "ALU; MOV R1.x 1.0; +MULADD R2.x R0.y R0.y R0.y"), "none");
   CHECK_STR(bench_run(bench, "ALU; MOV R1.x PV.x"), "pv-ps");
   bench_destroy(bench);
}

int
main(void)
{
   for (unsigned i = 0; i < ARRAY_SIZE(cases); i++) {
      test_case(cases[i].rule, cases[i].chip, cases[i].source, true);
      test_case(cases[i].rule, cases[i].chip, cases[i].source, false);
   }
   test_report_names_the_place();
   test_waivers_are_for_stock_alone();
   return check_finish();
}
