/* Explains misses caused by a spreadsheet, such as 00123 turned into 123. Both spellings reduce to
 * the same text, called a clue. The clues of the unmatched values are looked for among the rules,
 * and the recoder is then asked whether the rule's spelling would have matched. */

#include "config.h"

#include "match/lookup/cw-near-misses.h"

#include <glib/gi18n-lib.h>

#include "cw-key-labels.h"
#include "match/cw-recoder-private.h"

/* A spreadsheet writes fewer digits than this in full. */
#define FEWEST_SHORTENED 9
#define MOST_KEPT_DIGITS 15
#define LONGEST_NUMBER 64

/* Bounds the time for spellings that lead to no rule. */
#define MOST_TRIALS 2000

typedef enum
{
  CAUSE_ZEROS,
  CAUSE_EXPONENT,
  CAUSE_WIDTH,
  N_CAUSES,
} Cause;

/* A number such as 2.04E+11. */
typedef struct
{
  guint64 digits;
  guint32 n_digits;
  guint32 exponent;
} Shortened;

/* The field's values, or one of its keys. */
typedef struct
{
  CwRecoder *recoder;
  const CwValueCount *values;
  guint n_values;
  int key;           /* -1 for the values */
  guint lengths;     /* a bit for each n_digits that is Shortened on either side */
  gboolean has_odd;  /* on either side: a leading zero, or a wide digit */
  CwKeySet *clues;   /* (nullable): of the unmatched, to their place in @spellings */
  GArray *spellings; /* (element-type CwText): of the rules; data is NULL where there is none */
  CwText found;
  CwArena scratch;
} Column;

typedef void (*TakeClue) (Column *column, CwText clue, CwText text);

static CwText
get_unmatched (const Column *column, guint i)
{
  return column->key < 0 ? column->values[i].value : column->values[i].keys[column->key];
}

static gboolean
read_shortened (CwText text, Shortened *number)
{
  const char *at = text.data, *end = at + text.len - strlen ("E+11");
  if (text.len < strlen ("2E+11") || end[1] != '+' || g_ascii_toupper (end[0]) != 'E' ||
      !g_ascii_isdigit (end[2]) || !g_ascii_isdigit (end[3]))
    return FALSE;
  *number = (Shortened){ .exponent = 10 * (end[2] - '0') + end[3] - '0' };
  for (; at < end && number->n_digits < MOST_KEPT_DIGITS; at++)
    if (g_ascii_isdigit (*at))
      *number =
          (Shortened){ 10 * number->digits + *at - '0', number->n_digits + 1, number->exponent };
    else if (at != text.data + 1 || (*at != '.' && *at != ','))
      return FALSE;
  return at == end;
}

static Shortened
shorten (CwText digits, guint n_digits)
{
  Shortened number = { 0, n_digits, digits.len - 1 };
  guint64 limit = 1;
  for (guint i = 0; i < n_digits; i++, limit *= 10)
    number.digits = 10 * number.digits + (i < digits.len ? digits.data[i] - '0' : 0);
  number.digits += n_digits < digits.len && digits.data[n_digits] >= '5';
  return number.digits < limit ? number : (Shortened){ limit / 10, n_digits, digits.len };
}

static void
note_spelling (Column *column, CwText text)
{
  Shortened number;
  column->has_odd |= (text.len > 1 && text.data[0] == '0' && g_ascii_isdigit (text.data[1])) ||
                     text.data[0] == '\xef' || (gint8) text.data[text.len - 1] < 0;
  if (read_shortened (text, &number))
    column->lengths |= 1U << number.n_digits;
}

/* The clue tells which side is shortened, since two long numbers that round alike are not one. */
static void
give_shortened (Column *column, Shortened number, gboolean in_rules, CwText text, TakeClue take)
{
  char clue[sizeof number + 1 + CW_TEXT_SLACK] = { in_rules ? '\xfe' : '\xff' };
  memcpy (clue + 1, &number, sizeof number);
  take (column, (CwText){ clue, sizeof number + 1 }, text);
}

