#include "config.h"

#include "formats/database/postgres/cw-postgres-connection.h"

#include <errno.h>
#include <glib/gi18n-lib.h>

#include "formats/database/cw-sql.h"
#include "formats/database/postgres/cw-servers.h"
#include "io/bytes/cw-address.h"

#define CONNECT_SECONDS 15

/* Whatever the server's defaults: values in one spelling and whole, rows from the first on, and no
 * endless wait behind somebody's lock. */
#define SET_UP                                                                                     \
  "SELECT extract(epoch FROM pg_postmaster_start_time()) || ' ' || current_database(),"            \
  " set_config('DateStyle', 'ISO, YMD', false), set_config('IntervalStyle', 'postgres', false),"   \
  " set_config('extra_float_digits', '3', false), set_config('bytea_output', 'hex', false),"       \
  " set_config('synchronize_seqscans', 'off', false), set_config('lock_timeout', '30s', false),"   \
  " set_config('default_transaction_read_only', $1, false)"

/* libpq's messages run over several lines, and end with or without a stop. */
static char *
tidy_reason (const char *message)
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
  const char *detail = cw_pq.PQresultErrorField (result, PG_DIAG_MESSAGE_DETAIL);
  const char *context = cw_pq.PQresultErrorField (result, PG_DIAG_CONTEXT);
  g_autofree char *reason =
      tidy_reason (cw_pq.PQresultErrorField (result, PG_DIAG_MESSAGE_PRIMARY));
  if (detail == NULL && context == NULL)
    return g_steal_pointer (&reason);
  g_autofree char *more = tidy_reason (detail != NULL ? detail : context);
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
  if (cw_pq.PQresultErrorField (result, PG_DIAG_MESSAGE_PRIMARY) == NULL ||
      g_strcmp0 (cw_pq.PQresultErrorField (result, PG_DIAG_SEVERITY_NONLOCALIZED), "ERROR") != 0)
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

/* Returns whether the socket is ready. */
static gboolean
poll_socket (CwPostgres *self, GIOCondition condition, int milliseconds)
{
  GPollFD watched[2] = { { cw_pq.PQsocket (self->connection), condition } };
  gboolean cancellable = g_cancellable_make_pollfd (self->cancellable, &watched[1]);
  g_poll (watched, 1 + cancellable, milliseconds);
  if (cancellable)
    g_cancellable_release_fd (self->cancellable);
  return watched[0].revents != 0;
}

/* Waits for the server to say something or, with G_IO_OUT, to listen. */
static gboolean
wait_for_server (CwPostgres *self, GIOCondition condition, GError **error)
{
  if (cw_pq.PQsocket (self->connection) < 0)
    return fail (self, NULL, error);
  poll_socket (self, G_IO_IN | condition, -1);
  return (!g_cancellable_is_cancelled (self->cancellable) &&
          cw_pq.PQconsumeInput (self->connection)) ||
         fail (self, NULL, error);
}

static gboolean
flush (CwPostgres *self, GError **error)
{
  int left;
  while ((left = cw_pq.PQflush (self->connection)) > 0)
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
      while (cw_pq.PQisBusy (self->connection))
        if (!wait_for_server (self, 0, error))
          return NULL;
      g_autoptr (PGresult) next = cw_pq.PQgetResult (self->connection);
      ExecStatusType status = cw_pq.PQresultStatus (next);
      if (next == NULL)
        break;
      if (first == NULL || cw_pq.PQresultStatus (first) != PGRES_FATAL_ERROR)
        {
          cw_pq.PQclear (first);
          first = g_steal_pointer (&next);
        }
      if (status == PGRES_COPY_IN || status == PGRES_COPY_OUT)
        break;
    }
  if (cw_pq.PQresultStatus (first) != PGRES_FATAL_ERROR &&
      cw_pq.PQresultStatus (first) != PGRES_BAD_RESPONSE)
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
      self, cw_pq.PQsendQueryParams (self->connection, sql, n, NULL, arguments, NULL, NULL, 0),
      error);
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
  GStrv cells = g_new0 (char *, cw_pq.PQntuples (result) + 1);
  for (int i = 0; i < cw_pq.PQntuples (result); i++)
    cells[i] = g_utf8_make_valid (cw_pq.PQgetvalue (result, i, 0), -1);
  return cells;
}

