#include "config.h"

#include "formats/database/postgres/cw-postgres-target.h"

#include <glib/gi18n-lib.h>

#include "formats/database/cw-database-cell.h"
#include "formats/database/cw-sql.h"
#include "formats/database/postgres/cw-postgres-source.h"
#include "formats/database/sqlite/cw-sqlite-source.h"

/* The table $1, with its partitions and heirs. */
#define FAMILY                                                                                     \
  "WITH RECURSIVE family(member) AS (SELECT $1::oid UNION"                                         \
  " SELECT inhrelid FROM pg_inherits JOIN family ON inhparent = member) "

static gboolean
check_name (const char *name, GError **error)
{
  return strlen (name) <= CW_POSTGRES_LONGEST_NAME ||
         cw_fail (
             error, CW_ERROR_OUTPUT, "table",
             _ ("The name “%s” is longer than the %u bytes that PostgreSQL allows. Choose a shorter one."),
             name, CW_POSTGRES_LONGEST_NAME);
}

static gboolean
place_columns (CwPostgresTarget *target, GError **error)
{
  const CwOutputLayout *layout = target->layout;
  g_autofree char *sql = g_strconcat ("SELECT * FROM ", target->quoted, NULL);
  g_autoptr (PGresult) columns = cw_postgres_describe (target->postgres, sql, error);
  if (columns == NULL)
    return FALSE;
  g_autoptr (CwSchema) table = cw_schema_new (target->options->table, CW_NOTATION_PLAIN);
  for (int i = 0; i < PQnfields (columns); i++)
    cw_schema_add (table, PQfname (columns, i), NULL, CW_VALUE_TEXT);
  g_autofree guint *places = cw_database_place_columns (layout->schema, table, error);
  if (places == NULL)
    return FALSE;

  target->names = g_new0 (char *, layout->schema->n_columns + 1);
  target->columns = cw_postgres_columns_new (layout->schema->n_columns);
  for (guint i = 0; i < layout->schema->n_columns; i++)
    {
      int place = (int) places[i];
      CwPostgresColumn *column = &g_array_index (target->columns, CwPostgresColumn, i);
      target->names[i] = g_strdup (PQfname (columns, place));
      if (!cw_postgres_column_describe (column, target->postgres, PQftype (columns, place),
                                        PQfmod (columns, place), error))
        return FALSE;
      column->widens =
          target->is_new && column->type == CW_POSTGRES_DATE &&
          (layout->columns[i].slot >= 0 || cw_postgres_source_from (layout->source) == NULL);
    }
  return TRUE;
}

static gboolean
find_oid (CwPostgresTarget *target, GError **error)
{
  g_auto (GStrv) found =
      cw_postgres_list (target->postgres, "SELECT oid FROM pg_class WHERE oid = to_regclass($1)",
                        (const char *[]){ target->quoted, NULL }, error);
  if (found != NULL)
    target->oid = g_strdup (found[0]);
  return found != NULL;
}

gboolean
cw_postgres_target_find (CwPostgresTarget *target, GError **error)
{
  for (guint i = 0; i < target->layout->schema->n_columns; i++)
    if (!check_name (target->layout->schema->columns[i].name, error))
      return FALSE;
  if (!check_name (target->options->table, error))
    return FALSE;

  target->quoted = cw_sql_quote (target->options->schema, target->options->table);
  if (!find_oid (target, error))
    return FALSE;
  if (target->oid == NULL)
    return TRUE;
  if (target->options->mode == CW_WRITE_MODE_CREATE)
    return cw_database_has_table (target->postgres->name, target->options->table, error);
  return place_columns (target, error);
}

gboolean
cw_postgres_target_check_unread (const CwPostgresTarget *target, GPtrArray *sources, GError **error)
{
  if (target->oid == NULL)
    return TRUE;
  g_auto (GStrv) family = cw_postgres_list (target->postgres, FAMILY "SELECT member FROM family",
                                            (const char *[]){ target->oid, NULL }, error);
  for (guint i = 0; family != NULL && i < sources->len; i++)
    {
      const CwPostgresSource *source = cw_postgres_source_from (sources->pdata[i]);
      if (source == NULL || g_strcmp0 (source->identity, target->postgres->identity) != 0)
        continue;
      for (guint k = 0; family[k] != NULL; k++)
        if (g_strv_contains ((const char *const *) source->reads, family[k]))
          return cw_database_reads_table (target->options->table, error);
    }
  return family != NULL;
}

/* The target's server spells the type, so that nothing from the source's enters a statement. One
 * that it does not know becomes text. */
