/* SPDX-License-Identifier: MIT */

/* Joins the units into a card, and hands out waves. Waves are made on first use and then kept. */

#include "sim_pipe.h"

#include <string.h>

#include "util/bitscan.h"
#include "util/ralloc.h"

#include "geometry/sim_geometry.h"
#include "raster/sim_raster.h"
#include "si/sim_si.h"
#include "sim_regs.h"
#include "surface/sim_surface.h"

#define LDS_ALLOC_SIZE_MASK 0x3fff
#define CAYMAN_LDS_DWORDS   8160
#define LDS_GARBAGE         0xd5

static void
destroy_waves(struct sim_wave **waves, unsigned count)
{
   for (unsigned i = 0; i < count; i++) {
      if (waves[i])
         sim_wave_destroy(waves[i]);
   }
}

static void
destroy_pipe(void *pointer)
{
   struct sim_pipe *pipe = pointer;
   destroy_waves(pipe->waves, ARRAY_SIZE(pipe->waves));
   destroy_waves(pipe->group_waves, ARRAY_SIZE(pipe->group_waves));
}

struct sim_device *
sim_card_create(const struct sim_chip *chip)
{
   struct sim_device *dev = sim_device_create(chip);
   dev->surface = sim_surface_create(dev);
   dev->pipe = rzalloc(dev, struct sim_pipe);
   if (sim_is_gcn(dev))
      dev->pipe->si = sim_si_create(dev);
   else
      dev->core = sim_core_create(dev);
   dev->pipe->num_instances = 1;
   dev->pipe->raster = sim_raster_create(dev);
   dev->pipe->geometry = sim_geometry_create(dev);
   ralloc_set_destructor(dev->pipe, destroy_pipe);
   return dev;
}

void
sim_pipe_begin(struct sim_device *dev, unsigned stages)
{
   struct sim_pipe *pipe = dev->pipe;
   if (pipe->one_engine)
      sim_violation(dev, "scratch-per-engine", "work starts while one shader engine is selected");
   *(stages == BITFIELD_BIT(SIM_CORE_CS) ? &pipe->dispatching : &pipe->drawing) = true;

   sim_surface_begin(dev);
   memset(pipe->shaders, 0, sizeof(pipe->shaders));
   pipe->lds_dwords = 0;
   pipe->stages = stages;
   if (sim_is_gcn(dev)) {
      sim_si_bind(dev);
   } else {
      u_foreach_bit (stage, stages)
         pipe->shaders[stage] = sim_shader_bind(dev->core, stage);
      if (pipe->shaders[SIM_CORE_PS])
         pipe->pixel_shader = sim_shader_info(pipe->shaders[SIM_CORE_PS]);
   }
   dev->site.stage = NULL;
}

void
sim_pipe_end(struct sim_device *dev)
{
   dev->site.stage = NULL;
}

static struct sim_wave *
begin_wave(struct sim_pipe *pipe, struct sim_wave **slot, enum sim_core_stage stage, uint64_t lanes)
{
   if (!*slot)
      *slot = sim_wave_create();

   struct sim_wave *wave = *slot;
   wave->io.lds = pipe->lds;
   wave->io.lds_dwords = pipe->lds_dwords;
   sim_wave_begin(wave, pipe->shaders[stage], lanes);
   return wave;
}

struct sim_wave *
sim_pipe_wave(struct sim_device *dev, enum sim_core_stage stage, uint64_t lanes)
{
   return begin_wave(dev->pipe, &dev->pipe->waves[stage], stage, lanes);
}

void
sim_pipe_allocate_lds(struct sim_device *dev)
{
   unsigned limit = dev->chip->gen == SIM_CAYMAN ? CAYMAN_LDS_DWORDS : SIM_LDS_DWORDS;
   unsigned dwords = sim_reg(dev, R_0288E8_SQ_LDS_ALLOC) & LDS_ALLOC_SIZE_MASK;
   if (dwords > limit)
      sim_fatal(dev, "lds-size", "SQ_LDS_ALLOC asks for %u dwords of %u", dwords, limit);
   sim_pipe_fill_lds(dev, dwords);
}

void
sim_pipe_fill_lds(struct sim_device *dev, unsigned dwords)
{
   dev->pipe->lds_dwords = dwords;
   memset(dev->pipe->lds, LDS_GARBAGE, dwords * sizeof(uint32_t));
}

unsigned
sim_pipe_group(struct sim_device *dev, enum sim_core_stage stage, unsigned threads)
{
   unsigned width = dev->chip->wave_size;
   unsigned count = DIV_ROUND_UP(threads, width);
   if (count > SIM_MAX_GROUP_WAVES)
      sim_fatal(dev, "group-size", "a group has %u threads", threads);

   for (unsigned i = 0; i < count; i++) {
      begin_wave(dev->pipe, &dev->pipe->group_waves[i], stage,
                 BITFIELD64_MASK(MIN2(width, threads - i * width)));
   }
   return count;
}

uint32_t *
sim_pipe_thread_input(struct sim_device *dev, unsigned thread, unsigned gpr, unsigned chan)
{
   unsigned width = dev->chip->wave_size;
   return &sim_wave_input(dev->pipe->group_waves[thread / width], gpr)[chan].u[thread % width];
}
