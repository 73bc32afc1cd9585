/* What lookups say: why, warnings, errors, the report and the log. */

#include <json-glib/json-glib.h>

#include "cw-error.h"
#include "plan/cw-check.h"
#include "run/cw-preview.h"
#include "sandbox.h"
#include "table/cw-text-key.h"

/* The field is the data's last column, v. Each text but the first three is optional. */
typedef struct
{
  const char *data, *table, *usage;
  const char *field;              /* more keys, after a comma */
  const char *fixes;              /* value,same_as,replace: the field's corrections */
  const char *read, *node, *more; /* more keys, and more nodes */
} Job;

#define COUNTRIES                                                                                  \
  "name,a2,a3\nViet Nam,VN,VNM\nGermany,DE,DEU\n", "'name': 'value', 'a2': 'replace', 'a3': 'info'"
#define COUNTIES                                                                                   \
  "state,county,code\n*,Lake,0\nNorth,Lake,11\nSouth,Hill,27\n",                                   \
      "'state': 'key', 'county': 'value', 'code': 'replace'"
#define PLAIN_USAGE "'value': 'value', 'new': 'replace'"
#define RULES(rules) ", 'rules_first': true, 'rules': [" rules "]"

static const char *
or_none (const char *text)
{
  return text != NULL ? text : "";
}

static CwProject *
make_project (Sandbox *box, const Job *job)
{
  g_autofree char *fixes = g_strconcat ("value,same_as,replace\n", job->fixes, NULL);
  sandbox_write (box, "data.csv", job->data, -1);
  sandbox_write (box, "table.csv", job->table, -1);
  sandbox_write (box, "fixes.csv", fixes, -1);
  g_autofree char *nodes = g_strdup_printf (
      "{'id': 'data', 'type': 'read', 'path': 'data.csv', 'delimiter': ','%s}, {'id': 'table', 'type': 'read', 'path': 'table.csv'}, {'id': 'fixes', 'type': 'read', 'path': 'fixes.csv'}, "
      "{'id': 'recode', 'type': 'replace', 'input': 'data', 'tables': [{'input': 'table', 'usage': {%s}}, {'input': 'fixes', 'usage': {'value': 'value', 'same_as': 'same_as', 'replace': 'replace'}}], "
      "'fields': [{'name': 'v', 'method': 'table', 'table': 1%s%s}]%s}, %s",
      or_none (job->read), job->usage, job->fixes != NULL ? ", 'corrections': 2" : "",
      or_none (job->field), or_none (job->node),
      job->more != NULL
          ? job->more
          : "{'id': 'result', 'type': 'write', 'input': 'recode', 'path': 'result.csv'}");
  return sandbox_project (box, nodes);
}

static CwReport *
run (Sandbox *box, Job job, GError **error)
{
  g_autoptr (CwProject) project = make_project (box, &job);
  g_autoptr (CwRun) running = cw_run_new (project, NULL);
  cw_run_set_changes_path (running, sandbox_path (box, "changes.csv"));
  cw_run_set_report_path (running, sandbox_path (box, "report.json"));
  return cw_run_execute (running, NULL, error);
}

static void
assert_gives (Job job, const char *result)
{
  g_autoptr (Sandbox) box = sandbox_new ();
  g_autoptr (GError) error = NULL;
  g_autoptr (CwReport) report = run (box, job, &error);
  g_assert_no_error (error);
  g_assert_cmpstr (sandbox_read (box, "result.csv", NULL), ==, result);
}

static void
assert_fails (Job job, const char *setting, const char *words)
{
  g_autoptr (Sandbox) box = sandbox_new ();
  g_autoptr (GError) error = NULL;
  g_assert_null (run (box, job, &error));
  assert_mentions (error->message, words);
  g_assert_cmpstr (cw_error_get_place (error)->setting, ==, setting);
  g_assert_cmpstr (cw_error_get_place (error)->field, ==,
                   g_strcmp0 (setting, "columns") != 0 ? "v" : NULL);
}

static GPtrArray *
check (Job job)
{
  g_autoptr (Sandbox) box = sandbox_new ();
  g_autoptr (CwProject) project = make_project (box, &job);
  return cw_project_check (project, NULL, NULL, NULL);
}

/* @expected has the words of each warning, a line for each. */
static void
assert_warns (Job job, const char *expected)
{
  g_autoptr (GPtrArray) problems = check (job);
  g_auto (GStrv) lines = g_strsplit (expected, "\n", -1);
  for (guint i = 0; i < problems->len; i++)
    assert_mentions (((GError *) problems->pdata[i])->message,
                     i < g_strv_length (lines) ? lines[i] : "no more warnings");
  g_assert_cmpuint (problems->len, ==, g_strv_length (lines));
}

static void
assert_why (Job job, const char *expected)
{
  g_autoptr (Sandbox) box = sandbox_new ();
  g_autoptr (CwProject) project = make_project (box, &job);
  g_autoptr (CwPreview) preview = cw_preview_new (project, NULL, "recode", 10, NULL, NULL);
  const CwFieldPreview *field = preview->fields->pdata[0];
  g_autofree char *why = cw_recoder_explain_row (field->stats->recoder, preview->input, 0,
                                                 field->input_column, field->day_column, NULL);
  g_assert_cmpstr (why, ==, expected);
}

