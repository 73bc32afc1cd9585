/* When each rule is in force. Periods count Julian days or, in a table that has times of day, the
 * steps between the moments at which some rule starts or ends. */

#include "config.h"

#include "match/cw-revisions.h"

#include <glib/gi18n-lib.h>

#include "cw-key-labels.h"
#include "match/cw-registry.h"
#include "match/index/cw-sort.h"

#define FIRST_DAY (CW_NO_DAY + 1)

static gboolean
is_dated (const CwRules *rules, guint row)
{
  return cw_rules_has (rules, row, CW_USAGE_VALID_FROM) ||
         cw_rules_has (rules, row, CW_USAGE_VALID_UNTIL);
}

/* Writes to @ends where the row's period starts, and where it is over; an open end stays 0. */
static gboolean
read_ends (const CwRules *rules, guint row, CwValue *ends, GError **error)
{
  const char *from = cw_key_value_label ("usage", "valid_from"),
             *until = cw_key_value_label ("usage", "valid_until");
  if (!rules->kind->dated)
    return cw_rules_fail (
        rules, row, CW_ERROR_RULE, "match", error,
        _ ("Words cannot have dates of validity. Clear “%s” and “%s”, or match whole values."),
        from, until);

  for (guint end = 0; end < 2; end++)
    {
      CwUsage usage = end == 0 ? CW_USAGE_VALID_FROM : CW_USAGE_VALID_UNTIL;
      CwMoment moment;
      if (!cw_rules_has (rules, row, usage))
        continue;
      if (!cw_moment_parse (cw_rules_get (rules, row, usage), &rules->table->schema->notation,
                            &moment))
        return cw_rules_refuse_bound (rules, row, usage, cw_rules_get (rules, row, usage),
                                      CW_VALUE_DATE, error);
      ends[end] =
          (end == 0 ? cw_clock_place : cw_clock_place_after) (&rules->period_clock, &moment);
    }
  return ends[1] == 0 || ends[0] < ends[1] ||
         cw_rules_fail (rules, row, CW_ERROR_RULE, "valid_until", error,
                        _ ("It is never in force, because “%s” is after “%s”."), from, until);
}

static guint32
count_days (const CwRules *rules, CwValue position)
{
  guint32 slot;
  if (rules->changes == NULL)
    return position;
  cw_scale_locate_values (rules->changes, &position, 1, &slot);
  return FIRST_DAY + slot;
}

guint32
cw_revisions_find_day (const CwRules *rules, const CwMoment *moment)
{
  return count_days (rules, cw_clock_place (&rules->period_clock, moment));
}

static gboolean
read_periods (CwRules *rules, GError **error)
{
  g_autofree CwValue *ends = g_new0 (CwValue, 2 * (gsize) rules->n_tried);
  cw_rules_set_clock (rules, CW_DATE_USAGES, &rules->table->schema->notation, &rules->period_clock);
  for (gsize i = 0; i < rules->n_tried; i++)
    if (is_dated (rules, rules->tried[i]) &&
        !read_ends (rules, rules->tried[i], ends + 2 * i, error))
      return FALSE;
  if (rules->period_clock.timed)
    {
      g_autofree guint32 *slots = g_new (guint32, 2 * (gsize) rules->n_tried);
      rules->changes = cw_scale_new_for_values (ends, 2 * rules->n_tried, slots);
    }

  rules->periods = g_new (CwPeriod, rules->table->n_rows);
  for (guint row = 0; row < rules->table->n_rows; row++)
    rules->periods[row] = (CwPeriod){ CW_NO_DAY, CW_LAST_DAY };
  for (gsize i = 0; i < rules->n_tried; i++)
    {
      CwValue from = ends[2 * i], over = ends[2 * i + 1];
      if (from != 0 || over != 0)
        rules->periods[rules->tried[i]] =
            (CwPeriod){ from != 0 ? count_days (rules, from) : FIRST_DAY,
                        over != 0 ? count_days (rules, over) - 1 : CW_LAST_DAY };
    }
  return TRUE;
}

static gboolean
order_rows (CwRules *rules, GError **error)
{
  const CwFieldOptions *options = rules->options;
  CwMoment as_of = { 0 };
  rules->by_day = options->date_field != NULL;
  if (!rules->by_day && options->as_of == NULL)
    return cw_fail (
        error, CW_ERROR_UNFINISHED, "as_of",
        _ ("Some rules have dates of validity, so a day is needed. Set “%s” to the column with each record’s date, or “%s” to a fixed date."),
        cw_key_label ("date_field"), cw_key_label ("as_of"));
  if (!rules->by_day && !cw_moment_parse (cw_text (options->as_of), &CW_NOTATION_PLAIN, &as_of))
    return cw_fail (error, CW_ERROR_PROJECT, "as_of",
                    _ ("“%s” is not a date. Write “%s” like 2024-03-31."), options->as_of,
                    cw_key_label ("as_of"));

  g_autofree CwSortItem *items = g_new (CwSortItem, rules->n_tried);
  guint32 day = cw_revisions_find_day (rules, &as_of);
  guint n = 0;
  for (guint i = 0; i < rules->n_tried; i++)
    {
      guint32 row = rules->tried[i], age = rules->kind->tests_keys ? 0 : ~rules->periods[row].from;
      if (rules->by_day || cw_period_holds (rules->periods[row], day))
        items[n++] = (CwSortItem){ (guint64) age << 32 | row, row };
    }
  cw_sort_items (items, n);
  for (rules->n_tried = 0; rules->n_tried < n; rules->n_tried++)
    rules->tried[rules->n_tried] = items[rules->n_tried].id;
  return TRUE;
}

gboolean
cw_revisions_read (CwRules *rules, GError **error)
{
  if (rules->columns[CW_USAGE_VALID_FROM].n + rules->columns[CW_USAGE_VALID_UNTIL].n == 0)
    return TRUE;
  for (guint i = 0; i < rules->n_tried; i++)
    if (is_dated (rules, rules->tried[i]))
      return read_periods (rules, error) && order_rows (rules, error);
  return TRUE;
}
