/* SPDX-License-Identifier: MIT */

/* Turns a ranked block into clauses, and gives each register its channel.
 *
 * It works forwards, a group at a time. The node that is due first always goes
 * in; other ready nodes fill the remaining slots in the order they are due, but
 * run ahead only while the live lanes stay within what the shader needs anyway.
 * Going forwards, the channels of an instruction's sources and what PV and PS
 * hold are known, so read ports are settled as it is placed, and its result
 * takes whichever channel has a free slot.
 */

#include "vliw_list_schedule.h"

#include "util/bitset.h"

#include "r600x_debug.h"
#include "vliw_group.h"
#include "vliw_uniforms.h"

/* Slots of a full group, with its literals. */
#define MAX_GROUP_LENGTH (VLIW_NUM_SLOTS + VLIW_MAX_LITERALS / 2)

/* Bounds on the search for a group's members, which keep scheduling linear. */
#define MAX_TRIES 24
#define WINDOW    512

#define CLAUSE_TEMPS (VLIW_NUM_GPRS - VLIW_FIRST_CLAUSE_TEMP)

struct scheduler {
   struct vliw_shader *shader;
   const struct vliw_chip *chip;
   struct vliw_dag *dag;
   struct vliw_trial *trial;

   BITSET_WORD *ready, *ready_outside_alu, *done; /* by rank */
   unsigned first;                                /* the lowest rank not done */
   unsigned remaining;

   int live[4], live_lanes;

   struct vliw_clause *clause; /* the open ALU clause */
   struct vliw_group *previous;
   const struct vliw_value *ar;
   struct vliw_node *pending; /* has to finish in the next group */

   struct vliw_packer packer;
   struct vliw_node *finished[VLIW_NUM_SLOTS];
   unsigned num_finished;
};

static void
set_chan(struct scheduler *s, struct vliw_reg *reg, unsigned chan)
{
   if (reg->chan == VLIW_UNSET)
      util_dynarray_append(&s->trial->chans, struct vliw_choice, ((struct vliw_choice){reg, chan}));
   reg->chan = (int8_t)chan;
}

static unsigned
allowed_chans(const struct vliw_reg *reg)
{
   unsigned chans = 0xf;

   if (reg->chan != VLIW_UNSET)
      return 1u << reg->chan;
   for (unsigned i = 0; reg->pack && i < reg->pack->count; i++) {
      if (reg->pack->lanes[i]->chan != VLIW_UNSET)
         chans &= ~(1u << reg->pack->lanes[i]->chan);
   }
   return chans;
}

/* The emptiest channel first: the fullest one sets the number of GPRs. */
static void
order_chans(const struct scheduler *s, int preferred, uint8_t order[4])
{
   int load[4];

   for (int chan = 0; chan < 4; chan++) {
      int i = chan;

      load[chan] = chan == preferred ? INT_MIN : s->live[chan];
      for (; i && load[order[i - 1]] > load[chan]; i--)
         order[i] = order[i - 1];
      order[i] = chan;
   }
}

/* For a register that no ALU slot defines. */
static void
settle_chan(struct scheduler *s, struct vliw_reg *reg, int preferred)
{
   uint8_t order[4];

   if (reg->chan != VLIW_UNSET)
      return;

   unsigned allowed = allowed_chans(reg), i = 0;
   order_chans(s, preferred, order);
   while (!(allowed & (1u << order[i])))
      i++;
   set_chan(s, reg, order[i]);
}

/* How many more lanes are live after it. */
static int
pressure(const struct vliw_node *node)
{
   int change = 0;

   for (; node; node = node->next_member) {
      for (unsigned i = 0; i < node->num_writes; i++)
         change += node->writes[i]->readers != 0;
      for (unsigned i = 0; i < node->num_reads; i++)
         change -= node->reads[i]->unread == 1;
   }
   return change;
}

static void
mark_ready(struct scheduler *s, const struct vliw_node *node)
{
   BITSET_SET(node->in_alu ? s->ready : s->ready_outside_alu, node->rank);
}

