/* SPDX-License-Identifier: MIT */

/* Writes a program as a .shader_test. Each invocation's hash becomes the bytes
 * of one pixel, or a word of a buffer, and is probed.
 */

#include "hunt.h"

#include <errno.h>
#include <string.h>

#include "util/macros.h"

static const char *const type_names[NUM_BASES][5] = {
   [UINT] = {NULL, "uint", "uvec2", "uvec3", "uvec4"},
   [INT] = {NULL, "int", "ivec2", "ivec3", "ivec4"},
   [FLOAT] = {NULL, "float", "vec2", "vec3", "vec4"},
   [BOOL] = {NULL, "bool", "bvec2", "bvec3", "bvec4"},
};

static const char helpers[] =
   "uvec4 start(uint id, uint salt) {\n"
   "  uint mixed = (id + 1u) * 0x9e3779b1u ^ salt;\n"
   "  return mixed ^ uvec4(mixed) << uvec4(3, 9, 15, 21);\n"
   "}\n"
   "uvec4 start_uint(uvec4 bits) { return bits; }\n"
   "ivec4 start_int(uvec4 bits) { return ivec4(bits); }\n"
   "vec4 start_float(uvec4 bits) { return vec4(ivec4(bits) >> 25) * 0.5; }\n"
   "bvec4 start_bool(uvec4 bits) { return lessThan(ivec4(bits), ivec4(0)); }\n"
   "uint fold(uint hash, uint x) { return (hash << 5 | hash >> 27) + x; }\n";

static const char field_helpers[] =
   "#define FIELD(at, size) int(at % 32u), int(size % (33u - at % 32u))\n"
   "uint extract(uint x, uint y, uint z) { return bitfieldExtract(x, FIELD(y, z)); }\n"
   "int extract(int x, uint y, uint z) { return bitfieldExtract(x, FIELD(y, z)); }\n"
   "uint insert(uint x, uint y, uint z) { return bitfieldInsert(x, y, FIELD((z >> 8), z)); }\n";

#define PLACE      "gl_Position = vec4((vec2(id % 8u, id / 8u) + 0.5) / 8.0 - 1.0, 0, 1);"
#define SHOW(hash) "color = vec4(uvec4(" hash ") >> uvec4(0, 8, 16, 24) & 255u) / 255.0;"
#define SHOWING_SHADER                                                                             \
   "[fragment shader]\n$flat in uint hash;\nout vec4 color;\nvoid main() { " SHOW("hash") " }\n"
#define EMPTY_SHADER   "[vertex shader]\n$void main() {}\n"
#define CONTROL_SHADER "[tessellation control shader]\n$layout(vertices = 4) out;\n"
#define LEVELS         "  gl_TessLevelOuter = float[](1, 1, 1, 1);\n  gl_TessLevelInner = float[](1, 1);\n"
#define EVALUATION_SHADER(rest, hash)                                                              \
   "[tessellation evaluation shader]\n$layout(quads, point_mode) in;\nflat out uint hash;\n" rest  \
   "void main() {\n"                                                                               \
   "  uint id = uint(4 * gl_PrimitiveID) + uint(gl_TessCoord.x + 2.0 * gl_TessCoord.y + 0.5);\n"   \
   "  hash = " hash ";\n  " PLACE "\n}\n"
#define DRAW_POINTS  "draw arrays GL_POINTS 0 32\n"
#define DRAW_PATCHES "patch parameter vertices 4\ndraw arrays GL_PATCHES 0 32\n"

/* In `shaders`, $ is the version line and @ the definition of run(). Where
 * invocations can meet at a barrier, each shows the hash of its neighbour.
 */
static const struct {
   const char *shaders;
   const char *draw;
   unsigned neighbour;
} stages[NUM_STAGES] = {
   [FRAGMENT] =
      {"[vertex shader passthrough]\n[fragment shader]\n$out vec4 color;\n@"
       "void main() {\n  uint hash = run(uint(gl_FragCoord.x) + 8u * uint(gl_FragCoord.y));\n"
       "  " SHOW("hash") "\n}\n",
       "draw rect -1 -1 1 0.5\n"},
   [VERTEX] = {"[vertex shader]\n$flat out uint hash;\n@"
               "void main() {\n  uint id = uint(gl_VertexID);\n  hash = run(id);\n  " PLACE
               "\n}\n" SHOWING_SHADER,
               DRAW_POINTS},
   [GEOMETRY] = {EMPTY_SHADER
                 "[geometry shader]\n$layout(points) in;\n"
                 "layout(points, max_vertices = 1) out;\nflat out uint hash;\n@"
                 "void main() {\n  uint id = uint(gl_PrimitiveIDIn);\n  hash = run(id);\n  " PLACE
                 "\n  EmitVertex();\n}\n" SHOWING_SHADER,
                 DRAW_POINTS},
   [TESS_CONTROL] =
      {EMPTY_SHADER CONTROL_SHADER
       "out uint own[], other[];\n@void main() {\n" LEVELS
       "  own[gl_InvocationID] = run(uint(4 * gl_PrimitiveID + gl_InvocationID));\n"
       "  barrier();\n  other[gl_InvocationID] = own[gl_InvocationID ^ 1];\n}\n" EVALUATION_SHADER(
          "in uint other[];\n", "other[id % 4u]") SHOWING_SHADER,
       DRAW_PATCHES, 1},
   [TESS_EVALUATION] = {EMPTY_SHADER CONTROL_SHADER "void main() {\n" LEVELS
                                                    "}\n" EVALUATION_SHADER("@", "run(id)")
                                                       SHOWING_SHADER,
                        DRAW_PATCHES},
   [COMPUTE] = {"[compute shader]\n$layout(local_size_x = 32) in;\nshared uint own[32];\n"
                "layout(std430, binding = 0) buffer results { uint hashes[]; };\n@"
                "void main() {\n  uint id = gl_LocalInvocationID.x;\n  own[id] = run(id);\n"
                "  barrier();\n  hashes[id] = own[id ^ 1u];\n}\n",
                "ssbo 0 128\ncompute 1 1 1\nmemory barrier GL_BUFFER_UPDATE_BARRIER_BIT\n", 1},
};

