/* How the rows of a split reach each kind of output. The one argument is the address of a
 * PostgreSQL server. */

#include <stdio.h>

#include "cw-error.h"
#include "memory-format.h"
#include "plan/cw-plan.h"
#include "run/cw-preview.h"
#include "sandbox.h"

static const char *address;

#define RULE(value, replace) "{'value': '" value "', 'replace': '" replace "'}"
#define FIELD(name, rules, more)                                                                   \
  "{'name': '" name "', 'method': 'manual', 'rules': [" rules "]" more "}"
#define REPLACE(id, input, fields)                                                                 \
  "{'id': '" id "', 'type': 'replace', 'input': '" input "', 'fields': [" fields "]},"
#define WRITE(id, input, keys) "{'id': '" id "', 'type': 'write', 'input': '" input "', " keys "}"

/* clang-format off */
/* "two" is split in two, and the shares of "odd" do not add up. */
#define SPLIT(name) \
  FIELD (name, RULE ("two", "a") "," RULE ("two", "b") ", {'value': 'odd', 'replace': 'a', 'share': '0.2'}", \
         ", 'several': 'split'")
#define SPREAD(id, input, name, more_fields) \
  "{'id': '" id "', 'type': 'replace', 'input': '" input "', 'columns': {'" name "_Share': ''}," \
  " 'fields': [" SPLIT (name) more_fields "]},"

/* An ordinary node, one that splits beside an ordinary field, and another. */
#define STEPS \
  REPLACE ("before", "data", FIELD ("name", RULE ("x", "X"), "")) \
  SPREAD ("spread", "before", "parts", "," FIELD ("size", RULE ("1", "10"), "")) \
  REPLACE ("after", "spread", FIELD ("name", RULE ("X", "Y"), ", 'flag': true"))
/* clang-format on */

#define MARGINS "'path': 'data.csv', 'comment': '#', 'footer': 1"

static const char data[] = "id,name,parts,size\n"
                           "\"1\",x,two,1\n"
                           "# after it\n"
                           "3,\"y\ny\",one,1\n"
                           "4,\"z\",two,4\n"
                           "Total,,,6\n";

static const char records[] = "1,Y,true,a,10\n"
                              "1,Y,true,b,10\n"
                              "3,y\ny,false,one,10\n"
                              "4,z,false,a,4\n"
                              "4,z,false,b,4\n";

/* @nodes follow the read node "data", which has the keys @read. */
static CwProject *
make_project (Sandbox *box, const char *read, const char *nodes)
{
  g_autofree char *all = g_strdup_printf ("{'id': 'data', 'type': 'read', %s}, %s", read, nodes);
  return sandbox_project (box, all);
}

static CwReport *
execute (Sandbox *box, CwRun *run, GError **error)
{
  cw_run_set_threads (run, box->threads);
  cw_run_set_block_size (run, box->block_size);
  return cw_run_execute (run, NULL, error);
}

static CwReport *
try_run (Sandbox *box, const char *read, const char *nodes, GError **error)
{
  g_autoptr (CwProject) project = make_project (box, read, nodes);
  g_autoptr (CwRun) run = cw_run_new (project, NULL);
  cw_run_set_changes_path (run, sandbox_path (box, "changes.csv"));
  return execute (box, run, error);
}

static void
run (Sandbox *box, const char *read, const char *nodes)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (CwReport) report = try_run (box, read, nodes, &error);
  g_assert_no_error (error);
}

static void
assert_cells (const CwTable *table, const char *expected)
{
  g_autoptr (GString) text = g_string_new (NULL);
  for (guint row = 0; row < table->n_rows; row++)
    for (guint i = 0; i < table->schema->n_columns; i++)
      {
        CwText cell = cw_table_get (table, row, i);
        g_string_append_len (text, cell.data, cell.len);
        g_string_append_c (text, i + 1 < table->schema->n_columns ? ',' : '\n');
      }
  g_assert_cmpstr (text->str, ==, expected);
}

static CwPreview *
preview_of (Sandbox *box, const char *read, const char *nodes, const char *node)
{
  g_autoptr (CwProject) project = make_project (box, read, nodes);
  return cw_preview_new (project, NULL, node, G_MAXINT, NULL, NULL);
}

#define TO_CSV(input) WRITE ("result", input, "'path': 'result.csv'")

static void
assert_read_back (Sandbox *box, const char *read, const char *expected)
{
  g_autoptr (CwPreview) preview = preview_of (box, read, TO_CSV ("data"), "data");
  g_assert_null (cw_problems_first_error (preview->problems));
  assert_cells (preview->output, expected);
}

