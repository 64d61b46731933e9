/* SPDX-License-Identifier: MIT */

/* The demo's scene, in three passes: a shadow map, the picture at twice its
 * size, and a resolve. Every shape is one unit grid, bent by the vertex shader.
 */

#include "scene.h"

#include <math.h>

#include "cli.h"
#include "files.h"
#include "program.h"

#define TILE_TEXELS 256
#define ZOOM        2.6f

enum texture_unit {
   UNIT_TILES,
   UNIT_SHADOW,
   UNIT_SCENE,
};

/* As in surface.vert. */
enum shape {
   SHAPE_FLOOR,
   SHAPE_BALL,
   SHAPE_KNOT,
};

struct vec3 {
   float x, y, z;
};

/* Where something stands, and its axes. */
struct frame {
   struct vec3 right, up, forward, origin;
};

static const struct object {
   enum shape shape;
   float placement[4]; /* centre and scale */
   float paint[4];     /* colour, and how metallic */
} objects[] = {
   {SHAPE_KNOT, {0, 1.48f, 0, 1}, {1, 0.58f, 0.2f, 0.9f}},
   {SHAPE_BALL, {-2.75f, 0.75f, 0.7f, 0.75f}, {0.62f, 0.02f, 0.025f, 0.1f}},
   {SHAPE_BALL, {3.3f, 0.95f, -1.6f, 0.95f}, {0.9f, 0.92f, 0.95f, 1}},
   {SHAPE_BALL, {2.2f, 0.42f, 1.5f, 0.42f}, {0.02f, 0.3f, 0.36f, 0.1f}},
   {SHAPE_BALL, {-1.2f, 0.24f, 2.3f, 0.24f}, {0.85f, 0.8f, 0.7f, 0}},
   {SHAPE_FLOOR, {0, 0, 0, 45}, {0}},
};

static const unsigned grid_cells[][2] = {
   [SHAPE_FLOOR] = {12, 12}, [SHAPE_BALL] = {48, 24}, [SHAPE_KNOT] = {220, 24}};

static const struct vec3 eye = {1.2f, 2.3f, 7.6f}, focus = {0.1f, 1.25f, 0};
static const struct vec3 sun_position = {-7, 5.5f, 3.5f};

static struct vec3
scale(struct vec3 v, float factor)
{
   return (struct vec3){v.x * factor, v.y * factor, v.z * factor};
}

static float
dot(struct vec3 a, struct vec3 b)
{
   return a.x * b.x + a.y * b.y + a.z * b.z;
}

static struct vec3
unit_cross(struct vec3 a, struct vec3 b)
{
   const struct vec3 c = {a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};

   return scale(c, 1 / sqrtf(dot(c, c)));
}

static struct frame
look_at(struct vec3 from, struct vec3 to)
{
   const struct vec3 line = {to.x - from.x, to.y - from.y, to.z - from.z};
   const struct vec3 right = unit_cross(line, (struct vec3){0, 1, 0});
   const struct vec3 up = unit_cross(right, line);

   return (struct frame){right, up, unit_cross(up, right), from};
}

/* A matrix row that measures along `axis` from the frame's origin. */
static void
set_row(float *row, const struct frame *frame, struct vec3 axis, float factor, float offset)
{
   const struct vec3 scaled = scale(axis, factor);

   memcpy(row, &scaled, sizeof(scaled));
   row[3] = offset - dot(scaled, frame->origin);
}

static void
camera_matrix(float rows[4][4], const struct frame *frame, float aspect)
{
   const float near = 1, far = 100;

   set_row(rows[0], frame, frame->right, ZOOM / aspect, 0);
   set_row(rows[1], frame, frame->up, ZOOM, 0);
   set_row(rows[2], frame, frame->forward, (far + near) / (far - near),
           -2 * far * near / (far - near));
   set_row(rows[3], frame, frame->forward, 1, 0);
}

static void
sun_matrix(float rows[4][4], const struct frame *frame)
{
   const float half_width = 4.5f, half_depth = 12;

   set_row(rows[0], frame, frame->right, 1 / half_width, 0);
   set_row(rows[1], frame, frame->up, 1 / half_width, 0);
   set_row(rows[2], frame, frame->forward, 1 / half_depth, -1);
   set_row(rows[3], frame, frame->forward, 0, 1);
}

