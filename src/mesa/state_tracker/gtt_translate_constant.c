/* SPDX-License-Identifier: MIT */

/* Translates loads of uniforms and of uniform blocks.
 *
 * The constant part of an offset goes into the operand, so that the columns of
 * an indexed matrix share one address. The address stays non-negative.
 */

#include "gtt_translate.h"

#define VEC4_SIZE 16

/* As far as the offset of a uniform block can reach. */
#define MAX_BLOCK_REGS 4096

static bool
is_op(nir_scalar value, nir_op op)
{
   return nir_scalar_is_alu(value) && nir_scalar_alu_op(value) == op;
}

/* Returns k if `value` is `factor` times a constant k, else 1. */
static uint32_t
split_product(nir_scalar value, nir_scalar *factor)
{
   bool is_shift = is_op(value, nir_op_ishl);

   *factor = value;
   if (!is_shift && !is_op(value, nir_op_imul) && !is_op(value, nir_op_amul))
      return 1;

   nir_scalar scale = nir_scalar_chase_alu_src(value, 1);
   if (!nir_scalar_is_const(scale))
      return 1;

   *factor = nir_scalar_chase_alu_src(value, 0);
   return is_shift ? 1u << (nir_scalar_as_uint(scale) & 31) : nir_scalar_as_uint(scale);
}

static void
use_constants(struct gtt_translator *t, unsigned buffer, unsigned num_regs)
{
   if (buffer < PIPE_MAX_CONSTANT_BUFFERS)
      t->constant_sizes[buffer] = MAX2(t->constant_sizes[buffer], num_regs);
}

static void
load_uniform(struct gtt_translator *t, const nir_intrinsic_instr *intr)
{
   struct gtt_reg reg = gtt_reg(TGSI_FILE_CONSTANT, nir_intrinsic_base(intr));
   nir_scalar offset = nir_scalar_resolved(intr->src[0].ssa, 0);
   unsigned range = MIN2(nir_intrinsic_range(intr), MAX_BLOCK_REGS);
   unsigned end = MAX2(reg.index + range, t->nir->num_uniforms);

   reg.has_dimension = true;
   if (nir_scalar_is_const(offset)) {
      reg.index += MIN2(nir_scalar_as_uint(offset), range ? range - 1 : MAX_BLOCK_REGS);
      end = reg.index + gtt_num_regs(&intr->def);
   } else {
      /* In i * stride + member, i cannot be negative if the member is within the stride. */
      if (is_op(offset, nir_op_iadd)) {
         nir_scalar product = nir_scalar_chase_alu_src(offset, 0);
         nir_scalar member = nir_scalar_chase_alu_src(offset, 1);
         nir_scalar factor;

         if (nir_scalar_is_const(member) &&
             nir_scalar_as_uint(member) < MIN2(split_product(product, &factor), range)) {
            reg.index += nir_scalar_as_uint(member);
            offset = product;
         }
      }
      reg.addr = gtt_emit_address(t, GTT_ADDR_INDEX, gtt_channel(t, offset.def, offset.comp));
   }

   use_constants(t, 0, end);
   for (unsigned part = 0; part < gtt_num_regs(&intr->def); part++, reg.index++)
      GTT_EMIT(t, MOV, gtt_dst(t, &intr->def, part), reg);
}

/* Splits a byte offset into a constant and whole registers, or fails. */
static bool
split_offset(struct gtt_translator *t, nir_scalar offset, unsigned depth, uint32_t *bytes,
             struct gtt_reg *regs)
{
   const unsigned max_depth = 8;

   offset = nir_scalar_chase_movs(offset);
   if (nir_scalar_is_const(offset)) {
      *bytes += nir_scalar_as_uint(offset);
      return true;
   }
   if (is_op(offset, nir_op_iadd) && depth < max_depth) {
      return split_offset(t, nir_scalar_chase_alu_src(offset, 0), depth + 1, bytes, regs) &&
             split_offset(t, nir_scalar_chase_alu_src(offset, 1), depth + 1, bytes, regs);
   }

   nir_scalar factor;
   uint32_t stride = split_product(offset, &factor);
   if (stride % VEC4_SIZE)
      return false;

