/* Runs that stop where their input is ambiguous, and the fixes that let them go on. */

#include "cw-error.h"
#include "plan/cw-fixes.h"
#include "sandbox.h"

#define BANDS                                                                                      \
  "'method': 'manual', 'match': 'range', 'rules': [{'low': '10', 'high': '49', 'replace': 'mid'}," \
  "{'low': '50', 'high': '99', 'replace': 'big'}]"
#define BY_TABLE(read, usage, field)                                                               \
  "{'id': 'data', 'type': 'read', 'path': 'data.csv'" read "},"                                    \
  "{'id': 'table', 'type': 'read', 'path': 'table.csv'},"                                          \
  "{'id': 'recode', 'type': 'replace', 'input': 'data', 'tables': [{'input': 'table', 'usage': "   \
  "{" usage "}}], 'fields': [{'name': 'v', 'method': 'table', 'table': 1, " field "}]},"           \
  "{'id': 'result', 'type': 'write', 'input': 'recode', 'path': 'result.csv'}"

static GError *
run (CwProject *project)
{
  GError *error = NULL;
  g_autoptr (CwRun) job = cw_run_new (project, NULL);
  cw_run_set_block_size (job, 1);
  g_autoptr (CwReport) report = cw_run_execute (job, NULL, &error);
  return error;
}

/* Each of @labels, between bars, is the fix to take at the next stop. The project is saved and
 * opened again after each. */
static void
assert_way_out (Sandbox *box, const char *data, const char *nodes, const char *labels,
                const char *expected)
{
  g_auto (GStrv) each = g_strsplit (labels, "|", -1);
  g_autoptr (CwProject) project = sandbox_project (box, nodes);
  sandbox_write (box, "data.csv", data, -1);
  for (char **label = each; *label != NULL; label++)
    {
      g_autoptr (GError) stop = run (project);
      g_assert_nonnull (stop);
      const CwPlace *place = cw_error_get_place (stop);
      guint i = 0;
      while (i < place->n_fixes && g_strcmp0 (place->fixes[i].label, *label) != 0)
        i++;
      if (i == place->n_fixes)
        g_error ("“%s” does not offer “%s”", stop->message, *label);
      cw_problem_apply_fix (stop, i, project);
      g_assert_true (cw_project_save (project, sandbox_path (box, "project.crosswalk"), NULL));
      g_object_unref (project);
      project = cw_project_load (sandbox_path (box, "project.crosswalk"), NULL);
    }
  g_autoptr (GError) error = run (project);
  g_assert_no_error (error);
  g_assert_cmpstr (sandbox_read (box, "result.csv", NULL), ==, expected);
}

static void
test_text_bands (void)
{
  g_autoptr (Sandbox) box = sandbox_new ();
  const char *bands = sandbox_flow (box, "", "{'name': 'v', " BANDS "}", "");
  assert_way_out (box, "v\n20\n77\nsoon\n", bands, "", "v\nmid\nbig\nsoon\n");
  assert_way_out (box, "v\n20\n150\n", bands, "Keep as Text", "v\nmid\nmid\n");
  assert_way_out (box, "v\nN/A\n150\n20.5\n", bands, "Read as Numbers|Pass Over Such Cells",
                  "v\nN/A\n150\nmid\n");
  assert_way_out (box, "v\n20.5\n",
                  sandbox_flow (box, "'types': {'v': 'integer'}", "{'name': 'v', " BANDS "}", ""),
                  "Allow Fractions", "v\nmid\n");
  assert_way_out (box, "v;n\n2.500,00;1\n", bands, "Read as Numbers|Use Decimal Comma",
                  "v;n\n2.500,00;1\n");
}

static void
test_names_that_differ_in_case (void)
{
  g_autoptr (Sandbox) box = sandbox_new ();
  const char *nodes = sandbox_flow (box, "'types': {'v': 'integer', 'V': 'integer'}",
                                    "{'name': 'v', " BANDS "}, {'name': 'V', " BANDS "}", "");
  assert_way_out (box, "v,V\n20,N/A\n", nodes, "Pass Over Such Cells", "v,V\nmid,N/A\n");

  /* “v ” could be either column, so it names none. */
  nodes =
      sandbox_flow (box, "'types': {'v': 'integer', 'v ': 'text'}", "{'name': 'v', " BANDS "}", "");
  assert_way_out (box, "v,V\n+20,a\n", nodes, "Forget Missing Columns", "v,V\nmid,a\n");
}

static void
test_text_thresholds (void)
{
  g_autoptr (Sandbox) box = sandbox_new ();
  const char *nodes = BY_TABLE ("", "'from': 'low', 'new': 'replace'", "'match': 'range'");
  sandbox_write (box, "table.csv", "from,new\n0,child\n18,adult\n65,old\n", -1);
  assert_way_out (box, "v\n34\n", nodes, "Read as Numbers", "v\nadult\n");
  sandbox_write (box, "table.csv", "from,new\n0,child\n18,adult\nN/A,unknown\n", -1);
  assert_way_out (box, "v\n34\nN/A\n", nodes, "Keep as Text", "v\n34\nunknown\n");
  sandbox_write (box, "table.csv", "from,new\n23,building\n2361,homes\n111110,soy\n", -1);
  assert_way_out (box, "v\n236115\n237110\n999999\n", nodes, "", "v\nhomes\nbuilding\n999999\n");
  sandbox_write (box, "table.csv", "from,new\n01.02.2024,February\n13.03.2024,March\n", -1);
  assert_way_out (box, "v\n02/14/2024\n", nodes, "Read as Dates|Read Day First|Read Month First",
                  "v\nFebruary\n");
}

