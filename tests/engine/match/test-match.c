/* The sentences of docs/matching.md, one example at a time. */

#include "cw-limits.h"
#include "match-fixture.h"

#define OPTIONS(...) .options = { DEFAULT_OPTIONS, __VA_ARGS__ }
#define WORDS .match = CW_MATCH_WORDS
#define RANGE .match = CW_MATCH_RANGE
#define GERMAN ((CwNotation){ ',', '.', CW_DATE_ORDER_DMY })

/* @cells and @expected are between bars. A cell may end in @ and its record's day. */
static Outcome *
run_line (CwRecoder *recoder, const char *line)
{
  g_auto (GStrv) cells = g_strsplit (line, "|", -1);
  guint n = g_strv_length (cells);
  g_autofree const char **days = g_new0 (const char *, n);
  for (guint i = 0; i < n; i++)
    if ((days[i] = strchr (cells[i], '@')) != NULL)
      *(char *) days[i]++ = '\0';
  return run_cells (recoder, (const char **) cells, days, n, NULL);
}

static CwRecoder *
must_make (const Field *field)
{
  g_autoptr (GError) error = NULL;
  CwRecoder *recoder = make_recoder (field, &error);
  g_assert_no_error (error);
  return recoder;
}

static void
assert_recodes (Field field, const char *cells, const char *expected)
{
  g_autoptr (CwRecoder) recoder = must_make (&field);
  g_autoptr (Outcome) outcome = run_line (recoder, cells);
  g_autoptr (GString) values = g_string_new (NULL);
  g_assert_no_error (outcome->error);
  for (guint i = 0; i < outcome->recoding.n; i++)
    g_string_append_len (g_string_append (values, i > 0 ? "|" : ""),
                         outcome->recoding.values[i].data, outcome->recoding.values[i].len);
  g_assert_cmpstr (values->str, ==, expected);
}

static void
assert_says (const char *message, const char *pattern)
{
  if (!g_pattern_match_simple (pattern, message))
    g_error ("“%s” is not like “%s”", message, pattern);
}

static void
assert_refused (Field field, CwErrorCode code, const char *setting, const char *pattern)
{
  g_autoptr (GError) error = NULL;
  g_assert_null (make_recoder (&field, &error));
  g_assert_error (error, CW_ERROR, (int) code);
  g_assert_cmpstr (cw_error_get_place (error)->setting, ==, setting);
  assert_says (error->message, pattern);
}

static void
assert_stops (Field field, const char *cells, guint at, const char *pattern)
{
  g_autoptr (CwRecoder) recoder = must_make (&field);
  g_autoptr (Outcome) outcome = run_line (recoder, cells);
  g_assert_nonnull (cw_error_get_place (outcome->error));
  g_assert_cmpuint (outcome->recoding.failed_at, ==, at);
  assert_says (outcome->error->message, pattern);
}

static char *
repeat (const char *start, const char *text, guint times)
{
  GString *all = g_string_new (start);
  for (guint i = 0; i < times; i++)
    g_string_append (all, text);
  return g_string_free (all, FALSE);
}

static void
test_cells (void)
{
  const char *rules = "value|replace\na|b\nb|a\nStraße 1|S\n|empty";
  assert_recodes ((Field){ rules, OPTIONS () }, "a|B| 007 |STRASSE\u00a0 1\u200b|| \t",
                  "b|a| 007 |S|empty|empty");
  assert_recodes ((Field){ rules, OPTIONS (.case_sensitive = TRUE) }, "a|B", "b|B");
  assert_recodes ((Field){ rules, .options = { .new_type = CW_VALUE_UNSET } }, "A|a | |",
                  "b|a | |empty");
  assert_recodes ((Field){ "value|replace\nyes|Y\n0|N", .type = CW_VALUE_BOOLEAN, OPTIONS () },
                  "1|TRUE|n", "Y|Y|N");
  assert_recodes (
      (Field){ "value|replace\n2024-03-31|Q1", .type = CW_VALUE_DATE, OPTIONS (), GERMAN },
      "31.3.2024 12:00|1.4.2024", "Q1|1.4.2024");
}