/* The members of the field in the report, with ' for ". */
static void
assert_reports (Sandbox *box, const char *member, const char *expected)
{
  g_autoptr (JsonNode) root = json_from_string (sandbox_read (box, "report.json", NULL), NULL);
  JsonArray *fields = json_object_get_array_member (json_node_get_object (root), "fields");
  g_autofree char *text = json_to_string (
      json_object_get_member (json_array_get_object_element (fields, 0), member), FALSE);
  g_assert_cmpstr (g_strdelimit (text, "\"", '\''), ==, expected);
}

static void
test_keys (void)
{
  g_autoptr (Sandbox) box = sandbox_new ();
  g_autoptr (CwReport) report =
      run (box, (Job){ "state,v\nNorth,Hill\nWest,Hill\nNorth,Hill\nWest,Lake\n", COUNTIES }, NULL);
  assert_reports (
      box, "unmatched",
      "[{'value':'Hill','keys':{'state':'North'},'count':2},{'value':'Hill','keys':{'state':'West'},'count':1}]");
  g_assert_cmpuint (report->warnings->len, ==, 0);

  assert_why ((Job){ "state,v\nWest,lake\n", COUNTIES },
              "Row 2 of table.csv: exact match, ignoring case. It is for state “*”.");
  assert_why ((Job){ "state,v\nNorth,Hill\n", COUNTIES },
              "No rule matches. Only the rows for state “North” count. The cell is kept as it is.");
  assert_why ((Job){ "k,v\nb,1\n", "k,value,new\na,1,x\n", "'k': 'key', " PLAIN_USAGE },
              "No rule matches. The table has no rows for k “b”. The cell is kept as it is.");
  assert_fails ((Job){ "state,v\nNorth,Hill\n", COUNTIES, ", 'other': 'stop'" }, "other",
                "“Hill” [state “North”] (1)");
  assert_fails ((Job){ "state,v\nNorth,Hill\n", COUNTIES, ", 'keys': {'state': 'land'}" }, "keys",
                "“state” of table.csv|“land”");
  assert_warns ((Job){ "k,v\n", "k,value,new\na,1,x\nb,1,y\nA,1,z\n", "'k': 'key', " PLAIN_USAGE },
                "Row 4|same as row 2|several");
  assert_warns ((Job){ "state,land,v\n", COUNTIES, ", 'keys': {'stat': 'land'}" },
                "“stat”|no such key");
}

/* More mixed tiers than one thread keeps indexes for. */
static void
test_many_tiers (void)
{
  g_autoptr (GString) table = g_string_new ("a,b,low,new\n");
  g_autoptr (GString) data = g_string_new ("a,b,v\n");
  g_autoptr (GString) result = g_string_new (data->str);
  for (int key = 0; key < 40; key++)
    for (int low = 0; low < 200; low += 2)
      g_string_append_printf (table, "%d,*,%d,a%d\n*,%d,%d,b%d\n", key, low, key, key, low + 1,
                              key);
  for (int i = 0; i < 40 * 40; i++)
    {
      g_string_append_printf (data, "%d,%d,%d\n", i / 40, i % 40, i % 199);
      g_string_append_printf (result, "%d,%d,%c%d\n", i / 40, i % 40, i % 199 % 2 ? 'b' : 'a',
                              i % 199 % 2 ? i % 40 : i / 40);
    }
  assert_gives ((Job){ data->str, table->str,
                       "'a': 'key', 'b': 'key', 'low': 'low', 'new': 'replace'",
                       ", 'match': 'range'", .read = ", 'types': {'v': 'integer'}" },
                result->str);
}

static void
test_codebook (void)
{
  const char *usage = "'field': 'field', " PLAIN_USAGE;
  Job job = { "v\n1\n", "field,value,new\nother,x,a\n,x,b\n V ,,\n,1,10\n", usage,
              .read = ", 'types': {'v': 'integer'}" };
  g_autoptr (Sandbox) box = sandbox_new ();
  g_autoptr (CwReport) report = run (box, job, NULL);
  g_assert_cmpuint (report->warnings->len, ==, 0);
  g_assert_cmpint (cw_recoder_get_new_type (cw_report_find_field (report, "recode", "v")->recoder),
                   ==, CW_VALUE_INTEGER);
  assert_reports (box, "table_rules", "[{'rule':4,'hits':0},{'rule':5,'hits':1}]");
  assert_warns ((Job){ "v\n1\n", "field,value,new\n,1,a\nv,2,b\n", usage },
                "Row 2 of table.csv names no field");
}

static void
assert_offers (const char *data, const char *table, const char *column, const char *usage)
{
  g_autoptr (GPtrArray) problems = check ((Job){ data, table, PLAIN_USAGE });
  const CwPlace *place = cw_error_get_place (problems->pdata[0]);
  g_assert_cmpstr (place->n_fixes > 0 ? place->fixes[0].column : NULL, ==, column);
  g_assert_cmpstr (place->n_fixes > 0 ? place->fixes[0].value : NULL, ==, usage);
}

static void
test_repeated_values (void)
{
  assert_offers ("State,v\n", "id,state,value,new\n1,N,Lake,11\n2,S,Lake,27\n", "state", "key");
  assert_offers ("land,v\n", "id,state,value,new\n1,N,a,1\n2,S,a,2\n3,N,b,3\n4,S,b,4\n", "state",
                 "key");
  assert_offers ("v,w\n", "question,value,new\nv,1,a\n,2,b\nw,1,c\n,2,d\n", "question", "field");
  assert_offers ("v\n", "id,value,new\n1,a,x\n2,b,y\n3,c,z\n4,a,w\n", NULL, NULL);
  assert_offers ("state,v\n", "state,value,new\nN,a,x\nN,a,y\n", NULL, NULL);
}

