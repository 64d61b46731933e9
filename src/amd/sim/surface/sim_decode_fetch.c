/* SPDX-License-Identifier: MIT */

/* Resources and samplers: the words that R600 to Cayman have in common. */

#include "sim_decode.h"

#include "r600/evergreend.h"

#include "sim_memory.h"

#define SAMPLER_WORDS 3

static const char *const bank_names[SIM_NUM_BANKS] = {"PS", "VS", "GS", "HS", "LS", "CS", "FS"};

/* Returns NULL for a slot that is marked invalid, as all are at first. */
static const uint32_t *
resource_words(struct sim_device *dev, enum sim_fetch_bank bank, unsigned slot, unsigned type)
{
   const struct sim_decoder *decoder = dev->surface->decoder;

   if (slot >= decoder->bank_size[bank]) {
      sim_fatal(dev, "bounds", "resource %u is beyond the %u of the %s", slot,
                decoder->bank_size[bank], bank_names[bank]);
   }

   const uint32_t *words = &dev->regs[decoder->resource_base / 4 +
                                      (decoder->bank_start[bank] + slot) * decoder->resource_words];
   const unsigned found = SIM_FIELD(words[decoder->resource_words - 1], S_03001C_TYPE);
   if (found == type)
      return words;

   /* The reverse is harmless: cards survive it whenever a buffer texture has no buffer. */
   if (found == V_03001C_SQ_TEX_VTX_VALID_BUFFER) {
      sim_violation(dev, "resource-type",
                    "%s resource %u is a buffer, which this fetch cannot read", bank_names[bank],
                    slot);
   }
   return NULL;
}

/* Four fields of three bits, from bit `first` up. */
static void
take_selects(uint32_t word, unsigned first, uint8_t select[4])
{
   for (unsigned c = 0; c < 4; c++)
      select[c] = word >> (first + 3 * c) & 7;
}

bool
sim_decode_buffer(struct sim_device *dev, enum sim_fetch_bank bank, unsigned slot,
                  struct sim_buffer_view *view)
{
   const uint32_t *words = resource_words(dev, bank, slot, V_03001C_SQ_TEX_VTX_VALID_BUFFER);
   if (!words)
      return false;

   *view = (struct sim_buffer_view){
      .stride = SIM_FIELD(words[2], S_030008_STRIDE),
      .num_elements = words[4],
      .format =
         {
            .data_format = SIM_FIELD(words[2], S_030008_DATA_FORMAT),
            .num_format = SIM_FIELD(words[2], S_030008_NUM_FORMAT_ALL),
            .is_signed = SIM_FIELD(words[2], S_030008_FORMAT_COMP_ALL),
            .endian_swap = SIM_FIELD(words[2], S_030008_ENDIAN_SWAP),
         },
      .select = {0, 1, 2, 3},
   };
   if (sim_is_evergreen(dev))
      take_selects(words[3], __builtin_ctz(S_03000C_DST_SEL_X(1)), view->select);

   /* The size is stored less one, so an empty range wraps. */
   const uint32_t size = words[1] + 1;
   if (size) {
      const uint64_t high = SIM_FIELD(words[2], S_030008_BASE_ADDRESS_HI);
      view->data = sim_map_rest(dev, high << 32 | words[0], &view->size, "buffer resource");
      view->size = MIN2(view->size, size);
   }
   return true;
}

static void
decode_texture(struct sim_device *dev, const uint32_t *words, struct sim_texture *texture)
{
   struct sim_texture_fields fields;

   dev->surface->decoder->texture(dev, words, &fields);
   fields.storage.base_address = sim_surface_address(words[2]);
   fields.storage.mip_address = sim_surface_address(words[3]);

   *texture = (struct sim_texture){
      .dim = fields.dim,
      .base_level = SIM_FIELD(words[4], S_030010_BASE_LEVEL),
      .last_level = SIM_FIELD(words[5], S_030014_LAST_LEVEL),
      .samples = 1,
      .max_aniso = 1 << MIN2(fields.max_aniso_log2, 4),
   };
   sim_decode_texture_format(dev, fields.data_format, words[4], &texture->format);
   take_selects(words[4], __builtin_ctz(S_030010_DST_SEL_X(1)), texture->select);

   if (texture->dim >= SIM_DIM_2D_MSAA) {
      texture->samples = 1 << texture->last_level;
      texture->base_level = texture->last_level = 0;
      texture->max_aniso = 1;
   }
   if (texture->dim != SIM_DIM_3D) {
      texture->first_layer = SIM_FIELD(words[5], S_030014_BASE_ARRAY);
      /* A cube has all its faces, whatever the last layer is said to be. */
      texture->last_layer =
         MAX2(SIM_FIELD(words[5], S_030014_LAST_ARRAY),
              texture->first_layer + (texture->dim == SIM_DIM_CUBE ? SIM_CUBE_FACES - 1 : 0));
   }
   texture->last_level = MAX2(texture->last_level, texture->base_level);
   sim_texture_map(dev, texture, &fields.storage);
}

