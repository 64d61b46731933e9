/* SPDX-License-Identifier: MIT */

/* Random GLSL programs whose results are known.
 *
 * A program maps an invocation's id to a hash of its variables. It has no
 * undefined behaviour, and its floats have so few significant bits that every
 * order of evaluation gives the same value. Nothing here comes from the compiler.
 */

#ifndef HUNT_H
#define HUNT_H

#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>

#define NUM_INVOCATIONS 32
#define NUM_UNIFORMS    8
#define MAX_LENGTH      48
#define NUM_CHILDREN    4

enum base {
   UINT,
   INT,
   FLOAT,
   BOOL,
   NUM_BASES
};

enum stage {
   FRAGMENT,       /* of one rectangle, so that the pixels of a quad diverge */
   POINT_FRAGMENT, /* of a point each, so that they have varyings of their own */
   VERTEX,
   GEOMETRY,
   TESS_CONTROL,
   TESS_EVALUATION,
   COMPUTE,
   NUM_STAGES
};

/* A float's magnitude is at most 2^whole, and it is a multiple of 2^-fraction. */
struct bound {
   uint8_t whole, fraction;
};

/* What every float variable and literal keeps to. */
#define VARIABLE_BOUND ((struct bound){6, 1})

union scalar {
   uint32_t u; /* also a bool, as 0 or 1 */
   int32_t i;
   float f;
};

struct value {
   union scalar c[4];
};

enum operation {
   OP_ADD,
   OP_SUB,
   OP_MUL,
   OP_NEG,
   OP_MIN,
   OP_MAX,
   OP_ABS,
   OP_SIGN,
   OP_CHOOSE,
   OP_MIX_BOOL,
   OP_AND,
   OP_OR,
   OP_XOR,
   OP_NOT,
   OP_SHL,
   OP_SHR,
   OP_DIV,
   OP_DIV_SMALL,
   OP_MOD,
   OP_CONVERT,
   OP_EXTRACT,
   OP_INSERT,
   OP_REVERSE,
   OP_COUNT,
   OP_LSB,
   OP_MSB,
   OP_FLOOR,
   OP_CEIL,
   OP_TRUNC,
   OP_ROUND,
   OP_FRACT,
   OP_HALVE,
   OP_SATURATE,
   OP_CLAMP,
   OP_WRAP,
   OP_STEP,
   OP_MIX,
   OP_DOT,
   OP_LESS,
   OP_AT_LEAST,
   OP_EQUAL,
   OP_DIFFERENT,
   OP_ALL_EQUAL,
   OP_ANY,
   OP_ALL,
   OP_HAS_BIT,
};

enum shape {
   ANY_WIDTH,
   SCALARS,
   VECTORS,
   REDUCES,      /* vectors to a scalar */
   SCALAR_FIRST, /* its first operand is a scalar */
};

struct operator_form {
   enum operation operation;
   /* $0 to $2 are the operands, $t is the result's type, and $d a double one as wide. */
   const char *glsl;
   /* A letter of "uifb" for the result, then one for each operand. */
   const char *types;
   enum shape shape;
   enum {
      ALWAYS,
      NEEDS_400,
      NEEDS_DOUBLES
   } availability;
};

extern const struct operator_form operator_forms[];
extern const unsigned num_operator_forms;

struct variable {
   enum base base;
   unsigned width;
   unsigned length; /* 0 unless it is an array */
   bool hashed;
   /* Its first value depends on this, and on the invocation's id unless it is `constant`. */
   uint32_t salt;
   bool constant;
   /* The stage before works out its first value. */
   bool fed;
   /* It lives in an output, which the next stage hashes, or in shared memory or a buffer. */
   bool exposed;
};

enum kind {
   /* Expressions */
   LITERAL,
   READ,      /* `variable`, indexed by child 0 if it is an array, through `swizzle` */
   COMPONENT, /* child 0, a vec4, indexed by child 1 */
   UNIFORM,   /* the uniform array of its base, indexed by child 0, through `swizzle` */
   TEXEL,     /* the texel that child 0 names, through `swizzle`; `variable` is how to read it */
   COUNTER,   /* of the loop at depth `variable` */
   CONSTRUCT, /* of one scalar child for each component */
   OPERATOR,

   /* Statements */
   ASSIGN,           /* as READ, from child 1 */
   ATOMIC_ADD,       /* as ASSIGN, but adds to one component of an integer in memory */
   ASSIGN_COMPONENT, /* the component of `variable` at child 0, from child 1 */
   IF,
   FOR,    /* child 1, child 0 % 6 times */
   DO,     /* child 1, while child 0 holds, at most four times */
   SWITCH, /* on child 0 % 4: case 0, case 2 and default, which fall through */
   BREAK,
   CONTINUE,
   RETURN,
   DISCARD,
   /* Between two barriers, `variable` takes the value of invocation id ^ literal. It stands
    * only at the top level, and a RETURN skips no further than to the next one.
    */
   EXCHANGE,
};

struct node {
   enum kind kind;
   enum base base;
   unsigned width;
   struct bound bound;
   const struct operator_form *form;
   unsigned variable;
   uint8_t swizzle[4];
   struct value literal;
   struct node *child[NUM_CHILDREN];
   /* The next statement. */
   struct node *next;
};

struct program {
   uint32_t seed;
   enum stage stage;
   unsigned version;
   bool exposes_in_buffer;
   struct variable *variables;
   unsigned num_variables;
   struct value uniforms[NUM_BASES][NUM_UNIFORMS];
   struct node *body;
};

static inline bool
is_statement(const struct node *node)
{
   return node->kind >= ASSIGN;
}

static inline bool
is_assignment(const struct node *node)
{
   return node->kind >= ASSIGN && node->kind <= ASSIGN_COMPONENT;
}

/* A ralloc context. `version` is 330 or 430. */
struct program *generate_program(uint32_t seed, unsigned version);

/* The value of an operator node, given those of its children. */
struct value apply_operator(const struct node *node, const struct value operands[3]);

/* An invocation that discards gets zero. */
void evaluate_program(const struct program *program, uint32_t hashes[NUM_INVOCATIONS]);

/* Writes statements as GLSL, up to the next EXCHANGE, which it returns. */
const struct node *write_statements(FILE *out, const struct program *program,
                                    const struct node *first);
void write_value(FILE *out, enum base base, unsigned width, const struct value *value);
extern const char *const type_names[NUM_BASES][5];

/* Writes a .shader_test. Returns false after printing why it could not. */
bool write_program(const struct program *program, const char *path);

/* Simplifies the program for as long as `fails` holds of it. */
void reduce_program(struct program *program, bool (*fails)(const struct program *, void *),
                    void *data);

#endif
