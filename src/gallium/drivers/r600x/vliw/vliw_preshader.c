/* SPDX-License-Identifier: MIT */

/* The value of an ALU operation on the CPU, for preshaders and for folding constants. */

#include "vliw_preshader.h"

#include "util/rounding.h"
#include "util/u_math.h"

#include "vliw_isa.h"

static ALWAYS_INLINE float
legacy_product(float a, float b)
{
   return a == 0 || b == 0 ? 0 : a * b;
}

static ALWAYS_INLINE uint32_t
saturated_integer(float x, double lowest, double highest)
{
   return isnan(x) ? 0 : (uint32_t)(int64_t)CLAMP((double)x, lowest, highest);
}

static ALWAYS_INLINE uint32_t
signed_field(uint32_t word, unsigned offset, unsigned width)
{
   return width ? util_mask_sign_extend((int32_t)word >> offset, width) : 0;
}

/* Each is an expression in a, b and c, with the type of its result. */
/* clang-format off */
#define OPERATIONS(FLOAT, BITS)                                                  \
   FLOAT(OP2_ADD,            a.f + b.f)                                          \
   FLOAT(OP2_MUL_IEEE,       a.f * b.f)                                          \
   FLOAT(OP2_MUL,            legacy_product(a.f, b.f))                           \
   FLOAT(OP3_MULADD_IEEE,    a.f * b.f + c.f)                                    \
   FLOAT(OP3_MULADD,         legacy_product(a.f, b.f) + c.f)                     \
   FLOAT(OP3_FMA,            fmaf(a.f, b.f, c.f))                                \
   FLOAT(OP2_MAX_DX10,       a.f < b.f || isnan(a.f) ? b.f : a.f)                \
   FLOAT(OP2_MIN_DX10,       a.f >= b.f || isnan(a.f) ? b.f : a.f)               \
   FLOAT(OP1_FLOOR,          floorf(a.f))                                        \
   FLOAT(OP1_CEIL,           ceilf(a.f))                                         \
   FLOAT(OP1_TRUNC,          truncf(a.f))                                        \
   FLOAT(OP1_RNDNE,          _mesa_roundevenf(a.f))                              \
   FLOAT(OP1_FRACT,          MIN2(nextafterf(1, 0), a.f - floorf(a.f)))          \
   FLOAT(OP1_RECIP_IEEE,     1 / a.f)                                            \
   FLOAT(OP1_SQRT_IEEE,      sqrtf(a.f))                                         \
   FLOAT(OP1_RECIPSQRT_IEEE, 1 / sqrtf(a.f))                                     \
   FLOAT(OP1_EXP_IEEE,       exp2f(a.f))                                         \
   FLOAT(OP1_LOG_IEEE,       log2f(a.f))                                         \
   FLOAT(OP1_SIN,            sinf(a.f))                                          \
   FLOAT(OP1_COS,            cosf(a.f))                                          \
   FLOAT(OP1_INT_TO_FLT,     (float)a.i)                                         \
   FLOAT(OP1_UINT_TO_FLT,    (float)a.ui)                                        \
   BITS(OP1_FLT_TO_INT,      saturated_integer(a.f, INT32_MIN, INT32_MAX))       \
   BITS(OP1_FLT_TO_UINT,     saturated_integer(a.f, 0, UINT32_MAX))              \
   BITS(OP1_MOV,             a.ui)                                               \
   BITS(OP2_SETE_DX10,       -(a.f == b.f))                                      \
   BITS(OP2_SETNE_DX10,      -(a.f != b.f))                                      \
   BITS(OP2_SETGT_DX10,      -(a.f > b.f))                                       \
   BITS(OP2_SETGE_DX10,      -(a.f >= b.f))                                      \
   BITS(OP2_SETE_INT,        -(a.i == b.i))                                      \
   BITS(OP2_SETNE_INT,       -(a.i != b.i))                                      \
   BITS(OP2_SETGT_INT,       -(a.i > b.i))                                       \
   BITS(OP2_SETGE_INT,       -(a.i >= b.i))                                      \
   BITS(OP2_SETGT_UINT,      -(a.ui > b.ui))                                     \
   BITS(OP2_SETGE_UINT,      -(a.ui >= b.ui))                                    \
   BITS(OP3_CNDE_INT,        a.ui ? c.ui : b.ui)                                 \
   BITS(OP1_NOT_INT,         ~a.ui)                                              \
   BITS(OP2_AND_INT,         a.ui & b.ui)                                        \
   BITS(OP2_OR_INT,          a.ui | b.ui)                                        \
   BITS(OP2_XOR_INT,         a.ui ^ b.ui)                                        \
   BITS(OP2_ADD_INT,         a.ui + b.ui)                                        \
   BITS(OP2_SUB_INT,         a.ui - b.ui)                                        \
   BITS(OP2_MULLO_INT,       a.ui * b.ui)                                        \
   BITS(OP2_MULLO_UINT,      a.ui * b.ui)                                        \
   BITS(OP2_MULHI_UINT,      (uint64_t)a.ui * b.ui >> 32)                        \
   BITS(OP2_MULHI_INT,       (int64_t)a.i * b.i >> 32)                           \
   BITS(OP2_MAX_INT,         MAX2(a.i, b.i))                                     \
   BITS(OP2_MIN_INT,         MIN2(a.i, b.i))                                     \
   BITS(OP2_MAX_UINT,        MAX2(a.ui, b.ui))                                   \
   BITS(OP2_MIN_UINT,        MIN2(a.ui, b.ui))                                   \
   BITS(OP2_LSHL_INT,        a.ui << b.ui % 32)                                  \
   BITS(OP2_LSHR_INT,        a.ui >> b.ui % 32)                                  \
   BITS(OP2_ASHR_INT,        a.i >> b.ui % 32)                                   \
   BITS(OP3_BFE_UINT,        a.ui >> b.ui % 32 & BITFIELD_MASK(c.ui % 32))       \
   BITS(OP3_BFE_INT,         signed_field(a.ui, b.ui % 32, c.ui % 32))
