/* SPDX-License-Identifier: MIT */

/* One position expression gives the same bits whatever else its program computes,
 * and without `invariant`.
 */

#include "util/rand_xor.h"
#include "util/ralloc.h"

#include "check.h"
#include "pipeline.h"

#define VERTICES 64

static const char *const positions[] = {
   "m * a",
   "m * (m * a + b)",
   "a * b + b * c + sqrt(c) + a + 0.1 + c * 0.3 + 0.7",
   "(a * 0.3) * 0.7 + b / c + inversesqrt(c) * (1.0 / sqrt(b))",
   "mix(a, b, c) + vec4(dot(a, b) + c.x, dot(a.xyz, c.xyz) + b.w, dot(a.xy, b.zw), 1.0)",
   "m * (m * vec4(a.xyz, 1.0))",
   "vec4((m * vec4(a.xy, 0.0, 1.0)).xy * m[2].xz + m[2].yw, b.x * m[0].x + c.x * m[0].y + m[1].z, 1.0)",
   "(m * m) * a * sin(m[1].y) + (m[0].x > 0.0 ? m[1] : m[2]) * b / m[3].w",
   "a.x > b.x ? a * b + c + a : pow(c, vec4(3.0)) - b * c + normalize(a)",
};

/* These share parts of the positions, in the same and in other groupings. */
static const char *const neighbours[] = {
   "vec4(0.0)",
   "a * b + m * a + a * 0.3 + 1.0 / c + sqrt(b) + c * c",
   "(b * c + a) * (a * b + b * c) * dot(a, b) * (m[0] * a.x + m[1] * a.y)",
   "m[1] * a.y + m[0] * a.x + m * vec4(a.xyz, 1.0) * (m * vec4(a.xy, 0.0, 1.0))",
   "c.y > 0.5 ? m * a + b : b * c - (a * b + c)",
};

static void
capture(const char *position, const char *neighbour, uint32_t bits[4 * VERTICES])
{
   static const char *const captured[] = {"gl_Position", "gl_NextBuffer", "other"};
   static const float matrix[16] = {0.31f, 1.7f,  -2.3f, 0.11f, 5.3f,  0.7f,   0.13f, -1.9f,
                                    -0.9f, 0.37f, 4.1f,  1.3f,  0.23f, -0.17f, 2.9f,  1.1f};
   char *text = ralloc_asprintf(NULL,
                                "#version 330\n"
                                "layout(location = 0) in vec4 a;\n"
                                "layout(location = 1) in vec4 b;\n"
                                "layout(location = 2) in vec4 c;\n"
                                "uniform mat4 m;\n"
                                "out vec4 other;\n"
                                "void main() { other = %s; gl_Position = %s; }\n",
                                neighbour, position);
   const GLuint program = glCreateProgram(), shader = glCreateShader(GL_VERTEX_SHADER);

   glShaderSource(shader, 1, (const char **)&text, NULL);
   glCompileShader(shader);
   glAttachShader(program, shader);
   glTransformFeedbackVaryings(program, ARRAY_SIZE(captured), captured, GL_INTERLEAVED_ATTRIBS);
   glLinkProgram(program);
   glUseProgram(program);
   glUniformMatrix4fv(glGetUniformLocation(program, "m"), 1, false, matrix);

   memset(bits, 0, 4 * VERTICES * sizeof(*bits));
   glBufferData(GL_TRANSFORM_FEEDBACK_BUFFER, 4 * VERTICES * sizeof(*bits), bits, GL_STREAM_READ);
   glBeginTransformFeedback(GL_POINTS);
   glDrawArrays(GL_POINTS, 0, VERTICES);
   glEndTransformFeedback();
   glGetBufferSubData(GL_TRANSFORM_FEEDBACK_BUFFER, 0, 4 * VERTICES * sizeof(*bits), bits);
   CHECK_EQ(glGetError(), GL_NO_ERROR);
   CHECK(bits[4 * VERTICES - 1] != 0);

   glDeleteShader(shader);
   glDeleteProgram(program);
   ralloc_free(text);
}

static void
set_up_draws(void)
{
   GLuint vertex_array, buffers[3];
   float inputs[3][4 * VERTICES];
   uint64_t seed[2];

   s_rand_xorshift128plus(seed, false);
   for (unsigned i = 0; i < 3 * 4 * VERTICES; i++)
      inputs[i % 3][i / 3] = (float)(rand_xorshift128plus(seed) % 999983 + 1) / 999983;

   glGenVertexArrays(1, &vertex_array);
   glBindVertexArray(vertex_array);
   glGenBuffers(ARRAY_SIZE(buffers), buffers);
   glBindBuffer(GL_ARRAY_BUFFER, buffers[2]);
   glBufferData(GL_ARRAY_BUFFER, sizeof(inputs), inputs, GL_STATIC_DRAW);
   for (unsigned i = 0; i < 3; i++) {
      glBindVertexBuffer(i, buffers[2], i * sizeof(*inputs), 4 * sizeof(float));
      glEnableVertexAttribArray(i);
   }
   for (int i = 1; i >= 0; i--) {
      glBindBufferBase(GL_TRANSFORM_FEEDBACK_BUFFER, i, buffers[i]);
      glBufferData(GL_TRANSFORM_FEEDBACK_BUFFER, sizeof(*inputs), NULL, GL_STREAM_READ);
   }

   pipeline_create_target(GL_RGBA8, 1, 1);
   glEnable(GL_RASTERIZER_DISCARD);
}

int
main(void)
{
   uint32_t alone[4 * VERTICES], shared[4 * VERTICES];

   gl_use(API_CORE);
   set_up_draws();
   for (unsigned i = 0; i < ARRAY_SIZE(positions); i++) {
      check_case("%s", positions[i]);
      capture(positions[i], neighbours[0], alone);
      for (unsigned k = 1; k < ARRAY_SIZE(neighbours); k++) {
         capture(positions[i], neighbours[k], shared);
         CHECK_MSG(!memcmp(alone, shared, sizeof(alone)), "it changes beside %s", neighbours[k]);
      }
   }
   gl_shut_down();
   return check_finish();
}
