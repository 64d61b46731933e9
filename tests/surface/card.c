/* SPDX-License-Identifier: MIT */

#include "card.h"

#include "util/ralloc.h"

struct sim_device *card;

void
card_reset(const char *chip, const char *name)
{
   check_case("%s on %s", name, chip);
   ralloc_free(card);
   card = sim_device_create(sim_chip_by_name(chip));
   card->surface = sim_surface_create(card);
   sim_surface_begin(card);
}

int
card_finish(void)
{
   ralloc_free(card);
   return check_finish();
}

struct sim_buffer *
card_buffer(unsigned size, const void *contents)
{
   struct sim_buffer *buffer = sim_buffer_create(card, size, 0, NULL);

   if (contents)
      memcpy(buffer->data, contents, size);
   return buffer;
}

void
card_set(unsigned reg, uint32_t value)
{
   sim_reg_write(card, reg, value);
}

void
card_set_words(unsigned reg, const uint32_t *words, unsigned count)
{
   for (unsigned i = 0; i < count; i++)
      card_set(reg + 4 * i, words[i]);
}
