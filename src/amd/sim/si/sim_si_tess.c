/* SPDX-License-Identifier: MIT */

/* LS and HS waves. The LS hands its vertices over in the local data share. The HS leaves its own in
 * an off-chip buffer, and in the factor ring a control word and then each patch's factors.
 *
 *    VGPRs of the LS:   index, vertex in its group, stepped instance, instance
 *    of the HS:         patch, patch in its group | control point << 8
 */

#include <stdint.h>
#include <string.h>

#include "util/u_memset.h"

#include "sim_memory.h"
#include "sim_si_private.h"

#define OFFCHIP_BUFFER_BYTES 32768
#define CONTROL_POINT_SHIFT  8
#define DYNAMIC_HS_CONTROL   0x80000000u

static void
run_local_shader(const struct sim_patches *patches)
{
   struct sim_device *dev = patches->dev;
   const unsigned last = G_00B528_VGPR_COMP_CNT(sim_reg(dev, R_00B528_SPI_SHADER_PGM_RSRC1_LS));
   const unsigned total = patches->count * patches->input_size;

   for (unsigned first = 0; first < total; first += SIM_LANES) {
      const unsigned count = MIN2(total - first, SIM_LANES);
      struct sim_gcn_wave *wave = sim_si_wave(dev, SIM_CORE_LS, 0, BITFIELD64_MASK(count));
      union sim_channel inputs[4];

      memset(inputs, SIM_SI_UNDEFINED & 0xff, sizeof(inputs));
      for (unsigned lane = 0; lane < count; lane++) {
         const uint64_t key = patches->keys[first + lane];
         inputs[0].u[lane] = key;
         inputs[1].u[lane] = first + lane;
         inputs[2].u[lane] = sim_si_stepped_instance(dev, key >> 32);
         inputs[3].u[lane] = key >> 32;
      }
      sim_si_load_vgprs(wave, 0, inputs, last + 1);
      sim_gcn_run(wave);
   }
}

static void
run_hull_shader(const struct sim_patches *patches, uint32_t factor_offset)
{
   struct sim_device *dev = patches->dev;
   struct sim_si *si = dev->pipe->si;
   const unsigned threads = patches->count * patches->output_size;
   const unsigned waves = DIV_ROUND_UP(threads, SIM_LANES);

   for (unsigned n = 0; n < waves; n++) {
      const unsigned count = MIN2(threads - n * SIM_LANES, SIM_LANES);
      struct sim_gcn_wave *wave = sim_si_wave(dev, SIM_CORE_HS, n, BITFIELD64_MASK(count));
      union sim_channel *id = sim_gcn_input_vgpr(wave, 0), *place = sim_gcn_input_vgpr(wave, 1);

      if (G_00B42C_OC_LDS_EN(sim_reg(dev, R_00B42C_SPI_SHADER_PGM_RSRC2_HS)))
         sim_gcn_push_sgpr(wave, si->offchip_offset);
      sim_gcn_push_sgpr(wave, factor_offset);

      for (unsigned lane = 0; lane < count; lane++) {
         const unsigned thread = n * SIM_LANES + lane, patch = thread / patches->output_size;
         id->u[lane] = patches->ids[patch];
         place->u[lane] = patch | thread % patches->output_size << CONTROL_POINT_SHIFT;
      }
   }
   sim_gcn_run_group(si->waves[SIM_CORE_HS], waves);
}

void
sim_si_run_patches(struct sim_patches *patches)
{
   struct sim_device *dev = patches->dev;
   struct sim_si *si = dev->pipe->si;
   const unsigned buffers = G_0089B0_OFFCHIP_BUFFERING(sim_reg(dev, R_0089B0_VGT_HS_OFFCHIP_PARAM));
   const unsigned factors = patches->count * patches->factors;
   const uint32_t bytes = (1 + factors) * sizeof(uint32_t);

   const uint32_t offset = sim_si_ring_offset(
      dev, &si->factor_groups, 4 * G_008988_SIZE(sim_reg(dev, R_008988_VGT_TF_RING_SIZE)), bytes,
      "tessellation factor ring");
   uint32_t *ring =
      sim_map(dev, ((uint64_t)sim_reg(dev, R_0089B8_VGT_TF_MEMORY_BASE) << 8) + offset, bytes,
              "tessellation factor ring");
   si->offchip_offset =
      sim_si_ring_offset(dev, &si->offchip_groups, (uint64_t)buffers * OFFCHIP_BUFFER_BYTES,
                         OFFCHIP_BUFFER_BYTES, "off-chip buffers");

   /* With no other engine to switch to, a group runs on into the next instance, and so do its IDs.
    */
   for (unsigned i = 1; dev->chip->shader_engines == 1 && i < patches->count; i++)
      patches->ids[i] = patches->ids[0] + i;

   util_memset32(ring, SIM_NO_FACTOR, 1 + factors);
   sim_si_allocate_lds(dev, G_00B52C_LDS_SIZE(sim_reg(dev, R_00B52C_SPI_SHADER_PGM_RSRC2_LS)));
   run_local_shader(patches);
   run_hull_shader(patches, offset);

   if (ring[0] != DYNAMIC_HS_CONTROL)
      sim_violation(dev, "tess-factors", "the HS leaves the control word 0x%08x", ring[0]);
   memcpy(patches->factor_buffer, ring + 1, factors * sizeof(uint32_t));
}
