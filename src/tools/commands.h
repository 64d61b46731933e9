/* SPDX-License-Identifier: MIT */

#ifndef COMMANDS_H
#define COMMANDS_H

#include "cli.h"

extern const struct command command_batch_worker;
extern const struct command command_bench, command_bench_worker;
extern const struct command command_compile;
extern const struct command command_demo;
extern const struct command command_piglit, command_piglit_probe;
extern const struct command command_run;
extern const struct command command_self_check, command_self_check_worker;
extern const struct command command_shader_db_report, command_shader_db_run;

#endif
