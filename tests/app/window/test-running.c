/* What the window says before, during and after a run. */

#include <glib/gstdio.h>
#include <utime.h>

#include "application-test.h"
#include "document-test.h"
#include "document/cw-node-files.h"
#include "document/cw-problem-bar.h"
#include "document/running/cw-kept-results.h"
#include "window/cw-window-private.h"

#define RULES "'method': 'manual', 'rules': [{'value': 'x', 'replace': 'y'}]"

static CwWindow *
open_flow (const char *read, const char *fields)
{
  g_autofree char *nodes =
      g_strdup_printf ("{'id': 'in', 'type': 'read', %s},"
                       "{'id': 'r', 'type': 'replace', 'input': 'in', 'fields': [%s]},"
                       "{'id': 'out', 'type': 'write', 'input': 'r', 'path': 'out.csv'}",
                       read, fields);
  g_autoptr (CwDocument) document = open_nodes (nodes);

  return cw_window_host (open_window (NULL), document);
}

static CwWindow *
open_data (const char *data, const char *fields)
{
  g_free (write_test_file ("in.csv", data));
  return open_flow ("'path': 'in.csv'", fields);
}

static GtkWindow *
find_dialog (void)
{
  GListModel *windows = gtk_window_get_toplevels ();

  for (guint i = 0; i < g_list_model_get_n_items (windows); i++)
    {
      g_autoptr (GtkWindow) window = g_list_model_get_item (windows, i);

      if (ADW_IS_MESSAGE_DIALOG (window) && gtk_widget_get_visible (GTK_WIDGET (window)))
        return window;
    }
  return NULL;
}

static void
await_state (CwWindow *window, CwRunControllerState state)
{
  wait_until (cw_run_controller_get_state (window->controller) == state);
}

static void
run (CwWindow *window)
{
  cw_window_run (window);
  await_state (window, CW_RUN_CONTROLLER_DONE);
}

static void
assert_headline (const char *data, const char *fields, const char *headline)
{
  CwWindow *window = open_data (data, fields);

  cw_run_controller_start (window->controller);
  await_state (window, CW_RUN_CONTROLLER_DONE);
  wait_until (shows_text (window->run_bar, headline));
  close_window (window);
}

static void
test_headline (void)
{
  assert_headline ("a,b\nx,x\nx,z\nx,\nx,\n",
                   "{'name': 'a', 'other': 'empty', " RULES
                   "}, {'name': 'b', 'other': 'empty', " RULES "}",
                   "50% Matched in “b”");
  assert_headline ("a\nx\nx\nz\n", "{'name': 'a', " RULES "}", "1 value changed");
  assert_headline ("a\nx\nZ\n", "{'name': 'a', 'match': 'contains', 'letter_case': 'upper'}",
                   "1 cell changed");
}

static void
test_rounding (void)
{
  g_autoptr (GString) data = g_string_new ("a,b\nx,z\n");

  for (guint i = 0; i < 2000; i++)
    g_string_append (data, "z,x\n");
  assert_headline (data->str, "{'name': 'a', 'other': 'empty', " RULES "}", "<1% Matched");
  assert_headline (data->str, "{'name': 'b', 'other': 'empty', " RULES "}", "99% Matched");
}

static void
test_says_what_it_writes (void)
{
  CwWindow *window = open_data ("a\nx\n", "");

  g_assert_cmpstr (gtk_label_get_text (window->run_label), ==, "Writes out.csv");
  g_object_set (get_node (window->document, "out"), "path", "/results", "name", "{name}-new.csv",
                "title", "Result", NULL);
  wait_until (shows_text (window, "Writes in-new.csv"));
  g_assert_cmpstr (gtk_widget_get_tooltip_text (window->run_button), ==,
                   "Write “in-new.csv” to /results");
  close_window (window);
}

