#pragma once

#include "io/cw-table-writer.h"
#include "plan/cw-step.h"

G_BEGIN_DECLS

/* The log of changed cells. With @names_files it has a last column for each row's own file. */
CwTableWriter *cw_changes_open (const char *path, gboolean names_files, CwAudience audience,
                                GError **error);

typedef struct
{
  const CwStep *step;
  const char *file;
  guint64 row; /* of that file, from 1 */
  CwText before, after;
  gint32 rule;
} CwChange;

gboolean cw_changes_add (CwTableWriter *log, const CwChange *change, GError **error);

G_END_DECLS
