/* Files as people save them, and what comes out. */

#include "cw-limits.h"
#include "example.h"

#define BOM "\xef\xbb\xbf"
#define CCR "'format': 'ccr'"

#define DAY "20240301,20240301,00:00,23:59,"

static const Example examples[] = {
  { "crlf", "k,v\r\n1,a\r\n", "k,v\r\n1,B\r\n" },
  { "cr", "k,v\r1,a\r", "k,v\r1,B\r" },
  { "mixed-line-ends", "k,v\n1,a\r\n2,a\r3,a", "k,v\n1,B\r\n2,B\r3,B" },
  { "semicolons", "k;v\n1,5;a\n", "k;v\n1,5;B\n" },
  { "commas-and-decimal-commas", "k,v\n\"1,5\",a\n", "k,v\n\"1,5\",B\n", NULL, "'decimal': ','" },
  { "one-column-of-decimal-commas", "v, net\n1,5\n2,5\n", "v, net\n1,5\n2,5\n", NULL,
    "'decimal': ','", "", "'delimiter': ''" },
  { "tabs", "k\tv\n1\ta\n", "k\tv\n1\tB\n" },
  { "bars", "k|v\n1|a\n", "k|v\n1|B\n" },
  { "sep-line", "sep=;\nk;v\n1;a\n", "k;v\n1;B\n" },
  { "bom", BOM "v,k\na,1\n", BOM "v,k\nB,1\n" },
  { "header-case", "K, V \n1,a\n", "K, V \n1,B\n" },
  { "header-only", "k,v\n", "k,v\n" },
  { "no-header", "1,a\n2,b\n", "1,B\n2,b\n", NULL, "'header': false",
    "{'name': '2', 'method': 'manual', 'rules': [{'value': 'a', 'replace': 'B'}]}" },
  { "repeated-name", "v,v\na,a\n", "v,v\na,B\n", NULL, "",
    "{'name': 'v (2)', 'method': 'manual', 'rules': [{'value': 'a', 'replace': 'B'}]}" },
  { "title", "Orders\n\nk,v\n1,a\n", "k,v\n1,B\n", "2 lines above the header" },
  { "title-with-a-quote", "\"Orders\" of May\nk,v\n1,a\n", "k,v\n1,B\n", "above the header" },
  { "title-as-full", "Made,today\nk,v\n1,a\n", NULL, "line 1|line 2|skip" },
  { "skip", "Made,today\nk,v\n1,a\n", "k,v\n1,B\n", NULL, "'skip': 1" },
  { "blank-rows", "k,v\n\n1,a\n,\n2,a\n\n", "k,v\n1,B\n2,B\n", "3 blank lines" },
  { "short-row", "k,v,w\n1,a,x\n2,a\n", "k,v,w\n1,B,x\n2,B,\n", "short row|line 3" },
  { "empty-extra-cells", "k,v\n1,a,,\n2,b\n", "k,v\n1,B\n2,b\n" },
  { "filled-extra-cell", "k,v\n1,a\n2,b\n3,c,d\n", NULL, "line 4|more cells" },
  { "line-after-quoted-break", "k,v\n\"1\n1\",a\n2,b\n3,\"c\n", NULL, "line 5|never closed" },
  { "inch-mark", "k,v\n5\" nail,a\n6\" nail,b\n", "k,v\n5\" nail,B\n6\" nail,b\n" },
  { "swallowed-rows", "k,v,w\n1,\"Big\" Joe,x\n2,b,y\n3,\"c\",z\n", NULL, "line 2|quotes" },
  { "quotes-off", "k\tv\n\"1\ta\n", "k\tv\n\"1\t\"B\n", NULL, "'quotes': false",
    A_TO ("\\\"B", "") },
  { "quotes-off-delimiter", "k\tv\n1\tb\n2\ta\n", NULL, "line 3|quotes", "'quotes': false",
    A_TO ("x\\ty", "") },
  { "not-utf-8", "k,v\n1,a\n2,caf\xe9\n", NULL, "line 3|encoding" },
  { "lossy-encoding", "k,v\n", NULL, "encoding", "'encoding': 'ASCII//TRANSLIT'" },
  { "empty-file", "", NULL, "data.csv|no table" },
  { "missing-file", "", NULL, "gone.csv|no file", "'path': 'gone.csv'" },
  { "missing-typed-column", "k,v\n1,a\n", NULL, "amount|“k”, “v”", "'types': {'amount': 'real'}" },

  { "one-column", "v\na\n\nSmith, J\nb\n\n", "v\nB\n\nSmith, J\nb\n", "1 blank line" },
  { "one-column-emptied", "v\nb\na\n", "v\nb\n\"\"\n", NULL, "", A_TO ("", "") },
  { "one-column-added", "v\na\n\nx, y\nb\n", "v,v_Replace\na,B\n,\n\"x, y\",\"x, y\"\nb,b\n", NULL,
    "", A_TO ("B", ", 'output': 'add'") },
  { "quotes-kept", "\"k\",\"v\"\n\"1\",\"a\"\n\"2\",\"b\"\n",
    "\"k\",\"v\"\n\"1\",B\n\"2\",\"b\"\n" },
  { "same-value-keeps-quotes", "k,v\n1,\"a\"\n", "k,v\n1,\"a\"\n", NULL, "", A_TO ("a", "") },
  { "new-value-quoted", "k,v\n1,a\n", "k,v\n1,\"x,\"\"y\"\"\n\"\n", NULL, "",
    A_TO ("x,\\\"y\\\"\\n", "") },
  { "added-and-flag", "v,k\na,1\nb,2\n", "v,\"n,w\",v_Replaced,k\na,B,true,1\nb,b,false,2\n", NULL,
    "", A_TO ("B", ", 'output': 'add', 'output_name': 'n,w', 'flag': true") },
  { "name-taken", "v,k\na,1\n", NULL, "already|“k”|output_name", "",
    A_TO ("B", ", 'output': 'add', 'output_name': 'k'") },
  { "new-delimiter", "k,v\nx;y,a\n\"1,5\",b\n", "k;v\n\"x;y\";B\n\"1,5\";b\n", NULL, "", NULL,
    "'delimiter': ';'" },
  { "no-delimiter", "k,v\n1,a\n", NULL, "delimiter", "", NULL, "'delimiter': ''" },
  { "bom-added", "k,v\n1,a\n", BOM "k,v\n1,B\n", NULL, "", NULL, "'bom': true" },
  { "bom-dropped", BOM "k,v\n1,a\n", "k,v\n1,B\n", NULL, "", NULL, "'bom': false" },
  { "one-byte-output", BOM "k,v\né,a\n", "k,v\n\xe9,B\n", NULL, "", NULL,
    "'encoding': 'windows-1252'" },
  { "unwritable-character", "k,v\n1,b\n2,a\n", NULL, "line 3|Ж|windows-1252",
    "'encoding': 'windows-1252'", A_TO ("Ж", "") },
  { "formulas-protected", "=k,v\n=1+1,a\n-5,\"@x\"\n", "'=k,v\n'=1+1,'=B\n-5,\"'@x\"\n", "4 cells",
    "", A_TO ("=B", ""), "'protect_formulas': true" },
  { "formula-replaced", "k,v\n1,=a\n", "k,v\n1,B\n", NULL, "",
    V_RULE ("{'value': '=a', 'replace': 'B'}", "") },
  { "over-the-data", "k,v\n1,a\n", NULL, "reads data.csv", "", NULL, "'path': './data.csv'" },
  { "over-the-project", "k,v\n1,a\n", NULL, "reads project", "", NULL,
    "'path': 'project.crosswalk'" },
  { "no-such-folder", "k,v\n1,a\n", NULL, "Cannot write|nowhere", "", NULL,
    "'path': 'nowhere/x.csv'" },

  { "ccr-order-kept", DAY "2,k,1,v,a,1,cpu,4\n" DAY "2,v,a,k,2,0\n",
    DAY "2,k,1,v,B,1,cpu,4\n" DAY "2,v,B,k,2,0\n", NULL, CCR, NULL, CCR },
  { "ccr-added", DAY "1,v,a,0\n" DAY "1,k,1,0\n", DAY "2,n,B,v,a,0\n" DAY "1,k,1,0\n", NULL, CCR,
    A_TO ("B", ", 'output': 'add', 'output_name': 'n'"), CCR },
  { "ccr-resource-filled", DAY "0,1,v,a\n" DAY "0,1,k,1\n", DAY "0,1,v,B\n" DAY "0,2,k,1,v,0\n",
    NULL, CCR, A_TO ("B", ", 'other': 'value', 'other_value': '0'"), CCR },
  { "ccr-as-csv", DAY "2,v,a,v,b,1,v,4\r\n" DAY "1,k,\"1,5\",0\r\n",
    "START_DATE,END_DATE,START_TIME,END_TIME,v,v,k,v\r\n" DAY "B,b,,4\r\n" DAY ",,\"1,5\",\r\n",
    NULL, CCR },
  { "ccr-bad-count", DAY "1,v,a,0\n" DAY "2,v,a,0\n", NULL, "line 2|count", CCR },
  { "csv-as-ccr", "k,v\n1,a\n", NULL, "CC Record", "", NULL, CCR },
};

