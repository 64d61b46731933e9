/* SPDX-License-Identifier: MIT */

#include "shader_file.h"

#include <ctype.h>
#include <errno.h>
#include <math.h>
#include <stdlib.h>
#include <strings.h>

#include "util/ralloc.h"

#include "files.h"

const char *const source_kind_names[SOURCE_KIND_COUNT] = {
   [SOURCE_VERTEX] = "vertex shader",
   [SOURCE_TESS_CONTROL] = "tessellation control shader",
   [SOURCE_TESS_EVALUATION] = "tessellation evaluation shader",
   [SOURCE_GEOMETRY] = "geometry shader",
   [SOURCE_FRAGMENT] = "fragment shader",
   [SOURCE_COMPUTE] = "compute shader",
   [SOURCE_ARB_VERTEX] = "vertex program",
   [SOURCE_ARB_FRAGMENT] = "fragment program",
};

static const char *const suffixes[SOURCE_KIND_COUNT][2] = {
   [SOURCE_VERTEX] = {".vert", ".vs"},           [SOURCE_TESS_CONTROL] = {".tesc", ".tcs"},
   [SOURCE_TESS_EVALUATION] = {".tese", ".tes"}, [SOURCE_GEOMETRY] = {".geom", ".gs"},
   [SOURCE_FRAGMENT] = {".frag", ".fs"},         [SOURCE_COMPUTE] = {".comp", ".cs"},
   [SOURCE_ARB_VERTEX] = {".vp", ".arbvp"},      [SOURCE_ARB_FRAGMENT] = {".fp", ".arbfp"},
};

static const char passthrough_vertex_shader[] = "#if __VERSION__ >= 130\n"
                                                "in vec4 piglit_vertex;\n"
                                                "#else\n"
                                                "attribute vec4 piglit_vertex;\n"
                                                "#endif\n"
                                                "void main() { gl_Position = piglit_vertex; }\n";

unsigned
parse_version(const char *text)
{
   const char *digits = strpbrk(text, "0123456789");

   return digits ? lround(fmin(strtod(digits, NULL), 1000) * 100) : 0;
}

static bool
starts_with(const char *text, const char *prefix)
{
   return !strncasecmp(text, prefix, strlen(prefix));
}

static void
parse_requirement(struct shader_file *file, char *line, bool *compat)
{
   struct requirements *needs = &file->needs;

   if (starts_with(line, "GL_")) {
      /* The others compare a limit with a number. */
      if (!starts_with(line, "GL_MAX_") && !starts_with(line, "GL_NUM_")) {
         line[strcspn(line, " \t")] = '\0';
         util_dynarray_append(&needs->extensions, char *, line);
      }
      *compat |= !strcmp(line, "GL_ARB_compatibility");
   } else if (starts_with(line, "GL")) {
      if (!strchr(line, '<'))
         *(starts_with(line, "GLSL") ? &needs->glsl_version : &needs->gl_version) =
            parse_version(line);
      if (strcasestr(line, "ES"))
         needs->api = API_ES;
      *compat |= strcasestr(line, "COMPAT") != NULL;
   } else if (starts_with(line, "SIZE")) {
      file->window_size = line;
   } else {
      file->separate |= starts_with(line, "SSO") && strcasestr(line, "ENABLED");
      file->has_spirv |= starts_with(line, "SPIRV") && strcasestr(line, "ONLY");
      file->prefers_spirv |= starts_with(line, "SPIRV") && !strcasestr(line, " NO");
      file->has_depth_buffer |= starts_with(line, "depthbuffer");
      file->has_memory_limit |= starts_with(line, "rlimit");
   }
}

static void
parse_requirements(struct shader_file *file, char *text)
{
   struct requirements *needs = &file->needs;
   bool compat = false;

   for (char *line; (line = next_line(&text));) {
      line[strcspn(line, "#")] = '\0';
      parse_requirement(file, line, &compat);
   }
   if (needs->api != API_ES && !compat && (needs->gl_version >= 310 || needs->glsl_version >= 140))
      needs->api = API_CORE;
}

static void
add_source(struct shader_file *file, enum source_kind kind, const char *text, const char *path,
           unsigned line)
{
   const struct shader_source source = {kind, text, path, line};

   util_dynarray_append(&file->sources, struct shader_source, source);
}

