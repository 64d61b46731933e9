/* SPDX-License-Identifier: MIT */

/* What sets one VLIW chip apart from another, named by behaviour. */

#ifndef VLIW_CHIP_H
#define VLIW_CHIP_H

#include <stdbool.h>
#include <stdint.h>

#include "amd_family.h"

struct vliw_chip {
   enum radeon_family family;
   enum amd_gfx_level level;

   uint8_t wave_size;
   /* Instructions in one fetch clause. */
   uint8_t max_fetches;
   /* Constant windows that one ALU clause can lock. */
   uint8_t kcache_sets;

   bool has_trans_slot;
   bool has_fma;
   bool has_doubles;

   /* Conversions to integers round to nearest, where other chips truncate. */
   bool conversions_round;
   /* AR is loaded by MOVA_GPR_INT in the trans slot. */
   bool ar_through_gpr;
   /* A relative read needs a spacer group after any write to its array. */
   bool relative_read_hazard;
   /* ALU_PUSH_BEFORE corrupts the stack at the edge of a stack entry. */
   bool push_before_entry_bug;
};

struct vliw_chip vliw_chip_describe(enum radeon_family family);

#endif
