/* SPDX-License-Identifier: MIT */

/* compare_png A B: succeeds if two pictures with real content agree, bar rounding
 * and a few pixels along edges.
 */

#include <png.h>
#include <stdlib.h>

#include "check.h"

/* In 255ths. */
#define MAX_MEAN_DIFFERENCE 1.0
#define OUTLIER             24
#define MAX_OUTLIER_SHARE   0.005
#define MIN_LEVELS          150

static uint8_t *
read_png(const char *path, size_t *size)
{
   png_image image = {.version = PNG_IMAGE_VERSION};

   if (!CHECK_MSG(png_image_begin_read_from_file(&image, path), "%s: %s", path, image.message))
      exit(check_finish());
   image.format = PNG_FORMAT_RGB;
   *size = PNG_IMAGE_SIZE(image);

   uint8_t *samples = calloc(*size, 1);
   CHECK(png_image_finish_read(&image, NULL, samples, 0, NULL));
   return samples;
}

int
main(int argc, char **argv)
{
   if (!CHECK_EQ(argc, 3))
      return check_finish();

   size_t size, other_size;
   uint8_t *a = read_png(argv[1], &size), *b = read_png(argv[2], &other_size);
   double sum = 0, outliers = 0;
   bool seen[256] = {0};
   unsigned levels = 0;

   for (size_t i = 0; i < MIN2(size, other_size); i++) {
      sum += abs(a[i] - b[i]);
      outliers += abs(a[i] - b[i]) > OUTLIER;
      levels += !seen[a[i]];
      seen[a[i]] = true;
   }
   free(a);
   free(b);

   printf("mean difference %.3f, outliers %.3f%%\n", sum / size, 100 * outliers / size);
   CHECK_EQ(size, other_size);
   CHECK_MSG(levels >= MIN_LEVELS, "only %u levels of brightness", levels);
   CHECK_NEAR(sum / size, 0, MAX_MEAN_DIFFERENCE);
   CHECK_NEAR(outliers / size, 0, MAX_OUTLIER_SHARE);
   return check_finish();
}
