/* SPDX-License-Identifier: MIT */

/* Register allocation. Channels are settled, so each channel is an interval
 * problem of its own, tied to the others only by packs and arrays.
 *
 * What has least freedom goes first: inputs, arrays, packs, then single lanes
 * in the order they start. A value that is only read from PV or PS gets no
 * register, and one that stays within ALU clauses tries the clause temporaries,
 * which cost no wavefronts.
 */

#include "util/bitset.h"

#include "vliw_liveness.h"
#include "vliw_passes.h"

struct allocator {
   struct vliw_shader *shader;
   uint32_t num_gaps;
   /* For each position, a number that only its ALU clause has. */
   uint32_t *clause_of;
   /* For each lane of the register file, the gaps in which it is taken. */
   BITSET_WORD *taken[VLIW_NUM_GPRS][4];
};

static void
number_positions(struct allocator *a)
{
   uint32_t position = 0;

   vliw_foreach_block (block, a->shader) {
      block->start = position;
      list_for_each_entry (struct vliw_clause, clause, &block->clauses, link)
         position += clause->num_instrs + list_length(&clause->groups);
      block->end = position++;
   }
   a->num_gaps = position;
   a->clause_of = linear_zalloc_array(a->shader->mem, uint32_t, position);
}

/* An array is live from its first access to its last, and all through the loops they are in. */
static void
touch_array(const struct vliw_instr *instr, uint32_t position)
{
   struct vliw_range *range = &instr->element.array->range;
   const struct vliw_block *loop = instr->block->loop;
   uint32_t start = loop ? loop->start : position, end = loop ? loop->loop_end->end : position + 1;

   range->start = range->end ? MIN2(range->start, start) : start;
   range->end = MAX2(range->end, end);
}

static void
visit_group(struct allocator *a, const struct vliw_block *block, struct vliw_group *group,
            uint32_t position)
{
   u_foreach_bit (index, group->mask) {
      struct vliw_slot *slot = &group->slots[index];

      /* Three-source operations cannot mask their write. */
      if (slot->dst && !vliw_ranges_open(block, slot->dst) && vliw_op_num_srcs(slot->op) < 3)
         slot->dst = NULL;
      if (slot->dst)
         vliw_ranges_def(a->shader, block, slot->dst, position);
      if (slot->instr->kind == VLIW_ARRAY_READ || slot->writes_array)
         touch_array(slot->instr, position);
   }
   u_foreach_bit (index, group->mask) {
      for (unsigned i = 0; i < 3; i++) {
         const struct vliw_src *src = &group->slots[index].src[i];

         if (src->reg && !src->forward)
            vliw_ranges_use(a->shader, block, src->reg, position);
      }
   }
}

static void
find_ranges(struct allocator *a)
{
   vliw_ranges_clear(a->shader);

   vliw_foreach_block_rev (block, a->shader) {
      uint32_t position = block->end;

      vliw_ranges_enter(a->shader, block);
      vliw_foreach_instr (instr, block) {
         if (instr->kind == VLIW_UNDEF && vliw_ranges_open(block, instr->dst[0]))
            vliw_ranges_def(a->shader, block, instr->dst[0], position - 1);
      }

      list_for_each_entry_rev (struct vliw_clause, clause, &block->clauses, link) {
         uint32_t id = position;

         for (unsigned i = clause->num_instrs; i--;)
            vliw_ranges_visit(a->shader, clause->instrs[i], --position);
         list_for_each_entry_rev (struct vliw_group, group, &clause->groups, link) {
            a->clause_of[--position] = id;
            visit_group(a, block, group, position);
         }
      }
   }
}

/* The bits of `word` that a range covers. */
static BITSET_WORD
range_bits(const struct vliw_range *range, unsigned word)
{
   BITSET_WORD bits = ~(BITSET_WORD)0;

   if (word == BITSET_BITWORD(range->start))
      bits <<= range->start % BITSET_WORDBITS;
   if (word == BITSET_BITWORD(range->end))
      bits &= ~(BITSET_WORD)0 >> (BITSET_WORDBITS - 1 - range->end % BITSET_WORDBITS);
   return bits;
}

static bool
is_free(const struct allocator *a, unsigned gpr, unsigned chan, const struct vliw_range *range)
{
   const BITSET_WORD *taken = a->taken[gpr][chan];

   for (; taken && range; range = range->next) {
      for (unsigned w = BITSET_BITWORD(range->start); w <= BITSET_BITWORD(range->end); w++) {
         if (taken[w] & range_bits(range, w))
            return false;
      }
   }
   return true;
}

