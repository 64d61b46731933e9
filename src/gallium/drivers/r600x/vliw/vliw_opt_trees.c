/* SPDX-License-Identifier: MIT */

/* Regroups each tree of one associative operation, sums of floats aside.
 *
 * Uniform operands meet in the preshader. A pair of operands that several trees
 * have is joined first if there is time, so that vliw_opt_share() computes it once:
 *
 *    (rgb * shadow) * fog   becomes   rgb * (shadow * fog)
 *
 * The rest are joined in the order they arrive. A scale that all terms of a dot
 * product have, as after normalize(), moves behind it.
 */

#include "util/hash_table.h"

#include "vliw_match.h"
#include "vliw_timing.h"

#define MAX_LEAVES 8

struct tree {
   struct vliw_instr *root;
   struct vliw_src leaves[MAX_LEAVES];
   unsigned count;
   bool negated, folded;
   /* How many trees have each pair. */
   uint16_t shares[MAX_LEAVES][MAX_LEAVES];
};

static bool
is_associative(const struct vliw_instr *instr)
{
   if (instr->kind != VLIW_ALU || instr->clamp)
      return false;

   switch (instr->op) {
   case ALU_OP2_MUL_IEEE:
      return !instr->exact;
   case ALU_OP2_MIN_DX10:
   case ALU_OP2_MAX_DX10:
   case ALU_OP2_ADD_INT:
   case ALU_OP2_AND_INT:
   case ALU_OP2_OR_INT:
   case ALU_OP2_XOR_INT:
      return true;
   default:
      return false;
   }
}

static struct vliw_instr *
inner_node(const struct vliw_instr *instr, struct vliw_src src)
{
   struct vliw_instr *def = instr->op == ALU_OP2_MUL_IEEE ? vliw_signed_def(src) : vliw_def(src);

   return def && is_associative(def) && def->op == instr->op && def->block == instr->block &&
                src.reg->uses == 1
             ? def
             : NULL;
}

/* Marks the inner nodes. Positions count leaves here. Returns whether there are any. */
static bool
find_trees(struct vliw_block *block)
{
   bool found = false;

   vliw_foreach_instr (instr, block) {
      instr->position = 2;
      for (unsigned i = 0; is_associative(instr) && i < 2; i++) {
         struct vliw_instr *inner = inner_node(instr, instr->src[i]);

         if (inner && instr->position + inner->position - 1 <= MAX_LEAVES) {
            found = inner->mark = true;
            instr->position += inner->position - 1;
         }
      }
   }
   return found;
}

static bool
folds_safely(unsigned op, struct vliw_src a, struct vliw_src b)
{
   return op != ALU_OP2_MUL_IEEE || a.kind != VLIW_SRC_IMMEDIATE || b.kind != VLIW_SRC_IMMEDIATE ||
          isnormal(uif(a.value) * uif(b.value));
}

static void
collect(struct vliw_shader *shader, struct tree *tree, struct vliw_src src, bool unmark)
{
   struct vliw_instr *inner = inner_node(tree->root, src);
   const unsigned op = tree->root->op;

   if (op == ALU_OP2_MUL_IEEE) {
      tree->negated ^= src.neg;
      src.neg = false;
   }
   if (inner && inner->mark) {
      inner->mark = !unmark;
      collect(shader, tree, inner->src[0], unmark);
      collect(shader, tree, inner->src[1], unmark);
      return;
   }

   for (unsigned i = 0; vliw_is_uniform(src) && i < tree->count; i++) {
      if (vliw_is_uniform(tree->leaves[i]) && folds_safely(op, tree->leaves[i], src)) {
         tree->leaves[i] = vliw_fold(shader, op, tree->leaves[i], src);
         tree->folded = true;
         return;
      }
   }
   tree->leaves[tree->count++] = src;
}

static void
read_tree(struct vliw_shader *shader, struct tree *tree, struct vliw_instr *root, bool unmark)
{
   tree->root = root;
   tree->count = 0;
   tree->negated = tree->folded = false;
   collect(shader, tree, root->src[0], unmark);
   collect(shader, tree, root->src[1], unmark);
}

