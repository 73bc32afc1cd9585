/* Graphs, statistics, checks and previews. */

#include <json-glib/json-glib.h>

#include "cw-error.h"
#include "cw-limits.h"
#include "plan/cw-check.h"
#include "run/cw-preview.h"
#include "run/values/cw-field-counts.h"
#include "sandbox.h"

#define READ(id) "{'id': '" id "', 'type': 'read', 'path': '" id ".csv'},"
#define WRITE(id, input)                                                                           \
  "{'id': '" id "', 'type': 'write', 'input': '" input "', 'path': '" id ".csv'}"
#define REPLACE(id, input, rest)                                                                   \
  "{'id': '" id "', 'type': 'replace', 'input': '" input "', " rest "},"
#define MANUAL(name, value, replace, more)                                                         \
  "{'name': '" name "', 'method': 'manual', 'rules': [{'value': '" value "', 'replace': '" replace \
  "'}]" more "}"
#define LOOK_UP(table, more)                                                                       \
  "'tables': [{'input': '" table "', 'usage': {'from': 'value', 'to': 'replace'}}],"               \
  "'fields': [{'name': 'v', 'method': 'table', 'table': 1" more "}]"
#define TABLE_FLOW(more)                                                                           \
  READ ("data")                                                                                    \
  READ ("table") REPLACE ("recode", "data", LOOK_UP ("table", more)) WRITE ("result", "recode")

static Sandbox *
sandbox_with_table (void)
{
  Sandbox *box = sandbox_new ();
  sandbox_write (box, "data.csv", "k,v\n1,a\n2,b\n3,x\n4,=y\n5,=y\n6,a\n7,c\n8,m\n", -1);
  sandbox_write (box, "table.csv", "Codes\nfrom,to\na,A\nb,\nc,c\nd,D\n", -1);
  return box;
}

static void
test_fan_out_and_chain (void)
{
  g_autoptr (Sandbox) box = sandbox_new ();
  sandbox_write (box, "data.csv", "Title\nk,v\n1,a\n2,b\n", -1);
  g_autoptr (GError) error = NULL;
  g_autoptr (CwReport) report = sandbox_run (
      box,
      READ ("data")
          REPLACE ("first", "data", "'fields': [" MANUAL ("v", "a", "b", ", 'output': 'add'") "]")
              REPLACE ("second", "first",
                       "'fields': [" MANUAL ("v_Replace", "b", "c", "") "," MANUAL ("v", "b", "a",
                                                                                    "") "]")
                  REPLACE ("unused", "data",
                           "'fields': [" MANUAL ("k", "a", "b", ", 'other': 'stop'") "]")
                      WRITE ("one", "first") "," WRITE ("two", "second") "," WRITE ("copy", "data"),
      &error);
  g_assert_no_error (error);
  g_assert_cmpstr (sandbox_read (box, "one.csv", NULL), ==, "k,v,v_Replace\n1,a,b\n2,b,b\n");
  g_assert_cmpstr (sandbox_read (box, "two.csv", NULL), ==, "k,v,v_Replace\n1,a,c\n2,a,c\n");
  g_assert_cmpstr (sandbox_read (box, "copy.csv", NULL), ==, "k,v\n1,a\n2,b\n");
  g_assert_cmpuint (report->rows_read, ==, 2);
  g_assert_cmpuint (report->rows_written, ==, 6);
  g_assert_cmpuint (report->cells_changed, ==, 4);
}

#define CLEANED_TABLE_FLOW(more)                                                                   \
  READ ("data")                                                                                    \
  READ ("table")                                                                                   \
  REPLACE ("clean", "table", "'fields': [" MANUAL ("from", "d", "x", more) "]")                    \
  REPLACE ("recode", "data", LOOK_UP ("clean", "")) WRITE ("result", "recode")

static void
test_recoded_table (void)
{
  g_autoptr (Sandbox) box = sandbox_with_table ();
  g_autoptr (GError) error = NULL;
  g_assert_null (sandbox_run (box, CLEANED_TABLE_FLOW (", 'other': 'stop'"), &error));
  assert_mentions (error->message, "table.csv|3 cells|“a” (1)");

  g_autoptr (CwReport) report = sandbox_run (box, CLEANED_TABLE_FLOW (""), NULL);
  assert_mentions (sandbox_read (box, "result.csv", NULL), "\n3,D\n");
  g_assert_cmpuint (cw_report_find_field (report, "clean", "from")->matched, ==, 1);
  g_assert_cmpuint (report->rows_read, ==, 8);
}

