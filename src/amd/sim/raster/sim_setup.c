/* SPDX-License-Identifier: MIT */

/* Turns primitives into convex shapes: edge equations that obey the top-left rule, and gradients
 * taken through three corners. A line is a parallelogram whose ends are parallel to an axis, unless
 * the state makes it a rectangle.
 */

#include <math.h>
#include <stdlib.h>

#include "sim_raster_private.h"

#define HALF_PIXEL (SIM_SUBPIXELS / 2)

enum misc_channel {
   MISC_POINT_SIZE,
   MISC_EDGE_FLAG,
   MISC_LAYER,
   MISC_VIEWPORT,
};

/* How a value changes over the screen, from its differences to the second and third corner. */
struct basis {
   double dx[2], dy[2];
   double origin[2]; /* from the first corner, in pixels */
};

static int64_t
doubled_area(const struct sim_corner *a, const struct sim_corner *b, const struct sim_corner *c)
{
   return (int64_t)(b->x - a->x) * (c->y - a->y) - (int64_t)(c->x - a->x) * (b->y - a->y);
}

static struct basis
make_basis(const struct sim_corner *a, const struct sim_corner *b, const struct sim_corner *c)
{
   double scale = (double)SIM_SUBPIXELS / doubled_area(a, b, c);
   return (struct basis){
      .dx = {(c->y - a->y) * scale, (a->y - b->y) * scale},
      .dy = {(a->x - c->x) * scale, (b->x - a->x) * scale},
   };
}

static double
slope(const double weights[2], double a, double b, double c)
{
   return weights[0] * (b - a) + weights[1] * (c - a);
}

static struct sim_gradient
gradient(const struct basis *basis, double a, double b, double c)
{
   double dx = slope(basis->dx, a, b, c), dy = slope(basis->dy, a, b, c);
   return (struct sim_gradient){dx, dy, a + dx * basis->origin[0] + dy * basis->origin[1]};
}

static void
scan_shape(struct sim_raster *raster, struct sim_shape *shape, const struct sim_corner *a,
           const struct sim_corner *b, const struct sim_corner *c)
{
   struct basis basis = make_basis(a, b, c);
   basis.origin[0] = shape->box.x0 + 0.5 - a->x / (double)SIM_SUBPIXELS;
   basis.origin[1] = shape->box.y0 + 0.5 - a->y / (double)SIM_SUBPIXELS;

   shape->rhw = gradient(&basis, a->rhw, b->rhw, c->rhw);
   shape->i_over_w = gradient(&basis, a->i * a->rhw, b->i * b->rhw, c->i * c->rhw);
   shape->j_over_w = gradient(&basis, a->j * a->rhw, b->j * b->rhw, c->j * c->rhw);
   shape->linear_i = gradient(&basis, a->linear_i, b->linear_i, c->linear_i);
   shape->linear_j = gradient(&basis, a->linear_j, b->linear_j, c->linear_j);

   shape->dzdx = slope(basis.dx, a->z, b->z, c->z);
   shape->dzdy = slope(basis.dy, a->z, b->z, c->z);
   shape->z = a->z + shape->dzdx * basis.origin[0] + shape->dzdy * basis.origin[1] +
              shape->source->z_offset;
   sim_scan(raster, shape);
}

/* Starts a shape within a box of subpixels. Returns NULL if no sample can lie in it. */
static struct sim_shape *
begin_shape(struct sim_raster *raster, const struct sim_source *source, struct sim_box bounds)
{
   const struct sim_box *scissor = &raster->state.viewports[source->viewport].scissor;
   int reach = raster->state.num_positions > 1 ? HALF_PIXEL : 0;
   struct sim_box box = {
      MAX2(scissor->x0, (bounds.x0 - reach + HALF_PIXEL - 1) >> SIM_SUBPIXEL_BITS),
      MAX2(scissor->y0, (bounds.y0 - reach + HALF_PIXEL - 1) >> SIM_SUBPIXEL_BITS),
      MIN2(scissor->x1, (bounds.x1 + reach + HALF_PIXEL) >> SIM_SUBPIXEL_BITS),
      MIN2(scissor->y1, (bounds.y1 + reach + HALF_PIXEL) >> SIM_SUBPIXEL_BITS),
   };
   if (box.x0 >= box.x1 || box.y0 >= box.y1)
      return NULL;

   struct sim_shape *shape = sim_pixel_new_shape(raster);
   shape->source = source;
   shape->box = box;
   shape->num_edges = 0;
   shape->stippled = false;
   return shape;
}

