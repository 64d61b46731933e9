/* SPDX-License-Identifier: MIT */

/* TGSI text in, LLVM IR out: each case counts pieces of text in the IR. */

#include <string.h>

#include "util/ralloc.h"

#include "check.h"
#include "mock_family.h"

#define DECLARATIONS                                                                               \
   "DCL CONST[0][0..15]\n"                                                                         \
   "DCL TEMP[0..3]\n"                                                                              \
   "DCL TEMP[4..6], ARRAY(1)\n"                                                                    \
   "DCL TEMP[7..14], ARRAY(2)\n"                                                                   \
   "DCL ADDR[0]\n"                                                                                 \
   "DCL SAMP[0]\n"                                                                                 \
   "DCL BUFFER[0]\n"                                                                               \
   "IMM[0] UINT32 {0, 1, 4294967295, 4}\n"                                                         \
   "IMM[1] FLT32 {0.5, 1.0, 2.0, 3.0}\n"                                                           \
   "IMM[2] UINT32 {1000, 7, 3735928559, 305419896}\n"

#define FRAG                                                                                       \
   "FRAG\nDCL IN[0], GENERIC[0], PERSPECTIVE\nDCL IN[1], GENERIC[1], PERSPECTIVE\n"                \
   "DCL OUT[0], COLOR\n" DECLARATIONS
#define VERT "VERT\nDCL IN[0..1]\nDCL OUT[0], POSITION\n" DECLARATIONS

#define IF_LESS "FSLT TEMP[3].x, IN[0].xxxx, IN[0].yyyy\nUIF TEMP[3].xxxx\n"
#define SAMPLE  "TEX TEMP[0].x, IN[1], SAMP[0], 2D\n"
#define OUTPUT  "MOV OUT[0].x, TEMP[0].xxxx\nEND\n"

/* for (TEMP[1].x = 0; TEMP[1].x < limit; TEMP[1].x++), with the counter in ADDR[0].x. */
#define FOR(limit, body)                                                                           \
   "MOV TEMP[1].x, IMM[0].xxxx\nBGNLOOP\nISGE TEMP[2].x, TEMP[1].xxxx, " limit "\n"                \
   "UIF TEMP[2].xxxx\nBRK\nENDIF\nUARL ADDR[0].x, TEMP[1].xxxx\n" body                             \
   "UADD TEMP[1].x, TEMP[1].xxxx, IMM[0].yyyy\nENDLOOP\n"
#define ACCUMULATE "ADD TEMP[0].x, TEMP[0].xxxx, CONST[0][ADDR[0].x+2].xxxx\n"

struct test {
   const char *name;
   const char *text;
   struct {
      const char *piece;
      unsigned count;
   } expect[6];
};

