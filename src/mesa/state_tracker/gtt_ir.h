/* SPDX-License-Identifier: MIT */

/* TGSI in a form that passes can edit: a flat array of fixed-size instructions,
 * with room for more temporaries than tokens can number.
 */

#ifndef GTT_IR_H
#define GTT_IR_H

#include "compiler/shader_enums.h"
#include "tgsi/tgsi_parse.h"
#include "util/u_dynarray.h"

#include "glsl_to_tgsi.h"

/* Four operands and a texel offset. */
#define GTT_MAX_SRCS 5

/* The x channel of ADDR[n] is GTT_ADDR_INDEX + n. */
enum gtt_addr {
   GTT_ADDR_NONE,
   GTT_ADDR_INDEX,
   GTT_ADDR_DIMENSION,
   GTT_ADDR_RESOURCE,
};

#define GTT_NUM_ADDRS 3

struct gtt_reg {
   /* For a temporary with an array_id, the element within that array. */
   int32_t index;
   uint16_t array_id;
   uint16_t dimension;
   uint8_t swizzle[4]; /* sources only */
   uint8_t file;
   uint8_t mask; /* destinations only */
   uint8_t addr : 2;
   uint8_t dimension_addr : 2;
   bool has_dimension : 1;
   bool negate : 1;
   bool absolute : 1;
};

struct gtt_instr {
   uint8_t opcode; /* NOP once removed */
   uint8_t num_srcs;
   uint8_t target; /* of a texture or image */
   uint8_t return_type;
   uint16_t format;
   uint8_t qualifier;
   bool saturate : 1;
   bool precise : 1;
   bool is_memory : 1;
   bool has_offset : 1; /* the last source is a texel offset */
   bool has_handle : 1; /* a temporary stands for the sampler or image; see gtt_is_handle() */
   struct gtt_reg dst;  /* in the NULL file if there is none */
   struct gtt_reg src[GTT_MAX_SRCS];
};

struct gtt_array {
   unsigned length;
   unsigned mask;
};

struct gtt_immediate {
   uint32_t bits[4];
};

struct gtt_property {
   enum tgsi_property_name name;
   unsigned value;
};

/* A ralloc context. */
struct gtt_shader {
   gl_shader_stage stage;
   unsigned num_temps;
   struct util_dynarray instrs;       /* gtt_instr */
   struct util_dynarray arrays;       /* gtt_array, by array_id - 1 */
   struct util_dynarray immediates;   /* gtt_immediate */
   struct util_dynarray properties;   /* gtt_property */
   struct util_dynarray declarations; /* tgsi_full_declaration, less TEMP and ADDR */
};

struct gtt_shader *gtt_shader_create(gl_shader_stage stage);

static inline unsigned
gtt_num_instrs(const struct gtt_shader *shader)
{
   return util_dynarray_num_elements(&shader->instrs, struct gtt_instr);
}

static inline unsigned
gtt_num_arrays(const struct gtt_shader *shader)
{
   return util_dynarray_num_elements(&shader->arrays, struct gtt_array);
}

static inline struct gtt_instr *
gtt_instr_at(const struct gtt_shader *shader, unsigned position)
{
   return util_dynarray_element(&shader->instrs, struct gtt_instr, position);
}

static inline struct gtt_array *
gtt_array_of(const struct gtt_shader *shader, const struct gtt_reg *reg)
{
   return util_dynarray_element(&shader->arrays, struct gtt_array, reg->array_id - 1);
}

#define gtt_foreach_instr(instr, shader)                                                           \
   util_dynarray_foreach (&(shader)->instrs, struct gtt_instr, instr)

#define gtt_foreach_src(reg, instr)                                                                \
   for (struct gtt_reg *reg = (instr)->src; reg < (instr)->src + (instr)->num_srcs; reg++)

static inline struct gtt_reg
gtt_reg(enum tgsi_file_type file, int index)
{
   return (struct gtt_reg){.file = file, .index = index, .swizzle = {0, 1, 2, 3}, .mask = 0xf};
}

static inline struct gtt_reg
gtt_masked(struct gtt_reg reg, unsigned mask)
{
   reg.mask = mask;
   return reg;
}

static inline struct gtt_reg
gtt_swizzled(struct gtt_reg reg, unsigned x, unsigned y, unsigned z, unsigned w)
{
   struct gtt_reg result = reg;
   result.swizzle[0] = reg.swizzle[x];
   result.swizzle[1] = reg.swizzle[y];
   result.swizzle[2] = reg.swizzle[z];
   result.swizzle[3] = reg.swizzle[w];
   return result;
}

static inline struct gtt_reg
gtt_scalar(struct gtt_reg reg, unsigned chan)
{
   return gtt_swizzled(reg, chan, chan, chan, chan);
}

static inline struct gtt_reg
gtt_negated(struct gtt_reg reg)
{
   reg.negate = !reg.negate;
   return reg;
}

static inline bool
gtt_is_plain_temp(const struct gtt_reg *reg)
{
   return reg->file == TGSI_FILE_TEMPORARY && !reg->array_id;
}

static inline bool
gtt_is_array_element(const struct gtt_reg *reg)
{
   return reg->file == TGSI_FILE_TEMPORARY && reg->array_id;
}

static inline bool
gtt_is_indexed(const struct gtt_reg *reg)
{
   return reg->addr || reg->dimension_addr;
}

static inline void
gtt_remove_instr(struct gtt_instr *instr)
{
   instr->opcode = TGSI_OPCODE_NOP;
   instr->num_srcs = 0;
   instr->dst = gtt_reg(TGSI_FILE_NULL, 0);
}

/* The handle of a STORE is a third source, until it is written as the destination. */
static inline bool
gtt_is_handle(const struct gtt_instr *instr, const struct gtt_reg *src)
{
   if (!instr->has_handle)
      return false;
   if (instr->is_memory && instr->opcode != TGSI_OPCODE_STORE)
      return src == instr->src;
   return src == &instr->src[instr->num_srcs - 1 - instr->has_offset];
}

/* Equal but for swizzle and mask. */
bool gtt_same_operand(const struct gtt_reg *a, const struct gtt_reg *b);

/* Each result channel depends on that channel of every operand alone. */
bool gtt_is_componentwise(const struct gtt_instr *instr);
bool gtt_is_control_flow(const struct gtt_instr *instr);
bool gtt_has_side_effects(const struct gtt_instr *instr);

/* The places of the swizzle of `src` that the result channels `dst_mask` depend on. */
unsigned gtt_swizzle_read(const struct gtt_instr *instr, const struct gtt_reg *src,
                          unsigned dst_mask);

/* The same as channels of the register. */
unsigned gtt_channels_read(const struct gtt_instr *instr, const struct gtt_reg *src,
                           unsigned dst_mask);

/* The passes, in the order in which they run. */
void gtt_copy_prop(struct gtt_shader *shader, enum glsl_to_tgsi_copy_prop mode);
void gtt_dead_code(struct gtt_shader *shader);
void gtt_merge_dests(struct gtt_shader *shader);
void gtt_merge_registers(struct gtt_shader *shader);
void gtt_renumber(struct gtt_shader *shader);

/* Returns tokens to free(), or NULL and the name of the limit that is exceeded. */
struct tgsi_token *gtt_write_tokens(const struct gtt_shader *shader, const char **limit);

#endif
