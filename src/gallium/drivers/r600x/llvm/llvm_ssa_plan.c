/* SPDX-License-Identifier: MIT */

/* Decides, by cost, which loops are unrolled, which ifs become selects and
 * which arrays stay out of memory. LLVM's passes cannot do it, as they must
 * keep the control flow. Any choice here gives correct code, but for one rule:
 * an if with a jump, a fetch or a side effect other than a kill keeps its branch.
 */

#include "llvm_ssa.h"

#include "util/ralloc.h"

#define MAX_TRIPS 256
/* In channels: an array that selects can index, and one that is worth trying
 * to keep in values because its indices will be constant.
 */
#define MAX_SELECTED_ARRAY 16
#define MAX_CONSTANT_ARRAY 512

struct planner {
   struct ssa *ssa;
   const struct r600x_llvm_alu *limits;
   bool unrolled;
};

struct cost {
   uint64_t operations;
   bool needs_branch;
};

/* In scalar operations, counting one that few units can run as several. */
static unsigned
operation_cost(enum tgsi_opcode opcode, unsigned channels)
{
   switch (opcode) {
   case TGSI_OPCODE_MOV:
   case TGSI_OPCODE_UARL:
      return 0;
   case TGSI_OPCODE_DP2:
      return 2;
   case TGSI_OPCODE_DP3:
      return 3;
   case TGSI_OPCODE_POW:
   case TGSI_OPCODE_SIN:
   case TGSI_OPCODE_COS:
      return 6;
   case TGSI_OPCODE_LRP:
   case TGSI_OPCODE_DIV:
   case TGSI_OPCODE_UMUL:
      return 2 * channels;
   case TGSI_OPCODE_UDIV:
   case TGSI_OPCODE_IDIV:
   case TGSI_OPCODE_UMOD:
   case TGSI_OPCODE_MOD:
      return 20 * channels;
   case TGSI_OPCODE_U64DIV:
   case TGSI_OPCODE_U64MOD:
      return 500 * channels;
   default:
      break;
   }

   switch (r600x_tgsi_op_class(opcode)) {
   case R600X_OP_CHANNEL:
      return channels;
   case R600X_OP_SCALAR:
      return 3;
   case R600X_OP_KILL:
      return 1;
   default:
      return 4;
   }
}

static bool
has_varying_index(const struct ssa *ssa, const struct tgsi_full_src_register *reg,
                  const struct ssa_operand *operand)
{
   return (reg->Register.Indirect && !ssa_becomes_constant(ssa, operand->index)) ||
          (reg->Register.Dimension && reg->Dimension.Indirect &&
           !ssa_becomes_constant(ssa, operand->dimension));
}

static bool
reads_memory(const struct ssa *ssa, const struct tgsi_full_src_register *reg,
             const struct ssa_operand *operand)
{
   const enum pipe_shader_type stage = ssa->shader->stage;

   switch (reg->Register.File) {
   case TGSI_FILE_CONSTANT:
      return has_varying_index(ssa, reg, operand);
   case TGSI_FILE_INPUT:
      return stage != PIPE_SHADER_VERTEX && stage != PIPE_SHADER_FRAGMENT;
   case TGSI_FILE_TEMPORARY:
   case TGSI_FILE_OUTPUT:
      return !ssa_tracks(ssa, reg);
   default:
      return false;
   }
}

static bool
needs_branch(const struct ssa *ssa, unsigned index)
{
   const struct tgsi_full_instruction *inst = &ssa->shader->instructions[index];
   const struct tgsi_full_src_register dst = r600x_tgsi_dst_as_src(&inst->Dst[0]);

   for (unsigned i = 0; i < inst->Instruction.NumSrcRegs; i++) {
      if (reads_memory(ssa, &inst->Src[i], &ssa_operands(ssa, index)[i]))
         return true;
   }

   switch (r600x_tgsi_op_class(inst->Instruction.Opcode)) {
   case R600X_OP_CHANNEL:
   case R600X_OP_SCALAR:
   case R600X_OP_VECTOR:
   case R600X_OP_DOUBLE:
   case R600X_OP_INT64:
      return !ssa_tracks(ssa, &dst);
   case R600X_OP_KILL:
      return false;
   default:
      return inst->Instruction.Opcode != TGSI_OPCODE_IF &&
             inst->Instruction.Opcode != TGSI_OPCODE_UIF;
   }
}

static unsigned
count_live(const struct ssa *ssa, uint32_t begin, uint32_t end)
{
   unsigned count = 0;

   for (uint32_t def = begin; def < end; def++)
      count += ssa->defs[def].live;
   return count;
}

static struct cost plan_span(struct planner *p, struct ssa_span span);

static struct cost
plan_if(struct planner *p, unsigned index)
{
   struct ssa_instr *instr = &p->ssa->instrs[index];
   const struct ssa_merge *merge = &p->ssa->merges[instr->merge];
   const struct cost then = plan_span(p, ssa_first_span(p->ssa, index));
   const struct cost other = plan_span(p, ssa_else_span(p->ssa, index));
   struct cost cost = {then.operations + other.operations, then.needs_branch || other.needs_branch};

   /* Sides that only copy take no longer as selects, however many there are. */
   const bool only_copies = cost.operations == 0;
   cost.operations += count_live(p->ssa, merge->first_phi, merge->first_phi + merge->num_phis);

   instr->flatten =
      !cost.needs_branch && (only_copies || cost.operations <= p->limits->flatten_limit);
   instr->then_is_empty = !then.operations && !then.needs_branch;
   cost.needs_branch = !instr->flatten;
   return cost;
}

