/* SPDX-License-Identifier: MIT */

/* Makes the readers of a MOV read its source, channel by channel:
 *
 *    MOV TEMP[0].xy, -IN[0].zwww
 *    ADD OUT[0], TEMP[0].yxxx, IN[1]    =>    ADD OUT[0], -IN[0].wzzz, IN[1]
 *
 * A copy holds at a read if it dominates the read and neither its destination,
 * its source nor the address registers of either index of the source can have
 * been written since. Every channel knows its last and its next write in program
 * order, which answers that in constant time: nothing is ever invalidated.
 *
 * The outputs of a tessellation control shader are memory that other invocations
 * write, so there a read of one is never moved.
 */

#include "gtt_scopes.h"

#include "tgsi/tgsi_info.h"
#include "util/bitscan.h"
#include "util/ralloc.h"

#define NO_SLOT UINT_MAX

/* Positions plus one, or zero for none. */
struct writes {
   unsigned last[4];
   unsigned next[4];
};

struct copy_prop {
   struct gtt_shader *shader;
   struct gtt_scopes walk;
   /* A slot stands for all the registers that may alias: a temporary, an array, an address
    * register or the outputs.
    */
   struct writes *slots;
   unsigned first_array_slot;
   unsigned first_addr_slot;
   unsigned output_slot;
   unsigned (*following_write)[4]; /* by position: the next write to the same channel */
   uint8_t *num_readers;           /* by temporary, counting up to two */
   bool forwards_outputs;
};

static unsigned
slot_of(const struct copy_prop *state, const struct gtt_reg *reg)
{
   switch (reg->file) {
   case TGSI_FILE_TEMPORARY:
      return reg->array_id ? state->first_array_slot + reg->array_id - 1 : reg->index;
   case TGSI_FILE_ADDRESS:
      return state->first_addr_slot + reg->index;
   case TGSI_FILE_OUTPUT:
      return state->output_slot;
   default:
      return NO_SLOT;
   }
}

/* EMIT leaves all outputs undefined, which counts as writing them. */
static unsigned
written_slot(const struct copy_prop *state, const struct gtt_instr *instr, unsigned *mask)
{
   bool is_emit = instr->opcode == TGSI_OPCODE_EMIT;

   *mask = is_emit ? TGSI_WRITEMASK_XYZW : instr->dst.mask;
   return is_emit ? state->output_slot : slot_of(state, &instr->dst);
}

static void
chain_writes(struct copy_prop *state)
{
   for (unsigned i = gtt_num_instrs(state->shader); i-- > 0;) {
      struct gtt_instr *instr = gtt_instr_at(state->shader, i);
      unsigned mask;
      unsigned slot = written_slot(state, instr, &mask);

      gtt_foreach_src (src, instr) {
         if (gtt_is_plain_temp(src) && state->num_readers[src->index] < 2)
            state->num_readers[src->index]++;
      }
      if (slot == NO_SLOT)
         continue;

      u_foreach_bit (chan, mask) {
         state->following_write[i][chan] = state->slots[slot].next[chan];
         state->slots[slot].next[chan] = i + 1;
      }
   }
}

static void
pass_write(struct copy_prop *state, const struct gtt_instr *instr, unsigned position)
{
   unsigned mask;
   unsigned slot = written_slot(state, instr, &mask);

   if (slot == NO_SLOT)
      return;

   u_foreach_bit (chan, mask) {
      state->slots[slot].last[chan] = position + 1;
      state->slots[slot].next[chan] = state->following_write[position][chan];
   }
}

/* `loop` is the outermost loop that was entered since: its later writes come round again. */
static bool
unwritten_since(const struct copy_prop *state, unsigned slot, unsigned chan, unsigned position,
                const struct gtt_scope *loop)
{
   if (slot == NO_SLOT)
      return true;

   const struct writes *writes = &state->slots[slot];
   return writes->last[chan] <= position &&
          !(loop && writes->next[chan] && writes->next[chan] <= loop->last);
}

static bool
address_unwritten_since(const struct copy_prop *state, enum gtt_addr addr, unsigned position,
                        const struct gtt_scope *loop)
{
   return !addr ||
          unwritten_since(state, state->first_addr_slot + addr - GTT_ADDR_INDEX, 0, position, loop);
}

/* Some operands are fetched from memory at each use, and must not be fetched more often. */
static bool
is_worth_forwarding(const struct copy_prop *state, const struct gtt_instr *copy, bool enters_loop)
{
   const struct gtt_reg *from = &copy->src[0];

   if (gtt_is_array_element(from))
      return !enters_loop && state->num_readers[copy->dst.index] == 1;
   return !enters_loop ||
          !(gtt_is_indexed(from) || (from->file == TGSI_FILE_INPUT && from->has_dimension));
}

