#include "book-fixture.h"
#include "formats/workbook/sheet/cw-cell-text.h"
#include "io/cw-formats.h"
#include "run/cw-preview.h"

#define HEADER "<row><c t=\"str\"><v>v</v></c></row>"

static const char *
read_table (Sandbox *box, const char *table, const char *after, const char *keys)
{
  g_autofree char *rows = spell_rows (table);
  g_autoptr (Book) book = book_new_xlsx (rows, after, "");
  return book_to_csv (book, box, keys);
}

static void
test_numbers_and_dates (void)
{
  static const struct
  {
    const char *stored, *format, *text;
    gboolean from_1904;
  } cases[] = {
    { "7.0000000000000007E-2", "0%", "0.07" },
    { "1234.5", "\"$\"#,##0.00", "1234.5" },
    { "0.30000000000000004", "General", "0.3" },
    { "99.999999999999986", "General", "100" },
    { "-0", "General", "0" },
    { "1.50", "General", "1.5" },
    { "-1.5E-7", "0.00E+00", "-0.00000015" },
    { "1E+20", "General", "100000000000000000000" },
    { "12345678901234567", "0", "12345678901234567" },
    { "-123456789012345678901.0", "General", "-123456789012345678901" },
    { "1234567890123456", "000000000000000000", "001234567890123456" },
    { "1.234567890123457E15", "General", "1234567890123457" },
    { "1.2345678901234501E+18", "General", "1234567890123450000" },
    { "731", "00000", "00731" },
    { "12345678", "000\\-00\\-0000", "012345678" },
    { "5", "-000", "5" },
    { "-7.5", "000", "-007.5" },
    { "123456", "00000;@", "123456" },
    { "5", "0 \"days\"", "5" },
    { "5", "[Red]General\\h", "5" },
    { "45383", "[$-409]d\\-mmm\\-yy;@", "2024-04-01" },
    { "45383", "[Red]MMMM", "2024-04-01" },
    { "45383.5625", "dd/mm/yyyy", "2024-04-01 13:30:00" },
    { "45382.999999999", "yyyy-mm-dd hh:mm", "2024-04-01" },
    { "43921", "yyyy", "2024-04-01", TRUE },
    { "0", "yyyy", "1904-01-01", TRUE },
    { "0.5625", "h:mm AM/PM", "13:30:00" },
    { "0.5625", "h:mm", "13:30:00", TRUE },
    { "0.56250289351851857", "hh:mm:ss.000", "13:30:00.250" },
    { "5.5", "[h]:mm", "132:00:00" },
    { "59", "d/m/y", "1900-02-28" },
    { "60", "d/m/y", "1900-02-29" },
    { "61", "d/m/y", "1900-03-01" },
    { "-1", "d/m/y", "1899-12-29" },
    { "2958466", "d/m/y", "2958466" },
  };
  g_auto (CwArena) arena = { 0 };
  CwText text;
  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_assert_true (cw_number_to_text (cw_text (cases[i].stored),
                                        cw_number_format_parse (cases[i].format),
                                        cases[i].from_1904, &arena, &text));
      g_autofree char *string = cw_text_dup (text);
      g_assert_cmpstr (string, ==, cases[i].text);
    }
  g_assert_false (cw_number_to_text (cw_text ("1,5"), (CwNumberFormat){ 0 }, FALSE, &arena, &text));
}