static void
release_succs(struct scheduler *s, const struct vliw_node *node, bool same_group)
{
   for (const struct vliw_edge *edge = node->succs; edge; edge = edge->next_succ) {
      if (edge->same_group == same_group && !--edge->to->num_preds)
         mark_ready(s, edge->to);
   }
}

static void
count_lanes(struct scheduler *s, const struct vliw_node *node)
{
   for (unsigned i = 0; i < node->num_reads; i++) {
      if (!--node->reads[i]->unread) {
         s->live[node->reads[i]->reg->chan]--;
         s->live_lanes--;
      }
   }
   for (unsigned i = 0; i < node->num_writes; i++)
      s->live_lanes += node->writes[i]->readers != 0;
}

static void
start_value(struct scheduler *s, const struct vliw_value *value)
{
   s->live[value->reg->chan] += value->readers != 0;
}

static void
finish(struct scheduler *s, struct vliw_node *node)
{
   for (const struct vliw_node *member = node; member; member = member->next_member)
      count_lanes(s, member);

   s->remaining--;
   BITSET_SET(s->done, node->rank);
   while (s->remaining && BITSET_TEST(s->done, s->first))
      s->first++;
   release_succs(s, node, true);
}

static void
set_forwarding(const struct vliw_group *group, bool available)
{
   u_foreach_bit (index, group ? group->mask : 0) {
      const struct vliw_slot *slot = &group->slots[index];
      unsigned flags = vliw_op_flags(slot->op);
      bool reduction = (flags & AF_REPL) && index != VLIW_SLOT_T;

      if (slot->dst)
         slot->dst->forward = available && !(flags & AF_64) ? 1 + (reduction ? 0 : index) : 0;
   }
}

static void
close_clause(struct scheduler *s)
{
   set_forwarding(s->previous, false);
   s->clause = NULL;
   s->previous = NULL;
   s->ar = NULL;
}

static struct vliw_clause *
open_clause(struct scheduler *s, unsigned op)
{
   struct vliw_clause *clause = linear_zalloc(s->shader->mem, struct vliw_clause);

   close_clause(s);
   clause->op = op;
   list_inithead(&clause->groups);
   list_addtail(&clause->link, &s->trial->clauses);
   return clause;
}

static void
note_peak(struct scheduler *s)
{
   for (unsigned chan = 0; chan < 4; chan++)
      s->trial->gprs = MAX2(s->trial->gprs, s->live[chan]);
}

static void
schedule_outside_alu(struct scheduler *s, struct vliw_node *node)
{
   struct vliw_clause *clause = open_clause(s, vliw_clause_op(s->chip, node->instr));

   note_peak(s);

   BITSET_CLEAR(s->ready_outside_alu, node->rank);
   finish(s, node);
   release_succs(s, node, false);

   for (const struct vliw_node *member = node; member; member = member->next_member) {
      clause->instrs[clause->num_instrs++] = member->instr;
      clause->length += vliw_fetch_length(member->instr);
      for (unsigned i = 0; i < member->num_writes; i++) {
         settle_chan(s, member->writes[i]->reg, member->num_writes == 4 ? (int)i : VLIW_UNSET);
         start_value(s, member->writes[i]);
      }
   }
   note_peak(s);
}

static bool
is_relative(const struct vliw_instr *instr)
{
   return (instr->kind == VLIW_ARRAY_READ || instr->kind == VLIW_ARRAY_WRITE) && instr->src[0].reg;
}

static enum vliw_step
next_step(const struct scheduler *s, const struct vliw_node *node)
{
   const struct vliw_instr *instr = node->instr;
   bool prepare = instr->kind == VLIW_SET_INDEX || (instr->kind == VLIW_LDS && instr->dst[0]) ||
                  (is_relative(instr) && s->ar != node->reads[0]);

   return prepare ? VLIW_STEP_PREPARE : VLIW_STEP_FINISH;
}

