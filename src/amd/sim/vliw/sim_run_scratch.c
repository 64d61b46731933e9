/* SPDX-License-Identifier: MIT */

/*
 * Scratch memory. A wave keeps its own copy, since nothing else may look into the ring; accesses
 * are held to the item size that the ring was given. From R700 on a write lands at some later
 * time, so its dword may be read only once a WAIT_ACK has seen it acknowledged.
 */

#include "util/u_memory.h"

#include "sim_wave.h"

#define NEVER UINT32_MAX

void
sim_scratch_begin(struct sim_wave_state *wave)
{
   unsigned dwords = wave->shader->scratch_dwords;
   if (dwords > wave->scratch_capacity) {
      align_free(wave->scratch);
      wave->scratch =
         align_malloc(dwords * sizeof(*wave->scratch), alignof(struct sim_scratch_dword));
      wave->scratch_capacity = dwords;
      if (!wave->scratch)
         sim_fatal(wave->dev, "bounds", "the host has no memory for scratch space");
   }

   for (unsigned i = 0; i < dwords; i++) {
      sim_fill(wave, &wave->scratch[i].value, SIM_GARBAGE);
      wave->scratch[i].readable_after = 0;
   }
}

/* Returns NULL outside the lane's item, if that is waived. */
static struct sim_scratch_dword *
locate(struct sim_wave_state *wave, const struct sim_scratch_ref *ref, uint32_t index,
       unsigned chan)
{
   unsigned dword = ref->base + (ref->indexed ? ref->stride * MIN2(index, ref->limit) : 0) + chan;
   if (likely(dword < wave->shader->scratch_dwords))
      return &wave->scratch[dword];

   sim_violation(wave->dev, "scratch-bounds", "dword %u is beyond the ring's item size of %u",
                 dword, wave->shader->scratch_dwords);
   return NULL;
}

/* Reads into wave->fetch_result. */
void
sim_scratch_read(struct sim_wave_state *wave, const struct sim_scratch_ref *ref,
                 const union sim_channel *index, unsigned channels, uint64_t lanes)
{
   u_foreach_bit (chan, channels) {
      u_foreach_bit64 (lane, lanes) {
         const struct sim_scratch_dword *dword = locate(wave, ref, index->u[lane], chan);
         if (dword && dword->readable_after > wave->acks) {
            sim_violation(wave->dev, "scratch-ack", "it reads a write %s",
                          dword->readable_after == NEVER ? "that asked for no acknowledgement"
                                                         : "with no WAIT_ACK in between");
         }
         wave->fetch_result[chan].u[lane] = dword ? dword->value.u[lane] : SIM_GARBAGE;
      }
   }
}

static void
write_element(struct sim_wave_state *wave, const struct sim_cf_write *write,
              const struct sim_scratch_ref *ref, unsigned gpr, uint64_t lanes)
{
   const union sim_channel *index = &wave->base.gpr[write->index_gpr][0];
   bool acknowledged = write->type & SIM_MEM_ACK;
   uint32_t readable_after = wave->dev->chip->gen == SIM_R600 ? 0
                             : acknowledged                   ? wave->acks + 1
                                                              : NEVER;

   u_foreach_bit (chan, write->comp_mask) {
      u_foreach_bit64 (lane, lanes) {
         struct sim_scratch_dword *dword = locate(wave, ref, index->u[lane], chan);
         if (dword) {
            dword->value.u[lane] = wave->base.gpr[gpr][chan].u[lane];
            dword->readable_after = readable_after;
         }
      }
   }
}

void
sim_run_mem_scratch(struct sim_wave_state *wave, const struct sim_cf *cf, uint64_t lanes)
{
   const struct sim_cf_write *write = &cf->write;
   struct sim_scratch_ref ref = {
      .base = 4 * write->array_base,
      .stride = write->element_dwords,
      .limit = write->array_size,
      .indexed = write->type & SIM_MEM_INDEXED,
   };

   for (unsigned gpr = write->gpr; gpr < write->gpr + write->burst; gpr++) {
      if (sim_cf_reads_scratch(wave->dev->chip, cf)) {
         sim_scratch_read(wave, &ref, &wave->base.gpr[write->index_gpr][0], write->comp_mask,
                          lanes);
         u_foreach_bit (chan, write->comp_mask)
            sim_copy(wave, &wave->base.gpr[gpr][chan], &wave->fetch_result[chan], lanes);
      } else {
         write_element(wave, write, &ref, gpr, lanes);
      }
      ref.base += ref.stride;
   }
}
