/* Seeded, so that every run tries the same files. `-m slow` tries many more. */

#include "book-fixture.h"
#include "cw-error.h"
#include "formats/workbook/sheet/cw-cell-text.h"
#include "formats/workbook/xlsx/cw-xlsx-rows.h"
#include "io/cw-table-file.h"

#define PICK(random, list) (list)[g_rand_int_range (random, 0, G_N_ELEMENTS (list))]

static guint
count_rounds (guint quick)
{
  return g_test_slow () ? 40 * quick : quick;
}

static void
append_cell (GString *out, GRand *random, guint row, guint column)
{
  static const char *const texts[] = {
    "oak",
    "",
    " a b ",
    "R&amp;D &lt;1&gt;",
    "&#10;&#x41;",
    "Größe 配送",
    "a_x000D_b_",
    "a\r\nb",
    "a\tb\n",
    "]] >",
    "<![CDATA[</row>]]>",
    "a text that is longer than two vectors are",
    "a<!-- b -->c",
  };
  static const char *const bodies[] = {
    "/>",
    " />",
    "></c>",
    "><v>12.5</v></c>",
    " t=\"s\"><v>0</v></c>",
    " t=\"n\"><v>1E3</v></c>",
    " t=\"b\"><v>1</v></c>",
    " t=\"e\"><v>#N/A</v></c>",
    " t=\"str\"><f>A1&amp;B$2</f><v>%s</v></c>",
    " t=\"inlineStr\"><is><t>%s</t></is></c>",
    " t=\"inlineStr\"><is><t xml:space=\"preserve\">%s</t></is></c>",
    " t=\"inlineStr\"><is><r><t>%s</t></r></is></c>",
    "><f t=\"shared\" ref=\"A1:B9\" si=\"3\">SUM(A:A)</f><v>1</v></c>",
    "><f t=\"shared\" si=\"3\"/><v>2</v></c>",
    " cm=\"1\"><f t=\"array\" ref=\"Y1:Z2\">Codes!A1:B2</f><v>2</v></c>",
    "><f aca=\"false\">%s</f><v>3</v></c>",
  };
  g_string_append (out, "<c");
  if (g_rand_int_range (random, 0, 5) > 0)
    g_string_append_printf (out, " r=\"%c%u\"", 'A' + column, row);
  if (g_rand_boolean (random))
    g_string_append_printf (out, " s=\"%d\"", g_rand_int_range (random, 0, 8));
  const char *body = PICK (random, bodies);
  g_string_append_printf (out, body, PICK (random, texts));
}

static Book *
make_xlsx (GRand *random, guint n_rows)
{
  static const char *const attributes[] = { "", " spans=\"1:4\" x14ac:dyDescent=\"0.25\"",
                                            " ht='9'" };
  static const char *const gaps[] = { "", "", "", "\r\n  ", "<!-- <row> -->" };
  g_autofree char *header = spell_rows ("a,b,c,d,e,f");
  g_autoptr (GString) rows = g_string_new (header);
  for (guint row = 2; row < n_rows; row++)
    {
      gboolean numbered = g_rand_int_range (random, 0, 5) > 0;
      row += numbered && g_rand_int_range (random, 0, 9) == 0;
      g_string_append (rows, PICK (random, gaps));
      g_string_append_printf (rows, numbered ? "<row r=\"%u\"" : "<row", row);
      g_string_append (rows, PICK (random, attributes));
      guint first = g_rand_int_range (random, 0, 7);
      g_string_append (rows, first == 6 ? "/>" : ">");
      for (guint column = first; column < 6; column += g_rand_int_range (random, 1, 4))
        append_cell (rows, random, row, column);
      g_string_append (rows, first == 6 ? "" : "</row>");
    }
  return book_new_xlsx (rows->str, "<mergeCells><mergeCell ref=\"B3:C4\"/></mergeCells>",
                        "<si><t>oak</t></si><si><t>a_x0041_</t></si><si><r><t>b</t></r></si>");
}

static Book *
make_ods (void)
{
  return book_new_ods (
      "<t:table t:name=\"A\"><t:table-row><t:table-cell><p>a<s c=\"2\"/></p></t:table-cell>"
      "<t:table-cell t:number-columns-repeated=\"2\" o:value-type=\"float\" o:value=\"1.5\"/>"
      "</t:table-row><t:table-row t:number-rows-repeated=\"3\"><t:table-cell "
      "t:number-rows-spanned=\"2\" o:value-type=\"date\" o:date-value=\"2024-04-01T10:00:00\"/>"
      "<t:table-cell o:value-type=\"time\" o:time-value=\"PT1H2M3.5S\"/></t:table-row></t:table>"
      "<t:table t:name=\"B\"><t:table-row><t:table-cell t:formula=\"1\"/></t:table-row></t:table>");
}

