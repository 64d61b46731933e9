/* SPDX-License-Identifier: MIT */

/* Finds the scope of each instruction. BGNLOOP and ENDLOOP belong to the loop,
 * and the instructions that open an arm belong to that arm.
 */

#include "gtt_scopes.h"

#include "util/ralloc.h"

void
gtt_scopes_init(struct gtt_scopes *walk, void *mem_ctx, const struct gtt_shader *shader)
{
   unsigned count = gtt_num_instrs(shader);
   struct gtt_scope *scopes = ralloc_array(mem_ctx, struct gtt_scope, count + 1);
   unsigned num_scopes = 1;
   unsigned current = 0;

   walk->scopes = scopes;
   walk->scope_of = ralloc_array(mem_ctx, unsigned, count);
   walk->open_loops = ralloc_array(mem_ctx, unsigned, count);
   walk->position = 0;
   scopes[0] = (struct gtt_scope){.last = count};

   for (unsigned i = 0; i < count; i++) {
      unsigned opcode = gtt_instr_at(shader, i)->opcode;
      bool is_loop = opcode == TGSI_OPCODE_BGNLOOP;
      bool is_else = opcode == TGSI_OPCODE_ELSE;

      walk->scope_of[i] = current;
      if (is_else || opcode == TGSI_OPCODE_ENDIF || opcode == TGSI_OPCODE_ENDLOOP) {
         scopes[current].last = i;
         current = scopes[current].parent;
      }
      if (is_loop || is_else || opcode == TGSI_OPCODE_IF || opcode == TGSI_OPCODE_UIF) {
         scopes[num_scopes] = (struct gtt_scope){
            .first = i,
            .last = count,
            .parent = current,
            .loop_depth = scopes[current].loop_depth + is_loop,
         };
         walk->scope_of[i] = current = num_scopes++;
      }
   }
}
