/* SPDX-License-Identifier: MIT */

#include "pool.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <sched.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

#include "util/os_time.h"

#include "cli.h"

#define MAX_WIDTH         256
#define WALL_CLOCK_FACTOR 10
#define MAX_LOG_BYTES     (64 << 20)
#define POLL_MS           250

static double
wall_seconds(void)
{
   return os_time_get_nano() * 1e-9;
}

static unsigned
pool_width(const struct pool *pool)
{
   cpu_set_t cores;

   if (pool->width)
      return MIN2(pool->width, MAX_WIDTH);
   return sched_getaffinity(0, sizeof(cores), &cores) ? 1 : MIN2(CPU_COUNT(&cores), MAX_WIDTH);
}

unsigned
pool_batch_size(const struct pool *pool, unsigned items, unsigned most)
{
   const unsigned width = pool_width(pool);

   return CLAMP(DIV_ROUND_UP(items, width > 1 ? width * 3 : 1), 1, most);
}

struct job *
pool_add(struct pool *pool, const char *program)
{
   struct job *job = rzalloc(NULL, struct job);

   util_dynarray_init(&job->argv, job);
   util_dynarray_init(&job->environment, job);
   util_dynarray_init(&job->log, job);
   util_dynarray_init(&job->partial_line, job);
   job_add_argument(job, program);

   list_addtail(&job->link, &pool->waiting);
   return job;
}

void
job_add_argument(struct job *job, const char *argument)
{
   util_dynarray_append(&job->argv, char *, ralloc_strdup(job, argument));
}

void
job_set_variable(struct job *job, const char *assignment)
{
   util_dynarray_append(&job->environment, char *, ralloc_strdup(job, assignment));
}

static const char *
as_string(struct util_dynarray *text)
{
   util_dynarray_append(text, char, '\0');
   text->size--;
   return text->data;
}

const char *
job_log(struct job *job)
{
   return as_string(&job->log);
}

double
job_item_seconds(struct job *job)
{
   struct timespec time;
   clockid_t clock;

   if (job->pid && !clock_getcpuclockid(job->pid, &clock) && !clock_gettime(clock, &time))
      job->cpu = time.tv_sec + time.tv_nsec * 1e-9;
   return job->cpu - job->item_cpu_start;
}

bool
job_succeeded(const struct job *job)
{
   return !job->timed_out && !job->signal && !job->status;
}

const char *
job_ending(struct job *job)
{
   if (job->timed_out)
      return "timed out";
   if (job->signal)
      return ralloc_asprintf(job, "died of %s", strsignal(job->signal));
   return ralloc_asprintf(job, "exited with status %d", job->status);
}

void
job_require_success(struct job *job)
{
   if (job_succeeded(job))
      return;
   fputs(job_log(job), stderr);
   die("cannot go on: a worker %s", job_ending(job));
}

static _Noreturn void
become_job(struct job *job, int output)
{
   char **argv = job->argv.data;

   prctl(PR_SET_PDEATHSIG, SIGKILL);
   setpgid(0, 0);
   setrlimit(RLIMIT_CORE, &(struct rlimit){0, 0});
   dup2(open("/dev/null", O_RDONLY | O_CLOEXEC), STDIN_FILENO);
   dup2(output, STDOUT_FILENO);
   dup2(output, STDERR_FILENO);
   util_dynarray_foreach (&job->environment, char *, assignment)
      putenv(*assignment);

   execvp(argv[0], argv);
   fprintf(stderr, "cannot run %s: %s\n", argv[0], strerror(errno));
   _exit(127);
}

static void
start_job(struct job *job)
{
   int ends[2];

   util_dynarray_append(&job->argv, char *, NULL);
   if (pipe2(ends, O_CLOEXEC) || (job->pid = fork()) < 0)
      die("cannot start a process: %s", strerror(errno));
   if (!job->pid)
      become_job(job, ends[1]);

   close(ends[1]);
   job->output = ends[0];
   job->item_wall_start = wall_seconds();
}

static void
append_bytes(struct util_dynarray *text, const char *bytes, size_t count)
{
   if (count && text->size < MAX_LOG_BYTES)
      memcpy(util_dynarray_grow_bytes(text, count, 1), bytes, count);
}

static void
end_line(struct job *job)
{
   const char *line = as_string(&job->partial_line);

   append_bytes(&job->log, line, job->partial_line.size);
   append_bytes(&job->log, "\n", 1);
   if (job->on_line && job->on_line(job, line)) {
      job->item_cpu_start += job_item_seconds(job);
      job->item_wall_start = wall_seconds();
      util_dynarray_clear(&job->log);
   }
   util_dynarray_clear(&job->partial_line);
}

/* Returns false at the end of the output. */
static bool
read_output(struct job *job)
{
   char buffer[16384];
   const ssize_t count = read(job->output, buffer, sizeof(buffer));

   if (count <= 0)
      return count < 0 && errno == EINTR;

   for (const char *next = buffer, *end = buffer + count; next < end;) {
      const char *newline = memchr(next, '\n', end - next);

      append_bytes(&job->partial_line, next, (newline ? newline : end) - next);
      if (!newline)
         break;
      end_line(job);
      next = newline + 1;
   }
   return true;
}

static bool
is_overdue(const struct pool *pool, struct job *job)
{
   return pool->timeout &&
          (job_item_seconds(job) > pool->timeout ||
           wall_seconds() - job->item_wall_start > (double)pool->timeout * WALL_CLOCK_FACTOR);
}

static void
finish_job(struct job *job)
{
   int status = 0;

   if (job->partial_line.size)
      end_line(job);
   job_item_seconds(job);
   if (job->timed_out)
      kill(-job->pid, SIGKILL);
   close(job->output);
   waitpid(job->pid, &status, 0);

   job->pid = 0;
   job->signal = WIFSIGNALED(status) ? WTERMSIG(status) : 0;
   job->status = WIFEXITED(status) ? WEXITSTATUS(status) : 0;
   if (job->on_exit)
      job->on_exit(job);
   ralloc_free(job);
}

void
pool_run(struct pool *pool)
{
   const unsigned width = pool_width(pool);
   struct job *running[MAX_WIDTH];
   struct pollfd outputs[MAX_WIDTH];
   unsigned count = 0;

   while (count || !list_is_empty(&pool->waiting)) {
      while (count < width && !list_is_empty(&pool->waiting)) {
         running[count] = list_first_entry(&pool->waiting, struct job, link);
         list_delinit(&running[count]->link);
         start_job(running[count++]);
      }

      for (unsigned i = 0; i < count; i++)
         outputs[i] = (struct pollfd){.fd = running[i]->output, .events = POLLIN};
      poll(outputs, count, POLL_MS);

      for (unsigned i = count; i--;) {
         struct job *job = running[i];
         const bool open = !outputs[i].revents || read_output(job);

         job->timed_out = open && is_overdue(pool, job);
         if (!open || job->timed_out) {
            running[i] = running[--count];
            finish_job(job);
         }
      }
   }
   progress_clear();
}
