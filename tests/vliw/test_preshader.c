/* SPDX-License-Identifier: MIT */

/* What goes to the preshader, and what it then computes. */

#include "vliw/vliw_uniforms.h"

#include "fixture.h"

#define ADD(a, b) OP(OP2_ADD, a, b)
#define MUL(a, b) OP(OP2_MUL_IEEE, a, b)

static uint32_t storage[VLIW_MAX_STEPS + 4 * VLIW_MAX_CONSTANTS], buffer[4 * VLIW_MAX_CONSTANTS];
static uint32_t *const block = storage + VLIW_MAX_STEPS;
static struct vliw_binary binary;

static void
start(const char *name, enum radeon_family family)
{
   check_case("%s", name);
   begin(family, "");
   options.preshader = true;
}

static struct vliw_src
uniform(unsigned dword, float value)
{
   block[dword] = fui(value);
   return vliw_constant(shader, dword);
}

static const char *
run(void)
{
   const char *text = finish(&binary);

   vliw_preshader_run(vliw_binary_preshader(&binary), block, buffer);
   return text;
}

static uint32_t
value_of(struct vliw_src result)
{
   EXPORT(PIXEL, result);
   run();
   CHECK_EQ(binary.alu_slots, 1);
   return buffer[0];
}

#define VALUE(name, family, expression, want)                                                      \
   do {                                                                                            \
      start(name, family);                                                                         \
      CHECK_EQ(value_of(expression), want);                                                        \
   } while (0)

static void
test_values(void)
{
   VALUE("modifiers", CHIP_TURKS,
         ADD(MUL(vliw_abs(uniform(0, -3)), number(2)), vliw_neg(uniform(5, 1))), fui(5));
   VALUE("Evergreen's conversion rounds", CHIP_TURKS, OP(OP1_FLT_TO_INT, uniform(0, 2.75f)), 3);
   VALUE("Cayman's truncates", CHIP_CAYMAN, OP(OP1_FLT_TO_INT, uniform(0, 2.75f)), 2);
   VALUE("and saturates", CHIP_CAYMAN, OP(OP1_FLT_TO_INT, uniform(0, 1e20f)), INT32_MAX);
   VALUE("angles are turns", CHIP_TURKS, OP(OP1_SIN, uniform(0, 0.25f)), fui(1));
   VALUE("a maximum drops a NaN", CHIP_TURKS, OP(OP2_MAX_DX10, uniform(0, NAN), number(2)), fui(2));
   VALUE("a legacy zero absorbs infinity", CHIP_TURKS,
         OP(OP2_MUL, uniform(0, INFINITY), uniform(1, 0)), 0);
   VALUE("a product is rounded before it is added", CHIP_TURKS,
         ADD(MUL(uniform(0, 1 + 0x1p-12f), uniform(1, 1 + 0x1p-12f)), uniform(2, -1)),
         fui(0x1p-11f));
}

static void
test_affine_maps(void)
{
   start("two maps become one", CHIP_TURKS);
   struct vliw_src inner = ADD(MUL(input(1, 0), uniform(0, 2)), uniform(1, 3));
   EXPORT(POSITION, ADD(MUL(inner, uniform(2, 5)), uniform(3, 7)));
   run();
   CHECK_EQ(binary.alu_slots, 1);
   CHECK_EQ(buffer[0], fui(10));
   CHECK_EQ(buffer[1], fui(22));

   start("an exact difference is not scaled term by term", CHIP_TURKS);
   EXPORT(PIXEL, MUL(ADD(input(1, 0), vliw_neg(uniform(0, 1e6f))), uniform(1, 0.3f)));
   run();
   CHECK_EQ(binary.alu_slots, 2);

   start("nor is a sum whose product is rounded", CHIP_TURKS);
   inner = ADD(MUL(input(1, 0), number(48)), number(-0.5f));
   EXPORT(PIXEL, OP(OP1_FRACT, MUL(inner, number(1 / 6.0f))));
   run();
   CHECK_EQ(binary.alu_slots, 3);

   start("nor is a sum by what may be infinite", CHIP_TURKS);
   inner = ADD(MUL(input(1, 0), uniform(0, 2)), uniform(1, 3));
   EXPORT(PIXEL, MUL(inner, OP(OP1_RECIP_IEEE, uniform(2, 0))));
   run();
   CHECK_EQ(binary.alu_slots, 2);
}

static void
test_layout(void)
{
   struct vliw_src sums[4];

   start("any four uniforms share a group, behind what is indexed", CHIP_TURKS);
   options.indexed_constants = 15;
   for (unsigned i = 0; i < 4; i++)
      sums[i] = ADD(input(1, i), uniform(400 * i, (float)i + 1));
   export(VLIW_EXPORT_PIXEL, sums);
   run();
   CHECK_EQ(binary.alu_groups, 1);
   CHECK_EQ(buffer[0], fui(1));
   CHECK(uif(buffer[60]) * uif(buffer[61]) * uif(buffer[62]) * uif(buffer[63]) == 24);

   start("a full buffer leaves no room", CHIP_TURKS);
   options.indexed_constants = VLIW_MAX_CONSTANTS;
   EXPORT(PIXEL, ADD(input(1, 0), uniform(0, 1)));
   CHECK_EQ(vliw_generate(shader, 0, &binary), VLIW_PRESHADER_TOO_LARGE);
}

int
main(void)
{
   test_values();
   test_affine_maps();
   test_layout();
   return check_finish();
}
