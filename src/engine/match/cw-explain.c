/* Says why a cell came out as it did, by running it alone through the recoder. */

#include "config.h"

#include <glib/gi18n-lib.h>

#include "match/conditions/cw-conditions-explain.h"
#include "match/lookup/cw-lists.h"
#include "match/lookup/cw-same-as.h"
#include "table/cw-tidy.h"

#define MOST_NAMED 4

/* A record, all of its texts with slack. */
typedef struct
{
  CwRecoder *recoder;
  CwText day;
  CwText keys[CW_MAX_RECODER_KEYS];
  GCancellable *cancellable;
} Question;

/* Takes over the (nullable) @sentence. */
static void
say (GString *answer, char *sentence)
{
  if (sentence != NULL)
    g_string_append_printf (answer, "%s%s", answer->len > 0 ? " " : "", sentence);
  g_free (sentence);
}

static void
append_key (GString *keys, const char *name, CwText cell)
{
  g_autofree char *shown = cw_text_excerpt (cw_text_trim (cell));
  g_string_append_printf (keys, "%s%s “%s”", keys->len > 0 ? ", " : "", name, shown);
}

/* Returns: (transfer full) (nullable) */
static char *
describe_keys (const CwRuleTable *rules, guint row)
{
  g_autoptr (GString) keys = g_string_new (NULL);
  for (guint k = 0; k < rules->n_keys; k++)
    append_key (keys, rules->keys[k].name, cw_table_get (rules->table, row, rules->keys[k].column));
  /* Translators: %s is a list of columns with their cells, such as: state “North”, year “*”. */
  return keys->len > 0 ? g_strdup_printf (_ ("It is for %s."), keys->str) : NULL;
}

/* Returns: (transfer full) (nullable) */
static char *
describe_period (const CwRules *rules, guint row)
{
  g_autofree char *from = cw_rules_show (rules, row, CW_USAGE_VALID_FROM);
  g_autofree char *until = cw_rules_show (rules, row, CW_USAGE_VALID_UNTIL);
  if (*from != '\0' && *until != '\0')
    return g_strdup_printf (_ ("It is in force from %s to %s."), from, until);
  if (*from != '\0')
    return g_strdup_printf (_ ("It is in force from %s."), from);
  return *until != '\0' ? g_strdup_printf (_ ("It is in force until %s."), until) : NULL;
}

/* Returns: (transfer full) (nullable) */
static char *
describe_more_hits (const CwRecoder *recoder, const CwTrace *trace, GArray *hits)
{
  g_autoptr (GHashTable) seen = g_hash_table_new (NULL, NULL);
  g_autoptr (GString) names = g_string_new (NULL);
  guint n = 0;

  for (guint i = 0; i < trace->n; i++)
    g_hash_table_add (seen, GINT_TO_POINTER (trace->rules[i]));
  for (guint i = 0; i < hits->len; i++)
    if (g_hash_table_add (seen, GINT_TO_POINTER (g_array_index (hits, gint32, i))) &&
        ++n <= MOST_NAMED)
      {
        g_autofree char *name = cw_recoder_name_rule (recoder, g_array_index (hits, gint32, i));
        g_string_append_printf (names, "%s%s", n > 1 ? ", " : "", name);
      }
  if (n > MOST_NAMED)
    return g_strdup_printf (
        g_dngettext (GETTEXT_PACKAGE, "%u more rule matched too.", "%u more rules matched too.", n),
        n);
  if (n > 0 && trace->joined)
    /* Translators: %s is a list of rules, such as "Rule 3, Rule 5". */
    return g_strdup_printf (_ ("Its result is joined with that of %s."), names->str);
  /* Translators: %s is a list of rules, such as "Rule 3, Rule 5". */
  return n > 0 ? g_strdup_printf (_ ("Also matched: %s."), names->str) : NULL;
}

