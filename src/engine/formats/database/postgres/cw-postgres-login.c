#include "config.h"

#include "formats/database/postgres/cw-postgres-connection.h"

#include <errno.h>
#include <glib/gi18n-lib.h>

#include "io/bytes/cw-address.h"
#include "io/cw-servers.h"

#define CONNECT_SECONDS 15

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
  const char *message = PQerrorMessage (self->connection);
  gboolean wants_password =
      PQconnectionUsedPassword (self->connection) &&
      (PQconnectionNeedsPassword (self->connection) || strstr (message, "28P01") != NULL);
  cw_server_set_needs_password (address, wants_password);
  if (PQconnectionNeedsPassword (self->connection))
    return cw_fail (
        error, CW_ERROR_FILE, "path",
        _ ("%s asks for a password. Enter it in the window, or put it in ~/.pgpass or PGPASSWORD."),
        self->name);
  if (wants_password)
    return cw_fail (error, CW_ERROR_FILE, "path", _ ("%s did not accept the password of “%s”."),
                    self->name, PQuser (self->connection));
  if (sandbox_lacks_network ())
    return cw_fail (
        error, CW_ERROR_FILE, "path",
        _ ("Cannot connect to %s: the Flatpak has no network. To grant it, run this and start Crosswalk again: %s"),
        self->name, "flatpak override --user --share=network " APP_ID);
  g_autofree char *reason = cw_postgres_tidy_reason (message);
  return cw_fail (error, CW_ERROR_FILE, "path", _ ("Cannot connect to %s: %s."), self->name,
                  reason);
}

/* libpq's own message would repeat the address, password and all. */
static gboolean
check_address (const char *address, GError **error)
{
  PQconninfoOption *options =
      cw_address_is_clear (address) ? PQconninfoParse (address, NULL) : NULL;
  gboolean ok = options != NULL;
  PQconninfoFree (options);
  return ok ||
         cw_fail (
             error, CW_ERROR_PROJECT, "path",
             _ ("The server’s address is not of the form postgresql://user@host:5432/database. Special characters in its parts need percent-encoding."));
}

static void
notice_cb (void *data, const PGresult *notice)
{
}

char *
cw_postgres_take_option (PQconninfoOption *options, const char *keyword)
{
  const char *value = NULL;
  for (const PQconninfoOption *option = options; option != NULL && option->keyword != NULL;
       option++)
    if (g_str_equal (option->keyword, keyword))
      value = option->val;
  char *copy = g_strdup (value != NULL ? value : "");
  PQconninfoFree (options);
  return copy;
}

/* In milliseconds, or -1 for no limit. */
static int
get_timeout (PGconn *connection)
{
  g_autofree char *given = cw_postgres_take_option (PQconninfo (connection), "connect_timeout");
  gint64 seconds = *given != '\0' ? g_ascii_strtoll (given, NULL, 10) : CONNECT_SECONDS;
  return seconds > 0 ? (int) CLAMP (seconds, 2, G_MAXINT / 1000) * 1000 : -1;
}

/* The ports of the address's hosts, with 0 for the present one, so that libpq passes over it.
 * Returns: (transfer full) (nullable): NULL where there is no other host */
static char *
rule_out_host (PGconn *connection)
{
  g_autofree char *names = cw_postgres_take_option (PQconninfo (connection), "host");
  g_autofree char *numbers = cw_postgres_take_option (PQconninfo (connection), "hostaddr");
  g_autofree char *given = cw_postgres_take_option (PQconninfo (connection), "port");
  g_auto (GStrv) hosts = g_strsplit (*names != '\0' ? names : numbers, ",", -1);
  g_auto (GStrv) ports = g_strsplit (given, ",", -1);
  g_autoptr (GString) left = g_string_new (NULL);
  guint n_ports = g_strv_length (ports);
  gboolean found = FALSE;
  for (guint i = 0; hosts[i] != NULL; i++)
    {
      const char *port = n_ports > 0 ? ports[i % n_ports] : "";
      gboolean is_present = g_str_equal (hosts[i], PQhost (connection)) &&
                            (*port == '\0' || g_strcmp0 (port, PQport (connection)) == 0);
      found |= is_present;
      g_string_append_printf (left, "%s%s", i > 0 ? "," : "", is_present ? "0" : port);
    }
  return found && hosts[1] != NULL ? g_strdup (left->str) : NULL;
}

/* Step by step, so that it can be cancelled. libpq then leaves the time limit to its caller.
 * @ports: (nullable): in place of the address's
 * Returns: a step that is not the last where the server stayed silent, or after a cancel */
static PostgresPollingStatusType
shake_hands (CwPostgres *self, const char *address, const char *ports)
{
  /* The address overrides what stands before it, and not what stands after. */
  g_autofree char *password = cw_server_dup_password (address);
  const char *keywords[] = { "fallback_application_name",
                             "keepalives_idle",
                             "dbname",
                             "client_encoding",
                             "password",
                             "port",
                             NULL };
  const char *values[] = { "Crosswalk", "30", address, "UTF8", password, ports, NULL };
  PQfinish (self->connection);
  self->connection = PQconnectStartParams (keywords, values, TRUE);
  PQsetNoticeReceiver (self->connection, notice_cb, NULL);
  PQsetErrorVerbosity (self->connection, PQERRORS_VERBOSE);

  int timeout = get_timeout (self->connection);
  PostgresPollingStatusType step =
      PQstatus (self->connection) == CONNECTION_BAD ? PGRES_POLLING_FAILED : PGRES_POLLING_WRITING;
  while ((step == PGRES_POLLING_READING || step == PGRES_POLLING_WRITING) &&
         cw_postgres_poll (self, step == PGRES_POLLING_READING ? G_IO_IN : G_IO_OUT, timeout))
    step = PQconnectPoll (self->connection);
  return step;
}

static gboolean
try_hosts (CwPostgres *self, const char *address, const char *ports, GError **error)
{
  PostgresPollingStatusType step = shake_hands (self, address, ports);
  if (g_cancellable_set_error_if_cancelled (self->cancellable, error))
    return FALSE;
  if (step == PGRES_POLLING_OK)
    return TRUE;
  if (step == PGRES_POLLING_FAILED &&
      (ports == NULL || PQconnectionUsedPassword (self->connection)))
    return refuse_connection (self, address, error);

  g_autofree char *left = step != PGRES_POLLING_FAILED ? rule_out_host (self->connection) : NULL;
  if (left != NULL)
    return try_hosts (self, address, left, error);
  return cw_fail (error, CW_ERROR_FILE, "path", _ ("Cannot connect to %s: %s."), self->name,
                  g_strerror (ETIMEDOUT));
}

gboolean
cw_postgres_log_in (CwPostgres *self, const char *address, GError **error)
{
  if (!check_address (address, error))
    return FALSE;
  self->name = cw_server_describe (address);
  if (cw_server_get_state (address) == CW_SERVER_UNASKED)
    return cw_fail (error, CW_ERROR_UNFINISHED, "path",
                    _ ("Crosswalk contacts %s only once you agree."), self->name);
  if (!try_hosts (self, address, NULL, error))
    return FALSE;
  cw_server_set_needs_password (address, FALSE);
  PQsetnonblocking (self->connection, TRUE);
  return TRUE;
}
