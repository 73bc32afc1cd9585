/* What the window says before, during and after a run. */

#include <glib/gstdio.h>
#include <utime.h>

#include "application-test.h"
#include "cw-limits.h"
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
  assert_headline ("a,b\nx,x\nz,x\n",
                   "{'name': 'a', " RULES "}, {'name': 'b', 'other': 'empty', " RULES "}",
                   "100% Matched in “b”");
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

static char *
dup_beyond_preview (const char *last_row)
{
  GString *data = g_string_new ("a\n");

  for (guint i = 0; i <= CW_PREVIEW_ROWS; i++)
    g_string_append (data, "x\n");
  return g_string_free (g_string_append (data, last_row), FALSE);
}

static void
test_error_comes_before_questions (void)
{
  CwWindow *window = open_data ("a\nx\n", "{'name': 'a', " RULES "}");
  g_autofree char *result = cw_node_dup_file (get_node (window->document, "out"));

  g_unlink (result);
  run (window);
  g_free (write_test_file ("in.csv", "b\nx\nx\n"));
  await_state (window, CW_RUN_CONTROLLER_IDLE);
  cw_window_run (window);
  wait_until (shows_text (window->run_bar, "has no column “a”"));
  g_assert_null (find_dialog ());
  assert_contents (result, "a\ny\n");
  rerun_on (window, "a\nx\nx\n", "Replace", CW_RUN_CONTROLLER_DONE);
  assert_contents (result, "a\ny\ny\n");
  close_window (window);
}

/* The error may be gone by the time that the run starts. */
static void
test_rehearsal_writes_nothing (void)
{
  CwWindow *window = open_data ("a\nx\n", "{'name': 'a', " RULES "}");
  g_autofree char *result = write_test_file ("out.csv", "someone else's");

  cw_window_run (window);
  wait_until (find_dialog () != NULL);
  click (find_dialog (), "Cancel");
  wait_until (find_dialog () == NULL);
  cw_run_controller_rehearse (window->controller);
  wait_until (find_dialog () != NULL);
  assert_contents (result, "someone else's");
  click (find_dialog (), "Overwrite");
  await_state (window, CW_RUN_CONTROLLER_DONE);
  assert_contents (result, "a\ny\n");
  close_window (window);
}

/* The worker may be done by then, though the window has not heard of it. */
static void
test_stopped_rehearsal_asks_nothing (void)
{
  CwWindow *window = open_data ("a\nx\n", "");
  double seconds = 0;

  g_free (write_test_file ("out.csv", "someone else's"));
  cw_window_run (window);
  wait_until (find_dialog () != NULL);
  click (find_dialog (), "Cancel");
  wait_until (find_dialog () == NULL);
  cw_run_controller_rehearse (window->controller);
  for (gint64 deadline = get_deadline ();
       cw_run_controller_get_progress (window->controller, &seconds).rows == 0; g_usleep (10000))
    g_assert_cmpint (g_get_monotonic_time (), <, deadline);
  cw_run_controller_cancel (window->controller);
  await_state (window, CW_RUN_CONTROLLER_IDLE);
  g_assert_null (find_dialog ());
  close_window (window);
}

static void
test_keep_both_names_the_result (void)
{
  CwWindow *window = open_data ("a\nx\n", "");
  g_autofree char *result = cw_node_dup_file (get_node (window->document, "out"));

  g_unlink (result);
  run (window);
  g_free (write_test_file ("may.csv", "a\nz\n"));
  g_object_set (get_node (window->document, "in"), "path", "may.csv", NULL);

  g_autoptr (GPtrArray) questions = find_hazards (window->document);
  g_assert_nonnull (strstr (((GError *) questions->pdata[0])->message, "as in “may-recoded.csv”"));
  close_window (window);
}

typedef struct
{
  const char *first, *second; /* the inputs of two months */
  const char *name;           /* of each result; without one, a folder's files are joined */
} Namesakes;

