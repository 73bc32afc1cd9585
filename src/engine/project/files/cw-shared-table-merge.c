/* Which rules a shared table lacks, has already, or contradicts. */

#include "config.h"

#include <glib/gi18n-lib.h>

#include "cw-error.h"
#include "match/lookup/cw-codebook.h"
#include "project/files/cw-shared-table-private.h"
#include "table/cw-text-key.h"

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
  GArray *rules;           /* (element-type guint) */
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
                    g_array_new (FALSE, FALSE, sizeof (guint)) };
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
find_model (const CwAddition *addition, GHashTable *groups, guint rule, guint *model,
            GError **error)
{
  CwText named = cw_table_get (addition->rules, rule, SAME_AS);
  *model = CW_NO_ROW;
  if (!addition->sharing->is_own_table || named.len == 0)
    return TRUE;
  g_autoptr (GString) finds = g_string_new (NULL);
  for (guint part = 0; part < SAME_AS; part++)
    describe_cell (addition, finds, part, part == 0 ? named : cw_text (NULL));
  const Group *group = g_hash_table_lookup (groups, finds->str);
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

static gboolean
refuse_contradictions (const CwAddition *addition, Group *const *of_rule, GError **error)
{
  guint n = 0, first = 0;
  for (guint rule = addition->rules->n_rows; rule-- > 0;)
    if (is_contradicted (of_rule[rule]))
      n++, first = rule;
  if (n == 0 || addition->sharing->replaces)
    return TRUE;
  addition->sharing->n_contradictions = n;
  return cw_fail (
      error, CW_ERROR_RULE, "rules", _ ("Row %u of %s gives another result than rule %u."),
      cw_table_get_line (addition->table, of_rule[first]->first_row), addition->name, first + 1);
}

/* To whom a row of the table applies. */
typedef enum
{
  FOR_ALL_RECORDS, /* as a manual rule does */
  FOR_SOME_KEYS,
  FOR_OTHER_FIELDS,
} Scope;

/* Returns: (transfer full): one for each row */
static Scope *
list_scopes (const CwAddition *addition)
{
  const CwTable *table = addition->table;
  Scope *scopes = g_new0 (Scope, table->n_rows + 1);
  for (guint i = 0; i < table->schema->n_columns; i++)
    if (cw_addition_get_usage (addition, i) == CW_USAGE_KEY)
      {
        for (guint row = 0; row < table->n_rows; row++)
          if (!cw_text_equal (cw_table_get (table, row, i), cw_text ("*")))
            scopes[row] = MAX (scopes[row], FOR_SOME_KEYS);
      }
    else if (cw_addition_get_usage (addition, i) == CW_USAGE_FIELD)
      {
        /* A row that names the field by a wildcard gives way to a new one that names it in full. */
        g_autoptr (CwCodebook) codebook = cw_codebook_new (table, i);
        g_autoptr (GArray) rows = cw_codebook_list_rows (codebook, addition->options->name, NULL);
        const CwOwnRow *own = (CwOwnRow *) (gpointer) rows->data;
        for (guint row = 0, k = 0; row < table->n_rows; row++)
          if (k == rows->len || own[k].row != row || own[k++].starred)
            scopes[row] = FOR_OTHER_FIELDS;
      }
  return scopes;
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
             g_array_index (group->rules, guint, 0) + 1);
}

gboolean
cw_addition_merge_rules (const CwAddition *addition, GError **error)
{
  const CwTable *table = addition->table, *rules = addition->rules;
  g_autoptr (GHashTable) groups =
      g_hash_table_new_full (g_str_hash, g_str_equal, g_free, group_free);
  g_autofree Group **of_row = g_new0 (Group *, table->n_rows + 1);
  g_autofree Group **of_rule = g_new0 (Group *, rules->n_rows + 1);
  g_autofree guint *models = g_new0 (guint, rules->n_rows + 1);
  g_autofree Scope *scopes = list_scopes (addition);
  for (guint row = 0; row < table->n_rows; row++)
    {
      g_autofree char *result = describe (addition, table, row, TRUE);
      if (scopes[row] == FOR_OTHER_FIELDS ||
          (addition->columns[SAME_AS] >= 0 && result[strspn (result, "\xff")] == '\0'))
        continue;
      of_row[row] = join_group (groups, describe (addition, table, row, FALSE));
      of_row[row]->has_keyed_rows |= scopes[row] == FOR_SOME_KEYS;
      if (scopes[row] == FOR_SOME_KEYS)
        continue;
      of_row[row]->first_row = MIN (of_row[row]->first_row, row);
      g_string_append (of_row[row]->theirs, result);
    }
  for (guint rule = 0; rule < rules->n_rows; rule++)
    {
      if (!find_model (addition, groups, rule, &models[rule], error))
        return FALSE;
      g_autofree char *result = models[rule] != CW_NO_ROW
                                    ? describe (addition, table, models[rule], TRUE)
                                    : describe (addition, rules, rule, TRUE);
      of_rule[rule] = join_group (groups, describe (addition, rules, rule, FALSE));
      g_array_append_val (of_rule[rule]->rules, rule);
      g_string_append (of_rule[rule]->ours, result);
    }

  for (guint row = 0; row < table->n_rows; row++)
    if (scopes[row] == FOR_SOME_KEYS && of_row[row] != NULL &&
        !check_keyed_row (addition, of_row[row], row, error))
      return FALSE;

  gboolean sound = refuse_contradictions (addition, of_rule, error);
  for (guint row = 0; sound && row < table->n_rows; row++)
    if (scopes[row] != FOR_ALL_RECORDS || !is_contradicted (of_row[row]))
      cw_addition_put_old_row (addition, row);
    else if (row != of_row[row]->first_row)
      cw_addition_put_heading (addition, row);
    else
      for (guint i = 0; sound && i < of_row[row]->rules->len; i++)
        {
          guint rule = g_array_index (of_row[row]->rules, guint, i);
          sound =
              cw_addition_put_rule (addition, rule, i == 0 ? row : CW_NO_ROW, models[rule], error);
        }
  for (guint rule = 0; sound && rule < rules->n_rows; rule++)
    if (of_rule[rule]->first_row == CW_NO_ROW)
      sound = cw_addition_put_rule (addition, rule, CW_NO_ROW, models[rule], error);
  return sound;
}
