/* SPDX-License-Identifier: MIT */

/* Walks the if/loop tree, and turns each construct into branches and phis, into
 * selects, or into copies of its body, as planned. Every block that it makes is
 * reachable: where one side of an if jumps away, the other follows the if.
 */

#include "llvm_translator.h"

/* How a span ends: the index of a BRK or CONT, or this. */
#define FALLS_THROUGH SSA_NO_INSTR

/* A block that edges lead to. Its phis are made with the first edge. */
struct target {
   LLVMBasicBlockRef block;
   const struct ssa_merge *merge;
   bool reached;
};

struct llvm_loop {
   struct target header, exit;
   /* While unrolling: the IF that decides whether to leave, and its condition in this pass. */
   unsigned test;
   bool test_holds;
};

static unsigned emit_span(struct translator *t, struct ssa_span span);

static LLVMValueRef
incoming(const struct translator *t, uint32_t edge, uint32_t phi)
{
   return edge ? t->values[ssa_incoming(t->ssa, edge, phi)] : NULL;
}

/* Follows an edge that needs no branch. Phis may read each other. */
static void
assign_phis(struct translator *t, const struct ssa_merge *merge, uint32_t edge)
{
   LLVMValueRef *staged = &t->values[t->ssa->num_defs];

   ssa_foreach_phi (phi, merge)
      staged[phi - merge->first_phi] = incoming(t, edge, phi);
   memcpy((void *)&t->values[merge->first_phi], (const void *)staged,
          merge->num_phis * sizeof(*staged));
}

static void
create_phis(struct translator *t, const struct target *target)
{
   struct r600x_llvm *ll = t->ll;
   const LLVMTypeRef types[] = {[SSA_FLOAT] = ll->f32, [SSA_INT] = ll->i32, [SSA_BOOL] = ll->i1};
   LLVMBasicBlockRef current = LLVMGetInsertBlock(ll->builder);

   LLVMPositionBuilderAtEnd(ll->builder, target->block);
   ssa_foreach_phi (phi, target->merge) {
      if (t->ssa->defs[phi].live)
         t->values[phi] = LLVMBuildPhi(ll->builder, types[t->ssa->defs[phi].type], "");
   }
   LLVMPositionBuilderAtEnd(ll->builder, current);
}

static void
branch_to(struct translator *t, struct target *target, uint32_t edge)
{
   LLVMBasicBlockRef from = LLVMGetInsertBlock(t->ll->builder);

   if (!target->reached)
      create_phis(t, target);
   target->reached = true;

   ssa_foreach_phi (phi, target->merge) {
      if (t->ssa->defs[phi].live) {
         LLVMValueRef value = llvm_cast(t->ll, incoming(t, edge, phi), LLVMTypeOf(t->values[phi]));
         LLVMAddIncoming(t->values[phi], &value, &from, 1);
      }
   }
   LLVMBuildBr(t->ll->builder, target->block);
}

/* Ends a span with its jump, or else with a branch along `edge`. */
static enum r600x_jump
close_span(struct translator *t, unsigned end, struct target *target, uint32_t edge)
{
   if (end == FALLS_THROUGH) {
      branch_to(t, target, edge);
      return R600X_JUMP_NONE;
   }

   const bool breaks = t->shader->instructions[end].Instruction.Opcode == TGSI_OPCODE_BRK;
   branch_to(t, breaks ? &t->loop->exit : &t->loop->header, t->ssa->instrs[end].edge);
   return breaks ? R600X_JUMP_BREAK : R600X_JUMP_CONTINUE;
}

/* Side 0 runs when the condition holds. */
static unsigned
emit_side(struct translator *t, unsigned index, unsigned side)
{
   return emit_span(t, side ? ssa_else_span(t->ssa, index) : ssa_first_span(t->ssa, index));
}

static unsigned
emit_only_side(struct translator *t, unsigned index, unsigned side)
{
   const struct ssa_merge *merge = &t->ssa->merges[t->ssa->instrs[index].merge];
   const unsigned end = emit_side(t, index, side);

   if (end == FALLS_THROUGH)
      assign_phis(t, merge, merge->edges[side]);
   return end;
}

static void
emit_flattened(struct translator *t, unsigned index, LLVMValueRef condition)
{
   const struct ssa_merge *merge = &t->ssa->merges[t->ssa->instrs[index].merge];
   const struct llvm_guard *outer = t->guard;
   struct llvm_guard guard = {outer, condition, false};

   t->guard = &guard;
   emit_side(t, index, 0);
   guard.inverted = true;
   emit_side(t, index, 1);
   t->guard = outer;

   ssa_foreach_phi (phi, merge) {
      if (!t->ssa->defs[phi].live)
         continue;

      LLVMValueRef then = incoming(t, merge->edges[0], phi);
      LLVMValueRef other = incoming(t, merge->edges[1], phi);
      if (then && other)
         t->values[phi] = r600x_llvm_select(t->ll, condition, then, other);
      else
         t->values[phi] = then ? then : other;
   }
}

static void
close_empty_else(struct translator *t, enum r600x_jump jump, struct llvm_if blocks)
{
   llvm_next_block(t->ll, jump, R600X_FLOW_ELSE, blocks.else_block);
   LLVMBuildBr(t->ll->builder, blocks.join);
   llvm_next_block(t->ll, R600X_JUMP_NONE, R600X_FLOW_ENDIF, blocks.join);
}

