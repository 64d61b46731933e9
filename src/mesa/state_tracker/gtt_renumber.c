/* SPDX-License-Identifier: MIT */

/* Makes the declarations say exactly what the instructions use. Temporaries,
 * arrays and immediates are numbered in order of first use, which drops the unused
 * ones, and the usage masks of inputs and arrays hold the channels accessed.
 */

#include "gtt_ir.h"

#include "pipe/p_state.h"
#include "util/ralloc.h"

struct renumber {
   struct gtt_shader *shader;
   struct util_dynarray old_arrays;
   struct util_dynarray old_immediates;
   /* New numbers plus one, by old number. */
   unsigned *temps;
   unsigned *arrays;
   unsigned *immediates;
   uint8_t input_masks[PIPE_MAX_SHADER_INPUTS];
   /* The channels read by an index that starts at this input. */
   uint8_t indexed_input_masks[PIPE_MAX_SHADER_INPUTS];
};

static void
renumber_array(struct renumber *state, struct gtt_reg *reg, unsigned channels)
{
   unsigned *id = &state->arrays[reg->array_id - 1];

   if (!*id) {
      const struct gtt_array *old =
         util_dynarray_element(&state->old_arrays, struct gtt_array, reg->array_id - 1);
      struct gtt_array array = {.length = old->length};

      util_dynarray_append(&state->shader->arrays, struct gtt_array, array);
      *id = gtt_num_arrays(state->shader);
   }
   reg->array_id = *id;
   gtt_array_of(state->shader, reg)->mask |= channels;
}

static void
renumber_immediate(struct renumber *state, struct gtt_reg *reg)
{
   unsigned *number = &state->immediates[reg->index];

   if (!*number) {
      struct gtt_immediate value =
         *util_dynarray_element(&state->old_immediates, struct gtt_immediate, reg->index);

      util_dynarray_append(&state->shader->immediates, struct gtt_immediate, value);
      *number = util_dynarray_num_elements(&state->shader->immediates, struct gtt_immediate);
   }
   reg->index = *number - 1;
}

static void
renumber_operand(struct renumber *state, const struct gtt_instr *instr, struct gtt_reg *reg)
{
   if (gtt_is_plain_temp(reg)) {
      if (!state->temps[reg->index])
         state->temps[reg->index] = ++state->shader->num_temps;
      reg->index = state->temps[reg->index] - 1;
   } else if (reg->file == TGSI_FILE_IMMEDIATE) {
      renumber_immediate(state, reg);
   } else if (reg->file == TGSI_FILE_TEMPORARY) {
      renumber_array(state, reg,
                     reg == &instr->dst ? reg->mask
                                        : gtt_channels_read(instr, reg, instr->dst.mask));
   } else if (reg->file == TGSI_FILE_INPUT) {
      uint8_t *masks = reg->addr ? state->indexed_input_masks : state->input_masks;
      masks[reg->index] |= gtt_channels_read(instr, reg, instr->dst.mask);
   }
}

/* Inputs are declared in order, and an index only reaches upwards. */
static void
narrow_input_masks(const struct renumber *state)
{
   unsigned indexed = 0;

   util_dynarray_foreach (&state->shader->declarations, struct tgsi_full_declaration, decl) {
      if (decl->Declaration.File == TGSI_FILE_INPUT) {
         indexed |= state->indexed_input_masks[decl->Range.First];
         decl->Declaration.UsageMask &= state->input_masks[decl->Range.First] | indexed;
      }
   }
}

void
gtt_renumber(struct gtt_shader *shader)
{
   void *mem_ctx = ralloc_context(NULL);
   unsigned num_immediates = util_dynarray_num_elements(&shader->immediates, struct gtt_immediate);
   struct renumber state = {
      .shader = shader,
      .old_arrays = shader->arrays,
      .old_immediates = shader->immediates,
      .temps = rzalloc_array(mem_ctx, unsigned, shader->num_temps),
      .arrays = rzalloc_array(mem_ctx, unsigned, gtt_num_arrays(shader)),
      .immediates = rzalloc_array(mem_ctx, unsigned, num_immediates),
   };

   shader->num_temps = 0;
   util_dynarray_init(&shader->arrays, shader);
   util_dynarray_init(&shader->immediates, shader);

   gtt_foreach_instr (instr, shader) {
      gtt_foreach_src (src, instr)
         renumber_operand(&state, instr, src);
      renumber_operand(&state, instr, &instr->dst);
   }
   narrow_input_masks(&state);
   ralloc_free(mem_ctx);
}
