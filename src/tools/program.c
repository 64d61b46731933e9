/* SPDX-License-Identifier: MIT */

#include "program.h"

#include <time.h>

#include "util/ralloc.h"

#include "files.h"

static const struct {
   GLenum type;
   /* What marks the stage in the statistics of a VLIW chip, and of a GCN one. */
   const char *marks[2];
} stages[SOURCE_KIND_COUNT] = {
   [SOURCE_VERTEX] = {GL_VERTEX_SHADER, {"\nVS shader: ", " (VS, W"}},
   [SOURCE_TESS_CONTROL] = {GL_TESS_CONTROL_SHADER, {"\nTCS shader: ", " (TCS, W"}},
   [SOURCE_TESS_EVALUATION] = {GL_TESS_EVALUATION_SHADER, {"\nTES shader: ", " (TES, W"}},
   [SOURCE_GEOMETRY] = {GL_GEOMETRY_SHADER, {"\nGS shader: ", " (GS, W"}},
   [SOURCE_FRAGMENT] = {GL_FRAGMENT_SHADER, {"\nFS shader: ", " (PS, W"}},
   [SOURCE_COMPUTE] = {GL_COMPUTE_SHADER, {"\nCS shader: ", " (CS, W"}},
   [SOURCE_ARB_VERTEX] = {GL_VERTEX_PROGRAM_ARB, {"\nVS shader: ", " (VS, W"}},
   [SOURCE_ARB_FRAGMENT] = {GL_FRAGMENT_PROGRAM_ARB, {"\nFS shader: ", " (PS, W"}},
};

bool
statistics_cover_stage(const char *statistics, enum source_kind kind)
{
   return strstr(statistics, stages[kind].marks[0]) || strstr(statistics, stages[kind].marks[1]);
}

double
cpu_seconds(void)
{
   struct timespec time;

   clock_gettime(CLOCK_PROCESS_CPUTIME_ID, &time);
   return time.tv_sec + time.tv_nsec * 1e-9;
}

static void GLAPIENTRY
collect_statistics(GLenum source, GLenum type, GLuint id, GLenum severity, GLsizei length,
                   const GLchar *message, const void *statistics)
{
   if (source == GL_DEBUG_SOURCE_SHADER_COMPILER && type == GL_DEBUG_TYPE_OTHER &&
       severity == GL_DEBUG_SEVERITY_NOTIFICATION &&
       (strstr(message, " shader: ") || skip_prefix(message, "Shader Stats: ")))
      ralloc_asprintf_append((char **)statistics, "\n%s", message);
}

void
program_collect_statistics(char **statistics)
{
   glDebugMessageControl(GL_DONT_CARE, GL_DONT_CARE, GL_DONT_CARE, 0, NULL, statistics != NULL);
   glDebugMessageCallback(statistics ? collect_statistics : NULL, statistics);
   glEnable(GL_DEBUG_OUTPUT_SYNCHRONOUS);
   glEnable(GL_DEBUG_OUTPUT);
}

/* Rewrites Mesa's "0:LINE(COLUMN)" as a place in the user's file. */
static void
add_compile_errors(struct build *build, const struct shader_source *source, char *log)
{
   for (const char *message; (message = next_line(&log));) {
      unsigned line, column;
      int rest = 0;

      sscanf(message, "0:%u(%u):%n", &line, &column, &rest);
      if (rest)
         ralloc_asprintf_append(&build->errors, "%s:%u:%u:%s\n", source->path,
                                source->first_line + MAX2(line, 1) - 1, column, message + rest);
      else
         ralloc_asprintf_append(&build->errors, "%s: %s\n", source->path, message);
   }
}

