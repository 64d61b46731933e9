/* SPDX-License-Identifier: MIT */

/* Instructions as text, for traces and reports. LLVM assembles the text to the same bytes. */

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#include "sim_gcn_program.h"

static void PRINTFLIKE(2, 3) append(struct gcn_text *out, const char *format, ...)
{
   const size_t length = strlen(out->text);
   va_list args;
   va_start(args, format);
   vsnprintf(out->text + length, sizeof(out->text) - length, format, args);
   va_end(args);
}

static void
append_if(struct gcn_text *out, bool condition, const char *word)
{
   if (condition)
      append(out, " %s", word);
}

struct gcn_text
gcn_print_register(struct gcn_operand operand)
{
   static const char *const floats[] = {"0.5", "-0.5", "1.0", "-1.0", "2.0", "-2.0", "4.0", "-4.0"};
   static const char *const flags[] = {"src_vccz", "src_execz", "src_scc"};
   const unsigned reg = operand.reg;
   struct gcn_text out = {""};

   if (!operand.dwords) {
      append(&out, "off");
   } else if (reg / 2 == GCN_VCC / 2 || reg / 2 == GCN_EXEC / 2) {
      append(&out, "%s%s", reg < GCN_EXEC ? "vcc" : "exec",
             operand.dwords > 1 ? ""
             : reg % 2          ? "_hi"
                                : "_lo");
   } else if (reg == GCN_M0) {
      append(&out, "m0");
   } else if (reg >= GCN_ZERO && reg <= GCN_LAST_INTEGER) {
      append(&out, "%d", gcn_inline_integer(reg));
   } else if (reg >= GCN_FIRST_FLOAT && reg <= GCN_LAST_FLOAT) {
      append(&out, "%s", floats[reg - GCN_FIRST_FLOAT]);
   } else if (reg >= GCN_VCCZ && reg <= GCN_SCC) {
      append(&out, "%s", flags[reg - GCN_VCCZ]);
   } else {
      const unsigned first = reg % GCN_V0;
      append(&out, operand.dwords > 1 ? "%c[%u:%u]" : "%c%u", gcn_is_vgpr(operand) ? 'v' : 's',
             first, first + operand.dwords - 1);
   }
   return out;
}

/* Appends the separator that the next operand needs. */
static struct gcn_text *
next(struct gcn_text *out)
{
   append(out, strchr(out->text, ' ') ? ", " : " ");
   return out;
}

static void
append_operand(struct gcn_text *out, struct gcn_operand operand)
{
   append(next(out), "%s", gcn_print_register(operand).text);
}

static void
append_present(struct gcn_text *out, struct gcn_operand operand)
{
   if (operand.dwords)
      append_operand(out, operand);
}

static void
print_alu(struct gcn_text *out, const struct gcn_instr *instr)
{
   static const char *const output_modifiers[] = {NULL, "mul:2", "mul:4", "div:2"};
   const struct gcn_op_info *info = &gcn_op_infos[instr->op];
   const char *types = strchr(info->signature, ':') + 1;
   const bool vop3 = instr->encoding == GCN_VOP && instr->alu.vop3;

   if (vop3 && (info->opcode < GCN_FIRST_VOP3 || info->opcode >= GCN_FIRST_VOP1))
      append(out, "_e64");
   append_present(out, instr->dst[0]);
   if (info->signature[1] == 'm')
      append_operand(out, instr->dst[1]);

   const bool sets_register =
      instr->op == GCN_OP_s_setreg_b32 || instr->op == GCN_OP_s_setreg_imm32_b32;
   if (sets_register)
      append(next(out), "0x%x", instr->hardware_register);

   for (unsigned i = 0; types[i] && types[i] != 'D' && !(sets_register && i); i++) {
      const bool neg = vop3 && (instr->alu.neg >> i & 1), abs = vop3 && (instr->alu.abs >> i & 1);
      append(next(out), "%s%s", neg ? "neg(" : "", abs ? "|" : "");
      if (instr->src[i].reg == GCN_LITERAL)
         append(out, "0x%x", types[i] == 'k' ? instr->literal & 0xffff : instr->literal);
      else
         append(out, "%s", gcn_print_register(instr->src[i]).text);
      append(out, "%s%s", abs ? "|" : "", neg ? ")" : "");
   }
   append_if(out, vop3 && instr->alu.clamp, "clamp");
   append_if(out, vop3 && instr->alu.omod, output_modifiers[instr->alu.omod % 4]);
}

