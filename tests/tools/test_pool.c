/* SPDX-License-Identifier: MIT */

#include "util/ralloc.h"

#include "check.h"
#include "pool.h"

static bool
on_line(struct job *job, const char *line)
{
   return !strcmp(line, "next");
}

static void
on_exit_job(struct job *job)
{
   char **report = job->data;

   *report = ralloc_asprintf(NULL, "%s%s", job_log(job), job_ending(job));
}

int
main(void)
{
   static const char *const cases[][2] = {
      {"echo first; echo next; echo out; echo err >&2", "out\nerr\nexited with status 0"},
      {"printf half; exit 3", "half\nexited with status 3"},
      {"echo next; kill -SEGV $$", "died of Segmentation fault"},
      {"echo spinning; while :; do :; done", "spinning\ntimed out"},
      {"sleep 1.5; echo $WORD", "waiting is free\nexited with status 0"},
      {"cat", "exited with status 0"},
   };
   struct pool pool = POOL_INIT(pool);
   char *reports[ARRAY_SIZE(cases)] = {0};

   pool.width = 3;
   pool.timeout = 1;
   for (unsigned i = 0; i < ARRAY_SIZE(cases); i++) {
      struct job *job = pool_add(&pool, "sh");

      job_add_argument(job, "-c");
      job_add_argument(job, cases[i][0]);
      job_set_variable(job, "WORD=waiting is free");
      job->data = &reports[i];
      job->on_line = on_line;
      job->on_exit = on_exit_job;
   }
   pool_run(&pool);

   for (unsigned i = 0; i < ARRAY_SIZE(cases); i++) {
      check_case("%s", cases[i][0]);
      CHECK_STR(reports[i], cases[i][1]);
      ralloc_free(reports[i]);
   }
   return check_finish();
}
