#include "plain-lookup.h"

#include "plain-text.h"

#define MOST_STARS 3

typedef enum
{
  MANUAL,
  CORRECTIONS,
  TABLE,
} Stage;

typedef struct
{
  const LookupField *field;
  const LookupRecord *record;
  LookupResult *result;
  const char *text;
  Stage first_stage;
  GString *value, *info;
} Question;

static char *
key_of (const LookupField *field, const char *text)
{
  return plain_key (text, field->options->case_sensitive, TRUE);
}

/* The number of stars by which the row fits the record, or -1. */
static int
count_stars (const LookupField *field, const LookupRow *row, const LookupRecord *record)
{
  g_autofree char *name = plain_key (row->field, FALSE, TRUE);
  int stars = strchr (name, '*') != NULL;
  if (!g_pattern_match_simple (name, "q1"))
    return -1;
  for (int k = 0; k < 2 && row->keys[k] != NULL; k++)
    {
      g_autofree char *own = key_of (field, row->keys[k]);
      g_autofree char *given = key_of (field, record->keys[k]);
      gboolean numbers = k == 1 && g_ascii_isdigit (*own) && g_ascii_isdigit (*given);
      if (g_str_equal (own, "*"))
        stars++;
      else if (numbers ? strtol (own, NULL, 10) != strtol (given, NULL, 10)
                       : !g_str_equal (own, given))
        return -1;
    }
  return stars;
}

static Stage
stage_of (const LookupField *field, int rule)
{
  return rule < field->n_manual                    ? MANUAL
         : rule < field->n_manual + field->n_table ? TABLE
                                                   : CORRECTIONS;
}

static int
count_rows (const LookupField *field)
{
  return field->n_manual + field->n_table + field->n_corrections;
}

/* Stripped of what the field ignores. The cells have no other accent, and no digits. */
static char *
loosen (const LookupField *field, const char *text)
{
  g_autofree char *key = key_of (field, text);
  GString *loose = g_string_new (key);
  if (field->options->ignore_accents)
    g_string_replace (loose, "á", "a", 0);
  for (const char *mark = "-. "; field->options->ignore_punctuation && *mark != '\0'; mark++)
    g_string_replace (loose, (char[]){ *mark, '\0' }, "", 0);
  return g_string_free (loose, FALSE);
}

static gboolean
fits_loosely (const Question *question, const PlainRow *row)
{
  g_autofree char *cell = loosen (question->field, question->text);
  g_autofree char *one = loosen (question->field, row->values[0]);
  g_autofree char *other = loosen (question->field, row->values[1]);
  return *cell != '\0' && (g_str_equal (cell, one) || g_str_equal (cell, other));
}

/* Returns: (element-type int): the rules of one tier that fit at @step, in the order they win */
static GArray *
list_fits (const Question *question, Stage stage, int stars, PlainStep step)
{
  const LookupField *field = question->field;
  g_autofree PlainRow *rows = g_new (PlainRow, count_rows (field) + 1);
  g_autofree int *rules = g_new (int, count_rows (field) + 1);
  PlainField tier = { rows, 0, 0, field->type, field->options };
  for (int rule = 0; rule < count_rows (field); rule++)
    {
      const LookupRow *row = &field->rows[rule];
      if (stage_of (field, rule) != stage || count_stars (field, row, question->record) != stars ||
          (stage == CORRECTIONS && *row->same_as == '\0' && *row->rule.replace == '\0' &&
           field->options->match == CW_MATCH_VALUE) ||
          (step == PLAIN_IN_FORCE && !fits_loosely (question, &row->rule)))
        continue;
      rules[tier.n_rows] = rule;
      rows[tier.n_rows++] = row->rule;
    }
  tier.n_manual = stage == MANUAL ? tier.n_rows : 0;

  GArray *fits = plain_match_list (&tier, question->text, question->record->day, step);
  guint kept = 0;
  for (guint i = 0; i < fits->len; i++)
    {
      int rule = rules[g_array_index (fits, int, i)];
      const PlainRow *row = &field->rows[rule].rule,
                     *winner = &field->rows[kept > 0 ? g_array_index (fits, int, 0) : rule].rule;
      if (g_str_equal (row->from, winner->from) &&
          (*row->from != '\0' || (*row->until == '\0') == (*winner->until == '\0')))
        g_array_index (fits, int, kept++) = rule;
    }
  return g_array_set_size (fits, kept);
}

