/* SPDX-License-Identifier: MIT */

/* Makes a device with all registers zero, set up as the environment asks. */

#include "sim_device.h"

#include <stdlib.h>
#include <string.h>

#include "util/ralloc.h"
#include "util/u_debug.h"

#include "sim_memory.h"

static const struct debug_named_value debug_flags[] = {
   {"packets", SIM_DEBUG_PACKETS, "Print each packet and register write"},
   {"draws", SIM_DEBUG_DRAWS, "Print each draw and dispatch"},
   {"vertices", SIM_DEBUG_VERTICES, "Print what vertex shaders export"},
   {"trace", SIM_DEBUG_TRACE, "Print each control-flow instruction, and what it changes"},
   {"surfaces", SIM_DEBUG_SURFACES, "Print textures and render targets as they are decoded"},
   {"programs", SIM_DEBUG_PROGRAMS, "Count what each VLIW shader binary holds"},
   {"cost", SIM_DEBUG_COST, "At exit, print what each shader executed"},
   {"waived", SIM_DEBUG_WAIVED, "Print violations that are waived"},
   {"abort", SIM_DEBUG_ABORT, "Abort on a violation, for a debugger"},
   DEBUG_NAMED_VALUE_END,
};

struct sim_device *
sim_device_create(const struct sim_chip *chip)
{
   const char *waive = getenv("R600X_SIM_WAIVE");

   struct sim_device *dev = rzalloc(NULL, struct sim_device);
   dev->chip = chip;
   dev->debug = debug_get_flags_option("R600X_SIM_DEBUG", debug_flags, 0);
   dev->waive_stock = waive && strcmp(waive, "stock") == 0;
   dev->memory = sim_memory_create(dev);
   return dev;
}
