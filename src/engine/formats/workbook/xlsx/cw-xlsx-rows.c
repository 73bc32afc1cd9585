#include "config.h"

#include "formats/workbook/xlsx/cw-xlsx-rows.h"

#include <glib/gi18n-lib.h>

enum
{
  DEPTH_OF_DATA = 2,
  DEPTH_OF_ROW,
  DEPTH_OF_CELL,
  DEPTH_OF_CONTENT,
};

static void
fail_on_place (CwXml *xml, guint32 row)
{
  g_autofree char *detail =
      g_strdup_printf (_ ("a row or cell near row %u is out of order, or off the sheet"), row);
  cw_xml_fail_damaged (xml, detail);
}

static void
start_row (CwXlsxRows *rows, const char **attributes)
{
  const char *stated = cw_xml_attribute (attributes, "r");
  guint32 number = cw_xml_number (stated, rows->row.number + 1);
  if (number <= rows->row.number || number > CW_SHEET_ROWS)
    {
      fail_on_place (rows->xml, rows->row.number + 1);
      return;
    }
  CwXmlSpan tag = cw_xml_get_tag (rows->xml);
  rows->row = (CwXlsxRow){ number, tag, tag.end, 0, rows->row.cells };
  rows->row_bytes = 0;
  rows->in_row = TRUE;
  rows->numbered = stated != NULL;
  cw_xml_hold (rows->xml, tag.start);
}

static CwStoredAs
parse_type (const char *type)
{
  if (type == NULL || g_str_equal (type, "n"))
    return CW_STORED_NUMBER;
  return g_str_equal (type, "s")   ? CW_STORED_SHARED_STRING
         : g_str_equal (type, "b") ? CW_STORED_BOOLEAN
         : g_str_equal (type, "e") ? CW_STORED_ERROR
         : g_str_equal (type, "d") ? CW_STORED_ISO_DATE
                                   : CW_STORED_STRING;
}

static void
start_cell (CwXlsxRows *rows, const char **attributes)
{
  CwXlsxRow *row = &rows->row;
  guint32 next = row->n_cells > 0 ? row->cells[row->n_cells - 1].column + 1 : 0;
  CwCellRange place = { row->number, next };
  const char *name = cw_xml_attribute (attributes, "r");
  gboolean readable = name == NULL || cw_cell_range_parse (name, &place);
  if (readable && !rows->numbered && row->n_cells == 0)
    row->number = MAX (row->number, place.top);
  if (!readable || place.top != row->number || place.left < next || place.left >= CW_SHEET_COLUMNS)
    {
      fail_on_place (rows->xml, row->number);
      return;
    }
  row->cells[row->n_cells++] = (CwXlsxCell){
    .span = cw_xml_get_tag (rows->xml),
    .column = place.left,
    .style = cw_xml_number (cw_xml_attribute (attributes, "s"), 0),
    .metadata = cw_xml_number (cw_xml_attribute (attributes, "cm"), 0),
    .stored_as = parse_type (cw_xml_attribute (attributes, "t")),
  };
  rows->in_cell = TRUE;
}

static void
start_formula (CwXlsxRows *rows, CwXlsxCell *cell, const char **attributes)
{
  const char *type = cw_xml_attribute (attributes, "t");
  cell->formula_kind = g_strcmp0 (type, "shared") == 0      ? CW_FORMULA_SHARED
                       : g_strcmp0 (type, "array") == 0     ? CW_FORMULA_ARRAY
                       : g_strcmp0 (type, "dataTable") == 0 ? CW_FORMULA_DATA_TABLE
                                                            : CW_FORMULA_PLAIN;
  cell->formula_span = cw_xml_get_tag (rows->xml);
  cell->formula_group = cw_xml_number (cw_xml_attribute (attributes, "si"), 0);
  if (!cw_cell_range_parse (cw_xml_attribute (attributes, "ref"), &cell->formula_range))
    cell->formula_range = (CwCellRange){ 0 };
}

static void
start_content (CwXlsxRows *rows, const char *name, const char **attributes)
{
  g_string_truncate (rows->rich.text, 0);
  rows->rich = (CwRichText){ rows->rich.text, .in_run = strlen (name) == 1 };
  if (g_str_equal (name, "f"))
    start_formula (rows, &rows->row.cells[rows->row.n_cells - 1], attributes);
}

static void
start_cb (CwXml *xml, const char *name, const char **attributes, gpointer data)
{
  CwXlsxRows *rows = data;
  guint depth = cw_xml_get_depth (xml);
  if (rows->in_cell && depth == DEPTH_OF_CONTENT)
    start_content (rows, name, attributes);
  else if (rows->in_cell)
    cw_rich_text_start (&rows->rich, name);
  else if (rows->in_row && !rows->skipping && depth == DEPTH_OF_CELL && g_str_equal (name, "c"))
    start_cell (rows, attributes);
  else if (rows->in_data && depth == DEPTH_OF_ROW && g_str_equal (name, "row"))
    start_row (rows, attributes);
  else if (depth == DEPTH_OF_DATA && g_str_equal (name, "sheetData"))
    rows->in_data = TRUE;
  else if (!rows->in_data && rows->others != NULL && rows->others->start != NULL)
    rows->others->start (xml, name, attributes, rows->data);
}

