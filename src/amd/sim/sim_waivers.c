/* SPDX-License-Identifier: MIT */

/* The rules that the stock drivers are known to break. They are waived only under
 * R600X_SIM_WAIVE=stock, and every entry says what stock does.
 */

#include <string.h>

#include "sim_device.h"

static const struct {
   const char *rule;
   const char *reason;
} stock_waivers[] = {
   {"trans-muladd", "The scheduler puts MULADD in the trans slot on R600 and R700."},
   {"ar-r600", "It always loads AR with MOVA_INT, and does not set USES_WATERFALL."},
   {"gpr-count", "It sends unwanted results to R123, and does not count what GDS uses."},
   {"push-before-extended", "It uses ALU_PUSH_BEFORE with ALU_EXTENDED; Mesa 26.1 no longer does."},
   {"position-missing",
    "It adds no position to a shader that writes only a point size or the like."},
   {"scratch-mark", "Its encoder for Evergreen drops the MARK bit of scratch writes."},
   {"relative-hazard", "It leaves a spacer group only on the chips known to need one."},
   {"memory-wait-states", "LLVM, radeonsi's other compiler, leaves them only from GFX8 on."},
};

bool
sim_waived(const struct sim_device *dev, const char *rule)
{
   if (!dev->waive_stock)
      return false;

   for (unsigned i = 0; i < ARRAY_SIZE(stock_waivers); i++) {
      if (strcmp(rule, stock_waivers[i].rule) == 0)
         return true;
   }
   return false;
}
