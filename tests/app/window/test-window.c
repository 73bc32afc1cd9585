/* The window as a whole: its header bar, its ways of opening, and recoding a result. */

#include "application-test.h"
#include "canvas/cw-canvas-private.h"
#include "chooser-test.h"
#include "editors/replace/cw-replace-editor-private.h"
#include "project/cw-graph.h"
#include "window/cw-window-private.h"

typedef struct
{
  CwWindow *window;
  CwDocument *document;
  CwProject *project;
} Fixture;

/* in → r → one and two */
static void
set_up (Fixture *f, gconstpointer data)
{
  g_autoptr (CwDocument) document = NULL;

  g_free (write_test_file ("in.csv", "id,code\n1,a\n"));
  f->document = document = open_nodes (
      "{'id': 'in', 'type': 'read', 'path': 'in.csv', 'position': [0, 0]},"
      "{'id': 'r', 'type': 'replace', 'input': 'in', 'position': [324, 0],"
      " 'columns': {'code_Replace': 'label'}, 'fields': [{'name': 'code', 'method': 'manual',"
      " 'output': 'add', 'rules': [{'value': 'a', 'replace': 'b'}]}]},"
      "{'id': 'one', 'type': 'write', 'input': 'r', 'path': '1.csv', 'position': [648, 0]},"
      "{'id': 'two', 'type': 'write', 'input': 'r', 'path': '2.csv', 'position': [648, 240]}");
  f->project = cw_document_get_project (document);
  f->window = cw_window_host (open_window (NULL), document);
  wait_for_frame (f->window);
}

static void
tear_down (Fixture *f, gconstpointer data)
{
  close_window (f->window);
}

static CwNode *
get_source (Fixture *f, gpointer node)
{
  return cw_project_get_source (f->project, node, CW_DATA_PORT);
}

static CwReplaceEditor *
await_editor (Fixture *f)
{
  CwReplaceEditor *editor;

  wait_until ((editor = find_widget (f->window, CW_TYPE_REPLACE_EDITOR, NULL, NULL)) != NULL &&
              editor->context->preview != NULL && editor->context->field != NULL);
  return editor;
}

static void
test_back_to_field (Fixture *f, gconstpointer data)
{
  GtkWidget *window = GTK_WIDGET (f->window);

  gtk_widget_activate_action (window, "win.edit-node", "s", "r");
  cw_field_list_select (await_editor (f)->field_list, "id");
  gtk_widget_activate_action (window, "win.show-setting", "(ss)", "in", "header");
  g_assert_null (find_widget (window, CW_TYPE_REPLACE_EDITOR, NULL, NULL));
  click (window, "Back to the Field");
  wait_until (g_str_equal (cw_replace_editor_get_field_name (GTK_WIDGET (await_editor (f))), "id"));
  click (window, "Back to Canvas");
  g_assert_null (find_widget (window, CW_TYPE_REPLACE_EDITOR, NULL, NULL));
}

static void
test_table_in_use (Fixture *f, gconstpointer data)
{
  g_autofree char *path = write_test_file ("names.csv", "id,name\n1,one\n2,two\n");
  GtkWidget *window = GTK_WIDGET (f->window);

  cw_window_import (f->window, path, CW_IMPORT_TABLE, get_node (f->document, "r"));
  wait_until (shows_text (window, "Use for “id”"));

  /* The offer outlasts an ordinary toast that came later. */
  CwWindow *other = open_window (NULL);
  cw_window_toast (other, "Passing");
  wait_until (other->toast == NULL);
  close_window (other);
  g_assert_nonnull (f->window->toast);
  g_assert_cmpuint (adw_toast_get_timeout (f->window->toast), ==, 0);

  g_object_set (cw_node_find_field (get_node (f->document, "r"), "code"), "table", 1, "method",
                CW_METHOD_TABLE, NULL);
  wait_until (f->window->toast == NULL);
  g_assert_false (shows_text (window, "Use for “id”"));
}

static void
assert_one_step_back (Fixture *f)
{
  cw_history_undo (cw_document_get_history (f->document));
  g_assert_false (cw_history_is_modified (cw_document_get_history (f->document)));
}

