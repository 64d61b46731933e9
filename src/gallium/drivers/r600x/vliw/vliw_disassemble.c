/* SPDX-License-Identifier: MIT */

/* Prints a binary from its bytes alone, each clause under the CF instruction
 * that runs it.
 */

#include "util/u_math.h"

#include "vliw_compile.h"
#include "vliw_isa.h"

#define GET(field) vliw_get(d->chip, words, field)

#define NUM_CF_OPS    (CF_OP_ALU_ELSE_AFTER + 1)
#define NUM_FETCH_OPS (FETCH_OP_GATHER4_C_O + 1)

struct disassembler {
   const struct vliw_chip *chip;
   const uint32_t *code;
   unsigned dwords;
   FILE *out;
   unsigned groups;
   bool malformed;
   /* For each set of the constant cache, its buffer and first constant. */
   unsigned buffers[VLIW_MAX_KCACHE_SETS], bases[VLIW_MAX_KCACHE_SETS];
};

static void
complain(struct disassembler *d, const char *what)
{
   fprintf(d->out, "<%s>\n", what);
   d->malformed = true;
}

static void
print_swizzle(struct disassembler *d, unsigned gpr, unsigned swizzle, unsigned count)
{
   fprintf(d->out, "R%u.", gpr);
   for (unsigned i = 0; i < count; i++)
      fputc("xyzw01?_"[(swizzle >> 3 * i) & 7], d -> out);
}

static void
print_if_set(struct disassembler *d, const char *name, unsigned value)
{
   if (value)
      fprintf(d->out, " %s:%u", name, value);
}

static const struct alu_op_info *
find_alu_op(const struct disassembler *d, const uint32_t *words)
{
   enum r600_chip_class class = vliw_isa_class(d->chip);
   bool op3 = GET(VLIW_ALU_IS_OP3);
   unsigned opcode = GET(op3 ? VLIW_ALU_OP3_INST : VLIW_ALU_OP2_INST);
   bool lds =
      op3 && class >= ISA_CC_EVERGREEN && opcode == r600_isa_alu_opcode(class, ALU_OP3_LDS_IDX_OP);

   if (lds)
      opcode |= GET(VLIW_ALU_LDS_OP) << 8;
   for (unsigned i = 0; i < r600_alu_op_table_size(); i++) {
      const struct alu_op_info *op = r600_isa_alu(i);

      if (op->slots[class] && op->opcode[class / 2] == (int)opcode &&
          ((op->flags & AF_LDS) != 0) == lds && (lds || (op->src_count == 3) == op3))
         return op;
   }
   return NULL;
}

static void
print_register(struct disassembler *d, unsigned gpr, bool relative, unsigned chan)
{
   if (relative)
      fprintf(d->out, "R[%u+AR]", gpr);
   else if (gpr >= VLIW_FIRST_CLAUSE_TEMP)
      fprintf(d->out, "T%u", gpr - VLIW_FIRST_CLAUSE_TEMP);
   else
      fprintf(d->out, "R%u", gpr);
   fprintf(d->out, ".%c", "xyzw"[chan]);
}

static void
print_operand(struct disassembler *d, unsigned select, unsigned chan, const uint32_t *literals)
{
   static const char *const names[] = {"0", "1.0", "1", "-1", "0.5"};
   unsigned window = 2 * VLIW_KCACHE_LINE;
   unsigned cached = select >= VLIW_SEL_KCACHE2 ? select - VLIW_SEL_KCACHE2 + 2 * window
                                                : select - VLIW_SEL_KCACHE0;

   if (select >= VLIW_SEL_PARAM) {
      fprintf(d->out, "Param%u.%c", select - VLIW_SEL_PARAM, "xyzw"[chan]);
   } else if (select < VLIW_SEL_KCACHE_END || (select >= VLIW_SEL_KCACHE2 && cached < 4 * window)) {
      fprintf(d->out, "C%u[%u].%c", d->buffers[cached / window],
              d->bases[cached / window] + cached % window, "xyzw"[chan]);
   } else if (select >= VLIW_SEL_ZERO && select < VLIW_SEL_LITERAL) {
      fputs(names[select - VLIW_SEL_ZERO], d->out);
   } else if (select == VLIW_SEL_LITERAL && isnormal(uif(literals[chan]))) {
      fprintf(d->out, "(%.9g)", uif(literals[chan]));
   } else if (select == VLIW_SEL_LITERAL) {
      fprintf(d->out, "(0x%x)", literals[chan]);
   } else if (select == VLIW_SEL_PV) {
      fprintf(d->out, "PV.%c", "xyzw"[chan]);
   } else if (select == VLIW_SEL_PS) {
      fputs("PS", d->out);
   } else if (select == VLIW_SEL_LDS_POP) {
      fputs("LDS_POP", d->out);
   } else {
      fprintf(d->out, "Special%u", select);
   }
}

