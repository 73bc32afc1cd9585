#include "config.h"

#include "match/range/cw-ranges.h"

#include <glib/gi18n-lib.h>
#include <stdlib.h>

#include "match/range/cw-range-index.h"
#include "match/range/cw-text-bounds.h"
#include "match/range/cw-wildcards.h"

typedef struct
{
  const CwRules *rules;
  CwRangeIndex *bounds;
  CwWildcards *wildcards; /* (nullable) */

  /* In a text field. */
  CwTextBounds looks;
  CwRangeIndex *typed_bounds; /* (nullable): read as the numbers or dates that they look like */
} Ranges;

static void
ranges_free (gpointer index)
{
  Ranges *ranges = index;
  g_clear_pointer (&ranges->bounds, cw_range_index_free);
  g_clear_pointer (&ranges->typed_bounds, cw_range_index_free);
  g_clear_pointer (&ranges->wildcards, cw_wildcards_free);
  g_free (ranges);
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC (Ranges, ranges_free)

static gpointer
build (CwRules *rules, GCancellable *cancellable, GError **error)
{
  g_autoptr (Ranges) ranges = g_new0 (Ranges, 1);
  ranges->rules = rules;
  ranges->bounds = cw_range_index_new (rules, rules->type, cancellable, error);
  if (ranges->bounds == NULL)
    return NULL;
  if (rules->type == CW_VALUE_TEXT)
    {
      ranges->wildcards = cw_wildcards_new (rules, cancellable);
      ranges->looks = cw_text_bounds_survey (rules);
    }
  if (ranges->looks.type != CW_VALUE_TEXT)
    ranges->typed_bounds = cw_range_index_new (rules, ranges->looks.type, cancellable, NULL);
  return g_cancellable_set_error_if_cancelled (cancellable, error) ? NULL
                                                                   : g_steal_pointer (&ranges);
}

static gpointer
new_state (void)
{
  return g_new0 (CwCandidates, 1);
}

static void
free_state (gpointer state)
{
  cw_candidates_clear (state);
  g_free (state);
}

/* Notes the cells that would get another row if they were read as their bounds look. */
static void
compare_as_typed (const Ranges *ranges, const CwProbe *probe, CwFinding *finding)
{
  CwCellNotes *notes = finding->notes;
  CwValue values[CW_PROBE_SIZE];
  guint32 days[CW_PROBE_SIZE];
  guint8 forms[CW_PROBE_SIZE] = { CW_CELL_VALUE }, cells[CW_PROBE_SIZE];
  guint n = 0;

  for (guint i = 0; i < probe->n && !notes->some_are_text; i++)
    {
      if (finding->taken[i] != CW_NONE || probe->keys[i].len == 0 ||
          cw_text_bounds_are_prefixes_of (&ranges->looks, probe->keys[i]))
        continue;
      if (ranges->looks.uneven)
        cw_witness_set (&notes->not_prefixed, probe->cells[i]);
      if (cw_value_parse (probe->cells[i], ranges->looks.type, &ranges->rules->data_notation,
                          &values[n]))
        {
          days[n] = probe->days[i];
          cells[n++] = i;
        }
      else
        notes->some_are_text = !cw_text_is_null (probe->cells[i], TRUE);
    }
  if (n == 0 || notes->some_are_text || cw_witness_is_set (&notes->misplaced))
    return;

  gint32 rows[CW_PROBE_SIZE];
  cw_range_index_find (ranges->typed_bounds,
                       &(CwProbe){ n, .days = days, .values = values, .forms = forms }, rows);
  for (guint k = 0; k < n; k++)
    if (rows[k] != finding->rows[cells[k]])
      cw_witness_set (&notes->misplaced, probe->cells[cells[k]]);
}

static void
find (gconstpointer index, gpointer state, const CwProbe *probe, CwFinding *finding)
{
  const Ranges *ranges = index;
  cw_range_index_find (ranges->bounds, probe, finding->rows);
  if (ranges->wildcards != NULL)
    cw_wildcards_find (ranges->wildcards, state, probe, finding->rows);
  if (ranges->typed_bounds != NULL)
    compare_as_typed (ranges, probe, finding);
}

static void
find_default (gconstpointer index, const CwProbe *probe, gint32 *rows)
{
  cw_range_index_find_default (((const Ranges *) index)->bounds, probe, rows);
}

static int
compare_fits (gconstpointer a, gconstpointer b, gpointer rules)
{
  const CwFit *x = a, *y = b;
  return cw_rules_precedes (rules, y->row, x->row) - cw_rules_precedes (rules, x->row, y->row);
}

static void
list_fits (gconstpointer index, gpointer state, const CwProbe *probe, CwFinding *finding,
           GArray *fits)
{
  const Ranges *ranges = index;
  guint before = fits->len;

  cw_range_index_list_fits (ranges->bounds, probe, fits);
  if (ranges->wildcards != NULL)
    cw_wildcards_list_fits (ranges->wildcards, state, probe, fits);
  if (fits->len - before > 1)
    qsort_r (&g_array_index (fits, CwFit, before), fits->len - before, sizeof (CwFit), compare_fits,
             (gpointer) ranges->rules);
}

/* Where a row has no high bound, it ends at the low of a row that may be in another index. */
static gboolean
wins_alone (const CwRules *rules)
{
  for (guint i = 0; i < rules->n_tried; i++)
    if (cw_rules_has (rules, rules->tried[i], CW_USAGE_LOW) &&
        !cw_rules_has (rules, rules->tried[i], CW_USAGE_HIGH))
      return FALSE;
  return TRUE;
}

static const CwFinder finder = {
  .reads_keys = TRUE,
  .build = build,
  .free = ranges_free,
  .new_state = new_state,
  .free_state = free_state,
  .find = find,
  .wins_alone = wins_alone,
  .find_default = find_default,
  .list_fits = list_fits,
  .explain = cw_range_explain,
};

const CwMatchKind cw_range_match = {
  .finders = { &finder },
  .usages =
      CW_USAGE_BIT (CW_USAGE_LOW) | CW_USAGE_BIT (CW_USAGE_HIGH) | CW_USAGE_BIT (CW_USAGE_WILDCARD),
  .dated = TRUE,
  .settings = (const char *const[]){ "separator", "several", NULL },
  .typed_settings = (const char *const[]){ "exclude_high", NULL },
  .no_column = N_ ("No column of %s holds the ranges. Give one the usage “%s”, “%s” or “%s”."),
  .no_typed_column = N_ ("No column of %s holds the ranges. Give one the usage “%s” or “%s”."),
};
