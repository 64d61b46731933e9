/* SPDX-License-Identifier: MIT */

/* Conversion between elements in memory and channel values.
 *
 * Unpacking and then packing a normalised or integer channel of up to 24 bits gives the same bits,
 * which copies through the 3D engine rely on. The one exception is the lowest SNORM value.
 */

#include "sim_format.h"

#include "util/format_r11g11b10f.h"
#include "util/format_srgb.h"
#include "util/half_float.h"

static ALWAYS_INLINE void
load_sized(const uint8_t *data, const union sim_vec *offset, unsigned bytes, unsigned count,
           union sim_vec words[4])
{
#pragma GCC unroll 8
   for (unsigned i = 0; i < (count & ~7u); i++) {
      for (unsigned w = 0; w * 4 < bytes; w++) {
         uint32_t word = 0;
         memcpy(&word, data + offset->u[i] + w * 4, MIN2(bytes - w * 4, 4));
         words[w].u[i] = word;
      }
   }
}

static ALWAYS_INLINE void
store_element(uint8_t *element, unsigned bytes, const union sim_vec words[4], unsigned lane)
{
   for (unsigned w = 0; w * 4 < bytes; w++)
      memcpy(element + w * 4, &words[w].u[lane], MIN2(bytes - w * 4, 4));
}

static ALWAYS_INLINE void
store_sized(uint8_t *data, const union sim_vec *offset, unsigned bytes, uint64_t mask,
            const union sim_vec words[4])
{
   if (mask == UINT64_MAX) {
#pragma GCC unroll 8
      for (unsigned i = 0; i < SIM_LANES; i++)
         store_element(data + offset->u[i], bytes, words, i);
      return;
   }
   for (; mask; mask &= mask - 1) {
      const unsigned i = __builtin_ctzll(mask);
      store_element(data + offset->u[i], bytes, words, i);
   }
}

/* Calls a function with the common sizes as constants, so that its copies become plain moves. */
#define WITH_CONSTANT_SIZE(function, data, offset, bytes, ...)                                     \
   (bytes == 4    ? function(data, offset, 4, __VA_ARGS__)                                         \
    : bytes == 16 ? function(data, offset, 16, __VA_ARGS__)                                        \
    : bytes == 12 ? function(data, offset, 12, __VA_ARGS__)                                        \
    : bytes == 8  ? function(data, offset, 8, __VA_ARGS__)                                         \
    : bytes == 2  ? function(data, offset, 2, __VA_ARGS__)                                         \
    : bytes == 1  ? function(data, offset, 1, __VA_ARGS__)                                         \
                  : function(data, offset, bytes, __VA_ARGS__))

void
sim_load_elements(const uint8_t *data, const union sim_vec *offset, unsigned bytes, unsigned count,
                  union sim_vec words[4])
{
   WITH_CONSTANT_SIZE(load_sized, data, offset, bytes, count, words);
}

void
sim_store_elements(uint8_t *data, const union sim_vec *offset, unsigned bytes, uint64_t mask,
                   const union sim_vec words[4])
{
   WITH_CONSTANT_SIZE(store_sized, data, offset, bytes, mask, words);
}

static void
widen_floats(unsigned bits, unsigned count, union sim_vec *value)
{
   for (unsigned i = 0; i < count; i++) {
      const uint32_t v = value->u[i];
      value->f[i] = bits == 16   ? _mesa_half_to_float(v)
                    : bits == 11 ? uf11_to_f32(v)
                                 : uf10_to_f32(v);
   }
}

SIM_VECTORISED void
sim_unpack_channel(struct sim_format_channel channel, const union sim_vec words[4], unsigned count,
                   union sim_vec *value)
{
   const union sim_vec *word = &words[channel.word];
   const unsigned up = 32 - channel.bits - channel.shift, down = 32 - channel.bits;
   const uint32_t all_ones = BITFIELD_MASK(channel.bits);
   const float max = all_ones, signed_max = all_ones >> 1;

   if (channel.number == SIM_UNORM && channel.bits < 32) {
      sim_foreach_lane (i, count)
         value->f[i] = (float)(int32_t)(word->u[i] << up >> down) / max;
      return;
   }

   if (channel.number == SIM_SNORM || channel.number == SIM_SSCALED || channel.number == SIM_SINT) {
      sim_foreach_lane (i, count)
         value->i[i] = (int32_t)(word->u[i] << up) >> down;
   } else {
      sim_foreach_lane (i, count)
         value->u[i] = word->u[i] << up >> down;
   }

