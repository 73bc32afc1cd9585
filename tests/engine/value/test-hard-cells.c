/* Small rules and cells that once gave wrong results, or cost minutes or gigabytes. */

#include "one-cell.h"

static char *
times (const char *start, const char *text, guint n, const char *end)
{
  GString *all = g_string_new (start);
  for (guint i = 0; i < n; i++)
    g_string_append (all, text);
  return g_string_free (g_string_append (all, end), FALSE);
}

static void
test_in_place_keeps_the_rest (void)
{
  Field field = { "regex|replace\n-|_\nö|oe", OPTIONS (.in_place = TRUE) };
  assert_becomes (field, "\uf900-a", "\uf900_a");
  assert_becomes (field, "e\u0301-o\u0308\u212b\u1100\u1161", "e\u0301_oe\u212b\u1100\u1161");
  assert_becomes ((Field){ "regex|replace\né|E", OPTIONS (.in_place = TRUE) },
                  "o\u0308e\u0301\u0302", "o\u0308E\u0302");
}

static void
test_growing_patterns (void)
{
  g_autofree char *nine = times ("regex|replace", "\n.+|$0$0", 9, "");
  g_autofree char *twenty = times ("regex|replace", "\n.+|$0$0", 20, "");
  g_autofree char *grown = times ("", "a", 512, "");
  assert_becomes ((Field){ nine, OPTIONS (.in_place = TRUE) }, "a", grown);
  assert_fails ((Field){ twenty, OPTIONS (.in_place = TRUE) }, "a", "Rule 11: *100 times*");
}

static void
test_nested_terms (void)
{
  g_autoptr (GString) table = g_string_new ("value|replace");
  for (guint i = 1; i <= 300; i++)
    {
      g_autofree char *row = times ("\n", "a ", i, i < 300 ? "|short" : "|long");
      g_string_append (table, row);
    }
  g_autofree char *cell = times ("", "a ", 100000, "");
  assert_fails ((Field){ .table = table->str, OPTIONS (.match = CW_MATCH_WORDS) }, cell,
                "*limit of 2 million*");
  assert_becomes ((Field){ .table = table->str, OPTIONS (.match = CW_MATCH_CONTAINS) }, cell,
                  "long");

  g_autofree char *many = times ("", "b ", 2000001, "");
  assert_fails ((Field){ "value|replace\na|b", OPTIONS (.match = CW_MATCH_WORDS) }, many,
                "*limit of 2 million*");
}

/* Each cell must cost the one wildcard, not its every revision. */
static void
test_revised_wildcards (void)
{
  enum
  {
    N = 50000
  };
  g_autoptr (GString) table = g_string_new ("wildcard|valid_from|replace");
  g_autoptr (GPtrArray) days = g_ptr_array_new_with_free_func (g_free);
  g_autofree const char **cells = g_new (const char *, N);
  for (guint i = 0; i < N; i++)
    {
      g_ptr_array_add (days, g_strdup_printf ("%u-01-%02u", 2000 + i / 25, 1 + i % 25));
      g_string_append_printf (table, "\n*ab*|%s|x", (char *) days->pdata[i]);
      cells[i] = "cabs";
    }

  Field field = { .table = table->str,
                  OPTIONS (.match = CW_MATCH_RANGE, .date_field = (char *) "day") };
  g_autoptr (CwRecoder) recoder = make_recoder (&field, NULL);
  g_autoptr (Outcome) outcome = run_cells (recoder, cells, (const char **) days->pdata, N, NULL);
  for (int i = 0; i < N; i++)
    g_assert_cmpint (outcome->recoding.rules[i], ==, i);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/hard-cells/in-place-keeps-the-rest", test_in_place_keeps_the_rest);
  g_test_add_func ("/hard-cells/growing-patterns", test_growing_patterns);
  g_test_add_func ("/hard-cells/nested-terms", test_nested_terms);
  g_test_add_func ("/hard-cells/revised-wildcards", test_revised_wildcards);
  return g_test_run ();
}
