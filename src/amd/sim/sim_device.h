/* SPDX-License-Identifier: MIT */

/* The simulated card: registers, memory, and the reports that end a run.
 *
 * One thread at a time uses a device. Addresses in registers are GPU addresses, since relocations
 * are applied before a command stream runs.
 */

#ifndef SIM_DEVICE_H
#define SIM_DEVICE_H

#include <setjmp.h>
#include <stdbool.h>
#include <stdint.h>

#include "util/macros.h"
#include "util/u_math.h"

#include "sim_chip.h"

/* The widest wave. Lane arrays have this length on every chip. */
#define SIM_LANES 64

/* Marks a function whose lane loops are worth a second copy for AVX2, picked at load time. */
#if defined(__x86_64__) && defined(__GLIBC__) && !defined(__clang__)
#define SIM_VECTORISED __attribute__((target_clones("arch=x86-64-v3", "default")))
#else
#define SIM_VECTORISED
#endif

/* Bytes of register space, resources, samplers and constants included. */
#define SIM_REG_SPACE 0x40000
/* Bytes of register space that share one entry of reg_serial. */
#define SIM_REG_BLOCK 32

/* The exit status of a program that the simulator has stopped. */
#define SIM_EXIT_STATUS 86

/* R600X_SIM_DEBUG. The names are in sim_device.c. */
enum sim_debug {
   SIM_DEBUG_PACKETS = 1 << 0,
   SIM_DEBUG_DRAWS = 1 << 1,
   SIM_DEBUG_VERTICES = 1 << 2,
   SIM_DEBUG_TRACE = 1 << 3,
   SIM_DEBUG_SURFACES = 1 << 4,
   SIM_DEBUG_COST = 1 << 5,
   SIM_DEBUG_WAIVED = 1 << 6,
   SIM_DEBUG_ABORT = 1 << 7,
   SIM_DEBUG_PROGRAMS = 1 << 8,
};

/* What the card is doing. Reports quote it. */
struct sim_site {
   const char *stage;       /* "VS", "PS" and so on; NULL outside shaders */
   uint64_t program;        /* address of the shader */
   unsigned dword;          /* offset of the instruction in it */
   const char *instruction; /* its mnemonic, or NULL */
};

/* Lets a test catch a report. The simulator fills it in and jumps instead of exiting. */
struct sim_trap {
   jmp_buf jump;
   const char *rule;
   char message[1024];
};

struct sim_device {
   const struct sim_chip *chip;
   uint32_t debug;   /* enum sim_debug */
   bool waive_stock; /* R600X_SIM_WAIVE=stock */

   struct sim_site site;
   struct sim_trap *trap;

   struct sim_memory *memory;

   /* Private to their parts, and ralloc children of the device. */
   struct sim_pipe *pipe;
   struct sim_core *core; /* before Southern Islands */
   struct sim_gcn *gcn;   /* on it */
   struct sim_surface_state *surface;

   /* Counts command streams. The CPU changes memory only between two of them. */
   uint64_t submission;

   /* Counts the writes that changed a register; reg_serial holds each block's latest. State that
    * was decoded at serial S is good while sim_regs_changed(..., S) is false.
    */
   uint64_t serial;
   uint64_t reg_serial[SIM_REG_SPACE / SIM_REG_BLOCK];
   uint32_t regs[SIM_REG_SPACE / 4];
};

/* The device is a ralloc context: ralloc_free() destroys it. Reads R600X_SIM_DEBUG and
 * R600X_SIM_WAIVE.
 */
struct sim_device *sim_device_create(const struct sim_chip *chip);

/* Registers are named by byte offset, as in r600d.h and evergreend.h. */
static inline uint32_t
sim_reg(const struct sim_device *dev, unsigned reg)
{
   return dev->regs[reg / 4];
}

static inline float
sim_reg_float(const struct sim_device *dev, unsigned reg)
{
   return uif(sim_reg(dev, reg));
}

static inline void
sim_reg_write(struct sim_device *dev, unsigned reg, uint32_t value)
{
   if (dev->regs[reg / 4] != value) {
      dev->regs[reg / 4] = value;
      dev->reg_serial[reg / SIM_REG_BLOCK] = ++dev->serial;
   }
}

/* Whether a register in [first, last] may have changed since dev->serial was `serial`. */
static inline bool
sim_regs_changed(const struct sim_device *dev, unsigned first, unsigned last, uint64_t serial)
{
   for (unsigned block = first / SIM_REG_BLOCK; block <= last / SIM_REG_BLOCK; block++) {
      if (dev->reg_serial[block] > serial)
         return true;
   }
   return false;
}

/* Evergreen or later. Southern Islands keeps most of Cayman's fixed-function registers. */
static inline bool
sim_is_evergreen(const struct sim_device *dev)
{
   return dev->chip->gen >= SIM_EVERGREEN;
}

static inline bool
sim_is_gcn(const struct sim_device *dev)
{
   return dev->chip->gen == SIM_GFX6;
}

/* Ends the run because a hardware rule is broken, unless the rule is waived for the stock driver
 * in sim_waivers.c: then it returns. `rule` is a short name from docs/simulator.md, such as
 * "gpr-budget".
 */
void sim_violation(struct sim_device *dev, const char *rule, const char *format, ...)
   PRINTFLIKE(3, 4);

/* The same where there is no way to go on. Besides hardware rules, `rule` may be "unknown" (a
 * packet, opcode or format that is not modelled) or "bounds".
 */
_Noreturn void sim_fatal(struct sim_device *dev, const char *rule, const char *format, ...)
   PRINTFLIKE(3, 4);

/* Whether breaking `rule` is tolerated in this run. */
bool sim_waived(const struct sim_device *dev, const char *rule);

/* Prints a line to stderr if an R600X_SIM_DEBUG flag is set. */
#define sim_debug(dev, flag, ...)                                                                  \
   do {                                                                                            \
      if (unlikely((dev)->debug & (flag)))                                                         \
         sim_log(__VA_ARGS__);                                                                     \
   } while (0)

void sim_log(const char *format, ...) PRINTFLIKE(1, 2);

#endif
