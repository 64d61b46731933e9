/* SPDX-License-Identifier: MIT */

/*
 * Finds the highest register that a program names, and the channels that it may read before it has
 * written them. Only those need garbage when a wave starts. A write counts if every lane makes it:
 * outside all branches and loops, and unpredicated.
 */

#include "sim_program.h"

struct scan {
   struct sim_program *program;
   const struct sim_cf *cf;
   uint8_t written[SIM_CORE_GPRS], read_first[SIM_CORE_GPRS];
   uint8_t relative_channels;
};

static void
name_register(struct scan *s, unsigned gpr)
{
   struct sim_program *program = s->program;
   if (gpr >= SIM_CORE_GPRS)
      sim_fatal(program->dev, "gpr-count", "its burst runs past the last register");

   if (gpr + program->key.clause_temps >= SIM_CORE_GPRS) {
      if (!sim_cf_is_alu(s->cf))
         sim_violation(program->dev, "clause-temps", "only ALU instructions can use R%u", gpr);
   } else if (gpr >= program->num_gprs) {
      program->num_gprs = gpr + 1;
      program->highest_gpr_site = program->dev->site;
   }
}

static void
note_read(struct scan *s, unsigned gpr, unsigned channels)
{
   if (channels) {
      name_register(s, gpr);
      s->read_first[gpr] |= channels & ~s->written[gpr];
   }
}

static void
note_write(struct scan *s, unsigned gpr, unsigned channels, bool certain)
{
   if (channels) {
      name_register(s, gpr);
      if (certain && s->cf->depth == 0 && !s->cf->valid_pixel_mode)
         s->written[gpr] |= channels;
   }
}

/* What has been written can only grow, so the first relative read of a channel decides. */
static void
note_relative_read(struct scan *s, unsigned chan)
{
   if (s->relative_channels & BITFIELD_BIT(chan))
      return;

   s->relative_channels |= BITFIELD_BIT(chan);
   for (unsigned gpr = 0; gpr < SIM_CORE_GPRS; gpr++)
      s->read_first[gpr] |= BITFIELD_BIT(chan) & ~s->written[gpr];
}

static void
scan_group(struct scan *s, const struct sim_group *group)
{
   sim_foreach_alu (alu, group) {
      sim_at_alu(s->program, alu);
      sim_foreach_src (src, alu) {
         if (src->file == SIM_FILE_GPR)
            note_read(s, src->index, BITFIELD_BIT(src->chan));
         if (src->relative)
            note_relative_read(s, src->chan);
      }
   }
   sim_foreach_alu (alu, group) {
      sim_at_alu(s->program, alu);
      note_write(s, alu->dst_gpr, alu->write << alu->dst_chan,
                 !alu->dst_relative && !alu->pred_sel);
   }
}

static void
scan_fetch(struct scan *s, const struct sim_fetch *fetch)
{
   sim_at(s->program, fetch->dword, fetch->name);
   note_read(s, fetch->src_gpr, sim_selects_read(fetch->src_sel));
   note_write(s, fetch->dst_gpr, sim_selects_written(fetch->dst_sel), true);
}

static void
scan_write(struct scan *s, const struct sim_cf *cf)
{
   const struct sim_cf_write *write = &cf->write;
   bool is_export = sim_cf_is_export(cf), is_rat = cf->op == SIM_CF_MEM_RAT;

   sim_at_cf(s->program, cf);
   if (!is_export && (write->type & SIM_MEM_INDEXED))
      note_read(s, write->index_gpr, is_rat ? 0xf : 0x1);

   for (unsigned gpr = write->gpr; gpr < write->gpr + (is_rat ? 1u : write->burst); gpr++) {
      if (sim_cf_reads_scratch(s->program->dev->chip, cf))
         note_write(s, gpr, write->comp_mask, true);
      else
         note_read(s, gpr, is_export ? sim_selects_read(write->select) : write->comp_mask);
   }
}

void
sim_scan_registers(struct sim_program *program)
{
   struct scan s = {.program = program};
   sim_foreach_cf (cf, program) {
      s.cf = cf;
      if (sim_cf_is_alu(cf)) {
         for (unsigned i = 0; i < cf->alu.num_groups; i++)
            scan_group(&s, &cf->alu.groups[i]);
      } else if (sim_cf_is_fetch(cf)) {
         for (unsigned i = 0; i < cf->count; i++)
            scan_fetch(&s, &cf->fetches[i]);
      } else if (cf->op >= SIM_CF_EXPORT) {
         scan_write(&s, cf);
      }
   }

   for (unsigned gpr = 0; gpr < SIM_CORE_GPRS; gpr++) {
      u_foreach_bit (chan, s.read_first[gpr])
         util_dynarray_append(&program->unwritten, uint16_t, 4 * gpr + chan);
   }
}
