/* SPDX-License-Identifier: MIT */

/* `r600x demo`. */

#include <png.h>
#include <stdlib.h>

#include "commands.h"
#include "files.h"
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

static void
write_png(const uint8_t *pixels, unsigned width, unsigned height)
{
   png_image image = {
      .version = PNG_IMAGE_VERSION, .width = width, .height = height, .format = PNG_FORMAT_RGBA};
   FILE *file = open_output(output_path, "wbe");

   /* A negative stride means bottom row first. */
   if (!png_image_write_to_stdio(&image, file, false, pixels, -4 * (int)width, NULL))
      die("cannot write %s: %s", output_path, image.message);
   close_output(file, output_path);
}

static int
demo(int count, char **operands)
{
   unsigned width, height;
   char extra;

   if (count)
      die("unexpected '%s'; name the picture with -o", operands[0]);
   if (sscanf(size_option, "%5u%*1[xX]%5u%c", &width, &height, &extra) != 2 || !width || !height ||
       width > MAX_SIZE || height > MAX_SIZE)
      die("--size takes WIDTHxHEIGHT, each from 1 to %u, not '%s'", MAX_SIZE, size_option);

   target_enter();
   setenv("GALLIUM_THREAD", "0", true);
   if (!gl_use(API_COMPAT))
      die("cannot create an OpenGL context");
   printf("Renderer: %s\nOpenGL:   %s", glGetString(GL_RENDERER), glGetString(GL_VERSION));

   void *mem = ralloc_context(NULL);
   char *statistics = ralloc_strdup(mem, "");

   program_collect_statistics(&statistics);
   const uint8_t *pixels = scene_draw(mem, width, height);
   program_collect_statistics(NULL);
   puts(statistics);

   write_png(pixels, width, height);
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