static void
test_keep_both_of_namesakes (gconstpointer user_data)
{
  const Namesakes *c = user_data;
  g_autofree char *first = g_strdup_printf ("'path': '%s'", c->first);
  g_autofree char *result = write_test_file (c->name != NULL ? "shop-recoded.csv" : "out.csv", "");
  g_autofree char *base = g_path_get_dirname (result);

  for (const char *const *month = (const char *[]){ "jan", "feb", NULL }; *month != NULL; month++)
    {
      g_autofree char *folder = g_build_filename (base, *month, NULL);
      g_autofree char *path = g_build_filename (folder, "shop.csv", NULL);
      g_autofree char *data = g_strdup_printf ("a\n%s\n", *month);

      g_assert_no_errno (g_mkdir_with_parents (folder, 0700));
      g_assert_true (g_file_set_contents (path, data, -1, NULL));
    }
  g_unlink (result);

  CwWindow *window = open_flow (first, "");
  if (c->name != NULL)
    g_object_set (get_node (window->document, "out"), "path", ".", "name", c->name, NULL);
  run (window);

  g_autofree char *kept = cw_result_dup_kept_path (result);
  g_object_set (get_node (window->document, "in"), "path", c->second, NULL);
  await_state (window, CW_RUN_CONTROLLER_IDLE);
  cw_window_run (window);
  wait_until (find_dialog () != NULL);
  click (find_dialog (), "Keep Both");
  wait_until (g_file_test (kept, G_FILE_TEST_EXISTS) &&
              !cw_run_controller_is_busy (window->controller));
  assert_contents (kept, "a\njan\n");
  assert_contents (result, "a\nfeb\n");
  close_window (window);
}

static void
offer_table (CwWindow *window, const char *table)
{
  g_autofree char *path = write_test_file ("table.csv", table);

  cw_window_import (window, path, CW_IMPORT_TABLE, get_node (window->document, "r"));
  wait_until (shows_text (window, "Added as replacement table 1"));
}

static void
test_table_offer_is_tried (void)
{
  CwWindow *window = open_data ("land\nDE\nFR\nXX\n", "");
  CwReplaceNode *node = get_node (window->document, "r");

  offer_table (window, "code,name\nDE,Germany\nFR,France\n");
  wait_until (shows_text (window, "Matches: 0 → 2") && shows_text (window, "Use for “land”"));
  g_assert_cmpuint (cw_replace_node_get_n_fields (node), ==, 0);
  g_free (write_test_file ("in.csv", "land\nDE\nFR\nFR\nDE\n"));
  wait_until (shows_text (window, "Matches: 0 → 4"));

  /* The offer would now take the place of the user's own rules. */
  g_autoptr (CwSchema) data = cw_schema_new ("", CW_NOTATION_PLAIN);
  cw_schema_add (data, "land", NULL, CW_VALUE_TEXT);
  g_object_set (cw_replace_node_ensure_field (node, data, 0), "method", CW_METHOD_MANUAL, NULL);
  wait_until (window->toast == NULL);
  close_window (window);
}

static void
test_table_offer_shows_its_field (void)
{
  CwWindow *window = open_data ("id,land\n1,DE\n2,FR\n", "");

  cw_window_edit (window, get_node (window->document, "r"), NULL);
  offer_table (window, "code,name\nDE,Germany\nFR,France\n");
  wait_until (shows_text (window, "“id” Is Not Replaced"));
  click (window, "Use for “land”");
  wait_until (shows_text (window, "Usage Types"));
  close_window (window);
}