static void
test_data_is_its_own_table (void)
{
  g_autoptr (Sandbox) box = sandbox_new ();
  sandbox_write (box, "data.csv", "from,to,v\n1,One,2\n2,Two,1\n", -1);
  g_autoptr (CwReport) report = sandbox_run (
      box,
      READ ("data") REPLACE ("recode", "data", LOOK_UP ("data", "")) WRITE ("result", "recode"),
      NULL);
  g_assert_cmpstr (sandbox_read (box, "result.csv", NULL), ==, "from,to,v\n1,One,Two\n2,Two,One\n");
}

static void
test_report_and_changes (void)
{
  g_autoptr (Sandbox) box = sandbox_with_table ();
  g_autoptr (CwProject) project = sandbox_project (
      box, TABLE_FLOW (", 'rules_first': true, 'rules': [{'value': 'm', 'replace': 'M'}],"
                       "'other': 'value', 'other_value': 'x'"));
  g_autoptr (CwRun) run = cw_run_new (project, NULL);
  cw_run_set_changes_path (run, sandbox_path (box, "changes.csv"));
  cw_run_set_report_path (run, sandbox_path (box, "report.json"));
  cw_run_set_dry (run, TRUE);
  g_autoptr (CwReport) report = cw_run_execute (run, NULL, NULL);

  g_assert_null (sandbox_read (box, "result.csv", NULL));
  g_assert_cmpstr (sandbox_read (box, "changes.csv", NULL), ==,
                   "node,row,field,old,new,source,rule\n"
                   "recode,1,v,a,A,table.csv,3\nrecode,2,v,b,,table.csv,4\n"
                   "recode,4,v,'=y,x,other,\nrecode,5,v,'=y,x,other,\n"
                   "recode,6,v,a,A,table.csv,3\nrecode,8,v,m,M,manual,1\n");
  assert_some_problem_mentions (report->warnings, "1 cell|emptied|table.csv");
  g_assert_cmpuint (cw_run_get_progress (run).rows, ==, 8);
  g_assert_cmpuint (cw_run_get_progress (run).bytes, ==, cw_run_get_progress (run).total_bytes);

  g_autoptr (JsonNode) root = json_from_string (sandbox_read (box, "report.json", NULL), NULL);
  JsonNode *list = json_object_get_member (json_node_get_object (root), "fields");
  g_autofree char *fields = json_to_string (list, FALSE);
  g_assert_cmpstr (
      g_strdelimit (fields, "\"", '\''), ==,
      "[{'node':'recode','field':'v','matched':5,'changed':6,'other':3,'empty':0,'emptied':1,"
      "'manual_rules':[{'rule':1,'hits':1}],'table':'table.csv','table_rules':["
      "{'rule':3,'hits':2},{'rule':4,'hits':1},{'rule':5,'hits':1},{'rule':6,'hits':0}],"
      "'unmatched_partial':false,'unmatched':[{'value':'=y','count':2},{'value':'x','count':1}]}]");
}

static void
test_survey_and_values (void)
{
  g_autoptr (Sandbox) box = sandbox_with_table ();
  g_autoptr (CwProject) project = sandbox_project (box, TABLE_FLOW (", 'other': 'stop'"));
  g_autoptr (CwRun) survey = cw_run_new_survey (project, NULL, "recode");
  g_autoptr (CwReport) report = cw_run_execute (survey, NULL, NULL);
  g_assert_cmpuint (cw_report_find_field (report, "recode", "v")->other, ==, 4);
  g_assert_null (sandbox_read (box, "result.csv", NULL));

  for (guint extra = 0; extra < 2; extra++)
    {
      g_autoptr (GString) data = g_string_new ("k,v\n1,7\n");
      for (guint i = 0; i < CW_MAX_DISTINCT_VALUES + extra; i++)
        g_string_append_printf (data, "1,%u\n", i);
      sandbox_write (box, "data.csv", data->str, -1);
      g_autoptr (CwFieldCounts) counts = cw_field_counts_update (
          project, NULL, "data", "v", CW_COUNT_VALUES, NULL, &(CwMonitor){ 0 }, NULL);
      g_assert_cmpuint (counts->rows->n_rows, ==, CW_MAX_DISTINCT_VALUES + extra);
      g_assert_false (counts->partial);
      g_assert_true (cw_text_equal (cw_table_get (counts->rows, 0, 1), cw_text ("7")));
      g_assert_cmpuint (counts->occurrences[0], ==, 2);

      /* The unmatched values have less room. */
      g_autoptr (CwRun) long_survey = cw_run_new_survey (project, NULL, "recode");
      g_autoptr (CwReport) long_report = cw_run_execute (long_survey, NULL, NULL);
      CwValueCounts *unmatched = cw_report_find_field (long_report, "recode", "v")->unmatched;
      guint n = 0;
      cw_value_counts_get (unmatched, &n);
      g_assert_cmpuint (n, ==, CW_MAX_DISTINCT_VALUES);
      g_assert_cmpint (cw_value_counts_is_partial (unmatched), ==, extra);
    }
}

