/* SPDX-License-Identifier: MIT */

/* `r600x run` becomes the command, so its streams, signals and status are the command's own. */

#include <errno.h>
#include <unistd.h>

#include "commands.h"
#include "target.h"

static int
run(int count, char **operands)
{
   if (!count)
      die("name a command: r600x run -- COMMAND...");

   const struct target target = target_from_options();

   target_apply(&target);
   execvp(operands[0], operands);

   /* The statuses that a shell gives. */
   const int status = errno == ENOENT ? 127 : 126;
   note("cannot run %s: %s", operands[0], strerror(errno));
   return status;
}

const struct command command_run = {
   .name = "run",
   .operands = "-- COMMAND...",
   .summary = "Run an OpenGL program on the driver",
   .has_target = true,
   .wraps_command = true,
   .run = run,
};
