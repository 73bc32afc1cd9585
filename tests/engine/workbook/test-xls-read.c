#include <unistd.h>

#include "io/cw-formats.h"
#include "xls-fixture.h"

/* A workbook in the making, whose sheet Codes has the header "v". */
typedef struct
{
  Sandbox *box;
  GByteArray *globals;
  GByteArray *cells;
} Fixture;

static void
set_up (Fixture *f, gconstpointer data)
{
  *f = (Fixture){ sandbox_new (), g_byte_array_new (), g_byte_array_new () };
  add_label (f->cells, 0, 0, "v");
}

static void
tear_down (Fixture *f, gconstpointer data)
{
  sandbox_free (f->box);
  g_byte_array_unref (f->globals);
  g_byte_array_unref (f->cells);
}

static GByteArray *
join (Fixture *f)
{
  return join_workbook (f->globals, (XlsSheet[]){ { "Codes", f->cells }, { NULL } });
}

static const char *
read_as (Fixture *f, const char *stream, GByteArray *records)
{
  g_autoptr (GByteArray) file = wrap_stream (stream, records);
  return xls_to_csv (f->box, file, "");
}

static const char *
read_book (Fixture *f)
{
  g_autoptr (GByteArray) records = join (f);
  return read_as (f, "Workbook", records);
}

static void
add_shared (Fixture *f, guint row, guint index)
{
  add_record (f->cells, CW_BIFF_LABELSST, "wwwl", row, 0, 0, index);
}

static void
test_numbers (Fixture *f, gconstpointer data)
{
  add_record (f->cells, CW_BIFF_NUMBER, "wwwd", 1, 0, 0, 0.1 + 0.2);
  add_record (f->cells, CW_BIFF_NUMBER, "wwwd", 2, 0, 1, 45383.5625);
  add_record (f->cells, CW_BIFF_NUMBER, "wwwd", 3, 0, 3, 1.5);
  add_record (f->cells, CW_BIFF_NUMBER, "wwwd", 4, 0, 99, 1234567890123457.0);
  add_record (f->cells, CW_BIFF_RK, "wwwl", 5, 0, 2, 731 << 2 | 2);
  add_record (f->cells, CW_BIFF_RK, "wwwl", 6, 0, 0, (guint) -1234 << 2 | 3);
  add_record (f->cells, CW_BIFF_RK, "wwwl", 7, 0, 0, 0x3ff80000);
  add_record (f->cells, CW_BIFF_RK, "wwwl", 8, 0, 0, 0x3ff80001);
  add_record (f->cells, CW_BIFF_BOOLERR, "wwwbb", 9, 0, 0, 1, 0);
  add_record (f->cells, CW_BIFF_BOOLERR, "wwwbb", 10, 0, 0, 7, 1);
  add_record (f->cells, CW_BIFF_NUMBER, "wwwq", 11, 0, 0, G_MAXUINT64);
  g_assert_cmpstr (read_book (f), ==,
                   "v\n0.3\n2024-04-01 13:30:00\n36:00:00\n1234567890123457\n00731\n-12.34\n1.5\n"
                   "0.015\nTRUE\n#DIV/0!\n#NUM!\n");
  add_record (f->globals, CW_BIFF_DATE1904, "w", 1);
  assert_mentions (read_book (f), "2028-04-02 13:30:00");
}

static void
test_texts (Fixture *f, gconstpointer data)
{
  add_record (f->globals, CW_BIFF_SST, "llwbswbwlul", 0, 6, 5, 0, "Größe", 2, 13, 1, 6, "配送", 0);
  add_record (f->globals, CW_BIFF_CONTINUE, "l", 0);               /* within the reading guides */
  add_record (f->globals, CW_BIFF_CONTINUE, "wwbs", 0, 6, 0, "a"); /* after them */
  add_record (f->globals, CW_BIFF_CONTINUE, "bw", 1, 0xd83c);      /* within a pair */
  add_record (f->globals, CW_BIFF_CONTINUE, "");
  add_record (f->globals, CW_BIFF_CONTINUE, "bwu", 1, 0xdf33, "ж");
  add_record (f->globals, CW_BIFF_CONTINUE, "bs", 0, "éz");
  add_record (f->globals, CW_BIFF_CONTINUE, "wbw", 3, 8, 1); /* between two texts */
  add_record (f->globals, CW_BIFF_CONTINUE, "bu", 1, "oak"); /* before the first character */
  add_record (f->globals, CW_BIFF_CONTINUE, "lwb", 0, 0, 0); /* before the formatting */
  add_record (f->globals, CW_BIFF_CONTINUE, "wbwwww", 4, 1, 0xdf33, 0xd83c, 0, 0xd83c);
  for (guint i = 0; i < 6; i++)
    add_shared (f, i + 1, i);
  add_record (f->cells, CW_BIFF_RSTRING, "wwwwbuwl", 7, 0, 0, 2, 1, "🌳", 1, 0);
  add_record (f->cells, CW_BIFF_LABEL, "wwwwbs", 8, 0, 0, 4, 0, "lo");
  add_record (f->cells, CW_BIFF_CONTINUE, "bs", 0, "ng");
  g_assert_cmpstr (read_book (f), ==, "v\nGröße\n配送\na🌳жéz\noak\n\"\"\n����\n🌳\nlong\n");
  add_shared (f, 9, 6);
  assert_mentions (read_book (f), "damaged|Codes!A10");
}

