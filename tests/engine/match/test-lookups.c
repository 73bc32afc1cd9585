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
                "Row 4|never win|row 2");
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
  assert_warns ((Job){ "v\n1\n", "field,value,new\nw*,1,a\n", usage },
                "No row of table.csv is for “v”");
  assert_warns ((Job){ "v\n1\n", "field,value,new\n,1,a\nv,2,b\n", usage },
                "Row 2 of table.csv names no field");
}

static void
assert_offers (const char *data, const char *table, const char *column, const char *usage)
{
  g_autoptr (GPtrArray) problems = check ((Job){ data, table, PLAIN_USAGE });
  const CwPlace *place = cw_error_get_place (problems->pdata[0]);
  g_assert_cmpstr (place->column, ==, column);
  g_assert_cmpstr (place->usage, ==, usage);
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
    { marks, "-$.5", "-.5" },
    { marks, "15-", "15-" },
    { marks, "555-0123", "5550123" },
    { marks, "1,000.5 / 1,5", "1000.51,5" },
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

static void
test_loose (void)
{
  const char *table = "value,new\nC++,plus\nC#,sharp\nSão-Tomé,ST\n",
             *loose = ", 'ignore_accents': true, 'ignore_punctuation': true";
  g_autoptr (Sandbox) box = sandbox_new ();
  g_autoptr (CwReport) report =
      run (box, (Job){ "v\nC.\nc\nC#\n", table, PLAIN_USAGE, loose }, NULL);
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
      "Item “2”: Row 3 of table.csv: exact match. Item “9”: No rule matches. The cell is kept as it is.");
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
  assert_some_problem_mentions (other->warnings, "“€5”|“$5”|currencies");

  job.table = "value,new\n$5,x\n€5,y\n";
  g_autoptr (CwReport) own = run (box, job, NULL);
  g_assert_cmpuint (own->warnings->len, ==, 0);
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
  g_test_add_func ("/lookups/lists", test_lists);
  g_test_add_func ("/lookups/several", test_several);
  g_test_add_func ("/lookups/currency-of-rules", test_currency_of_rules);
  g_test_add_func ("/lookups/output-columns", test_output_columns);
  return g_test_run ();
}
