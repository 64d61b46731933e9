/* SPDX-License-Identifier: MIT */

/* Makes an instruction write where its only reader, a MOV, would copy it to:
 *
 *    ADD TEMP[0].x, IN[0].xxxx, IN[1].yyyy
 *    MOV_SAT OUT[0].z, TEMP[0].xxxx    =>    ADD_SAT OUT[0].z, IN[0].xxxx, IN[1].yyyy
 *
 * The write moves up, so both must stand in one block with nothing between them
 * that reads or writes the new destination. A store to an output of a tessellation
 * control shader, which is shared memory, stays where it is.
 */

#include "gtt_ir.h"

#include "pipe/p_state.h"
#include "tgsi/tgsi_info.h"
#include "util/bitscan.h"
#include "util/ralloc.h"

struct reg_state {
   unsigned num_reads;
   unsigned num_writes;
   /* Positions plus one. */
   unsigned last_write;
   unsigned last_access[4];
};

struct merge_dests {
   struct gtt_shader *shader;
   struct reg_state *regs; /* the temporaries, then the outputs */
   unsigned block_start;
};

static struct reg_state *
state_of(const struct merge_dests *state, const struct gtt_reg *reg)
{
   if (gtt_is_plain_temp(reg))
      return &state->regs[reg->index];
   if (reg->file == TGSI_FILE_OUTPUT && !gtt_is_indexed(reg) &&
       state->shader->stage != MESA_SHADER_TESS_CTRL)
      return &state->regs[state->shader->num_temps + reg->index];
   return NULL;
}

static void
count_accesses(struct merge_dests *state)
{
   gtt_foreach_instr (instr, state->shader) {
      gtt_foreach_src (src, instr) {
         if (gtt_is_plain_temp(src))
            state->regs[src->index].num_reads++;
      }
      if (gtt_is_plain_temp(&instr->dst))
         state->regs[instr->dst.index].num_writes++;
   }
}

static void
record_access(struct merge_dests *state, const struct gtt_reg *reg, unsigned channels,
              unsigned position)
{
   struct reg_state *accessed = state_of(state, reg);

   if (accessed) {
      u_foreach_bit (chan, channels)
         accessed->last_access[chan] = position + 1;
   } else if (reg->file == TGSI_FILE_OUTPUT && gtt_is_indexed(reg)) {
      state->block_start = position + 1;
   }
}

static void
record_write(struct merge_dests *state, const struct gtt_instr *instr, unsigned position)
{
   record_access(state, &instr->dst, instr->dst.mask, position);
   if (gtt_is_plain_temp(&instr->dst))
      state->regs[instr->dst.index].last_write = position + 1;
}

/* Rewrites `producer` to do the work of `move` too, if its opcode allows. */
static bool
absorb_move(struct gtt_instr *producer, const struct gtt_instr *move)
{
   const uint8_t *swizzle = move->src[0].swizzle;
   bool componentwise = gtt_is_componentwise(producer);
   bool any_channel =
      componentwise || tgsi_get_opcode_info(producer->opcode)->output_mode == TGSI_OUTPUT_REPLICATE;

   if (move->saturate &&
       !(any_channel && tgsi_opcode_infer_dst_type(producer->opcode, 0) == TGSI_TYPE_FLOAT))
      return false;
   if (!any_channel && move->dst.mask != producer->dst.mask)
      return false;

   u_foreach_bit (chan, move->dst.mask) {
      if (!(producer->dst.mask & 1 << swizzle[chan]) || (!any_channel && swizzle[chan] != chan))
         return false;
   }

   if (componentwise) {
      gtt_foreach_src (src, producer)
         *src = gtt_swizzled(*src, swizzle[0], swizzle[1], swizzle[2], swizzle[3]);
   }
   producer->dst = move->dst;
   producer->saturate |= move->saturate;
   return true;
}

static bool
try_merge(struct merge_dests *state, struct gtt_instr *move)
{
   const struct gtt_reg *from = &move->src[0];
   const struct reg_state *dest = state_of(state, &move->dst);

   if (!dest || !gtt_is_plain_temp(from) || from->negate || from->absolute)
      return false;

   const struct reg_state *temp = &state->regs[from->index];
   if (temp->num_reads != 1 || temp->num_writes != 1 || temp->last_write <= state->block_start)
      return false;

   u_foreach_bit (chan, move->dst.mask) {
      if (dest->last_access[chan] > temp->last_write)
         return false;
   }

   unsigned position = temp->last_write - 1;
   struct gtt_instr *producer = gtt_instr_at(state->shader, position);
   if (!absorb_move(producer, move))
      return false;

   record_write(state, producer, position);
   gtt_remove_instr(move);
   return true;
}

void
gtt_merge_dests(struct gtt_shader *shader)
{
   struct merge_dests state = {
      .shader = shader,
      .regs = rzalloc_array(NULL, struct reg_state, shader->num_temps + PIPE_MAX_SHADER_OUTPUTS),
   };

   count_accesses(&state);

   for (unsigned i = 0; i < gtt_num_instrs(shader); i++) {
      struct gtt_instr *instr = gtt_instr_at(shader, i);

      if (instr->opcode == TGSI_OPCODE_MOV && try_merge(&state, instr))
         continue;
      if (gtt_is_control_flow(instr) || instr->opcode == TGSI_OPCODE_EMIT)
         state.block_start = i + 1;

      gtt_foreach_src (src, instr) {
         if (src->file == TGSI_FILE_TEMPORARY || src->file == TGSI_FILE_OUTPUT)
            record_access(&state, src, gtt_channels_read(instr, src, instr->dst.mask), i);
      }
      record_write(&state, instr, i);
   }
   ralloc_free(state.regs);
}
