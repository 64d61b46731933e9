/* SPDX-License-Identifier: MIT */

/*
 * A small assembler, so that a test can state a shader in a line. It checks nothing.
 *
 * Statements end with ';'. A control-flow instruction is followed by the instructions of its
 * clause, and one that starts with '+' joins the ALU group before it. `name=value`, or `name` for
 * the value 1, sets a field of the encoding.
 *
 *    ALU lock0=1; MUL R1.x -|R0.y| K3.z clamp; +MOV _.y 0x3f000000; ADD R2[AR].x PV.y 1.0
 *    TEX; SAMPLE R2.xy_1 R1.xyzw; EXPORT_DONE R2.xyzw type=1 base=60 end
 */

#ifndef ASSEMBLER_H
#define ASSEMBLER_H

#include "sim_chip.h"

#define MAX_ASSEMBLED_DWORDS 1024

/* `source` is overwritten. */
void assemble(const struct sim_chip *chip, char *source, uint32_t binary[MAX_ASSEMBLED_DWORDS]);

#endif