static void
test_corrections (void)
{
  const char *fixes = "BRD,germany,\nKosovo,,XK\nMu,Lemuria,\nNam,,\n";
  g_autoptr (Sandbox) box = sandbox_new ();
  g_autoptr (CwReport) report =
      run (box, (Job){ "v\nBRD\nKosovo\nMu\nGermany\n", COUNTRIES, .fixes = fixes }, NULL);
  g_assert_cmpstr (
      sandbox_read (box, "changes.csv", NULL), ==,
      "node,row,field,old,new,source,rule\nrecode,1,v,BRD,DE,fixes.csv,2\nrecode,2,v,Kosovo,XK,fixes.csv,3\nrecode,4,v,Germany,DE,table.csv,3\n");
  assert_reports (
      box, "correction_rules",
      "[{'rule':2,'hits':1},{'rule':3,'hits':1},{'rule':4,'hits':0},{'rule':5,'hits':0}]");
  assert_reports (box, "table_rules", "[{'rule':2,'hits':0},{'rule':3,'hits':2}]");
  assert_reports (box, "unmatched", "[{'value':'Mu','count':1}]");

  assert_warns ((Job){ "v\n", COUNTRIES, .fixes = fixes },
                "Row 5 of fixes.csv|no result\nRow 4 of fixes.csv|“Lemuria”|table.csv lacks");
  assert_warns ((Job){ "state,v\n", COUNTIES, .fixes = "H,Hill,\nD,Dale,\n" },
                "Row 3 of fixes.csv|“Dale”");
  assert_why (
      (Job){ "v\nBRD\n", COUNTRIES, .fixes = fixes },
      "Row 2 of fixes.csv: exact match. It is the same as “germany”. Row 3 of table.csv: exact match, ignoring case.");
  assert_why (
      (Job){ "v\nMu\n", COUNTRIES, .fixes = fixes },
      "Row 4 of fixes.csv: exact match. It is the same as “Lemuria”. The table lacks that. The cell is kept as it is.");

  /* The spelling is in the project's notation, and the cell in the data's. */
  assert_gives ((Job){ "v\nhalf\n", "value,new\n0.5,x\n", PLAIN_USAGE,
                       RULES ("{'value': 'half', 'same_as': '0.50'}"),
                       .read = ", 'decimal': ',', 'types': {'v': 'real'}" },
                "v\nx\n");
}

static void
test_misplaced_same_as (void)
{
  assert_fails ((Job){ "v\n", COUNTRIES, RULES ("{'value': 'a', 'same_as': 'b', 'replace': 'c'}") },
                "same_as", "Rule 1|both");
  assert_fails ((Job){ "v\n", COUNTRIES, ", 'match': 'contains'", "a,b,\n" }, "same_as",
                "Row 2 of fixes.csv|whole values");
  assert_fails ((Job){ "v\n", "value,new\na,b\n", "'value': 'value', 'new': 'same_as'" }, "usage",
                "Only corrections");

  g_autoptr (Sandbox) box = sandbox_new ();
  g_autoptr (GError) error = NULL;
  sandbox_write (box, "data.csv", "v\na\n", -1);
  g_assert_null (sandbox_run (
      box,
      sandbox_flow (box, "",
                    "{'name': 'v', 'method': 'manual', 'rules': [{'value': 'a', 'same_as': 'b'}]}",
                    ""),
      &error));
  assert_mentions (error->message, "Rule 1|table");
}

static void
test_loose_keys (void)
{
  const CwSameness accents = CW_SAME_ACCENTS, marks = CW_SAME_PUNCTUATION;
  const struct
  {
    CwSameness flags;
    const char *text, *key;
  } cases[] = {
    { accents, "Æbleskiver Œuf Øre Łódź Đà ı ǣ", "AEbleskiver OEuf Ore Lodz Da i ae" },
    { accents | CW_SAME_FOLD, "İstanbul Việt q\u0301", "istanbul viet q" },
    { accents, "Αθήνα ΐ Орёл Йошкар ї", "Αθηνα ι Орел Йошкар ї" },
    { accents, "ＡＢ－１\u3000￥ が कि", "AB-1 ¥ が कि" },
    { marks, "L’Étang-du Nord (1)", "LÉtangduNord1" },
    { marks, "कि, 東京!", "कि東京" },
    { marks, "-- ? 🙂", "" },
    { marks, "−1.5 mg", "-1.5mg" },
    { marks, "-$.5", "-$.5" },
    { marks, "15-", "15-" },
    { marks, "555-0123", "5550123" },
    { marks, "1,000.5 / 1,5", "1000.5/1,5" },
    { marks, "12.345.678/0001-95", "12345678000195" },
    { marks, "A10.1 B-2.", "A101B2" },
    { marks, "@A[z`{ O'Neil-Smith & Sons, Ltd.", "AzONeilSmithSonsLtd" },
    { marks, "O'Neil-Smith & Sons, of Cork, Ltd.", "ONeilSmithSonsofCorkLtd" },
  };
  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autoptr (GString) key = g_string_new (NULL);
      cw_sameness_append_key (cases[i].flags, key, cw_text (cases[i].text));
      g_assert_cmpstr (key->str, ==, cases[i].key);
    }
}

