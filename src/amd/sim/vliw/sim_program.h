/* SPDX-License-Identifier: MIT */

/*
 * A shader binary, decoded. sim_program_create() takes it through these passes, once:
 *
 *    sim_decode_*.c         bytes to the structures here
 *    sim_check_*.c          the hardware rules that the bytes alone decide
 *    sim_scan_registers.c   which registers it touches
 *    sim_lower.c            ALU groups to steps (sim_step.h)
 */

#ifndef SIM_PROGRAM_H
#define SIM_PROGRAM_H

#include "util/compiler.h"
#include "util/u_dynarray.h"

#include "sim_alu_ops.h"
#include "sim_core.h"
#include "sim_device.h"
#include "surface/sim_fetch.h"

#define SIM_SLOT_T       4
#define SIM_SLOTS        5
#define SIM_KCACHE_SETS  4
#define SIM_CONST_BANKS  16
#define SIM_STACK_FRAMES 1024

/* ALU instructions */

enum sim_alu_op {
#define OP(name, ...) SIM_OP_##name,
   SIM_ALU_OPS(OP)
#undef OP
   SIM_NUM_ALU_OPS,
};

enum sim_unit {
   SIM_UNIT_ANY,
   SIM_UNIT_VECTOR,
   SIM_UNIT_PAIR,  /* slots x and y, or z and w */
   SIM_UNIT_QUAD,  /* all four vector slots */
   SIM_UNIT_TRANS, /* on Cayman, repeated in x, y and z */
   /* These depend on the generation. sim_alu_unit() turns them into one of the above. */
   SIM_UNIT_SHIFT,
   SIM_UNIT_TO_INT,
   SIM_UNIT_CONVERT,
   SIM_UNIT_MULTIPLIER,
};

enum sim_alu_kind {
   SIM_KIND_NOP,
   SIM_KIND_PLAIN,
   SIM_KIND_INTEGER, /* its sources are not floats */
   SIM_KIND_ANGLE,
   SIM_KIND_PREDICATE,
   SIM_KIND_KILL,
   SIM_KIND_ADDRESS,
   SIM_KIND_CF_INDEX,
   SIM_KIND_BARRIER,
   SIM_KIND_LDS,
   SIM_KIND_LANE_COUNT,
   SIM_KIND_CHAIN, /* adds the result of the next slot */
   SIM_KIND_REDUCTION,
   SIM_KIND_CUBE,
   SIM_KIND_INTERP,
   SIM_KIND_PARAM,
   SIM_KIND_DOUBLE,
};

struct sim_alu_info {
   const char *name;
   uint8_t sources;
   uint16_t opcode[2]; /* before Evergreen, and from it on */
   enum sim_unit unit;
   enum sim_alu_kind kind;
};

extern const struct sim_alu_info sim_alu_info[SIM_NUM_ALU_OPS];

enum sim_unit sim_alu_unit(const struct sim_chip *chip, enum sim_alu_op op);

enum sim_file {
   SIM_FILE_GPR,
   SIM_FILE_KCACHE,    /* index is 32 * set + constant */
   SIM_FILE_IMMEDIATE, /* a literal or inline constant, in value */
   SIM_FILE_FORWARD,   /* PV or PS: chan is the slot of the previous group */
   SIM_FILE_PARAM,
   SIM_FILE_QUEUE, /* of LDS results: index is 0 for A, 1 for B */
   SIM_FILE_WAVE,  /* index is an enum sim_wave_value */
};

enum sim_wave_value {
   SIM_WAVE_TIME_HI,
   SIM_WAVE_TIME_LO,
   SIM_WAVE_MASK_HI,
   SIM_WAVE_MASK_LO,
   SIM_WAVE_ID,
   SIM_WAVE_SIMD_ID,
   SIM_WAVE_ENGINE_ID,
};

struct sim_alu_src {
   uint8_t file; /* enum sim_file */
   uint8_t index, chan;
   bool relative, negate, absolute, literal, pop;
   uint32_t value;
};

enum sim_pred_sel {
   SIM_PRED_OFF = 0,
   SIM_PRED_ZERO = 2,
   SIM_PRED_ONE = 3,
};

