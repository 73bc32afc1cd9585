/* The steps of the match "value", and the words for how a value matched. */

#include "config.h"

#include <glib/gi18n-lib.h>

#include "match/cw-match-kind.h"
#include "match/patterns/cw-patterns.h"
#include "match/value/cw-exact.h"

static char *
describe_number (const CwRules *rules, guint row, CwValue value)
{
  const CwColumnList *columns = &rules->columns[CW_USAGE_VALUE];
  CwText nearest = cw_text (NULL);
  CwValue least = 0, own;
  for (guint i = 0; i < columns->n; i++)
    {
      CwText cell = cw_table_get (rules->table, row, columns->numbers[i]);
      if (cw_value_parse (cell, rules->type, &rules->table->schema->notation, &own) &&
          (nearest.len == 0 || ABS (own - value) < least))
        {
          nearest = cell;
          least = ABS (own - value);
        }
    }

  g_autofree char *shown = cw_text_excerpt (cw_text_trim (nearest));
  return least > 0 ? g_strdup_printf (_ ("“%s” is the nearest value within the precision"), shown)
                   : g_strdup (_ ("exact match"));
}

static gboolean
has_spelling (const CwRules *rules, guint row, CwText cell, CwSameness flags)
{
  const CwColumnList *columns = &rules->columns[CW_USAGE_VALUE];
  g_autoptr (GString) key = g_string_new (NULL);
  g_autoptr (GString) own = g_string_new (NULL);
  cw_sameness_append_key (flags, key, cell);
  for (guint i = 0; i < columns->n; i++)
    {
      cw_sameness_append_key (flags, g_string_truncate (own, 0),
                              cw_table_get (rules->table, row, columns->numbers[i]));
      if (g_string_equal (key, own))
        return TRUE;
    }
  return FALSE;
}

static const char *
describe_equality (const CwRules *rules, guint row, CwText cell)
{
  if (has_spelling (rules, row, cell, 0))
    return _ ("exact match");
  if (has_spelling (rules, row, cell, CW_SAME_FOLD))
    return _ ("exact match, ignoring case");
  return has_spelling (rules, row, cell, CW_SAME_TRIM)
             ? _ ("exact match, ignoring extra spaces")
             : _ ("exact match, ignoring case and extra spaces");
}

char *
cw_exact_explain (const CwRules *rules, guint row, const CwProbe *probe)
{
  if (cw_text_is_null (probe->cells[0], rules->trim))
    return g_strdup (_ ("matches empty cells"));
  if (rules->type != CW_VALUE_TEXT && probe->forms[0] == CW_CELL_VALUE)
    return describe_number (rules, row, probe->values[0]);
  return g_strdup (describe_equality (rules, row, probe->cells[0]));
}

char *
cw_loose_explain (const CwRules *rules, guint row, const CwProbe *probe)
{
  CwSameness flags = cw_match_get_sameness (rules->options, rules->type);
  if (has_spelling (rules, row, probe->cells[0], flags & ~CW_SAME_PUNCTUATION))
    return g_strdup (_ ("the same but for accents"));
  return g_strdup (has_spelling (rules, row, probe->cells[0], flags & ~CW_SAME_ACCENTS)
                       ? _ ("the same but for punctuation")
                       : _ ("the same but for accents and punctuation"));
}

const CwMatchKind cw_value_match = {
  .finders = { &cw_exact_finder, &cw_loose_finder, &cw_patterns_finder },
  .usages = CW_USAGE_BIT (CW_USAGE_VALUE) | CW_USAGE_BIT (CW_USAGE_REGEX),
  .dated = TRUE,
  .takes_same_as = TRUE,
  .settings = (const char *const[]){ "separator", "several", NULL },
  .text_settings =
      (const char *const[]){ "in_place", "ignore_accents", "ignore_punctuation", NULL },
  .typed_settings = (const char *const[]){ "precision", "ignore_units", NULL },
  .no_column = N_ ("No column of %s holds the values to find. Give one the usage “%s” or “%s”."),
  .no_typed_column = N_ ("No column of %s holds the values to find. Give one the usage “%s”."),
};
