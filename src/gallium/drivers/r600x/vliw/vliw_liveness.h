/* SPDX-License-Identifier: MIT */

/* Liveness, lane by lane. Threads only write their own lanes, so the control
 * flow of one thread decides it.
 */

#ifndef VLIW_LIVENESS_H
#define VLIW_LIVENESS_H

#include "vliw_ir.h"

/* Fills each block's live_in and live_out. */
void vliw_find_live_sets(struct vliw_shader *shader);

/* Numbers the instructions, and fills the live sets and each register's ranges. */
void vliw_find_ranges(struct vliw_shader *shader);

/* Ranges are built from the last position of the last block to the first. */
void vliw_ranges_clear(struct vliw_shader *shader);
void vliw_ranges_enter(struct vliw_shader *shader, const struct vliw_block *block);
void vliw_ranges_use(struct vliw_shader *shader, const struct vliw_block *block,
                     struct vliw_reg *reg, uint32_t position);
void vliw_ranges_def(struct vliw_shader *shader, const struct vliw_block *block,
                     struct vliw_reg *reg, uint32_t position);
void vliw_ranges_visit(struct vliw_shader *shader, const struct vliw_instr *instr,
                       uint32_t position);

/* While building: a use or the block's end lies ahead, with no definition between. */
static inline bool
vliw_ranges_open(const struct vliw_block *block, const struct vliw_reg *reg)
{
   return reg->ranges && reg->ranges->start == block->start;
}

bool vliw_ranges_overlap(const struct vliw_range *a, const struct vliw_range *b);

/* Makes `from`, whose ranges must not overlap those of `into`, one with it. */
void vliw_merge_regs(struct vliw_reg *into, struct vliw_reg *from);

#endif
