/* SPDX-License-Identifier: MIT */

#include "r600/r600_formats.h"

#include "vliw_encode.h"

#define INDEX_MODE_CF_IDX0     1
#define INDEX_MODE_LOOP        4
#define CAYMAN_MOVA_TO_CF_IDX0 2
#define NUM_FORMAT_INT         1
#define ELEM_SIZE_VEC4         3

/* Bits of WRITE_TYPE for memory. The second asks for an acknowledgement, or on
 * R600 reads.
 */
#define WRITE_INDEXED 1
#define WRITE_ACK     2
#define WRITE_READ    2

#define SET(field, value) vliw_set(chip, words, field, value)

static unsigned
constant_select(const struct vliw_kcache *kcache, uint32_t address)
{
   for (unsigned i = 0;; i++) {
      unsigned offset = vliw_constant_index(address) - kcache->sets[i].line * VLIW_KCACHE_LINE;

      if (kcache->sets[i].buffer == vliw_constant_buffer(address) &&
          offset < kcache->sets[i].lines * VLIW_KCACHE_LINE)
         return (i < 2 ? VLIW_SEL_KCACHE0 : VLIW_SEL_KCACHE2) + i % 2 * 2 * VLIW_KCACHE_LINE +
                offset;
   }
}

static unsigned
element_base(const struct vliw_instr *instr)
{
   return instr->element.array->base + instr->element.offset;
}

/* As select * 4 + chan. */
static unsigned
locate_src(const struct vliw_clause *clause, const struct vliw_group *group,
           const struct vliw_slot *slot, struct vliw_src src)
{
   unsigned literal = 0;

   switch (src.kind) {
   case VLIW_SRC_REG:
      if (src.forward == 1 + VLIW_SLOT_T)
         return VLIW_SEL_PS * 4;
      return src.forward ? VLIW_SEL_PV * 4 + src.forward - 1 : src.reg->gpr * 4 + src.reg->chan;
   case VLIW_SRC_IMMEDIATE:
      while (vliw_inline_select(src.value) == VLIW_SEL_LITERAL &&
             group->literals[literal] != src.value)
         literal++;
      return vliw_inline_select(src.value) * 4 + literal;
   case VLIW_SRC_CONSTANT:
      return constant_select(&clause->kcache, src.value) * 4 + src.value % 4;
   case VLIW_SRC_ARRAY:
      return element_base(slot->instr) * 4 + slot->instr->element.chan;
   case VLIW_SRC_SPECIAL:
      return src.value;
   default:
      return VLIW_SEL_ZERO * 4;
   }
}

static void
encode_alu_dst(const struct vliw_chip *chip, const struct vliw_slot *slot, uint32_t *words)
{
   if (slot->writes_array) {
      SET(VLIW_ALU_DST_GPR, element_base(slot->instr));
      SET(VLIW_ALU_DST_REL, slot->instr->src[0].reg != NULL);
   } else if (slot->dst) {
      SET(VLIW_ALU_DST_GPR, slot->dst->gpr);
   } else if (chip->level == CAYMAN && slot->op == ALU_OP1_MOVA_INT &&
              slot->instr->kind == VLIW_SET_INDEX) {
      SET(VLIW_ALU_DST_GPR, CAYMAN_MOVA_TO_CF_IDX0);
   }
   SET(VLIW_ALU_CLAMP, slot->clamp);
}

static void
encode_slot(const struct vliw_chip *chip, const struct vliw_clause *clause,
            const struct vliw_group *group, const struct vliw_slot *slot, uint32_t *words)
{
   unsigned opcode = r600_isa_alu_opcode(vliw_isa_class(chip), slot->op);
   unsigned flags = vliw_op_flags(slot->op);
   unsigned num_srcs = flags & AF_LDS ? 3 : vliw_op_num_srcs(slot->op);

   for (unsigned i = 0; i < num_srcs; i++) {
      struct vliw_src src = slot->src[i];
      unsigned place = locate_src(clause, group, slot, src);

      SET(VLIW_ALU_SRC0_SEL + i, place / 4);
      SET(VLIW_ALU_SRC0_CHAN + i, place % 4);
      SET(VLIW_ALU_SRC0_NEG + i, src.neg);
      SET(VLIW_ALU_SRC0_REL + i, src.kind == VLIW_SRC_ARRAY && slot->instr->src[0].reg);
      if (num_srcs < 3)
         SET(VLIW_ALU_SRC0_ABS + i, src.abs);
   }
   SET(VLIW_ALU_BANK_SWIZZLE, slot->bank_swizzle);
   SET(VLIW_ALU_DST_CHAN, slot->chan);

   if (flags & AF_LDS) {
      SET(VLIW_ALU_OP3_INST, opcode & 0xff);
      SET(VLIW_ALU_LDS_OP, opcode >> 8);
      /* The second dword goes right after the first. */
      SET(VLIW_ALU_LDS_OFFSET_0, slot->op == LDS_OP3_LDS_WRITE_REL);
      return;
   }

   encode_alu_dst(chip, slot, words);
   if (num_srcs == 3) {
      SET(VLIW_ALU_OP3_INST, opcode);
      return;
   }

   SET(VLIW_ALU_OP2_INST, opcode);
   SET(VLIW_ALU_WRITE, slot->dst || slot->writes_array);
   SET(VLIW_ALU_OMOD, slot->omod);
   SET(VLIW_ALU_UPDATE_EXEC, (flags & AF_PRED) != 0);
   SET(VLIW_ALU_UPDATE_PRED, (flags & AF_PRED) != 0);
   if (slot->op == ALU_OP1_MOVA_GPR_INT)
      SET(VLIW_ALU_INDEX_MODE, INDEX_MODE_LOOP);
}