static void
test_kinds_of_cell (void)
{
  g_autoptr (Sandbox) box = sandbox_new ();
  g_autoptr (Book) book = book_new_xlsx (
      HEADER "<row><c t=\"s\"><v>0</v></c></row><row><c t=\"s\"><v>1</v></c></row>"
             "<row><c t=\"s\"><v>2</v></c></row>"
             "<row><c t=\"inlineStr\"><is><t><![CDATA[</row>&]]></t></is></c></row>"
             "<row><c t=\"b\"><v>0</v></c></row><row><c t=\"e\"><f>1/0</f><v>#DIV/0!</v></c></row>"
             "<row><c t=\"d\"><v>2024-04-01T13:30:00Z</v></c></row>"
             "<row hidden=\"1\"><c s=\"1\"><f>TODAY()</f><v>45383</v></c></row>"
             "<row><c s=\"3\"><v>731</v></c></row><row><c s=\"99\"><v>1</v></c></row>",
      "",
      "<si><r><t>o</t></r><r><rPr><b/></rPr><t>ak</t></r><rPh><t>guide</t></rPh></si>"
      "<si><t>a_x0009_b_x005F_x0041_</t></si><si><t>_xD83C__xDF33_ _xD83C_</t></si>");
  g_assert_cmpstr (book_to_csv (book, box, ""), ==,
                   "v\noak\na\tb_x0041_\n🌳 �\n</row>&\nFALSE\n#DIV/0!\n2024-04-01 13:30:00\n"
                   "2024-04-01\n00731\n1\n");
}

static void
test_odd_packages (void)
{
  g_autoptr (Sandbox) box = sandbox_new ();
  g_autoptr (Book) book = book_new_xlsx ("", "", "");
  g_hash_table_remove (book, SHEET_PART);
  g_hash_table_remove (book, "xl/strings.xml");
  book_set (book, "XL\\Worksheets\\sheet1.xml",
            "\xef\xbb\xbf<?xml version='1.0'?>\r\n<x:worksheet xmlns:x='strict'>"
            "<x:dimension ref='A1'/><x:sheetData>\r\n<x:row><x:c t='str'><x:v>a</x:v></x:c>"
            "<x:c t='str'><x:v>b</x:v></x:c></x:row><!-- </x:row> -->\r\n"
            "<x:row><x:c r='A7' s='1'><x:v> 43921 </x:v></x:c><x:c><x:v>2</x:v></x:c></x:row>"
            "</x:sheetData></x:worksheet>");
  book_replace (book, "xl/workbook.xml", "<workbookPr/>", "<workbookPr date1904='true'/>");
  g_assert_cmpstr (book_to_csv (book, box, ""), ==, "a,b\n2024-04-01,2\n");
  g_hash_table_remove (book, "xl/styles.xml");
  g_assert_cmpstr (book_to_csv (book, box, ""), ==, "a,b\n43921,2\n");
}

static void
test_as_people_save_them (void)
{
  g_autoptr (Sandbox) box = sandbox_new ();
  const char *clean = "a,b,c\n1,2,3\n4,,6\n";
  g_assert_cmpstr (read_table (box, "a,b,c;1,2,3;4,,6", "", ""), ==, clean);
  g_assert_cmpstr (read_table (box, "Report;;,,a,b,c;;,,1,2,3;, , ;,,4,,6;; ", "", ""), ==, clean);
  g_assert_cmpstr (read_table (box, "Report;a,b,c;1,2,3;4,,6",
                               "<mergeCells><mergeCell ref='A1:C1'/></mergeCells>", ""),
                   ==, clean);
  g_assert_cmpstr (read_table (box, "x,y,z;a,b,c;1,2,3;4,,6", "", "'skip': 1"), ==, clean);
  g_assert_cmpstr (read_table (box, "a,b;1,2;;3,4", "", "'blank_rows': 'keep'"), ==,
                   "a,b\n1,2\n,\n3,4\n");
  g_assert_cmpstr (read_table (box, ",1,2;,3,4", "", "'header': false"), ==, "1,2\n3,4\n");
  g_assert_cmpstr (read_table (box, "# by hand;a,b;kg,m;1,2;# why;3,4;;Total,6", "",
                               "'comment': '#', 'under_header': 1, 'footer': 1"),
                   ==, "# by hand\na,b\nkg,m\n1,2\n# why\n3,4\nTotal,6\n");
}

