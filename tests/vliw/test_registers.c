/* SPDX-License-Identifier: MIT */

/* The register model. Each point is shown to fail when its debug flag turns it off. */

#include "fixture.h"
#include "r600x_debug.h"

static struct vliw_binary binary;

static const char *
pass_through(uint32_t flag)
{
   begin(CHIP_TURKS, "");
   options.debug |= flag;
   EXPORT(POSITION, input(1, 0), input(1, 1), number(0), number(1));
   EXPORT(PARAM, input(2, 3), input(2, 2), input(2, 1), input(2, 0));
   return finish(&binary);
}

static const char *
scale_alpha(uint32_t flag)
{
   begin(CHIP_TURKS, "");
   options.debug |= flag;

   struct vliw_reg **texel = sample(input(0, 0), input(0, 1))->dst;
   struct vliw_src alpha = OP(OP2_MUL_IEEE, vliw_use(texel[3]), constant(0, 0));
   EXPORT(PIXEL, vliw_use(texel[0]), vliw_use(texel[1]), vliw_use(texel[2]), alpha);
   return finish(&binary);
}

static void
test_joining(void)
{
   check_case("inputs passed through");
   const char *text = pass_through(0);
   CHECK_EQ(binary.alu_groups, 0);
   CHECK_CONTAINS(text, "R1.xy01");
   CHECK_CONTAINS(text, "R2.wzyx");
   CHECK_EQ(occurrences(pass_through(R600X_DEBUG_NO_JOIN), "MOV"), 6);

   check_case("one lane of a fetch replaced");
   scale_alpha(0);
   CHECK_EQ(binary.alu_slots, 1);
   CHECK_EQ(binary.gprs, 1);
   CHECK(occurrences(scale_alpha(R600X_DEBUG_NO_JOIN), "MOV"));
}

/* Each lane of a vector is rebuilt from itself, or from the next lane. */
static unsigned
copies_in_loop(bool rotate, uint32_t flag)
{
   struct vliw_instr *lanes[4];

   begin(CHIP_TURKS, "liEfn");
   options.debug |= flag;
   enter(1);
   for (unsigned i = 0; i < 4; i++) {
      lanes[i] = phi();
      vliw_set_src(&lanes[i]->src[0], input(1, i));
   }
   branch(boolean(OP(OP2_SETGT_DX10, vliw_use(lanes[0]->dst[0]), constant(0, 0))));

   enter(4);
   for (unsigned i = 0; i < 4; i++) {
      struct vliw_src old = vliw_use(lanes[rotate ? (i + 1) % 4 : i]->dst[0]);

      vliw_set_src(&lanes[i]->src[1], OP(OP2_MUL_IEEE, old, constant(1, i)));
   }

   enter(5);
   EXPORT(PIXEL, vliw_use(lanes[0]->dst[0]), vliw_use(lanes[1]->dst[0]), vliw_use(lanes[2]->dst[0]),
          vliw_use(lanes[3]->dst[0]));
   return occurrences(finish(&binary), "MOV");
}

static void
test_coalescing(void)
{
   check_case("a vector carried round a loop");
   CHECK_EQ(copies_in_loop(false, 0), 0);
   CHECK_EQ(binary.gprs, 2);
   CHECK(copies_in_loop(true, 0) <= 1);
   CHECK_EQ(copies_in_loop(false, R600X_DEBUG_NO_COALESCE), 8);
}

/* if (!(a == b) && c > 0) */
static unsigned
slots_for_logic(uint32_t flag)
{
   begin(CHIP_TURKS, "ief");
   options.debug |= flag;

   struct vliw_src equal = boolean(OP(OP2_SETE_DX10, input(1, 0), input(1, 1)));
   struct vliw_src differ = boolean(OP(OP2_XOR_INT, equal, vliw_immediate(~0u)));
   struct vliw_src positive = boolean(OP(OP2_SETGT_DX10, input(1, 2), number(0)));
   branch(boolean(OP(OP2_AND_INT, differ, positive)));
   enter(1);
   vliw_insert(at, VLIW_CONTROL, CF_OP_EMIT_VERTEX, 0);
   finish(&binary);
   return binary.alu_slots;
}

static void
test_booleans(void)
{
   check_case("logic feeding a branch");
   CHECK_EQ(slots_for_logic(0), 3);
   CHECK_EQ(slots_for_logic(R600X_DEBUG_NO_BOOL), 5);
}

static void
test_special_registers(void)
{
   static const enum vliw_select specials[] = {VLIW_SEL_PV, VLIW_SEL_PS, VLIW_SEL_LDS_POP};

   for (unsigned i = 0; i < ARRAY_SIZE(specials); i++) {
      check_case("copy of select %u", specials[i]);
      begin(CHIP_TURKS, "");
      OP(OP1_MOV, vliw_special(specials[i], 0));
      CHECK_CONTAINS(vliw_validate(shader), "special register is copied");
   }

   check_case("AR as a register");
   begin(CHIP_TURKS, "");
   OP(OP1_MOVA_INT, input(1, 0));
   CHECK_CONTAINS(vliw_validate(shader), "special register is written");

   check_case("the predicate as a register");
   begin(CHIP_TURKS, "ief");
   branch(input(1, 0));
   CHECK(!vliw_validate(shader));
   vliw_new_dst(shader, list_last_entry(&at.block->instrs, struct vliw_instr, link), 0);
   CHECK_CONTAINS(vliw_validate(shader), "predicate is held");
}

static void
test_allocation_check(void)
{
   check_case("two live values in one lane");
   begin(CHIP_TURKS, "");

   struct vliw_src s = input(0, 0), t = input(0, 1);
   struct vliw_reg **first = sample(s, t)->dst, **second = sample(t, s)->dst;
   EXPORT(PIXEL, vliw_use(first[0]), vliw_use(first[1]), vliw_use(first[2]), vliw_use(first[3]));
   EXPORT(PIXEL, vliw_use(second[0]), vliw_use(second[1]), vliw_use(second[2]),
          vliw_use(second[3]));
   finish(&binary);

   for (unsigned i = 0; i < 4; i++)
      second[i]->gpr = first[i]->gpr;
   CHECK_CONTAINS(vliw_validate_allocation(shader), "overwritten");
}

int
main(void)
{
   test_joining();
   test_coalescing();
   test_booleans();
   test_special_registers();
   test_allocation_check();
   return check_finish();
}