static void
encode_alu_clause(const struct vliw_chip *chip, const struct vliw_clause *clause, uint32_t *words)
{
   list_for_each_entry (struct vliw_group, group, &clause->groups, link) {
      u_foreach_bit (index, group->mask) {
         encode_slot(chip, clause, group, &group->slots[index], words);
         SET(VLIW_ALU_LAST, group->mask >> index == 1);
         words += 2;
      }
      memcpy(words, group->literals, group->num_literals * sizeof(*words));
      words += ALIGN_POT(group->num_literals, 2);
   }
}

/* The GPR that a vector is read from, and its swizzle. */
struct vector_place {
   unsigned gpr, swizzle, mask;
};

static struct vector_place
locate_vector(const struct vliw_src vector[4], enum vliw_swizzle unused)
{
   struct vector_place place = {0};

   for (unsigned i = 0; i < 4; i++) {
      unsigned select = unused;

      if (vector[i].reg) {
         place.gpr = (unsigned)vector[i].reg->gpr;
         select = (unsigned)vector[i].reg->chan;
      } else if (vector[i].kind) {
         select = vector[i].value ? VLIW_SWIZZLE_ONE : VLIW_SWIZZLE_ZERO;
      }
      place.swizzle |= select << 3 * i;
      place.mask |= (vector[i].kind != VLIW_SRC_NONE) << i;
   }
   return place;
}

#define ALL_MASKED 07777

/* A destination's swizzle names, for each channel, the element that goes there. */
static struct vector_place
locate_results(const struct vliw_instr *instr)
{
   struct vector_place place = {.swizzle = ALL_MASKED};

   for (unsigned i = 0; i < 4; i++) {
      if (instr->dst[i]) {
         place.gpr = (unsigned)instr->dst[i]->gpr;
         place.swizzle ^= (VLIW_SWIZZLE_MASK ^ i) << 3 * instr->dst[i]->chan;
      }
   }
   return place;
}

static void
encode_results(const struct vliw_chip *chip, const struct vliw_instr *instr, uint32_t *words)
{
   struct vector_place results = locate_results(instr);

   SET(VLIW_FETCH_DST_GPR, results.gpr);
   SET(VLIW_FETCH_DST_SWIZZLE, results.swizzle);
}

/* `vector` 0 gives the instruction itself, the others what sets it up. */
static void
encode_texture(const struct vliw_chip *chip, const struct vliw_instr *instr, unsigned vector,
               uint32_t *words)
{
   const unsigned ops[] = {instr->op, FETCH_OP_SET_GRADIENTS_H, FETCH_OP_SET_GRADIENTS_V,
                           FETCH_OP_SET_TEXTURE_OFFSETS};
   const struct vliw_fetch *fetch = instr->fetch;
   unsigned opcode = r600_isa_fetch_opcode(vliw_isa_class(chip), ops[vector]);
   struct vector_place src = locate_vector(vliw_vector(instr, vector), VLIW_SWIZZLE_ZERO);

   SET(VLIW_FETCH_INST, opcode);
   SET(VLIW_FETCH_RESOURCE, fetch->resource);
   SET(VLIW_FETCH_SRC_GPR, src.gpr);
   SET(VLIW_TEX_SRC_SWIZZLE, src.swizzle);
   SET(VLIW_TEX_SAMPLER, fetch->tex.sampler);
   SET(VLIW_TEX_NORMALIZED, ~fetch->tex.unnormalized);
   SET(VLIW_TEX_RESOURCE_INDEX, instr->indexed && fetch->index_resource ? INDEX_MODE_CF_IDX0 : 0);
   SET(VLIW_TEX_SAMPLER_INDEX, instr->indexed && fetch->index_sampler ? INDEX_MODE_CF_IDX0 : 0);
   if (vector) {
      SET(VLIW_FETCH_DST_SWIZZLE, ALL_MASKED);
      return;
   }

   encode_results(chip, instr, words);
   SET(VLIW_TEX_INST_MOD, fetch->tex.inst_mod | opcode >> 8);
   for (unsigned i = 0; i < 3; i++)
      SET(VLIW_TEX_OFFSET_X + i, fetch->tex.offset[i]);
}

