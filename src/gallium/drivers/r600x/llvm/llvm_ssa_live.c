/* SPDX-License-Identifier: MIT */

/* Marks, channel by channel, what the shader's effects depend on. An if or a
 * loop is live only when something inside it, or one of its phis, is.
 */

#include "llvm_ssa.h"

#include "tgsi/tgsi_info.h"
#include "util/ralloc.h"

struct marker {
   struct ssa *ssa;
   /* Live definitions whose own operands are not marked yet. */
   uint32_t *pending;
   unsigned num_pending;
};

static void
mark_def(struct marker *m, uint32_t def)
{
   if (!m->ssa->defs[def].live) {
      m->ssa->defs[def].live = true;
      m->pending[m->num_pending++] = def;
   }
}

static void
mark_sources(struct marker *m, unsigned index, unsigned dst_mask)
{
   const struct tgsi_full_instruction *inst = &m->ssa->shader->instructions[index];
   const struct ssa_operand *operands = ssa_operands(m->ssa, index);

   for (unsigned i = 0; i < inst->Instruction.NumSrcRegs; i++) {
      const unsigned mask = r600x_tgsi_source_mask(inst, i, dst_mask);

      u_foreach_bit (chan, r600x_tgsi_swizzle_mask(&inst->Src[i].Register, mask))
         mark_def(m, operands[i].chan[chan]);
   }
}

static void mark_instr(struct marker *m, unsigned index);

/* Marks what an instruction needs whichever of its channels are used. */
static void
mark_common_operands(struct marker *m, unsigned index)
{
   const struct ssa *ssa = m->ssa;
   const struct tgsi_full_instruction *inst = &ssa->shader->instructions[index];
   const enum tgsi_opcode opcode = inst->Instruction.Opcode;
   const struct ssa_operand *operands = ssa_operands(ssa, index);
   const unsigned dst = inst->Instruction.NumSrcRegs;

   for (unsigned i = 0; ssa->shader->indirect_files && i <= dst; i++) {
      mark_def(m, operands[i].index);
      mark_def(m, operands[i].dimension);
   }
   if (inst->Texture.NumOffsets || opcode == TGSI_OPCODE_EMIT) {
      for (unsigned chan = 0; chan < 4; chan++)
         mark_def(m, operands[dst + 1].chan[chan]);
   }

   /* A geometry shader's outputs count only where it emits them. */
   const bool is_geometry = ssa->shader->stage == PIPE_SHADER_GEOMETRY;
   if (opcode == TGSI_OPCODE_EMIT || (opcode == TGSI_OPCODE_END && !is_geometry)) {
      for (unsigned i = 0; i < 4 * ssa->shader->file_size[TGSI_FILE_OUTPUT]; i++)
         mark_def(m, ssa->refs[ssa->instrs[index].outputs + i]);
   } else if (opcode == TGSI_OPCODE_IF || opcode == TGSI_OPCODE_UIF) {
      mark_sources(m, index, 0);
   } else if (opcode == TGSI_OPCODE_BGNLOOP) {
      for (unsigned i = 0; i < 2; i++) {
         ssa_foreach_edge (edge, ssa, &ssa->merges[ssa->instrs[index].merge + i])
            mark_instr(m, ssa->edges[edge].instr);
      }
   }
}

static void
mark_instr(struct marker *m, unsigned index)
{
   struct ssa_instr *instrs = m->ssa->instrs;

   for (; index != SSA_NO_INSTR && !instrs[index].live; index = instrs[index].parent) {
      instrs[index].live = true;
      mark_common_operands(m, index);
   }
}

static void
mark_channels(struct marker *m, unsigned index, unsigned mask)
{
   m->ssa->instrs[index].live_mask |= mask;
   mark_instr(m, index);
   mark_sources(m, index, mask);
}

static void
mark_operands_of(struct marker *m, uint32_t def)
{
   struct ssa *ssa = m->ssa;
   const uint32_t owner = ssa->defs[def].owner;

   switch (ssa->defs[def].kind) {
   case SSA_RESULT: {
      /* Take the channels that are pending along with this one. */
      const struct ssa_def *results = &ssa->defs[ssa->instrs[owner].result];
      const unsigned live =
         results[0].live | results[1].live << 1 | results[2].live << 2 | results[3].live << 3;

      if (live & ~ssa->instrs[owner].live_mask)
         mark_channels(m, owner, live & ~ssa->instrs[owner].live_mask);
      break;
   }
   case SSA_PHI:
      ssa->has_live_phis = true;
      mark_instr(m, ssa->merges[owner].instr);
      ssa_foreach_edge (edge, ssa, &ssa->merges[owner])
         mark_def(m, ssa_incoming(ssa, edge, def));
      break;
   case SSA_PICK:
      mark_def(m, ssa->picks[owner].index);
      mark_def(m, ssa->picks[owner].equal);
      mark_def(m, ssa->picks[owner].other);
      break;
   }
}

static void
mark_effects(struct marker *m, unsigned index)
{
   const struct tgsi_full_instruction *inst = &m->ssa->shader->instructions[index];
   const struct tgsi_full_src_register dst = r600x_tgsi_dst_as_src(&inst->Dst[0]);
   const enum tgsi_opcode opcode = inst->Instruction.Opcode;
   const enum r600x_op_class class = r600x_tgsi_op_class(opcode);

   if (dst.Register.File != TGSI_FILE_NULL && !ssa_tracks(m->ssa, &dst)) {
      mark_channels(m, index, inst->Dst[0].Register.WriteMask);
   } else if (class == R600X_OP_KILL || class == R600X_OP_EMIT || class == R600X_OP_BARRIER ||
              opcode == TGSI_OPCODE_DEMOTE || opcode == TGSI_OPCODE_END ||
              (class == R600X_OP_MEMORY && tgsi_get_opcode_info(opcode)->is_store)) {
      mark_channels(m, index, 0);
   }
}

void
ssa_mark_live(struct ssa *ssa)
{
   struct marker m = {ssa, ralloc_array(ssa, uint32_t, ssa->num_defs), 0};

   for (unsigned i = 0; i < ssa->shader->num_instructions; i++) {
      /* An instruction that nothing reaches was given no definitions. */
      if (ssa->instrs[i].first_def)
         mark_effects(&m, i);
   }
   while (m.num_pending)
      mark_operands_of(&m, m.pending[--m.num_pending]);
   ralloc_free(m.pending);
}
