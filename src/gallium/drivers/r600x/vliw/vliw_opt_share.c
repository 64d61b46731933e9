/* SPDX-License-Identifier: MIT */

/* Computes once what the other passes, or both sides of an if, compute twice.
 *
 * LLVM's gvn-hoist finds the latter too, but adds a fifth to the link time.
 */

#include "util/set.h"

#include "vliw_match.h"

static bool
is_shareable(const struct vliw_instr *instr)
{
   if (instr->kind == VLIW_FETCH)
      return !instr->fetch->ordered && !vliw_has_effect(instr);
   return instr->kind <= VLIW_DOT && instr->dst[0] && !vliw_is_plain(instr, ALU_OP1_MOV);
}

/* The same for either order of the sources. */
static uint32_t
hash_instr(const void *key)
{
   const struct vliw_instr *instr = key;
   uint32_t hash = instr->op;

   vliw_foreach_src (src, instr) {
      uint32_t mixed = ((src->reg ? src->reg->index : src->value) * 8 + src->kind) * 0x9e3779b1u;

      hash += mixed ^ mixed >> 15;
   }
   return hash;
}

static bool
same_sources(const struct vliw_instr *a, const struct vliw_instr *b, unsigned swap)
{
   for (unsigned i = 0; i < a->num_srcs; i++) {
      if (!vliw_same_src(a->src[i], b->src[i < 2 ? i ^ swap : i]))
         return false;
   }
   return true;
}

static bool
same_instr(const void *first, const void *second)
{
   const struct vliw_instr *a = first, *b = second;

   /* A descriptor's padding is zero, as LLVM compares it too. */
   if (!vliw_same_operation(a, b) ||
       (a->kind == VLIW_FETCH &&
        memcmp((const char *)a->fetch, (const char *)b->fetch, sizeof(*a->fetch))))
      return false;
   return same_sources(a, b, 0) ||
          (a->kind == VLIW_ALU && (vliw_op_flags(a->op) & AF_M_COMM) && same_sources(a, b, 1));
}

/* `kept` comes before `copy` on every path. */
static void
replace(struct vliw_shader *shader, struct vliw_instr *copy, struct vliw_instr *kept)
{
   for (unsigned i = 0; i < 4; i++) {
      if (!copy->dst[i])
         continue;
      if (!kept->dst[i])
         vliw_new_dst(shader, kept, i);
      kept->dst[i]->boolean |= copy->dst[i]->boolean;
      vliw_insert_move(vliw_before(shader, copy), copy->dst[i], vliw_use(kept->dst[i]));
   }
   vliw_foreach_src (src, copy)
      vliw_set_src(src, (struct vliw_src){0});
   list_del(&copy->link);
}

static bool
dominates(const struct vliw_block *a, const struct vliw_block *b)
{
   return a <= b && b <= a->last_dominated;
}

/* `a` and `b` begin the two sides of this if. */
static struct vliw_block *
common_head(const struct vliw_block *a, const struct vliw_block *b)
{
   struct vliw_block *head = b->num_preds == 1 ? b->preds[0] : NULL;

   return head && head->next == R600X_FLOW_IF && head->succs[0] == a && a != b ? head : NULL;
}

static bool
is_available_in(const struct vliw_instr *instr, const struct vliw_block *block)
{
   vliw_foreach_reg_src (src, instr) {
      if (src->reg->def && src->reg->def->block > block)
         return false;
   }
   return true;
}

/* Returns whether it moved something up, where it may meet another twin. */
static bool
share_instr(struct vliw_shader *shader, struct set *seen, struct vliw_instr *instr)
{
   bool found;
   struct set_entry *entry = _mesa_set_search_or_add(seen, instr, &found);
   if (!found)
      return false;

   struct vliw_instr *twin = (struct vliw_instr *)entry->key;
   struct vliw_block *head = common_head(twin->block, instr->block);
   bool hoist = head && is_available_in(twin, head);

   /* A twin that has lost all its uses is no longer in its block. */
   if (!list_is_linked(&twin->link) || !(hoist || dominates(twin->block, instr->block))) {
      entry->key = instr;
      return false;
   }
   if (hoist)
      vliw_move_instr(vliw_at_end(shader, head), twin);
   replace(shader, instr, twin);
   return hoist;
}

static bool
share_once(struct vliw_shader *shader, struct set *seen)
{
   bool hoisted = false;

   vliw_foreach_block (block, shader) {
      vliw_foreach_instr_safe (instr, block) {
         if (instr->kind == VLIW_PHI && block->loop_end)
            continue;
         vliw_propagate_moves(instr);
         if (is_shareable(instr))
            hoisted |= share_instr(shader, seen, instr);
      }
   }
   return hoisted;
}

#define MAX_ROUNDS 3

void
vliw_opt_share(struct vliw_shader *shader)
{
   struct set *seen = _mesa_set_create(NULL, hash_instr, same_instr);

   _mesa_set_resize(seen, vliw_num_regs(shader));
   for (unsigned round = 0; round < MAX_ROUNDS && share_once(shader, seen); round++)
      _mesa_set_clear(seen, NULL);
   _mesa_set_destroy(seen, NULL);
}