/* Adds the edge through (x, y) whose inside is towards (a, b). */
static void
add_edge_closed(struct sim_shape *shape, int64_t a, int64_t b, int64_t x, int64_t y, bool closed)
{
   shape->edges[shape->num_edges++] = (struct sim_edge){a, b, -a * x - b * y - !closed};
}

static void
add_edge(struct sim_shape *shape, int64_t a, int64_t b, int64_t x, int64_t y)
{
   add_edge_closed(shape, a, b, x, y, a > 0 || (a == 0 && b > 0));
}

static struct sim_box
bounds_of(const struct sim_corner *a, const struct sim_corner *b, const struct sim_corner *c)
{
   return (struct sim_box){MIN3(a->x, b->x, c->x), MIN3(a->y, b->y, c->y), MAX3(a->x, b->x, c->x),
                           MAX3(a->y, b->y, c->y)};
}

static void
fill_triangle(struct sim_raster *raster, const struct sim_source *source,
              const struct sim_corner *a, const struct sim_corner *b, const struct sim_corner *c)
{
   int64_t area = doubled_area(a, b, c);
   struct sim_shape *shape = area ? begin_shape(raster, source, bounds_of(a, b, c)) : NULL;
   if (!shape)
      return;

   const struct sim_corner *around[] = {a, area > 0 ? b : c, area > 0 ? c : b, a};
   for (unsigned n = 0; n < 3; n++) {
      const struct sim_corner *from = around[n], *to = around[n + 1];
      add_edge(shape, from->y - to->y, to->x - from->x, from->x, from->y);
   }
   scan_shape(raster, shape, a, b, c);
}

static void
fill_bounds(struct sim_raster *raster, const struct sim_source *source,
            const struct sim_corner c[3])
{
   struct sim_box bounds = bounds_of(&c[0], &c[1], &c[2]);
   struct sim_shape *shape =
      doubled_area(&c[0], &c[1], &c[2]) ? begin_shape(raster, source, bounds) : NULL;
   if (!shape)
      return;

   add_edge(shape, 1, 0, bounds.x0, 0);
   add_edge(shape, -1, 0, bounds.x1, 0);
   add_edge(shape, 0, 1, 0, bounds.y0);
   add_edge(shape, 0, -1, 0, bounds.y1);
   scan_shape(raster, shape, &c[0], &c[1], &c[2]);
}

static bool
rejected(const struct sim_source *source)
{
   const struct sim_vertex *const *v = source->vertices;
   return (v[0]->outside & v[1]->outside & v[2]->outside) ||
          ((v[0]->outside | v[1]->outside | v[2]->outside) & BITFIELD_BIT(SIM_PLANE_NOT_FINITE));
}

/* Across a point, i and j are its sprite coordinates. */
static void
draw_point(struct sim_raster *raster, struct sim_source source, const struct sim_vertex *vertex)
{
   const struct sim_raster_state *state = &raster->state;
   float radius[2] = {state->point_radius[0], state->point_radius[1]};
   struct sim_corner c[3];

   if (vertex->outside)
      return;
   if (state->vertex_size) {
      float half = uif(sim_vertex_misc(raster, vertex, MISC_POINT_SIZE)) / 2;
      radius[0] = radius[1] = CLAMP(half, state->min_point_radius, state->max_point_radius);
   }

   source.vertices[0] = source.vertices[1] = source.vertices[2] = vertex;
   source.sprite = true;
   for (unsigned n = 0; n < 3; n++) {
      sim_project(state, &source, n, &c[n]);
      c[n].x += (n == 1 ? 1 : -1) * (int)(radius[0] * SIM_SUBPIXELS + 0.5f);
      c[n].y += (n == 2 ? 1 : -1) * (int)(radius[1] * SIM_SUBPIXELS + 0.5f);
   }
   raster->dev->pipe->statistics[SIM_STAT_CLIPPER_OUTPUTS]++;
   fill_bounds(raster, &source, c);
}

/* Where a line's end cuts its major axis. By the diamond rule, an end inside a pixel's diamond
 * counts as being at the centre.
 */
static int32_t
line_end(const struct sim_raster_state *state, const struct sim_corner *end, bool along_x)
{
   int32_t dx = (end->x & (SIM_SUBPIXELS - 1)) - HALF_PIXEL;
   int32_t dy = (end->y & (SIM_SUBPIXELS - 1)) - HALF_PIXEL;
   if (state->num_positions > 1 || abs(dx) + abs(dy) >= HALF_PIXEL)
      dx = dy = 0;
   return along_x ? end->x - dx : end->y - dy;
}

