/* SPDX-License-Identifier: MIT */

/* Fixed function is specialised for its vertices, and follows them when they change. */

#include "util/ralloc.h"

#include "check.h"
#include "pipeline.h"

#define SIZE 8

static char *statistics;

static unsigned
count_lit_pixels(void)
{
   uint32_t pixels[SIZE * SIZE];
   unsigned count = 0;

   glReadPixels(0, 0, SIZE, SIZE, GL_RGBA, GL_UNSIGNED_BYTE, pixels);
   for (unsigned i = 0; i < ARRAY_SIZE(pixels); i++)
      count += pixels[i] != 0;
   return count;
}

/* Returns 1 + the ALU slots of the stage's variant if the draw compiled one, and else 0. */
static unsigned
draw(GLenum mode, unsigned vertices, const char *stage)
{
   glClear(GL_COLOR_BUFFER_BIT);
   statistics[0] = '\0';
   glDrawArrays(mode, 0, vertices);

   const char *line = strstr(statistics, stage);

   return line ? strtoul(strstr(line, "stack, ") + strlen("stack, "), NULL, 10) + 1 : 0;
}

/* The left texel is black. An s of 0.75 is in the right one, unless q halves it. */
static void
test_projection(void)
{
   static const float corners[] = {-1, -1, 3, -1, -1, 3};
   static const float coords[] = {0.75f, 0, 0, 2, 0.75f, 0, 0, 2, 0.75f, 0, 0, 2};
   static const uint32_t texels[] = {0, UINT32_MAX};
   unsigned slots[4];

   glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, 2, 1, 0, GL_RGBA, GL_UNSIGNED_BYTE, texels);
   glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
   glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
   glEnable(GL_TEXTURE_2D);
   glEnableClientState(GL_TEXTURE_COORD_ARRAY);
   glVertexPointer(2, GL_FLOAT, 0, corners);

   for (unsigned i = 0; i < ARRAY_SIZE(slots); i++) {
      check_case("draw %u", i);
      glTexCoordPointer(i % 2 ? 4 : 2, GL_FLOAT, 4 * sizeof(float), coords);
      slots[i] = draw(GL_TRIANGLES, 3, "FS shader");
      CHECK_EQ(count_lit_pixels(), i % 2 ? 0 : SIZE * SIZE);
   }
   CHECK(slots[0] && slots[0] < slots[1]);
   CHECK(!slots[2] && !slots[3]);
   glDisableClientState(GL_TEXTURE_COORD_ARRAY);
   glDisable(GL_TEXTURE_2D);
}

/* Attenuation halves the points from 4 pixels to 2. */
static void
test_point_size(void)
{
   static const float corners[] = {-0.5f, -0.5f, 0.5f, -0.5f, -0.5f, 0.5f};

   check_case("point size");
   glVertexPointer(2, GL_FLOAT, 0, corners);
   glPointSize(4);
   glPointParameterfv(GL_POINT_DISTANCE_ATTENUATION, (float[]){4, 0, 0});

   const unsigned without = draw(GL_TRIANGLES, 3, "VS shader");

   CHECK(without && without < draw(GL_POINTS, 1, "VS shader"));
   CHECK_EQ(count_lit_pixels(), 4);
   draw(GL_TRIANGLES, 3, "VS shader");
   glPolygonMode(GL_FRONT_AND_BACK, GL_POINT);
   draw(GL_TRIANGLES, 3, "VS shader");
   CHECK_EQ(count_lit_pixels(), 12);
}

int
main(void)
{
   gl_use(API_COMPAT);
   pipeline_create_target(GL_RGBA8, SIZE, SIZE);
   glEnableClientState(GL_VERTEX_ARRAY);
   statistics = ralloc_strdup(NULL, "");
   program_collect_statistics(&statistics);

   test_projection();
   test_point_size();

   gl_shut_down();
   ralloc_free(statistics);
   return check_finish();
}
