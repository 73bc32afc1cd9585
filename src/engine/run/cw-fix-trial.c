#include "config.h"

#include "run/cw-fix-trial.h"

#include <glib/gi18n-lib.h>

#include "cw-counts.h"
#include "cw-limits.h"
#include "plan/cw-fixes.h"
#include "project/cw-graph.h"
#include "run/cw-preview.h"

/* The preview before a fix, and after it. */
typedef struct
{
  const CwPreview *before, *after;
  guint64 matched_before, matched_after; /* in the fields where the two differ */
} Outcome;

/* Whether the fix at @index has a button, and can be tried with its parts. A bare closure may do
 * anything, and an answer without a key does nothing. */
static gboolean
can_try (const CwPlace *place, guint index)
{
  guint n = 0;
  gboolean changes = FALSE;
  do
    {
      const CwFix *fix = &place->fixes[index + n++];
      if (fix->closure != NULL && fix->key == NULL)
        return FALSE;
      changes |= fix->key != NULL;
    }
  while (index + n < place->n_fixes && place->fixes[index + n].label == NULL);
  return changes && place->fixes[index].label != NULL;
}

gboolean
cw_problem_needs_trial (const GError *problem)
{
  const CwPlace *place = cw_error_get_place (problem);
  for (guint i = 0; place != NULL && place->node != NULL && i < place->n_fixes; i++)
    if (can_try (place, i))
      return TRUE;
  return FALSE;
}

/* A way of reading shows its effect in the rules that get the rows.
 * Returns: (nullable): the node whose preview tells most about the (nullable) @node */
static CwNode *
choose_node (CwProject *project, CwNode *node)
{
  if (node == NULL || cw_node_takes_tables (node))
    return node;
  if (!cw_node_has_output (node))
    return cw_project_get_source (project, node, CW_DATA_PORT);
  for (guint i = 0; i < cw_project_get_n_nodes (project); i++)
    {
      CwNode *next = cw_project_get_node (project, i);
      if (cw_node_takes_tables (next) &&
          cw_project_get_source (project, next, CW_DATA_PORT) == node)
        return next;
    }
  return node;
}

static guint
count_rows (const CwPreview *preview)
{
  return preview->output != NULL ? preview->output->n_rows : 0;
}

static guint64
get_matched (const CwPreview *preview, const char *field)
{
  for (guint i = 0; i < preview->fields->len; i++)
    {
      const CwFieldStats *stats = ((CwFieldPreview *) preview->fields->pdata[i])->stats;
      if (g_str_equal (stats->field, field))
        return stats->matched;
    }
  return 0;
}

static guint64
sum_differing (const CwPreview *preview, const CwPreview *other)
{
  guint64 sum = 0;
  for (guint i = 0; i < preview->fields->len; i++)
    {
      const CwFieldStats *stats = ((CwFieldPreview *) preview->fields->pdata[i])->stats;
      sum += stats->matched != get_matched (other, stats->field) ? stats->matched : 0;
    }
  return sum;
}

/* The tables have equally many rows. A new column counts as empty before. */
static guint64
count_changed_cells (const CwTable *before, const CwTable *after)
{
  guint64 n = 0;
  for (guint column = 0; column < after->schema->n_columns; column++)
    {
      int old = cw_schema_find (before->schema, after->schema->columns[column].name);
      if (old >= 0 && before->columns[old] == after->columns[column])
        continue;
      for (guint row = 0; row < after->n_rows; row++)
        n += !cw_text_equal (old >= 0 ? cw_table_get (before, row, old) : cw_text (NULL),
                             cw_table_get (after, row, column));
    }
  return n;
}

static gboolean
has_problem (const CwPreview *preview, const GError *problem)
{
  for (guint i = 0; i < preview->problems->len; i++)
    {
      const GError *own = preview->problems->pdata[i];
      const CwPlace *place = cw_error_get_place (own), *sought = cw_error_get_place (problem);
      if (g_str_equal (own->message, problem->message) &&
          (place == NULL || sought == NULL || g_strcmp0 (place->field, sought->field) == 0))
        return TRUE;
    }
  return FALSE;
}

static guint
count_errors (const CwPreview *preview)
{
  guint n = 0;
  for (guint i = 0; i < preview->problems->len; i++)
    n += cw_error_stops_run (preview->problems->pdata[i]);
  return n;
}

/* Returns: (transfer none) (nullable) */
static const GError *
find_new_error (const Outcome *outcome)
{
  for (guint i = 0; i < outcome->after->problems->len; i++)
    {
      const GError *error = outcome->after->problems->pdata[i];
      if (cw_error_stops_run (error) && !has_problem (outcome->before, error))
        return error;
    }
  return NULL;
}

