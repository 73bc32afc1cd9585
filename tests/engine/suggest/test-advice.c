#include "match/cw-recoder.h"
#include "model-fixture.h"
#include "project/cw-enums.h"
#include "suggest/cw-rule-order.h"
#include "suggest/cw-type-advice.h"
#include "suggest/cw-usage-advice.h"

static void
test_types (void)
{
  static const char *const cases[][2] = {
    { "1\n-20\n\n 1\n0", "integer" },
    { "1.5\n2\n0.25", "real" },
    { "12.0\n13.0", "real" },
    { "2024-03-31\n2024-04-01", "date" },
    { "20240331\n19991231", "date" },
    { "20240331\n20241331", "integer" },
    { "10010101", "integer" },
    { "yes\nno", "boolean" },
    { "7:20\n2:30 PM", "time" },
    { "7:20\n36:00", "text" },
    { "1\n0", "integer" },
    { "007\n7", "text" },
    { "007\n008", "text" },
    { "+4420\n+4430", "text" },
    { "12.1\n12.10", "text" },
    { "5\n5.0", "text" },
    { "yes\nY", "text" },
    { "2024-03-31 10:00\n2024-03-31 11:00", "text" },
    { "1\nN/A", "text" },
    { "123456789012345678901234567890", "text" },
    { "", "text" },
  };
  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autofree char *csv = g_strconcat ("v\n", cases[i][0], NULL);
      g_autoptr (CwTable) table = table_of (csv);
      g_test_message ("case %u", i);
      g_assert_cmpstr (cw_enum_to_nick (CW_TYPE_VALUE_TYPE, cw_suggest_type (table, 0)), ==,
                       cases[i][1]);
    }
}

static void
test_usages (void)
{
  static const struct
  {
    const char *csv;
    const char *usages;
    int data_column;
  } cases[] = {
    { "code,name,region\nDE,Germany,Europe\nFR,France,Europe", "value replace none", 1 },
    { "id,name,iso\n1,Germany,DE\n2,France,FR", "none replace value", 1 },
    { "Land,Kürzel\nGermany,DE", "replace value", 1 },
    { "a,b,c\nx,y,z", "value replace none", -1 },
    { "term\nLtd", "value", -1 },
    { "to,from\nx,y", "replace value", -1 },
    { "note,value,replace\nx,y,z", "none value replace", -1 },
    { "NewValue,OldValue\nx,y", "replace value", -1 },
    { "pattern,label\n^a,b", "regex replace", -1 },
    { "valid,spelling,other spelling\nStreet,St,Str", "replace value value", -1 },
    { "band,from,to\nsmall,0,10", "replace low high", -1 },
    { "shift,from,to\nnight,22:00,05:59", "replace low high", -1 },
    { "grade,n\nF,<50\nC,50-59\nA,60+", "replace low", 0 },
    { "country,name\n50-59,x\n60+,y", "value replace", -1 },
    { "low,high,from,until,account\naa,az,2024-01-01,,Research",
      "low high valid_from valid_until replace", -1 },
    { "code,valid_from,name\nDE,2024-01-01,Germany", "value valid_from replace", 1 },
  };
  g_autoptr (CwTable) data = table_of ("n,country\n1,de\n2,FR\n3,DE\n4,xx\n");
  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      CwUsage usages[8];
      const char *nicks[9] = { NULL };
      g_autoptr (CwTable) table = table_of (cases[i].csv);
      int data_column = cw_suggest_usages (table, data, usages);
      for (guint k = 0; k < table->schema->n_columns; k++)
        nicks[k] = cw_enum_to_nick (CW_TYPE_USAGE, usages[k]);
      g_autofree char *found = g_strjoinv (" ", (char **) nicks);
      g_assert_cmpstr (found, ==, cases[i].usages);
      g_assert_cmpint (data_column, ==, cases[i].data_column);
      g_assert_cmpint (cw_suggest_match (usages, table->schema->n_columns), ==,
                       strstr (found, "low") != NULL ? CW_MATCH_RANGE : CW_MATCH_VALUE);
    }
}

static CwFieldOptions
options_for (CwMatch match)
{
  return (CwFieldOptions){ .match = match, .trim = TRUE, .whole_words = TRUE };
}