static void
test_decimal_comma (void)
{
  g_autoptr (Sandbox) box = sandbox_new ();
  g_autoptr (Book) book = book_new_xlsx (
      HEADER "<row><c><v>1.234</v></c></row><row><c t=\"str\"><v>1.234</v></c></row>", "", "");
  g_assert_cmpstr (book_to_csv (book, box, "'decimal': ',', 'thousands': '.'"), ==,
                   "v\n\"1,234\"\n1.234\n");
}

static void
test_merged_ranges (void)
{
  g_autoptr (Sandbox) box = sandbox_new ();
  for (box->block_size = 1; box->block_size < 100000; box->block_size *= 300)
    g_assert_cmpstr (read_table (box, "a,b,c;x,1,2;hidden,3,4;;y,wide",
                                 "<mergeCells><mergeCell ref='B5:C6'/><mergeCell ref='A2:A4'/>"
                                 "</mergeCells>",
                                 ""),
                     ==, "a,b,c\nx,1,2\nx,3,4\nx,,\ny,wide,wide\n,wide,wide\n");
}

static void
test_cell_outside_table (void)
{
  g_autoptr (Sandbox) box = sandbox_new ();
  g_assert_cmpstr (read_table (box, "a,b;1,2;3,4;5,6,note", "", ""), ==,
                   "a,b,\n1,2,\n3,4,\n5,6,note\n");
  g_autoptr (GString) table = g_string_new ("a,b;");
  for (int i = 0; i < 1200; i++)
    g_string_append (table, "1,2;");
  g_string_append (table, "1,2,,note");
  assert_mentions (read_table (box, table->str, "", ""), "Codes!D1202|outside the table");
}

static void
test_formula_without_result (void)
{
  g_autoptr (Sandbox) box = sandbox_new ();
  g_autofree char *head = spell_rows ("a,b;x,1");
  g_autofree char *rows = g_strconcat (
      head, "<row><c t=\"str\"><f>\"\"</f><v></v></c><c><f>B2</f><v/></c></row>", NULL);
  g_autoptr (Book) book = book_new_xlsx (rows, "", "");
  assert_mentions (book_to_csv (book, box, ""), "data.xlsx, Codes!B3|no stored result");
  assert_mentions (book_to_csv (book, box, "'footer': 1"), "Codes!B3|no stored result");
}

static void
test_ods (void)
{
  g_autoptr (Sandbox) box = sandbox_new ();
  g_autoptr (Book) book = book_new_ods (
      "<t:table t:name='Old' t:style-name='gone'><t:table-row><t:table-cell><p>old</p>"
      "</t:table-cell></t:table-row><t:table-row-group><t:table-row></t:table-row>"
      "</t:table-row-group></t:table><t:table t:name='Empty'><t:table-row/></t:table>"
      "<t:table t:name='Codes'><t:table-header-rows><t:table-row><t:table-cell><p>a</p>"
      "</t:table-cell><t:table-cell><o:annotation><p>note</p></o:annotation><p>b</p></t:table-cell>"
      "<t:table-cell t:number-columns-repeated='16000'/></t:table-row></t:table-header-rows>"
      "<t:table-row t:number-rows-repeated='2'><t:table-cell t:number-columns-repeated='2' "
      "o:value-type='percentage' o:value='0.07'><p>7%</p></t:table-cell></t:table-row>"
      "<t:table-row><t:table-cell t:number-rows-spanned='2' o:value-type='float' o:value='731'>"
      "<p>00731</p></t:table-cell><t:table-cell><p>x<s c='2'/><span>y</span></p><p>z</p>"
      "</t:table-cell></t:table-row><t:table-row><t:covered-table-cell/>"
      "<t:table-cell o:value-type='date' o:date-value='2024-04-01T13:30:00'/></t:table-row>"
      "<t:table-row><t:table-cell o:value-type='time' o:time-value='PT13H30M00S'/>"
      "<t:table-cell o:value-type='boolean' o:boolean-value='true'><p>WAHR</p></t:table-cell>"
      "</t:table-row><t:table-row><t:table-cell t:formula='=NA()' o:value-type='float' o:value='0' "
      "c:value-type='error'><p>#N/A</p></t:table-cell></t:table-row>"
      "<t:table-row t:number-rows-repeated='16000000'><t:table-cell "
      "t:number-columns-repeated='16384'/></t:table-row></t:table>");
  g_assert_cmpstr (book_to_csv (book, box, ""), ==,
                   "a,b\n0.07,0.07\n0.07,0.07\n00731,\"x  y\nz\"\n00731,2024-04-01 13:30:00\n"
                   "13:30:00,TRUE\n#N/A,\n");
  g_assert_cmpstr (book_to_csv (book, box, "'sheet': 'old'"), ==, "old\n");
  assert_mentions (book_to_csv (book, box, "'sheet': 'New'"),
                   "no sheet “New”|“Old”, “Empty”, “Codes”");

  g_auto (GStrv) sheets = cw_formats_list_tables (sandbox_path (box, "data.xlsx"),
                                                  &CW_READ_OPTIONS_DEFAULT, NULL, NULL);
  g_assert_cmpstrv (sheets, ((const char *[]){ "Codes", "Old", NULL }));
}

