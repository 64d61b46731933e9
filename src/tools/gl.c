/* SPDX-License-Identifier: MIT */

#include "gl.h"

#include <EGL/egl.h>
#include <EGL/eglext.h>

#include "target.h"

static EGLDisplay display;
static EGLContext contexts[API_COUNT], current;
static struct gl_features features[API_COUNT];

static void
open_display(void)
{
   display = eglGetPlatformDisplay(EGL_PLATFORM_SURFACELESS_MESA, EGL_DEFAULT_DISPLAY, NULL);
   if (!display || !eglInitialize(display, NULL, NULL))
      die("the driver did not load (EGL error 0x%x); EGL_LOG_LEVEL=debug tells more",
          eglGetError());
}

/* Mesa gives the highest version that is compatible with the one asked for. */
static EGLContext
create_context(enum api api)
{
   static const EGLint attributes[API_COUNT][5] = {
      [API_COMPAT] = {EGL_NONE},
      [API_CORE] = {EGL_CONTEXT_MAJOR_VERSION, 3, EGL_CONTEXT_MINOR_VERSION, 2, EGL_NONE},
      [API_ES] = {EGL_CONTEXT_MAJOR_VERSION, 2, EGL_NONE},
   };

   eglBindAPI(api == API_ES ? EGL_OPENGL_ES_API : EGL_OPENGL_API);
   return eglCreateContext(display, EGL_NO_CONFIG_KHR, EGL_NO_CONTEXT, attributes[api]);
}

static struct gl_features
query_features(void)
{
   char *extensions = ralloc_strdup(NULL, " ");
   size_t length = 1;
   GLint count = 0;

   glGetIntegerv(GL_NUM_EXTENSIONS, &count);
   for (GLint i = 0; i < count; i++)
      ralloc_asprintf_rewrite_tail(&extensions, &length, "%s ", glGetStringi(GL_EXTENSIONS, i));

   return (struct gl_features){
      .gl_version = parse_version((const char *)glGetString(GL_VERSION)),
      .glsl_version = parse_version((const char *)glGetString(GL_SHADING_LANGUAGE_VERSION)),
      .extensions = extensions,
   };
}

const struct gl_features *
gl_use(enum api api)
{
   if (!display)
      open_display();
   if (!contexts[api])
      contexts[api] = create_context(api);
   if (!contexts[api])
      return NULL;

   if (current != contexts[api] &&
       !eglMakeCurrent(display, EGL_NO_SURFACE, EGL_NO_SURFACE, contexts[api]))
      die("cannot use an OpenGL context (EGL error 0x%x)", eglGetError());
   current = contexts[api];

   if (!features[api].extensions) {
      target_check_renderer((const char *)glGetString(GL_RENDERER));
      features[api] = query_features();
   }
   return &features[api];
}

void
gl_shut_down(void)
{
   if (!display)
      return;
   eglMakeCurrent(display, EGL_NO_SURFACE, EGL_NO_SURFACE, EGL_NO_CONTEXT);
   eglTerminate(display);
   memset(contexts, 0, sizeof(contexts));
   current = display = NULL;
}

void *
gl_function(const char *name)
{
   return eglGetProcAddress(name);
}

static bool
has_extension(const struct gl_features *offered, const char *name)
{
   char word[128];

   snprintf(word, sizeof(word), " %s ", name);
   return strstr(offered->extensions, word);
}

const char *
gl_unmet_requirement(void *mem, const struct gl_features *offered, const struct requirements *needs)
{
   const char *es = needs->api == API_ES ? " ES" : "";

   if (!offered || !offered->gl_version)
      return needs->api == API_ES ? "OpenGL ES" : "this OpenGL profile";
   if (needs->gl_version > offered->gl_version)
      return ralloc_asprintf(mem, "OpenGL%s %.1f", es, needs->gl_version / 100.0);
   if (needs->glsl_version > offered->glsl_version)
      return ralloc_asprintf(mem, "GLSL%s %.2f", es, needs->glsl_version / 100.0);

   util_dynarray_foreach (&needs->extensions, char *, name) {
      if (!has_extension(offered, *name))
         return *name;
   }
   return NULL;
}
