/* SPDX-License-Identifier: MIT */

/* Grows a program from a seed. The seed also sets the program's character: how
 * many variables are live, how deep it nests, and which type it favours.
 */

#include "hunt.h"

#include <string.h>

#include "util/macros.h"
#include "util/ralloc.h"

#define MAX_LOOP_DEPTH 3
/* For fed variables, and again for exposed ones. */
#define MAX_VARYING_SLOTS 12

struct generator {
   struct program *program;
   uint64_t state;
   enum base favourite;
   unsigned expression_depth;
   unsigned max_nesting;
   unsigned control_percent;
   unsigned uniform_percent;
   bool uses_doubles;
   int statements_left;

   unsigned nesting;
   unsigned loop_depth;
   unsigned switch_depth; /* within the innermost loop */
};

static uint32_t
random_bits(struct generator *g)
{
   g->state = g->state * 6364136223846793005u + 1442695040888963407u;
   return (g->state ^ g->state >> 22) >> 29;
}

static unsigned
below(struct generator *g, unsigned limit)
{
   return random_bits(g) % limit;
}

static bool
chance(struct generator *g, unsigned percent)
{
   return below(g, 100) < percent;
}

static struct node *
new_node(struct generator *g, enum kind kind, enum base base, unsigned width)
{
   struct node *node = ralloc(g->program, struct node);

   *node = (struct node){.kind = kind, .base = base, .width = width, .bound = VARIABLE_BOUND};
   return node;
}

static union scalar
random_scalar(struct generator *g, enum base base)
{
   static const uint32_t edges[] = {0, 0, 1, 1, 2, 4, 255, INT32_MAX, 1u << 31, ~0u, 0x7f800001};

   if (base == BOOL)
      return (union scalar){.u = below(g, 2)};
   if (base == FLOAT) {
      const int range = chance(g, 60) ? 4 : 128;
      return (union scalar){.f = ((int)below(g, 2 * range + 1) - range) / 2.0f};
   }
   if (chance(g, 30))
      return (union scalar){.u = edges[below(g, ARRAY_SIZE(edges))]};
   return (union scalar){.u = chance(g, 50) ? below(g, 40) : random_bits(g)};
}

static struct node *
literal(struct generator *g, enum base base, unsigned width)
{
   struct node *node = new_node(g, LITERAL, base, width);

   for (unsigned c = 0; c < width; c++)
      node->literal.c[c] = random_scalar(g, base);
   return node;
}

static struct node *expression(struct generator *g, enum base base, unsigned width, unsigned depth);

static struct node *
counter(struct generator *g)
{
   struct node *node = new_node(g, COUNTER, UINT, 1);

   node->variable = below(g, g->loop_depth);
   return node;
}

static struct node *
index_expression(struct generator *g, unsigned depth)
{
   if (g->loop_depth && chance(g, 50))
      return counter(g);
   return depth == 0 || chance(g, 35) ? literal(g, UINT, 1) : expression(g, UINT, 1, depth - 1);
}

static void
random_swizzle(struct generator *g, struct node *node, unsigned source_width)
{
   const bool straight = source_width >= node->width && chance(g, 40);

   for (unsigned c = 0; c < node->width; c++)
      node->swizzle[c] = straight ? c : below(g, source_width);
}

/* The first variables are one plain vec4 of each base. */
static unsigned
pick_variable(struct generator *g, enum base base, unsigned min_width)
{
   for (unsigned tries = 0; tries < 12; tries++) {
      const unsigned index = below(g, g->program->num_variables);
      const struct variable *variable = &g->program->variables[index];

      if (variable->base == base && variable->width >= min_width)
         return index;
   }
   return base;
}

static struct node *
leaf(struct generator *g, enum base base, unsigned width, unsigned depth)
{
   if (chance(g, 20))
      return literal(g, base, width);
   if (base == UINT && width == 1 && g->loop_depth && chance(g, 25))
      return counter(g);

   struct node *node = new_node(g, READ, base, width);
   const struct variable *variable = NULL;

   if (chance(g, g->uniform_percent)) {
      node->kind = UNIFORM;
   } else if (base == FLOAT && chance(g, 12)) {
      node->kind = TEXEL;
      node->variable = below(g, 2);
   } else {
      node->variable = pick_variable(g, base, MIN2(width, 2));
      variable = &g->program->variables[node->variable];
   }

   random_swizzle(g, node, variable ? variable->width : 4);
   if (node->kind == TEXEL)
      node->child[0] = expression(g, UINT, 1, depth ? depth - 1 : 0);
   else if (!variable || variable->length)
      node->child[0] = index_expression(g, depth);
   return node;
}

