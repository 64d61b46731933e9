/* SPDX-License-Identifier: MIT */

/* Gives each node of a block its due date: the group it would be in if all were
 * issued as late as their users and a rough model of the slots allow.
 *
 * Late issue keeps live ranges short. Walking the program backwards lets a
 * long chain reach back into the gaps of what precedes it, and the scheduler's
 * forward pass then closes the gaps that are left. Project scheduling knows
 * this as double justification (Valls et al., 2005).
 */

#include "vliw_dag.h"
#include "vliw_group.h"

/* How many full groups to look through before settling for the newest ones. */
#define MAX_PROBES 48

/* Lanes that may wait for the writes at the end of a clause. */
#define MAX_WAITING_LANES 16

struct cycle {
   uint8_t slots, vector_slots, trans_slots;
   struct vliw_ports ports;
};

struct ranker {
   struct vliw_dag *dag;
   const struct vliw_chip *chip;
   struct cycle *cycles;
   unsigned length;
   unsigned write_due, waiting_lanes; /* of the writes placed last */
   struct vliw_node **order;          /* last first */
   unsigned placed;
   struct vliw_node **stack;
};

static bool
take_ports(const struct vliw_chip *chip, struct cycle *cycle, const struct vliw_instr *instr)
{
   vliw_foreach_src (src, instr) {
      if (!src->reg && !vliw_ports_add(chip, &cycle->ports, *src))
         return false;
   }
   return true;
}

static bool
take_slots(struct ranker *r, unsigned index, const struct vliw_node *node)
{
   struct cycle cycle = r->cycles[index];

   cycle.slots += node->width;
   cycle.vector_slots += node->units == AF_V ? node->width : 0;
   cycle.trans_slots += node->units == AF_S;
   if (cycle.slots > 4 + r->chip->has_trans_slot || cycle.vector_slots > 4 ||
       cycle.trans_slots > 1 || !take_ports(r->chip, &cycle, node->instr))
      return false;

   r->cycles[index] = cycle;
   return true;
}

/* A node outside the ALU that is due at n stands just after the group due at n. */
static unsigned
distance(const struct vliw_edge *edge)
{
   return edge->to->in_alu && !(edge->same_group && edge->from->in_alu);
}

/* Writes gather, which saves clauses, until their data takes too many registers. */
static unsigned
write_due_date(struct ranker *r, const struct vliw_node *node)
{
   r->waiting_lanes += node->num_reads;
   if (r->waiting_lanes > MAX_WAITING_LANES) {
      r->write_due = r->length;
      r->waiting_lanes = node->num_reads;
   }
   return r->write_due;
}

static void
set_due_date(struct ranker *r, struct vliw_node *node)
{
   unsigned due = !node->in_alu && r->dag->block->next == R600X_FLOW_IF;

   if (node->instr->kind == VLIW_WRITE || node->instr->kind == VLIW_STORE) {
      unsigned gathered = write_due_date(r, node);

      due = MAX2(due, gathered);
   }
   for (const struct vliw_edge *edge = node->succs; edge; edge = edge->next_succ)
      due = MAX2(due, edge->to->due + distance(edge));

   for (unsigned probes = 0; node->in_alu && !take_slots(r, due, node); due++) {
      if (++probes == MAX_PROBES && due + MAX_PROBES < r->length)
         due = r->length - MAX_PROBES;
   }
   node->due = due;
   r->length = MAX2(r->length, due + 1);
}

/* Moving it down to its users makes no more values live than it frees. */
static bool
sinks_freely(const struct vliw_node *node)
{
   unsigned opened = 0;

   for (unsigned i = 0; i < node->num_reads; i++)
      opened += !node->reads[i]->unread;
   return node->in_alu && opened <= node->num_writes;
}

static void
place(struct ranker *r, struct vliw_node *root)
{
   unsigned depth = 0;

   r->stack[depth++] = root;
   while (depth) {
      struct vliw_node *node = r->stack[--depth];

      r->order[r->placed++] = node;
      if (r->dag->mode == VLIW_SCHEDULE_IN_ORDER)
         node->due = r->length++;
      else
         set_due_date(r, node);

      for (const struct vliw_node *member = node; member; member = member->next_member) {
         for (unsigned i = 0; i < member->num_reads; i++)
            member->reads[i]->unread = member->reads[i]->readers;
      }

      for (const struct vliw_edge *edge = node->preds; edge; edge = edge->next_pred) {
         struct vliw_node *pred = edge->from;

         if (!--pred->num_succs &&
             (pred->passed || (r->dag->mode != VLIW_SCHEDULE_IN_ORDER && sinks_freely(pred)))) {
            pred->passed = true;
            r->stack[depth++] = pred;
         }
      }
   }
}

/* Larger for what comes earlier. The branch is last of all. */
static unsigned
sort_key(const struct vliw_node *node)
{
   return vliw_is_branch(node->instr) ? 0 : 1 + 2 * node->due + node->in_alu;
}

static void
sort_by_due_date(struct ranker *r)
{
   struct vliw_dag *dag = r->dag;
   unsigned num_keys = 2 * r->length + 2;
   uint32_t *later = linear_zalloc_array(dag->shader->mem, uint32_t, num_keys);

   for (unsigned i = 0; i < r->placed; i++)
      later[sort_key(r->order[i]) + 1]++;
   for (unsigned key = 1; key < num_keys; key++)
      later[key] += later[key - 1];

   dag->ranked = r->stack;
   dag->num_ranked = r->placed;
   for (unsigned i = 0; i < r->placed; i++) {
      struct vliw_node *node = r->order[i];

      node->rank = r->placed - 1 - later[sort_key(node)]++;
      dag->ranked[node->rank] = node;
   }
}

