/* SPDX-License-Identifier: MIT */

/* The integer half of vliw_opt_algebra(). It tracks the bits that each value
 * cannot have, which make masks idle and multiplies narrow.
 */

#include "vliw_match.h"

#define LOW_24 0xffffffu

static uint32_t
up_to(uint64_t most)
{
   return BITFIELD_MASK(util_last_bit(MIN2(most, UINT32_MAX)));
}

static uint32_t
result_bits(const struct vliw_instr *instr)
{
   const uint32_t a = vliw_possible_bits(instr->src[0]), b = vliw_possible_bits(instr->src[1]);
   const bool b_is_known = instr->src[1].kind == VLIW_SRC_IMMEDIATE;

   switch (instr->op) {
   case ALU_OP2_AND_INT:
      return a & b;
   case ALU_OP2_OR_INT:
   case ALU_OP2_XOR_INT:
   case ALU_OP2_MAX_UINT:
      return a | b;
   case ALU_OP2_MAX_INT:
      return (int32_t)(a & b) < 0 ? a | b : (a | b) & INT32_MAX;
   case ALU_OP2_MIN_INT:
      return (int32_t)(a | b) < 0 ? a | b : up_to(MIN2(a, b));
   case ALU_OP2_MIN_UINT:
      return up_to(MIN2(a, b));
   case ALU_OP2_ADD_INT:
      return up_to((uint64_t)a + b);
   case ALU_OP2_MULLO_INT:
   case ALU_OP2_MULLO_UINT:
   case ALU_OP2_MUL_UINT24:
      return up_to((uint64_t)a * b);
   case ALU_OP2_LSHL_INT:
      return b_is_known ? a << b % 32 : ~0u;
   case ALU_OP2_LSHR_INT:
      return b_is_known ? a >> b % 32 : up_to(a);
   case ALU_OP2_ASHR_INT:
      return b_is_known ? (uint32_t)((int32_t)a >> b % 32) : up_to(a);
   case ALU_OP3_BFE_UINT:
      return instr->src[2].kind == VLIW_SRC_IMMEDIATE ? BITFIELD_MASK(instr->src[2].value % 32)
                                                      : ~0u;
   case ALU_OP3_CNDE_INT:
      return b | vliw_possible_bits(instr->src[2]);
   default:
      return ~0u;
   }
}

static void
simplify_shift(const struct vliw_chip *chip, struct vliw_instr *instr)
{
   /* The hardware looks at five bits of a count. */
   struct vliw_instr *masked = vliw_match_immediate(instr->src[1], ALU_OP2_AND_INT);
   if (masked && (masked->src[1].value & 31) == 31)
      vliw_become(instr, instr->op, instr->src[0], masked->src[0]);

   struct vliw_instr *left = vliw_match_immediate(instr->src[0], ALU_OP2_LSHL_INT);
   if (left && instr->op != ALU_OP2_LSHL_INT && chip->level >= EVERGREEN &&
       instr->src[1].kind == VLIW_SRC_IMMEDIATE) {
      unsigned up = left->src[1].value % 32, down = instr->src[1].value % 32;

      if (down && down >= up) {
         vliw_become(instr, instr->op == ALU_OP2_LSHR_INT ? ALU_OP3_BFE_UINT : ALU_OP3_BFE_INT,
                     left->src[0], vliw_immediate(down - up), vliw_immediate(32 - down));
      }
   }
}

static void
simplify_and(const struct vliw_chip *chip, struct vliw_instr *instr, uint32_t mask)
{
   struct vliw_instr *inner = vliw_match_immediate(instr->src[0], ALU_OP2_AND_INT);
   if (inner) {
      mask &= inner->src[1].value;
      vliw_become(instr, ALU_OP2_AND_INT, inner->src[0], vliw_immediate(mask));
   }
   if (!(vliw_possible_bits(instr->src[0]) & ~mask)) {
      vliw_become(instr, ALU_OP1_MOV, instr->src[0]);
      return;
   }
   if (chip->level < EVERGREEN || !util_is_power_of_two_nonzero(mask + 1))
      return;

   struct vliw_instr *shift = vliw_match_immediate(instr->src[0], ALU_OP2_LSHR_INT);
   if (!shift)
      shift = vliw_match_immediate(instr->src[0], ALU_OP2_ASHR_INT);

   struct vliw_instr *field = vliw_match(instr->src[0], ALU_OP3_BFE_UINT);
   if (shift && (uint64_t)shift->src[1].value + util_bitcount(mask) <= 32)
      field = shift;
   else if (field && field->src[2].kind != VLIW_SRC_IMMEDIATE)
      field = NULL;

   if (field) {
      vliw_become(instr, ALU_OP3_BFE_UINT, field->src[0], field->src[1],
                  vliw_immediate(util_bitcount(mask)));
   }
}

