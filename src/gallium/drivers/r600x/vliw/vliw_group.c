/* SPDX-License-Identifier: MIT */

/* Packs one ALU group. Each new issue reopens the choice of slots, channels and
 * bank swizzles for all, so an early choice never shuts out a later issue.
 */

#include "vliw_group.h"

/* The cycle in which each bank swizzle reads each source. */
static const uint8_t vector_cycles[6][3] = {{0, 1, 2}, {0, 2, 1}, {1, 2, 0},
                                            {1, 0, 2}, {2, 0, 1}, {2, 1, 0}};
const uint8_t vliw_trans_cycles[4][3] = {{2, 1, 0}, {1, 2, 2}, {2, 1, 2}, {2, 2, 1}};

static bool
add_unique(uint32_t *values, uint8_t *count, unsigned max, uint32_t value)
{
   for (unsigned i = 0; i < *count; i++) {
      if (values[i] == value)
         return true;
   }
   if (*count == max)
      return false;
   values[(*count)++] = value;
   return true;
}

static bool
lock_line(const struct vliw_chip *chip, struct vliw_kcache *kcache, uint32_t address)
{
   unsigned buffer = vliw_constant_buffer(address);
   unsigned line = vliw_constant_index(address) / VLIW_KCACHE_LINE;

   for (unsigned i = 0; i < kcache->count; i++) {
      if (kcache->sets[i].buffer == buffer && line - kcache->sets[i].line < kcache->sets[i].lines)
         return true;
   }
   for (unsigned i = 0; i < kcache->count; i++) {
      if (kcache->sets[i].buffer == buffer && kcache->sets[i].lines == 1 &&
          abs((int)line - kcache->sets[i].line) == 1) {
         kcache->sets[i].line = MIN2(line, kcache->sets[i].line);
         kcache->sets[i].lines = 2;
         return true;
      }
   }
   if (kcache->count == chip->kcache_sets)
      return false;

   kcache->sets[kcache->count].buffer = buffer;
   kcache->sets[kcache->count].line = line;
   kcache->sets[kcache->count++].lines = 1;
   return true;
}

bool
vliw_ports_add(const struct vliw_chip *chip, struct vliw_ports *ports, struct vliw_src src)
{
   if (src.kind == VLIW_SRC_UNIFORM) {
      if (!add_unique(ports->uniforms, &ports->num_uniforms, 4, src.value))
         return false;
   } else if (src.kind != VLIW_SRC_CONSTANT) {
      return true;
   } else if (!add_unique(ports->keys, &ports->num_keys, 4,
                          vliw_constant_port_key(chip, src.value))) {
      return false;
   }
   return ports->num_keys * 4 / vliw_constant_ports(chip) + ports->num_uniforms <= 4;
}

bool
vliw_constants_add(const struct vliw_chip *chip, struct vliw_constants *constants,
                   struct vliw_src src)
{
   if (src.kind == VLIW_SRC_CONSTANT || src.kind == VLIW_SRC_UNIFORM) {
      return vliw_ports_add(chip, &constants->ports, src) &&
             lock_line(chip, &constants->kcache,
                       src.kind == VLIW_SRC_UNIFORM ? constants->uniform_address : src.value);
   }
   if (src.kind == VLIW_SRC_IMMEDIATE && vliw_inline_select(src.value) == VLIW_SEL_LITERAL)
      return add_unique(constants->literals, &constants->num_literals, VLIW_MAX_LITERALS,
                        src.value);
   return true;
}

struct search {
   const struct vliw_packer *packer;
   unsigned count;
   int trans; /* the issue in the trans slot */
   struct vliw_placement placement;
   uint32_t ports[3][4]; /* the lane that each cycle reads from each channel */
};

static unsigned
slots_for_chan(const struct vliw_issue *issue, unsigned chan)
{
   switch (issue->shape) {
   case VLIW_SHAPE_SCALAR:
      return 1u << chan;
   case VLIW_SHAPE_CHAIN:
      return chan + issue->width <= 4 ? BITFIELD_RANGE(chan, issue->width) : 0xf;
   case VLIW_SHAPE_TRIPLE:
      return 0x7 | 1u << chan;
   default:
      return issue->slots;
   }
}

