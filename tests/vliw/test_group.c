/* SPDX-License-Identifier: MIT */

/* What the packer lets into one group. */

#include "fixture.h"
#include "vliw/vliw_group.h"

static struct vliw_packer packer;

static void
start(const char *name, enum radeon_family family)
{
   check_case("%s", name);
   begin(family, "");
   vliw_packer_init(&packer, shader->chip, &(struct vliw_kcache){0});
}

static enum vliw_fit
offer_in(struct vliw_src result, unsigned chans)
{
   struct vliw_issue *issue = vliw_packer_next(&packer);

   vliw_issue_instr(shader->chip, issue, result.reg->def, VLIW_STEP_FINISH);
   issue->chans &= chans;
   memcpy(issue->chan_order, (uint8_t[]){0, 1, 2, 3}, 4);
   return vliw_packer_try(&packer);
}

static enum vliw_fit
offer(struct vliw_src result)
{
   return offer_in(result, 0xf);
}

static void
test_slots(void)
{
   for (unsigned cayman = 0; cayman < 2; cayman++) {
      start("width", cayman ? CHIP_CAYMAN : CHIP_TURKS);
      for (unsigned i = 0; i < 5 - cayman; i++)
         CHECK_EQ(offer(OP(OP1_FLOOR, input(1, i % 4))), VLIW_FITS);
      CHECK_EQ(offer(OP(OP1_FLOOR, number(0))), VLIW_NO_ROOM);
   }

   start("one trans unit", CHIP_TURKS);
   CHECK_EQ(offer(OP(OP1_SIN, input(1, 0))), VLIW_FITS);
   CHECK_EQ(offer(OP(OP1_COS, input(1, 1))), VLIW_NO_ROOM);

   start("an earlier issue makes way", CHIP_TURKS);
   CHECK_EQ(offer(OP(OP1_FLOOR, input(1, 0))), VLIW_FITS);
   CHECK_EQ(offer_in(OP(OP1_BCNT_INT, input(1, 1)), 0x1), VLIW_FITS);
   CHECK_EQ(packer.placement.slots[0], 0x2);

   start("two results for one channel", CHIP_TURKS);
   CHECK_EQ(offer_in(OP(OP1_FLOOR, input(1, 0)), 0x4), VLIW_FITS);
   CHECK_EQ(offer_in(OP(OP1_FLOOR, input(1, 1)), 0x4), VLIW_FITS);
   CHECK_EQ(packer.placement.slots[0] | packer.placement.slots[1], 0x14);
   CHECK_EQ(offer_in(OP(OP1_FLOOR, input(1, 2)), 0x4), VLIW_NO_ROOM);

   start("no multiply-add in R700's trans slot", CHIP_RV770);
   for (unsigned i = 0; i < 5; i++) {
      CHECK_EQ(offer(OP(OP3_MULADD_IEEE, input(1, i % 4), number(1), number(1))),
               i < 4 ? VLIW_FITS : VLIW_NO_ROOM);
   }

   start("Cayman replicates", CHIP_CAYMAN);
   CHECK_EQ(offer(OP(OP1_SIN, input(1, 0))), VLIW_FITS);
   CHECK_EQ(offer_in(OP(OP1_FLOOR, input(1, 1)), 0x7), VLIW_NO_ROOM);
   CHECK_EQ(offer(OP(OP1_FLOOR, input(1, 1))), VLIW_FITS);
}

static void
test_ports(void)
{
   start("three lanes from a channel", CHIP_TURKS);
   struct vliw_src a = input(1, 0), b = input(2, 0), c = input(3, 0), d = input(4, 0);
   CHECK_EQ(offer(OP(OP2_ADD, a, b)), VLIW_FITS);
   CHECK_EQ(offer(OP(OP2_ADD, b, c)), VLIW_FITS);
   CHECK_EQ(offer(OP(OP2_ADD, a, d)), VLIW_NO_PORTS);
   d.reg->forward = 1;
   CHECK_EQ(offer(OP(OP2_ADD, a, d)), VLIW_FITS);

   start("two halves of constants", CHIP_TURKS);
   CHECK_EQ(offer(OP(OP2_ADD, constant(0, 0), constant(1, 2))), VLIW_FITS);
   CHECK_EQ(offer(OP(OP2_ADD, constant(0, 1), constant(1, 3))), VLIW_FITS);
   CHECK_EQ(offer(OP(OP1_FLOOR, constant(0, 2))), VLIW_NO_CONSTANTS);

   start("four scalars on R600", CHIP_RV670);
   CHECK_EQ(offer(OP(OP2_ADD, constant(0, 0), constant(1, 0))), VLIW_FITS);
   CHECK_EQ(offer(OP(OP2_ADD, constant(2, 0), constant(3, 0))), VLIW_FITS);
   CHECK_EQ(offer(OP(OP1_FLOOR, constant(0, 1))), VLIW_NO_CONSTANTS);

   start("two windows on R600", CHIP_RV670);
   CHECK_EQ(offer(OP(OP2_ADD, constant(16, 0), constant(64, 0))), VLIW_FITS);
   CHECK_EQ(offer(OP(OP1_FLOOR, constant(0, 0))), VLIW_FITS);
   CHECK_EQ(offer(OP(OP1_FLOOR, constant(32, 0))), VLIW_NO_CONSTANTS);

   start("four literals", CHIP_TURKS);
   CHECK_EQ(offer(OP(OP3_MULADD, number(2), number(3), number(4))), VLIW_FITS);
   CHECK_EQ(offer(OP(OP3_MULADD, number(2), number(5), number(0.5f))), VLIW_FITS);
   CHECK_EQ(offer(OP(OP1_FLOOR, number(6))), VLIW_NO_CONSTANTS);

   start("two constants in the trans slot", CHIP_TURKS);
   for (unsigned i = 0; i < 4; i++)
      CHECK_EQ(offer(OP(OP1_BCNT_INT, input(1, i))), VLIW_FITS);
   CHECK(offer(OP(OP3_MULADD, number(1), number(1), number(1))) != VLIW_FITS);
   CHECK_EQ(offer(OP(OP3_MULADD, input(2, 0), number(1), number(1))), VLIW_FITS);
}

int
main(void)
{
   test_slots();
   test_ports();
   return check_finish();
}
