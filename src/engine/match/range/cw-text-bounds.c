#include "config.h"

#include "match/range/cw-text-bounds.h"

#include <glib/gi18n-lib.h>

#include "cw-key-labels.h"
#include "match/range/cw-range-index.h"
#include "table/cw-value-notation.h"

struct _CwTextBounds
{
  const CwRules *rules;
  CwBoundsReading reading;
  CwClock clock;
  CwRangeIndex *index;

  /* Where all rules are prefixes of digits: a cell of at least so many digits is a code. Else 0. */
  gsize code_length;
};

/* The length of @text if it is all digits, perhaps after a dialling code's plus, or else 0. */
static gsize
count_digits (CwText text)
{
  for (gsize i = text.len > 1 && text.data[0] == '+'; i < text.len; i++)
    if (!g_ascii_isdigit (text.data[i]))
      return 0;
  return text.len;
}

gboolean
cw_prefix_looks_like_range (CwText prefix)
{
  const char *dash = prefix.data, *end = dash + prefix.len, *after;
  while (dash < end && g_ascii_isalnum (*dash))
    dash++;
  CwText low = { prefix.data, dash - prefix.data };
  CwText rest = cw_text_trim ((CwText){ dash, end - dash });
  after = rest.data;
  gunichar mark = rest.len > 0 ? cw_utf8_take (&after) : 0;
  if (low.len == 0 || !g_ascii_isdigit (dash[-1]) || (mark != '-' && mark != 0x2013))
    return FALSE;

  CwText high = cw_text_trim ((CwText){ after, end - after });
  if (high.len != low.len)
    return count_digits (low) > 0 && count_digits (high) > low.len && high.data[0] != '0';
  for (gsize i = 0; i < low.len; i++)
    if (!g_ascii_isalnum (high.data[i]) ||
        g_ascii_isdigit (high.data[i]) != g_ascii_isdigit (low.data[i]))
      return FALSE;
  return memcmp (low.data, high.data, low.len) < 0;
}

static CwText
get_bound (const CwRules *rules, guint i, CwUsage usage)
{
  if (cw_rules_has (rules, rules->tried[i], CW_USAGE_WILDCARD))
    return cw_text (NULL);
  return cw_text_trim (cw_rules_get (rules, rules->tried[i], usage));
}

/* Bounds without any digit, such as N/A or "and over", may stand among numbers. If @leniently, so
 * may a few such as 65 or more, beside closed ranges. One such as V01 shows that all are codes. */
static gboolean
reads_bounds (CwTextBounds *bounds, CwValueType type, const CwNotation *notation,
              gboolean leniently)
{
  const CwRules *rules = bounds->rules;
  guint n_read = 0, n_unread = 0;
  gboolean has_high = FALSE;
  bounds->reading = (CwBoundsReading){ type, *notation, &bounds->clock };
  for (guint i = 0; i < 2 * rules->n_tried; i++)
    {
      CwUsage usage = i % 2 == 0 ? CW_USAGE_LOW : CW_USAGE_HIGH;
      CwText bound = get_bound (rules, i / 2, usage);
      CwBound value;
      if (!cw_text_has_digit (bound))
        continue;
      /* A prefix such as 61-63 has a warning of its own, which the user may have overruled. */
      gboolean read = usage == CW_USAGE_LOW && !cw_prefix_looks_like_range (bound)
                          ? cw_low_cell_is_of (bound, type, notation)
                          : cw_bound_parse (bound, type, notation, &value);
      if (!read && (!leniently || g_ascii_isalpha (bound.data[0])))
        return FALSE;
      n_read += read;
      n_unread += !read;
      has_high |= read && usage == CW_USAGE_HIGH;
    }
  return n_read > n_unread && (has_high || n_unread == 0);
}

static gboolean
find_reading (CwTextBounds *bounds)
{
  static const CwValueType types[] = { CW_VALUE_REAL, CW_VALUE_DATE, CW_VALUE_TIME };
  const CwNotation *own = &bounds->rules->table->schema->notation;

  /* 20240331 is a number too, but the cells may be written like 2024-03-31. */
  if (!own->serial_dates && reads_bounds (bounds, CW_VALUE_DATE, own, FALSE))
    return TRUE;
  for (guint t = 0; t < G_N_ELEMENTS (types); t++)
    if (reads_bounds (bounds, types[t], own, FALSE))
      return TRUE;

  for (guint t = 0; t < G_N_ELEMENTS (types); t++)
    {
      CwNotation others[CW_MOST_NOTATIONS];
      for (guint i = 0, n = cw_notation_list_others (own, types[t], others); i < n; i++)
        if (reads_bounds (bounds, types[t], &others[i], FALSE))
          return TRUE;
    }
  return reads_bounds (bounds, CW_VALUE_REAL, own, TRUE) ||
         reads_bounds (bounds, CW_VALUE_DATE, own, TRUE);
}

/* Whether @prefix narrows one of @all, as 4420 does 44. Thresholds such as 25 and 250, or 49 and
 * 499, do not. */
static gboolean
narrows_another (CwText prefix, const CwKeySet *all)
{
  while (prefix.len > 0 &&
         (prefix.data[prefix.len - 1] == '0' || prefix.data[prefix.len - 1] == '9'))
    prefix.len--;
  while (prefix.len-- > 2)
    if (prefix.data[prefix.len - 1] != '0' && cw_key_set_find (all, prefix) != CW_NONE)
      return TRUE;
  return FALSE;
}

/* Rules that have only low bounds of digits are either thresholds or prefixes of codes. They count
 * as prefixes if some extend others, or if the cell is longer than all of them. Where they look
 * like thresholds, as 0, 18 and 65 do, the cell must be far longer. */
