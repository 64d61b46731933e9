/* SPDX-License-Identifier: MIT */

/* Writes statements and expressions as GLSL. hunt_write_test.c declares what they use. */

#include "hunt.h"

const char *const type_names[NUM_BASES][5] = {
   [UINT] = {NULL, "uint", "uvec2", "uvec3", "uvec4"},
   [INT] = {NULL, "int", "ivec2", "ivec3", "ivec4"},
   [FLOAT] = {NULL, "float", "vec2", "vec3", "vec4"},
   [BOOL] = {NULL, "bool", "bvec2", "bvec3", "bvec4"},
};

static const char *const double_names[] = {NULL, "double", "dvec2", "dvec3", "dvec4"};

struct writer {
   const struct program *program;
   FILE *out;
};

static void write_expression(const struct writer *w, const struct node *node);

/* Expands $0 to $3 to a node's children, and $t and $d to types. */
static void
write_pattern(const struct writer *w, const char *pattern, const struct node *node)
{
   for (const char *p = pattern; *p; p++) {
      if (*p != '$')
         fputc(*p, w->out);
      else if (*++p == 't')
         fputs(type_names[node->base][node->width], w->out);
      else if (*p == 'd')
         fputs(double_names[node->width], w->out);
      else
         write_expression(w, node->child[*p - '0']);
   }
}

void
write_value(FILE *out, enum base base, unsigned width, const struct value *value)
{
   fprintf(out, "%s(", type_names[base][width]);
   for (unsigned c = 0; c < width; c++) {
      if (base == FLOAT)
         fprintf(out, "%s%.1f", c ? ", " : "", value->c[c].f);
      else
         fprintf(out, "%s%uu", c ? ", " : "", value->c[c].u);
   }
   fputc(')', out);
}

static void
write_swizzle(const struct writer *w, const struct node *node)
{
   static const char letters[] = "xyzw";

   fputc('.', w->out);
   for (unsigned c = 0; c < node->width; c++)
      fputc(letters[node->swizzle[c]], w->out);
}

static void
write_access(const struct writer *w, const struct node *node)
{
   static const struct variable uniforms = {.width = 4, .length = NUM_UNIFORMS};
   const struct variable *variable =
      node->kind == UNIFORM ? &uniforms : &w->program->variables[node->variable];

   if (node->kind == UNIFORM)
      fprintf(w->out, "%ss", type_names[node->base][1]);
   else
      fprintf(w->out, "v%u", node->variable);

   if (node->child[0]) {
      write_pattern(w, "[$0", node);
      fprintf(w->out, " %% %uu]", variable->length ? variable->length : variable->width);
   }
   if (node->kind != ASSIGN_COMPONENT && variable->width > 1)
      write_swizzle(w, node);
}

/* Without the constructor, Mesa's front end loses the swizzle of a shared variable. */
static void
write_component(const struct writer *w, const struct node *node)
{
   fputs(type_names[node->base][4], w->out);
   write_pattern(w, "($0)[$1 % 4u]", node);
}

static void
write_texel(const struct writer *w, const struct node *node)
{
   write_pattern(w, node->variable ? "fetched($0)" : "sampled($0)", node);
   write_swizzle(w, node);
}

static void
write_expression(const struct writer *w, const struct node *node)
{
   static const char *const constructors[] = {
      [2] = "$t($0, $1)", "$t($0, $1, $2)", "$t($0, $1, $2, $3)"};

   if (node->kind == LITERAL)
      write_value(w->out, node->base, node->width, &node->literal);
   else if (node->kind == TEXEL)
      write_texel(w, node);
   else if (node->kind == COUNTER)
      fprintf(w->out, "i%u", node->variable);
   else if (node->kind == COMPONENT)
      write_component(w, node);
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
   case ATOMIC_ADD:
      fputs("atomicAdd(", w->out);
      write_access(w, node);
      write_pattern(w, ", $1);\n", node);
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
   for (; node && node->kind != EXCHANGE; node = node->next) {
      fprintf(w->out, "%*s", 2 * depth + 2, "");
      write_statement(w, node, depth + 1);
   }
   fprintf(w->out, "%*s%s", 2 * depth, "", end);
}

const struct node *
write_statements(FILE *out, const struct program *program, const struct node *first)
{
   write_block(&(struct writer){program, out}, first, 0, "");
   while (first && first->kind != EXCHANGE)
      first = first->next;
   return first;
}
