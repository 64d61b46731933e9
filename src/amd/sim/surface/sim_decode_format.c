/* SPDX-License-Identifier: MIT */

/* The data formats of R600 to Cayman. Buffers, textures and colour buffers number them alike. */

#include "sim_decode.h"

#include "util/format/u_format.h"

#include "r600/r600_formats.h"
#include "r600/r600d.h"

#define NUM_DATA_FORMATS 64

/* Channel widths from the lowest bit up, whereas the hardware's names start at the highest. */
static const struct plain_format {
   uint8_t bits[4];
   bool is_float;
} plain_formats[NUM_DATA_FORMATS] = {
   [FMT_8] = {{8}},
   [FMT_4_4] = {{4, 4}},
   [FMT_3_3_2] = {{2, 3, 3}},
   [FMT_16] = {{16}},
   [FMT_16_FLOAT] = {{16}, true},
   [FMT_8_8] = {{8, 8}},
   [FMT_5_6_5] = {{5, 6, 5}},
   [FMT_6_5_5] = {{5, 5, 6}},
   [FMT_1_5_5_5] = {{5, 5, 5, 1}},
   [FMT_4_4_4_4] = {{4, 4, 4, 4}},
   [FMT_5_5_5_1] = {{1, 5, 5, 5}},
   [FMT_32] = {{32}},
   [FMT_32_FLOAT] = {{32}, true},
   [FMT_16_16] = {{16, 16}},
   [FMT_16_16_FLOAT] = {{16, 16}, true},
   [FMT_8_24] = {{24, 8}},
   [FMT_24_8] = {{8, 24}},
   [FMT_10_11_11] = {{11, 11, 10}},
   [FMT_10_11_11_FLOAT] = {{11, 11, 10}, true},
   [FMT_11_11_10] = {{10, 11, 11}},
   [FMT_11_11_10_FLOAT] = {{10, 11, 11}, true},
   [FMT_2_10_10_10] = {{10, 10, 10, 2}},
   [FMT_8_8_8_8] = {{8, 8, 8, 8}},
   [FMT_10_10_10_2] = {{2, 10, 10, 10}},
   [FMT_X24_8_32_FLOAT] = {{32, 8}, true},
   [FMT_32_32] = {{32, 32}},
   [FMT_32_32_FLOAT] = {{32, 32}, true},
   [FMT_16_16_16_16] = {{16, 16, 16, 16}},
   [FMT_16_16_16_16_FLOAT] = {{16, 16, 16, 16}, true},
   [FMT_32_32_32_32] = {{32, 32, 32, 32}},
   [FMT_32_32_32_32_FLOAT] = {{32, 32, 32, 32}, true},
   [FMT_8_8_8] = {{8, 8, 8}},
   [FMT_16_16_16] = {{16, 16, 16}},
   [FMT_16_16_16_FLOAT] = {{16, 16, 16}, true},
   [FMT_32_32_32] = {{32, 32, 32}},
   [FMT_32_32_32_FLOAT] = {{32, 32, 32}, true},
};

/* Formats that Mesa decodes. `other` is the signed or the sRGB form. */
static const struct block_format {
   enum pipe_format plain, other;
   uint8_t num_channels;
   bool is_float;
} block_formats[NUM_DATA_FORMATS] = {
   [FMT_GB_GR] = {PIPE_FORMAT_R8G8_B8G8_UNORM, PIPE_FORMAT_NONE, 3},
   [FMT_BG_RG] = {PIPE_FORMAT_G8R8_G8B8_UNORM, PIPE_FORMAT_NONE, 3},
   [FMT_5_9_9_9_SHAREDEXP] = {PIPE_FORMAT_R9G9B9E5_FLOAT, PIPE_FORMAT_NONE, 3, true},
   [FMT_BC1] = {PIPE_FORMAT_DXT1_RGBA, PIPE_FORMAT_DXT1_SRGBA, 4},
   [FMT_BC2] = {PIPE_FORMAT_DXT3_RGBA, PIPE_FORMAT_DXT3_SRGBA, 4},
   [FMT_BC3] = {PIPE_FORMAT_DXT5_RGBA, PIPE_FORMAT_DXT5_SRGBA, 4},
   [FMT_BC4] = {PIPE_FORMAT_RGTC1_UNORM, PIPE_FORMAT_RGTC1_SNORM, 1},
   [FMT_BC5] = {PIPE_FORMAT_RGTC2_UNORM, PIPE_FORMAT_RGTC2_SNORM, 2},
   [FMT_BC6] = {PIPE_FORMAT_BPTC_RGB_UFLOAT, PIPE_FORMAT_BPTC_RGB_FLOAT, 3, true},
   [FMT_BC7] = {PIPE_FORMAT_BPTC_RGBA_UNORM, PIPE_FORMAT_BPTC_SRGBA, 4},
};

