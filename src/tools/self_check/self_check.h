/* SPDX-License-Identifier: MIT */

/* What a step's worker tells the command. */

#ifndef SELF_CHECK_H
#define SELF_CHECK_H

#define RENDERER_MARK "Renderer: "

/* The exit status when the chip lacks what the step requires. */
#define STEP_SKIPPED 77

#endif
