/* SPDX-License-Identifier: MIT */

/* Puts the elements of each vector that a fetch or write reads or returns into
 * one pack, with as few copies as it can.
 *
 * Values join the pack that most of their neighbours are in, be it an input
 * register or the result of a fetch; swizzles do the rest. In
 *
 *    a = fetch.w * k;  export fetch.x, fetch.y, fetch.z, a
 *
 * `a` takes over the lane of fetch.w. Only writes share lanes like that: for
 * fetches it would order what should run in one clause.
 */

#include "r600x_debug.h"
#include "vliw_liveness.h"
#include "vliw_passes.h"

/* In instructions: how far back a copy can be to serve another fetch. */
#define MAX_COPY_REACH 64

/* The elements of one vector, and where each has to be. */
struct vector {
   struct vliw_reg *regs[4]; /* NULL for one that has to be copied anyway */
   uint8_t mask;
   bool fixed;
   bool may_share;
   uint32_t gap; /* where a copy would be live */
};

/* A way to house a vector, not yet carried out. */
struct plan {
   struct vliw_pack pack;
   int8_t chans[4];   /* for each lane */
   uint8_t reserved;  /* lanes that hold an element */
   int8_t lane_of[4]; /* for each element */
   uint8_t copies;    /* elements that are copied */
};

static bool
chan_is_free(const struct plan *plan, int chan)
{
   for (unsigned lane = 0; chan != VLIW_UNSET && lane < plan->pack.count; lane++) {
      if (plan->chans[lane] == chan)
         return false;
   }
   return true;
}

static int
add_lane(struct plan *plan, struct vliw_reg *reg, int chan)
{
   if (plan->pack.count == 4 || !chan_is_free(plan, chan))
      return VLIW_UNSET;

   plan->pack.lanes[plan->pack.count] = reg;
   plan->chans[plan->pack.count] = (int8_t)chan;
   return plan->pack.count++;
}

static bool
pin_lane(struct plan *plan, unsigned lane, int chan)
{
   if (chan == VLIW_UNSET || plan->chans[lane] == chan)
      return true;
   if (plan->chans[lane] != VLIW_UNSET || !chan_is_free(plan, chan))
      return false;
   plan->chans[lane] = (int8_t)chan;
   return true;
}

static int
find_lane(const struct plan *plan, const struct vliw_reg *reg)
{
   for (int lane = 0; lane < plan->pack.count; lane++) {
      if (plan->pack.lanes[lane] == reg)
         return lane;
   }
   return VLIW_UNSET;
}

static bool
add_pack(struct plan *plan, const struct vliw_pack *pack)
{
   struct plan grown = *plan;

   if (pack->gpr != VLIW_UNSET) {
      if (grown.pack.gpr != VLIW_UNSET)
         return false;
      grown.pack.gpr = pack->gpr;
   }
   for (unsigned lane = 0; lane < pack->count; lane++) {
      if (add_lane(&grown, pack->lanes[lane], pack->lanes[lane]->chan) == VLIW_UNSET)
         return false;
   }
   *plan = grown;
   return true;
}

static int
share_lane(struct plan *plan, const struct vector *vector, const struct vliw_range *ranges,
           int chan)
{
   for (int lane = 0; vector->may_share && lane < plan->pack.count; lane++) {
      if (!(plan->reserved & (1u << lane)) &&
          !vliw_ranges_overlap(plan->pack.lanes[lane]->ranges, ranges) &&
          pin_lane(plan, lane, chan))
         return lane;
   }
   return VLIW_UNSET;
}

/* A lane for the element's own register. */
static int
house(struct plan *plan, const struct vector *vector, struct vliw_reg *reg, int chan)
{
   if (reg->pack && find_lane(plan, reg) == VLIW_UNSET && !add_pack(plan, reg->pack))
      return VLIW_UNSET;

   int lane = find_lane(plan, reg);
   if (lane != VLIW_UNSET)
      return pin_lane(plan, lane, chan) ? lane : VLIW_UNSET;

   if (reg->chan != VLIW_UNSET && chan != VLIW_UNSET && reg->chan != chan)
      return VLIW_UNSET;
   if (chan == VLIW_UNSET)
      chan = (int)reg->chan;

   lane = add_lane(plan, reg, chan);
   return lane != VLIW_UNSET ? lane : share_lane(plan, vector, reg->ranges, chan);
}

static void
assign(struct plan *plan, unsigned element, int lane)
{
   plan->lane_of[element] = (int8_t)lane;
   if (lane != VLIW_UNSET)
      plan->reserved |= 1u << lane;
}

/* Without a swizzle a value can be several elements, but only one of them without a copy. */
static bool
is_housed_earlier(const struct plan *plan, const struct vector *vector, unsigned element)
{
   u_foreach_bit (i, vector->mask & ~plan->copies & BITFIELD_MASK(element)) {
      if (vector->regs[i] == vector->regs[element])
         return true;
   }
   return false;
}

