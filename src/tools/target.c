/* SPDX-License-Identifier: MIT */

#include "target.h"

#include <ctype.h>
#include <errno.h>
#include <stdlib.h>
#include <strings.h>
#include <unistd.h>
#include <xf86drm.h>

#include "files.h"

#define VENDOR_AMD 0x1002

/* Tell a restarted command or a worker what its parent chose. */
#define ENV_ENTERED "R600X_TOOL_ENTERED"
#define ENV_DRIVER  "R600X_TOOL_DRIVER"
#define ENV_CHIP    "R600X_TOOL_CHIP"

static const struct chip {
   uint16_t pci_id;
   enum radeon_family family;
   const char *name;
} chips[] = {
#define CHIPSET(id, product, family) {id, CHIP_##family, #family},
#include "pci_ids/r600_pci_ids.h"
#undef CHIPSET
#define CHIPSET(id, family) {id, CHIP_##family, #family},
#include "pci_ids/radeonsi_pci_ids.h"
#undef CHIPSET
};

const char *const driver_names[] = {"r600x", "stock", "softpipe", "softpipe-tgsi", NULL};

static const char *gpu_option, *driver_option = "r600x";
static bool noop_option;

const struct cli_option target_options[] = {
   {"gpu", 0, "CHIP", "Simulate this chip (default: a real card, else " DEFAULT_CHIP ")",
    .string = &gpu_option},
   {"driver", 0, "DRIVER", "r600x (default), stock, softpipe or softpipe-tgsi",
    .string = &driver_option},
   {"noop", 0, NULL, "Use a device that accepts commands and executes none", .flag = &noop_option},
   {0},
};

/* radeonsi's list goes on to later families. */
static bool
is_supported(const struct chip *chip)
{
   return chip->family <= CHIP_HAINAN;
}

static const struct chip *
find_chip(const char *name)
{
   for (unsigned i = 0; i < ARRAY_SIZE(chips); i++) {
      if (is_supported(&chips[i]) && !strcasecmp(chips[i].name, name))
         return &chips[i];
   }
   return NULL;
}

enum radeon_family
chip_family(const char *name)
{
   const struct chip *chip = find_chip(name);

   return chip ? chip->family : CHIP_UNKNOWN;
}

bool
chip_is_gcn(const char *name)
{
   return chip_family(name) >= CHIP_TAHITI;
}

const char *
chip_generation(const char *name)
{
   const enum radeon_family family = chip_family(name);

   if (family == CHIP_UNKNOWN)
      return NULL;
   if (chip_is_gcn(name))
      return "Southern Islands";
   if (family >= CHIP_CAYMAN)
      return "Cayman";
   if (family >= CHIP_CEDAR)
      return "Evergreen";
   return family >= CHIP_RV770 ? "R700" : "R600";
}

static char *
lower_case(const char *name)
{
   char *copy = ralloc_strdup(NULL, name);

   for (char *c = copy; *c; c++)
      *c = tolower((unsigned char)*c);
   return copy;
}

static _Noreturn void
reject_chip(const char *name)
{
   char *known = ralloc_strdup(NULL, "");

   for (unsigned i = 0; i < ARRAY_SIZE(chips); i++) {
      if (find_chip(chips[i].name) == &chips[i])
         ralloc_asprintf_append(&known, " %s", chips[i].name);
   }
   die("unknown or unsupported chip '%s'; choose from%s", name, lower_case(known));
}

