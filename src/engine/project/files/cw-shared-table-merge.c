/* Which rules a shared table lacks, has already, or contradicts. */

#include "config.h"

#include <glib/gi18n-lib.h>

#include "cw-error.h"
#include "match/lookup/cw-codebook.h"
#include "project/files/cw-shared-table-private.h"
#include "table/cw-text-key.h"

#define NO_FIELD G_MAXUINT

static void
describe_cell (const CwAddition *addition, GString *out, guint part, CwText cell)
{
  const CwFieldOptions *options = addition->options;
  gboolean pattern = part == CW_MANUAL_COLUMN (CW_USAGE_REGEX);
  cw_sameness_append_key (
      cw_sameness (part > 0 || options->case_sensitive, options->trim && !pattern), out, cell);
  g_string_append_c (out, '\xff');
}

/* Returns: (transfer full): what a row of the file, or a rule, looks for or gives, as one text */
static char *
describe (const CwAddition *addition, const CwTable *table, guint row, gboolean result)
{
  GString *out = g_string_new (NULL);
  for (guint part = result ? SAME_AS : 0; part < (result ? DATE : SAME_AS); part++)
    {
      guint column = table == addition->rules ? part : (guint) addition->columns[part];
      describe_cell (addition, out, part,
                     column < table->schema->n_columns ? cw_table_get (table, row, column)
                                                       : cw_text (NULL));
    }
  return g_string_free (out, FALSE);
}

/* The rows and the rules that look for the same. There are several where a value is split. */
typedef struct
{
  guint first_row;
  GString *theirs, *ours;  /* their results */
  GArray *rules;           /* (element-type CwNewRow) */
  gboolean has_keyed_rows; /* which are not among "theirs" */
} Group;

static void
group_free (gpointer data)
{
  Group *group = data;
  g_string_free (group->theirs, TRUE);
  g_string_free (group->ours, TRUE);
  g_array_unref (group->rules);
  g_free (group);
}

/* The key of a group. Takes @finds. */
static char *
name_group (guint field, char *finds)
{
  g_autofree char *taken = finds;
  return g_strdup_printf ("%u %s", field, taken);
}

static Group *
join_group (GHashTable *groups, char *finds)
{
  Group *group = g_hash_table_lookup (groups, finds);
  if (group != NULL)
    {
      g_free (finds);
      return group;
    }
  group = g_new (Group, 1);
  *group = (Group){ CW_NO_ROW, g_string_new (NULL), g_string_new (NULL),
                    g_array_new (FALSE, FALSE, sizeof (CwNewRow)) };
  g_hash_table_insert (groups, finds, group);
  return group;
}

static gboolean
is_contradicted (const Group *group)
{
  return group != NULL && group->first_row != CW_NO_ROW &&
         !g_str_has_prefix (group->theirs->str, group->ours->str);
}

/* A table cannot correct itself, so there "same as" becomes a copy of the row that it names. */
static gboolean
find_model (const CwAddition *addition, GHashTable *groups, guint field, guint rule, guint *model,
            GError **error)
{
  CwText named = cw_table_get (addition->rules, rule, SAME_AS);
  *model = CW_NO_ROW;
  if (!addition->sharing->is_own_table || named.len == 0)
    return TRUE;
  GString *finds = g_string_new (NULL);
  for (guint part = 0; part < SAME_AS; part++)
    describe_cell (addition, finds, part, part == 0 ? named : cw_text (NULL));
  g_autofree char *key = name_group (field, g_string_free (finds, FALSE));
  const Group *group = g_hash_table_lookup (groups, key);
  g_autofree char *excerpt = cw_text_excerpt (named);
  g_autofree char *result = group != NULL && group->first_row != CW_NO_ROW && !group->has_keyed_rows
                                ? describe (addition, addition->table, group->first_row, TRUE)
                                : NULL;
  if (result == NULL || !g_str_equal (result, group->theirs->str))
    return cw_fail (
        error, CW_ERROR_RULE, "rules",
        _ ("Rule %u is the same as “%s”, for which %s has no single row to copy. Give the rule a new value, or choose a new file."),
        rule + 1, excerpt, addition->name);
  *model = group->first_row;
  return TRUE;
}

