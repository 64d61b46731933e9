/* SPDX-License-Identifier: MIT */

/* A simulated card whose registers a test sets directly. */

#ifndef SURFACE_CARD_H
#define SURFACE_CARD_H

#include "check.h"
#include "sim_memory.h"
#include "surface/sim_decode.h"

/* The card of the current case. */
extern struct sim_device *card;

/* Replaces the card with a new one, and names the case. */
void card_reset(const char *chip, const char *name);

/* Destroys the card, and returns the program's exit status. */
int card_finish(void);

/* A buffer of zeroes, or of `contents`. */
struct sim_buffer *card_buffer(unsigned size, const void *contents);

void card_set(unsigned reg, uint32_t value);
void card_set_words(unsigned reg, const uint32_t *words, unsigned count);

/* Checks that a statement stops the card under a rule, with a message that contains `part`. */
#define CHECK_STOPS(statement, expected_rule, part)                                                \
   do {                                                                                            \
      static struct sim_trap trap;                                                                 \
      card->trap = &trap;                                                                          \
      if (setjmp(trap.jump)) {                                                                     \
         CHECK_STR(trap.rule, expected_rule);                                                      \
         CHECK_CONTAINS(trap.message, part);                                                       \
      } else {                                                                                     \
         statement;                                                                                \
         CHECK_MSG(false, "%s did not stop", #statement);                                          \
      }                                                                                            \
      card->trap = NULL;                                                                           \
   } while (0)

#endif
