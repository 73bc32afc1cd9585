#include "match/lookup/cw-distinction.h"

#include "match/cw-matcher-private.h"

#define MOST_SAMPLED 1000

/* Reasons to take a column, the best first. */
typedef enum
{
  NAMES_FIELDS,
  FITS_THE_DATA,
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

static guint
hash_cell (const CwTable *table, guint row, int column, CwArena *scratch)
{
  if (column < 0)
    return 0;
  cw_arena_reset (scratch);
  return (guint) cw_text_hash (
      cw_arena_key (scratch, cw_table_get (table, row, column), CW_SAME_FOLD | CW_SAME_TRIM));
}

static gpointer
hash_pair (guint value, guint key)
{
  return GSIZE_TO_POINTER ((gsize) cw_hash_mix ((guint64) value << 32 | key, 0x9e3779b97f4a7c15U));
}

/* With -1 for either, that column is left out. Returns: (transfer full): a set */
static GHashTable *
list_pairs (const CwTable *table, int values, int keys)
{
  g_auto (CwArena) scratch = { 0 };
  GHashTable *pairs = g_hash_table_new (NULL, NULL);
  for (guint row = 0; row < table->n_rows; row++)
    if (keys < 0 || cw_table_get (table, row, keys).len > 0)
      {
        guint value = hash_cell (table, row, values, &scratch);
        g_hash_table_add (pairs, hash_pair (value, hash_cell (table, row, keys, &scratch)));
      }
  return pairs;
}

static guint
count_pairs (GHashTable *pairs, const CwTable *sample, int values, int keys)
{
  g_auto (CwArena) scratch = { 0 };
  guint n = 0;
  for (guint row = 0; row < sample->n_rows; row += sample->n_rows / MOST_SAMPLED + 1)
    {
      guint value = hash_cell (sample, row, values, &scratch);
      n +=
          g_hash_table_contains (pairs, hash_pair (value, hash_cell (sample, row, keys, &scratch)));
    }
  return n;
}

/* Looks for the column of @sample with which the table's @column, as a key, keeps most matches.
 * Returns: how many those are, or 0 where none keeps half */
static guint
find_partner (const CwRules *rules, guint column, const CwSchema *data, const CwTable *sample,
              const char *field, const char **partner)
{
  int own = cw_schema_find (sample->schema, field);
  gboolean by_value = rules->options->match == CW_MATCH_VALUE && own >= 0;
  int values = by_value ? cw_rule_table_find_usage (rules->source, CW_USAGE_VALUE) : -1;
  int cells = values >= 0 ? own : -1;
  int namesake = cw_schema_find (sample->schema, rules->table->schema->columns[column].name);
  g_autoptr (GHashTable) known = list_pairs (rules->table, values, -1);
  g_autoptr (GHashTable) pairs = list_pairs (rules->table, values, (int) column);
  guint most = 0;
  for (int c = 0; c < (int) sample->schema->n_columns; c++)
    {
      const char *name = sample->schema->columns[c].name;
      guint n =
          c != own && cw_schema_find (data, name) >= 0 ? count_pairs (pairs, sample, cells, c) : 0;
      if (n > most || (n == most && c == namesake))
        {
          most = n;
          *partner = name;
        }
    }
  return 2 * most >= count_pairs (known, sample, cells, -1) ? most : 0;
}

static gboolean
have_same_key (CwText a, CwText b, CwSameness flags)
{
  g_auto (CwArena) scratch = { 0 };
  CwText key = cw_arena_key (&scratch, a, flags);
  return cw_text_equal (key, cw_arena_key (&scratch, b, flags));
}

gboolean
cw_matcher_note_is_about_case (const CwMatcher *matcher, const CwRuleNote *note, CwText *value,
                               CwText *other)
{
  const CwRules *rules = &matcher->rules;
  const CwColumnList *columns = &rules->columns[CW_USAGE_VALUE];
  if (!(rules->key_flags & CW_SAME_FOLD) || rules->type != CW_VALUE_TEXT ||
      note->type->format != NULL)
    return FALSE;
  for (guint i = 0; i < columns->n * columns->n; i++)
    {
      *value = cw_table_get (rules->table, note->row, columns->numbers[i / columns->n]);
      *other = cw_table_get (rules->table, note->other_row, columns->numbers[i % columns->n]);
      if (!have_same_key (*value, *other, rules->key_flags & ~CW_SAME_FOLD) &&
          have_same_key (*value, *other, rules->key_flags))
        return TRUE;
    }
  return FALSE;
}

/* Values such as mW and MW need no key, but to be compared as they are written. */
static gboolean
differ_only_in_case (const CwMatcher *matcher)
{
  const GArray *notes = matcher->rules.notes;
  CwText value, other;
  for (guint i = 0; i < notes->len; i++)
    {
      const CwRuleNote *note = &g_array_index (notes, CwRuleNote, i);
      if (note->type->unless_joined &&
          !cw_matcher_note_is_about_case (matcher, note, &value, &other))
        return FALSE;
    }
  return TRUE;
}

CwDistinction
cw_matcher_find_distinction (CwMatcher *matcher, const CwSchema *data, const CwTable *sample,
                             const char *field)
{
  const CwRules *rules = &matcher->rules;
  CwDistinction found = { CW_USAGE_NONE };
  if (rules->source->manual || !tells_apart (rules->notes, NULL) || differ_only_in_case (matcher))
    return found;

  g_autofree gint32 *numbers = g_new (gint32, (gsize) 2 * rules->table->n_rows);
  Survey survey = { numbers, numbers + rules->table->n_rows };
  Reason best = NO_REASON;
  guint fewest = 0, most_fits = 0;
  for (guint c = 0; c < rules->table->schema->n_columns; c++)
    {
      if (rules->source->usages[c] != CW_USAGE_NONE && rules->source->usages[c] != CW_USAGE_INFO)
        continue;
      survey_column (&survey, rules->table, c, data);
      Reason reason = judge (rules, c, data, &survey);
      if (reason == NO_REASON)
        continue;
      const char *partner = NULL;
      guint fits = sample != NULL && reason != NAMES_FIELDS
                       ? find_partner (rules, c, data, sample, field, &partner)
                       : 0;
      reason = fits > 0 ? FITS_THE_DATA : reason;
      if (reason < best ||
          (reason == best && (fits != most_fits ? fits > most_fits : survey.n_values < fewest)))
        {
          best = reason;
          fewest = survey.n_values;
          most_fits = fits;
          found = (CwDistinction){ reason == NAMES_FIELDS ? CW_USAGE_FIELD : CW_USAGE_KEY, c,
                                   fits > 0 ? partner : NULL };
        }
    }
  return found;
}
