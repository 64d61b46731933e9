/* SPDX-License-Identifier: MIT */

/* Decodes the control-flow program, which runs from the first word to the instruction that ends
 * it, and then each clause. Nothing is read outside the program's buffer.
 */

#include "sim_program.h"

#define NONE (-1)

struct cf_encoding {
   const char *name;
   enum sim_cf_op op;
   int16_t opcode[4]; /* by generation */
   uint8_t variants;  /* further opcodes, for other streams and buffers */
   uint8_t first_stream;
};

/* clang-format off */
static const struct cf_encoding alu_encodings[] = {
   {"ALU",             SIM_CF_ALU,             {0x8, 0x8, 0x8, 0x8}},
   {"ALU_PUSH_BEFORE", SIM_CF_ALU_PUSH_BEFORE, {0x9, 0x9, 0x9, 0x9}},
   {"ALU_POP_AFTER",   SIM_CF_ALU_POP_AFTER,   {0xa, 0xa, 0xa, 0xa}},
   {"ALU_POP2_AFTER",  SIM_CF_ALU_POP_AFTER,   {0xb, 0xb, 0xb, 0xb}},
   {"ALU_EXTENDED",    SIM_CF_ALU_EXTENDED,    {NONE, NONE, 0xc, 0xc}},
   {"ALU_CONTINUE",    SIM_CF_ALU_CONTINUE,    {0xd, 0xd, 0xd, NONE}},
   {"ALU_BREAK",       SIM_CF_ALU_BREAK,       {0xe, 0xe, 0xe, NONE}},
   {"ALU_ELSE_AFTER",  SIM_CF_ALU_ELSE_AFTER,  {0xf, 0xf, 0xf, 0xf}},
   {NULL},
};

static const struct cf_encoding other_encodings[] = {
   {"NOP",             SIM_CF_NOP,           {0x00, 0x00, 0x00, 0x00}},
   {"TEX",             SIM_CF_TEX,           {0x01, 0x01, 0x01, 0x01}},
   {"VTX",             SIM_CF_VTX,           {0x02, 0x02, 0x02, NONE}},
   {"VTX_TC",          SIM_CF_VTX,           {0x03, 0x03, NONE, NONE}},
   {"GDS",             SIM_CF_GDS,           {NONE, NONE, 0x03, 0x03}},
   {"LOOP_END",        SIM_CF_LOOP_END,      {0x05, 0x05, 0x05, 0x05}},
   {"LOOP_START_DX10", SIM_CF_LOOP_START,    {0x06, 0x06, 0x06, 0x06}},
   {"LOOP_CONTINUE",   SIM_CF_LOOP_CONTINUE, {0x08, 0x08, 0x08, 0x08}},
   {"LOOP_BREAK",      SIM_CF_LOOP_BREAK,    {0x09, 0x09, 0x09, 0x09}},
   {"JUMP",            SIM_CF_JUMP,          {0x0a, 0x0a, 0x0a, 0x0a}},
   {"PUSH",            SIM_CF_PUSH,          {0x0b, 0x0b, 0x0b, 0x0b}},
   {"ELSE",            SIM_CF_ELSE,          {0x0d, 0x0d, 0x0d, 0x0d}},
   {"POP",             SIM_CF_POP,           {0x0e, 0x0e, 0x0e, 0x0e}},
   {"CALL_FS",         SIM_CF_CALL_FS,       {0x13, 0x13, 0x13, 0x13}},
   {"RETURN",          SIM_CF_RETURN,        {0x14, 0x14, 0x14, 0x14}},
   {"EMIT_VERTEX",     SIM_CF_EMIT,          {0x15, 0x15, 0x15, 0x15}},
   {"EMIT_CUT_VERTEX", SIM_CF_EMIT_CUT,      {0x16, 0x16, 0x16, 0x16}},
   {"CUT_VERTEX",      SIM_CF_CUT,           {0x17, 0x17, 0x17, 0x17}},
   {"KILL",            SIM_CF_KILL,          {0x18, 0x18, 0x18, 0x18}},
   {"WAIT_ACK",        SIM_CF_WAIT_ACK,      {NONE, 0x1a, 0x1a, 0x1a}},
   {"CF_END",          SIM_CF_END,           {NONE, NONE, NONE, 0x20}},
   {"MEM_STREAM",      SIM_CF_MEM_STREAM,    {0x20, 0x20, NONE, NONE}, 3},
   {"MEM_STREAM",      SIM_CF_MEM_STREAM,    {NONE, NONE, 0x40, 0x40}, 15},
   {"MEM_SCRATCH",     SIM_CF_MEM_SCRATCH,   {0x24, 0x24, 0x50, 0x50}},
   {"MEM_RING",        SIM_CF_MEM_RING,      {0x26, 0x26, 0x52, 0x52}},
   {"MEM_RING1",       SIM_CF_MEM_RING,      {NONE, NONE, 0x58, 0x58}, 0, 1},
   {"MEM_RING2",       SIM_CF_MEM_RING,      {NONE, NONE, 0x59, 0x59}, 0, 2},
   {"MEM_RING3",       SIM_CF_MEM_RING,      {NONE, NONE, 0x5a, 0x5a}, 0, 3},
   {"EXPORT",          SIM_CF_EXPORT,        {0x27, 0x27, 0x53, 0x53}},
   {"EXPORT_DONE",     SIM_CF_EXPORT_DONE,   {0x28, 0x28, 0x54, 0x54}},
   {"MEM_RAT",         SIM_CF_MEM_RAT,       {NONE, NONE, 0x56, 0x56}},
   {"MEM_RAT_CACHELESS", SIM_CF_MEM_RAT,     {NONE, NONE, 0x57, 0x57}},
   {NULL},
};
/* clang-format on */