/* Collisions only cost quality. Never zero. */
static const void *
pair_key(const struct tree *tree, unsigned i, unsigned j)
{
   uint32_t key = tree->root->op;

   for (unsigned n = 0; n < 2; n++) {
      struct vliw_src src = tree->leaves[n ? i : j];
      uint32_t mixed = ((src.reg ? src.reg->index : src.value) * 8 + src.kind) * 0x9e3779b1u;

      key += mixed ^ mixed >> 15;
   }
   return (const void *)(uintptr_t)(key | 1);
}

static void
count_pairs(struct hash_table *pairs, const struct tree *tree)
{
   for (unsigned i = 0; i < tree->count; i++) {
      for (unsigned j = 0; j < i; j++) {
         struct hash_entry *entry = _mesa_hash_table_search(pairs, pair_key(tree, i, j));

         if (!entry)
            entry = _mesa_hash_table_insert(pairs, pair_key(tree, i, j), NULL);
         entry->data = (void *)((uintptr_t)entry->data + 1);
      }
   }
}

static void
two_earliest(const unsigned *times, unsigned count, unsigned *first, unsigned *second)
{
   *first = times[1] < times[0];
   *second = !*first;
   for (unsigned i = 2; i < count; i++) {
      if (times[i] < times[*first]) {
         *second = *first;
         *first = i;
      } else if (times[i] < times[*second]) {
         *second = i;
      }
   }
}

/* When the tree is done if it joins this pair, and then the earliest each time. */
static unsigned
finish_after(const unsigned *arrivals, unsigned count, unsigned i, unsigned j)
{
   unsigned times[MAX_LEAVES] = {0};

   memcpy(times, arrivals, count * sizeof(*times));
   for (;; two_earliest(times, count, &i, &j)) {
      times[i] = MAX2(times[i], times[j]) + 1;
      times[j] = times[--count];
      if (count == 1)
         return times[0];
   }
}

/* Returns whether the pair is a shared one. */
static bool
choose_pair(const struct tree *tree, unsigned *first, unsigned *second)
{
   unsigned times[MAX_LEAVES] = {0}, most = 1;

   for (unsigned i = 0; i < tree->count; i++)
      times[i] = vliw_arrival(tree->root->block, tree->leaves[i]);
   two_earliest(times, tree->count, first, second);

   unsigned limit = MAX2(finish_after(times, tree->count, *first, *second), tree->root->deadline);
   for (unsigned i = 0; i < tree->count; i++) {
      for (unsigned j = 0; j < i; j++) {
         if (tree->shares[i][j] > most && finish_after(times, tree->count, i, j) <= limit) {
            most = tree->shares[i][j];
            *first = j;
            *second = i;
         }
      }
   }
   return most > 1;
}

static void
join_pair(struct vliw_shader *shader, struct tree *tree, unsigned i, unsigned j)
{
   struct vliw_instr *root = tree->root;
   struct vliw_src joined =
      vliw_alu(vliw_before(shader, root), root->op, tree->leaves[i], tree->leaves[j]);
   unsigned last = --tree->count;

   joined.reg->boolean = root->dst[0]->boolean && tree->leaves[i].reg && tree->leaves[j].reg &&
                         tree->leaves[i].reg->boolean && tree->leaves[j].reg->boolean;
   vliw_update_position(joined.reg->def);
   tree->leaves[i] = joined;
   tree->leaves[j] = tree->leaves[last];

   for (unsigned k = 0; k <= last; k++)
      tree->shares[i][k] = tree->shares[k][i] = MIN2(tree->shares[i][k], tree->shares[j][k]);
   for (unsigned k = 0; k <= last; k++)
      tree->shares[j][k] = tree->shares[k][j] = tree->shares[last][k];
}

static void
rebuild(struct vliw_shader *shader, struct hash_table *pairs, struct vliw_instr *root)
{
   struct tree tree = {0};
   unsigned i, j;

   read_tree(shader, &tree, root, true);
   if (tree.count == 2 && !tree.folded)
      return;

   for (i = 0; i < tree.count; i++) {
      for (j = 0; j <= i; j++) {
         struct hash_entry *entry = _mesa_hash_table_search(pairs, pair_key(&tree, i, j));

         tree.shares[i][j] = tree.shares[j][i] = entry ? (uintptr_t)entry->data : 0;
      }
   }

   /* As it stands it may well need fewer registers. */
   vliw_update_position(root);
   if (tree.count > 2 && !choose_pair(&tree, &i, &j) && !tree.folded &&
       root->position <= root->deadline)
      return;

   while (tree.count > 2) {
      choose_pair(&tree, &i, &j);
      join_pair(shader, &tree, i, j);
   }
   vliw_become(root, tree.count == 1 ? ALU_OP1_MOV : root->op,
               tree.negated ? vliw_neg(tree.leaves[0]) : tree.leaves[0], tree.leaves[1]);
}

