/* SPDX-License-Identifier: MIT */

/* Runs a program by walking its tree. The start and the end mirror the GLSL that
 * hunt_write_test.c puts around the body.
 */

#include "hunt.h"

#include <stdlib.h>

#include "util/macros.h"

struct machine {
   const struct program *program;
   struct value (*variables)[MAX_LENGTH];
   uint32_t counters[8];
};

/* The quarters of piglit's "rgbw" texture. */
static const struct value texels[4] = {
   {{{.f = 1}, {.f = 0}, {.f = 0}, {.f = 1}}},
   {{{.f = 0}, {.f = 1}, {.f = 0}, {.f = 1}}},
   {{{.f = 0}, {.f = 0}, {.f = 1}, {.f = 1}}},
   {{{.f = 1}, {.f = 1}, {.f = 1}, {.f = 1}}},
};

static struct value evaluate(struct machine *m, const struct node *node);

static uint32_t
evaluate_scalar(struct machine *m, const struct node *node)
{
   return evaluate(m, node).c[0].u;
}

static struct value *
locate(struct machine *m, const struct node *node)
{
   const unsigned length = m->program->variables[node->variable].length;

   return &m->variables[node->variable][length ? evaluate_scalar(m, node->child[0]) % length : 0];
}

static struct value
swizzle(const struct node *node, const struct value *source)
{
   struct value result = {0};

   for (unsigned c = 0; c < node->width; c++)
      result.c[c] = source->c[node->swizzle[c]];
   return result;
}

static struct value
evaluate(struct machine *m, const struct node *node)
{
   struct value operands[NUM_CHILDREN] = {0}, result = {0};

   if (node->kind == READ)
      return swizzle(node, locate(m, node));
   for (unsigned i = 0; i < NUM_CHILDREN && node->child[i]; i++)
      operands[i] = evaluate(m, node->child[i]);

   switch (node->kind) {
   case UNIFORM:
      return swizzle(node, &m->program->uniforms[node->base][operands[0].c[0].u % NUM_UNIFORMS]);
   case TEXEL:
      return swizzle(node, &texels[operands[0].c[0].u % 4]);
   case COMPONENT:
      result.c[0] = operands[0].c[operands[1].c[0].u % 4];
      return result;
   case COUNTER:
      result.c[0].u = m->counters[node->variable];
      return result;
   case CONSTRUCT:
      for (unsigned c = 0; c < node->width; c++)
         result.c[c] = operands[c].c[0];
      return result;
   case OPERATOR:
      return apply_operator(node, operands);
   default:
      return node->literal;
   }
}

static void
assign(struct machine *m, const struct node *node)
{
   const struct value value = evaluate(m, node->child[1]);
   struct value *target = locate(m, node);

   if (node->kind == ASSIGN_COMPONENT) {
      const unsigned width = m->program->variables[node->variable].width;
      target->c[evaluate_scalar(m, node->child[0]) % width] = value.c[0];
      return;
   }
   if (node->kind == ATOMIC_ADD) {
      target->c[node->swizzle[0]].u += value.c[0].u;
      return;
   }
   for (unsigned c = 0; c < node->width; c++)
      target->c[node->swizzle[c]] = value.c[c];
}

/* These return the jump that is under way, or NULL. */
static const struct node *run_block(struct machine *m, const struct node *node);

static const struct node *
run_loop(struct machine *m, const struct node *node)
{
   const uint32_t passes = node->kind == FOR ? evaluate_scalar(m, node->child[0]) % 6 : 4;

   for (uint32_t pass = 0; pass < passes; pass++) {
      m->counters[node->variable] = pass;

      const struct node *jump = run_block(m, node->child[1]);
      if (jump && jump->kind != CONTINUE)
         return jump->kind == BREAK ? NULL : jump;
      if (node->kind == DO && !evaluate_scalar(m, node->child[0]))
         break;
   }
   return NULL;
}

