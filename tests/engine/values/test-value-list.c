#include "sandbox.h"

#include "cw-error.h"
#include "cw-limits.h"
#include "run/values/cw-decisions.h"
#include "run/values/cw-suggestions.h"
#include "run/values/cw-value-novelty.h"

static CwValueList *
list_values (CwProject *project, const char *field, CwFieldCounts *earlier)
{
  g_autoptr (CwProject) copy = cw_project_copy (project);
  g_autoptr (GError) error = NULL;

  cw_project_isolate_field (copy, "recode", field);
  g_autoptr (CwFieldCounts) counts = cw_field_counts_update (
      copy, NULL, "recode", field, CW_COUNT_WITH_KEYS, earlier, &(CwMonitor){ 0 }, &error);
  g_assert_no_error (error);
  return cw_value_list_new (copy, NULL, counts, NULL, NULL);
}

/* "value[/key] count result" for each, with ? as the result of an unmatched one. */
static void
assert_list (const CwValueList *list, const char *expected)
{
  g_autoptr (GString) text = g_string_new (NULL);

  for (guint i = 0; i < list->n; i++)
    {
      CwText result =
          cw_value_list_is_unmatched (list, i) ? cw_text ("?") : list->outcomes[i].result;

      g_string_append_printf (text, "%s%.*s", i > 0 ? "|" : "", (int) list->values[i].value.len,
                              list->values[i].value.data);
      for (guint key = 0; key < list->counts->n_keys; key++)
        g_string_append_printf (text, "/%.*s", (int) list->values[i].keys[key].len,
                                list->values[i].keys[key].data);
      g_string_append_printf (text, " %d %.*s", (int) list->values[i].count, (int) result.len,
                              result.data);
    }
  g_assert_cmpstr (text->str, ==, expected);
}

static CwProject *
open_flow (Sandbox *box, const char *data, const char *fields)
{
  sandbox_write (box, "data.csv", data, -1);
  return sandbox_project (box, sandbox_flow (box, "", fields, ""));
}

static CwProject *
open_lookup (Sandbox *box, const char *data, const char *table, const char *usage)
{
  g_autofree char *nodes = g_strdup_printf (
      "{'id': 'data', 'type': 'read', 'path': 'data.csv'},"
      "{'id': 'table', 'type': 'read', 'path': 'table.csv'},"
      "{'id': 'recode', 'type': 'replace', 'input': 'data',"
      " 'tables': [{'input': 'table', 'usage': {%s}}],"
      " 'fields': [{'name': 'v', 'method': 'table', 'table': 1, 'rules_first': true}]}",
      usage);

  sandbox_write (box, "data.csv", data, -1);
  sandbox_write (box, "table.csv", table, -1);
  return sandbox_project (box, nodes);
}

static CwField *
get_field (CwProject *project)
{
  return cw_replace_node_get_field (CW_REPLACE_NODE (cw_project_find_node (project, "recode")), 0);
}

static void
apply (CwProject *project, const CwDecisions *decisions)
{
  CwField *field = get_field (project);
  guint n_refused;
  g_autoptr (CwTable) rules = cw_decisions_apply (decisions, cw_field_get_rules (field),
                                                  cw_field_get_options (field), &n_refused, NULL);

  g_assert_cmpuint (n_refused, ==, 0);
  cw_field_set_rules (field, rules);
}

static void
test_counted_once (void)
{
  g_autoptr (Sandbox) box = sandbox_new ();
  g_autoptr (CwProject) project =
      open_flow (box, "v,w\na,1\nb,2\nb,3\nc,4\n",
                 "{'name': 'v', 'method': 'manual', 'rules': [{'value': 'a', 'replace': 'A'}]},"
                 "{'name': 'w', 'method': 'manual', 'rules': [{'regex': '(', 'replace': ''}]}");
  g_autoptr (CwValueList) list = list_values (project, "v", NULL);
  assert_list (list, "b 2 ?|a 1 A|c 1 ?");
  g_assert_no_error (list->problem);
  g_assert_cmpuint (list->total_unmatched, ==, 3);

  g_object_set (get_field (project), "case-sensitive", TRUE, NULL);
  g_autoptr (CwValueList) edited = list_values (project, "v", list->counts);
  g_assert_true (edited->counts == list->counts);

  sandbox_write (box, "data.csv", "v,w\nd,1\n", -1);
  g_autoptr (CwValueList) changed = list_values (project, "v", list->counts);
  assert_list (changed, "d 1 ?");

  g_autoptr (CwValueList) faulty = list_values (project, "w", NULL);
  assert_list (faulty, "1 1 ?");
  g_assert_nonnull (faulty->problem);
}

