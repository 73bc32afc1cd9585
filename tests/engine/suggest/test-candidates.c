#include "cw-error.h"
#include "run/values/cw-read-list.h"
#include "run/values/cw-suggestions.h"
#include "sandbox.h"
#include "suggest/similar/cw-name-index.h"
#include "suggest/similar/cw-word-pairs.h"
#include "value-list.h"

#define USAGE "'name': 'value', 'code': 'replace'"

static const char table[] =
    "name,code\n\"Iran, Islamic Republic of\",IR\nIraq,IQ\nViet Nam,VN\nCôte d'Ivoire,CI\nGermany,DE\n"
    "Nigeria,NG\nZambia,ZM\nMexico,MX\nUnited Arab Emirates,AE\n\"Virgin Islands, British\",VG\n"
    "\"Virgin Islands, U.S.\",VI\nBudget 2019,B\nHenry VII of England,H\nJohn Smith,J\nC#,C\n"
    "Acme Corporation,A\nМосква,M\n北京市朝阳区,P\nStraße des Friedens,S\nLuxembourg,LU\nLuxemborg,LU\nUS,US\nUSA,US\n"
    "London to Paris,R\nD-Link International,D\nNA,N\n";

/* Without @rows the field has no table. @keys are more of the field's, each after a comma. */
static CwValueList *
list_values (const char *data, const char *rows, const char *usage, const char *keys)
{
  g_autoptr (Sandbox) box = sandbox_new ();
  sandbox_write (box, "data.csv", data, -1);
  sandbox_write (box, "table.csv", rows != NULL ? rows : "name,code\na,b\n", -1);
  sandbox_write (box, "shared.csv", "value,same_as\nBundesrepublik,Germany\n", -1);
  g_autofree char *nodes = g_strdup_printf (
      "{'id': 'data', 'type': 'read', 'path': 'data.csv', 'delimiter': ';'},"
      "{'id': 'table', 'type': 'read', 'path': 'table.csv', 'delimiter': ','},"
      "{'id': 'shared', 'type': 'read', 'path': 'shared.csv'},"
      "{'id': 'recode', 'type': 'replace', 'input': 'data', 'tables': [{'input': 'table', 'usage': {%s}},"
      "  {'input': 'shared', 'usage': {'value': 'value', 'same_as': 'same_as'}}],"
      " 'fields': [{'name': 'v', %s %s}]}",
      usage,
      rows != NULL ? "'method': 'table', 'table': 1, 'rules_first': true" : "'method': 'manual'",
      keys);
  g_autoptr (CwProject) project = sandbox_project (box, nodes);
  g_autoptr (GPtrArray) warnings = cw_problems_new ();
  g_autoptr (GError) error = NULL;
  CwValueList *list =
      cw_value_list_read (project, "recode", "v", NULL, warnings, &(CwMonitor){ 0 }, &error);
  g_assert_no_error (error);
  g_assert_no_error (list->problem);
  return list;
}

/* A line for each unmatched value: its first @most candidates, after "!" where the best is sure. A
 * new value has "=" before it. */
static char *
describe (const CwSuggestions *suggestions, const CwValueList *list, guint most, gboolean explains)
{
  GString *out = g_string_new (NULL);
  for (guint i = 0, n_lines = 0; i < list->n; i++)
    {
      const CwSuggestion *suggestion = cw_suggestions_get (suggestions, list, i);
      if (cw_value_list_is_unmatched (list, i) && n_lines++ > 0)
        g_string_append_c (out, '\n');
      if (cw_suggestions_get_confidence (suggestions, list, i) == CW_CONFIDENCE_SURE)
        g_string_append_c (out, '!');
      for (guint k = 0; suggestion != NULL && k < MIN (suggestion->n, most); k++)
        {
          const CwCandidate *candidate = &suggestion->candidates[k];
          g_autofree char *why = cw_suggestions_explain (suggestions, candidate);
          g_string_append_printf (out, "%s%s%.*s", k > 0 ? "|" : "", candidate->row < 0 ? "=" : "",
                                  (int) candidate->text.len, candidate->text.data);
          if (explains)
            g_string_append_printf (out, ": %s", why);
          g_assert_cmpfloat (candidate->score, <=, k > 0 ? candidate[-1].score : 1);
        }
    }
  return g_string_free (out, FALSE);
}