static void
test_unreadable (void)
{
  Field field = { "value|replace\n1|one", "value|replace\nN/A|none", CW_VALUE_INTEGER,
                  OPTIONS (.other = CW_OTHER_VALUE, .other_value = "?") };
  assert_recodes (field, "1.0|n/a|2|", "one|none|?|?");
  assert_stops (field, "1|n/a|1.5|x", 2, "“1.5” is not a whole number*“types”*“unreadable”*");
  field.options.unreadable = CW_UNREADABLE_OTHER;
  assert_recodes (field, "1.5", "?");

  g_autofree char *many = repeat ("", "1|", 300);
  g_autofree char *cells = g_strconcat (many, "1,5", NULL);
  assert_stops ((Field){ "low|replace\n|default", .type = CW_VALUE_REAL, OPTIONS (RANGE) }, cells,
                300, "*“decimal”*");
}

static void
test_tables_as_saved (void)
{
  assert_recodes ((Field){ .table = "value|replace|note\n||Title\n a | x \nb|\" y \"\n | ",
                           OPTIONS (.other = CW_OTHER_VALUE, .other_value = "?") },
                  "a|b|", "x| y |?");
  assert_recodes ((Field){ .table = "regex|replace\n ^a$ |x\n b|y\n\" \"|z", OPTIONS () },
                  "a|c b|b|c c", "x|y|b|z");
  assert_recodes ((Field){ .table = "low|valid_from|replace\n1.000,5|1.2.2024|big",
                           CW_VALUE_REAL,
                           OPTIONS (RANGE, .as_of = "2024-02-01"),
                           .table_notation = GERMAN },
                  "1000.4|1000.5", "1000.4|big");
  assert_recodes ((Field){ .table = "value|replace\n1,5|x", CW_VALUE_REAL, OPTIONS (), GERMAN },
                  "1,5|2", "x|2");

  /* Rows for another match are neither defaults nor rules for empty cells. */
  const char *mixed = "value|low|replace\na||value\n|b|range";
  assert_recodes ((Field){ mixed, OPTIONS () }, "a|b|", "value|b|");
  assert_recodes ((Field){ mixed, OPTIONS (RANGE) }, "a|b|", "value|range|");
}

static void
test_usages (void)
{
  assert_refused ((Field){ .table = "low|replace\na|b", OPTIONS () }, CW_ERROR_UNFINISHED, "match",
                  "*table.csv holds ranges*");
  assert_refused ((Field){ .table = "replace\nb", OPTIONS () }, CW_ERROR_UNFINISHED, "usage",
                  "*table.csv*“value” or “regex”.");
  assert_refused ((Field){ .table = "value|replace\na|b", OPTIONS (RANGE) }, CW_ERROR_UNFINISHED,
                  "usage", "*“low”*");
  assert_refused ((Field){ .table = "replace\na", OPTIONS (WORDS) }, CW_ERROR_UNFINISHED, "usage",
                  "*terms*“value”.");
  assert_refused ((Field){ .table = "value\na", OPTIONS (WORDS) }, CW_ERROR_UNFINISHED,
                  "replace_with", "*two columns*");
  assert_refused ((Field){ .table = "value\na", OPTIONS () }, CW_ERROR_UNFINISHED, "usage",
                  "*“replace” or “info”.");
  assert_refused ((Field){ .table = "value|replace|replace\na", OPTIONS () }, CW_ERROR_PROJECT,
                  "usage", "Only one*");
  assert_recodes ((Field){ .table = "value\na", OPTIONS (.other = CW_OTHER_EMPTY) }, "A|b", "A|");

  Field field = { "value|replace\nm|n", "value|info\na| EU ", OPTIONS () };
  g_autoptr (CwRecoder) recoder = must_make (&field);
  assert_recodes (field, "A|m", "A|n");
  g_assert_cmpuint (cw_recoder_get_n_rules (recoder), ==, 2);
  g_assert_true (cw_text_equal (cw_recoder_get_info (recoder, 1, 1), cw_text ("EU")));
  g_assert_cmpuint (cw_recoder_get_info (recoder, 0, 1).len, ==, 0);
  g_assert_cmpuint (cw_recoder_get_info (recoder, CW_RULE_OTHER, 1).len, ==, 0);
}

