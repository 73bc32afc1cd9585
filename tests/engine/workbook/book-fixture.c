#include "book-fixture.h"

#include <zip.h>

#define MAIN "http://schemas.openxmlformats.org/spreadsheetml/2006/main"
#define LINKS "http://schemas.openxmlformats.org/officeDocument/2006/relationships"

void
book_set (Book *book, const char *part, const char *text)
{
  g_hash_table_insert (book, g_strdup (part), g_strdup (text));
}

void
book_replace (Book *book, const char *part, const char *old, const char *replacement)
{
  g_autoptr (GString) text = g_string_new (g_hash_table_lookup (book, part));
  g_assert_cmpuint (g_string_replace (text, old, replacement, 0), >, 0);
  book_set (book, part, text->str);
}

static Book *
book_new (void)
{
  return g_hash_table_new_full (g_str_hash, g_str_equal, g_free, g_free);
}

Book *
book_new_xlsx (const char *rows, const char *after, const char *strings)
{
  Book *book = book_new ();
  book_set (book, "[Content_Types].xml", "<Types/>");
  book_set (book, "_rels/.rels",
            "<Relationships><Relationship Id='1' Type='" LINKS "/officeDocument' "
            "Target='xl/workbook.xml'/></Relationships>");
  book_set (book, "xl/_rels/workbook.xml.rels",
            "<Relationships>"
            "<Relationship Id='a' Type='" LINKS "/worksheet' Target='worksheets/sheet1.xml'/>"
            "<Relationship Id='b' Type='" LINKS "/styles' Target='/xl/styles.xml'/>"
            "<Relationship Id='c' Type='" LINKS "/sharedStrings' Target='../xl/strings.xml'/>"
            "</Relationships>");
  book_set (book, "xl/workbook.xml",
            "<workbook xmlns='" MAIN "' xmlns:r='" LINKS "'><workbookPr/>"
            "<sheets><sheet name='Codes' sheetId='1' r:id='a'/></sheets></workbook>");
  book_set (book, "xl/styles.xml",
            "<styleSheet><numFmts><numFmt numFmtId='164' formatCode='00000'/></numFmts>"
            "<cellStyleXfs><xf numFmtId='14'/></cellStyleXfs>"
            "<cellXfs><xf/><xf numFmtId='14'/><xf numFmtId='22'/><xf numFmtId='164'/>"
            "<xf numFmtId='9'/><xf numFmtId='21'/><xf numFmtId='46'/></cellXfs></styleSheet>");
  g_hash_table_insert (book, g_strdup ("xl/strings.xml"),
                       g_strconcat ("<sst>", strings, "</sst>", NULL));
  g_hash_table_insert (book, g_strdup (SHEET_PART),
                       g_strconcat ("<worksheet xmlns='" MAIN "'><sheetData>", rows, "</sheetData>",
                                    after, "</worksheet>", NULL));
  return book;
}

Book *
book_new_ods (const char *sheets)
{
  Book *book = book_new ();
  g_hash_table_insert (
      book, g_strdup ("content.xml"),
      g_strconcat ("<o:document-content><o:automatic-styles><s:style s:name='gone'>"
                   "<s:table-properties t:display='false'/></s:style>"
                   "</o:automatic-styles><o:body><o:spreadsheet>",
                   sheets, "</o:spreadsheet></o:body></o:document-content>", NULL));
  return book;
}

void
book_save (Book *book, Sandbox *box, const char *name)
{
  zip_t *zip = zip_open (sandbox_path (box, name), ZIP_CREATE | ZIP_TRUNCATE, NULL);
  g_assert_nonnull (zip);
  GList *parts = g_list_sort (g_hash_table_get_keys (book), (GCompareFunc) strcmp);
  for (GList *part = parts; part != NULL; part = part->next)
    {
      const char *text = g_hash_table_lookup (book, part->data);
      zip_int64_t index =
          zip_file_add (zip, part->data, zip_source_buffer (zip, text, strlen (text), 0), 0);
      g_assert_cmpint (zip_set_file_compression (zip, index, ZIP_CM_DEFLATE, 1), ==, 0);
    }
  g_list_free (parts);
  g_assert_cmpint (zip_close (zip), ==, 0);
}

const char *
book_to_csv (Book *book, Sandbox *box, const char *keys)
{
  book_save (book, box, "data.xlsx");
  g_autofree char *read =
      g_strconcat ("'path': 'data.xlsx'", *keys != '\0' ? ", " : "", keys, NULL);
  g_autoptr (GError) error = NULL;
  g_autoptr (CwReport) report = sandbox_run (box, sandbox_flow (box, read, "", ""), &error);
  if (error == NULL)
    return sandbox_read (box, "result.csv", NULL);
  g_ptr_array_add (box->strings, g_strdup (error->message));
  return box->strings->pdata[box->strings->len - 1];
}

char *
spell_rows (const char *table)
{
  GString *out = g_string_new (NULL);
  g_auto (GStrv) rows = g_strsplit (table, ";", -1);
  for (guint row = 0; rows[row] != NULL; row++)
    {
      g_auto (GStrv) cells = g_strsplit (rows[row], ",", -1);
      if (cells[0] == NULL)
        continue;
      g_string_append_printf (out, "<row r=\"%u\">", row + 1);
      for (guint column = 0; cells[column] != NULL; column++)
        if (*cells[column] != '\0')
          g_string_append_printf (out, "<c r=\"%c%u\" t=\"inlineStr\"><is><t>%s</t></is></c>",
                                  'A' + column, row + 1, cells[column]);
      g_string_append (out, "</row>");
    }
  return g_string_free (out, FALSE);
}