/* The previous group's results have not reached the register file in time for it. */
static bool
must_wait(const struct scheduler *s, const struct vliw_instr *instr, enum vliw_step step)
{
   if (step == VLIW_STEP_PREPARE)
      return s->chip->ar_through_gpr && instr->src[0].reg->forward;
   if (instr->kind != VLIW_ARRAY_READ || !s->previous)
      return false;

   u_foreach_bit (index, s->previous->mask) {
      const struct vliw_slot *slot = &s->previous->slots[index];

      if (slot->writes_array && slot->instr->element.array == instr->element.array &&
          (is_relative(slot->instr) || (is_relative(instr) && s->chip->relative_read_hazard)))
         return true;
   }
   return false;
}

static bool
has_room(const struct scheduler *s, enum vliw_step step)
{
   unsigned groups = step == VLIW_STEP_PREPARE ? 2 : 1;

   return !s->clause || s->clause->length + groups * MAX_GROUP_LENGTH <= VLIW_MAX_CLAUSE_SLOTS;
}

static enum vliw_fit
try_instr(struct scheduler *s, const struct vliw_instr *instr, enum vliw_step step, unsigned chans)
{
   struct vliw_issue *issue = vliw_packer_next(&s->packer);

   vliw_issue_instr(s->chip, issue, instr, step);
   issue->chans &= chans;
   if (issue->dst)
      issue->chans &= allowed_chans(issue->dst);
   order_chans(s, issue->dst ? issue->dst->preferred_chan : VLIW_UNSET, issue->chan_order);
   return vliw_packer_try(&s->packer);
}

static enum vliw_fit
try_node(struct scheduler *s, struct vliw_node *node, enum vliw_step step)
{
   enum vliw_fit fit = try_instr(s, node->instr, step, 0xf);
   if (fit != VLIW_FITS)
      return fit;

   BITSET_CLEAR(s->ready, node->rank);
   if (step == VLIW_STEP_FINISH) {
      s->finished[s->num_finished++] = node;
      finish(s, node);
   } else {
      s->pending = node;
      if (node->instr->kind != VLIW_LDS)
         s->ar = is_relative(node->instr) ? node->reads[0] : NULL;
   }
   return VLIW_FITS;
}

/* An instruction of several slots can ask one channel for more lanes than it has
 * ports. Copies one of them to the channel that it asks least of.
 */
static void
relieve_ports(struct scheduler *s, struct vliw_node *node)
{
   unsigned asked[4] = {0}, least = 0, most = 0;

   vliw_foreach_reg_src (src, node->instr)
      asked[src->reg->chan]++;
   for (unsigned chan = 1; chan < 4; chan++)
      least = asked[chan] < asked[least] ? chan : least;

   unsigned lanes[4] = {0};
   for (unsigned i = 0; i < node->num_reads; i++) {
      if (++lanes[node->reads[i]->reg->chan] >= lanes[node->reads[most]->reg->chan])
         most = i;
   }

   struct vliw_value *old = node->reads[most];
   struct vliw_value *copy = linear_alloc(s->shader->mem, struct vliw_value);
   *copy = (struct vliw_value){.reg = vliw_new_reg(s->shader), .readers = 1, .unread = 1};
   copy->reg->chan = (int8_t)least;
   node->reads[most] = copy;
   vliw_foreach_reg_src (src, node->instr) {
      if (src->reg == old->reg)
         src->reg = copy->reg;
   }

   struct vliw_instr *move =
      vliw_insert_move(vliw_before(s->shader, node->instr), copy->reg, vliw_use(old->reg));
   util_dynarray_append(&s->trial->copies, struct vliw_instr *, move);
   try_instr(s, move, VLIW_STEP_FINISH, 0xf);

   start_value(s, copy);
   if (--old->unread)
      s->live_lanes++;
   else
      s->live[old->reg->chan]--;
}

static void
start_group(struct scheduler *s)
{
   vliw_packer_init(&s->packer, s->chip, s->clause ? &s->clause->kcache : &(struct vliw_kcache){0});
   s->packer.constants.uniform_address = vliw_next_uniform_address(s->shader);
   s->num_finished = 0;
}

