#pragma once

#include <gio/gio.h>
#include <pthread.h>
#include <sqlite3.h>

#include "cw-error.h"
#include "table/cw-types.h"

/* An open SQLite file. A run that writes to one reads it through the same connection, since a
 * second would wait for the first's lock. Hold the lock while other threads may be at it. */
typedef struct
{
  sqlite3 *db;
  pthread_mutex_t lock;
  char *name; /* for messages */
  char *identity;
  GCancellable *cancellable; /* (nullable) */
} CwSqlite;

CwSqlite *cw_sqlite_open (const char *path, gboolean writing, GCancellable *cancellable,
                          GError **error);
CwSqlite *cw_sqlite_ref (CwSqlite *self);
void cw_sqlite_unref (CwSqlite *self);

/* Sets @error from the last call that failed, and returns FALSE. */
gboolean cw_sqlite_fail (CwSqlite *self, CwErrorCode code, const char *setting, GError **error);

/* Waits for the lock that the commit of the transaction needs, and keeps it. */
gboolean cw_sqlite_lock_out_readers (CwSqlite *self, GError **error);

/* For statements that write. */
gboolean cw_sqlite_execute (CwSqlite *self, const char *sql, GError **error);

/* The cells of a query, row after row. @argument is its (nullable) ?1.
 * Returns: (transfer full) (nullable) */
GStrv cw_sqlite_list (CwSqlite *self, const char *sql, const char *argument, GError **error);

/* Adds the one number that a query gives to @count. */
gboolean cw_sqlite_count (CwSqlite *self, const char *sql, const char *argument, guint64 *count,
                          GError **error);

/* Returns: (transfer full) (nullable): the tables and views */
GStrv cw_sqlite_list_tables (CwSqlite *self, GError **error);

/* What a column that is declared as the (nullable) @declared holds. */
CwValueType cw_sqlite_type_of (const char *declared);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (CwSqlite, cw_sqlite_unref)
G_DEFINE_AUTOPTR_CLEANUP_FUNC (sqlite3_stmt, sqlite3_finalize)
