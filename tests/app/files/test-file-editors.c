#include "widget-test.h"

#include "editors/cw-editor.h"
#include "widgets/cw-lazy-list.h"

typedef struct
{
  GtkWindow *window;
  CwDocument *document;
  gpointer node;
} Fixture;

/* Opens the editor of the node "n". */
static void
open_editor (Fixture *f, const char *data, const char *nodes)
{
  g_free (write_test_file ("data.csv", data));
  f->document = open_nodes (nodes);
  f->node = get_node (f->document, "n");
  f->window = show_widget (CW_IS_READ_NODE (f->node) ? cw_read_editor_new (f->document, f->node)
                                                     : cw_write_editor_new (f->document, f->node));
}

static void
tear_down (Fixture *f, gconstpointer data)
{
  gtk_window_destroy (f->window);
  g_object_unref (f->document);
}

static gpointer
find_row (Fixture *f, const char *key)
{
  return find_widget (f->window, GTK_TYPE_LIST_BOX_ROW, "name", key);
}

static void
assert_only_type (Fixture *f, const char *column, CwValueType expected)
{
  CwValueType type;

  g_assert_cmpuint (cw_read_node_get_n_types (f->node), ==, 1);
  g_assert_cmpstr (cw_read_node_get_type_at (f->node, 0, &type), ==, column);
  g_assert_cmpint (type, ==, expected);
}

static void
test_suggestions (Fixture *f, gconstpointer data)
{
  open_editor (f, "code;version;size\n007;12.1;5\n7;12.10;6\n",
               "{'id': 'n', 'type': 'read', 'path': 'data.csv'}");
  wait_until (shows_text (f->window, "1 type suggested"));
  g_assert_true (shows_text (f->window, "Found: Semicolon"));
  g_assert_cmpuint (cw_read_node_get_n_types (f->node), ==, 0);

  click (f->window, "Apply");
  assert_only_type (f, "size", CW_VALUE_INTEGER);
  wait_until (!shows_text (f->window, "suggested"));
}

static void
test_choose_type (Fixture *f, gconstpointer data)
{
  GtkDropDown *drop_down;

  open_editor (f, "day,name\n2024-03-31,a\n", "{'id': 'n', 'type': 'read', 'path': 'data.csv'}");
  wait_until ((drop_down = find_widget (f->window, GTK_TYPE_DROP_DOWN, "name", "types")) != NULL);
  gtk_drop_down_set_selected (drop_down, CW_VALUE_DATE);
  assert_only_type (f, "day", CW_VALUE_DATE);
}

static void
test_cause_beside_setting (Fixture *f, gconstpointer data)
{
  open_editor (f, "name,n\ncaf\xe9,1\n", "{'id': 'n', 'type': 'read', 'path': 'data.csv'}");
  wait_until (shows_text (f->window, "Which Line Looks Right?"));
  g_assert_true (shows_text (f->window, "cafй,1"));
  g_assert_true (shows_text (gtk_widget_get_next_sibling (find_row (f, "encoding")), "data.csv"));

  gtk_widget_activate (find_widget (f->window, ADW_TYPE_ACTION_ROW, "title", "café,1"));
  g_assert_cmpstr (cw_read_node_get_options (f->node)->encoding, ==, "windows-1252");
  wait_until (shows_text (f->window, "1 row"));
  g_assert_null (gtk_widget_get_next_sibling (find_row (f, "encoding")));
}

static void
test_folder_encoding (Fixture *f, gconstpointer data)
{
  g_free (write_test_file ("data2.csv", "name,n\ncaf\xe9,1\n"));
  open_editor (f, "name,n\ntea,2\n", "{'id': 'n', 'type': 'read', 'path': '.'}");
  wait_until (shows_text (f->window, "Which Line Looks Right?"));
  gtk_widget_activate (find_widget (f->window, ADW_TYPE_ACTION_ROW, "title", "café,1"));
  g_assert_cmpstr (cw_read_node_get_options (f->node)->encoding, ==, "windows-1252");
  wait_until (shows_text (f->window, "2 rows"));
}

static void
test_encoding_is_whole (Fixture *f, gconstpointer data)
{
  open_editor (f, "a\n1\n",
               "{'id': 'n', 'type': 'read', 'path': 'data.csv', 'encoding': 'windows-1250'}");
  wait_until (shows_text (f->window, "1 row"));
  wait_for_frame (f->window);

  GtkLabel *title = find_widget (find_row (f, "encoding"), GTK_TYPE_LABEL, "label", "Encoding");
  GtkLabel *value = find_widget (find_row (f, "encoding"), GTK_TYPE_LABEL, "label", "Central");
  g_assert_cmpint (pango_layout_get_line_count (gtk_label_get_layout (title)), ==, 1);
  g_assert_false (pango_layout_is_ellipsized (gtk_label_get_layout (value)));
}

static void
test_names_are_whole (Fixture *f, gconstpointer data)
{
  GtkLabel *name;

  open_editor (f, "Number of employees\nmany\n", "{'id': 'n', 'type': 'read', 'path': 'data.csv'}");
  wait_until ((name = find_widget (f->window, GTK_TYPE_LABEL, "label", "Number of")) != NULL &&
              gtk_widget_get_width (GTK_WIDGET (name)) > 0 &&
              !pango_layout_is_ellipsized (gtk_label_get_layout (name)));
  g_assert_true (shows_text (f->window, "1 Column"));
}

