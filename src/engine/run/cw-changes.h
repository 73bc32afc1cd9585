#pragma once

#include "io/bytes/cw-text-output.h"
#include "plan/cw-step.h"

G_BEGIN_DECLS

/* The log of changed cells: a CSV file that is safe to open in a spreadsheet. */
typedef struct
{
  CwTextOutput *sink;
  GString *pending;
} CwChanges;

CwChanges *cw_changes_open (const char *path, GError **error);

/* @row counts from 1. */
gboolean cw_changes_add (CwChanges *changes, const CwStep *step, guint64 row, CwText before,
                         CwText after, gint32 rule, GError **error);
gboolean cw_changes_flush (CwChanges *changes, GError **error);
void cw_changes_free (CwChanges *changes);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (CwChanges, cw_changes_free)

G_END_DECLS