static void
test_preview (Sandbox *box)
{
  g_autoptr (CwPreview) spread = preview_of (box, MARGINS, STEPS TO_CSV ("after"), "spread");
  assert_cells (spread->input, "1,X,two,1\n1,X,two,1\n3,y\ny,one,1\n4,z,two,4\n4,z,two,4\n");
  assert_cells (spread->passed_on, "1,X,a,10\n1,X,b,10\n3,y\ny,one,10\n4,z,a,4\n4,z,b,4\n");
  const CwFieldPreview *parts = cw_preview_find_field (spread, 2);
  const CwFieldPreview *size = cw_preview_find_field (spread, 3);

  g_autoptr (CwPreview) result = preview_of (box, MARGINS, STEPS TO_CSV ("after"), "result");
  assert_cells (result->output, records);
  static const guint rows[] = { 0, 0, 1, 2, 2 }, lines[] = { 2, 2, 4, 6, 6 };
  for (guint row = 0; row < G_N_ELEMENTS (rows); row++)
    {
      g_assert_cmpuint (cw_row_map_get (cw_table_get_row_map (result->output), row), ==, rows[row]);
      g_assert_cmpuint (cw_table_get_line (result->output, row), ==, lines[row]);
      g_assert_cmpint (parts->rules[row], ==, row == 2 ? CW_RULE_OTHER : (int) row % 3);
      g_assert_cmpint (size->rules[row], ==, row > 2 ? CW_RULE_OTHER : 0);
      g_autofree char *why =
          cw_recoder_explain_row (parts->stats->recoder, spread->input, row, 2, -1, NULL);
      assert_mentions (why, row == 2 ? "No rule" : "ule 1");
    }
  g_assert_cmpuint (cw_row_map_find (cw_table_get_row_map (result->output), 2), ==, 3);
}

static void
test_csv_log_and_counts (Sandbox *box)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (CwReport) report =
      try_run (box, MARGINS,
               STEPS TO_CSV ("after") "," WRITE ("early", "before", "'path': 'early.csv'"), &error);
  g_assert_no_error (error);
  g_assert_cmpstr (sandbox_read (box, "result.csv", NULL), ==,
                   "id,name,name_Replaced,parts,size\n"
                   "\"1\",Y,true,a,10\n\"1\",Y,true,b,10\n"
                   "# after it\n"
                   "3,\"y\ny\",false,one,10\n4,\"z\",false,a,4\n4,\"z\",false,b,4\n"
                   "Total,,,,6\n");
  assert_mentions (sandbox_read (box, "early.csv", NULL), "\"1\",X,two,1\n#|4,\"z\",two,4\nTotal");
  g_assert_cmpstr (sandbox_read (box, "changes.csv", NULL), ==,
                   "node,row,field,old,new,source,rule\n"
                   "before,1,name,x,X,manual,1\n"
                   "spread,1,parts,two,a,manual,1\nspread,1,parts,two,b,manual,2\n"
                   "spread,1,size,1,10,manual,1\n"
                   "after,1,name,X,Y,manual,1\nafter,1,name,X,Y,manual,1\n"
                   "spread,2,size,1,10,manual,1\n"
                   "spread,3,parts,two,a,manual,1\nspread,3,parts,two,b,manual,2\n");

  g_assert_cmpuint (report->rows_read, ==, 3);
  g_assert_cmpuint (report->rows_written, ==, 8);
  g_assert_cmpuint (report->cells_changed, ==, 9);
  const CwFieldStats *parts = cw_report_find_field (report, "spread", "parts");
  g_assert_cmpuint (parts->matched, ==, 2);
  g_assert_cmpuint (parts->other, ==, 1);
  g_assert_cmpuint (cw_report_find_field (report, "after", "name")->matched, ==, 2);
  g_assert_cmpuint (cw_report_find_field (report, "after", "name")->other, ==, 3);
}

#define ONLY_PARTS SPREAD ("spread", "data", "parts", "")

static void
test_last_line_and_formulas (Sandbox *box)
{
  sandbox_write (box, "data.csv", "v,parts\r\nw,one\r\n=B1,two", -1);
  g_autoptr (CwReport) report =
      try_run (box, "'path': 'data.csv'", ONLY_PARTS TO_CSV ("spread"), NULL);
  g_assert_cmpstr (sandbox_read (box, "result.csv", NULL), ==,
                   "v,parts\r\nw,one\r\n=B1,a\r\n=B1,b");
  g_assert_cmpuint (report->rows_written, ==, 3);
  assert_some_problem_mentions (report->warnings, "2 cells that no rule changed");

  run (box, "'path': 'data.csv'",
       ONLY_PARTS WRITE ("result", "spread", "'path': 'result.csv', 'delimiter': ';'"));
  g_assert_cmpstr (sandbox_read (box, "result.csv", NULL), ==,
                   "v;parts\r\nw;one\r\n=B1;a\r\n=B1;b");
}

