/* SPDX-License-Identifier: MIT */

/* The arithmetic passes, before and after, with cases that must not change. */

#include "fixture.h"

#define X "%0@R1.x"
#define Y "%1@R1.y"
#define Z "%2@R1.z"

static struct vliw_src x, y, z;

static void
start(const char *name)
{
   check_case("%s", name);
   begin(CHIP_TURKS, "");
   x = input(1, 0);
   y = input(1, 1);
   z = input(1, 2);
}

static const char *
optimized(enum vliw_export_type type, struct vliw_src result)
{
   export(type, (struct vliw_src[4]){result});
   vliw_optimize(shader);
   return arithmetic();
}

#define CASE(name, expression, want)                                                               \
   do {                                                                                            \
      start(name);                                                                                 \
      CHECK_STR(optimized(VLIW_EXPORT_PIXEL, expression), want);                                   \
   } while (0)

#define ADD(a, b)       OP(OP2_ADD, a, b)
#define MUL(a, b)       OP(OP2_MUL_IEEE, a, b)
#define SELECT(c, a, b) OP(OP3_CNDE_INT, c, b, a)
#define GREATER(a, b)   boolean(OP(OP2_SETGT_DX10, a, b))
#define NOT(a)          boolean(OP(OP2_XOR_INT, a, vliw_immediate(~0u)))

static void
test_algebra(void)
{
   CASE("clamp", OP(OP2_MIN_DX10, OP(OP2_MAX_DX10, ADD(x, y), number(0)), number(1)),
        "ADD clamp " Y ", " X "\n");
   CASE("a NaN leaves max(min(x, 1), 0) as 1",
        OP(OP2_MAX_DX10, OP(OP2_MIN_DX10, x, number(1)), number(0)),
        "MIN_DX10 " X ", 1.00000\nMAX_DX10 %3, 0\n");
   CASE("zero times infinity is not zero", MUL(x, number(0)), "MUL_IEEE " X ", 0\n");
   CASE("factors", MUL(MUL(number(3), x), number(5)), "MUL_IEEE " X ", 15.0000\n");
   CASE("output modifier", MUL(OP(OP1_FLOOR, x), number(0.5f)), "FLOOR/2 " X "\n");
   CASE("reciprocal root", OP(OP1_RECIP_IEEE, OP(OP1_SQRT_IEEE, x)), "RECIPSQRT_IEEE " X "\n");
   CASE("shift count", OP(OP2_LSHL_INT, x, OP(OP2_AND_INT, y, vliw_immediate(31))),
        "LSHL_INT " X ", " Y "\n");
   CASE("a narrower count keeps its mask",
        OP(OP2_LSHL_INT, x, OP(OP2_AND_INT, y, vliw_immediate(15))),
        "AND_INT " Y ", 15\nLSHL_INT " X ", %3\n");
   CASE("bit field", OP(OP2_AND_INT, OP(OP2_LSHR_INT, x, vliw_immediate(4)), vliw_immediate(7)),
        "BFE_UINT " X ", 4, 3\n");
   CASE("sign bits are no field",
        OP(OP2_AND_INT, OP(OP2_ASHR_INT, x, vliw_immediate(30)), vliw_immediate(7)),
        "ASHR_INT " X ", 30\nAND_INT %3, 7\n");
}

static void
test_booleans(void)
{
   CASE("to a number", SELECT(GREATER(x, y), number(1), number(0)), "SETGT " X ", " Y "\n");
   CASE("against zero", SELECT(GREATER(number(0), x), y, z), "CNDGT -" X ", " Y ", " Z "\n");
   CASE("negated", SELECT(NOT(GREATER(x, number(0))), y, z), "CNDGT " X ", " Z ", " Y "\n");
   CASE("not greater is not less or equal", NOT(GREATER(x, y)),
        "SETGT_DX10 " X ", " Y "\nNOT_INT %3\n");
   CASE("for integers it is", NOT(boolean(OP(OP2_SETGT_INT, x, y))), "SETGE_INT " Y ", " X "\n");
}