static void
test_sort (void)
{
  CwFieldOptions options = options_for (CW_MATCH_VALUE);
  g_autoptr (CwTable) rules = rules_of ("{'regex': 'z'}, {'value': '10'}, {'value': 'N/A'},"
                                        "{'regex': 'a'}, {'value': '9.0'}, {'value': '9'}");
  assert_rules (cw_manual_rules_sort (rules, &options, CW_VALUE_REAL, FALSE),
                "{'value': '9.0'}, {'value': '9'}, {'value': '10'}, {'value': 'N/A'},"
                "{'regex': 'z'}, {'regex': 'a'}");
  assert_rules (cw_manual_rules_sort (rules, &options, CW_VALUE_REAL, TRUE),
                "{'value': 'N/A'}, {'value': '10'}, {'value': '9.0'}, {'value': '9'},"
                "{'regex': 'z'}, {'regex': 'a'}");
  assert_rules (cw_manual_rules_sort (rules, &options, CW_VALUE_TEXT, FALSE),
                "{'value': '10'}, {'value': '9'}, {'value': '9.0'}, {'value': 'N/A'},"
                "{'regex': 'z'}, {'regex': 'a'}");
}

static void
test_order_decides (void)
{
  static const struct
  {
    CwMatch match;
    CwValueType type;
    const char *rules;
    gboolean decides;
  } cases[] = {
    { CW_MATCH_VALUE, CW_VALUE_TEXT, "{'value': 'b'}, {'value': 'A'}, {'value': 'a'}", FALSE },
    { CW_MATCH_VALUE, CW_VALUE_TEXT, "{'value': 'a', 'regex': 'x'}, {'value': 'a'}", TRUE },
    { CW_MATCH_WORDS, CW_VALUE_TEXT, "{'value': 'web site'}, {'value': 'site'}", TRUE },
    { CW_MATCH_WORDS, CW_VALUE_TEXT, "{'value': 'b c'}, {'value': 'a b'}", TRUE },
    { CW_MATCH_WORDS, CW_VALUE_TEXT, "{'value': 'site'}, {'value': 'web site'}", FALSE },
    { CW_MATCH_WORDS, CW_VALUE_TEXT, "{'value': 'New York'}, {'value': 'New Jersey'}", FALSE },
    { CW_MATCH_RANGE, CW_VALUE_REAL, "{'low': '10', 'replace': 'x'}, {}, {'low': '9'}", FALSE },
    { CW_MATCH_RANGE, CW_VALUE_REAL, "{'low': '5', 'replace': 'x'}, {'high': '5'}", TRUE },
    { CW_MATCH_RANGE, CW_VALUE_REAL, "{'low': '6', 'replace': 'x'}, {'high': '5'}", FALSE },
    { CW_MATCH_RANGE, CW_VALUE_TEXT, "{'low': 'azz', 'replace': 'x'}, {'low': 'a', 'high': 'az'}",
      TRUE },
    { CW_MATCH_RANGE, CW_VALUE_TEXT, "{'wildcard': '*x', 'replace': 'x'}, {'low': 'a'}", TRUE },
  };
  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      CwFieldOptions options = options_for (cases[i].match);
      g_autoptr (CwTable) rules = rules_of (cases[i].rules);
      g_test_message ("case %u", i);
      g_assert_cmpint (cw_manual_rules_sort_changes_results (rules, &options, cases[i].type, FALSE),
                       ==, cases[i].decides);
    }
}

static const char *
random_cell (GRand *rand, CwValueType type, gboolean of_rule)
{
  static const char *const texts[] = { "",   "a",   "A",   "b",   "c",   "ab",
                                       "ba", "a b", "b a", "b c", "a, b" };
  static const char *const numbers[] = {
    "", "1", "2", "2.0", "3", "5", "8", "10", "11", "20", "21"
  };
  static const char *const rare[] = { "a b c", "b a b", "abc", "c a b", "bz" };
  if (!of_rule && type == CW_VALUE_TEXT && g_rand_boolean (rand))
    return rare[g_rand_int (rand) % G_N_ELEMENTS (rare)];
  return (type == CW_VALUE_TEXT ? texts : numbers)[g_rand_int (rand) % G_N_ELEMENTS (texts)];
}