static void
test_templates (void)
{
  assert_recodes (
      (Field){ "regex|replace\n(?<n>a)(b)?|$0,${n},$2,${1}0,$$1,\\1,$x,${,$", OPTIONS () }, " xay",
      "a,a,,a0,$1,\\1,$x,${,$");
  assert_recodes (
      (Field){ "regex|replace\n(.)(.)(.)(.)(.)(.)(.)(.)(.)(.)(.)(.)|${12}$12", OPTIONS () },
      "abcdefghijkl", "la2");
  assert_recodes ((Field){ "value|regex|replace\nx|(a)|$1", OPTIONS () }, "x|a", "$1|a");
  assert_refused ((Field){ "regex|replace\nb|\n(a)|$2", OPTIONS () }, CW_ERROR_RULE, "replace",
                  "Rule 2: *“$2”*");
  assert_refused ((Field){ .table = "regex|replace\n(a)|${name}", OPTIONS () }, CW_ERROR_RULE,
                  "replace", "Row 1 of table.csv: *“${name}”*");
  assert_refused ((Field){ "value", OPTIONS (.other = CW_OTHER_REGEX, .other_value = "$2") },
                  CW_ERROR_RULE, "other_value", "“$2”*");
  assert_recodes ((Field){ "value", OPTIONS (.other = CW_OTHER_REGEX, .other_value = "$0$$$1",
                                             .keep_empty = TRUE) },
                  "a| ", "a$a| ");
}

static void
test_patterns (void)
{
  assert_recodes ((Field){ "regex|replace\na|b\nb|c\n |_", OPTIONS (.in_place = TRUE) },
                  " ab|e\u0301", "_cc|e\u0301");
  assert_recodes ((Field){ "regex|replace\na*|x", OPTIONS (.in_place = TRUE) }, "baaac", "xbxcx");
  assert_recodes ((Field){ "regex|replace\n(?<=(a))\\1++|-", OPTIONS (.in_place = TRUE) },
                  "aaab|aaab", "a-b|a-b");
  assert_recodes ((Field){ "regex|replace\nstraße|1\n^ask|2\n^\\w+$|3", OPTIONS () },
                  "STRASSE|STRAẞE|aſ\u212a|Москва", "3|1|2|3");
  assert_recodes ((Field){ "regex|replace\n(?!$)a|found", OPTIONS () }, "a11", "found");
  assert_refused ((Field){ "regex\n(a", OPTIONS () }, CW_ERROR_RULE, "regex", "Rule 1: *(a*");
  assert_refused ((Field){ "regex\na\\C", OPTIONS () }, CW_ERROR_RULE, "regex", "*\\C*");
  assert_recodes ((Field){ "regex|replace\n\\\\C\\Q\\C\\E|x", OPTIONS () }, "\\C\\C", "x");

  /* The first overflows the stack of compiled code, which is no reason to give up. */
  g_autofree char *words = repeat ("", "word ", 2000);
  assert_recodes ((Field){ "regex|replace\n^(\\w¦\\s)+$|words", OPTIONS () }, words, "words");
  assert_stops ((Field){ "regex|replace\n^(\\w+\\s?)+$|x", OPTIONS () },
                "a|aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa!", 1,
                "Rule 1: The pattern gave up on “aaa*");
}

/* Whatever GRegex takes for another case of a letter must get past the filter of literals. */
static void
test_pattern_cases (void)
{
  for (gunichar c = 'A'; c < 0x20000; c++)
    {
      char letter[8] = { 0 };
      g_unichar_to_utf8 (c, letter);
      if (!g_unichar_isdefined (c) || g_unichar_type (c) == G_UNICODE_OTHER_LETTER)
        continue;
      g_autofree char *other = g_utf8_casefold (letter, -1);
      g_autofree char *composed = g_utf8_normalize (letter, -1, G_NORMALIZE_NFC);
      if (g_str_equal (letter, other) ||
          !g_regex_match_simple (composed, other, G_REGEX_CASELESS, 0))
        continue;
      g_autofree char *rules = g_strdup_printf ("regex|replace\n%s|found", letter);
      assert_recodes ((Field){ rules, OPTIONS () }, other, "found");
    }
}

