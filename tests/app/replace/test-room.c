/* The Replace editor in windows of different widths. */

#include "editors/replace/cw-field-list.h"
#include "editors/replace/rules/cw-manual-page.h"
#include "one-table-test.h"

static void
set_up (Fixture *f, gconstpointer data)
{
  g_free (write_test_file ("in.csv", "code\na\nb\nc\nd\n"));
  open_editor (f, "{'id': 'in', 'type': 'read', 'path': 'in.csv'},"
                  "{'id': 'r', 'type': 'replace', 'input': 'in', 'fields': [{'name': 'code',"
                  " 'method': 'manual', 'rules': [{'value': 'a', 'replace': 'b'}]}]}");
}

static void
test_list_follows_window (Fixture *f, gconstpointer data)
{
  GtkWidget *list = find_widget (f->window, CW_TYPE_FIELD_LIST, NULL, NULL);

  /* A default size would be cut to the screen's. */
  gtk_widget_set_size_request (f->editor, 1900, -1);
  wait_until (gtk_widget_get_width (list) > 300);
  gtk_widget_set_size_request (f->editor, -1, -1);
  gtk_window_set_default_size (f->window, 1000, 600);
  wait_until (gtk_widget_get_width (list) < 260);
}

static int
count_tools_in_menu (Fixture *f)
{
  GtkWidget *page = find_widget (f->window, CW_TYPE_MANUAL_PAGE, NULL, NULL);

  return g_menu_model_get_n_items (
      G_MENU_MODEL (gtk_widget_get_template_child (page, CW_TYPE_MANUAL_PAGE, "squeezed_tools")));
}

static void
test_tools_go_to_menu (Fixture *f, gconstpointer data)
{
  for (int i = 0; i < 2; i++)
    {
      gtk_widget_set_size_request (f->editor, -1, -1);
      gtk_window_set_default_size (f->window, 600, 600);
      wait_until (count_tools_in_menu (f) == 4);
      gtk_widget_set_size_request (f->editor, 1200, -1);
      wait_until (count_tools_in_menu (f) == 0);
    }
}

#define LONG_NAME "The United Kingdom of Great Britain and Northern Ireland"

static void
set_up_table (Fixture *f, gconstpointer data)
{
  open_with_table (f, "country\nPeru\nPeru\nChad\nFiji\n",
                   "n,note,name,code\n1,a,Peru,PE\n2,b," LONG_NAME ",GB\n",
                   "'name': 'value', 'code': 'replace'", BY_TABLE ("country", ""));
  select_field (f, "country");
}

static gboolean
shows_whole (Fixture *f, const char *text)
{
  GtkWidget *line = find_widget (f->sheet, GTK_TYPE_INSCRIPTION, "text", text);
  g_autoptr (PangoLayout) layout = gtk_widget_create_pango_layout (GTK_WIDGET (f->sheet), text);
  int width;

  pango_layout_get_pixel_size (layout, &width, NULL);
  return line != NULL && gtk_widget_get_width (line) >= width;
}

static void
test_table_columns (Fixture *f, gconstpointer data)
{
  gtk_widget_set_size_request (f->editor, 1600, -1);
  click (f->window, "Edit Table");
  wait_until ((f->sheet = find_widget (f->window, CW_TYPE_RULE_SHEET, NULL, NULL)) != NULL);
  wait_until (shows_whole (f, LONG_NAME) && shows_whole (f, "GB") && shows_whole (f, "b"));
  g_assert_cmpint (cw_rule_sheet_find_table_column (f->sheet, 3), <,
                   cw_rule_sheet_find_table_column (f->sheet, 0));
}

int
main (int argc, char **argv)
{
  widget_test_init (&argc, &argv);
  g_test_add ("/room/list", Fixture, NULL, set_up, test_list_follows_window, tear_down);
  g_test_add ("/room/tools", Fixture, NULL, set_up, test_tools_go_to_menu, tear_down);
  g_test_add ("/room/table", Fixture, NULL, set_up_table, test_table_columns, tear_down);
  return g_test_run ();
}