/* The figures of a run over the rows themselves are the reference. */
static void
test_hits (void)
{
  static const char *const settings[] = { "'match': 'value'", "'match': 'words'",
                                          "'match': 'contains'", "'separator': ' '" };

  for (guint i = 0; i < G_N_ELEMENTS (settings); i++)
    {
      g_autoptr (Sandbox) box = sandbox_new ();
      g_autoptr (GRand) random = g_rand_new_with_seed (i);
      g_autoptr (GString) data = g_string_new ("v\n");
      for (int row = 0; row < 3000; row++)
        for (int n = g_rand_int_range (random, 1, 4); n > 0; n--)
          g_string_append_printf (data, "%c%c", 'a' + g_rand_int_range (random, 0, 5),
                                  n > 1 ? ' ' : '\n');

      g_autofree char *field = g_strdup_printf (
          "{'name': 'v', 'method': 'manual', %s, 'rules': [{'value': 'a', 'replace': 'A'},"
          " {'value': 'b', 'replace': 'B'}, {'value': 'z', 'replace': 'Z'}]}",
          settings[i]);
      g_autoptr (CwProject) project = open_flow (box, data->str, field);
      g_autoptr (CwValueList) list = list_values (project, "v", NULL);
      g_autoptr (CwRun) run = cw_run_new_survey (project, NULL, "recode");
      g_autoptr (CwReport) report = cw_run_execute (run, NULL, NULL);
      const guint64 *hits = cw_report_find_field (report, "recode", "v")->hits;

      g_assert_cmpuint (hits[0], >, 100);
      g_assert_cmpmem (list->stats->hits, 3 * sizeof (guint64), hits, 3 * sizeof (guint64));
    }
}

static void
test_keys (void)
{
  g_autoptr (Sandbox) box = sandbox_new ();
  g_autoptr (CwProject) project = open_lookup (
      box, "state,v\nN,Lake\nS,Lake\nW,Lake\nS,Lake\n", "state,name,code\nN,Lake,11\nS,Lake,27\n",
      "'state': 'key', 'name': 'value', 'code': 'replace'");
  g_autoptr (CwValueList) list = list_values (project, "v", NULL);
  assert_list (list, "Lake/S 2 27|Lake/N 1 11|Lake/W 1 ?");

  g_autoptr (CwDecisions) decisions = cw_decisions_new (list);
  cw_decisions_add (decisions, 2, CW_VERDICT_REPLACE, cw_text ("0"));
  g_assert_true (cw_decisions_reach_further (decisions));

  g_autoptr (CwTable) unmatched = cw_value_list_tabulate_unmatched (list);
  g_autoptr (CwTable) expected =
      cw_table_new_from_strings (unmatched->schema, (const char *[]){ "Lake", "W", "1" }, 1);
  g_assert_cmpstr (unmatched->schema->columns[1].name, ==, "state");
  g_assert_true (cw_table_equal (unmatched, expected));

  g_autoptr (GArray) wanted = g_array_new (FALSE, FALSE, sizeof (guint));
  g_array_append_val (wanted, list->outcomes[0].row);
  g_autoptr (CwTable) rows = cw_field_counts_find_rows (list->counts, project, NULL, wanted, 2, 10,
                                                        &(CwMonitor){ 0 }, NULL);
  g_assert_cmpuint (rows->n_rows, ==, 2);
  g_assert_cmpuint (cw_table_get_line (rows, 0), ==, 3);
  g_assert_cmpuint (cw_table_get_line (rows, 1), ==, 5);
}

