/* SPDX-License-Identifier: MIT */

/* Files and text. A failure ends the program with a message that names the
 * file, unless a function says otherwise. Results are ralloc'ed.
 */

#ifndef FILES_H
#define FILES_H

#include <stdbool.h>
#include <stdio.h>

#include "util/u_dynarray.h"

/* The file as UTF-8 with LF line ends and no byte order mark. On failure, NULL
 * with errno set.
 */
char *try_read_text(void *mem, const char *path);
const char *why_unreadable(int error);
char *read_text(void *mem, const char *path);

/* Cuts the next line off *cursor and trims it, in place. NULL at the end. */
char *next_line(char **cursor);
char *trim(char *text);

/* What follows `prefix` in `text`, or NULL. */
const char *skip_prefix(const char *text, const char *prefix);

/* In any letter case. */
bool has_suffix(const char *text, const char *suffix);

/* Appends to a list of char *: `path` if it is a file, else the .shader_test
 * files below it, sorted.
 */
void find_shader_tests(void *mem, const char *path, struct util_dynarray *paths);

void make_folders(const char *path);

/* A NULL path is stdout. close_output() reports any write that failed. */
FILE *open_output(const char *path, const char *mode);
void close_output(FILE *file, const char *path);

/* This program, and a file of the folder `runtime` beside it. */
const char *own_path(void);
char *runtime_path(void *mem, const char *name);

#endif
