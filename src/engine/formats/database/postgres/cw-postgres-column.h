#pragma once

#include "formats/database/postgres/cw-postgres-connection.h"

/* A column of a table that is written. The server would round or cut a value to fit it, with no
 * error, so each is checked first. */
typedef struct CwPostgresColumn
{
  Oid type; /* never a domain */
  int modifier;
  gboolean widens; /* it is a date that becomes a timestamp if it must */

  /* Of money, as the server's locale has it. */
  int n_decimals;
  char decimal;
  gunichar currency;

  /* Of an array, a range or a record. */
  char *separators;
  GArray *parts; /* (nullable) (element-type CwPostgresColumn): one for all, but in a record */
} CwPostgresColumn;

/* Fills in a zeroed @column. */
gboolean cw_postgres_column_describe (CwPostgresColumn *column, CwPostgres *postgres, Oid type,
                                      int modifier, GError **error);

/* Returns: (transfer full) (element-type CwPostgresColumn): @n zeroed ones */
GArray *cw_postgres_columns_new (guint n);