enum sim_index_mode {
   SIM_INDEX_AR_X = 0,
   SIM_INDEX_LOOP = 4,
};

/* Where Cayman's MOVA_INT puts its value, by DST_GPR. */
enum sim_mova_target {
   SIM_MOVA_AR = 0,
   SIM_MOVA_CF_INDEX0 = 2,
   SIM_MOVA_CF_INDEX1 = 3,
};

struct sim_alu {
   enum sim_alu_op op;
   uint32_t dword;
   struct sim_alu_src src[3];
   uint8_t num_srcs;
   uint8_t slot;
   uint8_t dst_gpr, dst_chan;
   uint8_t omod, bank_swizzle, pred_sel, index_mode;
   uint8_t lds_op, lds_offset;
   bool write, dst_relative, clamp, update_exec, update_pred;
   bool forwarded; /* the next group reads its PV or PS */
};

struct sim_group {
   struct sim_alu *slot[SIM_SLOTS];
   uint32_t dword;
};

#define sim_foreach_alu(instr, group)                                                              \
   for (unsigned slot_ = 0; slot_ < SIM_SLOTS; slot_++)                                            \
      for (const struct sim_alu *instr = (group)->slot[slot_]; instr; instr = NULL)

#define sim_foreach_src(operand, instr)                                                            \
   for (const struct sim_alu_src *operand = (instr)->src;                                          \
        operand < (instr)->src + (instr)->num_srcs; operand++)

static inline enum sim_alu_kind
sim_alu_kind(const struct sim_alu *alu)
{
   return sim_alu_info[alu->op].kind;
}

static inline bool
sim_alu_sets_predicate(const struct sim_alu *alu)
{
   bool is_double = alu->op >= SIM_OP_PRED_SETGT_64 && alu->op <= SIM_OP_PRED_SETGE_64;
   return sim_alu_kind(alu) == SIM_KIND_PREDICATE || (is_double && alu->slot % 2 == 0);
}

static inline bool
sim_alu_loads_ar(const struct sim_chip *chip, const struct sim_alu *alu)
{
   return sim_alu_kind(alu) == SIM_KIND_ADDRESS &&
          (chip->gen != SIM_CAYMAN || alu->dst_gpr == SIM_MOVA_AR);
}

/* Operations on the local and global data shares. Adding SIM_SHARE_RETURN returns the old value. */
enum sim_share_op {
   SIM_SHARE_ADD,
   SIM_SHARE_SUB,
   SIM_SHARE_RSUB,
   SIM_SHARE_INC,
   SIM_SHARE_DEC,
   SIM_SHARE_MIN_INT,
   SIM_SHARE_MAX_INT,
   SIM_SHARE_MIN_UINT,
   SIM_SHARE_MAX_UINT,
   SIM_SHARE_AND,
   SIM_SHARE_OR,
   SIM_SHARE_XOR,
   SIM_SHARE_MSKOR,
   SIM_SHARE_WRITE,
   SIM_SHARE_WRITE_REL,
   SIM_SHARE_WRITE2,
   SIM_SHARE_CMP_STORE,
   SIM_SHARE_RETURN = 0x20,
   SIM_SHARE_READ = 0x32,
   SIM_SHARE_READ_REL,
   SIM_SHARE_READ2,
};

/* How many values the operation returns. */
static inline unsigned
sim_share_results(unsigned op)
{
   return op == SIM_SHARE_READ_REL || op == SIM_SHARE_READ2 ? 2 : op >= SIM_SHARE_RETURN;
}

/* Fetch instructions */

enum sim_select {
   SIM_SELECT_ZERO = 4,
   SIM_SELECT_ONE = 5,
   SIM_SELECT_MASKED = 7,
};

enum sim_fetch_kind {
   SIM_FETCH_TEXTURE,
   SIM_FETCH_SETUP, /* gradients or offsets for a later sample */
   SIM_FETCH_VERTEX,
   SIM_FETCH_BUFFER_INFO,
   SIM_FETCH_SCRATCH,
   SIM_FETCH_GDS,
   SIM_FETCH_TESS_FACTOR,
};