/* `line` is that of the section's name. */
static void
parse_section(struct shader_file *file, const char *name, char *body, unsigned line)
{
   if (!strcasecmp(name, "require"))
      parse_requirements(file, body);
   else if (!strcasecmp(name, "test"))
      file->commands = body;
   else if (!strcasecmp(name, "vertex shader passthrough"))
      add_source(file, SOURCE_VERTEX, passthrough_vertex_shader, file->path, line);

   for (unsigned kind = 0; kind < SOURCE_KIND_COUNT; kind++) {
      if (!strcasecmp(name, source_kind_names[kind]))
         add_source(file, kind, body, file->path, line + 1);
   }
}

/* The name of the section that this line opens, or NULL. An array subscript
 * may also start a line, so only the words of the format count.
 */
static char *
section_name(void *mem, const char *line)
{
   static const char *const first_words[] = {
      "require",   "test",     "vertex ",        "tessellation ", "geometry ",
      "fragment ", "compute ", "shader include", "elements",
   };

   line += strspn(line, " \t");
   if (line[0] != '[')
      return NULL;

   const size_t length = strcspn(line, "]\n");
   if (line[length] != ']')
      return NULL;

   char *name = trim(ralloc_strndup(mem, line + 1, length - 1));
   for (unsigned i = 0; i < ARRAY_SIZE(first_words); i++) {
      if (starts_with(name, first_words[i]))
         return name;
   }
   return NULL;
}

/* piglit gives a shader without a version the one that its test requires. */
static void
supply_versions(struct shader_file *file)
{
   const unsigned version = file->needs.glsl_version;
   const char *profile = file->needs.api == API_ES && version >= 300 ? " es" : "";

   util_dynarray_foreach (&file->sources, struct shader_source, source) {
      if (version && source->kind <= SOURCE_COMPUTE && !strstr(source->text, "#version")) {
         source->text = ralloc_asprintf(file, "#version %u%s\n%s", version, profile, source->text);
         source->first_line--;
      }
   }
}

struct shader_file *
shader_file_create(void *mem, const char *path)
{
   struct shader_file *file = rzalloc(mem, struct shader_file);

   file->path = ralloc_strdup(file, path);
   file->commands = "";
   util_dynarray_init(&file->sources, file);
   util_dynarray_init(&file->needs.extensions, file);
   return file;
}

struct shader_file *
shader_file_parse(void *mem, const char *path, const char *text)
{
   struct shader_file *file = shader_file_create(mem, path);
   const char *name = NULL, *body = NULL;
   unsigned name_line = 0;

   for (unsigned line = 1;; line++) {
      const char *next_name = section_name(file, text), *end = strchrnul(text, '\n');

      if (name && (next_name || !text[0]))
         parse_section(file, name, ralloc_strndup(file, body, text - body), name_line);
      if (!text[0])
         break;

      text = end[0] ? end + 1 : end;
      if (next_name) {
         name = next_name;
         name_line = line;
         body = text;
      }
   }

   if (file->commands[0])
      supply_versions(file);
   if (!name)
      file->error = "not a .shader_test file: it has no section such as [require]";
   return file;
}

struct shader_file *
shader_file_read(void *mem, const char *path)
{
   char *text = try_read_text(NULL, path);
   const int error = errno;
   struct shader_file *file = shader_file_parse(mem, path, text ? text : "");

   if (!text)
      file->error = why_unreadable(error);
   ralloc_free(text);
   return file;
}

enum source_kind
kind_by_suffix(const char *path)
{
   unsigned kind = 0;

   while (kind < SOURCE_KIND_COUNT && !has_suffix(path, suffixes[kind][0]) &&
          !has_suffix(path, suffixes[kind][1]))
      kind++;
   return kind;
}

bool
is_lone_source(const char *path)
{
   return kind_by_suffix(path) != SOURCE_KIND_COUNT;
}

void
shader_file_add_source(struct shader_file *file, const char *path)
{
   /* A compatibility context also accepts every core and ES version of GLSL. */
   add_source(file, kind_by_suffix(path), read_text(file, path), path, 1);

   /* The linker would remove what only a missing stage reads. */
   unsigned kinds = 0;
   util_dynarray_foreach (&file->sources, struct shader_source, source)
      kinds |= 1 << source->kind;
   file->separate = !(kinds & 1 << SOURCE_VERTEX) || !(kinds & 1 << SOURCE_FRAGMENT);
}
