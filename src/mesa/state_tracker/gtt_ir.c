/* SPDX-License-Identifier: MIT */

/* What the passes need to know about instructions. */

#include "gtt_ir.h"

#include "tgsi/tgsi_info.h"
#include "tgsi/tgsi_util.h"
#include "util/bitscan.h"
#include "util/ralloc.h"

struct gtt_shader *
gtt_shader_create(gl_shader_stage stage)
{
   struct gtt_shader *shader = rzalloc(NULL, struct gtt_shader);

   shader->stage = stage;
   util_dynarray_init(&shader->instrs, shader);
   util_dynarray_init(&shader->arrays, shader);
   util_dynarray_init(&shader->immediates, shader);
   util_dynarray_init(&shader->properties, shader);
   util_dynarray_init(&shader->declarations, shader);
   return shader;
}

bool
gtt_same_operand(const struct gtt_reg *a, const struct gtt_reg *b)
{
   return a->file == b->file && a->index == b->index && a->array_id == b->array_id &&
          a->addr == b->addr && a->has_dimension == b->has_dimension &&
          a->dimension == b->dimension && a->dimension_addr == b->dimension_addr &&
          a->negate == b->negate && a->absolute == b->absolute;
}

bool
gtt_is_componentwise(const struct gtt_instr *instr)
{
   if (instr->opcode == TGSI_OPCODE_MOV)
      return true;

   /* Mesa's table has the opcodes from F2D on, which pair channels or span invocations, as
    * componentwise too.
    */
   return instr->opcode < TGSI_OPCODE_F2D && instr->opcode != TGSI_OPCODE_READ_INVOC &&
          tgsi_get_opcode_info(instr->opcode)->output_mode == TGSI_OUTPUT_COMPONENTWISE;
}

bool
gtt_is_control_flow(const struct gtt_instr *instr)
{
   switch (instr->opcode) {
   case TGSI_OPCODE_IF:
   case TGSI_OPCODE_UIF:
   case TGSI_OPCODE_ELSE:
   case TGSI_OPCODE_ENDIF:
   case TGSI_OPCODE_BGNLOOP:
   case TGSI_OPCODE_ENDLOOP:
   case TGSI_OPCODE_BRK:
   case TGSI_OPCODE_CONT:
      return true;
   default:
      return false;
   }
}

bool
gtt_has_side_effects(const struct gtt_instr *instr)
{
   if (instr->dst.file != TGSI_FILE_TEMPORARY && instr->dst.file != TGSI_FILE_ADDRESS)
      return true;
   if (!instr->is_memory || instr->opcode == TGSI_OPCODE_RESQ)
      return false;
   return instr->opcode != TGSI_OPCODE_LOAD || (instr->qualifier & TGSI_MEMORY_VOLATILE);
}

static unsigned
memory_operand_read(const struct gtt_instr *instr, unsigned src_index)
{
   unsigned address_index = instr->opcode == TGSI_OPCODE_STORE ? 0 : 1;

   if (src_index == address_index) {
      return BITFIELD_MASK(tgsi_util_get_texture_coord_dim(instr->target)) |
             (tgsi_is_msaa_target(instr->target) ? TGSI_WRITEMASK_W : 0);
   }
   return instr->opcode == TGSI_OPCODE_STORE ? instr->dst.mask : TGSI_WRITEMASK_X;
}

unsigned
gtt_swizzle_read(const struct gtt_instr *instr, const struct gtt_reg *src, unsigned dst_mask)
{
   unsigned src_index = src - instr->src;

   if (gtt_is_handle(instr, src))
      return TGSI_WRITEMASK_XY;
   if (gtt_is_componentwise(instr))
      return dst_mask;
   if (instr->is_memory)
      return memory_operand_read(instr, src_index);
   if (instr->has_offset && src_index == instr->num_srcs - 1u)
      return TGSI_WRITEMASK_XYZ;

   /* The level or bias of a shadow cube array follows its reference. */
   if (instr->target == TGSI_TEXTURE_SHADOWCUBE_ARRAY && src_index == 1)
      return TGSI_WRITEMASK_XY;

   return tgsi_util_get_src_usage_mask(instr->opcode, src_index, dst_mask, 0, 1, 2, 3,
                                       instr->target, instr->target);
}

unsigned
gtt_channels_read(const struct gtt_instr *instr, const struct gtt_reg *src, unsigned dst_mask)
{
   unsigned channels = 0;

   u_foreach_bit (i, gtt_swizzle_read(instr, src, dst_mask))
      channels |= 1 << src->swizzle[i];
   return channels;
}
