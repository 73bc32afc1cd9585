/* Lines that are no records, and the advice on them. */

#include "cw-error.h"
#include "example.h"
#include "io/cw-lines-advice.h"
#include "io/cw-record-filter.h"
#include "io/cw-source.h"

#define COMMENT "'comment': '#'"
#define ESCAPE "'escape': 'backslash'"
#define NUMBERS "'types': {'v': 'integer'}"
#define ONE_TO_X V_RULE ("{'value': '1', 'replace': 'x'}", "")
#define ADDED A_TO ("B", ", 'output': 'add', 'output_name': 'n'")
#define DAY "20240301,20240301,00:00,23:59,"

static const Example examples[] = {
  { "comment-with-a-quote", "# 5\" a,\"b\nk,v\n1,a\n#,\"open\n2,a\n#end",
    "# 5\" a,\"b\nk,v\n1,B\n#,\"open\n2,B\n#end", NULL, COMMENT },
  { "comment-mark-within-quotes", "v,k\na,\"x\n# y\"\n\"#1\",2\n", "v,k\nB,\"x\n# y\"\n\"#1\",2\n",
    NULL, COMMENT },
  { "comment-among-titles", "Title\n# one\nk,v\n1,a\n", "# one\nk,v\n1,B\n", "1 line above",
    COMMENT },
  { "comment-of-two-characters", "k,v\n/1,a\n//a,a\n", "k,v\n/1,B\n//a,a\n", NULL,
    "'comment': '//'" },
  { "comment-keeps-line-numbers", "k,v\n#\n#\n1,a,x\n", NULL, "line 4", COMMENT },
  { "comment-that-does-not-decode", "k,v\n1,a\n#\xe9\n", NULL, "line 3|encoding", COMMENT },
  { "comment-in-one-column", "v\na\n#a\n\na\n", "v\nB\n#a\n\nB\n", NULL, COMMENT },
  { "new-value-like-a-comment", "v,k\na,1\n", "v,k\n\"#1\",1\n", NULL, COMMENT, A_TO ("#1", "") },
  { "comment-is-named", "k,v\n1,a\n# a, b, c\n2,a\n", NULL, "line 3|comment" },
  { "comment-is-named-by-a-cell", "v,k\n1,a\n# note\n1,a\n", NULL, "line 3|comment", NUMBERS,
    ONE_TO_X },
  { "comments-hide-the-header", "# a\n# b\nk,w\n1,2\n", NULL, "no column|comment" },
  { "header-is-a-comment", "#,v\n1,a\n", NULL, "no column|clear “comment”", COMMENT },
  { "header-not-found", "k,w\n1,2\n", NULL, "no column|skip" },

  { "footer-is-quoted", "k,v\n1,a\n2,a\nTotal,a\n", "k,v\n1,B\n2,B\nTotal,a\n",
    "set aside “Total, a”", "'footer': 1" },
  { "footer-after-blank-lines", "k,v\n1,a\n\nTotal,\n,\n\nEnd\n\n\n", "k,v\n1,B\nTotal,\nEnd\n",
    "“Total”; “End”", "'footer': 2" },
  { "footer-malformed", "k,v\n1,a\n\"Source\": us, them, all\n",
    "k,v\n1,B\n\"Source\": us, them, all\n", "Source", "'footer': 1" },
  { "footer-hides-no-stray-quote", "k,v\n1,a\n2,\"a\n3,a\nTotal,\n", NULL, "line 3|never closed",
    "'footer': 1" },
  { "footer-of-all", "k,v\nTotal,0\n", "k,v\nTotal,0\n", "footer|no record", "'footer': 3" },
  { "footer-in-one-column", "v\na\n\na\n\nThe end\n", "v\nB\n\nB\nThe end\n", "The end",
    "'footer_starts': 'the end'" },
  { "footer-in-another-style", "v,k\na,1\n,9\nsee, us, all\n", "v;n;k\na;B;1\n;;9\nsee, us, all\n",
    "footer", "'footer': 2, 'footer_starts': '*'", ADDED, "'delimiter': ';'" },
  { "footer-formula", "k,v\n1,a\n=1+1\n", "k,v\n1,B\n'=1+1\n", "1 cell got", "'footer_starts': '='",
    NULL, "'protect_formulas': true" },
  { "footer-of-cc-records", DAY "1,v,a,0\nEnd\n", DAY "1,v,B,0\nEnd\n", "End",
    "'format': 'ccr', 'footer': 1", NULL, "'format': 'ccr'" },
  { "footer-past-the-limit", "k,v\n", NULL, "footer|1,000", "'footer': 1001" },
  { "footer-is-named", "k,v\n1,a\n2,a\n3,a\nsee, us, all\n", NULL, "line 5|footer" },
  { "footer-is-named-by-stop", "k,v\n1,a\n2,a\nTotal,\n", NULL, "no rule|footer", NULL,
    A_TO ("B", ", 'other': 'stop'") },
  { "bare-sum-warns", "k,v,n\nx,a,1\ny,a,2\n,,3\n", "k,v,n\nx,B,1\ny,B,2\n,,3\n", "line 4|footer" },
  { "total-above-a-note-warns", "k,v\n1,a\n2,a\nTotal,\nNote,\n", "k,v\n1,B\n2,B\nTotal,\nNote,\n",
    "footer" },
  { "a-name-is-no-total", "k,v\nShell,a\nBP,a\nTotal Energies,a\n",
    "k,v\nShell,B\nBP,B\nTotal Energies,B\n" },
  { "a-gap-is-no-closing-line", "k,v,n\nAnn,a,1\nBo,a,2\nCy Young,,\n",
    "k,v,n\nAnn,B,1\nBo,B,2\nCy Young,,\n" },

  { "under-header-gets-added-columns", "v,k\n\nlabel,kg\n#\na,1\n", "v,n,k\nlabel,,kg\n#\na,B,1\n",
    "“label, kg”", "'under_header': 1, " COMMENT, ADDED },
  { "under-header-is-named", "k,v\nid,kg\n1,1\n2,1\n", NULL, "line 2|under_header", NUMBERS,
    ONE_TO_X },
  { "under-header-and-footer", "k,v\nu,a\n1,a\nt,a\n", "k,v\nu,a\n1,B\nt,a\n", "u, a",
    "'under_header': 1, 'under_header_starts': 'u', 'footer_starts': 't'" },

  { "blank-rows-are-named", "k,v\n,\n1,a\n", "k,v\n1,B\n", "blank_rows" },
  { "blank-rows-kept-but-not-lines", "k,v\n,\n\n1,a\n", "k,v\n,\n1,B\n", "1 blank",
    "'blank_rows': 'keep'" },

  { "backslash-ends-a-cell", "k,v\n\"c:\\\\\",a\n\"x\\\"\n\\y\",a\n",
    "k,v\n\"c:\\\\\",B\n\"x\\\"\n\\y\",B\n", NULL, ESCAPE },
  { "backslash-is-read", "k,v\n1,\"\\\\\\\"\"\n", "k,v\n1,\"\\\\,\"\n", NULL, ESCAPE,
    V_RULE ("{'value': '\\\\\\u0022', 'replace': '\\\\,'}", "") },
  { "backslash-is-named", "k,v\n\"5\\\" x\",a\n", NULL, "line 2|escape" },

  { "formula-behind-a-tab", "k,v\n\t=1,a\n\"\r\n@x\",a\n\t-5,a\n",
    "k,v\n'\t=1,B\n\"'\r\n@x\",B\n\t-5,B\n", "2 cells got", NULL, NULL,
    "'protect_formulas': true" },
  { "parquet", "PAR1\x15\x04\xff", NULL, "data.csv is a Parquet" },
  { "text-that-starts-like-parquet", "PAR1,v\n1,a\n", "PAR1,v\n1,B\n" },
  { "old-workbook", "\xd0\xcf\x11\xe0\xa1\xb1", NULL, "old Excel|ends in .xls." },
  { "binary-workbook", "PK\3\4\xff xl/workbook.bin", NULL, ".xlsb" },
  { "no-csv-named-xls", "k,v\n1,a\n", NULL, ".xls|format", NULL, NULL, "'path': 'x.XLS'" },
};

