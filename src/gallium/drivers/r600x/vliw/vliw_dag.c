/* SPDX-License-Identifier: MIT */

/* Builds a block's dependence graph. Registers, the channels of each array, the
 * CF index and memory as a whole are resources alike: a read follows the last
 * write, and a write follows the last write and the reads since.
 *
 * Fetches are gathered into clauses here. Each joins the earliest recent clause
 * that has room and that it does not depend on, so the graph stays acyclic.
 */

#include "vliw_dag.h"

/* Results that one clause may return. Longer clauses save little and cost registers. */
#define MAX_BATCH_LANES 16
#define OPEN_BATCHES    3

struct reader {
   struct reader *next;
   struct vliw_node *node;
};

struct vliw_resource {
   unsigned build; /* in which the rest was set */
   struct vliw_node *writer;
   struct reader *readers;
   struct vliw_value *value;
};

struct batch {
   struct vliw_node *leader, *last;
   unsigned length, lanes;
};

struct builder {
   struct vliw_dag *dag;
   linear_ctx *mem;
   struct batch batches[OPEN_BATCHES];
   unsigned num_batches;
};

enum {
   RESOURCE_MEMORY,
   RESOURCE_CF_INDEX,
   NUM_FIXED_RESOURCES,
};

void
vliw_dag_init(struct vliw_dag *dag, struct vliw_shader *shader, enum vliw_schedule_mode mode)
{
   *dag = (struct vliw_dag){.shader = shader, .mode = mode, .num_regs = vliw_num_regs(shader)};
   dag->resources =
      linear_zalloc_array(shader->mem, struct vliw_resource,
                          NUM_FIXED_RESOURCES + dag->num_regs + 4 * vliw_num_arrays(shader));
}

static struct vliw_resource *
resource(struct builder *b, unsigned index)
{
   struct vliw_resource *resource = &b->dag->resources[index];

   if (resource->build != b->dag->builds)
      *resource = (struct vliw_resource){.build = b->dag->builds};
   return resource;
}

static struct vliw_resource *
reg_resource(struct builder *b, const struct vliw_reg *reg)
{
   return resource(b, NUM_FIXED_RESOURCES + reg->index);
}

static struct vliw_resource *
array_resource(struct builder *b, const struct vliw_instr *instr, unsigned chan)
{
   return resource(b,
                   NUM_FIXED_RESOURCES + b->dag->num_regs + 4 * instr->element.array->index + chan);
}

/* The edge is linked to its source by link_edges(), once its target's clause is known. */
static void
depend(struct builder *b, struct vliw_node *node, struct vliw_node *on, bool same_group)
{
   if (!on || on == node)
      return;

   struct vliw_edge *edge = linear_alloc(b->mem, struct vliw_edge);
   *edge =
      (struct vliw_edge){.from = on->leader, .next_pred = node->preds, .same_group = same_group};
   node->preds = edge;
   node->batches_before = MAX2(node->batches_before, on->leader->batches_before);
}

static void
read_resource(struct builder *b, struct vliw_node *node, struct vliw_resource *resource)
{
   struct reader *reader = linear_alloc(b->mem, struct reader);

   depend(b, node, resource->writer, false);
   *reader = (struct reader){resource->readers, node};
   resource->readers = reader;
}

static void
write_resource(struct builder *b, struct vliw_node *node, struct vliw_resource *resource)
{
   depend(b, node, resource->writer, false);
   for (const struct reader *reader = resource->readers; reader; reader = reader->next)
      depend(b, node, reader->node, true);
   resource->writer = node;
   resource->readers = NULL;
}

static struct vliw_value *
new_value(struct builder *b, struct vliw_reg *reg)
{
   struct vliw_value *value = linear_alloc(b->mem, struct vliw_value);

   *value = (struct vliw_value){.reg = reg};
   return value;
}

static void
add_register_edges(struct builder *b, struct vliw_node *node)
{
   node->reads = linear_alloc_array(b->mem, struct vliw_value *, node->instr->num_srcs);

   vliw_foreach_reg_src (src, node->instr) {
      struct vliw_resource *resource = reg_resource(b, src->reg);

      if (resource->readers && resource->readers->node == node)
         continue;
      if (!resource->value)
         resource->value = new_value(b, src->reg);
      resource->value->readers++;
      node->reads[node->num_reads++] = resource->value;
      read_resource(b, node, resource);
   }

   vliw_foreach_dst (dst, node->instr) {
      struct vliw_resource *resource = reg_resource(b, *dst);

      resource->value = node->writes[node->num_writes++] = new_value(b, *dst);
      write_resource(b, node, resource);
   }
}

/* Kills, reads of memory and a vertex's exports commute with their like. */
static void
add_memory_edges(struct builder *b, struct vliw_node *node)
{
   const struct vliw_instr *instr = node->instr;
   bool commutes = !vliw_has_effect(instr);

   if (instr->kind == VLIW_ALU)
      commutes = vliw_op_flags(instr->op) & AF_KILL;
   else if (vliw_is_export(instr))
      commutes = instr->write->type != VLIW_EXPORT_PIXEL;

   (commutes ? read_resource : write_resource)(b, node, resource(b, RESOURCE_MEMORY));
}

