/* SPDX-License-Identifier: MIT */

/* A running GFX6 wave, and the units that execute its instructions.
 *
 * Every instruction takes effect at once. What the hardware would still have in flight is only
 * remembered, so that sim_gcn_hazard.c can stop a program that depends on it.
 */

#ifndef SIM_GCN_WAVE_H
#define SIM_GCN_WAVE_H

#include "util/list.h"

#include "sim_gcn_program.h"
#include "surface/sim_texture.h"

/* Its number for s_getreg and s_setreg. */
#define GCN_MODE_REGISTER 1

/* The MODE register. "Wide" fields are for halves and doubles. */
enum gcn_mode {
   GCN_MODE_ROUND_SINGLE = 3 << 0,
   GCN_MODE_ROUND_WIDE = 3 << 2,
   GCN_MODE_DENORMAL_SINGLE = 3 << 4,
   GCN_MODE_DENORMAL_WIDE = 3 << 6,
   GCN_MODE_DX10_CLAMP = 1 << 8,
   GCN_MODE_IEEE = 1 << 9,
   GCN_MODE_VSKIP = 1 << 28,
};

/* What s_waitcnt waits for. Events of one kind complete in order, except scalar loads. */
enum gcn_event {
   GCN_EVENT_VECTOR_MEMORY,
   GCN_EVENT_SCALAR_LOAD,
   GCN_EVENT_LDS,
   GCN_EVENT_GDS,

   /* These hold on to their sources rather than owe a result. */
   GCN_EVENT_STORE_DATA,
   GCN_EVENT_GDS_DATA,
   GCN_EVENT_PIXEL_EXPORT,
   GCN_EVENT_POSITION_EXPORT,
   GCN_EVENT_PARAM_EXPORT,
   GCN_EVENTS,
};

/* A result in flight needs a register of its own, or else a place in a counter. */
#define GCN_MAX_IN_FLIGHT (GCN_ZERO + 16 * GCN_EVENTS)

/* More wait states than any rule asks for. */
#define GCN_HISTORY 8

struct gcn_hazards {
   struct gcn_in_flight {
      const struct gcn_instr *instr;
      uint64_t lanes;
      uint32_t number; /* among the events of its kind */
      enum gcn_event event;
   } in_flight[GCN_MAX_IN_FLIGHT];
   unsigned num_in_flight;
   uint32_t issued[GCN_EVENTS];
   struct gcn_filter owed, held;

   /* What ran in each of the last wait states; NULL for none. */
   const struct gcn_instr *history[GCN_HISTORY];
   unsigned now;

   bool vccz_stale;
};

struct sim_gcn_shader {
   struct sim_gcn *gcn;
   const struct gcn_program *program;
   struct sim_gcn_shader_info info;
   uint32_t mode;
   uint32_t user_data[16];
   bool has_scratch;
   unsigned scratch_waves, scratch_bytes; /* the latter for one wave */
};

struct gcn_wave {
   struct sim_gcn_wave base;
   struct sim_device *dev;
   const struct sim_gcn_shader *shader;
   const struct gcn_program *program;
   const struct gcn_instr *next; /* NULL once it has ended */
   bool at_barrier;

   uint64_t launched;
   unsigned loaded_sgprs;
   uint32_t mode;
   bool scc;
   bool done; /* it has sent the export or message that must come last */

   /* By operand number, so that the inline constants follow the registers. */
   uint32_t s[GCN_V0];

   /* Loops cover `width` lanes. These three follow EXEC when a vector instruction needs them. */
   uint64_t lanes;
   unsigned width;
   alignas(32) union sim_vec mask;

   struct gcn_hazards hazards;
   struct sim_gcn_cost cost;
   uint64_t executed;

   alignas(32) union sim_vec v[GCN_VGPRS];
};

struct gcn_cached_image {
   bool valid;
   uint64_t submission;
   uint32_t words[8];
   struct sim_texture texture;
};

struct gcn_program_cache {
   struct hash_table_u64 *by_address; /* owns the programs */
   unsigned decoded;
};

