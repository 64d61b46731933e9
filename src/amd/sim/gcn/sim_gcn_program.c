/* SPDX-License-Identifier: MIT */

/* Decodes a whole program, and checks what holds of it whether or not it runs.
 *
 * Nothing states a program's length. It ends at the first instruction that control cannot pass,
 * once no branch leads further.
 */

#include <string.h>

#include "util/bitset.h"
#include "util/ralloc.h"
#include "util/u_dynarray.h"

#include "sim_gcn_wave.h"
#include "sim_memory.h"
#include "surface/sim_fetch.h"

static int64_t
branch_target(const struct gcn_instr *instr)
{
   return (int64_t)instr->dword + 1 + (int32_t)instr->literal;
}

/* A branch too long for s_branch adds a literal to s_getpc's result just before it jumps. */
static int64_t
long_branch_target(const struct gcn_instr *first, const struct gcn_instr *jump)
{
   for (const struct gcn_instr *instr = jump; instr > first && jump - instr < 8; instr--) {
      if (instr[-1].op == GCN_OP_s_getpc_b64)
         return (int64_t)instr->dword + (int32_t)instr->literal / 4;
   }
   return 0;
}

static void
decode_all(struct sim_device *dev, struct gcn_program *program)
{
   uint64_t size;
   gcn_at(dev, program, NULL);
   const uint32_t *words = sim_map_rest(dev, program->address, &size, "shader program");
   struct util_dynarray instrs;
   int64_t furthest = 0;
   unsigned dword = 0;

   util_dynarray_init(&instrs, program);
   for (bool passes = true; passes || dword <= furthest;) {
      dev->site.dword = dword;
      if (dword >= size / 4)
         sim_fatal(dev, "bounds", "the program runs off the end of its buffer");

      const uint32_t pair[2] = {words[dword], dword + 1 < size / 4 ? words[dword + 1] : 0};
      struct gcn_instr *instr = util_dynarray_grow(&instrs, struct gcn_instr, 1);
      const char *problem = gcn_decode(pair, instr);
      if (problem)
         sim_fatal(dev, "unknown", "instruction 0x%08x 0x%08x: %s", pair[0], pair[1], problem);

      instr->dword = dword;
      dword += instr->dwords;
      if (instr->kind == GCN_KIND_BRANCH)
         furthest = MAX2(furthest, branch_target(instr));
      else if (instr->kind == GCN_KIND_JUMP)
         furthest = MAX2(furthest, long_branch_target(instrs.data, instr));
      passes = instr->kind != GCN_KIND_END && instr->kind != GCN_KIND_JUMP &&
               instr->op != GCN_OP_s_branch;
   }

   program->instrs = instrs.data;
   program->num_instrs = util_dynarray_num_elements(&instrs, struct gcn_instr);
   program->num_words = MIN2(dword, size / 4);
   program->words = ralloc_memdup(program, words, 4 * program->num_words);
}

const struct gcn_instr *
gcn_instr_at(const struct gcn_program *program, int64_t dword)
{
   unsigned low = 0, high = program->num_instrs;
   while (high - low > 1) {
      const unsigned middle = (low + high) / 2;
      *(program->instrs[middle].dword <= dword ? &low : &high) = middle;
   }
   return program->instrs[low].dword == dword ? &program->instrs[low] : NULL;
}

static bool
is_constant(unsigned reg)
{
   return (reg >= GCN_ZERO && reg <= GCN_LAST_INTEGER) ||
          (reg >= GCN_FIRST_FLOAT && reg <= GCN_LAST_FLOAT);
}

static bool
lies_within(struct gcn_operand operand, unsigned first, unsigned count)
{
   return operand.reg >= first && operand.reg + operand.dwords <= first + count;
}

static void
note_register(struct sim_device *dev, struct gcn_program *program, const struct gcn_instr *instr,
              struct gcn_operand operand, bool may_be_constant)
{
   const unsigned end = operand.reg % GCN_V0 + operand.dwords;

   if (lies_within(operand, GCN_V0, GCN_VGPRS)) {
      if (end > program->num_vgprs) {
         program->num_vgprs = end;
         program->top_vgpr = instr;
      }
   } else if (lies_within(operand, 0, GCN_SGPRS)) {
      if (operand.dwords && operand.reg % MIN2(operand.dwords, 4))
         sim_fatal(dev, "operand", "%s is not aligned", gcn_print_register(operand).text);
      if (end > program->num_sgprs) {
         program->num_sgprs = end;
         program->top_sgpr = instr;
      }
   } else if (lies_within(operand, GCN_VCC, 2)) {
      program->uses_vcc = true;
   } else if (!lies_within(operand, GCN_M0, 1) && !lies_within(operand, GCN_EXEC, 2)) {
      const bool has_literal =
         instr->encoding <= GCN_SOPP || (instr->encoding == GCN_VOP && !instr->alu.vop3);
      if (!may_be_constant ||
          !(is_constant(operand.reg) || (operand.reg >= GCN_VCCZ && operand.reg <= GCN_SCC) ||
            (operand.reg == GCN_LITERAL && has_literal)))
         sim_fatal(dev, "operand", "operand %u is not one that it can have", operand.reg);
   }
}