static void
test_table_that_stops_the_run (void)
{
  CwWindow *window = open_data ("land\nDE\nFR\n", "");

  offer_table (window, "value,regex,replace\nDE,,Germany\nFR,,France\n,(,Nowhere\n");
  g_assert_null (adw_toast_get_button_label (window->toast));
  close_window (window);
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

  g_autofree char *late_stray = dup_beyond_preview ("stray\n");
  rerun_on (window, late_stray, "Keep Both", CW_RUN_CONTROLLER_FAILED);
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
test_agrees_with_summary (void)
{
  CwWindow *window = open_data ("a\nold\n", "{'name': 'a', 'other': 'empty', " RULES "}");
  g_autofree char *result = cw_node_dup_file (get_node (window->document, "out"));
  g_autofree char *summary = write_test_file ("summary.html", "");
  g_autofree char *html = NULL;

  g_unlink (result);
  g_unlink (summary);
  run (window);
  rerun_on (window, "a\nx\nold\nfresh\nnovel\n", "Replace", CW_RUN_CONTROLLER_DONE);
  wait_until (shows_text (window->run_bar, "2 New Unmatched Values"));

  g_assert_true (cw_run_controller_export (window->controller, summary, CW_EXPORT_SUMMARY));
  await_state (window, CW_RUN_CONTROLLER_DONE);
  g_assert_true (g_file_get_contents (summary, &html, NULL, NULL));
  g_assert_nonnull (strstr (html, "<li>2 new unmatched values.\n<li>1 new value that the rules"));
  close_window (window);
}

static void
test_bar_fits_narrowest_window (void)
{
  CwWindow *window = open_data ("a,the long name of the field that is matched least\nx,old\n",
                                "{'name': 'a', " RULES "}, {'other': 'empty', " RULES
                                ", 'name': 'the long name of the field that is matched least'}");
  g_autofree char *result = cw_node_dup_file (get_node (window->document, "out"));
  int narrowest, needed;

  g_unlink (result);
  run (window);
  rerun_on (window, "a,the long name of the field that is matched least\nx,old\nx,fresh\n",
            "Replace", CW_RUN_CONTROLLER_DONE);
  wait_until (shows_text (window->run_bar, "1 New Unmatched Value"));
  gtk_widget_get_size_request (GTK_WIDGET (window), &narrowest, NULL);
  gtk_widget_measure (GTK_WIDGET (window->run_bar), GTK_ORIENTATION_HORIZONTAL, -1, &needed, NULL,
                      NULL, NULL);
  g_assert_cmpint (needed, <=, narrowest);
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
  wait_until ((button = find_widget (window, GTK_TYPE_MENU_BUTTON, "tooltip-text", "1 Warning")) !=
              NULL);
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
  wait_until (find_widget (window->run_bar, GTK_TYPE_MENU_BUTTON, "tooltip-text", "Notes") != NULL);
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
  g_test_add_func ("/running/error-comes-before-questions", test_error_comes_before_questions);
  g_test_add_func ("/running/rehearsal-writes-nothing", test_rehearsal_writes_nothing);
  g_test_add_func ("/running/stopped-rehearsal-asks-nothing", test_stopped_rehearsal_asks_nothing);
  g_test_add_func ("/running/keep-both-names-the-result", test_keep_both_names_the_result);
  g_test_add_data_func ("/running/keep-both-of-joined-folders", &(Namesakes){ "jan", "feb", NULL },
                        test_keep_both_of_namesakes);
  g_test_add_data_func ("/running/keep-both-of-folders",
                        &(Namesakes){ "jan", "feb", "{name}-recoded.csv" },
                        test_keep_both_of_namesakes);
  g_test_add_data_func ("/running/keep-both-of-files",
                        &(Namesakes){ "jan/shop.csv", "feb/shop.csv", "{name}-recoded.csv" },
                        test_keep_both_of_namesakes);
  g_test_add_func ("/running/table-offer-is-tried", test_table_offer_is_tried);
  g_test_add_func ("/running/table-offer-shows-its-field", test_table_offer_shows_its_field);
  g_test_add_func ("/running/table-that-stops-the-run", test_table_that_stops_the_run);
  g_test_add_func ("/running/new-contents", test_new_contents);
  g_test_add_func ("/running/same-contents", test_same_contents);
  g_test_add_func ("/running/agrees-with-summary", test_agrees_with_summary);
  g_test_add_func ("/running/bar-fits-narrowest-window", test_bar_fits_narrowest_window);
  g_test_add_func ("/running/kept-result-is-no-data", test_kept_result_is_no_data);
  g_test_add_func ("/running/twelve-files", test_twelve_files);
  g_test_add_func ("/running/two-lines", test_two_lines);
  return run_application_tests ();
}
