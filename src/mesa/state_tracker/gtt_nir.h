/* SPDX-License-Identifier: MIT */

/* The little that is done to NIR before it is translated. The driver optimises
 * afterwards, so this is only what linking needs, and what is lost in TGSI: the
 * freedom to change control flow and to look across stages.
 */

#ifndef GTT_NIR_H
#define GTT_NIR_H

#include "glsl_to_tgsi.h"

#include "nir_builder.h"

/* In the pass_flags of `main`: the shader needs Mesa's general way of linking calls. */
#define GTT_NOT_INLINABLE BITFIELD_BIT(31)

/* What gtt_nir_simplify() saw and did. */
struct gtt_nir_summary {
   bool has_branches;
   bool has_loops;
   bool has_constant_branches;
   bool progress;
};

struct gtt_nir_summary gtt_nir_simplify(nir_function_impl *impl);

/* Stands in for the linker's optimisation loop. Costs nothing on an unchanged shader. */
void gtt_nir_optimize(nir_shader *nir);

bool gtt_nir_unroll(nir_shader *nir);

/* Leaves only what gtt_translate() accepts. */
void gtt_nir_lower(nir_shader *nir);

void gtt_nir_lower_alu(nir_shader *nir);
void gtt_nir_soft_doubles(nir_shader *nir);

#endif
