/* SPDX-License-Identifier: MIT */

/* The registers of each stage on Evergreen and Cayman. */

#include "r600/evergreend.h"

#include "sim_stage_regs.h"

const struct sim_stage_regs sim_evergreen_stage_regs[SIM_CORE_STAGES] = {
   [SIM_CORE_PS] =
      {
         .start = R_028840_SQ_PGM_START_PS,
         .resources = R_028844_SQ_PGM_RESOURCES_PS,
         .resources2 = R_028848_SQ_PGM_RESOURCES_2_PS,
         .constant_cache = R_028940_ALU_CONST_CACHE_PS_0,
         .constant_size = R_028140_ALU_CONST_BUFFER_SIZE_PS_0,
         .scratch_base = R_008C68_SQ_PSTMP_RING_BASE,
         .scratch_size = R_008C6C_SQ_PSTMP_RING_SIZE,
         .scratch_item_size = R_028914_SQ_PSTMP_RING_ITEMSIZE,
      },
   [SIM_CORE_VS] =
      {
         .start = R_02885C_SQ_PGM_START_VS,
         .resources = R_028860_SQ_PGM_RESOURCES_VS,
         .resources2 = R_028864_SQ_PGM_RESOURCES_2_VS,
         .fetch_start = R_0288A4_SQ_PGM_START_FS,
         .constant_cache = R_028980_ALU_CONST_CACHE_VS_0,
         .constant_size = R_028180_ALU_CONST_BUFFER_SIZE_VS_0,
         .scratch_base = R_008C60_SQ_VSTMP_RING_BASE,
         .scratch_size = R_008C64_SQ_VSTMP_RING_SIZE,
         .scratch_item_size = R_028910_SQ_VSTMP_RING_ITEMSIZE,
      },
   [SIM_CORE_GS] =
      {
         .start = R_028874_SQ_PGM_START_GS,
         .resources = R_028878_SQ_PGM_RESOURCES_GS,
         .resources2 = R_02887C_SQ_PGM_RESOURCES_2_GS,
         .constant_cache = R_0289C0_ALU_CONST_CACHE_GS_0,
         .constant_size = R_0281C0_ALU_CONST_BUFFER_SIZE_GS_0,
         .scratch_base = R_008C58_SQ_GSTMP_RING_BASE,
         .scratch_size = R_008C5C_SQ_GSTMP_RING_SIZE,
         .scratch_item_size = R_02890C_SQ_GSTMP_RING_ITEMSIZE,
      },
   [SIM_CORE_ES] =
      {
         .start = R_02888C_SQ_PGM_START_ES,
         .resources = R_028890_SQ_PGM_RESOURCES_ES,
         .resources2 = R_028894_SQ_PGM_RESOURCES_2_ES,
         .fetch_start = R_0288A4_SQ_PGM_START_FS,
         .constant_cache = R_028980_ALU_CONST_CACHE_VS_0,
         .constant_size = R_028180_ALU_CONST_BUFFER_SIZE_VS_0,
         .scratch_base = R_008C50_SQ_ESTMP_RING_BASE,
         .scratch_size = R_008C54_SQ_ESTMP_RING_SIZE,
         .scratch_item_size = R_028908_SQ_ESTMP_RING_ITEMSIZE,
      },
   [SIM_CORE_HS] =
      {
         .start = R_0288B8_SQ_PGM_START_HS,
         .resources = R_0288BC_SQ_PGM_RESOURCES_HS,
         .resources2 = R_0288C0_SQ_PGM_RESOURCES_2_HS,
         .constant_cache = R_028F00_ALU_CONST_CACHE_HS_0,
         .constant_size = R_028F80_ALU_CONST_BUFFER_SIZE_HS_0,
         .scratch_base = R_008E18_SQ_HSTMP_RING_BASE,
         .scratch_size = R_008E1C_SQ_HSTMP_RING_SIZE,
         .scratch_item_size = R_028834_SQ_HSTMP_RING_ITEMSIZE,
      },
   [SIM_CORE_LS] =
      {
         .start = R_0288D0_SQ_PGM_START_LS,
         .resources = R_0288D4_SQ_PGM_RESOURCES_LS,
         .resources2 = R_0288D8_SQ_PGM_RESOURCES_2_LS,
         .fetch_start = R_0288A4_SQ_PGM_START_FS,
         .constant_cache = R_028F40_ALU_CONST_CACHE_LS_0,
         .constant_size = R_028FC0_ALU_CONST_BUFFER_SIZE_LS_0,
         .scratch_base = R_008E10_SQ_LSTMP_RING_BASE,
         .scratch_size = R_008E14_SQ_LSTMP_RING_SIZE,
         .scratch_item_size = R_028830_SQ_LSTMP_RING_ITEMSIZE,
      },
   [SIM_CORE_CS] =
      {
         .start = R_0288D0_SQ_PGM_START_LS,
         .resources = R_0288D4_SQ_PGM_RESOURCES_LS,
         .resources2 = R_0288D8_SQ_PGM_RESOURCES_2_LS,
         .constant_cache = R_028F40_ALU_CONST_CACHE_LS_0,
         .constant_size = R_028FC0_ALU_CONST_BUFFER_SIZE_LS_0,
         .scratch_base = R_008E10_SQ_LSTMP_RING_BASE,
         .scratch_size = R_008E14_SQ_LSTMP_RING_SIZE,
         .scratch_item_size = R_028830_SQ_LSTMP_RING_ITEMSIZE,
      },
};
