/* A cell that Crosswalk wrote never runs in a spreadsheet. */

#include "files/example.h"
#include "formats/delimited/cw-live-formula.h"
#include "io/cw-table-file.h"
#include "io/cw-table-writer.h"

#define CCR "'format': 'ccr'"
#define ALL "'protect_formulas': true"
#define ADD ", 'output': 'add'"
#define DAY "20240301,20240301,00:00,23:59,"

static void
test_what_is_live (void)
{
  static const char *const live[] = {
    "=",
    "=1+1",
    "＝1+1",
    " =1",
    "\t\r\n=1",
    "\u00a0=1",
    "\u2003=1",
    "\u3000＝1",
    "@SUM(1)",
    "+sum(1)",
    "-1+LOG10(1)",
    "+SUM (1)",
    "+hyperlink (\"x\")",
    "-СУММ(1)",
    "＋SUM（1）",
    " @SUM(1)",
    "+cmd|' /C calc'!A0",
    "-2+3+cmd|' /C calc'!A0",
    "@cmd|x!",
    "+cmd| 'x'",
    "+[a.xlsx]b!A1",
    "-Sheet1!$A$1",
    "+'file:///etc/passwd'#$passwd.A1",
  };
  static const char *const ordinary[] = {
    "",
    " ",
    "-",
    "--",
    "+",
    "@",
    "-5",
    "-1.5E-3",
    "-5%",
    "-$5",
    "-(5)",
    "+44 20 7946 0000",
    "+44 (0)20 7946",
    "+1(555)123",
    "+1 555 0100 (home)",
    "@team",
    "@a|@b",
    "@all well done!",
    "-Other (specify)",
    "-その他(注)",
    "- none -",
    "a=1",
    "SUM(1)",
    "'=1",
    "€5",
    "あ",
  };
  for (guint i = 0; i < G_N_ELEMENTS (live); i++)
    if (!cw_text_is_live_formula (cw_text (live[i])) || !cw_text_is_formula (cw_text (live[i])) ||
        !cw_formula_leads[(guchar) live[i][0]])
      g_test_fail_printf ("“%s” is missed", live[i]);
  for (guint i = 0; i < G_N_ELEMENTS (ordinary); i++)
    if (cw_text_is_live_formula (cw_text (ordinary[i])))
      g_test_fail_printf ("“%s” is taken for a formula", ordinary[i]);
}

static const Example examples[] = {
  { "new-value", "k,v\n1,b\n2,a\n\"3\",b\n", "k,v\n1,b\n2,'=B\n\"3\",b\n", "1 cell got", "",
    A_TO ("=B", "") },
  { "quoted", "k,v\n1,a\n", "k,v\n1,\"' @F(1,2)\"\n", "1 cell got", "", A_TO (" @F(1,2)", "") },
  { "other-value", "k,v\n1,b\n", "k,v\n1,'＝x\n", "1 cell got", "",
    A_TO ("B", ", 'other': 'value', 'other_value': '＝x'") },
  { "added-name", "k,v\n1,a\n", "k,v,'=n\n1,a,B\n", "1 cell got", "",
    A_TO ("B", ADD ", 'output_name': '=n'") },
  { "kept-in-an-added-column", "k,v\n1,=1\n", "k,v,v_Replace\n1,=1,'=1\n", "1 cell got", "",
    A_TO ("B", ADD) },
  { "untouched", "=k,v\n=1+1,a\n-x,\"@F(1)\"\n", "=k,v\n=1+1,B\n-x,\"@F(1)\"\n",
    "3 cells that no rule changed|protect_formulas" },
  { "untouched-beside-a-new-one", "k,v\n=1,a\n", "k;v\n=1;'=B\n", "1 cell that no rule", "",
    A_TO ("=B", ""), "'delimiter': ';'" },
  { "untouched-footer", "k,v\n1,a\n=1,2\n", "k;v\n1;B\n=1;2\n", "1 cell that no rule",
    "'footer': 1, 'footer_starts': '='", NULL, "'delimiter': ';'" },
  { "ordinary", "k,v\n-x,a\n", "k,v\n-x,@team\n", NULL, "", A_TO ("@team", "") },
  { "own-quote", "k\tv\n1\ta\n", "k\tv\n1\t'\"=1\"\n", "1 cell got", "'quotes': false",
    A_TO ("\\\"=1\\\"", "") },
  { "none", "k,v\n=1,a\n", "k,v\n=1,=B\n", NULL, "", A_TO ("=B", ""), "'protect_formulas': false" },
  { "all", "k,v\n =1,a\n-5,a\n\"＝1\",a\n-x,a\n", "k,v\n' =1,B\n-5,B\n\"'＝1\",B\n'-x,B\n",
    "3 cells got", "", NULL, ALL },
  { "cc-records", DAY "2,@feed,=x,v,a,0\n", DAY "2,@feed,=x,v,=B,0\n", NULL, CCR, A_TO ("=B", ""),
    CCR },
  { "cc-records-with-all", DAY "2,@feed,=x,v,a,0\n", DAY "3,@n,=B,@feed,=x,v,a,0\n", NULL, CCR,
    A_TO ("=B", ADD ", 'output_name': '@n'"), CCR ", " ALL },
};

