/* SPDX-License-Identifier: MIT */

/* fuzz_files COUNT SHADER_TEST: gives COUNT damaged files to each of the tools' readers. A reader
 * may refuse a file, which it does by exiting; the linker sends that here.
 */

#include <setjmp.h>
#include <stdlib.h>
#include <unistd.h>

#include "check.h"
#include "comparison.h"
#include "files.h"
#include "mutate.h"
#include "piglit/piglit.h"

static jmp_buf refusal;
static bool is_reading;
static FILE *nowhere;

_Noreturn void __real_exit(int status);
_Noreturn void __wrap_exit(int status);

void
__wrap_exit(int status)
{
   if (is_reading)
      longjmp(refusal, 1);
   __real_exit(status);
}

static void
read_shader_test(void *mem, const char *path, const char *original)
{
   shader_file_read(mem, path);
}

static void
read_statistics(void *mem, const char *path, const char *original)
{
   const struct statistics *before =
      statistics_parse(mem, "original", ralloc_strdup(mem, original));
   const struct comparison *comparison =
      compare_runs(mem, before, statistics_read(mem, path), NULL);

   report_text(nowhere, comparison, 3);
   report_csv(nowhere, comparison, 3);
   report_json(nowhere, comparison, 3);
   report_html(nowhere, comparison, 3);
}

static void
read_results(void *mem, const char *path, const char *original)
{
   results_find(results_read(mem, "."), "spec@a");
}

static void
read_expectations(void *mem, const char *path, const char *original)
{
   expectations_find(expectations_read(mem, ".", &(struct target){0}), "spec@b[1]@c");
}

struct reader {
   const char *path;
   void (*read)(void *mem, const char *path, const char *original);
   const char *original;
};

static bool
accepts(const struct reader *reader, const char *bytes, size_t size)
{
   void *mem = ralloc_context(NULL);
   FILE *file = open_output(reader->path, "we"), *messages = stderr;
   volatile bool accepted = false;

   fwrite(bytes, 1, size, file);
   close_output(file, reader->path);

   stderr = nowhere;
   is_reading = true;
   if (!setjmp(refusal)) {
      reader->read(mem, reader->path, reader->original);
      accepted = true;
   }
   is_reading = false;
   stderr = messages;
   unlink(reader->path);
   ralloc_free(mem);
   return accepted;
}

static void
fuzz(const struct reader *reader, unsigned count)
{
   const size_t size = strlen(reader->original), room = size + 256;
   char *bytes = malloc(room);
   unsigned accepted = 0;

   check_case("%s", reader->path);
   CHECK(accepts(reader, reader->original, size));
   for (unsigned seed = 0; seed < count; seed++) {
      struct mutator mutator = mutator_create(seed);

      memcpy(bytes, reader->original, size + 1);
      accepted += accepts(reader, bytes, mutate_bytes(&mutator, bytes, size, room));
   }
   free(bytes);

   /* Otherwise the damage never gets past the first check. */
   printf("%s: %u of %u accepted\n", reader->path, accepted, count);
   CHECK(accepted > count / 50);
}

int
main(int argc, char **argv)
{
   if (!CHECK_EQ(argc, 3))
      return check_finish();

   char folder[] = "/tmp/r600x-fuzz-XXXXXX";
   char *shader_test = read_text(NULL, argv[2]);
   const struct reader readers[] = {
      {"a.shader_test", read_shader_test, shader_test},
      {"vliw.txt", read_statistics,
       STATISTICS_HEADING
       "r600x on turks\nx/a - VS shader: 10 dw, 0 alu_groups\n"
       "y/b - FS shader: 24 dw, 7 alu_groups\nSKIP: c\nThread 0 took 0.1 seconds\n"},
      {"gcn.txt", read_statistics,
       "x/a - Shader Stats: SGPRS: 16 Code Size: 80 Max Waves: 10 (GS, W64) More: 1\n"
       "x/a - Shader Stats: SGPRS: 8 Code Size: 12 Max Waves: 9 (GS, W64) More: 0\n"
       "Thread 0 took 0.1 seconds\n"},
      {"results.txt", read_results,
       "# r600x piglit results: stock-turks\npass\t0.01\t0\tspec@a\nfail\t1.50\t3\tspec@b c\n"},
      {"all.txt", read_expectations, "# Note\n[Cause]\nfail spec@a\nomit spec@b[1]*\nflaky *@c\n"},
   };

   nowhere = open_output("/dev/null", "we");
   if (CHECK(mkdtemp(folder) && !chdir(folder))) {
      for (unsigned i = 0; i < ARRAY_SIZE(readers); i++)
         fuzz(&readers[i], cli_parse_number("count", argv[1]));
      rmdir(folder);
   }
   fclose(nowhere);
   ralloc_free(shader_test);
   return check_finish();
}
