#pragma once

#include <gio/gio.h>

#include "cw-error.h"
#include "formats/database/postgres/cw-libpq.h"
#include "table/cw-text.h"
#include "table/cw-types.h"

G_BEGIN_DECLS

static inline void
cw_postgres_result_free (PGresult *result)
{
  cw_pq.PQclear (result);
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC (PGresult, cw_postgres_result_free)

/* A session on a server, for one thread at a time. Whatever waits for the server ends on a cancel.
 * Freeing it ends the statement under way, and rolls back. */
typedef struct
{
  PGconn *connection;
  char *name;     /* for messages */
  char *identity; /* of the database: equal whatever address led to it */
  GCancellable *cancellable;
  gboolean writing;
  const char *setting; /* that its errors name */
} CwPostgres;

/* Unless @writing, it cannot. */
CwPostgres *cw_postgres_connect (const char *address, gboolean writing, GCancellable *cancellable,
                                 GError **error);
void cw_postgres_free (CwPostgres *self);

/* Runs one statement, which may start a COPY.
 * @arguments: (nullable) (array zero-terminated=1): its $1, $2 and so on
 * Returns: (transfer full) (nullable) */
PGresult *cw_postgres_query (CwPostgres *self, const char *sql, const char *const *arguments,
                             GError **error);
gboolean cw_postgres_execute (CwPostgres *self, const char *sql, GError **error);

/* Returns: (transfer full) (nullable): the cells of a query's first column */
GStrv cw_postgres_list (CwPostgres *self, const char *sql, const char *const *arguments,
                        GError **error);

/* Has the server read @sql, and runs nothing.
 * Returns: (transfer full) (nullable): its columns */
PGresult *cw_postgres_describe (CwPostgres *self, const char *sql, GError **error);

/* Appends the next row of a COPY to @text. Returns FALSE at the end, or with an error. */
gboolean cw_postgres_take_row (CwPostgres *self, GString *text, GError **error);

gboolean cw_postgres_put_rows (CwPostgres *self, CwText text, GError **error);
gboolean cw_postgres_end_rows (CwPostgres *self, GError **error);

/* Returns: (transfer full) (nullable): the tables and views of the (nullable) @schema, or else
 * those that need none */
GStrv cw_postgres_list_tables (CwPostgres *self, const char *schema, GError **error);

/* Returns: (transfer full): the table's name for a statement; @schema is (nullable) */
char *cw_postgres_quote_table (const char *schema, const char *table);

CwValueType cw_postgres_type_of (Oid type);
#define CW_POSTGRES_DATE 1082

G_DEFINE_AUTOPTR_CLEANUP_FUNC (CwPostgres, cw_postgres_free)

G_END_DECLS
