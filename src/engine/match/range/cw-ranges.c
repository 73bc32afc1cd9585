#include "config.h"

#include <glib/gi18n-lib.h>
#include <stdlib.h>

#include "match/range/cw-range-index.h"
#include "match/range/cw-text-bounds.h"
#include "match/range/cw-wildcards.h"
#include "match/value/cw-exact.h"

typedef struct
{
  const CwRules *rules;
  CwRangeIndex *bounds;
  CwWildcards *wildcards; /* (nullable) */
  CwTextBounds *looks;    /* (nullable): in a text field whose bounds may not be meant as text */
} Ranges;

static void
ranges_free (gpointer index)
{
  Ranges *ranges = index;
  g_clear_pointer (&ranges->bounds, cw_range_index_free);
  g_clear_pointer (&ranges->looks, cw_text_bounds_free);
  g_clear_pointer (&ranges->wildcards, cw_wildcards_free);
  g_free (ranges);
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC (Ranges, ranges_free)

static gpointer
build (CwRules *rules, GCancellable *cancellable, GError **error)
{
  g_autoptr (Ranges) ranges = g_new0 (Ranges, 1);
  ranges->rules = rules;
  ranges->bounds = cw_range_index_new (
      rules, &(CwBoundsReading){ rules->type, rules->table->schema->notation, &rules->clock },
      cancellable, error);
  if (ranges->bounds == NULL)
    return NULL;
  if (rules->type == CW_VALUE_TEXT)
    {
      ranges->wildcards = cw_wildcards_new (rules, cancellable);
      ranges->looks = cw_text_bounds_new (rules, cancellable);
    }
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

/* A probe has whole days. Bounds with times of day need the cells' @positions among them. */
static CwProbe
place_times (const CwRules *rules, const CwProbe *probe, CwValue *positions)
{
  CwProbe placed = *probe;
  if (!rules->clock.timed)
    return placed;
  cw_clock_place_cells (&rules->clock, probe->cells, probe->n, &rules->data_notation, positions);
  placed.values = positions;
  return placed;
}

static void
find (gconstpointer index, gpointer state, const CwProbe *probe, CwFinding *finding)
{
  const Ranges *ranges = index;
  CwValue positions[CW_PROBE_SIZE];
  CwProbe placed = place_times (ranges->rules, probe, positions);
  cw_range_index_find (ranges->bounds, &placed, finding->rows);
  if (ranges->wildcards != NULL)
    cw_wildcards_find (ranges->wildcards, state, probe, finding->rows);
  if (ranges->looks != NULL && probe->type_key != NULL)
    cw_text_bounds_check (ranges->looks, probe, finding);
}

static void
find_default (gconstpointer index, const CwProbe *probe, gint32 *rows)
{
  cw_range_index_find_default (((const Ranges *) index)->bounds, probe, rows);
}

/* The length of the row's prefix, or 0 for a rule of another kind. */
static gsize
measure_prefix (const CwRules *rules, gint32 row, CwArena *scratch)
{
  if (cw_rules_has (rules, row, CW_USAGE_HIGH) || cw_rules_has (rules, row, CW_USAGE_WILDCARD))
    return 0;
  return cw_arena_key (scratch, cw_rules_get (rules, row, CW_USAGE_LOW), rules->key_flags).len;
}

/* @fits come in the order of the table. Each prefix moves behind all longer ones.
 */
static void
put_longer_prefixes_first (const CwRules *rules, CwFit *fits, guint n, CwArena *scratch)
{
  for (guint i = n - 1; i-- > 0;)
    {
      CwFit fit = fits[i];
      gsize length = measure_prefix (rules, fit.row, scratch);
      guint last = length > 0 ? n - 1 : i;
      while (last > i && measure_prefix (rules, fits[last].row, scratch) <= length)
        last--;
      memmove (fits + i, fits + i + 1, (last - i) * sizeof *fits);
      fits[last] = fit;
    }
}

static void
list_fits (gconstpointer index, gpointer state, const CwProbe *probe, CwFinding *finding,
           GArray *fits)
{
  const Ranges *ranges = index;
  guint before = fits->len;
  CwValue position;
  CwProbe placed = place_times (ranges->rules, probe, &position);

  cw_range_index_list_fits (ranges->bounds, &placed, fits);
  if (ranges->wildcards != NULL)
    cw_wildcards_list_fits (ranges->wildcards, state, probe, fits);
  guint n = fits->len - before;
  if (n < 2)
    return;
  CwFit *own = &g_array_index (fits, CwFit, before);
  qsort_r (own, n, sizeof *own, cw_rules_compare_rows, (gpointer) ranges->rules);
  if (ranges->rules->type == CW_VALUE_TEXT)
    put_longer_prefixes_first (ranges->rules, own, n, probe->scratch);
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

static char *
explain (const CwRules *rules, guint row, const CwProbe *probe)
{
  g_autofree char *low = cw_rules_show (rules, row, CW_USAGE_LOW);
  g_autofree char *high = cw_rules_show (rules, row, CW_USAGE_HIGH);
  g_autofree char *wildcard = cw_rules_show (rules, row, CW_USAGE_WILDCARD);
  gboolean text = rules->type == CW_VALUE_TEXT, below = !text && rules->options->exclude_high;

  if (text && cw_rules_has (rules, row, CW_USAGE_WILDCARD))
    return g_strdup_printf (_ ("fits the wildcard “%s”"), wildcard);
  if (!text && *high == '\0' &&
      cw_range_parse (cw_rules_get (rules, row, CW_USAGE_LOW), rules->type,
                      &rules->table->schema->notation, &(CwRange){ 0 }))
    return g_strdup_printf (_ ("in the range “%s”"), low);
  if (*low != '\0' && *high != '\0')
    return g_strdup_printf (below ? _ ("in the range from “%s” to below “%s”")
                                  : _ ("in the range from “%s” to “%s”"),
                            low, high);
  if (*high != '\0')
    return g_strdup_printf (below ? _ ("in the range below “%s”") : _ ("in the range up to “%s”"),
                            high);
  if (*low != '\0')
    return g_strdup_printf (text ? _ ("starts with “%s”") : _ ("in the band that starts at “%s”"),
                            low);
  return g_strdup (_ ("the default, as no range holds the cell"));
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
  .explain = explain,
};

const CwMatchKind cw_range_match = {
  .finders = { &cw_exact_finder, &finder },
  .minor_usages = CW_USAGE_BIT (CW_USAGE_VALUE),
  .usages = CW_USAGE_BIT (CW_USAGE_VALUE) | CW_USAGE_BIT (CW_USAGE_LOW) |
            CW_USAGE_BIT (CW_USAGE_HIGH) | CW_USAGE_BIT (CW_USAGE_WILDCARD),
  .dated = TRUE,
  .settings = (const char *const[]){ "separator", "several", NULL },
  .typed_settings = (const char *const[]){ "exclude_high", "ignore_units", NULL },
  .no_column = N_ ("No column of %s holds the ranges. Give one the usage “%s”, “%s” or “%s”."),
  .no_typed_column = N_ ("No column of %s holds the ranges. Give one the usage “%s” or “%s”."),
};