struct sim_gcn {
   struct sim_device *dev;
   struct gcn_program_cache caches[SIM_CORE_STAGES];
   struct sim_gcn_shader bound[SIM_CORE_STAGES];
   struct gcn_cached_image images[64];

   struct sim_gcn_cost totals[SIM_CORE_STAGES];
   struct hash_table_u64 *costs_by_hash;
   struct list_head costs; /* in order of first use */
   uint64_t clock;

   uint32_t gds[SIM_GCN_GDS_DWORDS];
};

static inline uint64_t
gcn_pair(const struct gcn_wave *wave, unsigned reg)
{
   return (uint64_t)wave->s[reg + 1] << 32 | wave->s[reg];
}

static inline void
gcn_set_pair(struct gcn_wave *wave, unsigned reg, uint64_t value)
{
   wave->s[reg] = value;
   wave->s[reg + 1] = value >> 32;
}

static inline uint64_t
gcn_exec(const struct gcn_wave *wave)
{
   return gcn_pair(wave, GCN_EXEC);
}

static inline union sim_vec *
gcn_vgpr(struct gcn_wave *wave, struct gcn_operand operand)
{
   return &wave->v[operand.reg - GCN_V0];
}

/* Gives a lane mask to each result that is one. */
static inline void
gcn_write_masks(struct gcn_wave *wave, const struct gcn_instr *instr, uint64_t lanes)
{
   for (unsigned i = 0; i < ARRAY_SIZE(instr->dst); i++) {
      if (instr->dst[i].type == 'm')
         gcn_set_pair(wave, instr->dst[i].reg, lanes);
   }
}

static inline uint64_t
gcn_whole_quads(uint64_t lanes)
{
   lanes |= lanes >> 1;
   return ((lanes | lanes >> 2) & UINT64_C(0x1111111111111111)) * 0xf;
}

static ALWAYS_INLINE uint64_t
low_bits(unsigned count)
{
   return count < 64 ? (UINT64_C(1) << count) - 1 : UINT64_MAX;
}

/* sim_gcn_scalar.c */

uint64_t gcn_read_other(struct gcn_wave *wave, const struct gcn_instr *instr,
                        struct gcn_operand operand);

/* The value of a source that is not a VGPR; zero if it is absent. */
static inline uint64_t
gcn_read(struct gcn_wave *wave, const struct gcn_instr *instr, struct gcn_operand operand)
{
   if (operand.dwords == 1 && operand.reg < GCN_VCCZ)
      return wave->s[operand.reg];
   if (operand.dwords == 1 && operand.reg == GCN_LITERAL)
      return instr->literal;
   return operand.dwords ? gcn_read_other(wave, instr, operand) : 0;
}

void gcn_load_constants(uint32_t s[GCN_V0]);
void gcn_run_scalar(struct gcn_wave *wave, const struct gcn_instr *instr);
void gcn_run_control(struct gcn_wave *wave, const struct gcn_instr *instr);
void gcn_run_relative(struct gcn_wave *wave, const struct gcn_instr *instr);
bool gcn_branch_taken(struct gcn_wave *wave, const struct gcn_instr *instr);

/* sim_gcn_lanes.c: all but the first need gcn_follow_exec() to have run. */

void gcn_follow_exec(struct gcn_wave *wave);
void gcn_run_lanes(struct gcn_wave *wave, const struct gcn_instr *instr);
void gcn_run_mask(struct gcn_wave *wave, const struct gcn_instr *instr);
void gcn_run_interpolation(struct gcn_wave *wave, const struct gcn_instr *instr);

/* Copies the lanes of EXEC. */
void gcn_write_lanes(const struct gcn_wave *wave, union sim_vec *dst, const union sim_vec *src);

void gcn_fill_registers(union sim_vec *first, unsigned count, uint32_t value);

/* sim_gcn_wide.c */

void gcn_run_wide(struct gcn_wave *wave, const struct gcn_instr *instr);
void gcn_run_one_lane(struct gcn_wave *wave, const struct gcn_instr *instr);

