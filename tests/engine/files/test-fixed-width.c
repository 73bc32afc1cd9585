/* Text of fixed width: reading it, proposing its widths and setting it up. */

#include <unistd.h>

#include "as-csv.h"
#include "cw-error.h"
#include "cw-limits.h"
#include "io/cw-widths-advice.h"
#include "plan/cw-fixes.h"
#include "project/cw-graph.h"
#include "setup/cw-import.h"
#include "setup/cw-setup.h"

#define NBSP CW_NO_BREAK_SPACE
#define WIDTHS ", 'format': 'fixed', 'widths': [6, 8, 5]"
#define TABLE "code  name    n\n0010  Köln       12\n00321 São Tomé    7\n"
#define RESULT "code,name,n\n0010,Köln,12\n00321,São Tomé,7\n"

static void
test_reading (void)
{
  static const char *const cases[][3] = {
    { TABLE, WIDTHS, RESULT },
    { TABLE, ", 'widths': [6, 8, 5]", RESULT },
    { TABLE "\x1a", WIDTHS, RESULT },
    { "a\r\n1\r\n\r\n2     x,y\r3     \"q\"           \t", WIDTHS ", 'header': false",
      "a,,\n1,,\n2,\"x,y\",\n3,\"\"\"q\"\"\",\n" },
    { "123456abcdefgh12345\n1\n", WIDTHS ", 'header': false", "123456,abcdefgh,12345\n1,,\n" },
    { "Places of the whole wide world\n\n" TABLE, WIDTHS, RESULT },
    { "any   three   words\n" TABLE, WIDTHS ", 'skip': 1", RESULT },
    { "# made on the first day of April\n" TABLE "# that is all there is\n",
      WIDTHS ", 'comment': '#'",
      "# made on the first day of April\n" RESULT "# that is all there is\n" },
    { TABLE "Source: the statistics office\n", WIDTHS ", 'footer_starts': 'Source: the'",
      RESULT "Source: the statistics office,,\n" },
    { TABLE "Total            19\n", WIDTHS ", 'footer': 1", RESULT "Total,,19\n" },
    { "code  name    n\n----- ------- ----------\n0010  Ulm\n--    --\n", WIDTHS,
      "code,name,n\n0010,Ulm,\n--,--,\n" },
    { "===============\ncode  name    n\n===============\n0010  Ulm\n===============\n", WIDTHS,
      "code,name,n\n0010,Ulm,\n" },
    { "a  b\n-- --\n1  2\n", ", 'widths': [3, 2], 'under_header': 1", "a,b\n--,--\n1,2\n" },
    { "code  name    n\n--    --      --\n0010  Ulm\n", WIDTHS,
      "code,name,n\n--,--,--\n0010,Ulm,\n" },
    { "id nr\n-- --\n1  2\n-- --\n", ", 'widths': [3, 2]", "id,nr\n1,2\n--,--\n" },
    { "a" NBSP NBSP "b\n" NBSP "à 1" NBSP "0" NBSP NBSP "\n", ", 'widths': [3, 3]",
      "a,b\nà,1" NBSP "0\n" },
    { "--\n1\n", ", 'widths': [3], 'header': false", "--\n1\n" },
    { "a  b\n1  2\n\n3  4\n", ", 'widths': [3, 1], 'blank_rows': 'keep'", "a,b\n1,2\n,\n3,4\n" },
  };
  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    for (gsize size = 1; size <= 4096; size *= 4096)
      {
        g_autoptr (Sandbox) box = sandbox_new ();
        box->block_size = size;
        sandbox_write (box, "data.txt", cases[i][0], -1);
        assert_reads (box, "data.txt", cases[i][1], cases[i][2]);
      }
}

static void
test_encodings (void)
{
  static const char *const encodings[] = { "windows-1252", "UTF-16LE", "IBM500", "GB18030" };
  for (guint i = 0; i < G_N_ELEMENTS (encodings); i++)
    {
      g_autoptr (Sandbox) box = sandbox_new ();
      gsize len = 0;
      g_autofree char *bytes = g_convert (TABLE, -1, encodings[i], "UTF-8", NULL, &len, NULL);
      g_autofree char *keys =
          g_strdup_printf ("'path': 'data.txt'" WIDTHS ", 'encoding': '%s'", encodings[i]);
      sandbox_write (box, "data.txt", bytes, (gssize) len);
      g_autoptr (CwReport) report =
          sandbox_run (box, sandbox_flow (box, keys, "", "'encoding': 'UTF-8'"), NULL);
      g_assert_cmpstr (sandbox_read (box, "result.csv", NULL), ==, RESULT);
    }
}