/* The operand that a channel of a temporary is a copy of, or NULL. */
static const struct gtt_reg *
find_copy(const struct copy_prop *state, unsigned temp, unsigned chan)
{
   unsigned position = state->slots[temp].last[chan];
   if (position-- == 0)
      return NULL;

   const struct gtt_instr *copy = gtt_instr_at(state->shader, position);
   const struct gtt_reg *from = &copy->src[0];
   if (copy->opcode != TGSI_OPCODE_MOV || copy->saturate ||
       (from->file == TGSI_FILE_OUTPUT && !state->forwards_outputs) ||
       !gtt_scopes_dominates(&state->walk, position))
      return NULL;

   const struct gtt_scope *loop =
      gtt_scopes_loop_below(&state->walk, gtt_scope_at(&state->walk, position)->loop_depth);
   bool holds = unwritten_since(state, temp, chan, position + 1, loop) &&
                unwritten_since(state, slot_of(state, from), from->swizzle[chan], position, loop) &&
                address_unwritten_since(state, from->addr, position, loop) &&
                address_unwritten_since(state, from->dimension_addr, position, loop);

   return holds && is_worth_forwarding(state, copy, loop != NULL) ? from : NULL;
}

static bool
accepts(const struct gtt_instr *instr, const struct gtt_reg *src, const struct gtt_reg *from)
{
   unsigned src_index = src - instr->src;
   bool has_modifier = from->negate || from->absolute;

   if (instr->has_offset && src_index == instr->num_srcs - 1u)
      return !has_modifier && (from->file == TGSI_FILE_IMMEDIATE || gtt_is_plain_temp(from));
   if (!has_modifier || instr->opcode == TGSI_OPCODE_MOV)
      return true;

   /* A modifier acts on the type of the operand that it stands on. */
   enum tgsi_output_mode mode = tgsi_get_opcode_info(instr->opcode)->output_mode;
   return (gtt_is_componentwise(instr) || mode == TGSI_OUTPUT_REPLICATE) &&
          instr->opcode != TGSI_OPCODE_UCMP &&
          tgsi_opcode_infer_src_type(instr->opcode, src_index) == TGSI_TYPE_FLOAT;
}

static void
forward_operand(struct copy_prop *state, const struct gtt_instr *instr, struct gtt_reg *src)
{
   const struct gtt_reg *first = NULL;
   uint8_t swizzle[4] = {0};

   u_foreach_bit (i, gtt_swizzle_read(instr, src, instr->dst.mask)) {
      unsigned chan = src->swizzle[i];
      const struct gtt_reg *from = find_copy(state, src->index, chan);

      if (!from || (first && first != from && !gtt_same_operand(first, from)))
         return;
      if (!first) {
         first = from;
         memset(swizzle, from->swizzle[chan], sizeof(swizzle));
      }
      swizzle[i] = from->swizzle[chan];
   }
   if (!first)
      return;

   struct gtt_reg result = *first;
   memcpy(result.swizzle, swizzle, sizeof(swizzle));
   result.absolute |= src->absolute;
   result.negate = src->negate != (first->negate && !src->absolute);
   if (accepts(instr, src, first))
      *src = result;
}

void
gtt_copy_prop(struct gtt_shader *shader, enum glsl_to_tgsi_copy_prop mode)
{
   bool is_control = shader->stage == MESA_SHADER_TESS_CTRL;
   bool is_unsafe = is_control && mode == GLSL_TO_TGSI_COPY_PROP_UNSAFE_TCS;

   if (mode == GLSL_TO_TGSI_COPY_PROP_NO_TESS &&
       (is_control || shader->stage == MESA_SHADER_TESS_EVAL))
      return;

   void *mem_ctx = ralloc_context(NULL);
   unsigned count = gtt_num_instrs(shader);
   unsigned first_addr_slot = shader->num_temps + gtt_num_arrays(shader);
   unsigned last_slot = first_addr_slot + GTT_NUM_ADDRS;
   struct copy_prop state = {
      .shader = shader,
      .slots = rzalloc_array(mem_ctx, struct writes, last_slot + 1),
      .first_array_slot = shader->num_temps,
      .first_addr_slot = first_addr_slot,
      .output_slot = is_unsafe ? NO_SLOT : last_slot,
      .following_write = ralloc_array_size(mem_ctx, sizeof(unsigned[4]), count),
      .num_readers = rzalloc_array(mem_ctx, uint8_t, shader->num_temps),
      .forwards_outputs = is_unsafe || (!is_control && mode != GLSL_TO_TGSI_COPY_PROP_NO_OUTPUTS),
   };

   gtt_scopes_init(&state.walk, mem_ctx, shader);
   chain_writes(&state);

   for (unsigned i = 0; i < count; i++) {
      struct gtt_instr *instr = gtt_instr_at(shader, i);

      gtt_scopes_visit(&state.walk, instr, i);
      gtt_foreach_src (src, instr) {
         if (gtt_is_plain_temp(src) && !gtt_is_handle(instr, src))
            forward_operand(&state, instr, src);
      }
      pass_write(&state, instr, i);
   }
   ralloc_free(mem_ctx);
}
