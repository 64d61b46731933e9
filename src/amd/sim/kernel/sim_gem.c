/* SPDX-License-Identifier: MIT */

/* Buffer objects. Submissions finish before their ioctl returns, so a buffer is never busy.
 * Buffers can be shared within the process only; one that was exported lives until exit.
 */

#include <errno.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

#include <radeon_drm.h>

#include "si/sim_si_space.h"
#include "sim_kernel.h"

struct sim_object {
   struct sim_buffer *buffer;
   uint32_t domain;
   uint32_t tiling_flags, pitch;
   bool exported;
   int prime_fd; /* 0 if there is none */
};

static struct sim_object *
find_object(struct sim_kernel *kernel, uint32_t handle)
{
   if (handle >= util_dynarray_num_elements(&kernel->objects, struct sim_object))
      return NULL;
   struct sim_object *object = util_dynarray_element(&kernel->objects, struct sim_object, handle);
   return object->buffer ? object : NULL;
}

struct sim_buffer *
sim_gem_buffer(struct sim_kernel *kernel, uint32_t handle)
{
   const struct sim_object *object = find_object(kernel, handle);
   return object ? object->buffer : NULL;
}

static int
add_object(struct sim_kernel *kernel, struct sim_buffer *buffer, uint32_t domain, uint32_t *handle)
{
   if (!buffer)
      return ENOMEM;

   /* Handle 0 means none. */
   *handle = util_idalloc_alloc(&kernel->handles) + 1;
   while (util_dynarray_num_elements(&kernel->objects, struct sim_object) <= *handle)
      util_dynarray_append(&kernel->objects, struct sim_object, (struct sim_object){0});

   *util_dynarray_element(&kernel->objects, struct sim_object, *handle) =
      (struct sim_object){.buffer = buffer, .domain = domain};
   kernel->allocated += buffer->size;
   return 0;
}

int
sim_gem_create(struct sim_kernel *kernel, void *arg)
{
   struct drm_radeon_gem_create *create = arg;
   uint64_t size = align64(create->size, SIM_PAGE_SIZE);
   if (size > SIM_GART_SIZE || kernel->allocated + size > SIM_VRAM_SIZE + SIM_GART_SIZE)
      return ENOMEM;

   uint64_t alignment = util_next_power_of_two64(MIN2(create->alignment, SIM_GART_SIZE));
   return add_object(kernel, sim_buffer_create(kernel->dev, size, alignment, NULL),
                     create->initial_domain, &create->handle);
}

int
sim_gem_userptr(struct sim_kernel *kernel, void *arg)
{
   struct drm_radeon_gem_userptr *user = arg;
   if ((user->addr | user->size) % SIM_PAGE_SIZE)
      return EINVAL;

   /* The winsys detects this ioctl by asking for writable pages without these flags. */
   const uint32_t needed = RADEON_GEM_USERPTR_ANONONLY | RADEON_GEM_USERPTR_REGISTER;
   if (!(user->flags & RADEON_GEM_USERPTR_READONLY) && (user->flags & needed) != needed)
      return EACCES;
   if (!user->addr)
      return EFAULT;

   void *host = (void *)(uintptr_t)user->addr;
   return add_object(kernel, sim_buffer_create(kernel->dev, user->size, 0, host),
                     RADEON_GEM_DOMAIN_GTT, &user->handle);
}

int
sim_gem_close(struct sim_kernel *kernel, void *arg)
{
   const struct drm_gem_close *request = arg;
   struct sim_object *object = find_object(kernel, request->handle);
   if (!object)
      return EINVAL;

   if (sim_is_gcn(kernel->dev))
      sim_si_space_unmap(sim_vm_space(kernel), object->buffer);
   if (!object->exported) {
      kernel->allocated -= object->buffer->size;
      sim_buffer_destroy(kernel->dev, object->buffer);
      object->buffer = NULL;
      util_idalloc_free(&kernel->handles, request->handle - 1);
   }
   return 0;
}