/* Builds on `base`, or starts afresh and takes in no other pack. */
static bool
make_plan(struct plan *plan, const struct vector *vector, const struct vliw_pack *base, bool merge)
{
   struct vliw_range gap = {NULL, vector->gap, vector->gap};

   *plan = (struct plan){.pack.gpr = VLIW_UNSET};
   if (base)
      add_pack(plan, base);

   /* No other element may take over the lane of one that is here already. */
   u_foreach_bit (i, vector->mask)
      assign(plan, i, find_lane(plan, vector->regs[i]));

   u_foreach_bit (i, vector->mask) {
      struct vliw_reg *reg = vector->regs[i];
      bool eligible =
         reg && (merge || !reg->pack || reg->pack == base) && !is_housed_earlier(plan, vector, i);

      assign(plan, i,
             eligible ? house(plan, vector, reg, vector->fixed ? (int)i : VLIW_UNSET) : VLIW_UNSET);
      if (plan->lane_of[i] == VLIW_UNSET)
         plan->copies |= 1u << i;
   }

   u_foreach_bit (i, plan->copies) {
      int chan = vector->fixed ? (int)i : VLIW_UNSET, lane = add_lane(plan, NULL, chan);

      assign(plan, i, lane != VLIW_UNSET ? lane : share_lane(plan, vector, &gap, chan));
      if (plan->lane_of[i] == VLIW_UNSET)
         return false;
   }
   return true;
}

static void
best_plan(struct plan *best, const struct vector *vector)
{
   const struct vliw_pack *tried = NULL;

   make_plan(best, vector, NULL, false);

   u_foreach_bit (i, vector->mask) {
      const struct vliw_pack *base = vector->regs[i] ? vector->regs[i]->pack : NULL;

      for (int merge = 0; base && base != tried && best->copies && merge < 2; merge++) {
         struct plan plan;

         if (make_plan(&plan, vector, base, merge) &&
             util_bitcount(plan.copies) < util_bitcount(best->copies))
            *best = plan;
      }
      tried = base;
   }
}

/* Leaves in vector->regs the register of each element, new for the copies it returns. */
static unsigned
join_vector(struct vliw_shader *shader, struct vector *vector)
{
   struct plan plan;

   if (shader->options->debug & R600X_DEBUG_NO_JOIN)
      memset((void *)vector->regs, 0, sizeof(vector->regs));
   best_plan(&plan, vector);

   u_foreach_bit (i, vector->mask) {
      struct vliw_reg **lane = &plan.pack.lanes[plan.lane_of[i]], *reg = vector->regs[i];

      if (plan.copies & (1u << i)) {
         reg = vliw_new_reg(shader);
         reg->ranges = linear_alloc(shader->mem, struct vliw_range);
         *reg->ranges = (struct vliw_range){NULL, vector->gap, vector->gap};
      }
      if (!*lane)
         *lane = reg;
      else if (*lane != vliw_resolve(reg))
         vliw_merge_regs(*lane, reg);
      vector->regs[i] = *lane;
   }

   struct vliw_pack *pack = linear_alloc(shader->mem, struct vliw_pack);
   *pack = plan.pack;
   for (unsigned lane = 0; lane < pack->count; lane++) {
      pack->lanes[lane]->pack = pack;
      pack->lanes[lane]->chan = plan.chans[lane];
   }
   return plan.copies;
}

static bool
needs_pack(const struct vector *vector)
{
   return vector->mask && (vector->fixed || !util_is_power_of_two_nonzero(vector->mask) ||
                           !vector->regs[ffs(vector->mask) - 1]);
}

static void
join_results(struct vliw_shader *shader, struct vliw_instr *instr)
{
   struct vector vector = {.gap = instr->position + 1};

   for (unsigned i = 0; i < 4; i++) {
      vector.regs[i] = instr->dst[i];
      vector.mask |= (instr->dst[i] != NULL) << i;
      vector.fixed |= vliw_dst_chan(shader->chip, instr, i) != VLIW_UNSET;
   }
   if (!needs_pack(&vector))
      return;

   u_foreach_bit (i, join_vector(shader, &vector))
      vliw_insert_move(vliw_after(shader, instr), instr->dst[i], vliw_use(vector.regs[i]));
   memcpy((void *)instr->dst, (void *)vector.regs, sizeof(instr->dst));
}

/* The swizzle can supply it. */
static bool
is_selectable(const struct vliw_instr *instr, struct vliw_src src)
{
   unsigned flags = instr->kind == VLIW_FETCH ? r600_isa_fetch(instr->op)->flags : 0;

   if (!vliw_is_export(instr) && (instr->kind != VLIW_FETCH || (flags & FF_VTX)))
      return false;
   return vliw_is_immediate(src, 0) ||
          (vliw_is_immediate(src, VLIW_FLOAT_ONE) && !(flags & FF_GDS));
}

/* The latest moves that were made for the coordinates of fetches in a block. */
struct recent {
   struct vliw_instr *moves[8];
   unsigned count;
};

