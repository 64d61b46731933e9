/* SPDX-License-Identifier: MIT */

/* Commands and their options. One table per command drives parsing, --help and
 * the manual page.
 */

#ifndef CLI_H
#define CLI_H

#include <stdbool.h>
#include <stdio.h>

#include "util/macros.h"
#include "util/ralloc.h"
#include "util/u_dynarray.h"

/* EXIT_FAILURE means that the work was done and its verdict is bad. */
#define EXIT_TROUBLE 2

/* Exactly one of the four destinations is set. */
struct cli_option {
   const char *name;
   char letter;
   const char *argument;
   const char *help;
   bool *flag;
   const char **string;
   unsigned *number;
   struct util_dynarray *strings;
};

struct command {
   const char *name; /* one word, or two */
   const char *operands;
   const char *summary;              /* NULL for the workers that other commands start */
   const struct cli_option *options; /* ends with an empty entry */
   bool has_target;                  /* also takes target_options */
   bool wraps_command;               /* options end at the first operand */
   int (*run)(int count, char **operands);
};

/* The whole command line, as main() got it. */
extern char **cli_argv;

/* Parses the options in argv, whose first entry is skipped, and runs the command. */
int cli_run(const struct command *command, int argc, char **argv);

void cli_print_help(const struct command *command);
void cli_print_manual(const struct command *command);

unsigned cli_parse_number(const char *option, const char *text);

/* The index of `text` in a NULL-terminated list, in any letter case. */
unsigned cli_parse_choice(const char *option, const char *text, const char *const *choices);

/* From "WIDTHxHEIGHT". */
struct size {
   unsigned width, height;
};
struct size cli_parse_size(const char *option, const char *text, unsigned most);

/* Part `index` (from 0) of `count`, from "K/N". NULL is the whole. */
struct shard {
   unsigned index, count;
};
struct shard cli_parse_shard(const char *text);

/* Messages go to stderr, after "r600x: ". */
void note(const char *format, ...) PRINTFLIKE(1, 2);
_Noreturn void die(const char *format, ...) PRINTFLIKE(1, 2);

/* One line on stderr: redrawn on a terminal, else repeated now and then. */
void progress_show(unsigned done, unsigned total, unsigned failed);
void progress_clear(void);

#endif
