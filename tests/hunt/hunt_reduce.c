/* SPDX-License-Identifier: MIT */

/* Shrinks a failing program by changes that keep it valid: a statement goes, an
 * if becomes one of its sides, an expression becomes an operand or zero.
 */

#include "hunt.h"

#include "util/ralloc.h"

struct reducer {
   struct program *program;
   bool (*fails)(const struct program *, void *);
   void *data;
   bool progress;
};

/* Keeps the replacement if the program still fails with it. */
static bool
try_replacing(struct reducer *r, struct node **link, struct node *replacement)
{
   struct node *original = *link;

   *link = replacement;
   if (r->fails(r->program, r->data))
      return r->progress = true;
   *link = original;
   return false;
}

static bool
can_replace(const struct node *node, const struct node *operand)
{
   return operand && operand->base == node->base && operand->width == node->width &&
          (node->base != FLOAT || (operand->bound.whole <= node->bound.whole &&
                                   operand->bound.fraction <= node->bound.fraction));
}

static void
reduce_expression(struct reducer *r, struct node **link)
{
   struct node *node = *link;

   if (!node->child[0])
      return;

   struct node *zero = ralloc(r->program, struct node);
   *zero = (struct node){.kind = LITERAL, .base = node->base, .width = node->width};
   if (try_replacing(r, link, zero))
      return;

   for (unsigned i = 0; i < NUM_CHILDREN; i++) {
      if (can_replace(node, node->child[i]) && try_replacing(r, link, node->child[i])) {
         reduce_expression(r, link);
         return;
      }
   }
   for (unsigned i = 0; i < NUM_CHILDREN && node->child[i]; i++)
      reduce_expression(r, &node->child[i]);
}

static bool
try_side(struct reducer *r, struct node **link, unsigned side)
{
   struct node *node = *link, *last = node->child[side];

   if (node->kind != IF || !last)
      return false;
   while (last->next)
      last = last->next;
   last->next = node->next;
   if (try_replacing(r, link, node->child[side]))
      return true;
   last->next = NULL;
   return false;
}

static void
reduce_block(struct reducer *r, struct node **link, bool with_expressions)
{
   while (*link) {
      struct node *node = *link;

      if (try_replacing(r, link, node->next) || try_side(r, link, 1) || try_side(r, link, 2))
         continue;

      for (unsigned i = 0; i < NUM_CHILDREN; i++) {
         if (node->child[i] && is_statement(node->child[i]))
            reduce_block(r, &node->child[i], with_expressions);
         else if (node->child[i] && with_expressions)
            reduce_expression(r, &node->child[i]);
      }
      link = &node->next;
   }
}

static void
try_clearing(struct reducer *r, bool *property)
{
   if (*property) {
      *property = false;
      *property = !r->fails(r->program, r->data);
      r->progress |= !*property;
   }
}

static void
reduce_variables(struct reducer *r)
{
   for (unsigned v = 0; v < r->program->num_variables; v++) {
      try_clearing(r, &r->program->variables[v].hashed);
      try_clearing(r, &r->program->variables[v].fed);
   }
}

void
reduce_program(struct program *program, bool (*fails)(const struct program *, void *), void *data)
{
   struct reducer r = {program, fails, data, false};

   /* Whole statements first, as each try is a run of the driver. */
   reduce_block(&r, &program->body, false);
   do {
      r.progress = false;
      reduce_variables(&r);
      reduce_block(&r, &program->body, true);
   } while (r.progress);
}
