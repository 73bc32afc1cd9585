#include "config.h"

#include "formats/database/postgres/cw-postgres-connection.h"

#include <errno.h>
#include <glib/gi18n-lib.h>
#include <pthread.h>

/* Whatever the server's defaults: values in one spelling and whole, rows from the first on, and no
 * endless wait behind somebody's lock. All ends with the transaction, since behind a pooler the
 * session goes on to other clients. */
#define SET_UP                                                                                     \
  "SELECT extract(epoch FROM pg_postmaster_start_time()) || ' ' || current_database(),"            \
  " (current_user, current_schemas(false), current_setting('TimeZone')),"                          \
  " set_config('DateStyle', 'ISO, YMD', true), set_config('IntervalStyle', 'postgres', true),"     \
  " set_config('extra_float_digits', '3', true), set_config('bytea_output', 'hex', true),"         \
  " set_config('synchronize_seqscans', 'off', true), set_config('lock_timeout', '30s', true),"     \
  " set_config('idle_in_transaction_session_timeout', '0', true)"

char *
cw_postgres_tidy_reason (const char *message)
{
  g_autofree char *valid = g_utf8_make_valid (message, -1);
  g_auto (GStrv) lines = g_strsplit (valid, "\n", 2);
  char *reason = g_strstrip (g_strdup (lines[0] != NULL ? lines[0] : ""));
  if (g_str_has_suffix (reason, "."))
    reason[strlen (reason) - 1] = '\0';
  return reason;
}

static char *
explain (const PGresult *result)
{
  const char *detail = PQresultErrorField (result, PG_DIAG_MESSAGE_DETAIL);
  const char *context = PQresultErrorField (result, PG_DIAG_CONTEXT);
  g_autofree char *reason =
      cw_postgres_tidy_reason (PQresultErrorField (result, PG_DIAG_MESSAGE_PRIMARY));
  if (detail == NULL && context == NULL)
    return g_steal_pointer (&reason);
  g_autofree char *more = cw_postgres_tidy_reason (detail != NULL ? detail : context);
  g_autofree char *excerpt = cw_text_excerpt (cw_text (more));
  return g_strdup_printf ("%s (%s)", reason, excerpt);
}

/* @result is (nullable). */
static gboolean
fail (CwPostgres *self, const PGresult *result, GError **error)
{
  if (g_cancellable_set_error_if_cancelled (self->cancellable, error))
    return FALSE;
  CwErrorCode code = self->writing ? CW_ERROR_OUTPUT : CW_ERROR_FILE;
  if (PQresultErrorField (result, PG_DIAG_MESSAGE_PRIMARY) == NULL ||
      g_strcmp0 (PQresultErrorField (result, PG_DIAG_SEVERITY_NONLOCALIZED), "ERROR") != 0)
    return cw_fail (
        error, code, "path",
        _ ("The connection to %s was lost, and nothing was written. Try again once the server is back."),
        self->name);

  g_autofree char *reason = explain (result);
  if (self->writing)
    return cw_fail (error, code, self->setting, _ ("Cannot write to %s, which is as it was: %s."),
                    self->name, reason);
  return cw_fail (error, code, self->setting, _ ("Cannot read from %s: %s."), self->name, reason);
}

gboolean
cw_postgres_poll (CwPostgres *self, GIOCondition condition, int milliseconds)
{
  /* A run's connections share the cancellable's descriptor. GLib guards it with a lock that
   * ThreadSanitizer cannot see. */
  static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
  GPollFD watched[2] = { { PQsocket (self->connection), condition } };
  pthread_mutex_lock (&lock);
  gboolean cancellable = g_cancellable_make_pollfd (self->cancellable, &watched[1]);
  pthread_mutex_unlock (&lock);
  while (g_poll (watched, 1 + cancellable, milliseconds) < 0 && errno == EINTR)
    ;
  pthread_mutex_lock (&lock);
  if (cancellable)
    g_cancellable_release_fd (self->cancellable);
  pthread_mutex_unlock (&lock);
  return watched[0].revents != 0;
}

/* Waits for the server to say something or, with G_IO_OUT, to listen. */
static gboolean
wait_for_server (CwPostgres *self, GIOCondition condition, GError **error)
{
  if (PQsocket (self->connection) < 0)
    return fail (self, NULL, error);
  cw_postgres_poll (self, G_IO_IN | condition, -1);
  return (!g_cancellable_is_cancelled (self->cancellable) && PQconsumeInput (self->connection)) ||
         fail (self, NULL, error);
}

static gboolean
flush (CwPostgres *self, GError **error)
{
  int left;
  while ((left = PQflush (self->connection)) > 0)
    if (!wait_for_server (self, G_IO_OUT, error))
      return FALSE;
  return left == 0 || fail (self, NULL, error);
}

/* The outcome of what was @sent. */
static PGresult *
take_result (CwPostgres *self, gboolean sent, GError **error)
{
  if (!(sent ? flush (self, error) : fail (self, NULL, error)))
    return NULL;
  g_autoptr (PGresult) first = NULL;
  for (;;)
    {
      while (PQisBusy (self->connection))
        if (!wait_for_server (self, 0, error))
          return NULL;
      g_autoptr (PGresult) next = PQgetResult (self->connection);
      ExecStatusType status = PQresultStatus (next);
      if (next == NULL)
        break;
      if (first == NULL || PQresultStatus (first) != PGRES_FATAL_ERROR)
        {
          PQclear (first);
          first = g_steal_pointer (&next);
        }
      if (status == PGRES_COPY_IN || status == PGRES_COPY_OUT)
        break;
    }
  if (PQresultStatus (first) != PGRES_FATAL_ERROR && PQresultStatus (first) != PGRES_BAD_RESPONSE)
    return g_steal_pointer (&first);
  fail (self, first, error);
  return NULL;
}

