/* SPDX-License-Identifier: MIT */

/* Each operator's GLSL, guarded against undefined cases, and its meaning. */

#include "hunt.h"

#include <math.h>

#include "util/macros.h"

const struct operator_form operator_forms[] = {
   {OP_CLAMP, "clamp($0, -64.0, 64.0)", "ff"},
   {OP_WRAP, "mod($0, 32.0)", "ff"},
   {OP_FLOOR, "floor($0)", "ff"},
   {OP_CEIL, "ceil($0)", "ff"},
   {OP_TRUNC, "trunc($0)", "ff"},
   {OP_ROUND, "roundEven($0)", "ff"},
   {OP_FRACT, "fract($0)", "ff"},
   {OP_HALVE, "($0 / 2.0)", "ff"},
   {OP_SATURATE, "clamp($0, 0.0, 1.0)", "ff"},
   {OP_NEG, "(- $0)", "ff"},
   {OP_ABS, "abs($0)", "ff"},
   {OP_SIGN, "sign($0)", "ff"},
   {OP_ADD, "($0 + $1)", "fff"},
   {OP_ADD, "($1 + $0)", "fff"},
   {OP_SUB, "($0 - $1)", "fff"},
   {OP_MUL, "($0 * $1)", "fff"},
   {OP_MUL, "($1 * $0)", "fff"},
   {OP_MIN, "min($0, $1)", "fff"},
   {OP_MAX, "max($0, $1)", "fff"},
   {OP_STEP, "step($0, $1)", "fff"},
   {OP_DOT, "dot($0, $1)", "fff", REDUCES},
   {OP_MIX, "mix($0, $1, clamp($2, 0.0, 1.0))", "ffff"},
   {OP_MIX_BOOL, "mix($0, $1, $2)", "fffb"},
   {OP_CHOOSE, "($0 ? $1 : $2)", "fbff", SCALAR_FIRST},
   {OP_CONVERT, "$t($0)", "fb"},
   {OP_CONVERT, "$t($0 & 63u)", "fu"},
   {OP_CONVERT, "$t($0 >> 26)", "fi"},
   {OP_SUB, "$t($d($0) - $d($1))", "fff", ANY_WIDTH, NEEDS_DOUBLES},
   {OP_MUL, "$t($d($0) * $d($1))", "fff", ANY_WIDTH, NEEDS_DOUBLES},
   {OP_MIN, "$t(min($d($0), $d($1)))", "fff", ANY_WIDTH, NEEDS_DOUBLES},
   {OP_FLOOR, "$t(floor($d($0)))", "ff", ANY_WIDTH, NEEDS_DOUBLES},
   {OP_ABS, "$t(abs(- $d($0)))", "ff", ANY_WIDTH, NEEDS_DOUBLES},
   {OP_CHOOSE, "$t($0 ? $d($1) : $d($2))", "fbff", SCALAR_FIRST, NEEDS_DOUBLES},

   {OP_ADD, "($0 + $1)", "uuu"},
   {OP_SUB, "($0 - $1)", "uuu"},
   {OP_MUL, "($0 * $1)", "uuu"},
   {OP_MIN, "min($0, $1)", "uuu"},
   {OP_MAX, "max($0, $1)", "uuu"},
   {OP_AND, "($0 & $1)", "uuu"},
   {OP_OR, "($0 | $1)", "uuu"},
   {OP_XOR, "($0 ^ $1)", "uuu"},
   {OP_NOT, "(~$0)", "uu"},
   {OP_SHL, "($0 << ($1 & 31u))", "uuu"},
   {OP_SHR, "($0 >> ($1 & 31u))", "uuu"},
   {OP_DIV, "($0 / max($1, 1u))", "uuu", SCALARS},
   {OP_DIV_SMALL, "($0 / (($1 & 63u) + 1u))", "uuu", SCALARS},
   {OP_MOD, "($0 % max($1, 1u))", "uuu", SCALARS},
   {OP_CHOOSE, "($0 ? $1 : $2)", "ubuu", SCALAR_FIRST},
   {OP_CONVERT, "$t($0)", "ui"},
   {OP_CONVERT, "$t($0)", "ub"},
   {OP_CONVERT, "$t(abs($0))", "uf"},
   {OP_EXTRACT, "extract($0, $1, $2)", "uuuu", SCALARS, NEEDS_400},
   {OP_INSERT, "insert($0, $1, $2)", "uuuu", SCALARS, NEEDS_400},
   {OP_REVERSE, "bitfieldReverse($0)", "uu", ANY_WIDTH, NEEDS_400},

   {OP_ADD, "($0 + $1)", "iii"},
   {OP_SUB, "($0 - $1)", "iii"},
   {OP_MUL, "($0 * $1)", "iii"},
   {OP_MIN, "min($0, $1)", "iii"},
   {OP_MAX, "max($0, $1)", "iii"},
   {OP_AND, "($0 & $1)", "iii"},
   {OP_NEG, "(- $0)", "ii"},
   {OP_ABS, "abs($0 >> 1)", "ii"},
   {OP_SIGN, "sign($0)", "ii"},
   {OP_SHR, "($0 >> ($1 & 31u))", "iiu"},
   {OP_DIV, "(($0 >> 1) / ($1 | 1))", "iii", SCALARS},
   {OP_DIV_SMALL, "($0 / (($1 & 63) + 1))", "iii", SCALARS},
   {OP_MOD, "(($0 & 0x7fffffff) % max($1, 1))", "iii", SCALARS},
   {OP_CHOOSE, "($0 ? $1 : $2)", "ibii", SCALAR_FIRST},
   {OP_CONVERT, "$t($0)", "iu"},
   {OP_CONVERT, "$t($0)", "ib"},
   {OP_CONVERT, "$t($0)", "if"},
   {OP_MAX, "$t(max($d($0), $d($1)))", "iii", ANY_WIDTH, NEEDS_DOUBLES},
   {OP_EXTRACT, "extract($0, $1, $2)", "iiuu", SCALARS, NEEDS_400},
   {OP_COUNT, "bitCount($0)", "iu", ANY_WIDTH, NEEDS_400},
   {OP_LSB, "findLSB($0)", "iu", ANY_WIDTH, NEEDS_400},
   {OP_MSB, "findMSB($0)", "iu", ANY_WIDTH, NEEDS_400},
   {OP_MSB, "findMSB($0)", "ii", ANY_WIDTH, NEEDS_400},

   {OP_LESS, "($0 < $1)", "bff", SCALARS},
   {OP_LESS, "($1 > $0)", "bii", SCALARS},
   {OP_LESS, "($0 < $1)", "buu", SCALARS},
   {OP_AT_LEAST, "($0 >= $1)", "bff", SCALARS},
   {OP_AT_LEAST, "($1 <= $0)", "bii", SCALARS},
   {OP_AT_LEAST, "($0 >= $1)", "buu", SCALARS},
   {OP_EQUAL, "($0 == $1)", "bff", SCALARS},
   {OP_DIFFERENT, "($0 != $1)", "bii", SCALARS},
   {OP_EQUAL, "($0 == $1)", "bbb", SCALARS},
   {OP_AND, "($0 && $1)", "bbb", SCALARS},
   {OP_OR, "($0 || $1)", "bbb", SCALARS},
   {OP_XOR, "($0 ^^ $1)", "bbb", SCALARS},
   {OP_NOT, "(!$0)", "bb", SCALARS},
   {OP_NOT, "not($0)", "bb", VECTORS},
   {OP_LESS, "lessThan($0, $1)", "bff", VECTORS},
   {OP_LESS, "greaterThan($1, $0)", "buu", VECTORS},
   {OP_AT_LEAST, "greaterThanEqual($0, $1)", "bii", VECTORS},
   {OP_EQUAL, "equal($0, $1)", "bbb", VECTORS},
   {OP_DIFFERENT, "notEqual($0, $1)", "bff", VECTORS},
   {OP_ALL_EQUAL, "($0 == $1)", "bbb", REDUCES},
   {OP_ALL_EQUAL, "(!($0 != $1))", "bff", REDUCES},
   {OP_LESS, "($d($0) < $d($1))", "buu", SCALARS, NEEDS_DOUBLES},
   {OP_ANY, "any($0)", "bb", REDUCES},
   {OP_ALL, "all($0)", "bb", REDUCES},
   {OP_CHOOSE, "($0 ? $1 : $2)", "bbbb", SCALAR_FIRST},
   {OP_CONVERT, "$t($0)", "bf"},
   {OP_HAS_BIT, "$t($0 & 16u)", "bu"},
};

