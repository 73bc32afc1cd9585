/* Random tables and cells, from small alphabets so that they collide, against the plain loops.
 * With -m slow there are twenty times as many. */

#include "match-fixture.h"
#include "plain-match.h"
#include "plain-text.h"
#include "table/cw-value.h"

#define N_CELLS 150 /* more than go through a pass together */
#define MOST_ROWS 400

typedef struct
{
  GRand *rand;
  GStringChunk *texts;
  Field field;
  const char *prefix; /* common to the text bounds */
} World;

typedef struct
{
  const char *name;
  int rounds;
  gboolean dated;
  void (*make_field) (World *world);
  void (*make_row) (World *world, PlainRow *row);
  const char *(*make_cell) (World *world);
} Kind;

static int
below (World *world, int end)
{
  return g_rand_int_range (world->rand, 0, end);
}

static const char *
keep (World *world, char *text)
{
  g_autofree char *owned = text;
  return g_string_chunk_insert (world->texts, owned);
}

#define PIECES(...)                                                                                \
  (const char *[]){ __VA_ARGS__ }, G_N_ELEMENTS (((const char *[]){ __VA_ARGS__ }))
#define SOME(most, ...) keep (world, random_text (world->rand, PIECES (__VA_ARGS__), most))
#define ONE_OF(...) one_of (world, PIECES (__VA_ARGS__))

static const char *
one_of (World *world, const char *const *texts, int n)
{
  return texts[below (world, n)];
}

static const char *
make_day (World *world)
{
  return below (world, 3) == 0
             ? ""
             : keep (world, g_strdup_printf ("2024-01-0%d", 1 + below (world, 8)));
}

static void
make_text_field (World *world)
{
}

static const char *
make_name (World *world)
{
  return SOME (3, "a", "A", "b", " ", "ß", "SS", "é", "E\u0301", "\u00ad", "Ж", "ж",
               "a name of more than thirty-two bytes");
}

static void
make_name_row (World *world, PlainRow *row)
{
  row->values[0] = make_name (world);
  row->values[1] = below (world, 4) == 0 ? make_name (world) : "";
}

static void
make_number_field (World *world)
{
  world->field.type = below (world, 2) ? CW_VALUE_INTEGER : CW_VALUE_REAL;
  world->field.options.precision =
      (char *) (world->field.type == CW_VALUE_REAL ? ONE_OF (NULL, "0.25", "0.5", "3")
                                                   : ONE_OF (NULL, "1", "4", "9e18"));
}

static const char *
make_number (World *world)
{
  if (below (world, 12) == 0)
    return ONE_OF ("", " ", "n/a", "N/A", "9e18", "-9999999999999999999", "1e-18", "2e-18", "-0");
  return keep (world, g_strconcat (ONE_OF ("", "", "-"), SOME (1, "1", "2", "0"),
                                   ONE_OF ("0", "1", "2", "4", "7"),
                                   ONE_OF ("", "", "", ".0", ".5", ".25"), NULL));
}

static void
make_number_row (World *world, PlainRow *row)
{
  row->values[0] = make_number (world);
  row->values[1] = below (world, 4) == 0 ? make_number (world) : "";
}

static void
make_band_field (World *world)
{
  make_number_field (world);
  world->field.options.match = CW_MATCH_RANGE;
  world->field.options.exclude_high = below (world, 2);
}

static const char *
make_bound (World *world, CwValue *value)
{
  const char *text = make_number (world);
  return below (world, 5) > 0 &&
                 cw_value_parse (cw_text (text), world->field.type, &CW_NOTATION_PLAIN, value)
             ? text
             : "";
}

/* Now and then, writes both bounds in the low cell. */
static void
write_in_one_cell (World *world, PlainRow *row)
{
  if (below (world, 3) > 0 || (*row->low == '\0' && *row->high == '\0'))
    return;
  char *text = *row->low == '\0' ? g_strconcat (ONE_OF ("<", "<=", "<= "), row->high, NULL)
               : *row->high != '\0'
                   ? g_strconcat (row->low, ONE_OF ("..", " to ", "-", "–", " - "), row->high, NULL)
               : below (world, 3) ? g_strconcat (ONE_OF (">", ">=", "> "), row->low, NULL)
                                  : g_strconcat (row->low, "+", NULL);
  row->written = keep (world, text);
}

static void
make_band_row (World *world, PlainRow *row)
{
  CwValue low, high;
  row->low = make_bound (world, &low);
  row->high = make_bound (world, &high);
  if (*row->low != '\0' && *row->high != '\0' && low > high)
    row->high = below (world, 2) ? row->low : "";
  row->values[0] = below (world, 6) == 0 ? make_number (world) : "";
  write_in_one_cell (world, row);
}

