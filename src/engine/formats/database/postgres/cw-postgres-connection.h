#pragma once

#include <gio/gio.h>
#include <libpq-fe.h>

#include "cw-error.h"
#include "table/cw-text.h"
#include "table/cw-types.h"

G_DEFINE_AUTOPTR_CLEANUP_FUNC (PGresult, PQclear)

/* A session on a server, for one thread at a time. Whatever waits for the server ends on a cancel.
 * Freeing it ends the statement under way, and rolls back. */
typedef struct
{
  PGconn *connection;
  char *name;     /* for messages */
  char *identity; /* of the database: equal whatever address led to it */
  char *session;  /* the user, and what decides which table or time is meant */
  GCancellable *cancellable;
  gboolean writing;
  const char *setting; /* that its errors name */
} CwPostgres;

/* Begins a transaction too, which can write only with @writing. */
CwPostgres *cw_postgres_connect (const char *address, gboolean writing, GCancellable *cancellable,
                                 GError **error);
void cw_postgres_free (CwPostgres *self);

/* Gives @self its name, and its connection to @address. */
gboolean cw_postgres_log_in (CwPostgres *self, const char *address, GError **error);

/* Frees the (nullable) @options.
 * Returns: (transfer full): the value of @keyword; empty where it is unset */
char *cw_postgres_take_option (PQconninfoOption *options, const char *keyword);

/* Begins a transaction, once the last has ended. */
gboolean cw_postgres_begin (CwPostgres *self, GError **error);

/* Returns whether the socket is ready, and not that the time is up or the wait cancelled. */
gboolean cw_postgres_poll (CwPostgres *self, GIOCondition condition, int milliseconds);

/* libpq's messages run over several lines, and end with or without a stop.
 * Returns: (transfer full): the first, without one */
char *cw_postgres_tidy_reason (const char *message);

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

/* These numbers are fixed in the catalogue, but libpq has no header for them. */
enum
{
  CW_POSTGRES_BOOL = 16,
  CW_POSTGRES_BYTEA = 17,
  CW_POSTGRES_CHAR = 18,
  CW_POSTGRES_NAME = 19,
  CW_POSTGRES_INT8 = 20,
  CW_POSTGRES_INT2 = 21,
  CW_POSTGRES_INT4 = 23,
  CW_POSTGRES_TEXT = 25,
  CW_POSTGRES_FLOAT4 = 700,
  CW_POSTGRES_FLOAT8 = 701,
  CW_POSTGRES_MONEY = 790,
  CW_POSTGRES_BPCHAR = 1042,
  CW_POSTGRES_VARCHAR = 1043,
  CW_POSTGRES_DATE = 1082,
  CW_POSTGRES_TIME = 1083,
  CW_POSTGRES_TIMESTAMP = 1114,
  CW_POSTGRES_TIMESTAMPTZ = 1184,
  CW_POSTGRES_INTERVAL = 1186,
  CW_POSTGRES_TIMETZ = 1266,
  CW_POSTGRES_NUMERIC = 1700,
};

static inline CwValueType
cw_postgres_type_of (Oid type)
{
  if (type == CW_POSTGRES_INT2 || type == CW_POSTGRES_INT4 || type == CW_POSTGRES_INT8)
    return CW_VALUE_INTEGER;
  if (type == CW_POSTGRES_FLOAT4 || type == CW_POSTGRES_FLOAT8 || type == CW_POSTGRES_NUMERIC)
    return CW_VALUE_REAL;
  if (type == CW_POSTGRES_DATE || type == CW_POSTGRES_TIMESTAMP || type == CW_POSTGRES_TIMESTAMPTZ)
    return CW_VALUE_DATE;
  if (type == CW_POSTGRES_TIME)
    return CW_VALUE_TIME;
  return type == CW_POSTGRES_BOOL ? CW_VALUE_BOOLEAN : CW_VALUE_TEXT;
}

/* The server would cut a longer one short, with no error. */
#define CW_POSTGRES_LONGEST_NAME 63

G_DEFINE_AUTOPTR_CLEANUP_FUNC (CwPostgres, cw_postgres_free)
