/* SPDX-License-Identifier: MIT */

/* The CS ioctl. The kernel would refuse a bad submission and let the program go on with a wrong
 * picture; here that ends the run.
 */

#include <string.h>

#include <radeon_drm.h>

#include "command/sim_command.h"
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

   for (unsigned i = 0; i < sub->num_relocs; i++) {
      struct sim_buffer *buffer = sim_gem_buffer(kernel, sub->relocs[i].handle);
      if (!buffer)
         sim_fatal(kernel->dev, "relocation", "handle %u is not open", sub->relocs[i].handle);
      util_dynarray_append(&kernel->buffers, struct sim_buffer *, buffer);
      util_dynarray_append(&kernel->addresses, uint64_t, buffer->address);
   }
}

static void
run_graphics(struct sim_kernel *kernel, const struct submission *sub)
{
   if (!(sub->flags & RADEON_CS_KEEP_TILING_FLAGS))
      sim_fatal(kernel->dev, "unknown", "a submission that leaves tiling to the kernel");

   util_dynarray_clear(&kernel->dwords);
   uint32_t *dwords = util_dynarray_grow(&kernel->dwords, uint32_t, sub->num_dwords);
   memcpy(dwords, sub->dwords, sub->num_dwords * sizeof(uint32_t));

   struct sim_stream stream = {dwords, dwords + sub->num_dwords};
   sim_relocate(kernel->dev, stream, kernel->buffers.data, sub->num_relocs);
   sim_execute(kernel->dev, stream);
}

int
sim_submit(struct sim_kernel *kernel, void *arg)
{
   struct sim_device *dev = kernel->dev;
   struct submission sub = read_chunks(dev, arg);
   if (!sub.num_dwords)
      return 0;
   if (sub.flags & RADEON_CS_USE_VM)
      sim_fatal(dev, "unknown", "a submission with virtual addresses");

   find_buffers(kernel, &sub);

   if (sub.ring == RADEON_CS_RING_GFX || sub.ring == RADEON_CS_RING_COMPUTE) {
      run_graphics(kernel, &sub);
   } else if (sub.ring == RADEON_CS_RING_DMA) {
      dev->submission++;
      sim_dma_execute(dev, sub.dwords, sub.num_dwords, kernel->addresses.data, sub.num_relocs);
   } else {
      sim_fatal(dev, "unknown", "ring %u", sub.ring);
   }
   return 0;
}