static const struct test arithmetic[] = {
   {"dead channels are not built",
    FRAG "MUL TEMP[0], IN[0], IN[1]\n" OUTPUT,
    {{"fmul", 1}, {"@in(", 2}, {"@out(", 1}}},
   {"inputs and constants are loaded once",
    FRAG "MAD TEMP[0].x, IN[0], CONST[0][3], IN[0]\nMUL TEMP[0].x, TEMP[0], CONST[0][3]\n" OUTPUT,
    {{"@in(", 1}, {"@const(i32 3, i32 0)", 1}}},
   {"arithmetic is relaxed, but not about NaN or infinity",
    FRAG "MAD TEMP[0].x, IN[0], IN[1], IN[0].yyyy\n" OUTPUT,
    {{"reassoc nsz arcp contract", 2}, {"nnan", 0}, {"ninf", 0}}},
   {"precise arithmetic has no flags",
    FRAG "ADD_PRECISE TEMP[0].x, IN[0], IN[1]\nADD_PRECISE TEMP[0].x, TEMP[0], -IN[1]\n" OUTPUT,
    {{"fadd float", 2}}},
   {"an invariant output makes unmarked TGSI precise",
    "VERT\nDCL IN[0..1]\nDCL OUT[0], POSITION, INVARIANT\nMUL OUT[0].x, IN[0], IN[1]\nEND\n",
    {{"fmul float", 1}}},
   {"zero times a value is not folded",
    FRAG "MUL TEMP[0].x, IN[0], IMM[0].xxxx\n" OUTPUT,
    {{"fmul", 1}}},
   {"legacy rules reach products of two variables",
    VERT "PROPERTY LEGACY_MATH_RULES 1\nMUL TEMP[0].x, IN[0], IN[1]\n"
         "MUL TEMP[0].x, TEMP[0], IMM[1].zzzz\n" OUTPUT,
    {{"@legacy_dot(i32 1", 1}, {"fmul", 1}}},
   {"a vector over a scalar takes one reciprocal",
    FRAG "DIV OUT[0], IN[0], IN[1].xxxx\nEND\n",
    {{"fdiv", 1}, {"float 1.0", 1}, {"fmul", 4}}},
   {"saturation", FRAG "MOV_SAT TEMP[0].x, IN[0]\n" OUTPUT, {{"maxnum", 1}, {"minnum", 1}}},
   {"a long shift is not poison",
    FRAG "SHL TEMP[0].x, IMM[0].yyyy, IMM[2].xxxx\n" OUTPUT,
    {{"@out(i32 0, i32 0, i32 256)", 1}}},
   {"an unwritten register is zero",
    FRAG "UADD TEMP[0].x, TEMP[1], IMM[0].wwww\n" OUTPUT,
    {{"@out(i32 0, i32 0, i32 4)", 1}}},
   {"boolean logic stays i1",
    FRAG "FSLT TEMP[0].xy, IN[0], IN[1]\nNOT TEMP[0].y, TEMP[0]\nAND TEMP[0].x, TEMP[0], "
         "TEMP[0].yyyy\nUSNE TEMP[0].x, TEMP[0], IMM[0].xxxx\nAND TEMP[0].x, TEMP[0], "
         "IMM[1].yyyy\n" OUTPUT,
    {{"and i1", 1}, {"sext", 0}, {"icmp", 0}, {"bitcast", 0}, {"select", 1}}},
   {"a boolean made a float kills as a boolean",
    FRAG "SLT TEMP[0].x, IN[0], IN[1]\nKILL_IF -TEMP[0].xxxx\nEND\n",
    {{"fcmp", 1}, {"select", 0}, {"@kill(i1 %", 1}}},
   /* 0x12345678deadbeef * 0x7000003e8 = 0x333200aed6b1d598, and that over 0x7000003e8. */
   {"64-bit product and quotient",
    FRAG "U64MUL TEMP[0].xy, IMM[2].zwzw, IMM[2]\nMOV OUT[0].xy, TEMP[0]\n"
         "U64DIV OUT[0].zw, TEMP[0].xyxy, IMM[2].xyxy\nEND\n",
    {{"i32 0, i32 -692988520)", 1},
     {"i32 1, i32 858914990)", 1},
     {"i32 2, i32 122702137)", 1},
     {"i32 3, i32 0)", 1}}},
   {"64-bit difference borrows",
    FRAG "U64ADD OUT[0].xy, IMM[0].xyxy, -IMM[0].yxyx\nEND\n",
    {{"i32 0, i32 0, i32 -1)", 1}, {"i32 0, i32 1, i32 0)", 1}}},
};

