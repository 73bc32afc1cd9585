/* Amounts and percentages, as a field's rules meet them. */

#include "match/cells/cw-cell-notes.h"
#include "one-cell.h"

#define REAL .type = CW_VALUE_REAL
#define RANGE .match = CW_MATCH_RANGE
#define SIGNS "low|high|replace\n0||in\n|0|out"

/* @cells are between bars, and @pattern is for the error about their currencies. */
static void
assert_currencies (Field field, const char *cells, const char *pattern)
{
  g_auto (GStrv) each = g_strsplit (cells, "|", -1);
  g_autoptr (CwRecoder) recoder = make_recoder (&field, NULL);
  g_autoptr (CwRecoderState) state = cw_recoder_state_new (recoder);
  g_auto (CwCellNotes) all = { 0 };

  for (const char *const *cell = (const char *const *) each; *cell != NULL; cell++)
    {
      g_auto (CwCellNotes) notes = { 0 };
      g_autoptr (Outcome) outcome = run_cells (recoder, cell, NULL, 1, NULL);
      outcome->recoding.notes = &notes;
      g_assert_true (cw_recoder_run (state, &outcome->recoding, NULL, NULL));
      cw_cell_notes_merge (&all, &notes);
    }
  g_autoptr (GPtrArray) problems = cw_problems_new ();
  cw_cell_notes_check (&all, problems);
  assert_like (problems->len > 0 ? cw_problems_first_error (problems)->message : "", pattern);
}

/* What is known of a rule's units is kept in a small table, where these rules share places. */
static void
test_units_of_many_rules (void)
{
  g_autoptr (GString) rules = g_string_new ("value|replace");
  for (guint i = 0; i <= 256; i++)
    g_string_append_printf (rules, "\n%u|n", i);
  Field field = { rules->str, REAL, OPTIONS () };
  assert_currencies (field, "$0|€256|$0", "");
  assert_currencies (field, "$0|€256|€0", "Amounts in*");
}

static void
test_very_text_wins (void)
{
  Field field = { "value|replace\n$5|dollars\n€5|euros\n5|plain\n(7)|debt", REAL, OPTIONS () };
  assert_becomes (field, "$5", "dollars");
  assert_becomes (field, "€5", "euros");
  assert_becomes (field, "5.0", "plain");
  assert_becomes (field, "£5", "plain");
  assert_becomes (field, "-7", "debt");
  assert_rule_notes (field, "");
}

static void
test_rule_keeps_to_its_currency (void)
{
  Field field = { "value|replace\n$5|dollars\n€5|euros\n$9|nine", REAL, OPTIONS () };
  assert_becomes (field, "€5.00", "euros");
  assert_becomes (field, "£5", "£5");
  assert_becomes (field, "9", "nine");

  field.options.precision = (char *) "3";
  assert_becomes (field, "€7.50", "euros");
  assert_becomes (field, "$7.50", "nine");
  field.options.ignore_units = TRUE;
  assert_becomes (field, "£9", "nine");
}

static void
test_unreadable_other (void)
{
  Field field = { SIGNS, REAL, OPTIONS (RANGE, .unreadable = CW_UNREADABLE_OTHER) };
  assert_becomes (field, "(3)", "out");
  assert_becomes (field, "soon", "soon");
}

static void
test_new_values_are_text (void)
{
  Field field = { "value|replace\n1|$2.50", REAL, OPTIONS (), .notation = { ',' } };
  g_autoptr (CwRecoder) recoder = make_recoder (&field, NULL);
  g_assert_cmpint (cw_recoder_get_new_type (recoder), ==, CW_VALUE_TEXT);
  assert_becomes (field, "1", "$2.50");
}

static void
test_percent (void)
{
  Field bands = { "low|replace\n0%|low\n30%|high", REAL, OPTIONS (RANGE) };
  assert_fails ((Field){ SIGNS, REAL, OPTIONS (RANGE) }, "8%", "“8%” is a percentage*");
  assert_becomes (bands, "8%", "low");
  assert_becomes (bands, "0.5", "high");
  assert_becomes (bands, "150%", "high");
  assert_fails (bands, "25", "“25” has no percent sign*“ignore_units”*");
  assert_fails (bands, "-25", "“-25” has no percent sign*");
  assert_fails ((Field){ "low|replace\n0%|low\n30|high", REAL, OPTIONS (RANGE) }, "40%",
                "“40%” is a percentage*");

  Field values = { "value|replace\n5%|share\n5|count", REAL, OPTIONS () };
  assert_becomes (values, "5.0%", "share");
  assert_becomes (values, "5", "count");
}

static void
test_currencies (void)
{
  Field field = { SIGNS, REAL, OPTIONS (RANGE) };
  assert_currencies (field, "$1|2|($3)|＄４", "");
  assert_currencies (field, "$1|$2|3 €|£4", "*“$” and in “€” *");

  field.manual = "low|high|replace\n$0|$9|small\n||big";
  assert_currencies (field, "$1|2|$30", "");
  assert_currencies (field, "¥500", "*“¥” and in “$” *");

  Field values = { "value|replace\n5|five\n7|seven", REAL, OPTIONS () };
  assert_currencies (values, "$5|€7|£9", "");
  assert_currencies (values, "$5|€5", "*“$” and in “€” *");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/amounts/units-of-many-rules", test_units_of_many_rules);
  g_test_add_func ("/amounts/very-text-wins", test_very_text_wins);
  g_test_add_func ("/amounts/rule-keeps-to-its-currency", test_rule_keeps_to_its_currency);
  g_test_add_func ("/amounts/unreadable-other", test_unreadable_other);
  g_test_add_func ("/amounts/new-values-are-text", test_new_values_are_text);
  g_test_add_func ("/amounts/percent", test_percent);
  g_test_add_func ("/amounts/currencies", test_currencies);
  return g_test_run ();
}
