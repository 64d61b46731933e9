/* SPDX-License-Identifier: MIT */

/* `r600x self-check`. A step may hang the card and the machine with it, so its name is on the disk
 * before it starts, and it has a process of its own.
 */

#include <stdarg.h>
#include <stdlib.h>
#include <sys/utsname.h>
#include <unistd.h>

#include "commands.h"
#include "files.h"
#include "pool.h"
#include "self_check.h"
#include "target.h"

/* Of CPU time. A step that waits for a hung card gets the pool's multiple of it. */
#define STEP_SECONDS 5

static const char *report_path = "r600x-self-check.txt";

static const struct cli_option option_table[] = {
   {"output", 'o', "FILE", "The report to write (default: r600x-self-check.txt)",
    .string = &report_path},
   {0},
};

struct check {
   FILE *report;
   const char *renderer;
   unsigned passed, failed, skipped;
   bool stopped;
};

static void PRINTFLIKE(2, 3) say(struct check *check, const char *format, ...)
{
   va_list args;

   va_start(args, format);
   char *text = ralloc_vasprintf(NULL, format, args);
   va_end(args);

   fputs(text, stdout);
   fflush(stdout);
   fputs(text, check->report);
   fflush(check->report);
   fsync(fileno(check->report));
   ralloc_free(text);
}

static bool
note_renderer(struct job *job, const char *line)
{
   struct check *check = job->data;

   if (!check->renderer && skip_prefix(line, RENDERER_MARK))
      check->renderer = ralloc_strdup(check, line);
   return false;
}

static void
finish_step(struct job *job)
{
   struct check *check = job->data;
   const bool ended = !job->timed_out && !job->signal;

   if (job_succeeded(job)) {
      check->passed++;
      say(check, "ok\n");
   } else if (ended && job->status == STEP_SKIPPED) {
      check->skipped++;
      say(check, "not offered by this chip\n");
   } else {
      /* After more than a wrong picture, the card is best left alone. */
      check->failed++;
      check->stopped = !ended || job->status != EXIT_FAILURE;
      say(check, "FAILED: %s\n", check->stopped ? job_ending(job) : "wrong result");
      fprintf(check->report, "%s\n", job_log(job));
   }
}

static void
run_step(struct check *check, const char *path)
{
   const char *name = path ? strrchr(path, '/') + 1 : "00-clear";
   struct pool pool = POOL_INIT(pool);
   struct job *job = pool_add(&pool, own_path());

   say(check, "%-24.*s", (int)strcspn(name, "."), name);
   job_add_argument(job, command_self_check_worker.name);
   if (path)
      job_add_argument(job, path);
   job->data = check;
   job->on_line = note_renderer;
   job->on_exit = finish_step;
   pool.timeout = STEP_SECONDS;
   pool_run(&pool);
}

static int
self_check(int count, char **operands)
{
   if (count)
      die("unexpected '%s'; name the report with -o", operands[0]);

   const struct target target = target_from_options();
   struct check *check = rzalloc(NULL, struct check);
   const char *flags = getenv("R600X_DEBUG");
   struct util_dynarray steps;
   struct utsname system;

   util_dynarray_init(&steps, check);
   util_dynarray_append(&steps, char *, NULL);
   find_shader_tests(check, runtime_path(check, "self-check"), &steps);
   check->report = open_output(report_path, "we");

   /* The report of a failed step shows its code. */
   target_apply(&target);
   setenv("R600X_DEBUG", ralloc_asprintf(check, "asm,validate,%s", flags ? flags : ""), true);
   setenv("MESA_SHADER_CACHE_DISABLE", "true", true);

   uname(&system);
   say(check, "r600x " R600X_VERSION " on %s %s; %s, %s\n", system.sysname, system.release,
       target_name(check, &target), target.card ? "a real card" : "without a card");
   util_dynarray_foreach (&steps, char *, path) {
      if (!check->stopped)
         run_step(check, *path);
   }

   const unsigned total = util_dynarray_num_elements(&steps, char *);
   const int status = check->failed ? EXIT_FAILURE : EXIT_SUCCESS;

   say(check, "%s\nReached step %u of %u: %u passed, %u failed\n",
       check->renderer ? check->renderer : "The driver did not load.",
       check->passed + check->failed + check->skipped, total, check->passed, check->failed);
   close_output(check->report, report_path);
   note("wrote %s", report_path);
   ralloc_free(check);
   return status;
}

const struct command command_self_check = {
   .name = "self-check",
   .operands = "",
   .summary = "Try a card on ever harder shaders, and write a report",
   .options = option_table,
   .has_target = true,
   .run = self_check,
};
