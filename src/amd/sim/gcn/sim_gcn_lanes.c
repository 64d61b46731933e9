/* SPDX-License-Identifier: MIT */

/* The vector ALU on 32 bits, where the simulator spends its time.
 *
 * Scalars and modified sources are first spread over temporaries, so that each operation is one
 * plain loop. It writes straight to its register when no lane within the width is off.
 */

#include "sim_gcn_wave.h"
#include "sim_lane_math.h"

#define BLOCK 8

union value {
   uint32_t u;
   int32_t i;
   float f;
};

static const uint32_t lane_bits[BLOCK] = {1, 2, 4, 8, 16, 32, 64, 128};

/* Orders floats as integers, with negative zero below zero. */
static ALWAYS_INLINE int32_t
rank(uint32_t value, int32_t of_nan)
{
   return is_nan(value) ? of_nan : (int32_t)(value ^ ((uint32_t)((int32_t)value >> 31) >> 1));
}

/* A number wins over NaN. */
static ALWAYS_INLINE uint32_t
minimum(uint32_t a, uint32_t b)
{
   return rank(a, INT32_MAX) < rank(b, INT32_MAX) ? a : b;
}

static ALWAYS_INLINE uint32_t
maximum(uint32_t a, uint32_t b)
{
   return rank(a, INT32_MIN) > rank(b, INT32_MIN) ? a : b;
}

/* With a NaN among them, the minimum. */
static ALWAYS_INLINE uint32_t
median(uint32_t a, uint32_t b, uint32_t c)
{
   const uint32_t low = minimum(a, b), least = minimum(low, c);
   const uint32_t middle = maximum(low, minimum(maximum(a, b), c));
   const uint32_t any_nan = all_if(is_nan(a)) | all_if(is_nan(b)) | all_if(is_nan(c));
   return (least & any_nan) | (middle & ~any_nan);
}

static ALWAYS_INLINE uint32_t
halves(uint32_t low, uint32_t high)
{
   return (low & 0xffff) | high << 16;
}

static ALWAYS_INLINE int32_t
to_norm(union value value, float low, float scale)
{
   return (int32_t)rintf(sim_clamp(is_nan(value.u) ? 0 : value.f, low, 1) * scale);
}

/* `normal` and `small` are the magnitude as a half, if it is within or below their normal range. */
static ALWAYS_INLINE uint32_t
choose_half(uint32_t value, int32_t normal, int32_t small)
{
   const int32_t magnitude = value & ~SIGN_BIT, infinity = 0x7f800000;
   const int32_t finite = magnitude < (int32_t)bits(0x1p-14f) ? small : normal;
   const int32_t special = magnitude == infinity ? 0x7c00 : 0x7e00;
   return (value & SIGN_BIT) >> 16 | (magnitude < infinity ? finite : special);
}

/* A float's bits less this have a half's exponent. */
#define HALF_REBIAS ((127 - 15) << 23)

static ALWAYS_INLINE uint32_t
to_half_rtz(union value value)
{
   const int32_t rebiased = (int32_t)(value.u & ~SIGN_BIT) - HALF_REBIAS;
   return choose_half(value.u, MIN2(rebiased >> 13, 0x7bff),
                      (int32_t)sim_clamp(fabsf(value.f) * 0x1p24f, 0, 1024));
}

static ALWAYS_INLINE uint32_t
to_half(union value value)
{
   const int32_t rebiased = (int32_t)(value.u & ~SIGN_BIT) - HALF_REBIAS;
   return choose_half(value.u, MIN2((rebiased + 0xfff + (rebiased >> 13 & 1)) >> 13, 0x7c00),
                      (int32_t)rintf(sim_clamp(fabsf(value.f) * 0x1p24f, 0, 1024)));
}

/* Sines are defined within 256 turns; sine() gives garbage for anything that this lets through. */
static ALWAYS_INLINE float
within_a_turn(float turns)
{
   return fabsf(turns) <= 256 ? turns - rintf(turns) : turns;
}

static ALWAYS_INLINE void
spread_mask(union sim_vec *dst, uint64_t lanes, unsigned width)
{
   for (size_t first = 0; first < width; first += BLOCK) {
      const uint32_t block = lanes >> first;
      uint32_t *out = &dst->u[first];
#pragma GCC unroll 1
      for (unsigned lane = 0; lane < BLOCK; lane++)
         out[lane] = all_if(block & lane_bits[lane]);
   }
}

/* Bit 0 of each lane. */
static ALWAYS_INLINE uint64_t
gather_mask(const union sim_vec *flags, unsigned width)
{
   uint64_t lanes = 0;
   for (size_t first = 0; first < width; first += 32) {
      const uint32_t *in = &flags->u[first];
      uint32_t half = 0;
#pragma GCC unroll 1
      for (unsigned lane = 0; lane < 32; lane++)
         half |= (in[lane] & 1) << lane;
      lanes |= (uint64_t)half << first;
   }
   return lanes;
}

