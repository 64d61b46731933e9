/* SPDX-License-Identifier: MIT */

/* The local and global data shares. Lanes are served in order, so each operation is atomic. */

#include <inttypes.h>

#include "sim_gcn_wave.h"

#define SWIZZLE_BY_QUAD 0x8000

uint64_t
gcn_lane_value(const union sim_vec *regs, unsigned lane, unsigned bytes)
{
   return bytes == 8 ? (uint64_t)regs[1].u[lane] << 32 | regs[0].u[lane] : regs[0].u[lane];
}

void
gcn_set_lane_value(union sim_vec *regs, unsigned lane, char type, uint64_t value)
{
   regs[0].u[lane] = type == 'B'   ? (uint32_t)(int8_t)value
                     : type == 'H' ? (uint32_t)(int16_t)value
                                   : value;
   if (type == 'l' || type == 'd')
      regs[1].u[lane] = value >> 32;
}

uint64_t
gcn_atomic(enum sim_atomic op, uint8_t *memory, unsigned bytes, uint64_t data, uint64_t expected)
{
   uint64_t old = 0;
   memcpy(&old, memory, bytes);
   const uint64_t value = sim_atomic_result(op, 8 * bytes, old, data, expected);
   memcpy(memory, &value, bytes);
   return old;
}

struct share {
   struct sim_device *dev;
   const char *rule;
   uint8_t *data;
   uint32_t size, limit; /* what there is, and what M0 allows */
   uint64_t nowhere;
};

static struct share
open_share(struct gcn_wave *wave, bool global)
{
   const uint32_t m0 = wave->s[GCN_M0];

   if (m0 == SIM_GARBAGE)
      sim_violation(wave->dev, "m0", "M0 has not been set");
   if (!global) {
      return (struct share){wave->dev, "lds-bounds", (uint8_t *)wave->base.io.lds,
                            4 * wave->base.io.lds_dwords, sim_field(m0, 0, 17)};
   }

   const uint32_t base = m0 >> 16;
   return (struct share){wave->dev, "gds-bounds", (uint8_t *)wave->shader->gcn->gds + base,
                         4 * SIM_GCN_GDS_DWORDS - base, sim_field(m0, 0, 16)};
}

/* The sum does not wrap: GFX6 checks the register's address before it adds the offset. */
static ALWAYS_INLINE uint8_t *
element_at(struct share *share, uint64_t address, unsigned bytes)
{
   if (unlikely(address + bytes > share->size || (address & (bytes - 1)))) {
      sim_violation(share->dev, share->rule,
                    "address 0x%" PRIx64 " is unaligned or beyond the 0x%x bytes there", address,
                    share->size);
   } else if (unlikely(address + bytes > share->limit)) {
      sim_violation(share->dev, "m0", "address 0x%" PRIx64 " is beyond the limit of 0x%x in M0",
                    address, share->limit);
   } else {
      return share->data + address;
   }
   share->nowhere = (uint64_t)SIM_GARBAGE << 32 | SIM_GARBAGE;
   return (uint8_t *)&share->nowhere;
}

/* Takes the size of an element as a constant where it can, so that the copies are plain moves. */
static ALWAYS_INLINE void
transfer(struct gcn_wave *wave, const struct gcn_instr *instr, struct share *share, unsigned bytes)
{
   const bool reads = instr->kind == GCN_KIND_SHARE_READ;
   const unsigned elements = instr->value ? 2 : 1, offsets = instr->memory.offset;
   const char type = bytes == 8 ? 'l' : bytes == 4 ? 'i' : instr->dst[0].type;

   u_foreach_bit64 (lane, wave->lanes) {
      const uint64_t address = gcn_vgpr(wave, instr->src[GCN_ADDRESS])->u[lane];
      for (unsigned i = 0; i < elements; i++) {
         const unsigned offset =
            instr->value ? sim_field(offsets, 8 * i, 8) * instr->value * bytes : offsets;
         uint8_t *element = element_at(share, address + offset, bytes);
         uint64_t value = 0;

         if (reads) {
            memcpy(&value, element, bytes);
            gcn_set_lane_value(gcn_vgpr(wave, instr->dst[0]) + i * bytes / 4, lane, type, value);
         } else {
            value = gcn_lane_value(gcn_vgpr(wave, instr->src[GCN_DATA + i]), lane, bytes);
            memcpy(element, &value, bytes);
         }
      }
   }
}

static unsigned
element_bytes(const struct gcn_instr *instr)
{
   if (instr->kind == GCN_KIND_SHARE_READ)
      return gcn_type_bytes(instr->dst[0].type) / (instr->value ? 2 : 1);
   return gcn_type_bytes(instr->src[GCN_DATA].type);
}

static void
read_modify_write(struct gcn_wave *wave, const struct gcn_instr *instr, struct share *share)
{
   const unsigned bytes = 4 * instr->src[GCN_DATA].dwords;
   const union sim_vec *expected = gcn_vgpr(wave, instr->src[GCN_DATA]);
   const union sim_vec *data =
      gcn_vgpr(wave, instr->src[GCN_DATA + (instr->value == SIM_ATOMIC_COMPARE_SWAP)]);

   u_foreach_bit64 (lane, wave->lanes) {
      const uint64_t address = gcn_vgpr(wave, instr->src[GCN_ADDRESS])->u[lane];
      const uint64_t old =
         gcn_atomic(instr->value, element_at(share, address + instr->memory.offset, bytes), bytes,
                    gcn_lane_value(data, lane, bytes), gcn_lane_value(expected, lane, bytes));
      if (instr->dst[0].dwords)
         gcn_set_lane_value(gcn_vgpr(wave, instr->dst[0]), lane, instr->dst[0].type, old);
   }
}

/* A lane that is off supplies zero. */
static void
swizzle(struct gcn_wave *wave, const struct gcn_instr *instr)
{
   const unsigned pattern = instr->memory.offset;
   const union sim_vec *src = gcn_vgpr(wave, instr->src[GCN_ADDRESS]);
   union sim_vec result;

   for (unsigned lane = 0; lane < wave->width; lane++) {
      const unsigned from =
         pattern & SWIZZLE_BY_QUAD
            ? (lane & ~3u) | sim_field(pattern, 2 * (lane % 4), 2)
            : ((lane & (pattern | 32)) | sim_field(pattern, 5, 5)) ^ sim_field(pattern, 10, 5);
      result.u[lane] = wave->lanes >> from & 1 ? src->u[from] : 0;
   }
   gcn_write_lanes(wave, gcn_vgpr(wave, instr->dst[0]), &result);
}

void
gcn_run_share(struct gcn_wave *wave, const struct gcn_instr *instr)
{
   if (instr->kind == GCN_KIND_SWIZZLE) {
      swizzle(wave, instr);
   } else if (wave->lanes) {
      struct share share = open_share(wave, instr->memory.gds);
      if (instr->kind == GCN_KIND_SHARE_ATOMIC)
         read_modify_write(wave, instr, &share);
      else if (element_bytes(instr) == 4)
         transfer(wave, instr, &share, 4);
      else
         transfer(wave, instr, &share, element_bytes(instr));
   }

   gcn_issue(wave, instr, instr->memory.gds ? GCN_EVENT_GDS : GCN_EVENT_LDS);
   if (instr->memory.gds)
      gcn_issue(wave, instr, GCN_EVENT_GDS_DATA);
}
