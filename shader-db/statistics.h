/* SPDX-License-Identifier: MIT */

/* A file of statistics, in the format of upstream shader-db:
 *
 *    # r600x shader-db: r600x on turks
 *    shaders/a.shader_test - VS shader: 30 dw, 3 gprs, 4 alu_groups, ...
 *    ERROR: shaders/b.shader_test: link failed: ...
 *    Thread 0 took 0.52 seconds and compiled 1 shaders
 *
 * Only the heading is ours, and it is optional. Files may be concatenated.
 */

#ifndef STATISTICS_H
#define STATISTICS_H

#include "util/hash_table.h"
#include "util/u_dynarray.h"

#define STATISTICS_HEADING "# r600x shader-db: "
#define MAX_METRICS        32

struct shader_statistics {
   const char *name; /* "PATH - STAGE" */
   const char *path, *stage;
   double values[MAX_METRICS];
};

struct statistics {
   const char *file;
   const char *label, *chip; /* from the heading, or NULL */
   const char *metrics[MAX_METRICS];
   unsigned metric_count;
   struct util_dynarray shaders; /* struct shader_statistics *, in the file's order */
   struct hash_table *by_name;
   double seconds;
};

/* Ends the program if the file is damaged or holds no statistics. */
struct statistics *statistics_read(void *mem, const char *path);

/* Likewise, for the file's text, which is changed and kept. */
struct statistics *statistics_parse(void *mem, const char *path, char *text);

/* -1 if the file has no such metric. */
int statistics_find_metric(const struct statistics *statistics, const char *name);

/* For most metrics, less is. */
bool more_is_better(const char *metric);

#endif
