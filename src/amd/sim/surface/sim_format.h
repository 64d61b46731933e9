/* SPDX-License-Identifier: MIT */

/* Element formats of any generation, and their conversion a wave at a time.
 *
 * An element is loaded as up to four dwords, which unpack into channels in memory order. Swizzles
 * belong to the unit that uses the format.
 */

#ifndef SIM_FORMAT_H
#define SIM_FORMAT_H

#include "util/format/u_formats.h"

#include "sim_lanes.h"

enum sim_number {
   SIM_UNORM,
   SIM_SNORM,
   SIM_USCALED,
   SIM_SSCALED,
   SIM_UINT,
   SIM_SINT,
   SIM_SRGB,
   SIM_FLOAT,
};

/* Selects 0 to 3 are channels. */
enum sim_select {
   SIM_SELECT_0 = 4,
   SIM_SELECT_1 = 5,
};

struct sim_format_channel {
   uint8_t number; /* enum sim_number */
   uint8_t bits;
   uint8_t word;
   uint8_t shift;
};

struct sim_format {
   uint8_t bytes; /* of an element, which may be a block of texels */
   uint8_t num_channels;
   struct sim_format_channel channel[4];

   /* Set if Mesa decodes the element; the channels then only tell the range of the values. */
   enum pipe_format block_format;
   uint8_t block_width_log2, block_height_log2;
};

static inline bool
sim_number_is_integer(enum sim_number number)
{
   return number == SIM_UINT || number == SIM_SINT;
}

static inline bool
sim_format_is_integer(const struct sim_format *format)
{
   return sim_number_is_integer(format->channel[0].number);
}

static inline uint32_t
sim_format_one(const struct sim_format *format)
{
   return sim_format_is_integer(format) ? 1 : fui(1.0f);
}

static inline unsigned
sim_format_words(const struct sim_format *format)
{
   return DIV_ROUND_UP(format->bytes, 4);
}

/* Reads the element of `bytes` bytes at each byte offset. */
void sim_load_elements(const uint8_t *data, const union sim_vec *offset, unsigned bytes,
                       unsigned count, union sim_vec words[4]);

/* Writes the lanes of a mask, in order. */
void sim_store_elements(uint8_t *data, const union sim_vec *offset, unsigned bytes, uint64_t mask,
                        const union sim_vec words[4]);

void sim_unpack_channel(struct sim_format_channel channel, const union sim_vec words[4],
                        unsigned count, union sim_vec *value);

/* Packs one value for each channel of the format. Values are clamped to what fits. */
void sim_pack(const struct sim_format *format, const union sim_vec *const values[4], unsigned count,
              union sim_vec words[4]);

/* Applies selects to channels. Of those that the format lacks, the last is 1 and the rest 0. */
void sim_select_channels(const struct sim_format *format, const uint8_t select[4],
                         const union sim_vec channels[4], unsigned count, union sim_vec result[4]);

#endif