static void
test_places (void)
{
  g_autoptr (Sandbox) box = sandbox_new ();
  write_gzip (box, "data.fwf.gz", TABLE, strlen (TABLE));
  assert_reads (box, "data.fwf.gz", WIDTHS, RESULT);
  assert_reads_pipe (box, TABLE, strlen (TABLE), WIDTHS, RESULT);
  sandbox_write (box, "1.dat", TABLE, -1);
  sandbox_write (box, "2.dat", "code  name    n\n9     Ulm\n", -1);
  assert_reads (box, ".", WIDTHS ", 'pattern': '*.dat'", RESULT "9,Ulm,\n");
}

static void
test_refusals (void)
{
  static const char *const cases[][3] = {
    { TABLE "7     Ulm     123456\n8\n", WIDTHS, "data.txt, line 4|past the last width|widths" },
    { "code  name    number\n1     a       2\n", WIDTHS, "line 1|past the last width" },
    { TABLE "Source: the statistics office\n", WIDTHS, "line 4|footer" },
    { "code  name\n----- ----\n7     K\xf6ln\n", WIDTHS, "line 3|encoding" },
    { TABLE "7     K\xf6ln\n", WIDTHS, "line 4|encoding" },
    { TABLE, ", 'format': 'fixed'", "widths|[6, " },
    { TABLE, ", 'widths': [2000000]", "widths|1,000,000" },
    { "", WIDTHS, "no table" },
  };
  g_autoptr (Sandbox) box = sandbox_new ();
  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      sandbox_write (box, "data.txt", cases[i][0], -1);
      assert_refused (box, "data.txt", cases[i][1], cases[i][2]);
    }
  g_autofree char *endless = g_strnfill (CW_MAX_CELL_BYTES + 1, 'x');
  sandbox_write (box, "data.txt", endless, -1);
  assert_refused (box, "data.txt", WIDTHS, "line 1|16 MiB");

  g_autoptr (GError) error = NULL;
  sandbox_write (box, "data.csv", "a\n1\n", -1);
  g_autoptr (CwReport) report =
      sandbox_run (box, sandbox_flow (box, "", "", "'path': 'out.fwf'"), &error);
  assert_mentions (error->message, "does not write|.fwf");
}

static void
test_cut_off (void)
{
  g_autoptr (Sandbox) box = sandbox_new ();
  sandbox_write (box, "data.csv", "a  b  \n1  234\nä  345\n3  456\n4  5", -1);
  g_autoptr (CwReport) report =
      sandbox_run (box, sandbox_flow (box, "'widths': [3, 3]", "", ""), NULL);
  assert_some_problem_mentions (report->warnings, "line 5|cut off");
}

/* The first error names the key, and its first fix mends the project. */
static void
assert_fix_sets (Sandbox *box, const char *nodes, const char *id, const char *expected)
{
  g_autoptr (CwProject) project = sandbox_project (box, nodes);
  g_autoptr (CwPreview) before = cw_preview_new (project, NULL, "recode", 10, NULL, NULL);
  const GError *error = cw_problems_first_error (before->problems);
  assert_mentions (error->message, "widths");
  cw_problem_apply_fix (error, 0, project);
  g_autoptr (CwPreview) after = cw_preview_new (project, NULL, "recode", 10, NULL, NULL);
  g_assert_no_error ((GError *) cw_problems_first_error (after->problems));
  g_assert_true (cw_project_save (project, sandbox_path (box, "saved.crosswalk"), NULL));
  assert_mentions (sandbox_read (box, "saved.crosswalk", NULL), expected);
  g_assert_nonnull (
      cw_read_node_get_options (CW_READ_NODE (cw_project_find_node (project, id)))->widths);
}

