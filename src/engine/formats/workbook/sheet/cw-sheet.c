#include "config.h"

#include "formats/workbook/sheet/cw-sheet.h"

#include <glib/gi18n-lib.h>

#include "table/cw-schema.h"

gpointer
cw_sheet_reader_alloc (const CwSheetReaderClass *class, gsize size, CwWorkbook *book, guint sheet)
{
  CwSheetReader *reader = g_malloc0 (size);
  *reader = (CwSheetReader){ class, book, sheet };
  reader->row.cells = g_new (CwSheetCell, CW_SHEET_COLUMNS);
  reader->merges = g_array_new (FALSE, FALSE, sizeof (CwCellRange));
  return reader;
}

void
cw_sheet_reader_free (CwSheetReader *reader)
{
  reader->class->clear (reader);
  g_array_unref (reader->merges);
  g_free (reader->row.cells);
  g_free (reader);
}

gboolean
cw_sheet_reader_fail_damaged (const CwSheetReader *reader, guint32 row, guint32 column,
                              const char *detail, GError **error)
{
  g_autofree char *place =
      cw_cell_describe (cw_workbook_get_sheet (reader->book, reader->sheet)->name, row, column);
  return cw_package_fail_damaged (reader->book->package, place, detail, error);
}

void
cw_sheet_reader_add_merge (CwSheetReader *reader, CwXml *xml, CwCellRange range)
{
  if (reader->merges->len < CW_SHEET_ROWS)
    g_array_append_val (reader->merges, range);
  else
    cw_xml_fail_damaged (xml, _ ("it has too many merged ranges"));
}

static int
compare_tops_cb (gconstpointer a, gconstpointer b)
{
  return (int) ((const CwCellRange *) a)->top - (int) ((const CwCellRange *) b)->top;
}

void
cw_sheet_reader_sort_merges (CwSheetReader *reader)
{
  g_array_sort (reader->merges, compare_tops_cb);
}

static void
clear_sheet_cb (gpointer data)
{
  CwSheet *sheet = data;
  g_free (sheet->name);
  g_free (sheet->part);
}

gpointer
cw_workbook_alloc (const CwWorkbookClass *class, gsize size, CwPackage *package)
{
  CwWorkbook *book = g_malloc0 (size);
  *book = (CwWorkbook){ class, package, g_array_new (FALSE, FALSE, sizeof (CwSheet)) };
  g_array_set_clear_func (book->sheets, clear_sheet_cb);
  return book;
}

void
cw_workbook_free (CwWorkbook *book)
{
  if (book->class->clear != NULL)
    book->class->clear (book);
  g_array_unref (book->sheets);
  cw_package_free (book->package);
  g_free (book);
}

void
cw_workbook_add_sheet (CwWorkbook *book, CwXml *xml, CwSheet sheet)
{
  g_array_append_val (book->sheets, sheet);
  if (book->sheets->len > CW_MAX_SHEETS || strlen (sheet.name) > 1024)
    cw_xml_fail_damaged (xml, _ ("it has too many sheets, or one with too long a name"));
}

int
cw_workbook_find_sheet (const CwWorkbook *book, const char *name)
{
  for (guint i = 0; i < book->sheets->len; i++)
    if (g_str_equal (cw_workbook_get_sheet (book, i)->name, name))
      return (int) i;
  g_autofree char *wanted = cw_loose_name (name);
  for (guint i = 0; i < book->sheets->len; i++)
    {
      g_autofree char *other = cw_loose_name (cw_workbook_get_sheet (book, i)->name);
      if (g_str_equal (wanted, other))
        return (int) i;
    }
  return -1;
}

gboolean
cw_workbook_fail_at (const CwWorkbook *book, guint sheet, guint32 row, guint32 column,
                     GError **error, CwErrorCode code, const char *format)
{
  g_autofree char *place =
      cw_cell_describe (cw_workbook_get_sheet (book, sheet)->name, row, column);
  return cw_fail (error, code, code == CW_ERROR_FILE ? "path" : NULL, format, book->package->name,
                  place);
}
