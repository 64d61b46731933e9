/* SPDX-License-Identifier: MIT */

/* Chooses the type of each phi. Definitions that are joined by phis, copies,
 * selects and bitwise logic form a class. The class is boolean only if nothing
 * but comparisons, 0 and ~0 enters it, so an i1 loses no bits. Between float
 * and i32 the choice only saves casts.
 */

#include "llvm_ssa.h"

#include "tgsi/tgsi_info.h"
#include "util/ralloc.h"

enum content {
   HOLDS_BOOL = 1 << 0,
   HOLDS_FLOAT = 1 << 1,
   HOLDS_INT = 1 << 2,
   HOLDS_LITERAL = 1 << 3,
};

struct classes {
   const struct ssa *ssa;
   uint32_t *leader; /* 0 for a class's own leader */
   uint8_t *content;
};

static uint32_t
find(struct classes *c, uint32_t def)
{
   while (c->leader[def]) {
      if (c->leader[c->leader[def]])
         c->leader[def] = c->leader[c->leader[def]];
      def = c->leader[def];
   }
   return def;
}

static void
join(struct classes *c, uint32_t def, uint32_t other)
{
   if (other == SSA_UNDEFINED)
      return;

   const uint32_t a = find(c, def), b = find(c, other);
   if (a != b) {
      c->leader[MAX2(a, b)] = MIN2(a, b);
      c->content[MIN2(a, b)] |= c->content[MAX2(a, b)];
   }
}

/* What a source brings from outside the definitions. */
static unsigned
foreign_content(const struct ssa *ssa, const struct tgsi_full_src_register *src, unsigned chan)
{
   const struct tgsi_src_register *reg = &src->Register;

   if (reg->Negate || reg->Absolute)
      return HOLDS_FLOAT;
   if (reg->File != TGSI_FILE_IMMEDIATE || reg->Indirect)
      return ssa_tracks(ssa, src) ? 0 : HOLDS_FLOAT;

   const uint32_t bits = ssa->shader->immediates[reg->Index][r600x_tgsi_swizzle(reg, chan)];
   return bits == 0 ? 0 : bits == ~0u ? HOLDS_BOOL : HOLDS_LITERAL;
}

/* Joins a result with its sources from `first` on. */
static unsigned
join_sources(struct classes *c, uint32_t def, unsigned first, bool is_logic)
{
   const unsigned index = c->ssa->defs[def].owner, chan = def - c->ssa->instrs[index].result;
   const struct tgsi_full_instruction *inst = &c->ssa->shader->instructions[index];
   unsigned content = 0;

   for (unsigned i = first; i < inst->Instruction.NumSrcRegs; i++)
      content |= foreign_content(c->ssa, &inst->Src[i], chan);
   /* Masking with a boolean does not make that boolean any less of one. */
   if (is_logic && (content & ~HOLDS_BOOL))
      return HOLDS_INT;

   for (unsigned i = first; i < inst->Instruction.NumSrcRegs; i++)
      join(c, def,
           ssa_operands(c->ssa, index)[i].chan[r600x_tgsi_swizzle(&inst->Src[i].Register, chan)]);
   return content;
}

static unsigned
classify_result(struct classes *c, uint32_t def)
{
   const struct tgsi_instruction *inst =
      &c->ssa->shader->instructions[c->ssa->defs[def].owner].Instruction;

   if (inst->Saturate)
      return HOLDS_FLOAT;

   switch (inst->Opcode) {
   case TGSI_OPCODE_MOV:
      return join_sources(c, def, 0, false);
   case TGSI_OPCODE_UCMP:
      return join_sources(c, def, 1, false);
   case TGSI_OPCODE_AND:
   case TGSI_OPCODE_OR:
   case TGSI_OPCODE_XOR:
   case TGSI_OPCODE_NOT:
      return join_sources(c, def, 0, true);
   case TGSI_OPCODE_FSEQ:
   case TGSI_OPCODE_FSNE:
   case TGSI_OPCODE_FSLT:
   case TGSI_OPCODE_FSGE:
   case TGSI_OPCODE_USEQ:
   case TGSI_OPCODE_USNE:
   case TGSI_OPCODE_USLT:
   case TGSI_OPCODE_USGE:
   case TGSI_OPCODE_ISLT:
   case TGSI_OPCODE_ISGE:
   case TGSI_OPCODE_DSEQ:
   case TGSI_OPCODE_DSNE:
   case TGSI_OPCODE_DSLT:
   case TGSI_OPCODE_DSGE:
      return HOLDS_BOOL;
   case TGSI_OPCODE_EMIT:
      return HOLDS_INT;
   default:
      return tgsi_opcode_infer_dst_type(inst->Opcode, 0) == TGSI_TYPE_FLOAT ? HOLDS_FLOAT
                                                                            : HOLDS_INT;
   }
}

static void
classify(struct classes *c, uint32_t def)
{
   const struct ssa *ssa = c->ssa;
   const uint32_t owner = ssa->defs[def].owner;

   if (ssa->defs[def].kind == SSA_PHI) {
      ssa_foreach_edge (edge, ssa, &ssa->merges[owner])
         join(c, def, ssa_incoming(ssa, edge, def));
   } else if (ssa->defs[def].kind == SSA_PICK) {
      join(c, def, ssa->picks[owner].equal);
      join(c, def, ssa->picks[owner].other);
   } else {
      const unsigned content = classify_result(c, def);
      c->content[find(c, def)] |= content;
   }
}

void
ssa_infer_types(struct ssa *ssa)
{
   struct classes c = {
      .ssa = ssa,
      .leader = rzalloc_array(ssa, uint32_t, ssa->num_defs),
      .content = rzalloc_array(ssa, uint8_t, ssa->num_defs),
   };

   for (uint32_t def = 1; def < ssa->num_defs; def++) {
      if (ssa->defs[def].live)
         classify(&c, def);
   }
   for (uint32_t def = 1; def < ssa->num_defs; def++) {
      if (!ssa->defs[def].live || ssa->defs[def].kind != SSA_PHI)
         continue;

      const unsigned content = c.content[find(&c, def)];
      if (!(content & ~HOLDS_BOOL))
         ssa->defs[def].type = SSA_BOOL;
      else
         ssa->defs[def].type = content & HOLDS_FLOAT ? SSA_FLOAT : SSA_INT;
   }
   ralloc_free(c.leader);
   ralloc_free(c.content);
}