static void
test_fixes (void)
{
  g_autoptr (Sandbox) box = sandbox_new ();
  sandbox_write (box, "data.csv", "v     w\n0010  a\n0020  bc\n", -1);
  assert_fix_sets (box, sandbox_flow (box, "", "{'name': 'v', 'method': 'manual'}", ""), "data",
                   "\"widths\": [6, 2]");
  assert_fix_sets (box, sandbox_flow (box, "'widths': [6, 1]", "", ""), "data",
                   "\"widths\": [6, 4]");

  sandbox_write (box, "data.csv", "v\n0010\n", -1);
  sandbox_write (box, "table.txt", "0010  A000    00000\n0020  A0100   10000\n", -1);
  assert_fix_sets (box,
                   "{'id': 'data', 'type': 'read', 'path': 'data.csv'},"
                   "{'id': 'table', 'type': 'read', 'path': 'table.txt', 'header': false},"
                   "{'id': 'recode', 'type': 'replace', 'input': 'data',"
                   " 'tables': [{'input': 'table', 'usage': {'1': 'value', '2': 'replace'}}],"
                   " 'fields': [{'name': 'v', 'method': 'table', 'table': 1}]}",
                   "table", "\"widths\": [6, 8, 5]");
}

static void
test_proposals (void)
{
  static const struct
  {
    const char *text, *widths;
    gboolean padded, header;
    guint skip;
  } cases[] = {
    { "0010  A000    00000\n0020  A0100   10000\n00321 A021    00000\n", "6, 8, 5", TRUE },
    { "A000    Cholera, classical\nA001    Cholera eltor\nA0100   Typhoid\nS72001A Fracture of neck\n",
      "8, 18", TRUE },
    { "id     n\nab    12\ncd  3456\n", "2, 6", TRUE, TRUE },
    { "A list of all places\n\nplace   2020\nZürich  1234\nUlm     5678\n\nFrom the office\n",
      "8, 4", TRUE, TRUE, 2 },
    { "id  name                    n\nAW  Aruba                  12\nCD  Congo, Republic of    345\n"
      "TD  Chad                    6\n",
      "4, 20, 5", TRUE, TRUE },
    { "id day at\n-- ------------ -\n10 May 1\n20 Jun 2\n", "3, 13, 1", TRUE, TRUE },
    { "n place code\n- ----- ----\n1 El Ax 0010\n2 La Po 0020\n", "2, 6, 4", TRUE, TRUE },
    { "-----------\ncode   name\n-----------\n0010   Ulm\n0020   Bonn\n", "7, 4", TRUE, TRUE },
    { "10  Congo\n--  --\n20  Chad\n", "4, 5", TRUE },
    { "id" NBSP NBSP "name\n10" NBSP NBSP "Chad\n20" NBSP NBSP "Peru\n", "4, 4", TRUE, TRUE },
    { "A  1" NBSP "000\nB  2" NBSP "000\n", "3, 5", TRUE },
    { "10 Congo 1\n20 Chad  2\n30 Peru  3\n", "3, 6, 1", TRUE },
    { "01\n011   Wheat\n012   Maize\n013   Beans\n", "6, 5", TRUE },
    { "2021\ncode  name\n011   Wheat\n012   Maize\n", "6, 5", TRUE, TRUE, 1 },
    { "name\nAnn Lee\nRobert Roe\nJo Bloggs\n", "10", FALSE, TRUE },
    { "a,   b\n1,   2\n3,   4\n", "5, 1", FALSE, TRUE },
  };
  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autoptr (GPtrArray) lines = cw_split_lines (cw_text (cases[i].text), TRUE);
      g_autoptr (CwWidthsAdvice) advice =
          cw_advise_on_widths (lines, TRUE, &CW_READ_OPTIONS_DEFAULT);
      g_assert_cmpstr (advice->widths, ==, cases[i].widths);
      g_assert_cmpint (advice->padded, ==, cases[i].padded);
      g_assert_cmpint (advice->header, ==, cases[i].header);
      g_assert_cmpuint (advice->skip, ==, cases[i].skip);
    }
}

