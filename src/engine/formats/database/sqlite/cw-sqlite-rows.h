#pragma once

#include <sqlite3.h>

#include "io/cw-rows.h"

/* A cell as SQLite stores it. */
typedef struct
{
  int kind; /* SQLITE_INTEGER, SQLITE_FLOAT, SQLITE_TEXT, SQLITE_BLOB or SQLITE_NULL */
  guint len;
  union
  {
    gint64 integer;
    double real;
    const char *bytes;
  };
} CwSqliteValue;

CwText cw_sqlite_value_spell (const CwSqliteValue *value, char decimal, CwArena *arena);

/* Rows that keep such cells, and spell one only when its column is asked for. */
typedef struct
{
  CwRows rows;
  guint width;
  char decimal;
  guint64 first_row; /* from 1 */
  GArray *values;    /* (element-type CwSqliteValue): row after row */
  CwArena arena;
} CwSqliteRows;

CwRows *cw_sqlite_rows_new (guint width, char decimal);

/* Returns: (nullable): NULL for rows of another kind */
CwSqliteRows *cw_sqlite_rows_from (const CwRows *rows);

/* Adds the row at which @statement stands. */
void cw_sqlite_rows_add (CwSqliteRows *self, sqlite3_stmt *statement);

static inline const CwSqliteValue *
cw_sqlite_rows_get (const CwSqliteRows *self, guint row, guint column)
{
  return &g_array_index (self->values, CwSqliteValue, (gsize) row * self->width + column);
}