static void
test_count_of_strings (Fixture *f, gconstpointer data)
{
  add_shared (f, 1, 1);
  for (guint count = 0; count < 5; count++)
    {
      g_byte_array_set_size (f->globals, 0);
      add_record (f->globals, CW_BIFF_SST, "llwbswbs", 0, count, 1, 0, "a", 1, 0, "b");
      g_assert_cmpstr (read_book (f), ==, "v\nb\n");
    }
  add_record (f->globals, CW_BIFF_CONTINUE, "wbs", 9, 0, "cut");
  assert_mentions (read_book (f), "damaged|cut short");
}

static void
test_formulas (Fixture *f, gconstpointer data)
{
  add_record (f->cells, CW_BIFF_FORMULA, "wwwdwlw", 1, 0, 1, 45383.0, 0, 0, 0);
  add_formula (f->cells, 2, RESULT (1, 0), 0);
  add_formula (f->cells, 3, RESULT (2, 0x2a), 0);
  add_formula (f->cells, 4, RESULT (3, 0), 0);
  add_formula (f->cells, 5, 0, 2);
  static const guint between[] = { CW_BIFF_SHRFMLA, CW_BIFF_ARRAY, CW_BIFF_TABLE };
  for (guint i = 0; i < G_N_ELEMENTS (between); i++)
    {
      add_formula (f->cells, 6 + i, RESULT (0, 0), 0);
      add_record (f->cells, between[i], "ll", 0, 0);
      add_record (f->cells, CW_BIFF_STRING, "wbs", 3, 0, "o");
      add_record (f->cells, CW_BIFF_CONTINUE, "bu", 1, "ak");
    }
  g_assert_cmpstr (read_book (f), ==, "v\n2024-04-01\nFALSE\n#N/A\n\"\"\n0\noak\noak\noak\n");
  add_formula (f->cells, 9, RESULT (0, 0), 0);
  assert_mentions (read_book (f), "Codes!A10|no stored result");
}

static void
test_placeholders (Fixture *f, gconstpointer data)
{
  add_formula (f->cells, 1, RESULT (3, 0), 0);
  add_formula (f->cells, 2, 0, 2);
  assert_mentions (read_book (f), "Codes!A2|no stored result");
  add_record (f->globals, CW_BIFF_RECALCID, "ll", CW_BIFF_RECALCID, 1);
  g_assert_cmpstr (read_book (f), ==, "v\n\"\"\n0\n");
}

static void
test_layout (Fixture *f, gconstpointer data)
{
  add_record (f->cells, CW_BIFF_MULRK, "wwwlwlw", 3, 1, 0, 1 << 2 | 2, 2, 2 << 2 | 2, 2);
  add_label (f->cells, 1, 0, "overwritten");
  add_label (f->cells, 0, 2, "x");
  add_record (f->cells, 0, "");
  add_label (f->cells, 0, 1, "w");
  add_record (f->cells, CW_BIFF_BOF, "wwlll", 0x600, 0x20, 0, 0, 0);
  add_label (f->cells, 0, 0, "of a chart");
  add_record (f->cells, CW_BIFF_EOF, "");
  add_label (f->cells, 1, 0, "tall");
  add_label (f->cells, 2, 1, "wide");
  add_record (f->cells, CW_BIFF_MERGECELLS, "wwwww", 1, 2, 2, 1, 2);
  add_record (f->cells, CW_BIFF_MERGECELLS, "wwwww", 1, 1, 3, 0, 0);
  g_assert_cmpstr (read_book (f), ==, "v,w,x\ntall,,\ntall,wide,wide\ntall,1,00002\n");
  add_label (f->cells, 1, 256, "off the sheet");
  assert_mentions (read_book (f), "damaged|Codes");
}

static void
test_sheets (Fixture *f, gconstpointer data)
{
  g_autoptr (GByteArray) dialog = g_byte_array_new (), other = g_byte_array_new ();
  add_record (dialog, CW_BIFF_WSBOOL, "w", 0x10);
  add_label (dialog, 0, 0, "OK");
  add_label (other, 0, 0, "other");
  const XlsSheet sheets[] = {
    { "Chart", other, 0, 2 }, { "Macros", other, 0, 1 },
    { "Dialog", dialog },     { "Empty", f->globals },
    { "Hidden", other, 1 },   { "Коды", f->cells },
    { "Secret", other, 2 },   { NULL },
  };
  g_autoptr (GByteArray) records = join_workbook (f->globals, sheets);
  g_autoptr (GByteArray) file = wrap_stream ("WORKBOOK", records);
  g_assert_cmpstr (xls_to_csv (f->box, file, ""), ==, "v\n");
  g_assert_cmpstr (xls_to_csv (f->box, file, "'sheet': 'secret'"), ==, "other\n");
  assert_mentions (xls_to_csv (f->box, file, "'sheet': 'Chart'"), "no sheet|“Empty”");
  CwReadOptions options = CW_READ_OPTIONS_DEFAULT;
  g_auto (GStrv) names =
      cw_formats_list_tables (sandbox_path (f->box, "data.xls"), &options, NULL, NULL);
  g_assert_cmpstrv (names, ((const char *[]){ "Коды", "Hidden", "Secret", NULL }));
}