/* `names` lists files of the demo's shaders, between spaces. */
static GLuint
use_program(void *mem, const char *names)
{
   struct build build = {.errors = ralloc_strdup(mem, "")};
   struct shader_file *file = shader_file_create(mem, names);

   for (char *rest = ralloc_strdup(mem, names); rest;)
      shader_file_add_source(
         file, runtime_path(mem, ralloc_asprintf(mem, "demo/%s", strsep(&rest, " "))));

   const GLuint program =
      program_link(file->sources.data,
                   util_dynarray_num_elements(&file->sources, struct shader_source), false, &build);
   if (!program)
      die("%s", trim(build.errors));
   glUseProgram(program);
   return program;
}

static void
draw_grid(GLuint program, unsigned columns, unsigned rows)
{
   float(*points)[2] = ralloc_array_size(NULL, sizeof(*points), (columns + 1) * (rows + 1));
   uint16_t *indices = ralloc_array(points, uint16_t, columns *rows * 6), *index = indices;
   const GLint attribute = glGetAttribLocation(program, "grid");

   for (unsigned y = 0, i = 0; y <= rows; y++) {
      for (unsigned x = 0; x <= columns; x++, i++) {
         const uint16_t cell[] = {i,     i + 1,           i + columns + 1,
                                  i + 1, i + columns + 2, i + columns + 1};

         points[i][0] = (float)x / columns;
         points[i][1] = (float)y / rows;
         if (x < columns && y < rows)
            index = mempcpy(index, cell, sizeof(cell));
      }
   }

   glVertexAttribPointer(attribute, 2, GL_FLOAT, GL_FALSE, 0, points);
   glEnableVertexAttribArray(attribute);
   glDrawElements(GL_TRIANGLES, index - indices, GL_UNSIGNED_SHORT, indices);
   glDisableVertexAttribArray(attribute);
   ralloc_free(points);
}

static void
draw_objects(GLuint program, float world_to_clip[4][4], bool with_floor)
{
   glUniformMatrix4fv(glGetUniformLocation(program, "world_to_clip"), 1, GL_TRUE, world_to_clip[0]);

   for (const struct object *object = objects; object < objects + ARRAY_SIZE(objects); object++) {
      if (object->shape == SHAPE_FLOOR && !with_floor)
         continue;
      glUniform1i(glGetUniformLocation(program, "shape"), object->shape);
      glUniform1i(glGetUniformLocation(program, "tiled"), object->shape == SHAPE_FLOOR);
      glUniform4fv(glGetUniformLocation(program, "placement"), 1, object->placement);
      glUniform4fv(glGetUniformLocation(program, "paint"), 1, object->paint);
      draw_grid(program, grid_cells[object->shape][0], grid_cells[object->shape][1]);
   }
}

static GLuint
create_texture(enum texture_unit unit, GLenum format, unsigned width, unsigned height,
               const void *texels)
{
   GLuint texture;

   glGenTextures(1, &texture);
   glActiveTexture(GL_TEXTURE0 + unit);
   glBindTexture(GL_TEXTURE_2D, texture);
   glTexImage2D(GL_TEXTURE_2D, 0, format, width, height, 0,
                format == GL_RGBA8 ? GL_RGBA : GL_DEPTH_COMPONENT, GL_UNSIGNED_BYTE, texels);
   glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
   return texture;
}

/* Either texture may be 0. */
static void
start_pass(GLuint colour, GLuint depth, unsigned width, unsigned height)
{
   GLuint framebuffer;

   glGenFramebuffers(1, &framebuffer);
   glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
   glFramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, colour, 0);
   glFramebufferTexture2D(GL_FRAMEBUFFER, GL_DEPTH_ATTACHMENT, GL_TEXTURE_2D, depth, 0);
   if (!colour) {
      glDrawBuffer(GL_NONE);
      glReadBuffer(GL_NONE);
   }
   if (glCheckFramebufferStatus(GL_FRAMEBUFFER) != GL_FRAMEBUFFER_COMPLETE)
      die("the driver cannot draw to %u by %u pixels", width, height);
   glViewport(0, 0, width, height);
   glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
}