static char *
declare (const CwPostgresTarget *target, guint column, GError **error)
{
  static const char *const types[] = {
    [CW_VALUE_TEXT] = "text", [CW_VALUE_INTEGER] = "bigint",  [CW_VALUE_REAL] = "numeric",
    [CW_VALUE_DATE] = "date", [CW_VALUE_BOOLEAN] = "boolean", [CW_VALUE_TIME] = "time",
  };
  const CwOutputLayout *layout = target->layout;
  const CwPostgresSource *source = cw_postgres_source_from (layout->source);
  const CwSqliteSource *sqlite = cw_sqlite_source_from (layout->source);
  int from = cw_database_find_source (layout, column);
  gboolean recoded = layout->columns[column].slot >= 0;
  CwValueType type = layout->schema->columns[column].type;
  if (sqlite != NULL && !recoded && type == CW_VALUE_TEXT &&
      g_ascii_strcasecmp (sqlite->declared[from], "BLOB") == 0)
    return g_strdup ("bytea");

  /* A new value may need more digits than the column had. */
  const CwPostgresType *own = source != NULL && from >= 0 ? &source->types[from] : NULL;
  if (own == NULL || (recoded && (type == CW_VALUE_TEXT || type == CW_VALUE_INTEGER ||
                                  cw_postgres_type_of (own->type) != type)))
    return g_strdup (types[type]);
  if (recoded && own->type == CW_POSTGRES_FLOAT4)
    return g_strdup ("double precision");
  g_autofree char *modifier = g_strdup_printf ("%d", recoded ? -1 : own->modifier);
  g_auto (GStrv) found = cw_postgres_list (
      target->postgres, "SELECT coalesce(format_type(to_regtype($1), $2::integer), 'text')",
      (const char *[]){ own->name, modifier, NULL }, error);
  return found != NULL ? g_strdup (found[0]) : NULL;
}

static gboolean
create_table (const CwPostgresTarget *target, GError **error)
{
  const CwOutputLayout *layout = target->layout;
  guint n = layout->schema->n_columns;
  g_autofree const char **names = g_new0 (const char *, n + 1);
  g_auto (GStrv) types = g_new0 (char *, n + 1);
  for (guint i = 0; i < n; i++)
    {
      names[i] = layout->schema->columns[i].name;
      types[i] = declare (target, i, error);
      if (types[i] == NULL)
        return FALSE;
    }
  g_autoptr (GString) sql = g_string_append (g_string_new ("CREATE TABLE "), target->quoted);
  cw_sql_append_columns (sql, names, (const char *const *) types);
  return cw_postgres_execute (target->postgres, sql->str, error);
}

/* TRUNCATE is the quick way, but is refused for a table that others refer to. DELETE is not, and
 * would follow their ON DELETE. */
static gboolean
empty_table (const CwPostgresTarget *target, GError **error)
{
  g_autoptr (PGresult) found = cw_postgres_query (
      target->postgres,
      FAMILY "SELECT min(conrelid::regclass::text) FILTER (WHERE confdeltype NOT IN ('a', 'r')),"
             " count(*) = 0 AND has_table_privilege($1::oid, 'TRUNCATE') FROM pg_constraint"
             " WHERE confrelid IN (TABLE family) AND conrelid NOT IN (TABLE family)",
      (const char *[]){ target->oid, NULL }, error);
  if (found == NULL)
    return FALSE;
  if (!PQgetisnull (found, 0, 0))
    return cw_fail (
        error, CW_ERROR_OUTPUT, "mode",
        _ ("Replacing the rows of “%s” would also change %s, through a foreign key. Write to another table."),
        target->options->table, PQgetvalue (found, 0, 0));
  g_autofree char *sql = g_strconcat (
      *PQgetvalue (found, 0, 1) == 't' ? "TRUNCATE " : "DELETE FROM ", target->quoted, NULL);
  return cw_postgres_execute (target->postgres, "SET CONSTRAINTS ALL DEFERRED", error) &&
         cw_postgres_execute (target->postgres, sql, error);
}

gboolean
cw_postgres_target_make_ready (CwPostgresTarget *target, GError **error)
{
  target->is_new = target->oid == NULL;
  if (target->is_new)
    return create_table (target, error) && find_oid (target, error) &&
           place_columns (target, error);
  return target->options->mode == CW_WRITE_MODE_APPEND || empty_table (target, error);
}

void
cw_postgres_target_clear (CwPostgresTarget *target)
{
  g_clear_pointer (&target->quoted, g_free);
  g_clear_pointer (&target->oid, g_free);
  g_clear_pointer (&target->names, g_strfreev);
  g_clear_pointer (&target->columns, g_array_unref);
}
