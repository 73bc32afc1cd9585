#include "sandbox.h"
#include "suggest/cw-suggester.h"
#include "suggest/similar/cw-name-index.h"
#include "suggest/similar/cw-word-pairs.h"
#include "value-list.h"

#define USAGE "'name': 'value', 'code': 'replace'"

static const char table[] =
    "name,code\n\"Iran, Islamic Republic of\",IR\nIraq,IQ\nViet Nam,VN\nCôte d'Ivoire,CI\nGermany,DE\n"
    "Nigeria,NG\nZambia,ZM\nMexico,MX\nUnited Arab Emirates,AE\n\"Virgin Islands, British\",VG\n"
    "\"Virgin Islands, U.S.\",VI\nBudget 2019,B\nHenry VII of England,H\nJohn Smith,J\nC#,C\n"
    "Acme Corporation,A\nМосква,M\n北京市朝阳区,P\nStraße des Friedens,S\nLuxembourg,LU\nLuxemborg,LU\nUS,US\nUSA,US\n";

static CwReport *
survey (Sandbox *box, const char *data, const char *rows, const char *usage)
{
  sandbox_write (box, "data.csv", data, -1);
  sandbox_write (box, "table.csv", rows, -1);
  g_autofree char *nodes = g_strdup_printf (
      "{'id': 'data', 'type': 'read', 'path': 'data.csv', 'delimiter': ';'},"
      "{'id': 'table', 'type': 'read', 'path': 'table.csv'},"
      "{'id': 'recode', 'type': 'replace', 'input': 'data', 'tables': [{'input': 'table', 'usage': {%s}}],"
      " 'fields': [{'name': 'v', 'method': 'table', 'table': 1}]}",
      usage);
  g_autoptr (CwProject) project = sandbox_project (box, nodes);
  g_autoptr (CwRun) run = cw_run_new_survey (project, NULL, "recode");
  g_autoptr (GError) error = NULL;
  CwReport *report = cw_run_execute (run, NULL, &error);
  g_assert_no_error (error);
  return report;
}

/* A line for each unmatched value: its first @most candidates, after "!" where the best is sure. */
static char *
suggest (const char *data, const char *rows, const char *usage, guint most, guint n_threads)
{
  g_autoptr (Sandbox) box = sandbox_new ();
  g_autoptr (CwReport) report = survey (box, data, rows, usage);
  const CwFieldStats *stats = report->fields->pdata[0];
  CwMonitor monitor = { .n_threads = n_threads };
  guint n = 0;
  const CwValueCount *values = cw_value_counts_get (stats->unmatched, &n);
  g_autoptr (CwSuggester) suggester = cw_suggester_new (stats->recoder, &monitor, NULL);
  g_autofree CwSuggestion *suggestions = cw_suggester_ask (suggester, values, n, &monitor, NULL);
  g_assert_cmpfloat (cw_monitor_get_fraction (&monitor), ==, 1);
  GString *out = g_string_new (NULL);
  for (guint i = 0; i < n; i++)
    {
      const CwCandidate *candidates = suggestions[i].candidates;
      g_string_append (out, i > 0 ? "\n" : "");
      g_string_append (out, suggestions[i].sure ? "!" : "");
      for (guint k = 0; k < MIN (suggestions[i].n, most); k++)
        {
          CwText text = cw_suggester_get_text (suggester, candidates[k]);
          g_string_append_printf (out, "%s%.*s", k > 0 ? "|" : "", (int) text.len, text.data);
          g_assert_cmpfloat (candidates[k].score, <=, k > 0 ? candidates[k - 1].score : 1);
        }
    }
  return g_string_free (out, FALSE);
}

static void
test_examples (void)
{
  static const char *const cases[][2] = {
    { "Iran", "!Iran, Islamic Republic of" },
    { "Vietnam", "!Viet Nam" },
    { "Cote d Ivoire", "!Côte d'Ivoire" },
    { "Germny", "!Germany" },
    { "Gremany", "!Germany" },
    { "Smith, John", "!John Smith" },
    { "J. Smith", "!John Smith" },
    { "UAE", "!United Arab Emirates" },
    { "Acme Corp.", "!Acme Corporation" },
    { "STRASSE DES FRIEDENS.", "!Straße des Friedens" },
    { "Мосва", "!Москва" },
    { "Luxemburg", "!Luxembourg" },
    { "北京朝阳区", "!北京市朝阳区" },
    { "UAS", "USA" },
    { "Niger", "Nigeria" },
    { "Gambia", "Zambia" },
    { "New Mexico", "Mexico" },
    { "Mary Smith", "John Smith" },
    { "Budget 2020", "Budget 2019" },
    { "Henry VIII of England", "Henry VII of England" },
    { "C++", "C#" },
    { "Virgin Islands", "Virgin Islands, U.S." },
    { "qqq", "" },
    { "???", "" },
  };
  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autofree char *data = g_strdup_printf ("v\n%s\n", cases[i][0]);
      g_autofree char *found = suggest (data, table, USAGE, 1, 1);
      g_test_message ("%s: %s", cases[i][0], found);
      g_assert_cmpstr (found, ==, cases[i][1]);
    }
}

