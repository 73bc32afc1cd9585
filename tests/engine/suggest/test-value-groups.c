#include "sandbox.h"

#include "run/values/cw-list-groups.h"
#include "run/values/cw-read-list.h"
#include "suggest/similar/cw-word-pairs.h"
#include "value-list.h"

static CwValueGroups *
find (const ValueList *list)
{
  return cw_value_groups_find (list->values, list->n, &(CwGroupDecisions){ 0 }, &(CwMonitor){ 0 },
                               NULL);
}

/* "name=member|?member; …", with "?" before what is not sure. */
static char *
describe (const ValueList *list, const CwValueGroups *groups)
{
  GString *out = g_string_new (NULL);
  for (const CwValueGroup *group = groups->groups; group < groups->groups + groups->n; group++)
    {
      g_string_append_printf (out, "%s%s=", out->len > 0 ? "; " : "", group->name.data);
      gboolean sure = TRUE;
      for (guint i = 0; i < group->n_members; i++)
        {
          CwText text = list->values[group->members[i].value].value;
          g_string_append_printf (out, "%s%s%.*s", i > 0 ? "|" : "",
                                  group->members[i].sure ? "" : "?", (int) text.len, text.data);
          sure &= group->members[i].sure;
        }
      g_assert_cmpint (group->sure, ==, sure);
    }
  return g_string_free (out, FALSE);
}

static void
assert_groups (const char *values, const CwGroupDecisions *decisions, const char *expected)
{
  g_auto (ValueList) list = value_list (values);
  g_autoptr (CwValueGroups) groups =
      cw_value_groups_find (list.values, list.n, decisions, &(CwMonitor){ 0 }, NULL);
  g_autofree char *found = describe (&list, groups);
  g_assert_cmpstr (found, ==, expected);
}

static void
test_examples (void)
{
  static const char *const cases[][3] = {
    { "", "" },
    { "ACME|Acme:3|acme.:2|Other", "Acme=Acme|acme.|ACME" },
    { "b|B|a:5|A", "a=a|A; b=b|B" },
    { "José Núñez:2|Nunez, Jose|Straße|STRASSE",
      "José Núñez=José Núñez|Nunez, Jose; Straße=Straße|STRASSE" },
    { "Wal-Mart|Walmart|wal mart", "Wal-Mart=Wal-Mart|Walmart|wal mart" },
    { "Москва|МОСКВА|Минск|上海|海上|мой|мои", "Москва=Москва|МОСКВА" },
    { "| |x", "" },

    /* Accents are what "ignore_accents" takes them to be. */
    { "Łódź|Lodz|Ærø|Aero|Орёл|Орел", "Łódź=Łódź|Lodz; Ærø=Ærø|Aero; Орёл=Орёл|Орел" },
    { "Þór|Thor|Þor|Ħal|Hal|їх|іх", "Þór=Þór|Þor" },

    /* What only looks like punctuation or order is never sure. */
    { "1.5|15", "1.5=1.5|?15" },
    { "-5|5", "-5=-5|?5" },
    { "C++|C#|c++", "C++=C++|?C#|c++" },
    { "A+|A-", "A+=A+|?A-" },
    { "Board 8\"|Board 8'|Board 8|board 8″|Board 8''|Board 8”",
      "Board 8\"=Board 8\"|?Board 8'|?Board 8|board 8″|Board 8''|Board 8”" },
    { "Pipe 1½'|Pipe 1½\"|pipe 1½’", "Pipe 1½'=Pipe 1½'|?Pipe 1½\"|pipe 1½’" },
    { "Elbow 90°|Elbow 90|elbow 90 °", "Elbow 90°=Elbow 90°|?Elbow 90|elbow 90 °" },
    { "1990s|1990's|\"1990s\"", "1990s=1990s|1990's|\"1990s\"" },
    { "1 to 2|2 to 1", "1 to 2=1 to 2|?2 to 1" },
    { "Bora Bora|Bora", "Bora Bora=Bora Bora|?Bora" },

    /* Only a comma makes another order sure. */
    { "London to Paris|Paris to London", "London to Paris=London to Paris|?Paris to London" },
    { "John Smith|Smith, John|Smith John", "John Smith=John Smith|Smith, John|?Smith John" },
    { "Korea, Republic of|Republic of Korea|Of Korea Republic",
      "Korea, Republic of=Korea, Republic of|Republic of Korea|?Of Korea Republic" },
    { "Leeds, York|York, Leeds", "Leeds, York=Leeds, York|?York, Leeds" },
    { "1, 2|2 1", "1, 2=1, 2|?2 1" },

    /* A name has plain spaces. */
    { " Big  Red\u00a0Bus\t:2|big red bus", "Big Red Bus= Big  Red\u00a0Bus\t|big red bus" },
    { "Ac\u200bme:2|ACME", "Acme=Ac\u200bme|ACME" },

    /* Short last words are legal forms only among firms. */
    { "Salem OR|Salem MA|Bend OR|Lynn MA|Eugene OR|Boston MA", "" },
    { "Sato KK|Sato|Ito KK|Abe KK|Arc Inc|Orb Inc", "Sato KK=Sato KK|?Sato" },

    { "Intel Corporate:9|Intel Corporation", "Intel Corporate=Intel Corporate|?Intel Corporation" },
    { "Acme Inc:2|Acme|Acme GmbH|Zenith Inc", "Acme Inc=Acme Inc|?Acme|?Acme GmbH" },
    { "Microsoft:2|Microsft|Mircosoft", "Microsoft=Microsoft|?Microsft|?Mircosoft" },
    { "Iran|Iraq|Austria|Australia|Room 101|Room 102|Henry VII|Henry VIII|Plan A|Plan B", "" },
    { "Delta Networks|Delta Systems|Arc Networks|Arc Systems|Orb Networks|Orb Systems", "" },

    /* Each is a letter from the next. */
    { "Martinsen:3|Martinson:2|Martenson", "Martinsen=Martinsen|?Martinson" },

    { "ACME LTD:9|acme ltd.|Acme Limited|Zenith", "Acme=acme ltd.|?Acme Limited", "ACME LTD>Acme" },
    { "Internatonal Paper|c1", "C1=?Internatonal Paper|c1", "International Paper>C1" },
    { "us.|US|us", "A=?us.", "US>A|us>B" },
    { "x|X|x.", "X=X|x.", "x>>y" },
  };
  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autoptr (CwTable) rules = cases[i][2] != NULL ? manual_rules (cases[i][2]) : NULL;
      assert_groups (cases[i][0], &(CwGroupDecisions){ rules }, cases[i][1]);
    }
}

