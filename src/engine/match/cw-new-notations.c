#include "match/cw-new-notations.h"

#include "match/cw-recoder-private.h"
#include "table/cw-value-notation.h"

static void
add (GArray *notations, const CwNotation *notation, gboolean *any)
{
  *any = TRUE;
  for (guint i = 0; i < notations->len; i++)
    if (cw_notation_equal (&g_array_index (notations, CwNotation, i), notation))
      return;
  g_array_append_vals (notations, notation, 1);
}

/* Digits alone, such as the 0 of an other_value, mean the same in any notation. */
static gboolean
has_marked_digits (CwText text)
{
  for (gsize i = text.len > 0 && text.data[0] == '-'; i < text.len; i++)
    if (!g_ascii_isdigit (text.data[i]))
      return cw_text_has_digit (text);
  return FALSE;
}

/* What a pattern makes of a cell is in the data's notation, and so does not count. In a table,
 * digits alone may be a day's number. */
static gboolean
needs_own_notation (const CwRules *rules)
{
  for (guint i = 0; rules->new_values != NULL && i < rules->n_tried; i++)
    {
      guint32 row = rules->tried[i];
      CwText text = cw_column_get (rules->new_values, row);
      if ((rules->varies == NULL || !rules->varies[row]) &&
          (rules->source->manual ? has_marked_digits (text) : cw_text_has_digit (text)))
        return TRUE;
    }
  return FALSE;
}

gboolean
cw_recoder_list_notations (const CwRecoder *recoder, GArray *notations)
{
  CwNotation manual = recoder->notation;
  manual.decimal = recoder->own_decimal;
  if (manual.thousands == (gunichar) manual.decimal)
    manual.thousands = 0;

  gboolean any = FALSE;
  if (recoder->replaces_parts || recoder->other == CW_OTHER_REGEX)
    add (notations, &recoder->notation, &any);
  if (recoder->other == CW_OTHER_VALUE && has_marked_digits (recoder->other_value))
    add (notations, &manual, &any);
  for (guint s = 0; s < recoder->n_stages; s++)
    {
      const CwRules *rules = &recoder->stages[s].matcher->rules;
      if (needs_own_notation (rules))
        add (notations, rules->source->manual ? &manual : &rules->table->schema->notation, &any);
      if (rules->varies != NULL && memchr (rules->varies, TRUE, rules->table->n_rows) != NULL)
        add (notations, &recoder->notation, &any);
    }
  return !any || recoder->new_type != CW_VALUE_TEXT;
}
