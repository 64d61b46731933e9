/* SPDX-License-Identifier: MIT */

/* The state that the memory-facing units keep in a device. */

#include "util/ralloc.h"

#include "sim_decode.h"

struct sim_surface_state *
sim_surface_create(struct sim_device *dev)
{
   struct sim_surface_state *state = rzalloc(dev, struct sim_surface_state);

   if (state && sim_is_gcn(dev))
      state->decoder = &sim_si_decoder;
   else if (state)
      state->decoder = sim_is_evergreen(dev) ? &sim_evergreen_decoder : &sim_r600_decoder;
   return state;
}

void
sim_surface_begin(struct sim_device *dev)
{
   dev->surface->blocks.epoch++;
}