static void
assert_offered (const char *name, guint count, const char *rare, gboolean offered)
{
  g_autofree char *values = g_strdup_printf ("%s:%u|%s", name, count, rare);
  g_autofree char *group = g_strdup_printf ("%s=%s|?%s", name, name, rare);
  assert_groups (values, &(CwGroupDecisions){ 0 }, offered ? group : "");
}

static void
test_rare_spellings (void)
{
  static const char *const copies[][2] = {
    { "Massachusetts", "Masachusets" },
    { "International Business Machines", "Internatinal Busines Machnes" },
    { "Mediterranean Shipping Company", "Mediteranean Shiping Compny" },
    { "Northern Lighthouse Board Ltd", "Nothern Ligthouse Board" },
    { "Consolidated Copper Industries", "Consolid Copper Industr" },
    { "Московский университет", "Масковский универитет" },
    { "Acme GmbH", "Acme GmbH, Bad Homburg" },
    { "Acme", "Acme Ltd (Leeds)" },
  };
  for (guint i = 0; i < G_N_ELEMENTS (copies); i++)
    {
      assert_offered (copies[i][0], 3, copies[i][1], TRUE);
      assert_offered (copies[i][0], 2, copies[i][1], FALSE);
    }
}

static void
test_alike_but_different (void)
{
  static const char *const pairs[][2] = {
    { "Daniel Martin", "Daniela Martinez" },
    { "Christina Anderson", "Christine Andersen" },
    { "Michael Johnson", "Michelle Johnson" },
    { "University of North Carolina", "University of South Carolina" },
    { "Northampton", "Southampton" },
    { "Slovakia", "Slovenia" },
    { "Brunei Premier League", "Burundi Premier League" },
    { "Emory University Hospital", "Cork University Hospital" },
    { "Prednisone oral solution", "Prednisolone oral solution" },
    { "Hydroxyzine hydrochloride", "Hydralazine hydrochloride" },
    { "Chlorpromazine", "Chlorpropamide" },
    { "Stainless washer 1200 pack", "Stainles washer 120 pack" },
    { "Sierra Wireless", "Sotera Wireless" },
    { "Standard Oil Company", "Standard Oil Company of Indiana" },
    { "Acme Ltd, Leeds", "Acme Ltd, York" },
    { "Paris", "Paris, Texas" },
  };
  for (guint i = 0; i < G_N_ELEMENTS (pairs); i++)
    for (guint k = 0; k < 2; k++)
      assert_offered (pairs[i][k], 100, pairs[i][1 - k], FALSE);

  /* Other names have the word, so it is no typo. */
  assert_offered ("Phillip Thompson", 3, "Philip Thomson", TRUE);
  assert_groups ("Phillip Thompson:3|Philip Thomson|Mary Thomson", &(CwGroupDecisions){ 0 }, "");
}