/* They once made one block, with an index many times their size. */
static void
test_blank_lines_stream (void)
{
  g_autoptr (Sandbox) box = sandbox_new ();
  const gsize n = 3000000;
  g_autofree char *blanks = g_strnfill (n, '\n');
  g_autofree char *data = g_strconcat ("v\nx\n", blanks, "x\n", blanks, NULL);
  sandbox_write (box, "data.csv", data, -1);
  g_autoptr (CwSource) source = cw_source_open (
      sandbox_path (box, "data.csv"), &CW_READ_OPTIONS_DEFAULT, &(CwSourceNeeds){ 0 }, NULL, NULL);
  g_autoptr (CwRows) rows = cw_source_new_rows (source);
  CwReading reading = { 0 };
  g_assert_true (cw_source_begin (source, &reading, NULL, NULL));
  while (cw_source_read (source, rows, CW_BLOCK_BYTES, NULL))
    {
      cw_source_parse (source, rows);
      g_assert_true (cw_source_settle (source, rows, NULL));
      g_assert_cmpuint (rows->n, <, n / 2);
    }
  g_assert_cmpuint (source->n_rows, ==, n + 2);
}

static void
spell_rows (GString *out, const CwRows *rows)
{
  g_auto (CwArena) arena = { 0 };
  for (guint row = 0, next = 0; row <= rows->n; row++)
    {
      for (; rows->asides != NULL && next < rows->asides->len &&
             g_array_index (rows->asides, CwAside, next).before == row;
           next++)
        g_string_append_printf (out, "%d ", g_array_index (rows->asides, CwAside, next).kind);
      CwText cell;
      if (row == rows->n)
        break;
      rows->class->get_column (rows, 1, row, 1, &cell, NULL, &arena);
      g_string_append_printf (out, "%.*s@%u ", (int) cell.len, cell.data,
                              (guint) cw_rows_get_line (rows, row));
    }
}

