/* SPDX-License-Identifier: MIT */

/* Hands out waves, the local data share and room in rings. Waves are made on first use. */

#include <inttypes.h>
#include <string.h>

#include "util/bitscan.h"
#include "util/ralloc.h"

#include "sim_si_private.h"

#define LDS_GRANULE_DWORDS 64

/* Enough to vary the offsets, and few enough to stay in the host's caches. */
#define RING_PLACES 3

struct sim_si *
sim_si_create(struct sim_device *dev)
{
   struct sim_si *si = rzalloc_size(dev, sizeof(*si));
   dev->gcn = sim_gcn_create(dev);
   sim_si_list_registers(si);
   return si;
}

void
sim_si_bind(struct sim_device *dev)
{
   struct sim_si *si = dev->pipe->si;

   memset(si->streamed_vertices, 0, sizeof(si->streamed_vertices));
   u_foreach_bit (stage, dev->pipe->stages)
      si->shaders[stage] = sim_gcn_bind(dev->gcn, stage);

   if (sim_pipe_runs(dev, SIM_CORE_PS)) {
      const struct sim_gcn_shader_info *info = sim_gcn_shader_info(si->shaders[SIM_CORE_PS]);
      si->pixel_shader.writes_memory = info->writes_memory;
      si->pixel_shader.needs_quads = info->needs_quads;
      dev->pipe->pixel_shader = &si->pixel_shader;
   }
}

struct sim_gcn_wave *
sim_si_wave(struct sim_device *dev, enum sim_core_stage stage, unsigned n, uint64_t lanes)
{
   struct sim_si *si = dev->pipe->si;
   const bool in_group = stage == SIM_CORE_LS || stage == SIM_CORE_HS || stage == SIM_CORE_CS;

   if (n >= SIM_SI_GROUP_WAVES)
      sim_fatal(dev, "group-size", "a group has more than %u waves", SIM_SI_GROUP_WAVES);
   if (!si->waves[stage][n])
      si->waves[stage][n] = sim_gcn_wave_create(dev->gcn);

   struct sim_gcn_wave *wave = si->waves[stage][n];
   wave->io.lds = dev->pipe->lds;
   wave->io.lds_dwords = in_group ? dev->pipe->lds_dwords : 0;
   sim_gcn_begin(wave, si->shaders[stage], lanes);
   return wave;
}

void
sim_si_load_vgprs(struct sim_gcn_wave *wave, unsigned first, const union sim_channel *values,
                  unsigned count)
{
   for (unsigned i = 0; i < count; i++)
      *sim_gcn_input_vgpr(wave, first + i) = values[i];
}

void
sim_si_allocate_lds(struct sim_device *dev, unsigned granules)
{
   const unsigned dwords = granules * LDS_GRANULE_DWORDS;
   if (dwords > SIM_GCN_LDS_DWORDS)
      sim_fatal(dev, "lds-size", "LDS_SIZE asks for %u dwords of %u", dwords, SIM_GCN_LDS_DWORDS);
   sim_pipe_fill_lds(dev, dwords);
}

uint32_t
sim_si_ring_offset(struct sim_device *dev, unsigned *count, uint64_t ring_bytes, uint32_t bytes,
                   const char *what)
{
   const uint64_t engine_bytes = ring_bytes / dev->chip->shader_engines;
   if (bytes > engine_bytes) {
      sim_fatal(dev, "ring-size", "a wave needs %u bytes of the %s, and an engine has %" PRIu64,
                bytes, what, engine_bytes);
   }
   return bytes ? ++*count % MIN2(engine_bytes / bytes, RING_PLACES) * bytes : 0;
}
