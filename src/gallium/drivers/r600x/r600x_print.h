/* SPDX-License-Identifier: MIT */

/* A compiled shader as text. */

#ifndef R600X_PRINT_H
#define R600X_PRINT_H

#include "vliw/abi/abi_shader.h"

#define R600X_STATS_LENGTH 256

/* The line of r600's statistics, with our own fields after its last. */
void r600x_format_stats(enum pipe_shader_type stage, const struct abi_shader *shader,
                        char line[R600X_STATS_LENGTH]);

/* Returns false if the code is malformed. */
bool r600x_print_code(const struct vliw_chip *chip, enum pipe_shader_type stage,
                      const struct abi_shader *shader, FILE *out);

#endif
