#include "match/lookup/cw-same-as.h"

#include "match/cw-match-kind.h"

struct _CwSameAsState
{
  CwText cells[CW_PROBE_SIZE];        /* with the other spelling in place of some */
  gint32 respelled_by[CW_PROBE_SIZE]; /* the rule that gave it, or CW_NONE */
};

CwText
cw_same_as_get (const CwRecoder *recoder, gint32 rule)
{
  const CwStage *stage = cw_recoder_get_stage (recoder, rule);
  const CwRules *rules = &stage->matcher->rules;
  if (rule < 0 || !cw_rules_has (rules, rule - stage->first_rule, CW_USAGE_SAME_AS))
    return cw_no_text ();
  return cw_rules_get_output (rules, rule - stage->first_rule,
                              rules->columns[CW_USAGE_SAME_AS].numbers[0]);
}

static void
probe_spelling (CwRecoderState *state, guint i, CwText spelling)
{
  const CwRecoder *recoder = state->recoder;
  const CwSchema *schema =
      cw_recoder_get_stage (recoder, state->rules[i])->matcher->rules.table->schema;
  state->same_as->cells[i] = spelling;
  state->probe.spellings = state->read.spellings;
  if (recoder->type == CW_VALUE_TEXT)
    state->read.keys[i] = cw_arena_key (&state->scratch, spelling, recoder->key_flags);
  else if (cw_value_parse_spelled (spelling, recoder->type, &schema->notation,
                                   &state->read.values[i], &state->read.spellings[i]))
    state->read.forms[i] = CW_CELL_VALUE;
  else
    {
      /* Like an empty cell it matches by its text alone, and is never unreadable. */
      state->read.values[i] = 0;
      state->read.forms[i] = CW_CELL_EMPTY;
      state->probe.all_values = FALSE;
    }
}

void
cw_same_as_respell (CwRecoderState *state)
{
  if (state->same_as == NULL)
    state->same_as = g_new (CwSameAsState, 1);
  memcpy (state->same_as->cells, state->cells, state->n * sizeof (CwText));
  state->probe.cells = state->same_as->cells;
  for (guint i = 0; i < state->n; i++)
    {
      CwText spelling = cw_same_as_get (state->recoder, state->rules[i]);
      state->same_as->respelled_by[i] = spelling.len > 0 ? state->rules[i] : CW_NONE;
      if (spelling.len == 0)
        continue;
      probe_spelling (state, i, spelling);
      state->rules[i] = CW_RULE_OTHER;
      state->results[i] = state->cells[i];
    }
}

gboolean
cw_same_as_has_respelled (const CwRecoderState *state, guint i)
{
  return state->same_as != NULL && state->same_as->respelled_by[i] != CW_NONE;
}

void
cw_same_as_credit (CwRecoderState *state)
{
  for (guint i = 0; i < state->n; i++)
    if (cw_same_as_has_respelled (state, i) && state->rules[i] >= 0)
      {
        g_array_append_val (state->recoding->more_hits, state->rules[i]);
        if (state->recoding->respelled_hits != NULL)
          g_array_append_val (state->recoding->respelled_hits, state->rules[i]);
        state->rules[i] = state->same_as->respelled_by[i];
      }
}

gboolean
cw_recoder_is_same_as (const CwRecoder *recoder, gint32 rule)
{
  return recoder->has_same_as && cw_same_as_get (recoder, rule).len > 0;
}

static CwText
make_value_key (const CwRules *table, CwText text, const CwNotation *notation, CwArena *arena)
{
  CwValue value;
  if (table->type != CW_VALUE_TEXT && cw_value_parse (text, table->type, notation, &value))
    return cw_arena_copy (arena, (CwText){ (const char *) &value, sizeof value });
  return cw_arena_key (arena, text, cw_match_get_sameness (table->options, table->type));
}

/* Drops from @lacking the rules whose text is a value of some row, whatever its keys and dates. */
static void
forgive_values (const CwRecoder *recoder, GArray *lacking)
{
  const CwRules *table = &recoder->external->rules;
  const CwColumnList *columns = &table->columns[CW_USAGE_VALUE];
  g_autoptr (CwKeySet) values = cw_key_set_new (table->n_tried);
  g_auto (CwArena) arena = { 0 };
  for (guint i = 0; i < table->n_tried; i++, cw_arena_reset (&arena))
    for (guint c = 0; c < columns->n; c++)
      *cw_key_set_add (
          values,
          make_value_key (table, cw_table_get (table->table, table->tried[i], columns->numbers[c]),
                          &table->table->schema->notation, &arena)) = 0;

  guint kept = 0;
  for (guint i = 0; i < lacking->len; i++)
    {
      gint32 rule = g_array_index (lacking, gint32, i);
      const CwNotation *notation =
          &cw_recoder_get_stage (recoder, rule)->matcher->rules.table->schema->notation;
      if (cw_key_set_find (values, make_value_key (table, cw_same_as_get (recoder, rule), notation,
                                                   &arena)) == CW_NONE)
        g_array_index (lacking, gint32, kept++) = rule;
    }
  g_array_set_size (lacking, kept);
}

/* Asks the table for each same_as of @stage, as for a record without keys or date. */
static void
ask_table (const CwRecoder *recoder, const CwStage *stage, GArray *lacking,
           GCancellable *cancellable)
{
  const CwRules *rules = &stage->matcher->rules;
  const CwFieldOptions options = { .match = recoder->match,
                                   .case_sensitive = rules->options->case_sensitive,
                                   .trim = rules->trim,
                                   .unreadable = CW_UNREADABLE_OTHER,
                                   .new_type = CW_VALUE_TEXT,
                                   .flag = TRUE };
  g_autoptr (CwRecoder) table =
      cw_recoder_new (NULL, NULL, recoder->external, &options, recoder->type,
                      &rules->table->schema->notation, NULL);
  g_autoptr (CwRecoderState) state = cw_recoder_state_new (table);
  g_autoptr (GArray) more_hits = g_array_new (FALSE, FALSE, sizeof (guint32));
  g_auto (CwArena) arena = { 0 };

  for (guint i = 0; i < rules->n_tried && !cw_cancelled_at (i, cancellable, NULL); i++)
    {
      gint32 rule = stage->first_rule + rules->tried[i], answer;
      CwText spelling = cw_same_as_get (recoder, rule), day = cw_no_text (), result;
      CwRecoding recoding = { 1,       &spelling, &day,
                              &result, &answer,   g_array_set_size (more_hits, 0),
                              &arena };
      if (spelling.len > 0 && cw_recoder_run (state, &recoding, cancellable, NULL) && answer < 0)
        g_array_append_val (lacking, rule);
    }
}

GArray *
cw_recoder_list_lacking (const CwRecoder *recoder, GCancellable *cancellable)
{
  GArray *lacking = g_array_new (FALSE, FALSE, sizeof (gint32));
  if (!recoder->has_same_as)
    return lacking;

  /* With keys or dates, whether a pattern or a near value matches depends on the record. */
  const CwMatcher *table = recoder->external;
  gboolean by_record = table->rules.by_day || table->rules.source->n_keys > 0;
  if (by_record && (table->makes_text ||
                    (table->options.precision != NULL && cw_value_type_is_number (recoder->type))))
    return lacking;

  for (guint s = 0; s + 1 < recoder->n_stages; s++)
    ask_table (recoder, &recoder->stages[s], lacking, cancellable);
  if (by_record && lacking->len > 0)
    forgive_values (recoder, lacking);
  return lacking;
}
