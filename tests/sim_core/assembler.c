/* SPDX-License-Identifier: MIT */

#include "assembler.h"

#include <stdio.h>
#include <stdlib.h>

#include "vliw/sim_program.h"

/* Clauses start here, behind all control flow. */
#define FIRST_CLAUSE_DWORD 256
#define MAX_TOKENS         16

enum format {
   FLOW,
   FETCH_CLAUSE,
   ALU_CLAUSE,
   EXPORT,
   MEMORY,
   ALU,
   TEXTURE,
   VERTEX,
   GDS,
};

struct mnemonic {
   const char *name;
   enum format format;
   unsigned opcode[2]; /* before Evergreen, and from it on */
};

struct field {
   const char *name;
   unsigned formats;
   unsigned bit[2]; /* as above; counted through all words */
};

#define IN(format) BITFIELD_BIT(format)
#define WRITES     (IN(EXPORT) | IN(MEMORY))
#define NOT_ALU_CF (IN(FLOW) | IN(FETCH_CLAUSE) | WRITES)

/* clang-format off */
static const struct mnemonic mnemonics[] = {
   {"CF_NOP", FLOW, {0, 0}},           {"LOOP_END", FLOW, {5, 5}},
   {"LOOP_START", FLOW, {6, 6}},       {"CONTINUE", FLOW, {8, 8}},
   {"BREAK", FLOW, {9, 9}},            {"JUMP", FLOW, {10, 10}},
   {"PUSH", FLOW, {11, 11}},           {"ELSE", FLOW, {13, 13}},
   {"POP", FLOW, {14, 14}},            {"CALL", FLOW, {18, 18}},
   {"CALL_FS", FLOW, {19, 19}},        {"RETURN", FLOW, {20, 20}},
   {"EMIT", FLOW, {21, 21}},           {"CUT", FLOW, {23, 23}},
   {"WAIT_ACK", FLOW, {26, 26}},       {"CF_END", FLOW, {32, 32}},
   {"TEX", FETCH_CLAUSE, {1, 1}},      {"VTX", FETCH_CLAUSE, {2, 2}},
   {"GDS", FETCH_CLAUSE, {3, 3}},      {"ALU", ALU_CLAUSE, {8, 8}},
   {"ALU_PUSH", ALU_CLAUSE, {9, 9}},   {"ALU_POP", ALU_CLAUSE, {10, 10}},
   {"ALU_POP2", ALU_CLAUSE, {11, 11}}, {"ALU_EXTENDED", ALU_CLAUSE, {12, 12}},
   {"ALU_BREAK", ALU_CLAUSE, {14, 14}}, {"ALU_ELSE", ALU_CLAUSE, {15, 15}},
   {"EXPORT", EXPORT, {0x27, 0x53}},   {"EXPORT_DONE", EXPORT, {0x28, 0x54}},
   {"SCRATCH", MEMORY, {0x24, 0x50}},  {"RING", MEMORY, {0x26, 0x52}},
   {"RAT", MEMORY, {0, 0x56}},         {"SAMPLE", TEXTURE, {0x10, 0x10}},
   {"SAMPLE_G", TEXTURE, {0x14, 0x14}}, {"GRADIENTS_H", TEXTURE, {0x0b, 0x0b}},
   {"GRADIENTS_V", TEXTURE, {0x0c, 0x0c}}, {"VFETCH", VERTEX, {0, 0}},
   {"READ_SCRATCH", VERTEX, {0x62, 0x62}}, {"GDS_OP", GDS, {0x402, 0x402}},
};

/* Fields are XORed in, so that `nobarrier` and `nolast` clear their bits. */
static const struct field fields[] = {
   {"to", IN(FLOW) | IN(FETCH_CLAUSE), {0, 0}},
   {"wqm", IN(FLOW), {62, 62}},          {"tf", IN(GDS), {8, 8}},
   {"pop", IN(FLOW), {32, 32}},          {"end", NOT_ALU_CF, {53, 53}},
   {"vpm", NOT_ALU_CF, {54, 52}},        {"nobarrier", NOT_ALU_CF, {63, 63}},
   {"bank0", IN(ALU_CLAUSE), {22, 22}},  {"lock0", IN(ALU_CLAUSE), {30, 30}},
   {"line0", IN(ALU_CLAUSE), {34, 34}},  {"index0", IN(ALU_CLAUSE), {4, 4}},
   {"count", IN(ALU_CLAUSE), {50, 50}},  {"waterfall", IN(ALU_CLAUSE), {57, 57}},
   {"base", WRITES, {0, 0}},             {"type", WRITES, {13, 13}},
   {"op", IN(MEMORY), {4, 4}},           {"index", IN(MEMORY), {23, 23}},
   {"limit", IN(MEMORY), {32, 32}},      {"burst", WRITES, {49, 48}},
   {"mark", IN(MEMORY), {62, 62}},       {"mode", IN(ALU), {26, 26}},
   {"pred", IN(ALU), {29, 29}},          {"nolast", IN(ALU), {31, 31}},
   {"exec", IN(ALU), {34, 34}},          {"update", IN(ALU), {35, 35}},
   {"omod", IN(ALU), {37, 37}},          {"swizzle", IN(ALU), {50, 50}},
   {"lds", IN(ALU), {53, 53}},           {"clamp", IN(ALU), {63, 63}},
   {"uncached", IN(VERTEX), {11, 11}},   {"indexed", IN(VERTEX), {12, 12}},
   {"base", IN(VERTEX), {64, 64}},       {"limit", IN(VERTEX), {84, 84}},
   {"format", IN(VERTEX), {54, 54}},     {"op", IN(GDS), {41, 41}},
};
/* clang-format on */