/* Counts the pixels from the line's start, carrying on from the line before. */
static void
advance_stipple(struct sim_raster *raster, struct sim_shape *shape, bool along_x, int32_t start,
                int32_t end)
{
   int step = end > start ? 1 : -1;
   int round = step > 0 ? HALF_PIXEL - 1 : -HALF_PIXEL;
   int first = (start + round) >> SIM_SUBPIXEL_BITS, after = (end + round) >> SIM_SUBPIXEL_BITS;

   if (shape) {
      int origin = along_x ? shape->box.x0 : shape->box.y0;
      shape->stippled = true;
      shape->stipple =
         (struct sim_gradient){along_x ? step : 0, along_x ? 0 : step,
                               (int)raster->stipple_position + (origin - first) * step};
   }
   raster->stipple_position += abs(after - first);
   raster->stipple_position %= 16 * raster->state.stipple_repeat;
}

static void
fill_line(struct sim_raster *raster, const struct sim_source *source, const struct sim_corner *a,
          const struct sim_corner *b)
{
   const struct sim_raster_state *state = &raster->state;
   int32_t dx = b->x - a->x, dy = b->y - a->y;
   bool along_x = abs(dx) >= abs(dy);
   int32_t start = line_end(state, a, along_x), end = line_end(state, b, along_x);
   if (start == end)
      return;

   double widening = state->true_line_width ? hypot(dx, dy) / abs(along_x ? dx : dy) : 1;
   int32_t radius = state->line_radius * widening * SIM_SUBPIXELS;
   int32_t rx = along_x ? 0 : radius, ry = along_x ? radius : 0;
   int32_t margin = radius + SIM_SUBPIXELS;
   struct sim_box box = bounds_of(a, b, b);
   struct sim_shape *shape = begin_shape(
      raster, source,
      (struct sim_box){box.x0 - margin, box.y0 - margin, box.x1 + margin, box.y1 + margin});

   if (state->stipple)
      advance_stipple(raster, shape, along_x, start, end);
   if (!shape)
      return;

   int step = (along_x ? dx : dy) > 0 ? 1 : -1;
   int64_t normal_x = along_x ? -dy * step : dy * step, normal_y = along_x ? dx * step : -dx * step;
   add_edge(shape, normal_x, normal_y, a->x - rx, a->y - ry);
   add_edge(shape, -normal_x, -normal_y, a->x + rx, a->y + ry);

   /* Nothing changes across the line. */
   struct sim_corner beside = *a;
   if (state->square_line_ends) {
      add_edge(shape, dx, dy, a->x, a->y);
      add_edge(shape, -dx, -dy, b->x, b->y);
      beside.x -= dy;
      beside.y += dx;
   } else {
      add_edge_closed(shape, along_x ? step : 0, along_x ? 0 : step, start, start, true);
      add_edge_closed(shape, along_x ? -step : 0, along_x ? 0 : -step, end, end, false);
      *(along_x ? &beside.y : &beside.x) += SIM_SUBPIXELS;
   }
   scan_shape(raster, shape, a, b, &beside);
}

static void
draw_line(struct sim_raster *raster, struct sim_source source, const struct sim_vertex *from,
          const struct sim_vertex *to)
{
   struct sim_corner c[SIM_MAX_CORNERS];

   source.vertices[0] = source.vertices[2] = from;
   source.vertices[1] = to;
   if (raster->state.stipple_each_line)
      raster->stipple_position = 0;
   if (rejected(&source) || sim_clip(&raster->state, &source, 2, c) < 2)
      return;

   raster->dev->pipe->statistics[SIM_STAT_CLIPPER_OUTPUTS]++;
   fill_line(raster, &source, &c[0], &c[1]);
}

static double
depth_offset(const struct sim_raster_state *state, const struct sim_face_state *face,
             double max_slope, double max_z)
{
   int exponent = state->offset_exponent;
   if (state->offset_is_float)
      exponent += max_z != 0 ? ilogb(max_z) : FLT_MIN_EXP;

   double offset = max_slope * face->offset_scale + ldexp(face->offset_units, exponent);
   if (state->offset_clamp > 0)
      return MIN2(offset, state->offset_clamp);
   return state->offset_clamp < 0 ? MAX2(offset, state->offset_clamp) : offset;
}

