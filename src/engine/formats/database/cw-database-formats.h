#pragma once

#include "io/cw-formats.h"

G_BEGIN_DECLS

extern const CwFormatClass cw_postgres_format;
extern const CwFormatClass cw_sqlite_format;

/* Whether the file at @path starts as an SQLite database does. */
gboolean cw_path_is_sqlite (const char *path);

/* Returns: (transfer full) (nullable): the schemas at @address that the user may use */
GStrv cw_postgres_list_schemas (const char *address, GCancellable *cancellable, GError **error);

G_END_DECLS