struct writer {
   const struct program *program;
   FILE *out;
};

static void write_expression(const struct writer *w, const struct node *node);

/* Expands $0 to $3 to a node's children, and $t to its type. */
static void
write_pattern(const struct writer *w, const char *pattern, const struct node *node)
{
   for (const char *p = pattern; *p; p++) {
      if (*p != '$')
         fputc(*p, w->out);
      else if (*++p == 't')
         fputs(type_names[node->base][node->width], w->out);
      else
         write_expression(w, node->child[*p - '0']);
   }
}

static void
write_literal(const struct writer *w, const struct node *node)
{
   write_pattern(w, "$t(", node);
   for (unsigned c = 0; c < node->width; c++) {
      const union scalar x = node->literal.c[c];

      if (node->base == FLOAT)
         fprintf(w->out, "%s%.1f", c ? ", " : "", x.f);
      else
         fprintf(w->out, "%s%uu", c ? ", " : "", x.u);
   }
   fputc(')', w->out);
}

static void
write_access(const struct writer *w, const struct node *node)
{
   static const struct variable uniforms = {.width = 4, .length = NUM_UNIFORMS};
   const struct variable *variable =
      node->kind == UNIFORM ? &uniforms : &w->program->variables[node->variable];

   if (node->kind == UNIFORM)
      fputs("table", w->out);
   else
      fprintf(w->out, "v%u", node->variable);

   if (node->child[0]) {
      write_pattern(w, "[$0", node);
      fprintf(w->out, " %% %uu]", variable->length ? variable->length : variable->width);
   }
   if (node->kind != ASSIGN_COMPONENT && variable->width > 1) {
      fputc('.', w->out);
      for (unsigned c = 0; c < node->width; c++)
         fputc("xyzw"[node->swizzle[c]], w -> out);
   }
}

static void
write_expression(const struct writer *w, const struct node *node)
{
   static const char *const constructors[] = {
      [2] = "$t($0, $1)", "$t($0, $1, $2)", "$t($0, $1, $2, $3)"};

   if (node->kind == LITERAL)
      write_literal(w, node);
   else if (node->kind == COUNTER)
      fprintf(w->out, "i%u", node->variable);
   else if (node->kind == COMPONENT)
      write_pattern(w, "$0[$1 % 4u]", node);
   else if (node->kind == CONSTRUCT)
      write_pattern(w, constructors[node->width], node);
   else if (node->kind == OPERATOR)
      write_pattern(w, node->form->glsl, node);
   else
      write_access(w, node);
}

static void write_block(const struct writer *w, const struct node *node, int depth,
                        const char *end);

static void
write_statement(const struct writer *w, const struct node *node, int depth)
{
   static const char *const jumps[] = {"break", "continue", "return", "discard"};
   const unsigned i = node->variable;

   switch (node->kind) {
   case ASSIGN:
   case ASSIGN_COMPONENT:
      write_access(w, node);
      write_pattern(w, " = $1;\n", node);
      break;
   case IF:
      write_pattern(w, "if ($0) {\n", node);
      write_block(w, node->child[1], depth, node->child[2] ? "} else {\n" : "}\n");
      if (node->child[2])
         write_block(w, node->child[2], depth, "}\n");
      break;
   case FOR:
      write_pattern(w, "for (uint n = $0 % 6u, ", node);
      fprintf(w->out, "i%u = 0u; i%u < n; i%u++) {\n", i, i, i);
      write_block(w, node->child[1], depth, "}\n");
      break;
   case DO:
      fprintf(w->out, "{ uint i%u = 0u; do {\n", i);
      write_block(w, node->child[1], depth, "} while (");
      write_expression(w, node->child[0]);
      fprintf(w->out, " && ++i%u < 4u); }\n", i);
      break;
   case SWITCH:
      write_pattern(w, "switch (int($0 % 4u)) { case 0: ;\n", node);
      write_block(w, node->child[1], depth, "case 2: ;\n");
      write_block(w, node->child[2], depth, "default: ;\n");
      write_block(w, node->child[3], depth, "}\n");
      break;
   default:
      fprintf(w->out, "%s;\n", jumps[node->kind - BREAK]);
      break;
   }
}

