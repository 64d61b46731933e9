/* SPDX-License-Identifier: MIT */

/* Appends instructions and declarations, and finds the operand for a NIR value. */

#include "gtt_translate.h"

#include "tgsi/tgsi_build.h"

/* Literals are shared only with this many recent immediates, which keeps the search short. */
#define IMMEDIATE_WINDOW 8

struct gtt_instr *
gtt_emit(struct gtt_translator *t, enum tgsi_opcode opcode, struct gtt_reg dst, unsigned num_srcs,
         const struct gtt_reg *srcs)
{
   struct gtt_instr *instr = util_dynarray_grow(&t->shader->instrs, struct gtt_instr, 1);

   *instr = (struct gtt_instr){
      .opcode = opcode,
      .num_srcs = num_srcs,
      .precise = t->precise,
      .dst = dst,
   };
   for (unsigned i = 0; i < num_srcs; i++)
      instr->src[i] = srcs[i];
   return instr;
}

void
gtt_emit_gather(struct gtt_translator *t, struct gtt_reg dst, const struct gtt_reg channels[4])
{
   unsigned left = dst.mask;

   while (left) {
      struct gtt_reg src = gtt_scalar(channels[ffs(left) - 1], 0);
      unsigned mask = 0;

      u_foreach_bit (chan, left) {
         if (gtt_same_operand(&src, &channels[chan])) {
            src.swizzle[chan] = channels[chan].swizzle[0];
            mask |= 1 << chan;
         }
      }
      GTT_EMIT(t, MOV, gtt_masked(dst, mask), src);
      left &= ~mask;
   }
}

struct gtt_reg
gtt_emit_scaled_sum(struct gtt_translator *t, struct gtt_reg sum, struct gtt_reg term,
                    unsigned scale)
{
   if (scale != 1) {
      struct gtt_reg product = gtt_new_scalar(t);
      GTT_EMIT(t, UMUL, product, term, gtt_immediate(t, scale));
      term = product;
   }
   if (sum.file == TGSI_FILE_NULL)
      return term;

   struct gtt_reg result = gtt_new_scalar(t);
   GTT_EMIT(t, UADD, result, sum, term);
   return result;
}

enum gtt_addr
gtt_emit_address(struct gtt_translator *t, enum gtt_addr addr, struct gtt_reg index)
{
   struct gtt_reg reg = gtt_reg(TGSI_FILE_ADDRESS, addr - GTT_ADDR_INDEX);

   GTT_EMIT(t, UARL, gtt_masked(reg, TGSI_WRITEMASK_X), index);
   return addr;
}

struct gtt_reg
gtt_indexed(struct gtt_translator *t, struct gtt_reg reg, nir_src index, enum gtt_addr addr)
{
   if (nir_src_is_const(index))
      reg.index += nir_src_as_uint(index);
   else
      reg.addr = gtt_emit_address(t, addr, gtt_channel(t, index.ssa, 0));
   return reg;
}

struct gtt_reg
gtt_dimensioned(struct gtt_translator *t, struct gtt_reg reg, unsigned base, nir_src index)
{
   reg.has_dimension = true;
   reg.dimension = base;
   if (nir_src_is_const(index))
      reg.dimension += nir_src_as_uint(index);
   else
      reg.dimension_addr = gtt_emit_address(t, GTT_ADDR_DIMENSION, gtt_channel(t, index.ssa, 0));
   return reg;
}

struct gtt_reg
gtt_new_temp(struct gtt_translator *t, unsigned mask)
{
   return gtt_masked(gtt_reg(TGSI_FILE_TEMPORARY, t->shader->num_temps++), mask);
}

struct gtt_reg
gtt_new_scalar(struct gtt_translator *t)
{
   return gtt_scalar(gtt_new_temp(t, TGSI_WRITEMASK_X), 0);
}

/* Finds `values` among the first `*size` channels of `immediate`, adding what is missing. */
static bool
place_literals(struct gtt_immediate *immediate, unsigned *size, const uint32_t *values,
               unsigned count, uint8_t swizzle[4])
{
   unsigned used = *size;

   for (unsigned i = 0; i < count; i++) {
      unsigned chan = 0;

      while (chan < used && immediate->bits[chan] != values[i])
         chan++;
      if (chan == 4)
         return false;
      if (chan == used)
         immediate->bits[used++] = values[i];
      swizzle[i] = chan;
   }
   for (unsigned i = count; i < 4; i++)
      swizzle[i] = swizzle[0];
   *size = used;
   return true;
}

