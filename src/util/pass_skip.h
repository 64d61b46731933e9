/* SPDX-License-Identifier: MIT */

/* R600X_SKIP=PASS[,PASS...][@FIRST-LAST] leaves out optional passes, to bisect a wrong picture.
 * "all" names every pass, and "list" prints them and leaves out none. The range picks shaders by a
 * hash of what the pass's layer is given, which is the same in every run and on every thread.
 */

#ifndef PASS_SKIP_H
#define PASS_SKIP_H

#include <inttypes.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static inline const char *
pass_skip_request(void)
{
   const char *request = getenv("R600X_SKIP");

   return request && request[0] ? request : NULL;
}

static inline bool
pass_skip_names(const char *request, const char *name)
{
   for (;; request++) {
      const size_t length = strcspn(request, ",@");

      if (length == strlen(name) && !strncmp(request, name, length))
         return true;
      request += length;
      if (request[0] != ',')
         return false;
   }
}

static inline bool
pass_is_skipped(const char *pass, uint32_t shader)
{
   const char *request = pass_skip_request();
   if (!request)
      return false;

   const char *range = strchr(request, '@');
   uint32_t first = 0, last = UINT32_MAX;
   char extra;

   if (range && sscanf(range, "@%8" SCNx32 "-%8" SCNx32 "%c", &first, &last, &extra) != 2) {
      fprintf(stderr, "r600x: R600X_SKIP takes a range such as @0-7fffffff, not %s\n", range);
      return false;
   }
   if (shader < first || shader > last)
      return false;

   const bool skipped = pass_skip_names(request, pass) || pass_skip_names(request, "all");
   if (skipped || pass_skip_names(request, "list"))
      fprintf(stderr, "r600x: %s %s on shader %08" PRIx32 "\n", skipped ? "skipping" : "running",
              pass, shader);
   return skipped;
}

#endif
