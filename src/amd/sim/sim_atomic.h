/* SPDX-License-Identifier: MIT */

/* The arithmetic of atomic operations, for every generation's data shares, buffers and images. */

#ifndef SIM_ATOMIC_H
#define SIM_ATOMIC_H

#include "util/u_math.h"

enum sim_atomic {
   SIM_ATOMIC_UNKNOWN,
   SIM_ATOMIC_SWAP,
   SIM_ATOMIC_COMPARE_SWAP,
   SIM_ATOMIC_ADD,
   SIM_ATOMIC_SUB,
   SIM_ATOMIC_RSUB,
   SIM_ATOMIC_SMIN,
   SIM_ATOMIC_UMIN,
   SIM_ATOMIC_SMAX,
   SIM_ATOMIC_UMAX,
   SIM_ATOMIC_AND,
   SIM_ATOMIC_OR,
   SIM_ATOMIC_XOR,
   SIM_ATOMIC_INC,
   SIM_ATOMIC_DEC,
};

/* What replaces `old`. Operands are zero-extended from `bits`, and the result is cut to that. */
static inline uint64_t
sim_atomic_result(enum sim_atomic op, unsigned bits, uint64_t old, uint64_t data, uint64_t expected)
{
   switch (op) {
   case SIM_ATOMIC_COMPARE_SWAP:
      return old == expected ? data : old;
   case SIM_ATOMIC_ADD:
      return old + data;
   case SIM_ATOMIC_SUB:
      return old - data;
   case SIM_ATOMIC_RSUB:
      return data - old;
   case SIM_ATOMIC_SMIN:
      return MIN2(util_sign_extend(old, bits), util_sign_extend(data, bits));
   case SIM_ATOMIC_UMIN:
      return MIN2(old, data);
   case SIM_ATOMIC_SMAX:
      return MAX2(util_sign_extend(old, bits), util_sign_extend(data, bits));
   case SIM_ATOMIC_UMAX:
      return MAX2(old, data);
   case SIM_ATOMIC_AND:
      return old & data;
   case SIM_ATOMIC_OR:
      return old | data;
   case SIM_ATOMIC_XOR:
      return old ^ data;
   case SIM_ATOMIC_INC:
      return old >= data ? 0 : old + 1;
   case SIM_ATOMIC_DEC:
      return old == 0 || old > data ? data : old - 1;
   default:
      return data;
   }
}

#endif
