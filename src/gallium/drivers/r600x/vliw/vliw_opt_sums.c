/* SPDX-License-Identifier: MIT */

/* Rebuilds each tree of additions and dot products. Where there is time it
 * becomes a chain of multiply-adds, which takes the fewest slots and fits any
 * gap; on the critical path, up to four terms at once are a dot product.
 *
 *    (a * b + late) + (c * d + e)   becomes   (c * d + (a * b + e)) + late
 *
 * An exact addition keeps its place in the tree. It may still take in a product:
 * MULADD rounds that just as MUL does.
 */

#include "vliw_group.h"
#include "vliw_match.h"
#include "vliw_timing.h"

#define MAX_TERMS 12

struct term {
   struct vliw_src a, b;  /* b is missing unless it is a product */
   struct vliw_src whole; /* the product, if some instruction makes it anyway */
   bool legacy;
   unsigned arrival; /* of a and b */
};

/* The terms are in the order of their arrival. */
struct sum {
   struct vliw_cursor at; /* without a shader, steps only keep time */
   struct vliw_instr *root;
   struct term terms[MAX_TERMS];
   unsigned count;
};

static bool
is_sum(const struct vliw_instr *instr)
{
   return vliw_is_alu(instr, ALU_OP2_ADD) || (instr->kind == VLIW_DOT && !instr->exact);
}

/* The definition of an addend, if the addition could do its work. */
static struct vliw_instr *
local_def(const struct vliw_block *block, struct vliw_src src)
{
   struct vliw_instr *def = vliw_signed_def(src);

   return def && def->block == block && !def->clamp && !def->omod ? def : NULL;
}

/* Marks the sums that are inner nodes of a tree. Positions count terms here. */
static void
find_trees(struct vliw_block *block, uint32_t *add_uses)
{
   vliw_foreach_instr (instr, block) {
      instr->position = instr->kind == VLIW_DOT ? instr->num_srcs / 2 : 2;
      if (!vliw_is_alu(instr, ALU_OP2_ADD))
         continue;

      vliw_foreach_reg_src (src, instr) {
         struct vliw_instr *def = local_def(block, *src);

         if (!def)
            continue;
         add_uses[src->reg->index]++;
         if (is_sum(def) && src->reg->uses == 1 && !def->exact && !instr->exact &&
             instr->position + def->position - 1 <= MAX_TERMS) {
            def->mark = true;
            instr->position += def->position - 1;
         }
      }
   }
}

static void
insert_term(struct sum *sum, struct term term)
{
   unsigned i = sum->count++;

   for (; i && sum->terms[i - 1].arrival > term.arrival; i--)
      sum->terms[i] = sum->terms[i - 1];
   sum->terms[i] = term;
}

static struct term
take_term(struct sum *sum, unsigned i)
{
   struct term term = sum->terms[i];

   memmove(&sum->terms[i], &sum->terms[i + 1], (--sum->count - i) * sizeof(term));
   return term;
}

static void
add_value(struct sum *sum, struct vliw_src src)
{
   for (unsigned i = 0; vliw_is_uniform(src) && !sum->root->exact && i < sum->count; i++) {
      struct term *term = &sum->terms[i];

      if (!term->b.kind && vliw_is_uniform(term->a)) {
         term->a = vliw_fold(sum->at.shader, ALU_OP2_ADD, term->a, src);
         return;
      }
   }
   insert_term(sum, (struct term){src, .arrival = vliw_arrival(sum->at.block, src)});
}

