/* SPDX-License-Identifier: MIT */

/* `r600x compile`. GLSL goes through a real context, so it meets the same linker
 * and options as in a program. TGSI text goes straight to the driver's compiler.
 */

#include <dlfcn.h>
#include <stdlib.h>
#include <unistd.h>

#include "r600x_offline.h"

#include "batch.h"
#include "commands.h"
#include "files.h"
#include "shader_file.h"
#include "target.h"

/* In the order of enum r600x_emit; also the driver's debug flags. */
static const char *const emit_names[] = {"tgsi", "llvm", "asm", "stats", NULL};

static const char *emit_option = "asm";
static struct pool pool = POOL_INIT(pool);

static const struct cli_option option_table[] = {
   {"emit", 0, "FORM", "tgsi, llvm, asm (default) or stats", .string = &emit_option},
   POOL_OPTIONS(pool),
   {0},
};

/* TGSI text starts with the name of its stage. */
static bool
is_tgsi(const char *text)
{
   static const char *const stages[] = {"VERT", "TESS_CTRL", "TESS_EVAL", "GEOM", "FRAG", "COMP"};

   text += strspn(text, " \t\n");
   for (unsigned i = 0; i < ARRAY_SIZE(stages); i++) {
      const size_t length = strlen(stages[i]);

      if (!strncasecmp(text, stages[i], length) && strchr(" \t\n", text[length]))
         return true;
   }
   return false;
}

static bool
compile_tgsi(void *mem, const struct target *target, const char *path, enum r600x_emit emit)
{
   if (target->driver != DRIVER_R600X)
      die("%s: only the r600x driver compiles TGSI text", path);

   void *library = dlopen(runtime_path(mem, "libgallium-" PACKAGE_VERSION ".so"), RTLD_LAZY);
   __typeof__(r600x_compile_text) *compile_text =
      library ? dlsym(library, "r600x_compile_text") : NULL;
   if (!compile_text)
      die("cannot load the driver: %s", dlerror());

   char *error = compile_text(chip_family(target->chip), read_text(mem, path), emit, stdout);
   const bool compiled = !error;

   if (error)
      note("%s: %s", path, trim(error));
   free(error);
   return compiled;
}

static void
request_dumps(void *mem, const struct target *target, enum r600x_emit emit)
{
   const enum driver driver = target->driver;
   const char *stock_variable = chip_is_gcn(target->chip) ? "AMD_DEBUG" : "R600_DEBUG";
   const char *variable = driver == DRIVER_R600X ? "R600X_DEBUG" : stock_variable;
   const char *flags = driver == DRIVER_R600X ? emit_names[emit] : "vs,tcs,tes,gs,ps,cs,asm";
   const char *given = getenv(variable);

   if (emit == R600X_EMIT_STATS)
      return;
   if (driver == DRIVER_STOCK && emit != R600X_EMIT_ASM)
      die("the stock driver emits only asm and stats");
   setenv(variable, given ? ralloc_asprintf(mem, "%s,%s", given, flags) : flags, true);
}

static bool
compile_glsl(void *mem, const struct target *target, const struct util_dynarray *paths,
             enum r600x_emit emit)
{
   const unsigned count = util_dynarray_num_elements(paths, char *);
   bool all_compiled = true;

   target_apply(target);
   request_dumps(mem, target, emit);
   setenv("MESA_SHADER_CACHE_DISABLE", "true", true);

   const struct compiled_program *programs =
      batch_compile(mem, paths, &pool, pool_batch_size(&pool, count, 100));
   for (const struct compiled_program *program = programs; program < programs + count; program++) {
      const bool compiled = program->outcome == OUTCOME_COMPILED;

      if (compiled && count > 1)
         printf("== %.*s\n", (int)strcspn(program->path, BATCH_PATH_SEPARATOR), program->path);
      fputs(program->output, compiled && emit != R600X_EMIT_STATS ? stdout : stderr);
      if (emit == R600X_EMIT_STATS)
         fputs(program->statistics, stdout);
      fflush(stdout);
      fputs(program->problems, stderr);
      all_compiled &= compiled;
   }
   return all_compiled;
}

/* Lone sources of different stages are one program; otherwise each is its own. */
static void
add_lone_sources(void *mem, struct util_dynarray *paths, const struct util_dynarray *sources)
{
   char *joined = NULL;
   unsigned kinds = 0;

   util_dynarray_foreach (sources, char *, path) {
      const unsigned kind = 1 << kind_by_suffix(*path);

      if (kinds & kind || kind == 1 << SOURCE_COMPUTE) {
         util_dynarray_append_dynarray(paths, sources);
         return;
      }
      kinds |= kind;
      joined = joined ? ralloc_asprintf(mem, "%s" BATCH_PATH_SEPARATOR "%s", joined, *path) : *path;
   }
   if (joined)
      util_dynarray_append(paths, char *, joined);
}

static int
compile(int count, char **operands)
{
   const enum r600x_emit emit = cli_parse_choice("emit", emit_option, emit_names);
   void *mem = ralloc_context(NULL);
   struct util_dynarray paths, lone_sources;
   bool all_compiled = true;

   if (!count)
      die("name a file: GLSL (.vert, .frag, ...), a .shader_test, or TGSI text");

   const struct target target = target_for_compiling();

   util_dynarray_init(&paths, mem);
   util_dynarray_init(&lone_sources, mem);
   for (int i = 0; i < count; i++) {
      const char *text = read_text(mem, operands[i]);

      if (is_tgsi(text) || has_suffix(operands[i], ".tgsi"))
         all_compiled &= compile_tgsi(mem, &target, operands[i], emit);
      else if (is_lone_source(operands[i]))
         util_dynarray_append(&lone_sources, char *, operands[i]);
      else if (!shader_file_parse(mem, operands[i], text)->error)
         util_dynarray_append(&paths, char *, operands[i]);
      else
         die("%s is neither a .shader_test nor TGSI; GLSL needs its stage as the suffix: .vert, "
             ".tesc, .tese, .geom, .frag or .comp",
             operands[i]);
   }

   add_lone_sources(mem, &paths, &lone_sources);
   if (paths.size)
      all_compiled &= compile_glsl(mem, &target, &paths, emit);
   ralloc_free(mem);
   return all_compiled ? EXIT_SUCCESS : EXIT_FAILURE;
}

const struct command command_compile = {
   .name = "compile",
   .operands = "FILE...",
   .summary = "Compile GLSL, .shader_test files or TGSI text, and print the result",
   .options = option_table,
   .has_target = true,
   .run = compile,
};
