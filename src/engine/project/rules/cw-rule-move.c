#include "config.h"

#include "project/rules/cw-rule-move.h"

#include <glib/gi18n-lib.h>

#include "cw-error.h"
#include "io/bytes/cw-file-identity.h"
#include "project/cw-column-map.h"
#include "project/cw-graph.h"
#include "project/cw-inputs.h"
#include "project/edits/cw-edited-file.h"
#include "project/files/cw-shared-table.h"
#include "project/files/cw-table-kind.h"

static CwNode *
get_port_source (const CwRuleMove *move, guint number)
{
  CwPort *port = cw_replace_node_find_port (move->node, number);
  return port != NULL ? cw_project_find_node (move->project, cw_port_get_input (port)) : NULL;
}

static CwTable *
get_port_table (const CwRuleMove *move, guint number)
{
  return get_port_source (move, number) != NULL && number <= move->n_tables
             ? move->tables[number - 1]
             : NULL;
}

/* Returns: (transfer full) (nullable): the CSV file that the (nullable) @node reads */
static char *
dup_csv_file (CwNode *node)
{
  g_autofree char *path = CW_IS_READ_NODE (node) ? cw_node_dup_file (node) : NULL;
  const CwReadOptions *options =
      path != NULL ? cw_read_node_get_options (CW_READ_NODE (node)) : NULL;
  return path != NULL && cw_path_is_plain_csv (path, options) ? g_steal_pointer (&path) : NULL;
}

static gboolean
reads_file (CwNode *node, const char *path)
{
  g_autofree char *file = dup_csv_file (node);
  g_autofree char *real = file != NULL ? cw_file_find_real_path (file) : NULL;
  g_autofree char *wanted = cw_file_find_real_path (path);
  return g_strcmp0 (real, wanted) == 0;
}

/* Rules go to a reference table only where the user chooses it. */
static gboolean
takes_rules (const CwRuleMove *move, guint number)
{
  const CwTable *table = get_port_table (move, number);
  return table != NULL &&
         cw_table_get_kind (table->schema, cw_field_get_options (move->field)->match) ==
             CW_TABLE_SHARED;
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
  *path = dup_csv_file (get_port_source (move, number));
  return number == 0 || *path != NULL ||
         cw_fail (
             error, CW_ERROR_PROJECT, "corrections",
             _ ("The field’s corrections are not a CSV file, so rules cannot be added to them."));
}

/* The port that reads the file at @path, best of all one of the field's; or else 0. */
static guint
find_port (const CwRuleMove *move, const char *path)
{
  const CwFieldOptions *options = cw_field_get_options (move->field);
  guint found = 0;
  for (guint number = 1; number <= cw_replace_node_get_n_ports (move->node); number++)
    if ((found == 0 || number == options->table || number == options->corrections) &&
        reads_file (get_port_source (move, number), path))
      found = number;
  return found;
}

/* Returns: (nullable): a node that reads the file at @path as a table of any Replace node */
static CwNode *
find_reader (CwProject *project, const char *path)
{
  for (guint i = 0; i < cw_project_get_n_nodes (project); i++)
    {
      CwNode *node = cw_project_get_node (project, i);
      for (int port = 0; port < cw_node_count_tables (node); port++)
        if (reads_file (cw_project_get_source (project, node, port), path))
          return cw_project_get_source (project, node, port);
    }
  return NULL;
}

/* The user has decided with those changes in sight. */
static gboolean
save_edits (CwProject *project, const char *path, GError **error)
{
  g_autoptr (GPtrArray) unsaved = cw_project_list_unsaved_tables (project, path);
  CwSettlement settlement = { 0 };
  gboolean saved = TRUE;
  for (guint i = 0; saved && i < unsaved->len; i++)
    saved = cw_table_edits_save (unsaved->pdata[i], &settlement, error);
  if (settlement.clashes != NULL && error != NULL)
    cw_error_append (*error, _ ("Save the project first, to choose between them."));
  g_strfreev (settlement.clashes);
  return saved;
}

CwRuleTable *
cw_rule_move_write (const CwRuleMove *move, const char *path, CwSharing *sharing,
                    GCancellable *cancellable, GError **error)
{
  const CwFieldOptions *options = cw_field_get_options (move->field);
  guint number = find_port (move, path);
  CwNode *reader = number > 0 ? get_port_source (move, number) : find_reader (move->project, path);
  CwTable *table = get_port_table (move, number);
  if (reader == NULL ? !cw_project_check_export (move->project, path, error)
                     : !save_edits (move->project, path, error))
    return NULL;

  g_autofree CwUsage *usages = table != NULL ? g_new (CwUsage, table->schema->n_columns) : NULL;
  for (guint i = 0; table != NULL && i < table->schema->n_columns; i++)
    usages[i] =
        cw_port_get_column_usage (cw_replace_node_find_port (move->node, number), table->schema, i);
  g_autoptr (CwRuleTable) known = table != NULL ? cw_rule_table_new (table, usages) : NULL;
  sharing->audience = cw_project_find_rules_audience (move->project);
  sharing->reading = reader != NULL ? cw_read_node_get_options (CW_READ_NODE (reader)) : NULL;
  sharing->known = known;
  sharing->is_own_table =
      number > 0 && options->method == CW_METHOD_TABLE && number == options->table;
  return cw_shared_table_append (path, move->rules, options, sharing, cancellable, error);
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
  guint number = find_port (move, path);
  const CwTable *before = get_port_table (move, number);
  CwNode *reader = find_reader (move->project, path);
  if (number == 0 && reader != NULL)
    {
      number = cw_port_get_number (cw_replace_node_add_port (move->node));
      cw_project_connect (move->project, reader, CW_NODE (move->node), (int) number - 1);
    }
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