struct assembler {
   const struct sim_chip *chip;
   unsigned column;
   uint32_t *binary;
   unsigned cf_end, clause_end;

   uint32_t *clause_cf;
   enum format clause_format;
   unsigned clause_start;
   uint32_t literals[4];
   unsigned num_literals;
};

struct statement {
   char *name, *operands[MAX_TOKENS], *fields[MAX_TOKENS];
   unsigned num_operands, num_fields;
};

static _Noreturn void
reject(const char *token)
{
   fprintf(stderr, "the test assembler does not know '%s'\n", token);
   exit(EXIT_FAILURE);
}

static void
put(uint32_t *words, unsigned bit, uint32_t value)
{
   words[bit / 32] ^= value << bit % 32;
}

static void
put_fields(const struct assembler *as, uint32_t *words, enum format format,
           const struct statement *statement)
{
   for (unsigned i = 0; i < statement->num_fields; i++) {
      const char *text = statement->fields[i];
      size_t length = strcspn(text, "=");
      const struct field *field = fields;
      while (!(field->formats & IN(format)) || strlen(field->name) != length ||
             strncmp(field->name, text, length) != 0) {
         if (++field == fields + ARRAY_SIZE(fields))
            reject(text);
      }
      put(words, field->bit[as->column], text[length] ? strtoul(text + length + 1, NULL, 0) : 1);
   }
}

static unsigned
number_in(const char *operand)
{
   return strtoul(operand + 1, NULL, 10);
}

static unsigned
select_at(const char *operand, unsigned position)
{
   static const char names[] = "xyzw01?_";
   const char *dot = strchr(operand, '.');
   if (!dot || strlen(dot + 1) <= position)
      return position ? SIM_SELECT_MASKED : 0;
   return strchr(names, dot[1 + position]) - names;
}

static unsigned
selects_in(const char *operand)
{
   return select_at(operand, 0) | select_at(operand, 1) << 3 | select_at(operand, 2) << 6 |
          select_at(operand, 3) << 9;
}

/* The select, relative and channel fields of an ALU source. */
static unsigned
encode_source(struct assembler *as, const char *text)
{
   static const struct {
      const char *prefix;
      unsigned select;
   } names[] = {{"QUEUE", 221}, {"1.0", 249}, {"0.5", 252}, {"PV", 254},
                {"PS", 255},    {"P", 448},   {"K", 128},   {"R", 0}};

   if (strncmp(text, "0x", 2) == 0) {
      as->literals[as->num_literals] = strtoul(text, NULL, 16);
      return 253 | as->num_literals++ << 10;
   }
   for (unsigned i = 0; i < ARRAY_SIZE(names); i++) {
      size_t length = strlen(names[i].prefix);
      if (strncmp(text, names[i].prefix, length) == 0) {
         bool relative = strstr(text, "[AR]");
         return (names[i].select + number_in(text + length - 1)) | relative << 9 |
                select_at(text + length, 0) << 10;
      }
   }
   reject(text);
}

static void
end_group(struct assembler *as)
{
   for (unsigned i = 0; i < align(as->num_literals, 2); i++)
      as->binary[as->clause_end++] = as->literals[i];
   as->num_literals = 0;
}

