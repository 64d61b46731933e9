/* SPDX-License-Identifier: MIT */

/* Runs tests in as few processes as it can.
 *
 * Shader tests that want the same context share a shader_runner. That program
 * does not reset all state between tests, so a failure counts only when the test
 * was alone in its process: a test that fails in company is run again.
 */

#include <signal.h>
#include <stdlib.h>
#include <unistd.h>

#include "files.h"
#include "piglit.h"
#include "probe.h"

#define MAX_BATCH    150
#define SMALL_WINDOW "PIGLIT_DEFAULT_SIZE=32x32"

/* Large shaders fragment the heap, until compiling takes three times as long as in a new process.
 */
#define MAX_BATCH_SECONDS 2

struct run {
   struct run_options *options;
   struct results *results;
   struct gl_features features[API_COUNT];
   unsigned total, done, failed;
};

/* A test's part in one run. */
struct task {
   const struct test *test;
   const char *program;
   const char *context; /* tasks with equal strings may share a process; NULL if none may */
   bool small_window;
   bool finished;
   /* A fault can surface one test late. Unless this one crashes alone, that one is tried. */
   struct task *next_suspect;
   const char *log_in_company;
};

struct process {
   struct run *run;
   struct task **tasks;
   unsigned count, current;
   struct result result; /* of the current task, so far */
   bool has_result;
   bool retired; /* killed for its age, through no test's fault */
};

static void queue_process(struct run *run, struct task **tasks, unsigned count);

static const char *
program_path(struct task *task)
{
   return ralloc_asprintf(task, "%s/bin/%s", piglit_root(), task->program);
}

static void
record(struct run *run, struct task *task, struct result result, const char *log)
{
   const char *name = task->test->name;

   run->done += !task->finished;
   run->failed += is_failure(result.status);
   task->finished = true;
   results_add(run->results, name, result, log);

   if (run->options->verbose) {
      progress_clear();
      printf("%s %s\n%s", status_names[result.status], name, log ? log : "");
      fflush(stdout);
   }
   progress_show(run->done, run->total, run->failed);
}

static void
retry_alone(struct run *run, struct task *task, const char *log)
{
   task->small_window = false;
   task->log_in_company = ralloc_strdup(run, log);
   queue_process(run, &task, 1);
}

/* The status on a line that reports a result or a subtest, else STATUS_COUNT. */
static enum status
reported_status(const char *line, bool *is_subtest)
{
   const char *report = strstr(line, "PIGLIT: {\"");

   if (!report)
      return STATUS_COUNT;
   *is_subtest = skip_prefix(report, "PIGLIT: {\"subtest\"");
   if (!*is_subtest && !skip_prefix(report, "PIGLIT: {\"result\""))
      return STATUS_COUNT;

   const char *value = strrchr(report, ':') + 1;
   return parse_status(value + strspn(value, " \""));
}

static bool
on_line(struct job *job, const char *line)
{
   struct process *process = job->data;
   bool is_subtest = false;
   const enum status status = reported_status(line, &is_subtest);

   if (status == STATUS_COUNT || process->current == process->count)
      return false;

   if (process->count == 1 || !is_subtest) {
      process->has_result = true;
      process->result.status = MAX2(process->result.status, status);
      process->result.failed_subtests += is_subtest && is_failure(status);
      return false;
   }

   struct task *task = process->tasks[process->current++];
   if (is_failure(status))
      retry_alone(process->run, task, job_log(job));
   else
      record(process->run, task, (struct result){status, 0, job_item_seconds(job)}, NULL);

   if (job->cpu > MAX_BATCH_SECONDS && process->current < process->count && job->pid)
      process->retired = !kill(job->pid, SIGKILL);
   return true;
}

static struct result
final_result(struct job *job)
{
   const struct process *process = job->data;
   struct result result = process->result;

   result.seconds = job_item_seconds(job);
   if (job->timed_out)
      result.status = STATUS_TIMEOUT;
   else if (job->signal || job->status > EXIT_FAILURE) /* as after a simulator's violation */
      result.status = STATUS_CRASH;
   else if (job->status || !process->has_result)
      result.status = MAX2(result.status, STATUS_FAIL);
   return result;
}

