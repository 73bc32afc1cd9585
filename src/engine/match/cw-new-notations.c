#include "match/cw-new-notations.h"

#include "match/cw-recoder-private.h"
#include "table/cw-value-notation.h"

static void
add (GArray *notations, const CwNotation *notation)
{
  for (guint i = 0; i < notations->len; i++)
    if (cw_notation_equal (&g_array_index (notations, CwNotation, i), notation))
      return;
  g_array_append_vals (notations, notation, 1);
}

/* What a pattern makes of a cell is in the data's notation, and so does not count. */
static gboolean
writes_own_digits (const CwRules *rules)
{
  for (guint i = 0; rules->new_values != NULL && i < rules->n_tried; i++)
    {
      guint32 row = rules->tried[i];
      if ((rules->varies == NULL || !rules->varies[row]) &&
          cw_text_has_digit (cw_column_get (rules->new_values, row)))
        return TRUE;
    }
  return FALSE;
}

/* The project file has a decimal point, which a field of numbers has respelled already. */
static CwNotation
get_manual_notation (const CwRecoder *recoder)
{
  CwNotation notation = recoder->notation;
  if (!cw_value_type_is_number (recoder->type))
    {
      notation.decimal = '.';
      notation.thousands = notation.thousands != '.' ? notation.thousands : 0;
    }
  return notation;
}

static gboolean
reuses_cells (const CwRules *rules)
{
  return rules->varies != NULL && memchr (rules->varies, TRUE, rules->table->n_rows) != NULL;
}

void
cw_recoder_list_notations (const CwRecoder *recoder, GArray *notations)
{
  /* New values that have a type were found to mean the same in the data's notation. */
  gboolean typed = recoder->new_type != CW_VALUE_TEXT;
  if (typed || recoder->replaces_parts || recoder->other == CW_OTHER_REGEX)
    add (notations, &recoder->notation);
  if (typed)
    return;

  CwNotation manual = get_manual_notation (recoder);
  if (recoder->other == CW_OTHER_VALUE && cw_text_has_digit (recoder->other_value))
    add (notations, &manual);
  for (guint s = 0; s < recoder->n_stages; s++)
    {
      const CwRules *rules = &recoder->stages[s].matcher->rules;
      if (writes_own_digits (rules))
        add (notations, rules->source->manual ? &manual : &rules->table->schema->notation);
      if (reuses_cells (rules))
        add (notations, &recoder->notation);
    }
}