static void
make_shift_field (World *world)
{
  world->field.type = CW_VALUE_TIME;
  world->field.options.match = CW_MATCH_RANGE;
  world->field.options.exclude_high = below (world, 2);
}

static const char *
make_time (World *world)
{
  if (below (world, 8) == 0)
    return "";
  return keep (world,
               g_strconcat (ONE_OF ("00", "5", "06", "11", "12"), ONE_OF (":00", ":59"),
                            ONE_OF ("", "", ":00", ":30", ":59"), ONE_OF ("", " AM", " PM"), NULL));
}

static void
make_shift_row (World *world, PlainRow *row)
{
  row->low = make_time (world);
  row->high = below (world, 4) > 0 ? make_time (world) : "";
  row->values[0] = below (world, 6) == 0 ? make_time (world) : "";

  /* In one cell, a start without AM or PM would take its half of the day from the end. */
  if (*row->low == '\0' || g_str_has_suffix (row->low, "M") || !g_str_has_suffix (row->high, "M"))
    write_in_one_cell (world, row);
}

static void
make_host_field (World *world)
{
  world->field.options.match = CW_MATCH_RANGE;
  world->prefix = ONE_OF ("", "", "b", "bbbbbbbbbbbbbbbbb");
  if (below (world, 10) == 0)
    world->prefix = keep (world, g_strnfill (300, 'b'));
}

static const char *
make_host (World *world)
{
  return keep (world, g_strconcat (below (world, 20) > 0 ? world->prefix : "",
                                   SOME (4, "a", "b", "B", "c", "é", "~", "aaaaaaaa"), NULL));
}

static void
make_host_row (World *world, PlainRow *row)
{
  row->low = below (world, 8) > 0 ? make_host (world) : "";
  row->high = below (world, 3) > 0 ? make_host (world) : "";
  row->wildcard = below (world, 6) == 0 ? SOME (5, "*", "*", "a", "b", "É", "aaaaaaaa") : "";
  row->values[0] = below (world, 6) == 0 ? make_host (world) : "";

  g_autofree char *low = plain_key (row->low, world->field.options.case_sensitive, TRUE);
  g_autofree char *high = plain_key (row->high, world->field.options.case_sensitive, TRUE);
  if (strcmp (low, high) > 0 && !g_str_has_prefix (low, high))
    row->high = row->low;
}

static void
make_pattern_field (World *world)
{
  world->field.options.in_place = below (world, 2);
}

static void
append_pattern (World *world, GString *pattern, int depth)
{
  for (int i = 1 + below (world, 4); i > 0; i--)
    {
      int choice = below (world, 16);
      if (choice < 3)
        {
          g_string_append (pattern,
                           ONE_OF ("^", "^", "$", "$", "\\b", "\\B", "\\A", "\\z", "\\Z", "|", "|",
                                   "(?i)", "(?<=a)", "(?<!\\w)", "(?!$)", "(?(?=$)b|a)"));
          continue;
        }
      if (choice < 5 && depth < 2)
        {
          g_string_append (pattern, ONE_OF ("(", "(", "(", "(?:", "(?:", "(?=", "(?!", "(?>"));
          append_pattern (world, pattern, depth + 1);
          g_string_append (pattern, ONE_OF (")", ")", ")", ")?", ")?", ")??", "){2}", ")+"));
          continue;
        }
      g_string_append (pattern, ONE_OF ("a", "b", "ab", "S", "k", "ß", "ж", "é", "-", "\\.", "1",
                                        ".", "\\d", "\\w", "\\s", "\\W", "[ab]", "[^a]", "[]ж-я]",
                                        "[[:upper:]]", "\\p{Lu}", "\\x{61}", "\\Qa|\\E", "j"));
      if (below (world, 3) == 0)
        g_string_append (pattern, ONE_OF ("*", "+", "?", "{2}", "{1,2}", "{0}", "{2,}", "*?", "+?",
                                          "??", "{,1}", "++", "?+"));
    }
}

static const char *
make_subject (World *world)
{
  return SOME (6, "a", "A", "b", "ab", "s", "ſ", "\u212a", "ß", "Ж", "e\u0301", "J\u030c", "-", ".",
               "1", " ", "\n", "\r\n");
}

static void
make_pattern_row (World *world, PlainRow *row)
{
  GString *pattern = g_string_new (NULL);
  append_pattern (world, pattern, 0);
  row->regex = keep (world, g_string_free (pattern, FALSE));
  row->values[0] = below (world, 5) == 0 ? SOME (2, "a", "b") : "";

  g_autoptr (GRegex) regex = g_regex_new (row->regex, 0, 0, NULL);
  if (*row->values[0] == '\0')
    row->replace = keep (
        world, g_strdup_printf ("%s$%d", ONE_OF ("", "b", "<"),
                                below (world, MIN (g_regex_get_capture_count (regex), 9) + 1)));
}

