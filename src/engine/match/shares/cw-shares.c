#include "config.h"

#include "match/shares/cw-shares.h"

#include <glib/gi18n-lib.h>

#include "cw-counts.h"
#include "cw-key-labels.h"
#include "match/cw-match-kind.h"
#include "match/index/cw-sort.h"
#include "match/shares/cw-questions.h"
#include "table/cw-key-set.h"
#include "table/cw-value-number.h"

#define TOLERANCE (CW_VALUE_ONE / 200)
#define SHARE_PLACES 6
#define MOST_NAMED 6

/* What the share cells of some rows come to. */
typedef struct
{
  CwValue sum;
  guint n_empty;
  gint32 unreadable; /* the first row whose share is no number of 0 or more, or CW_NONE */
} Tally;

/* Programs write ratios with more decimals than a value has, and those hardly count. */
static gboolean
read_long_share (CwText cell, char decimal, CwValue *share)
{
  g_autofree char *text = g_strdelimit (cw_text_dup (cell), (char[]){ decimal, '\0' }, '.');
  char *end;
  double number = g_ascii_strtod (text, &end);
  number /= *g_strchug (end) == '%' ? 100 : 1;
  if (number < 0 || number > 1e18 || end[*end == '%'] != '\0')
    return FALSE;
  *share = (CwValue) ((long double) number * CW_VALUE_ONE);
  return TRUE;
}

static gboolean
read_share (const CwRules *rules, gint32 row, CwValue *share)
{
  const CwNotation *notation = &rules->table->schema->notation;
  CwText cell = cw_text_trim (cw_rules_get (rules, row, CW_USAGE_SHARE));
  CwSpelling spelling;
  CwNumberOutcome outcome = cw_number_parse (cell, notation, share, &spelling);
  if (outcome == CW_NUMBER_TOO_LONG)
    return read_long_share (cell, notation->decimal, share);
  return outcome == CW_NUMBER_READ && *share >= 0;
}

/* @weights is (nullable). */
static Tally
add_up (const CwRules *rules, const gint32 *rows, guint n, CwUnitCount *weights)
{
  Tally tally = { .unreadable = CW_NONE };
  for (guint i = 0; i < n && tally.unreadable == CW_NONE; i++)
    {
      CwValue share = 0;
      if (!cw_rules_has (rules, rows[i], CW_USAGE_SHARE))
        tally.n_empty++;
      else if (!read_share (rules, rows[i], &share) ||
               __builtin_add_overflow (tally.sum, share, &tally.sum))
        tally.unreadable = rows[i];
      if (weights != NULL)
        weights[i] = share;
    }
  return tally;
}

static gboolean
adds_up (const CwRules *rules, Tally tally)
{
  return rules->options->normalize ? tally.sum > 0 : ABS (tally.sum - CW_VALUE_ONE) <= TOLERANCE;
}

/* Returns: (transfer full) */
static char *
name_rows (const CwRules *rules, const CwShareSet *set)
{
  GString *names = g_string_new (NULL);
  for (guint i = 0; i < MIN (set->n, MOST_NAMED); i++)
    {
      g_autofree char *name = cw_rule_table_name_row (rules->source, set->rows[i]);
      g_string_append_printf (names, "%s%s", i > 0 ? ", " : "", name);
    }
  cw_counts_append_more (names, set->n - MIN (set->n, MOST_NAMED));
  return g_string_free (names, FALSE);
}

static GError *
refuse_unreadable (const CwRules *rules, gint32 row)
{
  GError *error = NULL;
  g_autofree char *shown = cw_rules_show (rules, row, CW_USAGE_SHARE);
  cw_rules_fail (rules, row, CW_ERROR_DATA, "share", &error,
                 _ ("“%s” is not a share. Write it like 0%c25 or 25%%."), shown,
                 rules->table->schema->notation.decimal);
  CwText cell = cw_rules_get (rules, row, CW_USAGE_SHARE);
  const CwNotation *notation = &rules->table->schema->notation;
  if (!rules->source->manual && !cw_value_parse (cell, CW_VALUE_REAL, notation, &(CwValue){ 0 }))
    cw_value_add_fixes (error, cell, CW_VALUE_REAL, notation);
  return error;
}