/* The other factor of a source that is a product with `scale`. */
static bool
unscale(struct vliw_src src, struct vliw_src scale, struct vliw_src *rest)
{
   const struct vliw_instr *def = vliw_signed_def(src);

   for (unsigned i = 0; vliw_is_plain(def, ALU_OP2_MUL_IEEE) && i < 2; i++) {
      if (vliw_same_src(def->src[i], scale)) {
         *rest = src.neg ? vliw_neg(def->src[!i]) : def->src[!i];
         return true;
      }
   }
   return false;
}

/* Returns the instruction that now gives the dot product's result, if it changed. */
static struct vliw_instr *
take_out_scale(struct vliw_shader *shader, struct vliw_instr *dot, unsigned side,
               struct vliw_src scale)
{
   struct vliw_src rests[4];
   unsigned terms = dot->num_srcs / 2, others = 0, early = 0;
   bool idle = true;

   for (unsigned i = 0; i < terms; i++) {
      struct vliw_src src = dot->src[2 * i + side];

      if (!unscale(src, scale, &rests[i]))
         return NULL;
      idle &= src.reg->uses == 1u + vliw_same_src(src, dot->src[2 * i + !side]);
      early = MAX2(early, vliw_arrival(dot->block, rests[i]));
      others = MAX2(others, vliw_arrival(dot->block, dot->src[2 * i + !side]));
   }

   /* A square has the scale on both sides. */
   if (vliw_same_src(dot->src[0], dot->src[1]))
      others = early;
   unsigned finish = MAX2(MAX2(early, others) + 1, vliw_arrival(dot->block, scale)) + 1;
   if (idle ? finish > MAX2(dot->position, dot->deadline)
            : finish >= dot->position || dot->position <= dot->deadline)
      return NULL;

   struct vliw_reg *result = dot->dst[0];
   struct vliw_src unscaled = vliw_use(vliw_new_dst(shader, dot, 0));
   struct vliw_instr *product = vliw_insert_alu(vliw_after(shader, dot), ALU_OP2_MUL_IEEE,
                                                (struct vliw_src[]){unscaled, scale});

   product->dst[0] = result;
   product->deadline = dot->deadline;
   result->def = product;
   for (unsigned i = 0; i < terms; i++)
      vliw_replace_src(&dot->src[2 * i + side], rests[i]);
   return product;
}

static void
take_out_scales(struct vliw_shader *shader, struct vliw_instr *dot)
{
   for (unsigned side = 0; side < 2; side++) {
      const struct vliw_instr *first = vliw_signed_def(dot->src[side]);

      if (vliw_is_plain(first, ALU_OP2_MUL_IEEE) &&
          (take_out_scale(shader, dot, side, first->src[1]) ||
           take_out_scale(shader, dot, side, first->src[0])))
         vliw_update_position(dot);
   }
}

static void
visit_block(struct vliw_shader *shader, struct hash_table *pairs, struct vliw_block *block)
{
   struct tree tree;

   vliw_set_deadlines(shader, block);
   vliw_foreach_instr (instr, block) {
      vliw_update_position(instr);
      if (instr->kind == VLIW_DOT && instr->op == ALU_OP2_MUL_IEEE && !instr->exact)
         take_out_scales(shader, instr);
   }
   if (!find_trees(block))
      return;

   vliw_foreach_instr (instr, block) {
      if (is_associative(instr) && !instr->mark) {
         read_tree(shader, &tree, instr, false);
         count_pairs(pairs, &tree);
      }
   }
   vliw_foreach_instr (instr, block) {
      if (is_associative(instr) && !instr->mark)
         rebuild(shader, pairs, instr);
      vliw_update_position(instr);
   }
}

void
vliw_opt_trees(struct vliw_shader *shader)
{
   struct hash_table *pairs = _mesa_pointer_hash_table_create(NULL);

   vliw_foreach_block (block, shader)
      visit_block(shader, pairs, block);
   _mesa_hash_table_destroy(pairs, NULL);
}