static bool
holds_depth_and_stencil(unsigned data_format)
{
   return data_format == FMT_8_24 || data_format == FMT_24_8 || data_format == FMT_X24_8_32_FLOAT;
}

/* Gives `number` to the channels that the data format does not make floats. */
static void
lay_out(struct sim_device *dev, unsigned data_format, unsigned endian, enum sim_number number,
        const char *what, struct sim_format *format)
{
   const struct plain_format *plain = &plain_formats[data_format % NUM_DATA_FORMATS];
   unsigned position = 0;

   if (!plain->bits[0])
      sim_fatal(dev, "unknown", "%s has data format 0x%02x", what, data_format);
   if (endian != ENDIAN_NONE)
      sim_fatal(dev, "unknown", "%s has endian swap %u", what, endian);

   *format = (struct sim_format){0};
   for (unsigned c = 0; c < 4 && plain->bits[c]; c++) {
      const unsigned bits = plain->bits[c];
      format->channel[c] = (struct sim_format_channel){
         .number = plain->is_float && bits > 8 ? SIM_FLOAT : number,
         .bits = bits,
         .word = position / 32,
         .shift = position % 32,
      };
      format->num_channels++;
      position += bits;
   }
   format->bytes = data_format == FMT_X24_8_32_FLOAT ? 8 : position / 8;
}

static void
require_whole_tiles(struct sim_device *dev, unsigned data_format, const struct sim_format *format,
                    const char *what)
{
   if (!util_is_power_of_two_nonzero(format->bytes))
      sim_fatal(dev, "unknown", "%s has data format 0x%02x, which is for buffers", what,
                data_format);
}

static enum sim_number
fetch_number(struct sim_device *dev, unsigned num_format, bool is_signed)
{
   switch (num_format) {
   case V_038010_SQ_NUM_FORMAT_NORM:
      return is_signed ? SIM_SNORM : SIM_UNORM;
   case V_038010_SQ_NUM_FORMAT_INT:
      return is_signed ? SIM_SINT : SIM_UINT;
   case V_038010_SQ_NUM_FORMAT_SCALED:
      return is_signed ? SIM_SSCALED : SIM_USCALED;
   default:
      sim_fatal(dev, "unknown", "a fetch has number format %u", num_format);
   }
}

void
sim_decode_buffer_format(struct sim_device *dev, const struct sim_vtx_format *fields,
                         struct sim_format *format)
{
   lay_out(dev, fields->data_format, fields->endian_swap,
           fetch_number(dev, fields->num_format, fields->is_signed), "a buffer fetch", format);

   /* The fetch unit cannot convert 32-bit integers, and hands them on as they are. */
   for (unsigned c = 0; c < 4; c++) {
      if (format->channel[c].bits == 32 && format->channel[c].number != SIM_FLOAT)
         format->channel[c].number = SIM_UINT;
   }
}

static void
decode_block_format(struct sim_device *dev, unsigned data_format, bool is_signed, bool degamma,
                    struct sim_format *format)
{
   const struct block_format *block = &block_formats[data_format];
   const enum pipe_format pipe = is_signed || degamma ? block->other : block->plain;

   if (!pipe || degamma != util_format_is_srgb(pipe) ||
       (data_format >= FMT_BC6 && !sim_is_evergreen(dev))) {
      sim_fatal(dev, "unknown", "a texture has data format 0x%02x%s%s", data_format,
                is_signed ? ", signed" : "", degamma ? ", sRGB" : "");
   }

   *format = (struct sim_format){
      .bytes = util_format_get_blocksize(pipe),
      .num_channels = block->num_channels,
      .block_format = pipe,
      .block_width_log2 = util_logbase2(util_format_get_blockwidth(pipe)),
      .block_height_log2 = util_logbase2(util_format_get_blockheight(pipe)),
   };
   for (unsigned c = 0; c < 4; c++)
      format->channel[c].number = block->is_float ? SIM_FLOAT : is_signed ? SIM_SNORM : SIM_UNORM;
}

static void
make_srgb(struct sim_device *dev, struct sim_format_channel *channel, const char *what)
{
   if (channel->bits != 8)
      sim_fatal(dev, "unknown", "%s has an sRGB channel of %u bits", what, channel->bits);
   channel->number = SIM_SRGB;
}

void
sim_decode_texture_format(struct sim_device *dev, unsigned data_format, uint32_t word4,
                          struct sim_format *format)
{
   const bool degamma = SIM_FIELD(word4, S_038010_FORCE_DEGAMMA);

   if (block_formats[data_format].plain) {
      decode_block_format(dev, data_format, SIM_FIELD(word4, S_038010_FORMAT_COMP_X), degamma,
                          format);
      return;
   }