GError *
cw_share_set_refuse (const CwShareSet *set, const CwRules *rules)
{
  Tally tally = add_up (rules, set->rows, set->n, NULL);
  if (tally.unreadable != CW_NONE)
    return refuse_unreadable (rules, tally.unreadable);

  GError *error = NULL;
  g_auto (CwArena) arena = { 0 };
  g_autofree char *names = name_rows (rules, set);
  g_autofree char *sum = cw_text_dup (cw_whole_spell_part (
      &(CwWhole){ .places = CW_FRACTION_DIGITS, .decimal = rules->table->schema->notation.decimal },
      tally.sum, &arena));
  gboolean may_be_weights = tally.n_empty == 0 && tally.sum > 0;
  const char *format =
      tally.n_empty > 0
          /* Translators: a list of rules, such as "Rule 3, Rule 5", and a number. */
          ? _ ("%s: a share is missing, and the others add up to %s. Give each rule a share, or 0 for none.")
          : may_be_weights
                /* Translators: a list of rules, such as "Rule 3, Rule 5", a number and a setting.
                 */
                ? _ ("%s: the shares add up to %s, and not to 1. Correct them, or turn on “%s” if any sum will do.")
                /* Translators: a list of rules, such as "Rule 3, Rule 5", and a number. */
                : _ ("%s: the shares add up to %s. Give at least one rule a share above that.");
  cw_fail (&error, CW_ERROR_DATA, "share", format, names, sum, cw_key_label ("normalize"));
  cw_rule_table_locate (rules->source, set->first_row, error);
  if (may_be_weights)
    cw_error_add_fix (error, _ ("Use as Weights"), "normalize", NULL, "true");
  return error;
}

static char *
describe_fault (const CwRules *rules, const CwRuleNote *note, const char *name)
{
  g_autoptr (GError) error = cw_share_set_refuse (rules->shares->of_row[note->row], rules);
  return g_strdup (error->message);
}

static const CwNoteType faulty = { .describe = describe_fault };

/* Gives the first row of each new value a weight of 1. Without new values, the info cells count. */
static void
weigh_equally (const CwRules *rules, CwShareSet *set, CwKeySet *results)
{
  const CwColumnList *columns =
      &rules->columns[rules->new_values != NULL ? CW_USAGE_REPLACE : CW_USAGE_INFO];
  g_autoptr (GString) result = g_string_new (NULL);
  cw_key_set_reset (results);
  for (guint i = 0; i < set->n; i++)
    {
      g_string_truncate (result, 0);
      for (guint c = 0; c < columns->n; c++)
        {
          CwText cell = cw_rules_get_output (rules, set->rows[i], columns->numbers[c]);
          g_string_append_c (g_string_append_len (result, cell.data, (gssize) cell.len), '\xff');
        }
      gsize len = result->len;
      gint32 *row = cw_key_set_add (
          results, (CwText){ g_string_set_size (result, len + CW_TEXT_SLACK)->str, len });
      set->weights[i] = *row == CW_NONE;
      *row = set->rows[i];
    }
  rules->shares->has_equal_shares |= cw_key_set_get_size (results) > 1;
}

static CwUnitCount
find_common_divisor (CwUnitCount a, CwUnitCount b)
{
  return b == 0 ? a : find_common_divisor (b, a % b);
}

/* Drops the rows without a share, and makes the weights small, which is quicker to divide by. */
static void
finish_set (CwRules *rules, CwShareSet *set)
{
  CwUnitCount divisor = 0, remainder;
  guint n = 0;
  for (guint i = 0; i < set->n; i++)
    if (set->weights[i] > 0)
      {
        divisor = find_common_divisor (set->weights[i], divisor);
        set->rows[n] = set->rows[i];
        set->weights[n++] = set->weights[i];
      }
  set->n = n;
  for (guint i = 0; i < n; i++)
    set->total += set->weights[i] /= divisor;

  const CwWhole one = { .places = SHARE_PLACES, .decimal = rules->data_notation.decimal };
  for (guint i = 0; i < n; i++)
    {
      CwUnitCount units =
          cw_units_scale (cw_powers_of_ten[SHARE_PLACES], set->weights[i], set->total, &remainder);
      set->shares[i] =
          cw_whole_spell_part (&one, units + (2 * remainder >= set->total), &rules->shares->texts);
      if (rules->options->several == CW_SEVERAL_LARGEST &&
          set->weights[i] > set->weights[set->taken])
        set->taken = i;
    }
  rules->shares->most_parts = MAX (rules->shares->most_parts, n);
}