static void
mutate (Book *book, const char *part, GRand *random)
{
  static const char *const pieces[] = {
    "<",
    ">",
    "\"",
    "&",
    "/",
    "9",
    "-",
    "4294967296",
    "e308",
    "\xff",
    "\xef\xbf\xbf",
    "\x01",
    "]]>",
    "<row>",
    "</row>",
    "<c/>",
    "_x",
    "XFD",
    "$",
    "'",
    "[",
    "!",
    ":",
    "<v/>",
    " r=\"1\"",
    " t=\"s\"",
  };
  g_autoptr (GString) text = g_string_new (g_hash_table_lookup (book, part));
  for (int n = g_rand_int_range (random, 1, 3); n > 0 && text->len > 0; n--)
    {
      gssize at = g_rand_int_range (random, 0, (int) text->len);

      /* Mostly at the end of a value, where the XML stays well-formed. */
      const char *end = strstr (text->str + at, g_rand_boolean (random) ? "\" " : "</");
      at = end != NULL && g_rand_int_range (random, 0, 4) > 0 ? end - text->str : at;
      gssize n_erased = g_rand_int_range (random, 0, 3);
      n_erased = MIN (at, n_erased);
      g_string_erase (text, at - n_erased, n_erased);
      g_string_insert (text, at - n_erased, PICK (random, pieces));
    }
  book_set (book, part, text->str);
}

static void
describe_cell (GString *out, const CwXlsxCell *cell)
{
  g_string_append_printf (out, " [%u %u %u %u %u %u-%u %d ", cell->column, cell->style,
                          cell->metadata, cell->stored_as, cell->formula_kind,
                          (guint) cell->span.start, (guint) cell->span.end,
                          cell->value.data != NULL);
  g_string_append_len (out, cell->value.data, (gssize) cell->value.len);
  if (cell->formula_kind != CW_FORMULA_NONE)
    g_string_append_printf (out, " %u %u:%u %u-%u %.*s", cell->formula_group,
                            cell->formula_range.top, cell->formula_range.right,
                            (guint) cell->formula_span.start, (guint) cell->formula_span.end,
                            (int) cell->formula.len, cell->formula.data);
}

/* All that the reader says of the sheet, which it must also copy exactly. */
static char *
describe_sheet (Sandbox *box, Book *book, gboolean plain, guint *n_scanned)
{
  g_autoptr (CwPackage) package = cw_package_open (sandbox_path (box, "data.xlsx"), NULL);
  g_autoptr (GString) copy = g_string_new (NULL);
  g_auto (CwXlsxRows) rows = { .plain = plain };
  g_assert_true (cw_xlsx_rows_open (&rows, package, SHEET_PART, NULL));
  cw_xml_copy_to (rows.xml, copy);
  GString *out = g_string_new (NULL);
  g_autoptr (GError) error = NULL;
  while (cw_xlsx_rows_next (&rows, NULL, &error))
    {
      g_string_append_printf (out, "\n%u %u-%u-%u", rows.row.number, (guint) rows.row.span.start,
                              (guint) rows.row.cells_end, (guint) rows.row.span.end);
      for (guint i = 0; i < rows.row.n_cells; i++)
        describe_cell (out, &rows.row.cells[i]);
    }
  if (error != NULL)
    g_string_append (out, error->message);
  else
    g_assert_cmpstr (copy->str, ==, g_hash_table_lookup (book, SHEET_PART));
  *n_scanned += rows.n_scanned;
  return g_string_free (out, FALSE);
}

static void
test_scanner_agrees_with_expat (void)
{
  g_autoptr (Sandbox) box = sandbox_new ();
  g_autoptr (GRand) random = g_rand_new_with_seed (1);
  guint n_scanned = 0, n_scanned_plainly = 0;
  for (guint round = 0; round < count_rounds (400); round++)
    {
      g_autoptr (Book) book = make_xlsx (random, round == 0 ? 6000 : 8);
      if (round > 0)
        mutate (book, SHEET_PART, random);
      book_save (book, box, "data.xlsx");
      g_autofree char *fast = describe_sheet (box, book, FALSE, &n_scanned);
      g_autofree char *plain = describe_sheet (box, book, TRUE, &n_scanned_plainly);
      g_assert_cmpstr (fast, ==, plain);
      g_assert_true (round > 0 || strstr (plain, "damaged") == NULL);
    }
  g_assert_cmpuint (n_scanned, >, 1500);
  g_assert_cmpuint (n_scanned_plainly, ==, 0);
}

/* With an exponent a number always takes the plain way, through a double. Long integers keep more
 * digits than that has. */
