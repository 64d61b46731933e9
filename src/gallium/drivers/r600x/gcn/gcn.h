/* SPDX-License-Identifier: MIT */

/* Southern Islands, as the rest of the driver sees it. */

#ifndef GCN_H
#define GCN_H

#include "llvm/r600x_tgsi.h"
#include "r600x_offline.h"

struct pipe_screen_config;
struct radeon_winsys;

/* Must come before the process's first util_queue, whose threads then end
 * before LLVM's destructors run. It sets none of LLVM's options.
 */
void gcn_init_llvm(void);

struct pipe_screen *gcn_screen_create(struct radeon_winsys *ws,
                                      const struct pipe_screen_config *config);

/* As r600x_compile_text(), for tokens and any form but TGSI. */
char *gcn_compile_alone(enum radeon_family family, const struct tgsi_token *tokens,
                        enum r600x_emit emit, FILE *out);

#endif
