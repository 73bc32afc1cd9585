/* A field's "also": one set of rules for several columns. */

#include "cw-error.h"
#include "project/cw-column-moves.h"
#include "project/cw-field-sets.h"
#include "run/values/cw-read-list.h"
#include "sandbox.h"

#define YES "'method': 'manual', 'rules': [{'value': '1', 'replace': 'yes'}]"
#define SET "{'name': 'a', 'also': ['b', 'c'], " YES "}"
#define DATA "c,a,note,b\n1,1,1,2\n2,1,1,2\n"
#define LOOKUP(usage, keys)                                                                        \
  "{'id': 'data', 'type': 'read', 'path': 'data.csv'},"                                            \
  "{'id': 'table', 'type': 'read', 'path': 'table.csv'},"                                          \
  "{'id': 'recode', 'type': 'replace', 'input': 'data', 'tables': [{'input': 'table', 'usage':"    \
  " {'from': 'value', 'to': 'replace', 'more': '" usage "'}}],"                                    \
  " 'fields': [{'name': 'a', 'also': ['B'], 'method': 'table', 'table': 1" keys "}]},"             \
  "{'id': 'result', 'type': 'write', 'input': 'recode', 'path': 'result.csv'}"

static const char *
flow (Sandbox *box, const char *read, const char *fields)
{
  sandbox_write (box, "data.csv", DATA, -1);
  return sandbox_flow (box, read, fields, "");
}

static void
test_own_columns_and_entries (void)
{
  g_autoptr (Sandbox) box = sandbox_new ();
  sandbox_write (box, "data.csv", DATA, -1);
  sandbox_write (box, "table.csv", "from,to,more\n1,yes,y\n", -1);
  g_autoptr (CwReport) report =
      sandbox_run (box, LOOKUP ("info", ", 'output': 'add', 'flag': true"), NULL);
  g_assert_cmpstr (sandbox_read (box, "result.csv", NULL), ==,
                   "c,a,a_Replace,a_more,a_Replaced,note,b,B_Replace,B_more,B_Replaced\n"
                   "1,1,yes,y,true,1,2,2,,false\n2,1,yes,y,true,1,2,2,,false\n");
  const CwFieldStats *a = cw_report_find_field (report, "recode", "a");
  const CwFieldStats *b = cw_report_find_field (report, "recode", "b");
  g_assert_cmpuint (a->matched, ==, 2);
  g_assert_cmpuint (b->other, ==, 2);
  g_assert_true (cw_recoder_get_external (a->recoder) == cw_recoder_get_external (b->recoder));
}

static void
test_refusals (void)
{
  static const char *const cases[][2] = {
    { "{'name': 'a', 'also': ['b'], 'output': 'add', 'output_name': 'x', " YES "}",
      "“output_name” cannot go with “also”" },
    { "{'name': 'a', 'also': ['gone'], " YES "}", "no column “gone”" },
    { "{'name': 'a', 'also': ['A'], " YES "}", "“A” would be replaced twice" },
    { SET ", {'name': 'c', " YES "}", "“c” would be replaced twice" },
    { "{'name': 'a', 'also': ['b'], 'several': 'split', " YES "}", "both split records" },
    { "{'name': 'a', 'also': ['b'], 'other': 'stop', " YES "}", "2 cells of “b”" },
  };
  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autoptr (Sandbox) box = sandbox_new ();
      g_autoptr (GError) error = NULL;
      g_assert_null (sandbox_run (box, flow (box, "", cases[i][0]), &error));
      assert_mentions (error->message, cases[i][1]);
    }
}

static void
test_warns_once (void)
{
  g_autoptr (Sandbox) box = sandbox_new ();
  g_autoptr (CwReport) report =
      sandbox_run (box,
                   flow (box, "",
                         "{'name': 'a', 'also': ['b', 'c'], 'method': 'manual', 'rules':"
                         " [{'value': '1', 'replace': 'x'}, {'value': '1', 'replace': 'y'}]}"),
                   NULL);
  g_assert_cmpuint (report->warnings->len, ==, 1);
}

