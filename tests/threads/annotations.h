/* SPDX-License-Identifier: MIT */

/* Tells ThreadSanitizer what Mesa's futexes order, since it sees only our files.
 * With -Dsanitize_threads=true, every file of the driver starts with this one.
 */

#ifndef ANNOTATIONS_H
#define ANNOTATIONS_H

#include <sanitizer/tsan_interface.h>
#include <stdlib.h>

#include "util/simple_mtx.h"
#include "util/u_queue.h"

struct annotated_job {
   void *data;
   struct util_queue_fence *fence;
   util_queue_execute_func execute;
};

static inline void
run_annotated_job(void *data, void *queue_data, int thread)
{
   const struct annotated_job *job = data;

   job->execute(job->data, queue_data, thread);
   __tsan_release(job->fence);
}

static inline void
free_annotated_job(void *data, void *queue_data, int thread)
{
   free(data);
}

static inline void
add_annotated_job(struct util_queue *queue, struct annotated_job job)
{
   struct annotated_job *copy = malloc(sizeof(job));

   if (!copy)
      abort();
   *copy = job;
   util_queue_add_job(queue, copy, job.fence, run_annotated_job, free_annotated_job, 0);
}

#define util_queue_add_job(queue, data, fence, execute, no_cleanup, size)                          \
   add_annotated_job(queue, (struct annotated_job){data, fence, execute})

#define util_queue_fence_wait(fence)      (util_queue_fence_wait(fence), __tsan_acquire(fence))
#define util_queue_drop_job(queue, fence) (util_queue_drop_job(queue, fence), __tsan_acquire(fence))
#define util_queue_fence_is_signalled(fence)                                                       \
   (util_queue_fence_is_signalled(fence) && (__tsan_acquire(fence), true))

/* A contended unlock ends in a plain store, which would pass for a race. */
static __attribute__((unused, noinline, no_sanitize("thread"))) void
unlock_unseen(simple_mtx_t *mutex)
{
   if (__sync_fetch_and_sub(&mutex->val, 1) != 1) {
      __atomic_store_n(&mutex->val, 0, __ATOMIC_RELEASE);
      futex_wake(&mutex->val, 1);
   }
}

#define simple_mtx_lock(mutex)   (simple_mtx_lock(mutex), __tsan_acquire(mutex))
#define simple_mtx_unlock(mutex) (__tsan_release(mutex), unlock_unseen(mutex))

#endif