static void
test_sums(void)
{
   CASE("multiply-add", ADD(vliw_neg(MUL(x, y)), z), "MULADD_IEEE -" X ", " Y ", " Z "\n");

   CASE("constants of a sum meet", ADD(ADD(x, number(2)), number(3)), "ADD " X ", 5.00000\n");

   start("but not where it is precise");
   struct vliw_src inner = ADD(x, number(2));
   inner.reg->def->exact = true;
   CHECK_STR(optimized(VLIW_EXPORT_PARAM, ADD(inner, number(3))),
             "ADD exact 2.00000, " X "\nADD %3, 3.00000\n");
}

#define AND(a, n)    OP(OP2_AND_INT, a, vliw_immediate(n))
#define EQUALS(a, n) boolean(OP(OP2_SETE_INT, a, vliw_immediate(n)))

static void
test_ranges(void)
{
   CASE("fraction", ADD(x, vliw_neg(OP(OP1_FLOOR, x))), "FRACT " X "\n");
   CASE("a number times zero", MUL(SELECT(GREATER(x, y), number(1), number(0)), number(0)), "");
   CASE("narrow multiply", OP(OP2_MULLO_INT, AND(x, 0xff0), vliw_immediate(5)),
        "AND_INT " X ", 4080\nMUL_UINT24 %3, 5\n");
   CASE("wide multiply", OP(OP2_MULLO_INT, x, vliw_immediate(5)), "MULLO_INT " X ", 5\n");
   CASE("idle mask", AND(OP(OP2_LSHR_INT, x, vliw_immediate(28)), 0xff), "LSHR_INT " X ", 28\n");
   CASE("the conversion rounds anyway", OP(OP1_FLT_TO_INT, OP(OP1_RNDNE, x)), "FLT_TO_INT " X "\n");
   CASE("but does not truncate", OP(OP1_FLT_TO_INT, OP(OP1_TRUNC, x)),
        "TRUNC " X "\nFLT_TO_INT %3\n");
}

static void
test_trees(void)
{
   struct vliw_src lanes[4];

   start("a scale of a scale is made once");
   for (unsigned i = 0; i < 4; i++)
      lanes[i] = MUL(MUL(input(2, i), x), y);
   export(VLIW_EXPORT_PIXEL, lanes);
   vliw_optimize(shader);
   CHECK_EQ(occurrences(arithmetic(), "MUL"), 5);

   start("a chain is balanced");
   struct vliw_src all = x;
   for (unsigned i = 0; i < 7; i++)
      all = OP(OP2_MAX_DX10, all, input(2 + i / 4, i % 4));
   EXPORT(PIXEL, all);

   struct vliw_binary binary;
   finish(&binary);
   CHECK_EQ(binary.alu_groups, 3);
}

/* if (field == 0) result = sqrt(y) else result = field == `last` ? sqrt(y) + 1 : z */
static const char *
two_cases(uint32_t mask, uint32_t last)
{
   begin(CHIP_TURKS, "ief");
   x = input(1, 0);
   y = input(1, 1);
   z = input(1, 2);

   struct vliw_src field = AND(x, mask), arms[2];
   branch(EQUALS(field, 0));
   enter(1);
   arms[0] = OP(OP1_SQRT_IEEE, y);
   enter(2);
   arms[1] = ADD(OP(OP1_SQRT_IEEE, y), number(1));
   arms[1] = SELECT(EQUALS(field, last), arms[1], z);
   enter(3);

   struct vliw_instr *result = phi();
   for (unsigned i = 0; i < 2; i++)
      vliw_set_src(&result->src[i], arms[i]);
   return optimized(VLIW_EXPORT_PIXEL, vliw_use(result->dst[0]));
}

static void
test_branches(void)
{
   check_case("what both sides compute is made before the if");
   CHECK_EQ(occurrences(two_cases(3, 1), "SQRT"), 1);
   check_case("the last case needs no test");
   CHECK_EQ(occurrences(two_cases(1, 1), "CND"), 0);
   check_case("unless other values remain");
   CHECK_EQ(occurrences(two_cases(3, 1), "CND"), 1);
}

int
main(void)
{
   test_algebra();
   test_booleans();
   test_sums();
   test_ranges();
   test_trees();
   test_branches();
   return check_finish();
}
