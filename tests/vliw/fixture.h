/* SPDX-License-Identifier: MIT */

/* Builds small shaders in the VLIW IR. There is one at a time, `shader`. */

#ifndef FIXTURE_H
#define FIXTURE_H

#include "util/u_math.h"

#include "check.h"
#include "vliw/vliw_passes.h"

extern struct vliw_shader *shader;
extern struct vliw_options options;
extern struct vliw_cursor at;

/* `flow` has a letter for what follows each block but the last: (i)f, (e)lse,
 * endi(f), (l)oop, e(n)dloop, in upper case after a break.
 */
void begin(enum radeon_family family, const char *flow);
void enter(unsigned block);

struct vliw_src input(unsigned gpr, unsigned chan);
struct vliw_src constant(unsigned index, unsigned chan);
struct vliw_src number(float value);
struct vliw_src boolean(struct vliw_src src);
struct vliw_instr *phi(void);
struct vliw_instr *sample(struct vliw_src s, struct vliw_src t);
void branch(struct vliw_src condition);
void export(enum vliw_export_type type, const struct vliw_src src[4]);

#define OP(op, ...)       vliw_alu(at, ALU_##op, __VA_ARGS__)
#define EXPORT(type, ...) export(VLIW_EXPORT_##type, (struct vliw_src[4]){__VA_ARGS__})

/* The ALU instructions, one to a line, without their destinations. Validates too. */
const char *arithmetic(void);

/* Runs all passes, and returns the disassembly. It and the code last until the next call. */
const char *finish(struct vliw_binary *binary);

unsigned occurrences(const char *text, const char *part);

#endif
