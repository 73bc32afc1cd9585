/* Folders as inputs and outputs, and what a project may write. */

#include <fcntl.h>
#include <glib/gstdio.h>
#include <unistd.h>

#include "cw-error.h"
#include "example.h"
#include "plan/cw-check.h"
#include "plan/cw-project-files.h"
#include "run/cw-preview.h"

#define IN "'path': 'in'"
#define EACH "'path': 'out/new', 'name': '{name}.csv'"
#define WITH_COLUMNS(path, columns)                                                                \
  "{'id': 'data', 'type': 'read', 'path': '" path "'},"                                            \
  "{'id': 'recode', 'type': 'replace', 'input': 'data', 'fields': [" A_TO_B                        \
  "], 'columns': " columns "},"                                                                    \
  "{'id': 'result', 'type': 'write', 'input': 'recode', 'path': 'result'}"

static Sandbox *
sandbox_with_months (void)
{
  Sandbox *box = sandbox_new ();
  sandbox_write (box, "in/2.csv", "k,v\r\n\"1\",a", -1);
  sandbox_write (box, "in/10.csv", "Export\nV;k\nb;2,5\na;3\n", -1);
  sandbox_write (box, "in/~$2.csv", "lock", -1);
  sandbox_write (box, "in/old.csv/3.csv", "k,v\n9,a\n", -1);
  return box;
}

static void
assert_runs (Sandbox *box, const char *nodes, const char *name, const char *expected)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (CwReport) report = sandbox_run (box, nodes, &error);
  g_assert_no_error (error);
  g_assert_cmpstr (sandbox_read (box, name, NULL), ==, expected);
}

static void
assert_fails (Sandbox *box, const char *nodes, const char *words)
{
  g_autoptr (GError) error = NULL;
  g_assert_null (sandbox_run (box, nodes, &error));
  assert_mentions (error->message, words);
}

static GPtrArray *
check (Sandbox *box, const char *nodes)
{
  g_autoptr (CwProject) project = sandbox_project (box, nodes);
  return cw_project_check (project, NULL, NULL, NULL);
}

static void
test_joined (void)
{
  g_autoptr (Sandbox) box = sandbox_with_months ();
  assert_runs (box, sandbox_flow (box, IN, A_TO_B, ""), "result.csv",
               "k,v\r\n\"1\",B\r\n\"2,5\",b\r\n3,B\r\n");
  assert_runs (box, sandbox_flow (box, IN ", 'pattern': '1*.CSV'", A_TO_B, ""), "result.csv",
               "V;k\nb;2,5\nB;3\n");
  assert_fails (box, sandbox_flow (box, IN ", 'pattern': '*.tsv'", A_TO_B, ""), "*.tsv|pattern");
}

static void
test_asides (void)
{
  g_autoptr (Sandbox) box = sandbox_new ();
  const char *read = IN ", 'footer': 1, 'comment': '#'";
  sandbox_write (box, "in/a.csv", "#a\nk,v\n1,a\nTotal,\n", -1);
  sandbox_write (box, "in/b.csv", "k,v\n#b\n2,a\nTotal,\n", -1);
  assert_runs (box, sandbox_flow (box, read, A_TO_B, ""), "result.csv", "k,v\n1,B\n2,B\n");
  assert_runs (box, sandbox_flow (box, read, A_TO_B, EACH), "out/new/b.csv",
               "k,v\n#b\n2,B\nTotal,\n");
}

static void
test_encodings (void)
{
  g_autoptr (Sandbox) box = sandbox_new ();
  const char *flow = sandbox_flow (box, IN ", 'encoding': 'windows-1252'", A_TO_B, "");
  g_autoptr (GString) text = g_string_new ("k,v\n");
  sandbox_write (box, "in/a.csv", "k,v\ncaf\xe9,a\n", -1);
  sandbox_write (box, "in/b.csv", "k,v\ntea,a\n", -1);
  assert_runs (box, flow, "result.csv", "k,v\ncaf\xe9,B\ntea,B\n");

  sandbox_write (box, "in/b.csv", "k,v\ncafé,a\n", -1);
  assert_fails (box, flow, "b.csv is UTF-8|windows-1252");
  g_autoptr (GPtrArray) problems = check (box, flow);
  assert_some_problem_mentions (problems, "b.csv is UTF-8");

  for (guint i = 0; i < 200000; i++)
    g_string_append (text, i < 100000 ? "tea,a\n" : "café,a\n");
  sandbox_write (box, "in/b.csv", text->str, -1);
  assert_fails (box, flow, "b.csv is UTF-8");
}

