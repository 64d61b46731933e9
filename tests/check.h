/* SPDX-License-Identifier: MIT */

/* Checks for unit tests. A failed check prints its place and values, and the
 * program goes on; each macro yields whether it held. main() ends with
 * `return check_finish();`.
 */

#ifndef CHECK_H
#define CHECK_H

#include <stdbool.h>
#include <stdint.h>

#include "util/macros.h"

#define CHECK(cond)          check_that(__FILE__, __LINE__, (cond), "%s", #cond)
#define CHECK_MSG(cond, ...) check_that(__FILE__, __LINE__, (cond), __VA_ARGS__)
#define CHECK_EQ(got, want)  check_int(__FILE__, __LINE__, #got, (int64_t)(got), (int64_t)(want))
#define CHECK_STR(got, want) check_string(__FILE__, __LINE__, #got, (got), (want))

#define CHECK_NEAR(got, want, tolerance)                                                           \
   check_near(__FILE__, __LINE__, #got, (got), (want), (tolerance))
#define CHECK_CONTAINS(text, part) check_contains(__FILE__, __LINE__, #text, (text), (part))

/* Names the case that the following checks belong to, for their messages. */
void check_case(const char *format, ...) PRINTFLIKE(1, 2);

/* The program's exit status. A program that checked nothing fails. */
int check_finish(void);

bool check_that(const char *file, int line, bool holds, const char *format, ...) PRINTFLIKE(4, 5);
bool check_int(const char *file, int line, const char *what, int64_t got, int64_t want);
bool check_near(const char *file, int line, const char *what, double got, double want,
                double tolerance);
bool check_string(const char *file, int line, const char *what, const char *got, const char *want);
bool check_contains(const char *file, int line, const char *what, const char *text,
                    const char *part);

#endif
