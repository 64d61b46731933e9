/* SPDX-License-Identifier: MIT */

/* Offers the kernel's checkers to the simulator, as the library that R600X_SIM_CHECKER names. */

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#include "kernel/sim_checker.h"
#include "kernel_env.h"

#define RELOC_DWORDS (sizeof(struct drm_radeon_cs_reloc) / sizeof(uint32_t))

static struct sim_check *current;

void
kernel_log(const char *format, ...)
{
   if (current->message[0])
      return;

   va_list args;
   va_start(args, format);
   vsnprintf(current->message, sizeof(current->message), format, args);
   va_end(args);
   current->message[strcspn(current->message, "\n")] = '\0';
}

static int
parse(struct radeon_cs_parser *parser, const struct sim_check *check)
{
   if (check->chip->gen == SIM_GFX6)
      return si_ib_parse(parser->rdev, &parser->ib);
   if (check->chip->gen >= SIM_EVERGREEN)
      return check->dma ? evergreen_dma_cs_parse(parser) : evergreen_cs_parse(parser);
   return check->dma ? r600_dma_cs_parse(parser) : r600_cs_parse(parser);
}

__attribute__((visibility("default"))) bool
r600x_sim_check(struct sim_check *check)
{
   const struct sim_chip *chip = check->chip;
   struct radeon_bo *objects = calloc(check->num_buffers + 1, sizeof(*objects));
   struct radeon_bo_list *relocs = calloc(check->num_buffers + 1, sizeof(*relocs));

   for (unsigned i = 0; i < check->num_buffers; i++) {
      objects[i].size = check->sizes[i];
      relocs[i] = (struct radeon_bo_list){&objects[i], check->addresses[i]};
   }

   struct radeon_device device = {
      .family = chip->family,
      .config.r600 = {check->tiling_config, chip->tile_pipes, chip->tile_banks,
                      SIM_TILE_GROUP_BYTES},
   };
   struct radeon_cs_parser parser = {
      .rdev = &device,
      .family = chip->family,
      .chunk_ib = &(struct radeon_cs_chunk){check->num_dwords, check->dwords},
      .chunk_relocs = &(struct radeon_cs_chunk){check->num_buffers * RELOC_DWORDS},
      .ib = {check->patched, check->num_dwords},
      .relocs = relocs,
      .nrelocs = check->num_buffers,
      .cs_flags = RADEON_CS_KEEP_TILING_FLAGS,
   };

   current = check;
   int error = parse(&parser, check);
   free(relocs);
   free(objects);
   return error == 0;
}
