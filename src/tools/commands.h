/* SPDX-License-Identifier: MIT */

#ifndef COMMANDS_H
#define COMMANDS_H

#include "cli.h"

extern const struct command command_piglit, command_piglit_probe;
extern const struct command command_run;

#endif