SIM_VECTORISED void
gcn_follow_exec(struct gcn_wave *wave)
{
   wave->lanes = gcn_exec(wave);
   wave->width = sim_lane_count(wave->lanes);
   spread_mask(&wave->mask, wave->lanes, wave->width);
}

static ALWAYS_INLINE void
write_lanes(const struct gcn_wave *wave, union sim_vec *dst, const union sim_vec *src,
            unsigned width)
{
   sim_foreach_lane (lane, width)
      dst->u[lane] = (src->u[lane] & wave->mask.u[lane]) | (dst->u[lane] & ~wave->mask.u[lane]);
}

SIM_VECTORISED void
gcn_write_lanes(const struct gcn_wave *wave, union sim_vec *dst, const union sim_vec *src)
{
   write_lanes(wave, dst, src, wave->width);
}

SIM_VECTORISED void
gcn_fill_registers(union sim_vec *first, unsigned count, uint32_t value)
{
   for (unsigned i = 0; i < count; i++)
      sim_fill(&first[i], value, SIM_LANES);
}

static ALWAYS_INLINE const union sim_vec *
source(struct gcn_wave *wave, const struct gcn_instr *instr, unsigned index, union sim_vec *temp)
{
   const struct gcn_operand operand = instr->src[index];
   const unsigned width = wave->width;

   if (likely(gcn_is_vgpr(operand) && !((instr->alu.abs | instr->alu.neg) >> index & 1)))
      return gcn_vgpr(wave, operand);
   if (!operand.dwords)
      return &wave->mask;

   const uint32_t keep = ~((uint32_t)(instr->alu.abs >> index) << 31);
   const uint32_t flip = (uint32_t)(instr->alu.neg >> index) << 31;
   if (gcn_is_vgpr(operand)) {
      const union sim_vec *reg = gcn_vgpr(wave, operand);
      sim_foreach_lane (lane, width)
         temp->u[lane] = (reg->u[lane] & keep) ^ flip;
   } else if (operand.type == 'm') {
      spread_mask(temp, gcn_read(wave, instr, operand), width);
   } else {
      sim_fill(temp, ((uint32_t)gcn_read(wave, instr, operand) & keep) ^ flip, SIM_LANES);
   }
   return temp;
}

/* The multiplier works only where denormals are flushed and IEEE mode is off. */
static ALWAYS_INLINE void
modify_result(const struct gcn_wave *wave, const struct gcn_instr *instr, union sim_vec *result)
{
   static const float factors[] = {1, 2, 4, 0.5f};
   const unsigned width = wave->width;

   if (instr->alu.omod && !(wave->mode & (GCN_MODE_IEEE | GCN_MODE_DENORMAL_SINGLE))) {
      const float factor = factors[instr->alu.omod];
      sim_foreach_lane (lane, width)
         result->f[lane] *= factor;
   }
   if (instr->alu.clamp) {
      const bool keeps_nan = !(wave->mode & GCN_MODE_DX10_CLAMP);
      sim_foreach_lane (lane, width) {
         const uint32_t clamped = bits(sim_clamp(result->f[lane], 0, 1));
         result->u[lane] = (keeps_nan & is_nan(result->u[lane])) ? result->u[lane] : clamped;
      }
   }
}

#define EACH_LANE_OF(x, y, z, statement)                                                           \
   sim_foreach_lane (lane, width) {                                                                \
      UNUSED const union value a = {x->u[lane]}, b = {y->u[lane]}, c = {z->u[lane]};               \
      statement;                                                                                   \
   }

#define LANE_OP(name, encoding, opcode, kind, signature, value, flag)                              \
   case GCN_OP_##name:                                                                             \
      EACH_LANE_OF(x, y, z, result->u[lane] = (value))                                             \
      break;

SIM_VECTORISED void
gcn_run_lanes(struct gcn_wave *wave, const struct gcn_instr *instr)
{
   const unsigned width = wave->width;
   alignas(32) union sim_vec temp[4];
   const union sim_vec *x = source(wave, instr, 0, &temp[0]), *y = source(wave, instr, 1, &temp[1]),
                       *z = source(wave, instr, 2, &temp[2]);
   union sim_vec *dst = gcn_vgpr(wave, instr->dst[0]);
   union sim_vec *result = wave->lanes == low_bits(width) ? dst : &temp[3];

   switch (instr->op) {
      GCN_LANE_OPS(LANE_OP)
   default:
      unreachable("not an operation on lanes");
   }

   if (unlikely(instr->alu.omod | instr->alu.clamp) && instr->dst[0].type == 'f')
      modify_result(wave, instr, result);
   if (result != dst)
      write_lanes(wave, dst, result, width);
}