static void
print_scalar_memory(struct gcn_text *out, const struct gcn_instr *instr)
{
   append_present(out, instr->dst[0]);
   append_present(out, instr->src[GCN_RESOURCE]);
   append_present(out, instr->src[GCN_OFFSET]);
   if (instr->src[GCN_RESOURCE].dwords && !instr->src[GCN_OFFSET].dwords)
      append(next(out), "0x%x", instr->memory.offset / 4);
}

static void
print_interpolation(struct gcn_text *out, const struct gcn_instr *instr)
{
   static const char *const parameters[] = {"p10", "p20", "p0"};

   append_operand(out, instr->dst[0]);
   append_present(out, instr->src[0]);
   if (instr->op == GCN_OP_v_interp_mov_f32)
      append(next(out), "%s", parameters[instr->interp.parameter]);
   append(next(out), "attr%u.%c", instr->interp.attribute, "xyzw"[instr->interp.channel]);
}

static void
print_share(struct gcn_text *out, const struct gcn_instr *instr)
{
   const unsigned offset = instr->memory.offset;

   append_present(out, instr->dst[0]);
   for (unsigned i = 0; i < GCN_IMPLIED; i++)
      append_present(out, instr->src[i]);
   if (instr->kind != GCN_KIND_SHARE_ATOMIC && instr->value)
      append(out, " offset0:%u offset1:%u", offset & 0xff, offset >> 8);
   else
      append(out, " offset:%u", offset);
   append_if(out, instr->memory.gds, "gds");
}

static void
print_vector_memory(struct gcn_text *out, const struct gcn_instr *instr)
{
   append_operand(out, instr->src[GCN_DATA].dwords ? instr->src[GCN_DATA] : instr->dst[0]);
   append_operand(out, instr->src[GCN_ADDRESS]);
   append_operand(out, instr->src[GCN_RESOURCE]);
   append_present(out, instr->src[GCN_OFFSET]);

   if (instr->encoding == GCN_MIMG) {
      append(out, " dmask:0x%x", instr->image.dmask);
      append_if(out, instr->image.unnormalized, "unorm");
      append_if(out, instr->image.glc, "glc");
      append_if(out, instr->image.slc, "slc");
      append_if(out, instr->image.array, "da");
      return;
   }

   if (instr->encoding == GCN_MTBUF)
      append(out, " format:%u", instr->memory.num_format << 4 | instr->memory.data_format);
   append_if(out, instr->memory.idxen, "idxen");
   append_if(out, instr->memory.offen, "offen");
   append_if(out, instr->memory.addr64, "addr64");
   append(out, " offset:%u", instr->memory.offset);
   append_if(out, instr->memory.glc, "glc");
   append_if(out, instr->memory.slc, "slc");
}

static void
print_export(struct gcn_text *out, const struct gcn_instr *instr)
{
   const unsigned target = instr->export.target;

   if (target >= GCN_EXPORT_PARAM)
      append(out, " param%u", target - GCN_EXPORT_PARAM);
   else if (target >= GCN_EXPORT_POSITION)
      append(out, " pos%u", target - GCN_EXPORT_POSITION);
   else if (target >= GCN_EXPORT_DEPTH)
      append(out, target == GCN_EXPORT_DEPTH ? " mrtz" : " null");
   else
      append(out, " mrt%u", target);

   for (unsigned channel = 0; channel < 4; channel++) {
      append(out, channel ? ", %s" : " %s",
             gcn_print_register(instr->src[channel >> instr->export.compressed]).text);
   }
   append_if(out, instr->export.done, "done");
   append_if(out, instr->export.compressed, "compr");
   append_if(out, instr->export.valid_mask, "vm");
}

struct gcn_text
gcn_print(const struct gcn_instr *instr)
{
   struct gcn_text out = {""};

   append(&out, "%s", gcn_op_infos[instr->op].name);
   if (instr->encoding == GCN_SMRD)
      print_scalar_memory(&out, instr);
   else if (instr->encoding <= GCN_VOP)
      print_alu(&out, instr);
   else if (instr->encoding == GCN_VINTRP)
      print_interpolation(&out, instr);
   else if (instr->encoding == GCN_DS)
      print_share(&out, instr);
   else if (instr->encoding == GCN_EXP)
      print_export(&out, instr);
   else if (instr->kind != GCN_KIND_CONTROL)
      print_vector_memory(&out, instr);
   return out;
}
