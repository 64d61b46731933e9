/* SPDX-License-Identifier: MIT */

/* The preshader: what a shader computes from uniforms alone, done once on the CPU.
 *
 * It turns the application's default uniform block into the constant buffer that
 * the machine code reads. That holds each value where the groups that read it
 * want it, so a group can read any four.
 */

#ifndef VLIW_PRESHADER_H
#define VLIW_PRESHADER_H

#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>

#define VLIW_MAX_STEPS     8192
#define VLIW_MAX_CONSTANTS 4096

/* A place is a dword of the uniform block, or -1 - n for the result of step n. */
typedef int16_t vliw_place;

struct vliw_step_code {
   uint8_t op; /* ALU_OP0_NOP yields `bits` */
   bool clamp;
   uint8_t neg, abs; /* a bit for each source */
   union {
      vliw_place src[3];
      uint32_t bits;
   };
};

/* It holds no pointer. The places of its outputs follow the steps. */
struct vliw_preshader {
   /* Vectors of the block that come first unchanged, because the code indexes them. */
   uint16_t kept;
   uint16_t num_steps;
   uint32_t num_outputs;
   struct vliw_step_code steps[];
};

static inline vliw_place *
vliw_preshader_outputs(const struct vliw_preshader *preshader)
{
   return (vliw_place *)&preshader->steps[preshader->num_steps];
}

/* In bytes. */
static inline unsigned
vliw_preshader_buffer_size(const struct vliw_preshader *preshader)
{
   return 16 * preshader->kept + 4 * preshader->num_outputs;
}

/* Computes an ALU operation as every chip does, given that angles are in radians
 * and conversions truncate. Returns false for one that it does not know.
 */
bool vliw_evaluate(unsigned op, const uint32_t src[3], bool clamp, uint32_t *result);

/* `block` has VLIW_MAX_CONSTANTS vectors, and VLIW_MAX_STEPS dwords of scratch below it. */
void vliw_preshader_run(const struct vliw_preshader *preshader, uint32_t *block, uint32_t *buffer);

void vliw_preshader_print(const struct vliw_preshader *preshader, FILE *out);

#endif
