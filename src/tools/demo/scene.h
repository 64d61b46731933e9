/* SPDX-License-Identifier: MIT */

#ifndef DEMO_SCENE_H
#define DEMO_SCENE_H

#include <stdint.h>

/* Draws in the current context, and returns RGBA pixels with the bottom row first. */
uint8_t *scene_draw(void *mem, unsigned width, unsigned height);

#endif
