/* How counts and many problems are put to the user. */

#include "cw-counts.h"
#include "cw-limits.h"
#include "cw-problem-groups.h"
#include "run/cw-preview.h"
#include "sandbox.h"

static void
test_thousands_marks (void)
{
  g_autofree char *text = cw_counts_printf ("%'u %'u %'lu, line %u, 100%%'s %s", 999, 1000,
                                            123456789UL, 1000, "%'u 1000");
  g_assert_cmpstr (text, ==, "999 1,000 123,456,789, line 1000, 100%'s %'u 1000");
  g_autofree char *turned = cw_counts_printf ("%2$'u of %1$'u", 20000, 0);
  g_assert_cmpstr (turned, ==, "0 of 20,000");
}

static GError *
add (GPtrArray *problems, const char *field, const char *format, guint n)
{
  GError *problem = cw_problems_add (problems, CW_ERROR_WARNING, NULL, format, n);
  cw_error_locate (problem, "node", field);
  return problem;
}

static void
test_alike_problems (void)
{
  g_autoptr (GPtrArray) problems = cw_problems_new ();
  cw_problems_add (problems, CW_ERROR_NOTE, "skip", "a.csv: 1 line was passed over.");
  cw_problems_add (problems, CW_ERROR_NOTE, "skip", "b.csv: 2 lines were passed over.");
  add (problems, "a", "%u cells were emptied.", 2);
  add (problems, "b", "%u cells were emptied.", 3);
  add (problems, "a", "%u links were removed.", 2);
  cw_error_add_fix (add (problems, "a", "%u nearly match.", 2), "Trim", "trim", NULL, "true");
  cw_error_add_fix (add (problems, "b", "%u nearly match.", 2), "Trim", "trim", NULL, "true");
  cw_problems_add (problems, CW_ERROR_WARNING, NULL, "%s", "One thing.");
  cw_problems_add (problems, CW_ERROR_WARNING, NULL, "%s", "Another.");

  g_autoptr (GPtrArray) groups = cw_problems_group (problems);
  g_autoptr (GString) sizes = g_string_new (NULL);
  for (guint i = 0; i < groups->len; i++)
    g_string_append_printf (sizes, "%u ", ((GPtrArray *) groups->pdata[i])->len);
  g_assert_cmpstr (sizes->str, ==, "2 1 1 1 1 1 2 ");
}

static void
test_run_names_the_key_that_fits (void)
{
  g_autoptr (Sandbox) box = sandbox_new ();
  sandbox_write (box, "data.csv", "state,county\nAL,Lake\nOH,Lake\nOH,Hill\n", -1);
  sandbox_write (box, "table.csv",
                 "state,abbr,county,code\n1,AL,Lake,a\n39,OH,Lake,b\n1,AL,Hill,c\n39,OH,Hill,d\n",
                 -1);
  g_autoptr (CwReport) report = sandbox_run (
      box,
      "{'id': 'data', 'type': 'read', 'path': 'data.csv'},"
      "{'id': 'table', 'type': 'read', 'path': 'table.csv'},"
      "{'id': 'recode', 'type': 'replace', 'input': 'data',"
      " 'tables': [{'input': 'table', 'usage': {'county': 'value', 'code': 'replace'}}],"
      " 'fields': [{'name': 'county', 'method': 'table', 'table': 1}]},"
      "{'id': 'out', 'type': 'write', 'input': 'recode', 'path': 'result.csv'}",
      NULL);
  assert_some_problem_mentions (report->warnings, "“abbr” tells them apart|the data’s “state”");
  g_assert_cmpuint (report->rows_written, ==, 3);
}

static void
test_unlisted_warnings (void)
{
  g_autoptr (Sandbox) box = sandbox_new ();
  g_autoptr (GString) field = g_string_new ("{'name': 'v', 'method': 'manual', 'rules': [");
  for (guint i = 0; i < 24; i++)
    g_string_append_printf (field, "%s{'value': 'a', 'replace': '%u'}", i > 0 ? "," : "", i);
  sandbox_write (box, "data.csv", "v\na\n", -1);
  g_autoptr (CwReport) report =
      sandbox_run (box, sandbox_flow (box, "", g_string_append (field, "]}")->str, ""), NULL);
  const GError *rest = report->warnings->pdata[20];
  assert_mentions (rest->message, "3 warnings about the rules are not listed");

  /* The editor's bar leaves out what is placed on a rule. */
  g_assert_cmpuint (cw_error_get_place (rest)->rule, ==, 22);
}

static void
test_preview_knows_later_files (void)
{
  g_autoptr (Sandbox) box = sandbox_new ();
  g_autoptr (GString) data = g_string_new ("v\n");
  for (guint i = 0; i <= CW_PREVIEW_ROWS; i++)
    g_string_append (data, "a\n");
  sandbox_write (box, "part1.csv", data->str, -1);
  sandbox_write (box, "part2.csv", "v,extra\na,b\n", -1);
  g_autoptr (GError) error = NULL;
  g_assert_null (
      sandbox_run (box,
                   "{'id': 'data', 'type': 'read', 'path': '.', 'pattern': 'part*'},"
                   "{'id': 'out', 'type': 'write', 'input': 'data', 'path': 'result.csv'}",
                   &error));

  g_autoptr (CwProject) project = cw_project_load (sandbox_path (box, "project.crosswalk"), NULL);
  g_autoptr (CwCache) cache = cw_cache_new ();
  g_autoptr (CwPreview) preview =
      cw_preview_new (project, cache, "data", CW_PREVIEW_ROWS, NULL, NULL);
  g_assert_cmpuint (preview->output->n_rows, ==, CW_PREVIEW_ROWS);
  g_assert_cmpstr (cw_problems_first_error (preview->problems)->message, ==, error->message);

  sandbox_write (box, "part2.csv", "v\na\n", -1);
  g_autoptr (CwPreview) mended =
      cw_preview_new (project, cache, "data", CW_PREVIEW_ROWS, NULL, NULL);
  g_assert_null (cw_problems_first_error (mended->problems));
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/wording/thousands-marks", test_thousands_marks);
  g_test_add_func ("/wording/alike-problems", test_alike_problems);
  g_test_add_func ("/wording/run-names-the-key-that-fits", test_run_names_the_key_that_fits);
  g_test_add_func ("/wording/unlisted-warnings", test_unlisted_warnings);
  g_test_add_func ("/wording/preview-knows-later-files", test_preview_knows_later_files);
  return g_test_run ();
}