static void
test_limits (void)
{
  g_autofree char *patterns = repeat ("regex", "\na", CW_MAX_PATTERNS + 1);
  assert_refused ((Field){ patterns, OPTIONS () }, CW_ERROR_LIMIT, "regex", "Rule 10001: *10,000*");

  g_autofree char *doubling = repeat ("regex|replace", "\n^.+|$0$0", 40);
  assert_stops ((Field){ doubling, OPTIONS (.in_place = TRUE) }, "|a", 1, "*16 MiB*");

  g_autofree char *term = repeat ("value|replace\na|", "0123456789", 1000);
  g_autofree char *cell = repeat ("", "a ", 2000);
  assert_stops ((Field){ term, OPTIONS (WORDS) }, cell, 0, "*16 MiB*");
}

static void
test_cancel (void)
{
  g_autoptr (GCancellable) cancellable = g_cancellable_new ();
  g_autoptr (CwRuleTable) rules = parse_rules ("value|low|replace\na|a|b", TRUE, CW_NOTATION_PLAIN);
  g_cancellable_cancel (cancellable);
  for (CwMatch match = CW_MATCH_VALUE; match <= CW_MATCH_RANGE; match++)
    {
      g_autoptr (GError) error = NULL;
      CwFieldOptions options = { DEFAULT_OPTIONS, .match = match };
      g_assert_null (
          cw_matcher_new (rules, &options, CW_VALUE_TEXT, &CW_NOTATION_PLAIN, cancellable, &error));
      g_assert_error (error, G_IO_ERROR, G_IO_ERROR_CANCELLED);
    }

  g_autoptr (CwRecoder) recoder = must_make (&(Field){ "regex\n(a)+", OPTIONS () });
  g_autoptr (Outcome) outcome = run_cells (recoder, (const char *[]){ "a" }, NULL, 1, cancellable);
  g_assert_error (outcome->error, G_IO_ERROR, G_IO_ERROR_CANCELLED);
}

static void
test_precision (void)
{
  Field field = { "value|replace\n5|-5\n15|-15\n15|late", .type = CW_VALUE_REAL,
                  OPTIONS (.precision = "5") };
  assert_recodes (field, "-0.000000000000000001|0|9.99|10|19.99|20",
                  "-0.000000000000000001|-5|-5|-15|-15|20");
  field.options.precision = "-1";
  assert_refused (field, CW_ERROR_PROJECT, "precision", "*“-1”*");
  field.type = CW_VALUE_TEXT;
  assert_recodes (field, "5|6", "-5|6");
}

static void
test_words (void)
{
  assert_recodes (
      (Field){ .table = "value\nweb site\ncom\nltd\ninc", OPTIONS (WORDS, .replace_with = "") },
      "WEB, SITE|a.com|Birch, Ltd.|ACME INC, LONDON|(Inc Ltd B)|Ltd; B\u00a0L\u00adtd\u200b.|a \u200b b Ltd!",
      "WEB, SITE|a.com|Birch|ACME, LONDON|(B)|B|a \u200b b!");
  assert_recodes ((Field){ .table = "value|replace\nA B|1\nB C D|2", OPTIONS (WORDS) },
                  "A B C D|A B C", "A 2|1 C");
  assert_recodes (
      (Field){ .table = "value|replace\nYork|Y\nNew York|New York City\nSt|Street\nStreet|Road",
               OPTIONS (WORDS) },
      "new york city|New York|St Street", "new york city|New York City|Street Road");
  assert_recodes (
      (Field){ "value|replace\nyork|Y", "value|replace\nNew York|NY\nnew|N", OPTIONS (WORDS) },
      "New York", "N Y");
  assert_recodes ((Field){ .table = "value|info\na|1", OPTIONS (WORDS, .other = CW_OTHER_EMPTY) },
                  "b A.|b", "b A.|");
  assert_refused ((Field){ "value|valid_from\na|2024-01-01", OPTIONS (WORDS) }, CW_ERROR_RULE,
                  "match", "Rule 1: *dates*");
  assert_refused ((Field){ "value\n1", .type = CW_VALUE_REAL, OPTIONS (WORDS) }, CW_ERROR_PROJECT,
                  "match", "*text*");

  Field parts = { "value|replace\nstrasse|str\ns|z\né|e\n\u0301|\n |_", OPTIONS (WORDS) };
  parts.options.whole_words = FALSE;
  assert_recodes (parts, "Hauptstraße|Maß|cafe\u0301|за\u0301мок|a\u00a0b",
                  "Hauptstr|Maß|cafe|замок|a_b");
}