static char *
suggest (const char *data, const char *rows, const char *usage, guint most, guint n_threads)
{
  g_autoptr (CwValueList) list = list_values (data, rows, usage, "");
  CwMonitor monitor = { .n_threads = n_threads };
  g_autoptr (CwSuggestions) suggestions = cw_suggestions_new (list, NULL, &monitor, NULL);
  g_assert_cmpfloat (cw_monitor_get_fraction (&monitor), ==, 1);
  return describe (suggestions, list, most, FALSE);
}

/* Checks the best candidate for each of @values, which are lines, and why it is offered. */
static void
assert_best (const char *values, const char *rows, const char *keys, const char *expected)
{
  g_autofree char *data = g_strdup_printf ("v\n%s\n", values);
  g_autoptr (CwValueList) list = list_values (data, rows, USAGE, keys);
  g_autoptr (CwSuggestions) suggestions = cw_suggestions_new (list, NULL, &(CwMonitor){ 0 }, NULL);
  g_autofree char *found = describe (suggestions, list, 1, TRUE);
  g_assert_cmpstr (found, ==, expected);
}

static void
test_examples (void)
{
  static const char *const cases[][2] = {
    { "Iran", "Iran, Islamic Republic of" },
    { "Vietnam", "!Viet Nam" },
    { "Cote d Ivoire", "!Côte d'Ivoire" },
    { "Germny", "!Germany" },
    { "Gremany", "!Germany" },
    { "Smith, John", "!John Smith" },
    { "J. Smith", "John Smith" },
    { "UAE", "United Arab Emirates" },
    { "United States", "United Arab Emirates" },
    { "Utd. Arab Emirates", "!United Arab Emirates" },
    { "The United Arab Emirates", "!United Arab Emirates" },
    { "Islamic Rep. of Iran", "!Iran, Islamic Republic of" },
    { "British Virgin Islands", "!Virgin Islands, British" },
    { "Acme", "!Acme Corporation" },
    { "Acme Ltd", "!Acme Corporation" },
    { "Acme Foods", "Acme Corporation" },
    { "Mexico City", "Mexico" },
    { "Mexica", "Mexico" },
    { "Niger.", "Nigeria" },
    { "Smith John", "John Smith" },
    { "Paris to London", "London to Paris" },
    { "VOXX International", "D-Link International" },
    { "N/A", "NA" },
    { "Moskva", "Москва" },
    { "Вьет Нам", "Viet Nam" },
    { "Acme Corp.", "!Acme Corporation" },
    { "STRASSE DES FRIEDENS.", "!Straße des Friedens" },
    { "Моксва", "!Москва" },
    { "Luxemburg", "!Luxembourg" },
    { "北京朝阳区", "北京市朝阳区" },
    { "UAS", "USA" },
    { "Niger", "Nigeria" },
    { "Gambia", "Zambia" },
    { "New Mexico", "Mexico" },
    { "Mary Smith", "John Smith" },
    { "Budget 2020", "Budget 2019" },
    { "Henry VIII of England", "Henry VII of England" },
    { "C++", "C#" },
    { "Virgin Islands", "Virgin Islands, U.S." },
    { "www", "" },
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

static const char countries[] = "name,code,official_name,alpha_3,capital,region,population\n"
                                "Côte d'Ivoire,CI,Ivory Coast,CIV,Yamoussoukro,Africa,28\n"
                                "Kuwait,KW,State of Kuwait,KWT,Kuwait City,Asia,4\n"
                                "Mexico,MX,United Mexican States,MEX,Mexico City,America,127\n"
                                "Canada,CA,,CAN,Ottawa,America,39\n"
                                "Namibia,NA,Republic of Namibia,NAM,Windhoek,Africa,3\n"
                                "Germany,DE,Federal Republic,DEU,Berlin,Europe,84\n"
                                "Somalia,SO,Federal Republic,SOM,Mogadishu,Africa,18\n";

static void
test_other_columns (void)
{
  static const char *const cases[][2] = {
    { "Ivory Coast", "!Côte d'Ivoire: official_name" },
    { "Ivory Caost", "!Côte d'Ivoire: official_name" },
    { "CIV", "!Côte d'Ivoire: alpha_3" },
    { "ci", "!Côte d'Ivoire: code" },
    { "MEX: Mexico", "!Mexico: same words" },
    { "CAN: Mexico", "Mexico: shared words" },
    { "KWI", "Kuwait: similar spelling" },
    { "Can", "Canada: similar spelling" },
    { "N/A", "Namibia: code" },
    { "Kuwait City", "Kuwait: capital" },
    { "Windhoek", "Namibia: capital" },
    { "Federal Republic", "Germany: official_name" },
    { "127", "" },
  };
  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    assert_best (cases[i][0], countries, "", cases[i][1]);
}

static void
test_columns_about_other_things (void)
{
  static const char rows[] = "name,code,iata,country,hub,title,Полное название\n"
                             "Heathrow,4000,LHR,GB,AMS,Gateway,Аэропорт Хитроу\n"
                             "Fiumicino,4100,FCO,IT,MUC,Harbour,\n";
  assert_best (
      "LHR\nGB\nAMS\nGateway\nАэропорт Хитроу\n4000 Heathrow\nHeathrow (4000)\n4100 Heathrow", rows,
      "",
      "!Heathrow: iata\nHeathrow: country\nHeathrow: hub\nHeathrow: title\n"
      "!Heathrow: Полное название\n!Heathrow: same words\n!Heathrow: same words\n"
      "Heathrow: shared words");
}

static void
test_other_fields (void)
{
  static const char rows[] =
      "name,code\nFlour 1 kg,1\nAurora,2\nSiemens AG,3\nJohn Smith,4\nSodium sulfate,5\n"
      "Microcytic anemia,6\nXK-BARDEN12,7\nFine Artists,8\nArts Council,9\nSpringfield,10\n"
      "Springfield,11\nЗавод Петровский,12\nПарк Петровский,13\nМост Петровский,14\n";
  static const char *const cases[][2] = {
    { "Flour 1", "Flour 1 kg" },
    { "Aurora, CO", "Aurora" },
    { "Siemens, A.G.", "!Siemens AG" },
    { "Siemens Ltd", "!Siemens AG" },
    { "Siemens SA", "Siemens AG" },
    { "Jhon Smith", "!John Smith" },
    { "Sodium sulfite", "Sodium sulfate" },
    { "Macrocytic anemia", "Microcytic anemia" },
    { "XK-BADREN12", "XK-BARDEN12" },
    { "XK BARDEN 12", "!XK-BARDEN12" },
    { "Fine Arts", "Fine Artists" },
    { "Springfeild", "Springfield" },
    { "Завод Петров", "Завод Петровский" },
  };
  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autofree char *data = g_strdup_printf ("v\n%s\n", cases[i][0]);
      g_autofree char *found = suggest (data, rows, USAGE, 1, 1);
      g_assert_cmpstr (found, ==, cases[i][1]);
    }
}

/* Its header says nothing, but its cells resemble the values. */
static void
test_column_of_like_names (void)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (4);
  g_autoptr (GString) rows = g_string_new ("name,code,amtlich\nBurma,0,Union Myanmar\n");
  for (guint i = 1; i < 20; i++)
    {
      g_autoptr (GString) name = g_string_new (NULL);
      append_invented_word (name, random, 8);
      g_string_append_printf (rows, "%s,%u,Republik %s\n", name->str, i, name->str);
    }
  assert_best ("Union Myanmar", rows->str, "", "!Burma: amtlich");
  g_string_replace (rows, "amtlich", "capital", 1);
  assert_best ("Union Myanmar", rows->str, "", "Burma: capital");
}

