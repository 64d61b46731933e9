/* SPDX-License-Identifier: MIT */

/* The comparison for a terminal or a commit message. The totals come last, where the eye is. */

#include "comparison.h"

static void
print_heading(FILE *out, const char *title)
{
   fprintf(out, "%-18s %10s %10s %9s %8s %7s %6s %5s\n", title, "before", "after", "change",
           "geomean", "helped", "hurt", ">5%");
}

static void
print_summary(FILE *out, const char *name, const struct summary *summary)
{
   fprintf(out, "  %-16s %10.10g %10.10g %9s %8.3f %7u %6u %5u  %s\n", name, summary->before,
           summary->after, percent_change(summary->before, summary->after), summary->geometric_mean,
           summary->helped, summary->hurt, summary->clearly_hurt, verdict_names[summary->verdict]);
}

static void
print_groups(FILE *out, const struct comparison *comparison, const char *title,
             const struct util_dynarray *groups)
{
   if (util_dynarray_num_elements(groups, struct group) < 2)
      return;
   fprintf(out, "%s by\n", comparison->metrics[comparison->main_metric]);
   print_heading(out, title);
   util_dynarray_foreach (groups, struct group, group)
      print_summary(out, group->name, &group->metrics[comparison->main_metric]);
   fputc('\n', out);
}

static void
print_ranking(FILE *out, const struct comparison *comparison, unsigned top, bool hurt)
{
   const unsigned metric = comparison->main_metric;
   const struct pair *pair;
   unsigned rank = 0;

   for (; rank < top && (pair = ranked_pair(comparison, rank, hurt)); rank++) {
      if (!rank)
         fprintf(out, "Most %s in %s\n", hurt ? "hurt" : "helped", comparison->metrics[metric]);
      fprintf(out, "  %9s %6.10g -> %-6.10g %-3s %s\n",
              percent_change(pair->before[metric], pair->after[metric]), pair->before[metric],
              pair->after[metric], pair->stage, pair->path);
   }
   if (rank)
      fputc('\n', out);
}

static void
print_unmatched(FILE *out, const char *title, const struct util_dynarray *shaders, unsigned top)
{
   const unsigned count = util_dynarray_num_elements(shaders, struct shader_statistics *);

   if (!count || !top)
      return;
   fprintf(out, "%s\n", title);
   for (unsigned i = 0; i < MIN2(count, top); i++)
      fprintf(out, "  %s\n",
              (*util_dynarray_element(shaders, struct shader_statistics *, i))->name);
   if (count > top)
      fprintf(out, "  and %u more\n", count - top);
   fputc('\n', out);
}

void
report_text(FILE *out, const struct comparison *comparison, unsigned top)
{
   const struct statistics *before = comparison->before, *after = comparison->after;

   if (before->label && after->label)
      fprintf(out, "Before: %s. After: %s.\n\n", before->label, after->label);
   print_ranking(out, comparison, top, false);
   print_ranking(out, comparison, top, true);
   print_unmatched(out, "Gained", &comparison->gained, top);
   print_unmatched(out, "Lost", &comparison->lost, top);
   print_groups(out, comparison, "stage", &comparison->stages);
   print_groups(out, comparison, "application", &comparison->applications);

   print_heading(out, "Totals");
   for (unsigned i = 0; i < comparison->metric_count; i++)
      print_summary(out, comparison->metrics[i], &comparison->all.metrics[i]);
   fprintf(out, "\n%u shaders compared, %zu gained, %zu lost. CPU time %.2f s -> %.2f s.\n",
           group_size(&comparison->all),
           util_dynarray_num_elements(&comparison->gained, struct shader_statistics *),
           util_dynarray_num_elements(&comparison->lost, struct shader_statistics *),
           before->seconds, after->seconds);
}