static void
print_slot(struct disassembler *d, const struct alu_op_info *op, const uint32_t *words,
           const uint32_t *literals)
{
   static const char *const omods[] = {"", "*2", "*4", "/2"};
   bool op3 = GET(VLIW_ALU_IS_OP3), lds = op->flags & AF_LDS;

   int width = fprintf(d->out, "%s%s%s", op->name, op3 ? "" : omods[GET(VLIW_ALU_OMOD)],
                       !lds && GET(VLIW_ALU_CLAMP) ? "_sat" : "");
   fprintf(d->out, "%*s", MAX2(18 - width, 1), "");
   if (!lds && (op3 || GET(VLIW_ALU_WRITE)))
      print_register(d, GET(VLIW_ALU_DST_GPR), GET(VLIW_ALU_DST_REL), GET(VLIW_ALU_DST_CHAN));
   else
      fputs("__", d->out);

   for (int i = 0; i < op->src_count; i++) {
      unsigned select = GET(VLIW_ALU_SRC0_SEL + i), chan = GET(VLIW_ALU_SRC0_CHAN + i);
      const char *bar = !op3 && GET(VLIW_ALU_SRC0_ABS + i) ? "|" : "";

      fprintf(d->out, ", %s%s", !lds && GET(VLIW_ALU_SRC0_NEG + i) ? "-" : "", bar);
      if (select < VLIW_NUM_GPRS)
         print_register(d, select, GET(VLIW_ALU_SRC0_REL + i), chan);
      else
         print_operand(d, select, chan, literals);
      fputs(bar, d->out);
   }
   print_if_set(d, "bank", GET(VLIW_ALU_BANK_SWIZZLE));
   fputs(!op3 && GET(VLIW_ALU_UPDATE_EXEC) ? " exec\n" : "\n", d->out);
}

/* Returns the end of the group, or NULL. */
static const uint32_t *
print_group(struct disassembler *d, const uint32_t *start, const uint32_t *limit)
{
   const struct alu_op_info *ops[VLIW_NUM_SLOTS];
   const uint32_t *words = start;
   unsigned count = 0, literals = 0, taken = 0;

   for (bool last = false; !last; words += 2) {
      if (words == limit || count == VLIW_NUM_SLOTS)
         return NULL;

      const struct alu_op_info *op = ops[count++] = find_alu_op(d, words);
      if (!op)
         return NULL;
      for (int i = 0; i < op->src_count; i++) {
         if (GET(VLIW_ALU_SRC0_SEL + i) == VLIW_SEL_LITERAL)
            literals = MAX2(literals, ALIGN_POT(GET(VLIW_ALU_SRC0_CHAN + i) + 1, 2));
      }
      last = GET(VLIW_ALU_LAST);
   }
   if (words + literals > limit)
      return NULL;

   const uint32_t *end = words;
   words = start;
   for (unsigned i = 0; i < count; i++, words += 2) {
      unsigned chan = GET(VLIW_ALU_DST_CHAN);
      bool trans = d->chip->has_trans_slot &&
                   ((taken & (1u << chan)) || ops[i]->slots[vliw_isa_class(d->chip)] == AF_S);

      if (i)
         fprintf(d->out, "%10s", "");
      else
         fprintf(d->out, "%10u", d->groups++);
      fprintf(d->out, " %c: ", "xyzwt"[trans ? VLIW_SLOT_T : chan]);
      print_slot(d, ops[i], words, end);
      taken |= 1u << chan;
   }
   return end + literals;
}

