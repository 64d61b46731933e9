/* SPDX-License-Identifier: MIT */

/* The instruction set, described once for the encoder and the disassembler.
 * Opcodes and their units come from the tables of r600_isa.h.
 */

#ifndef VLIW_ISA_H
#define VLIW_ISA_H

#include "r600/r600_isa.h"

#include "vliw_chip.h"

#define VLIW_SLOT_T    4
#define VLIW_NUM_SLOTS 5

#define VLIW_MAX_LITERALS     4
#define VLIW_MAX_CLAUSE_SLOTS 128
#define VLIW_MAX_BURST        16
#define VLIW_KCACHE_LINE      16
#define VLIW_MAX_KCACHE_SETS  4

#define VLIW_NUM_GPRS          128
#define VLIW_FIRST_CLAUSE_TEMP 124

/* ALU source selects above the registers. */
enum vliw_select {
   VLIW_SEL_KCACHE0 = 128,
   VLIW_SEL_KCACHE_END = 192,
   VLIW_SEL_LDS_POP = 221,
   VLIW_SEL_ZERO = 248,
   VLIW_SEL_ONE = 249,
   VLIW_SEL_ONE_INT = 250,
   VLIW_SEL_MINUS_ONE_INT = 251,
   VLIW_SEL_HALF = 252,
   VLIW_SEL_LITERAL = 253,
   VLIW_SEL_PV = 254,
   VLIW_SEL_PS = 255,
   VLIW_SEL_KCACHE2 = 256,
   VLIW_SEL_PARAM = 448,
};

/* Swizzles of fetches and exports above the four channels. */
enum vliw_swizzle {
   VLIW_SWIZZLE_ZERO = 4,
   VLIW_SWIZZLE_ONE = 5,
   VLIW_SWIZZLE_MASK = 7,
};

enum vliw_omod {
   VLIW_OMOD_NONE,
   VLIW_OMOD_MUL2,
   VLIW_OMOD_MUL4,
   VLIW_OMOD_DIV2,
};

enum vliw_export_type {
   VLIW_EXPORT_PIXEL,
   VLIW_EXPORT_POSITION,
   VLIW_EXPORT_PARAM,
};

#define VLIW_FLOAT_ONE  0x3f800000u
#define VLIW_FLOAT_HALF 0x3f000000u
#define VLIW_FLOAT_SIGN 0x80000000u

/* A field's first bit and width in its instruction, on R600, on R700, and from
 * Evergreen on. A width of zero means that the generation lacks the field.
 */