static gboolean
has_equal_value (const Question *question)
{
  gboolean found = FALSE;
  for (Stage stage = question->first_stage; stage <= TABLE; stage++)
    for (int stars = 0; stars <= MOST_STARS; stars++)
      {
        g_autoptr (GArray) fits = list_fits (question, stage, stars, PLAIN_EQUAL);
        found |= fits->len > 0;
      }
  return found;
}

static gboolean
has_new_values (const LookupField *field, int rule)
{
  return stage_of (field, rule) != TABLE || field->has_new_values;
}

static gboolean
differ (const LookupField *field, int rule, int other, gboolean in_info)
{
  const LookupRow *a = &field->rows[rule], *b = &field->rows[other];
  return (has_new_values (field, rule) && !g_str_equal (a->rule.replace, b->rule.replace)) ||
         !g_str_equal (a->same_as, b->same_as) ||
         ((in_info || !has_new_values (field, rule)) && !g_str_equal (a->info, b->info));
}

static gboolean
any_differ (const LookupField *field, const GArray *fits, gboolean in_info)
{
  gboolean found = FALSE;
  for (guint i = 1; i < fits->len; i++)
    found |= differ (field, g_array_index (fits, int, 0), g_array_index (fits, int, i), in_info);
  return found;
}

static void
join (Question *question, const GArray *fits)
{
  const LookupField *field = question->field;
  gboolean replaces = has_new_values (field, g_array_index (fits, int, 0));
  int n = 0;
  if (replaces)
    g_string_truncate (question->value, 0);
  for (guint i = 0; i < fits->len; i++)
    {
      int rule = g_array_index (fits, int, i);
      gboolean is_new = !replaces || *field->rows[rule].rule.replace != '\0' || fits->len == 1;
      for (guint k = 0; k < i; k++)
        is_new &= differ (field, rule, g_array_index (fits, int, k), FALSE);
      g_array_append_val (question->result->hits, rule);
      if (!is_new)
        continue;
      const char *glue = n++ > 0 ? field->options->join_with : "";
      if (replaces)
        g_string_append_printf (question->value, "%s%s", glue, field->rows[rule].rule.replace);
      if (stage_of (field, rule) == TABLE)
        g_string_append_printf (question->info, "%s%s", glue, field->rows[rule].info);
    }
}

/* Returns: the rules that decide, which may be none */
static GArray *
search (Question *question)
{
  static const PlainStep steps[] = { PLAIN_EQUAL, PLAIN_IN_FORCE, PLAIN_PATTERN, PLAIN_RANGE,
                                     PLAIN_KEYWORD };
  const CwFieldOptions *options = question->field->options;
  gboolean loose =
      (options->ignore_accents || options->ignore_punctuation) && !has_equal_value (question);

  for (Stage stage = question->first_stage; stage <= TABLE; stage++)
    {
      for (guint attempt = 0; attempt < (MOST_STARS + 1) * G_N_ELEMENTS (steps); attempt++)
        {
          PlainStep step = steps[attempt % G_N_ELEMENTS (steps)];
          if (step == PLAIN_IN_FORCE && !loose)
            continue;
          g_autoptr (GArray) fits =
              list_fits (question, stage, attempt / G_N_ELEMENTS (steps), step);
          if (step == PLAIN_IN_FORCE && any_differ (question->field, fits, TRUE))
            {
              question->result->clashes = TRUE;
              question->result->stops |= options->other != CW_OTHER_KEEP && !options->literal;
            }
          else if (fits->len > 0)
            return g_steal_pointer (&fits);
        }
      for (int stars = 0; stars <= MOST_STARS; stars++)
        {
          g_autoptr (GArray) fits = list_fits (question, stage, stars, PLAIN_DEFAULT);
          if (fits->len > 0)
            return g_array_set_size (g_steal_pointer (&fits), 1);
        }
    }
  return g_array_new (FALSE, FALSE, sizeof (int));
}

static gboolean
answer (Question *question)
{
  const LookupField *field = question->field;
  g_autoptr (GArray) fits = search (question);
  if (fits->len == 0)
    return FALSE;

  gboolean conflicts = any_differ (field, fits, FALSE),
           joins = conflicts && field->options->several == CW_SEVERAL_JOIN;
  for (guint i = 0; i < fits->len; i++)
    joins &= *field->rows[g_array_index (fits, int, i)].same_as == '\0';
  question->result->stops |= conflicts && !joins && field->options->several != CW_SEVERAL_FIRST;

  int rule = g_array_index (fits, int, 0);
  if (*field->rows[rule].same_as == '\0')
    {
      join (question, g_array_set_size (fits, joins ? fits->len : 1));
      return TRUE;
    }
  question->text = field->rows[rule].same_as;
  question->first_stage = TABLE;
  if (!answer (question))
    return FALSE;
  g_array_append_val (question->result->hits, rule);
  return TRUE;
}

