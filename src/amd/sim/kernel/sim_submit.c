/* SPDX-License-Identifier: MIT */

/* The CS ioctl. The kernel would refuse a bad submission and let the program go on with a wrong
 * picture; here that ends the run.
 */

#include <dlfcn.h>
#include <stdlib.h>
#include <string.h>

#include <radeon_drm.h>

#include "command/sim_command.h"
#include "si/sim_si_space.h"
#include "sim_kernel.h"
#include "surface/sim_surface.h"

struct submission {
   const uint32_t *dwords;
   unsigned num_dwords;
   const struct drm_radeon_cs_reloc *relocs;
   unsigned num_relocs;
   uint32_t flags, ring;
};

static struct submission
read_chunks(struct sim_device *dev, const struct drm_radeon_cs *cs)
{
   const uint64_t *pointers = (const uint64_t *)(uintptr_t)cs->chunks;
   struct submission sub = {0};

   for (unsigned i = 0; i < cs->num_chunks; i++) {
      const struct drm_radeon_cs_chunk *chunk = (const void *)(uintptr_t)pointers[i];
      const uint32_t *data = (const uint32_t *)(uintptr_t)chunk->chunk_data;

      if (chunk->chunk_id == RADEON_CHUNK_ID_IB) {
         sub.dwords = data;
         sub.num_dwords = chunk->length_dw;
      } else if (chunk->chunk_id == RADEON_CHUNK_ID_RELOCS) {
         sub.relocs = (const struct drm_radeon_cs_reloc *)data;
         sub.num_relocs = chunk->length_dw * sizeof(uint32_t) / sizeof(*sub.relocs);
      } else if (chunk->chunk_id == RADEON_CHUNK_ID_FLAGS && chunk->length_dw > 0) {
         sub.flags = data[0];
         sub.ring = chunk->length_dw > 1 ? data[1] : RADEON_CS_RING_GFX;
      } else {
         sim_fatal(dev, "unknown", "submission chunk %u", chunk->chunk_id);
      }
   }
   return sub;
}

static void
find_buffers(struct sim_kernel *kernel, const struct submission *sub)
{
   util_dynarray_clear(&kernel->buffers);
   util_dynarray_clear(&kernel->addresses);
   util_dynarray_clear(&kernel->sizes);

   for (unsigned i = 0; i < sub->num_relocs; i++) {
      struct sim_buffer *buffer = sim_gem_buffer(kernel, sub->relocs[i].handle);
      if (!buffer)
         sim_fatal(kernel->dev, "relocation", "handle %u is not open", sub->relocs[i].handle);
      util_dynarray_append(&kernel->buffers, struct sim_buffer *, buffer);
      util_dynarray_append(&kernel->addresses, uint64_t, buffer->address);
      util_dynarray_append(&kernel->sizes, uint64_t, buffer->size);
   }
}

static uint32_t *
copy_dwords(struct util_dynarray *copy, const struct submission *sub)
{
   util_dynarray_clear(copy);
   return memcpy(util_dynarray_grow(copy, uint32_t, sub->num_dwords), sub->dwords,
                 sub->num_dwords * sizeof(uint32_t));
}

void
sim_load_checker(struct sim_kernel *kernel)
{
   const char *path = getenv("R600X_SIM_CHECKER");
   if (!path || !*path)
      return;

   void *library = dlopen(path, RTLD_NOW);
   kernel->checker = library ? dlsym(library, "r600x_sim_check") : NULL;
   if (!kernel->checker)
      sim_fatal(kernel->dev, "host", "cannot load R600X_SIM_CHECKER: %s", dlerror());
}

/* Returns the stream as the checker relocated it, or NULL if that need not equal ours. */
static const uint32_t *
ask_checker(struct sim_kernel *kernel, const struct submission *sub)
{
   struct sim_device *dev = kernel->dev;
   if (!kernel->checker)
      return NULL;

   struct sim_check check = {
      .chip = dev->chip,
      .tiling_config = sim_tiling_config(dev->chip),
      .dma = sub->ring == RADEON_CS_RING_DMA,
      .dwords = sub->dwords,
      .patched = copy_dwords(&kernel->checked, sub),
      .num_dwords = sub->num_dwords,
      .addresses = kernel->addresses.data,
      .sizes = kernel->sizes.data,
      .num_buffers = sub->num_relocs,
   };
   if (!kernel->checker(&check))
      sim_violation(dev, "kernel-checker", "%s", check.message);
   else if (check.message[0])
      sim_log("the kernel's checker warns: %s", check.message);
   return check.message[0] ? NULL : check.patched;
}

static void
run_graphics(struct sim_kernel *kernel, const struct submission *sub)
{
   if (!(sub->flags & RADEON_CS_KEEP_TILING_FLAGS))
      sim_fatal(kernel->dev, "unknown", "a submission that leaves tiling to the kernel");

   const uint32_t *checked = ask_checker(kernel, sub);
   uint32_t *dwords = copy_dwords(&kernel->dwords, sub);
   struct sim_stream stream = {dwords, dwords + sub->num_dwords};
   sim_relocate(kernel->dev, stream, kernel->buffers.data, sub->num_relocs);

   for (unsigned i = 0; checked && i < sub->num_dwords; i++) {
      if (checked[i] != dwords[i]) {
         sim_fatal(kernel->dev, "kernel-checker",
                   "dword %u, 0x%x after 0x%x, is relocated to 0x%x, but by the kernel to 0x%x", i,
                   sub->dwords[i], sub->dwords[i ? i - 1 : 0], dwords[i], checked[i]);
      }
   }
   sim_execute(kernel->dev, stream);
}

static void
run_virtual(struct sim_kernel *kernel, const struct submission *sub)
{
   if (sub->ring != RADEON_CS_RING_GFX)
      sim_fatal(kernel->dev, "unknown", "ring %u", sub->ring);
   if (sub->num_dwords > SIM_VM_MAX_DWORDS)
      sim_fatal(kernel->dev, "packet", "a submission has %u dwords", sub->num_dwords);

   ask_checker(kernel, sub);
   uint32_t *dwords = copy_dwords(&kernel->dwords, sub);
   sim_si_space_enter(sim_vm_space(kernel), kernel->buffers.data, sub->num_relocs);
   sim_execute(kernel->dev, (struct sim_stream){dwords, dwords + sub->num_dwords});
   sim_memory_translate(kernel->dev, NULL);
}

int
sim_submit(struct sim_kernel *kernel, void *arg)
{
   struct sim_device *dev = kernel->dev;
   struct submission sub = read_chunks(dev, arg);
   if (!sub.num_dwords)
      return 0;
   if (!!(sub.flags & RADEON_CS_USE_VM) != sim_is_gcn(dev))
      sim_fatal(dev, "unknown", "a submission with%s virtual addresses",
                sim_is_gcn(dev) ? "out" : "");

   find_buffers(kernel, &sub);

   if (sim_is_gcn(dev)) {
      run_virtual(kernel, &sub);
   } else if (sub.ring == RADEON_CS_RING_GFX || sub.ring == RADEON_CS_RING_COMPUTE) {
      run_graphics(kernel, &sub);
   } else if (sub.ring == RADEON_CS_RING_DMA) {
      ask_checker(kernel, &sub);
      dev->submission++;
      sim_dma_execute(dev, sub.dwords, sub.num_dwords, kernel->addresses.data, sub.num_relocs);
   } else {
      sim_fatal(dev, "unknown", "ring %u", sub.ring);
   }
   return 0;
}