static struct sim_source
make_source(const struct sim_raster *raster, const uint8_t *lanes, unsigned size)
{
   const struct sim_raster_state *state = &raster->state;
   struct sim_source source = {
      .provoking = &raster->vertices[lanes[state->provoking_last ? size - 1 : 0]],
   };

   for (unsigned n = 0; n < 3; n++)
      source.vertices[n] = &raster->vertices[lanes[n < size ? n : 0]];
   if (state->vertex_layer)
      source.layer = MIN2(sim_vertex_misc(raster, source.provoking, MISC_LAYER), UINT16_MAX);
   if (state->vertex_viewport)
      source.viewport = sim_vertex_misc(raster, source.provoking, MISC_VIEWPORT) % SIM_VIEWPORTS;
   if (size < 3 && state->offset_points_and_lines)
      source.z_offset = depth_offset(state, &state->faces[0], 0, 1);
   return source;
}

void
sim_raster_point(struct sim_raster *raster, unsigned lane)
{
   uint8_t lanes[] = {lane};
   draw_point(raster, make_source(raster, lanes, 1), &raster->vertices[lane]);
}

void
sim_raster_line(struct sim_raster *raster, const uint8_t lanes[2], bool first)
{
   if (first)
      raster->stipple_position = 0;
   draw_line(raster, make_source(raster, lanes, 2), &raster->vertices[lanes[0]],
             &raster->vertices[lanes[1]]);
}

void
sim_raster_rectangle(struct sim_raster *raster, const uint8_t lanes[3])
{
   struct sim_source source = make_source(raster, lanes, 3);
   struct sim_corner c[3];

   for (unsigned n = 0; n < 3; n++)
      sim_project(&raster->state, &source, n, &c[n]);
   raster->dev->pipe->statistics[SIM_STAT_CLIPPER_OUTPUTS]++;
   fill_bounds(raster, &source, c);
}

static void
draw_outline(struct sim_raster *raster, const struct sim_source *source, enum sim_fill fill,
             unsigned inner_edges)
{
   for (unsigned n = 0; n < 3; n++) {
      const struct sim_vertex *vertex = source->vertices[n];
      if ((inner_edges & BITFIELD_BIT(n)) ||
          (raster->state.vertex_edge && !(sim_vertex_misc(raster, vertex, MISC_EDGE_FLAG) & 1)))
         continue;

      if (fill == SIM_FILL_POINTS)
         draw_point(raster, *source, vertex);
      else
         draw_line(raster, *source, vertex, source->vertices[(n + 1) % 3]);
   }
}

/* The slope is taken from the largest triangle of the fan, where it is most exact. */
static double
polygon_offset(const struct sim_raster_state *state, const struct sim_face_state *face,
               const struct sim_corner *c, unsigned count)
{
   double max_z = MAX2(fabs(c[0].z), fabs(c[1].z)), max_slope = 0;
   int64_t largest = 0;

   for (unsigned n = 2; n < count; n++) {
      int64_t area = llabs(doubled_area(&c[0], &c[n - 1], &c[n]));
      max_z = MAX2(max_z, fabs(c[n].z));
      if (area > largest) {
         struct basis basis = make_basis(&c[0], &c[n - 1], &c[n]);
         largest = area;
         max_slope = MAX2(fabs(slope(basis.dx, c[0].z, c[n - 1].z, c[n].z)),
                          fabs(slope(basis.dy, c[0].z, c[n - 1].z, c[n].z)));
      }
   }
   return depth_offset(state, face, max_slope, max_z);
}

void
sim_raster_triangle(struct sim_raster *raster, const uint8_t lanes[3], unsigned inner_edges,
                    bool first)
{
   const struct sim_raster_state *state = &raster->state;
   struct sim_source source = make_source(raster, lanes, 3);
   struct sim_corner c[SIM_MAX_CORNERS];

   if (first)
      raster->stipple_position = 0;
   unsigned count = rejected(&source) ? 0 : sim_clip(state, &source, 3, c);
   if (count < 3)
      return;

   /* y grows downwards, so a positive area is clockwise. */
   int64_t area = 0;
   for (unsigned n = 2; n < count; n++)
      area += doubled_area(&c[0], &c[n - 1], &c[n]);
   source.back_facing = (area > 0) != state->clockwise_is_front;

   const struct sim_face_state *face = &state->faces[source.back_facing];
   if (face->fill == SIM_FILL_SOLID)
      raster->dev->pipe->statistics[SIM_STAT_CLIPPER_OUTPUTS] += count - 2;
   if (face->culled)
      return;
   if (face->offset)
      source.z_offset = polygon_offset(state, face, c, count);

   if (face->fill != SIM_FILL_SOLID) {
      draw_outline(raster, &source, face->fill, inner_edges);
      return;
   }
   for (unsigned n = 2; n < count; n++)
      fill_triangle(raster, &source, &c[0], &c[n - 1], &c[n]);
}
