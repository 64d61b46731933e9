/* SPDX-License-Identifier: MIT */

/* The command line of the program generator. */

#include "hunt.h"

#include <errno.h>
#include <fcntl.h>
#include <spawn.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#include "util/ralloc.h"

static const char usage[] =
   "usage: hunt write 330|430 FIRST_SEED COUNT DIRECTORY\n"
   "       hunt reduce 330|430 SEED FILE COMMAND...\n"
   "\n"
   "`write` makes DIRECTORY/SEED.shader_test for each seed. `reduce` leaves in FILE\n"
   "the smallest form of one program on which COMMAND, which must name FILE, fails.\n";

struct trial {
   const char *path;
   char **command;
};

static unsigned
parse_number(const char *text)
{
   char *end;
   const unsigned long long number = strtoull(text, &end, 10);

   if (end == text || *end || number > INT32_MAX) {
      fprintf(stderr, "hunt: `%s` is not a number from 0 to %d\n", text, INT32_MAX);
      exit(2);
   }
   return number;
}

static bool
write_programs(unsigned version, unsigned first, unsigned count, const char *directory)
{
   bool written = mkdir(directory, 0777) == 0 || errno == EEXIST;

   if (!written)
      fprintf(stderr, "hunt: cannot make %s: %s\n", directory, strerror(errno));
   for (unsigned seed = first; written && seed < first + count; seed++) {
      struct program *program = generate_program(seed, version);

      written =
         write_program(program, ralloc_asprintf(program, "%s/%u.shader_test", directory, seed));
      ralloc_free(program);
   }
   return written;
}

static bool
command_fails(const struct program *program, void *data)
{
   const struct trial *trial = data;
   posix_spawn_file_actions_t actions;
   pid_t child;
   int status = 0;

   if (!write_program(program, trial->path))
      exit(1);

   posix_spawn_file_actions_init(&actions);
   posix_spawn_file_actions_addopen(&actions, STDOUT_FILENO, "/dev/null", O_WRONLY, 0);
   posix_spawn_file_actions_adddup2(&actions, STDOUT_FILENO, STDERR_FILENO);
   const int error =
      posix_spawnp(&child, trial->command[0], &actions, NULL, trial->command, environ);
   posix_spawn_file_actions_destroy(&actions);
   if (error) {
      fprintf(stderr, "hunt: cannot run %s: %s\n", trial->command[0], strerror(error));
      exit(1);
   }
   waitpid(child, &status, 0);
   return status != 0;
}

static bool
reduce(unsigned version, unsigned seed, struct trial trial)
{
   struct program *program = generate_program(seed, version);
   bool done = command_fails(program, &trial);

   if (done) {
      reduce_program(program, command_fails, &trial);
      done = write_program(program, trial.path);
   } else {
      fprintf(stderr, "hunt: the command does not fail on seed %u\n", seed);
   }
   ralloc_free(program);
   return done;
}

int
main(int argc, char **argv)
{
   const unsigned version = argc >= 6 ? parse_number(argv[2]) : 0;

   if (version == 330 || version == 430) {
      if (argc == 6 && !strcmp(argv[1], "write"))
         return !write_programs(version, parse_number(argv[3]), parse_number(argv[4]), argv[5]);
      if (!strcmp(argv[1], "reduce"))
         return !reduce(version, parse_number(argv[3]), (struct trial){argv[4], &argv[5]});
   }
   fputs(usage, stderr);
   return 2;
}
