/* SPDX-License-Identifier: MIT */

/* What a program waits for apart from linking: start-up, and the cost of a draw. */

#include <malloc.h>
#include <math.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <unistd.h>

#include "bench.h"
#include "commands.h"
#include "files.h"
#include "program.h"

#define DRAWS         4000
#define SPELLS        40
#define KEPT_PROGRAMS 100

enum measure {
   MEASURE_START,
   MEASURE_CONTEXT,
   MEASURE_FIRST_LINK,
   MEASURE_FIRST_DRAW,
   MEASURE_DRAW,
   MEASURE_UNIFORM,
   MEASURE_PROGRAM,
   MEASURE_MEMORY,
   MEASURE_RUN,
   MEASURE_COMPILE,
   MEASURE_COUNT,
};

static const struct {
   const char *name, *unit;
   double scale;
} measures[MEASURE_COUNT] = {
   [MEASURE_START] = {"loading, screen and context", "ms", 1e3},
   [MEASURE_CONTEXT] = {"another context", "ms", 1e3},
   [MEASURE_FIRST_LINK] = {"first two programs", "ms", 1e3},
   [MEASURE_FIRST_DRAW] = {"first draw", "ms", 1e3},
   [MEASURE_DRAW] = {"draw", "us", 1e6},
   [MEASURE_UNIFORM] = {"uniform update and draw", "us", 1e6},
   [MEASURE_PROGRAM] = {"program change and draw", "us", 1e6},
   [MEASURE_MEMORY] = {"heap for each program", "kB", 1.0 / 1024},
   [MEASURE_RUN] = {"r600x run -- true", "ms", 1e3},
   [MEASURE_COMPILE] = {"r600x compile", "ms", 1e3},
};

/* A lit, textured surface. The number makes each one different. */
#define KEPT_SHADER                                                                                \
   "uniform sampler2D albedo, normals;\n"                                                          \
   "uniform vec3 places[4], colours[4];\n"                                                         \
   "void main() {\n"                                                                               \
   "   vec3 n = normalize(texture2D(normals, gl_FragCoord.xy).xyz - 0.5), sum = vec3(%u.0);\n"     \
   "   for (int i = 0; i < 4; i++) {\n"                                                            \
   "      vec3 l = places[i] - gl_FragCoord.xyz;\n"                                                \
   "      sum += colours[i] * max(dot(n, normalize(l)), 0.0) / dot(l, l);\n"                       \
   "   }\n"                                                                                        \
   "   gl_FragColor = texture2D(albedo, gl_FragCoord.xy) * vec4(sum, 1.0);\n"                      \
   "}\n"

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

   /* A driver without the extension raises an error, and has finished. */
   for (GLint done = false; !done && glGetError() == GL_NO_ERROR; usleep(500))
      glGetProgramiv(program, GL_COMPLETION_STATUS_ARB, &done);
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

/* Whatever shares the core can double the time of a draw, so the best spell counts. */
static double
time_many_draws(enum measure measure, const GLuint programs[2])
{
   double best = INFINITY;

   for (unsigned i = 0; i < SPELLS; i++)
      best = fmin(best, time_draws(measure, programs, DRAWS));
   return best;
}

static size_t
heap_in_use(void)
{
   const struct mallinfo2 heap = mallinfo2();

   return heap.uordblks + heap.hblkhd;
}

/* The first program pays for the compiler's own memory, and is not counted. */
static double
heap_for_each_program(void)
{
   size_t before = 0;

   for (unsigned i = 0; i <= KEPT_PROGRAMS; i++) {
      char source[sizeof(KEPT_SHADER) + 16];

      snprintf(source, sizeof(source), KEPT_SHADER, i);
      glUseProgram(create_program(source));
      glDrawArrays(GL_TRIANGLES, 0, 3);
      glFinish();
      if (!i)
         before = heap_in_use();
   }
   return (double)(heap_in_use() - before) / KEPT_PROGRAMS;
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

   start = cpu_seconds();
   const GLuint programs[] = {create_program("void main() { gl_FragColor = vec4(1.0); }"),
                              create_program("void main() { gl_FragColor = gl_FragCoord; }")};
   seconds[MEASURE_FIRST_LINK] = cpu_seconds() - start;

   prepare_drawing();
   seconds[MEASURE_FIRST_DRAW] = time_draws(MEASURE_FIRST_DRAW, programs, 1);
   for (unsigned i = MEASURE_DRAW; i <= MEASURE_PROGRAM; i++)
      seconds[i] = time_many_draws(i, programs);
   seconds[MEASURE_MEMORY] = heap_for_each_program();
   if (glGetError() != GL_NO_ERROR)
      die("drawing raised an OpenGL error");

   for (unsigned i = 0; i <= MEASURE_MEMORY; i++)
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

static double
children_seconds(void)
{
   struct rusage usage;

   getrusage(RUSAGE_CHILDREN, &usage);
   return usage.ru_utime.tv_sec + usage.ru_stime.tv_sec +
          (usage.ru_utime.tv_usec + usage.ru_stime.tv_usec) * 1e-6;
}

/* Runs one of our commands on the target of the environment, and returns its CPU time. */
static double
run_command(struct bench *bench, const char *const *arguments, double *figures)
{
   struct job *job = pool_add(&bench->pool, own_path());
   const double start = children_seconds();

   while (*arguments)
      job_add_argument(job, *arguments++);
   job->data = figures;
   job->on_line = read_measure;
   job->on_exit = job_require_success;
   pool_run(&bench->pool);
   return children_seconds() - start;
}

void
bench_calls(struct bench *bench)
{
   double seconds[MAX_ROUNDS][SIDE_COUNT][MEASURE_COUNT] = {0};
   char *shader = runtime_path(NULL, "demo/resolve.frag");

   for (unsigned round = 0; round < bench->rounds; round++) {
      for (unsigned side = 0; side < SIDE_COUNT; side++) {
         double *figures = seconds[round][side];

         target_apply(&bench->targets[side]);
         run_command(bench, (const char *[]){command_bench_worker.name, NULL}, figures);
         figures[MEASURE_RUN] =
            run_command(bench, (const char *[]){"run", "--", "true", NULL}, figures);
         figures[MEASURE_COMPILE] =
            run_command(bench, (const char *[]){"compile", "--emit=stats", shader, NULL}, figures);
      }
   }
   ralloc_free(shader);

   puts("Calls");
   for (unsigned measure = 0; measure < MEASURE_COUNT; measure++) {
      double values[SIDE_COUNT][MAX_ROUNDS];

      for (unsigned i = 0; i < SIDE_COUNT * bench->rounds; i++)
         values[i % SIDE_COUNT][i / SIDE_COUNT] =
            seconds[i / SIDE_COUNT][i % SIDE_COUNT][measure] * measures[measure].scale;
      print_figures(measures[measure].name, measures[measure].unit,
                    median(values[SIDE_STOCK], bench->rounds),
                    median(values[SIDE_R600X], bench->rounds));
   }
}
