/* SPDX-License-Identifier: MIT */

/* Compiles and links through OpenGL, in the current context. */

#ifndef PROGRAM_H
#define PROGRAM_H

#include "gl.h"

struct build {
   char *errors; /* a ralloc'ed string that messages are appended to */
   /* CPU time of all threads, added to. */
   double compile_seconds, link_seconds;
};

/* Links GLSL sources into one program. Returns 0 on failure. */
GLuint program_link(const struct shader_source *sources, unsigned count, bool separable,
                    struct build *build);

/* Builds and deletes every program of the file. */
bool program_build_file(const struct shader_file *file, struct build *build);

/* Until it is called with NULL, appends a line break and the driver's line for each
 * shader to a ralloc'ed string. It also makes linking finish all compiling.
 * A threaded context reports nothing, so GALLIUM_THREAD must be 0.
 */
void program_collect_statistics(char **statistics);

/* Whether collected statistics have a line for the stage. */
bool statistics_cover_stage(const char *statistics, enum source_kind kind);

double cpu_seconds(void);

#endif
