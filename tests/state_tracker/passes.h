/* SPDX-License-Identifier: MIT */

/* Before/after tests of the TGSI passes. Both texts are parsed and printed again,
 * so they may be spelled in any way that Mesa's parser takes.
 */

#ifndef PASSES_H
#define PASSES_H

#include "check.h"
#include "gtt_ir.h"

/* What the cases of most passes declare. TEMP[8..11] and TEMP[12..15] are arrays. */
#define REGISTERS                                                                                  \
   "DCL CONST[0][0..7]\n"                                                                          \
   "DCL CONST[1][0..7]\n"                                                                          \
   "DCL SAMP[0]\n"                                                                                 \
   "DCL BUFFER[0]\n"                                                                               \
   "DCL TEMP[0..7]\n"                                                                              \
   "DCL TEMP[8..11], ARRAY(1)\n"                                                                   \
   "DCL TEMP[12..15], ARRAY(2)\n"                                                                  \
   "DCL ADDR[0..2]\n"                                                                              \
   "IMM[0] UINT32 {0, 1, 2, 3}\n"

#define VERT "VERT\nDCL IN[0..3]\nDCL OUT[0..3]\n" REGISTERS
#define FRAG "FRAG\nDCL IN[0..3]\nDCL OUT[0..3]\n" REGISTERS
#define GEOM                                                                                       \
   "GEOM\nPROPERTY GS_INPUT_PRIMITIVE TRIANGLES\nDCL IN[][0..3]\nDCL OUT[0..3]\n" REGISTERS
#define TESS_CTRL                                                                                  \
   "TESS_CTRL\nPROPERTY TCS_VERTICES_OUT 3\nDCL IN[][0..3]\nDCL OUT[][0..3]\n" REGISTERS
#define TESS_EVAL "TESS_EVAL\nDCL IN[][0..3]\nDCL OUT[0..3]\n" REGISTERS
#define COMP      "COMP\n" REGISTERS

#define IF_ANY    "UIF CONST[0][7].xxxx\n"
#define MAY_BREAK IF_ANY "BRK\nENDIF\n"

#define UNCHANGED NULL

struct pass_case {
   const char *name;
   const char *header; /* goes before both texts */
   const char *before;
   const char *after;
};

typedef void (*pass_fn)(struct gtt_shader *shader);

enum compared {
   COMPARE_INSTRUCTIONS,
   COMPARE_EVERYTHING,
};

void check_pass(pass_fn pass, const struct pass_case *cases, unsigned count,
                enum compared compared);

#define CHECK_PASS(pass, cases) check_pass(pass, cases, ARRAY_SIZE(cases), COMPARE_INSTRUCTIONS)

#endif