static bool
attach_shader(GLuint program, const struct shader_source *source, struct build *build)
{
   const GLuint shader = glCreateShader(stages[source->kind].type);
   const double start = cpu_seconds();
   GLint compiled;

   if (!shader) {
      ralloc_asprintf_append(&build->errors, "%s: this chip has no %s\n", source->path,
                             source_kind_names[source->kind]);
      return false;
   }

   glShaderSource(shader, 1, &source->text, NULL);
   glCompileShader(shader);
   glGetShaderiv(shader, GL_COMPILE_STATUS, &compiled);
   build->compile_seconds += cpu_seconds() - start;

   if (!compiled) {
      char log[8192] = "";

      glGetShaderInfoLog(shader, sizeof(log), NULL, log);
      add_compile_errors(build, source, log);
   }
   glAttachShader(program, shader);
   glDeleteShader(shader);
   return compiled;
}

static bool
link_attached(GLuint program, const char *path, struct build *build)
{
   const double start = cpu_seconds();
   GLint linked;

   glLinkProgram(program);
   glGetProgramiv(program, GL_LINK_STATUS, &linked);
   build->link_seconds += cpu_seconds() - start;

   if (!linked) {
      char log[8192] = "";

      glGetProgramInfoLog(program, sizeof(log), NULL, log);
      ralloc_asprintf_append(&build->errors, "%s: link failed: %s\n", path, trim(log));
   }
   return linked;
}

GLuint
program_link(const struct shader_source *sources, unsigned count, bool separable,
             struct build *build)
{
   const GLuint program = glCreateProgram();
   bool compiled = true;

   if (separable)
      glProgramParameteri(program, GL_PROGRAM_SEPARABLE, GL_TRUE);
   for (unsigned i = 0; i < count; i++)
      compiled &= attach_shader(program, &sources[i], build);

   if (compiled && link_attached(program, sources[0].path, build))
      return program;
   glDeleteProgram(program);
   return 0;
}

static bool
build_arb_program(const struct shader_source *source, struct build *build)
{
   const PFNGLGENPROGRAMSARBPROC generate = gl_function("glGenProgramsARB");
   const PFNGLBINDPROGRAMARBPROC bind = gl_function("glBindProgramARB");
   const PFNGLPROGRAMSTRINGARBPROC load = gl_function("glProgramStringARB");
   const PFNGLDELETEPROGRAMSARBPROC delete = gl_function("glDeleteProgramsARB");
   const GLenum type = stages[source->kind].type;
   const char *text = source->text + strspn(source->text, " \t\n");
   const double start = cpu_seconds();
   GLuint program;

   glGetError();
   generate(1, &program);
   bind(type, program);
   load(type, GL_PROGRAM_FORMAT_ASCII_ARB, strlen(text), text);
   build->link_seconds += cpu_seconds() - start;

   const bool loaded = glGetError() == GL_NO_ERROR;
   if (!loaded)
      ralloc_asprintf_append(&build->errors, "%s: %s: %s\n", source->path,
                             source_kind_names[source->kind],
                             glGetString(GL_PROGRAM_ERROR_STRING_ARB));
   delete (1, &program);
   return loaded;
}

/* Builds the GLSL sources whose kinds lie in a range. */
static bool
build_stages(const struct shader_file *file, enum source_kind first, enum source_kind last,
             struct build *build)
{
   struct util_dynarray chosen;

   util_dynarray_init(&chosen, NULL);
   util_dynarray_foreach (&file->sources, struct shader_source, source) {
      if (source->kind >= first && source->kind <= last)
         util_dynarray_append(&chosen, struct shader_source, *source);
   }
   if (!chosen.size)
      return true;

   const GLuint program =
      program_link(chosen.data, util_dynarray_num_elements(&chosen, struct shader_source),
                   file->separate, build);
   glDeleteProgram(program);
   util_dynarray_fini(&chosen);
   return program != 0;
}

bool
program_build_file(const struct shader_file *file, struct build *build)
{
   bool built = true;

   if (!file->separate)
      built = build_stages(file, SOURCE_VERTEX, SOURCE_COMPUTE, build);
   for (unsigned kind = SOURCE_VERTEX; file->separate && kind <= SOURCE_COMPUTE; kind++)
      built &= build_stages(file, kind, kind, build);

   util_dynarray_foreach (&file->sources, struct shader_source, source) {
      if (source->kind > SOURCE_COMPUTE)
         built &= build_arb_program(source, build);
   }
   return built;
}