static void
test_lists (void)
{
  g_autoptr (Sandbox) box = sandbox_new ();
  g_autoptr (CwProject) project = open_flow (
      box, "v\na; b\nb;;c\nb\n",
      "{'name': 'v', 'method': 'manual', 'separator': ';', 'rules': [{'value': 'a', 'replace': 'A'}]}");
  g_autoptr (CwValueList) list = list_values (project, "v", NULL);

  assert_list (list, "b 3 ?|a 1 A|c 1 ?");
}

static void
test_lists_without_trim (void)
{
  g_autoptr (Sandbox) box = sandbox_new ();
  g_autoptr (CwProject) project = open_flow (
      box, "v,w\na; a,1\na; ,2\n",
      "{'name': 'v', 'method': 'manual', 'separator': ';', 'rules': [{'value': 'a', 'replace': 'A'}]}");
  g_autoptr (CwValueList) trimmed = list_values (project, "v", NULL);
  assert_list (trimmed, "a 3 A");

  g_object_set (get_field (project), "trim", FALSE, NULL);
  g_autoptr (CwValueList) list = list_values (project, "v", trimmed->counts);
  assert_list (list, "a 2 A| a 1 ?|  1 ?");
}

static void
test_values_alone (void)
{
  g_autoptr (Sandbox) box = sandbox_new ();
  g_autoptr (CwProject) project =
      open_lookup (box, "state,v\nN,Lake|Pine\nS,Lake\n", "state,name,code\nN,Lake,11\n",
                   "'state': 'key', 'name': 'value', 'code': 'replace'");
  g_object_set (get_field (project), "separator", "|", NULL);
  g_autoptr (CwFieldCounts) counts = cw_field_counts_update (
      project, NULL, "recode", "v", CW_COUNT_VALUES, NULL, &(CwMonitor){ 0 }, NULL);

  g_assert_cmpuint (counts->rows->n_rows, ==, 2);
  g_assert_true (cw_text_equal (cw_table_get (counts->rows, 0, 1), cw_text ("Lake")));
  g_assert_cmpuint (counts->occurrences[0], ==, 2);
}

static void
test_no_input (void)
{
  g_autoptr (Sandbox) box = sandbox_new ();
  g_autoptr (CwProject) project = sandbox_project (box, "{'id': 'recode', 'type': 'replace'}");
  g_autoptr (GError) error = NULL;

  g_assert_null (cw_field_counts_update (project, NULL, "recode", "v", CW_COUNT_VALUES, NULL,
                                         &(CwMonitor){ 0 }, &error));
  g_assert_error (error, CW_ERROR, CW_ERROR_UNFINISHED);
}

static void
test_dates (void)
{
  g_autoptr (Sandbox) box = sandbox_new ();
  g_autoptr (CwProject) project =
      open_flow (box, "v,day\na,2023-01-01\na,2024-05-01\na,2024-06-01\nb,2024-01-01\n",
                 "{'name': 'v', 'method': 'manual', 'date_field': 'day', 'rules': ["
                 "{'value': 'a', 'replace': 'old', 'valid_from': '2020-01-01'},"
                 "{'value': 'a', 'replace': 'new', 'valid_from': '2024-01-01'}]}");
  g_autoptr (CwValueList) list = list_values (project, "v", NULL);

  assert_list (list, "a 2 new|a 1 old|b 1 ?");
  g_assert_true (list->outcomes[0].shared);
  g_assert_false (list->outcomes[2].shared);
}

static void
test_decisions (void)
{
  g_autoptr (Sandbox) box = sandbox_new ();
  g_autoptr (CwProject) project =
      open_flow (box, "v\na\nb\nB\nc\n$1\n",
                 "{'name': 'v', 'method': 'manual', 'rules': [{'value': 'A', 'replace': 'old'}]}");
  g_autoptr (CwValueList) list = list_values (project, "v", NULL);
  g_autoptr (CwDecisions) decisions = cw_decisions_new (list);

  for (guint value = 0; value < 3; value++)
    cw_decisions_add (decisions, value, CW_VERDICT_REPLACE, cw_text ("$2"));
  cw_decisions_add (decisions, 4, CW_VERDICT_KEEP, cw_text (NULL));
  apply (project, decisions);

  g_autoptr (CwValueList) after = list_values (project, "v", list->counts);
  assert_list (after, "a 1 $2|b 1 $2|B 1 $2|c 1 ?|$1 1 $1");
  g_assert_cmpuint (cw_field_get_rules (get_field (project))->n_rows, ==, 3);
}