static void
test_rows_are_listed_once (void)
{
  g_autofree char *found =
      suggest ("v\nGermny\n", "name,other,code\nGermany,Germani,DE\nGermany,,DE\n,,X\n",
               USAGE ", 'other': 'value'", 5, 1);
  g_assert_cmpstr (found, ==, "!Germany");
  g_autofree char *none = suggest ("v\nGermny\n", "name,code\n,X\n", USAGE, 5, 1);
  g_assert_cmpstr (none, ==, "");
}

static void
test_keys (void)
{
  g_autofree char *found = suggest (
      "v;state\nOrang County;North\nOrang County;South\nOrang County;East\nLake Cownty;East\n",
      "state,name,code\nNorth,Orange County,1\nSouth,Orange Grove County,2\n*,Lake County,3\n",
      USAGE ", 'state': 'key'", 5, 1);
  g_assert_cmpstr (
      found, ==,
      "!Orange County|Lake County\n!Orange Grove County|Lake County\nLake County\n!Lake County");
}

/* More rows fit than are measured one by one, and likelier ones do not. */
static void
test_keys_in_large_table (void)
{
  g_autoptr (GString) rows = g_string_new ("state,name,code\nSouth,Lakeside Road,x\n");
  for (guint i = 0; i < 600; i++)
    g_string_append_printf (rows, "%s %u,%u\n", i < 40 ? "North,Lakeside Roads" : "South,Hill", i,
                            i);
  g_autofree char *found =
      suggest ("v;state\nLakeside Roads;South\n", rows->str, USAGE ", 'state': 'key'", 5, 1);
  g_assert_nonnull (strstr (found, "Lakeside Road"));
  g_assert_null (strstr (found, "Roads"));
}

static void
test_codebook (void)
{
  g_autofree char *found = suggest ("v\nAgreee\n", "question,name,code\nw,Agree,1\nv,Disagree,2\n",
                                    USAGE ", 'question': 'field'", 5, 1);
  g_assert_cmpstr (found, ==, "Disagree");
}

static void
test_large_table (void)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (1);
  g_autoptr (GString) rows = g_string_new ("name,code\n");
  g_autoptr (GString) data = g_string_new ("v\n");
  g_autoptr (GString) expected = g_string_new (NULL);
  for (guint i = 0; i < 5000; i++)
    {
      g_autoptr (GString) name = g_string_new ("Hotel ");
      append_invented_word (name, random, 9);
      g_string_append_printf (rows, "%s,%u\n", name->str, i);
      if (i % 10 != 0)
        continue;
      g_string_append_printf (expected, "%s!%s", i > 0 ? "\n" : "", name->str);
      g_string_append_printf (data, "%s\n",
                              g_string_erase (name, g_rand_int_range (random, 7, 15), 1)->str);
    }
  for (guint n_threads = 1; n_threads <= 3; n_threads += 2)
    {
      g_autofree char *found = suggest (data->str, rows->str, USAGE, 1, n_threads);
      g_assert_cmpstr (found, ==, expected->str);
    }
}

static void
test_long_cells (void)
{
  g_autoptr (GString) words = g_string_new (NULL);
  for (guint i = 0; i < 20000; i++)
    g_string_append_printf (words, "w%c ", 'a' + i % 26);
  g_autofree char *rows = g_strdup_printf ("name,code\n%send,1\n", words->str);
  g_autofree char *data = g_strdup_printf ("v\n%sends\n", words->str);
  g_autofree char *found = suggest (data, rows, USAGE, 1, 1);
  g_assert_true (g_str_has_suffix (found, " end"));
}

