/* SPDX-License-Identifier: MIT */

/* The depth/stencil and colour back ends. For each draw the rasteriser calls:
 *
 *    sim_backend_begin()    once, after sim_surface_begin()
 *    sim_backend_early()    on covered quads, before they join a wave
 *    sim_backend_write()    on each shaded wave
 *
 * Quads must arrive in primitive order. The same pixel may occur twice in one call. Clears by
 * depth block, decompression, depth copies and resolves are draws like any other.
 */

#ifndef SIM_BACKEND_H
#define SIM_BACKEND_H

#include <stdbool.h>
#include <stdint.h>

#define SIM_MAX_COLOR_TARGETS 8
#define SIM_WAVE_QUADS        16

struct sim_device;

/* Pixel p of a quad is at (x + (p & 1), y + (p >> 1)), and is lane 4 * quad + p of its wave. */
struct sim_quad {
   uint16_t x, y; /* even */
   uint16_t layer;
   bool back_facing;
   uint8_t coverage[4]; /* a bit for each sample; bit 0 alone without multisampling */

   /* Window depth at each pixel's centre, with polygon offset, and its slopes per pixel. The back
    * end clamps it to the viewport's range.
    */
   float z[4];
   float dzdx, dzdy;

   uint8_t viewport;
   uint32_t user; /* the rasteriser's own */
};

/* What a pixel wave exported, as arrays of 64 lanes; NULL for what it did not. */
struct sim_pixel_exports {
   const uint32_t *color[SIM_MAX_COLOR_TARGETS][4]; /* by the export's ARRAY_BASE */
   const uint32_t *depth;
   const uint32_t *stencil;
   const uint32_t *sample_mask;
   uint64_t killed;
};

struct sim_backend_setup {
   /* False if nothing depends on the pixel shader's exports or kills: the rasteriser may then
    * stop after sim_backend_early(), unless the shader writes memory.
    */
   bool needs_shading;
};

/* sample_offsets are the x and y of each sample from the pixel's centre, in pixels. With
 * num_samples 1 on a multisampled target, coverage bit 0 stands for all samples.
 */
struct sim_backend_setup sim_backend_begin(struct sim_device *dev, unsigned num_samples,
                                           const float (*sample_offsets)[2]);

/* Tests depth and stencil, if the state lets that precede shading. Clears the coverage of samples
 * that fail, moves the quads that still have any to the front, in order, and returns their number.
 */
unsigned sim_backend_early(struct sim_device *dev, struct sim_quad *quads, unsigned num_quads);

/* Alpha test, alpha to coverage, late depth and stencil, blending and the colour write, for at
 * most SIM_WAVE_QUADS quads. Their coverage is overwritten.
 */
void sim_backend_write(struct sim_device *dev, struct sim_quad *quads, unsigned num_quads,
                       const struct sim_pixel_exports *exports);

/* The running count of samples that passed depth and stencil, as ZPASS_DONE reports it. */
uint64_t sim_backend_samples_passed(const struct sim_device *dev);

#endif