   lay_out(dev, data_format, SIM_FIELD(word4, S_038010_ENDIAN_SWAP), SIM_UNORM, "a texture",
           format);
   require_whole_tiles(dev, data_format, format, "a texture");

   const unsigned num_format = SIM_FIELD(word4, S_038010_NUM_FORMAT_ALL);
   for (unsigned c = 0; c < format->num_channels; c++) {
      struct sim_format_channel *channel = &format->channel[c];
      const unsigned sign = SIM_FIELD(word4 >> 2 * c, S_038010_FORMAT_COMP_X);

      if (sign > V_038010_SQ_FORMAT_COMP_SIGNED)
         sim_fatal(dev, "unknown", "a texture has component format %u", sign);
      if (degamma && c < 3)
         make_srgb(dev, channel, "a texture");
      else if (channel->number != SIM_FLOAT ||
               (holds_depth_and_stencil(data_format) && num_format == V_038010_SQ_NUM_FORMAT_INT))
         channel->number = fetch_number(dev, num_format, sign);
   }
}

static unsigned
older_format(struct sim_device *dev, unsigned data_format, const char *what)
{
   /* clang-format off */
   static const uint8_t older_formats[NUM_DATA_FORMATS] = {
      [1] = FMT_8, FMT_16, FMT_8_8, FMT_32, FMT_16_16, FMT_10_11_11, FMT_11_11_10, FMT_10_10_10_2,
      FMT_2_10_10_10, FMT_8_8_8_8, FMT_32_32, FMT_16_16_16_16, FMT_32_32_32, FMT_32_32_32_32,
      [16] = FMT_5_6_5, FMT_1_5_5_5, FMT_5_5_5_1, FMT_4_4_4_4, FMT_8_24, FMT_24_8,
      FMT_X24_8_32_FLOAT,
      [32] = FMT_GB_GR, FMT_BG_RG, FMT_5_9_9_9_SHAREDEXP, FMT_BC1, FMT_BC2, FMT_BC3, FMT_BC4,
      FMT_BC5, FMT_BC6, FMT_BC7,
   };
   /* clang-format on */
   const unsigned older = older_formats[data_format % NUM_DATA_FORMATS];

   if (!older)
      sim_fatal(dev, "unknown", "%s has data format %u", what, data_format);
   return older;
}

void
sim_decode_gcn_format(struct sim_device *dev, unsigned data_format, enum sim_number number,
                      const char *what, struct sim_format *format)
{
   const unsigned older = older_format(dev, data_format, what);

   if (block_formats[older].plain) {
      decode_block_format(dev, older, number == SIM_SNORM, number == SIM_SRGB, format);
      return;
   }

   lay_out(dev, older, ENDIAN_NONE, number == SIM_SRGB ? SIM_UNORM : number, what, format);
   for (unsigned c = 0; c < format->num_channels; c++) {
      if (number != SIM_SRGB)
         format->channel[c].number = number;
      else if (c < 3)
         make_srgb(dev, &format->channel[c], what);
   }
}

void
sim_decode_color_format(struct sim_device *dev, const struct sim_color_fields *fields,
                        struct sim_color_target *target)
{
   /* The component in each channel, by number of channels and COMP_SWAP. */
   static const uint8_t swaps[4][4][4] = {
      {{0}, {1}, {2}, {3}},
      {{0, 1}, {0, 3}, {1, 0}, {3, 0}},
      {{0, 1, 2}, {0, 1, 3}, {2, 1, 0}, {3, 1, 0}},
      {{0, 1, 2, 3}, {2, 1, 0, 3}, {3, 2, 1, 0}, {3, 0, 1, 2}},
   };
   const char *what = "a colour buffer";
   struct sim_format *format = &target->format;
   const bool srgb = fields->number == SIM_SRGB;
   const unsigned data_format =
      sim_is_gcn(dev) ? older_format(dev, fields->data_format, what) : fields->data_format;

   lay_out(dev, data_format, fields->endian, srgb ? SIM_UNORM : fields->number, what, format);
   require_whole_tiles(dev, data_format, format, what);
   target->plane.bytes = format->bytes;
   memcpy(target->component, swaps[format->num_channels - 1][fields->swap], 4);

   for (unsigned c = 0; c < format->num_channels; c++) {
      struct sim_format_channel *channel = &format->channel[c];

      if (holds_depth_and_stencil(data_format))
         channel->number = channel->bits == 8    ? SIM_UINT
                           : channel->bits == 24 ? SIM_UNORM
                                                 : SIM_FLOAT;
      else if (srgb && target->component[c] != 3)
         make_srgb(dev, channel, what);
      else if (channel->number == SIM_FLOAT &&
               (sim_is_gcn(dev) ? channel->bits < 10 : !plain_formats[data_format].is_float))
         sim_fatal(dev, "unknown", "%s has data format 0x%02x as floats", what, data_format);
   }
}
