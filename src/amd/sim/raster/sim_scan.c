/* SPDX-License-Identifier: MIT */

/* Scan conversion. A convex shape covers one span of each row of samples, which is found exactly
 * in integers; quads are then read off the spans, left to right and top to bottom.
 */

#include <string.h>

#include "sim_raster_private.h"

#define CHUNK_QUADS 64

typedef float quad_float __attribute__((vector_size(16)));
typedef double quad_double __attribute__((vector_size(32)));

struct span {
   int x0, x1;
};

/* Two rows of pixels. */
struct quad_row {
   int y;
   struct span spans[2][SIM_MAX_SAMPLES];
   struct span any, all; /* pixels with some sample covered, and with all of both rows */
};

struct chunk {
   struct sim_quad common; /* what the quads of a shape share */
   struct sim_quad quads[CHUNK_QUADS + SIM_MAX_SAMPLES];
   unsigned count;
};

static int64_t
subpixel(int pixel, float offset)
{
   return (int64_t)pixel * SIM_SUBPIXELS + SIM_SUBPIXELS / 2 + (int)(offset * SIM_SUBPIXELS);
}

static int64_t
floor_divide(int64_t n, int64_t positive)
{
   return n / positive - (n % positive < 0);
}

static struct span
find_span(const struct sim_shape *shape, int y, const float offset[2])
{
   if (y < shape->box.y0 || y >= shape->box.y1)
      return (struct span){0, 0};

   int64_t x0 = shape->box.x0, x1 = shape->box.x1;
   for (unsigned e = 0; e < shape->num_edges && x0 < x1; e++) {
      const struct sim_edge *edge = &shape->edges[e];
      int64_t step = edge->a * SIM_SUBPIXELS;
      int64_t at_zero =
         edge->a * subpixel(0, offset[0]) + edge->b * subpixel(y, offset[1]) + edge->c;
      bool left_inside = at_zero + step * x0 >= 0, right_inside = at_zero + step * (x1 - 1) >= 0;

      if (!left_inside && !right_inside)
         x1 = x0;
      else if (!left_inside)
         x0 = -floor_divide(at_zero, step);
      else if (!right_inside)
         x1 = floor_divide(at_zero, -step) + 1;
   }
   return x0 < x1 ? (struct span){x0, x1} : (struct span){0, 0};
}

static bool
in_span(struct span span, int x)
{
   return x >= span.x0 && x < span.x1;
}

static unsigned
pixel_coverage(const struct sim_raster_state *state, const struct span *spans, int x, int y)
{
   unsigned mask = state->sample_masks[(y & 1) * 2 + (x & 1)];
   if (state->num_positions == 1)
      return in_span(spans[0], x) ? mask : 0;

   unsigned covered = 0;
   for (unsigned s = 0; s < state->num_positions; s++)
      covered |= in_span(spans[s], x) << s;
   return covered & mask;
}

unsigned
sim_shape_coverage(const struct sim_raster_state *state, const struct sim_shape *shape, int x,
                   int y)
{
   struct span spans[SIM_MAX_SAMPLES] = {0};
   for (unsigned s = 0; s < state->num_positions; s++)
      spans[s] = find_span(shape, y, state->sample_offsets[s]);
   return pixel_coverage(state, spans, x, y);
}

static void
find_row(const struct sim_raster_state *state, const struct sim_shape *shape, struct quad_row *row)
{
   row->any = (struct span){INT16_MAX, 0};
   row->all = (struct span){0, shape->stippled || state->has_rectangles ? 0 : INT16_MAX};

   for (unsigned r = 0; r < 2; r++) {
      for (unsigned s = 0; s < state->num_positions; s++) {
         struct span span = find_span(shape, row->y + r, state->sample_offsets[s]);
         row->spans[r][s] = span;
         row->all = (struct span){MAX2(row->all.x0, span.x0), MIN2(row->all.x1, span.x1)};
         if (span.x1)
            row->any = (struct span){MIN2(row->any.x0, span.x0), MAX2(row->any.x1, span.x1)};
      }
   }
}

static bool
stippled_out(const struct sim_raster_state *state, const struct sim_shape *shape, int x, int y)
{
   int position = shape->stipple.at_origin + shape->stipple.dx * (x - shape->box.x0) +
                  shape->stipple.dy * (y - shape->box.y0);
   return !(state->stipple_pattern >> (MAX2(position, 0) / state->stipple_repeat % 16) & 1);
}

