/* SPDX-License-Identifier: MIT */

/* The flags of R600X_DEBUG. */

#ifndef R600X_DEBUG_H
#define R600X_DEBUG_H

#include <stdint.h>

enum r600x_debug_flag {
   R600X_DEBUG_TGSI = 1 << 0,
   R600X_DEBUG_LLVM = 1 << 1,
   R600X_DEBUG_IR = 1 << 2,
   R600X_DEBUG_ASM = 1 << 3,
   R600X_DEBUG_VALIDATE = 1 << 4,
   R600X_DEBUG_SPILL = 1 << 5,
   R600X_DEBUG_NO_COALESCE = 1 << 6,
   R600X_DEBUG_NO_JOIN = 1 << 7,
   R600X_DEBUG_NO_BOOL = 1 << 8,
   R600X_DEBUG_NO_OPT = 1 << 9,
   R600X_DEBUG_NO_PACK = 1 << 10,
   R600X_DEBUG_SYNC = 1 << 11,
   R600X_DEBUG_VARIANTS = 1 << 12,
   R600X_DEBUG_CP_NO_TESS = 1 << 13,
   R600X_DEBUG_CP_NO_OUTPUTS = 1 << 14,
   R600X_DEBUG_CP_UNSAFE = 1 << 15,
   R600X_DEBUG_NO_PRESHADER = 1 << 16,
   /* Not a flag of R600X_DEBUG: R600X_SKIP is set. */
   R600X_DEBUG_SKIP = 1 << 30,
};

uint32_t r600x_debug_flags(void);

#endif