static void
test_decision_beats_a_wider_rule (void)
{
  g_autoptr (Sandbox) box = sandbox_new ();
  g_autoptr (CwProject) project =
      open_flow (box, "v\nshell bar\nshell 12\n",
                 "{'name': 'v', 'method': 'manual', 'match': 'contains',"
                 " 'rules': [{'value': 'shell', 'replace': 'Fuel'}]}");
  g_autoptr (CwValueList) list = list_values (project, "v", NULL);
  g_autoptr (CwDecisions) decisions = cw_decisions_new (list);

  cw_decisions_add (decisions, 0, CW_VERDICT_REPLACE, cw_text ("Food"));
  apply (project, decisions);

  g_autoptr (CwValueList) after = list_values (project, "v", list->counts);
  assert_list (after, "shell bar 1 Food|shell 12 1 Fuel");
}

static void
test_suggestions (void)
{
  g_autoptr (Sandbox) box = sandbox_new ();
  g_autoptr (CwProject) project = open_lookup (box, "v\nVietnam\nFrance\nGermny\n",
                                               "name,code\nViet Nam,VN\nFrance,FR\nGermany,DE\n",
                                               "'name': 'value', 'code': 'replace'");
  g_autoptr (CwValueList) list = list_values (project, "v", NULL);
  g_autoptr (CwSuggestions) suggestions = cw_suggestions_new (list, NULL, &(CwMonitor){ 0 }, NULL);
  g_autoptr (CwDecisions) decisions = cw_decisions_new (list);

  g_assert_null (cw_suggestions_get (suggestions, list, 1));
  cw_decisions_add (decisions, 0, CW_VERDICT_SAME_AS,
                    cw_suggestions_get (suggestions, list, 0)->candidates[0].text);
  apply (project, decisions);

  g_autoptr (CwValueList) after = list_values (project, "v", list->counts);
  assert_list (after, "Vietnam 1 VN|France 1 FR|Germny 1 ?");
}

static void
test_limits (void)
{
  g_autoptr (Sandbox) box = sandbox_new ();
  g_autoptr (GString) data = g_string_new ("v\n");
  for (int i = 0; i <= CW_MAX_DISTINCT_VALUES; i++)
    g_string_append_printf (data, "v%d\n", i);
  g_autoptr (CwProject) project =
      open_flow (box, data->str,
                 "{'name': 'v', 'method': 'manual', 'rules': [{'value': 'a', 'replace': 'A'}]}");
  g_autoptr (CwValueList) list = list_values (project, "v", NULL);
  g_assert_true (list->counts->partial);
  g_assert_cmpuint (list->n, ==, CW_MAX_DISTINCT_VALUES);

  g_autoptr (CwDecisions) decisions = cw_decisions_new (list);
  g_autoptr (GError) error = NULL;
  CwField *field = get_field (project);
  guint n_refused;
  for (guint value = 0; value < list->n; value++)
    cw_decisions_add (decisions, value, CW_VERDICT_KEEP, cw_text (NULL));
  g_assert_null (cw_decisions_apply (decisions, cw_field_get_rules (field),
                                     cw_field_get_options (field), &n_refused, &error));
  g_assert_error (error, CW_ERROR, CW_ERROR_LIMIT);
}

