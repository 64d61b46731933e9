/* SPDX-License-Identifier: MIT */

/* Runs processes in parallel and hands over their output line by line.
 *
 * A process works through one or more items, and the time limit applies to each
 * item. It counts CPU time, so that a busy machine causes no timeouts; a process
 * that sleeps is stopped after several times the limit. No process outlives the
 * pool's own.
 */

#ifndef POOL_H
#define POOL_H

#include <stdbool.h>
#include <sys/types.h>

#include "util/list.h"
#include "util/u_dynarray.h"

struct pool {
   unsigned width;   /* processes at once; 0 for one a core */
   unsigned timeout; /* seconds an item; 0 for no limit */
   struct list_head waiting;
};

#define POOL_INIT(pool)                                                                            \
   {                                                                                               \
      .timeout = 60, .waiting = { &(pool).waiting, &(pool).waiting }                               \
   }

#define POOL_OPTIONS(pool)                                                                         \
   {"jobs", 'j', "N", "Processes at once (default: one a core)", .number = &(pool).width},         \
   {                                                                                               \
      "timeout", 0, "SECONDS", "CPU time allowed for each (default: 60; 0 for no limit)",          \
         .number = &(pool).timeout                                                                 \
   }

/* A ralloc context, freed after on_exit. */
struct job {
   void *data;
   /* Gets stdout and stderr. Returns true when the line ends an item. */
   bool (*on_line)(struct job *job, const char *line);
   void (*on_exit)(struct job *job);

   /* For on_exit. */
   bool timed_out;
   int signal; /* that ended the process, or 0 */
   int status;

   struct list_head link;
   struct util_dynarray argv, environment, log, partial_line;
   pid_t pid;
   int output;
   double cpu, item_cpu_start, item_wall_start;
};

/* Queues a job, also from a callback. Its arguments are added afterwards. */
struct job *pool_add(struct pool *pool, const char *program);
void job_add_argument(struct job *job, const char *argument);
void job_set_variable(struct job *job, const char *assignment);

/* Returns when no job is left. */
void pool_run(struct pool *pool);

/* How many items to give a process, so that all cores stay busy to the end. */
unsigned pool_batch_size(const struct pool *pool, unsigned items, unsigned most);

/* The output and the CPU time of the current item. */
const char *job_log(struct job *job);
double job_item_seconds(struct job *job);

bool job_succeeded(const struct job *job);

/* Ends the program, showing the log, unless the job succeeded. Serves as on_exit. */
void job_require_success(struct job *job);

/* "timed out", "died of Segmentation fault", "exited with status 1". */
const char *job_ending(struct job *job);

#endif
