/* SPDX-License-Identifier: MIT */

/* Rewrites that only make sense for this instruction set, and the propagation
 * of the moves they leave. One walk in program order: an instruction's sources
 * are in their final form when it is visited.
 *
 * Nothing here assumes that a value is finite. An exact instruction only gets
 * rewrites that keep its bits, or that do not depend on the code around it.
 */

#include "util/u_math.h"

#include "vliw_passes.h"

static void
propagate(struct vliw_src *src)
{
   const struct vliw_instr *def = src->reg->def;

   if (vliw_is_plain(def, ALU_OP1_MOV) && def->src[0].kind != VLIW_SRC_SPECIAL)
      vliw_replace_src(src, vliw_modified(def->src[0], *src));
}

/* The definition of a source, if that is `op` and unmodified. */
static struct vliw_instr *
match(struct vliw_src src, unsigned op)
{
   struct vliw_instr *def = vliw_def(src);

   return vliw_is_plain(def, op) ? def : NULL;
}

/* The same, where its second source is an immediate. */
static struct vliw_instr *
match_immediate(struct vliw_src src, unsigned op)
{
   struct vliw_instr *def = match(src, op);

   return def && def->src[1].kind == VLIW_SRC_IMMEDIATE ? def : NULL;
}

static bool
has_one_use(const struct vliw_instr *instr)
{
   return instr && instr->dst[0]->uses == 1;
}

static bool
is_multiply(const struct vliw_instr *instr)
{
   return vliw_is_plain(instr, ALU_OP2_MUL_IEEE) || vliw_is_plain(instr, ALU_OP2_MUL);
}

static void
simplify_multiply(struct vliw_instr *instr)
{
   struct vliw_src a = instr->src[0], b = instr->src[1];

   if (b.kind != VLIW_SRC_IMMEDIATE)
      return;

   struct vliw_instr *inner = a.reg && !a.abs ? a.reg->def : NULL;
   if (!instr->exact && vliw_is_plain(inner, instr->op) && !inner->exact &&
       inner->src[1].kind == VLIW_SRC_IMMEDIATE) {
      float factor = uif(b.value) * uif(inner->src[1].value);

      if (isnormal(factor)) {
         a = vliw_modified(inner->src[0], a);
         b = vliw_immediate(fui(factor));
         vliw_become(instr, instr->op, a, b);
      }
   }

   if ((b.value & ~VLIW_FLOAT_SIGN) == VLIW_FLOAT_ONE)
      vliw_become(instr, ALU_OP1_MOV, b.value & VLIW_FLOAT_SIGN ? vliw_neg(a) : a);
}

/* min(max(x, 0), 1). The other way round is not a clamp for a NaN. */
static void
simplify_min(struct vliw_instr *instr)
{
   struct vliw_instr *inner = match(instr->src[0], ALU_OP2_MAX_DX10);

   if (inner && vliw_is_immediate(instr->src[1], VLIW_FLOAT_ONE) &&
       vliw_is_immediate(inner->src[1], 0)) {
      vliw_become(instr, ALU_OP1_MOV, inner->src[0]);
      instr->clamp = true;
   }
}

/* exp2(log2(x) * n) for a small n, where pow() is defined. */
static void
simplify_power(struct vliw_shader *shader, struct vliw_instr *instr)
{
   struct vliw_instr *product = vliw_def(instr->src[0]);

   if (!is_multiply(product) || product->src[1].kind != VLIW_SRC_IMMEDIATE)
      return;

   struct vliw_instr *log = match(product->src[0], ALU_OP1_LOG_IEEE);
   float exponent = uif(product->src[1].value);
   if (!log)
      return;

   struct vliw_cursor at = vliw_before(shader, instr);
   struct vliw_src x = log->src[0];
   if (exponent == 0.5f) {
      vliw_become(instr, ALU_OP1_SQRT_IEEE, x);
   } else if (exponent == 2) {
      vliw_become(instr, ALU_OP2_MUL_IEEE, x, x);
   } else if (exponent == 3 || exponent == 4 || exponent == 5 || exponent == 8) {
      struct vliw_src square = vliw_alu(at, ALU_OP2_MUL_IEEE, x, x);
      struct vliw_src high = exponent < 5 ? square : vliw_alu(at, ALU_OP2_MUL_IEEE, square, square);

      vliw_become(instr, ALU_OP2_MUL_IEEE, high, exponent == 3 || exponent == 5 ? x : high);
   }
}

