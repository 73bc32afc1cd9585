/* A limited search must find what plain GRegex finds, or stop. Those that would take quadratic time
 * or worse are so large that they would outlast the suite's time limit. */

#include "match/patterns/cw-regex.h"
#include "one-cell.h"
#include "plain-text.h"

/* Longer than any text that is searched in one call. */
#define LONG 33000

static char *
times (const char *start, const char *text, guint n, const char *end)
{
  GString *all = g_string_new (start);
  for (guint i = 0; i < n; i++)
    g_string_append (all, text);
  return g_string_free (g_string_append (all, end), FALSE);
}

static void
compare_search (CwRegex *regex, const GRegex *plain, const char *text, gsize from)
{
  g_autoptr (GMatchInfo) match = NULL;
  const char *source = g_regex_get_pattern (plain);
  CwCapture groups[3];
  gint64 steps_left = G_MAXINT;
  CwSearch outcome = cw_regex_search (regex, cw_text (text), from, groups, 3, &steps_left, NULL);
  gboolean found = g_regex_match_full (plain, text, -1, (int) from, 0, &match, NULL);

  if (outcome != (found ? CW_SEARCH_FOUND : CW_SEARCH_ABSENT))
    g_error ("“%s” on “%s” differs", source, text + from);
  for (int i = 0; found && i < 3; i++)
    {
      CwCapture expected = { -1, -1 };
      if (i < g_match_info_get_match_count (match))
        g_match_info_fetch_pos (match, i, &expected.start, &expected.end);
      if (expected.start != groups[i].start || expected.end != groups[i].end)
        g_error ("Group %d of “%s” on “%s” differs", i, source, text + from);
    }
}

