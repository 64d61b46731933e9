/* SPDX-License-Identifier: MIT */

/*
 * The VLIW shader core, as the pipeline sees it.
 *
 * Once a draw, for each active stage:   sim_shader_bind()
 * For each wave:                        sim_wave_begin(), fill inputs, sim_wave_run(), read exports
 *
 * The core reads its own state (SQ_PGM_*, constant buffers, scratch rings, register
 * shares) from the device and calls surface/ for fetches. A broken hardware rule is fatal.
 */

#ifndef SIM_CORE_H
#define SIM_CORE_H

#include <stdalign.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "util/macros.h"

struct sim_device;

/* What undefined state holds: a NaN, and a huge integer. */
#define SIM_GARBAGE 0x7fdead00u

/* A wave that executes more instructions or ALU groups than this is a hang. */
#define SIM_WAVE_BUDGET (UINT64_C(1) << 25)

#define SIM_CORE_LANES      64
#define SIM_CORE_GPRS       128
#define SIM_CORE_POSITIONS  4 /* export bases 60 to 63 */
#define SIM_CORE_PARAMS     32
#define SIM_CORE_COLORS     8
#define SIM_CORE_STREAMS    4
#define SIM_CORE_SO_BUFFERS 4

/* Hardware stages. Compute runs from the LS registers. */
enum sim_core_stage {
   SIM_CORE_PS,
   SIM_CORE_VS,
   SIM_CORE_GS,
   SIM_CORE_ES,
   SIM_CORE_HS,
   SIM_CORE_LS,
   SIM_CORE_CS,
   SIM_CORE_STAGES,
};

static inline const char *
sim_stage_name(enum sim_core_stage stage)
{
   static const char *const names[SIM_CORE_STAGES] = {"PS", "VS", "GS", "ES", "HS", "LS", "CS"};
   return names[stage];
}

static inline unsigned
sim_field(uint32_t word, unsigned first, unsigned count)
{
   return (word >> first) & BITFIELD_MASK(count);
}

/* One channel of a register, in every lane. */
union sim_channel {
   alignas(32) uint32_t u[SIM_CORE_LANES];
   int32_t i[SIM_CORE_LANES];
   float f[SIM_CORE_LANES];
};

struct sim_export {
   union sim_channel chan[4];
   uint8_t written; /* channels that some export wrote; the rest hold garbage */
};

/* The parameters of one primitive for INTERP_*: value = p0 + i * p10 + j * p20. Bits are kept as
 * they are; INTERP_LOAD_P0 (flat shading) returns p0. */
struct sim_param {
   float p0[4], p10[4], p20[4];
};

/* Where MEM_RING or MEM_STREAM writes go: data + lane_offset[lane] + the instruction's own offset.
 * Lanes outside `lanes` write nothing; a write past `size` is fatal. */
struct sim_write_target {
   uint8_t *data;
   size_t size;
   uint64_t lanes;
   uint32_t lane_offset[SIM_CORE_LANES]; /* bytes */
};

struct sim_wave;

/* What the pipeline sets before sim_wave_run(). It lasts from wave to wave; zero at first. */
struct sim_wave_io {
   /* PS on Evergreen and Cayman: the parameters of each quad's primitive. */
   const struct sim_param *quad_params[SIM_CORE_LANES / 4];
   unsigned num_params;

   /* ES: ring[0]. GS: a ring for each stream. */
   struct sim_write_target ring[SIM_CORE_STREAMS];
   /* VS: by [stream][buffer]; R600 and R700 use stream 0. */
   struct sim_write_target stream_out[SIM_CORE_STREAMS][SIM_CORE_SO_BUFFERS];

   /* GS: EMIT_VERTEX, CUT_VERTEX or both, in the given lanes. */
   void (*emit)(void *data, unsigned stream, uint64_t lanes, bool emit, bool cut);
   /* HS: TF_WRITE of one factor at a byte address of the tessellation factor buffer. */
   void (*write_tess_factor)(void *data, uint32_t address, uint32_t value);
   void *data;

   /* The local data share of the wave's group (LS, HS, the stage after tessellation, compute). */
   uint32_t *lds;
   unsigned lds_dwords;
};

/* What a shader executed, counted once a wave. */
struct sim_cost {
   uint64_t waves, lanes, alu_groups, fetches, cf_instructions;
};

struct sim_wave {
   /* Inputs go here, between sim_wave_begin() and sim_wave_run(), through sim_wave_input(). */
   union sim_channel gpr[SIM_CORE_GPRS][4];
   struct sim_wave_io io;

   /* Results. Each mask has a bit for every export that was made. */
   struct sim_export position[SIM_CORE_POSITIONS];
   struct sim_export param[SIM_CORE_PARAMS];
   struct sim_export color[SIM_CORE_COLORS];
   struct sim_export depth; /* pixel export 61 */
   uint32_t position_mask, param_mask, color_mask;
   uint64_t valid; /* the lanes of sim_wave_begin() that were not killed */
};

struct sim_core;
struct sim_shader;

struct sim_core *sim_core_create(struct sim_device *dev);
void sim_core_destroy(struct sim_core *core);

/* The global data share (Evergreen and Cayman), which the command processor also reads and writes.
 * Append counter n is dword n. */
#define SIM_CORE_GDS_DWORDS 16384
uint32_t *sim_core_gds(struct sim_core *core);

/* Decodes (or finds, by content) the stage's program and checks it against the state. The result
 * belongs to the core and lasts until the stage is next bound. */
const struct sim_shader *sim_shader_bind(struct sim_core *core, enum sim_core_stage stage);

struct sim_shader_info {
   unsigned num_gprs;   /* as declared */
   bool kills;          /* has a KILL instruction */
   bool writes_memory;  /* RAT or GDS instructions */
   bool exports_depth;  /* pixel export 61 */
   bool needs_quads;    /* takes derivatives, so helper lanes matter */
   uint32_t color_mask; /* pixel exports 0 to 7 */
   uint32_t param_mask;
};

const struct sim_shader_info *sim_shader_info(const struct sim_shader *shader);

/* Waves are large: make a few and reuse them. */
struct sim_wave *sim_wave_create(void);
void sim_wave_destroy(struct sim_wave *wave);

/* Starts a wave in the lanes `valid`, which is cheapest when they are the lowest. In a PS four
 * consecutive lanes are a quad (top left, top right, bottom left, bottom right), and the rest of a
 * quad with a valid lane runs as helpers. Every register holds garbage afterwards. */
void sim_wave_begin(struct sim_wave *wave, const struct sim_shader *shader, uint64_t valid);

/* The four channels of a register that the hardware loads. Fatal beyond the declared NUM_GPRS. */
union sim_channel *sim_wave_input(struct sim_wave *wave, unsigned gpr);

/* Runs a wave to its end. */
void sim_wave_run(struct sim_wave *wave);

/* Runs the waves of one HS or compute group to their end, meeting at each GROUP_BARRIER. */
void sim_wave_run_group(struct sim_wave *const *waves, unsigned count);

/* Totals since the core was created. */
struct sim_cost sim_core_cost(const struct sim_core *core, enum sim_core_stage stage);

/* Prints the totals and, under R600X_SIM_DEBUG=cost, a line for each shader. */
void sim_core_log_costs(const struct sim_core *core);

#endif
