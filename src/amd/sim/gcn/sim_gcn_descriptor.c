/* SPDX-License-Identifier: MIT */

/* Buffer, image and sampler descriptors, decoded to what surface/ works on. */

#include "amdgfxregs.h"

#include "si/sim_si_surface.h"
#include "sim_gcn_wave.h"
#include "sim_memory.h"
#include "surface/sim_decode.h"

#define LOD_ONE 256.0f

/* Buffers and images have their selects in the same bits. */
static void
take_selects(uint32_t word, uint8_t select[4])
{
   for (unsigned c = 0; c < 4; c++) {
      const unsigned field = sim_field(word, 3 * c, 3);
      select[c] = field >= V_008F0C_SQ_SEL_X   ? field - V_008F0C_SQ_SEL_X
                  : field == V_008F0C_SQ_SEL_1 ? SIM_SELECT_1
                                               : SIM_SELECT_0;
   }
}

static enum sim_number
decode_number(struct sim_device *dev, unsigned num_format)
{
   if (num_format == V_008F14_IMG_NUM_FORMAT_SRGB)
      return SIM_SRGB;
   if (num_format > V_008F14_IMG_NUM_FORMAT_SINT && num_format != V_008F14_IMG_NUM_FORMAT_FLOAT)
      sim_fatal(dev, "unknown", "a descriptor has number format %u", num_format);
   return num_format;
}

struct gcn_buffer
gcn_decode_buffer(const uint32_t words[4])
{
   struct gcn_buffer buffer = {
      .address = (uint64_t)G_008F04_BASE_ADDRESS_HI(words[1]) << 32 | words[0],
      .stride = G_008F04_STRIDE(words[1]),
      .records = words[2],
      .swizzled = G_008F04_SWIZZLE_ENABLE_GFX6(words[1]),
      .adds_lane = G_008F0C_ADD_TID_ENABLE(words[3]),
      .element_size = 2 << G_008F0C_ELEMENT_SIZE(words[3]),
      .index_stride = 8 << G_008F0C_INDEX_STRIDE(words[3]),
      .data_format = G_008F0C_DATA_FORMAT(words[3]),
      .num_format = G_008F0C_NUM_FORMAT(words[3]),
   };
   take_selects(words[3], buffer.select);

   /* An image's type makes every access go out of range. */
   if (G_008F0C_TYPE(words[3]))
      buffer.records = 0;
   return buffer;
}

void
gcn_decode_buffer_format(struct sim_device *dev, unsigned data_format, unsigned num_format,
                         struct sim_format *format)
{
   sim_decode_gcn_format(dev, data_format, decode_number(dev, num_format), "a buffer", format);

   /* 32-bit integers are not converted, and a 2-bit alpha is never signed. */
   for (unsigned c = 0; c < format->num_channels; c++) {
      struct sim_format_channel *channel = &format->channel[c];
      if (channel->bits == 32 && channel->number != SIM_FLOAT)
         channel->number = SIM_UINT;
      else if (channel->bits == 2 && c == 3)
         channel->number &= ~1u;
   }
}

static void
decode_texture(struct sim_device *dev, const uint32_t words[8], const struct gcn_image *image,
               struct sim_texture *texture)
{
   const struct sim_texture_storage storage = {
      .base_address = ((uint64_t)G_008F14_BASE_ADDRESS_HI(words[1]) << 32 | words[0]) << 8,
      .width = G_008F18_WIDTH(words[2]) + 1,
      .height = G_008F18_HEIGHT(words[2]) + 1,
      .depth = G_008F20_DEPTH(words[4]) + 1,
      .pitch = sim_field(words[4], 13, 14) + 1,
      .tiling = sim_si_tiling(dev, G_008F1C_TILING_INDEX(words[3]), "an image"),
      .pow2_pad = G_008F1C_POW2_PAD(words[3]),
   };

   *texture = (struct sim_texture){
      .dim = image->dim,
      .base_level = G_008F1C_BASE_LEVEL(words[3]),
      .last_level = MAX2(G_008F1C_LAST_LEVEL(words[3]), G_008F1C_BASE_LEVEL(words[3])),
      .samples = 1,
      .max_aniso = 16,
   };
   memcpy(texture->select, image->select, sizeof(texture->select));
   sim_decode_gcn_format(dev, G_008F14_DATA_FORMAT(words[1]),
                         decode_number(dev, G_008F14_NUM_FORMAT(words[1])), "an image",
                         &texture->format);
   if (!util_is_power_of_two_nonzero(texture->format.bytes) || G_008F14_MIN_LOD(words[1]))
      sim_fatal(dev, "unknown", "an image has 12-byte texels or a minimum level of detail");

   if (image->dim >= SIM_DIM_2D_MSAA) {
      texture->samples = 1 << texture->last_level;
      texture->base_level = texture->last_level = 0;
   }
   if (image->dim != SIM_DIM_3D) {
      texture->first_layer = G_008F24_BASE_ARRAY(words[5]);
      texture->last_layer = MAX2(G_008F24_LAST_ARRAY(words[5]), texture->first_layer);
   }

