/* SPDX-License-Identifier: MIT */

#include "pipeline.h"

#include "util/bitscan.h"
#include "util/ralloc.h"

#include "check.h"

#define STAGE(name)  BITFIELD_BIT(SOURCE_##name)
#define DRAW         (STAGE(VERTEX) | STAGE(FRAGMENT))
#define TESSELLATION (STAGE(TESS_CONTROL) | STAGE(TESS_EVALUATION))

/* As the statistics have them. */
static const char *const stage_names[] = {
   [SOURCE_VERTEX] = "VS",   [SOURCE_TESS_CONTROL] = "TCS", [SOURCE_TESS_EVALUATION] = "TES",
   [SOURCE_GEOMETRY] = "GS", [SOURCE_FRAGMENT] = "FS",      [SOURCE_COMPUTE] = "CS",
};

/* Item i is a point on pixel i. It travels as its value and its number. */
static const char *const mains[] = {
   [SOURCE_VERTEX] = "out Item { flat uvec2 item; } result;\n"
                     "void main() {\n"
                     "   result.item = uvec2(work(uint(gl_VertexID)), gl_VertexID);\n"
                     "   gl_Position = PLACE(gl_VertexID);\n"
                     "}\n",
   [SOURCE_TESS_CONTROL] = "layout(vertices = 1) out;\n"
                           "in Item { flat uvec2 item; } source[];\n"
                           "out Item { flat uvec2 item; } result[];\n"
                           "void main() {\n"
                           "   result[gl_InvocationID].item = STEP(source[0].item);\n"
                           "   gl_TessLevelOuter[0] = gl_TessLevelOuter[1] = 1.0;\n"
                           "}\n",
   [SOURCE_TESS_EVALUATION] = "layout(isolines, point_mode) in;\n"
                              "in Item { flat uvec2 item; } source[];\n"
                              "out Item { flat uvec2 item; } result;\n"
                              "void main() {\n"
                              "   result.item = STEP(source[0].item);\n"
                              "   gl_Position = PLACE(source[0].item.y);\n"
                              "}\n",
   [SOURCE_GEOMETRY] = "layout(points) in;\n"
                       "layout(points, max_vertices = 1) out;\n"
                       "in Item { flat uvec2 item; } source[];\n"
                       "out Item { flat uvec2 item; } result;\n"
                       "void main() {\n"
                       "   result.item = STEP(source[0].item);\n"
                       "   gl_Position = PLACE(source[0].item.y);\n"
                       "   EmitVertex();\n"
                       "}\n",
   [SOURCE_FRAGMENT] = "in Item { flat uvec2 item; } source;\n"
                       "out uint color;\n"
                       "void main() { color = work(source.item.x); }\n",
   /* The largest group leaves each thread the fewest registers. */
   [SOURCE_COMPUTE] = "layout(local_size_x = 1024) in;\n"
                      "layout(r32ui) writeonly uniform uimage2D result;\n"
                      "void main() {\n"
                      "   uint i = gl_LocalInvocationIndex;\n"
                      "   if (i < uint(ITEMS))\n"
                      "      imageStore(result, ivec2(i, 0), uvec4(work(i)));\n"
                      "}\n",
};

static unsigned
glsl_version(void)
{
   return gl_use(API_CORE)->glsl_version;
}

const unsigned *
pipeline_shapes(unsigned *count)
{
   static const unsigned shapes[] = {
      DRAW,
      DRAW | STAGE(GEOMETRY),
      DRAW | TESSELLATION,
      DRAW | STAGE(TESS_EVALUATION),
      DRAW | TESSELLATION | STAGE(GEOMETRY),
      STAGE(COMPUTE),
   };

   *count = glsl_version() >= 430 ? ARRAY_SIZE(shapes) : 2;
   return shapes;
}