static void
test_each (void)
{
  g_autoptr (Sandbox) box = sandbox_with_months ();
  assert_runs (
      box, sandbox_flow (box, IN ", 'source_column': 'f'", A_TO ("B", ", 'output': 'add'"), EACH),
      "out/new/10.csv", "V;v_Replace;k;f\nb;b;2,5;10.csv\na;B;3;10.csv\n");
  g_assert_cmpstr (sandbox_read (box, "out/new/2.csv", NULL), ==,
                   "k,v,v_Replace,f\r\n\"1\",a,B,2.csv");
  assert_fails (box, sandbox_flow (box, IN, "", "'path': 'out', 'name': 'x.csv'"),
                "two outputs|x.csv");
  assert_fails (box, sandbox_flow (box, IN, "", "'path': 'out', 'name': '../{name}'"), "name|/");
  assert_fails (box, sandbox_flow (box, IN ", 'source_column': 'K'", "", ""),
                "already|source_column");
}

static void
test_all_or_nothing (void)
{
  g_autoptr (Sandbox) box = sandbox_with_months ();
  assert_fails (box, sandbox_flow (box, IN, A_TO ("B", ", 'other': 'stop'"), EACH), "10.csv|“b”");
  sandbox_write (box, "in/11.csv", "k,v\n1,a\n2,a,x\n", -1);
  assert_fails (box, sandbox_flow (box, IN, A_TO_B, EACH), "11.csv, line 3");
  sandbox_write (box, "in/11.csv", "v\na\n", -1);
  assert_fails (box, sandbox_flow (box, IN, A_TO_B, EACH), "“k”|11.csv does not");
  g_assert_false (g_file_test (sandbox_path (box, "out"), G_FILE_TEST_EXISTS));
  g_autoptr (GPtrArray) problems = check (box, sandbox_flow (box, IN, A_TO_B, EACH));
  assert_some_problem_mentions (problems, "“k”|11.csv does not");
}

static void
test_single_input (void)
{
  g_autoptr (Sandbox) box = sandbox_new ();
  sandbox_write (box, "data.csv", "k,v\n1,a\n", -1);
  assert_runs (box, sandbox_flow (box, "", A_TO_B, "'path': 'may.2024.csv.gz'"), "none", NULL);
  assert_runs (box, sandbox_flow (box, "'path': 'may.2024.csv.gz', 'source_column': 'f'", "", EACH),
               "out/new/may.2024.csv", "k,v,f\n1,B,may.2024.csv.gz\n");
  assert_fails (box, sandbox_flow (box, "", "", "'path': '.', 'name': '{name}.csv'"),
                "reads data.csv");
}

static void
test_rows_name_their_file (void)
{
  g_autoptr (Sandbox) box = sandbox_with_months ();
  g_autoptr (CwProject) project = sandbox_project (box, sandbox_flow (box, IN, A_TO_B, ""));
  g_autoptr (CwPreview) preview = cw_preview_new (project, NULL, "recode", 10, NULL, NULL);
  g_autofree char *place = cw_table_describe_place (preview->output, 2, 1);
  g_assert_cmpstr (place, ==, "10.csv, line 4");

  g_autoptr (CwRun) run = cw_run_new (project, NULL);
  cw_run_set_changes_path (run, sandbox_path (box, "log.csv"));
  g_autoptr (CwReport) report = cw_run_execute (run, NULL, NULL);
  g_assert_cmpuint (report->rows_read, ==, 3);
  g_assert_cmpuint (cw_run_get_progress (run).bytes, ==, cw_run_get_progress (run).total_bytes);
  g_assert_cmpstr (sandbox_read (box, "log.csv", NULL), ==,
                   "node,row,field,old,new,source,rule,file\n"
                   "recode,1,v,a,B,manual,1,2.csv\nrecode,2,v,a,B,manual,1,10.csv\n");
  assert_fails (
      box,
      sandbox_flow (box, IN ", 'types': {'k': 'integer'}",
                    "{'name': 'k', 'method': 'manual', 'rules': [{'value': '1', 'replace': '2'}]}",
                    ""),
      "10.csv, line 3|2,5");
}

static void
test_output_columns (void)
{
  g_autoptr (Sandbox) box = sandbox_new ();
  sandbox_write (box, "a.csv", "\"k\",v,n\n\"1\",a,=x\n,a,y\n", -1);
  assert_runs (box, WITH_COLUMNS ("a.csv", "{'v': 'w, x', 'n': ''}"), "result",
               "\"k\",\"w, x\"\n\"1\",B\n,B\n");
  assert_runs (box, WITH_COLUMNS ("a.csv", "{'v': '', 'n': ''}"), "result", "\"k\"\n\"1\"\n\"\"\n");
  sandbox_write (box, "a.ccr", "20240301,20240301,0,1,2,k,1,v,a,1,cpu,4\n", -1);
  assert_runs (box, WITH_COLUMNS ("a.ccr", "{'k': '', 'cpu': 'cores'}"), "result",
               "20240301,20240301,0,1,1,v,B,1,cores,4\n");
  assert_fails (box, WITH_COLUMNS ("a.ccr", "{'END_TIME': ''}"), "END_TIME|CSV");
}

