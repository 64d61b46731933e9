/* SPDX-License-Identifier: MIT */

#ifndef VARIABLES_H
#define VARIABLES_H

#include <stdbool.h>

/* Prints the environment variables and their flags, for --help or for the manual page. */
void print_variables(bool manual);

#endif
