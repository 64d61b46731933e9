/* SPDX-License-Identifier: MIT */

/* Translates accesses to storage buffers, shared memory, images and atomic counters. */

#include "gtt_translate.h"

#define COUNTER_SIZE 4

static enum tgsi_opcode
atomic_opcode(struct gtt_translator *t, const nir_intrinsic_instr *intr)
{
   /* clang-format off */
   switch (nir_intrinsic_atomic_op(intr)) {
   case nir_atomic_op_iadd:     return TGSI_OPCODE_ATOMUADD;
   case nir_atomic_op_fadd:     return TGSI_OPCODE_ATOMFADD;
   case nir_atomic_op_imin:     return TGSI_OPCODE_ATOMIMIN;
   case nir_atomic_op_imax:     return TGSI_OPCODE_ATOMIMAX;
   case nir_atomic_op_umin:     return TGSI_OPCODE_ATOMUMIN;
   case nir_atomic_op_umax:     return TGSI_OPCODE_ATOMUMAX;
   case nir_atomic_op_iand:     return TGSI_OPCODE_ATOMAND;
   case nir_atomic_op_ior:      return TGSI_OPCODE_ATOMOR;
   case nir_atomic_op_ixor:     return TGSI_OPCODE_ATOMXOR;
   case nir_atomic_op_xchg:     return TGSI_OPCODE_ATOMXCHG;
   case nir_atomic_op_cmpxchg:  return TGSI_OPCODE_ATOMCAS;
   case nir_atomic_op_inc_wrap: return TGSI_OPCODE_ATOMINC_WRAP;
   case nir_atomic_op_dec_wrap: return TGSI_OPCODE_ATOMDEC_WRAP;
   default:
      t->unsupported = "an atomic comparison of floats";
      return TGSI_OPCODE_NOP;
   }
   /* clang-format on */
}

static bool
is_bindless(const nir_intrinsic_instr *intr)
{
   return nir_intrinsic_has_image_dim(intr) && intr->src[0].ssa->bit_size == 64;
}

static void
emit_access(struct gtt_translator *t, const nir_intrinsic_instr *intr, enum tgsi_opcode opcode,
            struct gtt_reg dst, unsigned num_srcs, const struct gtt_reg *srcs)
{
   struct gtt_instr *instr = gtt_emit(t, opcode, dst, num_srcs, srcs);
   unsigned access = nir_intrinsic_has_access(intr) ? nir_intrinsic_access(intr) : 0;

   instr->is_memory = true;
   instr->has_handle = is_bindless(intr);
   instr->qualifier = (access & ACCESS_COHERENT ? TGSI_MEMORY_COHERENT : 0) |
                      (access & ACCESS_RESTRICT ? TGSI_MEMORY_RESTRICT : 0) |
                      (access & ACCESS_VOLATILE ? TGSI_MEMORY_VOLATILE : 0);
   if (nir_intrinsic_has_image_dim(intr)) {
      instr->target =
         gtt_texture_target(nir_intrinsic_image_dim(intr), nir_intrinsic_image_array(intr), false);
      instr->format = nir_intrinsic_format(intr);
   }
}

/* The operands are the sources of `intr` from `first_operand` on. */
static void
emit_atomic(struct gtt_translator *t, const nir_intrinsic_instr *intr, enum tgsi_opcode opcode,
            struct gtt_reg resource, struct gtt_reg address, unsigned first_operand)
{
   struct gtt_reg srcs[4] = {resource, address};
   unsigned count = 2;

   for (unsigned i = first_operand; i < nir_intrinsic_infos[intr->intrinsic].num_srcs; i++)
      srcs[count++] = gtt_channel(t, intr->src[i].ssa, 0);
   emit_access(t, intr, opcode, gtt_dst(t, &intr->def, 0), count, srcs);
}

