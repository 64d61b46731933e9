/* SPDX-License-Identifier: MIT */

/* One reserved host range mirrors the GPU's address space, so that making and mapping a buffer
 * costs no system call. Pages that hold no buffer read as zero.
 */

#include "sim_memory.h"

#include <inttypes.h>
#include <string.h>
#include <sys/mman.h>

#include "util/ralloc.h"
#include "util/vma.h"

#define SPACE_SIZE (sizeof(void *) == 8 ? 1ull << 32 : 1ull << 30)
#define PAGE_COUNT (SPACE_SIZE / SIM_PAGE_SIZE)
#define TOTAL_SIZE (SPACE_SIZE + PAGE_COUNT * sizeof(struct sim_buffer *))

/* An address that was never relocated is small, and must hit nothing. */
#define FIRST_ADDRESS (16u << 20)

/* Up to this size, clearing a freed buffer is cheaper than faulting its pages in again. */
#define KEEP_PAGES_BELOW (1u << 20)

struct sim_memory {
   uint8_t *space;
   struct sim_page_table physical, current;
   struct util_vma_heap heap;
};

static void
destroy_memory(void *pointer)
{
   struct sim_memory *memory = pointer;
   util_vma_heap_finish(&memory->heap);
   munmap(memory->space, TOTAL_SIZE);
}

struct sim_memory *
sim_memory_create(struct sim_device *dev)
{
   void *space = mmap(NULL, TOTAL_SIZE, PROT_READ | PROT_WRITE,
                      MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
   if (space == MAP_FAILED)
      sim_fatal(dev, "host", "cannot reserve address space for GPU memory");

   struct sim_memory *memory = rzalloc(dev, struct sim_memory);
   memory->space = space;
   memory->physical.pages = (struct sim_buffer **)(memory->space + SPACE_SIZE);
   memory->physical.size = SPACE_SIZE;
   memory->current = memory->physical;
   util_vma_heap_init(&memory->heap, FIRST_ADDRESS, SPACE_SIZE - FIRST_ADDRESS);
   memory->heap.alloc_high = false;
   ralloc_set_destructor(memory, destroy_memory);
   return memory;
}

void
sim_memory_translate(struct sim_device *dev, const struct sim_page_table *table)
{
   dev->memory->current = table ? *table : dev->memory->physical;
}

static uint64_t
size_with_guard(uint64_t size)
{
   return align64(size, SIM_PAGE_SIZE) + SIM_PAGE_SIZE;
}

void
sim_set_pages(struct sim_page_table *table, const struct sim_buffer *range,
              struct sim_buffer *owner)
{
   for (uint64_t offset = 0; offset < range->size; offset += SIM_PAGE_SIZE)
      table->pages[(range->address + offset) / SIM_PAGE_SIZE] = owner;
}

struct sim_buffer *
sim_buffer_create(struct sim_device *dev, uint64_t size, uint64_t alignment, void *host)
{
   struct sim_memory *memory = dev->memory;
   if (size == 0 || size >= SPACE_SIZE)
      return NULL;

   uint64_t address =
      util_vma_heap_alloc(&memory->heap, size_with_guard(size), MAX2(alignment, SIM_PAGE_SIZE));
   if (!address)
      return NULL;

   struct sim_buffer *buffer = rzalloc(memory, struct sim_buffer);
   buffer->address = address;
   buffer->size = size;
   buffer->borrowed = host != NULL;
   buffer->data = host ? host : memory->space + address;
   sim_set_pages(&memory->physical, buffer, buffer);
   return buffer;
}

void
sim_buffer_destroy(struct sim_device *dev, struct sim_buffer *buffer)
{
   if (!buffer->borrowed) {
      if (buffer->size < KEEP_PAGES_BELOW || madvise(buffer->data, buffer->size, MADV_DONTNEED))
         memset(buffer->data, 0, buffer->size);
   }
   sim_set_pages(&dev->memory->physical, buffer, NULL);
   util_vma_heap_free(&dev->memory->heap, buffer->address, size_with_guard(buffer->size));
   ralloc_free(buffer);
}

static struct sim_buffer *
look_up(const struct sim_page_table *table, uint64_t address)
{
   if (address >= table->size)
      return NULL;
   struct sim_buffer *buffer = table->pages[address / SIM_PAGE_SIZE];
   return buffer && address - buffer->address < buffer->size ? buffer : NULL;
}

struct sim_buffer *
sim_buffer_at(const struct sim_device *dev, uint64_t address)
{
   struct sim_buffer *buffer = look_up(&dev->memory->current, address);
   return buffer && buffer->listed == dev->memory->current.listed ? buffer : NULL;
}

void *
sim_map_rest(struct sim_device *dev, uint64_t address, uint64_t *size, const char *what)
{
   const struct sim_buffer *buffer = sim_buffer_at(dev, address);
   if (!buffer) {
      sim_fatal(dev, "bounds", "%s at 0x%" PRIx64 " is in no buffer%s", what, address,
                look_up(&dev->memory->current, address) ? " that the submission lists" : "");
   }

   *size = buffer->address + buffer->size - address;
   return buffer->data + (address - buffer->address);
}

void *
sim_map(struct sim_device *dev, uint64_t address, uint64_t size, const char *what)
{
   uint64_t available;
   void *data = sim_map_rest(dev, address, &available, what);
   if (size > available) {
      sim_fatal(dev, "bounds",
                "%s of %" PRIu64 " bytes at 0x%" PRIx64 " ends %" PRIu64 " bytes past its buffer",
                what, size, address, size - available);
   }
   return data;
}

bool
sim_memory_owns(const struct sim_device *dev, const void *pointer)
{
   return (uintptr_t)pointer - (uintptr_t)dev->memory->space < SPACE_SIZE;
}
