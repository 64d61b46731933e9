/* SPDX-License-Identifier: MIT */

/* The worker and its parent talk in lines that start with one of the marks below. */

#include "batch.h"

#include <stdlib.h>
#include <sys/resource.h>

#include "commands.h"
#include "files.h"
#include "program.h"

#define MARK_READY   "@r600x-ready"
#define MARK_BEGIN   "@r600x-begin"
#define MARK_STATS   "@r600x-stats "
#define MARK_PROBLEM "@r600x-problem "
#define MARK_DONE    "@r600x-done "

static void
print_marked(const char *mark, char *lines)
{
   for (const char *line; (line = next_line(&lines));) {
      if (line[0])
         printf("%s%s\n", mark, line);
   }
}

/* The stock driver can link a program and give it no code. */
static bool
has_code_for_every_stage(const struct shader_file *file, const char *statistics,
                         struct build *build)
{
   util_dynarray_foreach (&file->sources, struct shader_source, source) {
      if (!statistics_cover_stage(statistics, source->kind)) {
         ralloc_asprintf_append(&build->errors, "%s: the %s linked but got no code\n", source->path,
                                source_kind_names[source->kind]);
         return false;
      }
   }
   return true;
}

/* Builds in the current context. */
static enum outcome
build_file(struct shader_file *file, struct build *build)
{
   char *statistics = ralloc_strdup(file, "");

   program_collect_statistics(&statistics);
   puts(MARK_BEGIN);

   const bool built =
      program_build_file(file, build) && has_code_for_every_stage(file, statistics, build);

   program_collect_statistics(NULL);
   if (built)
      print_marked(MARK_STATS, statistics);
   return built ? OUTCOME_COMPILED : OUTCOME_FAILED;
}

static enum outcome
compile_file(struct shader_file *file, struct build *build)
{
   if (!file->error && !file->sources.size && !file->has_spirv)
      file->error = "it holds no shader";
   if (file->error) {
      ralloc_asprintf_append(&build->errors, "%s: %s", file->path, file->error);
      return OUTCOME_FAILED;
   }

   const char *missing = file->has_spirv
                            ? "SPIR-V"
                            : gl_unmet_requirement(file, gl_use(file->needs.api), &file->needs);
   if (missing) {
      ralloc_asprintf_append(&build->errors, "%s: requires %s", file->path, missing);
      return OUTCOME_SKIPPED;
   }

   const enum outcome outcome = build_file(file, build);
   if (outcome == OUTCOME_COMPILED || file->needs.api != API_CORE || build->link_seconds > 0)
      return outcome;

   /* A captured program does not say which profile it was written for. */
   *build = (struct build){.errors = ralloc_strdup(file, "")};
   gl_use(API_COMPAT);
   return build_file(file, build);
}

static struct shader_file *
read_program(char *paths)
{
   if (!is_lone_source(paths))
      return shader_file_read(NULL, paths);

   struct shader_file *file = shader_file_create(NULL, paths);
   while (paths)
      shader_file_add_source(file, strsep(&paths, BATCH_PATH_SEPARATOR));
   return file;
}

static int
work(int count, char **operands)
{
   setlinebuf(stdout);
   setenv("GALLIUM_THREAD", "0", true);
   if (!gl_use(API_COMPAT))
      die("cannot create an OpenGL context");
   puts(MARK_READY);

   for (int i = 0; i < count; i++) {
      struct shader_file *file = read_program(operands[i]);
      struct rusage usage;
      struct build build = {.errors = ralloc_strdup(file, "")};
      const enum outcome outcome = compile_file(file, &build);

      getrusage(RUSAGE_SELF, &usage);
      print_marked(MARK_PROBLEM, build.errors);
      printf(MARK_DONE "%u %.9f %.9f %ld\n", outcome, build.compile_seconds, build.link_seconds,
             usage.ru_maxrss);
      ralloc_free(file);
   }

   /* This waits for writes to the shader cache. */
   gl_shut_down();
   return EXIT_SUCCESS;
}

const struct command command_batch_worker = {.name = "batch-worker", .run = work};

struct batch {
   struct pool *pool;
   struct compiled_program *programs;
   unsigned total, done, failed;
};

