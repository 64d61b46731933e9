/* SPDX-License-Identifier: MIT */

/* The local and global data shares. Lanes are served in order, so each operation is atomic. */

#include "sim_atomic.h"
#include "sim_wave.h"

struct share {
   struct sim_device *dev;
   const char *rule;
   uint32_t *data;
   unsigned dwords;
   uint32_t nowhere;
};

static uint32_t *
dword_at(struct share *share, uint32_t address)
{
   if (likely(address / 4 < share->dwords && address % 4 == 0))
      return &share->data[address / 4];

   sim_violation(share->dev, share->rule,
                 "address 0x%x is unaligned or beyond the 0x%x bytes there", address,
                 share->dwords * 4);
   share->nowhere = SIM_GARBAGE;
   return &share->nowhere;
}

static uint32_t
combine(struct share *share, unsigned op, uint32_t old, uint32_t b, uint32_t c)
{
   static const uint8_t atomics[SIM_SHARE_RETURN] = {
      [SIM_SHARE_WRITE] = SIM_ATOMIC_SWAP,   [SIM_SHARE_ADD] = SIM_ATOMIC_ADD,
      [SIM_SHARE_SUB] = SIM_ATOMIC_SUB,      [SIM_SHARE_RSUB] = SIM_ATOMIC_RSUB,
      [SIM_SHARE_MIN_INT] = SIM_ATOMIC_SMIN, [SIM_SHARE_MIN_UINT] = SIM_ATOMIC_UMIN,
      [SIM_SHARE_MAX_INT] = SIM_ATOMIC_SMAX, [SIM_SHARE_MAX_UINT] = SIM_ATOMIC_UMAX,
      [SIM_SHARE_AND] = SIM_ATOMIC_AND,      [SIM_SHARE_OR] = SIM_ATOMIC_OR,
      [SIM_SHARE_XOR] = SIM_ATOMIC_XOR,      [SIM_SHARE_INC] = SIM_ATOMIC_INC,
      [SIM_SHARE_DEC] = SIM_ATOMIC_DEC,
   };
   const unsigned plain = op % SIM_SHARE_RETURN;

   if (plain == SIM_SHARE_MSKOR)
      return (old & ~b) | c;
   if (plain == SIM_SHARE_CMP_STORE)
      return sim_atomic_result(SIM_ATOMIC_COMPARE_SWAP, 32, old, c, b);
   if (!atomics[plain])
      sim_fatal(share->dev, "unknown", "data share operation 0x%x is not modelled", op);
   return sim_atomic_result(atomics[plain], 32, old, b, 0);
}

/* src[0] is a byte address, and `offset` counts dwords to the second one of the _REL forms. */
static void
access_share(struct share *share, unsigned op, const uint32_t src[3], unsigned offset,
             uint32_t result[2])
{
   uint32_t *first = dword_at(share, src[0]);
   result[0] = *first;

   switch (op) {
   case SIM_SHARE_READ:
      break;
   case SIM_SHARE_READ_REL:
      result[1] = *dword_at(share, src[0] + 4 * offset);
      break;
   case SIM_SHARE_READ2:
      result[1] = *dword_at(share, src[1]);
      break;
   case SIM_SHARE_WRITE_REL:
      *first = src[1];
      *dword_at(share, src[0] + 4 * offset) = src[2];
      break;
   default:
      *first = combine(share, op, *first, src[1], src[2]);
   }
}

void
sim_run_lds(struct sim_wave_state *wave, const struct sim_step *step)
{
   struct share lds = {wave->dev, "lds-bounds", wave->base.io.lds, wave->base.io.lds_dwords};
   unsigned results = sim_share_results(step->alu->lds_op);
   sim_at_alu(wave->program, step->alu);

   u_foreach_bit64 (lane, wave->lanes[step->mask]) {
      uint32_t src[3], result[2] = {0};
      for (unsigned i = 0; i < 3; i++)
         src[i] = sim_operand_lane(wave, step->src[i], lane);

      access_share(&lds, step->alu->lds_op, src, step->alu->lds_offset, result);
      if (results > 0)
         sim_wave_channel(wave, step->dst)->u[lane] = result[0];
      if (results > 1)
         sim_wave_channel(wave, step->arg)->u[lane] = result[1];
   }
}

void
sim_run_gds(struct sim_wave_state *wave, const struct sim_fetch *fetch, uint64_t lanes)
{
   struct share gds = {wave->dev, "gds-bounds", sim_core_gds(wave->shader->core),
                       SIM_CORE_GDS_DWORDS};
   uint32_t base = 0;
   if (fetch->gds.by_counter)
      base = 4 * (fetch->gds.counter + sim_cf_index(wave, fetch->resource_index));

   u_foreach_bit64 (lane, lanes) {
      uint32_t src[3], result[2] = {SIM_GARBAGE, SIM_GARBAGE};
      for (unsigned i = 0; i < 3; i++)
         src[i] = sim_wave_select(wave, fetch->src_gpr, fetch->src_sel[i])->u[lane];
      src[0] += base;

      access_share(&gds, fetch->gds.op, src, 0, result);
      for (unsigned chan = 0; chan < 4; chan++)
         wave->fetch_result[chan].u[lane] = chan < 2 ? result[chan] : SIM_GARBAGE;
   }
}
