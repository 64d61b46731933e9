/* SPDX-License-Identifier: MIT */

/* The memory-facing units of a device: texture and vertex fetch (sim_fetch.h), the depth and
 * colour back ends (sim_backend.h), random access targets (sim_rat.h) and the DMA engine.
 *
 * They read the device's register file, in which addresses are already relocated. What they
 * decode is kept from one sim_surface_begin() to the next.
 */

#ifndef SIM_SURFACE_H
#define SIM_SURFACE_H

#include <stdint.h>

struct sim_device;
struct sim_surface_state;

/* The result belongs in sim_device::surface and is a ralloc child of the device. */
struct sim_surface_state *sim_surface_create(struct sim_device *dev);

/* Starts a draw or dispatch: registers, descriptors and buffers may all have changed. */
void sim_surface_begin(struct sim_device *dev);

/* Evergreen keeps border colours behind an index register. Call this after a write to any
 * register from TD_PS_SAMPLER0_BORDER_INDEX to TD_CS_SAMPLER0_BORDER_ALPHA.
 */
void sim_border_color_write(struct sim_device *dev, unsigned reg);

/* Runs a submission to the asynchronous DMA ring. Its packets hold offsets, and consume the
 * submission's relocations in order: reloc_addresses[i] is the GPU address of the i-th buffer.
 */
void sim_dma_execute(struct sim_device *dev, const uint32_t *dwords, unsigned num_dwords,
                     const uint64_t *reloc_addresses, unsigned num_relocs);

#endif
