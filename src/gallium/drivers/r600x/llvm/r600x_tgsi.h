/* SPDX-License-Identifier: MIT */

/* A TGSI shader, decoded, checked and summed up. Once the scan has succeeded,
 * every direct operand lies within its file and control flow is well nested.
 */

#ifndef R600X_TGSI_H
#define R600X_TGSI_H

#include <stdbool.h>
#include <stdint.h>

#include "pipe/p_state.h"
#include "tgsi/tgsi_parse.h"

#define R600X_TGSI_MAX_IO            128
#define R600X_TGSI_MAX_SYSTEM_VALUES 64
#define R600X_TGSI_MAX_NESTING       1024
#define R600X_TGSI_MAX_INSTRUCTIONS  1000000
/* Each of OpenGL's 16,384 uniform components may take a vector, and Mesa adds its state. */
#define R600X_TGSI_MAX_CONSTANTS 20480

/* The opcodes that are translated alike. */
enum r600x_op_class {
   R600X_OP_UNSUPPORTED,
   R600X_OP_CHANNEL, /* each channel comes from the same channel of the sources */
   R600X_OP_SCALAR,  /* every channel comes from their x */
   R600X_OP_VECTOR,  /* other 32-bit arithmetic */
   R600X_OP_DOUBLE,
   R600X_OP_INT64,
   R600X_OP_DERIVATIVE,
   R600X_OP_INTERPOLATE,
   R600X_OP_TEXTURE,
   R600X_OP_MEMORY,
   R600X_OP_FRAMEBUFFER,
   R600X_OP_WAVE,
   R600X_OP_KILL,
   R600X_OP_EMIT,
   R600X_OP_BARRIER,
   R600X_OP_FLOW,
};

/* One input, output or system value. The elements of an array are listed one
 * by one, with rising semantic indices.
 */
struct r600x_tgsi_io {
   bool declared;
   bool invariant;
   /* Explicitly CONSTANT. A fragment output that is holds integers. */
   bool is_flat;
   uint8_t semantic; /* enum tgsi_semantic; GENERIC where none is declared */
   uint16_t semantic_index;
   uint8_t interpolate; /* enum tgsi_interpolate_mode */
   uint8_t location;    /* enum tgsi_interpolate_loc */
   uint8_t streams;     /* two bits for each channel */
   uint8_t usage_mask;  /* as declared */
   /* Channels that an instruction may read, INTERP_* aside, or may write. */
   uint8_t read_mask;
   uint8_t write_mask;
   /* Read by INTERP_CENTROID; by INTERP_SAMPLE or INTERP_OFFSET. */
   bool at_centroid;
   bool at_offset;
};

/* A declaration of any file. */
struct r600x_tgsi_range {
   uint8_t file; /* enum tgsi_file_type */
   /* An operand addresses it indirectly. */
   bool indirect;
   uint8_t usage_mask;
   uint16_t array_id;
   uint16_t dimension;
   uint16_t first;
   uint16_t last;
};

struct r600x_tgsi {
   /* NULL, or why the shader cannot be compiled. */
   const char *error;
   /* What R600X_SKIP knows it by; 0 when that is not set. */
   uint32_t id;

   enum pipe_shader_type stage;
   unsigned properties[TGSI_PROPERTY_COUNT];

   /* The highest declared index of each file, plus one. */
   unsigned file_size[TGSI_FILE_COUNT];
   /* A bit for each file that is addressed indirectly, in either dimension. */
   uint32_t indirect_files;
   /* The same for those indexed without naming an array. */
   uint32_t wholly_indexed_files;

   struct r600x_tgsi_io inputs[R600X_TGSI_MAX_IO];
   struct r600x_tgsi_io outputs[R600X_TGSI_MAX_IO];
   struct r600x_tgsi_io system_values[R600X_TGSI_MAX_SYSTEM_VALUES];
   /* A bit for each enum tgsi_semantic. */
   uint64_t system_values_read;

