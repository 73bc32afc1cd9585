/* How the data's columns have changed since an earlier run. */

#include "run/workbench/cw-baseline-private.h"

static GHashTable *
list_missing (GStrv columns, GStrv from)
{
  GHashTable *missing = g_hash_table_new (g_str_hash, g_str_equal);
  for (guint i = 0; columns[i] != NULL; i++)
    g_hash_table_add (missing, columns[i]);
  for (guint i = 0; from[i] != NULL; i++)
    g_hash_table_remove (missing, from[i]);
  return missing;
}

/* What the user has said comes first. Otherwise a column that has only its name changed is in its
 * old place, among as many others. */
static void
compare (const CwBaseline *baseline, GStrv before, GStrv after, GArray *changes)
{
  g_autoptr (GHashTable) gone = list_missing (before, after), added = list_missing (after, before);
  for (guint i = 0; before[i] != NULL; i++)
    {
      CwColumnChange change = { before[i], g_hash_table_lookup (baseline->renames, before[i]) };
      if (change.after == NULL || !g_hash_table_contains (gone, before[i]) ||
          !g_hash_table_remove (added, change.after))
        continue;
      g_hash_table_remove (gone, before[i]);
      g_array_append_val (changes, change);
    }

  gboolean as_many = g_strv_length (before) == g_strv_length (after);
  for (guint i = 0; before[i] != NULL; i++)
    if (g_hash_table_contains (gone, before[i]))
      {
        CwColumnChange change = { before[i], as_many && g_hash_table_remove (added, after[i])
                                                 ? after[i]
                                                 : NULL };
        g_array_append_val (changes, change);
      }
  for (guint i = 0; after[i] != NULL; i++)
    if (g_hash_table_contains (added, after[i]))
      g_array_append_vals (changes, &(CwColumnChange){ NULL, after[i] }, 1);
}

static gboolean
has_field (const CwBaseline *baseline, const char *name)
{
  for (guint i = 0; i < baseline->fields->len; i++)
    if (g_strcmp0 (((const CwBaselineField *) baseline->fields->pdata[i])->name, name) == 0)
      return TRUE;
  return FALSE;
}

static gboolean
has_column (const CwReport *report, const char *name)
{
  for (guint i = 0; i < report->inputs->len; i++)
    if (g_strv_contains ((const char **) ((CwInputStats *) report->inputs->pdata[i])->columns,
                         name))
      return TRUE;
  return FALSE;
}

/* A report that is not a full one names only the columns that it recoded. Renames that are known
 * come first, and then fields that stand in the place of a lost column. */
static void
compare_fields (const CwBaseline *baseline, const CwReport *report, GArray *changes)
{
  for (guint i = 0; i < baseline->fields->len; i++)
    {
      const char *before = ((const CwBaselineField *) baseline->fields->pdata[i])->name;
      const char *after = g_hash_table_lookup (baseline->renames, before);
      if (after != NULL && has_column (report, after) && !has_column (report, before))
        g_array_append_vals (changes, &(CwColumnChange){ before, after }, 1);
    }
  for (guint i = 0; baseline->fields->len == report->fields->len && i < report->fields->len; i++)
    {
      const CwBaselineField *then = baseline->fields->pdata[i];
      const CwFieldStats *now = report->fields->pdata[i];
      if (g_str_equal (then->node, now->node) && !has_field (baseline, now->field) &&
          has_column (report, now->field) && !has_column (report, then->name))
        g_array_append_vals (changes, &(CwColumnChange){ then->name, now->field }, 1);
    }
}

GArray *
cw_baseline_compare_columns (const CwBaseline *baseline, const CwReport *report)
{
  GArray *changes = g_array_new (FALSE, FALSE, sizeof (CwColumnChange));
  if (baseline->inputs->len == 0)
    compare_fields (baseline, report, changes);
  for (guint i = 0; i < report->inputs->len; i++)
    for (guint k = 0; k < baseline->inputs->len; k++)
      {
        const CwInputStats *now = report->inputs->pdata[i], *then = baseline->inputs->pdata[k];
        if (g_str_equal (now->node, then->node))
          compare (baseline, then->columns, now->columns, changes);
      }
  return changes;
}

CwBaseline *
cw_baseline_follow_columns (CwBaseline *baseline, const CwReport *report)
{
  if (baseline == NULL)
    return NULL;
  g_autoptr (GArray) changes = cw_baseline_compare_columns (baseline, report);
  CwBaseline *followed = cw_baseline_ref (baseline);
  for (guint i = 0; i < changes->len; i++)
    {
      CwColumnChange change = g_array_index (changes, CwColumnChange, i);
      if (change.after == NULL || !has_field (baseline, change.before) ||
          has_field (baseline, change.after))
        continue;
      g_autoptr (CwBaseline) old = followed;
      followed = cw_baseline_with_alias (old, change.before, change.after);
    }
  return followed;
}