int
sim_gem_mmap(struct sim_kernel *kernel, void *arg)
{
   struct drm_radeon_gem_mmap *map = arg;
   const struct sim_buffer *buffer = sim_gem_buffer(kernel, map->handle);
   if (!buffer)
      return ENOENT;
   if (buffer->borrowed)
      return EPERM;
   map->addr_ptr = buffer->address;
   return 0;
}

int
sim_gem_busy(struct sim_kernel *kernel, void *arg)
{
   struct drm_radeon_gem_busy *busy = arg;
   const struct sim_object *object = find_object(kernel, busy->handle);
   if (!object)
      return ENOENT;
   busy->domain = object->domain;
   return 0;
}

int
sim_gem_wait(struct sim_kernel *kernel, void *arg)
{
   const struct drm_radeon_gem_wait_idle *wait = arg;
   return find_object(kernel, wait->handle) ? 0 : ENOENT;
}

int
sim_gem_op(struct sim_kernel *kernel, void *arg)
{
   struct drm_radeon_gem_op *op = arg;
   const struct sim_object *object = find_object(kernel, op->handle);
   if (!object)
      return ENOENT;
   if (op->op != RADEON_GEM_OP_GET_INITIAL_DOMAIN)
      return EINVAL;
   op->value = object->domain;
   return 0;
}

int
sim_gem_set_tiling(struct sim_kernel *kernel, void *arg)
{
   const struct drm_radeon_gem_set_tiling *tiling = arg;
   struct sim_object *object = find_object(kernel, tiling->handle);
   if (!object)
      return ENOENT;
   object->tiling_flags = tiling->tiling_flags;
   object->pitch = tiling->pitch;
   return 0;
}

int
sim_gem_get_tiling(struct sim_kernel *kernel, void *arg)
{
   struct drm_radeon_gem_get_tiling *tiling = arg;
   const struct sim_object *object = find_object(kernel, tiling->handle);
   if (!object)
      return ENOENT;
   tiling->tiling_flags = object->tiling_flags;
   tiling->pitch = object->pitch;
   return 0;
}

int
sim_gem_flink(struct sim_kernel *kernel, void *arg)
{
   struct drm_gem_flink *flink = arg;
   struct sim_object *object = find_object(kernel, flink->handle);
   if (!object)
      return ENOENT;
   object->exported = true;
   flink->name = flink->handle;
   return 0;
}

int
sim_gem_open(struct sim_kernel *kernel, void *arg)
{
   struct drm_gem_open *request = arg;
   const struct sim_object *object = find_object(kernel, request->name);
   if (!object || !object->exported)
      return ENOENT;
   request->handle = request->name;
   request->size = object->buffer->size;
   return 0;
}

/* The file only stands for the buffer: it has its size, but not its contents. */
int
sim_gem_export(struct sim_kernel *kernel, void *arg)
{
   struct drm_prime_handle *prime = arg;
   struct sim_object *object = find_object(kernel, prime->handle);
   if (!object)
      return ENOENT;

   if (!object->prime_fd) {
      int fd = memfd_create("r600x-sim buffer", MFD_CLOEXEC);
      if (fd < 0)
         return errno;
      if (ftruncate(fd, object->buffer->size)) {
         close(fd);
         return ENOMEM;
      }
      object->prime_fd = fd;
      object->exported = true;
   }
   prime->fd = dup(object->prime_fd);
   return prime->fd < 0 ? errno : 0;
}

int
sim_gem_import(struct sim_kernel *kernel, void *arg)
{
   struct drm_prime_handle *prime = arg;
   struct stat wanted, own;
   if (fstat(prime->fd, &wanted))
      return EBADF;

   util_dynarray_foreach (&kernel->objects, struct sim_object, object) {
      if (object->prime_fd && fstat(object->prime_fd, &own) == 0 && own.st_dev == wanted.st_dev &&
          own.st_ino == wanted.st_ino) {
         prime->handle = object - (struct sim_object *)util_dynarray_begin(&kernel->objects);
         return 0;
      }
   }
   return EINVAL;
}
