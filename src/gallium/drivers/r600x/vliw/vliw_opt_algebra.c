/* SPDX-License-Identifier: MIT */

/* Hands what is uniform to the preshader, makes the rewrites that only make
 * sense for this instruction set, and propagates the moves they leave. One walk
 * in program order: an instruction's sources are final when it is visited.
 *
 * Nothing here assumes that a value is finite. An exact instruction only gets
 * rewrites that keep its bits, or that do not depend on the code around it.
 * Whether an if became a select is such a dependence.
 */

#include "vliw_match.h"

#define RANGE_LEVELS 3

/* It is a number from 0 to 1. */
static bool
is_fraction(struct vliw_src src, unsigned levels)
{
   const struct vliw_instr *def = src.reg && !src.neg ? src.reg->def : NULL;

   if (src.kind == VLIW_SRC_IMMEDIATE)
      return src.value <= VLIW_FLOAT_ONE;
   if (!def || def->kind != VLIW_ALU || def->clamp || !levels--)
      return def && def->clamp;

   switch (def->op) {
   case ALU_OP2_MUL:
   case ALU_OP2_MUL_IEEE:
   case ALU_OP2_MIN_DX10:
   case ALU_OP2_MAX_DX10:
      return is_fraction(def->src[0], levels) && is_fraction(def->src[1], levels);
   case ALU_OP2_ADD:
      return vliw_is_immediate(def->src[1], VLIW_FLOAT_ONE) &&
             is_fraction(vliw_neg(def->src[0]), levels);
   case ALU_OP3_CNDE_INT:
      return is_fraction(def->src[1], levels) && is_fraction(def->src[2], levels);
   default:
      return false;
   }
}

static void
become_clamp(struct vliw_instr *instr, struct vliw_src src)
{
   vliw_become(instr, ALU_OP1_MOV, src);
   instr->clamp = !is_fraction(src, RANGE_LEVELS);
}

static void
simplify_multiply(struct vliw_instr *instr)
{
   struct vliw_src a = instr->src[0], b = instr->src[1];

   if (vliw_is_unit(b))
      vliw_become(instr, ALU_OP1_MOV, vliw_times_unit(a, b));
   else if (!instr->exact && vliw_is_immediate(b, 0) && is_fraction(a, RANGE_LEVELS))
      vliw_become(instr, ALU_OP1_MOV, b);
}

/* x - floor(x) */
static void
simplify_add(struct vliw_instr *instr)
{
   for (unsigned i = 0; i < 2 && !instr->exact; i++) {
      struct vliw_instr *floor = vliw_match(vliw_neg(instr->src[i]), ALU_OP1_FLOOR);

      if (floor && vliw_same_src(floor->src[0], instr->src[!i])) {
         vliw_become(instr, ALU_OP1_FRACT, floor->src[0]);
         return;
      }
   }
}

/* min(max(x, 0), y) for a y up to 1. The other way round is not a clamp for a NaN. */
static void
simplify_min(struct vliw_instr *instr)
{
   for (unsigned i = 0; i < 2; i++) {
      struct vliw_instr *inner = vliw_match(instr->src[i], ALU_OP2_MAX_DX10);
      struct vliw_src limit = instr->src[!i];

      if (vliw_is_immediate(limit, VLIW_FLOAT_ONE) && is_fraction(instr->src[i], RANGE_LEVELS)) {
         vliw_become(instr, ALU_OP1_MOV, instr->src[i]);
         return;
      }
      if (!inner || !vliw_is_immediate(inner->src[1], 0))
         continue;

      if (vliw_is_immediate(limit, VLIW_FLOAT_ONE)) {
         become_clamp(instr, inner->src[0]);
         return;
      }
      if (vliw_has_one_use(inner) && is_fraction(limit, RANGE_LEVELS)) {
         become_clamp(inner, inner->src[0]);
         return;
      }
   }
}

/* exp2(log2(x) * n) for a small n, where pow() is defined. */
static void
simplify_power(struct vliw_shader *shader, struct vliw_instr *instr)
{
   struct vliw_instr *product = vliw_def(instr->src[0]);

   if (!vliw_is_multiply(product) || product->src[1].kind != VLIW_SRC_IMMEDIATE)
      return;

   struct vliw_instr *log = vliw_match(product->src[0], ALU_OP1_LOG_IEEE);
   float exponent = uif(product->src[1].value);
   if (!log || (exponent != 5 && exponent != 8))
      return;

   struct vliw_cursor at = vliw_before(shader, instr);
   struct vliw_src x = log->src[0], square = vliw_alu(at, ALU_OP2_MUL_IEEE, x, x);
   struct vliw_src fourth = vliw_alu(at, ALU_OP2_MUL_IEEE, square, square);

   square.reg->def->exact = fourth.reg->def->exact = instr->exact;
   vliw_become(instr, ALU_OP2_MUL_IEEE, fourth, exponent == 5 ? x : fourth);
   instr->stable = false;
}

