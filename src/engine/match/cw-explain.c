/* Says why a cell came out as it did, by running it alone through the recoder. */

#include "config.h"

#include <glib/gi18n-lib.h>

#include "match/cw-recoder-private.h"

#define MOST_NAMED 4

static char *
name_rule (const CwRecoder *recoder, gint32 rule)
{
  const CwStage *stage = cw_recoder_get_stage (recoder, rule);
  return cw_rule_table_name_row (stage->matcher->rules.source, rule - stage->first_rule);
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
describe_more_hits (const CwRecoder *recoder, gint32 first, GArray *hits)
{
  g_autoptr (GHashTable) seen = g_hash_table_new (NULL, NULL);
  g_autoptr (GString) names = g_string_new (NULL);
  guint n = 0;

  g_hash_table_add (seen, GINT_TO_POINTER (first));
  for (guint i = 0; i < hits->len; i++)
    if (g_hash_table_add (seen, GINT_TO_POINTER (g_array_index (hits, gint32, i))) &&
        ++n <= MOST_NAMED)
      {
        g_autofree char *name = name_rule (recoder, g_array_index (hits, gint32, i));
        g_string_append_printf (names, "%s%s", n > 1 ? ", " : "", name);
      }
  if (n > MOST_NAMED)
    return g_strdup_printf (
        g_dngettext (GETTEXT_PACKAGE, "%u more rule matched too.", "%u more rules matched too.", n),
        n);
  /* Translators: %s is a list of rules, such as "Rule 3, Rule 5". */
  return n > 0 ? g_strdup_printf (_ ("Also matched: %s."), names->str) : NULL;
}

static char *
explain_match (const CwRecoderState *state, const CwRecoding *recoding)
{
  gint32 rule = recoding->rules[0];
  const CwStage *stage = cw_recoder_get_stage (state->recoder, rule);
  const CwRules *rules = &stage->matcher->rules;
  guint row = rule - stage->first_rule;

  g_autofree char *name = name_rule (state->recoder, rule);
  g_autofree char *how = state->finder->explain (rules, row, &state->probe);
  g_autofree char *more = rules->periods != NULL && recoding->more_hits->len == 0
                              ? describe_period (rules, row)
                              : describe_more_hits (state->recoder, rule, recoding->more_hits);
  /* Translators: a rule, such as "Rule 3", and how it matched, such as "exact match". */
  g_autofree char *first = g_strdup_printf (C_ ("explanation", "%s: %s."), name, how);
  return g_strjoin (" ", first, more, NULL);
}

static char *
explain_miss (const CwRecoderState *state, const CwRecoding *recoding)
{
  const CwRecoder *recoder = state->recoder;
  if (recoding->rules[0] == CW_RULE_UNREADABLE)
    {
      gboolean cell = recoder->type != CW_VALUE_TEXT && state->probe.forms[0] == CW_CELL_UNREADABLE;
      return cw_value_explain (cell ? recoding->cells[0] : recoding->days[0],
                               cell ? recoder->type : CW_VALUE_DATE, &recoder->notation, NULL);
    }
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
describe_other (const CwRecoder *recoder, gint32 rule)
{
  if (rule == CW_RULE_KEPT_EMPTY)
    return _ ("Empty cells are left as they are.");
  switch (recoder->other)
    {
    case CW_OTHER_KEEP:
      return _ ("The cell is kept as it is.");
    case CW_OTHER_EMPTY:
      return _ ("The cell is emptied, like all other values.");
    case CW_OTHER_STOP:
      return _ ("The cell will stop the run.");
    default:
      return _ ("The cell gets the text for other values.");
    }
}

char *
cw_recoder_explain (CwRecoder *recoder, CwText cell, CwText day, GCancellable *cancellable)
{
  g_autoptr (CwRecoderState) state = cw_recoder_state_new (recoder);
  g_autoptr (GArray) more_hits = g_array_new (FALSE, FALSE, sizeof (guint32));
  g_autoptr (GError) error = NULL;
  g_auto (CwArena) arena = { 0 };
  CwText value;
  gint32 rule;

  cell = cw_arena_copy (&arena, cell);
  day = cw_arena_copy (&arena, recoder->needs_days ? day : cw_text (NULL));
  CwRecoding recoding = { 1, &cell, &day, &value, &rule, more_hits, &arena };
  if (!cw_recoder_run (state, &recoding, cancellable, &error))
    return g_strdup (error->message);
  if (rule >= 0)
    return explain_match (state, &recoding);

  g_autofree char *why = explain_miss (state, &recoding);
  return g_strjoin (" ", why, describe_other (recoder, rule), NULL);
}
