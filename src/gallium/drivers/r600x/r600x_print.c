/* SPDX-License-Identifier: MIT */

#include "r600x_print.h"

#include "tgsi/tgsi_from_mesa.h"

void
r600x_format_stats(enum pipe_shader_type stage, const struct abi_shader *shader,
                   char line[R600X_STATS_LENGTH])
{
   const struct vliw_binary *binary = &shader->main.binary;

   snprintf(line, R600X_STATS_LENGTH,
            "%s shader: %u dw, %u gprs, %u alu_groups, %u loops, %u cf, %u stack, "
            "%u alu_slots, %u min_alu_groups, %u fetches, %u spills, %u fills, %u scratch, "
            "%u tgsi, %u preshader_steps",
            _mesa_shader_stage_to_abbrev(tgsi_processor_to_shader_stage(stage)), binary->dwords,
            binary->gprs, binary->alu_groups, binary->loops, binary->cf, binary->stack,
            binary->alu_slots, binary->min_alu_groups, binary->fetches, binary->spills,
            binary->fills, binary->scratch, shader->tgsi_instructions, binary->preshader_steps);
}

bool
r600x_print_code(const struct vliw_chip *chip, enum pipe_shader_type stage,
                 const struct abi_shader *shader, FILE *out)
{
   const struct vliw_binary *main = &shader->main.binary, *copy = &shader->copy.binary;
   char stats[R600X_STATS_LENGTH];

   r600x_format_stats(stage, shader, stats);
   fprintf(out, "; %s\n", stats);
   if (vliw_binary_preshader(main))
      vliw_preshader_print(vliw_binary_preshader(main), out);
   if (!vliw_disassemble(chip, main->code, main->dwords, out))
      return false;
   if (!copy->dwords)
      return true;

   fprintf(out, "; its copy shader, %u gprs\n", copy->gprs);
   return vliw_disassemble(chip, copy->code, copy->dwords, out);
}
