/* SPDX-License-Identifier: MIT */

/* Afterwards no more than `max_lanes` registers are live at any point of the
 * program order, the operands of a few neighbouring instructions aside.
 *
 * A sweep over the live ranges picks victims: the register that is used least
 * for the time that it stays live. A victim that is cheap to compute is made
 * again at its uses. Any other lives in a lane of a scratch vector: stored
 * after each definition and loaded before its uses. Neighbouring stores to one
 * vector merge, as do neighbouring loads.
 */

#include "vliw_liveness.h"
#include "vliw_passes.h"

/* How many instructions a reloaded value or an open load or store stays good for. */
#define NEIGHBOURHOOD 8
#define REUSE_TRIES   4

struct home {
   struct vliw_array *array;
   unsigned lanes;
   uint32_t start, end;
   struct vliw_instr *load, *store; /* the latest */
};

struct victim {
   float weight;
   uint32_t defs;
   uint32_t end;
   struct vliw_range *next_range;
   struct vliw_reg *next_starting;

   bool spilled;
   struct vliw_instr *recipe;
   struct home *home;
   uint8_t lane;

   struct vliw_reg *cached;
   uint32_t cached_at;
};

struct spiller {
   struct vliw_shader *shader;
   struct victim *victims;
   unsigned num_regs;
   uint32_t num_gaps;
   unsigned neighbourhood;
};

static bool
is_cheap(const struct vliw_instr *instr)
{
   vliw_foreach_src (src, instr) {
      if (src->reg || src->kind == VLIW_SRC_SPECIAL)
         return false;
   }
   return instr->kind == VLIW_ALU;
}

static void
weigh(struct spiller *sp)
{
   vliw_foreach_block (block, sp->shader) {
      float weight = (float)(1u << 2 * MIN2(block->loop_depth, 8));

      vliw_foreach_instr (instr, block) {
         vliw_foreach_reg_src (src, instr)
            sp->victims[src->reg->index].weight += weight;
         vliw_foreach_dst (dst, instr) {
            struct victim *victim = &sp->victims[(*dst)->index];

            victim->weight += weight;
            victim->recipe =
               !victim->defs++ && (*dst)->gpr == VLIW_UNSET && is_cheap(instr) ? instr : NULL;
         }
      }
   }
}

static unsigned
cheapest(const struct spiller *sp, struct vliw_reg *const *active, unsigned count, uint32_t gap)
{
   unsigned best = 0;
   float best_gain = -1;

   for (unsigned i = 0; i < count; i++) {
      const struct victim *victim = &sp->victims[active[i]->index];
      float gain = (float)(victim->end - gap) / victim->weight * (victim->recipe ? 8.0f : 1.0f);

      if (gain > best_gain) {
         best = i;
         best_gain = gain;
      }
   }
   return best;
}

static void
await_range(struct spiller *sp, struct vliw_reg **starting, struct vliw_reg *reg,
            struct vliw_range *range)
{
   sp->victims[reg->index].next_range = range;
   if (range) {
      sp->victims[reg->index].next_starting = starting[range->start];
      starting[range->start] = reg;
   }
}

static unsigned
drop_expired(struct spiller *sp, struct vliw_reg **starting, struct vliw_reg **active,
             unsigned count, uint32_t gap)
{
   for (unsigned i = count; i--;) {
      struct vliw_range *range = sp->victims[active[i]->index].next_range;

      if (range->end < gap) {
         await_range(sp, starting, active[i], range->next);
         active[i] = active[--count];
      }
   }
   return count;
}

static void
choose_victims(struct spiller *sp, unsigned max_lanes)
{
   linear_ctx *mem = sp->shader->mem;
   struct vliw_reg **starting = linear_zalloc_array(mem, struct vliw_reg *, sp->num_gaps);
   struct vliw_reg **active = linear_alloc_array(mem, struct vliw_reg *, max_lanes + 1);
   unsigned count = 0;

   util_dynarray_foreach (&sp->shader->regs, struct vliw_reg *, reg) {
      await_range(sp, starting, *reg, (*reg)->ranges);
      for (const struct vliw_range *range = (*reg)->ranges; range; range = range->next)
         sp->victims[(*reg)->index].end = range->end;
   }

   for (uint32_t gap = 0; gap < sp->num_gaps; gap++) {
      count = drop_expired(sp, starting, active, count, gap);

      for (struct vliw_reg *reg = starting[gap]; reg; reg = sp->victims[reg->index].next_starting) {
         active[count++] = reg;
         if (count > max_lanes) {
            unsigned i = cheapest(sp, active, count, gap);

            sp->victims[active[i]->index].spilled = true;
            active[i] = active[--count];
         }
      }
   }
}

/* Looks at the first few homes of the queue. Those that are still in use go to its back. */
static const struct home *
take_dead_home(struct util_dynarray *homes, unsigned *oldest, uint32_t gap)
{
   for (unsigned i = 0; homes->size && i < REUSE_TRIES; i++) {
      struct home *home = *util_dynarray_element(homes, struct home *, *oldest);

      ++*oldest;
      if (home->end < gap)
         return home;
      util_dynarray_append(homes, struct home *, home);
   }
   return NULL;
}

/* Victims that are defined one after the other share a vector. A vector is used
 * again once all its lanes have died.
 */
