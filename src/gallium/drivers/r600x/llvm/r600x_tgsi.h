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

/* One input, output or system value. The elements of an array are listed one
 * by one, with rising semantic indices.
 */
struct r600x_tgsi_io {
   bool declared;
   bool invariant;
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
   uint16_t array_id;
   uint16_t dimension;
   uint16_t first;
   uint16_t last;
};

struct r600x_tgsi {
   /* NULL, or why the shader cannot be compiled. */
   const char *error;

   enum pipe_shader_type stage;
   unsigned properties[TGSI_PROPERTY_COUNT];

   /* The highest declared index of each file, plus one. */
   unsigned file_size[TGSI_FILE_COUNT];
   /* A bit for each file that is addressed indirectly, in either dimension. */
   uint32_t indirect_files;

   struct r600x_tgsi_io inputs[R600X_TGSI_MAX_IO];
   struct r600x_tgsi_io outputs[R600X_TGSI_MAX_IO];
   struct r600x_tgsi_io system_values[R600X_TGSI_MAX_SYSTEM_VALUES];
   /* A bit for each enum tgsi_semantic. */
   uint64_t system_values_read;

   /* enum tgsi_return_type of each view. */
   uint8_t view_types[PIPE_MAX_SHADER_SAMPLER_VIEWS];

   bool uses_opcode[TGSI_OPCODE_LAST];
   bool uses_kill;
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

#endif
