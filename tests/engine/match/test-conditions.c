/* The match "conditions": its tests one by one, its messages, and its manual rules. */

#include "match/conditions/cw-when.h"
#include "model-fixture.h"
#include "plan/cw-check.h"
#include "plan/cw-fixes.h"
#include "project/files/cw-rule-file.h"
#include "run/cw-preview.h"
#include "run/values/cw-read-list.h"

#define FIELD(rules, more)                                                                         \
  "{'name': 'r', 'method': 'manual', 'match': 'conditions', 'output': 'add', 'rules': [" rules     \
  "]" more "}"
#define COSTS "service,cost\nAzure Disk,500\nAzure Disk,5\nS3,n/a\nS3,7\nS3,7\n"
#define COST_TYPE "'types': {'cost': 'real'}"

/* Returns: (transfer full): those of @cells, which are between semicolons, that pass @test */
static char *
filter (const char *type, const char *test, const char *cells, GError **error)
{
  g_autoptr (Sandbox) box = sandbox_new ();
  g_auto (GStrv) each = g_strsplit (cells, ";", -1);
  g_autofree char *lines = g_strjoinv (",1\n", each),
                  *data = g_strdup_printf ("v,n\n%s,1\n", lines);
  g_autofree char *types =
      type != NULL ? g_strdup_printf ("'types': {'v': '%s'}", type) : g_strdup ("");
  g_autofree char *field =
      g_strdup_printf (FIELD ("{'when': {'v': '%s'}, 'replace': 'yes'}", ""), test);
  sandbox_write (box, "data.csv", data, -1);
  g_autoptr (CwReport) report = sandbox_run (box, sandbox_flow (box, types, field, ""), error);
  if (report == NULL)
    return NULL;

  g_auto (GStrv) rows = g_strsplit (sandbox_read (box, "result.csv", NULL), "\n", -1);
  GString *passed = g_string_new (NULL);
  for (guint i = 0; each[i] != NULL; i++)
    if (g_str_has_suffix (rows[i + 1], "yes"))
      g_string_append_printf (passed, "[%s]", each[i]);
  return g_string_free (passed, FALSE);
}

static void
test_tests (void)
{
  static const char *const cases[][4] = {
    { NULL, "10", "10;10.0;010", "[10]" },
    { NULL, "10-49", "20;10-49", "[10-49]" },
    { NULL, " a b | C* ", "A  B;cd;b", "[A  B][cd]" },
    { NULL, "~<5|a~~|b?|=>x", "<5;a~;b?;bc;>x", "[<5][a~][b?][>x]" },
    { NULL, "wait...", "wait...;wait", "[wait...]" },
    { NULL, "<>", "a;; ", "[a]" },
    { NULL, "<>*", "a;", "" },
    { NULL, "<m", "a;;z", "[a]" },
    { NULL, "a..mz", "Émile;Müller;Zoe;é*", "[Émile][Müller][é*]" },
    { NULL, "a~*..c", "a*;a;b", "[a*][b]" },
    { "real", ">$100", "$500;500;$5", "[$500][500]" },
    { "real", "<0", "-$5;-¥5;-5%;$5", "[-$5][-¥5][-5%]" },
    { "real", ">10%", "8%;12%;0.5", "[12%][0.5]" },
    { "time", "24:00", "0:00;24:00;0:01", "[0:00][24:00]" },
    { "text", "9..10", "9;09;10;9a;100", "[9][09][10][9a]" },
    { "real", "10", "10;10.0;11", "[10][10.0]" },
    { "real", "<>5", "5;;6", "[][6]" },
    { "real", "-5|10–20|60+", "-5;5;15;59.9;60", "[-5][15][60]" },
    { "integer", "10 to 49", "9;10;49;50", "[10][49]" },
    { "date", "<=2024-03-31", "2024-03-31 23:30;2024-04-01", "[2024-03-31 23:30]" },
    { "date", ">=2024-03-31 12:00", "2024-03-31 11:59;2024-03-31 12:00", "[2024-03-31 12:00]" },
    { "time", "22:00..05:59", "21:59:30;22:00;5:59:30;6:00", "[22:00][5:59:30]" },
    { "boolean", "TRUE", "true;false;", "[true]" },
  };
  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autoptr (GError) error = NULL;
      g_autofree char *passed = filter (cases[i][0], cases[i][1], cases[i][2], &error);
      g_assert_no_error (error);
      g_assert_cmpstr (passed, ==, cases[i][3]);
    }
}

