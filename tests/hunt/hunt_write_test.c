/* SPDX-License-Identifier: MIT */

/* Writes a program as a .shader_test. Each invocation's hash becomes the bytes
 * of one pixel, or a word of a buffer, and is probed.
 */

#include "hunt.h"

#include <errno.h>
#include <string.h>

#include "util/macros.h"

static const char start_helpers[] =
   "uvec4 start_uint(uint id, uint salt) {\n"
   "  uint mixed = (id + 1u) * 0x9e3779b1u ^ salt;\n"
   "  return mixed ^ uvec4(mixed) << uvec4(3, 9, 15, 21);\n"
   "}\n"
   "#define start_int(id, salt) ivec4(start_uint(id, salt))\n"
   "#define start_float(id, salt) (vec4(start_int(id, salt) >> 25) * 0.5)\n"
   "#define start_bool(id, salt) lessThan(start_int(id, salt), ivec4(0))\n";

static const char fold_helper[] =
   "#define fold(x) result = (result << 5 | result >> 27) + uint(int(x))\n";

static const char texel_helpers[] =
   "uniform sampler2D image;\n"
   "vec4 fetched(uint at) { return texelFetch(image, ivec2(at & 1u, at >> 1 & 1u), 0); }\n"
   "vec4 sampled(uint at) { return texture(image, vec2(at & 1u, at >> 1 & 1u) * 0.5 + 0.25); }\n";

static const char field_helpers[] =
   "#define FIELD(at, size) int(at % 32u), int(size % (33u - at % 32u))\n"
   "uint extract(uint x, uint y, uint z) { return bitfieldExtract(x, FIELD(y, z)); }\n"
   "int extract(int x, uint y, uint z) { return bitfieldExtract(x, FIELD(y, z)); }\n"
   "uint insert(uint x, uint y, uint z) { return bitfieldInsert(x, y, FIELD((z >> 8), z)); }\n";

/* In the shaders below, $v is the version line. For the program's own stage ($p), the one before
 * it ($b) and the one after ($a), a capital stands for the definitions and a small letter for the
 * statements of main(). These read `id`, and keep the hash in `result`.
 */
#define MAIN(id)     "void main() {\n  uint id = uint(" id ");\n"
#define PIXEL        "int(gl_FragCoord.x) + 8 * int(gl_FragCoord.y)"
#define PLACE        "  gl_Position = vec4((vec2(id % 8u, id / 8u) + 0.5) / 8.0 - 1.0, 0, 1);\n"
#define PASS_ON      "  hash = result;\n" PLACE
#define SHOW         "  color = vec4(uvec4(result) >> uvec4(0, 8, 16, 24) & 255u) / 255.0;\n}\n"
#define LEVELS       "  gl_TessLevelOuter = float[](1, 1, 1, 1);\n  gl_TessLevelInner = float[](1, 1);\n"
#define DRAW_POINTS  "draw arrays GL_POINTS 0 32\n"
#define DRAW_PATCHES "patch parameter vertices 4\ndraw arrays GL_PATCHES 0 32\n"

#define FEEDING_VERTEX(rest) "[vertex shader]\n$v$B" MAIN("gl_VertexID") "$b" rest "}\n"
#define CONTROL(definitions)                                                                       \
   "[tessellation control shader]\n$vlayout(vertices = 4) out;\n" definitions MAIN(                \
      "4 * gl_PrimitiveID + gl_InvocationID") LEVELS
#define EVALUATION(definitions)                                                                    \
   "[tessellation evaluation shader]\n$vlayout(quads, point_mode) in;\nflat out uint hash;\n"      \
   "#define CORNER int(gl_TessCoord.x + 2.0 * gl_TessCoord.y + 0.5)\n" definitions MAIN(           \
      "4 * gl_PrimitiveID + CORNER")
#define RUNNING_FRAGMENT "[fragment shader]\n$vout vec4 color;\n$P" MAIN(PIXEL) "$p$a" SHOW
#define SHOWING_FRAGMENT(definitions, statements)                                                  \
   "[fragment shader]\n$vflat in uint hash;\nout vec4 color;\n" definitions                        \
   "void main() {\n  uint result = hash;\n" statements SHOW