static void
write_block(const struct writer *w, const struct node *node, int depth, const char *end)
{
   for (; node; node = node->next) {
      fprintf(w->out, "%*s", 2 * depth + 2, "");
      write_statement(w, node, depth + 1);
   }
   fprintf(w->out, "%*s%s", 2 * depth, "", end);
}

/* Writes the start of a statement that is done for each element, and names the element. */
static void
for_each_element(const struct writer *w, unsigned v, char name[16])
{
   const unsigned length = w->program->variables[v].length;

   fputs("  ", w->out);
   if (length)
      fprintf(w->out, "for (uint e = 0u; e < %uu; e++) ", length);
   snprintf(name, 16, "v%u%s", v, length ? "[e]" : "");
}

static void
write_start(const struct writer *w, unsigned v)
{
   const struct variable *variable = &w->program->variables[v];
   char name[16];

   for_each_element(w, v, name);
   fprintf(w->out, "%s = start_%s(start(id, %uu%s)).%.*s;\n", name, type_names[variable->base][1],
           variable->salt, variable->length ? " + e * 0x1357acd1u" : "", (int)variable->width,
           "xyzw");
}

static void
write_hash(const struct writer *w, unsigned v)
{
   const struct variable *variable = &w->program->variables[v];
   char name[16];

   for_each_element(w, v, name);
   fputs("{", w->out);
   for (unsigned c = 0; c < variable->width; c++) {
      fprintf(w->out, " hash = fold(hash, uint(int(%s%s%.*s)));",
              variable->base == FLOAT ? "2.0 * " : "", name, variable->width > 1 ? 2 : 0,
              &".x.y.z.w"[2 * c]);
   }
   fputs(" }\n", w->out);
}

static void
write_run(const struct writer *w)
{
   const struct program *program = w->program;

   fprintf(w->out, "uniform uvec4 table[%u];\n%s%s", NUM_UNIFORMS, helpers,
           program->version >= 400 ? field_helpers : "");
   for (unsigned v = 0; v < program->num_variables; v++) {
      const struct variable *variable = &program->variables[v];

      fprintf(w->out, "%s v%u", type_names[variable->base][variable->width], v);
      if (variable->length)
         fprintf(w->out, "[%u]", variable->length);
      fputs(";\n", w->out);
   }

   fputs("void body() {\n", w->out);
   write_block(w, program->body, 0, "}\nuint run(uint id) {\n");
   for (unsigned v = 0; v < program->num_variables; v++)
      write_start(w, v);
   /* This keeps the whole table active, so that the test can set it. */
   fprintf(w->out, "  body();\n  uint hash = table[id %% %uu].x;\n", NUM_UNIFORMS);
   for (unsigned v = 0; v < program->num_variables; v++) {
      if (program->variables[v].hashed)
         write_hash(w, v);
   }
   fputs("  return hash;\n}\n", w->out);
}

static void
write_test(const struct writer *w)
{
   const struct program *program = w->program;

   fputs("[test]\ntolerance 0.002 0.002 0.002 0.002\nclear color 0 0 0 0\nclear\n", w->out);
   for (unsigned i = 0; i < NUM_UNIFORMS; i++) {
      const union scalar *c = program->uniforms[i].c;
      fprintf(w->out, "uniform uvec4 table[%u] %u %u %u %u\n", i, c[0].u, c[1].u, c[2].u, c[3].u);
   }
   fputs(stages[program->stage].draw, w->out);

   for (unsigned id = 0; id < NUM_INVOCATIONS; id++) {
      const uint32_t hash = evaluate_program(program, id ^ stages[program->stage].neighbour);

      if (program->stage == COMPUTE) {
         fprintf(w->out, "probe ssbo uint 0 %u == %u\n", 4 * id, hash);
         continue;
      }
      fprintf(w->out, "probe rgba %u %u", id % 8, id / 8);
      for (unsigned c = 0; c < 4; c++)
         fprintf(w->out, " %.4f", (hash >> 8 * c & 255) / 255.0);
      fputc('\n', w->out);
   }
}

bool
write_program(const struct program *program, const char *path)
{
   const struct writer w = {program, fopen(path, "w")};

   if (w.out) {
      fprintf(w.out,
              "# Generated from seed %u.\n[require]\nGL >= %u.%u\nGLSL >= %u.%u\nSIZE 16 16\n",
              program->seed, program->version / 100, program->version / 10 % 10,
              program->version / 100, program->version % 100);
      for (const char *p = stages[program->stage].shaders; *p; p++) {
         if (*p == '$')
            fprintf(w.out, "#version %u\n", program->version);
         else if (*p == '@')
            write_run(&w);
         else
            fputc(*p, w.out);
      }
      write_test(&w);
      if (fclose(w.out) == 0)
         return true;
   }
   fprintf(stderr, "hunt: cannot write %s: %s\n", path, strerror(errno));
   return false;
}
