#include "config.h"

#include "editors/file/cw-file-kind.h"

#include <glib/gi18n-lib.h>

#include "formats/database/cw-database-formats.h"
#include "io/bytes/cw-encoding.h"
#include "project/cw-part-private.h"
#include "project/cw-paths.h"

#define SHEETS (CW_FILE_CSV | CW_FILE_WORKBOOK)

/* A key that is not listed applies to all. */
static const struct
{
  const char *key;
  CwFileKinds kinds;
} uses[] = {
  { "format", CW_FILE_TEXT | CW_FILE_WORKBOOK },
  { "sheet", CW_FILE_WORKBOOK },
  { "pattern", CW_FILE_FOLDER },
  { "source_column", CW_FILE_FOLDER },
  { "name", CW_FILE_FOLDER },
  { "schema", CW_FILE_SERVER },
  { "table", CW_FILE_DATABASE },
  { "query", CW_FILE_DATABASE },
  { "mode", CW_FILE_DATABASE },
  { "encoding", CW_FILE_TEXT },
  { "bom", CW_FILE_TEXT },
  { "protect_formulas", CW_FILE_CSV },
  { "allow_old_values", CW_FILE_WORKBOOK },
  { "delimiter", CW_FILE_CSV },
  { "quotes", CW_FILE_CSV },
  { "escape", CW_FILE_CSV },
  { "skip", SHEETS },
  { "header", SHEETS },
  { "under_header", SHEETS },
  { "under_header_starts", SHEETS },
  { "footer", SHEETS },
  { "footer_starts", SHEETS },
  { "short_rows", CW_FILE_CSV },
  { "comment", SHEETS },
  { "blank_rows", SHEETS },
};

static gboolean
is_set (CwNode *node, const char *name)
{
  const CwKey *key = cw_part_find_key (CW_PART (node), name);
  return key != NULL && !cw_part_key_is_default (CW_PART (node), key);
}

static CwFileKinds
guess_by_name (const char *name)
{
  if (cw_path_has_extension (name, ".xlsx") || cw_path_has_extension (name, ".xlsm") ||
      cw_path_has_extension (name, ".ods"))
    return CW_FILE_WORKBOOK;
  if (cw_path_has_extension (name, ".sqlite") || cw_path_has_extension (name, ".sqlite3"))
    return CW_FILE_SQLITE;
  return cw_path_has_extension (name, ".ccr") ? CW_FILE_CCR : CW_FILE_CSV;
}

CwFileKinds
cw_node_get_file_kinds (CwProject *project, CwNode *node)
{
  static const CwFileKinds by_format[] = {
    [CW_FORMAT_CSV] = CW_FILE_CSV,
    [CW_FORMAT_CCR] = CW_FILE_CCR,
    [CW_FORMAT_XLSX] = CW_FILE_WORKBOOK,
    [CW_FORMAT_ODS] = CW_FILE_WORKBOOK,
  };
  g_autofree char *path = cw_project_resolve_path (project, cw_node_get_path (node));
  if (!cw_path_is_local (path))
    return cw_path_is_address (path) ? CW_FILE_SERVER : CW_FILE_CSV;
  if (is_set (node, "table") || is_set (node, "query") || cw_path_is_sqlite (path))
    return CW_FILE_SQLITE;

  CwFormat format;
  g_autofree char *each = NULL;
  g_object_get (node, "format", &format, cw_node_has_output (node) ? "pattern" : "name", &each,
                NULL);
  gboolean folder = is_set (node, "name") || g_file_test (path, G_FILE_TEST_IS_DIR);
  return (folder ? CW_FILE_FOLDER : 0) |
         (format != CW_FORMAT_AUTO ? by_format[format]
                                   : guess_by_name (folder && each != NULL ? each : path));
}

static gboolean
applies (const char *key, CwFileKinds kinds)
{
  for (guint i = 0; i < G_N_ELEMENTS (uses); i++)
    if (g_str_equal (uses[i].key, key))
      return (uses[i].kinds & kinds) != 0;
  return TRUE;
}

/* Returns whether any row in @widget is on show. */
static gboolean
show_rows (GtkWidget *widget, CwNode *node, CwFileKinds kinds, gboolean unfold)
{
  const char *name = gtk_widget_get_name (widget);
  if (GTK_IS_LIST_BOX_ROW (widget) && cw_part_find_key (CW_PART (node), name) != NULL)
    {
      GtkWidget *expander = gtk_widget_get_ancestor (widget, ADW_TYPE_EXPANDER_ROW);
      if (unfold && expander != NULL && is_set (node, name))
        adw_expander_row_set_expanded (ADW_EXPANDER_ROW (expander), TRUE);
      gtk_widget_set_visible (widget, applies (name, kinds) || is_set (node, name));
      return gtk_widget_get_visible (widget);
    }

  gboolean any = FALSE;
  for (GtkWidget *child = gtk_widget_get_first_child (widget); child != NULL;
       child = gtk_widget_get_next_sibling (child))
    any |= show_rows (child, node, kinds, unfold);
  if (ADW_IS_EXPANDER_ROW (widget) || ADW_IS_PREFERENCES_GROUP (widget))
    gtk_widget_set_visible (widget, any);
  return any;
}

void
cw_file_form_show_rows (GtkWidget *form, CwNode *node, CwFileKinds kinds, gboolean unfold)
{
  show_rows (form, node, kinds, unfold);
}

static void
unset (CwNode *node, const char *key)
{
  if (is_set (node, key))
    g_object_set (node, key, NULL, NULL);
}

void
cw_node_point_at (CwProject *project, CwNode *node, const char *path)
{
  gboolean writes = !cw_node_has_output (node);
  gboolean folder = g_file_test (path, G_FILE_TEST_IS_DIR);
  gboolean database =
      cw_path_is_address (path) || cw_path_is_sqlite (path) ||
      (writes && (guess_by_name (path) == CW_FILE_SQLITE || cw_path_has_extension (path, ".db")));
  g_autofree char *stored = cw_project_relative_path (project, path);
  g_object_set (node, "path", stored, NULL);

  if (!cw_path_is_address (path))
    unset (node, "schema");
  if (!database)
    {
      unset (node, "table");
      unset (node, "query");
    }
  else if (writes && !is_set (node, "table"))
    /* Translators: the name suggested for a table in a database */
    g_object_set (node, "table", C_ ("table name", "result"), NULL);

  if (!folder)
    unset (node, "name");
  else if (writes && !is_set (node, "name"))
    {
      g_autofree char *name = g_strdup_printf ("{name}-%s.csv", C_ ("file name", "recoded"));
      g_object_set (node, "name", name, NULL);
    }
  if (!(cw_node_get_file_kinds (project, node) & CW_FILE_WORKBOOK))
    unset (node, "sheet");
}
