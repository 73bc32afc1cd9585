#include "config.h"

#include <glib/gi18n-lib.h>

#include "cw-key-labels.h"
#include "match/cw-matcher-private.h"
#include "match/lookup/cw-weight.h"
#include "match/shares/cw-questions.h"

static gboolean
group_rules (CwMatcher *matcher, GCancellable *cancellable, GError **error)
{
  CwRules *rules = &matcher->rules;
  matcher->groups = rules->kind->tests_keys ? NULL : cw_groups_new (rules, cancellable);
  if (matcher->groups == NULL)
    return !g_cancellable_set_error_if_cancelled (cancellable, error);
  rules->groups = matcher->groups->of_tried;
  rules->n_groups = matcher->groups->n_groups;
  matcher->sets = cw_row_sets_new (rules, matcher->groups, matcher->has, cancellable, error);
  return matcher->sets != NULL;
}

static gboolean
build_indexes (CwMatcher *matcher, GCancellable *cancellable, GError **error)
{
  const CwFinder *const *finders = matcher->rules.kind->finders;
  for (guint f = 0; f < CW_MAX_FINDERS && finders[f] != NULL; f++)
    {
      GError *failure = NULL;
      if (matcher->groups == NULL || finders[f]->compare != NULL)
        matcher->indexes[f] = finders[f]->build (&matcher->rules, cancellable, &failure);
      if (failure != NULL)
        {
          g_propagate_error (error, failure);
          return FALSE;
        }
      matcher->has[f] |= matcher->indexes[f] != NULL;
      matcher->wins_alone[f] = matcher->groups != NULL && finders[f]->wins_alone != NULL &&
                               finders[f]->wins_alone (&matcher->rules);
      matcher->reads_keys |= matcher->has[f] && finders[f]->reads_keys;
      matcher->makes_text |= matcher->has[f] && finders[f]->makes_text;
    }
  return TRUE;
}

static gboolean
check_usages (const CwRules *rules, GError **error)
{
  const CwRuleTable *source = rules->source;
  const char *origin = rules->table->schema->origin,
             *same_as = cw_key_value_label ("usage", "same_as");
  gboolean respells = cw_rule_table_find_usage (source, CW_USAGE_SAME_AS) >= 0;

  if (source->n_keys > CW_MAX_TESTS && rules->kind->tests_keys)
    return cw_fail (error, CW_ERROR_LIMIT, "usage",
                    _ ("The rules are past the limit of 64 columns of tests."));
  if (source->n_keys > CW_MAX_KEYS && !rules->kind->tests_keys)
    return cw_fail (error, CW_ERROR_LIMIT, "usage", _ ("%s is past the limit of 16 key columns."),
                    origin);
  if (respells && !source->manual && !source->corrections)
    return cw_fail (
        error, CW_ERROR_PROJECT, "usage",
        _ ("Only corrections can have the usage “%s”. Choose %s as the field’s “%s”, ahead of another table."),
        same_as, origin, cw_key_label ("corrections"));
  if (source->corrections && !respells && rules->new_values == NULL)
    return cw_fail (error, CW_ERROR_UNFINISHED, "usage",
                    _ ("No column of %s holds the new values. Give one the usage “%s” or “%s”."),
                    origin, same_as, cw_key_value_label ("usage", "replace"));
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
      !check_usages (&matcher->rules, error) || !group_rules (matcher, cancellable, error) ||
      !build_indexes (matcher, cancellable, error) ||
      !cw_rules_read_shares (&matcher->rules, cancellable, error))
    return NULL;
  cw_rules_finish_notes (&matcher->rules);
  cw_rules_mark_choices (&matcher->rules);
  matcher->weight = cw_rules_weigh (&matcher->rules);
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
  g_clear_pointer (&matcher->sets, cw_row_sets_free);
  g_clear_pointer (&matcher->groups, cw_groups_free);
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

CwRuleTable *
cw_matcher_get_rules (const CwMatcher *matcher)
{
  return matcher->rules.source;
}