static void
give_home(struct spiller *sp, struct vliw_reg *reg, struct util_dynarray *homes, unsigned *oldest)
{
   struct victim *victim = &sp->victims[reg->index];
   struct home *home = homes->size ? util_dynarray_top(homes, struct home *) : NULL;

   if (!victim->spilled || victim->recipe || victim->home)
      return;

   if (!home || home->lanes == 4 || reg->ranges->start < home->start) {
      const struct home *old = take_dead_home(homes, oldest, reg->ranges->start);

      home = linear_zalloc(sp->shader->mem, struct home);
      if (old) {
         home->array = old->array;
         home->start = old->end + 1;
      } else {
         home->array = vliw_new_array(sp->shader, 1);
         home->array->in_scratch = true;
         home->array->base = sp->shader->scratch_size++;
      }
      util_dynarray_append(homes, struct home *, home);
   }

   victim->home = home;
   victim->lane = home->lanes++;
   home->end = MAX2(home->end, victim->end);
   sp->shader->spills++;
}

static bool
is_near(const struct spiller *sp, const struct vliw_instr *instr, uint32_t position)
{
   return position >= instr->block->start && instr->position - position < sp->neighbourhood;
}

static struct vliw_instr *
insert_access(struct vliw_cursor at, enum vliw_kind kind, struct home *home, uint32_t position)
{
   struct vliw_instr *instr = vliw_insert(at, kind, 0, kind == VLIW_STORE ? 9 : 5);

   instr->element.array = home->array;
   instr->position = position;
   return instr;
}

static struct vliw_reg *
load(struct spiller *sp, const struct victim *victim, struct vliw_instr *user)
{
   struct vliw_shader *shader = sp->shader;
   struct home *home = victim->home;

   if (!home->load || !is_near(sp, user, home->load->position)) {
      home->load = insert_access(vliw_before(shader, user), VLIW_LOAD, home, user->position);
      home->store = NULL;
      shader->fills++;
      /* R600 reads scratch into a whole GPR. */
      for (unsigned i = 0; shader->chip->level == R600 && i < 4; i++)
         vliw_new_dst(shader, home->load, i);
   }
   return home->load->dst[victim->lane] ? home->load->dst[victim->lane]
                                        : vliw_new_dst(shader, home->load, victim->lane);
}

static struct vliw_reg *
remake(struct spiller *sp, const struct vliw_instr *recipe, struct vliw_instr *user)
{
   struct vliw_instr *instr =
      vliw_insert_alu(vliw_before(sp->shader, user), recipe->op, recipe->src);

   instr->clamp = recipe->clamp;
   instr->omod = recipe->omod;
   return instr->dst[0];
}

static void
store(struct spiller *sp, const struct victim *victim, struct vliw_reg *value,
      struct vliw_cursor at, uint32_t position)
{
   struct home *home = victim->home;
   struct vliw_instr *open = home->store;

   home->store = insert_access(at, VLIW_STORE, home, position);
   home->load = NULL;
   if (open && is_near(sp, home->store, open->position)) {
      memcpy(home->store->src, open->src, open->num_srcs * sizeof(*open->src));
      list_del(&open->link);
   }
   vliw_vector(home->store, 0)[victim->lane] = vliw_use(value);
}

static void
rewrite_instr(struct spiller *sp, struct vliw_instr *instr)
{
   vliw_foreach_reg_src (src, instr) {
      struct victim *victim = &sp->victims[src->reg->index];

      if (!victim->spilled)
         continue;
      if (!victim->cached || !is_near(sp, instr, victim->cached_at)) {
         victim->cached =
            victim->recipe ? remake(sp, victim->recipe, instr) : load(sp, victim, instr);
         victim->cached_at = instr->position;
      }
      src->reg = victim->cached;
   }

   for (unsigned i = 4; i--;) {
      struct victim *victim = instr->dst[i] ? &sp->victims[instr->dst[i]->index] : NULL;

      if (!victim || !victim->spilled)
         continue;
      if (victim->recipe || instr->kind == VLIW_UNDEF) {
         list_del(&instr->link);
         return;
      }
      victim->cached = vliw_new_dst(sp->shader, instr, i);
      victim->cached_at = instr->position;
      store(sp, victim, victim->cached, vliw_after(sp->shader, instr), instr->position);
   }
}

static void
rewrite(struct spiller *sp)
{
   struct vliw_shader *shader = sp->shader;
   struct util_dynarray homes;
   unsigned oldest = 0;

   util_dynarray_init(&homes, shader);
   util_dynarray_foreach (&shader->regs, struct vliw_reg *, reg) {
      if ((*reg)->gpr != VLIW_UNSET)
         give_home(sp, *reg, &homes, &oldest);
   }
   vliw_foreach_block (block, shader) {
      vliw_foreach_instr (instr, block) {
         vliw_foreach_dst (dst, instr)
            give_home(sp, *dst, &homes, &oldest);
      }
   }

   vliw_foreach_block (block, shader) {
      vliw_foreach_instr_safe (instr, block)
         rewrite_instr(sp, instr);
   }

   /* Inputs are stored on entry. */
   struct vliw_cursor entry = vliw_at_start(shader, shader->blocks);
   for (unsigned i = 0; i < sp->num_regs; i++) {
      struct vliw_reg *reg = *util_dynarray_element(&shader->regs, struct vliw_reg *, i);

      if (reg->gpr != VLIW_UNSET && sp->victims[i].home) {
         struct vliw_instr *instr = insert_access(entry, VLIW_STORE, sp->victims[i].home, 0);

         vliw_vector(instr, 0)[sp->victims[i].lane] = vliw_use(reg);
      }
   }
}

void
vliw_spill(struct vliw_shader *shader, unsigned max_lanes)
{
   struct spiller sp = {
      .shader = shader,
      .num_regs = vliw_num_regs(shader),
      .victims = linear_zalloc_array(shader->mem, struct victim, vliw_num_regs(shader)),
      .neighbourhood = max_lanes ? NEIGHBOURHOOD : 1,
   };

   vliw_find_ranges(shader);
   sp.num_gaps = shader->blocks[shader->num_blocks - 1].end + 1;
   weigh(&sp);
   choose_victims(&sp, max_lanes);
   rewrite(&sp);
}
