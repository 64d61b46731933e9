/* SPDX-License-Identifier: MIT */

/* Live sets are found a register at a time, by walking up from its uses until
 * a definition stops the path, so the work is that of writing the sets down.
 * See Brandner et al., "Computing Liveness Sets for SSA-Form Programs".
 */

#include "vliw_liveness.h"

/* A block that defines a register, or reads it before any definition. */
struct mention {
   struct mention *next;
   struct vliw_block *block;
   bool reads, defines;
};

/* For each block, the last register that was defined, live in and live out. */
struct stamps {
   const struct vliw_reg *defined, *live_in, *live_out;
};

static void
note(struct vliw_shader *shader, struct mention **list, struct vliw_block *block, bool defines)
{
   if (!*list || (*list)->block != block) {
      struct mention *mention = linear_alloc(shader->mem, struct mention);

      *mention = (struct mention){*list, block, !defines, false};
      *list = mention;
   }
   (*list)->defines |= defines;
}

static void
add_to_set(struct vliw_shader *shader, struct vliw_reg_list **set, struct vliw_reg *reg)
{
   struct vliw_reg_list *node = linear_alloc(shader->mem, struct vliw_reg_list);

   *node = (struct vliw_reg_list){*set, reg};
   *set = node;
}

static void
walk_up(struct vliw_shader *shader, struct vliw_reg *reg, const struct mention *mentions,
        struct stamps *stamps, struct vliw_block **stack)
{
   unsigned depth = 0;

   for (const struct mention *m = mentions; m; m = m->next) {
      if (m->defines)
         stamps[m->block->index].defined = reg;
      if (m->reads) {
         stamps[m->block->index].live_in = reg;
         stack[depth++] = m->block;
      }
   }

   while (depth) {
      struct vliw_block *block = stack[--depth];

      add_to_set(shader, &block->live_in, reg);
      for (unsigned i = 0; i < block->num_preds; i++) {
         struct vliw_block *pred = block->preds[i];
         struct stamps *stamp = &stamps[pred->index];

         if (stamp->live_out == reg)
            continue;
         stamp->live_out = reg;
         add_to_set(shader, &pred->live_out, reg);
         if (stamp->defined != reg && stamp->live_in != reg) {
            stamp->live_in = reg;
            stack[depth++] = pred;
         }
      }
   }
}

void
vliw_find_live_sets(struct vliw_shader *shader)
{
   linear_ctx *mem = shader->mem;
   struct mention **mentions = linear_zalloc_array(mem, struct mention *, vliw_num_regs(shader));
   struct stamps *stamps = linear_zalloc_array(mem, struct stamps, shader->num_blocks);
   struct vliw_block **stack = linear_alloc_array(mem, struct vliw_block *, shader->num_blocks);

   vliw_foreach_block (block, shader) {
      block->live_in = block->live_out = NULL;
      vliw_foreach_instr (instr, block) {
         vliw_foreach_reg_src (src, instr)
            note(shader, &mentions[src->reg->index], block, false);
         vliw_foreach_dst (dst, instr)
            note(shader, &mentions[(*dst)->index], block, true);
      }
   }

   util_dynarray_foreach (&shader->regs, struct vliw_reg *, reg)
      walk_up(shader, *reg, mentions[(*reg)->index], stamps, stack);
}

static void
add_range(struct vliw_shader *shader, struct vliw_reg *reg, uint32_t start, uint32_t end)
{
   if (reg->ranges && reg->ranges->start <= end + 1) {
      reg->ranges->start = start;
   } else {
      struct vliw_range *range = linear_alloc(shader->mem, struct vliw_range);

      *range = (struct vliw_range){reg->ranges, start, end};
      reg->ranges = range;
   }
}

void
vliw_ranges_clear(struct vliw_shader *shader)
{
   util_dynarray_foreach (&shader->regs, struct vliw_reg *, reg)
      (*reg)->ranges = NULL;
}

void
vliw_ranges_enter(struct vliw_shader *shader, const struct vliw_block *block)
{
   for (const struct vliw_reg_list *live = block->live_out; live; live = live->next)
      add_range(shader, live->reg, block->start, block->end);
}

void
vliw_ranges_use(struct vliw_shader *shader, const struct vliw_block *block, struct vliw_reg *reg,
                uint32_t position)
{
   add_range(shader, reg, block->start, position);
}

void
vliw_ranges_def(struct vliw_shader *shader, const struct vliw_block *block, struct vliw_reg *reg,
                uint32_t position)
{
   if (vliw_ranges_open(block, reg))
      reg->ranges->start = position + 1;
   else
      add_range(shader, reg, position + 1, position + 1);
}

void
vliw_ranges_visit(struct vliw_shader *shader, const struct vliw_instr *instr, uint32_t position)
{
   vliw_foreach_dst (dst, instr)
      vliw_ranges_def(shader, instr->block, *dst, position);
   vliw_foreach_reg_src (src, instr)
      vliw_ranges_use(shader, instr->block, src->reg, position);
}

void
vliw_find_ranges(struct vliw_shader *shader)
{
   uint32_t position = 0;

   vliw_foreach_block (block, shader) {
      block->start = position;
      vliw_foreach_instr (instr, block)
         instr->position = position++;
      block->end = position++;
   }

   if (shader->num_blocks > 1)
      vliw_find_live_sets(shader);

   vliw_ranges_clear(shader);
   vliw_foreach_block_rev (block, shader) {
      vliw_ranges_enter(shader, block);
      vliw_foreach_instr_rev (instr, block)
         vliw_ranges_visit(shader, instr, instr->position);
   }
}

bool
vliw_ranges_overlap(const struct vliw_range *a, const struct vliw_range *b)
{
   while (a && b) {
      if (a->end < b->start)
         a = a->next;
      else if (b->end < a->start)
         b = b->next;
      else
         return true;
   }
   return false;
}

void
vliw_merge_regs(struct vliw_reg *into, struct vliw_reg *from)
{
   struct vliw_range *a = into->ranges, *b = from->ranges, **tail = &into->ranges;

   while (a && b) {
      struct vliw_range **first = a->start < b->start ? &a : &b;

      *tail = *first;
      tail = &(*first)->next;
      *first = *tail;
   }
   *tail = a ? a : b;

   from->ranges = NULL;
   from->merged_into = into;
   if (into->chan == VLIW_UNSET)
      into->chan = from->chan;
   if (into->gpr == VLIW_UNSET)
      into->gpr = from->gpr;
}
