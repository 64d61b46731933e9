/* SPDX-License-Identifier: MIT */

/* Checks the decoder against LLVM, which assembles GFX6 but cannot disassemble it: each opcode is
 * encoded here from the ISA's field layouts, decoded, printed, and must assemble to the same bits.
 */

#include <string.h>

#include "util/ralloc.h"

#include "bench.h"
#include "check.h"
#include "gcn/sim_gcn_program.h"
#include "surface/sim_fetch.h"

#define LITERAL 0x12345678

struct encoded {
   uint32_t words[2];
};

static const char *
sources_of(const struct gcn_op_info *info)
{
   return strchr(info->signature, ':') + 1;
}

/* A field is zero unless the signature has its operand. */
static uint32_t
source_field(const struct gcn_op_info *info, unsigned index, uint32_t field)
{
   return index < strcspn(sources_of(info), "D") ? field : 0;
}

static struct encoded
encode_scalar(const struct gcn_op_info *info, unsigned form)
{
   const uint32_t op = info->opcode, dst = info->signature[0] == '-' ? 0 : form ? GCN_EXEC : 12;
   const bool takes_literal = form && info->kind == GCN_KIND_SCALAR;
   const uint32_t a = source_field(info, 0, takes_literal ? GCN_LITERAL : 4);
   const uint32_t b = source_field(info, 1, form ? GCN_ZERO + 70 : GCN_VCC);
   const uint32_t constant = form ? 0xfedc : 0x0801;

   switch (info->encoding) {
   case GCN_SOP2:
      return (struct encoded){{0x80000000 | op << 23 | dst << 16 | b << 8 | a, LITERAL}};
   case GCN_SOP1:
      return (struct encoded){{0xbe800000 | dst << 16 | op << 8 | a, LITERAL}};
   case GCN_SOPC:
      return (struct encoded){{0xbf000000 | op << 16 | b << 8 | a, LITERAL}};
   case GCN_SOPP:
      return (struct encoded){{0xbf800000 | op << 16 | source_field(info, 0, constant)}};
   case GCN_SOPK:
      return (struct encoded){
         {0xb0000000 | op << 23 | (sources_of(info)[0] == 'K' ? 0 : 9 << 16) | constant, LITERAL}};
   default:
      return (struct encoded){{0xc0000000 | op << 22 | (dst ? 16 << 15 : 0) |
                               source_field(info, 0, 4 << 9 | (form ? 0x1a5 : 7))}};
   }
}

static struct encoded
encode_short_vector(const struct gcn_op_info *info)
{
   const char *types = sources_of(info);
   const uint32_t op = info->opcode, dst = info->signature[0] == '-' ? 0 : 21;
   const bool plain = info->kind == GCN_KIND_LANES && !strpbrk(types, "mKh");
   const uint32_t a = source_field(info, 0, plain ? GCN_LITERAL : types[0] == 's' ? 5 : GCN_V0 + 3);
   const uint32_t b = types[0] && types[1] == 's' ? GCN_M0 : 200;

   if (op < GCN_FIRST_VOP2)
      return (struct encoded){{0x7c000000 | op << 17 | b << 9 | a, LITERAL}};
   if (op < GCN_FIRST_VOP3)
      return (struct encoded){{(op - GCN_FIRST_VOP2) << 25 | dst << 17 | b << 9 | a, LITERAL}};
   return (struct encoded){{0x7e000000 | dst << 17 | (op - GCN_FIRST_VOP1) << 9 | a, LITERAL}};
}

static struct encoded
encode_long_vector(const struct gcn_op_info *info)
{
   const char *types = sources_of(info);
   const bool carries = info->signature[1] == 'm', gives_float = strchr("fd", info->signature[0]);
   const uint32_t fields[3] = {GCN_V0 + 250, GCN_FIRST_FLOAT + 4,
                               strchr(types, 'm') ? 6 : GCN_V0 + 9};
   struct encoded out = {{0xd0000000 | info->opcode << 17 | (carries ? 14 << 8 : 0) | 20}};

   for (unsigned i = 0; i < 3; i++)
      out.words[1] |= source_field(info, i, fields[i] << 9 * i);
   if (strchr("fd", types[0])) {
      out.words[0] |= carries ? 0 : 1 << 8;
      out.words[1] |= 1 << 29;
   }
   if (gives_float && !carries && info->opcode != 0x16f && info->opcode != 0x170) {
      out.words[0] |= 1 << 11;
      out.words[1] |= 2 << 27;
   }
   return out;
}