/* clang-format off */
#define VLIW_FIELDS(F, SAME)                                  \
   F(CF_ADDR,               0, 32,   0, 32,   0, 24)          \
   SAME(CF_POP_COUNT,      32,  3)                            \
   F(CF_COUNT,             42,  3,  42,  3,  42,  6)          \
   F(CF_COUNT_3,            0,  0,  51,  1,   0,  0)          \
   F(CF_VALID_PIXEL_MODE,  54,  1,  54,  1,  52,  1)          \
   SAME(CF_END_OF_PROGRAM, 53,  1)                            \
   F(CF_INST,              55,  7,  55,  7,  54,  8)          \
   SAME(CF_IS_ALU,         61,  1)                            \
   SAME(CF_BARRIER,        63,  1)                            \
                                                              \
   SAME(CLAUSE_ADDR,        0, 22)                            \
   SAME(CLAUSE_BANK0,      22,  4)                            \
   SAME(CLAUSE_BANK1,      26,  4)                            \
   SAME(CLAUSE_MODE0,      30,  2)                            \
   SAME(CLAUSE_MODE1,      32,  2)                            \
   SAME(CLAUSE_LINE0,      34,  8)                            \
   SAME(CLAUSE_LINE1,      42,  8)                            \
   SAME(CLAUSE_COUNT,      50,  7)                            \
   F(CLAUSE_WATERFALL,     57,  1,   0,  0,   0,  0)          \
   SAME(CLAUSE_INST,       58,  4)                            \
                                                              \
   SAME(WRITE_ARRAY_BASE,   0, 13)                            \
   SAME(WRITE_RAT_ID,       0,  4)                            \
   SAME(WRITE_RAT_INST,     4,  6)                            \
   SAME(WRITE_RAT_INDEX,   11,  2)                            \
   SAME(WRITE_TYPE,        13,  2)                            \
   SAME(WRITE_GPR,         15,  7)                            \
   SAME(WRITE_INDEX_GPR,   23,  7)                            \
   SAME(WRITE_ELEM_SIZE,   30,  2)                            \
   SAME(WRITE_SWIZZLE,     32, 12)                            \
   SAME(WRITE_ARRAY_SIZE,  32, 12)                            \
   SAME(WRITE_COMP_MASK,   44,  4)                            \
   F(WRITE_BURST,          49,  4,  49,  4,  48,  4)          \
   F(WRITE_MARK,            0,  0,   0,  0,  62,  1)          \
                                                              \
   SAME(ALU_SRC0_SEL,       0,  9)                            \
   SAME(ALU_SRC1_SEL,      13,  9)                            \
   SAME(ALU_SRC2_SEL,      32,  9)                            \
   SAME(ALU_SRC0_REL,       9,  1)                            \
   SAME(ALU_SRC1_REL,      22,  1)                            \
   SAME(ALU_SRC2_REL,      41,  1)                            \
   SAME(ALU_SRC0_CHAN,     10,  2)                            \
   SAME(ALU_SRC1_CHAN,     23,  2)                            \
   SAME(ALU_SRC2_CHAN,     42,  2)                            \
   SAME(ALU_SRC0_NEG,      12,  1)                            \
   SAME(ALU_SRC1_NEG,      25,  1)                            \
   SAME(ALU_SRC2_NEG,      44,  1)                            \
   SAME(ALU_SRC0_ABS,      32,  1)                            \
   SAME(ALU_SRC1_ABS,      33,  1)                            \
   SAME(ALU_INDEX_MODE,    26,  3)                            \
   SAME(ALU_LAST,          31,  1)                            \
   SAME(ALU_UPDATE_EXEC,   34,  1)                            \
   SAME(ALU_UPDATE_PRED,   35,  1)                            \
   SAME(ALU_WRITE,         36,  1)                            \
   F(ALU_OMOD,             38,  2,  37,  2,  37,  2)          \
   F(ALU_OP2_INST,         40, 10,  39, 11,  39, 11)          \
   SAME(ALU_OP3_INST,      45,  5)                            \
   SAME(ALU_IS_OP3,        47,  3)                            \
   SAME(ALU_BANK_SWIZZLE,  50,  3)                            \
   SAME(ALU_DST_GPR,       53,  7)                            \
   SAME(ALU_LDS_OP,        53,  6)                            \
   SAME(ALU_LDS_OFFSET_0,  59,  1)                            \
   SAME(ALU_DST_REL,       60,  1)                            \
   SAME(ALU_DST_CHAN,      61,  2)                            \
   SAME(ALU_CLAMP,         63,  1)                            \
                                                              \
   SAME(FETCH_INST,         0,  5)                            \
   SAME(FETCH_RESOURCE,     8,  8)                            \
   SAME(FETCH_SRC_GPR,     16,  7)                            \
   SAME(FETCH_DST_GPR,     32,  7)                            \
   SAME(FETCH_DST_SWIZZLE, 41, 12)                            \
                                                              \
   F(TEX_INST_MOD,          0,  0,   0,  0,   5,  2)          \
   F(TEX_RESOURCE_INDEX,    0,  0,   0,  0,  25,  2)          \
   F(TEX_SAMPLER_INDEX,     0,  0,   0,  0,  27,  2)          \
   SAME(TEX_NORMALIZED,    60,  4)                            \
   SAME(TEX_OFFSET_X,      64,  5)                            \
   SAME(TEX_OFFSET_Y,      69,  5)                            \
   SAME(TEX_OFFSET_Z,      74,  5)                            \
   SAME(TEX_SAMPLER,       79,  5)                            \
   SAME(TEX_SRC_SWIZZLE,   84, 12)                            \
                                                              \
   SAME(VTX_FETCH_TYPE,     5,  2)                            \
   SAME(VTX_SRC_CHAN,      24,  2)                            \
   SAME(VTX_MEGA_COUNT,    26,  6)                            \
   SAME(VTX_CONST_FIELDS,  53,  1)                            \
   SAME(VTX_DATA_FORMAT,   54,  6)                            \
   SAME(VTX_NUM_FORMAT,    60,  2)                            \
   SAME(VTX_FORMAT_COMP,   62,  1)                            \
   SAME(VTX_SRF_MODE,      63,  1)                            \
   SAME(VTX_OFFSET,        64, 16)                            \
   SAME(VTX_ENDIAN,        80,  2)                            \
   SAME(VTX_MEGA_FETCH,    83,  1)                            \
   F(VTX_RESOURCE_INDEX,    0,  0,   0,  0,  85,  2)          \
                                                              \
   SAME(MEM_ELEM_SIZE,      5,  2)                            \
   SAME(MEM_OP,             8,  3)                            \
   SAME(MEM_UNCACHED,      11,  1)                            \
   SAME(MEM_INDEXED,       12,  1)                            \
   SAME(MEM_ARRAY_BASE,    64, 13)                            \
   SAME(MEM_ARRAY_SIZE,    84, 12)                            \
                                                              \
   SAME(GDS_SRC_GPR,       11,  7)                            \
   SAME(GDS_SRC_SWIZZLE,   20,  9)                            \
   SAME(GDS_OP,            41,  6)                            \
   SAME(GDS_UAV_INDEX,     56,  2)                            \
   SAME(GDS_UAV_ID,        58,  4)                            \
   SAME(GDS_ALLOC_CONSUME, 62,  1)                            \
   SAME(GDS_DST_SWIZZLE,   64, 12)
