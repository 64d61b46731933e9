/* SPDX-License-Identifier: MIT */

/* Decodes texture, vertex, scratch and GDS instructions, as far as they do not depend on a wave. */

#include "sim_program.h"

enum {
   INST_VERTEX = 0x00,
   INST_MEMORY = 0x02,
   INST_BUFFER_INFO = 0x0e,
};

enum {
   MEMORY_READ_SCRATCH = 0,
   MEMORY_GDS = 4,
   MEMORY_TF_WRITE = 5,
};

#define GRADIENTS (1 << SIM_SETUP_GRADIENTS_H | 1 << SIM_SETUP_GRADIENTS_V)
#define OFFSETS   (1 << SIM_SETUP_OFFSETS)

struct texture_encoding {
   const char *name;
   enum sim_gen since;
   bool is_setup;
   uint8_t op; /* enum sim_tex_op, or enum sim_fetch_setup */
   uint8_t setups_needed;
};

static const struct texture_encoding texture_encodings[32] = {
   [0x03] = {"LD", SIM_R600, false, SIM_TEX_LD},
   [0x04] = {"GET_TEXTURE_RESINFO", SIM_R600, false, SIM_TEX_GET_RESINFO},
   [0x05] = {"GET_NUMBER_OF_SAMPLES", SIM_R600, false, SIM_TEX_GET_NUM_SAMPLES},
   [0x06] = {"GET_LOD", SIM_R600, false, SIM_TEX_GET_LOD},
   [0x07] = {"GET_GRADIENTS_H", SIM_R600, false, SIM_TEX_GET_GRADIENTS_H},
   [0x08] = {"GET_GRADIENTS_V", SIM_R600, false, SIM_TEX_GET_GRADIENTS_V},
   [0x09] = {"SET_TEXTURE_OFFSETS", SIM_EVERGREEN, true, SIM_SETUP_OFFSETS},
   [0x0b] = {"SET_GRADIENTS_H", SIM_R600, true, SIM_SETUP_GRADIENTS_H},
   [0x0c] = {"SET_GRADIENTS_V", SIM_R600, true, SIM_SETUP_GRADIENTS_V},
   [0x10] = {"SAMPLE", SIM_R600, false, SIM_TEX_SAMPLE},
   [0x11] = {"SAMPLE_L", SIM_R600, false, SIM_TEX_SAMPLE_L},
   [0x12] = {"SAMPLE_LB", SIM_R600, false, SIM_TEX_SAMPLE_LB},
   [0x13] = {"SAMPLE_LZ", SIM_R600, false, SIM_TEX_SAMPLE_LZ},
   [0x14] = {"SAMPLE_G", SIM_R600, false, SIM_TEX_SAMPLE_G, GRADIENTS},
   [0x15] = {"GATHER4", SIM_EVERGREEN, false, SIM_TEX_GATHER4},
   [0x17] = {"GATHER4_O", SIM_EVERGREEN, false, SIM_TEX_GATHER4, OFFSETS},
   [0x18] = {"SAMPLE_C", SIM_R600, false, SIM_TEX_SAMPLE},
   [0x19] = {"SAMPLE_C_L", SIM_R600, false, SIM_TEX_SAMPLE_L},
   [0x1a] = {"SAMPLE_C_LB", SIM_R600, false, SIM_TEX_SAMPLE_LB},
   [0x1b] = {"SAMPLE_C_LZ", SIM_R600, false, SIM_TEX_SAMPLE_LZ},
   [0x1c] = {"SAMPLE_C_G", SIM_R600, false, SIM_TEX_SAMPLE_G, GRADIENTS},
   [0x1d] = {"GATHER4_C", SIM_EVERGREEN, false, SIM_TEX_GATHER4},
   [0x1f] = {"GATHER4_C_O", SIM_EVERGREEN, false, SIM_TEX_GATHER4, OFFSETS},
};

#define FIRST_COMPARING_INST 0x18

