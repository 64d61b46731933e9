/* SPDX-License-Identifier: MIT */

/* Allocated instructions to machine words. The words must be zero beforehand. */

#ifndef VLIW_ENCODE_H
#define VLIW_ENCODE_H

#include "vliw_ir.h"

/* Two dwords for each unit of an ALU clause's length, four for a fetch clause's. */
void vliw_encode_clause(const struct vliw_shader *shader, const struct vliw_clause *clause,
                        uint32_t *words);

/* An export or an access to memory that is a CF instruction, less the fields
 * that all CF instructions share.
 */
void vliw_encode_write(const struct vliw_shader *shader, const struct vliw_instr *instr,
                       uint32_t words[2]);

#endif