/* sim_gcn_share.c */

void gcn_run_share(struct gcn_wave *wave, const struct gcn_instr *instr);

/* Applies an atomic operation to 4 or 8 bytes, and returns what they held. */
uint64_t gcn_atomic(enum sim_atomic op, uint8_t *memory, unsigned bytes, uint64_t data,
                    uint64_t expected);

/* One element of a lane, from or to consecutive registers. `type` is a letter of a signature. */
uint64_t gcn_lane_value(const union sim_vec *regs, unsigned lane, unsigned bytes);
void gcn_set_lane_value(union sim_vec *regs, unsigned lane, char type, uint64_t value);

/* sim_gcn_buffer.c */

void gcn_run_scalar_load(struct gcn_wave *wave, const struct gcn_instr *instr);
void gcn_run_buffer(struct gcn_wave *wave, const struct gcn_instr *instr);

/* Checks what every store or atomic to a buffer or image must keep to. */
void gcn_check_store(struct gcn_wave *wave, unsigned bytes, bool glc);

/* Packs the values of a store, each into the channel that a load would select it from. */
void gcn_pack_store(const struct sim_format *format, const uint8_t select[4],
                    const union sim_vec *const values[4], unsigned count, union sim_vec words[4]);

/* sim_gcn_image.c */

void gcn_run_image(struct gcn_wave *wave, const struct gcn_instr *instr);

/* sim_gcn_descriptor.c */

struct gcn_buffer {
   uint64_t address;
   uint32_t stride, records;
   bool swizzled, adds_lane;
   unsigned element_size, index_stride; /* of the swizzle */
   unsigned data_format, num_format;
   uint8_t select[4];
};

struct gcn_image {
   enum sim_dim dim;
   uint8_t select[4];
   bool is_fmask;
   const struct sim_texture *texture; /* NULL for FMASK, and if it has no format */
};

struct gcn_buffer gcn_decode_buffer(const uint32_t words[4]);
void gcn_decode_buffer_format(struct sim_device *dev, unsigned data_format, unsigned num_format,
                              struct sim_format *format);
struct gcn_image gcn_decode_image(struct sim_gcn *gcn, const uint32_t words[8]);

/* Returns whether coordinates are normalised. */
bool gcn_decode_sampler(struct sim_device *dev, const uint32_t words[4], enum sim_core_stage stage,
                        const struct sim_texture *texture, struct sim_sampler *sampler);

/* sim_gcn_export.c */

void gcn_run_export(struct gcn_wave *wave, const struct gcn_instr *instr);
void gcn_run_message(struct gcn_wave *wave, const struct gcn_instr *instr);

/* Checks that a wave has sent all that the next stage waits for. */
void gcn_check_end(struct gcn_wave *wave);

/* sim_gcn_hazard.c */

/* Sets may_need_wait_states. */
void gcn_mark_hazards(struct gcn_program *program);

void gcn_reset_hazards(struct gcn_hazards *hazards);
void gcn_check_wait_states(struct gcn_wave *wave, const struct gcn_instr *instr);

/* Stops an instruction that touches a register too early: any of its operands, or one that only
 * running it reveals.
 */
void gcn_check_in_flight(struct gcn_wave *wave, const struct gcn_instr *instr);
void gcn_check_register(struct gcn_wave *wave, const struct gcn_instr *instr,
                        struct gcn_operand operand, bool written);

void gcn_issue(struct gcn_wave *wave, const struct gcn_instr *instr, enum gcn_event event);
void gcn_wait(struct gcn_hazards *hazards, uint32_t counters);
void gcn_note_vcc_write(struct gcn_hazards *hazards, const struct gcn_instr *instr);

/* sim_gcn_shader.c */

void gcn_add_cost(const struct gcn_wave *wave);

/* sim_gcn_wave.c */

/* Changes the MODE register, and the host's floating-point mode with it. */
void gcn_set_mode(struct gcn_wave *wave, uint32_t mode);

#endif
