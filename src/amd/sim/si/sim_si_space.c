/* SPDX-License-Identifier: MIT */

/* A mapping is a second struct sim_buffer with the same data, so the units that read memory do not
 * know which kind of address they hold.
 */

#include "sim_si_space.h"

#include <sys/mman.h>

#include "util/hash_table.h"
#include "util/ralloc.h"

#define TABLE_BYTES (SIM_SI_SPACE_SIZE / SIM_PAGE_SIZE * sizeof(struct sim_buffer *))

struct sim_si_space {
   struct sim_device *dev;
   struct sim_page_table table;
   struct hash_table *mappings; /* by the buffer that is mapped */
};

static void
destroy_space(void *pointer)
{
   munmap(((struct sim_si_space *)pointer)->table.pages, TABLE_BYTES);
}

struct sim_si_space *
sim_si_space_create(struct sim_device *dev)
{
   void *pages = mmap(NULL, TABLE_BYTES, PROT_READ | PROT_WRITE,
                      MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
   if (pages == MAP_FAILED)
      sim_fatal(dev, "host", "cannot reserve address space for a page table");

   struct sim_si_space *space = rzalloc(dev, struct sim_si_space);
   space->dev = dev;
   space->table = (struct sim_page_table){pages, SIM_SI_SPACE_SIZE};
   space->mappings = _mesa_pointer_hash_table_create(space);
   ralloc_set_destructor(space, destroy_space);
   return space;
}

static struct sim_buffer *
find_mapping(const struct sim_si_space *space, const struct sim_buffer *buffer)
{
   const struct hash_entry *entry = _mesa_hash_table_search(space->mappings, buffer);
   return entry ? entry->data : NULL;
}

bool
sim_si_space_map(struct sim_si_space *space, const struct sim_buffer *buffer, uint64_t address)
{
   if (address % SIM_PAGE_SIZE || address < SIM_SI_FIRST_ADDRESS ||
       address > SIM_SI_SPACE_SIZE - buffer->size)
      return false;
   for (uint64_t offset = 0; offset < buffer->size; offset += SIM_PAGE_SIZE) {
      if (space->table.pages[(address + offset) / SIM_PAGE_SIZE])
         return false;
   }

   struct sim_buffer *mapping = ralloc(space, struct sim_buffer);
   *mapping = (struct sim_buffer){address, buffer->size, buffer->data, .borrowed = true};
   sim_set_pages(&space->table, mapping, mapping);
   _mesa_hash_table_insert(space->mappings, buffer, mapping);
   return true;
}

void
sim_si_space_unmap(struct sim_si_space *space, const struct sim_buffer *buffer)
{
   struct sim_buffer *mapping = find_mapping(space, buffer);
   if (mapping) {
      sim_set_pages(&space->table, mapping, NULL);
      _mesa_hash_table_remove_key(space->mappings, buffer);
      ralloc_free(mapping);
   }
}

uint64_t
sim_si_space_address(const struct sim_si_space *space, const struct sim_buffer *buffer)
{
   const struct sim_buffer *mapping = find_mapping(space, buffer);
   return mapping ? mapping->address : 0;
}

void
sim_si_space_enter(struct sim_si_space *space, struct sim_buffer *const *buffers, unsigned count)
{
   space->table.listed++;
   for (unsigned i = 0; i < count; i++) {
      struct sim_buffer *mapping = find_mapping(space, buffers[i]);
      if (mapping)
         mapping->listed = space->table.listed;
   }
   sim_memory_translate(space->dev, &space->table);
}