/* Returns: (transfer full) */
static char *
describe_shares (const CwRecoder *recoder, const CwSplit *split)
{
  const CwShareSet *set = split->set;
  const CwRules *rules =
      &cw_recoder_get_stage (recoder, split->first_rule + set->first_row)->matcher->rules;
  g_autoptr (GString) parts = g_string_new (NULL);
  for (guint k = 0; k < MIN (set->n, MOST_NAMED); k++)
    {
      gboolean varies = split->values != NULL && split->values[k].data != NULL;
      g_autofree char *name =
          rules->new_values == NULL
              ? cw_rule_table_name_row (rules->source, set->rows[k])
              : cw_text_excerpt (varies ? split->values[k]
                                        : cw_column_get (rules->new_values, set->rows[k]));
      g_string_append_printf (parts, "%s“%s” %.*s", k > 0 ? "; " : "", name,
                              (int) set->shares[k].len, set->shares[k].data);
    }
  g_string_append (parts, set->n > MOST_NAMED ? "; …" : "");
  return g_strdup_printf (rules->options->several == CW_SEVERAL_SPLIT && set->n > 1
                              /* Translators: %s is a list of new values with their shares, such as:
                                 “Ash” 0.25; “Oak” 0.75. */
                              ? _ ("The record is split by shares: %s.")
                              /* Translators: %s is a list of new values with their shares, such as:
                                 “Ash” 0.25; “Oak” 0.75. */
                              : _ ("It has the largest share: %s."),
                          parts->str);
}

char *
cw_recoder_explain_part (const CwRecoder *recoder, gint32 rule)
{
  const CwStage *stage = cw_recoder_get_stage (recoder, rule);
  const CwRules *rules = &stage->matcher->rules;
  const CwShareSet *set =
      rule >= 0 && rules->shares != NULL && rules->options->several == CW_SEVERAL_SPLIT
          ? rules->shares->of_row[rule - stage->first_rule]
          : NULL;
  if (set == NULL || set->n == 1)
    return NULL;
  guint k = 0;
  while (k + 1 < set->n && stage->first_rule + set->rows[k] != rule)
    k++;
  g_autofree char *name = cw_recoder_name_rule (recoder, rule);
  /* Translators: two numbers, and a rule such as "Rule 3". */
  return g_strdup_printf (_ ("This is part %u of %u: %s."), k + 1, set->n, name);
}

static void
explain_match (GString *answer, const CwRecoder *recoder, gint32 rule, const char *how,
               gboolean alone)
{
  const CwStage *stage = cw_recoder_get_stage (recoder, rule);
  const CwRules *rules = &stage->matcher->rules;
  guint row = rule - stage->first_rule;

  g_autofree char *name = cw_recoder_name_rule (recoder, rule);
  /* Translators: a rule, such as "Rule 3", and how it matched, such as "exact match". */
  say (answer, g_strdup_printf (C_ ("explanation", "%s: %s."), name, how));
  if (!recoder->kind->tests_keys)
    say (answer, describe_keys (rules->source, row));
  if (rules->periods != NULL && alone)
    say (answer, describe_period (rules, row));

  g_autofree char *spelling = cw_text_excerpt (cw_same_as_get (recoder, rule));
  if (*spelling != '\0')
    say (answer, g_strdup_printf (_ ("It is the same as “%s”."), spelling));
}

static char *
describe_missing_keys (const Question *question, gboolean fits_no_keys)
{
  g_autoptr (GString) keys = g_string_new (NULL);
  for (guint k = 0; k < question->recoder->n_keys; k++)
    append_key (keys, question->recoder->key_names[k], question->keys[k]);
  /* Translators: %s is a list of columns with their cells, such as: state “North”, year “2024”. */
  return g_strdup_printf (fits_no_keys ? _ ("The table has no rows for %s.")
                                       : _ ("Only the rows for %s count."),
                          keys->str);
}

/* Why the conditions before @rule did not hold or, with CW_RULE_*, why none did. */
static void
explain_failed_tests (GString *answer, const Question *question, const CwRecoderState *state,
                      gint32 rule)
{
  const CwRecoder *recoder = question->recoder;
  const CwStage *last = rule >= 0 ? cw_recoder_get_stage (recoder, rule) : NULL;
  for (guint s = 0; s < recoder->n_stages && (last == NULL || &recoder->stages[s] <= last); s++)
    {
      const CwStage *stage = &recoder->stages[s];
      CwText cells[CW_MAX_TESTS];
      for (guint k = 0; k < stage->matcher->rules.source->n_keys; k++)
        cells[k] = question->keys[stage->keys[k]];
      say (answer, cw_conditions_explain_misses (&stage->matcher->rules,
                                                 stage == last ? (guint) (rule - stage->first_rule)
                                                               : G_MAXUINT,
                                                 cells, state->read.days[s][0]));
    }
}