static void
test_refused_tests (void)
{
  static const char *const cases[][3] = {
    { NULL, "1..9", "Rule 1|“v”|types" },
    { NULL, ">31/01/2024", "Rule 1|types" },
    { NULL, "<9:30", "Rule 1|types" },
    { NULL, ">1,000", "Rule 1|types" },
    { NULL, "<=1.000,50 €", "Rule 1|types" },
    { NULL, "401*..405*", "wildcard" },
    { NULL, "z..a", "ends before" },
    { NULL, "a|", "Write =" },
    { NULL, "<>a|<>b", "once" },
    { NULL, ">", "nothing to compare" },
    { "real", "1*", "Rule 1|not a number" },
    { "real", "9..1", "ends before" },
    { "date", ">soon", "not a date" },
    { "date", ">2024-01-01T10:00Z", "zone" },
  };
  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autoptr (GError) error = NULL;
      g_assert_null (filter (cases[i][0], cases[i][1], "", &error));
      assert_mentions (error->message, cases[i][2]);
      g_assert_cmpuint (cw_error_get_place (error)->rule, ==, 1);
    }
}

static CwProject *
project_on_costs (Sandbox *box, const char *types, const char *field)
{
  sandbox_write (box, "data.csv", COSTS, -1);
  return sandbox_project (box, sandbox_flow (box, types, field, ""));
}

static void
test_type_fix (void)
{
  g_autoptr (Sandbox) box = sandbox_new ();
  g_autoptr (CwProject) project =
      project_on_costs (box, "", FIELD ("{'when': {'cost': '>9'}}", ""));
  g_autoptr (GPtrArray) before = cw_project_check (project, NULL, NULL, NULL);
  cw_problem_apply_fix (cw_problems_first_error (before), 0, project);
  g_autofree char *json = json_of (project);
  assert_mentions (json, "\"cost\": \"real\"");
  g_autoptr (GPtrArray) after = cw_project_check (project, NULL, NULL, NULL);
  g_assert_null (cw_problems_first_error (after));
}

static void
test_lacking_column (void)
{
  g_autoptr (Sandbox) box = sandbox_new ();
  g_autoptr (CwProject) project =
      project_on_costs (box, "", "{'name': 'r', 'method': 'manual', 'match': 'conditions'}");
  g_autoptr (GPtrArray) before = cw_project_check (project, NULL, NULL, NULL);
  assert_some_problem_mentions (before, "no column “r”|“output”");
  cw_problem_apply_fix (cw_problems_first_error (before), 0, project);
  g_autoptr (CwPreview) preview = cw_preview_new (project, NULL, "recode", 10, NULL, NULL);
  g_assert_null (cw_problems_first_error (preview->problems));
  g_assert_cmpstr (preview->output->schema->columns[2].name, ==, "r");
}

#define BIG "{'when': {'service': 'Azure*', 'cost': '>100'}, 'replace': 'big'}"
#define SMALL "{'when': {'cost': '<6'}, 'replace': 'small'}"

static void
test_unreadable_cells (void)
{
  g_autoptr (Sandbox) box = sandbox_new ();
  g_autoptr (GError) error = NULL;
  sandbox_write (box, "data.csv", COSTS, -1);
  g_autoptr (CwReport) spared =
      sandbox_run (box, sandbox_flow (box, COST_TYPE, FIELD (BIG, ""), ""), &error);
  g_assert_no_error (error);
  g_assert_null (sandbox_run (box, sandbox_flow (box, COST_TYPE, FIELD (SMALL, ""), ""), &error));
  assert_mentions (error->message, "line 4|“cost”|“n/a”|unreadable");

  g_autoptr (CwReport) report = sandbox_run (
      box,
      sandbox_flow (box, COST_TYPE,
                    FIELD (SMALL ", {'replace': 'rest'}", ", 'unreadable': 'other', 'flag': true"),
                    ""),
      NULL);
  assert_mentions (sandbox_read (box, "result.csv", NULL),
                   "cost,r,r_Replaced\n|5,small,true\nS3,n/a,,false\nS3,7,rest,true");
}