static void
take(struct allocator *a, unsigned gpr, unsigned chan, const struct vliw_range *range)
{
   BITSET_WORD **taken = &a->taken[gpr][chan];

   if (!*taken)
      *taken = linear_zalloc_array(a->shader->mem, BITSET_WORD, BITSET_WORDS(a->num_gaps));
   for (; range; range = range->next) {
      for (unsigned w = BITSET_BITWORD(range->start); w <= BITSET_BITWORD(range->end); w++)
         (*taken)[w] |= range_bits(range, w);
   }
   if (gpr < VLIW_FIRST_CLAUSE_TEMP)
      a->shader->num_gprs = MAX2(a->shader->num_gprs, gpr + 1);
}

/* Puts the registers into the first GPR in [from, to) that has room for all. */
static bool
allocate_lanes(struct allocator *a, struct vliw_reg *const *regs, unsigned count, unsigned from,
               unsigned to)
{
   for (unsigned gpr = from; gpr < to; gpr++) {
      bool fits = true;

      for (unsigned i = 0; fits && i < count; i++)
         fits = !regs[i]->ranges || is_free(a, gpr, regs[i]->chan, regs[i]->ranges);
      if (!fits)
         continue;

      for (unsigned i = 0; i < count; i++) {
         regs[i]->gpr = (int16_t)gpr;
         if (regs[i]->ranges)
            take(a, gpr, regs[i]->chan, regs[i]->ranges);
      }
      return true;
   }
   return false;
}

static bool
allocate_array(struct allocator *a, struct vliw_array *array)
{
   unsigned run = 0, gpr = 0;

   for (; run < array->length && gpr < a->shader->options->max_gprs; gpr++) {
      run++;
      u_foreach_bit (chan, array->mask)
         run = is_free(a, gpr, chan, &array->range) ? run : 0;
   }
   if (run < array->length)
      return false;

   array->base = gpr - run;
   for (unsigned i = 0; i < array->length; i++) {
      u_foreach_bit (chan, array->mask)
         take(a, array->base + i, chan, &array->range);
   }
   return true;
}

static bool
stays_within_clauses(const struct allocator *a, const struct vliw_reg *reg)
{
   for (const struct vliw_range *range = reg->ranges; range; range = range->next) {
      uint32_t clause = range->start ? a->clause_of[range->start - 1] : 0;

      if (!clause || clause != a->clause_of[range->end])
         return false;
   }
   return true;
}

/* The registers that hold a value, in the order they start. */
static unsigned
sort_by_start(struct allocator *a, struct vliw_reg **sorted)
{
   uint32_t *earlier = linear_zalloc_array(a->shader->mem, uint32_t, a->num_gaps + 1);
   unsigned count = 0;

   util_dynarray_foreach (&a->shader->regs, struct vliw_reg *, reg) {
      if ((*reg)->ranges && (*reg)->chan != VLIW_UNSET)
         earlier[(*reg)->ranges->start + 1]++;
   }
   for (uint32_t gap = 1; gap < a->num_gaps; gap++)
      earlier[gap] += earlier[gap - 1];
   util_dynarray_foreach (&a->shader->regs, struct vliw_reg *, reg) {
      if ((*reg)->ranges && (*reg)->chan != VLIW_UNSET) {
         sorted[earlier[(*reg)->ranges->start]++] = *reg;
         count++;
      }
   }
   return count;
}

static bool
allocate_single(struct allocator *a, struct vliw_reg *reg)
{
   return (stays_within_clauses(a, reg) &&
           allocate_lanes(a, &reg, 1, VLIW_FIRST_CLAUSE_TEMP, VLIW_NUM_GPRS)) ||
          allocate_lanes(a, &reg, 1, 0, a->shader->options->max_gprs);
}

bool
vliw_allocate(struct vliw_shader *shader)
{
   struct allocator a = {.shader = shader};
   struct vliw_reg **regs =
      linear_alloc_array(shader->mem, struct vliw_reg *, vliw_num_regs(shader));
   unsigned max_gprs = shader->options->max_gprs;
   bool fits = true;

   shader->num_gprs = MAX2(shader->options->preloaded_gprs, 1);
   number_positions(&a);
   find_ranges(&a);
   unsigned count = sort_by_start(&a, regs);

   for (unsigned i = 0; i < count; i++) {
      const struct vliw_pack *pack = regs[i]->pack;

      if (pack && pack->gpr != VLIW_UNSET)
         allocate_lanes(&a, &regs[i], 1, pack->gpr, pack->gpr + 1);
   }
   util_dynarray_foreach (&shader->arrays, struct vliw_array *, array)
      fits = fits && (!(*array)->range.end || allocate_array(&a, *array));

   for (unsigned i = 0; fits && i < count; i++) {
      if (regs[i]->pack && regs[i]->gpr == VLIW_UNSET)
         fits = allocate_lanes(&a, regs[i]->pack->lanes, regs[i]->pack->count, 0, max_gprs);
   }
   for (unsigned i = 0; fits && i < count; i++) {
      if (regs[i]->gpr == VLIW_UNSET)
         fits = allocate_single(&a, regs[i]);
   }
   return fits;
}
