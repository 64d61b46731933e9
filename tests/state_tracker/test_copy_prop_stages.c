/* SPDX-License-Identifier: MIT */

/* Copy propagation in each stage and mode: where an output read is forwarded, and 2D operands. */

#include "passes.h"

/* clang-format off */
static const struct pass_case vertex_indices[] = {
   {"both indices move along", TESS_EVAL,
    "MOV TEMP[0], IN[ADDR[1].x][ADDR[0].x+1]\n"
    "FRC OUT[0], TEMP[0]\n",
    "MOV TEMP[0], IN[ADDR[1].x][ADDR[0].x+1]\n"
    "FRC OUT[0], IN[ADDR[1].x][ADDR[0].x+1]\n"},
   {"the vertex's address changes", TESS_EVAL,
    "MOV TEMP[0], IN[ADDR[1].x][1]\n"
    "UARL ADDR[1].x, IMM[0].yyyy\n"
    "FRC OUT[0], TEMP[0]\n",
    UNCHANGED},
   {"the register's address changes", TESS_CTRL,
    "MOV TEMP[0], IN[2][ADDR[0].x]\n"
    "UARL ADDR[0].x, IMM[0].yyyy\n"
    "FRC OUT[0][0], TEMP[0]\n",
    UNCHANGED},
   {"two vertices are two registers", GEOM,
    "MOV TEMP[0].x, IN[0][1]\n"
    "MOV TEMP[0].y, IN[1][1]\n"
    "DP2 OUT[0].x, TEMP[0], IMM[0]\n",
    UNCHANGED},
   {"so are a fixed and an indexed vertex", TESS_CTRL,
    "MOV TEMP[0].x, IN[0][1]\n"
    "MOV TEMP[0].y, IN[ADDR[1].x][1]\n"
    "DP2 OUT[0][0].x, TEMP[0], IMM[0]\n",
    UNCHANGED},
};

static const struct pass_case output_hazards[] = {
   {"the output is overwritten", VERT,
    "MOV TEMP[0], OUT[1]\n"
    "MOV OUT[1], IN[0]\n"
    "FRC OUT[0], TEMP[0]\n",
    UNCHANGED},
   {"an indexed store may overwrite it", TESS_EVAL,
    "MOV TEMP[0], OUT[1]\n"
    "MOV OUT[ADDR[0].x], IMM[0]\n"
    "FRC OUT[0], TEMP[0]\n",
    UNCHANGED},
   {"emitting a vertex leaves it undefined", GEOM,
    "MOV TEMP[0], OUT[1]\n"
    "EMIT IMM[0].xxxx\n"
    "FRC OUT[0], TEMP[0]\n",
    UNCHANGED},
   {"another invocation writes it across a barrier", TESS_CTRL,
    "MOV TEMP[0], OUT[1][1]\n"
    "BARRIER\n"
    "FRC OUT[0][0], TEMP[0]\n",
    UNCHANGED},
   {"a store is not forwarded to a read", TESS_CTRL,
    "MOV OUT[0][1], IN[0][0]\n"
    "BARRIER\n"
    "FRC OUT[0][0], OUT[0][1]\n",
    UNCHANGED},
};
/* clang-format on */

#define IN_TESS_CTRL BITFIELD_BIT(MESA_SHADER_TESS_CTRL)
#define IN_TESS      (IN_TESS_CTRL | BITFIELD_BIT(MESA_SHADER_TESS_EVAL))

static const char *const headers[] = {VERT, TESS_CTRL, TESS_EVAL, GEOM, FRAG, COMP};

static const struct {
   const char *name;
   enum glsl_to_tgsi_copy_prop mode;
   unsigned runs;
   unsigned forwards_outputs;
} modes[] = {
   {"default", GLSL_TO_TGSI_COPY_PROP_DEFAULT, ~0u, ~IN_TESS_CTRL},
   {"no tessellation", GLSL_TO_TGSI_COPY_PROP_NO_TESS, ~IN_TESS, ~IN_TESS},
   {"no outputs", GLSL_TO_TGSI_COPY_PROP_NO_OUTPUTS, ~0u, 0},
   {"unsafe", GLSL_TO_TGSI_COPY_PROP_UNSAFE_TCS, ~0u, ~0u},
};

static enum glsl_to_tgsi_copy_prop current_mode;

static void
copy_prop(struct gtt_shader *shader)
{
   gtt_copy_prop(shader, current_mode);
}

static void
check_forwarding(const char *mode, unsigned stage, const char *source, bool is_forwarded)
{
   char name[80], before[80], after[80];

   snprintf(name, sizeof(name), "%s in the %s stage, mode %s", source,
            _mesa_shader_stage_to_string(stage), mode);
   snprintf(before, sizeof(before), "MOV TEMP[0], %s\nFRC TEMP[1], TEMP[0]\n", source);
   snprintf(after, sizeof(after), "MOV TEMP[0], %s\nFRC TEMP[1], %s\n", source, source);

   const struct pass_case cases[] = {
      {name, headers[stage], before, is_forwarded ? after : UNCHANGED}};
   CHECK_PASS(copy_prop, cases);
}

int
main(void)
{
   CHECK_PASS(copy_prop, vertex_indices);
   CHECK_PASS(copy_prop, output_hazards);

   for (unsigned i = 0; i < ARRAY_SIZE(modes); i++) {
      current_mode = modes[i].mode;
      for (unsigned stage = 0; stage < ARRAY_SIZE(headers); stage++) {
         check_forwarding(modes[i].name, stage, "CONST[0][1]", modes[i].runs >> stage & 1);
         if (stage != MESA_SHADER_COMPUTE)
            check_forwarding(modes[i].name, stage, "OUT[1]",
                             modes[i].forwards_outputs >> stage & 1);
      }
   }
   return check_finish();
}
