#include "formats/cw-format-list.h"
#include "formats/database/cw-sql.h"
#include "formats/database/postgres/cw-postgres-source.h"
#include "formats/database/postgres/cw-postgres-target.h"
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
  g_autofree char *value = cw_postgres_take_option (PQconninfoParse (safe, NULL), keyword);
  return *value != '\0' ? g_utf8_make_valid (value, -1) : NULL;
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
identify (const char *address, const CwReadOptions *options)
{
  g_autofree char *server = cw_path_without_password (address);
  g_autofree char *name =
      options->table != NULL ? cw_sql_quote (options->schema, options->table) : NULL;
  return name != NULL ? g_strconcat (server, "\n", name, NULL) : NULL;
}

const CwFormatClass cw_postgres_format = {
  .keys = CW_KEYS_DATABASE | CW_KEYS_SERVER,
  .takes = takes,
  .open = cw_postgres_source_open,
  .list_tables = list_tables,
  .new_sink = cw_postgres_sink_new,
  .identify = identify,
  .list_schemas = list_schemas,
  .dup_address_part = dup_address_part,
};