/* One block holds the set and its arrays, those with the widest items first. */
static CwShareSet *
add_set (CwShares *shares, const gint32 *rows, guint n)
{
  CwShareSet *set =
      g_malloc (sizeof *set + n * (sizeof (CwUnitCount) + sizeof (CwText) + sizeof (gint32)));
  *set = (CwShareSet){ n, .weights = (CwUnitCount *) (set + 1), .first_row = rows[0] };
  set->shares = (CwText *) (set->weights + n);
  set->rows = memcpy (set->shares + n, rows, n * sizeof *rows);
  g_ptr_array_add (shares->blocks, set);
  for (guint i = 0; i < n; i++)
    shares->of_row[rows[i]] = set;
  return set;
}

static gboolean
read_set (CwRules *rules, const gint32 *rows, guint n, CwKeySet *results, GError **error)
{
  if (n == 1 && (!cw_rules_has (rules, rows[0], CW_USAGE_SHARE) ||
                 adds_up (rules, add_up (rules, rows, 1, NULL))))
    return TRUE;
  if (n > 1 && rules->options->in_place &&
      cw_match_has_setting (rules->options, rules->type, "in_place") &&
      cw_rules_has (rules, rows[0], CW_USAGE_REGEX))
    return cw_rules_fail (
        rules, rows[1], CW_ERROR_RULE, "in_place", error,
        _ ("Patterns that replace in place act one after another, so they cannot share a record. Turn off “%s”."),
        cw_key_label ("in_place"));

  CwShareSet *set = add_set (rules->shares, rows, n);
  Tally tally = add_up (rules, rows, n, set->weights);
  if (rules->source->manual ? tally.n_empty == n
                            : cw_rule_table_find_usage (rules->source, CW_USAGE_SHARE) < 0)
    weigh_equally (rules, set, results);
  else if (tally.unreadable != CW_NONE || tally.n_empty > 0 || !adds_up (rules, tally))
    set->weights = NULL;

  if (set->weights != NULL)
    finish_set (rules, set);
  else
    cw_rules_note (rules, &faulty, rows[0], rows[0]);
  return TRUE;
}

/* What keeps a whole set from winning is said of its first row. */
static void
withdraw_notes (CwRules *rules)
{
  CwRuleNote *notes = (CwRuleNote *) rules->notes->data;
  guint kept = 0;
  for (guint i = 0; i < rules->notes->len; i++)
    {
      const CwShareSet *set = rules->shares->of_row[notes[i].row];
      if (set == NULL || set->first_row == (gint32) notes[i].row || !notes[i].type->fatal)
        notes[kept++] = notes[i];
    }
  g_array_set_size (rules->notes, kept);
}

gboolean
cw_rules_read_shares (CwRules *rules, GCancellable *cancellable, GError **error)
{
  if (!cw_match_takes_shares (rules->options, rules->type))
    return TRUE;
  guint n;
  g_autoptr (GArray) claims = cw_rules_list_questions (rules, &n, cancellable, error);
  if (claims == NULL)
    return FALSE;

  g_autofree guint32 *starts = NULL;
  g_autofree gint32 *rows = cw_sort_claims (claims, n, &starts);
  g_autoptr (CwKeySet) results = cw_key_set_new (0);
  rules->shares = g_new (CwShares, 1);
  *rules->shares = (CwShares){ g_new0 (const CwShareSet *, rules->table->n_rows), 1,
                               .blocks = g_ptr_array_new_with_free_func (g_free) };
  for (guint i = 0; i < n; i++)
    if (cw_cancelled_at (i, cancellable, error) ||
        !read_set (rules, rows + starts[i], starts[i + 1] - starts[i], results, error))
      return FALSE;
  withdraw_notes (rules);
  return TRUE;
}

void
cw_shares_free (CwShares *shares)
{
  g_free (shares->of_row);
  g_ptr_array_unref (shares->blocks);
  cw_arena_clear (&shares->texts);
  g_free (shares);
}