const struct sim_texture *
sim_decode_texture(struct sim_device *dev, enum sim_fetch_bank bank, unsigned slot)
{
   struct sim_surface_state *state = dev->surface;
   const uint32_t *words = resource_words(dev, bank, slot, V_03001C_SQ_TEX_VTX_VALID_TEXTURE);
   if (!words)
      return NULL;

   const size_t size = state->decoder->resource_words * sizeof(words[0]);
   struct sim_cached_texture *cached =
      &state->textures[(words[2] * 0x9e3779b1u >> 24 ^ slot) % ARRAY_SIZE(state->textures)];

   if (!cached->valid || cached->submission != dev->submission ||
       memcmp(cached->words, words, size)) {
      cached->valid = false;
      decode_texture(dev, words, &cached->texture);
      memcpy(cached->words, words, size);
      cached->submission = dev->submission;
      cached->valid = true;
   }
   return &cached->texture;
}

const uint32_t *
sim_sampler_words(struct sim_device *dev, enum sim_fetch_bank bank, unsigned slot)
{
   if (slot >= SIM_SAMPLERS_PER_BANK || bank == SIM_BANK_FS)
      sim_fatal(dev, "bounds", "the %s has no sampler %u", bank_names[bank], slot);

   return &dev->regs[R_03C000_SQ_TEX_SAMPLER_WORD0_0 / 4 +
                     (bank * SIM_SAMPLERS_PER_BANK + slot) * SAMPLER_WORDS];
}

void
sim_decode_border(unsigned type, const uint32_t custom[4], uint32_t border[4])
{
   for (unsigned c = 0; c < 4; c++) {
      const bool one = type == V_03C000_SQ_TEX_BORDER_COLOR_OPAQUE_WHITE ||
                       (type == V_03C000_SQ_TEX_BORDER_COLOR_OPAQUE_BLACK && c == 3);
      border[c] = type == V_03C000_SQ_TEX_BORDER_COLOR_REGISTER ? custom[c] : fui(one);
   }
}

static uint32_t
clamp_border(struct sim_format_channel channel, uint32_t value)
{
   const int32_t signed_max = BITFIELD_MASK(channel.bits) >> 1;

   switch (channel.number) {
   case SIM_UNORM:
   case SIM_SRGB:
      return fui(sim_clamp(uif(value), 0.0f, 1.0f));
   case SIM_SNORM:
      return fui(sim_clamp(uif(value), -1.0f, 1.0f));
   case SIM_UINT:
      return MIN2(value, BITFIELD_MASK(channel.bits));
   case SIM_SINT:
      return sim_clamp_int(value, -signed_max - 1, signed_max);
   default:
      return value;
   }
}

void
sim_decode_sampler(struct sim_device *dev, enum sim_fetch_bank bank, unsigned slot,
                   const struct sim_texture *texture, struct sim_sampler *sampler)
{
   const uint32_t word = sim_sampler_words(dev, bank, slot)[0];

   dev->surface->decoder->sampler(dev, bank, slot, texture, sampler);
   sampler->wrap[0] = SIM_FIELD(word, S_03C000_CLAMP_X);
   sampler->wrap[1] = SIM_FIELD(word, S_03C000_CLAMP_Y);
   sampler->wrap[2] = SIM_FIELD(word, S_03C000_CLAMP_Z);
   sim_place_border(texture, sampler);
}

void
sim_place_border(const struct sim_texture *texture, struct sim_sampler *sampler)
{
   /* A channel takes the border colour of the first result that selects it. */
   uint32_t by_result[4];
   memcpy(by_result, sampler->border, sizeof(by_result));
   for (int c = 3; c >= 0; c--) {
      const unsigned channel = texture->select[c];
      if (channel < texture->format.num_channels)
         sampler->border[channel] = clamp_border(texture->format.channel[channel], by_result[c]);
   }
}
