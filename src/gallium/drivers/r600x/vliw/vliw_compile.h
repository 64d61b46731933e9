/* SPDX-License-Identifier: MIT */

/* The VLIW back end: LLVM IR in the language of vliw_build.h to machine code. */

#ifndef VLIW_COMPILE_H
#define VLIW_COMPILE_H

#include <stdio.h>

#include "llvm/r600x_llvm_flow.h"
#include "vliw_build.h"
#include "vliw_preshader.h"

struct vliw_options {
   /* Registers that the stage may use, clause temporaries aside. */
   unsigned max_gprs;
   /* Registers that are written before the shader starts, read or not. */
   unsigned preloaded_gprs;
   /* Begin with CALL_FS. */
   bool call_fetch_shader;
   /* The program runs on the hardware's vertex stage. */
   bool hardware_vs;
   /* Constant buffer 0 will be what the binary's preshader makes of it, if it has one. */
   bool preshader;
   /* The vectors of that buffer that fetches may read. */
   unsigned indexed_constants;
   /* enum r600x_debug_flag */
   uint32_t debug;
   /* For R600X_SKIP. */
   uint32_t shader_id;
};

struct vliw_binary {
   uint32_t *code; /* from malloc; the preshader follows it */
   unsigned dwords;
   unsigned preshader_size; /* in bytes; zero for none */
   unsigned gprs;
   unsigned stack;
   unsigned scratch; /* vectors for each thread */

   unsigned alu_groups;
   unsigned alu_slots;
   unsigned fetches;
   unsigned loops;
   unsigned cf;
   unsigned spills; /* values kept in scratch */
   unsigned fills;  /* loads of them */
   unsigned preshader_steps;
   /* The fewest ALU groups that critical path, slots and constant ports allow. */
   unsigned min_alu_groups;

   /* When compiling fails, the limit that was exceeded. */
   char error[128];
};

/* The bytes of its code and its preshader. */
static inline size_t
vliw_binary_size(const struct vliw_binary *binary)
{
   return binary->dwords * sizeof(uint32_t) + binary->preshader_size;
}

static inline const struct vliw_preshader *
vliw_binary_preshader(const struct vliw_binary *binary)
{
   return binary->preshader_size ? (const void *)(binary->code + binary->dwords) : NULL;
}

bool vliw_compile(struct vliw_builder *builder, const struct r600x_flow_block *blocks,
                  unsigned num_blocks, const struct vliw_options *options,
                  struct vliw_binary *binary);

/* Prints any binary for the chip. Returns false if it is malformed. */
bool vliw_disassemble(const struct vliw_chip *chip, const uint32_t *code, unsigned dwords,
                      FILE *out);

#endif
