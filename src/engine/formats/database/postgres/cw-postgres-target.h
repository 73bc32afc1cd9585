#pragma once

#include "formats/database/postgres/cw-postgres-column.h"
#include "io/cw-sink.h"

/* The table that a sink writes, and how the output's columns fit it. */
typedef struct
{
  /* The caller sets these three, and zeroes the rest. */
  CwPostgres *postgres;
  const CwWriteOptions *options;
  const CwOutputLayout *layout;

  char *quoted;
  char *oid;       /* NULL while there is no such table */
  GStrv names;     /* by the output's column, once there is one */
  GArray *columns; /* (element-type CwPostgresColumn): likewise */
  gboolean is_new; /* the run has made it */
} CwPostgresTarget;

/* Looks at the table, and changes nothing. */
gboolean cw_postgres_target_find (CwPostgresTarget *target, GError **error);

/* Fails where one of @sources reads the table, or a part of it.
 * @sources: (element-type CwSource) */
gboolean cw_postgres_target_check_unread (const CwPostgresTarget *target, GPtrArray *sources,
                                          GError **error);

/* Makes or empties the table, as "mode" says. */
gboolean cw_postgres_target_make_ready (CwPostgresTarget *target, GError **error);

void cw_postgres_target_clear (CwPostgresTarget *target);

CwSink *cw_postgres_sink_new (const char *address, const CwWriteOptions *options,
                              const CwOutputLayout *layout, GError **error);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (CwPostgresTarget, cw_postgres_target_clear)
