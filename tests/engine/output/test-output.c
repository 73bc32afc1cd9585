/* Files appear whole or not at all. */

#include <fcntl.h>
#include <glib/gstdio.h>
#include <pthread.h>
#include <signal.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/xattr.h>
#include <unistd.h>

#include "cw-error.h"
#include "cw-limits.h"
#include "io/bytes/cw-file-identity.h"
#include "io/bytes/cw-input.h"
#include "io/bytes/cw-text-output.h"
#include "sandbox.h"

static const char *const outputs[] = { "result.csv", "second.csv.gz", "changes.csv", "report.json",
                                       "summary.html" };

static CwProject *
prepare (Sandbox *box, guint n_rows)
{
  g_autoptr (GString) data = g_string_new ("k,v\n");
  for (guint i = 0; i < n_rows; i++)
    g_string_append_printf (data, "%u,%s\n", i, i % 4 == 0 ? "a" : "something else");
  sandbox_write (box, "data.csv", data->str, -1);
  for (guint i = 0; i < G_N_ELEMENTS (outputs); i++)
    sandbox_write (box, outputs[i], "previous", -1);
  g_autofree char *nodes = g_strconcat (
      sandbox_flow (box, "",
                    "{'name': 'v', 'method': 'manual', 'rules': [{'value': 'a', 'replace': 'b'}]}",
                    ""),
      ", {'id': 'second', 'type': 'write', 'input': 'data', 'path': 'second.csv.gz'}", NULL);
  return sandbox_project (box, nodes);
}

static CwRun *
make_run (Sandbox *box, CwProject *project)
{
  CwRun *run = cw_run_new (project, NULL);
  cw_run_set_block_size (run, 64);
  cw_run_set_changes_path (run, sandbox_path (box, "changes.csv"));
  cw_run_set_report_path (run, sandbox_path (box, "report.json"));
  cw_run_set_summary_path (run, sandbox_path (box, "summary.html"), NULL);
  return run;
}

static void
assert_intact (Sandbox *box, gboolean intact)
{
  for (guint i = 0; i < G_N_ELEMENTS (outputs); i++)
    g_assert_cmpint (g_str_equal (sandbox_read (box, outputs[i], NULL), "previous"), ==, intact);
  g_assert_cmpuint (sandbox_count_files (box), ==, G_N_ELEMENTS (outputs) + 2);
}

/* A limit on the size of files makes each write in turn fail as on a full disk. */
static void
test_full_disk (void)
{
  g_autoptr (Sandbox) box = sandbox_new ();
  g_autoptr (CwProject) project = prepare (box, 20);
  struct rlimit usual;
  getrlimit (RLIMIT_FSIZE, &usual);
  signal (SIGXFSZ, SIG_IGN);
  for (rlim_t size = 0;; size += 13 + size / 8)
    {
      g_autoptr (CwRun) run = make_run (box, project);
      g_autoptr (GError) error = NULL;
      setrlimit (RLIMIT_FSIZE, &(struct rlimit){ size, usual.rlim_max });
      g_autoptr (CwReport) report = cw_run_execute (run, NULL, &error);
      setrlimit (RLIMIT_FSIZE, &usual);
      assert_intact (box, report == NULL);
      if (report != NULL)
        {
          g_assert_cmpuint (size, >, 300);
          break;
        }
      g_assert_error (error, CW_ERROR, CW_ERROR_OUTPUT);
      assert_mentions (error->message, "Cannot write|Free some space");
    }
}

typedef struct
{
  CwRun *run;
  GCancellable *cancellable;
  GError *error;
} Attempt;

/* In a plain thread: ThreadSanitizer cannot see the locks that GTask takes. */
static void *
execute (void *data)
{
  Attempt *attempt = data;
  g_assert_null (cw_run_execute (attempt->run, attempt->cancellable, &attempt->error));
  return NULL;
}