static void
test_nul (void)
{
  static const char data[] = "k,v\n1,a\n2,\0\n";
  try_example (&(Example){ .data = data, .says = "line 3|NUL|encoding" }, sizeof data - 1, 1 << 16);
}

static void
test_utf16 (void)
{
  static const char data[] = "\xff\xfev\0\n\0a\0\n\0", expected[] = "\xff\xfev\0\n\0B\0\n\0";
  const char *settings[] = { "'encoding': 'UTF-16'", "'encoding': 'UTF-16LE'" };
  for (guint i = 0; i < 4; i++)
    {
      g_autoptr (Sandbox) box = sandbox_new ();
      sandbox_write (box, "data.csv", data, sizeof data - 1);
      g_autoptr (CwReport) report = sandbox_run (
          box, sandbox_flow (box, settings[i % 2], A_TO_B, i < 2 ? "" : "'bom': true"), NULL);
      gsize len = 0;
      const char *result = sandbox_read (box, "result.csv", &len);
      g_assert_cmpmem (result, len, expected, sizeof expected - 1);
    }
  try_example (&(Example){ .data = data, .says = "line 1|encoding" }, sizeof data - 1, 1 << 16);
}

static GString *
compress (const char *text)
{
  g_autoptr (Sandbox) box = sandbox_new ();
  sandbox_write (box, "data.csv", text, -1);
  g_autoptr (CwReport) report =
      sandbox_run (box, sandbox_flow (box, "", "", "'path': 'x.csv.gz'"), NULL);
  gsize len = 0;
  const char *bytes = sandbox_read (box, "x.csv.gz", &len);
  g_assert_true (g_str_has_prefix (bytes, "\x1f\x8b"));
  return g_string_new_len (bytes, len);
}

