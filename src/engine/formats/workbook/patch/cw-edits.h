#pragma once

#include <stdio.h>

#include "formats/workbook/formulas/cw-cell-set.h"
#include "formats/workbook/write/cw-stored-value.h"

/* A cell's new value. */
typedef struct
{
  guint32 row;
  guint32 column;
  CwStoreAs store_as;
  CwText text; /* or the number, as it is stored; followed by a NUL as it is read */
} CwEdit;

/* The new values of one sheet. They are added in the order of its cells, wait in a temporary file,
 * and are then read once. */
typedef struct
{
  CwCellSet *cells; /* (nullable): NULL while there are none */
  CwEdit next;      /* once rewound; its row is G_MAXUINT32 after the last */

  /*< private >*/
  FILE *spool;
  guint64 n_unread;
  GString *text;
} CwEdits;

CwEdits *cw_edits_new (GError **error);
void cw_edits_free (CwEdits *edits);
void cw_edits_add (CwEdits *edits, const CwEdit *edit);

/* Goes to the first. */
gboolean cw_edits_rewind (CwEdits *edits, GError **error);

void cw_edits_advance (CwEdits *edits);

/* Fails unless all were read back. */
gboolean cw_edits_check_read (const CwEdits *edits, GError **error);
