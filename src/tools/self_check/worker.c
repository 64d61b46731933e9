/* SPDX-License-Identifier: MIT */

/* One step of the self-check. Its program must make a square green: by drawing a quad over it, or,
 * from a compute shader, by filling a buffer. Without a program, a clear must.
 */

#include <stdlib.h>

#include "commands.h"
#include "program.h"
#include "self_check.h"

#define SIZE       32
#define PIXELS     (SIZE * SIZE)
#define GROUP_SIZE 128

static bool
has_stage(const struct shader_file *file, enum source_kind kind)
{
   util_dynarray_foreach (&file->sources, struct shader_source, source) {
      if (source->kind == kind)
         return true;
   }
   return false;
}

static void
start_picture(float red, float green)
{
   GLuint framebuffer, renderbuffer;

   glGenRenderbuffers(1, &renderbuffer);
   glBindRenderbuffer(GL_RENDERBUFFER, renderbuffer);
   glRenderbufferStorage(GL_RENDERBUFFER, GL_RGBA8, SIZE, SIZE);
   glGenFramebuffers(1, &framebuffer);
   glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
   glFramebufferRenderbuffer(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_RENDERBUFFER, renderbuffer);
   glViewport(0, 0, SIZE, SIZE);
   glClearColor(red, green, 0, 1);
   glClear(GL_COLOR_BUFFER_BIT);
}

static void
draw_quad(bool as_patch)
{
   static const float corners[4][2] = {{-1, -1}, {1, -1}, {-1, 1}, {1, 1}};
   static const uint8_t texels[4][4] = {
      {255, 0, 0, 255}, {0, 255, 0, 255}, {0, 0, 255, 255}, {0, 0, 0, 255}};
   GLuint array, buffer;

   glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, 2, 2, 0, GL_RGBA, GL_UNSIGNED_BYTE, texels);
   glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
   glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, GL_NEAREST);

   glGenVertexArrays(1, &array);
   glBindVertexArray(array);
   glGenBuffers(1, &buffer);
   glBindBuffer(GL_ARRAY_BUFFER, buffer);
   glBufferData(GL_ARRAY_BUFFER, sizeof(corners), corners, GL_STATIC_DRAW);
   glVertexAttribPointer(0, 2, GL_FLOAT, GL_FALSE, 0, NULL);
   glEnableVertexAttribArray(0);
   if (as_patch)
      glPatchParameteri(GL_PATCH_VERTICES, 4);
   glDrawArrays(as_patch ? GL_PATCHES : GL_TRIANGLE_STRIP, 0, 4);
}

static void
dispatch(uint8_t pixels[PIXELS][4])
{
   const GLsizeiptr size = PIXELS * sizeof(pixels[0]);
   GLuint buffer;

   glGenBuffers(1, &buffer);
   glBindBufferBase(GL_SHADER_STORAGE_BUFFER, 0, buffer);
   glBufferData(GL_SHADER_STORAGE_BUFFER, size, pixels, GL_STREAM_READ);
   glDispatchCompute(PIXELS / GROUP_SIZE, 1, 1);
   glMemoryBarrier(GL_BUFFER_UPDATE_BARRIER_BIT);
   glGetBufferSubData(GL_SHADER_STORAGE_BUFFER, 0, size, pixels);
}

static int
judge(uint8_t pixels[PIXELS][4])
{
   static const uint8_t green[4] = {0, 255, 0, 255};
   unsigned wrong = 0;

   for (unsigned i = 0; i < PIXELS; i++) {
      if (memcmp(pixels[i], green, sizeof(green)) && !wrong++)
         printf("pixel (%u, %u) is %u %u %u %u, not green\n", i % SIZE, i / SIZE, pixels[i][0],
                pixels[i][1], pixels[i][2], pixels[i][3]);
   }
   if (wrong)
      printf("%u of %u pixels are wrong\n", wrong, PIXELS);
   return wrong ? EXIT_FAILURE : EXIT_SUCCESS;
}

static int
use_program(const struct shader_file *file)
{
   struct build build = {.errors = ralloc_strdup(file, "")};

   if (file->error)
      die("%s: %s", file->path, file->error);
   if (gl_unmet_requirement(build.errors, gl_use(file->needs.api), &file->needs))
      return STEP_SKIPPED;

   const GLuint program =
      program_link(file->sources.data,
                   util_dynarray_num_elements(&file->sources, struct shader_source), false, &build);
   fputs(build.errors, stdout);
   glUseProgram(program);
   return program ? EXIT_SUCCESS : EXIT_FAILURE;
}

static int
work(int count, char **operands)
{
   uint8_t pixels[PIXELS][4] = {0};

   setlinebuf(stdout);
   if (!gl_use(API_COMPAT))
      die("cannot create an OpenGL context");
   printf(RENDERER_MARK "%s, OpenGL %s\n", glGetString(GL_RENDERER), glGetString(GL_VERSION));

   const struct shader_file *file = count ? shader_file_read(NULL, operands[0]) : NULL;
   const int status = file ? use_program(file) : EXIT_SUCCESS;
   if (status != EXIT_SUCCESS)
      return status;

   if (file && has_stage(file, SOURCE_COMPUTE)) {
      dispatch(pixels);
      return judge(pixels);
   }
   start_picture(file ? 1 : 0, file ? 0 : 1);
   if (file)
      draw_quad(has_stage(file, SOURCE_TESS_EVALUATION));
   glReadPixels(0, 0, SIZE, SIZE, GL_RGBA, GL_UNSIGNED_BYTE, pixels);
   return judge(pixels);
}

const struct command command_self_check_worker = {.name = "self-check-worker", .run = work};