static void
make_words_field (World *world)
{
  CwFieldOptions *options = &world->field.options;
  options->match = CW_MATCH_WORDS;
  options->whole_words = below (world, 4) > 0;
  options->scope = below (world, 2) ? CW_SCOPE_ANYWHERE : below (world, 3);
  options->delimiters =
      (char *) ONE_OF (CW_DEFAULT_DELIMITERS, CW_DEFAULT_DELIMITERS, "", "-.", "cé—,");
  options->replace_with = (char *) ONE_OF (NULL, NULL, NULL, "", "", "Co");
}

static const char *
make_phrase (World *world, int most)
{
  GString *phrase = g_string_new (NULL);
  for (int i = 1 + below (world, most); i > 0; i--)
    {
      g_string_append (phrase, ONE_OF ("a", "A", "b", "b", "c", "É", "é", "ж", "東",
                                       "averyveryverylongword", ","));
      g_string_append (phrase, i > 1 ? ONE_OF (" ", " ", " ", " ", "  ", "\t", "", ", ", ";", ". ",
                                               ".", "?! ", " (", "-", "—")
                                     : ONE_OF ("", "", "", "", "."));
    }
  return keep (world, g_string_free (phrase, FALSE));
}

static const char *
make_sentence (World *world)
{
  return keep (world, g_strconcat (ONE_OF ("", "", " ", "("),
                                   make_phrase (world, below (world, 20) ? 6 : 40),
                                   ONE_OF ("", "", " ", ")"), NULL));
}

static void
make_term_row (World *world, PlainRow *row)
{
  row->values[0] = make_phrase (world, 3);
  row->values[1] = below (world, 4) == 0 ? make_phrase (world, 2) : "";
  row->replace = below (world, 2) ? make_phrase (world, 2) : "";
}

static const char *
format_rows (World *world, const PlainRow *rows, int n)
{
  GString *text =
      g_string_new ("value|value|regex|low|high|wildcard|valid_from|valid_until|replace");
  for (const PlainRow *row = rows; row < rows + n; row++)
    {
      g_autoptr (GString) regex = g_string_new (row->regex);
      g_string_replace (regex, "|", "¦", 0);
      g_string_append_printf (text, "\n%s|%s|%s|%s|%s|%s|%s|%s|%s", row->values[0], row->values[1],
                              regex->str, row->written != NULL ? row->written : row->low,
                              row->written != NULL ? "" : row->high, row->wildcard, row->from,
                              row->until, row->replace);
    }
  return keep (world, g_string_free (text, FALSE));
}

static void
make_rows (World *world, const Kind *kind, PlainRow *rows, int n)
{
  gboolean dated = kind->dated && below (world, 2);
  for (PlainRow *row = rows; row < rows + n; row++)
    {
      *row = (PlainRow){ { "", "" }, "",
                         "",         "",
                         "",         "",
                         "",         keep (world, g_strdup_printf ("r%d", (int) (row - rows))) };
      kind->make_row (world, row);
      row->from = dated ? make_day (world) : "";
      row->until = dated && below (world, 2) ? make_day (world) : "";
      if (strcmp (row->from, row->until) > 0)
        row->until = "";
    }
  if (dated && below (world, 3) == 0)
    world->field.options.as_of = (char *) "2024-01-05";
  else
    world->field.options.date_field = (char *) "day";
}

/* A rule said to be dead that wins, here or there, would be a false warning. */
static void
assert_dead_rules_lose (CwMatcher *matcher, guint first_rule, const CwRecoding *recoding)
{
  guint n = 0;
  const CwRuleNote *notes = matcher != NULL ? cw_matcher_get_notes (matcher, &n) : NULL;
  for (guint k = 0; k < n; k++)
    {
      for (guint i = 0; notes[k].dead && i < recoding->n; i++)
        g_assert_cmpint (recoding->rules[i], !=, first_rule + notes[k].row);
      for (guint i = 0; notes[k].dead && i < recoding->more_hits->len; i++)
        g_assert_cmpint (g_array_index (recoding->more_hits, guint32, i), !=,
                         first_rule + notes[k].row);
    }
}

static int
compare_ints (gconstpointer a, gconstpointer b)
{
  return *(const int *) a - *(const int *) b;
}