static void
test_question_ends_with_the_run (void)
{
  CwWindow *window = open_data ("a\nx\n", "");

  cw_run_controller_start (window->controller);
  gtk_window_close (GTK_WINDOW (window));
  g_assert_nonnull (find_dialog ());
  await_state (window, CW_RUN_CONTROLLER_DONE);
  wait_until (find_dialog () == NULL);
  g_assert_true (gtk_widget_get_visible (GTK_WIDGET (window)));
  close_window (window);
}

static void
rerun_on (CwWindow *window, const char *data, const char *answer, CwRunControllerState end)
{
  g_free (write_test_file ("in.csv", data));
  await_state (window, CW_RUN_CONTROLLER_IDLE);
  cw_window_run (window);
  wait_until (find_dialog () != NULL);
  click (find_dialog (), answer);
  await_state (window, end);
}

static void
test_new_contents (void)
{
  CwWindow *window = open_data ("a\nx\n", "{'name': 'a', 'other': 'stop', " RULES "}");
  g_autofree char *result = cw_node_dup_file (get_node (window->document, "out"));

  g_unlink (result);
  run (window);

  g_autofree char *kept = cw_result_dup_kept_path (result);
  g_autoptr (GPtrArray) questions = find_hazards (window->document);
  g_assert_cmpuint (questions->len, ==, 0);

  rerun_on (window, "a\nstray\n", "Keep Both", CW_RUN_CONTROLLER_FAILED);
  assert_contents (result, "a\ny\n");
  g_assert_false (g_file_test (kept, G_FILE_TEST_EXISTS));

  rerun_on (window, "a\nx\nx\n", "Keep Both", CW_RUN_CONTROLLER_DONE);
  assert_contents (kept, "a\ny\n");
  assert_contents (result, "a\ny\ny\n");

  g_autofree char *second = cw_result_dup_kept_path (result);
  rerun_on (window, "a\nx\nx\nx\n", "Replace", CW_RUN_CONTROLLER_DONE);
  assert_contents (kept, "a\ny\n");
  assert_contents (result, "a\ny\ny\ny\n");
  g_assert_false (g_file_test (second, G_FILE_TEST_EXISTS));
  close_window (window);
}

static void
test_same_contents (void)
{
  CwWindow *window = open_data ("a\nx\nold\n", "{'name': 'a', " RULES "}");
  g_autofree char *result = cw_node_dup_file (get_node (window->document, "out"));

  g_unlink (result);
  run (window);
  rerun_on (window, "a\nx\nold\nfresh\n", "Replace", CW_RUN_CONTROLLER_DONE);
  g_assert_cmpuint (cw_run_controller_get_outcome (window->controller)->n_new[0], ==, 1);

  g_autofree char *data = write_test_file ("in.csv", "a\nx\nold\nfresh\n");
  g_assert_cmpint (g_utime (data, &(struct utimbuf){ 1, 1 }), ==, 0);
  await_state (window, CW_RUN_CONTROLLER_IDLE);
  g_autoptr (GPtrArray) questions = find_hazards (window->document);
  g_assert_cmpuint (questions->len, ==, 0);
  run (window);
  g_assert_cmpuint (cw_run_controller_get_outcome (window->controller)->n_new[0], ==, 1);
  close_window (window);
}

static void
test_kept_result_is_no_data (void)
{
  g_free (write_test_file ("sales-2026-01.csv", "a\nx\n"));
  g_autofree char *result = write_test_file ("out.csv", "a\ny\n");
  CwWindow *window = open_flow ("'path': '.', 'pattern': '*-2*-*.csv'", "");

  cw_run_controller_start_keeping (window->controller, (const char *[]){ result, NULL });
  await_state (window, CW_RUN_CONTROLLER_FAILED);
  wait_until (shows_text (window->run_bar, "would read out-2"));
  assert_contents (result, "a\ny\n");
  g_unlink (result);
  close_window (window);
}

static int
count_lines (gpointer message)
{
  return pango_layout_get_line_count (
      gtk_label_get_layout (find_widget (message, GTK_TYPE_LABEL, NULL, NULL)));
}

