/* SPDX-License-Identifier: MIT */

/* Copy propagation within one invocation. It leaves the copies for dead-code removal. */

#include "passes.h"

/* clang-format off */
static const struct pass_case channels[] = {
   {"a whole register", VERT,
    "MOV TEMP[0], IN[0]\n"
    "ADD OUT[0], TEMP[0], IN[1]\n",
    "MOV TEMP[0], IN[0]\n"
    "ADD OUT[0], IN[0], IN[1]\n"},
   {"a chain collapses at once, and swizzles compose", VERT,
    "MOV TEMP[0], IN[0].yzwx\n"
    "MOV TEMP[1], TEMP[0].yzwx\n"
    "ADD OUT[0], TEMP[1].xxyw, IN[1]\n",
    "MOV TEMP[0], IN[0].yzwx\n"
    "MOV TEMP[1], IN[0].zwxy\n"
    "ADD OUT[0], IN[0].zzwy, IN[1]\n"},
   {"channels from several copies of one register", VERT,
    "MOV TEMP[0].x, IN[0].wwww\n"
    "MOV TEMP[0].y, IN[0].zzzz\n"
    "DP2 OUT[0].x, TEMP[0], IN[1]\n",
    "MOV TEMP[0].x, IN[0].wwww\n"
    "MOV TEMP[0].y, IN[0].zzzz\n"
    "DP2 OUT[0].x, IN[0].wzzz, IN[1]\n"},
   {"channels from two registers", VERT,
    "MOV TEMP[0].x, IN[0]\n"
    "MOV TEMP[0].y, IN[1]\n"
    "DP2 OUT[0].x, TEMP[0], IN[2]\n",
    UNCHANGED},
   {"channels from two constant buffers", VERT,
    "MOV TEMP[0].x, CONST[0][1]\n"
    "MOV TEMP[0].y, CONST[1][1]\n"
    "DP2 OUT[0].x, TEMP[0], IN[2]\n",
    UNCHANGED},
   {"only the channels that are read count", VERT,
    "MOV TEMP[0], IN[0]\n"
    "RCP TEMP[0].w, IN[1]\n"
    "DP3 OUT[0].x, TEMP[0], IN[2]\n"
    "DP4 OUT[0].y, TEMP[0], IN[2]\n",
    "MOV TEMP[0], IN[0]\n"
    "RCP TEMP[0].w, IN[1]\n"
    "DP3 OUT[0].x, IN[0], IN[2]\n"
    "DP4 OUT[0].y, TEMP[0], IN[2]\n"},
   {"one channel of the source is overwritten", VERT,
    "MOV TEMP[0], TEMP[1]\n"
    "RCP TEMP[1].x, IN[1]\n"
    "MOV OUT[0].x, TEMP[0]\n"
    "MOV OUT[0].y, TEMP[0]\n",
    "MOV TEMP[0], TEMP[1]\n"
    "RCP TEMP[1].x, IN[1]\n"
    "MOV OUT[0].x, TEMP[0]\n"
    "MOV OUT[0].y, TEMP[1]\n"},
   {"a copy that overwrites its own source", VERT,
    "MOV TEMP[0].xy, TEMP[0].yxxx\n"
    "MOV OUT[0].xy, TEMP[0]\n",
    UNCHANGED},
   {"a coordinate and a texel offset", FRAG,
    "MOV TEMP[0].xy, IN[0].zwww\n"
    "MOV TEMP[1], IMM[0]\n"
    "TEX OUT[0], TEMP[0], SAMP[0], 2D, TEMP[1].yzx\n",
    "MOV TEMP[0].xy, IN[0].zwww\n"
    "MOV TEMP[1], IMM[0]\n"
    "TEX OUT[0], IN[0].zwww, SAMP[0], 2D, IMM[0].yzx\n"},
   {"a texel offset cannot be a constant", FRAG,
    "MOV TEMP[1], CONST[0][0]\n"
    "TG4 OUT[0], IN[0], IMM[0].xxxx, SAMP[0], 2D, TEMP[1].xyz\n",
    UNCHANGED},
};

