/* SPDX-License-Identifier: MIT */

/* `r600x run` becomes the command, so its streams, signals and status are the command's own. */

#include <errno.h>
#include <stdlib.h>
#include <unistd.h>

#include "commands.h"
#include "files.h"
#include "frames/frames.h"
#include "target.h"

#define MAX_DISPLAY_SIZE 8192

static const char *frame_folder, *display_option = "1024x768";
static unsigned frame_step = 1, frame_limit;

static const struct cli_option option_table[] = {
   {"frames", 0, "DIR", "Save the program's frames here, as PNGs", .string = &frame_folder},
   {"frame-step", 0, "N", "Save only every Nth frame", .number = &frame_step},
   {"frame-limit", 0, "N", "End the program at its Nth frame", .number = &frame_limit},
   {"display", 0, "WxH", "The size of a simulated chip's monitor (default: 1024x768)",
    .string = &display_option},
   {0},
};

static void
watch_frames(void *mem)
{
   if (frame_folder) {
      make_folders(frame_folder);

      /* The program may leave the working directory. */
      char *folder = realpath(frame_folder, NULL);
      if (!folder || access(ralloc_asprintf(mem, "%s/.", folder), W_OK))
         die("cannot write to %s: %s", frame_folder, strerror(errno));
      setenv(ENV_FRAME_FOLDER, folder, true);
      free(folder);
   }
   setenv(ENV_FRAME_STEP, ralloc_asprintf(mem, "%u", frame_step), true);
   setenv(ENV_FRAME_LIMIT, ralloc_asprintf(mem, "%u", frame_limit), true);
   setenv("__EGL_VENDOR_LIBRARY_FILENAMES", runtime_path(mem, "frames.json"), true);
   setenv("__GLX_VENDOR_LIBRARY_NAME", "r600x_frames", true);
}

static int
run(int count, char **operands)
{
   const struct size display = cli_parse_size("display", display_option, MAX_DISPLAY_SIZE);

   if (!count)
      die("name a command: r600x run -- COMMAND...");
   if (!frame_step)
      die("--frame-step must be at least 1");

   void *mem = ralloc_context(NULL);
   struct target target = target_from_options();

   if (target.chip && !target.card && (getenv("DISPLAY") || getenv("WAYLAND_DISPLAY")))
      note("a simulated chip cannot draw in a window; --frames saves what a program draws");
   target.display = ralloc_asprintf(mem, "%ux%u", display.width, display.height);
   target_apply(&target);
   if (frame_folder || frame_limit)
      watch_frames(mem);
   ralloc_free(mem);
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
   .options = option_table,
   .has_target = true,
   .wraps_command = true,
   .run = run,
};