static void
assemble_alu(struct assembler *as, const struct statement *statement)
{
   bool joins = statement->name[0] == '+';
   const struct sim_alu_info *info = sim_alu_info;
   while (strcmp(info->name, statement->name + joins) != 0) {
      if (++info == sim_alu_info + SIM_NUM_ALU_OPS)
         reject(statement->name);
   }

   if (joins)
      put(&as->binary[as->clause_end - 2], 31, 1);
   else
      end_group(as);
   uint32_t *words = &as->binary[as->clause_end];
   as->clause_end += 2;

   const char *dst = statement->operands[0];
   unsigned opcode = info->opcode[as->column] & 0xff;
   if (info->sources == 3)
      words[1] = opcode << 13;
   else
      words[1] = opcode << (as->chip->gen == SIM_R600 ? 8 : 7) | (dst[0] == 'R') << 4;
   words[0] = 1u << 31;
   words[1] |= number_in(dst) << 21 | (strstr(dst, "[AR]") != NULL) << 28 | select_at(dst, 0) << 29;

   for (unsigned i = 0; i + 1 < statement->num_operands; i++) {
      const char *text = statement->operands[i + 1];
      bool negate = text[0] == '-', absolute = text[negate] == '|';
      put(words, i == 2 ? 32 : 13 * i, encode_source(as, text + negate + absolute) | negate << 12);
      put(words, 32 + i, absolute);
   }
   put_fields(as, words, ALU, statement);
}

static void
assemble_fetch(struct assembler *as, const struct mnemonic *mnemonic,
               const struct statement *statement)
{
   const char *dst = statement->operands[0], *src = statement->operands[1];
   uint32_t *words = &as->binary[as->clause_end];
   as->clause_end += 4;

   words[0] = mnemonic->opcode[as->column];
   words[1] = number_in(dst);
   if (mnemonic->format == GDS) {
      words[0] |= number_in(src) << 11 | (selects_in(src) & 0x1ff) << 20;
      words[2] = selects_in(dst);
   } else {
      words[0] |= number_in(src) << 16;
      words[1] |= selects_in(dst) << 9;
      if (mnemonic->format == TEXTURE)
         words[2] = selects_in(src) << 20;
      else
         words[0] |= select_at(src, 0) << 24;
   }
   put_fields(as, words, mnemonic->format, statement);
}

static void
end_clause(struct assembler *as)
{
   end_group(as);
   unsigned dwords = as->clause_end - as->clause_start;
   if (!dwords || !as->clause_cf)
      return;

   put(as->clause_cf, 0, as->clause_start / 2);
   unsigned count = dwords / (as->clause_format == ALU_CLAUSE ? 2 : 4) - 1;
   if (as->clause_format == ALU_CLAUSE)
      put(as->clause_cf, 50, count);
   else
      put(as->clause_cf, 42, as->column ? count : (count & 7) | (count >> 3) << 9);
   as->clause_start = as->clause_end = align(as->clause_end, 4);
}

static void
assemble_cf(struct assembler *as, const struct mnemonic *mnemonic,
            const struct statement *statement)
{
   end_clause(as);
   uint32_t *words = as->clause_cf = &as->binary[as->cf_end];
   as->clause_format = mnemonic->format;
   as->cf_end += 2;

   unsigned shift = mnemonic->format == ALU_CLAUSE ? 26 : as->column ? 22 : 23;
   words[1] = 1u << 31 | mnemonic->opcode[as->column] << shift;
   if (statement->num_operands) {
      const char *gpr = statement->operands[0];
      words[0] = number_in(gpr) << 15 | 3u << 30;
      words[1] |= mnemonic->format == EXPORT ? selects_in(gpr) : 0xf << 12;
   }
   put_fields(as, words, mnemonic->format, statement);
}

static void
assemble_statement(struct assembler *as, char *text)
{
   char *rest;
   struct statement statement = {.name = strtok_r(text, " ", &rest), .operands = {"_", "_"}};
   if (!statement.name)
      return;

   for (char *token; (token = strtok_r(NULL, " ", &rest));) {
      if (token[0] >= 'a' && token[0] <= 'z')
         statement.fields[statement.num_fields++] = token;
      else
         statement.operands[statement.num_operands++] = token;
   }

   for (const struct mnemonic *m = mnemonics; m < mnemonics + ARRAY_SIZE(mnemonics); m++) {
      if (strcmp(m->name, statement.name) == 0) {
         (m->format < ALU ? assemble_cf : assemble_fetch)(as, m, &statement);
         return;
      }
   }
   assemble_alu(as, &statement);
}

void
assemble(const struct sim_chip *chip, char *source, uint32_t binary[MAX_ASSEMBLED_DWORDS])
{
   struct assembler as = {
      .chip = chip,
      .column = chip->gen >= SIM_EVERGREEN,
      .binary = binary,
      .clause_start = FIRST_CLAUSE_DWORD,
      .clause_end = FIRST_CLAUSE_DWORD,
   };
   memset(binary, 0, MAX_ASSEMBLED_DWORDS * sizeof(*binary));

   char *rest;
   for (char *text = strtok_r(source, ";", &rest); text; text = strtok_r(NULL, ";", &rest))
      assemble_statement(&as, text);
   end_clause(&as);
}
