#include "formats/database/postgres/cw-postgres-column.h"

#define MONEY "SELECT scale(0::money::numeric), substring(1.5::money::text FROM '1(.)5'), 0::money"

/* The types that $1 is made of, each with its modifier and with the characters between them. Only
 * later servers have rngmultitypid. */
#define PARTS                                                                                      \
  "SELECT typbasetype, typtypmod, '', 0 FROM pg_type WHERE oid = $1::oid AND typtype = 'd'"        \
  " UNION ALL SELECT typelem, $2::integer, '{,}', 0 FROM pg_type"                                  \
  " WHERE oid = $1::oid AND typcategory = 'A' AND typtype = 'b'"                                   \
  " UNION ALL SELECT rngsubtype, -1, '{[(,)]}', 0 FROM pg_range r"                                 \
  " WHERE $1::oid IN (rngtypid, (to_jsonb(r) ->> 'rngmultitypid')::oid)"                           \
  " UNION ALL SELECT atttypid, atttypmod, '(,)', attnum FROM pg_attribute"                         \
  " JOIN pg_type t ON attrelid = typrelid WHERE t.oid = $1::oid AND attnum > 0"                    \
  " AND NOT attisdropped ORDER BY 4"

static int
get_integer (const PGresult *result, int row, int column)
{
  return (int) g_ascii_strtoll (PQgetvalue (result, row, column), NULL, 10);
}

static gboolean
describe_money (CwPostgresColumn *column, CwPostgres *postgres, GError **error)
{
  g_autoptr (PGresult) found = cw_postgres_query (postgres, MONEY, NULL, error);
  if (found == NULL)
    return FALSE;
  column->n_decimals = get_integer (found, 0, 0);
  column->decimal = *PQgetvalue (found, 0, 1);
  g_autofree char *zero = g_utf8_normalize (PQgetvalue (found, 0, 2), -1, G_NORMALIZE_NFKC);
  for (const char *c = zero; c != NULL && *c != '\0'; c = g_utf8_next_char (c))
    if (g_unichar_type (g_utf8_get_char (c)) == G_UNICODE_CURRENCY_SYMBOL)
      column->currency = g_utf8_get_char (c);
  return TRUE;
}

gboolean
cw_postgres_column_describe (CwPostgresColumn *column, CwPostgres *postgres, Oid type, int modifier,
                             GError **error)
{
  column->type = type;
  column->modifier = modifier;
  if (type == CW_POSTGRES_MONEY)
    return describe_money (column, postgres, error);
  if (cw_postgres_type_of (type) != CW_VALUE_TEXT || type == CW_POSTGRES_TEXT ||
      type == CW_POSTGRES_VARCHAR)
    return TRUE;

  g_autofree char *number = g_strdup_printf ("%u", type), *limit = g_strdup_printf ("%d", modifier);
  g_autoptr (PGresult) parts =
      cw_postgres_query (postgres, PARTS, (const char *[]){ number, limit, NULL }, error);
  if (parts == NULL || PQntuples (parts) == 0)
    return parts != NULL;
  if (*PQgetvalue (parts, 0, 2) == '\0')
    return cw_postgres_column_describe (column, postgres, get_integer (parts, 0, 0),
                                        get_integer (parts, 0, 1), error);

  column->separators = g_strdup (PQgetvalue (parts, 0, 2));
  column->parts = cw_postgres_columns_new (PQntuples (parts));
  for (int i = 0; i < PQntuples (parts); i++)
    if (!cw_postgres_column_describe (&g_array_index (column->parts, CwPostgresColumn, i), postgres,
                                      get_integer (parts, i, 0), get_integer (parts, i, 1), error))
      return FALSE;
  return TRUE;
}

static void
clear (gpointer data)
{
  CwPostgresColumn *column = data;
  g_clear_pointer (&column->parts, g_array_unref);
  g_free (column->separators);
}

GArray *
cw_postgres_columns_new (guint n)
{
  GArray *columns = g_array_new (FALSE, TRUE, sizeof (CwPostgresColumn));
  g_array_set_clear_func (columns, clear);
  return g_array_set_size (columns, n);
}