#define HEAD "20240101,20240131,00:00,23:59,"

static void
test_cc_records (Sandbox *box)
{
  sandbox_write (box, "data.ccr",
                 HEAD "2,parts,two,Site,\"s\",1,CPU,5\n" HEAD "1,parts,one,1,Disk,7\n", -1);
  run (box, "'path': 'data.ccr'", ONLY_PARTS WRITE ("result", "spread", "'path': 'result.ccr'"));
  g_assert_cmpstr (sandbox_read (box, "result.ccr", NULL), ==,
                   HEAD "2,parts,a,Site,\"s\",1,CPU,5\n" HEAD "2,parts,b,Site,\"s\",1,CPU,5\n" HEAD
                        "1,parts,one,1,Disk,7\n");
}

static void
test_workbook (Sandbox *box)
{
  run (box, MARGINS, STEPS WRITE ("result", "after", "'path': 'result.xlsx'"));
  assert_read_back (box, "'path': 'result.xlsx', 'footer': 0",
                    "1,Y,TRUE,a,10\n1,Y,TRUE,b,10\n# after it,,,,\n"
                    "3,y\ny,FALSE,one,10\n4,z,FALSE,a,4\n4,z,FALSE,b,4\nTotal,,,,6\n");

  /* A copy would keep formulas that refer to the old rows. */
  g_autoptr (CwReport) report =
      try_run (box, "'path': 'result.xlsx', 'footer': 1",
               ONLY_PARTS WRITE ("copy", "spread", "'path': 'copy.xlsx'"), NULL);
  assert_some_problem_mentions (report->warnings, "copy.xlsx is a new workbook|splitting");
}

/* Joined workbooks make a new one, which takes each cell's type from the source's row. */
static void
test_joined_workbooks (Sandbox *box)
{
  sandbox_write (box, "data.csv", "n,parts\n2.5,two\n3,one\n", -1);
  run (box, "'path': 'data.csv', 'types': {'n': 'real'}",
       WRITE ("a", "data", "'path': 'in1.xlsx'") "," WRITE ("b", "data", "'path': 'in2.xlsx'"));
  g_assert_cmpint (g_mkdir_with_parents (sandbox_path (box, "in"), 0700), ==, 0);
  g_assert_cmpint (rename (sandbox_path (box, "in1.xlsx"), sandbox_path (box, "in/1.xlsx")), ==, 0);
  g_assert_cmpint (rename (sandbox_path (box, "in2.xlsx"), sandbox_path (box, "in/2.xlsx")), ==, 0);
  run (box, "'path': 'in', 'pattern': '*.xlsx'",
       ONLY_PARTS WRITE ("result", "spread", "'path': 'result.xlsx'"));
  assert_read_back (box, "'path': 'result.xlsx'", "2.5,a\n2.5,b\n3,one\n2.5,a\n2.5,b\n3,one\n");
}

/* From CSV to the database at @path, and from one of its tables to another. */
static void
check_database (Sandbox *box, const char *path)
{
  static guint n_calls;
  g_autofree char *plain = g_strdup_printf ("'path': '%s', 'table': 'plain%u'", path, ++n_calls);
  g_autofree char *first = g_strdup_printf ("'path': '%s', 'table': 'first%u'", path, n_calls);
  g_autofree char *second = g_strdup_printf ("'path': '%s', 'table': 'second%u'", path, n_calls);
  g_autofree char *from_csv = g_strdup_printf (
      STEPS WRITE ("a", "data", "%s") "," WRITE ("b", "spread", "%s"), plain, first);
  g_autofree char *from_table = g_strdup_printf (STEPS WRITE ("b", "spread", "%s"), second);
  run (box, MARGINS, from_csv);
  run (box, plain, from_table);
  assert_read_back (box, first, "1,X,a,10\n1,X,b,10\n3,y\ny,one,10\n4,z,a,4\n4,z,b,4\n");
  assert_read_back (box, second, "1,X,a,10\n1,X,b,10\n3,y\ny,one,10\n4,z,a,4\n4,z,b,4\n");
}

