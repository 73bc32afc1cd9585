/* The Replace editor's lists of columns, where the data and the table have many. */

#include "editors/replace/settings/cw-amounts-button.h"
#include "editors/replace/settings/cw-output-columns.h"
#include "editors/replace/tables/cw-usage-list.h"
#include "replace-test.h"
#include "widgets/cw-search-row.h"
#include "widgets/grid/cw-grid-private.h"

#define DATA_ROW "1,2,3,4,5,6,7,8,9,x,y,a\n"

static void
set_up (Fixture *f, gconstpointer data)
{
  g_free (write_test_file (
      "in.csv",
      "n1,n2,n3,n4,n5,n6,n7,n8,total,zone name,zone,code\n" DATA_ROW DATA_ROW DATA_ROW DATA_ROW));
  g_free (write_test_file ("t.csv", "t1,t2,t3,t4,t5,t6,region,area,from,to\n,,,,,,r,y,a,b\n"));
  open_editor (f, "{'id': 'in', 'type': 'read', 'path': 'in.csv'},"
                  "{'id': 't', 'type': 'read', 'path': 't.csv'},"
                  "{'id': 'r', 'type': 'replace', 'input': 'in', 'tables': [{'input': 't',"
                  " 'usage': {'area': 'key', 'from': 'value', 'to': 'replace'}}],"
                  " 'fields': [{'name': 'code', 'method': 'table', 'table': 1,"
                  " 'keys': {'area': 'n1'}}]}");
  select_field (f, "code");
}

static gpointer
await_widget (gpointer root, GType type, const char *property, const char *text)
{
  gpointer widget;

  wait_until ((widget = find_widget (root, type, property, text)) != NULL);
  return widget;
}

static GtkEditable *
search (gpointer list, const char *text)
{
  GtkEditable *entry = await_widget (list, GTK_TYPE_ENTRY, "placeholder-text", "Search");

  gtk_editable_set_text (entry, text);
  wait_for_frame (list);
  return entry;
}

static void
test_usages (Fixture *f, gconstpointer data)
{
  CwUsageList *list = await_widget (f->window, CW_TYPE_USAGE_LIST, NULL, NULL);
  CwGrid *grid = await_widget (gtk_widget_get_ancestor (GTK_WIDGET (list), GTK_TYPE_PANED),
                               CW_TYPE_GRID, NULL, NULL);

  /* The hits stand before them. */
  g_assert_cmpstr (cw_grid_column (grid, 1)->title, ==, "area");
  g_assert_cmpstr (cw_grid_column (grid, 3)->title, ==, "to");
  g_assert_cmpstr (cw_grid_get_cell (grid, (CwSpot){ -1, 4 }).text.data, ==, "t1");

  search (list, "REG");
  wait_until (find_widget (list, GTK_TYPE_INSCRIPTION, "text", "area") == NULL);
  g_signal_emit_by_name (await_widget (list, GTK_TYPE_BUTTON, "name", "usage"), "clicked");
  gtk_widget_activate_action (GTK_WIDGET (list), "usage.choose", "i", CW_USAGE_INFO);
  g_assert_cmpint (cw_usage_list_get_usages (list)[6], ==, CW_USAGE_INFO);
}

static void
test_key (Fixture *f, gconstpointer data)
{
  GtkWidget *row = await_widget (f->window, CW_TYPE_SEARCH_ROW, "title", "area");
  const char *column = NULL;

  adw_action_row_activate (ADW_ACTION_ROW (row));
  g_signal_emit_by_name (search (row, "Zone"), "activate");
  g_assert_true (g_variant_lookup (cw_field_get_options (f->field)->keys, "area", "&s", &column));
  g_assert_cmpstr (column, ==, "zone");
}

static void
test_output_columns (Fixture *f, gconstpointer data)
{
  const char *name = NULL;

  gtk_widget_activate_action (f->editor, "editor.columns", NULL);
  GtkWidget *list = await_widget (f->window, CW_TYPE_OUTPUT_COLUMNS, NULL, NULL);
  search (list, "tot");
  gtk_editable_set_text (await_widget (list, GTK_TYPE_ENTRY, "name", "columns"), "sum");
  g_assert_true (g_variant_lookup (cw_replace_node_get_columns (f->node), "total", "&s", &name));
  g_assert_cmpstr (name, ==, "sum");
}

static void
test_amounts (Fixture *f, gconstpointer data)
{
  GtkWidget *button = await_widget (f->window, CW_TYPE_AMOUNTS_BUTTON, NULL, NULL);

  gtk_menu_button_popup (await_widget (button, GTK_TYPE_MENU_BUTTON, NULL, NULL));
  search (button, "tot");
  gtk_check_button_set_active (await_widget (button, GTK_TYPE_CHECK_BUTTON, NULL, NULL), TRUE);

  g_autofree char *measures = g_variant_print (cw_replace_node_get_measures (f->node), FALSE);
  g_assert_cmpstr (measures, ==, "['total']");
}

int
main (int argc, char **argv)
{
  widget_test_init (&argc, &argv);
  g_test_add ("/wide/usages", Fixture, NULL, set_up, test_usages, tear_down);
  g_test_add ("/wide/key", Fixture, NULL, set_up, test_key, tear_down);
  g_test_add ("/wide/output-columns", Fixture, NULL, set_up, test_output_columns, tear_down);
  g_test_add ("/wide/amounts", Fixture, NULL, set_up, test_amounts, tear_down);
  return g_test_run ();
}
