/* SPDX-License-Identifier: MIT */

#include "probe.h"

#include <stdlib.h>

#include "commands.h"
#include "files.h"
#include "pool.h"

struct probe {
   void *mem;
   struct gl_features *features;
};

static int
print_features(int count, char **operands)
{
   if (!gl_use(API_COMPAT))
      die("cannot create an OpenGL context");
   for (unsigned api = 0; api < API_COUNT; api++) {
      const struct gl_features *features = gl_use(api);

      if (features)
         printf("context %u %u %u%s\n", api, features->gl_version, features->glsl_version,
                features->extensions);
      fflush(stdout);
   }
   gl_shut_down();
   return EXIT_SUCCESS;
}

const struct command command_piglit_probe = {.name = "piglit-probe", .run = print_features};

static bool
read_features(struct job *job, const char *line)
{
   const struct probe *probe = job->data;
   struct gl_features found;
   unsigned api;
   int end = 0;

   sscanf(line, "context %u %u %u%n", &api, &found.gl_version, &found.glsl_version, &end);
   if (!end || api >= API_COUNT)
      return false;
   found.extensions = ralloc_strdup(probe->mem, line + end);
   probe->features[api] = found;
   return true;
}

void
probe_features(void *mem, struct gl_features features[API_COUNT])
{
   struct probe probe = {mem, features};
   struct pool pool = POOL_INIT(pool);
   struct job *job = pool_add(&pool, own_path());

   job_add_argument(job, command_piglit_probe.name);
   job->data = &probe;
   job->on_line = read_features;
   job->on_exit = job_require_success;
   pool_run(&pool);
}
