#include "match/lookup/cw-distinction.h"

#include "match/cw-matcher-private.h"

/* Reasons to take a column, the best first. */
typedef enum
{
  NAMES_FIELDS,
  IS_IN_THE_DATA,
  HAS_FEW_VALUES,
  NO_REASON,
} Reason;

typedef struct
{
  gint32 *own,
      *inherited; /* by row, a number for its cell; for the second, a blank is the one above */
  guint n_values;
  gboolean names_a_column;
} Survey;

static gboolean
names_a_column (CwText key, const CwSchema *data)
{
  g_autofree char *name = cw_text_dup (key);
  return key.len > 0 && cw_schema_find (data, name) >= 0;
}

static void
survey_column (Survey *survey, const CwTable *table, guint column, const CwSchema *data)
{
  g_autoptr (CwKeySet) numbers = cw_key_set_new (0);
  g_auto (CwArena) scratch = { 0 };
  survey->n_values = 0;
  survey->names_a_column = FALSE;
  for (guint row = 0; row < table->n_rows; row++, cw_arena_reset (&scratch))
    {
      CwText key =
          cw_arena_key (&scratch, cw_table_get (table, row, column), CW_SAME_FOLD | CW_SAME_TRIM);
      gint32 *number = cw_key_set_add (numbers, key);
      if (*number == CW_NONE)
        {
          *number = survey->n_values++;
          survey->names_a_column = survey->names_a_column || names_a_column (key, data);
        }
      survey->own[row] = *number;
      survey->inherited[row] = key.len == 0 && row > 0 ? survey->inherited[row - 1] : *number;
    }
}

/* A few true repeats may remain. Without @numbers, tells whether there are any at all. */
static gboolean
tells_apart (const GArray *notes, const gint32 *numbers)
{
  guint n = 0, n_apart = 0;
  for (guint i = 0; i < notes->len; i++)
    {
      const CwRuleNote *note = &g_array_index (notes, CwRuleNote, i);
      n += note->type->unless_joined;
      n_apart += note->type->unless_joined &&
                 (numbers == NULL || numbers[note->row] != numbers[note->other_row]);
    }
  return n > 0 && n_apart >= n - n / 10;
}

static Reason
judge (const CwRules *rules, guint column, const CwSchema *data, const Survey *survey)
{
  if (survey->names_a_column && rules->source->own_rows == NULL &&
      tells_apart (rules->notes, survey->inherited))
    return NAMES_FIELDS;
  if (!tells_apart (rules->notes, survey->own))
    return NO_REASON;
  if (cw_schema_find (data, rules->table->schema->columns[column].name) >= 0)
    return IS_IN_THE_DATA;

  /* An id or a comment differs in every row, which does not make it a key. */
  return survey->n_values < rules->table->n_rows - rules->table->n_rows / 4 ? HAS_FEW_VALUES
                                                                            : NO_REASON;
}

CwUsage
cw_matcher_find_distinction (CwMatcher *matcher, const CwSchema *data, guint *column)
{
  const CwRules *rules = &matcher->rules;
  if (rules->source->manual || !tells_apart (rules->notes, NULL))
    return CW_USAGE_NONE;

  g_autofree gint32 *numbers = g_new (gint32, (gsize) 2 * rules->table->n_rows);
  Survey survey = { numbers, numbers + rules->table->n_rows };
  Reason best = NO_REASON;
  guint fewest = 0;
  for (guint c = 0; c < rules->table->schema->n_columns; c++)
    {
      if (rules->source->usages[c] != CW_USAGE_NONE && rules->source->usages[c] != CW_USAGE_INFO)
        continue;
      survey_column (&survey, rules->table, c, data);
      Reason reason = judge (rules, c, data, &survey);
      if (reason < best || (reason == best && survey.n_values < fewest))
        {
          best = reason;
          fewest = survey.n_values;
          *column = c;
        }
    }
  return best == NO_REASON ? CW_USAGE_NONE : best == NAMES_FIELDS ? CW_USAGE_FIELD : CW_USAGE_KEY;
}
