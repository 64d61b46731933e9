/* SPDX-License-Identifier: MIT */

/* Reads and writes operands. Constants, system values and the inputs of vertex
 * and fragment shaders are loaded once, at the last point outside control flow
 * before their first use, which dominates every later use.
 */

#include "llvm_translator.h"

#include "tgsi/tgsi_info.h"

/* One source being read. */
struct source {
   const struct tgsi_full_src_register *reg;
   const struct ssa_operand *operand;
   /* Before the swizzle. */
   unsigned mask;
   enum tgsi_opcode_type type;
   /* Set for the input of an INTERP_*. */
   const LLVMValueRef *at;
};

static struct r600x_llvm_index
make_index(struct translator *t, int base, const struct tgsi_ind_register *address, uint32_t def)
{
   const struct tgsi_full_src_register reg = {.Register.File = address->File,
                                              .Register.Index = address->Index};
   LLVMValueRef offset = r600x_llvm_as_int(t->ll, t->values[def]);
   uint32_t bits;

   if (!ssa_tracks(t->ssa, &reg))
      r600x_llvm_fail(t->ll, "an element of an indexed array cannot serve as an index");
   if (r600x_llvm_get_bits(t->ll, offset, &bits))
      return (struct r600x_llvm_index){(int)(base + bits), NULL};
   return (struct r600x_llvm_index){base, offset};
}

/* An index that turned out constant may be out of bounds, where any result will do. */
static void
keep_within(struct r600x_llvm_index *index, unsigned first, unsigned last)
{
   if (!index->offset)
      index->base = CLAMP(index->base, (int)first, (int)last);
}

struct r600x_llvm_reg
llvm_address(struct translator *t, const struct tgsi_full_src_register *reg,
             const struct ssa_operand *operand)
{
   const enum tgsi_file_type file = reg->Register.File;
   struct r600x_llvm_reg address = {
      .index.base = reg->Register.Index,
      .dimension.base = reg->Dimension.Index,
      .has_dimension = reg->Register.Dimension,
   };

   if (reg->Register.Indirect) {
      address.index = make_index(t, reg->Register.Index, &reg->Indirect, operand->index);
      address.index.is_handle = r600x_tgsi_is_handle(&reg->Register);
      if (address.index.is_handle && !t->stage->takes_handles)
         r600x_llvm_fail(t->ll, "this chip has no bindless textures or images");
      if (file == TGSI_FILE_CONSTANT) {
         keep_within(&address.index, 0, R600X_TGSI_MAX_CONSTANTS - 1);
      } else if (!address.index.is_handle) {
         const struct r600x_tgsi_range range =
            r600x_tgsi_indexed_range(t->shader, file, reg->Indirect.ArrayID);
         keep_within(&address.index, range.first, range.last);
      }
   }
   if (reg->Register.Dimension && reg->Dimension.Indirect) {
      address.dimension =
         make_index(t, reg->Dimension.Index, &reg->DimIndirect, operand->dimension);
      /* No patch has more vertices than there are constant buffers. */
      keep_within(&address.dimension, 0, PIPE_MAX_CONSTANT_BUFFERS - 1);
   }
   return address;
}

static struct llvm_vector *
constant_cache(struct translator *t, unsigned buffer, unsigned index)
{
   if (!t->constants[buffer]) {
      t->constants[buffer] = linear_zalloc_array(t->memory, struct llvm_vector *,
                                                 R600X_TGSI_MAX_CONSTANTS / CONSTANT_PAGE_SIZE);
   }

   struct llvm_vector **page = &t->constants[buffer][index / CONSTANT_PAGE_SIZE];
   if (!*page)
      *page = linear_zalloc_array(t->memory, struct llvm_vector, CONSTANT_PAGE_SIZE);
   return &(*page)[index % CONSTANT_PAGE_SIZE];
}

static void
load_external(struct translator *t, enum tgsi_file_type file, const struct r600x_llvm_reg *address,
              unsigned mask, LLVMValueRef result[4])
{
   struct r600x_llvm_stage *stage = t->stage;

   if (file == TGSI_FILE_CONSTANT) {
      if (HAS_HOOK(t, load_constant))
         stage->load_constant(stage, address, mask, result);
   } else if (file == TGSI_FILE_INPUT) {
      if (HAS_HOOK(t, load_input))
         stage->load_input(stage, address, mask, result);
   } else if (file == TGSI_FILE_OUTPUT) {
      if (HAS_HOOK(t, load_output))
         stage->load_output(stage, address, mask, result);
   } else if (HAS_HOOK(t, load_system_value)) {
      stage->load_system_value(stage, t->shader->system_values[address->index.base].semantic, mask,
                               result);
   }
}

