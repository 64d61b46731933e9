/* SPDX-License-Identifier: MIT */

/* test_link_many COUNT: links, draws with and deletes distinct programs. The heap must not grow
 * from the first half to the second. Peaks are compared, since LLVM's context fills and is
 * replaced.
 */

#include <malloc.h>

#include "check.h"
#include "cli.h"
#include "program.h"

#define WARM_UP 100

/* Hash tables and free lists take a while to settle. */
#define SLACK_BYTES 65536

static void
use_program(unsigned number)
{
   struct build build = {.errors = ralloc_strdup(NULL, "")};
   const struct shader_source sources[] = {
      {SOURCE_VERTEX,
       ralloc_asprintf(build.errors,
                       "uniform mat4 m; varying vec4 v;\n"
                       "void main() { gl_Position = m * gl_Vertex; v = gl_Color * %u.5; }\n",
                       number),
       "vertex"},
      {SOURCE_FRAGMENT,
       ralloc_asprintf(
          build.errors,
          "uniform sampler2D s; uniform int n; varying vec4 v;\n"
          "void main() { vec4 c = v; for (int i = 0; i < n; i++) c += texture2D(s, c.xy);\n"
          "   gl_FragColor = c * %u.25; }\n",
          number),
       "fragment"},
   };
   const GLuint program = program_link(sources, ARRAY_SIZE(sources), false, &build);

   CHECK_MSG(program, "%s", build.errors);
   glUseProgram(program);
   glDrawArrays(GL_POINTS, 0, 1);
   glUseProgram(0);
   glDeleteProgram(program);
   glFinish();
   ralloc_free(build.errors);
}

static size_t
peak_heap(unsigned first, unsigned count)
{
   size_t peak = 0;

   for (unsigned number = first; number < first + count; number++) {
      use_program(number);

      const struct mallinfo2 heap = mallinfo2();
      peak = MAX2(peak, heap.uordblks + heap.hblkhd);
   }
   return peak;
}

int
main(int argc, char **argv)
{
   if (!CHECK_EQ(argc, 2) || !CHECK(gl_use(API_COMPAT)))
      return check_finish();

   const unsigned half = cli_parse_number("count", argv[1]) / 2;
   GLuint framebuffer, texture;

   glGenTextures(1, &texture);
   glBindTexture(GL_TEXTURE_2D, texture);
   glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, 8, 8, 0, GL_RGBA, GL_UNSIGNED_BYTE, NULL);
   glGenFramebuffers(1, &framebuffer);
   glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
   glFramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, texture, 0);
   glBindTexture(GL_TEXTURE_2D, 0);

   peak_heap(0, WARM_UP);
   const size_t first = peak_heap(WARM_UP, half), second = peak_heap(WARM_UP + half, half);

   printf("peak heap: %zu bytes, then %zu\n", first, second);
   CHECK_EQ(glGetError(), GL_NO_ERROR);
   CHECK(second <= first + SLACK_BYTES);
   gl_shut_down();
   return check_finish();
}
