#include "suggest/cw-value-names.h"

CwValueNames *
cw_value_names_new (CwTable *rows, guint column)
{
  CwValueNames *values = g_atomic_rc_box_new (CwValueNames);
  *values = (CwValueNames){ cw_table_ref (rows), column, cw_names_new () };
  for (guint i = 0; i < rows->n_rows; i++)
    {
      cw_names_add (values->names, cw_value_names_get_text (values, i));
      values->alphabets |= cw_text_get_alphabet (cw_value_names_get_text (values, i));
    }
  values->words = cw_word_counts_new (values->names, rows->n_rows);
  return values;
}

CwValueNames *
cw_value_names_ref (CwValueNames *values)
{
  return g_atomic_rc_box_acquire (values);
}

static void
values_clear (gpointer data)
{
  CwValueNames *values = data;
  cw_word_counts_free (values->words);
  cw_names_free (values->names);
  cw_table_unref (values->rows);
}

void
cw_value_names_unref (CwValueNames *values)
{
  g_atomic_rc_box_release_full (values, values_clear);
}