static char *
explain_miss (const CwRecoderState *state, const CwRecoding *recoding)
{
  const CwRecoder *recoder = state->recoder;
  if (recoding->rules[0] == CW_RULE_UNREADABLE)
    {
      if (recoder->type != CW_VALUE_TEXT && state->read.forms[0] == CW_CELL_UNREADABLE)
        {
          g_autoptr (GError) why = cw_cell_reader_explain (&recoder->reader, recoding->cells[0]);
          return g_strdup (why->message);
        }
      if (state->trace->unreadable != NULL)
        return g_steal_pointer (&state->trace->unreadable);
      return cw_value_explain (recoding->days[0], CW_VALUE_DATE, &recoder->notation, NULL);
    }
  if (state->trace->n > 0)
    return g_strdup (_ ("The table lacks that."));
  if (recoder->needs_days)
    return g_strdup (state->probe.days[0] == CW_NO_DAY
                         ? _ ("The record has no date, and no undated rule matches.")
                         : _ ("No rule in force on the record’s day matches."));
  for (guint s = 0; s < recoder->n_stages; s++)
    if (recoder->stages[s].matcher->rules.periods != NULL)
      return g_strdup (_ ("No rule in force on the chosen day matches."));
  return g_strdup (_ ("No rule matches."));
}

static const char *
describe_other (const CwRecoder *recoder, gint32 rule, gboolean is_item, gboolean changed)
{
  if (rule == CW_RULE_KEPT_EMPTY)
    return _ ("Empty cells are left as they are.");
  switch (recoder->other)
    {
    case CW_OTHER_KEEP:
      if (changed)
        return _ ("The text is kept, and tidied.");
      return is_item ? _ ("The item is kept as it is.") : _ ("The cell is kept as it is.");
    case CW_OTHER_EMPTY:
      return is_item ? _ ("The item is left out.")
                     : _ ("The cell is emptied, like all other values.");
    case CW_OTHER_STOP:
      return _ ("The cell will stop the run.");
    default:
      return is_item ? _ ("The item gets the text for other values.")
                     : _ ("The cell gets the text for other values.");
    }
}

static void
explain_cell (GString *answer, const Question *question, CwText cell, gboolean is_item)
{
  const CwRecoder *recoder = question->recoder;
  g_autoptr (CwRecoderState) state = cw_recoder_state_new (question->recoder);
  g_autoptr (GArray) more_hits = g_array_new (FALSE, FALSE, sizeof (guint32));
  g_autoptr (GError) error = NULL;
  g_auto (CwArena) arena = { 0 };
  const CwText *keys[G_N_ELEMENTS (question->keys)];
  CwClashes clashes = { 0 };
  CwTrace trace = { 0 };
  CwSplit split = { 0 };
  CwText value;
  gint32 rule;

  for (guint k = 0; k < recoder->n_keys; k++)
    keys[k] = &question->keys[k];
  CwRecoding recoding = {
    1,      &cell,        &question->day,      &value,          &rule, more_hits,
    &arena, .keys = keys, .clashes = &clashes, .splits = &split
  };
  state->trace = &trace;
  gboolean done = cw_recoder_run_whole (state, &recoding, question->cancellable, &error);
  g_autofree char *more = done ? describe_more_hits (recoder, &trace, more_hits) : NULL;

  if (clashes.n > 0)
    say (answer, cw_recoder_describe_clash (recoder, &clashes.first[0]));
  for (guint i = 0; i < trace.n; i++)
    {
      g_autofree char *how = trace.ways[i];
      if (done)
        explain_match (answer, recoder, trace.rules[i], how, more == NULL);
    }
  say (answer, done ? g_steal_pointer (&more) : g_strdup (error->message));
  if (done && split.set != NULL)
    say (answer, describe_shares (recoder, &split));
  if (done && rule < 0)
    say (answer, explain_miss (state, &recoding));
  g_free (trace.unreadable);
  if (done && recoder->kind->tests_keys && rule != CW_RULE_UNREADABLE)
    explain_failed_tests (answer, question, state, rule);
  if (done && rule >= 0 && recoder->pad_zeros > 0 && value.len == recoder->pad_zeros &&
      value.data[0] == '0' && cw_text_is_digits (value))
    say (answer, g_strdup (_ ("Results that are only digits are padded with zeros.")));
  if (!done || rule >= 0)
    return;
  if (recoder->n_keys > 0 && !recoder->kind->tests_keys && rule != CW_RULE_UNREADABLE)
    say (answer, describe_missing_keys (question, trace.fits_no_keys));
  say (answer, g_strdup (describe_other (recoder, rule, is_item, !cw_text_equal (value, cell))));
}

