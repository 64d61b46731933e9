/* SPDX-License-Identifier: MIT */

/* Gives each user of a boolean the form it wants, so that a mask is only made
 * where logic or an integer use needs one.
 *
 *    branch or kill on a comparison     PRED_SETcc, KILLcc
 *    select on a comparison with zero   CNDcc
 *    select of 1.0 or 0.0               SETcc
 *    negation                           the opposite comparison, or swapped arms
 */

#include "vliw_passes.h"

#define NO_OP UINT16_MAX

static const struct comparison {
   uint16_t mask, number, branch, kill, select;
   uint16_t opposite; /* none for an ordered comparison of floats, because of NaN */
   bool ordered;      /* the opposite swaps the operands */
} comparisons[] = {
   {ALU_OP2_SETE_DX10, ALU_OP2_SETE, ALU_OP2_PRED_SETE, ALU_OP2_KILLE, ALU_OP3_CNDE,
    ALU_OP2_SETNE_DX10, false},
   {ALU_OP2_SETNE_DX10, ALU_OP2_SETNE, ALU_OP2_PRED_SETNE, ALU_OP2_KILLNE, NO_OP, ALU_OP2_SETE_DX10,
    false},
   {ALU_OP2_SETGT_DX10, ALU_OP2_SETGT, ALU_OP2_PRED_SETGT, ALU_OP2_KILLGT, ALU_OP3_CNDGT, NO_OP,
    true},
   {ALU_OP2_SETGE_DX10, ALU_OP2_SETGE, ALU_OP2_PRED_SETGE, ALU_OP2_KILLGE, ALU_OP3_CNDGE, NO_OP,
    true},
   {ALU_OP2_SETE_INT, NO_OP, ALU_OP2_PRED_SETE_INT, ALU_OP2_KILLE_INT, ALU_OP3_CNDE_INT,
    ALU_OP2_SETNE_INT, false},
   {ALU_OP2_SETNE_INT, NO_OP, ALU_OP2_PRED_SETNE_INT, ALU_OP2_KILLNE_INT, NO_OP, ALU_OP2_SETE_INT,
    false},
   {ALU_OP2_SETGT_INT, NO_OP, ALU_OP2_PRED_SETGT_INT, ALU_OP2_KILLGT_INT, ALU_OP3_CNDGT_INT,
    ALU_OP2_SETGE_INT, true},
   {ALU_OP2_SETGE_INT, NO_OP, ALU_OP2_PRED_SETGE_INT, ALU_OP2_KILLGE_INT, ALU_OP3_CNDGE_INT,
    ALU_OP2_SETGT_INT, true},
   {ALU_OP2_SETGT_UINT, NO_OP, ALU_OP2_PRED_SETGT_UINT, ALU_OP2_KILLGT_UINT, NO_OP,
    ALU_OP2_SETGE_UINT, true},
   {ALU_OP2_SETGE_UINT, NO_OP, ALU_OP2_PRED_SETGE_UINT, ALU_OP2_KILLGE_UINT, NO_OP,
    ALU_OP2_SETGT_UINT, true},
};

/* `a` compared with `b`, or the negation of that. */
struct condition {
   const struct comparison *how;
   struct vliw_src a, b;
   bool negated;
};

static const struct comparison *
find_comparison(unsigned op)
{
   for (unsigned i = 0; i < ARRAY_SIZE(comparisons); i++) {
      if (comparisons[i].mask == op)
         return &comparisons[i];
   }
   return NULL;
}

static bool
is_boolean(struct vliw_src src)
{
   return src.reg && src.reg->boolean && !vliw_has_modifiers(src);
}

static struct condition
swapped(struct condition c)
{
   return (struct condition){c.how, c.b, c.a, c.negated};
}

/* The same condition, said through the opposite comparison. */
static struct condition
flipped(struct condition c)
{
   c = c.how->ordered ? swapped(c) : c;
   c.how = find_comparison(c.how->opposite);
   c.negated = !c.negated;
   return c;
}

static struct vliw_src
strip_negation(struct vliw_src src, bool *negated)
{
   struct vliw_instr *def;

   while ((def = vliw_def(src)) && vliw_is_alu(def, ALU_OP1_NOT_INT) && is_boolean(def->src[0])) {
      *negated = !*negated;
      src = def->src[0];
   }
   return src;
}

/* What it means for `src` not to be zero. */
static struct condition
nonzero(struct vliw_src src)
{
   bool negated = false;

   src = strip_negation(src, &negated);

   struct vliw_instr *def = vliw_def(src);
   const struct comparison *how = def && def->kind == VLIW_ALU ? find_comparison(def->op) : NULL;
   if (how)
      return (struct condition){how, def->src[0], def->src[1], negated};
   return (struct condition){find_comparison(ALU_OP2_SETNE_INT), src, vliw_immediate(0), negated};
}

static bool
make_positive(struct condition *c)
{
   if (c->negated && c->how->opposite != NO_OP)
      *c = flipped(*c);
   return !c->negated;
}

