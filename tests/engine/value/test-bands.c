/* Ranges that are written in one cell, and the type time. */

#include "one-cell.h"
#include "table/cw-value-date.h"
#include "table/cw-value-range.h"

#define RANGE .match = CW_MATCH_RANGE

/* Returns: the ends, such as "[1,5)" */
static char *
read_ends (const char *text, CwValueType type, CwNotation notation)
{
  CwRange range;
  if (!cw_range_parse (cw_text (text), type, &notation, &range))
    return cw_text_dup (range.low.text);
  return g_strdup_printf ("%c%.*s,%.*s%c", range.low.excluded ? '(' : '[', (int) range.low.text.len,
                          range.low.text.data, (int) range.high.text.len, range.high.text.data,
                          range.high.excluded ? ')' : ']');
}

static void
test_forms (void)
{
  static const char *const numbers[][2] = {
    { "<100", "[,100)" },
    { "<= 100", "[,100]" },
    { ">-1", "(-1,]" },
    { "≥100", "[100,]" },
    { " 60+ ", "[60,]" },
    { "10..49", "[10,49]" },
    { "10 TO 49", "[10,49]" },
    { "10-49", "[10,49]" },
    { "10 – 49", "[10,49]" },
    { "-10--5", "[-10,-5]" },
    { "-10 - -5", "[-10,-5]" },
    { "1e-5-2", "[1e-5,2]" },
    { "$5-$9", "[$5,$9]" },
    { "0.5..1.5", "[0.5,1.5]" },
    { "-5", "-5" },
    { "5-", "5-" },
    { "1e-5", "1e-5" },
    { "<", "<" },
    { "<>5", ">5" },
    { "1,000-4,999", "1,000" },
    { "1-2,5", "2,5" },
    { "5 to many", "5 to many" },
  };
  for (guint i = 0; i < G_N_ELEMENTS (numbers); i++)
    {
      g_autofree char *ends = read_ends (numbers[i][0], CW_VALUE_REAL, CW_NOTATION_PLAIN);
      g_assert_cmpstr (ends, ==, numbers[i][1]);
    }

  g_autofree char *german = read_ends ("1.000-1.999,5", CW_VALUE_REAL, (CwNotation){ ',', '.' });
  g_assert_cmpstr (german, ==, "[1.000,1.999,5]");
  g_autofree char *days = read_ends ("2024-01-01..2024-03-31", CW_VALUE_DATE, CW_NOTATION_PLAIN);
  g_assert_cmpstr (days, ==, "[2024-01-01,2024-03-31]");
}

static void
test_times (void)
{
  static const struct
  {
    const char *text;
    gint64 minutes;
  } times[] = { { "7:20", 440 },    { " 07:20:00 ", 440 }, { "07:20:00.000", 440 },
                { "2:30 PM", 870 }, { "2:30p.m.", 870 },   { "2\u202fpm", 840 },
                { "12:05 AM", 5 },  { "24:00", 0 },        { "2024-03-31 07:20", 440 } };
  static const char *const others[] = { "7",     "7.20",    "0720",      "7:2",    "7:60",
                                        "24:01", "25:00",   "13:00 AM",  "7:20.5", "07:20+01:00",
                                        "7:",    "7:20 xm", "2024-03-31" };
  CwValue value;
  for (guint i = 0; i < G_N_ELEMENTS (times); i++)
    {
      g_assert_true (
          cw_value_parse (cw_text (times[i].text), CW_VALUE_TIME, &CW_NOTATION_PLAIN, &value));
      g_assert_cmpint (value, ==, times[i].minutes * CW_NANOSECONDS_IN_MINUTE);
    }
  for (guint i = 0; i < G_N_ELEMENTS (others); i++)
    if (cw_value_parse (cw_text (others[i]), CW_VALUE_TIME, &CW_NOTATION_PLAIN, &value))
      g_error ("“%s” is read", others[i]);

  CwNotation serial = { '.', .serial_dates = TRUE };
  g_assert_true (cw_value_parse (cw_text ("45382"), CW_VALUE_TIME, &serial, &value));
  g_assert_cmpint (value, ==, 0);
  g_assert_false (cw_value_parse (cw_text ("720"), CW_VALUE_TIME, &serial, &value));
}

