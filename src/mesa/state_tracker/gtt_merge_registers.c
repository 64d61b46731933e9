/* SPDX-License-Identifier: MIT */

/* Lets temporaries whose lifetimes do not overlap share a register.
 *
 * A lifetime runs from the first access to the last. A read in a loop of a value
 * written before it extends the lifetime to the end of that loop. If some read
 * has no dominating write, the value may come from any earlier iteration, and the
 * lifetime takes in all the loops around its accesses.
 */

#include "gtt_scopes.h"

#include "util/bitscan.h"
#include "util/ralloc.h"

struct lifetime {
   bool is_used;
   bool spans_loops;
   unsigned first, last;
   unsigned first_with_loops, last_with_loops;
   unsigned dominating_write[4]; /* position plus one */
   unsigned reg;
   struct lifetime *next_starting, *next_ending;
};

static void
record_access(struct lifetime *life, const struct gtt_scopes *walk)
{
   const struct gtt_scope *loop = gtt_scopes_loop_below(walk, 0);

   if (!life->is_used) {
      life->is_used = true;
      life->first = walk->position;
      life->first_with_loops = loop ? loop->first : walk->position;
   }
   life->last = MAX2(life->last, walk->position);
   life->last_with_loops = loop ? loop->last : walk->position;
}

static bool
is_dominated(const struct lifetime *life, unsigned chan, const struct gtt_scopes *walk)
{
   unsigned write = life->dominating_write[chan];
   return write && gtt_scopes_dominates(walk, write - 1);
}

static void
record_read(struct lifetime *life, unsigned channels, const struct gtt_scopes *walk)
{
   record_access(life, walk);

   u_foreach_bit (chan, channels) {
      if (!is_dominated(life, chan, walk)) {
         life->spans_loops = true;
         continue;
      }

      unsigned depth = gtt_scope_at(walk, life->dominating_write[chan] - 1)->loop_depth;
      const struct gtt_scope *loop = gtt_scopes_loop_below(walk, depth);
      if (loop)
         life->last = MAX2(life->last, loop->last);
   }
}

static void
record_write(struct lifetime *life, unsigned channels, const struct gtt_scopes *walk)
{
   record_access(life, walk);

   u_foreach_bit (chan, channels) {
      if (!is_dominated(life, chan, walk))
         life->dominating_write[chan] = walk->position + 1;
   }
}

static struct lifetime *
find_lifetimes(void *mem_ctx, const struct gtt_shader *shader)
{
   struct lifetime *lives = rzalloc_array(mem_ctx, struct lifetime, shader->num_temps);
   struct gtt_scopes walk;

   gtt_scopes_init(&walk, mem_ctx, shader);
   for (unsigned i = 0; i < gtt_num_instrs(shader); i++) {
      struct gtt_instr *instr = gtt_instr_at(shader, i);

      gtt_scopes_visit(&walk, instr, i);
      gtt_foreach_src (src, instr) {
         if (gtt_is_plain_temp(src))
            record_read(&lives[src->index], gtt_channels_read(instr, src, instr->dst.mask), &walk);
      }
      if (gtt_is_plain_temp(&instr->dst))
         record_write(&lives[instr->dst.index], instr->dst.mask, &walk);
   }
   return lives;
}

/* A linear scan. Returns the number of registers. */
static unsigned
assign_registers(void *mem_ctx, const struct gtt_shader *shader, struct lifetime *lives)
{
   unsigned count = gtt_num_instrs(shader);
   struct lifetime **starting = rzalloc_array(mem_ctx, struct lifetime *, count);
   struct lifetime **ending = rzalloc_array(mem_ctx, struct lifetime *, count);
   unsigned *free_regs = ralloc_array(mem_ctx, unsigned, shader->num_temps);
   unsigned num_free = 0;
   unsigned num_regs = 0;

   for (struct lifetime *life = lives; life < lives + shader->num_temps; life++) {
      if (!life->is_used)
         continue;

      unsigned first = life->spans_loops ? life->first_with_loops : life->first;
      unsigned last = life->spans_loops ? life->last_with_loops : life->last;
      life->next_starting = starting[first];
      life->next_ending = ending[last];
      starting[first] = ending[last] = life;
   }

   for (unsigned i = 0; i < count; i++) {
      for (struct lifetime *life = starting[i]; life; life = life->next_starting)
         life->reg = num_free ? free_regs[--num_free] : num_regs++;
      for (struct lifetime *life = ending[i]; life; life = life->next_ending)
         free_regs[num_free++] = life->reg;
   }
   return num_regs;
}

void
gtt_merge_registers(struct gtt_shader *shader)
{
   void *mem_ctx = ralloc_context(NULL);
   struct lifetime *lives = find_lifetimes(mem_ctx, shader);

   shader->num_temps = assign_registers(mem_ctx, shader, lives);

   gtt_foreach_instr (instr, shader) {
      gtt_foreach_src (src, instr) {
         if (gtt_is_plain_temp(src))
            src->index = lives[src->index].reg;
      }
      if (gtt_is_plain_temp(&instr->dst))
         instr->dst.index = lives[instr->dst.index].reg;
   }
   ralloc_free(mem_ctx);
}
