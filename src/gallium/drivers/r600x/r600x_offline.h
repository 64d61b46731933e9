/* SPDX-License-Identifier: MIT */

/* Compiles TGSI text for a chip, without a screen or a device. */

#ifndef R600X_OFFLINE_H
#define R600X_OFFLINE_H

#include <stdbool.h>
#include <stdio.h>

#include "util/macros.h"

#include "amd_family.h"

enum r600x_emit {
   R600X_EMIT_TGSI,
   R600X_EMIT_LLVM,
   R600X_EMIT_ASM,
   R600X_EMIT_STATS, /* the line that the debug callback would get */
};

/* Compiles the variant that linking the shader alone would, and prints it to
 * `out`. Returns NULL, or else what went wrong, for the caller to free.
 */
PUBLIC char *r600x_compile_text(enum radeon_family family, const char *text, enum r600x_emit emit,
                                FILE *out);

#endif
