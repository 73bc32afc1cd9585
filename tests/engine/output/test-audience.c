/* What is new is no more readable than what it is made from. */

#include <glib/gstdio.h>
#include <sys/xattr.h>
#include <unistd.h>

#include "io/bytes/cw-output-file.h"
#include "sandbox.h"

static const char nodes[] =
    "{'id': 'data', 'type': 'read', 'path': 'in'}, {'id': 'table', 'type': 'read', 'path': 'table.csv'},"
    "{'id': 'recode', 'type': 'replace', 'input': 'data', 'fields': [{'name': 'v', 'method': 'table', 'table': 1}],"
    " 'tables': [{'input': 'table', 'usage': {'old': 'value', 'new': 'replace'}}]},"
    "{'id': 'each', 'type': 'write', 'input': 'recode', 'path': 'out/new', 'name': '{name}.csv'},"
    "{'id': 'book', 'type': 'write', 'input': 'recode', 'path': 'book.xlsx'},"
    "{'id': 'base', 'type': 'write', 'input': 'recode', 'path': 'base.sqlite', 'table': 't'},"
    "{'id': 'old', 'type': 'write', 'input': 'recode', 'path': 'old.csv'},"
    "{'id': 'open', 'type': 'read', 'path': 'open.csv'},"
    "{'id': 'copy', 'type': 'write', 'input': 'open', 'path': 'copy.csv'}";

static guint
get_mode (Sandbox *box, const char *name)
{
  GStatBuf status;
  g_assert_no_errno (g_stat (sandbox_path (box, name), &status));
  return status.st_mode & 0777;
}

typedef struct
{
  const char *name;
  const char *input;
  guint mode, file_mode, folder_mode;
} Example;

static const Example examples[] = {
  { "public", "in/2.csv", 0666, 0644, 0755 },
  { "read-only", "in/2.csv", 0444, 0644, 0755 },
  { "private", "in/2.csv", 0600, 0600, 0700 },
  { "group", "in/2.csv", 0660, 0640, 0750 },
  { "not-the-group", "in/2.csv", 0604, 0600, 0700 },
  { "private-table", "table.csv", 0400, 0600, 0700 },
  { "private-folder", "in", 0700, 0600, 0700 },
};

static void
test_example (gconstpointer data)
{
  const Example *example = data;
  g_autoptr (Sandbox) box = sandbox_new ();
  const char *inputs[] = { "in/1.csv", "in/2.csv", "open.csv", "old.csv" };
  for (guint i = 0; i < G_N_ELEMENTS (inputs); i++)
    sandbox_write (box, inputs[i], "v\na\n", -1);
  sandbox_write (box, "table.csv", "old,new\na,b\n", -1);
  g_assert_no_errno (g_chmod (sandbox_path (box, "old.csv"), 0664));
  g_assert_no_errno (g_chmod (sandbox_path (box, example->input), example->mode));

  g_autoptr (CwProject) project = sandbox_project (box, nodes);
  g_autoptr (CwRun) run = cw_run_new (project, NULL);
  cw_run_set_changes_path (run, sandbox_path (box, "log.csv"));
  cw_run_set_report_path (run, sandbox_path (box, "report.json"));
  cw_run_set_summary_path (run, sandbox_path (box, "summary.html"), NULL);
  g_autoptr (GError) error = NULL;
  g_autoptr (CwReport) report = cw_run_execute (run, NULL, &error);
  g_assert_no_error (error);
  g_assert_true (cw_project_save (project, sandbox_path (box, "saved.crosswalk"), NULL));

  const char *made[] = { "out/new/2.csv", "book.xlsx",    "base.sqlite",    "log.csv",
                         "report.json",   "summary.html", "saved.crosswalk" };
  for (guint i = 0; i < G_N_ELEMENTS (made); i++)
    if (get_mode (box, made[i]) != example->file_mode)
      g_test_fail_printf ("%s has the mode %o", made[i], get_mode (box, made[i]));
  g_assert_cmpuint (get_mode (box, "out"), ==, example->folder_mode);
  g_assert_cmpuint (get_mode (box, "out/new"), ==, example->folder_mode);
  g_assert_cmpuint (get_mode (box, "old.csv"), ==, 0664);
  g_assert_cmpuint (get_mode (box, "copy.csv"), ==, 0644);
}

