#pragma once

#include "table/cw-text.h"

/* The currencies of the amounts that each measure has been applied to. A measure is whatever is
 * right for one currency at most: the bands of one set of keys, or one rule with a bare number.
 * Zeroed memory has none. */
typedef struct
{
  GArray *met;       /* (nullable): each new pair of a measure and a sign, up to the first clash */
  GHashTable *signs; /* (nullable): a measure → its first sign */
  gunichar clash[2]; /* two signs that met one measure, once the first is not 0 */
  guint32 clashing_measure;
} CwCellNotes;

/* Does nothing for a @sign of 0. */
void cw_cell_notes_add_currency (CwCellNotes *notes, guint32 measure, gunichar sign);
void cw_cell_notes_merge (CwCellNotes *notes, const CwCellNotes *later);
void cw_cell_notes_clear (CwCellNotes *notes);

/* Adds an error to @problems if some measure has met two currencies. */
void cw_cell_notes_check (const CwCellNotes *notes, GPtrArray *problems);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (CwCellNotes, cw_cell_notes_clear)