static const struct test control_flow[] = {
   {"a cheap if becomes a select",
    FRAG IF_LESS "MUL TEMP[0].x, IN[0], IN[1]\nELSE\nMOV TEMP[0].x, IN[1]\nENDIF\n" OUTPUT,
    {{"select", 1}, {"flow: end", 1}}},
   {"a dear if stays",
    FRAG IF_LESS "SIN TEMP[0].x, IN[0]\nCOS TEMP[0].x, TEMP[0]\nENDIF\n" OUTPUT,
    {{"phi float", 1}, {"flow: if else endif end", 1}}},
   {"a fetch keeps its branch, and only live registers get a phi",
    FRAG IF_LESS SAMPLE "MOV TEMP[1], IN[1]\nENDIF\n" OUTPUT,
    {{"phi", 1}, {"flow: if else endif end", 1}}},
   {"a kill takes on the conditions around it",
    FRAG IF_LESS "ELSE\nIF IN[1].xxxx\nKILL\nENDIF\nENDIF\nEND\n",
    {{"xor i1", 1}, {"and i1", 1}, {"@kill(i1 %", 1}, {"flow: end", 1}}},
   {"an if and a loop without effect go",
    FRAG IF_LESS SAMPLE "ENDIF\n" FOR("CONST[0][0].xxxx", SAMPLE) "END\n",
    {{"call", 0}, {"flow: end", 1}}},
   {"a constant condition picks its side",
    FRAG "UIF IMM[0].xxxx\n" SAMPLE "ELSE\nMOV TEMP[0].x, IMM[0].wwww\nENDIF\n" OUTPUT,
    {{"@TEX", 0}, {"i32 0, i32 4)", 1}, {"flow: end", 1}}},
   {"a counted loop is unrolled",
    FRAG FOR("IMM[0].wwww", ACCUMULATE) OUTPUT,
    {{"@const(i32 2,", 1}, {"@const(i32 5,", 1}, {"@const(", 4}, {"flow: end", 1}}},
   {"a long loop is not",
    FRAG FOR("IMM[2].xxxx", ACCUMULATE) OUTPUT,
    {{"phi i32", 1}, {"flow: loop if break else endif endloop end", 1}}},
   {"a boolean goes round a loop as an i1",
    FRAG "MOV TEMP[0].x, IMM[0].zzzz\n" FOR(
       "CONST[0][0].xxxx",
       "FSLT TEMP[3].x, IN[0], CONST[0][ADDR[0].x]\nXOR TEMP[0].x, TEMP[0], TEMP[3]\n") OUTPUT,
    {{"phi i1", 1}, {"xor i1", 1}, {"sext", 1}}},
   {"a register that is not always a boolean does not",
    FRAG "MOV TEMP[0].x, IMM[0].wwww\n" FOR(
       "CONST[0][0].xxxx",
       "FSLT TEMP[3].x, IN[0], CONST[0][ADDR[0].x]\nXOR TEMP[0].x, TEMP[0], TEMP[3]\n") OUTPUT,
    {{"phi i1", 0}, {"xor i32", 1}}},
   {"the side that jumps comes first, and the other leaves the if",
    FRAG "BGNLOOP\n" IF_LESS SAMPLE "CONT\nELSE\nBRK\nENDIF\nENDLOOP\n" OUTPUT,
    {{"flow: loop if continue else endif break endloop end", 1}}},
   {"the code after an endless loop is reachable",
    FRAG "BGNLOOP\nKILL_IF IN[0].xxxx\nENDLOOP\nMOV OUT[0].x, IN[1]\nEND\n",
    {{"br i1 false", 1}, {"No predecessors", 0}, {"@out(", 1}}},
   {"registers that swap in an unrolled loop",
    FRAG "MOV TEMP[0].xy, IMM[2]\n" FOR("IMM[2].yyyy", "MOV TEMP[0].xy, TEMP[0].yxxx\n") OUTPUT,
    {{"@out(i32 0, i32 0, i32 7)", 1}}},
};

static const struct test resources[] = {
   {"a small array is indexed by selects",
    FRAG "MOV TEMP[4].x, IN[0]\nMOV TEMP[5].x, IN[1]\nMOV TEMP[6].x, IN[1].yyyy\n"
         "UARL ADDR[0].x, CONST[0][0]\nMOV TEMP[0].x, TEMP[ADDR[0].x+4](1)\n" OUTPUT,
    {{"select", 2}, {"_array", 0}}},
   {"a large array is the family's",
    FRAG "MOV TEMP[9].x, IN[0]\nUARL ADDR[0].x, CONST[0][0]\n"
         "MOV TEMP[0].x, TEMP[ADDR[0].x+7](2)\n" OUTPUT,
    {{"@store_array(i32 8, i32 2,", 1}, {"@load_array(i32 8, i32 %", 1}}},
   {"unless unrolling makes its indices constant",
    FRAG FOR("IMM[0].wwww",
             "MOV TEMP[ADDR[0].x+7](2).x, TEMP[1]\n") "MOV TEMP[0], TEMP[10]\n" OUTPUT,
    {{"_array", 0}, {"@out(i32 0, i32 0, i32 3)", 1}}},
   {"vertex inputs are indexed by selects",
    VERT "UARL ADDR[0].x, CONST[0][0]\nMOV TEMP[0].x, IN[ADDR[0].x]\n" OUTPUT,
    {{"@in(", 2}, {"select", 1}}},
   {"projection divides the reference too",
    FRAG "TXP TEMP[0].x, IMM[1].ywyz, SAMP[0], SHADOW2D\n" OUTPUT,
    {{"@TEX(float 5.000000e-01, float 1.500000e+00, float 5.000000e-01)", 1}}},
   {"a vertex shader samples level 0",
    VERT "TEX TEMP[0].x, IMM[1], SAMP[0], 1D\n" OUTPUT,
    {{"@TXL(float 5.000000e-01, float 0.000000e+00)", 1}}},
   {"an unused atomic stays, an unused load goes",
    FRAG "ATOMCAS TEMP[0].x, BUFFER[0], IMM[0].wwww, IMM[2].xxxx, IMM[2].yyyy\n"
         "LOAD TEMP[1], BUFFER[0], IMM[0].xxxx\nEND\n",
    {{"@ATOMCAS(i32 0, i32 4, i32 1000, i32 7)", 1}, {"@LOAD", 0}}},
   {"vertices are counted by stream",
    "GEOM\nDCL OUT[0], POSITION\n" DECLARATIONS "MOV OUT[0].x, IMM[0].wwww\n"
    "EMIT IMM[0].xxxx\nEMIT IMM[0].yyyy\nEMIT IMM[0].xxxx\nEND\n",
    {{"@emit(i32 1, i32 0)", 1}, {"@emit(i32 0, i32 1)", 1}, {"@out(", 3}}},
   {"a control shader's outputs are memory",
    "TESS_CTRL\nDCL OUT[0], PATCH\n" DECLARATIONS
    "MOV OUT[0].x, IMM[0].wwww\nMOV OUT[0].x, OUT[0].xxxx\nEND\n",
    {{"@store_output(", 2}, {"@load_output(", 1}, {"@out(", 0}}},
};

