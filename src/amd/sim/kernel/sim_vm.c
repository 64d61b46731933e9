/* SPDX-License-Identifier: MIT */

/* Virtual addresses. Each open file has its own, and the program chooses them. */

#include <errno.h>

#include <radeon_drm.h>

#include "util/hash_table.h"
#include "util/ralloc.h"

#include "si/sim_si_space.h"
#include "sim_kernel.h"

struct sim_si_space *
sim_vm_space(struct sim_kernel *kernel)
{
   if (!kernel->spaces)
      kernel->spaces = _mesa_pointer_hash_table_create(kernel->dev);

   struct hash_entry *entry = _mesa_hash_table_search(kernel->spaces, kernel->file);
   if (!entry)
      entry =
         _mesa_hash_table_insert(kernel->spaces, kernel->file, sim_si_space_create(kernel->dev));
   return entry->data;
}

/* drm-shim does not report that a file is closed, and may give the next one its identity. A winsys
 * asks for the first address when it starts on a file, so that is when old mappings go.
 */
uint32_t
sim_vm_start(struct sim_kernel *kernel)
{
   ralloc_free(sim_vm_space(kernel));
   _mesa_hash_table_remove_key(kernel->spaces, kernel->file);
   return SIM_SI_FIRST_ADDRESS;
}

int
sim_gem_va(struct sim_kernel *kernel, void *arg)
{
   struct drm_radeon_gem_va *va = arg;
   const struct sim_buffer *buffer = sim_gem_buffer(kernel, va->handle);
   const uint32_t operation = va->operation;

   va->operation = RADEON_VA_RESULT_ERROR;
   if (!sim_is_gcn(kernel->dev))
      return ENOTTY;
   if (!buffer)
      return ENOENT;

   struct sim_si_space *space = sim_vm_space(kernel);
   const uint64_t existing = sim_si_space_address(space, buffer);

   if (operation == RADEON_VA_MAP && existing) {
      va->operation = RADEON_VA_RESULT_VA_EXIST;
      va->offset = existing;
      return 0;
   }
   if (operation == RADEON_VA_UNMAP)
      sim_si_space_unmap(space, buffer);
   else if (operation != RADEON_VA_MAP || !sim_si_space_map(space, buffer, va->offset))
      return EINVAL;

   va->operation = RADEON_VA_RESULT_OK;
   return 0;
}