static bool
passes_rectangles(const struct sim_raster_state *state, int x, int y)
{
   unsigned inside = 0;
   for (unsigned i = 0; i < ARRAY_SIZE(state->rectangles); i++) {
      const struct sim_box *box = &state->rectangles[i];
      inside |= (x >= box->x0 && x < box->x1 && y >= box->y0 && y < box->y1) << i;
   }
   return state->rectangle_rule >> inside & 1;
}

static bool
cover_edge_quad(const struct sim_raster_state *state, const struct sim_shape *shape,
                const struct quad_row *row, int x, uint8_t coverage[4])
{
   unsigned any = 0;
   for (unsigned p = 0; p < 4; p++) {
      int px = x + (p & 1), py = row->y + (p >> 1);
      coverage[p] = pixel_coverage(state, row->spans[p >> 1], px, py);
      if (shape->stippled && coverage[p] && stippled_out(state, shape, px, py))
         coverage[p] = 0;
      if (state->has_rectangles && !passes_rectangles(state, px, py))
         coverage[p] = 0;
      any |= coverage[p];
   }
   return any;
}

/* Replaces the last quad by one for each of its samples. */
static void
split_samples(const struct sim_raster_state *state, struct chunk *chunk)
{
   const struct sim_quad whole = chunk->quads[--chunk->count];
   const unsigned first_group = 0xff / BITFIELD_MASK(state->shaded_samples);

   for (unsigned s = 0; s < state->shaded_samples; s++) {
      struct sim_quad *quad = &chunk->quads[chunk->count];
      unsigned any = 0;

      *quad = whole;
      quad->user |= s << 8;
      for (unsigned p = 0; p < 4; p++)
         any |= quad->coverage[p] &= first_group << s;
      chunk->count += any != 0;
   }
}

/* Makes fully covered quads side by side. */
static ALWAYS_INLINE void
fill_quads(const struct sim_shape *shape, const struct sim_quad *common, int x, int y,
           unsigned count, struct sim_quad *restrict quads)
{
   const double dzdx = shape->dzdx, row_z = shape->z + shape->dzdy * (y - shape->box.y0);
   const quad_double steps = {0, dzdx, shape->dzdy, dzdx + shape->dzdy};
   const int origin = shape->box.x0;

   for (unsigned q = 0; q < count; q++, x += 2) {
      const quad_float z = __builtin_convertvector(row_z + dzdx * (x - origin) + steps, quad_float);
      quads[q] = *common;
      quads[q].x = x;
      quads[q].y = y;
      memcpy(quads[q].z, &z, sizeof(z));
   }
}

static ALWAYS_INLINE void
scan_row(struct sim_raster *raster, const struct sim_shape *shape, const struct quad_row *row,
         struct chunk *chunk)
{
   const struct sim_raster_state *state = &raster->state;

   for (int x = row->any.x0 & ~1, count; x < row->any.x1; x += 2 * count) {
      struct sim_quad *quads = &chunk->quads[chunk->count];
      bool inside = x >= row->all.x0 && x + 2 <= row->all.x1;

      count = inside && !state->per_sample
                 ? MIN2((row->all.x1 - x) / 2, CHUNK_QUADS - (int)chunk->count)
                 : 1;
      fill_quads(shape, &chunk->common, x, row->y, count, quads);
      if (!inside && !cover_edge_quad(state, shape, row, x, quads->coverage))
         continue;
      chunk->count += count;

      if (state->per_sample)
         split_samples(state, chunk);
      if (chunk->count >= CHUNK_QUADS) {
         sim_pixel_quads(raster, chunk->quads, chunk->count);
         chunk->count = 0;
      }
   }
}

SIM_VECTORISED void
sim_scan(struct sim_raster *raster, const struct sim_shape *shape)
{
   const struct sim_raster_state *state = &raster->state;
   struct quad_row row;
   struct chunk chunk;

   chunk.common = (struct sim_quad){
      .layer = shape->source->layer,
      .back_facing = shape->source->back_facing,
      .dzdx = shape->dzdx,
      .dzdy = shape->dzdy,
      .viewport = shape->source->viewport,
      .user = raster->current_prim,
   };
   const uint8_t *masks = memcpy(chunk.common.coverage, state->sample_masks, 4);
   if (!(masks[0] | masks[1] | masks[2] | masks[3]))
      return;

   chunk.count = 0;
   for (row.y = shape->box.y0 & ~1; row.y < shape->box.y1; row.y += 2) {
      find_row(state, shape, &row);
      scan_row(raster, shape, &row, &chunk);
   }
   if (chunk.count)
      sim_pixel_quads(raster, chunk.quads, chunk.count);
}