static void
encode_address(const struct vliw_chip *chip, const struct vliw_instr *instr, uint32_t *words)
{
   const struct vliw_reg *address = vliw_vector(instr, 0)->reg;

   if (address) {
      SET(VLIW_FETCH_SRC_GPR, address->gpr);
      SET(VLIW_VTX_SRC_CHAN, address->chan);
   }
}

static void
encode_vertex(const struct vliw_chip *chip, const struct vliw_instr *instr, uint32_t *words)
{
   const struct vliw_fetch *fetch = instr->fetch;

   SET(VLIW_FETCH_INST, r600_isa_fetch_opcode(vliw_isa_class(chip), instr->op));
   SET(VLIW_FETCH_RESOURCE, fetch->resource);
   encode_address(chip, instr, words);
   encode_results(chip, instr, words);
   SET(VLIW_VTX_FETCH_TYPE, fetch->vtx.fetch_type);
   SET(VLIW_VTX_CONST_FIELDS, fetch->vtx.use_const_fields);
   SET(VLIW_VTX_DATA_FORMAT, fetch->vtx.data_format);
   SET(VLIW_VTX_NUM_FORMAT, fetch->vtx.num_format);
   SET(VLIW_VTX_FORMAT_COMP, fetch->vtx.format_comp);
   SET(VLIW_VTX_SRF_MODE, fetch->vtx.srf_mode);
   SET(VLIW_VTX_OFFSET, fetch->vtx.offset);
   SET(VLIW_VTX_ENDIAN, fetch->vtx.endian);
   SET(VLIW_VTX_RESOURCE_INDEX, instr->indexed ? INDEX_MODE_CF_IDX0 : 0);
   if (chip->level < CAYMAN) {
      SET(VLIW_VTX_MEGA_COUNT, fetch->vtx.mega_fetch_count);
      SET(VLIW_VTX_MEGA_FETCH, 1);
   }
}

static void
encode_gds(const struct vliw_chip *chip, const struct vliw_instr *instr, uint32_t *words)
{
   struct vector_place src = locate_vector(vliw_vector(instr, 0), VLIW_SWIZZLE_ZERO);
   struct vector_place results = locate_results(instr);
   bool factor = instr->op == FETCH_OP_TF_WRITE;

   SET(VLIW_FETCH_INST, VLIW_FETCH_INST_MEM);
   SET(VLIW_MEM_OP, factor ? VLIW_MEM_OP_TF_WRITE : VLIW_MEM_OP_GDS);
   SET(VLIW_GDS_OP, factor ? 0 : r600_isa_fetch_opcode(vliw_isa_class(chip), instr->op) >> 8);
   SET(VLIW_GDS_SRC_GPR, src.gpr);
   SET(VLIW_GDS_SRC_SWIZZLE, src.swizzle);
   SET(VLIW_FETCH_DST_GPR, results.gpr);
   SET(VLIW_GDS_DST_SWIZZLE, results.swizzle);
   SET(VLIW_GDS_UAV_ID, instr->fetch->gds.uav_id);
   SET(VLIW_GDS_UAV_INDEX, instr->indexed ? INDEX_MODE_CF_IDX0 : 0);
   SET(VLIW_GDS_ALLOC_CONSUME, instr->fetch->gds.alloc_consume);
}

static void
encode_load(const struct vliw_shader *shader, const struct vliw_instr *instr, uint32_t *words)
{
   const struct vliw_chip *chip = shader->chip;
   bool indexed = vliw_vector(instr, 0)->reg;

   SET(VLIW_FETCH_INST, VLIW_FETCH_INST_MEM);
   SET(VLIW_MEM_ELEM_SIZE, ELEM_SIZE_VEC4);
   SET(VLIW_MEM_UNCACHED, 1);
   SET(VLIW_MEM_INDEXED, indexed);
   SET(VLIW_MEM_ARRAY_BASE, indexed ? 0 : element_base(instr));
   SET(VLIW_MEM_ARRAY_SIZE, shader->scratch_size - 1);
   SET(VLIW_VTX_DATA_FORMAT, FMT_32_32_32_32);
   SET(VLIW_VTX_NUM_FORMAT, NUM_FORMAT_INT);
   encode_address(chip, instr, words);
   encode_results(chip, instr, words);
}