/* The output, under a command that repeats the test when given to `r600x run`. */
static const char *
full_log(struct job *job, const struct task *task)
{
   char *log = ralloc_strdup(job, "Command:");

   if (task->test->shader_path) {
      ralloc_asprintf_append(&log, " %s/bin/%s %s -auto -fbo", piglit_root(), task->program,
                             task->test->shader_path);
   } else {
      util_dynarray_foreach (&job->argv, char *, argument)
         ralloc_asprintf_append(&log, " %s", *argument ? *argument : "");
   }
   ralloc_asprintf_append(&log, "\n%sThe process %s.\n", job_log(job), job_ending(job));
   return log;
}

static void
finish_alone(struct job *job, struct task *task)
{
   struct run *run = ((struct process *)job->data)->run;
   const struct result result = final_result(job);

   if (is_failure(result.status) && task->small_window && !job->timed_out) {
      retry_alone(run, task, job_log(job));
   } else if (is_failure(result.status)) {
      record(run, task, result, full_log(job, task));
   } else if (task->log_in_company) {
      record(run, task, result,
             ralloc_asprintf(job, "Passed alone, but not in a shared process or small window:\n%s",
                             task->log_in_company));
   } else {
      record(run, task, result, NULL);
   }

   if (task->finished && task->next_suspect && result.status < STATUS_CRASH)
      retry_alone(run, task->next_suspect, NULL);
}

static void
on_exit_process(struct job *job)
{
   struct process *process = job->data;
   struct run *run = process->run;
   const unsigned current = process->current;

   if (process->count == 1) {
      finish_alone(job, process->tasks[0]);
      return;
   }

   if (process->retired && job->signal == SIGKILL) {
      if (current < process->count)
         queue_process(run, process->tasks + current, process->count - current);
      return;
   }

   struct task *previous = current ? process->tasks[current - 1] : NULL;
   if (previous && (!previous->finished || previous->log_in_company))
      previous = NULL;

   if (current == process->count) {
      if (previous && !job_succeeded(job))
         retry_alone(run, previous, full_log(job, previous));
      return;
   }

   struct task *task = process->tasks[current];
   const struct result result = final_result(job);

   if (job->timed_out || !is_failure(result.status)) {
      record(run, task, result, job->timed_out ? full_log(job, task) : NULL);
   } else {
      task->next_suspect = previous;
      retry_alone(run, task, full_log(job, task));
   }
   if (current + 1 < process->count)
      queue_process(run, process->tasks + current + 1, process->count - current - 1);
}

static void
queue_process(struct run *run, struct task **tasks, unsigned count)
{
   const struct test *test = tasks[0]->test;
   struct job *job = pool_add(&run->options->pool, program_path(tasks[0]));
   struct process *process = rzalloc(job, struct process);

   process->run = run;
   process->tasks = ralloc_memdup(job, tasks, count * sizeof(*tasks));
   process->count = count;
   job->data = process;
   job->on_line = on_line;
   job->on_exit = on_exit_process;

   util_dynarray_foreach (&test->environment, char *, assignment)
      job_set_variable(job, *assignment);
   if (tasks[0]->small_window)
      job_set_variable(job, SMALL_WINDOW);

   if (!test->shader_path) {
      for (unsigned i = 1; i < util_dynarray_num_elements(&test->command, char *); i++)
         job_add_argument(job, *util_dynarray_element(&test->command, char *, i));
      return;
   }
   for (unsigned i = 0; i < count; i++)
      job_add_argument(job, tasks[i]->test->shader_path);
   job_add_argument(job, "-auto");
   job_add_argument(job, "-fbo");
   if (count > 1)
      job_add_argument(job, "-report-subtests");
}