static void
simplify_with_number(const struct vliw_chip *chip, struct vliw_instr *instr, uint32_t value)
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
      inner = vliw_match_immediate(a, ALU_OP2_ADD_INT);
      if (inner)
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
      if (vliw_possible_bits(a) <= value)
         vliw_become(instr, ALU_OP1_MOV, a);
      break;
   case ALU_OP2_SETE_INT:
   case ALU_OP2_SETNE_INT:
      /* A comparison with zero is free in a select. */
      if (value && vliw_possible_bits(a) == value && util_is_power_of_two_nonzero(value)) {
         vliw_become(instr, instr->op == ALU_OP2_SETE_INT ? ALU_OP2_SETNE_INT : ALU_OP2_SETE_INT, a,
                     vliw_immediate(0));
      }
      break;
   default:
      break;
   }
}

static void
simplify_add(struct vliw_instr *instr)
{
   for (unsigned i = 0; i < 2 && instr->op == ALU_OP2_ADD_INT; i++) {
      struct vliw_instr *negation = vliw_match(instr->src[i], ALU_OP2_SUB_INT);
      struct vliw_instr *product = vliw_match(instr->src[i], ALU_OP2_MUL_UINT24);

      if (negation && vliw_is_immediate(negation->src[0], 0))
         vliw_become(instr, ALU_OP2_SUB_INT, instr->src[!i], negation->src[1]);
      else if (vliw_has_one_use(product))
         vliw_become(instr, ALU_OP3_MULADD_UINT24, product->src[0], product->src[1],
                     instr->src[!i]);
   }
}

/* (x & bit) != 0 ? 1 : 0 */
static void
simplify_select(const struct vliw_chip *chip, struct vliw_instr *instr)
{
   struct vliw_instr *test = vliw_match(instr->src[0], ALU_OP2_SETNE_INT);

   if (!test || !vliw_is_immediate(test->src[1], 0) || !vliw_is_immediate(instr->src[1], 0) ||
       !vliw_is_immediate(instr->src[2], 1))
      return;

   struct vliw_instr *masked = vliw_match_immediate(test->src[0], ALU_OP2_AND_INT);
   if (vliw_possible_bits(test->src[0]) == 1) {
      vliw_become(instr, ALU_OP1_MOV, test->src[0]);
   } else if (masked && chip->level >= EVERGREEN &&
              util_is_power_of_two_nonzero(masked->src[1].value)) {
      vliw_become(instr, ALU_OP3_BFE_UINT, masked->src[0],
                  vliw_immediate(util_logbase2(masked->src[1].value)), vliw_immediate(1));
   }
}

void
vliw_simplify_integer(const struct vliw_chip *chip, struct vliw_instr *instr)
{
   if (!instr->dst[0])
      return;
   instr->dst[0]->known_zeros = ~result_bits(instr);

   if (instr->num_srcs == 2 && instr->src[1].kind == VLIW_SRC_IMMEDIATE)
      simplify_with_number(chip, instr, instr->src[1].value);

   switch (instr->op) {
   case ALU_OP2_LSHL_INT:
   case ALU_OP2_LSHR_INT:
   case ALU_OP2_ASHR_INT:
      simplify_shift(chip, instr);
      break;
   case ALU_OP2_ADD_INT:
      simplify_add(instr);
      break;
   case ALU_OP2_MULLO_INT:
   case ALU_OP2_MULLO_UINT:
      if (chip->level >= EVERGREEN &&
          (vliw_possible_bits(instr->src[0]) | vliw_possible_bits(instr->src[1])) <= LOW_24)
         instr->op = ALU_OP2_MUL_UINT24;
      break;
   case ALU_OP3_CNDE_INT:
      simplify_select(chip, instr);
      break;
   default:
      break;
   }
   if (instr->dst[0]->known_zeros == ~0u)
      vliw_become(instr, ALU_OP1_MOV, vliw_immediate(0));
}