static void
test_search_columns (Fixture *f, gconstpointer data)
{
  open_editor (f, "a,b,c,d,e,f,g,h,Size,used\n1,2,3,4,5,6,7,8,9,0\n",
               "{'id': 'n', 'type': 'read', 'path': 'data.csv'},"
               "{'id': 'r', 'type': 'replace', 'input': 'n',"
               " 'fields': [{'name': 'used', 'method': 'manual'}]}");
  wait_until (shows_text (f->window, "10 Columns"));

  GtkWidget *list = find_widget (f->window, CW_TYPE_LAZY_LIST, NULL, NULL);
  g_assert_true (shows_text (cw_lazy_list_reveal (CW_LAZY_LIST (list), 0), "used"));
  gtk_editable_set_text (
      find_widget (f->window, GTK_TYPE_ENTRY, "placeholder-text", "Search columns"), "siz");
  gtk_drop_down_set_selected (find_widget (list, GTK_TYPE_DROP_DOWN, NULL, NULL), CW_VALUE_REAL);
  assert_only_type (f, "Size", CW_VALUE_REAL);
}

static void
test_unreadable_cells (Fixture *f, gconstpointer data)
{
  open_editor (f, "name,day\na,31.03.2024\nb,\nc,01.04.2024\n",
               "{'id': 'n', 'type': 'read', 'path': 'data.csv', 'types': {'day': 'date'}}");
  wait_until (shows_text (f->window, "2 unreadable cells"));
  g_assert_true (shows_text (gtk_widget_get_next_sibling (find_row (f, "date_order")),
                             "line 2, column “day”"));

  g_object_set (f->node, "date-order", CW_DATE_ORDER_DMY, NULL);
  wait_until (!shows_text (f->window, "unreadable cell"));
  g_assert_false (shows_text (f->window, "line 2"));
}

static void
test_missing_file (Fixture *f, gconstpointer data)
{
  open_editor (f, "", "{'id': 'n', 'type': 'read', 'path': '<b>&gone.csv'}");
  wait_until (shows_text (f->window, "File Not Found"));
  g_assert_nonnull (find_widget (f->window, GTK_TYPE_BUTTON, "label", "Locate…"));
  g_assert_true (shows_text (find_widget (find_widget (f->window, ADW_TYPE_STATUS_PAGE, NULL, NULL),
                                          g_type_from_name ("CwMessage"), NULL, NULL),
                             "<b>&gone.csv"));

  g_object_set (f->node, "path", NULL, NULL);
  wait_until (shows_text (f->window, "No File Chosen"));
}

static void
test_missing_column (Fixture *f, gconstpointer data)
{
  open_editor (f, "a,b\n1,2\n",
               "{'id': 'n', 'type': 'read', 'path': 'data.csv',"
               " 'types': {'gone': 'date', 'b': 'real', 'lost': 'text'}}");
  click (f->window, "Forget Missing Columns");
  assert_only_type (f, "b", CW_VALUE_REAL);
}

static guint
count_labels (GtkWidget *widget, const char *text)
{
  guint n = GTK_IS_LABEL (widget) && shows_text (widget, text);

  for (GtkWidget *child = gtk_widget_get_first_child (widget); child != NULL;
       child = gtk_widget_get_next_sibling (child))
    n += count_labels (child, text);
  return n;
}

static void
test_folder_error (Fixture *f, gconstpointer data)
{
  g_free (write_test_file ("data2.csv", "a,c\n1,2\n"));
  open_editor (f, "a,b\n1,2\n", "{'id': 'n', 'type': 'read', 'path': '.', 'pattern': '*.none'}");
  wait_until (shows_text (f->window, "No file in"));
  g_assert_cmpuint (count_labels (GTK_WIDGET (f->window), "No file in"), ==, 1);
  click (f->window, "Go to Setting");
  g_assert_true (gtk_widget_has_css_class (find_row (f, "pattern"), "revealed"));

  g_object_set (f->node, "pattern", "data*.csv", NULL);
  wait_until (shows_text (f->window, "the same columns"));
  g_assert_cmpuint (count_labels (GTK_WIDGET (f->window), "the same columns"), ==, 1);
}

static void
test_write_waits_for_input (Fixture *f, gconstpointer data)
{
  open_editor (f, "a,b\n1,2\n",
               "{'id': 'in', 'type': 'read', 'path': 'gone.csv'},"
               "{'id': 'n', 'type': 'write', 'input': 'in', 'path': 'data.csv'}");
  wait_until (shows_text (f->window, "Go to Node"));

  g_object_set (get_node (f->document, "in"), "path", "data.csv", NULL);
  wait_until (shows_text (f->window, "1 row"));
  g_assert_true (shows_text (gtk_widget_get_next_sibling (find_row (f, "path")), "data.csv"));
  g_assert_nonnull (find_widget (f->window, GTK_TYPE_BUTTON, "label", "Choose File…"));
}

