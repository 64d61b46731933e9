/* SPDX-License-Identifier: MIT */

/* Where the pipeline branches off for Southern Islands. Assembly, tessellation, rasterisation and
 * the back ends are those of the older chips; this folder has the packets and registers that
 * differ, and launches the waves of the GFX6 shader core.
 *
 * It names registers by Mesa's sid.h, which cannot be included together with the older headers.
 */

#ifndef SIM_SI_H
#define SIM_SI_H

#include "sim_pipe.h"

struct sim_packet;
struct sim_patches;
struct sim_pixel_exports;
struct sim_pixel_state;
struct sim_pixel_wave;
struct sim_raster_state;

/* sim_si_waves.c. The result is a ralloc child of the device, as is the shader core it makes. */
struct sim_si *sim_si_create(struct sim_device *dev);

/* Binds the shaders of sim_pipe::stages. */
void sim_si_bind(struct sim_device *dev);

/* sim_si_packets.c: returns false for a packet that works as it does on the older chips. */
bool sim_si_execute_packet(struct sim_device *dev, const struct sim_packet *packet);

/* sim_si_vertex.c: shades the VS batch. */
struct sim_vertex_exports sim_si_run_vertices(struct sim_geometry *geometry);

/* sim_si_gs.c: shades the ES batch, and runs the GS on its primitives. */
void sim_si_run_geometry(struct sim_geometry *geometry);

/* sim_si_tess.c: runs the LS and the HS, and fills in the factors. */
void sim_si_run_patches(struct sim_patches *patches);

/* sim_si_pixel.c */

/* Adds to the state that all chips have. */
void sim_si_read_raster_state(struct sim_device *dev, struct sim_raster_state *state);
void sim_si_read_pixel_state(struct sim_device *dev, struct sim_pixel_state *state);

/* The export that a value of SPI_PS_INPUT_CNTL names, or SIM_NO_PARAM. */
unsigned sim_si_find_param(struct sim_device *dev, uint32_t control);

void sim_si_run_pixels(const struct sim_pixel_wave *pw, uint64_t lanes,
                       struct sim_pixel_exports *exports);

#endif