static void
test_no_other_row (void)
{
  assert_best ("Acme.\nAustrlia\nAustria.",
               "name,code\nAcme Inc,1\nAcme GmbH,2\nAustralia,3\nAustria,4\n", "",
               "Acme Inc: legal form or small word\nAustralia: typo\n!Austria: same words");
}

static void
test_words_are_no_typos (void)
{
  static const char rows[] = "name,code\nTrial Balance,1\nTrail Shoes,2\nDairy Farm,3\n";
  assert_best ("Trail Balance\nDiary Farm", rows, "",
               "Trial Balance: shared words\n!Dairy Farm: typo");
  g_autofree char *found = suggest ("v\nDiary Farm\nDiary 2020\nOld Diary\n", rows, USAGE, 1, 1);
  g_assert_true (g_str_has_prefix (found, "Dairy Farm\n"));
}

static float
score_first (const char *data, const char *rows, const char *keys)
{
  g_autoptr (CwValueList) list = list_values (data, rows, USAGE, keys);
  g_autoptr (CwSuggestions) suggestions = cw_suggestions_new (list, NULL, &(CwMonitor){ 0 }, NULL);
  return cw_suggestions_get (suggestions, list, 0)->candidates[0].score;
}

static void
test_table_that_lacks_most (void)
{
  g_autoptr (GString) data = g_string_new ("v\nAcme Foods\n");
  float alone = score_first (data->str, table, "");
  for (guint i = 0; i < 200; i++)
    g_string_append_printf (data, "www %u\n", i);
  g_assert_cmpfloat (score_first (data->str, table, ""), <, alone / 2);
}

