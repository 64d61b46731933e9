/* SPDX-License-Identifier: MIT */

/* Preloaded in place of libdrm's list of devices. FAKE_DEVICES has a word VENDOR:DEVICE:NODE for
 * each, where the node "-" stands for none.
 */

#include <stdio.h>
#include <stdlib.h>
#include <xf86drm.h>

#define MAX_DEVICES 4

static struct {
   drmDevice device;
   drmPciBusInfo bus;
   drmPciDeviceInfo ids;
   char node[64];
   char *nodes[DRM_NODE_MAX];
} fakes[MAX_DEVICES];

int
drmGetDevices2(uint32_t flags, drmDevicePtr devices[], int max_devices)
{
   const char *list = getenv("FAKE_DEVICES");
   int count = 0;

   for (int length; list && count < MAX_DEVICES && count < max_devices; list += length, count++) {
      __typeof__(&fakes[0]) fake = &fakes[count];

      if (sscanf(list, "%hx:%hx:%63s%n", &fake->ids.vendor_id, &fake->ids.device_id, fake->node,
                 &length) != 3)
         break;
      fake->bus.bus = count;
      fake->nodes[DRM_NODE_RENDER] = fake->node;
      fake->device = (drmDevice){
         .nodes = fake->nodes,
         .available_nodes = fake->node[0] == '-' ? 0 : 1 << DRM_NODE_RENDER,
         .bustype = DRM_BUS_PCI,
         .businfo.pci = &fake->bus,
         .deviceinfo.pci = &fake->ids,
      };
      devices[count] = &fake->device;
   }
   return count;
}

void
drmFreeDevices(drmDevicePtr devices[], int count)
{
}
