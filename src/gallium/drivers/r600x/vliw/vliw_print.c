/* SPDX-License-Identifier: MIT */

/* The IR as text. %n is a register, followed by its channel once it has one. */

#include "util/u_math.h"

#include "vliw_passes.h"

static void
print_reg(const struct vliw_reg *reg, FILE *out)
{
   fprintf(out, "%%%u", reg->index);
   if (reg->gpr != VLIW_UNSET)
      fprintf(out, "@R%d", reg->gpr);
   if (reg->chan != VLIW_UNSET)
      fprintf(out, ".%c", "xyzw"[reg->chan]);
}

static void
print_src(struct vliw_src src, FILE *out)
{
   fprintf(out, "%s%s", src.neg ? "-" : "", src.abs ? "|" : "");
   switch (src.kind) {
   case VLIW_SRC_REG:
      print_reg(src.reg, out);
      break;
   case VLIW_SRC_IMMEDIATE:
      if (isnormal(uif(src.value)))
         fprintf(out, "%#g", uif(src.value));
      else
         fprintf(out, "%d", (int)src.value);
      break;
   case VLIW_SRC_CONSTANT:
      fprintf(out, "C%u[%u].%c", vliw_constant_buffer(src.value), vliw_constant_index(src.value),
              "xyzw"[src.value % 4]);
      break;
   case VLIW_SRC_UNIFORM:
      fprintf(out, "U%u", src.value);
      break;
   case VLIW_SRC_SPECIAL:
      fprintf(out, "S%u.%c", src.value / 4, "xyzw"[src.value % 4]);
      break;
   default:
      fputs("_", out);
      break;
   }
   fputs(src.abs ? "|" : "", out);
}

static void
print_name(const struct vliw_instr *instr, FILE *out)
{
   switch (instr->kind) {
   case VLIW_ALU:
   case VLIW_BUNDLE:
   case VLIW_LDS:
      fputs(r600_isa_alu(instr->op)->name, out);
      break;
   case VLIW_DOT:
      fprintf(out, "dot %s", r600_isa_alu(instr->op)->name);
      break;
   case VLIW_INTERP:
      fprintf(out, "interp P%u", instr->param);
      break;
   case VLIW_SET_INDEX:
      fputs("set_index", out);
      break;
   case VLIW_ARRAY_READ:
   case VLIW_ARRAY_WRITE:
      fprintf(out, "%s A%u[%u].%c", instr->kind == VLIW_ARRAY_READ ? "read" : "write",
              instr->element.array->index, instr->element.offset, "xyzw"[instr->element.chan]);
      break;
   case VLIW_LOAD:
   case VLIW_STORE:
      fprintf(out, "%s A%u[%u]", instr->kind == VLIW_LOAD ? "load" : "store",
              instr->element.array->index, instr->element.offset);
      break;
   case VLIW_FETCH:
      fprintf(out, "%s #%u", r600_isa_fetch(instr->op)->name, instr->fetch->resource);
      break;
   case VLIW_WRITE:
      fprintf(out, "%s %u:%u", r600_isa_cf(instr->op)->name, instr->write->type,
              instr->write->array_base);
      break;
   case VLIW_CONTROL:
      fputs(r600_isa_cf(instr->op)->name, out);
      break;
   case VLIW_PHI:
      fputs("phi", out);
      break;
   case VLIW_UNDEF:
      fputs("undef", out);
      break;
   }
}

void
vliw_print_instr(const struct vliw_instr *instr, FILE *out)
{
   static const char *const omods[] = {"", "*2", "*4", "/2"};
   unsigned num_dsts = 4;

   while (num_dsts && !instr->dst[num_dsts - 1])
      num_dsts--;
   for (unsigned i = 0; i < num_dsts; i++) {
      print_src(instr->dst[i] ? vliw_use(instr->dst[i]) : (struct vliw_src){0}, out);
      fputs(i + 1 < num_dsts ? ", " : " = ", out);
   }

   print_name(instr, out);
   fprintf(out, "%s%s%s", omods[instr->omod], instr->clamp ? " clamp" : "",
           instr->exact ? " exact" : "");
   for (unsigned i = 0; i < instr->num_srcs; i++) {
      fputs(!i ? " " : vliw_has_vectors(instr) && i % 4 == 1 ? "; " : ", ", out);
      print_src(instr->src[i], out);
   }
   fputs("\n", out);
}

static void
print_clause(const struct vliw_clause *clause, FILE *out)
{
   fprintf(out, "  %s\n", clause->op == CF_OP_NOP ? "CF" : r600_isa_cf(clause->op)->name);
   for (unsigned i = 0; i < clause->num_instrs; i++) {
      fputs("       ", out);
      vliw_print_instr(clause->instrs[i], out);
   }

   list_for_each_entry (struct vliw_group, group, &clause->groups, link) {
      const struct vliw_instr *last = NULL;

      u_foreach_bit (index, group->mask) {
         if (group->slots[index].instr == last)
            continue;
         fprintf(out, "  %c %c: ", last ? ' ' : '*', "xyzwt"[index]);
         last = group->slots[index].instr;
         vliw_print_instr(last, out);
      }
   }
}

void
vliw_print(const struct vliw_shader *shader, FILE *out)
{
   static const char *const jumps[] = {"", "  break\n", "  continue\n"};
   static const char *const flows[] = {"if", "else", "endif", "loop", "endloop", "end"};

   vliw_foreach_block (block, shader) {
      fprintf(out, "block %u:\n", block->index);
      if (shader->scheduled) {
         list_for_each_entry (struct vliw_clause, clause, &block->clauses, link)
            print_clause(clause, out);
      } else {
         vliw_foreach_instr (instr, block) {
            fputs("  ", out);
            vliw_print_instr(instr, out);
         }
      }
      fprintf(out, "%s%s\n", jumps[block->jump], flows[block->next]);
   }
}