/* clang-format on */

#define VLIW_FIELD_NAME(name, ...) VLIW_##name,
enum vliw_field {
   VLIW_FIELDS(VLIW_FIELD_NAME, VLIW_FIELD_NAME)
};

struct vliw_field_place {
   uint8_t bit, width;
};

#define VLIW_FIELD_PLACES(name, a, b, c, d, e, f) {{a, b}, {c, d}, {e, f}, {e, f}},
#define VLIW_FIELD_PLACE(name, a, b)              VLIW_FIELD_PLACES(name, a, b, a, b, a, b)
static const struct vliw_field_place vliw_field_places[][4] = {
   VLIW_FIELDS(VLIW_FIELD_PLACES, VLIW_FIELD_PLACE)};

/* Values of FETCH_INST and MEM_OP that the opcode tables do not separate. */
#define VLIW_FETCH_INST_MEM  2
#define VLIW_MEM_OP_GDS      4
#define VLIW_MEM_OP_TF_WRITE 5

static inline enum r600_chip_class
vliw_isa_class(const struct vliw_chip *chip)
{
   return (enum r600_chip_class)(chip->level - R600);
}

/* Sets a field that is still zero, to as many bits of `value` as it holds. */
static inline void
vliw_set(const struct vliw_chip *chip, uint32_t *words, enum vliw_field field, uint32_t value)
{
   struct vliw_field_place place = vliw_field_places[field][vliw_isa_class(chip)];

   words[place.bit / 32] |= (value & (uint32_t)((1ull << place.width) - 1)) << (place.bit % 32);
}

static inline uint32_t
vliw_get(const struct vliw_chip *chip, const uint32_t *words, enum vliw_field field)
{
   struct vliw_field_place place = vliw_field_places[field][vliw_isa_class(chip)];

   return (words[place.bit / 32] >> (place.bit % 32)) & (uint32_t)((1ull << place.width) - 1);
}

static inline unsigned
vliw_op_flags(unsigned op)
{
   return r600_alu_op_table[op].flags;
}

static inline unsigned
vliw_op_num_srcs(unsigned op)
{
   return r600_alu_op_table[op].src_count;
}

/* AF_V, AF_S and AF_4SLOT, as they hold for this chip. */
unsigned vliw_op_units(const struct vliw_chip *chip, unsigned op);

/* The sources are floats, so they take the neg modifier. */
bool vliw_op_reads_float(unsigned op);

/* The result is a float, so it takes the clamp modifier. */
bool vliw_op_writes_float(unsigned op);

/* The select that supplies these bits without a literal, or VLIW_SEL_LITERAL. */
static inline enum vliw_select
vliw_inline_select(uint32_t bits)
{
   switch (bits) {
   case 0:
      return VLIW_SEL_ZERO;
   case 1:
      return VLIW_SEL_ONE_INT;
   case ~0u:
      return VLIW_SEL_MINUS_ONE_INT;
   case VLIW_FLOAT_ONE:
      return VLIW_SEL_ONE;
   case VLIW_FLOAT_HALF:
      return VLIW_SEL_HALF;
   default:
      return VLIW_SEL_LITERAL;
   }
}

/* A scalar constant's address. Its low bits are the channel. */
static inline uint32_t
vliw_constant_address(unsigned buffer, unsigned index, unsigned chan)
{
   return buffer << 14 | index << 2 | chan;
}

static inline unsigned
vliw_constant_buffer(uint32_t address)
{
   return address >> 14;
}

static inline unsigned
vliw_constant_index(uint32_t address)
{
   return (address >> 2) & 0xfff;
}

/* R600 reads four scalar constants in a group, later chips two halves of a vector. */
static inline unsigned
vliw_constant_ports(const struct vliw_chip *chip)
{
   return chip->level == R600 ? 4 : 2;
}

/* Constants with the same key share a port. */
static inline uint32_t
vliw_constant_port_key(const struct vliw_chip *chip, uint32_t address)
{
   return chip->level == R600 ? address : address / 2;
}

#endif
