/* SPDX-License-Identifier: MIT */

#include "cli.h"

#include <ctype.h>
#include <getopt.h>
#include <limits.h>
#include <stdarg.h>
#include <stdlib.h>
#include <strings.h>
#include <unistd.h>

#include "util/os_time.h"

#include "target.h"

#define MAX_OPTIONS       32
#define FIRST_LONG_OPTION 256

char **cli_argv;

static bool progress_on_screen;

void
progress_clear(void)
{
   if (progress_on_screen)
      fputs("\r\033[K", stderr);
   progress_on_screen = false;
}

void
progress_show(unsigned done, unsigned total, unsigned failed)
{
   static int64_t last;
   const int64_t now = os_time_get();
   const bool terminal = isatty(STDERR_FILENO);

   if (!last)
      last = now;
   if (now - last < (terminal ? 100000 : 20000000))
      return;
   last = now;

   progress_clear();
   fprintf(stderr, "[%u/%u] %u failed%s", done, total, failed, terminal ? "" : "\n");
   progress_on_screen = terminal;
}

static void
print_message(const char *format, va_list args)
{
   progress_clear();
   fflush(stdout);
   fputs("r600x: ", stderr);
   vfprintf(stderr, format, args);
   fputc('\n', stderr);
}

void
note(const char *format, ...)
{
   va_list args;

   va_start(args, format);
   print_message(format, args);
   va_end(args);
}

void
die(const char *format, ...)
{
   va_list args;

   va_start(args, format);
   print_message(format, args);
   va_end(args);
   exit(EXIT_TROUBLE);
}

unsigned
cli_parse_number(const char *option, const char *text)
{
   char *end;
   const unsigned long value = strtoul(text, &end, 10);

   if (!isdigit((unsigned char)text[0]) || *end || value > INT_MAX)
      die("--%s takes a whole number, not '%s'", option, text);
   return value;
}

unsigned
cli_parse_choice(const char *option, const char *text, const char *const *choices)
{
   char *list = ralloc_strdup(NULL, "");

   for (unsigned i = 0; choices[i]; i++) {
      if (!strcasecmp(text, choices[i])) {
         ralloc_free(list);
         return i;
      }
      ralloc_asprintf_append(&list, "%s%s", i ? ", " : "", choices[i]);
   }
   die("unknown value '%s' for --%s; choose from %s", text, option, list);
}

struct size
cli_parse_size(const char *option, const char *text, unsigned most)
{
   struct size size;
   char extra;

   if (sscanf(text, "%5u%*1[xX]%5u%c", &size.width, &size.height, &extra) != 2 || !size.width ||
       !size.height || size.width > most || size.height > most)
      die("--%s takes WIDTHxHEIGHT, each from 1 to %u, not '%s'", option, most, text);
   return size;
}

struct shard
cli_parse_shard(const char *text)
{
   struct shard shard = {1, 1};
   char extra;

   if (text && (sscanf(text, "%6u/%6u%c", &shard.index, &shard.count, &extra) != 2 ||
                !shard.index || shard.index > shard.count || strchr(text, '-')))
      die("--shard takes K/N with K from 1 to N, not '%s'", text);
   shard.index--;
   return shard;
}

static unsigned
list_options(const struct command *command, const struct cli_option **list)
{
   const struct cli_option *tables[] = {command->has_target ? target_options : NULL,
                                        command->options};
   unsigned count = 0;

   for (unsigned i = 0; i < ARRAY_SIZE(tables); i++) {
      for (const struct cli_option *option = tables[i]; option && option->name; option++) {
         assert(count < MAX_OPTIONS);
         list[count++] = option;
      }
   }
   return count;
}

static void
print_options(const struct command *command, bool manual)
{
   const struct cli_option *options[MAX_OPTIONS];
   const unsigned count = list_options(command, options);

   for (unsigned i = 0; i < count; i++) {
      const struct cli_option *option = options[i];
      char *form = option->letter ? ralloc_asprintf(NULL, "-%c, ", option->letter)
                                  : ralloc_strdup(NULL, manual ? "" : "    ");

      ralloc_asprintf_append(&form, "--%s %s", option->name,
                             option->argument ? option->argument : "");
      printf(manual ? ".TP\n\\fB%s\\fR\n%s\n" : "  %-24s %s\n", form, option->help);
      ralloc_free(form);
   }
}

void
cli_print_help(const struct command *command)
{
   printf("Usage: r600x %s [OPTION...] %s\n%s.\n\n", command->name, command->operands,
          command->summary);
   print_options(command, false);
}

void
cli_print_manual(const struct command *command)
{
   printf(".SS r600x %s [OPTION...] %s\n%s.\n", command->name, command->operands, command->summary);
   print_options(command, true);
}

static void
store_option(const struct cli_option *option, const char *argument)
{
   if (option->flag)
      *option->flag = true;
   else if (option->string)
      *option->string = argument;
   else if (option->number)
      *option->number = cli_parse_number(option->name, argument);
   else
      util_dynarray_append(option->strings, const char *, argument);
}

int
cli_run(const struct command *command, int argc, char **argv)
{
   const struct cli_option *options[MAX_OPTIONS];
   const unsigned count = list_options(command, options);
   struct option long_options[MAX_OPTIONS + 2] = {0};
   char *letters = ralloc_strdup(NULL, command->wraps_command ? "+:h" : ":h");

   for (unsigned i = 0; i < count; i++) {
      const struct cli_option *option = options[i];

      long_options[i] = (struct option){option->name, option->argument != NULL, NULL,
                                        option->letter ? option->letter : FIRST_LONG_OPTION + i};
      if (option->letter)
         ralloc_asprintf_append(&letters, "%c%s", option->letter, option->argument ? ":" : "");
   }
   long_options[count] = (struct option){"help", no_argument, NULL, 'h'};

   for (int code; (code = getopt_long(argc, argv, letters, long_options, NULL)) != -1;) {
      if (code == 'h') {
         cli_print_help(command);
         return EXIT_SUCCESS;
      }
      if (code == ':')
         die("%s needs a value", argv[optind - 1]);
      if (code == '?' && optopt > 0 && optopt < FIRST_LONG_OPTION && !strchr(letters, optopt))
         die("unknown option -%c; see `r600x %s --help`", optopt, command->name);
      if (code == '?')
         die("unknown option %s; see `r600x %s --help`", argv[optind - 1], command->name);

      for (unsigned i = 0; i < count; i++) {
         if (long_options[i].val == code)
            store_option(options[i], optarg);
      }
   }
   ralloc_free(letters);
   return command->run(argc - optind, argv + optind);
}