/* t * a + t * b becomes t * (a + b) if t comes last: the same work, done sooner. */
static bool
share_factor(struct sum *sum, struct vliw_src factor, struct vliw_src rest)
{
   const struct vliw_block *block = sum->at.block;
   const unsigned arrival = vliw_arrival(block, factor);

   for (struct term *term = sum->terms; term != sum->terms + sum->count; term++) {
      for (unsigned side = 0; side < 2 && term->b.kind && !term->legacy && !term->whole.kind;
           side++) {
         struct vliw_src *mine = side ? &term->b : &term->a, *other = side ? &term->a : &term->b;

         if (!factor.reg || mine->reg != factor.reg || mine->abs != factor.abs ||
             MAX2(vliw_arrival(block, rest), vliw_arrival(block, *other)) >= arrival)
            continue;

         rest = mine->neg != factor.neg ? vliw_neg(rest) : rest;
         struct vliw_src joined = vliw_fold(sum->at.shader, ALU_OP2_ADD, *other, rest);
         if (!joined.kind) {
            joined = vliw_alu(sum->at, ALU_OP2_ADD, *other, rest);
            vliw_update_position(joined.reg->def);
         }
         *other = joined;
         return true;
      }
   }
   return false;
}

static void
add_product(struct sum *sum, unsigned op, struct vliw_src a, struct vliw_src b,
            struct vliw_src whole)
{
   struct vliw_src folded = vliw_fold(sum->at.shader, op, a, b);

   if (folded.kind)
      add_value(sum, folded);
   else if (vliw_is_unit(a) || vliw_is_unit(b))
      add_value(sum, vliw_is_unit(a) ? vliw_times_unit(b, a) : vliw_times_unit(a, b));
   else if (sum->root->exact || op == ALU_OP2_MUL || whole.kind ||
            !(share_factor(sum, a, b) || share_factor(sum, b, a)))
      insert_term(
         sum, (struct term){a, b, whole, op == ALU_OP2_MUL,
                            MAX2(vliw_arrival(sum->at.block, a), vliw_arrival(sum->at.block, b))});
}

static void
add_terms(struct sum *sum, const struct vliw_instr *node, bool negated, const uint32_t *add_uses)
{
   for (unsigned i = 0; i < node->num_srcs; i += node->kind == VLIW_DOT ? 2 : 1) {
      struct vliw_src src = negated ? vliw_neg(node->src[i]) : node->src[i];
      struct vliw_instr *def = local_def(sum->at.block, src);

      if (node->kind == VLIW_DOT) {
         add_product(sum, node->op, src, node->src[i + 1], (struct vliw_src){0});
      } else if (def && def->mark) {
         def->mark = false;
         add_terms(sum, def, src.neg, add_uses);
      } else if (vliw_is_multiply(def) && add_uses[src.reg->index] >= src.reg->uses) {
         add_product(sum, def->op, vliw_modified(def->src[0], src), def->src[1],
                     src.reg->uses > 1 ? src : (struct vliw_src){0});
      } else {
         add_value(sum, src);
      }
   }
}

/* Puts the result of an instruction among the terms, or makes it the root if it is the last. */
static void
emit(struct sum *sum, enum vliw_kind kind, unsigned op, const struct vliw_src *src, unsigned count,
     unsigned arrival)
{
   struct term result = {.a = vliw_immediate(0), .arrival = arrival + 1};

   if (sum->at.shader) {
      struct vliw_instr *instr = vliw_insert(sum->at, kind, op, count);

      for (unsigned i = 0; i < count; i++)
         vliw_set_src(&instr->src[i], src[i]);
      instr->exact = sum->root->exact;
      instr->position = result.arrival;
      result.a = vliw_use(vliw_new_dst(sum->at.shader, instr, 0));
   }
   insert_term(sum, result);
}

static void
multiply_out(struct sum *sum, unsigned i)
{
   struct term term = take_term(sum, i);

   if (term.whole.kind)
      insert_term(sum, (struct term){term.whole, .arrival = term.arrival + 1});
   else
      emit(sum, VLIW_ALU, term.legacy ? ALU_OP2_MUL : ALU_OP2_MUL_IEEE,
           (struct vliw_src[]){term.a, term.b}, 2, term.arrival);
}

