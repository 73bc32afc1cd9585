/* What the window relies on. The one argument is the address of a server. */

#include <pthread.h>

#include "formats/database/postgres/cw-postgres-connection.h"
#include "io/bytes/cw-address.h"
#include "io/cw-servers.h"
#include "model-fixture.h"
#include "run/cw-preview.h"

static const char *address;

static CwProject *
reader_of (const char *path, const char *query)
{
  g_autofree char *node =
      g_strdup_printf ("{'id': 'in', 'type': 'read', 'path': '%s', 'query': '%s'}", path, query);
  return project_of (node);
}

static void
test_passwords_are_dropped (void)
{
  static const char *const cases[][2] = {
    { "postgresql://u:secret@h:1/d", "postgresql://u@h:1/d" },
    { "postgresql://u:se@c/r?et@h/d", "postgresql://u@h/d" },
    { "postgres://h/d?user=a@b&pass%77ord=secret&sslpassword=secret", "postgres://h/d?user=a@b" },
    { "postgresql://h:1/d", "postgresql://h:1/d" },
    { "a:b@c.csv", "a:b@c.csv" },
  };
  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autofree char *shown = cw_path_without_password (cases[i][0]);
      g_autoptr (CwProject) project = reader_of (cases[i][0], "");
      g_autofree char *json = json_of (project);
      g_assert_cmpstr (shown, ==, cases[i][1]);
      g_assert_nonnull (strstr (json, shown));
    }
}

static void
test_consent (void)
{
  g_autofree char *unasked = g_strconcat (address, "?application_name=unasked", NULL);
  g_autoptr (CwProject) project = reader_of (unasked, "SELECT 1");
  g_autoptr (CwPreview) before = cw_preview_new (project, NULL, "in", 10, NULL, NULL);
  g_assert_null (before->output);
  assert_some_problem_mentions (before->problems, "only once you agree");

  cw_server_allow (unasked, NULL);
  g_autoptr (CwPreview) after = cw_preview_new (project, NULL, "in", 10, NULL, NULL);
  g_assert_cmpuint (after->output->n_rows, ==, 1);
}

/* A later row would divide by zero. */
static void
test_preview_fetches_its_rows (void)
{
  g_autoptr (CwProject) project =
      reader_of (address, "SELECT 1 / (20 - n) FROM generate_series(1, 30) n");
  g_autoptr (CwPreview) preview = cw_preview_new (project, NULL, "in", 10, NULL, NULL);
  g_assert_cmpuint (preview->output->n_rows, ==, 10);
  g_assert_false (preview->complete);
  g_assert_cmpuint (preview->problems->len, ==, 0);
}

static void
wait_for_sleepers (const char *count)
{
  g_autoptr (CwPostgres) postgres = cw_postgres_connect (address, FALSE, NULL, NULL);
  cw_postgres_execute (postgres, "ROLLBACK", NULL);
  for (;; g_usleep (10000))
    {
      g_auto (GStrv) found = cw_postgres_list (
          postgres, "SELECT count(*) FROM pg_stat_activity WHERE wait_event = 'PgSleep'", NULL,
          NULL);
      if (g_str_equal (found[0], count))
        return;
    }
}

static void *
cancel_the_sleeper (void *cancellable)
{
  wait_for_sleepers ("1");
  g_cancellable_cancel (cancellable);
  return NULL;
}

static void
test_cancel_reaches_the_server (void)
{
  g_autoptr (CwProject) project = reader_of (address, "SELECT pg_sleep(100000)");
  g_autoptr (GCancellable) cancellable = g_cancellable_new ();
  g_autoptr (GError) error = NULL;
  pthread_t thread;
  /* Made ahead of the thread: ThreadSanitizer cannot see the lock under which GLib would make it.
   */
  g_cancellable_get_fd (cancellable);
  g_assert_cmpint (pthread_create (&thread, NULL, cancel_the_sleeper, cancellable), ==, 0);
  g_assert_null (cw_preview_new (project, NULL, "in", 10, cancellable, &error));
  pthread_join (thread, NULL);
  g_cancellable_release_fd (cancellable);
  g_assert_error (error, G_IO_ERROR, G_IO_ERROR_CANCELLED);
  wait_for_sleepers ("0");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  address = argv[1];
  cw_servers_require_consent ();
  cw_server_allow (address, NULL);
  g_test_add_func ("/servers/passwords-are-dropped", test_passwords_are_dropped);
  g_test_add_func ("/servers/consent", test_consent);
  g_test_add_func ("/servers/preview-fetches-its-rows", test_preview_fetches_its_rows);
  g_test_add_func ("/servers/cancel-reaches-the-server", test_cancel_reaches_the_server);
  return g_test_run ();
}
