#include <glib/gstdio.h>

#include "cw-error.h"
#include "document-test.h"
#include "document/cw-app-folders.h"
#include "document/cw-node-files.h"
#include "document/cw-write-queue.h"
#include "document/opening/cw-locate.h"
#include "document/opening/cw-open.h"
#include "document/running/cw-run-controller.h"
#include "project/cw-graph.h"

#define FLOW                                                                                       \
  "{'id': 'in', 'type': 'read', 'path': 'in.csv'},"                                                \
  "{'id': 'r', 'type': 'replace', 'input': 'in', 'fields': [{'name': 'a', 'method': 'manual',"     \
  " 'rules': [{'value': 'x', 'replace': 'y'}]}]},"                                                 \
  "{'id': 'out', 'type': 'write', 'input': 'r', 'path': 'out.csv'}"

static void
count (guint *n)
{
  ++*n;
}

static CwDocument *
open_flow (void)
{
  g_free (write_test_file ("in.csv", "a\nx\nz\n"));
  return open_nodes (FLOW);
}

static gboolean
finish_saving (CwDocument *document)
{
  g_autoptr (GAsyncResult) result = await ();

  return cw_document_save_finish (document, result, NULL);
}

static GPtrArray *
find_abandoned (void)
{
  g_autoptr (GAsyncResult) result = NULL;

  cw_write_queue_flush ();
  cw_draft_find_abandoned_async (keep_result_cb, NULL);
  result = await ();
  return cw_draft_find_abandoned_finish (result);
}

static guint
count_abandoned (void)
{
  g_autoptr (GPtrArray) drafts = find_abandoned ();

  return drafts->len;
}

static gboolean
draft_exists (void)
{
  g_autofree char *folder = cw_state_path ("drafts");
  g_autoptr (GDir) dir = g_dir_open (folder, 0, NULL);
  const char *name;

  while (dir != NULL && (name = g_dir_read_name (dir)) != NULL)
    if (g_str_has_suffix (name, ".draft"))
      return TRUE;
  return FALSE;
}

static void
test_changed (void)
{
  g_autoptr (CwDocument) document = open_flow ();
  guint n_changes = 0;

  g_signal_connect_swapped (document, "changed", G_CALLBACK (count), &n_changes);
  g_object_set (get_node (document, "in"), "header", FALSE, "quotes", FALSE, NULL);
  settle ();
  g_assert_cmpuint (n_changes, ==, 1);

  /* A move is an edit, and outdates nothing. */
  cw_node_set_position (get_node (document, "in"), 12, 24);
  settle ();
  g_assert_cmpuint (n_changes, ==, 1);

  g_free (write_test_file ("in.csv", "b\n"));
  wait_until (n_changes == 2);
}

static void
test_linked_data_changed (void)
{
  g_autofree char *target = write_test_file ("target.csv", "a\n");
  g_autofree char *link = write_test_file ("link.csv", "");
  g_autoptr (CwDocument) document = NULL;
  guint n_changes = 0;

  g_assert_no_errno (g_unlink (link));
  g_assert_no_errno (symlink (target, link));
  document = open_nodes ("{'id': 'in', 'type': 'read', 'path': 'link.csv'}");
  g_signal_connect_swapped (document, "changed", G_CALLBACK (count), &n_changes);
  g_free (write_test_file ("target.csv", "b\n"));
  wait_until (n_changes == 1);
  g_assert_no_errno (g_unlink (link));
}

static void
test_folder_moved (void)
{
  g_autofree char *file = write_test_file ("in.csv", "a\n");
  g_autofree char *parent = g_path_get_dirname (file);
  g_autofree char *folder = g_build_filename (parent, "months", NULL);
  g_autofree char *moved = g_build_filename (parent, "archive", NULL);
  g_autoptr (CwDocument) document = NULL;
  guint n_changes = 0, n_folder_changes = 0;

  g_assert_no_errno (g_mkdir (folder, 0700));
  document = open_nodes ("{'id': 'in', 'type': 'read', 'path': 'months', 'pattern': '*.csv'}");

  CwFileWatch *watch = cw_document_get_file_watch (document);
  wait_until (cw_file_watch_reads_folder (watch, get_node (document, "in")));
  g_signal_connect_swapped (document, "changed", G_CALLBACK (count), &n_changes);
  g_signal_connect_swapped (watch, "folders-changed", G_CALLBACK (count), &n_folder_changes);
  g_assert_no_errno (g_rename (folder, moved));
  wait_until (n_changes > 0);
  g_assert_cmpuint (n_folder_changes, ==, 1);
  g_assert_false (cw_file_watch_reads_folder (watch, get_node (document, "in")));
  g_assert_no_errno (g_rmdir (moved));
}

