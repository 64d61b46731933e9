/* SPDX-License-Identifier: MIT */

/* A virtual address space. The kernel keeps in memory only the buffers that a submission lists, so
 * only those can be reached through it.
 */

#ifndef SIM_SI_SPACE_H
#define SIM_SI_SPACE_H

#include "sim_memory.h"

/* The kernel keeps the addresses below for itself. */
#define SIM_SI_FIRST_ADDRESS (8u << 20)
#define SIM_SI_SPACE_SIZE    (8ull << 30)

/* The result is a ralloc child of the device. */
struct sim_si_space *sim_si_space_create(struct sim_device *dev);

/* Returns false unless the range starts a page, lies in the space and is free. */
bool sim_si_space_map(struct sim_si_space *space, const struct sim_buffer *buffer,
                      uint64_t address);
void sim_si_space_unmap(struct sim_si_space *space, const struct sim_buffer *buffer);

/* 0 if the buffer is not mapped. */
uint64_t sim_si_space_address(const struct sim_si_space *space, const struct sim_buffer *buffer);

/* Has the device look addresses up in the space, for a submission that lists these buffers. */
void sim_si_space_enter(struct sim_si_space *space, struct sim_buffer *const *buffers,
                        unsigned count);

#endif