static void
list_clues (Column *column, CwText text, gboolean of_rule, TakeClue take)
{
  Shortened number;
  if (read_shortened (text, &number))
    {
      give_shortened (column, number, of_rule, text, take);
      return;
    }

  cw_arena_reset (&column->scratch);
  CwText clue = cw_arena_key (&column->scratch, text, column->recoder->key_flags);
  clue.len = cw_text_narrow_digits ((char *) clue.data, clue.len);
  while (clue.len > 1 && clue.data[0] == '0' && g_ascii_isdigit (clue.data[1]))
    clue = (CwText){ clue.data + 1, clue.len - 1 };
  take (column, clue, text);

  gsize n_digits = 0;
  while (column->lengths != 0 && n_digits < clue.len && g_ascii_isdigit (clue.data[n_digits]))
    n_digits++;
  for (guint lengths = n_digits == clue.len && n_digits >= FEWEST_SHORTENED ? column->lengths : 0;
       lengths != 0; lengths &= lengths - 1)
    give_shortened (column, shorten (clue, __builtin_ctz (lengths)), !of_rule, text, take);
}

/* Gives @take the clues of @text or, without it, notes how the text is spelt.
 * Returns: whether it may be a number; a full-width digit starts with the byte EF */
static gboolean
visit (Column *column, CwText text, gboolean of_rule, TakeClue take)
{
  text = cw_text_trim (text);
  if (text.len == 0 || text.len > LONGEST_NUMBER ||
      (!g_ascii_isdigit (text.data[0]) && text.data[0] != '\xef'))
    return FALSE;
  if (take != NULL)
    list_clues (column, text, of_rule, take);
  else
    note_spelling (column, text);
  return TRUE;
}

static void
visit_rules (Column *column, TakeClue take)
{
  const CwRecoder *recoder = column->recoder;
  for (const CwStage *stage = recoder->stages; stage < recoder->stages + recoder->n_stages; stage++)
    {
      const CwRules *rules = &stage->matcher->rules;
      for (guint c = 0, k = 0; c < rules->table->schema->n_columns; c++)
        {
          CwUsage usage = rules->source->usages[c];
          gboolean is_own = usage == CW_USAGE_KEY ? (int) stage->keys[k++] == column->key
                                                  : usage == CW_USAGE_VALUE && column->key < 0;
          for (guint i = 0; is_own && i < rules->n_tried; i++)
            visit (column, cw_table_get (rules->table, rules->tried[i], c), TRUE, take);
        }
    }
}

static void
want_clue (Column *column, CwText clue, CwText text)
{
  gint32 *place = cw_key_set_add (column->clues, clue);
  if (*place != CW_NONE)
    return;
  *place = column->spellings->len;
  g_array_set_size (column->spellings, *place + 1);
}

static void
offer_clue (Column *column, CwText clue, CwText text)
{
  gint32 place = cw_key_set_find (column->clues, clue);
  if (place != CW_NONE && g_array_index (column->spellings, CwText, place).data == NULL)
    g_array_index (column->spellings, CwText, place) = text;
}

static void
follow_clue (Column *column, CwText clue, CwText text)
{
  CwText spelling =
      g_array_index (column->spellings, CwText, cw_key_set_find (column->clues, clue));
  if (column->found.data == NULL && !cw_text_equal (spelling, text))
    column->found = spelling;
}

/* Most fields have no number among their unmatched values, and the rules are then never read. */
static void
search_column (Column *column)
{
  column->spellings = g_array_new (FALSE, TRUE, sizeof (CwText));
  gboolean has_numbers = FALSE;
  for (guint i = 0; i < column->n_values; i++)
    has_numbers |= visit (column, get_unmatched (column, i), FALSE, NULL);
  if (has_numbers)
    visit_rules (column, NULL);
  if (!column->has_odd && column->lengths == 0)
    return;
  column->clues = cw_key_set_new (column->n_values);
  for (guint i = 0; i < column->n_values; i++)
    visit (column, get_unmatched (column, i), FALSE, want_clue);
  visit_rules (column, offer_clue);
}

static void
column_clear (Column *column)
{
  g_clear_pointer (&column->clues, cw_key_set_free);
  g_array_unref (column->spellings);
  cw_arena_clear (&column->scratch);
}

/* Whether a record with the value and the keys in @texts finds a rule. Dated rules cannot be tried
 * without the record's day, so for them the answer is yes. */
static gboolean
finds_rule (CwRecoderState *state, const CwText *texts)
{
  g_autoptr (GArray) more_hits = g_array_new (FALSE, FALSE, sizeof (guint32));
  g_auto (CwArena) arena = { 0 };
  const CwText *keys[G_N_ELEMENTS (state->recoder->key_names)];
  for (guint k = 0; k < state->recoder->n_keys; k++)
    keys[k] = &texts[1 + k];

  CwText result;
  gint32 rule;
  CwRecoding recoding = { 1, texts, NULL, &result, &rule, more_hits, &arena, .keys = keys };
  return state->recoder->needs_days ||
         (cw_recoder_run_whole (state, &recoding, NULL, NULL) && rule >= 0);
}

