/* SPDX-License-Identifier: MIT */

/* The flags come from the driver and the simulator themselves, so the list cannot go stale. */

#include "variables.h"

#include <stdlib.h>

#include "commands.h"
#include "files.h"
#include "pool.h"
#include "target.h"

static const struct {
   const char *name;
   bool has_flags;
   const char *help;
} variables[] = {
   {"R600X_DEBUG", true, "Flags for the driver, between commas:"},
   {"R600X_SIM_DEBUG", true, "Flags for the simulator, between commas:"},
   {"R600X_SKIP", false, "PASS,...[@FIRST-LAST]: leave out passes, or all; list names them"},
   {"R600X_TGSI_DUMP", false, "1 prints what goes into glsl_to_tgsi and what comes out"},
   {"R600X_TGSI_SOFT_DOUBLES", false, "1 makes softpipe-tgsi emulate doubles"},
   {"R600X_SIM_CHECKER", false, "A library through which the simulator passes each submission"},
};

static bool
print_flag(struct job *job, const char *line)
{
   const bool manual = *(const bool *)job->data;
   char name[32];
   int help = 0;

   sscanf(line, "| %31s [0x%*x] %n", name, &help);
   if (help)
      printf(manual ? ".TP\n.B %s\n%s\n" : "    %-22s %s\n", name, line + help);
   return false;
}

static void
print_flags(const char *variable, bool manual)
{
   struct pool pool = POOL_INIT(pool);
   struct job *job = pool_add(&pool, own_path());

   job_add_argument(job, command_piglit_probe.name);
   job_set_variable(job, ralloc_asprintf(job, "%s=help", variable));
   job->data = &manual;
   job->on_line = print_flag;
   pool_run(&pool);
}

void
print_variables(bool manual)
{
   target_apply(&(struct target){.driver = DRIVER_R600X, .chip = DEFAULT_CHIP});
   unsetenv("R600X_DEBUG");
   unsetenv("R600X_SIM_DEBUG");

   puts(manual ? ".SH ENVIRONMENT" : "\nEnvironment:");
   for (unsigned i = 0; i < ARRAY_SIZE(variables); i++) {
      printf(manual ? ".SS %s\n%s\n" : "  %-24s %s\n", variables[i].name, variables[i].help);
      if (variables[i].has_flags)
         print_flags(variables[i].name, manual);
   }
}
