/* SPDX-License-Identifier: MIT */

/* Reads piglit's .shader_test format, and lone GLSL or ARB source files as if
 * they were one.
 */

#ifndef SHADER_FILE_H
#define SHADER_FILE_H

#include <stdbool.h>

#include "util/u_dynarray.h"

enum api {
   API_COMPAT,
   API_CORE,
   API_ES,
   API_COUNT,
};

/* Lower bounds. Versions are in hundredths: 3.3 and 3.30 are both 330. */
struct requirements {
   enum api api;
   unsigned gl_version, glsl_version;
   struct util_dynarray extensions; /* char * */
};

enum source_kind {
   SOURCE_VERTEX,
   SOURCE_TESS_CONTROL,
   SOURCE_TESS_EVALUATION,
   SOURCE_GEOMETRY,
   SOURCE_FRAGMENT,
   SOURCE_COMPUTE,
   SOURCE_ARB_VERTEX,
   SOURCE_ARB_FRAGMENT,
   SOURCE_KIND_COUNT,
};

struct shader_source {
   enum source_kind kind;
   const char *text;
   const char *path;
   unsigned first_line;
};

/* A ralloc context. */
struct shader_file {
   const char *path;
   const char *error; /* why it cannot be used, or NULL */
   struct requirements needs;
   bool separate;                /* each stage is a program of its own */
   bool prefers_spirv;           /* shader_runner then takes all later tests for SPIR-V */
   bool has_spirv;               /* which is not read */
   bool has_depth_buffer;        /* asked of piglit's shader_runner, */
   bool has_memory_limit;        /* like this */
   const char *window_size;      /* and this, if not NULL */
   const char *commands;         /* the [test] section, or "" */
   struct util_dynarray sources; /* struct shader_source */
};

struct shader_file *shader_file_parse(void *mem, const char *path, const char *text);
struct shader_file *shader_file_read(void *mem, const char *path);

/* Whether the name is that of a lone source: .vert, .frag and so on. */
bool is_lone_source(const char *path);
enum source_kind kind_by_suffix(const char *path);

/* A program without sources, and the addition of a lone one. */
struct shader_file *shader_file_create(void *mem, const char *path);
void shader_file_add_source(struct shader_file *file, const char *path);

/* The first number in the text, in hundredths; 0 if there is none. */
unsigned parse_version(const char *text);

extern const char *const source_kind_names[SOURCE_KIND_COUNT];

#endif
