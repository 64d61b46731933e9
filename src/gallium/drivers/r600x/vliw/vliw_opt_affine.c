/* SPDX-License-Identifier: MIT */

/* Multiplies out sums with uniform coefficients, where the preshader can then do
 * part of the work.
 *
 *    (x * a + b) * c + d   becomes   x * (a * c) + (b * c + d)
 *    P * (V * position)    becomes   (P * V) * position
 *
 * A scale goes into a sum only if that already rounds its terms, so a difference
 * like `position - camera` stays exact.
 *
 * A stable instruction is rewritten by the shape of its expression alone, never
 * by who else uses a part of it or where that is. Two programs then agree.
 */

#include "vliw_match.h"

#define MAX_TERMS 4

struct term {
   struct vliw_src value; /* never negated */
   struct vliw_src factor;
};

/* A value as the sum of its terms and a uniform bias, which may be missing. */
struct form {
   struct term terms[MAX_TERMS];
   struct vliw_src bias;
   uint8_t count;
   bool rounds;
};

enum reach {
   PRIVATE, /* through what only this expression uses */
   SHARED,  /* through everything */
};

struct known {
   struct form forms[2]; /* by reach */
   unsigned cost;        /* the operations that it takes as it stands */
};

struct pass {
   struct vliw_shader *shader;
   struct known **known; /* for each register that existed before */
   unsigned num_regs;
   const struct vliw_instr *root;
};

static bool
is_private(const struct pass *p, struct vliw_src src)
{
   const struct vliw_instr *def = vliw_signed_def(src);

   return def && (p->root->stable || (src.reg->uses == 1 && def->block == p->root->block));
}

static const struct known *
known_of(const struct pass *p, struct vliw_src src)
{
   const struct vliw_instr *def = vliw_signed_def(src);

   if (!def || src.reg->index >= p->num_regs || (!p->root->stable && def->block != p->root->block))
      return NULL;
   return p->known[src.reg->index];
}

/* A sum can take it in as a multiply-add. */
static bool
is_product(const struct pass *p, struct vliw_src src)
{
   return is_private(p, src) && vliw_is_multiply(src.reg->def);
}

static unsigned
cost_of(const struct pass *p, struct vliw_src src)
{
   const struct known *known = known_of(p, src);

   return known && is_private(p, src) ? known->cost : is_product(p, src);
}

static struct vliw_src
multiply(struct vliw_shader *shader, struct vliw_src a, struct vliw_src b)
{
   if (!a.kind)
      return a;
   if (vliw_is_unit(a) || vliw_is_unit(b))
      return vliw_is_unit(a) ? vliw_times_unit(b, a) : vliw_times_unit(a, b);
   return vliw_fold(shader, ALU_OP2_MUL_IEEE, a, b);
}

static struct vliw_src
add(struct vliw_shader *shader, struct vliw_src a, struct vliw_src b)
{
   return !a.kind ? b : !b.kind ? a : vliw_fold(shader, ALU_OP2_ADD, a, b);
}

static bool
may_scale(const struct pass *p, const struct form *form, struct vliw_src scale)
{
   bool small_bias = form->bias.kind == VLIW_SRC_IMMEDIATE && fabsf(uif(form->bias.value)) <= 2;

   if (form->count + !!form->bias.kind <= 1 || vliw_is_power_of_two(scale))
      return true;
   return (form->rounds || (form->count == 1 && small_bias)) &&
          !vliw_uniform_may_diverge(p->shader, scale);
}

/* Two numbers can be fine one after the other, yet have no product. */
static bool
stays_in_range(struct vliw_src factor, struct vliw_src scale)
{
   return factor.kind != VLIW_SRC_IMMEDIATE || scale.kind != VLIW_SRC_IMMEDIATE ||
          isnormal(uif(factor.value) * uif(scale.value));
}

static bool
add_term(struct vliw_shader *shader, struct form *sum, struct vliw_src value,
         struct vliw_src factor)
{
   for (struct term *term = sum->terms; term != sum->terms + sum->count; term++) {
      if (vliw_same_src(term->value, value)) {
         term->factor = add(shader, term->factor, factor);
         return true;
      }
   }
   if (sum->count == MAX_TERMS)
      return false;
   sum->terms[sum->count++] = (struct term){value, factor};
   return true;
}

/* Adds `src * scale`, looking into it unless `whole`. */
static bool
accumulate(const struct pass *p, struct form *sum, struct vliw_src src, struct vliw_src scale,
           enum reach reach, bool whole)
{
   if (vliw_is_uniform(src)) {
      sum->bias = add(p->shader, sum->bias, multiply(p->shader, src, scale));
      return true;
   }

   const struct known *known = reach == SHARED || is_private(p, src) ? known_of(p, src) : NULL;
   const struct form *form = known ? &known->forms[reach] : NULL;
   bool enter = form && !(whole && form->count > 1) && may_scale(p, form, scale);

   for (unsigned i = 0; enter && i < form->count; i++)
      enter = stays_in_range(form->terms[i].factor, scale);

   sum->rounds |= !vliw_is_unit(scale) || (enter && form->rounds);
   scale = src.neg ? vliw_neg(scale) : scale;
   src.neg = false;
   if (!enter)
      return add_term(p->shader, sum, src, scale);

   sum->bias = add(p->shader, sum->bias, multiply(p->shader, form->bias, scale));
   for (const struct term *term = form->terms; term != form->terms + form->count; term++) {
      if (!add_term(p->shader, sum, term->value, multiply(p->shader, term->factor, scale)))
         return false;
   }
   return true;
}

