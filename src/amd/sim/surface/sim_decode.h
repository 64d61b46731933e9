/* SPDX-License-Identifier: MIT */

/* From the registers and descriptors of R600 to Cayman to the state that the units work on.
 *
 * Mesa's two register headers cannot be included together, so what differs between R600 and
 * Evergreen is read in a file for each, behind struct sim_decoder.
 */

#ifndef SIM_SURFACE_DECODE_H
#define SIM_SURFACE_DECODE_H

#include "sim_fetch.h"
#include "sim_surface.h"
#include "sim_target.h"
#include "sim_texture.h"

/* Extracts a field by the macro that sets it, since not every field has one that gets it. */
#define SIM_FIELD(value, setter) (((value) & setter(~0u)) >> __builtin_ctz(setter(~0u)))

#define SIM_RESOURCE_WORDS    8
#define SIM_SAMPLERS_PER_BANK 18

/* We store every sample, so FMASK maps each one to itself. */
#define SIM_FMASK_IDENTITY 0x76543210

/* Surfaces start at multiples of 256 bytes, and registers count in those. */
static inline uint64_t
sim_surface_address(uint32_t value)
{
   return (uint64_t)value << 8;
}

struct sim_buffer_view {
   const uint8_t *data;
   uint64_t size;
   uint32_t stride;
   uint32_t num_elements;
   struct sim_vtx_format format;
   uint8_t select[4];
};

/* What a draw does. All but the first move data between surfaces and need no pixel shader. */
enum sim_pass {
   SIM_PASS_DRAW,
   SIM_PASS_EXPAND,     /* writes out the fast clear of the first target */
   SIM_PASS_RESOLVE,    /* averages the first target into the second */
   SIM_PASS_COPY_DEPTH, /* copies depth and stencil to the first target */
};

struct sim_backend_state {
   enum sim_pass pass;
   unsigned samples;
   unsigned copy_sample;
   bool counts_samples;

   bool tests_early;
   bool exports_depth, exports_stencil, exports_mask;

   uint8_t alpha_compare; /* enum sim_compare */
   float alpha_reference;
   uint32_t alpha_bits; /* those that survive the export */
   bool alpha_to_coverage;
   uint8_t coverage_dither[4]; /* for each pixel of a quad, in quarters of a sample */
   bool coverage_rounds;

   struct sim_depth_target depth;

   unsigned color_mask; /* the targets in use */
   struct sim_color_target color[SIM_MAX_COLOR_TARGETS];
};

/* A random access target. */
struct sim_rat {
   struct sim_color_target target;
   bool is_buffer;
   uint64_t address;
   uint64_t return_address;
   uint32_t last[3];  /* the highest valid coordinates */
   uint8_t used_axes; /* a bit for each coordinate that counts */
};

struct sim_surface_state {
   const struct sim_decoder *decoder;

   /* Mapped textures, by their descriptor. They last for a submission, as their buffers do. */
   struct sim_cached_texture {
      bool valid;
      uint64_t submission;
      uint32_t words[SIM_RESOURCE_WORDS];
      struct sim_texture texture;
   } textures[64];
   struct sim_block_cache blocks;

   uint32_t border_color[SIM_NUM_BANKS][SIM_SAMPLERS_PER_BANK][4];

   struct sim_backend_state backend;
   uint64_t samples_passed;
};

/* Fields that the two generations share in meaning but not in place. */
struct sim_texture_fields {
   struct sim_texture_storage storage;
   unsigned dim, data_format, max_aniso_log2;
};

struct sim_color_fields {
   unsigned data_format, number, swap, endian;
   bool blend_clamp, blend_bypass;
   uint32_t blend_control;
};

struct sim_control_fields {
   uint32_t render_control, render_override, alpha_to_mask;
   bool color_disabled;
   bool forces_early_tests;
};

struct sim_decoder {
   unsigned resource_base, resource_words;
   uint16_t bank_start[SIM_NUM_BANKS], bank_size[SIM_NUM_BANKS];

