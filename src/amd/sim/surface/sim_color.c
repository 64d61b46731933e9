/* SPDX-License-Identifier: MIT */

/* Reading and writing a colour buffer.
 *
 * A wave is read, blended and written as a whole. Where it covers a sample twice it is cut into
 * runs that do not, so the result is that of primitive order. A tile that CMASK marks as cleared
 * gets its clear value before anything else touches it.
 */

#include "sim_target.h"

#define CMASK_EXPANDED 0xf

/* Where the lanes of a wave are. */
struct pixels {
   union sim_vec offset;
   unsigned count;
};

void
sim_color_expand(struct sim_device *dev, const struct sim_color_target *target,
                 const struct sim_quad *quads, unsigned num_quads)
{
   const struct sim_plane *plane = &target->plane;

   for (unsigned q = 0; q < num_quads; q++) {
      const struct sim_quad *quad = &quads[q];
      sim_check_quad(dev, plane, quad, "colour buffer");
      if (!target->cmask)
         continue;

      const unsigned x = quad->x / SIM_MICRO_TILE, y = quad->y / SIM_MICRO_TILE;
      unsigned tile = y * (plane->pitch / SIM_MICRO_TILE) + x;
      if (unlikely(tile >= target->cmask_slice))
         sim_fatal(dev, "bounds", "pixel %u, %u is outside CMASK", quad->x, quad->y);
      tile += sim_plane_layer(plane, quad->layer) * target->cmask_slice;

      const unsigned state = CMASK_EXPANDED << (tile % 2 * 4);
      if (!(target->cmask[tile / 2] & state)) {
         target->cmask[tile / 2] |= state;
         sim_fill_tile(plane, target->clear_words, quad->x, quad->y, quad->layer);
      }
   }
}

/* Gives every lane an offset that is safe to read. */
static ALWAYS_INLINE void
locate_pixels(struct sim_device *dev, const struct sim_color_target *target,
              const struct sim_quad *quads, unsigned num_quads, struct pixels *pixels)
{
   const struct sim_plane plane = target->plane;
   const uint32_t row_step = sim_plane_row_step(&plane);

   sim_color_expand(dev, target, quads, num_quads);
   pixels->count = align(4 * num_quads, 8);
   memset(&pixels->offset.u[pixels->count - 4], 0, 4 * sizeof(uint32_t));

   for (unsigned q = 0; q < num_quads; q++) {
      const uint32_t first = sim_plane_offset(&plane, quads[q].x, quads[q].y, quads[q].layer);
      const uint32_t below = quads[q].y + 1u < plane.rows ? row_step : 0;
      uint32_t *offset = &pixels->offset.u[4 * q];

      sim_prefetch_row(&plane, plane.data + first);
      offset[0] = first;
      offset[1] = first + plane.bytes;
      offset[2] = first + below;
      offset[3] = first + below + plane.bytes;
   }
}

static uint8_t *
sample_data(const struct sim_color_target *target, unsigned sample)
{
   return target->plane.data + sample * sim_plane_sample_step(&target->plane);
}

static ALWAYS_INLINE void
unpack_color(const struct sim_color_target *target, const union sim_vec words[4], unsigned count,
             union sim_vec color[4])
{
   unsigned missing = 0xf;

   for (unsigned c = 0; c < target->format.num_channels; c++) {
      sim_unpack_channel(target->format.channel[c], words, count, &color[target->component[c]]);
      missing &= ~BITFIELD_BIT(target->component[c]);
   }
   u_foreach_bit (c, missing | target->opaque << 3)
      sim_fill(&color[c], c == 3 ? fui(1.0f) : 0, count);
}

static void
pack_color(const struct sim_color_target *target, const union sim_vec *const color[4],
           unsigned count, union sim_vec words[4])
{
   const union sim_vec *channels[4] = {0};

   for (unsigned c = 0; c < target->format.num_channels; c++)
      channels[c] = color[target->component[c]];
   sim_pack(&target->format, channels, count, words);
}

/* Finds the bits of each word that the write mask protects, and returns whether there are any. */
static ALWAYS_INLINE bool
find_kept_bits(const struct sim_color_target *target, uint32_t kept[4])
{
   memset(kept, 0, 4 * sizeof(kept[0]));
   if (target->write_mask == 0xf)
      return false;

   for (unsigned c = 0; c < target->format.num_channels; c++) {
      const struct sim_format_channel channel = target->format.channel[c];
      if (!(target->write_mask & BITFIELD_BIT(target->component[c])))
         kept[channel.word] |= BITFIELD_MASK(channel.bits) << channel.shift;
   }
   return kept[0] | kept[1] | kept[2] | kept[3];
}