/* Returns: (transfer full): the result, or else why the run stops */
static char *
run_on (const char *data, const char *field)
{
  g_autoptr (Sandbox) box = sandbox_new ();
  g_autoptr (GError) error = NULL;
  sandbox_write (box, "data.csv", data, -1);
  g_autoptr (CwReport) report = sandbox_run (box, sandbox_flow (box, COST_TYPE, field, ""), &error);
  return g_strdup (report != NULL ? sandbox_read (box, "result.csv", NULL) : error->message);
}

#define COST(test) "{'when': {'cost': '" test "'}, 'replace': 'x'}"
#define LOCAL(land, test)                                                                          \
  "{'when': {'land': '" land "', 'cost': '" test "'}, 'replace': '" land "'}"

static void
test_units (void)
{
  static const char *const cases[][3] = {
    { "jp,¥500", FIELD (COST (">$100"), ""), "“¥”|“$”|ignore_units" },
    { "jp,¥50", FIELD (COST (">$100") ", {'replace': 'rest'}", ""), "“¥”|“$”" },
    { "jp,¥500", FIELD (COST (">¥9000") "," COST (">$100"), ""), "“¥”|“$”" },
    { "us,$5\njp,¥500", FIELD (COST ("<100") "," COST (">=100"), ""), "“¥”|“$”" },
    { "jp,¥500", FIELD (COST (">$100"), ", 'ignore_units': true"), "¥500,x" },
    { "us,$500\njp,¥500",
      FIELD (COST ("<0") "," LOCAL ("us", ">$100") "," LOCAL ("jp", ">100"), ""),
      "$500,us\njp,¥500,jp" },
    { "jp,¥500", FIELD (LOCAL ("jp", "") "," COST (">$100"), ""), "¥500,jp" },
    /* The row in doubt is neither the first nor the winner. */
    { "us,$50", FIELD (COST (">$900") "," COST (">¥100") "," COST (">$1"), ""), "“¥”|“$”" },
    { "us,50", FIELD (COST (">900") "," COST ("<10%") "," COST (">2"), ""),
      "“50” has no percent sign" },
    { "us,$5\njp,¥500",
      FIELD (
          LOCAL ("us", ">$9") "," LOCAL ("jp", ">¥900") "," COST (">1000") ", {'replace': 'rest'}",
          ""),
      "“¥”|“$”" },
    { "us,$50", FIELD (COST (">$1") "," COST (">¥100"), ", 'several': 'join'"), "“¥”|“$”" },
    { "us,$50", FIELD (COST (">$1") "," COST (">¥100"), ""), "$50,x" },
    { "us,1\nus,8%", FIELD (COST ("<10"), ""), "line 3|“8%” is a percentage" },
    { "us,25", FIELD (COST (">10%"), ""), "“25” has no percent sign" },
  };
  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autofree char *data = g_strdup_printf ("land,cost\n%s\n", cases[i][0]);
      g_autofree char *outcome = run_on (data, cases[i][1]);
      assert_mentions (outcome, cases[i][2]);
    }
}

static void
test_unreadable_in_join (void)
{
  static const char field[] = FIELD (LOCAL ("*", "") "," LOCAL ("us", ">1"), ", 'several': 'join'");
  g_autofree char *untested = run_on ("land,cost\njp,n/a\n", field);
  assert_mentions (untested, "jp,n/a,*");
  g_autofree char *tested = run_on ("land,cost\nus,n/a\n", field);
  assert_mentions (tested, "cannot be tested");
}

static void
test_repeated_header (void)
{
  g_autoptr (Sandbox) box = sandbox_new ();
  g_autoptr (GError) error = NULL;
  sandbox_write (box, "data.csv", "cost\n5\n50\n", -1);
  sandbox_write (box, "table.csv", "cost,cost,to\n>=1,<10,small\n", -1);
  g_autoptr (CwReport) report = sandbox_run (
      box,
      "{'id': 'data', 'type': 'read', 'path': 'data.csv', " COST_TYPE
      "}, {'id': 'table', 'type': 'read', 'path': 'table.csv'},"
      "{'id': 'recode', 'type': 'replace', 'input': 'data', 'tables': [{'input': 'table', 'usage': {'cost': 'when', 'cost (2)': 'when', 'to': 'replace'}}],"
      " 'fields': [{'name': 'r', 'method': 'table', 'table': 1, 'match': 'conditions', 'output': 'add'}]},"
      "{'id': 'result', 'type': 'write', 'input': 'recode', 'path': 'result.csv'}",
      &error);
  g_assert_no_error (error);
  g_assert_cmpstr (sandbox_read (box, "result.csv", NULL), ==, "cost,r\n5,small\n50,\n");
}

