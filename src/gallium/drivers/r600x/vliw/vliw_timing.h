/* SPDX-License-Identifier: MIT */

/* A guess, in SSA form, at the group in which each instruction of a block can
 * be issued (its position) and should be (its deadline). Passes use it to spend
 * slots on the critical path, and to save them everywhere else.
 */

#ifndef VLIW_TIMING_H
#define VLIW_TIMING_H

#include "vliw_ir.h"

/* The first group after which a source is there. */
static inline unsigned
vliw_arrival(const struct vliw_block *block, struct vliw_src src)
{
   const struct vliw_instr *def = src.reg ? src.reg->def : NULL;

   return def && def->block == block ? def->position : 0;
}

/* Sets its position from those of its sources. */
void vliw_update_position(struct vliw_instr *instr);

/* Sets the deadlines of a block, and marks as crowded what is due together with
 * several others. The positions are then to be updated in program order.
 */
void vliw_set_deadlines(struct vliw_shader *shader, struct vliw_block *block);

#endif