static void
test_aliases (void)
{
  g_autoptr (Sandbox) box = sandbox_with_months ();
  g_assert_cmpint (symlink ("in/10.csv", sandbox_path (box, "result.csv")), ==, 0);
  assert_fails (box, sandbox_flow (box, IN, "", ""), "reads result.csv");

  int standard_input = dup (STDIN_FILENO), file = open (sandbox_path (box, "in/10.csv"), O_RDONLY);
  g_assert_cmpint (dup2 (file, STDIN_FILENO), ==, STDIN_FILENO);
  assert_fails (box, sandbox_flow (box, "'path': '-'", "", ""), "reads result.csv");
  dup2 (standard_input, STDIN_FILENO);
  close (standard_input);
  close (file);

  g_assert_cmpint (symlink ("new.csv", sandbox_path (box, "link")), ==, 0);
  assert_fails (box,
                "{'id': 'data', 'type': 'read', " IN "},"
                "{'id': 'one', 'type': 'write', 'input': 'data', 'path': 'link'},"
                "{'id': 'two', 'type': 'write', 'input': 'data', 'path': 'new.csv'}",
                "two outputs");
}

static void
test_check_of_outputs (void)
{
  g_autoptr (Sandbox) box = sandbox_with_months ();
  g_autoptr (GPtrArray) sound = check (box, sandbox_flow (box, IN, "", EACH));
  g_assert_cmpuint (sound->len, ==, 0);
  g_assert_false (g_file_test (sandbox_path (box, "out"), G_FILE_TEST_EXISTS));
  g_autoptr (GPtrArray) nowhere = check (box, sandbox_flow (box, IN, "", "'path': 'no/x.csv'"));
  assert_mentions (cw_problems_first_error (nowhere)->message, "cannot write|no/x.csv");

  g_autoptr (Sandbox) elsewhere = sandbox_new ();
  g_assert_cmpint (symlink (elsewhere->folder, sandbox_path (box, "out")), ==, 0);
  g_autoptr (GPtrArray) far = check (box, sandbox_flow (box, IN, "", EACH));
  g_assert_null (cw_problems_first_error (far));
  assert_some_problem_mentions (far, sandbox_path (elsewhere, "new/10.csv|outside"));
}

static void
test_stamp (void)
{
  g_autoptr (Sandbox) box = sandbox_with_months ();
  g_autoptr (CwProject) project =
      sandbox_project (box, sandbox_flow (box, IN, "", "'path': 'in/all.tsv'"));
  CwReadNode *data = CW_READ_NODE (cw_project_find_node (project, "data"));
  g_autofree char *before = cw_project_stamp_read_files (project, data);
  sandbox_write (box, "in/all.tsv", "k,v\n", -1);
  g_autofree char *after_run = cw_project_stamp_read_files (project, data);
  g_assert_cmpstr (before, ==, after_run);
  sandbox_write (box, "in/11.csv", "k,v\n", -1);
  g_autofree char *next_month = cw_project_stamp_read_files (project, data);
  g_assert_cmpstr (before, !=, next_month);
}

static void
test_one_footer_note (void)
{
  g_autoptr (Sandbox) box = sandbox_new ();
  static const char *const names[] = { "in/1.csv", "in/2.csv", "in/3.csv" };
  for (guint i = 0; i < G_N_ELEMENTS (names); i++)
    sandbox_write (box, names[i], "v,n\na,1\na,2\nTotal,3\n", -1);
  const char *nodes = sandbox_flow (box, IN ", 'footer': 1", A_TO_B, "");
  g_autoptr (CwReport) report = sandbox_run (box, nodes, NULL);
  g_assert_cmpuint (report->warnings->len, ==, 1);
  assert_some_problem_mentions (report->warnings, "1.csv|“Total, 3”|2 other files");

  g_autoptr (CwProject) project = sandbox_project (box, nodes);
  g_autoptr (CwPreview) preview = cw_preview_new (project, NULL, "recode", 10, NULL, NULL);
  g_assert_cmpuint (preview->problems->len, ==, 1);
  assert_some_problem_mentions (preview->problems, "1.csv|“Total, 3”|2 other files");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/folders/joined", test_joined);
  g_test_add_func ("/folders/asides", test_asides);
  g_test_add_func ("/folders/one-footer-note", test_one_footer_note);
  g_test_add_func ("/folders/encodings", test_encodings);
  g_test_add_func ("/folders/each", test_each);
  g_test_add_func ("/folders/all-or-nothing", test_all_or_nothing);
  g_test_add_func ("/folders/single-input", test_single_input);
  g_test_add_func ("/folders/rows-name-their-file", test_rows_name_their_file);
  g_test_add_func ("/folders/stamp", test_stamp);
  g_test_add_func ("/outputs/columns", test_output_columns);
  g_test_add_func ("/outputs/aliases", test_aliases);
  g_test_add_func ("/outputs/check", test_check_of_outputs);
  return g_test_run ();
}
