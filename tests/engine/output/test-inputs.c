/* Nothing is written over an input, or into a folder where it would become one. */

#include <fcntl.h>
#include <glib/gstdio.h>
#include <unistd.h>

#include "cw-error.h"
#include "io/bytes/cw-file-stamp.h"
#include "plan/cw-check.h"
#include "project/cw-graph.h"
#include "project/cw-inputs.h"
#include "sandbox.h"

#define IN "'path': 'in'"
#define PRECIOUS "v\nprecious\n"

static Sandbox *
sandbox_with_months (void)
{
  Sandbox *box = sandbox_new ();
  sandbox_write (box, "in/jan.csv", "v\na\n", -1);
  sandbox_write (box, "in/feb.csv", PRECIOUS, -1);
  return box;
}

static void
assert_refused (Sandbox *box, const char *read, const char *write, const char *words)
{
  g_autoptr (CwProject) project = sandbox_project (box, sandbox_flow (box, read, "", write));
  g_autoptr (GPtrArray) problems = cw_project_check (project, NULL, NULL, NULL);
  assert_some_problem_mentions (problems, words);
  g_autoptr (GError) error = NULL;
  g_assert_null (sandbox_run (box, sandbox_flow (box, read, "", write), &error));
  assert_mentions (error->message, words);
  g_assert_cmpstr (sandbox_read (box, "in/feb.csv", NULL), ==, PRECIOUS);
}

static void
test_outputs (void)
{
  g_autoptr (Sandbox) box = sandbox_with_months ();
  assert_refused (box, IN, "'path': 'in/feb.csv'", "reads feb.csv|*.csv|another folder|pattern");
  assert_refused (box, IN, "'path': 'in', 'name': '{name}.csv'", "reads feb.csv");
  assert_refused (box, IN, "'path': 'in/ALL.CSV'", "next run|ALL.CSV|another folder|pattern");
  assert_refused (box, IN, "'path': 'in', 'name': '{name}-new.csv'", "next run|feb-new.csv");
  assert_refused (box, IN, "'path': 'in/gone/..', 'name': '{name}.csv'", "feb.csv");

  g_assert_no_errno (symlink ("in", sandbox_path (box, "alias")));
  g_assert_no_errno (symlink ("in/new.csv", sandbox_path (box, "dangling")));
  g_assert_no_errno (link (sandbox_path (box, "in/feb.csv"), sandbox_path (box, "hard")));
  assert_refused (box, IN, "'path': 'alias/new.csv'", "next run");
  assert_refused (box, IN, "'path': 'dangling'", "next run");
  assert_refused (box, IN, "'path': 'hard'", "reads hard");
  assert_refused (box, "'path': 'in/feb.csv'", "'path': 'in/gone/..', 'name': '{name}.csv'",
                  "reads feb.csv");
}

static void
test_outputs_that_do_not_fit (void)
{
  const char *const flows[][3] = {
    { IN, "'path': 'in/all.tsv'", "in/all.tsv" },
    { IN, "'path': 'in/out', 'name': '{name}-new.csv'", "in/out/feb-new.csv" },
    { IN ", 'pattern': '???.csv'", "'path': 'in', 'name': '{name}-new.csv'", "in/feb-new.csv" },
  };
  g_autoptr (Sandbox) box = sandbox_with_months ();
  for (guint i = 0; i < 2 * G_N_ELEMENTS (flows); i++)
    {
      g_autoptr (GError) error = NULL;
      g_autoptr (CwReport) report =
          sandbox_run (box, sandbox_flow (box, flows[i / 2][0], "", flows[i / 2][1]), &error);
      g_assert_no_error (error);
      g_assert_cmpuint (report->rows_read, ==, 2);
      g_assert_cmpuint (report->warnings->len, ==, 0);
      assert_mentions (sandbox_read (box, flows[i / 2][2], NULL), "precious");
    }
}

static void
test_new_flows_run (void)
{
  const char *paths[] = { "in", "in/feb.csv" };
  for (guint i = 0; i < G_N_ELEMENTS (paths); i++)
    {
      g_autoptr (Sandbox) box = sandbox_with_months ();
      g_autoptr (CwProject) project = cw_project_new ();
      g_assert_nonnull (cw_project_add_flow (project, sandbox_path (box, paths[i]), NULL));
      for (guint round = 0; round < 2; round++)
        {
          g_autoptr (CwRun) run = cw_run_new (project, NULL);
          g_autoptr (GError) error = NULL;
          g_autoptr (CwReport) report = cw_run_execute (run, NULL, &error);
          g_assert_no_error (error);
          g_assert_cmpuint (report->rows_written, ==, 2 - i);
        }
    }
}

static void
test_project_is_no_data (void)
{
  g_autoptr (Sandbox) box = sandbox_new ();
  sandbox_write (box, "data", "v\na\n", -1);
  g_autoptr (CwReport) report = sandbox_run (
      box, sandbox_flow (box, "'path': '.', 'pattern': '*'", "", "'path': 'out', 'name': '{name}'"),
      NULL);
  g_assert_cmpuint (report->outputs->len, ==, 1);
}

