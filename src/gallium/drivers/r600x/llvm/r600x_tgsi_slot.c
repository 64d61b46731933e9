/* SPDX-License-Identifier: MIT */

/* TGSI's semantics as the varying slots that both state layers speak of. */

#include "r600x_tgsi.h"

gl_varying_slot
r600x_tgsi_slot(const struct r600x_tgsi_io *io)
{
   static const struct {
      uint8_t first, count;
   } ranges[TGSI_SEMANTIC_COUNT] = {
      [TGSI_SEMANTIC_POSITION] = {VARYING_SLOT_POS, 1},
      [TGSI_SEMANTIC_COLOR] = {VARYING_SLOT_COL0, 2},
      [TGSI_SEMANTIC_BCOLOR] = {VARYING_SLOT_BFC0, 2},
      [TGSI_SEMANTIC_FOG] = {VARYING_SLOT_FOGC, 1},
      [TGSI_SEMANTIC_PSIZE] = {VARYING_SLOT_PSIZ, 1},
      [TGSI_SEMANTIC_GENERIC] = {VARYING_SLOT_VAR0, 32},
      [TGSI_SEMANTIC_FACE] = {VARYING_SLOT_FACE, 1},
      [TGSI_SEMANTIC_EDGEFLAG] = {VARYING_SLOT_EDGE, 1},
      [TGSI_SEMANTIC_PRIMID] = {VARYING_SLOT_PRIMITIVE_ID, 1},
      [TGSI_SEMANTIC_CLIPDIST] = {VARYING_SLOT_CLIP_DIST0, 2},
      [TGSI_SEMANTIC_CLIPVERTEX] = {VARYING_SLOT_CLIP_VERTEX, 1},
      [TGSI_SEMANTIC_TEXCOORD] = {VARYING_SLOT_TEX0, 8},
      [TGSI_SEMANTIC_PCOORD] = {VARYING_SLOT_PNTC, 1},
      [TGSI_SEMANTIC_VIEWPORT_INDEX] = {VARYING_SLOT_VIEWPORT, 1},
      [TGSI_SEMANTIC_LAYER] = {VARYING_SLOT_LAYER, 1},
      [TGSI_SEMANTIC_TESSOUTER] = {VARYING_SLOT_TESS_LEVEL_OUTER, 1},
      [TGSI_SEMANTIC_TESSINNER] = {VARYING_SLOT_TESS_LEVEL_INNER, 1},
      [TGSI_SEMANTIC_PATCH] = {VARYING_SLOT_PATCH0, 32},
   };

   if (!io->declared || io->semantic >= TGSI_SEMANTIC_COUNT ||
       io->semantic_index >= ranges[io->semantic].count)
      return NUM_TOTAL_VARYING_SLOTS;
   return ranges[io->semantic].first + io->semantic_index;
}
