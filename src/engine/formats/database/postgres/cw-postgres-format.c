#include "formats/database/cw-database-formats.h"
#include "formats/database/postgres/cw-postgres-sink.h"
#include "formats/database/postgres/cw-postgres-source.h"
#include "io/bytes/cw-address.h"

static gboolean
takes (const CwFormatQuery *query)
{
  return cw_path_is_address (query->path);
}

static char *
dup_address_part (const char *address, const char *keyword)
{
  g_autofree char *safe = cw_path_without_password (address);
  PQconninfoOption *options = PQconninfoParse (safe, NULL);
  char *value = NULL;
  for (const PQconninfoOption *at = options; at != NULL && at->keyword != NULL; at++)
    if (g_str_equal (at->keyword, keyword) && at->val != NULL && *at->val != '\0')
      value = g_utf8_make_valid (at->val, -1);
  PQconninfoFree (options);
  return value;
}

static GStrv
list_tables (const char *address, const CwReadOptions *options, GCancellable *cancellable,
             GError **error)
{
  g_autoptr (CwPostgres) postgres = cw_postgres_connect (address, FALSE, cancellable, error);
  return postgres != NULL ? cw_postgres_list_tables (postgres, options->schema, error) : NULL;
}

static GStrv
list_schemas (const char *address, GCancellable *cancellable, GError **error)
{
  g_autoptr (CwPostgres) postgres = cw_postgres_connect (address, FALSE, cancellable, error);
  if (postgres == NULL)
    return NULL;
  return cw_postgres_list (postgres,
                           "SELECT nspname FROM pg_namespace WHERE nspname !~ '^pg_'"
                           " AND nspname != 'information_schema'"
                           " AND has_schema_privilege(oid, 'USAGE') ORDER BY lower(nspname)",
                           NULL, error);
}

/* By spelling alone. A sink asks the server, which knows other addresses and views too. */
static char *
identify (const char *address, const char *schema, const char *table)
{
  g_autofree char *server = cw_path_without_password (address);
  g_autofree char *name = table != NULL ? cw_postgres_quote_table (schema, table) : NULL;
  return name != NULL ? g_strconcat (server, "\n", name, NULL) : NULL;
}

static char *
identify_read (const char *address, const CwReadOptions *options)
{
  return identify (address, options->schema, options->table);
}

static char *
identify_written (const char *address, const CwWriteOptions *options)
{
  return identify (address, options->schema, options->table);
}

const CwFormatClass cw_postgres_format = {
  .keys = CW_KEYS_DATABASE | CW_KEYS_SERVER,
  .takes = takes,
  .open = cw_postgres_source_open,
  .list_tables = list_tables,
  .new_sink = cw_postgres_sink_new,
  .identify_read = identify_read,
  .identify_written = identify_written,
  .list_schemas = list_schemas,
  .dup_address_part = dup_address_part,
};