static struct cost
plan_loop(struct planner *p, unsigned index)
{
   const struct ssa_span body = ssa_first_span(p->ssa, index);
   struct ssa_instr *instr = &p->ssa->instrs[index];
   struct cost cost = plan_span(p, body);

   /* Copies cost no code, but each pass over them takes time. */
   const uint64_t size = MAX2(cost.operations, body.end - body.begin);
   const int trips =
      ssa_count_trips(p->ssa, index, MIN2(p->limits->unroll_limit / MAX2(size, 1), MAX_TRIPS));

   instr->unroll = trips >= 0;
   if (instr->unroll) {
      instr->trips = trips;
      cost.operations = size * MAX2(trips, 1);
      p->unrolled = true;
   }
   cost.needs_branch = true;
   return cost;
}

static struct cost
plan_span(struct planner *p, struct ssa_span span)
{
   const struct ssa *ssa = p->ssa;
   struct cost total = {0};

   for (unsigned i = span.begin; i < span.end; i = ssa_next(ssa, i)) {
      const enum tgsi_opcode opcode = ssa->shader->instructions[i].Instruction.Opcode;
      const struct ssa_instr *instr = &ssa->instrs[i];
      struct cost cost = {0};

      if (!instr->live)
         continue;
      if (opcode == TGSI_OPCODE_BGNLOOP)
         cost = plan_loop(p, i);
      else if (opcode == TGSI_OPCODE_IF || opcode == TGSI_OPCODE_UIF)
         cost = plan_if(p, i);
      else if (instr->parent != SSA_NO_INSTR)
         cost.operations = operation_cost(opcode, util_bitcount(instr->live_mask));

      total.operations += cost.operations;
      if (!total.needs_branch && instr->parent != SSA_NO_INSTR)
         total.needs_branch = cost.needs_branch || needs_branch(ssa, i);
   }
   return total;
}

static unsigned
array_channels(const struct ssa_array *array)
{
   return (array->range.last - array->range.first + 1) * util_bitcount(array->range.usage_mask);
}

static void
add_array(struct ssa *ssa, struct r600x_tgsi_range range)
{
   struct ssa_array *array = &ssa->arrays[ssa->num_arrays++];

   array->range = range;
   array->in_memory = array_channels(array) > MAX_SELECTED_ARRAY;
   for (unsigned i = range.first; i <= range.last; i++)
      ssa->array_of[i] = array;
}

static void
find_arrays(struct ssa *ssa)
{
   const struct r600x_tgsi *shader = ssa->shader;

   if (!(shader->indirect_files & BITFIELD_BIT(TGSI_FILE_TEMPORARY)))
      return;

   ssa->arrays = rzalloc_array(ssa, struct ssa_array, shader->num_ranges);
   ssa->array_of = rzalloc_array(ssa, struct ssa_array *, shader->file_size[TGSI_FILE_TEMPORARY]);
   if (shader->wholly_indexed_files & BITFIELD_BIT(TGSI_FILE_TEMPORARY)) {
      add_array(ssa, r600x_tgsi_indexed_range(shader, TGSI_FILE_TEMPORARY, 0));
      return;
   }
   for (unsigned i = 0; i < shader->num_ranges; i++) {
      if (shader->ranges[i].file == TGSI_FILE_TEMPORARY && shader->ranges[i].indirect)
         add_array(ssa, shader->ranges[i]);
   }
}

/* Takes out of memory the arrays whose indices all become constant. */
static bool
promote_arrays(struct ssa *ssa)
{
   bool *varying = rzalloc_array(ssa, bool, ssa->num_arrays);
   bool promoted = false;

   for (unsigned i = 0; i < ssa->shader->num_instructions; i++) {
      const struct tgsi_full_instruction *inst = &ssa->shader->instructions[i];
      const struct tgsi_full_src_register dst = r600x_tgsi_dst_as_src(&inst->Dst[0]);

      for (unsigned k = 0; ssa->instrs[i].live && k <= inst->Instruction.NumSrcRegs; k++) {
         const struct tgsi_full_src_register *reg =
            k < inst->Instruction.NumSrcRegs ? &inst->Src[k] : &dst;
         const struct ssa_array *array = ssa_find_array(ssa, reg);

         if (array && has_varying_index(ssa, reg, &ssa_operands(ssa, i)[k]))
            varying[array - ssa->arrays] = true;
      }
   }

   for (unsigned i = 0; i < ssa->num_arrays; i++) {
      struct ssa_array *array = &ssa->arrays[i];

      if (array->in_memory && !varying[i] && array_channels(array) <= MAX_CONSTANT_ARRAY) {
         array->in_memory = false;
         promoted = true;
      }
   }
   return promoted;
}

static void
analyse_once(struct ssa *ssa, const struct r600x_llvm_alu *limits)
{
   const struct ssa_span all = {0, ssa->shader->num_instructions};
   struct planner p = {ssa, limits, false};

   ssa_build(ssa);
   ssa_mark_live(ssa);
   plan_span(&p, all);
   /* Unrolling turns indexed constants into plain ones, which need no branch. */
   if (p.unrolled && ssa->shader->indirect_files)
      plan_span(&p, all);
}

struct ssa *
ssa_analyse(void *mem_ctx, const struct r600x_tgsi *shader, const struct r600x_llvm_alu *limits)
{
   struct ssa *ssa = rzalloc(mem_ctx, struct ssa);

   ssa->shader = shader;
   find_arrays(ssa);
   analyse_once(ssa, limits);
   if (ssa->num_arrays && promote_arrays(ssa))
      analyse_once(ssa, limits);
   if (ssa->has_live_phis)
      ssa_infer_types(ssa);
   return ssa;
}