static struct encoded
encode_vector(const struct gcn_op_info *info, unsigned form)
{
   const bool only_long = info->opcode >= GCN_FIRST_VOP3 && info->opcode < GCN_FIRST_VOP1;
   const bool only_short = strpbrk(info->signature, "sK-");
   return only_long || (form && !only_short) ? encode_long_vector(info) : encode_short_vector(info);
}

static struct encoded
encode_image(const struct gcn_op_info *info, unsigned form)
{
   const bool samples = info->kind == GCN_KIND_IMAGE_SAMPLE;
   const uint32_t dmask = info->kind == GCN_KIND_IMAGE_ATOMIC
                             ? 1 + 2 * (info->value == SIM_ATOMIC_COMPARE_SWAP)
                          : samples && info->value == SIM_TEX_GATHER4 ? 4
                                                                      : 0xb;
   return (struct encoded){
      {0xf0000000 | info->opcode << 18 | dmask << 8 | (form ? 0x2005000 : 0x2000),
       (samples ? 5 << 21 : 0) | 2 << 16 | 30 << 8 | 11}};
}

static struct encoded
encode(const struct gcn_op_info *info, unsigned form)
{
   const uint32_t op = info->opcode;
   const uint32_t buffer_fields = form ? 0x8abc : 0x7123;
   const uint32_t buffer_regs = (form ? GCN_ZERO << 24 | 1 << 22 : 9 << 24) | 3 << 16 | 40 << 8 | 7;

   switch (info->encoding) {
   case GCN_VOP:
      return encode_vector(info, form);
   case GCN_VINTRP:
      return (struct encoded){
         {0xc8000000 | 17 << 18 | op << 16 | 29 << 10 | (form + 1) << 8 | 2 * form}};
   case GCN_DS:
      return (struct encoded){
         {0xd8000000 | op << 18 | form << 17 | 0x1234, (info->signature[0] == '-' ? 0 : 40 << 24) |
                                                          source_field(info, 1, 30 << 16) |
                                                          source_field(info, 0, 20 << 8) | 10}};
   case GCN_MUBUF:
      if (info->kind == GCN_KIND_CONTROL)
         return (struct encoded){{0xe0000000 | op << 18}};
      return (struct encoded){{0xe0000000 | op << 18 | buffer_fields, buffer_regs}};
   case GCN_MTBUF:
      return (struct encoded){
         {0xe8000000 | 5 << 23 | 11 << 19 | op << 16 | buffer_fields, buffer_regs}};
   case GCN_MIMG:
      return encode_image(info, form);
   case GCN_EXP:
      return form ? (struct encoded){{0xf8001c3f, 0x0201}}
                  : (struct encoded){{0xf80002ad, 0x04030001}};
   default:
      return encode_scalar(info, form);
   }
}

/* LLVM wants at least as many address registers as a 1D image would need. */
static void
widen_address(struct gcn_instr *instr)
{
   if (instr->kind == GCN_KIND_IMAGE_SAMPLE) {
      instr->src[GCN_ADDRESS].dwords += instr->image.compare + instr->image.offsets +
                                        (instr->value == SIM_TEX_SAMPLE_LB) +
                                        2 * (instr->value == SIM_TEX_SAMPLE_G);
   }
}

static void
check_form(unsigned form)
{
   char *source = ralloc_strdup(NULL, "");
   struct gcn_instr *instrs = ralloc_array(source, struct gcn_instr, GCN_OPS);

   for (unsigned op = GCN_OP_UNKNOWN + 1; op < GCN_OPS; op++) {
      const char *problem = gcn_decode(encode(&gcn_op_infos[op], form).words, &instrs[op]);
      CHECK_MSG(!problem && instrs[op].op == op, "%s: %s", gcn_op_infos[op].name,
                problem ? problem : "it decodes to another opcode");
      widen_address(&instrs[op]);
      ralloc_asprintf_append(&source, "%s\n", gcn_print(&instrs[op]).text);
   }

   unsigned dwords, at = 0;
   const uint32_t *code = assemble(source, source, &dwords);
   for (unsigned op = GCN_OP_UNKNOWN + 1; op < GCN_OPS && at < dwords; op++) {
      const struct encoded ours = encode(&gcn_op_infos[op], form);
      check_case("%s", gcn_print(&instrs[op]).text);
      for (unsigned i = 0; i < instrs[op].dwords; i++, at++)
         CHECK_MSG(code[at] == ours.words[i], "LLVM has 0x%08x for 0x%08x", code[at],
                   ours.words[i]);
   }
   CHECK_EQ(at, dwords);
   ralloc_free(source);
}

int
main(void)
{
   check_form(0);
   check_form(1);
   return check_finish();
}