static void
assert_result (Sandbox *box, const char *read, const char *write, const char *expected)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (CwReport) report = sandbox_run (box, sandbox_flow (box, read, "", write), &error);
  g_assert_no_error (error);
  if (expected != NULL)
    g_assert_cmpstr (sandbox_read (box, "result.csv", NULL), ==, expected);
}

static void
test_other_sources (void)
{
  g_autoptr (Sandbox) box = sandbox_new ();
  const char *protected = "'=k,v\n'=1+1,-\n'@SUM(1),+44 20\n";
  sandbox_write (box, "data.csv", "=k,v\n=1+1,-\n@SUM(1),+44 20\n", -1);
  assert_result (box, "", "'path': 'book.xlsx'", NULL);
  assert_result (box, "'path': 'book.xlsx'", "", protected);
  assert_result (box, "", "'path': 'base.sqlite', 'table': 't'", NULL);
  assert_result (box, "'path': 'base.sqlite', 'table': 't'", "", protected);

  g_autoptr (CwTable) table =
      cw_table_read_file (sandbox_path (box, "data.csv"), &CW_READ_OPTIONS_DEFAULT, NULL, NULL);
  g_assert_true (
      cw_table_export (table, sandbox_path (box, "export.csv"), CW_AUDIENCE_ANYONE, NULL));
  g_assert_cmpstr (sandbox_read (box, "export.csv", NULL), ==, protected);
}

static void
test_source_column (void)
{
  g_autoptr (Sandbox) box = sandbox_new ();
  sandbox_write (box, "in/=1.csv", "k,v\n1,2\n", -1);
  assert_result (box, "'path': 'in', 'source_column': '=f'", "", "k,v,'=f\n1,2,'=1.csv\n");
}

static void
test_false_survives_saving (void)
{
  g_autoptr (Sandbox) box = sandbox_new ();
  g_autoptr (CwProject) project =
      sandbox_project (box, sandbox_flow (box, "", "", "'protect_formulas': false"));
  g_autofree char *json = cw_project_to_json (project, NULL);
  assert_mentions (json, "\"protect_formulas\": false");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/live-formulas/what-is-live", test_what_is_live);
  add_examples ("/live-formulas/", examples, G_N_ELEMENTS (examples));
  g_test_add_func ("/live-formulas/other-sources", test_other_sources);
  g_test_add_func ("/live-formulas/source-column", test_source_column);
  g_test_add_func ("/live-formulas/false-survives-saving", test_false_survives_saving);
  return g_test_run ();
}