   switch (channel.number) {
   case SIM_UNORM:
      sim_foreach_lane (i, count)
         value->f[i] = (float)value->u[i] / max;
      break;
   case SIM_SNORM:
      sim_foreach_lane (i, count)
         value->f[i] = sim_clamp((float)value->i[i] / signed_max, -1.0f, 1.0f);
      break;
   case SIM_USCALED:
      sim_foreach_lane (i, count)
         value->f[i] = (float)value->u[i];
      break;
   case SIM_SSCALED:
      sim_foreach_lane (i, count)
         value->f[i] = (float)value->i[i];
      break;
   case SIM_SRGB:
      sim_foreach_lane (i, count)
         value->f[i] = util_format_srgb_8unorm_to_linear_float(value->u[i]);
      break;
   case SIM_FLOAT:
      if (channel.bits < 32)
         widen_floats(channel.bits, count, value);
      break;
   }
}

static void
narrow_floats(unsigned bits, const union sim_vec *value, unsigned count, union sim_vec *field)
{
   for (unsigned i = 0; i < count; i++) {
      const float v = value->f[i];
      field->u[i] = bits == 32   ? value->u[i]
                    : bits == 16 ? _mesa_float_to_half(v)
                    : bits == 11 ? f32_to_uf11(v)
                                 : f32_to_uf10(v);
   }
}

/* Rounds value * scale to a whole number in [low, high]. NaN becomes 0. */
static ALWAYS_INLINE void
quantise(const union sim_vec *value, double scale, double low, double high, unsigned count,
         union sim_vec *field)
{
   if (high <= UINT16_MAX) {
      sim_foreach_lane (i, count) {
         const float v = isnan(value->f[i]) ? 0.0f : value->f[i] * (float)scale;
         field->i[i] = (int32_t)rintf(sim_clamp(v, (float)low, (float)high));
      }
   } else {
      sim_foreach_lane (i, count) {
         const double v = isnan(value->f[i]) ? 0.0 : value->f[i] * scale;
         field->u[i] = (int64_t)rint(CLAMP(v, low, high));
      }
   }
}

static ALWAYS_INLINE void
pack_channel(struct sim_format_channel channel, const union sim_vec *value, unsigned count,
             union sim_vec *field)
{
   const uint32_t max = BITFIELD_MASK(channel.bits);
   const int32_t signed_max = max >> 1;

   switch (channel.number) {
   case SIM_UNORM:
   case SIM_USCALED:
      quantise(value, channel.number == SIM_UNORM ? max : 1, 0, max, count, field);
      break;
   case SIM_SNORM:
   case SIM_SSCALED:
      quantise(value, channel.number == SIM_SNORM ? signed_max : 1, -signed_max, signed_max, count,
               field);
      break;
   case SIM_UINT:
      sim_foreach_lane (i, count)
         field->u[i] = MIN2(value->u[i], max);
      break;
   case SIM_SINT:
      sim_foreach_lane (i, count)
         field->i[i] = sim_clamp_int(value->i[i], -signed_max - 1, signed_max);
      break;
   case SIM_SRGB:
      sim_foreach_lane (i, count)
         field->u[i] = util_format_linear_float_to_srgb_8unorm(value->f[i]);
      break;
   default:
      narrow_floats(channel.bits, value, count, field);
   }
}

SIM_VECTORISED void
sim_pack(const struct sim_format *format, const union sim_vec *const values[4], unsigned count,
         union sim_vec words[4])
{
   for (unsigned c = 0; c < format->num_channels; c++) {
      const struct sim_format_channel channel = format->channel[c];
      const uint32_t mask = BITFIELD_MASK(channel.bits);
      union sim_vec field, *word = &words[channel.word];

      pack_channel(channel, values[c], count, &field);
      if (channel.shift == 0) {
         sim_foreach_lane (i, count)
            word->u[i] = field.u[i] & mask;
      } else {
         sim_foreach_lane (i, count)
            word->u[i] |= (field.u[i] & mask) << channel.shift;
      }
   }
}

SIM_VECTORISED void
sim_select_channels(const struct sim_format *format, const uint8_t select[4],
                    const union sim_vec channels[4], unsigned count, union sim_vec result[4])
{
   for (unsigned c = 0; c < 4; c++) {
      const unsigned from = select[c];
      if (from < format->num_channels)
         result[c] = channels[from];
      else
         sim_fill(&result[c], from == 3 || from == SIM_SELECT_1 ? sim_format_one(format) : 0,
                  count);
   }
}
