#include "config.h"

#include "match/patterns/cw-pattern.h"

#include <glib/gi18n-lib.h>

#include "match/patterns/cw-outline.h"

static void
add_needs (const char *source, CwLiterals *literals, guint number)
{
  g_autoptr (GArray) needs = cw_outline_list_needs (source);
  if (needs->len == 0)
    cw_literals_add (literals, number, cw_text (NULL), FALSE);
  for (guint i = 0; i < needs->len; i++)
    {
      const CwNeed *need = &g_array_index (needs, CwNeed, i);
      CwText text = { NULL, need->text->len };
      text.data = g_string_set_size (need->text, text.len + CW_TEXT_SLACK)->str;
      g_autofree char *folded = g_malloc0 (CW_TEXT_KEY_ROOM (text.len) + CW_TEXT_SLACK);
      cw_literals_add (literals, number, (CwText){ folded, cw_text_fold_letters (folded, text) },
                       need->at_start);
    }
}

static gboolean
read_new_value (CwPattern *pattern, const CwRules *rules, GError **error)
{
  CwText unknown;
  pattern->new_value =
      cw_template_new (cw_column_get (rules->new_values, pattern->row), pattern->regex, &unknown);
  if (pattern->new_value == NULL)
    {
      g_autofree char *shown = cw_text_excerpt (unknown);
      return cw_rules_fail (
          rules, pattern->row, CW_ERROR_RULE, "replace", error,
          _ ("The pattern has no group for “%s”. Put the part to keep in brackets, or write $$ for a dollar sign."),
          shown);
    }
  pattern->n_groups = MAX (pattern->new_value->n_groups, 1);
  return TRUE;
}

gboolean
cw_pattern_init (CwPattern *pattern, const CwRules *rules, gint32 row, const char *source,
                 CwLiterals *literals, guint number, GError **error)
{
  gboolean caseless = (rules->key_flags & CW_SAME_FOLD) != 0;
  g_autofree char *refusal = NULL;

  *pattern = (CwPattern){ .row = row, .n_groups = 1 };
  pattern->regex = cw_regex_new (source, caseless, &refusal);
  if (pattern->regex == NULL)
    return cw_rules_fail (rules, row, CW_ERROR_RULE, "regex", error, "%s", refusal);
  if (rules->new_values != NULL && !read_new_value (pattern, rules, error))
    return FALSE;

  add_needs (source, literals, number);
  return TRUE;
}

void
cw_pattern_clear (CwPattern *pattern)
{
  g_free (pattern->new_value);
  g_clear_pointer (&pattern->regex, cw_regex_free);
}