/* Each index picks one invocation's element, where a varying has one for each vertex. */
static const struct {
   const char *shaders, *draw;
   const char *feeder_index, *input_index, *output_index, *consumer_index;
} stages[NUM_STAGES] = {
   [FRAGMENT] = {"[vertex shader passthrough]\n" RUNNING_FRAGMENT, "draw rect -1 -1 1 0.5\n",
                 .output_index = PIXEL},
   [POINT_FRAGMENT] = {FEEDING_VERTEX(PLACE) RUNNING_FRAGMENT, DRAW_POINTS, .output_index = PIXEL},
   [VERTEX] = {"[vertex shader]\n$vflat out uint hash;\n$P" MAIN(
                  "gl_VertexID") "$p" PASS_ON "}\n" SHOWING_FRAGMENT("$A", "$a"),
               DRAW_POINTS},
   [GEOMETRY] = {FEEDING_VERTEX(
                    "") "[geometry shader]\n$vlayout(points) in;\n"
                        "layout(points, max_vertices = 1) out;\nflat out uint hash;\n$P" MAIN(
                           "gl_PrimitiveIDIn") "$p" PASS_ON
                                               "  EmitVertex();\n}\n" SHOWING_FRAGMENT("$A", "$a"),
                 DRAW_POINTS, .input_index = "0"},
   [TESS_CONTROL] =
      {FEEDING_VERTEX("")
          CONTROL("out uint own[];\n$P") "$p  own[gl_InvocationID] = result;\n}\n" EVALUATION(
             "in uint own[];\n$A") "  uint result = own[CORNER];\n$a" PASS_ON
                                   "}\n" SHOWING_FRAGMENT("", ""),
       DRAW_PATCHES, .input_index = "gl_InvocationID", .output_index = "gl_InvocationID",
       .consumer_index = "CORNER"},
   [TESS_EVALUATION] = {"[vertex shader]\n$vvoid main() {}\n" CONTROL("$B") "$b}\n" EVALUATION(
                           "$P") "$p" PASS_ON "}\n" SHOWING_FRAGMENT("$A", "$a"),
                        DRAW_PATCHES, .feeder_index = "gl_InvocationID", .input_index = "CORNER"},
   [COMPUTE] = {"[compute shader]\n$vlayout(local_size_x = 32) in;\n"
                "layout(std430, binding = 0) buffer results { uint hashes[]; };\n$P" MAIN(
                   "gl_LocalInvocationID.x") "$p$a  hashes[id] = result;\n}\n",
                "ssbo 0 128\ncompute 1 1 1\nmemory barrier GL_BUFFER_UPDATE_BARRIER_BIT\n",
                .output_index = "gl_LocalInvocationID.x"},
};

struct test {
   const struct program *program;
   FILE *out;
};

static bool
mentions(const struct node *node, enum kind kind, unsigned number)
{
   for (; node; node = node->next) {
      const bool is_variable = node->kind == READ || is_assignment(node) || node->kind == EXCHANGE;

      if (kind == READ ? is_variable && node->variable == number
                       : node->kind == kind && node->base == number)
         return true;
      for (unsigned i = 0; i < NUM_CHILDREN; i++) {
         if (mentions(node->child[i], kind, number))
            return true;
      }
   }
   return false;
}

/* So that a reduced program is short. */
static bool
is_used(const struct program *program, const struct variable *variable)
{
   return variable->hashed || mentions(program->body, READ, variable - program->variables);
}

#define foreach_variable(t, variable, v)                                                           \
   for (unsigned v = 0; v < (t)->program->num_variables; v++)                                      \
      for (const struct variable *variable = &(t)->program->variables[v];                          \
           variable && is_used((t)->program, variable); variable = NULL)

static void
write_type(const struct test *t, const struct variable *variable)
{
   fputs(type_names[variable->base][variable->width], t->out);
   if (variable->length)
      fprintf(t->out, "[%u]", variable->length);
}

/* Makes a name such as v3 stand for this invocation's value. With an index, v3_all holds those of
 * all invocations. A varying with an index on one side must have that name on both.
 */
