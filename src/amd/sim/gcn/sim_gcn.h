/* SPDX-License-Identifier: MIT */

/* The GFX6 shader core, as the pipeline sees it.
 *
 * Once a draw, for each active stage:   sim_gcn_bind()
 * For each wave:                        sim_gcn_begin(), load inputs, sim_gcn_run(), read exports
 *
 * The core reads each stage's PGM_LO, PGM_HI, RSRC1, RSRC2 and USER_DATA registers, the sizes of
 * the scratch rings and the address of the border colours. It reaches memory by virtual address,
 * so rings, stream-out buffers and tessellation factors are plain stores through the shader's own
 * descriptors. A broken hardware rule is fatal.
 */

#ifndef SIM_GCN_H
#define SIM_GCN_H

#include "vliw/sim_core.h"

#define SIM_GCN_LDS_DWORDS 8192
#define SIM_GCN_GDS_DWORDS 16384

struct sim_gcn;
struct sim_gcn_shader;

/* What the pipeline sets before sim_gcn_run(). It lasts from wave to wave; zero at first. */
struct sim_gcn_io {
   /* PS: the parameters of each quad's primitive, and the PRIM_MASK that the wave was given, which
    * M0 must hold when it interpolates. A flat parameter has p10 and p20 zero.
    */
   const struct sim_param *quad_params[SIM_CORE_LANES / 4];
   unsigned num_params;
   uint32_t prim_mask;

   /* GS: an EMIT, CUT or EMIT_CUT message in the given lanes, and the GS_WAVE_ID that the wave was
    * given, which M0 must hold when it sends one.
    */
   void (*emit)(void *data, unsigned stream, uint64_t lanes, bool emit, bool cut);
   void *data;
   uint32_t gs_wave_id;

   /* The local data share of the wave's group, as large as the state declares it. */
   uint32_t *lds;
   unsigned lds_dwords;
};

struct sim_gcn_wave {
   struct sim_gcn_io io;

   /* Results, as the bits that were exported. Each mask has a bit for every export that was made.
    * A compressed export leaves its two dwords in channels 0 and 1, and sets `written` by halves.
    */
   struct sim_export position[SIM_CORE_POSITIONS];
   struct sim_export param[SIM_CORE_PARAMS];
   struct sim_export color[SIM_CORE_COLORS]; /* by MRT number in the instruction */
   struct sim_export depth;                  /* MRTZ */
   uint32_t position_mask, param_mask, color_mask;
   uint32_t compressed_mask; /* bits 0 to 7 for colours, bit 8 for depth */
   uint64_t valid;           /* the launched lanes that the last export with VM left alive */
};

struct sim_gcn_shader_info {
   unsigned num_vgprs, num_sgprs, num_user_sgprs; /* as declared */
   bool writes_memory;                            /* has stores or atomics */
   bool needs_quads;                              /* enters whole quad mode */
};

/* The result belongs in sim_device::gcn and is a ralloc child of the device. */
struct sim_gcn *sim_gcn_create(struct sim_device *dev);

/* Decodes (or finds, by content) the stage's program and checks it against the state. The result
 * belongs to the core and lasts until the stage is next bound. Bind again for every draw or
 * dispatch, after sim_surface_begin().
 */
const struct sim_gcn_shader *sim_gcn_bind(struct sim_gcn *gcn, enum sim_core_stage stage);
const struct sim_gcn_shader_info *sim_gcn_shader_info(const struct sim_gcn_shader *shader);

/* Waves are large: make a few and reuse them. They are ralloc children of the core. */
struct sim_gcn_wave *sim_gcn_wave_create(struct sim_gcn *gcn);

/* Starts a wave with EXEC set to `lanes`, which is cheapest when they are the lowest. In a PS four
 * consecutive lanes are a quad, `lanes` are the covered pixels, and the inputs must be loaded for
 * whole quads. The user SGPRs are loaded; every other register holds garbage.
 */
void sim_gcn_begin(struct sim_gcn_wave *base, const struct sim_gcn_shader *shader, uint64_t lanes);

/* Loads the next system SGPR after the user SGPRs. The core adds the scratch offset, which is
 * always the last, if SCRATCH_EN is set.
 */
void sim_gcn_push_sgpr(struct sim_gcn_wave *base, uint32_t value);

/* A VGPR that the hardware loads. Fatal beyond the declared number. */
union sim_channel *sim_gcn_input_vgpr(struct sim_gcn_wave *base, unsigned vgpr);

/* Runs a wave to its end. */
void sim_gcn_run(struct sim_gcn_wave *wave);

/* Runs the waves of one HS or compute group to their end, meeting at each s_barrier. */
void sim_gcn_run_group(struct sim_gcn_wave *const *waves, unsigned count);

/* What a stage has executed since the core was created, counted once a wave. */
struct sim_gcn_cost {
   uint64_t waves, lanes;
   uint64_t valu, salu, smem, vmem, lds, exports;
};

struct sim_gcn_cost sim_gcn_cost(const struct sim_gcn *gcn, enum sim_core_stage stage);

/* Prints the totals and, under R600X_SIM_DEBUG=cost, a line for each shader. */
void sim_gcn_log_costs(const struct sim_gcn *gcn);

#endif
