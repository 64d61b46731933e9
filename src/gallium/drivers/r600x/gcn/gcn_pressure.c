/* SPDX-License-Identifier: MIT */

/* Reorders a block that keeps more values alive than there are registers.
 *
 * LLVM's scheduler stays near the source order, and its allocator takes time
 * far beyond the block's length once it has to evict. So after each
 * instruction, in source order, this tries a short run of later arithmetic that
 * uses up the new value, and keeps the run if fewer values are alive after it.
 * What has a side effect or reads memory stays in order.
 *
 * If the shader must spill all the same, barriers keep the scheduler from
 * making that worse.
 */

#include "gcn_context.h"

#include "util/hash_table.h"

#define NUM_VGPRS 256
#define MAX_RUN   48
/* Instructions between two barriers. */
#define REGION_LENGTH 64

struct node {
   LLVMValueRef instruction;
   /* By instructions not yet placed, in any block. */
   unsigned uses;
   bool placed;
};

struct schedule {
   struct hash_table *nodes;
   struct node **order;
   unsigned length;
   int alive;
};

static struct node *
find(const struct schedule *s, LLVMValueRef value)
{
   const struct hash_entry *entry = _mesa_hash_table_search(s->nodes, value);

   return entry ? entry->data : NULL;
}

/* A phi's operands belong to the blocks before it. */
static struct node *
operand(const struct schedule *s, const struct node *node, int index)
{
   return LLVMIsAPHINode(node->instruction) ? NULL
                                            : find(s, LLVMGetOperand(node->instruction, index));
}

static bool
is_movable(LLVMValueRef instruction)
{
   static const char constant_load[] = "llvm.amdgcn.s.buffer.load", pure[] = "speculatable";
   size_t length;

   if (!LLVMIsACallInst(instruction)) {
      return LLVMIsABinaryOperator(instruction) || LLVMIsAUnaryOperator(instruction) ||
             LLVMIsACastInst(instruction) || LLVMIsACmpInst(instruction) ||
             LLVMIsASelectInst(instruction) || LLVMIsAExtractElementInst(instruction);
   }

   LLVMValueRef callee = LLVMIsAFunction(LLVMGetCalledValue(instruction));
   return callee &&
          (!strncmp(LLVMGetValueName2(callee, &length), constant_load, strlen(constant_load)) ||
           LLVMGetEnumAttributeAtIndex(callee, LLVMAttributeFunctionIndex,
                                       LLVMGetEnumAttributeKindForName(pure, strlen(pure))));
}

static void
place(struct schedule *s, struct node *node)
{
   for (int i = 0; i < LLVMGetNumOperands(node->instruction); i++) {
      struct node *source = operand(s, node, i);
      s->alive -= source && !--source->uses;
   }
   s->alive += node->uses > 0;
   node->placed = true;
   s->order[s->length++] = node;
}

static void
take_back(struct schedule *s, unsigned length)
{
   while (s->length > length) {
      struct node *node = s->order[--s->length];

      node->placed = false;
      s->alive -= node->uses > 0;
      for (int i = 0; i < LLVMGetNumOperands(node->instruction); i++) {
         struct node *source = operand(s, node, i);
         s->alive += source && !source->uses++;
      }
   }
}

/* Places a node after those that it needs, if all may move and the budget lasts. */
static bool
pull(struct schedule *s, struct node *node, int *budget)
{
   if (!node || node->placed)
      return true;
   if (--*budget < 0 || !is_movable(node->instruction))
      return false;

   for (int i = 0; i < LLVMGetNumOperands(node->instruction); i++) {
      if (!pull(s, operand(s, node, i), budget))
         return false;
   }
   place(s, node);
   return true;
}

