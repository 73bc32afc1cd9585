/* Times of day in bounds, values and revisions. */

#include "one-cell.h"
#include "table/cw-value-date.h"

#define DATES .type = CW_VALUE_DATE
#define RANGE .match = CW_MATCH_RANGE
#define MINUTE (60 * CW_NANOSECONDS_IN_SECOND)

static void
assert_time (const char *text, gint64 nanoseconds, int zone)
{
  CwMoment moment;
  g_assert_true (
      cw_moment_parse (cw_text (text), &(CwNotation){ '.', .serial_dates = TRUE }, &moment));
  g_assert_cmpint (moment.nanoseconds, ==, nanoseconds);
  g_assert_cmpint (moment.zone, ==, zone);
}

static void
test_reading (void)
{
  assert_time ("2024-03-01 13:30", 810 * MINUTE, 0);
  assert_time ("2024-03-01 1:30 PM", 810 * MINUTE, 0);
  assert_time ("2024-03-01 12:05 am", 5 * MINUTE, 0);
  assert_time ("2024-03-01 12:05 pm", 725 * MINUTE, 0);
  assert_time ("20240301T1330+0530", 810 * MINUTE, 19800);
  assert_time ("2024-03-01T00:00:00.25-08:00", CW_NANOSECONDS_IN_SECOND / 4, -28800);
  assert_time ("45400.5625", 810 * MINUTE, 0);
}

static void
test_bounds (void)
{
  Field shifts = { "low|high|replace\n2024-03-01 06:00|2024-03-01 13:59|early\n"
                   "2024-03-01 14:00|2024-03-01 22:00|late\n2024-03-01 22:00|2024-03-02|night",
                   DATES, OPTIONS (RANGE) };
  assert_becomes (shifts, "2024-03-01 05:59:59", "2024-03-01 05:59:59");
  assert_becomes (shifts, "2024-03-01 13:59:30", "early");
  assert_becomes (shifts, "2024-03-01 2:00 PM", "late");
  assert_becomes (shifts, "2024-03-01 22:00:00", "late");
  assert_becomes (shifts, "2024-03-01 22:00:01", "night");
  assert_becomes (shifts, "2024-03-02 23:59:59", "night");
  assert_becomes (shifts, "2024-03-03", "2024-03-03");
  assert_rule_notes (shifts, "");

  shifts.options.exclude_high = TRUE;
  assert_becomes (shifts, "2024-03-01 22:00", "night");
}

static void
test_midnight_is_a_day (void)
{
  Field months = { "low|high|replace\n2024-03-01 00:00:00|2024-03-31 00:00:00|March", DATES,
                   OPTIONS (RANGE) };
  assert_becomes (months, "2024-03-31 10:00", "March");
  assert_becomes (months, "2024-03-31T23:30:00-08:00", "March");
}

static void
test_zones (void)
{
  Field seasons = { "low|replace\n2024-01-01 06:00+01:00|winter\n2024-07-01 06:00+02:00|summer",
                    DATES, OPTIONS (RANGE) };
  assert_becomes (seasons, "2024-07-01T04:00Z", "summer");
  assert_becomes (seasons, "2024-07-01T03:59Z", "winter");
  assert_becomes (seasons, "2024-07-01 05:30", "winter");
  assert_becomes (seasons, "2024-01-01 06:00", "winter");
  assert_becomes (seasons, "2024-01-01 05:30", "2024-01-01 05:30");
}

static void
test_values (void)
{
  Field field = {
    "value|replace\n2024-03-01|that day\n2024-03-01 06:00|dawn\n2024-03-01 18:00|dusk", DATES,
    OPTIONS ()
  };
  assert_becomes (field, "2024-03-01T06:00:00", "dawn");
  assert_becomes (field, "2024-03-01 6:00 PM", "dusk");
  assert_becomes (field, "2024-03-01 07:00", "that day");
  assert_rule_notes (field, "");
  field.options.several = CW_SEVERAL_JOIN;
  assert_becomes (field, "2024-03-01 18:00", "dusk");
}

static void
assert_on_day (const Field *field, const char *day, const char *expected)
{
  g_autoptr (Outcome) outcome = run_one (field, "a", day, NULL);
  g_assert_no_error (outcome->error);
  g_autofree char *value = cw_text_dup (outcome->recoding.values[0]);
  g_assert_cmpstr (value, ==, expected);
}

/* The manual rules count whole days, and the table minutes. */
static void
test_revisions (void)
{
  Field field = { "value|valid_from|replace\na|2024-04-01|own",
                  "value|valid_from|valid_until|replace\na|||always\na|2024-03-01 06:00||early\n"
                  "a|2024-03-01 18:00|2024-03-02 06:00|night",
                  OPTIONS (.date_field = (char *) "day") };
  assert_on_day (&field, "", "always");
  assert_on_day (&field, "2024-03-01 05:59", "always");
  assert_on_day (&field, "2024-03-01 06:00", "early");
  assert_on_day (&field, "2024-03-02 06:00", "night");
  assert_on_day (&field, "2024-03-02 06:01", "early");
  assert_on_day (&field, "2024-04-01 01:00", "own");

  field.options.date_field = NULL;
  field.options.as_of = (char *) "2024-03-01 19:00";
  assert_on_day (&field, NULL, "night");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/times/reading", test_reading);
  g_test_add_func ("/times/bounds", test_bounds);
  g_test_add_func ("/times/midnight-is-a-day", test_midnight_is_a_day);
  g_test_add_func ("/times/zones", test_zones);
  g_test_add_func ("/times/values", test_values);
  g_test_add_func ("/times/revisions", test_revisions);
  return g_test_run ();
}
