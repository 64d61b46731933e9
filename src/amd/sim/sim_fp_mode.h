/* SPDX-License-Identifier: MIT */

/* Shaders round to nearest, never trap and may flush denormals, whatever the host program chose.
 * Only x86 hosts flush.
 */

#ifndef SIM_FP_MODE_H
#define SIM_FP_MODE_H

#include "util/detect_arch.h"
#include "util/u_math.h"

/* Returns the state to give util_fpstate_set() afterwards. */
static inline unsigned
sim_set_fp_mode(bool keep_denormals)
{
   unsigned saved = util_fpstate_get();
#if DETECT_ARCH_SSE
   const unsigned all_exceptions_masked = 0x1f80, flush_inputs_and_results = 0x8040;
   const unsigned raised_flags = saved & 0x3f; /* clearing them is slow on some processors */
   util_fpstate_set(all_exceptions_masked | raised_flags |
                    (keep_denormals ? 0 : flush_inputs_and_results));
#endif
   return saved;
}

#endif