static struct gtt_reg
byte_offset(struct gtt_translator *t, nir_intrinsic_instr *intr, unsigned extra)
{
   const nir_src *offset = nir_get_io_offset_src(intr);

   extra += nir_intrinsic_has_base(intr) ? nir_intrinsic_base(intr) : 0;
   if (nir_src_is_const(*offset))
      return gtt_immediate(t, nir_src_as_uint(*offset) + extra);
   return gtt_emit_scaled_sum(t, extra ? gtt_immediate(t, extra) : GTT_NO_DST,
                              gtt_channel(t, offset->ssa, 0), 1);
}

static void
access_bytes(struct gtt_translator *t, nir_intrinsic_instr *intr, struct gtt_reg memory)
{
   if (nir_intrinsic_has_atomic_op(intr)) {
      emit_atomic(t, intr, atomic_opcode(t, intr), memory, byte_offset(t, intr, 0),
                  nir_get_io_offset_src_number(intr) + 1);
      return;
   }

   bool is_store = nir_intrinsic_has_write_mask(intr);
   const nir_def *value = is_store ? intr->src[0].ssa : &intr->def;
   unsigned mask = is_store ? gtt_channel_mask(value, nir_intrinsic_write_mask(intr)) : 0;

   for (unsigned part = 0; part < gtt_num_regs(value); part++, mask >>= 4) {
      struct gtt_reg offset = byte_offset(t, intr, 16 * part);

      if (!is_store) {
         emit_access(t, intr, TGSI_OPCODE_LOAD, gtt_dst(t, value, part), 2,
                     (struct gtt_reg[]){memory, offset});
      } else if (mask & 0xf) {
         emit_access(t, intr, TGSI_OPCODE_STORE, gtt_masked(memory, mask & 0xf), 2,
                     (struct gtt_reg[]){offset, gtt_src(t, value, part)});
      }
   }
}

static struct gtt_reg
buffer_at(struct gtt_translator *t, nir_src index)
{
   return gtt_indexed(t, gtt_reg(TGSI_FILE_BUFFER, 0), index, GTT_ADDR_RESOURCE);
}

static struct gtt_reg
image_coord(struct gtt_translator *t, const nir_intrinsic_instr *intr)
{
   struct gtt_reg coord =
      gtt_new_temp(t, BITFIELD_MASK(nir_image_intrinsic_coord_components(intr)));

   GTT_EMIT(t, MOV, coord, gtt_src(t, intr->src[1].ssa, 0));
   if (nir_intrinsic_image_dim(intr) == GLSL_SAMPLER_DIM_MS)
      GTT_EMIT(t, MOV, gtt_masked(coord, TGSI_WRITEMASK_W), gtt_channel(t, intr->src[2].ssa, 0));
   return coord;
}

static void
access_image(struct gtt_translator *t, const nir_intrinsic_instr *intr)
{
   struct gtt_reg image =
      is_bindless(intr) ? gtt_handle(t, intr->src[0].ssa)
                        : gtt_indexed(t, gtt_reg(TGSI_FILE_IMAGE, nir_intrinsic_range_base(intr)),
                                      intr->src[0], GTT_ADDR_RESOURCE);

   switch (intr->intrinsic) {
   case nir_intrinsic_image_size:
   case nir_intrinsic_bindless_image_size:
      emit_access(t, intr, TGSI_OPCODE_RESQ, gtt_dst(t, &intr->def, 0), 1, &image);
      break;
   case nir_intrinsic_image_samples:
   case nir_intrinsic_bindless_image_samples: {
      struct gtt_reg size = gtt_new_temp(t, TGSI_WRITEMASK_W);
      emit_access(t, intr, TGSI_OPCODE_RESQ, size, 1, &image);
      GTT_EMIT(t, MOV, gtt_dst(t, &intr->def, 0), gtt_scalar(size, TGSI_SWIZZLE_W));
      break;
   }
   case nir_intrinsic_image_load:
   case nir_intrinsic_bindless_image_load:
      emit_access(t, intr, TGSI_OPCODE_LOAD, gtt_dst(t, &intr->def, 0), 2,
                  (struct gtt_reg[]){image, image_coord(t, intr)});
      break;
   case nir_intrinsic_image_store:
      emit_access(t, intr, TGSI_OPCODE_STORE, image, 2,
                  (struct gtt_reg[]){image_coord(t, intr), gtt_src(t, intr->src[3].ssa, 0)});
      break;
   case nir_intrinsic_bindless_image_store:
      emit_access(t, intr, TGSI_OPCODE_STORE, gtt_reg(TGSI_FILE_IMAGE, 0), 3,
                  (struct gtt_reg[]){image_coord(t, intr), gtt_src(t, intr->src[3].ssa, 0), image});
      break;
   default:
      emit_atomic(t, intr, atomic_opcode(t, intr), image, image_coord(t, intr), 3);
   }
}

