/* SPDX-License-Identifier: MIT */

/* Merging of destinations. */

#include "passes.h"

/* clang-format off */
static const struct pass_case merged[] = {
   {"into an output", VERT,
    "ADD TEMP[0], IN[0], IN[1]\n"
    "MOV OUT[0], TEMP[0]\n",
    "ADD OUT[0], IN[0], IN[1]\n"},
   {"the swizzle goes to the operands", VERT,
    "ADD TEMP[0].xy, IN[0], IN[1].zwww\n"
    "MOV OUT[0].zw, TEMP[0].xxyx\n",
    "ADD OUT[0].zw, IN[0].xxyx, IN[1].zzwz\n"},
   {"scalar results fill one vector", VERT,
    "DP3 TEMP[0].x, IN[0], IN[1]\n"
    "RCP TEMP[1].x, IN[2]\n"
    "MOV OUT[0].y, TEMP[0].xxxx\n"
    "MOV OUT[0].w, TEMP[1].xxxx\n",
    "DP3 OUT[0].y, IN[0], IN[1]\n"
    "RCP OUT[0].w, IN[2]\n"},
   {"a chain of moves, with a saturation", VERT,
    "MUL_PRECISE TEMP[0], IN[0], IN[1]\n"
    "MOV_SAT TEMP[1], TEMP[0]\n"
    "MOV OUT[0], TEMP[1]\n",
    "MUL_SAT_PRECISE OUT[0], IN[0], IN[1]\n"},
   {"into its own operand", VERT,
    "ADD TEMP[0], TEMP[1], IN[0]\n"
    "MOV TEMP[1], TEMP[0]\n",
    "ADD TEMP[1], TEMP[1], IN[0]\n"},
   {"a fetch as it is", FRAG,
    "TEX TEMP[0], IN[0], SAMP[0], 2D\n"
    "MOV OUT[0], TEMP[0]\n",
    "TEX OUT[0], IN[0], SAMP[0], 2D\n"},
};

static const struct pass_case kept[] = {
   {"a fetch cannot swizzle", FRAG,
    "TEX TEMP[0], IN[0], SAMP[0], 2D\n"
    "MOV OUT[0], TEMP[0].zyxw\n",
    UNCHANGED},
   {"an integer cannot saturate", VERT,
    "UADD TEMP[0], IN[0], IN[1]\n"
    "MOV_SAT OUT[0], TEMP[0]\n",
    UNCHANGED},
   {"the move has a modifier", VERT,
    "ADD TEMP[0], IN[0], IN[1]\n"
    "MOV OUT[0], -TEMP[0]\n",
    UNCHANGED},
   {"there is a second reader", VERT,
    "ADD TEMP[0], IN[0], IN[1]\n"
    "MOV OUT[0], TEMP[0]\n"
    "FRC OUT[1], TEMP[0]\n",
    UNCHANGED},
   {"there is a second writer", VERT,
    "FRC TEMP[0].x, IN[0]\n"
    "FLR TEMP[0].y, IN[1]\n"
    "MOV OUT[0].xy, TEMP[0]\n",
    UNCHANGED},
   {"the destination is read in between", VERT,
    "FRC TEMP[0], IN[0]\n"
    "FLR OUT[0], TEMP[1]\n"
    "MOV TEMP[1], TEMP[0]\n",
    UNCHANGED},
   {"the destination is written in between", VERT,
    "FRC TEMP[0], IN[0]\n"
    "FLR OUT[0].x, IN[1]\n"
    "MOV OUT[0], TEMP[0]\n",
    UNCHANGED},
   {"an indexed store comes between", VERT,
    "FRC TEMP[0], IN[0]\n"
    "FLR OUT[ADDR[0].x], IN[1]\n"
    "MOV OUT[0], TEMP[0]\n",
    UNCHANGED},
   {"the move is conditional", VERT,
    "FRC TEMP[0], IN[0]\n"
    IF_ANY
    "MOV OUT[0], TEMP[0]\n"
    "ENDIF\n",
    UNCHANGED},
   {"the destination is an element", VERT,
    "FRC TEMP[0], IN[0]\n"
    "UARL ADDR[0].x, IN[1]\n"
    "MOV TEMP[ADDR[0].x+8], TEMP[0]\n",
    UNCHANGED},
   {"a vertex is emitted in between", GEOM,
    "FRC TEMP[0], IN[0][0]\n"
    "EMIT IMM[0].xxxx\n"
    "MOV OUT[0], TEMP[0]\n",
    UNCHANGED},
   {"a control shader's store stays after the barrier", TESS_CTRL,
    "FRC TEMP[0], IN[0][0]\n"
    "BARRIER\n"
    "MOV OUT[0][0], TEMP[0]\n",
    UNCHANGED},
};
/* clang-format on */

int
main(void)
{
   CHECK_PASS(gtt_merge_dests, merged);
   CHECK_PASS(gtt_merge_dests, kept);
   return check_finish();
}
