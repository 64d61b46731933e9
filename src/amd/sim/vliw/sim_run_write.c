/* SPDX-License-Identifier: MIT */

/* Exports, and writes to rings, stream-out buffers and RATs. */

#include "surface/sim_rat.h"

#include "sim_wave.h"

#define FIRST_RETURNING_RAT_OP 32

/* The static checks have kept `index` in range. */
static struct sim_export *
begin_export(struct sim_wave *wave, enum sim_export_type type, unsigned index)
{
   if (type == SIM_EXPORT_PIXEL && index == SIM_EXPORT_DEPTH_BASE)
      return &wave->depth;

   struct sim_export *exports = wave->color;
   uint32_t *mask = &wave->color_mask;
   if (type == SIM_EXPORT_POSITION) {
      exports = wave->position;
      mask = &wave->position_mask;
      index -= SIM_EXPORT_POSITION_BASE;
   } else if (type == SIM_EXPORT_PARAM) {
      exports = wave->param;
      mask = &wave->param_mask;
   }

   if (!(*mask & BITFIELD_BIT(index)))
      exports[index].written = 0;
   *mask |= BITFIELD_BIT(index);
   return &exports[index];
}

static void
run_export(struct sim_wave_state *wave, const struct sim_cf_write *write, uint64_t lanes)
{
   for (unsigned i = 0; i < write->burst; i++) {
      struct sim_export *export = begin_export(&wave->base, write->type, write->array_base + i);
      for (unsigned chan = 0; chan < 4; chan++) {
         bool masked = write->select[chan] == SIM_SELECT_MASKED;
         if (!(export->written & BITFIELD_BIT(chan)) && (masked || lanes != wave->present))
            sim_fill(wave, &export->chan[chan], SIM_GARBAGE);
         if (masked)
            continue;

         sim_copy(wave, &export->chan[chan],
                  sim_wave_select(wave, write->gpr + i, write->select[chan]), lanes);
         export->written |= BITFIELD_BIT(chan);
      }
   }
}

/* ARRAY_BASE counts dwords here, and the index counts elements. */
static void
write_memory(struct sim_wave_state *wave, const struct sim_cf_write *write,
             const struct sim_write_target *target, uint64_t lanes)
{
   const union sim_channel *index = &wave->base.gpr[write->index_gpr][0];
   unsigned extent = 4 * util_last_bit(write->comp_mask);

   u_foreach_bit64 (lane, lanes & target->lanes) {
      unsigned first = write->type & SIM_MEM_INDEXED ? MIN2(index->u[lane], write->array_size) : 0;
      for (unsigned i = 0; i < write->burst; i++) {
         size_t offset = (size_t)target->lane_offset[lane] +
                         4 * (write->array_base + (first + i) * write->element_dwords);
         if (offset + extent > target->size) {
            sim_violation(wave->dev, "ring-bounds", "it writes at byte %zu of a buffer of %zu",
                          offset, target->size);
            continue;
         }
         u_foreach_bit (chan, write->comp_mask)
            memcpy(target->data + offset + 4 * chan, &wave->base.gpr[write->gpr + i][chan].u[lane],
                   4);
      }
   }
}

static void
run_rat(struct sim_wave_state *wave, const struct sim_cf_write *write, uint64_t lanes)
{
   struct sim_rat_request request = {
      .rat = write->rat + sim_cf_index(wave, write->rat_index),
      .op = write->rat_op,
      .comp_mask = write->comp_mask,
      .mask = lanes,
   };
   for (unsigned chan = 0; chan < 4; chan++) {
      request.index[chan] = wave->base.gpr[write->index_gpr][chan].u;
      request.data[chan] = wave->base.gpr[write->gpr][chan].u;
   }
   sim_rat_execute(wave->dev, &request);

   if (request.op >= FIRST_RETURNING_RAT_OP && request.rat < 16) {
      uint16_t bit = BITFIELD_BIT(request.rat);
      bool acknowledged = (write->type & SIM_MEM_ACK) && write->mark;
      wave->rats_returning |= bit;
      wave->rats_unmarked = (wave->rats_unmarked & ~bit) | (acknowledged ? 0 : bit);
   }
}

void
sim_run_write(struct sim_wave_state *wave, const struct sim_cf *cf, uint64_t lanes)
{
   const struct sim_cf_write *write = &cf->write;
   const struct sim_wave_io *io = &wave->base.io;
   if (sim_cf_is_export(cf)) {
      run_export(wave, write, lanes);
      return;
   }
   if (!lanes)
      return;

   sim_at_cf(wave->program, cf);
   if (cf->op == SIM_CF_MEM_STREAM)
      write_memory(wave, write, &io->stream_out[write->stream][write->buffer], lanes);
   else if (cf->op == SIM_CF_MEM_RING)
      write_memory(wave, write, &io->ring[write->stream], lanes);
   else if (cf->op == SIM_CF_MEM_SCRATCH)
      sim_run_mem_scratch(wave, cf, lanes);
   else
      run_rat(wave, write, lanes);
}