/* Returns the rank from which to fill the group. */
static unsigned
place_first(struct scheduler *s)
{
   struct vliw_node *node = s->dag->ranked[s->first];

   if (!has_room(s, next_step(s, node)))
      close_clause(s);
   start_group(s);
   if (must_wait(s, node->instr, next_step(s, node)))
      return node->rank + 1;

   enum vliw_fit fit = try_node(s, node, next_step(s, node));
   if (fit == VLIW_NO_CONSTANTS) {
      close_clause(s);
      start_group(s);
      fit = try_node(s, node, next_step(s, node));
   }
   if (fit != VLIW_FITS)
      relieve_ports(s, node);
   return node->rank + 1;
}

static bool
is_welcome(const struct scheduler *s, const struct vliw_node *node, unsigned due)
{
   const struct vliw_instr *instr = node->instr;

   if (vliw_is_branch(instr))
      return s->remaining == 1;
   if (node->due >= due)
      return true;
   /* A kill ends its clause. */
   if (instr->kind == VLIW_ALU && (vliw_op_flags(instr->op) & AF_KILL))
      return false;

   int change = pressure(node);
   return change <= 0 || s->live_lanes + change <= s->trial->max_lanes;
}

/* The first set bit from `rank` on and within the window, or VLIW_UNSET. */
static int
next_ready(const struct scheduler *s, const BITSET_WORD *set, unsigned rank)
{
   unsigned end = MIN2(s->dag->num_ranked, s->first + WINDOW);

   while (rank < end) {
      BITSET_WORD word = set[BITSET_BITWORD(rank)] >> (rank % BITSET_WORDBITS);

      if (word)
         return (int)rank + ffs((int)word) - 1;
      rank = ALIGN_POT(rank + 1, BITSET_WORDBITS);
   }
   return VLIW_UNSET;
}

static void
fill_group(struct scheduler *s, unsigned from, unsigned due)
{
   unsigned num_slots = 4 + s->chip->has_trans_slot, tries = 0;

   for (int rank = next_ready(s, s->ready, from);
        rank != VLIW_UNSET && s->packer.width < num_slots && tries < MAX_TRIES;
        rank = next_ready(s, s->ready, rank + 1)) {
      struct vliw_node *node = s->dag->ranked[rank];
      enum vliw_step step = next_step(s, node);

      tries++;
      if (s->packer.width + node->width <= num_slots && is_welcome(s, node, due) &&
          !(step == VLIW_STEP_PREPARE && s->pending) && has_room(s, step) &&
          !must_wait(s, node->instr, step))
         try_node(s, node, step);
   }
}

static void
commit_group(struct scheduler *s)
{
   struct vliw_group *group = linear_alloc(s->shader->mem, struct vliw_group);
   struct vliw_packer *packer = &s->packer;

   if (!packer->count) {
      struct vliw_instr *nop =
         vliw_insert(vliw_at_start(s->shader, s->dag->block), VLIW_ALU, ALU_OP0_NOP, 0);

      list_del(&nop->link);
      try_instr(s, nop, VLIW_STEP_FINISH, 0x1);
   }
   for (unsigned i = 0; i < packer->count; i++) {
      if (packer->issues[i].dst)
         set_chan(s, packer->issues[i].dst, packer->placement.chan[i]);
   }
   vliw_write_group(packer, group);
   if (packer->constants.ports.num_uniforms) {
      vliw_place_uniforms(s->shader, group, &packer->constants.kcache,
                          vliw_constant_ports(s->chip) - packer->constants.ports.num_keys);
   }

   if (!s->clause) {
      const struct vliw_value *ar = s->ar;

      s->clause = open_clause(s, CF_OP_ALU);
      s->ar = ar;
   }
   list_addtail(&group->link, &s->clause->groups);
   s->clause->length += util_bitcount(group->mask) + DIV_ROUND_UP(group->num_literals, 2);
   s->clause->kcache = packer->constants.kcache;
   s->clause->loads_ar |= (packer->traits & VLIW_LOADS_AR) != 0;
   s->clause->kills |= (packer->traits & VLIW_KILLS) != 0;

   set_forwarding(s->previous, false);
   set_forwarding(group, true);
   s->previous = group;
   s->trial->groups++;

   for (unsigned i = 0; i < s->num_finished; i++) {
      for (unsigned j = 0; j < s->finished[i]->num_writes; j++)
         start_value(s, s->finished[i]->writes[j]);
      release_succs(s, s->finished[i], false);
   }
   s->trial->gprs = MAX2(s->trial->gprs, DIV_ROUND_UP(s->live_lanes, 4) - CLAUSE_TEMPS);
   if (s->clause->kills)
      close_clause(s);
}

