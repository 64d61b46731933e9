/* SPDX-License-Identifier: MIT */

/* Reports name the rule, the chip and the site. Like a hung card, they end the program. */

#include <inttypes.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#include "sim_device.h"

#define MESSAGE_SIZE sizeof(((struct sim_trap *)NULL)->message)

void
sim_log(const char *format, ...)
{
   char line[2 * MESSAGE_SIZE];
   va_list args;
   va_start(args, format);
   vsnprintf(line, sizeof(line), format, args);
   va_end(args);
   fprintf(stderr, "r600x-sim: %s\n", line);
}

static void
describe(const struct sim_device *dev, char *message, const char *rule, const char *format,
         va_list args)
{
   const struct sim_site *site = &dev->site;
   char place[128] = "";
   if (site->stage) {
      snprintf(place, sizeof(place), ", %s at 0x%" PRIx64 ", dword %u%s%s", site->stage,
               site->program, site->dword, site->instruction ? ", " : "",
               site->instruction ? site->instruction : "");
   }
   int length = snprintf(message, MESSAGE_SIZE, "[%s] on %s%s: ", rule, dev->chip->name, place);
   vsnprintf(message + length, MESSAGE_SIZE - length, format, args);
}

static _Noreturn void
stop(struct sim_device *dev, const char *rule, const char *message)
{
   if (dev->trap) {
      dev->trap->rule = rule;
      snprintf(dev->trap->message, MESSAGE_SIZE, "%s", message);
      longjmp(dev->trap->jump, 1);
   }

   fflush(stdout);
   sim_log("violation %s", message);
   if (dev->debug & SIM_DEBUG_ABORT)
      abort();

   /* Exit handlers would wait for the submission that has just failed. */
   _exit(SIM_EXIT_STATUS);
}

void
sim_violation(struct sim_device *dev, const char *rule, const char *format, ...)
{
   bool waived = sim_waived(dev, rule);
   if (waived && !(dev->debug & SIM_DEBUG_WAIVED))
      return;

   char message[MESSAGE_SIZE];
   va_list args;
   va_start(args, format);
   describe(dev, message, rule, format, args);
   va_end(args);

   if (!waived)
      stop(dev, rule, message);
   sim_log("waived %s", message);
}

void
sim_fatal(struct sim_device *dev, const char *rule, const char *format, ...)
{
   char message[MESSAGE_SIZE];
   va_list args;
   va_start(args, format);
   describe(dev, message, rule, format, args);
   va_end(args);
   stop(dev, rule, message);
}
