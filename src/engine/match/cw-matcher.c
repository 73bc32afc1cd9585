#include "config.h"

#include <glib/gi18n-lib.h>

#include "cw-key-labels.h"
#include "match/cw-matcher-private.h"

static gboolean
build_indexes (CwMatcher *matcher, GCancellable *cancellable, GError **error)
{
  const CwFinder *const *finders = matcher->rules.kind->finders;
  for (guint f = 0; f < CW_MAX_FINDERS && finders[f] != NULL; f++)
    {
      GError *failure = NULL;
      matcher->indexes[f] = finders[f]->build (&matcher->rules, cancellable, &failure);
      if (failure != NULL)
        {
          g_propagate_error (error, failure);
          return FALSE;
        }
      matcher->reads_keys |= matcher->indexes[f] != NULL && finders[f]->reads_keys;
      matcher->makes_text |= matcher->indexes[f] != NULL && finders[f]->makes_text;
    }
  return TRUE;
}

/* A matcher outlives the project that it was made for. */
static CwFieldOptions
copy_options (const CwFieldOptions *options)
{
  CwFieldOptions copy = *options;
  copy.precision = g_strdup (options->precision);
  copy.delimiters = g_strdup (options->delimiters);
  copy.replace_with = g_strdup (options->replace_with);
  return copy;
}

CwMatcher *
cw_matcher_new (CwRuleTable *rules, const CwFieldOptions *options, CwValueType type,
                const CwNotation *notation, GCancellable *cancellable, GError **error)
{
  g_return_val_if_fail (type != CW_VALUE_UNSET, NULL);

  const CwMatchKind *kind = cw_match_get_kind (options->match);
  if (kind->text_only != NULL && type != CW_VALUE_TEXT)
    {
      cw_fail (error, CW_ERROR_PROJECT, "match", _ (kind->text_only), cw_key_label ("types"));
      return NULL;
    }

  g_autoptr (CwMatcher) matcher = g_atomic_rc_box_new0 (CwMatcher);
  matcher->options = copy_options (options);
  if (!cw_rules_init (&matcher->rules, rules, &matcher->options, type, notation, cancellable,
                      error) ||
      !build_indexes (matcher, cancellable, error))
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
  for (guint f = 0; f < CW_MAX_FINDERS; f++)
    if (matcher->indexes[f] != NULL)
      matcher->rules.kind->finders[f]->free (matcher->indexes[f]);
  g_free (matcher->options.precision);
  g_free (matcher->options.delimiters);
  g_free (matcher->options.replace_with);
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
