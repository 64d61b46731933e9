/* SPDX-License-Identifier: MIT */

/* `r600x shader-db run`. Its output does not depend on the number of processes. */

#include <errno.h>
#include <stdlib.h>
#include <unistd.h>

#include "batch.h"
#include "commands.h"
#include "files.h"
#include "statistics.h"
#include "target.h"

#define MAX_BATCH        100
#define MAX_DRIVER_LINES 6

static const char *output_path, *shard_option;
static struct pool pool = POOL_INIT(pool);

static const struct cli_option option_table[] = {
   {"output", 'o', "FILE", "Write here, not to standard output", .string = &output_path},
   {"shard", 0, "K/N", "Only the Kth of N equal parts", .string = &shard_option},
   POOL_OPTIONS(pool),
   {0},
};

static struct util_dynarray
select_files(void *mem, int count, char **operands)
{
   const struct shard shard = cli_parse_shard(shard_option);
   struct util_dynarray all, chosen;

   util_dynarray_init(&all, mem);
   util_dynarray_init(&chosen, mem);
   for (int i = 0; i < count; i++)
      find_shader_tests(mem, operands[i], &all);
   if (!count)
      find_shader_tests(mem, "shaders", &all);

   for (unsigned i = shard.index; i < util_dynarray_num_elements(&all, char *); i += shard.count) {
      char *path = *util_dynarray_element(&all, char *, i);

      if (strchr(path, '\n'))
         die("the format of the statistics cannot hold a line break in a name: %s", path);
      util_dynarray_append(&chosen, char *, path);
   }
   return chosen;
}

/* A driver that gives up may first print the whole shader. */
static const char *
last_lines(const char *text, unsigned count)
{
   const char *start = text + strlen(text);

   while (start > text && (start[-1] != '\n' || count--))
      start--;
   return start;
}

/* Returns the number of shaders. */
static unsigned
write_program(FILE *out, struct compiled_program *program)
{
   unsigned shaders = 0;

   if (program->outcome == OUTCOME_FAILED)
      fprintf(stderr, "%s%s", last_lines(program->output, MAX_DRIVER_LINES), program->problems);
   if (program->outcome != OUTCOME_COMPILED) {
      fprintf(out, "%s: %s\n", program->outcome == OUTCOME_FAILED ? "ERROR" : "SKIP",
              program->problems[0] ? next_line(&program->problems) : program->path);
      return 0;
   }
   for (const char *line; (line = next_line(&program->statistics)); shaders++)
      fprintf(out, "%s - %s\n", program->path, line);
   return shaders;
}

static int
run(int count, char **operands)
{
   void *mem = ralloc_context(NULL);
   const struct target target = target_for_compiling();
   struct util_dynarray paths;

   /* Bad operands must not cost the user an earlier output file. */
   if (count)
      paths = select_files(mem, count, operands);
   FILE *out = open_output(output_path, "we");

   /* The names of our own shaders are the same on every machine. */
   if (!count && chdir(runtime_path(mem, "")))
      die("cannot enter %s: %s", runtime_path(mem, ""), strerror(errno));
   if (!count)
      paths = select_files(mem, count, operands);

   target_apply(&target);
   setenv("MESA_SHADER_CACHE_DISABLE", "true", true);

   const unsigned total = util_dynarray_num_elements(&paths, char *);
   struct compiled_program *programs =
      batch_compile(mem, &paths, &pool, pool_batch_size(&pool, total, MAX_BATCH));
   unsigned outcomes[OUTCOME_FAILED + 1] = {0}, shaders = 0;
   double compile_seconds = 0, link_seconds = 0;

   fprintf(out, STATISTICS_HEADING "%s on %s\n", driver_names[target.driver], target.chip);
   for (unsigned i = 0; i < total; i++) {
      shaders += write_program(out, &programs[i]);
      outcomes[programs[i].outcome]++;
      compile_seconds += programs[i].compile_seconds;
      link_seconds += programs[i].link_seconds;
   }
   fprintf(out, "Thread 0 took %.2f seconds and compiled %u shaders\n",
           compile_seconds + link_seconds, shaders);
   close_output(out, output_path);

   note("%u programs compiled, %u skipped, %u failed; %.2f s of CPU to compile, %.2f s to link",
        outcomes[OUTCOME_COMPILED], outcomes[OUTCOME_SKIPPED], outcomes[OUTCOME_FAILED],
        compile_seconds, link_seconds);
   ralloc_free(mem);
   return outcomes[OUTCOME_FAILED] ? EXIT_FAILURE : EXIT_SUCCESS;
}

const struct command command_shader_db_run = {
   .name = "shader-db run",
   .operands = "[PATH...]",
   .summary = "Print the statistics of .shader_test files (default: our own)",
   .options = option_table,
   .has_target = true,
   .run = run,
};