const unsigned num_operator_forms = ARRAY_SIZE(operator_forms);

/* Exact for every base. */
static double
as_number(enum base base, union scalar x)
{
   if (base == FLOAT)
      return x.f;
   return base == INT ? (double)x.i : (double)x.u;
}

static double
sign(double x)
{
   return (x > 0) - (x < 0);
}

static double
saturate(double x)
{
   return fmin(fmax(x, 0), 1);
}

static double
float_operation(enum operation operation, double x, double y, double z)
{
   switch (operation) {
   case OP_ADD:
      return x + y;
   case OP_SUB:
      return x - y;
   case OP_MUL:
      return x * y;
   case OP_NEG:
      return -x;
   case OP_MIN:
      return fmin(x, y);
   case OP_MAX:
      return fmax(x, y);
   case OP_ABS:
      return fabs(x);
   case OP_SIGN:
      return sign(x);
   case OP_FLOOR:
      return floor(x);
   case OP_CEIL:
      return ceil(x);
   case OP_TRUNC:
      return trunc(x);
   case OP_ROUND:
      return nearbyint(x);
   case OP_FRACT:
      return x - floor(x);
   case OP_HALVE:
      return x / 2;
   case OP_SATURATE:
      return saturate(x);
   case OP_CLAMP:
      return fmin(fmax(x, -64), 64);
   case OP_WRAP:
      return x - 32 * floor(x / 32);
   case OP_STEP:
      return y >= x;
   case OP_MIX:
      return x + (y - x) * saturate(z);
   default:
      return z ? y : x;
   }
}