/* Returns how many of the cells matched. */
static guint
check_cells (World *world, const Kind *kind, const PlainField *plain)
{
  const char *cells[N_CELLS], *days[N_CELLS];
  for (int i = 0; i < N_CELLS; i++)
    {
      cells[i] = kind->make_cell (world);
      days[i] = make_day (world);
    }

  g_autoptr (GError) error = NULL;
  g_autoptr (CwRecoder) recoder = make_recoder (&world->field, &error);
  g_assert_no_error (error);
  g_autoptr (Outcome) outcome = run_cells (recoder, cells, days, N_CELLS, NULL);
  g_assert_no_error (outcome->error);

  const CwRecoding *recoding = &outcome->recoding;
  g_autoptr (GArray) more_hits = g_array_new (FALSE, FALSE, sizeof (int));
  guint matched = 0;
  for (int i = 0; i < N_CELLS; i++)
    {
      g_autoptr (GString) expected = g_string_new (cells[i]);
      g_autofree char *value = cw_text_dup (recoding->values[i]);
      PlainResult result = { CW_RULE_OTHER, expected, more_hits };
      if (plain->options->match == CW_MATCH_WORDS)
        plain_match_words (plain, cells[i], &result);
      else
        plain_match_cell (plain, cells[i],
                          plain->options->as_of != NULL ? plain->options->as_of : days[i], &result);
      if (result.rule != recoding->rules[i] || !g_str_equal (value, expected->str))
        g_error ("“%s” on %s gives “%s” by %d, not “%s” by %d, with\n%s\n%s", cells[i], days[i],
                 value, recoding->rules[i], expected->str, result.rule, world->field.manual,
                 world->field.table);
      matched += result.rule >= 0;
    }

  g_array_sort (more_hits, compare_ints);
  g_array_sort (recoding->more_hits, compare_ints);
  g_assert_cmpmem (recoding->more_hits->data, 4 * recoding->more_hits->len, more_hits->data,
                   4 * more_hits->len);
  assert_dead_rules_lose (cw_recoder_get_manual (recoder), 0, recoding);
  assert_dead_rules_lose (cw_recoder_get_external (recoder), plain->n_manual, recoding);
  return matched;
}

static void
test_kind (gconstpointer data)
{
  const Kind *kind = data;
  guint rounds = kind->rounds * (g_test_slow () ? 20 : 1), matched = 0;

  for (guint seed = 0; seed < rounds; seed++)
    {
      g_autoptr (GRand) rand = g_rand_new_with_seed (seed);
      g_autoptr (GStringChunk) texts = g_string_chunk_new (4096);
      World world = { rand,
                      texts,
                      { .options = { DEFAULT_OPTIONS, .unreadable = CW_UNREADABLE_OTHER } } };
      world.field.options.case_sensitive = below (&world, 3) == 0;
      world.field.options.trim = below (&world, 4) > 0;
      kind->make_field (&world);

      /* In place, each of many patterns could double a cell. */
      PlainRow rows[MOST_ROWS];
      int n = 1 + below (&world, kind->make_row == make_pattern_row ? 4
                                 : seed % 25 == 0                   ? MOST_ROWS
                                                                    : 12);
      int n_manual = below (&world, 3) == 0 ? below (&world, n + 1) : 0;
      make_rows (&world, kind, rows, n);
      world.field.manual = format_rows (&world, rows, n_manual);
      world.field.table = format_rows (&world, rows + n_manual, n - n_manual);
      if (n_manual == 0)
        world.field.manual = NULL;
      matched += check_cells (
          &world, kind, &(PlainField){ rows, n, n_manual, world.field.type, &world.field.options });
    }

  /* The comparison says little unless both outcomes are common. */
  g_assert_cmpuint (matched, >, rounds * N_CELLS / 10);
  g_assert_cmpuint (matched, <, rounds * N_CELLS * 9 / 10);
}

int
main (int argc, char **argv)
{
  static const Kind kinds[] = {
    { "/match/exact", 150, TRUE, make_text_field, make_name_row, make_name },
    { "/match/numbers", 300, TRUE, make_number_field, make_number_row, make_number },
    { "/match/number-ranges", 300, TRUE, make_band_field, make_band_row, make_number },
    { "/match/time-ranges", 300, TRUE, make_shift_field, make_shift_row, make_time },
    { "/match/text-ranges", 150, TRUE, make_host_field, make_host_row, make_host },
    { "/match/patterns", 1000, TRUE, make_pattern_field, make_pattern_row, make_subject },
    { "/match/words", 150, FALSE, make_words_field, make_term_row, make_sentence },
  };
  g_test_init (&argc, &argv, NULL);
  for (guint i = 0; i < G_N_ELEMENTS (kinds); i++)
    g_test_add_data_func (kinds[i].name, &kinds[i], test_kind);
  return g_test_run ();
}
