/* SPDX-License-Identifier: MIT */

/* Values that the preshader supplies. They cost no ALU slot, and have no address
 * until a group reads them.
 */

#ifndef VLIW_UNIFORMS_H
#define VLIW_UNIFORMS_H

#include "vliw_ir.h"

/* It is known before the shader runs. */
static inline bool
vliw_is_uniform(struct vliw_src src)
{
   return src.kind == VLIW_SRC_IMMEDIATE || src.kind == VLIW_SRC_UNIFORM;
}

/* The source for a vliw_constant_address(). */
struct vliw_src vliw_constant(struct vliw_shader *shader, uint32_t address);

/* The result of an operation, or no source unless all its sources are uniform
 * and the CPU can do it. Equal operations give the same source.
 */
struct vliw_src vliw_fold_op(struct vliw_shader *shader, unsigned op, const struct vliw_src *given,
                             bool clamp);
#define vliw_fold(shader, op, ...)                                                                 \
   vliw_fold_op(shader, op, (const struct vliw_src[3]){__VA_ARGS__}, false)

/* It can be infinite although the application's uniforms are not. */
bool vliw_uniform_may_diverge(const struct vliw_shader *shader, struct vliw_src src);

/* Where the next group's uniforms go. They all fit in its line. */
uint32_t vliw_next_uniform_address(const struct vliw_shader *shader);

/* Turns the uniform sources of a group into constants within the locked lines
 * and `ports` constant ports.
 */
void vliw_place_uniforms(struct vliw_shader *shader, struct vliw_group *group,
                         const struct vliw_kcache *kcache, unsigned ports);

/* Sets shader->preshader, unless it would have too many steps or outputs. */
void vliw_build_preshader(struct vliw_shader *shader);

#endif
