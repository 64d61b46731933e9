/* SPDX-License-Identifier: MIT */

/* The comparison as one page with no script and no outside resource. Every
 * string from a file goes through write_text().
 */

#include <math.h>

#include "util/u_math.h"

#include "comparison.h"

/* The plots' frame, in SVG units. */
#define PLOT_LEFT   52
#define PLOT_TOP    12
#define PLOT_WIDTH  400
#define PLOT_HEIGHT 300

#define BAR_HALF_WIDTH 70

static const char page_head[] =
   "<!DOCTYPE html>\n<html lang=en><meta charset=utf-8>\n"
   "<meta name=viewport content='width=device-width,initial-scale=1'>\n"
   "<title>shader-db report</title>\n<style>\n"
   ":root{color-scheme:light dark;--line:#8884;--dim:#777;--good:#1b7fc4;--bad:#d9541e}\n"
   "body{font:15px/1.45 system-ui,sans-serif;max-width:62rem;margin:2rem auto;padding:0 1rem}\n"
   "h2{font-size:1.1rem;margin:2rem 0 .5rem}p,figcaption,th{color:var(--dim)}\n"
   "section{overflow-x:auto}\n"
   "table{border-collapse:collapse;width:100%;font-variant-numeric:tabular-nums}\n"
   "td,th{padding:.2rem .6rem;text-align:right;border-bottom:1px solid var(--line)}\n"
   "td:first-child,th:first-child{text-align:left}th{font-weight:500}\n"
   ".plots{display:flex;flex-wrap:wrap;gap:1rem}figure{margin:0;flex:1 1 22rem}\n"
   "svg text{font-size:11px;fill:var(--dim)}svg line{stroke:var(--line)}\n"
   "svg .even{stroke:var(--dim)}circle{opacity:.55}\n"
   ".better{color:var(--good);fill:var(--good)}.worse{color:var(--bad);fill:var(--bad)}\n"
   ".same{fill:var(--dim)}\n</style>\n<h1>shader-db report</h1>\n";

static void
write_text(FILE *out, const char *text)
{
   for (; *text; text++) {
      if (strchr("<>&\"'", *text))
         fprintf(out, "&#%d;", *text);
      else
         fputc(*text, out);
   }
}

static const char *
change_class(const char *metric, double before, double after)
{
   if (before == after)
      return "same";
   return (after > before) == more_is_better(metric) ? "better" : "worse";
}

static void
write_title(FILE *out, const char *title, const char *metric)
{
   fprintf(out, "<h2>%s", title);
   write_text(out, metric);
   fputs("</h2>\n", out);
}

/* Before, after, the change, and a bar that spans -100% to +100%. */
static void
write_change_cells(FILE *out, const char *metric, double before, double after)
{
   const double length = BAR_HALF_WIDTH * fmin(ratio_of(before, after) - 1, 1);
   const char *class = change_class(metric, before, after);

   fprintf(out, "<td>%.10g<td>%.10g<td class=%s>%s", before, after, class,
           percent_change(before, after));
   fprintf(out,
           "<td><svg width=%d height=12 viewBox='-%d 0 %d 12'><line class=even y2=12 />"
           "<rect class=%s x=%.1f y=1 width=%.1f height=10 /></svg>",
           2 * BAR_HALF_WIDTH, BAR_HALF_WIDTH, 2 * BAR_HALF_WIDTH, class, fmin(length, 0),
           fabs(length));
}

static void
start_summaries(FILE *out)
{
   fputs("<section><table><tr><th><th>Before<th>After<th>Change<th><th>Geomean<th>Helped<th>Hurt"
         "<th>Over 5%<th>Verdict\n",
         out);
}

static void
write_summary(FILE *out, const char *name, const char *metric, const struct summary *summary)
{
   fputs("<tr><td>", out);
   write_text(out, name);
   write_change_cells(out, metric, summary->before, summary->after);
   fprintf(out, "<td>%.3f<td>%u<td>%u<td>%u<td>%s\n", summary->geometric_mean, summary->helped,
           summary->hurt, summary->clearly_hurt, verdict_names[summary->verdict]);
}

