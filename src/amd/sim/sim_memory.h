/* SPDX-License-Identifier: MIT */

/* GPU memory: buffers in one 32-bit address space, with unmapped pages between them, so that an
 * access that runs off one buffer never lands in the next.
 */

#ifndef SIM_MEMORY_H
#define SIM_MEMORY_H

#include "sim_device.h"

#define SIM_PAGE_SIZE 4096

struct sim_buffer {
   uint64_t address;
   uint64_t size;
   uint8_t *data;
   bool borrowed; /* data belongs to the program */

   /* What surface/ keeps about this buffer, as a ralloc child of it. */
   struct sim_surface_meta *meta;
};

struct sim_memory *sim_memory_create(struct sim_device *dev);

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
