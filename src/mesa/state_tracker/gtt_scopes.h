/* SPDX-License-Identifier: MIT */

/* Follows the nesting of a shader during a walk in program order.
 *
 * A scope is the body of a loop or one arm of a branch. Control flow is
 * structured, so an instruction dominates every later one until its scope ends.
 */

#ifndef GTT_SCOPES_H
#define GTT_SCOPES_H

#include "gtt_ir.h"

struct gtt_scope {
   unsigned first;
   unsigned last;
   unsigned parent;
   unsigned loop_depth;
};

struct gtt_scopes {
   struct gtt_scope *scopes;
   unsigned *scope_of;   /* by position */
   unsigned *open_loops; /* scopes, outermost first */
   unsigned position;
};

void gtt_scopes_init(struct gtt_scopes *walk, void *mem_ctx, const struct gtt_shader *shader);

static inline const struct gtt_scope *
gtt_scope_at(const struct gtt_scopes *walk, unsigned position)
{
   return &walk->scopes[walk->scope_of[position]];
}

/* Every position must be visited, in order. */
static inline void
gtt_scopes_visit(struct gtt_scopes *walk, const struct gtt_instr *instr, unsigned position)
{
   walk->position = position;
   if (instr->opcode == TGSI_OPCODE_BGNLOOP)
      walk->open_loops[gtt_scope_at(walk, position)->loop_depth - 1] = walk->scope_of[position];
}

/* Whether every path to the current instruction passes the one at `earlier`. */
static inline bool
gtt_scopes_dominates(const struct gtt_scopes *walk, unsigned earlier)
{
   return gtt_scope_at(walk, earlier)->last >= walk->position;
}

/* The outermost loop around the current instruction that is nested deeper than `depth`. */
static inline const struct gtt_scope *
gtt_scopes_loop_below(const struct gtt_scopes *walk, unsigned depth)
{
   if (gtt_scope_at(walk, walk->position)->loop_depth <= depth)
      return NULL;
   return &walk->scopes[walk->open_loops[depth]];
}

#endif