/* clang-format on */

#define BITS_CASE(op, value)                                                                       \
   case ALU_##op:                                                                                  \
      *result = value;                                                                             \
      break;
#define FLOAT_CASE(op, value) BITS_CASE(op, fui(value))

/* Denormals must be flushed meanwhile. */
static ALWAYS_INLINE bool
evaluate(unsigned op, const uint32_t src[3], bool clamp, uint32_t *result)
{
   const union fi a = {.ui = src[0]}, b = {.ui = src[1]}, c = {.ui = src[2]};

   switch (op) {
      OPERATIONS(FLOAT_CASE, BITS_CASE)
   default:
      return false;
   }
   if (clamp)
      *result = fui(SATURATE(uif(*result)));
   return true;
}

bool
vliw_evaluate(unsigned op, const uint32_t src[3], bool clamp, uint32_t *result)
{
   unsigned state = util_fpstate_get();

   util_fpstate_set_denorms_to_zero(state);
   bool known = evaluate(op, src, clamp, result);
   util_fpstate_set(state);
   return known;
}

static void
run_steps(const struct vliw_preshader *preshader, uint32_t *block)
{
   unsigned state = util_fpstate_get();

   util_fpstate_set_denorms_to_zero(state);
   for (int n = 0; n < preshader->num_steps; n++) {
      const struct vliw_step_code *step = &preshader->steps[n];
      uint32_t src[3];

      if (step->op == ALU_OP0_NOP) {
         block[-1 - n] = step->bits;
         continue;
      }
      for (unsigned i = 0; i < 3; i++)
         src[i] = block[step->src[i]];
      for (unsigned i = 0; (step->abs | step->neg) && i < 3; i++)
         src[i] = (src[i] & ~((uint32_t)step->abs >> i << 31)) ^ (uint32_t)step->neg >> i << 31;
      evaluate(step->op, src, step->clamp, &block[-1 - n]);
   }
   util_fpstate_set(state);
}

void
vliw_preshader_run(const struct vliw_preshader *preshader, uint32_t *block, uint32_t *buffer)
{
   const vliw_place *outputs = vliw_preshader_outputs(preshader);
   const unsigned count = preshader->num_outputs;

   if (preshader->num_steps)
      run_steps(preshader, block);
   util_memcpy_cpu_to_le32(buffer, block, 16 * preshader->kept);
   buffer += 4 * preshader->kept;
   for (unsigned i = 0; i < count; i++)
      buffer[i] = util_cpu_to_le32(block[outputs[i]]);
}

static void
print_place(vliw_place place, FILE *out)
{
   if (place < 0)
      fprintf(out, "P%d", -1 - place);
   else
      fprintf(out, "U[%d].%c", place / 4, "xyzw"[place % 4]);
}

static void
print_step(const struct vliw_step_code *step, FILE *out)
{
   if (step->op == ALU_OP0_NOP) {
      fprintf(out, "%#x (%g)", step->bits, uif(step->bits));
      return;
   }

   fprintf(out, "%s%s", r600_isa_alu(step->op)->name, step->clamp ? "_sat" : "");
   for (unsigned i = 0; i < vliw_op_num_srcs(step->op); i++) {
      const char *bar = step->abs >> i & 1 ? "|" : "";

      fprintf(out, "%s%s%s", i ? ", " : " ", step->neg >> i & 1 ? "-" : "", bar);
      print_place(step->src[i], out);
      fputs(bar, out);
   }
}

void
vliw_preshader_print(const struct vliw_preshader *preshader, FILE *out)
{
   for (unsigned n = 0; n < preshader->num_steps; n++) {
      fprintf(out, "; P%u = ", n);
      print_step(&preshader->steps[n], out);
      fputc('\n', out);
   }
   if (preshader->kept)
      fprintf(out, "; C0[0..%u] = U[0..%u]\n", preshader->kept - 1, preshader->kept - 1);

   for (unsigned i = 0; i < preshader->num_outputs; i++) {
      if (i % 4)
         fputs(", ", out);
      else
         fprintf(out, "; C0[%u] = ", preshader->kept + i / 4);
      print_place(vliw_preshader_outputs(preshader)[i], out);
      if (i % 4 == 3 || i + 1 == preshader->num_outputs)
         fputc('\n', out);
   }
}
