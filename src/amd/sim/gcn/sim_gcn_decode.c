/* SPDX-License-Identifier: MIT */

/* From the bits of one instruction to its operands. An opcode's signature says which fields count.
 */

#include <string.h>

#include "sim_gcn_program.h"
#include "surface/sim_fetch.h"

const struct gcn_op_info gcn_op_infos[GCN_OPS] = {[GCN_OP_UNKNOWN] = {NULL, "-:"},
#define ALU(name, encoding, opcode, kind, signature, value, flag)                                  \
   [GCN_OP_##name] = {#name, signature, opcode, GCN_##encoding, GCN_KIND_##kind},
#define OTHER(name, encoding, opcode, kind, signature, value, flag)                                \
   [GCN_OP_##name] = {#name, signature, opcode, GCN_##encoding, GCN_KIND_##kind, value},
                                                  GCN_ALU_OPS(ALU) GCN_OTHER_OPS(OTHER)};

static const uint16_t op_by_opcode[GCN_ENCODINGS][GCN_OPCODES] = {
#define OP(name, encoding, opcode, ...) [GCN_##encoding][opcode] = GCN_OP_##name,
   GCN_ALU_OPS(OP) GCN_OTHER_OPS(OP)};

static const struct gcn_operand m0 = {GCN_M0, 1, 'i'}, vcc = {GCN_VCC, 2, 'm'},
                                exec = {GCN_EXEC, 2, 'm'};

unsigned
gcn_type_bytes(char type)
{
   static const uint8_t bytes[128] = {
      ['b'] = 1, ['B'] = 1, ['h'] = 2,  ['H'] = 2,  ['i'] = 4,  ['f'] = 4,
      ['s'] = 4, ['k'] = 4, ['u'] = 4,  ['K'] = 4,  ['l'] = 8,  ['L'] = 8,
      ['d'] = 8, ['m'] = 8, ['t'] = 12, ['q'] = 16, ['o'] = 32, ['x'] = 64,
   };
   return bytes[(uint8_t)type];
}

static struct gcn_operand
operand(char type, unsigned reg)
{
   const unsigned dwords = DIV_ROUND_UP(gcn_type_bytes(type), 4);
   return dwords ? (struct gcn_operand){reg, dwords, type} : (struct gcn_operand){0};
}

static struct gcn_operand
vgprs(unsigned first, unsigned dwords)
{
   return dwords ? (struct gcn_operand){GCN_V0 + first, dwords, 'i'} : (struct gcn_operand){0};
}

/* Returns the types of the sources. */
static const char *
identify(struct gcn_instr *instr, enum gcn_encoding encoding, unsigned opcode, unsigned dwords)
{
   instr->op = op_by_opcode[encoding][opcode];
   instr->encoding = encoding;
   instr->kind = gcn_op_infos[instr->op].kind;
   instr->value = gcn_op_infos[instr->op].value;
   instr->dwords = dwords;
   return strchr(gcn_op_infos[instr->op].signature, ':') + 1;
}

static char
result_type(const struct gcn_instr *instr)
{
   return gcn_op_infos[instr->op].signature[0];
}

/* Gives the source fields, in order, to the sources that the encoding names. */
static void
take_sources(struct gcn_instr *instr, const char *types, const unsigned *fields, uint32_t next_word)
{
   for (unsigned i = 0; types[i]; i++) {
      if (types[i] == 'D') {
         instr->src[i] = instr->dst[0];
         instr->src[i].type = 'D';
      } else if (strchr("kuK", types[i])) {
         instr->src[i] = operand(types[i], GCN_LITERAL);
      } else {
         instr->src[i] = operand(types[i], *fields++);
      }

      if (instr->src[i].reg == GCN_LITERAL && !strchr("ku", types[i])) {
         instr->literal = next_word;
         instr->dwords = 2;
      }
   }
}

static void
decode_scalar(const uint32_t words[2], struct gcn_instr *instr)
{
   const uint32_t word = words[0];
   const unsigned dst = sim_field(word, 16, 7);
   unsigned fields[2] = {sim_field(word, 0, 8), sim_field(word, 8, 8)};
   const char *types;

   if (word >> 23 == 0x17d)
      types = identify(instr, GCN_SOP1, fields[1], 1);
   else if (word >> 23 >= 0x17e)
      types = identify(instr, word >> 23 == 0x17e ? GCN_SOPC : GCN_SOPP, dst, 1);
   else if (word >> 28 == 0xb)
      types = identify(instr, GCN_SOPK, sim_field(word, 23, 5), 1);
   else
      types = identify(instr, GCN_SOP2, sim_field(word, 23, 7), 1);

   if (instr->encoding == GCN_SOPK || instr->encoding == GCN_SOPP) {
      instr->literal = strchr(types, 'k') ? (uint32_t)(int16_t)word : (uint16_t)word;
      instr->hardware_register = word;
      fields[0] = dst;
   }
   instr->dst[0] = operand(result_type(instr), dst);
   take_sources(instr, types, fields, words[1]);

   if (instr->kind == GCN_KIND_SAVE_EXEC)
      instr->dst[1] = instr->src[1] = exec;
   if (instr->kind == GCN_KIND_SCALAR_RELATIVE || instr->kind == GCN_KIND_MESSAGE)
      instr->src[GCN_IMPLIED] = m0;
}

static void
decode_scalar_memory(uint32_t word, struct gcn_instr *instr)
{
   const char *types = identify(instr, GCN_SMRD, sim_field(word, 22, 5), 1);

   instr->dst[0] = operand(result_type(instr), sim_field(word, 15, 7));
   instr->src[GCN_RESOURCE] = operand(types[0], 2 * sim_field(word, 9, 6));
   if (sim_field(word, 8, 1))
      instr->memory.offset = 4 * sim_field(word, 0, 8);
   else if (types[0])
      instr->src[GCN_OFFSET] = operand('i', sim_field(word, 0, 8));
}

static const char *
decode_vector(const uint32_t words[2], struct gcn_instr *instr)
{
   const uint32_t word = words[0];
   unsigned fields[3] = {sim_field(word, 0, 9), GCN_V0 + sim_field(word, 9, 8), GCN_VCC};
   unsigned opcode, dst = sim_field(word, 17, 8), mask = GCN_VCC;

   instr->alu.vop3 = word >> 31;
   if (instr->alu.vop3)
      opcode = sim_field(word, 17, 9);
   else if (word >> 25 == 0x3e)
      opcode = dst;
   else if (word >> 25 == 0x3f)
      opcode = GCN_FIRST_VOP1 + sim_field(word, 9, 8);
   else
      opcode = GCN_FIRST_VOP2 + (word >> 25);

   const char *types = identify(instr, GCN_VOP, opcode < GCN_OPCODES ? opcode : GCN_OPCODES - 1,
                                1 + instr->alu.vop3);
   const bool carries = gcn_op_infos[instr->op].signature[1] == 'm';
   const char result = result_type(instr);

   if (instr->alu.vop3) {
      if (strchr(types, 'K'))
         return "its opcode has no VOP3 form";
      for (unsigned i = 0; i < 3; i++)
         fields[i] = sim_field(words[1], 9 * i, 9);
      dst = sim_field(word, 0, 8);
      mask = carries ? sim_field(word, 8, 7) : dst;
      instr->alu.abs = carries ? 0 : sim_field(word, 8, 3);
      instr->alu.clamp = !carries && sim_field(word, 11, 1);
      instr->alu.omod = sim_field(words[1], 27, 2);
      instr->alu.neg = sim_field(words[1], 29, 3);
   } else if (types[0] && types[1] == 's') {
      fields[1] -= GCN_V0;
   }

   instr->dst[0] = operand(result, result == 'm' ? mask : result == 's' ? dst : GCN_V0 + dst);
   if (carries)
      instr->dst[1] = operand('m', mask);
   else if (opcode < GCN_FIRST_VOP2 && (opcode & 0x10))
      instr->dst[1] = exec;
   take_sources(instr, types, fields, words[1]);

   if (instr->kind == GCN_KIND_VECTOR_RELATIVE)
      instr->src[GCN_IMPLIED] = m0;
   if (instr->op == GCN_OP_v_div_fmas_f32 || instr->op == GCN_OP_v_div_fmas_f64)
      instr->src[GCN_IMPLIED] = vcc;
   return NULL;
}

static const char *
decode_interpolation(uint32_t word, struct gcn_instr *instr)
{
   const char *types = identify(instr, GCN_VINTRP, sim_field(word, 16, 2), 1);
   const unsigned source = GCN_V0 + sim_field(word, 0, 8);

   instr->dst[0] = operand('f', GCN_V0 + sim_field(word, 18, 8));
   take_sources(instr, types, &source, 0);
   instr->src[GCN_IMPLIED] = m0;
   instr->interp.parameter = sim_field(word, 0, 8);
   instr->interp.channel = sim_field(word, 8, 2);
   instr->interp.attribute = sim_field(word, 10, 6);
   return !types[0] && instr->interp.parameter > 2 ? "it moves none of P0, P10 and P20" : NULL;
}

static void
decode_share(const uint32_t words[2], struct gcn_instr *instr)
{
   const char *types = identify(instr, GCN_DS, sim_field(words[0], 18, 8), 2);

   instr->memory.offset = words[0];
   instr->memory.gds = sim_field(words[0], 17, 1);
   instr->dst[0] = operand(result_type(instr), GCN_V0 + sim_field(words[1], 24, 8));
   instr->src[GCN_ADDRESS] = vgprs(sim_field(words[1], 0, 8), 1);
   for (unsigned i = 0; types[i]; i++)
      instr->src[GCN_DATA + i] = operand(types[i], GCN_V0 + sim_field(words[1], 8 + 8 * i, 8));
   if (instr->kind != GCN_KIND_SWIZZLE)
      instr->src[GCN_IMPLIED] = m0;
}

static const char *
decode_buffer(const uint32_t words[2], bool typed, struct gcn_instr *instr)
{
   const uint32_t word = words[0];
   const char *types = typed ? identify(instr, GCN_MTBUF, sim_field(word, 16, 3), 2)
                             : identify(instr, GCN_MUBUF, sim_field(word, 18, 7), 2);
   const unsigned data = GCN_V0 + sim_field(words[1], 8, 8);
   if (instr->kind == GCN_KIND_CONTROL)
      return NULL;

   instr->memory.offset = sim_field(word, 0, 12);
   instr->memory.offen = sim_field(word, 12, 1);
   instr->memory.idxen = sim_field(word, 13, 1);
   instr->memory.glc = sim_field(word, 14, 1);
   instr->memory.addr64 = sim_field(word, 15, 1);
   instr->memory.data_format = sim_field(word, 19, 4);
   instr->memory.num_format = sim_field(word, 23, 3);
   instr->memory.slc = sim_field(words[1], 22, 1);

   const unsigned indices = instr->memory.offen + instr->memory.idxen;
   if (instr->kind != GCN_KIND_BUFFER_ATOMIC || instr->memory.glc)
      instr->dst[0] = operand(result_type(instr), data);
   instr->src[GCN_ADDRESS] = vgprs(sim_field(words[1], 0, 8), instr->memory.addr64 ? 2 : indices);
   instr->src[GCN_DATA] = operand(types[0], data);
   instr->src[GCN_RESOURCE] = operand('q', 4 * sim_field(words[1], 16, 5));
   instr->src[GCN_OFFSET] = operand('i', sim_field(words[1], 24, 8));

   if (instr->memory.addr64 && indices)
      return "it sets ADDR64 with OFFEN or IDXEN";
   return sim_field(words[1], 23, 1) || (!typed && sim_field(word, 16, 1)) ? "it sets TFE or LDS"
                                                                           : NULL;
}

/* The descriptor decides how many addresses are read, so the operand is only their first. */
static const char *
decode_image(const uint32_t words[2], struct gcn_instr *instr)
{
   const uint32_t word = words[0];
   const unsigned opcode = sim_field(word, 18, 7), data = sim_field(words[1], 8, 8);
   const char *types = identify(instr, GCN_MIMG, opcode, 2);
   const bool samples = instr->kind == GCN_KIND_IMAGE_SAMPLE;

   instr->image.dmask = sim_field(word, 8, 4);
   instr->image.unnormalized = sim_field(word, 12, 1);
   instr->image.glc = sim_field(word, 13, 1);
   instr->image.array = sim_field(word, 14, 1);
   instr->image.slc = sim_field(word, 25, 1);
   instr->image.compare = samples && (opcode & 0x08);
   instr->image.offsets = samples && (opcode & 0x10);

   const bool gathers = samples && instr->value == SIM_TEX_GATHER4;
   const unsigned channels = util_bitcount(instr->image.dmask);
   if (instr->kind == GCN_KIND_IMAGE_ATOMIC)
      instr->dst[0] = vgprs(data, instr->image.glc);
   else if (!types[0])
      instr->dst[0] = vgprs(data, gathers ? 4 : channels);
   instr->src[GCN_ADDRESS] = vgprs(sim_field(words[1], 0, 8), 1);
   instr->src[GCN_DATA] = vgprs(data, types[0] ? channels : 0);
   instr->src[GCN_RESOURCE] = operand('o', 4 * sim_field(words[1], 16, 5));
   instr->src[GCN_SAMPLER] = operand(samples ? 'q' : '-', 4 * sim_field(words[1], 21, 5));

   if (!channels || (gathers && channels != 1) ||
       (instr->kind == GCN_KIND_IMAGE_ATOMIC &&
        channels != 1 + (instr->value == SIM_ATOMIC_COMPARE_SWAP)))
      return "its DMASK does not suit it";
   return sim_field(word, 15, 3) ? "it sets R128, TFE or LWE" : NULL;
}

static void
decode_export(const uint32_t words[2], struct gcn_instr *instr)
{
   identify(instr, GCN_EXP, 0, 2);
   instr->export.enable = sim_field(words[0], 0, 4);
   instr->export.target = sim_field(words[0], 4, 6);
   instr->export.compressed = sim_field(words[0], 10, 1);
   instr->export.done = sim_field(words[0], 11, 1);
   instr->export.valid_mask = sim_field(words[0], 12, 1);

   u_foreach_bit (channel, instr->export.enable) {
      const unsigned i = channel >> instr->export.compressed;
      instr->src[i] = vgprs(sim_field(words[1], 8 * i, 8), 1);
   }
}

static const char *
decode_fields(const uint32_t words[2], struct gcn_instr *instr)
{
   switch (words[0] >> 26) {
   case 0x00 ... 0x1f:
   case 0x34:
      return decode_vector(words, instr);
   case 0x20 ... 0x2f:
      decode_scalar(words, instr);
      return NULL;
   case 0x30 ... 0x31:
      decode_scalar_memory(words[0], instr);
      return NULL;
   case 0x32:
      return decode_interpolation(words[0], instr);
   case 0x36:
      decode_share(words, instr);
      return NULL;
   case 0x38:
   case 0x3a:
      return decode_buffer(words, words[0] >> 26 == 0x3a, instr);
   case 0x3c:
      return decode_image(words, instr);
   case 0x3e:
      decode_export(words, instr);
      return NULL;
   default:
      return NULL;
   }
}

const char *
gcn_decode(const uint32_t words[2], struct gcn_instr *instr)
{
   memset(instr, 0, sizeof(*instr));
   const char *problem = decode_fields(words, instr);
   if (instr->op == GCN_OP_UNKNOWN)
      return "GFX6 has no such instruction, or it is not modelled";

   for (unsigned i = 0; i < ARRAY_SIZE(instr->dst); i++)
      gcn_filter_add(&instr->writes, instr->dst[i]);
   instr->touches = instr->writes;
   for (unsigned i = 0; i < GCN_SOURCES; i++)
      gcn_filter_add(&instr->touches, instr->src[i]);
   instr->writes_vcc = gcn_writes(instr, vcc);
   return problem;
}