static const struct fetch_op_info *
find_fetch_op(const struct disassembler *d, const uint32_t *words)
{
   unsigned opcode = GET(VLIW_FETCH_INST), memory = GET(VLIW_MEM_OP);
   bool gds = false;

   if (opcode == VLIW_FETCH_INST_MEM) {
      if (d->chip->level >= EVERGREEN && memory == VLIW_MEM_OP_TF_WRITE)
         return r600_isa_fetch(FETCH_OP_TF_WRITE);
      gds = d->chip->level >= EVERGREEN && memory == VLIW_MEM_OP_GDS;
      opcode |= (gds ? GET(VLIW_GDS_OP) : memory) << 8;
   }
   for (unsigned i = 0; i < NUM_FETCH_OPS; i++) {
      const struct fetch_op_info *op = r600_isa_fetch(i);

      if ((op->opcode[vliw_isa_class(d->chip)] & 0xffff) == (int)opcode &&
          ((op->flags & FF_GDS) != 0) == gds)
         return op;
   }
   return NULL;
}

static void
print_texture_operands(struct disassembler *d, const uint32_t *words)
{
   print_swizzle(d, GET(VLIW_FETCH_SRC_GPR), GET(VLIW_TEX_SRC_SWIZZLE), 4);
   fprintf(d->out, ", t%u, s%u", GET(VLIW_FETCH_RESOURCE), GET(VLIW_TEX_SAMPLER));
   print_if_set(d, "mod", GET(VLIW_TEX_INST_MOD));
   print_if_set(d, "unnormalized", ~GET(VLIW_TEX_NORMALIZED) & 0xf);
   for (unsigned i = 0; i < 3; i++) {
      if (GET(VLIW_TEX_OFFSET_X + i))
         fprintf(d->out, " %c:%+d/2", "uvw"[i],
                 (int)util_sign_extend(GET(VLIW_TEX_OFFSET_X + i), 5));
   }
   print_if_set(d, "resource_index", GET(VLIW_TEX_RESOURCE_INDEX));
   print_if_set(d, "sampler_index", GET(VLIW_TEX_SAMPLER_INDEX));
}

static void
print_fetch(struct disassembler *d, const uint32_t *words)
{
   const struct fetch_op_info *op = find_fetch_op(d, words);
   if (!op) {
      complain(d, "unknown fetch");
      return;
   }

   fprintf(d->out, "%14s%-17s ", "", op->name);
   print_swizzle(d, GET(VLIW_FETCH_DST_GPR),
                 GET(op->flags & FF_GDS ? VLIW_GDS_DST_SWIZZLE : VLIW_FETCH_DST_SWIZZLE), 4);
   fputs(", ", d->out);

   if (op->flags & FF_GDS) {
      print_swizzle(d, GET(VLIW_GDS_SRC_GPR), GET(VLIW_GDS_SRC_SWIZZLE), 3);
      print_if_set(d, "uav", GET(VLIW_GDS_UAV_ID));
      print_if_set(d, "uav_index", GET(VLIW_GDS_UAV_INDEX));
   } else if ((op->flags & FF_MEM) && !GET(VLIW_MEM_INDEXED)) {
      fprintf(d->out, "[%u]", GET(VLIW_MEM_ARRAY_BASE));
   } else if (op->flags & FF_VTX) {
      print_swizzle(d, GET(VLIW_FETCH_SRC_GPR), GET(VLIW_VTX_SRC_CHAN), 1);
      if (!(op->flags & FF_MEM)) {
         fprintf(d->out, ", b%u", GET(VLIW_FETCH_RESOURCE));
         print_if_set(d, "offset", GET(VLIW_VTX_OFFSET));
         print_if_set(d, "format", GET(VLIW_VTX_DATA_FORMAT));
         print_if_set(d, "resource_index", GET(VLIW_VTX_RESOURCE_INDEX));
      }
   } else {
      print_texture_operands(d, words);
   }
   fputs("\n", d->out);
}

static void
print_clause(struct disassembler *d, bool alu, unsigned address, unsigned length)
{
   uint64_t end = 2 * (uint64_t)address + (uint64_t)length * (alu ? 2 : 4);

   fprintf(d->out, " @%u, %u\n", address, length);
   if (end > d->dwords) {
      complain(d, "the clause lies outside the program");
      return;
   }

   for (const uint32_t *words = d->code + 2 * (size_t)address; words != d->code + end;) {
      if (!alu) {
         print_fetch(d, words);
         words += 4;
         continue;
      }
      words = print_group(d, words, d->code + end);
      if (!words) {
         complain(d, "malformed ALU group");
         return;
      }
   }
}