static void
load_once(struct translator *t, enum tgsi_file_type file, const struct r600x_llvm_reg *address,
          struct llvm_vector *cache, unsigned mask, LLVMValueRef result[4])
{
   u_foreach_bit (chan, mask) {
      if (cache->chan[chan])
         mask &= ~BITFIELD_BIT(chan);
   }

   if (mask) {
      LLVMBasicBlockRef block = llvm_enter_top_level(t->ll);
      load_external(t, file, address, mask, result);
      llvm_leave_top_level(t->ll, block);
      u_foreach_bit (chan, mask)
         cache->chan[chan] = result[chan] ? result[chan] : llvm_unit(t->ll)->zero;
   }
   memcpy((void *)result, cache, sizeof(*cache));
}

static void
load_immediate(struct translator *t, const struct source *src, unsigned index,
               LLVMValueRef result[4])
{
   const bool as_float = src->type == TGSI_TYPE_FLOAT;
   struct llvm_vector *cache = &t->immediates[as_float][index];

   u_foreach_bit (chan, src->mask) {
      if (!cache->chan[chan]) {
         LLVMValueRef bits = r600x_llvm_int(t->ll, t->shader->immediates[index][chan]);
         cache->chan[chan] = as_float ? LLVMConstBitCast(bits, t->ll->f32) : bits;
      }
      result[chan] = cache->chan[chan];
   }
}

/* Loads from a file that the family cannot index. */
static void
load_element(struct translator *t, const struct source *src, unsigned index, LLVMValueRef result[4])
{
   const struct r600x_llvm_reg address = {.index.base = index};
   const enum tgsi_file_type file = src->reg->Register.File;

   if (file == TGSI_FILE_IMMEDIATE)
      load_immediate(t, src, index, result);
   else if (file == TGSI_FILE_SYSTEM_VALUE)
      load_once(t, file, &address, &t->system_values[index], src->mask, result);
   else if (!src->at)
      load_once(t, file, &address, &t->inputs[index], src->mask, result);
   else if (HAS_HOOK(t, interpolate))
      t->stage->interpolate(t->stage, t->opcode, index, src->at, src->mask, result);
}

static void
load_by_selects(struct translator *t, const struct source *src, LLVMValueRef result[4])
{
   const struct r600x_llvm_index index = llvm_address(t, src->reg, src->operand).index;

   if (!index.offset) {
      load_element(t, src, index.base, result);
      return;
   }

   const struct r600x_tgsi_range range =
      r600x_tgsi_indexed_range(t->shader, src->reg->Register.File, src->reg->Indirect.ArrayID);
   for (int i = range.first; i <= range.last; i++) {
      LLVMValueRef element[4] = {0};

      if (src->reg->Register.File == TGSI_FILE_INPUT && !t->shader->inputs[i].declared)
         continue;
      load_element(t, src, i, element);

      LLVMValueRef chosen =
         r600x_llvm_icmp(t->ll, LLVMIntEQ, index.offset, r600x_llvm_int(t->ll, i - index.base));
      u_foreach_bit (chan, src->mask) {
         result[chan] = r600x_llvm_select(t->ll, chosen, element[chan],
                                          result[chan] ? result[chan] : element[chan]);
      }
   }
}

static void
load_addressed(struct translator *t, const struct source *src, LLVMValueRef result[4])
{
   const struct r600x_llvm_reg address = llvm_address(t, src->reg, src->operand);
   const enum tgsi_file_type file = src->reg->Register.File;

   if (file == TGSI_FILE_CONSTANT && !address.index.offset && !address.dimension.offset &&
       !llvm_unit(t->ll)->target.loads_constants_in_place) {
      load_once(t, file, &address, constant_cache(t, address.dimension.base, address.index.base),
                src->mask, result);
   } else {
      load_external(t, file, &address, src->mask, result);
   }
}

/* Returns the family's name for the array, and the index within it. */
static unsigned
locate_in_array(struct translator *t, const struct tgsi_full_src_register *reg,
                const struct ssa_operand *operand, LLVMValueRef *index_value)
{
   const struct ssa_array *array = ssa_find_array(t->ssa, reg);
   struct r600x_llvm_index index = llvm_address(t, reg, operand).index;

   index.base -= array->range.first;
   *index_value = r600x_llvm_index_value(t->ll, index);
   return t->array_names[array - t->ssa->arrays];
}

static void
load_register(struct translator *t, const struct source *src, LLVMValueRef result[4])
{
   const enum tgsi_file_type file = src->reg->Register.File;
   const enum pipe_shader_type stage = t->shader->stage;

   if (ssa_tracks(t->ssa, src->reg)) {
      for (unsigned chan = 0; chan < 4; chan++)
         result[chan] = t->values[src->operand->chan[chan]];
   } else if (file == TGSI_FILE_TEMPORARY) {
      LLVMValueRef index;
      const unsigned array = locate_in_array(t, src->reg, src->operand, &index);
      t->stage->load_array(t->stage, array, index, result);
   } else if (file == TGSI_FILE_CONSTANT || file == TGSI_FILE_OUTPUT ||
              (file == TGSI_FILE_INPUT && stage != PIPE_SHADER_VERTEX &&
               stage != PIPE_SHADER_FRAGMENT)) {
      load_addressed(t, src, result);
   } else {
      load_by_selects(t, src, result);
   }
}

