/* Amounts and numbers in text fields, as a field's rules meet them. */

#include "match/cells/cw-cell-notes.h"
#include "one-cell.h"

#define REAL .type = CW_VALUE_REAL
#define RANGE .match = CW_MATCH_RANGE
#define SIGNS "low|high|replace\n0||in\n|0|out"

/* @cells are between bars, and @pattern is for their warnings, joined by line feeds. */
static void
assert_warnings (Field field, const char *cells, const char *pattern)
{
  g_auto (GStrv) each = g_strsplit (cells, "|", -1);
  g_autoptr (CwRecoder) recoder = make_recoder (&field, NULL);
  g_autoptr (CwRecoderState) state = cw_recoder_state_new (recoder);
  CwCellNotes all = { 0 };

  for (const char *const *cell = (const char *const *) each; *cell != NULL; cell++)
    {
      CwCellNotes notes = { 0 };
      g_autoptr (Outcome) outcome = run_cells (recoder, cell, NULL, 1, NULL);
      outcome->recoding.notes = &notes;
      g_assert_true (cw_recoder_run (state, &outcome->recoding, NULL, NULL));
      cw_cell_notes_merge (&all, &notes);
    }
  g_auto (GStrv) warnings = cw_cell_notes_describe (&all);
  g_autofree char *joined = g_strjoinv ("\n", warnings);
  assert_like (joined, pattern);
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

  field.options.unreadable = CW_UNREADABLE_OTHER;
  assert_becomes (field, "€5", "euros");
  assert_becomes (field, "£5", "£5");
}

static void
test_unreadable_other (void)
{
  Field field = { SIGNS, REAL, OPTIONS (RANGE, .unreadable = CW_UNREADABLE_OTHER) };
  assert_becomes (field, "(3)", "(3)");
  field.notation = (CwNotation){ '.', .amounts = TRUE };
  assert_becomes (field, "(3)", "out");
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
  assert_warnings (bands, "8%|0.5|1|150%", "");
  assert_warnings (bands, "8%|25|40", "“25” has no percent sign*");
}

static void
test_currencies (void)
{
  Field field = { SIGNS, REAL, OPTIONS (RANGE) };
  assert_warnings (field, "$1|2|($3)|＄４", "");
  assert_warnings (field, "$1|$2|3 €|£4", "“$1” and “3 €” *");
}

static void
test_ranges_on_text (void)
{
  Field numbers = { "low|high|replace\n10|49|mid\n50|99|big", OPTIONS (RANGE) };
  assert_warnings (numbers, "45||77", "");
  assert_warnings (numbers, "45|150|5", "“150” *“types”*");
  assert_warnings (numbers, "150|4a", "");
  assert_warnings ((Field){ "low|replace\n2024-01-01|new", OPTIONS (RANGE) }, "2024-02-03",
                   "“2024-02-03” *");

  Field prefixes = { "low|replace\n44|country\n4420|city", OPTIONS (RANGE) };
  assert_warnings (prefixes, "442012|441234|331234", "");
  assert_warnings (prefixes, "442012|45", "“45” *");
  assert_warnings (prefixes, "442012|none", "The bounds differ in length*“none”*");
  assert_rule_notes ((Field){ "low|replace\n61-63|a\nA00 – B99|b\n5-10|c", OPTIONS (RANGE) },
                     "Rule 1 *“61-63”*\nRule 2 *\nRule 3 *");
  assert_rule_notes ((Field){ "low|replace\n2024-03|a\nen-us|b", OPTIONS (RANGE) }, "");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/amounts/very-text-wins", test_very_text_wins);
  g_test_add_func ("/amounts/unreadable-other", test_unreadable_other);
  g_test_add_func ("/amounts/new-values-are-text", test_new_values_are_text);
  g_test_add_func ("/amounts/percent", test_percent);
  g_test_add_func ("/amounts/currencies", test_currencies);
  g_test_add_func ("/amounts/ranges-on-text", test_ranges_on_text);
  return g_test_run ();
}