static void
schedule_group(struct scheduler *s)
{
   unsigned due = s->dag->ranked[s->first]->due, from = s->first;

   if (s->pending) {
      struct vliw_node *node = s->pending;

      s->pending = NULL;
      start_group(s);
      try_node(s, node, VLIW_STEP_FINISH);
   } else {
      from = place_first(s);
   }

   if (!(s->shader->options->debug & R600X_DEBUG_NO_PACK))
      fill_group(s, from, due);
   commit_group(s);
}

/* A fetch runs ahead to give the ALU more to choose from. A write waits for a
 * break between clauses.
 */
static struct vliw_node *
pick_outside_alu(const struct scheduler *s)
{
   int rank = s->pending ? VLIW_UNSET : next_ready(s, s->ready_outside_alu, s->first);
   if (rank == VLIW_UNSET)
      return NULL;

   struct vliw_node *node = s->dag->ranked[rank];
   if (node->rank == s->first)
      return node;
   if (node->num_writes)
      return s->live_lanes + pressure(node) <= s->trial->max_lanes ? node : NULL;
   return s->clause ? NULL : node;
}

/* The most lanes that are live if every node is issued when it is due. */
static int
peak_when_due(const struct scheduler *s)
{
   int live = s->live_lanes, peak = live;

   for (unsigned rank = 0; rank < s->dag->num_ranked; rank++) {
      const struct vliw_node *node = s->dag->ranked[rank];
      unsigned due = node->due;

      for (const struct vliw_node *member = node; member; member = member->next_member) {
         for (unsigned i = 0; i < member->num_reads; i++)
            live -= !--member->reads[i]->unread;
         for (unsigned i = 0; i < member->num_writes; i++)
            live += member->writes[i]->readers != 0;
      }
      if (rank + 1 == s->dag->num_ranked || s->dag->ranked[rank + 1]->due != due ||
          !s->dag->ranked[rank + 1]->in_alu)
         peak = MAX2(peak, live);
   }

   for (unsigned n = 0; n < s->dag->num_nodes; n++) {
      for (unsigned i = 0; i < s->dag->nodes[n].num_reads; i++)
         s->dag->nodes[n].reads[i]->unread = s->dag->nodes[n].reads[i]->readers;
   }
   return peak;
}

static void
count_live_in(struct scheduler *s, const struct vliw_block *block)
{
   for (const struct vliw_reg_list *live = block->live_in; live; live = live->next) {
      /* It has no channel yet if it is undefined so far. */
      settle_chan(s, live->reg, VLIW_UNSET);
      s->live[live->reg->chan]++;
      s->live_lanes++;
   }
}

void
vliw_list_schedule(struct vliw_dag *dag, struct vliw_trial *trial)
{
   struct scheduler state = {
      .shader = dag->shader, .chip = dag->shader->chip, .dag = dag, .trial = trial};
   struct scheduler *s = &state;

   count_live_in(s, dag->block);

   int peak = ALIGN_POT(peak_when_due(s), 4);
   s->trial->max_lanes =
      dag->mode == VLIW_SCHEDULE_IN_ORDER ? peak : MAX2(s->trial->max_lanes, peak);

   unsigned words = BITSET_WORDS(dag->num_ranked);
   s->ready = linear_zalloc_array(s->shader->mem, BITSET_WORD, 3 * words);
   s->ready_outside_alu = s->ready + words;
   s->done = s->ready_outside_alu + words;
   s->remaining = dag->num_ranked;
   for (unsigned rank = 0; rank < dag->num_ranked; rank++) {
      if (!dag->ranked[rank]->num_preds)
         mark_ready(s, dag->ranked[rank]);
   }

   while (s->remaining) {
      struct vliw_node *node = pick_outside_alu(s);

      if (node)
         schedule_outside_alu(s, node);
      else
         schedule_group(s);
   }
   close_clause(s);
}