/* The rows that fit are one dictionary, without the terms that a row with fewer stars has too. */
static gboolean
replace_words (Question *question)
{
  const LookupField *field = question->field;
  g_autofree PlainRow *rows = g_new (PlainRow, count_rows (field));
  g_autofree int *rules = g_new (int, count_rows (field));
  PlainField all = { rows, 0, field->n_manual, field->type, field->options };
  for (int rule = 0; rule < count_rows (field); rule++)
    {
      int stars = count_stars (field, &field->rows[rule], question->record);
      for (int other = field->n_manual; rule >= field->n_manual && other < count_rows (field);
           other++)
        {
          int others = count_stars (field, &field->rows[other], question->record);
          if (others >= 0 && others < stars &&
              g_str_equal (field->rows[rule].rule.values[0], field->rows[other].rule.values[0]))
            stars = -1;
        }
      if (stars < 0)
        continue;
      rules[all.n_rows] = rule;
      rows[all.n_rows++] = field->rows[rule].rule;
    }

  g_autoptr (GArray) hits = g_array_new (FALSE, FALSE, sizeof (int));
  PlainResult result = { -1, question->value, hits };
  plain_match_words (&all, question->text, &result);
  if (result.rule < 0)
    return FALSE;
  g_string_assign (question->info, field->rows[rules[result.rule]].info);
  g_array_append_val (hits, result.rule);
  for (guint i = 0; i < hits->len; i++)
    g_array_append_val (question->result->hits, rules[g_array_index (hits, int, i)]);
  return TRUE;
}

/* Returns: (transfer full): the new text, and appends its info */
static char *
recode (const LookupField *field, const LookupRecord *record, const char *text, GString *infos,
        LookupResult *result)
{
  g_autoptr (GString) info = g_string_new (NULL);
  Question question = { field, record, result, text, MANUAL, g_string_new (text), info };
  if (!(field->options->match == CW_MATCH_WORDS ? replace_words : answer) (&question))
    {
      result->matched = FALSE;
      g_ptr_array_add (result->unmatched, g_strdup (text));
      if (field->options->other != CW_OTHER_KEEP)
        g_string_assign (question.value, field->options->other == CW_OTHER_VALUE ? "?" : "");
    }
  g_string_append (infos, info->str);
  return g_string_free (question.value, FALSE);
}

/* The lists have a semicolon between their items, perhaps with one space after it. */
static char *
recode_list (const LookupField *field, const LookupRecord *record, GString *infos,
             LookupResult *result)
{
  g_auto (GStrv) pieces = g_strsplit (record->cell, ";", -1);
  GString *value = g_string_new (NULL);
  for (int i = 0, n_kept = 0, n_items = 0; pieces[i] != NULL; i++)
    {
      gboolean spaced = *pieces[i] == ' ';
      const char *item = pieces[i] + spaced;
      g_string_append (infos, *item != '\0' && n_items++ > 0 ? ";" : "");
      g_autofree char *text =
          *item != '\0' ? recode (field, record, item, infos, result) : g_strdup ("");
      if (*item == '\0' || *text != '\0')
        g_string_append_printf (value, "%s%s", n_kept++ == 0 ? "" : spaced ? "; " : ";", text);
    }
  return g_string_free (value, FALSE);
}

void
plain_look_up (const LookupField *field, const LookupRecord *record, LookupResult *result)
{
  GString *info = g_string_new (NULL);
  *result = (LookupResult){ .matched = TRUE,
                            .hits = g_array_new (FALSE, FALSE, sizeof (int)),
                            .unmatched = g_ptr_array_new_with_free_func (g_free) };
  result->value = field->options->separator != NULL && *record->cell != '\0'
                      ? recode_list (field, record, info, result)
                      : recode (field, record, record->cell, info, result);
  result->info = g_string_free (info, FALSE);
}

void
lookup_result_clear (LookupResult *result)
{
  g_free (result->value);
  g_free (result->info);
  g_array_unref (result->hits);
  g_ptr_array_unref (result->unmatched);
}
