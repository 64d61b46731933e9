/* SPDX-License-Identifier: MIT */

/* What a program waits for apart from linking: start-up, and the cost of a draw. */

#include <stdlib.h>

#include "bench.h"
#include "commands.h"
#include "files.h"
#include "program.h"

#define DRAWS 200000

enum measure {
   MEASURE_START,
   MEASURE_CONTEXT,
   MEASURE_FIRST_DRAW,
   MEASURE_DRAW,
   MEASURE_UNIFORM,
   MEASURE_PROGRAM,
   MEASURE_COUNT,
};

static const struct {
   const char *name, *unit;
   double per_second;
} measures[MEASURE_COUNT] = {
   [MEASURE_START] = {"loading, screen and context", "ms", 1e3},
   [MEASURE_CONTEXT] = {"another context", "ms", 1e3},
   [MEASURE_FIRST_DRAW] = {"first draw", "ms", 1e3},
   [MEASURE_DRAW] = {"draw", "us", 1e6},
   [MEASURE_UNIFORM] = {"uniform update and draw", "us", 1e6},
   [MEASURE_PROGRAM] = {"program change and draw", "us", 1e6},
};

static GLuint
create_program(const char *fragment_shader)
{
   const struct shader_source sources[] = {
      {SOURCE_VERTEX, "uniform vec4 shift; void main() { gl_Position = gl_Vertex + shift; }", ""},
      {SOURCE_FRAGMENT, fragment_shader, ""},
   };
   struct build build = {.errors = ralloc_strdup(NULL, "")};
   const GLuint program = program_link(sources, ARRAY_SIZE(sources), false, &build);

   if (!program)
      die("%s", build.errors);
   ralloc_free(build.errors);
   return program;
}

static void
prepare_drawing(void)
{
   static const float triangle[] = {0, 0, 0.1f, 0, 0, 0.1f};
   GLuint framebuffer, colour, vertices;

   glGenRenderbuffers(1, &colour);
   glBindRenderbuffer(GL_RENDERBUFFER, colour);
   glRenderbufferStorage(GL_RENDERBUFFER, GL_RGBA8, 64, 64);
   glGenFramebuffers(1, &framebuffer);
   glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
   glFramebufferRenderbuffer(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_RENDERBUFFER, colour);
   glViewport(0, 0, 64, 64);

   glGenBuffers(1, &vertices);
   glBindBuffer(GL_ARRAY_BUFFER, vertices);
   glBufferData(GL_ARRAY_BUFFER, sizeof(triangle), triangle, GL_STATIC_DRAW);
   glVertexPointer(2, GL_FLOAT, 0, NULL);
   glEnableClientState(GL_VERTEX_ARRAY);
}

static double
time_draws(enum measure measure, const GLuint programs[2], unsigned count)
{
   const GLint shift = glGetUniformLocation(programs[0], "shift");
   const double start = cpu_seconds();

   glUseProgram(programs[0]);
   for (unsigned i = 0; i < count; i++) {
      if (measure == MEASURE_UNIFORM)
         glUniform4f(shift, i * 1e-6f, 0, 0, 0);
      if (measure == MEASURE_PROGRAM)
         glUseProgram(programs[i % 2]);
      glDrawArrays(GL_TRIANGLES, 0, 3);
   }
   glFinish();
   return (cpu_seconds() - start) / count;
}

static int
measure_calls(int count, char **operands)
{
   double seconds[MEASURE_COUNT], start = cpu_seconds();

   if (!gl_use(API_CORE))
      die("cannot create an OpenGL context");
   seconds[MEASURE_START] = cpu_seconds() - start;

   start = cpu_seconds();
   gl_use(API_COMPAT);
   seconds[MEASURE_CONTEXT] = cpu_seconds() - start;

   const GLuint programs[] = {create_program("void main() { gl_FragColor = vec4(1.0); }"),
                              create_program("void main() { gl_FragColor = gl_FragCoord; }")};
   prepare_drawing();
   for (unsigned i = MEASURE_FIRST_DRAW; i < MEASURE_COUNT; i++)
      seconds[i] = time_draws(i, programs, i == MEASURE_FIRST_DRAW ? 1 : DRAWS);
   if (glGetError() != GL_NO_ERROR)
      die("drawing raised an OpenGL error");

   for (unsigned i = 0; i < MEASURE_COUNT; i++)
      printf("measure %u %g\n", i, seconds[i]);
   return EXIT_SUCCESS;
}

const struct command command_bench_worker = {.name = "bench-worker", .run = measure_calls};

static bool
read_measure(struct job *job, const char *line)
{
   double *seconds = job->data, value;
   unsigned measure;

   if (sscanf(line, "measure %u %lf", &measure, &value) == 2 && measure < MEASURE_COUNT)
      seconds[measure] = value;
   return false;
}

void
bench_calls(struct bench *bench)
{
   double seconds[MAX_ROUNDS][SIDE_COUNT][MEASURE_COUNT] = {0};

   for (unsigned round = 0; round < bench->rounds; round++) {
      for (unsigned side = 0; side < SIDE_COUNT; side++) {
         struct job *job = pool_add(&bench->pool, own_path());

         job_add_argument(job, command_bench_worker.name);
         job->data = seconds[round][side];
         job->on_line = read_measure;
         job->on_exit = job_require_success;
         target_apply(&bench->targets[side]);
         pool_run(&bench->pool);
      }
   }

   puts("Calls");
   for (unsigned measure = 0; measure < MEASURE_COUNT; measure++) {
      double values[SIDE_COUNT][MAX_ROUNDS];

      for (unsigned i = 0; i < SIDE_COUNT * bench->rounds; i++)
         values[i % SIDE_COUNT][i / SIDE_COUNT] =
            seconds[i / SIDE_COUNT][i % SIDE_COUNT][measure] * measures[measure].per_second;
      print_figures(measures[measure].name, measures[measure].unit,
                    median(values[SIDE_STOCK], bench->rounds),
                    median(values[SIDE_R600X], bench->rounds));
   }
}
