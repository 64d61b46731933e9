/* SPDX-License-Identifier: MIT */

/* A vertex shader's inputs. The main part fetches every attribute by its
 * descriptor's format. Where the hardware cannot convert the format, or the
 * data is not aligned, a variant reads the plain fields and converts them.
 */

#include "gcn_context.h"

#define HALF_BITS  16
#define FIXED_UNIT 0x1p-16f
/* In si_vs_fix_fetch::log_size: doubles, or several fields in one word. */
#define LOG_SIZE_SPECIAL 3

struct attribute {
   LLVMValueRef descriptor;
   LLVMValueRef index;
   union si_vs_fix_fetch layout;
   bool unaligned;
};

static LLVMValueRef
vertex_id(struct gcn_context *ctx)
{
   return gcn_add(ctx, gcn_arg(ctx, ctx->args.ac.vertex_id),
                  gcn_arg(ctx, ctx->args.ac.base_vertex));
}

/* radeonsi passes each divisor as the four factors of util_fast_udiv_info. */
static LLVMValueRef
divide_instance(struct gcn_context *ctx, LLVMValueRef instance, unsigned input)
{
   enum {
      MULTIPLIER,
      PRE_SHIFT,
      POST_SHIFT,
      INCREMENT
   };
   LLVMValueRef factors[4], product[4] = {0};

   gcn_load_uniform(ctx, gcn_internal_buffer(ctx, SI_VS_CONST_INSTANCE_DIVISORS),
                    gcn_int(ctx, input * GCN_VEC4_SIZE), TGSI_WRITEMASK_XYZW, factors);
   product[0] = gcn_add(ctx, r600x_llvm_binary(ctx->ll, LLVMLShr, instance, factors[PRE_SHIFT]),
                        factors[INCREMENT]);
   product[1] = r600x_llvm_as_int(ctx->ll, factors[MULTIPLIER]);
   return r600x_llvm_binary(ctx->ll, LLVMLShr,
                            ctx->alu.scalar(&ctx->alu, TGSI_OPCODE_UMUL_HI, product),
                            factors[POST_SHIFT]);
}

static LLVMValueRef
element_index(struct gcn_context *ctx, unsigned input)
{
   const bool divided = ctx->key->ge.mono.instance_divisor_is_fetched & BITFIELD_BIT(input);
   LLVMValueRef instance = gcn_arg(ctx, ctx->args.ac.instance_id);

   if (!divided && !(ctx->key->ge.mono.instance_divisor_is_one & BITFIELD_BIT(input)))
      return vertex_id(ctx);

   ctx->shader->info.uses_instanceid = true;
   return gcn_add(ctx, divided ? divide_instance(ctx, instance, input) : instance,
                  gcn_arg(ctx, ctx->args.ac.start_instance));
}

/* Up to four bytes of the element, with zeros above them. */
static LLVMValueRef
load_bytes(struct gcn_context *ctx, const struct attribute *attribute, unsigned offset,
           unsigned size)
{
   struct ac_llvm_context *ac = &ctx->ac;
   const unsigned step = attribute->unaligned ? 1 : size;
   LLVMValueRef word = NULL;

   for (unsigned i = 0; i < size; i += step) {
      LLVMValueRef part = ac_build_buffer_load(
         ac, attribute->descriptor, 1, attribute->index, ac->i32_0, gcn_int(ctx, offset + i),
         LLVMIntTypeInContext(ac->context, 8 * step), 0, true, false);

      part = LLVMBuildZExtOrBitCast(ac->builder, part, ac->i32, "");
      word = r600x_llvm_binary(ctx->ll, LLVMOr, word,
                               r600x_llvm_binary_imm(ctx->ll, LLVMShl, part, 8 * i));
   }
   return word;
}

static LLVMValueRef
from_half(struct gcn_context *ctx, LLVMValueRef bits)
{
   return ctx->alu.scalar(&ctx->alu, TGSI_OPCODE_UP2H, (LLVMValueRef[4]){bits});
}

static LLVMValueRef
convert(struct gcn_context *ctx, enum ac_fetch_format format, LLVMValueRef field, unsigned bits)
{
   struct r600x_llvm *ll = ctx->ll;
   LLVMBuilderRef builder = ctx->ac.builder;
   LLVMValueRef with_sign = r600x_llvm_binary_imm(
      ll, LLVMAShr, r600x_llvm_binary_imm(ll, LLVMShl, field, 32 - bits), 32 - bits);

   switch (format) {
   case AC_FETCH_FORMAT_FLOAT:
      return bits == HALF_BITS ? from_half(ctx, field) : field;
   case AC_FETCH_FORMAT_SINT:
      return with_sign;
   case AC_FETCH_FORMAT_USCALED:
      return LLVMBuildUIToFP(builder, field, ll->f32, "");
   case AC_FETCH_FORMAT_SSCALED:
      return LLVMBuildSIToFP(builder, with_sign, ll->f32, "");
   case AC_FETCH_FORMAT_FIXED:
      return gcn_fmul(ctx, LLVMBuildSIToFP(builder, with_sign, ll->f32, ""),
                      gcn_float(ctx, FIXED_UNIT));
   case AC_FETCH_FORMAT_UNORM:
      return gcn_fmul(ctx, LLVMBuildUIToFP(builder, field, ll->f32, ""),
                      gcn_float(ctx, 1.0 / u_uintN_max(bits)));
   case AC_FETCH_FORMAT_SNORM:
      field = gcn_fmul(ctx, LLVMBuildSIToFP(builder, with_sign, ll->f32, ""),
                       gcn_float(ctx, 1.0 / u_intN_max(bits)));
      return r600x_llvm_call(ll, R600X_LLVM_MAXNUM, field, gcn_float(ctx, -1));
   default:
      return field;
   }
}

