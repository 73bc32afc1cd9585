#include "config.h"

#include <glib/gi18n-lib.h>

#include "match/cw-match-kind.h"
#include "match/cw-recoder-private.h"

/* A table without new values must be good for something: info, the flag, or sorting out the rest.
 */
static gboolean
check_purpose (const CwMatcher *external, const CwFieldOptions *options, GError **error)
{
  const CwRules *rules = &external->rules;
  if (rules->new_values != NULL || rules->columns[CW_USAGE_INFO].n > 0)
    return TRUE;
  if (cw_match_replaces_parts (options->match))
    return options->replace_with != NULL ||
           cw_fail (
               error, CW_ERROR_UNFINISHED, "replace_with",
               _ ("Replacing terms with valid values needs two columns of %s, one with the usage “value” and one with “replace”. With one column, set “replace_with” to remove the terms or give them a custom value."),
               rules->table->schema->origin);
  return options->flag || options->other != CW_OTHER_KEEP ||
         cw_fail (
             error, CW_ERROR_UNFINISHED, "usage",
             _ ("No column of %s holds the new values. Give one the usage “replace” or “info”."),
             rules->table->schema->origin);
}

static gboolean
read_other_template (CwRecoder *recoder, GError **error)
{
  CwText unknown;
  recoder->other_template = cw_template_new (recoder->other_value, NULL, &unknown);
  if (recoder->other_template != NULL)
    return TRUE;

  g_autofree char *shown = cw_text_excerpt (unknown);
  return cw_fail (
      error, CW_ERROR_RULE, "other_value",
      _ ("“%s” stands for nothing in “other_value”. Write $1 for the cell, or $$ for a dollar sign."),
      shown);
}

static CwMatcher *
add_stage (CwRecoder *recoder, CwMatcher *matcher)
{
  if (matcher != NULL)
    {
      recoder->stages[recoder->n_stages++] =
          (CwStage){ cw_matcher_ref (matcher), cw_recoder_get_n_manual_rules (recoder) };
      recoder->needs_days |= matcher->rules.by_day;
    }
  return matcher;
}

CwRecoder *
cw_recoder_new (CwMatcher *manual, CwMatcher *external, const CwFieldOptions *options,
                CwValueType type, const CwNotation *notation, GError **error)
{
  g_return_val_if_fail (manual != NULL || external != NULL, NULL);

  g_autoptr (CwRecoder) recoder = g_atomic_rc_box_new0 (CwRecoder);
  recoder->kind = cw_match_get_kind (options->match);
  recoder->replaces_parts = cw_match_replaces_parts (options->match);
  recoder->type = type;
  recoder->notation = *notation;
  recoder->key_flags = cw_sameness (options->case_sensitive, options->trim);
  recoder->unreadable = options->unreadable;
  recoder->other = options->other;
  recoder->other_value = cw_arena_copy (&recoder->texts, cw_text (NULL));
  recoder->keep_empty = options->keep_empty;
  recoder->manual = add_stage (recoder, manual);
  recoder->external = add_stage (recoder, external);

  if ((external != NULL && !check_purpose (external, options, error)) ||
      !cw_recoder_settle_new_values (recoder, options, error) ||
      (options->other == CW_OTHER_REGEX && !read_other_template (recoder, error)))
    return NULL;
  return g_steal_pointer (&recoder);
}

CwRecoder *
cw_recoder_ref (CwRecoder *recoder)
{
  return g_atomic_rc_box_acquire (recoder);
}

static void
recoder_clear (gpointer data)
{
  CwRecoder *recoder = data;
  for (guint s = 0; s < recoder->n_stages; s++)
    {
      g_clear_pointer (&recoder->stages[s].new_values, cw_column_unref);
      cw_matcher_unref (recoder->stages[s].matcher);
    }
  g_clear_pointer (&recoder->other_template, cw_template_free);
  cw_arena_clear (&recoder->texts);
}

void
cw_recoder_unref (CwRecoder *recoder)
{
  g_atomic_rc_box_release_full (recoder, recoder_clear);
}

CwMatcher *
cw_recoder_get_manual (const CwRecoder *recoder)
{
  return recoder->manual;
}

CwMatcher *
cw_recoder_get_external (const CwRecoder *recoder)
{
  return recoder->external;
}

guint
cw_recoder_get_n_rules (const CwRecoder *recoder)
{
  const CwStage *last = &recoder->stages[recoder->n_stages - 1];
  return last->first_rule + last->matcher->rules.table->n_rows;
}

const CwRuleTable *
cw_recoder_locate_rule (const CwRecoder *recoder, gint32 rule, guint *row)
{
  const CwStage *stage = cw_recoder_get_stage (recoder, rule);
  *row = rule - stage->first_rule;
  return stage->matcher->rules.source;
}

guint
cw_recoder_get_n_manual_rules (const CwRecoder *recoder)
{
  return recoder->manual != NULL ? recoder->manual->rules.table->n_rows : 0;
}

gboolean
cw_recoder_needs_days (const CwRecoder *recoder)
{
  return recoder->needs_days;
}

CwValueType
cw_recoder_get_new_type (const CwRecoder *recoder)
{
  return recoder->new_type;
}

CwText
cw_recoder_get_info (const CwRecoder *recoder, gint32 rule, guint column)
{
  static const char nothing[CW_TEXT_SLACK];
  const CwStage *stage = cw_recoder_get_stage (recoder, rule);
  if (rule < 0 || stage->matcher != recoder->external)
    return (CwText){ nothing, 0 };
  return cw_rules_get_output (&stage->matcher->rules, rule - stage->first_rule, column);
}