static char *
loosen (const char *text)
{
  GString *key = g_string_new (NULL);
  cw_sameness_append_key (CW_SAME_PUNCTUATION | CW_SAME_TRIM, key, cw_text (text));
  return g_string_free (key, FALSE);
}

/* The texts of a line are the same, and those of two lines never are. */
static void
test_loose_measures (void)
{
  static const char *const lines[] = {
    "5|(5)|#5|5.|=\"5\"|'5'",
    "<5|< 5|＜5",
    "<=5|≤5",
    ">5",
    ">=5|≥ 5",
    "5%|5 %|5％",
    "5‰",
    "$5|$ 5",
    "¥5|￥5",
    "5€|5 €",
    "5+",
    "+5",
    "-5|−5|–5",
    "5-",
    "±5",
    "~5",
    "5°",
    "5'|5′",
    "5\"|5″",
    "5'10\"",
    "510",
    "12",
    "1/2|1 / 2|1⁄2",
    "1:2",
    "1-2|1 – 2",
    "1.2",
    "1 2",
    "1, 2|1,2",
    "2-1",
    "21",
    "１２",
    "１／２",
    "1 1/2",
    "11/2",
    "1:100000",
    "1100000|1,100,000|1 100 000",
    "1000|1 000|1'000",
    "10:30",
    "1030",
    "18-24",
    "1824",
    "50-100",
    "50100",
    "1000-1999",
    "10001999",
    "1.5-2",
    "1.52",
    "1/12/2024|1-12-2024|1.12.2024",
    "11/2/2024|11-2-2024|11.2.2024",
    "1.2.3",
    "123",
    "2024-03-31|2024/03/31|20240331",
    "555-0123|555 0123|5550123",
    "555-1200|5551200",
    "(030) 123/4567|030 1234567",
    "1-800-555-0123|1.800.555.0123|18005550123",
    "06 12 34 56 78|06.12.34.56.78|0612345678",
    "12345-6789|123456789",
    "00-950|00950",
    "31-042|31042",
    "123 45|12345",
    "12-34-56|123456",
    "1234567-8|12345678",
    "ZZ1 4AB|ZZ14AB",
    "A10.1|A101",
    "AB-1-2|AB 12|AB12",
    "N°7|N7",
    "C|C.",
    "C++|C++.",
    "C#",
    "A",
    "A+",
    "A-",
    "B+B|B&B|BB",
    "<none>|none",
  };
  g_autoptr (GHashTable) seen = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  for (guint i = 0; i < G_N_ELEMENTS (lines); i++)
    {
      g_auto (GStrv) texts = g_strsplit (lines[i], "|", -1);
      char *key = loosen (texts[0]);
      for (char **text = texts + 1; *text != NULL; text++)
        {
          g_autofree char *other = loosen (*text);
          g_assert_cmpstr (other, ==, key);
        }
      g_assert_cmpstr (g_hash_table_lookup (seen, key), ==, NULL);
      g_hash_table_insert (seen, key, (gpointer) lines[i]);
    }
}

/* A key is loosened in its own memory, so it must never grow. */
static void
test_loose_in_place (void)
{
  static const char *const pieces[] = { "1", "20", "000", ".", ",", "-", "/", " ",  "≤",  "<",
                                        "=", "a",  "é",   "+", "#", "'", "″", "５", "％", "–" };
  g_autoptr (GRand) rand = g_rand_new_with_seed (1);
  for (int round = 0; round < 20000; round++)
    {
      char key[256] = "", apart[256];
      for (int n = g_rand_int_range (rand, 0, 12); n > 0; n--)
        g_strlcat (key, pieces[g_rand_int_range (rand, 0, G_N_ELEMENTS (pieces))], sizeof key);
      CwText text = cw_text (key);
      gsize len = cw_text_loosen (apart, text, CW_SAME_PUNCTUATION);
      gsize len_in_place = cw_text_loosen (key, text, CW_SAME_PUNCTUATION);
      g_assert_cmpuint (len, <=, text.len);
      g_assert_cmpmem (key, len_in_place, apart, len);
    }
}

static void
test_loose (void)
{
  const char *table = "value,new\nC!,bang\nC?,query\nSão-Tomé,ST\n",
             *loose = ", 'ignore_accents': true, 'ignore_punctuation': true";
  g_autoptr (Sandbox) box = sandbox_new ();
  g_autoptr (CwReport) report =
      run (box, (Job){ "v\nC.\nc\nC?\n", table, PLAIN_USAGE, loose }, NULL);
  g_assert_cmpuint (report->warnings->len, ==, 1);
  assert_some_problem_mentions (report->warnings, "“C.”|Row 2 of table.csv|Row 3 of table.csv");

  assert_why ((Job){ "v\nSao-Tome\n", table, PLAIN_USAGE, loose },
              "Row 4 of table.csv: the same but for accents.");
  assert_why ((Job){ "v\nSão Tomé\n", table, PLAIN_USAGE, loose },
              "Row 4 of table.csv: the same but for punctuation.");
  assert_why (
      (Job){ "v\nC\n", table, PLAIN_USAGE, loose },
      "“C” loosely fits rules with different results, so none of them is taken: Row 2 of table.csv and Row 3 of table.csv. No rule matches. The cell is kept as it is.");
}

