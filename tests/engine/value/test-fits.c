/* All the patterns, ranges and keywords that fit a cell, as "several" joins them. */

#include "one-cell.h"

#define JOIN .several = CW_SEVERAL_JOIN
#define MOST_RULES 10
#define MOST_BOUND 12

static void
test_patterns (void)
{
  Field field = { "regex|replace\n(\\d+)|n$1\nx|ex\nq|cue", OPTIONS (JOIN) };
  assert_becomes (field, "x12", "n12;ex");
  field.options.in_place = TRUE;
  assert_becomes (field, "x12", "exn12");
}

static void
test_text_ranges (void)
{
  Field field = {
    "low|high|wildcard|replace\na|||a\nab|||ab\naa|az||span\n||*c|star\nab|||again\n|||rest",
    OPTIONS (JOIN, .match = CW_MATCH_RANGE)
  };
  assert_becomes (field, "abc", "ab;span;star;again;a");
  assert_becomes (field, "ax", "a;span");
  assert_becomes (field, "z", "rest");

  field.options.several = CW_SEVERAL_STOP;
  field.manual = "low|replace\na|short\nab|long";
  assert_becomes (field, "abc", "long");
}

static void
test_values_among_ranges (void)
{
  Field field = { "value|low|high|replace\n|0|99|any\n99|||refused\nN/A|||unknown\n|||rest",
                  .type = CW_VALUE_INTEGER, OPTIONS (JOIN, .match = CW_MATCH_RANGE) };
  assert_becomes (field, "099", "refused");
  assert_becomes (field, "98", "any");
  assert_becomes (field, "n/a", "unknown");
  assert_becomes (field, "", "rest");

  /* The precision is left over from the match "value". */
  field.options.precision = (char *) "5";
  assert_becomes (field, "98", "any");
}

static void
test_keywords (void)
{
  Field field = { .table = "value|replace\nuber|Taxi\neats|Meal\nuber eats|Food\neats out|Out",
                  OPTIONS (JOIN, .match = CW_MATCH_CONTAINS) };
  assert_becomes (field, "UBER EATS", "Food");
  assert_becomes (field, "uber eats out", "Food;Out");
  assert_becomes (field, "uber, uber eats, uber", "Food;Taxi");
  field.manual = g_steal_pointer (&field.table);
  assert_becomes (field, "UBER EATS", "Food");
}

/* 0 stands for no bound, and for no start. */
typedef struct
{
  int low, high, from;
} Range;

static gboolean
holds (const Range *ranges, int n, const Range *range, int cell, int day)
{
  for (int i = 0; i < n && range->high == 0; i++)
    if (ranges[i].from <= day && ranges[i].low > range->low && ranges[i].low <= cell)
      return FALSE;
  return range->from <= day && range->low <= cell && (range->high == 0 || cell <= range->high);
}

static char *
plain_join (const Range *ranges, int n, int cell, int day)
{
  GString *joined = g_string_new (NULL);
  for (int from = day; from >= 0 && joined->len == 0; from--)
    for (int i = 0; i < n; i++)
      if (ranges[i].from == from && holds (ranges, n, &ranges[i], cell, day))
        g_string_append_printf (joined, "%sr%d", joined->len > 0 ? ";" : "", i);
  if (joined->len == 0)
    g_string_printf (joined, "%d", cell);
  return g_string_free (joined, FALSE);
}

static void
test_ranges_against_plain_loop (void)
{
  g_autoptr (GRand) rand = g_rand_new_with_seed (1);
  for (int round = 0; round < 300; round++)
    {
      g_autoptr (GString) table = g_string_new ("low|high|valid_from|replace");
      Range ranges[MOST_RULES];
      int n = g_rand_int_range (rand, 1, MOST_RULES + 1);
      for (int i = 0; i < n; i++)
        {
          Range *range = &ranges[i];
          range->low = g_rand_int_range (rand, 0, MOST_BOUND);
          range->high = range->low == 0 || g_rand_boolean (rand)
                            ? g_rand_int_range (rand, MAX (range->low, 1), MOST_BOUND)
                            : 0;
          range->from = round % 2 * g_rand_int_range (rand, 0, 3);
          g_string_append_printf (table, "\n%.0d|%.0d|%s%.0d|r%d", range->low, range->high,
                                  range->from > 0 ? "2024-01-0" : "", range->from, i);
        }

      Field field = { .table = table->str,
                      .type = CW_VALUE_INTEGER,
                      OPTIONS (JOIN, .match = CW_MATCH_RANGE, .date_field = (char *) "day") };
      for (int cell = 0; cell <= MOST_BOUND; cell++)
        {
          int day = g_rand_int_range (rand, 1, 3);
          g_autofree char *text = g_strdup_printf ("%d", cell);
          g_autofree char *expected = plain_join (ranges, n, cell, day);
          g_autoptr (Outcome) outcome =
              run_one (&field, text, day == 1 ? "2024-01-01" : "2024-01-02", NULL);
          if (!cw_text_equal (outcome->recoding.values[0], cw_text (expected)))
            g_error ("%d on day %d is not “%s” with\n%s", cell, day, expected, table->str);
        }
    }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/fits/patterns", test_patterns);
  g_test_add_func ("/fits/text-ranges", test_text_ranges);
  g_test_add_func ("/fits/values-among-ranges", test_values_among_ranges);
  g_test_add_func ("/fits/keywords", test_keywords);
  g_test_add_func ("/fits/ranges-against-plain-loop", test_ranges_against_plain_loop);
  return g_test_run ();
}
