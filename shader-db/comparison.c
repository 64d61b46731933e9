/* SPDX-License-Identifier: MIT */

#include "comparison.h"

#include <math.h>

#include "util/u_qsort.h"

#include "cli.h"
#include "target.h"

const char *const verdict_names[] = {"unchanged", "within noise", "better", "worse"};

double
ratio_of(double before, double after)
{
   return before == after ? 1 : after / before;
}

const char *
percent_change(double before, double after)
{
   static char buffers[4][32];
   static unsigned next;
   char *text = buffers[next++ % ARRAY_SIZE(buffers)];

   if (before == after)
      return "0.00%";
   if (before == 0)
      return "new";
   snprintf(text, sizeof(buffers[0]), "%+.2f%%", (after / before - 1) * 100);
   return text;
}

/* The 97.5% point of Student's t, by its expansion around the normal distribution. */
static double
t_quantile(unsigned freedom)
{
   static const double few[] = {INFINITY, 12.706, 4.303, 3.182, 2.776, 2.571};
   const double n = freedom;

   return freedom < ARRAY_SIZE(few) ? few[freedom]
                                    : 1.96 + 2.372 / n + 2.823 / (n * n) + 2.556 / (n * n * n);
}

static void
judge_change(struct summary *summary, double sum_of_squares, bool wants_more)
{
   const unsigned changed = summary->helped + summary->hurt;

   if (!changed)
      return;

   const double mean = (summary->after - summary->before) / changed;
   double margin = INFINITY;

   if (changed > 1) {
      const double variance = fmax(sum_of_squares - changed * mean * mean, 0) / (changed - 1);

      margin = t_quantile(changed - 1) * sqrt(variance / changed);
   }
   summary->change_low = mean - margin;
   summary->change_high = mean + margin;
   if (summary->change_low <= 0 && summary->change_high >= 0)
      summary->verdict = VERDICT_NOISE;
   else
      summary->verdict = (mean > 0) == wants_more ? VERDICT_BETTER : VERDICT_WORSE;
}

static struct summary
summarise(const struct util_dynarray *pairs, unsigned metric, bool wants_more)
{
   struct summary summary = {0};
   double sum_of_squares = 0, sum_of_logs = 0;
   unsigned logs = 0;

   util_dynarray_foreach (pairs, struct pair *, pair) {
      const double before = (*pair)->before[metric], after = (*pair)->after[metric];

      summary.before += before;
      summary.after += after;
      summary.helped += wants_more ? after > before : after < before;
      summary.hurt += wants_more ? after < before : after > before;
      summary.clearly_hurt +=
         wants_more ? before > after * CLEARLY_WORSE : after > before * CLEARLY_WORSE;
      sum_of_squares += (after - before) * (after - before);
      if (before > 0 && after > 0) {
         sum_of_logs += log(after / before);
         logs++;
      }
   }
   summary.geometric_mean = logs ? exp(sum_of_logs / logs) : 1;
   judge_change(&summary, sum_of_squares, wants_more);
   return summary;
}

static void
summarise_group(const struct comparison *comparison, struct group *group)
{
   for (unsigned metric = 0; metric < comparison->metric_count; metric++)
      group->metrics[metric] =
         summarise(&group->pairs, metric, more_is_better(comparison->metrics[metric]));
}

static void
split_into_groups(struct comparison *comparison, struct util_dynarray *groups, bool by_stage)
{
   struct hash_table *positions = _mesa_string_hash_table_create(comparison);

   util_dynarray_init(groups, comparison);
   util_dynarray_foreach (&comparison->all.pairs, struct pair *, pair) {
      const char *name = by_stage ? (*pair)->stage : (*pair)->application;
      const struct hash_entry *entry = _mesa_hash_table_search(positions, name);

      if (!entry) {
         struct group group = {.name = name};

         entry = _mesa_hash_table_insert(positions, name, (void *)(uintptr_t)positions->entries);
         util_dynarray_init(&group.pairs, comparison);
         util_dynarray_append(groups, struct group, group);
      }

      struct group *group = util_dynarray_element(groups, struct group, (uintptr_t)entry->data);
      util_dynarray_append(&group->pairs, struct pair *, *pair);
   }
   util_dynarray_foreach (groups, struct group, group)
      summarise_group(comparison, group);
}

/* An application is the first folder below the one that holds all the shaders. */
static void
name_applications(struct comparison *comparison)
{
   const char *first = (*util_dynarray_element(&comparison->all.pairs, struct pair *, 0))->path;
   size_t shared = strlen(first);

   util_dynarray_foreach (&comparison->all.pairs, struct pair *, pair) {
      while (shared && (first[shared - 1] != '/' || strncmp(first, (*pair)->path, shared)))
         shared--;
   }
   util_dynarray_foreach (&comparison->all.pairs, struct pair *, pair) {
      const char *below = (*pair)->path + shared, *slash = strchr(below, '/');

      (*pair)->application = slash ? ralloc_strndup(comparison, below, slash - below) : ".";
   }
}

static void
choose_metrics(struct comparison *comparison, const char *main_metric)
{
   const struct statistics *before = comparison->before, *after = comparison->after;

   for (unsigned i = 0; i < before->metric_count; i++) {
      if (statistics_find_metric(after, before->metrics[i]) < 0)
         continue;
      if (!strcmp(before->metrics[i], "alu_groups") || !strcmp(before->metrics[i], "Code Size"))
         comparison->main_metric = comparison->metric_count;
      comparison->metrics[comparison->metric_count++] = before->metrics[i];
   }
   if (!comparison->metric_count)
      die("%s and %s have no statistic in common: they come from different families of chips",
          before->file, after->file);

   if (main_metric) {
      const char *choices[MAX_METRICS + 1] = {0};

      memcpy(choices, comparison->metrics, sizeof(comparison->metrics));
      comparison->main_metric = cli_parse_choice("metric", main_metric, choices);
   }
}