static void
test_save_as (void)
{
  g_autoptr (CwDocument) document = open_flow ();
  g_autofree char *data = cw_node_dup_file (get_node (document, "in"));
  g_autofree char *path = g_build_filename (g_get_home_dir (), "moved.crosswalk", NULL);
  g_autoptr (CwProject) saved = NULL;
  g_autofree char *saved_data = NULL;
  guint revision = cw_document_get_revision (document);

  g_assert_no_errno (g_mkdir_with_parents (g_get_home_dir (), 0700));
  g_object_set (get_node (document, "r"), "title", "Tidy", NULL);
  cw_document_save_async (document, "/nonexistent/p.crosswalk", FALSE, NULL, keep_result_cb, NULL);
  g_assert_false (finish_saving (document));
  g_assert_true (is_modified (document));

  cw_document_save_async (document, path, FALSE, NULL, keep_result_cb, NULL);
  g_assert_true (finish_saving (document));
  g_assert_false (is_modified (document));
  g_assert_cmpstr (cw_project_get_path (cw_document_get_project (document)), ==, path);
  g_assert_cmpuint (cw_document_get_revision (document), ==, revision);
  saved = cw_project_load (path, NULL);
  saved_data = cw_node_dup_file (cw_project_find_node (saved, "in"));
  g_assert_cmpstr (saved_data, ==, data);
}

static void
test_edit_while_saving (void)
{
  g_autoptr (CwDocument) document = open_flow ();

  cw_document_save_async (document, cw_project_get_path (cw_document_get_project (document)), FALSE,
                          NULL, keep_result_cb, NULL);
  g_object_set (get_node (document, "r"), "title", "Too late", NULL);
  g_assert_true (finish_saving (document));
  g_assert_true (is_modified (document));
}

static void
test_recovery (void)
{
  CwDocument *crashed = open_flow ();
  g_autofree char *path = g_strdup (cw_project_get_path (cw_document_get_project (crashed)));
  g_autoptr (CwDocument) recovered = NULL;
  g_autoptr (GPtrArray) drafts = NULL;
  g_autofree char *title = NULL;

  cw_document_keep_draft (crashed);
  g_object_set (get_node (crashed, "r"), "title", "Unsaved", NULL);
  wait_until (draft_exists ());
  g_assert_cmpuint (count_abandoned (), ==, 0);

  /* Dropped without being closed, as a crash would leave it. */
  settle ();
  g_assert_finalize_object (crashed);
  drafts = find_abandoned ();
  g_assert_cmpuint (drafts->len, ==, 1);
  recovered = cw_document_new_recovered (drafts->pdata[0]);
  title = cw_node_dup_display_name (get_node (recovered, "r"));
  g_assert_cmpstr (title, ==, "Unsaved");
  g_assert_cmpstr (cw_project_get_path (cw_document_get_project (recovered)), ==, path);
  g_assert_true (is_modified (recovered));

  cw_document_save_async (recovered, path, FALSE, NULL, keep_result_cb, NULL);
  g_assert_true (finish_saving (recovered));
  wait_until (!draft_exists ());
  cw_write_queue_flush ();
}

static void
test_draft_goes (void)
{
  g_autoptr (CwDocument) document = open_flow ();

  cw_document_keep_draft (document);
  g_object_set (get_node (document, "r"), "title", "One", NULL);
  wait_until (draft_exists ());
  cw_history_undo (cw_document_get_history (document));
  wait_until (!draft_exists ());

  cw_history_redo (cw_document_get_history (document));
  wait_until (draft_exists ());
  cw_document_close (document);
  cw_write_queue_flush ();
  g_assert_false (draft_exists ());
}

static guint
count_foreign (CwRunController *controller)
{
  g_autoptr (GPtrArray) hazards = find_hazards (cw_run_controller_get_document (controller));

  for (guint i = 0; i < hazards->len; i++)
    g_assert_cmpstr (cw_error_get_place (hazards->pdata[i])->title, ==, "Overwrite File?");
  return hazards->len;
}

