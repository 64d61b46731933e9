/* SPDX-License-Identifier: MIT */

/* The kernel's checkers, as built for the tests, tell a good submission from a bad one. */

#include <string.h>

#include "check.h"
#include "kernel/sim_checker.h"

#define SET_CONFIG_REG     0xc0016800
#define VGT_PRIMITIVE_TYPE ((0x8958 - 0x8000) / 4)
#define GRBM_SOFT_RESET    ((0x8020 - 0x8000) / 4)

static void
test_register(const char *chip, uint32_t index, bool allowed)
{
   const uint32_t dwords[] = {SET_CONFIG_REG, index, 1};
   uint32_t patched[ARRAY_SIZE(dwords)];
   struct sim_check check = {
      .chip = sim_chip_by_name(chip),
      .dwords = dwords,
      .patched = memcpy(patched, dwords, sizeof(dwords)),
      .num_dwords = ARRAY_SIZE(dwords),
   };

   check_case("%s, register %u", chip, index);
   CHECK_EQ(r600x_sim_check(&check), allowed);
   if (!allowed)
      CHECK_CONTAINS(check.message,
                     check.chip->gen == SIM_GFX6 ? "Invalid register" : "forbidden register");
}

int
main(void)
{
   static const char *const chips[] = {"rv670", "rv770", "turks", "cayman", "tahiti"};

   for (unsigned i = 0; i < ARRAY_SIZE(chips); i++) {
      test_register(chips[i], VGT_PRIMITIVE_TYPE, true);
      test_register(chips[i], GRBM_SOFT_RESET, false);
   }
   return check_finish();
}
