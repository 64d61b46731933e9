/* SPDX-License-Identifier: MIT */

/* `r600x demo`. */

#include <stdlib.h>

#include "commands.h"
#include "picture.h"
#include "program.h"
#include "scene.h"
#include "target.h"

/* The scene is drawn at twice the size, and R600's textures end at 8192. */
#define MAX_SIZE 4096

static const char *output_path = "r600x-demo.png", *size_option = "800x450";

static const struct cli_option option_table[] = {
   {"output", 'o', "FILE", "The PNG to write (default: r600x-demo.png)", .string = &output_path},
   {"size", 0, "WxH", "The picture's size (default: 800x450)", .string = &size_option},
   {0},
};

static int
demo(int count, char **operands)
{
   const struct size size = cli_parse_size("size", size_option, MAX_SIZE);

   if (count)
      die("unexpected '%s'; name the picture with -o", operands[0]);

   target_enter();
   setenv("GALLIUM_THREAD", "0", true);
   if (!gl_use(API_COMPAT))
      die("cannot create an OpenGL context");
   printf("Renderer: %s\nOpenGL:   %s", glGetString(GL_RENDERER), glGetString(GL_VERSION));

   void *mem = ralloc_context(NULL);
   char *statistics = ralloc_strdup(mem, "");

   program_collect_statistics(&statistics);
   const uint8_t *pixels = scene_draw(mem, size.width, size.height);
   program_collect_statistics(NULL);
   puts(statistics);

   if (!write_picture(output_path, pixels, size.width, size.height))
      exit(EXIT_TROUBLE);
   printf("Wrote %s\n", output_path);
   gl_shut_down();
   ralloc_free(mem);
   return EXIT_SUCCESS;
}

const struct command command_demo = {
   .name = "demo",
   .operands = "",
   .summary = "Draw a scene through the whole driver, and write it as a PNG",
   .options = option_table,
   .has_target = true,
   .run = demo,
};
