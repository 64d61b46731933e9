/* SPDX-License-Identifier: MIT */

/* The dependence graph of one block, and the order in which its nodes are due. */

#ifndef VLIW_DAG_H
#define VLIW_DAG_H

#include "vliw_passes.h"

/* What a register holds between one definition and the next. */
struct vliw_value {
   struct vliw_reg *reg;
   uint32_t readers; /* instructions; the end of the block is one if it is live there */
   uint32_t unread;  /* a pass's count of those still to come */
};

struct vliw_edge {
   struct vliw_node *from, *to;
   struct vliw_edge *next_pred, *next_succ;
   bool same_group; /* `to` may share a group with `from` */
};

/* An instruction. Fetches that share a clause are one node of the graph: the
 * first has all their edges, and lists the rest.
 */
struct vliw_node {
   struct vliw_instr *instr;
   struct vliw_node *leader, *next_member;

   struct vliw_edge *preds, *succs;
   uint32_t num_preds, num_succs;

   struct vliw_value **reads;
   struct vliw_value *writes[4];
   uint8_t num_reads, num_writes;

   uint32_t batches_before; /* how many fetch clauses must precede it */
   uint32_t depth;          /* groups on the longest path to it */
   uint32_t height;         /* one more than the groups on the longest path from it */
   uint32_t due;            /* groups from its place to the end of the block */
   uint32_t rank;
   uint8_t width, units;
   bool in_alu;
   bool passed; /* by the walk that sets due dates */
};

struct vliw_dag {
   struct vliw_shader *shader;
   enum vliw_schedule_mode mode;
   struct vliw_resource *resources;
   unsigned num_regs, builds;

   struct vliw_block *block;
   struct vliw_node *nodes; /* in program order */
   unsigned num_nodes;
   struct vliw_node **ranked; /* leaders only, first due first; a topological order */
   unsigned num_ranked;
};

/* vliw_dag.c */
void vliw_dag_init(struct vliw_dag *dag, struct vliw_shader *shader, enum vliw_schedule_mode mode);
void vliw_dag_build(struct vliw_dag *dag, struct vliw_block *block);

/* Which node gets the later of two slots. */
enum vliw_order {
   VLIW_ORDER_PROGRAM, /* the leanest on registers */
   VLIW_ORDER_HEIGHT,  /* the one with the shorter path to the end; for small blocks only */
};

/* vliw_rank.c */
void vliw_dag_rank(struct vliw_dag *dag, enum vliw_order order);
unsigned vliw_dag_lower_bound(const struct vliw_dag *dag);

#endif