static void
test_go_to_setting (Fixture *f, gconstpointer data)
{
  open_editor (f, "a,b\n\"open,1\n", "{'id': 'n', 'type': 'read', 'path': 'data.csv'}");
  click (f->window, "Go to Setting");
  wait_until (gtk_window_get_focus (f->window) == find_row (f, "quotes"));
}

static void
test_header_is_followed (Fixture *f, gconstpointer data)
{
  open_editor (
      f, "a,b\n1,2\n",
      "{'id': 'n', 'type': 'read', 'path': 'data.csv', 'types': {'b': 'real'}},"
      "{'id': 'r', 'type': 'replace', 'tables': [{'input': 'n', 'usage': {'a': 'value'}}]}");
  CwPort *port = cw_replace_node_get_port (get_node (f->document, "r"), 0);
  CwUsage usage;

  wait_until (shows_text (f->window, "1 row"));
  gtk_switch_set_active (find_widget (find_row (f, "header"), GTK_TYPE_SWITCH, NULL, NULL), FALSE);
  wait_until (g_str_equal (cw_port_get_usage_at (port, 0, &usage), "1"));
  assert_only_type (f, "2", CW_VALUE_REAL);

  cw_history_undo (cw_document_get_history (f->document));
  g_assert_true (cw_read_node_get_options (f->node)->header);
  assert_only_type (f, "b", CW_VALUE_REAL);
}

static void
test_rows_fit_the_file (Fixture *f, gconstpointer data)
{
  open_editor (f, "a,b\n1,2\n", "{'id': 'n', 'type': 'read', 'path': 'data.csv'}");
  wait_until (shows_text (f->window, "1 row"));
  g_assert_null (find_row (f, "sheet"));
  g_assert_null (find_row (f, "table"));
  g_assert_null (find_row (f, "comment"));

  g_object_set (f->node, "path", "book.xlsx", NULL);
  wait_until (find_row (f, "sheet") != NULL);
  g_assert_null (find_row (f, "delimiter"));
}

static void
test_number_rows (Fixture *f, gconstpointer data)
{
  open_editor (f, "title\na,b\n1,2\n",
               "{'id': 'n', 'type': 'read', 'path': 'data.csv', 'skip': 1, 'first_year': 1}");
  GtkEditable *skip = find_widget (find_row (f, "skip"), GTK_TYPE_SPIN_BUTTON, NULL, NULL);
  GtkEditable *footer = find_widget (find_row (f, "footer"), GTK_TYPE_SPIN_BUTTON, NULL, NULL);
  int first_year;

  g_object_get (f->node, "first-year", &first_year, NULL);
  g_assert_cmpint (first_year, ==, 1);
  g_assert_cmpstr (gtk_editable_get_text (footer), ==, "Auto");
  g_assert_cmpstr (gtk_editable_get_text (skip), ==, "1");

  gtk_editable_set_text (skip, "any");
  gtk_spin_button_update (GTK_SPIN_BUTTON (skip));
  g_assert_cmpint (cw_read_node_get_options (f->node)->skip, ==, -1);
  g_assert_cmpstr (gtk_editable_get_text (skip), ==, "Auto");
}

int
main (int argc, char **argv)
{
  widget_test_init (&argc, &argv);
  g_test_add ("/read/suggestions", Fixture, NULL, NULL, test_suggestions, tear_down);
  g_test_add ("/read/choose-type", Fixture, NULL, NULL, test_choose_type, tear_down);
  g_test_add ("/read/cause-beside-setting", Fixture, NULL, NULL, test_cause_beside_setting,
              tear_down);
  g_test_add ("/read/folder-encoding", Fixture, NULL, NULL, test_folder_encoding, tear_down);
  g_test_add ("/read/encoding-is-whole", Fixture, NULL, NULL, test_encoding_is_whole, tear_down);
  g_test_add ("/read/names-are-whole", Fixture, NULL, NULL, test_names_are_whole, tear_down);
  g_test_add ("/read/search-columns", Fixture, NULL, NULL, test_search_columns, tear_down);
  g_test_add ("/read/unreadable-cells", Fixture, NULL, NULL, test_unreadable_cells, tear_down);
  g_test_add ("/read/missing-file", Fixture, NULL, NULL, test_missing_file, tear_down);
  g_test_add ("/read/missing-column", Fixture, NULL, NULL, test_missing_column, tear_down);
  g_test_add ("/read/folder-error", Fixture, NULL, NULL, test_folder_error, tear_down);
  g_test_add ("/write/waits-for-input", Fixture, NULL, NULL, test_write_waits_for_input, tear_down);
  g_test_add ("/read/go-to-setting", Fixture, NULL, NULL, test_go_to_setting, tear_down);
  g_test_add ("/read/header-is-followed", Fixture, NULL, NULL, test_header_is_followed, tear_down);
  g_test_add ("/read/rows-fit-the-file", Fixture, NULL, NULL, test_rows_fit_the_file, tear_down);
  g_test_add ("/read/number-rows", Fixture, NULL, NULL, test_number_rows, tear_down);
  return g_test_run ();
}