static bool
stays_unchanged(const struct vliw_reg *reg, const struct vliw_instr *from,
                const struct vliw_instr *to)
{
   unsigned steps = 0;

   for (const struct list_head *link = from->link.next; link != &to->link; link = link->next) {
      const struct vliw_instr *instr = list_entry(link, const struct vliw_instr, link);

      vliw_foreach_dst (dst, instr) {
         if (vliw_resolve(*dst) == reg)
            return false;
      }
      if (++steps > MAX_COPY_REACH)
         return false;
   }
   return true;
}

/* Has an element that must be copied read from an earlier copy, if its neighbours can join that. */
static void
reuse_copy(const struct recent *recent, struct vector *vector, struct vliw_src src[4],
           const struct vliw_instr *instr)
{
   struct plan plan, other;

   best_plan(&plan, vector);
   u_foreach_bit (i, plan.copies) {
      for (unsigned n = 0; n < MIN2(recent->count, ARRAY_SIZE(recent->moves)); n++) {
         const struct vliw_instr *move = recent->moves[n];
         struct vector changed = *vector;
         struct vliw_src was = move->src[0];

         was.reg = was.reg ? vliw_resolve(was.reg) : NULL;
         if (!vliw_same_src(was, src[i]) || (was.reg && !stays_unchanged(was.reg, move, instr)))
            continue;

         changed.regs[i] = vliw_resolve(move->dst[0]);
         if (changed.regs[i] != move->dst[0] || changed.regs[i]->ranges->next)
            continue;
         best_plan(&other, &changed);
         if (util_bitcount(other.copies) < util_bitcount(plan.copies) &&
             !(other.copies & (1u << i))) {
            *vector = changed;
            plan = other;
            changed.regs[i]->ranges->end = MAX2(changed.regs[i]->ranges->end, vector->gap);
            break;
         }
      }
   }
}

static void
join_sources(struct vliw_shader *shader, struct recent *recent, struct vliw_instr *instr,
             struct vliw_src src[4])
{
   struct vector vector = {
      .fixed = vliw_vector_is_fixed(shader->chip, instr),
      .may_share = instr->kind == VLIW_WRITE,
      .gap = instr->position,
   };
   unsigned same_as[4];

   for (unsigned i = 0; i < 4; i++) {
      if (src[i].reg)
         src[i].reg = vliw_resolve(src[i].reg);

      for (same_as[i] = vector.fixed ? i : 0; !vliw_same_src(src[same_as[i]], src[i]);)
         same_as[i]++;

      if (same_as[i] == i && src[i].kind && !is_selectable(instr, src[i])) {
         vector.mask |= 1u << i;
         vector.regs[i] = vliw_has_modifiers(src[i]) ? NULL : src[i].reg;
      }
   }
   if (!needs_pack(&vector))
      return;

   const bool shares_copies =
      instr->kind == VLIW_FETCH && !(shader->options->debug & R600X_DEBUG_NO_JOIN);
   if (shares_copies && recent->count)
      reuse_copy(recent, &vector, src, instr);

   u_foreach_bit (i, join_vector(shader, &vector)) {
      struct vliw_instr *move =
         vliw_insert_move(vliw_before(shader, instr), vector.regs[i], src[i]);

      if (shares_copies)
         recent->moves[recent->count++ % ARRAY_SIZE(recent->moves)] = move;
   }

   for (unsigned i = 0; i < 4; i++) {
      if (vector.mask & (1u << same_as[i]))
         src[i] = vliw_use(vector.regs[same_as[i]]);
   }
}

static void
pack_inputs(struct vliw_shader *shader)
{
   struct vliw_pack *packs[VLIW_NUM_GPRS] = {0};

   util_dynarray_foreach (&shader->regs, struct vliw_reg *, entry) {
      struct vliw_reg *reg = *entry;

      if (reg->gpr == VLIW_UNSET || !reg->ranges)
         continue;
      if (!packs[reg->gpr]) {
         packs[reg->gpr] = linear_zalloc(shader->mem, struct vliw_pack);
         packs[reg->gpr]->gpr = reg->gpr;
      }
      reg->pack = packs[reg->gpr];
      reg->pack->lanes[reg->pack->count++] = reg;
   }
}

void
vliw_join(struct vliw_shader *shader)
{
   vliw_find_ranges(shader);
   pack_inputs(shader);

   vliw_foreach_block (block, shader) {
      vliw_foreach_instr (instr, block) {
         if (instr->kind == VLIW_FETCH || instr->kind == VLIW_LOAD)
            join_results(shader, instr);
      }
   }
   vliw_foreach_block (block, shader) {
      struct recent recent = {0};

      vliw_foreach_instr (instr, block) {
         for (unsigned i = 0; i < vliw_num_vectors(instr); i++)
            join_sources(shader, &recent, instr, vliw_vector(instr, i));
      }
   }
   vliw_apply_merges(shader);
}
