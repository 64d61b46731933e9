/* SPDX-License-Identifier: MIT */

/* The scalar unit: scalar operands, the scalar ALU, conditions, and registers indexed by M0. */

#include <stdlib.h>

#include "sim_gcn_wave.h"
#include "sim_lane_math.h"

static const float inline_floats[] = {0.5f, -0.5f, 1, -1, 2, -2, 4, -4};

void
gcn_load_constants(uint32_t s[GCN_V0])
{
   for (unsigned reg = GCN_ZERO; reg <= GCN_LAST_INTEGER; reg++)
      s[reg] = gcn_inline_integer(reg);
   memcpy(&s[GCN_FIRST_FLOAT], inline_floats, sizeof(inline_floats));
}

static bool
read_vccz(struct gcn_wave *wave, const struct gcn_instr *instr)
{
   if (unlikely(wave->hazards.vccz_stale)) {
      gcn_at(wave->dev, wave->program, instr);
      sim_violation(wave->dev, "vccz",
                    "all of VCC has not been written since the last scalar load was waited for");
   }
   return !gcn_pair(wave, GCN_VCC);
}

uint64_t
gcn_read_other(struct gcn_wave *wave, const struct gcn_instr *instr, struct gcn_operand operand)
{
   switch (operand.reg) {
   case 0 ... GCN_ZERO - 1:
      return gcn_pair(wave, operand.reg);
   case GCN_FIRST_FLOAT ... GCN_LAST_FLOAT:
      return (union di){.d = inline_floats[operand.reg - GCN_FIRST_FLOAT]}.ui;
   case GCN_VCCZ:
      return read_vccz(wave, instr);
   case GCN_EXECZ:
      return !gcn_exec(wave);
   case GCN_SCC:
      return wave->scc;
   case GCN_LITERAL:
      return operand.type == 'd'   ? (uint64_t)instr->literal << 32
             : operand.type == 'L' ? (uint64_t)(int32_t)instr->literal
                                   : instr->literal;
   default:
      return (int64_t)gcn_inline_integer(operand.reg);
   }
}

static void
write_scalar(struct gcn_wave *wave, struct gcn_operand operand, uint64_t value)
{
   if (operand.dwords == 1)
      wave->s[operand.reg] = value;
   else if (operand.dwords == 2)
      gcn_set_pair(wave, operand.reg, value);
}

static int64_t
signed_bits(int64_t value, unsigned width)
{
   return width == 0 ? 0 : width >= 64 ? value : util_mask_sign_extend(value, width);
}

static uint32_t
leading_zeros64(uint64_t value)
{
   return value ? 64 - util_last_bit64(value) : ~0u;
}

#define OP(name, encoding, opcode, kind, signature, value, flag)                                   \
   case GCN_OP_##name:                                                                             \
      r = (uint64_t)(value) & width;                                                               \
      wave->scc = (flag) & 1;                                                                      \
      break;

void
gcn_run_scalar(struct gcn_wave *wave, const struct gcn_instr *instr)
{
   const uint64_t a = gcn_read(wave, instr, instr->src[0]),
                  b = gcn_read(wave, instr, instr->src[1]);
   const uint64_t width = instr->dst[0].dwords == 2 ? UINT64_MAX : UINT32_MAX;
   const bool scc = wave->scc;
   uint64_t r = 0;

   switch (instr->op) {
      GCN_SCALAR_OPS(OP)
   }

   write_scalar(wave, instr->dst[0], instr->kind == GCN_KIND_SAVE_EXEC ? b : r);
   write_scalar(wave, instr->dst[1], r);
}

bool
gcn_branch_taken(struct gcn_wave *wave, const struct gcn_instr *instr)
{
   switch (instr->op) {
   case GCN_OP_s_cbranch_scc0:
      return !wave->scc;
   case GCN_OP_s_cbranch_scc1:
      return wave->scc;
   case GCN_OP_s_cbranch_vccz:
      return read_vccz(wave, instr);
   case GCN_OP_s_cbranch_vccnz:
      return !read_vccz(wave, instr);
   case GCN_OP_s_cbranch_execz:
      return !gcn_exec(wave);
   case GCN_OP_s_cbranch_execnz:
      return gcn_exec(wave);
   default:
      return true;
   }
}

static void
access_hardware_register(struct gcn_wave *wave, const struct gcn_instr *instr, uint32_t value)
{
   const unsigned id = sim_field(instr->hardware_register, 0, 6);
   const unsigned first = sim_field(instr->hardware_register, 6, 5);
   const uint32_t mask = low_bits(sim_field(instr->hardware_register, 11, 5) + 1) << first;

   gcn_at(wave->dev, wave->program, instr);
   if (id != GCN_MODE_REGISTER)
      sim_fatal(wave->dev, "unknown", "hardware register %u is not modelled", id);
   if (instr->op == GCN_OP_s_getreg_b32)
      write_scalar(wave, instr->dst[0], (wave->mode & mask) >> first);
   else
      gcn_set_mode(wave, (wave->mode & ~mask) | (value << first & mask));
}

/* Caches are coherent and waves take turns, so invalidations and priorities do nothing. */
void
gcn_run_control(struct gcn_wave *wave, const struct gcn_instr *instr)
{
   struct gcn_hazards *hazards = &wave->hazards;
   const uint32_t a = gcn_read(wave, instr, instr->src[0]);

   switch (instr->op) {
   case GCN_OP_s_nop:
      for (unsigned more = a & 7; more; more--)
         hazards->history[++hazards->now % GCN_HISTORY] = NULL;
      break;
   case GCN_OP_s_setvskip: {
      const bool skip = a >> (gcn_read(wave, instr, instr->src[1]) & 31) & 1;
      gcn_set_mode(wave, (wave->mode & ~GCN_MODE_VSKIP) | (skip ? GCN_MODE_VSKIP : 0));
      break;
   }
   case GCN_OP_s_getreg_b32:
   case GCN_OP_s_setreg_b32:
   case GCN_OP_s_setreg_imm32_b32:
      access_hardware_register(wave, instr, a);
      break;
   }
}

/* Beyond the wave's registers, a write is dropped and a read is of no use. */
void
gcn_run_relative(struct gcn_wave *wave, const struct gcn_instr *instr)
{
   const struct sim_gcn_shader_info *info = &wave->shader->info;
   const bool vector = instr->kind == GCN_KIND_VECTOR_RELATIVE, indexes_result = instr->value;
   struct gcn_instr move = *instr;
   struct gcn_operand *indexed = indexes_result ? &move.dst[0] : &move.src[0];

   if (wave->s[GCN_M0] == SIM_GARBAGE) {
      gcn_at(wave->dev, wave->program, instr);
      sim_violation(wave->dev, "m0", "M0 has not been set");
   }

   const uint32_t reg = indexed->reg % GCN_V0 + wave->s[GCN_M0];
   if (reg <= (vector ? info->num_vgprs : MIN2(info->num_sgprs, GCN_SGPRS)) - indexed->dwords) {
      indexed->reg = reg + (vector ? GCN_V0 : 0);
      gcn_check_register(wave, instr, *indexed, indexes_result);
   } else if (indexes_result) {
      return;
   } else {
      indexed->reg = GCN_LITERAL;
      move.literal = SIM_GARBAGE;
   }

   if (vector) {
      move.op = GCN_OP_v_mov_b32;
      gcn_run_lanes(wave, &move);
   } else {
      write_scalar(wave, move.dst[0], gcn_read(wave, &move, move.src[0]));
   }
}
