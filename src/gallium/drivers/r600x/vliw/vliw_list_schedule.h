/* SPDX-License-Identifier: MIT */

#ifndef VLIW_LIST_SCHEDULE_H
#define VLIW_LIST_SCHEDULE_H

#include "vliw_dag.h"

struct vliw_choice {
   struct vliw_reg *reg;
   unsigned chan;
};

/* One schedule of a block, with all that it changed in the IR. */
struct vliw_trial {
   struct list_head clauses;
   unsigned groups;

   /* These two start at what the shader needs so far. */
   int gprs;
   int max_lanes;

   struct util_dynarray chans;  /* struct vliw_choice */
   struct util_dynarray copies; /* struct vliw_instr *, each a move just before its reader */
};

void vliw_list_schedule(struct vliw_dag *dag, struct vliw_trial *trial);

#endif
