/* SPDX-License-Identifier: MIT */

/* The passes of the VLIW back end. vliw_compile.c has their order. */

#ifndef VLIW_PASSES_H
#define VLIW_PASSES_H

#include "vliw_ir.h"

/* In SSA form. */
void vliw_select(struct vliw_shader *shader, const struct vliw_builder *builder,
                 const struct r600x_flow_block *flow);
void vliw_dce(struct vliw_shader *shader);
void vliw_mark_exact(struct vliw_shader *shader);
void vliw_opt_algebra(struct vliw_shader *shader);
void vliw_simplify_integer(const struct vliw_chip *chip, struct vliw_instr *instr);
void vliw_opt_cases(struct vliw_shader *shader);
void vliw_opt_share(struct vliw_shader *shader);
void vliw_opt_affine(struct vliw_shader *shader);
void vliw_opt_trees(struct vliw_shader *shader);
void vliw_opt_booleans(struct vliw_shader *shader);
void vliw_opt_sums(struct vliw_shader *shader);
void vliw_opt_modifiers(struct vliw_shader *shader);
void vliw_lower_arrays(struct vliw_shader *shader, unsigned max_gprs);
void vliw_legalize(struct vliw_shader *shader);
void vliw_lower_phis(struct vliw_shader *shader);

/* Out of SSA form. */
void vliw_coalesce(struct vliw_shader *shader);
void vliw_spill(struct vliw_shader *shader, unsigned max_lanes);
void vliw_join(struct vliw_shader *shader);

enum vliw_schedule_mode {
   VLIW_SCHEDULE_FAST_CODE,
   /* Stay close to program order, whose pressure the spiller has bounded. */
   VLIW_SCHEDULE_IN_ORDER,
};

void vliw_schedule(struct vliw_shader *shader, enum vliw_schedule_mode mode);
bool vliw_allocate(struct vliw_shader *shader);
void vliw_emit(struct vliw_shader *shader, struct vliw_binary *binary);

/* Runs the passes that make SSA form better. */
void vliw_optimize(struct vliw_shader *shader);

enum vliw_outcome {
   VLIW_SETTLED, /* there is code, or an error */
   VLIW_OUT_OF_REGISTERS,
   VLIW_PRESHADER_TOO_LARGE,
};

/* Runs all passes after selection. A later attempt needs fewer registers. */
enum vliw_outcome vliw_generate(struct vliw_shader *shader, unsigned attempt,
                                struct vliw_binary *binary);

void vliw_print(const struct vliw_shader *shader, FILE *out);
void vliw_print_instr(const struct vliw_instr *instr, FILE *out);

/* These return NULL, or what is wrong. */
const char *vliw_validate(struct vliw_shader *shader);
const char *vliw_validate_allocation(struct vliw_shader *shader);

#endif