/* Returns the end of what it wrote. */
static uint32_t *
encode_fetch(const struct vliw_shader *shader, const struct vliw_instr *instr, uint32_t *words)
{
   if (instr->kind == VLIW_LOAD) {
      encode_load(shader, instr, words);
   } else if (r600_isa_fetch(instr->op)->flags & FF_GDS) {
      encode_gds(shader->chip, instr, words);
   } else if (r600_isa_fetch(instr->op)->flags & FF_VTX) {
      encode_vertex(shader->chip, instr, words);
   } else {
      for (unsigned i = 1; i < vliw_num_vectors(instr); i++) {
         if (!vliw_vector_is_empty(vliw_vector(instr, i))) {
            encode_texture(shader->chip, instr, i, words);
            words += 4;
         }
      }
      encode_texture(shader->chip, instr, 0, words);
   }
   return words + 4;
}

void
vliw_encode_clause(const struct vliw_shader *shader, const struct vliw_clause *clause,
                   uint32_t *words)
{
   encode_alu_clause(shader->chip, clause, words);
   for (unsigned i = 0; i < clause->num_instrs; i++)
      words = encode_fetch(shader, clause->instrs[i], words);
}

static void
encode_scratch_access(const struct vliw_shader *shader, const struct vliw_instr *instr,
                      uint32_t *words)
{
   const struct vliw_chip *chip = shader->chip;
   bool store = instr->kind == VLIW_STORE;
   const struct vliw_reg *index = vliw_vector(instr, store)->reg;
   struct vector_place data =
      store ? locate_vector(vliw_vector(instr, 0), 0) : locate_results(instr);

   SET(VLIW_WRITE_GPR, data.gpr);
   SET(VLIW_WRITE_COMP_MASK, store ? data.mask : 0xf);
   SET(VLIW_WRITE_ELEM_SIZE, ELEM_SIZE_VEC4);
   SET(VLIW_WRITE_MARK, store);
   SET(VLIW_WRITE_TYPE, !store ? WRITE_READ : chip->level > R600 ? WRITE_ACK : 0);
   if (index) {
      SET(VLIW_WRITE_TYPE, WRITE_INDEXED);
      SET(VLIW_WRITE_INDEX_GPR, index->gpr);
      SET(VLIW_WRITE_ARRAY_SIZE, shader->scratch_size - 1);
   } else {
      SET(VLIW_WRITE_ARRAY_BASE, element_base(instr));
   }
}

void
vliw_encode_write(const struct vliw_shader *shader, const struct vliw_instr *instr,
                  uint32_t words[2])
{
   if (instr->kind != VLIW_WRITE) {
      encode_scratch_access(shader, instr, words);
      return;
   }

   const struct vliw_chip *chip = shader->chip;
   const struct vliw_write *write = instr->write;
   struct vector_place data = locate_vector(vliw_vector(instr, 0), VLIW_SWIZZLE_MASK);
   bool rat = r600_isa_cf(instr->op)->flags & CF_RAT;

   SET(VLIW_WRITE_GPR, data.gpr);
   SET(VLIW_WRITE_TYPE, write->type);
   SET(VLIW_WRITE_ELEM_SIZE, write->elem_size);
   SET(VLIW_WRITE_MARK, write->mark);
   if (vliw_num_vectors(instr) > 1)
      SET(VLIW_WRITE_INDEX_GPR, locate_vector(vliw_vector(instr, 1), 0).gpr);

   if (rat) {
      SET(VLIW_WRITE_RAT_ID, write->rat_id);
      SET(VLIW_WRITE_RAT_INST, write->rat_inst);
      SET(VLIW_WRITE_RAT_INDEX, instr->indexed ? INDEX_MODE_CF_IDX0 : 0);
   } else {
      SET(VLIW_WRITE_ARRAY_BASE, write->array_base);
   }

   if (vliw_is_export(instr)) {
      SET(VLIW_WRITE_SWIZZLE, data.swizzle);
   } else {
      SET(VLIW_WRITE_ARRAY_SIZE, write->array_size);
      SET(VLIW_WRITE_COMP_MASK, write->comp_mask & (rat ? 0xf : data.mask));
   }
}
