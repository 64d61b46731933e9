/* SPDX-License-Identifier: MIT */

#include "pipe/p_screen.h"

struct pipe_screen *r600x_screen_create(int fd, const struct pipe_screen_config *config);

struct pipe_screen *
r600x_screen_create(int fd, const struct pipe_screen_config *config)
{
   return NULL;
}