/* The channels of the other results in the same pack, before issue `limit`. */
static unsigned
sibling_chans(const struct search *search, unsigned which, unsigned limit)
{
   const struct vliw_issue *issues = search->packer->issues;
   const struct vliw_pack *pack = issues[which].dst ? issues[which].dst->pack : NULL;
   unsigned chans = 0;

   for (unsigned i = 0; pack && i < limit; i++) {
      if (i != which && issues[i].dst && issues[i].dst->pack == pack)
         chans |= 1u << search->placement.chan[i];
   }
   return chans;
}

static bool
place_trans(struct search *search, unsigned used)
{
   const struct vliw_issue *issue = &search->packer->issues[search->trans];
   unsigned chans = issue->chans & ~sibling_chans(search, search->trans, search->count);

   /* What a vector unit can run goes there, unless its channel's slot is taken. */
   if (issue->units & AF_V)
      chans &= used;

   for (unsigned i = 0; i < 4; i++) {
      if (chans & (1u << issue->chan_order[i])) {
         search->placement.chan[search->trans] = issue->chan_order[i];
         search->placement.slots[search->trans] = 1u << VLIW_SLOT_T;
         return true;
      }
   }
   return false;
}

static bool
place(struct search *search, unsigned which, unsigned used)
{
   if ((int)which == search->trans)
      which++;
   if (which == search->count)
      return search->trans == VLIW_UNSET || place_trans(search, used);

   const struct vliw_issue *issue = &search->packer->issues[which];

   /* The first round takes no more slots than it must. */
   for (int wide = 0; wide <= (issue->shape != VLIW_SHAPE_SCALAR); wide++) {
      for (unsigned i = 0; i < 4; i++) {
         unsigned chan = issue->chan_order[i], slots = slots_for_chan(issue, chan);

         if (!(issue->chans & (1u << chan)) || (slots & used) ||
             (slots == 0xf && issue->width < 4) != wide)
            continue;

         search->placement.chan[which] = chan;
         search->placement.slots[which] = slots;
         if (place(search, which + 1, used | slots))
            return true;
      }
   }
   return false;
}

/* Returns the sources for which it took a port, or -1. */
static int
reserve_ports(struct search *search, const struct vliw_reads *reads, const uint8_t cycles[3],
              bool trans)
{
   int taken = 0;

   for (unsigned i = 0; i < 3; i++) {
      uint32_t *port = &search->ports[cycles[i]][reads->chan[i]];

      if (!reads->lane[i] || *port == reads->lane[i] ||
          (!trans && i == 1 && reads->lane[1] == reads->lane[0]))
         continue;

      if (*port) {
         u_foreach_bit (j, taken)
            search->ports[cycles[j]][reads->chan[j]] = 0;
         return -1;
      }
      *port = reads->lane[i];
      taken |= 1 << i;
   }
   return taken;
}

static bool
choose_swizzles(struct search *search, unsigned which, unsigned part)
{
   while (which < search->count && part == search->packer->issues[which].num_reads) {
      which++;
      part = 0;
   }
   if (which == search->count)
      return true;

   const struct vliw_reads *reads = &search->packer->issues[which].reads[part];
   bool trans = (int)which == search->trans;

   u_foreach_bit (swizzle, trans ? reads->trans_swizzles : reads->vector_swizzles) {
      const uint8_t *cycles = trans ? vliw_trans_cycles[swizzle] : vector_cycles[swizzle];
      int taken = reserve_ports(search, reads, cycles, trans);

      if (taken < 0)
         continue;
      search->placement.swizzle[which][part] = swizzle;
      if (choose_swizzles(search, which, part + 1))
         return true;

      u_foreach_bit (i, taken)
         search->ports[cycles[i]][reads->chan[i]] = 0;
      if (!taken)
         break;
   }
   return false;
}

/* No channel is asked for more than three lanes. */
static bool
ports_may_suffice(const struct search *search)
{
   uint32_t lanes[4][3];
   uint8_t counts[4] = {0};

   for (unsigned which = 0; which < search->count; which++) {
      const struct vliw_issue *issue = &search->packer->issues[which];

      for (const struct vliw_reads *r = issue->reads; r != issue->reads + issue->num_reads; r++) {
         for (unsigned i = 0; i < 3; i++) {
            if (r->lane[i] && !add_unique(lanes[r->chan[i]], &counts[r->chan[i]], 3, r->lane[i]))
               return false;
         }
      }
   }
   return true;
}