/* One scalar value reaches the vector ALU for each instruction. M0 may pick a lane besides. */
static void
check_constant_bus(struct sim_device *dev, const struct gcn_instr *instr)
{
   const struct gcn_operand *first = NULL;

   for (const struct gcn_operand *src = instr->src; src < instr->src + GCN_SOURCES; src++) {
      if (!src->dwords || gcn_is_vgpr(*src) || is_constant(src->reg) ||
          (instr->op == GCN_OP_v_writelane_b32 && src->reg == GCN_M0))
         continue;
      if (first && first->reg != src->reg) {
         sim_violation(dev, "constant-bus", "%s reads two scalar values", gcn_print(instr).text);
         return;
      }
      first = src;
   }
}

static void
check_operands(struct sim_device *dev, struct gcn_program *program, const struct gcn_instr *instr)
{
   const bool relative =
      instr->kind == GCN_KIND_VECTOR_RELATIVE || instr->kind == GCN_KIND_SCALAR_RELATIVE;

   for (unsigned i = 0; i < ARRAY_SIZE(instr->dst); i++)
      note_register(dev, program, instr, instr->dst[i], false);

   /* A depth export must enable X even without a depth, and may then name any register. */
   const bool exports_depth =
      instr->encoding == GCN_EXP && instr->export.target == GCN_EXPORT_DEPTH;
   for (unsigned i = exports_depth; i < GCN_SOURCES; i++) {
      const struct gcn_operand src = instr->src[i];
      note_register(dev, program, instr, src,
                    instr->encoding != GCN_SMRD && !(relative && !instr->value));
      if ((src.type == 'm' || src.type == 's') && gcn_is_vgpr(src))
         sim_fatal(dev, "operand", "source %u must be scalar", i);
   }

   if (instr->encoding != GCN_VOP)
      return;
   if ((instr->dst[0].type == 's' || instr->op == GCN_OP_v_movrels_b32) &&
       !gcn_is_vgpr(instr->src[0]))
      sim_fatal(dev, "operand", "source 0 must be a VGPR");
   check_constant_bus(dev, instr);
}

/* Without whole quad mode, only the registers that the hardware loads are good in helper lanes. */
static void
check_derivatives(struct sim_device *dev, const struct gcn_program *program)
{
   BITSET_DECLARE(written, GCN_V0 + GCN_VGPRS + 4) = {0};

   for (unsigned i = 0; i < program->num_instrs; i++) {
      const struct gcn_instr *instr = &program->instrs[i];
      if (instr->kind == GCN_KIND_IMAGE_SAMPLE &&
          (instr->value == SIM_TEX_SAMPLE || instr->value == SIM_TEX_SAMPLE_LB ||
           instr->value == SIM_TEX_GET_LOD)) {
         const unsigned coordinate = instr->src[GCN_ADDRESS].reg + instr->image.offsets +
                                     instr->image.compare + (instr->value == SIM_TEX_SAMPLE_LB);
         if (BITSET_TEST(written, coordinate)) {
            gcn_at(dev, program, instr);
            sim_violation(dev, "whole-quads",
                          "it takes derivatives, but the program never enters whole quad mode");
         }
      }
      for (unsigned d = 0; d < instr->dst[0].dwords; d++)
         BITSET_SET(written, instr->dst[0].reg + d);
   }
}

struct gcn_program *
gcn_program_create(void *owner, struct sim_device *dev, uint64_t address, enum sim_core_stage stage)
{
   struct gcn_program *program = rzalloc(owner, struct gcn_program);
   program->stage = stage;
   program->address = address;
   decode_all(dev, program);

   for (unsigned i = 0; i < program->num_instrs; i++) {
      struct gcn_instr *instr = &program->instrs[i];
      gcn_at(dev, program, instr);
      check_operands(dev, program, instr);

      if (instr->kind == GCN_KIND_BRANCH) {
         const struct gcn_instr *target = gcn_instr_at(program, branch_target(instr));
         if (!target)
            sim_fatal(dev, "branch-target", "it leads to no instruction");
         instr->target = target - program->instrs;
      }
      program->needs_quads |= instr->op == GCN_OP_s_wqm_b64;
      program->writes_memory |= gcn_is_vector_memory(instr) && instr->src[GCN_DATA].dwords;
   }

   if (stage == SIM_CORE_PS && !program->needs_quads)
      check_derivatives(dev, program);
   gcn_mark_hazards(program);
   return program;
}