/* The data is a pipe, so the run cannot finish before @interfere has been called. */
static GError *
run_and_interfere (Sandbox *box, void (*interfere) (Sandbox *, GCancellable *))
{
  g_autoptr (CwProject) project = prepare (box, 6000);
  const char *data = sandbox_read (box, "data.csv", NULL);
  g_remove (sandbox_path (box, "data.csv"));
  g_assert_cmpint (mkfifo (sandbox_path (box, "data.csv"), 0600), ==, 0);

  g_autoptr (CwRun) run = make_run (box, project);
  g_autoptr (GCancellable) cancellable = g_cancellable_new ();
  Attempt attempt = { run, cancellable };
  pthread_t thread;
  g_assert_cmpint (pthread_create (&thread, NULL, execute, &attempt), ==, 0);
  g_autoptr (CwOutputFile) pipe =
      cw_output_file_new (sandbox_path (box, "data.csv"), CW_AUDIENCE_ANYONE, NULL);
  g_assert_true (cw_output_file_write (pipe, data, strlen (data), NULL));
  while (cw_run_get_progress (run).rows == 0)
    g_usleep (1000);
  interfere (box, cancellable);
  if (!g_cancellable_is_cancelled (cancellable))
    g_clear_pointer (&pipe, cw_output_file_free);
  pthread_join (thread, NULL);
  return attempt.error;
}

static void
cancel (Sandbox *box, GCancellable *cancellable)
{
  g_cancellable_cancel (cancellable);
}

static void
test_cancel (void)
{
  g_autoptr (Sandbox) box = sandbox_new ();
  g_autoptr (GError) error = run_and_interfere (box, cancel);
  g_assert_error (error, G_IO_ERROR, G_IO_ERROR_CANCELLED);
  assert_intact (box, TRUE);
}

static void
block_the_log (Sandbox *box, GCancellable *cancellable)
{
  g_assert_no_errno (g_remove (sandbox_path (box, "changes.csv")));
  g_assert_no_errno (g_mkdir (sandbox_path (box, "changes.csv"), 0755));
}

static void
test_later_commit_fails (void)
{
  g_autoptr (Sandbox) box = sandbox_new ();
  g_autoptr (GError) error = run_and_interfere (box, block_the_log);
  assert_mentions (error->message,
                   "Cannot write|changes.csv|2 outputs were already written|result.csv|second.csv");
  g_assert_cmpstr (sandbox_read (box, "report.json", NULL), ==, "previous");
  g_assert_cmpuint (sandbox_count_files (box), ==, G_N_ELEMENTS (outputs) + 2);
}

static void
test_summary_has_the_new_checksums (void)
{
  g_autoptr (Sandbox) box = sandbox_new ();
  g_autoptr (CwProject) project = prepare (box, 20);
  g_autoptr (CwRun) run = make_run (box, project);
  cw_report_unref (cw_run_execute (run, NULL, NULL));
  g_autofree char *checksum =
      g_compute_checksum_for_string (G_CHECKSUM_SHA256, sandbox_read (box, "result.csv", NULL), -1);
  assert_mentions (sandbox_read (box, "summary.html", NULL), checksum);
}

static void
test_links_and_modes (void)
{
  g_autoptr (Sandbox) box = sandbox_new ();
  const char *target = sandbox_path (box, "target"), *symbolic = sandbox_path (box, "symbolic");
  sandbox_write (box, "target", "previous", -1);
  g_chmod (target, 0640);
  g_assert_cmpint (symlink ("target", symbolic), ==, 0);

  CwOutputFile *abandoned = cw_output_file_new (symbolic, CW_AUDIENCE_ANYONE, NULL);
  g_assert_true (cw_output_file_write (abandoned, "half", 4, NULL));
  cw_output_file_free (abandoned);
  g_assert_cmpstr (sandbox_read (box, "target", NULL), ==, "previous");

  g_assert_true (cw_output_file_save (symbolic, CW_AUDIENCE_ANYONE, "new", 3, NULL));
  GStatBuf status;
  g_stat (target, &status);
  g_assert_cmpuint (status.st_mode & 0777, ==, 0640);
  g_assert_true (g_file_test (symbolic, G_FILE_TEST_IS_SYMLINK));
  g_assert_cmpstr (sandbox_read (box, "target", NULL), ==, "new");
  g_assert_cmpuint (sandbox_count_files (box), ==, 2);
}

