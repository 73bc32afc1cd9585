#pragma once

#include "match/cells/cw-units.h"
#include "match/cw-probe.h"

/* How a typed field reads its cells. Whether it takes percentages depends on its rules. */
typedef struct
{
  CwValueType type;
  CwNotation notation;
  gboolean trim;
  gboolean ignores_units;
  CwUnits units; /* of all the field's tables */
} CwCellReader;

/* Reads the cells of @probe into @values, @forms and @spellings, and completes it. */
void cw_cell_reader_read (const CwCellReader *reader, CwProbe *probe, CwValue *values,
                          guint8 *forms, CwSpelling *spellings);

/* Returns: (transfer full): why it found @cell unreadable, and how it could be read */
GError *cw_cell_reader_explain (const CwCellReader *reader, CwText cell);