static void
write_groups(FILE *out, const struct comparison *comparison, const char *title,
             const struct util_dynarray *groups)
{
   write_title(out, title, comparison->metrics[comparison->main_metric]);
   start_summaries(out);
   util_dynarray_foreach (groups, struct group, group)
      write_summary(out, group->name, comparison->metrics[comparison->main_metric],
                    &group->metrics[comparison->main_metric]);
   fputs("</table></section>\n", out);
}

static void
write_pair_name(FILE *out, const struct pair *pair)
{
   write_text(out, pair->path);
   fputc(' ', out);
   write_text(out, pair->stage);
}

/* Positions in a plot run from 0 to 1, rightwards and upwards. */
static double
plot_x(double position)
{
   return PLOT_LEFT + PLOT_WIDTH * position;
}

static double
plot_y(double position)
{
   return PLOT_TOP + PLOT_HEIGHT * (1 - position);
}

static void
start_plot(FILE *out)
{
   fprintf(out, "<figure><svg role=img viewBox='0 0 %d %d'>\n", PLOT_LEFT + PLOT_WIDTH + 20,
           PLOT_TOP + PLOT_HEIGHT + 24);
}

static void
write_line(FILE *out, const char *class, double x1, double y1, double x2, double y2)
{
   fprintf(out, "<line class='%s' x1=%.1f y1=%.1f x2=%.1f y2=%.1f />\n", class, plot_x(x1),
           plot_y(y1), plot_x(x2), plot_y(y2));
}

static void
write_x_tick(FILE *out, double position, double value, const char *unit)
{
   write_line(out, "", position, 0, position, 1);
   fprintf(out, "<text x=%.1f y=%.1f text-anchor=middle>%g%s</text>\n", plot_x(position),
           plot_y(0) + 16, value, unit);
}

static void
write_y_tick(FILE *out, double position, double value, const char *unit)
{
   write_line(out, "", 0, position, 1, position);
   fprintf(out, "<text x=%.1f y=%.1f text-anchor=end>%.3g%s</text>\n", plot_x(0) - 6,
           plot_y(position) + 4, value, unit);
}

static void
write_dot(FILE *out, const struct comparison *comparison, const struct pair *pair, unsigned metric,
          double x, double y)
{
   fprintf(out, "<circle class=%s cx=%.1f cy=%.1f r=2.5><title>",
           change_class(comparison->metrics[metric], pair->before[metric], pair->after[metric]),
           plot_x(x), plot_y(y));
   write_pair_name(out, pair);
   fprintf(out, ": %.10g to %.10g</title></circle>\n", pair->before[metric], pair->after[metric]);
}

static void
write_scatter_plot(FILE *out, const struct comparison *comparison)
{
   const unsigned metric = comparison->main_metric;
   double largest = 10;

   util_dynarray_foreach (&comparison->all.pairs, struct pair *, pair)
      largest = fmax(largest, fmax((*pair)->before[metric], (*pair)->after[metric]));
   const double span = log1p(largest);

   start_plot(out);
   for (int power = -1; pow(10, power) <= largest; power++) {
      const double tick = floor(pow(10, power));

      write_x_tick(out, log1p(tick) / span, tick, "");
      write_y_tick(out, log1p(tick) / span, tick, "");
   }
   write_line(out, "even", 0, 0, 1, 1);
   util_dynarray_foreach (&comparison->all.pairs, struct pair *, pair)
      write_dot(out, comparison, *pair, metric, log1p((*pair)->before[metric]) / span,
                log1p((*pair)->after[metric]) / span);
   fputs("</svg><figcaption>After (up) against before (across). Below the line is better."
         "</figcaption></figure>\n",
         out);
}

