/* SPDX-License-Identifier: MIT */

/* Counts and saves a program's frames. To libglvnd this library is an EGL and a GLX vendor, which
 * is Mesa in all but swapping buffers, so it sees every swap however the program finds the
 * function.
 */

#ifndef FRAMES_H
#define FRAMES_H

/* How `r600x run` passes on its options. */
#define ENV_FRAME_FOLDER "R600X_TOOL_FRAMES"
#define ENV_FRAME_STEP   "R600X_TOOL_FRAME_STEP"
#define ENV_FRAME_LIMIT  "R600X_TOOL_FRAME_LIMIT"

/* Loads one of Mesa's vendor libraries and finds its entry point. NULL if that fails. */
void *frames_load_vendor(const char *library, const char *entry);

/* Called before each swap of the current drawable. */
void frames_count(unsigned width, unsigned height, void *(*find_function)(const char *name));

#endif