/* Returns: (nullable): what the rules make of the @data, or NULL where they are not valid */
static char *
recode (CwTable *rules, const CwFieldOptions *options, CwValueType type, const CwTable *data)
{
  g_autoptr (CwRuleTable) manual = cw_rule_table_new_manual (rules);
  g_autoptr (CwMatcher) matcher =
      cw_matcher_new (manual, options, type, &CW_NOTATION_PLAIN, NULL, NULL);
  if (matcher == NULL)
    return NULL;
  g_autoptr (CwRecoder) recoder =
      cw_recoder_new (matcher, NULL, NULL, options, type, &CW_NOTATION_PLAIN, NULL);
  g_autoptr (CwRecoderState) state = cw_recoder_state_new (recoder);
  g_autoptr (GArray) hits = g_array_new (FALSE, FALSE, sizeof (guint32));
  g_auto (CwArena) arena = { 0 };
  GString *results = g_string_new (NULL);
  for (guint row = 0; row < data->n_rows; row++)
    {
      CwText cell = cw_table_get (data, row, 0), value;
      gint32 rule;
      CwRecoding one = {
        1, &cell, .values = &value, .rules = &rule, .more_hits = hits, .arena = &arena
      };
      g_assert_true (cw_recoder_run (state, &one, NULL, NULL));
      g_string_append_c (g_string_append_len (results, value.data, (gssize) value.len), '|');
    }
  return g_string_free (results, FALSE);
}

/* Where the advice sees no harm in a sort, the matchers agree. */
static void
test_silence_is_safe (void)
{
  static const char *const whole_ranges[] = { "<2", "<=2", "1-2", "2-3", ">2", "2+", "3+" };
  g_autoptr (GRand) rand = g_rand_new_with_seed (5);
  g_autoptr (CwTable) one_column = table_of ("v\n");
  guint n_safe = 0;
  for (int round = 0; round < 6000; round++)
    {
      CwFieldOptions options = options_for (round % 3);
      options.exclude_high = g_rand_boolean (rand);
      options.whole_words = g_rand_boolean (rand);
      gboolean descending = g_rand_boolean (rand);
      CwValueType type =
          options.match == CW_MATCH_WORDS || round % 2 ? CW_VALUE_TEXT : CW_VALUE_REAL;
      const char *rows[3][CW_MANUAL_N_COLUMNS] = { 0 }, *cells[60];
      for (guint i = 0; i < G_N_ELEMENTS (rows); i++)
        {
          if (options.match != CW_MATCH_RANGE || g_rand_int_range (rand, 0, 5) == 0)
            rows[i][CW_MANUAL_COLUMN (CW_USAGE_VALUE)] = random_cell (rand, type, TRUE);
          rows[i][CW_MANUAL_COLUMN (CW_USAGE_LOW)] = random_cell (rand, type, TRUE);
          if (g_rand_boolean (rand))
            rows[i][CW_MANUAL_COLUMN (CW_USAGE_HIGH)] = random_cell (rand, type, TRUE);
          else if (type == CW_VALUE_REAL && g_rand_boolean (rand))
            rows[i][CW_MANUAL_COLUMN (CW_USAGE_LOW)] =
                whole_ranges[g_rand_int_range (rand, 0, G_N_ELEMENTS (whole_ranges))];
          rows[i][CW_MANUAL_COLUMN (CW_USAGE_REPLACE)] = &"xyz"[i];
        }
      for (guint i = 0; i < G_N_ELEMENTS (cells); i++)
        cells[i] = random_cell (rand, type, FALSE);

      g_autoptr (CwTable) data =
          cw_table_new_from_strings (one_column->schema, cells, G_N_ELEMENTS (cells));
      g_autoptr (CwTable) rules = cw_table_new_from_strings (
          cw_manual_schema (), (const char **) rows, G_N_ELEMENTS (rows));
      if (cw_manual_rules_sort_changes_results (rules, &options, type, descending))
        continue;
      g_autoptr (CwTable) sorted = cw_manual_rules_sort (rules, &options, type, descending);
      g_autofree char *before = recode (rules, &options, type, data);
      g_autofree char *after = recode (sorted, &options, type, data);
      g_assert_cmpstr (before, ==, after);
      n_safe += before != NULL && !cw_table_equal (rules, sorted);
    }
  g_assert_cmpuint (n_safe, >, 1000);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/advice/types", test_types);
  g_test_add_func ("/advice/usages", test_usages);
  g_test_add_func ("/advice/sort", test_sort);
  g_test_add_func ("/advice/order-decides", test_order_decides);
  g_test_add_func ("/advice/silence-is-safe", test_silence_is_safe);
  return g_test_run ();
}
