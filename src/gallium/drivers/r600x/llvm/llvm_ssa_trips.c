/* SPDX-License-Identifier: MIT */

/* Counts a loop's passes by running its counters, and predicts what unrolling
 * makes constant. Each question has a fixed budget of steps, and "unknown" is
 * always a safe answer.
 */

#include "llvm_ssa.h"

#include "tgsi/tgsi_info.h"
#include "util/u_math.h"

#define MAX_STEPS    48
#define MAX_COUNTERS 4

struct run {
   const struct ssa *ssa;
   unsigned header;
   /* The header phis that the exit depends on, and their values in this pass. */
   uint32_t counters[MAX_COUNTERS];
   uint32_t values[MAX_COUNTERS];
   unsigned num_counters;
   unsigned steps;
   bool unknown;
};

static uint32_t
give_up(struct run *r)
{
   r->unknown = true;
   return 0;
}

static uint32_t evaluate(struct run *r, uint32_t def);

static uint32_t
evaluate_source(struct run *r, unsigned index, unsigned src, unsigned chan)
{
   const struct tgsi_full_instruction *inst = &r->ssa->shader->instructions[index];
   const struct tgsi_src_register *reg = &inst->Src[src].Register;
   const unsigned swizzle = r600x_tgsi_swizzle(reg, chan);
   uint32_t bits = reg->File == TGSI_FILE_IMMEDIATE && !reg->Indirect
                      ? r->ssa->shader->immediates[reg->Index][swizzle]
                      : evaluate(r, ssa_operands(r->ssa, index)[src].chan[swizzle]);

   if (!reg->Absolute && !reg->Negate)
      return bits;

   const enum tgsi_opcode_type type = tgsi_opcode_infer_src_type(inst->Instruction.Opcode, src);
   if (type != TGSI_TYPE_FLOAT && type != TGSI_TYPE_UNTYPED)
      return give_up(r);
   if (reg->Absolute)
      bits &= INT32_MAX;
   return reg->Negate ? bits ^ BITFIELD_BIT(31) : bits;
}

static uint32_t
compute(struct run *r, enum tgsi_opcode opcode, uint32_t x, uint32_t y)
{
   switch (opcode) {
   case TGSI_OPCODE_MOV:
      return x;
   case TGSI_OPCODE_ADD:
      return fui(uif(x) + uif(y));
   case TGSI_OPCODE_MUL:
      return fui(uif(x) * uif(y));
   case TGSI_OPCODE_I2F:
      return fui((int32_t)x);
   case TGSI_OPCODE_UADD:
      return x + y;
   case TGSI_OPCODE_UMUL:
      return x * y;
   case TGSI_OPCODE_INEG:
      return -x;
   case TGSI_OPCODE_SHL:
      return x << (y & 31);
   case TGSI_OPCODE_USHR:
      return x >> (y & 31);
   case TGSI_OPCODE_ISHR:
      return (int32_t)x >> (y & 31);
   case TGSI_OPCODE_NOT:
      return ~x;
   case TGSI_OPCODE_AND:
      return x & y;
   case TGSI_OPCODE_OR:
      return x | y;
   case TGSI_OPCODE_FSLT:
      return -(uif(x) < uif(y));
   case TGSI_OPCODE_FSGE:
      return -(uif(x) >= uif(y));
   case TGSI_OPCODE_ISLT:
      return -((int32_t)x < (int32_t)y);
   case TGSI_OPCODE_ISGE:
      return -((int32_t)x >= (int32_t)y);
   case TGSI_OPCODE_USLT:
      return -(x < y);
   case TGSI_OPCODE_USGE:
      return -(x >= y);
   case TGSI_OPCODE_USEQ:
      return -(x == y);
   case TGSI_OPCODE_USNE:
      return -(x != y);
   default:
      return give_up(r);
   }
}

/* The first pass meets every counter, so one that is new has its initial value. */
static uint32_t
evaluate_counter(struct run *r, uint32_t phi)
{
   for (unsigned i = 0; i < r->num_counters; i++) {
      if (r->counters[i] == phi)
         return r->values[i];
   }

   const uint32_t initial =
      evaluate(r, ssa_incoming(r->ssa, r->ssa->merges[r->header].edges[0], phi));
   if (r->num_counters == MAX_COUNTERS)
      return give_up(r);
   r->counters[r->num_counters] = phi;
   r->values[r->num_counters++] = initial;
   return initial;
}