static struct bound
bound_of(const struct node *node)
{
   struct bound of[3] = {0}, widest = {0};

   for (unsigned i = 0; i < 3 && node->child[i]; i++) {
      if (node->child[i]->base == FLOAT)
         of[i] = node->child[i]->bound;
      widest.whole = MAX2(widest.whole, of[i].whole);
      widest.fraction = MAX2(widest.fraction, of[i].fraction);
   }

   switch (node->form->operation) {
   case OP_ADD:
   case OP_SUB:
      return (struct bound){widest.whole + 1, widest.fraction};
   case OP_MUL:
      return (struct bound){of[0].whole + of[1].whole, of[0].fraction + of[1].fraction};
   case OP_DOT:
      return (struct bound){of[0].whole + of[1].whole + 2, of[0].fraction + of[1].fraction};
   case OP_MIX:
      return (struct bound){widest.whole + 2, widest.fraction + of[2].fraction};
   case OP_HALVE:
      return (struct bound){widest.whole, widest.fraction + 1};
   case OP_FLOOR:
   case OP_CEIL:
   case OP_TRUNC:
   case OP_ROUND:
      return (struct bound){widest.whole, 0};
   case OP_FRACT:
   case OP_SATURATE:
      return (struct bound){0, widest.fraction};
   case OP_CLAMP:
   case OP_WRAP:
   case OP_CONVERT:
      return (struct bound){VARIABLE_BOUND.whole, widest.fraction};
   default:
      return widest;
   }
}

static struct node *
wrap(struct generator *g, enum operation operation, struct node *operand)
{
   struct node *node = new_node(g, OPERATOR, FLOAT, operand->width);

   node->form = operator_forms;
   while (node->form->operation != operation)
      node->form++;
   node->child[0] = operand;
   node->bound = bound_of(node);
   return node;
}

static struct node *
limit(struct generator *g, struct node *node)
{
   if (node->base == FLOAT && node->bound.fraction > VARIABLE_BOUND.fraction)
      node = wrap(g, OP_FLOOR, node);
   if (node->base == FLOAT && node->bound.whole > VARIABLE_BOUND.whole)
      node = wrap(g, chance(g, 30) ? OP_CLAMP : OP_WRAP, node);
   return node;
}

static enum base
base_of(char letter)
{
   static const char letters[] = "uifb";

   return strchr(letters, letter) - letters;
}

static bool
form_fits(const struct generator *g, const struct operator_form *form, enum base base,
          unsigned width)
{
   if (base_of(form->types[0]) != base ||
       (form->availability == NEEDS_400 && g->program->version < 400) ||
       (form->availability == NEEDS_DOUBLES && !g->uses_doubles))
      return false;
   if (form->shape == SCALARS || form->shape == REDUCES)
      return width == 1;
   return form->shape != VECTORS || width > 1;
}

static struct node *
operator_node(struct generator *g, enum base base, unsigned width, unsigned depth)
{
   struct node *node = new_node(g, OPERATOR, base, width);

   do {
      node->form = &operator_forms[below(g, num_operator_forms)];
   } while (!form_fits(g, node->form, base, width));

   if (node->form->shape == REDUCES)
      width = 2 + below(g, 3);
   for (unsigned i = 0; node->form->types[i + 1]; i++) {
      node->child[i] =
         expression(g, base_of(node->form->types[i + 1]),
                    i == 0 && node->form->shape == SCALAR_FIRST ? 1 : width, depth - 1);
   }

   node->bound = bound_of(node);
   if (node->bound.whole + node->bound.fraction > 20) {
      for (unsigned i = 0; i < 3 && node->child[i]; i++)
         node->child[i] = limit(g, node->child[i]);
      node->bound = bound_of(node);
   }
   return node;
}

