#include "config.h"

#include "match/cells/cw-cell-reader.h"

#include <glib/gi18n-lib.h>

#include "cw-key-labels.h"

void
cw_cell_reader_init (CwCellReader *reader, const CwFieldOptions *options, CwValueType type,
                     const CwNotation *notation)
{
  /* A project that lets unreadable cells through may count on amounts being among them. */
  *reader = (CwCellReader){ type, *notation, options->trim,
                            notation->amounts || options->unreadable == CW_UNREADABLE_STOP };
}

static void
heed_column (CwCellReader *reader, const CwRules *rules, guint column)
{
  for (guint i = 0; i < rules->n_tried; i++)
    {
      CwText text = cw_table_get (rules->table, rules->tried[i], column);
      CwSpelling spelling;
      CwValue value;
      if (text.len == 0 ||
          (g_ascii_isdigit (text.data[0]) && g_ascii_isdigit (text.data[text.len - 1])) ||
          !cw_value_parse_spelled (text, CW_VALUE_REAL, &rules->table->schema->notation, &value,
                                   &spelling))
        continue;
      reader->takes_percent |= spelling.percent;
      if (spelling.currency != 0)
        cw_cell_notes_add_currency (&reader->of_rules, spelling.currency, text);
    }
}

void
cw_cell_reader_heed_rules (CwCellReader *reader, const CwRules *rules)
{
  static const CwUsage usages[] = { CW_USAGE_VALUE, CW_USAGE_LOW, CW_USAGE_HIGH };
  for (guint u = 0; u < G_N_ELEMENTS (usages) && cw_value_type_is_number (reader->type); u++)
    for (guint i = 0; i < rules->columns[usages[u]].n; i++)
      heed_column (reader, rules, rules->columns[usages[u]].numbers[i]);
}

static inline gboolean
takes (const CwCellReader *reader, CwSpelling spelling)
{
  return !spelling.amount ||
         (reader->takes_amounts && (reader->takes_percent || !spelling.percent));
}

/* Rules that are all in one currency count like a cell in it. */
static void
note_currency (const CwCellReader *reader, gunichar sign, CwText cell, CwCellNotes *notes)
{
  const CwCellNotes *rules = &reader->of_rules;
  cw_cell_notes_add_currency (notes, sign, cell);
  if (rules->currencies[0] != 0 && rules->currencies[0] != sign && rules->currencies[1] == 0)
    cw_cell_notes_add_currency (notes, rules->currencies[0],
                                cw_text (rules->with_currency[0].text));
}

gboolean
cw_cell_reader_read (const CwCellReader *reader, const CwText *cells, guint n, CwValue *values,
                     guint8 *forms, CwCellNotes *notes)
{
  gboolean all_values = TRUE;

  memset (forms, CW_CELL_VALUE, n);
  for (guint i = 0; i < n; i++)
    {
      CwSpelling spelling;
      if (!cw_value_parse_spelled (cells[i], reader->type, &reader->notation, &values[i],
                                   &spelling) ||
          !takes (reader, spelling))
        {
          values[i] = 0;
          forms[i] = cw_text_is_null (cells[i], reader->trim) ? CW_CELL_EMPTY : CW_CELL_UNREADABLE;
          all_values = FALSE;
        }
      else if (G_UNLIKELY (spelling.currency != 0))
        note_currency (reader, spelling.currency, cells[i], notes);
      else if (G_UNLIKELY (reader->takes_percent) && !spelling.percent && values[i] > CW_VALUE_ONE)
        cw_witness_set (&notes->without_percent, cells[i]);
    }
  return all_values;
}

char *
cw_cell_reader_explain (const CwCellReader *reader, CwText cell, const char **setting)
{
  const char *unwanted;
  CwSpelling spelling;
  CwValue value;

  setting = setting != NULL ? setting : &unwanted;
  if (!cw_value_type_is_number (reader->type) ||
      !cw_value_parse_spelled (cell, CW_VALUE_REAL, &reader->notation, &value, &spelling) ||
      takes (reader, spelling))
    return cw_value_explain (cell, reader->type, &reader->notation, setting);

  g_autofree char *shown = cw_text_excerpt (cw_text_trim (cell));
  if (spelling.percent && !reader->takes_percent)
    {
      *setting = "types";
      return g_strdup_printf (
          _ ("“%s” is a percentage, but no rule has a percent sign, so a rule’s 10 could mean ten or ten percent. Write the rules with that sign."),
          shown);
    }
  *setting = "amounts";
  return g_strdup_printf (_ ("“%s” is an amount. To read it as a number, turn on “%s”."), shown,
                          cw_key_label (*setting));
}