static void
test_run (void)
{
  g_autoptr (CwDocument) document = open_flow ();
  g_autoptr (CwRunController) controller = cw_run_controller_new (document);
  g_autofree char *output = write_test_file ("out.csv", "someone else's");
  g_autofree char *changes = write_test_file ("changes.csv", "");
  g_autofree char *log = NULL;

  g_assert_cmpuint (count_foreign (controller), ==, 1);
  cw_run_controller_start (controller);
  wait_until (cw_run_controller_get_state (controller) == CW_RUN_CONTROLLER_DONE);
  assert_contents (output, "a\ny\nz\n");
  g_assert_cmpuint (cw_run_controller_get_report (controller)->cells_changed, ==, 1);
  g_assert_cmpuint (count_foreign (controller), ==, 0);

  g_free (write_test_file ("out.csv", "mended by hand"));
  g_assert_true (cw_run_controller_export (controller, changes, CW_EXPORT_CHANGES));
  wait_until (cw_run_controller_get_state (controller) == CW_RUN_CONTROLLER_DONE);
  g_assert_true (g_file_get_contents (changes, &log, NULL, NULL));
  g_assert_nonnull (strstr (log, ",a,x,y,"));
  g_assert_true (cw_run_controller_export (controller, changes, CW_EXPORT_TOTALS));
  wait_until (cw_run_controller_get_state (controller) == CW_RUN_CONTROLLER_DONE);
  g_autofree char *totals = NULL;
  g_assert_true (g_file_get_contents (changes, &totals, NULL, NULL));
  g_assert_nonnull (strstr (totals, ",a,y,true,1\n"));
  assert_contents (output, "mended by hand");
  g_assert_cmpuint (count_foreign (controller), ==, 1);

  g_object_set (get_node (document, "in"), "quotes", FALSE, NULL);
  settle ();
  g_assert_cmpint (cw_run_controller_get_state (controller), ==, CW_RUN_CONTROLLER_IDLE);
  g_assert_null (cw_run_controller_get_report (controller));
}

static void
test_edit_while_running (void)
{
  g_autoptr (CwDocument) document = open_flow ();
  g_autoptr (CwRunController) controller = cw_run_controller_new (document);

  cw_run_controller_start (controller);
  g_object_set (get_node (document, "in"), "header", FALSE, NULL);
  wait_until (cw_run_controller_get_state (controller) == CW_RUN_CONTROLLER_DONE);
  g_assert_cmpuint (cw_run_controller_get_report (controller)->rows_written, ==, 2);
  g_assert_false (cw_run_controller_is_current (controller));
}

static CwProject *
open_project (const char *path)
{
  g_autoptr (GAsyncResult) result = NULL;

  cw_open_project_async (path, NULL, keep_result_cb, NULL);
  result = await ();
  return cw_open_project_finish (result, NULL);
}

static void
test_changed_on_disk (void)
{
  g_autoptr (CwDocument) document = open_flow ();
  g_autofree char *path = g_strdup (cw_project_get_path (cw_document_get_project (document)));
  g_autoptr (GAsyncResult) result = NULL;
  g_autoptr (GError) error = NULL;

  g_free (write_test_file ("test.crosswalk", "somebody's work"));
  cw_document_save_async (document, path, FALSE, NULL, keep_result_cb, NULL);
  result = await ();
  g_assert_false (cw_document_save_finish (document, result, &error));
  g_assert_error (error, G_IO_ERROR, G_IO_ERROR_WRONG_ETAG);
  assert_contents (path, "somebody's work");

  /* Its own saves are no conflict, though one waits behind the other. */
  cw_document_save_async (document, path, TRUE, NULL, NULL, NULL);
  cw_document_save_async (document, path, FALSE, NULL, keep_result_cb, NULL);
  g_assert_true (finish_saving (document));
}

/* Returns: how many of the first field's values are new */
static guint
run (CwDocument *document)
{
  g_autoptr (CwRunController) controller = cw_run_controller_new (document);

  cw_run_controller_start (controller);
  wait_until (!cw_run_controller_is_busy (controller));
  g_assert_no_error (cw_run_controller_get_error (controller));
  return cw_run_controller_get_outcome (controller)->n_new[0];
}

/* Returns once @document has acted on every change to the test's files so far. File events arrive
 * in order, so the event of a file written now is the last. The watch may then have a timer set. */
static void
wait_for_file_watch (CwDocument *document)
{
  g_autofree char *path = write_test_file ("marker", "");
  g_autoptr (GFile) file = g_file_new_for_path (path);
  g_autoptr (GFileMonitor) monitor = g_file_monitor_file (file, G_FILE_MONITOR_NONE, NULL, NULL);
  CwFileWatch *watch = cw_document_get_file_watch (document);
  guint n_events = 0;

  g_signal_connect_swapped (monitor, "changed", G_CALLBACK (count), &n_events);
  g_assert_no_errno (g_unlink (path));
  wait_until (n_events > 0);
  settle ();
  wait_until (g_main_context_find_source_by_user_data (NULL, watch) == NULL);
  settle ();
}

