/* SPDX-License-Identifier: MIT */

/* A decoded GFX6 program. Every register that an instruction touches is one of its operands,
 * implied ones included, so the rules need not know the instructions. SCC and the EXEC that masks
 * a vector instruction are the exceptions.
 */

#ifndef SIM_GCN_PROGRAM_H
#define SIM_GCN_PROGRAM_H

#include <stddef.h>

#include "sim_atomic.h"
#include "sim_device.h"
#include "sim_gcn.h"
#include "sim_gcn_ops.h"

/* Operands are numbered as a VOP3 source is. */
enum gcn_register {
   GCN_SGPRS = 104,
   GCN_VCC = 106,
   GCN_M0 = 124,
   GCN_EXEC = 126,
   GCN_ZERO = 128, /* followed by 1 to 64, and by -1 to -16 */
   GCN_LAST_INTEGER = 208,
   GCN_FIRST_FLOAT = 240,
   GCN_LAST_FLOAT = 247,
   GCN_VCCZ = 251,
   GCN_EXECZ = 252,
   GCN_SCC = 253,
   GCN_LITERAL = 255,
   GCN_V0 = 256,
};

#define GCN_VGPRS 256

enum gcn_encoding {
   GCN_SOP2,
   GCN_SOPK,
   GCN_SOP1,
   GCN_SOPC,
   GCN_SOPP,
   GCN_SMRD,
   GCN_VOP,
   GCN_VINTRP,
   GCN_DS,
   GCN_MUBUF,
   GCN_MTBUF,
   GCN_MIMG,
   GCN_EXP,
   GCN_ENCODINGS,
};

/* The first VOP3 opcode of each group of vector instructions; comparisons start at 0. */
enum gcn_vector_group {
   GCN_FIRST_VOP2 = 0x100,
   GCN_FIRST_VOP3 = 0x140,
   GCN_FIRST_VOP1 = 0x180,
   GCN_OPCODES = 0x200,
};

/* What runs an instruction. */
enum gcn_kind {
   GCN_KIND_SCALAR,
   GCN_KIND_SAVE_EXEC,
   GCN_KIND_SCALAR_RELATIVE,
   GCN_KIND_SCALAR_LOAD,
   GCN_KIND_CONTROL,
   GCN_KIND_WAIT,
   GCN_KIND_MESSAGE,
   GCN_KIND_BRANCH,
   GCN_KIND_JUMP,
   GCN_KIND_BARRIER,
   GCN_KIND_END,

   GCN_KIND_LANES,
   GCN_KIND_CARRY,
   GCN_KIND_COMPARE_FLOAT,
   GCN_KIND_COMPARE_SIGNED,
   GCN_KIND_COMPARE_UNSIGNED,
   GCN_KIND_WIDE,
   GCN_KIND_COMPARE_WIDE,
   GCN_KIND_CLASS,
   GCN_KIND_ONE_LANE,
   GCN_KIND_VECTOR_RELATIVE,
   GCN_KIND_INTERPOLATE,
   GCN_KIND_EXPORT,

   GCN_KIND_SHARE_READ,
   GCN_KIND_SHARE_WRITE,
   GCN_KIND_SHARE_ATOMIC,
   GCN_KIND_SWIZZLE,
   GCN_KIND_BUFFER_LOAD,
   GCN_KIND_BUFFER_STORE,
   GCN_KIND_BUFFER_ATOMIC,
   GCN_KIND_FORMAT_LOAD,
   GCN_KIND_FORMAT_STORE,
   GCN_KIND_IMAGE_LOAD,
   GCN_KIND_IMAGE_STORE,
   GCN_KIND_IMAGE_ATOMIC,
   GCN_KIND_IMAGE_QUERY,
   GCN_KIND_IMAGE_SAMPLE,
};

enum gcn_op {
   GCN_OP_UNKNOWN,
#define OP(name, ...) GCN_OP_##name,
   GCN_ALU_OPS(OP)
   GCN_OTHER_OPS(OP)
#undef OP
      GCN_OPS
};

struct gcn_op_info {
   const char *name, *signature;
   uint16_t opcode;
   uint8_t encoding, kind, value;
};

extern const struct gcn_op_info gcn_op_infos[GCN_OPS];

/* An operand that is absent has no dwords. */
struct gcn_operand {
   uint16_t reg;
   uint8_t dwords;
   char type; /* its letter in the signature */
};

/* Which source is what, in memory instructions. Those that use M0 have it as their last. */
enum gcn_source {
   GCN_ADDRESS = 0,
   GCN_DATA = 1,
   GCN_RESOURCE = 2, /* the second data of DS */
   GCN_OFFSET = 3,
   GCN_SAMPLER = 3,
   GCN_IMPLIED = 3,
   GCN_SOURCES,
};

/* A quick test for shared registers: bit n % 64 stands for register n. */
struct gcn_filter {
   uint64_t scalar, vector;
};

