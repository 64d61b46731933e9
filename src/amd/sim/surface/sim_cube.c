/* SPDX-License-Identifier: MIT */

/* Geometry of cube maps. A shader picks the face itself, so the texture unit goes back to a
 * direction whenever it has to look across an edge.
 */

#include "sim_texture.h"

/* The directions of each face's s and t axes, and of its centre. */
static const float face_axes[SIM_CUBE_FACES][3][3] = {
   {{0, 0, -1}, {0, -1, 0}, {1, 0, 0}}, {{0, 0, 1}, {0, -1, 0}, {-1, 0, 0}},
   {{1, 0, 0}, {0, 0, 1}, {0, 1, 0}},   {{1, 0, 0}, {0, 0, -1}, {0, -1, 0}},
   {{1, 0, 0}, {0, -1, 0}, {0, 0, 1}},  {{-1, 0, 0}, {0, -1, 0}, {0, 0, -1}},
};

void
sim_cube_project(unsigned from, unsigned to, float coord[2])
{
   const float local[3] = {2 * coord[0] - 1, 2 * coord[1] - 1, 1};
   float seen[3] = {0};

   for (unsigned k = 0; k < 3; k++) {
      float direction = 0;
      for (unsigned axis = 0; axis < 3; axis++)
         direction += local[axis] * face_axes[from][axis][k];
      for (unsigned axis = 0; axis < 3; axis++)
         seen[axis] += direction * face_axes[to][axis][k];
   }

   for (unsigned axis = 0; axis < 2; axis++)
      coord[axis] = 0.5f * seen[axis] / fabsf(seen[2]) + 0.5f;
}

void
sim_cube_cross_edge(int32_t size, int32_t *x, int32_t *y, unsigned *face)
{
   /* No texel lies beyond a corner: one of its three neighbours stands in. */
   const unsigned axis = *x < 0 || *x >= size ? 0 : 1;
   const bool backwards = (axis ? *y : *x) < 0;
   const float *outward = face_axes[*face][axis];

   unsigned next = 0;
   for (unsigned k = 0; k < 3; k++) {
      if (outward[k] != 0)
         next = 2 * k + ((outward[k] < 0) != backwards);
   }

   /* A point on the edge itself belongs to both faces. */
   float coord[2] = {(sim_clamp_int(*x, 0, size - 1) + 0.5f) / size,
                     (sim_clamp_int(*y, 0, size - 1) + 0.5f) / size};
   coord[axis] = backwards ? 0.0f : 1.0f;
   sim_cube_project(*face, next, coord);

   *x = sim_clamp_int((int32_t)(coord[0] * size), 0, size - 1);
   *y = sim_clamp_int((int32_t)(coord[1] * size), 0, size - 1);
   *face = next;
}
