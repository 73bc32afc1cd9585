#include "one-cell.h"
#include "plain-text.h"

#define CONTAINS .match = CW_MATCH_CONTAINS
#define N_CELLS 40
#define MOST_RULES 12

static void
test_examples (void)
{
  const char *shops = "value|replace\nshell|Fuel\nuber|Taxi\nuber eats|Food\ncafé|Coffee";
  Field field = { .table = shops, OPTIONS (CONTAINS) };
  assert_becomes (field, "CARD PAYMENT SHELL*0412", "Fuel");
  assert_becomes (field, "SHELLFISH BAR", "SHELLFISH BAR");
  assert_becomes (field, "shell, then UBER *EATS", "Food");
  assert_becomes (field, "☕\ufe0fcafe\u0301", "Coffee");
  assert_becomes (field, "CAFE 12", "CAFE 12");
  field.options.ignore_accents = TRUE;
  assert_becomes (field, "CAFE 12", "Coffee");
  field.options.whole_words = FALSE;
  assert_becomes (field, "SHELLFISH BAR", "Fuel");
  assert_becomes (field, "cybercafe", "Coffee");
  assert_becomes ((Field){ shops, OPTIONS (CONTAINS) }, "uber eats", "Taxi");
}

/* Each list is of cells between bars. */
static void
assert_finds (const char *keyword, const char *found, const char *missed)
{
  g_autofree char *table = g_strdup_printf ("value|replace\n%s|x", keyword);
  g_auto (GStrv) hits = g_strsplit (found, "|", -1), misses = g_strsplit (missed, "|", -1);
  for (char **cell = hits; *cell != NULL; cell++)
    assert_becomes ((Field){ .table = table, OPTIONS (CONTAINS) }, *cell, "x");
  for (char **cell = misses; *cell != NULL; cell++)
    assert_becomes ((Field){ .table = table, OPTIONS (CONTAINS) }, *cell, *cell);
}

static void
test_symbols (void)
{
  assert_finds ("C++", "c++|(C++), Go|C++17|C/C++|C＋＋", "Vitamin C|C#|C+|C+++|C ++|ABC++");
  assert_finds ("C#", "C#.NET|C♯ minor", "C|C #12");
  assert_finds (".NET", "ASP.NET|.net 8", "net income|Gross. Net");
  assert_finds ("C++ developer", "C++ (developer)|c++-developer", "C developer|C# developer");
  assert_finds ("A+", "grade A+.", "A|A-|A++|a + b");
  assert_finds ("A-", "A-|A− rated", "A|A+|A-Team|a - b");
  assert_finds ("A*", "got A*", "got A");
  assert_finds ("$5", "US$5 off|-$5|$ 5|$5.00|$5.", "5|€5|$50|$5.99|$5,000");
  assert_finds ("50%", "50% off|50 %|50％|10-50%", "50|150%|2.50%|2,50%");
  assert_finds ("5 €", "5€", "5 $");
  assert_finds ("<5", "< 5 mg", "5|>5|<=5");
  assert_finds ("-5", "at -5", "5|1-5|B-5");
  assert_finds ("1/2", "1/2 cup", "1.2|1-2|1 2");
  assert_finds ("5 mg", "take 5 mg|2-5 mg", "2.5 mg|1/5 mg");
  assert_finds ("#sale", "big #SALE", "big sale");
  assert_finds ("€", "5€|€ 5", "5 $");
  assert_finds ("★★", "Hotel ★★", "Hotel ★★★|★");

  assert_finds ("C", "C++|C#", "");
  assert_finds ("Acme Inc.", "ACME INC|Acme, Inc", "");
  assert_finds ("AMZN*", "AMZN Mktp|AMZN*12", "");
  assert_finds ("SQ *", "SQ COFFEE", "");
  assert_finds ("INV-", "INV-12|INV-AB", "");
  assert_finds ("PAYPAL -", "PAYPAL *SHOP", "");
  assert_finds ("(Yahoo!)", "yahoo", "");
  assert_finds ("...more", "more", "");
  assert_finds ("AT&T", "AT T|AT & T", "");
  assert_finds ("Marks + Spencer", "MARKS&SPENCER", "");
  assert_finds ("Marks+Spencer", "MARKS SPENCER", "");
  assert_finds ("amazon.com", "AMAZON COM", "");
  assert_finds ("Lego®", "LEGO", "");
  assert_finds ("store #12", "STORE 12|STORE 12.03", "");
  assert_finds ("555-0123", "555 0123|555-0123", "555/0123");
}