static unsigned
find_height(struct vliw_node *node)
{
   if (!node->height) {
      node->height = 1;
      for (const struct vliw_edge *edge = node->succs; edge; edge = edge->next_succ)
         node->height = MAX2(node->height, find_height(edge->to) + distance(edge));
   }
   return node->height;
}

/* Wide nodes go first, as narrow ones fit into what they leave. */
static int
compare_heights(const void *first, const void *second)
{
   const struct vliw_node *a = *(struct vliw_node *const *)first;
   const struct vliw_node *b = *(struct vliw_node *const *)second;

   if (a->height != b->height)
      return a->height < b->height ? -1 : 1;
   if (a->width != b->width)
      return a->width > b->width ? -1 : 1;
   return a > b ? -1 : 1;
}

static void
place_after_users(struct ranker *r, struct vliw_node *node)
{
   if (node->passed)
      return;

   node->passed = true;
   for (const struct vliw_edge *edge = node->succs; edge; edge = edge->next_succ)
      place_after_users(r, edge->to);
   r->order[r->placed++] = node;
   set_due_date(r, node);
}

static void
place_by_height(struct ranker *r)
{
   struct vliw_dag *dag = r->dag;
   unsigned count = 0;

   for (struct vliw_node *node = dag->nodes; node != dag->nodes + dag->num_nodes; node++) {
      if (node->leader == node) {
         find_height(node);
         r->stack[count++] = node;
      }
   }
   qsort((void *)r->stack, count, sizeof(*r->stack), compare_heights);
   for (unsigned i = 0; i < count; i++)
      place_after_users(r, r->stack[i]);
}

void
vliw_dag_rank(struct vliw_dag *dag, enum vliw_order order)
{
   linear_ctx *mem = dag->shader->mem;
   struct ranker r = {
      .dag = dag,
      .chip = dag->shader->chip,
      .cycles = linear_zalloc_array(mem, struct cycle, dag->num_nodes + 2),
      .order = linear_alloc_array(mem, struct vliw_node *, dag->num_nodes),
      .stack = linear_alloc_array(mem, struct vliw_node *, dag->num_nodes),
   };

   for (struct vliw_node *node = dag->nodes; node != dag->nodes + dag->num_nodes; node++) {
      struct vliw_issue issue;

      if (node->in_alu) {
         vliw_issue_shape(r.chip, &issue, node->instr);
         node->width = issue.width;
         node->units = issue.units;
      }
   }

   if (order == VLIW_ORDER_HEIGHT)
      place_by_height(&r);

   /* A node whose users are not all placed yet is placed by the last of them. */
   for (struct vliw_node *node = dag->nodes + dag->num_nodes; node-- != dag->nodes;) {
      if (node->leader == node && !node->passed) {
         node->passed = true;
         if (!node->num_succs)
            place(&r, node);
      }
   }
   sort_by_due_date(&r);
}

static int
compare_keys(const void *a, const void *b)
{
   return (*(const uint32_t *)a > *(const uint32_t *)b) -
          (*(const uint32_t *)a < *(const uint32_t *)b);
}

/* Every constant has to pass a port at least once. */
static unsigned
port_groups(const struct vliw_dag *dag)
{
   const struct vliw_chip *chip = dag->shader->chip;
   uint32_t *keys = linear_alloc_array(dag->shader->mem, uint32_t, 4 * dag->num_nodes);
   unsigned count = 0, scalars = 0;

   for (unsigned n = 0; n < dag->num_nodes; n++) {
      struct cycle cycle = {0};

      take_ports(chip, &cycle, dag->nodes[n].instr);
      for (unsigned i = 0; i < cycle.ports.num_keys; i++)
         keys[count++] = 2 * cycle.ports.keys[i];
      for (unsigned i = 0; i < cycle.ports.num_uniforms; i++)
         keys[count++] = 2 * cycle.ports.uniforms[i] + 1;
   }

   qsort(keys, count, sizeof(*keys), compare_keys);
   for (unsigned i = 0; i < count; i++) {
      if (!i || keys[i] != keys[i - 1])
         scalars += keys[i] % 2 ? 1 : 4 / vliw_constant_ports(chip);
   }
   return DIV_ROUND_UP(scalars, 4);
}

unsigned
vliw_dag_lower_bound(const struct vliw_dag *dag)
{
   unsigned path = 0, slots = 0, vector_slots = 0, trans_slots = 0;

   for (unsigned rank = 0; rank < dag->num_ranked; rank++) {
      struct vliw_node *node = dag->ranked[rank];

      node->depth = node->in_alu;
      for (const struct vliw_edge *edge = node->preds; edge; edge = edge->next_pred)
         node->depth = MAX2(node->depth, edge->from->depth + distance(edge));
      path = MAX2(path, node->depth);

      slots += node->width;
      vector_slots += node->units == AF_V ? node->width : 0;
      trans_slots += node->units == AF_S;
   }
   return MAX4(path, DIV_ROUND_UP(slots, 4 + dag->shader->chip->has_trans_slot),
               MAX2(DIV_ROUND_UP(vector_slots, 4), trans_slots), port_groups(dag));
}