static void
test_refusals (Fixture *f, gconstpointer data)
{
  g_autoptr (GByteArray) records = join (f);
  g_assert_cmpstr (xls_to_csv (f->box, records, ""), ==, "v\n");
  assert_mentions (read_as (f, "EncryptedPackage", records), "data.xls|password");
  assert_mentions (read_as (f, "WordDocument", records), "another kind of Office file");
  records->data[5] = 5;
  assert_mentions (read_as (f, "Book", records), "Excel 95 or older");
  for (guint8 version = 0; version <= 4; version += 2)
    {
      records->data[1] = version;
      assert_mentions (xls_to_csv (f->box, records, ""), "Excel 95 or older");
    }
  add_record (f->globals, CW_BIFF_FILEPASS, "w", 1);
  assert_mentions (read_book (f), "password");

  g_assert_no_errno (truncate (sandbox_path (f->box, "data.xls"), 512 * 1024 * 1024 + 1));
  CwReadOptions options = CW_READ_OPTIONS_DEFAULT;
  g_autoptr (GError) error = NULL;
  g_assert_null (
      cw_formats_list_tables (sandbox_path (f->box, "data.xls"), &options, NULL, &error));
  assert_mentions (error->message, "limit of 512 MiB");
}

static void
test_lost_bytes (Fixture *f, gconstpointer data)
{
  for (guint row = 1; row < 600; row++)
    add_label (f->cells, row, 0, "a code");
  g_autoptr (GByteArray) records = join (f);
  g_autoptr (GByteArray) file = wrap_stream ("Workbook", records);
  for (guint len = file->len - 512; len > 0; len -= 512)
    assert_mentions (xls_to_csv (f->box, g_byte_array_set_size (file, len), ""), "damaged");
  memset (records->data + 1024, 0, 512);
  assert_mentions (read_as (f, "Workbook", records), "damaged|Codes|overwritten");
}

static void
test_other_contents (Fixture *f, gconstpointer data)
{
  static const char *const cases[][2] = {
    { "a\tb\n1\t2\n", "1\t2" },
    { "<5,>5\n1,2\n", "1,2" },
    { "\xef\xbb\xbf\r\n<HTML><body><table>", "no workbook, but HTML" },
    { "<meta charset=utf-8>\n<table border=1>", "but HTML" },
    { "MIME-Version: 1.0\n", "but HTML" },
    { "<?xml version='1.0'?>\n<Workbook><Table>", "but XML" },
  };
  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      GByteArray text = { (guint8 *) cases[i][0], strlen (cases[i][0]) };
      assert_mentions (xls_to_csv (f->box, &text, ""), cases[i][1]);
    }
}

static void
test_names_of_results (Fixture *f, gconstpointer data)
{
  g_assert_cmpstr (cw_formats_get_result_suffix ("xls"), ==, "xlsx");
  add_record (f->cells, CW_BIFF_NUMBER, "wwwd", 1, 0, 1, 45383.0);
  read_book (f);
  g_autoptr (GError) error = NULL;
  g_autoptr (CwReport) report = sandbox_run (
      f->box, sandbox_flow (f->box, "'path': 'data.xls'", "", "'path': 'new.xlsx'"), &error);
  g_assert_no_error (error);
  gsize len = 0;
  const char *bytes = sandbox_read (f->box, "new.xlsx", &len);
  g_assert_cmpstr (xls_to_csv (f->box, &(GByteArray){ (guint8 *) bytes, len }, ""), ==,
                   "v\n2024-04-01\n");
  g_assert_null (sandbox_run (
      f->box, sandbox_flow (f->box, "'path': 'data.xls'", "", "'path': 'new.xls'"), &error));
  assert_mentions (error->message, "does not write .xls");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
#define ADD(name, test) g_test_add ("/xls/" name, Fixture, NULL, set_up, test, tear_down)
  ADD ("numbers", test_numbers);
  ADD ("texts", test_texts);
  ADD ("count-of-strings", test_count_of_strings);
  ADD ("formulas", test_formulas);
  ADD ("placeholders", test_placeholders);
  ADD ("layout", test_layout);
  ADD ("sheets", test_sheets);
  ADD ("refusals", test_refusals);
  ADD ("lost-bytes", test_lost_bytes);
  ADD ("other-contents", test_other_contents);
  ADD ("names-of-results", test_names_of_results);
  return g_test_run ();
}