static void
test_check_places_each_problem_once (void)
{
  g_autoptr (Sandbox) box = sandbox_with_table ();
  sandbox_write (box, "table.csv", "from,to\na,A\na,B\n", -1);
  g_autoptr (CwProject) project = sandbox_project (
      box,
      READ ("data") READ ("table") READ ("gone") REPLACE (
          "waits", "gone", "'fields': [" MANUAL ("v", "a", "b", "") "]")
          REPLACE ("twice", "data", LOOK_UP ("table", "")) REPLACE (
              "bad", "data", "'fields': [" MANUAL ("w", "a", "b", ", 'flag': true") "]")
              REPLACE ("after", "bad", "'fields': [" MANUAL ("w_Replaced", "a", "b", "") "]") "{'id': 'loose', 'type': 'replace'}," WRITE (
                  "result",
                  "after") ","
                           "{'id': 'again', 'type': 'write', 'input': 'data', 'path': './result.csv'}");
  g_autoptr (GPtrArray) problems = cw_project_check (project, NULL, NULL, NULL);
  g_autoptr (GString) places = g_string_new (NULL);
  for (guint i = 0; i < problems->len; i++)
    g_string_append_printf (places, "%s:%s ", cw_error_get_place (problems->pdata[i])->node,
                            cw_error_stops_run (problems->pdata[i]) ? "error" : "warning");
  g_assert_cmpstr (places->str, ==, "gone:error twice:warning bad:error loose:error again:error ");
}

static void
test_preview_goes_on (void)
{
  g_autoptr (Sandbox) box = sandbox_new ();
  sandbox_write (box, "data.csv", "n,v,w\n1,a,a\nx,a,a\ny,b,a\n1,a,a\n5,5,5\n", -1);
  g_autoptr (CwProject) project = sandbox_project (
      box, sandbox_flow (
               box, "'types': {'n': 'integer'}",
               MANUAL ("n", "1", "2", "") "," MANUAL (
                   "v", "a", "b",
                   ", 'flag': true") ","
                                     "{'name': 'w', 'method': 'manual', 'rules': [{'regex': '('}]}",
               ""));
  g_autoptr (CwPreview) preview = cw_preview_new (project, NULL, "recode", 4, NULL, NULL);
  const char *const expected[] = { "2", "b", "true",  "a", "x", "b", "true", "a",
                                   "y", "b", "false", "a", "2", "b", "true", "a" };
  g_assert_cmpuint (preview->output->n_rows, ==, 4);
  for (guint i = 0; i < G_N_ELEMENTS (expected); i++)
    g_assert_true (
        cw_text_equal (cw_table_get (preview->output, i / 4, i % 4), cw_text (expected[i])));
  g_assert_false (preview->complete);
  g_assert_null (cw_preview_find_field (preview, 2));
  g_assert_cmpint (cw_preview_find_field (preview, 0)->rules[2], ==, CW_RULE_UNREADABLE);
  g_assert_cmpuint (cw_preview_find_field (preview, 0)->stats->other, ==, 2);
  g_assert_cmpuint (preview->problems->len, ==, 2);
  assert_some_problem_mentions (preview->problems, "data.csv, line 3|“x”");
}