/* Whether the test wants one colour everywhere and never looks at a pixel's position. */
static bool
ignores_window_size(const struct shader_file *file)
{
   static const char *const plain_commands[] = {
      "#",          "uniform ",  "clear",       "link ",       "tolerance ",
      "probe all ", "parameter", "draw arrays", "draw rect -", "patch parameter",
   };
   char *cursor = ralloc_strdup(file, file->commands);

   util_dynarray_foreach (&file->sources, struct shader_source, source) {
      if (strstr(source->text, "gl_FragCoord") || strstr(source->text, "fragment.position"))
         return false;
   }
   for (const char *line; (line = next_line(&cursor));) {
      bool plain = !line[0];

      for (unsigned i = 0; i < ARRAY_SIZE(plain_commands); i++)
         plain |= skip_prefix(line, plain_commands[i]) != NULL;
      if (!plain)
         return false;
   }
   return !file->window_size;
}

static bool
is_supported(struct run *run, const struct requirements *needs)
{
   return !gl_unmet_requirement(run, &run->features[needs->api], needs);
}

static bool
plan_shader_test(struct run *run, struct task *task)
{
   struct shader_file *file = shader_file_read(NULL, task->test->shader_path);
   const struct requirements *needs = &file->needs;
   const bool supported = is_supported(run, needs);

   if (!task->program && needs->api != API_ES)
      task->program = "shader_runner";
   else if (!task->program)
      task->program = MAX2(needs->gl_version, needs->glsl_version) >= 300 ? "shader_runner_gles3"
                                                                          : "shader_runner_gles2";

   task->small_window = !run->options->full_size && ignores_window_size(file);
   if (!run->options->isolate && !file->error && !file->has_memory_limit)
      task->context = ralloc_asprintf(
         run, "%s %d %d %d %d %s", task->program, needs->api, file->has_depth_buffer,
         file->prefers_spirv, task->small_window, file->window_size ? file->window_size : "");
   ralloc_free(file);
   return supported;
}

/* NULL if the driver lacks what the test requires, or piglit was built without its program. */
static struct task *
plan_task(struct run *run, const struct test *test)
{
   struct task *task = rzalloc(run, struct task);

   task->test = test;
   if (test->command.size)
      task->program = *util_dynarray_element(&test->command, char *, 0);
   if (test->shader_path ? plan_shader_test(run, task)
                         : is_supported(run, &test->needs) && !access(program_path(task), X_OK))
      return task;

   record(run, task, (struct result){.status = STATUS_SKIP}, NULL);
   return NULL;
}

static void
queue_tests(struct run *run, const struct util_dynarray *tests)
{
   const unsigned batch_size = pool_batch_size(&run->options->pool, run->total, MAX_BATCH);
   struct hash_table *batches = _mesa_string_hash_table_create(run);

   util_dynarray_foreach (tests, struct test *, test) {
      struct task *task = plan_task(run, *test);

      if (task && !task->context)
         queue_process(run, &task, 1);
      if (!task || !task->context)
         continue;

      struct hash_entry *entry = _mesa_hash_table_search(batches, task->context);
      if (!entry) {
         entry = _mesa_hash_table_insert(batches, task->context, ralloc(run, struct util_dynarray));
         util_dynarray_init(entry->data, run);
      }

      struct util_dynarray *batch = entry->data;
      util_dynarray_append(batch, struct task *, task);
      if (util_dynarray_num_elements(batch, struct task *) == batch_size) {
         queue_process(run, batch->data, batch_size);
         util_dynarray_clear(batch);
      }
   }

   hash_table_foreach (batches, entry) {
      const struct util_dynarray *batch = entry->data;

      if (batch->size)
         queue_process(run, batch->data, util_dynarray_num_elements(batch, struct task *));
   }
}

void
run_tests(const struct util_dynarray *tests, const struct target *target,
          struct run_options *options, struct results *results)
{
   if (!tests->size)
      return;

   struct run *run = rzalloc(NULL, struct run);
   run->options = options;
   run->results = results;
   run->total = util_dynarray_num_elements(tests, struct test *);

   target_apply(target);
   setenv("PIGLIT_SOURCE_DIR", piglit_root(), true);
   setenv("PIGLIT_PLATFORM", "surfaceless_egl", true);
   setenv("EGL_PLATFORM", "surfaceless", true);
   setenv("PIGLIT_NO_WINDOW", "1", true);
   setenv("MESA_SHADER_CACHE_DISABLE", "true", false);

   probe_features(run, run->features);
   queue_tests(run, tests);
   pool_run(&options->pool);
   ralloc_free(run);
}
