/* SPDX-License-Identifier: MIT */

/* Two runs side by side. Every figure covers only the shaders and metrics that
 * both have, and less is better.
 */

#ifndef COMPARISON_H
#define COMPARISON_H

#include <stdio.h>

#include "statistics.h"

/* A shader counts as clearly hurt beyond this ratio. */
#define CLEARLY_WORSE 1.05

struct pair {
   const char *path, *stage, *application;
   double before[MAX_METRICS], after[MAX_METRICS];
};

enum verdict {
   VERDICT_UNCHANGED,
   VERDICT_NOISE, /* the interval of the mean change holds zero */
   VERDICT_BETTER,
   VERDICT_WORSE,
};

extern const char *const verdict_names[];

struct summary {
   double before, after;
   unsigned helped, hurt, clearly_hurt;
   double geometric_mean; /* of after / before, over shaders where neither is zero */
   /* The 95% confidence interval of the mean change of the shaders that changed. */
   double change_low, change_high;
   enum verdict verdict;
};

struct group {
   const char *name;
   struct util_dynarray pairs; /* struct pair * */
   struct summary metrics[MAX_METRICS];
};

struct comparison {
   const struct statistics *before, *after;
   const char *metrics[MAX_METRICS];
   unsigned metric_count;
   unsigned main_metric;

   struct group all; /* its pairs run from most hurt to most helped, by the main metric */
   struct util_dynarray stages, applications; /* struct group */
   struct util_dynarray gained, lost;         /* struct shader_statistics * */
};

/* Takes out of both runs the shaders whose number of loops differs, and returns how many. A loop
 * that is not unrolled is short on paper only.
 */
unsigned drop_changed_loops(struct statistics *before, struct statistics *after);

/* Ends the program if the runs cannot be compared. A NULL metric picks one. */
struct comparison *compare_runs(void *mem, const struct statistics *before,
                                const struct statistics *after, const char *main_metric);

/* after / before: 1 for 0 / 0, and infinite for anything else over 0. */
double ratio_of(double before, double after);

/* "-12.50%", in a buffer that lasts for a few calls. */
const char *percent_change(double before, double after);

static inline unsigned
group_size(const struct group *group)
{
   return util_dynarray_num_elements(&group->pairs, struct pair *);
}

/* The shader that was hurt, or helped, the `rank`th most. NULL if there are fewer. */
const struct pair *ranked_pair(const struct comparison *comparison, unsigned rank, bool hurt);

/* `top` limits the lists of single shaders. */
void report_text(FILE *out, const struct comparison *comparison, unsigned top);
void report_csv(FILE *out, const struct comparison *comparison, unsigned top);
void report_json(FILE *out, const struct comparison *comparison, unsigned top);
void report_html(FILE *out, const struct comparison *comparison, unsigned top);

#endif
