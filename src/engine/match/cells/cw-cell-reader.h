#pragma once

#include "match/cells/cw-cell-notes.h"
#include "match/cw-probe.h"

G_BEGIN_DECLS

/* How a typed field reads its cells. Which amounts it takes depends on its settings and rules. */
typedef struct
{
  CwValueType type;
  CwNotation notation;
  gboolean trim;
  gboolean takes_amounts;
  gboolean takes_percent;
  CwCellNotes of_rules; /* their currencies */
} CwCellReader;

void cw_cell_reader_init (CwCellReader *reader, const CwFieldOptions *options, CwValueType type,
                          const CwNotation *notation);

/* Call it for each of the field's tables. */
void cw_cell_reader_heed_rules (CwCellReader *reader, const CwRules *rules);

/* Fills in @values and @forms as a CwProbe has them, and returns whether all cells are values. */
gboolean cw_cell_reader_read (const CwCellReader *reader, const CwText *cells, guint n,
                              CwValue *values, guint8 *forms, CwCellNotes *notes);

/* As cw_value_explain(), for a cell that it found unreadable.
 * Returns: (transfer full) */
char *cw_cell_reader_explain (const CwCellReader *reader, CwText cell, const char **setting);

G_END_DECLS