PGresult *
cw_postgres_describe (CwPostgres *self, const char *sql, GError **error)
{
  g_autoptr (PGresult) prepared =
      take_result (self, cw_pq.PQsendPrepare (self->connection, "", sql, 0, NULL), error);
  return prepared != NULL
             ? take_result (self, cw_pq.PQsendDescribePrepared (self->connection, ""), error)
             : NULL;
}

gboolean
cw_postgres_take_row (CwPostgres *self, GString *text, GError **error)
{
  char *row = NULL;
  int len;
  while ((len = cw_pq.PQgetCopyData (self->connection, &row, TRUE)) == 0)
    if (!wait_for_server (self, 0, error))
      return FALSE;
  if (len < 0)
    {
      cw_pq.PQclear (take_result (self, len == -1, error));
      return FALSE;
    }
  g_string_append_len (text, row, len);
  cw_pq.PQfreemem (row);
  return TRUE;
}

gboolean
cw_postgres_put_rows (CwPostgres *self, CwText text, GError **error)
{
  return (cw_pq.PQputCopyData (self->connection, text.data, (int) text.len) > 0 ||
          fail (self, NULL, error)) &&
         flush (self, error);
}

gboolean
cw_postgres_end_rows (CwPostgres *self, GError **error)
{
  g_autoptr (PGresult) result =
      take_result (self, cw_pq.PQputCopyEnd (self->connection, NULL) > 0, error);
  return result != NULL;
}

static gboolean
sandbox_lacks_network (void)
{
  g_autoptr (GKeyFile) info = g_key_file_new ();
  if (!g_key_file_load_from_file (info, "/.flatpak-info", G_KEY_FILE_NONE, NULL))
    return FALSE;
  g_auto (GStrv) shared = g_key_file_get_string_list (info, "Context", "shared", NULL, NULL);
  return shared == NULL || !g_strv_contains ((const char *const *) shared, "network");
}

static gboolean
refuse_connection (CwPostgres *self, const char *address, GError **error)
{
  /* The server refuses in its own language, and libpq gives the code only within the text. */
  const char *message = cw_pq.PQerrorMessage (self->connection);
  gboolean wants_password =
      cw_pq.PQconnectionUsedPassword (self->connection) &&
      (cw_pq.PQconnectionNeedsPassword (self->connection) || strstr (message, "28P01") != NULL);
  cw_server_set_needs_password (address, wants_password);
  if (cw_pq.PQconnectionNeedsPassword (self->connection))
    return cw_fail (
        error, CW_ERROR_FILE, "path",
        _ ("%s asks for a password. Enter it in the window, or put it in ~/.pgpass or PGPASSWORD."),
        self->name);
  if (wants_password)
    return cw_fail (error, CW_ERROR_FILE, "path", _ ("%s did not accept the password of “%s”."),
                    self->name, cw_pq.PQuser (self->connection));
  if (sandbox_lacks_network ())
    return cw_fail (
        error, CW_ERROR_FILE, "path",
        _ ("Cannot connect to %s: the Flatpak has no network. To grant it, run this and start Crosswalk again: %s"),
        self->name, "flatpak override --user --share=network " APP_ID);
  g_autofree char *reason = tidy_reason (message);
  return cw_fail (error, CW_ERROR_FILE, "path", _ ("Cannot connect to %s: %s."), self->name,
                  reason);
}

/* libpq's own message would repeat the address, password and all. */
static gboolean
check_address (const char *address, GError **error)
{
  PQconninfoOption *options =
      cw_address_is_clear (address) ? cw_pq.PQconninfoParse (address, NULL) : NULL;
  gboolean ok = options != NULL;
  cw_pq.PQconninfoFree (options);
  return ok ||
         cw_fail (
             error, CW_ERROR_PROJECT, "path",
             _ ("The server’s address is not of the form postgresql://user@host:5432/database. Special characters in its parts need percent-encoding."));
}

static void
notice_cb (void *data, const PGresult *notice)
{
}