static void
spell_text (GString *out, const char *text, const CwReadOptions *options)
{
  g_autoptr (Sandbox) box = sandbox_new ();
  sandbox_write (box, "data.csv", text, -1);
  g_autoptr (CwSource) source =
      cw_source_open (sandbox_path (box, "data.csv"), options, &(CwSourceNeeds){ 0 }, NULL, NULL);
  g_autoptr (CwRows) rows = cw_source_new_rows (source);
  CwReading reading = { 0 };
  g_assert_true (cw_source_begin (source, &reading, NULL, NULL));
  while (cw_source_read (source, rows, g_test_rand_int_range (1, 60), NULL))
    {
      cw_source_parse (source, rows);
      g_assert_true (cw_source_settle (source, rows, NULL));
      spell_rows (out, rows);
    }
}

/* Text and rows of cells are filtered by separate code, in batches of any size, to one result. */
static void
test_text_and_cells_agree (void)
{
  static const char *const lines[][2] = {
    { "k", "a" }, { "k", "b" }, { "", "c" }, { "", "" }, { "#", "\"" }
  };
  for (int round = 0; round < 400; round++)
    {
      CwReadOptions options = { .delimiter = ",", .quotes = TRUE, .header = TRUE, .comment = "#" };
      options.under_header = g_test_rand_int_range (0, 3);
      options.footer = g_test_rand_int_range (0, 4);
      options.under_header_starts = g_test_rand_bit () ? "*" : "k*";
      options.footer_starts = options.under_header > 0 || g_test_rand_bit () ? "*" : "k*";
      options.blank_rows = g_test_rand_bit ();
      g_autoptr (GString) text = g_string_new ("k,v\n");
      g_autoptr (GString) from_cells = g_string_new (NULL);
      g_autoptr (CwRecordFilter) filter = cw_record_filter_new (&options, 2);
      for (guint line = 2, end = g_test_rand_int_range (3, 40); line < end;)
        {
          g_autoptr (CwRows) rows = cw_cell_rows_new (2);
          CwCellRows *cells = cw_cell_rows_from (rows);
          for (int n = g_test_rand_int_range (1, 9); n > 0 && line < end; n--)
            {
              const char *const *picked = lines[g_test_rand_int_range (0, G_N_ELEMENTS (lines))];
              g_string_append_printf (text, "%s,%s\n", picked[0], picked[1]);
              cw_cell_rows_add (cells, line++);
              cw_cell_rows_set (cells, 0, cw_text (picked[0]), 0);
              cw_cell_rows_set (cells, 1, cw_text (picked[1]), 0);
            }
          rows->last = line == end;
          cw_record_filter_apply (filter, cells);
          spell_rows (from_cells, rows);
        }
      g_autoptr (GString) from_text = g_string_new (NULL);
      spell_text (from_text, text->str, &options);
      g_assert_cmpstr (from_text->str, ==, from_cells->str);
    }
}