static ALWAYS_INLINE void
merge_word(unsigned logic_op, uint32_t kept, const union sim_vec *old, unsigned count,
           union sim_vec *word)
{
   const uint32_t neither = -(logic_op & 1), only_old = -(logic_op >> 1 & 1);
   const uint32_t only_new = -(logic_op >> 2 & 1), both = -(logic_op >> 3 & 1);

   sim_foreach_lane (i, count) {
      const uint32_t s = word->u[i], d = old->u[i];
      const uint32_t combined =
         (s & ((d & both) | (~d & only_new))) | (~s & ((d & only_old) | (~d & neither)));
      word->u[i] = (combined & ~kept) | (d & kept);
   }
}

/* The end of the run that starts at quad `first`. */
static ALWAYS_INLINE unsigned
run_end(const struct pixels *pixels, const struct sim_quad *quads, unsigned first,
        unsigned num_quads)
{
   uint64_t seen = 0;

   for (unsigned q = first; q < num_quads; q++) {
      const uint64_t place = BITFIELD64_BIT((quads[q].x / 2 % 8) + (quads[q].y / 2 % 8) * 8);
      for (unsigned earlier = first; (seen & place) && earlier < q; earlier++) {
         if (pixels->offset.u[4 * earlier] == pixels->offset.u[4 * q] &&
             (sim_quad_coverage(&quads[earlier]) & sim_quad_coverage(&quads[q])))
            return q;
      }
      seen |= place;
   }
   return num_quads;
}

static ALWAYS_INLINE uint64_t
lanes_with_sample(const struct sim_quad *quads, unsigned first, unsigned end, unsigned sample)
{
   uint64_t mask = 0;

   /* The product gathers the lowest bit of each byte. */
   for (unsigned q = first; q < end; q++)
      mask |= (uint64_t)((sim_quad_coverage(&quads[q]) >> sample & 0x01010101) * 0x10204080 >> 28)
              << 4 * q;
   return mask;
}

static ALWAYS_INLINE void
combine(const struct sim_color_target *target, const union sim_vec *const src[4],
        const union sim_vec *const src1[4], const union sim_vec old[4], const uint32_t kept[4],
        unsigned count, union sim_vec words[4])
{
   if (target->blend.enabled) {
      union sim_vec dst[4], blended[4];
      const union sim_vec *color[] = {&blended[0], &blended[1], &blended[2], &blended[3]};

      unpack_color(target, old, count, dst);
      sim_blend(&target->blend, src, src1, dst, count, blended);
      pack_color(target, color, count, words);
   } else {
      pack_color(target, src, count, words);
   }

   for (unsigned w = 0; w < sim_format_words(&target->format); w++) {
      if (kept[w] || target->logic_op != SIM_LOGIC_COPY)
         merge_word(target->logic_op, kept[w], &old[w], count, &words[w]);
   }
}

SIM_VECTORISED void
sim_color_write(struct sim_device *dev, const struct sim_color_target *target,
                const struct sim_quad *quads, unsigned num_quads, const union sim_vec *const src[4],
                const union sim_vec *const src1[4])
{
   const unsigned bytes = target->plane.bytes;
   union sim_vec words[4], old[4];
   struct pixels pixels;
   uint32_t kept[4];

   const bool reads =
      find_kept_bits(target, kept) || target->blend.enabled || target->logic_op != SIM_LOGIC_COPY;
   locate_pixels(dev, target, quads, num_quads, &pixels);
   if (!reads)
      pack_color(target, src, pixels.count, words);

   for (unsigned first = 0, end; first < num_quads; first = end) {
      end = reads ? run_end(&pixels, quads, first, num_quads) : num_quads;

      for (unsigned s = 0; s < target->plane.samples; s++) {
         const uint64_t mask = lanes_with_sample(quads, first, end, s);
         if (reads && mask) {
            const unsigned count = sim_lane_count(mask);
            sim_load_elements(sample_data(target, s), &pixels.offset, bytes, count, old);
            combine(target, src, src1, old, kept, count, words);
         }
         sim_store_elements(sample_data(target, s), &pixels.offset, bytes, mask, words);
      }
   }
}

SIM_VECTORISED void
sim_color_average(struct sim_device *dev, const struct sim_color_target *target,
                  const struct sim_quad *quads, unsigned num_quads, union sim_vec mean[4])
{
   const float share = 1.0f / (float)target->plane.samples;
   union sim_vec words[4], color[4] = {0};
   struct pixels pixels;

   locate_pixels(dev, target, quads, num_quads, &pixels);
   memset(mean, 0, 4 * sizeof(mean[0]));

   for (unsigned s = 0; s < target->plane.samples; s++) {
      sim_load_elements(sample_data(target, s), &pixels.offset, target->plane.bytes, pixels.count,
                        words);
      unpack_color(target, words, pixels.count, color);
      for (unsigned c = 0; c < 4; c++) {
         sim_foreach_lane (i, pixels.count)
            mean[c].f[i] += share * color[c].f[i];
      }
   }
}
