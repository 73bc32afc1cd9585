/* The one place that names the kinds of match. */

#include "match/cw-registry.h"

#include "match/cw-match-kind.h"

static const CwMatchKind *const kinds[] = {
  [CW_MATCH_VALUE] = &cw_value_match,           [CW_MATCH_WORDS] = &cw_words_match,
  [CW_MATCH_RANGE] = &cw_range_match,           [CW_MATCH_CONTAINS] = &cw_contains_match,
  [CW_MATCH_CONDITIONS] = &cw_conditions_match,
};

const CwMatchKind *
cw_match_get_kind (CwMatch match)
{
  return kinds[match];
}

gboolean
cw_match_has_usage (CwMatch match, CwValueType type, CwUsage usage)
{
  guint bit = CW_USAGE_BIT (usage);
  if (bit & CW_FINDING_USAGES)
    return (bit & kinds[match]->usages) && (type == CW_VALUE_TEXT || !(bit & CW_TEXT_ONLY_USAGES));
  if (bit & CW_DATE_USAGES)
    return kinds[match]->dated;
  if (usage == CW_USAGE_SHARE)
    return !cw_match_replaces_parts (match);
  return usage != CW_USAGE_SAME_AS || kinds[match]->takes_same_as;
}

static gboolean
lists (const char *const *keys, const char *key)
{
  return keys != NULL && g_strv_contains (keys, key);
}

static gboolean
heeds (const CwMatchKind *kind, gboolean text, const char *key)
{
  return lists (kind->settings, key) ||
         lists (text ? kind->text_settings : kind->typed_settings, key);
}

gboolean
cw_match_has_setting (const CwFieldOptions *options, CwValueType type, const char *key)
{
  const CwMatchKind *kind = kinds[options->match];
  if (g_str_equal (key, "date_field") || g_str_equal (key, "as_of"))
    return kind->dated;
  if (g_str_equal (key, "join_with"))
    return options->several == CW_SEVERAL_JOIN && cw_match_has_setting (options, type, "several");
  if (g_str_equal (key, "normalize"))
    return cw_match_takes_shares (options, type);
  if (g_str_equal (key, "decimals"))
    return options->several == CW_SEVERAL_SPLIT && cw_match_takes_shares (options, type);
  if (g_str_equal (key, "ignore_units") && kind->tests_keys)
    return TRUE;
  if ((g_str_equal (key, "precision") || g_str_equal (key, "ignore_units")) &&
      !cw_value_type_is_number (type))
    return FALSE;

  gboolean depends = FALSE;
  for (guint i = 0; i < G_N_ELEMENTS (kinds); i++)
    depends |= heeds (kinds[i], TRUE, key) || heeds (kinds[i], FALSE, key);
  return !depends || heeds (kind, type == CW_VALUE_TEXT, key);
}

gboolean
cw_match_takes_shares (const CwFieldOptions *options, CwValueType type)
{
  return (options->several == CW_SEVERAL_LARGEST || options->several == CW_SEVERAL_SPLIT) &&
         cw_match_has_setting (options, type, "several");
}

gboolean
cw_match_replaces_parts (CwMatch match)
{
  return kinds[match]->finders[0]->rewrite != NULL;
}

CwValue
cw_match_get_precision (const CwFieldOptions *options, CwValueType type)
{
  CwText text = cw_text (options->precision);
  CwValue precision = 0;
  if (cw_text_is_null (text, TRUE) || !cw_match_has_setting (options, type, "precision"))
    return 0;
  return cw_value_parse (text, CW_VALUE_REAL, &CW_NOTATION_PLAIN, &precision) ? precision : -1;
}

CwSameness
cw_match_get_sameness (const CwFieldOptions *options, CwValueType type)
{
  CwSameness flags = cw_sameness (options->case_sensitive, options->trim);
  if (options->ignore_accents && cw_match_has_setting (options, type, "ignore_accents"))
    flags |= CW_SAME_ACCENTS;
  if (options->ignore_punctuation && cw_match_has_setting (options, type, "ignore_punctuation"))
    flags |= CW_SAME_PUNCTUATION;
  return flags;
}
