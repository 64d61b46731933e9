/* SPDX-License-Identifier: MIT */

/* What the screens of both families set up alike. */

#ifndef R600X_COMMON_H
#define R600X_COMMON_H

#include "util/disk_cache.h"

#include "amd_family.h"
#include "glsl_to_tgsi.h"

/* A cache for this build, this LLVM, the debug flags, the chip and whatever
 * else its code depends on, in `variant`. May return NULL.
 */
struct disk_cache *r600x_create_cache(enum radeon_family family, uint64_t variant);

/* The copy propagation that the debug flags ask for. */
enum glsl_to_tgsi_copy_prop r600x_copy_prop_mode(void);

#endif