/* Takes the place of the operation on its first source, if that is `inner_op`. */
static void
absorb(struct vliw_instr *instr, unsigned inner_op, unsigned op)
{
   struct vliw_instr *inner = vliw_match(instr->src[0], inner_op);

   if (inner)
      vliw_become(instr, op, inner->src[0], instr->src[1]);
}

static bool
is_integral(struct vliw_src src)
{
   const struct vliw_instr *def = src.reg ? src.reg->def : NULL;

   return def && def->kind == VLIW_ALU && !def->omod &&
          (def->op == ALU_OP1_FLOOR || def->op == ALU_OP1_CEIL || def->op == ALU_OP1_TRUNC ||
           def->op == ALU_OP1_RNDNE || def->op == ALU_OP1_INT_TO_FLT ||
           def->op == ALU_OP1_UINT_TO_FLT);
}

static bool
is_select(const struct vliw_instr *instr)
{
   return instr->op == ALU_OP3_CNDE_INT;
}

/* An operation on a choice between uniforms is a choice between its results. */
static bool
push_into_select(struct vliw_shader *shader, struct vliw_instr *instr)
{
   struct vliw_src arms[2][3], test = {0};

   if (instr->exact && vliw_op_writes_float(instr->op))
      return false;

   for (unsigned i = 0; i < instr->num_srcs; i++) {
      struct vliw_src src = instr->src[i];
      const struct vliw_instr *def = src.reg ? src.reg->def : NULL;

      arms[0][i] = arms[1][i] = src;
      if (vliw_is_uniform(src))
         continue;
      if (!vliw_is_plain(def, ALU_OP3_CNDE_INT) || !vliw_is_uniform(def->src[1]) ||
          !vliw_is_uniform(def->src[2]) || (test.kind && !vliw_same_src(test, def->src[0])))
         return false;
      /* It would ask more of the constant ports, and save nothing. */
      if (src.reg->uses > 1 && (vliw_op_units(shader->chip, instr->op) & AF_V))
         return false;

      test = def->src[0];
      arms[0][i] = vliw_modified(def->src[1], src);
      arms[1][i] = vliw_modified(def->src[2], src);
   }

   struct vliw_src no = vliw_fold_op(shader, instr->op, arms[0], false);
   if (!test.kind || !no.kind)
      return false;
   vliw_become(instr, ALU_OP3_CNDE_INT, test, no, vliw_fold_op(shader, instr->op, arms[1], false));
   return true;
}

static void
simplify_select(struct vliw_instr *instr)
{
   struct vliw_src test = instr->src[0];

   for (unsigned arm = 1; arm <= 2; arm++) {
      struct vliw_instr *inner = vliw_match(instr->src[arm], ALU_OP3_CNDE_INT);

      if (inner && vliw_same_src(inner->src[0], test))
         vliw_replace_src(&instr->src[arm], inner->src[arm]);
   }

   struct vliw_src no = instr->src[1], yes = instr->src[2];
   if (test.kind == VLIW_SRC_IMMEDIATE || vliw_same_src(no, yes))
      vliw_become(instr, ALU_OP1_MOV, test.value ? yes : no);
   else if (test.reg && test.reg->boolean && vliw_is_immediate(no, 0) &&
            vliw_is_immediate(yes, ~0u))
      vliw_become(instr, ALU_OP1_MOV, test);
}