static void
explain_list (GString *answer, const Question *question, CwText cell)
{
  guint n = 0;
  for (CwListCursor cursor = cw_list_cursor (cell); !cursor.done;)
    {
      CwText item = cw_list_cursor_next (&cursor, question->recoder->separator,
                                         question->recoder->reader.trim)
                        .text;
      if (item.len == 0 || ++n > MOST_NAMED)
        continue;
      g_autofree char *shown = cw_text_excerpt (item);
      /* Translators: an item of a list; sentences about it follow. */
      say (answer, g_strdup_printf (_ ("Item “%s”:"), shown));
      explain_cell (answer, question, item, TRUE);
    }
  if (n == 0)
    say (answer, g_strdup (_ ("The list has no items.")));
  if (n > MOST_NAMED)
    say (answer, g_strdup_printf (g_dngettext (GETTEXT_PACKAGE, "The list has %u more item.",
                                               "The list has %u more items.", n - MOST_NAMED),
                                  n - MOST_NAMED));
}

char *
cw_recoder_describe_clash (const CwRecoder *recoder, const CwClash *clash)
{
  g_autofree char *first = cw_recoder_name_rule (recoder, clash->rule);
  g_autofree char *second = cw_recoder_name_rule (recoder, clash->other_rule);
  /* Translators: a cell, and two rules such as "Rule 3". */
  return g_strdup_printf (
      _ ("“%s” loosely fits rules with different results, so none of them is taken: %s and %s."),
      clash->cell, first, second);
}

char *
cw_recoder_explain (CwRecoder *recoder, CwText cell, CwText day, const CwText *keys,
                    GCancellable *cancellable)
{
  g_auto (CwArena) arena = { 0 };
  Question question = { recoder, cw_arena_copy (&arena, recoder->needs_days ? day : cw_no_text ()),
                        .cancellable = cancellable };
  for (guint k = 0; k < recoder->n_keys; k++)
    question.keys[k] = cw_arena_copy (&arena, keys != NULL ? keys[k] : cw_no_text ());
  cell = cw_arena_copy (&arena, cell);

  GString *answer = g_string_new (NULL);
  if (cw_recoder_cuts_lists (recoder) && !cw_text_is_null (cell, recoder->key_flags & CW_SAME_TRIM))
    explain_list (answer, &question, cell);
  else
    explain_cell (answer, &question, cell, FALSE);
  return g_string_free (answer, FALSE);
}

char *
cw_recoder_explain_row (CwRecoder *recoder, const CwTable *input, guint row, guint cell_column,
                        int day_column, GCancellable *cancellable)
{
  CwText keys[CW_MAX_RECODER_KEYS];
  for (guint k = 0; k < recoder->n_keys; k++)
    {
      int column = cw_schema_find (input->schema, recoder->key_names[k]);
      keys[k] = column >= 0 ? cw_table_get (input, row, column) : cw_no_text ();
    }
  return cw_recoder_explain (
      recoder,
      cell_column < input->schema->n_columns ? cw_table_get (input, row, cell_column)
                                             : cw_no_text (),
      day_column >= 0 ? cw_table_get (input, row, day_column) : cw_no_text (), keys, cancellable);
}