static CwText
take_text (CwXlsxRows *rows)
{
  CwText text = { rows->rich.text->str, rows->rich.text->len };
  rows->row_bytes += text.len;
  if (rows->row_bytes > CW_MAX_RECORD_BYTES)
    cw_xml_fail_too_big (rows->xml, CW_MAX_RECORD_BYTES);
  return cw_arena_copy (&rows->arena, text);
}

static void
end_content (CwXlsxRows *rows, const char *name)
{
  CwXlsxCell *cell = &rows->row.cells[rows->row.n_cells - 1];
  if (g_str_equal (name, "f"))
    {
      cell->formula = take_text (rows);
      cell->formula_span.end = cw_xml_get_tag (rows->xml).end;
    }
  else if (g_str_equal (name, "is"))
    {
      cell->value = take_text (rows);
      cell->stored_as = CW_STORED_STRING;
    }
  else if (g_str_equal (name, "v") && cell->value.len == 0)
    {
      cw_rich_text_end (&rows->rich, name);
      cell->value = take_text (rows);
    }
  rows->rich.in_run = FALSE;
}

static void
end_cb (CwXml *xml, const char *name, gpointer data)
{
  CwXlsxRows *rows = data;
  guint depth = cw_xml_get_depth (xml);
  if (rows->in_cell && depth > DEPTH_OF_CONTENT)
    cw_rich_text_end (&rows->rich, name);
  else if (rows->in_cell && depth == DEPTH_OF_CONTENT)
    end_content (rows, name);
  else if (rows->in_cell)
    {
      rows->row.cells_end = cw_xml_get_tag (xml).end;
      rows->row.cells[rows->row.n_cells - 1].span.end = rows->row.cells_end;
      rows->in_cell = FALSE;
    }
  else if (rows->in_row && depth == DEPTH_OF_ROW)
    {
      rows->row.span.end = cw_xml_get_tag (xml).end;
      rows->in_row = FALSE;
      cw_xml_pause (xml);
    }
  else if (!rows->in_data || depth == DEPTH_OF_DATA)
    {
      rows->in_data = FALSE;
      if (rows->others != NULL && rows->others->end != NULL)
        rows->others->end (xml, name, rows->data);
    }
}

static void
text_cb (CwXml *xml, CwText text, gpointer data)
{
  CwXlsxRows *rows = data;
  if (rows->in_data)
    cw_rich_text_add (&rows->rich, xml, text);
  else if (rows->others != NULL && rows->others->text != NULL)
    rows->others->text (xml, text, rows->data);
}

gboolean
cw_xlsx_rows_open (CwXlsxRows *rows, CwPackage *package, const char *part, GError **error)
{
  static const CwXmlHandlers handlers = { start_cb, end_cb, text_cb, "row>" };
  rows->xml = cw_xml_open (package, part, CW_MAX_STREAMED_PART_BYTES, &handlers, rows, error);
  if (rows->xml == NULL)
    return FALSE;
  rows->row.cells = g_new (CwXlsxCell, CW_SHEET_COLUMNS);
  rows->rich.text = g_string_new (NULL);
  return TRUE;
}

void
cw_xlsx_rows_clear (CwXlsxRows *rows)
{
  if (rows->xml == NULL)
    return;
  g_clear_pointer (&rows->xml, cw_xml_free);
  g_string_free (rows->rich.text, TRUE);
  g_free (rows->row.cells);
  cw_arena_clear (&rows->arena);
}

gboolean
cw_xlsx_rows_next (CwXlsxRows *rows, GCancellable *cancellable, GError **error)
{
  cw_arena_reset (&rows->arena);
  cw_xml_hold (rows->xml, G_MAXUINT64);

  guint64 offset;
  CwText text = cw_xml_peek (rows->xml, &offset);
  gsize len = text.len > 0 && !rows->plain
                  ? cw_xlsx_scan_row (text.data, offset, &rows->row, &rows->arena)
                  : 0;
  if (len == 0)
    return cw_xml_run (rows->xml, cancellable, error);
  cw_xml_skip (rows->xml, len);
  rows->n_scanned++;
  return TRUE;
}

gboolean
cw_xlsx_rows_skip_all (CwXlsxRows *rows, GCancellable *cancellable, GError **error)
{
  static const char *const stops[] = { "sheetData", NULL };
  rows->skipping = TRUE;
  while (cw_xml_run (rows->xml, cancellable, NULL))
    cw_xml_skip_units (rows->xml, stops);
  return cw_xml_finish (rows->xml, cancellable, error);
}
