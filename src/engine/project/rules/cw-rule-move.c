#include "config.h"

#include "project/rules/cw-rule-move.h"

#include <glib/gi18n-lib.h>

#include "cw-error.h"
#include "project/cw-column-map.h"
#include "project/cw-graph.h"
#include "project/cw-paths.h"
#include "project/files/cw-shared-table.h"
#include "project/files/cw-table-kind.h"
#include "project/rules/cw-rule-edits.h"

/* Returns: (transfer full) (nullable): the CSV file that feeds the port directly */
static char *
dup_port_file (const CwRuleMove *move, guint number)
{
  CwPort *port = cw_replace_node_find_port (move->node, number);
  CwNode *source =
      port != NULL ? cw_project_find_node (move->project, cw_port_get_input (port)) : NULL;
  const char *path = source != NULL ? cw_node_get_path (source) : NULL;
  return cw_path_is_local (path) && g_str_has_suffix (path, ".csv")
             ? cw_project_resolve_path (move->project, path)
             : NULL;
}

/* Rules are only ever added to a table that was made for them, never to a reference table. */
static gboolean
takes_rules (const CwRuleMove *move, guint number)
{
  const CwTable *table =
      cw_replace_node_find_port (move->node, number) != NULL && number <= move->n_tables
          ? move->tables[number - 1]
          : NULL;
  const CwFieldOptions *options = cw_field_get_options (move->field);
  /* A table cannot correct itself. */
  if (options->method == CW_METHOD_TABLE && number == options->table &&
      cw_manual_rules_get_filled (move->rules) & CW_COLUMN_BIT (CW_USAGE_SAME_AS))
    return FALSE;
  return table != NULL && cw_table_get_kind (table->schema, options->match) == CW_TABLE_SHARED;
}

/* The port that the field's rules go to without a question, or 0. */
static guint
find_own_port (const CwRuleMove *move)
{
  const CwFieldOptions *options = cw_field_get_options (move->field);
  if (options->method != CW_METHOD_TABLE)
    return 0;
  if (options->corrections > 0)
    return options->corrections;
  return takes_rules (move, options->table) ? options->table : 0;
}

gboolean
cw_rule_move_find_file (const CwRuleMove *move, char **path, GError **error)
{
  guint number = find_own_port (move);
  *path = dup_port_file (move, number);
  return number == 0 || *path != NULL ||
         cw_fail (
             error, CW_ERROR_PROJECT, "corrections",
             _ ("The field’s corrections are not a CSV file, so rules cannot be added to them."));
}

guint
cw_rule_move_find_port (const CwRuleMove *move, const char *path)
{
  guint number = cw_replace_node_get_n_ports (move->node);
  for (; number > 0; number--)
    {
      g_autofree char *file = dup_port_file (move, number);
      if (g_strcmp0 (file, path) == 0 &&
          (number == find_own_port (move) || takes_rules (move, number)))
        break;
    }
  return number;
}

/* A column of tests that could not have the name of the data's column is paired with that. */
static void
pair_test (CwField *field, const char *label)
{
  GVariant *keys = cw_field_get_options (field)->keys;
  if (!g_str_has_suffix (label, CW_TEST_SUFFIX) || cw_column_map_find (keys, NULL, label) >= 0)
    return;
  g_autofree char *name = g_strndup (label, strlen (label) - strlen (CW_TEST_SUFFIX));
  const char *column = name;
  int entry = cw_column_map_find (keys, NULL, name);
  if (entry >= 0)
    cw_name_map_get_at (keys, entry, &column);
  cw_column_map_set (field, "keys", NULL, label, g_variant_new_string (column));
}

gboolean
cw_rule_move_finish (const CwRuleMove *move, const char *path, const CwRuleTable *shared,
                     GError **error)
{
  guint number = cw_rule_move_find_port (move, path);
  const CwTable *before = number > 0 && number <= move->n_tables ? move->tables[number - 1] : NULL;
  if (number == 0)
    number = cw_port_get_number (cw_project_add_table (move->project, move->node, path, error));
  if (number == 0)
    return FALSE;

  CwPort *port = cw_replace_node_get_port (move->node, number - 1);
  const CwSchema *schema = shared->table->schema;
  g_autoptr (CwTable) tests = cw_shared_table_get_tests (move->rules);
  for (guint i = 0; i < schema->n_columns; i++)
    {
      /* Any column may hold tests, so those that the port knows keep their usage. */
      if (shared->usages[i] == CW_USAGE_NONE ||
          (shared->usages[i] == CW_USAGE_WHEN && before != NULL &&
           cw_schema_find (before->schema, schema->columns[i].name) >= 0 &&
           cw_schema_find (tests->schema, schema->columns[i].name) < 0))
        continue;
      cw_port_set_column_usage (port, schema, i, shared->usages[i]);
      if (shared->usages[i] == CW_USAGE_WHEN)
        pair_test (move->field, schema->columns[i].label);
    }

  const CwFieldOptions *options = cw_field_get_options (move->field);
  if (options->method != CW_METHOD_TABLE || options->table == 0)
    g_object_set (move->field, "table", number, "corrections", 0, "method", CW_METHOD_TABLE, NULL);
  else if (options->table != number)
    g_object_set (move->field, "corrections", number, NULL);

  /* Rules that were edited meanwhile are not all in the file, and stay. */
  gboolean edited = cw_field_get_rules (move->field) != move->rules;
  g_object_set (move->field, "rules-first", edited, NULL);
  if (!edited)
    cw_field_set_rules (move->field, NULL);
  return TRUE;
}
