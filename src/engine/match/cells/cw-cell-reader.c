#include "config.h"

#include "match/cells/cw-cell-reader.h"

#include <glib/gi18n-lib.h>

static inline gboolean
takes (const CwCellReader *reader, CwSpelling spelling)
{
  return !spelling.percent || reader->units.has_percent || reader->ignores_units;
}

void
cw_cell_reader_read (const CwCellReader *reader, CwProbe *probe, CwValue *values, guint8 *forms,
                     CwSpelling *spellings)
{
  const CwText *cells = probe->cells;
  gboolean all_values = TRUE, has_currency = FALSE;

  memset (forms, CW_CELL_VALUE, probe->n);
  for (guint i = 0, n = probe->n; i < n; i++)
    {
      if (!cw_value_parse_spelled (cells[i], reader->type, &reader->notation, &values[i],
                                   &spellings[i]) ||
          !takes (reader, spellings[i]))
        {
          values[i] = 0;
          forms[i] = cw_text_is_null (cells[i], reader->trim) ? CW_CELL_EMPTY : CW_CELL_UNREADABLE;
          all_values = FALSE;
        }
      has_currency |= spellings[i].currency != 0;
    }
  probe->all_values = all_values;
  probe->spellings = has_currency ? spellings : NULL;
}

GError *
cw_cell_reader_explain (const CwCellReader *reader, CwText cell)
{
  GError *error = NULL;
  CwSpelling spelling;
  CwValue value;
  if (!cw_value_type_is_number (reader->type) ||
      !cw_value_parse_spelled (cell, CW_VALUE_REAL, &reader->notation, &value, &spelling) ||
      takes (reader, spelling))
    return cw_value_explain_with_fixes (cell, reader->type, &reader->notation);

  g_autofree char *shown = cw_text_excerpt (cw_text_trim (cell));
  cw_fail (
      &error, CW_ERROR_DATA, "ignore_units",
      _ ("“%s” is a percentage, but no rule has a percent sign, so a rule’s 10 could mean ten or ten percent. Write the rules with that sign."),
      shown);
  cw_units_offer_to_ignore (error);
  return error;
}