static void
consider_card(const drmDevice *device, struct target *target)
{
   const struct chip *chip = NULL;

   if (device->bustype != DRM_BUS_PCI || device->deviceinfo.pci->vendor_id != VENDOR_AMD)
      return;

   const char *node = device->nodes[DRM_NODE_RENDER];
   const drmPciBusInfo *bus = device->businfo.pci;

   if (!(device->available_nodes & 1 << DRM_NODE_RENDER)) {
      note("the Radeon on PCI bus %02x has no render node; did its firmware load?", bus->bus);
      return;
   }
   for (unsigned i = 0; i < ARRAY_SIZE(chips); i++) {
      if (is_supported(&chips[i]) && chips[i].pci_id == device->deviceinfo.pci->device_id)
         chip = &chips[i];
   }
   if (!chip) {
      note("the Radeon at %s (device %04x) is not supported", node,
           device->deviceinfo.pci->device_id);
      return;
   }
   if (access(node, R_OK | W_OK))
      die("cannot open the %s card at %s: %s; join its group, or simulate a chip with --gpu",
          chip->name, node, strerror(errno));

   target->chip = lower_case(chip->name);
   target->card =
      ralloc_asprintf(NULL, "pci-%04x_%02x_%02x_%u", bus->domain, bus->bus, bus->dev, bus->func);
   note("using the %s card at %s", target->chip, node);
}

static void
find_card(struct target *target)
{
   drmDevicePtr devices[16];
   const int count = drmGetDevices2(0, devices, ARRAY_SIZE(devices));

   for (int i = 0; i < count && !target->card; i++)
      consider_card(devices[i], target);
   if (count > 0)
      drmFreeDevices(devices, count);
}

struct target
target_with_driver(const struct target *base, enum driver driver)
{
   struct target target = *base;

   target.driver = driver;
   if (driver == DRIVER_SOFTPIPE || driver == DRIVER_SOFTPIPE_TGSI)
      return (struct target){.driver = driver};

   if (!target.chip && gpu_option)
      target.chip = lower_case(gpu_option);
   /* Under `r600x run`, its simulated chip would pass for a card. */
   if (!target.chip && getenv(ENV_CHIP) && getenv("R600X_SIM_GPU"))
      target.chip = lower_case(getenv(ENV_CHIP));
   if (!target.chip && !target.noop)
      find_card(&target);
   if (!target.chip) {
      target.chip = DEFAULT_CHIP;
      note("using a simulated %s", target.chip);
   }
   return target;
}

struct target
target_from_options(void)
{
   if (gpu_option && !find_chip(gpu_option))
      reject_chip(gpu_option);
   if (noop_option && gpu_option && chip_is_gcn(gpu_option) &&
       chip_family(gpu_option) != CHIP_PITCAIRN)
      die("of Southern Islands, Mesa's no-op device knows only pitcairn; leave out --noop");
   return target_with_driver(&(struct target){.noop = noop_option},
                             cli_parse_choice("driver", driver_option, driver_names));
}

struct target
target_for_compiling(void)
{
   const struct target target = target_from_options();

   if (!target.chip)
      die("%s makes no machine code; choose r600x or stock", driver_names[target.driver]);
   return target;
}

char *
target_name(void *mem, const struct target *target)
{
   return ralloc_asprintf(mem, "%s%s%s", driver_names[target->driver], target->chip ? "-" : "",
                          target->chip ? target->chip : "");
}

static void
set_or_unset(const char *name, const char *value)
{
   if (value)
      setenv(name, value, true);
   else
      unsetenv(name);
}

/* Puts `first` (or nothing) in place of the entries of a search path that are ours. */
static void
set_search_path(void *mem, const char *name, const char *first)
{
   const char *old = getenv(name), *ours = runtime_path(mem, "");
   char *rest = ralloc_strdup(mem, old ? old : "");
   char *value = ralloc_strdup(mem, first ? first : "");

   for (const char *entry; (entry = strsep(&rest, ":"));) {
      if (entry[0] && !skip_prefix(entry, ours) && !skip_prefix(entry, "libr600x_") &&
          !skip_prefix(entry, "libradeon_noop") && !skip_prefix(entry, "libamdgpu_noop"))
         ralloc_asprintf_append(&value, "%s%s", value[0] ? ":" : "", entry);
   }
   set_or_unset(name, value[0] ? value : NULL);
}

/* The dynamic loader skips a missing library with a mere warning. */
static const char *
require_library(void *mem, const char *name)
{
   const char *path = runtime_path(mem, name);

   if (access(path, R_OK))
      die("cannot read %s: %s", path, strerror(errno));
   return name;
}

