/* SPDX-License-Identifier: MIT */

/* The radeon kernel driver's interface. The handlers run one at a time, and return 0 or an errno
 * value.
 */

#ifndef SIM_KERNEL_H
#define SIM_KERNEL_H

#include "util/u_dynarray.h"
#include "util/u_idalloc.h"

#include "sim_checker.h"
#include "sim_memory.h"

#define SIM_VRAM_SIZE (1ull << 30)
#define SIM_GART_SIZE (1ull << 30)

#define SIM_VM_MAX_DWORDS 65536

struct sim_kernel {
   struct sim_device *dev;

   /* A process has one set of handles, whichever file it uses. */
   struct util_idalloc handles;
   struct util_dynarray objects; /* struct sim_object, by handle */
   uint64_t allocated;

   /* The open file that makes the call, and each file's struct sim_si_space. */
   const void *file;
   struct hash_table *spaces;

   /* The submission in hand. */
   struct util_dynarray dwords, checked, buffers, addresses, sizes;
   bool (*checker)(struct sim_check *check);
};

/* The buffer behind a handle, or NULL. */
struct sim_buffer *sim_gem_buffer(struct sim_kernel *kernel, uint32_t handle);

typedef int sim_ioctl_handler(struct sim_kernel *kernel, void *arg);

sim_ioctl_handler sim_gem_create, sim_gem_userptr, sim_gem_close, sim_gem_mmap, sim_gem_busy,
   sim_gem_wait, sim_gem_op, sim_gem_set_tiling, sim_gem_get_tiling, sim_gem_flink, sim_gem_open,
   sim_gem_export, sim_gem_import;
sim_ioctl_handler sim_info, sim_memory_info;
sim_ioctl_handler sim_submit;

/* sim_vm.c: the calling file's virtual addresses. */
sim_ioctl_handler sim_gem_va;
struct sim_si_space *sim_vm_space(struct sim_kernel *kernel);

/* Empties the address space, and returns its first address. */
uint32_t sim_vm_start(struct sim_kernel *kernel);

void sim_load_checker(struct sim_kernel *kernel);
uint32_t sim_tiling_config(const struct sim_chip *chip);

#endif