static void
test_data_under_another_name (void)
{
  for (int hard = 0; hard < 2; hard++)
    {
      g_autoptr (Sandbox) box = sandbox_new ();
      sandbox_write (box, "data.csv", "k,v\n", -1);
      g_assert_cmpint ((hard ? link : symlink) (sandbox_path (box, "data.csv"),
                                                sandbox_path (box, "result.csv")),
                       ==, 0);
      g_autoptr (GError) error = NULL;
      g_assert_null (sandbox_run (box, sandbox_flow (box, "", "", ""), &error));
      assert_mentions (error->message, "reads result.csv");
    }
}

static void
test_large_file_in_odd_pieces (void)
{
  g_autoptr (Sandbox) box = sandbox_new ();
  gsize size = 20 * CW_MIB + g_test_rand_int_range (0, 10000), len = 0;
  g_autofree guint32 *words = g_malloc (size + sizeof (guint32));
  for (gsize i = 0; i <= size / sizeof (guint32); i++)
    words[i] = i;
  g_autoptr (CwOutputFile) file =
      cw_output_file_new (sandbox_path (box, "large"), CW_AUDIENCE_ANYONE, NULL);
  for (gsize done = 0, piece = 0; done < size; done += piece)
    {
      piece = g_test_rand_int_range (0, 1 << g_test_rand_int_range (4, 23));
      piece = MIN (piece, size - done);
      g_assert_true (cw_output_file_write (file, (char *) words + done, piece, NULL));
    }
  g_assert_true (cw_output_file_commit (file, NULL));
  const char *written = sandbox_read (box, "large", &len);
  g_assert_cmpmem (written, len, words, size);
}

/* As the kernel stores it: a version, then a tag, the rights and an id for each entry. */
static const guint16 access_list[] = { 2,      0,      0x01, 6, 0xffff, 0xffff, 0x02, 6,
                                       0,      0,      0x04, 0, 0xffff, 0xffff, 0x10, 6,
                                       0xffff, 0xffff, 0x20, 0, 0xffff, 0xffff };

static void
test_access_list (void)
{
  g_autoptr (Sandbox) box = sandbox_new ();
  const char *listed = sandbox_path (box, "listed"), *plain = sandbox_path (box, "plain");
  sandbox_write (box, "listed", "previous", -1);
  sandbox_write (box, "plain", "previous", -1);
  if (setxattr (listed, "system.posix_acl_access", access_list, sizeof access_list, 0) != 0)
    {
      g_test_skip ("The file system has no access lists.");
      return;
    }
  g_assert_no_errno (
      setxattr (box->folder, "system.posix_acl_default", access_list, sizeof access_list, 0));

  char found[100];
  g_assert_true (cw_output_file_save (listed, CW_AUDIENCE_ANYONE, "new", 3, NULL));
  g_assert_true (cw_output_file_save (plain, CW_AUDIENCE_ANYONE, "new", 3, NULL));
  gssize len = getxattr (listed, "system.posix_acl_access", found, sizeof found);
  g_assert_cmpmem (found, len, access_list, sizeof access_list);
  g_assert_cmpint (getxattr (plain, "system.posix_acl_access", found, sizeof found), ==, -1);
}

static void
test_descriptor_appends (void)
{
  g_autoptr (Sandbox) box = sandbox_new ();
  sandbox_write (box, "log", "first\n", -1);
  int fd = open (sandbox_path (box, "log"), O_WRONLY | O_APPEND);
  g_autofree char *path = g_strdup_printf ("/dev/fd/%d", fd);
  g_assert_true (cw_output_file_save (path, CW_AUDIENCE_ANYONE, "second\n", 7, NULL));
  close (fd);
  g_assert_cmpstr (sandbox_read (box, "log", NULL), ==, "first\nsecond\n");
}

static void
test_identity (void)
{
  g_autoptr (Sandbox) box = sandbox_new ();
  g_assert_no_errno (symlink ("new", sandbox_path (box, "dangling")));
  g_assert_no_errno (symlink ("loop/loop", sandbox_path (box, "loop")));
  g_autofree char *link = cw_file_identify (sandbox_path (box, "dangling"), TRUE);
  g_autofree char *target = cw_file_identify (sandbox_path (box, "./new"), TRUE);
  g_autofree char *loop = cw_file_identify (sandbox_path (box, "loop"), TRUE);
  g_assert_cmpstr (link, ==, target);
  g_assert_cmpstr (link, !=, loop);
  g_assert_null (cw_file_identify ("/dev/null", TRUE));

  g_assert_true (cw_output_file_check (sandbox_path (box, "dangling"), NULL));
  g_assert_false (cw_output_file_check (sandbox_path (box, "nowhere/new"), NULL));
  g_assert_false (cw_output_file_check (box->folder, NULL));
  g_assert_cmpuint (sandbox_count_files (box), ==, 2);
}

