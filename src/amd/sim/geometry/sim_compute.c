/* SPDX-License-Identifier: MIT */

/* Compute dispatches, one group after another. */

#include "sim_geometry.h"
#include "sim_regs.h"

#define MAX_GROUP_THREADS     1024
#define LDS_ALLOC_WAVES_SHIFT 14

static unsigned
check_group(struct sim_device *dev, const uint32_t size[3])
{
   uint64_t threads = 1;
   for (unsigned axis = 0; axis < 3; axis++)
      threads *= MIN2(size[axis], MAX_GROUP_THREADS + 1);
   if (threads == 0 || threads > MAX_GROUP_THREADS)
      sim_fatal(dev, "group-size", "a group is %u by %u by %u", size[0], size[1], size[2]);

   unsigned declared = sim_reg(dev, R_0288E8_SQ_LDS_ALLOC) >> LDS_ALLOC_WAVES_SHIFT;
   unsigned waves = DIV_ROUND_UP(threads, dev->chip->wave_size);
   if (declared != waves)
      sim_violation(dev, "group-size", "SQ_LDS_ALLOC counts %u waves of %u", declared, waves);
   return threads;
}

static void
run_group(struct sim_device *dev, const uint32_t size[3], unsigned threads, const uint32_t group[3])
{
   sim_pipe_allocate_lds(dev);
   unsigned waves = sim_pipe_group(dev, SIM_CORE_CS, threads);
   uint32_t local[3] = {0};

   for (unsigned i = 0; i < waves; i++) {
      union sim_channel *r0 = sim_wave_input(dev->pipe->group_waves[i], 0);
      union sim_channel *r1 = sim_wave_input(dev->pipe->group_waves[i], 1);

      for (unsigned lane = 0; lane < dev->chip->wave_size; lane++) {
         for (unsigned axis = 0; axis < 3; axis++) {
            r0[axis].u[lane] = local[axis];
            r1[axis].u[lane] = group[axis];
         }
         for (unsigned axis = 0; axis < 3 && ++local[axis] == size[axis]; axis++)
            local[axis] = 0;
      }
   }
   sim_wave_run_group(dev->pipe->group_waves, waves);
   dev->pipe->statistics[SIM_STAT_CS_INVOCATIONS] += threads;
}

void
sim_dispatch(struct sim_device *dev, const uint32_t groups[3])
{
   const uint32_t *size = &dev->regs[R_0286EC_SPI_COMPUTE_NUM_THREAD_X / 4];
   sim_debug(dev, SIM_DEBUG_DRAWS, "dispatch: %u x %u x %u groups of %u x %u x %u", groups[0],
             groups[1], groups[2], size[0], size[1], size[2]);

   if (FIELD(sim_reg(dev, R_028B54_VGT_SHADER_STAGES_EN), S_028B54_LS_EN) != V_028B54_CS_STAGE_ON)
      sim_fatal(dev, "stage-enables", "a dispatch with the compute stage off");
   unsigned threads = check_group(dev, size);

   sim_pipe_begin(dev, BITFIELD_BIT(SIM_CORE_CS));
   uint32_t group[3];
   for (group[2] = 0; group[2] < groups[2]; group[2]++) {
      for (group[1] = 0; group[1] < groups[1]; group[1]++) {
         for (group[0] = 0; group[0] < groups[0]; group[0]++)
            run_group(dev, size, threads, group);
      }
   }
   sim_pipe_end(dev);
}
