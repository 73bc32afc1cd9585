#include "project/edits/cw-table-copy.h"

#include "formats/delimited/cw-csv-cell.h"
#include "io/bytes/cw-output-file.h"
#include "project/cw-graph.h"
#include "project/cw-inputs.h"
#include "project/edits/cw-edited-file.h"

/* Unlike a report it is read again as rules, so no cell may gain a ' or lose its quotes. */
gboolean
cw_table_copy_write (CwProject *project, const CwTable *table, const char *path, GError **error)
{
  g_autofree char *name = g_filename_display_basename (path);
  g_autoptr (GString) out = g_string_new ("\xef\xbb\xbf");
  guint n = table->schema->n_columns;
  for (guint line = 0; line <= table->n_rows; line++)
    for (guint i = 0; i < n; g_string_append_c (out, ++i < n ? ',' : '\n'))
      {
        CwText cell = line > 0 ? cw_table_get (table, line - 1, i)
                               : cw_text (table->schema->columns[i].label);
        if (!cw_cell_check_harmless (cell, name, error))
          return FALSE;
        cw_csv_append_prefixed (out, 0, cell,
                                (line > 0 && cw_table_is_quoted (table, line - 1, i)) ||
                                    cw_csv_needs_quotes (cell, ',', FALSE),
                                FALSE);
      }
  return cw_project_check_export (project, path, error) &&
         cw_output_file_save (path, cw_project_find_audience (project, NULL), out->str, out->len,
                              error);
}

static gboolean
feeds_any (CwProject *project, CwNode *source)
{
  for (guint i = 0; i < cw_project_get_n_nodes (project); i++)
    {
      CwNode *node = cw_project_get_node (project, i);
      for (int port = CW_DATA_PORT; port < cw_node_count_tables (node); port++)
        if (cw_project_get_source (project, node, port) == source)
          return TRUE;
    }
  return FALSE;
}

CwNode *
cw_table_copy_connect (CwProject *project, CwNode *node, int port, const CwSchema *schema,
                       const char *path, GError **error)
{
  CwNode *old = cw_project_get_source (project, node, port);
  CwNode *origin = cw_project_find_origin (project, old);
  CwNode *copy = cw_project_add_node (project, CW_TYPE_READ_NODE, path, error);
  if (copy == NULL)
    return NULL;

  CwReadOptions was =
      origin != NULL ? *cw_read_node_get_options (CW_READ_NODE (origin)) : CW_READ_OPTIONS_DEFAULT;
  g_object_set (copy, "delimiter", ",", "skip", 0, "decimal",
                schema->notation.decimal == ',' ? "," : ".", "thousands", was.thousands,
                "date-order", was.date_order, "first-year", was.first_year, "serial-dates",
                was.serial_dates, "language", was.language, NULL);
  for (guint i = 0; i < schema->n_columns; i++)
    if (schema->columns[i].type != CW_VALUE_TEXT)
      cw_read_node_set_column_type (CW_READ_NODE (copy), schema, i, schema->columns[i].type);
  cw_project_connect (project, copy, node, port);

  double x, y;
  if (CW_IS_READ_NODE (old) && !feeds_any (project, old))
    {
      if (cw_node_get_position (old, &x, &y))
        cw_node_set_position (copy, x, y);
      cw_project_remove_node (project, old);
    }
  return copy;
}