static const struct cf_encoding *
find_encoding(struct sim_device *dev, const struct cf_encoding *table, int opcode)
{
   for (const struct cf_encoding *entry = table; entry->name; entry++) {
      int first = entry->opcode[dev->chip->gen];
      if (first != NONE && opcode >= first && opcode <= first + entry->variants)
         return entry;
   }
   sim_fatal(dev, "unknown", "control-flow opcode 0x%x is not on this chip, or not modelled",
             opcode);
}

/* An ALU instruction and ALU_EXTENDED lay their two sets out alike. */
static void
decode_kcache_sets(struct sim_device *dev, struct sim_kcache_set sets[2], const uint32_t word[2])
{
   const unsigned modes[2] = {sim_field(word[0], 30, 2), sim_field(word[1], 0, 2)};
   for (unsigned i = 0; i < 2; i++) {
      if (modes[i] == 3)
         sim_fatal(dev, "unknown", "constants locked by the loop index are not modelled");
      sets[i].bank = sim_field(word[0], 22 + 4 * i, 4);
      sets[i].line = sim_field(word[1], 2 + 8 * i, 8);
      sets[i].lines = modes[i];
   }
}

static void
decode_alu(struct sim_program *program, struct sim_cf *cf, const uint32_t word[2],
           const struct sim_cf *previous)
{
   struct sim_device *dev = program->dev;
   if (cf->op == SIM_CF_ALU_EXTENDED) {
      decode_kcache_sets(dev, &cf->alu.kcache[2], word);
      for (unsigned i = 0; i < SIM_KCACHE_SETS; i++)
         cf->alu.kcache[i].index = sim_field(word[0], 4 + 2 * i, 2);
      return;
   }

   if (previous && previous->op == SIM_CF_ALU_EXTENDED)
      cf->alu = previous->alu;
   decode_kcache_sets(dev, cf->alu.kcache, word);
   cf->address = sim_field(word[0], 0, 22);
   cf->count = sim_field(word[1], 18, 7) + 1;
   cf->whole_quad_mode = sim_field(word[1], 30, 1);
   if (cf->op == SIM_CF_ALU_POP_AFTER)
      cf->pop_count = 1 + sim_field(word[1], 26, 1);

   if (dev->chip->gen == SIM_R600)
      cf->alu.uses_waterfall = sim_field(word[1], 25, 1);
   else if (sim_field(word[1], 25, 1))
      sim_fatal(dev, "unknown", "ALT_CONST is not modelled");
}

static void
decode_write(struct sim_device *dev, struct sim_cf *cf, const uint32_t word[2])
{
   struct sim_cf_write *write = &cf->write;
   write->array_base = sim_field(word[0], 0, 13);
   write->type = sim_field(word[0], 13, 2);
   write->gpr = sim_field(word[0], 15, 7);
   write->index_gpr = sim_field(word[0], 23, 7);
   write->element_dwords = sim_field(word[0], 30, 2) + 1;
   write->burst = sim_field(word[1], sim_is_evergreen(dev) ? 16 : 17, 4) + 1;
   write->mark = !sim_is_evergreen(dev) || sim_field(word[1], 30, 1);
   if (sim_field(word[0], 22, 1))
      sim_fatal(dev, "unknown", "registers indexed by the loop counter are not modelled");

   if (sim_cf_is_export(cf)) {
      for (unsigned chan = 0; chan < 4; chan++)
         write->select[chan] = sim_field(word[1], 3 * chan, 3);
      return;
   }
   write->array_size = sim_field(word[1], 0, 12);
   write->comp_mask = sim_field(word[1], 12, 4);
   if (cf->op == SIM_CF_MEM_RAT) {
      write->rat = sim_field(word[0], 0, 4);
      write->rat_op = sim_field(word[0], 4, 6);
      write->rat_index = sim_field(word[0], 11, 2);
   }
}

