/* SPDX-License-Identifier: MIT */

/* Mesa builds its tessellator only for llvmpipe, and Meson cannot list a subproject's sources. */

/* NOLINTBEGIN(bugprone-suspicious-include) */
#include "tessellator/p_tessellator.cpp"
#include "tessellator/tessellator.cpp"
/* NOLINTEND(bugprone-suspicious-include) */
