#include "config.h"

#include "formats/database/postgres/cw-postgres-transaction.h"

#include <glib/gi18n-lib.h>

#include "io/bytes/cw-address.h"

static void
transaction_free (gpointer data)
{
  CwPostgresTransaction *self = data;
  cw_postgres_free (self->postgres);
  g_hash_table_unref (self->tables);
  g_free (self);
}

/* Two addresses share one where they lead to the same database, with the same rights and meanings.
 */
static CwPostgresTransaction *
connect_once (const char *address, CwSinkContext *context, GError **error)
{
  g_autoptr (CwPostgres) postgres =
      cw_postgres_connect (address, TRUE, context->cancellable, error);
  if (postgres == NULL)
    return NULL;
  g_autofree char *key = g_strjoin ("\n", "postgres", postgres->identity, postgres->session, NULL);
  CwPostgresTransaction *self = g_datalist_get_data (&context->shared, key);
  if (self != NULL)
    return self;
  self = g_new0 (CwPostgresTransaction, 1);
  self->postgres = g_steal_pointer (&postgres);
  self->tables = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  g_datalist_set_data_full (&context->shared, key, self, transaction_free);
  return self;
}

/* An address that is known needs no second connection, which a small pool may not have. */
CwPostgresTransaction *
cw_postgres_transaction_join (const char *address, CwSinkContext *context, GError **error)
{
  g_autofree char *key = cw_path_without_password (address);
  CwPostgresTransaction *self = g_datalist_get_data (&context->shared, key);
  if (self == NULL)
    self = connect_once (address, context, error);
  g_datalist_set_data (&context->shared, key, self);
  return self;
}

/* A cancel that came now could not tell whether the commit went through. */
gboolean
cw_postgres_transaction_commit (CwPostgresTransaction *self, GError **error)
{
  CwPostgres *postgres = self->postgres;
  g_clear_object (&postgres->cancellable);
  if (PQtransactionStatus (postgres->connection) == PQTRANS_IDLE ||
      cw_postgres_execute (postgres, "COMMIT", error))
    return TRUE;
  if (PQstatus (postgres->connection) == CONNECTION_OK)
    return FALSE;
  g_clear_error (error);
  return cw_fail (
      error, CW_ERROR_OUTPUT, "path",
      _ ("The connection to %s was lost at the very end. Its tables have either all the new rows or none: look before you run again."),
      postgres->name);
}