static const struct node *
run_switch(struct machine *m, const struct node *node)
{
   static const unsigned first_child[4] = {1, 3, 2, 3};

   for (unsigned i = first_child[evaluate_scalar(m, node->child[0]) % 4]; i < NUM_CHILDREN; i++) {
      const struct node *jump = run_block(m, node->child[i]);
      if (jump)
         return jump->kind == BREAK ? NULL : jump;
   }
   return NULL;
}

static const struct node *
run_block(struct machine *m, const struct node *node)
{
   const struct node *jump = NULL;

   for (; node && !jump; node = node->next) {
      if (is_assignment(node))
         assign(m, node);
      else if (node->kind == IF)
         jump = run_block(m, node->child[evaluate_scalar(m, node->child[0]) ? 1 : 2]);
      else if (node->kind == FOR || node->kind == DO)
         jump = run_loop(m, node);
      else
         jump = node->kind == SWITCH ? run_switch(m, node) : node;
   }
   return jump;
}

static union scalar
initial_value(enum base base, unsigned id, uint32_t salt, unsigned c)
{
   const uint32_t mixed = (id + 1) * 0x9e3779b1u ^ salt;
   const uint32_t bits = mixed ^ mixed << (3 + 6 * c);

   if (base == FLOAT)
      return (union scalar){.f = ((int32_t)bits >> 25) * 0.5f};
   return (union scalar){.u = base == BOOL ? bits >> 31 : bits};
}

static void
start_machine(struct machine *m, const struct program *program, unsigned id)
{
   *m = (struct machine){program, calloc(program->num_variables, sizeof(*m->variables))};

   for (unsigned v = 0; v < program->num_variables; v++) {
      const struct variable *variable = &program->variables[v];

      for (unsigned i = 0; i < 4 * MAX2(variable->length, 1); i++) {
         m->variables[v][i / 4].c[i % 4] =
            initial_value(variable->base, variable->constant ? 0 : id,
                          variable->salt + i / 4 * 0x1357acd1u, i % 4);
      }
   }
}

static uint32_t
hash_variables(uint32_t hash, const struct machine *m, bool exposed)
{
   for (unsigned v = 0; v < m->program->num_variables; v++) {
      const struct variable *variable = &m->program->variables[v];

      if (!variable->hashed || variable->exposed != exposed)
         continue;
      for (unsigned i = 0; i < variable->width * MAX2(variable->length, 1); i++) {
         const union scalar x = m->variables[v][i / variable->width].c[i % variable->width];

         hash =
            (hash << 5 | hash >> 27) + (variable->base == FLOAT ? (uint32_t)(int)(2 * x.f) : x.u);
      }
   }
   return hash;
}

static void
exchange(struct machine machines[NUM_INVOCATIONS], const struct node *node)
{
   for (unsigned id = 0; id < NUM_INVOCATIONS; id++) {
      const unsigned partner = id ^ node->literal.c[0].u;
      struct value *own = machines[id].variables[node->variable];
      struct value *other = machines[partner].variables[node->variable];

      for (unsigned e = 0; id < partner && e < MAX_LENGTH; e++) {
         const struct value kept = own[e];

         own[e] = other[e];
         other[e] = kept;
      }
   }
}

void
evaluate_program(const struct program *program, uint32_t hashes[NUM_INVOCATIONS])
{
   struct machine machines[NUM_INVOCATIONS];
   const struct node *jumps[NUM_INVOCATIONS];

   for (unsigned id = 0; id < NUM_INVOCATIONS; id++) {
      start_machine(&machines[id], program, id);
      jumps[id] = run_block(&machines[id], program->body);
   }

   for (const struct node *node = program->body; node; node = node->next) {
      if (node->kind != EXCHANGE)
         continue;
      exchange(machines, node);
      for (unsigned id = 0; id < NUM_INVOCATIONS; id++)
         run_block(&machines[id], node->next);
   }

   for (unsigned id = 0; id < NUM_INVOCATIONS; id++) {
      const uint32_t hash =
         hash_variables(hash_variables(1, &machines[id], false), &machines[id], true);

      hashes[id] = jumps[id] && jumps[id]->kind == DISCARD ? 0 : hash;
      free(machines[id].variables);
   }
}
