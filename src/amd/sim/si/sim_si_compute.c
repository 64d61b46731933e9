/* SPDX-License-Identifier: MIT */

/* Compute dispatches, one group after another. The last group along an axis may be smaller. */

#include "sim_si_private.h"

#define MAX_GROUP_THREADS (SIM_SI_GROUP_WAVES * SIM_LANES)

/* The SGPR of TG_SIZE_EN holds the number of waves, and above it this. */
#define WAVE_INDEX_SHIFT 6
#define FIRST_WAVE       (1u << 31)

#define KNOWN_INITIATOR                                                                            \
   (S_00B800_COMPUTE_SHADER_EN(1) | S_00B800_PARTIAL_TG_EN(1) | S_00B800_FORCE_START_AT_000(1) |   \
    S_00B800_ORDER_MODE(1))

struct group {
   uint32_t id[3], size[3];
};

static void
load_thread_ids(struct sim_gcn_wave *wave, const struct group *group, unsigned axes,
                uint32_t local[3])
{
   union sim_channel ids[3];

   for (unsigned lane = 0; lane < SIM_LANES; lane++) {
      for (unsigned axis = 0; axis < 3; axis++)
         ids[axis].u[lane] = local[axis];
      for (unsigned axis = 0; axis < 3 && ++local[axis] == group->size[axis]; axis++)
         local[axis] = 0;
   }
   sim_si_load_vgprs(wave, 0, ids, axes);
}

static void
run_group(struct sim_device *dev, const struct group *group)
{
   const uint32_t rsrc2 = sim_reg(dev, R_00B84C_COMPUTE_PGM_RSRC2);
   const uint64_t threads = (uint64_t)group->size[0] * group->size[1] * group->size[2];
   const unsigned waves = DIV_ROUND_UP(threads, SIM_LANES);
   uint32_t local[3] = {0};

   if (threads == 0 || threads > MAX_GROUP_THREADS) {
      sim_fatal(dev, "group-size", "a group is %u by %u by %u", group->size[0], group->size[1],
                group->size[2]);
   }

   sim_si_allocate_lds(dev, G_00B84C_LDS_SIZE(rsrc2));
   for (unsigned n = 0; n < waves; n++) {
      const unsigned lanes = MIN2(threads - n * SIM_LANES, SIM_LANES);
      struct sim_gcn_wave *wave = sim_si_wave(dev, SIM_CORE_CS, n, BITFIELD64_MASK(lanes));

      for (unsigned axis = 0; axis < 3; axis++) {
         if (G_00B84C_TGID_X_EN(rsrc2 >> axis))
            sim_gcn_push_sgpr(wave, group->id[axis]);
      }
      if (G_00B84C_TG_SIZE_EN(rsrc2))
         sim_gcn_push_sgpr(wave, waves | n << WAVE_INDEX_SHIFT | (n ? 0 : FIRST_WAVE));
      load_thread_ids(wave, group, MIN2(G_00B84C_TIDIG_COMP_CNT(rsrc2) + 1, 3), local);
   }
   sim_gcn_run_group(dev->pipe->si->waves[SIM_CORE_CS], waves);
   dev->pipe->statistics[SIM_STAT_CS_INVOCATIONS] += threads;
}

void
sim_si_dispatch(struct sim_device *dev, const uint32_t groups[3], uint32_t initiator)
{
   const uint32_t *sizes = &dev->regs[R_00B81C_COMPUTE_NUM_THREAD_X / 4];
   struct group group;

   sim_debug(dev, SIM_DEBUG_DRAWS, "dispatch: %u x %u x %u groups of 0x%x x 0x%x x 0x%x", groups[0],
             groups[1], groups[2], sizes[0], sizes[1], sizes[2]);
   if ((initiator & ~KNOWN_INITIATOR) || !G_00B800_COMPUTE_SHADER_EN(initiator))
      sim_fatal(dev, "unknown", "COMPUTE_DISPATCH_INITIATOR 0x%x", initiator);

   sim_pipe_begin(dev, BITFIELD_BIT(SIM_CORE_CS));
   for (group.id[2] = 0; group.id[2] < groups[2]; group.id[2]++) {
      for (group.id[1] = 0; group.id[1] < groups[1]; group.id[1]++) {
         for (group.id[0] = 0; group.id[0] < groups[0]; group.id[0]++) {
            for (unsigned axis = 0; axis < 3; axis++) {
               const bool partial =
                  G_00B800_PARTIAL_TG_EN(initiator) && group.id[axis] + 1 == groups[axis];
               group.size[axis] = partial ? G_00B81C_NUM_THREAD_PARTIAL(sizes[axis])
                                          : G_00B81C_NUM_THREAD_FULL_GFX6(sizes[axis]);
            }
            run_group(dev, &group);
         }
      }
   }
   sim_pipe_end(dev);
}
