/* SPDX-License-Identifier: MIT */

/* Reads piglit's profiles: XML whose attribute values are Python literals. */

#include <expat.h>
#include <stdlib.h>
#include <unistd.h>
#include <zlib.h>

#include "files.h"
#include "piglit.h"

struct reader {
   void *mem;
   struct util_dynarray *tests;
   struct test *test;
   char type[16];
   bool offscreen;
   char *included_profile; /* while inside <Profile> */
};

const char *
piglit_root(void)
{
   const char *root = getenv("PIGLIT_BUILD_DIR");

   return root ? root : PIGLIT_DEFAULT_ROOT;
}

static struct test *
create_test(void *mem, const char *name)
{
   struct test *test = rzalloc(mem, struct test);

   test->name = ralloc_strdup(test, name);
   util_dynarray_init(&test->command, test);
   util_dynarray_init(&test->environment, test);
   util_dynarray_init(&test->needs.extensions, test);
   return test;
}

/* Appends each quoted string of a literal such as ['a', "b"]. */
static void
append_strings(struct test *test, struct util_dynarray *list, const char *literal)
{
   for (const char *open; (open = strpbrk(literal, "'\""));) {
      const char *close = strchr(open + 1, open[0]);

      if (!close)
         die("piglit's test %s has a malformed option: %s", test->name, literal);
      util_dynarray_append(list, char *, ralloc_strndup(test, open + 1, close - open - 1));
      literal = close + 1;
   }
}

static void
read_option(struct reader *reader, const char *name, const char *value)
{
   struct test *test = reader->test;

   if (!strcmp(name, "command") || !strcmp(name, "type_") || !strcmp(name, "filename"))
      append_strings(test, &test->command, value);
   else if (!strcmp(name, "extensions"))
      append_strings(test, &test->needs.extensions, value);
   else if (!strcmp(name, "run_concurrent"))
      reader->offscreen = !strcmp(value, "True");
   else if (!strcmp(name, "require_platforms"))
      test->needs_window_system = !strstr(value, "surfaceless_egl");
   else if (!strcmp(name, "exclude_platforms"))
      test->needs_window_system = strstr(value, "surfaceless_egl");
   else if (!strcmp(name, "shader_version"))
      test->needs.glsl_version = parse_version(value);
   else if (!strcmp(name, "api"))
      test->needs.api = strstr(value, "gles")   ? API_ES
                        : strstr(value, "core") ? API_CORE
                                                : API_COMPAT;
}

static void
make_absolute(struct test *test, unsigned argument, const char *folder)
{
   if (argument >= util_dynarray_num_elements(&test->command, char *))
      die("piglit's test %s names no file", test->name);

   char **path = util_dynarray_element(&test->command, char *, argument);
   *path = ralloc_asprintf(test, "%s/%s%s", piglit_root(), folder, *path);
}

/* Completes the command as piglit's own class for this type of test does. */
static void
finish_test(struct reader *reader)
{
   struct test *test = reader->test;

   if (!strcmp(reader->type, "gl")) {
      util_dynarray_append(&test->command, const char *, "-auto");
      if (reader->offscreen)
         util_dynarray_append(&test->command, const char *, "-fbo");
   } else if (!strcmp(reader->type, "shader")) {
      make_absolute(test, 1, "");
      test->shader_path = *util_dynarray_element(&test->command, char *, 1);
   } else if (!strcmp(reader->type, "glsl_parser")) {
      make_absolute(test, 1, "");
   } else if (!strcmp(reader->type, "asm_parser")) {
      make_absolute(test, 2, "");
   } else if (!strcmp(reader->type, "gl_builtin")) {
      make_absolute(test, 1, "tests/");
   } else {
      die("cannot run %s, a piglit test of type %s", test->name, reader->type);
   }
   util_dynarray_append(reader->tests, struct test *, test);
   reader->test = NULL;
}

static const char *
attribute(const char **attributes, const char *name)
{
   for (; attributes[0]; attributes += 2) {
      if (!strcmp(attributes[0], name))
         return attributes[1];
   }
   return "";
}

static void
start_element(void *data, const char *element, const char **attributes)
{
   struct reader *reader = data;
   const char *name = attribute(attributes, "name"), *value = attribute(attributes, "value");

   if (!strcmp(element, "Test")) {
      reader->test = create_test(reader->mem, name);
      reader->offscreen = true;
      snprintf(reader->type, sizeof(reader->type), "%s", attribute(attributes, "type"));
      if (!strcmp(reader->type, "asm_parser"))
         util_dynarray_append(&reader->test->command, const char *, "asmparsertest");
   } else if (reader->test && !strcmp(element, "option")) {
      read_option(reader, name, value);
   } else if (reader->test && !strcmp(element, "env")) {
      util_dynarray_append(&reader->test->environment, char *,
                           ralloc_asprintf(reader->test, "%s=%s", name, value));
   } else if (!strcmp(element, "Profile")) {
      reader->included_profile = ralloc_strdup(reader->mem, "");
   }
}

static void
character_data(void *data, const char *text, int length)
{
   struct reader *reader = data;

   if (reader->included_profile)
      ralloc_strncat(&reader->included_profile, text, length);
}

static void
end_element(void *data, const char *element)
{
   struct reader *reader = data;

   if (reader->test && !strcmp(element, "Test")) {
      finish_test(reader);
   } else if (reader->included_profile) {
      load_tests(reader->mem, trim(reader->included_profile), reader->tests);
      reader->included_profile = NULL;
   }
}

static bool
read_profile(void *mem, const char *name, const char *suffix, struct util_dynarray *tests)
{
   const char *path = ralloc_asprintf(mem, "%s/tests/%s%s", piglit_root(), name, suffix);
   struct reader reader = {.mem = mem, .tests = tests};
   gzFile file = gzopen(path, "rbe");
   char buffer[65536];
   int count;

   if (!file)
      return false;

   XML_Parser parser = XML_ParserCreate(NULL);
   XML_SetUserData(parser, &reader);
   XML_SetElementHandler(parser, start_element, end_element);
   XML_SetCharacterDataHandler(parser, character_data);
   do {
      count = gzread(file, buffer, sizeof(buffer));
      if (XML_Parse(parser, buffer, MAX2(count, 0), count <= 0) == XML_STATUS_ERROR)
         die("cannot read %s: %s", path, XML_ErrorString(XML_GetErrorCode(parser)));
   } while (count > 0);

   XML_ParserFree(parser);
   gzclose(file);
   return true;
}

static void
load_shader_tests(void *mem, const char *source, struct util_dynarray *tests)
{
   struct util_dynarray paths;

   util_dynarray_init(&paths, mem);
   find_shader_tests(mem, source, &paths);
   util_dynarray_foreach (&paths, char *, path) {
      struct test *test = create_test(mem, *path);

      test->shader_path = *path;
      util_dynarray_append(tests, struct test *, test);
   }
}

void
load_tests(void *mem, const char *source, struct util_dynarray *tests)
{
   if (access(ralloc_asprintf(mem, "%s/bin/shader_runner", piglit_root()), X_OK))
      die("piglit is not in %s; install it, or set PIGLIT_BUILD_DIR", piglit_root());

   if (!strchr(source, '/') && (read_profile(mem, source, ".xml.gz", tests) ||
                                read_profile(mem, source, ".meta.xml", tests)))
      return;
   if (access(source, F_OK))
      die(
         "'%s' is neither a file, a folder nor a piglit profile (such as quick_shader or quick_gl)",
         source);
   load_shader_tests(mem, source, tests);
}