static void
test_range_in_one_cell (void)
{
  g_autoptr (Sandbox) box = sandbox_new ();
  const char *nodes = BY_TABLE ("", "'from': 'low', 'new': 'replace'", "'match': 'range'");
  const char *const ranges[] = { "61-63", "A00 – B99", "5-10" };
  for (guint i = 0; i < G_N_ELEMENTS (ranges); i++)
    {
      g_autofree char *table = g_strdup_printf ("from,new\n%s,x\n", ranges[i]);
      sandbox_write (box, "table.csv", table, -1);
      assert_way_out (box, "v\n62\n", nodes, "Take Rules Literally", "v\n62\n");
    }
  sandbox_write (box, "table.csv", "from,new\n2024-03,March\nen-us,English\n", -1);
  assert_way_out (box, "v\n2024-03-05\n", nodes, "", "v\nMarch\n");
}

/* The type of a column that an earlier node makes is that node's to declare. */
static void
test_made_column (void)
{
  g_autoptr (Sandbox) box = sandbox_new ();
  const char *nodes =
      "{'id': 'data', 'type': 'read', 'path': 'data.csv'},"
      "{'id': 'first', 'type': 'replace', 'input': 'data', 'columns': {'k_Replace': 'v'},"
      " 'fields': [{'name': 'k', 'method': 'manual', 'output': 'add',"
      "  'rules': [{'value': 'a', 'replace': '150'}]}]},"
      "{'id': 'recode', 'type': 'replace', 'input': 'first', 'fields': [{'name': 'v', " BANDS "}]},"
      "{'id': 'result', 'type': 'write', 'input': 'recode', 'path': 'result.csv'}";
  assert_way_out (box, "k\na\n", nodes, "Read as Numbers", "k,v\na,150\n");
  assert_way_out (box, "k\na\n", nodes, "Keep as Text", "k,v\na,mid\n");
}

static void
test_units (void)
{
  g_autoptr (Sandbox) box = sandbox_new ();
  const char *bands = sandbox_flow (box, "'types': {'v': 'real'}", "{'name': 'v', " BANDS "}", "");
  assert_way_out (box, "v\n$20\n30\n¥60\n", bands, "Ignore Units", "v\nmid\nmid\nbig\n");
  assert_way_out (box, "v\n2000%\n", bands, "Ignore Units", "v\nmid\n");

  const char *keyed =
      BY_TABLE (", 'types': {'v': 'real'}", "'land': 'key', 'from': 'low', 'new': 'replace'",
                "'match': 'range'");
  sandbox_write (box, "table.csv",
                 "land,from,new\nUS,0,small\nUS,100,big\nJP,0,small\nJP,9000,big\n", -1);
  assert_way_out (box, "land,v\nUS,$500\nJP,¥500\n", keyed, "", "land,v\nUS,big\nJP,small\n");
  assert_way_out (box, "land,v\nUS,$5\nUS,¥500\n", keyed, "Ignore Units",
                  "land,v\nUS,small\nUS,big\n");
}

/* The fix goes to the table's node, and not to the data's. */
static void
test_table_settings (void)
{
  g_autoptr (Sandbox) box = sandbox_new ();
  const char *nodes =
      BY_TABLE (", 'types': {'v': 'real'}", "'from': 'low', 'new': 'replace'", "'match': 'range'");
  sandbox_write (box, "table.csv", "from;new\nkg;\n0;light\n2,5;heavy\n", -1);
  assert_way_out (box, "v\n2.4\n2.6\n", nodes, "Set Row Aside|Use Decimal Comma",
                  "v\nlight\nheavy\n");

  nodes =
      BY_TABLE (", 'types': {'v': 'integer'}", "'old': 'value', 'new': 'replace'", "'trim': true");
  sandbox_write (box, "table.csv", "old;new\nN/A;none\n1,500;many\n", -1);
  assert_way_out (box, "v\n1500\n", nodes, "Use Thousands Mark", "v\nmany\n");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/fixes/text-bands", test_text_bands);
  g_test_add_func ("/fixes/names-that-differ-in-case", test_names_that_differ_in_case);
  g_test_add_func ("/fixes/text-thresholds", test_text_thresholds);
  g_test_add_func ("/fixes/range-in-one-cell", test_range_in_one_cell);
  g_test_add_func ("/fixes/made-column", test_made_column);
  g_test_add_func ("/fixes/units", test_units);
  g_test_add_func ("/fixes/table-settings", test_table_settings);
  return g_test_run ();
}