static guint
save_for (Sandbox *box, CwAudience audience)
{
  g_remove (sandbox_path (box, "new"));
  g_assert_true (cw_output_file_save (sandbox_path (box, "new"), audience, "", 0, NULL));
  return get_mode (box, "new");
}

static CwAudience
find_audience (const char *path)
{
  CwAudience audience = CW_AUDIENCE_ANYONE;
  cw_audience_narrow (&audience, path);
  return audience;
}

/* Only root can give the file to the other group. */
static void
test_other_group (void)
{
  g_autoptr (Sandbox) box = sandbox_new ();
  CwAudience strangers = { CW_REACH_GROUP, 54321 };
  guint mode = save_for (box, strangers);
  GStatBuf status;
  g_assert_no_errno (g_stat (sandbox_path (box, "new"), &status));
  g_assert_cmpuint (mode, ==, status.st_gid == strangers.group ? 0640 : 0600);

  sandbox_write (box, "ours", "", -1);
  g_assert_no_errno (g_chmod (sandbox_path (box, "ours"), 0640));
  cw_audience_narrow (&strangers, sandbox_path (box, "ours"));
  g_assert_cmpuint (save_for (box, strangers), ==, 0600);
}

static void
test_server_and_device (void)
{
  g_assert_cmpint (find_audience ("postgresql:///codes").reach, ==, CW_REACH_OWNER);
  g_assert_cmpint (find_audience ("/dev/null").reach, ==, CW_REACH_ANYONE);
}

/* As the kernel stores it: the owner, root and, as the mask, the mode's group may read. */
static const guint16 access_list[] = { 2,      0,      0x01, 6, 0xffff, 0xffff, 0x02, 4,
                                       0,      0,      0x04, 0, 0xffff, 0xffff, 0x10, 4,
                                       0xffff, 0xffff, 0x20, 0, 0xffff, 0xffff };

static void
test_access_lists (void)
{
  g_autoptr (Sandbox) box = sandbox_new ();
  const char *listed = sandbox_path (box, "listed"), *plain = sandbox_path (box, "plain");
  sandbox_write (box, "listed", "", -1);
  sandbox_write (box, "plain", "", -1);
  g_assert_no_errno (g_chmod (plain, 0640));
  if (setxattr (listed, "system.posix_acl_access", access_list, sizeof access_list, 0) != 0)
    {
      g_test_skip ("The file system has no access lists.");
      return;
    }
  g_assert_cmpuint (save_for (box, find_audience (listed)), ==, 0600);

  g_assert_no_errno (
      setxattr (box->folder, "system.posix_acl_default", access_list, sizeof access_list, 0));
  g_assert_cmpuint (save_for (box, find_audience (listed)), ==, 0640);
  g_assert_cmpuint (save_for (box, find_audience (plain)), ==, 0600);

  g_assert_no_errno (g_chmod (listed, 0644));
  g_assert_cmpint (find_audience (listed).reach, ==, CW_REACH_GROUP);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  umask (022);
  for (guint i = 0; i < G_N_ELEMENTS (examples); i++)
    {
      g_autofree char *path = g_strconcat ("/audience/", examples[i].name, NULL);
      g_test_add_data_func (path, &examples[i], test_example);
    }
  g_test_add_func ("/audience/other-group", test_other_group);
  g_test_add_func ("/audience/server-and-device", test_server_and_device);
  g_test_add_func ("/audience/access-lists", test_access_lists);
  return g_test_run ();
}
