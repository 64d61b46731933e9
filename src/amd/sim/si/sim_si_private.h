/* SPDX-License-Identifier: MIT */

/* What the files that launch waves share. */

#ifndef SIM_SI_PRIVATE_H
#define SIM_SI_PRIVATE_H

#include "amd/common/sid.h"

#include "gcn/sim_gcn.h"
#include "geometry/sim_geometry.h"
#include "sim_si.h"
#include "surface/sim_lanes.h"

#define SIM_SI_GROUP_WAVES 16

/* Loaded where the hardware leaves a register's value open. */
#define SIM_SI_UNDEFINED 0xd5d5d5d5

/* No register lies beyond those of the context. */
#define SIM_SI_KNOWN_REGS ((SIM_CONTEXT_BASE / 4) + SIM_CONTEXT_DWORDS)

struct sim_si {
   BITSET_DECLARE(known_regs, SIM_SI_KNOWN_REGS);

   const struct sim_gcn_shader *shaders[SIM_CORE_STAGES];
   struct sim_shader_info pixel_shader;
   struct sim_gcn_wave *waves[SIM_CORE_STAGES][SIM_SI_GROUP_WAVES];

   /* Counts, from which each wave or group gets its place in a ring. */
   unsigned es_waves, gs_waves, factor_groups, offchip_groups;
   uint32_t offchip_offset; /* of the group of patches in hand, in bytes */

   uint32_t streamed_vertices[SIM_CORE_STREAMS]; /* in this draw */

   /* Pixel exports that were compressed: each colour, then depth. */
   union sim_vec unpacked[SIM_CORE_COLORS + 1][4];
};

/* sim_si_registers.c */

void sim_si_list_registers(struct sim_si *si);

/* Stops at a register or a value that is not modelled. */
void sim_si_write_register(struct sim_device *dev, unsigned reg, uint32_t value);

/* sim_si_waves.c */

/* Starts the stage's n-th wave, in the group's local data share. */
struct sim_gcn_wave *sim_si_wave(struct sim_device *dev, enum sim_core_stage stage, unsigned n,
                                 uint64_t lanes);

void sim_si_load_vgprs(struct sim_gcn_wave *wave, unsigned first, const union sim_channel *values,
                       unsigned count);

/* Gives the next group a local data share, by the LDS_SIZE field of a stage. */
void sim_si_allocate_lds(struct sim_device *dev, unsigned granules);

/* The byte offset of the next place for `bytes` in a ring. The places rotate and the first is not
 * at 0, so that a shader that ignores its offset goes wrong.
 */
uint32_t sim_si_ring_offset(struct sim_device *dev, unsigned *count, uint64_t ring_bytes,
                            uint32_t bytes, const char *what);

/* sim_si_vertex.c */

/* Starts an ES or VS wave on a batch, with its VGPRs loaded. */
struct sim_gcn_wave *sim_si_batch_wave(struct sim_geometry *geometry,
                                       const struct sim_batch *batch);

/* An instance's number as the hardware divides it for a vertex shader. */
uint32_t sim_si_stepped_instance(const struct sim_device *dev, uint32_t instance);

/* sim_si_compute.c */
void sim_si_dispatch(struct sim_device *dev, const uint32_t groups[3], uint32_t initiator);

#endif
