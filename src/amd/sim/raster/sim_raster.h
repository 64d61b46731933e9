/* SPDX-License-Identifier: MIT */

/* From shaded vertices to shaded pixels. Primitives name their vertices by lane in the wave that
 * was last given to sim_raster_vertices(). The provoking vertex is first or last, as the state
 * says.
 */

#ifndef SIM_RASTER_H
#define SIM_RASTER_H

#include "sim_pipe.h"

struct sim_raster *sim_raster_create(struct sim_device *dev);

/* Whether the state throws all primitives away, so that no pixel shader is needed. */
bool sim_raster_discards(const struct sim_device *dev);

void sim_raster_begin(struct sim_raster *raster);
void sim_raster_vertices(struct sim_raster *raster, const struct sim_vertex_exports *exports,
                         unsigned count);

/* `first` restarts the line stipple. Bit n of inner_edges hides the edge from vertex n. */
void sim_raster_point(struct sim_raster *raster, unsigned lane);
void sim_raster_line(struct sim_raster *raster, const uint8_t lanes[2], bool first);
void sim_raster_triangle(struct sim_raster *raster, const uint8_t lanes[3], unsigned inner_edges,
                         bool first);
void sim_raster_rectangle(struct sim_raster *raster, const uint8_t lanes[3]);

/* Shades the pixels that are still waiting for a full wave. */
void sim_raster_end(struct sim_raster *raster);

#endif