static void
test_symbols_among_rules (void)
{
  const char *table = "value|replace\nC|c\nC++|cpp\nC#|cs\nC++|cxx";
  Field field = { .table = table, OPTIONS (CONTAINS) };
  assert_becomes (field, "C and C#", "cs");
  assert_becomes (field, "C+", "c");
  field.options.several = CW_SEVERAL_JOIN;
  assert_becomes (field, "C#, C++", "cpp;cxx;cs");
  assert_becomes (field, "C#, C", "cs;c");
  assert_rule_notes ((Field){ "value|replace\nC++|a\nC#|b\nC++|e\nC|c\nC+|d", OPTIONS (CONTAINS) },
                     "Rule 3 matches the same as rule 1*\nRule 5 can never win*rule 4*");
}

static void
test_symbols_in_words (void)
{
  Field field = { "value|replace\nC++|cpp\n.NET|dotnet\n50%|half",
                  OPTIONS (.match = CW_MATCH_WORDS) };
  assert_becomes (field, "C, C#, C++. Net .NET 50 2.50% 50%",
                  "C, C#, cpp. Net dotnet 50 2.50% half");
}

static void
test_accents_in_words (void)
{
  Field field = { "value|replace\nsociété|Sté",
                  OPTIONS (.match = CW_MATCH_WORDS, .ignore_accents = TRUE) };
  assert_becomes (field, "SOCIETE Générale", "Sté Générale");
  field.options.whole_words = FALSE;
  assert_becomes (field, "Sociète\u0301s", "Stés");
}

static void
test_notes (void)
{
  assert_rule_notes (
      (Field){ "value|replace\ncar|a\nred CAR|b\nC++|c\nInc.|d\n--|e\nCar|f", OPTIONS (CONTAINS) },
      "Rule 2 can never win*rule 1*\nRule 5 has no keyword*\n"
      "Rule 6 matches the same as rule 1*");
  assert_rule_notes ((Field){ "value|replace\nred car|b\ncar|a\nInc.|d", OPTIONS (CONTAINS) }, "");
}

typedef struct
{
  char *keyword;
  int from; /* the day of January 2024 on which it starts, or 0 */
} Rule;

/* With whole words, each stands between spaces. */
static char *
plain_form (const char *text, gboolean whole_words)
{
  g_autofree char *key = plain_key (text, FALSE, TRUE);
  if (!whole_words)
    return g_steal_pointer (&key);

  GString *words = g_string_new (" ");
  for (const char *at = key;; at = g_utf8_next_char (at))
    {
      gunichar c = g_utf8_get_char (at);
      gboolean inside = words->str[words->len - 1] != ' ';
      if (g_unichar_isalnum (c) || (inside && g_unichar_ismark (c)))
        g_string_append_unichar (words, c);
      else if (inside)
        g_string_append_c (words, ' ');
      if (c == 0)
        return g_string_free (words, FALSE);
    }
}

static int
plain_winner (const Rule *rules, int n, const Field *field, const char *cell, int day)
{
  g_autofree char *text = plain_form (cell, field->options.whole_words);
  int best = CW_RULE_OTHER;
  long best_length = 0;
  for (int i = 0; i < n; i++)
    {
      g_autofree char *keyword = plain_form (rules[i].keyword, field->options.whole_words);
      long length = field->manual != NULL ? 0 : g_utf8_strlen (keyword, -1);
      if (strlen (keyword) > (gsize) field->options.whole_words && rules[i].from <= day &&
          strstr (text, keyword) != NULL &&
          (best < 0 || length > best_length ||
           (length == best_length && rules[i].from > rules[best].from)))
        {
          best = i;
          best_length = length;
        }
    }
  return best;
}