static void
test_rows_of_rules (void)
{
  g_autoptr (CwTable) rules = manual_rules ("Massachusetts>MA");
  g_autoptr (GArray) new_values = g_array_new (FALSE, FALSE, sizeof (CwValueCount));
  g_array_append_vals (new_values, &(CwValueCount){ .value = cw_text ("MA"), .count = 3 }, 1);
  assert_groups ("Masachusets", &(CwGroupDecisions){ rules, new_values }, "MA=?Masachusets");
  assert_groups ("Masachusets:2", &(CwGroupDecisions){ rules, new_values }, "");
}

static gboolean
is_refused_cb (gconstpointer pair, CwText value, CwText name)
{
  g_autofree char *asked =
      g_strdup_printf ("%.*s>%.*s", (int) value.len, value.data, (int) name.len, name.data);
  return g_ascii_strcasecmp (asked, pair) == 0;
}

static void
test_refused (void)
{
  static const char *const cases[][4] = {
    { "Acme:2|Acme Inc", "Acme Inc>Acme", "" },
    { "Acme  Co:2|Acme Inc", "Acme Inc>Acme Co", "" },
    { "Acme:5|Acme Ltd|Acme Inc|Acme, Inc.", "Acme Inc>Acme",
      "Acme=Acme|?Acme Ltd; Acme Inc=Acme Inc|Acme, Inc." },
    { "A to B:5|B to A|b to a", "B to A>A to B", "B to A=B to A|b to a" },
    { "Polish:3|polish|POLISH", "polish>Polish", "" },
    { "Acme Inc|Acme GmbH", "Acme Inc>Acme", "Acme=?Acme GmbH", "ACME LTD>Acme" },
  };
  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autoptr (CwTable) rules = cases[i][3] != NULL ? manual_rules (cases[i][3]) : NULL;
      assert_groups (cases[i][0], &(CwGroupDecisions){ rules, NULL, is_refused_cb, cases[i][1] },
                     cases[i][2]);
    }
}

static void
test_decisions_of_a_project (void)
{
  g_autoptr (Sandbox) box = sandbox_new ();
  sandbox_write (box, "data.csv",
                 "v\nMassachusetts\nMassachusetts\nMassachusetts\nMasachusets\nNiger\nNigel\n"
                 "Acme Inc\nAcme Ltd\n",
                 -1);
  g_autoptr (CwProject) project =
      sandbox_project (box, sandbox_flow (box, "",
                                          "{'name': 'v', 'method': 'manual',"
                                          " 'rules': [{'value': 'Massachusetts', 'replace': 'MA'},"
                                          " {'value': 'Acme', 'replace': 'Supplier 1'}],"
                                          " 'not_same': [{'value': 'Niger', 'same_as': 'Nigel'},"
                                          " {'value': 'Acme Inc', 'same_as': 'Acme'}]}",
                                          ""));
  g_autoptr (GPtrArray) warnings = g_ptr_array_new_with_free_func ((GDestroyNotify) g_error_free);
  CwMonitor monitor = { 0 };
  g_autoptr (CwValueList) list =
      cw_value_list_read (project, "recode", "v", cw_step_suits_groups, warnings, &monitor, NULL);
  g_autoptr (CwValueGroups) groups = cw_value_list_find_groups (list, &monitor, NULL);
  g_autofree char *found = describe (&(ValueList){ list->values, list->n }, groups);
  g_assert_cmpstr (found, ==, "MA=?Masachusets; Supplier 1=?Acme Ltd");
}

static GPtrArray *
list_distinct (GRand *random, const char *alphabet, guint shortest, guint longest, guint n)
{
  GPtrArray *texts = g_ptr_array_new_null_terminated (n, g_free, TRUE);
  while (texts->len < n)
    {
      g_autoptr (GString) text = g_string_new ("z");
      for (guint len = g_rand_int_range (random, (int) shortest, (int) longest + 1);
           text->len < len;)
        g_string_append_c (text, alphabet[g_rand_int_range (random, 0, (int) strlen (alphabet))]);
      if (!g_ptr_array_find_with_equal_func (texts, text->str, g_str_equal, NULL))
        g_ptr_array_add (texts, g_strdup (text->str));
    }
  return texts;
}