/* Counters are declared variable by variable, and an array's id is its place among them. */
static unsigned
counter_array_id(const struct gtt_translator *t, unsigned binding, unsigned offset)
{
   unsigned id = 0;

   nir_foreach_variable_with_modes (var, t->nir, nir_var_uniform) {
      if (glsl_contains_atomic(var->type) && glsl_type_is_array(var->type)) {
         id++;
         if (var->data.binding == binding && var->data.offset == offset)
            return id;
      }
   }
   return 0;
}

static struct gtt_reg
counter_of(struct gtt_translator *t, const nir_intrinsic_instr *intr)
{
   unsigned start = nir_intrinsic_range_base(intr);
   struct gtt_reg counter = gtt_reg(TGSI_FILE_HW_ATOMIC, start / COUNTER_SIZE);

   counter.has_dimension = true;
   counter.dimension = nir_intrinsic_base(intr);
   if (nir_src_is_const(intr->src[0])) {
      counter.index += nir_src_as_uint(intr->src[0]) / COUNTER_SIZE;
   } else {
      struct gtt_reg index = gtt_new_scalar(t);

      GTT_EMIT(t, USHR, index, gtt_channel(t, intr->src[0].ssa, 0),
               gtt_immediate(t, util_logbase2(COUNTER_SIZE)));
      counter.addr = gtt_emit_address(t, GTT_ADDR_RESOURCE, index);
      counter.array_id = counter_array_id(t, counter.dimension, start);
   }
   return counter;
}

static void
step_counter(struct gtt_translator *t, const nir_intrinsic_instr *intr)
{
   struct gtt_reg dst = gtt_dst(t, &intr->def, 0);
   struct gtt_reg step =
      gtt_immediate(t, intr->intrinsic == nir_intrinsic_atomic_counter_inc ? 1 : -1);

   emit_access(t, intr, TGSI_OPCODE_ATOMUADD, dst, 3,
               (struct gtt_reg[]){counter_of(t, intr), gtt_immediate(t, 0), step});
   if (intr->intrinsic == nir_intrinsic_atomic_counter_pre_dec)
      GTT_EMIT(t, UADD, dst, dst, step);
}

static enum tgsi_opcode
counter_opcode(nir_intrinsic_op intrinsic)
{
   /* clang-format off */
   switch (intrinsic) {
   case nir_intrinsic_atomic_counter_read:      return TGSI_OPCODE_LOAD;
   case nir_intrinsic_atomic_counter_add:       return TGSI_OPCODE_ATOMUADD;
   case nir_intrinsic_atomic_counter_min:       return TGSI_OPCODE_ATOMUMIN;
   case nir_intrinsic_atomic_counter_max:       return TGSI_OPCODE_ATOMUMAX;
   case nir_intrinsic_atomic_counter_and:       return TGSI_OPCODE_ATOMAND;
   case nir_intrinsic_atomic_counter_or:        return TGSI_OPCODE_ATOMOR;
   case nir_intrinsic_atomic_counter_xor:       return TGSI_OPCODE_ATOMXOR;
   case nir_intrinsic_atomic_counter_exchange:  return TGSI_OPCODE_ATOMXCHG;
   case nir_intrinsic_atomic_counter_comp_swap: return TGSI_OPCODE_ATOMCAS;
   default:                                     return TGSI_OPCODE_NOP;
   }
   /* clang-format on */
}

