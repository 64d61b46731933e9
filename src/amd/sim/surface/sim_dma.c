/* SPDX-License-Identifier: MIT */

/* The asynchronous DMA engine: copies between buffers, and between a linear and a tiled surface.
 *
 * Each copy takes two relocations, the source's and then the destination's.
 */

#include "sim_layout.h"
#include "sim_memory.h"
#include "sim_surface.h"

enum dma_command {
   DMA_COPY = 0x3,
   DMA_NOP = 0xf,
};

/* Bits 20 to 27 of a copy's header. */
enum copy_kind {
   COPY_DWORDS = 0x00,
   COPY_TILED = 0x08,
   COPY_BYTES = 0x40,
};

struct copy {
   const uint32_t *packet;
   uint64_t source, destination; /* addresses of the two buffers */
   uint64_t bytes;
};

struct tiled_copy {
   struct sim_plane plane;
   unsigned x, y;
   uint64_t linear_offset;
};

static uint32_t
bits(uint32_t dword, unsigned first, unsigned count)
{
   return dword >> first & BITFIELD_MASK(count);
}

static uint64_t
wide_offset(uint32_t low, uint32_t high)
{
   return (uint64_t)bits(high, 0, 8) << 32 | low;
}

static void
copy_linear(struct sim_device *dev, const struct copy *copy)
{
   const uint32_t *packet = copy->packet;
   const uint64_t to = copy->destination + wide_offset(packet[1], packet[3]);
   const uint64_t from = copy->source + wide_offset(packet[2], packet[4]);

   memmove(sim_map(dev, to, copy->bytes, "DMA destination"),
           sim_map(dev, from, copy->bytes, "DMA source"), copy->bytes);
}

static struct tiled_copy
decode_tiled(struct sim_device *dev, const uint32_t *packet)
{
   const char *what = "a DMA surface";
   const unsigned mode = bits(packet[2], 27, 4);
   struct tiled_copy out = {.plane = {.bytes = 1 << bits(packet[2], 24, 3), .samples = 1}};
   unsigned pitch_tile_max, slice_tile_max;

   if (sim_is_evergreen(dev)) {
      const struct sim_bank_shape banks = {
         .banks = bits(packet[6], 25, 2) + 1,
         .width = bits(packet[2], 18, 2),
         .height = bits(packet[2], 21, 2),
         .aspect = bits(packet[2], 16, 2),
      };
      out.plane.tiling = sim_tiling(dev, mode, &banks, what);
      pitch_tile_max = bits(packet[3], 0, 11);
      slice_tile_max = bits(packet[4], 0, 22);
      out.x = bits(packet[5], 0, 14);
      out.y = bits(packet[6], 0, 14);
      out.plane.first_layer = bits(packet[5], 18, 11);
      out.linear_offset = wide_offset(packet[7], packet[8]);
   } else {
      out.plane.tiling = sim_tiling(dev, mode, NULL, what);
      pitch_tile_max = bits(packet[2], 0, 10);
      slice_tile_max = bits(packet[3], 12, 20);
      out.x = bits(packet[4], 3, 14);
      out.y = bits(packet[4], 17, 14);
      out.plane.first_layer = bits(packet[3], 0, 12);
      out.linear_offset = wide_offset(packet[5], packet[6]);
   }

   out.plane.pitch = (pitch_tile_max + 1) * SIM_MICRO_TILE;
   out.plane.slice = (slice_tile_max + 1) * SIM_MICRO_TILE * SIM_MICRO_TILE;
   out.plane.last_layer = out.plane.first_layer;
   return out;
}

/* The linear side has the pitch of the tiled one. */
static void
copy_tiled(struct sim_device *dev, const struct copy *copy)
{
   const bool detile = bits(copy->packet[2], 31, 1);
   struct tiled_copy tiled = decode_tiled(dev, copy->packet);
   struct sim_plane *plane = &tiled.plane;
   const unsigned tile_width = sim_tile_bits(plane->tiling) + 1;

   sim_plane_map(dev, plane,
                 (detile ? copy->source : copy->destination) + ((uint64_t)copy->packet[1] << 8),
                 "tiled DMA surface");
   uint8_t *linear = sim_map(dev, (detile ? copy->destination : copy->source) + tiled.linear_offset,
                             copy->bytes, "linear DMA surface");

   uint64_t position = (uint64_t)tiled.y * plane->pitch + tiled.x;
   const uint64_t end = position + copy->bytes / plane->bytes;
   if (end > (uint64_t)plane->rows * plane->pitch)
      sim_fatal(dev, "bounds", "a DMA copy runs past the %u rows of its surface", plane->rows);

   while (position < end) {
      const unsigned x = position % plane->pitch;
      const unsigned run = MIN2(tile_width - x % tile_width, end - position);
      uint8_t *in_tile = plane->data + sim_plane_offset(plane, x, position / plane->pitch, 0);

      memmove(detile ? linear : in_tile, detile ? in_tile : linear, run * plane->bytes);
      linear += run * plane->bytes;
      position += run;
   }
}

/* Returns the length of the packet in dwords. */
static unsigned
execute_copy(struct sim_device *dev, const uint32_t *packet, unsigned dwords_left,
             const uint64_t buffers[2])
{
   const bool evergreen = sim_is_evergreen(dev);
   const unsigned kind = bits(packet[0], 20, 8);
   const unsigned length = kind != COPY_TILED ? 5 : evergreen ? 9 : 7;
   const struct copy copy = {
      .packet = packet,
      .source = buffers[0],
      .destination = buffers[1],
      .bytes = (uint64_t)bits(packet[0], 0, evergreen ? 20 : 16) * (kind == COPY_BYTES ? 1 : 4),
   };

   if (kind != COPY_DWORDS && kind != COPY_TILED && (kind != COPY_BYTES || !evergreen))
      sim_fatal(dev, "unknown", "DMA copy of kind 0x%02x", kind);
   if (length > dwords_left)
      sim_fatal(dev, "bounds", "a DMA packet runs past the end of its submission");

   if (kind == COPY_TILED)
      copy_tiled(dev, &copy);
   else
      copy_linear(dev, &copy);
   return length;
}

void
sim_dma_execute(struct sim_device *dev, const uint32_t *dwords, unsigned num_dwords,
                const uint64_t *reloc_addresses, unsigned num_relocs)
{
   for (unsigned at = 0, reloc = 0; at < num_dwords;) {
      const unsigned command = bits(dwords[at], 28, 4);

      if (command == DMA_NOP) {
         at++;
         continue;
      }
      if (command != DMA_COPY)
         sim_fatal(dev, "unknown", "DMA packet 0x%08x", dwords[at]);
      if (reloc + 2 > num_relocs)
         sim_fatal(dev, "bounds", "a DMA copy has no relocations left");

      at += execute_copy(dev, &dwords[at], num_dwords - at, &reloc_addresses[reloc]);
      reloc += 2;
   }
}
