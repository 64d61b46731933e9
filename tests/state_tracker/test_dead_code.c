/* SPDX-License-Identifier: MIT */

/* Dead-code removal. */

#include "passes.h"

/* clang-format off */
static const struct pass_case removed[] = {
   {"a chain that nothing reads", VERT,
    "FRC TEMP[0], IN[0]\n"
    "FLR TEMP[1], TEMP[0]\n"
    "MOV OUT[0], IN[0]\n",
    "MOV OUT[0], IN[0]\n"},
   {"unread channels, through swizzles", VERT,
    "FRC TEMP[0], IN[0]\n"
    "FLR TEMP[1], TEMP[0].wzyx\n"
    "DP2 OUT[0].x, TEMP[1], IN[1]\n",
    "FRC TEMP[0].zw, IN[0]\n"
    "FLR TEMP[1].xy, TEMP[0].wzyx\n"
    "DP2 OUT[0].x, TEMP[1], IN[1]\n"},
   {"channels beyond a coordinate, and of the texel", FRAG,
    "FRC TEMP[0], IN[0]\n"
    "TEX TEMP[1], TEMP[0], SAMP[0], 2D\n"
    "MOV OUT[0], TEMP[1].wwww\n",
    "FRC TEMP[0].xy, IN[0]\n"
    "TEX TEMP[1].w, TEMP[0], SAMP[0], 2D\n"
    "MOV OUT[0], TEMP[1].wwww\n"},
   {"what is overwritten unread", VERT,
    "FRC TEMP[0], IN[0]\n"
    "FLR TEMP[0].xy, IN[1]\n"
    "MOV OUT[0], IN[2]\n"
    "MOV OUT[0], TEMP[0]\n",
    "FRC TEMP[0].zw, IN[0]\n"
    "FLR TEMP[0].xy, IN[1]\n"
    "MOV OUT[0], TEMP[0]\n"},
   {"a value that only feeds itself round a loop", VERT,
    "MOV TEMP[0], IN[0]\n"
    "BGNLOOP\n"
    "ADD TEMP[0], TEMP[0], IN[1]\n"
    MAY_BREAK
    "ENDLOOP\n",
    "BGNLOOP\n"
    MAY_BREAK
    "ENDLOOP\n"},
   {"an array that is never read, with its address", VERT,
    "UARL ADDR[0].x, IN[0]\n"
    "MOV TEMP[ADDR[0].x+8], IN[1]\n"
    "MOV OUT[0], IN[0]\n",
    "MOV OUT[0], IN[0]\n"},
   {"a load that nothing reads", COMP,
    "LOAD TEMP[0], BUFFER[0], IMM[0].xxxx\n"
    "BARRIER\n",
    "BARRIER\n"},
};

static const struct pass_case kept[] = {
   {"overwritten in one arm only", VERT,
    "MOV OUT[0], IN[0]\n"
    "FRC TEMP[0], IN[0]\n"
    IF_ANY
    "MOV OUT[0], IN[1]\n"
    "FLR TEMP[0], IN[1]\n"
    "ENDIF\n"
    "MOV OUT[1], TEMP[0]\n",
    UNCHANGED},
   {"read by the next iteration", VERT,
    "BGNLOOP\n"
    "MOV OUT[0], TEMP[0]\n"
    MAY_BREAK
    "FRC TEMP[0], IN[0]\n"
    "ENDLOOP\n",
    UNCHANGED},
   {"overwritten after a break", VERT,
    "BGNLOOP\n"
    "FRC TEMP[0], IN[0]\n"
    MAY_BREAK
    "FLR TEMP[0], IN[1]\n"
    "ENDLOOP\n"
    "MOV OUT[0], TEMP[0]\n",
    UNCHANGED},
   {"an element, whatever is stored by index later", VERT,
    "MOV TEMP[8], IN[0]\n"
    "UARL ADDR[0].x, IN[2]\n"
    "MOV TEMP[ADDR[0].x+8], IN[1]\n"
    "MOV OUT[0], TEMP[8]\n",
    UNCHANGED},
   {"both addresses of an operand", TESS_EVAL,
    "UARL ADDR[0].x, CONST[0][0]\n"
    "UARL ADDR[1].x, CONST[0][1]\n"
    "MOV OUT[0], IN[ADDR[1].x][ADDR[0].x]\n",
    UNCHANGED},
   {"an output that is read before it is overwritten", VERT,
    "MOV OUT[0], IN[0]\n"
    "FRC OUT[1], OUT[0]\n"
    "MOV OUT[0], IN[1]\n",
    UNCHANGED},
   {"the outputs of each emitted vertex", GEOM,
    "MOV OUT[0], IN[0][0]\n"
    "EMIT IMM[0].xxxx\n"
    "MOV OUT[0], IN[1][0]\n"
    "EMIT IMM[0].xxxx\n",
    UNCHANGED},
   {"every store of a control shader", TESS_CTRL,
    "MOV OUT[0][0], IN[0][0]\n"
    "MOV OUT[0][0], IN[1][0]\n"
    "BARRIER\n"
    "MOV OUT[0][0], IN[2][0]\n",
    UNCHANGED},
   {"both halves of a double", VERT,
    "DADD TEMP[0].xy, IN[0], IN[1]\n"
    "MOV OUT[0], TEMP[0].yyyy\n",
    UNCHANGED},
   {"an atomic and a volatile load whose results nothing reads", COMP,
    "ATOMUADD TEMP[0].x, BUFFER[0], IMM[0].xxxx, IMM[0].yyyy\n"
    "LOAD TEMP[1].x, BUFFER[0], IMM[0].xxxx, VOLATILE\n",
    UNCHANGED},
   {"what a kill reads", FRAG,
    "FRC TEMP[0], IN[0]\n"
    "KILL_IF TEMP[0]\n",
    UNCHANGED},
};
/* clang-format on */

int
main(void)
{
   CHECK_PASS(gtt_dead_code, removed);
   CHECK_PASS(gtt_dead_code, kept);
   return check_finish();
}