static uint32_t
evaluate(struct run *r, uint32_t def)
{
   const struct ssa_def *info = &r->ssa->defs[def];

   if (r->unknown || ++r->steps > MAX_STEPS)
      return give_up(r);
   if (info->kind == SSA_PHI && info->owner == r->header)
      return evaluate_counter(r, def);
   if (info->kind != SSA_RESULT)
      return give_up(r);

   const struct tgsi_instruction *inst = &r->ssa->shader->instructions[info->owner].Instruction;
   const unsigned chan = def - r->ssa->instrs[info->owner].result;
   if (inst->Saturate || r600x_tgsi_op_class(inst->Opcode) != R600X_OP_CHANNEL)
      return give_up(r);

   const uint32_t x = evaluate_source(r, info->owner, 0, chan);
   const uint32_t y = inst->NumSrcRegs > 1 ? evaluate_source(r, info->owner, 1, chan) : 0;
   return compute(r, inst->Opcode, x, y);
}

static void
advance(struct run *r)
{
   const uint32_t latch = r->ssa->merges[r->header].edges[1];
   uint32_t next[MAX_COUNTERS] = {0};

   for (unsigned i = 0; i < r->num_counters; i++)
      next[i] = evaluate(r, ssa_incoming(r->ssa, latch, r->counters[i]));
   memcpy(r->values, next, sizeof(next));
}

int
ssa_count_trips(const struct ssa *ssa, unsigned loop, unsigned limit)
{
   struct run r = {.ssa = ssa, .header = ssa->instrs[loop].merge};
   const struct ssa_merge *header = &ssa->merges[r.header];
   const uint32_t exit = ssa->merges[r.header + 1].last_edge;

   ssa_foreach_edge (edge, ssa, header) {
      if (ssa->edges[edge].instr != loop)
         return -1;
   }
   if (!exit || ssa->edges[exit].previous)
      return -1;

   const unsigned jump = ssa->edges[exit].instr, test = ssa->instrs[jump].parent;
   if (test == loop)
      return 0;
   if (ssa->instrs[test].parent != loop ||
       ssa->shader->instructions[test].Instruction.Opcode != TGSI_OPCODE_UIF)
      return -1;

   const bool leaves_if = jump < ssa->shader->closer[test];
   for (unsigned trips = 0; trips <= limit; trips++) {
      r.steps = 0;
      const bool holds = evaluate_source(&r, test, 0, 0);
      if (r.unknown)
         break;
      if (holds == leaves_if)
         return trips;
      advance(&r);
   }
   return -1;
}

static bool becomes_constant(struct run *r, uint32_t def);

static bool
phi_becomes_constant(struct run *r, uint32_t phi)
{
   const struct ssa *ssa = r->ssa;
   const struct ssa_merge *merge = &ssa->merges[ssa->defs[phi].owner];

   for (unsigned i = 0; i < r->num_counters; i++) {
      if (r->counters[i] == phi)
         return true;
   }
   if (!ssa->instrs[merge->instr].unroll || r->num_counters == MAX_COUNTERS)
      return false;

   r->counters[r->num_counters++] = phi;
   ssa_foreach_edge (edge, ssa, merge) {
      if (!becomes_constant(r, ssa_incoming(ssa, edge, phi)))
         return false;
   }
   return true;
}

static bool
becomes_constant(struct run *r, uint32_t def)
{
   const struct ssa_def *info = &r->ssa->defs[def];

   if (++r->steps > MAX_STEPS)
      return false;
   if (info->kind != SSA_RESULT)
      return info->kind == SSA_PHI && phi_becomes_constant(r, def);

   const struct tgsi_full_instruction *inst = &r->ssa->shader->instructions[info->owner];
   const unsigned chan = def - r->ssa->instrs[info->owner].result;
   if (r600x_tgsi_op_class(inst->Instruction.Opcode) != R600X_OP_CHANNEL)
      return false;

   for (unsigned i = 0; i < inst->Instruction.NumSrcRegs; i++) {
      const struct tgsi_src_register *reg = &inst->Src[i].Register;
      const uint32_t source =
         ssa_operands(r->ssa, info->owner)[i].chan[r600x_tgsi_swizzle(reg, chan)];

      if ((reg->File != TGSI_FILE_IMMEDIATE || reg->Indirect) && !becomes_constant(r, source))
         return false;
   }
   return true;
}

bool
ssa_becomes_constant(const struct ssa *ssa, uint32_t def)
{
   struct run r = {.ssa = ssa};

   return becomes_constant(&r, def);
}
