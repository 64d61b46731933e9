/* SPDX-License-Identifier: MIT */

/* The steps of the rasteriser:
 *
 *    sim_raster_state.c   registers -> struct sim_raster_state
 *    sim_vertex.c         position exports -> struct sim_vertex
 *    sim_clip.c           clipping and the viewport -> struct sim_corner
 *    sim_setup.c          culling, polygon modes, wide lines and points -> struct sim_shape
 *    sim_scan.c           coverage -> struct sim_quad
 *    sim_pixel.c          waves of quads -> the back ends
 *    sim_interpolate.c    the pixel shader's parameters and input registers
 *
 * Clipping never touches parameters: a corner carries its weights in the unclipped primitive.
 */

#ifndef SIM_RASTER_PRIVATE_H
#define SIM_RASTER_PRIVATE_H

#include "sim_raster.h"
#include "surface/sim_backend.h"

#define SIM_SUBPIXEL_BITS 8
#define SIM_SUBPIXELS     (1 << SIM_SUBPIXEL_BITS)
#define SIM_MAX_SAMPLES   8
#define SIM_VIEWPORTS     16
#define SIM_USER_PLANES   8
#define SIM_NO_PARAM      0xff

/* Bits of sim_vertex::outside. A primitive with all its vertices outside one of them is dropped;
 * those below SIM_CLIP_PLANES also cut it.
 */
enum sim_plane_bit {
   SIM_PLANE_W = SIM_USER_PLANES,
   SIM_PLANE_NEAR,
   SIM_PLANE_FAR,
   SIM_PLANE_GUARD_BAND, /* four of them */
   SIM_CLIP_PLANES = SIM_PLANE_GUARD_BAND + 4,
   SIM_PLANE_DISCARD = SIM_CLIP_PLANES, /* four */
   SIM_PLANE_CULL = SIM_PLANE_DISCARD + 4,
   SIM_PLANE_NOT_FINITE = SIM_PLANE_CULL + SIM_USER_PLANES,
};

/* Each plane can add a corner to a triangle. */
#define SIM_MAX_CORNERS (3 + SIM_CLIP_PLANES)

/* As PA_SU_SC_MODE_CNTL encodes them. */
enum sim_fill {
   SIM_FILL_POINTS,
   SIM_FILL_LINES,
   SIM_FILL_SOLID,
};

struct sim_box {
   int x0, y0, x1, y1; /* x1 and y1 are outside */
};

struct sim_viewport {
   float scale[3], offset[3];
   struct sim_box scissor;
};

struct sim_face_state {
   bool culled, offset;
   enum sim_fill fill;
   float offset_scale, offset_units;
};

struct sim_raster_state {
   /* Which position exports hold what; -1 for none. */
   int misc_export, distance_export[2];
   bool vertex_size, vertex_edge, vertex_layer, vertex_viewport;
   uint32_t position_exports;

   uint32_t planes;      /* enum sim_plane_bit */
   uint8_t fixed_planes; /* user planes that are equations rather than exported distances */
   float plane_equations[6][4];
   float guard_band[2], discard[2];
   bool near_is_zero;

   bool xy_divided, z_divided, w_is_reciprocal;
   float centre_shift; /* moves pixel centres to halves */
   struct sim_viewport viewports[SIM_VIEWPORTS];

   bool provoking_last, clockwise_is_front;
   struct sim_face_state faces[2]; /* front, back */
   bool offset_points_and_lines, offset_is_float;
   int offset_exponent;
   float offset_clamp;

   float point_radius[2], min_point_radius, max_point_radius;
   float line_radius;
   bool true_line_width, square_line_ends;
   bool stipple, stipple_each_line;
   uint16_t stipple_pattern;
   unsigned stipple_repeat;

   /* Without multisampling there is one position, which stands for every sample. */
   unsigned num_samples, num_positions;
   float sample_offsets[SIM_MAX_SAMPLES][2];
   uint8_t sample_masks[4]; /* for each pixel of a quad */
   bool per_sample;
   unsigned shaded_samples; /* with per_sample; each stands for every such sample after it */

   /* A pixel is kept if the rule has the bit that is numbered by the rectangles that hold it. */
   bool has_rectangles;
   uint16_t rectangle_rule;
   struct sim_box rectangles[4];
};

struct sim_vertex {
   float clip[4];
   float distance[SIM_USER_PLANES];
   uint32_t outside;
   unsigned lane;
};

/* A vertex on the screen. i and j are the weights of the primitive's second and third vertex. */
struct sim_corner {
   int32_t x, y; /* subpixels */
   double z;
   float rhw;
   float i, j, linear_i, linear_j;
};

/* A primitive before clipping. A point or line repeats its first vertex. */
struct sim_source {
   const struct sim_vertex *vertices[3], *provoking;
   unsigned viewport, layer;
   bool back_facing, sprite;
   double z_offset;
};

/* A sample at (x, y) in subpixels is inside when a * x + b * y + c >= 0. */
struct sim_edge {
   int64_t a, b, c;
};

/* A value at the centre of the pixel (x, y) from the shape's origin. */
struct sim_gradient {
   float dx, dy, at_origin;
};