static void
test_insert_on_wire (Fixture *f, gconstpointer data)
{
  CwCanvas *canvas = find_widget (f->window, CW_TYPE_CANVAS, NULL, NULL);
  CwNode *one = get_node (f->document, "one"), *first = get_node (f->document, "r");
  GtkWidget *item;

  cw_canvas_show_port_menu (canvas, (CwEnd){ one, CW_DATA_PORT }, NULL);
  wait_until ((item = find_widget (canvas, GTK_TYPE_LABEL, "label", "Insert Replace")) != NULL);
  gtk_widget_activate (gtk_widget_get_parent (item));
  wait_until (get_source (f, one) != first);

  CwNode *added = get_source (f, one);
  g_assert_true (CW_IS_REPLACE_NODE (added) && get_source (f, added) == first);
  g_assert_true (get_source (f, get_node (f->document, "two")) == first);
  g_assert_cmpfloat (cw_canvas_get_position (canvas, added).x, ==, 648);
  g_assert_cmpfloat (cw_canvas_get_position (canvas, added).y, ==, 0);
  g_assert_cmpfloat (cw_canvas_get_position (canvas, one).x, ==, 972);
  assert_one_step_back (f);
}

static void
test_recode_this_result (Fixture *f, gconstpointer data)
{
  gtk_widget_activate_action (GTK_WIDGET (f->window), "win.edit-node", "s", "r");
  CwReplaceEditor *editor = await_editor (f);
  gtk_widget_activate_action (GTK_WIDGET (editor), "editor.select-field", "s", "code");
  gtk_widget_activate_action (GTK_WIDGET (editor), "editor.recode-result", NULL);

  CwReplaceContext *context = await_editor (f)->context;
  g_assert_true (get_source (f, context->node) == get_node (f->document, "r"));
  g_assert_true (get_source (f, get_node (f->document, "one")) == CW_NODE (context->node));
  g_assert_true (get_source (f, get_node (f->document, "two")) == CW_NODE (context->node));
  wait_until (g_str_equal (cw_field_get_options (context->field)->name, "label"));
  assert_one_step_back (f);
}

static graphene_rect_t
locate_button (Fixture *f, const char *action)
{
  GtkWidget *window = GTK_WIDGET (f->window);
  graphene_rect_t bounds;

  wait_for_frame (window);
  g_assert_true (gtk_widget_compute_bounds (
      find_widget (window, GTK_TYPE_BUTTON, "action-name", action), window, &bounds));
  return bounds;
}

static void
test_undo_is_not_where_back_was (Fixture *f, gconstpointer data)
{
  gtk_widget_activate_action (GTK_WIDGET (f->window), "win.edit-node", "s", "r");
  graphene_rect_t back = locate_button (f, "win.back");

  gtk_widget_activate_action (GTK_WIDGET (f->window), "win.back", NULL);
  graphene_rect_t undo = locate_button (f, "win.undo"), redo = locate_button (f, "win.redo");
  g_assert_false (graphene_rect_intersection (&back, &undo, NULL));
  g_assert_false (graphene_rect_intersection (&back, &redo, NULL));
}

static gboolean
lists_file (GtkFileChooser *chooser, const char *name)
{
  g_autoptr (GFileInfo) info = g_file_info_new ();

  g_file_info_set_display_name (info, name);
  return gtk_filter_match (GTK_FILTER (gtk_file_chooser_get_filter (chooser)), info);
}

static void
test_open_lists_data (void)
{
  CwWindow *window = open_window (NULL);
  g_auto (GStrv) actions = gtk_application_get_actions_for_accel (application, "<Control>o");
  g_autofree char *path = write_test_file ("orders.csv", "id,code\n1,a\n");
  GtkFileChooser *chooser;

  expect_chooser ();
  gtk_widget_activate_action (GTK_WIDGET (window), actions[0], NULL);
  wait_until ((chooser = find_chooser ()) != NULL);
  g_assert_true (lists_file (chooser, "orders.csv") && lists_file (chooser, "orders.xlsx"));
  g_assert_true (lists_file (chooser, "orders.crosswalk"));
  g_assert_false (lists_file (chooser, "orders.png"));
  answer_chooser (path);
  wait_until (find_widget (window, CW_TYPE_REPLACE_EDITOR, NULL, NULL) != NULL);
  close_window (window);
}

