/* SPDX-License-Identifier: MIT */

/* Afterwards every instruction fits into an empty group of an empty clause, read
 * ports aside: its modifiers exist, and its constants and literals are few
 * enough. An operand that does not fit is moved to a register first. The
 * vectors of fetches and writes are left to vliw_join().
 */

#include "vliw_group.h"
#include "vliw_passes.h"

#define RECENT_INSTRS 24

/* The result of a move of `src` shortly before `instr`, old or new. */
static struct vliw_src
recent_move(struct vliw_shader *shader, struct vliw_instr *instr, struct vliw_src src)
{
   struct list_head *link = instr->link.prev;

   for (unsigned n = 0; n < RECENT_INSTRS && link != &instr->block->instrs;
        n++, link = link->prev) {
      struct vliw_instr *earlier = list_entry(link, struct vliw_instr, link);

      if (vliw_is_plain(earlier, ALU_OP1_MOV) && vliw_same_src(earlier->src[0], src))
         return vliw_use(earlier->dst[0]);
   }
   return vliw_alu(vliw_before(shader, instr), ALU_OP1_MOV, src);
}

static void
move_to_register(struct vliw_shader *shader, struct vliw_instr *instr, struct vliw_src *operand)
{
   struct vliw_src old = *operand, moved = recent_move(shader, instr, old);

   vliw_foreach_src (src, instr) {
      if (vliw_same_src(*src, old))
         vliw_set_src(src, moved);
   }
}

static bool
takes_neg(const struct vliw_instr *instr)
{
   switch (instr->kind) {
   case VLIW_ALU:
   case VLIW_DOT:
      return vliw_op_reads_float(instr->op);
   case VLIW_BUNDLE:
      return instr->op == ALU_OP2_CUBE;
   default:
      return false;
   }
}

/* x and -x then share a literal, and -1.0 and -0.5 need none. */
static void
drop_sign(const struct vliw_instr *instr, struct vliw_src *src)
{
   uint32_t magnitude = src->value & ~VLIW_FLOAT_SIGN;
   bool moves_bits = instr->op == ALU_OP1_MOV || (vliw_op_flags(instr->op) & AF_CMOV);

   if (src->value != magnitude &&
       (!moves_bits || magnitude == VLIW_FLOAT_ONE || magnitude == VLIW_FLOAT_HALF)) {
      src->value = magnitude;
      src->neg = true;
   }
}

static void
legalize_modifiers(struct vliw_shader *shader, struct vliw_instr *instr)
{
   bool neg = takes_neg(instr), abs = neg && vliw_op_num_srcs(instr->op) < 3;

   vliw_foreach_src (src, instr) {
      if (src->kind == VLIW_SRC_IMMEDIATE) {
         if (neg)
            drop_sign(instr, src);
      } else if (src->neg && !neg) {
         move_to_register(shader, instr, src);
      } else if (src->abs && !abs) {
         struct vliw_src magnitude = recent_move(shader, instr, vliw_abs(*src));

         vliw_set_src(src, src->neg ? vliw_neg(magnitude) : magnitude);
      }
   }
}

static void
legalize_constants(struct vliw_shader *shader, struct vliw_instr *instr)
{
   struct vliw_constants constants = {0};

   vliw_foreach_src (src, instr) {
      struct vliw_constants before = constants;

      if (!src->reg && !vliw_constants_add(shader->chip, &constants, *src)) {
         constants = before;
         move_to_register(shader, instr, src);
      }
   }
}

static void
require_register(struct vliw_shader *shader, struct vliw_instr *instr, struct vliw_src *src)
{
   if (src->kind && (!src->reg || vliw_has_modifiers(*src)))
      vliw_set_src(src, vliw_alu(vliw_before(shader, instr), ALU_OP1_MOV, *src));
}

/* `loaded` is what the CF index register holds. */
static void
load_index(struct vliw_shader *shader, struct vliw_instr *instr, struct vliw_src *loaded)
{
   if (!vliw_same_src(*loaded, instr->src[0])) {
      struct vliw_instr *load = vliw_insert(vliw_before(shader, instr), VLIW_SET_INDEX, 0, 1);

      *loaded = instr->src[0];
      vliw_set_src(&load->src[0], *loaded);
      require_register(shader, load, &load->src[0]);
   }
   vliw_set_src(&instr->src[0], (struct vliw_src){0});
   instr->indexed = true;
}

static void
legalize_instr(struct vliw_shader *shader, struct vliw_instr *instr)
{
   switch (instr->kind) {
   case VLIW_ALU:
   case VLIW_DOT:
   case VLIW_BUNDLE:
   case VLIW_LDS:
      legalize_modifiers(shader, instr);
      if (instr->num_srcs > 2)
         legalize_constants(shader, instr);
      break;
   case VLIW_INTERP:
      vliw_foreach_src (src, instr)
         require_register(shader, instr, src);
      break;
   case VLIW_ARRAY_WRITE:
      /* The group after a load of AR cannot wait for a constant line. */
      if (instr->src[0].kind &&
          (instr->src[1].kind == VLIW_SRC_CONSTANT || instr->src[1].kind == VLIW_SRC_UNIFORM))
         require_register(shader, instr, &instr->src[1]);
      FALLTHROUGH;
   case VLIW_ARRAY_READ:
      require_register(shader, instr, &instr->src[0]);
      break;
   default:
      break;
   }

   /* R600 reads scratch into a whole GPR. */
   for (unsigned i = 0; instr->kind == VLIW_LOAD && shader->chip->level == R600 && i < 4; i++) {
      if (!instr->dst[i])
         vliw_new_dst(shader, instr, i);
   }
}

void
vliw_legalize(struct vliw_shader *shader)
{
   vliw_foreach_block (block, shader) {
      struct vliw_src index = {0};

      vliw_foreach_instr (instr, block) {
         if (vliw_has_vectors(instr) && instr->src[0].kind)
            load_index(shader, instr, &index);
         legalize_instr(shader, instr);
      }
   }
}
