/* SPDX-License-Identifier: MIT */

/* Threads with shared contexts link at once against one vertex shader, delete programs
 * that are still on the queue, resize it, and draw with each other's programs.
 */

#include <EGL/egl.h>
#include <EGL/eglext.h>
#include <pthread.h>
#include <sched.h>
#include <stdio.h>

#include "check.h"
#include "gl.h"

#define THREADS  4
#define PROGRAMS 6

static EGLDisplay display;
static EGLContext first_context;
static GLuint vertex_shader;
static pthread_barrier_t all_linked;

static struct worker {
   pthread_t thread;
   GLuint programs[PROGRAMS];
   unsigned right_pixels;
} workers[THREADS];

static GLuint
compile(GLenum type, const char *source)
{
   const GLuint shader = glCreateShader(type);

   glShaderSource(shader, 1, &source, NULL);
   glCompileShader(shader);
   return shader;
}

/* It draws `number` in the red channel. */
static GLuint
link_program(unsigned number)
{
   const GLuint program = glCreateProgram();
   char source[256];

   snprintf(source, sizeof(source),
            "varying float one; void main() { float x = 0.0;"
            " for (int i = 0; i < %u; i++) x += sqrt(one * one + x) - sqrt(1.0 + x) + one;"
            " gl_FragColor = vec4(x / 255.0); }",
            number);

   const GLuint fragment_shader = compile(GL_FRAGMENT_SHADER, source);
   glAttachShader(program, vertex_shader);
   glAttachShader(program, fragment_shader);
   glDeleteShader(fragment_shader);
   glLinkProgram(program);
   return program;
}

static unsigned
draw(GLuint program)
{
   GLubyte pixel[4] = {0};

   glUseProgram(program);
   glRectf(-1, -1, 1, 1);
   glReadPixels(0, 0, 1, 1, GL_RGBA, GL_UNSIGNED_BYTE, pixel);
   return pixel[0];
}

static void
create_target(void)
{
   GLuint framebuffer, colour;

   glGenRenderbuffers(1, &colour);
   glBindRenderbuffer(GL_RENDERBUFFER, colour);
   glRenderbufferStorage(GL_RENDERBUFFER, GL_RGBA8, 1, 1);
   glGenFramebuffers(1, &framebuffer);
   glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
   glFramebufferRenderbuffer(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_RENDERBUFFER, colour);
   glViewport(0, 0, 1, 1);
}

static void *
work(void *data)
{
   const PFNGLMAXSHADERCOMPILERTHREADSKHRPROC set_threads =
      gl_function("glMaxShaderCompilerThreadsKHR");
   struct worker *self = data;
   const unsigned index = self - workers;

   eglBindAPI(EGL_OPENGL_API);
   EGLContext context = eglCreateContext(display, EGL_NO_CONFIG_KHR, first_context, NULL);
   eglMakeCurrent(display, EGL_NO_SURFACE, EGL_NO_SURFACE, context);
   create_target();

   for (unsigned i = 0; i < PROGRAMS; i++) {
      set_threads((index + i) % 4);
      self->programs[i] = link_program(1 + index * PROGRAMS + i);
      glDeleteProgram(link_program(40 + i));
   }
   for (GLint done = false; !done && glGetError() == GL_NO_ERROR; sched_yield())
      glGetProgramiv(self->programs[PROGRAMS - 1], GL_COMPLETION_STATUS_KHR, &done);

   /* Mesa's own state of a program has no lock, so each is used by one thread at a time. */
   for (unsigned turn = 0; turn < 2; turn++) {
      const unsigned owner = (index + turn) % THREADS;

      pthread_barrier_wait(&all_linked);
      for (unsigned i = 0; i < PROGRAMS; i++)
         self->right_pixels += draw(workers[owner].programs[i]) == 1 + owner * PROGRAMS + i;
      /* The context holds on to the last program, past its deletion and the end of its owner. */
      glUseProgram(0);
   }
   pthread_barrier_wait(&all_linked);
   for (unsigned i = 0; i < PROGRAMS; i++)
      glDeleteProgram(self->programs[i]);

   pthread_barrier_wait(&all_linked);
   eglMakeCurrent(display, EGL_NO_SURFACE, EGL_NO_SURFACE, EGL_NO_CONTEXT);
   eglDestroyContext(display, context);
   return NULL;
}

int
main(void)
{
   if (!CHECK_CONTAINS(gl_use(API_COMPAT)->extensions, " GL_KHR_parallel_shader_compile "))
      return check_finish();

   display = eglGetCurrentDisplay();
   first_context = eglGetCurrentContext();
   vertex_shader =
      compile(GL_VERTEX_SHADER, "varying float one;"
                                "void main() { gl_Position = gl_Vertex; one = gl_Vertex.w; }");

   pthread_barrier_init(&all_linked, NULL, THREADS);
   for (unsigned i = 0; i < THREADS; i++)
      pthread_create(&workers[i].thread, NULL, work, &workers[i]);
   for (unsigned i = 0; i < THREADS; i++) {
      pthread_join(workers[i].thread, NULL);
      CHECK_EQ(workers[i].right_pixels, 2 * PROGRAMS);
   }
   gl_shut_down();
   return check_finish();
}
