#include "suggest/cw-type-advice.h"

/* @columns has a line for each column, its cells parted by bars. */
static CwTable *
make_table (const char *columns, CwNotation notation)
{
  g_autoptr (CwSchema) schema = cw_schema_new ("", notation);
  g_auto (GStrv) lines = g_strsplit (columns, "\n", -1);
  CwColumn *made[8];
  for (guint i = 0; lines[i] != NULL; i++)
    {
      g_auto (GStrv) cells = g_strsplit (lines[i], "|", -1);
      cw_schema_add (schema, "column", NULL, CW_VALUE_TEXT);
      made[i] = cw_column_new ();
      for (guint k = 0; cells[k] != NULL; k++)
        cw_column_append (made[i], cw_text (cells[k]), FALSE);
    }
  return cw_table_new (schema, made, NULL);
}

static void
assert_advice (const char *columns, CwNotation declared, const char *expected)
{
  static const char *const types[] = { "text", "integer", "real", "date", "boolean" };
  static const char *const doubts[] = { "", "decimal?", "order?", "century?" };
  static const char *const orders[] = { "", " dmy", " mdy", " ymd" };
  g_autoptr (CwTable) table = make_table (columns, declared);
  g_autofree CwTypeAdvice *advice = cw_suggest_types (table);
  g_autoptr (GString) said = g_string_new (NULL);

  for (const CwColumnAdvice *c = advice->columns; c < advice->columns + advice->n_columns; c++)
    g_string_append_printf (said, "%s ", c->doubt ? doubts[c->doubt] : types[c->type]);
  g_string_append_printf (said, "1%c000%c0%s",
                          advice->notation.thousands ? (char) advice->notation.thousands : '_',
                          advice->notation.decimal, orders[advice->notation.date_order]);
  g_assert_cmpstr (said->str, ==, expected);
}

static void
test_numbers (void)
{
  const CwNotation plain = CW_NOTATION_PLAIN;
  assert_advice ("2,500.00|-$21.40|2500.00\nrent|fuel|pay", plain, "real text 1,000.0");
  assert_advice ("1.250,00|-3,10\n1.500|2.000", plain, "real integer 1.000,0");
  assert_advice ("1,5|2,25\n3|4", plain, "real integer 1_000,0");
  assert_advice ("1 250,00 €|3,10 €", plain, "real 1 000,0");
  assert_advice ("+12.50|-3.00\n+4420|+331", plain, "real text 1_000.0");
  assert_advice ("100%|200%", plain, "real 1_000.0");
  assert_advice ("1,500|2,000\n1|2", plain, "decimal? integer 1_000.0");
  assert_advice ("1,500|2,000", (CwNotation){ '.', ',' }, "integer 1,000.0");
  assert_advice ("1,500|2,000\n0.5|1.25", plain, "integer real 1,000.0");
  assert_advice ("612 345 678|698 765 432\n12.1|12.10", plain, "text text 1_000.0");
}

static void
test_dates (void)
{
  const CwNotation plain = CW_NOTATION_PLAIN;
  assert_advice ("2024-03-04|2024-05-06", plain, "date 1_000.0");
  assert_advice ("03/04/2024|05/06/2024", plain, "order? 1_000.0");
  assert_advice ("03/04/2024|05/06/2024\n13/04/2024|", plain, "date date 1_000.0 dmy");
  assert_advice ("3/4/2024|5/16/2024", plain, "date 1_000.0 mdy");
  assert_advice ("14.05.24|15.05.24\n1.2.10|1.3.11", plain, "century? text 1_000.0");
  assert_advice ("14.05.24|15.05.99", (CwNotation){ '.', .first_year = 1950 }, "date 1_000.0 dmy");
}

static void
test_range_type (void)
{
  g_autoptr (CwTable) table = make_table (
      "12.1|12.10\n45|\n007|010\n2024-03-04|3 May 2024\nyes|no\n4|n/a", CW_NOTATION_PLAIN);
  const CwValueType expected[] = { CW_VALUE_REAL, CW_VALUE_INTEGER, CW_VALUE_TEXT,
                                   CW_VALUE_DATE, CW_VALUE_TEXT,    CW_VALUE_TEXT };
  for (guint i = 0; i < G_N_ELEMENTS (expected); i++)
    g_assert_cmpint (cw_suggest_range_type (table, i), ==, expected[i]);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/type-advice/numbers", test_numbers);
  g_test_add_func ("/type-advice/dates", test_dates);
  g_test_add_func ("/type-advice/range-type", test_range_type);
  return g_test_run ();
}
