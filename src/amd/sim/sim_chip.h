/* SPDX-License-Identifier: MIT */

/* The chips that can be simulated, and what sets each apart. */

#ifndef SIM_CHIP_H
#define SIM_CHIP_H

#include <stdbool.h>
#include <stdint.h>

#include "amd_family.h"

/* Ordered by age, so that they can be compared. */
enum sim_gen {
   SIM_R600,
   SIM_R700,
   SIM_EVERGREEN,
   SIM_CAYMAN,
   SIM_GFX6, /* Southern Islands */
};

enum sim_trait {
   SIM_HAS_FMA = 1 << 0,
   SIM_HAS_DOUBLES = 1 << 1,
   /* AR is loaded by MOVA_GPR_INT in the trans slot. */
   SIM_AR_IN_TRANS = 1 << 2,
   /* Relative accesses need a group between a write and a read. */
   SIM_RELATIVE_HAZARD = 1 << 3,
   /* ALU_PUSH_BEFORE fails at the edges of a stack entry. */
   SIM_PUSH_BEFORE_AT_ENTRY_EDGE = 1 << 4,
   /* ALU_PUSH_BEFORE fails inside nested loops. */
   SIM_PUSH_BEFORE_IN_NESTED_LOOPS = 1 << 5,
   /* A pixel shader's first instruction must not come from the cache. */
   SIM_UNCACHED_FIRST_INST = 1 << 6,
};

struct sim_chip {
   const char *name; /* Mesa's family name, in lower case */
   enum radeon_family family;
   enum sim_gen gen;
   uint16_t pci_id;
   uint8_t wave_size;
   uint8_t stack_entry_size; /* elements that a loop or a WQM push takes */
   uint16_t stack_entries;   /* shared by all stages */
   uint16_t gpr_pool;        /* shared by all stages and the clause temporaries */
   uint8_t shader_engines;
   uint8_t simds;      /* or compute units, in all engines together */
   uint8_t quad_pipes; /* in one SIMD */
   uint8_t backends;
   uint8_t tile_pipes;
   uint8_t tile_banks;
   uint32_t traits; /* enum sim_trait */
};

/* Bytes that go to one memory channel before the next, and bytes in a DRAM row. */
#define SIM_TILE_GROUP_BYTES 256
#define SIM_TILE_ROW_BYTES   2048

extern const struct sim_chip sim_chips[];
extern const unsigned sim_chip_count;

/* Finds a chip by its name in any letter case. Returns NULL if there is none. */
const struct sim_chip *sim_chip_by_name(const char *name);

static inline bool
sim_chip_has(const struct sim_chip *chip, enum sim_trait trait)
{
   return (chip->traits & trait) != 0;
}

#endif