static void
test_lists (void)
{
  const char *table = "value,new\n1,1\n2,milk\n0,\n", *list = ", 'separator': '|', 'flag': true";
  g_autoptr (Sandbox) box = sandbox_new ();
  g_autoptr (CwReport) report =
      run (box, (Job){ "v\n1|2\n9|2|9|8\n", table, PLAIN_USAGE, list }, NULL);
  g_assert_cmpstr (
      sandbox_read (box, "changes.csv", NULL), ==,
      "node,row,field,old,new,source,rule\nrecode,1,v,1|2,1|milk,table.csv,3\nrecode,2,v,9|2|9|8,9|milk|9|8,table.csv,3\n");
  assert_reports (box, "unmatched", "[{'value':'9','count':2},{'value':'8','count':1}]");
  assert_reports (box, "other", "1");

  assert_gives ((Job){ "v\n0 | 2 | 1\n2 | 0 | 1\n2 | 1 | 0\n0|0\n|\n", table, PLAIN_USAGE, list },
                "v,v_Replaced\nmilk | 1,true\nmilk | 1,true\nmilk | 1,true\n,true\n|,true\n");
  assert_why (
      (Job){ "v\n2| 9\n", table, PLAIN_USAGE, list },
      "Item “2”: Row 3 of table.csv: exact match. Item “9”: No rule matches. The item is kept as it is.");
  assert_why ((Job){ "v\n9|\n", table, PLAIN_USAGE, ", 'separator': '|', 'other': 'empty'" },
              "Item “9”: No rule matches. The item is left out.");
  assert_fails (
      (Job){ "v\n1|2\n2|x\n", table, PLAIN_USAGE, list, .read = ", 'types': {'v': 'integer'}" },
      "types", "line 3|“x”");

  g_autoptr (GString) data = g_string_new ("v\n2");
  g_autoptr (GString) result = g_string_new ("v\nmilk");
  for (int i = 0; i < 1000; i++)
    {
      g_string_append (data, " and 0 and 2");
      g_string_append (result, " and milk");
    }
  assert_gives (
      (Job){ g_string_append_c (data, '\n')->str, table, PLAIN_USAGE, ", 'separator': ' and '" },
      g_string_append_c (result, '\n')->str);
}

static void
test_several (void)
{
  const char *table = "value,new\na,1\na,2\nb,3\nb,3\n";
  assert_warns ((Job){ "v\n", table, PLAIN_USAGE, ", 'several': 'join'" }, "");
  assert_why (
      (Job){ "v\na\n", table, PLAIN_USAGE, ", 'several': 'join'" },
      "Row 2 of table.csv: exact match. Its result is joined with that of Row 3 of table.csv.");
  assert_fails ((Job){ "v\nb\na\n", table, PLAIN_USAGE, ", 'several': 'stop'" }, "several",
                "line 3|“a”|Row 2 of table.csv|Row 3 of table.csv");
}

static void
test_currency_of_rules (void)
{
  g_autoptr (Sandbox) box = sandbox_new ();
  Job job = { "v\n€5\n", "value,new\n$5,x\n", PLAIN_USAGE, .read = ", 'types': {'v': 'real'}" };
  g_autoptr (CwReport) other = run (box, job, NULL);
  g_assert_cmpuint (other->cells_changed, ==, 0);

  job.table = "value,new\n$5,x\n€5,y\n";
  g_autoptr (CwReport) own = run (box, job, NULL);
  g_assert_cmpuint (own->cells_changed, ==, 1);
}

/* It stops with the way out, and taking that gives @result. */
static void
assert_doubts (Job job, const char *words, const char *result)
{
  g_autoptr (Sandbox) box = sandbox_new ();
  g_autoptr (GError) error = NULL;
  g_assert_null (run (box, job, &error));
  assert_mentions (error->message, words);
  assert_mentions (error->message, "“literal”");
  g_assert_cmpstr (cw_error_get_place (error)->fixes[0].key, ==, "literal");

  g_autofree char *field = g_strconcat (or_none (job.field), ", 'literal': true", NULL);
  job.field = field;
  assert_gives (job, result);
}

static void
test_spreadsheet_errors (void)
{
  static const char *const errors[] = { "#N/A",   "#REF!", "#DIV/0!", "#NAME?",   "#NV",
                                        "#WERT!", "#Н/Д",  "#ЗНАЧ!",  "#¡VALOR!", "Err:502" };
  for (guint i = 0; i < G_N_ELEMENTS (errors); i++)
    {
      g_autofree char *table = g_strdup_printf ("value,new\na,1\nb,%s\n", errors[i]);
      g_autofree char *result = g_strdup_printf ("v\n%s\n", errors[i]);
      assert_doubts ((Job){ "v\nb\n", table, PLAIN_USAGE }, errors[i], result);
    }
  assert_doubts ((Job){ "v\na\n", "value,new,more\na,1,#N/A\n", PLAIN_USAGE ", 'more': 'info'" },
                 "table.csv, line 2|“more”", "v,v_more\n1,#N/A\n");
  assert_doubts ((Job){ "v\nx\n", COUNTRIES, .fixes = "x,,#N/A\n" }, "fixes.csv",
                 "v,v_a3\n#N/A,\n");

  assert_gives (
      (Job){
          "v\na\nb\nc\n#N/A\n#REF!\n",
          "field,value,new,note\nw,a,#N/A,\nv,a,#1,#N/A\n,b,#FFF,\n,c,N/A,\n,#N/A,#N/A,\n,#REF!,?,\n",
          "'field': 'field', " PLAIN_USAGE },
      "v\n#1\n#FFF\nN/A\n#N/A\n?\n");
  assert_gives ((Job){ "v\nx\n", COUNTRIES, RULES ("{'value': 'x', 'replace': '#N/A'}") },
                "v,v_a3\n#N/A,\n");
}