   void (*texture)(struct sim_device *dev, const uint32_t *words, struct sim_texture_fields *out);

   /* Leaves the border colour in the order of the results. */
   void (*sampler)(struct sim_device *dev, enum sim_fetch_bank bank, unsigned slot,
                   const struct sim_texture *texture, struct sim_sampler *sampler);

   /* Sets the pass, the samples and whether they are counted. */
   void (*control)(struct sim_device *dev, struct sim_backend_state *state,
                   struct sim_control_fields *out);
   void (*depth_planes)(struct sim_device *dev, unsigned samples, struct sim_depth_target *target);

   /* Returns false if the slot holds no colour buffer. */
   bool (*color_target)(struct sim_device *dev, unsigned index, unsigned samples,
                        struct sim_color_target *target);
};

extern const struct sim_decoder sim_r600_decoder, sim_evergreen_decoder;

/* Only the back ends: the shader core reads its own descriptors. */
extern const struct sim_decoder sim_si_decoder;

/* sim_decode_format.c: each stops at a format that is not modelled. */

void sim_decode_buffer_format(struct sim_device *dev, const struct sim_vtx_format *fields,
                              struct sim_format *format);
void sim_decode_texture_format(struct sim_device *dev, unsigned data_format, uint32_t word4,
                               struct sim_format *format);
void sim_decode_color_format(struct sim_device *dev, const struct sim_color_fields *fields,
                             struct sim_color_target *target);

/* A data format and number format of Southern Islands, where buffers, images and colour buffers
 * number the former alike.
 */
void sim_decode_gcn_format(struct sim_device *dev, unsigned data_format, enum sim_number number,
                           const char *what, struct sim_format *format);

/* sim_texture_fetch.c */

/* Loads from, measures or samples a decoded texture. Only sampling needs a sampler. */
void sim_texture_operate(struct sim_device *dev, const struct sim_texture *texture,
                         const struct sim_sampler *sampler, const struct sim_tex_request *request,
                         union sim_vec result[4]);

/* sim_decode_fetch.c: a slot that holds no valid resource gives NULL or false. */

const struct sim_texture *sim_decode_texture(struct sim_device *dev, enum sim_fetch_bank bank,
                                             unsigned slot);
bool sim_decode_buffer(struct sim_device *dev, enum sim_fetch_bank bank, unsigned slot,
                       struct sim_buffer_view *view);
void sim_decode_sampler(struct sim_device *dev, enum sim_fetch_bank bank, unsigned slot,
                        const struct sim_texture *texture, struct sim_sampler *sampler);
const uint32_t *sim_sampler_words(struct sim_device *dev, enum sim_fetch_bank bank, unsigned slot);

/* Fills in a border colour of a constant type, or else copies `custom`. */
void sim_decode_border(unsigned type, const uint32_t custom[4], uint32_t border[4]);

/* Takes a border colour from the order of the results to that of the texture's channels. */
void sim_place_border(const struct sim_texture *texture, struct sim_sampler *sampler);

/* sim_decode_backend.c */

void sim_decode_backend(struct sim_device *dev, struct sim_backend_state *state);

/* Sets a target's format, blending and logic operation. */
void sim_decode_color(struct sim_device *dev, const struct sim_color_fields *fields,
                      struct sim_color_target *target);

/* sim_decode_evergreen.c: the registers that last from Evergreen to Southern Islands. A plane comes
 * with its tiling and samples set.
 */

void sim_decode_common_control(struct sim_device *dev, struct sim_backend_state *state,
                               struct sim_control_fields *out);
void sim_map_depth_planes(struct sim_device *dev, struct sim_plane plane,
                          struct sim_depth_target *target);
void sim_map_color_plane(struct sim_device *dev, unsigned index, const char *what,
                         struct sim_plane *plane);
void sim_map_cmask(struct sim_device *dev, unsigned index, struct sim_color_target *target);

/* Returns false if the slot holds no random access target. */
bool sim_decode_rat(struct sim_device *dev, unsigned index, struct sim_rat *rat);

#endif