static void
test_cover_sheet (void)
{
  g_autoptr (Sandbox) box = sandbox_new ();
  g_autoptr (Book) book = book_new_ods (
      "<table name='Cover'><table-row><table-cell><p>Report</p></table-cell></table-row></table>"
      "<table name='Codes'><table-row><table-cell><p>v</p></table-cell></table-row></table>");
  book_save (book, box, "data.ods");
  g_autoptr (GError) error = NULL;
  g_assert_null (sandbox_run (
      box,
      sandbox_flow (box, "'path': 'data.ods'",
                    "{'name': 'v', 'method': 'manual', 'rules': [{'value': 'a'}]}", ""),
      &error));
  assert_mentions (error->message, "“Cover”, but on “Codes”|“sheet”");
}

/* A header and then @n_rows rows that only their cells number, with A2:A3 merged. */
static Book *
make_long_book (guint n_rows, gsize padding)
{
  g_autofree char *header = spell_rows ("a,b"), *spaces = g_strnfill (padding, ' ');
  g_autoptr (GString) rows = g_string_new (header);
  for (guint row = 2; row < n_rows + 2; row++)
    g_string_append_printf (rows, "<row><c r=\"A%u\"><v>%u</v></c><c><v>%u</v></c></row>%s", row,
                            row, row, spaces);
  return book_new_xlsx (rows->str, "<mergeCells><mergeCell ref='A2:A3'/></mergeCells>", "");
}

static void
test_long_sheet (void)
{
  g_autoptr (Sandbox) box = sandbox_new ();
  g_autoptr (Book) book = make_long_book (60000, 0);
  const char *csv = book_to_csv (book, box, "");
  g_assert_true (g_str_has_prefix (csv, "a,b\n2,2\n2,3\n4,4\n"));
  g_assert_true (g_str_has_suffix (csv, "\n60001,60001\n"));
}

/* The sheet's end is damaged, which a preview would say if it had looked there. */
static void
test_preview_reads_only_the_start (void)
{
  g_autoptr (Sandbox) box = sandbox_new ();
  g_autoptr (Book) book = make_long_book (70000, 2000);
  memset (strrchr (g_hash_table_lookup (book, SHEET_PART), '<'), '&', 1);
  book_save (book, box, "data.xlsx");
  g_autoptr (CwProject) project =
      sandbox_project (box, sandbox_flow (box, "'path': 'data.xlsx'", "", ""));
  g_autoptr (CwPreview) preview = cw_preview_new (project, NULL, "data", 100, NULL, NULL);
  g_assert_cmpuint (preview->output->n_rows, ==, 100);
  g_assert_cmpuint (preview->problems->len, ==, 1);
  assert_some_problem_mentions (preview->problems, "merged range|first cell only");
}