/* GLib holds events back for up to 100 ms after some that nobody asked for, and then gives them to
 * a monitor that is younger than they are. */
static void
test_changed_before_watching (void)
{
  g_autoptr (CwDocument) document = open_flow ();

  for (guint i = 0; i < 5; i++)
    {
      g_autofree char *name = g_strdup_printf ("month-%u.csv", i);
      guint revision;

      g_free (write_test_file ("notes.txt", name));
      g_free (write_test_file (name, "a\nx\n"));
      g_object_set (get_node (document, "in"), "path", name, NULL);
      revision = cw_document_get_revision (document);
      settle ();
      wait_for_file_watch (document);
      g_assert_cmpuint (cw_document_get_revision (document), ==, revision);
    }
}

static void
test_writes_where_it_reads (void)
{
  g_autofree char *data = write_test_file ("in.csv", "a\nx\n");
  g_autofree char *path = write_test_file ("shop.db", "");
  g_autoptr (GFile) file = g_file_new_for_path (path);
  g_autoptr (GFileMonitor) monitor = NULL;
  g_autoptr (CwDocument) document = NULL;
  g_autoptr (CwRunController) controller = NULL;
  guint n_events = 0;

  g_assert_no_errno (g_unlink (path));
  document = open_nodes (
      "{'id': 'in', 'type': 'read', 'path': 'in.csv'},"
      "{'id': 'out', 'type': 'write', 'input': 'in', 'path': 'shop.db', 'table': 'orders'}");
  controller = cw_run_controller_new (document);
  cw_run_controller_start (controller);
  wait_until (cw_run_controller_get_state (controller) == CW_RUN_CONTROLLER_DONE);

  g_object_set (get_node (document, "in"), "path", "shop.db", "table", "orders", NULL);
  g_object_set (get_node (document, "out"), "table", "clean", NULL);
  settle ();
  monitor = g_file_monitor_file (file, G_FILE_MONITOR_NONE, NULL, NULL);
  g_signal_connect_swapped (monitor, "changed", G_CALLBACK (count), &n_events);
  cw_run_controller_start (controller);
  wait_until (!cw_run_controller_is_busy (controller) && n_events > 0);
  wait_for_file_watch (document);
  g_assert_cmpint (cw_run_controller_get_state (controller), ==, CW_RUN_CONTROLLER_DONE);
  g_assert_true (cw_run_controller_is_current (controller));

  g_free (write_test_file ("shop.db", "someone else's"));
  wait_until (cw_run_controller_get_state (controller) == CW_RUN_CONTROLLER_IDLE);
}

static void
assert_hazard (CwDocument *document, const char *title)
{
  g_autoptr (GPtrArray) hazards = find_hazards (document);

  g_assert_cmpstr (hazards->len > 0 ? cw_error_get_place (hazards->pdata[0])->title : NULL, ==,
                   title);
}

static void
test_other_input (void)
{
  g_autoptr (CwDocument) document = open_flow ();
  g_autofree char *january = cw_node_dup_file (get_node (document, "out"));
  g_autofree char *february = write_test_file ("feb-recoded.csv", "");

  g_assert_no_errno (g_unlink (february));
  run (document);
  assert_hazard (document, NULL);
  g_free (write_test_file ("feb.csv", "a\nx\n"));
  g_object_set (get_node (document, "in"), "path", "feb.csv", NULL);
  assert_hazard (document, "Replace the Earlier Result?");

  cw_project_name_output_after_input (cw_document_get_project (document),
                                      get_node (document, "out"));
  assert_hazard (document, NULL);
  run (document);
  assert_contents (january, "a\ny\nz\n");
  assert_contents (february, "a\ny\n");
  g_free (write_test_file ("feb-recoded.csv", "mended by hand"));
  assert_hazard (document, "Overwrite File?");
}

static void
test_outside (void)
{
  g_autofree char *data = write_test_file ("in.csv", "a\nx\n");
  g_autoptr (CwDocument) document =
      open_nodes ("{'id': 'in', 'type': 'read', 'path': 'in.csv'},"
                  "{'id': 'out', 'type': 'write', 'input': 'in', 'path': '../never-written.csv'}");

  assert_hazard (document, "Write Outside the Project’s Folder?");
  g_object_set (get_node (document, "out"), "path", "../chosen-by-the-user.csv", NULL);
  assert_hazard (document, NULL);
}