static void
test_setup (void)
{
  static const char *const cases[][4] = {
    { "list.dat", "is cut into", "6, 7, 1", "{name}-recoded.csv" },
    { "list.csv", "may have columns", NULL, "{name}-recoded.csv" },
    { "list.tsv", "may have columns", NULL, "{name}-recoded.csv" },
  };
  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autoptr (Sandbox) box = sandbox_new ();
      sandbox_write (
          box, cases[i][0],
          "Our places\n\ncode  name   n\n----- ------ -\n0010  Ulm    1\n0020  Bremen 2\n", -1);
      g_autoptr (CwProject) project = sandbox_project (box, "");
      g_autoptr (CwProject) copy = sandbox_project (box, "");
      g_autoptr (CwImport) import = cw_import_new (project, sandbox_path (box, cases[i][0]), NULL);
      cw_import_add (import, NULL, CW_IMPORT_FLOW);
      g_assert_true (cw_import_try (import, copy, NULL, NULL) && cw_import_apply (import, NULL));

      const CwReadOptions *options =
          cw_read_node_get_options (CW_READ_NODE (cw_project_get_node (project, 0)));
      assert_mentions (((GError *) import->notes->pdata[0])->message, cases[i][1]);
      g_assert_cmpstr (options->widths, ==, cases[i][2]);
      if (options->widths == NULL)
        cw_problem_apply_fix (import->notes->pdata[0], 0, project);
      else
        assert_some_problem_mentions (import->notes, "2 lines above the table");
      g_assert_cmpstr (options->format, ==, "fixed");
      g_assert_cmpint (options->skip, ==, 2);
      g_assert_cmpstr (
          cw_write_node_get_options (CW_WRITE_NODE (cw_project_get_node (project, 2)))->name, ==,
          cases[i][3]);
      g_autoptr (CwPreview) rows =
          cw_sample_node (project, cw_project_get_node (project, 0), NULL, NULL);
      g_assert_no_error ((GError *) cw_problems_first_error (rows->problems));
      g_assert_cmpuint (rows->output->n_rows, ==, 2);
    }
}

/* Random text gives the same result or error in batches of any size, and a proposal that parses. */
static void
test_fuzz (void)
{
  static const char *const pieces[] = { "a",  "17", " ",    "   ",   "é", "日",   "\n",  "\n",
                                        "\n", "\r", "\r\n", "Total", "#", "a b",  "---", "\t",
                                        ",",  "\"", "\x1a", "\n\n",  "0", "\xff", "\xc3" };
  static const char *const settings[] = {
    "",
    ", 'header': false",
    ", 'skip': 1, 'comment': '#'",
    ", 'footer': 2, 'footer_starts': '*'",
    ", 'header': false, 'footer_starts': 'Total', 'blank_rows': 'keep'",
    ", 'under_header': 1, 'under_header_starts': '*', 'encoding': 'latin1'",
  };
  g_autoptr (GRand) rand = g_rand_new_with_seed (21);
  guint n_read = 0;
  for (guint round = 0; round < 300; round++)
    {
      g_autoptr (Sandbox) box = sandbox_new ();
      g_autoptr (GString) text = g_string_new (NULL);
      int n_pieces = (int) G_N_ELEMENTS (pieces) - (round % 8 == 0 ? 0 : 2);
      for (int n = g_rand_int_range (rand, 0, 120); n > 0; n--)
        g_string_append (text, pieces[g_rand_int_range (rand, 0, n_pieces)]);
      int first = g_rand_int_range (rand, 1, 6), last = g_rand_int_range (rand, 1, 60);
      g_autofree char *keys = g_strdup_printf (", 'widths': [%d, 2, %d]%s", first, last,
                                               settings[round % G_N_ELEMENTS (settings)]);
      sandbox_write (box, "data.txt", text->str, -1);

      g_autoptr (GError) error = NULL;
      g_autoptr (GError) small_error = NULL;
      const char *result = convert (box, "data.txt", keys, "", &error);
      box->block_size = 1;
      g_assert_cmpstr (convert (box, "data.txt", keys, "", &small_error), ==, result);
      n_read += result != NULL;

      g_autoptr (GPtrArray) lines = cw_split_lines (cw_text (text->str), round % 2);
      g_autoptr (CwWidthsAdvice) advice =
          cw_advise_on_widths (lines, round % 2, &CW_READ_OPTIONS_DEFAULT);
      g_autoptr (GArray) widths = cw_widths_parse (advice->widths);
      g_assert_cmpuint (widths != NULL ? widths->len : 0, ==, advice->n_columns);
    }
  g_assert_cmpuint (n_read, >, 50);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/fixed-width/reading", test_reading);
  g_test_add_func ("/fixed-width/encodings", test_encodings);
  g_test_add_func ("/fixed-width/places", test_places);
  g_test_add_func ("/fixed-width/refusals", test_refusals);
  g_test_add_func ("/fixed-width/cut-off", test_cut_off);
  g_test_add_func ("/fixed-width/fixes", test_fixes);
  g_test_add_func ("/fixed-width/proposals", test_proposals);
  g_test_add_func ("/fixed-width/setup", test_setup);
  g_test_add_func ("/fixed-width/fuzz", test_fuzz);
  return g_test_run ();
}
