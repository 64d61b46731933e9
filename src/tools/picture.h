/* SPDX-License-Identifier: MIT */

#ifndef PICTURE_H
#define PICTURE_H

#include <stdbool.h>
#include <stdint.h>

/* Writes RGBA pixels, bottom row first, as a PNG. Returns false after saying why it could not. */
bool write_picture(const char *path, const uint8_t *pixels, unsigned width, unsigned height);

#endif