/* @of_rule has, for each rule in turn, its group in each of @n_fields. */
static gboolean
refuse_contradictions (const CwAddition *addition, Group *const *of_rule, guint n_fields,
                       GError **error)
{
  guint n = 0, first = 0;
  for (guint i = addition->rules->n_rows * n_fields; i-- > 0;)
    if (is_contradicted (of_rule[i]))
      n++, first = i;
  if (n == 0 || addition->sharing->replaces)
    return TRUE;
  addition->sharing->n_contradictions = n;
  return cw_fail (error, CW_ERROR_RULE, "rules",
                  _ ("Row %u of %s gives another result than rule %u."),
                  cw_table_get_line (addition->table, of_rule[first]->first_row), addition->name,
                  first / n_fields + 1);
}

/* Otherwise the row holds for all records, as a manual rule does. */
static gboolean
has_own_keys (const CwTable *table, const CwUsage *usages, guint row)
{
  for (guint i = 0; i < table->schema->n_columns; i++)
    if (usages[i] == CW_USAGE_KEY && !cw_text_equal (cw_table_get (table, row, i), cw_text ("*")))
      return TRUE;
  return FALSE;
}

/* Returns: (transfer full): those of the data or, where that cannot be read, of the set */
static CwSchema *
list_data_columns (const CwAddition *addition)
{
  if (addition->sharing->data != NULL)
    return cw_schema_ref (addition->sharing->data);
  CwSchema *columns = cw_schema_new ("", CW_NOTATION_PLAIN);
  for (guint i = 0; i < cw_field_count_columns (addition->options); i++)
    cw_schema_add (columns, cw_field_name_column (addition->options, i), NULL, CW_VALUE_TEXT);
  return columns;
}

/* Sets in @fields which of the set's columns each row of a codebook is for. A row that names one
 * by a wildcard counts for none, since it gives way to a new row that names it in full. */
static void
find_fields (const CwAddition *addition, guint column, guint *fields)
{
  const CwTable *table = addition->table;
  g_autoptr (CwCodebook) codebook = cw_codebook_new (table, column);
  g_autoptr (CwSchema) data = list_data_columns (addition);
  for (guint row = 0; row < table->n_rows; row++)
    fields[row] = NO_FIELD;
  for (guint field = 0; field < cw_field_count_columns (addition->options); field++)
    {
      const char *name = cw_field_name_column (addition->options, field);
      g_autoptr (GArray) rows = cw_codebook_list_rows (codebook, name, NULL);
      cw_codebook_drop_rows_of_others (rows, table, column, data, name);
      for (guint i = 0; i < rows->len; i++)
        {
          CwOwnRow own = g_array_index (rows, CwOwnRow, i);
          if (!own.starred && fields[own.row] == NO_FIELD)
            fields[own.row] = field;
        }
    }
}

/* Such a row gave way to the manual rule, but would win over the same rule in the table. */
static gboolean
check_keyed_row (const CwAddition *addition, const Group *group, guint row, GError **error)
{
  g_autofree char *result = describe (addition, addition->table, row, TRUE);
  return group->rules->len == 0 || g_str_equal (result, group->ours->str) ||
         cw_fail (
             error, CW_ERROR_RULE, "rules",
             _ ("For its own keys, row %u of %s would win over rule %u. Edit the table, and change the row there."),
             cw_table_get_line (addition->table, row), addition->name,
             g_array_index (group->rules, CwNewRow, 0).rule + 1);
}

/* Returns: (nullable): NULL for a correction that is not filled in */
static Group *
group_row (const CwAddition *addition, GHashTable *groups, guint field, guint row,
           gboolean is_keyed)
{
  g_autofree char *result = describe (addition, addition->table, row, TRUE);
  if (addition->columns[SAME_AS] >= 0 && result[strspn (result, "\xff")] == '\0')
    return NULL;
  Group *group =
      join_group (groups, name_group (field, describe (addition, addition->table, row, FALSE)));
  group->has_keyed_rows |= is_keyed;
  if (!is_keyed)
    {
      group->first_row = MIN (group->first_row, row);
      g_string_append (group->theirs, result);
    }
  return group;
}