static void
test_scores (void)
{
  static const char rows[] = "name,code\nCable 2 m,1\nBolt M8 x 20,2\nMaria Garcia,3\n"
                             "Acme Inc,4\nAcme GmbH,5\n";
  g_assert_cmpfloat (score_first ("v\nCable 2 mm\n", rows, ""), <=, 0.5);
  g_assert_cmpfloat (score_first ("v\nBolt M20 x 8\n", rows, ""), <=, 0.5);
  g_assert_cmpfloat (score_first ("v\nMario Garcia\n", rows, ""), <, 0.96);
  g_assert_cmpfloat (score_first ("v\nWindhoek\n", countries, ""), <, 0.8);
  g_assert_cmpfloat (
      score_first ("v\nAcme\n", rows, ", 'not_same': [{'value': 'Acme', 'same_as': 'Acme Inc'}]"),
      >, 0.8);
}

static void
test_keys_and_alphabets (void)
{
  g_autofree char *found =
      suggest ("v;state\nMoskva;A\nMoskva;B\n", "state,name,code\nA,Москва,1\nB,Москвич,2\n",
               USAGE ", 'state': 'key'", 5, 1);
  g_assert_cmpstr (found, ==, "Москва\nМосквич");
}

static void
test_learning (void)
{
  static const char jobs[] = "name,code\nDevelopment,1\nCommercial,2\n";
  assert_best ("Jr Software Eng\nKey Account Mgr\nEnginering", NULL,
               ", 'rules': [{'value': 'Sr. Software Eng', 'replace': 'Engineering'},"
               " {'value': 'Account Mgr', 'replace': 'Sales'}]",
               "=Engineering: like your rule for “Sr. Software Eng”\n"
               "=Sales: like your rule for “Account Mgr”\n=Engineering: similar spelling");
  assert_best ("Jr Software Eng\nKey Account Mgr\nNight Porter\nQqq 2", jobs,
               ", 'rules': [{'value': 'Sr. Software Eng', 'same_as': 'development'},"
               " {'value': 'Account Mgr', 'replace': '2'}, {'value': 'Porter', 'replace': 'other'},"
               " {'value': 'Qqq 1', 'replace': 'Qqq 1'}]",
               "Development: like your rule for “Sr. Software Eng”\n"
               "Commercial: like your rule for “Account Mgr”\n"
               "=other: like your rule for “Porter”\n");
  assert_best ("Bundesrep.", countries, ", 'corrections': 2",
               "Germany: like your rule for “Bundesrepublik”");
  assert_best ("qqq", NULL,
               ", 'rules': [{'value': 'a', 'replace': 'X'}, {'value': 'b', 'replace': 'Y'},"
               " {'value': 'c', 'replace': 'Y'}]",
               "=Y: often chosen");
}

