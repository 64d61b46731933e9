/* SPDX-License-Identifier: MIT */

#include "r600x_debug.h"

#include "util/u_debug.h"

#include "pass_skip.h"

static const struct debug_named_value flags[] = {
   {"tgsi", R600X_DEBUG_TGSI, "Print each shader's TGSI"},
   {"llvm", R600X_DEBUG_LLVM, "Print the LLVM IR after LLVM's passes"},
   {"ir", R600X_DEBUG_IR, "Print the VLIW IR after each pass"},
   {"asm", R600X_DEBUG_ASM, "Print the disassembled binary"},
   {"validate", R600X_DEBUG_VALIDATE, "Validate the IR after each pass"},
   {"spill", R600X_DEBUG_SPILL, "Spill every value that can be spilled"},
   {"nocoalesce", R600X_DEBUG_NO_COALESCE, "Keep the copies that phis turn into"},
   {"nojoin", R600X_DEBUG_NO_JOIN, "Copy the operands of every fetch and export"},
   {"nobool", R600X_DEBUG_NO_BOOL, "Turn every boolean into an integer mask"},
   {"noopt", R600X_DEBUG_NO_OPT, "Skip the VLIW arithmetic optimisations"},
   {"nopreshader", R600X_DEBUG_NO_PRESHADER, "Compute expressions of uniforms on the GPU"},
   {"nopack", R600X_DEBUG_NO_PACK, "Issue one operation in each ALU group"},
   {"sync", R600X_DEBUG_SYNC, "Compile on the calling thread"},
   {"variants", R600X_DEBUG_VARIANTS, "Say when a draw needs a variant that linking did not guess"},
   {"cpnotess", R600X_DEBUG_CP_NO_TESS, "No copy propagation in the tessellation stages"},
   {"cpnooutputs", R600X_DEBUG_CP_NO_OUTPUTS, "Copy propagation forwards output reads in no stage"},
   {"cpunsafe", R600X_DEBUG_CP_UNSAFE,
    "Forward output reads in the control stage too, which is wrong"},
   DEBUG_NAMED_VALUE_END,
};

DEBUG_GET_ONCE_FLAGS_OPTION(r600x_debug, "R600X_DEBUG", flags, 0)

uint32_t
r600x_debug_flags(void)
{
   return debug_get_option_r600x_debug() | (pass_skip_request() ? R600X_DEBUG_SKIP : 0);
}