static char *
run_to_text (Sandbox *box, const char *nodes, gsize block_size)
{
  box->block_size = block_size;
  g_autoptr (GError) error = NULL;
  g_autoptr (CwReport) report = sandbox_run (box, nodes, &error);
  if (report == NULL)
    return g_strdup_printf ("line %u", (guint) cw_error_get_place (error)->line);
  return g_strdup (sandbox_read (box, "result.csv", NULL));
}

static void
test_any_text_in_any_blocks (void)
{
  static const char *const pieces[] = { "a", "a",  "a\n",   "a\n", "\n",   "\r\n", ",",
                                        "#", "\"", "\"x\"", "\\",  "\\\"", " ",    "é" };
  static const char *const keys[] = { COMMENT,
                                      ESCAPE,
                                      "'footer': 2",
                                      "'under_header': 1",
                                      "'blank_rows': 'keep'",
                                      "'footer_starts': 'a*'",
                                      "'under_header_starts': '*'",
                                      "'short_rows': 'pad'" };
  for (int round = 0; round < 300; round++)
    {
      g_autoptr (Sandbox) box = sandbox_new ();
      gboolean wide = g_test_rand_bit ();
      g_autoptr (GString) data = g_string_new (wide ? "v,k,l\n" : "v\n");
      for (int n = g_test_rand_int_range (0, 60); n > 0; n--)
        g_string_append (
            data, pieces[g_test_rand_int_range (0, round % 2 == 0 ? 8 : G_N_ELEMENTS (pieces))]);
      sandbox_write (box, "data.csv", data->str, -1);
      g_autoptr (GString) read =
          g_string_new (wide ? "'skip': 0, 'delimiter': ','" : "'skip': 0, 'delimiter': ''");
      for (guint i = 0; i < G_N_ELEMENTS (keys); i++)
        if (g_test_rand_bit ())
          g_string_append_printf (read, ", %s", keys[i]);

      const char *nodes = sandbox_flow (box, read->str, ADDED, "");
      g_autofree char *whole = run_to_text (box, nodes, 1 << 16);
      g_autofree char *piecemeal = run_to_text (box, nodes, g_test_rand_int_range (1, 12));
      g_assert_cmpstr (piecemeal, ==, whole);
    }
}