#define KEY_USAGE "'k': 'key', " PLAIN_USAGE

static void
test_keys_that_compare (void)
{
  static const char *const keys[] = { "<100",   ">= 10",    "≤100", "10-20",   "10 – 20",
                                      "10..20", "10 to 20", "10+",  "＜１００" };
  const char *data = "k,v\n15,a\n", *number = ", 'types': {'k': 'real'}",
             *date = ", 'types': {'k': 'date'}";
  for (guint i = 0; i < G_N_ELEMENTS (keys); i++)
    {
      g_autofree char *table = g_strdup_printf ("k,value,new\n%s,a,x\n", keys[i]);
      assert_doubts ((Job){ data, table, KEY_USAGE, .read = number }, keys[i], data);
      assert_doubts ((Job){ data, table, KEY_USAGE }, keys[i], data);
    }
  assert_doubts ((Job){ data, "k,value,new\nunder 18,a,x\n", KEY_USAGE, .read = number },
                 "under 18", data);

  const char *days = "k,v\n2024-03-04,a\n";
  assert_doubts ((Job){ days, "k,value,new\n>2024-01-01,a,x\n", KEY_USAGE }, ">2024-01-01", days);
  assert_doubts (
      (Job){ days, "k,value,new\n2024-01-01 - 2024-12-31,a,x\n", KEY_USAGE, .read = date },
      "compares nothing", days);
  assert_doubts ((Job){ days, "k,value,new\n03/04/2024,a,x\n", KEY_USAGE, .read = date },
                 "date_order", days);

  /* The data has the bands' own names, or codes. */
  assert_gives ((Job){ "k,v\n<18,a\n18,a\n19-64,a\n99,a\n",
                       "k,value,new\n<18,a,x\n18,a,y\n19-64,a,z\n", KEY_USAGE },
                "k,v\n<18,x\n18,y\n19-64,z\n99,a\n");
  assert_gives ((Job){ "k,v\n5000,a\n", "k,value,new\n4010-7731,a,x\n", KEY_USAGE },
                "k,v\n5000,a\n");
  assert_gives ((Job){ "k,v\nn/a,a\n12A,a\n-5,a\n", "k,value,new\nN/A,a,x\n12A,a,y\n-5,a,z\n",
                       KEY_USAGE, .read = number },
                "k,v\nn/a,x\n12A,y\n-5,z\n");
}

static void
test_full_width_keys (void)
{
  assert_gives ((Job){ "k,v\nA12,a\n３,a\n", "k,value,new\nA１２,a,x\n3,a,y\n", KEY_USAGE },
                "k,v\nA12,x\n３,y\n");
  assert_gives ((Job){ "k,v\n2024-03-04,a\n", "k,value,new\n２０２４-０３-０４,a,x\n", KEY_USAGE,
                       .read = ", 'types': {'k': 'date'}" },
                "k,v\n2024-03-04,x\n");
}

static void
test_units_of_keys (void)
{
  const char *amounts = "k,v\n$5.00,a\n¥5,a\n5,a\n", *real = ", 'types': {'k': 'real'}";
  assert_gives ((Job){ amounts, "k,value,new\n$5,a,x\n", KEY_USAGE, .read = real },
                "k,v\n$5.00,x\n¥5,a\n5,x\n");
  assert_gives ((Job){ amounts, "k,value,new\n$5,a,x\n¥5,a,y\n", KEY_USAGE, .read = real },
                "k,v\n$5.00,x\n¥5,y\n5,a\n");

  const char *times = "k,v\n2024-03-04 2:00 PM,a\n2024-03-04 15:00,a\n",
             *date = ", 'types': {'k': 'date'}";
  assert_gives ((Job){ times, "k,value,new\n2024-03-04 06:00,a,x\n2024-03-04 14:00,a,y\n",
                       KEY_USAGE, .read = date },
                "k,v\n2024-03-04 2:00 PM,y\n2024-03-04 15:00,a\n");
  assert_gives ((Job){ times, "k,value,new\n2024-03-04 00:00,a,x\n", KEY_USAGE, .read = date },
                "k,v\n2024-03-04 2:00 PM,x\n2024-03-04 15:00,x\n");
}

#define BANDS(rows)                                                                                \
  "value,low,high,new\n" rows, "'low': 'low', 'high': 'high', " PLAIN_USAGE, ", 'match': 'range'"

static void
test_units_of_bands (void)
{
  const char *real = ", 'types': {'v': 'real'}";
  assert_gives ((Job){ "v\n5%\n999\n", BANDS (",0%,100%,x\n999,,,none\n"), .read = real },
                "v\nx\nnone\n");
  assert_fails ((Job){ "k,v\nUS,$5\nUS,¥500\n", "k,low,new\nUS,0,x\nus,100,y\n",
                       "'k': 'key', 'low': 'low', 'new': 'replace'", ", 'match': 'range'",
                       .read = real },
                "ignore_units", "“$”|“¥”");
}