static const struct pass_case modifiers[] = {
   {"negation moves along", VERT,
    "MOV TEMP[0], -IN[0]\n"
    "ADD OUT[0], TEMP[0], -TEMP[0]\n",
    "MOV TEMP[0], -IN[0]\n"
    "ADD OUT[0], -IN[0], IN[0]\n"},
   {"an absolute value hides the negation under it", VERT,
    "MOV TEMP[0], -IN[0]\n"
    "ADD OUT[0], |TEMP[0]|, -|TEMP[0]|\n",
    "MOV TEMP[0], -IN[0]\n"
    "ADD OUT[0], |IN[0]|, -|IN[0]|\n"},
   {"an absolute value stays under a negation", VERT,
    "MOV TEMP[0], -|IN[0]|\n"
    "MUL OUT[0], -TEMP[0], TEMP[0]\n",
    "MOV TEMP[0], -|IN[0]|\n"
    "MUL OUT[0], |IN[0]|, -|IN[0]|\n"},
   {"channels with different modifiers", VERT,
    "MOV TEMP[0].x, -IN[0]\n"
    "MOV TEMP[0].y, IN[0]\n"
    "DP2 OUT[0].x, TEMP[0], IN[1]\n",
    UNCHANGED},
   {"a saturating move is no copy", VERT,
    "MOV_SAT TEMP[0], IN[0]\n"
    "ADD OUT[0], TEMP[0], IN[1]\n",
    UNCHANGED},
   {"a float modifier stays off integers, selects, doubles and stored data", VERT,
    "MOV TEMP[0], -IN[0]\n"
    "UADD OUT[0], TEMP[0], IN[1]\n"
    "UCMP OUT[1], IN[1], TEMP[0], IN[2]\n"
    "DADD OUT[2].xy, TEMP[0], IN[1]\n"
    "STORE BUFFER[0], IMM[0].xxxx, TEMP[0]\n",
    UNCHANGED},
};

static const struct pass_case control_flow[] = {
   {"into both arms and past them", VERT,
    "MOV TEMP[0], IN[0]\n"
    IF_ANY
    "MOV OUT[0], TEMP[0]\n"
    "ELSE\n"
    "MOV OUT[1], TEMP[0]\n"
    "ENDIF\n"
    "MOV OUT[2], TEMP[0]\n",
    "MOV TEMP[0], IN[0]\n"
    IF_ANY
    "MOV OUT[0], IN[0]\n"
    "ELSE\n"
    "MOV OUT[1], IN[0]\n"
    "ENDIF\n"
    "MOV OUT[2], IN[0]\n"},
   {"into a condition", VERT,
    "MOV TEMP[0].x, IN[0].zzzz\n"
    "UIF TEMP[0].xxxx\n"
    "ENDIF\n",
    "MOV TEMP[0].x, IN[0].zzzz\n"
    "UIF IN[0].zzzz\n"
    "ENDIF\n"},
   {"out of an arm, or into the other", VERT,
    IF_ANY
    "MOV TEMP[0], IN[0]\n"
    "ELSE\n"
    "MOV OUT[0], TEMP[0]\n"
    "ENDIF\n"
    "MOV OUT[1], TEMP[0]\n",
    UNCHANGED},
   {"an arm overwrites the copy", VERT,
    "MOV TEMP[0], IN[0]\n"
    IF_ANY
    "MOV TEMP[0], IN[1]\n"
    "ENDIF\n"
    "MOV OUT[0], TEMP[0]\n",
    UNCHANGED},
   {"an arm overwrites the source", VERT,
    "MOV TEMP[0], TEMP[1]\n"
    IF_ANY
    "FRC TEMP[1], IN[1]\n"
    "ENDIF\n"
    "MOV OUT[0], TEMP[0]\n",
    UNCHANGED},
   {"into a loop that writes neither", VERT,
    "MOV TEMP[0], TEMP[1]\n"
    "BGNLOOP\n"
    "ADD TEMP[2], TEMP[2], TEMP[0]\n"
    MAY_BREAK
    "ENDLOOP\n"
    "FRC TEMP[1], IN[1]\n",
    "MOV TEMP[0], TEMP[1]\n"
    "BGNLOOP\n"
    "ADD TEMP[2], TEMP[2], TEMP[1]\n"
    MAY_BREAK
    "ENDLOOP\n"
    "FRC TEMP[1], IN[1]\n"},
   {"a loop overwrites the copy after reading it", VERT,
    "MOV TEMP[0], IN[0]\n"
    "BGNLOOP\n"
    "MOV OUT[0], TEMP[0]\n"
    MAY_BREAK
    "FRC TEMP[0], IN[1]\n"
    "ENDLOOP\n",
    UNCHANGED},
   {"an outer loop overwrites the source after the inner one", VERT,
    "MOV TEMP[0], TEMP[1]\n"
    "BGNLOOP\n"
    "BGNLOOP\n"
    "MOV OUT[0], TEMP[0]\n"
    MAY_BREAK
    "ENDLOOP\n"
    "FRC TEMP[1], IN[1]\n"
    MAY_BREAK
    "ENDLOOP\n",
    UNCHANGED},
   {"within one iteration", VERT,
    "BGNLOOP\n"
    "MOV TEMP[0], TEMP[1]\n"
    "FRC TEMP[2], TEMP[0]\n"
    MAY_BREAK
    "FLR TEMP[1], TEMP[2]\n"
    "ENDLOOP\n",
    "BGNLOOP\n"
    "MOV TEMP[0], TEMP[1]\n"
    "FRC TEMP[2], TEMP[1]\n"
    MAY_BREAK
    "FLR TEMP[1], TEMP[2]\n"
    "ENDLOOP\n"},
   {"out of a loop that may break first", VERT,
    "BGNLOOP\n"
    MAY_BREAK
    "MOV TEMP[0], IN[0]\n"
    "ENDLOOP\n"
    "MOV OUT[0], TEMP[0]\n",
    UNCHANGED},
};

