/* SPDX-License-Identifier: MIT */

/* Rebuilds each tree of additions as multiply-adds, with the fewest operations,
 * and among those in the order that its terms arrive.
 *
 *    (a * b + late) + (c * d + e)   becomes   (c * d + (a * b + e)) + late
 *
 * An exact addition keeps its place in the tree. It may still take in a product:
 * MULADD rounds that just as MUL does.
 *
 * An instruction's position holds its depth in the block here.
 */

#include "util/u_math.h"

#include "vliw_passes.h"

#define MAX_TERMS 12

/* Fetches take long, but all that matters is that they come after their peers. */
#define FETCH_DEPTH 8

struct term {
   struct vliw_src value;
   struct vliw_instr *product; /* that defines the value, if it can be taken in */
   unsigned depth;             /* at which its operands are there */
};

struct sum {
   struct vliw_cursor at;
   const uint32_t *add_uses; /* for each register */
   struct term terms[MAX_TERMS];
   unsigned count;
};

static unsigned
depth_of(const struct vliw_block *block, struct vliw_src src)
{
   const struct vliw_instr *def = src.reg ? src.reg->def : NULL;

   return def && def->block == block ? def->position : 0;
}

static void
set_depth(struct vliw_instr *instr)
{
   unsigned depth = 0;

   vliw_foreach_src (src, instr)
      depth = MAX2(depth, depth_of(instr->block, *src));
   instr->position =
      instr->kind == VLIW_PHI ? 0 : depth + (vliw_runs_in_alu(instr) ? 1 : FETCH_DEPTH);
}

/* The definition of an addend, if the addition could do its work. */
static struct vliw_instr *
local_def(const struct vliw_block *block, struct vliw_src src)
{
   struct vliw_instr *def = src.reg && !src.abs ? src.reg->def : NULL;

   return def && def->block == block && !def->clamp && !def->omod ? def : NULL;
}

/* Marks the additions that are inner nodes of a tree. Positions count terms here. */
static void
find_trees(struct vliw_block *block, uint32_t *add_uses)
{
   vliw_foreach_instr (instr, block) {
      if (!vliw_is_alu(instr, ALU_OP2_ADD))
         continue;

      instr->position = 2;
      vliw_foreach_reg_src (src, instr) {
         struct vliw_instr *def = local_def(block, *src);

         if (!def)
            continue;
         add_uses[src->reg->index]++;
         if (vliw_is_alu(def, ALU_OP2_ADD) && src->reg->uses == 1 && !def->exact && !instr->exact &&
             instr->position + def->position - 1 <= MAX_TERMS) {
            def->mark = true;
            instr->position += def->position - 1;
         }
      }
   }
}

static void
add_term(struct sum *sum, struct vliw_src src, bool exact)
{
   struct vliw_instr *def = local_def(sum->at.block, src);

   if (def && def->mark) {
      def->mark = false;
      add_term(sum, vliw_modified(def->src[0], src), exact);
      add_term(sum, vliw_modified(def->src[1], src), exact);
      return;
   }

   for (unsigned i = 0; src.kind == VLIW_SRC_IMMEDIATE && !exact && i < sum->count; i++) {
      struct vliw_src *other = &sum->terms[i].value;

      if (other->kind == VLIW_SRC_IMMEDIATE) {
         other->value = fui(uif(other->value) + uif(src.value));
         return;
      }
   }

   struct term term = {src, NULL, depth_of(sum->at.block, src)};
   if (def && (vliw_is_alu(def, ALU_OP2_MUL_IEEE) || vliw_is_alu(def, ALU_OP2_MUL)) &&
       !def->src[0].abs && !def->src[1].abs && sum->add_uses[src.reg->index] >= src.reg->uses) {
      term.product = def;
      term.depth--;
   }
   sum->terms[sum->count++] = term;
}

/* The earliest term other than `skip` that is a product, or that is not. */
static struct term *
earliest(struct sum *sum, bool product, const struct term *skip)
{
   struct term *best = NULL;

   for (struct term *term = sum->terms; term != sum->terms + sum->count; term++) {
      if (term != skip && (term->product != NULL) == product &&
          (!best || term->depth < best->depth))
         best = term;
   }
   return best;
}

/* A sum of nothing but products starts from one as it stands, a shared one if any. */
static struct term *
first_value(struct sum *sum)
{
   struct term *first = earliest(sum, false, NULL);
   if (first)
      return first;

   first = earliest(sum, true, NULL);
   for (struct term *term = sum->terms; term != sum->terms + sum->count; term++) {
      if (term->value.reg->uses > first->value.reg->uses)
         first = term;
   }
   first->product = NULL;
   first->depth++;
   return first;
}

/* Joins two terms, in `root` if they are the last two. */
static void
combine(struct sum *sum, struct vliw_instr *root)
{
   struct term *value = first_value(sum);
   struct term *other = earliest(sum, false, value), *product = earliest(sum, true, NULL);

   if (!other || (product && product->depth < other->depth))
      other = product;

   unsigned op = ALU_OP2_ADD;
   struct vliw_src src[3] = {other->value, value->value};
   if (other->product) {
      op = other->product->op == ALU_OP2_MUL ? ALU_OP3_MULADD : ALU_OP3_MULADD_IEEE;
      src[0] = vliw_modified(other->product->src[0], other->value);
      src[1] = other->product->src[1];
      src[2] = value->value;
   }

   if (sum->count == 2) {
      vliw_rewrite(root, op, src);
   } else {
      struct vliw_instr *instr = vliw_insert_alu(sum->at, op, src);

      set_depth(instr);
      *value = (struct term){vliw_use(instr->dst[0]), NULL, instr->position};
   }
   *other = sum->terms[--sum->count];
}

static void
rebuild(struct vliw_shader *shader, struct vliw_instr *root, const uint32_t *add_uses)
{
   struct sum sum = {.at = vliw_before(shader, root), .add_uses = add_uses};

   add_term(&sum, root->src[0], root->exact);
   add_term(&sum, root->src[1], root->exact);

   /* MULADD has no magnitude modifier. */
   if (sum.count == 2 && (sum.terms[0].value.abs || sum.terms[1].value.abs))
      sum.terms[0].product = sum.terms[1].product = NULL;

   if (sum.count == 1)
      vliw_become(root, ALU_OP1_MOV, sum.terms[0].value);
   while (sum.count > 1)
      combine(&sum, root);
}

void
vliw_opt_sums(struct vliw_shader *shader)
{
   uint32_t *add_uses = linear_zalloc_array(shader->mem, uint32_t, vliw_num_regs(shader));

   vliw_foreach_block (block, shader) {
      find_trees(block, add_uses);
      vliw_foreach_instr (instr, block) {
         if (vliw_is_alu(instr, ALU_OP2_ADD) && !instr->mark)
            rebuild(shader, instr, add_uses);
         set_depth(instr);
      }
   }
}