/* Follows the users of the last value placed, then theirs, and stops where it was best. */
static void
use_up_last(struct schedule *s)
{
   unsigned best_length = s->length;
   int fewest = s->alive, budget = MAX_RUN;

   for (unsigned next = s->length - 1; next < s->length && budget > 0; next++) {
      const struct node *node = s->order[next];

      if (node->uses > MAX_RUN / 8)
         continue;
      for (LLVMUseRef use = LLVMGetFirstUse(node->instruction); use && node->uses && budget > 0;
           use = LLVMGetNextUse(use)) {
         const unsigned before = s->length;

         if (!pull(s, find(s, LLVMGetUser(use)), &budget)) {
            take_back(s, before);
         } else if (s->alive < fewest) {
            fewest = s->alive;
            best_length = s->length;
         }
      }
   }
   take_back(s, best_length);
}

/* Returns the most values that are alive at once. */
static int
place_all(struct schedule *s, struct node *nodes, unsigned count, bool reorder)
{
   int most = 0;

   take_back(s, 0);
   for (struct node *node = nodes; node < nodes + count; node++) {
      if (node->placed)
         continue;
      place(s, node);
      most = MAX2(most, s->alive);
      if (reorder && !LLVMIsAPHINode(node->instruction))
         use_up_last(s);
   }
   return most;
}

/* Returns the most values that are now alive at once. */
static int
relieve_block(struct r600x_llvm *ll, LLVMBasicBlockRef block, unsigned count)
{
   struct node *nodes = rzalloc_array(NULL, struct node, count);
   struct schedule s = {_mesa_pointer_hash_table_create(nodes),
                        ralloc_array(nodes, struct node *, count)};
   LLVMValueRef instruction = LLVMGetFirstInstruction(block);

   for (struct node *node = nodes; node < nodes + count; node++) {
      node->instruction = instruction;
      for (LLVMUseRef use = LLVMGetFirstUse(instruction); use; use = LLVMGetNextUse(use))
         node->uses++;
      _mesa_hash_table_insert(s.nodes, instruction, node);
      instruction = LLVMGetNextInstruction(instruction);
   }

   const int in_source_order = place_all(&s, nodes, count, false);
   const int reordered =
      in_source_order > NUM_VGPRS ? place_all(&s, nodes, count, true) : in_source_order;

   if (reordered < in_source_order) {
      LLVMPositionBuilderAtEnd(ll->builder, block);
      for (unsigned i = 0; i < count; i++) {
         LLVMInstructionRemoveFromParent(s.order[i]->instruction);
         LLVMInsertIntoBuilder(ll->builder, s.order[i]->instruction);
      }
   }
   ralloc_free(nodes);
   return MIN2(reordered, in_source_order);
}

static void
add_barriers(struct gcn_context *ctx)
{
   for (LLVMBasicBlockRef block = LLVMGetFirstBasicBlock(ctx->ll->function); block;
        block = LLVMGetNextBasicBlock(block)) {
      unsigned count = 0;

      for (LLVMValueRef i = LLVMGetFirstInstruction(block); i; i = LLVMGetNextInstruction(i)) {
         if (!LLVMIsAPHINode(i) && ++count % REGION_LENGTH == 0) {
            LLVMPositionBuilderBefore(ctx->ac.builder, i);
            GCN_CALL(ctx, "llvm.amdgcn.sched.barrier", ctx->ac.voidt, ctx->ac.i32_0);
         }
      }
   }
}

void
gcn_relieve_pressure(struct gcn_context *ctx)
{
   struct r600x_llvm *ll = ctx->ll;
   bool spills = false;

   for (LLVMBasicBlockRef block = LLVMGetFirstBasicBlock(ll->function); block;
        block = LLVMGetNextBasicBlock(block)) {
      unsigned count = 0;

      for (LLVMValueRef i = LLVMGetFirstInstruction(block); i; i = LLVMGetNextInstruction(i))
         count++;
      if (count > 2 * NUM_VGPRS)
         spills |= relieve_block(ll, block, count) > NUM_VGPRS;
   }
   if (spills)
      add_barriers(ctx);
}
