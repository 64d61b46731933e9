/* SPDX-License-Identifier: MIT */

/* The scheduler. Each block is scheduled close to program order. A small one
 * that misses its lower bound is scheduled again with long paths first, and the
 * better result stays. A register is worth as much as a group.
 */

#include "vliw_list_schedule.h"
#include "vliw_liveness.h"

/* Larger blocks have enough to choose from in any order. */
#define MAX_RETRIED_NODES 400

struct scheduler {
   struct vliw_dag dag;
   struct vliw_trial trials[2]; /* by order */
   int gprs, max_lanes;
};

static struct vliw_trial *
run_trial(struct scheduler *s, struct vliw_block *block, enum vliw_order order)
{
   struct vliw_trial *trial = &s->trials[order];

   list_inithead(&trial->clauses);
   util_dynarray_clear(&trial->chans);
   util_dynarray_clear(&trial->copies);
   trial->groups = 0;
   trial->gprs = s->gprs;
   trial->max_lanes = s->max_lanes;

   vliw_dag_build(&s->dag, block);
   vliw_dag_rank(&s->dag, order);
   vliw_list_schedule(&s->dag, trial);
   return trial;
}

static void
set_chans(const struct vliw_trial *trial, bool chosen)
{
   util_dynarray_foreach (&trial->chans, struct vliw_choice, choice)
      choice->reg->chan = (int8_t)(chosen ? choice->chan : VLIW_UNSET);
}

/* The trial's groups keep their own sources. */
static void
remove_copies(struct vliw_trial *trial)
{
   while (trial->copies.size) {
      struct vliw_instr *move = util_dynarray_pop(&trial->copies, struct vliw_instr *);

      vliw_foreach_reg_src (src, list_entry(move->link.next, struct vliw_instr, link)) {
         if (src->reg == move->dst[0])
            src->reg = move->src[0].reg;
      }
      list_del(&move->link);
   }
}

static struct vliw_trial *
try_again(struct scheduler *s, struct vliw_block *block, struct vliw_trial *first,
          unsigned layout_start)
{
   struct util_dynarray *layout = &s->dag.shader->uniform_layout;
   unsigned size = layout->size - layout_start;
   void *first_layout = linear_alloc_child(s->dag.shader->mem, size);

   memcpy(first_layout, (char *)layout->data + layout_start, size);
   layout->size = layout_start;
   set_chans(first, false);
   remove_copies(first);

   struct vliw_trial *second = run_trial(s, block, VLIW_ORDER_HEIGHT);
   if (second->groups + second->gprs < first->groups + first->gprs)
      return second;

   set_chans(second, false);
   set_chans(first, true);
   layout->size = layout_start + size;
   memcpy((char *)layout->data + layout_start, first_layout, size);
   return first;
}

static void
schedule_block(struct scheduler *s, struct vliw_block *block)
{
   struct vliw_shader *shader = s->dag.shader;
   const unsigned layout_start = shader->uniform_layout.size;
   struct vliw_trial *best = run_trial(s, block, VLIW_ORDER_PROGRAM);
   const unsigned bound = vliw_dag_lower_bound(&s->dag);

   if (best->groups > bound && s->dag.mode == VLIW_SCHEDULE_FAST_CODE &&
       s->dag.num_nodes <= MAX_RETRIED_NODES)
      best = try_again(s, block, best, layout_start);

   list_replace(&best->clauses, &block->clauses);
   s->gprs = best->gprs;
   s->max_lanes = best->max_lanes;
   shader->min_alu_groups += bound;
}

/* Terms in channels of their own never run out of read ports. */
static void
prefer_dot_chans(struct vliw_shader *shader)
{
   vliw_foreach_block (block, shader) {
      vliw_foreach_instr (instr, block) {
         for (unsigned i = 0; instr->kind == VLIW_DOT && i < instr->num_srcs; i++) {
            if (instr->src[i].reg)
               instr->src[i].reg->preferred_chan = (int8_t)(i / 2);
         }
      }
   }
}

void
vliw_schedule(struct vliw_shader *shader, enum vliw_schedule_mode mode)
{
   struct scheduler s = {
      .gprs = (int)shader->options->preloaded_gprs,
      .max_lanes = 4 * (int)shader->options->preloaded_gprs,
   };

   for (unsigned i = 0; i < ARRAY_SIZE(s.trials); i++) {
      util_dynarray_init(&s.trials[i].chans, shader);
      util_dynarray_init(&s.trials[i].copies, shader);
   }
   prefer_dot_chans(shader);
   vliw_find_live_sets(shader);
   vliw_dag_init(&s.dag, shader, mode);
   vliw_foreach_block (block, shader)
      schedule_block(&s, block);
   shader->scheduled = true;
}
