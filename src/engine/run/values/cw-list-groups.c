#include "config.h"

#include "run/values/cw-list-groups.h"

#include "project/files/cw-table-kind.h"
#include "table/cw-value.h"

/* Returns: (nullable), as is @recoder */
static const CwTable *
get_table (const CwRecoder *recoder)
{
  CwMatcher *matcher = recoder != NULL ? cw_recoder_get_external (recoder) : NULL;

  return matcher != NULL ? cw_matcher_get_rules (matcher)->table : NULL;
}

static const CwTable *
get_list_table (const CwValueList *list)
{
  return get_table (list->stats != NULL ? list->stats->recoder : NULL);
}

static gboolean
suits (const CwFieldCounts *counts, CwMatch match, guint n_keys, const CwTable *table)
{
  return match == CW_MATCH_VALUE && n_keys == 0 &&
         cw_field_counts_get_column (counts)->type == CW_VALUE_TEXT &&
         (table == NULL || cw_table_get_kind (table->schema, match) != CW_TABLE_REFERENCE);
}

gboolean
cw_value_list_suits_groups (const CwValueList *list, const CwFieldOptions *options)
{
  return suits (list->counts, options->match, list->counts->n_keys, get_list_table (list));
}

gboolean
cw_step_suits_groups (const CwFieldCounts *counts, const CwStep *step)
{
  return suits (counts, step->options->match, step->n_read - 1 - (step->day_column >= 0),
                get_table (step->recoder));
}

/* A shared table names its columns as manual rules do. */
static CwTable *
add_shared_rules (const CwTable *rules, const CwTable *table)
{
  g_autoptr (CwColumn) empty = cw_column_new ();
  CwColumn *columns[CW_MANUAL_N_COLUMNS];

  for (guint row = 0; row < table->n_rows; row++)
    cw_column_append (empty, cw_text (NULL), FALSE);
  for (guint i = 0; i < CW_MANUAL_N_COLUMNS; i++)
    {
      int column = cw_schema_find (table->schema, cw_manual_schema ()->columns[i].name);
      columns[i] = cw_column_ref (column >= 0 ? table->columns[column] : empty);
    }

  g_autoptr (CwTable) shared = cw_table_new (cw_manual_schema (), columns, NULL);
  return rules != NULL ? cw_table_splice (rules, rules->n_rows, 0, shared) : cw_table_ref (shared);
}

typedef struct
{
  const CwValueList *list;
  const CwTable *rules; /* (nullable) */
} Refusals;

/* A group may have been accepted under another name than the one that @value was refused. */
static gboolean
is_refused_cb (gconstpointer data, CwText value, CwText name)
{
  const CwValueList *list = ((const Refusals *) data)->list;
  const CwTable *rules = ((const Refusals *) data)->rules;

  if (!cw_value_list_has_refusals (list, value))
    return FALSE;
  for (guint row = 0; rules != NULL && row < rules->n_rows; row++)
    if (cw_text_equal (cw_table_get (rules, row, CW_MANUAL_COLUMN (CW_USAGE_REPLACE)), name) &&
        cw_value_list_is_refused (list, value,
                                  cw_table_get (rules, row, CW_MANUAL_COLUMN (CW_USAGE_VALUE))))
      return TRUE;
  return cw_value_list_is_refused (list, value, name);
}

CwValueGroups *
cw_value_list_find_groups (const CwValueList *list, CwMonitor *monitor, GError **error)
{
  const CwTable *table = get_list_table (list);
  g_autoptr (CwTable) with_shared = table != NULL ? add_shared_rules (list->rules, table) : NULL;
  Refusals refusals = { list, with_shared != NULL ? with_shared : list->rules };
  CwGroupDecisions decisions = { refusals.rules, list->new_values,
                                 list->refused != NULL ? is_refused_cb : NULL, &refusals };
  if (list->n_unmatched == list->n)
    return cw_value_groups_find (list->values, list->n, &decisions, monitor, error);

  g_autoptr (GArray) places = NULL;
  g_autoptr (GArray) values = cw_value_list_dup_unmatched (list, &places);
  CwValueGroups *groups = cw_value_groups_find ((const CwValueCount *) values->data, values->len,
                                                &decisions, monitor, error);
  for (guint i = 0; groups != NULL && i < groups->n; i++)
    for (guint j = 0; j < groups->groups[i].n_members; j++)
      {
        CwGroupMember *member = &groups->groups[i].members[j];
        member->value = g_array_index (places, guint, member->value);
      }
  return groups;
}
