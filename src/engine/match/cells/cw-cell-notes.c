#include "config.h"

#include "match/cells/cw-cell-notes.h"

#include <glib/gi18n-lib.h>

#include "match/cells/cw-units.h"

typedef struct
{
  guint32 measure;
  gunichar sign;
} Meeting;

void
cw_cell_notes_add_currency (CwCellNotes *notes, guint32 measure, gunichar sign)
{
  if (sign == 0 || notes->clash[0] != 0)
    return;
  if (notes->met == NULL)
    {
      notes->met = g_array_new (FALSE, FALSE, sizeof (Meeting));
      notes->signs = g_hash_table_new (NULL, NULL);
    }
  gunichar known =
      GPOINTER_TO_UINT (g_hash_table_lookup (notes->signs, GUINT_TO_POINTER (measure)));
  if (known == sign)
    return;

  g_array_append_vals (notes->met, &(Meeting){ measure, sign }, 1);
  if (known == 0)
    g_hash_table_insert (notes->signs, GUINT_TO_POINTER (measure), GUINT_TO_POINTER (sign));
  notes->clash[0] = known;
  notes->clash[1] = sign;
  notes->clashing_measure = measure;
}

void
cw_cell_notes_merge (CwCellNotes *notes, const CwCellNotes *later)
{
  for (guint i = 0; later->met != NULL && i < later->met->len; i++)
    {
      Meeting meeting = g_array_index (later->met, Meeting, i);
      cw_cell_notes_add_currency (notes, meeting.measure, meeting.sign);
    }
}

void
cw_cell_notes_clear (CwCellNotes *notes)
{
  g_clear_pointer (&notes->met, g_array_unref);
  g_clear_pointer (&notes->signs, g_hash_table_unref);
  *notes = (CwCellNotes){ 0 };
}

void
cw_cell_notes_check (const CwCellNotes *notes, GPtrArray *problems)
{
  if (notes->clash[0] == 0)
    return;
  char first[8] = "", second[8] = "";
  g_unichar_to_utf8 (notes->clash[0], first);
  g_unichar_to_utf8 (notes->clash[1], second);
  cw_units_offer_to_ignore (cw_problems_add (
      problems, CW_ERROR_DATA, "ignore_units",
      _ ("Amounts in “%s” and in “%s” meet the same rules, but currencies are not converted. Give each currency rules of its own, with a key column that tells them apart."),
      first, second));
}
