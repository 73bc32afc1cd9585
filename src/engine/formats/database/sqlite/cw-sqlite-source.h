#pragma once

#include "formats/database/sqlite/cw-sqlite-connection.h"
#include "io/cw-source.h"

typedef struct
{
  CwSource source;
  CwSqlite *sqlite;
  char *select;
  const char *setting;  /* "table" or "query" */
  GStrv declared;       /* each column's type as the database has it */
  GHashTable *reads;    /* the tables that it reads, views' too, in lower case */
  sqlite3_stmt *cursor; /* (nullable) */
  CwReading reading;
  guint64 n_fetched;
} CwSqliteSource;

CwSource *cw_sqlite_source_open (const char *path, const CwReadOptions *options,
                                 const CwSourceNeeds *needs, GCancellable *cancellable,
                                 GError **error);

/* Returns: (nullable): NULL for a source of another format */
CwSqliteSource *cw_sqlite_source_from (const CwSource *source);

/* Reads through @sqlite, a connection to the same file, from the next reading on. */
void cw_sqlite_source_use (CwSqliteSource *self, CwSqlite *sqlite);
