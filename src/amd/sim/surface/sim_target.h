/* SPDX-License-Identifier: MIT */

/* The depth and colour blocks, apart from any generation's registers. */

#ifndef SIM_TARGET_H
#define SIM_TARGET_H

#include "sim_backend.h"
#include "sim_format.h"
#include "sim_layout.h"

#define SIM_MAX_VIEWPORTS 16
#define SIM_MAX_SAMPLES   8

enum sim_depth_format {
   SIM_DEPTH_NONE,
   SIM_DEPTH_16,
   SIM_DEPTH_24,
   SIM_DEPTH_FLOAT,
};

enum sim_stencil_op {
   SIM_STENCIL_KEEP,
   SIM_STENCIL_ZERO,
   SIM_STENCIL_REPLACE,
   SIM_STENCIL_INCREMENT,
   SIM_STENCIL_DECREMENT,
   SIM_STENCIL_INVERT,
   SIM_STENCIL_INCREMENT_WRAP,
   SIM_STENCIL_DECREMENT_WRAP,
};

struct sim_stencil_face {
   uint8_t compare;                /* enum sim_compare */
   uint8_t fail, depth_fail, pass; /* enum sim_stencil_op */
   uint8_t reference, mask, write_mask;
};

struct sim_depth_target {
   /* A plane without data is absent. The two may share their elements. */
   enum sim_depth_format format;
   struct sim_plane depth, stencil;

   bool depth_test, depth_write, stencil_test;
   uint8_t compare;                 /* enum sim_compare */
   struct sim_stencil_face face[2]; /* front, back */
   float range[SIM_MAX_VIEWPORTS][2];

   /* On Southern Islands: the stored depths that pass, and HTILE, with a dword for each micro tile.
    * NULL without fast clears.
    */
   bool bounds_test;
   float bounds[2];
   uint32_t *htile;
   bool htile_has_stencil;
   uint32_t depth_clear, stencil_clear; /* as they are stored */

   /* The samples that the rasteriser tells apart. */
   unsigned coverage_samples;
   float sample_offset[SIM_MAX_SAMPLES][2];
};

enum sim_blend_factor {
   SIM_FACTOR_ZERO,
   SIM_FACTOR_SRC_COLOR,
   SIM_FACTOR_SRC_ALPHA,
   SIM_FACTOR_DST_COLOR,
   SIM_FACTOR_DST_ALPHA,
   SIM_FACTOR_SRC1_COLOR,
   SIM_FACTOR_SRC1_ALPHA,
   SIM_FACTOR_CONST_COLOR,
   SIM_FACTOR_CONST_ALPHA,
   SIM_FACTOR_SRC_ALPHA_SATURATE,
   SIM_FACTOR_ONE_MINUS = 1 << 4, /* added to any of the above */
};

enum sim_blend_op {
   SIM_BLEND_ADD,
   SIM_BLEND_SUBTRACT,
   SIM_BLEND_MIN,
   SIM_BLEND_MAX,
   SIM_BLEND_REVERSE_SUBTRACT,
};

struct sim_blend_equation {
   uint8_t op;       /* enum sim_blend_op */
   uint8_t src, dst; /* enum sim_blend_factor */
};

struct sim_blend {
   bool enabled;
   bool dual_source;
   struct sim_blend_equation color, alpha;
   float constant[4];
   float low, high; /* sources are clamped to these */
};

/* A logic operation is a truth table, with bit 2 * source + destination. */
#define SIM_LOGIC_COPY 0xc

struct sim_color_target {
   struct sim_plane plane;
   struct sim_format format;
   uint8_t component[4]; /* which of red, green, blue and alpha each channel holds */
   uint8_t write_mask;   /* by component */
   uint8_t logic_op;
   uint8_t source; /* the export that it takes */
   bool opaque;    /* blending takes its alpha for 1 */
   struct sim_blend blend;

   /* CMASK has four bits for each micro tile. Zero means that the tile holds the clear value, and
    * that its memory is stale. NULL without fast clears.
    */
   uint8_t *cmask;
   uint32_t cmask_slice; /* in tiles */
   uint32_t clear_words[4];
};

/* A quad's coverage as one word, with a byte for each pixel. */
static inline uint32_t
sim_quad_coverage(const struct sim_quad *quad)
{
   uint32_t coverage;
   memcpy(&coverage, quad->coverage, sizeof(coverage));
   return coverage;
}

/* The rasteriser walks along rows, which cross tiles in strides that processors do not foresee. */
static ALWAYS_INLINE void
sim_prefetch_row(const struct sim_plane *plane, const uint8_t *pixel)
{
   const unsigned tiles_ahead = 6;
   __builtin_prefetch(pixel + tiles_ahead * SIM_MICRO_TILE * SIM_MICRO_TILE * plane->bytes, 1);
}

/* Stops if a covered pixel lies outside the plane. */
static inline void
sim_check_quad(struct sim_device *dev, const struct sim_plane *plane, const struct sim_quad *quad,
               const char *what)
{
   const unsigned y = quad->y + (quad->coverage[2] || quad->coverage[3]);

   if (unlikely(quad->x >= plane->pitch || y >= plane->rows)) {
      sim_fatal(dev, "bounds", "pixel %u, %u is outside the %s, which is %u x %u", quad->x, y, what,
                plane->pitch, plane->rows);
   }
}

/* sim_depth.c */

/* Tests and updates depth and stencil, and takes the samples that fail out of the coverage. The
 * lanes of `depth` and `reference`, if not NULL, replace those of the quads and the state.
 */
void sim_depth_test(struct sim_device *dev, const struct sim_depth_target *target,
                    struct sim_quad *quads, unsigned num_quads, const union sim_vec *depth,
                    const union sim_vec *reference);

/* Reads one sample of a wave's quads: depth as a float, then stencil as an integer. */
void sim_depth_read(struct sim_device *dev, const struct sim_depth_target *target,
                    const struct sim_quad *quads, unsigned num_quads, unsigned sample,
                    union sim_vec values[2]);

/* sim_blend.c: all colours are red, green, blue and alpha. */

void sim_blend(const struct sim_blend *blend, const union sim_vec *const src[4],
               const union sim_vec *const src1[4], const union sim_vec dst[4], unsigned count,
               union sim_vec result[4]);

/* sim_color.c: each takes the quads of at most one wave. */

void sim_color_write(struct sim_device *dev, const struct sim_color_target *target,
                     const struct sim_quad *quads, unsigned num_quads,
                     const union sim_vec *const src[4], const union sim_vec *const src1[4]);

/* Writes the clear value to the cleared tiles that the quads touch. */
void sim_color_expand(struct sim_device *dev, const struct sim_color_target *target,
                      const struct sim_quad *quads, unsigned num_quads);

/* The mean of each pixel's samples. */
void sim_color_average(struct sim_device *dev, const struct sim_color_target *target,
                       const struct sim_quad *quads, unsigned num_quads, union sim_vec mean[4]);

#endif