/* Step by step, so that it can be cancelled. libpq then leaves the time limit to its caller. */
static gboolean
shake_hands (CwPostgres *self, const char *address, GError **error)
{
  gint64 deadline = g_get_monotonic_time () + CONNECT_SECONDS * G_TIME_SPAN_SECOND;
  PostgresPollingStatusType step = cw_pq.PQstatus (self->connection) == CONNECTION_BAD
                                       ? PGRES_POLLING_FAILED
                                       : PGRES_POLLING_WRITING;
  while (step == PGRES_POLLING_READING || step == PGRES_POLLING_WRITING)
    {
      int left = (int) MAX (0, (deadline - g_get_monotonic_time ()) / G_TIME_SPAN_MILLISECOND);
      gboolean ready = poll_socket (self, step == PGRES_POLLING_READING ? G_IO_IN : G_IO_OUT, left);
      if (g_cancellable_set_error_if_cancelled (self->cancellable, error))
        return FALSE;
      if (ready)
        step = cw_pq.PQconnectPoll (self->connection);
      else if (left == 0)
        return cw_fail (error, CW_ERROR_FILE, "path", _ ("Cannot connect to %s: %s."), self->name,
                        g_strerror (ETIMEDOUT));
    }
  return step == PGRES_POLLING_OK || refuse_connection (self, address, error);
}

CwPostgres *
cw_postgres_connect (const char *address, gboolean writing, GCancellable *cancellable,
                     GError **error)
{
  if (!cw_libpq_load (error) || !check_address (address, error))
    return NULL;
  g_autoptr (CwPostgres) self = g_new0 (CwPostgres, 1);
  self->name = cw_server_describe (address);
  self->writing = writing;
  self->setting = "table";
  g_set_object (&self->cancellable, cancellable);
  if (cw_server_get_state (address) == CW_SERVER_UNASKED)
    {
      cw_fail (error, CW_ERROR_UNFINISHED, "path", _ ("Crosswalk contacts %s only once you agree."),
               self->name);
      return NULL;
    }

  /* The address overrides what stands before it, and not what stands after. */
  g_autofree char *password = cw_server_dup_password (address);
  const char *keywords[] = { "fallback_application_name", "keepalives_idle", "dbname",
                             "client_encoding",           "password",        NULL };
  const char *values[] = { "Crosswalk", "30", address, "UTF8", password, NULL };
  self->connection = cw_pq.PQconnectStartParams (keywords, values, TRUE);
  cw_pq.PQsetNoticeReceiver (self->connection, notice_cb, NULL);
  cw_pq.PQsetErrorVerbosity (self->connection, PQERRORS_VERBOSE);
  if (!shake_hands (self, address, error))
    return NULL;
  cw_server_set_needs_password (address, FALSE);
  cw_pq.PQsetnonblocking (self->connection, TRUE);

  g_auto (GStrv) identity =
      cw_postgres_list (self, SET_UP, (const char *[]){ writing ? "off" : "on", NULL }, error);
  if (identity == NULL)
    return NULL;
  self->identity = g_strdup (identity[0]);
  return g_steal_pointer (&self);
}

void
cw_postgres_free (CwPostgres *self)
{
  /* A server that is busy would not notice that its client has gone. */
  if (cw_pq.PQtransactionStatus (self->connection) == PQTRANS_ACTIVE)
    {
      char ignored[256];
      PGcancel *cancel = cw_pq.PQgetCancel (self->connection);
      cw_pq.PQcancel (cancel, ignored, sizeof ignored);
      cw_pq.PQfreeCancel (cancel);
    }
  cw_pq.PQfinish (self->connection);
  g_clear_object (&self->cancellable);
  g_free (self->name);
  g_free (self->identity);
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

char *
cw_postgres_quote_table (const char *schema, const char *table)
{
  GString *name = g_string_new (NULL);
  if (schema != NULL)
    {
      cw_sql_append_name (name, schema);
      g_string_append_c (name, '.');
    }
  cw_sql_append_name (name, table);
  return g_string_free (name, FALSE);
}

CwValueType
cw_postgres_type_of (Oid type)
{
  /* These numbers are fixed in the catalogue, but libpq has no header for them. */
  enum
  {
    BOOL = 16,
    INT8 = 20,
    INT2 = 21,
    INT4 = 23,
    FLOAT4 = 700,
    FLOAT8 = 701,
    TIMESTAMP = 1114,
    TIMESTAMPTZ = 1184,
    NUMERIC = 1700
  };
  if (type == INT2 || type == INT4 || type == INT8)
    return CW_VALUE_INTEGER;
  if (type == FLOAT4 || type == FLOAT8 || type == NUMERIC)
    return CW_VALUE_REAL;
  if (type == CW_POSTGRES_DATE || type == TIMESTAMP || type == TIMESTAMPTZ)
    return CW_VALUE_DATE;
  return type == BOOL ? CW_VALUE_BOOLEAN : CW_VALUE_TEXT;
}
