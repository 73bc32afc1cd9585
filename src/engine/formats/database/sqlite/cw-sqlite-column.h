#pragma once

#include "formats/database/cw-database-cell.h"
#include "formats/database/sqlite/cw-sqlite-rows.h"

/* What SQLite turns a column's values into where it can. */
typedef enum
{
  CW_AFFINITY_NONE,
  CW_AFFINITY_TEXT,
  CW_AFFINITY_NUMERIC,
  CW_AFFINITY_REAL,
} CwAffinity;

/* A column of a table that is written. */
typedef struct
{
  CwAffinity affinity;
  CwValueType type;     /* that its cells are read as */
  gboolean takes_bytes; /* for a cell like \x00ff */
  gboolean like_source; /* it has the type of the SQLite column that it comes from */
} CwSqliteColumn;

/* For @column of @layout, in a column that is @declared so. */
CwSqliteColumn cw_sqlite_column_describe (const char *declared, const CwOutputLayout *layout,
                                          guint column);

/* Stores each cell of the column in @values, @stride apart. After an error, @cell is at fault. */
gboolean cw_sqlite_column_store (const CwSqliteColumn *column, CwDatabaseCell *cell,
                                 CwSqliteValue *values, guint stride, GError **error);
