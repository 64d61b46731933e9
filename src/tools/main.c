/* SPDX-License-Identifier: MIT */

/* The r600x program: finds the command and hands over. */

#include <stdlib.h>

#include "commands.h"
#include "files.h"
#include "variables.h"

static int print_manual(int count, char **operands);

static const struct command command_manual = {.name = "manual", .run = print_manual};

static const struct command *const commands[] = {
   &command_demo,         &command_run,           &command_compile,
   &command_piglit,       &command_shader_db_run, &command_shader_db_report,
   &command_bench,        &command_self_check,    &command_batch_worker,
   &command_bench_worker, &command_piglit_probe,  &command_self_check_worker,
   &command_manual,
};

static int
print_manual(int count, char **operands)
{
   puts(".TH R600X 1 \"\" \"r600x " R600X_VERSION "\"\n"
        ".SH NAME\nr600x \\- OpenGL driver and simulator for Radeon HD 2000 to HD 7000\n"
        ".SH SYNOPSIS\n.B r600x\nCOMMAND [OPTION...]\n"
        ".SH EXIT STATUS\n0 on success, 1 if a test, a shader or a check failed, 2 if the command "
        "could not do its work.\n.B r600x run\ngives the status of its program.\n"
        ".SH COMMANDS");
   for (unsigned i = 0; i < ARRAY_SIZE(commands); i++) {
      if (commands[i]->summary)
         cli_print_manual(commands[i]);
   }
   print_variables(true);
   return EXIT_SUCCESS;
}

static void
print_commands(FILE *out)
{
   fputs("Usage: r600x COMMAND [OPTION...]\n\n", out);
   for (unsigned i = 0; i < ARRAY_SIZE(commands); i++) {
      if (commands[i]->summary)
         fprintf(out, "  %-18s %s\n", commands[i]->name, commands[i]->summary);
   }
   fputs("\n`r600x COMMAND --help` lists a command's options.\n", out);
}

/* How many words of the command line spell the command's name; 0 if they do not. */
static int
match_name(const struct command *command, char **words)
{
   const char *rest = skip_prefix(command->name, words[0]);

   if (rest && !rest[0])
      return 1;
   return rest && rest[0] == ' ' && words[1] && !strcmp(rest + 1, words[1]) ? 2 : 0;
}

static bool
asks_for_help(const char *word)
{
   return !strcmp(word, "--help") || !strcmp(word, "-h") || !strcmp(word, "help");
}

int
main(int argc, char **argv)
{
   /* A copy, because option parsing reorders argv. */
   cli_argv = ralloc_memdup(NULL, argv, (argc + 1) * sizeof(*argv));

   for (unsigned i = 0; argc > 1 && i < ARRAY_SIZE(commands); i++) {
      const int words = match_name(commands[i], argv + 1);

      if (words) {
         const int status = cli_run(commands[i], argc - words, argv + words);

         close_output(stdout, NULL);
         return status;
      }
   }

   if (argc > 1 && !strcmp(argv[1], "--version")) {
      puts("r600x " R600X_VERSION " (Mesa " PACKAGE_VERSION ")");
      return EXIT_SUCCESS;
   }
   if (argc > 1 && (asks_for_help(argv[1]) || asks_for_help(argv[argc - 1]))) {
      print_commands(stdout);
      print_variables(false);
      return EXIT_SUCCESS;
   }
   if (argc > 1)
      note(argv[1][0] == '-' ? "options such as %s follow the command" : "unknown command '%s'",
           argv[1]);
   print_commands(stderr);
   return EXIT_TROUBLE;
}