static void
test_currency_for_each_key (void)
{
  g_autoptr (GString) data = g_string_new ("k,v\n"), table = g_string_new ("k,low,new\n");
  g_autoptr (GString) result = g_string_new ("k,v\n");
  for (int i = 0; i < 100; i++)
    {
      g_string_append_printf (data, "c%d,%s5\n", i, i % 2 ? "$" : "€");
      g_string_append_printf (table, "c%d,0,x\n", i);
      g_string_append_printf (result, "c%d,x\n", i);
    }
  assert_gives ((Job){ data->str, table->str, "'k': 'key', 'low': 'low', 'new': 'replace'",
                       ", 'match': 'range'", .read = ", 'types': {'v': 'real'}" },
                result->str);
}

static void
test_preview_of_two_currencies (void)
{
  g_autoptr (Sandbox) box = sandbox_new ();
  Job job = { "v\n$5\n¥5\n", BANDS (",0,,x\n"), .read = ", 'types': {'v': 'real'}" };
  g_autoptr (CwProject) project = make_project (box, &job);
  g_autoptr (CwPreview) preview = cw_preview_new (project, NULL, "recode", 10, NULL, NULL);
  g_assert_cmpuint (preview->problems->len, ==, 1);
  const CwPlace *place = cw_error_get_place (preview->problems->pdata[0]);
  g_assert_cmpstr (place->field, ==, "v");
  g_assert_cmpstr (place->fixes[0].key, ==, "ignore_units");
}

static void
test_untyped_bands (void)
{
  assert_fails ((Job){ "v\n2024-03-04\n", BANDS (",20240101,20241231,x\n") }, "types", "as a date");
  assert_fails ((Job){ "v\n20\n150\n", BANDS (",10,49,x\n,50,and over,y\n") }, "types", "“150”");
  assert_fails ((Job){ "v\n20\n150\n", BANDS (",10,49,x\n,50+,,y\n") }, "types", "“150”");
  assert_fails ((Job){ "v\n100\n", BANDS (",0,,x\n,18,,y\n,65,,z\n") }, "types", "“100”");
  assert_fails ((Job){ "v\n200\n", BANDS (",49,,x\n,499,,y\n") }, "types", "“200”");

  assert_gives ((Job){ "v\n139.8\n", BANDS (",001,139,x\n,140,239,y\n,V01,V91,z\n") }, "v\nx\n");
  assert_gives ((Job){ "v\n331\n112\n", BANDS (",44,,x\n,4420,,y\n,33,,z\n") }, "v\nz\n112\n");
  assert_gives ((Job){ "v\n3312345\n", BANDS (",0,,x\n,44,,y\n,33,,z\n") }, "v\nz\n");
}

static void
test_other_doubts (void)
{
  const char *list = ", 'separator': ';'";
  assert_doubts ((Job){ "v\n1\n", "value,new\n1; 2,x\n", PLAIN_USAGE, list }, "“1; 2”|separator",
                 "v\n1\n");
  assert_gives ((Job){ "v\n1\n", "value,new\n1,x;y\n", PLAIN_USAGE, list }, "v\nx;y\n");
  assert_doubts ((Job){ "v\n1\n", "field,value,new\nw*,1,a\n", "'field': 'field', " PLAIN_USAGE },
                 "No row of table.csv is for “v”", "v\n1\n");
  assert_doubts ((Job){ "v\nab\n", "value,new\na-b,1\na.b,2\n", PLAIN_USAGE,
                        ", 'ignore_punctuation': true, 'other': 'value', 'other_value': '?'" },
                 "“ab”|Row 2 of table.csv|Row 3 of table.csv", "v\n?\n");
  assert_fails ((Job){ "v\nx\n", COUNTRIES, ", 'several': 'join'", "x,Germany,\nx,Viet Nam,\n" },
                "several", "“x”|Row 2 of fixes.csv|Row 3 of fixes.csv|cannot be joined");
}

/* With NULL for @words, no cause is given. */
static void
assert_near_miss (Job job, const char *words)
{
  g_autoptr (Sandbox) box = sandbox_new ();
  g_autoptr (CwReport) report = run (box, job, NULL);
  g_assert_cmpuint (report->warnings->len, ==, words != NULL);
  if (words == NULL)
    return;
  assert_some_problem_mentions (report->warnings, words);
  job.field = ", 'other': 'stop'";
  assert_fails (job, "other", words);
}