static void
test_refusals (void)
{
  g_autoptr (Sandbox) box = sandbox_new ();
  g_autoptr (CwProject) project = open_flow (
      box, "v\nNiger\n", "{'name': 'v', 'not_same': [{'value': 'Niger', 'same_as': 'Nigeria'}]}");
  g_autoptr (CwValueList) list = list_values (project, "v", NULL);

  g_assert_true (cw_value_list_is_refused (list, cw_text (" NIGER"), cw_text ("nigeria ")));
  g_assert_true (cw_value_list_is_refused (list, cw_text ("Nigeria"), cw_text ("Niger")));
  g_assert_false (cw_value_list_is_refused (list, cw_text ("Niger"), cw_text ("Algeria")));

  g_assert_true (cw_value_list_has_refusals (list, cw_text ("nigeria")));
  g_assert_false (cw_value_list_has_refusals (list, cw_text ("Algeria")));

  cw_field_refuse (get_field (project), "Niger", "Nigeria");
  g_assert_true (cw_value_list_is_current (list, get_field (project)));
  cw_field_refuse (get_field (project), "Niger", "Algeria");
  g_assert_false (cw_value_list_is_current (list, get_field (project)));

  g_autoptr (CwField) other = cw_field_new ("w");
  cw_field_copy_settings (other, get_field (project));
  g_assert_cmpuint (cw_field_get_not_same (other)->n_rows, ==, 0);
}

static void
test_spans (void)
{
  g_autoptr (Sandbox) box = sandbox_new ();
  sandbox_write (box, "data.csv",
                 "who,cost\na,9\na,700\nb,3\na,2.5\na,50\na,\na,1000\na,10\nb,3.0\na,9\n", -1);
  g_autoptr (CwProject) project = sandbox_project (
      box, "{'id': 'data', 'type': 'read', 'path': 'data.csv', 'types': {'cost': 'real'}},"
           "{'id': 'out', 'type': 'write', 'input': 'recode', 'path': 'result.csv'},"
           "{'id': 'recode', 'type': 'replace', 'input': 'data', 'measures': ['cost'], 'fields': ["
           " {'name': 'to', 'method': 'manual', 'match': 'conditions', 'output': 'add',"
           "  'rules': [{'when': {'who': 'a', 'cost': '20..99'}, 'replace': 'x'}]}]}");
  g_autoptr (CwValueList) list = list_values (project, "to", NULL);
  assert_list (list, "/a/2.5..10 4 ?|/a/700..1000 2 ?|/b/3 2 ?|/a/50 1 x|/a/ 1 ?");
  g_assert_cmpuint (list->total_unmatched, ==, 9);
  g_assert_true (list->values[1].amounts->sum == 1700 * CW_VALUE_ONE);

  g_autoptr (GArray) first = g_array_set_size (g_array_new (FALSE, TRUE, sizeof (guint)), 1);
  g_autoptr (GArray) rows = cw_value_list_dup_rows (list, first);
  g_assert_cmpuint (rows->len, ==, 3);

  sandbox_write (box, "data.csv", "who,cost\na,9\na,2.5\na,10\na,700\n", -1);
  g_autoptr (CwRun) run = cw_run_new (project, NULL);
  g_autoptr (CwReport) report = cw_run_execute (run, NULL, NULL);
  g_autoptr (CwBaseline) earlier = cw_baseline_new (report);
  g_assert_false (cw_value_list_is_new (list, 0, earlier));
  g_assert_true (cw_value_list_is_new (list, 1, earlier));
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/values/counted-once", test_counted_once);
  g_test_add_func ("/values/hits", test_hits);
  g_test_add_func ("/values/keys", test_keys);
  g_test_add_func ("/values/lists", test_lists);
  g_test_add_func ("/values/lists-without-trim", test_lists_without_trim);
  g_test_add_func ("/values/values-alone", test_values_alone);
  g_test_add_func ("/values/no-input", test_no_input);
  g_test_add_func ("/values/dates", test_dates);
  g_test_add_func ("/values/decisions", test_decisions);
  g_test_add_func ("/values/decision-beats-a-wider-rule", test_decision_beats_a_wider_rule);
  g_test_add_func ("/values/suggestions", test_suggestions);
  g_test_add_func ("/values/refusals", test_refusals);
  g_test_add_func ("/values/limits", test_limits);
  g_test_add_func ("/value-list/spans", test_spans);
  return g_test_run ();
}
