/* SPDX-License-Identifier: MIT */

/* compare_png A B [A B]...: succeeds if each two pictures agree, bar rounding and a few
 * pixels along edges, and they are not all blank.
 */

#include <png.h>
#include <stdlib.h>

#include "check.h"

/* In 255ths. */
#define MAX_MEAN_DIFFERENCE 1.0
#define OUTLIER             24
#define MAX_OUTLIER_SHARE   0.005
#define MIN_LEVELS          64

static bool levels_seen[256];
static double worst_mean, worst_outliers;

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

static void
compare(const char *path, const char *other_path)
{
   size_t size, other_size;
   uint8_t *a = read_png(path, &size), *b = read_png(other_path, &other_size);
   double sum = 0, outliers = 0;

   for (size_t i = 0; i < MIN2(size, other_size); i++) {
      sum += abs(a[i] - b[i]);
      outliers += abs(a[i] - b[i]) > OUTLIER;
      levels_seen[a[i]] = true;
   }
   free(a);
   free(b);

   check_case("%s", path);
   CHECK_EQ(size, other_size);
   CHECK_NEAR(sum / size, 0, MAX_MEAN_DIFFERENCE);
   CHECK_NEAR(outliers / size, 0, MAX_OUTLIER_SHARE);
   worst_mean = MAX2(worst_mean, sum / size);
   worst_outliers = MAX2(worst_outliers, outliers / size);
}

int
main(int argc, char **argv)
{
   unsigned levels = 0;

   CHECK_MSG(argc % 2, "pictures come in pairs");
   for (int i = 1; i + 1 < argc; i += 2)
      compare(argv[i], argv[i + 1]);

   for (unsigned level = 0; level < ARRAY_SIZE(levels_seen); level++)
      levels += levels_seen[level];
   CHECK_MSG(levels >= MIN_LEVELS, "only %u levels of brightness", levels);
   printf("at worst: mean difference %.3f, outliers %.3f%%\n", worst_mean, 100 * worst_outliers);
   return check_finish();
}
