/* SPDX-License-Identifier: MIT */

/* Merging and renumbering of registers. */

#include "passes.h"

/* clang-format off */
static const struct pass_case merging[] = {
   {"lifetimes that follow each other", VERT,
    "FRC TEMP[3], IN[0]\n"
    "FLR OUT[0], TEMP[3]\n"
    "FRC TEMP[5], IN[1]\n"
    "FLR OUT[1], TEMP[5]\n",
    "FRC TEMP[0], IN[0]\n"
    "FLR OUT[0], TEMP[0]\n"
    "FRC TEMP[0], IN[1]\n"
    "FLR OUT[1], TEMP[0]\n"},
   {"lifetimes that overlap", VERT,
    "FRC TEMP[0], IN[0]\n"
    "FRC TEMP[1], IN[1]\n"
    "ADD OUT[0], TEMP[0], TEMP[1]\n",
    UNCHANGED},
   {"the two arms of a branch", VERT,
    IF_ANY
    "FRC TEMP[0], IN[0]\n"
    "FLR OUT[0], TEMP[0]\n"
    "ELSE\n"
    "FRC TEMP[1], IN[1]\n"
    "FLR OUT[0], TEMP[1]\n"
    "ENDIF\n",
    IF_ANY
    "FRC TEMP[0], IN[0]\n"
    "FLR OUT[0], TEMP[0]\n"
    "ELSE\n"
    "FRC TEMP[0], IN[1]\n"
    "FLR OUT[0], TEMP[0]\n"
    "ENDIF\n"},
   {"values of one iteration", VERT,
    "BGNLOOP\n"
    "FRC TEMP[0], IN[0]\n"
    "FLR OUT[0], TEMP[0]\n"
    MAY_BREAK
    "FRC TEMP[1], IN[1]\n"
    "FLR OUT[1], TEMP[1]\n"
    "ENDLOOP\n",
    "BGNLOOP\n"
    "FRC TEMP[0], IN[0]\n"
    "FLR OUT[0], TEMP[0]\n"
    MAY_BREAK
    "FRC TEMP[0], IN[1]\n"
    "FLR OUT[1], TEMP[0]\n"
    "ENDLOOP\n"},
   {"a value from before a loop lives to its end", VERT,
    "FRC TEMP[0], IN[0]\n"
    "BGNLOOP\n"
    "FLR OUT[0], TEMP[0]\n"
    MAY_BREAK
    "FRC TEMP[1], IN[1]\n"
    "FLR OUT[1], TEMP[1]\n"
    "ENDLOOP\n",
    UNCHANGED},
   {"a value written under a condition may be from an earlier iteration", VERT,
    "BGNLOOP\n"
    IF_ANY
    "FRC TEMP[0], IN[0]\n"
    "ENDIF\n"
    "FLR OUT[0], TEMP[0]\n"
    "FRC TEMP[1], IN[1]\n"
    "FLR OUT[1], TEMP[1]\n"
    MAY_BREAK
    "ENDLOOP\n",
    UNCHANGED},
   {"so may a channel that is written after it is read", VERT,
    "BGNLOOP\n"
    "FRC TEMP[0].x, IN[0]\n"
    "DP2 OUT[0].x, TEMP[0], IN[0]\n"
    "FRC TEMP[0].y, IN[0]\n"
    "FRC TEMP[1], IN[1]\n"
    "FLR OUT[1], TEMP[1]\n"
    MAY_BREAK
    "ENDLOOP\n",
    UNCHANGED},
   {"a value that leaves a loop lives from its start", VERT,
    "BGNLOOP\n"
    "FRC TEMP[1], IN[1]\n"
    "FLR OUT[1], TEMP[1]\n"
    MAY_BREAK
    "FRC TEMP[0], IN[0]\n"
    "ENDLOOP\n"
    "FLR OUT[0], TEMP[0]\n",
    UNCHANGED},
};

static const struct pass_case renumbering[] = {
   {"temporaries in order of first use", "VERT\nDCL IN[0]\nDCL OUT[0]\n",
    "DCL TEMP[0..7]\n"
    "FRC TEMP[6], IN[0]\n"
    "FLR TEMP[2], TEMP[6]\n"
    "ADD OUT[0], TEMP[2], TEMP[6]\n",
    "DCL TEMP[0..1]\n"
    "FRC TEMP[0], IN[0]\n"
    "FLR TEMP[1], TEMP[0]\n"
    "ADD OUT[0], TEMP[1], TEMP[0]\n"},
   {"unused immediates", "VERT\nDCL OUT[0]\n",
    "IMM[0] UINT32 {1, 2, 3, 4}\n"
    "IMM[1] UINT32 {5, 6, 7, 8}\n"
    "MOV OUT[0], IMM[1]\n",
    "IMM[0] UINT32 {5, 6, 7, 8}\n"
    "MOV OUT[0], IMM[0]\n"},
   {"unused arrays, and unused channels of the others", "VERT\nDCL IN[0]\nDCL OUT[0]\nDCL ADDR[0]\n",
    "DCL TEMP[0..3]\n"
    "DCL TEMP[4..5], ARRAY(1)\n"
    "DCL TEMP[6..8], ARRAY(2)\n"
    "DP4 TEMP[7].x, IN[0], IN[0]\n"
    "MOV OUT[0], TEMP[ADDR[0].x+6].xxxx\n",
    "DCL TEMP[0..2].x, ARRAY(1)\n"
    "DP4 TEMP[1].x, IN[0], IN[0]\n"
    "MOV OUT[0], TEMP[ADDR[0].x].xxxx\n"},
   {"unread channels of inputs", "VERT\nDCL OUT[0]\n",
    "DCL IN[0]\n"
    "DCL IN[1]\n"
    "DP2 OUT[0], IN[0], IN[1].wzzz\n",
    "DCL IN[0].xy\n"
    "DCL IN[1].zw\n"
    "DP2 OUT[0], IN[0], IN[1].wzzz\n"},
   {"an index reaches the inputs after it", "TESS_EVAL\nDCL OUT[0]\nDCL ADDR[0]\n",
    "DCL IN[][0].x\n"
    "DCL IN[][1].y\n"
    "DCL IN[][2].y\n"
    "ADD OUT[0], IN[0][0].xxxx, IN[0][ADDR[0].x+1].yyyy\n",
    UNCHANGED},
};
/* clang-format on */

int
main(void)
{
   CHECK_PASS(gtt_merge_registers, merging);
   check_pass(gtt_renumber, renumbering, ARRAY_SIZE(renumbering), COMPARE_EVERYTHING);
   return check_finish();
}