static const struct test errors[] = {
   {"unknown opcode", FRAG "RET\nEND\n", {{"error: the TGSI opcode RET is not supported", 1}}},
   {"undeclared", FRAG "MOV OUT[0], TEMP[99]\nEND\n", {{"error: TEMP[99] is not declared", 1}}},
   {"wrong file", FRAG "MOV IN[0], TEMP[0]\nEND\n", {{"error: IN cannot be this operand", 1}}},
   {"stray break", FRAG "BRK\nEND\n", {{"error: BRK is outside any loop", 1}}},
   {"crossed", FRAG "BGNLOOP\nENDIF\nEND\n", {{"error: ENDIF has nothing to close", 1}}},
   {"two elses", FRAG IF_LESS "ELSE\nELSE\nENDIF\nEND\n", {{"error: ELSE has nothing", 1}}},
   {"unclosed", FRAG "BGNLOOP\nEND\n", {{"error: END comes inside", 1}}},
   {"no end", FRAG "MOV OUT[0], IN[0]\n", {{"error: the shader has no END", 1}}},
   {"no hook", FRAG "DDX OUT[0], IN[0]\nEND\n", {{"cannot run this DDX in a FRAG shader", 1}}},
   {"no doubles", FRAG "DADD OUT[0], IN[0], IN[1]\nEND\n", {{"cannot run this DADD", 1}}},
};

static unsigned
count_pieces(const char *text, const char *piece)
{
   unsigned count = 0;

   for (; (text = strstr(text, piece)); text++)
      count++;
   return count;
}

static void
run_tests(const struct test *tests, unsigned count, bool must_fail)
{
   for (const struct test *test = tests; test < tests + count; test++) {
      void *mem_ctx = ralloc_context(NULL);
      const char *ir = mock_translate(mem_ctx, test->text);

      check_case("%s", test->name);
      CHECK_CONTAINS(ir, must_fail ? "error: " : "flow: ");
      CHECK(!strstr(ir, "undef") && !strstr(ir, "poison"));
      for (unsigned i = 0; i < ARRAY_SIZE(test->expect) && test->expect[i].piece; i++) {
         CHECK_MSG(count_pieces(ir, test->expect[i].piece) == test->expect[i].count,
                   "wanted `%s` %u times in\n%s", test->expect[i].piece, test->expect[i].count, ir);
      }
      ralloc_free(mem_ctx);
   }
}

static void
test_nesting(unsigned depth, const char *expected)
{
   char *text = ralloc_strdup(NULL, FRAG SAMPLE);

   for (unsigned i = 0; i < depth; i++)
      ralloc_strcat(&text, "IF TEMP[0].xxxx\n" SAMPLE);
   for (unsigned i = 0; i < depth; i++)
      ralloc_strcat(&text, "ENDIF\n");
   ralloc_strcat(&text, OUTPUT);

   check_case("%u nested ifs", depth);
   CHECK_CONTAINS(mock_translate(text, text), expected);
   ralloc_free(text);
}

int
main(void)
{
   run_tests(arithmetic, ARRAY_SIZE(arithmetic), false);
   run_tests(control_flow, ARRAY_SIZE(control_flow), false);
   run_tests(resources, ARRAY_SIZE(resources), false);
   run_tests(errors, ARRAY_SIZE(errors), true);
   test_nesting(1024, "else endif else endif end");
   test_nesting(1025, "error: control flow nests more than 1024 deep");
   return check_finish();
}
