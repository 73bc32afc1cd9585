/* Catches keys such as <100 or 10-20. They look like comparisons, but keys are only tested for
 * equality. */

#include "config.h"

#include "match/lookup/cw-comparisons.h"

#include <glib/gi18n-lib.h>

#include "cw-key-labels.h"
#include "match/cw-probe.h"
#include "match/lookup/cw-doubts.h"

#define FAR ((CwValue) 1 << 126)
#define LONGEST_COMPARISON 64

typedef struct
{
  CwValueType type;
  CwValue low, high;
} Reach;

struct _CwComparisons
{
  const CwRules *rules;
  const CwKeyColumn *key;
  CwKeySet *texts; /* all keys of the column */
  guint first_row;
  Reach reach; /* of all that have the type of the first */
};

static gboolean
is_operator (gunichar c)
{
  c = cw_unichar_get_plain_symbol (c);
  return c == '<' || c == '>' || c == '=' || c == '!' || c == 0x2260 /* ≠ */ ||
         (c >= 0x2264 && c <= 0x2267) /* ≤ to ≧ */;
}

static gboolean
read_open (CwText text, const CwNotation *notation, Reach *reach)
{
  CwText bound = cw_text_strip (text, is_operator);
  gboolean plus = text.data[text.len - 1] == '+';
  bound.len -= plus;
  if (bound.len == text.len || !cw_value_parse (bound, reach->type, notation, &reach->low))
    return FALSE;
  gunichar c = cw_unichar_get_plain_symbol (g_utf8_get_char (text.data));
  reach->high = c == '<' || c == 0x2264 || c == 0x2266 ? reach->low : FAR;
  reach->low = plus || c == '>' || c == 0x2265 || c == 0x2267 ? reach->low : -FAR;
  return TRUE;
}

/* The halves of a code such as 0012-45 or 4010-7731 are no bounds. */
static gboolean
is_code (CwText low, CwText high)
{
  char last = high.data[high.len - 1];
  gboolean is_year = high.len == strlen ("2024") &&
                     (cw_text_has_prefix (high, "19") || cw_text_has_prefix (high, "20"));
  return (low.len > 1 && low.data[0] == '0' && g_ascii_isdigit (low.data[1])) ||
         (low.len > 2 && last != '0' && last != '9' && !is_year);
}

static gboolean
read_closed (CwText text, const CwNotation *notation, Reach *reach)
{
  static const char *const links[] = { "-", "–", "—", "..", "…", "~", " to " };
  for (gsize at = 1; at < text.len; at++)
    for (guint i = 0; !g_ascii_isdigit (text.data[at]) && i < G_N_ELEMENTS (links); i++)
      {
        CwText low = { text.data, at }, high = { text.data + at, text.len - at };
        if (!cw_text_has_prefix (high, links[i]))
          continue;
        high = (CwText){ high.data + strlen (links[i]), high.len - strlen (links[i]) };
        if (cw_value_parse (low, reach->type, notation, &reach->low) &&
            cw_value_parse (high, reach->type, notation, &reach->high) && reach->low < reach->high)
          return i > 0 || reach->type != CW_VALUE_REAL || !is_code (low, high);
      }
  return FALSE;
}

static gboolean
read_reach (CwText text, const CwNotation *notation, Reach *reach)
{
  if (text.len < 2 || text.len > LONGEST_COMPARISON || g_ascii_isalpha (text.data[0]))
    return FALSE;
  static const CwValueType types[] = { CW_VALUE_REAL, CW_VALUE_DATE, CW_VALUE_TIME };
  for (guint i = 0; i < G_N_ELEMENTS (types); i++)
    {
      reach->type = types[i];
      if (read_open (text, notation, reach) || read_closed (text, notation, reach))
        return TRUE;
    }
  return FALSE;
}

gboolean
cw_is_comparison (CwText text, const CwNotation *notation)
{
  return read_reach (text, notation, &(Reach){ 0 });
}

gboolean
cw_fail_for_comparison (const CwRules *rules, guint row, const CwKeyColumn *key, CwErrorCode code,
                        GError **error)
{
  g_autofree char *shown = cw_text_excerpt (cw_table_get (rules->table, row, key->column));
  return cw_rules_fail (
      rules, row, code, NULL, error,
      _ ("The key “%s” compares nothing: it fits only that very text in “%s”. Sort that column into bands in an earlier Replace node, and use their names as keys."),
      shown, key->name);
}

CwComparisons *
cw_comparisons_new (const CwRules *rules, const CwKeyColumn *key)
{
  CwComparisons found = { rules, key, .reach.type = CW_VALUE_UNSET };
  for (guint i = 0; key->type == CW_VALUE_TEXT && i < rules->n_tried; i++)
    {
      Reach reach;
      if (!read_reach (cw_text_trim (cw_table_get (rules->table, rules->tried[i], key->column)),
                       &rules->table->schema->notation, &reach))
        continue;
      if (found.reach.type == CW_VALUE_UNSET)
        found = (CwComparisons){ rules, key, NULL, rules->tried[i], reach };
      else if (reach.type == found.reach.type)
        found.reach = (Reach){ reach.type, MIN (reach.low, found.reach.low),
                               MAX (reach.high, found.reach.high) };
    }
  if (found.reach.type == CW_VALUE_UNSET)
    return NULL;

  g_auto (CwArena) scratch = { 0 };
  found.texts = cw_key_set_new (0);
  for (guint i = 0; i < rules->n_tried; i++, cw_arena_reset (&scratch))
    *cw_key_set_add (found.texts,
                     cw_arena_key (&scratch,
                                   cw_table_get (rules->table, rules->tried[i], key->column),
                                   rules->key_flags)) = 0;
  return g_memdup2 (&found, sizeof found);
}

void
cw_comparisons_free (CwComparisons *comparisons)
{
  cw_key_set_free (comparisons->texts);
  g_free (comparisons);
}

gboolean
cw_comparisons_check (const CwComparisons *comparisons, CwText cell, CwArena *scratch,
                      GError **error)
{
  const CwRules *rules = comparisons->rules;
  const Reach *reach = &comparisons->reach;
  CwValue value;
  if (cw_key_set_find (comparisons->texts, cw_arena_key (scratch, cell, rules->key_flags)) !=
          CW_NONE ||
      !cw_value_parse (cell, reach->type, &rules->data_notation, &value) || value < reach->low ||
      value > reach->high)
    return TRUE;
  cw_fail_for_comparison (rules, comparisons->first_row, comparisons->key, CW_ERROR_DATA, error);
  cw_error_offer_literal (*error);
  return FALSE;
}
