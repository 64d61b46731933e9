/* SPDX-License-Identifier: MIT */

/* Holds the decoder against LLVM's r600 target: the object file, decoded and printed in LLVM's
 * manner, must give LLVM's own listing of each clause, and the same control flow.
 *
 * Usage: test_llc CHIP OBJECT LISTING
 */

#include <elf.h>
#include <stdio.h>
#include <stdlib.h>

#include "util/os_file.h"

#include "check.h"
#include "vliw/sim_program.h"

/* clang-format off */
static const char *const llvm_names[][2] = {
   {"LSHL_INT", "LSHL"}, {"LSHR_INT", "LSHR"}, {"ASHR_INT", "ASHR"}, {"MULHI_UINT", "MULHI"},
   {"LOOP_END", "END_LOOP"}, {"EXPORT_DONE", "EXPORT"}, {"SAMPLE", "TEX_SAMPLE"},
};
/* clang-format on */

static const char *
llvm_name(const char *name)
{
   for (unsigned i = 0; i < ARRAY_SIZE(llvm_names); i++) {
      if (strcmp(name, llvm_names[i][0]) == 0)
         return llvm_names[i][1];
   }
   return name;
}

static void
print_source(FILE *out, const struct sim_alu_src *src)
{
   char chan = "XYZW?"[src->chan];
   fprintf(out, ",%s%s", src->negate ? "-" : "", src->absolute ? "|" : "");
   if (src->file == SIM_FILE_GPR)
      fprintf(out, "T%u.%c", src->index, chan);
   else if (src->file == SIM_FILE_KCACHE)
      fprintf(out, "KC%u[%u].%c", src->index / 32, src->index % 32, chan);
   else if (src->file == SIM_FILE_FORWARD)
      fprintf(out, src->chan == SIM_SLOT_T ? "PS" : "PV.%c", chan);
   else if (src->literal)
      fprintf(out, "literal.%c", "xyzw"[src->chan]);
   else if (src->value == 1 || src->value == ~0u)
      fprintf(out, "%d", (int)src->value);
   else
      fprintf(out, "%.1f", uif(src->value));
   fputs(src->absolute ? "|" : "", out);
}

static void
print_group(FILE *out, const struct sim_group *group)
{
   const struct sim_alu *last = NULL, *with_literal = NULL;
   sim_foreach_alu (alu, group)
      last = alu;

   sim_foreach_alu (alu, group) {
      fprintf(out, "%s%s", llvm_name(sim_alu_info[alu->op].name), alu == last ? "*" : "");
      if (alu->update_exec || alu->update_pred)
         fprintf(out, "%s%sPredicateBit", alu->update_exec ? "ExecMask," : "",
                 alu->update_pred ? "Pred," : "");
      else
         fprintf(out, "T%u.%c", alu->dst_gpr, "XYZW"[alu->dst_chan]);
      fputs(alu->write ? "" : "(MASKED)", out);
      sim_foreach_src (src, alu) {
         print_source(out, src);
         if (src->literal && src->chan == 0)
            with_literal = alu;
      }
      fputs(",\n", out);
   }

   for (unsigned i = 0; with_literal && i < 3; i++) {
      if (with_literal->src[i].literal && with_literal->src[i].chan == 0) {
         fprintf(out, "%d(\n", (int)with_literal->src[i].value);
         break;
      }
   }
}

static void
print_selects(FILE *out, unsigned gpr, const uint8_t select[4])
{
   fprintf(out, "T%u.", gpr);
   for (unsigned chan = 0; chan < 4; chan++)
      fputc("XYZW01?_"[select[chan]], out);
}

static void
print_cf(FILE *out, const struct sim_cf *cf)
{
   fputs(llvm_name(cf->name), out);
   if (sim_cf_is_export(cf))
      print_selects(out, cf->write.gpr, cf->write.select);
   else if (sim_cf_is_alu(cf) || sim_cf_is_fetch(cf))
      fprintf(out, sim_cf_is_alu(cf) ? "%u,@%u" : "%u@%u", cf->count - 1, cf->address);
   else if (cf->address)
      fprintf(out, cf->pop_count ? "@%uPOP:%u" : "@%u", cf->address, cf->pop_count);
   fputc('\n', out);
}

static void
print_program(FILE *out, const struct sim_program *program)
{
   sim_foreach_cf (cf, program) {
      if (cf->op != SIM_CF_END)
         print_cf(out, cf);
   }

   sim_foreach_cf (cf, program) {
      for (unsigned i = 0; sim_cf_is_fetch(cf) && i < cf->count; i++) {
         const struct sim_fetch *fetch = &cf->fetches[i];
         fputs(llvm_name(fetch->name), out);
         print_selects(out, fetch->dst_gpr, fetch->dst_sel);
         fputc(',', out);
         print_selects(out, fetch->src_gpr, fetch->src_sel);
         fprintf(out, "RID:%uSID:%u\n", fetch->texture.resource, fetch->texture.sampler);
      }
   }
   sim_foreach_cf (cf, program) {
      for (unsigned i = 0; sim_cf_is_alu(cf) && i < cf->alu.num_groups; i++)
         print_group(out, &cf->alu.groups[i]);
   }
}

/* Returns the next line that shows an instruction or literals, without its blanks. */
static const char *
next_listed(char **listing)
{
   for (char *line; (line = strsep(listing, "\n"));) {
      char *end = line;
      for (const char *c = line; *c; c++) {
         if (*c != ' ' && *c != '\t')
            *end++ = *c;
      }
      *end = '\0';
      if (!strchr(".;", line[0]) && !strchr(line, ';') && !strstr(line, "clausestarting") &&
          strcmp(line, "PAD") != 0 && strcmp(line, "CF_END") != 0)
         return line;
   }
   return NULL;
}

static void
find_code(struct sim_program *program, const char *object)
{
   const Elf32_Ehdr *header = (const Elf32_Ehdr *)object;
   const Elf32_Shdr *sections = (const Elf32_Shdr *)(object + header->e_shoff);
   for (unsigned i = 0; i < header->e_shnum; i++) {
      if (sections[i].sh_flags & SHF_EXECINSTR) {
         program->words = (const uint32_t *)(object + sections[i].sh_offset);
         program->num_words = sections[i].sh_size / 4;
      }
   }
}

int
main(int argc, char **argv)
{
   if (argc != 4)
      return EXIT_FAILURE;

   char *object = os_read_file(argv[2], NULL), *listing = os_read_file(argv[3], NULL);
   struct sim_device *dev = sim_device_create(sim_chip_by_name(argv[1]));
   struct sim_program *program = rzalloc(dev, struct sim_program);
   program->dev = dev;
   find_code(program, object);
   sim_decode_program(program);

   char *decoded;
   size_t size;
   FILE *out = open_memstream(&decoded, &size);
   print_program(out, program);
   fclose(out);

   /* LLVM's lines go on with details that are not printed here. */
   unsigned lines = 0;
   char *ours = decoded, *theirs = listing;
   for (const char *listed; (listed = next_listed(&theirs)); lines++) {
      const char *line = strsep(&ours, "\n");
      if (!CHECK_MSG(line && line[0] && strncmp(line, listed, strlen(line)) == 0,
                     "decoded %s where LLVM lists %s", line ? line : "nothing", listed))
         break;
   }
   CHECK(lines > 80);

   free(decoded);
   free(listing);
   free(object);
   ralloc_free(dev);
   return check_finish();
}