static uint32_t
bit_operation(enum operation operation, bool is_signed, uint32_t x, uint32_t y, uint32_t z)
{
   const unsigned offset = (operation == OP_INSERT ? z >> 8 : y) % 32;
   const unsigned width = z % (33 - offset);
   uint32_t result = operation == OP_LSB || operation == OP_MSB ? ~0u : 0;

   for (unsigned i = 0; i < 32; i++) {
      const uint32_t bit = x >> i & 1;

      if (operation == OP_REVERSE)
         result |= bit << (31 - i);
      else if (operation == OP_COUNT)
         result += bit;
      else if (operation == OP_LSB)
         result = bit && result == ~0u ? i : result;
      else if (operation == OP_MSB)
         result = bit != (is_signed && x >> 31) ? i : result;
      else if (operation == OP_INSERT)
         result |= (i - offset < width ? y >> (i - offset) & 1 : bit) << i;
      else if (width && (i < width || is_signed))
         result |= (x >> (offset + MIN2(i, width - 1)) & 1) << i;
   }
   return result;
}

/* In 64 bits, where signed and unsigned operands alike have their own value. */
static uint32_t
integer_operation(enum operation operation, bool is_signed, int64_t x, int64_t y, int64_t z)
{
   switch (operation) {
   case OP_ADD:
      return x + y;
   case OP_SUB:
      return x - y;
   case OP_MUL:
      return (uint32_t)x * (uint32_t)y;
   case OP_NEG:
      return -x;
   case OP_MIN:
      return MIN2(x, y);
   case OP_MAX:
      return MAX2(x, y);
   case OP_ABS:
      return x < 0 ? -(x >> 1) : x >> 1;
   case OP_SIGN:
      return (int)sign(x);
   case OP_AND:
      return x & y;
   case OP_OR:
      return x | y;
   case OP_XOR:
      return x ^ y;
   case OP_NOT:
      return ~x;
   case OP_SHL:
      return (uint32_t)x << (y & 31);
   case OP_SHR:
      return x >> (y & 31);
   case OP_DIV:
      return is_signed ? (x >> 1) / (y | 1) : x / MAX2(y, 1);
   case OP_DIV_SMALL:
      return x / ((y & 63) + 1);
   case OP_MOD:
      return (is_signed ? x & INT32_MAX : x) % MAX2(y, 1);
   default:
      return bit_operation(operation, is_signed, x, y, z);
   }
}

static bool
bool_operation(enum operation operation, double x, double y)
{
   switch (operation) {
   case OP_LESS:
      return x < y;
   case OP_AT_LEAST:
      return x >= y;
   case OP_EQUAL:
      return x == y;
   case OP_AND:
      return x && y;
   case OP_OR:
      return x || y;
   case OP_NOT:
      return !x;
   case OP_HAS_BIT:
      return (uint32_t)x & 16;
   default:
      return x != y;
   }
}

static union scalar
convert(enum base to, enum base from, union scalar x)
{
   if (to == BOOL)
      return (union scalar){.u = x.f != 0};
   if (to == FLOAT)
      return (union scalar){.f = from == INT ? x.i >> 26 : (int)(x.u & 63)};
   if (from == FLOAT)
      return (union scalar){.i = (int)(to == UINT ? fabsf(x.f) : x.f)};
   return x;
}

static union scalar
apply_to_component(const struct node *node, const struct value operands[3], unsigned c)
{
   const enum operation operation = node->form->operation;
   double x[3] = {0};

   assert(node->child[0]);
   for (unsigned i = 0; i < 3 && node->child[i]; i++)
      x[i] = as_number(node->child[i]->base, operands[i].c[c]);

   if (operation == OP_CHOOSE)
      return operands[operands[0].c[0].u ? 1 : 2].c[c];
   if (operation == OP_CONVERT)
      return convert(node->base, node->child[0]->base, operands[0].c[c]);
   if (node->base == FLOAT)
      return (union scalar){.f = float_operation(operation, x[0], x[1], x[2])};
   if (node->base == BOOL)
      return (union scalar){.u = bool_operation(operation, x[0], x[1])};
   return (union scalar){.u = integer_operation(operation, node->child[0]->base == INT,
                                                (int64_t)x[0], (int64_t)x[1], (int64_t)x[2])};
}

static union scalar
reduce(const struct node *node, const struct value operands[3])
{
   const enum operation operation = node->form->operation;
   const struct node *first = node->child[0];
   double sum = 0;

   for (unsigned c = 0; c < first->width; c++) {
      const double x = as_number(first->base, operands[0].c[c]);
      const double y = as_number(first->base, operands[1].c[c]);

      sum += operation == OP_DOT ? x * y : operation == OP_ALL_EQUAL ? x == y : x;
   }
   if (operation == OP_DOT)
      return (union scalar){.f = sum};
   return (union scalar){.u = operation == OP_ANY ? sum > 0 : sum == first->width};
}

struct value
apply_operator(const struct node *node, const struct value operands[3])
{
   struct value result = {0};

   for (unsigned c = 0; c < node->width; c++)
      result.c[c] = node->form->shape == REDUCES ? reduce(node, operands)
                                                 : apply_to_component(node, operands, c);
   return result;
}