static void
assert_refused (Field field, const char *pattern)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (CwRecoder) recoder = make_recoder (&field, &error);
  g_assert_null (recoder);
  assert_like (error->message, pattern);
}

static void
test_bands (void)
{
  Field ages = { "low|replace\n<0|wrong\n0-17|child\n30-39|thirties\n18+|adult\n65+|senior",
                 .type = CW_VALUE_INTEGER, OPTIONS (RANGE) };
  assert_becomes (ages, "-1", "wrong");
  assert_becomes (ages, "17", "child");
  assert_becomes (ages, "39", "thirties");
  assert_becomes (ages, "40", "adult");
  assert_becomes (ages, "70", "senior");
  assert_rule_notes (ages, "");
  ages.options.several = CW_SEVERAL_JOIN;
  assert_becomes (ages, "70", "adult;senior");
  assert_becomes (ages, "35", "thirties;adult");

  Field rates = { "low|replace\n<10%|low\n10-20%|middle\n>20%|high", .type = CW_VALUE_REAL,
                  OPTIONS (RANGE) };
  assert_becomes (rates, "10%", "middle");
  assert_becomes (rates, "20.5%", "high");
  assert_fails (rates, "15", "*no percent sign*");
  assert_fails ((Field){ "low|replace\n0-9|few\n10+|many", .type = CW_VALUE_REAL, OPTIONS (RANGE) },
                "8%", "*percentage*");

  Field days = { "low|replace\n2024-03-01 06:00 to 2024-03-01 13:59|early\n>2024-03-01|later",
                 .type = CW_VALUE_DATE, OPTIONS (RANGE) };
  assert_becomes (days, "2024-03-01 13:59:30", "early");
  assert_becomes (days, "2024-03-01 14:00", "2024-03-01 14:00");
  assert_becomes (days, "2024-03-02", "later");
}

static void
test_faults (void)
{
  assert_refused ((Field){ "low|replace\n5-4|a", .type = CW_VALUE_INTEGER, OPTIONS (RANGE) },
                  "Rule 1:*“5” is above “4”*");
  assert_refused ((Field){ "low|high|replace\n1-4|9|a", .type = CW_VALUE_REAL, OPTIONS (RANGE) },
                  "*“1-4” already says*");
  assert_refused ((Field){ "low|replace\n0-4.5|a", .type = CW_VALUE_INTEGER, OPTIONS (RANGE) },
                  "*“4.5” is not a whole number*");
  assert_refused ((Field){ "low|replace\nunder 5|a", .type = CW_VALUE_REAL, OPTIONS (RANGE) },
                  "*like 10-49, <5 or 60+*");
  assert_refused ((Field){ "low|high|replace\n22:00|05:59|night", OPTIONS (RANGE) },
                  "*the type “time”*");
}

static void
test_shifts (void)
{
  Field shifts = { "low|high|replace\n06:00|21:59|day\n22:00|05:59|night", .type = CW_VALUE_TIME,
                   OPTIONS (RANGE) };
  assert_becomes (shifts, "21:59:30", "day");
  assert_becomes (shifts, "24:00", "night");
  assert_becomes (shifts, "2024-03-31 2:30 PM", "day");
  assert_fails (shifts, "noon", "*not a time of day*");
  assert_rule_notes (shifts, "");
  shifts.manual = "low|replace\n22:00-05:59|night";
  assert_rule_notes (shifts, "");
  shifts.manual = "low|replace\n1:00-5:00 PM|late\n9:00-1:00 PM|early\n10:00-2:00 AM|night";
  assert_becomes (shifts, "3:00", "3:00");
  assert_becomes (shifts, "9:30", "early");
  assert_becomes (shifts, "13:30", "late");
  assert_becomes (shifts, "18:00", "18:00");
  assert_becomes (shifts, "23:00", "night");
  assert_becomes ((Field){ "value|replace\n14:30|tea", .type = CW_VALUE_TIME, OPTIONS () },
                  "2:30:00 PM", "tea");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/bands/forms", test_forms);
  g_test_add_func ("/bands/times", test_times);
  g_test_add_func ("/bands/bands", test_bands);
  g_test_add_func ("/bands/faults", test_faults);
  g_test_add_func ("/bands/shifts", test_shifts);
  return g_test_run ();
}