static void
test_digits_round_as_doubles_do (void)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (3);
  g_auto (CwArena) arena = { 0 };
  g_autoptr (GString) stored = g_string_new (NULL);
  for (guint round = 0; round < count_rounds (50000); round++)
    {
      const char *digits = round % 3 == 0   ? "0000000001"
                           : round % 3 == 1 ? "9999999994"
                                            : "0123456789";
      g_string_assign (stored, g_rand_boolean (random) ? "-" : "");
      for (int i = g_rand_int_range (random, 1, 20), point = g_rand_int_range (random, 0, 20);
           i > 0; i--)
        g_string_append_printf (stored, "%s%c", i == point ? "." : "",
                                digits[g_rand_int_range (random, 0, 10)]);
      if (ABS (g_ascii_strtod (stored->str, NULL)) >= 1e15)
        continue;
      g_string_append (stored, "E0");
      CwText fast, plain;
      CwNumberFormat format = { .n_zeros = round % 5 };
      g_assert_true (cw_number_to_text ((CwText){ stored->str, stored->len - 2 }, format, FALSE,
                                        &arena, &fast));
      g_assert_true (cw_number_to_text (cw_text (stored->str), format, FALSE, &arena, &plain));
      g_assert_cmpmem (fast.data, fast.len, plain.data, plain.len);
    }
}

static void
flip_a_byte (Sandbox *box, GRand *random)
{
  gsize len = 0;
  char *bytes = (char *) sandbox_read (box, "data.xlsx", &len);
  bytes[g_rand_int_range (random, 4, (int) len)] = (char) g_rand_int (random);
  sandbox_write (box, "data.xlsx", bytes, (gssize) len);
}

/* Returns whether it could be read. If so, its patched copy must be readable too. */
static gboolean
try_file (Sandbox *box, gboolean patch)
{
  CwReadOptions options = CW_READ_OPTIONS_DEFAULT;
  g_autoptr (GError) error = NULL;
  g_autoptr (CwTable) table =
      cw_table_read_file (sandbox_path (box, "data.xlsx"), &options, NULL, &error);
  g_assert_true ((table == NULL) == (error != NULL));
  g_autoptr (CwReport) report =
      table == NULL || !patch
          ? NULL
          : sandbox_run (box,
                         sandbox_flow (box, "'path': 'data.xlsx'",
                                       "{'name': 'e', 'method': 'manual', 'flag': true, 'rules': "
                                       "[{'value': '1', 'replace': '<x>'}], 'other': 'empty'}",
                                       "'path': 'result.xlsx'"),
                         &error);
  if (error != NULL)
    g_assert_true (error->domain == CW_ERROR && g_utf8_validate (error->message, -1, NULL));
  else if (patch)
    {
      g_autoptr (CwPackage) copy = cw_package_open (sandbox_path (box, "result.xlsx"), NULL);
      g_auto (CwXlsxRows) rows = { .plain = TRUE };
      g_assert_true (cw_xlsx_rows_open (&rows, copy, SHEET_PART, NULL));
      cw_xml_finish (rows.xml, NULL, &error);
      g_assert_no_error (error);
    }
  return error == NULL;
}

static void
test_damage_is_survived (void)
{
  static const char *const parts[] = {
    SHEET_PART,
    SHEET_PART,
    SHEET_PART,
    "xl/strings.xml",
    "xl/styles.xml",
    "xl/workbook.xml",
    "xl/_rels/workbook.xml.rels",
  };
  g_autoptr (GRand) random = g_rand_new_with_seed (2);
  guint n_read[2] = { 0 }, n_rounds = count_rounds (600);
  for (guint round = 0; round < n_rounds; round++)
    {
      g_autoptr (Sandbox) box = sandbox_new ();
      gboolean ods = round % 3 == 0, in_archive = round % 7 == 0;
      g_autoptr (Book) book = ods ? make_ods () : make_xlsx (random, 8);
      if (!in_archive)
        mutate (book, ods ? "content.xml" : PICK (random, parts), random);
      book_save (book, box, "data.xlsx");
      if (in_archive)
        flip_a_byte (box, random);
      n_read[ods] += try_file (box, !ods);
    }
  g_test_message ("Of %u, %u .xlsx and %u .ods were read", n_rounds, n_read[0], n_read[1]);
  g_assert_cmpuint (MIN (n_read[0], n_read[1]), >, n_rounds / 40);
  g_assert_cmpuint (n_read[0] + n_read[1], <, n_rounds * 3 / 4);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/workbook/scanner-agrees-with-expat", test_scanner_agrees_with_expat);
  g_test_add_func ("/workbook/digits-round-as-doubles-do", test_digits_round_as_doubles_do);
  g_test_add_func ("/workbook/damage-is-survived", test_damage_is_survived);
  return g_test_run ();
}