   /* enum tgsi_return_type of each view. */
   uint8_t view_types[PIPE_MAX_SHADER_SAMPLER_VIEWS];

   bool uses_opcode[TGSI_OPCODE_LAST];
   bool uses_kill;
   bool uses_precise;
   /* A bit for SAMPLER and for IMAGE, if a bindless handle stands for one. */
   uint32_t handle_files;
   /* Stores to, or does atomics on, a buffer, image or counter. */
   bool writes_memory;

   /* In the order of their declaration. */
   struct r600x_tgsi_range *ranges;
   unsigned num_ranges;

   uint32_t (*immediates)[4];

   /* The last one is END. */
   struct tgsi_full_instruction *instructions;
   unsigned num_instructions;
   /* For IF its ELSE or else its ENDIF; for ELSE its ENDIF; for BGNLOOP its ENDLOOP. */
   unsigned *closer;
};

/* The result belongs to the ralloc context `mem_ctx`. Check its `error`. */
struct r600x_tgsi *r600x_tgsi_scan(void *mem_ctx, const struct tgsi_token *tokens);

/* A shader that only ends, for a program that its hooks build alone. */
struct r600x_tgsi *r600x_tgsi_empty(void *mem_ctx);

enum r600x_op_class r600x_tgsi_op_class(enum tgsi_opcode opcode);

/* The channels of source `src`, after its swizzle, that go into the results in `dst_mask`. */
unsigned r600x_tgsi_source_mask(const struct tgsi_full_instruction *inst, unsigned src,
                                unsigned dst_mask);

/* Which of its two values a 64-bit instruction writes to channel `chan`. */
unsigned r600x_tgsi_wide_element(enum tgsi_opcode opcode, unsigned chan);

/* The registers that an indirect operand can reach. */
struct r600x_tgsi_range r600x_tgsi_indexed_range(const struct r600x_tgsi *shader,
                                                 enum tgsi_file_type file, unsigned array_id);

/* The varying that an input or output names, or NUM_TOTAL_VARYING_SLOTS if there is none. */
gl_varying_slot r600x_tgsi_slot(const struct r600x_tgsi_io *io);

/* The vertex stream of an EMIT or ENDPRIM. */
unsigned r600x_tgsi_stream(const struct r600x_tgsi *shader,
                           const struct tgsi_full_instruction *inst);

/* The register that a destination or a texel offset names, as a source. */
struct tgsi_full_src_register r600x_tgsi_dst_as_src(const struct tgsi_full_dst_register *dst);
struct tgsi_full_src_register r600x_tgsi_offset_as_src(const struct tgsi_texture_offset *offset);

/* The scan rewrites a bindless handle in TEMP[n].xy as SAMP[0][TEMP[n].x] or IMAGE[0][TEMP[n].x].
 * So its low word is read like any index, and a STORE writes no register.
 */
static inline bool
r600x_tgsi_is_handle(const struct tgsi_src_register *reg)
{
   return (reg->File == TGSI_FILE_SAMPLER || reg->File == TGSI_FILE_IMAGE) && reg->Dimension &&
          reg->Indirect;
}

static inline unsigned
r600x_tgsi_swizzle(const struct tgsi_src_register *reg, unsigned chan)
{
   const unsigned all =
      reg->SwizzleX | reg->SwizzleY << 2 | reg->SwizzleZ << 4 | reg->SwizzleW << 6;
   return (all >> (2 * chan)) & 3;
}

/* The channels of the register that end up in the channels of `mask`. */
static inline unsigned
r600x_tgsi_swizzle_mask(const struct tgsi_src_register *reg, unsigned mask)
{
   return (mask & 1) << reg->SwizzleX | (mask >> 1 & 1) << reg->SwizzleY |
          (mask >> 2 & 1) << reg->SwizzleZ | (mask >> 3 & 1) << reg->SwizzleW;
}

#endif
