/* SPDX-License-Identifier: MIT */

#include "check.h"
#include "util/ralloc.h"

#include "gl.h"

static void *mem;

static struct shader_file *
parse(const char *text)
{
   return shader_file_parse(mem, "test", text);
}

static const struct shader_source *
source(const struct shader_file *file, unsigned index)
{
   return util_dynarray_element(&file->sources, struct shader_source, index);
}

static void
test_sections(void)
{
   const struct shader_file *file = parse("# title\n[require]\nGLSL >= 1.30\nSIZE 4 4\n\n"
                                          "[Vertex Shader] \nint a\n[2];\n"
                                          "[vertex data]\n1 2\n"
                                          "[fragment program]\nEND\n[test]\nclear");

   CHECK(!file->error);
   CHECK_STR(file->window_size, "SIZE 4 4");
   CHECK_STR(file->commands, "clear");
   if (!CHECK_EQ(util_dynarray_num_elements(&file->sources, struct shader_source), 2))
      return;
   CHECK_EQ(source(file, 0)->kind, SOURCE_VERTEX);
   CHECK_STR(source(file, 0)->text, "#version 130\nint a\n[2];\n");
   CHECK_EQ(source(file, 0)->first_line, 6);
   CHECK_EQ(source(file, 1)->kind, SOURCE_ARB_FRAGMENT);

   CHECK_CONTAINS(parse("void main() {}")->error, "no section");
   CHECK_CONTAINS(parse("[require")->error, "no section");
}

static void
test_requirements(void)
{
   static const struct {
      const char *lines;
      enum api api;
      const char *unmet;
   } cases[] = {
      {"GLSL >= 1.30", API_COMPAT, NULL},
      {"GLSL >= 1.40 # uses instancing", API_CORE, NULL},
      {"GLSL >= 1.40\nGL_ARB_compatibility", API_COMPAT, "GL_ARB_compatibility"},
      {"GL COMPAT >= 3.2", API_COMPAT, NULL},
      {"GL >= 4.0", API_CORE, "OpenGL 4.0"},
      {"GL < 4.0\nGLSL >= 1.10", API_COMPAT, NULL},
      {"GLSL >= 4.10", API_CORE, "GLSL 4.10"},
      {"GL ES >= 2.0\nGLSL ES >= 1.00", API_ES, NULL},
      {"GL_ARB_a\n!GL_ARB_b\nGL_MAX_VARYING_COMPONENTS >= 60", API_COMPAT, NULL},
      {"GL_ARB_lon", API_COMPAT, "GL_ARB_lon"},
   };
   const struct gl_features offered = {330, 330, " GL_ARB_a GL_ARB_long "};

   for (unsigned i = 0; i < ARRAY_SIZE(cases); i++) {
      const struct shader_file *file = parse(ralloc_asprintf(mem, "[require]\n%s", cases[i].lines));
      const char *unmet = gl_unmet_requirement(mem, &offered, &file->needs);

      check_case("%s", cases[i].lines);
      CHECK_EQ(file->needs.api, cases[i].api);
      CHECK_STR(unmet ? unmet : "", cases[i].unmet ? cases[i].unmet : "");
   }
}

int
main(void)
{
   mem = ralloc_context(NULL);
   test_sections();
   CHECK(parse("[require]\nSSO ENABLED\n")->separate);
   test_requirements();
   ralloc_free(mem);
   return check_finish();
}