/* Returns: the options of the field "id", which has no method and has asked for a file */
static const CwFieldOptions *
ask_for_table (Fixture *f, const char *action)
{
  gtk_widget_activate_action (GTK_WIDGET (f->window), "win.edit-node", "s", "r");
  CwReplaceEditor *editor = await_editor (f);
  cw_field_list_select (editor->field_list, "id");
  expect_chooser ();
  gtk_widget_activate_action (GTK_WIDGET (editor), action, NULL);
  wait_until (find_chooser () != NULL);
  return cw_field_get_options (editor->context->field);
}

static void
test_chosen_table (Fixture *f, gconstpointer data)
{
  g_autofree char *path = write_test_file ("names.csv", "id,name\n1,one\n2,two\n");
  const CwFieldOptions *options = ask_for_table (f, "replace.add-table");

  gtk_dialog_response (GTK_DIALOG (find_chooser ()), GTK_RESPONSE_CANCEL);
  wait_until (find_chooser () == NULL);
  cw_window_import (f->window, path, CW_IMPORT_TABLE, get_node (f->document, "r"));
  wait_until (shows_text (GTK_WIDGET (f->window), "Use for “id”"));
  g_assert_cmpint (options->method, ==, CW_METHOD_NONE);

  gtk_widget_activate_action (GTK_WIDGET (await_editor (f)), "replace.add-table", NULL);
  CwNode *node = get_node (f->document, "r");
  cw_window_import (f->window, path, CW_IMPORT_TABLE, node);
  wait_until (cw_node_count_tables (node) == 2);
  g_assert_cmpint (options->method, ==, CW_METHOD_NONE);
  answer_chooser (path);
  wait_until (options->method == CW_METHOD_TABLE);
  g_assert_cmpint (options->table, ==, 3);
}

static void
test_chosen_corrections (Fixture *f, gconstpointer data)
{
  g_autofree char *path = write_test_file ("names.csv", "id,name\n1,one\n2,two\n");
  const CwFieldOptions *options = ask_for_table (f, "replace.add-corrections");

  answer_chooser (path);
  wait_until (options->corrections == 1);
  g_assert_cmpint (options->method, ==, CW_METHOD_NONE);
}

static void
test_chosen_table_is_one_step (Fixture *f, gconstpointer data)
{
  g_autofree char *path = write_test_file ("names.csv", "id,name\n1,one\n2,two\n");
  const CwFieldOptions *options = ask_for_table (f, "replace.add-table");

  answer_chooser (path);
  wait_until (options->method == CW_METHOD_TABLE);
  wait_for_frame (f->window);
  assert_one_step_back (f);
}

int
main (int argc, char **argv)
{
  start_application (&argc, &argv);
  g_test_add ("/window/back-to-field", Fixture, NULL, set_up, test_back_to_field, tear_down);
  g_test_add ("/window/table-in-use", Fixture, NULL, set_up, test_table_in_use, tear_down);
  g_test_add ("/window/insert-on-wire", Fixture, NULL, set_up, test_insert_on_wire, tear_down);
  g_test_add ("/window/recode-this-result", Fixture, NULL, set_up, test_recode_this_result,
              tear_down);
  g_test_add ("/window/undo-is-not-where-back-was", Fixture, NULL, set_up,
              test_undo_is_not_where_back_was, tear_down);
  g_test_add_func ("/window/open-lists-data", test_open_lists_data);
  g_test_add ("/window/only-a-chosen-table-is-taken", Fixture, NULL, set_up, test_chosen_table,
              tear_down);
  g_test_add ("/window/chosen-corrections", Fixture, NULL, set_up, test_chosen_corrections,
              tear_down);
  g_test_add ("/window/chosen-table-is-one-step", Fixture, NULL, set_up,
              test_chosen_table_is_one_step, tear_down);
  return run_application_tests ();
}
