/* SPDX-License-Identifier: MIT */

/* Where each hardware stage keeps its state. */

#ifndef SIM_STAGE_REGS_H
#define SIM_STAGE_REGS_H

#include "sim_core.h"

struct sim_stage_regs {
   unsigned start, resources;
   unsigned resources2; /* rounding and denormals; 0 before Evergreen */
   unsigned fetch_start;
   unsigned constant_cache, constant_size;
   unsigned scratch_base, scratch_size, scratch_item_size;
};

/* The register headers of the two families clash, so each has a file. */
extern const struct sim_stage_regs sim_r600_stage_regs[SIM_CORE_STAGES];
extern const struct sim_stage_regs sim_evergreen_stage_regs[SIM_CORE_STAGES];

#endif
