/* SPDX-License-Identifier: MIT */

/* What the command processor and the pipeline keep outside the register file. Every packet runs to
 * its end before the next starts, so no work is ever in flight between two.
 */

#ifndef SIM_PIPE_H
#define SIM_PIPE_H

#include "util/bitset.h"

#include "sim_device.h"
#include "vliw/sim_core.h"

#define SIM_CONTEXT_BASE   0x28000
#define SIM_CONTEXT_DWORDS 0x400

#define SIM_LDS_DWORDS      8192
#define SIM_MAX_GROUP_WAVES 64

/* In the order in which SAMPLE_PIPELINESTAT stores them. */
enum sim_statistic {
   SIM_STAT_PS_INVOCATIONS,
   SIM_STAT_CLIPPER_OUTPUTS,
   SIM_STAT_CLIPPER_INPUTS,
   SIM_STAT_VS_INVOCATIONS,
   SIM_STAT_GS_INVOCATIONS,
   SIM_STAT_GS_PRIMITIVES,
   SIM_STAT_INPUT_PRIMITIVES,
   SIM_STAT_INPUT_VERTICES,
   SIM_STAT_HS_INVOCATIONS,
   SIM_STAT_DS_INVOCATIONS,
   SIM_STAT_CS_INVOCATIONS,
   SIM_STAT_COUNT,
};

struct sim_stream_out {
   uint32_t filled[SIM_CORE_SO_BUFFERS]; /* dwords */
   uint64_t needed[SIM_CORE_STREAMS];    /* primitives */
   uint64_t written[SIM_CORE_STREAMS];
};

struct sim_pipe {
   /* Set by one packet for later ones. */
   uint32_t index_type, num_instances;
   uint64_t indirect_base, index_base;
   uint32_t index_limit;
   bool predicate_hit, predicate_skips;

   /* Context registers that packets have set for dispatches alone. Draws do not see them. */
   uint32_t compute_context[SIM_CONTEXT_DWORDS];
   BITSET_DECLARE(in_compute_context, SIM_CONTEXT_DWORDS);

   /* Work that no packet has waited for yet, and whom register writes address. */
   bool drawing, dispatching;
   bool one_engine;
   unsigned engine;

   /* How each register is relocated; made at the first submission. */
   uint8_t *reloc_kinds;

   /* Counting never stops: PIPELINESTAT_START goes back to what PIPELINESTAT_STOP saved. */
   uint64_t statistics[SIM_STAT_COUNT], stopped_statistics[SIM_STAT_COUNT];
   bool statistics_stopped;
   struct sim_stream_out stream_out;

   /* The stages of the current draw or dispatch, and their shaders before Southern Islands. */
   unsigned stages;
   const struct sim_shader_info *pixel_shader;
   const struct sim_shader *shaders[SIM_CORE_STAGES];

   struct sim_wave *waves[SIM_CORE_STAGES];
   struct sim_wave *group_waves[SIM_MAX_GROUP_WAVES];
   uint32_t lds[SIM_LDS_DWORDS];
   unsigned lds_dwords;

   struct sim_geometry *geometry;
   struct sim_raster *raster;
   struct sim_si *si;
};

/* What a VS wave of either shader core exported. Each mask has a bit for every export. */
struct sim_vertex_exports {
   const struct sim_export *position, *param;
   uint32_t position_mask, param_mask;
};

static inline bool
sim_pipe_runs(const struct sim_device *dev, enum sim_core_stage stage)
{
   return dev->pipe->stages & BITFIELD_BIT(stage);
}

/* Makes a device with all its units. ralloc_free() destroys it. */
struct sim_device *sim_card_create(const struct sim_chip *chip);

/* Starts a draw or dispatch that uses the given stages, a mask of enum sim_core_stage. */
void sim_pipe_begin(struct sim_device *dev, unsigned stages);
void sim_pipe_end(struct sim_device *dev);

/* Starts the stage's one wave. */
struct sim_wave *sim_pipe_wave(struct sim_device *dev, enum sim_core_stage stage, uint64_t lanes);

/* Gives the next group a local data share, of the size in SQ_LDS_ALLOC and full of garbage. */
void sim_pipe_allocate_lds(struct sim_device *dev);

/* The same for a size that the caller has read. */
void sim_pipe_fill_lds(struct sim_device *dev, unsigned dwords);

/* Starts the waves of a group, and returns how many of group_waves they are. */
unsigned sim_pipe_group(struct sim_device *dev, enum sim_core_stage stage, unsigned threads);

/* The lane of a group's thread in a channel of an input register. */
uint32_t *sim_pipe_thread_input(struct sim_device *dev, unsigned thread, unsigned gpr,
                                unsigned chan);

#endif
