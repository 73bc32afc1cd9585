#include "suggest/cw-value-rule.h"

#define EUROPEAN ((CwNotation){ ',', '.', CW_DATE_ORDER_DMY })

/* @expected is the rule's cells, from value to replace. */
static void
assert_rule (const char *cell, CwFieldOptions options, CwValueType type, CwNotation notation,
             const char *expected)
{
  g_autoptr (CwTable) rule = cw_rule_for_value (cw_text (cell), NULL, type, &notation);
  g_autoptr (GString) cells = g_string_new (NULL);

  for (guint i = 0; i < CW_MANUAL_N_COLUMNS; i++)
    {
      CwText text = cw_table_get (rule, 0, i);
      if (i != CW_MANUAL_COLUMN (CW_USAGE_SAME_AS) && i != CW_MANUAL_COLUMN (CW_USAGE_WHEN) &&
          i != CW_MANUAL_COLUMN (CW_USAGE_SHARE))
        g_string_append_printf (cells, "%s%.*s", i > 0 ? "|" : "", (int) text.len, text.data);
    }
  g_assert_true (cw_value_can_have_rule (cw_text (cell), &options));
  g_assert_cmpstr (cells->str, ==, expected);
}

static void
test_values (void)
{
  CwFieldOptions value = { .match = CW_MATCH_VALUE };

  assert_rule ("007", value, CW_VALUE_TEXT, EUROPEAN, "007|||||||007");
  assert_rule ("1.50", value, CW_VALUE_REAL, CW_NOTATION_PLAIN, "1.5|||||||1.50");
  assert_rule ("-1.234,5", value, CW_VALUE_REAL, EUROPEAN, "-1234.5|||||||-1234.5");
  assert_rule ("1.000", value, CW_VALUE_INTEGER, EUROPEAN, "1000|||||||1000");
  assert_rule ("N/A", value, CW_VALUE_INTEGER, EUROPEAN, "N/A|||||||N/A");
  assert_rule ("31.03.2024", value, CW_VALUE_DATE, EUROPEAN, "2024-03-31|||||||31.03.2024");
}

static void
test_ranges (void)
{
  CwFieldOptions range = { .match = CW_MATCH_RANGE };

  assert_rule ("ak-1", range, CW_VALUE_TEXT, CW_NOTATION_PLAIN, "ak-1|||||||ak-1");
  assert_rule ("N/A", range, CW_VALUE_REAL, EUROPEAN, "N/A|||||||N/A");
  g_assert_false (cw_value_can_have_rule (cw_text (" "), &range));
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/value-rule/values", test_values);
  g_test_add_func ("/value-rule/ranges", test_ranges);
  return g_test_run ();
}
