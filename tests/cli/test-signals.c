/* However the program is ended, its outputs are all old or all new, and nothing else is left. */

#include <fcntl.h>
#include <glib/gstdio.h>
#include <signal.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include "sandbox.h"

#define N_FILES 200
#define DATA "{'id': 'data', 'type': 'read', 'path': 'in'},"
#define EACH "{'id': 'each', 'type': 'write', 'input': 'data', 'path': 'out', 'name': '{name}.csv'}"
#define BASE                                                                                       \
  ",{'id': 'base', 'type': 'write', 'input': 'data', 'path': 'base.sqlite', 'table': 't'}"
#define BOOK ",{'id': 'book', 'type': 'write', 'input': 'data', 'path': 'book.xlsx'}"
#define PIPE ",{'id': 'pipe', 'type': 'write', 'input': 'data', 'path': '-'}"

static const int endings[] = { SIGINT, SIGTERM, SIGHUP, SIGPIPE };
static char *program;

typedef struct
{
  GPid pid;
  int input, output;
} Child;

/* Fewer descriptors than outputs. Whoever runs the tests may be ignoring some signals. */
static void
set_up_child (gpointer ignored)
{
  setrlimit (RLIMIT_NOFILE, &(struct rlimit){ N_FILES / 4, N_FILES / 4 });
  for (guint i = 0; i < G_N_ELEMENTS (endings); i++)
    signal (endings[i], endings[i] == GPOINTER_TO_INT (ignored) ? SIG_IGN : SIG_DFL);
}

static Child
start (Sandbox *box, const char *nodes, int ignored)
{
  g_object_unref (sandbox_project (box, nodes));
  const char *argv[] = { program,       "run",       "project.crosswalk", "--changes",
                         "changes.csv", "--summary", "summary.html",      NULL };
  g_auto (GStrv) environment = g_environ_setenv (g_get_environ (), "TMPDIR", box->folder, TRUE);
  Child child;
  g_assert_true (g_spawn_async_with_pipes (
      box->folder, (char **) argv, environment, G_SPAWN_DO_NOT_REAP_CHILD, set_up_child,
      GINT_TO_POINTER (ignored), &child.pid, &child.input, &child.output, NULL, NULL));
  return child;
}

static int
wait_for (Child child)
{
  int status;
  g_assert_cmpint (waitpid (child.pid, &status, 0), ==, child.pid);
  if (child.input >= 0)
    close (child.input);
  if (child.output >= 0)
    close (child.output);
  return status;
}

static void
write_rows (int fd, guint n)
{
  g_autoptr (GString) data = g_string_new ("k,v\n");
  for (guint i = 0; i < n; i++)
    g_string_append (data, "1,some words that fill a pipe sooner\n");
  g_assert_cmpint (write (fd, data->str, data->len), ==, data->len);
}

/* The first file's output is finished, and the second has more rows than the pipe takes. */
static void
test_stuck_on_output (gconstpointer data)
{
  int ending = *(const int *) data;
  g_autoptr (Sandbox) box = sandbox_new ();
  sandbox_write (box, "in/1.csv", "k,v\n", -1);
  int fd = g_creat (sandbox_path (box, "in/2.csv"), 0644);
  write_rows (fd, 50000);
  close (fd);

  Child child = start (box, DATA EACH BASE BOOK PIPE, 0);
  for (char c = 0; c != '1';)
    g_assert_cmpint (read (child.output, &c, 1), ==, 1);
  if (ending == SIGPIPE)
    {
      close (child.output);
      child.output = -1;
    }
  else
    kill (child.pid, ending);
  g_assert_cmpint (wait_for (child), ==, W_EXITCODE (0, ending));
  g_assert_cmpuint (sandbox_count_files (box), ==, 2);
}

#define FROM_PIPE "{'id': 'data', 'type': 'read', 'path': '-'}," EACH BASE

static void
test_waiting_for_input (void)
{
  g_autoptr (Sandbox) box = sandbox_new ();
  Child child = start (box, FROM_PIPE, 0);
  write_rows (child.input, 100000);
  g_assert_true (g_file_test (sandbox_path (box, "out"), G_FILE_TEST_IS_DIR));
  kill (child.pid, SIGINT);
  g_assert_cmpint (wait_for (child), ==, W_EXITCODE (0, SIGINT));
  g_assert_cmpuint (sandbox_count_files (box), ==, 1);
}

static void
test_under_nohup (void)
{
  g_autoptr (Sandbox) box = sandbox_new ();
  Child child = start (box, FROM_PIPE, SIGHUP);
  write_rows (child.input, 100000);
  kill (child.pid, SIGHUP);
  close (child.input);
  child.input = -1;
  g_assert_cmpint (wait_for (child), ==, 0);
}

static const char *
name_file (Sandbox *box, const char *folder, guint number)
{
  g_ptr_array_add (box->strings, g_strdup_printf ("%s/%u.csv", folder, number));
  return box->strings->pdata[box->strings->len - 1];
}

static void
test_amid_the_commit (void)
{
  g_autoptr (Sandbox) box = sandbox_new ();
  for (guint i = 0; i < N_FILES; i++)
    sandbox_write (box, name_file (box, "in", i), "v\nnew\n", -1);
  const char *first = sandbox_path (box, "out/0.csv");
  Child child = start (box, DATA EACH, 0);
  siginfo_t ended = { 0 };
  while (access (first, F_OK) != 0 && ended.si_pid == 0)
    waitid (P_PID, child.pid, &ended, WEXITED | WNOHANG | WNOWAIT);
  kill (child.pid, SIGTERM);
  wait_for (child);
  for (guint i = 0; i < N_FILES; i++)
    g_assert_cmpstr (sandbox_read (box, name_file (box, "out", i), NULL), ==, "v\nnew\n");
  g_assert_cmpuint (sandbox_count_files (box), ==, 5);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_assert_cmpint (argc, ==, 2);
  program = g_canonicalize_filename (argv[1], NULL);
  for (guint i = 0; i < G_N_ELEMENTS (endings); i++)
    {
      g_autofree char *path = g_strdup_printf ("/signals/stuck-on-output/%d", endings[i]);
      g_test_add_data_func (path, &endings[i], test_stuck_on_output);
    }
  g_test_add_func ("/signals/waiting-for-input", test_waiting_for_input);
  g_test_add_func ("/signals/under-nohup", test_under_nohup);
  g_test_add_func ("/signals/amid-the-commit", test_amid_the_commit);
  return g_test_run ();
}
