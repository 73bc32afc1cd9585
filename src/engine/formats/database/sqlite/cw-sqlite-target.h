#pragma once

#include "formats/database/sqlite/cw-sqlite-connection.h"
#include "io/cw-sink.h"

/* The table that a sink writes, and how the output's columns fit it. */
typedef struct
{
  gboolean exists;
  GStrv names;    /* by the output's column */
  GStrv declared; /* likewise */
} CwSqliteTarget;

/* Looks at the table, and changes nothing. */
gboolean cw_sqlite_target_find (CwSqliteTarget *target, CwSqlite *sqlite,
                                const CwWriteOptions *options, const CwOutputLayout *layout,
                                GError **error);

/* Makes or empties the table, as "mode" says. */
gboolean cw_sqlite_target_make_ready (const CwSqliteTarget *target, CwSqlite *sqlite,
                                      const CwWriteOptions *options, GError **error);

gboolean cw_sqlite_count_rows (CwSqlite *sqlite, const char *table, guint64 *count, GError **error);

/* Counts the rows, of @table and of those that refer to it, whose foreign keys lead nowhere. */
gboolean cw_sqlite_count_orphans (CwSqlite *sqlite, const char *table, guint64 *count,
                                  GError **error);

void cw_sqlite_target_clear (CwSqliteTarget *target);

CwSink *cw_sqlite_sink_new (const char *path, const CwWriteOptions *options,
                            const CwOutputLayout *layout, GError **error);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (CwSqliteTarget, cw_sqlite_target_clear)