static void
test_near_misses (void)
{
  const char *codes = "value,new\n00731,a\n42,b\n204123456789,c\n999999999999,d\n3.06E+11,e\n";
  assert_near_miss ((Job){ "v\nx\n731\n", codes, PLAIN_USAGE }, "“731”|“00731”|leading zeros");
  assert_near_miss ((Job){ "v\n042\n", codes, PLAIN_USAGE }, "“042”|“42”|leading zeros");
  assert_near_miss ((Job){ "v\n４２\n", codes, PLAIN_USAGE }, "“42”|width|ignore_accents");
  assert_near_miss ((Job){ "v\n2.04E+11\n", codes, PLAIN_USAGE }, "“2.04E+11”|spreadsheet");
  assert_near_miss ((Job){ "v\n\"2,04123E+11\"\n", codes, PLAIN_USAGE }, "“204123456789”");
  assert_near_miss ((Job){ "v\n1E+12\n", codes, PLAIN_USAGE }, "“999999999999”");
  assert_near_miss ((Job){ "v\n305987654321\n", codes, PLAIN_USAGE }, "“3.06E+11”|spreadsheet");
  assert_near_miss (
      (Job){ "v\n2.04E+11\n", codes, PLAIN_USAGE, .read = ", 'types': {'v': 'integer'}" },
      "spreadsheet");
  assert_near_miss ((Job){ "v\n7310\n0\n204123456788\n5.04E+11\n", codes, PLAIN_USAGE }, NULL);

  const char *keyed = "k,value,new\n01,a,x\n02,007,y\n";
  assert_near_miss ((Job){ "k,v\n1,a\n", keyed, KEY_USAGE }, "“1”|“01”|leading zeros");
  assert_near_miss ((Job){ "k,v\n2,7\n", keyed, KEY_USAGE }, "leading zeros");
  assert_near_miss ((Job){ "k,v\n2,a\n01,7\n", keyed, KEY_USAGE }, NULL);
}

static void
test_wrapped_names (void)
{
  assert_gives ((Job){ "\"Größe\r\nin  cm\",v\n1,a\n",
                       "größe in\u00a0cm,\"old\ncode\",new \t code\n1,a,x\n",
                       "'Größe in cm': 'key', 'Old code': 'value', 'new code': 'replace'" },
                "\"Größe\r\nin  cm\",v\n1,x\n");
}

static void
test_output_columns (void)
{
  const char *data = "id,w,v\n1,x,Germany\n";
  assert_gives ((Job){ data, COUNTRIES, .node = ", 'columns': {'id': 'v', 'v': 'id', 'w': ''}" },
                "v,id,v_a3\n1,DE,DEU\n");
  assert_fails ((Job){ data, COUNTRIES, .node = ", 'columns': {'nope': 'x'}" }, "columns",
                "“nope”");
  assert_fails ((Job){ data, COUNTRIES, .node = ", 'columns': {'w': 'v_a3'}" }, "columns",
                "Two columns|“v_a3”");
  assert_fails ((Job){ "v\nx\n", COUNTRIES, .node = ", 'columns': {'v': '', 'v_a3': ''}" },
                "columns", "every column");

  /* The next node sees the new names, in its data and on a port. */
  Job chain = {
    data, COUNTRIES, .node = ", 'columns': {'id': '', 'v_a3': 'iso3'}",
    .more =
        "{'id': 'next', 'type': 'replace', 'input': 'recode', 'tables': [{'input': 'recode', 'usage': {'iso3': 'value', 'w': 'replace'}}], 'fields': [{'name': 'iso3', 'method': 'table', 'table': 1}]}, {'id': 'result', 'type': 'write', 'input': 'next', 'path': 'result.csv'}"
  };
  assert_gives (chain, "w,v,iso3\nx,DE,x\n");

  g_autoptr (Sandbox) box = sandbox_new ();
  g_autoptr (CwProject) project = make_project (box, &chain);
  g_autoptr (CwPreview) own = cw_preview_new (project, NULL, "recode", 10, NULL, NULL);
  g_autoptr (CwPreview) next = cw_preview_new (project, NULL, "next", 10, NULL, NULL);
  g_assert_cmpstr (own->output->schema->columns[3].name, ==, "v_a3");
  g_assert_true (cw_table_equal (own->passed_on, next->input));
  g_assert_true (cw_text_equal (cw_table_get (next->output, 0, 2), cw_text ("x")));
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/lookups/keys", test_keys);
  g_test_add_func ("/lookups/many-tiers", test_many_tiers);
  g_test_add_func ("/lookups/codebook", test_codebook);
  g_test_add_func ("/lookups/repeated-values", test_repeated_values);
  g_test_add_func ("/lookups/corrections", test_corrections);
  g_test_add_func ("/lookups/misplaced-same-as", test_misplaced_same_as);
  g_test_add_func ("/lookups/loose-keys", test_loose_keys);
  g_test_add_func ("/lookups/loose", test_loose);
  g_test_add_func ("/lookups/loose-measures", test_loose_measures);
  g_test_add_func ("/lookups/loose-in-place", test_loose_in_place);
  g_test_add_func ("/lookups/spreadsheet-errors", test_spreadsheet_errors);
  g_test_add_func ("/lookups/keys-that-compare", test_keys_that_compare);
  g_test_add_func ("/lookups/full-width-keys", test_full_width_keys);
  g_test_add_func ("/lookups/units-of-keys", test_units_of_keys);
  g_test_add_func ("/lookups/units-of-bands", test_units_of_bands);
  g_test_add_func ("/lookups/currency-for-each-key", test_currency_for_each_key);
  g_test_add_func ("/lookups/preview-of-two-currencies", test_preview_of_two_currencies);
  g_test_add_func ("/lookups/untyped-bands", test_untyped_bands);
  g_test_add_func ("/lookups/other-doubts", test_other_doubts);
  g_test_add_func ("/lookups/near-misses", test_near_misses);
  g_test_add_func ("/lookups/wrapped-names", test_wrapped_names);
  g_test_add_func ("/lookups/lists", test_lists);
  g_test_add_func ("/lookups/several", test_several);
  g_test_add_func ("/lookups/currency-of-rules", test_currency_of_rules);
  g_test_add_func ("/lookups/output-columns", test_output_columns);
  return g_test_run ();
}
