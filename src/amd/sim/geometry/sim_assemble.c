/* SPDX-License-Identifier: MIT */

/* Primitive assembly. Every triangle keeps its winding and is turned so that its provoking vertex
 * comes first or last, which is also the order that stream-out and geometry shaders see.
 */

#include "sim_geometry.h"
#include "sim_regs.h"

struct run {
   struct sim_assembler *assembler;
   uint32_t first, count;
   bool last; /* the last vertex provokes */
};

static void
send(const struct run *run, const uint32_t *vertices, unsigned size, unsigned flags, bool ends_id)
{
   struct sim_assembler *assembler = run->assembler;
   struct sim_keyed_prim prim;

   prim.size = size;
   prim.flags = flags;
   prim.id = assembler->next_id;
   for (unsigned i = 0; i < size; i++)
      prim.keys[i] = assembler->key(assembler->data, run->first + vertices[i]);

   assembler->next_id += ends_id;
   assembler->sink(assembler->geometry, &prim);
}

static unsigned
first_flag(uint32_t vertex)
{
   return vertex == 0 ? SIM_PRIM_FIRST : 0;
}

/* Consecutive vertices, `step` apart. Only a geometry shader sees the adjacent ones. */
static void
windows(const struct run *run, unsigned size, unsigned step, bool adjacency, unsigned flags)
{
   unsigned skip = 0, stride = 1, sent = size;
   if (adjacency && !run->assembler->feeds_gs) {
      sent = size / 2;
      skip = size == 4 ? 1 : 0;
      stride = size == 4 ? 1 : 2;
   }

   for (uint32_t i = 0; run->count - i >= size; i += step) {
      uint32_t vertices[SIM_MAX_PATCH_VERTICES];
      for (unsigned v = 0; v < sent; v++)
         vertices[v] = i + skip + v * stride;
      send(run, vertices, sent, flags | (step == size ? SIM_PRIM_FIRST : first_flag(i)), true);
   }
}

/* Sends a, b, c starting at the one that `turn` counts to. */
static void
triangle(const struct run *run, const uint32_t v[3], unsigned turn, unsigned flags, bool ends_id)
{
   unsigned edges = flags & SIM_PRIM_INNER_EDGES;
   edges = ((edges | edges << 3) >> turn) & SIM_PRIM_INNER_EDGES;
   send(run, (const uint32_t[]){v[turn], v[(turn + 1) % 3], v[(turn + 2) % 3]}, 3,
        (flags & ~SIM_PRIM_INNER_EDGES) | edges, ends_id);
}

static void
triangle_strip(const struct run *run)
{
   for (uint32_t i = 0; i + 2 < run->count; i++) {
      unsigned odd = i & 1;
      triangle(run, (const uint32_t[]){i + odd, i + 1 - odd, i + 2}, run->last ? 0 : odd,
               SIM_PRIM_FIRST, true);
   }
}

static void
triangle_fan(const struct run *run)
{
   for (uint32_t i = 0; i + 2 < run->count; i++)
      triangle(run, (const uint32_t[]){0, i + 1, i + 2}, run->last ? 0 : 1, SIM_PRIM_FIRST, true);
}

static void
polygon(const struct run *run)
{
   for (uint32_t i = 0; i + 2 < run->count; i++) {
      bool closes = i + 3 == run->count;
      unsigned inner = (i > 0 ? 1 : 0) | (closes ? 0 : 4);
      triangle(run, (const uint32_t[]){0, i + 1, i + 2}, run->last ? 1 : 0, inner | first_flag(i),
               closes);
   }
}

/* Splits a quad at its provoking vertex, which is v[0]. */
static void
quad(const struct run *run, const uint32_t v[4])
{
   unsigned turn = run->last ? 1 : 0;
   triangle(run, v, turn, SIM_PRIM_FIRST | 4, false);
   triangle(run, (const uint32_t[]){v[0], v[2], v[3]}, turn, 1, true);
}