/* Restates it as a comparison of `a` with zero that a conditional move can make. */
static bool
make_selectable(struct condition *c)
{
   bool is_float = c->how->number != NO_OP;

   if (vliw_is_immediate(c->a, 0) && c->how->ordered && !is_float) {
      *c = flipped(*c);
   } else if (vliw_is_immediate(c->a, 0)) {
      *c = swapped(*c);
      c->a = c->how->ordered ? vliw_neg(c->a) : c->a;
   }
   if (!c->how->ordered) {
      c->a.abs &= !is_float;
      if (c->how->select == NO_OP)
         *c = flipped(*c);
   }
   return vliw_is_immediate(c->b, 0) && c->how->select != NO_OP && !c->a.abs;
}

static bool
become_number(struct vliw_instr *instr, struct condition c, struct vliw_src yes, struct vliw_src no)
{
   if (vliw_is_immediate(yes, 0) && vliw_is_immediate(no, VLIW_FLOAT_ONE))
      c.negated = !c.negated;
   else if (!vliw_is_immediate(yes, VLIW_FLOAT_ONE) || !vliw_is_immediate(no, 0))
      return false;

   if (c.how->number == NO_OP || !make_positive(&c))
      return false;
   vliw_become(instr, c.how->number, c.a, c.b);
   return true;
}

static void
become_select(struct vliw_instr *instr, struct vliw_src test, struct vliw_src yes,
              struct vliw_src no)
{
   struct condition c = nonzero(test);

   if (become_number(instr, c, yes, no))
      return;

   bool modified = vliw_has_modifiers(yes) || vliw_has_modifiers(no);
   if (make_selectable(&c) && (c.how->number != NO_OP || !modified)) {
      vliw_become(instr, c.how->select, c.a, c.negated ? no : yes, c.negated ? yes : no);
      return;
   }

   /* A true mask is a NaN, so the float form can test it, and that takes modifiers. */
   bool negated = false;
   test = strip_negation(test, &negated);
   vliw_become(instr, modified && is_boolean(test) ? ALU_OP3_CNDE : ALU_OP3_CNDE_INT, test,
               negated ? yes : no, negated ? no : yes);
}

/* A select could do the work of the instruction that makes this boolean. */
static bool
is_absorbable(struct vliw_src src)
{
   struct vliw_instr *def = vliw_def(src);

   if (!is_boolean(src) || src.reg->uses != 1 || !def || def->kind != VLIW_ALU)
      return false;

   struct condition c = nonzero(src);
   return def->op == ALU_OP1_NOT_INT || (find_comparison(def->op) && make_selectable(&c));
}

static void
fold_logic(struct vliw_instr *instr)
{
   for (unsigned i = 0; i < 2; i++) {
      struct vliw_src test = instr->src[i], other = instr->src[!i];

      if (vliw_has_modifiers(other) || !is_boolean(test))
         continue;
      if (instr->op == ALU_OP2_OR_INT && is_absorbable(test)) {
         become_select(instr, test, vliw_immediate(~0u), other);
         return;
      }
      if (instr->op == ALU_OP2_AND_INT &&
          (is_absorbable(test) || vliw_is_immediate(other, VLIW_FLOAT_ONE))) {
         become_select(instr, test, other, vliw_immediate(0));
         return;
      }
   }
}

static void
fold_negation(struct vliw_instr *instr)
{
   if (!is_boolean(instr->src[0]))
      return;

   struct condition c = nonzero(instr->src[0]);
   c.negated = !c.negated;
   instr->dst[0]->boolean = true;
   if (make_positive(&c))
      vliw_become(instr, c.how->mask, c.a, c.b);
}

static void
fold_test(struct vliw_instr *instr)
{
   bool branch = vliw_is_branch(instr);
   struct condition c = nonzero(instr->src[0]);

   if (!make_positive(&c)) {
      bool negated = false;

      c = (struct condition){find_comparison(ALU_OP2_SETE_INT),
                             strip_negation(instr->src[0], &negated), vliw_immediate(0), false};
   }
   vliw_become(instr, branch ? c.how->branch : c.how->kill, c.a, c.b);
}

void
vliw_opt_booleans(struct vliw_shader *shader)
{
   vliw_foreach_block (block, shader) {
      vliw_foreach_instr (instr, block) {
         if (instr->kind != VLIW_ALU)
            continue;

         switch (instr->op) {
         case ALU_OP3_CNDE_INT:
            become_select(instr, instr->src[0], instr->src[2], instr->src[1]);
            break;
         case ALU_OP2_AND_INT:
         case ALU_OP2_OR_INT:
            fold_logic(instr);
            break;
         case ALU_OP1_NOT_INT:
            fold_negation(instr);
            break;
         case ALU_OP2_PRED_SETNE_INT:
         case ALU_OP2_KILLNE_INT:
            fold_test(instr);
            break;
         default:
            break;
         }
      }
   }
}
