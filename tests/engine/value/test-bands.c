/* Ranges that are written in one cell, and the type time. */

#include "one-cell.h"
#include "table/cw-value-date.h"
#include "table/cw-value-range.h"

#define MINUTE (60 * CW_NANOSECONDS_IN_SECOND)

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
      g_assert_cmpint (value, ==, times[i].minutes * MINUTE);
    }
  for (guint i = 0; i < G_N_ELEMENTS (others); i++)
    if (cw_value_parse (cw_text (others[i]), CW_VALUE_TIME, &CW_NOTATION_PLAIN, &value))
      g_error ("“%s” is read", others[i]);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/bands/forms", test_forms);
  g_test_add_func ("/bands/times", test_times);
  return g_test_run ();
}