static void
match_shaders(struct comparison *comparison)
{
   const struct statistics *before = comparison->before, *after = comparison->after;
   int columns[2][MAX_METRICS];

   for (unsigned i = 0; i < comparison->metric_count; i++) {
      columns[0][i] = statistics_find_metric(before, comparison->metrics[i]);
      columns[1][i] = statistics_find_metric(after, comparison->metrics[i]);
   }

   util_dynarray_foreach (&before->shaders, struct shader_statistics *, old) {
      const struct hash_entry *match = _mesa_hash_table_search(after->by_name, (*old)->name);

      if (!match) {
         util_dynarray_append(&comparison->lost, struct shader_statistics *, *old);
         continue;
      }

      struct pair *pair = rzalloc(comparison, struct pair);
      pair->path = (*old)->path;
      pair->stage = (*old)->stage;
      for (unsigned i = 0; i < comparison->metric_count; i++) {
         pair->before[i] = (*old)->values[columns[0][i]];
         pair->after[i] = ((struct shader_statistics *)match->data)->values[columns[1][i]];
      }
      util_dynarray_append(&comparison->all.pairs, struct pair *, pair);
   }

   util_dynarray_foreach (&after->shaders, struct shader_statistics *, shader) {
      if (!_mesa_hash_table_search(before->by_name, (*shader)->name))
         util_dynarray_append(&comparison->gained, struct shader_statistics *, *shader);
   }
}

static int
most_hurt_first(const void *a, const void *b, void *data)
{
   const struct comparison *comparison = data;
   const unsigned metric = comparison->main_metric;
   const struct pair *left = *(struct pair *const *)a, *right = *(struct pair *const *)b;
   const double left_ratio = ratio_of(left->before[metric], left->after[metric]);
   const double right_ratio = ratio_of(right->before[metric], right->after[metric]);
   const int by_path = strcmp(left->path, right->path);

   if (left_ratio != right_ratio)
      return (left_ratio > right_ratio) != more_is_better(comparison->metrics[metric]) ? -1 : 1;
   return by_path ? by_path : strcmp(left->stage, right->stage);
}

const struct pair *
ranked_pair(const struct comparison *comparison, unsigned rank, bool hurt)
{
   const struct group *all = &comparison->all;
   const struct summary *summary = &all->metrics[comparison->main_metric];

   if (rank >= (hurt ? summary->hurt : summary->helped))
      return NULL;
   return *util_dynarray_element(&all->pairs, struct pair *,
                                 hurt ? rank : group_size(all) - 1 - rank);
}

static void
keep_named_shaders(struct statistics *run)
{
   struct shader_statistics **kept = run->shaders.data;

   util_dynarray_foreach (&run->shaders, struct shader_statistics *, shader) {
      if (_mesa_hash_table_search(run->by_name, (*shader)->name))
         *kept++ = *shader;
   }
   run->shaders.size = (char *)kept - (char *)run->shaders.data;
}

unsigned
drop_changed_loops(struct statistics *before, struct statistics *after)
{
   const int columns[2] = {statistics_find_metric(before, "loops"),
                           statistics_find_metric(after, "loops")};
   unsigned dropped = 0;

   if (columns[0] < 0 || columns[1] < 0)
      die("%s does not count loops", columns[0] < 0 ? before->file : after->file);

   util_dynarray_foreach (&before->shaders, struct shader_statistics *, old) {
      struct hash_entry *match = _mesa_hash_table_search(after->by_name, (*old)->name);

      if (match && ((struct shader_statistics *)match->data)->values[columns[1]] !=
                      (*old)->values[columns[0]]) {
         _mesa_hash_table_remove(after->by_name, match);
         _mesa_hash_table_remove_key(before->by_name, (*old)->name);
         dropped++;
      }
   }
   keep_named_shaders(before);
   keep_named_shaders(after);
   return dropped;
}

struct comparison *
compare_runs(void *mem, const struct statistics *before, const struct statistics *after,
             const char *main_metric)
{
   struct comparison *comparison = rzalloc(mem, struct comparison);

   if (before->chip && after->chip &&
       strcmp(chip_generation(before->chip), chip_generation(after->chip)))
      die("%s is of %s (%s) and %s of %s (%s): different families cannot be compared", before->file,
          before->chip, chip_generation(before->chip), after->file, after->chip,
          chip_generation(after->chip));

   comparison->before = before;
   comparison->after = after;
   comparison->all.name = "all";
   util_dynarray_init(&comparison->all.pairs, comparison);
   util_dynarray_init(&comparison->gained, comparison);
   util_dynarray_init(&comparison->lost, comparison);

   choose_metrics(comparison, main_metric);
   match_shaders(comparison);
   if (!comparison->all.pairs.size)
      die("%s and %s have no shader in common; give both runs the same paths", before->file,
          after->file);

   name_applications(comparison);
   summarise_group(comparison, &comparison->all);
   split_into_groups(comparison, &comparison->stages, true);
   split_into_groups(comparison, &comparison->applications, false);
   util_qsort_r(comparison->all.pairs.data, group_size(&comparison->all), sizeof(struct pair *),
                most_hurt_first, comparison);
   return comparison;
}