   /* LAST_ARRAY limits only where a cube may start. */
   if (image->dim == SIM_DIM_CUBE)
      texture->last_layer +=
         SIM_CUBE_FACES - 1 - (texture->last_layer - texture->first_layer) % SIM_CUBE_FACES;
   sim_texture_map(dev, texture, &storage);
}

struct gcn_image
gcn_decode_image(struct sim_gcn *gcn, const uint32_t words[8])
{
   const unsigned type = G_008F1C_TYPE(words[3]), data_format = G_008F14_DATA_FORMAT(words[1]);
   const bool is_image = type >= V_008F1C_SQ_RSRC_IMG_1D;
   struct gcn_image image = {
      .dim = is_image ? type - V_008F1C_SQ_RSRC_IMG_1D : SIM_DIM_1D,
      .is_fmask = data_format >= V_008F14_IMG_DATA_FORMAT_FMASK8_S2_F1 &&
                  data_format <= V_008F14_IMG_DATA_FORMAT_FMASK64_S16_F8,
   };

   take_selects(is_image ? words[3] : 0, image.select);
   if (!is_image || !data_format || image.is_fmask)
      return image;

   struct gcn_cached_image *cached =
      &gcn->images[((words[0] + words[3]) * 0x9e3779b1u >> 24) % ARRAY_SIZE(gcn->images)];
   if (!cached->valid || cached->submission != gcn->dev->submission ||
       memcmp(cached->words, words, sizeof(cached->words))) {
      cached->valid = false;
      decode_texture(gcn->dev, words, &image, &cached->texture);
      memcpy(cached->words, words, sizeof(cached->words));
      cached->submission = gcn->dev->submission;
      cached->valid = true;
   }
   image.texture = &cached->texture;
   return image;
}

static void
decode_border(struct sim_device *dev, uint32_t word, enum sim_core_stage stage,
              const struct sim_format *format, uint32_t border[4])
{
   const unsigned type = G_008F3C_BORDER_COLOR_TYPE(word);

   if (type == V_008F3C_SQ_TEX_BORDER_COLOR_REGISTER) {
      const uint64_t table = sim_surface_address(sim_reg(
         dev, stage == SIM_CORE_CS ? R_00950C_TA_CS_BC_BASE_ADDR : R_028080_TA_BC_BASE_ADDR));
      const uint64_t address = table + 16 * G_008F3C_BORDER_COLOR_PTR_GFX6(word);
      memcpy(border, sim_map(dev, address, 16, "border colour"), 16);
      return;
   }

   sim_decode_border(type, NULL, border);
   for (unsigned c = 0; c < 4; c++)
      border[c] = border[c] ? sim_format_one(format) : 0;
}

bool
gcn_decode_sampler(struct sim_device *dev, const uint32_t words[4], enum sim_core_stage stage,
                   const struct sim_texture *texture, struct sim_sampler *sampler)
{
   const unsigned min_filter = G_008F38_XY_MIN_FILTER(words[2]);

   if (G_008F30_FILTER_MODE(words[0]) || G_008F30_FORCE_DEGAMMA(words[0]))
      sim_fatal(dev, "unknown", "a sampler takes minima or maxima, or forces degamma");

   *sampler = (struct sim_sampler){
      .wrap = {G_008F30_CLAMP_X(words[0]), G_008F30_CLAMP_Y(words[0]), G_008F30_CLAMP_Z(words[0])},
      .mag_linear = G_008F38_XY_MAG_FILTER(words[2]) & V_008F38_SQ_TEX_XY_FILTER_BILINEAR,
      .min_linear = min_filter & V_008F38_SQ_TEX_XY_FILTER_BILINEAR,
      .mip_filter = G_008F38_MIP_FILTER(words[2]),
      .max_aniso = min_filter >= V_008F38_SQ_TEX_XY_FILTER_ANISO_POINT
                      ? 1 << G_008F30_MAX_ANISO_RATIO(words[0])
                      : 1,
      .compare = G_008F30_DEPTH_COMPARE_FUNC(words[0]),
      .seamless = !G_008F30_DISABLE_CUBE_WRAP(words[0]),
      .truncate = G_008F30_TRUNC_COORD(words[0]),
      .min_lod = G_008F34_MIN_LOD_GFX6(words[1]) / LOD_ONE,
      .max_lod = G_008F34_MAX_LOD_GFX6(words[1]) / LOD_ONE,
      .lod_bias = util_sign_extend(G_008F38_LOD_BIAS(words[2]), 14) / LOD_ONE,
   };

   if (MAX3(sampler->wrap[0], sampler->wrap[1], sampler->wrap[2]) >= SIM_WRAP_HALF_BORDER) {
      decode_border(dev, words[3], stage, &texture->format, sampler->border);
      sim_place_border(texture, sampler);
   }
   return !G_008F30_FORCE_UNNORMALIZED(words[0]);
}
