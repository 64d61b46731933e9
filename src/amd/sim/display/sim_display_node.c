/* SPDX-License-Identifier: MIT */

/* Adds a primary node to drm-shim's render node. A file opened on it is a file of the render node
 * with a pipe beneath, so that the display can queue events and the program can poll for them.
 */

/* These would rename the functions that this file defines. */
#undef _FILE_OFFSET_BITS
#undef _FORTIFY_SOURCE
#undef _TIME_BITS

#include <dlfcn.h>
#include <errno.h>
#include <fcntl.h>
#include <stdarg.h>
#include <stdbool.h>
#include <stdio.h>
#include <string.h>
#include <sys/ioctl.h>
#include <sys/stat.h>
#include <unistd.h>

#include "util/macros.h"

#include "sim_display.h"

#define NODE_FOLDER  "/dev/dri"
#define PRIMARY_NODE NODE_FOLDER "/card0"
#define RENDER_NODE  NODE_FOLDER "/renderD128"

#define NEXT(function) ((__typeof__(function) *)dlsym(RTLD_NEXT, #function))

/* Reopening a pipe gives one file that both writes and reads. */
static int
open_pipe(int flags)
{
   char path[32];
   int ends[2];

   if (pipe2(ends, O_CLOEXEC))
      return -1;
   snprintf(path, sizeof(path), "/proc/self/fd/%d", ends[0]);

   const int fd = NEXT(open)(path, O_RDWR | O_CLOEXEC | (flags & O_NONBLOCK));
   close(ends[0]);
   close(ends[1]);
   return fd;
}

static int
open_primary_node(int flags)
{
   const int events = open_pipe(flags);
   if (events < 0)
      return -1;

   const int fd = NEXT(open)(RENDER_NODE, flags);
   if (fd >= 0)
      dup3(events, fd, flags & O_CLOEXEC);
   close(events);
   return fd;
}

PUBLIC int
open(const char *file, int oflag, ...)
{
   va_list args;
   va_start(args, oflag);
   const mode_t mode = va_arg(args, mode_t);
   va_end(args);

   return strcmp(file, PRIMARY_NODE) ? NEXT(open)(file, oflag, mode) : open_primary_node(oflag);
}

PUBLIC int open64(const char *file, int oflag, ...) __attribute__((alias("open")));

/* libdrm looks for the folder and the node before it opens one. */
static const char *
stand_in(const char *path)
{
   if (!strcmp(path, NODE_FOLDER))
      return "/dev";
   return strcmp(path, PRIMARY_NODE) ? path : RENDER_NODE;
}

PUBLIC int
stat(const char *file, struct stat *buf)
{
   return NEXT(stat)(stand_in(file), buf);
}

PUBLIC int
stat64(const char *file, struct stat64 *buf)
{
   return NEXT(stat64)(stand_in(file), buf);
}

/* No other pipe passes for a device. */
static bool
is_primary_node(int fd)
{
   struct stat status;

   return !fstat(fd, &status) && S_ISCHR(status.st_mode) && fcntl(fd, F_GETPIPE_SZ) > 0;
}

PUBLIC int
ioctl(int fd, unsigned long request, ...)
{
   va_list args;
   va_start(args, request);
   void *arg = va_arg(args, void *);
   va_end(args);

   sim_display_handler *handler = sim_display_find_handler(request);
   if (!handler || !is_primary_node(fd))
      return NEXT(ioctl)(fd, request, arg);

   const int error = handler(fd, arg);
   if (!error)
      return 0;
   errno = error;
   return -1;
}