static GLuint
link_stages(void *mem, unsigned stages, const char *glsl, struct build *build)
{
   struct shader_source sources[SOURCE_KIND_COUNT];
   unsigned count = 0;

   u_foreach_bit (kind, stages) {
      const char *text =
         ralloc_asprintf(mem,
                         "#version %u\n"
                         "#define ITEMS %u\n"
                         "#define PLACE(i) vec4((2.0 * float(i) + 1.0) / ITEMS - 1.0, 0, 0, 1)\n"
                         "#define STEP(item) uvec2(work(item.x), item.y)\n"
                         "uniform uint one;\n%s%s",
                         glsl_version(), PIPELINE_ITEMS, glsl, mains[kind]);

      sources[count++] = (struct shader_source){kind, text, stage_names[kind], 1};
   }
   return program_link(sources, count, false, build);
}

GLuint
pipeline_create_target(GLenum format, unsigned width, unsigned height)
{
   GLuint texture, framebuffer;

   glGenTextures(1, &texture);
   glBindTexture(GL_TEXTURE_2D, texture);
   glTexStorage2D(GL_TEXTURE_2D, 1, format, width, height);
   glBindTexture(GL_TEXTURE_2D, 0);
   glGenFramebuffers(1, &framebuffer);
   glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
   glFramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, texture, 0);
   glViewport(0, 0, width, height);
   glClearBufferuiv(GL_COLOR, 0, (GLuint[4]){0});
   return texture;
}

static void
execute(unsigned stages, GLuint texture, uint32_t results[PIPELINE_ITEMS])
{
   GLuint vertex_array;

   glGenVertexArrays(1, &vertex_array);
   glBindVertexArray(vertex_array);

   if (stages & STAGE(COMPUTE)) {
      glBindImageTexture(0, texture, 0, false, 0, GL_WRITE_ONLY, GL_R32UI);
      glDispatchCompute(1, 1, 1);
      glMemoryBarrier(GL_ALL_BARRIER_BITS);
   } else if (stages & TESSELLATION) {
      glPatchParameteri(GL_PATCH_VERTICES, 1);
      glDrawArrays(GL_PATCHES, 0, PIPELINE_ITEMS);
   } else {
      glDrawArrays(GL_POINTS, 0, PIPELINE_ITEMS);
   }
   glReadPixels(0, 0, PIPELINE_ITEMS, 1, GL_RED_INTEGER, GL_UNSIGNED_INT, results);

   glDeleteVertexArrays(1, &vertex_array);
   CHECK_EQ(glGetError(), GL_NO_ERROR);
}

static void
check_results(unsigned stages, const struct workload *workload, const uint32_t *results)
{
   for (unsigned i = 0; i < PIPELINE_ITEMS; i++) {
      uint32_t x = i;

      for (unsigned stage = 0; stage < util_bitcount(stages); stage++)
         x = workload->reference(x, workload->size);
      if (!CHECK_MSG(results[i] == x, "item %u is 0x%x, not 0x%x", i, results[i], x))
         return;
   }
}

struct outcome
pipeline_run(void *mem, unsigned stages, const struct workload *workload)
{
   struct build build = {.errors = ralloc_strdup(mem, "")};
   char *statistics = ralloc_strdup(mem, "");
   /* Clearing it compiles shaders, whose statistics are not wanted. */
   const GLuint texture = pipeline_create_target(GL_R32UI, PIPELINE_ITEMS, 1);
   uint32_t results[PIPELINE_ITEMS];

   program_collect_statistics(&statistics);

   const GLuint program = link_stages(mem, stages, workload->glsl, &build);

   if (program) {
      glUseProgram(program);
      glUniform1ui(glGetUniformLocation(program, "one"), 1);
      execute(stages, texture, results);
      check_results(stages, workload, results);
      glUseProgram(0);
      glDeleteProgram(program);
   }
   program_collect_statistics(NULL);
   return (struct outcome){program != 0, build.errors, statistics};
}

unsigned
outcome_statistic(const struct outcome *outcome, enum source_kind stage, const char *field)
{
   const char *line = NULL;
   char start[16];

   snprintf(start, sizeof(start), "\n%s shader:", stage_names[stage]);
   for (const char *found = outcome->statistics; (found = strstr(found, start)); found++)
      line = found;

   const char *name = line ? strstr(line, field) : NULL;

   if (!name) {
      CHECK_MSG(false, "no %s of the %s in: %s", field, stage_names[stage], outcome->statistics);
      return 0;
   }
   for (name--; name[-1] != ' ';)
      name--;
   return strtoul(name, NULL, 10);
}