/* A convex area to scan. */
struct sim_shape {
   const struct sim_source *source; /* only until the scan ends */
   struct sim_edge edges[4];
   unsigned num_edges;
   struct sim_box box; /* in pixels and scissored; its first corner is the origin */

   struct sim_gradient rhw, i_over_w, j_over_w, linear_i, linear_j;
   double dzdx, dzdy, z;

   /* The place in the line stipple. */
   bool stippled;
   struct sim_gradient stipple;
};

enum sim_location {
   SIM_AT_SAMPLE,
   SIM_AT_CENTRE,
   SIM_AT_CENTROID,
   SIM_LOCATIONS,
};

struct sim_pixel_input {
   uint8_t param; /* the VS export, or SIM_NO_PARAM */
   uint8_t default_value;
   bool flat, sprite;
   bool generated;  /* has the sprite coordinates in z and w, whatever sprite_control says */
   uint8_t weights; /* before Evergreen: an index into sim_pixel_state::weights */
};

struct sim_pixel_state {
   unsigned num_inputs;
   struct sim_pixel_input inputs[SIM_CORE_PARAMS];
   uint32_t sprite_control;

   /* A bit for each location with perspective, then for each without. */
   unsigned weights;

   /* Registers, or -1. */
   int position_gpr, face_gpr, fixed_position_gpr;
   enum sim_location position_location;
   unsigned face_channel;
   bool face_is_integer;
};

/* A shape that has quads waiting in the wave. */
struct sim_pixel_prim {
   struct sim_shape shape;
   struct sim_param params[SIM_CORE_PARAMS];
   bool has_params;
   bool uniform; /* every pixel's shader gets the same parameters, and nothing else */
};

/* One for each quad of a wave, and one being scanned. */
#define SIM_PIXEL_PRIMS (SIM_WAVE_QUADS + 1)

/* sim_quad::user */
#define SIM_QUAD_PRIM(quad)   ((quad)->user & 0xff)
#define SIM_QUAD_SAMPLE(quad) ((quad)->user >> 8)

struct sim_raster {
   struct sim_device *dev;
   struct sim_raster_state state;
   struct sim_pixel_state pixel;
   bool needs_shading;

   struct sim_vertex_exports vertex_exports;
   struct sim_vertex vertices[SIM_LANES];
   unsigned stipple_position;

   struct sim_pixel_prim prims[SIM_PIXEL_PRIMS];
   unsigned current_prim;
   struct sim_quad waiting[SIM_WAVE_QUADS];
   unsigned num_waiting;

   /* The last wave's results, and the uniform primitive whose every pixel they are right for. */
   struct sim_pixel_exports exports;
   const struct sim_pixel_prim *exports_prim;
};

void sim_read_raster_state(struct sim_device *dev, struct sim_raster_state *state);
void sim_read_pixel_state(struct sim_device *dev, struct sim_pixel_state *state);

/* The part of that which Southern Islands shares: where each parameter comes from. */
void sim_read_pixel_inputs(struct sim_device *dev, unsigned count, struct sim_pixel_state *state);

/* A channel of the export that holds point size, edge flag, layer and viewport. */
uint32_t sim_vertex_misc(const struct sim_raster *raster, const struct sim_vertex *vertex,
                         unsigned chan);

/* Clips a line or triangle, and returns the number of corners that are left. */
unsigned sim_clip(const struct sim_raster_state *state, const struct sim_source *source,
                  unsigned size, struct sim_corner corners[SIM_MAX_CORNERS]);

/* Puts vertex n of a primitive on the screen, without clipping. */
void sim_project(const struct sim_raster_state *state, const struct sim_source *source, unsigned n,
                 struct sim_corner *corner);

/* The shape to fill in next. */
struct sim_shape *sim_pixel_new_shape(struct sim_raster *raster);
void sim_scan(struct sim_raster *raster, const struct sim_shape *shape);

/* The samples of a pixel that a shape covers. */
unsigned sim_shape_coverage(const struct sim_raster_state *state, const struct sim_shape *shape,
                            int x, int y);

/* Takes quads of the newest shape, and may change them. */
void sim_pixel_quads(struct sim_raster *raster, struct sim_quad *quads, unsigned count);

void sim_set_up_params(const struct sim_raster *raster, struct sim_pixel_prim *prim);

/* The quads of one wave. */
struct sim_pixel_wave {
   const struct sim_raster *raster;
   const struct sim_quad *quads;
   unsigned count;
};

/* Stores i and j in two channels. `weights` is a bit number of sim_pixel_state::weights. */
void sim_load_weights(const struct sim_pixel_wave *pw, unsigned weights, union sim_channel ij[2]);
void sim_load_position(const struct sim_pixel_wave *pw, union sim_channel position[4]);
void sim_point_at_params(const struct sim_pixel_wave *pw, const struct sim_param **quad_params);
unsigned sim_pixel_samples(const struct sim_pixel_wave *pw, unsigned q, unsigned p);

/* All the inputs of a VLIW wave. */
void sim_load_pixel_inputs(const struct sim_pixel_wave *pw, struct sim_wave *wave);

#endif
