/* SPDX-License-Identifier: MIT */

/* What a shader's machine code depends on besides its TGSI.
 *
 * A key holds only what the shader at hand can tell apart, so state that does
 * not concern it never causes a compile.
 */

#ifndef ABI_KEY_H
#define ABI_KEY_H

#include "compiler/shader_enums.h"
#include "util/bitscan.h"

#include "llvm/r600x_tgsi.h"
#include "vliw/vliw_chip.h"

#define ABI_MAX_COUNTERS  8
#define ABI_NO_SLOT       0xff
#define ABI_NUM_TEXCOORDS 8

enum abi_q_source {
   ABI_Q_UNKNOWN,
   ABI_Q_ONE,
   ABI_Q_ATTRIBUTE, /* the w of the first; the others follow */
};

/* Per-patch slots. Per-vertex ones are those of gl_varying_slot. */
enum abi_patch_slot {
   ABI_PATCH_OUTER,
   ABI_PATCH_INNER,
   ABI_PATCH_GENERIC,
};

#define ABI_PATCH_LEVELS BITFIELD64_MASK(ABI_PATCH_GENERIC)

/* The slots that a ring item or a patch holds: 16 bytes each, packed in order. */
struct abi_layout {
   uint64_t vertex;
   uint64_t patch;
};

/* For each channel, a bit for each per-vertex slot. */
struct abi_channels {
   uint64_t slots[4];
};

struct abi_counter {
   uint16_t buffer;
   uint16_t offset; /* in counters */
};

/* What keys need to know of a shader. */
struct abi_interface {
   /* NULL, or why the shader cannot be compiled. */
   const char *error;

   enum pipe_shader_type stage;
   enum pipe_shader_type next_stage; /* a hint */
   struct abi_layout inputs, outputs;
   struct abi_channels reads, writes;

   /* In rising order. */
   struct abi_counter counters[ABI_MAX_COUNTERS];
   uint8_t num_counters;

   uint8_t images; /* a mask */
   uint8_t views;  /* the highest, plus one */
   bool uses_buffers;
   bool queries_image_layers;

   bool reads_vertex_id;

   /* Linking compiled it, so a draw does not compile it again merely for shorter code. */
   bool linked;
   /* Of a fragment shader: a mask of the texture coordinates that it divides by their q. */
   uint8_t projected;
   /* Of a vertex shader: where the q of each comes from. */
   uint8_t q_sources[ABI_NUM_TEXCOORDS];

   uint8_t colors; /* the highest, plus one */
   bool broadcasts_color;
   bool reads_sample_mask;

   bool reads_adjacent_triangles;
   uint8_t tess_primitive; /* enum mesa_prim */
   /* Of a control shader; zero for the one that only writes the default levels. */
   uint8_t vertices_out;
};

/* The stages that run together, and the state that they run under. */
struct abi_pipeline {
   const struct abi_interface *stages[PIPE_SHADER_COMPUTE + 1];

   uint32_t unit_w_attributes; /* a mask of those whose w is 1 */
   uint8_t clip_planes;        /* a mask */
   bool strip_adjacency;
   bool no_points;

   uint8_t color_buffers;
   bool dual_source;
   bool alpha_to_one;
   bool single_sample;

   /* Of the fragment or compute stage. */
   uint8_t bound_images; /* a mask */
   uint8_t bound_views;  /* the highest, plus one */
   uint8_t padding[3];
};

/* Where a vertex or evaluation shader leaves its outputs. */
enum abi_target {
   ABI_TARGET_EXPORT,
   ABI_TARGET_RING,
   ABI_TARGET_LDS,
};

struct abi_key {
   /* The outputs that are worked out. Code for more serves as well. */
   struct abi_channels live;

   struct abi_layout inputs, outputs;
   /* Where the vertex shader's outputs start in the LDS. */
   uint16_t lds_base;
   /* The GDS counter for each of the interface's. */
   uint8_t counter_slots[ABI_MAX_COUNTERS];

   uint8_t target; /* enum abi_target */
   /* Zero, or a limit that leaves room for the other stages. */
   uint8_t max_gprs;
   uint8_t tess_primitive;
   bool strip_adjacency;
   uint8_t clip_planes; /* the highest, plus one */
   bool export_primitive_id;
   bool no_point_size;

   uint8_t color_exports;
   bool alpha_to_one;
   bool single_sample;
   uint8_t unit_q; /* a mask of the texture coordinates whose q is 1 */

   uint8_t first_rat;
   uint8_t first_buffer; /* counted from the first image */
   uint8_t unbound_images;
   uint8_t first_image_constant;
   uint8_t padding[7];
};

static inline bool
abi_is_patch(const struct r600x_tgsi_io *io)
{
   return io->semantic == TGSI_SEMANTIC_PATCH || io->semantic == TGSI_SEMANTIC_TESSOUTER ||
          io->semantic == TGSI_SEMANTIC_TESSINNER;
}

/* The byte offset of a slot among `slots`. */
static inline unsigned
abi_slot_offset(uint64_t slots, unsigned slot)
{
   return 16 * util_bitcount64(slots & BITFIELD64_MASK(slot));
}

static inline unsigned
abi_slots_size(uint64_t slots)
{
   return 16 * util_bitcount64(slots);
}

/* The per-vertex or per-patch slot of a varying, or ABI_NO_SLOT. */
unsigned abi_slot(const struct r600x_tgsi_io *io);

/* Adds to a rising list, unless it is there already. Returns false if the list is full. */
bool abi_add_counter(struct abi_counter *list, uint8_t *count, struct abi_counter counter);

/* The place that a counter has, or would have, in a rising list. */
unsigned abi_find_counter(const struct abi_counter *list, unsigned count,
                          struct abi_counter counter);

void abi_describe(const struct r600x_tgsi *tgsi, struct abi_interface *interface);

/* Fills in the state that the pipeline's stages will most likely be drawn with. */
void abi_guess_state(struct abi_pipeline *pipeline);

/* A neighbour that the pipeline lacks is taken to match `shader`. */
void abi_make_key(const struct vliw_chip *chip, const struct abi_pipeline *pipeline,
                  const struct abi_interface *shader, struct abi_key *key);

/* Whether code compiled for `have` serves for `need`. */
static inline bool
abi_key_serves(const struct abi_key *have, const struct abi_key *need)
{
   uint64_t missing = 0;

   for (unsigned chan = 0; chan < 4; chan++)
      missing |= need->live.slots[chan] & ~have->live.slots[chan];
   return !missing && !memcmp(&have->inputs, &need->inputs, sizeof(*have) - sizeof(have->live));
}

#endif