/* These return NULL for a channel that the format lacks. */

static LLVMValueRef
unpack_word(struct gcn_context *ctx, const struct attribute *attribute, unsigned chan)
{
   const enum ac_fetch_format format = attribute->layout.u.format;
   LLVMValueRef word = load_bytes(ctx, attribute, 0, 4);

   if (format != AC_FETCH_FORMAT_FIXED) {
      const unsigned bits = chan < 3 ? 10 : 2;
      return convert(ctx, format, gcn_field(ctx, word, 10 * chan, bits), bits);
   }
   if (chan == 3)
      return NULL;

   /* FIXED stands for R11G11B10, whose fields are halves without their sign and last bits. */
   const unsigned bits = chan < 2 ? 11 : 10;
   return from_half(ctx,
                    r600x_llvm_binary_imm(ctx->ll, LLVMShl, gcn_field(ctx, word, 11 * chan, bits),
                                          HALF_BITS - 1 - bits));
}

static LLVMValueRef
unpack(struct gcn_context *ctx, const struct attribute *attribute, unsigned chan)
{
   const union si_vs_fix_fetch layout = attribute->layout;
   const unsigned size = 1 << layout.u.log_size;
   LLVMValueRef words[3][2] = {0}, result[2];

   if (layout.u.log_size == LOG_SIZE_SPECIAL && layout.u.format != AC_FETCH_FORMAT_FLOAT)
      return unpack_word(ctx, attribute, chan);
   if (chan > layout.u.num_channels_m1)
      return NULL;
   if (layout.u.log_size != LOG_SIZE_SPECIAL)
      return convert(ctx, layout.u.format, load_bytes(ctx, attribute, chan * size, size), 8 * size);

   for (unsigned i = 0; i < 2; i++)
      words[0][i] = load_bytes(ctx, attribute, chan * size + 4 * i, 4);
   ctx->alu.fp64(&ctx->alu, TGSI_OPCODE_D2F, words, result);
   return result[0];
}

static void
load_input(struct r600x_llvm_stage *stage, const struct r600x_llvm_reg *reg, unsigned mask,
           LLVMValueRef result[4])
{
   struct gcn_context *ctx = gcn_context(stage);
   const unsigned input = reg->index.base, in_sgprs = ctx->info->num_vbos_in_user_sgprs;
   struct attribute attribute = {
      .index = element_index(ctx, input),
      .layout = ctx->key->ge.mono.vs_fix_fetch[input],
      .unaligned = ctx->key->ge.mono.vs_fetch_opencode & BITFIELD_BIT(input),
   };

   attribute.descriptor = input < in_sgprs
                             ? gcn_arg(ctx, ctx->args.vb_descriptors[input])
                             : gcn_load_descriptor(ctx, ctx->args.ac.vertex_buffers, ctx->ac.v4i32,
                                                   gcn_int(ctx, input - in_sgprs));

   /* Every use asks for the same fetch, so that LLVM keeps one. */
   if (!attribute.layout.bits) {
      gcn_load_element(ctx, (struct gcn_buffer){attribute.descriptor, .access = ACCESS_CAN_REORDER},
                       attribute.index, ctx->tgsi->inputs[input].read_mask | mask, result);
      return;
   }

   const bool is_integer = attribute.layout.u.format == AC_FETCH_FORMAT_UINT ||
                           attribute.layout.u.format == AC_FETCH_FORMAT_SINT;
   u_foreach_bit (chan, mask) {
      const bool swapped = attribute.layout.u.reverse && chan % 2 == 0;

      result[chan] = unpack(ctx, &attribute, swapped ? 2 - chan : chan);
      if (!result[chan] && chan == 3)
         result[chan] = is_integer ? ctx->ac.i32_1 : ctx->ac.f32_1;
   }
}

static bool
system_value(struct gcn_context *ctx, enum tgsi_semantic semantic, LLVMValueRef result[4])
{
   const struct ac_shader_args *args = &ctx->args.ac;

   switch (semantic) {
   case TGSI_SEMANTIC_VERTEXID:
      result[0] = vertex_id(ctx);
      return true;
   case TGSI_SEMANTIC_VERTEXID_NOBASE:
      result[0] = gcn_arg(ctx, args->vertex_id);
      return true;
   case TGSI_SEMANTIC_BASEVERTEX: {
      LLVMValueRef indexed =
         gcn_field(ctx, gcn_arg(ctx, ctx->args.vs_state_bits), VS_STATE_INDEXED__SHIFT, 1);

      result[0] = r600x_llvm_select(ctx->ll, indexed, gcn_arg(ctx, args->base_vertex), NULL);
      return true;
   }
   case TGSI_SEMANTIC_INSTANCEID:
      result[0] = gcn_arg(ctx, args->instance_id);
      return true;
   case TGSI_SEMANTIC_BASEINSTANCE:
      result[0] = gcn_arg(ctx, args->start_instance);
      return true;
   case TGSI_SEMANTIC_DRAWID:
      result[0] = gcn_arg(ctx, args->draw_id);
      return true;
   default:
      return false;
   }
}

void
gcn_init_vertex(struct gcn_context *ctx)
{
   ctx->shader->info.uses_instanceid = ctx->info->uses_instanceid;
   ctx->system_value = system_value;
   ctx->hooks.load_input = load_input;
   ctx->hooks.finish = gcn_finish_vertex;
}