static enum sim_fetch_bank
resource_bank(const struct sim_program *program)
{
   static const enum sim_fetch_bank banks[SIM_CORE_STAGES] = {
      [SIM_CORE_PS] = SIM_BANK_PS, [SIM_CORE_VS] = SIM_BANK_VS, [SIM_CORE_GS] = SIM_BANK_GS,
      [SIM_CORE_ES] = SIM_BANK_VS, [SIM_CORE_HS] = SIM_BANK_HS, [SIM_CORE_LS] = SIM_BANK_LS,
      [SIM_CORE_CS] = SIM_BANK_CS,
   };
   return program->key.fetch_shader ? SIM_BANK_FS : banks[program->key.stage];
}

static void
decode_selects(uint8_t *select, uint32_t fields, unsigned count)
{
   for (unsigned chan = 0; chan < count; chan++)
      select[chan] = sim_field(fields, 3 * chan, 3);
}

/* Where all but GDS instructions keep their registers. */
static void
decode_registers(struct sim_device *dev, struct sim_fetch *fetch, const uint32_t word[3])
{
   fetch->whole_quad = sim_field(word[0], 7, 1);
   fetch->src_gpr = sim_field(word[0], 16, 7);
   fetch->dst_gpr = sim_field(word[1], 0, 7);
   decode_selects(fetch->dst_sel, word[1] >> 9, 4);
   if (sim_field(word[0], 23, 1) || sim_field(word[1], 7, 1))
      sim_fatal(dev, "unknown", "registers indexed by the loop counter are not modelled");
}

static void
decode_texture(struct sim_program *program, struct sim_fetch *fetch, const uint32_t word[3])
{
   struct sim_device *dev = program->dev;
   unsigned inst = sim_field(word[0], 0, 5);
   const struct texture_encoding *encoding = &texture_encodings[inst];
   if (!encoding->name || dev->chip->gen < encoding->since)
      sim_fatal(dev, "unknown", "fetch opcode 0x%x is not on this chip, or not modelled", inst);

   fetch->name = encoding->name;
   fetch->setups_needed = encoding->setups_needed;
   decode_registers(dev, fetch, word);
   decode_selects(fetch->src_sel, word[2] >> 20, 4);
   if (encoding->is_setup) {
      fetch->kind = SIM_FETCH_SETUP;
      fetch->setup = encoding->op;
      fetch->src_sel[3] = SIM_SELECT_MASKED;
      memset(fetch->dst_sel, SIM_SELECT_MASKED, 4);
      return;
   }

   fetch->kind = SIM_FETCH_TEXTURE;
   fetch->texture = (struct sim_tex_request){
      .op = encoding->op,
      .compare = inst >= FIRST_COMPARING_INST,
      .normalized = sim_field(word[1], 28, 4),
      .lod_bias = util_sign_extend(sim_field(word[1], 21, 7), 7),
      .bank = resource_bank(program),
      .resource = sim_field(word[0], 8, 8),
      .sampler = sim_field(word[2], 15, 5),
   };
   for (unsigned axis = 0; axis < 3; axis++)
      fetch->texture.offset[axis] = util_sign_extend(sim_field(word[2], 5 * axis, 5), 5);
   if (sim_is_evergreen(dev)) {
      fetch->texture.inst_mod = sim_field(word[0], 5, 2);
      fetch->resource_index = sim_field(word[0], 25, 2);
      fetch->sampler_index = sim_field(word[0], 27, 2);
   }
}

static void
decode_vertex(struct sim_program *program, struct sim_fetch *fetch, const uint32_t word[3])
{
   bool is_query = sim_field(word[0], 0, 5) == INST_BUFFER_INFO;
   fetch->kind = is_query ? SIM_FETCH_BUFFER_INFO : SIM_FETCH_VERTEX;
   fetch->name = is_query ? "GET_BUFFER_RESINFO" : "VFETCH";
   decode_registers(program->dev, fetch, word);
   if (!is_query)
      fetch->src_sel[0] = sim_field(word[0], 24, 2);
   if (sim_is_evergreen(program->dev))
      fetch->resource_index = sim_field(word[2], 21, 2);

   fetch->vertex.fetch_type = sim_field(word[0], 5, 2);
   fetch->vertex.request = (struct sim_vtx_request){
      .bank = resource_bank(program),
      .resource = sim_field(word[0], 8, 8),
      .use_const_fields = sim_field(word[1], 21, 1),
      .no_stride = sim_field(word[2], 18, 1),
      .format.data_format = sim_field(word[1], 22, 6),
      .format.num_format = sim_field(word[1], 28, 2),
      .format.is_signed = sim_field(word[1], 30, 1),
      .format.srf_mode = sim_field(word[1], 31, 1),
      .format.endian_swap = sim_field(word[2], 16, 2),
      .offset = sim_field(word[2], 0, 16),
   };
}

