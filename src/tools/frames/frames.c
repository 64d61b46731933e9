/* SPDX-License-Identifier: MIT */

#include "frames.h"

#include <dlfcn.h>
#include <limits.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>

#include <GL/glcorearb.h>

#include "cli.h"
#include "picture.h"

void *
frames_load_vendor(const char *library, const char *entry)
{
   void *handle = dlopen(library, RTLD_LAZY);
   void *function = handle ? dlsym(handle, entry) : NULL;

   if (!function)
      fprintf(stderr, "r600x: %s\n", dlerror());
   return function;
}

/* Leaves the program's state as it was. */
static void
read_window(unsigned width, unsigned height, uint8_t *pixels, void *(*find_function)(const char *))
{
   static const struct {
      GLenum name;
      GLint value;
   } packing[] = {
      {GL_PACK_ALIGNMENT, 4},
      {GL_PACK_ROW_LENGTH, 0},
      {GL_PACK_SKIP_ROWS, 0},
      {GL_PACK_SKIP_PIXELS, 0},
   };
   const PFNGLGETINTEGERVPROC get = find_function("glGetIntegerv");
   const PFNGLPIXELSTOREIPROC set_packing = find_function("glPixelStorei");
   const PFNGLBINDFRAMEBUFFERPROC bind_framebuffer = find_function("glBindFramebuffer");
   const PFNGLBINDBUFFERPROC bind_buffer = find_function("glBindBuffer");
   const PFNGLREADPIXELSPROC read_pixels = find_function("glReadPixels");
   GLint framebuffer = 0, buffer = 0, old_packing[ARRAY_SIZE(packing)] = {0};

   get(GL_READ_FRAMEBUFFER_BINDING, &framebuffer);
   get(GL_PIXEL_PACK_BUFFER_BINDING, &buffer);
   bind_framebuffer(GL_READ_FRAMEBUFFER, 0);
   bind_buffer(GL_PIXEL_PACK_BUFFER, 0);
   for (unsigned i = 0; i < ARRAY_SIZE(packing); i++) {
      get(packing[i].name, &old_packing[i]);
      set_packing(packing[i].name, packing[i].value);
   }

   read_pixels(0, 0, (GLsizei)width, (GLsizei)height, GL_RGBA, GL_UNSIGNED_BYTE, pixels);

   for (unsigned i = 0; i < ARRAY_SIZE(packing); i++)
      set_packing(packing[i].name, old_packing[i]);
   bind_buffer(GL_PIXEL_PACK_BUFFER, buffer);
   bind_framebuffer(GL_READ_FRAMEBUFFER, framebuffer);
}

static bool
save_frame(const char *path, unsigned width, unsigned height, void *(*find_function)(const char *))
{
   const size_t count = (size_t)width * height;
   uint8_t *pixels = calloc(count, 4);

   if (!pixels)
      return false;
   read_window(width, height, pixels, find_function);

   /* A monitor ignores alpha. */
   for (size_t i = 0; i < count; i++)
      pixels[4 * i + 3] = UINT8_MAX;

   const bool saved = write_picture(path, pixels, width, height);
   free(pixels);
   return saved;
}

static unsigned long
number_in(const char *variable)
{
   const char *text = getenv(variable);

   return text ? strtoul(text, NULL, 10) : 0;
}

void
frames_count(unsigned width, unsigned height, void *(*find_function)(const char *name))
{
   static atomic_uint swaps;
   const unsigned frame = ++swaps;
   const unsigned long step = number_in(ENV_FRAME_STEP);
   const char *folder = getenv(ENV_FRAME_FOLDER);

   if (folder && step && frame % step == 0 && width && height) {
      char path[PATH_MAX];

      snprintf(path, sizeof(path), "%s/%06u.png", folder, frame);
      if (!save_frame(path, width, height, find_function))
         exit(EXIT_TROUBLE);
   }
   if (frame == number_in(ENV_FRAME_LIMIT)) {
      ((PFNGLFINISHPROC)find_function("glFinish"))();
      exit(EXIT_SUCCESS);
   }
}
