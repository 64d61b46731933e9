/* SPDX-License-Identifier: MIT */

/* Describes the card. It has no video engines, and no virtual memory before Southern Islands, so
 * queries about those fail as they do on a kernel without them.
 */

#include <errno.h>

#include <radeon_drm.h>

#include "command/sim_command.h"
#include "si/sim_si_surface.h"
#include "sim_kernel.h"

#define ENGINE_CLOCK_KHZ 800000
#define MAX_ARRAY_UNITS  8

uint32_t
sim_tiling_config(const struct sim_chip *chip)
{
   unsigned pipes = util_logbase2(chip->tile_pipes);
   unsigned banks = util_logbase2(chip->tile_banks / 4);
   unsigned group = util_logbase2(SIM_TILE_GROUP_BYTES / 256);
   unsigned row = util_logbase2(SIM_TILE_ROW_BYTES / 1024);

   if (chip->gen >= SIM_EVERGREEN)
      return pipes | banks << 4 | group << 8 | row << 12;
   return pipes << 1 | banks << 4 | group << 6;
}

/* Which render back end serves each tile pipe. */
static uint32_t
backend_map(const struct sim_chip *chip)
{
   unsigned bits = chip->gen >= SIM_EVERGREEN ? 4 : 2;
   uint32_t map = 0;
   for (unsigned pipe = 0; pipe < chip->tile_pipes; pipe++)
      map |= (pipe % chip->backends) << (pipe * bits);
   return map;
}

static unsigned
shader_arrays(const struct sim_chip *chip)
{
   return chip->gen == SIM_GFX6 ? DIV_ROUND_UP(chip->simds / chip->shader_engines, MAX_ARRAY_UNITS)
                                : 1;
}

static int
query_dword(const struct sim_chip *chip, uint32_t request, uint32_t *value)
{
   const struct {
      uint32_t request, value;
   } answers[] = {
      {RADEON_INFO_DEVICE_ID, chip->pci_id},
      {RADEON_INFO_ACCEL_WORKING2, 1},
      {RADEON_INFO_RING_WORKING,
       request == RADEON_INFO_RING_WORKING && *value <= RADEON_CS_RING_DMA},
      {RADEON_INFO_GPU_RESET_COUNTER, 0},
      {RADEON_INFO_TILING_CONFIG, sim_tiling_config(chip)},
      {RADEON_INFO_NUM_BACKENDS, chip->backends},
      {RADEON_INFO_BACKEND_MAP, backend_map(chip)},
      {RADEON_INFO_NUM_TILE_PIPES, chip->tile_pipes},
      {RADEON_INFO_MAX_PIPES, chip->quad_pipes},
      {RADEON_INFO_MAX_SE, chip->shader_engines},
      {RADEON_INFO_MAX_SH_PER_SE, shader_arrays(chip)},
      {RADEON_INFO_ACTIVE_CU_COUNT, chip->simds},
      {RADEON_INFO_CLOCK_CRYSTAL_FREQ, SIM_CLOCK_KHZ},
      {RADEON_INFO_MAX_SCLK, ENGINE_CLOCK_KHZ},
      {RADEON_INFO_CURRENT_GPU_SCLK, ENGINE_CLOCK_KHZ / 1000},
   };

   for (unsigned i = 0; i < ARRAY_SIZE(answers); i++) {
      if (answers[i].request == request) {
         *value = answers[i].value;
         return 0;
      }
   }
   return EINVAL;
}

static int
query_si(struct sim_kernel *kernel, uint32_t request, uint32_t *value)
{
   const struct sim_chip *chip = kernel->dev->chip;

   if (request == RADEON_INFO_SI_TILE_MODE_ARRAY) {
      for (unsigned i = 0; i < SIM_SI_TILE_MODES; i++)
         value[i] = sim_si_tile_mode(chip, i);
   } else if (request == RADEON_INFO_SI_BACKEND_ENABLED_MASK) {
      *value = BITFIELD_MASK(chip->backends);
   } else if (request == RADEON_INFO_VA_START) {
      *value = sim_vm_start(kernel);
   } else {
      *value = request == RADEON_INFO_IB_VM_MAX_SIZE ? SIM_VM_MAX_DWORDS : 1;
   }
   return 0;
}

int
sim_info(struct sim_kernel *kernel, void *arg)
{
   const struct drm_radeon_info *info = arg;
   void *value = (void *)(uintptr_t)info->value;

   switch (info->request) {
   case RADEON_INFO_TIMESTAMP:
      *(uint64_t *)value = sim_timestamp();
      return 0;
   case RADEON_INFO_VRAM_USAGE:
      *(uint64_t *)value = MIN2(kernel->allocated, SIM_VRAM_SIZE);
      return 0;
   case RADEON_INFO_GTT_USAGE:
      *(uint64_t *)value = kernel->allocated - MIN2(kernel->allocated, SIM_VRAM_SIZE);
      return 0;
   case RADEON_INFO_NUM_BYTES_MOVED:
      *(uint64_t *)value = 0;
      return 0;
   case RADEON_INFO_VA_START:
   case RADEON_INFO_VA_UNMAP_WORKING:
   case RADEON_INFO_IB_VM_MAX_SIZE:
   case RADEON_INFO_SI_TILE_MODE_ARRAY:
   case RADEON_INFO_SI_BACKEND_ENABLED_MASK:
      return sim_is_gcn(kernel->dev) ? query_si(kernel, info->request, value) : EINVAL;
   default:
      return query_dword(kernel->dev->chip, info->request, value);
   }
}

int
sim_memory_info(struct sim_kernel *kernel, void *arg)
{
   struct drm_radeon_gem_info *info = arg;
   info->vram_size = SIM_VRAM_SIZE;
   info->vram_visible = SIM_VRAM_SIZE;
   info->gart_size = SIM_GART_SIZE;
   return 0;
}