static void
compare_on_short_texts (const char *source, GRand *rand)
{
  static const char *const letters[] = { "a", "b", "1", "x" };
  g_autofree char *refusal = NULL;
  CwRegex *regex = cw_regex_new (source, TRUE, &refusal);
  g_autoptr (GRegex) plain = g_regex_new (source, G_REGEX_CASELESS, 0, NULL);
  g_assert_cmpint (regex == NULL, ==, plain == NULL);

  for (int k = 0; regex != NULL && k < 10; k++)
    {
      g_autofree char *text = random_text (rand, letters, G_N_ELEMENTS (letters), 5);
      compare_search (regex, plain, text, 0);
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

  assert_becomes ((Field){ "regex|replace\n(\\d)*+x¦b|<$1>", OPTIONS () }, "1b", "<>");
  for (int i = 0; i < (g_test_thorough () ? 200000 : 3000); i++)
    {
      g_autoptr (GString) source = g_string_new (NULL);
      for (int k = g_rand_int_range (rand, 1, 6); k > 0; k--)
        {
          g_string_append (source, items[g_rand_int_range (rand, 0, G_N_ELEMENTS (items))]);
          g_string_append (source, repeats[g_rand_int_range (rand, 0, G_N_ELEMENTS (repeats))]);
        }
      compare_on_short_texts (source->str, rand);
    }
}

/* Runs of letters end near the edges of pieces and windows. */
static void
test_pieces (void)
{
  static const char *const sources[] = {
    "a+$",        "(é+)\\b",        "a\\n?\\z",  "(?m)^1",    "(?m)a$", "\\s1",  "\\n1",
    "(a)(?=.*1)", "(?<=é)a|(1)",    "a(?!a*1)",  "$",         "^a",     ".*1",   "(.+?)\\n1",
    "(.*)1\\1",   ".*1|é",          "(?:.*1)?é", "(?>.*?a)1", "a\\K1",  "a\\R1", "(a(?1)?1)",
    "\\Qa1",      "(?x) a 1 # end", "(?s)1.*é",  "(?-i)A|1 ", "\\X1",
  };
  static const char *const letters[] = { "a", "é", "1", " ", "\n", "\r\n", "\u2028" };
  static const guint runs[] = { 1, 1, 1, 1, 2, 31, 62, 63, 64, 255, 510, 511 };
  g_autoptr (GRand) rand = g_rand_new_with_seed (1);

  for (guint i = 0; i < G_N_ELEMENTS (sources); i++)
    {
      g_autofree char *refusal = NULL;
      g_autoptr (GRegex) plain = g_regex_new (sources[i], G_REGEX_CASELESS, 0, NULL);
      CwRegex *regex = cw_regex_new (sources[i], TRUE, &refusal);
      g_autoptr (GString) text = g_string_new (NULL);
      memset (g_string_set_size (text, LONG)->str, '-', LONG);

      for (int k = 0; k < (g_test_thorough () ? 3000 : 100); k++)
        {
          g_string_truncate (text, LONG);
          for (int n = g_rand_int_range (rand, 0, 7); n > 0; n--)
            {
              const char *letter = letters[g_rand_int_range (rand, 0, G_N_ELEMENTS (letters))];
              for (guint m = runs[g_rand_int_range (rand, 0, G_N_ELEMENTS (runs))]; m > 0; m--)
                g_string_append (text, letter);
            }
          compare_search (regex, plain, text->str, LONG);
        }
      cw_regex_free (regex);
    }
}

static void
test_in_place_on_a_long_cell (void)
{
  g_autofree char *cell = times ("", "foo éar ", 400000, "");
  g_autofree char *expected = times ("", "f00 éar ", 400000, "");
  assert_becomes ((Field){ "regex|replace\n(?!$)o|0", OPTIONS (.in_place = TRUE) }, cell, expected);
}

/* One call of GRegex could not pass over so many places. */
static void
test_late_match (void)
{
  g_autofree char *cell = times ("", "word ", 1000000, "12");
  assert_becomes ((Field){ "regex|replace\n\\d+|$0", OPTIONS () }, cell, "12");

  g_autofree char *lines = times ("", "word ", 50000, "\nno 12");
  assert_becomes ((Field){ "regex|replace\n(.*) \\d+|$1", OPTIONS () }, lines, "no");

  g_autofree char *long_word = times ("", "a", 10000, " b@c");
  assert_becomes ((Field){ "regex|replace\n[a-z]+@|$0", OPTIONS () }, long_word, "b@");
}

static void
test_slow_pattern (void)
{
  /* No one place reaches a limit that counts afresh at each. */
  g_autofree char *cell = times ("", "abcdefghijklmnop,", 2400, "");
  assert_fails ((Field){ "regex|replace\n(\\w+\\s?)+$|x", OPTIONS () }, cell, "*gave up*");

  /* Nor does any one search, in place. */
  assert_fails ((Field){ "regex|replace\n(\\w+\\s?)+$¦,|x", OPTIONS (.in_place = TRUE) }, cell,
                "Rule 1: *gave up*");

  /* GRegex counts no step for passing over letters that it will never give back. */
  g_autofree char *letters = times ("", "a", 200000, "");
  assert_fails ((Field){ "regex|replace\n[a-z]++\\d|x", OPTIONS () }, letters, "*gave up*");

  /* Here each of many steps passes over them. */
  const char *fewer = letters + 170000;
  assert_fails ((Field){ "regex|replace\n^(a¦a){0,30}a+\\d|x", OPTIONS () }, fewer, "*gave up*");
  assert_fails ((Field){ "regex|replace\n(a¦a){0,7}a++\\d|x", OPTIONS () }, fewer, "*gave up*");
}

static void
test_cancel (void)
{
  g_autofree char *refusal = NULL;
  g_autoptr (GCancellable) cancellable = g_cancellable_new ();
  CwRegex *regex = cw_regex_new ("(\\w+\\s?)+$", TRUE, &refusal);
  CwCapture match;
  CwText cell = cw_text ("abcdefghijklmnop,z");
  gint64 steps_left;

  g_assert_cmpint (cw_regex_search (regex, cell, 0, &match, 1, &steps_left, cancellable), ==,
                   CW_SEARCH_FOUND);
  g_cancellable_cancel (cancellable);
  g_assert_cmpint (cw_regex_search (regex, cell, 0, &match, 1, &steps_left, cancellable), ==,
                   CW_SEARCH_STOPPED);
  cw_regex_free (regex);
}

static void
test_deep_pattern (void)
{
  Field field = { "regex|replace\n^(\\w¦\\s)+$|x", OPTIONS () };
  g_autofree char *past_the_stack = times ("", "word ", 300, "end");
  g_autofree char *long_cell = times ("", "word ", 20000, "end");
  g_autofree char *huge_cell = times ("", "word ", 2000000, "end");
  assert_becomes (field, past_the_stack, "x");
  assert_becomes (field, long_cell, "x");
  assert_fails (field, huge_cell, "*gave up*");
}

/* These would mean something else inside a larger pattern. */
static void
test_verbs_and_recursion (void)
{
  Field skip = { "regex|replace\n<.*?>(*SKIP)(*F)¦,|;", OPTIONS (.in_place = TRUE) };
  g_autofree char *cell = times ("", "<a,b>,", 5000, "");
  g_autofree char *expected = times ("", "<a,b>;", 5000, "");
  g_autofree char *too_long = times ("", ",", LONG, "");
  g_autofree char *runaway = times ("", "a", 50, "!");

  assert_becomes (skip, cell, expected);
  assert_fails (skip, too_long, "Rule 1: *over 32 KiB*");
  assert_becomes ((Field){ "regex|replace\n<(?:\\w¦(?R))*>|$0", OPTIONS () }, "a<<b<c>>", "<b<c>>");
  assert_becomes ((Field){ "regex|replace\n\\G0|_", OPTIONS (.in_place = TRUE) }, "0010", "__10");
  assert_fails ((Field){ "regex|replace\n(*UCP)(\\w+\\s?)+$|x", OPTIONS () }, runaway, "*gave up*");

  /* This only looks like a verb. */
  assert_becomes ((Field){ "regex|replace\n\\(*,|x", OPTIONS () }, too_long, "x");

  g_autofree char *refusal = NULL;
  g_assert_null (cw_regex_new ("(*LIMIT_MATCH=9999999)a", TRUE, &refusal));
  assert_like (refusal, "*its own limit*");
}

#define N_SHARED 200

static gpointer
search_all (gpointer data)
{
  CwRegex **regexes = data;
  for (guint i = 0; i < N_SHARED; i++)
    {
      CwCapture match;
      gint64 steps_left;
      g_assert_cmpint (
          cw_regex_search (regexes[i], cw_text ("no 12"), 0, &match, 1, &steps_left, NULL), ==,
          CW_SEARCH_FOUND);
      g_assert_cmpint (match.start, ==, 3);
    }
  return NULL;
}

static void
test_first_search_on_many_threads (void)
{
  g_autofree char *refusal = NULL;
  CwRegex *regexes[N_SHARED];
  GThread *threads[4];

  for (guint i = 0; i < N_SHARED; i++)
    regexes[i] = cw_regex_new ("\\d+", TRUE, &refusal);
  for (guint i = 0; i < G_N_ELEMENTS (threads); i++)
    threads[i] = g_thread_new ("search", search_all, regexes);
  for (guint i = 0; i < G_N_ELEMENTS (threads); i++)
    g_thread_join (threads[i]);
  for (guint i = 0; i < N_SHARED; i++)
    cw_regex_free (regexes[i]);
}

/* There are more values than the memo holds, and each comes back both soon and late. */
static void
test_repeated_values (void)
{
  enum
  {
    N = 40000
  };
  g_autoptr (GPtrArray) cells = g_ptr_array_new_with_free_func (g_free);
  for (guint i = 0; i < N; i++)
    g_ptr_array_add (cells, g_strdup_printf ("no %u", i / 2 % 7000));

  Field field = { "regex|replace\n\\d+|$0", OPTIONS () };
  g_autoptr (CwRecoder) recoder = make_recoder (&field, NULL);
  g_autoptr (Outcome) outcome = run_cells (recoder, (const char **) cells->pdata, NULL, N, NULL);
  for (guint i = 0; i < N; i++)
    g_assert_true (
        cw_text_equal (outcome->recoding.values[i], cw_text ((char *) cells->pdata[i] + 3)));
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/regex/groups", test_groups);
  g_test_add_func ("/regex/pieces", test_pieces);
  g_test_add_func ("/regex/in-place-on-a-long-cell", test_in_place_on_a_long_cell);
  g_test_add_func ("/regex/late-match", test_late_match);
  g_test_add_func ("/regex/slow-pattern", test_slow_pattern);
  g_test_add_func ("/regex/cancel", test_cancel);
  g_test_add_func ("/regex/deep-pattern", test_deep_pattern);
  g_test_add_func ("/regex/verbs-and-recursion", test_verbs_and_recursion);
  g_test_add_func ("/regex/first-search-on-many-threads", test_first_search_on_many_threads);
  g_test_add_func ("/regex/repeated-values", test_repeated_values);
  return g_test_run ();
}
