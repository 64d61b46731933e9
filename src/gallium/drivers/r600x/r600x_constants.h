/* SPDX-License-Identifier: MIT */

#ifndef R600X_CONSTANTS_H
#define R600X_CONSTANTS_H

#include "r600x_shader.h"

void r600x_init_constant_functions(struct r600_context *rctx);

/* Makes constant buffer 0 of a drawing stage what the variant reads. Returns
 * false if there is no memory for it.
 */
bool r600x_update_constants(struct r600_context *rctx, enum pipe_shader_type stage,
                            const struct r600x_variant *variant);

#endif