static void
test_cancel (void)
{
  g_autoptr (Sandbox) box = sandbox_new ();
  g_autoptr (CwReport) report = survey (box, "v\nIran\n", table, USAGE);
  CwRecoder *recoder = ((CwFieldStats *) report->fields->pdata[0])->recoder;
  g_autoptr (GCancellable) cancellable = g_cancellable_new ();
  CwMonitor monitor = { cancellable };
  g_autoptr (CwSuggester) suggester = cw_suggester_new (recoder, &monitor, NULL);
  g_assert_true (cw_suggester_is_for (suggester, recoder));

  g_cancellable_cancel (cancellable);
  g_auto (ValueList) list = value_list ("Iran");
  g_autoptr (GError) error = NULL;
  g_assert_null (cw_suggester_ask (suggester, list.values, list.n, &monitor, &error));
  g_assert_error (error, G_IO_ERROR, G_IO_ERROR_CANCELLED);
  g_assert_null (cw_suggester_new (recoder, &monitor, NULL));
}

/* A small subset is measured name by name, without the index. */
static void
test_index_against_plain (void)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (2);
  g_autoptr (CwNames) names = cw_names_new ();
  g_autoptr (GArray) all = g_array_new (FALSE, FALSE, sizeof (guint32));
  const guint n = 200;
  for (guint32 i = 0; i < 2 * n; i++)
    {
      g_autoptr (GString) name = g_string_new (NULL);
      for (guint k = 0; k < 12; k++)
        g_string_append_c (name, k == 6 ? ' ' : "bcdefghi"[g_rand_int_range (random, 0, 8)]);
      cw_names_add (names, cw_text (name->str));
      g_array_append_val (all, i);
    }
  g_array_set_size (all, n);
  g_autoptr (CwNameIndex) index = cw_name_index_new (names, n, &(CwMonitor){ 0 }, NULL);
  g_autoptr (CwNameSearch) search = cw_name_search_new (index);
  for (guint i = 0; i < 2 * n; i++)
    {
      CwName name = cw_names_get (names, i);
      CwNeighbour fast[CW_SHORTLIST_SIZE], plain[CW_SHORTLIST_SIZE];
      guint n_plain = cw_name_search_run (search, &name, &(CwNameSubset){ all }, plain);
      g_assert_cmpuint (n_plain, >, 0);
      g_assert_cmpuint (cw_name_search_run (search, &name, NULL, fast), ==, n_plain);
      for (guint k = 0; k < n_plain; k++)
        g_assert_cmpfloat (fast[k].cosine, ==, plain[k].cosine);
      g_assert_true (i >= n || fast[0].name == i);
    }
}

static guint
count_typos_plainly (const guint16 *a, guint a_len, const guint16 *b, guint b_len)
{
  guint d[9][9] = { 0 };
  for (guint i = 0; i <= a_len; i++)
    for (guint j = 0; j <= b_len; j++)
      {
        d[i][j] = i + j;
        if (i > 0 && j > 0)
          d[i][j] =
              MIN (MIN (d[i - 1][j], d[i][j - 1]) + 1, d[i - 1][j - 1] + (a[i - 1] != b[j - 1]));
        if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1])
          d[i][j] = MIN (d[i][j], d[i - 2][j - 2] + 1);
      }
  return d[a_len][b_len];
}

static void
test_typos_against_plain (void)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (3);
  for (guint round = 0; round < 20000; round++)
    {
      guint16 letters[16];
      for (guint i = 0; i < G_N_ELEMENTS (letters); i++)
        letters[i] = g_rand_int_range (random, 'a', 'd');
      guint a_len = g_rand_int_range (random, 0, 9), b_len = g_rand_int_range (random, 0, 9);
      g_assert_cmpint (cw_within_typos (letters, a_len, letters + 8, b_len, round % 3), ==,
                       count_typos_plainly (letters, a_len, letters + 8, b_len) <= round % 3);
    }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/candidates/rows-are-listed-once", test_rows_are_listed_once);
  g_test_add_func ("/candidates/keys", test_keys);
  g_test_add_func ("/candidates/keys-in-large-table", test_keys_in_large_table);
  g_test_add_func ("/candidates/codebook", test_codebook);
  g_test_add_func ("/candidates/large-table", test_large_table);
  g_test_add_func ("/candidates/long-cells", test_long_cells);
  g_test_add_func ("/candidates/cancel", test_cancel);
  g_test_add_func ("/candidates/index-against-plain", test_index_against_plain);
  g_test_add_func ("/candidates/typos-against-plain", test_typos_against_plain);
  g_test_add_func ("/candidates/examples", test_examples);
  return g_test_run ();
}