#define CARRY_OP(name, encoding, opcode, kind, signature, value, flag)                             \
   case GCN_OP_##name:                                                                             \
      EACH_LANE_OF(x, y, z, const uint32_t r = (value); sum.u[lane] = r; flags.u[lane] = (flag))   \
      break;

/* Bit 0 of an outcome says whether it passes. */
#define COMPARE(field, otherwise)                                                                  \
   EACH_LANE_OF(x, y, z,                                                                           \
                flags.u[lane] = a.field < b.field    ? less                                        \
                                : a.field == b.field ? equal                                       \
                                : a.field > b.field  ? greater                                     \
                                                     : (otherwise))

/* Comparisons and carries. Lanes that are off get a zero bit. */
SIM_VECTORISED void
gcn_run_mask(struct gcn_wave *wave, const struct gcn_instr *instr)
{
   const unsigned width = wave->width;
   alignas(32) union sim_vec temp[3], sum, flags;
   const union sim_vec *x = source(wave, instr, 0, &temp[0]), *y = source(wave, instr, 1, &temp[1]),
                       *z = source(wave, instr, 2, &temp[2]);
   const uint32_t less = instr->value, equal = less >> 1, greater = less >> 2;

   sim_fill(&flags, SIM_GARBAGE, SIM_LANES);
   if (instr->kind == GCN_KIND_COMPARE_FLOAT) {
      COMPARE(f, less >> 3)
   } else if (instr->kind == GCN_KIND_COMPARE_SIGNED) {
      COMPARE(i, greater)
   } else if (instr->kind == GCN_KIND_COMPARE_UNSIGNED) {
      COMPARE(u, greater)
   } else {
      switch (instr->op) {
         GCN_CARRY_OPS(CARRY_OP)
      default:
         unreachable("not an operation with a carry");
      }
      write_lanes(wave, gcn_vgpr(wave, instr->dst[0]), &sum, width);
   }
   gcn_write_masks(wave, instr, gather_mask(&flags, width) & wave->lanes);
}

static void
check_interpolation(struct gcn_wave *wave, const struct gcn_instr *instr)
{
   const struct sim_gcn_io *io = &wave->base.io;

   gcn_at(wave->dev, wave->program, instr);
   if (wave->program->stage != SIM_CORE_PS || instr->interp.attribute >= io->num_params) {
      sim_fatal(wave->dev, "interpolation", "it reads parameter %u, but the state sets up %u",
                instr->interp.attribute, wave->program->stage == SIM_CORE_PS ? io->num_params : 0);
   }
   sim_violation(wave->dev, "m0", "M0 is 0x%x, and not the wave's primitive mask, 0x%x",
                 wave->s[GCN_M0], io->prim_mask);
}

SIM_VECTORISED void
gcn_run_interpolation(struct gcn_wave *wave, const struct gcn_instr *instr)
{
   const struct sim_gcn_io *io = &wave->base.io;
   const unsigned attribute = instr->interp.attribute, channel = instr->interp.channel;
   const unsigned width = wave->width;
   union sim_vec *dst = gcn_vgpr(wave, instr->dst[0]);
   alignas(32) union sim_vec p0, slope;

   if (unlikely(wave->program->stage != SIM_CORE_PS || attribute >= io->num_params ||
                wave->s[GCN_M0] != io->prim_mask))
      check_interpolation(wave, instr);

   /* v_interp_mov numbers the parameters P10, P20, P0. */
   const unsigned which = instr->op == GCN_OP_v_interp_mov_f32  ? instr->interp.parameter
                          : instr->op == GCN_OP_v_interp_p2_f32 ? 1
                                                                : 0;
   for (unsigned first = 0; first < width; first += 4) {
      static const struct sim_param none;
      const struct sim_param *param =
         wave->launched >> first & 0xf ? &io->quad_params[first / 4][attribute] : &none;
      const float *values = which == 0 ? param->p10 : which == 1 ? param->p20 : param->p0;
      const float start = param->p0[channel], step = values[channel];
      for (unsigned lane = 0; lane < 4; lane++) {
         p0.f[first + lane] = start;
         slope.f[first + lane] = step;
      }
   }

   if (instr->op != GCN_OP_v_interp_mov_f32) {
      const union sim_vec *weight = gcn_vgpr(wave, instr->src[0]), *sum = which ? dst : &p0;
      sim_foreach_lane (lane, width)
         slope.f[lane] = sum->f[lane] + weight->f[lane] * slope.f[lane];
   }
   write_lanes(wave, dst, &slope, width);
}