/* For each text, the place of its group's name. */
static guint *
list_leaders (const GPtrArray *texts)
{
  g_autofree char *barred = g_strjoinv ("|", (GStrv) texts->pdata);
  g_auto (ValueList) list = value_list (barred);
  g_autoptr (CwValueGroups) groups = find (&list);
  guint *leaders = g_new0 (guint, texts->len + 1);
  for (guint i = 0; i < texts->len; i++)
    leaders[i] = i;
  for (const CwValueGroup *group = groups->groups; group < groups->groups + groups->n; group++)
    for (guint i = 0; i < group->n_members; i++)
      leaders[group->members[i].value] = group->members[0].value;
  return leaders;
}

static int
by_text_cb (gconstpointer a, gconstpointer b)
{
  return strcmp (*(const char *const *) a, *(const char *const *) b);
}

/* OpenRefine's method: the sorted, distinct words, in lower case and without punctuation. */
static char *
fingerprint_plainly (const char *text)
{
  g_autoptr (GString) bare = g_string_new (NULL);
  for (const char *c = text; *c != '\0'; c++)
    if (!g_ascii_ispunct (*c))
      g_string_append_c (bare, g_ascii_tolower (*c));
  g_auto (GStrv) words = g_strsplit (bare->str, " ", -1);
  qsort (words, g_strv_length (words), sizeof (char *), by_text_cb);
  GString *key = g_string_new (NULL);
  for (guint i = 0; words[i] != NULL; i++)
    if (*words[i] != '\0' && (i == 0 || !g_str_equal (words[i], words[i - 1])))
      g_string_append_printf (key, "%s ", words[i]);
  return g_string_free (key, FALSE);
}

static void
test_fingerprints_against_plain (void)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (1);
  g_autoptr (GPtrArray) texts = list_distinct (random, "zaAb1  .-", 2, 8, 2000);
  g_autofree guint *leaders = list_leaders (texts);
  g_autoptr (GHashTable) firsts = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  for (guint i = 0; i < texts->len; i++)
    {
      char *key = fingerprint_plainly (texts->pdata[i]);
      const guint *earlier = g_hash_table_lookup (firsts, key);
      g_assert_cmpuint (leaders[i], ==, earlier != NULL ? *earlier : leaders[i]);
      g_hash_table_insert (firsts, key, &leaders[i]);
    }
  g_assert_cmpuint (g_hash_table_size (firsts), <, texts->len / 2);
}

/* Single words are kin where they are a typo apart, so every pair can be tried. */
static void
test_typos_against_plain (void)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (2);
  g_autoptr (GPtrArray) texts = list_distinct (random, "abcd", 6, 8, 600);
  g_autofree guint *leaders = list_leaders (texts);
  g_autoptr (CwNames) names = cw_names_new ();
  guint n_followers = 0;
  for (guint i = 0; i < texts->len; i++)
    {
      cw_names_add (names, cw_text (texts->pdata[i]));
      CwName name = cw_names_get (names, i);
      guint leader = 0;
      for (; leader < i; leader++)
        {
          CwName other = cw_names_get (names, leader);
          if (leaders[leader] == leader &&
              cw_within_typos (name.letters, name.n_letters, other.letters, other.n_letters, 1))
            break;
        }
      g_assert_cmpuint (leaders[i], ==, leader);
      n_followers += leader < i;
    }
  g_assert_cmpuint (n_followers, >, 100);
}

static void
test_cancel (void)
{
  g_auto (ValueList) list = value_list ("a|A");
  g_autoptr (GCancellable) cancellable = g_cancellable_new ();
  g_autoptr (GError) error = NULL;
  g_cancellable_cancel (cancellable);
  g_assert_null (cw_value_groups_find (list.values, list.n, &(CwGroupDecisions){ 0 },
                                       &(CwMonitor){ cancellable }, &error));
  g_assert_error (error, G_IO_ERROR, G_IO_ERROR_CANCELLED);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/groups/fingerprints-against-plain", test_fingerprints_against_plain);
  g_test_add_func ("/groups/typos-against-plain", test_typos_against_plain);
  g_test_add_func ("/groups/cancel", test_cancel);
  g_test_add_func ("/groups/examples", test_examples);
  g_test_add_func ("/groups/rare-spellings", test_rare_spellings);
  g_test_add_func ("/groups/alike-but-different", test_alike_but_different);
  g_test_add_func ("/groups/rows-of-rules", test_rows_of_rules);
  g_test_add_func ("/groups/refused", test_refused);
  g_test_add_func ("/groups/decisions-of-a-project", test_decisions_of_a_project);
  return g_test_run ();
}