static void
test_lossy_encodings (void)
{
  static const char *const cases[][3] = {
    { "CP932", "日本\n¥100", "Line 2|U+00A5" },
    { "EUC-JP", "‾", "U+203E" },
    { "windows-1252", "é\U000e0041", "U+E0041" },
  };
  g_autoptr (Sandbox) box = sandbox_new ();
  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autoptr (GError) error = NULL;
      const char *path = sandbox_path (box, "out");
      g_autoptr (CwOutputFile) file = cw_output_file_new (path, CW_AUDIENCE_ANYONE, NULL);
      g_autoptr (CwTextOutput) output = cw_text_output_new (file, path, cases[i][0], TRUE, NULL);
      g_assert_false (cw_text_output_write (output, cw_text (cases[i][1]), &error));
      assert_mentions (error->message, cases[i][2]);
    }
}

static void
test_input_that_changes (void)
{
  for (int change = 0; change < 3; change++)
    {
      g_autoptr (Sandbox) box = sandbox_new ();
      const char *path = sandbox_path (box, "data");
      sandbox_write (box, "data", "0123456789", -1);
      g_autoptr (CwInput) input = cw_input_open (path, NULL, FALSE, NULL, NULL);
      g_autoptr (GError) error = NULL;
      char text[20];
      gsize len = 0;
      g_assert_true (cw_input_read (input, text, 4, &len, NULL, NULL));

      /* A file that takes its name leaves the one being read whole. */
      if (change == 0)
        g_assert_true (cw_output_file_save (path, CW_AUDIENCE_ANYONE, "new", 3, NULL));
      else
        g_assert_no_errno (truncate (path, change == 1 ? 0 : 11));
      g_assert_cmpint (cw_input_read (input, text, sizeof text, &len, NULL, &error), ==,
                       change == 0);
      if (change == 0)
        g_assert_cmpmem (text, len, "456789", 6);
      else
        assert_mentions (error->message, "data changed");
    }
}

static void
test_padded_gzip (void)
{
  g_autoptr (Sandbox) box = sandbox_new ();
  const char *path = sandbox_path (box, "data.gz");
  g_autoptr (CwOutputFile) file = cw_output_file_new (path, CW_AUDIENCE_ANYONE, NULL);
  g_autoptr (CwTextOutput) output = cw_text_output_new (file, path, NULL, FALSE, NULL);
  g_assert_true (cw_text_output_write (output, cw_text ("text"), NULL) &&
                 cw_text_output_finish (output, NULL) && cw_output_file_commit (file, NULL));
  g_assert_no_errno (truncate (path, 200000));

  g_autoptr (CwInput) input = cw_input_open (path, NULL, FALSE, NULL, NULL);
  char text[20];
  gsize len = 0;
  g_assert_true (cw_input_read (input, text, sizeof text, &len, NULL, NULL));
  g_assert_cmpmem (text, len, "text", 4);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/output/full-disk", test_full_disk);
  g_test_add_func ("/output/cancel", test_cancel);
  g_test_add_func ("/output/later-commit-fails", test_later_commit_fails);
  g_test_add_func ("/output/summary-has-the-new-checksums", test_summary_has_the_new_checksums);
  g_test_add_func ("/output/links-and-modes", test_links_and_modes);
  g_test_add_func ("/output/data-under-another-name", test_data_under_another_name);
  g_test_add_func ("/output/large-file-in-odd-pieces", test_large_file_in_odd_pieces);
  g_test_add_func ("/output/access-list", test_access_list);
  g_test_add_func ("/output/descriptor-appends", test_descriptor_appends);
  g_test_add_func ("/output/identity", test_identity);
  g_test_add_func ("/output/lossy-encodings", test_lossy_encodings);
  g_test_add_func ("/output/input-that-changes", test_input_that_changes);
  g_test_add_func ("/output/padded-gzip", test_padded_gzip);
  return g_test_run ();
}