static void
test_gzip (void)
{
  g_autoptr (GString) members = compress ("k,v\n1,a\n");
  g_autoptr (GString) second = compress ("2,a\n");
  g_string_append_len (members, second->str, second->len);
  g_autoptr (Sandbox) box = sandbox_new ();
  const char *nodes = sandbox_flow (box, "'path': 'data.csv.gz'", A_TO_B, "'path': 'result.tsv'");

  sandbox_write (box, "data.csv.gz", members->str, members->len);
  g_autoptr (CwReport) report = sandbox_run (box, nodes, NULL);
  g_assert_cmpstr (sandbox_read (box, "result.tsv", NULL), ==, "k\tv\n1\tB\n2\tB\n");

  sandbox_write (box, "data.csv.gz", members->str, members->len - 5);
  g_autoptr (GError) error = NULL;
  g_assert_null (sandbox_run (box, nodes, &error));
  assert_mentions (error->message, "data.csv.gz|cut short");
}

static void
try_long (const char *start, char filler, gsize n, const char *end, const char *says)
{
  g_autofree char *middle = g_strnfill (n, filler);
  g_autofree char *data = g_strconcat (start, middle, end, NULL);
  try_example (&(Example){ .data = data, says == NULL ? data : NULL, says, .fields = "" },
               strlen (data), 1 << 18);
}

static void
test_limits (void)
{
  try_long ("k,v\n1,2\n3,", 'x', CW_MAX_CELL_BYTES, "\n", NULL);
  try_long ("k,v\n1,2\n3,", 'x', CW_MAX_CELL_BYTES + 1, "\n", "line 3|16 MiB");
  try_long ("k,v\n1,2\n3,\"", 'x', CW_MAX_RECORD_BYTES + 10, "\n", "line 3|64 MiB");
  try_long ("k", ',', CW_MAX_COLUMNS - 1, "v\n", NULL);
  try_long ("k", ',', CW_MAX_COLUMNS, "v\n", "16,384 columns");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  add_examples ("/files/", examples, G_N_ELEMENTS (examples));
  g_test_add_func ("/files/nul", test_nul);
  g_test_add_func ("/files/utf-16", test_utf16);
  g_test_add_func ("/files/gzip", test_gzip);
  g_test_add_func ("/files/limits", test_limits);
  return g_test_run ();
}