static gsize
find_code_length (const CwRules *rules)
{
  g_autoptr (CwKeySet) all = cw_key_set_new (rules->n_tried);
  gsize longest = 0;
  guint n_single_digits = 0;
  gboolean has_zero = FALSE, has_padding = FALSE;
  for (guint i = 0; i < rules->n_tried; i++)
    {
      CwText low = get_bound (rules, i, CW_USAGE_LOW);
      if (cw_text_has_digit (get_bound (rules, i, CW_USAGE_HIGH)) ||
          (cw_text_has_digit (low) && count_digits (low) == 0))
        return 0;
      if (low.len > 0)
        *cw_key_set_add (all, low) = 0;
      longest = MAX (longest, count_digits (low));
      n_single_digits += count_digits (low) == 1;
      has_zero |= cw_text_has_prefix (low, "0");
      has_padding |= cw_text_has_prefix (low, "0") && low.len > 1;
    }
  if (has_zero && !has_padding && n_single_digits == 1 && longest > 1)
    return longest + 3;
  for (guint i = 0; i < rules->n_tried; i++)
    if (narrows_another (get_bound (rules, i, CW_USAGE_LOW), all))
      return 1;
  return longest + 1;
}

CwTextBounds *
cw_text_bounds_new (CwRules *rules, GCancellable *cancellable)
{
  CwTextBounds *bounds = g_new0 (CwTextBounds, 1);
  bounds->rules = rules;
  if (find_reading (bounds))
    {
      if (bounds->reading.type == CW_VALUE_DATE)
        cw_rules_set_clock (rules, CW_USAGE_BIT (CW_USAGE_LOW) | CW_USAGE_BIT (CW_USAGE_HIGH),
                            &bounds->reading.notation, &bounds->clock);
      bounds->code_length = find_code_length (rules);
      bounds->index = cw_range_index_new (rules, &bounds->reading, cancellable, NULL);
    }
  if (bounds->index == NULL)
    g_clear_pointer (&bounds, cw_text_bounds_free);
  return bounds;
}

void
cw_text_bounds_free (CwTextBounds *bounds)
{
  g_clear_pointer (&bounds->index, cw_range_index_free);
  cw_clock_clear (&bounds->clock);
  g_free (bounds);
}

static gboolean
read_cell (const CwTextBounds *bounds, CwText cell, const CwNotation *notation, CwValue *value)
{
  if (bounds->reading.type != CW_VALUE_DATE)
    return cw_value_parse (cell, bounds->reading.type, notation, value);
  cw_clock_place_cells (&bounds->clock, &cell, 1, notation, value);
  return *value != 0;
}

/* Whether cell @i, which matches @row as text, would match another row if read as @value. */
static gboolean
differs (const CwTextBounds *bounds, const CwProbe *probe, guint i, gint32 row, CwValue value)
{
  const CwRules *rules = bounds->rules;
  gint32 other;
  cw_range_index_find (bounds->index,
                       &(CwProbe){ 1, .days = probe->days + i, .values = &value,
                                   .forms = (guint8[]){ CW_CELL_VALUE } },
                       &other);
  if (row == CW_NONE || !cw_rules_has (rules, row, CW_USAGE_WILDCARD))
    return other != row;
  return other != CW_NONE && cw_rules_precedes (rules, other, row);
}

/* A cell that the file's notation does not read is tried in every other. */
static gboolean
is_in_doubt (const CwTextBounds *bounds, const CwProbe *probe, guint i, gint32 row)
{
  CwValue value;
  const CwNotation *own = &bounds->rules->data_notation;
  CwNotation others[CW_MOST_NOTATIONS];
  if (bounds->code_length > 0 && count_digits (probe->keys[i]) >= bounds->code_length)
    return FALSE;
  if (read_cell (bounds, probe->cells[i], own, &value))
    return differs (bounds, probe, i, row, value);
  if (!cw_text_has_digit (probe->cells[i]))
    return FALSE;
  for (guint k = 0, n = cw_notation_list_others (own, bounds->reading.type, others); k < n; k++)
    if (read_cell (bounds, probe->cells[i], &others[k], &value) &&
        differs (bounds, probe, i, row, value))
      return TRUE;
  return FALSE;
}

void
cw_text_bounds_check (const CwTextBounds *bounds, const CwProbe *probe, CwFinding *finding)
{
  guint i = 0;
  while (i < probe->n &&
         (finding->taken[i] != CW_NONE || !is_in_doubt (bounds, probe, i, finding->rows[i])))
    i++;
  if (i == probe->n)
    return;

  gboolean dates = bounds->reading.type == CW_VALUE_DATE;
  gboolean times = bounds->reading.type == CW_VALUE_TIME;
  g_autofree char *shown = cw_text_excerpt (cw_text_trim (probe->cells[i]));
  finding->n = i;
  cw_fail (
      &finding->error, CW_ERROR_DATA, probe->type_key,
      times
          ? _ ("“%s” falls in one range as text and in another as a time of day. Say in “%s” whether the column’s type is time or text.")
      : dates
          ? _ ("“%s” falls in one range as text and in another as a date. Say in “%s” whether the column holds dates or text.")
          : _ ("“%s” falls in one range as text and in another as a number. Say in “%s” whether the column holds numbers or text."),
      shown, cw_key_label (probe->type_key));
  cw_error_add_fix (finding->error,
                    times   ? _ ("Read as Times")
                    : dates ? _ ("Read as Dates")
                            : _ ("Read as Numbers"),
                    "types", NULL,
                    times   ? "time"
                    : dates ? "date"
                            : "real");
  cw_error_add_fix (finding->error, _ ("Keep as Text"), "types", NULL, "text");
}
