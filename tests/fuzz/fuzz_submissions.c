/* SPDX-License-Identifier: MIT */

/* Preloaded ahead of the simulator. Before each of a program's submissions, it forks FUZZ_COUNT
 * children. Each damages the command stream or the start of one of its buffers, such as a shader,
 * and submits that. The simulator may run it or report a violation; any other end is a fault.
 */

#include <dlfcn.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/ioctl.h>
#include <sys/mman.h>
#include <sys/time.h>
#include <sys/wait.h>
#include <unistd.h>

#include <radeon_drm.h>

#include "mutate.h"
#include "sim_device.h"

#define PAGE_DWORDS 1024

/* Damage can ask for a billion vertices, which is slow and no fault. */
static const struct itimerval time_limit = {.it_value.tv_usec = 300000};

static int (*next_ioctl)(int fd, unsigned long request, ...);
static unsigned long mutants, violations, timeouts, faults;

static const struct drm_radeon_cs_chunk *
find_chunk(const struct drm_radeon_cs *cs, uint32_t id)
{
   for (unsigned i = 0; i < cs->num_chunks; i++) {
      const struct drm_radeon_cs_chunk *chunk =
         (const void *)(uintptr_t)((const uint64_t *)(uintptr_t)cs->chunks)[i];

      if (chunk->chunk_id == id && chunk->length_dw)
         return chunk;
   }
   return NULL;
}

static void
damage_buffer(int fd, struct mutator *mutator, const struct drm_radeon_cs_chunk *chunk)
{
   const struct drm_radeon_cs_reloc *relocs = (const void *)(uintptr_t)chunk->chunk_data;
   const size_t num_relocs = chunk->length_dw * sizeof(uint32_t) / sizeof(*relocs);
   struct drm_radeon_gem_mmap map = {.handle = relocs[mutator_below(mutator, num_relocs)].handle};

   if (next_ioctl(fd, DRM_IOCTL_RADEON_GEM_MMAP, &map))
      return;

   uint32_t *dwords = mmap(NULL, PAGE_DWORDS * sizeof(*dwords), PROT_READ | PROT_WRITE, MAP_SHARED,
                           fd, (off_t)map.addr_ptr);
   size_t used = PAGE_DWORDS;

   if (dwords == MAP_FAILED)
      return;
   while (used > 1 && !dwords[used - 1])
      used--;
   mutate_dwords(mutator, dwords, used);
}

static _Noreturn void
submit_damaged(int fd, struct drm_radeon_cs *cs)
{
   const struct drm_radeon_cs_chunk *stream = find_chunk(cs, RADEON_CHUNK_ID_IB);
   const struct drm_radeon_cs_chunk *relocs = find_chunk(cs, RADEON_CHUNK_ID_RELOCS);
   struct mutator mutator =
      mutator_create(mutants + (stream ? (uint64_t)stream->length_dw << 32 : 0));

   if (relocs && mutator_below(&mutator, 2))
      damage_buffer(fd, &mutator, relocs);
   else if (stream)
      mutate_dwords(&mutator, (uint32_t *)(uintptr_t)stream->chunk_data, stream->length_dw);

   /* The sanitizers write to the file itself, so only the simulator's reports are lost. */
   stderr = fopen("/dev/null", "we");

   sigset_t none;
   sigemptyset(&none);
   sigprocmask(SIG_SETMASK, &none, NULL);
   setitimer(ITIMER_VIRTUAL, &time_limit, NULL);
   next_ioctl(fd, DRM_IOCTL_RADEON_CS, cs);
   _exit(EXIT_SUCCESS);
}

static void
try_mutant(int fd, struct drm_radeon_cs *cs)
{
   const pid_t child = fork();
   int status = -1;

   if (!child)
      submit_damaged(fd, cs);
   waitpid(child, &status, 0);

   if (WIFEXITED(status) && WEXITSTATUS(status) == SIM_EXIT_STATUS) {
      violations++;
   } else if (WIFSIGNALED(status) && WTERMSIG(status) == SIGVTALRM) {
      timeouts++;
   } else if (status) {
      faults++;
      fprintf(stderr, "fuzz: mutant %lu ended with status 0x%x\n", mutants, status);
   }
   mutants++;
}

PUBLIC int
ioctl(int fd, unsigned long request, ...)
{
   va_list args;
   va_start(args, request);
   void *arg = va_arg(args, void *);
   va_end(args);

   const char *count = getenv("FUZZ_COUNT");

   if (!next_ioctl)
      next_ioctl = dlsym(RTLD_NEXT, "ioctl");
   if (count && request == DRM_IOCTL_RADEON_CS) {
      fflush(stdout);
      for (unsigned long i = strtoul(count, NULL, 10); i; i--)
         try_mutant(fd, arg);
   }
   return next_ioctl(fd, request, arg);
}

static void __attribute__((destructor))
report(void)
{
   if (mutants)
      fprintf(stderr, "fuzz: %lu mutants, %lu violations, %lu slow, %lu faults\n", mutants,
              violations, timeouts, faults);
   if (faults)
      _exit(EXIT_FAILURE);
}