/* "value count result" for each value. */
static void
assert_values (Sandbox *box, const char *nodes, const char *column, const char *expected)
{
  g_autoptr (CwProject) project = sandbox_project (box, nodes);
  g_autoptr (GPtrArray) warnings = cw_problems_new ();
  cw_project_isolate_field (project, "recode", column);
  g_autoptr (CwValueList) list =
      cw_value_list_read (project, "recode", column, NULL, warnings, &(CwMonitor){ 0 }, NULL);
  g_autoptr (GString) text = g_string_new (NULL);
  for (guint i = 0; i < list->n; i++)
    g_string_append_printf (text, "%.*s %d %.*s|", (int) list->values[i].value.len,
                            list->values[i].value.data, (int) list->values[i].count,
                            (int) list->outcomes[i].result.len, list->outcomes[i].result.data);
  g_string_append_printf (text, "%d hits", (int) list->stats->hits[0]);
  g_assert_cmpstr (text->str, ==, expected);
}

static void
test_values_together (void)
{
  g_autoptr (Sandbox) box = sandbox_new ();
  assert_values (box, flow (box, "", SET), "a", "1 3 yes|2 3 2|3 hits");
  assert_values (box, flow (box, "", SET), "B", "2 3 2|1 3 yes|3 hits");

  /* Apart, where one value may have different results. */
  assert_values (box, flow (box, "'types': {'b': 'integer'}", SET), "c", "1 3 yes|2 1 2|3 hits");
  sandbox_write (box, "table.csv", "from,to,more\n1,yes,a\n2,no,b\n", -1);
  assert_values (box, LOOKUP ("field", ""), "b", "2 2 no|2 hits");
}

static void
assert_columns (CwNode *node, const char *member, const char *expected)
{
  CwField *field = cw_node_find_field (node, member);
  g_auto (GStrv) names = cw_field_dup_columns (field);
  g_autofree char *joined = g_strjoinv (",", names);
  g_assert_cmpstr (joined, ==, expected);
  g_assert_cmpuint (cw_field_get_rules (field)->n_rows, ==, 1);
}

#define NAMES(...) ((const char *const[]){ __VA_ARGS__, NULL })

static void
test_edits (void)
{
  g_autoptr (Sandbox) box = sandbox_new ();
  g_autoptr (CwProject) project = sandbox_project (box, flow (box, "", SET));
  CwNode *node = cw_project_find_node (project, "recode");
  CwField *own = cw_field_take_out (cw_node_find_field (node, "a"), NAMES ("a"));
  assert_columns (node, "a", "a");
  assert_columns (node, "c", "b,c");

  g_object_set (own, "output", CW_OUTPUT_ADD, "output-name", "answer", NULL);
  cw_field_add_columns (own, NAMES ("a", "b"));
  assert_columns (node, "b", "a,b");
  assert_columns (node, "c", "c");
  cw_replace_node_release (CW_REPLACE_NODE (node), NAMES ("c"));
  g_autoptr (CwRun) run = cw_run_new (project, NULL);
  g_autoptr (CwReport) report = cw_run_execute (run, NULL, NULL);
  g_assert_cmpstr (sandbox_read (box, "result.csv", NULL), ==,
                   "c,a,answer,note,b,b_Replace\n1,1,yes,1,2,2\n2,1,yes,1,2,2\n");
}

static CwSchema *
schema_of (const char *const *names)
{
  CwSchema *schema = cw_schema_new ("", CW_NOTATION_PLAIN);
  for (; *names != NULL; names++)
    cw_schema_add (schema, *names, NULL, CW_VALUE_TEXT);
  return schema;
}

static void
test_follows_renames (void)
{
  g_autoptr (Sandbox) box = sandbox_new ();
  g_autoptr (CwProject) project = sandbox_project (box, flow (box, "", SET));
  g_autoptr (CwSchema) before = schema_of (NAMES ("a", "b", "c"));
  g_autoptr (CwSchema) after = schema_of (NAMES ("b", "a", "z"));
  cw_project_follow_columns (project, cw_project_find_node (project, "data"), before, after, NULL);
  assert_columns (cw_project_find_node (project, "recode"), "z", "b,a,z");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/sets/own-columns-and-entries", test_own_columns_and_entries);
  g_test_add_func ("/sets/refusals", test_refusals);
  g_test_add_func ("/sets/warns-once", test_warns_once);
  g_test_add_func ("/sets/values-together", test_values_together);
  g_test_add_func ("/sets/edits", test_edits);
  g_test_add_func ("/sets/follows-renames", test_follows_renames);
  return g_test_run ();
}