static void
assert_spared (CwProject *project, const char *path)
{
  g_autofree char *before = NULL, *after = NULL;
  g_file_get_contents (path, &before, NULL, NULL);
  g_assert_false (cw_project_check_export (project, path, NULL));
  for (guint kind = 0; kind < 3; kind++)
    {
      g_autoptr (CwRun) run = cw_run_new (project, NULL);
      g_autoptr (GError) error = NULL;
      cw_run_set_changes_path (run, kind == 0 ? path : NULL);
      cw_run_set_report_path (run, kind == 1 ? path : NULL);
      cw_run_set_summary_path (run, kind == 2 ? path : NULL, NULL);
      g_assert_null (cw_run_execute (run, NULL, &error));
      assert_mentions (error->message, "read");
    }
  g_file_get_contents (path, &after, NULL, NULL);
  g_assert_cmpstr (before, ==, after);
}

static void
test_records_and_exports (void)
{
  g_autoptr (Sandbox) box = sandbox_with_months ();
  g_autoptr (CwProject) project = sandbox_project (box, sandbox_flow (box, IN, "", ""));
  assert_spared (project, sandbox_path (box, "in/feb.csv"));
  assert_spared (project, sandbox_path (box, "in/new.csv"));
  assert_spared (project, sandbox_path (box, "project.crosswalk"));
  g_assert_false (cw_project_save (project, sandbox_path (box, "in/feb.csv"), NULL));
  g_assert_true (cw_project_check_export (project, sandbox_path (box, "in/summary.html"), NULL));
}

static void
test_database (void)
{
  g_autoptr (Sandbox) box = sandbox_with_months ();
  const char *table = "'path': 'base.sqlite', 'table': 't'";
  cw_report_unref (sandbox_run (box, sandbox_flow (box, IN, "", table), NULL));
  g_autoptr (CwProject) project = sandbox_project (box, sandbox_flow (box, table, "", ""));
  assert_spared (project, sandbox_path (box, "base.sqlite"));
}

/* What lies where the portal is mounted is known by its name, size and times, and not by its inode.
 */
static void
test_portal (void)
{
  g_autoptr (Sandbox) box = sandbox_with_months ();
  g_autofree char *grant = g_build_filename (g_get_user_runtime_dir (), "doc", "1", NULL);
  g_autofree char *granted = g_build_filename (grant, "feb.csv", NULL);
  g_assert_no_errno (g_mkdir_with_parents (grant, 0700));
  g_assert_no_errno (link (sandbox_path (box, "in/feb.csv"), granted));
  g_assert_no_errno (symlink (granted, sandbox_path (box, "link")));

  g_autoptr (CwProject) direct = sandbox_project (box, sandbox_flow (box, IN, "", ""));
  assert_spared (direct, granted);
  assert_spared (direct, sandbox_path (box, "link"));
  g_assert_false (cw_project_save (direct, granted, NULL));
  g_autofree char *read = g_strdup_printf ("'path': '%s'", granted);
  assert_refused (box, read, "'path': 'in/feb.csv'", "reads feb.csv");
}

/* Drafts and the memory of runs hold these on disk, as older versions wrote them. */
static void
test_stored_stamps (void)
{
  g_autoptr (Sandbox) box = sandbox_new ();
  const char *path = sandbox_path (box, "a.csv");
  const struct timespec times[] = { { 1700000000, 123456789 }, { 1700000000, 123456789 } };
  g_assert_null (cw_file_dup_stamp (path));
  g_assert_null (cw_file_dup_stamp (box->folder));
  sandbox_write (box, "a.csv", "v\na\n", -1);
  g_assert_no_errno (utimensat (AT_FDCWD, path, times, 0));
  g_autofree char *stamp = cw_file_dup_stamp (path);
  g_assert_cmpstr (stamp, ==, "1700000000:123456:123456789 4");

  GStatBuf status;
  g_assert_no_errno (g_stat (path, &status));
  const gint64 facts[] = { 4, 1700000000, 123456789, status.st_ctim.tv_sec,
                           status.st_ctim.tv_nsec };
  g_autoptr (GChecksum) sum = g_checksum_new (G_CHECKSUM_SHA256);
  g_checksum_update (sum, (const guchar *) path, (gssize) strlen (path) + 1);
  g_checksum_update (sum, (const guchar *) facts, sizeof facts);
  g_autoptr (GPtrArray) paths = g_ptr_array_new ();
  g_ptr_array_add (paths, (char *) path);
  g_autofree char *of_all = cw_stamp_files (paths);
  g_assert_cmpstr (of_all, ==, g_checksum_get_string (sum));
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);

  /* For the portal's folder. G_TEST_OPTION_ISOLATE_DIRS would do, but leaks. */
  g_autoptr (Sandbox) runtime = sandbox_new ();
  g_setenv ("XDG_RUNTIME_DIR", runtime->folder, TRUE);
  g_test_add_func ("/inputs/outputs", test_outputs);
  g_test_add_func ("/inputs/outputs-that-do-not-fit", test_outputs_that_do_not_fit);
  g_test_add_func ("/inputs/new-flows-run", test_new_flows_run);
  g_test_add_func ("/inputs/project-is-no-data", test_project_is_no_data);
  g_test_add_func ("/inputs/records-and-exports", test_records_and_exports);
  g_test_add_func ("/inputs/database", test_database);
  g_test_add_func ("/inputs/portal", test_portal);
  g_test_add_func ("/inputs/stored-stamps", test_stored_stamps);
  return g_test_run ();
}