/* Anything that settles an error is better than no run. Any other fix must not lead to an error
 * that no click mends, nor lose most of the matches. It may lose some, as a key does. */
static gboolean
is_worse (const GError *problem, const Outcome *outcome, gboolean narrows)
{
  if (cw_error_stops_run (problem))
    return has_problem (outcome->after, problem);
  const CwPlace *error = cw_error_get_place (find_new_error (outcome));
  if (error != NULL && error->n_fixes == 0 &&
      count_errors (outcome->after) > count_errors (outcome->before))
    return TRUE;
  return !narrows && (error == NULL || error->n_fixes == 0) &&
         cw_error_get_place (problem)->field != NULL &&
         2 * outcome->matched_after < outcome->matched_before;
}

static char *
describe_effect (const GError *problem, const Outcome *outcome)
{
  const CwPreview *before = outcome->before, *after = outcome->after;
  guint n_rows = count_rows (after);
  if (find_new_error (outcome) != NULL)
    return g_strdup (_ ("Another problem follows"));
  if (count_rows (before) != n_rows)
    /* Translators: how many there are before a fix, and after it */
    return cw_counts_printf (_ ("Rows: %'u → %'u"), count_rows (before), n_rows);
  if (outcome->matched_before != outcome->matched_after)
    return cw_counts_printf (_ ("Matches: %'u → %'u"), (guint) outcome->matched_before,
                             (guint) outcome->matched_after);

  guint n = n_rows > 0 ? count_changed_cells (before->output, after->output) : 0;
  if (n > 0)
    return cw_counts_printf (
        g_dngettext (GETTEXT_PACKAGE, "%'u cell changes", "%'u cells change", n), n);
  if (cw_error_stops_run (problem) && has_problem (before, problem))
    return g_strdup (_ ("Clears the error"));
  if (cw_error_get_place (problem)->field == NULL)
    return NULL;
  return g_strdup (after->complete ? _ ("Same as now") : _ ("The first rows stay the same"));
}

static CwFixTrial
judge (const GError *problem, const CwFix *fix, const CwPreview *before, const CwPreview *after)
{
  Outcome outcome = { before, after, sum_differing (before, after), sum_differing (after, before) };
  const CwChangeType *change = cw_fix_get_change (fix, NULL);
  return (CwFixTrial){ is_worse (problem, &outcome, change != NULL && change->narrows),
                       describe_effect (problem, &outcome),
                       after->complete ? g_strdup (_ ("Tried on all rows"))
                                       : cw_counts_printf (_ ("Tried on the first %'u rows"),
                                                           CW_PREVIEW_ROWS) };
}

static void
trial_clear (gpointer data)
{
  g_free (((CwFixTrial *) data)->effect);
  g_free (((CwFixTrial *) data)->scope);
}

GArray *
cw_problem_try_fixes (const GError *problem, CwProject *project, CwCache *cache,
                      GCancellable *cancellable)
{
  const CwPlace *place = cw_error_get_place (problem);
  GArray *trials = g_array_new (FALSE, TRUE, sizeof (CwFixTrial));
  g_array_set_clear_func (g_array_set_size (trials, place->n_fixes), trial_clear);
  CwNode *node = choose_node (project, cw_project_find_node (project, place->node));
  if (node == NULL)
    return trials;

  const char *id = cw_node_get_id (node);
  g_autoptr (CwPreview) before =
      cw_preview_new (project, cache, id, CW_PREVIEW_ROWS, cancellable, NULL);
  for (guint i = 0; before != NULL && i < place->n_fixes; i++)
    {
      if (!can_try (place, i))
        continue;
      g_autoptr (CwProject) copy = cw_project_copy (project);
      g_autoptr (CwCache) own_cache = cw_cache_new_over (cache);
      guint64 revision = cw_project_get_revision (copy);
      cw_problem_apply_fix (problem, i, copy);
      if (cw_fix_get_change (&place->fixes[i], NULL) != NULL &&
          cw_project_get_revision (copy) == revision)
        {
          /* It could not be made, as in a table that cannot be edited. */
          g_array_index (trials, CwFixTrial, i).is_worse = TRUE;
          continue;
        }
      g_autoptr (CwPreview) after =
          cw_preview_new (copy, own_cache, id, CW_PREVIEW_ROWS, cancellable, NULL);
      if (after != NULL)
        g_array_index (trials, CwFixTrial, i) = judge (problem, &place->fixes[i], before, after);
    }
  return trials;
}