static void
test_twelve_files (void)
{
  for (guint i = 1; i <= 12; i++)
    {
      g_autofree char *name = g_strdup_printf ("month-%u.csv", i);

      g_free (write_test_file (name, i % 2 ? "a,n\nx,1\n\nz,2\nz,4\nTotal,7\n"
                                           : "a,n\nx,1\n\n\nz,2\nz,4\nTotal,7\n"));
    }

  CwWindow *window = open_flow ("'path': '.', 'pattern': 'month-*'", "{'name': 'a', " RULES "}");
  cw_run_controller_start (window->controller);
  await_state (window, CW_RUN_CONTROLLER_DONE);
  g_assert_cmpuint (cw_run_controller_get_report (window->controller)->warnings->len, >=, 24);

  GtkMenuButton *button;
  wait_until ((button = find_widget (window, GTK_TYPE_MENU_BUTTON, "label", "1 Warning")) != NULL);
  gtk_menu_button_popup (button);

  GtkListBox *list;
  wait_until ((list = find_widget (gtk_menu_button_get_popover (button), GTK_TYPE_LIST_BOX, NULL,
                                   NULL)) != NULL);
  g_assert_nonnull (gtk_list_box_get_row_at_index (list, 1));
  g_assert_null (gtk_list_box_get_row_at_index (list, 2));
  wait_until (shows_text (list, "11 More"));
  g_assert_false (shows_text (list, "month-12.csv"));
  click (list, "Show All");
  wait_until (shows_text (list, "month-12.csv"));
  click (list, "Set Aside");
  wait_until (cw_read_node_get_options (get_node (window->document, "in"))->footer == 1 &&
              !window->checking && !cw_run_controller_is_busy (window->controller));
  wait_until (cw_run_controller_get_state (window->controller) == CW_RUN_CONTROLLER_DONE);
  wait_until (shows_text (window->run_bar, "Notes"));
  close_window (window);
}

static void
test_two_lines (void)
{
  CwProblemBar *bar = g_object_new (CW_TYPE_PROBLEM_BAR, "valign", GTK_ALIGN_START, NULL);
  g_autoptr (GError) problem = g_error_new_literal (CW_ERROR, CW_ERROR_WARNING, "Short.");

  cw_problem_bar_show (bar, problem, NULL, NULL);

  GtkWindow *window = show_widget (GTK_WIDGET (bar));
  wait_until (gtk_widget_get_width (GTK_WIDGET (bar)) > 0 &&
              find_widget (bar, GTK_TYPE_TOGGLE_BUTTON, NULL, NULL) == NULL);
  for (guint i = 0; i < 40; i++)
    cw_error_append (problem, i % 10 ? "It goes on and on." : "\n");
  cw_problem_bar_show (bar, problem, NULL, NULL);
  wait_until (find_widget (bar, GTK_TYPE_TOGGLE_BUTTON, NULL, NULL) != NULL);
  wait_until (count_lines (bar) == 2);
  click (bar, "Show All");
  wait_until (count_lines (bar) > 4);
  gtk_window_destroy (window);
}

int
main (int argc, char **argv)
{
  start_application (&argc, &argv);
  g_test_add_func ("/running/headline", test_headline);
  g_test_add_func ("/running/rounding", test_rounding);
  g_test_add_func ("/running/says-what-it-writes", test_says_what_it_writes);
  g_test_add_func ("/running/question-ends-with-the-run", test_question_ends_with_the_run);
  g_test_add_func ("/running/new-contents", test_new_contents);
  g_test_add_func ("/running/same-contents", test_same_contents);
  g_test_add_func ("/running/kept-result-is-no-data", test_kept_result_is_no_data);
  g_test_add_func ("/running/twelve-files", test_twelve_files);
  g_test_add_func ("/running/two-lines", test_two_lines);
  return run_application_tests ();
}