static LLVMValueRef
apply_modifiers(struct translator *t, const struct source *src, LLVMValueRef value)
{
   const struct tgsi_src_register *reg = &src->reg->Register;
   struct r600x_llvm *ll = t->ll;

   if (src->type == TGSI_TYPE_FLOAT || src->type == TGSI_TYPE_UNTYPED) {
      if (reg->Absolute)
         value = r600x_llvm_call(ll, R600X_LLVM_FABS, value, NULL);
      return reg->Negate ? r600x_llvm_fneg(ll, value) : value;
   }

   if (reg->Absolute)
      value =
         r600x_llvm_call(ll, R600X_LLVM_SMAX, value, r600x_llvm_binary(ll, LLVMSub, NULL, value));
   return reg->Negate ? r600x_llvm_binary(ll, LLVMSub, NULL, value) : value;
}

static void
read_source(struct translator *t, struct source *src, unsigned mask, LLVMValueRef result[4])
{
   const struct tgsi_src_register *reg = &src->reg->Register;
   LLVMValueRef chans[4] = {0};

   src->mask = r600x_tgsi_swizzle_mask(reg, mask);
   if (mask)
      load_register(t, src, chans);

   /* The modifiers of a 64-bit operand act on pairs of channels. */
   if ((reg->Absolute || reg->Negate) && !tgsi_type_is_64bit(src->type)) {
      u_foreach_bit (chan, src->mask)
         chans[chan] = apply_modifiers(t, src, chans[chan]);
   }

   for (unsigned chan = 0; chan < 4; chan++)
      result[chan] = mask & BITFIELD_BIT(chan) ? chans[r600x_tgsi_swizzle(reg, chan)] : NULL;
}

static enum tgsi_opcode_type
source_type(enum tgsi_opcode opcode, unsigned src)
{
   if (opcode == TGSI_OPCODE_UCMP)
      return src == 0 ? TGSI_TYPE_UNSIGNED : TGSI_TYPE_UNTYPED;
   return tgsi_opcode_infer_src_type(opcode, src);
}

void
llvm_read(struct translator *t, unsigned src, unsigned dst_mask, LLVMValueRef result[4])
{
   struct source source = {
      .reg = &t->inst->Src[src],
      .operand = &t->operands[src],
      .type = source_type(t->opcode, src),
   };

   read_source(t, &source, r600x_tgsi_source_mask(t->inst, src, dst_mask), result);
}

void
llvm_read_offset(struct translator *t, LLVMValueRef result[4])
{
   const struct tgsi_full_src_register reg = r600x_tgsi_offset_as_src(t->inst->TexOffsets);
   struct source source = {
      .reg = &reg,
      .operand = &t->operands[t->inst->Instruction.NumSrcRegs + 1],
      .type = TGSI_TYPE_SIGNED,
   };

   read_source(t, &source, TGSI_WRITEMASK_XYZ, result);
}

void
llvm_read_interpolated(struct translator *t, const LLVMValueRef at[2], unsigned mask,
                       LLVMValueRef result[4])
{
   struct source source = {
      .reg = &t->inst->Src[0],
      .operand = &t->operands[0],
      .type = TGSI_TYPE_FLOAT,
      .at = at,
   };

   read_source(t, &source, mask, result);
}

void
llvm_store(struct translator *t, const LLVMValueRef data[4])
{
   const struct tgsi_full_src_register reg = r600x_tgsi_dst_as_src(&t->inst->Dst[0]);
   const struct ssa_operand *operand = &t->operands[t->inst->Instruction.NumSrcRegs];
   LLVMValueRef floats[4] = {0};

   if (reg.Register.File == TGSI_FILE_NULL || ssa_tracks(t->ssa, &reg))
      return;
   u_foreach_bit (chan, t->inst->Dst[0].Register.WriteMask)
      floats[chan] = r600x_llvm_as_float(t->ll, data[chan]);

   if (reg.Register.File == TGSI_FILE_TEMPORARY) {
      LLVMValueRef index;
      const unsigned array = locate_in_array(t, &reg, operand, &index);
      t->stage->store_array(t->stage, array, index, floats);
   } else if (reg.Register.File == TGSI_FILE_OUTPUT && HAS_HOOK(t, store_output)) {
      const struct r600x_llvm_reg address = llvm_address(t, &reg, operand);
      t->stage->store_output(t->stage, &address, floats);
   }
}
