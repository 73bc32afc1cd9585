/* Comparisons and ranges that are written in one cell. */

#include "table/cw-value-range.h"

#include "table/cw-text-key.h"
#include "table/cw-value-date.h"

/* Every link is tried at every place, so a long cell must not get that far. */
#define LONGEST_RANGE 256

gboolean
cw_bound_parse (CwText text, CwValueType type, const CwNotation *notation, CwBound *bound)
{
  *bound = (CwBound){ cw_text_strip (text, cw_unichar_is_blank) };
  if (type == CW_VALUE_TIME)
    {
      CwMoment moment;
      gboolean read = cw_time_parse (bound->text, &moment);
      bound->at = moment.nanoseconds;
      bound->beyond = MIN (moment.nanoseconds + moment.resolution, CW_NANOSECONDS_IN_DAY);
      return read;
    }
  if (!cw_value_parse_spelled (text, type, notation, &bound->at, &bound->spelling))
    return FALSE;
  bound->beyond = bound->at + (type == CW_VALUE_INTEGER ? CW_VALUE_ONE : 1);
  return TRUE;
}

static gboolean
take_prefix (CwText *text, const char *prefix)
{
  gsize len = strlen (prefix);
  if (text->len < len || g_ascii_strncasecmp (text->data, prefix, len) != 0)
    return FALSE;
  *text = (CwText){ text->data + len, text->len - len };
  return TRUE;
}

/* Returns: (nullable): the one end that a comparison has. Its sign is taken off @text. */
static CwBound *
take_comparison (CwText *text, CwRange *range, gboolean *excluded)
{
  static const char *const signs[] = { "<=", ">=", "≤", "≥", "<", ">" };
  for (guint i = 0; i < G_N_ELEMENTS (signs); i++)
    if (take_prefix (text, signs[i]))
      {
        *excluded = signs[i][1] == '\0';
        return i % 2 == 0 ? &range->high : &range->low;
      }
  if (text->len < 2 || text->data[text->len - 1] != '+')
    return NULL;
  text->len--;
  return &range->low;
}

/* 10-20% starts at ten percent. */
static void
share_percent_sign (CwRange *range)
{
  CwBound *low = &range->low;
  if (!range->high.spelling.percent || low->spelling.percent || low->spelling.currency != 0)
    return;
  low->at /= 100;
  low->beyond = low->at + 1;
  low->spelling = range->high.spelling;
}

static gboolean
names_half_of_day (CwText time)
{
  return !g_ascii_isdigit (time.data[time.len - 1]);
}

/* 1:00-5:00 PM starts after noon, and 9:00-5:00 PM before it: at the last such hour before the end.
 */
static void
share_half_of_day (CwRange *range)
{
  const CwValue half = CW_NANOSECONDS_IN_DAY / 2, hour = half / 12;
  CwBound *low = &range->low;
  if (!names_half_of_day (range->high.text) || names_half_of_day (low->text) || low->at < hour ||
      low->at >= half + hour)
    return;
  CwValue length = (range->high.at - low->at + 2 * half - 1) % half + 1;
  CwValue start = (range->high.at - length + 2 * half) % (2 * half);
  low->beyond += start - low->at;
  low->at = start;
}

/* Where it fails, the first side of a link that looks like a misspelt value becomes @unread. */
static gboolean
parse_ends (CwText text, CwValueType type, const CwNotation *notation, CwRange *range,
            CwText *unread)
{
  static const char *const links[] = { "..", " to ", "–", "—", "-" };
  for (guint i = 0; i < G_N_ELEMENTS (links); i++)
    for (gsize at = 1; at < text.len; at++)
      {
        CwText low = { text.data, at }, high = { text.data + at, text.len - at };
        if (!take_prefix (&high, links[i]))
          continue;
        gboolean has_low = cw_bound_parse (low, type, notation, &range->low);
        gboolean has_high = cw_bound_parse (high, type, notation, &range->high);
        if (has_low && has_high)
          return TRUE;
        gboolean may_be_in_date = type == CW_VALUE_DATE && *links[i] == '-' && has_low == has_high;
        if (unread->len == text.len && !may_be_in_date && cw_text_has_digit (low) &&
            cw_text_has_digit (high))
          *unread = has_low ? range->high.text : range->low.text;
      }
  return FALSE;
}

gboolean
cw_range_parse (CwText text, CwValueType type, const CwNotation *notation, CwRange *range)
{
  CwValue value;
  gboolean excluded = FALSE;
  text = cw_text_strip (text, cw_unichar_is_blank);
  *range = (CwRange){ .low.text = text, .high.text = cw_text (NULL) };
  if (text.len > LONGEST_RANGE || cw_value_parse (text, type, notation, &value))
    return FALSE;

  CwText unread = text;
  CwBound *end = take_comparison (&unread, range, &excluded);
  range->low.text = cw_text (NULL);
  if (end != NULL && cw_bound_parse (unread, type, notation, end))
    {
      end->excluded = excluded;
      return TRUE;
    }
  if (end == NULL && parse_ends (text, type, notation, range, &unread))
    {
      (type == CW_VALUE_TIME ? share_half_of_day : share_percent_sign) (range);
      return TRUE;
    }
  range->low.text = unread.len > 0 ? unread : text;
  return FALSE;
}

void
cw_range_get_limits (const CwRange *range, CwValueType type, CwValue *from, CwValue *until)
{
  const CwBound *low = &range->low, *high = &range->high;

  /* Only a high bound covers its whole last unit: 17:00:30 is after 17:00. */
  CwValue after = type == CW_VALUE_TIME ? low->at + 1 : low->beyond;
  *from = low->text.len == 0 ? CW_VALUE_LEAST : low->excluded ? after : low->at;
  *until = high->text.len == 0 ? CW_VALUE_MOST : high->excluded ? high->at : high->beyond;

  /* 06:00..05:59 is the whole day, and 5..4 is in the wrong order. Neither is just empty. */
  if (*from != *until || low->at <= high->at)
    return;
  *from = type == CW_VALUE_TIME ? CW_VALUE_LEAST : low->at;
  *until = type == CW_VALUE_TIME ? CW_VALUE_MOST : high->at;
}