static void
declare(const struct test *t, const char *storage, char letter, unsigned v, const char *index)
{
   static const char *const interpolations[] = {"flat ", "smooth ", "noperspective ", "centroid "};
   const struct variable *variable = &t->program->variables[v];
   const bool is_varying = !strcmp(storage, "in ") || !strcmp(storage, "out ");

   if (is_varying)
      fputs(interpolations[variable->base == FLOAT ? variable->salt % 4 : 0], t->out);
   fputs(storage, t->out);
   write_type(t, variable);
   fprintf(t->out, " %c%u_all%s;\n", letter, v, !index ? "" : is_varying ? "[]" : "[32]");
   fprintf(t->out, "#define %c%u %c%u_all", letter, v, letter, v);
   if (index)
      fprintf(t->out, "[%s]", index);
   fputc('\n', t->out);
}

/* Starts a statement that is done for each element, and returns the element's subscript. */
static const char *
for_each_element(const struct test *t, const struct variable *variable)
{
   fputs("  ", t->out);
   if (variable->length)
      fprintf(t->out, "for (uint e = 0u; e < %uu; e++) ", variable->length);
   return variable->length ? "[e]" : "";
}

static void
write_start(const struct test *t, char letter, unsigned v)
{
   const struct variable *variable = &t->program->variables[v];
   const char *element = for_each_element(t, variable);

   fprintf(t->out, "%c%u%s = start_%s(%s, %uu%s).%.*s;\n", letter, v, element,
           type_names[variable->base][1], variable->constant ? "0u" : "id", variable->salt,
           variable->length ? " + e * 0x1357acd1u" : "", (int)variable->width, "xyzw");
}

static void
write_hashing(const struct test *t, bool exposed)
{
   foreach_variable (t, variable, v) {
      if (!variable->hashed || variable->exposed != exposed)
         continue;

      const char *element = for_each_element(t, variable);
      fputs("{", t->out);
      for (unsigned c = 0; c < variable->width; c++) {
         fprintf(t->out, " fold(%sv%u%s%.*s);", variable->base == FLOAT ? "2.0 * " : "", v, element,
                 variable->width > 1 ? 2 : 0, &".x.y.z.w"[2 * c]);
      }
      fputs(" }\n", t->out);
   }
}

static void
define_uniforms(const struct test *t, enum base base)
{
   fprintf(t->out, "uniform %s %ss[] = %s[](", type_names[base][4], type_names[base][1],
           type_names[base][4]);
   for (unsigned i = 0; i < NUM_UNIFORMS; i++) {
      fputs(i ? ",\n  " : "\n  ", t->out);
      write_value(t->out, base, 4, &t->program->uniforms[base][i]);
   }
   fputs(");\n", t->out);
}

static void
declare_exposed(const struct test *t)
{
   const struct program *program = t->program;
   const char *storage = program->stage == COMPUTE ? "shared " : "out ";

   if (program->exposes_in_buffer) {
      fputs("layout(std430, binding = 1) coherent buffer store {\n  uint unused;\n", t->out);
      storage = "  ";
   }
   foreach_variable (t, variable, v) {
      if (variable->exposed)
         declare(t, storage, 'v', v, stages[program->stage].output_index);
   }
   if (program->exposes_in_buffer)
      fputs("};\n", t->out);
}

static void
define_program(const struct test *t)
{
   const struct program *program = t->program;
   const struct node *node = program->body;

   fprintf(t->out, "%s%s%s%s", start_helpers, fold_helper,
           mentions(node, TEXEL, FLOAT) ? texel_helpers : "",
           program->version >= 400 ? field_helpers : "");
   for (unsigned base = 0; base < NUM_BASES; base++) {
      if (mentions(node, UNIFORM, base))
         define_uniforms(t, base);
   }
   foreach_variable (t, variable, v) {
      if (variable->fed)
         declare(t, "in ", 'f', v, stages[program->stage].input_index);
      if (!variable->exposed) {
         write_type(t, variable);
         fprintf(t->out, " v%u;\n", v);
      }
   }
   declare_exposed(t);

   for (unsigned phase = 0;; phase++, node = node->next) {
      fprintf(t->out, "void phase%u() {\n", phase);
      node = write_statements(t->out, program, node);
      fputs("}\n", t->out);
      if (!node)
         break;
   }
}

