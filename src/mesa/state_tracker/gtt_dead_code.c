/* SPDX-License-Identifier: MIT */

/* Removes the channels of results that nothing needs, and instructions left
 * without any.
 *
 * First a write that is overwritten unread within its block goes. Then liveness
 * spreads from side effects to every write of each channel read, so values that
 * only feed themselves round a loop go too.
 *
 * A store to an output of a tessellation control shader is never dead: other
 * invocations may read it.
 */

#include "gtt_ir.h"

#include "pipe/p_state.h"
#include "util/bitscan.h"
#include "util/ralloc.h"

#define NO_SLOT UINT_MAX

/* A temporary, an array, an address register or an output. */
struct slot {
   unsigned last_write; /* position plus one */
   unsigned block;      /* in which `overwritten` holds */
   uint8_t overwritten;
   uint8_t live;
};

struct dead_code {
   struct gtt_shader *shader;
   struct slot *slots;
   unsigned first_addr_slot;
   unsigned first_output_slot;
   unsigned *previous_write; /* by position: the write before it to the same slot */
   uint8_t *needed;          /* by position: the channels of the result */
   struct util_dynarray worklist;
};

static unsigned
slot_of(const struct dead_code *state, const struct gtt_reg *reg)
{
   switch (reg->file) {
   case TGSI_FILE_TEMPORARY:
      return reg->array_id ? state->shader->num_temps + reg->array_id - 1 : reg->index;
   case TGSI_FILE_ADDRESS:
      return state->first_addr_slot + reg->index;
   case TGSI_FILE_OUTPUT:
      if (state->shader->stage == MESA_SHADER_TESS_CTRL || gtt_is_indexed(reg))
         return NO_SLOT;
      return state->first_output_slot + reg->index;
   default:
      return NO_SLOT;
   }
}

typedef void (*read_visitor)(struct dead_code *state, unsigned slot, unsigned channels);

static inline void
visit_addresses(struct dead_code *state, const struct gtt_reg *reg, read_visitor visit)
{
   if (reg->addr)
      visit(state, state->first_addr_slot + reg->addr - GTT_ADDR_INDEX, TGSI_WRITEMASK_X);
   if (reg->dimension_addr)
      visit(state, state->first_addr_slot + reg->dimension_addr - GTT_ADDR_INDEX, TGSI_WRITEMASK_X);
}

static inline void
visit_reads(struct dead_code *state, struct gtt_instr *instr, unsigned dst_mask, read_visitor visit)
{
   visit_addresses(state, &instr->dst, visit);
   gtt_foreach_src (src, instr) {
      unsigned slot = slot_of(state, src);

      visit_addresses(state, src, visit);
      if (slot != NO_SLOT)
         visit(state, slot, gtt_channels_read(instr, src, dst_mask));
   }
}

/* The halves of a double stay together. */
static unsigned
whole_values(const struct gtt_instr *instr, unsigned channels)
{
   bool pairs_channels = instr->opcode >= TGSI_OPCODE_F2D;
   return pairs_channels && channels ? instr->dst.mask : channels;
}

static void
keep_earlier_write(struct dead_code *state, unsigned slot, unsigned channels)
{
   state->slots[slot].overwritten &= ~channels;
}

static bool
may_read_any_output(const struct gtt_instr *instr)
{
   for (unsigned i = 0; i < instr->num_srcs; i++) {
      if (instr->src[i].file == TGSI_FILE_OUTPUT && gtt_is_indexed(&instr->src[i]))
         return true;
   }
   return instr->opcode == TGSI_OPCODE_EMIT;
}

static void
remove_overwritten(struct dead_code *state)
{
   unsigned block = 1;

   util_dynarray_foreach_reverse (&state->shader->instrs, struct gtt_instr, instr) {
      unsigned index = slot_of(state, &instr->dst);

      if (index != NO_SLOT && !instr->dst.array_id && !instr->is_memory) {
         struct slot *slot = &state->slots[index];
         unsigned overwritten = slot->block == block ? slot->overwritten : 0;

         slot->block = block;
         slot->overwritten = overwritten | instr->dst.mask;
         instr->dst.mask = whole_values(instr, instr->dst.mask & ~overwritten);
         if (!instr->dst.mask)
            gtt_remove_instr(instr);
      }
      if (gtt_is_control_flow(instr) || may_read_any_output(instr))
         block++;
      visit_reads(state, instr, instr->dst.mask, keep_earlier_write);
   }
}

static void
mark_needed(struct dead_code *state, unsigned position, unsigned channels)
{
   if (channels & ~state->needed[position]) {
      state->needed[position] |= channels;
      util_dynarray_append(&state->worklist, unsigned, position);
   }
}

static void
mark_live(struct dead_code *state, unsigned index, unsigned channels)
{
   struct slot *slot = &state->slots[index];

   if (!(channels & ~slot->live))
      return;

   slot->live |= channels;
   for (unsigned write = slot->last_write; write--; write = state->previous_write[write]) {
      const struct gtt_instr *instr = gtt_instr_at(state->shader, write);
      mark_needed(state, write, whole_values(instr, instr->dst.mask & channels));
   }
}

static void
remove_unneeded(struct dead_code *state)
{
   unsigned count = gtt_num_instrs(state->shader);

   for (unsigned i = 0; i < count; i++) {
      const struct gtt_instr *instr = gtt_instr_at(state->shader, i);

      if (gtt_has_side_effects(instr)) {
         mark_needed(state, i, instr->dst.mask);
      } else {
         struct slot *slot = &state->slots[slot_of(state, &instr->dst)];
         state->previous_write[i] = slot->last_write;
         slot->last_write = i + 1;
      }
   }

   while (state->worklist.size) {
      unsigned position = util_dynarray_pop(&state->worklist, unsigned);
      visit_reads(state, gtt_instr_at(state->shader, position), state->needed[position], mark_live);
   }

   unsigned kept = 0;
   for (unsigned i = 0; i < count; i++) {
      struct gtt_instr *instr = gtt_instr_at(state->shader, i);

      if (state->needed[i] && instr->opcode != TGSI_OPCODE_NOP) {
         instr->dst.mask = state->needed[i];
         *gtt_instr_at(state->shader, kept++) = *instr;
      }
   }
   state->shader->instrs.size = kept * sizeof(struct gtt_instr);
}

void
gtt_dead_code(struct gtt_shader *shader)
{
   void *mem_ctx = ralloc_context(NULL);
   unsigned first_addr_slot = shader->num_temps + gtt_num_arrays(shader);
   unsigned first_output_slot = first_addr_slot + GTT_NUM_ADDRS;
   struct dead_code state = {
      .shader = shader,
      .slots = rzalloc_array(mem_ctx, struct slot, first_output_slot + PIPE_MAX_SHADER_OUTPUTS),
      .first_addr_slot = first_addr_slot,
      .first_output_slot = first_output_slot,
      .previous_write = ralloc_array(mem_ctx, unsigned, gtt_num_instrs(shader)),
      .needed = rzalloc_array(mem_ctx, uint8_t, gtt_num_instrs(shader)),
   };

   util_dynarray_init(&state.worklist, mem_ctx);
   remove_overwritten(&state);
   remove_unneeded(&state);
   ralloc_free(mem_ctx);
}