static const char *
device_library(const struct target *target)
{
   if (!target->noop)
      return "libr600x_sim.so";
   return chip_is_gcn(target->chip) ? "libamdgpu_noop_drm_shim.so" : "libradeon_noop_drm_shim.so";
}

static void
apply_libraries(void *mem, const struct target *target)
{
   const char *device = NULL;

   require_library(mem, "libEGL_mesa.so.0");
   require_library(mem, "libGLX_mesa.so.0");
   if (target->chip && !target->card)
      device = require_library(mem, device_library(target));

   const bool has_display = device && !target->noop && target->display;
   if (has_display)
      device = ralloc_asprintf(mem, "%s:%s", require_library(mem, "libr600x_display.so"), device);
   set_or_unset("R600X_SIM_DISPLAY", has_display ? target->display : NULL);

   /* LD_PRELOAD cannot hold a path with a space, so it goes through the search path. */
   set_search_path(mem, "LD_PRELOAD", device);
   set_search_path(mem, "LD_LIBRARY_PATH", runtime_path(mem, ""));
   setenv("__EGL_VENDOR_LIBRARY_FILENAMES", runtime_path(mem, "50_mesa.json"), true);
   setenv("__GLX_VENDOR_LIBRARY_NAME", "mesa", true);
   setenv("GBM_BACKENDS_PATH", runtime_path(mem, ""), true);
   setenv("DRIRC_CONFIGDIR", runtime_path(mem, "drirc.d"), false);
}

void
target_apply(const struct target *target)
{
   const bool software = !target->chip;
   const char *stock = software ? NULL : chip_is_gcn(target->chip) ? "radeonsi" : "r600";
   void *mem = ralloc_context(NULL);

   apply_libraries(mem, target);
   set_or_unset("MESA_LOADER_DRIVER_OVERRIDE", target->driver == DRIVER_R600X ? "r600x" : stock);
   set_or_unset("LIBGL_ALWAYS_SOFTWARE", software ? "1" : NULL);
   set_or_unset("R600X_TGSI", target->driver == DRIVER_SOFTPIPE_TGSI ? "1" : NULL);
   set_or_unset("DRI_PRIME", target->card);
   /* Naming a software driver that does not exist disables Mesa's fallback. */
   setenv("GALLIUM_DRIVER", software ? "softpipe" : "none", true);

   set_or_unset("R600X_SIM_GPU", target->card ? NULL : target->chip);
   set_or_unset("R600X_SIM_WAIVE", target->driver == DRIVER_STOCK ? "stock" : NULL);
   set_or_unset("RADEON_GPU_ID", target->noop ? target->chip : NULL);
   set_or_unset("AMDGPU_GPU_ID", target->noop ? target->chip : NULL);

   if (!target->card) {
      setenv("PIGLIT_PLATFORM", "surfaceless_egl", false);
      setenv("PIGLIT_NO_WINDOW", "1", false);
      setenv("WAFFLE_PLATFORM", "surfaceless_egl", false);
      setenv("SDL_VIDEODRIVER", "offscreen", false);
   }

   setenv(ENV_DRIVER, driver_names[target->driver], true);
   set_or_unset(ENV_CHIP, target->chip);
   ralloc_free(mem);
}

void
target_enter(void)
{
   if (getenv(ENV_ENTERED)) {
      unsetenv(ENV_ENTERED);
      return;
   }

   const struct target target = target_from_options();

   target_apply(&target);
   setenv(ENV_ENTERED, "1", true);
   execv(own_path(), cli_argv);
   die("cannot restart %s: %s", own_path(), strerror(errno));
}

void
target_check_renderer(const char *renderer)
{
   const char *driver = getenv(ENV_DRIVER), *chip = getenv(ENV_CHIP);

   if (!driver)
      die("a worker runs only under the command that starts it");

   const bool is_r600x = strstr(renderer, "r600x");
   if (!strcasestr(renderer, chip ? chip : "softpipe") || is_r600x != !strcmp(driver, "r600x"))
      die("asked for the %s driver on %s, but the renderer is \"%s\"", driver,
          chip ? chip : "the CPU", renderer);
}