static void
write_ratio_plot(FILE *out, const struct comparison *comparison)
{
   const unsigned metric = comparison->main_metric, count = group_size(&comparison->all);
   const int doublings = 2;
   unsigned rank = count;

   start_plot(out);
   for (int i = -doublings; i <= doublings; i++)
      write_y_tick(out, 0.5 + 0.5 * i / doublings, exp2(i), "&times;");
   for (unsigned percent = 0; percent <= 100; percent += 25)
      write_x_tick(out, percent / 100.0, percent, "%");
   write_line(out, "even", 0, 0.5, 1, 0.5);

   util_dynarray_foreach (&comparison->all.pairs, struct pair *, pair) {
      const double height = log2(ratio_of((*pair)->before[metric], (*pair)->after[metric]));

      write_dot(out, comparison, *pair, metric, (rank-- - 0.5) / count,
                0.5 + 0.5 * CLAMP(height / doublings, -1, 1));
   }
   fputs("</svg><figcaption>After over before, shaders sorted from most helped to most hurt."
         "</figcaption></figure>\n",
         out);
}

static void
write_ranking(FILE *out, const struct comparison *comparison, unsigned top, bool hurt)
{
   const unsigned metric = comparison->main_metric;
   const struct pair *pair;

   if (!top || !ranked_pair(comparison, 0, hurt))
      return;
   write_title(out, hurt ? "Most hurt: " : "Most helped: ", comparison->metrics[metric]);
   fputs("<section><table><tr><th><th>Before<th>After<th>Change<th>\n", out);
   for (unsigned rank = 0; rank < top && (pair = ranked_pair(comparison, rank, hurt)); rank++) {
      fputs("<tr><td>", out);
      write_pair_name(out, pair);
      write_change_cells(out, comparison->metrics[metric], pair->before[metric],
                         pair->after[metric]);
   }
   fputs("</table></section>\n", out);
}

static void
write_unmatched(FILE *out, const char *title, const struct util_dynarray *shaders)
{
   if (!shaders->size)
      return;
   fprintf(out, "<h2>%s</h2>\n<ul>\n", title);
   util_dynarray_foreach (shaders, struct shader_statistics *, shader) {
      fputs("<li>", out);
      write_text(out, (*shader)->name);
   }
   fputs("</ul>\n", out);
}

static void
write_run(FILE *out, const char *role, const struct statistics *run)
{
   fprintf(out, "%s: <b>", role);
   write_text(out, run->file);
   fputs("</b> (", out);
   write_text(out, run->label ? run->label : "driver unknown");
   fprintf(out, ", %.2f s of CPU)<br>\n", run->seconds);
}

void
report_html(FILE *out, const struct comparison *comparison, unsigned top)
{
   fprintf(out, "%s<p>", page_head);
   write_run(out, "Before", comparison->before);
   write_run(out, "After", comparison->after);
   fprintf(out, "%u shaders compared, %zu gained, %zu lost. Blue is better.</p>\n",
           group_size(&comparison->all),
           util_dynarray_num_elements(&comparison->gained, struct shader_statistics *),
           util_dynarray_num_elements(&comparison->lost, struct shader_statistics *));

   write_title(out, "Totals", "");
   start_summaries(out);
   for (unsigned i = 0; i < comparison->metric_count; i++)
      write_summary(out, comparison->metrics[i], comparison->metrics[i],
                    &comparison->all.metrics[i]);
   fputs("</table></section>\n", out);

   write_title(out, "Every shader: ", comparison->metrics[comparison->main_metric]);
   fputs("<div class=plots>\n", out);
   write_scatter_plot(out, comparison);
   write_ratio_plot(out, comparison);
   fputs("</div>\n", out);

   write_groups(out, comparison, "By stage: ", &comparison->stages);
   write_groups(out, comparison, "By application: ", &comparison->applications);
   write_ranking(out, comparison, top, true);
   write_ranking(out, comparison, top, false);
   write_unmatched(out, "Lost", &comparison->lost);
   write_unmatched(out, "Gained", &comparison->gained);
}
