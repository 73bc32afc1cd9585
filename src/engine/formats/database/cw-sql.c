#include "config.h"

#include "formats/database/cw-sql.h"

#include <glib/gi18n-lib.h>

#include "cw-counts.h"
#include "cw-error.h"
#include "cw-key-labels.h"

#define MOST_NAMES_LISTED 30

void
cw_sql_append_name (GString *sql, const char *name)
{
  g_string_append_c (sql, '"');
  for (const char *c = name; *c != '\0'; c++)
    g_string_append_len (sql, *c == '"' ? "\"\"" : c, *c == '"' ? 2 : 1);
  g_string_append_c (sql, '"');
}

char *
cw_sql_quote (const char *schema, const char *name)
{
  GString *quoted = g_string_new (NULL);
  if (schema != NULL)
    {
      cw_sql_append_name (quoted, schema);
      g_string_append_c (quoted, '.');
    }
  cw_sql_append_name (quoted, name);
  return g_string_free (quoted, FALSE);
}

void
cw_sql_append_columns (GString *sql, const char *const *names, const char *const *types)
{
  for (guint i = 0; names[i] != NULL; i++)
    {
      g_string_append (sql, i == 0 ? " (" : ", ");
      cw_sql_append_name (sql, names[i]);
      if (types != NULL)
        g_string_append_printf (sql, " %s", types[i]);
    }
  g_string_append_c (sql, ')');
}

static char *
describe_tables (const char *const *tables)
{
  if (tables == NULL || tables[0] == NULL)
    return g_strdup (_ ("It has no tables."));
  g_autoptr (GString) list = g_string_new (NULL);
  guint i = 0;
  for (; tables[i] != NULL && i < MOST_NAMES_LISTED; i++)
    g_string_append_printf (g_string_append (list, i > 0 ? ", " : ""), _ ("“%s”"), tables[i]);
  cw_counts_append_more (list, g_strv_length ((GStrv) tables + i));
  return g_strdup_printf (_ ("Set “%s” to one of these: %s."), cw_key_label ("table"), list->str);
}

gboolean
cw_database_check_choice (const CwReadOptions *options, const char *database,
                          const char *const *tables, GError **error)
{
  if (options->table != NULL && options->query != NULL)
    return cw_fail (error, CW_ERROR_PROJECT, "query", _ ("Set “%s” or “%s”, not both."),
                    cw_key_label ("table"), cw_key_label ("query"));
  if (options->table != NULL || options->query != NULL)
    return TRUE;
  g_autofree char *choice = describe_tables (tables);
  return cw_fail (error, CW_ERROR_UNFINISHED, "table", _ ("%s is a database. %s"), database,
                  choice);
}

gboolean
cw_database_check_target (const CwWriteOptions *options, GError **error)
{
  return options->table != NULL ||
         cw_fail (error, CW_ERROR_UNFINISHED, "table",
                  _ ("The output is a database. Set “%s” to the table to write."),
                  cw_key_label ("table"));
}

gboolean
cw_database_lacks_table (const char *database, const char *table, const char *const *tables,
                         GError **error)
{
  g_autofree char *choice = describe_tables (tables);
  return cw_fail (error, CW_ERROR_FILE, "table", _ ("%s has no table “%s”. %s"), database, table,
                  choice);
}

gboolean
cw_database_has_table (const char *database, const char *table, GError **error)
{
  return cw_fail (
      error, CW_ERROR_OUTPUT, "mode",
      _ ("The table “%s” already exists in %s. Choose another name, or set “%s” to “%s” or “%s”."),
      table, database, cw_key_label ("mode"), cw_key_value_label ("mode", "replace"),
      cw_key_value_label ("mode", "append"));
}

gboolean
cw_database_reads_table (const char *table, GError **error)
{
  return cw_fail (
      error, CW_ERROR_PROJECT, "table",
      _ ("The project reads the table “%s”, so it cannot write to it. Choose another table for the output."),
      table);
}

gboolean
cw_database_table_changed (const char *table, GError **error)
{
  return cw_fail (error, CW_ERROR_FILE, "table",
                  _ ("%s changed while it was being read. Try again once it is complete."), table);
}

gboolean
cw_database_refuses_query (GError **error)
{
  return cw_fail (error, CW_ERROR_PROJECT, "query",
                  _ ("“%s” must be one SELECT statement, which only reads."),
                  cw_key_label ("query"));
}

guint *
cw_database_place_columns (const CwSchema *output, const CwSchema *table, GError **error)
{
  g_autofree guint *places = g_new (guint, output->n_columns);
  g_autofree gboolean *taken = g_new0 (gboolean, table->n_columns);
  for (guint i = 0; i < output->n_columns; i++)
    {
      int place = cw_schema_find (table, output->columns[i].name);
      if (place < 0 || taken[place])
        {
          cw_fail (
              error, CW_ERROR_OUTPUT, "table",
              _ ("The table “%s” has no column for “%s”. Add one there, or rename it or leave it out in “%s”."),
              table->origin, output->columns[i].name, cw_key_label ("columns"));
          return NULL;
        }
      taken[place] = TRUE;
      places[i] = place;
    }
  return g_steal_pointer (&places);
}
