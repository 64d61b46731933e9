/* SPDX-License-Identifier: MIT */

#include "check.h"

#include <inttypes.h>
#include <math.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

static unsigned passed, failed;
static char current_case[256];

void
check_case(const char *format, ...)
{
   va_list args;

   va_start(args, format);
   vsnprintf(current_case, sizeof(current_case), format, args);
   va_end(args);
}

int
check_finish(void)
{
   printf("%u checks held, %u did not\n", passed, failed);
   return failed || !passed;
}

bool
check_that(const char *file, int line, bool holds, const char *format, ...)
{
   va_list args;

   if (holds) {
      passed++;
      return true;
   }

   failed++;
   fprintf(stderr, "%s:%d: FAILED %s%s", file, line, current_case, current_case[0] ? ": " : "");
   va_start(args, format);
   vfprintf(stderr, format, args);
   va_end(args);
   fputc('\n', stderr);
   return false;
}

bool
check_int(const char *file, int line, const char *what, int64_t got, int64_t want)
{
   return check_that(file, line, got == want,
                     "%s is %" PRId64 " (0x%" PRIx64 "), expected %" PRId64 " (0x%" PRIx64 ")",
                     what, got, got, want, want);
}

bool
check_near(const char *file, int line, const char *what, double got, double want, double tolerance)
{
   return check_that(file, line, got == want || fabs(got - want) <= tolerance,
                     "%s is %.9g, expected %.9g within %g", what, got, want, tolerance);
}

bool
check_string(const char *file, int line, const char *what, const char *got, const char *want)
{
   return check_that(file, line, got && !strcmp(got, want), "%s is\n%s\nexpected\n%s", what,
                     got ? got : "(null)", want);
}

bool
check_contains(const char *file, int line, const char *what, const char *text, const char *part)
{
   return check_that(file, line, text && strstr(text, part), "%s lacks \"%s\":\n%s", what, part,
                     text ? text : "(null)");
}
