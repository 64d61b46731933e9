/* SPDX-License-Identifier: MIT */

/* Surfaces on Southern Islands. Descriptors and registers name their tiling by an index into a
 * table that the kernel sets up.
 */

#ifndef SIM_SI_SURFACE_H
#define SIM_SI_SURFACE_H

#include "surface/sim_target.h"
#include "surface/sim_texture.h"

#define SIM_SI_TILE_MODES 32

/* The value of GB_TILE_MODEn; 0 for an entry that the kernel leaves unset. */
uint32_t sim_si_tile_mode(const struct sim_chip *chip, unsigned index);

/* Stops at an unset entry. `what` names the surface in reports. */
struct sim_tiling sim_si_tiling(struct sim_device *dev, unsigned index, const char *what);

/* Elements from one slice to the next: each starts a new group of the memory's channels. */
static inline uint32_t
sim_si_slice(uint32_t elements, unsigned bytes)
{
   return align(elements, SIM_TILE_GROUP_BYTES / bytes);
}

/* Sets the pitch, slice and tiling of a texture's level. */
void sim_si_pad_level(const struct sim_format *format, const struct sim_texture_storage *storage,
                      unsigned index, struct sim_level *level);

/* Adds what the older chips lack or keep elsewhere: stencil operations, depth bounds and HTILE. */
void sim_si_decode_depth(struct sim_device *dev, struct sim_depth_target *target);

/* Writes the clear values to the cleared tiles that the quads touch. */
void sim_si_expand_depth(struct sim_device *dev, const struct sim_depth_target *target,
                         const struct sim_quad *quads, unsigned num_quads);

/* Takes the samples whose stored depth is out of bounds out of the coverage. */
void sim_si_test_bounds(struct sim_device *dev, const struct sim_depth_target *target,
                        struct sim_quad *quads, unsigned num_quads);

#endif