static void
test_ranges (void)
{
  assert_recodes ((Field){ "low|high|replace\n||default\nab||ab\nabc||abc\nba|bz|b\n|0|first",
                           OPTIONS (RANGE) },
                  "ab~|abé|ABCD|bz-9|b|0a|", "ab|ab|abc|b|default|first|default");
  assert_recodes ((Field){ "low|high|replace\n2024-04-01||Q2\n|2024-03-31|Q1",
                           .type = CW_VALUE_DATE, OPTIONS (RANGE) },
                  "31 Mar 2024|20240401|", "Q1|Q2|");
  assert_refused ((Field){ "low|high\n9|10", OPTIONS (RANGE) }, CW_ERROR_RULE, "low",
                  "Rule 1: *as text “9”*");
  assert_refused ((Field){ "low|high\n10|9", .type = CW_VALUE_REAL, OPTIONS (RANGE) },
                  CW_ERROR_RULE, "low", "Rule 1: *“10” is above “9”*");
  assert_refused ((Field){ "low|high\n1|1,5", .type = CW_VALUE_REAL, OPTIONS (RANGE) },
                  CW_ERROR_RULE, "high", "Rule 1: “1,5”*1234.5*");
  assert_refused ((Field){ .table = "low|replace\n1,5", CW_VALUE_REAL, OPTIONS (RANGE) },
                  CW_ERROR_RULE, "low", "Row 1 of table.csv: “1,5”*“decimal”*");
}

static void
test_revisions (void)
{
  const char *rules =
      "value|valid_from|valid_until|replace\na|||undated\na||2023-06-30|early\na|2024-01-01||first\na|2024-04-01|2024-04-30|April";
  Field field = { rules, OPTIONS (.date_field = "day") };
  assert_recodes (field, "a@|a@2023-06-30|a@2023-07-01|a@2024-04-01|a@2024-04-30|a@2024-05-01",
                  "undated|early|undated|April|April|first");
  assert_stops (field, "a@2024-01-01|a@1.2.2024", 1, "*“date_field”*“date_order”*");
  field.options.unreadable = CW_UNREADABLE_OTHER;
  assert_recodes (field, "a@1.2.2024", "a");

  assert_refused ((Field){ rules, OPTIONS () }, CW_ERROR_UNFINISHED, "as_of",
                  "*“date_field”*“as_of”*");
  assert_refused ((Field){ rules, OPTIONS (.as_of = "today") }, CW_ERROR_PROJECT, "as_of",
                  "“today”*");
  assert_refused ((Field){ "value|valid_from\na|soon", OPTIONS () }, CW_ERROR_RULE, "valid_from",
                  "Rule 1: “soon”*");
  assert_refused ((Field){ "value|valid_from|valid_until\na|2024-01-02|2024-01-01", OPTIONS () },
                  CW_ERROR_RULE, "valid_until", "*never in force*");
}

static void
assert_new_type (Field field, CwValueType type)
{
  g_autoptr (CwRecoder) recoder = must_make (&field);
  g_assert_cmpint (cw_recoder_get_new_type (recoder), ==, type);
}

static void
test_new_values (void)
{
  Field field = { "value|replace\n1.5|02.50\n2|", .type = CW_VALUE_REAL,
                  OPTIONS (.other = CW_OTHER_VALUE, .other_value = "0.5"), GERMAN };
  assert_recodes (field, "1,5|2|3", "02,50||0,5");
  assert_new_type (field, CW_VALUE_TEXT);
  assert_new_type ((Field){ "value|replace\n1.5|0.50\n2|", .type = CW_VALUE_REAL, OPTIONS () },
                   CW_VALUE_REAL);
  field.options.other_value = "no. 1";
  assert_recodes (field, "1,5|3", "02,50|no. 1");
  assert_new_type (field, CW_VALUE_TEXT);
  field.options.new_type = CW_VALUE_REAL;
  assert_refused (field, CW_ERROR_RULE, "other_value", "*“no. 1”*“new_type”*");
  field.options.new_type = CW_VALUE_INTEGER;
  assert_refused (field, CW_ERROR_RULE, "replace", "Rule 1: *“02.50”*");
  field.options.new_type = CW_VALUE_TEXT;
  assert_recodes (field, "1,5", "02.50");

  /* Written as it stands, this would be read as fifteen hundred. */
  Field table = { .table = "value|replace\n1|1.500", CW_VALUE_REAL, OPTIONS (), GERMAN };
  assert_new_type (table, CW_VALUE_TEXT);

  Field pattern = { "regex|replace\n^#(.*)|$1", OPTIONS () };
  pattern.options.new_type = CW_VALUE_INTEGER;
  assert_recodes (pattern, "#12|x", "12|x");
  assert_stops (pattern, "#12|#x", 1, "Rule 1: The new value “x”*");
}

