/* SPDX-License-Identifier: MIT */

#include "vliw_chip.h"

static enum amd_gfx_level
family_level(enum radeon_family family)
{
   if (family >= CHIP_CAYMAN)
      return CAYMAN;
   if (family >= CHIP_CEDAR)
      return EVERGREEN;
   return family >= CHIP_RV770 ? R700 : R600;
}

static unsigned
wave_size(enum radeon_family family)
{
   switch (family) {
   case CHIP_RV610:
   case CHIP_RV620:
   case CHIP_RS780:
   case CHIP_RS880:
      return 16;
   case CHIP_RV630:
   case CHIP_RV635:
   case CHIP_RV710:
   case CHIP_RV730:
   case CHIP_PALM:
   case CHIP_CEDAR:
      return 32;
   default:
      return 64;
   }
}

struct vliw_chip
vliw_chip_describe(enum radeon_family family)
{
   enum amd_gfx_level level = family_level(family);
   bool cypress = family == CHIP_CYPRESS || family == CHIP_HEMLOCK;
   bool early_r600 =
      level == R600 && family != CHIP_RV670 && family != CHIP_RS780 && family != CHIP_RS880;

   return (struct vliw_chip){
      .family = family,
      .level = level,
      .wave_size = wave_size(family),
      .max_fetches = level == R600 ? 8 : 16,
      .kcache_sets = level >= EVERGREEN ? 4 : 2,
      .has_trans_slot = level != CAYMAN,
      .has_fma = cypress || level == CAYMAN,
      .has_doubles = cypress || level == CAYMAN,
      .conversions_round = level == EVERGREEN,
      .ar_through_gpr = early_r600,
      .relative_read_hazard = early_r600 || family == CHIP_RV770,
      .push_before_entry_bug = level == EVERGREEN && !cypress && family != CHIP_JUNIPER,
   };
}