static guint
compare_one_table (GRand *rand)
{
  /* The last three would be symbols of a keyword, and so are in the cells alone. */
  static const char *const pieces[] = { "a",  "a ",        " b", "B",  "é", "e\u0301",
                                        " ",  "_",         "! ", "1",  "ß", "\u0301",
                                        "語", "abababab ", "-",  "* ", "—" };
  g_autoptr (GPtrArray) texts = g_ptr_array_new_with_free_func (g_free);
  g_autoptr (GString) table = g_string_new ("value|valid_from|replace");
  gboolean dated = g_rand_boolean (rand);
  Rule rules[MOST_RULES];
  int n = g_rand_int_range (rand, 1, MOST_RULES + 1), day_numbers[N_CELLS];
  const char *cells[N_CELLS], *days[N_CELLS];

  for (int i = 0; i < n; i++)
    {
      g_autofree char *more = random_text (rand, pieces, G_N_ELEMENTS (pieces) - 3, 2);
      rules[i] = (Rule){ g_strconcat (pieces[g_rand_int_range (rand, 0, 5)], more, NULL),
                         dated ? g_rand_int_range (rand, 0, 4) : 0 };
      g_ptr_array_add (texts, rules[i].keyword);
      g_string_append_printf (table, rules[i].from > 0 ? "\n%s|2024-01-0%d|x" : "\n%s|%.0d|x",
                              rules[i].keyword, rules[i].from);
    }
  for (int i = 0; i < N_CELLS; i++)
    {
      day_numbers[i] = g_rand_int_range (rand, 1, 4);
      g_ptr_array_add (texts, g_strdup_printf ("2024-01-0%d", day_numbers[i]));
      days[i] = texts->pdata[texts->len - 1];
      g_ptr_array_add (texts, random_text (rand, pieces, G_N_ELEMENTS (pieces), 20));
      cells[i] = texts->pdata[texts->len - 1];
    }

  Field field = { OPTIONS (CONTAINS, .date_field = (char *) "day") };
  field.options.whole_words = g_rand_boolean (rand);
  *(g_rand_boolean (rand) ? &field.manual : &field.table) = table->str;
  g_autoptr (CwRecoder) recoder = make_recoder (&field, NULL);
  g_autoptr (Outcome) outcome = run_cells (recoder, cells, days, N_CELLS, NULL);
  guint matched = 0;
  for (int i = 0; i < N_CELLS; i++)
    {
      int expected = plain_winner (rules, n, &field, cells[i], day_numbers[i]);
      if (outcome->recoding.rules[i] != expected)
        g_error ("“%s” gets %d, not %d, from\n%s", cells[i], outcome->recoding.rules[i], expected,
                 table->str);
      matched += expected >= 0;
    }
  return matched;
}

/* A term of a keyword finds itself. One without symbols also finds its word with any. */
static gboolean
plain_finds_terms (char **keyword, char **cell)
{
  for (; *cell != NULL; cell++)
    {
      guint n = 0;
      for (; keyword[n] != NULL && cell[n] != NULL; n++)
        {
          g_autofree char *word = g_strstrip (g_strdelimit (g_strdup (cell[n]), "+#.$%-", ' '));
          if (!g_str_equal (keyword[n], cell[n]) && !g_str_equal (keyword[n], word))
            break;
        }
      if (keyword[n] == NULL)
        return TRUE;
    }
  return FALSE;
}

static char *
make_terms (GRand *rand, int most)
{
  static const char *const terms[] = { "c", "c+", "c++", "c#", "c-", ".n", "n", "$5", "5", "5%" };
  GString *text = g_string_new (NULL);
  for (int n = g_rand_int_range (rand, 0, most); n >= 0; n--)
    g_string_append_printf (text, "%s%s", terms[g_rand_int_range (rand, 0, G_N_ELEMENTS (terms))],
                            n > 0 ? " " : "");
  return g_string_free (text, FALSE);
}

static void
test_symbols_against_plain_loop (void)
{
  g_autoptr (GRand) rand = g_rand_new_with_seed (2);
  guint matched = 0;
  for (int round = 0; round < 2000; round++)
    {
      g_autoptr (GString) table = g_string_new ("value|replace");
      g_autofree char *cell = make_terms (rand, 6), *best = NULL;
      g_auto (GStrv) in_cell = g_strsplit (cell, " ", -1);
      for (int i = 0; i < MOST_RULES; i++)
        {
          g_autofree char *keyword = make_terms (rand, 3);
          g_auto (GStrv) terms = g_strsplit (keyword, " ", -1);
          g_string_append_printf (table, "\n%s|%s!", keyword, keyword);
          if (plain_finds_terms (terms, in_cell) && strlen (keyword) >= cw_text (best).len)
            {
              g_free (best);
              best = g_strconcat (keyword, "!", NULL);
            }
        }
      assert_becomes ((Field){ .table = table->str, OPTIONS (CONTAINS) }, cell,
                      best != NULL ? best : cell);
      matched += best != NULL;
    }
  g_assert_cmpuint (matched, >, 1000);
}

static void
test_against_plain_loop (void)
{
  g_autoptr (GRand) rand = g_rand_new_with_seed (1);
  guint matched = 0;
  for (int i = 0; i < 400; i++)
    matched += compare_one_table (rand);
  g_assert_cmpuint (matched, >, 4000);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/contains/examples", test_examples);
  g_test_add_func ("/contains/accents-in-words", test_accents_in_words);
  g_test_add_func ("/contains/symbols", test_symbols);
  g_test_add_func ("/contains/symbols-among-rules", test_symbols_among_rules);
  g_test_add_func ("/contains/symbols-in-words", test_symbols_in_words);
  g_test_add_func ("/contains/symbols-against-plain-loop", test_symbols_against_plain_loop);
  g_test_add_func ("/contains/notes", test_notes);
  g_test_add_func ("/contains/against-plain-loop", test_against_plain_loop);
  return g_test_run ();
}