static void
test_why (void)
{
  static const char *const answers[] = {
    "Rule 1: the record passes service “Azure*”, cost “>100”.",
    "Rule 2: the record passes cost “<6”. Rule 1 does not hold: cost is “5”, which fails “>100”.",
    "“cost” cannot be tested",
    "No rule matches. Rule 2 does not hold: cost is “7”, which fails “<6”. Rule 1 does not hold: service",
  };
  g_autoptr (Sandbox) box = sandbox_new ();
  g_autoptr (CwProject) project =
      project_on_costs (box, COST_TYPE, FIELD (BIG "," SMALL, ", 'unreadable': 'other'"));
  g_autoptr (CwPreview) preview = cw_preview_new (project, NULL, "recode", 10, NULL, NULL);
  const CwFieldPreview *field = preview->fields->pdata[0];
  for (guint row = 0; row < G_N_ELEMENTS (answers); row++)
    {
      g_autofree char *why = cw_recoder_explain_row (field->stats->recoder, preview->input, row,
                                                     field->input_column, -1, NULL);
      assert_mentions (why, answers[row]);
    }
}

static void
test_unmatched_records (void)
{
  g_autoptr (Sandbox) box = sandbox_new ();
  g_autoptr (CwProject) project = project_on_costs (box, COST_TYPE, FIELD (BIG, ""));
  g_autoptr (GPtrArray) warnings = cw_problems_new ();
  CwMonitor monitor = { 0 };
  g_autoptr (CwValueList) list =
      cw_value_list_read (project, "recode", "r", NULL, warnings, &monitor, NULL);
  g_assert_cmpuint (list->n_unmatched, ==, 3);
  g_assert_cmpuint (list->values[0].count, ==, 2);
  g_assert_true (cw_text_equal (list->values[0].keys[1], cw_text ("7")));

  g_autoptr (GArray) wanted =
      g_array_append_vals (g_array_new (FALSE, FALSE, sizeof (guint)), &(guint){ 0 }, 1);
  g_autoptr (CwTable) rows =
      cw_field_counts_find_rows (list->counts, project, NULL, wanted, 2, 10, &monitor, NULL);
  g_autoptr (CwPreview) preview =
      cw_preview_new_of_rows (project, NULL, "recode", rows, NULL, NULL);
  g_assert_cmpuint (preview->output->n_rows, ==, 2);
}

static void
test_beaten_rows (void)
{
  g_autoptr (Sandbox) box = sandbox_new ();
  g_autoptr (CwProject) project = project_on_costs (
      box, COST_TYPE,
      FIELD (BIG ", {'when': {'service': 'azure d*|Azure', 'cost': '200..300'}},"
                 "{'when': {'service': 'Azure*', 'cost': '>=100'}}, {'when': {'service': '<>S3'}},"
                 "{'when': {'service': '<>S3|EC2'}}, {'replace': 'rest'}, " SMALL,
             ""));
  g_autoptr (GPtrArray) problems = cw_project_check (project, NULL, NULL, NULL);
  g_assert_cmpuint (problems->len, ==, 3);
  assert_some_problem_mentions (problems, "Rule 2 can never win: rule 1");
  assert_some_problem_mentions (problems, "Rule 5 can never win: rule 4");
  assert_some_problem_mentions (problems, "Rule 7 can never win: rule 6");
}

#define OVERLAPPING BIG ", {'when': {'service': '*disk'}, 'replace': 'disk'}, {'replace': 'rest'}"

static void
test_several (void)
{
  g_autoptr (Sandbox) box = sandbox_new ();
  g_autoptr (GError) error = NULL;
  sandbox_write (box, "data.csv", "service,cost\nAzure Disk,500\nS3,1\n", -1);
  g_autoptr (CwReport) report = sandbox_run (
      box, sandbox_flow (box, COST_TYPE, FIELD (OVERLAPPING, ", 'several': 'join'"), ""), NULL);
  assert_mentions (sandbox_read (box, "result.csv", NULL), "500,big;disk\nS3,1,rest\n");
  g_assert_null (sandbox_run (
      box, sandbox_flow (box, COST_TYPE, FIELD (OVERLAPPING, ", 'several': 'stop'"), ""), &error));
  assert_mentions (error->message, "“Azure Disk”|Rule 1|Rule 2 (service “*disk”)");
}