static void
test_new_values (void)
{
  g_autoptr (CwDocument) january = open_flow ();
  g_autoptr (CwDocument) february = NULL;

  g_assert_cmpuint (run (january), ==, 0);

  g_free (write_test_file ("feb.csv", "a\nx\nz\nq\nr\nq\n"));
  february = open_nodes (FLOW);
  g_object_set (get_node (february, "in"), "path", "feb.csv", NULL);
  wait_until (cw_document_get_baseline (february) != NULL);
  g_assert_cmpuint (run (february), ==, 2);
  g_assert_cmpuint (run (february), ==, 2);

  g_free (write_test_file ("mar.csv", "a\nz\nq\ns\n"));
  g_object_set (get_node (february, "in"), "path", "mar.csv", NULL);
  g_assert_cmpuint (run (february), ==, 1);
}

static gboolean
locate (CwProject *project, const char *folder)
{
  g_autoptr (GAsyncResult) result = NULL;

  cw_locate_async (project, folder, NULL, keep_result_cb, NULL);
  result = await ();
  return cw_locate_finish (project, result, NULL);
}

/* Returns: a copy of the project file, alone in @folder */
static char *
hand_over (CwDocument *document, const char *folder)
{
  g_autofree char *json = NULL;
  char *path = g_build_filename (folder, "test.crosswalk", NULL);

  g_assert_no_errno (g_mkdir_with_parents (folder, 0700));
  g_assert_true (g_file_get_contents (cw_project_get_path (cw_document_get_project (document)),
                                      &json, NULL, NULL));
  g_assert_true (g_file_set_contents (path, json, -1, NULL));
  return path;
}

static void
test_locate_behind_portal (void)
{
  g_autoptr (CwDocument) original = open_flow ();
  const char *home = cw_project_get_path (cw_document_get_project (original));
  g_autofree char *folder = g_path_get_dirname (home);
  g_autofree char *portal = g_build_filename (g_get_user_runtime_dir (), "doc", "1a2b", NULL);
  g_autofree char *lone = hand_over (original, portal);
  g_autoptr (CwProject) project = open_project (lone);
  g_autoptr (CwDocument) document = cw_document_new (project);
  g_autoptr (CwProject) next_month = NULL;

  g_assert_false (locate (project, "/nonexistent"));
  g_assert_true (locate (project, folder));
  g_assert_cmpstr (cw_project_get_path (project), ==, home);
  g_assert_false (is_modified (document));

  next_month = open_project (lone);
  g_assert_cmpstr (cw_project_get_path (next_month), ==, home);
}

static void
test_locate_moved_data (void)
{
  g_autoptr (CwDocument) original = open_flow ();
  g_autofree char *data = cw_node_dup_file (get_node (original, "in"));
  g_autofree char *folder = g_path_get_dirname (data);
  g_autofree char *copy = hand_over (original, g_get_user_data_dir ());
  g_autoptr (CwProject) project = cw_project_load (copy, NULL);
  g_autofree char *found = NULL;

  g_assert_true (locate (project, folder));
  found = cw_node_dup_file (cw_project_find_node (project, "in"));
  g_assert_cmpstr (found, ==, data);
  g_assert_cmpstr (cw_project_get_path (project), ==, copy);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, G_TEST_OPTION_ISOLATE_DIRS, NULL);
  g_test_add_func ("/document/changed", test_changed);
  g_test_add_func ("/document/linked-data-changed", test_linked_data_changed);
  g_test_add_func ("/document/folder-moved", test_folder_moved);
  g_test_add_func ("/document/save-as", test_save_as);
  g_test_add_func ("/document/edit-while-saving", test_edit_while_saving);
  g_test_add_func ("/document/recovery", test_recovery);
  g_test_add_func ("/document/draft-goes", test_draft_goes);
  g_test_add_func ("/document/run", test_run);
  g_test_add_func ("/document/edit-while-running", test_edit_while_running);
  g_test_add_func ("/document/changed-before-watching", test_changed_before_watching);
  g_test_add_func ("/document/writes-where-it-reads", test_writes_where_it_reads);
  g_test_add_func ("/document/changed-on-disk", test_changed_on_disk);
  g_test_add_func ("/document/other-input", test_other_input);
  g_test_add_func ("/document/outside", test_outside);
  g_test_add_func ("/document/new-values", test_new_values);
  g_test_add_func ("/document/locate-behind-portal", test_locate_behind_portal);
  g_test_add_func ("/document/locate-moved-data", test_locate_moved_data);
  return g_test_run ();
}