   *regs =
      gtt_emit_scaled_sum(t, *regs, gtt_channel(t, factor.def, factor.comp), stride / VEC4_SIZE);
   return true;
}

/* Loads one channel from a byte offset about which nothing is known. */
static struct gtt_reg
load_unaligned(struct gtt_translator *t, struct gtt_reg block, struct gtt_reg offset, unsigned chan)
{
   struct gtt_reg byte = gtt_new_scalar(t);
   struct gtt_reg index = gtt_new_scalar(t);
   struct gtt_reg value = gtt_new_temp(t, TGSI_WRITEMASK_XYZW);

   GTT_EMIT(t, UADD, byte, offset, gtt_immediate(t, 4 * chan));
   GTT_EMIT(t, USHR, index, byte, gtt_immediate(t, util_logbase2(VEC4_SIZE)));
   block.addr = gtt_emit_address(t, GTT_ADDR_INDEX, index);
   GTT_EMIT(t, MOV, value, block);

   for (unsigned count = 2; count; count--) {
      struct gtt_reg bit = gtt_new_scalar(t);
      struct gtt_reg half = gtt_new_temp(t, BITFIELD_MASK(count));

      GTT_EMIT(t, AND, bit, byte, gtt_immediate(t, 4 * count));
      GTT_EMIT(t, UCMP, half, bit, gtt_swizzled(value, count, 3, 3, 3), value);
      value = half;
   }
   return value;
}

static void
load_ubo(struct gtt_translator *t, const nir_intrinsic_instr *intr)
{
   unsigned first_block = t->nir->info.first_ubo_is_default_ubo ? 0 : 1;
   struct gtt_reg block =
      gtt_dimensioned(t, gtt_reg(TGSI_FILE_CONSTANT, 0), first_block, intr->src[0]);
   struct gtt_reg regs = GTT_NO_DST;
   uint32_t bytes = 0;
   bool is_split = split_offset(t, nir_get_scalar(intr->src[1].ssa, 0), 0, &bytes, &regs) &&
                   bytes + 4 * gtt_num_channels(&intr->def) <= MAX_BLOCK_REGS * VEC4_SIZE;
   unsigned end = MAX_BLOCK_REGS;

   if (is_split && regs.file == TGSI_FILE_NULL)
      end = DIV_ROUND_UP(bytes + 4 * gtt_num_channels(&intr->def), VEC4_SIZE);
   else if (is_split)
      block.addr = gtt_emit_address(t, GTT_ADDR_INDEX, regs);

   for (unsigned part = 0; part < gtt_num_regs(&intr->def); part++) {
      struct gtt_reg dst = gtt_dst(t, &intr->def, part);
      struct gtt_reg channels[4];

      u_foreach_bit (i, dst.mask) {
         unsigned chan = 4 * part + i;

         if (is_split) {
            channels[i] = gtt_scalar(block, (bytes / 4 + chan) % 4);
            channels[i].index = (bytes / 4 + chan) / 4;
         } else {
            channels[i] = load_unaligned(t, block, gtt_channel(t, intr->src[1].ssa, 0), chan);
         }
      }
      gtt_emit_gather(t, dst, channels);
   }

   unsigned num_blocks = block.dimension_addr ? t->nir->info.num_ubos : 1;
   for (unsigned i = 0; i < num_blocks; i++)
      use_constants(t, block.dimension + i, end);
}

bool
gtt_translate_constant(struct gtt_translator *t, nir_intrinsic_instr *intr)
{
   if (intr->intrinsic == nir_intrinsic_load_uniform)
      load_uniform(t, intr);
   else if (intr->intrinsic == nir_intrinsic_load_ubo)
      load_ubo(t, intr);
   else
      return false;
   return true;
}

void
gtt_declare_constants(struct gtt_translator *t)
{
   for (unsigned i = 0; i < PIPE_MAX_CONSTANT_BUFFERS; i++) {
      if (t->constant_sizes[i]) {
         struct tgsi_full_declaration *decl =
            gtt_declare(t, TGSI_FILE_CONSTANT, 0, t->constant_sizes[i]);

         decl->Declaration.Dimension = true;
         decl->Dim.Index2D = i;
      }
   }
}