static void
simplify(struct vliw_shader *shader, struct vliw_instr *instr)
{
   const struct vliw_chip *chip = shader->chip;

   switch (instr->op) {
   case ALU_OP2_ADD:
      simplify_add(instr);
      break;
   case ALU_OP2_MUL:
   case ALU_OP2_MUL_IEEE:
      simplify_multiply(instr);
      break;
   case ALU_OP2_MIN_DX10:
      simplify_min(instr);
      break;
   case ALU_OP2_MAX_DX10:
      if (vliw_is_immediate(instr->src[1], 0) && is_fraction(instr->src[0], RANGE_LEVELS))
         vliw_become(instr, ALU_OP1_MOV, instr->src[0]);
      break;
   case ALU_OP1_EXP_IEEE:
      simplify_power(shader, instr);
      break;
   case ALU_OP1_RECIP_IEEE:
      absorb(instr, ALU_OP1_SQRT_IEEE, ALU_OP1_RECIPSQRT_IEEE);
      break;
   case ALU_OP2_SETE_DX10:
   case ALU_OP2_SETNE_DX10:
      if (vliw_is_immediate(instr->src[1], 0))
         absorb(instr, ALU_OP1_SQRT_IEEE, instr->op);
      break;
   case ALU_OP1_FLOOR:
   case ALU_OP1_CEIL:
   case ALU_OP1_TRUNC:
   case ALU_OP1_RNDNE:
      if (is_integral(instr->src[0]))
         vliw_become(instr, ALU_OP1_MOV, instr->src[0]);
      break;
   case ALU_OP1_FLT_TO_INT:
      if (chip->level >= EVERGREEN)
         absorb(instr, ALU_OP1_FLOOR, ALU_OP1_FLT_TO_INT_FLOOR);
      FALLTHROUGH;
   case ALU_OP1_FLT_TO_UINT:
      if (instr->op != ALU_OP1_FLT_TO_INT_FLOOR)
         absorb(instr, chip->conversions_round ? ALU_OP1_RNDNE : ALU_OP1_TRUNC, instr->op);
      break;
   case ALU_OP3_CNDE_INT:
      simplify_select(instr);
      FALLTHROUGH;
   default:
      vliw_simplify_integer(chip, instr);
      break;
   }
}

static struct vliw_src
fold_dot(struct vliw_shader *shader, const struct vliw_instr *dot)
{
   struct vliw_src sum = {0};

   vliw_foreach_src (src, dot) {
      if (!vliw_is_uniform(*src))
         return sum;
   }
   for (unsigned i = 0; i < dot->num_srcs; i += 2) {
      struct vliw_src product = vliw_fold(shader, dot->op, dot->src[i], dot->src[i + 1]);

      sum = i ? vliw_fold(shader, ALU_OP2_ADD, sum, product) : product;
   }
   return sum;
}

static bool
fold(struct vliw_shader *shader, struct vliw_instr *instr)
{
   struct vliw_src result = {0};

   if (instr->kind == VLIW_DOT)
      result = fold_dot(shader, instr);
   else if (instr->dst[0] && !(is_select(instr) && instr->exact))
      result = vliw_fold_op(shader, instr->op, instr->src, instr->clamp);

   if (result.kind) {
      vliw_become(instr, ALU_OP1_MOV, result);
      instr->clamp = false;
   }
   return result.kind;
}

static bool
commutes(unsigned op)
{
   return (vliw_op_flags(op) & AF_M_COMM) || op == ALU_OP2_SETE_INT || op == ALU_OP2_SETNE_INT ||
          op == ALU_OP2_SETE_DX10 || op == ALU_OP2_SETNE_DX10;
}

static void
visit_arithmetic(struct vliw_shader *shader, struct vliw_instr *instr)
{
   if (fold(shader, instr) || instr->kind != VLIW_ALU || instr->clamp)
      return;

   if (commutes(instr->op) && vliw_is_uniform(instr->src[0]) && !vliw_is_uniform(instr->src[1]))
      vliw_become(instr, instr->op, instr->src[1], instr->src[0], instr->src[2]);
   if (instr->dst[0])
      push_into_select(shader, instr);
   simplify(shader, instr);
}

/* A phi of a single value is that value. */
static void
visit_phi(struct vliw_instr *phi, struct list_head *after_phis)
{
   struct vliw_src only = phi->src[0];
   uint32_t bits = 0;

   vliw_foreach_src (src, phi) {
      only = vliw_same_src(only, *src) ? only : (struct vliw_src){0};
      bits |= vliw_possible_bits(*src);
   }
   phi->dst[0]->known_zeros = ~bits;

   if (only.kind && only.reg != phi->dst[0]) {
      vliw_become(phi, ALU_OP1_MOV, only);
      list_del(&phi->link);
      list_addtail(&phi->link, after_phis);
   }
}

void
vliw_opt_algebra(struct vliw_shader *shader)
{
   vliw_foreach_block (block, shader) {
      struct list_head moves;

      list_inithead(&moves);
      vliw_foreach_instr_safe (phi, block) {
         if (phi->kind != VLIW_PHI || block->loop_end)
            break;
         vliw_propagate_moves(phi);
         visit_phi(phi, &moves);
      }
      list_splicetail(&moves, vliw_after_phis(shader, block).before);

      vliw_foreach_instr (instr, block) {
         if (instr->kind == VLIW_PHI)
            continue;
         vliw_propagate_moves(instr);
         if (instr->kind <= VLIW_DOT)
            visit_arithmetic(shader, instr);
      }
   }
}
