#include "formats/database/sqlite/cw-sqlite-target.h"

#include "formats/database/cw-database-cell.h"
#include "formats/database/cw-sql.h"
#include "formats/database/postgres/cw-postgres-source.h"
#include "formats/database/sqlite/cw-sqlite-source.h"

static const char *
declare (const CwOutputLayout *layout, guint column)
{
  static const char *const types[] = {
    [CW_VALUE_TEXT] = "TEXT", [CW_VALUE_INTEGER] = "INTEGER", [CW_VALUE_REAL] = "REAL",
    [CW_VALUE_DATE] = "DATE", [CW_VALUE_BOOLEAN] = "BOOLEAN", [CW_VALUE_TIME] = "TIME",
  };
  const CwSqliteSource *source = cw_sqlite_source_from (layout->source);
  int from = cw_database_find_source (layout, column);
  CwValueType type = layout->schema->columns[column].type;
  if (type == CW_VALUE_TEXT && cw_postgres_source_has_bytes (layout->source, from))
    return "BLOB";
  if (source == NULL || from < 0 || layout->columns[column].is_padded)
    return types[type];

  /* A type that means nothing to us, such as STRING, may yet turn a new 007 into a number. */
  const char *declared = source->declared[from];
  gboolean holds_new_values =
      cw_sqlite_type_of (declared) == type &&
      (type != CW_VALUE_TEXT || *declared == '\0' || sqlite3_strlike ("%CHAR%", declared, 0) == 0 ||
       sqlite3_strlike ("BLOB", declared, 0) == 0);
  return layout->columns[column].slot < 0 || holds_new_values ? declared : types[type];
}

gboolean
cw_sqlite_target_find (CwSqliteTarget *target, CwSqlite *sqlite, const CwWriteOptions *options,
                       const CwOutputLayout *layout, GError **error)
{
  /* In a strict table, ANY is as no type is elsewhere. */
  g_auto (GStrv) cells = cw_sqlite_list (
      sqlite,
      "SELECT name, iif(type LIKE 'ANY' AND (SELECT strict FROM pragma_table_list(?1)), '', type)"
      " FROM pragma_table_info(?1)",
      options->table, error);
  if (cells == NULL)
    return FALSE;
  target->exists = cells[0] != NULL;
  if (target->exists && options->mode == CW_WRITE_MODE_CREATE)
    return cw_database_has_table (sqlite->name, options->table, error);

  g_autoptr (CwSchema) table = cw_schema_new (options->table, CW_NOTATION_PLAIN);
  for (guint i = 0; cells[i] != NULL; i += 2)
    cw_schema_add (table, cells[i], NULL, CW_VALUE_TEXT);
  g_autofree guint *places =
      target->exists ? cw_database_place_columns (layout->schema, table, error) : NULL;
  if (target->exists && places == NULL)
    return FALSE;

  guint n = layout->schema->n_columns;
  target->names = g_new0 (char *, n + 1);
  target->declared = g_new0 (char *, n + 1);
  for (guint i = 0; i < n; i++)
    {
      char **cell = places != NULL ? &cells[2 * (gsize) places[i]] : NULL;
      target->names[i] = g_strdup (cell != NULL ? cell[0] : layout->schema->columns[i].name);
      target->declared[i] = g_strdup (cell != NULL ? cell[1] : declare (layout, i));
    }
  return TRUE;
}

/* A type is any text that the source's maker chose, so only a plain word goes without quotes. */
static char *
quote_type (const char *declared)
{
  static const char *const plain[] = { "",        "TEXT", "INTEGER", "REAL", "DATE",
                                       "BOOLEAN", "BLOB", "NUMERIC", NULL };
  return g_strv_contains (plain, declared) ? g_strdup (declared) : cw_sql_quote (NULL, declared);
}

gboolean
cw_sqlite_target_make_ready (const CwSqliteTarget *target, CwSqlite *sqlite,
                             const CwWriteOptions *options, GError **error)
{
  if (target->exists && options->mode == CW_WRITE_MODE_APPEND)
    return TRUE;
  g_autoptr (GString) sql = g_string_new (target->exists ? "DELETE FROM " : "CREATE TABLE ");
  cw_sql_append_name (sql, options->table);
  if (!target->exists)
    {
      g_auto (GStrv) types = g_new0 (char *, g_strv_length (target->declared) + 1);
      for (guint i = 0; target->declared[i] != NULL; i++)
        types[i] = quote_type (target->declared[i]);
      cw_sql_append_columns (sql, (const char *const *) target->names, (const char *const *) types);
    }
  return cw_sqlite_execute (sqlite, sql->str, error);
}

gboolean
cw_sqlite_count_rows (CwSqlite *sqlite, const char *table, guint64 *count, GError **error)
{
  g_autoptr (GString) sql = g_string_new ("SELECT count(*) FROM ");
  cw_sql_append_name (sql, table);
  *count = 0;
  return cw_sqlite_count (sqlite, sql->str, NULL, count, error);
}

gboolean
cw_sqlite_count_orphans (CwSqlite *sqlite, const char *table, guint64 *count, GError **error)
{
  g_auto (GStrv) children = cw_sqlite_list (
      sqlite,
      "SELECT DISTINCT m.name FROM sqlite_master m, pragma_foreign_key_list(m.name) k"
      " WHERE m.type = 'table' AND ?1 COLLATE NOCASE IN (m.name, k.\"table\")",
      table, error);
  *count = 0;
  for (guint i = 0; children != NULL && children[i] != NULL; i++)
    if (!cw_sqlite_count (sqlite, "SELECT count(*) FROM pragma_foreign_key_check(?1)", children[i],
                          count, error))
      return FALSE;
  return children != NULL;
}

void
cw_sqlite_target_clear (CwSqliteTarget *target)
{
  g_clear_pointer (&target->names, g_strfreev);
  g_clear_pointer (&target->declared, g_strfreev);
}