static enum vliw_fit
arrange_with_trans(struct search *search, int trans)
{
   search->trans = trans;
   if (!place(search, 0, 0))
      return VLIW_NO_ROOM;

   memset(search->ports, 0, sizeof(search->ports));
   return choose_swizzles(search, 0, 0) ? VLIW_FITS : VLIW_NO_PORTS;
}

static enum vliw_fit
arrange(struct search *search, unsigned width, bool has_trans)
{
   const struct vliw_issue *issues = search->packer->issues;
   enum vliw_fit fit = VLIW_NO_ROOM;
   int must = VLIW_UNSET;

   for (unsigned i = 0; i < search->count; i++) {
      if (!(issues[i].units & AF_V)) {
         if (must != VLIW_UNSET || !has_trans)
            return VLIW_NO_ROOM;
         must = (int)i;
      }
   }
   if (!ports_may_suffice(search))
      return VLIW_NO_PORTS;
   if (must != VLIW_UNSET)
      return arrange_with_trans(search, must);
   if (width <= 4)
      fit = arrange_with_trans(search, VLIW_UNSET);

   for (unsigned i = search->count; fit != VLIW_FITS && has_trans && i--;) {
      if ((issues[i].units & AF_S) && issues[i].reads[0].trans_swizzles)
         fit = arrange_with_trans(search, (int)i);
   }
   return fit;
}

static bool
traits_clash(unsigned a, unsigned b)
{
   static const unsigned clashes[][2] = {
      {VLIW_LOADS_AR, VLIW_LOADS_AR | VLIW_USES_AR | VLIW_WRITES_ARRAY | VLIW_KILLS},
      {VLIW_USES_LDS, VLIW_USES_LDS | VLIW_KILLS},
      {VLIW_KILLS, VLIW_BRANCHES},
   };

   for (unsigned i = 0; a && b && i < ARRAY_SIZE(clashes); i++) {
      if (((a & clashes[i][0]) && (b & clashes[i][1])) ||
          ((b & clashes[i][0]) && (a & clashes[i][1])))
         return true;
   }
   return false;
}

void
vliw_packer_init(struct vliw_packer *packer, const struct vliw_chip *chip,
                 const struct vliw_kcache *kcache)
{
   packer->chip = chip;
   packer->count = packer->width = packer->traits = 0;
   packer->param = VLIW_UNSET;
   packer->constants = (struct vliw_constants){.kcache = *kcache};
}

enum vliw_fit
vliw_packer_try(struct vliw_packer *packer)
{
   const struct vliw_issue *issue = vliw_packer_next(packer);
   unsigned traits = packer->traits | issue->traits, width = packer->width + issue->width;
   bool has_trans = packer->chip->has_trans_slot && !(traits & VLIW_USES_LDS);
   int param = issue->instr->kind == VLIW_INTERP ? (int)issue->instr->param : packer->param;

   if (width > 4u + has_trans || traits_clash(packer->traits, issue->traits) ||
       (packer->count && (traits & VLIW_STANDS_ALONE)) ||
       (packer->param != VLIW_UNSET && packer->param != param))
      return VLIW_NO_ROOM;

   struct vliw_constants constants = packer->constants;
   const struct vliw_src *src = vliw_issue_srcs(issue);
   for (unsigned i = 0; i < issue->num_srcs; i++) {
      if (!src[i].reg && !vliw_constants_add(packer->chip, &constants, src[i]))
         return VLIW_NO_CONSTANTS;
   }

   struct search search;
   search.packer = packer;
   search.count = packer->count + 1;
   enum vliw_fit fit = arrange(&search, width, has_trans);
   if (fit != VLIW_FITS)
      return fit;

   packer->count++;
   packer->width = width;
   packer->traits = traits;
   packer->param = param;
   packer->constants = constants;
   packer->placement = search.placement;
   return VLIW_FITS;
}