static bool
build_form(const struct pass *p, struct form *form, enum reach reach, bool whole)
{
   const struct vliw_instr *root = p->root;
   const bool is_add = vliw_is_alu(root, ALU_OP2_ADD);

   *form = (struct form){0};
   for (unsigned i = 0; i < root->num_srcs; i += is_add ? 1 : 2) {
      unsigned scale = is_add || vliw_is_uniform(root->src[i + 1]);

      if (!accumulate(p, form, root->src[i + !scale],
                      is_add ? vliw_number(1) : root->src[i + scale], reach, whole))
         return false;
   }
   return true;
}

static bool
is_linear(const struct vliw_instr *instr)
{
   if (instr->kind > VLIW_DOT || instr->clamp || (instr->exact && !instr->stable))
      return false;
   if (instr->op != ALU_OP2_MUL_IEEE)
      return instr->op == ALU_OP2_ADD;

   for (unsigned i = 0; i < instr->num_srcs; i += 2) {
      if (!vliw_is_uniform(instr->src[i]) && !vliw_is_uniform(instr->src[i + 1]))
         return false;
   }
   return true;
}

static unsigned
present_cost(const struct pass *p)
{
   const struct vliw_instr *root = p->root;
   unsigned cost = root->kind == VLIW_DOT ? root->num_srcs / 2 : 1;

   vliw_foreach_src (src, root)
      cost += cost_of(p, *src);
   if (root->op == ALU_OP2_ADD && (is_product(p, root->src[0]) || is_product(p, root->src[1])))
      cost--;
   return MIN2(cost, UINT16_MAX);
}

static unsigned
form_cost(const struct pass *p, const struct form *form)
{
   unsigned cost = 0;
   bool free_start = false;

   for (const struct term *term = form->terms; term != form->terms + form->count; term++) {
      bool unit = vliw_is_unit(term->factor), product = is_product(p, term->value);

      cost += 1 + cost_of(p, term->value) - (unit && product);
      free_start |= unit && !product;
   }
   return cost - (free_start && !form->bias.kind);
}

/* Orders the terms in a way that every program agrees on: inputs by their channel. */
static bool
make_canonical(struct form *form)
{
   struct term by_chan[4] = {0};
   unsigned count = 0;

   if (form->count + !!form->bias.kind <= 2)
      return true;

   for (unsigned i = 0; i < form->count; i++) {
      const struct vliw_reg *reg = form->terms[i].value.reg;

      if (!reg || reg->def || by_chan[reg->chan].value.kind)
         return false;
      by_chan[reg->chan] = form->terms[i];
   }
   for (unsigned chan = 0; chan < 4; chan++) {
      if (by_chan[chan].value.kind)
         form->terms[count++] = by_chan[chan];
   }
   return true;
}

static struct vliw_src
emit(struct vliw_cursor at, const struct vliw_instr *root, unsigned op, struct vliw_src a,
     struct vliw_src b)
{
   struct vliw_src result = vliw_alu(at, op, a, b);

   result.reg->def->exact = root->exact;
   result.reg->def->stable = root->stable;
   return result;
}

static void
rewrite(struct vliw_shader *shader, struct vliw_instr *root, const struct form *form)
{
   struct vliw_cursor at = vliw_before(shader, root);
   struct vliw_src sum = form->bias;

   for (const struct term *term = form->terms; term != form->terms + form->count; term++) {
      struct vliw_src value = vliw_is_unit(term->factor)
                                 ? vliw_times_unit(term->value, term->factor)
                                 : emit(at, root, ALU_OP2_MUL_IEEE, term->value, term->factor);

      sum = sum.kind ? emit(at, root, ALU_OP2_ADD, sum, value) : value;
   }

   vliw_take_over(root, sum);
}

static bool
same_values(const struct form *a, const struct form *b)
{
   for (unsigned i = 0; i < a->count && i < b->count; i++) {
      if (!vliw_same_src(a->terms[i].value, b->terms[i].value))
         return false;
   }
   return a->count == b->count;
}

static void
visit(struct pass *p, struct vliw_instr *root)
{
   struct known *known = linear_alloc(p->shader->mem, struct known);
   struct form *own = &known->forms[PRIVATE], *all = &known->forms[SHARED];

   p->root = root;
   known->cost = present_cost(p);
   if (!build_form(p, own, PRIVATE, false))
      build_form(p, own, PRIVATE, true);
   if (root->stable || !build_form(p, all, SHARED, false))
      *all = *own;
   p->known[root->dst[0]->index] = known;

   /* Reaching past a shared value pays even at the same cost, as that may die. */
   unsigned own_cost = form_cost(p, own), all_cost = form_cost(p, all);
   bool reach = !same_values(own, all) && all_cost <= MIN2(own_cost, known->cost);

   if (!reach && (own_cost >= known->cost || (root->stable && !make_canonical(own))))
      return;

   *own = *all = reach ? *all : *own;
   known->cost = reach ? all_cost : own_cost;
   rewrite(p->shader, root, own);
}

void
vliw_opt_affine(struct vliw_shader *shader)
{
   struct pass p = {shader, .num_regs = vliw_num_regs(shader)};

   p.known = linear_zalloc_array(shader->mem, struct known *, p.num_regs);
   vliw_foreach_block (block, shader) {
      vliw_foreach_instr (instr, block) {
         if (is_linear(instr))
            visit(&p, instr);
      }
   }
}
