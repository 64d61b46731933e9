/* SPDX-License-Identifier: MIT */

/* `r600x bench`. */

#include <ftw.h>
#include <stdlib.h>

#include "bench.h"
#include "commands.h"
#include "files.h"

enum part {
   PART_COLD,
   PART_EMPTY,
   PART_WARM,
   PART_CALLS,
   PART_SCALING,
};

static const char *const part_names[] = {"cold", "empty", "warm", "calls", "scaling", NULL};

static struct bench bench = {.rounds = 3, .pool = POOL_INIT(bench.pool)};
static struct util_dynarray only;
static unsigned largest = 100000;

static const struct cli_option option_table[] = {
   {"only", 0, "PART", "cold, empty, warm, calls or scaling; may repeat", .strings = &only},
   {"rounds", 0, "N", "Runs of each driver (default: 3)", .number = &bench.rounds},
   {"largest", 0, "N", "Operations in the largest generated shader (default: 100000)",
    .number = &largest},
   {"timeout", 0, "SECONDS", "CPU time allowed for each program (default: 60)",
    .number = &bench.pool.timeout},
   {0},
};

static int
compare_doubles(const void *a, const void *b)
{
   const double left = *(const double *)a, right = *(const double *)b;

   return (left > right) - (left < right);
}

double
median(double *values, unsigned count)
{
   qsort(values, count, sizeof(*values), compare_doubles);
   return (values[(count - 1) / 2] + values[count / 2]) / 2;
}

void
print_figures(const char *name, const char *unit, double stock, double r600x)
{
   printf("  %-32s %10.3f %10.3f %-2s %7.3f\n", name, stock, r600x, unit, r600x / stock);
}

static int
remove_entry(const char *path, const struct stat *status, int type, struct FTW *position)
{
   return remove(path);
}

static void
remove_scratch(void)
{
   nftw(bench.scratch, remove_entry, 16, FTW_DEPTH | FTW_PHYS);
}

static void
create_scratch(void)
{
   const char *parent = getenv("TMPDIR") ? getenv("TMPDIR") : "/tmp";

   bench.scratch = mkdtemp(ralloc_asprintf(NULL, "%s/r600x-bench-XXXXXX", parent));
   if (!bench.scratch)
      die("cannot create a folder in %s", parent);
   atexit(remove_scratch);
}

static int
run(int count, char **operands)
{
   void *mem = ralloc_context(NULL);
   struct target target = target_for_compiling();
   unsigned parts = only.size ? 0 : ~0u;
   struct util_dynarray paths;

   if (!bench.rounds || bench.rounds > MAX_ROUNDS)
      die("--rounds takes a number from 1 to %u", MAX_ROUNDS);
   util_dynarray_foreach (&only, char *, name)
      parts |= 1 << cli_parse_choice("only", *name, part_names);

   util_dynarray_init(&paths, mem);
   for (int i = 0; i < count; i++)
      find_shader_tests(mem, operands[i], &paths);
   if (!count)
      find_shader_tests(mem, runtime_path(mem, "shaders"), &paths);

   /* The simulator's time is not the driver's. */
   target.noop = !target.card;
   if (target.noop && chip_is_gcn(target.chip) && strcmp(target.chip, "pitcairn") != 0)
      die("of Southern Islands, only pitcairn can be timed without a card");
   bench.targets[SIDE_STOCK] = target_with_driver(&target, DRIVER_STOCK);
   bench.targets[SIDE_R600X] = target_with_driver(&target, DRIVER_R600X);
   bench.pool.width = 1;
   create_scratch();
   setenv("MESA_SHADER_CACHE_DISABLE", "true", true);

   setlinebuf(stdout);
   printf("CPU time on %s, median of %u\n%-34s %10s %10s %10s\n", target.chip, bench.rounds, "",
          "stock", "r600x", "ratio");
   if (parts & 1 << PART_COLD)
      bench_link(&bench, &paths, CACHE_OFF);
   if (parts & 1 << PART_EMPTY)
      bench_link(&bench, &paths, CACHE_EMPTY);
   if (parts & 1 << PART_WARM)
      bench_link(&bench, &paths, CACHE_WARM);
   if (parts & 1 << PART_CALLS)
      bench_calls(&bench);
   if (parts & 1 << PART_SCALING)
      bench_scaling(&bench, largest);
   ralloc_free(mem);
   return EXIT_SUCCESS;
}

const struct command command_bench = {
   .name = "bench",
   .operands = "[PATH...]",
   .summary = "Time linking, context creation and drawing beside the stock driver",
   .options = option_table,
   .has_target = true,
   .run = run,
};