PGresult *
cw_postgres_query (CwPostgres *self, const char *sql, const char *const *arguments, GError **error)
{
  /* Unlike PQsendQuery(), this never takes a second statement. */
  int n = arguments != NULL ? (int) g_strv_length ((GStrv) arguments) : 0;
  return take_result (
      self, PQsendQueryParams (self->connection, sql, n, NULL, arguments, NULL, NULL, 0), error);
}

gboolean
cw_postgres_execute (CwPostgres *self, const char *sql, GError **error)
{
  g_autoptr (PGresult) result = cw_postgres_query (self, sql, NULL, error);
  return result != NULL;
}

GStrv
cw_postgres_list (CwPostgres *self, const char *sql, const char *const *arguments, GError **error)
{
  g_autoptr (PGresult) result = cw_postgres_query (self, sql, arguments, error);
  if (result == NULL)
    return NULL;
  GStrv cells = g_new0 (char *, PQntuples (result) + 1);
  for (int i = 0; i < PQntuples (result); i++)
    cells[i] = g_utf8_make_valid (PQgetvalue (result, i, 0), -1);
  return cells;
}

PGresult *
cw_postgres_describe (CwPostgres *self, const char *sql, GError **error)
{
  g_autoptr (PGresult) prepared =
      take_result (self, PQsendPrepare (self->connection, "", sql, 0, NULL), error);
  return prepared != NULL ? take_result (self, PQsendDescribePrepared (self->connection, ""), error)
                          : NULL;
}

gboolean
cw_postgres_take_row (CwPostgres *self, GString *text, GError **error)
{
  char *row = NULL;
  int len;
  while ((len = PQgetCopyData (self->connection, &row, TRUE)) == 0)
    if (!wait_for_server (self, 0, error))
      return FALSE;
  if (len < 0)
    {
      PQclear (take_result (self, len == -1, error));
      return FALSE;
    }
  g_string_append_len (text, row, len);
  PQfreemem (row);
  return TRUE;
}

gboolean
cw_postgres_put_rows (CwPostgres *self, CwText text, GError **error)
{
  return (PQputCopyData (self->connection, text.data, (int) text.len) > 0 ||
          fail (self, NULL, error)) &&
         flush (self, error);
}

gboolean
cw_postgres_end_rows (CwPostgres *self, GError **error)
{
  g_autoptr (PGresult) result =
      take_result (self, PQputCopyEnd (self->connection, NULL) > 0, error);
  return result != NULL;
}

gboolean
cw_postgres_begin (CwPostgres *self, GError **error)
{
  if (!cw_postgres_execute (self, self->writing ? "BEGIN READ WRITE" : "BEGIN READ ONLY", error))
    return FALSE;
  g_autoptr (PGresult) found = cw_postgres_query (self, SET_UP, NULL, error);
  if (found != NULL && self->identity == NULL)
    {
      self->identity = g_strdup (PQgetvalue (found, 0, 0));
      self->session = g_strdup (PQgetvalue (found, 0, 1));
    }
  return found != NULL;
}

CwPostgres *
cw_postgres_connect (const char *address, gboolean writing, GCancellable *cancellable,
                     GError **error)
{
  g_autoptr (CwPostgres) self = g_new0 (CwPostgres, 1);
  self->writing = writing;
  self->setting = "table";
  g_set_object (&self->cancellable, cancellable);
  return cw_postgres_log_in (self, address, error) && cw_postgres_begin (self, error)
             ? g_steal_pointer (&self)
             : NULL;
}

void
cw_postgres_free (CwPostgres *self)
{
  /* A pooler would otherwise close its own connection to the server. */
  PGTransactionStatusType status = PQtransactionStatus (self->connection);
  if (status == PQTRANS_INTRANS || status == PQTRANS_INERROR)
    cw_postgres_execute (self, "ROLLBACK", NULL);

  /* A server that is busy would not notice that its client has gone. */
  if (PQtransactionStatus (self->connection) == PQTRANS_ACTIVE)
    {
      char ignored[256];
      PGcancel *cancel = PQgetCancel (self->connection);
      PQcancel (cancel, ignored, sizeof ignored);
      PQfreeCancel (cancel);
    }
  PQfinish (self->connection);
  g_clear_object (&self->cancellable);
  g_free (self->name);
  g_free (self->identity);
  g_free (self->session);
  g_free (self);
}

GStrv
cw_postgres_list_tables (CwPostgres *self, const char *schema, GError **error)
{
  return cw_postgres_list (
      self,
      "SELECT relname FROM pg_class c JOIN pg_namespace n ON n.oid = relnamespace"
      " WHERE relkind IN ('r', 'p', 'v', 'm', 'f') AND NOT relispartition AND CASE WHEN $1 = ''"
      " THEN nspname = ANY (current_schemas(false)) AND pg_table_is_visible(c.oid)"
      " ELSE nspname = $1 END ORDER BY lower(relname)",
      (const char *[]){ schema != NULL ? schema : "", NULL }, error);
}