static void
test_examples_beside_spelling (void)
{
  assert_best ("Germny", countries,
               ", 'rules': [{'value': 'Germny West', 'same_as': 'Canada'},"
               " {'value': 'Germny East', 'same_as': 'Canada'}]",
               "!Germany: typo");
  assert_best ("Canada, British Overseas Territory", countries,
               ", 'rules': [{'value': 'Mexico, British Overseas Territory', 'same_as': 'Mexico'}]",
               "Canada: shared words");
  assert_best ("Mexico.", countries, ", 'rules': [{'value': 'Mexico*', 'same_as': 'Canada'}]",
               "Canada: like your rule for “Mexico*”");
}

static void
test_shared_table (void)
{
  g_autofree char *found =
      suggest ("v\nTesco.\nwww\n", "value,replace,date\nTesco,Food,\nAldi,Food,\nShell,Fuel,\n",
               "'value': 'value', 'replace': 'replace'", 5, 1);
  g_assert_cmpstr (found, ==, "!Tesco\n=Food");
}

static void
test_refusal_under_another_name (void)
{
  g_autoptr (CwValueList) list = list_values (
      "v\nHollnd\n", "name,code,other\nNetherlands,NL,Holland\nHungary,HU,\n",
      USAGE ", 'other': 'value'", ", 'not_same': [{'value': 'Hollnd', 'same_as': 'Netherlands'}]");
  g_autoptr (CwSuggestions) suggestions = cw_suggestions_new (list, NULL, &(CwMonitor){ 0 }, NULL);
  g_autofree char *found = describe (suggestions, list, 5, FALSE);
  g_assert_cmpstr (found, ==, "Hungary");
}

static void
test_codes_among_values (void)
{
  g_autoptr (GString) rows = g_string_new ("name,code,short\nPoland,1,POL\nAndorra,2,AND\n");
  for (guint i = 0; i < 10; i++)
    g_string_append_printf (rows, "Xyzzy %u,%u,X%u\n", i, i + 3, i);
  g_autofree char *found =
      suggest ("v\nHolland\nPOL: Poland\n", rows->str, USAGE ", 'short': 'value'", 5, 1);
  g_assert_true (g_str_has_prefix (found, "Poland"));
  g_assert_nonnull (strstr (found, "\n!Poland"));
  g_assert_null (strstr (found, "AND"));
}

