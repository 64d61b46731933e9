/* SPDX-License-Identifier: MIT */

/* Puts the card behind Mesa's drm-shim, which stands in for the render node. The library is loaded
 * into every child of a command, so the card itself is made only at the first ioctl.
 */

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/syscall.h>
#include <unistd.h>

#include "drm-shim/drm_shim.h"
#include "util/simple_mtx.h"
#include "util/u_atomic.h"

#include <radeon_drm.h>

#include "gcn/sim_gcn.h"
#include "sim_kernel.h"
#include "sim_pipe.h"

#define DEFAULT_CHIP "turks"
#define RADEON(nr)   (DRM_COMMAND_BASE + DRM_RADEON_##nr)
#define CORE(name)   _IOC_NR(DRM_IOCTL_##name)

/* drm-shim's own table. Its buffers cannot be shared or freed, so we take over those entries. */
extern ioctl_fn_t core_ioctls[];

bool drm_shim_driver_prefers_first_render_node = true;

static sim_ioctl_handler *const handlers[] = {
   [CORE(GEM_CLOSE)] = sim_gem_close,
   [CORE(GEM_FLINK)] = sim_gem_flink,
   [CORE(GEM_OPEN)] = sim_gem_open,
   [CORE(PRIME_HANDLE_TO_FD)] = sim_gem_export,
   [CORE(PRIME_FD_TO_HANDLE)] = sim_gem_import,
   [RADEON(CS)] = sim_submit,
   [RADEON(INFO)] = sim_info,
   [RADEON(GEM_INFO)] = sim_memory_info,
   [RADEON(GEM_CREATE)] = sim_gem_create,
   [RADEON(GEM_USERPTR)] = sim_gem_userptr,
   [RADEON(GEM_MMAP)] = sim_gem_mmap,
   [RADEON(GEM_BUSY)] = sim_gem_busy,
   [RADEON(GEM_WAIT_IDLE)] = sim_gem_wait,
   [RADEON(GEM_SET_DOMAIN)] = sim_gem_wait,
   [RADEON(GEM_VA)] = sim_gem_va,
   [RADEON(GEM_OP)] = sim_gem_op,
   [RADEON(GEM_SET_TILING)] = sim_gem_set_tiling,
   [RADEON(GEM_GET_TILING)] = sim_gem_get_tiling,
};

static ioctl_fn_t driver_ioctls[ARRAY_SIZE(handlers) - DRM_COMMAND_BASE];
static const struct sim_chip *chip;
static simple_mtx_t lock = SIMPLE_MTX_INITIALIZER;
static struct sim_kernel kernel;

static void __attribute__((destructor))
report_cost(void)
{
   if (kernel.dev && (kernel.dev->debug & SIM_DEBUG_COST)) {
      simple_mtx_lock(&lock);
      if (sim_is_gcn(kernel.dev))
         sim_gcn_log_costs(kernel.dev->gcn);
      else
         sim_core_log_costs(kernel.dev->core);
      simple_mtx_unlock(&lock);
   }
}

static int
handle_ioctl(int fd, unsigned long request, void *arg)
{
   simple_mtx_lock(&lock);
   if (!kernel.dev) {
      util_idalloc_init(&kernel.handles, 256);
      p_atomic_set(&kernel.dev, sim_card_create(chip));
      sim_load_checker(&kernel);
   }
   kernel.file = drm_shim_fd_lookup(fd);
   int error = handlers[_IOC_NR(request)](&kernel, arg);
   simple_mtx_unlock(&lock);

   if (!error)
      return 0;
   errno = error;
   return -1;
}

/* The program shares the card's own mapping, so that each page is faulted in only once. */
static void *
map_buffer(size_t length, int prot, int flags, off64_t offset)
{
   simple_mtx_lock(&lock);
   const struct sim_buffer *buffer = kernel.dev ? sim_buffer_at(kernel.dev, offset) : NULL;
   bool valid = buffer && buffer->address == (uint64_t)offset && length <= buffer->size;
   void *data = valid ? buffer->data : MAP_FAILED;
   simple_mtx_unlock(&lock);

   if (!valid)
      errno = EINVAL;
   return data;
}

PUBLIC int
munmap(void *addr, size_t len)
{
   const struct sim_device *dev = p_atomic_read(&kernel.dev);
   if (dev && sim_memory_owns(dev, addr))
      return 0;
   return syscall(SYS_munmap, addr, len);
}

static const struct sim_chip *
chosen_chip(void)
{
   const char *name = getenv("R600X_SIM_GPU");
   const struct sim_chip *found = sim_chip_by_name(name && *name ? name : DEFAULT_CHIP);
   if (found)
      return found;

   fprintf(stderr, "r600x-sim: R600X_SIM_GPU names the unknown chip \"%s\". The chips are:", name);
   for (unsigned i = 0; i < sim_chip_count; i++)
      fprintf(stderr, " %s", sim_chips[i].name);
   fputc('\n', stderr);
   _exit(SIM_EXIT_STATUS);
}

static void
publish_pci_file(const char *name, const char *contents)
{
   drm_shim_override_file(contents, "/sys/dev/char/%d:%d/device/%s", DRM_MAJOR, render_node_minor,
                          name);
}

static void
publish_pci_device(void)
{
   char text[128];
   snprintf(text, sizeof(text), "DRIVER=radeon\nPCI_ID=1002:%04X\nPCI_SLOT_NAME=0000:01:00.0\n",
            chip->pci_id);
   publish_pci_file("uevent", text);

   snprintf(text, sizeof(text), "0x%04x\n", chip->pci_id);
   publish_pci_file("device", text);
   publish_pci_file("vendor", "0x1002\n");
   publish_pci_file("subsystem_device", text);
   publish_pci_file("subsystem_vendor", "0x1002\n");
   publish_pci_file("revision", "0x00\n");
}

void
drm_shim_driver_init(void)
{
   chip = chosen_chip();

   for (unsigned nr = 0; nr < ARRAY_SIZE(handlers); nr++) {
      if (handlers[nr] && nr < DRM_COMMAND_BASE)
         core_ioctls[nr] = handle_ioctl;
      else if (handlers[nr])
         driver_ioctls[nr - DRM_COMMAND_BASE] = handle_ioctl;
   }

   shim_device.bus_type = DRM_BUS_PCI;
   shim_device.driver_name = "radeon";
   shim_device.driver_ioctls = driver_ioctls;
   shim_device.driver_ioctl_count = ARRAY_SIZE(driver_ioctls);
   shim_device.version_major = 2;
   shim_device.version_minor = 50;

   drm_shim_init_iomem_region(0, UINT32_MAX, map_buffer);
   publish_pci_device();
}