static void
decode_flow(struct sim_device *dev, struct sim_cf *cf, const uint32_t word[2])
{
   if (sim_is_evergreen(dev)) {
      cf->address = sim_field(word[0], 0, 24);
      cf->count = sim_field(word[1], 10, 6);
   } else {
      cf->address = word[0];
      cf->count = sim_field(word[1], 10, 3) | sim_field(word[1], 19, 1) << 3;
   }
   cf->count += sim_cf_is_fetch(cf);
   cf->pop_count = sim_field(word[1], 0, 3);
   cf->whole_quad_mode = sim_field(word[1], 30, 1);
   if (sim_field(word[1], 8, 2))
      sim_fatal(dev, "unknown", "conditions other than ACTIVE are not modelled");
}

static void
decode_instruction(struct sim_program *program, struct sim_cf *cf, unsigned index)
{
   struct sim_device *dev = program->dev;
   const uint32_t *word = &program->words[2 * index];
   bool evergreen = sim_is_evergreen(dev);
   bool is_alu = sim_field(word[1], 29, 1);
   unsigned opcode = is_alu      ? sim_field(word[1], 26, 4)
                     : evergreen ? sim_field(word[1], 22, 8)
                                 : sim_field(word[1], 23, 7);

   sim_at(program, 2 * index, NULL);
   const struct cf_encoding *encoding =
      find_encoding(dev, is_alu ? alu_encodings : other_encodings, opcode);
   sim_at(program, 2 * index, encoding->name);

   memset(cf, 0, sizeof(*cf));
   cf->op = encoding->op;
   cf->name = encoding->name;
   cf->barrier = sim_field(word[1], 31, 1);
   if (is_alu) {
      decode_alu(program, cf, word, index ? cf - 1 : NULL);
      return;
   }

   cf->valid_pixel_mode = sim_field(word[1], evergreen ? 20 : 22, 1);
   cf->end_of_program = sim_field(word[1], 21, 1);
   if (cf->op >= SIM_CF_EXPORT) {
      unsigned variant = opcode - encoding->opcode[dev->chip->gen];
      decode_write(dev, cf, word);
      cf->write.stream = encoding->first_stream + variant / 4;
      cf->write.buffer = variant % 4;
   } else {
      decode_flow(dev, cf, word);
   }
}

/* Returns the clause's end, in 64-bit words. */
static unsigned
decode_clause(struct sim_program *program, struct sim_cf *cf)
{
   uint64_t end = (uint64_t)cf->address + cf->count * (sim_cf_is_alu(cf) ? 1 : 2);
   sim_at_cf(program, cf);
   if (cf->address < program->num_cf || 2 * end > program->num_words)
      sim_fatal(program->dev, "clause-length", "the clause lies outside the program's clauses");

   if (sim_cf_is_alu(cf))
      sim_decode_alu_clause(program, cf);
   else
      sim_decode_fetch_clause(program, cf);
   return end;
}

void
sim_decode_program(struct sim_program *program)
{
   struct util_dynarray list;
   util_dynarray_init(&list, program);

   unsigned limit = program->num_words / 2;
   for (bool ended = false; !ended;) {
      if (program->num_cf >= limit)
         sim_fatal(program->dev, "program-end", "no instruction ends the program");

      struct sim_cf *cf = util_dynarray_grow(&list, struct sim_cf, 1);
      decode_instruction(program, cf, program->num_cf++);
      if ((sim_cf_is_alu(cf) || sim_cf_is_fetch(cf)) && cf->address >= program->num_cf)
         limit = MIN2(limit, cf->address);
      ended = cf->end_of_program || cf->op == SIM_CF_END || cf->op == SIM_CF_RETURN;
   }
   program->cf = list.data;

   unsigned end = program->num_cf;
   sim_foreach_cf (cf, program) {
      if (sim_cf_is_alu(cf) || sim_cf_is_fetch(cf)) {
         unsigned clause_end = decode_clause(program, cf);
         end = MAX2(end, clause_end);
      }
   }
   program->num_words = 2 * end;
}