enum sim_fetch_setup {
   SIM_SETUP_GRADIENTS_H,
   SIM_SETUP_GRADIENTS_V,
   SIM_SETUP_OFFSETS,
   SIM_NUM_SETUPS,
};

/* A place in scratch memory, in dwords: base + stride * min(index, limit). */
struct sim_scratch_ref {
   uint32_t base, stride, limit;
   bool indexed;
};

struct sim_fetch {
   enum sim_fetch_kind kind;
   const char *name;
   uint32_t dword;
   uint8_t src_gpr, dst_gpr;
   uint8_t src_sel[4], dst_sel[4];
   uint8_t resource_index, sampler_index; /* 0 for none, or 1 + the CF index register */
   uint8_t setups_needed;                 /* a bit for each enum sim_fetch_setup */
   bool whole_quad;
   union {
      struct sim_tex_request texture;
      enum sim_fetch_setup setup;
      struct {
         struct sim_vtx_request request;
         uint8_t fetch_type;
      } vertex;
      struct {
         struct sim_scratch_ref ref;
         bool uncached;
      } scratch;
      struct {
         uint8_t op, counter;
         bool by_counter;
      } gds;
   };
};

/* Control-flow instructions */

enum sim_cf_op {
   SIM_CF_NOP,
   SIM_CF_ALU,
   SIM_CF_ALU_PUSH_BEFORE,
   SIM_CF_ALU_POP_AFTER,
   SIM_CF_ALU_ELSE_AFTER,
   SIM_CF_ALU_CONTINUE,
   SIM_CF_ALU_BREAK,
   SIM_CF_ALU_EXTENDED, /* the first half of an ALU instruction */
   SIM_CF_TEX,
   SIM_CF_VTX,
   SIM_CF_GDS,
   SIM_CF_LOOP_START,
   SIM_CF_LOOP_END,
   SIM_CF_LOOP_CONTINUE,
   SIM_CF_LOOP_BREAK,
   SIM_CF_JUMP,
   SIM_CF_PUSH,
   SIM_CF_ELSE,
   SIM_CF_POP,
   SIM_CF_CALL_FS,
   SIM_CF_RETURN,
   SIM_CF_END,
   SIM_CF_EMIT,
   SIM_CF_EMIT_CUT,
   SIM_CF_CUT,
   SIM_CF_KILL,
   SIM_CF_WAIT_ACK,
   SIM_CF_EXPORT,
   SIM_CF_EXPORT_DONE,
   SIM_CF_MEM_STREAM,
   SIM_CF_MEM_RING,
   SIM_CF_MEM_SCRATCH,
   SIM_CF_MEM_RAT,
};

enum sim_export_type {
   SIM_EXPORT_PIXEL,
   SIM_EXPORT_POSITION,
   SIM_EXPORT_PARAM,
   SIM_EXPORT_TYPES,
};

#define SIM_EXPORT_POSITION_BASE 60
#define SIM_EXPORT_DEPTH_BASE    61

/* Bits of a memory write's TYPE. On R600 the second means a read. */
#define SIM_MEM_INDEXED 1
#define SIM_MEM_ACK     2

struct sim_kcache_set {
   uint8_t bank, line, lines;
   uint8_t index; /* 0 for none, or 1 + the CF index register */
};

struct sim_cf_alu {
   struct sim_kcache_set kcache[SIM_KCACHE_SETS];
   struct sim_group *groups;
   unsigned num_groups;
   unsigned first_step;
   bool uses_waterfall, has_barrier;
};

struct sim_cf_write {
   uint16_t array_base, array_size;
   uint8_t type, gpr, index_gpr, burst;
   uint8_t element_dwords, comp_mask;
   uint8_t select[4];
   uint8_t stream, buffer;
   uint8_t rat, rat_op, rat_index;
   bool mark;
};

struct sim_cf {
   enum sim_cf_op op;
   const char *name;
   uint32_t address; /* a CF index or a clause's start, in 64-bit words */
   uint8_t count;    /* of slots or fetches; the stream of an emit */
   uint8_t pop_count;
   bool end_of_program, barrier, valid_pixel_mode, whole_quad_mode;
   uint16_t depth; /* of the stack before it */
   union {
      struct sim_cf_alu alu;
      struct sim_fetch *fetches;
      struct sim_cf_write write;
   };
};

