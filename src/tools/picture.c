/* SPDX-License-Identifier: MIT */

#include "picture.h"

#include <png.h>

bool
write_picture(const char *path, const uint8_t *pixels, unsigned width, unsigned height)
{
   png_image image = {
      .version = PNG_IMAGE_VERSION, .width = width, .height = height, .format = PNG_FORMAT_RGBA};

   /* A negative stride means bottom row first. */
   if (png_image_write_to_file(&image, path, false, pixels, -4 * (int)width, NULL))
      return true;
   fprintf(stderr, "r600x: cannot write %s: %s\n", path, image.message);
   return false;
}
