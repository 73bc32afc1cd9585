#include "formats/database/cw-database-formats.h"
#include "formats/database/sqlite/cw-sqlite-sink.h"
#include "formats/database/sqlite/cw-sqlite-source.h"
#include "io/bytes/cw-encoding.h"
#include "io/bytes/cw-file-identity.h"

gboolean
cw_path_is_sqlite (const char *path)
{
  static const char magic[] = "SQLite format 3";
  char head[sizeof magic];
  return cw_file_read_magic (path, head, sizeof head) && memcmp (head, magic, sizeof magic) == 0;
}

static gboolean
reads (const char *path, const CwReadOptions *options)
{
  return g_path_is_absolute (path) &&
         (options->table != NULL || options->query != NULL || cw_path_is_sqlite (path));
}

static gboolean
writes (const char *path, const CwWriteOptions *options)
{
  gboolean by_name =
      options->format == CW_FORMAT_AUTO &&
      (cw_path_has_extension (path, ".sqlite") || cw_path_has_extension (path, ".sqlite3"));
  return g_path_is_absolute (path) &&
         (options->table != NULL || by_name || cw_path_is_sqlite (path));
}

static GStrv
list_tables (const char *path, const CwReadOptions *options, GCancellable *cancellable,
             GError **error)
{
  g_autoptr (CwSqlite) sqlite = cw_sqlite_open (path, FALSE, cancellable, error);
  return sqlite != NULL ? cw_sqlite_list_tables (sqlite, error) : NULL;
}

/* A query is a part that has no name: which tables it reads is known once it is open. */
static char *
identify (const char *path, const char *table)
{
  g_autofree char *file = cw_file_identify (path, FALSE);
  g_autofree char *part = g_ascii_strdown (table != NULL ? table : "", -1);
  return file != NULL ? g_strconcat (file, "\n", part, NULL) : NULL;
}

static char *
identify_read (const char *path, const CwReadOptions *options)
{
  return identify (path, options->table);
}

static char *
identify_written (const char *path, const CwWriteOptions *options)
{
  return options->table != NULL ? identify (path, options->table) : NULL;
}

const CwFormatClass cw_sqlite_format = {
  .reads = reads,
  .open = cw_sqlite_source_open,
  .list_tables = list_tables,
  .writes = writes,
  .new_sink = cw_sqlite_sink_new,
  .identify_read = identify_read,
  .identify_written = identify_written,
};