static Cause
find_cause (CwText text, CwText spelling)
{
  Shortened number;
  if (read_shortened (text, &number) || read_shortened (spelling, &number))
    return CAUSE_EXPONENT;
  return g_utf8_strlen (text.data, text.len) != g_utf8_strlen (spelling.data, spelling.len)
             ? CAUSE_ZEROS
             : CAUSE_WIDTH;
}

static char *
describe (Cause cause, CwText text, CwText spelling)
{
  g_autofree char *own = cw_text_dup (text), *other = cw_text_dup (spelling);
  if (cause == CAUSE_WIDTH)
    return g_strdup_printf (
        _ ("The data has “%s” and the rules have “%s”, which differ only in the width of their digits. To match them, turn on “%s”."),
        own, other, cw_key_label ("ignore_accents"));
  if (cause == CAUSE_EXPONENT)
    return g_strdup_printf (
        _ ("The data has “%s” and the rules have “%s”: a spreadsheet has rounded one to scientific notation, and its digits are lost. Export that file again with the column as text."),
        own, other);
  return g_strdup_printf (
      _ ("The data has “%s” and the rules have “%s”, which differ only in their leading zeros. Restore the zeros, or make the column a whole number in “%s”."),
      own, other, cw_key_label ("types"));
}

/* Tries the spellings that were found for the @own value and keys: each alone, then all together.
 * Returns: the column whose spelling leads to a rule, or -1 */
static int
blame_column (const Column *columns, CwRecoderState *state, const CwText *own)
{
  guint n = 1 + state->recoder->n_keys;
  CwText *all = g_newa (CwText, n), *one = g_newa (CwText, n);
  int first = -1;
  for (guint c = 0; c < n; c++)
    {
      all[c] = own[c];
      if (columns[c].found.data == NULL)
        continue;
      memcpy (one, own, n * sizeof *own);
      one[c] = all[c] = columns[c].found;
      if (finds_rule (state, one))
        return c;
      first = first < 0 ? (int) c : first;
    }
  return first >= 0 && finds_rule (state, all) ? first : -1;
}

/* Fills in @sentences, by cause. */
static void
try_spellings (Column *columns, char **sentences)
{
  g_autoptr (CwRecoderState) state = cw_recoder_state_new (columns->recoder);
  guint n = 1 + columns->recoder->n_keys;
  CwText *own = g_newa (CwText, n);
  for (guint i = 0, n_trials = 0; i < columns->n_values && n_trials < MOST_TRIALS; i++)
    {
      gboolean is_news = FALSE;
      for (Column *column = columns; column < columns + n; column++)
        {
          CwText text = own[column - columns] = get_unmatched (column, i);
          column->found = (CwText){ NULL, 0 };
          if (column->clues != NULL)
            visit (column, text, FALSE, follow_clue);
          is_news |= column->found.data != NULL &&
                     sentences[find_cause (cw_text_trim (text), column->found)] == NULL;
        }
      n_trials += is_news;
      int blamed = is_news ? blame_column (columns, state, own) : -1;
      if (blamed < 0)
        continue;
      CwText text = cw_text_trim (own[blamed]);
      Cause cause = find_cause (text, columns[blamed].found);
      if (sentences[cause] == NULL)
        sentences[cause] = describe (cause, text, columns[blamed].found);
    }
}

GStrv
cw_recoder_describe_near_misses (CwRecoder *recoder, const CwValueCount *values, guint n)
{
  if (recoder->kind->tests_keys)
    return g_new0 (char *, 1);

  g_autofree Column *columns = g_new (Column, 1 + recoder->n_keys);
  gboolean has_clues = FALSE;
  for (guint c = 0; c <= recoder->n_keys; c++)
    {
      columns[c] = (Column){ recoder, values, n, (int) c - 1 };
      search_column (&columns[c]);
      has_clues |= columns[c].clues != NULL;
    }
  char *by_cause[N_CAUSES] = { NULL }, **sentences = g_new0 (char *, N_CAUSES + 1);
  if (has_clues)
    try_spellings (columns, by_cause);
  for (guint c = 0; c <= recoder->n_keys; c++)
    column_clear (&columns[c]);

  for (guint cause = 0, n_kept = 0; cause < N_CAUSES; cause++)
    if (by_cause[cause] != NULL)
      sentences[n_kept++] = by_cause[cause];
  return sentences;
}