/* Adds the earliest value to the earliest other term. */
static void
thrifty_step(struct sum *sum)
{
   unsigned value = 0, shared = 0;

   while (value < sum->count && sum->terms[value].b.kind)
      value++;
   if (value == sum->count) {
      while (shared + 1 < sum->count && !sum->terms[shared].whole.kind)
         shared++;
      multiply_out(sum, sum->terms[shared].whole.kind ? shared : 0);
      return;
   }

   struct term addend = take_term(sum, value), other = take_term(sum, 0);
   unsigned arrival = MAX2(addend.arrival, other.arrival);

   if (other.b.kind)
      emit(sum, VLIW_ALU, other.legacy ? ALU_OP3_MULADD : ALU_OP3_MULADD_IEEE,
           (struct vliw_src[]){other.a, other.b, addend.a}, 3, arrival);
   else
      emit(sum, VLIW_ALU, ALU_OP2_ADD, (struct vliw_src[]){other.a, addend.a}, 2, arrival);
}

/* Joins all that is there by the time that two terms are. */
static void
fast_step(const struct vliw_chip *chip, struct sum *sum)
{
   struct vliw_constants constants = {0};
   unsigned count = 0, products = 0;

   for (const struct term *term = sum->terms; count < MIN2(sum->count, 4); count++, term++) {
      if (sum->count < 2 || term->arrival > sum->terms[1].arrival ||
          !vliw_constants_add(chip, &constants, term->a) ||
          !vliw_constants_add(chip, &constants, term->b))
         break;
      products += term->b.kind != VLIW_SRC_NONE;
   }
   if (count < 2 || (count == 2 && products < 2)) {
      thrifty_step(sum);
      return;
   }

   struct vliw_src src[8];
   unsigned arrival = sum->terms[count - 1].arrival;
   bool legacy = false;

   for (unsigned i = 0; i < count; i++) {
      struct term term = take_term(sum, 0);

      src[2 * i] = term.a;
      src[2 * i + 1] = term.b.kind ? term.b : vliw_number(1);
      legacy |= term.legacy;
   }
   emit(sum, VLIW_DOT, legacy ? ALU_OP2_MUL : ALU_OP2_MUL_IEEE, src, 2 * count, arrival);
}

static bool
is_done(const struct sum *sum)
{
   return sum->count == 1 && !sum->terms[0].b.kind;
}

/* When it would be done after so many thrifty steps, and fast ones from then on. */
static unsigned
finish_time(const struct vliw_chip *chip, const struct sum *real, unsigned thrifty_steps)
{
   struct sum sum = *real;

   sum.at.shader = NULL;
   for (unsigned step = 0; !is_done(&sum); step++) {
      if (step < thrifty_steps)
         thrifty_step(&sum);
      else
         fast_step(chip, &sum);
   }
   return sum.terms[0].arrival;
}

static void
rebuild(struct vliw_shader *shader, struct vliw_instr *root, const uint32_t *add_uses)
{
   const struct vliw_chip *chip = shader->chip;
   struct sum sum = {.at = vliw_before(shader, root), .root = root};

   add_terms(&sum, root, false, add_uses);

   bool hurry = !root->exact && (root->kind == VLIW_DOT || !root->crowded) &&
                finish_time(chip, &sum, UINT_MAX) > root->deadline;
   unsigned limit = hurry ? MAX2(finish_time(chip, &sum, 0), root->deadline) : 0;

   while (!is_done(&sum)) {
      if (hurry && finish_time(chip, &sum, 1) > limit)
         fast_step(chip, &sum);
      else
         thrifty_step(&sum);
   }
   vliw_take_over(root, sum.terms[0].a);
}

void
vliw_opt_sums(struct vliw_shader *shader)
{
   uint32_t *add_uses = linear_zalloc_array(shader->mem, uint32_t, vliw_num_regs(shader));

   vliw_foreach_block (block, shader) {
      vliw_set_deadlines(shader, block);
      find_trees(block, add_uses);
      vliw_foreach_instr (instr, block) {
         if (is_sum(instr) && !instr->mark)
            rebuild(shader, instr, add_uses);
         vliw_update_position(instr);
      }
   }
}
