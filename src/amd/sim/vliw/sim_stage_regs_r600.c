/* SPDX-License-Identifier: MIT */

/* The registers of each stage on R600 and R700. */

#include "r600/r600d.h"

#include "sim_stage_regs.h"

const struct sim_stage_regs sim_r600_stage_regs[SIM_CORE_STAGES] = {
   [SIM_CORE_PS] =
      {
         .start = R_028840_SQ_PGM_START_PS,
         .resources = R_028850_SQ_PGM_RESOURCES_PS,
         .constant_cache = R_028940_ALU_CONST_CACHE_PS_0,
         .constant_size = R_028140_ALU_CONST_BUFFER_SIZE_PS_0,
         .scratch_base = R_008C68_SQ_PSTMP_RING_BASE,
         .scratch_size = R_008C6C_SQ_PSTMP_RING_SIZE,
         .scratch_item_size = R_0288BC_SQ_PSTMP_RING_ITEMSIZE,
      },
   [SIM_CORE_VS] =
      {
         .start = R_028858_SQ_PGM_START_VS,
         .resources = R_028868_SQ_PGM_RESOURCES_VS,
         .fetch_start = R_028894_SQ_PGM_START_FS,
         .constant_cache = R_028980_ALU_CONST_CACHE_VS_0,
         .constant_size = R_028180_ALU_CONST_BUFFER_SIZE_VS_0,
         .scratch_base = R_008C60_SQ_VSTMP_RING_BASE,
         .scratch_size = R_008C64_SQ_VSTMP_RING_SIZE,
         .scratch_item_size = R_0288B8_SQ_VSTMP_RING_ITEMSIZE,
      },
   [SIM_CORE_GS] =
      {
         .start = R_02886C_SQ_PGM_START_GS,
         .resources = R_02887C_SQ_PGM_RESOURCES_GS,
         .constant_cache = R_0289C0_ALU_CONST_CACHE_GS_0,
         .constant_size = R_0281C0_ALU_CONST_BUFFER_SIZE_GS_0,
         .scratch_base = R_008C58_SQ_GSTMP_RING_BASE,
         .scratch_size = R_008C5C_SQ_GSTMP_RING_SIZE,
         .scratch_item_size = R_0288B4_SQ_GSTMP_RING_ITEMSIZE,
      },
   [SIM_CORE_ES] =
      {
         .start = R_028880_SQ_PGM_START_ES,
         .resources = R_028890_SQ_PGM_RESOURCES_ES,
         .fetch_start = R_028894_SQ_PGM_START_FS,
         .constant_cache = R_028980_ALU_CONST_CACHE_VS_0,
         .constant_size = R_028180_ALU_CONST_BUFFER_SIZE_VS_0,
         .scratch_base = R_008C50_SQ_ESTMP_RING_BASE,
         .scratch_size = R_008C54_SQ_ESTMP_RING_SIZE,
         .scratch_item_size = R_0288B0_SQ_ESTMP_RING_ITEMSIZE,
      },
};
