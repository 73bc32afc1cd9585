#pragma once

#include "formats/database/postgres/cw-postgres-connection.h"
#include "io/cw-sink.h"

/* All that a run writes to one database. */
typedef struct
{
  CwPostgres *postgres;
  GHashTable *tables;   /* the numbers of those that are written */
  gconstpointer copier; /* (nullable): whose COPY is under way, as there can be only one */
} CwPostgresTransaction;

/* Returns: (transfer none) (nullable): it lasts as long as @context */
CwPostgresTransaction *cw_postgres_transaction_join (const char *address, CwSinkContext *context,
                                                     GError **error);

/* Does nothing the second time. */
gboolean cw_postgres_transaction_commit (CwPostgresTransaction *self, GError **error);
