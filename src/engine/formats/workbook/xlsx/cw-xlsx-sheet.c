#include "config.h"

#include <glib/gi18n-lib.h>

#include "formats/workbook/xlsx/cw-xlsx-rows.h"
#include "formats/workbook/xlsx/cw-xlsx.h"

typedef struct
{
  CwSheetReader reader;
  CwXlsx *xlsx;
  const char *part;
  CwXlsxRows rows;
  CwCellSet *unfilled; /* (nullable): the ranges of array formulas that have no result */
} Reader;

static void
clear_cb (CwSheetReader *reader)
{
  Reader *self = (Reader *) reader;
  cw_xlsx_rows_clear (&self->rows);
  g_clear_pointer (&self->unfilled, cw_cell_set_free);
}

/* Sets @error only where the fault is not the cell's own. */
static gboolean
read_value (Reader *self, const CwXlsxCell *stored, CwSheetCell *cell, GCancellable *cancellable,
            GError **error)
{
  switch (stored->stored_as)
    {
    case CW_STORED_SHARED_STRING:
      cell->kind = CW_CELL_TEXT;
      cell->lasting = TRUE;
      return self->xlsx->strings != NULL &&
             cw_shared_strings_get (self->xlsx->strings,
                                    cw_shared_strings_parse_index (stored->value), &cell->text,
                                    cancellable, error);
    case CW_STORED_NUMBER:
      {
        CwNumberFormat format = cw_number_formats_get (self->xlsx->styles, stored->style);
        cell->currency = format.currency;
        return cw_number_to_text (stored->value, format, self->xlsx->book.from_1904,
                                  &self->rows.arena, &cell->text);
      }
    case CW_STORED_ISO_DATE:
      return cw_iso_date_to_text (stored->value, &self->rows.arena, &cell->text);
    case CW_STORED_BOOLEAN:
      cell->text = cw_text (strchr ("0fF", stored->value.data[0]) != NULL ? "FALSE" : "TRUE");
      return TRUE;
    case CW_STORED_STRING:
      cell->kind = CW_CELL_TEXT;
      return TRUE;
    default:
      return TRUE;
    }
}

/* XlsxWriter and its like store 0 for what they have not worked out. A program that gives other
 * results in a column is believed in its zeros there. */
static gboolean
is_placeholder (Reader *self, const CwXlsxCell *stored)
{
  if (cw_text_equal (stored->value, cw_text ("0")) ||
      cw_text_equal (stored->value, cw_text ("0.0")))
    return stored->stored_as != CW_STORED_SHARED_STRING && stored->stored_as != CW_STORED_BOOLEAN &&
           !cw_cell_set_contains (self->xlsx->calculated, self->reader.sheet, stored->column);
  cw_cell_set_add (self->xlsx->calculated, self->reader.sheet, stored->column);
  return FALSE;
}

static gboolean
lacks_result (Reader *self, const CwXlsxCell *stored)
{
  if (stored->formula_kind == CW_FORMULA_NONE)
    return cw_cell_set_contains (self->unfilled, self->rows.row.number, stored->column);
  self->reader.met_formula = TRUE;
  gboolean lacks = stored->value.len > 0
                       ? self->xlsx->has_placeholders && is_placeholder (self, stored)
                       : stored->value.data == NULL || stored->stored_as != CW_STORED_STRING;
  if (lacks && stored->formula_kind >= CW_FORMULA_ARRAY && stored->formula_range.top > 0)
    {
      if (self->unfilled == NULL)
        self->unfilled = cw_cell_set_new ();
      cw_cell_set_add_range (self->unfilled, stored->formula_range);
    }
  return lacks;
}

static gboolean
read_cells (Reader *self, GCancellable *cancellable, GError **error)
{
  CwSheetRow *row = &self->reader.row;
  row->number = self->rows.row.number;
  for (guint i = 0; i < self->rows.row.n_cells; i++)
    {
      const CwXlsxCell *stored = &self->rows.row.cells[i];
      CwSheetCell *cell = &row->cells[row->n_cells];
      *cell = (CwSheetCell){ stored->value, stored->column, CW_CELL_VALUE };
      GError *cause = NULL;
      if (lacks_result (self, stored))
        row->cells[row->n_cells++] =
            (CwSheetCell){ cw_text (NULL), stored->column, CW_CELL_NO_RESULT };
      else if (stored->value.len == 0 || read_value (self, stored, cell, cancellable, &cause))
        row->n_cells += cell->text.len > 0;
      else if (cause == NULL)
        return cw_sheet_reader_fail_damaged (&self->reader, row->number, stored->column,
                                             _ ("its stored value cannot be read"), error);
      else
        {
          g_propagate_error (error, cause);
          return FALSE;
        }
    }
  return TRUE;
}

static gboolean
next_cb (CwSheetReader *reader, GCancellable *cancellable, GError **error)
{
  Reader *self = (Reader *) reader;
  reader->row.n_cells = 0;
  while (cw_xlsx_rows_next (&self->rows, cancellable, NULL))
    {
      if (!read_cells (self, cancellable, error))
        return FALSE;
      if (reader->row.n_cells > 0)
        return TRUE;
    }
  if (cw_xml_finish (reader->xml, cancellable, error) && self->xlsx->strings != NULL)
    cw_shared_strings_finish (self->xlsx->strings, cancellable, error);
  return FALSE;
}

static void
add_merge_cb (CwXml *xml, const char *name, const char **attributes, gpointer data)
{
  CwCellRange range;
  if (g_str_equal (name, "mergeCell") &&
      cw_cell_range_parse (cw_xml_attribute (attributes, "ref"), &range))
    cw_sheet_reader_add_merge (data, xml, range);
}

/* They stand after the rows, so this unpacks the whole sheet. That keeps only one processor
 * busy, and another reads the strings meanwhile. */
static gboolean
find_merges_cb (CwSheetReader *reader, GCancellable *cancellable, GError **error)
{
  static const CwXmlHandlers handlers = { add_merge_cb };
  Reader *self = (Reader *) reader;
  g_auto (CwXlsxRows) rows = { .others = &handlers, .data = reader };
  CwPackage *package = self->xlsx->book.package;
  if (!cw_xlsx_rows_open (&rows, package, self->part, error))
    return FALSE;
  gboolean shares = self->xlsx->strings != NULL &&
                    cw_package_get_part_size (package, self->part) > CW_LARGE_PART_BYTES;
  if (shares)
    cw_shared_strings_start_reading (self->xlsx->strings);
  gboolean found = cw_xlsx_rows_skip_all (&rows, cancellable, error);
  if (shares)
    cw_shared_strings_stop_reading (self->xlsx->strings);
  cw_sheet_reader_sort_merges (reader);
  return found;
}

CwSheetReader *
cw_xlsx_sheet_open (CwXlsx *xlsx, guint sheet, GError **error)
{
  static const CwSheetReaderClass class = { clear_cb, next_cb, find_merges_cb };
  g_autoptr (CwSheetReader) reader =
      cw_sheet_reader_alloc (&class, sizeof (Reader), &xlsx->book, sheet);
  Reader *self = (Reader *) reader;
  self->xlsx = xlsx;
  self->part = cw_workbook_get_sheet (&xlsx->book, sheet)->part;
  if (!cw_xlsx_rows_open (&self->rows, xlsx->book.package, self->part, error))
    return NULL;
  reader->xml = self->rows.xml;
  return g_steal_pointer (&reader);
}