static struct gtt_reg
literals(struct gtt_translator *t, const uint32_t *values, unsigned count)
{
   struct util_dynarray *pool = &t->shader->immediates;
   int num = util_dynarray_num_elements(pool, struct gtt_immediate);
   struct gtt_reg reg = gtt_reg(TGSI_FILE_IMMEDIATE, MAX2(num - IMMEDIATE_WINDOW, 0));

   for (;; reg.index++) {
      if (reg.index == num) {
         util_dynarray_append(pool, struct gtt_immediate, (struct gtt_immediate){0});
         t->last_immediate_size = 0;
         num++;
      }

      unsigned full = 4;
      unsigned *size = reg.index == num - 1 ? &t->last_immediate_size : &full;
      if (place_literals(util_dynarray_element(pool, struct gtt_immediate, reg.index), size, values,
                         count, reg.swizzle))
         return reg;
   }
}

struct gtt_reg
gtt_immediate(struct gtt_translator *t, uint32_t bits)
{
   return literals(t, &bits, 1);
}

unsigned
gtt_channel_mask(const nir_def *def, unsigned components)
{
   return def->bit_size == 64 ? util_widen_mask(components, 2) : components;
}

static bool
is_literal(const nir_def *def)
{
   return def->parent_instr->type == nir_instr_type_load_const ||
          def->parent_instr->type == nir_instr_type_undef;
}

/* Undefined values are zero, which some applications rely on. */
static uint32_t
literal_channel(const nir_def *def, unsigned chan)
{
   if (def->parent_instr->type == nir_instr_type_undef)
      return 0;

   const nir_const_value *value = nir_instr_as_load_const(def->parent_instr)->value;
   if (def->bit_size == 64)
      return value[chan / 2].u64 >> (chan % 2 * 32);
   return nir_const_value_as_int(value[chan], def->bit_size);
}

struct gtt_reg
gtt_dst(struct gtt_translator *t, const nir_def *def, unsigned part)
{
   unsigned *first = &t->temps[def->index];

   if (!*first) {
      *first = t->shader->num_temps + 1;
      t->shader->num_temps += gtt_num_regs(def);
   }
   return gtt_masked(gtt_reg(TGSI_FILE_TEMPORARY, *first - 1 + part),
                     BITFIELD_MASK(MIN2(gtt_num_channels(def) - 4 * part, 4)));
}

struct gtt_reg
gtt_src(struct gtt_translator *t, const nir_def *def, unsigned part)
{
   unsigned count = MIN2(gtt_num_channels(def) - 4 * part, 4);

   if (is_literal(def)) {
      uint32_t values[4];
      for (unsigned i = 0; i < count; i++)
         values[i] = literal_channel(def, 4 * part + i);
      return literals(t, values, count);
   }
   return gtt_swizzled(gtt_dst(t, def, part), 0, count > 1 ? 1 : 0, count > 2 ? 2 : 0,
                       count > 3 ? 3 : 0);
}

struct gtt_reg
gtt_handle(struct gtt_translator *t, const nir_def *def)
{
   struct gtt_reg handle = gtt_new_temp(t, TGSI_WRITEMASK_XY);

   GTT_EMIT(t, MOV, handle, gtt_src(t, def, 0));
   return handle;
}

struct gtt_reg
gtt_channel(struct gtt_translator *t, const nir_def *def, unsigned chan)
{
   if (is_literal(def))
      return gtt_immediate(t, literal_channel(def, chan));
   return gtt_scalar(gtt_dst(t, def, chan / 4), chan % 4);
}

struct tgsi_full_declaration *
gtt_declare(struct gtt_translator *t, enum tgsi_file_type file, unsigned first, unsigned count)
{
   struct tgsi_full_declaration *decl =
      util_dynarray_grow(&t->shader->declarations, struct tgsi_full_declaration, 1);

   *decl = tgsi_default_full_declaration();
   decl->Declaration.File = file;
   decl->Range.First = first;
   decl->Range.Last = first + count - 1;
   return decl;
}

void
gtt_set_property(struct gtt_translator *t, enum tgsi_property_name name, unsigned value)
{
   struct gtt_property property = {name, value};

   util_dynarray_append(&t->shader->properties, struct gtt_property, property);
}