static void
decode_scratch(struct sim_program *program, struct sim_fetch *fetch, const uint32_t word[3])
{
   fetch->kind = SIM_FETCH_SCRATCH;
   fetch->name = "READ_SCRATCH";
   decode_registers(program->dev, fetch, word);
   if (sim_field(word[0], 26, 4))
      sim_fatal(program->dev, "unknown", "bursts of scratch reads are not modelled");

   fetch->scratch.uncached = sim_field(word[0], 11, 1);
   fetch->scratch.ref = (struct sim_scratch_ref){
      .base = 4 * sim_field(word[2], 0, 13),
      .stride = sim_field(word[0], 5, 2) + 1,
      .limit = sim_field(word[2], 20, 12),
      .indexed = sim_field(word[0], 12, 1),
   };
   if (fetch->scratch.ref.indexed)
      fetch->src_sel[0] = sim_field(word[0], 24, 2);
}

static void
decode_gds(struct sim_fetch *fetch, const uint32_t word[3])
{
   bool is_factor = sim_field(word[0], 8, 3) == MEMORY_TF_WRITE;
   fetch->kind = is_factor ? SIM_FETCH_TESS_FACTOR : SIM_FETCH_GDS;
   fetch->name = is_factor ? "TF_WRITE" : "GDS";
   fetch->src_gpr = sim_field(word[0], 11, 7);
   decode_selects(fetch->src_sel, word[0] >> 20, is_factor ? 2 : 3);
   if (is_factor)
      return;

   fetch->dst_gpr = sim_field(word[1], 0, 7);
   fetch->resource_index = sim_field(word[1], 24, 2);
   fetch->gds.op = sim_field(word[1], 9, 6);
   fetch->gds.counter = sim_field(word[1], 26, 4);
   fetch->gds.by_counter = sim_field(word[1], 30, 1);
   if (sim_share_results(fetch->gds.op))
      decode_selects(fetch->dst_sel, word[2], 4);
}

static void
decode_memory(struct sim_program *program, struct sim_fetch *fetch, const uint32_t word[3])
{
   struct sim_device *dev = program->dev;
   unsigned op = sim_field(word[0], 8, 3);
   if (op == MEMORY_READ_SCRATCH && dev->chip->gen >= SIM_R700)
      decode_scratch(program, fetch, word);
   else if ((op == MEMORY_GDS || op == MEMORY_TF_WRITE) && sim_is_evergreen(dev))
      decode_gds(fetch, word);
   else
      sim_fatal(dev, "unknown", "memory operation %u is not on this chip, or not modelled", op);
}

void
sim_decode_fetch_clause(struct sim_program *program, struct sim_cf *cf)
{
   if (cf->address % 2)
      sim_fatal(program->dev, "fetch-clause", "the clause is not aligned to 16 bytes");

   cf->fetches = rzalloc_array(program, struct sim_fetch, cf->count);
   for (unsigned i = 0; i < cf->count; i++) {
      struct sim_fetch *fetch = &cf->fetches[i];
      fetch->dword = 2 * cf->address + 4 * i;
      memset(fetch->src_sel, SIM_SELECT_MASKED, 4);
      memset(fetch->dst_sel, SIM_SELECT_MASKED, 4);
      sim_at(program, fetch->dword, NULL);

      const uint32_t *word = &program->words[fetch->dword];
      unsigned inst = sim_field(word[0], 0, 5);
      if (inst == INST_VERTEX || (inst == INST_BUFFER_INFO && sim_is_evergreen(program->dev)))
         decode_vertex(program, fetch, word);
      else if (inst == INST_MEMORY)
         decode_memory(program, fetch, word);
      else
         decode_texture(program, fetch, word);
   }
}
