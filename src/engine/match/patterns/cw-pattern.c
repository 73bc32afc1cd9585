#include "config.h"

#include "match/patterns/cw-pattern.h"

#include <glib/gi18n-lib.h>

/* \C takes one byte, which could leave half a character in a cell. */
static gboolean
takes_bytes (const char *source)
{
  gboolean quoting = FALSE;
  for (const char *at = source; (at = strchr (at, '\\')) != NULL && *++at != '\0'; at += !quoting)
    {
      if (*at == 'C' && !quoting)
        return TRUE;
      quoting = quoting ? *at != 'E' : *at == 'Q';
    }
  return FALSE;
}

static void
add_needs (const CwOutline *outline, CwLiterals *literals, guint number)
{
  g_autoptr (GArray) needs = cw_outline_list_needs (outline);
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
  pattern->n_groups = MAX (cw_template_get_n_groups (pattern->new_value), 1);
  return TRUE;
}

gboolean
cw_pattern_init (CwPattern *pattern, const CwRules *rules, gint32 row, const char *source,
                 CwLiterals *literals, guint number, GHashTable *classes, GError **error)
{
  gboolean caseless = (rules->key_flags & CW_SAME_FOLD) != 0;
  g_autoptr (GError) refusal = NULL;

  *pattern = (CwPattern){ .row = row, .n_groups = 1, .flags = caseless ? G_REGEX_CASELESS : 0 };
  pattern->regex = g_regex_new (source, pattern->flags, 0, &refusal);
  if (pattern->regex == NULL)
    return cw_rules_fail (rules, row, CW_ERROR_RULE, "regex", error, "%s", refusal->message);
  if (takes_bytes (source))
    return cw_rules_fail (
        rules, row, CW_ERROR_RULE, "regex", error,
        _ ("A pattern cannot use \\C, which can cut a character in two. Use a dot."));
  if (rules->new_values != NULL && !read_new_value (pattern, rules, error))
    return FALSE;

  g_auto (CwOutline) outline = { 0 };
  if (!cw_outline_parse (&outline, source))
    {
      cw_literals_add (literals, number, cw_text (NULL), FALSE);
      return TRUE;
    }
  add_needs (&outline, literals, number);
  pattern->program = cw_program_new (&outline, caseless, pattern->n_groups, classes);
  return TRUE;
}

void
cw_pattern_clear (CwPattern *pattern)
{
  g_clear_pointer (&pattern->new_value, cw_template_free);
  g_clear_pointer (&pattern->program, cw_program_free);
  g_clear_pointer (&pattern->regex, g_regex_unref);
  g_clear_pointer (&pattern->optimized, g_regex_unref);
}

/* PCRE2 10.42's compiled code loses its place after a $ that fails in a negative lookaround or a
 * condition: (?!$)a misses "a11". */
static gboolean
is_safe_to_optimize (const char *source)
{
  return (strchr (source, '$') == NULL && strstr (source, "\\Z") == NULL) ||
         (strchr (source, '!') == NULL && strstr (source, "(?(") == NULL &&
          strstr (source, "(*") == NULL);
}

static GRegex *
get_optimized (CwPattern *pattern)
{
  if (g_atomic_pointer_get (&pattern->optimized) == NULL)
    {
      const char *source = g_regex_get_pattern (pattern->regex);
      GRegex *regex = is_safe_to_optimize (source)
                          ? g_regex_new (source, pattern->flags | G_REGEX_OPTIMIZE, 0, NULL)
                          : g_regex_ref (pattern->regex);

      /* GLib finishes compiling on the first match, without a lock. */
      g_regex_match (regex, "", 0, NULL);
      if (!g_atomic_pointer_compare_and_exchange (&pattern->optimized, NULL, regex))
        g_regex_unref (regex);
    }
  return g_atomic_pointer_get (&pattern->optimized);
}

static CwSearch
ask_regex (const GRegex *regex, CwText subject, gsize from, CwGroup *groups, guint n_groups)
{
  g_autoptr (GMatchInfo) match = NULL;
  g_autoptr (GError) failure = NULL;

  if (!g_regex_match_full (regex, subject.data, subject.len, from, 0, &match, &failure))
    return failure == NULL ? CW_SEARCH_ABSENT : CW_SEARCH_UNSURE;
  for (guint i = 0; i < n_groups; i++)
    if (!g_match_info_fetch_pos (match, i, &groups[i].start, &groups[i].end))
      groups[i] = (CwGroup){ -1, -1 };

  /* \K in a lookaround can put the start of a match anywhere. */
  groups[0].end = MAX (groups[0].end, (int) from);
  groups[0].start = CLAMP (groups[0].start, (int) from, groups[0].end);
  return CW_SEARCH_FOUND;
}

CwSearch
cw_pattern_ask (CwPattern *pattern, CwText subject, gsize from, CwGroup *groups)
{
  /* Compiled code has a small stack, and reports its end as the backtracking limit. */
  CwSearch outcome = ask_regex (get_optimized (pattern), subject, from, groups, pattern->n_groups);
  if (outcome != CW_SEARCH_UNSURE)
    return outcome;
  return ask_regex (pattern->regex, subject, from, groups, pattern->n_groups);
}