static void
test_text_under_any_name (void)
{
  g_autoptr (Sandbox) box = sandbox_new ();
  sandbox_write (box, "data.xlsx", "a,b\n1,2\n", -1);
  g_autoptr (CwReport) report =
      sandbox_run (box, sandbox_flow (box, "'path': 'data.xlsx'", "", ""), NULL);
  g_assert_cmpstr (sandbox_read (box, "result.csv", NULL), ==, "a,b\n1,2\n");
}

static void
test_damaged_parts (void)
{
  static const struct
  {
    const char *part, *old, *replacement, *words;
  } cases[] = {
    { SHEET_PART, "</sheetData></worksheet>", "", "damaged|sheet1.xml" },
    { SHEET_PART, "r=\"3\"", "r=\"2\"", "damaged|out of order" },
    { SHEET_PART, "r=\"3\"", "r=\"1048577\"", "damaged|off the sheet" },
    { SHEET_PART, "<c><v>7", "<c r=\"XFE3\"><v>7", "damaged|off the sheet" },
    { SHEET_PART, "<v>7", "<v>seven", "damaged|Codes!A3" },
    { SHEET_PART, "<v>0", "<v>1", "damaged|Codes!A2" },
    { SHEET_PART, "<v>7", "<v>&seven;", "damaged|entity" },
    { "xl/strings.xml", "oak", "\xff", "damaged|strings.xml" },
    { "xl/strings.xml", "<sst>", "<!DOCTYPE sst [<!ENTITY a 'b'>]><sst>", "entities are never" },
    { "xl/workbook.xml", "<workbook ", "<!DOCTYPE w SYSTEM 'w.dtd'><workbook ",
      "entities are never" },
    { "xl/_rels/workbook.xml.rels", "sheet1", "sheet2", "damaged|sheet2.xml|missing" },
    { "_rels/.rels", "workbook.xml", "workbook.bin", ".xlsb|save it as .xlsx" },
    { "_rels/.rels", "workbook.xml", "styles.xml", "no workbook" },
  };
  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autoptr (Sandbox) box = sandbox_new ();
      g_autoptr (Book) book = book_new_xlsx (
          HEADER "<row><c t=\"s\"><v>0</v></c></row><row r=\"3\"><c><v>7</v></c></row>", "",
          "<si><t>oak</t></si>");
      book_replace (book, cases[i].part, cases[i].old, cases[i].replacement);
      assert_mentions (book_to_csv (book, box, ""), cases[i].words);
      g_assert_null (sandbox_read (box, "result.csv", NULL));
    }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/workbook/numbers-and-dates", test_numbers_and_dates);
  g_test_add_func ("/workbook/kinds-of-cell", test_kinds_of_cell);
  g_test_add_func ("/workbook/odd-packages", test_odd_packages);
  g_test_add_func ("/workbook/as-people-save-them", test_as_people_save_them);
  g_test_add_func ("/workbook/decimal-comma", test_decimal_comma);
  g_test_add_func ("/workbook/merged-ranges", test_merged_ranges);
  g_test_add_func ("/workbook/cell-outside-table", test_cell_outside_table);
  g_test_add_func ("/workbook/formula-without-result", test_formula_without_result);
  g_test_add_func ("/workbook/ods", test_ods);
  g_test_add_func ("/workbook/cover-sheet", test_cover_sheet);
  g_test_add_func ("/workbook/long-sheet", test_long_sheet);
  g_test_add_func ("/workbook/preview-reads-only-the-start", test_preview_reads_only_the_start);
  g_test_add_func ("/workbook/text-under-any-name", test_text_under_any_name);
  g_test_add_func ("/workbook/damaged-parts", test_damaged_parts);
  return g_test_run ();
}
