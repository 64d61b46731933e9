/* SPDX-License-Identifier: MIT */

/* A target is a driver on a real or simulated chip. It is chosen wholly through
 * the environment, so it takes effect in the processes that start afterwards.
 */

#ifndef TARGET_H
#define TARGET_H

#include "amd/common/amd_family.h"

#include "cli.h"

#define DEFAULT_CHIP "turks"

enum driver {
   DRIVER_R600X,
   DRIVER_STOCK,
   DRIVER_SOFTPIPE,
   DRIVER_SOFTPIPE_TGSI,
};

struct target {
   enum driver driver;
   const char *chip;    /* Mesa's family name in lower case; NULL for softpipe */
   const char *card;    /* a real card's DRI_PRIME tag; NULL when simulated */
   const char *display; /* the size of a simulated chip's monitor; NULL for none */
   bool noop;           /* submissions are dropped */
};

extern const struct cli_option target_options[];
extern const char *const driver_names[];

/* What target_options ask for. */
struct target target_from_options(void);

/* Likewise, for a command that needs a driver with a compiler. */
struct target target_for_compiling(void);

/* The same chip under another driver. */
struct target target_with_driver(const struct target *base, enum driver driver);

/* "r600x-turks", "softpipe". */
char *target_name(void *mem, const struct target *target);

/* Sets the environment. Under it Mesa loads this driver or none. */
void target_apply(const struct target *target);

/* Restarts the command under the target of its options, and returns there. */
void target_enter(void);

/* Ends the program unless GL_RENDERER is that of the applied target. */
void target_check_renderer(const char *renderer);

/* CHIP_UNKNOWN for an unknown name. */
enum radeon_family chip_family(const char *name);

bool chip_is_gcn(const char *name);

/* "R600", "Evergreen" and so on; NULL for an unknown name. */
const char *chip_generation(const char *name);

#endif