static const struct pass_case indexing[] = {
   {"an indexed constant", VERT,
    "UARL ADDR[0].x, IN[0]\n"
    "MOV TEMP[0], CONST[0][ADDR[0].x+1]\n"
    "UARL ADDR[1].x, IN[1]\n"
    "FRC OUT[0], TEMP[0]\n",
    "UARL ADDR[0].x, IN[0]\n"
    "MOV TEMP[0], CONST[0][ADDR[0].x+1]\n"
    "UARL ADDR[1].x, IN[1]\n"
    "FRC OUT[0], CONST[0][ADDR[0].x+1]\n"},
   {"its address changes", VERT,
    "MOV TEMP[0], CONST[0][ADDR[0].x+1]\n"
    "UARL ADDR[0].x, IN[1]\n"
    "FRC OUT[0], TEMP[0]\n",
    UNCHANGED},
   {"an indexed and a direct constant are different registers", VERT,
    "MOV TEMP[0].x, CONST[0][ADDR[0].x+1]\n"
    "MOV TEMP[0].y, CONST[0][1]\n"
    "DP2 OUT[0].x, TEMP[0], IN[0]\n",
    UNCHANGED},
   {"an indexed read is not moved into a loop", VERT,
    "MOV TEMP[0], CONST[0][ADDR[0].x+1]\n"
    "BGNLOOP\n"
    "FRC OUT[0], TEMP[0]\n"
    MAY_BREAK
    "ENDLOOP\n",
    UNCHANGED},
   {"past a store to another array", VERT,
    "MOV TEMP[0], TEMP[9]\n"
    "MOV TEMP[ADDR[0].x+12], IN[0]\n"
    "FRC OUT[0], TEMP[0]\n",
    "MOV TEMP[0], TEMP[9]\n"
    "MOV TEMP[ADDR[0].x+12], IN[0]\n"
    "FRC OUT[0], TEMP[9]\n"},
   {"past an indexed store to the same array", VERT,
    "MOV TEMP[0], TEMP[9]\n"
    "MOV TEMP[ADDR[0].x+8], IN[0]\n"
    "FRC OUT[0], TEMP[0]\n",
    UNCHANGED},
   {"an indexed read past a direct store", VERT,
    "MOV TEMP[0], TEMP[ADDR[0].x+8]\n"
    "MOV TEMP[10], IN[0]\n"
    "FRC OUT[0], TEMP[0]\n",
    UNCHANGED},
   {"a store to an element is no copy", VERT,
    "MOV TEMP[9], IN[0]\n"
    "MOV TEMP[ADDR[0].x+8], IN[1]\n"
    "FRC OUT[0], TEMP[9]\n",
    UNCHANGED},
   {"an element is not read twice", VERT,
    "MOV TEMP[0], TEMP[ADDR[0].x+8]\n"
    "FRC OUT[0], TEMP[0]\n"
    "FLR OUT[1], TEMP[0]\n",
    UNCHANGED},
};
/* clang-format on */

static void
copy_prop(struct gtt_shader *shader)
{
   gtt_copy_prop(shader, GLSL_TO_TGSI_COPY_PROP_DEFAULT);
}

int
main(void)
{
   CHECK_PASS(copy_prop, channels);
   CHECK_PASS(copy_prop, modifiers);
   CHECK_PASS(copy_prop, control_flow);
   CHECK_PASS(copy_prop, indexing);
   return check_finish();
}
