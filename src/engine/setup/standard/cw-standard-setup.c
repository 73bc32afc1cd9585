#include "config.h"

#include "setup/standard/cw-standard-setup.h"

#include <errno.h>
#include <fcntl.h>
#include <glib/gstdio.h>

#include "cw-error.h"
#include "io/bytes/cw-output-file.h"
#include "project/cw-graph.h"
#include "project/cw-inputs.h"

#define RESULT_COLUMN "result"

static int
find_result (const CwSchema *schema, const char *result)
{
  for (guint i = 0; i < schema->n_columns; i++)
    if (g_pattern_match_simple (result, schema->columns[i].name))
      return (int) i;
  return cw_schema_find (schema, "name");
}

/* Many languages have no code of two letters. They get that of three, as in a language tag. */
static CwTable *
add_result (const CwTable *table, const char *result)
{
  guint n = table->schema->n_columns;
  int chosen = find_result (table->schema, result);
  int fallback = find_result (table->schema, "alpha_3");
  g_autoptr (CwSchema) schema = cw_schema_copy (table->schema);
  g_autofree CwColumn **columns = g_new (CwColumn *, n + 1);
  for (guint i = 0; i < n; i++)
    columns[i] = cw_column_ref (table->columns[i]);
  columns[n] = cw_column_new ();
  for (guint row = 0; row < table->n_rows; row++)
    {
      CwText cell = cw_table_get (table, row, chosen);
      cw_column_append (columns[n], cell.len > 0 ? cell : cw_table_get (table, row, fallback),
                        FALSE);
    }
  cw_schema_add (schema, RESULT_COLUMN, NULL, CW_VALUE_TEXT);
  return cw_table_new (schema, columns, NULL);
}

static gboolean
has_file (CwNode *node, const char *path)
{
  g_autofree char *file = node != NULL ? cw_node_dup_file (node) : NULL;
  return g_strcmp0 (file, path) == 0;
}

/* A file that a node reads or writes need not be there now. */
static gboolean
is_named (CwProject *project, const char *path)
{
  for (guint i = 0; i < cw_project_get_n_nodes (project); i++)
    if (has_file (cw_project_get_node (project, i), path))
      return TRUE;
  return FALSE;
}

static gboolean
holds (const char *path, const GString *csv)
{
  GStatBuf status;
  g_autofree char *contents = NULL;
  return g_stat (path, &status) == 0 && (gsize) status.st_size == csv->len &&
         g_file_get_contents (path, &contents, NULL, NULL) && g_str_equal (contents, csv->str);
}

/* The name is claimed with an empty file, so that one which appears meanwhile is not replaced. */
static gboolean
write_new (CwProject *project, const char *path, const GString *csv, GError **error)
{
  if (!cw_project_check_export (project, path, error) || !cw_output_file_check (path, error))
    return FALSE;
  int claim = cw_audience_create_file (CW_AUDIENCE_ANYONE, path, O_WRONLY | O_CREAT | O_EXCL);
  if (claim < 0)
    return cw_fail (error, CW_ERROR_OUTPUT, NULL, "%s: %s", path, g_strerror (errno));
  g_close (claim, NULL);
  if (cw_output_file_save (path, CW_AUDIENCE_ANYONE, csv->str, csv->len, error))
    return TRUE;
  g_unlink (path);
  return FALSE;
}

static char *
name_file (const CwStandardOptions *options, const char *folder, guint number)
{
  g_autoptr (GString) name = g_string_new (cw_standard_get_name (options->standard));
  if (options->country != NULL)
    g_string_append_printf (name, "-%s", options->country);
  if (number > 1)
    g_string_append_printf (name, "-%u", number);
  return g_build_filename (folder, g_string_append (name, ".csv")->str, NULL);
}

CwSchema *
cw_standard_table_save (const CwStandardOptions *options, const char *result, CwProject *project,
                        const char *folder, char **path, GError **error)
{
  g_autoptr (CwTable) plain = cw_standard_table_new (options, error);
  if (plain == NULL)
    return NULL;
  g_autoptr (CwTable) table = add_result (plain, result);
  g_autoptr (GString) csv = cw_standard_table_to_csv (table);
  for (guint number = 1;; number++)
    {
      g_autofree char *file = name_file (options, folder, number);
      GStatBuf status;
      gboolean is_free = g_lstat (file, &status) != 0 && !is_named (project, file);
      if (is_free && !write_new (project, file, csv, error))
        return NULL;
      if (is_free || holds (file, csv))
        {
          *path = g_steal_pointer (&file);
          return cw_schema_ref (table->schema);
        }
    }
}

static CwUsage
choose_usage (const CwStandardOptions *options, const char *column)
{
  if (g_str_equal (column, RESULT_COLUMN))
    return CW_USAGE_REPLACE;
  /* "CA" is California only among the subdivisions of one country. */
  if (g_str_equal (column, "short_code") && options->country == NULL)
    return CW_USAGE_NONE;
  return g_str_equal (column, "country") || g_str_equal (column, "type") ? CW_USAGE_NONE
                                                                         : CW_USAGE_VALUE;
}

static gboolean
has_usages (CwPort *port, const CwSchema *columns, const CwUsage *usages)
{
  for (guint i = 0; i < columns->n_columns; i++)
    if (cw_port_get_column_usage (port, columns, i) != usages[i])
      return FALSE;
  return TRUE;
}

static CwPort *
ensure_port (CwReplaceNode *node, const char *path, const CwSchema *columns, const CwUsage *usages,
             GError **error)
{
  CwProject *project = CW_PROJECT (cw_part_get_owner (CW_PART (node)));
  for (guint i = 0; i < cw_replace_node_get_n_ports (node); i++)
    if (has_file (cw_project_get_source (project, CW_NODE (node), (int) i), path) &&
        has_usages (cw_replace_node_get_port (node, i), columns, usages))
      return cw_replace_node_get_port (node, i);

  CwPort *port = cw_project_add_table (project, node, path, error);
  if (port != NULL)
    cw_port_set_usages (port, columns, usages);
  return port;
}

gboolean
cw_standard_table_use (const CwStandardOptions *options, const CwSchema *columns, const char *path,
                       CwReplaceNode *node, GPtrArray *fields, GError **error)
{
  g_autofree CwUsage *usages = g_new (CwUsage, columns->n_columns);
  for (guint i = 0; i < columns->n_columns; i++)
    usages[i] = choose_usage (options, columns->columns[i].name);
  CwPort *port = ensure_port (node, path, columns, usages, error);

  /* A name that two rows have stops the run, and 004 stays text. Punctuation is not ignored, or
   * "N/A" would be Namibia. */
  for (guint i = 0; port != NULL && i < fields->len; i++)
    g_object_set (fields->pdata[i], "table", cw_port_get_number (port), "keys", NULL, "match",
                  CW_MATCH_VALUE, "several", CW_SEVERAL_STOP, "new-type", CW_VALUE_TEXT,
                  "ignore-accents", TRUE, "method", CW_METHOD_TABLE, NULL);
  return port != NULL;
}
