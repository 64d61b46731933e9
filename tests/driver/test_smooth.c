/* SPDX-License-Identifier: MIT */

/* Smoothing scales the alpha of a float colour by the coverage, and leaves an integer one alone. */

#include "util/u_math.h"

#include "check.h"
#include "gl.h"

static void
attach(GLuint program, GLenum type, const char *source)
{
   const GLuint shader = glCreateShader(type);

   glShaderSource(shader, 1, &source, NULL);
   glCompileShader(shader);
   glAttachShader(program, shader);
}

/* The first target takes 1.0, and the second the same bits as an integer. */
static void
set_up(void)
{
   const GLenum formats[] = {GL_RGBA32F, GL_RGBA32UI};
   const GLenum attachments[] = {GL_COLOR_ATTACHMENT0, GL_COLOR_ATTACHMENT1};
   const GLuint program = glCreateProgram();
   GLuint framebuffer, colours[2];

   attach(program, GL_VERTEX_SHADER, "#version 130\nvoid main() { gl_Position = gl_Vertex; }");
   attach(program, GL_FRAGMENT_SHADER,
          "#version 330\n"
          "layout(location = 0) out vec4 real; layout(location = 1) out uvec4 whole;"
          "void main() { real = vec4(1); whole = floatBitsToUint(real); }");
   glLinkProgram(program);
   glUseProgram(program);

   glGenFramebuffers(1, &framebuffer);
   glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
   glGenRenderbuffers(2, colours);
   for (unsigned i = 0; i < 2; i++) {
      glBindRenderbuffer(GL_RENDERBUFFER, colours[i]);
      glRenderbufferStorage(GL_RENDERBUFFER, formats[i], 1, 1);
      glFramebufferRenderbuffer(GL_FRAMEBUFFER, attachments[i], GL_RENDERBUFFER, colours[i]);
   }
   glDrawBuffers(2, attachments);
   glViewport(0, 0, 1, 1);
}

int
main(void)
{
   GLfloat real[4] = {0};
   GLuint whole[4] = {0};

   gl_use(API_COMPAT);
   set_up();
   glEnable(GL_POLYGON_SMOOTH);
   glRectf(-1, -1, 1, 1);

   glReadPixels(0, 0, 1, 1, GL_RGBA, GL_FLOAT, real);
   glReadBuffer(GL_COLOR_ATTACHMENT1);
   glReadPixels(0, 0, 1, 1, GL_RGBA_INTEGER, GL_UNSIGNED_INT, whole);
   CHECK(real[3] > 0 && real[3] < 1);
   CHECK_EQ(whole[3], fui(1));

   gl_shut_down();
   return check_finish();
}