/* Long new values make a batch go out in several pieces. */
static void
test_asides_in_long_output (void)
{
  g_autoptr (Sandbox) box = sandbox_new ();
  g_autofree char *value = g_strnfill (1500000, 'x');
  g_autoptr (GString) data = g_string_new ("k,v\n");
  g_autoptr (GString) expected = g_string_new ("k,v\n");
  for (int row = 0; row < 10; row++)
    {
      g_string_append_printf (data, "%d,a\n%s", row, row % 4 == 3 ? "" : "#\n");
      g_string_append_printf (expected, "%d,%s\n%s", row, value, row % 4 == 3 ? "" : "#\n");
    }
  g_autofree char *field = g_strdup_printf (A_TO ("%s", ""), value);
  sandbox_write (box, "data.csv", data->str, -1);
  g_autofree char *result = run_to_text (box, sandbox_flow (box, COMMENT, field, ""), 1 << 16);
  g_assert_true (g_str_equal (result, expected->str));
}

static void
spell_proposal (GString *out, const char *key, CwLinesProposal proposal)
{
  if (proposal.n > 0)
    g_string_append_printf (out, "%s %d%s %s (%s);", key, proposal.n, proposal.sure ? "" : "?",
                            proposal.example, proposal.starts != NULL ? proposal.starts : "");
}

#define BANK "2024-01-02,Shop,-2.50\n2024-01-03,Pay,\"2,500.00\"\n2024-01-04,Tram,-3.00\n"

static void
test_advice (void)
{
  static const char *const files[][2] = {
    { "Date,Text,Amount\n" BANK, "" },
    { "Account,123\n\nDate,Text,Amount\n" BANK "Total,,\"2,494.50\"\n",
      "footer 1 Total, 2,494.50 (Total);" },
    { "Date,Text,Amount\n" BANK BANK BANK BANK BANK
      "\n,,12\nAll figures, as ever, may change, sadly\n",
      "footer 2 12 ();" },
    { "Date,Text,Amount\n" BANK "2024-01-05,Total,9\n", "" },
    { "Text,Amount\na,4\nb,5\nTotal,9\n", "footer 1? Total, 9 (Total);" },
    { "Date,Text,Amount\nday,,EUR\n" BANK, "under_header 1 day, EUR (day);" },
    { "Date,Text,Amount\nNA,Shop,NA\n" BANK, "under_header 1? NA, Shop, NA (NA);" },
    { "# made today, by us\nDate,Text,Amount\n" BANK "# end\n",
      "comment 2 # made today, by us ();" },
    { "#Date,Text,Amount\n" BANK, "" },
    { "colour\n#fff\n#000\nred\n", "" },
    { "k,v\n\"5\\\" nail\",1\n", "backslash" },
    { "k,v\n\"c:\\\",1\n", "" },
    { "", "" },
  };
  for (guint i = 0; i < G_N_ELEMENTS (files); i++)
    {
      g_autoptr (Sandbox) box = sandbox_new ();
      sandbox_write (box, "data.csv", files[i][0], -1);
      g_autoptr (CwLinesAdvice) advice =
          cw_advise_on_lines (sandbox_path (box, "data.csv"), &CW_READ_OPTIONS_DEFAULT, NULL);
      g_autoptr (GString) said = g_string_new (advice->backslash ? "backslash" : "");
      spell_proposal (said, "comment", advice->comment);
      spell_proposal (said, "under_header", advice->under_header);
      spell_proposal (said, "footer", advice->footer);
      g_assert_cmpstr (said->str, ==, files[i][1]);
    }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  add_examples ("/lines/", examples, G_N_ELEMENTS (examples));
  g_test_add_func ("/lines/blank-lines-stream", test_blank_lines_stream);
  g_test_add_func ("/lines/text-and-cells-agree", test_text_and_cells_agree);
  g_test_add_func ("/lines/any-text-in-any-blocks", test_any_text_in_any_blocks);
  g_test_add_func ("/lines/asides-in-long-output", test_asides_in_long_output);
  g_test_add_func ("/lines/advice", test_advice);
  return g_test_run ();
}