static struct node *
expression(struct generator *g, enum base base, unsigned width, unsigned depth)
{
   if (depth == 0 || chance(g, 15))
      return leaf(g, base, width, depth);
   if (chance(g, 90))
      return operator_node(g, base, width, depth);

   struct node *node = new_node(g, width == 1 ? COMPONENT : CONSTRUCT, base, width);
   for (unsigned c = 0; c < width; c++)
      node->child[c] = limit(g, expression(g, base, width == 1 ? 4 : 1, depth - 1));
   if (width == 1)
      node->child[1] = index_expression(g, depth);
   return node;
}

static enum base
random_base(struct generator *g)
{
   return chance(g, 50) ? g->favourite : below(g, NUM_BASES);
}

static struct node *
assignment(struct generator *g)
{
   const unsigned index = pick_variable(g, random_base(g), 1);
   const struct variable *variable = &g->program->variables[index];
   const bool by_index = variable->width > 1 && !variable->length && chance(g, 6);
   const bool in_memory =
      variable->exposed && (g->program->exposes_in_buffer || g->program->stage == COMPUTE);
   struct node *node = new_node(g, by_index ? ASSIGN_COMPONENT : ASSIGN, variable->base, 1);

   if (!by_index && in_memory && variable->base != FLOAT && chance(g, 25))
      node->kind = ATOMIC_ADD;
   else if (!by_index)
      node->width += below(g, variable->width);
   node->variable = index;

   const unsigned first = below(g, variable->width);
   const unsigned step = chance(g, 70) ? 1 : variable->width - 1;
   for (unsigned c = 0; c < node->width; c++)
      node->swizzle[c] = (first + c * step) % variable->width;

   if (by_index || variable->length)
      node->child[0] = index_expression(g, 2);
   node->child[1] =
      limit(g, expression(g, node->base, node->width, below(g, g->expression_depth + 1)));
   return node;
}

static struct node *
jump(struct generator *g)
{
   enum kind kind = g->program->stage <= POINT_FRAGMENT && chance(g, 40) ? DISCARD : RETURN;

   /* Mesa's front end mistranslates a continue that leaves two switches. */
   if (g->loop_depth && g->switch_depth < 2 && chance(g, 40))
      kind = CONTINUE;
   else if ((g->loop_depth || g->switch_depth) && chance(g, 90))
      kind = BREAK;
   else if (chance(g, 75))
      return NULL;
   return new_node(g, kind, UINT, 0);
}

static struct node *statement(struct generator *g);

static struct node *
block(struct generator *g, unsigned max_length, unsigned jump_percent)
{
   struct node *first = NULL, **last = &first;

   g->nesting++;
   for (unsigned i = below(g, max_length + 1); i > 0 && g->statements_left > 0; i--) {
      *last = statement(g);
      last = &(*last)->next;
   }
   g->nesting--;
   if (chance(g, jump_percent))
      *last = jump(g);
   return first;
}

static struct node *
loop(struct generator *g)
{
   struct node *node = new_node(g, chance(g, 75) ? FOR : DO, UINT, 0);
   const unsigned switch_depth = g->switch_depth;

   node->variable = g->loop_depth;
   if (node->kind == DO)
      node->child[0] = expression(g, BOOL, 1, 2);
   else
      node->child[0] = chance(g, 50) ? literal(g, UINT, 1) : expression(g, UINT, 1, 1);

   g->loop_depth++;
   g->switch_depth = 0;
   node->child[1] = block(g, 6, 5);
   g->switch_depth = switch_depth;
   g->loop_depth--;
   return node;
}

static struct node *
switch_statement(struct generator *g)
{
   struct node *node = new_node(g, SWITCH, UINT, 0);

   node->child[0] = expression(g, UINT, 1, 1);
   g->switch_depth++;
   for (unsigned i = 1; i < NUM_CHILDREN; i++)
      node->child[i] = block(g, 3, 75);
   g->switch_depth--;
   return node;
}

static struct node *
statement(struct generator *g)
{
   g->statements_left--;
   if (g->nesting >= g->max_nesting || !chance(g, g->control_percent))
      return assignment(g);
   if (g->loop_depth < MAX_LOOP_DEPTH && chance(g, 35))
      return loop(g);
   if (chance(g, 12))
      return switch_statement(g);

   struct node *node = new_node(g, IF, UINT, 0);
   node->child[0] = expression(g, BOOL, 1, 1 + below(g, 3));
   node->child[1] = block(g, 4, 30);
   node->child[2] = chance(g, 50) ? block(g, 4, 15) : NULL;
   return node;
}

