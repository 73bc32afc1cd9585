#include "config.h"

#include "match/range/cw-row-range.h"

#include <glib/gi18n-lib.h>

#include "cw-key-labels.h"

gboolean
cw_low_cell_is_of (CwText cell, CwValueType type, const CwNotation *notation)
{
  CwRange range;
  return cw_bound_parse (cell, type, notation, &range.low) ||
         cw_range_parse (cell, type, notation, &range);
}

gboolean
cw_row_range_fail_reversed (const CwRules *rules, guint row, CwText low, CwText high,
                            GError **error)
{
  const CwNotation *notation = &rules->table->schema->notation;
  g_autofree char *first = cw_text_excerpt (low), *last = cw_text_excerpt (high);
  gboolean text = rules->type == CW_VALUE_TEXT;
  CwBound from, to;
  gboolean times = text && cw_bound_parse (low, CW_VALUE_TIME, notation, &from) &&
                   cw_bound_parse (high, CW_VALUE_TIME, notation, &to);
  cw_rules_fail (
      rules, row, CW_ERROR_RULE, "low", error,
      times
          ? _ ("The range holds nothing, because as text “%s” comes after “%s”. To compare times of day, give the column the type “%s” in “%s”.")
      : text
          ? _ ("The range holds nothing, because as text “%s” comes after “%s”. Swap the bounds or, to compare numbers or dates, set the column’s type.")
          : _ ("The range holds nothing, because “%s” is above “%s”. Swap the bounds."),
      first, last, cw_key_value_label ("new_type", "time"), cw_key_label ("types"));

  if (times && error != NULL)
    cw_error_add_fix (*error, _ ("Read as Times"), "types", NULL, "time");
  else if (text && error != NULL && cw_bound_parse (low, CW_VALUE_REAL, notation, &from) &&
           cw_bound_parse (high, CW_VALUE_REAL, notation, &to) && from.at <= to.at)
    cw_error_add_fix (*error, _ ("Read as Numbers"), "types", NULL, "real");
  return FALSE;
}

static gboolean
read_low (CwRowRange *range, const CwRules *rules, guint row, CwText cell,
          const CwBoundsReading *reading, GError **error)
{
  if (cw_bound_parse (cell, reading->type, &reading->notation, &range->ends.low))
    return TRUE;
  range->is_whole = TRUE;
  if (cw_range_parse (cell, reading->type, &reading->notation, &range->ends))
    return TRUE;
  CwText unread = range->ends.low.text;
  cw_rules_refuse_bound (rules, row, CW_USAGE_LOW, unread, reading->type, error);
  if (error != NULL && cw_value_type_is_number (reading->type) && cw_text_has_digit (unread) &&
      cw_text_strip (unread, g_unichar_isalpha).len < unread.len)
    cw_error_append (*error, _ ("A range is written like 10-49, <5 or 60+."));
  return FALSE;
}

static gboolean
read_high (CwRowRange *range, const CwRules *rules, guint row, CwText cell,
           const CwBoundsReading *reading, GError **error)
{
  if (range->ends.high.text.len == 0)
    return cw_bound_parse (cell, reading->type, &reading->notation, &range->ends.high) ||
           cw_rules_refuse_bound (rules, row, CW_USAGE_HIGH, cell, reading->type, error);
  g_autofree char *shown = cw_rules_show (rules, row, CW_USAGE_LOW);
  return cw_rules_fail (rules, row, CW_ERROR_RULE, "high", error,
                        _ ("“%s” already says where the range ends. Clear “%s”."), shown,
                        cw_key_value_label ("usage", "high"));
}

static void
place_on_clock (CwBound *bound, const CwBoundsReading *reading)
{
  CwMoment moment;
  if (!cw_moment_parse (bound->text, &reading->notation, &moment))
    return;
  bound->at = cw_clock_place (reading->clock, &moment);
  bound->beyond = cw_clock_place_after (reading->clock, &moment);
}

gboolean
cw_row_range_read (CwRowRange *range, const CwRules *rules, guint row, CwText low, CwText high,
                   const CwBoundsReading *reading, GError **error)
{
  CwRange *ends = &range->ends;
  *range = (CwRowRange){ { { cw_text (NULL) }, { cw_text (NULL) } } };
  if ((low.len > 0 && !read_low (range, rules, row, low, reading, error)) ||
      (high.len > 0 && !read_high (range, rules, row, high, reading, error)))
    return FALSE;

  if (reading->clock->timed)
    {
      place_on_clock (&ends->low, reading);
      place_on_clock (&ends->high, reading);
    }
  if (rules->highs_are_minutes && high.len > 0)
    ends->high.beyond = MIN (ends->high.at + CW_NANOSECONDS_IN_MINUTE, CW_NANOSECONDS_IN_DAY);

  /* <=5 says for itself that it holds 5. */
  if (rules->type != CW_VALUE_TEXT && (high.len > 0 || ends->low.text.len > 0))
    ends->high.excluded = rules->options->exclude_high;
  return TRUE;
}
