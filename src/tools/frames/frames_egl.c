/* SPDX-License-Identifier: MIT */

#include "frames.h"

#include <string.h>

#include <glvnd/libeglabi.h>

#include "util/macros.h"

static const __EGLapiExports *glvnd;
static void *(*find_in_mesa)(const char *name);

static void
count_frame(EGLDisplay display, EGLSurface surface)
{
   const PFNEGLQUERYSURFACEPROC query = find_in_mesa("eglQuerySurface");
   EGLint width, height;

   if (surface && surface == glvnd->getCurrentSurface(EGL_READ) &&
       query(display, surface, EGL_WIDTH, &width) && query(display, surface, EGL_HEIGHT, &height))
      frames_count(width, height, find_in_mesa);
}

static EGLBoolean
swap(EGLDisplay display, EGLSurface surface)
{
   count_frame(display, surface);
   return ((PFNEGLSWAPBUFFERSPROC)find_in_mesa("eglSwapBuffers"))(display, surface);
}

static EGLBoolean
swap_with_damage(EGLDisplay display, EGLSurface surface, const EGLint *rectangles, EGLint count)
{
   const PFNEGLSWAPBUFFERSWITHDAMAGEKHRPROC mesa_swap = find_in_mesa("eglSwapBuffersWithDamageKHR");

   count_frame(display, surface);
   return mesa_swap(display, surface, rectangles, count);
}

static void *
find_function(const char *name)
{
   if (!strcmp(name, "eglSwapBuffers"))
      return swap;
   if (!strcmp(name, "eglSwapBuffersWithDamageKHR") || !strcmp(name, "eglSwapBuffersWithDamageEXT"))
      return swap_with_damage;
   return find_in_mesa(name);
}

PUBLIC EGLBoolean
__egl_Main(uint32_t version, const __EGLapiExports *exports, __EGLvendorInfo *vendor,
           __EGLapiImports *imports)
{
   const __PFNEGLMAINPROC mesa_main = frames_load_vendor("libEGL_mesa.so.0", __EGL_MAIN_PROTO_NAME);

   if (!mesa_main || !mesa_main(version, exports, vendor, imports))
      return EGL_FALSE;
   glvnd = exports;
   find_in_mesa = imports->getProcAddress;
   imports->getProcAddress = find_function;
   return EGL_TRUE;
}
