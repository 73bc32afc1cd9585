/* Whatever reads a result finds the same columns after the data or a table has renamed some. */

#include "sandbox.h"
#include "setup/cw-file-swap.h"

/* The columns that are lost become the new ones, in their order. */
static void
swap (Sandbox *box, CwProject *project, const char *node, const char *name, const char *contents)
{
  sandbox_write (box, name, contents, -1);
  g_autoptr (CwFileSwap) swap =
      cw_file_swap_new (cw_project_find_node (project, node), sandbox_path (box, name));
  g_autoptr (CwProject) copy = cw_project_copy (project);
  g_assert_true (cw_file_swap_compare (swap, copy, NULL, NULL));
  g_assert_cmpuint (swap->lost->len, ==, swap->new_columns->len);
  for (guint i = 0; i < swap->lost->len; i++)
    g_array_index (swap->lost, CwLostColumn, i).choice = (int) i;
  cw_file_swap_apply (swap, TRUE);
}

static void
assert_writes (Sandbox *box, CwProject *project, const char *expected)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (CwRun) run = cw_run_new (project, NULL);
  g_autoptr (CwReport) report = cw_run_execute (run, NULL, &error);
  g_assert_no_error (error);
  g_assert_cmpstr (sandbox_read (box, "result.csv", NULL), ==, expected);
}

static void
test_names_stay (void)
{
  g_autoptr (Sandbox) box = sandbox_new ();
  sandbox_write (box, "data.csv", "country,to\nDE,DE\n", -1);
  sandbox_write (box, "table.csv", "code,name,Capital\nDE,Germany,Berlin\n", -1);
  g_autoptr (CwProject) project = sandbox_project (
      box,
      "{'id': 'data', 'type': 'read', 'path': 'data.csv'}, {'id': 'table', 'type': 'read', 'path': 'table.csv'},"
      "{'id': 'recode', 'type': 'replace', 'input': 'data', 'columns': {'country_Replaced': 'known', 'to_Replaced': ''},"
      " 'fields': [{'name': 'country', 'also': ['to'], 'method': 'table', 'table': 1, 'output': 'add', 'flag': true}],"
      " 'tables': [{'input': 'table', 'usage': {'code': 'value', 'name': 'replace', 'Capital': 'info'}}]},"
      "{'id': 'next', 'type': 'replace', 'input': 'recode', 'fields': ["
      " {'name': 'country', 'method': 'manual', 'rules': [{'value': 'DE', 'replace': 'de'}]},"
      " {'name': 'country_Capital', 'method': 'manual', 'rules': [{'value': 'Berlin', 'replace': 'BER'}]}]},"
      "{'id': 'result', 'type': 'write', 'input': 'next', 'path': 'result.csv'}");
  const char *expected = "country,country_Replace,country_Capital,known,to,to_Replace,to_Capital\n"
                         "de,Germany,BER,true,DE,Germany,Berlin\n";
  assert_writes (box, project, expected);
  swap (box, project, "data", "2.csv", "Nation,Target\nDE,DE\n");
  assert_writes (box, project, expected);
  swap (box, project, "table", "3.csv", "code,name,City\nDE,Germany,Berlin\n");
  assert_writes (box, project, expected);
  swap (box, project, "data", "4.csv", "country,Goal\nDE,DE\n");
  assert_writes (box, project, expected);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/output-names/stay", test_names_stay);
  return g_test_run ();
}
