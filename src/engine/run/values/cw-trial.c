#include "run/values/cw-trial.h"

struct _CwTrial
{
  CwRecoder *recoder;
  CwRecoderState *state;
  CwArena texts;
};

CwTrial *
cw_trial_new (CwRecoder *recoder)
{
  CwTrial *trial = g_new0 (CwTrial, 1);

  trial->recoder = cw_recoder_ref (recoder);
  trial->state = cw_recoder_state_new (recoder);
  return trial;
}

CwTrial *
cw_trial_new_of_table (const CwRecoder *recoder, const CwFieldOptions *options,
                       const CwSchema *schema, guint column)
{
  CwMatcher *table = cw_recoder_get_external (recoder);
  CwFieldOptions for_item = *options;

  for_item.separator = NULL;
  g_autoptr (CwRecoder) alone =
      table != NULL ? cw_recoder_new (NULL, NULL, table, &for_item, schema->columns[column].type,
                                      &schema->notation, NULL)
                    : NULL;
  return alone != NULL ? cw_trial_new (alone) : NULL;
}

void
cw_trial_free (CwTrial *trial)
{
  cw_recoder_state_free (trial->state);
  cw_recoder_unref (trial->recoder);
  cw_arena_clear (&trial->texts);
  g_free (trial);
}

gint32
cw_trial_run (CwTrial *trial, CwText text, const CwTable *data, guint row, int day_column,
              CwText *result)
{
  guint n_keys = cw_recoder_get_n_keys (trial->recoder);
  g_autofree CwText *cells = g_new (CwText, n_keys);
  g_autofree const CwText **keys = g_new (const CwText *, n_keys);
  g_autoptr (GArray) hits = g_array_new (FALSE, FALSE, sizeof (guint32));
  CwText cell = cw_arena_copy (&trial->texts, text), empty = { cell.data, 0 };
  CwText day = day_column >= 0 ? cw_table_get (data, row, day_column) : empty;
  gint32 rule;
  CwRecoding recoding = { 1, &cell, &day, result, &rule, hits, &trial->texts, .keys = keys };

  for (guint k = 0; k < n_keys; k++)
    {
      int column = cw_schema_find (data->schema, cw_recoder_get_key_name (trial->recoder, k));

      cells[k] = column >= 0 ? cw_table_get (data, row, column) : empty;
      keys[k] = &cells[k];
    }
  if (cw_recoder_run (trial->state, &recoding, NULL, NULL))
    return rule;
  *result = cell;
  return CW_RULE_UNREADABLE;
}