/* NULL unless the stage has barriers and the draw finds an exposed variable. */
static struct node *
exchange(struct generator *g)
{
   const enum stage stage = g->program->stage;
   const unsigned index = below(g, g->program->num_variables);

   if ((stage != TESS_CONTROL && stage != COMPUTE) || !g->program->variables[index].exposed)
      return NULL;

   struct node *node = new_node(g, EXCHANGE, UINT, 0);
   node->variable = index;
   node->literal.c[0].u = 1 + below(g, 3);
   return node;
}

static void
choose_varyings(struct generator *g)
{
   const enum stage stage = g->program->stage;
   const bool has_feeder = stage != FRAGMENT && stage != VERTEX && stage != COMPUTE;
   unsigned fed = 0, exposed = 0;

   for (unsigned i = 0; i < g->program->num_variables; i++) {
      struct variable *variable = &g->program->variables[i];
      const unsigned slots = MAX2(variable->length, 1);

      if (variable->base == BOOL)
         continue;
      variable->fed = has_feeder && !variable->length && fed < MAX_VARYING_SLOTS && chance(g, 60);
      variable->exposed = (stage > POINT_FRAGMENT || g->program->exposes_in_buffer) &&
                          exposed + slots <= MAX_VARYING_SLOTS && chance(g, 40);
      fed += variable->fed;
      exposed += variable->exposed ? slots : 0;
   }
}

static void
declare_variables(struct generator *g)
{
   struct program *program = g->program;
   const bool high_pressure = chance(g, 3);
   const unsigned array_percent = high_pressure || chance(g, 50) ? 1 : 20;

   program->num_variables = NUM_BASES + (high_pressure ? 100 + below(g, 80) : below(g, 10));
   program->variables = ralloc_array(program, struct variable, program->num_variables);

   for (unsigned i = 0; i < program->num_variables; i++) {
      struct variable *variable = &program->variables[i];

      *variable = (struct variable){.base = i < NUM_BASES ? i : random_base(g), .width = 4};
      variable->hashed = high_pressure || i == g->favourite || chance(g, 75);
      variable->salt = random_bits(g);
      variable->constant = !high_pressure && chance(g, 10);
      if (i >= NUM_BASES && !high_pressure)
         variable->width = 1 + below(g, 4);
      if (i >= NUM_BASES && chance(g, array_percent))
         variable->length = 2 + below(g, chance(g, 90) ? 7 : MAX_LENGTH - 1);
   }
}

struct program *
generate_program(uint32_t seed, unsigned version)
{
   struct program *program = rzalloc(NULL, struct program);
   struct generator g = {.program = program, .state = seed * 0x9e3779b97f4a7c15u};

   program->seed = seed;
   program->version = version;
   program->stage =
      chance(&g, 20) ? FRAGMENT : below(&g, version < 400 ? TESS_CONTROL : NUM_STAGES);
   g.favourite = below(&g, NUM_BASES);
   g.expression_depth = 1 + below(&g, 4);
   g.max_nesting = 2 + below(&g, 6);
   g.control_percent = 15 + below(&g, 35);
   g.uniform_percent = chance(&g, 20) ? 60 : 12;
   g.uses_doubles = version >= 400 && chance(&g, 8);
   program->exposes_in_buffer = version >= 430 && chance(&g, 35) &&
                                (program->stage <= POINT_FRAGMENT || program->stage == COMPUTE);
   g.statements_left = 8 + below(&g, chance(&g, 5) ? 200 : 40);
   /* In a short one, inputs reach outputs almost untouched. */
   if (chance(&g, 30))
      g.statements_left = 1 + below(&g, 6);

   for (unsigned base = 0; base < NUM_BASES; base++) {
      for (unsigned i = 0; i < 4 * NUM_UNIFORMS; i++)
         program->uniforms[base][i / 4].c[i % 4] = random_scalar(&g, base);
   }
   declare_variables(&g);
   choose_varyings(&g);

   for (struct node **last = &program->body; g.statements_left > 0; last = &(*last)->next) {
      *last = chance(&g, 50) ? exchange(&g) : NULL;
      if (!*last)
         *last = statement(&g);
   }
   return program;
}