bool
gtt_translate_memory(struct gtt_translator *t, nir_intrinsic_instr *intr)
{
   switch (intr->intrinsic) {
   case nir_intrinsic_load_ssbo:
   case nir_intrinsic_ssbo_atomic:
   case nir_intrinsic_ssbo_atomic_swap:
      access_bytes(t, intr, buffer_at(t, intr->src[0]));
      return true;
   case nir_intrinsic_store_ssbo:
      access_bytes(t, intr, buffer_at(t, intr->src[1]));
      return true;
   case nir_intrinsic_get_ssbo_size:
      emit_access(t, intr, TGSI_OPCODE_RESQ, gtt_dst(t, &intr->def, 0), 1,
                  (struct gtt_reg[]){buffer_at(t, intr->src[0])});
      return true;
   case nir_intrinsic_load_shared:
   case nir_intrinsic_store_shared:
   case nir_intrinsic_shared_atomic:
   case nir_intrinsic_shared_atomic_swap:
      access_bytes(t, intr, gtt_reg(TGSI_FILE_MEMORY, 0));
      return true;
   case nir_intrinsic_image_load:
   case nir_intrinsic_image_store:
   case nir_intrinsic_image_size:
   case nir_intrinsic_image_samples:
   case nir_intrinsic_image_atomic:
   case nir_intrinsic_image_atomic_swap:
   case nir_intrinsic_bindless_image_load:
   case nir_intrinsic_bindless_image_store:
   case nir_intrinsic_bindless_image_size:
   case nir_intrinsic_bindless_image_samples:
   case nir_intrinsic_bindless_image_atomic:
   case nir_intrinsic_bindless_image_atomic_swap:
      access_image(t, intr);
      return true;
   case nir_intrinsic_atomic_counter_inc:
   case nir_intrinsic_atomic_counter_pre_dec:
   case nir_intrinsic_atomic_counter_post_dec:
      step_counter(t, intr);
      return true;
   default:
      break;
   }

   enum tgsi_opcode opcode = counter_opcode(intr->intrinsic);
   if (opcode != TGSI_OPCODE_NOP)
      emit_atomic(t, intr, opcode, counter_of(t, intr), gtt_immediate(t, 0), 1);
   return opcode != TGSI_OPCODE_NOP;
}

static void
declare_images(struct gtt_translator *t, const nir_variable *var)
{
   const struct glsl_type *type = glsl_without_array(var->type);

   for (unsigned i = 0; i < glsl_type_get_image_count(var->type); i++) {
      gtt_declare(t, TGSI_FILE_IMAGE, var->data.driver_location + i, 1)->Image =
         (struct tgsi_declaration_image){
            .Resource = gtt_texture_target(glsl_get_sampler_dim(type),
                                           glsl_sampler_type_is_array(type), false),
            .Writable = !(var->data.access & ACCESS_NON_WRITEABLE),
            .Format = var->data.image.format,
         };
   }
}

static void
declare_counters(struct gtt_translator *t, const nir_variable *var)
{
   struct tgsi_full_declaration *decl =
      gtt_declare(t, TGSI_FILE_HW_ATOMIC, var->data.offset / COUNTER_SIZE,
                  glsl_atomic_size(var->type) / COUNTER_SIZE);

   decl->Declaration.Dimension = true;
   decl->Dim.Index2D = var->data.binding;
   decl->Array.ArrayID = counter_array_id(t, var->data.binding, var->data.offset);
   decl->Declaration.Array = decl->Array.ArrayID != 0;
}

void
gtt_declare_memory(struct gtt_translator *t)
{
   nir_foreach_variable_with_modes (var, t->nir, nir_var_image | nir_var_uniform) {
      if (var->data.mode == nir_var_image)
         declare_images(t, var);
      else if (t->nir->info.num_abos && glsl_contains_atomic(var->type))
         declare_counters(t, var);
   }

   for (unsigned i = 0; i < t->nir->info.num_ssbos; i++)
      gtt_declare(t, TGSI_FILE_BUFFER, i, 1);
   if (t->nir->info.shared_size)
      gtt_declare(t, TGSI_FILE_MEMORY, 0, 1)->Declaration.MemType = TGSI_MEMORY_TYPE_SHARED;
}