static void
simplify_reciprocal(struct vliw_instr *instr)
{
   struct vliw_instr *root = match(instr->src[0], ALU_OP1_SQRT_IEEE);

   if (root)
      vliw_become(instr, ALU_OP1_RECIPSQRT_IEEE, root->src[0]);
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

/* The hardware looks at five bits of a shift count. */
static void
simplify_shift(struct vliw_instr *instr)
{
   struct vliw_instr *masked = match_immediate(instr->src[1], ALU_OP2_AND_INT);

   if (masked && (masked->src[1].value & 31) == 31)
      vliw_become(instr, instr->op, instr->src[0], masked->src[0]);
}

static void
simplify_and(const struct vliw_chip *chip, struct vliw_instr *instr, uint32_t mask)
{
   struct vliw_instr *inner = match_immediate(instr->src[0], ALU_OP2_AND_INT);
   if (inner) {
      mask &= inner->src[1].value;
      vliw_become(instr, ALU_OP2_AND_INT, inner->src[0], vliw_immediate(mask));
   }

   struct vliw_instr *shift = match_immediate(instr->src[0], ALU_OP2_LSHR_INT);
   if (!shift)
      shift = match_immediate(instr->src[0], ALU_OP2_ASHR_INT);

   if (shift && chip->level >= EVERGREEN && util_is_power_of_two_nonzero(mask + 1) &&
       shift->src[1].value + util_bitcount(mask) <= 32) {
      vliw_become(instr, ALU_OP3_BFE_UINT, shift->src[0], shift->src[1],
                  vliw_immediate(util_bitcount(mask)));
   }
}

static void
simplify_with_integer(const struct vliw_chip *chip, struct vliw_instr *instr, uint32_t value)
{
   struct vliw_src a = instr->src[0];
   struct vliw_instr *inner;

   switch (instr->op) {
   case ALU_OP2_MULLO_INT:
   case ALU_OP2_MULLO_UINT:
      if (util_is_power_of_two_nonzero(value))
         vliw_become(instr, ALU_OP2_LSHL_INT, a, vliw_immediate(util_logbase2(value)));
      break;
   case ALU_OP2_SUB_INT:
      value = -value;
      vliw_become(instr, ALU_OP2_ADD_INT, a, vliw_immediate(value));
      FALLTHROUGH;
   case ALU_OP2_ADD_INT:
      inner = match_immediate(a, ALU_OP2_ADD_INT);
      if (has_one_use(inner))
         vliw_become(instr, instr->op, inner->src[0], vliw_immediate(inner->src[1].value + value));
      break;
   case ALU_OP2_XOR_INT:
      if (value == ~0u)
         vliw_become(instr, ALU_OP1_NOT_INT, a);
      break;
   case ALU_OP2_AND_INT:
      simplify_and(chip, instr, value);
      break;
   case ALU_OP2_MIN_UINT:
      if (a.kind == VLIW_SRC_IMMEDIATE)
         vliw_become(instr, ALU_OP1_MOV, vliw_immediate(MIN2(a.value, value)));
      break;
   default:
      break;
   }
}

/* a + (0 - b) */
static void
simplify_integer_add(struct vliw_instr *instr)
{
   for (unsigned i = 0; i < 2 && instr->op == ALU_OP2_ADD_INT; i++) {
      struct vliw_instr *negation = match(instr->src[i], ALU_OP2_SUB_INT);

      if (negation && vliw_is_immediate(negation->src[0], 0))
         vliw_become(instr, ALU_OP2_SUB_INT, instr->src[!i], negation->src[1]);
   }
}

static void
simplify(struct vliw_shader *shader, struct vliw_instr *instr)
{
   if ((vliw_op_flags(instr->op) & AF_M_COMM) && instr->src[0].kind == VLIW_SRC_IMMEDIATE &&
       instr->src[1].kind != VLIW_SRC_IMMEDIATE)
      vliw_become(instr, instr->op, instr->src[1], instr->src[0], instr->src[2]);

   switch (instr->op) {
   case ALU_OP2_MUL:
   case ALU_OP2_MUL_IEEE:
      simplify_multiply(instr);
      return;
   case ALU_OP2_MIN_DX10:
      simplify_min(instr);
      return;
   case ALU_OP1_EXP_IEEE:
      simplify_power(shader, instr);
      return;
   case ALU_OP1_RECIP_IEEE:
      simplify_reciprocal(instr);
      return;
   case ALU_OP1_FLOOR:
   case ALU_OP1_CEIL:
   case ALU_OP1_TRUNC:
   case ALU_OP1_RNDNE:
      if (is_integral(instr->src[0]))
         vliw_become(instr, ALU_OP1_MOV, instr->src[0]);
      return;
   case ALU_OP2_LSHL_INT:
   case ALU_OP2_LSHR_INT:
   case ALU_OP2_ASHR_INT:
      simplify_shift(instr);
      return;
   default:
      simplify_integer_add(instr);
      if (instr->num_srcs == 2 && instr->src[1].kind == VLIW_SRC_IMMEDIATE)
         simplify_with_integer(shader->chip, instr, instr->src[1].value);
      return;
   }
}

void
vliw_opt_algebra(struct vliw_shader *shader)
{
   vliw_foreach_block (block, shader) {
      vliw_foreach_instr (instr, block) {
         if (instr->kind == VLIW_PHI)
            continue;
         vliw_foreach_reg_src (src, instr)
            propagate(src);
         if (instr->kind == VLIW_ALU)
            simplify(shader, instr);
      }
   }
}
