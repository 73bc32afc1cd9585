#include "formats/cw-format-list.h"
#include "formats/database/sqlite/cw-sqlite-source.h"
#include "formats/database/sqlite/cw-sqlite-target.h"
#include "io/bytes/cw-encoding.h"
#include "io/bytes/cw-file-identity.h"

/* A database is known by its contents, whatever its name. A new one is known by its suffix, unless
 * that is .db, which many other programs use too. */
static gboolean
takes (const CwFormatQuery *query)
{
  const char *path = query->path;
  gboolean by_suffix =
      query->purpose != CW_FORMAT_TO_READ && query->name == NULL &&
      (cw_path_has_extension (path, ".sqlite") || cw_path_has_extension (path, ".sqlite3"));
  return g_path_is_absolute (path) && (query->has_table || by_suffix ||
                                       (query->purpose != CW_FORMAT_TO_GUESS &&
                                        cw_format_matches_magic (&cw_sqlite_format, path)));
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
identify (const char *path, const CwReadOptions *options)
{
  g_autofree char *file = cw_file_identify (path, FALSE);
  g_autofree char *part = g_ascii_strdown (options->table != NULL ? options->table : "", -1);
  return file != NULL ? g_strconcat (file, "\n", part, NULL) : NULL;
}

const CwFormatClass cw_sqlite_format = {
  .suffixes = (const char *const[]){ ".sqlite", ".sqlite3", ".db", NULL },
  .magic = (const char *const[]){ "SQLite format 3", NULL },
  .result_suffix = ".csv",
  .keys = CW_KEYS_DATABASE,
  .takes = takes,
  .open = cw_sqlite_source_open,
  .list_tables = list_tables,
  .new_sink = cw_sqlite_sink_new,
  .identify = identify,
};
