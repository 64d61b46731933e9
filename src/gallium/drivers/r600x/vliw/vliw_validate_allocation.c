/* SPDX-License-Identifier: MIT */

/* Checks register allocation without its live ranges: a forward dataflow
 * follows which register each lane of the register file holds, and every read
 * must find its own.
 */

#include "vliw_passes.h"

#define NUM_LANES (VLIW_NUM_GPRS * 4)
#define JUNK      UINT32_MAX

struct state {
   bool reached;
   uint32_t holds[NUM_LANES]; /* a register's index, or JUNK */
};

struct checker {
   const struct vliw_shader *shader;
   struct state state;
   const char *fault;
};

static uint32_t *
lane_of(struct checker *c, const struct vliw_reg *reg)
{
   if (reg->gpr == VLIW_UNSET || reg->chan == VLIW_UNSET ||
       (reg->gpr >= (int)c->shader->num_gprs && reg->gpr < VLIW_FIRST_CLAUSE_TEMP)) {
      c->fault = "a register has no lane among those counted";
      return &c->state.holds[0];
   }
   return &c->state.holds[reg->gpr * 4 + reg->chan];
}

static void
read_reg(struct checker *c, const struct vliw_reg *reg)
{
   if (*lane_of(c, reg) != reg->index)
      c->fault = ralloc_asprintf(c->shader, "%%%u was overwritten before it is read", reg->index);
}

static void
run_group(struct checker *c, const struct vliw_group *group)
{
   u_foreach_bit (index, group->mask) {
      for (unsigned i = 0; i < 3; i++) {
         const struct vliw_src *src = &group->slots[index].src[i];

         if (src->reg && !src->forward)
            read_reg(c, src->reg);
      }
   }

   u_foreach_bit (index, group->mask) {
      const struct vliw_slot *slot = &group->slots[index];

      if (slot->dst)
         *lane_of(c, slot->dst) = slot->dst->index;
      for (unsigned i = 0; slot->writes_array && i < slot->instr->element.array->length; i++)
         c->state.holds[(slot->instr->element.array->base + i) * 4 + slot->chan] = JUNK;
   }
}

static void
check_one_gpr(struct checker *c, const struct vliw_reg *reg, int *gpr)
{
   if (reg->gpr >= VLIW_FIRST_CLAUSE_TEMP || (*gpr != VLIW_UNSET && *gpr != reg->gpr))
      c->fault = "a vector is not in one ordinary GPR";
   *gpr = reg->gpr;
}

static void
run_instr(struct checker *c, const struct vliw_instr *instr)
{
   int gpr;

   for (unsigned v = 0; v < vliw_num_vectors(instr); v++) {
      gpr = VLIW_UNSET;
      for (int i = 0; i < 4; i++) {
         const struct vliw_reg *reg = vliw_vector(instr, v)[i].reg;

         if (!reg)
            continue;
         read_reg(c, reg);
         check_one_gpr(c, reg, &gpr);
         if (reg->chan != i && vliw_vector_is_fixed(c->shader->chip, instr))
            c->fault = "an element that cannot be swizzled is in the wrong channel";
      }
   }

   gpr = VLIW_UNSET;
   vliw_foreach_dst (dst, instr) {
      check_one_gpr(c, *dst, &gpr);
      *lane_of(c, *dst) = (*dst)->index;
   }
}

static void
run_block(struct checker *c, const struct vliw_block *block)
{
   list_for_each_entry (struct vliw_clause, clause, &block->clauses, link) {
      for (unsigned i = 0; i < clause->num_instrs; i++)
         run_instr(c, clause->instrs[i]);
      list_for_each_entry (struct vliw_group, group, &clause->groups, link)
         run_group(c, group);
      for (unsigned lane = VLIW_FIRST_CLAUSE_TEMP * 4; lane < NUM_LANES; lane++)
         c->state.holds[lane] = JUNK;
   }

   vliw_foreach_instr (instr, block) {
      if (instr->kind == VLIW_UNDEF && instr->dst[0]->gpr != VLIW_UNSET)
         *lane_of(c, instr->dst[0]) = instr->dst[0]->index;
   }
}

static bool
flow_into(struct state *to, const struct state *from)
{
   bool changed = !to->reached;

   if (!to->reached)
      *to = *from;
   for (unsigned lane = 0; lane < NUM_LANES; lane++) {
      if (to->holds[lane] != from->holds[lane] && to->holds[lane] != JUNK) {
         to->holds[lane] = JUNK;
         changed = true;
      }
   }
   return changed;
}

const char *
vliw_validate_allocation(struct vliw_shader *shader)
{
   struct state *entries = rzalloc_array(shader, struct state, shader->num_blocks);
   struct checker c = {.shader = shader};

   entries->reached = true;
   memset(entries->holds, 0xff, sizeof(entries->holds));
   for (const struct vliw_reg_list *live = shader->blocks->live_in; live; live = live->next) {
      const struct vliw_reg *reg = live->reg;

      if (!reg->pack || reg->pack->gpr != reg->gpr)
         return "a register that is not an input is live on entry";
      entries->holds[reg->gpr * 4 + reg->chan] = reg->index;
   }

   for (bool again = true; again && !c.fault;) {
      again = false;
      vliw_foreach_block (block, shader) {
         c.state = entries[block->index];
         if (!c.state.reached)
            continue;

         run_block(&c, block);
         for (unsigned i = 0; i < 2 && block->succs[i]; i++)
            again |=
               flow_into(&entries[block->succs[i]->index], &c.state) && block->succs[i] <= block;
      }
   }
   return c.fault;
}