static void
test_refusals (void)
{
  g_autoptr (CwValueList) list =
      list_values ("v\nGermny\n", "name,code\nGermany,DE\nGeorgia,GE\n", USAGE,
                   ", 'not_same': [{'value': 'germny', 'same_as': 'Germany'}]");
  g_autoptr (CwSuggestions) suggestions = cw_suggestions_new (list, NULL, &(CwMonitor){ 0 }, NULL);
  g_autofree char *found = describe (suggestions, list, 5, FALSE);
  g_assert_cmpstr (found, ==, "Georgia");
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
test_value_of_two_rows (void)
{
  g_autofree char *found =
      suggest ("v\nLimburgg\n", "name,iso,code\nLimburg,BE-VLI,1\nLimburg,NL-LI,2\n",
               USAGE ", 'iso': 'value'", 2, 1);
  g_assert_cmpstr (found, ==, "BE-VLI|NL-LI");
}

static void
test_keys (void)
{
  g_autofree char *found = suggest (
      "v;state\nOrang County;North\nOrang County;South\nOrang County;East\nLake Conuty;East\n",
      "state,name,code\nNorth,Orange County,1\nSouth,Orange Grove County,2\n*,Lake County,3\n",
      USAGE ", 'state': 'key'", 5, 1);
  g_assert_cmpstr (
      found, ==,
      "Orange County|Lake County\nOrange Grove County|Lake County\nLake County\n!Lake County");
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
                              g_string_erase (name, g_rand_int_range (random, 7, 14), 1)->str);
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
test_ranking_again (void)
{
  g_autoptr (CwValueList) list =
      list_values ("v\nGermny\nCanadda\nBRD\nBRD West\nzzz\n", "name,code\nGermany,DE\nCanada,CA\n",
                   USAGE, ", 'rules': [{'value': 'BRD', 'replace': 'DE'}]");
  g_autoptr (CwSuggestions) first = cw_suggestions_new (list, NULL, &(CwMonitor){ 0 }, NULL);
  const CwNumberMap *results = cw_suggester_get_names (first->suggester)->rows_by_result;
  g_autoptr (CwSuggestions) again = cw_suggestions_new (list, first, &(CwMonitor){ 0 }, NULL);
  g_autofree char *before = describe (first, list, 3, TRUE),
                  *after = describe (again, list, 3, TRUE);
  g_assert_cmpstr (after, ==, before);
  g_assert_true (results != NULL &&
                 results == cw_suggester_get_names (again->suggester)->rows_by_result);

  /* The scale is taken over, and not estimated from the same odds. */
  again->scale = 0.125F;
  g_autoptr (CwSuggestions) third = cw_suggestions_new (list, again, &(CwMonitor){ 0 }, NULL);
  g_assert_cmpfloat (third->scale, ==, 0.125F);
}

static void
test_cancel (void)
{
  g_autoptr (CwValueList) list = list_values ("v\nIran\n", table, USAGE, "");
  g_autoptr (GCancellable) cancellable = g_cancellable_new ();
  CwMonitor monitor = { cancellable };
  g_autoptr (CwSuggestions) earlier = cw_suggestions_new (list, NULL, &monitor, NULL);
  g_assert_true (cw_suggestions_are_for (earlier, list));

  g_cancellable_cancel (cancellable);
  g_autoptr (GError) error = NULL;
  g_assert_null (cw_suggestions_new (list, earlier, &monitor, &error));
  g_assert_error (error, G_IO_ERROR, G_IO_ERROR_CANCELLED);
  g_assert_null (cw_suggestions_new (list, NULL, &monitor, NULL));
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
  g_autoptr (CwNameIndex) index =
      cw_name_index_new (names, n, CW_INDEX_FOR_SAME_THING, &(CwMonitor){ 0 }, NULL);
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

      guint n_rough = cw_name_search_run_roughly (search, &name, 0, fast);
      g_assert_cmpuint (n_rough, >, 0);
      g_assert_cmpfloat_with_epsilon (fast[0].cosine, plain[0].cosine, 0.02);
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
  g_test_add_func ("/candidates/value-of-two-rows", test_value_of_two_rows);
  g_test_add_func ("/candidates/keys", test_keys);
  g_test_add_func ("/candidates/keys-in-large-table", test_keys_in_large_table);
  g_test_add_func ("/candidates/codebook", test_codebook);
  g_test_add_func ("/candidates/large-table", test_large_table);
  g_test_add_func ("/candidates/long-cells", test_long_cells);
  g_test_add_func ("/candidates/cancel", test_cancel);
  g_test_add_func ("/candidates/index-against-plain", test_index_against_plain);
  g_test_add_func ("/candidates/typos-against-plain", test_typos_against_plain);
  g_test_add_func ("/candidates/examples", test_examples);
  g_test_add_func ("/candidates/other-columns", test_other_columns);
  g_test_add_func ("/candidates/column-of-like-names", test_column_of_like_names);
  g_test_add_func ("/candidates/no-other-row", test_no_other_row);
  g_test_add_func ("/candidates/words-are-no-typos", test_words_are_no_typos);
  g_test_add_func ("/candidates/table-that-lacks-most", test_table_that_lacks_most);
  g_test_add_func ("/candidates/columns-about-other-things", test_columns_about_other_things);
  g_test_add_func ("/candidates/other-fields", test_other_fields);
  g_test_add_func ("/candidates/scores", test_scores);
  g_test_add_func ("/candidates/keys-and-alphabets", test_keys_and_alphabets);
  g_test_add_func ("/candidates/learning", test_learning);
  g_test_add_func ("/candidates/examples-beside-spelling", test_examples_beside_spelling);
  g_test_add_func ("/candidates/refusals", test_refusals);
  g_test_add_func ("/candidates/shared-table", test_shared_table);
  g_test_add_func ("/candidates/refusal-under-another-name", test_refusal_under_another_name);
  g_test_add_func ("/candidates/codes-among-values", test_codes_among_values);
  g_test_add_func ("/candidates/ranking-again", test_ranking_again);
  return g_test_run ();
}
