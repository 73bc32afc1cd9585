#include "config.h"

#include "match/cells/cw-cell-notes.h"

#include <glib/gi18n-lib.h>

#include "cw-key-labels.h"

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

void
cw_cell_notes_add_currency (CwCellNotes *notes, gunichar sign, CwText cell)
{
  guint i = notes->currencies[0] != 0 && notes->currencies[0] != sign;
  if (notes->currencies[i] != 0)
    return;
  notes->currencies[i] = sign;
  cw_witness_set (&notes->with_currency[i], cell);
}

static void
merge_witness (CwWitness *witness, const CwWitness *later)
{
  if (!cw_witness_is_set (witness))
    *witness = *later;
}

void
cw_cell_notes_merge (CwCellNotes *notes, const CwCellNotes *later)
{
  for (guint i = 0; i < G_N_ELEMENTS (later->currencies) && later->currencies[i] != 0; i++)
    cw_cell_notes_add_currency (notes, later->currencies[i],
                                cw_text (later->with_currency[i].text));
  merge_witness (&notes->without_percent, &later->without_percent);
  merge_witness (&notes->misplaced, &later->misplaced);
  merge_witness (&notes->not_prefixed, &later->not_prefixed);
  notes->some_are_text |= later->some_are_text;
}

GStrv
cw_cell_notes_describe (const CwCellNotes *notes)
{
  GPtrArray *warnings = g_ptr_array_new ();

  if (notes->currencies[1] != 0)
    g_ptr_array_add (
        warnings,
        g_strdup_printf (
            _ ("“%s” and “%s” are in different currencies, but are compared as plain numbers."),
            notes->with_currency[0].text, notes->with_currency[1].text));
  if (cw_witness_is_set (&notes->without_percent))
    g_ptr_array_add (
        warnings,
        g_strdup_printf (
            _ ("“%s” has no percent sign, though the rules do, so it counts as more than a hundred percent."),
            notes->without_percent.text));

  if (cw_witness_is_set (&notes->misplaced) && !notes->some_are_text)
    g_ptr_array_add (
        warnings,
        g_strdup_printf (
            _ ("“%s” is compared as text, and would get another result as a number or a date. To compare it so, set the column’s type in “%s”."),
            notes->misplaced.text, cw_key_label ("types")));
  else if (cw_witness_is_set (&notes->not_prefixed))
    g_ptr_array_add (
        warnings,
        g_strdup_printf (
            _ ("The bounds differ in length, and “%s” is compared with them as text, where 10 comes before 9. To compare numbers, set the column’s type in “%s”."),
            notes->not_prefixed.text, cw_key_label ("types")));
  g_ptr_array_add (warnings, NULL);
  return (GStrv) g_ptr_array_free (warnings, FALSE);
}