/* Completes @row, which has its rule. */
static Group *
group_rule (const CwAddition *addition, GHashTable *groups, guint field, CwNewRow *row,
            GError **error)
{
  row->field = cw_field_name_column (addition->options, field);
  if (!find_model (addition, groups, field, row->rule, &row->model, error))
    return NULL;
  g_autofree char *result = row->model != CW_NO_ROW
                                ? describe (addition, addition->table, row->model, TRUE)
                                : describe (addition, addition->rules, row->rule, TRUE);
  Group *group = join_group (
      groups, name_group (field, describe (addition, addition->rules, row->rule, FALSE)));
  g_array_append_val (group->rules, *row);
  g_string_append (group->ours, result);
  return group;
}

/* Keeps @row of the table, unless the rules of its (nullable) @group contradict it. */
static gboolean
put_row (const CwAddition *addition, const Group *group, guint row, GError **error)
{
  if (!is_contradicted (group))
    cw_addition_put_old_row (addition, row);
  else if (row != group->first_row)
    cw_addition_put_heading (addition, row);
  else
    for (guint i = 0; i < group->rules->len; i++)
      if (!cw_addition_put_rule (addition, g_array_index (group->rules, CwNewRow, i),
                                 i == 0 ? row : CW_NO_ROW, error))
        return FALSE;
  return TRUE;
}

gboolean
cw_addition_merge_rules (const CwAddition *addition, GError **error)
{
  const CwTable *table = addition->table, *rules = addition->rules;
  g_autofree CwUsage *usages = g_new (CwUsage, table->schema->n_columns);
  g_autofree guint *fields = g_new0 (guint, table->n_rows + 1);
  guint n_fields = 1; /* in a codebook, each column of a set has rows of its own */
  for (guint i = 0; i < table->schema->n_columns; i++)
    if ((usages[i] = cw_addition_get_usage (addition, i)) == CW_USAGE_FIELD)
      {
        find_fields (addition, i, fields);
        n_fields = cw_field_count_columns (addition->options);
      }

  g_autoptr (GHashTable) groups =
      g_hash_table_new_full (g_str_hash, g_str_equal, g_free, group_free);
  g_autofree Group **of_row = g_new0 (Group *, table->n_rows + 1);
  for (guint row = 0; row < table->n_rows; row++)
    if (fields[row] != NO_FIELD)
      of_row[row] =
          group_row (addition, groups, fields[row], row, has_own_keys (table, usages, row));

  g_autofree Group **of_rule = g_new0 (Group *, rules->n_rows * n_fields + 1);
  g_autofree CwNewRow *new_rows = g_new0 (CwNewRow, rules->n_rows * n_fields + 1);
  for (guint i = 0; i < rules->n_rows * n_fields; i++)
    {
      new_rows[i].rule = i / n_fields;
      if ((of_rule[i] = group_rule (addition, groups, i % n_fields, &new_rows[i], error)) == NULL)
        return FALSE;
    }

  for (guint row = 0; row < table->n_rows; row++)
    if (of_row[row] != NULL && has_own_keys (table, usages, row))
      {
        if (!check_keyed_row (addition, of_row[row], row, error))
          return FALSE;
        of_row[row] = NULL; /* no rule replaces it */
      }

  gboolean sound = refuse_contradictions (addition, of_rule, n_fields, error);
  for (guint row = 0; sound && row < table->n_rows; row++)
    sound = put_row (addition, of_row[row], row, error);
  for (guint field = 0; field < n_fields; field++)
    for (guint i = field; sound && i < rules->n_rows * n_fields; i += n_fields)
      if (of_rule[i]->first_row == CW_NO_ROW)
        sound = cw_addition_put_rule (addition, new_rows[i], CW_NO_ROW, error);
  return sound;
}