static void
add_other_edges(struct builder *b, struct vliw_node *node)
{
   const struct vliw_instr *instr = node->instr;

   if (instr->indexed)
      read_resource(b, node, resource(b, RESOURCE_CF_INDEX));

   switch (instr->kind) {
   case VLIW_ALU:
      if (!instr->dst[0] && !vliw_is_branch(instr))
         add_memory_edges(b, node);
      break;
   case VLIW_FETCH:
      if (instr->fetch->ordered)
         add_memory_edges(b, node);
      break;
   case VLIW_LDS:
   case VLIW_WRITE:
   case VLIW_CONTROL:
      add_memory_edges(b, node);
      break;
   case VLIW_SET_INDEX:
      write_resource(b, node, resource(b, RESOURCE_CF_INDEX));
      break;
   case VLIW_ARRAY_READ:
      read_resource(b, node, array_resource(b, instr, instr->element.chan));
      break;
   case VLIW_ARRAY_WRITE:
      write_resource(b, node, array_resource(b, instr, instr->element.chan));
      break;
   case VLIW_LOAD:
   case VLIW_STORE:
      for (unsigned chan = 0; chan < 4; chan++) {
         if (instr->dst[chan])
            read_resource(b, node, array_resource(b, instr, chan));
         else if (instr->kind == VLIW_STORE && vliw_vector(instr, 0)[chan].kind)
            write_resource(b, node, array_resource(b, instr, chan));
      }
      break;
   default:
      break;
   }
}

static bool
may_join(const struct builder *b, const struct batch *batch, const struct vliw_node *node,
         unsigned length)
{
   const struct vliw_chip *chip = b->dag->shader->chip;
   const struct vliw_instr *first = batch->leader->instr, *instr = node->instr;

   if (b->dag->mode == VLIW_SCHEDULE_IN_ORDER && node != batch->last + 1)
      return false;
   return batch->length + length <= chip->max_fetches &&
          batch->lanes + node->num_writes <= MAX_BATCH_LANES &&
          vliw_clause_op(chip, first) == vliw_clause_op(chip, instr) &&
          vliw_needs_valid_pixels(first) == vliw_needs_valid_pixels(instr);
}

static void
add_to_batch(struct builder *b, struct vliw_node *node)
{
   unsigned length = vliw_fetch_length(node->instr);
   unsigned oldest = b->num_batches - MIN2(b->num_batches, OPEN_BATCHES);
   unsigned index = MAX2(node->batches_before, oldest);

   while (index < b->num_batches && !may_join(b, &b->batches[index % OPEN_BATCHES], node, length))
      index++;

   struct batch *batch = &b->batches[index % OPEN_BATCHES];
   if (index == b->num_batches) {
      *batch = (struct batch){.leader = node};
      b->num_batches++;
   } else {
      batch->last->next_member = node;
   }

   batch->last = node;
   batch->length += length;
   batch->lanes += node->num_writes;
   node->leader = batch->leader;
   node->leader->batches_before = index + 1;
}

static void
link_edges(struct vliw_node *node)
{
   struct vliw_node *to = node->leader;
   struct vliw_edge *edge = node->preds;

   node->preds = NULL;
   for (struct vliw_edge *next; edge; edge = next) {
      next = edge->next_pred;
      edge->to = to;
      edge->next_pred = to->preds;
      edge->next_succ = edge->from->succs;
      to->preds = edge->from->succs = edge;
      to->num_preds++;
      edge->from->num_succs++;
   }
}

void
vliw_dag_build(struct vliw_dag *dag, struct vliw_block *block)
{
   struct builder b = {.dag = dag, .mem = dag->shader->mem};

   dag->builds++;
   dag->block = block;
   dag->nodes = linear_zalloc_array(b.mem, struct vliw_node, list_length(&block->instrs));
   dag->num_nodes = 0;

   vliw_foreach_instr (instr, block) {
      if (instr->kind == VLIW_UNDEF) {
         reg_resource(&b, instr->dst[0])->value = NULL;
         continue;
      }

      struct vliw_node *node = &dag->nodes[dag->num_nodes];
      unsigned clause = vliw_clause_op(dag->shader->chip, instr);

      instr->position = dag->num_nodes++;
      node->instr = instr;
      node->leader = node;
      node->in_alu = clause == CF_OP_ALU;
      add_register_edges(&b, node);
      add_other_edges(&b, node);
      if (clause != CF_OP_ALU && clause != CF_OP_NOP)
         add_to_batch(&b, node);
      link_edges(node);
   }

   for (const struct vliw_reg_list *live = block->live_out; live; live = live->next) {
      struct vliw_value *value = reg_resource(&b, live->reg)->value;

      if (value)
         value->unread = ++value->readers;
   }
}