/* @expected has a line for each note, which starts with ! for a rule that is dead. */
static void
assert_notes (Field field, const char *expected)
{
  g_autoptr (CwRecoder) recoder = must_make (&field);
  CwMatcher *matcher =
      field.manual != NULL ? cw_recoder_get_manual (recoder) : cw_recoder_get_external (recoder);
  g_auto (GStrv) lines = g_strsplit (expected, "\n", -1);
  guint n;
  const CwRuleNote *notes = cw_matcher_get_notes (matcher, &n);

  for (guint i = 0; i < n; i++)
    {
      g_autofree char *sentence = cw_matcher_describe_note (matcher, &notes[i]);
      g_autofree char *line = g_strconcat (notes[i].dead ? "!" : "", sentence, NULL);
      assert_says (line, i < g_strv_length (lines) ? lines[i] : "");
    }
  g_assert_cmpuint (n, ==, g_strv_length (lines));
}

static void
test_notes (void)
{
  assert_notes (
      (Field){ .table = "value|value|replace\na||1\nA||1\nA||2\na|b|3\n||4", OPTIONS () },
      "!Row 3 of table.csv matches the same as row 1,*\nRow 4 of table.csv shares a value with row 1*\nRow 5 of table.csv has no value*");
  assert_notes ((Field){ "value|regex|replace\n5||a\n5.0||b\nN/A||c\n|x|d\n||e",
                         .type = CW_VALUE_REAL, OPTIONS () },
                "!Rule 2 *rule 1*\nRule 3 *“N/A” is not a number*\n!Rule 4 *only to text*");
  assert_notes ((Field){ "regex|replace\na|1\na|2", OPTIONS () },
                "!Rule 2 matches the same as rule 1, and has a different result*");
  assert_notes ((Field){ "value|replace\nsite|\nweb site|\n|x", OPTIONS (WORDS) },
                "!Rule 2 *contains that of rule 1*\n!Rule 3 has no term*");
  assert_notes (
      (Field){ "value|replace\nsite|\nweb site|", OPTIONS (WORDS, .scope = CW_SCOPE_START) }, "");

  const char *bands = "low|high|replace\n0|9|a\n10|19|b\n5|15|c\n||d\n||e\n21|21|f";
  assert_notes (
      (Field){ bands, .type = CW_VALUE_INTEGER, OPTIONS (RANGE) },
      "Rule 2 leaves a gap before rule 6*\n!Rule 3 *inside*rule 1.\n!Rule 5 matches the same as rule 4*");
  assert_notes ((Field){ bands, .type = CW_VALUE_REAL, OPTIONS (RANGE, .exclude_high = TRUE) },
                "!Rule 5 *\n!Rule 6 *excluded.");
  assert_notes ((Field){ "low|high|wildcard\n1|10\n2|2\n30|39\n||a*\n||A*", OPTIONS (RANGE) },
                "!Rule 5 repeats*");

  /* A later revision is meant to hide an earlier one. */
  const char *history = "value|valid_from|replace\na|2023-01-01|1\na|2024-01-01|2\na|2024-01-01|3";
  for (CwMatch match = CW_MATCH_VALUE; match <= CW_MATCH_RANGE; match += CW_MATCH_RANGE)
    {
      if (match == CW_MATCH_RANGE)
        history =
            "low|high|valid_from|replace\na|b|2023-01-01|1\na|b|2024-01-01|2\na|b|2024-01-01|3";
      assert_notes ((Field){ history, OPTIONS (.match = match, .as_of = "2025-01-01") },
                    "!Rule 3 *rule 2*");
      assert_notes ((Field){ history, OPTIONS (.match = match, .date_field = "day") },
                    "!Rule 3 *rule 2*");
    }
}