enum gcn_export_target {
   GCN_EXPORT_DEPTH = 8,
   GCN_EXPORT_NULL = 9,
   GCN_EXPORT_POSITION = 12,
   GCN_EXPORT_PARAM = 32,
};

struct gcn_instr {
   uint16_t op; /* enum gcn_op */
   uint8_t encoding, kind, value;
   uint8_t dwords;
   bool may_need_wait_states, writes_vcc;
   struct gcn_operand dst[2], src[GCN_SOURCES];
   uint32_t literal; /* or the constant of SOPK and SOPP */
   uint32_t dword;   /* its place in the program */
   struct gcn_filter touches, writes;

   union {
      struct {
         uint8_t abs, neg, omod;
         bool clamp, vop3;
      } alu;
      struct {
         uint16_t offset; /* in bytes; DS may have two of 8 bits */
         bool gds, offen, idxen, addr64, glc, slc;
         uint8_t data_format, num_format;
      } memory;
      struct {
         uint8_t dmask;
         bool unnormalized, array, glc, slc, compare, offsets;
      } image;
      struct {
         uint8_t attribute, channel, parameter;
      } interp;
      struct {
         uint8_t target, enable;
         bool compressed, done, valid_mask;
      } export;
      uint16_t hardware_register; /* of s_getreg and s_setreg */
      uint32_t target;            /* of a branch: an index of an instruction */
   };
};

struct gcn_program {
   enum sim_core_stage stage;
   uint64_t address;
   uint32_t *words;
   unsigned num_words;
   struct gcn_instr *instrs;
   unsigned num_instrs;

   /* The instructions that use the highest registers, or NULL. */
   const struct gcn_instr *top_sgpr, *top_vgpr;
   unsigned num_sgprs, num_vgprs;
   bool uses_vcc, writes_memory, needs_quads;

   struct sim_gcn_cost *cost; /* under R600X_SIM_DEBUG=cost */
};

static inline bool
gcn_is_vgpr(struct gcn_operand operand)
{
   return operand.reg >= GCN_V0;
}

static inline int32_t
gcn_inline_integer(unsigned reg)
{
   const int32_t n = reg - GCN_ZERO;
   return n <= 64 ? n : 64 - n;
}

static inline bool
gcn_overlap(struct gcn_operand a, struct gcn_operand b)
{
   return a.dwords && b.dwords && a.reg < b.reg + b.dwords && b.reg < a.reg + a.dwords;
}

static inline bool
gcn_writes(const struct gcn_instr *instr, struct gcn_operand operand)
{
   return gcn_overlap(instr->dst[0], operand) || gcn_overlap(instr->dst[1], operand);
}

static inline bool
gcn_is_vector_memory(const struct gcn_instr *instr)
{
   return instr->encoding >= GCN_MUBUF && instr->encoding <= GCN_MIMG;
}

static inline void
gcn_filter_add(struct gcn_filter *filter, struct gcn_operand operand)
{
   if (operand.reg >= GCN_ZERO && !gcn_is_vgpr(operand))
      return;

   const uint64_t run = BITFIELD64_MASK(operand.dwords);
   const uint64_t bits = run << operand.reg % 64 | run >> (64 - operand.reg % 64) % 64;
   *(gcn_is_vgpr(operand) ? &filter->vector : &filter->scalar) |= bits;
}

static inline bool
gcn_filters_meet(struct gcn_filter a, struct gcn_filter b)
{
   return (a.scalar & b.scalar) | (a.vector & b.vector);
}

/* sim_gcn_decode.c */

/* Decodes the instruction that starts two dwords. Returns NULL, or why it is not modelled. */
const char *gcn_decode(const uint32_t words[2], struct gcn_instr *instr);

/* The bytes in memory of a type of a signature. */
unsigned gcn_type_bytes(char type);

/* sim_gcn_print.c */

struct gcn_text {
   char text[128];
};

/* An instruction or an operand as LLVM's assembler reads it. */
struct gcn_text gcn_print(const struct gcn_instr *instr);
struct gcn_text gcn_print_register(struct gcn_operand operand);

/* sim_gcn_program.c */

/* Decodes a program and checks the rules that need neither state nor a run. */
struct gcn_program *gcn_program_create(void *owner, struct sim_device *dev, uint64_t address,
                                       enum sim_core_stage stage);

/* The instruction that starts at a dword, or NULL. */
const struct gcn_instr *gcn_instr_at(const struct gcn_program *program, int64_t dword);

/* Makes reports name an instruction, or with NULL the program alone. */
static inline void
gcn_at(struct sim_device *dev, const struct gcn_program *program, const struct gcn_instr *instr)
{
   dev->site = (struct sim_site){
      .stage = sim_stage_name(program->stage),
      .program = program->address,
      .dword = instr ? instr->dword : 0,
      .instruction = instr ? gcn_op_infos[instr->op].name : NULL,
   };
}

#endif
