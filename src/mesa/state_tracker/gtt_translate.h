/* SPDX-License-Identifier: MIT */

/* What the files that translate NIR instructions share.
 *
 * A NIR value is a run of 32-bit channels, two for each 64-bit component, in as
 * many consecutive temporaries as it takes. The translation is plain, since the
 * passes remove the copies.
 */

#ifndef GTT_TRANSLATE_H
#define GTT_TRANSLATE_H

#include "gtt_ir.h"

#include "nir.h"
#include "pipe/p_state.h"

/* What the shader does with one location of its inputs or outputs. */
struct gtt_io_slot {
   uint8_t index;
   uint8_t mask;
   uint8_t streams;
   uint8_t interpolate;
   uint8_t locations; /* a bit for each tgsi_interpolate_loc */
   bool invariant;
   bool is_integer; /* of an output */
};

struct gtt_sampler_view {
   bool is_used;
   uint8_t target;
   uint8_t return_type;
};

struct gtt_translator {
   nir_shader *nir;
   struct gtt_shader *shader;
   const char *unsupported;
   bool precise;
   unsigned *temps; /* by SSA index: the first temporary plus one */
   unsigned last_immediate_size;

   struct gtt_io_slot inputs[VARYING_SLOT_TESS_MAX];
   struct gtt_io_slot outputs[VARYING_SLOT_TESS_MAX];
   uint8_t system_values[TGSI_SEMANTIC_COUNT]; /* the register plus one */
   unsigned num_system_values;
   unsigned constant_sizes[PIPE_MAX_CONSTANT_BUFFERS];
   struct gtt_sampler_view views[PIPE_MAX_SHADER_SAMPLER_VIEWS];
};

/* If the shader has something that TGSI cannot say, `unsupported` names it. */
struct gtt_shader *gtt_translate(nir_shader *nir, struct pipe_stream_output_info *stream_output,
                                 const char **unsupported);

/* gtt_build.c */

/* The result is valid until the next instruction is added. */
struct gtt_instr *gtt_emit(struct gtt_translator *t, enum tgsi_opcode opcode, struct gtt_reg dst,
                           unsigned num_srcs, const struct gtt_reg *srcs);

#define GTT_EMIT(t, opcode, dst, ...)                                                              \
   gtt_emit(t, TGSI_OPCODE_##opcode, dst,                                                          \
            sizeof((struct gtt_reg[]){__VA_ARGS__}) / sizeof(struct gtt_reg),                      \
            (struct gtt_reg[]){__VA_ARGS__})

#define GTT_NO_DST gtt_reg(TGSI_FILE_NULL, 0)

/* Copies the x of each of `channels` to that channel of `dst`, as far as its mask goes. */
void gtt_emit_gather(struct gtt_translator *t, struct gtt_reg dst,
                     const struct gtt_reg channels[4]);

/* Returns `sum` + `term` * `scale`. A sum in the NULL file is zero. */
struct gtt_reg gtt_emit_scaled_sum(struct gtt_translator *t, struct gtt_reg sum,
                                   struct gtt_reg term, unsigned scale);

/* Loads an address register and returns it. */
enum gtt_addr gtt_emit_address(struct gtt_translator *t, enum gtt_addr addr, struct gtt_reg index);

/* Adds `index` to the first index of `reg`, through `addr` unless it is constant. */
struct gtt_reg gtt_indexed(struct gtt_translator *t, struct gtt_reg reg, nir_src index,
                           enum gtt_addr addr);

/* Gives `reg` the second index `base` + `index`. */
struct gtt_reg gtt_dimensioned(struct gtt_translator *t, struct gtt_reg reg, unsigned base,
                               nir_src index);

struct gtt_reg gtt_new_temp(struct gtt_translator *t, unsigned mask);
struct gtt_reg gtt_new_scalar(struct gtt_translator *t);
struct gtt_reg gtt_immediate(struct gtt_translator *t, uint32_t bits);

static inline unsigned
gtt_num_channels(const nir_def *def)
{
   return def->num_components * (def->bit_size == 64 ? 2 : 1);
}

static inline unsigned
gtt_num_regs(const nir_def *def)
{
   return DIV_ROUND_UP(gtt_num_channels(def), 4);
}

/* A mask of components of `def` as a mask of channels. */
unsigned gtt_channel_mask(const nir_def *def, unsigned components);

/* Register `part` of a value, to write and to read. */
struct gtt_reg gtt_dst(struct gtt_translator *t, const nir_def *def, unsigned part);
struct gtt_reg gtt_src(struct gtt_translator *t, const nir_def *def, unsigned part);

/* A copy of a bindless handle, in the .xy of a temporary. */
struct gtt_reg gtt_handle(struct gtt_translator *t, const nir_def *def);

/* One channel of a value, replicated. */
struct gtt_reg gtt_channel(struct gtt_translator *t, const nir_def *def, unsigned chan);

struct tgsi_full_declaration *gtt_declare(struct gtt_translator *t, enum tgsi_file_type file,
                                          unsigned first, unsigned count);
void gtt_set_property(struct gtt_translator *t, enum tgsi_property_name name, unsigned value);

/* Each of the rest is in the file of that name. Those that return bool say whether the
 * instruction was theirs.
 */

void gtt_translate_alu(struct gtt_translator *t, const nir_alu_instr *alu);

void gtt_declare_io(struct gtt_translator *t, struct pipe_stream_output_info *stream_output);
unsigned gtt_io_location(const struct gtt_translator *t, nir_intrinsic_instr *intr);
unsigned gtt_io_component(const struct gtt_translator *t, const nir_intrinsic_instr *intr);
enum tgsi_interpolate_loc gtt_declared_location(const struct gtt_io_slot *slot);
bool gtt_translate_io(struct gtt_translator *t, nir_intrinsic_instr *intr);

void gtt_declare_arrays(struct gtt_translator *t);
bool gtt_translate_array(struct gtt_translator *t, nir_intrinsic_instr *intr);

bool gtt_translate_constant(struct gtt_translator *t, nir_intrinsic_instr *intr);
void gtt_declare_constants(struct gtt_translator *t);

bool gtt_translate_memory(struct gtt_translator *t, nir_intrinsic_instr *intr);
void gtt_declare_memory(struct gtt_translator *t);

enum tgsi_texture_type gtt_texture_target(enum glsl_sampler_dim dim, bool is_array, bool is_shadow);
void gtt_translate_texture(struct gtt_translator *t, nir_tex_instr *tex);
void gtt_declare_samplers(struct gtt_translator *t);

void gtt_declare_properties(struct gtt_translator *t);

#endif