static inline bool
sim_cf_is_alu(const struct sim_cf *cf)
{
   return cf->op >= SIM_CF_ALU && cf->op <= SIM_CF_ALU_BREAK;
}

static inline bool
sim_cf_is_fetch(const struct sim_cf *cf)
{
   return cf->op >= SIM_CF_TEX && cf->op <= SIM_CF_GDS;
}

static inline bool
sim_cf_is_export(const struct sim_cf *cf)
{
   return cf->op == SIM_CF_EXPORT || cf->op == SIM_CF_EXPORT_DONE;
}

static inline bool
sim_cf_reads_scratch(const struct sim_chip *chip, const struct sim_cf *cf)
{
   return cf->op == SIM_CF_MEM_SCRATCH && chip->gen == SIM_R600 && (cf->write.type & SIM_MEM_ACK);
}

/* Programs */

/* What a program means depends on these as well as on its bytes. */
struct sim_program_key {
   enum sim_core_stage stage;
   bool fetch_shader;
   bool copy_shader; /* the VS behind a GS */
   bool dx10_clamp;
   uint8_t clause_temps;
};

/* A value that all lanes share, as wide as one turn of a lane loop. */
#define SIM_BLOCK 8
struct sim_uniform {
   alignas(32) uint32_t u[SIM_BLOCK];
};

/* A constant that is copied to a uniform for each draw. */
struct sim_constant {
   uint32_t uniform, dword;
   uint32_t keep, flip; /* abs and neg, as masks */
   uint8_t bank;
};

struct sim_program {
   struct sim_device *dev;
   struct sim_program_key key;
   uint64_t address;
   const uint32_t *words;
   unsigned num_words;

   struct sim_cf *cf;
   unsigned num_cf;

   struct sim_shader_info info;
   unsigned stack_size; /* as STACK_SIZE counts */
   struct sim_site deepest_site;
   unsigned num_gprs;
   struct sim_site highest_gpr_site;
   bool uses_scratch;
   struct util_dynarray unwritten; /* uint16_t: channels that may be read before any write */

   struct util_dynarray steps;     /* struct sim_step */
   struct util_dynarray constants; /* struct sim_constant */
   struct sim_uniform *uniforms;

   struct sim_cost *cost;
};

#define sim_foreach_cf(instr, program)                                                             \
   for (struct sim_cf *instr = (program)->cf; instr < (program)->cf + (program)->num_cf; instr++)

/* Decodes and checks the program at an address. The result is a ralloc child of `owner`. */
struct sim_program *sim_program_create(void *owner, struct sim_device *dev, uint64_t address,
                                       struct sim_program_key key);

/* Make reports name a place in the program. */
void sim_at(const struct sim_program *program, unsigned dword, const char *instruction);

static inline void
sim_at_cf(const struct sim_program *program, const struct sim_cf *cf)
{
   sim_at(program, 2 * (cf - program->cf), cf->name);
}

static inline void
sim_at_alu(const struct sim_program *program, const struct sim_alu *alu)
{
   sim_at(program, alu->dword, sim_alu_info[alu->op].name);
}

/* The channels that four selects read, or write. */
unsigned sim_selects_read(const uint8_t select[4]);
unsigned sim_selects_written(const uint8_t select[4]);

/* The passes, in order. Decoding shrinks num_words from what is mapped to what is used. */
void sim_decode_program(struct sim_program *program);
void sim_decode_alu_clause(struct sim_program *program, struct sim_cf *cf);
void sim_decode_fetch_clause(struct sim_program *program, struct sim_cf *cf);
void sim_check_flow(struct sim_program *program);
void sim_check_io(struct sim_program *program);
void sim_check_alu_clause(struct sim_program *program, const struct sim_cf *cf);
void sim_check_group(const struct sim_program *program, const struct sim_group *group);
void sim_scan_registers(struct sim_program *program);
void sim_lower(struct sim_program *program);

#endif
