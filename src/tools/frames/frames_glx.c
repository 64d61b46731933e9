/* SPDX-License-Identifier: MIT */

#include "frames.h"

#include <string.h>

#include <glvnd/libglxabi.h>

#include "util/macros.h"

static void *(*mesa_get_address)(const GLubyte *name);

static void *
find_in_mesa(const char *name)
{
   return mesa_get_address((const GLubyte *)name);
}

static void
swap(Display *display, GLXDrawable drawable)
{
   const PFNGLXQUERYDRAWABLEPROC query = find_in_mesa("glXQueryDrawable");
   __typeof__(glXSwapBuffers) *mesa_swap = find_in_mesa("glXSwapBuffers");
   unsigned width = 0, height = 0;

   query(display, drawable, GLX_WIDTH, &width);
   query(display, drawable, GLX_HEIGHT, &height);
   frames_count(width, height, find_in_mesa);
   mesa_swap(display, drawable);
}

static void *
find_function(const GLubyte *name)
{
   return strcmp((const char *)name, "glXSwapBuffers") ? mesa_get_address(name) : (void *)swap;
}

PUBLIC Bool
__glx_Main(uint32_t version, const __GLXapiExports *exports, __GLXvendorInfo *vendor,
           __GLXapiImports *imports)
{
   const __PFNGLXMAINPROC mesa_main = frames_load_vendor("libGLX_mesa.so.0", __GLX_MAIN_PROTO_NAME);

   if (!mesa_main || !mesa_main(version, exports, vendor, imports))
      return False;
   mesa_get_address = imports->getProcAddress;
   imports->getProcAddress = find_function;
   return True;
}