static void
assert_explains (Field field, const char *cell, const char *day, const char *pattern)
{
  g_autoptr (CwRecoder) recoder = must_make (&field);
  g_autofree char *why = cw_recoder_explain (recoder, cw_text (cell), cw_text (day), NULL, NULL);
  assert_says (why, pattern);
}

static void
test_explain (void)
{
  Field names = { "regex|replace\n^x|1", "value|replace\nOslo|2",
                  OPTIONS (.other = CW_OTHER_EMPTY, .keep_empty = TRUE) };
  assert_explains (names, "Oslo", NULL, "Row 1 of table.csv: exact match.");
  assert_explains (names, "Oslo ", NULL, "Row 1 of table.csv: exact match, ignoring extra spaces.");
  assert_explains (names, " oslo", NULL, "*exact match, ignoring case and extra spaces.");
  assert_explains (names, "OSLO", NULL, "Row 1 of table.csv: exact match, ignoring case.");
  assert_explains (names, "xy", NULL, "Rule 1: the pattern “^x” is found.");
  assert_explains (names, "y", NULL, "No rule matches. The cell is emptied*");
  assert_explains (names, "", NULL, "No rule matches. Empty cells are left*");

  Field near = { "value|replace\n5|a", .type = CW_VALUE_REAL,
                 OPTIONS (.precision = "1", .unreadable = CW_UNREADABLE_OTHER) };
  assert_explains (near, "5.5", NULL, "Rule 1: “5” is the nearest*");
  assert_explains (near, "x", NULL, "“x” is not a number*kept*");

  Field dated = { "low|high|valid_from\naa|az|2024-01-01", OPTIONS (RANGE, .date_field = "day") };
  assert_explains (dated, "ab", "2024-05-01",
                   "Rule 1: in the range from “aa” to “az”. It is in force from 2024-01-01.");
  assert_explains (dated, "ab", "2023-05-01", "No rule in force*");
  assert_explains (dated, "ab", "", "The record has no date*");
  assert_explains ((Field){ "value\na\nb", OPTIONS (WORDS, .replace_with = "") }, "b a a", NULL,
                   "Rule 2: the term “b” is in the cell. Also matched: Rule 1.");
  assert_explains ((Field){ "value|value\nst|str", OPTIONS (WORDS, .replace_with = "") }, "str",
                   NULL, "Rule 1: one of the terms “st / str” is in the cell.");
}

static gpointer
recode_in_thread (gpointer recoder)
{
  g_autoptr (Outcome) outcome = run_line (recoder, "ΑΒ-1|աբաբ|ᲐᲑ");
  g_assert_no_error (outcome->error);
  return GINT_TO_POINTER (outcome->recoding.rules[0] == 1 && outcome->recoding.rules[1] == 2 &&
                          outcome->recoding.rules[2] == 0);
}

/* What is made on first use is made by whichever thread comes first. */
static void
test_threads (void)
{
  g_autoptr (CwRecoder) recoder =
      must_make (&(Field){ "value|regex\nაბ\n|^\\w+-\\d\n|(ԱԲ){2}", OPTIONS () });
  GThread *threads[4];
  for (guint i = 0; i < G_N_ELEMENTS (threads); i++)
    threads[i] = g_thread_new (NULL, recode_in_thread, recoder);
  for (guint i = 0; i < G_N_ELEMENTS (threads); i++)
    g_assert_nonnull (g_thread_join (threads[i]));
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/match/threads", test_threads);
  g_test_add_func ("/match/cells", test_cells);
  g_test_add_func ("/match/unreadable", test_unreadable);
  g_test_add_func ("/match/tables-as-saved", test_tables_as_saved);
  g_test_add_func ("/match/usages", test_usages);
  g_test_add_func ("/match/templates", test_templates);
  g_test_add_func ("/match/patterns", test_patterns);
  g_test_add_func ("/match/pattern-cases", test_pattern_cases);
  g_test_add_func ("/match/limits", test_limits);
  g_test_add_func ("/match/cancel", test_cancel);
  g_test_add_func ("/match/precision", test_precision);
  g_test_add_func ("/match/words", test_words);
  g_test_add_func ("/match/ranges", test_ranges);
  g_test_add_func ("/match/revisions", test_revisions);
  g_test_add_func ("/match/new-values", test_new_values);
  g_test_add_func ("/match/notes", test_notes);
  g_test_add_func ("/match/explain", test_explain);
  return g_test_run ();
}
