#include "config.h"

#include <glib/gi18n-lib.h>

#include "match/cw-matcher-private.h"

static gboolean
read_precision (const CwFieldOptions *options, CwValueType type, CwValue *precision, GError **error)
{
  CwText text = cw_text (options->precision);
  *precision = 0;
  if (!cw_value_type_is_number (type) || cw_text_is_null (text, TRUE) ||
      (cw_value_parse (text, CW_VALUE_REAL, &CW_NOTATION_PLAIN, precision) && *precision >= 0))
    return TRUE;
  return cw_fail (error, CW_ERROR_PROJECT, "precision",
                  _ ("The precision “%s” is not a number of 0 or more. Write it like 0.5."),
                  options->precision);
}

static gboolean
index_values (CwMatcher *matcher, const CwFieldOptions *options, GCancellable *cancellable,
              GError **error)
{
  CwRules *rules = &matcher->rules;
  CwValue precision;
  if (!read_precision (options, rules->type, &precision, error))
    return FALSE;

  if (rules->type == CW_VALUE_TEXT && rules->columns[CW_USAGE_REGEX].n > 0)
    {
      matcher->patterns = cw_patterns_new (rules, options->in_place, cancellable, error);
      if (matcher->patterns == NULL)
        return FALSE;
    }
  matcher->exact = cw_exact_new (rules, precision, cancellable, error);
  if (matcher->exact == NULL)
    return FALSE;
  if (cw_exact_is_empty (matcher->exact))
    g_clear_pointer (&matcher->exact, cw_exact_free);
  return TRUE;
}

static gboolean
build_index (CwMatcher *matcher, const CwFieldOptions *options, GCancellable *cancellable,
             GError **error)
{
  switch (options->match)
    {
    case CW_MATCH_WORDS:
      matcher->terms = cw_terms_new (&matcher->rules, options, cancellable, error);
      return matcher->terms != NULL;
    case CW_MATCH_RANGE:
      matcher->ranges = cw_ranges_new (&matcher->rules, options->exclude_high, cancellable, error);
      return matcher->ranges != NULL;
    default:
      return index_values (matcher, options, cancellable, error);
    }
}

CwMatcher *
cw_matcher_new (CwRuleTable *rules, const CwFieldOptions *options, CwValueType type,
                const CwNotation *notation, GCancellable *cancellable, GError **error)
{
  g_return_val_if_fail (type != CW_VALUE_UNSET, NULL);

  if (options->match == CW_MATCH_WORDS && type != CW_VALUE_TEXT)
    {
      cw_fail (
          error, CW_ERROR_PROJECT, "match",
          _ ("Words are found only in text. Choose another match, or make the column text in “types”."));
      return NULL;
    }

  g_autoptr (CwMatcher) matcher = g_atomic_rc_box_new0 (CwMatcher);
  if (!cw_rules_init (&matcher->rules, rules, options, type, notation, cancellable, error) ||
      !build_index (matcher, options, cancellable, error))
    return NULL;
  cw_rules_finish_notes (&matcher->rules);
  return g_steal_pointer (&matcher);
}

CwMatcher *
cw_matcher_ref (CwMatcher *matcher)
{
  return g_atomic_rc_box_acquire (matcher);
}

static void
matcher_clear (gpointer data)
{
  CwMatcher *matcher = data;
  g_clear_pointer (&matcher->exact, cw_exact_free);
  g_clear_pointer (&matcher->patterns, cw_patterns_free);
  g_clear_pointer (&matcher->ranges, cw_ranges_free);
  g_clear_pointer (&matcher->terms, cw_terms_free);
  cw_rules_clear (&matcher->rules);
}

void
cw_matcher_unref (CwMatcher *matcher)
{
  g_atomic_rc_box_release_full (matcher, matcher_clear);
}

static void
append_setting (GString *key, const char *text)
{
  if (text != NULL)
    g_string_append_printf (key, " %" G_GSIZE_FORMAT ":%s", strlen (text), text);
  else
    g_string_append (key, " -");
}

char *
cw_matcher_settings_key (const CwFieldOptions *options, CwValueType type,
                         const CwNotation *notation)
{
  GString *key = g_string_new (NULL);
  g_string_printf (key, "%d %d %d %d %u %d %d", options->match, type,
                   cw_sameness (options->case_sensitive, options->trim), notation->decimal,
                   notation->thousands, notation->date_order, options->date_field != NULL);
  append_setting (key, options->date_field == NULL ? options->as_of : NULL);

  switch (options->match)
    {
    case CW_MATCH_WORDS:
      g_string_append_printf (key, " %d %d %d", options->scope, options->whole_words,
                              options->replace_with != NULL);
      append_setting (key, options->delimiters);
      break;
    case CW_MATCH_RANGE:
      g_string_append_printf (key, " %d", options->exclude_high);
      break;
    default:
      g_string_append_printf (key, " %d", options->in_place);
      append_setting (key, options->precision);
    }
  return g_string_free (key, FALSE);
}

CwRuleTable *
cw_matcher_get_rules (const CwMatcher *matcher)
{
  return matcher->rules.source;
}