static void
run_program(const struct test *t)
{
   unsigned phase = 0;

   foreach_variable (t, variable, v) {
      if (variable->fed)
         fprintf(t->out, "  v%u = f%u;\n", v, v);
      else
         write_start(t, 'v', v);
   }

   fputs("  phase0();\n", t->out);
   for (const struct node *node = t->program->body; node; node = node->next) {
      if (node->kind != EXCHANGE)
         continue;
      phase++;
      fputs(t->program->exposes_in_buffer ? "  memoryBarrierBuffer();\n" : "", t->out);
      fputs("  barrier();\n  ", t->out);
      write_type(t, &t->program->variables[node->variable]);
      fprintf(t->out, " copy%u = v%u_all[uint(%s) ^ %uu];\n", phase, node->variable,
              stages[t->program->stage].output_index, node->literal.c[0].u);
      fprintf(t->out, "  barrier();\n  v%u = copy%u;\n  phase%u();\n", node->variable, phase,
              phase);
   }

   fputs("  uint result = 1u;\n", t->out);
   write_hashing(t, false);
}

static void
write_neighbour(const struct test *t, char marker)
{
   const enum stage stage = t->program->stage;

   fputs(marker == 'B' ? start_helpers : marker == 'A' ? fold_helper : "", t->out);
   foreach_variable (t, variable, v) {
      if (marker == 'B' && variable->fed)
         declare(t, "out ", 'f', v, stages[stage].feeder_index);
      else if (marker == 'b' && variable->fed)
         write_start(t, 'f', v);
      else if (marker == 'A' && variable->exposed)
         declare(t, "in ", 'v', v, stages[stage].consumer_index);
   }
   if (marker == 'a')
      write_hashing(t, true);
}

static void
write_shaders(const struct test *t)
{
   for (const char *p = stages[t->program->stage].shaders; *p; p++) {
      if (*p != '$')
         fputc(*p, t->out);
      else if (*++p == 'v')
         fprintf(t->out, "#version %u\n", t->program->version);
      else if (*p == 'P')
         define_program(t);
      else if (*p == 'p')
         run_program(t);
      else
         write_neighbour(t, *p);
   }
}

static void
write_commands(const struct test *t)
{
   uint32_t hashes[NUM_INVOCATIONS];

   fprintf(t->out,
           "[test]\ntolerance 0.002 0.002 0.002 0.002\nclear color 0 0 0 0\nclear\n"
           "texture rgbw 0 (2, 2)\n%s%s",
           t->program->exposes_in_buffer ? "ssbo 1 8192\n" : "", stages[t->program->stage].draw);

   evaluate_program(t->program, hashes);
   for (unsigned id = 0; id < NUM_INVOCATIONS; id++) {
      if (t->program->stage == COMPUTE) {
         fprintf(t->out, "probe ssbo uint 0 %u == %u\n", 4 * id, hashes[id]);
         continue;
      }
      fprintf(t->out, "probe rgba %u %u", id % 8, id / 8);
      for (unsigned c = 0; c < 4; c++)
         fprintf(t->out, " %.4f", (hashes[id] >> 8 * c & 255) / 255.0);
      fputc('\n', t->out);
   }
}

bool
write_program(const struct program *program, const char *path)
{
   const struct test t = {program, fopen(path, "w")};

   if (t.out) {
      fprintf(t.out,
              "# Generated from seed %u.\n[require]\nGL >= %u.%u\nGLSL >= %u.%u\nSIZE 16 16\n",
              program->seed, program->version / 100, program->version / 10 % 10,
              program->version / 100, program->version % 100);
      write_shaders(&t);
      write_commands(&t);
      if (fclose(t.out) == 0)
         return true;
   }
   fprintf(stderr, "hunt: cannot write %s: %s\n", path, strerror(errno));
   return false;
}
