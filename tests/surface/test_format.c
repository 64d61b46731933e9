/* SPDX-License-Identifier: MIT */

/* Unpacking against Mesa's, and packing as its inverse. */

#include "card.h"

#include "util/format/u_format.h"
#include "util/rand_xor.h"

#include "r600/r600_formats.h"

/* Each has its components in memory order. */
static const struct {
   enum pipe_format mesa;
   unsigned data_format;
   enum sim_number number;
} cases[] = {
   {PIPE_FORMAT_R8_UNORM, FMT_8, SIM_UNORM},
   {PIPE_FORMAT_R8G8_SINT, FMT_8_8, SIM_SINT},
   {PIPE_FORMAT_R5G6B5_UNORM, FMT_5_6_5, SIM_UNORM},
   {PIPE_FORMAT_R5G5B5A1_UNORM, FMT_1_5_5_5, SIM_UNORM},
   {PIPE_FORMAT_R4G4B4A4_UNORM, FMT_4_4_4_4, SIM_UNORM},
   {PIPE_FORMAT_R8G8B8A8_SNORM, FMT_8_8_8_8, SIM_SNORM},
   {PIPE_FORMAT_R8G8B8A8_SRGB, FMT_8_8_8_8, SIM_SRGB},
   {PIPE_FORMAT_R8G8B8A8_USCALED, FMT_8_8_8_8, SIM_USCALED},
   {PIPE_FORMAT_R10G10B10A2_UINT, FMT_2_10_10_10, SIM_UINT},
   {PIPE_FORMAT_R10G10B10A2_SNORM, FMT_2_10_10_10, SIM_SNORM},
   {PIPE_FORMAT_R11G11B10_FLOAT, FMT_10_11_11_FLOAT, SIM_FLOAT},
   {PIPE_FORMAT_R16G16_SSCALED, FMT_16_16, SIM_SSCALED},
   {PIPE_FORMAT_R16G16B16A16_UNORM, FMT_16_16_16_16, SIM_UNORM},
   {PIPE_FORMAT_R16G16B16A16_FLOAT, FMT_16_16_16_16_FLOAT, SIM_FLOAT},
   {PIPE_FORMAT_R32G32_SINT, FMT_32_32, SIM_SINT},
   {PIPE_FORMAT_R32G32B32A32_FLOAT, FMT_32_32_32_32_FLOAT, SIM_FLOAT},
};

static struct sim_format
color_format(unsigned data_format, enum sim_number number)
{
   struct sim_color_target target = {0};

   sim_decode_color_format(
      card, &(struct sim_color_fields){.data_format = data_format, .number = number}, &target);
   return target.format;
}

static void
check_against_mesa(enum pipe_format mesa, const struct sim_format *format, const uint8_t *data,
                   const union sim_vec values[4])
{
   for (unsigned i = 0; i < SIM_LANES; i++) {
      uint32_t want[4];
      util_format_unpack_rgba(mesa, want, data + i * format->bytes, 1);

      for (unsigned c = 0; c < format->num_channels; c++) {
         if (sim_format_is_integer(format) || isinf(uif(want[c])))
            CHECK_EQ(values[c].u[i], want[c]);
         else if (!isnan(uif(want[c])))
            CHECK_NEAR(values[c].f[i],
                       format->channel[c].number == SIM_SNORM ? MAX2(uif(want[c]), -1.0f)
                                                              : uif(want[c]),
                       1e-6);
      }
   }
}

static void
test_conversion(enum pipe_format mesa, const struct sim_format *format)
{
   uint64_t seed[2] = {1, mesa}, data[2 * SIM_LANES], copy[2 * SIM_LANES];
   union sim_vec offset, words[4], values[4];
   const union sim_vec *channels[] = {&values[0], &values[1], &values[2], &values[3]};

   for (unsigned i = 0; i < ARRAY_SIZE(data); i++)
      data[i] = rand_xorshift128plus(seed) * 0x9e3779b97f4a7c15u;
   for (unsigned i = 0; i < SIM_LANES; i++)
      offset.u[i] = i * format->bytes;

   sim_load_elements((uint8_t *)data, &offset, format->bytes, SIM_LANES, words);
   for (unsigned c = 0; c < format->num_channels; c++)
      sim_unpack_channel(format->channel[c], words, SIM_LANES, &values[c]);
   check_against_mesa(mesa, format, (uint8_t *)data, values);

   sim_pack(format, channels, SIM_LANES, words);
   sim_store_elements((uint8_t *)copy, &offset, format->bytes, ~0ull, words);
   check_against_mesa(mesa, format, (uint8_t *)copy, values);
}

static uint32_t
pack_one(unsigned data_format, enum sim_number number, uint32_t value)
{
   const struct sim_format format = color_format(data_format, number);
   union sim_vec lanes, words[4];
   const union sim_vec *channels[] = {&lanes, &lanes, &lanes, &lanes};

   sim_fill(&lanes, value, SIM_LANES);
   sim_pack(&format, channels, SIM_LANES, words);
   return words[0].u[0];
}

static void
test_clamping(void)
{
   check_case("clamping");
   CHECK_EQ(pack_one(FMT_8, SIM_UNORM, fui(7.0f)), 0xff);
   CHECK_EQ(pack_one(FMT_8, SIM_UNORM, fui(-7.0f)), 0);
   CHECK_EQ(pack_one(FMT_8, SIM_SNORM, fui(-7.0f)), 0x81);
   CHECK_EQ(pack_one(FMT_8, SIM_SNORM, fui(NAN)), 0);
   CHECK_EQ(pack_one(FMT_8, SIM_UINT, 300), 0xff);
   CHECK_EQ(pack_one(FMT_8, SIM_SINT, -300), 0x80);
}

static void
test_depth_survives_floats(void)
{
   const struct sim_format format = color_format(FMT_8_24, SIM_UNORM);
   union sim_vec words[4], values[2], again[4];
   const union sim_vec *channels[] = {&values[0], &values[1], NULL, NULL};
   unsigned changed = 0;

   check_case("24-bit depth beside stencil");
   for (uint32_t first = 0; first < 1 << 24; first += 61 * SIM_LANES) {
      for (unsigned i = 0; i < SIM_LANES; i++)
         words[0].u[i] = first + i + (i << 26);
      for (unsigned c = 0; c < 2; c++)
         sim_unpack_channel(format.channel[c], words, SIM_LANES, &values[c]);
      sim_pack(&format, channels, SIM_LANES, again);
      changed += memcmp(again[0].u, words[0].u, sizeof(words[0].u)) != 0;
   }
   CHECK_EQ(changed, 0);
}

int
main(void)
{
   card_reset("turks", "formats");
   for (unsigned i = 0; i < ARRAY_SIZE(cases); i++) {
      check_case("%s", util_format_short_name(cases[i].mesa));
      const struct sim_format format = color_format(cases[i].data_format, cases[i].number);
      CHECK_EQ(format.bytes, util_format_get_blocksize(cases[i].mesa));
      test_conversion(cases[i].mesa, &format);
   }
   test_clamping();
   test_depth_survives_floats();

   CHECK_STOPS(color_format(FMT_1_REVERSED, SIM_UNORM), "unknown", "data format 0x26");
   CHECK_STOPS(color_format(FMT_32_32_32_FLOAT, SIM_FLOAT), "unknown", "for buffers");
   CHECK_STOPS(color_format(FMT_16, SIM_SRGB), "unknown", "sRGB channel of 16 bits");
   return card_finish();
}
