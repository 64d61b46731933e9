/* SPDX-License-Identifier: MIT */

/* The piglit runner: lists of tests, their results, and what is expected of them. */

#ifndef PIGLIT_H
#define PIGLIT_H

#include <stdio.h>

#include "util/hash_table.h"

#include "pool.h"
#include "shader_file.h"
#include "target.h"

/* From harmless to worst. */
enum status {
   STATUS_SKIP,
   STATUS_PASS,
   STATUS_WARN,
   STATUS_FAIL,
   STATUS_CRASH,
   STATUS_TIMEOUT,
   STATUS_COUNT,
};

extern const char *const status_names[STATUS_COUNT];

/* STATUS_COUNT if the text does not start with a status. */
enum status parse_status(const char *text);

static inline bool
is_failure(enum status status)
{
   return status >= STATUS_FAIL;
}

struct test {
   const char *name;
   const char *shader_path;          /* for shader_runner, which may take many at once */
   struct util_dynarray command;     /* char *; the program is one of piglit's bin/ */
   struct util_dynarray environment; /* char *, NAME=VALUE */
   struct requirements needs;
   bool needs_window_system;
};

/* profile.c */

const char *piglit_root(void);

/* Appends to a list of struct test *: a profile by name, or .shader_test files by path. */
void load_tests(void *mem, const char *source, struct util_dynarray *tests);

/* results.c: a folder with results.txt, to which lines are only ever added, and logs/. */

struct result {
   enum status status;
   unsigned failed_subtests;
   double seconds;
};

struct results {
   const char *folder;
   const char *target;
   struct hash_table *by_name;
   FILE *file;
};

struct results *results_read(void *mem, const char *folder);
struct results *results_start(void *mem, const char *folder, const struct target *target,
                              bool resume);
void results_close(struct results *results);
const struct result *results_find(const struct results *results, const char *name);

/* A NULL log removes the test's earlier log. */
void results_add(struct results *results, const char *name, struct result result, const char *log);
char *results_log_path(void *mem, const struct results *results, const char *name);

/* expectations.c */

enum expectation_kind {
   EXPECT_STATUS,
   EXPECT_ANYTHING,
   EXPECT_OMITTED,
};

struct expectation {
   enum expectation_kind kind;
   enum status status;
   const char *pattern; /* NULL for an exact name */
   const char *cause;
};

struct expectations {
   struct hash_table *by_name;
   struct util_dynarray patterns; /* struct expectation * */
};

struct expectations *expectations_read(void *mem, const char *folder, const struct target *target);
const struct expectation *expectations_find(const struct expectations *list, const char *name);

/* runner.c */

struct run_options {
   struct pool pool;
   bool isolate;   /* one test to a process */
   bool full_size; /* never shrink the window */
   bool verbose;
};

/* Runs a list of struct test *. */
void run_tests(const struct util_dynarray *tests, const struct target *target,
               struct run_options *options, struct results *results);

/* verdict.c: each prints a report on a list of struct test *, and returns whether all is well. */

bool judge_by_expectations(const struct util_dynarray *tests, const struct results *results,
                           const struct expectations *expectations);
bool judge_by_comparison(const struct util_dynarray *tests, const struct results *results,
                         const struct results *other);

#endif
