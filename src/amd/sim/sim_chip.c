/* SPDX-License-Identifier: MIT */

/* One row for each family in Mesa's r600 PCI table, and for each of Southern Islands. */

#include "sim_chip.h"

#include <strings.h>

#include "util/macros.h"

#define EARLY_R600 (SIM_AR_IN_TRANS | SIM_RELATIVE_HAZARD)
#define EDGE       SIM_PUSH_BEFORE_AT_ENTRY_EDGE
#define FP64       SIM_HAS_DOUBLES
#define FMA_FP64   (SIM_HAS_FMA | SIM_HAS_DOUBLES)
#define NESTED     SIM_PUSH_BEFORE_IN_NESTED_LOOPS

/* clang-format off */
#define CHIP(name, family, gen, id, wave, stack, gprs, engines, simds, rbs, pipes, banks, traits) \
   {name, CHIP_##family, SIM_##gen, id, wave, (wave) == 64 ? 4 : 8, stack, gprs, engines, simds,  \
    (wave) / 16, rbs, pipes, banks, traits}

const struct sim_chip sim_chips[] = {
   /*                                  PCI    wave stack GPRs SEs SIMDs RBs pipes banks */
   CHIP("r600",    R600,    R600,      0x9400, 64, 256, 256, 1,  4, 4, 8, 4, EARLY_R600 | SIM_UNCACHED_FIRST_INST),
   CHIP("rv610",   RV610,   R600,      0x94C1, 16, 128, 128, 1,  2, 1, 1, 4, EARLY_R600),
   CHIP("rv630",   RV630,   R600,      0x9588, 32, 128, 128, 1,  3, 1, 2, 4, EARLY_R600),
   CHIP("rv670",   RV670,   R600,      0x9501, 64, 128, 192, 1,  4, 4, 4, 4, FP64),
   CHIP("rv620",   RV620,   R600,      0x95C5, 16, 128, 128, 1,  2, 1, 1, 4, EARLY_R600),
   CHIP("rv635",   RV635,   R600,      0x9598, 32, 128, 128, 1,  3, 1, 2, 4, EARLY_R600),
   CHIP("rs780",   RS780,   R600,      0x9610, 16, 128, 128, 1,  2, 1, 1, 4, 0),
   CHIP("rs880",   RS880,   R600,      0x9710, 16, 128, 128, 1,  2, 1, 1, 4, 0),
   CHIP("rv770",   RV770,   R700,      0x9440, 64, 512, 256, 1, 10, 4, 8, 8, FP64 | SIM_RELATIVE_HAZARD),
   CHIP("rv730",   RV730,   R700,      0x9490, 32, 256, 128, 1,  8, 2, 4, 4, 0),
   CHIP("rv710",   RV710,   R700,      0x954F, 32, 256, 256, 1,  2, 1, 2, 4, 0),
   CHIP("rv740",   RV740,   R700,      0x94B3, 64, 512, 256, 1,  8, 4, 4, 8, FP64),
   CHIP("cedar",   CEDAR,   EVERGREEN, 0x68F9, 32, 256, 256, 1,  2, 1, 2, 4, EDGE),
   CHIP("redwood", REDWOOD, EVERGREEN, 0x68D8, 64, 256, 256, 1,  5, 2, 4, 8, EDGE),
   CHIP("juniper", JUNIPER, EVERGREEN, 0x68B8, 64, 512, 256, 1, 10, 4, 4, 8, 0),
   CHIP("cypress", CYPRESS, EVERGREEN, 0x6898, 64, 512, 256, 2, 20, 8, 8, 8, FMA_FP64),
   CHIP("hemlock", HEMLOCK, EVERGREEN, 0x689C, 64, 512, 256, 2, 20, 8, 8, 8, FMA_FP64),
   CHIP("palm",    PALM,    EVERGREEN, 0x9802, 32, 256, 256, 1,  2, 1, 2, 8, EDGE),
   CHIP("sumo",    SUMO,    EVERGREEN, 0x9640, 64, 256, 256, 1,  5, 2, 4, 8, EDGE),
   CHIP("sumo2",   SUMO2,   EVERGREEN, 0x9644, 64, 512, 256, 1,  2, 1, 4, 8, EDGE),
   CHIP("barts",   BARTS,   EVERGREEN, 0x6738, 64, 512, 256, 2, 14, 8, 8, 8, EDGE),
   CHIP("turks",   TURKS,   EVERGREEN, 0x6758, 64, 256, 256, 1,  6, 2, 4, 8, EDGE),
   CHIP("caicos",  CAICOS,  EVERGREEN, 0x6779, 64, 256, 256, 1,  2, 1, 2, 8, EDGE),
   CHIP("cayman",  CAYMAN,  CAYMAN,    0x6718, 64, 512, 256, 2, 24, 8, 8, 8, FMA_FP64 | NESTED),
   CHIP("aruba",   ARUBA,   CAYMAN,    0x9901, 64, 512, 256, 1,  6, 2, 2, 8, FMA_FP64 | NESTED),
   CHIP("tahiti",  TAHITI,  GFX6,      0x6798, 64,   0,   0, 2, 32, 8, 8, 16, FMA_FP64),
   CHIP("pitcairn", PITCAIRN, GFX6,    0x6818, 64,   0,   0, 2, 20, 8, 8, 16, FMA_FP64),
   CHIP("verde",   VERDE,   GFX6,      0x683D, 64,   0,   0, 1, 10, 4, 4, 16, FMA_FP64),
   CHIP("oland",   OLAND,   GFX6,      0x6610, 64,   0,   0, 1,  6, 2, 4, 16, FMA_FP64),
   CHIP("hainan",  HAINAN,  GFX6,      0x6660, 64,   0,   0, 1,  5, 1, 4, 16, FMA_FP64),
};
/* clang-format on */

const unsigned sim_chip_count = ARRAY_SIZE(sim_chips);

const struct sim_chip *
sim_chip_by_name(const char *name)
{
   for (unsigned i = 0; i < sim_chip_count; i++) {
      if (strcasecmp(name, sim_chips[i].name) == 0)
         return &sim_chips[i];
   }
   return NULL;
}