/* Veined marble in a light and a dark shade. Whole periods make it repeat without a seam. */
static void
create_tiles(void *mem)
{
   static const float shades[2][3] = {{0.86f, 0.82f, 0.76f}, {0.2f, 0.25f, 0.31f}};
   uint8_t(*texels)[4] = rzalloc_array_size(mem, 4, TILE_TEXELS * TILE_TEXELS);
   const unsigned half = TILE_TEXELS / 2;

   for (unsigned i = 0; i < TILE_TEXELS * TILE_TEXELS; i++) {
      const unsigned x = i % TILE_TEXELS, y = i / TILE_TEXELS;
      const double u = 2 * M_PI * x / TILE_TEXELS, v = 2 * M_PI * y / TILE_TEXELS;
      const double wave = sin(2 * u + 3 * v + 1.6 * sin(3 * u - v) + 0.6 * sin(5 * v + 7 * u) +
                              0.25 * sin(17 * u - 11 * v));
      const double vein = 0.3 * pow(1 - fabs(wave), 5);
      const bool joint = (x + 1) % half < 2 || (y + 1) % half < 2;
      const float *shade = shades[(x / half + y / half) % 2];

      for (unsigned c = 0; c < 3; c++)
         texels[i][c] = lround(255 * (joint ? 0.3 : shade[c] + (0.5 - shade[c]) * vein));
   }

   create_texture(UNIT_TILES, GL_RGBA8, TILE_TEXELS, TILE_TEXELS, texels);
   glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR_MIPMAP_LINEAR);
   glGenerateMipmap(GL_TEXTURE_2D);
}

static void
draw_shadow_map(void *mem, float world_to_shadow[4][4], unsigned size)
{
   static const float far_away[4] = {1, 1, 1, 1};
   const GLuint depth = create_texture(UNIT_SHADOW, GL_DEPTH_COMPONENT24, size, size, NULL);

   glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_COMPARE_MODE, GL_COMPARE_REF_TO_TEXTURE);
   glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_BORDER);
   glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_BORDER);
   glTexParameterfv(GL_TEXTURE_2D, GL_TEXTURE_BORDER_COLOR, far_away);

   start_pass(0, depth, size, size);
   draw_objects(use_program(mem, "surface.vert shadow.frag"), world_to_shadow, false);
}

static void
draw_picture(void *mem, float world_to_shadow[4][4], struct vec3 sun, unsigned width,
             unsigned height)
{
   const struct frame camera = look_at(eye, focus);
   const float aspect = (float)width / height;
   const struct vec3 screen_to_ray[] = {scale(camera.right, aspect / ZOOM),
                                        scale(camera.up, 1 / ZOOM), camera.forward};
   const GLuint depth = create_texture(UNIT_SCENE, GL_DEPTH_COMPONENT24, width, height, NULL);
   float world_to_clip[4][4];

   start_pass(create_texture(UNIT_SCENE, GL_RGBA8, width, height, NULL), depth, width, height);
   camera_matrix(world_to_clip, &camera, aspect);

   GLuint program = use_program(mem, "surface.vert surface.frag sky.frag");
   glUniform3f(glGetUniformLocation(program, "eye"), eye.x, eye.y, eye.z);
   glUniform3f(glGetUniformLocation(program, "sun"), sun.x, sun.y, sun.z);
   glUniform1i(glGetUniformLocation(program, "tiles"), UNIT_TILES);
   glUniform1i(glGetUniformLocation(program, "shadow_map"), UNIT_SHADOW);
   glUniformMatrix4fv(glGetUniformLocation(program, "world_to_shadow"), 1, GL_TRUE,
                      world_to_shadow[0]);
   draw_objects(program, world_to_clip, true);

   program = use_program(mem, "screen.vert backdrop.frag sky.frag");
   glUniform3f(glGetUniformLocation(program, "sun"), sun.x, sun.y, sun.z);
   glUniformMatrix3fv(glGetUniformLocation(program, "screen_to_ray"), 1, GL_FALSE,
                      (const float *)screen_to_ray);
   draw_grid(program, 1, 1);
}

static void
resolve(void *mem, unsigned width, unsigned height)
{
   start_pass(create_texture(UNIT_TILES, GL_RGBA8, width, height, NULL), 0, width, height);

   const GLuint program = use_program(mem, "screen.vert resolve.frag");
   glUniform1i(glGetUniformLocation(program, "scene"), UNIT_SCENE);
   draw_grid(program, 1, 1);
}

uint8_t *
scene_draw(void *mem, unsigned width, unsigned height)
{
   const struct frame sun = look_at(sun_position, (struct vec3){0, 0.8f, 0});
   uint8_t *pixels = rzalloc_array_size(mem, 4, width * height);
   float world_to_shadow[4][4];

   sun_matrix(world_to_shadow, &sun);
   create_tiles(mem);
   glEnable(GL_DEPTH_TEST);

   draw_shadow_map(mem, world_to_shadow, MAX2(width, 512));
   draw_picture(mem, world_to_shadow, scale(sun.forward, -1), 2 * width, 2 * height);
   resolve(mem, width, height);
   glReadPixels(0, 0, width, height, GL_RGBA, GL_UNSIGNED_BYTE, pixels);

   const GLenum error = glGetError();
   if (error != GL_NO_ERROR)
      die("drawing the scene raised OpenGL error 0x%x", error);
   return pixels;
}