static void
quad_list(const struct run *run)
{
   for (uint32_t i = 0; run->count - i >= 4; i += 4) {
      quad(run, run->last ? (const uint32_t[]){i + 3, i, i + 1, i + 2}
                          : (const uint32_t[]){i, i + 1, i + 2, i + 3});
   }
}

static void
quad_strip(const struct run *run)
{
   for (uint32_t i = 0; run->count - i >= 4; i += 2) {
      quad(run, run->last ? (const uint32_t[]){i + 3, i + 2, i, i + 1}
                          : (const uint32_t[]){i, i + 1, i + 3, i + 2});
   }
}

/* A geometry shader gets odd triangles turned by one corner from OpenGL's order, whichever vertex
 * provokes; drivers turn them back.
 */
static void
triangle_strip_adjacency(const struct run *run)
{
   for (uint32_t i = 0; run->count - i >= 6; i += 2) {
      bool odd = i & 2;
      uint32_t before = i == 0 ? 1 : i - 2;
      uint32_t after = run->count - i >= 8 ? i + 6 : i + 5;

      if (!run->assembler->feeds_gs) {
         triangle(run, (const uint32_t[]){odd ? i + 2 : i, odd ? i : i + 2, i + 4},
                  run->last ? 0 : odd, SIM_PRIM_FIRST, true);
      } else if (odd) {
         send(run, (const uint32_t[]){i, i + 3, i + 4, after, i + 2, before}, 6, 0, true);
      } else {
         send(run, (const uint32_t[]){i, before, i + 2, after, i + 4, i + 3}, 6, 0, true);
      }
   }
}

void
sim_assemble(struct sim_assembler *assembler, uint32_t first, uint32_t count)
{
   const struct run run = {assembler, first, count, assembler->geometry->provoking_last};

   switch (assembler->type) {
   case V_008958_DI_PT_POINTLIST:
      windows(&run, 1, 1, false, 0);
      break;
   case V_008958_DI_PT_LINELIST:
      windows(&run, 2, 2, false, 0);
      break;
   case V_008958_DI_PT_LINESTRIP:
   case V_008958_DI_PT_LINELOOP:
      windows(&run, 2, 1, false, 0);
      if (assembler->type == V_008958_DI_PT_LINELOOP && count > 1)
         send(&run, (const uint32_t[]){count - 1, 0}, 2, 0, true);
      break;
   case V_008958_DI_PT_TRILIST:
      windows(&run, 3, 3, false, 0);
      break;
   case V_008958_DI_PT_RECTLIST:
      windows(&run, 3, 3, false, SIM_PRIM_RECTANGLE);
      break;
   case V_008958_DI_PT_PATCH:
      windows(&run, assembler->patch_size, assembler->patch_size, false, 0);
      break;
   case V_008958_DI_PT_LINELIST_ADJ:
      windows(&run, 4, 4, true, 0);
      break;
   case V_008958_DI_PT_LINESTRIP_ADJ:
      windows(&run, 4, 1, true, 0);
      break;
   case V_008958_DI_PT_TRILIST_ADJ:
      windows(&run, 6, 6, true, 0);
      break;
   case V_008958_DI_PT_TRISTRIP_ADJ:
      triangle_strip_adjacency(&run);
      break;
   case V_008958_DI_PT_TRISTRIP:
      triangle_strip(&run);
      break;
   case V_008958_DI_PT_TRIFAN:
      triangle_fan(&run);
      break;
   case V_008958_DI_PT_POLYGON:
      polygon(&run);
      break;
   case V_008958_DI_PT_QUADLIST:
      quad_list(&run);
      break;
   case V_008958_DI_PT_QUADSTRIP:
      quad_strip(&run);
      break;
   default:
      sim_fatal(assembler->geometry->dev, "unknown", "primitive type 0x%x", assembler->type);
   }
}