/* A key with a star ranks no lower here, and manual rules go ahead of the table. */
static void
test_keys_and_manual_rules (void)
{
  g_autoptr (Sandbox) box = sandbox_new ();
  sandbox_write (box, "data.csv", COSTS, -1);
  sandbox_write (box, "table.csv", "service,cost,to\n*,7,star\nS3,7,own\nAzure*,,literal\n", -1);
  g_autoptr (CwReport) report = sandbox_run (
      box,
      "{'id': 'data', 'type': 'read', 'path': 'data.csv'}, {'id': 'table', 'type': 'read', 'path': 'table.csv'},"
      "{'id': 'recode', 'type': 'replace', 'input': 'data', 'tables': [{'input': 'table', 'usage': {'service': 'key', 'cost': 'when', 'to': 'replace'}}],"
      " 'fields': [{'name': 'service', 'method': 'table', 'table': 1, 'match': 'conditions', 'rules_first': true, 'rules': [{'when': {'COST': '5'}, 'replace': 'five'}]}]},"
      "{'id': 'result', 'type': 'write', 'input': 'recode', 'path': 'result.csv'}",
      NULL);
  g_assert_cmpstr (sandbox_read (box, "result.csv", NULL), ==,
                   "service,cost\nAzure Disk,500\nfive,5\nS3,n/a\nstar,7\nstar,7\n");
}

static void
test_saving (void)
{
  static const char rule[] =
      "{\"when\": {\"a: b;\": \" x; \\\\\", \"n\": [\">1\", \"<5\"], \"e\": \"\"}, \"replace\": \"r\"}";
  g_autofree char *node =
      g_strdup_printf ("{'id': 'r', 'type': 'replace', 'fields': [" FIELD ("%s", "") "]}", rule);
  g_autoptr (CwProject) project = project_of (node);
  g_autofree char *json = json_of (project);
  assert_mentions (json, rule);

  g_autoptr (CwTable) rules = rules_of (rule);
  g_autoptr (CwTable) tests = cw_manual_rules_get_tests (rules);
  g_assert_cmpuint (tests->schema->n_columns, ==, 4);
  g_assert_true (cw_text_equal (cw_table_get (tests, 0, 2), cw_text ("<5")));
}

static void
test_import (void)
{
  static const CwUsage usages[] = { CW_USAGE_WHEN, CW_USAGE_WHEN, CW_USAGE_REPLACE };
  g_autoptr (CwTable) table = table_of ("service,cost,to\nAzure*,>100,big\n,<6,small\n");
  g_autoptr (CwTable) rules = cw_manual_rules_from_table (table, usages, NULL);
  g_autoptr (CwTable) expected = rules_of (BIG "," SMALL);
  g_assert_true (cw_table_equal (rules, expected));

  g_autoptr (Sandbox) box = sandbox_new ();
  const char *path = sandbox_path (box, "rules.csv");
  g_assert_true (cw_rule_file_export (rules, path, CW_RULE_FORM_FULL, CW_AUDIENCE_ANYONE, NULL));
  g_autoptr (CwTable) again = cw_rule_file_import (path, &(gboolean){ FALSE }, NULL, NULL);
  g_assert_true (cw_table_equal (again, expected));
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/conditions/tests", test_tests);
  g_test_add_func ("/conditions/refused-tests", test_refused_tests);
  g_test_add_func ("/conditions/type-fix", test_type_fix);
  g_test_add_func ("/conditions/lacking-column", test_lacking_column);
  g_test_add_func ("/conditions/unreadable-cells", test_unreadable_cells);
  g_test_add_func ("/conditions/units", test_units);
  g_test_add_func ("/conditions/unreadable-in-join", test_unreadable_in_join);
  g_test_add_func ("/conditions/repeated-header", test_repeated_header);
  g_test_add_func ("/conditions/why", test_why);
  g_test_add_func ("/conditions/unmatched-records", test_unmatched_records);
  g_test_add_func ("/conditions/beaten-rows", test_beaten_rows);
  g_test_add_func ("/conditions/several", test_several);
  g_test_add_func ("/conditions/keys-and-manual-rules", test_keys_and_manual_rules);
  g_test_add_func ("/conditions/saving", test_saving);
  g_test_add_func ("/conditions/import", test_import);
  return g_test_run ();
}