/* A table's integers are divided into another's real numbers. */
static void
check_split (Sandbox *box, const char *path)
{
  static guint n_calls;
  g_autofree char *whole = g_strdup_printf ("'path': '%s', 'table': 'whole%u'", path, ++n_calls);
  g_autofree char *parts = g_strdup_printf ("'path': '%s', 'table': 'parts%u'", path, n_calls);
  g_autofree char *copy = g_strdup_printf (WRITE ("a", "data", "%s"), whole);
  g_autofree char *split = g_strdup_printf (
      "{'id': 'split', 'type': 'replace', 'input': 'data', 'measures': ['n'], 'fields': [" FIELD (
          "v", RULE ("a", "x") "," RULE ("a", "y"),
          ", 'several': 'split'") "]}," WRITE ("b", "split", "%s"),
      parts);
  sandbox_write (box, "wholes.csv", "v,n\na,3\na,\n", -1);
  run (box, "'path': 'wholes.csv', 'types': {'n': 'integer'}", copy);
  run (box, whole, split);
  assert_read_back (box, parts, "x,0.5,1.5\ny,0.5,1.5\nx,0.5,\ny,0.5,\n");
}

static void
test_sqlite (Sandbox *box)
{
  check_database (box, "data.sqlite");
  check_split (box, "data.sqlite");
}

static void
test_postgres (Sandbox *box)
{
  check_database (box, address);
  check_split (box, address);
}

/* Two splits, over more rows than a preview takes at once. */
static void
test_twice_into_memory (Sandbox *box)
{
  g_autoptr (GString) text = g_string_new ("id,parts,parts2\n");
  g_autoptr (GString) expected = g_string_new (NULL);
  g_autoptr (GArray) rows = g_array_new (FALSE, FALSE, sizeof (guint));
  static const char *const cells[] = { "a", "two" };
  for (guint row = 0; row < 2500; row++)
    {
      guint n = 1 + row % 2, m = 1 + row / 7 % 2;
      g_string_append_printf (text, "%u,%s,%s\n", row, cells[n - 1], cells[m - 1]);
      for (guint i = 0; i < n * m; i++)
        {
          g_string_append_printf (expected, "%u,%c,%c\n", row, "ab"[i / m], "ab"[i % m]);
          g_array_append_val (rows, row);
        }
    }
  sandbox_write (box, "data.csv", text->str, -1);
  const char *nodes = ONLY_PARTS SPREAD ("again", "spread", "parts2", "")
      WRITE ("result", "again", "'path': 'result.memory'");
  run (box, "'path': 'data.csv'", nodes);
  assert_cells (memory_format_get ("result.memory"), expected->str);
  memory_format_forget_all ();

  g_autoptr (CwPreview) preview = preview_of (box, "'path': 'data.csv'", nodes, "again");
  assert_cells (preview->passed_on, expected->str);
  CwRowMap map = cw_table_get_row_map (preview->output);
  g_assert_cmpmem (map.from, map.n * sizeof (guint), rows->data, rows->len * sizeof (guint));
}

static void
test_as_table (Sandbox *box)
{
  sandbox_write (box, "data.csv", "parts,to\none,Lone\ntwo,Both\n", -1);
  sandbox_write (box, "main.csv", "v\nb\none\na\n", -1);
  run (box, "'path': 'data.csv'",
       ONLY_PARTS "{'id': 'main', 'type': 'read', 'path': 'main.csv'},"
                  "{'id': 'recode', 'type': 'replace', 'input': 'main', 'tables': [{'input': "
                  "'spread', 'usage': {'parts': 'value', 'to': 'replace'}}],"
                  "'fields': [{'name': 'v', 'method': 'table', 'table': 1}]}," TO_CSV ("recode"));
  g_assert_cmpstr (sandbox_read (box, "result.csv", NULL), ==, "v\nBoth\nLone\nBoth\n");
  assert_mentions (sandbox_read (box, "changes.csv", NULL), "recode,1,v,b,Both,data.csv,3\n");
}

static gboolean
list_lines (const CwScannedRows *rows, gpointer text)
{
  for (guint row = 0; row < rows->n; row++)
    g_string_append_printf (text, "%.*s@%u ", (int) rows->columns[0][row].len,
                            rows->columns[0][row].data,
                            (guint) cw_scanned_rows_get_line (rows, row));
  return TRUE;
}

static void
test_scan (Sandbox *box)
{
  g_autoptr (CwProject) project = make_project (box, MARGINS, STEPS TO_CSV ("after"));
  g_autoptr (GString) text = g_string_new (NULL);
  g_autoptr (CwPlan) plan = cw_plan_new (project, NULL, CW_PLAN_WHOLE_FILES, NULL);
  g_autoptr (CwRun) scan = cw_run_new_scan (plan, "after", (guint[]){ 0 }, 1, list_lines, text);
  cw_report_unref (execute (box, scan, NULL));
  g_assert_cmpstr (text->str, ==, "1@2 1@2 3@4 4@6 4@6 ");
}

