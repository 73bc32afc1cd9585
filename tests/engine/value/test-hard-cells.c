/* Small rules and cells that once gave wrong results, or cost minutes or gigabytes. */

#include "match/patterns/cw-regex.h"
#include "one-cell.h"
#include "plain-text.h"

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
compare_with_interpreter (const char *source, CwRegexRunner *runner, GRand *rand)
{
  static const char *const letters[] = { "a", "b", "1", "x" };
  g_autofree char *refusal = NULL;
  CwRegex *regex = cw_regex_new (source, TRUE, &refusal);
  g_autoptr (GRegex) plain = g_regex_new (source, G_REGEX_CASELESS, 0, NULL);
  g_assert_cmpint (regex == NULL, ==, plain == NULL);

  for (int k = 0; regex != NULL && k < 10; k++)
    {
      g_autofree char *text = random_text (rand, letters, G_N_ELEMENTS (letters), 5);
      g_autoptr (GMatchInfo) match = NULL;
      CwGroup groups[3];
      cw_regex_runner_allow (runner, strlen (text));
      CwSearch outcome = cw_regex_search (regex, runner, cw_text (text), 0, groups, 3, NULL);
      if ((outcome == CW_SEARCH_FOUND) != g_regex_match (plain, text, 0, &match))
        g_error ("“%s” on “%s” differs", source, text);
      for (int i = 0; outcome == CW_SEARCH_FOUND && i < 3; i++)
        {
          CwGroup expected = { -1, -1 };
          if (i < g_match_info_get_match_count (match))
            g_match_info_fetch_pos (match, i, &expected.start, &expected.end);
          if (expected.start != groups[i].start || expected.end != groups[i].end)
            g_error ("Group %d of “%s” on “%s” differs", i, source, text);
        }
    }
  g_clear_pointer (&regex, cw_regex_free);
}

static void
test_groups (void)
{
  static const char *const items[] = { "a",       "b",         "x",       "\\d",
                                       "(a)",     "(\\d)",     "(a|b)",   "(?:a1)",
                                       "(?>(a))", "(?=(\\d))", "(?!(b))", "((a)b)" };
  static const char *const repeats[] = { "",  "",   "",   "|",  "*",  "+",
                                         "?", "*?", "*+", "++", "?+", "{2}" };
  g_autoptr (GRand) rand = g_rand_new_with_seed (1);
  CwRegexRunner *runner = cw_regex_runner_new ();

  assert_becomes ((Field){ "regex|replace\n(\\d)*+x¦b|<$1>", OPTIONS () }, "1b", "<>");
  for (int i = 0; i < (g_test_thorough () ? 200000 : 3000); i++)
    {
      g_autoptr (GString) source = g_string_new (NULL);
      for (int k = g_rand_int_range (rand, 1, 6); k > 0; k--)
        {
          g_string_append (source, items[g_rand_int_range (rand, 0, G_N_ELEMENTS (items))]);
          g_string_append (source, repeats[g_rand_int_range (rand, 0, G_N_ELEMENTS (repeats))]);
        }
      compare_with_interpreter (source->str, runner, rand);
    }
  cw_regex_runner_free (runner);
}

/* Were it quadratic, this would outlast the suite's time limit. */
static void
test_in_place_on_a_long_cell (void)
{
  g_autofree char *cell = times ("", "foo éar ", 400000, "");
  g_autofree char *expected = times ("", "f00 éar ", 400000, "");
  assert_becomes ((Field){ "regex|replace\n(?!$)o|0", OPTIONS (.in_place = TRUE) }, cell, expected);
}

static void
test_slow_pattern (void)
{
  /* No one place reaches a limit that counts afresh at each. */
  g_autofree char *cell = times ("", "abcdefghijklmnop,", 2400, "");
  assert_fails ((Field){ "regex|replace\n(\\w+\\s?)+$|x", OPTIONS () }, cell, "*gave up*");

  g_autofree char *refusal = NULL;
  g_autoptr (GCancellable) cancellable = g_cancellable_new ();
  CwRegex *regex = cw_regex_new ("(\\w+\\s?)+$", TRUE, &refusal);
  CwRegexRunner *runner = cw_regex_runner_new ();
  CwGroup match;
  CwText short_cell = cw_text ("abcdefghijklmnop,z");

  /* A search that would succeed is stopped while it runs. */
  cw_regex_runner_allow (runner, short_cell.len);
  g_assert_cmpint (cw_regex_search (regex, runner, short_cell, 0, &match, 1, cancellable), ==,
                   CW_SEARCH_FOUND);
  g_cancellable_cancel (cancellable);
  g_assert_cmpint (cw_regex_search (regex, runner, short_cell, 0, &match, 1, cancellable), ==,
                   CW_SEARCH_UNSURE);
  cw_regex_runner_free (runner);
  cw_regex_free (regex);
}

static void
test_deep_pattern (void)
{
  Field field = { "regex|replace\n^(\\w¦\\s)+$|x", OPTIONS () };
  g_autofree char *long_cell = times ("", "word ", 20000, "end");
  g_autofree char *huge_cell = times ("", "word ", 2000000, "end");
  assert_becomes (field, long_cell, "x");
  assert_fails (field, huge_cell, "*gave up*");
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
  g_test_add_func ("/hard-cells/groups", test_groups);
  g_test_add_func ("/hard-cells/in-place-on-a-long-cell", test_in_place_on_a_long_cell);
  g_test_add_func ("/hard-cells/slow-pattern", test_slow_pattern);
  g_test_add_func ("/hard-cells/deep-pattern", test_deep_pattern);
  g_test_add_func ("/hard-cells/growing-patterns", test_growing_patterns);
  g_test_add_func ("/hard-cells/nested-terms", test_nested_terms);
  g_test_add_func ("/hard-cells/revised-wildcards", test_revised_wildcards);
  return g_test_run ();
}