static void
test_fix_replaces_hint (void)
{
  g_autoptr (Sandbox) box = sandbox_new ();
  const char *nodes = sandbox_flow (box, "'types': {'d': 'date'}, 'date_order': 'mdy'",
                                    MANUAL ("d", "2024-01-01", "new", ""), "");
  g_autoptr (GError) label = NULL;
  sandbox_write (box, "data.csv", "k,d\n1,day\n2,1/2/2024\n3,1/3/2024\n", -1);
  g_assert_null (sandbox_run (box, nodes, &label));
  assert_mentions (label->message, "line 2|under_header");

  g_autoptr (GError) untyped = NULL;
  sandbox_write (box, "data.csv", "k,n\n1,\"September 5, 2024\"\n2,2024-03-01\n3,2024-04-01\n", -1);
  g_assert_null (
      sandbox_run (box,
                   sandbox_flow (box, "",
                                 "{'name': 'n', 'method': 'manual', 'match': 'range', 'rules': "
                                 "[{'low': '2024-01-01', 'high': '2024-12-31', 'replace': 'a'}]}",
                                 ""),
                   &untyped));
  assert_mentions (untyped->message, "dates or text");
  g_assert_null (strstr (untyped->message, "under_header"));
  g_assert_null (strstr (untyped->message, "footer"));
}

static const CwMatcher *
get_matcher (const CwPreview *preview)
{
  return cw_recoder_get_external (cw_preview_find_field (preview, 1)->stats->recoder);
}

static void
test_cache_is_never_stale (void)
{
  g_autoptr (Sandbox) box = sandbox_with_table ();
  g_autoptr (CwCache) cache = cw_cache_new ();
  g_autoptr (CwProject) project = sandbox_project (box, CLEANED_TABLE_FLOW (""));
  g_autoptr (CwPreview) first =
      cw_preview_new (project, cache, "recode", CW_PREVIEW_ROWS, NULL, NULL);
  cw_preview_unref (cw_preview_new (project, cache, "recode", 1, NULL, NULL));
  g_ptr_array_unref (cw_project_check (project, cache, NULL, NULL));
  g_autoptr (CwPreview) again =
      cw_preview_new (project, cache, "recode", CW_PREVIEW_ROWS, NULL, NULL);
  g_assert_true (again->input == first->input && get_matcher (again) == get_matcher (first));

  CwNode *clean = cw_project_find_node (project, "clean");
  g_object_set (cw_replace_node_get_field (CW_REPLACE_NODE (clean), 0), "other", CW_OTHER_EMPTY,
                NULL);
  g_autoptr (CwPreview) edited = cw_preview_new (project, cache, "recode", 10, NULL, NULL);
  g_assert_true (cw_text_equal (cw_table_get (edited->output, 0, 1), cw_text ("a")));

  sandbox_write (box, "table.csv", "from,to\nd,changed\n", -1);
  g_autoptr (CwPreview) changed = cw_preview_new (project, cache, "recode", 10, NULL, NULL);
  g_assert_true (cw_text_equal (cw_table_get (changed->output, 2, 1), cw_text ("changed")));
}

static void
test_new_type_keeps_cells (void)
{
  g_autoptr (Sandbox) box = sandbox_new ();
  sandbox_write (box, "data.csv", "n\n1\n", -1);
  g_autoptr (CwCache) cache = cw_cache_new ();
  g_autoptr (CwProject) project = sandbox_project (box, sandbox_flow (box, "", "", ""));
  g_autoptr (CwPreview) text = cw_preview_new (project, cache, "recode", 10, NULL, NULL);
  CwNode *data = cw_project_get_node (project, 0);

  cw_read_node_set_column_type (CW_READ_NODE (data), text->input->schema, 0, CW_VALUE_REAL);
  g_object_set (data, "decimal", ",", NULL);
  g_autoptr (CwPreview) real = cw_preview_new (project, cache, "recode", 10, NULL, NULL);
  g_assert_true (real->input->columns[0] == text->input->columns[0]);
  g_assert_cmpint (real->input->schema->columns[0].type, ==, CW_VALUE_REAL);
  g_assert_cmpint (real->input->schema->notation.decimal, ==, ',');
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/run/fan-out-and-chain", test_fan_out_and_chain);
  g_test_add_func ("/run/recoded-table", test_recoded_table);
  g_test_add_func ("/run/data-is-its-own-table", test_data_is_its_own_table);
  g_test_add_func ("/run/report-and-changes", test_report_and_changes);
  g_test_add_func ("/run/survey-and-values", test_survey_and_values);
  g_test_add_func ("/run/check-places-each-problem-once", test_check_places_each_problem_once);
  g_test_add_func ("/run/preview-goes-on", test_preview_goes_on);
  g_test_add_func ("/run/fix-replaces-hint", test_fix_replaces_hint);
  g_test_add_func ("/run/cache-is-never-stale", test_cache_is_never_stale);
  g_test_add_func ("/run/new-type-keeps-cells", test_new_type_keeps_cells);
  return g_test_run ();
}