static void
assert_stop (const GError *error, const char *words, guint row)
{
  g_assert_nonnull (error);
  assert_mentions (error->message, words);
  g_assert_cmpuint (cw_error_get_place (error)->row, ==, row);
  g_assert_cmpuint (cw_error_get_place (error)->line, ==, row + 1);
}

static void
test_errors (Sandbox *box)
{
  static const struct
  {
    const char *last_rows, *words;
  } cases[] = {
    { "c,odd,1,u\nd,one,?,u\n", "line 5, column “parts”|0.2" },
    { "c,two,?,u\nd,odd,1,u\n", "line 5, column “n”|“?”" },
    { "c,two,1\nd,one,1,u\n", "line 5, column “v”|row ends before" },
    { "Total,one,3,\n", "line 5, column “v”|looks like a total" },
  };
  const char *read = "'path': 'data.csv', 'types': {'n': 'integer'}";
  const char *nodes = ONLY_PARTS REPLACE (
      "after", "spread", FIELD ("n", RULE ("9", "8"), "") "," FIELD ("v", RULE ("", "empty"), ""))
      TO_CSV ("after");
  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autofree char *text =
          g_strconcat ("id,parts,n,v\na,two,1,u\nb,two,1,u\nb,one,1,u\n", cases[i].last_rows, NULL);
      sandbox_write (box, "data.csv", text, -1);
      g_autoptr (GError) error = NULL;
      g_assert_null (try_run (box, read, nodes, &error));
      assert_stop (error, cases[i].words, 4);

      g_autoptr (CwPreview) preview = preview_of (box, read, nodes, "after");
      const GError *shown = NULL;
      for (guint k = 0; k < preview->problems->len; k++)
        if (g_str_has_prefix (error->message, ((GError *) preview->problems->pdata[k])->message))
          shown = preview->problems->pdata[k];
      assert_stop (shown, cases[i].words, 4);
    }
}

static void
test_error_of_a_sink (Sandbox *box)
{
  sandbox_write (box, "data.csv", "parts,v\ntwo,u\ntwo,u\none,w\n", -1);
  g_autoptr (GError) error = NULL;
  g_assert_null (try_run (box, "'path': 'data.csv', 'quotes': false",
                          ONLY_PARTS REPLACE ("after", "spread", FIELD ("v", RULE ("w", "x,y"), ""))
                              TO_CSV ("after"),
                          &error));
  assert_stop (error, "line 4|without quotes", 3);
}

static void
test_one_to_a_node (Sandbox *box)
{
  sandbox_write (box, "data.csv", "parts,parts2\ntwo,two\n", -1);
  g_autoptr (GError) error = NULL;
  g_assert_null (try_run (
      box, "'path': 'data.csv'",
      REPLACE ("spread", "data", SPLIT ("parts") "," SPLIT ("parts2")) TO_CSV ("spread"), &error));
  assert_mentions (error->message, "“parts” and “parts2”|second Replace node");
}

static void
test_in_every_way (gconstpointer test)
{
  static const gsize sizes[] = { 1, 40, 1 << 16 };
  for (guint threads = 1; threads <= 3; threads += 2)
    for (guint i = 0; i < G_N_ELEMENTS (sizes); i++)
      {
        g_autoptr (Sandbox) box = sandbox_new ();
        box->threads = threads;
        box->block_size = sizes[i];
        sandbox_write (box, "data.csv", data, -1);
        ((void (*) (Sandbox *)) test) (box);
      }
}

static void
add (const char *path, void (*test) (Sandbox *))
{
  g_test_add_data_func (path, test, test_in_every_way);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  address = argv[1];
  memory_format_register ();
  add ("/row-maps/preview", test_preview);
  add ("/row-maps/csv-log-and-counts", test_csv_log_and_counts);
  add ("/row-maps/last-line-and-formulas", test_last_line_and_formulas);
  add ("/row-maps/cc-records", test_cc_records);
  add ("/row-maps/workbook", test_workbook);
  add ("/row-maps/joined-workbooks", test_joined_workbooks);
  add ("/row-maps/sqlite", test_sqlite);
  add ("/row-maps/postgres", test_postgres);
  add ("/row-maps/twice-into-memory", test_twice_into_memory);
  add ("/row-maps/as-table", test_as_table);
  add ("/row-maps/scan", test_scan);
  add ("/row-maps/errors", test_errors);
  add ("/row-maps/error-of-a-sink", test_error_of_a_sink);
  add ("/row-maps/one-to-a-node", test_one_to_a_node);
  return g_test_run ();
}
