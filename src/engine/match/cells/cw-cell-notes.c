#include "config.h"

#include "match/cells/cw-cell-notes.h"

#include <glib/gi18n-lib.h>

#include "match/cells/cw-units.h"

void
cw_witness_set (CwWitness *witness, CwText cell)
{
  if (cw_witness_is_set (witness))
    return;

  const char *end;
  g_autofree char *shown = cw_text_excerpt (cell);
  g_strlcpy (witness->text, shown, sizeof witness->text);
  g_utf8_validate (witness->text, -1, &end);
  witness->text[end - witness->text] = '\0';
}

static void
add_sign (CwCellNotes *notes, gunichar sign)
{
  guint i = notes->signs[0] != 0 && notes->signs[0] != sign;
  if (notes->signs[i] == 0)
    notes->signs[i] = sign;
}

void
cw_cell_notes_add_currency (CwCellNotes *notes, guint32 measure, gunichar sign)
{
  if (sign == 0)
    return;
  add_sign (notes, sign);
  for (guint i = 0; i < MIN (notes->n, CW_MOST_MEASURES); i++)
    if (notes->met[i].measure == measure && notes->met[i].sign == sign)
      return;
  if (notes->n < CW_MOST_MEASURES)
    {
      notes->met[notes->n].measure = measure;
      notes->met[notes->n].sign = sign;
    }
  notes->n = MIN (notes->n, CW_MOST_MEASURES) + 1;
}

void
cw_cell_notes_merge (CwCellNotes *notes, const CwCellNotes *later)
{
  for (guint i = 0; i < MIN (later->n, CW_MOST_MEASURES); i++)
    cw_cell_notes_add_currency (notes, later->met[i].measure, later->met[i].sign);
  add_sign (notes, later->signs[1]);
  notes->n = MAX (notes->n, later->n);
}

static void
refuse (gunichar sign, gunichar other, GPtrArray *problems)
{
  char first[8] = "", second[8] = "";
  g_unichar_to_utf8 (sign, first);
  g_unichar_to_utf8 (other, second);
  cw_units_offer_to_ignore (cw_problems_add (
      problems, CW_ERROR_DATA, "ignore_units",
      _ ("Amounts in “%s” and in “%s” meet the same rules, but currencies are not converted. Give each currency rules of its own, with a key column that tells them apart."),
      first, second));
}

void
cw_cell_notes_check (const CwCellNotes *notes, GPtrArray *problems)
{
  if (notes->n > CW_MOST_MEASURES)
    {
      if (notes->signs[1] != 0)
        refuse (notes->signs[0], notes->signs[1], problems);
      return;
    }
  for (guint i = 0; i < notes->n; i++)
    for (guint k = 0; k < i; k++)
      if (notes->met[k].measure == notes->met[i].measure)
        {
          refuse (notes->met[k].sign, notes->met[i].sign, problems);
          return;
        }
}
