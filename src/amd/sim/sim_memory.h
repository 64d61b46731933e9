/* SPDX-License-Identifier: MIT */

/* GPU memory: buffers in one 32-bit address space, with unmapped pages between them, so that an
 * access that runs off one buffer never lands in the next. On Southern Islands a submission sees
 * them through the page table of its file instead (si/sim_si_space.h).
 */

#ifndef SIM_MEMORY_H
#define SIM_MEMORY_H

#include "sim_device.h"

#define SIM_PAGE_SIZE 4096

struct sim_buffer {
   uint64_t address;
   uint64_t size;
   uint8_t *data;
   bool borrowed;   /* data belongs to the program */
   uint64_t listed; /* it can be reached while this equals sim_page_table::listed */

   /* What surface/ keeps about this buffer, as a ralloc child of it. */
   struct sim_surface_meta *meta;
};

struct sim_page_table {
   struct sim_buffer **pages;
   uint64_t size; /* in bytes */
   uint64_t listed;
};

/* Gives the pages of `range` to `owner`, which may be NULL. */
void sim_set_pages(struct sim_page_table *table, const struct sim_buffer *range,
                   struct sim_buffer *owner);

struct sim_memory *sim_memory_create(struct sim_device *dev);

/* Looks addresses up in `table` from now on; NULL goes back to the buffers' own. */
void sim_memory_translate(struct sim_device *dev, const struct sim_page_table *table);

/* Makes a buffer of zeroes, or one on `host` if that is not NULL. Its address is a multiple of
 * the page size and of `alignment`, which may be 0. Returns NULL when memory is full.
 */
struct sim_buffer *sim_buffer_create(struct sim_device *dev, uint64_t size, uint64_t alignment,
                                     void *host);
void sim_buffer_destroy(struct sim_device *dev, struct sim_buffer *buffer);

/* The buffer that holds an address, or NULL. Takes constant time. */
struct sim_buffer *sim_buffer_at(const struct sim_device *dev, uint64_t address);

/* Maps `size` bytes, which must lie in one buffer. Otherwise the run ends with a report that
 * names `what`, such as "index buffer".
 */
void *sim_map(struct sim_device *dev, uint64_t address, uint64_t size, const char *what);

/* Maps from an address to the end of its buffer, and stores how many bytes that is. */
void *sim_map_rest(struct sim_device *dev, uint64_t address, uint64_t *size, const char *what);

/* Whether a host pointer lies in the memory that backs buffers. */
bool sim_memory_owns(const struct sim_device *dev, const void *pointer);

#endif