static void
print_write(struct disassembler *d, const struct cf_op_info *op, const uint32_t *words)
{
   static const char *const targets[] = {"pixel", "position", "param", "?"};

   if (op->flags & CF_EXP) {
      fprintf(d->out, " %s %u, ", targets[GET(VLIW_WRITE_TYPE)], GET(VLIW_WRITE_ARRAY_BASE));
      print_swizzle(d, GET(VLIW_WRITE_GPR), GET(VLIW_WRITE_SWIZZLE), 4);
   } else {
      if (op->flags & CF_RAT)
         fprintf(d->out, " rat %u, op %u", GET(VLIW_WRITE_RAT_ID), GET(VLIW_WRITE_RAT_INST));
      else
         fprintf(d->out, " %u", GET(VLIW_WRITE_ARRAY_BASE));
      if (GET(VLIW_WRITE_TYPE) & 1)
         fprintf(d->out, "+R%u", GET(VLIW_WRITE_INDEX_GPR));
      fprintf(d->out, ", R%u.", GET(VLIW_WRITE_GPR));
      for (unsigned i = 0; i < 4; i++)
         fputc(GET(VLIW_WRITE_COMP_MASK) & (1u << i) ? "xyzw"[i] : '_', d->out);
      print_if_set(d, "type", GET(VLIW_WRITE_TYPE));
   }
   print_if_set(d, "burst", GET(VLIW_WRITE_BURST) ? GET(VLIW_WRITE_BURST) + 1 : 0);
}

static unsigned
find_cf_op(const struct disassembler *d, const uint32_t *words)
{
   bool alu = GET(VLIW_CF_IS_ALU);
   unsigned opcode = GET(alu ? VLIW_CLAUSE_INST : VLIW_CF_INST), op = 0;

   while (op < NUM_CF_OPS && (r600_isa_cf(op)->opcode[vliw_isa_class(d->chip)] != (int)opcode ||
                              ((r600_isa_cf(op)->flags & CF_ALU) != 0) != alu))
      op++;
   return op;
}

/* Returns whether the program ends here. */
static bool
print_cf(struct disassembler *d, unsigned index, const uint32_t *words)
{
   const struct cf_op_info *op = r600_isa_cf(index);

   fputs(op->name, d->out);
   if (op->flags & CF_ALU) {
      for (unsigned i = 0, set = index == CF_OP_ALU_EXT ? 2 : 0; i < 2; i++, set++) {
         d->buffers[set] = GET(VLIW_CLAUSE_BANK0 + i);
         d->bases[set] = GET(VLIW_CLAUSE_LINE0 + i) * VLIW_KCACHE_LINE;
      }
      if (index == CF_OP_ALU_EXT)
         fputs("\n", d->out);
      else
         print_clause(d, true, GET(VLIW_CLAUSE_ADDR), GET(VLIW_CLAUSE_COUNT) + 1);
      return false;
   }

   bool end = d->chip->level < CAYMAN && GET(VLIW_CF_END_OF_PROGRAM);
   if (op->flags & (CF_EXP | CF_MEM))
      print_write(d, op, words);
   else if (op->flags & (CF_LOOP | CF_BRANCH))
      fprintf(d->out, " @%u", GET(VLIW_CF_ADDR));
   else if (op->flags & CF_EMIT)
      print_if_set(d, "stream", GET(VLIW_CF_COUNT));

   print_if_set(d, "pop", op->flags & CF_BRANCH ? GET(VLIW_CF_POP_COUNT) : 0);
   fprintf(d->out, "%s%s", GET(VLIW_CF_VALID_PIXEL_MODE) ? " valid_pixels" : "", end ? " end" : "");
   if (op->flags & CF_FETCH)
      print_clause(d, false, GET(VLIW_CF_ADDR),
                   (GET(VLIW_CF_COUNT) | GET(VLIW_CF_COUNT_3) << 3) + 1);
   else
      fputs("\n", d->out);
   return end || index == CF_OP_CF_END || index == CF_OP_RET;
}

bool
vliw_disassemble(const struct vliw_chip *chip, const uint32_t *code, unsigned dwords, FILE *out)
{
   struct disassembler d = {.chip = chip, .code = code, .dwords = dwords, .out = out};

   for (size_t address = 0; address < dwords / 2; address++) {
      unsigned op = find_cf_op(&d, &code[2 * address]);

      fprintf(out, "%04zu ", address);
      if (op == NUM_CF_OPS)
         complain(&d, "unknown CF instruction");
      else if (print_cf(&d, op, &code[2 * address]))
         return !d.malformed;
   }
   complain(&d, "the program does not end");
   return false;
}