static unsigned
emit_branches(struct translator *t, unsigned index, LLVMValueRef condition)
{
   const struct ssa_instr *instr = &t->ssa->instrs[index];
   const struct ssa_merge *merge = &t->ssa->merges[instr->merge];
   /* Start with the side that jumps, or that has any code. */
   const unsigned first = merge->edges[0] && (!merge->edges[1] || instr->then_is_empty);
   const struct llvm_if blocks =
      llvm_open_if(t->ll, first ? r600x_llvm_not(t->ll, condition) : condition);
   struct target join = {blocks.join, merge, false};

   enum r600x_jump jump = close_span(t, emit_side(t, index, first), &join, merge->edges[first]);
   if (jump != R600X_JUMP_NONE) {
      close_empty_else(t, jump, blocks);
      return emit_only_side(t, index, !first);
   }

   llvm_next_block(t->ll, jump, R600X_FLOW_ELSE, blocks.else_block);
   jump = close_span(t, emit_side(t, index, !first), &join, merge->edges[!first]);
   llvm_next_block(t->ll, jump, R600X_FLOW_ENDIF, blocks.join);
   return FALLS_THROUGH;
}

static unsigned
emit_if(struct translator *t, unsigned index)
{
   LLVMValueRef src[4];
   uint32_t holds;

   if (t->loop && t->loop->test == index)
      return emit_only_side(t, index, !t->loop->test_holds);

   llvm_focus(t, index);
   llvm_read(t, 0, 0, src);
   LLVMValueRef condition = t->opcode == TGSI_OPCODE_IF
                               ? r600x_llvm_fcmp(t->ll, LLVMRealUNE, src[0], NULL)
                               : r600x_llvm_as_bool(t->ll, src[0]);

   if (r600x_llvm_get_bits(t->ll, condition, &holds))
      return emit_only_side(t, index, !holds);
   if (!t->ssa->instrs[index].flatten)
      return emit_branches(t, index, condition);
   emit_flattened(t, index, condition);
   return FALLS_THROUGH;
}

static void
emit_unrolled(struct translator *t, unsigned index)
{
   struct llvm_loop *loop = t->loop;
   const struct ssa_edge *exit = &t->ssa->edges[loop->exit.merge->last_edge];
   const unsigned trips = t->ssa->instrs[index].trips;

   loop->test = t->ssa->instrs[exit->instr].parent;
   for (unsigned pass = 0; pass <= trips; pass++) {
      assign_phis(t, loop->header.merge, loop->header.merge->edges[pass > 0]);
      loop->test_holds = (pass == trips) == (exit->instr < t->shader->closer[loop->test]);
      emit_span(t, ssa_first_span(t->ssa, index));
   }
   assign_phis(t, loop->exit.merge, loop->exit.merge->last_edge);
}

static void
emit_rolled(struct translator *t, unsigned index)
{
   struct r600x_llvm *ll = t->ll;
   struct target *header = &t->loop->header, *exit = &t->loop->exit;

   header->block = llvm_new_block(ll);
   exit->block = llvm_new_block(ll);
   branch_to(t, header, header->merge->edges[0]);
   llvm_next_block(ll, R600X_JUMP_NONE, R600X_FLOW_LOOP, header->block);

   const unsigned end = emit_span(t, ssa_first_span(t->ssa, index));
   const bool breaks =
      end != FALLS_THROUGH && t->shader->instructions[end].Instruction.Opcode == TGSI_OPCODE_BRK;

   /* The hardware ends even an endless loop, and the exports must then be there. */
   if (!breaks && !exit->reached) {
      const struct llvm_if blocks = llvm_open_if(ll, llvm_unit(ll)->bools[false]);
      branch_to(t, exit, SSA_NO_EDGE);
      close_empty_else(t, R600X_JUMP_BREAK, blocks);
   }

   close_span(t, end, header, header->merge->edges[1]);
   llvm_next_block(ll, breaks ? R600X_JUMP_BREAK : R600X_JUMP_NONE, R600X_FLOW_ENDLOOP,
                   exit->block);
}

static void
emit_loop(struct translator *t, unsigned index)
{
   const struct ssa_instr *instr = &t->ssa->instrs[index];
   struct llvm_loop *outer = t->loop;
   struct llvm_loop loop = {
      .header.merge = &t->ssa->merges[instr->merge],
      .exit.merge = &t->ssa->merges[instr->merge + 1],
      .test = SSA_NO_INSTR,
   };

   t->loop = &loop;
   if (instr->unroll)
      emit_unrolled(t, index);
   else
      emit_rolled(t, index);
   t->loop = outer;
}

static unsigned
emit_span(struct translator *t, struct ssa_span span)
{
   for (unsigned i = span.begin; i < span.end; i = ssa_next(t->ssa, i)) {
      const enum tgsi_opcode opcode = t->shader->instructions[i].Instruction.Opcode;

      if (!t->ssa->instrs[i].live)
         continue;
      if (opcode == TGSI_OPCODE_BRK || opcode == TGSI_OPCODE_CONT)
         return i;

      if (opcode == TGSI_OPCODE_IF || opcode == TGSI_OPCODE_UIF) {
         const unsigned end = emit_if(t, i);
         if (end != FALLS_THROUGH)
            return end;
      } else if (opcode == TGSI_OPCODE_BGNLOOP) {
         emit_loop(t, i);
      } else {
         llvm_emit_instruction(t, i);
      }
   }
   return FALLS_THROUGH;
}

void
llvm_emit_program(struct translator *t)
{
   emit_span(t, (struct ssa_span){0, t->shader->num_instructions});
}