struct worker {
   struct batch *batch;
   unsigned current, end;
   bool ready;
   size_t output_length;
};

static void queue_worker(struct batch *batch, unsigned first, unsigned end);

static void
finish_program(struct worker *worker, enum outcome outcome)
{
   struct batch *batch = worker->batch;

   batch->programs[worker->current++].outcome = outcome;
   batch->failed += outcome == OUTCOME_FAILED;
   worker->output_length = 0;
   progress_show(++batch->done, batch->total, batch->failed);
}

static bool
read_line(struct job *job, const char *line)
{
   struct worker *worker = job->data;
   const char *rest;

   if (!worker->ready) {
      worker->ready = !strcmp(line, MARK_READY);
      return worker->ready;
   }
   if (worker->current == worker->end)
      return false;

   struct compiled_program *program = &worker->batch->programs[worker->current];

   if ((rest = skip_prefix(line, MARK_DONE))) {
      unsigned outcome = OUTCOME_FAILED;

      sscanf(rest, "%u %lf %lf %u", &outcome, &program->compile_seconds, &program->link_seconds,
             &program->peak_kilobytes);
      finish_program(worker, outcome);
      return true;
   }

   if ((rest = skip_prefix(line, MARK_STATS))) {
      ralloc_asprintf_append(&program->statistics, "%s\n", rest);
   } else if ((rest = skip_prefix(line, MARK_PROBLEM))) {
      ralloc_asprintf_append(&program->problems, "%s\n", rest);
   } else if (!strcmp(line, MARK_BEGIN)) {
      /* Drop what creating a context printed. */
      program->output[0] = '\0';
      worker->output_length = 0;
   } else {
      ralloc_asprintf_rewrite_tail(&program->output, &worker->output_length, "%s\n", line);
   }
   return false;
}

static void
replace_worker(struct job *job)
{
   struct worker *worker = job->data;

   if (!worker->ready)
      job_require_success(job);
   if (worker->current == worker->end) {
      if (!job_succeeded(job))
         note("after its last program, a worker %s\n%s", job_ending(job), job_log(job));
      return;
   }

   struct compiled_program *program = &worker->batch->programs[worker->current];

   ralloc_asprintf_append(&program->problems, "%.*s: the compiler %s\n",
                          (int)strcspn(program->path, BATCH_PATH_SEPARATOR), program->path,
                          job_ending(job));
   finish_program(worker, OUTCOME_FAILED);
   if (worker->current < worker->end)
      queue_worker(worker->batch, worker->current, worker->end);
}

static void
queue_worker(struct batch *batch, unsigned first, unsigned end)
{
   struct job *job = pool_add(batch->pool, own_path());
   const struct worker worker = {.batch = batch, .current = first, .end = end};

   job->data = ralloc_memdup(job, &worker, sizeof(worker));
   job->on_line = read_line;
   job->on_exit = replace_worker;
   job_add_argument(job, command_batch_worker.name);
   job_add_argument(job, "--");
   for (unsigned i = first; i < end; i++)
      job_add_argument(job, batch->programs[i].path);
}

struct compiled_program *
batch_compile(void *mem, const struct util_dynarray *paths, struct pool *pool, unsigned batch_size)
{
   const unsigned count = util_dynarray_num_elements(paths, char *);
   struct compiled_program *programs = ralloc_array(mem, struct compiled_program, count);
   struct batch batch = {.pool = pool, .programs = programs, .total = count};

   /* Games' shaders rely on this workaround, which Mesa applies by the game's name. */
   setenv("allow_glsl_extension_directive_midshader", "true", false);

   for (unsigned i = 0; i < count; i++) {
      programs[i] = (struct compiled_program){
         .path = *util_dynarray_element(paths, char *, i),
         .problems = ralloc_strdup(programs, ""),
         .statistics = ralloc_strdup(programs, ""),
         .output = ralloc_strdup(programs, ""),
      };
   }
   for (unsigned first = 0; first < count; first += batch_size)
      queue_worker(&batch, first, MIN2(first + batch_size, count));
   pool_run(pool);
   return programs;
}
